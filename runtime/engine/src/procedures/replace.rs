//! Applies "can't" effects and replacements to events, in the order that players choose (616).

use std::collections::VecDeque;

use cardwright_ir::walk::Node;
use cardwright_ir::{EventKind, Value};
use serde::{Deserialize, Serialize};

use super::asking::Question;
use super::batch::{Draws, FollowUp};
use super::numbers::shares;
use super::script::{Script, Verdict};
use super::{Engine, Flow};
use crate::pool::analysis::Facts;
use crate::queries::pattern::Moment;
use crate::state::event::Events;
use crate::state::floating::Remaining;
use crate::state::ids::Timestamp;
use crate::state::index::Active;
use crate::{Choice, Entity, Event, Purpose};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pending {
    pub event: Event,
    /// Each replacement gets one chance at an event (614.5).
    applied: Vec<Active>,
}

/// A replacement that is being applied to the first pending event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Applying {
    by: Active,
    pub script: Script,
    /// How much of the event a shield with an amount left can see.
    seen: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Vetting {
    pub pending: VecDeque<Pending>,
    /// The replacement that is to be applied to the first pending event, while its share of a shield is asked for.
    chosen: Option<Active>,
    pub applying: Option<Applying>,
    /// Shields for "the next time", which last out the batch.
    used_up: Vec<Timestamp>,
    /// The replacements whose further steps are already due, each with what the damage was to be dealt to.
    followed_up: Vec<(Active, Option<Entity>)>,
    /// The damage that each effect has prevented, if an ability could trigger on that.
    prevented: Vec<(Active, Vec<Event>)>,
    /// The commanders whose owners have had the chance to send them home first.
    offered: Vec<Option<Entity>>,
}

impl Vetting {
    pub fn new(events: Events, applied: &[Active]) -> Self {
        let pending = events.into_iter().map(|event| Pending { event, applied: applied.to_vec() }).collect();
        let (used_up, followed_up, prevented, offered) = Default::default();
        Self { pending, chosen: None, applying: None, used_up, followed_up, prevented, offered }
    }

    /// Moves the events that survive, as they have become, to `ready`.
    pub fn run(&mut self, game: &mut Engine<'_>, ready: &mut Events, follow_ups: &mut Vec<FollowUp>) -> Flow<()> {
        loop {
            if let Some(applying) = &mut self.applying {
                let verdict = applying.script.replace(game)?;
                self.conclude(game, verdict, follow_ups);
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
                follow_ups.push(FollowUp::Draws(Box::new(Draws::new([event], &pending.applied))));
                self.pending.pop_front();
            } else if game.is_commander_contested(&event, &pending.applied) && !self.offered.contains(&event.subject) {
                game.divert_commander(&mut pending.event)?;
                self.offered.push(event.subject);
            } else if let Some(by) = game.choose_replacement(&event, &pending.applied)? {
                self.chosen = Some(by);
            } else if event.kind == EventKind::DrawCards {
                pending.event.kind = EventKind::Draw;
            } else if let (EventKind::MillCards, Some(player)) = (event.kind, event.actor) {
                let applied = std::mem::take(&mut pending.applied);
                self.pending.pop_front();
                self.pending.extend(game.mills(player, event.amount as usize).map(|mill| Pending {
                    event: Event { cause: event.cause, tag: event.tag, ..mill.under(event.circumstances) },
                    applied: applied.clone(),
                }));
            } else {
                ready.push(event);
                self.pending.pop_front();
            }
        }
        // 615.13
        for (_, events) in self.prevented.drain(..) {
            let earlier_events = game.state.history.len();
            game.trigger_on(&events, false, earlier_events, None);
        }
        if !self.used_up.is_empty() {
            game.end_floating(|floating| self.used_up.contains(&floating.id));
        }
        Ok(())
    }

    /// How much of the first pending event a replacement sees. Where a shield for an amount cannot cover all the damage
    /// that it applies to, the affected player shares it out (615.7).
    fn share_of_shield(&self, game: &mut Engine<'_>, by: Active) -> Flow<i32> {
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

    fn conclude(&mut self, game: &mut Engine<'_>, verdict: Verdict, follow_ups: &mut Vec<FollowUp>) {
        let (Some(Applying { by, script, seen }), Some(pending)) = (self.applying.take(), self.pending.pop_front())
        else {
            return;
        };
        let original = pending.event;
        if script.prevented > 0 && game.state.index.hooks.triggers.hears(EventKind::Prevent) {
            let event = Event { kind: EventKind::Prevent, ..original.sized(script.prevented) };
            match self.prevented.iter_mut().find(|(effect, _)| *effect == by) {
                Some((_, events)) => events.push(event),
                None => self.prevented.push((by, vec![event])),
            }
        }
        let mut outcome = match verdict {
            Verdict::Goes(event, additions) => {
                // All of an effect's tokens are one event, to which a fixed number is added once (614.5).
                let is_in_proportion = |it: Node<'_>| matches!(it, Node::Value(Value::EventAmount));
                if !additions.is_empty()
                    && !Node::Ability(game.pool.ability(by.held.ability)).contains(is_in_proportion)
                {
                    self.pending
                        .iter_mut()
                        .filter(|it| it.event.actor == event.actor)
                        .for_each(|it| it.applied.push(by));
                }
                self.pending.extend(additions.into_iter().map(|event| Pending { event, ..pending.clone() }));
                Some(event)
            }
            Verdict::Cancelled => None,
        };
        let is_unchanged = outcome == Some(original.sized(seen));
        if let Some(shield) = by.floating.and_then(|id| game.floating(id)) {
            let id = shield.id;
            match shield.remaining {
                Remaining::Once if !is_unchanged || script.has_steps_left() || original.is_entry() => {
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
        if script.has_steps_left() && !self.followed_up.contains(&(by, original.other)) {
            if original.kind == EventKind::Damage && game.pool.info(by.held.ability).is(Facts::IGNORES_SOURCES) {
                self.followed_up.push((by, original.other));
            }
            follow_ups.push(FollowUp::Script(Box::new(script)));
        }
    }
}

impl<'p> Engine<'p> {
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
                && (info(it).is(Facts::IMPERSONAL) || info(it).is(Facts::REGENERATES))
                && self.active_scope(it).you == self.active_scope(&first).you
        };
        if candidates.len() == 1
            || candidates.iter().all(|it| info(it).is(Facts::ONLY_ARRANGES))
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

    fn begin_replacement(&self, by: Active, event: Event, applied: &[Active]) -> Applying {
        let mut env = self.active_scope(&by).to_env();
        env.events = vec![Event { subject: Moment::Pending.subject(&event), ..event }];
        env.applied = applied.to_vec();
        env.cause = event.cause;
        Applying { by, script: Script::of_replacement(self.pool, by.held.ability, env, event), seen: event.amount }
    }
}
