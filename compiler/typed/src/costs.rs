//! Mana, and what is paid.

use cardwright_ir::{ManaCost, ManaType, ManaTypes, Name};

use crate::{Amount, Clause, Local, Number, Operand, Quality, Side, Span};

/// Mana that is added.
#[derive(Debug)]
pub struct Mana {
    pub kind: ManaKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum ManaKind {
    Symbols(Vec<ManaType>),
    /// `W or U`
    OneOf(ManaTypes),
    /// `2 mana of any one color`
    Amount(Box<ManaOfRange>),
    /// `twice that much mana`: of the type that is being produced.
    Same(Box<Amount>),
    All(Vec<Mana>),
    /// Each with the words that offer it.
    Either(Vec<(String, Mana)>),
}

#[derive(Debug)]
pub struct ManaOfRange {
    pub amount: Amount,
    pub range: ManaRange,
    /// `any one color`, `R or G`, `the chosen color`
    pub is_one_type: bool,
    /// `in any combination`
    pub is_mixed: bool,
}

#[derive(Debug)]
pub enum ManaRange {
    Types(ManaTypes),
    Chosen(Quality),
    /// `any type that land produced`
    Produced(Operand),
    Producible(Operand, ManaTypes),
    ColorsOf(Operand),
    /// `any color in your color identity`, with the player.
    Identity(Operand),
}

/// Mana that a cost is raised or lowered by.
#[derive(Debug)]
pub enum ManaAmount {
    Cost(ManaCost),
    Generic(Number),
}

#[derive(Debug)]
pub struct CostPart {
    pub kind: CostKind,
    /// `as victim`
    pub name: Option<Local>,
    pub span: Span,
}

#[derive(Debug)]
pub enum CostKind {
    /// {T}
    Tap,
    /// {Q}
    Untap,
    Payment(Payment),
    Action(Clause),
}

#[derive(Debug)]
pub struct Payment {
    pub kind: PaymentKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum PaymentKind {
    Mana(ManaCost),
    /// So much generic mana.
    Generic(Number),
    /// `its mana cost`
    CostOf(Operand),
    Loyalty(Side),
    Life(Amount),
    Counters(Box<(Name, Amount)>),
    /// A keyword's cost.
    Parameter(Box<Local>),
    /// In parentheses.
    Parts(Vec<CostPart>),
    All(Vec<Payment>),
    /// Each with the words that offer it.
    Either(Vec<(String, Payment)>),
}
