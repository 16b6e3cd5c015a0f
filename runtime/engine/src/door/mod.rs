//! The top floor: what a caller can ask of a game, and tell it.

pub(crate) mod audit;
pub(crate) mod combat;
pub(crate) mod explain;
pub(crate) mod game;
pub(crate) mod hidden;
pub(crate) mod inspect;
pub(crate) mod keywords;
pub(crate) mod legality;
pub(crate) mod log;
pub(crate) mod object;
pub mod position;
pub(crate) mod view;
pub(crate) mod wording;
