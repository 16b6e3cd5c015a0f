//! A whole run: every record of an input, to a report and a folder's files.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use cardwright_files::{name_key, terminal_safe};
use cardwright_ir::Edition;
use rayon::prelude::*;

use crate::definitions::Definitions;
use crate::draft::Written;
use crate::folder::{Fingerprint, Mended};
use crate::input::{self, Input, SourceFormat};
use crate::library::Handwritten;
use crate::oracle::Oracle;
use crate::pictures::Pictures;
use crate::record::{Entry, Face, Record, Unreadable};
use crate::report::{CardReport, Report, Status};
use crate::shelving::{Script, UNFINISHED, shelve};
use crate::translate::{oracle_lines, translate};
use crate::{Edits, Error, Replaced, definitions, folder, printing};

const OMISSIONS: &str = "A Forge record can omit abilities that Forge wrote in Java, and not every such record can be \
    told from a whole one. To check, convert again with --oracle FILE (Scryfall or MTGJSON data, or mtg-data.txt).";
const DEFINITIONS: &str =
    "The set's own keywords, actions, types and counters are in definitions.card: look there for misspellings.";

/// An input that has been read: a file, a folder or a zip archive.
#[derive(Debug)]
pub struct Source {
    input: Input,
    oracle: Option<Oracle>,
    handwritten: Handwritten,
    mended: Mended,
    taken: Vec<String>,
    /// Its own, then any oracle's.
    paths: Vec<PathBuf>,
}

/// The result of converting, not yet written.
#[derive(Debug)]
#[non_exhaustive]
pub struct Conversion {
    /// What became of each card.
    pub report: Report,
    /// Each file's text, by its path in an output folder that no one has edited. Pictures and `set.toml` are apart.
    pub files: BTreeMap<String, String>,
    /// What was read: the source, then any oracle.
    pub(crate) inputs: Vec<PathBuf>,
    pub(crate) pictures: Pictures,
    pub(crate) edition: Edition,
    /// By the key of each card's name.
    pub(crate) records: HashMap<String, Fingerprint>,
    pub(crate) taken: Vec<String>,
}

impl Source {
    /// Reads `path`, telling its format from its content.
    ///
    /// # Errors
    ///
    /// When it can't be read, or is in no known format. A broken record is not an error: it is reported as failed.
    pub fn read(path: &Path) -> Result<Self, Error> {
        input::read(path).map(|input| Self {
            input: without_duplicates(input),
            oracle: None,
            handwritten: Handwritten::default(),
            mended: Mended::default(),
            taken: Vec::new(),
            paths: vec![path.into()],
        })
    }

    /// Keeps only the rarity of each card's printing, for a pool of many sets.
    #[must_use]
    pub fn without_printings(mut self) -> Self {
        for record in self.input.entries.iter_mut().flatten() {
            record.number = None;
            record.faces.iter_mut().for_each(|face| (face.flavor, face.artist, face.art) = (None, None, None));
        }
        self.input.edition = cardwright_ir::Edition::default();
        self
    }

    /// How many records it holds.
    pub fn card_count(&self) -> usize {
        self.input.entries.len()
    }

    /// Makes each card that `oracle` also has take its rules from there. The report lists the differences.
    #[must_use]
    pub fn with_oracle(self, oracle: Self) -> Self {
        Self { oracle: Some(Oracle::new(oracle.input.entries)), paths: [self.paths, oracle.paths].concat(), ..self }
    }

    /// Lets the cards use the `Define` blocks of a script that will be in the output folder. A word that they define
    /// is not defined again, whatever its reminder text says. The script's cards are passed over.
    #[must_use]
    pub fn with_definitions(mut self, script: &str) -> Self {
        let sections = cardwright_dsl::outline::sections(script).into_iter().filter(|section| section.is_definition);
        sections.for_each(|section| self.handwritten.own.extend([&script[section.range], "\n\n"]));
        self
    }

    /// Likewise for the definitions of other folders, which the converted set must then be loaded with.
    #[must_use]
    pub fn with_library(mut self, library: cardwright_driver::Library) -> Self {
        self.handwritten.lent = Some(library);
        self
    }

    /// Lets the cards use the definitions that were written or mended in the folder that they are to be written to.
    /// `edits` is as it will be for [`Conversion::write`]. The cards, definitions and pictures that are `taken`, by
    /// their names, will be written as the source has them, whatever was changed by hand.
    ///
    /// # Errors
    ///
    /// When a file of that folder's set can't be read.
    pub fn for_folder(self, folder: &Path, edits: Edits, taken: &[String]) -> Result<Self, Error> {
        let mended = Mended::read(folder, edits, taken)?;
        let source = self.with_definitions(&mended.own);
        Ok(Self { mended, taken: taken.into(), ..source })
    }

    /// Converts every record, on all of `rayon`'s threads.
    pub fn convert(self) -> Conversion {
        self.convert_with_progress(|| {})
    }

    /// Like [`Self::convert`], calling `progress` after each of the [`Self::card_count`] records.
    pub fn convert_with_progress(self, progress: impl Fn() + Sync) -> Conversion {
        self.convert_each(&progress)
    }

    fn convert_each(mut self, progress: &(dyn Fn() + Sync)) -> Conversion {
        printing::drop_mixed_numbers(&mut self.input);
        let Self {
            input: Input { format, mut entries, keywords, definitions, mut remarks, edition },
            oracle,
            mut handwritten,
            mended,
            taken,
            paths,
        } = self;
        let records = with_rules(&entries, oracle.as_ref());
        let mut set = definitions::for_set(&records, format, &keywords, &definitions, &handwritten);
        if !mended.changed.is_empty() {
            handwritten.own.push_str(&mended.changed);
            let mended_set = definitions::for_set(&records, format, &keywords, &definitions, &handwritten);
            set = Definitions { source: mended.of_source(&set.source, &mended_set.source), ..mended_set };
        }
        let Definitions { source: definitions, library, remarks: of_definitions } = set;
        let is_handwritten =
            |word: &str| library.has_keyword(word) && !definitions.contains(&format!("Keyword: {word}"));
        remarks.extend(input::keep_defined(&mut entries, is_handwritten));

        let pictures = Pictures::gather(&paths[0], entries.iter().flatten().flat_map(|record| &record.faces));

        let convert = |record: &Record| {
            let written = oracle
                .as_ref()
                .map_or_else(|| translate(record, &library), |oracle| oracle.translate(record, &library));
            let mut written = written.map_err(|blocker| record.unreadable(blocker.to_string()))?;
            let official = oracle.as_ref().and_then(|oracle| oracle.find(record));
            let is_a_designers = format.is_a_designers() || format == SourceFormat::Json && !record.is_released;
            let is_a_designers = is_a_designers && official.is_none() && !record.is_official;
            let rules = official.unwrap_or(record);
            printing::add_wording(
                &mut written,
                oracle_lines(rules).as_ref().unwrap_or(rules),
                is_a_designers,
                &library,
            );
            printing::add_details(&mut written, record, &pictures, &library);
            Ok(Filed::new(record, written))
        };
        let outcomes = entries.par_iter().map(|entry| entry.as_ref().map_err(Clone::clone).and_then(convert));
        let outcomes: Vec<_> = outcomes.inspect(|_| progress()).collect();

        let has_oracle_lines =
            || entries.iter().flatten().all(|record| record.faces[0].to_string().contains("\nOracle:"));
        if oracle.is_none()
            && (format == SourceFormat::CardsTxt || format == SourceFormat::ForgeScripts && !has_oracle_lines())
        {
            remarks.push(OMISSIONS.into());
        }
        let (mut files, cards) = file(outcomes);
        if !definitions.is_empty() {
            files.insert(folder::DEFINITIONS.into(), definitions);
            remarks.push(DEFINITIONS.into());
        }
        remarks.extend(of_definitions);
        let fingerprint = |(record, rules): (&Record, &Record)| {
            let lacks_art = record.faces.iter().any(|face| matches!(pictures.of(face), Some(Err(_))));
            (name_key(&record.name()), Fingerprint::new(rules, lacks_art))
        };
        let records = entries.iter().flatten().zip(with_rules(&entries, oracle.as_ref())).map(fingerprint).collect();
        Conversion {
            report: Report::new(format, cards, remarks),
            files,
            inputs: paths,
            pictures,
            edition,
            records,
            taken,
        }
    }
}

impl Conversion {
    /// Writes the files into `folder`: all of them or, on an error, none.
    ///
    /// # Errors
    ///
    /// When a file can't be written or is the input; or when edits, or another source's cards, are to be kept.
    pub fn write(&self, folder: &Path, edits: Edits) -> Result<(), Error> {
        self.replace(folder, edits).map(drop)
    }

    /// Like [`Self::write`], and says what that did to the folder.
    ///
    /// # Errors
    ///
    /// As for [`Self::write`].
    pub fn replace(&self, folder: &Path, edits: Edits) -> Result<Replaced, Error> {
        folder::write(folder, self, edits)
    }
}

/// For each card, the record that its rules are taken from.
fn with_rules<'a>(entries: &'a [Entry], oracle: Option<&'a Oracle>) -> Vec<&'a Record> {
    entries.iter().flatten().map(|record| oracle.and_then(|oracle| oracle.find(record)).unwrap_or(record)).collect()
}

/// The first record of a name is the card. A later one that differs fails, so that the user picks between them.
fn without_duplicates(mut input: Input) -> Input {
    let rules = |record: &Record| record.faces.iter().map(Face::to_string).collect::<Vec<_>>();
    let mut first: HashMap<String, usize> = HashMap::with_capacity(input.entries.len());
    let (mut distinct, mut repeats) = (Vec::<Entry>::with_capacity(input.entries.len()), 0);
    for entry in input.entries {
        let position = entry.as_ref().map(|record| *first.entry(name_key(&record.name())).or_insert(distinct.len()));
        match (&entry, position.ok().and_then(|position| distinct.get(position))) {
            (Ok(record), Some(Ok(earlier))) if rules(earlier) == rules(record) => repeats += 1,
            (Ok(record), Some(Ok(earlier))) => {
                let cause = format!("duplicate name: another card at {} has it", earlier.origin);
                distinct.push(Err(record.unreadable(cause)));
            }
            _ => distinct.push(entry),
        }
    }
    input.entries = distinct;
    input
        .remarks
        .extend((repeats > 0).then(|| format!("Exact duplicates of an earlier record, taken once: {repeats}.")));
    input
}

/// What is kept of a card once it is converted.
struct Filed {
    script: Script,
    report: CardReport,
}

impl Filed {
    fn new(record: &Record, Written { script, group, blockers, notes }: Written) -> Self {
        let report = CardReport::new(record.name(), &record.origin, &blockers, notes);
        Self { script: Script { name: record.name(), group, text: script.text }, report }
    }
}

fn file(outcomes: Vec<Result<Filed, Unreadable>>) -> (BTreeMap<String, String>, Vec<CardReport>) {
    let (mut finished, mut unfinished, mut failed, mut cards) = (Vec::new(), Vec::new(), String::new(), Vec::new());
    for outcome in outcomes {
        match outcome {
            Ok(Filed { script, report }) => {
                if report.status == Status::Converted { &mut finished } else { &mut unfinished }.push(script);
                cards.push(report);
            }
            Err(Unreadable { origin, name, cause, source }) => {
                failed.push_str(&terminal_safe(&format!("# {origin}: {cause}\n{source}\n\n")));
                cards.push(CardReport::failed(name, &origin, &cause));
            }
        }
    }
    let mut files = shelve(finished, "");
    files.extend(shelve(unfinished, UNFINISHED));
    files.extend((!failed.is_empty()).then(|| ("unfinished/failed.txt".into(), failed)));
    (files, cards)
}
