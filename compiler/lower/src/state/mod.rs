//! The state of lowering one card or definition, in parts that each have one job.

mod attachment;
mod discourse;
mod expansion;
mod memory;
mod output;
mod report;
mod scope;
mod slots;
mod sort;

use cardwright_ir::{self as ir, AbilityIndex, AbilityKind, Effect, Name, Selector, Slot, Value, Zones};
use cardwright_typed::{self as t, Checked, Resolution, Span};

pub(crate) use attachment::{Attachments, is_attachment};
pub(crate) use discourse::{Identity, Mention};
pub use expansion::MAX_EXPANSION_DEPTH;
pub(crate) use memory::Memory;
pub(crate) use scope::{Answered, Binding, LastAmount, Named, Outcome, Scope, Share, Source};
pub(crate) use slots::Slots;
pub(crate) use sort::{Entities, Sort, kinds_in};

use crate::algebra::is_stable;
use crate::quantifiers::Variable;
use crate::steps::command::Command;
use crate::{Context, Passage, PassageKind};

/// A `Target:` line.
pub(crate) struct Declared<'a> {
    pub target: ir::Target,
    pub entities: Entities,
    pub term: &'a t::Things,
    pub depth: usize,
    /// What steps have moved by another name, and could have been this target.
    pub taken: Vec<Selector>,
}

/// What is known of the outermost block being lowered.
#[derive(Default)]
pub(crate) struct Frame<'a> {
    /// Counts the card's outermost blocks, and the lines of its static ones.
    pub number: usize,
    pub slots: Slots,
    /// The slots taken by the spell and its costs, which share them.
    pub casting_slots: u8,
    pub targets: Vec<Declared<'a>>,
    /// The zone that a step or cost moves this object out of (113.6m).
    pub leaves: Option<Zones>,
    /// A step has granted `the abilities below`, which its face has yet to note.
    pub grants_below: bool,
    /// Whether it speaks of `this ability`, and whether of its resolving.
    pub self_aware: Option<bool>,
    /// Each `where X is` that has been used.
    pub used_bindings: Vec<&'a t::Number>,
    /// Whether a pronoun has meant the thing in focus.
    pub has_read_focus: bool,
    /// Whether `that much` or `it` has meant each opponent's own, from the loop before.
    pub has_read_share: bool,
    /// The block, by its number, in which a target is described by whichever opponent a condition holds of.
    pub targets_witness: Option<usize>,
    /// How many players the enclosing conditions are testing.
    pub tested_players: u8,
    /// In a clause of a condition, each `an opponent` so far.
    pub variables: Option<Vec<Variable>>,
    /// The lists of steps being written, the innermost last.
    buffers: Vec<Vec<Effect>>,
}

pub(crate) struct Lowerer<'a> {
    pub context: &'a dyn Context,
    /// The position and the name of the card's face being lowered.
    pub face: (usize, &'a Name),
    pub scope: Scope<'a>,
    pub frame: Frame<'a>,
    pub memory: Memory<'a>,
    pub attachments: Attachments,
    pub expansion: expansion::Expansion<'a>,
    pub command: Command<'a>,
    pub output: output::Output,
    pub report: report::Report,
    pub resolutions: Vec<Resolution>,
}

impl<'a> Lowerer<'a> {
    pub fn new(context: &'a dyn Context, source: Source<'a>, memory: Memory<'a>) -> Self {
        Self {
            context,
            face: (0, memory.card),
            scope: Scope::new(source),
            frame: Frame::default(),
            memory,
            attachments: Attachments::default(),
            expansion: expansion::Expansion::default(),
            command: Default::default(),
            output: output::Output::default(),
            report: report::Report::default(),
            resolutions: Vec::new(),
        }
    }

    /// The script's own words at a span, for a message.
    pub fn words(&self, span: Span) -> &'a str {
        self.scope.source.at(span)
    }

    /// Runs `read`, and then puts the scope back as it was.
    pub fn scoped<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let saved = self.scope.clone();
        let result = read(self);
        self.scope = saved;
        result
    }

    /// Reads an ability that a step establishes, or that anything grants.
    pub fn inner_ability<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        self.scoped(|this| {
            let scope = &mut this.scope;
            scope.makers.push(scope.in_steps.then(|| this.frame.buffers.len() - 1));
            (scope.in_steps, scope.paying, scope.optional, scope.in_loop) = (false, false, false, None);
            read(this)
        })
    }

    pub fn emit(&mut self, effect: impl Into<Effect>) {
        self.written().push(effect.into());
    }

    /// The steps written so far in the innermost list.
    pub fn written(&mut self) -> &mut Vec<Effect> {
        if self.frame.buffers.is_empty() {
            self.frame.buffers.push(Vec::new());
        }
        let last = self.frame.buffers.len() - 1;
        &mut self.frame.buffers[last]
    }

    /// The steps that run just before what is being read: its own list, or that of the step which sets it up.
    pub fn steps_before(&mut self) -> Option<&mut Vec<Effect>> {
        if self.scope.in_steps {
            return Some(self.written());
        }
        let maker = self.scope.makers.last().copied().flatten().filter(|_| !self.scope.granted)?;
        Some(&mut self.frame.buffers[maker])
    }

    /// Whether any step comes before the one that is being read.
    pub fn has_written(&self) -> bool {
        self.frame.buffers.iter().any(|steps| !steps.is_empty())
    }

    /// The steps of the loop with this variable, if it is in a list that is still being written.
    pub fn steps_of_loop(&mut self, variable: &Slot) -> Option<&mut Vec<Effect>> {
        self.frame.buffers.iter_mut().flatten().find_map(|step| match step {
            Effect::ForEach { each, steps, .. } if each == variable => Some(steps),
            _ => None,
        })
    }

    /// The steps that `read` emits.
    pub fn collect(&mut self, read: impl FnOnce(&mut Self) -> Checked<()>) -> Checked<Vec<Effect>> {
        self.frame.buffers.push(Vec::new());
        let was_in_steps = std::mem::replace(&mut self.scope.in_steps, true);
        let was_nested = std::mem::replace(&mut self.scope.is_nested, was_in_steps);
        let was_replacing = self.scope.replaced().is_some();
        let result = read(self);
        (self.scope.in_steps, self.scope.is_nested) = (was_in_steps, was_nested);
        // Another path through a replacement still has the event to alter.
        self.scope.event.iter_mut().for_each(|event| event.replacing |= was_replacing);
        let steps = self.frame.buffers.pop().unwrap_or_default();
        self.doubt_choice_of_opponent(&steps);
        result.map(|()| steps)
    }

    pub fn add_ability(&mut self, mut kind: AbilityKind, zones: Zones, conditions: Vec<ir::Condition>) -> AbilityIndex {
        self.frame.slots.tidy(&mut kind);
        let mut tags = self.scope.tags.clone();
        if self.scope.depth() == 0
            && let Some(counts_resolving) = self.frame.self_aware.take()
        {
            tags.push(self.own_tag());
            if let (AbilityKind::Triggered { body, .. } | AbilityKind::Activated(ir::Activated { body, .. }), true) =
                (&mut kind, counts_resolving)
            {
                let (name, subject) = (self.own_tag(), Some(Selector::This));
                let announce = ir::Action::Announce {
                    name,
                    player: Selector::You,
                    subject,
                    other: None,
                    amount: Value::Constant(1),
                };
                body.modes.iter_mut().for_each(|mode| mode.steps.insert(0, announce.clone().into()));
            }
        }
        let mut ability = ir::Ability::new(kind, zones);
        (ability.conditions, ability.tags) = (conditions, tags);
        self.output.add_ability(ability, self.scope.text)
    }

    /// The tag by which the block being read is told from the card's others.
    pub fn own_tag(&self) -> Name {
        format!("ability {}", self.frame.number).as_str().into()
    }

    pub fn passage(&self, kind: PassageKind, span: Span) -> Passage {
        Passage { kind, span, definition: self.expansion.innermost().map(|(id, _)| id), face: self.face.0 }
    }

    /// Whether the lines being read are the card's own or a defined token's. A keyword or an action is said by its name.
    pub fn has_own_words(&self) -> bool {
        self.expansion.innermost().is_none_or(|(_, it)| matches!(it.body, t::DefinitionBody::Token(_)))
    }

    /// Makes a part of the card, or of a defined token, the rules text of the abilities that it comes to.
    pub fn entitle(&mut self, kind: PassageKind, span: Span) {
        if self.has_own_words() {
            self.scope.text = Some(self.passage(kind, span));
        }
    }

    pub fn text(&mut self, passage: Passage) -> String {
        self.output.text(passage, || self.context.text(passage, &self.resolutions))
    }

    /// Remembers a set in a slot, unless it is in one.
    pub fn bound(&mut self, selector: Selector) -> Slot {
        match selector {
            Selector::Bound(slot @ Slot::Local(_)) => slot,
            other => {
                let slot = self.frame.slots.real();
                self.emit(Effect::BindSet(slot.clone(), other));
                slot
            }
        }
    }

    /// Things that were worked out `depth` abilities deep, as they can be read here.
    pub fn import(&mut self, entities: &Entities, depth: usize) -> Entities {
        let mut selector = match &entities.selector {
            Selector::Bound(slot) => Selector::Bound(self.frame.slots.read(slot)),
            Selector::Union(parts) => {
                let read = |part: &Selector| match part {
                    Selector::Bound(slot) => Selector::Bound(self.frame.slots.read(slot)),
                    other => other.clone(),
                };
                Selector::Union(parts.iter().map(read).collect())
            }
            other => other.clone(),
        };
        if let Some(&Some(maker)) = self.scope.makers.get(depth).filter(|_| !is_stable(&selector)) {
            let known = self.frame.buffers[maker].last().and_then(|last| match last {
                Effect::BindSet(slot, bound) if *bound == selector => Some(slot.clone()),
                _ => None,
            });
            let slot = known.unwrap_or_else(|| {
                let slot = self.frame.slots.real();
                self.frame.buffers[maker].push(Effect::BindSet(slot.clone(), selector));
                slot
            });
            selector = Selector::Bound(self.frame.slots.read(&slot));
        }
        Entities::new(selector, entities.sort)
    }

    /// Likewise, a number.
    pub fn import_number(&mut self, value: &Value, depth: usize) -> Value {
        match (value, self.scope.makers.get(depth)) {
            (Value::Bound(slot), _) => Value::Bound(self.frame.slots.read(slot)),
            (Value::Constant(_), _) | (_, None | Some(None)) => value.clone(),
            (_, Some(&Some(maker))) => {
                let slot = self.frame.slots.real();
                self.frame.buffers[maker].push(Effect::BindNumber(slot.clone(), value.clone()));
                Value::Bound(slot)
            }
        }
    }
}
