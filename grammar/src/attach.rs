//! Gives each modifier to the nearest noun or verb before it that can take it.
//!
//! Arithmetic binds more loosely than modifiers, from left to right, and `and` and `or` between terms most loosely.

use std::iter::Peekable;

use crate::ast::*;
use crate::{Misfit, Problem, reduce};

/// A term with no modifiers yet.
pub(crate) struct Operand {
    pub start: usize,
    pub prefixes: Vec<Prefix>,
    /// The term, and whether it is in parentheses.
    pub head: (Term, bool),
}

pub(crate) enum Prefix {
    Twice,
    Half,
}

pub(crate) enum Piece {
    Link(Word, Operand),
    Preposition(Word, Operand),
    Adverb(Word),
    Measure(Quantity, Span),
    Relative(Term, VerbPhrase),
    That(VerbPhrase, Option<Operand>),
    Operator(Operator, Operand),
    Joiner(Joiner, Operand),
    Rounded(bool, Span),
}

type Attached<T> = Result<T, Misfit>;

pub(crate) fn term(first: Operand, rest: Vec<Piece>) -> Attached<Term> {
    let mut pieces = Pieces::new(rest);
    let term = pieces.list(first)?;
    pieces.finish(term)
}

pub(crate) fn verb_phrase(
    mut phrase: VerbPhrase,
    object: Option<Operand>,
    rest: Vec<Piece>,
    end: usize,
) -> Attached<VerbPhrase> {
    let mut pieces = Pieces::new(rest);
    phrase.object = object.map(|object| pieces.list(object)).transpose()?;
    while let Some(argument) = pieces.argument(Pieces::list)? {
        phrase.arguments.push(argument);
    }
    phrase.span.end = end as u32;
    pieces.finish(phrase)
}

pub(crate) fn arguments(first: Piece, mut rest: Vec<Piece>) -> Attached<Vec<Argument>> {
    rest.insert(0, first);
    Ok(verb_phrase(VerbPhrase::default(), None, rest, 0)?.arguments)
}

struct Pieces(Peekable<std::vec::IntoIter<Piece>>);

impl Pieces {
    fn new(pieces: Vec<Piece>) -> Self {
        Self(pieces.into_iter().peekable())
    }

    fn finish<T>(mut self, result: T) -> Attached<T> {
        let span = match self.0.next() {
            None => return Ok(result),
            Some(Piece::Link(word, object) | Piece::Preposition(word, object)) => word.span.to(object.head.0.span),
            Some(Piece::Adverb(word)) => word.span,
            Some(Piece::Measure(_, span) | Piece::Rounded(_, span)) => span,
            Some(Piece::Relative(subject, phrase)) => subject.span.to(phrase.span),
            Some(Piece::That(phrase, _)) => phrase.span,
            Some(Piece::Operator(_, operand) | Piece::Joiner(_, operand)) => operand.head.0.span,
        };
        Err(Misfit { problem: Problem::Unattached, span })
    }

    fn argument(&mut self, object: fn(&mut Self, Operand) -> Attached<Term>) -> Attached<Option<Argument>> {
        let next = self.0.next_if(|piece| matches!(piece, Piece::Link(..) | Piece::Preposition(..) | Piece::Adverb(_)));
        Ok(match next {
            Some(Piece::Link(word, first) | Piece::Preposition(word, first)) => {
                Some(Argument { word, object: Some(object(self, first)?) })
            }
            Some(Piece::Adverb(word)) => Some(Argument { word, object: None }),
            _ => None,
        })
    }

    fn list(&mut self, first: Operand) -> Attached<Term> {
        let first = self.arithmetic(first)?;
        let (mut span, mut rest) = (first.span, Vec::new());
        while let Some(Piece::Joiner(joiner, next)) = self.0.next_if(|piece| matches!(piece, Piece::Joiner(..))) {
            let next = self.arithmetic(next)?;
            span = span.to(next.span);
            rest.push((joiner, next));
        }
        if rest.is_empty() {
            return Ok(first);
        }
        let (joiner, terms) = reduce::list(first, rest, span)?;
        Ok(Term { kind: TermKind::Joined(joiner, terms), span })
    }

    fn arithmetic(&mut self, first: Operand) -> Attached<Term> {
        let mut left = self.operand(first)?;
        while let Some(Piece::Operator(operator, next)) = self.0.next_if(|piece| matches!(piece, Piece::Operator(..))) {
            let right = self.operand(next)?;
            let span = left.span.to(right.span);
            left = Term { kind: TermKind::Arithmetic(operator, Box::new(left), Box::new(right)), span };
        }
        Ok(left)
    }

    fn operand(&mut self, operand: Operand) -> Attached<Term> {
        let (mut term, enclosed) = operand.head;
        if !enclosed && let TermKind::Noun(noun) = &mut term.kind {
            while noun.is_open()
                && let Some((modifier, span)) = self.modifier()?
            {
                noun.modifiers.push(modifier);
                term.span = term.span.to(span);
            }
            term = groups_as_terms(term);
        }
        for prefix in operand.prefixes.iter().rev() {
            let span = Span::new(operand.start, term.span.end as usize);
            term = match prefix {
                Prefix::Twice => twice(term, span),
                Prefix::Half => match self.0.next_if(|piece| matches!(piece, Piece::Rounded(..))) {
                    Some(Piece::Rounded(round_up, end)) => {
                        Term { kind: TermKind::Half { of: Box::new(term), round_up }, span: span.to(end) }
                    }
                    _ => return Err(Misfit { problem: Problem::Unrounded, span }),
                },
            };
        }
        Ok(term)
    }

    fn modifier(&mut self) -> Attached<Option<(Modifier, Span)>> {
        let of_noun = |piece: &Piece| {
            matches!(piece, Piece::Link(..) | Piece::Measure(..) | Piece::Relative(..) | Piece::That(..))
        };
        let modifier = match self.0.next_if(of_noun) {
            Some(Piece::Link(word, first)) if COMPARISONS.contains(&word.as_str()) => {
                Modifier::Link { word, object: self.arithmetic(first)? }
            }
            Some(Piece::Link(word, first)) => Modifier::Link { word, object: self.operand(first)? },
            Some(Piece::Measure(quantity, span)) => return Ok(Some((Modifier::Measure(quantity), span))),
            Some(Piece::Relative(subject, mut phrase)) => {
                let ends_in_window = |piece: &Piece| matches!(piece, Piece::Adverb(word) if word.is_window());
                if phrase.awaits_window()
                    && let Some(Piece::Adverb(word)) = self.0.next_if(ends_in_window)
                {
                    phrase.span = phrase.span.to(word.span);
                    phrase.arguments.push(Argument::adverb(word));
                }
                Modifier::Relative { subject, phrase }
            }
            Some(Piece::That(phrase, object)) => Modifier::That(self.that_clause(phrase, object)?),
            _ => return Ok(None),
        };
        let span = modifier.span();
        Ok(Some((modifier, span)))
    }

    fn that_clause(&mut self, mut phrase: VerbPhrase, object: Option<Operand>) -> Attached<VerbPhrase> {
        phrase.object = object.map(|object| self.operand(object)).transpose()?;
        phrase.span = phrase.object.as_ref().map_or(phrase.span, |object| phrase.span.to(object.span));
        while !phrase.ends_in_window()
            && let Some(argument) = self.argument(Self::operand)?
        {
            phrase.span = phrase.span.to(argument.span());
            phrase.arguments.push(argument);
        }
        Ok(phrase)
    }
}

/// In `twice that much life`, it is the count that doubles.
fn twice(mut term: Term, span: Span) -> Term {
    if let TermKind::Noun(noun) = &mut term.kind
        && let Some(Determiner::Count(Quantity::Exactly(count))) = &mut noun.determiner
    {
        let single = std::mem::replace(count, 0.into());
        *count = Term { span: Span { end: single.span.end, ..span }, kind: TermKind::Twice(Box::new(single)) };
        return Term { span, ..term };
    }
    Term { kind: TermKind::Twice(Box::new(term)), span }
}

/// `(a creature) or (a player)` joins two terms, though it is read as two words.
fn groups_as_terms(term: Term) -> Term {
    let Some(Noun { determiner: None, words, modifiers }) = term.as_noun() else { return term };
    let ([Descriptor::Joined(joiner, parts)], []) = (&words[..], &modifiers[..]) else { return term };
    let enclosed = |part: &Descriptor| if let Descriptor::Group(inner) = part { Some(inner.clone()) } else { None };
    match parts.iter().map(enclosed).collect() {
        Some(terms) => Term { kind: TermKind::Joined(*joiner, terms), span: term.span },
        None => term,
    }
}
