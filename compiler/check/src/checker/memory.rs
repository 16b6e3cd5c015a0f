//! What a card's linked abilities remember for one another.

use cardwright_dsl::Span;
use cardwright_ir::{Effect, Name, Selector, Slot, Value};

use super::{Checker, Lowered};
use crate::scope::{Binding, Things};

/// What one ability of a card sets and another reads (607). A card that needs it is checked twice: the first pass
/// finds the keys that are wanted, and the second keeps them on the object.
#[derive(Clone, Default)]
pub(crate) struct Memory<'a> {
    /// Each name, or `chosen color` or `exiled`, that a step sets, with the ability that it is in.
    pub offered: Vec<(&'a str, Binding<'a>, usize)>,
    pub wanted: Vec<&'a str>,
    pub second_pass: bool,
}

impl<'a> Checker<'a> {
    /// Lets the card's other abilities read what a step has set.
    pub fn offer(&mut self, key: &'a str, binding: &Binding<'a>) {
        if !self.memory.second_pass {
            return self.memory.offered.push((key, binding.clone(), self.block));
        }
        if !self.memory.wanted.contains(&key) || !self.scope.in_steps {
            return;
        }
        let (slot, depth) = (Slot::Linked(Name::new(key)), self.scope.depth());
        let effect = match binding {
            Binding::Things(things) => Effect::BindSet(slot, self.import(things, depth).selector),
            Binding::Number(value) => Effect::BindNumber(slot, self.import_number(value, depth)),
            _ => return,
        };
        self.emit(effect);
    }

    /// The slot for a chosen quality: on the object, if another ability reads it.
    pub fn quality_slot(&mut self, keys: &[&str]) -> Slot {
        match keys.iter().find(|key| self.memory.second_pass && self.memory.wanted.contains(key)) {
            Some(key) => Slot::Linked(Name::new(key)),
            None => self.slots.real(),
        }
    }

    /// What another ability of the card has set under this key.
    pub fn recall(&mut self, key: &'a str, span: Span) -> Lowered<Option<Binding<'a>>> {
        if !self.memory.second_pass {
            self.memory.wanted.push(key);
        }
        // What was chosen or moved can be left from an earlier use of this block; a name of its own can't.
        let persists = key.starts_with("chosen") || key.ends_with("ed");
        let offered = self.memory.offered.iter();
        let mut offers = offered.filter(|(offered, _, block)| *offered == key && (persists || *block != self.block));
        let Some((_, binding, block)) = offers.next() else { return Ok(None) };
        if key == "exiled" && offers.any(|(.., other)| other != block) {
            fail!(AmbiguousReference, span, "more than one ability exiles cards", "name the ones meant, with `as`");
        }
        let slot = Slot::Linked(Name::new(key));
        Ok(Some(match binding {
            Binding::Things(things) => Binding::Things(Things::new(Selector::Bound(slot), things.sort)),
            Binding::Quality(_, attribute) => Binding::Quality(slot, *attribute),
            _ => Binding::Number(Value::Bound(slot)),
        }))
    }
}
