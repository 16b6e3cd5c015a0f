//! Pays from the sources that cost nothing, where those are enough. The solver would choose the same, since it turns to
//! the others only when it must.

use cardwright_ir::{EventKind, Pip, Types};
use smallvec::SmallVec;

use super::count::Besides;
use super::matching::{Demand, Lot, match_up};
use super::plan::{Origin, Spendings, spell_out};
use super::supply::{PURCHASE, Purchase, Yield, rank_of};
use crate::floors::Position;
use crate::state::due::Due;
use crate::state::mana_count::Certainty;
use crate::state::masks::{Rules, TAPPING};
use crate::state::object::{Features, Held};
use crate::{Entity, Player};

/// A source that is tapped, with all that it makes if that is more than one mana.
pub(crate) type Tapped = (Entity, Option<Held>);

impl Position<'_> {
    /// Where each mana of a payment comes from, and the sources.
    pub(crate) fn plan_with_free_mana(
        &self,
        player: Player,
        due: &Due,
        item: Option<Entity>,
    ) -> Option<(Spendings, SmallVec<[Tapped; 12]>)> {
        let (state, (count, true)) = (&self.state, &self.caches.mana[player.index()]) else { return None };
        if count.has_uncounted
            || due.pips.iter().any(|pip| !matches!(pip, Pip::Mana(_)))
            || self.count_toward(player, due, &Besides::FREELY) != Some(true)
            || !state.seat(player).mana.is_empty()
            || state.index.heard.meets(TAPPING)
            || self.has_rule(Rules::HELPS_MANA)
            || self.has_involved_source(player, None)
            || item.is_some_and(|item| self.may_have_helpers(Purchase { item, proposal: None }))
        {
            return None;
        }
        let (mut lots, mut sources) = (SmallVec::<[Lot; 12]>::new(), SmallVec::<[Tapped; 12]>::new());
        for &source in &state.battlefield {
            let object = self.record(source);
            if object.controller() != player || !object.traits.summary.makes_mana() || !object.is_ready() {
                continue;
            } else if state.index.hooks.forbids.hears(EventKind::Untap)
                && self.permits(&self.untap_event(source), None).is_err()
            {
                return None;
            }
            let (plain, is_snow) = (object.traits.summary.plain_mana, object.has_type(Types::SNOW));
            let (mut types, mut fixed) = (plain, None);
            for held in self.details_of(object).abilities.iter().filter(|_| object.has_feature(Features::OTHER_MANA)) {
                let Some(ability) = self.pool.info(held.ability).mana.as_ref().filter(|it| it.plain().is_none()) else {
                    continue;
                };
                let is_free = ability.certainty == Certainty::Free;
                // The solver would weigh its abilities against one another.
                if is_free && fixed.replace((*held, ability)).is_some()
                    || !plain.is_empty() && ability.certainty != Certainty::Sure
                {
                    return None;
                }
                types |= ability.types;
            }
            let mut add = |part, amount: i32, held| {
                lots.push(Lot {
                    mana: Yield::new(part, amount as u32, is_snow, None),
                    rank: rank_of(object, types),
                    stage: 0,
                });
                sources.push((source, held));
            };
            match fixed {
                Some((held, ability)) => {
                    ability.written.iter().for_each(|&(part, amount)| add(part, amount, Some(held)))
                }
                None if !plain.is_empty() => add(plain, 1, None),
                None => {}
            }
        }
        let demands = Demand::all_of(due, PURCHASE, false);
        Some((spell_out(match_up(&lots, &demands, true)?, &lots, &demands, Origin::Made, 0), sources))
    }
}
