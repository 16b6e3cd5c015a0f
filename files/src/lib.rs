//! The one way Cardwright reads users' text and writes their files.
//!
//! ```
//! let text = cardwright_files::decode(b"Juz\xe1m Djinn\r\n2 B B").unwrap();
//! assert_eq!(text, "Juzám Djinn\n2 B B");
//! assert_eq!(cardwright_files::name_key("Juzám Djinn"), cardwright_files::name_key("juzam djinn"));
//! ```

mod decode;
mod fold;
mod read;
mod terminal;
mod write;

pub use decode::{DecodeError, decode};
pub use fold::{fold_char, fold_punctuation, name_key, plain_words};
pub use read::{MAX_TEXT_BYTES, ReadError, plain_cause, read_bytes, read_text, read_text_within};
pub use terminal::terminal_safe;
pub use write::{StagedFile, WriteError, write_atomically};
