//! A compiled set is loaded and played. Its header is repaired, so that damage reaches decoding and validation.

#![no_main]

use cardwright_ir::{CardSet, FORMAT_VERSION};

const HEADER_BYTES: usize = 20;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| run(bytes));

fn run(bytes: &[u8]) {
    drop(CardSet::from_bytes(bytes));
    let Some(body) = bytes.get(HEADER_BYTES..) else { return };
    let version = u32::from(bytes[8]).clamp(1, FORMAT_VERSION);
    let numbers = [version, body.len() as u32, crc32fast::hash(body)].map(u32::to_le_bytes);
    if let Ok(set) = CardSet::from_bytes(&[b"CARDSET\0", numbers.as_flattened(), body].concat()) {
        cardwright_fuzz::play(set);
    }
}
