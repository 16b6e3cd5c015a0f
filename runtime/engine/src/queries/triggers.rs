//! Finds the abilities that events trigger (603).

use cardwright_ir::{Ability, AbilityKind, Circumstances, EventKind, EventPattern, Selector, Static, Trigger};
use smallvec::SmallVec;

use super::pattern::Moment;

use super::{Proposal, Scope};
use crate::floors::Position;
use crate::pool::analysis::Facts;
use crate::state::env::Env;
use crate::state::ids::Set;
use crate::state::index::Active;
use crate::state::masks::Rules;
use crate::state::stack::Foreseen;
use crate::{Entity, Event, MAX_STACK, Player};

/// One time that an ability is triggered.
#[derive(Clone)]
pub(crate) struct Triggering {
    /// Which of its patterns matched.
    pattern: usize,
    controller: Player,
    events: Vec<Event>,
}

pub(crate) type Triggerings = SmallVec<[Triggering; 1]>;

pub(crate) fn trigger_of(ability: &Ability) -> Option<&Trigger> {
    if let AbilityKind::Triggered { trigger, .. } = &ability.kind { Some(trigger.core()) } else { None }
}

/// What tells apart the events of a trigger that is once for each player.
fn player_of(trigger: &Trigger) -> Option<&Selector> {
    match trigger {
        Trigger::PerPlayer(player, _) => Some(player),
        Trigger::OncePerTurn(inner) | Trigger::Limited { inner, .. } | Trigger::Immediate(inner) => player_of(inner),
        _ => None,
    }
}

/// How many times a limited ability can trigger, and whether that is in each turn.
pub(crate) fn limit_of(ability: &Ability) -> (usize, bool) {
    let AbilityKind::Triggered { trigger, .. } = &ability.kind else { return (1, true) };
    match if let Trigger::Immediate(inner) = trigger { inner } else { trigger } {
        Trigger::Limited { most, per_turn, .. } => ((*most).into(), *per_turn),
        _ => (1, true),
    }
}

fn select_in(scope: &Scope<'_>, selector: &Selector, event: &Event) -> Set {
    Scope { events: std::slice::from_ref(event), ..*scope }.select(selector)
}

fn can_be_one(event: &Event) -> bool {
    matches!(event.kind, EventKind::Damage | EventKind::Prevent | EventKind::Block)
}

/// Whether two simultaneous events are one, as far as a pattern can tell.
fn are_one(pattern: &EventPattern, one: &Event, other: &Event) -> bool {
    can_be_one(one)
        && one.kind == other.kind
        && (pattern.subject.is_none() || one.subject == other.subject)
        && (pattern.other.is_none() || one.other == other.other)
}

impl<'p> Position<'p> {
    /// How many additional times an ability triggers (603.2d).
    pub(crate) fn retriggers(&self, active: &Active, env: &Env, looking_back: bool) -> usize {
        let info = self.pool.info(active.held.ability);
        if active.floating.is_some() || info.is(Facts::IMMEDIATE) || info.is(Facts::LIMITED) {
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

    /// Whether an effect keeps an event from causing an ability to trigger.
    fn is_silenced(&self, active: &Active, event: &Event, moment: Moment) -> bool {
        // What skips the stack stands for a rule or a static ability.
        !self.pool.info(active.held.ability).is(Facts::IMMEDIATE)
            && self.statements(Rules::RETRIGGER, None).any(|statement| match statement.says {
                Static::Silence { sources, events: patterns } => {
                    patterns.iter().any(|pattern| statement.scope.matches_event(pattern, event, moment))
                        && statement.scope.matches(sources, active.source)
                }
                Static::Mute(abilities) => {
                    let controller = self.record(active.source).controller();
                    let record = self.ability_record(active.held.ability, active.source, controller);
                    let proposal = Proposal::new(Entity::UNSTACKED, record);
                    statement.scope.proposing(Some(&proposal)).matches(abilities, Entity::UNSTACKED)
                }
                _ => false,
            })
    }

    /// Tests some moves that are about to be made, for the abilities that will look back at more than what moved (603.10).
    pub(crate) fn foresee(&self, events: &[Event]) -> Vec<Foreseen> {
        let mut foreseen = Vec::new();
        let is_circumspect = |it: &&Active| self.pool.info(it.held.ability).is(Facts::LOOKS_BACK_AT_GAME);
        for &active in self.state.index.active.iter().filter(is_circumspect) {
            let Some(Trigger::Each(patterns) | Trigger::Any(patterns)) =
                trigger_of(self.pool.ability(active.held.ability))
            else {
                continue;
            };
            let scope = self.active_scope(&active);
            foreseen.extend(events.iter().filter(|event| event.kind.moves()).map(|event| {
                let matches = |it: &EventPattern| it.looks_back() && scope.matches_event(it, event, Moment::Before);
                Foreseen {
                    active,
                    kind: event.kind,
                    subject: event.subject,
                    pattern: patterns.iter().position(matches),
                }
            }));
        }
        foreseen
    }

    /// The events behind each time that they trigger one ability.
    pub(crate) fn triggerings(
        &self,
        active: &Active,
        events: &[Event],
        looking_back: bool,
        proposal: Option<&Proposal>,
    ) -> Triggerings {
        let ability = self.pool.ability(active.held.ability);
        let (patterns, is_once) = match trigger_of(ability) {
            Some(Trigger::Each(patterns)) => (patterns, false),
            Some(Trigger::Any(patterns)) => (patterns, true),
            _ => return Triggerings::new(),
        };
        let mut scope = self.active_scope(active).proposing(proposal);
        // "When you lose control of this" belongs to the player who had it (603.10d).
        if active.floating.is_none()
            && patterns.iter().any(|it| it.kind == EventKind::GainControl && it.other.is_some())
        {
            let loss = events.iter().find(|it| it.kind == EventKind::GainControl && it.subject == Some(active.source));
            scope.you = loss.and_then(|it| it.other?.player()).unwrap_or(scope.you);
        }
        let moment = if looking_back { Moment::Before } else { Moment::After };
        let player = if let AbilityKind::Triggered { trigger, .. } = &ability.kind { player_of(trigger) } else { None };
        let player_in = |event: &Event| player.map(|it| select_in(&scope, it, event));
        let mut groups = Triggerings::new();
        for event in events {
            let matches = |it: &EventPattern| it.looks_back() == looking_back && scope.matches_event(it, event, moment);
            let is_of_this = |it: &&Foreseen| (it.active, it.kind, it.subject) == (*active, event.kind, event.subject);
            let foreseen = self.state.foreseen.iter().find(is_of_this).filter(|_| looking_back);
            let Some(position) = foreseen.map_or_else(|| patterns.iter().position(matches), |it| it.pattern) else {
                continue;
            };
            if self.has_rule(Rules::RETRIGGER) && self.is_silenced(active, event, moment) {
                continue;
            }
            let seen =
                Event { subject: moment.subject(event), amount: event.amount_for(&patterns[position]), ..*event };
            let joins = |group: &&mut Triggering| match is_once {
                true => player_in(&group.events[0]) == player_in(&seen),
                false => group.pattern == position && are_one(&patterns[position], &group.events[0], &seen),
            };
            let group_of = |event| Triggering { pattern: position, controller: scope.you, events: vec![event] };
            let can_join = is_once || can_be_one(event);
            match groups.iter_mut().filter(|_| can_join).find(joins) {
                Some(group) => group.events.push(seen),
                None if !is_once
                    && self.pool.info(active.held.ability).is(Facts::COUNTS_EACH)
                    && matches!(event.kind, EventKind::AddCounters | EventKind::RemoveCounters | EventKind::Create) =>
                {
                    let times = usize::try_from(event.amount).unwrap_or(0).min(MAX_STACK + 1);
                    groups.extend(std::iter::repeat_n(group_of(seen.sized(1)), times));
                }
                None => groups.push(group_of(seen)),
            }
        }
        groups
    }

    /// What a triggered ability knows, if its conditions hold (603.4).
    pub(crate) fn environment(&self, active: &Active, triggering: Triggering, earlier_events: usize) -> Option<Env> {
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
        let item = self.state.stack.last().filter(|_| is_cost)?;
        item.env.x.filter(|_| item.env.this == source || self.record(item.env.this).link == Some(source))
    }
}
