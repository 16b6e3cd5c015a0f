//! Descriptions of events, shared by triggers, replacements, restrictions and questions about history.

use bitflags::bitflags;
use serde::{Deserialize, Serialize};

use crate::{Filter, Name, Steps, Zones};

/// What happens. Each kind says who plays which [`Role`], and what its amount is; a role it does not name is empty.
///
/// The kinds from `Move` to `PlayLand` move their subject, and each of them also matches a pattern for `Move`. So
/// "dies" is `Move` from the battlefield to the graveyard, whatever the reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum EventKind {
    /// The subject changes zones. Actor: its controller afterwards. A new token moves from no zone, and a
    /// permanent whose owner leaves the game to none.
    Move,
    /// The subject permanent is destroyed.
    Destroy,
    /// The actor sacrifices the subject.
    Sacrifice,
    /// The actor discards the subject.
    Discard,
    /// The actor mills the subject.
    Mill,
    /// The subject spell or ability is countered.
    Counter,
    /// The actor plays the subject land.
    PlayLand,
    /// The actor draws one card; afterwards it is the subject.
    Draw,
    /// Only to replace: the actor is told to draw an amount of cards, which are then drawn one by one (121.2a).
    DrawCards,
    /// Only to replace: the actor is told to mill an amount of cards.
    MillCards,
    /// The actor creates an amount of tokens.
    Create,
    /// The actor casts the subject spell. `from` is where the card was.
    Cast,
    /// The actor copies a spell or ability, and the subject is the copy (707.10). It is told of only afterwards.
    Copy,
    /// The actor activates an ability of the subject. Other: the ability, which [`Filter::Ability`] and
    /// [`Filter::Tagged`] can test. Special actions are not activated abilities, and do not match.
    Activate,
    /// The subject becomes a target of the other, a spell or ability. Actor: the controller of that.
    Target,
    /// The subject, a source, deals an amount of damage to the other. Actor: the source's controller.
    Damage,
    /// An amount of damage, with the roles of `Damage`, is prevented (615.12, 615.13). Nothing can replace it.
    Prevent,
    /// Only to forbid: the subject regenerates (701.19c).
    Regenerate,
    /// The actor gains an amount of life.
    GainLife,
    /// The actor loses an amount of life.
    LoseLife,
    /// An amount of counters is put on the subject, a permanent, card or player. Actor: who puts them.
    AddCounters,
    /// An amount of counters is removed from the subject.
    RemoveCounters,
    /// The subject becomes tapped. Actor: the controller of the effect that taps it, or else its own.
    Tap,
    /// The subject becomes untapped. Actor: its controller.
    Untap,
    /// The subject produces an amount of mana for the actor. See [`Circumstances::TAPPED_FOR_MANA`].
    Mana,
    /// The subject is declared as an attacker of the other. Actor: the attacking player.
    Attack,
    /// The subject blocks the other. Actor: the defending player. A pattern with no `subject` is "becomes blocked".
    Block,
    /// The subject attacks and is not blocked (509.3g).
    Unblocked,
    /// The subject becomes attached to the other. Forbidding it also makes an existing attachment illegal.
    Attach,
    /// The subject stops being attached to the other.
    Unattach,
    /// The actor gains control of the subject from the other.
    GainControl,
    /// The subject is turned face up. Actor: its controller.
    TurnFaceUp,
    /// The subject flips or transforms.
    Turn,
    /// The actor unlocks a door of the subject, the one that the pattern names if it does (709.5h).
    Unlock,
    /// A spell merges with the subject (702.140d).
    Mutate,
    /// Day becomes night, or night becomes day (731.1a).
    DayOrNight,
    /// The subject phases in (702.26c). Actor: its controller.
    PhaseIn,
    /// The subject phases out (702.26b). Actor: its controller.
    PhaseOut,
    /// The actor searches the library of the subject, a player.
    Search,
    /// The actor shuffles their library.
    Shuffle,
    /// The actor reveals the subject.
    Reveal,
    /// The actor flips a coin. The amount is 1 if they win the flip, 0 if they lose it, and -1 if it is not called.
    FlipCoin,
    /// A turn of the actor's begins. Replacing it with nothing skips it. Cause, of an extra turn and of its steps: the
    /// source of the effect that added it.
    BeginTurn,
    /// A step begins in the actor's turn. Replacing it with nothing skips it; skipping the beginning of combat skips
    /// the whole phase.
    BeginStep,
    /// The actor loses the game.
    LoseGame,
    /// The actor wins the game.
    WinGame,
    /// The actor performs the library action that the pattern names, on the subject if it has one. Other: the object
    /// that does it to the subject, if one does.
    Action,

    /// The actor completes the subject, a dungeon (309.7).
    CompleteDungeon,
    /// The actor rolls one die. The amount is its result (706.2).
    RollDie,
    /// The actor commits a crime with the other, a spell or ability (700.13).
    Crime,
}

/// A part that an entity plays in an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Role {
    /// The player who acts.
    Actor,
    /// What the event is chiefly about.
    Subject,
    /// The second party: who is dealt damage, attacked or blocked.
    Other,
    /// The spell or ability whose effect made the event. Costs and the rules have none.
    Cause,
}

bitflags! {
    /// How an event came about.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Circumstances: u16 {
        /// Combat damage.
        const COMBAT = 1;
        /// Damage of which some is excess (120.10). To a pattern that asks for this, the amount is only the excess.
        const EXCESS = 1 << 15;
        /// Life lost, life gained or counters changed as a result of damage (120.3).
        const FROM_DAMAGE = 1 << 1;
        /// Mana from a mana ability with `{T}` in its cost (106.12).
        const TAPPED_FOR_MANA = 1 << 2;
        /// Done by a turn-based action: untapping in the untap step, tapping to attack, the draw for the turn, or the steps of a
        /// [`Trigger::Immediate`](crate::Trigger::Immediate) as a step begins.
        const TURN_BASED = 1 << 3;
        /// A spell leaves the stack as the last part of resolving (608.2n, 608.3).
        const RESOLVED = 1 << 4;
        /// Destruction that regeneration cannot replace.
        const NO_REGENERATION = 1 << 5;
        /// Done to pay a cost.
        const COST = 1 << 6;
        /// The step that begins is the turn's second main phase, and not a later one (505.1b).
        const SECOND_MAIN = 1 << 7;
    }
}

/// Matches the events of one kind for which every stated part holds. A filter on an empty role fails.
///
/// The subject of a move is tested as it was if the pattern [looks back](Self::looks_back), and otherwise as it is
/// afterwards. A replacement or a restriction tests it before it moves, or as it would be on the battlefield if that is
/// where it is going (614.12). So "a creature dies" has a battlefield filter and "a creature card is put into a
/// graveyard from anywhere" needs none: say where things are with `from` and `to`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct EventPattern {
    /// `Move` also matches the other kinds that [move](EventKind::moves) their subject.
    pub kind: EventKind,
    /// Tests the [`Role::Actor`]. `None` leaves the role open.
    pub actor: Option<Filter>,
    /// Tests the [`Role::Subject`]. `None` leaves the role open.
    pub subject: Option<Filter>,
    /// Tests the [`Role::Other`]. `None` leaves the role open.
    pub other: Option<Filter>,
    /// Tests the [`Role::Cause`]. `None` leaves the role open.
    pub cause: Option<Filter>,
    /// Every zone, the default, also admits a token, which comes from none.
    pub from: Zones,
    /// Where the subject goes. Every zone, the default, also admits an event that moves nothing.
    pub to: Zones,
    /// For `BeginStep`, which steps; for any other kind, the steps during which it must happen.
    pub steps: Steps,
    /// The kind of counter, or the name of  the action.
    pub name: Option<Name>,
    /// The event must have all of these.
    pub with: Circumstances,
    /// The event must have none of these.
    pub without: Circumstances,
}

impl EventPattern {
    /// Matches every event of the kind.
    pub fn new(kind: EventKind) -> Self {
        Self {
            kind,
            actor: None,
            subject: None,
            other: None,
            cause: None,
            from: Zones::all(),
            to: Zones::all(),
            steps: Steps::all(),
            name: None,
            with: Circumstances::empty(),
            without: Circumstances::empty(),
        }
    }

    /// Replaces the test of one role. `None` leaves the role open.
    pub fn with_role(mut self, role: Role, filter: impl Into<Option<Filter>>) -> Self {
        *self.role_mut(role) = filter.into();
        self
    }

    /// The field that tests a role.
    pub fn role_mut(&mut self, role: Role) -> &mut Option<Filter> {
        match role {
            Role::Actor => &mut self.actor,
            Role::Subject => &mut self.subject,
            Role::Other => &mut self.other,
            Role::Cause => &mut self.cause,
        }
    }

    /// Replaces the zones that a move must be from and to.
    pub fn between(self, from: Zones, to: Zones) -> Self {
        Self { from, to, ..self }
    }

    /// Replaces [`steps`](Self::steps).
    pub fn during(self, steps: Steps) -> Self {
        Self { steps, ..self }
    }

    /// Whether a trigger with this pattern sees the game as it was just before the event (603.10).
    pub fn looks_back(&self) -> bool {
        match self.kind {
            EventKind::Move => {
                let from_public_zone = (Zones::BATTLEFIELD | Zones::GRAVEYARD | Zones::STACK).contains(self.from);
                from_public_zone && self.to != Zones::BATTLEFIELD
            }
            EventKind::Destroy
            | EventKind::Sacrifice
            | EventKind::Counter
            | EventKind::Unattach
            | EventKind::PhaseOut
            | EventKind::LoseGame => true,
            _ => false,
        }
    }
}

impl EventKind {
    /// Whether events of this kind move their subject.
    pub const fn moves(self) -> bool {
        self as u8 <= Self::PlayLand as u8
    }
}
