//! A card or a definition as the source now gives it, and which of its parts win over the folder's.

use std::collections::{BTreeMap, HashMap};

use cardwright_files::plain_words;

use super::blocks::{Block, blocks};
use super::changes::Contents;
use super::ledger::Clash;
use super::manifest::{Item, ItemKind, Key, Sums, checksum};
use super::parts::{self, RECORD, RULES, Side, side};
use crate::lines::{Line, lines};
use crate::record::Record;

/// What the merge must know of a card's record.
#[derive(Clone, Debug)]
pub struct Fingerprint {
    /// The checksum of all but its name and its printing.
    rules: u32,
    /// That of each of its lines.
    lines: Vec<u32>,
    /// Whether it names a picture that could not be read. The folder's copy may be the only one.
    lacks_art: bool,
}

impl Fingerprint {
    pub fn new(record: &Record, lacks_art: bool) -> Self {
        let faces: Vec<String> = record.faces.iter().map(ToString::to_string).collect();
        let lines = faces.iter().flat_map(|face| face.lines()).map(|line| checksum(plain_words(line.trim()))).collect();
        Self { rules: checksum(record.nameless()), lines, lacks_art }
    }
}

pub struct Incoming<'a> {
    pub key: Key,
    pub file: &'a str,
    pub block: Block,
    /// The block's, and that of its record.
    pub sums: Sums,
    record: Option<&'a Fingerprint>,
}

impl<'a> Incoming<'a> {
    pub fn all(file: &'a str, text: &str, records: &'a HashMap<String, Fingerprint>) -> Vec<Self> {
        let incoming = |block: Block| {
            let key = block.key.clone()?;
            let record = records.get(&key.1).filter(|_| key.0 == ItemKind::Card);
            let mut sums = block.sums.clone();
            sums.insert(RECORD.into(), record.map_or_else(|| block.reminder(), |record| record.rules));
            Some(Self { key, file, block, sums, record })
        };
        blocks(text).into_iter().filter_map(incoming).collect()
    }

    /// Whose version of each part is taken.
    pub fn sides(&self, own: &Block, base: &Sums, is_taken: bool) -> BTreeMap<String, Side> {
        let side_of = |part: &str| match side(base.get(part), own.sums.get(part), self.sums.get(part)) {
            Side::Either => Side::Either,
            _ if self.is_silent_on(part) => Side::Folder,
            _ if is_taken => Side::Source,
            // Only the converter has changed.
            Side::Conflict if part == RULES && !self.is_changed_since(base) => Side::Folder,
            Side::Conflict if part == RULES && !base.contains_key(RULES) => match own.is_definition() {
                true if own.reminder() == self.sums[RECORD] => Side::Folder,
                false if own.sums.get(RULES) == self.bare_sums().get(RULES) || self.finishes(own) => Side::Source,
                _ => Side::Conflict,
            },
            side => side,
        };
        own.sums.keys().chain(self.block.sums.keys()).map(|part| (part.clone(), side_of(part))).collect()
    }

    /// Whether the source itself has other rules than it had.
    pub fn is_changed_since(&self, base: &Sums) -> bool {
        [RULES, RECORD].iter().all(|part| base.get(*part) != self.sums.get(*part))
    }

    /// Whether its lack of a part says nothing of the source.
    pub fn is_silent_on(&self, part: &str) -> bool {
        self.record.is_some_and(|record| record.lacks_art) && parts::is_art(part) && !self.sums.contains_key(part)
    }

    /// The sums that the first release's script of it had.
    pub fn bare_sums(&self) -> Sums {
        parts::sums(&lines(&parts::bare(&self.block.script)))
    }

    /// Whether it is finished, and has every line of an unfinished card but for those that only quote its record.
    fn finishes(&self, own: &Block) -> bool {
        let is_todo = |line: &Line<'_>| line.outline.field == "Todo";
        let (own, new) = (lines(&own.script), lines(&self.block.script));
        let is_quoted = |words: &str| self.record.is_some_and(|it| it.lines.contains(&checksum(plain_words(words))));
        let mut rest = new.iter();
        own.iter().any(is_todo)
            && !new.iter().any(is_todo)
            && own.iter().filter(|line| line.is_script()).all(|line| match is_todo(line) {
                true => is_quoted(line.outline.value.text),
                false => rest.any(|other| other.text == line.text),
            })
    }

    pub fn item(&self, file: Option<&str>, base: Sums) -> Item {
        Item { file: file.map(str::to_owned), ..Item::new(self.key.0, &self.block.name, base) }
    }

    pub fn clash(&self, item: Item, reason: &str, file: Option<String>) -> Clash {
        let contents = Contents::Text(self.block.script.clone());
        Clash { item, reason: reason.into(), file, contents, settled: self.sums.clone() }
    }
}
