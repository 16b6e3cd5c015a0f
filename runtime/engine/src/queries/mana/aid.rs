//! Permanents that are tapped in place of some of a cost's generic mana (701.67).

use cardwright_ir::{Filter, ManaTypes, Means};
use smallvec::smallvec;

use super::claims::{Claims, Stock, Takes};
use super::supply::{HELPER_RANK, Method, PURCHASE, Supply, Use, Yield, rank_of};
use crate::floors::Position;
use crate::queries::Scope;
use crate::state::due::{Aid, Due};
use crate::state::ids::{Entity, Player};
use crate::state::object::Flags;

impl Scope<'_> {
    /// The help that some permanents can give with a part of a cost.
    pub(crate) fn aid(&self, helpers: &Filter, part: &Due) -> Aid {
        let mut aid = Aid { helpers: Vec::new(), most: part.generic };
        self.each_match(helpers, |helper| aid.helpers.push(helper));
        aid
    }
}

impl Position<'_> {
    pub(crate) fn add_aid(&self, supply: &mut Supply, aid: &Aid) {
        for &helper in aid.helpers.iter().filter(|&&it| !self.record(it).is(Flags::TAPPED)) {
            let output = smallvec![Yield { pays: PURCHASE, ..Yield::new(ManaTypes::empty(), 1, false, None) }];
            let rank = HELPER_RANK + rank_of(self.record(helper), ManaTypes::empty());
            let blank = Use::new(helper, Method::Helper(Means::Tap), Takes::UNTAPPED | Takes::LASTING);
            let mut used = Use { output, rank, ..blank };
            used.claims.draw(Stock::Aid, 1, i32::try_from(aid.most).unwrap_or(i32::MAX));
            let after_its_own = supply.uses.iter().rposition(|it| it.source == helper).map(|at| at + 1);
            supply.uses.insert(after_its_own.unwrap_or(supply.uses.len()), used);
        }
    }

    /// As [`Self::can_afford`], with help.
    pub(crate) fn can_afford_with(&self, player: Player, due: &Due, tapped: &[Entity], aid: &Aid) -> bool {
        let mut supply = self.supply(player, None);
        self.add_aid(&mut supply, aid);
        supply.covers(self, player, due, tapped, &Claims::default())
    }
}
