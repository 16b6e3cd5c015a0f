//! What each verb takes, as data.
//!
//! A row is written once, in a macro that hands it to whoever asks. Here it becomes a [`Form`], which the binder,
//! completion, signature help and the reference read. In `cardwright-typed` it becomes a variant of the typed tree, and
//! in `cardwright-check` the code that fills that variant.
//!
//! ```text
//! Destroy "destroy" { player: Subject [Agent PLAYERS], what: Object (Picked PERMANENTS), outright: WithoutRegeneration [] }
//! ```
//!
//! A slot is a name, a [`Position`] and a [`Type`]. The type is in `(…)` if the slot is required, in `[…]` if it is
//! optional and in `{…}` if it can be repeated. An adverb has no type. After `+` come the slots that say nothing more
//! than the variant does, and after `in` the [`Inflections`], where they are not those of the table. The first row of a
//! verb that fits a phrase is the one meant.

mod blocks;
#[macro_use]
mod effects;
#[macro_use]
mod events;
mod fillers;
#[macro_use]
mod groups;
mod notation;
#[macro_use]
mod states;
#[macro_use]
mod steps;
mod types;

use bitflags::bitflags;

use crate::vocabulary::{Adverb, Preposition};
pub use blocks::Block;
pub use fillers::{Filler, PLACEHOLDERS, Sorts};
pub use notation::{NAMED_GROUPS, Notation};
pub use types::{Kinds, Quantifiers, Type};

/// One way to use a verb, or one alternative of a group of slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Form {
    /// In its dictionary form. A group has none.
    pub verb: &'static str,
    /// The slots that fill the fields of its variant, in order.
    pub fields: &'static [Slot],
    /// The slots that must be there, and fill nothing.
    pub fixed: &'static [Slot],
    pub inflections: Inflections,
    pub help: &'static str,
    pub example: &'static str,
}

impl Form {
    pub fn slots(&self) -> impl Iterator<Item = &'static Slot> + use<> {
        self.fields.iter().chain(self.fixed)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub position: Position,
    pub presence: Presence,
    pub ty: Type,
}

/// Where in a phrase a slot's words are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    Subject,
    Object,
    /// After any one of these.
    After(&'static [Preposition]),
    /// Any one of these, alone.
    Adverb(&'static [Adverb]),
    /// The word `also`.
    Also,
    /// The lines under a colon.
    Below,
    /// Wherever the slots of one of these forms are.
    Group(&'static [Form]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Required,
    Optional,
    Repeated,
}

bitflags! {
    /// The moods and tenses that a form allows.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Inflections: u16 {
        const PLAIN = 1;
        /// `doesn't`, `isn't`
        const NOT = 1 << 1;
        const MAY = 1 << 2;
        const CAN = 1 << 3;
        const CANNOT = 1 << 4;
        const MUST = 1 << 5;
        const WOULD = 1 << 6;
        const PRESENT = 1 << 7;
        const PAST = 1 << 8;
        /// It holds only after `Effect:`, and not from a step.
        const STATIC = 1 << 9;
    }
}

/// Each table, as a type that holds its forms.
pub mod tables {
    use super::Inflections as I;
    use super::{Form, Position, Presence, Slot, Type};
    use crate::signatures::Kinds;
    use crate::vocabulary::{Adjective, Adverb, Noun, Preposition};

    const PLAYERS: Kinds = Kinds::PLAYER;
    const PERMANENTS: Kinds = Kinds::PERMANENT;
    const CARDS: Kinds = Kinds::CARD;
    const ABILITIES: Kinds = Kinds::ABILITY;
    const OBJECTS: Kinds = Kinds::OBJECT;
    const SPELLS: Kinds = Kinds::ON_STACK;
    const DAMAGEABLE: Kinds = Kinds::DAMAGEABLE;
    const THINGS: Kinds = Kinds::all();

    const STATED: I = I::PLAIN.union(I::PRESENT);
    const STATIC: I = STATED.union(I::STATIC);
    const OFFERED: I = STATED.union(I::MAY);
    const PERMITTED: I = I::MAY.union(I::PRESENT);
    const DENIED: I = I::NOT.union(I::PRESENT);
    const ALLOWED: I = I::CAN.union(I::PRESENT);
    const FORBIDDEN: I = I::CANNOT.union(I::PRESENT);
    const TESTED: I = STATED.union(I::NOT);
    const TESTED_OF_THE_PAST: I = I::PLAIN.union(I::NOT).union(I::PAST);
    const TESTED_EITHER_WAY: I = TESTED.union(I::PAST);
    /// `if you can't` is `if you don't`.
    const ANSWERED: I = TESTED_EITHER_WAY.union(I::CANNOT);
    /// An event's mood and tense are those of its line: a trigger, a replacement, a rule or a question.
    const INFLECTED: I = I::all().difference(I::MAY).difference(I::STATIC);

    macro_rules! slot {
        ($at:tt ($($ty:tt)*)) => { slot!(Required: $at $($ty)*) };
        ($at:tt [$($ty:tt)*]) => { slot!(Optional: $at $($ty)*) };
        ($at:tt {$($ty:tt)*}) => { slot!(Repeated: $at $($ty)*) };
        ($presence:ident: Also) => { slot!(@ $presence Position::Also, Nothing) };
        ($presence:ident: $adverb:ident) => { slot!($presence: ($adverb)) };
        ($presence:ident: ($($adverb:ident)+)) => { slot!(@ $presence Position::Adverb(&[$(Adverb::$adverb),+]), Nothing) };
        ($presence:ident: Group $group:ident) => { slot!(@ $presence Position::Group($group::FORMS), Nothing) };
        ($presence:ident: Subject $($ty:tt)+) => { slot!(@ $presence Position::Subject, $($ty)+) };
        ($presence:ident: Object $($ty:tt)+) => { slot!(@ $presence Position::Object, $($ty)+) };
        ($presence:ident: Below $($ty:tt)+) => { slot!(@ $presence Position::Below, $($ty)+) };
        ($presence:ident: $word:ident $($ty:tt)+) => { slot!($presence: ($word) $($ty)+) };
        ($presence:ident: ($($word:ident)+) $($ty:tt)+) => {
            slot!(@ $presence Position::After(&[$(Preposition::$word),+]), $($ty)+)
        };
        (@ $presence:ident $position:expr, $ty:ident $($argument:expr)?) => {
            Slot { position: $position, presence: Presence::$presence, ty: Type::$ty$(($argument))? }
        };
    }

    /// The first of its arguments.
    macro_rules! first {
        ($first:expr $(, $rest:expr)*) => {
            $first
        };
    }

    macro_rules! forms {
        ($(#[$doc:meta])* struct $name:ident { $($field:ident: $at:tt $ty:tt),* $(,)? }) => {
            forms! { $(#[$doc])* enum $name in STATED { Only { $($field: $at $ty),* }; } }
        };
        ($(#[$doc:meta])* enum $name:ident in $usual:ident { $(
            $(#[$row_doc:meta])* $variant:ident $($verb:literal)? { $($field:ident: $at:tt $ty:tt),* $(,)? }
            $(+ { $($fixed_at:tt $fixed_ty:tt),* })? $(in $inflections:ident)? $(=> $help:literal $example:literal)?;
        )* }) => {
            $(#[$doc])*
            pub struct $name;

            impl $name {
                pub const FORMS: &[Form] = &[$(Form {
                    verb: first!($($verb,)? ""),
                    fields: &[$(slot!($at $ty)),*],
                    fixed: &[$($(slot!($fixed_at $fixed_ty)),*)?],
                    inflections: first!($($inflections,)? $usual),
                    help: first!($($help,)? ""),
                    example: first!($($example,)? ""),
                }),*];
            }
        };
    }

    step_signatures!(forms);
    effect_signatures!(forms);
    event_signatures!(forms);
    state_signatures!(forms);
    group_signatures!(forms);
}

/// Hands every table to a macro.
#[macro_export]
#[doc(hidden)]
macro_rules! signatures {
    ($reader:ident) => {
        $crate::step_signatures!($reader);
        $crate::effect_signatures!($reader);
        $crate::event_signatures!($reader);
        $crate::state_signatures!($reader);
        $crate::group_signatures!($reader);
    };
}
