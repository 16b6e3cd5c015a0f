//! What a spell or ability does: its modes, targets and steps.

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, fail, fault};

use crate::PassageKind;
use crate::algebra::ONE;
use crate::state::{Binding, Declared, Entities, Lowerer, Mention};
use crate::terms::Habitat;

impl<'a> Lowerer<'a> {
    pub(super) fn needs_x(&self, is_said: bool, block: &t::Block) -> Checked<bool> {
        if is_said && !self.scope.has_x {
            fail!(UnboundReference, block.span, "no X is announced for this", "put `X` in its cost");
        }
        Ok(is_said)
    }

    pub(super) fn body(
        &mut self,
        body: &'a t::Body,
        t::Choosing { rule, widening }: &'a t::Choosing,
        block: &t::Block,
    ) -> Checked<Body> {
        let (mut count, span, modes) = match body {
            t::Body::Single(_) if rule.is_some() || widening.is_some() => {
                fail!(ExtraWords, block.span, "this has no modes to choose", "add `Choose:` and its modes")
            }
            t::Body::Single(mode) => return Ok(Body::of_mode(self.mode(mode)?)),
            t::Body::Modal { count, span, modes } => (self.bounds(count)?.count(), *span, modes),
        };
        let rule = match rule {
            None => ModeRule::Distinct,
            Some(t::ModeRule::Repeatable {}) => ModeRule::Repeatable,
            Some(t::ModeRule::AtRandom {}) => ModeRule::AtRandom,
            Some(t::ModeRule::Unchosen {}) => ModeRule::Unchosen,
            Some(t::ModeRule::UnchosenThisTurn {}) => ModeRule::UnchosenThisTurn,
            Some(t::ModeRule::DifferentPlayers {}) => ModeRule::DifferentPlayers,
        };
        let costly = modes.iter().filter(|mode| !mode.cost.is_empty()).count();
        if costly > 0 && (costly < modes.len() || !matches!(block.kind, t::BlockKind::Spell { .. })) {
            fail!(
                Misplaced,
                span,
                "only the modes of a spell have costs, and then each has one",
                "a free mode has `Cost: 0`"
            );
        }
        if rule == ModeRule::Repeatable && count.max.is_none() {
            fail!(MissingWords, span, "there is no end to these modes", "say how many at most");
        }
        if let Some(t::Widening::All { condition } | t::Widening::Any { condition }) = widening {
            let condition = self.scoped(|this| this.condition(condition))?;
            let least = Some(&mut count.min).filter(|_| matches!(widening, Some(t::Widening::All { .. })));
            for bound in least.into_iter().chain(&mut count.max) {
                let (then, otherwise) = (Box::new(Value::Constant(modes.len() as i32)), Box::new(bound.clone()));
                *bound = Value::If { condition: Box::new(condition.clone()), then, otherwise };
            }
        }
        if rule != ModeRule::Repeatable && matches!(count.min, Value::Constant(least) if least as usize > modes.len()) {
            fail!(NeverMatches, span, "there are not that many modes", "choose fewer");
        }
        let mode = |tree: &'a t::Mode| {
            let mut mode = self.scoped(|this| this.mode(tree))?;
            mode.text = self.text(self.passage(PassageKind::Mode, tree.span));
            mode.cost = (!tree.cost.is_empty()).then(|| self.scoped(|this| this.cost(&tree.cost))).transpose()?;
            mode.worth = tree.manner.worth.as_ref().map(|worth| worth.0.clamp(1, u8::MAX.into()) as u8);
            Ok(mode)
        };
        let mut body = Body::modal(count, modes.iter().map(mode).collect::<Checked<_>>()?);
        body.rule = rule;
        Ok(body)
    }

    fn mode(&mut self, mode: &'a t::Mode) -> Checked<Mode> {
        let t::Mode { prior_choice, targets, steps, todo, span: _, cost: _, manner: _ } = mode;
        self.check_one_for_all(mode);
        self.report.unfinished(todo.as_ref());
        let first = self.frame.targets.len();
        let mut all = match prior_choice {
            Some(choice) => self.collect(|this| {
                this.steps(std::slice::from_ref(choice));
                Ok(())
            })?,
            None => Vec::new(),
        };
        for target in targets {
            self.scope.targets = first..self.frame.targets.len() + 1;
            let result = self.declare_target(target);
            self.attempt(result);
        }
        let own = first..self.frame.targets.len();
        self.scope.targets.end = self.scope.targets.end.min(own.end);
        all.extend(self.steps_of(steps)?);
        for index in own.clone() {
            let Declared { target, term, .. } = &self.frame.targets[index];
            if !self.frame.slots.was_read(&target.slot) {
                self.report(fault!(
                    UnusedTarget,
                    term.span,
                    "no step uses this target",
                    "refer to it as `target`, or by its name"
                ));
            }
        }
        Ok(Mode::new(self.frame.targets[own].iter().map(|declared| declared.target.clone()).collect(), all))
    }

    fn declare_target(&mut self, t::Target { what: term, name }: &'a t::Target) -> Checked<()> {
        let count = self.count(term)?;
        let mut description = self.describe_counted(term, Habitat::Battlefield)?;
        self.check_says_where(term, &description, "`in your graveyard`")?;
        let chooser = description.chooser.take().map(|chooser| self.chooser_of_target(chooser)).transpose()?;
        let (likeness, slot) = (description.likeness.take().or(self.same_holder(term)), self.frame.slots.real());
        let mut entities =
            Entities::new(Selector::Bound(slot.clone()), description.sort.plural(count.max != Some(ONE)));
        entities.sort.origin = self.origin(term.span);
        let only_if_paid = description.only_if_paid.take();
        let is_random = std::mem::take(&mut description.is_random);
        if is_random && (count != cardwright_ir::Count::one() || chooser.is_some()) {
            fail!(WrongType, term.span, "chance picks one target, by itself", "describe one thing");
        }
        let mut target = Target::new(description.filter()?, count, slot);
        (target.likeness, target.chooser, target.is_random) = (likeness, chooser, is_random);
        target.only_if_paid = only_if_paid;
        let depth = self.scope.depth();
        self.frame.targets.push(Declared { target, entities: entities.clone(), term, depth, taken: Vec::new() });

        self.end_clause();
        self.scope.mentions.push(Mention { declared: true, ..self.mention_of(entities.clone()) });
        name.as_ref().map_or(Ok(()), |name| self.declare(name, Binding::Things(entities)))
    }
}
