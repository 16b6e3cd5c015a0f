//! The record of one object.

use std::hash::Hash;

use bitflags::bitflags;
use cardwright_ir::{Colors, Keywords, ManaTypes, Symbol, Types, Zone, Zones};
use serde::{Deserialize, Serialize};

use super::ids::Timestamp;
use crate::pool::builtin::land_ability;
use crate::{AbilityId, Entity, FaceId, Player};

/// What an object is, whatever it looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) enum Identity {
    Player,
    /// With the face that it has when it is neither a permanent nor a spell.
    Card(FaceId),
    Token,
    /// A copy of a spell or of a card.
    Copy,
    Ability(AbilityId),
    Emblem,
    /// The source of the inherent abilities of a designation.
    Designation,
    Dungeon,
}

/// A face, and how its lists have been changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Form {
    pub face: FaceId,
    /// 0 for the face's own [`Details`], or else a position in the game's table, from 1.
    pub details: u32,
}

impl From<FaceId> for Form {
    fn from(face: FaceId) -> Self {
        Self { face, details: 0 }
    }
}

/// An object's characteristics and its controller.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]

pub(crate) struct Traits {
    pub types: Types,
    pub colors: Colors,
    pub controller: Player,
    pub keywords: Keywords,
    pub form: Form,
    pub power: i32,
    pub toughness: i32,
    pub summary: Summary,
}

/// What is most often asked of an object's subtypes and abilities, kept in its record to save going through them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Summary {
    /// The zones in which one of its abilities belongs in the index, or changes objects.
    pub listens: Zones,
    /// The mana that it can add, one at a time, for `{T}` and with no other effect.
    pub plain_mana: ManaTypes,
    pub features: Features,
    /// It has the [hint](hint_of) of each of its subtypes, so that most others are ruled out without its list.
    pub subtype_hints: u16,
    /// No way to cast it that it has itself costs less mana.
    pub least_mana: u8,
}

/// The hints that belong to the basic land types alone.
pub(crate) const BASIC_LAND_HINTS: u16 = 0b1_1111;

/// A hint that no subtype has.
pub(crate) const ANY_HINT: u16 = 1 << 15;

/// A bit that a subtype shares with few others.
pub(crate) fn hint_of(subtype: Symbol) -> u16 {
    1 << land_ability(subtype).map_or(5 + (subtype.to_bits() >> 32) as u32 % 10, |ability| ability.0)
}

impl Summary {
    pub fn makes_mana(self) -> bool {
        !self.plain_mana.is_empty() || self.features.contains(Features::OTHER_MANA)
    }
}

impl Default for Summary {
    fn default() -> Self {
        let (plain_mana, features) = Default::default();
        Self { listens: Zones::empty(), plain_mana, features, subtype_hints: 0, least_mana: 0 }
    }
}

bitflags! {
    /// The sorts of ability that an object has.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub(crate) struct Features: u16 {
        /// A mana ability that is not plain.
        const OTHER_MANA = 1;
        /// A mana ability that works off the battlefield.
const DISTANT_MANA = 1 << 1;
        /// A replacement of its own entering.
        const SHAPES_ENTRY = 1 << 2;
        /// A cost of casting.
        const CASTING = 1 << 3;
        /// Either of two faces can be played.
        const TWO_FACES = 1 << 4;
        /// A static ability that changes objects.
        const MODIFIES = 1 << 5;
        /// A static ability about its own casting, which is not in the index.
        const OWN_TERMS = 1 << 6;
        /// One that may let it be cast when a sorcery could not be.
        const OWN_TIMING = 1 << 7;
        /// One that can keep it from being targeted, damaged or enchanted.
        const GUARD = 1 << 8;
/// A mana ability with no `{T}` in its cost.
const UNTAPPED_MANA = 1 << 9;
        /// One that lets other things stand in for mana as it is cast.
        const ASSISTED = 1 << 10;
    }
}

/// An ability as an object has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Held {
    pub ability: AbilityId,
    pub granter: Option<Entity>,
    /// The floating effect that granted it, whose slots it can read.
    pub maker: Option<Timestamp>,
    /// The object that it was acquired from, if it has a limit on its use: each such has its own (602.5c).
    pub lender: Option<Entity>,
}

impl From<AbilityId> for Held {
    fn from(ability: AbilityId) -> Self {
        Self { ability, granter: None, maker: None, lender: None }
    }
}

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub(crate) struct Flags: u32 {
        /// It has left its zone, and the record is last known information.
        const GONE = 1;
        /// It is the permanent that something would become, while replacements shape it (614.12).
        const ENTERING = 1 << 1;
        const PHASED_OUT = 1 << 2;
        /// It is a card as it would be if it were cast. Such a record is never stored.
        const PROPOSED = 1 << 3;
        const TAPPED = 1 << 4;
        const FACE_DOWN = 1 << 5;
        const TURNED = 1 << 6;
        const ATTACKING = 1 << 7;
        const BLOCKING = 1 << 8;
        const BLOCKED = 1 << 9;
        /// It had first strike or double strike as the first combat damage step began (510.4).
        const STRUCK_FIRST = 1 << 10;
        const NEW_THIS_TURN = 1 << 11;
        /// It is a token or a copy that has two sides, as what it copied had (707.8a, 707.10g).
        const DOUBLE_FACED = 1 << 12;
        const DEATHTOUCHED = 1 << 13;
        /// The layers have changed its traits.
        const MODIFIED = 1 << 14;
        /// Something is attached to it, or has been.
        const BEARER = 1 << 15;
        /// Its traits are to be worked out again.
        const OUTDATED = 1 << 16;
        /// That is because it came, went, was attached or shows another face.
        const MOVED = 1 << 17;
        /// Its abilities are to be listed again.
        const UNLISTED = 1 << 18;
        /// The card is a commander. It stays one as it changes zones (903.3).
        const COMMANDER = 1 << 19;
        /// The permanent is prepared; or, in exile, this is the copy of its spell (722.3).
        const PREPARED = 1 << 26;
        const LEFT_UNLOCKED = 1 << 27;
        const RIGHT_UNLOCKED = 1 << 28;
    }
}

impl Flags {
    pub const IN_COMBAT: Self = Self::ATTACKING.union(Self::BLOCKING).union(Self::BLOCKED).union(Self::STRUCK_FIRST);
    /// The unlocked designation of each door (709.5c).
    pub const DOORS: [Self; 2] = [Self::LEFT_UNLOCKED, Self::RIGHT_UNLOCKED];
    /// Those that say nothing about the game.
    pub const BOOKKEEPING: Self =
        Self::MODIFIED.union(Self::BEARER).union(Self::OUTDATED).union(Self::MOVED).union(Self::UNLISTED);
}

/// Every player, as [`Object::known_to`].
pub(crate) const PUBLIC: u8 = u8::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Object {
    pub identity: Identity,
    /// Its copiable values before any continuous effect.
    pub base: Form,
    pub traits: Traits,
    /// Players, emblems, designations and dungeons are in none.
    pub zone: Option<Zone>,
    pub owner: Player,
    pub base_controller: Player,
    /// A bit for each player who knows which card this is.
    pub known_to: u8,
    pub flags: Flags,
    pub cast_from: Option<Zone>,
    pub damage: i32,
    /// What a permanent is attached to, or the source of an ability.
    pub host: Option<Entity>,
    /// Once it is gone, what it became. While it is entering, what it comes from.
    pub link: Option<Entity>,
    pub timestamp: Timestamp,
}

// Records are most of what a clone copies.
const _: () = assert!(size_of::<Object>() <= 72);

impl Object {
    /// A record that is nowhere yet.
    pub fn new(identity: Identity, base: Form, traits: Traits) -> Self {
        let owner = traits.controller;
        Self {
            identity,
            base,
            traits,
            zone: None,
            owner,
            base_controller: owner,
            known_to: 0,
            flags: Flags::empty(),
            cast_from: None,
            damage: 0,
            host: None,
            link: None,
            timestamp: Timestamp::MIN,
        }
    }

    /// Says whose a new record is, and where.
    pub fn give(&mut self, owner: Player, zone: Zone, known_to: u8, timestamp: Timestamp) {
        (self.owner, self.base_controller, self.traits.controller) = (owner, owner, owner);
        (self.zone, self.known_to, self.timestamp) = (Some(zone), known_to, timestamp);
    }

    pub fn is(&self, flags: Flags) -> bool {
        self.flags.intersects(flags)
    }

    pub fn has_type(&self, types: Types) -> bool {
        self.traits.types.intersects(types)
    }

    pub fn has(&self, keywords: Keywords) -> bool {
        self.traits.keywords.intersects(keywords)
    }

    pub fn controller(&self) -> Player {
        self.traits.controller
    }

    pub fn is_in(&self, zone: Zone) -> bool {
        self.zone == Some(zone)
    }

    /// Whether it is in its zone, where effects can find it.
    pub fn exists(&self) -> bool {
        !self.is(Flags::GONE.union(Flags::PHASED_OUT))
    }

    pub fn is_permanent(&self) -> bool {
        self.is_in(Zone::Battlefield) && self.exists()
    }

    /// Whether a state-based action could apply to a permanent that has just entered, effects aside.
    pub fn could_fall(&self) -> bool {
        self.has_type(Types::LEGENDARY | Types::ENCHANTMENT | Types::PLANESWALKER | Types::BATTLE | Types::WORLD)
            || self.has_type(Types::CREATURE) && self.traits.toughness <= 0
            || self.host.is_some()
    }

    pub fn is_summoning_sick(&self) -> bool {
        self.is(Flags::NEW_THIS_TURN) && self.has_type(Types::CREATURE) && !self.has(Keywords::HASTE)
    }

    pub fn is_card(&self) -> bool {
        matches!(self.identity, Identity::Card(_))
    }

    pub fn ability(&self) -> Option<AbilityId> {
        match self.identity {
            Identity::Ability(ability) => Some(ability),
            _ => None,
        }
    }

    pub(crate) fn has_feature(&self, features: Features) -> bool {
        self.traits.summary.features.intersects(features)
    }

    /// Whether it could pay `{T}`, effects aside.
    pub(crate) fn is_ready(&self) -> bool {
        !self.is(Flags::TAPPED) && !self.is_summoning_sick()
    }

    /// Whether a state-based action could apply to a permanent as it is.
    pub(crate) fn needs_state_check(&self) -> bool {
        let is_creature = self.has_type(Types::CREATURE);
        self.could_fall()
            || self.is(Flags::DEATHTOUCHED)
            || if is_creature { self.damage >= self.traits.toughness } else { self.is(Flags::IN_COMBAT) }
    }
}
