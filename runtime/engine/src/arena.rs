//! The table of every object that a game has had.

use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize};

use crate::object::Object;

/// Room for the objects of a few more turns, since a clone is made to be played on.
const HEADROOM: usize = 64;
/// Copies of a few kilobytes are done with vector instructions, and longer ones a byte at a time.
const BLOCK: usize = 2048 / size_of::<Object>();

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Arena(pub Vec<Object>);

impl Clone for Arena {
    fn clone(&self) -> Self {
        let mut objects = Vec::with_capacity(self.0.len() + HEADROOM);
        self.0.chunks(BLOCK).for_each(|block| objects.extend_from_slice(block));
        Self(objects)
    }
}

impl Deref for Arena {
    type Target = Vec<Object>;

    fn deref(&self) -> &Vec<Object> {
        &self.0
    }
}

impl DerefMut for Arena {
    fn deref_mut(&mut self) -> &mut Vec<Object> {
        &mut self.0
    }
}
