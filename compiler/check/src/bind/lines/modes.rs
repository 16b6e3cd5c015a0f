//! What a spell or ability does: its modes, targets and steps.

use cardwright_dsl::ast::{self, Field, FieldKind, Term};
use cardwright_dsl::print;
use cardwright_typed::*;

use super::blocks::{Label, check_fields, label, todo, values};
use crate::bind::Binder;
use crate::wording::Words;

const MAX_MODES: usize = 32;

impl<'a> Binder<'a> {
    /// If the block is partial, its steps may be on a line that is left out or not yet written.
    pub(super) fn body(&mut self, fields: &'a [Field], span: Span, is_partial: bool) -> Checked<Body> {
        let modes: Vec<(&Vec<Field>, Span)> = fields
            .iter()
            .filter_map(|it| if let FieldKind::Mode(own) = &it.kind { Some((own, it.span)) } else { None })
            .collect();
        let count = match (&values!(fields, Choose).collect::<Vec<_>>()[..], &modes[..]) {
            ([], []) => return self.mode(fields, span, is_partial).map(Body::Single),
            ([count], [_, _, ..]) if modes.len() <= MAX_MODES => *count,
            _ if is_partial => return self.mode(&[], span, true).map(Body::Single),
            ([], [(_, first), ..]) => {
                fail!(MissingField, *first, "these modes have no `Choose:` line", "put `Choose: 1` above them")
            }
            ([.., last], _) => {
                fail!(
                    MissingField,
                    last.span,
                    "`Choose:` comes once, before 2 to {MAX_MODES} modes",
                    "begin each mode with `- `"
                )
            }
        };
        if let Some(outside) = fields.iter().find(|field| matches!(label(field), Some(Label::Target | Label::Resolve)))
        {
            fail!(Misplaced, outside.span, "this line is in none of the modes", "indent it under a `- ` bullet");
        }
        let bounds = Box::new(self.bounds(count)?);
        let mode = |(fields, span): (&'a Vec<Field>, Span)| {
            self.passages.push(Words::Mode(fields, span));
            check_fields(fields, "a mode", &[Label::Cost, Label::How, Label::Target, Label::Resolve])?;
            let lost = fields.iter().filter(|field| field.kind == FieldKind::Error).count();
            self.lines_lost += lost;
            let (cost, manner) = (self.cost_lines(fields), self.manner(fields));
            Ok(Mode { cost, manner, ..self.mode(fields, span, is_partial || lost > 0)? })
        };
        Ok(Body::Modal { count: bounds, span: count.span, modes: modes.into_iter().map(mode).collect::<Checked<_>>()? })
    }

    fn mode(&mut self, fields: &'a [Field], span: Span, is_partial: bool) -> Checked<Mode> {
        let todo = values!(fields, Todo).next().map(todo);
        self.noticed.choices.clear();
        let mut targets = Vec::new();
        for field in fields {
            if let FieldKind::Target { what, name } = &field.kind {
                let target = self.target(what, name.as_ref());
                targets.extend(self.attempt(target));
            }
        }
        let spoken_of = std::mem::take(&mut self.noticed.choices);
        let mut steps = self.statements(values!(fields, Resolve));
        if steps.is_empty() && !is_partial && todo.is_none() {
            fail!(MissingField, span, "this has no `Resolve:` line", "say what it does, as in `Resolve: draw a card`");
        }
        let prior = steps.iter().position(|step| choice_of(step).is_some_and(|it| spoken_of.contains(&it)));
        Ok(Mode {
            prior_choice: prior.map(|index| Box::new(steps.remove(index))),
            cost: Vec::new(),
            manner: ModeManner::default(),
            targets,
            steps,
            todo,
            span,
        })
    }

    fn target(&mut self, term: &'a Term, name: Option<&ast::Word>) -> Checked<Target> {
        let (what, span) = (self.kind_of_things(term)?, term.span);
        if matches!(what.kind, ThingsKind::Joined(Joiner::And, _)) && !what.is_reference() {
            let help = "for one target of either kind, write `or`; for two, give each a `Target:` line";
            fail!(AmbiguousOr, span, "a `Target:` line declares one kind of target", "{help}");
        }
        let is_several = |things: &Things| match things.description() {
            Some(Description { quantifier: Quantifier::Bare | Quantifier::The, is_plural, .. }) => *is_plural,
            _ => things.is_universal() || matches!(things.quantifier(), Some(Quantifier::No | Quantifier::Only)),
        };
        let options =
            if let ThingsKind::Joined(_, options) = &what.kind { options } else { std::slice::from_ref(&what) };
        if what.is_reference() || options.iter().any(is_several) {
            let (words, help) = (
                print::term(term),
                "describe what can be targeted, as in `Target: creature` or `Target: up to 2 lands`",
            );
            let without = words.strip_prefix("target ").filter(|_| self.quote(span) == words);
            return Err(fault!(WrongType, span, "`{words}` can't be a target line", "{help}")
                .correcting(without)
                .into());
        }
        Ok(Target { what, name: self.declared(name)? })
    }
}

/// What a step leaves, if all it does is have you choose a color, a type or a name.
fn choice_of(step: &Statement) -> Option<Trace> {
    let StatementKind::Sentence(sentence) = &step.kind else { return None };
    let Sentence { clause: Clause { may: None, phrases, .. }, guard: None, delay: None, .. } = &**sentence else {
        return None;
    };
    let [Phrase { kind: PhraseKind::Step(step, _), .. }] = &phrases[..] else { return None };
    let Step::ChooseQuality { player, range } = &**step else { return None };
    player.as_ref().is_none_or(|player| player.is(Pronoun::You)).then(|| Trace::of_choosing(range.attribute()))
}
