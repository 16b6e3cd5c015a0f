//! The one way Cardwright reads users' text and writes their files.
//!
//! Items that are hidden from these pages serve Cardwright's own crates, and can change in any release.
//!
//! ```
//! let text = cardwright_files::decode(b"Juz\xe1m Djinn\r\n2 B B").unwrap();
//! assert_eq!(text, "Juzám Djinn\n2 B B");
//! assert_eq!(cardwright_files::name_key("Juzám Djinn"), cardwright_files::name_key("juzam djinn"));
//! ```

#![warn(missing_docs)]

mod decode;
mod fold;
mod folder;
mod lock;
mod output;
#[allow(missing_docs)]
mod picture;
mod read;
mod terminal;
mod write;

pub use decode::{DecodeError, decode};
pub use fold::name_key;
pub use read::{ReadError, read_text};
pub use terminal::terminal_safe;
pub use write::{WriteError, write_atomically};

#[doc(hidden)]
pub use {
    decode::{Decoded, Guess, decode_file, decode_verbatim},
    fold::{fold_char, fold_punctuation, plain_words},
    folder::{SET_MANIFEST, files_under, has_extension, set_root, visible_entries},
    lock::FolderLock,
    output::{OutputKind, is_same_file, refuse_inputs},
    picture::{MAX_PICTURE_BYTES, Picture, PictureError, PictureFormat},
    read::{MAX_TEXT_BYTES, plain_cause, read_bytes, read_text_within},
    write::{StagedFile, remove_leftovers, write_numbered, write_together},
};
