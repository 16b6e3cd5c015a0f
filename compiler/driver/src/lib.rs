//! Loads a set's files and runs the compiler's passes over them, for the command line and the language server.
//!
//! ```
//! use cardwright_driver::{Source, compile, standard_library};
//!
//! let text = "Gate Guard\n1 W\nCreature Soldier\n1/3\nVigilance, cycling 2\n";
//! let compiled = compile(vec![Source::new("guard.card", text)], standard_library(), None);
//! assert!(!compiled.has_errors());
//! assert_eq!(compiled.into_card_set().cards[0].name.as_str(), "Gate Guard");
//! ```

mod compile;
mod duplicates;
mod load;
mod rewording;
mod rewrite;
mod sources;
mod text;

pub use cardwright_check::{CheckedCard, Library, Verdict, Wording};
pub use compile::{Compilation, CompiledFile, compile, compile_file, with_definitions};
pub use load::{
    Loaded, bundled_cards, bundled_sources, check_paths, load, load_where, standard_library, standard_sources,
};
pub use rewording::reword;
pub use rewrite::{Fixed, write_sources};
pub use sources::{LoadError, Source, card_files, read_card_set, set_root};
pub use text::{OracleWording, TextChecker, generated_text, normal_form, same_effects, same_meaning};
