//! The record of one object.

use bitflags::bitflags;
use cardwright_ir::{Colors, Keywords, ManaTypes, Symbol, Types, Zone, Zones};

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::env::Quality;
use crate::ids::Timestamp;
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
#[repr(C)]
pub(crate) struct Traits {
    pub types: Types,
    pub colors: Colors,
    pub controller: Player,
    pub keywords: Keywords,
    pub form: Form,
    pub power: i32,
    pub toughness: i32,
    /// It follows from the form.
    pub glance: Glance,
}

/// Types, colors, a controller and keywords as one word. They lie in this order in [`Traits`], which makes it one load.
#[inline(always)]
pub(crate) const fn pack(types: Types, colors: Colors, controller: Player, keywords: Keywords) -> u64 {
    types.bits() as u64 | (colors.bits() as u64) << 16 | (controller as u64) << 24 | (keywords.bits() as u64) << 32
}

/// What the engine asks of most objects on most turns, kept beside their traits to save looking it up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Glance {
    /// The zones in which one of its abilities belongs in the index.
    pub listens: Zones,
    /// The mana that it can add, one at a time, for `{T}` and with no other effect.
    pub plain_mana: ManaTypes,
    pub marks: Marks,
    /// It has the [hint](hint_of) of each of its subtypes, so that most others are ruled out without its list.
    pub subtype_hints: u8,
}

#[inline]
pub(crate) fn hint_of(subtype: Symbol) -> u8 {
    1 << (subtype.to_bits() >> 61)
}

impl Glance {
    pub fn makes_mana(self) -> bool {
        !self.plain_mana.is_empty() || self.marks.contains(Marks::OTHER_MANA)
    }
}

impl Default for Glance {
    fn default() -> Self {
        Self { listens: Zones::empty(), plain_mana: ManaTypes::empty(), marks: Marks::empty(), subtype_hints: 0 }
    }
}

bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub(crate) struct Marks: u8 {
        /// It has a mana ability that is not plain.
        const OTHER_MANA = 1;
        /// It has a mana ability with no `{T}` in its cost.
        const UNTAPPED_MANA = 1 << 1;
        /// It replaces its own entering.
        const SHAPES_ENTRY = 1 << 2;
        /// One of its abilities is a cost of casting.
        const CASTING = 1 << 3;
        /// Either of two faces can be played.
        const TWO_FACES = 1 << 4;
        /// One of its abilities changes objects.
        const MODIFIES = 1 << 5;
        /// One of its abilities bears on whether, or for how much, it can be cast from the hand.
        const OWN_TERMS = 1 << 6;
        /// One of its abilities changes its own cost, and is not in the index.
        const OWN_PRICE = 1 << 7;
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

/// The characteristics that are lists. They are shared between objects, so that an object's record has a fixed size.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Details {
    /// Exceptions to copying, which are themselves copiable (707.9b).
    pub overlays: Vec<FaceId>,
    /// What the ability that put it face down lists for it, while it stays so (708.2).
    pub face_down: Option<FaceId>,
    /// The power and toughness that a token was created with, where its face leaves them open.
    pub size: Option<(i32, i32)>,
    pub subtypes: SmallVec<[Symbol; 3]>,
    pub every_creature_type: bool,
    pub abilities: SmallVec<[Held; 2]>,
    /// Words of its text that stand for others, oldest change first (612).
    pub rewording: Vec<(Quality, Quality)>,
    pub digest: Digest,
}

/// What follows from the lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Digest {
    pub glance: Glance,
    /// What it does, or what it targets, as a spell.
    pub spell: Option<AbilityId>,
    /// One of them can shield its object.
    pub guards: bool,
}

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub(crate) struct Flags: u16 {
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
    }
}

impl Flags {
    pub const IN_COMBAT: Self = Self::ATTACKING.union(Self::BLOCKING).union(Self::BLOCKED).union(Self::STRUCK_FIRST);
}

/// Both players, as [`Object::known_to`].
pub(crate) const PUBLIC: u8 = 0b11;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Object {
    pub identity: Identity,
    /// Its copiable values before any continuous effect.
    pub base: Form,
    pub traits: Traits,
    /// Players and emblems are in none.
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

// The ids of faces and abilities are packed so that a record fills one cache line, and is found by a shift.
const _: () = assert!(size_of::<Object>() <= 64);

impl Object {
    /// The types of a permanent that is only a land.
    pub const LAND_TYPES: Types = Types::LAND.union(Types::BASIC).union(Types::SNOW);

    /// A record that is nowhere yet.
    #[inline]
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
    #[inline]
    pub fn give(&mut self, owner: Player, zone: Zone, known_to: u8, timestamp: Timestamp) {
        (self.owner, self.base_controller, self.traits.controller) = (owner, owner, owner);
        (self.zone, self.known_to, self.timestamp) = (Some(zone), known_to, timestamp);
    }

    /// Whether a permanent is more than a land, or has yet to lose what it got by being more.
    pub fn is_notable(&self) -> bool {
        !Self::LAND_TYPES.contains(self.traits.types)
            || self.host.is_some()
            || self.is(Flags::IN_COMBAT.union(Flags::DEATHTOUCHED))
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

    pub fn is_marked(&self, marks: Marks) -> bool {
        self.traits.glance.marks.intersects(marks)
    }

    /// Whether a card has one face to play, and one way to cast it from the hand.
    pub fn is_plain_card(&self) -> bool {
        !self.is_marked(Marks::OWN_TERMS.union(Marks::TWO_FACES))
    }

    /// Whether a card might be playable when a sorcery could not be, effects aside.
    pub fn is_quick(&self) -> bool {
        self.has_type(Types::INSTANT) || self.has(Keywords::FLASH) || !self.is_plain_card()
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
        self.has_type(Types::LEGENDARY.union(Types::ENCHANTMENT).union(Types::PLANESWALKER).union(Types::WORLD))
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
}
