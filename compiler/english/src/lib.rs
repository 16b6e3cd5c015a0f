//! Rules text, as it is printed on cards. This crate knows English and the syntax tree, and no game rules: whatever it
//! reads still goes through the checker.

mod read;
mod write;

pub use read::{FaceText, Obstacle, Piece, Reader, Refusal};
pub use write::Writer;

mod star;

pub use star::define_star_once;
