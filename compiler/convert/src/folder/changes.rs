//! The writes and removals of one conversion. None is made until all are on disk.

use std::path::PathBuf;
use std::{fs, io};

use cardwright_files::{StagedFile, WriteError, refuse_inputs};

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
pub struct Changes(Vec<(PathBuf, Option<Contents>)>);

impl Changes {
    pub fn write(&mut self, path: PathBuf, contents: Contents) {
        self.0.push((path, Some(contents)));
    }

    pub fn remove(&mut self, path: PathBuf) {
        self.0.extend(path.is_file().then_some((path, None)));
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.0.iter().map(|(path, _)| path)
    }

    pub fn make(self, pictures: &Pictures, inputs: &[PathBuf]) -> Result<(), WriteError> {
        let mut staged = Vec::with_capacity(self.0.len());
        for (path, contents) in self.0 {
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
