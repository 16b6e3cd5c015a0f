//! The account that a merge keeps: each item's base before and after, and the conflicts with their notes.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use cardwright_files::terminal_safe;

use super::changes::{Changes, Contents};
use super::manifest::{Dispute, Item, ItemKind, Key, Manifest, Sums, on_disk};
use super::outcome::{Conflict, Merged};
use crate::pictures::stems;

const CONFLICTS: &str = "conflicts/";

pub struct Ledger<'a> {
    pub folder: &'a Path,
    pub earlier: Manifest,
    pub items: BTreeMap<Key, Item>,
    pub merged: Merged,
    pub changes: Changes,
    /// The names of the items whose changes by hand are given up.
    taken: &'a [String],
    /// The notes of earlier conflicts that still stand, or are to be cleared away.
    notes: BTreeMap<Key, Dispute>,
    pub clashes: Vec<Clash>,
}

/// A conflict that has no note yet.
pub struct Clash {
    /// With the base that it keeps until this is settled.
    pub item: Item,
    pub reason: String,
    pub file: Option<String>,
    /// The source's version, and its sums.
    pub contents: Contents,
    pub settled: Sums,
}

impl<'a> Ledger<'a> {
    pub fn new(folder: &'a Path, mut earlier: Manifest, taken: &'a [String]) -> Self {
        let notes =
            earlier.items.iter_mut().filter_map(|(key, item)| Some((key.clone(), item.dispute.take()?))).collect();
        let (items, merged, changes, clashes) = Default::default();
        Self { folder, earlier, items, merged, changes, taken, notes, clashes }
    }

    pub fn is_taken(&self, key: &Key) -> bool {
        self.taken.iter().any(|name| key.answers_to(name))
    }

    pub fn record(&mut self, item: Item) {
        self.items.insert(item.key(), item);
    }

    /// Writes the source's side of each conflict, and removes the notes of those that are over. A note that someone
    /// has edited stays as it is.
    pub fn write_notes(&mut self) {
        let mut claimed = HashSet::new();
        for Clash { mut item, reason, file, contents, settled } in std::mem::take(&mut self.clashes) {
            let (stem, extension, contents) =
                match (contents, item.name.rsplit('/').next().and_then(|it| it.rsplit_once('.'))) {
                    (Contents::Text(text), _) => {
                        (&*item.name, "txt", Contents::Text(note(&item, &reason, file.as_deref(), &text)))
                    }
                    (picture, name) => (name.unwrap_or_default().0, name.unwrap_or_default().1, picture),
                };
            let (checksum, present) = (contents.checksum(), |name: &str| on_disk(&self.folder.join(name)));
            let earlier = self.notes.remove(&item.key());
            let earlier = earlier.filter(|it| it.checksum == checksum || present(&it.note) == Some(it.checksum));
            let is_written = earlier.as_ref().is_some_and(|it| it.checksum == checksum);
            let mut names = stems(stem).map(|stem| format!("{CONFLICTS}{stem}.{extension}"));
            let is_free = |name: &String| !claimed.contains(name) && present(name).is_none_or(|sum| sum == checksum);
            let note = earlier.map(|it| it.note).or_else(|| names.find(is_free)).expect("the stems never end");
            if !is_written {
                self.changes.write(self.folder.join(&note), contents);
            }
            claimed.insert(note.clone());
            let (name, kind) = (item.name.clone(), item.kind);
            self.merged.conflicts.push(Conflict { name, kind, reason, file, source_version: note.clone() });
            item.dispute = Some(Dispute { note, checksum, settled });
            self.record(item);
        }
        for Dispute { note, checksum, .. } in self.notes.values().filter(|it| !claimed.contains(&it.note)) {
            let path = self.folder.join(note);
            if on_disk(&path) == Some(*checksum) {
                self.changes.remove(path);
            }
        }
    }
}

fn note(item: &Item, reason: &str, file: Option<&str>, theirs: &str) -> String {
    let Item { name, kind, .. } = item;
    let mut lines = vec![format!("{name}: {reason}.")];
    lines.extend(file.filter(|_| *kind != ItemKind::File).map(|file| format!("Your version is in {file}.")));
    lines.extend((!theirs.is_empty()).then(|| "The source's version is below. Copy from it whatever you want.".into()));
    lines.push("To settle this with what the folder then has, delete this file.".into());
    lines.push(format!("To give up your version, convert again with --take \"{name}\"."));
    let heading: String = lines.iter().map(|line| format!("# {}\n", terminal_safe(line))).collect();
    if theirs.is_empty() { heading } else { format!("{heading}\n{theirs}") }
}
