//! The structural checks that let the engine trust a card.

use crate::walk::Node;
use crate::{
    Ability, AbilityIndex, AbilityKind, Action, Body, Card, Effect, Face, Filter, Layout, MAX_TESTED_PLAYERS, Name,
    Selector, Slot, Static, Status, Trigger, Value,
};

/// How deeply the terms of one ability may nest.
pub const MAX_DEPTH: usize = 100;

/// A card that breaks a rule of the IR's structure. The compiler never writes one.
#[derive(Debug, thiserror::Error)]
#[error("the card \"{card}\" is invalid: {problem}")]
#[non_exhaustive]
pub struct InvalidCard {
    /// Its [`Card::name`].
    pub card: Name,
    /// The first fault found, as a clause: "it divides by zero".
    pub problem: &'static str,
}

type Checked = Result<(), &'static str>;

/// What a node is inside.
#[derive(Clone, Copy, Default)]
struct Enclosing {
    depth: usize,
    /// A bit for each player that a filter is testing.
    tested: u8,
    replaces: bool,
}

fn require(holds: bool, problem: &'static str) -> Checked {
    if holds { Ok(()) } else { Err(problem) }
}

impl Card {
    /// Checks that every index is in range and every node is where it may be.
    pub fn validate(&self) -> Result<(), InvalidCard> {
        self.check().map_err(|problem| InvalidCard { card: self.name.clone(), problem })
    }

    fn check(&self) -> Checked {
        let faces = if self.layout == Layout::Normal { 1 } else { 2 };
        require(self.faces.len() == faces, "its layout has another number of faces")?;
        for face in self.faces.iter().chain(&self.tokens) {
            face.back.into_iter().try_for_each(|back| self.check_node(Node::TokenIndex(back), Enclosing::default()))?;
            face.abilities
                .iter()
                .try_for_each(|&index| self.check_node(Node::AbilityIndex(index), Enclosing::default()))?;
        }
        self.abilities.iter().try_for_each(|ability| {
            let replaces = matches!(ability.kind, AbilityKind::Replacement { .. });
            self.check_node(Node::Ability(ability), Enclosing { replaces, ..Enclosing::default() })?;
            check_ability(ability)
        })
    }

    /// Whether a face has nothing but rooms, each of which leads only further down.
    fn is_dungeon(&self, face: &Face) -> bool {
        let leads_down = |(at, index): (usize, &AbilityIndex)| {
            matches!(self.abilities.get(usize::from(index.0)).map(|it| &it.kind),
                Some(AbilityKind::Triggered { trigger: Trigger::Room { leads_to, .. }, .. })
                if leads_to.iter().all(|&next| (at + 1..face.abilities.len()).contains(&usize::from(next))))
        };
        !face.abilities.is_empty() && face.abilities.iter().enumerate().all(leads_down)
    }

    fn check_node(&self, node: Node<'_>, mut around: Enclosing) -> Checked {
        require(around.depth <= MAX_DEPTH, "an ability nests too deeply")?;
        match node {
            Node::AbilityIndex(index) => require(usize::from(index.0) < self.abilities.len(), "an ability is missing")?,
            Node::TokenIndex(index) => require(usize::from(index.0) < self.tokens.len(), "a token is missing")?,
            Node::Value(Value::Quotient { divisor, .. }) => require(*divisor > 0, "it divides by zero")?,
            Node::Filter(Filter::PlayerSatisfies(number, _)) => {
                require(usize::from(*number) < MAX_TESTED_PLAYERS, "a condition is about too many players at once")?;
                around.tested |= 1 << number;
            }
            Node::Selector(Selector::TestedPlayer(number)) => {
                let is_bound = around.tested.checked_shr((*number).into()).is_some_and(|bits| bits & 1 == 1);
                require(is_bound, "it speaks of a condition's player outside the condition")?;
            }
            Node::Action(Action::Venture { dungeons, .. }) => {
                let faces = dungeons.iter().filter_map(|index| self.tokens.get(usize::from(index.0)));
                require(faces.into_iter().all(|face| self.is_dungeon(face)), "it ventures into what is no dungeon")?;
            }
            Node::Effect(Effect::Alter(_)) => require(around.replaces, "it alters an event outside a replacement")?,
            Node::Effect(Effect::Establish { ability, .. }) => {
                let kind = self.abilities.get(usize::from(ability.0)).map(|ability| &ability.kind);
                let lasts = matches!(
                    kind,
                    Some(AbilityKind::Static { .. } | AbilityKind::Replacement { .. } | AbilityKind::Triggered { .. })
                );
                require(lasts, "it establishes something other than a static, replacement or triggered ability")?;
            }
            _ => {}
        }
        around.depth += 1;
        let mut result = Ok(());
        node.children(&mut |child| result = result.and_then(|()| self.check_node(child, around)));
        result
    }
}

fn check_ability(ability: &Ability) -> Checked {
    let has = |test: fn(Node<'_>) -> bool| Node::Ability(ability).contains(test);
    let is_circular = has(|it| matches!(it, Node::Static(Static::Goad(_))))
        && has(|it| matches!(it, Node::Filter(Filter::Status(Status::Goaded))));
    require(!is_circular, "what it goads depends on what is goaded")?;
    match &ability.kind {
        AbilityKind::Triggered { trigger: Trigger::Immediate(_), body }
            if body.choose.is_some() || body.modes.iter().any(|mode| !mode.targets.is_empty()) =>
        {
            Err("an ability that skips the stack has modes or targets")
        }
        AbilityKind::Spell(body) | AbilityKind::Triggered { body, .. } => check_body(body),
        AbilityKind::Activated(activated) => check_body(&activated.body),
        _ => Ok(()),
    }
}

fn check_body(body: &Body) -> Checked {
    let most = if body.choose.is_some() { 32 } else { 1 };
    require((1..=most).contains(&body.modes.len()), "an ability has no modes, or too many")?;
    for mode in &body.modes {
        require(mode.targets.len() <= 32, "a mode has too many targets")?;
        let local = mode.targets.iter().all(|target| matches!(target.slot, Slot::Local(_)));
        require(local, "a target is kept in a linked slot")?;
    }
    Ok(())
}
