//! The events of the actions that need no decision and make no object.

use cardwright_ir::{Action, Amount, Circumstances, CounterKind, EventKind, Selector, Slot, Symbol, Value, Zone};
use smallvec::SmallVec;

use crate::Quality;

use super::Scope;
use crate::state::event::{Detail, Events};
use crate::{Entity, Player};

impl<'a> Scope<'a> {
    pub(crate) fn share_of(&self, amount: &Amount, recipient: Entity) -> i32 {
        match amount {
            Amount::Each(value) => self.affecting(recipient).amount(value),
            Amount::Share(slot) => self.share_in(slot, recipient),
        }
    }

    pub(crate) fn share_in(&self, slot: &Slot, recipient: Entity) -> i32 {
        let item = self.env.cause.and_then(|cause| self.game.state.item(cause));
        item.map_or(0, |item| item.share(self.game.pool, slot, recipient))
    }

    /// Whether the resolving ability's own source has transformed since the ability was put on the stack (701.27f).
    fn has_already_turned(&self, permanent: Option<Entity>) -> bool {
        let ability = self.env.cause.map(|cause| self.game.record(cause)).filter(|it| it.ability().is_some());
        ability.zip(permanent).is_some_and(|(ability, permanent)| {
            ability.host == Some(permanent) && self.game.record(permanent).timestamp > ability.timestamp
        })
    }

    /// The kinds of counter that a step is of, each with what its amount is multiplied by.
    fn counter_kinds(&self, kind: &CounterKind, holder: Entity) -> SmallVec<[(Symbol, i32); 1]> {
        let on = |entity| self.game.state.counters_on(entity).iter();
        match kind {
            CounterKind::Named(name) => [(name.symbol(), 1)].into(),
            CounterKind::EachPresent | CounterKind::Chosen => on(holder).map(|it| (it.kind, 1)).collect(),
            CounterKind::AsEvent => self.events.iter().filter_map(|it| Some((it.name()?, it.amount))).collect(),
            CounterKind::Bound(slot) => self.counter_in(slot).map(|kind| (kind, 1)).into_iter().collect(),
            CounterKind::Matching(model) => {
                self.affecting(holder).read_all(model).into_iter().flat_map(on).map(|it| (it.kind, it.count)).collect()
            }
        }
    }

    /// The kind of counter that was chosen.
    pub(crate) fn counter_in(&self, slot: &Slot) -> Option<Symbol> {
        if let Some(Quality::Name(kind)) = self.quality(slot) { Some(kind) } else { None }
    }

    /// The instructions to draw or mill that an action gives, if something could replace them whole.
    pub(crate) fn instructions(&self, action: &Action) -> Option<Events> {
        let (kind, players, count) = match action {
            Action::Draw { players, count } => (EventKind::DrawCards, players, count),
            Action::Mill { players, count } => (EventKind::MillCards, players, count),
            _ => return None,
        };
        let told =
            |player: Player| self.game.event(kind).by(player).sized(self.affecting(player.entity()).amount(count));
        self.game.state.index.hooks.replaces.hears(kind).then(|| self.players(players).map(told).collect())
    }

    /// The events of an action that needs no decision and makes no object; `None` for any other action.
    pub(crate) fn plain_events(&self, action: &Action) -> Option<Events> {
        let game = self.game;
        let each = |what: &Selector, kind| self.found(what).into_iter().map(|it| game.event_of(kind, it)).collect();
        let buried = |what: &Selector, kind, test: &dyn Fn(Entity) -> bool| -> Events {
            let victims = self.found(what).into_iter().filter(|&it| test(it));
            victims.map(|it| game.departure(kind, it, Zone::Graveyard)).collect()
        };
        let for_players = |players: &Selector, kind, amount: &Value| {
            let sized = |player: Player| self.affecting(player.entity()).amount(amount);
            self.players(players).map(|player| game.event(kind).by(player).sized(sized(player))).collect()
        };
        let once = &Value::Constant(1);
        let mut events = Events::new();
        match action {
            Action::AddCounters { kind: CounterKind::Chosen, .. }
            | Action::RemoveCounters { kind: CounterKind::Chosen, .. } => return None,
            Action::Destroy { what, can_regenerate } => {
                events = buried(what, EventKind::Destroy, &|it| game.record(it).is_permanent());
                events.iter_mut().for_each(|it| it.circumstances.set(Circumstances::NO_REGENERATION, !can_regenerate));
            }
            Action::Sacrifice { what, by } => {
                events = buried(what, EventKind::Sacrifice, &|it| self.can_sacrifice(it, by.as_ref()))
            }
            Action::Discard(what) => events = buried(what, EventKind::Discard, &|it| game.record(it).is_in(Zone::Hand)),
            Action::Mill { players, count } => {
                for player in self.players(players) {
                    events.extend(game.mills(player, self.affecting(player.entity()).count(count)));
                }
            }
            Action::Draw { players, count } => events = for_players(players, EventKind::Draw, count),
            Action::Damage { sources, to, amount } => {
                let recipients = self.found(to);
                for source in self.read_all(sources) {
                    let scope = self.testing(source);
                    let damage = |&it: &Entity| {
                        game.event_of(EventKind::Damage, source).to(it).sized(scope.share_of(amount, it))
                    };
                    events.extend(recipients.iter().map(damage));
                }
            }
            Action::GainLife { players, amount } => events = for_players(players, EventKind::GainLife, amount),
            Action::LoseLife { players, amount } => events = for_players(players, EventKind::LoseLife, amount),
            Action::SetLife { players, total } => events.extend(self.players(players).map(|player| {
                let change = self.affecting(player.entity()).value(total).saturating_sub(game.state.seat(player).life);
                let kind = if change > 0 { EventKind::GainLife } else { EventKind::LoseLife };
                game.event(kind).by(player).sized(change.saturating_abs())
            })),
            Action::AddCounters { player, to, kind, amount } => {
                let player = self.player(player).unwrap_or(self.you);
                for holder in self.found(to) {
                    for (kind, times) in self.counter_kinds(kind, holder) {
                        let amount = self.share_of(amount, holder).saturating_mul(times);
                        events.push(game.counters_event(EventKind::AddCounters, holder, kind, amount).by(player));
                    }
                }
            }
            Action::DoubleCounters { player, on, kind } => {
                let player = self.player(player).unwrap_or(self.you);
                for holder in self.found(on) {
                    let held = game.state.counters_on(holder).iter();
                    for it in held.filter(|it| kind.as_ref().is_none_or(|kind| kind.symbol() == it.kind)) {
                        events.push(game.counters_event(EventKind::AddCounters, holder, it.kind, it.count).by(player));
                    }
                }
            }
            // The amount is worked out for each kind, with that kind's removal as the event, so it can leave some out.
            Action::RemoveCounters { from, kind: kinds @ CounterKind::Matching(_), amount } => {
                for holder in self.found(from) {
                    for (kind, held) in self.counter_kinds(kinds, holder) {
                        let all = game.counters_event(EventKind::RemoveCounters, holder, kind, held);
                        let times =
                            Scope { events: std::slice::from_ref(&all), ..self.affecting(holder) }.amount(amount);
                        events.push(all.sized(held.saturating_mul(times)));
                    }
                }
            }
            Action::RemoveCounters { from, kind, amount } => {
                for holder in self.found(from) {
                    let amount = self.affecting(holder).amount(amount);
                    let remove = |(kind, times)| {
                        game.counters_event(EventKind::RemoveCounters, holder, kind, amount.saturating_mul(times))
                    };
                    events.extend(self.counter_kinds(kind, holder).into_iter().map(remove));
                }
            }
            Action::Tap(what) => {
                events = each(what, EventKind::Tap);
                events.iter_mut().for_each(|it| it.actor = Some(self.you));
            }
            Action::Untap(what) => events = each(what, EventKind::Untap),
            Action::Attach { what, to } => {
                let host = self.found(to).first().copied();
                let attach = |it| host.map(|host| game.event_of(EventKind::Attach, it).to(host));
                events.extend(self.found(what).into_iter().filter_map(attach));
            }
            Action::Unattach(what) => events = each(what, EventKind::Unattach),
            Action::TurnFaceUp(what) => events = each(what, EventKind::TurnFaceUp),
            Action::Turn(what) => {
                events = each(what, EventKind::Turn);
                events.retain(|event| !self.has_already_turned(event.subject));
            }
            Action::PhaseOut(what) => events = each(what, EventKind::PhaseOut),
            Action::Reveal(what) => events = each(what, EventKind::Reveal),
            Action::Shuffle(players) => events = for_players(players, EventKind::Shuffle, once),
            Action::WinGame(players) => events = for_players(players, EventKind::WinGame, once),
            Action::LoseGame(players) => events = for_players(players, EventKind::LoseGame, once),

            Action::Announce { name, player, subject, other, amount } => {
                let [subject, other] = [subject, other].map(|it| self.read_all(it.as_ref()?).first().copied());
                events = for_players(player, EventKind::Action, amount);
                let detail = Detail::Name(name.symbol());
                events.iter_mut().for_each(|it| (it.subject, it.other, it.detail) = (subject, other, detail));
            }
            _ => return None,
        }
        Some(events)
    }
}
