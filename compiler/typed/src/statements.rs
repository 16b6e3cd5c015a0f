//! Steps, effects, events and conditions.

use std::sync::Arc;

use cardwright_ir::Name;

use crate::*;

/// What follows `Resolve:` or `Instead:`, or a line under another step.
#[derive(Debug)]
pub struct Statement {
    pub kind: StatementKind,
    /// Of its first line.
    pub span: Span,
}

#[derive(Debug)]
pub enum StatementKind {
    Sentence(Box<Sentence>),
    If {
        condition: Condition,
        steps: Vec<Statement>,
    },
    Otherwise(Vec<Statement>),
    ForEach {
        over: Operand,
        name: Option<Local>,
        steps: Vec<Statement>,
    },
    May {
        who: Operand,
        steps: Vec<Statement>,
    },
    Repeat {
        times: Number,
        steps: Vec<Statement>,
    },
    RepeatWhile {
        condition: Condition,
        steps: Vec<Statement>,
    },
    AtOnce(Vec<Statement>),
    ChooseOne {
        who: Operand,
        branches: Vec<Vec<Statement>>,
    },
    /// Delayed triggers and shields.
    Establish {
        lifetime: Box<Lifetime>,
        lasting: Option<Condition>,
        members: Vec<Member>,
    },
    /// A line whose mistake has been reported.
    Error,
}

#[derive(Debug)]
pub struct Sentence {
    pub clause: Clause,
    pub delay: Option<Delayed>,
    /// `as shown`, `as N`
    pub name: Option<Local>,
    pub guard: Option<Guard>,
    /// `where X is …`
    pub bindings: Vec<(Local, Number)>,
}

/// `at the next end step`
#[derive(Debug)]
pub struct Delayed {
    pub time: Time,
    /// The objects of the clause's verbs, which are worked out now.
    pub objects: Vec<Operand>,
}

#[derive(Debug)]
pub struct Guard {
    pub kind: GuardKind,
    /// What the first verb acts on. The guard is read as though these had come before it.
    pub patients: Vec<Operand>,
    /// Whether it says `it`, `they` or `that …`.
    pub refers_back: bool,
}

#[derive(Debug)]
pub enum GuardKind {
    If(Condition),
    Unless(Condition),
    /// `unless you pay 2`
    UnlessDone(Clause),
    /// `for as long as …`
    While(Condition),
}

/// A subject, and what it does or what comes to hold of it.
#[derive(Debug)]
pub struct Clause {
    /// If it is objects or players.
    pub subject: Option<Arc<Things>>,
    pub may: Option<May>,
    pub joiner: Joiner,
    pub phrases: Vec<Phrase>,
    pub span: Span,
}

/// What the `may` of a clause's first phrase does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum May {
    /// The player is asked now, about the whole clause.
    Asks,
    /// It grants a right.
    Permits,
}

#[derive(Debug)]
pub struct Phrase {
    pub kind: PhraseKind,
    /// The words that offer it, if it is one of several that `or` joins.
    pub label: String,
    pub span: Span,
}

#[derive(Debug)]
pub enum PhraseKind {
    Step(Box<Step>, Multiplier),
    Alteration(Box<Alteration>, Multiplier),
    Action(Box<Action>, Multiplier),
    Holds(Claim, Option<Duration>),
}

/// A verb that a definition gives, as a step.
#[derive(Debug)]
pub struct Action {
    pub definition: DefinitionId,
    pub names: ActionNames,
    pub doer: Option<Operand>,
    pub argument: Option<Argument>,
    /// Of the verb.
    pub span: Span,
}

/// What an action is announced as.
#[derive(Debug)]
pub struct ActionNames {
    pub active: Name,
    /// Of what one object does it to, if it takes things.
    pub passive: Option<Name>,
}

/// One phrase that says what holds.
#[derive(Debug)]
pub struct Claim {
    pub kind: ClaimKind,
    pub span: Span,
}

impl Claim {
    pub fn effect(&self) -> Option<&Effect> {
        if let ClaimKind::Effect(effect) = &self.kind { Some(effect) } else { None }
    }
}

#[derive(Debug)]
pub enum ClaimKind {
    Effect(Box<Effect>),
    Rule(Box<Rule>),
}

/// What can, can't or must happen.
#[derive(Debug)]
pub struct Rule {
    pub mood: RuleMood,
    pub happening: Happening,
    pub terms: RuleTerms,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleMood {
    Can,
    Cannot,
    Must,
    /// `doesn't untap`
    DoesNot,
}

/// What follows `Effect:`.
#[derive(Debug)]
pub struct Static {
    pub kind: StaticKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum StaticKind {
    Sentence(Box<StaticSentence>),
    /// Steps that are done as the subject enters; with none, as this does.
    Entering {
        subject: Option<Arc<Things>>,
        steps: Vec<Statement>,
    },
    If {
        condition: Condition,
        effects: Vec<Static>,
    },
    /// A line whose mistake has been reported.
    Error,
}

#[derive(Debug)]
pub struct StaticSentence {
    pub subject: Option<Arc<Things>>,
    pub claims: Vec<Claim>,
    pub during: Option<Time>,
    pub guard: Option<StaticGuard>,
    pub bindings: Vec<(Local, Number)>,
}

#[derive(Debug)]
pub enum StaticGuard {
    While(Condition),
    Unless(Condition),
    /// `unless their controller pays 2`
    Toll(ManaAmount, Multiplier),
}

/// One phrase that says what happens.
#[derive(Debug)]
pub struct Happening {
    pub kind: HappeningKind,
    pub circumstances: Circumstances,
    pub span: Span,
}

#[derive(Debug)]
pub enum HappeningKind {
    Event(Event),
    /// A verb that a definition gives.
    Action {
        names: ActionNames,
        doer: Option<Operand>,
        patient: Option<Operand>,
    },
}

#[derive(Debug)]
pub struct Condition {
    pub kind: ConditionKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum ConditionKind {
    Not(Box<Condition>),
    Joined(Joiner, Vec<Condition>),
    Clause {
        /// If it is objects or players.
        subject: Option<Arc<Things>>,
        joiner: Joiner,
        tests: Vec<Test>,
    },
}

#[derive(Debug)]
pub struct Test {
    pub kind: TestKind,
    pub is_denied: bool,
    /// Whether it is denied by `can't`.
    pub is_inability: bool,
    pub is_past: bool,
    pub span: Span,
}

#[derive(Debug)]
pub enum TestKind {
    Fact(Box<Fact>),
    Predicate(Box<Predicate>),
    Happened(Box<Happening>, Window),
}
