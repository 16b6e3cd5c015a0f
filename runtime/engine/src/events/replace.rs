//! "Can't" effects, and replacement and prevention effects (614 to 616).

use std::collections::VecDeque;

use cardwright_ir::walk::Node;
use cardwright_ir::{AbilityKind, Circumstances, EventKind, Filter, Role, Selector, Value};
use serde::{Deserialize, Serialize};

use super::batch::Sequel;
use super::{Draws, Event, Events};
use crate::decision::{Question, shares};
use crate::game::Flow;
use crate::ids::Timestamp;
use crate::layers::{Active, Remaining};
use crate::masks::Rules;
use crate::object::Marks;
use crate::pool::PROTECTION;
use crate::query::{Moment, Scope};
use crate::script::{Script, Verdict};
use crate::{Choice, Entity, Game, Player, Purpose};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Pending {
    event: Event,
    /// Each replacement gets one chance at an event (614.5).
    applied: Vec<Active>,
}

/// A replacement that is being applied to the first pending event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Applying {
    by: Active,
    script: Script,
    /// How much of the event a shield with an amount left can see.
    seen: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Vetting {
    pending: VecDeque<Pending>,
    /// The replacement that is to be applied to the first pending event, while its share of a shield is asked for.
    chosen: Option<Active>,
    applying: Option<Applying>,
    /// Shields for "the next time", which last out the batch.
    used_up: Vec<Timestamp>,
    /// The replacements whose further steps are already due, each with what the damage was to be dealt to.
    followed_up: Vec<(Active, Option<Entity>)>,
}

impl Vetting {
    pub fn new(events: Events, applied: &[Active]) -> Self {
        let pending = events.into_iter().map(|event| Pending { event, applied: applied.to_vec() }).collect();
        Self { pending, chosen: None, applying: None, used_up: Vec::new(), followed_up: Vec::new() }
    }

    /// Moves the events that survive, as they have become, to `ready`.
    pub fn run(&mut self, game: &mut Game<'_>, ready: &mut Events, sequels: &mut Vec<Sequel>) -> Flow<()> {
        loop {
            if let Some(applying) = &mut self.applying {
                let verdict = applying.script.replace(game)?;
                self.conclude(game, verdict, sequels);
            }
            let Some(pending) = self.pending.front_mut() else { break };
            game.refresh();
            let event = pending.event;
            if let Some(by) = self.chosen {
                let seen = self.share_of_shield(game, by)?;
                self.chosen = None;
                let applied = &mut self.pending[0].applied;
                applied.push(by);
                if seen > 0 || event.amount == 0 {
                    self.applying = Some(game.begin_replacement(by, event.sized(seen), applied));
                }
            } else if event.is_vetted {
                ready.push(event);
                self.pending.pop_front();
            } else if !game.can_happen(&event) {
                game.abandon(&event);
                self.pending.pop_front();
            } else if event.kind == EventKind::Draw && event.amount > 1 {
                sequels.push(Sequel::Draws(Box::new(Draws::new([event], &pending.applied))));
                self.pending.pop_front();
            } else if let Some(by) = game.choose_replacement(&event, &pending.applied)? {
                self.chosen = Some(by);
            } else {
                ready.push(event);
                self.pending.pop_front();
            }
        }
        if !self.used_up.is_empty() {
            game.end_floating(|floating| self.used_up.contains(&floating.id));
        }
        Ok(())
    }

    /// How much of the first pending event a replacement sees. Where a shield for an amount cannot cover all the damage
    /// that it applies to, the affected player shares it out (615.7).
    fn share_of_shield(&self, game: &mut Game<'_>, by: Active) -> Flow<i32> {
        let event = self.pending[0].event;
        let shield = by.floating.and_then(|id| game.floating(id));
        let Some(Remaining::Amount(left)) = shield.map(|it| it.remaining) else { return Ok(event.amount) };
        let most = left.min(event.amount);
        let (Some(dealer), EventKind::Damage) = (event.subject, event.kind) else { return Ok(most) };
        let is_covered =
            |it: &&Pending| game.can_happen(&it.event) && game.replacements_for(&it.event, &it.applied).contains(&by);
        let elsewhere =
            self.pending.iter().skip(1).filter(is_covered).map(|it| it.event.amount).fold(0, i32::saturating_add);
        let least = left.saturating_sub(elsewhere).clamp(0, most);
        let question =
            Question::new(game.affected_by(&event), Purpose::Shield(dealer)).from(by.source, by.held.ability);
        Ok(game.ask_number(question, shares(least, most).rev())?.unwrap_or(most))
    }

    fn conclude(&mut self, game: &mut Game<'_>, verdict: Verdict, sequels: &mut Vec<Sequel>) {
        let (Some(Applying { by, script, seen }), Some(pending)) = (self.applying.take(), self.pending.pop_front())
        else {
            return;
        };
        let original = pending.event;
        let mut outcome = match verdict {
            Verdict::Goes(event) => Some(event),
            Verdict::Cancelled => None,
        };
        let is_unchanged = outcome == Some(original.sized(seen));
        if let Some(shield) = by.floating.and_then(|id| game.floating(id)) {
            let id = shield.id;
            match shield.remaining {
                Remaining::Once if !is_unchanged || script.has_steps_left(game) || original.is_entry() => {
                    self.used_up.push(id);
                }
                Remaining::Amount(left) if !is_unchanged && left <= seen => game.end_floating(|it| it.id == id),
                Remaining::Amount(left) if !is_unchanged => game.set_remaining(id, Remaining::Amount(left - seen)),
                _ => {}
            }
        }
        let unseen = original.amount - seen;
        match &mut outcome {
            Some(event) if event.other == original.other => event.amount = event.amount.saturating_add(unseen),
            _ if unseen > 0 => self.pending.push_front(Pending { event: original.sized(unseen), ..pending.clone() }),
            _ => {}
        }
        match outcome.filter(|event| event.amount > 0 || original.amount == 0) {
            Some(event) => self.pending.push_front(Pending { event, ..pending }),
            None => game.abandon(&original),
        }
        if script.has_steps_left(game) && !self.followed_up.contains(&(by, original.other)) {
            if original.kind == EventKind::Damage && game.ignores_sources(by) {
                self.followed_up.push((by, original.other));
            }
            sequels.push(Sequel::Script(Box::new(script)));
        }
    }
}

impl Game<'_> {
    /// Whether an event needs a closer look for a reason that the index's masks do not show.
    pub(super) fn needs_vetting(&self, event: &Event) -> bool {
        match event.result {
            Some(entering) => self.record(entering).is_marked(Marks::SHAPES_ENTRY) || self.world.index.is_entangled,
            None => {
                event.kind == EventKind::Damage
                    && self.has_rule(Rules::PROTECTION)
                    && event.other.is_some_and(|it| self.may_be_guarded(self.record(it)))
            }
        }
    }

    fn can_happen(&self, event: &Event) -> bool {
        self.is_possible(event) && self.permits(event, None).is_ok() && !self.forbids_own_counters(event)
    }

    /// The prevention effect that protection is, if it applies to an event (702.16e).
    fn protection_from(&self, event: &Event) -> Option<Active> {
        let (source, recipient) = event.subject.zip(event.other).filter(|_| event.kind == EventKind::Damage)?;
        let applies = self.unprotected(recipient, source, None).is_err() && self.can_prevent(event);
        applies.then(|| Active { source: recipient, held: PROTECTION.into(), index: 0, floating: None })
    }

    /// Whether a replacement asks neither what deals the damage nor how much. Damage from several sources at once is then
    /// one event to it.
    fn ignores_sources(&self, replacement: Active) -> bool {
        let AbilityKind::Replacement { patterns, steps } = &self.pool.ability(replacement.held.ability).kind else {
            return false;
        };
        let asks = |node: Node<'_>| {
            matches!(
                node,
                Node::Value(Value::EventAmount | Value::Bound(_))
                    | Node::Selector(Selector::Event(Role::Subject | Role::Actor))
            )
        };
        let is_any = |source: &Filter| matches!(source, Filter::Zone(_) | Filter::Not(_));
        patterns.iter().all(|it| it.subject.as_ref().is_none_or(is_any))
            && !steps.iter().any(|step| Node::Effect(step).contains(asks))
    }

    /// 615.12
    pub(crate) fn can_prevent(&self, damage: &Event) -> bool {
        self.permits(&Event { kind: EventKind::Prevent, ..*damage }, None).is_ok()
    }

    fn can_regenerate(&self, destruction: &Event) -> bool {
        !destruction.circumstances.contains(Circumstances::NO_REGENERATION)
            && self.permits(&Event { kind: EventKind::Regenerate, ..*destruction }, None).is_ok()
    }

    fn replacements_for(&self, event: &Event, applied: &[Active]) -> Vec<Active> {
        let indexed =
            if self.world.index.hooks.replaces.hears(event.kind) { &self.world.index.active[..] } else { &[] };
        let own = event.result.into_iter().flat_map(|source| {
            let abilities = self.details_of(self.record(source)).abilities.iter().enumerate();
            let shaping = abilities.filter(|(_, held)| self.pool.info(held.ability).shapes_entry);
            shaping.map(move |(index, &held)| Active { source, held, index: index as u16, floating: None })
        });
        // What is entering brings its own abilities, so those that it had where it was do not count twice.
        let is_own_before = |it: &Active| {
            event.is_entry()
                && it.floating.is_none()
                && Some(it.source) == event.subject
                && self.pool.info(it.held.ability).shapes_entry
        };
        let others =
            indexed.iter().copied().filter(|it| self.pool.info(it.held.ability).hooks.replaces.hears(event.kind));
        let seen = [Event { subject: Moment::Pending.subject(event), ..*event }];
        let applies = |active: &Active| {
            let ability = self.pool.ability(active.held.ability);
            let AbilityKind::Replacement { patterns, .. } = &ability.kind else { return false };
            let scope = self.active_scope(active);
            // Becoming a copy moves a permanent's abilities about, but they are the same abilities.
            let is_same = |done: &Active| {
                done == active
                    || Some(done.source) == event.result
                        && done.source == active.source
                        && done.held == active.held
                        && done.floating == active.floating
                        && self.pool.info(done.held.ability).precedence > 0
            };
            !applied.iter().any(is_same)
                && patterns.iter().any(|pattern| scope.matches_event(pattern, event, Moment::Pending))
                && Scope { events: &seen, ..scope }.all_hold(&ability.conditions)
                && (!self.pool.info(active.held.ability).regenerates || self.can_regenerate(event))
        };
        let holder = event.subject.filter(|_| event.kind == EventKind::AddCounters);
        let own = own.chain(holder.into_iter().flat_map(|it| self.own_counter_rules(it)));
        let protection = self.protection_from(event).filter(|it| !applied.contains(it));
        protection.into_iter().chain(own.chain(others.filter(|it| !is_own_before(it))).filter(applies)).collect()
    }

    /// The replacement to apply next: the affected player chooses (616.1).
    fn choose_replacement(&mut self, event: &Event, applied: &[Active]) -> Flow<Option<Active>> {
        let pool = self.pool;
        let mut candidates = self.replacements_for(event, applied);
        let info = |active: &Active| pool.info(active.held.ability);
        let precedence = candidates.iter().map(|it| info(it).precedence).max().unwrap_or(0);
        candidates.retain(|it| info(it).precedence == precedence);
        let Some(&first) = candidates.first() else { return Ok(None) };
        let is_like_first = |it: &Active| {
            it.held.ability == first.held.ability
                && (info(it).impersonal || info(it).regenerates)
                && self.active_scope(it).you == self.active_scope(&first).you
        };
        if candidates.len() == 1
            || candidates.iter().all(|it| info(it).only_arranges)
            || candidates.iter().all(is_like_first)
        {
            return Ok(Some(first));
        }
        let question = Question {
            source: event.other.or(event.subject),
            ..Question::new(self.affected_by(event), Purpose::Replacement)
        };
        let options = candidates.iter().zip(0..).map(|(it, index)| Choice::Ability {
            source: it.source,
            ability: it.held.ability,
            index,
        });
        Ok(match self.ask_among(question, options)? {
            Choice::Ability { index, .. } => Some(candidates[usize::from(index)]),
            _ => None,
        })
    }

    fn affected_by(&self, event: &Event) -> Player {
        let affected = match event.kind {
            EventKind::Damage => event.other,
            EventKind::Mana | EventKind::Search => None,
            _ => event.result.or(event.subject),
        };
        affected.map(|it| self.record(it).controller()).or(event.actor).unwrap_or(self.world.turn.active)
    }

    fn begin_replacement(&self, by: Active, event: Event, applied: &[Active]) -> Applying {
        let mut env = self.active_scope(&by).to_env();
        env.events = vec![Event { subject: Moment::Pending.subject(&event), ..event }];
        env.applied = applied.to_vec();
        env.cause = event.cause;
        Applying { by, script: Script::of_replacement(by.held.ability, env, event), seen: event.amount }
    }
}
