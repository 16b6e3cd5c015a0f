//! Keeping a command's output off files that it did not write.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use crate::{MAX_TEXT_BYTES, WriteError, write_atomically};

/// How much of a file is looked at first to tell its kind.
const START_BYTES: u64 = 1 << 20;

/// A kind of file that a command writes where the user says. It replaces only an empty file, or one of its own kind.
#[derive(Clone, Copy, Debug)]
pub struct OutputKind {
    /// For messages: `a replay`.
    pub name: &'static str,
    /// Whether a file that starts with this text is of the kind. If its start is not enough, as for a checksum, it is
    /// asked again with the whole. Version control can change line ends, so the text has no carriage returns.
    pub recognizes: fn(&str) -> bool,
}

impl OutputKind {
    /// Says, before any work is done, whether [`write`](Self::write) would refuse `path`.
    ///
    /// # Errors
    ///
    /// When `path` is one of `inputs`, a folder, or a file of another kind.
    pub fn check(self, path: &Path, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<(), WriteError> {
        refuse_inputs(path, inputs)?;
        self.check_contents(path).map_err(|cause| WriteError::new(path, cause))
    }

    /// Writes [atomically](write_atomically).
    ///
    /// # Errors
    ///
    /// When `path` holds a file of another kind, or cannot be written.
    pub fn write(self, path: &Path, contents: impl AsRef<[u8]>) -> Result<(), WriteError> {
        self.check_contents(path).map_err(|cause| WriteError::new(path, cause))?;
        write_atomically(path, contents)
    }

    fn check_contents(self, path: &Path) -> io::Result<()> {
        match fs::metadata(path) {
            Ok(metadata) if metadata.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            Ok(metadata) if metadata.is_file() => {}
            // Nothing is there to lose, or it is a pipe or a device.
            _ => return Ok(()),
        }
        let (file, mut bytes) = (File::open(path)?, Vec::new());
        for more in [START_BYTES, MAX_TEXT_BYTES] {
            (&file).take(more).read_to_end(&mut bytes)?;
            let text = String::from_utf8_lossy(&bytes).replace('\r', "");
            if text.is_empty() || (self.recognizes)(&text) {
                return Ok(());
            }
        }
        let kind = self.name;
        Err(io::Error::other(format!(
            "it is there already, and is not {kind} as Cardwright wrote it; choose another name, or remove it first"
        )))
    }
}

/// Refuses an output that is one of a command's inputs.
///
/// # Errors
///
/// When `path` is the [same file](is_same_file) as an input.
pub fn refuse_inputs(path: &Path, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<(), WriteError> {
    let Some(input) = inputs.into_iter().find(|input| path.is_file() && is_same_file(path, input.as_ref())) else {
        return Ok(());
    };
    let cause = format!("that would replace the input {}; write somewhere else", input.as_ref().display());
    Err(WriteError::new(path, io::Error::other(cause)))
}

/// Whether two paths lead to one file or folder, through links of either kind.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    // They are opened to be compared, and opening a pipe could wait for ever.
    let is_stored = |path: &Path| path.is_file() || path.is_dir();
    is_stored(one) && is_stored(other) && same_file::is_same_file(one, other).unwrap_or(false)
}

#[cfg(test)]
mod tests {
    use super::*;

    const TALLY: OutputKind = OutputKind { name: "a tally", recognizes: |start| start.starts_with("tally\n") };

    #[test]
    fn only_an_empty_file_or_one_of_its_kind_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out");
        for (old, is_replaced) in [("", true), ("tally\r\n1", true), ("my notes", false)] {
            fs::write(&path, old).unwrap();
            assert_eq!(TALLY.write(&path, "tally\n2").is_ok(), is_replaced, "{old}");
            assert_eq!(fs::read_to_string(&path).unwrap(), if is_replaced { "tally\n2" } else { old });
        }
    }

    #[test]
    fn a_long_file_can_be_known_by_its_end() {
        let kind = OutputKind { name: "a tale", recognizes: |text| text.ends_with("the end") };
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out");
        kind.write(&path, "so ".repeat(START_BYTES as usize) + "the end").unwrap();
        kind.write(&path, "more").unwrap();
        kind.write(&path, "the end").unwrap_err();
    }

    #[cfg(unix)]
    #[test]
    fn an_input_is_known_under_any_name() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name: &str| folder.path().join(name);
        TALLY.write(&at("in/put"), "tally\n").unwrap();
        fs::hard_link(at("in/put"), at("hard")).unwrap();
        std::os::unix::fs::symlink("in/put", at("soft")).unwrap();
        for name in ["in/../in/put", "hard", "soft"] {
            let refusal = TALLY.check(&at(name), [at("in/put")]).unwrap_err().to_string();
            assert!(refusal.contains("would replace the input"), "{refusal}");
        }
        TALLY.check(&at("in/put"), [at("in")]).unwrap();
    }
}
