//! Changes to a set's own files: formatting, and the fixes that diagnostics carry.

use std::path::Path;
use std::{fmt, io};

use cardwright_dsl::{LineIndex, apply_fixes, format};
use cardwright_files::{Guess, MAX_TEXT_BYTES, WriteError, decode_verbatim, has_extension, read_bytes, write_together};
use rayon::prelude::*;

use crate::{Compilation, CompiledFile, Source};

/// One fix that was applied.
#[derive(Clone, Debug, serde::Serialize)]
#[doc(hidden)]
pub struct Fixed {
    pub file: String,
    pub line: usize,
    pub code: &'static str,
    pub old: String,
    pub new: String,
}

impl fmt::Display for Fixed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "fixed {}:{}: ", self.file, self.line)?;
        let [old, new] = [&self.old, &self.new].map(|text| text.trim().replace('\n', " ⏎ "));
        match (&*old, &*new) {
            ("", new) => write!(formatter, "added `{new}`"),
            (old, "") => write!(formatter, "removed `{old}`"),
            (old, new) => write!(formatter, "`{old}` is now `{new}`"),
        }
    }
}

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

    /// The new text of each file that has a fix, and the fixes. A line shows one mistake at a time, so checking the
    /// new text may find more.
    pub fn fixed(&self) -> (Vec<Source>, Vec<Fixed>) {
        let changed = |CompiledFile { source, diagnostics, .. }: &CompiledFile| {
            let (text, applied) = apply_fixes(&source.text, diagnostics);
            let lines = (!applied.is_empty()).then(|| LineIndex::new(&source.text))?;
            let listed = applied.into_iter().map(|(code, fix)| Fixed {
                file: source.name(),
                line: lines.position(fix.span.range().start).0,
                code: code.as_str(),
                old: source.text[fix.span.range()].to_owned(),
                new: fix.replacement.clone(),
            });
            Some((Source::new(&source.path, text), listed.collect::<Vec<_>>()))
        };
        let (sources, fixes): (Vec<_>, Vec<_>) = self.rewritable().filter_map(changed).unzip();
        (sources, fixes.concat())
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

fn in_style_of(path: &Path, text: &str) -> Result<String, WriteError> {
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
