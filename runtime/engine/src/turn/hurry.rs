//! Goes from step to step without the stages that nothing in the game could notice.

use cardwright_ir::{Step, Steps};

use super::Stage;
use crate::game::Flow;
use crate::{Game, Player};

/// The steps with no turn-based action.
const BARE: Steps = Steps::UPKEEP.union(Steps::BEGINNING_OF_COMBAT).union(Steps::END);

/// The steps that are skipped unless something attacks (508.8).
const FIGHTING: Steps = Steps::DECLARE_BLOCKERS.union(Steps::FIRST_STRIKE_DAMAGE).union(Steps::COMBAT_DAMAGE);

impl Game<'_> {
    /// Whether the steps follow in their usual order, and nothing happens as one ends.
    #[inline]
    pub(super) fn can_hurry(&self) -> bool {
        let world = &self.world;
        !self.control.is_attentive
            && !(world.index.minds_steps | world.index.is_behind())
            && world.seats.iter().all(|seat| seat.mana.is_empty())
            && world.turn.after_extra.is_none()
            && world.turn.extra_phases.is_empty()
    }

    /// Whether nobody would do anything with priority now, outside a main phase.
    #[inline]
    fn is_quiet(&self) -> bool {
        self.has_no_response(Player::A)
            && self.has_no_response(Player::B)
            && self.is_settled()
            && !self.world.index.is_behind()
    }

    /// Goes on from a step that has ended to the next in which something happens, and takes its turn-based action.
    #[inline]
    pub(super) fn hurry(&mut self) -> Flow<()> {
        let step = self.world.turn.step;
        if step == Step::Cleanup {
            let turn = &mut self.world.turn;
            turn.stage = if turn.is_disturbed { Stage::NextStep } else { Stage::NextTurn };
            return if turn.is_disturbed { Ok(()) } else { self.propose_turn() };
        } else if step == Step::EndOfCombat {
            self.end_combat();
            self.refresh();
        }
        let mut passed = if self.world.combat.had_attackers { Steps::empty() } else { FIGHTING };
        if !(Steps::UPKEEP | Steps::DRAW | Steps::BEGINNING_OF_COMBAT | Steps::END).contains(step.set())
            && self.is_quiet()
        {
            passed |= if passed.is_empty() { BARE } else { BARE | Steps::END_OF_COMBAT };
        }
        if step == Step::DeclareBlockers && !self.mark_first_strikers() {
            passed |= Steps::FIRST_STRIKE_DAMAGE;
        }
        let turn = &mut self.world.turn;
        let noticed = self.world.index.hooks.steps | turn.skipping;
        let later = (passed - noticed).bits() >> (step as u16 + 1);
        let step = Step::ALL[step as usize + 1 + later.trailing_ones() as usize];
        turn.step = step;
        if noticed.contains(step.set()) || self.world.index.minds_steps {
            turn.stage = Stage::NextStep;
            return Ok(());
        }
        (turn.priority, turn.has_passed, turn.is_disturbed, turn.is_skipped) = (turn.active, false, false, false);
        turn.stage = Stage::Settle;
        if Steps::MAIN.contains(step.set()) {
            return Ok(());
        }
        self.take_turn_based_action(step)?;
        if self.is_quiet() || step == Step::Cleanup && self.is_settled() && !self.world.index.is_behind() {
            self.world.turn.stage = Stage::StepEnds;
        }
        Ok(())
    }
}
