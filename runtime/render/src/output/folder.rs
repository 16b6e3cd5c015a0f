//! A folder of pictures.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use cardwright_files::{StagedFile, WriteError, name_key};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use super::check_replaceable;
use crate::Side;
use crate::side::Form;

const MAX_STEM: usize = 80;
/// Each thread can hold a large picture.
const MAX_THREADS: usize = 8;

/// A kind of picture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// See [`Side::png`].
    Png {
        /// Dots to an inch.
        dpi: u32,
    },
    /// See [`Side::svg`].
    Svg,
}

/// A file name for each side, less its extension. No two are alike, and they have only `a` to `z`, digits and `-`.
pub fn file_stems(sides: &[Side]) -> Vec<String> {
    let mut taken = HashSet::new();
    let distinct = |side| {
        let stem = stem(side);
        let mut stems = std::iter::once(stem.clone()).chain((2_usize..).map(|number| format!("{stem}-{number}")));
        stems.find(|it| taken.insert(it.clone())).expect("the numbers do not run out")
    };
    sides.iter().map(distinct).collect()
}

fn stem(side: &Side) -> String {
    let (name, kind) = match side.form {
        Form::Token => (side.name(), "token "),
        Form::Emblem => (side.name(), "emblem "),
        _ => (side.name(), ""),
    };
    let key = name_key(&format!("{kind}{}", name.replace(['\'', '’'], "")));
    let words: Vec<&str> = key.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let stem = words.join("-");
    let is_device = matches!(stem.trim_end_matches(char::is_numeric), "con" | "prn" | "aux" | "nul" | "com" | "lpt");
    // Windows keeps some names for devices. Where letters are lost, a hash keeps the file with its card.
    if stem.is_empty()
        || is_device
        || stem.len() > MAX_STEM
        || key.chars().any(|it| it.is_alphabetic() && !it.is_ascii())
    {
        let start = if stem.is_empty() { "card" } else { &stem[..stem.len().min(MAX_STEM)] };
        return format!("{start}-{:08x}", crc32fast::hash(name.as_bytes()));
    }
    stem
}

/// Writes a picture of each side in a folder, and returns their paths. It replaces only pictures that it made and that
/// no one has edited.
///
/// # Errors
///
/// When another file is in the way, or one cannot be written. The folder's files are then as they were.
pub fn write_pictures(sides: &[Side], format: Format, folder: &Path) -> Result<Vec<PathBuf>, WriteError> {
    let extension = if format == Format::Svg { "svg" } else { "png" };
    let paths: Vec<PathBuf> = file_stems(sides).iter().map(|stem| folder.join(format!("{stem}.{extension}"))).collect();
    write_pictures_at(sides, format, &paths)?;
    Ok(paths)
}

/// Likewise, each side at its own path.
///
/// # Errors
///
/// As [`write_pictures`].
pub fn write_pictures_at(sides: &[Side], format: Format, paths: &[PathBuf]) -> Result<(), WriteError> {
    paths.iter().try_for_each(|path| check_replaceable(path))?;
    let stage = |(side, path): (&Side, &PathBuf)| match format {
        Format::Png { dpi } => StagedFile::new(path, &side.png(dpi)),
        Format::Svg => StagedFile::new(path, side.svg().as_bytes()),
    };
    let threads = ThreadPoolBuilder::new().num_threads(rayon::current_num_threads().min(MAX_THREADS)).build();
    let threads = threads.map_err(|error| {
        WriteError::new(paths.first().map_or(Path::new("."), |it| it), std::io::Error::other(error))
    })?;
    let staged: Vec<StagedFile> =
        threads.install(|| sides.par_iter().zip(paths).map(stage).collect::<Result<_, _>>())?;
    staged.into_iter().try_for_each(StagedFile::commit)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Panel;

    #[test]
    fn names_are_safe_and_distinct() {
        let names = ["Jötun's Oath", "../Jotuns  oath!", "Jotuns Oath 2", "NUL", "Жук", "Жар", "..", &"x".repeat(300)];
        let sides = names.map(|name| Side::of_panel(Panel { name: name.to_owned(), ..Panel::default() }));
        let stems = file_stems(&sides);
        assert_eq!(stems[..3], ["jotuns-oath", "jotuns-oath-2", "jotuns-oath-2-2"]);
        assert!(stems[3].starts_with("nul-") && stems[4].starts_with("card-") && stems[7].len() < 100, "{stems:?}");
        assert_eq!(file_stems(&sides[5..6]), stems[5..6]);
    }
}
