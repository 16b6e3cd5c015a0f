//! Decoding real files.

use cardwright_convert::Source;

use crate::support::Sandbox;
use crate::{Test, shared};

pub const TESTS: &[Test] = &[("a_stray_byte_changes_no_card", a_stray_byte_changes_no_card)];

/// The file is ASCII but for one no-break space in Mac Roman.
fn a_stray_byte_changes_no_card() {
    let (path, sandbox) = (shared("data/legacy/cards-2010-09.txt"), Sandbox::new());
    let mut bytes = std::fs::read(&path).unwrap();
    bytes.retain(u8::is_ascii);
    sandbox.write("clean.txt", bytes);
    let [saved, clean] = [path.into(), sandbox.path("clean.txt")].map(|it| Source::read(&it).unwrap().convert().files);
    assert!(saved == clean);
}
