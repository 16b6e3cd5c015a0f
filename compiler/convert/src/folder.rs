//! Writing the output folder without harming what is already there.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::{fmt, fs, iter};

use cardwright_dsl::outline;
use cardwright_files::{
    FolderLock, MAX_TEXT_BYTES, StagedFile, WriteError, has_extension, is_same_file, name_key, read_bytes, read_text,
    refuse_inputs, remove_leftovers, write_atomically,
};

use crate::Error;
use crate::pictures::Pictures;

/// The name of the [`Manifest`]'s file.
const MANIFEST: &str = ".converted";
const SOURCE_LABEL: &str = "source";
const MAX_NAMES_SHOWN: usize = 5;

/// What to do when writing would lose work: a file that someone has changed, or the cards of another source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edits {
    /// Write nothing, and return an error.
    Keep,
    /// Replace it, and lose the change.
    Overwrite,
}

/// What a conversion took the place of. It displays as lines for the user, and as nothing if nothing was lost.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replaced {
    /// The input that the folder was converted from, if that was another.
    pub source: Option<PathBuf>,
    /// The names of the cards that the folder had, and now has not.
    pub cards: Vec<String>,
}

/// What a conversion wrote, so that the next can tell its own output from edits, and from another set.
#[derive(Default)]
struct Manifest {
    /// The way from the folder to the input, so that the two can move together.
    source: Option<String>,
    /// Each file's path and checksum.
    files: BTreeSet<(String, u32)>,
}

/// Makes `folder` hold `files`, and removes those of an earlier conversion that are no longer wanted. The first of
/// `inputs` is the source.
pub fn write(
    folder: &Path,
    files: &BTreeMap<String, String>,
    pictures: &Pictures,
    inputs: &[PathBuf],
    edits: Edits,
) -> Result<Replaced, Error> {
    let _lock = FolderLock::acquire(folder)?;
    let earlier = Manifest::read(folder);
    let wanted = Manifest {
        source: way_between(folder, &inputs[0]),
        files: files.iter().map(|(name, text)| (name.clone(), crc32fast::hash(text.as_bytes()))).collect(),
    };
    let known: BTreeSet<_> = earlier.files.union(&wanted.files).cloned().collect();
    let names: BTreeSet<&str> = known.iter().map(|(name, _)| name.as_str()).collect();
    let present: Vec<&str> = names.iter().copied().filter(|name| folder.join(name).exists()).collect();
    present.iter().chain([&MANIFEST]).try_for_each(|name| refuse_inputs(&folder.join(name), inputs))?;

    let is_ours = |name: &&str| checksum(&folder.join(name)).is_some_and(|sum| known.contains(&((*name).into(), sum)));
    let edited: Vec<String> = present.iter().copied().filter(|name| !is_ours(name)).map(str::to_owned).collect();
    if edits == Edits::Keep && !edited.is_empty() {
        return Err(Error::Edited { folder: folder.into(), files: edited });
    }
    let (replaced, is_another_set) = compare(folder, &earlier, &present, files, &inputs[0]);
    if edits == Edits::Keep && is_another_set {
        return Err(Error::AnotherSet { folder: folder.into(), replaced });
    }

    // Until the last file is in place, both its old and its new contents are ours. This also tells the next run where
    // to look for the leftovers of this one.
    let source = if present.is_empty() { &wanted.source } else { &earlier.source };
    Manifest { source: source.clone(), files: known.clone() }.write(folder)?;
    let subfolders: BTreeSet<&Path> = names.iter().flat_map(|name| Path::new(name).ancestors().skip(1)).collect();
    subfolders.iter().for_each(|subfolder| remove_leftovers(&folder.join(subfolder)));

    for (name, (art, _)) in pictures.files.iter().filter(|(name, _)| !folder.join(name).exists()) {
        let path = folder.join(name);
        let picture = pictures.read(art).map_err(|cause| WriteError::new(&path, std::io::Error::other(cause)))?;
        write_atomically(&path, picture.bytes)?;
    }
    let stage = |(name, text): (&String, &String)| StagedFile::new(&folder.join(name), text.as_bytes());
    files.iter().map(stage).collect::<Result<Vec<_>, _>>()?.into_iter().try_for_each(StagedFile::commit)?;
    for path in present.iter().filter(|name| !files.contains_key(**name)).map(|name| folder.join(name)) {
        fs::remove_file(&path).map_err(|cause| WriteError::new(&path, cause))?;
    }
    // This fails, as it should, unless the folder is now empty.
    subfolders.iter().rev().for_each(|subfolder| drop(fs::remove_dir(folder.join(subfolder))));
    wanted.write(folder)?;
    Ok(replaced)
}

/// What `files` would take the place of, and whether that is another set rather than an earlier state of this one.
fn compare(
    folder: &Path,
    earlier: &Manifest,
    present: &[&str],
    files: &BTreeMap<String, String>,
    source: &Path,
) -> (Replaced, bool) {
    let is_script = |name: &str| has_extension(Path::new(name), "card");
    let texts = present.iter().filter(|name| is_script(name)).filter_map(|name| read_text(&folder.join(name)).ok());
    let texts: Vec<String> = texts.collect();
    if texts.is_empty() {
        return (Replaced::default(), false);
    }
    let scripts = files.iter().filter(|(name, _)| is_script(name));
    let kept: BTreeSet<String> = scripts.flat_map(|(_, text)| card_names(text)).map(name_key).collect();
    let held: BTreeSet<&str> = texts.iter().flat_map(|text| card_names(text)).collect();
    let cards: Vec<String> = held.iter().filter(|name| !kept.contains(&name_key(name))).map(|&it| it.into()).collect();

    let earlier_source = earlier.source.as_ref().and_then(|way| folder.join(way).canonicalize().ok());
    let is_another_set = match &earlier_source {
        Some(earlier) => !is_same_file(earlier, source) && !cards.is_empty(),
        // It was not recorded, was a pipe, or has moved: only the cards can tell.
        None => !cards.is_empty() && cards.len() * 2 >= held.len(),
    };
    (Replaced { source: earlier_source.filter(|earlier| !is_same_file(earlier, source)), cards }, is_another_set)
}

fn card_names(script: &str) -> impl Iterator<Item = &str> {
    let cards = outline::sections(script).into_iter().filter(|section| !section.is_definition);
    cards.filter_map(|section| script[section.range].lines().next())
}

/// The relative path from a folder to a file or another folder. A pipe has none.
fn way_between(folder: &Path, target: &Path) -> Option<String> {
    let (from, to) = (folder.canonicalize().ok()?, target.canonicalize().ok()?);
    let shared = iter::zip(&from, &to).take_while(|(one, other)| one == other).count();
    let ups = iter::repeat_n("..".into(), from.iter().count() - shared);
    let downs = to.iter().skip(shared).map(|part| part.to_string_lossy());
    (to.is_file() || to.is_dir()).then(|| ups.chain(downs).collect::<Vec<_>>().join("/"))
}

/// Line ends don't count as an edit, since version control changes them.
fn checksum(path: &Path) -> Option<u32> {
    let mut bytes = read_bytes(path, MAX_TEXT_BYTES).ok()?;
    bytes.retain(|&byte| byte != b'\r');
    Some(crc32fast::hash(&bytes))
}

impl Manifest {
    fn read(folder: &Path) -> Self {
        let bytes = read_bytes(&folder.join(MANIFEST), MAX_TEXT_BYTES).unwrap_or_default();
        let mut manifest = Self::default();
        for (label, value) in String::from_utf8_lossy(&bytes).lines().filter_map(|line| line.split_once(' ')) {
            let stays_inside = Path::new(value).components().all(|part| matches!(part, Component::Normal(_)));
            match u32::from_str_radix(label, 16) {
                Ok(sum) if stays_inside && !value.is_empty() => _ = manifest.files.insert((value.to_owned(), sum)),
                _ if label == SOURCE_LABEL => manifest.source = serde_json::from_str(value).ok(),
                _ => {}
            }
        }
        manifest
    }

    fn write(&self, folder: &Path) -> Result<(), WriteError> {
        let source = self.source.iter().map(|way| format!("{SOURCE_LABEL} {}\n", serde_json::json!(way)));
        let files = self.files.iter().map(|(name, sum)| format!("{sum:08x} {name}\n"));
        write_atomically(&folder.join(MANIFEST), source.chain(files).collect::<String>())
    }
}

impl Replaced {
    /// `2 cards (Owl; Rook)`
    pub(crate) fn some_cards(&self) -> String {
        let count = self.cards.len();
        let more = if count > MAX_NAMES_SHOWN { "; …" } else { "" };
        let names = self.cards[..count.min(MAX_NAMES_SHOWN)].join("; ");
        format!("{count} {} ({names}{more})", if count == 1 { "card" } else { "cards" })
    }
}

impl fmt::Display for Replaced {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(source) = &self.source {
            writeln!(formatter, "This replaces what was converted from {}.", source.display())?;
        }
        if !self.cards.is_empty() {
            writeln!(formatter, "Removed {} that this conversion does not have.", self.some_cards())?;
        }
        Ok(())
    }
}
