//! Containers that are cheap to clone.

use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize};
use tinyvec::TinyVec;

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
pub(crate) struct List(TinyVec<[Entity; 24]>);

impl List {
    pub fn append_all(&mut self, entities: impl ExactSizeIterator<Item = Entity>) {
        if self.is_empty() && entities.len() > self.capacity() {
            self.0 = TinyVec::Heap(entities.collect());
        } else {
            entities.for_each(|entity| self.push(entity));
        }
    }

    /// Removes an entity, and says where it was.
    #[inline]
    pub fn take_out(&mut self, entity: Entity) -> usize {
        let entities = &mut self.0[..];
        let Some(at) = entities.iter().rposition(|&listed| listed == entity) else { return 0 };
        // Those after it are too few to be worth a call.
        let mut carried = entity;
        entities[at..].iter_mut().rev().for_each(|listed| std::mem::swap(listed, &mut carried));
        self.0.pop();
        at
    }
}

impl Clone for List {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self(match &self.0 {
            TinyVec::Inline(entities) => TinyVec::Inline(*entities),
            TinyVec::Heap(entities) => TinyVec::Heap(entities.copy()),
        })
    }
}

impl Deref for List {
    type Target = TinyVec<[Entity; 24]>;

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

/// A list that is usually empty, and is then copied without a call.
pub(crate) trait Seldom: Clone + Default {
    fn is_unused(&self) -> bool;

    #[inline(always)]
    fn copy(&self) -> Self {
        #[inline(never)]
        fn apart<T: Clone>(list: &T) -> T {
            list.clone()
        }
        if self.is_unused() { Self::default() } else { apart(self) }
    }
}

impl<T: Clone> Seldom for Vec<T> {
    fn is_unused(&self) -> bool {
        self.is_empty()
    }
}

impl<A: smallvec::Array<Item: Clone>> Seldom for smallvec::SmallVec<A> {
    fn is_unused(&self) -> bool {
        self.is_empty()
    }
}

/// Implements `Clone`, with the fields in the first list copied as [`Seldom`] and those in the second cloned.
macro_rules! clone_lightly {
    ($name:ident, [$($list:ident),*], [$($field:ident),*]) => {
        impl Clone for $name {
            #[inline(always)]
            fn clone(&self) -> Self {
                Self { $($list: $crate::storage::Seldom::copy(&self.$list),)* $($field: self.$field.clone(),)* ..*self }
            }
        }
    };
}

pub(crate) use clone_lightly;
