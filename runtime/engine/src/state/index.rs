//! The abilities and the continuous effects that are in force.

use serde::{Deserialize, Serialize};

use super::aspects::{Aspects, ByLayer};
use super::ids::Timestamp;
use super::masks::{Changes, Hooks, Kinds, Layers};
use super::object::{Form, Held};
use crate::pool::analysis::Facts;
use crate::{Entity, Player};

/// An ability that is in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Active {
    pub source: Entity,
    pub held: Held,
    /// Its position among the source's abilities.
    pub index: u16,
    /// The floating effect that it is, if it was established.
    pub floating: Option<Timestamp>,
}

/// An ability that a player could use, with what rules most moves out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Usable {
    pub active: Active,
    pub facts: Facts,
    pub controller: Player,
    pub least_mana: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Index {
    /// The abilities that answer events or change rules, oldest source first and floating ones last.
    pub active: Vec<Active>,
    /// The abilities that a player could use, oldest source first. The mana abilities of permanents are left out.
    pub usable: Vec<Usable>,
    /// What the active abilities can do.
    pub hooks: Hooks,
    /// The kinds of event that anything could notice.
    pub heard: Kinds,
    /// Something has had a counter that creates a replacement effect.
    pub has_ruled_counters: bool,
}

/// Characteristic-defining abilities come first (613.3), then the oldest.
pub(crate) type Rank = (bool, Timestamp);

/// A continuous effect that a change to one object could make matter to another: it applies to more than its source,
/// or it reads the game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Listed {
    pub origin: Active,
    /// Which of its ability's modifiers it is.
    pub modifier: u16,
    pub layers: Layers,
    pub rank: Rank,
    /// With `host` and `form`, its source as it was, so that what it applied to can be found once that changes.
    pub you: Player,
    pub host: Option<Entity>,
    pub form: Form,
    /// Its ability is gained or lost in or after a layer in which it applies.
    pub is_contingent: bool,
}

/// What the layers keep from one change to the next.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Continuous {
    pub listed: Vec<Listed>,
    /// An effect that writes one of these could alter what a listed one applies to or does.
    pub sensitive: ByLayer,
    /// All that the static abilities which are not listed have written in this game.
    pub unlisted_writes: ByLayer,
    /// One effect could depend on another (613.8), so that no object can be worked out apart from the rest.
    pub is_interdependent: bool,
    /// What the listed effects read, and the durations of floating ones.
    pub watched: Changes,
    /// The aspects that they read of objects other than the one that they are applied to.
    pub reads: Aspects,
    /// The zones in which any object's coming or going could matter to them.
    pub reaches: Changes,
    pub has_keyword_counters: bool,
    /// Some text has been changed in this game (612).
    pub is_reworded: bool,
    /// Some floating effect lasts "for as long as" something holds, or some creatures are paired.
    pub has_lasting: bool,
    /// There is something in the fields below to take in.
    pub is_behind: bool,
    /// The objects that have [`Flags::OUTDATED`](super::object::Flags::OUTDATED).
    pub outdated: Vec<Entity>,
    /// Those that have [`Flags::UNLISTED`](super::object::Flags::UNLISTED).
    pub unlisted: Vec<Entity>,
    pub changed: Changes,
    /// The index still lists a floating effect that has ended.
    pub has_ended_floating: bool,
    /// What the fields above sum up has changed.
    pub needs_survey: bool,
}
