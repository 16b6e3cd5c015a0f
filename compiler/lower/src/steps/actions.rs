//! Writes out the actions that definitions give, with `you` as whoever does them.

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, DefinitionBody};

use super::command::Doing;
use crate::algebra::*;
use crate::state::{Binding, Entities, Lowerer, Named};
use crate::terms::{Habitat, Times};

impl<'a> Lowerer<'a> {
    pub(super) fn library_action(&mut self, action: &'a t::Action, times: &mut Times<'a>) -> Checked<()> {
        match action.doer.as_ref().map(|doer| self.operand(doer)).transpose()? {
            // Several objects take turns to do it (701.44d, 701.50d), and each is a part of a cost (702.122b).
            Some(doers)
                if doers.sort.plural
                    && !doers.are_players()
                    && (action.names.passive.is_none() || self.scope.paying) =>
            {
                self.each(doers, |this, doer| this.write_out(action, Some(doer), times))
            }
            doer => self.write_out(action, doer, times),
        }
    }

    /// A set that stays what it is, whatever the action does.
    fn settled(&mut self, selector: Selector) -> Selector {
        if is_stable(&selector) { selector } else { Selector::Bound(self.bound(selector)) }
    }

    fn write_out(&mut self, action: &'a t::Action, doer: Option<Entities>, times: &mut Times<'a>) -> Checked<()> {
        let t::Action { definition, names: t::ActionNames { active, passive }, doer: _, argument, span } = action;
        let (mut this, mut you, mut announced) = (self.scope.this.clone(), self.scope.you.clone(), None);
        match doer.map(|doer| (doer.are_players(), self.settled(doer.selector))) {
            Some((true, player)) => you = player,
            // The object may have changed hands since its ability was put on the stack (701.44a).
            Some((false, object)) => {
                (you, this, announced) = (object.clone().related(Relation::Controller), object.clone(), Some(object))
            }
            None => {}
        }
        let (mut amount, mut given) = (ONE, None);
        let binding = match argument {
            None => None,
            Some(t::Argument::Number(number)) => {
                amount = self.value(number)?;
                if !matches!(amount, Value::Constant(_) | Value::X | Value::Bound(_)) {
                    let slot = self.frame.slots.real();
                    self.emit(Effect::BindNumber(slot.clone(), std::mem::replace(&mut amount, Value::Bound(slot))));
                }
                Some(Binding::Number(amount.clone()))
            }
            Some(t::Argument::Things(picked)) => {
                let mut entities = self.object_of(picked, &you, times)?;
                let has_left = self.is_departed(&entities.selector);
                entities.selector = self.settled(entities.selector);
                self.scope.departed.extend(has_left.then(|| entities.selector.clone()));
                match (&announced, passive.clone()) {
                    // It is announced first, so that a doer which the action takes away still sees it (603.10a).
                    (Some(_), Some(name)) => self.emit(Action::Announce {
                        name,
                        player: you.clone(),
                        subject: Some(entities.selector.clone()),
                        other: Some(this.clone()),
                        amount: ONE,
                    }),
                    _ => announced = Some(entities.selector.clone()),
                }
                given = Some(entities.clone());
                Some(Binding::Things(entities))
            }
            Some(t::Argument::Description(kind)) => Some(Binding::Description(self.describe(kind, Habitat::Anywhere)?)),
            Some(t::Argument::Cost(parts)) => Some(Binding::Cost(parts, self.scope.names.clone(), self.scope.source)),
        };
        let (parameters, depth) = (&self.context.definition(*definition).parameters, self.scope.depth());
        let names = parameters
            .iter()
            .zip(binding)
            .map(|(parameter, binding)| Named { name: parameter.name, binding, depth })
            .collect();
        let outer = self.command.action.replace(Doing::new(active));
        let result = self.expanding(*span, *definition, |lowerer, body| {
            lowerer.scoped(|lowerer| {
                lowerer.scope.forget();
                (lowerer.scope.names, lowerer.scope.this, lowerer.scope.you) = (names, this, you.clone());
                if let DefinitionBody::Action(steps) = body {
                    lowerer.steps(steps);
                }
                Ok((lowerer.scope.won.take(), lowerer.scope.did.take(), lowerer.scope.outcome.take()))
            })
        });
        let claims = std::mem::replace(&mut self.command.action, outer).is_some_and(|it| it.claims);
        let (won, did, outcome) = result?;
        self.scope.flipped = won.clone().map(|won| (won, you.clone())).or(self.scope.flipped.take());
        (self.scope.won, self.scope.did, self.scope.outcome) = (won.or(self.scope.won.take()), did, outcome);
        if let Some(entities) = given.filter(|_| self.scope.outcome.is_none()) {
            self.conclude_with(entities);
        }
        // A designation announces its action whenever it changes hands.
        if !claims {
            self.emit(Action::Announce { name: active.clone(), player: you, subject: announced, other: None, amount });
        }
        Ok(())
    }
}
