//! What a script says about a card: how much an ability is worth, and when it is worth using.
//!
//! Worth is in points. A 2/2 creature with no abilities has about 110.

use cardwright_ir::walk::Node;
use cardwright_ir::{
    Ability, AbilityKind, Action, Alteration, Amount, Card, Change, Duration, Effect, EventKind, EventPattern, Filter,
    ManaTypes, Selector, Static, Trigger, Types, Value, Zones,
};

use super::aim::{self, Aim};
use crate::deck::mana_added;

/// What is made of one ability.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct AbilityReading {
    /// What it adds to the permanent that has it.
    pub worth: i32,
    pub mana: ManaTypes,
    pub role: Role,
    /// What using it gains that no position at the end of the turn shows.
    pub promise: i32,
}

/// What is made of a whole card.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct CardReading {
    /// What it is worth to keep in hand.
    pub held: i32,
    pub mana_value: i32,
    /// The colors that it cannot be cast without.
    pub needs: ManaTypes,
    pub role: Role,
    /// What casting it gains that no position at the end of the turn shows.
    pub promise: i32,
    /// It is an Aura for an opponent's permanents.
    pub is_curse: bool,
    /// It keeps what it is attached to from untapping.
    pub pins: bool,
}

/// When a spell or ability is worth using.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Role {
    /// A permanent that is all gain, whenever it can be cast.
    Development,
    /// It wins a fight or saves a creature, and is best kept until blockers are declared.
    Trick,
    /// It has some other effect that ends with the turn, such as evasion.
    Preparation,
    /// It answers a spell.
    Counter,
    /// It deals with a permanent.
    Removal,
    #[default]
    Other,
}

/// Stands for an amount that depends on the game.
pub(super) const TYPICAL_AMOUNT: i32 = 2;

/// What it is worth to control an opponent's next turn.
const CONTROLLED_TURN: i32 = 250;

pub(super) fn estimate(value: &Value) -> i32 {
    match value {
        Value::Constant(number) => (*number).clamp(-20, 20),
        Value::Product(factors) => factors.iter().fold(1, |product, it| (product * estimate(it)).clamp(-20, 20)),
        _ => TYPICAL_AMOUNT,
    }
}

fn estimate_amount(amount: &Amount) -> i32 {
    match amount {
        Amount::Each(value) => estimate(value),
        Amount::Share(_) => TYPICAL_AMOUNT,
    }
}

pub(super) fn is_own(selector: &Selector) -> bool {
    matches!(selector, Selector::This | Selector::You)
}

fn is_this(filter: &Option<Filter>) -> bool {
    let names_this = |filter: &Filter| matches!(filter, Filter::Is(Selector::This));
    filter.as_ref().is_some_and(|it| names_this(it) || matches!(it, Filter::And(parts) if parts.iter().any(names_this)))
}

fn action_worth(action: &Action) -> i32 {
    match action {
        Action::Damage { to, amount, .. } if is_own(to) => -8 * estimate_amount(amount),
        Action::Damage { amount, .. } => 14 + 12 * estimate_amount(amount),
        Action::LoseLife { players, amount } => estimate(amount) * if is_own(players) { -8 } else { 12 },
        Action::GainLife { amount, .. } => 8 * estimate(amount),
        Action::Destroy { what, .. } | Action::Sacrifice { what, .. } if is_own(what) => -25,
        Action::Move { what, .. } if is_own(what) => 5,
        Action::Destroy { .. } | Action::Counter { .. } => 55,
        Action::Draw { .. } | Action::Create { .. } => 50,
        Action::Move { .. } | Action::AddMana { .. } => 30,
        Action::Tap(_) | Action::Discard(_) | Action::Regenerate(_) | Action::AddCounters { .. } => 24,
        Action::Shuffle(_) | Action::Reveal(_) | Action::PayMana { .. } | Action::Announce { .. } => 0,
        _ => 10,
    }
}

/// How much some steps do for their controller, each time they are carried out.
pub(super) fn potency<'a>(steps: impl IntoIterator<Item = &'a Effect>) -> i32 {
    let mut total = 0;
    for step in steps {
        Node::Effect(step).walk(&mut |node| {
            total += match node {
                Node::Action(action) => action_worth(action),
                Node::Effect(Effect::Establish { .. }) => 14,
                _ => 0,
            }
        });
    }
    total.clamp(-40, 90)
}

fn steps_of(ability: &Ability) -> impl Iterator<Item = &Effect> {
    let body = match &ability.kind {
        AbilityKind::Spell(body) | AbilityKind::Triggered { body, .. } => Some(body),
        AbilityKind::Activated(activated) => Some(&activated.body),
        _ => None,
    };
    body.into_iter().flat_map(|body| &body.modes).flat_map(|mode| &mode.steps)
}

fn moves_this(pattern: &EventPattern) -> bool {
    pattern.kind.moves() && is_this(&pattern.subject)
}

fn is_own_entry(pattern: &EventPattern) -> bool {
    moves_this(pattern) && pattern.to == Zones::BATTLEFIELD
}

fn ability_worth(ability: &Ability) -> i32 {
    let potency = potency(steps_of(ability));
    match &ability.kind {
        _ if !ability.zones.contains(Zones::BATTLEFIELD) => 0,
        AbilityKind::Activated(activated) => {
            let cost = &activated.cost;
            let uses_itself_up = Node::Cost(cost).contains(|node| matches!(node, Node::Selector(Selector::This)));
            let share = if uses_itself_up || cost.loyalty.is_some() { 3 } else { 10 - 4 * cost.steps.len().min(1) };
            potency.max(0) * share as i32 * 6 / (10 * (6 + cost.mana.mana_value().min(20) as i32))
        }
        AbilityKind::Triggered { trigger: Trigger::Each(patterns), .. } if patterns.iter().all(is_own_entry) => 0,
        AbilityKind::Triggered { trigger: Trigger::Each(patterns), .. } if patterns.iter().all(moves_this) => {
            potency / 3
        }
        AbilityKind::Triggered { .. } => potency * 4 / 5,
        AbilityKind::Static { statements, .. } => statements.iter().map(statement_worth).sum(),
        AbilityKind::Replacement { patterns, .. } if !patterns.iter().all(is_own_entry) => 15,
        _ => 0,
    }
}

/// A change to sizes or keywords counts for little here, for it shows on the permanents that it changes.
fn statement_worth(statement: &Static) -> i32 {
    match statement {
        Static::Forbid(pattern) if pattern.kind == EventKind::Block && is_this(&pattern.other) => 20,
        Static::Forbid(pattern) | Static::Require(pattern) if is_this(&pattern.subject) => -8,
        Static::Modify { affected: Selector::This, .. } => 4,
        _ => 15,
    }
}

/// The abilities that an ability establishes for no longer than the turn.
fn fleeting_effects<'c>(card: &'c Card, ability: &Ability) -> Vec<&'c Ability> {
    let mut found = Vec::new();
    Node::Ability(ability).walk(&mut |node| {
        if let Node::Effect(Effect::Establish {
            ability, duration: Duration::EndOfTurn | Duration::EndOfCombat, ..
        }) = node
        {
            found.push(&card.abilities[usize::from(ability.0)]);
        }
    });
    found
}

fn is_pump_or_shield(ability: &Ability) -> bool {
    let decides_fights =
        |node| matches!(node, Node::Change(Change::AddSize { .. }) | Node::Alteration(Alteration::Prevent { .. }));
    Node::Ability(ability).contains(decides_fights)
}

fn role(card: Option<&Card>, ability: &Ability) -> Role {
    let has = |test: fn(Node<'_>) -> bool| steps_of(ability).any(|step| Node::Effect(step).contains(test));
    let hits_permanents = Node::Ability(ability)
        .contains(|node| matches!(node, Node::Filter(Filter::Zone(zones)) if *zones == Zones::BATTLEFIELD));
    let is_harmful = |card: &Card| steps_of(ability).any(|step| aim::harms_permanents(card, step));
    let fleeting = || card.into_iter().flat_map(|card| fleeting_effects(card, ability));
    if has(|node| matches!(node, Node::Action(Action::Counter { .. }))) {
        Role::Counter
    } else if hits_permanents && card.is_some_and(is_harmful) {
        Role::Removal
    } else if has(|node| matches!(node, Node::Action(Action::Regenerate(_)))) || fleeting().any(is_pump_or_shield) {
        Role::Trick
    } else if fleeting().next().is_some() {
        Role::Preparation
    } else {
        Role::Other
    }
}

fn promise(ability: &Ability) -> i32 {
    let takes_a_turn_over = |node| matches!(node, Node::Action(Action::ControlPlayers { .. }));
    if Node::Ability(ability).contains(takes_a_turn_over) { CONTROLLED_TURN } else { 0 }
}

impl AbilityReading {
    /// The abilities that the rules themselves give have no card.
    pub fn of(card: Option<&Card>, ability: &Ability) -> Self {
        let is_activated = matches!(ability.kind, AbilityKind::Activated(_));
        let mana = if is_activated { mana_added(Node::Ability(ability)) } else { ManaTypes::empty() };
        Self { worth: ability_worth(ability), mana, role: role(card, ability), promise: promise(ability) }
    }
}

impl CardReading {
    pub fn of(card: &Card) -> Self {
        let face = &card.faces[0];
        let mana_value = face.cost.as_ref().map_or(0, |cost| cost.mana_value().min(20) as i32);
        let pips = face.cost.iter().flat_map(|cost| &cost.pips).map(|pip| ManaTypes::of_colors(pip.colors()));
        let needs = pips.filter(|types| types.bits().is_power_of_two()).collect();
        let has = |test: fn(Node<'_>) -> bool| card.abilities.iter().any(|it| Node::Ability(it).contains(test));
        let is_aura = card.abilities.iter().any(|ability| matches!(ability.kind, AbilityKind::Enchant(_)));
        let is_simple = !is_aura
            && !face.types.contains(Types::LEGENDARY)
            && face.cost.as_ref().is_some_and(|cost| cost.x == 0)
            && !card.abilities.iter().any(|ability| match &ability.kind {
                AbilityKind::Triggered { trigger: Trigger::Each(patterns), .. } => patterns.iter().any(is_own_entry),
                kind => matches!(kind, AbilityKind::Casting(_)),
            });
        let spell = card.abilities.iter().find(|ability| matches!(ability.kind, AbilityKind::Spell(_)));
        let role = match spell {
            Some(spell) => role(Some(card), spell),
            None if is_simple => Role::Development,
            None => Role::Other,
        };
        let held = match (spell, role) {
            (None, _) => 36 + 5 * mana_value,
            (_, Role::Removal | Role::Counter) => 62 + 4 * mana_value,
            (_, Role::Trick) => 45,
            (_, Role::Preparation) => 30,
            _ => 28 + mana_value,
        };
        let pins = has(|node| matches!(node, Node::Static(Static::Forbid(it)) if it.kind == EventKind::Untap));
        Self {
            held,
            mana_value,
            needs,
            role,
            promise: spell.map_or(0, promise),
            is_curse: is_aura && aim::of_aura(card) != Aim::Help,
            pins,
        }
    }
}
