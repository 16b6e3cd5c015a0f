//! The terms on which an effect lets mana be spent, or a card be played.

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, Kinds, Span, fail};

use super::Holding;
use crate::algebra::*;
use crate::keywords::Bundle;
use crate::state::{Entities, Lowerer, Sort};
use crate::terms::Habitat;

/// The mana that `substituting` names.
pub(super) fn stand_in(mana: &ManaCost) -> Substitution {
    let types = mana.pips.iter().map(|pip| if let Pip::Mana(types) = pip { *types } else { ManaTypes::empty() });
    if mana.pips.contains(&Pip::Snow) { Substitution::SnowForColors } else { Substitution::ForColors(types.collect()) }
}

impl<'a> Lowerer<'a> {
    pub(crate) fn price(
        &mut self,
        price: &'a Option<t::Price>,
        t::Variation { also, substitution }: &'a t::Variation,
        discount: Option<&'a t::Number>,
    ) -> Checked<Price> {
        let mut terms = PriceTerms::default();
        terms.also = also.as_ref().map(|cost| self.cost_of_spell(cost)).transpose()?;
        terms.less = discount.map(|less| self.value(less)).transpose()?;
        terms.substitution = substitution.as_ref().map(|substitution| match substitution {
            t::Substitution::AnyColor {} => Substitution::ForColors(ManaTypes::all()),
            t::Substitution::AnyType {} => Substitution::ForTypes,
            t::Substitution::Some { mana } => stand_in(mana),
        });
        let is_varied = terms != PriceTerms::default();
        terms.instead = match price {
            None => None,
            Some(t::Price::Free {}) => Some(Cost::default()),
            Some(t::Price::Paying { cost }) => Some(self.cost_of_spell(cost)?),
        };
        Ok(match is_varied {
            true => Price::Varied(Box::new(terms)),
            false => terms.instead.map_or(Price::Normal, |cost| Price::Instead(Box::new(cost))),
        })
    }

    /// A cost that an effect gives a spell. In it, `it` is that spell.
    fn cost_of_spell(&mut self, cost: &'a t::Payment) -> Checked<Cost> {
        self.scoped(|this| {
            this.end_clause();
            this.focus(Entities::new(Selector::This, Sort::of(Kinds::SPELL)));
            this.cost_of_payment(cost)
        })
    }

    /// The triggers under some mana or a permission.
    pub(crate) fn riders(&mut self, members: Option<&'a [t::Member]>, span: Span) -> Checked<Vec<AbilityIndex>> {
        let Some(members) = members else { return Ok(Vec::new()) };
        let mut bundle = Bundle::default();
        self.inner_ability(|this| this.members(members, &mut bundle));
        let announces =
            |it: &EventPattern| matches!(it.kind, EventKind::Cast | EventKind::Activate | EventKind::PlayLand);
        let is_rider = |index: &AbilityIndex| {
            matches!(&self.output.ability(*index).kind, AbilityKind::Triggered { trigger, .. }
                if matches!(trigger.core(), Trigger::Each(patterns) if patterns.iter().all(announces)))
        };
        if !bundle.abilities.iter().all(is_rider) || members.iter().any(|it| matches!(it, t::Member::Keywords(_))) {
            let help = "write a `Triggered Ability` with `Trigger: you cast …`, `you play …` or `you activate …`";
            fail!(Misplaced, span, "only a trigger on what this is used for can go with it", "{help}");
        }
        Ok(bundle.abilities)
    }

    /// A test of what produced some mana, which may have left the battlefield since.
    pub(crate) fn mana_sources(&mut self, sources: &'a t::Operand) -> Checked<Filter> {
        self.describe_operand(sources, Habitat::Anywhere)?.unplaced().filter()
    }

    /// `you may pay for Zombie spells by paying 0`
    pub(super) fn offer_price(
        &mut self,
        players: &'a Option<t::Operand>,
        spells: &'a t::Operand,
        cost: &'a t::Payment,
        once_each_turn: bool,
    ) -> Checked<Static> {
        let players = self.actor(players)?;
        let mut description = self.describe_operand(spells, Habitat::Anywhere)?;
        let from = description.zones.take().filter(|zones| *zones != Zones::STACK).unwrap_or(Zones::all());
        let mut terms = PermitTerms::default();
        (terms.is_only_price, terms.once_each_turn) = (true, once_each_turn);
        let (cards, price) = (description.unplaced().filter()?, Price::Instead(Box::new(self.cost_of_spell(cost)?)));
        Ok(Static::Permit { players, cards, from, price, terms })
    }

    /// Lets some players spend other mana on some spells or abilities.
    pub(super) fn substitute(
        &mut self,
        players: &'a Option<t::Operand>,
        spells: &'a t::Operand,
        change: CostChange,
        holding: &mut Holding,
    ) -> Checked<Static> {
        let mut pattern = self.priced(spells, holding)?;
        narrow(&mut pattern.actor, self.which_players(players, holding)?);
        Ok(Static::Reprice { pattern, change })
    }

    /// Restricts the mana that pays for this spell.
    pub(super) fn restrict_own_mana(
        &mut self,
        player: &'a Option<t::Operand>,
        change: CostChange,
        holding: &mut Holding,
    ) -> Checked<Static> {
        self.bystander(player, false)?;
        holding.zones = Some(Zones::all());
        let pattern = EventPattern::new(EventKind::Cast).with_role(Role::Subject, is(Selector::This));
        Ok(Static::Reprice { pattern, change })
    }
}
