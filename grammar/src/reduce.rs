//! What the grammar's rules build.

use crate::ast::*;
use crate::token::Verb;
use crate::{Misfit, Problem};

/// A list whose joiners must all be the same.
pub(crate) fn list<T>(first: T, rest: Vec<(Joiner, T)>, span: Span) -> Result<(Joiner, Vec<T>), Misfit> {
    let joiner = rest.first().map_or(Joiner::And, |(joiner, _)| *joiner);
    if rest.iter().any(|(other, _)| *other != joiner) {
        return Err(Misfit { problem: Problem::MixedJoiners, span });
    }
    Ok((joiner, std::iter::once(first).chain(rest.into_iter().map(|(_, item)| item)).collect()))
}

pub(crate) fn alternatives(
    first: Descriptor,
    rest: Vec<(Joiner, Descriptor)>,
    span: Span,
) -> Result<Descriptor, Misfit> {
    if rest.is_empty() {
        return Ok(first);
    }
    list(first, rest, span).map(|(joiner, parts)| Descriptor::Joined(joiner, parts))
}

pub(crate) fn conditions(joiner: Joiner, parts: Vec<Condition>) -> Condition {
    match <[Condition; 1]>::try_from(parts) {
        Ok([only]) => only,
        Err(parts) => Condition::Joined(joiner, parts),
    }
}

/// A term where a clause may be: a condition in parentheses, or else a clause with no verb.
pub(crate) fn verbless(term: Term) -> Condition {
    match term.kind {
        TermKind::Clause(condition) => *condition,
        _ => Condition::Clause(Clause { span: term.span, subject: Some(term), ..Clause::default() }),
    }
}

pub(crate) fn costs(parts: Vec<(Condition, Option<Word>)>) -> Result<Vec<Cost>, Misfit> {
    let cost = |(condition, name)| match condition {
        Condition::Clause(Clause { subject: Some(term), phrases, .. }) if phrases.is_empty() => {
            Ok(Cost { kind: CostKind::Term(term), name })
        }
        Condition::Clause(clause) => Ok(Cost { kind: CostKind::Action(clause), name }),
        other => Err(Misfit { problem: Problem::JoinedCosts, span: other.span() }),
    };
    parts.into_iter().map(cost).collect()
}

/// What stands in parentheses.
pub(crate) fn group(content: Vec<(Condition, Option<Word>)>, span: Span) -> Result<Term, Misfit> {
    let kind = match <[_; 1]>::try_from(content) {
        Ok([(Condition::Clause(Clause { subject: Some(term), phrases, .. }), None)]) if phrases.is_empty() => term.kind,
        Ok([(condition, None)]) => TermKind::Clause(Box::new(condition)),
        Ok([named]) => TermKind::Costs(costs(vec![named])?),
        Err(several) => TermKind::Costs(costs(several)?),
    };
    Ok(Term { kind, span })
}

pub(crate) fn pronoun(text: &'static str, start: usize, end: usize) -> TermKind {
    TermKind::Pronoun(Word { text: text.into(), span: Span::new(start, end) })
}

pub(crate) fn verbal(mood: Option<(Mood, bool)>, verb: Verb, also: bool, span: Span) -> Result<VerbPhrase, Misfit> {
    if mood.is_some() && (verb.past || verb.negated) {
        return Err(Misfit { problem: Problem::Inflected, span });
    }
    let (mood, past) = mood.unwrap_or((if verb.negated { Mood::Not } else { Mood::Plain }, verb.past));
    Ok(VerbPhrase { mood, past, also, verb: verb.word, object: None, arguments: Vec::new(), span })
}

pub(crate) fn keyword(name: Word, argument: Term) -> Keyword {
    let arguments = match argument.kind {
        TermKind::Costs(costs) => costs,
        TermKind::Clause(condition) => match *condition {
            Condition::Clause(clause) => vec![clause.into()],
            other => vec![Term { kind: TermKind::Clause(Box::new(other)), ..argument }.into()],
        },
        _ => vec![argument.into()],
    };
    Keyword { name, arguments }
}

pub(crate) fn partitive(start: usize, determiner: Determiner, of: Span, whole: Term) -> Term {
    let span = Span::new(start, whole.span.end as usize);
    let link = Modifier::Link { word: Word { text: "of".into(), span: of }, object: whole };
    let noun = Noun { determiner: Some(determiner), words: Vec::new(), modifiers: vec![link] };
    Term { span, ..noun.into() }
}

/// A noun, and whether it is only a term in parentheses. An amount in parentheses before other words counts them.
pub(crate) fn noun(mut determiner: Option<Determiner>, mut words: Vec<Descriptor>, span: Span) -> (Term, bool) {
    let alone = words.len() == 1;
    let lifts = match (&determiner, &words[0]) {
        (None, Descriptor::Group(term)) => alone || is_amount(term),
        (Some(Determiner::Edge(_, None)), Descriptor::Group(term)) => !alone && is_amount(term),
        _ => false,
    };
    if lifts && let Descriptor::Group(term) = words.remove(0) {
        match &mut determiner {
            Some(Determiner::Edge(_, count)) => *count = Some(term),
            _ if alone => return (term, true),
            _ => determiner = Some(Determiner::Count(Quantity::Exactly(term))),
        }
    }
    (Term { span, ..Noun { determiner, words, modifiers: Vec::new() }.into() }, false)
}

/// Whether a term in parentheses can only be a number, and not a description.
fn is_amount(term: &Term) -> bool {
    match &term.kind {
        TermKind::Noun(noun) => matches!(noun.determiner, Some(Determiner::The | Determiner::Possessive(_))),
        TermKind::Arithmetic(..) | TermKind::Twice(_) | TermKind::Half { .. } => true,
        TermKind::Number(_) | TermKind::Variable(_) => true,
        _ => term.is_pronoun("that much"),
    }
}
