//! The cards and decks that games are dealt from, kept up with their files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use cardwright_bots::{BotKind, Catalog, Deck, DeckError, DeckList, Generator, Recipe, Unbuildable, Verdict};
use cardwright_engine::{CardId, MAX_SEATS, Player, Pool, Setup, Variant};
use cardwright_files::{has_extension, visible_entries};
use cardwright_ir::{Colors, Edition, ManaTypes};
use serde::Serialize;

use crate::Session;
use crate::builder::{CardIndex, RealCards};
use crate::session::seed_for;

/// In place of a deck's name, asks for a new one from the user's cards.
pub const RANDOM_DECK: &str = "random";

/// The extensions that mark a file among the cards as a deck. In a folder named `decks`, so does `txt`.
const DECK_EXTENSIONS: [&str; 6] = ["cod", "dck", "dec", "deck", "dek", "mwdeck"];

/// Compiles the bundled cards and those at some paths, and finds any others that some lists name. The error says why
/// there are no cards at all.
pub type Loader = fn(&[PathBuf], &[&DeckList]) -> Result<Cards, String>;

/// Pairs of a deck's name and its list.
pub type Lists = &'static [(&'static str, &'static str)];

/// What a [`Loader`] makes.
#[derive(Default)]
pub struct Cards {
    /// The bundled cards, and those of the paths that have no error.
    pub pool: Arc<Pool>,
    /// The cards that came from the paths.
    pub own: BTreeSet<CardId>,
    /// The cards that were found for the lists alone. Random decks have none of them.
    pub borrowed: BTreeSet<CardId>,
    /// Each error in their files, as plain text.
    pub errors: Vec<String>,
    /// The sets of the paths as one. It has a name if there are any.
    pub edition: Edition,
    /// The names of their unfinished cards.
    pub unfinished: Vec<String>,
    /// Left empty for [`index`](Self::index) to fill.
    pub index: OnceLock<Arc<CardIndex>>,
}

/// How a game is to start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deal {
    /// The person's, then each bot's: a file, a bundled deck's name, or [`RANDOM_DECK`].
    pub decks: Vec<String>,
    /// The rules to play by.
    pub variant: Variant,
    /// Who plays against the person.
    pub bot: BotKind,
    /// It decides the shuffles, any random deck, and the bots' choices.
    pub seed: u64,
    /// Without one, the seed decides.
    pub first: Option<Player>,
}

impl Deal {
    /// # Errors
    ///
    /// When the decks are too few or too many, or the first player has none.
    pub fn check_seats(&self) -> Result<(), DealError> {
        let seats = self.decks.len();
        match self.first.filter(|it| it.index() >= seats) {
            _ if !(2..=MAX_SEATS).contains(&seats) => Err(DealError::Seats(seats)),
            Some(first) => Err(DealError::NoSuchFirst(first, seats)),
            None => Ok(()),
        }
    }

    /// How a game with these decks begins, and their names.
    pub(crate) fn set_up(&self, verdicts: Vec<Verdict>) -> Result<(Setup, Vec<String>), DealError> {
        self.check_seats()?;
        let decks = verdicts.into_iter().map(|it| Ok(it.playable()?.deck)).collect::<Result<Vec<_>, DeckError>>()?;
        let mut setup = Setup::new(self.variant, decks.iter().map(Deck::side), self.seed);
        let die = crc32fast::hash(&self.seed.to_le_bytes()) as usize % decks.len();
        setup.first = self.first.unwrap_or(Player::ALL[die]);
        Ok((setup, decks.into_iter().map(|deck| deck.name).collect()))
    }

    /// The same again, with other shuffles.
    #[must_use]
    pub fn next(self) -> Self {
        Self { seed: self.seed.wrapping_add(1), ..self }
    }
}

/// Why a game cannot start. The message is complete.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DealError {
    /// Why the cards could not be loaded.
    #[error("{0}")]
    NoCards(String),
    /// A named deck is missing, or cannot be played.
    #[error(transparent)]
    Deck(#[from] DeckError),
    /// The cards are too few for a random deck.
    #[error("cannot build a random deck: {0}")]
    Unbuildable(#[from] Unbuildable),
    /// A random deck has no commander.
    #[error("there are no random decks for Commander: name a file or a bundled deck")]
    RandomCommander,
    /// There are too few decks, or too many.
    #[error("a game takes 2 to {MAX_SEATS} decks, and not {0}")]
    Seats(usize),
    /// The player who is to be first has no deck.
    #[error("{0} cannot play first: the game has only {1} players")]
    NoSuchFirst(Player, usize),
}

/// A deck that can be chosen.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct DeckSummary {
    /// What to put in a [`Deal`].
    pub key: String,
    pub source: DeckSource,
    pub name: String,
    description: String,
    /// As mana symbols.
    colors: String,
    /// `main deck 60, sideboard 15`
    size: String,
    pub problem: Option<String>,
    warnings: Vec<String>,
}

/// Where a deck that can be chosen comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum DeckSource {
    #[default]
    File,
    Random,
    Bundled,
    Pasted,
}

/// A file's path, length and time of change.
type Stamp = (PathBuf, u64, Option<SystemTime>);

/// The cards and decks at some paths, read again when their files change.
pub struct Shelf {
    /// For the deck builder to search.
    pub real: Arc<RealCards>,
    paths: Vec<PathBuf>,
    load: Loader,
    /// The bundled decks: the ordinary ones, and those for Commander.
    bundled_decks: [Lists; 2],
    /// The decks that the user named.
    named_decks: Vec<String>,
    /// The lists that are in no file.
    pasted: Vec<DeckList>,
    stamps: Vec<Stamp>,
    /// The names in the lists for which the cards were loaded.
    listed: BTreeSet<String>,
    cards: Cards,
    /// Why the cards could not be loaded the last time they changed.
    failure: Option<String>,
}

impl Shelf {
    /// Loads the cards at `paths`, and those that `decks` need. The bundled decks are the ordinary ones, and those for
    /// Commander.
    ///
    /// # Errors
    ///
    /// When the loader fails.
    pub fn open(
        paths: Vec<PathBuf>,
        load: Loader,
        bundled_decks: [Lists; 2],
        decks: &[String],
    ) -> Result<Self, DealError> {
        let (stamps, listed, cards) = (stamps(&paths), BTreeSet::new(), Cards::default());
        let mut shelf = Self {
            real: Arc::default(),
            paths,
            load,
            bundled_decks,
            named_decks: Vec::new(),
            pasted: Vec::new(),
            stamps,
            listed,
            cards,
            failure: None,
        };
        shelf.load(&shelf.lists(decks)).map_err(DealError::NoCards)?;
        Ok(shelf)
    }

    /// The list of a deck that can be chosen. That of a bundled one comes from no file, even if one has its name.
    pub(crate) fn list(&self, key: &str, is_bundled: bool) -> Result<DeckList, String> {
        match self.bundled_decks.concat().into_iter().find(|deck| is_bundled && deck.0 == key) {
            Some((_, text)) => DeckList::parse(text).map_err(|error| error.to_string()),
            None => DeckList::open(key, &[]).map_err(|error| error.to_string()),
        }
    }

    /// Those of some decks that can be read.
    fn lists(&self, decks: &[String]) -> Vec<DeckList> {
        decks.iter().filter_map(|key| DeckList::open(key, &self.bundled_decks.concat()).ok()).collect()
    }

    fn load(&mut self, lists: &[DeckList]) -> Result<(), String> {
        self.cards = (self.load)(&self.paths, &Vec::from_iter(lists))?;
        self.listed = lists.iter().flat_map(DeckList::spellings).map(str::to_owned).collect();
        Ok(())
    }

    pub(crate) fn pool(&self) -> &Arc<Pool> {
        &self.cards.pool
    }

    /// The cards as they were last loaded.
    pub fn cards(&self) -> &Cards {
        &self.cards
    }

    /// What is wrong with the card files.
    pub fn errors(&self) -> &[String] {
        if self.failure.is_some() { self.failure.as_slice() } else { &self.cards.errors }
    }

    /// Starts a game.
    ///
    /// # Errors
    ///
    /// When a deck cannot be played.
    pub fn deal(&self, deal: &Deal) -> Result<Session, DealError> {
        self.seat(deal, self.decks(deal)?)
    }

    /// Reads or builds the decks of a game, whether or not they can be played.
    ///
    /// # Errors
    ///
    /// When a deck is missing or no list, or the cards could not be loaded.
    pub fn decks(&self, deal: &Deal) -> Result<Vec<Verdict>, DealError> {
        if let Some(failure) = &self.failure {
            return Err(DealError::NoCards(failure.clone()));
        }
        deal.decks
            .iter()
            .enumerate()
            .map(|(seat, key)| self.deck(key, deal.variant, seed_for(deal.seed, seat)))
            .map(|verdict| Ok(verdict?.among(deal.decks.len(), &self.cards.pool)))
            .collect()
    }

    /// Starts a game with its [decks](Self::decks).
    ///
    /// # Errors
    ///
    /// When a deck cannot be played, or the seats are too few or too many.
    pub fn seat(&self, deal: &Deal, verdicts: Vec<Verdict>) -> Result<Session, DealError> {
        let (setup, decks) = deal.set_up(verdicts)?;
        Ok(Session::new(Arc::clone(&self.cards.pool), setup, decks, deal.bot))
    }

    /// The names of the bundled decks that are made for these rules.
    pub fn bundled(&self, variant: Variant) -> impl Iterator<Item = &'static str> + use<> {
        self.bundled_decks[usize::from(variant == Variant::Commander)].iter().map(|deck| deck.0)
    }

    /// Adds a deck to those that can be chosen, and returns its key among them.
    pub(crate) fn offer(&mut self, deck: &str, variant: Variant) -> String {
        let path = Path::new(deck).canonicalize().ok();
        let is_same = |key: &String| match &path {
            Some(path) => Path::new(key).canonicalize().is_ok_and(|it| it == *path),
            None => key.replace('-', " ").eq_ignore_ascii_case(&deck.replace('-', " ")),
        };
        self.keys(variant).into_iter().find(is_same).unwrap_or_else(|| {
            self.named_decks.push(deck.to_owned());
            deck.to_owned()
        })
    }

    /// The next [`refresh`](Self::refresh) looks for the cards of these lists too.
    pub(crate) fn set_pasted(&mut self, lists: Vec<DeckList>) {
        self.pasted = lists;
    }

    /// Loads the cards of one more list, even if another list has brought them: that nothing had to be loaded would
    /// tell that someone plays them.
    pub(crate) fn add_pasted(&mut self, list: &DeckList) {
        list.spellings().for_each(|name| _ = self.listed.remove(name));
        self.pasted.push(list.clone());
        self.refresh();
    }

    /// Whether the cards could not be loaded the last time they changed.
    pub(crate) fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// Loads the cards again if any of their files has changed, or if a deck names a card that was not looked for.
    pub(crate) fn refresh(&mut self) {
        let before = std::mem::replace(&mut self.stamps, stamps(&self.paths));
        let is_card_file = |stamp: &&Stamp| !is_deck(&stamp.0);
        let has_changed = !before.iter().filter(is_card_file).eq(self.stamps.iter().filter(is_card_file));
        let lists = [self.lists(&self.keys(Variant::Ordinary)), self.pasted.clone()].concat();
        let is_served = |name: &str| self.cards.pool.find(name).is_some_and(|it| !self.cards.borrowed.contains(&it));
        let is_new = |name: &str| !self.listed.contains(name) && !is_served(name);
        if has_changed || self.failure.is_some() || lists.iter().flat_map(DeckList::spellings).any(is_new) {
            self.failure = self.load(&lists).err();
        }
    }

    /// The decks that can be chosen: the user's, a random one, and the bundled ones.
    pub(crate) fn keys(&self, variant: Variant) -> Vec<String> {
        let found = self.stamps.iter().filter(|stamp| is_deck(&stamp.0)).filter_map(|stamp| stamp.0.to_str());
        let ready = (variant == Variant::Ordinary).then_some(RANDOM_DECK).into_iter().chain(self.bundled(variant));
        let named = self.named_decks.iter().map(String::as_str);
        named.chain(found).map(str::to_owned).chain(ready.map(str::to_owned)).collect()
    }

    pub(crate) fn summarize(&self, key: String, variant: Variant) -> DeckSummary {
        let mut summary = DeckSummary { name: key.clone(), key, ..DeckSummary::default() };
        if summary.key == RANDOM_DECK {
            let source = if self.cards.own.is_empty() { "all the cards" } else { "the set's cards" };
            summary.source = DeckSource::Random;
            summary.name = "Random deck".to_owned();
            summary.description = format!("Built afresh for each game, from {source}.");
            summary.size = format!("main deck {}", Recipe::default().size);
            return summary;
        }
        if self.bundled(variant).any(|name| name == summary.key) {
            summary.source = DeckSource::Bundled;
        }
        let verdict = self.deck(&summary.key, variant, 0);
        self.complete(summary, verdict)
    }

    pub(crate) fn summarize_pasted(&self, list: &DeckList, variant: Variant) -> DeckSummary {
        let name = list.name.clone().unwrap_or_default();
        let summary = DeckSummary { name, source: DeckSource::Pasted, ..DeckSummary::default() };
        self.complete(summary, Ok(self.check_pasted(list, variant)))
    }

    /// It suggests no names, since the nearest could be that of a card in another's list.
    pub(crate) fn check_pasted(&self, list: &DeckList, variant: Variant) -> Verdict {
        let mut verdict = check_for_guest(&self.cards.pool, list, variant);
        verdict.errors.iter_mut().chain(&mut verdict.warnings).for_each(|problem| problem.suggestion = None);
        verdict
    }

    /// What keeps a list that was [added](Self::add_pasted) out of a game. Names are suggested from cards that are loaded
    /// for it alone.
    pub(crate) fn faults_of_pasted(&self, list: &DeckList, variant: Variant, seats: usize) -> Verdict {
        let verdict = self.check_pasted(list, variant).among(seats, &self.cards.pool);
        let alone =
            (verdict.has_unknown_names && !verdict.errors.is_empty()).then(|| (self.load)(&self.paths, &[list]));
        match alone {
            Some(Ok(Cards { pool, .. })) => check_for_guest(&pool, list, variant).among(seats, &pool),
            _ => verdict,
        }
    }

    fn complete(&self, mut summary: DeckSummary, verdict: Result<Verdict, DealError>) -> DeckSummary {
        match verdict.and_then(|verdict| Ok(verdict.playable()?)) {
            Ok(Verdict { deck, sizes, warnings, .. }) => {
                let faces =
                    deck.cards.iter().chain(&deck.commanders).flat_map(|&card| &self.cards.pool.card(card).faces);
                let colors = ManaTypes::of_colors(faces.fold(Colors::empty(), |colors, face| colors | face.colors));
                summary.colors = colors.types().map(|mana| format!("{{{}}}", mana.letter())).collect();
                summary.description = deck.description.unwrap_or_default();
                summary.size = sizes.to_string();
                summary.warnings = warnings.iter().map(ToString::to_string).collect();
                summary.name = deck.name;
            }
            Err(error) => summary.problem = Some(error.to_string()),
        }
        summary
    }

    pub(crate) fn deck(&self, key: &str, variant: Variant, seed: u64) -> Result<Verdict, DealError> {
        let Cards { pool, own, borrowed, .. } = &self.cards;
        if key == RANDOM_DECK && variant == Variant::Commander {
            return Err(DealError::RandomCommander);
        } else if key == RANDOM_DECK {
            let is_usable = |card| if own.is_empty() { !borrowed.contains(&card) } else { own.contains(&card) };
            let generator = Generator::new(pool, is_usable);
            return Ok(generator.deck(&Recipe::default(), seed)?.into());
        }
        Ok(Catalog::new(pool).check_for(&DeckList::open(key, &self.bundled_decks.concat())?, variant))
    }
}

/// It leaves out why a card is unfinished, which can name one of the host's files.
fn check_for_guest(pool: &Pool, list: &DeckList, variant: Variant) -> Verdict {
    let mut verdict = Catalog::new(pool).check_for(list, variant);
    for problem in verdict.errors.iter_mut().chain(&mut verdict.warnings) {
        for (name, reason) in pool.unfinished() {
            if problem.message.contains(name) {
                problem.message = problem.message.replace(&format!(": {reason}"), "");
            }
        }
    }
    verdict
}

fn stamps(paths: &[PathBuf]) -> Vec<Stamp> {
    let entries = paths.iter().flat_map(|path| visible_entries(path)).flatten();
    // A quest is saved after every move, often among its cards.
    let stamps = entries.filter(|entry| !has_extension(entry.path(), crate::quest::EXTENSION)).filter_map(|entry| {
        let metadata = entry.metadata().ok().filter(|metadata| metadata.is_file())?;
        Some((entry.into_path(), metadata.len(), metadata.modified().ok()))
    });
    stamps.collect()
}

fn is_deck(path: &Path) -> bool {
    let is_among_decks = path.parent().is_some_and(|folder| folder.ends_with("decks"));
    DECK_EXTENSIONS.iter().any(|known| has_extension(path, known)) || is_among_decks && has_extension(path, "txt")
}
