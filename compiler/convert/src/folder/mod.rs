//! Writing the output folder without harming what is already there.
//!
//! Each card, definition and picture has three versions: the source's, the folder's, and the base that both came from.
//! The manifest keeps checksums of the base, part by part. The side that changed a part wins it. Where both
//! did, the folder keeps its own, and the source's goes into a note.

mod blocks;
mod changes;
mod files;
mod incoming;
mod ledger;
mod manifest;
mod mended;
mod outcome;
mod parts;
mod scripts;
mod shelves;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::iter;
use std::path::Path;

use cardwright_files::{FolderLock, is_same_file, read_text, refuse_inputs, set_root};
use rayon::prelude::*;

use crate::pictures::ART;
use crate::{Conversion, Error};
use changes::Contents;
use files::is_script;
pub use incoming::Fingerprint;
use incoming::Incoming;
use ledger::Ledger;
pub use manifest::{ItemKind, checksum};
use manifest::{Key, MANIFEST, Manifest, on_disk};
pub use mended::Mended;
pub use outcome::{Conflict, Merged, Replaced};
use scripts::Merge;
use shelves::{Shelves, Survey};

pub const DEFINITIONS: &str = "definitions.card";

/// What to do about work that is in the folder: changes by hand, or the cards of another source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edits {
    /// Write nothing, and return an error.
    Keep,
    /// Replace the files that conversions write, and lose the changes in them.
    Overwrite,
    /// Keep the changes, and take the source's too, card by card. Another source's cards are still an error.
    Merge,
}

/// Brings `folder` up to date with a conversion.
pub fn write(folder: &Path, conversion: &Conversion, edits: Edits) -> Result<Replaced, Error> {
    let Conversion { inputs, pictures, records, taken, edition, .. } = conversion;
    let _lock = FolderLock::acquire(folder)?;
    let (earlier, survey) = (Manifest::read(folder), Survey::of(folder)?);
    // An `Art:` line starts from the folder of the whole set.
    let prefix = survey.prefix.as_ref().map(|way| format!("{way}/")).unwrap_or_default();
    let with_prefix = |text: &str| text.replace(&format!("\nArt: {ART}"), &format!("\nArt: {prefix}{ART}"));
    let files: BTreeMap<String, String> =
        conversion.files.iter().map(|(name, text)| (name.clone(), with_prefix(text))).collect();
    let names: BTreeSet<String> = earlier.files.iter().map(|(name, _)| name).chain(files.keys()).cloned().collect();
    names
        .iter()
        .map(String::as_str)
        .chain([MANIFEST])
        .try_for_each(|name| refuse_inputs(&folder.join(name), inputs))?;
    if edits == Edits::Keep {
        refuse_edits(folder, &earlier, &names, &files)?;
    }
    let scripts = files.par_iter().filter(|(name, _)| is_script(name));
    let incoming: Vec<Incoming<'_>> =
        scripts.flat_map_iter(|(name, text)| Incoming::all(name, text, records)).collect();
    let mut shelves = Shelves::read(folder, &survey, |name| edits == Edits::Overwrite && names.contains(name))?;
    let mut replaced = compare(folder, &earlier, &shelves, &names, &incoming, &inputs[0], edits)?;
    let is_first = earlier.files.is_empty();

    let mut ledger = Ledger::new(folder, earlier, taken);
    if edits == Edits::Overwrite {
        // Only what has gone to a file of the user's own still has a base.
        let held: HashSet<&Key> = shelves.blocks().flat_map(|block| &block.key).collect();
        ledger.earlier.items.retain(|key, _| key.0 == ItemKind::File || held.contains(key));
    }
    let mut merge = Merge::new(&mut ledger, &mut shelves);
    if edits != Edits::Overwrite {
        merge.recover_bases(&files, &incoming);
    }
    merge.run(&incoming, &survey.neighbors)?;
    shelves.write(&mut ledger.changes)?;

    let shown = files::shown_pictures(&shelves, &survey.neighbors, &ledger.clashes, &prefix);
    files::merge_whole(&mut ledger, &files, pictures, &shown, edits);
    if survey.prefix.is_none() {
        files::merge_edition(&mut ledger, edition, edits)?;
    }
    ledger.write_notes();

    let Ledger { earlier, items, merged, mut changes, .. } = ledger;
    let is_known = |name: &&String| items.keys().chain(earlier.items.keys()).any(|key| key.answers_to(name));
    if let Some(name) = taken.iter().find(|name| !is_known(name)) {
        return Err(Error::NothingToTake { name: name.clone() });
    }
    let sums = files.iter().map(|(name, text)| (name.clone(), checksum(text))).collect();
    let manifest = Contents::Text(Manifest { source: way_between(folder, &inputs[0]), files: sums, items }.text());
    // It comes last. Until then, whatever has been written is the same as the source's, and so is no conflict.
    if on_disk(&folder.join(MANIFEST)) != Some(manifest.checksum()) {
        changes.write(folder.join(MANIFEST), manifest);
    }
    changes.make(folder, &names, pictures, inputs)?;

    let remaining: HashSet<&Key> = shelves.blocks().flat_map(|block| &block.key).collect();
    let renamed: HashSet<&String> = merged.renamed.iter().map(|(old, _)| old).collect();
    replaced.cards.retain(|name| !remaining.contains(&Key::new(ItemKind::Card, name)) && !renamed.contains(name));
    replaced.enclosing_set = survey.prefix.and_then(|_| set_root(folder));
    let is_fresh = is_first || edits == Edits::Overwrite;
    replaced.merged = Some(Box::new(merged)).filter(|it| !is_fresh || !it.conflicts.is_empty() || !it.kept.is_empty());
    Ok(replaced)
}

fn refuse_edits(
    folder: &Path,
    earlier: &Manifest,
    names: &BTreeSet<String>,
    files: &BTreeMap<String, String>,
) -> Result<(), Error> {
    let is_edited = |name: &&String| {
        on_disk(&folder.join(name)).is_some_and(|sum| files.get(*name).map(checksum) != Some(sum))
            && !earlier.vouches_for(folder, name)
    };
    let edited: Vec<String> = names.iter().filter(is_edited).cloned().collect();
    if edited.is_empty() { Ok(()) } else { Err(Error::Edited { folder: folder.into(), files: edited }) }
}

/// The folder's cards that the source lacks. Fails if they show it to hold another set, and not an earlier state of
/// this one. `names` are the files that conversions write.
fn compare(
    folder: &Path,
    earlier: &Manifest,
    shelves: &Shelves,
    names: &BTreeSet<String>,
    incoming: &[Incoming<'_>],
    source: &Path,
    edits: Edits,
) -> Result<Replaced, Error> {
    let mut held = BTreeMap::new();
    for shelf in &shelves.files {
        let is_overwritten = edits == Edits::Overwrite && names.contains(&shelf.name);
        let lost =
            if is_overwritten { blocks::blocks(&read_text(&shelf.path).unwrap_or_default()) } else { Vec::new() };
        let is_all_ours = is_overwritten || earlier.items.is_empty() && names.contains(&shelf.name);
        let is_ours = |key: &Key| key.0 == ItemKind::Card && (is_all_ours || earlier.items.contains_key(key));
        let cards = shelf.blocks.iter().chain(&lost).filter(|block| block.key.as_ref().is_some_and(is_ours));
        held.extend(cards.map(|block| (block.key.clone(), block.name.clone())));
    }
    let count = held.len();
    incoming.iter().for_each(|new| _ = held.remove(&new.block.key));
    let earlier_source = earlier.source.as_ref().and_then(|way| folder.join(way).canonicalize().ok());
    let is_another_set = match &earlier_source {
        Some(earlier) => !is_same_file(earlier, source) && !held.is_empty(),
        // It was not recorded, was a pipe, or has moved: only the cards can tell.
        None => !held.is_empty() && held.len() * 2 >= count,
    };
    let source = earlier_source.filter(|earlier| !is_same_file(earlier, source));
    let replaced = Replaced { source, cards: held.into_values().collect(), ..Replaced::default() };
    match is_another_set && edits != Edits::Overwrite {
        true if earlier.files.is_empty() => {
            let files = names.iter().filter(|name| shelves.has(name)).cloned().collect();
            Err(Error::Edited { folder: folder.into(), files })
        }
        true => Err(Error::AnotherSet { folder: folder.into(), replaced }),
        false => Ok(replaced),
    }
}

/// The relative path from a folder to a file or another folder. A pipe has none.
fn way_between(folder: &Path, target: &Path) -> Option<String> {
    let (from, to) = (folder.canonicalize().ok()?, target.canonicalize().ok()?);
    let shared = iter::zip(&from, &to).take_while(|(one, other)| one == other).count();
    let ups = iter::repeat_n("..".into(), from.iter().count() - shared);
    let downs = to.iter().skip(shared).map(|part| part.to_string_lossy());
    (to.is_file() || to.is_dir()).then(|| ups.chain(downs).collect::<Vec<_>>().join("/"))
}
