//! Gives out slots, and drops the writes that nothing reads.
//!
//! A step cannot know whether a later line will ask what it affected. So it writes to a *spare* slot, which becomes a
//! real one when first read; [`Slots::tidy`] then renames the write, or removes it.

use cardwright_ir::{AbilityKind, Alteration, Effect, Selector, Slot, Value, newer_node};

const FIRST_SPARE: u8 = 128;

#[derive(Default)]
pub(crate) struct Slots {
    next: u8,
    /// The real slot of each spare one that has been read.
    spares: Vec<Option<u8>>,
    read: u128,
    /// Each spare slot that gathers the rounds of a repeated step, and the slot that it gathers.
    gatherers: Vec<(Slot, Slot)>,
    pub exhausted: bool,
}

impl Slots {
    pub fn starting_at(next: u8) -> Self {
        Self { next, ..Self::default() }
    }

    pub fn used(&self) -> u8 {
        self.next
    }

    fn number(&mut self) -> u8 {
        self.exhausted |= self.next == FIRST_SPARE - 1;
        let number = self.next;
        self.next += u8::from(!self.exhausted);
        number
    }

    pub fn real(&mut self) -> Slot {
        Slot::Local(self.number())
    }

    pub fn spare(&mut self) -> Slot {
        self.exhausted |= self.spares.len() == usize::from(FIRST_SPARE);
        self.spares.extend((!self.exhausted || self.spares.is_empty()).then_some(None));
        Slot::Local(FIRST_SPARE + (self.spares.len() - 1) as u8)
    }

    /// A spare slot for all that another holds, round after round. To read it is to read that one.
    pub fn gatherer(&mut self, of: &Slot) -> Slot {
        let slot = self.spare();
        self.gatherers.push((slot.clone(), of.clone()));
        slot
    }

    /// The slot to read for this one.
    pub fn read(&mut self, slot: &Slot) -> Slot {
        let &Slot::Local(mut number) = slot else { return slot.clone() };
        if let Some(at) = self.gatherers.iter().position(|(gatherer, _)| gatherer == slot) {
            let (_, gathered) = self.gatherers.swap_remove(at);
            self.read(&gathered);
        }
        if let Some(index) = number.checked_sub(FIRST_SPARE).map(usize::from) {
            number = self.spares[index].unwrap_or_else(|| self.number());
            self.spares[index] = Some(number);
        }
        self.read |= 1 << number;
        Slot::Local(number)
    }

    /// Whether a slot that was given out is the one that is read as another.
    pub fn is_same(&self, given: &Slot, read: &Slot) -> bool {
        let mut given = given.clone();
        self.keep(&mut given) && given == *read
    }

    pub fn was_read(&self, slot: &Slot) -> bool {
        matches!(slot, Slot::Local(number) if self.read & (1 << number) != 0)
    }

    /// Renames a slot that is written. False if nothing reads it.
    fn keep(&self, slot: &mut Slot) -> bool {
        match slot {
            Slot::Local(number) if *number >= FIRST_SPARE => {
                self.spares[usize::from(*number - FIRST_SPARE)].map(|real| *number = real).is_some()
            }
            _ => true,
        }
    }

    fn keep_optional(&self, slot: &mut Option<Slot>) {
        *slot = slot.take().and_then(|mut slot| self.keep(&mut slot).then_some(slot));
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn tidy(&self, kind: &mut AbilityKind) {
        let body = match kind {
            AbilityKind::Spell(body) | AbilityKind::Triggered { body, .. } => body,
            AbilityKind::Activated(activated) => {
                self.tidy_steps(&mut activated.cost.steps);
                &mut activated.body
            }
            AbilityKind::Replacement { steps, .. } => return self.tidy_steps(steps),
            AbilityKind::Casting(casting) => return self.tidy_steps(&mut casting.cost.steps),
            AbilityKind::Static { .. } | AbilityKind::Enchant(_) => return,
            _ => newer_node(),
        };
        body.modes.iter_mut().for_each(|mode| self.tidy_steps(&mut mode.steps));
    }

    pub fn tidy_steps(&self, steps: &mut Vec<Effect>) {
        steps.retain_mut(|step| {
            match step {
                // These can gather one spare slot in another.
                Effect::BindSet(slot, Selector::Union(parts)) => {
                    parts.iter_mut().for_each(|part| {
                        if let Selector::Bound(it) = part {
                            self.keep(it);
                        }
                    });
                    return self.keep(slot);
                }
                Effect::BindNumber(slot, Value::Sum(parts)) => {
                    parts.iter_mut().for_each(|part| {
                        if let Value::Bound(it) = part {
                            self.keep(it);
                        }
                    });
                    return self.keep(slot);
                }
                Effect::BindSet(slot, _) | Effect::BindNumber(slot, _) | Effect::Choose { into: slot, .. } => {
                    return self.keep(slot);
                }
                Effect::Do { affected, amount, .. } => {
                    [affected, amount].into_iter().for_each(|slot| self.keep_optional(slot))
                }
                Effect::Play { played: slot, .. } | Effect::May { by: slot, .. } => self.keep_optional(slot),
                Effect::Alter(alterations) => {
                    for alteration in alterations {
                        if let Alteration::Prevent { prevented, .. } = alteration {
                            self.keep_optional(prevented);
                        }
                    }
                }
                _ => {}
            }
            inner_steps(step).into_iter().for_each(|inner| self.tidy_steps(inner));
            true
        });
    }
}

/// The lists of steps directly inside a step.
fn inner_steps(step: &mut Effect) -> Vec<&mut Vec<Effect>> {
    match step {
        Effect::If { then, otherwise, .. } => vec![then, otherwise],
        Effect::May { steps, then, otherwise, .. } => vec![steps, then, otherwise],
        Effect::ChooseBranch { branches, .. } => branches.iter_mut().map(|branch| &mut branch.steps).collect(),
        Effect::ForEach { steps, .. }
        | Effect::Together(steps)
        | Effect::Repeat { steps, .. }
        | Effect::Loop { steps, .. } => vec![steps],
        _ => Vec::new(),
    }
}
