//! A deck list, in any format, is parsed and looked up.

#![no_main]

use cardwright_bots::{Catalog, DeckList};

thread_local! {
    static CATALOG: Catalog<'static> = Catalog::new(&cardwright_fuzz::POOL);
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| run(bytes));

fn run(bytes: &[u8]) {
    let Ok(text) = cardwright_files::decode(bytes) else { return };
    if let Ok(list) = DeckList::parse(&text) {
        CATALOG.with(|catalog| catalog.check(&list));
    }
}
