//! Finds the abilities that events trigger (603).

use cardwright_ir::walk::Node;
use cardwright_ir::{Ability, AbilityKind, Circumstances, Effect, EventKind, EventPattern, Static, Trigger, Value};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::Event;
use super::batch::Sequel;
use crate::env::{Binding, Env};
use crate::layers::{Active, Remaining};
use crate::limits::MAX_STACK;
use crate::masks::{Kinds, Rules};
use crate::query::Moment;
use crate::script::Script;
use crate::{AbilityId, Entity, Game, Player};

/// An ability that has triggered, and is not yet on the stack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Waiting {
    pub ability: AbilityId,
    pub env: Env,
}

/// One time that an ability is triggered.
#[derive(Clone)]
struct Triggering {
    /// Which of its patterns matched.
    pattern: usize,
    controller: Player,
    events: Vec<Event>,
}

type Triggerings = SmallVec<[Triggering; 1]>;

fn trigger_of(ability: &Ability) -> Option<&Trigger> {
    if let AbilityKind::Triggered { trigger, .. } = &ability.kind { Some(trigger.core()) } else { None }
}

/// Whether two simultaneous events are one, as far as a pattern can tell.
fn are_one(pattern: &EventPattern, one: &Event, other: &Event) -> bool {
    matches!(one.kind, EventKind::Damage | EventKind::Block)
        && one.kind == other.kind
        && (pattern.subject.is_none() || one.subject == other.subject)
        && (pattern.other.is_none() || one.other == other.other)
}

/// "A counter" or "a token" is each one of several (603.2c), unless the ability asks how many there were, or are left.
fn watches_each_one(ability: &Ability, event: &Event) -> bool {
    matches!(event.kind, EventKind::AddCounters | EventKind::RemoveCounters | EventKind::Create)
        && ability.conditions.is_empty()
        && !Node::Ability(ability).contains(|node| matches!(node, Node::Value(Value::EventAmount)))
}

impl Game<'_> {
    /// Triggers the abilities that look back, or else those that do not.
    /// Those that skip the stack become sequels, if there can be any (605.4a).
    #[inline]
    pub(super) fn trigger_on(
        &mut self,
        events: &[Event],
        looking_back: bool,
        earlier_events: usize,
        sequels: Option<&mut Vec<Sequel>>,
    ) {
        if !looking_back && self.world.tables.history.len() > earlier_events {
            self.note_traits(earlier_events);
        }
        if !looking_back && self.has_rule(Rules::STATE_TRIGGER) {
            self.give_designations();
        }
        let listened = self.world.index.hooks.listened(looking_back);
        if !listened.is_empty()
            && let kinds = Kinds::of_events(events)
            && listened.meets(kinds)
        {
            self.find_triggers((events, kinds), looking_back, earlier_events, sequels);
        }
    }

    #[inline(never)]
    fn find_triggers(
        &mut self,
        (events, kinds): (&[Event], Kinds),
        looking_back: bool,
        earlier_events: usize,
        mut sequels: Option<&mut Vec<Sequel>>,
    ) {
        let (pool, mut next) = (self.pool, 0);
        let is_listening = |it: &Active| pool.info(it.held.ability).hooks.listened(looking_back).meets(kinds);
        while let Some(skipped) = self.world.index.active[next..].iter().position(is_listening) {
            let active = &self.world.index.active[next + skipped];
            next += skipped + 1;
            let (ability, info) = (active.held.ability, self.pool.info(active.held.ability));
            let source = Some(active.source);
            let is_about_others = info.watches_itself
                && active.floating.is_none()
                && active.held.maker.is_none()
                && events.iter().all(|it| it.subject != source && it.result != source);
            if is_about_others {
                continue;
            }
            let active = *active;
            for group in self.triggerings(&active, events, looking_back) {
                let Some(env) = self.environment(&active, group, earlier_events) else { continue };
                if !self.use_trigger(&active) {
                    break;
                }
                if let Some(sequels) = sequels.as_mut().filter(|_| info.is_mana || info.is_immediate) {
                    sequels.push(Sequel::Script(Box::new(Script::of_immediate(ability, env))));
                } else if self.world.waiting.len() <= MAX_STACK {
                    let times =
                        if self.has_rule(Rules::RETRIGGER) { self.retriggers(&active, &env, looking_back) } else { 0 };
                    (0..times).for_each(|_| self.world.waiting.push(Waiting { ability, env: env.clone() }));
                    self.world.waiting.push(Waiting { ability, env });
                }
            }
        }
    }

    /// How many additional times an ability triggers (603.2d).
    fn retriggers(&self, active: &Active, env: &Env, looking_back: bool) -> usize {
        let info = self.pool.info(active.held.ability);
        if active.floating.is_some() || info.is_immediate || info.is_once_per_turn {
            return 0;
        }
        let moment = if looking_back { Moment::Before } else { Moment::After };
        let repeats = self.statements(Rules::RETRIGGER, None).filter(|statement| {
            let Static::Retrigger { sources, events: patterns } = statement.says else { return false };
            let is_cause =
                |pattern| env.events.iter().any(|event| statement.scope.matches_event(pattern, event, moment));
            statement.scope.matches(sources, active.source) && (patterns.is_empty() || patterns.iter().any(is_cause))
        });
        repeats.count()
    }

    /// Whether a trigger can still be used. A delayed trigger for "the next time" ends here (603.7b).
    fn use_trigger(&mut self, active: &Active) -> bool {
        if self.pool.info(active.held.ability).is_once_per_turn {
            let used = (active.source, Some(active.held));
            if self.world.tables.activations.contains(&used) {
                return false;
            }
            self.world.tables_mut().activations.push(used);
        }
        let Some(id) = active.floating else { return true };
        let remaining = self.floating(id).map(|floating| floating.remaining);
        if remaining == Some(Remaining::Once) {
            self.end_floating(|floating| floating.id == id);
        }
        remaining.is_some()
    }

    /// The events behind each time that they trigger one ability.
    fn triggerings(&self, active: &Active, events: &[Event], looking_back: bool) -> Triggerings {
        let ability = self.pool.ability(active.held.ability);
        let (patterns, is_once) = match trigger_of(ability) {
            Some(Trigger::Each(patterns)) => (patterns, false),
            Some(Trigger::Any(patterns)) => (patterns, true),
            _ => return Triggerings::new(),
        };
        let mut scope = self.active_scope(active);
        // "When you lose control of this" belongs to the player who had it (603.10d).
        if active.floating.is_none()
            && patterns.iter().all(|it| it.kind == EventKind::GainControl && it.other.is_some())
        {
            let loss = events.iter().find(|it| it.kind == EventKind::GainControl && it.subject == Some(active.source));
            scope.you = loss.and_then(|it| it.other?.player()).unwrap_or(scope.you);
        }
        let moment = if looking_back { Moment::Before } else { Moment::After };
        let mut groups = Triggerings::new();
        for event in events {
            let matches = |it: &EventPattern| it.looks_back() == looking_back && scope.matches_event(it, event, moment);
            let Some(position) = patterns.iter().position(matches) else { continue };
            let seen = Event { subject: moment.subject(event), ..*event };
            let joins = |group: &&mut Triggering| {
                is_once || group.pattern == position && are_one(&patterns[position], &group.events[0], &seen)
            };
            let group_of = |event| Triggering { pattern: position, controller: scope.you, events: vec![event] };
            let can_join = is_once || matches!(event.kind, EventKind::Damage | EventKind::Block);
            match groups.iter_mut().filter(|_| can_join).find(joins) {
                Some(group) => group.events.push(seen),
                None if !is_once && watches_each_one(ability, event) => {
                    let times = usize::try_from(event.amount).unwrap_or(0).min(MAX_STACK + 1);
                    groups.extend(std::iter::repeat_n(group_of(seen.sized(1)), times));
                }
                None => groups.push(group_of(seen)),
            }
        }
        groups
    }

    /// What a triggered ability knows, if its conditions hold (603.4).
    fn environment(&self, active: &Active, triggering: Triggering, earlier_events: usize) -> Option<Env> {
        let mut env = self.active_scope(active).to_env();
        for result in triggering.events.iter().filter_map(|event| event.result) {
            env.trail.push(result);
        }
        (env.you, env.events, env.earlier_events) = (triggering.controller, triggering.events, earlier_events);
        env.x = env.x.or_else(|| env.events.first().and_then(|event| self.x_paid_for(event, active.source)));
        self.scope(&env).all_hold(&self.pool.ability(active.held.ability).conditions).then_some(env)
    }

    /// The X of an object's ability that is being activated, for its trigger on an action that is part of the cost: "when
    /// you cycle this" (107.3e).
    fn x_paid_for(&self, event: &Event, source: Entity) -> Option<i32> {
        let is_cost = event.kind == EventKind::Action && event.circumstances.contains(Circumstances::COST);
        let item = self.world.stack.last().filter(|_| is_cost)?;
        item.env.x.filter(|_| item.env.this == source || self.record(item.env.this).link == Some(source))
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
    fn give_designations(&mut self) {
        let mut due = Vec::new();
        for active in self.world.index.active.iter().filter(|it| self.pool.info(it.held.ability).designates) {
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
            self.world.remember(bearer, name, Binding::Number(1));
        }
        self.refresh();
    }

    #[inline(never)]
    fn test_states(&mut self, immediate: bool) {
        for at in 0..self.world.index.active.len() {
            let active = self.world.index.active[at];
            let (id, ability) = (active.held.ability, self.pool.ability(active.held.ability));
            let Some(Trigger::State(condition)) = trigger_of(ability) else { continue };
            let is_underway = self.world.waiting.iter().any(|it| it.ability == id && it.env.this == active.source)
                || self
                    .world
                    .stack
                    .iter()
                    .any(|it| it.env.this == active.source && self.record(it.entity).ability() == Some(id));
            let scope = self.active_scope(&active);
            if self.pool.info(id).is_immediate == immediate
                && !self.pool.info(id).designates
                && !is_underway
                && scope.holds(condition)
                && scope.all_hold(&ability.conditions)
            {
                let env = scope.to_env();
                if self.use_trigger(&active) {
                    self.world.waiting.push(Waiting { ability: id, env });
                }
            }
        }
    }
}
