//! Writes parts of a script in English, with the names and numbers that the game has so far given them.
//!
//! It works from the IR, so a stored card needs no words of its own. It evaluates a term only if that tells the viewer
//! nothing that they do not know.

use cardwright_ir::walk::Node;
use cardwright_ir::{
    Action, Amount, Change, ColorsOf, Condition, CounterKind, EventKind, Filter, ManaOutput, ManaRange, Selector, Slot,
    Stat, Subtypes, Value, Zone, Zones,
};

use super::amounts::Quantity;
use super::english::Noun;
use super::kinds::Kind;
use super::names::Names;
use crate::procedures::Frame;
use crate::queries::Scope;
use crate::{AbilityId, Entity, Purpose};

/// What to call things that a slot does not hold yet.
#[derive(Clone, Debug)]
pub(crate) struct Awaited {
    /// For the first mention.
    pub first: Option<Noun>,
    pub later: Noun,
    /// The player who has them, if that is known.
    pub holder: Option<Noun>,
    /// They are permanents, whose holder need not be their owner.
    pub are_in_play: bool,
}

impl Awaited {
    pub fn called(later: Noun) -> Self {
        Self { first: None, later, holder: None, are_in_play: false }
    }

    pub fn of_kind(kind: &Kind, is_plural: bool) -> Self {
        Self { holder: kind.holder.clone(), are_in_play: kind.are_in_play, ..Self::called(kind.pronoun(is_plural)) }
    }
}

pub(crate) struct Writer<'a> {
    pub names: &'a Names<'a>,
    pub scope: Scope<'a>,
    pub ability: AbilityId,
    /// Who does the steps that name no player. With nobody, they are written in the passive.
    pub doer: Option<Noun>,
    /// The source has been named, so a permanent can be `this creature`.
    pub has_heading: bool,
    /// The steps are a cost or an offer, so that life is paid rather than lost.
    pub is_paying: bool,
    /// No step has yet come between the game as it is and the one being written.
    pub is_now: bool,
    /// Something had no words, so that what was written needs the card's own text beside it.
    pub is_vague: bool,
    /// How many delayed triggers it is inside.
    pub depth: u8,
    /// If given, only the steps that read these slots are written.
    pub focus: Option<Vec<Slot>>,
    pub awaited: Vec<(Slot, Awaited)>,
    pub awaited_numbers: Vec<(Slot, Quantity)>,
    /// The objects and players that have been named.
    pub mentioned: Vec<Entity>,
}

impl<'a> Writer<'a> {
    pub fn new(names: &'a Names<'a>, scope: Scope<'a>, ability: AbilityId) -> Self {
        Self {
            names,
            scope,
            ability,
            doer: (scope.you == names.viewer).then(Noun::you),
            has_heading: true,
            is_paying: false,
            is_now: true,
            is_vague: false,
            depth: 0,
            focus: None,
            awaited: Vec::new(),
            awaited_numbers: Vec::new(),
            mentioned: Vec::new(),
        }
    }

    pub fn await_things(&mut self, slot: &Slot, awaited: Awaited) {
        self.awaited.retain(|it| it.0 != *slot);
        self.awaited.push((slot.clone(), awaited));
    }

    pub fn await_number(&mut self, slot: &Slot, quantity: Quantity) {
        self.awaited_numbers.retain(|it| it.0 != *slot);
        self.awaited_numbers.push((slot.clone(), quantity));
    }

    pub fn awaited(&self, slot: &Slot) -> Option<&Awaited> {
        self.awaited.iter().find(|it| it.0 == *slot).map(|it| &it.1)
    }

    pub fn is_awaited(&self, slot: &Slot) -> bool {
        self.awaited(slot).is_some() || self.awaited_numbers.iter().any(|it| it.0 == *slot)
    }

    /// Whether a term can be worked out already, from what the viewer knows.
    pub fn is_known(&self, term: Node<'_>) -> bool {
        let is_open = |entity: Entity| {
            self.names.knows(entity) || matches!(self.scope.record(entity).zone, Some(Zone::Battlefield | Zone::Stack))
        };
        let tests_members = term.contains(|node| {
            matches!(node, Node::Value(Value::Greatest(..) | Value::Least(..)) | Node::Filter(Filter::Satisfies(_)))
        });
        !term.contains(|node| {
            slot_read_by(node)
                .is_some_and(|slot| self.is_awaited(slot) || self.is_unpaid() && self.scope.binding(slot).is_none())
                || match node {
                    Node::Selector(
                        selector @ (Selector::This | Selector::Bound(_) | Selector::Unmoved(_) | Selector::Event(_)),
                    ) => {
                        !self.scope.select(selector).into_iter().all(|it| is_open(it) && is_open(self.scope.follow(it)))
                    }
                    Node::Selector(Selector::All(filter)) => {
                        let hidden = filter.domain().0 & (Zones::LIBRARY | Zones::HAND | Zones::OUTSIDE);
                        !hidden.is_empty() && !only_asks_where(filter)
                    }
                    Node::Selector(Selector::Slice { .. } | Selector::TopUntil { .. } | Selector::Affected)
                    | Node::Filter(Filter::Printed(_) | Filter::AsSpell(_)) => true,
                    Node::Pattern(pattern) => {
                        let hides =
                            pattern.kind.moves() && pattern.to.intersects(Zones::LIBRARY | Zones::HAND | Zones::EXILE);
                        pattern.subject.is_some()
                            && (hides || matches!(pattern.kind, EventKind::Draw | EventKind::Action))
                    }
                    Node::Selector(Selector::Candidate) => !tests_members,
                    Node::Value(Value::ManaSpent { .. } | Value::Stat(Stat::ManaSpent(_) | Stat::ColorsSpent, _)) => {
                        self.is_unpaid()
                    }
                    Node::Value(Value::X) => self.scope.x.is_none() && self.is_being_announced(),
                    _ => false,
                }
        })
    }

    fn is_being_announced(&self) -> bool {
        use Purpose::{Mode, OptionalCost, Priority, Splice, Way, X};
        self.names
            .game
            .decision()
            .is_some_and(|it| matches!(it.purpose, Priority | Way | OptionalCost | Splice(_) | Mode | X))
    }

    /// Whether a spell is being cast or an ability activated, and its costs have yet to have their say.
    fn is_unpaid(&self) -> bool {
        let engine = &self.names.game.engine;
        matches!(engine.control.frames.last(), Some(Frame::Cast(_) | Frame::Activation(_)))
            && engine.asking_script().is_none()
    }

    /// Works something out that is not itself said, and so is no mention of anything.
    pub fn peek<T>(&mut self, look: impl FnOnce(&mut Self) -> T) -> T {
        let before = (self.mentioned.len(), self.awaited.clone(), self.is_vague);
        let found = look(self);
        self.mentioned.truncate(before.0);
        (self.awaited, self.is_vague) = (before.1, before.2);
        found
    }

    /// Gives words that say too little.
    pub fn vaguely<T>(&mut self, words: T) -> T {
        self.is_vague = true;
        words
    }

    /// Whether some words that it has written are better replaced by the card's own.
    pub fn fails_at(&self, words: &str) -> bool {
        const LONGEST: usize = 200;
        self.is_vague || words.is_empty() || words.len() > LONGEST
    }

    /// Writes something, with every step in it.
    pub fn unfocused<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let focus = self.focus.take();
        let written = write(self);
        self.focus = focus;
        written
    }

    /// Writes steps that a player chooses to take, or takes as a cost.
    pub fn with_doer<T>(&mut self, doer: Noun, write: impl FnOnce(&mut Self) -> T) -> T {
        let usual = (self.doer.replace(doer), std::mem::replace(&mut self.is_paying, true));
        let written = write(self);
        (self.doer, self.is_paying) = usual;
        written
    }

    /// Whether a part of the ability reads one of these slots, itself or through an effect that it establishes.
    pub fn reads(&self, part: Node<'_>, slots: &[Slot]) -> bool {
        let pool = self.scope.game.pool;
        let (mut parts, mut seen) = (vec![part], Vec::new());
        while let Some(part) = parts.pop() {
            let is_read = part.contains(|node| {
                if let Node::AbilityIndex(index) = node
                    && !seen.contains(&index)
                {
                    seen.push(index);
                    parts.push(Node::Ability(pool.ability(pool.sibling(self.ability, index))));
                }
                slot_read_by(node).is_some_and(|slot| slots.contains(slot))
            });
            if is_read {
                return true;
            }
        }
        false
    }
}

/// Whether a filter tests only what everyone can see of a hidden card: its zone and its owner.
fn only_asks_where(filter: &Filter) -> bool {
    match filter {
        Filter::And(parts) => parts.iter().all(only_asks_where),
        Filter::Zone(_) | Filter::Related(..) => true,
        _ => false,
    }
}

/// The slot that a node itself reads.
pub(crate) fn slot_read_by(node: Node<'_>) -> Option<&Slot> {
    match node {
        Node::Selector(Selector::Bound(slot) | Selector::Unmoved(slot))
        | Node::Value(Value::Bound(slot) | Value::Share(slot, _))
        | Node::Filter(Filter::Quality(slot))
        | Node::Condition(Condition::Chosen(slot, _))
        | Node::Change(
            Change::AddSubtypes(Subtypes::Chosen(slot))
            | Change::SetSubtypes(_, Subtypes::Chosen(slot))
            | Change::AddColors(ColorsOf::Chosen(slot))
            | Change::SetColors(ColorsOf::Chosen(slot))
            | Change::Reword { from: slot, .. },
        )
        | Node::Action(
            Action::Damage { amount: Amount::Share(slot), .. }
            | Action::AddCounters { kind: CounterKind::Bound(slot), .. }
            | Action::RemoveCounters { kind: CounterKind::Bound(slot), .. }
            | Action::AddMana {
                output: ManaOutput::OneOf(ManaRange::Chosen(slot)) | ManaOutput::Mixed(ManaRange::Chosen(slot)),
                ..
            },
        ) => Some(slot),
        _ => None,
    }
}
