//! The vocabulary, parser, printer and diagnostics of the card language.
//!
//! ```
//! use cardwright_dsl::{Lexicon, parse, print};
//!
//! let source = "Spark\nR\nInstant\nSpell\nTarget: any target\nResolve: this deals 1 damage to target\n";
//! let parsed = parse(source, &Lexicon::default().with_declarations([source]));
//! assert!(parsed.diagnostics.is_empty());
//! assert_eq!(print::file(&parsed.file), source);
//! ```

mod diagnostic;
mod lexer;
mod lexicon;
mod line;
pub mod print;
mod structure;
pub mod vocabulary;

pub use cardwright_grammar::{Line, Span, ast, token};
pub use diagnostic::{Code, Diagnostic, Fix, LineIndex, Renderer, Severity, nearest};
pub use lexicon::{Lexicon, Part, Spelling};
pub use line::{Local, MAX_LINE_WORDS, MAX_NESTING, MAX_NUMBER, Scope};
pub use structure::{Parsed, local_words, parse};
