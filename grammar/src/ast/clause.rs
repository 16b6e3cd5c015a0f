//! Statements, clauses and conditions.

use super::{Joiner, Member, Span, Term, Word};

/// What follows `Resolve:`, `Effect:` or `Instead:`, or a line indented under another statement.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    pub kind: StatementKind,
    /// Of its first line.
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StatementKind {
    Sentence(Box<Sentence>),
    /// `if you control an Island:` and steps, or `if you do, draw a card`. After a step with `may`, the conditions
    /// `you do` and `you don't` (the verb `do`) ask whether it was done.
    If {
        condition: Condition,
        steps: Vec<Statement>,
    },
    /// `otherwise:` and steps, or `otherwise draw a card`. It follows an `if` block, or a step with `if` or `may`.
    Otherwise(Vec<Statement>),
    /// `for each player:`, `for each creature you control as member:`. `over` has no `each`: it is a bare description,
    /// or a reference such as `them` (`for each of them:`).
    ForEach {
        over: Term,
        name: Option<Word>,
        steps: Vec<Statement>,
    },
    /// `you may:` and steps, which are done all or not at all.
    May {
        who: Term,
        steps: Vec<Statement>,
    },
    /// `repeat 3 times:`
    Repeat {
        times: Term,
        steps: Vec<Statement>,
    },
    /// `repeat while you win:`. The steps run once before the condition is tested.
    RepeatWhile {
        condition: Condition,
        steps: Vec<Statement>,
    },
    /// `at once:` and steps whose events are simultaneous.
    AtOnce(Vec<Statement>),
    /// `you choose one:` and a `-` bullet of steps for each branch. It is chosen on resolution, unlike a mode.
    ChooseOne {
        who: Term,
        branches: Vec<Vec<Statement>>,
    },
    /// `once:`, `once this turn:`, `this turn:`, `until your next turn:`, `for the next 3 damage this turn:`, `for as
    /// long as this is tapped:`, then triggered, replacement or static blocks: delayed triggers and shields.
    /// `Trigger: you do` under `once:` is "when you do".
    Establish {
        limits: Vec<Argument>,
        lasting: Option<Condition>,
        members: Vec<Member>,
    },
    /// `as this enters, choose a color`, or `as this enters:` and steps.
    AsEnters(Vec<Statement>),
    /// A line that could not be read, and was reported.
    Error,
}

/// `target gets +X/+0 until end of turn if it is red where X is your life total`
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sentence {
    pub clause: Clause,
    /// `as shown` names what was affected; `as N`, how much.
    pub name: Option<Word>,
    pub guard: Option<Guard>,
    /// `where X is the number of lands you control`
    pub bindings: Vec<(Word, Term)>,
    /// The keyword lines and blocks indented under a line that ends in a colon: what `have:` or `gain:` grants, or
    /// what a token, emblem or changed permanent comes `with:`.
    pub members: Vec<Member>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Guard {
    /// `if this was kicked`
    If(Condition),
    /// `unless you control an Island`; or, when the verb is something a player does, `unless you pay 2`.
    Unless(Condition),
    /// `as long as this is untapped` in a static ability; `for as long as you control this` in a step.
    While(Condition),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Condition {
    /// `you control 3 or more artifacts`, `this is tapped`, `there are no creatures`, `a creature died this turn`
    Clause(Clause),
    /// `this is tapped, and you control an Island`; `this is red, or you have 5 or less life`
    Joined(Joiner, Vec<Condition>),
    /// `not (you control an Island)`
    Not(Box<Condition>),
}

/// `enchanted creature gets +2/+0 and has trample`, `draw a card`, `this enters or dies`
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Clause {
    /// A step with no subject is yours.
    pub subject: Option<Term>,
    pub phrases: Vec<VerbPhrase>,
    /// Between the phrases. In a step, `or` lets the player choose.
    pub joiner: Joiner,
    pub span: Span,
}

/// `can't be blocked by Walls this turn`
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct VerbPhrase {
    pub mood: Mood,
    /// `attacked`, `was`, `had`, `didn't attack`
    pub past: bool,
    /// `also becomes`, `is also`: in addition to its other types or colors.
    pub also: bool,
    /// The dictionary form, which can be several words: `deal`, `be`, `be dealt`, `gain control of`, `beginning of`.
    pub verb: Word,
    pub object: Option<Term>,
    /// A duration on the last phrase of a clause covers all its phrases.
    pub arguments: Vec<Argument>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mood {
    #[default]
    Plain,
    /// `doesn't untap`, `isn't red`, `don't control`
    Not,
    /// `may draw`. On the first phrase of a step, it covers them all.
    May,
    /// `can block`
    Can,
    /// `can't block`
    Cannot,
    /// `must attack`: if able.
    Must,
    /// `would die`
    Would,
}

/// A preposition and its object (`to your hand`, `for each Swamp you control`, `during your turn`), or an adverb alone
/// (`tapped`, `at random`, `until end of turn`, `this turn`). The object of `for each` has no determiner.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Argument {
    pub word: Word,
    pub object: Option<Term>,
}

/// One part of a cost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cost {
    pub kind: CostKind,
    /// `as victim`. On the last part of an alternative or optional cost, the adjective that it declares: `as kicked`.
    pub name: Option<Word>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CostKind {
    /// `2 W`, `[+1]`, `price`; or, as a keyword's argument, a number or a description.
    Term(Term),
    /// `sacrifice a creature`, `pay 2 life`. The verbs `tap` and `untap` with no object are `{T}` and `{Q}`.
    Action(Clause),
}

impl VerbPhrase {
    /// Whether its last argument is one of the [`WINDOWS`](super::WINDOWS).
    pub fn ends_in_window(&self) -> bool {
        self.arguments.last().is_some_and(|argument| argument.word.is_window())
    }

    /// Whether, as a relative clause with its own subject, it would take a window that followed it.
    pub fn awaits_window(&self) -> bool {
        !matches!(self.verb.as_str(), "control" | "own") && !self.ends_in_window()
    }
}

impl Mood {
    /// The helping verb that comes before a verb other than `be`. A plain verb has none.
    pub fn helper(self, is_past: bool, is_singular: bool) -> &'static str {
        match self {
            Self::Plain => "",
            Self::Not if is_past => "didn't",
            Self::Not if is_singular => "doesn't",
            Self::Not => "don't",
            Self::May => "may",
            Self::Can => "can",
            Self::Cannot => "can't",
            Self::Must => "must",
            Self::Would => "would",
        }
    }
}

/// What is indented under a statement, borrowed to read or to change.
pub enum Under<Members, Steps, Branches> {
    /// What a sentence grants, or what a delayed trigger or a shield establishes.
    Members(Members),
    Steps(Steps),
    Branches(Branches),
    Nothing,
}

/// One list of the kinds serves both kinds of borrow.
macro_rules! under {
    ($kind:expr, $($borrow:tt)+) => {
        match $kind {
            StatementKind::Sentence(sentence) => Under::Members($($borrow)+ sentence.members),
            StatementKind::Establish { members, .. } => Under::Members(members),
            StatementKind::ChooseOne { branches, .. } => Under::Branches(branches),
            StatementKind::If { steps, .. }
            | StatementKind::Otherwise(steps)
            | StatementKind::ForEach { steps, .. }
            | StatementKind::May { steps, .. }
            | StatementKind::Repeat { steps, .. }
            | StatementKind::RepeatWhile { steps, .. }
            | StatementKind::AtOnce(steps)
            | StatementKind::AsEnters(steps) => Under::Steps(steps),
            StatementKind::Error => Under::Nothing,
        }
    };
}

impl Statement {
    pub fn under(&self) -> Under<&Vec<Member>, &Vec<Statement>, &Vec<Vec<Statement>>> {
        under!(&self.kind, &)
    }

    pub fn under_mut(&mut self) -> Under<&mut Vec<Member>, &mut Vec<Statement>, &mut Vec<Vec<Statement>>> {
        under!(&mut self.kind, &mut)
    }
}
