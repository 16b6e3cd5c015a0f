//! The pure terms: sets, tests, numbers and conditions.
//!
//! # References and zone changes
//!
//! An object that changes zones is a new object (400.7). A reference follows it through the move that triggered the
//! ability, and through moves made by the ability's own cost and steps; through no other. An effect does nothing to an
//! object that it has lost track of. *Reading* one ([`Value::Stat`], [`Condition::Matches`], [`Selector::Related`], the
//! source of damage) gives it as it last was on the battlefield or the stack (608.2h).

use serde::{Deserialize, Serialize};

use crate::{Action, Colors, EventPattern, Keywords, ManaTypes, Name, Role, Steps, TimeOfDay, Types, Zones};

/// Where a target, a choice or the result of a step is kept. It holds a set of objects and players, a number, or a
/// quality (a color, name or type). An unset slot is the empty set, or 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Slot {
    /// Lives for one use of an ability; writing replaces what it held. An ability that a step establishes or grants
    /// sees the slots of its maker as they then were, so the two must not use one number for different things.
    Local(u8),
    /// Kept on the ability's source until it changes zones (607), and carried onto the permanent that it becomes.
    /// Objects accumulate; a number or a quality replaces the one before. A granted ability reads its granter's
    /// where the source has none.
    Linked(Name),
}

/// The [`Slot::Linked`] in which a spell has the cards that were exiled to pay for it (702.66c).
pub const DELVED: &str = "exiled to pay";

/// A set of objects and players.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
#[non_exhaustive]
pub enum Selector {
    /// The object with the ability.
    This,
    /// The ability's controller; for a card with no controller, its owner.
    You,
    /// The object that granted this ability to `This`.
    Granter,
    /// The entity that the innermost enclosing [`Filter`] is testing.
    Candidate,
    /// The object or player that a [`Static`](crate::Static) is being applied to.
    Affected,
    /// The player whose turn it is (102.1).
    ActivePlayer,
    /// The player whom an attacker attacks, or whose planeswalker it does (508.5). The attacker is that of the event, or
    /// else one that the ability is on or speaks of. With none, it is each opponent of the active player during combat
    /// (802.2), and nobody at other times.
    DefendingPlayer,
    /// What a slot holds. For a target: those that are still legal (608.2b).
    Bound(Slot),
    /// A participant in the event that triggered the ability or is being replaced. Under "one or more", all of them.
    Event(Role),
    /// Everything that matches, in the zones that the filter allows. Players come in turn order from the active one,
    /// without those who have left the game.
    All(Box<Filter>),
    /// The members that match and can still be found, as they are now.
    Among(Box<Selector>, Box<Filter>),
    /// The members that match as a step left them in their slot, whatever has become of them since. One that the step
    /// took from the battlefield or the stack is as it last was there (608.2h): "each Goblin sacrificed this way".
    Formerly(Box<Selector>, Box<Filter>),
    /// Everything in this relation to a member: `Related(Controller, target)` is "its controller".
    Related(Relation, Box<Selector>),
    /// The members of any of these sets, each once.
    Union(Vec<Selector>),
    /// The members that have not changed zones or been placed in a library by this ability since the slot was set:
    /// "the rest".
    Unmoved(Slot),
    /// Some cards at one end of each player's library or graveyard, the top card first.
    Slice {
        /// Whose piles.
        players: Box<Selector>,
        /// Which zone, and which end.
        pile: Pile,
        /// The most cards for each player, who is the [`Selector::Affected`].
        count: Box<Value>,
    },
    /// The top cards of each player's library, down to and including the `count`th that matches.
    TopUntil {
        /// Whose libraries.
        players: Box<Selector>,
        /// What counts as a match.
        filter: Box<Filter>,
        /// For each player, who is the [`Selector::Affected`]. With fewer matches than this, it is the whole library.
        count: Box<Value>,
    },
    /// The `count` matching cards that are nearest the top of each player's graveyard.
    Topmost {
        /// Whose graveyards.
        players: Box<Selector>,
        /// Cards that fail it are passed over.
        filter: Box<Filter>,
        /// The most cards for each player.
        count: Box<Value>,
    },
    /// The subjects of the matching events, as they then were: "spells you cast this turn", which are mostly gone.
    Past {
        /// Which events.
        pattern: Box<EventPattern>,
        /// When they happened.
        window: Window,
    },
    /// The player that the enclosing [`Filter::PlayerSatisfies`] of this number is testing.
    TestedPlayer(u8),
    /// Those that match, of what can be chosen as a source of damage: permanents, spells, what is in the command zone,
    /// and whatever a spell, an ability or a waiting effect refers to, though it may have left its zone (609.7a).
    DamageSources(Box<Filter>),
}

/// An end of an ordered zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Pile {
    /// The cards that would be drawn next.
    LibraryTop,
    /// The cards that would be drawn last.
    LibraryBottom,
    /// The cards put there most recently (404.1).
    GraveyardTop,
    /// The cards that have been there longest.
    GraveyardBottom,
}

/// A step from one entity to others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Relation {
    /// For a card that is neither a permanent nor a spell, its owner (108.4a). For a player, that player.
    Controller,
    /// Who started the game with the card, or created the token (108.3, 111.2).
    Owner,
    /// From a player to each other one who is still in the game, in turn order.
    Opponent,
    /// What it is attached to: "enchanted creature" is the host of `This`.
    Host,
    /// What is attached to it.
    Attachment,
    /// The creatures that block it.
    Blocker,
    /// The creatures that it blocks.
    Blocked,
    /// The player or planeswalker that it attacks.
    Attacked,
    /// The player who protects a battle (310.8).
    Protector,
    /// The targets of a spell or ability.
    Target,
    /// The source of an ability on the stack. Any other object is its own source.
    Source,
    /// The creature that it is paired with (702.95).
    Partner,
    /// The creatures that convoked a spell, or the spell that a permanent was, though they may have left (702.51c).
    Convoker,
}

/// A test of one object or player. A player fails every test of an object, and passes its `Not`.
///
/// Nothing is implied: the noun "creature" is `And[Zone(BATTLEFIELD), Type(CREATURE)]`, "creature card in your
/// graveyard" is `And[Zone(GRAVEYARD), Type(CREATURE), Related(Owner, Is(You))]`, and "spell" is [`Filter::Spell`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
#[non_exhaustive]
pub enum Filter {
    /// Every one holds. Empty, it matches anything.
    And(Vec<Filter>),
    /// At least one holds. Empty, it matches nothing.
    Or(Vec<Filter>),
    /// The test fails. It implies no zone, so `Not(Type(CREATURE))` also matches a player.
    Not(Box<Filter>),
    /// Is a member. "Another" is `Not(Is(This))`.
    Is(Selector),
    /// Is a player, and so no object.
    Player,
    /// Is a player other than `You`.
    Opponent,
    /// Is an object in one of these zones.
    Zone(Zones),
    /// Is a spell on the stack. In a pattern for casting or playing, also the card about to be cast.
    Spell,
    /// Is an ability on the stack, or one being activated.
    Ability(AbilityClass),
    /// Has at least one of these types.
    Type(Types),
    /// Has this subtype, of any kind (205.3).
    Subtype(Name),
    /// Has at least one of these colors. "Colorless" is `Not(Color(all))`.
    Color(Colors),
    /// Has this name, or is a split card off the stack with a half that does (201.2, 709.4a).
    Named(Name),
    /// Has at least one of these built-in keywords.
    Keyword(Keywords),
    /// Has an ability tagged with this library keyword; or is such an ability.
    Tagged(Name),
    /// Has an activated or triggered ability that matches, as one on the stack would.
    HasAbility(Box<Filter>),
    /// Is an object of which this is true.
    Status(Status),
    /// Has the color, name, subtype or card type in the slot. An unset slot matches nothing.
    Quality(Slot),
    /// Has a value of this attribute in common with a member.
    Shares(Attribute, Selector),
    /// Something in this relation to it matches. "You control" is `Related(Controller, Is(You))`.
    Related(Relation, Box<Filter>),
    /// Its number compares so. With [`Stat::Counters`], "with a counter on it".
    Compare(Stat, Comparison, Box<Value>),
    /// Its linked slot of this name holds a number above 0 or anything else: "kicked".
    Marked(Name),
    /// Is a spell, or a permanent that was a spell, cast from one of these zones.
    CastFrom(Zones),
    /// Played this role in a matching event: "that attacked this turn", "that was dealt damage by this".
    Did {
        /// The part that it played.
        role: Role,
        /// Which events. In it, the entity is the [`Selector::Candidate`].
        pattern: Box<EventPattern>,
        /// When they happened.
        window: Window,
    },
    /// The condition holds, with the entity as [`Selector::Candidate`].
    Satisfies(Box<Condition>),
    /// It matches as its own face, or what it entered as a copy of, makes it: whatever effects do, and though it is face down.
    Printed(Box<Filter>),
    /// It could be attached to a member, as that is or last was (303.4, 301.5).
    AttachableTo(Selector),
    /// It is a card with a face or a half that would match as a spell (601.3e).
    AsSpell(Box<Filter>),
    /// It is a player, and the condition holds with them as the [`Selector::TestedPlayer`] of this number. Unlike a
    /// candidate, that can be read inside further filters: "an opponent controls a creature".
    PlayerSatisfies(u8, Box<Condition>),
}

/// The numbers of [`Filter::PlayerSatisfies`] are below this.
pub const MAX_TESTED_PLAYERS: usize = 4;

/// A kind of ability, as a [`Filter`] asks for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum AbilityClass {
    /// Any activated ability, mana and loyalty abilities included.
    Activated,
    /// "When", "whenever" or "at" (603.1).
    Triggered,
    /// An activated or a triggered mana ability (605.1).
    Mana,
    /// An activated ability with a [`loyalty`](crate::Cost::loyalty) cost (606.2).
    Loyalty,
    /// An activated ability with `{T}` in its cost.
    Tapping,
}

/// A yes-or-no fact about an object that takes no argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Status {
    /// Only a permanent can be (110.5).
    Tapped,
    /// Was declared as an attacker, or entered attacking, and is still in combat (508.1k, 508.4).
    Attacking,
    /// Is in combat as a blocker, even if what it blocked has gone (509.1g).
    Blocking,
    /// Is attacking and has been blocked (509.1h).
    Blocked,
    /// Is attacking, blockers have been declared, and it is not blocked.
    Unblocked,
    /// Is the only attacking creature, or the only blocking one (506.5).
    Alone,
    /// Is a face-down permanent, spell or exiled card (708, 406.3).
    FaceDown,
    /// Shows its second face: flipped or transformed.
    Turned,
    /// Is a prepared permanent (722.3a).
    Prepared,
    /// Has an Adventure, whether or not it was cast as one (715.2a).
    Adventurer,
    /// Is a token, even one that copies a card (111.1).
    Token,
    /// Is a card: not a token, an ability or a copy.
    Card,
    /// Has two or more colors (105.2b).
    Multicolored,
    /// Has exactly one color (105.2a).
    Monocolored,
    /// Has a mana cost that is one number, such as `{0}`.
    GenericCost,
    /// Has no keyword or other ability now, counting those gained and lost.
    NoAbilities,
    /// Its controller has not controlled it continuously since their latest turn began (302.6).
    NewThisTurn,
    /// Came under its controller's control since the upkeep before their latest one began (702.30a).
    NewSinceLastUpkeep,
    /// One of its abilities has triggered, and has not yet left the stack (714.4).
    Triggering,
    /// Is a card that is a commander, in any zone and whatever it looks like (903.3).
    Commander,
    /// A [`Static::Goad`](crate::Static::Goad) applies to it (701.15b).
    Goaded,
}

/// A quality of which an object can have several values, or which a player can choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Attribute {
    /// A split card off the stack has two, and a face-down permanent none (709.4a, 708.2a).
    Name,
    /// Colorless is not one (105.4).
    Color,
    /// Supertypes do not count (205.2a).
    CardType,
    /// A changeling has all that the loaded sets know (205.3m).
    CreatureType,
    /// Basic or not (205.3i).
    LandType,
    /// Plains, Island, Swamp, Mountain or Forest (305.6).
    BasicLandType,
    /// As [`Relation::Controller`] finds it. It can be compared, but not chosen.
    Controller,
    /// As [`Relation::Owner`] finds it. It can be compared, but not chosen.
    Owner,
    /// As [`Stat::ManaValue`] gives it. It can be compared, but not chosen.
    ManaValue,
    /// As [`Stat::Power`] gives it. It can be compared, but not chosen.
    Power,
    /// As [`Stat::Toughness`] gives it. It can be compared, but not chosen.
    Toughness,
    /// A card type that a permanent can have (110.4). It can be compared, but not chosen.
    PermanentType,
    /// Of the counters on an object or a player. It can be compared, but not chosen.
    CounterKind,
}

/// A number that an object or a player has. It is 0 for one that lacks it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Stat {
    /// With effects and counters. It is 0 for a permanent that is no creature (208.3).
    Power,
    /// With effects and counters, and not lowered by damage. It is 0 for a permanent that is no creature (208.3).
    Toughness,
    /// After every effect that sets it, and before those that add to it or switch it, and counters (208.4b).
    BasePower,
    /// Likewise.
    BaseToughness,
    /// Its [`Quantity::CrewPower`](crate::Quantity::CrewPower).
    CrewPower,
    /// Its [`Quantity::SaddlePower`](crate::Quantity::SaddlePower).
    SaddlePower,
    /// The total mana in its cost, with X as 0 except on the stack (202.3).
    ManaValue,
    /// Damage marked on it.
    Damage,
    /// How many of its doors are unlocked (709.5c).
    UnlockedDoors,
    /// How many times it has mutated (702.140d).
    Mutations,
    /// Counters of this kind, or of all kinds. Loyalty is `loyalty` counters, and poison `poison` counters.
    Counters(Option<Name>),
    /// Mana symbols in its cost that have one of these colors.
    ManaSymbols(Colors),
    /// Mana of these colors that was spent to cast it; with all five, colorless mana too.
    ManaSpent(Colors),
    /// How many colors of mana were spent to cast it.
    ColorsSpent,
    /// The life that was paid for its Phyrexian mana symbols as it was cast.
    LifeSpent,
    /// Its linked number of this name: how many times it was kicked.
    Mark(Name),
    /// The player's life total now, which can be negative (119).
    Life,
    /// How many turns the player has begun.
    TurnsTaken,
    /// Unspent mana in the player's pool.
    Mana,
    /// Likewise, of these colors.
    ColoredMana(Colors),
    /// How many spells the player has cast in the game.
    SpellsCast,
    /// `{X}` symbols in its cost.
    XSymbols,
    /// The X that it was cast with (107.3a).
    AnnouncedX,
    /// The player's starting life total (103.4).
    StartingLife,
    /// How many times the commander, or any of the player's, has been cast from the command zone (903.8).
    CommandCasts,
    /// How many colors are in the color identity of the player's commanders (903.4).
    IdentityColors,
    /// How many dungeons the player has completed (309.7).
    DungeonsCompleted,
    /// One of the numbers that [`Action::SetGauge`] sets.
    Gauge(Gauge),
    /// How many targets a spell or ability has. One that was chosen twice counts twice (115.9a).
    Targets,
}

/// A number that the rules keep on a permanent or a player. It is no counter, and is not copied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Gauge {
    /// A permanent's level, which is 1 until it is set (716.2d).
    Level,
    /// A player's speed, which is 0 while they have none (702.179f).
    Speed,
    /// How many times the Ring has tempted a player (701.54c).
    Temptations,
    /// The highest result of the dice that a player last rolled.
    LastRoll,
}

/// How the left of two numbers must stand to the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Comparison {
    /// `left < right`.
    Less,
    /// `left <= right`.
    AtMost,
    /// `left == right`.
    Equal,
    /// `left >= right`.
    AtLeast,
    /// `left > right`.
    Greater,
}

impl Comparison {
    /// Whether the numbers stand so.
    pub fn holds(self, left: i32, right: i32) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::AtLeast => left >= right,
            Self::Greater => left > right,
        }
    }
}

/// A number. Arithmetic saturates; a step that needs an amount reads a negative one as 0 (107.1b).
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
#[non_exhaustive]
pub enum Value {
    /// A number that the game cannot change. It can be negative.
    Constant(i32),
    /// The X announced for this spell or ability; failing that, the X that `This` was cast with (107.3).
    X,
    /// The number in a slot.
    Bound(Slot),
    /// "That much": the amount of the event that triggered the ability or is being replaced. Under "one or more", the
    /// total; an event with no amount of its own counts 1.
    EventAmount,
    /// How many members.
    Count(Selector),
    /// The total over the members; for one member, its own number.
    Stat(Stat, Selector),
    /// The greatest `value` over the members, each in turn the [`Selector::Candidate`]; 0 with none.
    Greatest(Selector, Box<Value>),
    /// Likewise, the least.
    Least(Selector, Box<Value>),
    /// How many different values of the attribute are among the members.
    Distinct(Attribute, Selector),
    /// The most members that have one value of the attribute in common.
    Commonest(Attribute, Selector),
    /// The fewest members that any player in the game controls, or owns, which may be none.
    Fewest(Attribute, Selector),
    /// How many of the members can be a party: at most one each as its Cleric, Rogue, Warrior and Wizard (700.8).
    Party(Selector),
    /// How many matching events there were or, with `amounts`, their total amount. The amount of a `Cast` is the mana
    /// spent on it.
    History {
        /// Which events.
        pattern: Box<EventPattern>,
        /// When they happened.
        window: Window,
        /// False counts each event as 1.
        amounts: bool,
    },
    /// How much of some mana was spent on a spell, or on the spell that a permanent was.
    ManaSpent {
        /// `None` is the ability that is resolving.
        on: Option<Selector>,
        /// The types that count.
        types: ManaTypes,
        /// Tests what produced each mana.
        from: Option<Box<Filter>>,
    },
    /// The parts added up; 0 with none.
    Sum(Vec<Value>),
    /// Negation is a product with -1.
    Product(Vec<Value>),
    /// The least of the parts; 0 with none.
    Minimum(Vec<Value>),
    /// The greatest of the parts; 0 with none.
    Maximum(Vec<Value>),
    /// A division, rounded to a whole number: "half, rounded up" (107.1a).
    Quotient {
        /// The number that is divided.
        dividend: Box<Value>,
        /// Never 0 in a valid card.
        divisor: u8,
        /// Toward the greater number, or else the lesser, even below 0.
        round_up: bool,
    },
    /// One of two numbers.
    If {
        /// Tested each time the number is worked out.
        condition: Box<Condition>,
        /// The number if it holds.
        then: Box<Value>,
        /// The number if it does not.
        otherwise: Box<Value>,
    },
    /// The share of a target, of what was divided among the targets in this slot.
    Share(Slot, Selector),
}

/// The stretch of the past that a question about history covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Window {
    /// From the start of the present turn until now.
    ThisTurn,
    /// This turn, before the event that triggered the ability (storm).
    BeforeTrigger,
    /// The whole of the turn before this one, whoever took it.
    LastTurn,
    /// From the start of the game until now.
    ThisGame,
    /// The whole of the latest turn that `You` have finished.
    YourLastTurn,
    /// What the spell or ability that is resolving has brought about so far: "this way".
    ThisResolution,
    /// From the start of the present combat phase until now. Outside combat, it is that of the latest in this turn.
    ThisCombat,
}

/// Something that is true or false of the game.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(remote = "Self")]
#[non_exhaustive]
pub enum Condition {
    /// Every one holds. Empty, it is true.
    And(Vec<Condition>),
    /// At least one holds. Empty, it is false.
    Or(Vec<Condition>),
    /// The condition is false: "unless".
    Not(Box<Condition>),
    /// The set has a member that can still be found. Ask where something is *now* with this and [`Selector::Among`].
    Exists(Selector),
    /// The set is not empty and every member matches, read as last known if it has left: "if it was a Human".
    Matches(Selector, Filter),
    /// The first number stands so to the second.
    Compare(Value, Comparison, Value),
    /// It is one of these steps. "During your turn" is `Matches(ActivePlayer, Is(You))`.
    During(Steps),
    /// It is day, or it is night. A game begins as neither (731.1).
    TimeOfDay(TimeOfDay),
    /// The slot holds this one of some [`QualityRange::Words`](crate::QualityRange::Words).
    Chosen(Slot, Name),
    /// The action could be done in full now: "if the entire exchange can't be completed, no part of it occurs" (701.12a).
    Possible(Box<Action>),
}

/// How many things are chosen or targeted.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Count {
    /// The fewest: 0 for "up to". If it is above `max`, it counts as `max`.
    pub min: Value,
    /// `None` is any number.
    pub max: Option<Value>,
}

impl Count {
    /// No fewer and no more.
    pub fn exactly(value: Value) -> Self {
        Self { min: value.clone(), max: Some(value) }
    }

    /// Exactly one.
    pub fn one() -> Self {
        Self::exactly(Value::Constant(1))
    }
}

/// What several targets, or things chosen together, must be to one another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Likeness {
    /// All share a value: "controlled by the same player".
    Same(Attribute),
    /// No two do: "with different names".
    Different(Attribute),
    /// Their total power is at least this (702.122a). It is for choices only, and not for targets.
    PowerAtLeast(u16),
    /// Likewise, their total [`Stat::CrewPower`].
    CrewPowerAtLeast(u16),
    /// Likewise, their total [`Stat::SaddlePower`].
    SaddlePowerAtLeast(u16),
    /// Their total power is at most this.
    PowerAtMost(u16),
    /// Their total mana value is at most this.
    ManaValueAtMost(u16),
    /// Like `PowerAtLeast`, for choices only.
    ManaValueAtLeast(u16),
    /// There are at least this many values among them: "with four or more card types among them". For choices only.
    DistinctAtLeast(Attribute, u16),
}

impl Selector {
    /// Everything that passes the filter.
    pub fn all(filter: Filter) -> Self {
        Self::All(Box::new(filter))
    }

    /// What the [`Slot::Local`] of this number holds.
    pub fn local(slot: u8) -> Self {
        Self::Bound(Slot::Local(slot))
    }

    /// Shorthand for [`Self::Related`].
    pub fn related(self, relation: Relation) -> Self {
        Self::Related(relation, Box::new(self))
    }
}

impl Filter {
    /// The zones in which an object could match, and whether a player could. It may allow too much, never too little.
    pub fn domain(&self) -> (Zones, bool) {
        match self {
            Self::And(parts) => {
                parts.iter().map(Self::domain).fold((Zones::all(), true), |a, b| (a.0 & b.0, a.1 && b.1))
            }
            Self::Or(parts) => {
                parts.iter().map(Self::domain).fold((Zones::empty(), false), |a, b| (a.0 | b.0, a.1 || b.1))
            }
            Self::Player | Self::Opponent => (Zones::empty(), true),
            Self::Zone(zones) => (*zones, false),
            Self::Spell | Self::Ability(_) => (Zones::STACK, false),
            Self::Type(_) | Self::Subtype(_) | Self::Color(_) | Self::Named(_) | Self::Status(_) => {
                (Zones::all(), false)
            }
            _ => (Zones::all(), true),
        }
    }
}
