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

mod cursor;
mod diagnostic;
mod fix;
mod format;
mod lexer;
mod lexicon;
mod line;
pub mod print;
pub mod reference;
mod structure;
pub mod vocabulary;

pub use cardwright_grammar::{Line, Span, ast, token};
pub use cursor::{Cursor, word_ranges};
pub use diagnostic::{Code, Diagnostic, Fix, LineIndex, Page, Renderer, Severity, nearest};
pub use fix::apply_fixes;
pub use format::format;
pub use lexicon::{Lexicon, Part, Spelling};
pub use line::{Local, MAX_LINE_WORDS, MAX_NESTING, MAX_NUMBER, Scope};
pub use structure::labels::may_define;
pub use structure::{Parsed, local_words, outline, parse};
