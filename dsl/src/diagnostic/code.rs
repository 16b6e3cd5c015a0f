//! The kinds of diagnostic.

use std::fmt;

/// How much a diagnostic matters. The gravest sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// The card cannot be played, and the set cannot be built.
    Error,
    /// The set builds, and something in it is probably not as meant.
    Warning,
    /// Nothing need change here.
    Hint,
}

impl Severity {
    /// `error`, `warning` or `hint`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Hint => "hint",
        }
    }
}

macro_rules! codes {
    ($($name:ident $text:literal $severity:ident $summary:literal;)*) => {
        /// A kind of mistake. It is written in lower case with hyphens: `unknown-word`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $(#[doc = $summary] $name),*
        }

        impl Code {
            /// Every code.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// Its name, as messages and JSON have it.
            pub fn as_str(self) -> &'static str {
                match self { $(Self::$name => $text),* }
            }

            /// The severity that it usually has.
            pub fn severity(self) -> Severity {
                match self { $(Self::$name => Severity::$severity),* }
            }

            /// One sentence on what it means.
            pub fn summary(self) -> &'static str {
                match self { $(Self::$name => $summary),* }
            }
        }
    };
}

codes! {
    AmbiguousOr "ambiguous-or" Error "An `or` or an `and` can be read in two ways.";
    AmbiguousReference "ambiguous-reference" Error "`target` or `that …` could mean more than one thing.";
    BadArguments "bad-arguments" Error "A keyword or action is given too few arguments, or too many.";
    BadCost "bad-cost" Error "A cost is not made of mana symbols and things a player can do.";
    BadDefinition "bad-definition" Error "The heading of a definition cannot be read.";
    BadHeading "bad-heading" Error "A card does not begin with a name, a cost and a type line.";
    BadPrinting "bad-printing" Error "A `Number:`, `Artist:` or `Art:` line cannot be used.";
    BadSize "bad-size" Error "A creature has no size, or a size or loyalty is where it means nothing.";
    BadTypeLine "bad-type-line" Error "A type line has no card type, or a subtype that its types cannot carry.";
    BrokenDefinition "broken-definition" Error "A card uses a keyword, action, adjective or token whose definition has a mistake.";
    DuplicateName "duplicate-name" Error "Two cards, definitions or `as` names are the same.";
    ExtraWords "extra-words" Error "Part of a phrase means nothing where it is.";
    Indentation "indentation" Error "A line is indented under one that takes nothing, or a colon has nothing under it.";
    Misplaced "misplaced" Error "A block, field or step is where it cannot work.";
    MissingField "missing-field" Error "A block or card lacks a line that it needs.";
    MissingWords "missing-words" Error "A phrase lacks a part that its verb needs.";
    NeverMatches "never-matches" Error "Nothing can fit a description.";
    RecursiveDefinition "recursive-definition" Error "A definition uses itself.";
    Syntax "syntax" Error "The words of a line are not in an order that the language has.";
    TooLarge "too-large" Error "A line, a number or a card is past a limit.";
    UnboundReference "unbound-reference" Error "`target`, `X`, `it` or `that …` has nothing to refer to.";
    UnknownField "unknown-field" Error "A field or block has a name that the language lacks.";
    UnknownKeyword "unknown-keyword" Error "A keyword is neither built in nor defined.";
    UnknownSubtype "unknown-subtype" Error "A subtype is not declared.";
    UnknownWord "unknown-word" Error "A word is neither in the vocabulary nor declared.";
    Unscripted "unscripted" Error "A line is rules text, and not a script.";
    WrongType "wrong-type" Error "A verb is given the wrong kind of thing.";
    CannotWork "cannot-work" Warning "An ability, a step or a face compiles, and can never do what it says.";
    TwoPlayers "two-players" Warning "A script has a meaning only with one opponent, so larger games refuse its card.";
    DuplicateNumber "duplicate-number" Warning "Two cards of one set have the same collector number.";
    MissingArt "missing-art" Warning "The picture of an `Art:` line is not there, so the card is drawn without it.";
    TextMismatch "text-mismatch" Warning "A `Text:` line and the script disagree.";
    Unfinished "unfinished" Warning "A card has a `Todo:` line, and cannot be played.";
    UnknownCard "unknown-card" Warning "A scenario names a card that does not exist.";
    UnusedTarget "unused-target" Warning "No step uses a target.";
    OldForm "old-form" Hint "A line is in the positional form of version 2.";
    UnreadText "unread-text" Hint "A `Text:` line cannot be read, and so is not compared with the script.";
}

impl Code {
    /// The code with this name, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|code| code.as_str().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}
