//! Spells, and the costs of casting them.

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, fail};

use super::optional_targets::tie_to_costs;
use crate::algebra::*;
use crate::state::Lowerer;
use crate::terms::Habitat;

impl<'a> Lowerer<'a> {
    pub(super) fn spell(
        &mut self,
        block: &'a t::Block,
        t::SpellLimits { times, nonzero_x }: &'a t::SpellLimits,
        choosing: &'a t::Choosing,
        cost: &'a [t::CostPart],
        body: &'a t::Body,
    ) -> Checked<Vec<AbilityIndex>> {
        if self.scope.home != Zones::STACK || block.zones.is_some() {
            let help = "for what a permanent does as it arrives, use a `Triggered Ability` with `Trigger: this enters`";
            fail!(Misplaced, block.span, "only an instant or a sorcery has a `Spell` block", "{help}");
        }
        let mut conditions = self.conditions(block);
        conditions.extend(self.times_allowed(times)?);
        let (cost, mut body) = (self.cost_lines(cost), self.body(body, choosing, block)?);
        body.needs_x = self.needs_x(*nonzero_x, block)?;
        let mut abilities = Vec::new();
        if cost != Cost::default() {
            let casting = Casting::new(CastingKind::Additional, cost);
            abilities.push(self.add_ability(AbilityKind::Casting(casting), Zones::all(), Vec::new()));
        }
        abilities.push(self.add_ability(AbilityKind::Spell(tie_to_costs(body)), Zones::STACK, conditions));
        Ok(abilities)
    }

    pub(super) fn casting(&mut self, block: &'a t::Block, tree: &'a t::Casting) -> Checked<AbilityIndex> {
        let t::Casting {
            kind,
            cost,
            manner: t::CastingManner { perk, repetition, discount, less_cost_of, per_extra_mode },
            mark,
            family,
        } = tree;
        let conditions = self.conditions(block);
        let mut cost = self.cost(cost)?;
        // Among other costs too, it is mana like any other, with its X and its reductions.
        if let [Effect::Do { action: Action::PayMana { cost: Payable::CostOf(Selector::This), times, .. }, .. }, _, ..] =
            &cost.steps[..]
            && *times == ONE
        {
            cost.steps.remove(0);
            cost.has_mana_cost = true;
        }
        let is_discounted = discount.is_some() || less_cost_of.is_some();
        let discount = is_discounted
            .then(|| self.discount(discount.as_ref(), less_cost_of.as_ref(), &mut cost, block))
            .transpose()?;
        let kind = match (kind, repetition) {
            (t::CastingKind::Additional, None) if *per_extra_mode => CastingKind::PerExtraMode,
            _ if *per_extra_mode => fail!(
                ExtraWords,
                block.span,
                "only an additional cost is paid `per extra mode`",
                "write `Additional Cost:`"
            ),
            (_, Some(t::Repetition::Repeatedly {})) => CastingKind::Optional { repeatable: true },
            (_, Some(t::Repetition::Splice { spell })) => {
                CastingKind::Splice(self.describe(spell, Habitat::Anywhere)?.unplaced().filter()?)
            }
            (t::CastingKind::Optional, None) => CastingKind::Optional { repeatable: false },
            (t::CastingKind::Alternative, None) => CastingKind::Alternative,
            (t::CastingKind::Additional, None) if block.zones.is_some() => CastingKind::Permission,
            (t::CastingKind::Additional, None) => CastingKind::Additional,
        };
        if let Some(times) = family.clone().map(Slot::Linked) {
            let once_more = Value::Sum(vec![Value::Bound(times.clone()), ONE]);
            cost.steps.push(Effect::BindNumber(times, once_more));
        }
        let mut casting = Casting::new(kind, cost);
        casting.mark.clone_from(mark);
        casting.discount = discount.map(Box::new);
        casting.perk = perk.as_ref().map(|perk| match perk {
            t::Perk::FaceDown {} => Perk::FaceDown,
            t::Perk::AllModes {} => Perk::AllModes,
            t::Perk::Flash {} => Perk::Flash,
            t::Perk::Transformed {} => Perk::Transformed,
            t::Perk::Mutating {} => Perk::Mutating,
            t::Perk::Untargeted {} => Perk::Untargeted,
        });
        Ok(self.add_ability(AbilityKind::Casting(casting), block.zones.unwrap_or(Zones::all()), conditions))
    }

    /// Takes the choice of objects out of a cost, to be made before the total is worked out (601.2b).
    fn discount(
        &mut self,
        each: Option<&'a t::Number>,
        priced: Option<&'a t::Operand>,
        cost: &mut Cost,
        block: &t::Block,
    ) -> Checked<Discount> {
        let Some(Effect::Choose {
            among,
            count,
            into: into @ Slot::Local(_),
            likeness: None,
            manner: Manner::Freely,
            ..
        }) = cost.steps.first().cloned()
        else {
            fail!(
                MissingWords,
                each.map_or(block.span, |it| it.span),
                "this cost does not begin by picking objects",
                "write it like `3 U, sacrifice a creature`"
            );
        };
        cost.steps.remove(0);
        let each = self.scoped(|this| {
            this.end_clause();
            this.focus(crate::state::Entities::new(Selector::Candidate, crate::state::Sort::of(t::Kinds::OBJECT)));
            if let Some(priced) = priced
                && this.operand(priced)?.selector != Selector::Candidate
            {
                fail!(WrongType, priced.span, "only what this cost takes can lower it", "write `it`");
            }
            each.map_or(Ok(ZERO), |each| this.value(each))
        })?;
        Ok(Discount { among, count, into, each, by_mana_cost: priced.is_some() })
    }

    /// Makes a spell ready for a cost that does away with its targets, once both have been read (702.96b).
    pub(crate) fn spread_targets(&mut self, face: &[AbilityIndex]) {
        let mark = face.iter().find_map(|index| match &self.output.ability(*index).kind {
            AbilityKind::Casting(Casting { perk: Some(Perk::Untargeted), mark, .. }) => mark.clone(),
            _ => None,
        });
        let Some(mark) = mark else { return };
        let paid = Condition::Matches(Selector::This, Filter::Marked(mark));
        for index in face {
            let AbilityKind::Spell(body) = &mut self.output.ability_mut(*index).kind else { continue };
            for mode in &mut body.modes {
                let bind = |target: &Target| Effect::BindSet(target.slot.clone(), Selector::all(target.filter.clone()));
                let spread = when(paid.clone(), mode.targets.iter().map(bind).collect());
                if mode.steps.first() == Some(&spread) {
                    continue;
                }
                mode.steps.insert(0, spread);
                for count in mode.targets.iter_mut().map(|target| &mut target.count) {
                    for bound in [&mut count.min].into_iter().chain(&mut count.max) {
                        let (then, otherwise) = (Box::new(ZERO), Box::new(bound.clone()));
                        *bound = Value::If { condition: Box::new(paid.clone()), then, otherwise };
                    }
                }
            }
        }
    }
}
