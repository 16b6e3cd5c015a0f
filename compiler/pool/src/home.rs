//! The folder of a user's pool, and installing one there.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use cardwright_convert::{Conversion, Source};
use cardwright_driver::{Compilation, RulesText, bundled_sources, compile, standard_library, staple_sources};
use cardwright_dsl::ast::{Face, Item};
use cardwright_files::{FolderLock, WriteError, name_key};
use cardwright_ir::{CardSet, Unfinished};

use crate::archive::{self, Status};
use crate::{Error, Installed, scryfall};

const POOL: &str = "pool.zip";
/// Unfinished work has fixed names, so that an update clears away what an interrupted one left.
const PARTS: [&str; 2] = ["download.part", "pool.zip.part"];

/// Where a pool's cards come from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Origin {
    /// The API at this address, which is usually [`SCRYFALL_API`](crate::SCRYFALL_API).
    Scryfall(String),
    /// Anything that [`Source::read`] takes.
    File(PathBuf),
}

/// How far an update has got.
#[derive(Clone, Copy, Debug)]
pub enum Progress {
    /// In bytes.
    Downloaded {
        /// So far.
        done: u64,
        /// If the server says.
        total: Option<u64>,
    },
    /// In cards.
    Converted {
        /// So far.
        done: u64,
        /// In the source.
        total: u64,
    },
    /// The last stage has begun.
    Compiling,
}

/// The folder that holds a pool, or will.
#[derive(Clone, Debug)]
pub struct Home(PathBuf);

impl Home {
    /// Any folder. It is made when a pool is installed.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self(folder.into())
    }

    /// `CARDWRIGHT_HOME`, or else `cardwright` in the system's place for this user's data, if it has one.
    pub fn of_user() -> Option<Self> {
        let named = std::env::var_os("CARDWRIGHT_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        named.or_else(|| Some(dirs::data_local_dir()?.join("cardwright"))).map(Self)
    }

    /// Where it is.
    pub fn folder(&self) -> &Path {
        &self.0
    }

    /// The pool, if one is installed.
    ///
    /// # Errors
    ///
    /// When it is damaged, or of a later release.
    pub fn open(&self) -> Result<Option<Installed>, Error> {
        Installed::open(self.0.join(POOL))
    }

    /// Converts and compiles some cards, and puts them in place of the pool in one step.
    ///
    /// # Errors
    ///
    /// When they can't be got, none can be played, or the folder can't be written. The old pool is then as it was.
    pub fn update(&self, origin: &Origin, progress: &(dyn Fn(Progress) + Sync)) -> Result<Status, Error> {
        let _lock = FolderLock::acquire(&self.0)?;
        let result = self.install(origin, progress);
        for part in PARTS {
            // The next update overwrites what can't be removed.
            let _ = fs::remove_file(self.0.join(part));
        }
        result
    }

    fn install(&self, origin: &Origin, progress: &(dyn Fn(Progress) + Sync)) -> Result<Status, Error> {
        let [download, staged] = PARTS.map(|part| self.0.join(part));
        let (path, source) = match origin {
            Origin::File(path) => (path, path.display().to_string()),
            Origin::Scryfall(api) => {
                (&download, format!("Scryfall's Oracle cards of {}", scryfall::download(api, &download, progress)?))
            }
        };
        let records = Source::read(path)?.without_printings();
        let (done, total) = (AtomicU64::new(0), records.card_count() as u64);
        let conversion = records.convert_with_progress(|| {
            progress(Progress::Converted { done: done.fetch_add(1, Ordering::Relaxed) + 1, total });
        });
        progress(Progress::Compiling);
        let set = compiled(conversion);
        if set.cards.is_empty() {
            return Err(Error::NothingPlayable(source));
        }
        let (playable, converted_by) = (set.cards.len(), env!("CARGO_PKG_VERSION").to_owned());
        let status = Status { cards: playable + set.unfinished.len(), playable, source, converted_by };

        let kept = path.is_file().then_some(path.as_path());
        let written = File::create(&staged).and_then(|file| archive::write(&file, &status, &set, kept));
        let pool = self.0.join(POOL);
        written.and_then(|()| fs::rename(&staged, &pool)).map_err(|cause| WriteError::new(&pool, cause))?;
        Ok(status)
    }
}

/// Each card's first face, by the key of the card's name.
fn front_faces(compilation: &Compilation) -> impl Iterator<Item = (String, &Face)> {
    compilation.files.iter().flat_map(|file| {
        let trees =
            file.tree.items.iter().filter_map(|item| if let Item::Card(card) = item { Some(card) } else { None });
        trees.zip(&file.cards).filter_map(|(tree, card)| Some((name_key(&card.name), tree.faces.first()?)))
    })
}

/// Every card of the source, playable or with the reason why not. Where the reader stopped, a script of ours stands in.
fn compiled(Conversion { files, report, .. }: Conversion) -> CardSet {
    let scripts = files.into_iter().filter(|(name, _)| name.ends_with(".card"));
    let sources = scripts.map(|(name, text)| cardwright_driver::Source::new(name, text)).collect();
    let converted = compile(sources, standard_library(), RulesText::Oracle);
    let our_sources = [bundled_sources(), staple_sources()];
    let ours = our_sources.map(|sources| compile(sources, standard_library(), RulesText::Oracle));
    let faces: HashMap<_, _> = front_faces(&converted).collect();
    // A designer's card may have a real one's name.
    let is_same = |(name, ours): &(String, &Face)| {
        faces.get(name).is_some_and(|it| (&it.cost, &it.size) == (&ours.cost, &ours.size))
    };
    let stand_ins: HashSet<String> = ours.iter().flat_map(front_faces).filter(is_same).map(|(name, _)| name).collect();
    let mut set = converted.into_card_set();

    let playable = set.cards.iter().map(|card| &card.name);
    let names = playable.chain(set.unfinished.iter().map(|card| &card.name));
    let mut seen: HashSet<String> = names.map(|name| name_key(name.as_str())).collect();
    let unread = report.cards.iter().filter(|card| !card.name.is_empty() && seen.insert(name_key(&card.name)));
    set.unfinished.extend(unread.map(|card| Unfinished::new(&card.name, "its record could not be converted".into())));

    let ours =
        ours.into_iter().flat_map(|it| it.into_card_set().cards).map(|card| (name_key(card.name.as_str()), card));
    let mut ours: HashMap<String, _> = ours.filter(|(name, _)| stand_ins.contains(name)).collect();
    set.unfinished.retain(|card| {
        let Some(mut stand_in) = ours.remove(&name_key(card.name.as_str())) else { return true };
        stand_in.printing = card.draft.as_ref().and_then(|draft| draft.printing.clone());
        set.cards.push(stand_in);
        false
    });
    set.cards.sort_by(|first, second| first.name.cmp(&second.name));
    set.unfinished.sort_by(|first, second| first.name.cmp(&second.name));
    set
}
