//! Turns, steps and priority (117, 500 to 514).

mod actions;
mod hurry;
mod opening;
mod state_check;

use cardwright_ir::{EventKind, Step, Steps, Zone};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

pub(crate) use actions::{Cleanup, Untapping};
pub(crate) use opening::Opening;
pub(crate) use state_check::StateCheck;

use crate::decision::Question;
use crate::events::Events;
use crate::game::Flow;
use crate::layers::Ending;
use crate::mana::Tally;
use crate::masks::{Concerns, Touch};
use crate::object::Flags;
use crate::{Choice, Game, Limit, LogEntry, Outcome, Player, Purpose};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Stage {
    NextTurn,
    /// A turn has been proposed for the player in `priority`, and may have been replaced.
    TurnProposed,
    NextStep,
    StepProposed,
    StepBegins,
    /// State-based actions and triggers come before a player gets priority (117.5).
    Settle,
    Priority,
    StepEnds,
    StepEnded,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Turn {
    /// 0 before the first.
    pub number: u32,
    pub active: Player,
    pub step: Step,
    stage: Stage,
    /// Whose turn is next, extra turns aside.
    up_next: Player,
    pub priority: Player,
    /// The other player has passed, and nothing has been done since.
    pub has_passed: bool,
    is_skipped: bool,
    /// The steps that will be skipped when their time comes.
    skipping: Steps,
    /// The first steps of added phases, the next one last (500.8).
    pub extra_phases: SmallVec<[Step; 8]>,
    /// Where the turn goes on after them.
    after_extra: Option<Step>,
    /// Something has happened in this cleanup step, so players get priority (514.3a).
    pub is_disturbed: bool,
    /// A creature may have damage marked on it.
    pub has_damage: bool,
}

crate::storage::overwritable!(
    Turn { extra_phases },
    copying {
        number,
        active,
        step,
        stage,
        up_next,
        priority,
        has_passed,
        is_skipped,
        skipping,
        after_extra,
        is_disturbed,
        has_damage
    }
);

impl Turn {
    #[inline(always)]
    pub fn before_game(first: Player) -> Self {
        Self {
            number: 0,
            active: first,
            step: Step::Untap,
            stage: Stage::NextTurn,
            up_next: first,
            priority: first,
            has_passed: false,
            is_skipped: false,
            skipping: Steps::empty(),
            extra_phases: SmallVec::new(),
            after_extra: None,
            is_disturbed: false,
            has_damage: false,
        }
    }

    /// The step after this one, or `None` at the end of the turn.
    fn following(&mut self) -> Option<Step> {
        let usual = Step::ALL.get(self.step as usize + 1).copied();
        if self.step == Step::Cleanup {
            return self.is_disturbed.then_some(Step::Cleanup);
        }
        let ends_phase = matches!(self.step, Step::Draw | Step::FirstMain | Step::EndOfCombat | Step::SecondMain);
        if !ends_phase || self.extra_phases.is_empty() && self.after_extra.is_none() {
            return usual;
        }
        self.after_extra = self.after_extra.or(usual);
        self.extra_phases.pop().or_else(|| self.after_extra.take())
    }
}

impl Game<'_> {
    /// Plays on until something has to wait.
    pub(crate) fn play_turns(&mut self) -> Flow<()> {
        loop {
            match self.world.turn.stage {
                stage @ (Stage::Settle | Stage::Priority) => {
                    if stage == Stage::Settle {
                        self.world.turn.stage = Stage::Priority;
                        self.settle()?;
                    }
                    self.give_priority()?;
                }
                Stage::StepEnds if self.can_hurry() => self.hurry()?,
                _ => self.go_between_steps()?,
            }
        }
    }

    /// Takes one of the stages that come between the last priority of one step and the first of the next.
    #[inline(never)]
    fn go_between_steps(&mut self) -> Flow<()> {
        match self.world.turn.stage {
            Stage::TurnProposed if !self.control.happened.is_empty() => self.begin_turn(self.world.turn.priority),
            Stage::NextTurn | Stage::TurnProposed => self.propose_turn(),
            Stage::NextStep => self.propose_step(),
            Stage::StepProposed => {
                let turn = &mut self.world.turn;
                (turn.is_skipped, turn.stage) = (self.control.happened.is_empty(), Stage::StepBegins);
                if turn.is_skipped && turn.step == Step::BeginningOfCombat {
                    turn.skipping |= Steps::COMBAT - Steps::BEGINNING_OF_COMBAT;
                }
                Ok(())
            }
            Stage::StepBegins => self.begin_step(),
            stage => {
                if stage == Stage::StepEnds {
                    self.end_step();
                }
                if self.control.settings.step_pauses || self.control.answer.is_some() {
                    self.step_pause(Purpose::StepEnded(self.world.turn.step))?;
                }
                let turn = &mut self.world.turn;
                (turn.step, turn.stage) =
                    turn.following().map_or((turn.step, Stage::NextTurn), |step| (step, Stage::NextStep));
                Ok(())
            }
        }
    }

    fn step_pause(&mut self, purpose: Purpose) -> Flow<()> {
        if self.control.answer.take().is_some() {
            return Ok(());
        }
        self.list_options(|_, options| options.push(Choice::Pass));
        Err(self.pause_for(Question::new(self.world.turn.active, purpose)))
    }

    fn propose_turn(&mut self) -> Flow<()> {
        let has_extra = !self.world.tables.extra_turns.is_empty();
        let extra = has_extra.then(|| self.world.tables_mut().extra_turns.pop()).flatten();
        let turn = &mut self.world.turn;
        let player = extra.unwrap_or(turn.up_next);
        if extra.is_none() {
            turn.up_next = player.opponent();
        }
        (turn.stage, turn.priority) = (Stage::TurnProposed, player);
        self.refresh();
        if self.is_heard(EventKind::BeginTurn) {
            self.happen_one(self.event(EventKind::BeginTurn).by(player))
        } else {
            self.begin_turn(player)
        }
    }

    fn begin_turn(&mut self, player: Player) -> Flow<()> {
        let turn = &mut self.world.turn;
        if turn.number >= self.control.settings.max_turns {
            return Err(self.end(Outcome::Exceeded(Limit::Turns)));
        }
        (turn.number, turn.active, turn.step, turn.stage) = (turn.number + 1, player, Step::Untap, Stage::NextStep);
        // 103.8a
        turn.skipping = if turn.number == 1 { Steps::DRAW } else { Steps::empty() };
        turn.extra_phases.clear();
        turn.after_extra = None;
        self.control.watch = Default::default();
        let world = &mut self.world;
        world.seats.iter_mut().for_each(|seat| seat.lands_played = 0);
        world.seat_mut(player).turns_taken += 1;
        world.touch(Touch::TURN);
        let untaps =
            self.can_hurry() && !self.world.index.hooks.steps.contains(Steps::UNTAP) && self.is_untapping_simple();
        self.renew_permanents(player, untaps);
        let world = &mut self.world;
        if untaps {
            world.turn.stage = Stage::StepEnds;
        }
        let tables = &world.tables;
        if !(tables.history.is_empty() && tables.last_turn.is_empty() && tables.activations.is_empty()) {
            let tables = world.tables_mut();
            tables.last_turn = std::mem::take(&mut tables.history);
            tables.activations.clear();
        }
        let number = world.turn.number;
        world.log(|| LogEntry::Turn(number, player));
        Ok(())
    }

    /// Ages a player's permanents by a turn and, where nothing could tell that from doing it later, untaps them.
    fn renew_permanents(&mut self, player: Player, untaps: bool) {
        let world = &mut self.world;
        let lost = Flags::NEW_THIS_TURN | if untaps { Flags::TAPPED } else { Flags::empty() };
        let mut tally = Tally::default();
        for permanent in &world.battlefield {
            let object = &mut world.objects[permanent.index()];
            if object.controller() == player {
                object.flags -= lost;
                tally = tally.plus(Tally::of(object));
            }
        }
        // Phasing out is no break in control (702.26d).
        for phased in &world.tables.phased {
            let object = &mut world.objects[phased.permanent.index()];
            if object.controller() == player {
                object.flags -= Flags::NEW_THIS_TURN;
            }
        }
        if untaps {
            world.touch(Touch::TAPPED);
        }
        world.seat_mut(player).readiness.wake();
        self.world.seat_mut(player).tally = self.vouch_for(player, tally);
    }

    fn propose_step(&mut self) -> Flow<()> {
        // A player who is idle stays so from step to step.
        self.world.index.stale |= self.world.index.watched.contains(Touch::TURN);
        self.refresh();
        let step = self.world.turn.step;
        // 508.8, 510.4
        let is_needed = match step {
            Step::DeclareBlockers | Step::CombatDamage => self.world.combat.had_attackers,
            Step::FirstStrikeDamage => self.world.combat.had_attackers && self.mark_first_strikers(),
            _ => true,
        };
        let turn = &mut self.world.turn;
        turn.is_skipped = !is_needed || turn.skipping.contains(step.set());
        turn.skipping -= step.set();
        turn.stage = Stage::StepBegins;
        if !turn.is_skipped && self.is_awaited(step) {
            self.world.turn.stage = Stage::StepProposed;
            self.happen_one(self.event(EventKind::BeginStep).by(self.world.turn.active))?;
        }
        Ok(())
    }

    /// Whether anything could notice that a step begins.
    fn is_awaited(&self, step: Step) -> bool {
        self.world.index.hooks.steps.contains(step.set()) || self.world.concerns.history().hears(EventKind::BeginStep)
    }

    fn begin_step(&mut self) -> Flow<()> {
        let Turn { step, is_skipped, active, .. } = self.world.turn;
        if !self.world.tables.floating.is_empty() && self.control.answer.is_none() {
            self.time_effects(step, is_skipped);
        }
        if self.control.settings.step_pauses || self.control.answer.is_some() {
            self.step_pause(Purpose::StepBegins { step, skipped: is_skipped })?;
        }
        let turn = &mut self.world.turn;
        (turn.priority, turn.has_passed, turn.is_disturbed) = (active, false, false);
        // 502.4
        turn.stage = if is_skipped || step == Step::Untap { Stage::StepEnds } else { Stage::Settle };
        if is_skipped {
            return Ok(());
        } else if step == Step::Upkeep && self.world.concerns.contains(Concerns::UPKEEPS) {
            self.note_upkeep();
        }
        self.take_turn_based_action(step)
    }

    /// Lists what the active player controls as their upkeep begins (702.30a).
    fn note_upkeep(&mut self) {
        let world = &mut self.world;
        let phased = world.tables.phased.iter().map(|it| it.permanent);
        let permanents = world.battlefield.iter().copied().chain(phased);
        let own = permanents.filter(|&it| world.object(it).controller() == world.turn.active).collect();
        world.tables_mut().held_this_upkeep = own;
    }

    #[inline]
    fn give_priority(&mut self) -> Flow<()> {
        let Turn { priority: player, step, is_disturbed, .. } = self.world.turn;
        // 514.3, 724.1d
        if self.control.answer.is_none() && (step == Step::Cleanup && !is_disturbed || self.is_ending_turn()) {
            self.world.turn.stage = Stage::StepEnds;
            return Ok(());
        }

        let is_attentive = self.control.is_attentive;
        let choice = match self.control.answer.take() {
            Some(choice) => choice,
            None if !is_attentive && self.is_idle(player) => Choice::Pass,
            None => {
                self.list_moves(player);
                if self.control.decision.options.len() > 1 || self.control.settings.every_priority {
                    return Err(self.pause_for(Question::new(player, Purpose::Priority)));
                }
                self.note_idle(player);
                Choice::Pass
            }
        };
        let turn = &mut self.world.turn;
        if !matches!(choice, Choice::Pass) {
            turn.stage = Stage::Settle;
            return self.make_move(player, choice);
        }
        self.control.taken_back.clear();
        let other_passes = turn.has_passed || !is_attentive && self.is_idle(player.opponent());
        let turn = &mut self.world.turn;
        if !other_passes {
            (turn.priority, turn.has_passed) = (player.opponent(), true);
        } else if self.world.stack.is_empty() {
            turn.stage = Stage::StepEnds;
        } else {
            (turn.priority, turn.has_passed, turn.stage) = (turn.active, false, Stage::Settle);
            self.watch_for_loop()?;
            self.spend_work()?;
            self.resolve_top()?;
        }
        Ok(())
    }

    fn end_step(&mut self) {
        let step = self.world.turn.step;
        self.world.turn.stage = Stage::StepEnded;
        self.empty_mana_pools();
        if !self.world.tables.held_this_upkeep.is_empty() {
            let tables = self.world.tables_mut();
            tables.held_last_upkeep.append(&mut tables.held_this_upkeep);
            tables.held_last_upkeep.sort_unstable();
            tables.held_last_upkeep.dedup();
            self.world.touch(Touch::TURN);
        }
        if step == Step::EndOfCombat {
            self.end_combat();
        }
        if !self.world.tables.floating.is_empty() {
            self.end_floating(|it| {
                it.ending == Ending::After(step) || it.ending == Ending::EndOfCombat && step == Step::EndOfCombat
            });
        }
    }

    /// Skips to the cleanup step (724.1), and returns the events that exile what is on the stack.
    pub(crate) fn end_the_turn(&mut self) -> Events {
        self.world.waiting.clear();
        self.end_combat();
        let turn = &mut self.world.turn;
        turn.skipping = Steps::all() - Steps::CLEANUP;
        turn.extra_phases.clear();
        self.world.stack.iter().map(|item| self.departure(EventKind::Move, item.entity, Zone::Exile)).collect()
    }

    /// Whether the turn is being ended, so that triggers wait for the cleanup step.
    fn is_ending_turn(&self) -> bool {
        let turn = &self.world.turn;
        turn.skipping.contains(Steps::END) && turn.skipping.contains(turn.step.set())
    }
}
