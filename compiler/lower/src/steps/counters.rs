//! Steps that share out counters among several holders, or double them.

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, fail};

use super::actors::Player;
use super::varies;
use crate::algebra::*;
use crate::state::{Entities, Lowerer};
use crate::terms::Times;

/// The kind that is named, if any.
fn kind_of(counters: &t::Counters) -> Checked<Option<Name>> {
    match &counters.kind {
        t::CounterKind::Named(name) => Ok(Some(name.clone())),
        t::CounterKind::Unstated => Ok(None),
        t::CounterKind::Each | t::CounterKind::Chosen(_) | t::CounterKind::Matching(_) | t::CounterKind::Those => {
            fail!(ExtraWords, counters.span, "this doesn't fit here", "name one kind of counter, or none")
        }
    }
}

impl<'a> Lowerer<'a> {
    /// What counters are divided among as they are put on, since it is described there and so is no target.
    pub(super) fn untargeted(&mut self, holders: &'a t::Operand) -> Checked<Option<Entities>> {
        if holders.is_reference() { Ok(None) } else { self.operand(holders).map(Some) }
    }

    pub(super) fn divide_counters(
        &mut self,
        player: Selector,
        Entities { selector: among, sort }: Entities,
        kind: Option<Name>,
        amount: Value,
        are_removed: bool,
    ) -> Entities {
        let varies = varies(&amount);
        self.act(Action::DivideCounters { player, among, kind, amount, are_removed }, sort, varies)
    }

    pub(super) fn remove_divided(
        &mut self,
        player: Player<'a>,
        counters: &'a t::Counters,
        among: &'a t::Operand,
        times: &mut Times<'a>,
    ) -> Checked<()> {
        let (player, holders, kind) = (self.actor(player)?, self.operand(among)?, kind_of(counters)?);
        let present = Value::Stat(Stat::Counters(kind.clone()), holders.selector.clone());
        let amount = self.taken_amount(counters, &player, present, times)?;
        self.divide_counters(player, holders, kind, amount, true);
        Ok(())
    }

    /// Moves any number of counters from several holders to one, or from one to several.
    pub(super) fn move_any_counters(&mut self, player: Selector, name: &Name, from: Entities, to: Entities) {
        let (kind, wanted, taken) = (Some(name.clone()), self.frame.slots.real(), self.frame.slots.real());
        let givers = among(from.selector, not(is(to.selector.clone())));
        let divide = |among, amount: &Slot, are_removed| Action::DivideCounters {
            player: player.clone(),
            among,
            kind: kind.clone(),
            amount: Value::Bound(amount.clone()),
            are_removed,
        };
        // No counter is taken that could not be put on (122.5).
        let put_one = Action::AddCounters {
            player: player.clone(),
            to: Selector::Candidate,
            kind: CounterKind::Named(name.clone()),
            amount: Amount::Each(ONE),
        };
        let takers = among(to.selector, satisfies(Condition::Possible(Box::new(put_one))));
        let range = Count { min: ZERO, max: Some(Value::Stat(Stat::Counters(kind.clone()), givers.clone())) };
        let steps = vec![
            Effect::ChooseNumber { player: player.clone(), range, into: wanted.clone() },
            Effect::Do { action: divide(givers, &wanted, true), affected: None, amount: Some(taken.clone()) },
            divide(takers.clone(), &taken, false).into(),
        ];
        self.emit(when(Condition::Exists(takers), steps));
        self.conclude(crate::state::Binding::Number(Value::Bound(taken.clone())), Value::Bound(taken), true);
    }

    pub(super) fn double_counters(
        &mut self,
        player: Player<'a>,
        counters: &'a t::Counters,
        on: &'a t::Operand,
    ) -> Checked<()> {
        if counters.amount.is_some() {
            fail!(WrongType, counters.span, "only all the counters of a kind can be doubled", "begin with `all`");
        }
        let (player, holders) = (self.actor(player)?, self.operand(on)?);
        self.remember(&holders);
        self.act(Action::DoubleCounters { player, on: holders.selector, kind: kind_of(counters)? }, holders.sort, true);
        Ok(())
    }
}
