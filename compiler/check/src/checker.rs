//! The state of checking one card or definition.

use cardwright_dsl::ast::{self, DefinitionKind, Term, Word};
use cardwright_dsl::{Code, Diagnostic, Span};
use cardwright_ir::walk::Node;
use cardwright_ir::{self as ir, AbilityIndex, AbilityKind, Effect, Name, Selector, Slot, Value, Zones};

use crate::algebra::is_stable;
use crate::definitions::broken;
use crate::scope::{Binding, Mention, Named, Scope, Things};
use crate::slots::Slots;
use crate::{Library, Wording};

pub(crate) type Lowered<T> = Result<T, Box<Diagnostic>>;

/// How many lines one card may come to, once its keywords and actions are written out.
const MAX_LINES: usize = 2_000;
/// How much of an argument counts as one more line, on each line that can use it.
const NODES_PER_LINE: usize = 16;
const MAX_EXPANSION_DEPTH: usize = 8;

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

/// What one ability of a card sets and another reads (607). A card that needs it is checked twice: the first pass
/// finds the keys that are wanted, and the second keeps them on the object.
#[derive(Clone, Default)]
pub(crate) struct Memory<'a> {
    /// Each name, or `chosen color` or `exiled`, that a step sets, with the ability that it is in.
    pub offered: Vec<(&'a str, Binding<'a>, usize)>,
    pub wanted: Vec<&'a str>,
    pub second_pass: bool,
}

pub(crate) struct Checker<'a> {
    pub input: Input<'a>,
    pub face: &'a ast::Face,
    pub scope: Scope<'a>,
    pub slots: Slots,
    /// The slots taken by the spell and its costs, which share them.
    pub casting_slots: u8,
    pub targets: Vec<Declared<'a>>,
    /// The lists of steps being written, the innermost last.
    buffers: Vec<Vec<Effect>>,
    pub abilities: Vec<ir::Ability>,
    pub tokens: Vec<ir::Face>,
    pub memory: Memory<'a>,
    /// Counts the card's outermost blocks, and the lines of its static ones.
    pub block: usize,
    pub marks: Vec<&'a str>,
    /// The zone that a step or cost moves this object out of (113.6m).
    pub leaves: Option<Zones>,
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
            face,
            scope: Scope::new(Zones::BATTLEFIELD),
            slots: Slots::default(),
            casting_slots: 0,
            targets: Vec::new(),
            buffers: Vec::new(),
            abilities: Vec::new(),
            tokens: Vec::new(),
            memory,
            block: 0,
            marks: Vec::new(),
            leaves: None,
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
        self.broken |= diagnostic.is_error() && !self.excused(&diagnostic);
        if self.excused(&diagnostic) {
            return;
        }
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

    pub fn count_line(&mut self, span: Span) -> Lowered<()> {
        // A definition can use its argument many times in the next one's, which would multiply without end.
        let arguments = self.scope.names.iter().filter(|_| self.is_expanding());
        self.lines += 1 + arguments.map(|named| size(&named.binding) / NODES_PER_LINE).sum::<usize>();
        if self.lines > MAX_LINES {
            fail!(TooLarge, span, "this card comes to more than {MAX_LINES} lines", "use fewer keywords and actions");
        }
        Ok(())
    }

    pub fn is_expanding(&self) -> bool {
        !self.expansion.is_empty()
    }

    /// Runs `read` on the body of a definition. Its mistakes are reported where it is used.
    pub fn expanding<T>(
        &mut self,
        name: &'a Word,
        definition: &'a DefinitionKind,
        read: impl FnOnce(&mut Self) -> Lowered<T>,
    ) -> Lowered<T> {
        let (text, span) = (name.as_str(), name.span);
        self.count_line(span)?;
        if self.expansion.iter().any(|(_, outer)| std::ptr::eq(*outer, definition)) {
            fail!(
                RecursiveDefinition,
                span,
                "`{text}` is defined in terms of itself",
                "to do steps again, use `repeat`"
            );
        }
        if self.expansion.len() == MAX_EXPANSION_DEPTH {
            fail!(TooLarge, span, "definitions nest more than {MAX_EXPANSION_DEPTH} deep", "write some of them out");
        }
        if let Some(cause) = self.input.library.misreading(definition) {
            return Err(broken(definition, span, cause).into());
        }
        self.expansion.push((name, definition));
        let result = read(self);
        self.expansion.pop();
        result.map_err(|fault| if self.is_expanding() { fault } else { self.at_use(*fault, name, definition).into() })
    }

    /// Runs `read` on the parts of a cost that a keyword was given, with the names that were known there.
    pub fn in_argument(
        &mut self,
        parts: &[ast::Cost],
        names: Vec<Named<'a>>,
        read: impl FnOnce(&mut Self) -> Lowered<()>,
    ) -> Lowered<()> {
        parts.iter().try_for_each(|part| self.count_line(part.span()))?;
        let own = std::mem::replace(&mut self.scope.names, names);
        let result = read(self);
        self.scope.names = own;
        if let Err(fault) = &result
            && self.given.as_ptr_range().contains(&parts.as_ptr())
        {
            self.fault_in_given = Some(fault.span);
        }
        result
    }

    /// Moves a diagnostic from inside a definition, which may be in another file, to where the definition is used.
    fn at_use(&mut self, diagnostic: Diagnostic, name: &Word, definition: &'a DefinitionKind) -> Diagnostic {
        if self.fault_in_given.take().is_some_and(|span| span.range() == diagnostic.span.range()) {
            return diagnostic;
        }
        self.suspects.push((name.span, definition));
        let message = match diagnostic.code {
            Code::RecursiveDefinition | Code::TooLarge => diagnostic.message,
            _ => format!("in `{}`: {}", name.text, diagnostic.message),
        };
        Diagnostic::new(diagnostic.code, name.span, message, diagnostic.help)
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
            Selector::Union(parts) => Selector::Union(
                (parts.iter())
                    .map(|part| {
                        if let Selector::Bound(slot) = part {
                            Selector::Bound(self.slots.read(slot))
                        } else {
                            part.clone()
                        }
                    })
                    .collect(),
            ),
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

/// How many nodes of the IR each use of a name copies.
fn size(binding: &Binding<'_>) -> usize {
    let mut count = 0;
    let mut add = |node: Node<'_>| node.walk(&mut |_| count += 1);
    match binding {
        Binding::Number(value) => add(Node::Value(value)),
        Binding::Things(things) => add(Node::Selector(&things.selector)),
        Binding::Description(it) => it
            .parts
            .iter()
            .chain(&it.domain)
            .map(Node::Filter)
            .chain(it.within.iter().map(Node::Selector))
            .for_each(add),
        _ => {}
    }
    count
}
