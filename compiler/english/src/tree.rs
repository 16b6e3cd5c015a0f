//! The questions that reading and writing both ask of the syntax tree.

use cardwright_grammar::ast::*;

pub use crate::known::*;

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

/// The last word of a noun.
pub fn head(term: &Term) -> Option<&Word> {
    term.as_noun()?.head()
}

/// The head of a verb's object.
pub fn object_head(phrase: &VerbPhrase) -> Option<&Word> {
    head(phrase.object.as_ref()?)
}

/// A word as it is spelt, or nothing.
pub fn text_of(word: Option<&Word>) -> &str {
    word.map_or("", Word::as_str)
}

pub fn is_zone(term: &Term) -> bool {
    PLACES.contains(&text_of(head(term)))
}

pub fn names_time(word: Option<&Word>) -> bool {
    word.is_any(STEPS) || word.is_any(OTHER_TIMES)
}

pub fn is_card_type(descriptor: &Descriptor) -> bool {
    descriptor.head().is_any(PERMANENT_TYPES)
}

pub fn is_color(descriptor: &Descriptor) -> bool {
    descriptor.head().is_any(&COLORS) || descriptor.head().is(Adjective::Colorless)
}

/// Whether it is a duration that ends before the game does.
pub fn is_passing(argument: &Argument) -> bool {
    use Adverb::{ThisCombat, ThisTurn, UntilEndOfCombat, UntilEndOfTurn, UntilThisLeavesTheBattlefield};
    argument.word.is_any(&[UntilEndOfTurn, ThisTurn, ThisCombat, UntilEndOfCombat, UntilThisLeavesTheBattlefield])
        || argument.word.is_any(&[Preposition::Until, Preposition::Through])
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

pub fn verb_of(statement: &Statement) -> Option<&Word> {
    phrase_of(statement).map(|phrase| &phrase.verb)
}

/// Whether it is an `otherwise` that only lets a replaced event go on.
pub fn only_proceeds(statement: &Statement) -> bool {
    let proceeds = |step: &Statement| verb_of(step).is(Verb::Proceed);
    matches!(&statement.kind, StatementKind::Otherwise(steps) if steps.iter().all(proceeds))
}
