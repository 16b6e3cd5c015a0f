//! Formats a set's own files, and writes changed ones back.

use std::io;
use std::path::Path;

use cardwright_dsl::format;
use cardwright_files::{Guess, MAX_TEXT_BYTES, WriteError, decode_verbatim, has_extension, read_bytes, write_together};
use rayon::prelude::*;

use crate::{Compilation, CompiledFile, Source};

#[doc(hidden)]
impl Compilation {
    /// A file that was named on the command line is read as cards whatever it is, but it is not rewritten.
    fn rewritable(&self) -> impl ParallelIterator<Item = &CompiledFile> {
        self.files.par_iter().filter(|file| has_extension(&file.source.path, "card"))
    }

    /// The new text of each file that formatting changes.
    pub fn formatted(&self) -> Vec<Source> {
        let changed = |CompiledFile { source, library, .. }: &CompiledFile| {
            let text = format(&source.text, library.lexicon());
            (text != source.text).then(|| Source::new(&source.path, text))
        };
        self.rewritable().filter_map(changed).collect()
    }
}

/// Replaces some files, each with the line endings and byte order mark that it had. If one cannot be written, none is.
pub fn write_sources(sources: &[Source]) -> Result<(), WriteError> {
    let texts = sources.iter().map(|source| Ok((&*source.path, in_style_of(&source.path, &source.text)?)));
    write_together(texts.collect::<Result<Vec<_>, WriteError>>()?)
}

#[doc(hidden)]
impl Source {
    /// Refuses a file whose encoding had to be guessed: if the guess is wrong, only its bytes still have its letters.
    pub fn check_rewritable(&self) -> Result<(), WriteError> {
        in_style_of(&self.path, "").map(drop)
    }
}

/// New text for a file, with the line endings and byte order mark that it has.
///
/// # Errors
///
/// When it can't be read, or its encoding had to be guessed.
pub fn in_style_of(path: &Path, text: &str) -> Result<String, WriteError> {
    let refuse = |cause: String| WriteError::new(path, io::Error::other(cause));
    let bytes = read_bytes(path, MAX_TEXT_BYTES).map_err(|error| refuse(error.to_string()))?;
    let old = decode_verbatim(&bytes).map_err(|error| refuse(error.to_string()))?;
    if let Some(Guess { line, .. }) = old.guess {
        let advice = "save it as UTF-8 in your editor, and try again";
        return Err(refuse(format!("line {line} is not UTF-8, and a guess at its encoding could garble it; {advice}")));
    }
    let mark = if bytes.starts_with("\u{feff}".as_bytes()) { "\u{feff}" } else { "" };
    let first_line = old.text.split('\n').next().unwrap_or_default();
    Ok(mark.to_owned() + &text.replace('\n', if first_line.contains('\r') { "\r\n" } else { "\n" }))
}
