//! The values that X can be given.

use cardwright_ir::walk::Node;

use super::ways::Way;
use crate::pool::analysis::reads_x;
use crate::queries::Scope;
use crate::state::illegal::{Legality, require};
use crate::{AbilityId, Illegal};

impl<'a> Scope<'a> {
    #[inline]
    pub(crate) fn announces_x(&self, way: &Way) -> bool {
        let pool = self.game.pool;
        !way.replaces_mana_cost && self.game.face_of(self.record(self.this)).has_x
            || way.costs.iter().any(|&cost| {
                pool.info(cost.ability).costs_use_x[usize::from(cost.nth)]
                    || pool.cost(cost).has_mana_cost && self.game.face_of(self.record(self.this)).has_x
                    || self.own_mana_cost(pool.cost(cost)).is_some_and(|own| own.x > 0)
            })
    }

    /// Whether an ability's conditions hold, but for those that wait for its X.
    #[inline]
    pub(crate) fn may_begin(&self, ability: AbilityId) -> bool {
        let (pool, conditions) = (self.game.pool, &self.game.pool.ability(ability).conditions);
        conditions.iter().all(|it| self.holds(it) || pool.info(ability).limits_x && reads_x(Node::Condition(it)))
    }

    /// Tries values of X upward, for as long as they can be paid, until one gives the targets it needs.
    pub(crate) fn check_some_x(
        &self,
        has_x: bool,
        can_pay: impl Fn(&Self) -> Legality,
        can_aim: impl Fn(&Self) -> bool,
    ) -> Legality {
        if !has_x {
            return can_pay(self).and_then(|()| require(can_aim(self), Illegal::NoTargets));
        }
        let mut verdict = None;
        for x in 0..=i32::MAX {
            let scope = Scope { x: Some(x), ..*self };
            match can_pay(&scope) {
                Ok(()) if can_aim(&scope) => return Ok(()),
                Ok(()) if self.is_past_targets(x) => break,
                Ok(()) => verdict = Some(Illegal::NoTargets),
                Err(reason) if might_pay_more(x, reason) => verdict = verdict.or(Some(reason)),
                Err(reason) => return Err(verdict.unwrap_or(reason)),
            }
        }
        Err(verdict.unwrap_or(Illegal::NoTargets))
    }

    /// Whether a value of X can be paid, and gives the targets it needs.
    pub(crate) fn fit_x(&self, x: i32, can_pay: impl Fn(&Self) -> Legality, can_aim: impl Fn(&Self) -> bool) -> Fit {
        let scope = Scope { x: Some(x), ..*self };
        match can_pay(&scope) {
            Ok(()) if can_aim(&scope) => Fit::Open,
            Ok(()) if !self.is_past_targets(x) => Fit::Closed,
            Err(reason) if might_pay_more(x, reason) => Fit::Closed,
            _ => Fit::Beyond,
        }
    }

    /// Whether X is above every number that a target could be asked to match.
    fn is_past_targets(&self, x: i32) -> bool {
        let mut permanents = self.game.state.battlefield.iter().map(|&it| &self.record(it).traits);
        x >= PAGE && permanents.all(|it| x > it.power.max(it.toughness))
    }
}

/// Whether a greater X could be paid where this one cannot: a cost may ask for a card whose mana value is exactly X.
fn might_pay_more(x: i32, reason: Illegal) -> bool {
    const GREATEST_MANA_VALUE: i32 = 16;
    reason == Illegal::Cost && x < GREATEST_MANA_VALUE
}

/// How many numbers are offered at once, after the least.
pub(crate) const PAGE: i32 = 1_000;

/// What can be said of one number.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fit {
    Open,
    Closed,
    /// It is closed, and so is every higher one.
    Beyond,
}
