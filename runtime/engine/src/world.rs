//! Everything in a game except the work in progress.

use std::collections::VecDeque;
use std::sync::Arc;

use cardwright_ir::{Symbol, Types, Zone};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

use crate::casting::{Changes, Readiness};
use crate::combat::Combat;
use crate::env::Binding;
use crate::events::{Entering, PastEvent, Waiting};
use crate::ids::Timestamp;
use crate::layers::{Floating, Index};
use crate::mana::{Known, Mana};
use crate::masks::{Concerns, Touch};
use crate::object::{Details, Form, Held, Object};
use crate::stack::StackItem;
use crate::storage::{Arena, Library, List, Overwrite};
use crate::turn::Turn;
use crate::{Entity, LogEntry, Outcome, Player};

pub(crate) const LOYALTY: Symbol = Symbol::of("loyalty");
pub(crate) const POISON: Symbol = Symbol::of("poison");
pub(crate) const PLUS_ONE: Symbol = Symbol::of("+1/+1");
pub(crate) const MINUS_ONE: Symbol = Symbol::of("-1/-1");
pub(crate) const AURA: Symbol = Symbol::of("Aura");
pub(crate) const ROLE: Symbol = Symbol::of("Role");

/// Linked slots that the engine keeps itself. No script can spell their names.
pub(crate) const CAST_X: Symbol = Symbol::of("\0X");
pub(crate) const MANA_SPENT: [Symbol; 6] =
    [Symbol::of("\0W"), Symbol::of("\0U"), Symbol::of("\0B"), Symbol::of("\0R"), Symbol::of("\0G"), Symbol::of("\0C")];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Seat {
    pub life: i32,
    pub library: Library,
    pub hand: List,
    /// The top card is last.
    pub graveyard: List,
    pub mana: Vec<Mana>,
    pub lands_played: i32,
    pub turns_taken: i32,
    pub drew_from_nothing: bool,
    pub lost: bool,
    pub readiness: Readiness,
    pub tally: Known,
}

crate::storage::overwritable!(
    Seat { library, hand, graveyard, mana },
    copying { life, lands_played, turns_taken, drew_from_nothing, lost, readiness, tally }
);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Counters {
    pub on: Entity,
    pub kind: Symbol,
    pub count: i32,
    /// When the latest was put on (613.7c).
    pub timestamp: Timestamp,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Memory {
    pub on: Entity,
    pub name: Symbol,
    pub value: Binding,
}

/// A permanent that is phased out (702.26).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Phased {
    pub permanent: Entity,
    /// The player in whose untap step it returns.
    pub returns_for: Player,
}

/// The tables that many games never use, kept apart so that such a game is cheap to clone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tables {
    /// Each with its hash.
    pub details: Vec<(u64, Arc<Details>)>,
    /// What some forms, with some types, became on gaining a subtype. The layers ask again and again.
    pub additions: Vec<((Form, Types, Symbol), Form)>,
    /// Sorted by holder. An object that is gone keeps its own, as last known information.
    pub counters: Vec<Counters>,
    /// Sorted by holder.
    pub memory: Vec<Memory>,
    pub floating: Vec<Floating>,
    pub exile: List,
    pub emblems: Vec<Entity>,
    pub phased: Vec<Phased>,
    /// Paired creatures, each pair both ways round (702.95).
    pub partners: Vec<(Entity, Entity)>,
    /// Tokens and copies that are where they cannot stay (704.5d, 704.5e).
    pub vanishing: Vec<Entity>,
    /// Spells and abilities that left a stack which is not yet empty, and so may still be copied.
    pub departed: Vec<StackItem>,
    pub history: Vec<PastEvent>,
    pub last_turn: Vec<PastEvent>,
    /// This turn's uses of abilities, activated or triggered, that have a limit. A loyalty ability counts as `None`.
    pub activations: Vec<(Entity, Option<Held>)>,
    /// What the active player controlled as the present upkeep began, and still does.
    pub held_this_upkeep: Vec<Entity>,
    /// Sorted. What a player has controlled ever since an upkeep of theirs began, other than the present one.
    pub held_last_upkeep: Vec<Entity>,
    /// Each permanent that has left the battlefield, with each thing that was then attached to it (608.2h).
    pub last_attached: Vec<(Entity, Entity)>,
    /// The next to be taken is last (500.7).
    pub extra_turns: Vec<Player>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct World {
    pub objects: Arena,
    pub seats: [Seat; 2],
    pub battlefield: List,
    /// The permanents that are [more than lands](Object::is_notable), in the same order, and perhaps some that were.
    pub notable: List,
    /// The top is last.
    pub stack: Vec<StackItem>,
    /// In the order of their ids.
    pub entering: VecDeque<Entering>,
    pub waiting: Vec<Waiting>,
    pub tables: Arc<Tables>,
    pub index: Index,
    pub turn: Turn,
    pub combat: Combat,
    pub clock: Timestamp,
    pub rng: Xoshiro256PlusPlus,
    pub concerns: Concerns,
    /// A state-based action may apply to a permanent.
    pub unsettled: bool,
    /// One may apply to a player.
    pub is_endangered: bool,
    /// Something has a -1/-1 counter, or has had one.
    pub has_minus_counters: bool,
    /// A bit for each player who could only pass at their latest priority, if nothing but the step has changed since.
    pub idle: u8,
    pub changes: Changes,
    pub outcome: Option<Outcome>,
    pub log: Option<Vec<LogEntry>>,
}

crate::storage::overwritable!(
    World { objects, seats, battlefield, notable, stack, entering, waiting, tables, index, turn, combat, rng, log },
    copying { clock, concerns, unsettled, is_endangered, has_minus_counters, idle, changes, outcome }
);

impl World {
    /// A world with nothing in it.
    #[inline(always)]
    pub fn empty(tables: Arc<Tables>) -> Self {
        Self {
            objects: Arena::default(),
            seats: [Seat::default(), Seat::default()],
            battlefield: List::default(),
            notable: List::default(),
            stack: Vec::new(),
            entering: VecDeque::new(),
            waiting: Vec::new(),
            tables,
            index: Index::default(),
            turn: Turn::before_game(Player::A),
            combat: Combat::default(),
            clock: Timestamp::MIN,
            rng: Xoshiro256PlusPlus::from_seed([1; 32]),
            concerns: Concerns::default(),
            unsettled: true,
            is_endangered: true,
            has_minus_counters: false,
            idle: 0,
            changes: Changes::default(),
            outcome: None,
            log: None,
        }
    }

    /// A copy to go back to.
    #[inline(never)]
    pub fn checkpoint(&self) -> Box<Self> {
        let mut copy = Box::new(Self::empty(Arc::clone(&self.tables)));
        (*copy).overwrite(self);
        copy
    }

    pub fn object(&self, entity: Entity) -> &Object {
        &self.objects[entity.index()]
    }

    pub fn object_mut(&mut self, entity: Entity) -> &mut Object {
        &mut self.objects[entity.index()]
    }

    pub fn seat(&self, player: Player) -> &Seat {
        &self.seats[player.index()]
    }

    pub fn seat_mut(&mut self, player: Player) -> &mut Seat {
        &mut self.seats[player.index()]
    }

    pub fn tables_mut(&mut self) -> &mut Tables {
        Arc::make_mut(&mut self.tables)
    }

    pub fn tick(&mut self) -> Timestamp {
        self.clock = self.clock.saturating_add(1);
        self.clock
    }

    /// Notes that part of the game changed, in case a continuous effect depends on it.
    #[inline]
    pub fn touch(&mut self, touched: Touch) {
        self.index.stale |= self.index.watched.intersects(touched);
        self.idle = 0;
        self.changes.note(touched);
        if touched.contains(Touch::MANA) {
            self.seats.iter_mut().for_each(|seat| seat.tally = Known::STALE);
        }
    }

    /// The players, the active one first (101.4).
    pub fn players(&self) -> [Player; 2] {
        [self.turn.active, self.turn.active.opponent()]
    }

    /// One of a player's three zones.
    pub fn pile(&self, player: Player, zone: Zone) -> &[Entity] {
        let seat = self.seat(player);
        match zone {
            Zone::Library => &seat.library,
            Zone::Hand => &seat.hand,
            Zone::Graveyard => &seat.graveyard,
            Zone::Exile | Zone::Battlefield | Zone::Stack => &[],
        }
    }

    pub fn each_in(&self, zone: Zone, mut visit: impl FnMut(Entity)) {
        match zone {
            Zone::Battlefield => self.battlefield.iter().copied().for_each(visit),
            Zone::Exile => self.tables.exile.iter().copied().for_each(visit),
            Zone::Stack => {
                self.stack.iter().map(|item| item.entity).filter(|&item| item != Entity::UNSTACKED).for_each(visit);
            }
            Zone::Library | Zone::Hand | Zone::Graveyard => {
                for player in self.players() {
                    self.pile(player, zone).iter().rev().copied().for_each(&mut visit);
                }
            }
        }
    }

    pub fn list_notable(&mut self) {
        self.notable.clear();
        for &permanent in &self.battlefield {
            if self.objects[permanent.index()].is_notable() {
                self.notable.push(permanent);
            }
        }
    }

    pub fn counters_on(&self, holder: Entity) -> &[Counters] {
        let counters = &self.tables.counters;
        if counters.last().is_none_or(|last| last.on < holder) {
            return &[];
        }
        let later = &counters[counters.partition_point(|it| it.on < holder)..];
        &later[..later.iter().take_while(|it| it.on == holder).count()]
    }

    pub fn counter(&self, holder: Entity, kind: Symbol) -> i32 {
        self.counters_on(holder).iter().find(|it| it.kind == kind).map_or(0, |it| it.count)
    }

    /// Returns how many there were.
    pub fn set_counter(&mut self, on: Entity, kind: Symbol, count: i32) -> i32 {
        self.has_minus_counters |= kind == MINUS_ONE;
        let timestamp = self.tick();
        let counters = &mut self.tables_mut().counters;
        match counters.binary_search_by_key(&(on, kind), |it| (it.on, it.kind)) {
            Ok(at) if count <= 0 => return counters.remove(at).count,
            Ok(at) => {
                if count > counters[at].count {
                    counters[at].timestamp = timestamp;
                }
                return std::mem::replace(&mut counters[at].count, count);
            }
            Err(at) if count > 0 => counters.insert(at, Counters { on, kind, count, timestamp }),
            Err(_) => {}
        }
        0
    }

    pub fn memories_of(&self, holder: Entity) -> &[Memory] {
        let memory = &self.tables.memory;
        &memory[memory.partition_point(|it| it.on < holder)..memory.partition_point(|it| it.on <= holder)]
    }

    pub fn recall(&self, holder: Entity, name: Symbol) -> Option<&Binding> {
        self.memories_of(holder).iter().find(|it| it.name == name).map(|it| &it.value)
    }

    pub fn recall_number(&self, holder: Entity, name: Symbol) -> i32 {
        match self.recall(holder, name) {
            Some(Binding::Number(number)) => *number,
            _ => 0,
        }
    }

    /// Writes a linked slot: objects accumulate, and anything else replaces.
    pub fn remember(&mut self, on: Entity, name: Symbol, value: Binding) {
        let memory = &mut self.tables_mut().memory;
        match memory.binary_search_by_key(&(on, name), |it| (it.on, it.name)) {
            Ok(at) => match (&mut memory[at].value, value) {
                (Binding::Set(known), Binding::Set(more)) => {
                    let more: Vec<Entity> = more.into_iter().filter(|entity| !known.contains(entity)).collect();
                    known.extend(more);
                }
                (known, value) => *known = value,
            },
            Err(at) => memory.insert(at, Memory { on, name, value }),
        }
        self.touch(Touch::MEMORY);
    }

    pub fn copy_memories(&mut self, from: Entity, to: Entity) {
        if self.tables.memory.is_empty() {
            return;
        }
        for memory in self.memories_of(from).to_vec() {
            self.remember(to, memory.name, memory.value);
        }
    }

    /// A spell or ability on the stack, or as it last was there.
    pub fn item(&self, entity: Entity) -> Option<&StackItem> {
        self.stack.iter().rev().chain(&self.tables.departed).find(|item| item.entity == entity)
    }

    #[inline]
    pub fn log(&mut self, entry: impl FnOnce() -> LogEntry) {
        if let Some(log) = &mut self.log {
            log.push(entry());
        }
    }
}
