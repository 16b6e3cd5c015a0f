//! The syntax tree.
//!
//! It has few shapes, and the words are data: `destroy`, `tapped`, `graveyard` and `until end of turn` are rows of the
//! vocabulary table in `cardwright-dsl`, held here as a [`Word`] in its dictionary form. The checker gives them meaning.
//!
//! - A [`File`] holds [`Card`]s and [`Definition`]s, which hold [`Ability`] blocks of [`Field`] lines.
//! - A step or an effect is a [`Statement`]; most are one [`Sentence`].
//! - A [`Clause`] is a subject and [`VerbPhrase`]s. It serves for steps, events, conditions and costs alike.
//! - A [`Term`] is whatever a verb takes. Nearly all are [`Noun`]s: `2 damage`, `your hand`, `its power`, `the next end
//!   step` and `the number of lands you control` have the same shape as `a tapped creature`.
//!
//! To build a tree by hand, use the constructors and `From` conversions, which leave every span at its default. The
//! printer adds the parentheses, plurals and verb endings.
//!
//! ```
//! use cardwright_grammar::ast::*;
//!
//! // this deals 2 damage to each creature you control
//! let victims = Noun::of(Determiner::Each, ["creature"]).with(Modifier::relative(Term::you(), "control"));
//! let deal = VerbPhrase::new("deal").object(Noun::counted(2, ["damage"])).argument("to", victims);
//! let step = Statement::from(Clause::new(Term::this(), deal));
//! assert!(matches!(step.kind, StatementKind::Sentence(_)));
//! ```

mod build;
mod card;
mod clause;
mod term;

pub use card::*;
pub use clause::*;
pub use term::*;

use std::borrow::Cow;

pub use crate::span::Span;

/// A word or fixed phrase in its dictionary form (`deal`, `first strike`, `on top of`, `Elf`), or a piece of free text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Word {
    pub text: Cow<'static, str>,
    pub span: Span,
}

impl Word {
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Whether it is one of the [`WINDOWS`].
    pub fn is_window(&self) -> bool {
        WINDOWS.contains(&self.as_str())
    }
}

/// How the parts of a list are joined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Joiner {
    #[default]
    And,
    Or,
}
