//! The binary, end to end: a module for each command, and for what they share.

#[path = "../support/mod.rs"]
pub mod support;

mod build;
mod check;
mod compatibility;
mod convert;
mod deck;
mod docs;
mod events;
mod explain;
mod export;
mod fix;
mod fmt;
mod friends;
mod general;
mod hidden;
mod input;
mod limited;
mod limits;
mod lsp;
mod mechanics;
mod mistakes;
mod multiplayer;
mod new;
mod oracle_wording;
mod overwriting;
mod play;
mod pool;
mod printing;
mod render;
mod replay;
mod search;
mod serve;
mod served;
mod sets;
mod show;
mod sim;
mod spoiler;
mod test;
