//! An ability's steps, compiled to one flat list in which a script's place is a number.

use cardwright_ir::walk::Node;
use cardwright_ir::{Ability, AbilityKind, Action, Cost, Destination, Effect, Pile, Place, Relation, Selector, Slot};
use serde::{Deserialize, Serialize};

use super::body_of;
use crate::Fate;

/// Some instructions in a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

pub(crate) struct Instruction {
    pub effect: Effect,
    /// The blocks inside it: `then` and `otherwise`, after the steps of a "may"; or each branch; or the body of a loop.
    pub blocks: Vec<Span>,
    /// What the next step does with what this one chooses.
    pub fate: Fate,
    /// It must be done in full for one iteration before the next begins.
    pub is_serial: bool,
    /// Of a "for each": the players from an end of whose libraries its steps take cards.
    pub libraries: Vec<Selector>,
}

#[derive(Default)]
pub(crate) struct Program {
    pub instructions: Vec<Instruction>,
    /// The steps of each mode, or else of the replacement.
    pub modes: Vec<Span>,
    /// The steps of each cost.
    pub costs: Vec<Span>,
}

impl Span {
    pub(crate) fn is_empty(self) -> bool {
        self.start >= self.end
    }
}

impl Program {
    pub(crate) fn of(ability: &Ability, costs: &[Cost]) -> Self {
        let mut program = Self::default();
        program.modes = match (&ability.kind, body_of(ability)) {
            (AbilityKind::Replacement { steps, .. }, _) => vec![program.compile(steps)],
            (_, body) => body.iter().flat_map(|body| &body.modes).map(|mode| program.compile(&mode.steps)).collect(),
        };
        program.costs = costs.iter().map(|cost| program.compile(&cost.steps)).collect();
        program
    }

    fn compile(&mut self, steps: &[Effect]) -> Span {
        let start = self.instructions.len();
        self.instructions.extend(steps.iter().enumerate().map(|(at, effect)| Instruction {
            effect: effect.clone(),
            blocks: Vec::new(),
            fate: fate(steps.get(at + 1)),
            is_serial: match effect {
                Effect::ForEach { each, steps, .. } => is_done_in_turn(steps, each),
                Effect::May { steps, .. } => steps.iter().any(spends),
                _ => false,
            },
            libraries: libraries(effect),
        }));
        for (at, effect) in (start..).zip(steps) {
            let blocks = match effect {
                Effect::May { steps, then, otherwise, .. } => vec![steps, then, otherwise],
                Effect::If { then, otherwise, .. } => vec![then, otherwise],
                Effect::ChooseBranch { branches, .. } => branches.iter().map(|branch| &branch.steps).collect(),
                Effect::ForEach { steps, .. }
                | Effect::Repeat { steps, .. }
                | Effect::Loop { steps, .. }
                | Effect::Together(steps) => vec![steps],
                _ => continue,
            };
            self.instructions[at].blocks = blocks.into_iter().map(|block| self.compile(block)).collect();
        }
        Span { start: start as u32, end: (start + steps.len()) as u32 }
    }
}

/// Whether a step uses something up, so that whether it can be done again depends on it (118.3).
fn spends(step: &Effect) -> bool {
    Node::Effect(step).contains(|node| {
        matches!(
            node,
            Node::Effect(Effect::Choose { .. })
                | Node::Action(
                    Action::LoseLife { .. }
                        | Action::PayMana { .. }
                        | Action::Mill { .. }
                        | Action::RemoveCounters { .. }
                        | Action::DivideCounters { are_removed: true, .. }
                )
        )
    })
}

/// Whether the members of a "for each" do a keyword action that has a choice in it, such as exploring. Those are not
/// done at once, since each sees what the one before has left.
fn is_done_in_turn(steps: &[Effect], each: &Slot) -> bool {
    let has = |test: &dyn Fn(Node<'_>) -> bool| steps.iter().any(|step| Node::Effect(step).contains(test));
    has(&|node| {
        matches!(node, Node::Action(Action::Announce { player, subject: Some(doer @ Selector::Bound(slot)), .. })
            if slot == each && *player == doer.clone().related(Relation::Controller))
    }) && has(&|node| matches!(node, Node::Effect(Effect::May { .. } | Effect::Choose { .. })))
}

/// The players from an end of whose libraries the steps of a "for each" take cards.
fn libraries(effect: &Effect) -> Vec<Selector> {
    let Effect::ForEach { steps, .. } = effect else { return Vec::new() };
    let mut owners = Vec::new();
    for step in steps {
        Node::Effect(step).walk(&mut |node| match node {
            Node::Action(Action::Mill { players, .. }) => owners.push(players.clone()),
            Node::Selector(
                Selector::TopUntil { players, .. }
                | Selector::Slice { players, pile: Pile::LibraryTop | Pile::LibraryBottom, .. },
            ) => owners.push(Selector::clone(players)),
            _ => {}
        });
    }
    owners
}

/// What the next step will do with the chosen things.
pub(crate) fn fate(next: Option<&Effect>) -> Fate {
    let Some(Effect::Do { action, .. }) = next else { return Fate::Other };
    match action {
        Action::Sacrifice { .. } => Fate::Sacrifice,
        Action::Discard(_) => Fate::Discard,
        Action::Destroy { .. } => Fate::Destroy,
        Action::Tap(_) => Fate::Tap,
        Action::Untap(_) => Fate::Untap,
        Action::Reveal(_) => Fate::Reveal,
        Action::Move { to, .. } => match to {
            Destination::Hand => Fate::Hand,
            Destination::Graveyard => Fate::Graveyard,
            Destination::Exile { .. } => Fate::Exile,
            Destination::Battlefield(_) => Fate::Battlefield,
            Destination::Library { place: Place::FromTop(_), .. } => Fate::LibraryTop,
            Destination::Library { place: Place::Bottom, .. } => Fate::LibraryBottom,
            _ => Fate::Other,
        },
        _ => Fate::Other,
    }
}
