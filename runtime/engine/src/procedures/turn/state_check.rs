//! State-based actions (704), and then waiting triggers.

use cardwright_ir::{EventKind, Filter, Keywords, Privilege, Status, Types, Zone};
use serde::{Deserialize, Serialize};

use crate::pool::analysis::Facts;
use crate::procedures::asking::Question;
use crate::procedures::script::Script;
use crate::procedures::stack::stacking::Stacking;
use crate::procedures::{Engine, Flow, Task};
use crate::state::event::Events;
use crate::state::ids::Set;
use crate::state::masks::{Concerns, Rules};
use crate::state::object::{Flags, Object};
use crate::state::stack::Waiting;
use crate::state::{DEFENSE, LOYALTY, MINUS_ONE, PLUS_ONE, POISON, ROLE};
use crate::{Commander, Entity, Player, Purpose};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct StateCheck {
    /// The legendary permanents that their controllers have chosen to keep in this check.
    kept: Set,
    /// The commanders that their owners have chosen to return to the command zone.
    returning: Set,
    /// A triggered ability that skips the stack.
    pub script: Option<Box<Script>>,
}

impl<'p> Engine<'p> {
    pub(crate) fn is_settled(&self) -> bool {
        !self.may_need_actions()
            && self.state.waiting.is_empty()
            && !self.has_rule(Rules::STATE_TRIGGER | Rules::CONDITIONAL_ATTACHMENT)
    }

    #[inline]
    pub(crate) fn settle(&mut self) -> Flow<()> {
        self.refresh();
        if self.takes_shortcuts && self.is_settled() {
            return Ok(());
        }
        self.check_state()
    }

    #[inline(never)]
    fn check_state(&mut self) -> Flow<()> {
        let is_doubtful = self.has_rule(Rules::CONDITIONAL_ATTACHMENT) || !self.takes_shortcuts;
        self.state_mut().unsettled |= is_doubtful;
        self.start(StateCheck::default())
    }

    fn may_need_actions(&self) -> bool {
        self.state.unsettled | self.state.is_endangered
    }

    /// 704.5a to 704.5c, 704.6c
    fn loses(&self, player: Player) -> bool {
        let seat = self.state.seat(player);
        seat.life <= 0 && !self.allows(player.entity(), Privilege::SurviveWithoutLife, None)
            || seat.drew_from_nothing
            || self.state.counter(player.entity(), POISON) >= 10
            || self.has_lethal_commander_damage(player)
    }

    fn has_lethal_commander_damage(&self, player: Player) -> bool {
        self.state.commanders.iter().any(|it| it.damage_to(player) >= Commander::LETHAL_DAMAGE)
    }

    /// The actions that apply to players (704.5t too).
    fn check_players(&mut self, events: &mut Events) {
        let mut is_endangered = false;
        for player in self.state.players() {
            if self.loses(player) {
                events.push(self.event(EventKind::LoseGame).by(player));
            }
            let dungeon = self.finished_dungeon(player);
            events.extend(
                dungeon.filter(|&it| !self.is_exploring(it)).map(|it| self.event_of(EventKind::CompleteDungeon, it)),
            );
            is_endangered |=
                self.state.seat(player).life <= 0 || dungeon.is_some() || self.has_lethal_commander_damage(player);
            self.state_mut().seat_mut(player).drew_from_nothing = false;
        }
        self.state_mut().is_endangered = is_endangered;
    }

    /// What the rules do to one permanent, the legend rule aside (704.5f to 704.5p, 704.5y).
    fn verdict_on(&self, permanent: Entity, object: &Object) -> Option<EventKind> {
        if object.has_type(Types::CREATURE) {
            let is_doomed = object.damage >= object.traits.toughness || object.is(Flags::DEATHTOUCHED);
            if object.traits.toughness <= 0 {
                return Some(EventKind::Move);
            } else if is_doomed && !object.has(Keywords::INDESTRUCTIBLE) {
                return Some(EventKind::Destroy);
            }
        }
        // 704.5v
        if object.has_type(Types::BATTLE)
            && self.state.counter(permanent, DEFENSE) == 0
            && !self.plain_scope(permanent, object.controller()).matches(&Filter::Status(Status::Triggering), permanent)
        {
            return Some(EventKind::Move);
        }
        if object.host.is_none() && !object.has_type(Types::PLANESWALKER | Types::ENCHANTMENT) {
            return None;
        }
        let is_younger_world = |&other: &Entity| {
            other != permanent
                && self.record(other).has_type(Types::WORLD)
                && self.record(other).timestamp >= object.timestamp
        };
        // 704.5y
        let is_younger_role = |&other: &Entity| {
            let other = self.record(other);
            (other.host, other.controller()) == (object.host, object.controller())
                && other.timestamp > object.timestamp
                && self.has_subtype(other, ROLE)
        };
        let is_well_attached = object.host.is_some_and(|host| self.can_attach(permanent, host));
        // 702.103f
        let is_bestowed = || {
            object.host.is_some()
                && self.pool.face(object.base.face).types.contains(Types::CREATURE)
                && !object.has_type(Types::CREATURE)
        };
        if object.has_type(Types::PLANESWALKER) && self.state.counter(permanent, LOYALTY) == 0
            || self.is_aura(object) && !is_well_attached && !is_bestowed()
            || self.has_subtype(object, ROLE) && self.state.battlefield.iter().any(is_younger_role)
            || object.has_type(Types::WORLD) && self.state.battlefield.iter().any(is_younger_world)
        {
            return Some(EventKind::Move);
        }
        (object.host.is_some() && !is_well_attached).then_some(EventKind::Unattach)
    }

    /// The actions that are no events: nothing can replace or notice them.
    fn tidy(&mut self, doomed: &Events) {
        // 704.5d, 704.5e
        if !self.state.vanishing.is_empty() {
            for stray in std::mem::take(&mut self.state_mut().vanishing) {
                if self.record(stray).exists() {
                    self.retire(stray, None);
                }
            }
        }
        // 704.5q
        if !self.state.has_minus_counters {
            return;
        }
        let is_staying =
            |it: Entity| self.record(it).is_permanent() && doomed.iter().all(|event| event.subject != Some(it));
        let counters = self.state.counters.iter().filter(|it| it.kind == MINUS_ONE && is_staying(it.on));
        for (holder, minus) in counters.map(|it| (it.on, it.count)).collect::<Vec<_>>() {
            let plus = self.state.counter(holder, PLUS_ONE);
            if plus > 0 {
                self.set_counters(holder, PLUS_ONE, plus - minus);
                self.set_counters(holder, MINUS_ONE, minus - plus);
            }
        }
    }
}

impl StateCheck {
    /// The permanents that the legend rule removes (704.5j).
    fn surplus_legends(&mut self, game: &mut Engine<'_>, legends: &[Entity]) -> Flow<Set> {
        let mut surplus = Set::new();
        for &legend in legends {
            let key = |it: Entity| (game.record(it).controller(), game.name_of(game.record(it)).symbol());
            let namesakes: Set = legends.iter().copied().filter(|&other| key(other) == key(legend)).collect();
            if namesakes.len() > 1 && !namesakes.iter().any(|it| self.kept.contains(it)) {
                let question = Question::new(game.record(legend).controller(), Purpose::Legend);
                self.kept.extend(game.ask_entity(question, &namesakes)?);
            }
            if namesakes.len() > 1 && !self.kept.contains(&legend) {
                surplus.push(legend);
            }
        }
        self.kept.clear();
        Ok(surplus)
    }

    /// Every action that applies now, as simultaneous events (704.3).
    pub(crate) fn gather(&mut self, game: &mut Engine<'_>) -> Flow<Events> {
        if !game.state.fallen_commanders.is_empty() {
            game.recall_commanders(&mut self.returning)?;
        }
        if game.state.unsettled && game.state.concerns.contains(Concerns::BATTLES) {
            game.protect_battles()?;
        }
        let mut events = Events::new();
        let (mut legends, mut odd) = (Set::new(), Set::new());
        for &permanent in if game.state.unsettled { &game.state.battlefield[..] } else { &[] } {
            let object = game.record(permanent);
            if !object.needs_state_check() {
                continue;
            }
            match game.verdict_on(permanent, object) {
                Some(EventKind::Unattach) => events.push(game.event_of(EventKind::Unattach, permanent)),
                Some(kind) => events.push(game.departure(kind, permanent, Zone::Graveyard)),
                None => {}
            }
            // What has no name shares none (201.2a).
            if object.has_type(Types::LEGENDARY)
                && !game.name_of(object).as_str().is_empty()
                && !game.allows(permanent, Privilege::IgnoreLegendRule, None)
            {
                legends.push(permanent);
            }
            if object.is(Flags::DEATHTOUCHED) || object.is(Flags::IN_COMBAT) && !object.has_type(Types::CREATURE) {
                odd.push(permanent);
            }
        }
        if legends.len() > 1 {
            let order = game.state.players();
            legends.sort_by_key(|&it| order.place_of(game.record(it).controller()));
            let surplus = self.surplus_legends(game, &legends)?;
            events.retain(|event| event.subject.is_none_or(|it| !surplus.contains(&it)));
            events.extend(surplus.iter().map(|&legend| game.departure(EventKind::Move, legend, Zone::Graveyard)));
        }
        for permanent in odd {
            game.state_mut().object_mut(permanent).flags -= Flags::DEATHTOUCHED;
            if !game.record(permanent).has_type(Types::CREATURE) {
                game.remove_from_combat(permanent);
            }
        }
        events.extend(self.returning.drain(..).map(|it| game.departure(EventKind::Move, it, Zone::Command)));
        game.check_players(&mut events);
        if !events.is_empty() {
            events.retain(|event| game.permits(event, None).is_ok());
        }
        if std::mem::take(&mut game.state_mut().unsettled) {
            game.tidy(&events);
        }
        Ok(events)
    }
}

impl Task for StateCheck {
    fn run(&mut self, game: &mut Engine<'_>) -> Flow<()> {
        loop {
            if let Some(script) = &mut self.script {
                script.finish(game)?;
                self.script = None;
            }
            game.see_off_losers()?;
            game.refresh();
            if game.state.concerns.contains(Concerns::DAY_AND_NIGHT) {
                game.follow_time_of_day();
            }
            game.trigger_on_states(false);
            if game.may_need_actions() {
                let events = self.gather(game)?;
                if !events.is_empty() {
                    game.state_mut().turn.is_disturbed = true;
                    game.happen(events)?;
                    continue;
                } else if game.state.unsettled || game.state.continuous.is_behind {
                    continue;
                }
            }
            game.trigger_on_states(true);
            if let Some(at) = game.state.waiting.iter().position(|it| game.pool.info(it.ability).is(Facts::IMMEDIATE)) {
                let Waiting { ability, env } = game.state_mut().waiting.remove(at);
                self.script = Some(Box::new(Script::of_immediate(game.pool, ability, env)));
                game.spend_work()?;
                continue;
            }
            if game.state.lost != 0 {
                // 800.4d
                let state = game.state_mut();
                state.waiting.retain(|it| state.present & it.env.you.bit() != 0);
            }
            if game.state.waiting.is_empty() || game.is_ending_turn() {
                return Ok(());
            }
            game.state_mut().turn.is_disturbed = true;
            game.state_mut().turn.passed = 0;
            game.spend_work()?;
            let stacking = Stacking::of_waiting(game);
            game.start(stacking)?;
        }
    }
}
