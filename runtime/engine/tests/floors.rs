//! The types keep a floor from calling a higher one. This keeps it from so much as naming one.

use std::fs;
use std::path::Path;

/// The lowest is first.
const FLOORS: [&[&str]; 5] = [&["state", "pool"], &["queries"], &["events"], &["procedures"], &["door"]];

#[expect(clippy::disallowed_methods, reason = "it reads the source")]
fn assert_names_none(path: &Path, higher: &[&str]) {
    if path.is_dir() {
        for entry in fs::read_dir(path).expect("a folder") {
            assert_names_none(&entry.expect("an entry").path(), higher);
        }
        return;
    }
    let source = fs::read_to_string(path).expect("a source file");
    for floor in higher {
        assert!(!source.contains(&format!("crate::{floor}::")), "{} names {floor}", path.display());
    }
}

#[test]
fn no_floor_names_a_higher_one() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for (level, modules) in FLOORS.iter().enumerate() {
        for module in *modules {
            assert_names_none(&source.join(module), &FLOORS[level + 1..].concat());
        }
    }
}
