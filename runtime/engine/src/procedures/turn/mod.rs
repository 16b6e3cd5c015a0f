//! Turns, steps and priority (117, 500 to 514).

pub(crate) mod actions;
pub(crate) mod opening;
pub(crate) mod state_check;

use cardwright_ir::{Circumstances, EventKind, Step, Steps, Zone};

use super::asking::Question;
use super::{Engine, Flow};
use crate::state::event::Events;
use crate::state::floating::Ending;
use crate::state::ids::TurnOrder;
use crate::state::masks::{Changes, Concerns};
use crate::state::object::Flags;
use crate::state::turn::{Stage, Turn};
use crate::{Choice, Event, Limit, LogEntry, Outcome, Player, Purpose};

impl<'p> Engine<'p> {
    /// Plays on until something has to wait. Each stage leads to the next, so that any can be taken up again.
    pub(crate) fn play_turns(&mut self) -> Flow<()> {
        loop {
            if self.state.turn.stage < Stage::Settle {
                self.reach_priority()?;
            }
            while let stage @ (Stage::Settle | Stage::Priority) = self.state.turn.stage {
                if stage == Stage::Settle {
                    self.state_mut().turn.stage = Stage::Priority;
                    self.settle()?;
                }
                self.give_priority()?;
            }
            if self.state.turn.stage == Stage::StepEnds {
                self.end_step();
            }
            // A change of control that follows from untapping belongs to this step, though nobody has priority in it.
            self.refresh();
            if self.control.settings.step_pauses || self.control.answer.is_some() {
                self.step_pause(Purpose::StepEnded(self.state.turn.step))?;
            }
            let turn = &mut self.state_mut().turn;
            (turn.step, turn.stage) =
                turn.following().map_or((turn.step, Stage::NextTurn), |step| (step, Stage::NextStep));
        }
    }

    /// Takes the stages that come before the first priority of a step.
    #[inline(always)]
    fn reach_priority(&mut self) -> Flow<()> {
        while self.state.turn.stage < Stage::NextStep {
            match self.state.turn.stage {
                Stage::TurnProposed if !self.control.happened.is_empty() => {
                    self.begin_turn(self.state.turn.priority)?
                }
                _ => self.propose_turn()?,
            }
        }
        if self.state.turn.stage == Stage::NextStep {
            self.propose_step()?;
        }
        if self.state.turn.stage == Stage::StepProposed {
            let turn = &mut self.world.state_mut().turn;
            (turn.is_skipped, turn.stage) = (self.control.happened.is_empty(), Stage::StepBegins);
            if turn.is_skipped && turn.step == Step::BeginningOfCombat {
                turn.skipping |= Steps::COMBAT - Steps::BEGINNING_OF_COMBAT;
            }
        }
        self.begin_step()
    }

    #[inline(never)]
    fn step_pause(&mut self, purpose: Purpose) -> Flow<()> {
        if self.control.answer.take().is_some() {
            return Ok(());
        }
        self.list_options(|_, options| options.push(Choice::Pass));
        Err(self.pause_for(Question::new(self.state.turn.active, purpose)))
    }

    #[inline(never)]
    fn propose_turn(&mut self) -> Flow<()> {
        let (has_extra, seats) = (!self.state.extra_turns.is_empty(), self.state.seats.len());
        let extra = has_extra.then(|| self.state_mut().extra_turns.pop()).flatten();
        let added_by = has_extra.then(|| self.state_mut().extra_turn_sources.pop()).flatten();
        let turn = &mut self.world.state_mut().turn;
        turn.added_by = added_by;
        let player = extra.unwrap_or(turn.up_next);
        if extra.is_none() {
            turn.up_next = Player::ALL[(player.index() + 1) % seats];
        }
        if !self.state.is_present(player) {
            self.state_mut().turn.stage = Stage::NextTurn;
            self.pass_over_turn(player);
            return Ok(());
        }
        let turn = &mut self.state_mut().turn;
        (turn.stage, turn.priority) = (Stage::TurnProposed, player);
        self.refresh();
        if self.is_heard(EventKind::BeginTurn) {
            self.happen_one(Event { cause: added_by, ..self.event(EventKind::BeginTurn).by(player) })
        } else {
            self.begin_turn(player)
        }
    }

    #[inline(never)]
    fn begin_turn(&mut self, player: Player) -> Flow<()> {
        if self.state.concerns.contains(Concerns::EARLIER_TURNS) {
            self.archive_turn();
        }
        let is_multiplayer = self.state.is_multiplayer();
        let turn = &mut self.world.state_mut().turn;
        if turn.number >= self.control.settings.max_turns {
            return Err(self.end(Outcome::Exceeded(Limit::Turns)));
        }
        turn.previous = (turn.number > 0).then_some(turn.active);
        (turn.number, turn.active, turn.step, turn.stage) = (turn.number + 1, player, Step::Untap, Stage::NextStep);
        // 103.8a, 103.8c
        turn.skipping = if turn.number == 1 && !is_multiplayer { Steps::DRAW } else { Steps::empty() };
        turn.extra_phases.clear();
        (turn.after_extra, turn.main_phases) = (None, 0);
        self.control.watch = Default::default();
        let state = self.state_mut();
        state.seats.iter_mut().for_each(|seat| seat.lands_played = 0);
        state.seat_mut(player).turns_taken += 1;
        // Phasing out is no break in control (702.26d).
        for permanent in state.battlefield.iter().chain(state.phased.iter().map(|it| &it.permanent)) {
            let object = &mut state.objects.0[permanent.index()];
            if object.controller() == player {
                object.flags -= Flags::NEW_THIS_TURN;
            }
        }
        std::mem::swap(&mut state.last_turn, &mut state.history);
        state.history.clear();
        state.before_combat = 0;
        state.activations.clear();
        let number = state.turn.number;
        state.log(|| LogEntry::Turn(number, player));
        state.turn.controller = state.seat_mut(player).next_controller.take();
        if let Some(controller) = Some(state.decider_for(player)).filter(|&it| it != player) {
            state.log(|| LogEntry::Controls(controller, player));
        }
        self.note_mana(player);
        self.touch(Changes::TURN);
        Ok(())
    }

    /// Adds the history of the turn that has ended to that of the game.
    #[inline(never)]
    fn archive_turn(&mut self) {
        let state = self.state_mut();
        let start = state.earlier_turns.len();
        state.earlier_turns.extend_from_slice(&state.history);
        state.seats[state.turn.active.index()].last_turn = start..state.earlier_turns.len();
    }

    fn propose_step(&mut self) -> Flow<()> {
        // A player who is idle stays so from step to step.
        if self.state.continuous.watched.contains(Changes::TURN) {
            self.touch(Changes::TURN);
        }
        self.refresh();
        let step = self.state.turn.step;
        // 508.8, 510.4
        let is_needed = match step {
            Step::DeclareBlockers | Step::CombatDamage => self.state.combat.had_attackers,
            Step::FirstStrikeDamage => self.state.combat.had_attackers && self.mark_first_strikers(),
            _ => true,
        };
        let turn = &mut self.world.state_mut().turn;
        turn.is_skipped = !is_needed || turn.skipping.contains(step.set());
        turn.skipping -= step.set();
        turn.stage = Stage::StepBegins;
        if !turn.is_skipped && self.is_awaited(step) {
            self.state_mut().turn.stage = Stage::StepProposed;
            // The turn of a player who has left has no active player (800.4j).
            let actor = Some(self.state.turn.active).filter(|&it| self.state.is_present(it));
            let mut event = Event { actor, cause: self.state.turn.added_by, ..self.event(EventKind::BeginStep) };
            let is_second_main = step == Step::SecondMain && self.state.turn.main_phases == 1;
            event.circumstances.set(Circumstances::SECOND_MAIN, is_second_main);
            self.happen_one(event)?;
        }
        Ok(())
    }

    /// Whether anything could notice that a step begins.
    fn is_awaited(&self, step: Step) -> bool {
        self.state.index.hooks.steps.contains(step.set()) || self.state.concerns.history().hears(EventKind::BeginStep)
    }

    fn begin_step(&mut self) -> Flow<()> {
        let Turn { step, is_skipped, active, .. } = self.state.turn;
        if !self.state.floating.is_empty() && self.control.answer.is_none() {
            self.time_effects(step, is_skipped);
        }
        if self.control.settings.step_pauses || self.control.answer.is_some() {
            self.step_pause(Purpose::StepBegins { step, skipped: is_skipped })?;
        }
        let turn = &mut self.world.state_mut().turn;
        (turn.priority, turn.passed, turn.is_disturbed) = (active, 0, false);
        // 502.4
        turn.stage = if is_skipped || step == Step::Untap { Stage::StepEnds } else { Stage::Settle };
        if is_skipped {
            return Ok(());
        } else if step == Step::Upkeep && self.state.concerns.contains(Concerns::UPKEEPS) {
            self.note_upkeep();
        } else if step == Step::BeginningOfCombat {
            self.state_mut().before_combat = self.state.history.len();
        } else if Steps::MAIN.contains(step.set()) {
            self.state_mut().turn.main_phases += 1;
        }
        self.take_turn_based_action(step)
    }

    /// Lists what the active player controls as their upkeep begins (702.30a).
    #[inline(never)]
    fn note_upkeep(&mut self) {
        let state = &mut self.state_mut();
        let phased = state.phased.iter().map(|it| it.permanent);
        let permanents = state.battlefield.iter().copied().chain(phased);
        let own = permanents.filter(|&it| state.object(it).controller() == state.turn.active).collect();
        state.held_this_upkeep = own;
    }

    fn give_priority(&mut self) -> Flow<()> {
        let Turn { priority: player, step, is_disturbed, .. } = self.state.turn;
        // 514.3, 724.1d
        if self.control.answer.is_none() && (step == Step::Cleanup && !is_disturbed || self.is_ending_turn()) {
            self.state_mut().turn.stage = Stage::StepEnds;
            return Ok(());
        }

        let choice = match self.control.answer.take() {
            Some(choice) => choice,
            // 800.4a, 800.4j
            None if self.is_idle(player) || !self.stops_here(player) || !self.state.is_present(player) => Choice::Pass,
            None => {
                self.list_moves(player);
                if self.control.decision.options.len() > 1 || self.control.settings.every_priority {
                    return Err(self.pause_for(Question::new(player, Purpose::Priority)));
                }

                Choice::Pass
            }
        };
        let turn = &mut self.world.state_mut().turn;
        if !matches!(choice, Choice::Pass) {
            turn.stage = Stage::Settle;
            return self.make_move(player, choice);
        }
        if !self.control.taken_back.is_empty() {
            self.control.taken_back.clear();
        }
        let passed = self.state.turn.passed | player.bit();
        let next = TurnOrder::after(self.state.present & !passed, player).find(|&it| !self.is_idle(it));
        let is_stack_empty = self.state.stack.is_empty();
        let turn = &mut self.world.state_mut().turn;
        if let Some(next) = next {
            (turn.priority, turn.passed) = (next, passed);
        } else if is_stack_empty {
            turn.stage = Stage::StepEnds;
        } else {
            (turn.priority, turn.passed, turn.stage) = (turn.active, 0, Stage::Settle);
            self.watch_for_loop()?;
            self.spend_work()?;
            self.resolve_top()?;
        }
        Ok(())
    }

    fn end_step(&mut self) {
        let step = self.state.turn.step;
        self.state_mut().turn.stage = Stage::StepEnded;
        self.empty_mana_pools();
        if !self.state.held_this_upkeep.is_empty() {
            let state = self.state_mut();
            state.held_last_upkeep.append(&mut state.held_this_upkeep);
            state.held_last_upkeep.sort_unstable();
            state.held_last_upkeep.dedup();
            self.touch(Changes::TURN);
        }
        if step == Step::EndOfCombat {
            self.end_combat();
        }
        if !self.state.floating.is_empty() {
            self.end_floating(|it| {
                it.ending == Ending::After(step) || it.ending == Ending::EndOfCombat && step == Step::EndOfCombat
            });
        }
    }

    /// Skips to the cleanup step (724.1), and returns the events that exile what is on the stack.
    pub(crate) fn end_the_turn(&mut self) -> Events {
        self.state_mut().waiting.clear();
        self.end_combat();
        let turn = &mut self.world.state_mut().turn;
        (turn.skipping, turn.repeats) = (Steps::all() - Steps::CLEANUP, 0);
        turn.extra_phases.clear();
        self.state.stack.iter().map(|item| self.departure(EventKind::Move, item.entity, Zone::Exile)).collect()
    }

    /// Whether the turn is being ended, so that triggers wait for the cleanup step.
    pub(crate) fn is_ending_turn(&self) -> bool {
        let turn = &self.state.turn;
        turn.skipping.contains(Steps::END) && turn.skipping.contains(turn.step.set())
    }
}
