//! Losing and conceding: the game ends, or goes on without the player (104, 800.4).

use cardwright_ir::EventKind;

use super::loops::is_refusal;
use super::{Control, Engine, Flow, Frame};
use crate::state::ids::TurnOrder;
use crate::state::turn::Stage;
use crate::{Event, Outcome, Player, Purpose};

impl Engine<'_> {
    /// Ends the game if at most one player has not lost it (104.2a, 104.4a).
    #[inline]
    pub(crate) fn judge(&mut self) -> Flow<()> {
        if self.state.lost == 0 { Ok(()) } else { self.count_survivors() }
    }

    #[cold]
    fn count_survivors(&mut self) -> Flow<()> {
        let mut survivors = TurnOrder::new(self.state.present & !self.state.lost & !self.control.conceded, Player::A);
        match (survivors.next(), survivors.next()) {
            (winner, None) => Err(self.end(winner.map_or(Outcome::Draw, Outcome::Won))),
            _ => {
                self.state_mut().is_endangered |= self.state.lost & self.state.present != 0;
                Ok(())
            }
        }
    }

    /// Takes out the players who have lost, and what they leave behind (800.4a). A player who loses while something is
    /// being announced stays until that is done. If this has to wait, the batch that it waits for calls it again.
    #[inline]
    pub(crate) fn see_off_losers(&mut self) -> Flow<()> {
        if self.state.lost == 0 { Ok(()) } else { self.clear_table() }
    }

    #[inline(never)]
    fn clear_table(&mut self) -> Flow<()> {
        if self.is_announcing() {
            return Ok(());
        } else if self.state.lost & self.state.present != 0 {
            let events = self.remove_losers();
            self.happen(events)?;
        }
        self.refresh();
        if self.state.has_strays {
            let events = self.remove_strays();
            self.happen(events)?;
        }

        Ok(())
    }

    /// 104.3a
    pub(crate) fn concede(&mut self, player: Player) {
        if self.state.outcome.is_some() || !self.state.is_present(player) {
            return;
        }
        self.control.conceded |= player.bit();
        if let Some(decision) = self.control.postponed.take() {
            self.control.decision = *decision;
        }
        if self.count_survivors().is_ok() {
            self.run();
        }
    }

    /// Whether someone has conceded and is still there, and nothing is half done.
    #[cold]
    pub(crate) fn can_take_concessions(&self) -> bool {
        self.conceding() != 0
            && self.control.frames.is_empty()
            && !matches!(self.state.turn.stage, Stage::TurnProposed | Stage::StepProposed)
    }

    fn conceding(&self) -> u8 {
        self.control.conceded & self.state.present & !self.state.lost
    }

    /// Whether a spell or ability is waiting for a choice that can be asked afresh, with nothing else half done.
    fn can_interrupt_resolution(&self) -> bool {
        let Control { frames, decision, .. } = &self.control;
        matches!(frames[..], [Frame::Resolution(_)])
            && matches!(
                decision.purpose,
                Purpose::Choose(_)
                    | Purpose::Search(_)
                    | Purpose::Quality
                    | Purpose::Number
                    | Purpose::Branch
                    | Purpose::May
            )
            && decision.ability.is_some()
            && self.state.entering.is_empty()
    }

    /// Nothing can replace or forbid this loss (101.1).
    #[cold]
    pub(crate) fn take_concessions(&mut self) -> Flow<()> {
        let loss = |player| Event { is_vetted: true, ..self.event(EventKind::LoseGame).by(player) };
        let events = TurnOrder::new(self.conceding(), self.state.turn.active).map(loss).collect();
        // Those who have passed may want to act in the position that is left.
        let turn = &mut self.state_mut().turn;
        turn.passed = 0;
        if turn.stage == Stage::Priority {
            turn.stage = Stage::Settle;
        }
        self.happen(events)
    }

    /// At a decision, moves the game on for a player who has conceded, and says whether it did. A declaration or an
    /// assignment of damage begins again without them. A resolution goes on without them. In any other work they
    /// decline what they can, and leave after it.
    #[cold]
    pub(crate) fn act_on_concession(&mut self) -> bool {
        use Purpose::{AssignAhead, AssignAsUnblocked, AssignDamage, Attack, Block};
        let conceding = self.conceding();
        if conceding == 0 || self.state.outcome.is_some() {
            return false;
        }
        if self.can_interrupt_resolution() {
            self.control.is_asking = false;
            // A pause is recorded where it arises.
            self.take_concessions().ok();
            return true;
        }
        let (state, Control { decision, frames, answer, .. }) = (self.world.state_mut(), &mut self.control);
        state.turn.controller.take_if(|it| conceding & it.bit() != 0);
        if matches!(decision.purpose, Attack | Block | AssignDamage(_) | AssignAhead(_) | AssignAsUnblocked) {
            frames.clear();
            state.combat.declared_blocks.clear();
            state.turn.stage = Stage::StepBegins;
        } else if !frames.is_empty() && conceding & decision.acting_for.bit() != 0 {
            let refusal = decision.options.iter().copied().find(|&it| is_refusal(it));
            *answer = refusal.or(decision.options.first().copied());
        } else if !frames.is_empty() {
            decision.player = decision.acting_for;
            return false;
        }
        self.control.is_asking = false;
        true
    }
}
