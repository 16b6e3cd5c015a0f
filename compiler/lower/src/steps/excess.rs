//! Excess damage that is dealt to a creature's controller instead (120.4a).

use cardwright_ir::*;
use cardwright_typed::{Checked, Kinds, Span, fail};

use crate::algebra::*;
use crate::state::{Binding, Lowerer};

impl Lowerer<'_> {
    /// Splits the damage of the step that was just emitted.
    pub(super) fn spill_excess(&mut self, span: Span) -> Checked<()> {
        let is_one_creature = |outcome: &Binding<'_>| matches!(outcome, Binding::Things(it) if !it.sort.plural && it.sort.kinds == Kinds::PERMANENT && it.sort.types == Types::CREATURE);
        let fits = self.scope.outcome.as_ref().is_some_and(|it| is_one_creature(&it.affected));
        let Some(Effect::Do {
            action: Action::Damage { sources, to, amount: Amount::Each(amount) },
            affected,
            amount: dealt,
        }) = self.written().pop().filter(|_| fits)
        else {
            fail!(WrongType, span, "only damage to one creature can have its excess moved", "deal it to a creature");
        };
        let left = sum(Value::Stat(Stat::Toughness, to.clone()), negative(Value::Stat(Stat::Damage, to.clone())));
        let lethal = Value::If {
            condition: Box::new(Condition::Matches(Selector::Candidate, Filter::Keyword(Keywords::DEATHTOUCH))),
            then: Box::new(Value::Minimum(vec![left.clone(), ONE])),
            otherwise: Box::new(left),
        };
        let lethal = Value::Maximum(vec![lethal, ZERO]);
        let deal = |to, amount| Action::Damage { sources: sources.clone(), to, amount: Amount::Each(amount) };
        let controller = among(to.clone(), ON_BATTLEFIELD).related(Relation::Controller);
        let excess = deal(controller, sum(amount.clone(), negative(lethal.clone())));
        let own = Effect::Do { action: deal(to, Value::Minimum(vec![amount, lethal])), affected, amount: dealt };
        self.emit(Effect::Together(vec![own, excess.into()]));
        Ok(())
    }
}
