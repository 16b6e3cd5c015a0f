//! Containers that are cheap to clone.

use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::Entity;
use crate::object::Object;

/// Room for the objects of a few more turns, since a clone is made to be played on.
const HEADROOM: usize = 64;
/// Copies of a few kilobytes are done with vector instructions, and longer ones a byte at a time.
const BLOCK: usize = 4000 / size_of::<Object>();

/// Every object that a game has had, by id.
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

/// The objects of one zone. A short list needs no allocation, which is most of what a clone costs.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct List(SmallVec<[Entity; 24]>);

impl List {
    pub fn append_all(&mut self, entities: impl ExactSizeIterator<Item = Entity>) {
        let first = self.len();
        if first == 0 && entities.len() > self.inline_size() {
            self.0 = SmallVec::from_vec(entities.collect());
        } else {
            self.extend(entities);
        }
    }

    /// Removes an entity, and says where it was.
    #[inline]
    pub fn take_out(&mut self, entity: Entity) -> usize {
        let Some(at) = self.iter().rposition(|&listed| listed == entity) else { return 0 };
        if at + 1 == self.len() {
            self.pop();
        } else {
            self.remove(at);
        }
        at
    }
}

impl Clone for List {
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }
}

impl Deref for List {
    type Target = SmallVec<[Entity; 24]>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for List {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl<'a> IntoIterator for &'a List {
    type Item = &'a Entity;
    type IntoIter = std::slice::Iter<'a, Entity>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}
