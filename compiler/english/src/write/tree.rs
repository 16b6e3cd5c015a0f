//! Short ways to question the syntax tree.

use cardwright_grammar::ast::*;

pub use crate::tree::*;

pub fn head_of(noun: &Noun) -> &str {
    noun.head().map_or("", Word::as_str)
}

/// The head of a verb's object, or nothing.
pub fn object_head(phrase: &VerbPhrase) -> &str {
    phrase.object.as_ref().map_or("", head)
}

pub fn determiner(term: &Term) -> Option<&Determiner> {
    term.as_noun()?.determiner.as_ref()
}

pub fn has_word(noun: &Noun, text: &str) -> bool {
    noun.words.iter().any(|word| matches!(word, Descriptor::Word { word, .. } if word.text == text))
}

pub fn link<'a>(noun: &'a Noun, text: &str) -> Option<&'a Term> {
    noun.modifiers.iter().find_map(|modifier| match modifier {
        Modifier::Link { word, object } if word.text == text => Some(object),
        _ => None,
    })
}

pub fn without_link(noun: &Noun, text: &str) -> Noun {
    let mut rest = noun.clone();
    rest.modifiers.retain(|modifier| !matches!(modifier, Modifier::Link { word, .. } if word.text == text));
    rest
}

pub fn has_argument(phrase: &VerbPhrase, word: &str) -> bool {
    phrase.arguments.iter().any(|argument| argument.word.text == word)
}

pub fn argument<'a>(phrase: &'a VerbPhrase, word: &str) -> Option<&'a Term> {
    phrase.arguments.iter().find(|argument| argument.word.text == word)?.object.as_ref()
}

pub fn without_arguments(phrase: &VerbPhrase, words: &[&str]) -> VerbPhrase {
    let mut rest = phrase.clone();
    rest.arguments.retain(|argument| !words.contains(&argument.word.as_str()));
    rest
}

pub fn is_duration(argument: &Argument) -> bool {
    let word = argument.word.as_str();
    word.starts_with("until") || matches!(word, "this turn" | "this combat" | "through")
}

/// A phrase that asks about a window is in the past, though `cast` and `put` do not show it.
pub fn in_its_tense(phrase: &VerbPhrase) -> VerbPhrase {
    VerbPhrase {
        past: phrase.past || (phrase.ends_in_window() && matches!(phrase.mood, Mood::Plain | Mood::Not)),
        ..phrase.clone()
    }
}

pub fn is_shuffle_after_searching(statement: &Statement) -> bool {
    phrase_of(statement).is_some_and(|phrase| has_argument(phrase, "after searching"))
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

pub fn names_time(word: &str) -> bool {
    word.ends_with(" step")
        || word.ends_with(" phase")
        || matches!(word, "turn" | "combat" | "upkeep" | "end of combat")
}

pub fn names_players(word: &str) -> bool {
    matches!(word, "player" | "opponent" | "controller" | "owner")
}

/// Whether the word is a noun for objects, which `it` could go on to mean.
pub fn names_objects(word: &str) -> bool {
    const NOUNS: &str = "ability artifact card copy creature enchantment instant land object permanent planeswalker \
        sorcery source spell target token";
    word.starts_with(char::is_uppercase) || NOUNS.split(' ').any(|noun| noun == word)
}

pub fn is_color(descriptor: &Descriptor) -> bool {
    descriptor
        .head()
        .is_some_and(|word| matches!(word.as_str(), "white" | "blue" | "black" | "red" | "green" | "colorless"))
}

/// Whether it lists the five colors.
pub fn is_every_color(noun: &Noun) -> bool {
    matches!(&noun.words[..], [Descriptor::Joined(_, colors)] if colors.len() == 5 && colors.iter().all(is_color))
}

pub fn is_haunted(term: &Term) -> bool {
    term.as_noun().is_some_and(|noun| has_word(noun, "haunted"))
}
