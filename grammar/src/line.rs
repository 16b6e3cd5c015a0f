//! Parses the tokens of one line.

use lalrpop_util::ParseError;

use crate::token::{Goal, Token};
use crate::{Span, ast, card};

/// What one line holds, by its [`Goal`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line {
    Statement(ast::Statement),
    Condition(ast::Condition),
    Costs(Vec<ast::Cost>),
    /// A term, and the name after `as`.
    Term(ast::Term, Option<ast::Word>),
    Arguments(Vec<ast::Argument>),
    Keywords(Vec<ast::Keyword>),
}

/// Why some tokens are not a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Misfit {
    pub problem: Problem,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    /// The token cannot stand here. These terminals of `card.lalrpop` could.
    Unexpected(Vec<String>),
    /// The line stops short. These terminals could come next.
    Unfinished(Vec<String>),
    /// A modifier has no noun or verb that can take it.
    Unattached,
    /// One list has both `and` and `or`.
    MixedJoiners,
    /// A verb after `may`, `can't` or the like has a tense or a `n't` of its own.
    Inflected,
    /// `half` lacks `rounded up` or `rounded down`.
    Unrounded,
    /// Costs are joined by `, and` or `, or`.
    JoinedCosts,
    /// What comes before a sentence and a comma is not the one thing that says how long it lasts.
    Fronted,
}

/// Parses the tokens of one line.
pub fn parse_line(goal: Goal, tokens: impl IntoIterator<Item = (Token, Span)>) -> Result<Line, Misfit> {
    let tokens = tokens.into_iter().map(|(token, span)| (span.start as usize, token, span.end as usize));
    let input = std::iter::once((0, Token::Goal(goal), 0)).chain(tokens).map(Ok);
    card::LineParser::new().parse(input).map_err(|error| match error {
        ParseError::User { error } => error,
        ParseError::UnrecognizedToken { token: (start, _, end), expected } => {
            Misfit { problem: Problem::Unexpected(expected), span: Span::new(start, end) }
        }
        ParseError::UnrecognizedEof { location, expected } => {
            Misfit { problem: Problem::Unfinished(expected), span: Span::new(location, location) }
        }
        ParseError::ExtraToken { token: (location, ..) } | ParseError::InvalidToken { location } => {
            Misfit { problem: Problem::Unexpected(Vec::new()), span: Span::new(location, location) }
        }
    })
}
