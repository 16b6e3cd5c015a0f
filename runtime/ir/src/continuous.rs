//! What static abilities say: changes to objects, and changes to the rules.

use serde::{Deserialize, Serialize};

use crate::{
    AbilityIndex, Colors, Cost, EventPattern, Filter, Keywords, ManaCost, ManaType, ManaTypes, Name, PermitTerms,
    Price, Selector, Slot, Substitution, SubtypeKind, TokenIndex, Types, Value, Zones,
};

/// Something that holds for as long as its ability works, or its effect lasts (604, 611).
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Static {
    /// One continuous effect on objects. Each change applies in its own layer, all to the set that the first finds
    /// (613.6). In a change, [`Selector::Affected`] is the object being changed.
    Modify {
        /// The objects that it changes.
        affected: Selector,
        /// What it does to each.
        changes: Vec<Change>,
    },
    /// A matching event can't happen, and a matching move can't be made (101.2). An evasion ability forbids `Block`,
    /// and "doesn't untap" forbids a turn-based `Untap`. For `Attack` and `Block`, the pattern sees the declaration
    /// being made, so "can't attack alone" is a subject with [`Status::Alone`](crate::Status::Alone).
    Forbid(EventPattern),
    /// Each creature that matches the subject must make a matching `Attack` or `Block` if able (508.1d, 509.1c). With
    /// no subject, each creature that matches `other` must be blocked by at least one.
    Require(EventPattern),
    /// At most this many creatures can make a matching `Attack` or `Block` in each combat. For any other kind, at most
    /// this many matching events can happen for each player in each turn.
    Limit {
        /// What is counted.
        pattern: EventPattern,
        /// The greatest number allowed.
        most: Value,
    },
    /// Each matching `Attack` or `Block` costs this much mana, `times` over (508.1h).
    Toll {
        /// The attacks or blocks that must be paid for.
        pattern: EventPattern,
        /// The mana for each.
        cost: ManaCost,
        /// A multiplier, with the attacker or blocker as [`Selector::Affected`].
        times: Value,
    },
    /// A matching `Attack`, `Block` or `Target` ignores what this keyword, built in or not, forbids: "as though it
    /// didn't have defender". `haste` waives summoning sickness, for `Attack` and `Activate`.
    Disregard {
        /// The events that are exempt.
        pattern: EventPattern,
        /// A built-in keyword's word, or a tag of the ability that forbids.
        keyword: Name,
    },
    /// These objects or players have protection from what matches (702.16). Give the filter no zone.
    Protection {
        /// Who or what is protected.
        of: Selector,
        /// Tests the source, with the protected one as [`Selector::Affected`].
        from: Filter,
    },
    /// These objects or players enjoy an exception to the core rules.
    Allow {
        /// The objects or players, as the privilege requires.
        who: Filter,
        /// The exception that they enjoy.
        privilege: Privilege,
    },
    /// Changes a number in the core rules for these objects or players, in timestamp order.
    Adjust {
        /// The creatures or players, as the quantity requires.
        who: Filter,
        /// Which number changes.
        quantity: Quantity,
        /// How it changes.
        by: Adjustment,
    },
    /// Changes the cost of a matching `Cast` or `Activate` (601.2f). [`Selector::Affected`] is the spell or the source.
    Reprice {
        /// The casts or activations that it applies to.
        pattern: EventPattern,
        /// What happens to the total cost.
        change: CostChange,
    },
    /// These players may play matching cards from these zones, at their usual timing.
    Permit {
        /// Who may play them.
        players: Selector,
        /// Tests the card as it would be played, with its player as the [`Selector::Affected`].
        cards: Filter,
        /// Of a library, only the top card is offered.
        from: Zones,
        /// What a spell cast this way costs.
        price: Price,
        /// Its limit, and what comes of using it.
        #[serde(default, skip_serializing_if = "crate::terms::is_usual")]
        terms: PermitTerms,
    },
    /// These players don't lose unspent mana of these types as steps end (500.5).
    KeepMana {
        /// Whose pools.
        players: Filter,
        /// Which mana stays.
        types: ManaTypes,
        /// What it turns into instead of being lost, if it changes.
        becomes: Option<ManaType>,
    },
    /// These players may pay 2 life for a mana symbol of these types, as they could for a Phyrexian one (107.4f).
    LifeForMana {
        /// Who may.
        players: Filter,
        /// Which symbols.
        types: ManaTypes,
        /// It is for one symbol of each matching spell. `None` is every symbol of every cost.
        spells: Option<Filter>,
    },
    /// While paying for a matching spell, its caster may use each of `helpers` in place of one mana: convoke, delve.
    Assist {
        /// The spells that can be paid for so. It never applies to an ability.
        spells: Filter,
        /// What can be used. One that is to be tapped must also be untapped.
        helpers: Filter,
        /// What is done to a helper, and which mana it stands for.
        means: Means,
    },
    /// These players may look at these cards at any time: "play with the top card of your library revealed".
    Show {
        /// What can be seen, by the player who is the [`Selector::Affected`].
        cards: Selector,
        /// Who can see it.
        to: Selector,
    },
    /// A triggered ability of a matching object triggers an additional time (603.2d): for a matching event, if any are
    /// given.
    Retrigger {
        /// Tests the object that has the ability.
        sources: Filter,
        /// Empty is any cause.
        events: Vec<EventPattern>,
    },
    /// Matching events do not cause the abilities of matching objects to trigger.
    Silence {
        /// Tests the object that has the ability.
        sources: Filter,
        /// The events that are passed over.
        events: Vec<EventPattern>,
    },
    /// Matching abilities do not trigger. Each is tested as it would be on the stack.
    Mute(Filter),
    /// Matching creatures are goaded by `You`: they attack if able, and attack another player if able (701.15b).
    Goad(Filter),
}

/// A change to an object's characteristics or controller (613.1).
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Change {
    /// Layer 1: it is a copy of this. The face `except` adds its types, subtypes, keywords and abilities, and replaces
    /// the name, the size and the colors if it has any. If it has a cost, the copy has none. The result is itself copiable
    /// (707.9b).
    Copy {
        /// The original: the first member, if there are several.
        of: Selector,
        /// `None` is an exact copy.
        except: Option<TokenIndex>,
    },
    /// Layer 2.
    Controller(Selector),
    /// Layer 3: in its text, the color word or basic land type in one slot becomes the one in the other (612).
    Reword {
        /// Holds the old word.
        from: Slot,
        /// Holds the new word.
        to: Slot,
    },
    /// Layer 3: it has the name of this face, and no other (612.8).
    Rename(TokenIndex),
    /// Layer 4.
    AddTypes(Types),
    /// Layer 4. Subtypes go with the card type that carried them (205.1a).
    RemoveTypes(Types),
    /// Layer 4: replaces the card types, and keeps the supertypes.
    SetTypes(Types),
    /// Layer 4.
    AddSubtypes(Subtypes),
    /// Layer 4: replaces its subtypes of this kind. Setting a basic land type also removes the abilities that come from
    /// a land's rules text (305.7).
    SetSubtypes(SubtypeKind, Subtypes),
    /// Layer 5.
    AddColors(ColorsOf),
    /// Layer 5.
    SetColors(ColorsOf),
    /// Layer 6. In the abilities, `This` and `You` mean the receiver and its controller.
    Grant {
        /// The built-in keywords that it gains.
        keywords: Keywords,
        /// The others, from the table of the card that grants them.
        abilities: Vec<AbilityIndex>,
    },
    /// Layer 6: it loses these keywords, and the abilities tagged with these names.
    Lose {
        /// Built-in keywords.
        keywords: Keywords,
        /// Library keywords: see [`Ability::tags`](crate::Ability::tags).
        tagged: Vec<Name>,
    },
    /// Layer 6: it loses the abilities of this face.
    LoseListed(TokenIndex),
    /// Layer 6: it loses these, and no effect gives them to it (113.11).
    Withhold {
        /// Built-in keywords.
        keywords: Keywords,
        /// Library keywords.
        tagged: Vec<Name>,
    },
    /// Layer 6.
    LoseAllAbilities,
    /// Layer 7b, or 7a in a characteristic-defining ability.
    SetSize {
        /// `None` leaves it as it is.
        power: Option<Value>,
        /// `None` leaves it as it is.
        toughness: Option<Value>,
    },
    /// Layer 7c.
    AddSize {
        /// Negative to lower it.
        power: Value,
        /// Negative to lower it.
        toughness: Value,
    },
    /// Layer 7d.
    SwitchSize,
    /// Layer 6: it has all the activated abilities of these objects.
    GrantActivatedOf(Selector),
}

/// The subtypes that an effect gives.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Subtypes {
    /// These, but for any that the object's card types cannot carry (205.3d).
    Listed(Vec<Name>),
    /// The subtype in the slot. If it holds none, nothing changes.
    Chosen(Slot),
    /// As changeling gives (702.73a).
    EveryCreatureType,
}

/// The colors that an effect gives.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ColorsOf {
    /// These colors. Setting none makes it colorless.
    Listed(Colors),
    /// The color in the slot. If it holds none, nothing changes.
    Chosen(Slot),
}

/// An exception to the core rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Privilege {
    /// The legend rule does not apply to the permanent (704.5j).
    IgnoreLegendRule,
    /// The card may be cast as though it had flash.
    CastAsInstant,
    /// The loyalty abilities of the permanent may be activated whenever its controller has priority.
    LoyaltyAsInstant,
    /// Its controller may choose not to untap the permanent in their untap step.
    StayTapped,
    /// The permanent untaps in each other player's untap step too.
    UntapEveryTurn,
    /// The creature may assign its combat damage as though it weren't blocked.
    AssignAsUnblocked,
    /// The creature assigns combat damage equal to its toughness.
    AssignToughness,
    /// The player may spend mana as though it were of any color.
    SpendAsAnyColor,
    /// The player's mana does not empty as steps end.
    KeepMana,
    /// The player does not lose for having 0 or less life.
    SurviveWithoutLife,
    /// The card can be a commander, whatever its types (903.3a).
    BeCommander,
    /// The player makes every declaration of attackers, whoever's creatures they are.
    ChooseAttackers,
    /// Likewise of blockers.
    ChooseBlockers,
}

/// A number in the core rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Quantity {
    /// A player's maximum hand size: 7.
    HandSize,
    /// The lands a player may play each turn: 1.
    LandPlays,
    /// The attackers a creature can block: 1.
    Blocks,
    /// How often the loyalty abilities of a permanent can be activated each turn: 1 (606.3).
    LoyaltyUses,
    /// The fewest creatures that can block an attacker: 1, or 2 with menace.
    FewestBlockers,
    /// The most creatures that can block an attacker: unlimited.
    MostBlockers,
    /// What a creature counts for as it crews a Vehicle: its power (702.122a).
    CrewPower,
    /// Likewise, as it saddles a Mount (702.171a).
    SaddlePower,
    /// The votes that a player has: 1 (701.38d).
    Votes,
    /// The further votes that a player may cast: 0 (701.38d).
    OptionalVotes,
    /// The further dice that a player rolls each time, ignoring as many of the lowest: 0 (706.6).
    ExtraDice,
}

/// A change to one of the numbers that the rules set for a player.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Adjustment {
    /// Raises it, or lowers it if negative. An unlimited number stays unlimited.
    Add(Value),
    /// Replaces it. For the fewest or the most blockers, the stricter number holds (509.1b).
    Set(Value),
    /// Lifts the limit: "no maximum hand size".
    Unlimited,
}

/// A change to what a spell or an ability costs (601.2f).
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum CostChange {
    /// An increase, which applies before any reduction.
    More {
        /// The mana added.
        cost: ManaCost,
        /// A multiplier: "for each".
        times: Value,
    },
    /// A colored reduction takes away only that color's symbols.
    Less {
        /// The mana taken away.
        cost: ManaCost,
        /// A multiplier: "for each".
        times: Value,
    },
    /// It costs less by the mana cost of each of these. A symbol that it lacks takes away generic mana (118.7).
    LessCostOf(Selector),
    /// After all other changes, it costs at least this much mana.
    AtLeast(u8),
    /// It costs this as well.
    Also(Box<Cost>),
    /// Mana can be spent on it as though it were of any color (609.4b).
    AnyColor,
    /// Some mana can be spent on it as though it were other mana.
    Substitute(Substitution),
    /// Only mana from a matching source can be spent on it.
    OnlyManaFrom(Filter),
    /// This much of its generic mana must be paid with mana of these types: "spend only black mana on X".
    Restrict {
        /// Any one of them will do for each mana.
        types: ManaTypes,
        /// An X in it is that of the spell or ability being paid for.
        amount: Value,
    },
    /// It costs this much generic mana less, but no less than one mana.
    LessDownToOne(Value),
}

/// How a helper pays for one mana.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Means {
    /// It is tapped, for generic mana or one of its colors (702.51a).
    TapForColor,
    /// It is tapped, for generic mana (702.126a).
    Tap,
    /// It is exiled, for generic mana (702.66a).
    Exile,
}
