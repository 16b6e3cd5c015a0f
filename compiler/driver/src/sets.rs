//! Sorts files into sets, and gives each set the definitions that it sees.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cardwright_check::Library;
use cardwright_dsl::{Home, Lexicon, Parsed, may_define, outline, parse};
use cardwright_files::{SET_MANIFEST, set_root};
use cardwright_ir::Edition;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::manifest::read_manifest;
use crate::sources::{find_sources, read_files};
use crate::{LoadError, Source};

/// The files that share one scope of names.
#[derive(Clone, Default)]
pub(crate) struct Set {
    /// The folder with its `set.toml`, or else the one that was named. Text that is from no file has none.
    pub folder: Option<PathBuf>,
    pub sources: Vec<Source>,
    /// Files that give their definitions, and are not checked.
    pub context: Vec<Source>,
    pub edition: Edition,
}

/// Reads the `.card` files that some paths name or hold. Where those are only a part of a set, the rest is context.
pub(crate) fn read_sets(paths: &[impl AsRef<Path>]) -> Result<Vec<Set>, LoadError> {
    let mut shelves = Shelves::default();
    let named = paths.iter().map(AsRef::as_ref).map(|path| Ok((path, shelves.shelve(path)?)));
    let named: Vec<(&Path, Vec<(usize, PathBuf)>)> = named.collect::<Result<_, LoadError>>()?;
    let mut roots: Vec<PathBuf> = named.iter().filter_map(|(path, _)| enclosing_set(path)).collect();
    roots.sort();
    roots.dedup();
    let rest: Vec<_> = roots.iter().map(|root| shelves.shelve(root)).collect::<Result<_, _>>()?;
    let mut sets = shelves.sets;
    for set in &mut sets {
        if let Some(root) = set.folder.as_deref().filter(|folder| folder.join(SET_MANIFEST).is_file()) {
            set.edition = read_manifest(root)?;
        }
    }
    let (places, files): (Vec<usize>, Vec<PathBuf>) = named.into_iter().flat_map(|(_, files)| files).unzip();
    places.into_iter().zip(read_files(files)?).for_each(|(place, source)| sets[place].sources.push(source));
    let (places, files): (Vec<usize>, Vec<PathBuf>) = rest.into_iter().flatten().unzip();
    places.into_iter().zip(read_files(files)?).for_each(|(place, source)| sets[place].context.push(source));
    Ok(sets)
}

/// The folder of the set that a path is only a part of.
fn enclosing_set(path: &Path) -> Option<PathBuf> {
    set_root(path).filter(|root| path.canonicalize().is_ok_and(|own| own != *root))
}

#[derive(Default)]
struct Shelves {
    sets: Vec<Set>,
    seen: FxHashSet<PathBuf>,
    roots: FxHashMap<PathBuf, Option<PathBuf>>,
}

impl Shelves {
    /// The files of a path that have not been met yet, each with the position of its set.
    fn shelve(&mut self, path: &Path) -> Result<Vec<(usize, PathBuf)>, LoadError> {
        let canonical = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.into());
        let parent = |file: &Path| Path::new(".").join(file).parent().map(Path::to_owned).unwrap_or_default();
        let named = canonical(&if path.is_dir() { path.into() } else { parent(path) });
        let mut files = find_sources(path)?;
        files.retain(|file| self.seen.insert(canonical(file)));
        let shelved = files.into_iter().map(|file| {
            let root = self.roots.entry(parent(&file)).or_insert_with_key(|folder| set_root(folder));
            // A folder that is linked into a set is a part of it.
            let folder = root.clone().or_else(|| set_root(path)).or_else(|| Some(named.clone()));
            let place = self.sets.iter().position(|set| set.folder == folder).unwrap_or(self.sets.len());
            self.sets.extend((place == self.sets.len()).then(|| Set { folder, ..Set::default() }));
            (place, file)
        });
        Ok(shelved.collect())
    }
}

impl Set {
    fn texts(&self) -> impl Iterator<Item = &str> {
        self.sources.iter().chain(&self.context).map(|source| source.text.as_str())
    }

    fn home(&self) -> Home {
        let has_cards = |text: &str| match may_define(text) {
            true => outline::sections(text).iter().any(|section| !section.is_definition),
            false => text.lines().any(|line| !line.trim().is_empty() && !line.trim_start().starts_with('#')),
        };
        let name = self.folder.as_ref().map(|folder| folder.to_string_lossy().into());
        Home { is_private: name.is_some() && self.texts().any(has_cards), name }
    }

    /// Its `Define` blocks, in an order that does not depend on that of its files.
    fn definitions(&self) -> Arc<str> {
        let mut blocks = Vec::new();
        for text in self.texts().filter(|text| may_define(text)) {
            let sections = outline::sections(text).into_iter().filter(|section| section.is_definition);
            blocks.extend(sections.map(|section| text[section.range].trim_start_matches('\u{feff}')));
        }
        blocks.sort_unstable();
        blocks.join("\n\n").into()
    }

    /// The same set, with none of its files to be checked.
    pub fn into_context(mut self) -> Self {
        self.sources.append(&mut self.context);
        Self { context: std::mem::take(&mut self.sources), ..self }
    }
}

/// Parses the sources of some sets, which can use one another's definitions and those of `base`. Each set has its own
/// view of the library that results.
pub(crate) fn parse_sets(sets: &[Set], base: &Library) -> Vec<(Library, Vec<Parsed>)> {
    let homes: Vec<Home> = sets.iter().map(Set::home).collect();
    let lexicons = lexicons(sets, &homes, base.lexicon());
    let parsed = |(set, lexicon): (&Set, &Lexicon)| {
        let context = set.context.par_iter().filter(|source| may_define(&source.text));
        set.sources.par_iter().chain(context).map(|source| parse(&source.text, lexicon)).collect()
    };
    let parsed: Vec<Vec<Parsed>> = sets.par_iter().zip(&lexicons).map(parsed).collect();
    let files = lexicons.iter().zip(&parsed).flat_map(|(lexicon, files)| files.iter().map(move |file| (lexicon, file)));
    let library = base.with_definitions(files);
    let written: Vec<(Home, Arc<str>)> = homes.into_iter().zip(sets.iter().map(Set::definitions)).collect();
    let own = |(index, ((set, lexicon), mut parsed)): (usize, ((&Set, Lexicon), Vec<Parsed>))| {
        parsed.truncate(set.sources.len());
        let mut order: Vec<usize> = (0..sets.len()).collect();
        order.sort_by_key(|&other| (other == index, written[other].0.is_private));
        (library.with_lexicon(lexicon).with_written(order.into_iter().map(|at| written[at].clone())), parsed)
    };
    sets.iter().zip(lexicons).zip(parsed).enumerate().map(own).collect()
}

fn lexicons(sets: &[Set], homes: &[Home], base: &Lexicon) -> Vec<Lexicon> {
    // What is there for every set to use comes first, wherever it was named.
    let mut order: Vec<_> = sets.iter().zip(homes).collect();
    order.sort_by_key(|(_, home)| home.is_private);
    let all =
        order.into_iter().fold(base.clone(), |all, (set, home)| all.with_declarations_of(home.clone(), set.texts()));
    match sets {
        [_] => vec![all],
        _ => homes.par_iter().map(|home| all.seen_from(home.name.as_deref())).collect(),
    }
}
