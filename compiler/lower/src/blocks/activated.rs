//! Activated abilities.

use cardwright_ir::walk::Node;
use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, fail};

use crate::algebra::*;
use crate::costs::one_generic;
use crate::state::Lowerer;
use crate::terms::Habitat;

impl<'a> Lowerer<'a> {
    pub(super) fn activated(
        &mut self,
        block: &'a t::Block,
        t::ActivationLimits { times, speed, per_turn, spending, once, nonzero_x }: &'a t::ActivationLimits,
        t::ActivationManner { procedure, discount, by, choosing, less_cost_of, keyword }: &'a t::ActivationManner,
        cost: &'a [t::CostPart],
        body: &'a t::Body,
    ) -> Checked<Vec<AbilityIndex>> {
        // Where a granted ability works says nothing of the one that grants it.
        let outer = (self.scope.depth() > 0).then(|| self.frame.leaves.take());
        let mut conditions = self.scoped(|this| {
            this.scope.is_before_game = matches!(procedure, Some(t::Procedure::Companion {}));
            this.scope.has_x = true;
            this.conditions(block)
        });
        let mut cost = self.cost_lines(cost);
        // The conditions can limit the X that the cost announces.
        if conditions.iter().any(|it| Node::Condition(it).contains(|node| matches!(node, Node::Value(Value::X))))
            && !self.scope.has_x
        {
            fail!(UnboundReference, block.span, "nothing sets X", "put X in the cost");
        }
        conditions.extend(self.times_allowed(times)?);
        // A cost that counts a color identity cannot be paid without a commander (903.4f).
        if Node::Cost(&cost).contains(|node| matches!(node, Node::Value(Value::Stat(Stat::IdentityColors, _)))) {
            let own = [
                Filter::Zone(Zones::all()),
                Filter::Status(Status::Commander),
                related(Relation::Owner, is(Selector::You)),
            ];
            conditions.push(Condition::Exists(Selector::all(all_of(own))));
        }
        let mut repricing = Vec::new();
        if let Some(t::Spending::Only { mana, part }) = spending {
            let change = CostChange::Restrict { types: *mana, amount: self.value(part)? };
            repricing.push(self.reprice_this_ability(change));
        }
        if *once {
            // A mark that only this ability sets counts its uses.
            let mark = Name::qualified(&format!("used {}", self.output.abilities.len()), self.face.1.as_str());
            conditions.push(Condition::Matches(Selector::This, not(Filter::Marked(mark.clone()))));
            cost.steps.push(Effect::BindNumber(Slot::Linked(mark), ONE));
        }
        if let Some(discount) = discount {
            let change = CostChange::Less { cost: one_generic(), times: self.scoped(|this| this.value(discount))? };
            repricing.push(self.reprice_this_ability(change));
        }
        if let Some(objects) = less_cost_of {
            let change = CostChange::LessCostOf(self.scoped(|this| this.operand(objects))?.selector);
            repricing.push(self.reprice_this_ability(change));
        }
        let activator = by.as_ref().map(|players| self.test_of(players, Habitat::Battlefield)).transpose()?;
        let mut activated = Activated::new(cost, self.body(body, choosing, block)?);
        activated.body.needs_x = self.needs_x(*nonzero_x, block)?;
        activated.activator = activator;
        activated.timing = match speed {
            None => Timing::Instant,
            Some(t::Speed::Instant {}) => Timing::WithPriority,
            Some(t::Speed::Sorcery {}) => Timing::Sorcery,
            Some(t::Speed::AsCast {}) => Timing::AsCast,
        };
        activated.per_turn = per_turn.as_ref().map(|limit| match limit {
            t::PerTurn::Once {} => 1,
            t::PerTurn::Twice {} => 2,
            t::PerTurn::ThreeTimes {} => 3,
        });
        activated.procedure = match procedure {
            None => Procedure::Ability,
            Some(t::Procedure::SpecialAction {}) => Procedure::SpecialAction,
            Some(t::Procedure::FaceDownAction {}) => Procedure::FaceDownAction,
            Some(t::Procedure::OpeningHand {}) => Procedure::OpeningHand,
            Some(t::Procedure::Companion {}) => Procedure::Companion,
        };
        let usual = match activated.procedure {
            Procedure::OpeningHand => Zones::HAND,
            Procedure::Companion => {
                activated.timing = Timing::Sorcery;
                Zones::OUTSIDE
            }
            _ => self.scope.home,
        };
        let zones = block.zones.or(self.frame.leaves).unwrap_or(usual);
        self.frame.leaves = outer.unwrap_or(self.frame.leaves);
        self.scope.tags.extend(keyword.as_ref().map(|keyword| keyword.tag.clone()));
        let own = self.add_ability(AbilityKind::Activated(activated), zones, conditions);
        let rules = repricing.into_iter().map(|rule| self.add_ability(statics(vec![rule]), zones, Vec::new()));
        Ok([own].into_iter().chain(rules).collect())
    }

    fn reprice_this_ability(&mut self, change: CostChange) -> Static {
        self.frame.self_aware.get_or_insert(false);
        let (subject, other) = (Some(is(Selector::This)), Some(Filter::Tagged(self.own_tag())));
        let pattern =
            EventPattern::new(EventKind::Activate).with_role(Role::Subject, subject).with_role(Role::Other, other);
        Static::Reprice { pattern, change }
    }
}
