//! Containers that are cheap to clone.

use std::collections::VecDeque;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tinyvec::TinyVec;

use crate::Entity;
use crate::object::Object;

/// Room for the objects of a few more turns, since a clone is made to be played on.
const HEADROOM: usize = 64;
/// A longer copy is made by `rep movsb`, which callgrind counts once for each byte, and which would drown all else.
const BLOCK: usize = 8192 / size_of::<Object>();

/// Every object that a game has had, by id.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Arena(Vec<Object>);

impl Clone for Arena {
    fn clone(&self) -> Self {
        let mut arena = Self::default();
        arena.overwrite(self);
        arena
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

/// So many fit a list without an allocation.
const INLINE: usize = 19;

/// A list longer than this is no ordinary deck or battlefield.
const LONG: usize = 100;

/// The objects of any other zone. A short list needs no allocation, which is most of what a clone costs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct List(TinyVec<[Entity; INLINE]>);

impl List {
    /// Removes an entity, and says where it was.
    #[inline]
    pub fn take_out(&mut self, entity: Entity) -> usize {
        if self.len() > LONG {
            return self.take_out_of_many(entity);
        }
        let entities = &mut self.0[..];
        let Some(at) = entities.iter().rposition(|&listed| listed == entity) else { return 0 };
        // Those after it are too few to be worth a call.
        let mut carried = entity;
        entities[at..].iter_mut().rev().for_each(|listed| std::mem::swap(listed, &mut carried));
        self.0.pop();
        at
    }

    /// Most lists are in the order of the ids, or nearly so.
    #[inline(never)]
    fn take_out_of_many(&mut self, entity: Entity) -> usize {
        let Some(at) = self.binary_search(&entity).ok().or_else(|| self.iter().rposition(|&listed| listed == entity))
        else {
            return 0;
        };
        self.copy_within(at + 1.., at);
        self.0.pop();
        at
    }
}

impl Deref for List {
    type Target = TinyVec<[Entity; INLINE]>;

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

/// A library, the top card last. Clones of a game share its cards until one does more than draw.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Vec<Entity>", into = "Vec<Entity>")]
pub(crate) struct Library {
    shared: Option<Arc<Vec<Entity>>>,
    length: usize,
}

impl Library {
    pub fn edit<T>(&mut self, edit: impl FnOnce(&mut Vec<Entity>) -> T) -> T {
        let cards = Arc::make_mut(self.shared.get_or_insert_default());
        cards.truncate(self.length);
        let result = edit(cards);
        self.length = cards.len();
        result
    }

    /// Removes a card, and says where it was.
    #[inline]
    pub fn take_out(&mut self, card: Entity) -> usize {
        let Some(at) = self.iter().rposition(|&listed| listed == card) else { return 0 };
        if at + 1 == self.length {
            self.length = at;
        } else {
            self.edit(|cards| cards.remove(at));
        }
        at
    }
}

impl Deref for Library {
    type Target = [Entity];

    #[inline]
    fn deref(&self) -> &[Entity] {
        self.shared.as_ref().map_or(&[], |cards| &cards[..self.length])
    }
}

impl PartialEq for Library {
    fn eq(&self, other: &Self) -> bool {
        self[..] == other[..]
    }
}

impl From<Vec<Entity>> for Library {
    fn from(cards: Vec<Entity>) -> Self {
        Self { length: cards.len(), shared: Some(Arc::new(cards)) }
    }
}

impl From<Library> for Vec<Entity> {
    fn from(library: Library) -> Self {
        library.to_vec()
    }
}

impl Overwrite for Library {}

/// Becomes a copy in place. A derived `clone` builds each part aside and then moves it, which for a game costs more
/// than the copying.
pub(crate) trait Overwrite: Clone {
    #[inline(always)]
    fn overwrite(&mut self, other: &Self) {
        self.clone_from(other);
    }
}

#[inline(never)]
fn overwrite_apart<T: Clone>(list: &mut T, other: &T) {
    list.clone_from(other);
}

impl Overwrite for rand_xoshiro::Xoshiro256PlusPlus {}

impl<T> Overwrite for Arc<T> {
    #[inline(always)]
    fn overwrite(&mut self, other: &Self) {
        if !Arc::ptr_eq(self, other) {
            self.clone_from(other);
        }
    }
}

impl<T: Clone> Overwrite for Option<Vec<T>> {
    #[inline(always)]
    fn overwrite(&mut self, other: &Self) {
        if self.is_some() || other.is_some() {
            overwrite_apart(self, other);
        }
    }
}

impl<T: Clone> Overwrite for Vec<T> {
    #[inline(always)]
    fn overwrite(&mut self, other: &Self) {
        if self.len() | other.len() != 0 {
            if self.capacity() == 0 { *self = other.clone() } else { overwrite_apart(self, other) }
        }
    }
}

impl<T: Clone> Overwrite for VecDeque<T> {
    #[inline(always)]
    fn overwrite(&mut self, other: &Self) {
        if self.len() | other.len() != 0 {
            overwrite_apart(self, other);
        }
    }
}

impl<A: smallvec::Array<Item: Clone>> Overwrite for smallvec::SmallVec<A> {
    #[inline(always)]
    fn overwrite(&mut self, other: &Self) {
        if self.len() | other.len() != 0 {
            overwrite_apart(self, other);
        }
    }
}

impl<T: Overwrite> Overwrite for [T; 2] {
    #[inline(always)]
    fn overwrite(&mut self, [first, second]: &Self) {
        self[0].overwrite(first);
        self[1].overwrite(second);
    }
}

impl Overwrite for List {
    #[inline(always)]
    fn overwrite(&mut self, other: &Self) {
        match (&mut self.0, &other.0) {
            (TinyVec::Inline(own), TinyVec::Inline(entities)) => *own = *entities,
            (TinyVec::Heap(own), _) => other[..].clone_into(own),
            (own, TinyVec::Heap(entities)) => *own = TinyVec::Heap(entities.clone()),
        }
    }
}

impl Overwrite for Arena {
    #[inline(always)]
    fn overwrite(&mut self, other: &Self) {
        self.clear();
        if self.capacity() < other.len() {
            self.0 = Vec::with_capacity(other.len() + HEADROOM);
        }
        other.chunks(BLOCK).for_each(|block| self.0.extend_from_slice(block));
    }
}

/// Implements [`Overwrite`] field by field. Every field must be named, so that a new one cannot be forgotten.
macro_rules! overwritable {
    ($name:ident { $($part:ident),* }, copying { $($plain:ident),* }) => {
        impl $crate::storage::Overwrite for $name {
            #[inline(always)]
            fn overwrite(&mut self, other: &Self) {
                let Self { $($part,)* $($plain,)* } = other;
                $($crate::storage::Overwrite::overwrite(&mut self.$part, $part);)*
                $(self.$plain = *$plain;)*
            }
        }
    };
}

pub(crate) use overwritable;
