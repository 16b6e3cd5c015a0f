//! What objects are given: sizes, types, keywords, and the whole faces of tokens.

use cardwright_ir::{Colors, Keywords, Name, SubtypeKind, Types};

use crate::{Amount, CostPart, DefinitionId, Exception, Member, Number, Operand, Span};

/// `2/2`, `+X/-1`, `*/1+*`
#[derive(Clone, Debug)]
pub struct Size {
    pub power: Side,
    pub toughness: Side,
    /// As it is shown, if it is not two numbers.
    pub text: Option<Box<str>>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Constant(i32),
    Variable {
        letter: char,
        is_negative: bool,
    },
    /// `*`, `1+*`, `7-*`
    Star {
        plus: i32,
        is_negative: bool,
    },
}

impl Size {
    pub fn is_starred(&self) -> bool {
        [self.power, self.toughness].iter().any(|side| matches!(side, Side::Star { .. }))
    }
}

/// `3/3 green Ape creature with trample`
#[derive(Debug, Default)]
pub struct Shape {
    pub size: Option<Box<Size>>,
    pub colors: Option<Colors>,
    pub types: Types,
    pub subtypes: Vec<(Name, SubtypeKind)>,
    /// One list for each `with`.
    pub keywords: Vec<Vec<Keyword>>,
    pub name: Option<Name>,
}

#[derive(Debug)]
pub struct Token {
    pub count: Amount,
    pub is_tapped: bool,
    pub is_attacking: bool,
    pub host: Option<Operand>,
    pub kind: TokenKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum TokenKind {
    Described {
        shape: Shape,
        abilities: Vec<Member>,
    },
    Defined {
        definition: DefinitionId,
        name: Span,
    },
    Copy {
        original: Operand,
        exception: Exception,
    },
    /// In a replacement, those that would be created.
    Same,
}

/// What follows `except`.
#[derive(Debug)]
pub struct Difference {
    pub shape: Shape,
    pub is_nonlegendary: bool,
    pub has_this_ability: bool,
}

/// `every creature type`
#[derive(Debug)]
pub enum Everything {
    CreatureTypes,
    /// Those that the set knows, perhaps without the basic ones.
    LandTypes(Vec<Name>),
    BasicLandTypes,
    Colors,
}

#[derive(Debug)]
pub enum Gain {
    Keywords(Vec<Keyword>),
    ActivatedAbilitiesOf(Operand),
    BaseSize(Size),
    BasePower(Number),
    BaseToughness(Number),
}

#[derive(Debug)]
pub enum Losses {
    Keywords(Vec<KeywordName>),
    /// `all cycling abilities`
    Abilities(Name),
    ThisAbility,
    AllAbilities,
    Subtypes(SubtypeKind),
}

/// A keyword that an object is given.
#[derive(Debug)]
pub struct Keyword {
    pub kind: KeywordKind,
    /// Of its name.
    pub span: Span,
}

#[derive(Debug)]
pub enum KeywordKind {
    Builtin(Keywords),
    Enchant(Operand),
    Defined {
        definition: DefinitionId,
        arguments: Vec<Argument>,
        /// What its abilities are known by.
        tags: Vec<Name>,
        /// A player can have protection, too.
        is_protection: bool,
    },
}

/// What a keyword or an action is given for a parameter.
#[derive(Debug)]
pub enum Argument {
    Number(Number),
    Cost(Vec<CostPart>),
    Description(Operand),
    Things(crate::Picked),
}

/// A keyword that is looked for, lost or disregarded.
#[derive(Debug)]
pub struct KeywordName {
    /// Empty if it is not built in.
    pub builtin: Keywords,
    /// Its name, with its arguments if it is given any.
    pub tag: Name,
    /// Whether any ability that has the tag counts as it.
    pub is_tagged: bool,
    pub span: Span,
}
