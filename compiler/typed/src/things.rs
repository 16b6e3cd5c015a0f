//! Terms for objects, players, zones and times.

use std::sync::Arc;

use cardwright_ir::{
    self as ir, Attribute, Colors, Name, Pile, Relation, Stat, Steps, SubtypeKind, Symbol, Types, Zones,
};

use crate::{DefinitionId, HowMany, KeywordName, Kinds, Local, Number, Qualifier, Quantity, Size, Span, Test, Trace};

/// The things in a slot. The phrases of a clause share their subject.
#[derive(Clone, Debug)]
pub struct Operand {
    pub things: Arc<Things>,
    /// What the signature allows there.
    pub wanted: Kinds,
}

impl std::ops::Deref for Operand {
    type Target = Things;

    fn deref(&self) -> &Things {
        &self.things
    }
}

/// What a step acts on.
#[derive(Debug)]
pub struct Picked {
    pub things: Operand,
    pub at_random: bool,
    pub from: Option<Box<Place>>,
}

#[derive(Debug)]
pub struct Things {
    pub kind: ThingsKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum ThingsKind {
    Described(Description),
    /// `your second spell`, with how many came before it.
    Ordinal(i32, Description),
    Joined(Joiner, Vec<Things>),
    Pronoun(Pronoun),
    /// It can also be a name for a quality.
    Name(Local),
    /// `the chosen color`: whatever has it.
    Quality(Quality),
    /// `target creature`
    Target(Description),
    /// `that creature`, `those cards`
    Demonstrative(Description),
    /// `the exiled card`, `the haunted creature`. The description is what follows the participle.
    Participle(Participle, Description),
    /// `enchanted creature`, with its noun.
    Host(Descriptor),
    /// `its controller`, `your opponents`
    Related(Relation, Box<Things>),
    /// `your opponents`, `that player's opponent`
    Opponents {
        of: Box<Things>,
        is_plural: bool,
    },
    /// `your creatures`
    Controlled(Box<Things>, Description),
    Slice(Box<Slice>),
    /// All that is in it.
    Zone(Place),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Joiner {
    #[default]
    And,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pronoun {
    This,
    ThisAbility,
    Granter,
    You,
    ActivePlayer,
    DefendingPlayer,
    EnchantedPlayer,
    Target,
    TheRest,
    It,
    Them,
    They,
}

#[derive(Debug)]
pub enum Participle {
    Builtin(Trace),
    /// An adjective that a definition declares, and uses as a name.
    Declared(Local),
}

/// `another nonblack artifact or creature you control with power 2 or less`
#[derive(Debug, Default)]
pub struct Description {
    pub quantifier: Quantifier,
    /// The last says what sort of thing it is.
    pub words: Vec<Descriptor>,
    pub modifiers: Vec<Modifier>,
    pub is_plural: bool,
    /// `Merfolk` is neither.
    pub is_singular: bool,
}

#[derive(Debug, Default)]
pub enum Quantifier {
    #[default]
    Bare,
    A,
    Another,
    Any,
    All,
    Each,
    The,
    No,
    Only,
    Count(Box<Quantity>),
}

#[derive(Debug)]
pub enum Descriptor {
    Word(Word, Span),
    Size(Box<Size>),
    Non(Box<Descriptor>),
    Joined(Joiner, Vec<Descriptor>),
    Group(Box<Things>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Word {
    Class(Class),
    Type(Types),
    Subtype(Name, SubtypeKind),
    Color(Colors),
    State(State),
    Other,
    /// One that a cost or a step sets: `kicked`.
    Mark(Name),
    /// A keyword or an action, before `ability`.
    Tag(Name),
    Defined(DefinitionId),
    /// Of a definition.
    Parameter(Symbol),
}

/// A noun that says what sort of thing is meant, whatever its types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Player,
    Opponent,
    Permanent,
    Card,
    Spell,
    Ability,
    Source,
    Object,
    Target,
    Recipient,
    Copy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Is(ir::Status),
    IsNot(ir::Status),
    Colored,
    Colorless,
    Paired,
    Enchanted,
    Equipped,
    Ability(ir::AbilityClass),
}

#[derive(Debug)]
pub enum Modifier {
    Qualifier(Qualifier, Span),
    /// The `of them` of `2 of them`.
    PartOf(Operand),
    /// `you control`, `an opponent doesn't own`. Only things of the kinds `held` can be held in that way.
    Held {
        relation: Relation,
        holder: Operand,
        held: Kinds,
        is_denied: bool,
    },
    /// `that shares a color with it`, `you cast this turn`
    Test(Box<Test>),
}

/// `the top 3 cards of your library`
#[derive(Debug)]
pub struct Slice {
    pub pile: Pile,
    /// With none, it is of each player's pile.
    pub owner: Option<Things>,
    pub extent: Extent,
    pub is_plural: bool,
}

#[derive(Debug)]
pub enum Extent {
    /// With no number, one card.
    Count(Option<Number>),
    /// `the top creature card`, of a graveyard.
    Fitting(Option<Number>, Vec<Descriptor>),
    DownTo(Things),
}

/// Some zones, and whose.
#[derive(Debug)]
pub struct Place {
    pub zones: Zones,
    pub owner: Option<Box<Things>>,
    pub spread: Option<Spread>,
    pub span: Span,
}

/// How a zone that every player has is quantified.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spread {
    /// `a graveyard`, `a player's hand`
    One,
    /// `each graveyard`, `each player's hand`
    Each,
}

/// Where an object is sent. It goes to its owner's zone, whoever is named (400.3).
#[derive(Debug)]
pub enum Home {
    Unstated(Span),
    /// `its owner's hand`
    Owners,
    Players(Box<Things>),
}

/// Some steps, and in whose turn.
#[derive(Debug)]
pub struct Time {
    pub steps: Steps,
    pub player: Option<Box<Things>>,
    pub is_next: bool,
    /// It leaves out the main phases after the second.
    pub is_second_main: bool,
    pub span: Span,
}

#[derive(Debug)]
pub enum Quality {
    /// `the chosen color`; with an attribute, `the chosen creature type`.
    Chosen(Trace, Option<Attribute>, Span),
    Named(Box<Local>),
}

#[derive(Debug)]
pub enum QualityRange {
    Any(Attribute),
    /// `a nonland card name`
    CardName(Box<Description>),
    Colors(Colors),
    /// `1 or more colors`
    SomeColors,
    /// `a kind on this`
    CountersOn(Operand),
    CardTypes(Types),
    CreatureTypesOtherThan(Name),
    /// `artifact or creature`
    Listed(Attribute, Vec<Descriptor>),
}

#[derive(Debug)]
pub enum CardName {
    Quoted(Name),
    Own,
}

/// Words in quotation marks that name no card, joined by `or`: those of a vote, or rooms.
#[derive(Debug)]
pub struct Names {
    pub names: Vec<Name>,
    pub span: Span,
}

/// What follows `with` or `has`.
#[derive(Debug)]
pub enum Possession {
    Joined(Joiner, Vec<Possession>),
    Quality(Quality),
    Keyword(KeywordName),
    /// `a cycling ability`
    Ability(Name),
    /// `a mana ability`
    AbilityLike(Operand),
    NoAbilities,
    /// Counters, life or X symbols.
    Tally(Stat, HowMany),
    Targets(HowMany),
    /// `power or toughness 2 or less`
    Stats(Vec<Stat>, Quantity),
    /// `an odd mana value`
    Parity(Stat, crate::Parity, Span),
}

/// How things that are picked together must compare.
#[derive(Debug)]
pub enum Likeness {
    Same(Attribute),
    Different(Attribute),
    Total(Stat, Box<Quantity>),
    /// `total card types 4 or more`
    Distinct(Attribute, Box<Quantity>),
}

/// `the greatest power`
#[derive(Debug)]
pub struct Superlative {
    pub is_greatest: bool,
    pub stat: Stat,
    /// With none, it is among those that fit the rest of the description.
    pub among: Option<Box<Things>>,
}

impl Place {
    /// Where a deck is before the game begins.
    pub const STARTING_DECK: Zones = Zones::LIBRARY.union(Zones::HAND).union(Zones::COMMAND);
}

impl QualityRange {
    pub fn attribute(&self) -> Attribute {
        match self {
            Self::Any(attribute) | Self::Listed(attribute, _) => *attribute,
            Self::CardName(_) => Attribute::Name,
            Self::CountersOn(_) => Attribute::Name,
            Self::Colors(_) | Self::SomeColors => Attribute::Color,
            Self::CardTypes(_) => Attribute::CardType,
            Self::CreatureTypesOtherThan(_) => Attribute::CreatureType,
        }
    }
}

impl Things {
    pub fn is(&self, pronoun: Pronoun) -> bool {
        matches!(self.kind, ThingsKind::Pronoun(own) if own == pronoun)
    }

    pub fn description(&self) -> Option<&Description> {
        if let ThingsKind::Described(description) = &self.kind { Some(description) } else { None }
    }

    pub fn quantifier(&self) -> Option<&Quantifier> {
        self.description().map(|description| &description.quantifier)
    }

    pub fn quantity(&self) -> Option<&Quantity> {
        if let Some(Quantifier::Count(quantity)) = self.quantifier() { Some(quantity) } else { None }
    }

    /// The class that its last word names; of several alternatives, the last.
    pub fn class(&self) -> Option<Class> {
        let (ThingsKind::Described(description) | ThingsKind::Demonstrative(description)) = &self.kind else {
            return None;
        };
        if let Some(Word::Class(class)) = description.words.last()?.head() { Some(*class) } else { None }
    }

    /// Whether it refers to things, and does not describe them.
    pub fn is_reference(&self) -> bool {
        match &self.kind {
            ThingsKind::Described(_) => false,
            ThingsKind::Joined(_, parts) => parts.iter().all(Self::is_reference),
            _ => true,
        }
    }

    /// Whether it leaves it to a player which things are meant: `a creature`, `up to 2 lands`, `1 of them`.
    pub fn is_choice(&self) -> bool {
        use Quantifier::*;
        match &self.kind {
            ThingsKind::Joined(Joiner::Or, parts) => parts.iter().all(|part| part.is_choice() || part.is_reference()),
            _ => matches!(self.quantifier(), Some(A | Another | Any | Count(_))),
        }
    }

    /// Whether it is several choices: `an artifact and a creature`.
    pub fn is_choices(&self) -> bool {
        matches!(&self.kind, ThingsKind::Joined(Joiner::And, parts) if parts.iter().all(Self::is_choice))
    }

    pub fn is_each(&self) -> bool {
        matches!(self.quantifier(), Some(Quantifier::Each))
    }

    pub fn is_universal(&self) -> bool {
        matches!(self.quantifier(), Some(Quantifier::Each | Quantifier::All))
    }

    /// Whether it begins with a number, `no` or `only`.
    pub fn is_counted(&self) -> bool {
        matches!(self.quantifier(), Some(Quantifier::Count(_) | Quantifier::No | Quantifier::Only))
    }

    pub fn is_one_or_more(&self) -> bool {
        self.quantity().is_some_and(Quantity::is_one_or_more)
    }

    pub fn is_zone(&self) -> bool {
        match &self.kind {
            ThingsKind::Joined(_, parts) => parts.iter().all(Self::is_zone),
            other => matches!(other, ThingsKind::Zone(_)),
        }
    }

    /// The `it` of `its owner`.
    pub fn related_by(&self, relation: Relation) -> Option<&Things> {
        match &self.kind {
            ThingsKind::Related(own, of) if *own == relation => Some(of),
            _ => None,
        }
    }
}

impl Modifier {
    /// The zones after `in` or `from`.
    pub fn place(&self) -> Option<&Place> {
        if let Self::Qualifier(Qualifier::In { zone }, _) = self { Some(zone) } else { None }
    }
}

impl Descriptor {
    /// The word itself; of several alternatives, the last.
    pub fn head(&self) -> Option<&Word> {
        match self {
            Self::Word(word, _) => Some(word),
            Self::Joined(_, parts) => parts.last()?.head(),
            Self::Size(_) | Self::Non(_) | Self::Group(_) => None,
        }
    }
}
