//! Writing the output folder without harming what is already there.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Component, Path};

use cardwright_files::{MAX_TEXT_BYTES, StagedFile, WriteError, read_bytes, read_text, write_atomically};

use crate::Error;

/// Lists each file that a conversion wrote, with its checksum, so that the next can tell which were edited.
const MANIFEST: &str = ".converted";

/// What to do with a file that someone has changed since it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edits {
    /// Write nothing, and return an error.
    Keep,
    /// Replace it, and lose the change.
    Overwrite,
}

type Manifest = BTreeSet<(String, u32)>;

/// Makes `folder` hold `files`, and removes those of an earlier conversion that are no longer wanted.
pub fn write(folder: &Path, files: &BTreeMap<String, String>, edits: Edits) -> Result<(), Error> {
    let earlier = read_manifest(folder);
    let wanted: Manifest = files.iter().map(|(name, text)| (name.clone(), crc32fast::hash(text.as_bytes()))).collect();
    let known: Manifest = earlier.union(&wanted).cloned().collect();
    let present: BTreeSet<&String> =
        known.iter().map(|(name, _)| name).filter(|name| folder.join(name).exists()).collect();

    let is_ours = |name: &String| checksum(&folder.join(name)).is_some_and(|sum| known.contains(&(name.clone(), sum)));
    let edited: Vec<String> = present.iter().copied().filter(|name| !is_ours(name)).cloned().collect();
    if edits == Edits::Keep && !edited.is_empty() {
        return Err(Error::Edited { folder: folder.into(), files: edited });
    }

    let stage = |(name, text): (&String, &String)| StagedFile::new(&folder.join(name), text.as_bytes());
    let staged = files.iter().map(stage).collect::<Result<Vec<_>, _>>()?;
    // Until the last file is in place, both its old and its new contents are ours.
    write_manifest(folder, &known)?;
    staged.into_iter().try_for_each(StagedFile::commit)?;
    for name in present.into_iter().filter(|name| !files.contains_key(*name)) {
        let path = folder.join(name);
        fs::remove_file(&path).map_err(|cause| WriteError::new(&path, cause))?;
        // This fails, as it should, unless the file was its folder's last.
        let _ = path.parent().map(fs::remove_dir);
    }
    Ok(write_manifest(folder, &wanted)?)
}

/// Line ends don't count as an edit, since version control changes them.
fn checksum(path: &Path) -> Option<u32> {
    let mut bytes = read_bytes(path, MAX_TEXT_BYTES).ok()?;
    bytes.retain(|&byte| byte != b'\r');
    Some(crc32fast::hash(&bytes))
}

fn read_manifest(folder: &Path) -> Manifest {
    let entry = |line: &str| {
        let (sum, name) = line.split_once(' ')?;
        let stays_inside = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
        (stays_inside && !name.is_empty()).then_some((name.to_owned(), u32::from_str_radix(sum, 16).ok()?))
    };
    read_text(&folder.join(MANIFEST)).unwrap_or_default().lines().filter_map(entry).collect()
}

fn write_manifest(folder: &Path, manifest: &Manifest) -> Result<(), WriteError> {
    let lines: Vec<String> = manifest.iter().map(|(name, sum)| format!("{sum:08x} {name}\n")).collect();
    write_atomically(&folder.join(MANIFEST), lines.concat())
}
