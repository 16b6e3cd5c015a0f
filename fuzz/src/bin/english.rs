//! Rules text, after a type line, is read, and what is read is printed and checked.

#![no_main]

use std::sync::LazyLock;

use cardwright_driver::{RulesText, Source, TextChecker, compile_file, standard_library};
use cardwright_dsl::print;
use cardwright_english::FaceText;

static TEXTS: LazyLock<TextChecker> = LazyLock::new(|| TextChecker::new(standard_library()));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| run(bytes));

fn run(bytes: &[u8]) {
    let Ok(text) = cardwright_files::decode(bytes) else { return };
    let Some((type_line, text)) = text.split_once('\n') else { return };
    let pieces = TEXTS.reader().read_face(&FaceText { name: "Sample", type_line, text });
    let script: String = pieces.iter().flat_map(|piece| &piece.reading).flatten().map(print::member).collect();
    compile_file(Source::new("", format!("Sample\nX\n{type_line}\n{script}")), standard_library(), RulesText::Oracle);
}
