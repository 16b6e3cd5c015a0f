//! Losing and conceding: the game ends, or goes on without the player (104, 800.4).

use super::loops::is_refusal;
use super::{Engine, Flow};
use crate::state::ids::TurnOrder;
use crate::state::turn::Stage;
use crate::{Outcome, Player, Purpose};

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

    /// At a decision, moves the game on for a player who has conceded, and says whether it did. They leave before anyone
    /// has priority. Until then, they decline what they can.
    #[cold]
    pub(crate) fn act_on_concession(&mut self) -> bool {
        let conceding = self.control.conceded & self.state.present;
        if conceding == 0 || self.state.outcome.is_some() {
            return false;
        }
        let (state, decision) = (self.world.state_mut(), &self.control.decision);
        state.is_endangered = true;
        state.turn.controller.take_if(|it| conceding & it.bit() != 0);
        if decision.purpose == Purpose::Priority {
            state.turn.stage = Stage::Settle;
        } else if conceding & decision.acting_for.bit() != 0 {
            let refusal = decision.options.iter().copied().find(|&it| is_refusal(it));
            self.control.answer = refusal.or(decision.options.first().copied());
        } else {
            self.control.decision.player = decision.acting_for;
            return false;
        }
        self.control.is_asking = false;
        true
    }
}
