//! Replacing a file all at once, or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::read::plain_cause;

/// The longest chain of symbolic links that is followed, as on Linux.
const MAX_LINKS: usize = 40;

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
    StagedFile::new(path, contents.as_ref())?.commit()
}

/// Writes several files atomically. If one cannot be staged, as on a full disk, none is replaced.
///
/// # Errors
///
/// When a file is read-only or the system refuses.
pub fn write_together<'a>(files: impl IntoIterator<Item = (&'a Path, impl AsRef<[u8]>)>) -> Result<(), WriteError> {
    let staged = files.into_iter().map(|(path, contents)| StagedFile::new(path, contents.as_ref()));
    staged.collect::<Result<Vec<_>, _>>()?.into_iter().try_for_each(StagedFile::commit)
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
        let temporary =
            tempfile::Builder::new().prefix(".cardwright-").make_in(folder, |path| fs::File::create_new(path))?;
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
