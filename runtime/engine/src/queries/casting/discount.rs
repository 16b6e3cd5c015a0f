//! Costs for which objects are picked beforehand, and lower the total cost (601.2b, 702.119).

use std::cmp::Reverse;

use cardwright_ir::Discount;

use super::ways::{Way, casting_of};
use crate::Entity;
use crate::floors::Position;
use crate::queries::Scope;
use crate::queries::mana::supply::Funds;
use crate::state::env::Binding;
use crate::state::ids::Set;
use crate::state::illegal::{Illegal, Legality};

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

    /// What the picked objects save.
    pub(crate) fn savings(&self, way: &Way) -> u32 {
        let picked = way.discounts(self.game).filter_map(|it| match self.binding(&it.into)? {
            Binding::Set(picked) => {
                Some(picked.iter().map(|&object| self.testing(object).amount(&it.each).unsigned_abs()))
            }
            _ => None,
        });
        picked.flatten().fold(0, u32::saturating_add)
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
