//! Terms: things, places, times, numbers and keywords.

use super::{Condition, Cost, Joiner, Span, VerbPhrase, Word};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    pub kind: TermKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TermKind {
    Noun(Box<Noun>),
    /// `this`, `you`, `it`, `them`, `they`, `target`, `the rest`, `defending player`, `that much`, `*`
    Pronoun(Word),
    /// `prey`, `price`: declared by `as`, or a parameter.
    Name(Word),
    /// `3`. Where mana is wanted, generic mana.
    Number(u32),
    /// `X`, `N`: a capital letter that holds a number.
    Variable(char),
    /// `3 or less`, `1 or 2`. Never [`Quantity::Exactly`], which is the number itself.
    Quantity(Box<Quantity>),
    /// `1 W W`, `X R`. A number or an `X` alone is a [`TermKind::Number`] or [`TermKind::Variable`].
    Mana(Mana),
    /// `[+2]`, `[0]`, `[-X]`, without the brackets.
    Loyalty(Word),
    /// `"Llanowar Elves"`, without the quotes.
    Text(Word),
    /// `flying`, `flying and protection from red`, `flying or reach`
    Keywords(Joiner, Vec<Keyword>),
    /// `this and target`, `this or another Ally`, `W or U`
    Joined(Joiner, Vec<Term>),
    /// `X plus 1`
    Arithmetic(Operator, Box<Term>, Box<Term>),
    /// `twice X`
    Twice(Box<Term>),
    /// `half your life total rounded up`
    Half {
        of: Box<Term>,
        round_up: bool,
    },
    /// `(this was kicked)`, `(sacrifice a Swamp)`: a condition or a cost in parentheses.
    Clause(Box<Condition>),
    /// `(1 U, pay 3 life)`: several costs in parentheses.
    Costs(Vec<Cost>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Plus,
    Minus,
    Times,
}

/// Mana symbols without their braces: `2`, `X`, `W`, `C`, `S`, `G/W`, `2/W`, `B/P`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mana {
    pub symbols: Vec<Word>,
}

/// `flying`, `bushido 2`, `protection from red`, `suspend 4, 1 R`, `flashback 1 U, pay 3 life`
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keyword {
    /// In lower case, with any preposition: `first strike`, `protection from`, `enchant`.
    pub name: Word,
    /// One for each parameter, except that a last parameter of type `cost` takes all the rest.
    pub arguments: Vec<Cost>,
}

/// `another nonblack artifact or creature you control with power 2 or less`
///
/// With no determiner it is a description. Where things are wanted that means all of them (`creatures you control`),
/// except that the singular `enchanted …` or `equipped …` is what this is attached to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Noun {
    pub determiner: Option<Determiner>,
    /// Adjectives and nouns, all of which hold. Empty in `2 of them`, which has the link `of`.
    pub words: Vec<Descriptor>,
    pub modifiers: Vec<Modifier>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Determiner {
    /// `a creature`, `an Island`
    A,
    /// `another creature`
    Another,
    /// `all creatures`
    All,
    /// `each player`
    Each,
    /// `any target`, `any color`
    Any,
    /// `no cards`
    No,
    /// `the battlefield`, `the chosen color`, `the exiled card`, `the number of lands`
    The,
    /// `that creature`
    That,
    /// `those cards`
    Those,
    /// `target creature`: a reference to a `Target:` line.
    Target,
    /// `only creatures with flying`, after `can block`.
    Only,
    /// `your hand` (of the pronoun `you`), `its power` (`it`), `their library` (`they`), `its owner's hand`
    Possessive(Term),
    /// `2 cards`, `that much life`, `up to 3 lands`, `any number of cards`, `(X plus 1) damage`
    Count(Quantity),
    /// `the top card`, `the top 3 cards`, `the bottom card`, `the next 2 damage`, `the next end step`
    Edge(Edge, Option<Term>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    Top,
    Bottom,
    Next,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Quantity {
    /// `2`
    Exactly(Term),
    /// `up to 2`
    UpTo(Term),
    /// `at most 2`
    AtMost(Term),
    /// `2 or less`
    OrLess(Term),
    /// `2 or more`
    OrMore(Term),
    /// `more than 2`
    MoreThan(Term),
    /// `fewer than 2`
    FewerThan(Term),
    /// `1 or 2`, `1 to 3`
    Between(u32, u32),
    /// `any number`
    AnyNumber,
}

/// A word that comes before a noun's modifiers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Descriptor {
    /// `tapped`, `red`, `creatures`, `Elves`, `graveyard`, `mana value`, the `charge` of `charge counter`
    Word { word: Word, plural: bool },
    /// `2/2`, `+1/+1`, `-X/-0`
    Size(Word),
    /// `nonblack`, `non-Goblin`, `non-(creature with flying)`
    Non(Box<Descriptor>),
    /// `artifact or enchantment`, `red and green`. Only adjacent words are joined, and `and` joins only colors.
    Joined(Joiner, Vec<Descriptor>),
    /// `(creature you control)`
    Group(Term),
}

/// What follows a noun. Each belongs to the nearest noun before it that can take one: see [`Term::is_open`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Modifier {
    /// `in your graveyard`, `with flying`, `of your library`, `on this`, `equal to its power`, `named "Plains"`
    Link { word: Word, object: Term },
    /// The `2 or less` of `with power 2 or less`.
    Measure(Quantity),
    /// `you control`, `an opponent owns`, `you don't control`, `you cast this turn`. The subject has a determiner or is
    /// a pronoun or name, and has no modifiers; the verb has no object.
    Relative { subject: Term, phrase: VerbPhrase },
    /// `that attacked this turn`, `that shares a color with it`, `that was dealt damage by this this turn`
    That(VerbPhrase),
}

/// The nouns for zones, which take no modifiers.
pub const PLACES: [&str; 11] = [
    "anywhere",
    "battlefield",
    "command zone",
    "exile",
    "graveyard",
    "hand",
    "library",
    "sideboard",
    "stack",
    "starting deck",
    "zone",
];

/// The links that compare numbers. Their object takes any arithmetic that follows.
pub const COMPARISONS: [&str; 5] =
    ["equal to", "greater than", "greater than or equal to", "less than", "less than or equal to"];

/// The adverbs that ask about the past. One ends the relative clause that it is in.
pub const WINDOWS: [&str; 7] =
    ["this turn", "this combat", "this game", "last turn", "during your last turn", "before it this turn", "just now"];

impl Noun {
    /// The last word; of several alternatives, the last.
    pub fn head(&self) -> Option<&Word> {
        self.words.last().and_then(Descriptor::head)
    }

    /// Whether the last word is plural.
    pub fn is_plural(&self) -> bool {
        self.words.last().is_some_and(Descriptor::is_plural)
    }

    /// Whether a modifier after it would be its own. References, possessives, zones and numbers that are already
    /// compared take none, so a modifier after them belongs to an earlier noun or to the verb.
    pub fn is_open(&self) -> bool {
        let refers = matches!(
            self.determiner,
            Some(Determiner::That | Determiner::Those | Determiner::Target | Determiner::Possessive(_))
        );
        let chosen = self.words.first().and_then(Descriptor::head).is_some_and(|first| first.text == "chosen");
        let place = self.head().is_some_and(|head| PLACES.contains(&head.as_str()));
        let compared = self.modifiers.last().is_some_and(Modifier::compares);
        !(refers || chosen || place || compared || self.words.is_empty())
    }
}

impl Descriptor {
    /// The word itself; of several alternatives, the last.
    pub fn head(&self) -> Option<&Word> {
        match self {
            Self::Word { word, .. } => Some(word),
            Self::Joined(_, parts) => parts.last().and_then(Self::head),
            Self::Size(_) | Self::Non(_) | Self::Group(_) => None,
        }
    }

    pub fn is_plural(&self) -> bool {
        match self {
            Self::Word { plural, .. } => *plural,
            Self::Joined(_, parts) => parts.last().is_some_and(Self::is_plural),
            Self::Non(inner) => inner.is_plural(),
            Self::Group(term) => term.as_noun().is_some_and(Noun::is_plural),
            Self::Size(_) => false,
        }
    }

    pub fn span(&self) -> Span {
        match self {
            Self::Word { word, .. } | Self::Size(word) => word.span,
            Self::Non(inner) => inner.span(),
            Self::Joined(_, parts) => parts.iter().map(Self::span).reduce(Span::to).unwrap_or_default(),
            Self::Group(term) => term.span,
        }
    }
}

impl Quantity {
    /// The number that it is stated by, unless it is a range or any number.
    pub fn term(&self) -> Option<&Term> {
        match self {
            Self::Exactly(term)
            | Self::UpTo(term)
            | Self::AtMost(term)
            | Self::OrLess(term)
            | Self::OrMore(term)
            | Self::MoreThan(term)
            | Self::FewerThan(term) => Some(term),
            Self::Between(..) | Self::AnyNumber => None,
        }
    }
}

impl Modifier {
    /// Whether it is a measure, or one of the [`COMPARISONS`].
    pub fn compares(&self) -> bool {
        match self {
            Self::Link { word, .. } => COMPARISONS.contains(&word.as_str()),
            Self::Measure(_) => true,
            Self::Relative { .. } | Self::That(_) => false,
        }
    }

    /// Its span; for a measure with no term, the default.
    pub fn span(&self) -> Span {
        match self {
            Self::Link { word, object } => word.span.to(object.span),
            Self::Measure(quantity) => quantity.term().map(|term| term.span).unwrap_or_default(),
            Self::Relative { subject, phrase } => subject.span.to(phrase.span),
            Self::That(phrase) => phrase.span,
        }
    }
}

impl Term {
    pub fn as_noun(&self) -> Option<&Noun> {
        match &self.kind {
            TermKind::Noun(noun) => Some(noun),
            _ => None,
        }
    }

    pub fn is_pronoun(&self, text: &str) -> bool {
        matches!(&self.kind, TermKind::Pronoun(word) if word.text == text)
    }

    /// Whether it is a noun that takes modifiers: see [`Noun::is_open`].
    pub fn is_open(&self) -> bool {
        self.as_noun().is_some_and(Noun::is_open)
    }
}
