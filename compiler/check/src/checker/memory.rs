//! What a card's linked abilities remember for one another.

use cardwright_dsl::{Span, as_written, vocabulary};
use cardwright_ir::{Effect, Name, Selector, Slot, Value, Zones};

use super::{Checker, Lowered};
use crate::scope::{Binding, Things};

/// What one ability of a card sets and another reads (607). A card that needs it is checked twice: the first pass
/// finds the keys that are wanted, and the second keeps them on the object.
#[derive(Clone, Default)]
pub(crate) struct Memory<'a> {
    /// What each step sets, with the ability that it is in.
    pub offered: Vec<(Key<'a>, Binding<'a>, usize)>,
    pub wanted: Vec<Key<'a>>,
    pub second_pass: bool,
}

/// A name, or `chosen color` or `exiled`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Key<'a> {
    name: &'a str,
    /// The definition whose own name it is. A card's name of the same spelling is another.
    owner: Option<&'a str>,
}

impl<'a> Memory<'a> {
    /// Whether what is set under one key is read under another. A name that its owner never sets is anyone's.
    fn serves(&self, set: Key<'a>, read: Key<'a>) -> bool {
        set == read || set.name == read.name && self.offered.iter().all(|(own, ..)| *own != read)
    }

    fn readers(&self, set: Key<'a>) -> Vec<Key<'a>> {
        self.wanted.iter().copied().filter(|&read| self.second_pass && self.serves(set, read)).collect()
    }
}

impl<'a> Checker<'a> {
    fn key(&self, name: &'a str) -> Key<'a> {
        let is_shared =
            || name.starts_with("chosen") || vocabulary::rows_of(name).next().is_some() || self.is_mark(name);
        Key { name, owner: self.current_definition().filter(|_| !is_shared()) }
    }

    fn linked(&self, key: Key<'a>) -> Slot {
        // Abilities that an object has from different cards are not linked (607.5).
        let owner = key
            .owner
            .map_or_else(|| self.card_name.to_owned(), |it| format!("{} of {}", as_written(it), self.card_name));
        Slot::Linked(Name::qualified(key.name, &owner))
    }

    /// Lets the card's other abilities read what a step has set.
    pub fn offer(&mut self, name: &'a str, binding: &Binding<'a>) {
        let key = self.key(name);
        if !self.memory.second_pass {
            return self.memory.offered.push((key, binding.clone(), self.block));
        }
        if !self.scope.in_steps {
            return;
        }
        let mut slots: Vec<Slot> = self.memory.readers(key).into_iter().map(|reader| self.linked(reader)).collect();
        if !slots.is_empty() && self.is_mark(name) {
            // Any card can ask whether it is set.
            slots.push(Slot::Linked(self.input.library.mark(name)));
        }
        for slot in slots {
            let depth = self.scope.depth();
            let effect = match binding {
                Binding::Things(things) => Effect::BindSet(slot, self.import(things, depth).selector),
                Binding::Number(value) => Effect::BindNumber(slot, self.import_number(value, depth)),
                _ => return,
            };
            self.emit(effect);
        }
    }

    /// The slot for a chosen quality: on the object, if another ability reads it.
    pub fn quality_slot(&mut self, names: &[&'a str]) -> Slot {
        match names.iter().find_map(|name| self.memory.readers(self.key(name)).pop()) {
            Some(reader) => self.linked(reader),
            None => self.slots.real(),
        }
    }

    /// What another ability of the card has set under this name.
    pub fn recall(&mut self, name: &'a str, span: Span) -> Lowered<Option<Binding<'a>>> {
        let key = self.key(name);
        if !self.memory.second_pass && !self.memory.wanted.contains(&key) {
            self.memory.wanted.push(key);
        }
        // What was chosen or moved can be left from an earlier use of this block; a name of its own can't.
        let persists = name.starts_with("chosen") || as_written(name).ends_with("ed");
        // A spell has no earlier use, and its targets are chosen before its steps.
        let persists = persists && (self.scope.in_steps || self.scope.home != Zones::STACK);
        let offered = self.memory.offered.iter();
        let mut offers =
            offered.filter(|(own, _, block)| self.memory.serves(*own, key) && (persists || *block != self.block));
        let Some((_, binding, block)) = offers.next() else { return Ok(None) };
        if name == "exiled" && offers.any(|(.., other)| other != block) {
            fail!(AmbiguousReference, span, "more than one ability exiles cards", "name the ones meant, with `as`");
        }
        let slot = self.linked(key);
        Ok(Some(match binding {
            Binding::Things(things) => Binding::Things(Things::new(Selector::Bound(slot), things.sort)),
            Binding::Quality(_, attribute) => Binding::Quality(slot, *attribute),
            _ => Binding::Number(Value::Bound(slot)),
        }))
    }
}
