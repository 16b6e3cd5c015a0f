//! Where a game is in its turn.

use cardwright_ir::{Step, Steps};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::{Entity, Player};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Stage {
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
    /// Who took the turn before this one.
    pub previous: Option<Player>,
    pub step: Step,
    pub stage: Stage,
    /// The seat whose turn is next, extra turns aside. Its player may have left.
    pub up_next: Player,
    pub priority: Player,
    /// A bit for each player who has passed since anything was last done.
    pub passed: u8,
    /// Who controls the active player (723.1).
    pub controller: Option<Player>,
    /// Of an extra turn, the source of the effect that added it.
    pub added_by: Option<Entity>,
    pub is_skipped: bool,
    /// The steps that will be skipped when their time comes.
    pub skipping: Steps,
    /// The first steps of added phases, the next one last (500.8).
    pub extra_phases: SmallVec<[Step; 8]>,
    /// How many times this step is still to come again (500.9).
    pub repeats: u32,
    /// How many main phases have begun.
    pub main_phases: u32,
    /// This phase was added for the sake of its upkeep, and has no other step (500.10).
    pub is_only_upkeep: bool,
    /// Where the turn goes on after the added phases.
    pub after_extra: Option<Step>,
    /// Something has happened in this cleanup step, so players get priority (514.3a).
    pub is_disturbed: bool,
    /// A creature may have damage marked on it.
    pub has_damage: bool,
}

impl Turn {
    pub fn before_game(first: Player) -> Self {
        Self {
            number: 0,
            active: first,
            previous: None,
            step: Step::Untap,
            stage: Stage::NextTurn,
            up_next: first,
            priority: first,
            passed: 0,
            controller: None,
            added_by: None,
            is_skipped: false,
            skipping: Steps::empty(),
            extra_phases: SmallVec::new(),
            repeats: 0,
            main_phases: 0,
            is_only_upkeep: false,
            after_extra: None,
            is_disturbed: false,
            has_damage: false,
        }
    }

    /// The step after this one, or `None` at the end of the turn.
    pub(crate) fn following(&mut self) -> Option<Step> {
        let usual = Step::ALL.get(self.step as usize + 1).copied();
        if self.step == Step::Cleanup {
            return self.is_disturbed.then_some(Step::Cleanup);
        }
        if self.repeats > 0 {
            self.repeats -= 1;
            return Some(self.step);
        }
        let ends_phase = self.is_only_upkeep
            || matches!(self.step, Step::Draw | Step::FirstMain | Step::EndOfCombat | Step::SecondMain);
        if !ends_phase || self.extra_phases.is_empty() && self.after_extra.is_none() {
            return usual;
        }
        self.after_extra = self.after_extra.or(usual);
        self.is_only_upkeep = self.extra_phases.last() == Some(&Step::Upkeep);
        self.extra_phases.pop().or_else(|| self.after_extra.take())
    }
}
