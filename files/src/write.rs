//! Replacing a file all at once, or not at all.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempPath;

use crate::read::plain_cause;

/// The longest chain of symbolic links that is followed, as on Linux.
const MAX_LINKS: usize = 40;
/// A staged file's name is this, and then random letters and digits.
const STAGED_PREFIX: &str = ".cardwright-";
const STAGED_LETTERS: usize = 6;
/// No command keeps a file staged for this long.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

/// Why a file could not be written. What it held before is untouched.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {}", path.display(), plain_cause(cause))]
#[non_exhaustive]
pub struct WriteError {
    /// The file that was to be written.
    pub path: PathBuf,
    /// What the system said.
    pub cause: io::Error,
}

impl WriteError {
    #[doc(hidden)]
    pub fn new(path: &Path, cause: io::Error) -> Self {
        Self { path: path.into(), cause }
    }
}

/// Writes `contents` to `path`, so that a crash or a full disk leaves either the old file or the new one.
///
/// An existing file keeps its permissions, a symbolic link stays a link, and missing folders are made.
///
/// # Errors
///
/// When the file is read-only or the system refuses.
pub fn write_atomically(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), WriteError> {
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        // A pipe or a device, such as `/dev/stdout`, must be written to and not replaced.
        return fs::write(path, contents).map_err(|cause| WriteError::new(path, cause));
    }
    write_together([(path, contents)])
}

/// Writes several files atomically. If one cannot be staged, as on a full disk, none is replaced.
///
/// # Errors
///
/// When a file is read-only or the system refuses.
pub fn write_together<'a>(files: impl IntoIterator<Item = (&'a Path, impl AsRef<[u8]>)>) -> Result<(), WriteError> {
    let staged = files.into_iter().map(|(path, contents)| StagedFile::new(path, contents.as_ref()));
    let staged = staged.collect::<Result<Vec<_>, _>>()?;
    let folders: BTreeSet<PathBuf> = staged.iter().filter_map(|file| Some(file.temporary.parent()?.into())).collect();
    staged.into_iter().try_for_each(StagedFile::commit)?;
    folders.iter().for_each(|folder| remove_staged(folder, Some(ABANDONED_AFTER)));
    Ok(())
}

/// Writes the first of `stem-1.extension`, `stem-2.extension` and so on that `folder` lacks, and returns its path.
///
/// # Errors
///
/// When the system refuses.
pub fn write_numbered(folder: &Path, stem: &str, extension: &str, contents: &[u8]) -> Result<PathBuf, WriteError> {
    let paths = (1_u64..).map(|number| folder.join(format!("{stem}-{number}.{extension}")));
    for path in paths.filter(|path| path.symlink_metadata().is_err()) {
        // Another process can take the name meanwhile.
        match StagedFile::new(&path, contents)?.temporary.persist_noclobber(&path) {
            Ok(()) => return Ok(path),
            Err(refusal) if refusal.error.kind() == io::ErrorKind::AlreadyExists => {}
            Err(refusal) => return Err(WriteError::new(&path, refusal.error)),
        }
    }
    unreachable!("no folder holds that many files")
}

/// Removes the files that an interrupted command had staged in a folder. No one else may be writing there.
pub fn remove_leftovers(folder: &Path) {
    remove_staged(folder, None);
}

fn remove_staged(folder: &Path, older_than: Option<Duration>) {
    let is_staged = |entry: &fs::DirEntry| entry.file_name().to_str().is_some_and(is_staged_name);
    for entry in fs::read_dir(folder).into_iter().flatten().flatten().filter(is_staged) {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if older_than.is_none() || age() > older_than {
            // One that stays does no harm.
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// A plain word, as in `.cardwright-backup`, is a name that someone chose.
fn is_staged_name(name: &str) -> bool {
    name.strip_prefix(STAGED_PREFIX).is_some_and(|rest| {
        let all = |test: fn(&u8) -> bool| rest.as_bytes().iter().all(test);
        rest.len() == STAGED_LETTERS && all(u8::is_ascii_alphanumeric) && !all(u8::is_ascii_lowercase)
    })
}

/// New contents, safely on disk beside the file that they will replace. Dropping it removes them.
///
/// Staging several files before committing any keeps a full disk from leaving half of them replaced.
#[derive(Debug)]
pub struct StagedFile {
    temporary: TempPath,
    destination: PathBuf,
}

impl StagedFile {
    /// Stages `contents` for `path`.
    ///
    /// # Errors
    ///
    /// When the file is read-only or the system refuses.
    pub fn new(path: &Path, contents: &[u8]) -> Result<Self, WriteError> {
        Self::stage(path, contents).map_err(|cause| WriteError::new(path, cause))
    }

    /// Puts the staged contents in place.
    ///
    /// # Errors
    ///
    /// When the system refuses.
    pub fn commit(self) -> Result<(), WriteError> {
        self.temporary.persist(&self.destination).map_err(|error| WriteError::new(&self.destination, error.error))
    }

    fn stage(path: &Path, contents: &[u8]) -> io::Result<Self> {
        let destination = follow_links(path)?;
        let folder = destination.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let permissions = fs::metadata(&destination).ok().map(|metadata| metadata.permissions());
        if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
            return Err(io::Error::other("it is read-only"));
        }
        // `create_new` gives a new file the user's usual permissions, where a temporary file's are private.
        let create = |path: &Path| match path.file_name().and_then(|name| name.to_str()).is_some_and(is_staged_name) {
            true => fs::File::create_new(path),
            // This asks for another name.
            false => Err(io::ErrorKind::AlreadyExists.into()),
        };
        let temporary =
            tempfile::Builder::new().prefix(STAGED_PREFIX).rand_bytes(STAGED_LETTERS).make_in(folder, create)?;
        let (mut file, temporary) = temporary.into_parts();
        if let Some(permissions) = permissions {
            file.set_permissions(permissions)?;
        }
        file.write_all(contents)?;
        file.sync_all()?;
        Ok(Self { temporary, destination })
    }
}

/// Where `path` leads, even if nothing is there yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_uncommitted_file_leaves_no_trace() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("set.card");
        write_atomically(&path, "old").unwrap();
        drop(StagedFile::new(&path, b"new").unwrap());
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_write_clears_away_what_was_abandoned_long_ago() {
        let folder = tempfile::tempdir().unwrap();
        let long_ago = std::time::SystemTime::now() - 2 * ABANDONED_AFTER;
        for name in [".cardwright-x7Kq2p", ".cardwright-backup"] {
            fs::File::create(folder.path().join(name)).unwrap().set_modified(long_ago).unwrap();
        }
        let in_use = StagedFile::new(&folder.path().join("b"), b"b").unwrap();
        write_atomically(&folder.path().join("a"), "a").unwrap();
        in_use.commit().unwrap();
        let names: BTreeSet<_> = fs::read_dir(folder.path()).unwrap().map(|it| it.unwrap().file_name()).collect();
        assert_eq!(Vec::from_iter(names), [".cardwright-backup", "a", "b"]);
    }

    #[cfg(unix)]
    #[test]
    fn links_and_permissions_survive() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let (real, link) = (folder.path().join("real"), folder.path().join("link"));
        fs::write(&real, "old").unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        symlink("real", &link).unwrap();
        write_atomically(&link, "new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&real).unwrap(), "new");
        assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);

        fs::set_permissions(&real, fs::Permissions::from_mode(0o440)).unwrap();
        assert!(write_atomically(&link, "newer").unwrap_err().to_string().ends_with("it is read-only"));
    }
}
