//! Turn-based actions (703.4).

use cardwright_ir::{Circumstances, EventKind, Keywords, Privilege, Quantity, Static, Step, Zone};
use serde::{Deserialize, Serialize};

use crate::combat::{Declaration, Fighters, Strike};
use crate::decision::{Question, Quota};
use crate::events::{Event, Events};
use crate::game::{Flow, Task};
use crate::ids::Set;
use crate::mana::Known;
use crate::masks::{Concerns, Rules, Touch};
use crate::object::Flags;
use crate::{Entity, Fate, Game, Purpose};

impl Game<'_> {
    #[inline(always)]
    pub(super) fn take_turn_based_action(&mut self, step: Step) -> Flow<()> {
        self.refresh();
        let active = self.world.turn.active;
        match step {
            Step::Untap if self.is_untapping_simple() => {
                self.untap_simply();
                Ok(())
            }
            Step::Untap => self.start_apart::<Untapping>(),
            Step::Draw => self.draw_for_turn(),
            Step::DeclareAttackers if self.world.notable.is_empty() => Ok(()),
            Step::DeclareAttackers => self.declare(Fighters::Attackers),
            Step::DeclareBlockers => self.declare(Fighters::Blockers),
            Step::FirstStrikeDamage | Step::CombatDamage => self.start_apart::<Strike>(),
            Step::Cleanup => {
                let world = &self.world;
                let is_needed = world.turn.has_damage
                    || world.seat(active).hand.len() > 7
                    || self.has_rule(Rules::ADJUST)
                    || !world.tables.floating.is_empty();
                if is_needed { self.start_apart::<Cleanup>() } else { Ok(()) }
            }
            _ => Ok(()),
        }
    }

    /// Starts a task out of line, so that the loop of steps stays small.
    #[inline(never)]
    fn start_apart<T: Task + Default>(&mut self) -> Flow<()> {
        self.start(T::default())
    }

    #[inline(never)]
    fn declare(&mut self, fighters: Fighters) -> Flow<()> {
        Declaration::new(self, fighters).map_or(Ok(()), |declaration| self.start(declaration))
    }

    #[inline(never)]
    fn draw_for_turn(&mut self) -> Flow<()> {
        let active = self.world.turn.active;
        let draw = |game: &Self| game.event(EventKind::Draw).by(active).under(Circumstances::TURN_BASED);
        if self.is_heard(EventKind::Draw) || self.world.log.is_some() {
            return self.happen_one(draw(self));
        }
        self.draw(active, &mut draw(self));
        Ok(())
    }

    /// Whether nothing bears on the untap step.
    #[inline]
    pub(super) fn is_untapping_simple(&self) -> bool {
        let exceptions = Rules::allowing(Privilege::StayTapped) | Rules::allowing(Privilege::UntapEveryTurn);
        !self.is_heard(EventKind::Untap)
            && !self.has_rule(exceptions)
            && self.world.tables.phased.is_empty()
            && !self.world.concerns.contains(Concerns::PHASING)
    }

    #[inline(never)]
    fn untap_simply(&mut self) {
        let world = &mut self.world;
        for permanent in &world.battlefield {
            let object = &mut world.objects[permanent.index()];
            if object.controller() == world.turn.active {
                object.flags -= Flags::TAPPED;
            }
        }
        world.touch(Touch::TAPPED);
        let seat = world.seat_mut(world.turn.active);
        seat.tally = Known::STALE;
        seat.readiness.wake();
    }

    pub(crate) fn untap_event(&self, permanent: Entity) -> Event {
        self.event_of(EventKind::Untap, permanent).under(Circumstances::TURN_BASED)
    }

    /// Whether a limit on untapping covers a permanent, and whether one is already reached by the `chosen`.
    fn untap_limit(&self, permanent: Entity, chosen: &[Entity]) -> (bool, bool) {
        let mut verdict = (false, false);
        for statement in self.statements(Rules::LIMIT, None) {
            if let Static::Limit { pattern, most } = statement.says
                && statement.covers(pattern, &self.untap_event(permanent))
            {
                let count = chosen.iter().filter(|&&it| statement.covers(pattern, &self.untap_event(it))).count();
                verdict = (true, verdict.1 || count >= statement.scope.count(most));
            }
        }
        verdict
    }
}

/// The untap step (502).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Untapping {
    has_phased: bool,
    /// The next position on the battlefield to consider.
    next: usize,
    /// Those that a limit covers, among which the player chooses.
    limited: Set,
    chosen: Set,
    is_done: bool,
}

impl Task for Untapping {
    fn run(&mut self, game: &mut Game<'_>) -> Flow<()> {
        let active = game.world.turn.active;
        if !std::mem::replace(&mut self.has_phased, true) {
            let phases =
                |it: &Entity| game.record(*it).has(Keywords::PHASING) && game.record(*it).controller() == active;
            let leaving =
                game.world.battlefield.iter().copied().filter(phases).map(|it| game.event_of(EventKind::PhaseOut, it));
            let returning = game.world.tables.phased.iter().filter(|it| it.returns_for == active);
            let events: Events =
                returning.map(|it| game.event_of(EventKind::PhaseIn, it.permanent)).chain(leaving).collect();
            game.happen(events)?;
        }
        if self.is_done {
            return Ok(());
        }
        while let Some(&permanent) = game.world.battlefield.get(self.next) {
            let object = game.record(permanent);
            let question = Question::new(object.controller(), Purpose::Untap).about(permanent);
            let untaps = object.is(Flags::TAPPED)
                && if object.controller() == active {
                    game.permits(&game.untap_event(permanent), None).is_ok()
                        && (!game.allows(permanent, Privilege::StayTapped, None) || game.confirm(question)?)
                } else {
                    game.allows(permanent, Privilege::UntapEveryTurn, None)
                };
            if untaps {
                let is_limited = question.player == active && game.untap_limit(permanent, &[]).0;
                if is_limited { &mut self.limited } else { &mut self.chosen }.push(permanent);
            }
            self.next += 1;
        }
        loop {
            self.limited.retain(|it| !self.chosen.contains(it) && !game.untap_limit(*it, &self.chosen).1);
            let others = |it: &Entity| -> Set {
                self.chosen.iter().chain(&self.limited).copied().filter(|other| other != it).collect()
            };
            let all_fit = self.limited.iter().all(|it| !game.untap_limit(*it, &others(it)).1);
            let options = &self.limited[..if all_fit { self.limited.len().min(1) } else { self.limited.len() }];
            match game.ask_entity(Question::new(active, Purpose::Choose(Fate::Untap)), options)? {
                Some(permanent) => self.chosen.push(permanent),
                None => break,
            }
        }
        self.is_done = true;
        // What keeps a permanent tapped in its controller's untap step has no say in the other player's.
        let untap = |&it: &Entity| {
            if game.record(it).controller() == active {
                game.untap_event(it)
            } else {
                game.event_of(EventKind::Untap, it)
            }
        };
        game.happen(self.chosen.iter().map(untap).collect())
    }
}

/// The cleanup step (514.1, 514.2).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Cleanup {
    picked: Set,
    has_discarded: bool,
}

impl Task for Cleanup {
    fn run(&mut self, game: &mut Game<'_>) -> Flow<()> {
        let active = game.world.turn.active;
        let hand = &game.world.seat(active).hand;
        let excess = hand.len().saturating_sub(game.quantity(active.entity(), Quantity::HandSize, 7).max(0) as usize);
        if excess > 0 && !self.has_discarded {
            let question = Question::new(active, Purpose::Choose(Fate::Discard));
            game.pick(question, &hand.to_vec(), Quota::exactly(excess), &mut self.picked)?;
            self.has_discarded = true;
            let discard = |&card: &Entity| {
                game.departure(EventKind::Discard, card, Zone::Graveyard).under(Circumstances::TURN_BASED)
            };
            game.happen(self.picked.iter().map(discard).collect())?;
        }
        let world = &mut game.world;
        if std::mem::take(&mut world.turn.has_damage) {
            for permanent in world.battlefield.iter().chain(world.tables.phased.iter().map(|it| &it.permanent)) {
                world.objects[permanent.index()].damage = 0;
            }
            world.touch(Touch::DAMAGE);
        }
        if !world.tables.floating.is_empty() {
            game.end_effects_of_turn();
        }
        Ok(())
    }
}
