//! Short ways to question the syntax tree.

use cardwright_grammar::ast::*;

pub use crate::build::*;
pub use crate::tree::*;

use super::verbs::english;

pub fn sentence_mut(statement: &mut Statement) -> Option<&mut Sentence> {
    match &mut statement.kind {
        StatementKind::Sentence(sentence) => Some(sentence),
        _ => None,
    }
}

pub fn argument(phrase: &VerbPhrase, word: impl KnownWord) -> Option<&Argument> {
    phrase.arguments.iter().find(|argument| argument.word.is(word))
}

/// Whether the noun has the word, alone or as an alternative, and not after `non`.
pub fn has_word(noun: &Noun, wanted: impl KnownWord) -> bool {
    fn is(descriptor: &Descriptor, wanted: impl KnownWord) -> bool {
        match descriptor {
            Descriptor::Word { word, .. } => word.is(wanted),
            Descriptor::Joined(_, parts) => parts.iter().any(|part| is(part, wanted)),
            Descriptor::Group(term) => term.as_noun().is_some_and(|noun| has_word(noun, wanted)),
            Descriptor::Size(_) | Descriptor::Non(_) => false,
        }
    }
    noun.words.iter().any(|descriptor| is(descriptor, wanted))
}

pub fn has_any_word(noun: &Noun, wanted: &[impl KnownWord]) -> bool {
    wanted.iter().any(|&word| has_word(noun, word))
}

pub fn first_word(noun: &Noun) -> Option<&Word> {
    noun.words.first()?.head()
}

/// What makes a singular noun with no determiner the thing that this is attached to.
pub const ATTACHED: &[Adjective] = &[Adjective::Enchanted, Adjective::Equipped];

/// What makes a noun after `the` the result of an earlier step.
pub const REMEMBERED: &[Adjective] =
    &[Adjective::Chosen, Adjective::Exiled, Adjective::Sacrificed, Adjective::Discarded, Adjective::Revealed];

/// Whether the term is surely players.
pub fn is_player(term: &Term) -> bool {
    match &term.kind {
        TermKind::Pronoun(word) => word.is(Pronoun::You) || word.is_any(PLAYER_PRONOUNS),
        TermKind::Joined(_, terms) => terms.iter().all(is_player),
        TermKind::Noun(noun) => {
            matches!(noun.words.last(), Some(Descriptor::Word { .. })) && head(term).is_any(PLAYERS)
        }
        _ => false,
    }
}

/// Whether the phrase says what holds for a time, rather than what is done once.
pub fn is_continuous(phrase: &VerbPhrase) -> bool {
    match (phrase.mood, phrase.verb.verb()) {
        (Mood::Can | Mood::Cannot | Mood::Must | Mood::Not, _) => true,
        (
            Mood::May,
            Some(
                Verb::Cast
                | Verb::Play
                | Verb::LookAt
                | Verb::StayTapped
                | Verb::SpendManaAsAnyColor
                | Verb::SpendManaAsAnyType
                | Verb::PayFor,
            ),
        ) => true,
        (_, Some(Verb::Get | Verb::Gain | Verb::Lose)) => !object_head(phrase).is_any(OF_PLAYERS),
        (_, Some(Verb::Prevent)) => !prevents_that(phrase),
        (_, Some(Verb::Untap)) => argument(phrase, Preposition::During).is_some(),
        _ => english(&phrase.verb).is_some_and(|verb| verb.is_continuous),
    }
}

/// Whether it is `prevent that damage` or `prevent 2 of that damage`.
pub fn prevents_that(phrase: &VerbPhrase) -> bool {
    let refers = |noun: &Noun| noun.determiner == Some(Determiner::That) || noun.words.is_empty();
    phrase.verb.is(Verb::Prevent) && phrase.object.as_ref().and_then(Term::as_noun).is_some_and(refers)
}

pub fn is_duration(argument: &Argument) -> bool {
    is_passing(argument) || argument.word.is(Adverb::ForTheRestOfTheGame)
}

/// Whether it is `skip your draw step`, and not only the next one.
pub fn is_standing_skip(phrase: &VerbPhrase) -> bool {
    phrase.verb.is(Verb::Skip)
        && !phrase.object.as_ref().and_then(Term::as_noun).is_some_and(|noun| has_word(noun, Adjective::Next))
}

/// The `them` of `each of them`.
pub fn each_of(term: &Term) -> Option<&Term> {
    match term.as_noun()? {
        Noun { determiner: Some(Determiner::Each), words, modifiers } if words.is_empty() => match &modifiers[..] {
            [Modifier::Link { object, .. }] => Some(object),
            _ => None,
        },
        _ => None,
    }
}

pub fn is_haunted(term: &Term) -> bool {
    term.as_noun().is_some_and(|noun| has_word(noun, Standard::Haunted))
}

/// Whether it is `damage can't be prevented by this`, with no duration.
pub fn is_own_damage_unpreventable(phrase: &VerbPhrase) -> bool {
    phrase.verb.is(Verb::BePrevented)
        && matches!(&phrase.arguments[..], [Argument { object: Some(by), .. }] if by.is(Pronoun::This))
}

pub fn is_place(term: &Term) -> bool {
    match &term.kind {
        TermKind::Joined(_, terms) => terms.iter().all(is_place),
        _ => is_zone(term),
    }
}

/// The bound that a comparing preposition sets.
pub fn bound_by(word: &Word, number: Term) -> Option<Quantity> {
    Some(match word.preposition()? {
        Preposition::EqualTo => Quantity::Exactly(number),
        Preposition::GreaterThan => Quantity::MoreThan(number),
        Preposition::GreaterThanOrEqualTo => Quantity::OrMore(number),
        Preposition::LessThan => Quantity::FewerThan(number),
        Preposition::LessThanOrEqualTo => Quantity::OrLess(number),
        _ => return None,
    })
}

pub fn is_all(term: &Term) -> bool {
    term.as_noun().is_some_and(|noun| noun.determiner == Some(Determiner::All))
}

pub fn is_other(term: &Term) -> bool {
    term.as_noun().is_some_and(|noun| noun.determiner == Some(Determiner::Another) || has_word(noun, Adjective::Other))
}

/// Makes `creature` a `creature card`, or `instant or sorcery` a spell. A noun that says its sort stays as it is.
pub fn say_sort(noun: &mut Noun, sort: NounWord) {
    let is_plural = noun.is_plural();
    if lacks_sort(noun, sort) {
        set_plural(noun, false);
        noun.words.push(Descriptor::Word { word: sort.into(), plural: is_plural });
    }
}

/// Whether a noun ends in a type, which `card` or `spell` could follow.
pub fn lacks_sort(noun: &Noun, sort: NounWord) -> bool {
    noun.words.last().is_some_and(|last| is_type(last, sort))
}

fn is_type(descriptor: &Descriptor, sort: NounWord) -> bool {
    match descriptor {
        Descriptor::Joined(_, parts) => parts.iter().all(|part| is_type(part, sort)),
        Descriptor::Word { word, .. } => {
            let is_subtype = sort == NounWord::Card && word.text.starts_with(char::is_uppercase);
            is_subtype
                || word.is_any(PERMANENT_TYPES)
                || word.is_any(&[NounWord::Instant, NounWord::Sorcery, NounWord::Permanent])
        }
        _ => false,
    }
}
