//! Reads and writes rules text, as it is printed on cards. This crate knows English and the syntax tree, and no game
//! rules: whatever it reads still goes through the checker.
//!
//! Every item is hidden from these pages: they serve Cardwright's own crates, and can change in any release. To read
//! text use `cardwright-convert`, and to word cards use `cardwright-driver`.

mod build;
mod colors;
mod gift;
mod known;
mod read;
mod scripts;
mod section;
mod star;
mod tree;
mod walk;
mod write;

#[doc(hidden)]
pub use {
    read::{FaceText, Obstacle, Piece, Reader, Refusal},
    star::{Star, define_star_once},
    write::{Referent, Writer},
};
