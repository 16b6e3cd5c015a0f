//! The names that a set's own words have in a game.
//!
//! Sets are compiled apart, so a name is qualified by a hash of its definition. Two sets that carry one definition then
//! see each other's keyword, and two that only share its spelling do not.

use cardwright_dsl::ast::{Definition, DefinitionKind};
use cardwright_dsl::{as_written, outline, print};
use cardwright_ir::{Name, Symbol};
use cardwright_lower::MAX_EXPANSION_DEPTH;
use rustc_hash::FxHashMap;

use super::{Entry, Library, PARTS};

pub(super) fn name(text: &str, entry: Option<&Entry>) -> Name {
    match entry.and_then(|entry| entry.fingerprint) {
        Some(fingerprint) => Name::qualified(&as_written(text), &format!("{fingerprint:016x}")),
        None => Name::new(&as_written(text)),
    }
}

/// What a definition's fingerprint is made from.
struct Meaning {
    script: u64,
    /// Whether the standard definition of its name has the same script.
    is_copy: bool,
    /// The fingerprints of the earlier definitions that it uses.
    outer: Vec<u64>,
    /// The positions of the new ones.
    inner: Vec<usize>,
}

/// Gives each new definition a fingerprint, which covers the definitions that it uses.
pub(super) fn assign(outer: &Library, added: &mut [Entry]) {
    let positions: FxHashMap<(usize, &str), usize> =
        added.iter().enumerate().map(|(index, own)| ((own.table, own.word.as_str()), index)).collect();
    let meaning = |(index, Entry { definition, table, word, lexicon, .. }): (usize, &Entry)| {
        let text = script(definition);
        let standard = outer.entry(*table, &as_written(word)).filter(|entry| entry.fingerprint.is_none());
        let is_copy = !is_mark(definition) && standard.is_some_and(|entry| script(&entry.definition) == text);
        let words = outline::words_used(&text, lexicon);
        let used = || words.iter().flat_map(|word| (0..PARTS.len()).map(|table| (table, word.as_str())));
        Meaning {
            script: Symbol::of(&text).to_bits(),
            is_copy,
            outer: used().filter_map(|(table, word)| outer.entry(table, word)?.fingerprint).collect(),
            inner: used().filter_map(|key| positions.get(&key).copied()).filter(|&other| other != index).collect(),
        }
    };
    let meanings: Vec<Meaning> = added.iter().enumerate().map(meaning).collect();
    // Each round looks one definition deeper, which also serves for those that mention each other.
    let mut fingerprints = vec![None; added.len()];
    for _ in 0..=MAX_EXPANSION_DEPTH {
        fingerprints = meanings.iter().map(|meaning| meaning.fingerprint(&fingerprints)).collect();
    }
    for (entry, fingerprint) in added.iter_mut().zip(fingerprints) {
        entry.fingerprint = fingerprint;
    }
}

impl Meaning {
    fn fingerprint(&self, others: &[Option<u64>]) -> Option<u64> {
        let mut used: Vec<u64> = self.inner.iter().filter_map(|&index| others[index]).collect();
        used.extend(&self.outer);
        used.sort_unstable();
        used.dedup();
        let hashes = std::iter::once(&self.script).chain(&used).map(u64::to_string);
        (!self.is_copy || !used.is_empty()).then(|| Symbol::of(&hashes.collect::<Vec<_>>().join(" ")).to_bits())
    }
}

fn is_mark(definition: &Definition) -> bool {
    matches!(definition.kind, DefinitionKind::Adjective { means: None, .. })
}

/// A definition in the standard layout, without what only describes it. A mark has nothing else.
fn script(definition: &Definition) -> String {
    let mut definition = definition.clone();
    if let DefinitionKind::Action { third_person, .. } = &mut definition.kind {
        *third_person = None;
    }
    let describes = |line: &str| {
        ["Reminder:", "Text:"].iter().any(|label| line.trim_start().starts_with(label)) && !is_mark(&definition)
    };
    print::definition(&definition).split_inclusive('\n').filter(|line| !describes(line)).collect()
}
