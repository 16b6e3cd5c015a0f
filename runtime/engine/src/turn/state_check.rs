//! State-based actions (704), and then waiting triggers.

use cardwright_ir::{EventKind, Keywords, Privilege, Types, Zone};
use serde::{Deserialize, Serialize};

use crate::decision::Question;
use crate::events::{Events, Waiting};
use crate::game::{Flow, Task};
use crate::ids::Set;
use crate::masks::Rules;
use crate::object::{Flags, Object};
use crate::pool::Aiming;
use crate::script::Script;
use crate::stack::{Part, Stacking};
use crate::world::{LOYALTY, MINUS_ONE, PLUS_ONE, POISON, ROLE};
use crate::{Entity, Game, MAX_STACK, Player, Purpose};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct StateCheck {
    /// The legendary permanents that their controllers have chosen to keep in this check.
    kept: Set,
    /// A triggered ability that skips the stack.
    script: Option<Box<Script>>,
}

impl Game<'_> {
    #[inline]
    pub(super) fn is_settled(&self) -> bool {
        !self.may_need_actions()
            && self.world.waiting.is_empty()
            && !self.has_rule(Rules::STATE_TRIGGER | Rules::FUSSY_ATTACHMENT)
    }

    #[inline]
    pub(super) fn settle(&mut self) -> Flow<()> {
        self.refresh();
        if !self.is_settled() {
            self.check_state()?;
        }
        Ok(())
    }

    #[inline(never)]
    fn check_state(&mut self) -> Flow<()> {
        if !self.may_need_actions() && self.stack_lone_trigger() && self.is_settled() && !self.world.index.is_behind() {
            return Ok(());
        }
        self.world.unsettled |= self.has_rule(Rules::FUSSY_ATTACHMENT);
        self.start(StateCheck::default())
    }

    /// Puts the only waiting trigger on the stack, if that takes no choice. Says whether it did.
    fn stack_lone_trigger(&mut self) -> bool {
        let is_plain = |it: &mut Waiting| {
            let info = self.pool.info(it.ability);
            info.terms.aiming == Aiming::Nothing && !info.is_immediate
        };
        let is_open = self.world.waiting.len() == 1
            && self.world.stack.len() < MAX_STACK
            && !self.is_ending_turn()
            && !self.has_rule(Rules::STATE_TRIGGER | Rules::FUSSY_ATTACHMENT)
            && self.control.settings.take_shortcuts;
        let Some(Waiting { ability, env }) = self.world.waiting.pop_if(|it| is_open && is_plain(it)) else {
            return false;
        };
        (self.world.turn.is_disturbed, self.world.turn.has_passed) = (true, false);
        let entity = self.push_ability(ability, env);
        self.top_mut().parts.push(Part::new(ability, 0));
        self.log_stacked(entity);
        true
    }

    #[inline]
    fn may_need_actions(&self) -> bool {
        self.world.unsettled | self.world.is_endangered
    }

    /// 704.5a to 704.5c
    fn loses(&self, player: Player) -> bool {
        let seat = self.world.seat(player);
        seat.life <= 0 && !self.allows(player.entity(), Privilege::SurviveWithoutLife, None)
            || seat.drew_from_nothing
            || self.world.counter(player.entity(), POISON) >= 10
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
        if object.has_type(Types::PLANESWALKER) && self.world.counter(permanent, LOYALTY) == 0
            || self.is_aura(object) && !is_well_attached && !is_bestowed()
            || self.has_subtype(object, ROLE) && self.world.notable.iter().any(is_younger_role)
            || object.has_type(Types::WORLD) && self.world.battlefield.iter().any(is_younger_world)
        {
            return Some(EventKind::Move);
        }
        (object.host.is_some() && !is_well_attached).then_some(EventKind::Unattach)
    }

    /// The actions that are no events: nothing can replace or notice them.
    fn tidy(&mut self, doomed: &Events) {
        // 704.5d, 704.5e
        if !self.world.tables.vanishing.is_empty() {
            for stray in std::mem::take(&mut self.world.tables_mut().vanishing) {
                if self.record(stray).exists() {
                    self.retire(stray, None);
                }
            }
        }
        // 704.5q
        if !self.world.has_minus_counters {
            return;
        }
        let is_staying =
            |it: Entity| self.record(it).is_permanent() && doomed.iter().all(|event| event.subject != Some(it));
        let counters = self.world.tables.counters.iter().filter(|it| it.kind == MINUS_ONE && is_staying(it.on));
        for (holder, minus) in counters.map(|it| (it.on, it.count)).collect::<Vec<_>>() {
            let plus = self.world.counter(holder, PLUS_ONE);
            if plus > 0 {
                self.set_counters(holder, PLUS_ONE, plus - minus);
                self.set_counters(holder, MINUS_ONE, minus - plus);
            }
        }
    }
}

impl StateCheck {
    /// The permanents that the legend rule removes (704.5j).
    fn surplus_legends(&mut self, game: &mut Game<'_>, legends: &[Entity]) -> Flow<Set> {
        let mut surplus = Set::new();
        for &legend in legends {
            let key = |it: Entity| (game.record(it).controller(), game.face_of(game.record(it)).face.name.symbol());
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
    fn gather(&mut self, game: &mut Game<'_>) -> Flow<Events> {
        let mut events = Events::new();
        let (mut legends, mut odd) = (Set::new(), Set::new());
        for &permanent in if game.world.unsettled { &game.world.notable[..] } else { &[] } {
            let object = game.record(permanent);
            if object.traits.types - Types::ARTIFACT == Types::CREATURE
                && object.damage < object.traits.toughness
                && !object.is(Flags::DEATHTOUCHED)
                && object.host.is_none()
            {
                continue;
            }
            match game.verdict_on(permanent, object) {
                Some(EventKind::Unattach) => events.push(game.event_of(EventKind::Unattach, permanent)),
                Some(kind) => events.push(game.departure(kind, permanent, Zone::Graveyard)),
                None => {}
            }
            // What has no name shares none (201.2a).
            if object.has_type(Types::LEGENDARY)
                && !game.face_of(object).face.name.as_str().is_empty()
                && !game.allows(permanent, Privilege::IgnoreLegendRule, None)
            {
                legends.push(permanent);
            }
            if object.is(Flags::DEATHTOUCHED) || object.is(Flags::IN_COMBAT) && !object.has_type(Types::CREATURE) {
                odd.push(permanent);
            }
        }
        if legends.len() > 1 {
            let surplus = self.surplus_legends(game, &legends)?;
            events.retain(|event| event.subject.is_none_or(|it| !surplus.contains(&it)));
            events.extend(surplus.iter().map(|&legend| game.departure(EventKind::Move, legend, Zone::Graveyard)));
        }
        for permanent in odd {
            game.world.object_mut(permanent).flags -= Flags::DEATHTOUCHED;
            if !game.record(permanent).has_type(Types::CREATURE) {
                game.remove_from_combat(permanent);
            }
        }
        for player in Player::BOTH {
            if game.loses(player) {
                events.push(game.event(EventKind::LoseGame).by(player));
            }
            game.world.seat_mut(player).drew_from_nothing = false;
        }
        game.world.is_endangered = game.world.seats.iter().any(|seat| seat.life <= 0);
        if !events.is_empty() {
            events.retain(|event| game.permits(event, None).is_ok());
        }
        if std::mem::take(&mut game.world.unsettled) {
            game.tidy(&events);
        }
        Ok(events)
    }
}

impl Task for StateCheck {
    fn run(&mut self, game: &mut Game<'_>) -> Flow<()> {
        loop {
            if let Some(script) = &mut self.script {
                script.finish(game)?;
                self.script = None;
            }
            game.refresh();
            game.trigger_on_states(false);
            if game.may_need_actions() {
                let events = self.gather(game)?;
                if !events.is_empty() {
                    game.world.turn.is_disturbed = true;
                    game.happen(events)?;
                    continue;
                } else if game.world.unsettled || game.world.index.is_behind() {
                    continue;
                }
            }
            game.trigger_on_states(true);
            if let Some(at) = game.world.waiting.iter().position(|it| game.pool.info(it.ability).is_immediate) {
                let Waiting { ability, env } = game.world.waiting.remove(at);
                self.script = Some(Box::new(Script::of_immediate(ability, env)));
                game.spend_work()?;
                continue;
            }
            if game.world.waiting.is_empty() || game.is_ending_turn() {
                return Ok(());
            } else if game.stack_lone_trigger() {
                continue;
            }
            game.world.turn.is_disturbed = true;
            game.world.turn.has_passed = false;
            game.spend_work()?;
            let stacking = Stacking::of_waiting(game);
            game.start(stacking)?;
        }
    }
}
