//! Everything that happens is an event, and passes through one pipeline: can it happen, what replaces it, do it, and
//! what triggers.

mod batch;
mod departures;
mod entry_counters;
mod history;
mod moves;
mod perform;
mod replace;
mod triggers;
mod unopposed;

use cardwright_ir::{Circumstances, EventKind, Place, Role, Step, Symbol, Zone};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

pub(crate) use batch::{Batch, Draws};
pub(crate) use history::PastEvent;
pub(crate) use moves::{Entering, Landing};
pub(crate) use triggers::Waiting;

use crate::pool::RestrictionId;
use crate::{Entity, Game, Player};

/// What else an event of some kinds says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Detail {
    None,
    /// A kind of counter, or the name of an action.
    Name(Symbol),
    /// How much of each type.
    Mana([u16; 6], Option<RestrictionId>),
    Library(Place),
    FaceDown,
    /// An attachment that was made as the permanent entered, and is only being told of.
    OnEntering,
}

/// Something that happened. [`EventKind`] says who plays which part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Event {
    pub kind: EventKind,
    pub circumstances: Circumstances,
    pub step: Step,
    pub actor: Option<Player>,
    /// For a move, the object as it was before. A new token has none.
    pub subject: Option<Entity>,
    /// For a move or a draw, the object as it is afterwards.
    pub result: Option<Entity>,
    pub other: Option<Entity>,
    pub cause: Option<Entity>,
    pub amount: i32,
    pub from: Option<Zone>,
    pub to: Option<Zone>,
    pub(crate) detail: Detail,
    /// Lets the step that proposed it tell it from those of other steps.
    pub(crate) tag: u32,
    /// Whatever could forbid or replace it has had its chance.
    pub(crate) is_vetted: bool,
}

pub(crate) type Events = SmallVec<[Event; 2]>;

impl Game<'_> {
    pub(crate) fn event(&self, kind: EventKind) -> Event {
        Event {
            kind,
            circumstances: Circumstances::empty(),
            step: self.world.turn.step,
            actor: None,
            subject: None,
            result: None,
            other: None,
            cause: None,
            amount: 1,
            from: None,
            to: None,
            detail: Detail::None,
            tag: 0,
            is_vetted: false,
        }
    }

    /// An event whose actor is its subject's controller.
    pub(crate) fn event_of(&self, kind: EventKind, subject: Entity) -> Event {
        self.event(kind).of(subject).by(self.record(subject).controller())
    }

    pub(crate) fn counters_event(&self, kind: EventKind, on: Entity, counter: Symbol, amount: i32) -> Event {
        Event { detail: Detail::Name(counter), ..self.event_of(kind, on).sized(amount) }
    }

    /// The event that adds so many counters, or removes them if that is negative.
    pub(crate) fn counters_change(&self, on: Entity, counter: Symbol, change: i32) -> Event {
        let kind = if change > 0 { EventKind::AddCounters } else { EventKind::RemoveCounters };
        self.counters_event(kind, on, counter, change.saturating_abs())
    }

    /// Whether anything could forbid, replace, notice or remember such an event.
    pub(crate) fn is_heard(&self, kind: EventKind) -> bool {
        self.world.index.heard.hears(kind)
    }
}

impl Event {
    pub(crate) fn by(self, actor: Player) -> Self {
        Self { actor: Some(actor), ..self }
    }

    pub(crate) fn of(self, subject: Entity) -> Self {
        Self { subject: Some(subject), ..self }
    }

    pub(crate) fn to(self, other: Entity) -> Self {
        Self { other: Some(other), ..self }
    }

    pub(crate) fn going(self, from: Zone, to: Zone) -> Self {
        Self { from: Some(from), to: Some(to), ..self }
    }

    pub(crate) fn sized(self, amount: i32) -> Self {
        Self { amount, ..self }
    }

    pub(crate) fn under(self, circumstances: Circumstances) -> Self {
        Self { circumstances: self.circumstances | circumstances, ..self }
    }

    /// Who or what plays a part in it.
    pub fn role(&self, role: Role) -> Option<Entity> {
        match role {
            Role::Actor => self.actor.map(Player::entity),
            Role::Subject => self.subject.or(self.result),
            Role::Other => self.other,
            Role::Cause => self.cause,
        }
    }

    /// The kind of counter, or the name of the action.
    pub fn name(&self) -> Option<Symbol> {
        match self.detail {
            Detail::Name(name) => Some(name),
            _ => None,
        }
    }

    /// How much mana of each type was produced, in the order of [`ManaType::ALL`](cardwright_ir::ManaType::ALL).
    pub fn mana(&self) -> [u16; 6] {
        match self.detail {
            Detail::Mana(amounts, _) => amounts,
            _ => [0; 6],
        }
    }

    /// Whether it only places a card within its library, which changes no zone.
    pub(crate) fn is_rearrangement(&self) -> bool {
        self.from == Some(Zone::Library) && self.to == Some(Zone::Library)
    }

    pub(crate) fn is_entry(&self) -> bool {
        self.kind.moves() && self.to == Some(Zone::Battlefield)
    }
}
