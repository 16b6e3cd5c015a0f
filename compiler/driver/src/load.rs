//! The bundled cards, and those that `--cards` adds to them.

use std::path::PathBuf;
use std::sync::LazyLock;

use cardwright_check::Library;
use cardwright_dsl::parse;
use cardwright_files::has_extension;
use cardwright_ir::CardSet;

use crate::compile::compile_sets;
use crate::sets::{Set, read_sets};
use crate::sources::read_card_set;
use crate::{Compilation, LoadError, RulesText, Source, compile};

/// The cards that a game can be played with.
#[non_exhaustive]
pub struct Loaded {
    /// The bundled cards, then one set for each path. A later set wins on a name.
    pub sets: Vec<CardSet>,
    /// The files and diagnostics of the paths that were source text. Their cards are in `sets`.
    pub compilations: Vec<Compilation>,
    /// The standard library, with the definitions of every path, as the last of them sees it.
    pub library: Library,
}

fn embedded(files: &[cardwright_cards::File]) -> Vec<Source> {
    files.iter().map(|file| Source::new(file.name, file.text)).collect()
}

/// The files of `cards/std`.
pub fn standard_sources() -> Vec<Source> {
    embedded(cardwright_cards::STD)
}

/// The files of `cards/core`.
pub fn bundled_sources() -> Vec<Source> {
    embedded(cardwright_cards::CORE)
}

/// The files of `cards/staples`.
pub fn staple_sources() -> Vec<Source> {
    embedded(cardwright_cards::STAPLES)
}

/// The keywords, actions and subtypes that every set can use. They are parsed once.
pub fn standard_library() -> &'static Library {
    static LIBRARY: LazyLock<Library> =
        LazyLock::new(|| library_of(&cardwright_cards::STD.iter().map(|file| file.text).collect::<Vec<_>>()));
    &LIBRARY
}

/// The built-in words, with these texts as the standard definitions.
pub(crate) fn library_of(texts: &[&str]) -> Library {
    let built_in = Library::default();
    let lexicon = built_in.lexicon().with_standard(texts.iter().copied());
    let parsed: Vec<_> = texts.iter().map(|text| parse(text, &lexicon)).collect();
    built_in.with_standard(lexicon, &parsed)
}

/// Compiles the cards that come with Cardwright, among them the basic lands.
pub fn bundled_cards(rules_text: RulesText) -> CardSet {
    compile(bundled_sources(), standard_library(), rules_text).into_card_set()
}

/// Loads the bundled cards and some more: each path is a folder, a `.card` or a `.cardset`, and can use the definitions
/// of those before it. A card with an error does not stop the load: it is listed as unfinished. The cards
/// of an earlier release's `.cardset` are compiled again from their scripts, wherever those can be trusted.
///
/// # Errors
///
/// When a file cannot be read, or a `.cardset` or `set.toml` is damaged or of a later format.
pub fn load(paths: &[PathBuf], rules_text: RulesText) -> Result<Loaded, LoadError> {
    load_where(paths, rules_text, |_| true)
}

/// Likewise, taking from a `.cardset` only the cards with a wanted name, and those that replace a bundled one.
pub fn load_where(
    paths: &[PathBuf],
    rules_text: RulesText,
    is_wanted: impl Fn(&str) -> bool,
) -> Result<Loaded, LoadError> {
    let library = standard_library().clone();
    let mut loaded = Loaded { sets: vec![bundled_cards(rules_text)], compilations: Vec::new(), library };
    for path in paths {
        if has_extension(path, "cardset") {
            let is_bundled =
                |name: &str| loaded.sets[0].cards.binary_search_by(|card| card.name.as_str().cmp(name)).is_ok();
            let set = read_card_set(path, |name| is_wanted(name) || is_bundled(name))?;
            loaded.library = loaded.library.with_subtypes(&set.subtypes);
            loaded.sets.push(set);
            continue;
        }
        loaded.add_set(std::slice::from_ref(path), rules_text)?;
    }
    Ok(loaded)
}

impl Loaded {
    /// Compiles some `.card` files and folders, and adds their cards.
    #[doc(hidden)]
    pub fn add_set(&mut self, paths: &[PathBuf], rules_text: RulesText) -> Result<(), LoadError> {
        let mut compilation = compile_sets(read_sets(paths)?, &self.library, rules_text);
        if rules_text == RulesText::Oracle {
            compilation = compilation.with_texts_compared();
        }
        self.sets.push(compilation.take_card_set());
        self.library = compilation.library.clone();
        self.compilations.push(compilation);
        Ok(())
    }
}

/// Compiles some files and folders, with every pass, as `cardwright check` does. They can use one another's
/// definitions, and those in `context`, whose cards are not checked. Each set keeps its own meaning of a name.
///
/// # Errors
///
/// When a file cannot be read, or a `.cardset` or `set.toml` is damaged or of a later format; or when
/// `paths` hold no `.card` file.
pub fn check_paths(paths: &[PathBuf], context: &[PathBuf], rules_text: RulesText) -> Result<Compilation, LoadError> {
    let mut library = standard_library().clone();
    for path in context {
        library = match has_extension(path, "cardset") {
            true => library.with_subtypes(&read_card_set(path, |_| false)?.subtypes),
            false => {
                let sets = read_sets(&[path])?.into_iter().map(Set::into_context).collect();
                compile_sets(sets, &library, rules_text).library
            }
        };
    }
    let sets = read_sets(paths)?;
    match paths.first() {
        Some(path) if sets.iter().all(|set| set.sources.is_empty()) => Err(LoadError::NoCards(path.clone())),
        _ => Ok(compile_sets(sets, &library, rules_text).with_rewordings().with_texts_compared().with_art_checked()),
    }
}
