//! From bytes to text, whatever program saved them.

use std::fmt;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// Why some bytes are not text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DecodeError {
    /// They begin as another kind of file does, which this names: `a PDF document`.
    #[error("it is {0}, not plain text")]
    OtherFormat(&'static str),
    /// They hold a zero byte.
    #[error(
        "there is a zero byte on line {line}, so it is not a text file, or it is UTF-16 with no byte-order mark; if it \
         is text, save it as UTF-8"
    )]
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
    /// They have UTF-8's byte-order mark, and then bytes that are not UTF-8.
    #[error("it is marked as UTF-8, but line {line} is in another encoding; type that line again")]
    DamagedUtf8 {
        /// The first such line, counted from 1.
        line: usize,
    },
}

/// Text as it was saved, without its byte-order mark.
#[derive(Debug)]
pub struct Decoded {
    /// With its own line ends and accents.
    pub text: String,
    /// None if the bytes are Unicode.
    pub guess: Option<Guess>,
}

/// The encoding that was taken for bytes that do not say theirs. It displays as a warning, after the file's name.
#[derive(Clone, Copy, Debug)]
pub struct Guess {
    /// The first line that is not UTF-8, counted from 1.
    pub line: usize,
    encoding: &'static Encoding,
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

/// Decodes UTF-8, or UTF-16 with a byte-order mark. For other bytes it guesses a code page, as a browser does.
///
/// The result has `\n` line ends, composed accents and no byte-order mark. Lines keep their numbers.
///
/// # Errors
///
/// When the bytes are not text.
pub fn decode(bytes: &[u8]) -> Result<String, DecodeError> {
    decode_verbatim(bytes).map(|decoded| normalize(decoded.text))
}

/// Like [`decode`], and logs a warning with the file's name if it had to guess.
///
/// # Errors
///
/// When the bytes are not text.
pub fn decode_file(path: &Path, bytes: &[u8]) -> Result<String, DecodeError> {
    let Decoded { text, guess } = decode_verbatim(bytes)?;
    guess.inspect(|guess| log::warn!("{}: {guess}", path.display()));
    Ok(normalize(text))
}

/// Like [`decode`], but leaves line ends and accents alone, and says whether it had to guess.
///
/// # Errors
///
/// When the bytes are not text.
pub fn decode_verbatim(bytes: &[u8]) -> Result<Decoded, DecodeError> {
    if let Some((_, format)) = SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature)) {
        return Err(DecodeError::OtherFormat(format));
    }
    if bytes.starts_with(b"\xFF\xFE\0\0") || bytes.starts_with(b"\0\0\xFE\xFF") {
        return Err(DecodeError::Utf32);
    }
    let valid = Encoding::utf8_valid_up_to(bytes);
    let line = || last_line(&String::from_utf8_lossy(&bytes[..valid]));
    let is_unicode = valid == bytes.len() || Encoding::for_bom(bytes).is_some();
    let guess = (!is_unicode).then(|| Guess { line: line(), encoding: detect(bytes) });
    let (text, encoding, is_damaged) = guess.map_or(UTF_8, |guess| guess.encoding).decode(bytes);
    match text.find('\0') {
        Some(offset) => Err(DecodeError::Binary { line: last_line(&text[..offset]) }),
        None if is_damaged && encoding == UTF_8 => Err(DecodeError::DamagedUtf8 { line: line() }),
        None if is_damaged && is_unicode => Err(DecodeError::DamagedUtf16),
        None => Ok(Decoded { text: text.into_owned(), guess }),
    }
}

fn detect(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // Scripts and real cards' names are English. Without that hint, a few accents often pass for Czech or Turkish.
    detector.guess(Some(b"uk"), Utf8Detection::Deny)
}

fn last_line(text: &str) -> usize {
    normalize(text.to_owned()).matches('\n').count() + 1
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

impl fmt::Display for Guess {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (line, encoding) = (self.line, self.encoding.name());
        write!(formatter, "line {line} is not UTF-8, so the file's encoding was guessed to be {encoding}; ")?;
        formatter.write_str("if letters look wrong, save it as UTF-8")
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{MACINTOSH, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    const CLEAN: &str = "Déjà Vu\nSorcery — Arcane\nUrza’s Æther\n";

    #[test]
    fn every_encoding_gives_the_same_text() {
        let utf16 = |text: &str, to_bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(to_bytes).collect();
        let marked = format!("\u{feff}{CLEAN}");
        let files: [Vec<u8>; 7] = [
            marked.clone().into(),
            CLEAN.replace('\n', "\r\n").into(),
            CLEAN.replace('\n', "\r").into(),
            CLEAN.nfd().collect::<String>().into(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            WINDOWS_1252.encode(CLEAN).0.into(),
        ];
        for file in files {
            assert_eq!(decode(&file).as_deref(), Ok(CLEAN), "{file:?}");
        }
    }

    #[test]
    fn a_code_page_is_told_from_a_few_words() {
        for (encoding, name) in
            [(WINDOWS_1252, "Bœuf of Dûmór"), (WINDOWS_1251, "Ледяной Великан"), (SHIFT_JIS, "氷の巨人のしもべ")]
        {
            let text = format!("# Mine\n{name}\n1 U\nCreature Giant\n");
            assert_eq!(decode(&encoding.encode(&text).0).unwrap(), text);
        }
    }

    #[test]
    fn a_guess_is_owned_up_to_with_its_line() {
        let guessed_at = |bytes: &[u8]| decode_verbatim(bytes).unwrap().guess.map(|guess| guess.line);
        assert_eq!(guessed_at(&MACINTOSH.encode("Owl\rDéjà").0), Some(2));
        assert_eq!(guessed_at(b"\xC3\xA9\r\n\r\n\xE9"), Some(3));
        assert_eq!((guessed_at(CLEAN.as_bytes()), guessed_at(b"\xFF\xFE\xE9\0")), (None, None));
    }

    #[test]
    fn what_is_not_text_is_refused_with_the_cause() {
        assert_eq!(decode(b"%PDF-1.4").unwrap_err().to_string(), "it is a PDF document, not plain text");
        assert_eq!(decode(b"one\ntwo\0\0\0"), Err(DecodeError::Binary { line: 2 }));
        assert_eq!(decode(b"\xFF\xFEa\0b"), Err(DecodeError::DamagedUtf16));
        assert_eq!(decode(b"\xEF\xBB\xBFa\n\xE9"), Err(DecodeError::DamagedUtf8 { line: 2 }));
        assert!(decode(b"a\0b\0").unwrap_err().to_string().contains("UTF-16 with no byte-order mark"));
    }
}
