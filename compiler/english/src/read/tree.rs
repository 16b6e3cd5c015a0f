//! Short ways to build and question the syntax tree.

use cardwright_grammar::ast::*;

pub use crate::tree::*;

pub fn bare(word: &'static str) -> Noun {
    Noun::bare([word])
}

pub fn the(word: &'static str) -> Noun {
    Noun::of(Determiner::The, [word])
}

pub fn a(word: &'static str) -> Noun {
    Noun::of(Determiner::A, [word])
}

pub fn that(word: impl Into<Descriptor>) -> Term {
    Noun::of(Determiner::That, [word]).into()
}

pub fn plural(word: &'static str) -> Noun {
    Noun::bare([Descriptor::plural(word)])
}

pub fn chosen(word: impl Into<Word>) -> Term {
    Noun::of(Determiner::The, [Word::from("chosen"), word.into()]).into()
}

pub fn number_of(things: impl Into<Term>) -> Term {
    the("number").link("of", things).into()
}

/// `the number of times (this was kicked)`
pub fn times(happened: Condition) -> Noun {
    let test = Descriptor::Group(TermKind::Clause(Box::new(happened)).into());
    Noun::of(Determiner::The, ["number of times".into(), test])
}

pub fn that_much() -> Term {
    Term::pronoun("that much")
}

pub fn arithmetic(operator: Operator, left: Term, right: Term) -> Term {
    TermKind::Arithmetic(operator, Box::new(left), Box::new(right)).into()
}

/// `2 damage`, or `damage equal to` a longer amount.
pub fn measured(amount: Term, mut noun: Noun) -> Noun {
    let short =
        |term: &Term| matches!(term.kind, TermKind::Number(_) | TermKind::Variable(_)) || term.is_pronoun("that much");
    if short(&amount) || matches!(&amount.kind, TermKind::Twice(inner) if inner.is_pronoun("that much")) {
        noun.determiner = Some(Determiner::Count(Quantity::Exactly(amount)));
        noun
    } else {
        noun.link("equal to", amount)
    }
}

pub fn joined(joiner: Joiner, terms: Vec<Term>) -> Term {
    match <[Term; 1]>::try_from(terms) {
        Ok([only]) => only,
        Err(terms) => TermKind::Joined(joiner, terms).into(),
    }
}

pub fn verb(name: impl Into<Word>) -> VerbPhrase {
    VerbPhrase::new(name)
}

pub fn clause(subject: Option<&Term>, phrase: VerbPhrase) -> Clause {
    Clause { subject: subject.cloned(), ..phrase.into() }
}

pub fn says(subject: Option<&Term>, phrase: VerbPhrase) -> Vec<Statement> {
    vec![clause(subject, phrase).into()]
}

pub fn holds(subject: impl Into<Term>, phrase: VerbPhrase) -> Condition {
    Clause::new(subject, phrase).into()
}

pub fn there_are(things: impl Into<Term>) -> Condition {
    Clause::from(verb("there be").object(things)).into()
}

pub fn not(condition: Condition) -> Condition {
    match condition {
        Condition::Not(inner) => *inner,
        other => Condition::Not(Box::new(other)),
    }
}

pub fn when(condition: Condition, steps: Vec<Statement>) -> Statement {
    StatementKind::If { condition, steps }.into()
}

pub fn establish(limits: Vec<Argument>, kind: AbilityKind, fields: Vec<FieldKind>) -> Statement {
    StatementKind::Establish { limits, lasting: None, members: vec![Ability::new(kind, fields).into()] }.into()
}

pub fn sentence_mut(statement: &mut Statement) -> Option<&mut Sentence> {
    match &mut statement.kind {
        StatementKind::Sentence(sentence) => Some(sentence),
        _ => None,
    }
}

pub fn argument<'a>(phrase: &'a VerbPhrase, word: &str) -> Option<&'a Argument> {
    phrase.arguments.iter().find(|argument| argument.word.text == word)
}

/// Whether the noun has the word, alone or as an alternative, and not after `non`.
pub fn has_word(noun: &Noun, text: &str) -> bool {
    fn is(descriptor: &Descriptor, text: &str) -> bool {
        match descriptor {
            Descriptor::Word { word, .. } => word.text == text,
            Descriptor::Joined(_, parts) => parts.iter().any(|part| is(part, text)),
            Descriptor::Group(term) => term.as_noun().is_some_and(|noun| has_word(noun, text)),
            Descriptor::Size(_) | Descriptor::Non(_) => false,
        }
    }
    noun.words.iter().any(|descriptor| is(descriptor, text))
}

/// Whether the term is surely players.
pub fn is_player(term: &Term) -> bool {
    match &term.kind {
        TermKind::Pronoun(word) => word.text == "you" || word.text.ends_with(" player"),
        TermKind::Joined(_, terms) => terms.iter().all(is_player),
        TermKind::Noun(noun) => {
            matches!(noun.words.last(), Some(Descriptor::Word { .. }))
                && matches!(head(term), "player" | "opponent" | "controller" | "owner")
        }
        _ => false,
    }
}

/// Whether the phrase says what holds for a time, rather than what is done once.
pub fn is_continuous(phrase: &VerbPhrase) -> bool {
    let object = phrase.object.as_ref().map_or("", head);
    match (phrase.mood, phrase.verb.as_str()) {
        (Mood::Can | Mood::Cannot | Mood::Must | Mood::Not, _) => true,
        (Mood::May, "cast" | "play" | "look at" | "stay tapped" | "spend mana as any color") => true,
        (_, "get" | "gain" | "lose") => !matches!(object, "life" | "game" | "counter" | "emblem"),
        (_, "prevent") => !prevents_that(phrase),
        (_, "untap") => argument(phrase, "during").is_some(),
        (_, name) => matches!(
            name,
            "have"
                | "be"
                | "become"
                | "control"
                | "cost"
                | "enter"
                | "gain control of"
                | "be increased by"
                | "be reduced by"
                | "keep unspent mana"
                | "ignore the legend rule"
                | "survive without life"
                | "switch power and toughness"
                | "assign damage as though unblocked"
                | "assign damage by toughness"
                | "reword"
                | "spend only"
                | "trigger again"
        ),
    }
}

/// Whether it is `prevent that damage` or `prevent 2 of that damage`.
pub fn prevents_that(phrase: &VerbPhrase) -> bool {
    let refers = |noun: &Noun| noun.determiner == Some(Determiner::That) || noun.words.is_empty();
    phrase.verb.text == "prevent" && phrase.object.as_ref().and_then(Term::as_noun).is_some_and(refers)
}

pub fn is_duration(argument: &Argument) -> bool {
    let word = argument.word.as_str();
    word.starts_with("until") || matches!(word, "this turn" | "this combat" | "through" | "for the rest of the game")
}

/// Whether it is `skip your draw step`, and not only the next one.
pub fn is_standing_skip(phrase: &VerbPhrase) -> bool {
    phrase.verb.text == "skip"
        && !phrase.object.as_ref().and_then(Term::as_noun).is_some_and(|noun| has_word(noun, "next"))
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
    term.as_noun().is_some_and(|noun| has_word(noun, "haunted"))
}

/// Whether it is `damage can't be prevented by this`, with no duration.
pub fn is_own_damage_unpreventable(phrase: &VerbPhrase) -> bool {
    phrase.verb.text == "be prevented"
        && matches!(&phrase.arguments[..], [Argument { object: Some(by), .. }] if by.is_pronoun("this"))
}

pub fn is_place(term: &Term) -> bool {
    match &term.kind {
        TermKind::Joined(_, terms) => terms.iter().all(is_place),
        _ => PLACES.contains(&head(term)),
    }
}

pub fn is_all(term: &Term) -> bool {
    term.as_noun().is_some_and(|noun| noun.determiner == Some(Determiner::All))
}

pub fn is_other(term: &Term) -> bool {
    term.as_noun().is_some_and(|noun| noun.determiner == Some(Determiner::Another) || has_word(noun, "other"))
}
