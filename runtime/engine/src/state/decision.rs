//! What is asked of a player, and what can be answered.

use std::hash::Hash;

use cardwright_ir::{ManaType, Step};
use serde::{Deserialize, Serialize};

use crate::{AbilityId, Entity, Player, Quality};

/// An answer to a [`Decision`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Choice {
    /// Pass priority, or go on from a pause.
    Pass,
    /// Agree to what is asked.
    Yes,
    /// Decline it.
    No,
    /// Pick no more.
    Done,
    /// An object or a player.
    Entity(Entity),
    /// Play this face of the card as a land; the first face is 0.
    PlayLand {
        /// The card to play.
        card: Entity,
        /// The position of the face.
        face: u8,
    },
    /// Begin to cast this face of the card. Face 2 is both halves of a split card with fuse, and face 1 of a
    /// prototype card is the card prototyped.
    Cast {
        /// The card to cast.
        card: Entity,
        /// The position of the face.
        face: u8,
    },
    /// Activate an ability, or take a special action. `index` tells apart the source's abilities.
    Activate {
        /// The object that has the ability.
        source: Entity,
        /// The ability to use.
        ability: AbilityId,
        /// Its position among the source's abilities.
        index: u16,
    },
    /// Cast the spell for its mana cost, by the ordinary permission.
    ManaCost,
    /// A trigger, a replacement, or a way to cast a spell. `index` tells apart the options.
    Ability {
        /// The object that has the ability.
        source: Entity,
        /// The ability that is meant.
        ability: AbilityId,
        /// Differs between options that are otherwise alike.
        index: u16,
    },
    /// A mode or a branch, from 0.
    Mode(u8),
    /// A number, such as the value of X.
    Number(i32),
    /// A type of mana.
    Mana(ManaType),
    /// A color, a type or a name.
    Quality(Quality),
    /// One of the ways to pay mana; 0 is the automatic one.
    Payment(u16),
    /// See the next numbers, which are higher than all those on offer.
    Higher,
}

/// What will become of the things that are being chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Fate {
    /// They are sacrificed.
    Sacrifice,
    /// They are discarded.
    Discard,
    /// They are destroyed.
    Destroy,
    /// They are exiled.
    Exile,
    /// They are put into a graveyard.
    Graveyard,
    /// They are put into a hand.
    Hand,
    /// They are put onto the battlefield.
    Battlefield,
    /// They are put on top of a library.
    LibraryTop,
    /// They are put on the bottom of a library.
    LibraryBottom,
    /// They are tapped.
    Tap,
    /// They are untapped.
    Untap,
    /// They are revealed.
    Reveal,
    /// None of these, or the script does not say at once.
    Other,
}

/// What a [`Decision`] is about, and so which [`Choice`]s answer it.
///
/// Several things are picked one at a time, with `Done` on offer once there are enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Purpose {
    /// `Pass`, `PlayLand`, `Cast` or `Activate`.
    Priority,
    /// `Pass`. A pause before a step's turn-based actions, or where a skipped step would have been.
    StepBegins {
        /// The step that is next.
        step: Step,
        /// It will not take place.
        skipped: bool,
    },
    /// `Pass`. A pause after a step, skipped or not.
    StepEnded(Step),
    /// `No` keeps the hand, and `Yes` takes a mulligan.
    Mulligan,
    /// `PlayLand` or `Cast`: which face to play when an effect says to.
    Face,
    /// `ManaCost` or `Ability`: how to cast the spell.
    Way,
    /// `Yes` or `No`: whether to pay the ability's optional cost, or to pay it once more.
    OptionalCost,
    /// `Yes` or `No`: whether to splice this card onto the spell.
    Splice(Entity),
    /// `Number`, or `Higher` after very many.
    X,
    /// `Mode` or `Done`.
    Mode,
    /// `Entity` or `Done`, for one instance of the word "target" in a mode of the ability.
    Target {
        /// The position of the mode.
        mode: u8,
        /// The position of the target within it.
        index: u8,
    },
    /// `Entity`: the target that takes the place of this one.
    Retarget(Entity),
    /// `Number`: this target's share.
    Divide(Entity),
    /// `Yes` or `No`: whether to pay 2 life for a Phyrexian mana symbol.
    PayLife,
    /// `Payment`.
    Payment,
    /// `Mana`: the type to add.
    ManaType,
    /// `Entity` or `Done`.
    Choose(Fate),
    /// `Entity` or `Done`, among the cards of a library.
    Search(Fate),
    /// `Quality`.
    Quality,
    /// `Number`, or `Higher` after very many.
    Number,
    /// `Mode`, described by the labels.
    Branch,
    /// `Yes` or `No`.
    May,
    /// `Entity`: of the cards left to put in a library, the one to be highest.
    Arrange,
    /// `Ability`: the trigger to put on the stack next. The oldest source's comes first.
    OrderTriggers,
    /// `Ability`: the replacement to apply first.
    Replacement,
    /// `Entity`: what an Aura that is entering enchants.
    Enchant,
    /// `Entity`: the player who will protect the source, a battle (310.8a).
    Protector,
    /// `Entity`: the legendary permanent to keep.
    Legend,
    /// `Yes` or `No`: whether to untap the source.
    Untap,
    /// `No`, or the `Entity` that the source attacks.
    Attack,
    /// `Entity`: what the source, which enters attacking, attacks.
    Defender,
    /// `No`, or the `Entity` that the source blocks.
    Block,
    /// `Yes` or `No`: whether the source assigns its damage as though it weren't blocked.
    AssignAsUnblocked,
    /// `Number`: the combat damage that the source assigns to this creature. Lethal damage comes first.
    AssignDamage(Entity),
    /// `No`, or the `Entity` that the source, which has banding, attacks in a band with.
    Band,
    /// `Number`: how much of the damage from this source a shield prevents, where it cannot prevent all (615.7).
    Shield(Entity),
    /// `Entity`: of the cards that went to a graveyard together and have no place yet, the one to be highest (404.3).
    ArrangeGraveyard,
    /// `Number`: the combat damage that the source assigns to this blocker before an attacker with trample assigns its
    /// own (702.19b). It assigns the rest in its turn.
    AssignAhead(Entity),
    /// `Entity`: the spliced card whose text comes next (702.47b).
    OrderSplices,
    /// `Entity`: the next of several objects to do a keyword action (701.44d, 701.50d).
    OrderDoers,
    /// `Yes` or `No`: whether to reveal the source, a card that was just drawn (702.94a).
    RevealDrawn,
    /// `Payment`, where every way to pay does harm: the gentlest comes first. `No` undoes what is being paid for. Or
    /// `Entity`: a card to exile in place of mana.
    CostlyPayment,
    /// `Yes` or `No`: whether to put the source, a commander, into the command zone (903.9).
    CommandZone,
    /// `No`, or the `Entity` to reveal as a companion (103.2b).
    Companion,
    /// `Entity`: the player who will make a choice that is left to an opponent, or to a player who has left (800.4g).
    Chooser,
    /// `Mode`, described by the labels, or `Entity`: what to vote for (701.38).
    Vote,
    /// `Mode`, described by the labels: the dungeon or the room to venture into (701.49).
    Venture,
}

/// Something that a player must decide before the game goes on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Decision {
    /// Who must answer.
    pub player: Player,
    /// Whose decision it is. That is another player if `player` controls them (723.5), or they have left (800.4g).
    pub acting_for: Player,
    /// What is being asked.
    pub purpose: Purpose,
    /// The object that asks, or that the question is about.
    pub source: Option<Entity>,
    /// The ability that asks.
    pub ability: Option<AbilityId>,
    /// Every legal answer.
    pub options: Vec<Choice>,
    /// What has been picked so far, where several things are.
    pub picked: Vec<Entity>,
    /// For branches and payments, a few words for each option.
    pub(crate) labels: Vec<String>,
    /// How many options at the end are not safe.
    pub(crate) fatal: u16,
}

impl Decision {
    /// The options apart from those that pay so much that the player would lose the game. Those come last.
    pub fn safe_options(&self) -> &[Choice] {
        &self.options[..self.options.len() - usize::from(self.fatal)]
    }

    pub(crate) fn withdraw(&mut self, at: usize) -> Choice {
        self.fatal -= u16::from(at >= self.safe_options().len());
        if at < self.labels.len() {
            self.labels.remove(at);
        }
        self.options.remove(at)
    }
}

/// An answer that the game does not accept. The game is unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refused {
    /// There is no decision to answer.
    #[error("the game is over")]
    GameOver,
    /// The decision does not offer it.
    #[error("that is not one of the options")]
    NotAnOption,
}
