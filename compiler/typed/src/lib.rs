//! The typed tree: what a script says, with every word looked up and put in its slot.
//!
//! The binder in `cardwright-check` makes it from the syntax tree, and `cardwright-lower` makes the IR from it. It holds
//! no word as a string, and keeps what the words say: `an opponent` is not `each opponent`, and `was` is not `is`.
//!
//! It serves Cardwright's own crates, and can change in any release: to compile cards, use
//! [`cardwright-driver`](https://docs.rs/cardwright-driver).

#![doc(hidden)]

mod card;
mod characteristics;
mod costs;
mod forms;
mod names;
mod numbers;
mod statements;
mod things;

pub use card::*;
pub use cardwright_dsl::signatures::Kinds;
pub use cardwright_dsl::{Code, Diagnostic, Span};
pub use characteristics::*;
pub use costs::*;
pub use forms::*;
pub use names::*;
pub use numbers::*;
pub use statements::*;
pub use things::*;

/// A phase gives up a line at its first mistake.
pub type Checked<T> = Result<T, Box<Diagnostic>>;

/// A diagnostic. The message and the help are format strings.
#[macro_export]
macro_rules! fault {
    ($code:ident, $span:expr, $message:literal, $help:literal $(,)?) => {
        $crate::Diagnostic::new($crate::Code::$code, $span, format!($message), format!($help))
    };
}

/// Returns a [`fault!`].
#[macro_export]
macro_rules! fail {
    ($code:ident, $span:expr, $message:literal, $help:literal $(,)?) => {
        return Err(Box::new($crate::fault!($code, $span, $message, $help)))
    };
}
