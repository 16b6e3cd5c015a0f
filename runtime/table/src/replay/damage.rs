//! What can be wrong with a replay's file. That the rules have changed is no damage.

use cardwright_engine::LinkError;
use cardwright_ir::LoadError;

use super::{FORMAT_VERSION, MAX_REPLAY_CARDS};

/// Why some text is not a usable replay.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Damage {
    /// It does not say that it is one.
    #[error("it is not a replay")]
    NotAReplay,
    /// It is of this later version.
    #[error("it has format version {0}, and this release reads up to version {FORMAT_VERSION}")]
    Version(u32),
    /// The JSON stops short.
    #[error("it is truncated")]
    Truncated,
    /// A field is missing, unknown or out of range.
    #[error("it is damaged: {0}")]
    Malformed(String),
    /// It was changed after it was written.
    #[error("it is damaged: its checksum does not match")]
    Checksum,
    /// The `.cardset` within it is not usable.
    #[error("its cards cannot be loaded: {0}")]
    Cards(#[from] LoadError),
    /// Its cards do not make a pool.
    #[error("its cards cannot be loaded: {0}")]
    Link(#[from] LinkError),
    /// A deck names this card, which the file lacks.
    #[error("a deck holds \"{0}\", which is not among its cards")]
    MissingCard(String),
    /// A deck has more than [`MAX_REPLAY_CARDS`].
    #[error("a deck has more than the limit of {MAX_REPLAY_CARDS} cards")]
    LargeDeck,
    /// A later release saved it, and its game has what is named here.
    #[error("its game needs a later release of Cardwright, for {0}")]
    Later(String),
}
