//! What can fill a slot.

use bitflags::bitflags;

use crate::vocabulary::{Adjective, Adverb, Noun, Preposition};

bitflags! {
    /// What sort of thing a term can be.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Kinds: u8 {
        const PLAYER = 1;
        const PERMANENT = 1 << 1;
        const CARD = 1 << 2;
        const SPELL = 1 << 3;
        const ABILITY = 1 << 4;
    }
}

impl Kinds {
    pub const OBJECT: Self = Self::PERMANENT.union(Self::CARD).union(Self::SPELL);
    pub const ON_STACK: Self = Self::SPELL.union(Self::ABILITY);
    pub const NOT_PLAYER: Self = Self::OBJECT.union(Self::ABILITY);
    pub const DAMAGEABLE: Self = Self::PLAYER.union(Self::PERMANENT);

    /// `a player or a permanent`
    pub fn in_words(self) -> String {
        let words = ["a player", "a permanent", "a card", "a spell", "an ability"];
        let own = words.iter().enumerate().filter(|(bit, _)| self.bits() & (1 << bit) != 0);
        own.map(|(_, word)| *word).collect::<Vec<_>>().join(" or ")
    }
}

bitflags! {
    /// How a description of things can begin. A reference, such as `it` or `that creature`, fits anywhere.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Quantifiers: u8 {
        /// `creatures`, `creature`
        const BARE = 1;
        /// `a creature`, `another creature`, `any creature`
        const SOME = 1 << 1;
        /// `each creature`, `all creatures`, `the creatures that attacked this turn`
        const EVERY = 1 << 2;
        /// `1 or more creatures`
        const ONE_OR_MORE = 1 << 3;
        /// `2 creatures`, `up to 2 creatures`, `any number of creatures`
        const NUMBER = 1 << 4;
        const NO = 1 << 5;
        const ONLY = 1 << 6;
    }
}

/// The type of a slot. The typed tree has a type of each name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// Of an adverb or a group.
    Nothing,
    /// This noun, with no more than an article: `the game`, `a coin`.
    Word(Noun),
    /// This adjective alone.
    State(Adjective),
    /// The pronoun `it`, of the time.
    It,
    This,
    ThisAbility,
    /// The `*` of a size.
    Star,

    /// Who does a step, or what an effect is about.
    Agent(Kinds),
    /// What a step acts on, which its player may have to choose, `at random` or `from` a zone.
    Picked(Kinds),
    /// Likewise, after a preposition.
    Choice(Kinds),
    /// Particular things, with no choice left: `this`, `each creature`.
    Every(Kinds),
    /// A test that any one thing can pass: `a creature`, `Walls`.
    Any(Kinds),
    /// All that pass a test, whenever it is made: `each opponent`, `creatures`, `a source`.
    Fitting(Kinds),
    /// Things whose number is tested: `an Island`, `no creatures`, `3 or more artifacts`.
    Counted(Kinds),
    /// Who or what takes part in an event.
    Party(Kinds),
    /// The subject of a condition.
    Tested(Kinds),
    /// `your control`
    Control,
    /// `your life total`, `this's power`: the possessor of this noun.
    Whose(Noun),
    /// `abilities of permanents you control`: their sources.
    AbilitiesOf,
    /// `a copy of target`: the original.
    CopyOf,

    Number,
    /// What follows `for each`: things, counters or qualities, whose number is meant.
    Tally,
    /// What follows `there are`: a tally, with the number that it must be.
    Existing,
    /// `3`, `3 or less`, `greater than X`
    Bounds,
    /// A number as it is written.
    Numeral,
    /// `3 life`, `a card`, `cards equal to its power`: so many of this noun.
    Amount(Noun),
    /// `3 damage`, `that damage`
    Damage,
    /// `all combat damage`, `the next 2 damage`, `1 damage`
    Shield,
    /// `that damage`, `1 of that damage`
    Prevented,
    /// `all damage`
    AllDamage,
    /// `the next 3 damage`
    NextDamage,
    /// `2 +1/+1 counters`, `all counters`, `a counter of each kind`
    Counters,
    /// `a charge counter and 2 time counters`
    CounterList,
    /// `life`, `3 or more life`: of an event.
    Threshold(Noun),
    SomeDamage,
    SomeCounters,
    /// `2 additional lands`, `any number of lands`: more of this noun than the rules allow.
    Allowance(Noun),
    /// `more than 1 creature`
    MoreCreaturesThan,
    /// `2 or more creatures`
    AtLeastCreatures,
    /// `no maximum hand size`
    NoHandSize,
    /// `an extra turn`, `2 extra turns`
    ExtraTurns,
    /// `an extra combat`, `an extra combat and an extra main phase`, `an extra upkeep`
    ExtraPhases,

    /// `R R`, `W or U`, `2 mana of any one color`
    Mana,
    /// `R R`, as it was spent.
    Symbols,
    /// `B or R`
    ManaTypes,
    /// `2`, `W`, `X`: mana, some number of times.
    ManaAmount,
    /// `3 or more`
    Floor,
    /// `1 U`, `2 life`, `(sacrifice a land)`, or a keyword's cost.
    Payment,

    /// `your graveyard`, `exile`
    Zone,
    /// A zone that is a library.
    Library,
    /// The zone of this name that an object goes to.
    Home(Noun),
    /// `your upkeep`, `the next end step`
    Time,
    /// A time that says `next`.
    NextTime,
    /// In parentheses.
    Condition,
    /// In parentheses.
    Happening,
    /// `"Llanowar Elves"`, `this`
    CardName,
    /// `"grace"`, `"Forge" or "Lost Well"`
    Names,
    /// An adjective that a step sets: `monstrous`.
    Mark,

    /// `a number`, `a number 3 or less`
    NumberRange,
    /// `a color`, `a nonland card name`, `artifact or creature`
    QualityRange,
    /// `the chosen color`, or a name for it.
    Quality,
    /// `a color`, `a creature type`
    Attribute,
    /// `flying`, `a +1/+1 counter`, `power 2 or less`
    Possession,
    /// `3 or more cards in hand`
    HeldCards,
    /// `the same controller`, `different names`, `total power 3 or more`
    Likeness,
    /// `the greatest power`
    Superlative,

    /// `2 1/1 white Spirit creature tokens with flying`, `a Treasure token`, `a copy of target`
    Tokens,
    /// `a 3/3 green Ape creature with trample`
    Shape,
    /// Likewise, with a size.
    SizedShape,
    /// `a creature`, `snow`
    CardTypes,
    /// `every creature type`, `all colors`
    Everything,
    /// What follows `except`, of a copy.
    Difference,
    /// `+1/+1`
    SizeChange,
    /// `flying and haste`, `base size 0/2`, `all activated abilities of …`
    Gains,
    /// `flying`, `all abilities`, `all creature types`
    Losses,
    Keywords,
    /// One keyword.
    Keyword,
    /// Keyword lines and blocks.
    Blocks,
}

impl Type {
    /// What sort of things it is. Empty if it is not things.
    pub fn kinds(self) -> Kinds {
        match self {
            Self::Agent(kinds)
            | Self::Picked(kinds)
            | Self::Choice(kinds)
            | Self::Every(kinds)
            | Self::Any(kinds)
            | Self::Fitting(kinds)
            | Self::Counted(kinds)
            | Self::Party(kinds)
            | Self::Tested(kinds) => kinds,
            _ => Kinds::empty(),
        }
    }

    pub fn quantifiers(self) -> Quantifiers {
        use Quantifiers as Q;
        let any = Q::BARE | Q::SOME | Q::ONE_OR_MORE;
        match self {
            Self::Picked(_) | Self::Choice(_) => any | Q::EVERY | Q::NUMBER,
            Self::Every(_) => Q::BARE | Q::EVERY,
            Self::Any(_) => any,
            Self::Fitting(_) => any | Q::EVERY,
            Self::Counted(_) => any | Q::NUMBER | Q::NO,
            Self::Agent(_) | Self::Tested(_) => Q::all() - Q::ONLY,
            // The line decides: a trigger is about some things, and a rule about all.
            Self::Party(_) => Q::all(),
            _ => Q::empty(),
        }
    }

    /// The prepositions of the verb that can go with a slot of this type, each with the type that follows it.
    pub fn prepositions(self) -> &'static [(Preposition, Type)] {
        use Preposition::*;
        match self {
            Self::Picked(_) => &[(From, Self::Zone)],
            Self::Amount(_) | Self::Damage | Self::Counters | Self::CounterList | Self::Mana => {
                &[(EqualTo, Self::Number)]
            }
            Self::Tokens => &[(EqualTo, Self::Number), (Except, Self::Difference)],
            Self::Bounds => &[
                (EqualTo, Self::Number),
                (GreaterThan, Self::Number),
                (GreaterThanOrEqualTo, Self::Number),
                (LessThan, Self::Number),
                (LessThanOrEqualTo, Self::Number),
            ],
            _ => &[],
        }
    }

    /// Likewise, the adverbs.
    pub fn adverbs(self) -> &'static [Adverb] {
        match self {
            Self::Picked(_) => &[Adverb::AtRandom],
            Self::Mana => &[Adverb::InAnyCombination],
            Self::Tokens => &[Adverb::LosingItsOtherTypes, Adverb::KeepingItsColors, Adverb::WithoutAManaCost],
            _ => &[],
        }
    }
}
