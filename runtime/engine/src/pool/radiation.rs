//! The inherent ability of rad counters (728.1).

use cardwright_ir::{
    Ability, AbilityKind, Action, Body, Comparison, Condition, CounterKind, Effect, EventKind, EventPattern, Filter,
    Role, Selector, Slot, Stat, Steps, Trigger, Types, Value,
};

const TEXT: &str = "At the beginning of your first main phase, if you have any rad counters, mill that many cards. \
                    For each nonland card milled this way, you lose 1 life and a rad counter.";

pub(super) fn ability() -> Ability {
    let held = Value::Stat(Stat::Counters(Some("rad".into())), Selector::You);
    let mill = Action::Mill { players: Selector::You, count: held.clone() };
    let nonland = Filter::Not(Box::new(Filter::Type(Types::LAND)));
    let harm = Value::Bound(Slot::Local(1));
    let steps = vec![
        Effect::Do { action: mill, affected: Some(Slot::Local(0)), amount: None },
        Effect::BindNumber(
            Slot::Local(1),
            Value::Count(Selector::Among(Box::new(Selector::local(0)), Box::new(nonland))),
        ),
        Action::LoseLife { players: Selector::You, amount: harm.clone() }.into(),
        Action::RemoveCounters { from: Selector::You, kind: CounterKind::Named("rad".into()), amount: harm }.into(),
    ];
    let main_phase = EventPattern::new(EventKind::BeginStep).during(Steps::FIRST_MAIN);
    let trigger = Trigger::Each(vec![main_phase.with_role(Role::Actor, Filter::Is(Selector::You))]);
    let mut ability =
        super::builtin::ability(AbilityKind::Triggered { trigger, body: Body::of_steps(steps) }, TEXT.into());
    ability.conditions.push(Condition::Compare(held, Comparison::AtLeast, Value::Constant(1)));
    ability
}
