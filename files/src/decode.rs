//! From bytes to text, whatever program saved them.

use encoding_rs::{Encoding, MACINTOSH, UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// Why some bytes are not text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DecodeError {
    /// They begin as another kind of file does, which this names: `a PDF document`.
    #[error("it is {0}, not plain text")]
    OtherFormat(&'static str),
    /// They hold a zero byte.
    #[error("it is not a text file: there is a zero byte on line {line}")]
    Binary {
        /// The line of the first one, counted from 1.
        line: usize,
    },
    /// They are UTF-16 with an odd length, or with half of a surrogate pair.
    #[error("it is UTF-16 text that is damaged or cut short")]
    DamagedUtf16,
    /// They are UTF-32, which is recognized and not read.
    #[error("it is UTF-32 text; save it as UTF-8")]
    Utf32,
}

/// How files that people mistake for text begin.
const SIGNATURES: &[(&[u8], &str)] = &[
    (b"PK\x03\x04", "a zip archive or an office document"),
    (b"\xD0\xCF\x11\xE0", "an Excel or Word document"),
    (b"{\\rtf", "a rich-text (RTF) document"),
    (b"CARDSET\0", "a compiled .cardset"),
    (b"%PDF-", "a PDF document"),
    (b"\x89PNG", "a PNG image"),
    (b"\xFF\xD8\xFF", "a JPEG image"),
    (b"\x1F\x8B", "a gzip archive"),
    (b"\xFD7zXZ\0", "an xz archive"),
    (b"7z\xBC\xAF", "a 7-Zip archive"),
    (b"\xAC\xED\0\x05", "a serialised Java object"),
];

/// Decodes UTF-8, UTF-16, Windows-1252 or Mac Roman, even mixed in one file.
///
/// The result has `\n` line ends, composed accents and no byte-order mark. Lines keep their numbers.
///
/// # Errors
///
/// When the bytes are not text.
pub fn decode(bytes: &[u8]) -> Result<String, DecodeError> {
    if let Some((_, format)) = SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature)) {
        return Err(DecodeError::OtherFormat(format));
    }
    if bytes.starts_with(b"\xFF\xFE\0\0") || bytes.starts_with(b"\0\0\xFE\xFF") {
        return Err(DecodeError::Utf32);
    }
    let text = match (utf16_flavour(bytes), str::from_utf8(bytes)) {
        (Some(encoding), _) => encoding
            .decode_without_bom_handling_and_without_replacement(bytes)
            .ok_or(DecodeError::DamagedUtf16)?
            .into_owned(),
        (None, Ok(text)) => text.to_owned(),
        (None, Err(_)) => decode_mixed(bytes),
    };
    let text = normalize(text);
    match text.find('\0') {
        Some(offset) => Err(DecodeError::Binary { line: text[..offset].matches('\n').count() + 1 }),
        None => Ok(text),
    }
}

fn normalize(mut text: String) -> String {
    if text.contains('\r') {
        // A doubled CR is one line end that was converted twice.
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    }
    // Old DOS editors end a file with Ctrl-Z.
    text.truncate(text.trim_end_matches('\u{1a}').len());
    if text.is_ascii() {
        return text;
    }
    // Files joined with `cat` have marks in the middle too.
    text.retain(|character| character != '\u{feff}');
    if is_nfc(&text) { text } else { text.nfc().collect() }
}

/// UTF-16 shows by its mark, or by a zero in every other byte of Latin text.
fn utf16_flavour(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [0xFF, 0xFE, ..] => return Some(UTF_16LE),
        [0xFE, 0xFF, ..] => return Some(UTF_16BE),
        _ => {}
    }
    let sample = &bytes[..bytes.len().min(512)];
    let zeros_from = |start| sample.iter().skip(start).step_by(2).filter(|&&byte| byte == 0).count();
    let mostly = |zeros: usize| zeros * 3 > sample.len();
    match (zeros_from(0), zeros_from(1)) {
        (0, odd) if mostly(odd) => Some(UTF_16LE),
        (even, 0) if mostly(even) => Some(UTF_16BE),
        _ => None,
    }
}

/// Keeps what is valid UTF-8, and reads the rest of each line in the code page that makes the most sense of it.
///
/// A file that several people edited can hold both code pages; the whole file settles a line that fits either.
fn decode_mixed(bytes: &[u8]) -> String {
    let lines = || bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r'));
    let file_leaning: i64 = lines().map(leaning_to_mac).sum();
    let mut text = String::with_capacity(bytes.len());
    for line in lines() {
        let leaning = Some(leaning_to_mac(line)).filter(|&leaning| leaning != 0).unwrap_or(file_leaning);
        text.push_str(&decode_line(line, if leaning > 0 { MACINTOSH } else { WINDOWS_1252 }));
    }
    text
}

fn decode_line(line: &[u8], code_page: &'static Encoding) -> String {
    let mut text = String::with_capacity(line.len());
    for chunk in line.utf8_chunks() {
        text.push_str(chunk.valid());
        text.push_str(&code_page.decode_without_bom_handling(chunk.invalid()).0);
    }
    text
}

fn leaning_to_mac(line: &[u8]) -> i64 {
    if line.is_ascii() {
        return 0;
    }
    plausibility(&decode_line(line, MACINTOSH)) - plausibility(&decode_line(line, WINDOWS_1252))
}

/// How many of a line's non-ASCII characters stand where a writer would put them.
fn plausibility(line: &str) -> i64 {
    let padded: Vec<char> = format!(" {line} ").chars().collect();
    let fits = |before: char, character: char, after: char| match character {
        '\u{a0}' | '—' | '–' | '…' | '•' | '’' => true,
        '“' | '‘' => !before.is_alphabetic(),
        '”' => !after.is_alphabetic(),
        'ß'..='ÿ' => before.is_alphabetic() && !after.is_uppercase() || after.is_lowercase(),
        'À'..='Þ' => {
            !before.is_lowercase() && after.is_alphabetic() && (!before.is_uppercase() || after.is_uppercase())
        }
        _ => false,
    };
    padded.windows(3).map(|window| i64::from(fits(window[0], window[1], window[2]))).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str = "Déjà Vu\nSorcery — Arcane\nUrza’s Æther\n";

    #[test]
    fn every_encoding_gives_the_same_text() {
        let utf16 = |text: &str, to_bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(to_bytes).collect();
        let marked = format!("\u{feff}{CLEAN}");
        let files: [Vec<u8>; 10] = [
            marked.clone().into(),
            CLEAN.replace('\n', "\r\n").into(),
            CLEAN.replace('\n', "\r").into(),
            CLEAN.nfd().collect::<String>().into(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(CLEAN, u16::to_le_bytes),
            utf16(CLEAN, u16::to_be_bytes),
            WINDOWS_1252.encode(CLEAN).0.into(),
            MACINTOSH.encode(CLEAN).0.into(),
        ];
        for file in files {
            assert_eq!(decode(&file).as_deref(), Ok(CLEAN), "{file:?}");
        }
    }

    #[test]
    fn encodings_can_be_mixed_in_one_file() {
        let file = b"Instant \xD1 Arcane\nInstant \x97 Arcane\nInstant \xE2\x80\x94 Arcane\nFlying\xCA\n";
        assert_eq!(decode(file).unwrap(), "Instant — Arcane\n".repeat(3) + "Flying\u{a0}\n");
    }

    #[test]
    fn what_is_not_text_is_refused_with_the_cause() {
        assert_eq!(decode(b"%PDF-1.4").unwrap_err().to_string(), "it is a PDF document, not plain text");
        assert_eq!(decode(b"one\ntwo\0\0\0"), Err(DecodeError::Binary { line: 2 }));
        assert_eq!(decode(b"\xFF\xFEa\0b"), Err(DecodeError::DamagedUtf16));
    }
}
