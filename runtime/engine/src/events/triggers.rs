//! Finds the abilities that events trigger (603).

use cardwright_ir::{AbilityKind, EventKind, EventPattern, Trigger};
use serde::{Deserialize, Serialize};

use super::Event;
use super::batch::Sequel;
use crate::env::Env;
use crate::layers::{Active, Remaining};
use crate::masks::{Kinds, Rules};
use crate::query::Moment;
use crate::script::Script;
use crate::{AbilityId, Game};

/// An ability that has triggered, and is not yet on the stack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Waiting {
    pub ability: AbilityId,
    pub env: Env,
}

/// Whether two simultaneous events are one, as far as a pattern can tell.
fn are_one(pattern: &EventPattern, one: &Event, other: &Event) -> bool {
    matches!(one.kind, EventKind::Damage | EventKind::Block)
        && one.kind == other.kind
        && (pattern.subject.is_none() || one.subject == other.subject)
        && (pattern.other.is_none() || one.other == other.other)
}

impl Game<'_> {
    /// Triggers the abilities that look back, or else those that do not. Mana abilities become sequels (605.4a).
    pub(super) fn trigger_on(
        &mut self,
        events: &[Event],
        looking_back: bool,
        earlier_events: usize,
        sequels: &mut Vec<Sequel>,
    ) {
        let listened = |hooks: &crate::masks::Hooks| if looking_back { hooks.looks_back } else { hooks.triggers };
        if listened(&self.world.index.hooks).is_empty() {
            return;
        }
        let kinds = events.iter().fold(Kinds::default(), |kinds, event| kinds | Kinds::matching(event.kind));
        if !listened(&self.world.index.hooks).meets(kinds) {
            return;
        }
        for at in 0..self.world.index.active.len() {
            let active = self.world.index.active[at];
            let ability = active.held.ability;
            if !listened(&self.pool.info(ability).hooks).meets(kinds) {
                continue;
            }
            for mut env in self.triggerings(&active, events, looking_back) {
                if !self.use_trigger(&active) {
                    break;
                }
                env.earlier_events = earlier_events;
                if self.pool.info(ability).is_mana {
                    sequels.push(Sequel::Script(Box::new(Script::of_mode(ability, 0, env))));
                } else if self.world.waiting.len() <= crate::limits::MAX_STACK {
                    self.world.waiting.push(Waiting { ability, env });
                }
            }
        }
    }

    /// Whether a trigger can still be used. A delayed trigger for "the next time" ends here (603.7b).
    fn use_trigger(&mut self, active: &Active) -> bool {
        let Some(id) = active.floating else { return true };
        let remaining = self.floating(id).map(|floating| floating.remaining);
        if remaining == Some(Remaining::Once) {
            self.end_floating(|floating| floating.id == id);
        }
        remaining.is_some()
    }

    /// An environment for each time that the events trigger one ability.
    fn triggerings(&self, active: &Active, events: &[Event], looking_back: bool) -> Vec<Env> {
        let ability = self.pool.ability(active.held.ability);
        let (patterns, is_once) = match &ability.kind {
            AbilityKind::Triggered { trigger: Trigger::Each(patterns), .. } => (patterns, false),
            AbilityKind::Triggered { trigger: Trigger::Any(patterns), .. } => (patterns, true),
            _ => return Vec::new(),
        };
        let scope = self.active_scope(active);
        let moment = if looking_back { Moment::Before } else { Moment::After };
        let mut groups: Vec<(usize, Vec<Event>)> = Vec::new();
        for event in events {
            let matches = |it: &EventPattern| it.looks_back() == looking_back && scope.matches_event(it, event, moment);
            let Some(position) = patterns.iter().position(matches) else { continue };
            let seen = Event { subject: moment.subject(event), ..*event };
            let joins = |group: &&mut (usize, Vec<Event>)| {
                is_once || group.0 == position && are_one(&patterns[position], &group.1[0], &seen)
            };
            let can_join = is_once || matches!(event.kind, EventKind::Damage | EventKind::Block);
            match groups.iter_mut().filter(|_| can_join).find(joins) {
                Some(group) => group.1.push(seen),
                None => groups.push((position, vec![seen])),
            }
        }
        let environments = groups.into_iter().map(|(_, events)| {
            let mut env = scope.to_env();
            env.trail.extend(events.iter().filter_map(|event| event.result));
            Env { events, ..env }
        });
        // 603.4
        environments.filter(|env| self.scope(env).all_hold(&ability.conditions)).collect()
    }

    /// 603.8
    pub(crate) fn trigger_on_states(&mut self) {
        if !self.has_rule(Rules::STATE_TRIGGER) {
            return;
        }
        for at in 0..self.world.index.active.len() {
            let active = self.world.index.active[at];
            let (id, ability) = (active.held.ability, self.pool.ability(active.held.ability));
            let AbilityKind::Triggered { trigger: Trigger::State(condition), .. } = &ability.kind else { continue };
            let is_underway = self.world.waiting.iter().any(|it| it.ability == id && it.env.this == active.source)
                || self
                    .world
                    .stack
                    .iter()
                    .any(|it| it.env.this == active.source && self.record(it.entity).ability() == Some(id));
            let scope = self.active_scope(&active);
            if !is_underway && scope.holds(condition) && scope.all_hold(&ability.conditions) {
                let env = scope.to_env();
                if self.use_trigger(&active) {
                    self.world.waiting.push(Waiting { ability: id, env });
                }
            }
        }
    }
}
