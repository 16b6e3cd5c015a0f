//! Terms for numbers and amounts.

use cardwright_ir::{Attribute, Colors, Name, Stat};

use crate::{Condition, Happening, Names, Operand, Span, Things, Window};

#[derive(Debug)]
pub struct Number {
    pub kind: NumberKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum NumberKind {
    Constant(u32),
    Variable(char),
    ThatMuch,
    Chosen,
    /// `the vote count of "grace"`
    Votes(Box<Names>),
    Luck(Luck),
    /// `your party size`
    Party(Operand),
    Twice(Box<Number>),
    Half {
        of: Box<Number>,
        round_up: bool,
    },
    Arithmetic(Operator, Box<[Number; 2]>),
    Greater(Vec<Number>),
    Lesser(Vec<Number>),
    /// `the number of times (this was kicked)`
    Occurrences(Box<Condition>),
    /// `its power`, `the damage on this`
    Stat(Box<Stat>, Operand),
    /// `the colorless mana spent on this produced by Treasures`. With no spell, it is that of this ability.
    ManaSpent {
        on: Option<Operand>,
        types: cardwright_ir::ManaTypes,
        from: Option<Operand>,
    },
    /// `the greatest power among …`
    Extreme {
        is_greatest: bool,
        stat: Box<Stat>,
        among: Operand,
    },
    /// Of the things that fit.
    Count(Box<Things>),
    /// `the greatest number of creatures with the same controller`
    GreatestCount(Box<Things>),
    /// `the least number of lands with the same controller`
    LeastCount(Box<Things>),
    /// Of a kind, or of all kinds, on any of some things.
    Counters(Box<Option<Name>>, Box<Things>),
    /// `colors among …`
    Distinct(Attribute, Operand),
    Devotion(Colors, Operand),
    /// `the life you gained this turn`
    Total(Box<Total>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Plus,
    Minus,
    Times,
}

/// The amounts of some past events, summed.
#[derive(Debug)]
pub struct Total {
    /// With none, it is of life.
    pub damage: Option<DamageKind>,
    pub is_excess: bool,
    pub happening: Happening,
    pub window: Window,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DamageKind {
    Any,
    Combat,
    Noncombat,
}

/// A number as it is written.
#[derive(Clone, Copy, Debug)]
pub struct Numeral(pub u32, pub Span);

#[derive(Debug)]
pub enum Quantity {
    Exactly(Number),
    UpTo(Number),
    AtMost(Number),
    OrLess(Number),
    OrMore(Number),
    MoreThan(Number),
    FewerThan(Number),
    Between(u32, u32),
    AnyNumber,
}

impl Quantity {
    pub fn is_one_or_more(&self) -> bool {
        matches!(self, Self::OrMore(Number { kind: NumberKind::Constant(1), .. }))
    }
}

/// What a condition asks of a number of things.
#[derive(Debug)]
pub enum HowMany {
    Some,
    None,
    Count(Box<Quantity>),
}

/// What follows `there are`.
#[derive(Debug)]
pub enum Existing {
    Things(Operand),
    /// Counters, or qualities.
    Tally(HowMany, Number),
}

/// How much a step does.
#[derive(Debug)]
pub enum Amount {
    One,
    Exactly(Number),
    /// `up to 3`, `any number`: the player picks it.
    Range(Box<Quantity>, Span),
    /// `that damage`
    ThatMuch(Span),
}

/// The counters that a step puts, moves or removes.
#[derive(Debug)]
pub struct Counters {
    pub kind: CounterKind,
    /// With none, it is all that there are.
    pub amount: Option<Amount>,
    pub span: Span,
}

#[derive(Debug)]
pub enum CounterKind {
    Named(Name),
    /// `a counter of each kind`
    Each,
    /// `a counter of the chosen kind`
    Chosen(Span),
    /// `counters matching this`
    Matching(Operand),
    /// `those counters`
    Those,
    Unstated,
}

/// How much damage an effect prevents.
#[derive(Debug)]
pub struct Shield {
    pub kind: DamageKind,
    pub size: ShieldSize,
    pub span: Span,
}

#[derive(Debug)]
pub enum ShieldSize {
    All,
    /// `the next 2 damage`
    Next(Number),
    /// So much each time.
    Each(Amount),
}

#[derive(Debug)]
pub enum Prevented {
    All,
    Part(Amount),
}

/// The amount that an event must have: `life`, `3 or more life`, `1 or more tokens`.
#[derive(Debug)]
pub struct Threshold {
    /// The words before `tokens`.
    pub kinds: Vec<crate::Descriptor>,
    pub how_many: HowMany,
    pub is_plural: bool,
}

#[derive(Debug)]
pub struct SomeDamage {
    pub kind: DamageKind,
    pub is_excess: bool,
    pub threshold: Threshold,
}

#[derive(Debug)]
pub struct SomeCounters {
    pub kind: Option<Name>,
    /// The 4 of `the fourth charge counter`.
    pub nth: Option<i32>,
    pub threshold: Threshold,
}

#[derive(Debug)]
pub enum Allowance {
    More(Amount),
    Unlimited,
}

#[derive(Debug)]
pub enum ExtraPhases {
    Combat { then_main: bool },
    Beginning,
    Upkeep,
    EndStep,
}

/// What dice or coins came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Luck {
    Result,
    OtherResult,
    Wins,
    Losses,
    Heads,
    Tails,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parity {
    Odd,
    Even,
    /// That of the word which was chosen.
    Chosen,
}
