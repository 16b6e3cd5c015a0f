//! Events, and the records that are kept of them.

use cardwright_ir::{Circumstances, EventKind, EventPattern, Place, Role, Step, Symbol, TimeOfDay, Zone};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::object::Traits;
use crate::pool::RestrictionId;
use crate::{Choice, Entity, Player};

/// An event that some card asks about.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PastEvent {
    pub event: Event,
    /// What its subject was like just after it, if that was a permanent. A later change does not rewrite this (608.2i).
    pub traits: Option<Traits>,
}

/// What else an event of some kinds says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Detail {
    None,
    /// A kind of counter, or the name of  an action.
    Name(Symbol),
    /// How much of each type.
    Mana([u16; 6], Option<RestrictionId>),
    Library(Place),
    FaceDown,
    /// How much of some damage is excess (120.10).
    Excess(i32),
    /// How many sides a die has.
    Die(u8),
    /// Whether a coin that nobody called came up heads.
    Heads(bool),
    /// An attachment that was made as the permanent entered, and is only being told of.
    OnEntering,
}

/// Something that happened. [`EventKind`] says who plays which part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// How it came about, such as in combat or as a cost.
    pub circumstances: Circumstances,
    /// The step in which it happened.
    pub step: Step,
    /// The player who did it, or to whom it happened.
    pub actor: Option<Player>,
    /// For a move, the object as it was before. A new token has none.
    pub subject: Option<Entity>,
    /// For a move or a draw, the object as it is afterwards.
    pub result: Option<Entity>,
    /// The second party, such as what is dealt damage.
    pub other: Option<Entity>,
    /// The spell or ability that brought it about.
    pub cause: Option<Entity>,
    /// How much damage, life or the like.
    pub amount: i32,
    /// The zone that the subject left.
    pub from: Option<Zone>,
    /// The zone that it went to.
    pub to: Option<Zone>,
    pub(crate) detail: Detail,
    /// Lets the step that proposed it tell it from those of other steps.
    pub(crate) tag: u32,
    /// Whatever could forbid or replace it has had its chance.
    pub(crate) is_vetted: bool,
    /// It is mana from an ability that has added some already.
    pub(crate) is_further_mana: bool,
}

pub(crate) type Events = SmallVec<[Event; 1]>;

impl Event {
    /// Once mana is past its replacements: a permanent is tapped for mana once, however many steps add some (106.12a).
    pub(crate) fn settle_tapping(&mut self) {
        if self.is_further_mana {
            self.circumstances -= Circumstances::TAPPED_FOR_MANA;
        }
    }

    pub(crate) fn by(self, actor: Player) -> Self {
        Self { actor: Some(actor), ..self }
    }

    pub(crate) fn of(self, subject: Entity) -> Self {
        Self { subject: Some(subject), ..self }
    }

    pub(crate) fn to(self, other: Entity) -> Self {
        Self { other: Some(other), ..self }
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

    /// Its amount, as a pattern that it matches counts that.
    pub(crate) fn amount_for(&self, pattern: &EventPattern) -> i32 {
        match self.detail {
            Detail::Excess(excess) if pattern.with.contains(Circumstances::EXCESS) => excess,
            _ => self.amount,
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

/// A permanent that is about to enter. Its record is already stored, for replacements to look at and to change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entering {
    pub entity: Entity,
    pub counters: Vec<(Symbol, i32)>,
    /// Those have been vetted, a planeswalker's loyalty among them.
    pub has_final_counters: bool,
    pub attacks: bool,
    /// What it may attack, if not anything.
    pub defenders: Option<Vec<Entity>>,
    pub defender: Option<Entity>,
    /// The card that it is melded with, which is still in exile.
    pub melded_with: Option<Entity>,
}

/// One thing in a game's log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum LogEntry {
    /// The turn of this number begins, and is this player's.
    Turn(u32, Player),
    /// The player takes a mulligan.
    Mulligan(Player),
    /// Tapping, untapping and the beginning of steps are logged only where a card is watching for them.
    Event(Event),
    /// A spell was cast, or an ability was activated or triggered, with these targets.
    Stacked(Entity, Vec<Entity>),
    /// These choices were made for the spell or ability that has just been put on the stack: its modes, costs and X.
    Announced(Entity, Vec<String>),
    /// The spell or ability divides an amount so among its targets.
    Divided(Entity, Vec<(Entity, i32)>),
    /// The spell or ability has been given new targets, and these are now all of them.
    Retargeted(Entity, Vec<Entity>),
    /// The player keeps a hand of so many cards, after one or more mulligans.
    Kept(Player, usize),
    /// The spell or ability resolves.
    Resolves(Entity),
    /// A spell or ability leaves the stack for want of legal targets.
    NoTargets(Entity),
    /// A triggered ability's condition no longer holds (603.4).
    Lapses(Entity),
    /// The player made a choice that all may know.
    Chose(Player, Choice),
    /// The player picked the pile of these objects.
    ChosePile(Player, Vec<Entity>),
    /// The player voted for this word.
    Voted(Player, String),
    /// The player voted for this object or player.
    VotedFor(Player, Entity),
    /// The player ventured into this dungeon's room of this name.
    Ventured(Player, Entity, String),
    /// It becomes day or night.
    TimeOfDay(TimeOfDay),
    /// The player becomes the protector of this battle.
    Protects(Player, Entity),
    /// The permanent becomes prepared.
    Prepared(Entity),
    /// The player locks the door of this name.
    Locked(Player, Symbol),
    /// The player revealed this card as their companion.
    Companion(Player, Entity),
    /// The first player controls the second during this turn.
    Controls(Player, Player),
}
