//! Queries in the words of [Scryfall's search](https://scryfall.com/docs/syntax).
//!
//! `syntax` reads the brackets, `or` and `-`, and hands each term to `terms`, which makes a [`Test`] of it.

mod colors;
mod mana;
mod numbers;
mod order;
mod qualities;
mod shell;
mod syntax;
mod terms;
mod words;

use std::cmp::Ordering;
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use self::order::Order;
pub(crate) use self::order::rank;
pub use self::shell::{join_shell_words, with_quotes_restored};
use crate::Entry;

type Test = Box<dyn Fn(&Entry) -> bool + Send + Sync>;

/// Which cards are wanted, and in what order. An empty one finds them all.
pub struct Query {
    text: String,
    test: Test,
    order: Order,
}

/// Why a query cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct QueryError {
    /// What is wrong, for people to read.
    pub message: String,
    /// The bytes of the query that are at fault.
    pub span: Range<usize>,
    /// If those are an unknown word, the words that could stand there.
    pub choices: Vec<&'static str>,
}

impl FromStr for Query {
    type Err = QueryError;

    fn from_str(text: &str) -> Result<Self, QueryError> {
        let (test, order) = syntax::parse(text)?;
        Ok(Self { text: text.to_owned(), test, order })
    }
}

impl fmt::Debug for Query {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Query").field(&self.text).finish()
    }
}

impl Query {
    /// Whether a card is wanted.
    pub fn matches(&self, entry: &Entry) -> bool {
        (self.test)(entry)
    }

    pub(crate) fn sort(&self, entries: &mut [&Entry]) {
        self.order.sort(entries);
    }
}

impl QueryError {
    fn new(message: impl Into<String>, span: Range<usize>) -> Self {
        Self { message: message.into(), span, choices: Vec::new() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Operator {
    /// Each word gives it the meaning of one of the others.
    Colon,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Operator {
    /// The longer first.
    const SIGNS: [(&str, Self); 7] = [
        ("!=", Self::NotEqual),
        ("<=", Self::AtMost),
        (">=", Self::AtLeast),
        (":", Self::Colon),
        ("=", Self::Equal),
        ("<", Self::Less),
        (">", Self::Greater),
    ];

    fn with_colon_as(self, meaning: Self) -> Self {
        if self == Self::Colon { meaning } else { self }
    }

    /// Whether it holds of a card's value that compares so with the query's. `None` is neither more, less nor the same.
    fn holds(self, ordering: Option<Ordering>) -> bool {
        match self {
            Self::Colon | Self::Equal => ordering.is_some_and(Ordering::is_eq),
            Self::NotEqual => !ordering.is_some_and(Ordering::is_eq),
            Self::Less => ordering.is_some_and(Ordering::is_lt),
            Self::AtMost => ordering.is_some_and(Ordering::is_le),
            Self::Greater => ordering.is_some_and(Ordering::is_gt),
            Self::AtLeast => ordering.is_some_and(Ordering::is_ge),
        }
    }
}

/// How one collection compares with another, given whether each has all that the other has.
fn by_inclusion(includes: bool, is_included: bool) -> Option<Ordering> {
    match (includes, is_included) {
        (true, true) => Some(Ordering::Equal),
        (true, false) => Some(Ordering::Greater),
        (false, true) => Some(Ordering::Less),
        (false, false) => None,
    }
}
