//! The binary, end to end: one module per command.

#[path = "../support/mod.rs"]
pub mod support;

mod general;
mod play;
mod replay;
mod serve;
mod test;
