//! What the words in a slot are like, for those who write them: how a form shows the slot, and what completion offers.

use bitflags::bitflags;

use super::{Kinds, Type};
use crate::vocabulary::{Noun, plural};

bitflags! {
    /// What a word can speak of. The first five are the [`Kinds`].
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Sorts: u16 {
        const PLAYER = Kinds::PLAYER.bits() as u16;
        const PERMANENT = Kinds::PERMANENT.bits() as u16;
        const CARD = Kinds::CARD.bits() as u16;
        const SPELL = Kinds::SPELL.bits() as u16;
        const ABILITY = Kinds::ABILITY.bits() as u16;
        const ZONE = 1 << 5;
        const TIME = 1 << 6;
        /// A number that something has: `power`, `life total`.
        const MEASURE = 1 << 7;
        /// `color`, `creature type`
        const QUALITY = 1 << 8;
        /// A written number.
        const COUNT = 1 << 9;
        const KEYWORD = 1 << 10;
        /// Mana symbols.
        const MANA = 1 << 11;
        const SIZE = 1 << 12;
        /// A kind of counter.
        const COUNTER = 1 << 13;
        /// A clause in parentheses.
        const CLAUSE = 1 << 14;
    }
}

impl Sorts {
    pub const OBJECT: Self = Self::of(Kinds::OBJECT);
    pub const NOT_PLAYER: Self = Self::of(Kinds::NOT_PLAYER);
    pub const THING: Self = Self::of(Kinds::all());
    pub const NUMBER: Self = Self::COUNT.union(Self::MEASURE);

    pub const fn of(kinds: Kinds) -> Self {
        Self::from_bits_truncate(kinds.bits() as u16)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filler {
    /// `N damage`. [`PLACEHOLDERS`] explains the capitals.
    pub notation: String,
    pub sorts: Sorts,
    /// The nouns that it has besides those of its sorts.
    pub nouns: Vec<Noun>,
}

/// What the capitals of a form stand for.
pub const PLACEHOLDERS: &[(&str, &str)] = &[
    ("PLAYER", "`you`, `each opponent`, `its controller`"),
    ("PERMANENTS", "`this`, `target`, `a creature you control`, `all lands`"),
    ("CARDS", "`a card`, `the top 2 cards of your library`, `your hand`"),
    ("SPELLS", "Spells, or abilities on the stack: `target`, `creature spells`"),
    ("ABILITIES", "`activated abilities of artifacts`"),
    ("OBJECTS", "Permanents, cards or spells"),
    ("THINGS", "Objects or players"),
    ("DESCRIPTION", "`a 3/3 green Ape creature with trample`, `black Zombie`"),
    ("TYPES", "`a creature`, `snow`"),
    ("ADJECTIVE", "`monstrous`"),
    ("N", "`3`, `X`, `a`, `that much`"),
    ("NUMBER", "`3`, `its power`, `the number of Elves you control`"),
    ("COMPARISON", "`3`, `3 or less`, `greater than X`"),
    ("MEASURE", "`power`, `toughness`, `mana value`"),
    ("SIZE", "`2/2`, `+1/+1`"),
    ("COUNTERS", "`a +1/+1 counter`, `2 charge counters`, `all counters`"),
    ("KEYWORDS", "`flying`, `first strike and ward 2`"),
    ("MANA", "`R R`, `W or U`; to add, also `2 mana of any one color`"),
    ("COST", "`1 U`, `2 life`, `(sacrifice a land)`"),
    ("ZONE", "`your graveyard`, `exile`, `the battlefield`"),
    ("TIME", "`your upkeep`, `the next end step`, `your turn`"),
    ("QUALITY", "`a color`, `a creature type`; once chosen, `the chosen color` or a name for it"),
    ("WORDS", "Any words in quotation marks; several are joined with `or`"),
    ("CONDITION", "`you control an Island`"),
    ("EVENT", "`a creature enters`"),
    ("NAME", "A word of your own; in quotes, a card's name"),
    ("BLOCKS", "Keyword lines and blocks, indented under the colon. After a noun, the colon is `with:`"),
];

fn things(kinds: Kinds) -> &'static str {
    match kinds {
        Kinds::PLAYER => "PLAYER",
        Kinds::CARD => "CARDS",
        Kinds::ABILITY => "ABILITIES",
        _ if kinds.contains(Kinds::PLAYER) => "THINGS",
        _ if Kinds::ON_STACK.contains(kinds) => "SPELLS",
        _ if !kinds.intersects(Kinds::ON_STACK) => "PERMANENTS",
        _ => "OBJECTS",
    }
}

impl Type {
    /// This is the one place outside the compiler that names every type, so a new one needs an arm here and no more.
    pub fn filler(self) -> Filler {
        use Noun::*;
        use Sorts as S;
        let filler = |notation: &str, sorts, nouns: &[Noun]| Filler {
            notation: notation.to_owned(),
            sorts,
            nouns: nouns.to_vec(),
        };
        let counted = |noun: Noun| plural(noun.text());
        match self {
            Self::Nothing => Filler::default(),
            Self::Word(Mana) => filler("mana", S::empty(), &[Mana]),
            Self::Word(noun @ Game) => filler(&format!("the {noun}"), S::empty(), &[noun]),
            Self::Word(noun @ Emblem) => filler(&format!("an {noun}"), S::empty(), &[noun]),
            Self::Word(noun) => filler(&format!("a {noun}"), S::empty(), &[noun]),
            Self::State(adjective) => filler(adjective.text(), S::PERMANENT, &[]),
            Self::It => filler("it", S::OBJECT, &[]),
            Self::This => filler("this", S::OBJECT, &[]),
            Self::ThisAbility => filler("this ability", S::ABILITY, &[]),
            Self::Star => filler("*", S::MEASURE, &[]),

            Self::Agent(kinds)
            | Self::Picked(kinds)
            | Self::Choice(kinds)
            | Self::Every(kinds)
            | Self::Any(kinds)
            | Self::Fitting(kinds)
            | Self::Counted(kinds)
            | Self::Party(kinds)
            | Self::Tested(kinds) => filler(things(kinds), S::of(kinds), &[]),
            Self::Control => filler("PLAYER's control", S::empty(), &[Control]),
            Self::Whose(noun @ (Power | Toughness | ClassLevel)) => {
                filler(&format!("this's {noun}"), S::empty(), &[noun])
            }
            Self::Whose(noun) => filler(&format!("PLAYER's {noun}"), S::empty(), &[noun]),
            Self::AbilitiesOf => filler("abilities of OBJECTS", S::ABILITY, &[]),
            Self::CopyOf => filler("a copy of OBJECTS", S::empty(), &[Copy]),

            Self::Number => filler("NUMBER", S::NUMBER, &[]),
            Self::Tally | Self::Existing => filler("THINGS", S::THING | S::NUMBER | S::COUNTER | S::QUALITY, &[]),
            Self::Bounds => filler("COMPARISON", S::NUMBER, &[]),
            Self::Numeral => filler("N", S::COUNT, &[]),
            Self::Amount(noun) => filler(&format!("N {}", counted(noun)), S::COUNT, &[noun]),
            Self::Damage => filler("N damage", S::COUNT, &[Damage]),
            Self::Shield => filler("(all | the next N | N) [combat] damage", S::COUNT, &[Combat, Damage]),
            Self::Prevented => filler("[N of] that damage", S::COUNT, &[Damage]),
            Self::AllDamage => filler("all damage", S::empty(), &[Damage]),
            Self::NextDamage => filler("the next N damage", S::COUNT, &[Damage]),
            Self::Counters | Self::CounterList | Self::SomeCounters => filler("COUNTERS", S::COUNT | S::COUNTER, &[]),
            Self::Threshold(noun) => filler(&format!("[N or more] {}", counted(noun)), S::COUNT, &[noun]),
            Self::SomeDamage => filler("[N or more] [excess] [combat] damage", S::COUNT, &[Combat, Damage]),
            Self::Allowance(noun) => {
                filler(&format!("(N additional | any number of) {}", counted(noun)), S::COUNT, &[noun])
            }
            Self::MoreCreaturesThan => filler("more than N creatures", S::COUNT, &[Creature]),
            Self::AtLeastCreatures => filler("N or more creatures", S::COUNT, &[Creature]),
            Self::NoHandSize => filler("no maximum hand size", S::empty(), &[MaximumHandSize]),
            Self::ExtraTurns => filler("N extra turns", S::COUNT, &[Turn]),
            Self::ExtraPhases => filler(
                "an extra (combat [and an extra main phase] | upkeep | end step | beginning phase)",
                S::empty(),
                &[Combat, MainPhase, Upkeep, EndStep, BeginningPhase],
            ),

            Self::Mana => filler("MANA", S::MANA | S::COUNT, &[Mana]),
            Self::Symbols | Self::ManaTypes => filler("MANA", S::MANA, &[]),
            Self::ManaAmount => filler("MANA", S::MANA | S::COUNT, &[]),
            Self::Floor => filler("N or more", S::COUNT, &[]),
            Self::Payment => filler("COST", S::MANA | S::COUNT | S::COUNTER | S::CLAUSE, &[Life, ManaCost, Mana]),

            Self::Zone => filler("ZONE", S::ZONE, &[]),
            Self::Library => filler("PLAYER's library", S::empty(), &[Library]),
            Self::Home(Battlefield) => filler("the battlefield", S::empty(), &[Battlefield]),
            Self::Home(Exile) => filler("exile", S::empty(), &[Exile]),
            Self::Home(noun) => filler(&format!("PLAYER's {noun}"), S::empty(), &[noun]),
            Self::Time | Self::NextTime => filler("TIME", S::TIME, &[]),
            Self::Condition => filler("(CONDITION)", S::CLAUSE, &[]),
            Self::Happening => filler("(EVENT)", S::CLAUSE, &[]),
            Self::CardName => filler("\"NAME\"", S::OBJECT, &[]),
            Self::Names => filler("\"WORDS\"", S::empty(), &[]),
            Self::Mark => filler("ADJECTIVE", S::PERMANENT, &[]),

            Self::NumberRange => filler("a number [COMPARISON]", S::empty(), &[Number]),
            Self::QualityRange => filler("QUALITY", S::QUALITY | S::OBJECT, &[]),
            Self::Quality | Self::Attribute => filler("QUALITY", S::QUALITY, &[Controller]),
            Self::Possession => filler(
                "(KEYWORDS | COUNTERS | MEASURE COMPARISON)",
                S::KEYWORD | S::COUNTER | S::NUMBER | S::QUALITY,
                &[Ability, Target, VariableCost],
            ),
            Self::HeldCards => filler("N cards in ZONE", S::COUNT | S::CARD, &[]),
            Self::Likeness => filler("(the same | different) QUALITY", S::QUALITY | S::MEASURE, &[Controller, Owner]),
            Self::Superlative => filler("the (greatest | least) MEASURE", S::MEASURE, &[]),

            Self::Tokens => {
                filler("N (DESCRIPTION tokens | copies of OBJECTS)", S::COUNT | S::SIZE | S::PERMANENT, &[Token, Copy])
            }
            Self::Shape | Self::SizedShape => filler("DESCRIPTION", S::SIZE | S::PERMANENT, &[]),
            Self::CardTypes => filler("TYPES", S::PERMANENT, &[]),
            Self::Everything => filler("every creature type", S::QUALITY, &[]),
            Self::Difference => filler("DESCRIPTION", S::SIZE | S::PERMANENT | S::KEYWORD | S::ABILITY, &[]),
            Self::SizeChange => filler("SIZE", S::SIZE, &[]),
            Self::Gains => filler("KEYWORDS", S::KEYWORD, &[BaseSize, BasePower, BaseToughness, Ability]),
            Self::Losses => filler("KEYWORDS", S::KEYWORD, &[Ability, CreatureType, LandType]),
            Self::Keywords => filler("KEYWORDS", S::KEYWORD, &[]),
            Self::Keyword => filler("KEYWORD", S::KEYWORD, &[]),
            Self::Blocks => filler("BLOCKS", S::empty(), &[]),
        }
    }
}
