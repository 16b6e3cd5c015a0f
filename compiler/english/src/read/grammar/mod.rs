//! The grammar of rules text, one file for each subject.
//!
//! A parser reads from an [`Input`](super::input::Input) and builds part of the syntax tree. None has any other effect,
//! so any can be tried and abandoned.

pub mod ability;
mod afterthought;
mod amount;
pub mod body;
mod casting;
mod causes;
pub mod chance;
mod clause;
mod commander;
mod comparative;
mod condition;
mod cost;
mod counter;
pub mod deed;
mod distribution;
mod energy;
mod event;
mod excess;
mod fraction;
mod gift;
pub mod happening;
mod keyword;
mod keyword_variant;
mod labelled;
mod leaders;
mod likewise;
mod list;
mod modes;
pub mod modifier;
mod next_spell;
mod nominal;
mod noun;
mod ordinal;
mod past;
mod payments;
pub mod piles;
pub mod places;
mod players;
mod replacement;
mod sentence;
mod spent;
mod standing;
mod statement;
mod tally;
mod terms;
mod time;
pub mod turn;
pub mod verb;
pub mod vote;
mod zone;

/// Statements in order.
pub type Steps = Vec<cardwright_grammar::ast::Statement>;
