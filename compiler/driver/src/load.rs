//! The bundled cards, and those that `--cards` adds to them.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use cardwright_check::{Library, Wording};
use cardwright_ir::CardSet;

use crate::sources::{has_extension, read_card_set, read_sources};
use crate::{Compilation, LoadError, Source, compile, set_root, with_definitions};

/// Every card that a command can use.
pub struct Loaded {
    /// The bundled cards, then one set for each path. A later set wins on a name.
    pub sets: Vec<CardSet>,
    /// The files and diagnostics of the paths that were source text. Their cards are in `sets`.
    pub compilations: Vec<Compilation>,
    /// The standard library, with the definitions of every path.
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

/// The definitions of `cards/std`, which every set can use. They are parsed once.
pub fn standard_library() -> &'static Library {
    static LIBRARY: LazyLock<Library> =
        LazyLock::new(|| with_definitions(&Library::default(), cardwright_cards::STD.iter().map(|file| file.text)));
    &LIBRARY
}

/// Compiles `cards/core`.
pub fn bundled_cards(wording: Option<&dyn Wording>) -> CardSet {
    compile(bundled_sources(), standard_library(), wording).into_card_set()
}

/// Loads the bundled cards and some more: each path is a folder, a `.card` or a `.cardset`, and can use the definitions
/// of those before it. A card with an error does not stop the load: it is listed as unfinished.
pub fn load(paths: &[PathBuf], wording: Option<&dyn Wording>) -> Result<Loaded, LoadError> {
    load_where(paths, wording, |_| true)
}

/// Likewise, taking from a `.cardset` only the cards with a wanted name, and those that replace a bundled one.
pub fn load_where(
    paths: &[PathBuf],
    wording: Option<&dyn Wording>,
    is_wanted: impl Fn(&str) -> bool,
) -> Result<Loaded, LoadError> {
    let library = standard_library().clone();
    let mut loaded = Loaded { sets: vec![bundled_cards(wording)], compilations: Vec::new(), library };
    for path in paths {
        if has_extension(path, "cardset") {
            let is_bundled =
                |name: &str| loaded.sets[0].cards.binary_search_by(|card| card.name.as_str().cmp(name)).is_ok();
            let set = read_card_set(path, |name| is_wanted(name) || is_bundled(name))?;
            loaded.library = loaded.library.with_subtypes(&set.subtypes);
            loaded.sets.push(set);
            continue;
        }
        loaded.library = with_rest_of_set(&loaded.library, path)?;
        loaded.add_set(std::slice::from_ref(path), wording)?;
    }
    Ok(loaded)
}

impl Loaded {
    /// Compiles some `.card` files and folders as one more set.
    pub fn add_set(&mut self, paths: &[PathBuf], wording: Option<&dyn Wording>) -> Result<(), LoadError> {
        let mut compilation = compile(read_sources(paths)?, &self.library, wording);
        self.sets.push(compilation.take_card_set());
        self.library = compilation.library.clone();
        self.compilations.push(compilation);
        Ok(())
    }
}

/// Compiles some files and folders as one set, and compares their `Text:` lines with their scripts. They can use the
/// definitions in `context`, whose cards are not checked.
pub fn check_paths(
    paths: &[PathBuf],
    context: &[PathBuf],
    wording: Option<&dyn Wording>,
) -> Result<Compilation, LoadError> {
    let mut library = standard_library().clone();
    for path in context {
        library = match has_extension(path, "cardset") {
            true => library.with_subtypes(&read_card_set(path, |_| false)?.subtypes),
            false => with_definitions_at(&library, path)?,
        };
    }
    let mut roots: Vec<PathBuf> = paths.iter().filter_map(|path| enclosing_set(path)).collect();
    roots.sort();
    roots.dedup();
    let library = roots.iter().try_fold(library, |library, root| with_definitions_at(&library, root))?;
    let sources = read_sources(paths)?;
    match paths.first() {
        Some(path) if sources.is_empty() => Err(LoadError::NoCards(path.clone())),
        _ => Ok(compile(sources, &library, wording).with_rewordings().with_texts_compared()),
    }
}

/// The folder of the set that a path is only a part of.
fn enclosing_set(path: &Path) -> Option<PathBuf> {
    set_root(path).filter(|root| path.canonicalize().is_ok_and(|own| own != *root))
}

fn with_rest_of_set(library: &Library, path: &Path) -> Result<Library, LoadError> {
    enclosing_set(path).map_or_else(|| Ok(library.clone()), |root| with_definitions_at(library, &root))
}

fn with_definitions_at(library: &Library, path: &Path) -> Result<Library, LoadError> {
    Ok(with_definitions(library, read_sources(&[path])?.iter().map(|source| source.text.as_str())))
}
