//! Taking turns at a folder.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::WriteError;

const LOCK: &str = ".cardwright-lock";

/// The sole right to rewrite a folder, among the processes that ask for it. It ends on drop, or with the process.
#[derive(Debug)]
pub struct FolderLock {
    path: PathBuf,
    _locked: Handle,
}

impl FolderLock {
    /// Makes the folder if need be, and waits until no one else holds it.
    ///
    /// # Errors
    ///
    /// When the folder cannot be written.
    pub fn acquire(folder: &Path) -> Result<Self, WriteError> {
        Self::wait_for(folder).map_err(|cause| WriteError::new(folder, cause))
    }

    fn wait_for(folder: &Path) -> io::Result<Self> {
        if folder.is_file() {
            return Err(io::Error::other("it is a file, and a folder is needed; choose another name"));
        }
        fs::create_dir_all(folder)?;
        let path = folder.join(LOCK);
        loop {
            let file = File::options().create(true).append(true).read(true).open(&path)?;
            match file.lock() {
                // Some network drives have no locks.
                Err(error) if error.kind() != io::ErrorKind::Unsupported => return Err(error),
                _ => {}
            }
            // The last holder removes the file, and a lock on that one would keep no newcomer out.
            let locked = Handle::from_file(file)?;
            if Handle::from_path(&path).is_ok_and(|present| present == locked) {
                return Ok(Self { path, _locked: locked });
            }
        }
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        // If it stays, the next holder takes it over.
        let _ = fs::remove_file(&self.path);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn holders_take_turns_and_leave_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let counter = folder.path().join("counter");
        fs::write(&counter, "").unwrap();
        let count = || {
            for _ in 0..50 {
                let _lock = FolderLock::acquire(folder.path()).unwrap();
                let seen = fs::read_to_string(&counter).unwrap();
                std::thread::yield_now();
                fs::write(&counter, seen + "|").unwrap();
            }
        };
        std::thread::scope(|scope| (0..4).for_each(|_| _ = scope.spawn(count)));
        assert_eq!(fs::read(&counter).unwrap().len(), 200);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
