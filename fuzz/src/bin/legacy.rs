//! Another tool's file, in any format, is converted.

#![no_main]

use std::sync::LazyLock;

use cardwright_convert::Source;
use tempfile::NamedTempFile;

static FILE: LazyLock<NamedTempFile> = LazyLock::new(|| NamedTempFile::new().expect("a temporary file"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| run(bytes));

fn run(bytes: &[u8]) {
    std::fs::write(FILE.path(), bytes).expect("a writable file");
    if let Ok(source) = Source::read(FILE.path()) {
        source.convert().report.to_string();
    }
}
