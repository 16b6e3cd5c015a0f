//! The source of the standard library, the bundled cards and their decks, embedded as text.
//!
//! `cardwright-driver` compiles the sources, and `cardwright-bots` reads the decks.

#![warn(missing_docs)]

/// An embedded file.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct File {
    /// Its path in this crate: `std/subtypes.card`.
    pub name: &'static str,
    /// Its source, in the card language.
    pub text: &'static str,
}

/// The keywords, actions, tokens, subtypes and counters that every script can use.
pub const STD: &[File] = include!(concat!(env!("OUT_DIR"), "/std.rs"));

/// The bundled cards.
pub const CORE: &[File] = include!(concat!(env!("OUT_DIR"), "/core.rs"));

/// Real cards whose wording is their own. The pool takes one where the English reader stops.
pub const STAPLES: &[File] = include!(concat!(env!("OUT_DIR"), "/staples.rs"));

macro_rules! decks {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../decks/", $name, ".txt")))),*]
    };
}

/// The bundled decks: each one's name and its list.
pub const DECKS: &[(&str, &str)] =
    decks!("goblin-warband", "wild-hunt", "radiant-host", "sky-thieves", "grave-bargains", "clockwork", "spellstorm");

/// The bundled decks for Commander, likewise.
pub const COMMANDER_DECKS: &[(&str, &str)] = decks!("queens-court", "war-party", "grove-guard", "night-council");

/// The two of [`DECKS`] that are played when none is named.
pub const STARTERS: [&str; 2] = [DECKS[0].0, DECKS[1].0];
