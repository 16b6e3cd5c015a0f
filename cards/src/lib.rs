//! The source of the standard library and the bundled cards, embedded as text.

/// An embedded file.
#[derive(Clone, Copy, Debug)]
pub struct File {
    /// Its path in this crate: `std/subtypes.card`.
    pub name: &'static str,
    pub text: &'static str,
}

/// The keywords, actions, tokens, subtypes and counters that every script can use.
pub const STD: &[File] = include!(concat!(env!("OUT_DIR"), "/std.rs"));

/// The bundled cards.
pub const CORE: &[File] = include!(concat!(env!("OUT_DIR"), "/core.rs"));
