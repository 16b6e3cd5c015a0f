//! Binds the lines of a block. Each kind of line says which tables its verbs are looked up in, and in what moods.

mod blocks;
mod conditions;
mod effects;
mod events;
mod modes;
mod statements;
mod steps;

use std::sync::Arc;

use cardwright_dsl::ast::{Clause, Member};
use cardwright_dsl::vocabulary::Verb;
use cardwright_typed::Things;

use super::phrase::Subject;
pub(super) use blocks::todo;

/// The subject, if a phrase has bound it as things.
fn things_of(subject: Option<Subject<'_>>) -> Option<Arc<Things>> {
    subject?.things.into_inner()
}

/// The lines under a colon, for the phrase at `index`. They go to the verb that has no object, or else to the last.
fn below<'a>(clause: &Clause, index: usize, members: &'a [Member]) -> &'a [Member] {
    if members.is_empty() {
        return members;
    }
    let grants = |verb: &str| matches!(Verb::of(verb), Some(Verb::Have | Verb::Gain));
    let taker = clause.phrases.iter().rposition(|phrase| phrase.object.is_none() && grants(phrase.verb.as_str()));
    if taker.unwrap_or(clause.phrases.len() - 1) == index { members } else { &[] }
}
