//! Writing a spoiler into its folder.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cardwright_files::{has_extension, write_together};
use cardwright_gallery::{INDEX, PICTURES, Spoiler};
use cardwright_ir::CardSet;
use cardwright_render::{Format, check_replaceable, write_pictures};

use crate::gallery;
use crate::outputs::{CODE_SEAL, PAGE_SEAL, SPOILER_FILE};

/// Returns the paths of its files, the page first.
pub fn write(set: CardSet, folder: &Path) -> Result<Vec<PathBuf>> {
    let Spoiler { files, sides, .. } = Spoiler::new(&gallery::of(vec![set]));
    let seal = |(name, text): (String, String)| {
        let path = folder.join(name);
        let is_code = has_extension(&path, "js") || has_extension(&path, "css");
        (path, if is_code { CODE_SEAL } else { PAGE_SEAL }.apply(&text))
    };
    let mut files: Vec<(PathBuf, String)> = files.into_iter().map(seal).collect();
    let page = folder.join(INDEX);
    files.sort_by_key(|(path, _)| *path != page);
    files.iter().try_for_each(|(path, _)| SPOILER_FILE.check(path, [""; 0]))?;
    let earlier_page = if page.is_file() { fs::read_to_string(&page)? } else { String::new() };

    let pictures = write_pictures(&sides, Format::Svg, &folder.join(PICTURES))?;
    write_together(files.iter().map(|(path, text)| (path.as_path(), text)))?;
    remove_withdrawn(folder, &earlier_page, &pictures)?;
    Ok(files.into_iter().map(|(path, _)| path).chain(pictures).collect())
}

/// A card that was cut is not to be published with the rest. Only an unedited picture that the earlier page showed goes.
fn remove_withdrawn(folder: &Path, earlier_page: &str, pictures: &[PathBuf]) -> Result<()> {
    let pictures: HashSet<&PathBuf> = pictures.iter().collect();
    for entry in fs::read_dir(folder.join(PICTURES))?.flatten() {
        let (path, address) = (entry.path(), format!("src=\"{PICTURES}/{}\"", entry.file_name().display()));
        if !pictures.contains(&path) && earlier_page.contains(&address) && check_replaceable(&path).is_ok() {
            fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
        }
    }
    Ok(())
}
