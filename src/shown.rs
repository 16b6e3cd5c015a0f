//! The set that a command's `PATH…` names, to be looked at and not played.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use cardwright_driver::{RulesText, Severity, add_reminders, check_paths, read_card_set};
use cardwright_files::has_extension;
use cardwright_ir::CardSet;

use crate::{Options, diagnostics};

pub struct Shown {
    /// Its own words have their reminder text, and it has a name: that of its folder or file, if no other.
    pub set: CardSet,
    /// Whether a script has an error. Its card is among the unfinished ones.
    pub has_errors: bool,
    /// A word that means different things in the sets that were named.
    pub contested_word: Option<String>,
}

impl Shown {
    /// Loads `.card` files and folders, or one `.cardset`. Errors in scripts are drawn on standard error.
    pub fn load(paths: &[PathBuf], options: &Options) -> Result<Self> {
        let mut shown = Self::as_played(paths, options)?;
        complete(&mut shown.set, paths.first())?;
        Ok(shown)
    }

    /// Likewise, and the set is yet to be [completed](complete).
    pub fn as_played(paths: &[PathBuf], options: &Options) -> Result<Self> {
        Ok(match paths.iter().find(|path| has_extension(path, "cardset")) {
            Some(path) if paths.len() > 1 => bail!("{} is a compiled set: name it by itself", path.display()),
            Some(path) => Self { set: read_card_set(path, |_| true)?, has_errors: false, contested_word: None },
            None => {
                let compilation = check_paths(paths, &options.cards, RulesText::Oracle)?;
                let errors = diagnostics::draw(&compilation, Severity::Error, diagnostics::colors(&io::stderr()));
                io::stderr().write_all(errors.as_bytes())?;
                for name in &compilation.misworded {
                    log::warn!("{name} is worded from its script, since its `Text:` says otherwise: run `check`");
                }
                let (has_errors, contested_word) = (compilation.has_errors(), compilation.merged_definitions().err());
                Self { set: compilation.into_card_set(), has_errors, contested_word }
            }
        })
    }
}

/// Adds the reminders of a set's own words and, if it has no name, that of the path it came from.
pub fn complete(set: &mut CardSet, path: Option<&PathBuf>) -> io::Result<()> {
    add_reminders(set);
    if let (None, Some(path)) = (&set.edition.name, path) {
        set.edition.name = Some(name_of(path)?);
    }
    Ok(())
}

/// What a set with no name is called.
pub fn name_of(path: &Path) -> io::Result<String> {
    Ok(path.canonicalize()?.file_stem().unwrap_or("Cards".as_ref()).to_string_lossy().into())
}
