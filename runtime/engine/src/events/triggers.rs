//! Triggers abilities (603).

use cardwright_ir::{Effect, Trigger};

use crate::floors::World;
use crate::pool::analysis::Facts;
use crate::queries::triggers::{limit_of, trigger_of};
use crate::state::env::Binding;
use crate::state::floating::Remaining;
use crate::state::index::Active;
use crate::state::masks::{Kinds, Rules};
use crate::state::stack::Waiting;
use crate::{Event, MAX_STACK};

impl<'p> World<'p> {
    /// Triggers the abilities that look back, or else those that do not.
    /// Those that skip the stack are added to `immediate`, if it is given (605.4a).
    #[inline]
    pub(crate) fn trigger_on(
        &mut self,
        events: &[Event],
        looking_back: bool,
        earlier_events: usize,
        immediate: Option<&mut Vec<Waiting>>,
    ) {
        if !looking_back && self.state.history.len() > earlier_events {
            self.note_traits(earlier_events);
        }
        if !looking_back && self.has_rule(Rules::STATE_TRIGGER) {
            self.give_designations();
        }
        let listened = self.state.index.hooks.listened(looking_back);
        if !listened.is_empty()
            && let kinds = Kinds::of_events(events)
            && listened.meets(kinds)
        {
            self.find_triggers((events, kinds), looking_back, earlier_events, immediate);
        }
    }

    #[inline(never)]
    fn find_triggers(
        &mut self,
        (events, kinds): (&[Event], Kinds),
        looking_back: bool,
        earlier_events: usize,
        mut immediate: Option<&mut Vec<Waiting>>,
    ) {
        let (pool, mut next) = (self.pool, 0);
        let is_listening = |it: &Active| pool.info(it.held.ability).hooks.listened(looking_back).meets(kinds);
        while let Some(skipped) = self.state.index.active[next..].iter().position(is_listening) {
            let active = &self.state.index.active[next + skipped];
            next += skipped + 1;
            let (ability, info) = (active.held.ability, self.pool.info(active.held.ability));
            let source = Some(active.source);
            let is_about_others = info.is(Facts::WATCHES_ITSELF)
                && active.floating.is_none()
                && active.held.maker.is_none()
                && events.iter().all(|it| it.subject != source && it.result != source);
            if is_about_others {
                continue;
            }
            let active = *active;
            for group in self.triggerings(&active, events, looking_back, None) {
                let Some(env) = self.environment(&active, group, earlier_events) else { continue };
                if !self.use_trigger(&active) {
                    break;
                }
                if let Some(immediate) =
                    immediate.as_mut().filter(|_| info.is(Facts::MANA) || info.is(Facts::IMMEDIATE))
                {
                    immediate.push(Waiting { ability, env });
                } else if self.state.waiting.len() <= MAX_STACK {
                    let times =
                        if self.has_rule(Rules::RETRIGGER) { self.retriggers(&active, &env, looking_back) } else { 0 };
                    (0..times).for_each(|_| self.state_mut().waiting.push(Waiting { ability, env: env.clone() }));
                    self.state_mut().waiting.push(Waiting { ability, env });
                }
            }
        }
    }

    /// Whether a trigger can still be used. A delayed trigger for "the next time" ends here (603.7b).
    fn use_trigger(&mut self, active: &Active) -> bool {
        if self.pool.info(active.held.ability).is(Facts::LIMITED) {
            let (used, (most, per_turn)) =
                ((active.source, Some(active.held)), limit_of(self.pool.ability(active.held.ability)));
            let state = self.state_mut();
            let uses = if per_turn { &mut state.activations } else { &mut state.spent_triggers };
            if uses.iter().filter(|it| **it == used).count() >= most {
                return false;
            }
            uses.push(used);
        }
        let Some(id) = active.floating else { return true };
        let remaining = self.floating(id).map(|floating| floating.remaining);
        if remaining == Some(Remaining::Once) {
            self.end_floating(|floating| floating.id == id);
        }
        remaining.is_some()
    }

    /// 603.8. Those that skip the stack are tested only with the state-based actions.
    #[inline]
    pub(crate) fn trigger_on_states(&mut self, immediate: bool) {
        if self.has_rule(Rules::STATE_TRIGGER) {
            self.give_designations();
            self.test_states(immediate);
        }
    }

    /// Gives the designations that are due "any time" a condition holds, before anything can trigger (702.131d).
    #[inline(never)]
    fn give_designations(&mut self) {
        let mut due = Vec::new();
        for active in self.state.index.active.iter().filter(|it| self.pool.info(it.held.ability).is(Facts::DESIGNATES))
        {
            let (ability, scope) = (self.pool.ability(active.held.ability), self.active_scope(active));
            let holds = matches!(trigger_of(ability), Some(Trigger::State(condition)) if scope.holds(condition));
            let body = self.pool.body(active.held.ability).filter(|_| holds && scope.all_hold(&ability.conditions));
            for step in body.iter().flat_map(|body| &body.modes).flat_map(|mode| &mode.steps) {
                if let Effect::Mark(bearers, name) = step {
                    due.extend(scope.select(bearers).into_iter().map(|bearer| (bearer, name.symbol())));
                }
            }
        }
        for (bearer, name) in due {
            self.remember(bearer, name, Binding::Number(1));
        }
        self.refresh();
    }

    #[inline(never)]
    fn test_states(&mut self, immediate: bool) {
        for at in 0..self.state.index.active.len() {
            let active = self.state.index.active[at];
            let (id, ability) = (active.held.ability, self.pool.ability(active.held.ability));
            let Some(Trigger::State(condition)) = trigger_of(ability) else { continue };
            let is_underway = self.state.waiting.iter().any(|it| it.ability == id && it.env.this == active.source)
                || self
                    .state
                    .stack
                    .iter()
                    .any(|it| it.env.this == active.source && self.record(it.entity).ability() == Some(id));
            let scope = self.active_scope(&active);
            if self.pool.info(id).is(Facts::IMMEDIATE) == immediate
                && !self.pool.info(id).is(Facts::DESIGNATES)
                && !is_underway
                && scope.holds(condition)
                && scope.all_hold(&ability.conditions)
            {
                let env = scope.to_env();
                if self.use_trigger(&active) {
                    self.state_mut().waiting.push(Waiting { ability: id, env });
                }
            }
        }
    }
}
