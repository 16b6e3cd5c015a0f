//! The steps of a spell or ability.

use serde::{Deserialize, Serialize};

use crate::{
    AbilityIndex, Attribute, Condition, Cost, Count, Filter, Likeness, ManaCost, ManaOutput, ManaTerms, Name,
    PriceTerms, Selector, Slot, Step, TimeOfDay, TokenIndex, Value, Zone,
};

/// One step. Selectors never choose, so "sacrifice a creature" is a [`Effect::Choose`] and then an action on its slot.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
#[non_exhaustive]
pub enum Effect {
    /// Does the action to all its objects at once.
    Do {
        /// What is done.
        action: Action,
        /// Receives what was really affected: the objects moved, created, tapped, dealt damage, drawn or cast.
        affected: Option<Slot>,
        /// Receives how much: the total damage, life or counters, or else how many objects.
        amount: Option<Slot>,
    },
    /// A player picks objects or players, as many as they can up to the count. Picking from a hidden zone shows them
    /// the candidates.
    Choose {
        /// Who picks: the first, if there are several.
        player: Selector,
        /// The candidates. They are not targeted.
        among: Selector,
        /// The fewest and the most to pick.
        count: Count,
        /// What those picked must be to one another. `None` allows any group.
        likeness: Option<Likeness>,
        /// Whether the player really decides, and whether it is a search.
        manner: Manner,
        /// Receives those picked.
        into: Slot,
    },
    /// A player names a quality.
    ChooseQuality {
        /// Who names it: the first, if there are several.
        player: Selector,
        /// What may be named.
        range: QualityRange,
        /// Receives the quality.
        into: Slot,
    },
    /// A player names a number. With no maximum the engine offers a generous range. When the very next step pays that
    /// much mana or life, it offers only what can be paid.
    ChooseNumber {
        /// Who names it: the first, if there are several.
        player: Selector,
        /// Both ends are included, and neither is below 0.
        range: Count,
        /// Receives the number.
        into: Slot,
    },
    /// A player picks one branch, among those that they could carry out if there are any. A label says it in English.
    ChooseBranch {
        /// Who picks: the first, if there are several.
        player: Selector,
        /// In the order offered.
        branches: Vec<Branch>,
    },
    /// A player picks one of two piles, though it be empty (700.3).
    ChoosePile {
        /// Who picks: the first, if there are several.
        player: Selector,
        /// What is in each.
        piles: [Selector; 2],
        /// Receives the pile that is picked.
        chosen: Slot,
        /// Receives the other one.
        other: Slot,
    },
    /// Remembers a set as it is now.
    BindSet(Slot, Selector),
    /// Remembers a number as it is now.
    BindNumber(Slot, Value),
    /// Runs one of two lists of steps.
    If {
        /// Tested once, when this step is reached.
        condition: Condition,
        /// Run if it holds.
        then: Vec<Effect>,
        /// Run if it does not.
        otherwise: Vec<Effect>,
    },
    /// A player may carry out `steps`, if they can do so in full (608.2d, 118.12). Then `then` runs if they chose to,
    /// and `otherwise` if not. This is "may", "if you do" and "unless". Several players are asked in turn order until
    /// one accepts, and in `steps` that player is `by`.
    May {
        /// Who is asked.
        player: Selector,
        /// Receives each player as they are asked.
        by: Option<Slot>,
        /// What is offered.
        steps: Vec<Effect>,
        /// "If you do".
        then: Vec<Effect>,
        /// "If you don't".
        otherwise: Vec<Effect>,
    },
    /// Runs `steps` for every member, bound to `each`. A step is done for all members before the next begins, and the
    /// events of a `Do` happen at once (101.4). Each member has its own copy of the local slots; after the loop a slot
    /// holds the union, or the sum, of the copies.
    ForEach {
        /// The members, fixed as the loop begins.
        over: Selector,
        /// Holds one member.
        each: Slot,
        /// What is done for each.
        steps: Vec<Effect>,
        /// With a player, the members are players who take turns from that one on, and each does all the steps.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        starting_with: Option<Selector>,
    },
    /// Like a sequence, but the events of the `Do` steps directly inside all happen at once, at the end.
    Together(Vec<Effect>),
    /// Runs `steps` a number of times, each round ending before the next begins.
    Repeat {
        /// Worked out once, before the first round. With 0 or less, nothing runs.
        times: Value,
        /// One round.
        steps: Vec<Effect>,
    },
    /// Runs `steps`, then again for as long as the condition holds.
    Loop {
        /// One round. There is always at least one.
        steps: Vec<Effect>,
        /// Tested after each round.
        again_if: Condition,
    },
    /// Only in a replacement: lets the event go on, changed in these ways. The steps after this one wait until the
    /// event has happened. A replacement that never reaches such a step cancels the event.
    Alter(Vec<Alteration>),
    /// Makes one of the card's static, replacement or triggered abilities hold for a while, with the present `This`,
    /// `You`, X and slots: a bonus, a restriction, a shield or a delayed trigger (611.2, 603.7). What a
    /// [`Static::Modify`](crate::Static::Modify) affects, and its numbers, are fixed now (611.2c).
    Establish {
        /// The ability that is to hold.
        ability: AbilityIndex,
        /// When it ends, if it is not used up first.
        duration: Duration,
        /// What uses it up.
        uses: Uses,
    },
    /// A player casts or plays each of these cards now, if they can, whatever its timing (608.2g). Wrap it in
    /// [`Effect::May`] if they need not. `played` receives the resulting spells.
    Play {
        /// Who plays them: the first, if there are several.
        player: Selector,
        /// The cards, played one after another.
        what: Selector,
        /// What each spell costs.
        price: Price,
        /// `None` if no later step needs them.
        played: Option<Slot>,
        /// What a card must be as it is played, which is only the face or half that is played (601.3e).
        #[serde(default, skip_serializing_if = "Option::is_none")]
        provided: Option<Filter>,
    },
    /// Gives players or objects a designation, which [`Filter::Marked`](crate::Filter::Marked) finds.
    Mark(Selector, Name),
    /// Takes such a designation away.
    Unmark(Selector, Name),
    /// Tells everyone that the controller chose these.
    Disclose(Selector),
    /// Each player votes, in turn order (701.38).
    Vote {
        /// Who votes first.
        starting_with: Selector,
        /// What can be voted for, and where the result goes.
        ballot: Ballot,
        /// Whether nobody learns of a vote until all are cast.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        is_secret: bool,
    },
}

impl From<Action> for Effect {
    fn from(action: Action) -> Self {
        Self::Do { action, affected: None, amount: None }
    }
}

/// One of the alternatives that a player picks between as an effect resolves.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Branch {
    /// What the player is shown, in English.
    pub label: String,
    /// Run only if this one is picked.
    pub steps: Vec<Effect>,
}

/// The choices of a vote (701.38b).
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Ballot {
    /// Words with no meaning, each with the slot that receives how many votes it gets.
    Words(Vec<(String, Slot)>),
    /// Objects or players.
    Among {
        /// The candidates. They are not targeted.
        candidates: Selector,
        /// Receives those that have the most votes or are tied for most.
        winners: Slot,
    },
}

/// How a choice of objects is made.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Manner {
    /// The player decides.
    Freely,
    /// Nobody decides or is shown anything: as many as the count and the likeness allow are taken.
    AtRandom,
    /// By searching the library of this player. A search for a stated quality may fail to find, so its count has a
    /// minimum of 0 (701.23b). Shuffling is a step of its own.
    Search(Selector),
}

/// The qualities that a player may name.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum QualityRange {
    /// Any color, card type, creature type, land type or basic land type.
    Any(Attribute),
    /// The name of a card whose printed face matches; zones in the filter are ignored.
    CardName(Filter),
    /// One of these colors, card types or subtypes, each given as a filter of that one kind.
    Listed(Vec<Filter>),
    /// A kind of counter that is on any of these objects or players.
    CountersOn(Selector),
    /// One of these words, which mean only what the card makes of them (614.12c).
    Words(Vec<Name>),
}

/// What is paid for a card that an effect lets a player cast.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Price {
    /// Its mana cost, as usual.
    Normal,
    /// This rather than its mana cost. "Without paying its mana cost" is the empty cost.
    Instead(Box<Cost>),
    /// With further terms.
    Varied(Box<PriceTerms>),
    /// Only in a permission: an alternative cost of its own that has this tag, "using its blitz ability".
    Using(Name),
}

/// How long an established ability holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Duration {
    /// Until the game ends: no duration is stated (611.2a).
    Forever,
    /// "Until end of turn" and "this turn": it ends in the cleanup step (514.2).
    EndOfTurn,
    /// Until the combat phase ends (500.5a), or the turn if that comes first.
    EndOfCombat,
    /// Until this step next begins, in that player's turn if one is given. "Until your next turn" is the untap step.
    Until(Step, Option<Selector>),
    /// Until the end of the next such step to begin, in that player's turn if one is given. With the cleanup step and a
    /// player, it is "until the end of their next turn", which the present turn never is.
    Through(Step, Option<Selector>),
    /// "For as long as": it never starts, or ends for good, once the condition is false (611.2b).
    While(Condition),
}

/// How much an established replacement, trigger or permission can be used within its duration.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Uses {
    /// Only its duration ends it.
    Unlimited,
    /// "The next time". Simultaneous events are one time.
    Once,
    /// "The next 3 damage": the replacement sees only as much of an event as it has left (615.7).
    Amount(Value),
}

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
    /// Until they turn face up, these face-down objects have the abilities of this face as copiable values (708.2). A
    /// [`Procedure::FaceDownAction`](crate::Procedure::FaceDownAction) there can be taken, and is no ability of theirs.
    DefineFaceDown {
        /// One that is face up, or in exile, is skipped.
        what: Selector,
        /// Holds the abilities.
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

/// A change that a replacement makes to its event.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Alteration {
    /// The new amount of damage, life, counters, tokens, cards or mana.
    Amount(Value),
    /// Prevents this much of the damage, or all. It does nothing to damage that can't be prevented. `prevented`
    /// receives how much it stopped.
    Prevent {
        /// `None` is all.
        amount: Option<Value>,
        /// It gets 0 if the damage can't be prevented.
        prevented: Option<Slot>,
    },
    /// The damage is dealt to this instead. If it is gone, the event is unchanged (614.9).
    Recipient(Selector),
    /// This player draws, gains, loses or creates instead.
    Actor(Selector),
    /// The object goes here instead.
    Destination(Destination),
    /// The permanent enters in this way, besides any other.
    Arrive(Arrival),
    /// The permanent enters as a copy, if there is something to copy (707.9).
    Copy {
        /// The original: the first member, if there are several.
        of: Selector,
        /// Changes the copy as [`Change::Copy`](crate::Change::Copy) says. `None` is an exact copy.
        except: Option<TokenIndex>,
    },
    /// These tokens are created as well, by the same effect.
    MoreTokens {
        /// What each is made as.
        face: TokenIndex,
        /// How many.
        count: Value,
    },
    /// The tokens are made as this instead. The effect that creates them still says how they enter, and what follows.
    OtherTokens(Token),
    /// All the mana is of this output instead, the amount unchanged.
    Mana(ManaOutput),
    /// The permanent regenerates instead of being destroyed (701.19b). A replacement with this step does not apply to
    /// one that can't be regenerated.
    Regenerate,
}
