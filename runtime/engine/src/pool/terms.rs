//! What can be told at a glance of whether an ability can be used.

use cardwright_ir::walk::Node;
use cardwright_ir::{
    Ability, AbilityKind, Action, Body, Casting, CastingKind, Cost, CostChange, Count, CounterKind, Effect, EventKind,
    EventPattern, Filter, ManaCost, Manner, Procedure, Role, Selector, Slot, Static, Status, Symbol, Timing, Value,
    Zones,
};

use super::shapes::is_entangled;
use crate::mana::Need;
use crate::query::Sieve;
use crate::world::LOYALTY;

#[derive(Default)]
pub(crate) struct Terms {
    /// Its mana, with X as 0.
    pub need: Option<Need>,
    pub taps: bool,
    /// It can be used only when a sorcery could be cast.
    pub is_slow: bool,
    /// Others than its controller may be able to use it.
    pub is_shared: bool,
    pub is_loyalty: bool,

    /// Nothing but these terms and its targets decides whether it can be used.
    pub is_plain: bool,
    pub fodder: Option<Fodder>,
    pub aiming: Aiming,
    /// It has one mode, and can be aimed if each of its targets has enough candidates.
    pub needs_only_candidates: bool,
    /// All that it does is take this much generic mana off its own spell, for a count of permanents.
    pub discount: Option<(Sieve, Filter)>,
    /// Tapping for mana cannot make the rest of its cost unpayable.
    pub outlasts_mana: bool,
}

/// The rest of a plain cost, besides mana and `{T}`.
pub(crate) enum Fodder {
    /// Its source is sacrificed.
    This,
    /// One such permanent is sacrificed, and kept in the slot.
    OneOf(Sieve, Filter, Slot),
    /// Its source gains so many counters, or loses them if that is negative.
    Counters(Symbol, i32),
}

/// What it takes for a spell or an ability to have its targets.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Aiming {
    Nothing,
    /// It has one target, and that can be a player.
    AnyPlayer,
    /// It has one mode with one target.
    One,
    #[default]
    Involved,
}

impl Terms {
    #[inline]
    pub fn least_price(&self) -> u16 {
        self.need.as_ref().map_or(0, Need::size)
    }

    pub(super) fn of(ability: &Ability) -> Self {
        let is_unconditional = ability.conditions.is_empty();
        match &ability.kind {
            AbilityKind::Spell(body) if is_unconditional => {
                Self { aiming: aiming(body), needs_only_candidates: needs_only_candidates(body), ..Self::default() }
            }
            AbilityKind::Triggered { body, .. } => Self { aiming: aiming(body), ..Self::default() },
            AbilityKind::Enchant(_) if is_unconditional => Self { aiming: Aiming::One, ..Self::default() },
            AbilityKind::Casting(casting) if casting.kind == CastingKind::Alternative && casting.perk.is_none() => {
                let cost = &casting.cost;
                let is_plain =
                    is_unconditional && !cost.tap && !cost.untap && cost.loyalty.is_none() && cost.steps.is_empty();
                Self { need: Need::of(&cost.mana), is_slow: true, is_plain, ..Self::default() }
            }
            AbilityKind::Casting(Casting { kind: CastingKind::Additional, cost, perk: None, .. })
                if is_unconditional && cost.mana.is_zero() && !cost.tap && !cost.untap && cost.loyalty.is_none() =>
            {
                Self { fodder: fodder(&cost.steps), ..Self::default() }
            }
            AbilityKind::Activated(activated) => {
                let cost = &activated.cost;
                let fodder = match (&cost.loyalty, &cost.steps[..]) {
                    (None, steps) => fodder(steps),
                    (Some(Value::Constant(change)), []) => Some(Fodder::Counters(LOYALTY, *change)),
                    _ => None,
                };
                let is_free = activated.activator.is_none() && activated.per_turn.is_none() && is_unconditional;
                let is_usual = activated.procedure == Procedure::Ability && activated.timing != Timing::AsCast;
                let asks_no_more = fodder.is_some() || cost.steps.is_empty() && cost.loyalty.is_none();
                Self {
                    need: Need::of(&cost.mana),
                    taps: cost.tap,
                    is_slow: activated.timing == Timing::Sorcery || cost.loyalty.is_some(),
                    is_loyalty: cost.loyalty.is_some(),

                    is_shared: activated.activator.is_some(),
                    is_plain: is_free && is_usual && asks_no_more && cost.mana.x == 0 && !cost.untap,
                    fodder,
                    aiming: aiming(&activated.body),
                    needs_only_candidates: needs_only_candidates(&activated.body),
                    outlasts_mana: outlasts_mana(cost),
                    discount: None,
                }
            }
            AbilityKind::Static { statements, .. } if is_unconditional => {
                Self { discount: discount(statements), ..Self::default() }
            }
            _ => Self::default(),
        }
    }
}

fn discount(statements: &[Static]) -> Option<(Sieve, Filter)> {
    let [Static::Reprice { pattern, change: CostChange::Less { cost, times } }] = statements else { return None };
    let casting_this = EventPattern::new(EventKind::Cast).with_role(Role::Subject, Filter::Is(Selector::This));
    let Value::Count(Selector::All(counted)) = times else { return None };
    let sieve = Sieve::of(counted);
    let counts_permanents = sieve.is_exact && sieve.zones == Zones::BATTLEFIELD;
    (*pattern == casting_this && *cost == ManaCost { generic: 1, ..ManaCost::default() } && counts_permanents)
        .then(|| (sieve, (**counted).clone()))
}

fn aiming(body: &Body) -> Aiming {
    let ([mode], None, false) = (&body.modes[..], &body.choose, is_entangled(body)) else { return Aiming::Involved };
    match &mode.targets[..] {
        [] => Aiming::Nothing,
        [target] if target.count == Count::one() && target.divide.is_none() && target.chooser.is_none() => {
            if Sieve::of(&target.filter).every_player { Aiming::AnyPlayer } else { Aiming::One }
        }
        _ => Aiming::Involved,
    }
}

fn needs_only_candidates(body: &Body) -> bool {
    let ([mode], None, false) = (&body.modes[..], &body.choose, is_entangled(body)) else { return false };
    mode.targets.iter().all(|target| {
        let Value::Constant(fewest @ 1..) = target.count.min else { return false };
        target
            .count
            .max
            .iter()
            .chain(&target.divide)
            .all(|most| matches!(*most, Value::Constant(most) if most >= fewest))
    })
}

fn fodder(steps: &[Effect]) -> Option<Fodder> {
    if let [Effect::Do { action, affected: None, amount: None }] = steps
        && let Action::RemoveCounters { from: Selector::This, kind: CounterKind::Named(kind), amount } = action
        && let Value::Constant(count @ 1..) = *amount
    {
        return Some(Fodder::Counters(kind.symbol(), -count));
    }
    let (
        Effect::Do { action: Action::Sacrifice { what, by: Some(Selector::You) }, affected: None, amount: None },
        before,
    ) = steps.split_last()?
    else {
        return None;
    };
    match (what, before) {
        (Selector::This, []) => Some(Fodder::This),
        (
            Selector::Bound(slot),
            [
                Effect::Choose {
                    player: Selector::You,
                    among: Selector::All(filter),
                    count,
                    likeness: None,
                    manner: Manner::Freely,
                    into,
                },
            ],
        ) if slot == into && matches!(slot, Slot::Local(_)) && *count == Count::exactly(Value::Constant(1)) => {
            let sieve = Sieve::of(filter);
            let is_plain =
                sieve.is_exact && sieve.is_only_yours() && sieve.zones == Zones::BATTLEFIELD && !sieve.tests_status();
            is_plain.then(|| Fodder::OneOf(sieve, (**filter).clone(), slot.clone()))
        }
        _ => None,
    }
}

fn outlasts_mana(cost: &Cost) -> bool {
    let minds_tapping = |node| {
        matches!(
            node,
            Node::Filter(Filter::Status(Status::Tapped))
                | Node::Action(Action::Tap(_) | Action::Untap(_) | Action::PayMana { .. })
                | Node::Effect(Effect::Play { .. })
        )
    };
    cost.steps.len() <= 2 && !Node::Cost(cost).contains(minds_tapping)
}
