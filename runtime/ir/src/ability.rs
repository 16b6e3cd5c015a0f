//! Abilities, their costs and their targets.

use serde::{Deserialize, Serialize};

use crate::{
    Condition, Count, Discount, Effect, EventPattern, Filter, Likeness, ManaCost, ModeRule, Name, Selector, Slot,
    Static, Value, Zones,
};

/// A position in [`Card::abilities`](crate::Card::abilities).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct AbilityIndex(pub u16);

/// One ability of a card, a token or an effect, with where and when it works (113).
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Ability {
    /// What it does, with its costs, steps or statements.
    pub kind: AbilityKind,
    /// Where its object must be for it to work (113.6). An established ability ignores this.
    ///
    /// A trigger that looks back names the zone before the event, so "when this dies" has the battlefield; any other
    /// names the zone after it, so "when you cast this" has the stack and "when you cycle this" has every zone. A
    /// replacement of its own object's entering has the battlefield. A rule about casting `This` has every zone.
    pub zones: Zones,
    /// All must hold: to cast or activate it, when it triggers and again when it resolves (603.4), or while it applies.
    /// In a replacement they can read the event.
    pub conditions: Vec<Condition>,
    /// The library keywords that it is part of, outermost first: `swampwalk`, `landwalk`.
    pub tags: Vec<Name>,
    /// Its rules text, for people to read. It has no meaning in play.
    pub text: String,
}

impl Ability {
    /// An ability with no conditions, tags or text.
    pub fn new(kind: AbilityKind, zones: Zones) -> Self {
        Self { kind, zones, conditions: Vec::new(), tags: Vec::new(), text: String::new() }
    }
}

/// What an [`Ability`] does, which decides how the engine uses it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum AbilityKind {
    /// What an instant or sorcery does. A face has at most one.
    Spell(Body),
    /// The engine treats it as a mana ability if it has no target, is no loyalty ability and could add mana (605.1a).
    Activated(Activated),
    /// A mana ability if it has no target, triggers on mana and could add mana (605.1b).
    Triggered {
        /// When it triggers.
        trigger: Trigger,
        /// What it does as it resolves.
        body: Body,
    },
    /// With `defining`, a characteristic-defining ability (604.3), which should work in every zone. With no statements,
    /// it only carries its tags.
    Static {
        /// What holds while it works.
        statements: Vec<Static>,
        /// Whether it applies before other effects in its layer (613.3).
        defining: bool,
    },
    /// When a matching event would happen, `steps` run instead: see [`Effect::Alter`]. "Enters tapped" is one `Alter`;
    /// "as this enters, choose" is the choice and then an empty `Alter`. For "you may ... instead", give an
    /// [`Effect::May`] an empty `Alter` as its `otherwise`.
    Replacement {
        /// An event need match only one.
        patterns: Vec<EventPattern>,
        /// What happens instead.
        steps: Vec<Effect>,
    },
    /// A cost of casting its object.
    Casting(Casting),
    /// What an Aura can be attached to, and so what it targets as a spell (702.5).
    Enchant(Filter),
}

/// "Cost: effect" (602), or an action that is taken in the same way.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Activated {
    /// What is before the colon (602.1a).
    pub cost: Cost,
    /// A loyalty ability has sorcery timing even if this is `Instant` (606.3).
    pub timing: Timing,
    /// How often it can be activated each turn. The engine adds the limit on loyalty abilities (606.3).
    pub per_turn: Option<u8>,
    /// Who may activate it, if not just its controller.
    pub activator: Option<Filter>,
    /// Whether it is a true ability, or an action that only looks like one.
    pub procedure: Procedure,
    /// What is after the colon.
    pub body: Body,
}

impl Activated {
    /// One that its controller may activate at any priority, and any number of times.
    pub fn new(cost: Cost, body: Body) -> Self {
        Self { cost, timing: Timing::Instant, per_turn: None, activator: None, procedure: Procedure::Ability, body }
    }
}

/// When something may be done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Timing {
    /// Whenever its player has priority (117.1b).
    Instant,
    /// With priority in its player's own main phase, while the stack is empty (307.5).
    Sorcery,
    /// When its player could begin to cast the card (702.62a).
    AsCast,
    /// Whenever its player has priority. A mana ability with this cannot be activated in the middle of a payment.
    WithPriority,
}

/// How an activation is carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Procedure {
    /// As an activated ability: on the stack, unless it is a mana ability (602.2, 605.3b).
    Ability,
    /// A special action: it takes effect at once, without the stack (116).
    SpecialAction,
    /// A special action of a face-down permanent, found among the abilities that it would have face up (702.37e).
    FaceDownAction,
    /// It may be done once, at no cost, if the card is in its owner's opening hand (103.6).
    OpeningHand,
    /// A special action of a card outside the game, which its owner has revealed as their companion. The conditions are
    /// tested only then, before the game, when the starting deck is in the library, the hand and the command zone (702.139).
    Companion,
}

/// What sets a triggered ability off (603).
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
#[non_exhaustive]
pub enum Trigger {
    /// Once for each event that matches any pattern. Simultaneous `Damage` or `Block` events that differ only in a role
    /// which the pattern leaves open count as one, with their total amount: "whenever this blocks", "is dealt damage".
    Each(Vec<EventPattern>),
    /// Once for all the simultaneous events that match: "one or more".
    Any(Vec<EventPattern>),
    /// Whenever the condition is true and the ability is not already waiting or on the stack (603.8).
    State(Condition),
    /// As soon as it is established: "when you do" (603.12).
    Reflexive,
    /// The inner trigger, but only the first time in each turn. It counts a time that did nothing.
    OncePerTurn(Box<Trigger>),
    /// The inner trigger, but only its first few times.
    Limited {
        /// How many times.
        most: u8,
        /// In each turn, or else for as long as its source stays the same object.
        per_turn: bool,
        /// What sets it off.
        inner: Box<Trigger>,
    },
    /// The inner trigger, but without the stack: the steps run as soon as the event has happened or, for a state, when
    /// state-based actions are performed. It is how "until this leaves" ends (610.3), and how a keyword adds a
    /// turn-based or state-based action. It can have no targets or modes.
    Immediate(Box<Trigger>),
    /// In a dungeon: its owner moves their venture marker into this room (309.4c).
    Room {
        /// What players call it.
        name: String,
        /// The rooms that its arrows point to, as positions among the dungeon's abilities. The bottommost has none.
        leads_to: Vec<u8>,
    },
    /// The inner `Any`, once for each player that this finds in an event, with the events that have them: "one or more
    /// creatures deal combat damage to a player" (603.2c). It can also find a source of damage.
    PerPlayer(Selector, Box<Trigger>),
}

impl Trigger {
    /// The trigger inside any `OncePerTurn`, `Limited`, `Immediate` and `PerPlayer`.
    pub fn core(&self) -> &Self {
        match self {
            Self::OncePerTurn(inner)
            | Self::Limited { inner, .. }
            | Self::Immediate(inner)
            | Self::PerPlayer(_, inner) => inner.core(),
            _ => self,
        }
    }
}

/// A cost or a permission that applies as a card is cast (601.2b).
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Casting {
    /// Whether it is paid as well as the mana cost or instead, and whether it must be.
    pub kind: CastingKind,
    /// What one payment takes.
    pub cost: Cost,
    /// The linked slot that counts how often it was paid, on the spell and the permanent it becomes: `kicked`.
    pub mark: Option<Name>,
    /// What else paying it does.
    pub perk: Option<Perk>,
    /// What is picked for it beforehand, to lower the total cost.
    #[serde(default, skip_serializing_if = "crate::terms::is_usual")]
    pub discount: Option<Box<Discount>>,
}

impl Casting {
    /// A cost whose payment leaves no mark, and does nothing else.
    pub fn new(kind: CastingKind, cost: Cost) -> Self {
        Self { kind, cost, mark: None, perk: None, discount: None }
    }
}

/// How a [`Casting`] stands to the mana cost.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum CastingKind {
    /// Must be paid as well. The spell's steps can read the local slots that it sets.
    Additional,
    /// May be paid as well, once or any number of times.
    Optional {
        /// Any number of times, as for multikicker (702.33c).
        repeatable: bool,
    },
    /// May be paid rather than the mana cost. With every zone it serves wherever the card may be cast from; with fewer,
    /// it also permits casting the card from those (flashback).
    Alternative,
    /// Permits casting the card from the ability's zones, for this as well as the mana cost (retrace).
    Permission,
    /// While the card is in hand, may be paid to add its spell ability to a matching spell (702.47).
    Splice(Filter),
    /// Must be paid once for each mode that is chosen beyond the first (702.120a).
    PerExtraMode,
}

/// What a spell gains by being cast for a particular cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Perk {
    /// It is cast as a face-down 2/2 creature (708.4).
    FaceDown,
    /// It is cast with its back face up (712.11a).
    Transformed,
    /// It targets a creature, and merges with it as it resolves (702.140a).
    Mutating,
    /// All its modes are chosen (702.42).
    AllModes,
    /// It may be cast whenever an instant could.
    Flash,
    /// It is cast with no targets, and affects all that its targets describe (702.96).
    Untargeted,
}

/// A cost (118). The default costs nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Cost {
    /// `{0}` if it takes no mana.
    pub mana: ManaCost,
    /// `{T}`.
    pub tap: bool,
    /// `{Q}`.
    pub untap: bool,
    /// Loyalty counters to add, or to remove if negative. It makes the ability a loyalty ability (606).
    pub loyalty: Option<Value>,
    /// Of a cost of casting: it takes the card's own mana cost too.
    #[serde(default, skip_serializing_if = "crate::terms::is_usual")]
    pub has_mana_cost: bool,
    /// Everything else, as steps that `You` must be able to carry out in full. X is announced if any part uses it.
    pub steps: Vec<Effect>,
    /// A part of `mana`, and the permanents that can each be tapped for one generic mana of that part (701.67b).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub aided: Option<Box<(ManaCost, Filter)>>,
}

impl Cost {
    /// `{T}` alone.
    pub fn tapping() -> Self {
        Self { tap: true, ..Self::default() }
    }
}

/// What a spell or ability does.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Body {
    /// How many modes are chosen, if it is modal (700.2). Otherwise it has exactly one.
    pub choose: Option<Count>,
    /// From 1 to 32, in printed order.
    pub modes: Vec<Mode>,
    /// Which modes can be chosen.
    #[serde(default, skip_serializing_if = "crate::terms::is_usual")]
    pub rule: ModeRule,
    /// "X can't be 0."
    #[serde(default, skip_serializing_if = "crate::terms::is_usual")]
    pub needs_x: bool,
}

impl Body {
    /// A body with no modes to choose and no targets.
    pub fn of_steps(steps: Vec<Effect>) -> Self {
        Self::of_mode(Mode::new(Vec::new(), steps))
    }

    /// A body with no modes to choose.
    pub fn of_mode(mode: Mode) -> Self {
        Self { choose: None, modes: vec![mode], rule: ModeRule::Distinct, needs_x: false }
    }

    /// A body of which so many modes are chosen.
    pub fn modal(choose: Count, modes: Vec<Mode>) -> Self {
        Self { choose: Some(choose), modes, rule: ModeRule::Distinct, needs_x: false }
    }
}

/// One thing that a [`Body`] can do, with its own targets (700.2).
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Mode {
    /// At most 32, in the order in which they are chosen (601.2c).
    pub targets: Vec<Target>,
    /// Run in order as it resolves (608.2c).
    pub steps: Vec<Effect>,
    /// An additional cost of a spell for which this mode is chosen (700.2h).
    #[serde(default, skip_serializing_if = "crate::terms::is_usual")]
    pub cost: Option<Cost>,
    /// How many modes it counts as, if not one (700.2i).
    #[serde(default, skip_serializing_if = "crate::terms::is_usual")]
    pub worth: Option<u8>,
    /// The rules text of one mode among several, for people to read.
    pub text: String,
}

impl Mode {
    /// A mode with no text of its own.
    pub fn new(targets: Vec<Target>, steps: Vec<Effect>) -> Self {
        Self { targets, steps, cost: None, worth: None, text: String::new() }
    }
}

/// One instance of the word "target" (115).
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Target {
    /// It can read the slots of earlier targets. Without that, two instances may pick the same thing (115.3).
    pub filter: Filter,
    /// How many different objects or players are picked: "up to two".
    pub count: Count,
    /// What those picked must be to one another. `None` allows any group.
    pub likeness: Option<Likeness>,
    /// An amount that is divided among the targets as they are chosen, at least 1 each (601.2d).
    pub divide: Option<Value>,
    /// Who chooses, if not the controller.
    pub chooser: Option<Selector>,
    /// Whether chance picks among the legal targets, and no player.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_random: bool,
    /// There are none unless the cost with this mark was paid or, with false, unless it was not (601.2c).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub only_if_paid: Option<(Name, bool)>,
    /// A local slot.
    pub slot: Slot,
}

impl Target {
    /// Targets that the controller chooses, each without regard to the others.
    pub fn new(filter: Filter, count: Count, slot: Slot) -> Self {
        Self { filter, count, likeness: None, divide: None, chooser: None, is_random: false, only_if_paid: None, slot }
    }
}
