//! What one use of an ability knows: who it belongs to, and what its slots hold.

use std::hash::Hash;

use cardwright_ir::{Colors, Slot, Symbol, Types};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::ids::Set;
use super::index::Active;
use crate::{Entity, Event, Player};

/// Something that a player can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Quality {
    /// A color.
    Color(Colors),
    /// A card type.
    Type(Types),
    /// A subtype, such as a creature type.
    Subtype(Symbol),
    /// A card's name.
    Name(Symbol),
}

/// What a slot holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Binding {
    Set(Set),
    Number(i32),
    Quality(Quality),
}

/// A [`Slot`] without its spelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum SlotKey {
    Local(u8),
    Linked(Symbol),
}

impl From<&Slot> for SlotKey {
    fn from(slot: &Slot) -> Self {
        match slot {
            Slot::Local(number) => Self::Local(*number),
            Slot::Linked(name) => Self::Linked(name.symbol()),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Local {
    pub slot: u8,
    /// How long the trail was when the slot was set.
    pub since: usize,
    pub value: Binding,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Env {
    pub this: Entity,
    pub you: Player,
    pub granter: Option<Entity>,
    /// The spell or ability that is resolving.
    pub cause: Option<Entity>,
    pub x: Option<i32>,
    pub locals: SmallVec<[Local; 1]>,
    /// The events that triggered the ability, or the one that it replaces.
    pub events: Vec<Event>,
    /// The objects that references may follow a move to, and the cards placed within a library, in order.
    pub trail: Set,
    /// The replacements that led here, and so cannot apply to what this does (614.5).
    pub applied: Vec<Active>,
    /// How many of this turn's events came before the one that triggered the ability.
    pub earlier_events: usize,
}

/// The environment of an ability that has bound nothing.
pub(crate) static BLANK: Env = Env::new(Entity::UNSTACKED, Player::A);

/// Most of its lists are empty most of the time, and are then not worth a call.
impl Clone for Env {
    #[inline]
    fn clone(&self) -> Self {
        let mut env = Self {
            granter: self.granter,
            cause: self.cause,
            x: self.x,
            earlier_events: self.earlier_events,
            ..Self::new(self.this, self.you)
        };
        env.take_after(self, &self.events);
        if !self.applied.is_empty() {
            env.applied = self.applied.clone();
        }
        env
    }
}

impl Env {
    /// Gives a new environment another's slots and trail, and these events.
    #[inline]
    pub fn take_after(&mut self, other: &Self, events: &[Event]) {
        other.locals.iter().for_each(|local| self.locals.push(local.clone()));
        other.trail.iter().for_each(|&moved| self.trail.push(moved));
        if !events.is_empty() {
            self.events = events.to_vec();
        }
    }

    pub const fn new(this: Entity, you: Player) -> Self {
        Self {
            this,
            you,
            granter: None,
            cause: None,
            x: None,
            locals: SmallVec::new_const(),
            events: Vec::new(),
            trail: Set::new_const(),
            applied: Vec::new(),
            earlier_events: 0,
        }
    }

    /// Forgets what led to it, as an ability does that outlasts a resolution.
    pub fn detach(&mut self) {
        self.applied.clear();
        self.cause = None;
    }

    pub fn local(&self, slot: u8) -> Option<&Local> {
        self.locals.iter().find(|local| local.slot == slot)
    }

    pub fn set_local(&mut self, slot: u8, value: Binding) {
        let local = Local { slot, since: self.trail.len(), value };
        match self.locals.iter_mut().find(|known| known.slot == slot) {
            Some(known) => *known = local,
            None => self.locals.push(local),
        }
    }

    /// Sets a slot if it is a local one, as a target's always is.
    pub fn assume(&mut self, slot: &Slot, value: Binding) {
        if let Slot::Local(slot) = slot {
            self.set_local(*slot, value);
        }
    }
}
