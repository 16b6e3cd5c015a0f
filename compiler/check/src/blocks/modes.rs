//! What a spell or ability does: its modes, targets and steps.

use cardwright_dsl::ast::{self, Field, FieldKind, Statement, Term, Word};
use cardwright_dsl::{Span, print};
use cardwright_ir::*;

use super::label;
use crate::algebra::*;
use crate::checker::{Checker, Declared, Lowered};
use crate::phrase::{determiner, head};
use crate::scope::{Binding, Kinds, Things};
use crate::terms::{Habitat, is_reference};

impl<'a> Checker<'a> {
    pub(super) fn body(&mut self, fields: &'a [Field], span: Span) -> Lowered<Body> {
        let modes: Vec<&Field> = fields.iter().filter(|field| label(&field.kind) == "-").collect();
        let counts: Vec<&Term> = values!(fields, Choose).collect();
        let count = match (&counts[..], &modes[..]) {
            ([], []) => return Ok(Body::of_mode(self.mode(fields, span)?)),
            ([], [first, ..]) => {
                fail!(MissingField, first.span, "these modes have no `Choose:` line", "put `Choose: 1` above them")
            }
            ([count], [_, _, ..]) if modes.len() <= 32 => self.bounds_of_term(count)?.count(),
            ([.., last], _) => fail!(
                MissingField,
                last.span,
                "`Choose:` comes once, before 2 to 32 modes",
                "begin each mode with `- `"
            ),
        };
        if let Some(outside) = fields.iter().find(|field| matches!(label(&field.kind), "Target" | "Resolve")) {
            fail!(Misplaced, outside.span, "this line is in none of the modes", "indent it under a `- ` bullet");
        }
        if matches!(count.min, Value::Constant(least) if least as usize > modes.len()) {
            fail!(NeverMatches, counts[0].span, "there are not that many modes", "choose fewer");
        }
        let mut lowered = Vec::new();
        for field in modes {
            let FieldKind::Mode(fields) = &field.kind else { continue };
            self.check_fields(fields, "a mode", &["Target", "Resolve"], &[])?;
            let mut mode = self.scoped(|this| this.mode(fields, field.span))?;
            mode.text = self.mode_text(fields);
            lowered.push(mode);
        }
        Ok(Body::modal(count, lowered))
    }

    fn mode(&mut self, fields: &'a [Field], span: Span) -> Lowered<Mode> {
        let first = self.targets.len();
        let mut statements: Vec<&Statement> = values!(fields, Resolve).collect();
        let has_steps = !statements.is_empty();
        let prior = statements.iter().position(|step| is_prior_choice(step, fields)).map(|at| statements.remove(at));
        let mut steps = self.collect(|this| {
            this.steps(prior);
            Ok(())
        })?;
        for field in fields {
            match &field.kind {
                FieldKind::Target { what, name } => {
                    self.scope.targets = first..self.targets.len() + 1;
                    let result = self.declare_target(what, name.as_ref());
                    self.attempt(result);
                }
                FieldKind::Todo(words) => drop(self.todo.get_or_insert(words)),
                FieldKind::Error => self.unreadable(),
                _ => {}
            }
        }
        let own = first..self.targets.len();
        self.scope.targets.end = self.scope.targets.end.min(own.end);
        if !has_steps {
            fail!(MissingField, span, "this has no `Resolve:` line", "say what it does, as in `Resolve: draw a card`");
        }
        steps.extend(self.collect(|this| {
            this.steps(statements);
            Ok(())
        })?);
        for index in own.clone() {
            let Declared { target, term, .. } = &self.targets[index];
            if !self.slots.was_read(&target.slot) {
                self.report(fault!(
                    UnusedTarget,
                    term.span,
                    "no step uses this target",
                    "refer to it as `target`, or by its name"
                ));
            }
        }
        Ok(Mode::new(self.targets[own].iter().map(|declared| declared.target.clone()).collect(), steps))
    }

    fn declare_target(&mut self, term: &'a Term, name: Option<&'a Word>) -> Lowered<()> {
        let words = || print::term(term);
        let is_host = term.as_noun().is_some_and(|noun| noun.determiner.is_none()) && !crate::terms::is_place(term);
        if (is_reference(term) && !is_host)
            || matches!(
                determiner(term),
                Some(ast::Determiner::All | ast::Determiner::Each | ast::Determiner::No | ast::Determiner::Only)
            )
        {
            let (words, help) =
                (words(), "describe what can be targeted, as in `Target: creature` or `Target: up to 2 lands`");
            let fault = fault!(WrongType, term.span, "`{words}` can't be a target line", "{help}");
            let without = words.strip_prefix("target ").filter(|_| self.quote(term.span) == words);
            return Err(fault.correcting(without).into());
        }
        if matches!(term.kind, ast::TermKind::Joined(ast::Joiner::And, _)) {
            let help = "for one target of either kind, write `or`; for two, give each a `Target:` line";
            fail!(AmbiguousOr, term.span, "a `Target:` line declares one kind of target", "{help}");
        }
        let count = self.count(term)?;
        let mut description = match term.as_noun().filter(|_| is_host && is_reference(term)) {
            // Here, `enchanted creature` is any that has an Aura.
            Some(noun) => self.describe_noun(noun, &noun.words, Habitat::Battlefield, term.span)?,
            None => self.describe_counted(term, Habitat::Battlefield)?,
        };
        if description.is_homeless() {
            let words = words();
            fail!(MissingWords, term.span, "`{words}` doesn't say where", "add a zone, such as `in your graveyard`");
        }
        let chooser = description.chooser.take().map(|chooser| self.things(chooser, Kinds::PLAYER)).transpose()?;
        let (likeness, slot) = (description.likeness.take(), self.slots.real());
        let things = Things::new(Selector::Bound(slot.clone()), description.sort.plural(count.max != Some(ONE)));
        let mut target = Target::new(description.filter()?, count, slot);
        (target.likeness, target.chooser) = (likeness, chooser.map(|it| it.selector));
        self.targets.push(Declared { target, things: things.clone(), term, depth: self.scope.depth() });
        self.end_clause();
        self.scope.mentions.push(crate::scope::Mention { declared: true, ..self.mention_of(things.clone()) });
        name.map_or(Ok(()), |name| self.declare(name, Binding::Things(things)))
    }
}

/// Whether a step chooses the color, type or name that a `Target:` line speaks of. It then comes first (601.2c).
fn is_prior_choice(step: &Statement, fields: &[Field]) -> bool {
    let ast::StatementKind::Sentence(sentence) = &step.kind else { return false };
    let [phrase] = &sentence.clause.phrases[..] else { return false };
    let quality = phrase.object.as_ref().map_or("", head);
    let kind = ["color", "type", "name"].into_iter().find(|kind| quality.ends_with(kind));
    let speaks_of_it = |field: &Field| {
        let FieldKind::Target { what, .. } = &field.kind else { return false };
        kind.is_some_and(|kind| {
            [kind, quality].iter().any(|it| print::term(what).contains(&format!("the chosen {it}")))
        })
    };
    phrase.verb.text == "choose"
        && phrase.mood == ast::Mood::Plain
        && sentence.guard.is_none()
        && sentence.clause.subject.as_ref().is_none_or(|subject| subject.is_pronoun("you"))
        && fields.iter().any(speaks_of_it)
}
