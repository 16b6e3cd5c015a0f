//! Short ways to question the syntax tree.

use cardwright_grammar::ast::*;

pub use crate::tree::{is_passing as is_duration, *};
use crate::walk;

pub fn determiner(term: &Term) -> Option<&Determiner> {
    term.as_noun()?.determiner.as_ref()
}

pub fn has_word(noun: &Noun, wanted: impl KnownWord) -> bool {
    noun.words.iter().any(|word| matches!(word, Descriptor::Word { word, .. } if word.is(wanted)))
}

pub fn link(noun: &Noun, preposition: Preposition) -> Option<&Term> {
    noun.modifiers.iter().find_map(|modifier| match modifier {
        Modifier::Link { word, object } if word.is(preposition) => Some(object),
        _ => None,
    })
}

pub fn without_link(noun: &Noun, preposition: Preposition) -> Noun {
    let mut rest = noun.clone();
    rest.modifiers.retain(|modifier| !matches!(modifier, Modifier::Link { word, .. } if word.is(preposition)));
    rest
}

pub fn has_argument(phrase: &VerbPhrase, word: impl KnownWord) -> bool {
    phrase.arguments.iter().any(|argument| argument.word.is(word))
}

pub fn argument(phrase: &VerbPhrase, word: Preposition) -> Option<&Term> {
    phrase.arguments.iter().find(|argument| argument.word.is(word))?.object.as_ref()
}

pub fn without_arguments(phrase: &VerbPhrase, words: &[impl KnownWord]) -> VerbPhrase {
    let mut rest = phrase.clone();
    rest.arguments.retain(|argument| !argument.word.is_any(words));
    rest
}

/// A phrase that asks about a window is in the past, though `cast` and `put` do not show it.
pub fn in_its_tense(phrase: &VerbPhrase) -> VerbPhrase {
    VerbPhrase {
        past: phrase.past || (phrase.ends_in_window() && matches!(phrase.mood, Mood::Plain | Mood::Not)),
        ..phrase.clone()
    }
}

pub fn is_shuffle_after_searching(statement: &Statement) -> bool {
    phrase_of(statement).is_some_and(|phrase| has_argument(phrase, Adverb::AfterSearching))
}

/// The one verb phrase of a condition, with its subject.
pub fn simple_clause(condition: &Condition) -> Option<(Option<&Term>, &VerbPhrase)> {
    match condition {
        Condition::Clause(Clause { subject, phrases, .. }) if phrases.len() == 1 => {
            Some((subject.as_ref(), &phrases[0]))
        }
        _ => None,
    }
}

/// Whether two terms have the same words, wherever they were written.
pub fn alike(first: Option<&Term>, second: Option<&Term>) -> bool {
    first.map(cardwright_dsl::print::term) == second.map(cardwright_dsl::print::term)
}

pub fn is_one(quantity: &Quantity) -> bool {
    let bounded =
        matches!(quantity, Quantity::Exactly(_) | Quantity::UpTo(_) | Quantity::AtMost(_) | Quantity::MoreThan(_));
    bounded && quantity.term().is_some_and(|count| count.kind == TermKind::Number(1))
}

/// Whether the word is a noun for objects, which `it` could go on to mean.
pub fn names_objects(word: Option<&Word>) -> bool {
    use NounWord::*;
    text_of(word).starts_with(char::is_uppercase)
        || word.is_any(&[Creature, Card, Permanent, Spell, Token, Target, Ability, Copy, Object, Source, Commander])
        || word.is_any(&[Artifact, Battle, Enchantment, Instant, Land, Planeswalker, Sorcery])
}

/// Whether it lists the five colors.
pub fn is_every_color(noun: &Noun) -> bool {
    matches!(&noun.words[..], [Descriptor::Joined(_, colors)] if colors.len() == 5 && colors.iter().all(is_color))
}

pub fn is_haunted(term: &Term) -> bool {
    term.as_noun().is_some_and(|noun| has_word(noun, Standard::Haunted))
}

/// Whether a term anywhere in the step passes the test.
pub fn has_term(step: &Statement, test: impl Fn(&Term) -> bool) -> bool {
    walk::any_term(&mut [step.clone()], test)
}

/// Whether a block that the step grants or establishes, at any depth, passes the test.
pub fn has_block(step: &Statement, test: &dyn Fn(&Ability) -> bool) -> bool {
    let in_field = |field: &Field| step_in(field).is_some_and(|step| has_block(step, test));
    match step.under() {
        Under::Members(members) => members.iter().any(
            |member| matches!(member, Member::Ability(ability) if test(ability) || ability.fields.iter().any(in_field)),
        ),
        Under::Steps(steps) => steps.iter().any(|step| has_block(step, test)),
        Under::Branches(branches) => branches.iter().flatten().any(|step| has_block(step, test)),
        Under::Nothing => false,
    }
}

pub fn step_in(field: &Field) -> Option<&Statement> {
    match &field.kind {
        FieldKind::Resolve(step) | FieldKind::Effect(step) | FieldKind::Instead(step) => Some(step),
        _ => None,
    }
}

/// Whether a step of one of these members gives a block to something, a token or an emblem included.
pub fn is_granted(block: &Ability, members: &[Member]) -> bool {
    fn in_fields(block: &Ability, fields: &[Field]) -> bool {
        fields.iter().any(|field| match &field.kind {
            FieldKind::Mode(fields) => in_fields(block, fields),
            _ => step_in(field).is_some_and(|step| in_step(block, step)),
        })
    }
    fn in_step(block: &Ability, step: &Statement) -> bool {
        let is_it = |member: &Member| matches!(member, Member::Ability(it) if it.span.range() == block.span.range());
        match step.under() {
            Under::Steps(steps) => steps.iter().any(|step| in_step(block, step)),
            Under::Branches(branches) => branches.iter().flatten().any(|step| in_step(block, step)),
            Under::Members(members) => {
                sentence_of(step).is_some() && members.iter().any(is_it) || is_granted(block, members)
            }
            Under::Nothing => false,
        }
    }
    members.iter().any(|member| matches!(member, Member::Ability(it) if in_fields(block, &it.fields)))
}
