//! The questions that reading and writing both ask of the syntax tree.

use cardwright_grammar::ast::*;

pub fn noun_mut(term: &mut Term) -> Option<&mut Noun> {
    match &mut term.kind {
        TermKind::Noun(noun) => Some(noun),
        _ => None,
    }
}

pub fn sentence_of(statement: &Statement) -> Option<&Sentence> {
    match &statement.kind {
        StatementKind::Sentence(sentence) => Some(sentence),
        _ => None,
    }
}

/// The first verb phrase of a sentence.
pub fn phrase_of(statement: &Statement) -> Option<&VerbPhrase> {
    sentence_of(statement)?.clause.phrases.first()
}

/// The last word of a noun, or nothing.
pub fn head(term: &Term) -> &str {
    term.as_noun().and_then(Noun::head).map_or("", Word::as_str)
}

/// The `an opponent` of `an opponent's graveyard`.
pub fn possessor_of(term: &Term) -> Option<&Term> {
    match &term.as_noun()?.determiner {
        Some(Determiner::Possessive(owner)) => Some(owner),
        _ => None,
    }
}

pub fn set_plural(noun: &mut Noun, value: bool) {
    fn set(descriptor: &mut Descriptor, value: bool) {
        match descriptor {
            Descriptor::Word { plural, .. } => *plural = value,
            Descriptor::Joined(_, parts) => parts.iter_mut().for_each(|part| set(part, value)),
            Descriptor::Group(term) => noun_mut(term).into_iter().for_each(|noun| set_plural(noun, value)),
            Descriptor::Size(_) | Descriptor::Non(_) => {}
        }
    }
    noun.words.last_mut().into_iter().for_each(|last| set(last, value));
}

pub fn verb_of(statement: &Statement) -> &str {
    phrase_of(statement).map_or("", |phrase| phrase.verb.as_str())
}

/// Whether it is an `otherwise` that only lets a replaced event go on.
pub fn only_proceeds(statement: &Statement) -> bool {
    matches!(&statement.kind, StatementKind::Otherwise(steps) if steps.iter().all(|step| verb_of(step) == "proceed"))
}
