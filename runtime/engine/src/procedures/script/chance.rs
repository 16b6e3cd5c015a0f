//! Flipping coins (705) and rolling dice (706).

use cardwright_ir::{EventKind, Quantity, Slot};

use super::Script;
use crate::procedures::{Engine, Flow};
use crate::state::env::Binding;
use crate::state::event::Detail;
use crate::{Event, Player};

impl Script {
    /// With no count, they go on until a flip is lost.
    pub(crate) fn flip_coins(
        &mut self,
        game: &mut Engine<'_>,
        iteration: usize,
        player: Player,
        count: Option<usize>,
        are_called: bool,
    ) -> Flow<()> {
        let mut successes = 0;
        for _ in 0..count.unwrap_or(usize::MAX) {
            game.spend_work()?;
            let is_success = game.state_mut().flip_coin();
            successes += i32::from(is_success);
            let flip = game.event(EventKind::FlipCoin).by(player);
            let uncalled = Event { detail: Detail::Heads(is_success), ..flip.sized(-1) };
            self.propose(iteration, if are_called { flip.sized(is_success.into()) } else { uncalled });
            if count.is_none() && !is_success {
                break;
            }
        }
        if let Some(slot) = self.receivers.last_mut().and_then(|it| it.amount.take()) {
            self.write(game, iteration, slot, Binding::Number(successes));
        }
        Ok(())
    }

    pub(crate) fn roll_dice(
        &mut self,
        game: &mut Engine<'_>,
        iteration: usize,
        player: Player,
        (count, sides, modifier): (usize, u8, i32),
        highest: Option<&Slot>,
    ) -> Flow<()> {
        let extra = if count > 0 { game.quantity(player.entity(), Quantity::ExtraDice, 0).max(0) } else { 0 };
        let mut results = Vec::new();
        for _ in 0..count + extra as usize {
            game.spend_work()?;
            results.push(i32::from(game.state_mut().roll_die(sides)).saturating_add(modifier));
        }
        // A roll that is ignored never happened (706.6).
        results.sort_unstable_by(|one, other| other.cmp(one));
        results.truncate(count);
        for &result in &results {
            let roll = game.event(EventKind::RollDie).by(player).sized(result);
            self.propose(iteration, Event { detail: Detail::Die(sides), ..roll });
        }
        let best = Binding::Number(results.first().copied().unwrap_or(0));
        game.remember(player.entity(), crate::queries::standing::slot_of(cardwright_ir::Gauge::LastRoll), best.clone());
        if let Some(slot) = highest {
            self.bind(game, iteration, slot, best);
        }
        Ok(())
    }
}
