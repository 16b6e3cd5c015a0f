//! The state of checking one card or definition.

mod expansion;
mod memory;

pub(crate) use expansion::MAX_EXPANSION_DEPTH;
pub(crate) use memory::Memory;

use cardwright_dsl::ast::{self, DefinitionKind, Term, Word};
use cardwright_dsl::{Code, Diagnostic, Span};
use cardwright_ir::{self as ir, AbilityIndex, AbilityKind, Effect, Name, Selector, Slot, Value, Zones};

use crate::algebra::is_stable;
use crate::attachment::HostMention;
use crate::scope::{Binding, Mention, Named, Scope, Sort, Things};
use crate::slots::Slots;
use crate::{Library, Wording};

pub(crate) type Lowered<T> = Result<T, Box<Diagnostic>>;

#[derive(Clone, Copy)]
pub(crate) struct Input<'a> {
    pub source: &'a str,
    pub library: &'a Library,
    pub wording: Option<&'a dyn Wording>,
}

/// A `Target:` line.
pub(crate) struct Declared<'a> {
    pub target: ir::Target,
    pub things: Things,
    pub term: &'a Term,
    pub depth: usize,
}

pub(crate) struct Checker<'a> {
    pub input: Input<'a>,
    /// That of the card's first face.
    card_name: &'a str,
    pub face: &'a ast::Face,
    pub scope: Scope<'a>,
    pub slots: Slots,
    /// The slots taken by the spell and its costs, which share them.
    pub casting_slots: u8,
    pub targets: Vec<Declared<'a>>,
    /// The lists of steps being written, the innermost last.
    buffers: Vec<Vec<Effect>>,
    pub abilities: Vec<ir::Ability>,
    /// The keyword line or block that each ability of the card's own faces is from.
    pub origins: Vec<(AbilityIndex, &'a ast::Member)>,
    pub tokens: Vec<ir::Face>,
    pub memory: Memory<'a>,
    /// Counts the card's outermost blocks, and the lines of its static ones.
    pub block: usize,
    /// The adjectives that the card's own costs declare.
    pub marks: Vec<&'a str>,
    /// The zone that a step or cost moves this object out of (113.6m).
    pub leaves: Option<Zones>,
    /// Where the objects being read speak of what they are attached to.
    pub host_mentions: Vec<HostMention>,
    /// What the `Enchant` line of the card's face describes.
    pub enchants: Option<Sort>,
    /// Where each `where X is` that has been used begins.
    pub used_bindings: Vec<u32>,
    /// Whether the block being read speaks of `this ability`, and whether of its resolving.
    pub self_aware: Option<bool>,
    /// Whether a pronoun has meant the thing in focus.
    pub focus_read: bool,
    /// The definitions being expanded, each with where it is used.
    expansion: Vec<(&'a Word, &'a DefinitionKind)>,
    /// The arguments of the outermost keyword being expanded, which are the card's own words.
    pub given: &'a [ast::Cost],
    /// Where the latest mistake in those is.
    fault_in_given: Option<Span>,
    /// Where a mistake was met inside a definition, and in which.
    pub suspects: Vec<(Span, &'a DefinitionKind)>,
    lines: usize,
    pub diagnostics: Vec<Diagnostic>,
    pub broken: bool,
    /// Whether a line of this block was not understood, so that what it would have declared is unknown.
    pub incomplete: bool,
    pub todo: Option<&'a Word>,
}

impl<'a> Checker<'a> {
    pub fn new(input: Input<'a>, face: &'a ast::Face, memory: Memory<'a>) -> Self {
        Self {
            input,
            card_name: face.name.as_str(),
            face,
            scope: Scope::new(Zones::BATTLEFIELD),
            slots: Slots::default(),
            casting_slots: 0,
            targets: Vec::new(),
            buffers: Vec::new(),
            abilities: Vec::new(),
            origins: Vec::new(),
            tokens: Vec::new(),
            memory,
            block: 0,
            marks: Vec::new(),
            leaves: None,
            host_mentions: Vec::new(),
            enchants: None,
            focus_read: false,
            self_aware: None,
            used_bindings: Vec::new(),
            expansion: Vec::new(),
            given: &[],
            fault_in_given: None,
            suspects: Vec::new(),
            lines: 0,
            diagnostics: Vec::new(),
            broken: false,
            incomplete: false,
            todo: None,
        }
    }

    pub fn report(&mut self, mut diagnostic: Diagnostic) {
        if self.excused(&diagnostic) {
            return;
        }
        self.broken |= diagnostic.is_error();
        self.incomplete |= diagnostic.is_error();
        if let Some(&(name, definition)) = self.expansion.first() {
            diagnostic = self.at_use(diagnostic, name, definition);
        }
        let repeats = |known: &Diagnostic| {
            known.code == diagnostic.code
                && (known.code == Code::TooLarge || known.span.range() == diagnostic.span.range())
        };
        if !self.diagnostics.iter().any(repeats) {
            self.diagnostics.push(diagnostic);
        }
    }

    /// Whether a mistake may be no more than the effect of a line that is broken, or not yet written.
    fn excused(&self, diagnostic: &Diagnostic) -> bool {
        let follows = matches!(diagnostic.code, Code::UnboundReference | Code::UnusedTarget | Code::MissingField);
        follows && (self.incomplete || self.todo.is_some())
    }

    /// Reports a failure, and goes on.
    pub fn attempt<T>(&mut self, result: Lowered<T>) -> Option<T> {
        result.map_err(|diagnostic| self.report(*diagnostic)).ok()
    }

    /// Notes a line that the parser has reported.
    pub fn unreadable(&mut self) {
        (self.broken, self.incomplete) = (true, true);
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
            scope.makers.push(scope.in_steps.then(|| this.buffers.len() - 1));
            (scope.in_steps, scope.paying, scope.optional, scope.in_loop) = (false, false, false, None);
            read(this)
        })
    }

    pub fn emit(&mut self, effect: impl Into<Effect>) {
        self.written().push(effect.into());
    }

    /// The steps written so far in the innermost list.
    pub fn written(&mut self) -> &mut Vec<Effect> {
        if self.buffers.is_empty() {
            self.buffers.push(Vec::new());
        }
        let last = self.buffers.len() - 1;
        &mut self.buffers[last]
    }

    /// The steps that `read` emits.
    pub fn collect(&mut self, read: impl FnOnce(&mut Self) -> Lowered<()>) -> Lowered<Vec<Effect>> {
        self.buffers.push(Vec::new());
        let was_in_steps = std::mem::replace(&mut self.scope.in_steps, true);
        let was_replacing = self.scope.replaced().is_some();
        let result = read(self);
        self.scope.in_steps = was_in_steps;
        // Another path through a replacement still has the event to alter.
        self.scope.event.iter_mut().for_each(|event| event.replacing |= was_replacing);
        let steps = self.buffers.pop().unwrap_or_default();
        result.map(|()| steps)
    }

    pub fn add_ability(&mut self, mut kind: AbilityKind, zones: Zones, conditions: Vec<ir::Condition>) -> AbilityIndex {
        self.slots.tidy(&mut kind);
        let (mut tags, text) = (self.scope.tags.clone(), self.scope.text.to_string());
        if self.scope.depth() == 0
            && let Some(counts_resolving) = self.self_aware.take()
        {
            tags.push(self.own_tag());
            if let (AbilityKind::Triggered { body, .. } | AbilityKind::Activated(ir::Activated { body, .. }), true) =
                (&mut kind, counts_resolving)
            {
                let (name, subject) = (self.own_tag(), Some(Selector::This));
                let announce =
                    ir::Action::Announce { name, player: Selector::You, subject, amount: Value::Constant(1) };
                body.modes.iter_mut().for_each(|mode| mode.steps.insert(0, announce.clone().into()));
            }
        }
        let mut ability = ir::Ability::new(kind, zones);
        (ability.conditions, ability.tags, ability.text) = (conditions, tags, text);
        self.abilities.push(ability);
        AbilityIndex((self.abilities.len() - 1) as u16)
    }

    /// The tag by which the block being read is told from the card's others.
    pub fn own_tag(&self) -> Name {
        format!("ability {}", self.block).as_str().into()
    }

    /// Remembers a set in a slot, unless it is in one.
    pub fn bound(&mut self, selector: Selector) -> Slot {
        match selector {
            Selector::Bound(slot @ Slot::Local(_)) => slot,
            other => {
                let slot = self.slots.real();
                self.emit(Effect::BindSet(slot.clone(), other));
                slot
            }
        }
    }

    /// Things that were worked out `depth` abilities deep, as they can be read here.
    pub fn import(&mut self, things: &Things, depth: usize) -> Things {
        let mut selector = match &things.selector {
            Selector::Bound(slot) => Selector::Bound(self.slots.read(slot)),
            Selector::Union(parts) => {
                let read = |part: &Selector| match part {
                    Selector::Bound(slot) => Selector::Bound(self.slots.read(slot)),
                    other => other.clone(),
                };
                Selector::Union(parts.iter().map(read).collect())
            }
            other => other.clone(),
        };
        if let Some(&Some(maker)) = self.scope.makers.get(depth).filter(|_| !is_stable(&selector)) {
            let known = self.buffers[maker].last().and_then(|last| match last {
                Effect::BindSet(slot, bound) if *bound == selector => Some(slot.clone()),
                _ => None,
            });
            let slot = known.unwrap_or_else(|| {
                let slot = self.slots.real();
                self.buffers[maker].push(Effect::BindSet(slot.clone(), selector));
                slot
            });
            selector = Selector::Bound(self.slots.read(&slot));
        }
        Things::new(selector, things.sort)
    }

    /// Likewise, a number.
    pub fn import_number(&mut self, value: &Value, depth: usize) -> Value {
        match (value, self.scope.makers.get(depth)) {
            (Value::Bound(slot), _) => Value::Bound(self.slots.read(slot)),
            (Value::Constant(_), _) | (_, None | Some(None)) => value.clone(),
            (_, Some(&Some(maker))) => {
                let slot = self.slots.real();
                self.buffers[maker].push(Effect::BindNumber(slot.clone(), value.clone()));
                Value::Bound(slot)
            }
        }
    }

    pub fn mention_of(&self, things: Things) -> Mention {
        let (depth, descriptions) = (self.scope.depth(), self.scope.descriptions);
        Mention { things, participle: None, depth, descriptions, focus: false, declared: false }
    }

    /// Makes things what a later `it` or `they` means.
    pub fn mention(&mut self, things: &Things) {
        if things.selector != self.scope.you {
            self.scope.pending.push(self.mention_of(things.clone()));
        }
    }

    /// Makes things what `it`, `they` and `that …` mean from here on, above any other.
    pub fn focus(&mut self, things: Things) {
        self.scope.mentions.push(Mention { focus: true, ..self.mention_of(things) });
    }

    /// Ends a clause: what it mentioned becomes the latest.
    pub fn end_clause(&mut self) {
        self.scope.mentions.append(&mut self.scope.pending);
    }

    pub fn bind(&mut self, name: &'a str, binding: Binding<'a>) {
        self.scope.names.push(Named { name, binding, depth: self.scope.depth() });
    }

    pub fn lookup(&self, name: &str) -> Option<Named<'a>> {
        self.scope.names.iter().rfind(|named| named.name == name).cloned()
    }
}
