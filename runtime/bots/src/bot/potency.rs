//! What scripts are worth, in points, as far as reading them tells.

use cardwright_ir::walk::Node;
use cardwright_ir::{
    Ability, AbilityKind, Action, Amount, Card, CounterKind, Destination, Effect, EventKind, EventPattern, Filter,
    Keywords, Selector, Static, Token, Trigger, Types, Value, Zones,
};

use super::weights::Weights;

/// Stands for an amount that depends on the game.
pub(super) const TYPICAL_AMOUNT: i32 = 2;

pub(super) fn estimate(value: &Value) -> i32 {
    match value {
        Value::Constant(number) => (*number).clamp(-20, 20),
        Value::Product(factors) => factors.iter().fold(1, |product, it| (product * estimate(it)).clamp(-20, 20)),
        _ => TYPICAL_AMOUNT,
    }
}

pub(super) fn estimate_amount(amount: &Amount) -> i32 {
    match amount {
        Amount::Each(value) => estimate(value),
        Amount::Share(_) => TYPICAL_AMOUNT,
    }
}

pub(super) fn is_own(selector: &Selector) -> bool {
    matches!(selector, Selector::This | Selector::You)
}

pub(super) fn is_this(filter: &Option<Filter>) -> bool {
    let names_this = |filter: &Filter| matches!(filter, Filter::Is(Selector::This));
    filter.as_ref().is_some_and(|it| names_this(it) || matches!(it, Filter::And(parts) if parts.iter().any(names_this)))
}

pub(super) fn steps_of(ability: &Ability) -> impl Iterator<Item = &Effect> {
    modes_of(ability).flatten()
}

fn modes_of(ability: &Ability) -> impl Iterator<Item = &[Effect]> {
    let body = match &ability.kind {
        AbilityKind::Spell(body) | AbilityKind::Triggered { body, .. } => Some(body),
        AbilityKind::Activated(activated) => Some(&activated.body),
        _ => None,
    };
    body.into_iter().flat_map(|body| &body.modes).map(|mode| &mode.steps[..])
}

/// The events that set a triggered ability off.
pub(super) fn causes(ability: &Ability) -> &[EventPattern] {
    match &ability.kind {
        AbilityKind::Triggered { trigger, .. } => match trigger.core() {
            Trigger::Each(patterns) | Trigger::Any(patterns) => patterns,
            _ => &[],
        },
        _ => &[],
    }
}

fn moves_this(pattern: &EventPattern) -> bool {
    pattern.kind.moves() && is_this(&pattern.subject)
}

pub(super) fn is_own_entry(pattern: &EventPattern) -> bool {
    moves_this(pattern) && pattern.to == Zones::BATTLEFIELD
}

impl Weights {
    /// What a creature's size and keywords are worth.
    pub(super) fn body(&self, power: i32, toughness: i32, keywords: Keywords) -> i32 {
        let (power, toughness) = (power.clamp(0, 100), toughness.clamp(0, 100));
        let plain = self.creature + self.power * power + self.toughness * toughness;
        if keywords.is_empty() {
            return plain;
        }
        let gains = [
            (Keywords::FLYING, self.reach + self.flying * power),
            (Keywords::FIRST_STRIKE, self.first_strike * (power + 1)),
            (Keywords::DOUBLE_STRIKE, self.first_strike + self.double_strike * power),
            (Keywords::VIGILANCE, self.vigilance * power),
            (Keywords::REACH, self.reach),
            (Keywords::TRAMPLE, self.trample * power),
            (Keywords::MENACE, self.menace * power),
            (Keywords::DEATHTOUCH, self.deathtouch),
            (Keywords::LIFELINK, self.lifelink * power),
            (Keywords::HEXPROOF.union(Keywords::SHROUD), self.hexproof * (power + 1)),
            (Keywords::INDESTRUCTIBLE, self.indestructible),
            (Keywords::INFECT, self.flying * power),
            (Keywords::WITHER, self.trample * power),
        ];
        plain + gains.into_iter().filter(|it| keywords.intersects(it.0)).map(|it| it.1).sum::<i32>()
    }
}

/// Reads the scripts of one card. The abilities that the rules themselves give have none.
#[derive(Clone, Copy)]
pub(super) struct Assessor<'a> {
    pub weights: &'a Weights,
    pub card: Option<&'a Card>,
}

impl Assessor<'_> {
    /// How much some steps do for their controller, each time they are carried out.
    pub fn potency(self, steps: &[Effect]) -> i32 {
        steps.iter().map(|step| self.step(step)).sum::<i32>().clamp(-60, 260)
    }

    /// Likewise, for an ability's best mode.
    pub fn of_use(self, ability: &Ability) -> i32 {
        modes_of(ability).map(|steps| self.potency(steps)).max().unwrap_or(0)
    }

    fn step(self, step: &Effect) -> i32 {
        match step {
            Effect::Do { action, .. } => self.action(action),
            Effect::If { then, otherwise, .. } => (self.potency(then) + self.potency(otherwise)) / 2,
            Effect::May { steps, then, otherwise, .. } => {
                (self.potency(steps) + self.potency(then)).max(0) * 3 / 4 + self.potency(otherwise) / 2
            }
            Effect::ChooseBranch { branches, .. } => {
                branches.iter().map(|it| self.potency(&it.steps)).max().unwrap_or(0)
            }
            Effect::Repeat { times, steps } => estimate(times) * self.potency(steps),
            Effect::ForEach { steps, .. } | Effect::Together(steps) | Effect::Loop { steps, .. } => self.potency(steps),
            Effect::Establish { .. } => 16,
            Effect::Play { .. } => 50,
            _ => 0,
        }
    }

    fn action(self, action: &Action) -> i32 {
        match action {
            Action::Damage { to, amount, .. } if is_own(to) => -8 * estimate_amount(amount),
            Action::Damage { amount, .. } => 8 + 14 * estimate_amount(amount),
            Action::LoseLife { players, amount } => estimate(amount) * if is_own(players) { -8 } else { 12 },
            Action::GainLife { amount, .. } => 8 * estimate(amount),
            Action::Destroy { what, .. } | Action::Sacrifice { what, .. } if is_own(what) => -25,
            Action::Move { to: Destination::Battlefield(_), .. } => 80,
            Action::Move { what, .. } if is_own(what) => 10,
            Action::Destroy { .. } | Action::Counter { .. } => 80,
            Action::Draw { count, .. } => 50 * estimate(count),
            Action::Create { token, count, .. } => estimate(count) * self.token(token),

            Action::Move { to: Destination::Hand, .. } => 45,
            Action::Move { to: Destination::Exile { .. }, .. } => 35,
            Action::AddMana { .. } => 30,
            Action::AddCounters { kind: CounterKind::Named(kind), amount, .. } if kind.as_str().contains('/') => {
                32 * estimate_amount(amount)
            }
            Action::Tap(_) | Action::Regenerate(_) | Action::AddCounters { .. } => 20,
            Action::Shuffle(_) | Action::Reveal(_) | Action::Discard(_) | Action::Announce { .. } => 0,
            Action::PayMana { .. } => -10,
            _ => 6,
        }
    }

    fn token(self, token: &Token) -> i32 {
        let Token::Printed(index) = token else { return 90 };
        match self.card.and_then(|card| card.tokens.get(usize::from(index.0))) {
            Some(face) if let Some(size) = face.size.as_ref().filter(|_| face.types.contains(Types::CREATURE)) => {
                self.weights.body(size.power, size.toughness, face.keywords) * 3 / 4
            }
            _ => self.weights.token,
        }
    }

    /// What an ability adds to the permanent that has it.
    pub fn ability(self, ability: &Ability) -> i32 {
        let (weights, potency) = (self.weights, self.of_use(ability).min(130));
        let worth = match &ability.kind {
            _ if !ability.zones.contains(Zones::BATTLEFIELD) => 0,
            AbilityKind::Activated(activated) => {
                let cost = &activated.cost;
                let uses_itself_up = Node::Cost(cost).contains(|node| matches!(node, Node::Selector(Selector::This)));
                let tenths =
                    if uses_itself_up || cost.loyalty.is_some() { 3 } else { 10 - 5 * cost.steps.len().min(1) };
                let cheapness = 6 + cost.mana.mana_value().min(20) as i32;
                potency.max(0) * tenths as i32 * 6 * weights.activated / (1_000 * cheapness)
            }
            AbilityKind::Triggered { .. } => {
                let often = |cause: &EventPattern| match cause.kind {
                    _ if is_own_entry(cause) => 0,
                    _ if moves_this(cause) => weights.on_leaving,
                    EventKind::BeginStep => weights.each_turn,
                    // A chapter is sure to come, once.
                    EventKind::AddCounters if is_this(&cause.subject) => weights.each_turn / 2,
                    EventKind::Attack => weights.on_attack,
                    EventKind::Damage | EventKind::Block => weights.on_attack * 2 / 3,
                    // It happens once to this permanent: it is cast, turned up or unlocked.
                    _ if is_this(&cause.subject) => weights.on_leaving / 2,
                    _ => weights.on_others,
                };
                potency * causes(ability).iter().map(often).max().unwrap_or(weights.on_leaving) / 100
            }
            AbilityKind::Static { statements, .. } => statements.iter().map(|it| self.statement(it)).sum(),
            AbilityKind::Replacement { patterns, .. } if !patterns.iter().all(is_own_entry) => weights.rule,
            _ => 0,
        };
        if ability.conditions.is_empty() { worth } else { worth / 2 }
    }

    /// A change to sizes or keywords counts for little here, for it shows on the permanents that it changes.
    fn statement(self, statement: &Static) -> i32 {
        match statement {
            Static::Forbid(pattern) | Static::Require(pattern) if is_this(&pattern.subject) => -8,
            Static::Modify { affected: Selector::This, .. } => 4,
            _ => self.weights.rule,
        }
    }
}
