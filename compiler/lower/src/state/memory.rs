//! What a card's linked abilities remember for one another.

use cardwright_ir::{Effect, Name, Selector, Slot, Value, Zones};
use cardwright_typed::{Checked, Local, Span, Trace, fail};

use super::{Binding, Entities, Lowerer};

/// What one ability of a card sets and another reads (607). A card that needs it is lowered twice: the first pass finds
/// the keys that are wanted, and the second keeps them on the object.
pub(crate) struct Memory<'a> {
    /// The name of the card's first face.
    pub card: &'a Name,
    /// What each step sets, with the ability that it is in.
    offered: Vec<(Key<'a>, Binding<'a>, usize)>,
    wanted: Vec<Key<'a>>,
    /// The words that the card has players choose between.
    words: Vec<Name>,
    is_second_pass: bool,
    /// The card can be paid for by exiling cards.
    pub delves: bool,
}

#[derive(Clone, PartialEq, Eq)]
struct Key<'a> {
    name: Name,
    /// The definition whose own name it is. A card's name of the same spelling is another.
    owner: Option<&'a Name>,
}

impl<'a> Memory<'a> {
    pub fn new(card: &'a Name) -> Self {
        Self { card, offered: Vec::new(), wanted: Vec::new(), words: Vec::new(), is_second_pass: false, delves: false }
    }

    pub fn needs_second_pass(&self) -> bool {
        !self.wanted.is_empty()
    }

    pub fn for_second_pass(self) -> Self {
        Self { is_second_pass: true, ..self }
    }

    /// Whether what is set under one key is read under another. A name that its owner never sets is anyone's.
    fn serves(&self, set: &Key<'a>, read: &Key<'a>) -> bool {
        set == read || set.name == read.name && self.offered.iter().all(|(own, ..)| own != read)
    }

    /// The slots of the abilities that read what is set under a key.
    fn readers(&self, set: &Key<'a>) -> Vec<Slot> {
        let readers = self.wanted.iter().filter(|read| self.is_second_pass && self.serves(set, read));
        readers.map(|key| self.slot(key)).collect()
    }

    fn slot(&self, key: &Key<'a>) -> Slot {
        // Abilities that an object has from different cards are not linked (607.5).
        let owner = key.owner.map_or_else(|| self.card.to_string(), |it| format!("{it} of {}", self.card));
        Slot::Linked(Name::qualified(key.name.as_str(), &owner))
    }
}

impl<'a> Lowerer<'a> {
    fn key(&self, local: &Local) -> Key<'a> {
        let owner = self.expansion.innermost().filter(|_| !local.is_shared);
        Key { name: local.name.clone(), owner: owner.map(|(_, definition)| &definition.name) }
    }

    /// Lets the card's other abilities read what a step has set.
    pub fn offer(&mut self, local: &Local, binding: &Binding<'a>) {
        let key = self.key(local);
        if !self.memory.is_second_pass {
            return self.memory.offered.push((key, binding.clone(), self.frame.number));
        }
        if !self.scope.in_steps {
            return;
        }
        let mut slots = self.memory.readers(&key);
        // Any card can ask whether a mark is set.
        slots.extend(local.mark.clone().filter(|_| !slots.is_empty()).map(Slot::Linked));
        for slot in slots {
            let depth = self.scope.depth();
            // Sets accumulate in a linked slot, but `the chosen player` is only the latest.
            if local.symbol() == Trace::ChosenPlayer.local().symbol() {
                self.emit(Effect::BindNumber(slot.clone(), Value::Constant(0)));
            }
            let effect = match binding {
                Binding::Things(entities) => Effect::BindSet(slot, self.import(entities, depth).selector),
                Binding::Number(value) => Effect::BindNumber(slot, self.import_number(value, depth)),
                _ => return,
            };
            self.emit(effect);
        }
    }

    /// Makes a choice known to this ability and to the others. It is already in the slot that they read.
    pub fn remember_choice(&mut self, trace: Trace, binding: &Binding<'a>) {
        if !self.memory.is_second_pass {
            self.offer(trace.local(), binding);
        }
        self.bind(trace.local().symbol(), binding.clone());
    }

    pub fn remember_word(&mut self, word: &Name) {
        self.memory.words.push(word.clone());
    }

    pub fn is_offered_word(&self, word: &Name) -> bool {
        self.memory.words.contains(word)
    }

    /// The slot for a choice that has one of these names: on the object, if another ability reads it.
    pub fn choice_slot<'l>(&mut self, names: impl IntoIterator<Item = &'l Local>) -> Slot {
        let linked = names.into_iter().find_map(|local| self.memory.readers(&self.key(local)).pop());
        linked.unwrap_or_else(|| self.frame.slots.real())
    }

    /// All that the card's abilities have exiled, this one's too (607.2a).
    pub fn recall_exiled(&mut self, span: Span) -> Checked<Selector> {
        let key = self.key(Trace::Exiled.local());
        if !self.memory.is_second_pass && !self.memory.wanted.contains(&key) {
            self.memory.wanted.push(key.clone());
        }
        if !self.memory.offered.iter().any(|(own, ..)| self.memory.serves(own, &key)) {
            if self.memory.delves {
                return Ok(Selector::Bound(Slot::Linked(cardwright_ir::DELVED.into())));
            }
            fail!(UnboundReference, span, "nothing has been exiled", "an ability of the card must do that");
        }
        Ok(Selector::Bound(self.memory.slot(&key)))
    }

    /// What another ability of the card has set under this name.
    pub fn recall(&mut self, local: &Local, span: Span) -> Checked<Option<Binding<'a>>> {
        let key = self.key(local);
        if !self.memory.is_second_pass && !self.memory.wanted.contains(&key) {
            self.memory.wanted.push(key.clone());
        }
        // A spell has no earlier use, and its targets are chosen before its steps.
        let persists = local.persists && (self.scope.in_steps || self.scope.home != Zones::STACK);
        let offered = self.memory.offered.iter();
        let mut offers = offered
            .filter(|(own, _, block)| self.memory.serves(own, &key) && (persists || *block != self.frame.number));
        let Some((_, binding, block)) = offers.next() else { return Ok(None) };
        if local.symbol() == Trace::Exiled.local().symbol() && offers.any(|(.., other)| other != block) {
            fail!(
                AmbiguousReference,
                span,
                "more than one ability exiles cards",
                "name the ones meant with `as`, or write `cards exiled with this`"
            );
        }
        let slot = self.memory.slot(&key);
        Ok(Some(match binding {
            Binding::Things(entities) => Binding::Things(Entities::new(Selector::Bound(slot), entities.sort)),
            Binding::Quality(_, attribute) => Binding::Quality(slot, *attribute),
            _ => Binding::Number(Value::Bound(slot)),
        }))
    }
}
