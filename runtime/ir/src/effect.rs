//! The steps of a spell or ability.

use serde::{Deserialize, Serialize};

use crate::{
    AbilityIndex, Attribute, Condition, Cost, Count, Filter, Likeness, ManaCost, ManaOutput, Name, Selector, Slot,
    Step, TokenIndex, Value, Zone,
};

/// One step. Selectors never choose, so "sacrifice a creature" is a [`Effect::Choose`] and then an action on its slot.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
#[non_exhaustive]
pub enum Effect {
    /// Does the action to all its objects at once.
    Do {
        action: Action,
        /// Receives what was really affected: the objects moved, created, tapped, dealt damage, drawn or cast.
        affected: Option<Slot>,
        /// Receives how much: the total damage, life or counters, or else how many objects.
        amount: Option<Slot>,
    },
    /// A player picks objects or players, as many as they can up to the count. Picking from a hidden zone shows them
    /// the candidates.
    Choose {
        player: Selector,
        among: Selector,
        count: Count,
        likeness: Option<Likeness>,
        manner: Manner,
        into: Slot,
    },
    /// A player names a quality.
    ChooseQuality {
        player: Selector,
        range: QualityRange,
        into: Slot,
    },
    /// A player names a number. With no maximum the engine offers a generous range. When the very next step pays that
    /// much mana or life, it offers only what can be paid.
    ChooseNumber {
        player: Selector,
        range: Count,
        into: Slot,
    },
    /// A player picks one branch, among those that they could carry out if there are any. A label says it in English.
    ChooseBranch {
        player: Selector,
        branches: Vec<Branch>,
    },
    /// Remembers a set as it is now.
    BindSet(Slot, Selector),
    /// Remembers a number as it is now.
    BindNumber(Slot, Value),
    If {
        condition: Condition,
        then: Vec<Effect>,
        otherwise: Vec<Effect>,
    },
    /// A player may carry out `steps`, if they can do so in full (608.2d, 118.12). Then `then` runs if they chose to,
    /// and `otherwise` if not. This is "may", "if you do" and "unless". Several players are asked in turn order until
    /// one accepts, and in `steps` that player is `by`.
    May {
        player: Selector,
        by: Option<Slot>,
        steps: Vec<Effect>,
        then: Vec<Effect>,
        otherwise: Vec<Effect>,
    },
    /// Runs `steps` for every member, bound to `each`. A step is done for all members before the next begins, and the
    /// events of a `Do` happen at once (101.4). Each member has its own copy of the local slots; after the loop a slot
    /// holds the union, or the sum, of the copies.
    ForEach {
        over: Selector,
        each: Slot,
        steps: Vec<Effect>,
    },
    /// Like a sequence, but the events of the `Do` steps directly inside all happen at once, at the end.
    Together(Vec<Effect>),
    Repeat {
        times: Value,
        steps: Vec<Effect>,
    },
    /// Runs `steps`, then again for as long as the condition holds.
    Loop {
        steps: Vec<Effect>,
        again_if: Condition,
    },
    /// Only in a replacement: lets the event go on, changed in these ways. The steps after this one wait until the
    /// event has happened. A replacement that never reaches such a step cancels the event.
    Alter(Vec<Alteration>),
    /// Makes one of the card's static, replacement or triggered abilities hold for a while, with the present `This`,
    /// `You`, X and slots: a bonus, a restriction, a shield or a delayed trigger (611.2, 603.7). What a
    /// [`Static::Modify`](crate::Static::Modify) affects, and its numbers, are fixed now (611.2c).
    Establish {
        ability: AbilityIndex,
        duration: Duration,
        uses: Uses,
    },
    /// A player casts or plays each of these cards now, if they can, whatever its timing (608.2g). Wrap it in
    /// [`Effect::May`] if they need not. `played` receives the resulting spells.
    Play {
        player: Selector,
        what: Selector,
        price: Price,
        played: Option<Slot>,
        /// What a card must be as it is played, which is only the face or half that is played (601.3e).
        #[serde(default, skip_serializing_if = "Option::is_none")]
        provided: Option<Filter>,
    },
    /// Gives players or objects a designation, which [`Filter::Marked`](crate::Filter::Marked) finds.
    Mark(Selector, Name),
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
    pub label: String,
    pub steps: Vec<Effect>,
}

/// How a choice of objects is made.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Manner {
    Freely,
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
}

/// What is paid for a card that an effect lets a player cast.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Price {
    Normal,
    /// This rather than its mana cost. "Without paying its mana cost" is the empty cost.
    Instead(Box<Cost>),
}

/// How long an established ability holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Duration {
    Forever,
    EndOfTurn,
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
        what: Selector,
        to: Destination,
    },
    Destroy {
        what: Selector,
        can_regenerate: bool,
    },
    /// Each object is sacrificed by its controller; with `by`, only those that this player controls (701.21a).
    Sacrifice {
        what: Selector,
        by: Option<Selector>,
    },
    Discard(Selector),
    Mill {
        players: Selector,
        count: Value,
    },
    Draw {
        players: Selector,
        count: Value,
    },
    /// Counters spells or abilities. A spell goes to the graveyard, unless `to` says otherwise.
    Counter {
        what: Selector,
        to: Option<Destination>,
    },
    /// Each player creates `count` tokens.
    Create {
        players: Selector,
        token: Token,
        count: Value,
        arrival: Arrival,
    },
    /// The player puts copies of spells or abilities on the stack (707.10). A copy of a card in another zone is made in
    /// that zone, to be cast by a later step (707.12).
    Copy {
        player: Selector,
        what: Selector,
        count: Value,
        new_targets: bool,
    },
    /// The player may choose new targets for these spells or abilities or, if `must`, has to where they can (115.7).
    Retarget {
        player: Selector,
        what: Selector,
        must: bool,
    },
    /// Each source deals the amount to each recipient.
    Damage {
        sources: Selector,
        to: Selector,
        amount: Amount,
    },
    GainLife {
        players: Selector,
        amount: Value,
    },
    /// As a cost, paying life: possible only with that much (119.4).
    LoseLife {
        players: Selector,
        amount: Value,
    },
    /// Each player gains or loses the difference (119.5).
    SetLife {
        players: Selector,
        total: Value,
    },
    /// The player puts the counters on.
    AddCounters {
        player: Selector,
        to: Selector,
        kind: CounterKind,
        amount: Amount,
    },
    RemoveCounters {
        from: Selector,
        kind: CounterKind,
        amount: Value,
    },
    Tap(Selector),
    Untap(Selector),
    /// Adds `amount` times the output. The mana can be spent only on spells and abilities that match `only_for`.
    AddMana {
        player: Selector,
        output: ManaOutput,
        amount: Value,
        only_for: Option<Filter>,
    },
    /// The player pays the cost, `times` over. An X in it is [`Value::X`].
    PayMana {
        player: Selector,
        cost: Payable,
        times: Value,
    },
    Attach {
        what: Selector,
        to: Selector,
    },
    Unattach(Selector),
    /// Gives each permanent a regeneration shield for the turn (701.19a).
    Regenerate(Selector),
    RemoveFromCombat(Selector),
    RemoveDamage(Selector),
    TurnFaceUp(Selector),
    TurnFaceDown(Selector),
    /// Flips a flip card (710), or transforms a double-faced one (701.27).
    Turn(Selector),
    PhaseOut(Selector),
    /// The owners show these cards to everyone.
    Reveal(Selector),
    Look {
        players: Selector,
        at: Selector,
    },
    /// Each player shuffles their library. Cards that a search found there, and that a later step places, stay
    /// findable.
    Shuffle(Selector),
    /// The amount is 1 for a flip won, and 0 for one lost.
    FlipCoin(Selector),
    ExtraTurn(Selector),
    /// After this phase there is an additional combat phase and, with `then_main`, an additional main phase.
    ExtraCombat {
        then_main: bool,
    },
    EndTurn,
    WinGame(Selector),
    LoseGame(Selector),
    DrawGame,
    /// The player gets an emblem with the abilities of this face (114).
    Emblem {
        player: Selector,
        face: TokenIndex,
    },
    /// Says that a library action has been performed, so that it can trigger abilities. An amount of 0 says nothing.
    Announce {
        name: Name,
        player: Selector,
        subject: Option<Selector>,
        amount: Value,
    },
    /// Pairs two creatures, if they are both unpaired and have one controller (702.95).
    Pair(Selector),
    /// Attacking creatures become blocked, by nothing (509.1h).
    Block(Selector),
    /// Until they turn face up, these face-down objects have the abilities of this face as copiable values (708.2). A
    /// [`Procedure::FaceDownAction`](crate::Procedure::FaceDownAction) there can be taken, and is no ability of theirs.
    DefineFaceDown {
        what: Selector,
        face: TokenIndex,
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
}

/// Mana that an effect asks for.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Payable {
    Cost(ManaCost),
    /// The mana cost of this object.
    CostOf(Selector),
}

/// What a token is made as (111).
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Token {
    Printed(TokenIndex),
    /// A copy of each of these objects, changed by the face `except` as [`Change::Copy`](crate::Change::Copy) says.
    Copy {
        of: Selector,
        except: Option<TokenIndex>,
    },
    /// A printed token whose size is worked out as it is created, and is then a copiable value (111.3).
    Sized {
        face: TokenIndex,
        power: Value,
        toughness: Value,
    },
}

/// Where a move goes. A hand, library or graveyard is always the owner's (400.3).
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Destination {
    Hand,
    Graveyard,
    Exile {
        face_down: bool,
    },
    /// The player in `ordered_by`, or else the owner, orders several cards (401.4).
    Library {
        place: Place,
        ordered_by: Option<Selector>,
        random_order: bool,
    },
    Battlefield(Arrival),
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
        }
    }
}

/// A place in a library.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Place {
    /// Under this many cards: 0 is the top.
    FromTop(u8),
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
    pub tapped: bool,
    pub attacking: bool,
    /// What it attacks, if that is not left to its controller. If that can't be attacked, it is not attacking (508.4a).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub defender: Option<Selector>,
    pub face_down: bool,
    /// With its second face up.
    pub turned: bool,
    pub attached_to: Option<Selector>,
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
    Prevent { amount: Option<Value>, prevented: Option<Slot> },
    /// The damage is dealt to this instead. If it is gone, the event is unchanged (614.9).
    Recipient(Selector),
    /// This player draws, gains, loses or creates instead.
    Actor(Selector),
    /// The object goes here instead.
    Destination(Destination),
    /// The permanent enters in this way, besides any other.
    Arrive(Arrival),
    /// The permanent enters as a copy, if there is something to copy (707.9).
    Copy { of: Selector, except: Option<TokenIndex> },
    /// All the mana is of this output instead, the amount unchanged.
    Mana(ManaOutput),
    /// The permanent regenerates instead of being destroyed (701.19b). A replacement with this step does not apply to
    /// one that can't be regenerated.
    Regenerate,
}
