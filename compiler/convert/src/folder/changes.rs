//! The writes and removals of one conversion. None is made until all are on disk.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use cardwright_files::{StagedFile, WriteError, refuse_inputs, remove_leftovers};

use super::manifest::checksum;
use crate::pictures::Pictures;
use crate::record::Art;

#[derive(Clone)]
pub enum Contents {
    Text(String),
    /// With its checksum.
    Picture(Art, u32),
}

impl Contents {
    pub fn checksum(&self) -> u32 {
        match self {
            Self::Text(text) => checksum(text),
            Self::Picture(_, sum) => *sum,
        }
    }
}

/// In the order in which they are made.
#[derive(Default)]
pub struct Changes {
    steps: Vec<(PathBuf, Option<Contents>)>,
    /// Files that the steps leave empty.
    emptied: Vec<PathBuf>,
}

impl Changes {
    pub fn write(&mut self, path: PathBuf, contents: Contents) {
        self.steps.push((path, Some(contents)));
    }

    /// Removes a file only after all else. The cards of a missing file come back, even those that were deleted by hand,
    /// so it must be there until the manifest has noted them.
    pub fn empty(&mut self, path: PathBuf) {
        if path.is_file() {
            self.write(path.clone(), Contents::Text(String::new()));
            self.emptied.push(path);
        }
    }

    pub fn remove(&mut self, path: PathBuf) {
        self.steps.extend(path.is_file().then_some((path, None)));
    }

    /// Also tidies the subfolders that it writes in, and those of some more `files`: what an interrupted conversion
    /// left there goes, and so does any that ends up empty.
    pub fn make(
        self,
        folder: &Path,
        files: &BTreeSet<String>,
        pictures: &Pictures,
        inputs: &[PathBuf],
    ) -> Result<(), WriteError> {
        let paths: Vec<PathBuf> =
            files.iter().map(|name| folder.join(name)).chain(self.steps.iter().map(|(path, _)| path.clone())).collect();
        let subfolders = paths.iter().flat_map(|path| path.ancestors().skip(1)).filter(|path| path.starts_with(folder));
        let subfolders: BTreeSet<&Path> = subfolders.collect();
        subfolders.iter().for_each(|subfolder| remove_leftovers(subfolder));
        let outcome = self.commit(pictures, inputs);
        // This fails, as it should, unless the folder is now empty.
        subfolders.iter().rev().for_each(|subfolder| drop(fs::remove_dir(subfolder)));
        outcome
    }

    fn commit(self, pictures: &Pictures, inputs: &[PathBuf]) -> Result<(), WriteError> {
        let mut staged = Vec::with_capacity(self.steps.len());
        for (path, contents) in self.steps.into_iter().chain(self.emptied.into_iter().map(|path| (path, None))) {
            refuse_inputs(&path, inputs)?;
            let file = match contents {
                Some(Contents::Text(text)) => Some(StagedFile::new(&path, text.as_bytes())?),
                Some(Contents::Picture(art, _)) => {
                    let picture =
                        pictures.read(&art).map_err(|cause| WriteError::new(&path, io::Error::other(cause)))?;
                    Some(StagedFile::new(&path, &picture.bytes)?)
                }
                None => None,
            };
            staged.push((path, file));
        }
        staged.into_iter().try_for_each(|(path, file)| match file {
            Some(file) => file.commit(),
            None => fs::remove_file(&path).map_err(|cause| WriteError::new(&path, cause)),
        })
    }
}
