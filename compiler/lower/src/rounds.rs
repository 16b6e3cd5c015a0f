//! Steps that are repeated. Within a round a name holds that round's result, and afterwards those of all rounds.

use cardwright_ir::*;

use crate::algebra::ZERO;
use crate::state::{Binding, Entities, Lowerer, Mention};

/// How much had been named and mentioned before the first round.
pub(crate) struct Outset {
    names: usize,
    mentions: usize,
    pending: usize,
}

/// The steps that gather: before the first round, and at each end of every round.
#[derive(Default)]
struct Gathering {
    /// The slots that a round writes, and whether each holds a set.
    written: Vec<(Slot, bool)>,
    before: Vec<Effect>,
    opening: Vec<Effect>,
    closing: Vec<Effect>,
}

impl Gathering {
    fn note_writes(&mut self, steps: &[Effect]) {
        for step in steps {
            match step {
                Effect::Do { affected, amount, .. } => {
                    self.written.extend(affected.clone().map(|slot| (slot, true)));
                    self.written.extend(amount.clone().map(|slot| (slot, false)));
                }
                Effect::BindSet(slot, _)
                | Effect::Choose { into: slot, .. }
                | Effect::Play { played: Some(slot), .. } => {
                    self.written.push((slot.clone(), true));
                }
                Effect::BindNumber(slot, _) => self.written.push((slot.clone(), false)),
                Effect::If { then, otherwise, .. } => [then, otherwise].into_iter().for_each(|it| self.note_writes(it)),
                Effect::May { steps, then, otherwise, .. } => {
                    [steps, then, otherwise].into_iter().for_each(|it| self.note_writes(it));
                }
                Effect::ForEach { steps, .. } | Effect::Together(steps) => self.note_writes(steps),
                _ => {}
            }
        }
    }
}

impl<'a> Lowerer<'a> {
    /// Whether one of the steps of the present list, from `start` on, writes a slot.
    pub(crate) fn has_set(&mut self, slot: &Slot, start: usize) -> bool {
        let mut gathering = Gathering::default();
        gathering.note_writes(self.written().get(start..).unwrap_or_default());
        gathering.written.iter().any(|(own, _)| own == slot || self.frame.slots.is_same(own, slot))
    }

    pub(crate) fn outset(&self) -> Outset {
        Outset { names: self.scope.names.len(), mentions: self.scope.mentions.len(), pending: self.scope.pending.len() }
    }

    /// Emits some repeated steps, with what makes their names and `them` stand for all that the rounds affected.
    pub(crate) fn rounds(&mut self, outset: Outset, steps: Vec<Effect>, repeat: impl FnOnce(Vec<Effect>) -> Effect) {
        let mut gathering = Gathering::default();
        gathering.note_writes(&steps);
        for index in outset.names..self.scope.names.len() {
            self.scope.names[index].binding = self.gather(self.scope.names[index].binding.clone(), &mut gathering);
        }
        let opening = std::mem::take(&mut gathering.opening);
        if let Some(mut outcome) = self.scope.outcome.clone().filter(|_| self.scope.naming.is_some()) {
            outcome.affected = self.gather(outcome.affected, &mut gathering);
            outcome.amount = self.gather_number(outcome.amount, &mut gathering);
            self.scope.outcome = Some(outcome);
        }
        let pending = self.scope.pending.iter().skip(outset.pending);
        let latest =
            self.scope.mentions.iter().skip(outset.mentions).chain(pending).rfind(|it| !it.entities.are_players());
        if let Some(mention) = latest.cloned()
            && let Some(entities) = self.gather_things(&mention.entities, &mut gathering)
        {
            self.scope.pending.push(Mention { entities, ..mention });
        }
        let Gathering { before, closing, .. } = gathering;
        self.written().extend(before);
        self.emit(repeat([opening, steps, closing].concat()));
    }

    fn gather(&mut self, binding: Binding<'a>, gathering: &mut Gathering) -> Binding<'a> {
        match binding {
            Binding::Things(things) => Binding::Things(self.gather_things(&things, gathering).unwrap_or(things)),
            Binding::Number(number) => Binding::Number(self.gather_number(number, gathering)),
            other => other,
        }
    }

    fn gather_things(&mut self, things: &Entities, gathering: &mut Gathering) -> Option<Entities> {
        let Selector::Bound(slot) = &things.selector else { return None };
        Some(Entities::new(Selector::Bound(self.gather_slot(slot, gathering)?), things.sort.plural(true)))
    }

    fn gather_number(&mut self, number: Value, gathering: &mut Gathering) -> Value {
        let Value::Bound(slot) = &number else { return number };
        self.gather_slot(slot, gathering).map_or(number, Value::Bound)
    }

    fn gather_slot(&mut self, slot: &Slot, gathering: &mut Gathering) -> Option<Slot> {
        let is_it = |(own, _): &&(Slot, bool)| own == slot || self.frame.slots.is_same(own, slot);
        let &(_, is_set) = gathering.written.iter().find(is_it).filter(|_| matches!(slot, Slot::Local(_)))?;
        let all = self.frame.slots.gatherer(slot);
        let both = [all.clone(), slot.clone()];
        if is_set {
            gathering.before.push(Effect::BindSet(all.clone(), Selector::Union(Vec::new())));
            gathering.closing.push(Effect::BindSet(all.clone(), Selector::Union(both.map(Selector::Bound).into())));
        } else {
            gathering.before.push(Effect::BindNumber(all.clone(), ZERO));
            gathering.closing.push(Effect::BindNumber(all.clone(), Value::Sum(both.map(Value::Bound).into())));
        }
        // A step that is passed over in one round must not seem to have done what it did in the last.
        let cleared = match is_set {
            true => Effect::BindSet(slot.clone(), Selector::Union(Vec::new())),
            false => Effect::BindNumber(slot.clone(), ZERO),
        };
        gathering.opening.extend((!gathering.opening.contains(&cleared)).then_some(cleared));
        Some(all)
    }
}
