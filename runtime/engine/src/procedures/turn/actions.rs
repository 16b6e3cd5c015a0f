//! Turn-based actions (703.4).

use cardwright_ir::{Circumstances, EventKind, Keywords, Privilege, Quantity, Static, Step, Steps, Zone};
use serde::{Deserialize, Serialize};

use crate::floors::Position;
use crate::procedures::asking::Question;
use crate::procedures::combat::damage::DamageStep;
use crate::procedures::combat::declaration::Declaration;
use crate::procedures::{Engine, Flow, Task};
use crate::queries::value::Quota;
use crate::state::event::Events;
use crate::state::ids::Set;
use crate::state::masks::{Changes, Concerns, Rules};
use crate::state::object::Flags;
use crate::{Entity, Fate, Fighters, Purpose};

impl<'p> Engine<'p> {
    #[inline]
    pub(crate) fn take_turn_based_action(&mut self, step: Step) -> Flow<()> {
        if (Steps::UPKEEP | Steps::MAIN | Steps::BEGINNING_OF_COMBAT | Steps::END_OF_COMBAT | Steps::END)
            .contains(step.set())
        {
            return Ok(());
        }
        self.start_turn_based_action(step)
    }

    #[inline(never)]
    fn start_turn_based_action(&mut self, step: Step) -> Flow<()> {
        self.refresh();
        let active = self.state.turn.active;
        match step {
            Step::Untap => self.start(Untapping::default()),
            Step::Draw => {
                let is_watched = self.state.index.hooks.replaces.hears(EventKind::DrawCards);
                let kind = if is_watched { EventKind::DrawCards } else { EventKind::Draw };
                self.happen_one(self.event(kind).by(active).sized(1).under(Circumstances::TURN_BASED))
            }
            Step::DeclareAttackers => self.declare(Fighters::Attackers),
            Step::DeclareBlockers => self.declare(Fighters::Blockers),
            Step::FirstStrikeDamage | Step::CombatDamage => self.start(DamageStep::default()),
            Step::Cleanup => self.start(Cleanup::default()),
            _ => Ok(()),
        }
    }

    fn declare(&mut self, fighters: Fighters) -> Flow<()> {
        Declaration::first(self, fighters).map_or(Ok(()), |declaration| self.start(declaration))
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
    has_checked_time: bool,
    /// The next position on the battlefield to consider.
    next: usize,
    /// Those that a limit covers, among which the player chooses.
    limited: Set,
    pub chosen: Set,
    is_done: bool,
}

impl Task for Untapping {
    fn run(&mut self, game: &mut Engine<'_>) -> Flow<()> {
        let active = game.state.turn.active;
        let may_phase = game.state.concerns.contains(Concerns::PHASING) || !game.state.phased.is_empty();
        if !std::mem::replace(&mut self.has_phased, true) && may_phase {
            let phases =
                |it: &Entity| game.record(*it).has(Keywords::PHASING) && game.record(*it).controller() == active;
            let leaving =
                game.state.battlefield.iter().copied().filter(phases).map(|it| game.event_of(EventKind::PhaseOut, it));
            let returning = game.state.phased.iter().filter(|it| it.returns_for.is_none_or(|player| player == active));
            let events: Events =
                returning.map(|it| game.event_of(EventKind::PhaseIn, it.permanent)).chain(leaving).collect();
            game.happen(events)?;
        }
        if self.is_done {
            return Ok(());
        }
        if game.state.time_of_day.is_some() && !std::mem::replace(&mut self.has_checked_time, true) {
            game.check_last_turn();
        }
        while let Some(&permanent) = game.state.battlefield.get(self.next) {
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
        // What keeps a permanent tapped in its controller's untap step has no say in another player's.
        let untap = |game: &Position<'_>, it: Entity| {
            if game.record(it).controller() == active {
                game.untap_event(it)
            } else {
                game.event_of(EventKind::Untap, it)
            }
        };
        game.tap_or_untap(EventKind::Untap, &self.chosen, untap)
    }
}

/// The cleanup step (514.1, 514.2).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Cleanup {
    picked: Set,
    has_discarded: bool,
}

impl Task for Cleanup {
    fn run(&mut self, game: &mut Engine<'_>) -> Flow<()> {
        let active = game.state.turn.active;
        let hand = &game.state.seat(active).hand;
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
        let state = game.state_mut();
        if std::mem::take(&mut state.turn.has_damage) {
            for permanent in state.battlefield.iter().chain(state.phased.iter().map(|it| &it.permanent)) {
                state.objects.0[permanent.index()].damage = 0;
            }
            game.touch(Changes::DAMAGE);
        }
        if !game.state.floating.is_empty() {
            game.end_effects_of_turn();
        }
        Ok(())
    }
}
