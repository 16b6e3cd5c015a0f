//! Decoding real files.

use crate::{Test, shared};

pub const TESTS: &[Test] = &[("a_lone_mac_roman_byte_is_recognised", a_lone_mac_roman_byte_is_recognised)];

fn a_lone_mac_roman_byte_is_recognised() {
    let text = cardwright_files::read_text(shared("data/legacy/cards-2010-09.txt").as_ref()).unwrap();
    assert_eq!(text.chars().filter(|character| !character.is_ascii()).collect::<String>(), "\u{a0}");
}
