//! Lowers costs, and payments that a step makes.

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, CostKind, PaymentKind, Span, fail};

use crate::algebra::*;
use crate::state::{Binding, Lowerer, Sort};
use crate::steps::varies;
use crate::terms::Habitat;
use crate::terms::X;

pub(crate) fn one_generic() -> ManaCost {
    ManaCost { generic: 1, ..ManaCost::default() }
}

fn is_only_x(cost: &ManaCost) -> bool {
    (cost.x, cost.generic) == (1, 0) && cost.pips.is_empty()
}

/// Makes mana that permanents help to pay a part of the cost's own, so that it is totalled with the rest (701.67b).
fn lift_aided_mana(cost: &mut Cost) {
    let aided = |step: &Effect| match step {
        Effect::Do {
            action: Action::PayMana { player: Selector::You, cost: Payable::Cost(mana), times: ONE, helpers },
            ..
        } => Some((mana.clone(), helpers.clone()?)),
        _ => None,
    };
    if let Some((at, part)) = cost.steps.iter().enumerate().find_map(|(at, step)| Some((at, aided(step)?))) {
        cost.steps.remove(at);
        cost.mana.add(&part.0);
        cost.aided = Some(Box::new(part));
    }
}

impl<'a> Lowerer<'a> {
    pub(crate) fn cost(&mut self, parts: &'a [t::CostPart]) -> Checked<Cost> {
        self.paying(|this, cost| this.cost_parts(parts, cost))
    }

    /// The cost after `by paying`.
    pub(crate) fn cost_of_payment(&mut self, payment: &'a t::Payment) -> Checked<Cost> {
        let mut cost = self.scoped(|this| this.paying(|this, cost| this.cost_payment(payment, cost)))?;
        self.frame.slots.tidy_steps(&mut cost.steps);
        Ok(cost)
    }

    fn paying(&mut self, read: impl FnOnce(&mut Self, &mut Cost) -> Checked<()>) -> Checked<Cost> {
        let (was_paying, mut cost) = (std::mem::replace(&mut self.scope.paying, true), Cost::default());
        let steps = self.collect(|this| read(this, &mut cost));
        self.scope.paying = was_paying;
        cost.steps = steps?;
        lift_aided_mana(&mut cost);
        self.scope.has_x |= cost.mana.x > 0;
        Ok(cost)
    }

    fn cost_parts(&mut self, parts: &'a [t::CostPart], into: &mut Cost) -> Checked<()> {
        for t::CostPart { kind, name, span } in parts {
            let is_repeated = match kind {
                CostKind::Tap => std::mem::replace(&mut into.tap, true),
                CostKind::Untap => std::mem::replace(&mut into.untap, true),
                CostKind::Payment(payment) => self.cost_payment(payment, into).map(|()| false)?,
                CostKind::Action(clause) => self.cost_step(clause, name.as_ref()).map(|()| false)?,
            };
            if is_repeated {
                fail!(BadCost, *span, "this is already part of the cost", "remove it");
            }
        }
        Ok(())
    }

    /// Adds a payment to a cost: to its symbols where it can be, and otherwise to its steps.
    fn cost_payment(&mut self, payment: &'a t::Payment, into: &mut Cost) -> Checked<()> {
        let letter = match &payment.kind {
            PaymentKind::Mana(mana) if is_only_x(mana) => Some('X'),
            PaymentKind::Generic(t::Number { kind: t::NumberKind::Variable(letter), .. }) => Some(*letter),
            _ => None,
        };
        match &payment.kind {
            PaymentKind::Mana(mana) if mana.x == 0 || self.lookup(X).is_none() => into.mana.add(mana),
            _ if let Some(letter) = letter
                && let Value::Constant(generic) = self.variable(letter, payment.span)? =>
            {
                into.mana.generic += generic.unsigned_abs();
            }
            PaymentKind::Loyalty(change) if into.loyalty.is_none() => {
                into.loyalty = Some(self.side(*change, payment.span)?)
            }
            PaymentKind::Parameter(name) => self.in_argument(name, |this, parts| this.cost_parts(parts, into))?,
            PaymentKind::Parts(parts) => self.cost_parts(parts, into)?,
            _ => self.pay(payment, &self.scope.you.clone(), ONE)?,
        }
        Ok(())
    }

    /// Emits a payment, `times` over.
    pub(crate) fn pay(&mut self, payment: &'a t::Payment, player: &Selector, times: Value) -> Checked<()> {
        let span = payment.span;
        match &payment.kind {
            PaymentKind::Mana(cost) => self.pay_symbols(cost.clone(), span, player, times)?,
            PaymentKind::Generic(number) => {
                let amount = self.value(number)?;
                self.pay_mana(player, Payable::Cost(one_generic()), product(amount, times));
            }
            PaymentKind::CostOf(object) => {
                let object = self.operand(object)?.selector;
                self.pay_mana(player, Payable::CostOf(object), times);
            }
            PaymentKind::Life(amount) => self.pay_resource(None, amount, player, times)?,
            PaymentKind::Counters(counters) => self.pay_resource(Some(&counters.0), &counters.1, player, times)?,
            PaymentKind::Loyalty(_) => return self.unpayable(span),
            PaymentKind::Parameter(name) => {
                self.in_argument(name, |this, parts| this.pay_parts(parts, player, &times))?
            }
            PaymentKind::Parts(parts) => self.pay_parts(parts, player, &times)?,
            PaymentKind::All(parts) => parts.iter().try_for_each(|part| self.pay(part, player, times.clone()))?,
            PaymentKind::Either(options) => {
                let branch = |(label, option): &'a (String, t::Payment)| {
                    Ok(Branch { label: label.clone(), steps: self.collect(|this| this.pay(option, player, ONE))? })
                };
                let branches = options.iter().map(branch).collect::<Checked<_>>()?;
                let choice = Effect::ChooseBranch { player: player.clone(), branches };
                self.emit(if times == ONE { choice } else { Effect::Repeat { times, steps: vec![choice] } });
            }
        }
        Ok(())
    }

    /// A payment of mana for which permanents may be tapped.
    pub(crate) fn pay_with_help(
        &mut self,
        payment: &'a t::Payment,
        player: &Selector,
        times: Value,
        tree: &'a t::Operand,
    ) -> Checked<()> {
        let filter = self.test_of(tree, Habitat::Battlefield)?;
        for mut step in self.collect(|this| this.pay(payment, player, times))? {
            let Effect::Do { action: Action::PayMana { helpers, .. }, .. } = &mut step else {
                fail!(
                    BadCost,
                    payment.span,
                    "only mana can be paid `by tapping`",
                    "write it like `pay 3 by tapping creatures you control`"
                );
            };
            *helpers = Some(filter.clone());
            self.emit(step);
        }
        Ok(())
    }

    fn unpayable(&self, span: Span) -> Checked<()> {
        let (words, help) = (self.words(span), "it is a symbol that only the cost of an activated ability has, once");
        fail!(BadCost, span, "`{words}` can't be paid here", "{help}");
    }

    fn pay_mana(&mut self, player: &Selector, cost: Payable, times: Value) {
        let payment = Action::PayMana { player: player.clone(), cost, times, helpers: None };
        // A payment has no amount: it was made if there is someone who paid.
        if let Selector::Bound(payer) = self.act(payment, Sort::PLAYER, false).selector {
            self.scope.did = Some(Value::Bound(payer));
        }
    }

    fn pay_symbols(&mut self, mut cost: ManaCost, span: Span, player: &Selector, times: Value) -> Checked<()> {
        let x = if cost.x > 0 { self.payable_x(span, player)? } else { Value::X };
        if x != Value::X {
            let count = Value::Constant(std::mem::take(&mut cost.x).into());
            self.pay_mana(player, Payable::Cost(one_generic()), product(product(x, count), times.clone()));
            if cost.is_zero() {
                return Ok(());
            }
        }
        self.pay_mana(player, Payable::Cost(cost), times);
        Ok(())
    }

    pub(crate) fn is_x_free(&self) -> bool {
        !self.scope.has_x && !self.scope.paying && self.lookup(X).is_none()
    }

    /// The X of `pay X`, which the player picks now if nothing has set it.
    fn payable_x(&mut self, span: Span, player: &Selector) -> Checked<Value> {
        if self.is_x_free() {
            let (into, range) = (self.frame.slots.real(), Count { min: ZERO, max: None });
            self.emit(Effect::ChooseNumber { player: player.clone(), range, into: into.clone() });
            self.bind(X, Binding::Number(Value::Bound(into)));
        }
        self.variable('X', span)
    }

    /// Life, or counters of a kind.
    fn pay_resource(
        &mut self,
        kind: Option<&Name>,
        amount: &'a t::Amount,
        player: &Selector,
        times: Value,
    ) -> Checked<()> {
        if let t::Amount::Exactly(t::Number { kind: t::NumberKind::Variable('X'), span }) = amount {
            self.payable_x(*span, player)?;
        }
        let held = Value::Stat(kind.map_or(Stat::Life, |kind| Stat::Counters(Some(kind.clone()))), player.clone());
        let amount = product(self.single_amount(amount, Some((player, Some(held.clone()))))?, times);
        let (varies, enough) = (varies(&amount), Condition::Compare(held, Comparison::AtLeast, amount.clone()));
        let action = match kind {
            Some(kind) => {
                Action::RemoveCounters { from: player.clone(), kind: CounterKind::Named(kind.clone()), amount }
            }
            None => Action::LoseLife { players: player.clone(), amount },
        };
        self.act(action, Sort::PLAYER, varies);
        // A payment is made in full or not at all (118.3). For a cost or an offer, the engine sees to that.
        if !self.scope.paying && !self.scope.optional {
            let payment = Vec::from_iter(self.written().pop());
            self.emit(when(enough, payment));
        }
        Ok(())
    }

    fn pay_parts(&mut self, parts: &'a [t::CostPart], player: &Selector, times: &Value) -> Checked<()> {
        parts.iter().try_for_each(|t::CostPart { kind, name, span }| match kind {
            CostKind::Payment(payment) => self.pay(payment, player, times.clone()),
            CostKind::Action(clause) => self.pay_by_doing(clause, name.as_ref(), player, times),
            CostKind::Tap | CostKind::Untap => self.unpayable(*span),
        })
    }
}
