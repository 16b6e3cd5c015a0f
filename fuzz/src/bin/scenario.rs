//! Scenarios are parsed and their mistakes drawn. They are not run, since a search can rightly take seconds.

#![no_main]

use cardwright_dsl::Renderer;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| run(bytes));

fn run(bytes: &[u8]) {
    let Ok(text) = cardwright_files::decode(bytes) else { return };
    let renderer = Renderer::new("a.scenario", &text, false);
    for diagnostic in cardwright_scenario::parse(&text).diagnostics {
        assert!(text.get(diagnostic.span.range()).is_some(), "{diagnostic:?} is not in the text");
        renderer.render(&diagnostic);
    }
}
