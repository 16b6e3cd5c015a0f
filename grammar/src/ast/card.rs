//! Files, cards, definitions and their lines.

use super::{Argument, Clause, Condition, Cost, Keyword, Mana, Span, Statement, Term, Word};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct File {
    pub items: Vec<Item>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    Card(Card),
    Definition(Definition),
    /// `# A remark`, without the `#`, before a card or definition. Comments inside one are not in the tree.
    Comment(Word),
}

/// One face, or two: the second begins `// Ice`. Two faces are a split card unless a [`Member::Layout`] says otherwise.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Card {
    pub faces: Vec<Face>,
    pub span: Span,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Face {
    /// `Royal Assassin`
    pub name: Word,
    /// `1 B B`, or `None` for `no cost`.
    pub cost: Option<Mana>,
    /// `Legendary Creature Human Wizard`: supertypes, types and subtypes as printed, with no dash.
    pub types: Vec<Word>,
    /// `2/2`, `*/1+*`
    pub size: Option<Word>,
    pub members: Vec<Member>,
}

/// A line or block of a face, a keyword's definition, or the indented part of a statement.
///
/// A `Text:` or `Todo:` line after a block is a field of that block, so those of the face come first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Member {
    /// `Flying, protection from red`, `Kicker 1 R`, `Enchant creature you control`
    Keywords(Vec<Keyword>),
    Ability(Ability),
    /// `Loyalty: 3`
    Loyalty(Word),
    /// `Defense: 5`
    Defense(Word),
    /// `Prototype: 1 W W, 3/3`
    Prototype(Mana, Word),
    /// `Color: black green`: a color indicator, or a token's colors.
    Color(Vec<Word>),
    /// `Layout: flip`; also `split`, `transforming`, `modal`, `adventure`, `omen`, `preparation` and `meld`.
    Layout(Word),
    /// `Rarity: common`, `Flavor: It listens.`
    Printing(Detail, Word),
    /// `Text: Flying`: a paragraph of the whole face's rules text.
    Text(Word),
    /// `Todo: words that have no script yet`
    Todo(Word),
    /// A line that could not be read, and was reported.
    Error(Span),
}

/// Something that is printed on a card and makes no difference to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Rarity,
    Number,
    Flavor,
    Artist,
    Art,
}

impl Detail {
    pub const ALL: [Self; 5] = [Self::Rarity, Self::Number, Self::Flavor, Self::Artist, Self::Art];

    pub const fn label(self) -> &'static str {
        match self {
            Self::Rarity => "Rarity",
            Self::Number => "Number",
            Self::Flavor => "Flavor",
            Self::Artist => "Artist",
            Self::Art => "Art",
        }
    }

    pub fn labelled(label: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|detail| detail.label() == label)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ability {
    pub kind: AbilityKind,
    pub fields: Vec<Field>,
    /// Of the heading line.
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AbilityKind {
    /// `Spell`
    Spell,
    /// `Activated Ability`
    Activated,
    /// `Triggered Ability`
    Triggered,
    /// `Static Ability`
    Static,
    /// `Replacement Ability`
    Replacement,
    /// `Alternative Cost: pay 1 life, exile a blue card from your hand`
    AlternativeCost(Vec<Cost>),
    /// `Optional Cost: 1 R as kicked`
    OptionalCost(Vec<Cost>),
    /// `Additional Cost: sacrifice a creature`. With a `Zone:`, it also lets the card be cast from there.
    AdditionalCost(Vec<Cost>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub kind: FieldKind,
    /// Of its first line.
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FieldKind {
    /// `Text: Destroy target tapped creature.`
    Text(Word),
    /// `Todo: words that have no script yet`
    Todo(Word),
    /// `If: you control an Island`
    If(Condition),
    /// `Zone: graveyard`, `Zone: hand or graveyard`, `Zone: anywhere`
    Zone(Term),
    /// `Cost: 1 W, tap, sacrifice a creature as victim`
    Cost(Vec<Cost>),
    /// `Only: as a sorcery`, `Only: once each turn`, `Only: during your upkeep`
    Only(Vec<Argument>),
    /// `How: by any player`, `How: as a special action`; of a cost, `How: face down`, `How: repeatedly`
    How(Vec<Argument>),
    /// `Target: up to 2 creatures you control as helpers`. With no determiner there is one target.
    Target { what: Term, name: Option<Word> },
    /// `Resolve: draw a card`
    Resolve(Statement),
    /// `Choose: 2`, `Choose: 1 or 2`, `Choose: 1 or more`
    Choose(Term),
    /// A `-` bullet, with its `Text:`, `Target:` and `Resolve:` lines.
    Mode(Vec<Field>),
    /// `Trigger: another creature enters`, `Trigger: beginning of your upkeep`, `Trigger: you control no Islands`.
    /// With several, the ability triggers on any of them.
    Trigger(Condition),
    /// `Effect: creatures you control get +1/+1`
    Effect(Statement),
    /// `Event: you would gain life`. With several, any of them is replaced.
    Event(Clause),
    /// `Instead: you gain twice that much life`
    Instead(Statement),
    /// A line that could not be read, and was reported.
    Error,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Definition {
    pub kind: DefinitionKind,
    /// Of the heading line.
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DefinitionKind {
    /// `Define Keyword: echo (price: cost)`, then keyword lines and blocks.
    Keyword { name: Word, parameters: Vec<Parameter>, reminder: Option<Word>, members: Vec<Member> },
    /// `Define Action: scry, scries (N: number)`, then `Resolve:` lines.
    Action {
        name: Word,
        /// The form after `it`.
        third_person: Option<Word>,
        parameters: Vec<Parameter>,
        reminder: Option<Word>,
        /// The words of its `Todo:` lines.
        todos: Vec<Word>,
        steps: Vec<Statement>,
    },
    /// `Define Token: Treasure`, then a type line, a size and members. It has no cost.
    Token(Face),
    /// `Define Adjective: historic`, then `Means: artifact or legendary or Saga`. With no meaning it is a mark, which
    /// `this becomes monstrous` sets.
    Adjective { name: Word, reminder: Option<Word>, todos: Vec<Word>, means: Option<Term> },
    /// `Define Creature Types: Elf, Goblin`; `card_type` is `Creature`, `Land`, `Spell` and so on.
    Subtypes { card_type: Word, names: Vec<Word> },
    /// `Define Counters: charge, time`
    Counters(Vec<Word>),
}

/// `price: cost`
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    pub name: Word,
    pub kind: ParameterKind,
    /// `N: number or 1`: what an action is given if its number is left out.
    pub default: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParameterKind {
    /// `N: number`
    Number,
    /// `price: cost`
    Cost,
    /// `kind: description`, used as an adjective or a noun.
    Description,
    /// `rival: things`: particular objects or players.
    Things,
}

impl AbilityKind {
    /// How the block begins. Its costs, if it has any, follow on the same line.
    pub fn heading(&self) -> &'static str {
        match self {
            Self::Spell => "Spell",
            Self::Activated => "Activated Ability",
            Self::Triggered => "Triggered Ability",
            Self::Static => "Static Ability",
            Self::Replacement => "Replacement Ability",
            Self::AlternativeCost(_) => "Alternative Cost:",
            Self::OptionalCost(_) => "Optional Cost:",
            Self::AdditionalCost(_) => "Additional Cost:",
        }
    }

    /// The costs in its heading.
    pub fn costs(&self) -> &[Cost] {
        match self {
            Self::AlternativeCost(costs) | Self::OptionalCost(costs) | Self::AdditionalCost(costs) => costs,
            Self::Spell | Self::Activated | Self::Triggered | Self::Static | Self::Replacement => &[],
        }
    }
}

impl File {
    pub fn cards(&self) -> impl Iterator<Item = &Card> {
        self.items.iter().filter_map(|item| if let Item::Card(card) = item { Some(card) } else { None })
    }

    pub fn definitions(&self) -> impl Iterator<Item = &Definition> {
        self.items.iter().filter_map(|item| if let Item::Definition(it) = item { Some(it) } else { None })
    }
}
