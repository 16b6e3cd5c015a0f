//! Choosing between piles (700.3).

use cardwright_ir::{Selector, Slot};

use super::Script;
use crate::procedures::{Engine, Flow};
use crate::state::env::Binding;
use crate::{Choice, LogEntry, Purpose};

impl Script {
    pub(crate) fn choose_pile(
        &mut self,
        game: &mut Engine<'_>,
        iteration: usize,
        player: &Selector,
        piles: &[Selector; 2],
        [chosen, other]: [&Slot; 2],
    ) -> Flow<()> {
        let scope = game.scope(&self.iterations[iteration]);
        let Some(player) = scope.player(player) else { return Ok(()) };
        let mut piles = piles.each_ref().map(|pile| scope.found(pile));
        let labels = piles.each_ref().map(|pile| game.pile_name(Some(player), pile));
        let options = (0..).map(Choice::Mode).zip(labels);
        if game.ask_labelled(self.question(iteration, player, Purpose::Branch), options)? == Choice::Mode(1) {
            piles.swap(0, 1);
        }
        game.state_mut().log(|| LogEntry::ChosePile(player, piles[0].to_vec()));
        for (slot, pile) in [chosen, other].into_iter().zip(piles) {
            self.bind(game, iteration, slot, Binding::Set(pile));
        }
        Ok(())
    }
}
