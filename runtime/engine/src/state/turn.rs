//! Where a game is in its turn.

use cardwright_ir::{Step, Steps};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::Player;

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
    pub step: Step,
    pub stage: Stage,
    /// The seat whose turn is next, extra turns aside. Its player may have left.
    pub up_next: Player,
    pub priority: Player,
    /// A bit for each player who has passed since anything was last done.
    pub passed: u8,
    /// Who controls the active player (723.1).
    pub controller: Option<Player>,
    pub is_skipped: bool,
    /// The steps that will be skipped when their time comes.
    pub skipping: Steps,
    /// The first steps of added phases, the next one last (500.8).
    pub extra_phases: SmallVec<[Step; 8]>,
    /// Where the turn goes on after them.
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
            step: Step::Untap,
            stage: Stage::NextTurn,
            up_next: first,
            priority: first,
            passed: 0,
            controller: None,
            is_skipped: false,
            skipping: Steps::empty(),
            extra_phases: SmallVec::new(),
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
        let ends_phase = matches!(self.step, Step::Draw | Step::FirstMain | Step::EndOfCombat | Step::SecondMain);
        if !ends_phase || self.extra_phases.is_empty() && self.after_extra.is_none() {
            return usual;
        }
        self.after_extra = self.after_extra.or(usual);
        self.extra_phases.pop().or_else(|| self.after_extra.take())
    }
}
