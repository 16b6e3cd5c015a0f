//! Compiles Cardwright sets, from text or from files. This is the stable door to the compiler.
//!
//! ```
//! use cardwright_driver::{Code, LineIndex, RulesText, Source, compile, standard_library};
//!
//! let text = "\
//! Gate Guard
//! 1 W
//! Creature Soldier
//! 1/3
//! Vigilance
//!
//! Spark
//! R
//! Instant
//! Spell
//! Target: any target
//! Resolve: this deels 1 damage to target
//! ";
//! let compilation = compile(vec![Source::new("guard.card", text)], standard_library(), RulesText::Oracle);
//!
//! // A mistake is data, and costs only its own card.
//! let (source, mistake) = compilation.diagnostics().next().unwrap();
//! assert_eq!((mistake.code, mistake.help.as_str()), (Code::UnknownWord, "did you mean `deals`?"));
//! assert_eq!(LineIndex::new(&source.text).position(mistake.span.range().start), (12, 15));
//!
//! let set = compilation.into_card_set();
//! assert_eq!(set.cards[0].name.as_str(), "Gate Guard");
//! assert_eq!(set.unfinished[0].name.as_str(), "Spark");
//! ```
//!
//! [`check_paths`] does the same for files and folders, and [`load`] gathers the sets that a game is played with. Give
//! those to `Pool::link` in `cardwright-engine`.
//!
//! Items that are hidden from these pages serve Cardwright's own crates, and can change in any release.

#![warn(missing_docs)]

mod art;
mod compile;
mod duplicates;
mod load;
mod manifest;
mod mending;
mod reminders;
mod resolutions;
mod rewording;
mod rewrite;
mod sets;
mod sources;
mod stored;
mod text;
mod token_text;

pub use art::store_art;
pub use cardwright_check::Library;
pub use cardwright_dsl::{Code, Diagnostic, Fix, LineIndex, Renderer, Severity, Span};
pub use compile::{Compilation, compile};
pub use load::{Loaded, bundled_cards, check_paths, load, standard_library};
pub use reminders::add_reminders;
pub use sources::{LoadError, Source};
pub use text::{RulesText, same_meaning};

#[doc(hidden)]
pub use {
    art::printing_lines,
    cardwright_check::{CheckedCard, Resolution, Verdict},
    compile::{CompiledFile, compile_file, with_definitions},
    load::{bundled_sources, load_where, standard_sources, staple_sources},
    manifest::check_manifest,
    mending::{Fixed, Mend, mends, with_mends},
    reminders::own_definitions,
    resolutions::resolutions,
    rewording::reword,
    rewrite::{in_style_of, write_sources},
    sources::read_card_set,
    stored::bring_up_to_date,
    text::{TextChecker, generated_text, normal_form, same_effects},
};
