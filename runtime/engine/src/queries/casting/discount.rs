//! Costs for which objects are picked beforehand, and lower the total cost (601.2b, 702.119).

use std::cmp::Reverse;

use cardwright_ir::Discount;

use super::ways::{Way, casting_of};
use crate::Entity;
use crate::floors::Position;
use crate::queries::Scope;
use crate::queries::mana::supply::Funds;
use crate::state::due::Due;
use crate::state::env::Binding;
use crate::state::ids::Set;
use crate::state::illegal::{Illegal, Legality};

/// What is taken off a total cost, apart from what effects take off.
#[derive(Default)]
pub(crate) struct Savings {
    pub generic: u32,
    pub mana_costs: Option<Box<Due>>,
}

impl Way {
    pub(crate) fn discounts<'p>(&self, game: &Position<'p>) -> impl Iterator<Item = &'p Discount> {
        let pool = game.pool;
        self.costs.iter().filter_map(move |cost| casting_of(pool.ability(cost.ability))?.discount.as_deref())
    }
}

impl Scope<'_> {
    /// The first discount for which nothing has been picked yet.
    pub(crate) fn open_discount<'p>(&self, game: &Position<'p>, way: &Way) -> Option<&'p Discount> {
        way.discounts(game).find(|it| self.binding(&it.into).is_none())
    }

    /// What the way's price and the picked objects save.
    pub(crate) fn savings(&self, way: &Way) -> Savings {
        let mut savings = Savings { generic: way.less, mana_costs: None };
        for discount in way.discounts(self.game) {
            let Some(Binding::Set(picked)) = self.binding(&discount.into) else { continue };
            for &object in picked.iter() {
                savings.generic =
                    savings.generic.saturating_add(self.testing(object).amount(&discount.each).unsigned_abs());
                let record = self.record(object);
                if discount.by_mana_cost
                    && !self.game.has_lost_cost(record)
                    && let Some(due) = &self.game.face_of(record).due
                {
                    savings.mana_costs.get_or_insert_default().add(due, 1);
                }
            }
        }
        savings
    }

    /// What could be picked, those that save the most first. The spell is no longer where it was (601.2a).
    pub(crate) fn discount_candidates(&self, discount: &Discount) -> Set {
        let mut candidates = self.found(&discount.among);
        candidates.retain(|it| *it != self.this);
        candidates.sort_by_key(|&it| Reverse(self.testing(it).amount(&discount.each)));
        candidates
    }

    pub(crate) fn can_pay_having_picked(
        &self,
        way: &Way,
        discount: &Discount,
        picked: &[Entity],
        funds: &Funds,
    ) -> Legality {
        let mut env = self.env.clone();
        env.assume(&discount.into, Binding::Set(Set::from_slice(picked)));
        Scope { env: &env, ..*self }.can_pay_for_spell(way, funds)
    }

    /// Whether some pick for a discount lets the spell be paid for.
    pub(crate) fn can_pay_with_discount(&self, way: &Way, discount: &Discount, funds: &Funds) -> Legality {
        let (candidates, quota) = (self.discount_candidates(discount), self.quota(&discount.count, None));
        let most = &candidates[..quota.max.min(candidates.len())];
        let singly = candidates.chunks(1).filter(|_| quota.max == 1);
        let picks = [most, &[]].into_iter().chain(singly).filter(|it| it.len() >= quota.min);
        picks
            .map(|it| self.can_pay_having_picked(way, discount, it, funds))
            .reduce(Result::or)
            .unwrap_or(Err(Illegal::Cost))
    }
}
