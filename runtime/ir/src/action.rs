//! What a step does to the game, and where it puts things.

use serde::{Deserialize, Serialize};

use crate::{Filter, ManaCost, ManaOutput, ManaTerms, Name, Selector, Slot, Step, TimeOfDay, TokenIndex, Value, Zone};

/// Something that changes the game. Parts that are impossible are skipped (609.3).
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Action {
    /// Exile, return and put. A card that stays in its library is only placed there, and remains the same object.
    Move {
        /// The objects, in any zone. Players are skipped.
        what: Selector,
        /// Where they go, and how they arrive.
        to: Destination,
    },
    /// Puts permanents into their owners' graveyards, unless they are indestructible (701.8, 702.12b).
    Destroy {
        /// Anything but a permanent is skipped.
        what: Selector,
        /// False for "can't be regenerated" (701.19c).
        can_regenerate: bool,
    },
    /// Each object is sacrificed by its controller; with `by`, only those that this player controls (701.21a).
    Sacrifice {
        /// The permanents, already chosen.
        what: Selector,
        /// `None` is whoever controls each.
        by: Option<Selector>,
    },
    /// Their owners discard these cards. One that is not in a hand is skipped (701.9a).
    Discard(Selector),
    /// Puts cards from the top of each player's library into their graveyard, all at once (701.17a).
    Mill {
        /// Whose libraries.
        players: Selector,
        /// Cards for each player, who is the [`Selector::Affected`].
        count: Value,
    },
    /// Each player draws, one card at a time (121.2).
    Draw {
        /// Who draws.
        players: Selector,
        /// Cards for each player, who is the [`Selector::Affected`].
        count: Value,
    },
    /// Counters spells or abilities. A spell goes to the graveyard, unless `to` says otherwise.
    Counter {
        /// Anything that is not on the stack is skipped.
        what: Selector,
        /// `None` is its owner's graveyard (701.6a).
        to: Option<Destination>,
    },
    /// Each player creates `count` tokens.
    Create {
        /// The creators, who own the tokens (111.2).
        players: Selector,
        /// What each is made as.
        token: Token,
        /// Tokens for each player, who is the [`Selector::Affected`].
        count: Value,
        /// How they enter.
        arrival: Arrival,
    },
    /// The player puts copies of spells or abilities on the stack (707.10). A copy of a card in another zone is made in
    /// that zone, to be cast by a later step (707.12).
    Copy {
        /// Who controls the copies.
        player: Selector,
        /// The originals. A permanent is skipped.
        what: Selector,
        /// Copies of each original.
        count: Value,
        /// "You may choose new targets for the copy" (707.10c).
        new_targets: bool,
        /// There are `count` copies for each of these that the original could target and does not, and that is then every
        /// target of those copies (707.10d).
        #[serde(default, skip_serializing_if = "Option::is_none")]
        aimed_at: Option<Selector>,
        /// Changes each copy as [`Change::Copy`](crate::Change::Copy) says. `None` is an exact copy.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        except: Option<TokenIndex>,
    },
    /// The player may choose new targets for these spells or abilities or, if `must`, has to where they can (115.7).
    Retarget {
        /// Who chooses.
        player: Selector,
        /// The spells or abilities, not their targets.
        what: Selector,
        /// "Change the target" (115.7a), rather than "choose new targets" (115.7d).
        must: bool,
        /// "Change a target": the others stay (115.7b).
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        only_one: bool,
        /// What a new target has to be, besides legal.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        to: Option<Filter>,
    },
    /// Each source deals the amount to each recipient.
    Damage {
        /// One that has left deals it as it last was (608.2h).
        sources: Selector,
        /// Anything but a creature, a planeswalker or a player is skipped.
        to: Selector,
        /// Worked out for each source, which is the [`Selector::Candidate`].
        amount: Amount,
    },
    /// Raises life totals (119.3). Gaining 0 is no event (119.9).
    GainLife {
        /// Who gains it.
        players: Selector,
        /// Life for each player, who is the [`Selector::Affected`].
        amount: Value,
    },
    /// As a cost, paying life: possible only with that much (119.4).
    LoseLife {
        /// Who loses or pays it.
        players: Selector,
        /// Life for each player, who is the [`Selector::Affected`].
        amount: Value,
    },
    /// Each player gains or loses the difference (119.5).
    SetLife {
        /// Whose totals change.
        players: Selector,
        /// The new total of each player, who is the [`Selector::Affected`]. It can be negative.
        total: Value,
    },
    /// The player puts the counters on.
    AddCounters {
        /// The actor of the events. With no such player, or a chosen kind, that is `You`.
        player: Selector,
        /// The objects or players that get them.
        to: Selector,
        /// Which counters.
        kind: CounterKind,
        /// How many of each kind or, if the kinds are chosen, in all.
        amount: Amount,
    },
    /// Takes counters off, or as many as there are.
    RemoveCounters {
        /// The objects or players that lose them, each in turn the [`Selector::Affected`].
        from: Selector,
        /// Which counters.
        kind: CounterKind,
        /// How many of each kind or, if the kinds are chosen, in all.
        amount: Value,
    },
    /// The player shares out so many counters among some holders, one at a time, and then they are all put on or all
    /// taken off at once.
    DivideCounters {
        /// Who decides, and is the actor of the events.
        player: Selector,
        /// The objects or players. They are not targeted.
        among: Selector,
        /// `None` is any kind that a holder has.
        kind: Option<Name>,
        /// How many in all.
        amount: Value,
        /// False puts them on.
        are_removed: bool,
    },
    /// The player puts on each holder as many counters as it has (701.10e).
    DoubleCounters {
        /// The actor of the events.
        player: Selector,
        /// The objects or players.
        on: Selector,
        /// `None` is each kind.
        kind: Option<Name>,
    },
    /// Taps those of these permanents that are untapped (701.26a).
    Tap(Selector),
    /// Untaps those of these permanents that are tapped (701.26b).
    Untap(Selector),
    /// Adds `amount` times the output. The mana can be spent only on spells and abilities that match `only_for`.
    AddMana {
        /// Whose pool gets it, and who makes any choice of type.
        player: Selector,
        /// Which types.
        output: ManaOutput,
        /// A multiplier: 2 of `{W}{U}` is four mana.
        amount: Value,
        /// `None` is no restriction (106.6).
        only_for: Option<Filter>,
        /// What else goes with the mana.
        #[serde(default, skip_serializing_if = "crate::terms::is_usual")]
        terms: Option<Box<ManaTerms>>,
    },
    /// These players lose all their unspent mana.
    LoseMana(Selector),
    /// The player pays the cost, `times` over. An X in it is [`Value::X`].
    PayMana {
        /// Who pays: the first, if there are several.
        player: Selector,
        /// The mana for one time.
        cost: Payable,
        /// A multiplier. The total is one payment.
        times: Value,
        /// Each of these that the player taps pays for one of its generic mana (701.67a).
        #[serde(default, skip_serializing_if = "Option::is_none")]
        helpers: Option<Filter>,
    },
    /// Attaches permanents to an object or a player. One that can't be attached there stays put (701.3b).
    Attach {
        /// The Auras, Equipment or Fortifications.
        what: Selector,
        /// The new host: the first, if there are several.
        to: Selector,
    },
    /// Takes these permanents off what they are attached to (701.3d).
    Unattach(Selector),
    /// Gives each permanent a regeneration shield for the turn (701.19a).
    Regenerate(Selector),
    /// These permanents stop attacking, blocking or being attacked (506.4).
    RemoveFromCombat(Selector),
    /// Removes all the damage marked on these permanents (120.6).
    RemoveDamage(Selector),
    /// Turns up face-down permanents or exiled cards, at no cost (708.8).
    TurnFaceUp(Selector),
    /// Turns permanents into face-down 2/2 creatures, unless they are double-faced (708.2a, 712.16).
    TurnFaceDown(Selector),
    /// Flips a flip card (710), or transforms a double-faced one (701.27).
    Turn(Selector),
    /// For each of these permanents, the player picks a locked door and unlocks it (709.5f).
    Unlock {
        /// Who unlocks them: the first, if there are several.
        player: Selector,
        /// Anything without a locked door is skipped.
        what: Selector,
    },
    /// For each of these permanents, the player picks an unlocked door and locks it (709.5g).
    Lock {
        /// Who locks them: the first, if there are several.
        player: Selector,
        /// Anything without an unlocked door is skipped.
        what: Selector,
    },
    /// Those of these permanents that have a prepare spell become prepared (722.3a).
    Prepare(Selector),
    /// These permanents stop being prepared (722.3b).
    Unprepare(Selector),
    /// Puts two exiled cards onto the battlefield as one permanent, or else leaves both where they are (701.42).
    Meld {
        /// The card whose [second face](crate::Layout::Meld) the permanent is.
        what: Selector,
        /// The other card of its pair.
        with: Selector,
        /// How the permanent enters.
        arrival: Arrival,
    },
    /// It becomes day, or night (731.1).
    SetTimeOfDay(TimeOfDay),
    /// These permanents phase out, with what is attached to them (702.26b, 702.26g).
    PhaseOut(Selector),
    /// The owners show these cards to everyone.
    Reveal(Selector),
    /// Shows cards to some players only, which is not revealing them (701.20e).
    Look {
        /// Who sees them.
        players: Selector,
        /// The cards, which stay where they are.
        at: Selector,
    },
    /// Each player shuffles their library. Cards that a search found there, and that a later step places, stay
    /// findable.
    Shuffle(Selector),
    /// The amount is 1 for a flip won, and 0 for one lost.
    FlipCoin(Selector),
    /// The amount is how many flips are won or, if they are not called, how many come up heads (705.2).
    FlipCoins {
        /// Who flips: the first, if there are several.
        player: Selector,
        /// With `None`, they go on until one is lost.
        count: Option<Value>,
        /// If not, nobody wins or loses them.
        are_called: bool,
    },
    /// The amount is the total of the results (706).
    RollDice {
        /// Who rolls: the first, if there are several.
        player: Selector,
        /// How many dice.
        count: Value,
        /// How many sides each has.
        sides: std::num::NonZeroU8,
        /// Is added to each natural result (706.2).
        modifier: Value,
        /// Receives the highest result.
        highest: Option<Slot>,
    },
    /// Sets a level, a speed or the like.
    SetGauge {
        /// The permanents or players.
        of: Selector,
        /// Which number.
        gauge: crate::Gauge,
        /// What it becomes.
        to: Value,
    },
    /// Each player takes an extra turn after this one. The latest to be added comes first (500.7).
    ExtraTurn(Selector),
    /// After this phase there is an additional combat phase and, with `then_main`, an additional main phase.
    ExtraCombat {
        /// That main phase is a [`Step::SecondMain`] (505.1a).
        then_main: bool,
    },
    /// There is an additional upkeep or end step (500.9, 500.10).
    ExtraStep {
        /// [`Step::Upkeep`] or [`Step::End`].
        step: Step,
        /// It comes after this phase, in a phase of its own, and not after this step.
        after_phase: bool,
    },
    /// After this phase there is an additional beginning phase (500.8).
    ExtraBeginningPhase,
    /// Exiles everything on the stack, ends combat and skips to the cleanup step (724.1).
    EndTurn,
    /// In a granted ability: ends the effect that granted it (116.2c).
    EndGrant,
    /// These players win, unless an effect says that they can't (104.2b).
    WinGame(Selector),
    /// These players lose, unless an effect says that they can't (104.3e).
    LoseGame(Selector),
    /// The game ends at once, with no winner (104.4c).
    DrawGame,
    /// The player gets an emblem with the abilities of this face (114).
    Emblem {
        /// With several, each gets one.
        player: Selector,
        /// Holds the emblem's abilities.
        face: TokenIndex,
    },
    /// Says that a library action has been performed, so that it can trigger abilities. An amount of 0 says nothing.
    Announce {
        /// What a pattern's [`name`](crate::EventPattern::name) must be to match.
        name: Name,
        /// Who performed it: one event for each.
        player: Selector,
        /// What it was performed on, if anything: the first, if there are several.
        subject: Option<Selector>,
        /// The object that performed it on the subject: the first, if there are several.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        other: Option<Selector>,
        /// What a trigger reads as [`Value::EventAmount`].
        amount: Value,
    },
    /// Pairs two creatures, if they are both unpaired and have one controller (702.95).
    Pair(Selector),
    /// Attacking creatures become blocked, by nothing (509.1h).
    Block(Selector),
    /// Until they turn face up, these face-down objects are changed by this face, as a copy is by its exception (708.2). A
    /// [`Procedure::FaceDownAction`](crate::Procedure::FaceDownAction) there can be taken, and is no ability of theirs.
    DefineFaceDown {
        /// One that is face up, or in exile, is skipped.
        what: Selector,
        /// Holds the characteristics.
        face: TokenIndex,
    },
    /// Gives a player a designation that only one has at a time, such as the monarch's (725).
    /// [`Filter::Marked`](crate::Filter::Marked) finds it. If its holder leaves the game, it goes to the active player.
    Designate {
        /// Who gets it: the first, if there are several.
        player: Selector,
        /// Which designation.
        name: Name,
        /// The library action that getting it is. It is announced, though the player may have had the designation already.
        action: Name,
        /// Holds its inherent abilities, whose controller is whoever has it. Those themselves give `None`.
        face: Option<TokenIndex>,
    },
    /// Each player moves on to the next room of their dungeon or, if they are in none, enters one of these (701.49).
    Venture {
        /// Who ventures.
        players: Selector,
        /// Each has a [`Trigger::Room`](crate::Trigger::Room) ability for each room, the topmost first.
        dungeons: Vec<TokenIndex>,
    },
    /// A player controls others during the next turn that each of those takes (723.1).
    ControlPlayers {
        /// Who will decide: the first, if there are several.
        player: Selector,
        /// For whom.
        controlled: Selector,
    },
}

/// How much damage, or how many counters, each recipient gets.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Amount {
    /// The recipient is the [`Selector::Affected`].
    Each(Value),
    /// Its share of what was divided among the targets in this slot: see [`Target::divide`](crate::Target::divide).
    Share(Slot),
}

/// Which counters a step puts or removes.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum CounterKind {
    /// A name such as `+1/+1` or `-0/-2` changes power and toughness (122.1a).
    Named(Name),
    /// Each kind that the object or player already has.
    EachPresent,
    /// For each counter, a kind that `You` picks among those it has.
    Chosen,
    /// The kind in this slot. If it holds none, nothing happens.
    Bound(Slot),
    /// Each kind that this object has or last had, with the amount multiplied by how many (122.8). The recipient is the
    /// [`Selector::Affected`]. Where counters are removed, the amount is worked out for each kind.
    Matching(Selector),
    /// Each kind that the triggering events put on something, with the amount multiplied by how many.
    AsEvent,
}

/// Mana that an effect asks for.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Payable {
    /// These symbols, with any X as [`Value::X`].
    Cost(ManaCost),
    /// The mana cost of this object.
    CostOf(Selector),
}

/// What a token is made as (111).
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Token {
    /// Just as this face says.
    Printed(TokenIndex),
    /// A copy of each of these objects, changed by the face `except` as [`Change::Copy`](crate::Change::Copy) says.
    Copy {
        /// The originals, as they last were if they have left.
        of: Selector,
        /// `None` is an exact copy.
        except: Option<TokenIndex>,
    },
    /// A printed token whose size is worked out as it is created, and is then a copiable value (111.3).
    Sized {
        /// All but its size.
        face: TokenIndex,
        /// Replaces the face's power.
        power: Value,
        /// Replaces the face's toughness.
        toughness: Value,
    },
}

/// Where a move goes. A hand, library or graveyard is always the owner's (400.3).
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Destination {
    /// Its owner's hand (402).
    Hand,
    /// The top of its owner's graveyard (404.1).
    Graveyard,
    /// The exile zone, which the players share (406).
    Exile {
        /// Exiling it then shows it to nobody (406.3).
        face_down: bool,
    },
    /// The player in `ordered_by`, or else the owner, orders several cards (401.4).
    Library {
        /// Where in the library.
        place: Place,
        /// `None` is the owner.
        ordered_by: Option<Selector>,
        /// "In a random order": nobody orders them.
        random_order: bool,
    },
    /// As a new permanent, which enters in this way (403).
    Battlefield(Arrival),
    /// The command zone (408).
    Command,
}

impl Destination {
    /// The zone that it is a place in.
    pub fn zone(&self) -> Zone {
        match self {
            Self::Hand => Zone::Hand,
            Self::Graveyard => Zone::Graveyard,
            Self::Exile { .. } => Zone::Exile,
            Self::Library { .. } => Zone::Library,
            Self::Battlefield(_) => Zone::Battlefield,
            Self::Command => Zone::Command,
        }
    }
}

/// A place in a library.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Place {
    /// Under this many cards: 0 is the top.
    FromTop(u8),
    /// Under all the other cards.
    Bottom,
    /// Put in, and the library shuffled.
    Shuffled,
}

/// How a permanent enters the battlefield.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Arrival {
    /// Who controls it, the moving object being the [`Selector::Affected`]. The default is `You` for a card (110.2a),
    /// and the creator for a token.
    pub controller: Option<Selector>,
    /// It enters tapped, and so never becomes tapped (603.2e).
    pub tapped: bool,
    /// It enters untapped, whatever was said before.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub untapped: bool,
    /// It enters attacking, though it was never declared as an attacker (508.4).
    pub attacking: bool,
    /// What it may attack, if not anything: its controller picks one. If none can be attacked, it is not attacking (508.4a).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub defender: Option<Selector>,
    /// It is turned face down before it enters (708.3).
    pub face_down: bool,
    /// With its second face up.
    pub turned: bool,
    /// It enters prepared (722.3a).
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub prepared: bool,
    /// Its host. With `None`, an Aura's controller chooses one (303.4f).
    pub attached_to: Option<Selector>,
    /// Each kind of counter that it enters with, and how many (122.6).
    pub counters: Vec<(Name, Value)>,
}
