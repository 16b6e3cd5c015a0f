//! Effects that a resolving spell or ability leaves behind (611.2, 603.7).

use std::sync::Arc;

use cardwright_ir::{Colors, Step, Symbol};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::env::Env;
use super::ids::Timestamp;
use super::index::Active;
use super::object::Form;
use crate::{AbilityId, Entity, Player};

/// The part of a change that has to be worked out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Fixed {
    Nothing,
    Original(Entity),
    Form(Form),
    Controller(Player),
    Colors(Colors),
    Subtype(Symbol),
    Size(i32, i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Ending {
    Never,
    EndOfTurn,
    EndOfCombat,
    Until(Step, Option<Player>),
    /// It becomes `After` when that step begins.
    Through {
        step: Step,
        player: Option<Player>,
        made_in_turn: u32,
    },
    After(Step),
    /// While the `nth` condition of that kind in this ability holds.
    While {
        maker: AbilityId,
        nth: u16,
    },
    /// Like `Through`, for the untap step of whoever controls this permanent by then.
    ThroughUntapOf(Entity),
    /// A rider, which lasts until this spell is cast, this land is played or this ability is activated.
    Announced(Entity),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Remaining {
    Unlimited,
    Once,
    Amount(i32),
}

/// One object that a floating effect changes, with the numbers fixed for it (611.2c).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lock {
    pub statement: usize,
    pub entity: Entity,
    /// One for each change of the statement.
    pub fixed: SmallVec<[Fixed; 2]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Floating {
    pub id: Timestamp,
    pub ability: AbilityId,
    pub env: Arc<Env>,
    pub ending: Ending,
    pub remaining: Remaining,
    pub locks: Vec<Lock>,
}

impl Floating {
    pub(crate) fn as_active(&self) -> Active {
        Active { source: self.env.this, held: self.ability.into(), index: 0, floating: Some(self.id) }
    }
}
