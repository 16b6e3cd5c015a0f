//! Piles (700.3).

use cardwright_ir::{Action, Count, Effect, Filter, Manner, Selector, Symbol};
use cardwright_typed::{self as t, Checked, Span, fail};

use super::actors::Player;
use crate::algebra::{ZERO, among, is, not};
use crate::state::{Binding, Entities, Lowerer, Named};

/// What the latest piles are known by. No script can spell these.
const PILES: [Symbol; 2] = [Symbol::of("\0first pile"), Symbol::of("\0second pile")];

impl<'a> Lowerer<'a> {
    pub(super) fn separate(&mut self, player: Player<'a>, things: &'a t::Operand, shows_one: bool) -> Checked<()> {
        let (player, Entities { selector, sort }) = (self.actor(player)?, self.operand(things)?);
        let (all, into) = (Selector::Bound(self.bound(selector)), self.frame.slots.real());
        let (first, count) = (Selector::Bound(into.clone()), Count { min: ZERO, max: None });
        self.emit(Effect::Choose { player, among: all.clone(), count, likeness: None, manner: Manner::Freely, into });
        let second = Selector::Bound(self.bound(among(all, not(is(first.clone())))));
        if shows_one {
            self.emit(Action::Look { players: Selector::all(Filter::Player), at: first.clone() });
        }
        for (name, pile) in PILES.into_iter().zip([first, second]) {
            self.bind(name, Binding::Things(Entities::new(pile, sort.plural(true))));
        }
        Ok(())
    }

    pub(super) fn choose_pile(&mut self, player: Player<'a>, span: Span) -> Checked<()> {
        let pile = |name| match self.lookup(name) {
            Some(Named { binding: Binding::Things(pile), .. }) => Some(pile.clone()),
            _ => None,
        };
        let [Some(first), Some(second)] = PILES.map(pile) else {
            fail!(UnboundReference, span, "there are no piles", "add a step with `separate`");
        };
        let (player, chosen, other) = (self.actor(player)?, self.frame.slots.real(), self.frame.slots.real());
        let picked = Entities::new(Selector::Bound(chosen.clone()), first.sort);
        self.scope.shown = Some(other.clone());
        self.emit(Effect::ChoosePile { player, piles: [first.selector, second.selector], chosen, other });
        // A pile is `it`, and its cards are `them`.
        self.mention(&Entities::new(picked.selector.clone(), picked.sort.plural(false)));
        self.mention(&picked);
        self.conclude_with(picked);
        Ok(())
    }
}
