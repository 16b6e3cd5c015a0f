//! The steps of a spell or ability.

use serde::{Deserialize, Serialize};

use crate::{
    AbilityIndex, Action, Arrival, Attribute, Condition, Cost, Count, Destination, Filter, Likeness, ManaOutput, Name,
    PriceTerms, Selector, Slot, Step, Token, TokenIndex, Value,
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
