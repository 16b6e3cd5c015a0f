//! The lowest floor: everything in a game except the work in progress. It applies no rule.

pub(crate) mod aspects;
pub(crate) mod chance;
pub(crate) mod combat;
pub(crate) mod command;
pub(crate) mod decision;
pub(crate) mod due;
pub(crate) mod env;
pub(crate) mod event;
pub(crate) mod faces;
pub(crate) mod floating;
pub(crate) mod forms;
pub(crate) mod ids;
pub(crate) mod illegal;
pub(crate) mod index;
pub(crate) mod limits;
pub(crate) mod mana;
pub(crate) mod mana_count;
pub(crate) mod masks;
pub(crate) mod object;
pub(crate) mod setup;
pub(crate) mod stack;
pub(crate) mod turn;

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use cardwright_ir::{Colors, Symbol, TimeOfDay, Zone};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

use self::chance::shuffle;
use self::combat::Combat;
use self::command::{Commander, Designation, Venture};
use self::env::Binding;
use self::event::{Entering, PastEvent};
use self::faces::{Castable, Merged};
use self::floating::Floating;
use self::forms::Forms;
use self::ids::{Timestamp, TurnOrder};
use self::index::{Continuous, Index};
use self::mana::Mana;
use self::masks::Concerns;
use self::object::{Held, Object};
use self::stack::{StackItem, Waiting};
use self::turn::Turn;
use crate::{Entity, LogEntry, Outcome, Player, Setup, Variant};

pub(crate) const LOYALTY: Symbol = Symbol::of("loyalty");

pub(crate) const DEFENSE: Symbol = Symbol::of("defense");

pub(crate) const POISON: Symbol = Symbol::of("poison");

pub(crate) const RAD: Symbol = Symbol::of("rad");
pub(crate) const PLUS_ONE: Symbol = Symbol::of("+1/+1");

pub(crate) const MINUS_ONE: Symbol = Symbol::of("-1/-1");

pub(crate) const AURA: Symbol = Symbol::of("Aura");

pub(crate) const SIEGE: Symbol = Symbol::of("Siege");

pub(crate) const SPACECRAFT: Symbol = Symbol::of("Spacecraft");
pub(crate) const ROLE: Symbol = Symbol::of("Role");

/// Linked slots that the engine keeps itself. No script can spell their names.
pub(crate) const CAST_X: Symbol = Symbol::of("\0X");

/// For each type of mana that was spent on a spell or an ability, the source of each one.
pub(crate) const MANA_SOURCES: [Symbol; 6] = [
    Symbol::of("\0W from"),
    Symbol::of("\0U from"),
    Symbol::of("\0B from"),
    Symbol::of("\0R from"),
    Symbol::of("\0G from"),
    Symbol::of("\0C from"),
];

/// One more than the index of the player who protects a battle.
pub(crate) const PROTECTOR: Symbol = Symbol::of("\0protector");

pub(crate) const MANA_SPENT: [Symbol; 6] =
    [Symbol::of("\0W"), Symbol::of("\0U"), Symbol::of("\0B"), Symbol::of("\0R"), Symbol::of("\0G"), Symbol::of("\0C")];
/// The life that was paid for a spell's Phyrexian mana symbols.
pub(crate) const LIFE_SPENT: Symbol = Symbol::of("\0life");
/// The creatures that convoked a spell.
pub(crate) const CONVOKERS: Symbol = Symbol::of("\0convokers");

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
    /// The player in whose untap step it returns. With none, it is the next untap step.
    pub returns_for: Option<Player>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Seat {
    pub life: i32,
    /// The top card is last.
    pub library: Vec<Entity>,
    pub hand: Vec<Entity>,
    /// The top card is last.
    pub graveyard: Vec<Entity>,
    pub mana: Vec<Mana>,
    pub lands_played: i32,
    #[serde(default)]
    pub spells_cast: i32,
    pub turns_taken: i32,
    /// Where in the history of earlier turns their latest one is.
    pub last_turn: Range<usize>,
    pub drew_from_nothing: bool,
    /// Their cards outside the game.
    pub sideboard: Vec<Entity>,
    /// The one of those that they have revealed as their companion (702.139a).
    pub companion: Option<Entity>,
    /// That of their commanders (903.4).
    pub color_identity: Colors,
    pub venture: Option<Venture>,
    pub dungeons_completed: i32,
    /// Who will control them during their next turn (723.1).
    pub next_controller: Option<Player>,
    /// Once they have left the game: all that they then owned or controlled, as last known information (800.4i).
    pub last_held: Vec<Entity>,
}

/// Every object that a game has had, by id.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Objects(pub Vec<Object>);

/// A clone is made to be played on, so it has room for the objects of a few more turns.
impl Clone for Objects {
    fn clone(&self) -> Self {
        let mut objects = Vec::with_capacity(self.0.len() + 64);
        objects.extend_from_slice(&self.0);
        Self(objects)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct State {
    pub objects: Objects,
    pub forms: Arc<Forms>,
    /// What people call the players, by seat.
    #[serde(default)]
    pub player_names: Option<Arc<[String]>>,
    pub variant: Variant,
    pub seats: Vec<Seat>,
    /// A bit for each player who has not left the game.
    pub present: u8,
    /// A bit for each who has lost it. One who is still present is about to leave.
    pub lost: u8,
    /// A player who has left may control something (800.4a, 800.4c).
    pub has_strays: bool,
    pub battlefield: Vec<Entity>,
    /// The top is last.
    pub stack: Vec<StackItem>,
    pub exile: Vec<Entity>,
    pub emblems: Vec<Entity>,
    /// The cards in the command zone.
    pub command: Vec<Entity>,
    pub commanders: Vec<Commander>,
    /// The commanders that have come to a graveyard or to exile since state-based actions were checked (903.9a).
    pub fallen_commanders: Vec<Entity>,
    pub designations: Vec<Designation>,
    /// In the order of their ids.
    pub entering: VecDeque<Entering>,
    pub waiting: Vec<Waiting>,
    /// Empty except while a batch of events takes effect.
    pub foreseen: Vec<stack::Foreseen>,
    /// Sorted by holder. An object that is gone keeps its own, as last known information.
    pub counters: Vec<Counters>,
    /// Sorted by holder.
    pub memory: Vec<Memory>,
    pub floating: Vec<Floating>,
    pub phased: Vec<Phased>,
    pub castable: Vec<Castable>,
    pub merged: Vec<Merged>,
    /// What the top of a merged permanent became as it left the battlefield, with each other card that it did (730.3c).
    pub unmerged: Vec<(Entity, Entity)>,
    pub time_of_day: Option<TimeOfDay>,
    /// Paired creatures, each pair both ways round (702.95).
    pub partners: Vec<(Entity, Entity)>,
    /// Tokens and copies that are where they cannot stay (704.5d, 704.5e).
    pub vanishing: Vec<Entity>,
    /// Spells and abilities that left a stack which is not yet empty, and so may still be copied.
    pub departed: Vec<StackItem>,
    pub history: Vec<PastEvent>,
    /// How much of the history is from before the latest combat phase began.
    pub before_combat: usize,
    pub last_turn: Vec<PastEvent>,
    /// The history of all the turns before this one, if some card asks about that.
    pub earlier_turns: Vec<PastEvent>,
    /// This turn's uses of abilities, activated or triggered, that have a limit. A loyalty ability counts as `None`.
    pub activations: Vec<(Entity, Option<Held>)>,
    /// The times that abilities with a limit for the whole game have triggered.
    pub spent_triggers: Vec<(Entity, Option<Held>)>,
    /// What the active player controlled as the present upkeep began, and still does.
    pub held_this_upkeep: Vec<Entity>,
    /// Sorted. What a player has controlled ever since an upkeep of theirs began, other than the present one.
    pub held_last_upkeep: Vec<Entity>,
    /// Each permanent that has left the battlefield, with each thing that was then attached to it (608.2h).
    pub last_attached: Vec<(Entity, Entity)>,
    /// The next to be taken is last (500.7).
    pub extra_turns: Vec<Player>,
    /// For each of those, the source of the effect that added it.
    pub extra_turn_sources: Vec<Entity>,
    pub index: Index,
    pub continuous: Continuous,
    pub turn: Turn,
    pub combat: Combat,
    pub clock: Timestamp,
    pub rng: Xoshiro256PlusPlus,
    /// What is left of [`Setup::rolls`].
    pub rolls: VecDeque<u8>,
    /// What is left of [`Setup::flips`].
    pub flips: VecDeque<bool>,
    pub concerns: Concerns,
    /// A state-based action may apply to a permanent.
    pub unsettled: bool,
    /// One may apply to a player.
    pub is_endangered: bool,
    /// Something has a -1/-1 counter, or has had one.
    pub has_minus_counters: bool,
    pub outcome: Option<Outcome>,
    pub log: Option<Vec<LogEntry>>,
}

impl State {
    /// The players in their seats, and no cards yet.
    pub(crate) fn new(setup: &Setup) -> Self {
        let cards: usize = setup.sides.iter().map(|side| side.library.len()).sum();
        Self {
            objects: Objects(Vec::with_capacity(cards * 4 + 32)),
            forms: Arc::default(),
            seats: setup.sides.iter().map(|side| Seat { life: side.life, ..Seat::default() }).collect(),
            player_names: None,
            variant: setup.variant,
            present: Player::seated(setup.sides.len()).fold(0, |bits, player| bits | player.bit()),
            lost: 0,
            has_strays: false,
            entering: VecDeque::new(),
            index: Index::default(),
            continuous: Continuous::default(),
            turn: Turn::before_game(setup.first),
            combat: Combat::default(),
            clock: Timestamp::MIN,
            rng: Xoshiro256PlusPlus::seed_from_u64(setup.seed),
            rolls: setup.rolls.clone().into(),
            flips: setup.flips.clone().into(),
            concerns: Concerns::default(),
            unsettled: true,
            is_endangered: true,
            has_minus_counters: false,
            outcome: None,
            log: setup.settings.keep_log.then(Vec::new),
            battlefield: Vec::new(),
            stack: Vec::new(),
            exile: Vec::new(),
            emblems: Vec::new(),
            command: Vec::new(),
            commanders: Vec::new(),
            fallen_commanders: Vec::new(),
            designations: Vec::new(),
            waiting: Vec::new(),
            foreseen: Vec::new(),
            counters: Vec::new(),
            memory: Vec::new(),
            floating: Vec::new(),
            phased: Vec::new(),
            castable: Vec::new(),
            merged: Vec::new(),
            unmerged: Vec::new(),
            time_of_day: None,
            partners: Vec::new(),
            vanishing: Vec::new(),
            departed: Vec::new(),
            history: Vec::new(),
            before_combat: 0,
            last_turn: Vec::new(),
            earlier_turns: Vec::new(),
            spent_triggers: Vec::new(),
            activations: Vec::new(),
            held_this_upkeep: Vec::new(),
            held_last_upkeep: Vec::new(),
            last_attached: Vec::new(),
            extra_turns: Vec::new(),
            extra_turn_sources: Vec::new(),
        }
    }

    pub(crate) fn end(&mut self, outcome: Outcome) {
        self.outcome.get_or_insert(outcome);
    }

    /// The list of any zone but the stack.
    pub(crate) fn list_mut(&mut self, owner: Player, zone: Zone) -> Option<&mut Vec<Entity>> {
        match zone {
            Zone::Library => Some(&mut self.seat_mut(owner).library),
            Zone::Hand => Some(&mut self.seat_mut(owner).hand),
            Zone::Graveyard => Some(&mut self.seat_mut(owner).graveyard),
            Zone::Exile => Some(&mut self.exile),
            Zone::Battlefield => Some(&mut self.battlefield),
            Zone::Command => Some(&mut self.command),
            Zone::Outside => Some(&mut self.seat_mut(owner).sideboard),
            Zone::Stack => None,
        }
    }

    pub(crate) fn shuffle_library(&mut self, player: Player) {
        let library = &mut self.seats[player.index()].library;
        shuffle(library, &mut self.rng);
        library.iter().for_each(|card| self.objects.0[card.index()].known_to = 0);
    }

    pub(crate) fn flip_coin(&mut self) -> bool {
        self.flips.pop_front().unwrap_or_else(|| chance::flip_coin(&mut self.rng))
    }

    pub(crate) fn roll_die(&mut self, sides: u8) -> u8 {
        self.rolls.pop_front().map_or_else(|| chance::roll_die(sides, &mut self.rng), |it| it.clamp(1, sides))
    }

    pub(crate) fn store(&mut self, record: Object) -> Entity {
        self.objects.0.push(record);
        Entity::at(self.objects.0.len() - 1)
    }

    pub fn object(&self, entity: Entity) -> &Object {
        &self.objects.0[entity.index()]
    }

    pub fn object_mut(&mut self, entity: Entity) -> &mut Object {
        &mut self.objects.0[entity.index()]
    }

    pub fn seat(&self, player: Player) -> &Seat {
        &self.seats[player.index()]
    }

    pub fn seat_mut(&mut self, player: Player) -> &mut Seat {
        &mut self.seats[player.index()]
    }

    pub fn tick(&mut self) -> Timestamp {
        self.clock = self.clock.saturating_add(1);
        self.clock
    }

    /// The players who are in the game, in turn order from the active one (101.4).
    pub fn players(&self) -> TurnOrder {
        TurnOrder::new(self.present, self.turn.active)
    }

    /// Likewise, without one of them.
    pub fn opponents(&self, player: Player) -> TurnOrder {
        TurnOrder::new(self.present & !player.bit(), self.turn.active)
    }

    /// The next player in turn order who is in the game.
    pub fn player_after(&self, player: Player) -> Player {
        TurnOrder::after(self.present, player).next().unwrap_or(player)
    }

    pub fn is_present(&self, player: Player) -> bool {
        self.present & player.bit() != 0
    }

    /// Whether the game began with more than two players (800.1).
    pub fn is_multiplayer(&self) -> bool {
        self.seats.len() > 2
    }

    /// Who makes a player's decisions (723.5).
    pub fn decider_for(&self, player: Player) -> Player {
        self.turn.controller.filter(|&it| player == self.turn.active && self.is_present(it)).unwrap_or(player)
    }

    /// One of the zones that each player has for themselves.
    pub fn pile(&self, player: Player, zone: Zone) -> &[Entity] {
        let seat = self.seat(player);
        match zone {
            Zone::Library => &seat.library,
            Zone::Hand => &seat.hand,
            Zone::Graveyard => &seat.graveyard,
            Zone::Outside => &seat.sideboard,
            Zone::Exile | Zone::Battlefield | Zone::Stack | Zone::Command => &[],
        }
    }

    pub fn each_in(&self, zone: Zone, mut visit: impl FnMut(Entity)) {
        match zone {
            Zone::Battlefield => self.battlefield.iter().copied().for_each(visit),
            Zone::Exile => self.exile.iter().copied().for_each(visit),
            Zone::Command => self.command.iter().copied().for_each(visit),
            Zone::Stack => {
                self.stack.iter().map(|item| item.entity).filter(|&item| item != Entity::UNSTACKED).for_each(visit);
            }
            Zone::Library | Zone::Hand | Zone::Graveyard | Zone::Outside => {
                for player in self.players() {
                    self.pile(player, zone).iter().rev().copied().for_each(&mut visit);
                }
            }
        }
    }

    pub fn counters_on(&self, holder: Entity) -> &[Counters] {
        let counters = &self.counters;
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
        let counters = &mut self.counters;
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
        let memory = &self.memory;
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
    pub fn write_memory(&mut self, on: Entity, name: Symbol, value: Binding) {
        let memory = &mut self.memory;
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
    }

    /// A spell or ability on the stack, or as it last was there.
    pub fn item(&self, entity: Entity) -> Option<&StackItem> {
        self.stack.iter().rev().chain(&self.departed).find(|item| item.entity == entity)
    }

    pub fn log(&mut self, entry: impl FnOnce() -> LogEntry) {
        if let Some(log) = &mut self.log {
            log.push(entry());
        }
    }
}
