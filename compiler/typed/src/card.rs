//! Cards, faces and blocks.

use cardwright_ir::{Colors, Layout, ManaCost, Name, Types, Zones};

use crate::*;

#[derive(Debug)]
pub struct Card {
    pub layout: Layout,
    pub faces: Vec<Face>,
    /// The first `Todo:` line that is not under a step.
    pub todo: Option<Todo>,
    /// Whether a mistake in its words has been reported.
    pub is_broken: bool,
}

/// Words that have no script yet.
#[derive(Clone, Debug)]
pub struct Todo {
    pub words: String,
    /// Of the words; or, if they are a definition's, of its use.
    pub span: Span,
    /// The name of that definition.
    pub definition: Option<String>,
}

/// A card's face, or a defined token's.
#[derive(Debug)]
pub struct Face {
    pub name: Name,
    /// Of the name.
    pub span: Span,
    pub cost: Option<ManaCost>,
    pub colors: Colors,
    pub types: Types,
    pub subtypes: Vec<Name>,
    pub size: Option<Size>,
    pub loyalty: Option<(i32, Span)>,
    pub defense: Option<(i32, Span)>,
    pub prototype: Option<(ManaCost, Size)>,
    /// Its own `Text:` lines.
    pub text: Option<String>,
    pub is_spell: bool,
    /// Whether X is announced when it is cast.
    pub announces_x: bool,
    pub members: Vec<Member>,
}

/// A line or block of a face, of a keyword's definition, or under a colon.
#[derive(Debug)]
pub enum Member {
    Keywords(Vec<Keyword>),
    Block(Box<Block>),
    /// Rules text under a colon.
    Text(String),
    Todo(Todo),
    /// A line or block whose mistake has been reported.
    Error,
}

#[derive(Debug)]
pub struct Block {
    pub kind: BlockKind,
    pub zones: Option<Zones>,
    /// Its `If:` lines.
    pub conditions: Vec<Condition>,
    pub todo: Option<Todo>,
    /// Whether a line of it is left out, because its mistake has been reported.
    pub is_incomplete: bool,
    /// Of the heading.
    pub span: Span,
}

#[derive(Debug)]
pub enum BlockKind {
    Spell {
        limits: SpellLimits,
        choosing: Choosing,
        cost: Vec<CostPart>,
        body: Body,
    },
    Activated {
        limits: ActivationLimits,
        manner: ActivationManner,
        cost: Vec<CostPart>,
        body: Body,
    },
    /// It has no trigger if that has a mistake.
    Triggered {
        trigger: Option<Trigger>,
        limits: TriggerLimits,
        manner: TriggerManner,
        body: Body,
    },
    Static(Vec<Static>),
    Replacement {
        events: Vec<Happening>,
        steps: Vec<Statement>,
    },
    Casting(Casting),
}

#[derive(Debug)]
pub enum Trigger {
    Events(Vec<Happening>),
    State(Condition),
    /// `you do`
    Reflexive(Option<Operand>, Span),
}

/// An alternative, optional or additional cost.
#[derive(Debug)]
pub struct Casting {
    pub kind: CastingKind,
    pub cost: Vec<CostPart>,
    pub manner: CastingManner,
    /// The adjective that paying it sets.
    pub mark: Option<Name>,
    /// Paying `kicked-red` also counts as a payment of `kicked`.
    pub family: Option<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CastingKind {
    Alternative,
    Optional,
    Additional,
}

#[derive(Debug)]
pub enum Body {
    Single(Mode),
    Modal { count: Box<Quantity>, span: Span, modes: Vec<Mode> },
}

#[derive(Debug)]
pub struct Mode {
    /// The step that chooses a color, type or name that a target's description speaks of. It comes first (601.2c).
    pub prior_choice: Option<Box<Statement>>,
    /// What choosing it adds to the cost of a spell.
    pub cost: Vec<CostPart>,
    pub manner: ModeManner,
    pub targets: Vec<Target>,
    pub steps: Vec<Statement>,
    pub todo: Option<Todo>,
    pub span: Span,
}

#[derive(Debug)]
pub struct Target {
    pub what: Things,
    pub name: Option<Local>,
}
