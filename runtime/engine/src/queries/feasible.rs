//! Whether steps could be carried out in full (118.3, 608.2d), without carrying them out.

use std::borrow::Cow;

use cardwright_ir::{
    Action, Circumstances, CounterKind, Destination, Effect, EventKind, Manner, Pile, Selector, Slot, Stat, Value, Zone,
};

use super::Scope;
use crate::state::env::{Binding, Env};
use crate::state::ids::{Set, set_of};
use crate::{Entity, Event, Player};

/// Whether an action only spends things, so that the steps after it can be judged from the present position.
fn only_spends(action: &Action) -> bool {
    matches!(
        action,
        Action::Sacrifice { .. }
            | Action::Discard(_)
            | Action::LoseLife { .. }
            | Action::PayMana { .. }
            | Action::Tap(_)
            | Action::RemoveCounters { .. }
            | Action::DivideCounters { are_removed: true, .. }
            | Action::Reveal(_)
            | Action::Move { to: Destination::Exile { .. }, .. }
    )
}

/// Whether a later step moves the same things, from where this action will have put them.
fn is_moved_again(action: &Action, later: &[Effect]) -> bool {
    let (Action::Move { what: moved, .. } | Action::Sacrifice { what: moved, .. } | Action::Discard(moved)) = action
    else {
        return false;
    };
    later.iter().any(|step| matches!(step, Effect::Do { action: Action::Move { what, .. }, .. } if what == moved))
}

impl<'a> Scope<'a> {
    fn within<'b>(&'b self, env: &'b Env) -> Scope<'b> {
        Scope { env, ..*self }
    }

    /// What can be chosen, leaving out whatever the step that follows could not act on.
    pub(crate) fn candidates(&self, among: &Selector, into: &Slot, following: Option<&Effect>) -> Set {
        self.first_candidates(usize::MAX, among, into, following, &[])
    }

    fn first_candidates(
        &self,
        most: usize,
        among: &Selector,
        into: &Slot,
        following: Option<&Effect>,
        tapped: &[Entity],
    ) -> Set {
        let Some(Effect::Do { action, .. }) = following else { return self.found(among) };
        let (mut trial, is_direct) = (Cow::Borrowed(self.env), acts_on_slot(action, into));
        let mut can_act_on = |&candidate: &Entity| {
            if is_direct {
                return self.can_do_to(action, candidate, tapped);
            }
            trial.to_mut().assume(into, Binding::Set(set_of(candidate)));
            self.within(&trial).can_do(action, tapped)
        };
        let Selector::All(filter) = among else {
            return self.found(among).into_iter().filter(can_act_on).take(most).collect();
        };
        let mut candidates = Set::new();
        self.any_match(filter, &mut |candidate| {
            if candidates.len() < most && can_act_on(&candidate) {
                candidates.push(candidate);
            }
            candidates.len() >= most
        });
        candidates
    }

    /// `tapped` are the permanents that another part of the same cost taps.
    pub(crate) fn can_carry_out(&self, steps: &[Effect], tapped: &[Entity]) -> bool {
        let mut trial = Cow::Borrowed(self.env);
        for (at, step) in steps.iter().enumerate() {
            let scope = self.within(&trial);
            let (slot, value) = match step {
                Effect::Do { action, affected, .. } => {
                    if !scope.can_do(action, tapped) {
                        return false;
                    } else if !only_spends(action) || affected.is_some() || is_moved_again(action, &steps[at + 1..]) {
                        return true;
                    }
                    continue;
                }
                Effect::Choose { among, count, likeness, manner, into, .. } => {
                    if matches!(manner, Manner::Search(_)) {
                        return true;
                    }
                    let quota = scope.quota(count, *likeness);
                    // An offer to play some of them stands if any can be played, even where none need be chosen.
                    let is_played = matches!(steps.get(at + 1), Some(Effect::Play { .. }));
                    let enough = if likeness.is_some() || is_played { usize::MAX } else { quota.min };
                    let mut candidates = scope.first_candidates(enough, among, into, steps.get(at + 1), tapped);
                    if candidates.len() < quota.min {
                        return false;
                    }
                    if let (None, [Effect::Do { action, .. }]) = (likeness, &steps[at + 1..])
                        && acts_on_slot(action, into)
                    {
                        return true;
                    }
                    let total = super::attribute::least_total(*likeness);
                    let helps = |it: &Entity| total.as_ref().is_none_or(|(stat, _)| self.stat(stat, *it) > 0);
                    if likeness.is_some()
                        && !self.game.is_enough(&candidates.iter().copied().filter(helps).collect::<Set>(), *likeness)
                    {
                        return false;
                    }
                    // Which one is picked may decide whether the next can be.
                    if let (1, rest @ [Effect::Choose { .. }, ..], Slot::Local(_)) = (quota.min, &steps[at + 1..], into)
                    {
                        return candidates.iter().any(|&candidate| {
                            trial.to_mut().assume(into, Binding::Set(Set::from_slice(&[candidate])));
                            self.within(&trial).can_carry_out(rest, tapped)
                        });
                    }
                    candidates.truncate(if is_played { usize::MAX } else { quota.min });
                    (into, Binding::Set(candidates))
                }
                Effect::ChooseNumber { range, into, .. } => (into, Binding::Number(scope.amount(&range.min))),
                Effect::BindSet(slot, members) => (slot, Binding::Set(scope.select(members))),
                Effect::BindNumber(slot, value) => (slot, Binding::Number(scope.value(value))),
                Effect::ChooseBranch { branches, .. } => {
                    return branches.iter().any(|branch| scope.can_carry_out(&branch.steps, tapped));
                }
                Effect::If { condition, then, otherwise } => {
                    return scope.can_carry_out(if scope.holds(condition) { then } else { otherwise }, tapped);
                }
                Effect::ForEach { over, each, steps, .. } => {
                    let members = scope.select(over);
                    return members.is_empty()
                        || members.iter().any(|&member| {
                            trial.to_mut().assume(each, Binding::Set(Set::from_slice(&[member])));
                            self.within(&trial).can_carry_out(steps, tapped)
                        });
                }
                Effect::Together(steps) => return scope.can_carry_out(steps, tapped),
                Effect::Repeat { times, steps } => return scope.can_repeat(steps, scope.amount(times), tapped),
                Effect::Play { player, what, price, provided, .. } => {
                    let cards = scope.found(what);
                    let can_play = |player| {
                        cards.iter().any(|&card| {
                            let faces = scope.faces_that_match(player, card, provided.as_ref());
                            self.game.could_play_by_effect(player, card, faces, price)
                        })
                    };
                    return scope.actor(player).is_some_and(can_play);
                }
                _ => return true,
            };
            if let Slot::Linked(_) = slot {
                return true;
            }
            trial.to_mut().assume(slot, value);
        }
        true
    }

    /// Whether a payment could be made so many times over (702.24a).
    pub(crate) fn can_repeat(&self, steps: &[Effect], times: i32, tapped: &[Entity]) -> bool {
        let scale = |value: &mut Value| *value = Value::Product(vec![value.clone(), Value::Constant(times)]);
        let mut all = steps.to_vec();
        for step in &mut all {
            match step {
                Effect::Choose { count, .. } => [&mut count.min].into_iter().chain(&mut count.max).for_each(scale),
                Effect::Do {
                    action: Action::PayMana { times: amount, .. } | Action::LoseLife { amount, .. }, ..
                } => {
                    scale(amount);
                }
                _ => {}
            }
        }
        times == 0 || self.can_carry_out(&all, tapped)
    }

    /// Whether every member is still there and passes the test. A slice of a pile must be whole.
    fn all_can(&self, members: &Selector, test: impl Fn(Entity) -> bool) -> bool {
        if let Some(only) = self.sole(members) {
            return self.find(only).is_some_and(test);
        }
        let selected = self.select(members);
        let is_whole = match members {
            Selector::Slice { players, pile, count } => self.players(players).all(|player| {
                let zone = if matches!(pile, Pile::LibraryTop | Pile::LibraryBottom) {
                    Zone::Library
                } else {
                    Zone::Graveyard
                };
                self.game.state.pile(player, zone).len() >= self.affecting(player.entity()).count(count)
            }),
            Selector::Related(..) | Selector::Event(_) => !selected.is_empty(),
            _ => true,
        };
        is_whole && selected.into_iter().all(|member| self.find(member).is_some_and(&test))
    }

    pub(crate) fn can_do(&self, action: &Action, tapped: &[Entity]) -> bool {
        let game = self.game;
        let can = |event: Event| {
            let event = Event { cause: self.env.cause, ..event };
            game.is_possible(&event) && game.permits(&event, None).is_ok()
        };
        let all_players = |players: &Selector, test: &dyn Fn(Player, Scope<'_>) -> bool| {
            let passes = |player: Player| test(player, self.affecting(player.entity()));
            if matches!(players, Selector::You) { passes(self.you) } else { self.players(players).all(passes) }
        };
        match action {
            Action::Move { what, .. } | Action::Sacrifice { what, .. } | Action::Discard(what) | Action::Tap(what) => {
                self.all_can(what, |it| self.can_do_to(action, it, tapped))
            }
            Action::Untap(what) => self.all_can(what, |it| game.record(it).is_permanent()),
            Action::AddCounters { to, kind: CounterKind::Named(name), .. } => {
                self.all_can(to, |it| can(game.counters_event(EventKind::AddCounters, it, name.symbol(), 1)))
            }
            Action::AddCounters { to, kind: CounterKind::Bound(slot), .. }
                if let Some(kind) = self.counter_in(slot) =>
            {
                self.all_can(to, |it| can(game.counters_event(EventKind::AddCounters, it, kind, 1)))
            }
            Action::AddCounters { to, kind: CounterKind::AsEvent, .. } => self.all_can(to, |it| {
                let mut kinds = self.events.iter().filter_map(|event| event.name());
                kinds.all(|kind| can(game.counters_event(EventKind::AddCounters, it, kind, 1)))
            }),
            Action::Reveal(what) | Action::AddCounters { to: what, .. } | Action::Attach { what, .. } => {
                self.all_can(what, |_| true)
            }
            Action::Unlock { what, .. } => {
                self.all_can(what, |it| game.doors_of(game.record(it), false).next().is_some())
            }
            Action::Lock { what, .. } => self.all_can(what, |it| game.doors_of(game.record(it), true).next().is_some()),
            Action::Unattach(what) => self.all_can(what, |it| game.record(it).host.is_some()),
            Action::RemoveCounters { from, kind, amount } => self.all_can(from, |it| {
                let held = match kind {
                    CounterKind::Named(name) => game.state.counter(it, name.symbol()),
                    CounterKind::Bound(slot) => self.counter_in(slot).map_or(0, |kind| game.state.counter(it, kind)),
                    CounterKind::Chosen | CounterKind::Matching(_) | CounterKind::AsEvent => {
                        self.stat(&Stat::Counters(None), it)
                    }
                    CounterKind::EachPresent => game.state.counters_on(it).iter().map(|it| it.count).max().unwrap_or(0),
                };
                held >= self.affecting(it).amount(amount)
            }),
            Action::DivideCounters { among, kind, amount, are_removed: true, .. } => {
                let held = Stat::Counters(kind.clone());
                super::value::total(self.found(among).into_iter().map(|it| self.stat(&held, it))) >= self.amount(amount)
            }
            // 119.4
            Action::LoseLife { players, amount } => all_players(players, &|player, scope| {
                let amount = scope.amount(amount);
                // What is paid during a resolution is no cost of casting or activating.
                let is_resolving = self.env.cause.is_some();
                let can_lose =
                    || game.life(player) >= amount && can(game.event(EventKind::LoseLife).by(player).sized(amount));
                amount == 0 || if is_resolving { can_lose() } else { game.can_pay_life(player, amount) }
            }),
            Action::GainLife { players, amount } => all_players(players, &|player, scope| {
                scope.amount(amount) == 0 || can(game.event(EventKind::GainLife).by(player))
            }),
            // 119.7, 119.8
            Action::SetLife { players, total } => all_players(players, &|player, scope| {
                let change = scope.value(total).saturating_sub(game.life(player));
                let kind = if change > 0 { EventKind::GainLife } else { EventKind::LoseLife };
                change == 0 || can(game.event(kind).by(player).sized(change.saturating_abs()))
            }),
            // 121.3
            Action::Draw { players, .. } => {
                all_players(players, &|player, _| can(game.event(EventKind::Draw).by(player)))
            }
            // 701.17b
            Action::Mill { players, count } => {
                all_players(players, &|player, scope| game.state.seat(player).library.len() >= scope.count(count))
            }
            Action::PayMana { player, cost, times, helpers } => all_players(player, &|player, _| {
                self.due_from(player, cost, times).is_some_and(|due| match helpers {
                    Some(helpers) => game.can_afford_with(player, &due, tapped, &self.aid(helpers, &due)),
                    None => game.can_afford(player, &due, tapped),
                })
            }),
            _ => true,
        }
    }

    /// 701.21a
    pub(crate) fn can_sacrifice(&self, permanent: Entity, by: Option<&Selector>) -> bool {
        let object = self.game.record(permanent);
        object.is_permanent()
            && by.is_none_or(|by| {
                matches!(by, Selector::You) && self.you == object.controller()
                    || self.players(by).any(|player| player == object.controller())
            })
    }

    /// Whether an action that moves or taps things could be done to this one.
    fn can_do_to(&self, action: &Action, object: Entity, tapped: &[Entity]) -> bool {
        let game = self.game;
        let event = match action {
            Action::Move { to, .. } => game.departure(EventKind::Move, object, to.zone()),
            Action::Sacrifice { by, .. } if self.can_sacrifice(object, by.as_ref()) => {
                game.departure(EventKind::Sacrifice, object, Zone::Graveyard)
            }
            Action::Discard(_) if game.record(object).is_in(Zone::Hand) => {
                game.departure(EventKind::Discard, object, Zone::Graveyard)
            }
            Action::Tap(_) if !tapped.contains(&object) => game.event_of(EventKind::Tap, object),
            _ => return false,
        };
        let event = Event { cause: self.env.cause, ..event };
        // What is paid during a resolution is no cost of casting or activating.
        let event = if self.env.cause.is_none() { event.under(Circumstances::COST) } else { event };
        game.is_possible(&event) && game.permits(&event, None).is_ok()
    }
}

/// Whether an action only moves or taps what a local slot holds.
fn acts_on_slot(action: &Action, slot: &Slot) -> bool {
    let (Action::Move { what, .. }
    | Action::Sacrifice { what, by: None | Some(Selector::You) }
    | Action::Discard(what)
    | Action::Tap(what)) = action
    else {
        return false;
    };
    matches!((what, slot), (Selector::Bound(Slot::Local(one)), Slot::Local(other)) if one == other)
}
