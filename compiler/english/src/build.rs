//! Short ways to build the syntax tree.

use cardwright_grammar::ast::*;

use crate::known::*;

/// The words of a noun, which can be of different parts of speech.
macro_rules! descriptors {
    ($($word:expr),+ $(,)?) => {
        [$(Descriptor::from($word)),+]
    };
}

pub(crate) use descriptors;

pub fn bare(word: impl KnownWord) -> Noun {
    Noun::bare([word])
}

pub fn the(word: impl KnownWord) -> Noun {
    Noun::of(Determiner::The, [word])
}

pub fn a(word: impl KnownWord) -> Noun {
    Noun::of(Determiner::A, [word])
}

pub fn that(word: impl Into<Descriptor>) -> Term {
    Noun::of(Determiner::That, [word]).into()
}

pub fn plural(word: impl KnownWord) -> Noun {
    Noun::bare([Descriptor::plural(word)])
}

pub fn chosen(word: impl Into<Word>) -> Term {
    Noun::of(Determiner::The, [Word::from(Adjective::Chosen), word.into()]).into()
}

pub fn number_of(things: impl Into<Term>) -> Term {
    the(NounWord::Number).link(Preposition::Of, things).into()
}

/// `the number of times (this was kicked)`
pub fn times(happened: Condition) -> Noun {
    let test = Descriptor::Group(TermKind::Clause(Box::new(happened)).into());
    Noun::of(Determiner::The, descriptors![NounWord::NumberOfTimes, test])
}

/// As many counters as an object has: of a kind or, with none, of each.
pub fn as_many_as(counters: Noun, model: Term) -> Noun {
    if counters.words.len() == 1 {
        return counters.link(Preposition::Matching, model);
    }
    counters.clone().link(Preposition::EqualTo, number_of(counters.link(Preposition::On, model)))
}

pub fn that_much() -> Term {
    Pronoun::ThatMuch.into()
}

pub fn arithmetic(operator: Operator, left: Term, right: Term) -> Term {
    TermKind::Arithmetic(operator, Box::new(left), Box::new(right)).into()
}

/// `2 damage`, or `damage equal to` a longer amount.
pub fn measured(amount: Term, mut noun: Noun) -> Noun {
    let short =
        |term: &Term| matches!(term.kind, TermKind::Number(_) | TermKind::Variable(_)) || term.is(Pronoun::ThatMuch);
    if short(&amount) || matches!(&amount.kind, TermKind::Twice(inner) if inner.is(Pronoun::ThatMuch)) {
        noun.determiner = Some(Determiner::Count(Quantity::Exactly(amount)));
        noun
    } else {
        noun.link(Preposition::EqualTo, amount)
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
    Clause::from(verb(Verb::ThereBe).object(things)).into()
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

/// `this leaves the battlefield under your control`, which English implies by `you lose control of this`.
pub fn implied_leaving(trigger: &Condition) -> Option<Condition> {
    let Condition::Clause(Clause { subject: Some(player), phrases, .. }) = trigger else { return None };
    let is_this = |term: &Term| term.is(Pronoun::This);
    phrases.iter().find(|it| it.verb.is(Verb::LoseControlOf) && it.object.as_ref().is_some_and(is_this))?;
    let leaves = verb(Verb::Leave).object(the(NounWord::Battlefield));
    Some(holds(Term::this(), leaves.argument(Preposition::Under, player.clone().possessing(NounWord::Control))))
}
