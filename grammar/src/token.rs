//! The tokens of one line. They are classes of words, so that the grammar does not grow with the vocabulary.

use crate::ast::{Descriptor, Determiner, Edge, Joiner, Mana, Mood, Operator, Quantity, Term, Word};

/// What a line must hold, which its label decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// After `Resolve:`, `Effect:` and `Instead:`, and under a statement.
    Statement,
    /// After `If:`, `Trigger:` and `Event:`.
    Condition,
    /// After `Cost:`.
    Costs,
    /// After `Target:`, `Zone:`, `Choose:` and `Means:`.
    Term,
    /// After `Only:` and `How:`.
    Arguments,
    /// A line of keywords.
    Keywords,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verb {
    pub word: Word,
    pub past: bool,
    /// `isn't`, `wasn't`
    pub negated: bool,
}

/// The words before or after a number that make it a bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    UpTo,
    AtMost,
    MoreThan,
    FewerThan,
    OrLess,
    OrMore,
}

impl Bound {
    pub(crate) fn of(self, term: Term) -> Quantity {
        match self {
            Self::UpTo => Quantity::UpTo(term),
            Self::AtMost => Quantity::AtMost(term),
            Self::MoreThan => Quantity::MoreThan(term),
            Self::FewerThan => Quantity::FewerThan(term),
            Self::OrLess => Quantity::OrLess(term),
            Self::OrMore => Quantity::OrMore(term),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    /// Stands before the first token.
    Goal(Goal),

    /// An adjective, noun, subtype or size.
    Word(Descriptor),
    Non,
    Determiner(Box<Determiner>),
    Edge(Edge),
    /// `your`, `its` or `their`, as the pronoun that possesses.
    Possessive(Word),
    /// `'s`
    Apostrophe,
    Pronoun(Word),
    Target,
    Name(Word),
    /// The `of` in `2 of them`.
    Partitive,

    Number(u32),
    Variable(char),
    ThatMuch,
    BoundBefore(Bound),
    BoundAfter(Bound),
    Range((u32, u32)),
    AnyNumber,
    Operator(Operator),
    Twice,
    Half,
    /// `rounded up` is true.
    Rounded(bool),

    Mana(Mana),
    Loyalty(Word),
    Text(Word),
    Keyword(Word),
    /// A keyword that its argument follows.
    KeywordWith(Word),
    /// A keyword that begins an item of a keyword line.
    ListedKeyword(Word),

    Verb(Verb),
    /// A helping verb, and whether it is past.
    Mood((Mood, bool)),
    Also,
    Link(Word),
    Preposition(Word),
    Adverb(Word),
    /// The `that` before a verb.
    That,
    /// Has no text: stands before the subject of `you control`.
    Relative,
    /// Has no text: stands before the number of `power 2 or less`.
    Measure,

    /// `and` or `or`, by what it joins.
    WordJoiner(Joiner),
    KeywordJoiner(Joiner),
    TermJoiner(Joiner),
    VerbJoiner(Joiner),
    /// `, and`
    CommaAnd,
    /// `, or`
    CommaOr,
    Not,

    /// `as` and the name after it.
    As(Word),
    /// `where X is`
    Where(Word),
    If,
    Unless,
    While,
    Otherwise,
    ForEach,
    /// `may` before a colon.
    MayBlock,
    Repeat,
    RepeatWhile,
    AtOnce,
    ChooseOne,
    AsEnters,
    WhenYouDo,
    Instead,

    Comma,
    Colon,
    Open,
    Close,
}
