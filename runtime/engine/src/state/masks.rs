//! Bit masks, by which a rule that no card in play uses costs one test.

use std::ops::{BitOr, BitOrAssign};

use bitflags::bitflags;
use cardwright_ir::{EventKind, EventPattern, Keywords, Privilege, Steps, Types, Zone, Zones};
use serde::{Deserialize, Serialize};

use crate::Event;

/// The events of tapping a permanent for mana.
pub(crate) const TAPPING: Kinds = Kinds::of(EventKind::Tap).with(EventKind::Mana).with(EventKind::Activate);

/// A set of kinds of event.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Kinds(u64);

impl Kinds {
    const ENTERS: Self = Self(1 << 62);

    const LEAVES: Self = Self(1 << 63);

    pub const fn of(kind: EventKind) -> Self {
        Self(1 << kind as u8)
    }

    /// The kind of a pattern.
    /// Entering and leaving the battlefield are kinds of their own, since most patterns ask for those.
    pub fn of_pattern(pattern: &EventPattern) -> Self {
        match pattern.kind {
            EventKind::Move if pattern.to == Zones::BATTLEFIELD => Self::ENTERS,
            EventKind::Move if pattern.from == Zones::BATTLEFIELD => Self::LEAVES,
            kind => Self::of(kind),
        }
    }

    /// The kinds of pattern that an event of this kind can match.
    pub const fn matching(kind: EventKind) -> Self {
        let moves = Self::of(EventKind::Move).0 | Self::ENTERS.0 | Self::LEAVES.0;
        Self(Self::of(kind).0 | if kind.moves() { moves } else { 0 })
    }

    /// The kinds of pattern that this event can match.
    pub fn of_event(event: &Event) -> Self {
        if !event.kind.moves() {
            return Self::of(event.kind);
        }
        let by_zone = |zone, kinds: Self| if zone == Some(Zone::Battlefield) { kinds.0 } else { 0 };
        Self(
            Self::of(event.kind).with(EventKind::Move).0
                | by_zone(event.to, Self::ENTERS)
                | by_zone(event.from, Self::LEAVES),
        )
    }

    pub fn of_events(events: &[Event]) -> Self {
        events.iter().fold(Self::default(), |kinds, event| kinds | Self::of_event(event))
    }

    pub const fn with(self, kind: EventKind) -> Self {
        Self(self.0 | Self::of(kind).0)
    }

    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub const fn hears(self, kind: EventKind) -> bool {
        self.meets(Self::matching(kind))
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl BitOr for Kinds {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Kinds {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

bitflags! {
    /// The ways in which an ability takes part in the rules, apart from answering events.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub(crate) struct Rules: u64 {
        const FORBID = 1;
        const REQUIRE = 1 << 1;
        const LIMIT = 1 << 2;
        const TOLL = 1 << 3;
        const DISREGARD = 1 << 4;
        const PROTECTION = 1 << 5;
        const ADJUST = 1 << 6;
        const REPRICE_SPELL = 1 << 7;
        const PERMIT = 1 << 8;
        const ASSIST = 1 << 9;
        const SHOW = 1 << 10;
        const STATE_TRIGGER = 1 << 11;
        /// A mana ability that works off the battlefield.
        const DISTANT_MANA = 1 << 13;
        /// A restriction whose verdict on one attacker depends on the others.
        const JOINT_ATTACK = 1 << 15;
        /// Likewise for blockers.
        const JOINT_BLOCK = 1 << 16;
        const MANA_TRIGGER = 1 << 17;
        const REPRICE_ABILITY = 1 << 18;
        /// It makes abilities trigger more often, or not at all.
        const RETRIGGER = 1 << 19;
        /// It grants abilities to spells.
        const ENDOWS_SPELLS = 1 << 20;
        /// It can keep something from being targeted, damaged or enchanted.
        const GUARD = 1 << 21;
        /// It can do so for something other than its source.
        const GUARDS_OTHERS = 1 << 22;
        /// What can stay attached depends on a size, a status or a condition, so it is checked at every priority.
        const CONDITIONAL_ATTACHMENT = 1 << 23;
        /// What its joint restriction forbids stays forbidden if more creatures join the declaration.
        const NO_HELP_FROM_MORE = 1 << 24;
        /// What its joint restriction allows stays allowed if more do.
        const NO_HARM_FROM_MORE = 1 << 25;
        /// It can make casting a spell cheaper than the card says.
        const CHEAPENS_SPELLS = 1 << 26;
        /// It can keep a mana ability from being used, or from making what it says.
        const HINDERS_MANA = 1 << 27;
        /// It can get more from mana abilities than they say.
        const HELPS_MANA = 1 << 28;
 const GOAD = 1 << 29;
        /// One bit from here up for each privilege.
        const PRIVILEGES = !0 << 32;
    }

    /// The parts of a game that continuous effects can depend on. The zones have the same bits as in [`Zones`].
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub(crate) struct Changes: u32 {
        const ZONES = 0xffff;
        const TAPPED = 1 << 16;
        const COMBAT = 1 << 17;
        const COUNTERS = 1 << 18;
        const LIFE = 1 << 19;
        const DAMAGE = 1 << 20;
        const MANA = 1 << 21;
        const TURN = 1 << 22;
        const HISTORY = 1 << 23;
        const MEMORY = 1 << 24;
        const ATTACHMENT = 1 << 25;
        /// An object has other copiable values, by turning over or the like.
        const FACES = 1 << 26;

    }

    /// The layers, in the order they apply (613.1, 613.4).
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub(crate) struct Layers: u16 {
        const COPY = 1;
        const CONTROL = 1 << 1;
        const TEXT = 1 << 2;
        const TYPE = 1 << 3;
        const COLOR = 1 << 4;
        const ABILITY = 1 << 5;
        const SET_SIZE = 1 << 6;
        const ADD_SIZE = 1 << 7;
        const SWITCH_SIZE = 1 << 8;
    }
}

impl Layers {
    pub(crate) const COUNT: usize = Self::all().bits().count_ones() as usize;

    /// The position of the earliest of them.
    pub(crate) const fn position(self) -> usize {
        self.bits().trailing_zeros() as usize
    }

    /// The earliest of them, and every layer after it.
    pub(crate) const fn onward(self) -> Self {
        Self::from_bits_truncate(self.first().bits().wrapping_neg())
    }

    /// The earliest of them.
    pub const fn first(self) -> Self {
        Self::from_bits_retain(self.bits() & self.bits().wrapping_neg())
    }
}

impl Rules {
    pub const fn allowing(privilege: Privilege) -> Self {
        Self::from_bits_retain(1 << (Self::PRIVILEGES.bits().trailing_zeros() + privilege as u32))
    }
}

impl Changes {
    pub const fn zones(zones: Zones) -> Self {
        Self::from_bits_retain(zones.bits() as u32)
    }

    pub const fn zone(zone: Zone) -> Self {
        Self::zones(zone.set())
    }
}

/// What one ability, or all that are in force, can do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Hooks {
    pub triggers: Kinds,
    pub looks_back: Kinds,
    pub replaces: Kinds,
    pub forbids: Kinds,
    pub rules: Rules,
    /// The steps whose beginning it answers.
    pub steps: Steps,
}

impl Hooks {
    pub fn listened(&self, looking_back: bool) -> Kinds {
        if looking_back { self.looks_back } else { self.triggers }
    }

    /// Whether a state-based action could depend on them.
    pub fn bear_on_state(&self) -> bool {
        const HARMLESS: Kinds = Kinds::of(EventKind::Attack).with(EventKind::Block).with(EventKind::Untap);
        self.rules.intersects(Rules::PRIVILEGES | Rules::PROTECTION) || self.forbids.0 & !HARMLESS.0 != 0
    }

    /// The kinds of event that they could notice.
    pub fn heard(&self) -> Kinds {
        self.triggers | self.looks_back | self.replaces | self.forbids
    }
}

impl BitOrAssign for Hooks {
    fn bitor_assign(&mut self, other: Self) {
        self.triggers |= other.triggers;
        self.looks_back |= other.looks_back;
        self.replaces |= other.replaces;
        self.forbids |= other.forbids;
        self.rules |= other.rules;
        self.steps |= other.steps;
    }
}

bitflags! {
    /// What a game has to keep track of for the sake of some card in it.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub(crate) struct Concerns: u128 {
        /// A bit for each kind of event that the history is asked about.
        const HISTORY = u64::MAX as u128;
        /// What mana was spent on a spell.
        const MANA_SPENT = 1 << 64;
        /// A move can be legal in one step and not in the next.
        const STEPS = 1 << 65;
        const OPENING_HAND = 1 << 66;
        const SPLICE = 1 << 67;
        /// Something could copy a spell that has left the stack, or ask what it targeted.
        const SPELL_COPIES = 1 << 68;
        const SIZE_SWITCHES = 1 << 69;
        /// Some ability asks what tokens are being created.
        const TOKEN_KINDS = 1 << 83;
        /// Some ability asks what a player has controlled since their last upkeep.
        const UPKEEPS = 1 << 70;
        /// Some ability tells the cards of a graveyard apart by their order.
        const GRAVEYARD_ORDER = 1 << 71;
        /// Some ability asks what happened before the last turn.
        const EARLIER_TURNS = 1 << 92;
        const PHASING = 1 << 72;
        const PLANESWALKERS = 1 << 73;
        const BATTLES = 1 << 90;
/// It can become day or night.
        const DAY_AND_NIGHT = 1 << 91;
 const COMPANIONS = 1 << 74;
        /// Some ability asks for a base power or toughness.
        const BASE_SIZES = 1 << 117;
        /// Some ability asks what happened in the last turn.
        const LAST_TURN = 1 << 118;
        /// Some ability asks how many turns or spells a player has had in the game.
        const TALLIES = 1 << 119;
        /// Some ability asks where a spell or permanent was cast from.
        const CAST_FROM = 1 << 120;
    }
}

impl Concerns {
    pub(crate) fn of_traits(types: Types, keywords: Keywords) -> Self {
        let mut concerns = Self::empty();
        concerns.set(Self::PLANESWALKERS, types.contains(Types::PLANESWALKER));
        concerns.set(Self::PHASING, keywords.contains(Keywords::PHASING));
        concerns.set(Self::BATTLES, types.contains(Types::BATTLE));
        concerns.set(Self::of_day_and_night(), keywords.intersects(Keywords::DAYBOUND | Keywords::NIGHTBOUND));
        concerns
    }

    /// Day and night follow from the spells of the turn before (731.2).
    pub(crate) const fn of_day_and_night() -> Self {
        Self::DAY_AND_NIGHT.union(Self::history_of(EventKind::Cast))
    }

    pub(crate) const fn history_of(kind: EventKind) -> Self {
        Self::from_bits_retain(Kinds::of(kind).0 as u128)
    }

    /// The kinds of event that the history is asked about.
    pub(crate) const fn history(self) -> Kinds {
        Kinds(self.bits() as u64)
    }
}
