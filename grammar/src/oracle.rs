//! Oracle's wordings that have no shape of their own in the tree. Each is built as the script that means the same.

use crate::ast::*;
use crate::{Misfit, Problem};

/// The adverb that a sentence ends in, until the reader of its block has found what it replaces.
pub const INSTEAD: &str = "instead";

pub(crate) fn instead(mut sentence: Sentence, word: Option<Span>) -> Sentence {
    if let Some((span, phrase)) = word.zip(sentence.clause.phrases.last_mut()) {
        phrase.arguments.push(Argument::adverb(Word { text: INSTEAD.into(), span }));
    }
    sentence
}

/// Whether an argument says when something ends.
pub fn is_duration(argument: &Argument) -> bool {
    let word = argument.word.as_str();
    matches!(word, "until" | "through" | "this turn" | "this combat") || word.starts_with("until ")
}

/// `until end of turn, target gains flying`
pub(crate) fn lasting(mut fronted: Vec<Argument>, mut sentence: Sentence) -> Result<Sentence, Misfit> {
    let span = fronted.iter().map(Argument::span).reduce(Span::to).unwrap_or_default();
    let has_own = sentence.clause.phrases.iter().flat_map(|phrase| &phrase.arguments).any(is_duration);
    match (fronted.pop(), sentence.clause.phrases.last_mut()) {
        (Some(duration), Some(last)) if fronted.is_empty() && is_duration(&duration) && !has_own => {
            let place = last.arguments.iter().take_while(|argument| argument.word.text != INSTEAD).count();
            last.arguments.insert(place, duration);
            Ok(sentence)
        }
        _ => Err(Misfit { problem: Problem::Fronted, span }),
    }
}

/// `as long as this is untapped, it has flying`
pub(crate) fn as_long_as(condition: Condition, mut sentence: Sentence) -> Result<Sentence, Misfit> {
    let misfit = Misfit { problem: Problem::Fronted, span: condition.span() };
    // In the tree the subject comes first, and so cannot refer to the condition.
    if let Some(subject) = sentence.clause.subject.as_mut().filter(|subject| subject.is_pronoun("it")) {
        match &condition {
            Condition::Clause(Clause { subject: Some(tested), .. }) if is_one_object(tested) => {
                subject.kind = tested.kind.clone();
            }
            _ => return Err(misfit),
        }
    }
    match sentence.guard.replace(Guard::While(condition)) {
        Some(_) => Err(misfit),
        None => Ok(sentence),
    }
}

/// Whether a term means the same object each time that it is said: `this`, `that creature`, `enchanted creature`.
pub fn is_one_object(term: &Term) -> bool {
    match &term.kind {
        TermKind::Pronoun(word) => matches!(word.as_str(), "this" | "target" | "it"),
        TermKind::Name(_) => true,
        TermKind::Noun(noun) => match noun.determiner {
            Some(Determiner::That | Determiner::Target) => true,
            None => {
                let first = noun.words.first().and_then(Descriptor::head);
                !noun.is_plural() && first.is_some_and(|word| matches!(word.as_str(), "enchanted" | "equipped"))
            }
            Some(_) => false,
        },
        _ => false,
    }
}

/// A clause whose words are all at `span`.
pub fn clause_at(span: Span, subject: &'static str, verb: &'static str, object: Option<Term>) -> Clause {
    let word = |text: &'static str| Word { text: text.into(), span };
    let phrase = VerbPhrase { object, span, ..VerbPhrase::new(word(verb)) };
    Clause { span, ..Clause::new(Term { kind: TermKind::Pronoun(word(subject)), span }, phrase) }
}

/// `when you do, draw a card` is `if you do, once:` and a block with `Trigger: you do` (603.12).
pub(crate) fn when_you_do(words: Span, steps: Vec<Statement>) -> StatementKind {
    let you_do = || Condition::Clause(clause_at(words, "you", "do", None));
    let span = steps.iter().fold(words, |span, step| span.to(step.span));
    let steps = steps.into_iter().map(|step| Field { span: step.span, kind: FieldKind::Resolve(step) });
    let fields = [Field { kind: FieldKind::Trigger(you_do()), span: words }].into_iter().chain(steps).collect();
    let kind = StatementKind::Establish {
        limits: vec![Argument::adverb(Word { text: "once".into(), span: words })],
        lasting: None,
        members: vec![Ability { kind: AbilityKind::Triggered, fields, span: words }.into()],
    };
    StatementKind::If { condition: you_do(), steps: vec![Statement { kind, span }] }
}

/// The reflexive trigger of a statement that was written `when you do`.
pub fn reflexive_trigger(statement: &mut Statement) -> Option<&mut Ability> {
    let StatementKind::If { condition, steps } = &mut statement.kind else { return None };
    let [Statement { kind: StatementKind::Establish { members, .. }, .. }] = &mut steps[..] else { return None };
    match &mut members[..] {
        [Member::Ability(trigger)] if trigger.span.range() == condition.span().range() => Some(trigger),
        _ => None,
    }
}
