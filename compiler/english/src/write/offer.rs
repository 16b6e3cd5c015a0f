//! Steps that a player may take, and choices between steps.

use cardwright_grammar::ast::*;

use super::Narrator;
use super::clause::Agreement;
use super::reference::Case;
use super::statement::in_order;
use super::tree::*;
use super::words::*;

impl Narrator<'_> {
    pub(super) fn may(&mut self, who: &Term, steps: &[Statement]) -> String {
        if let [Statement { kind: StatementKind::ChooseOne { who, branches }, .. }] = steps {
            return self.choice(who, branches, true);
        }
        if let [Statement { kind: StatementKind::If { condition, steps }, .. }] = steps {
            return format!("if {}, {}", self.condition(condition), self.may(who, steps));
        }
        // What a permanent enters as has a sentence of its own.
        if let [Statement { kind: StatementKind::AtOnce(both), .. }] = steps
            && let [arrival, nature] = &both[..]
            && verb_of(arrival).is(Verb::Put)
            && verb_of(nature).is(Verb::Be)
        {
            let said = self.may(who, std::slice::from_ref(arrival));
            self.then_say(&[nature]);
            return said;
        }
        let chooser = self.term_as(who, Case::Subject);
        if who.is(Pronoun::You)
            && let Some(payment) = self.bounded_payment(steps)
        {
            return format!("{chooser} may {payment}");
        }
        if let [only @ Statement { kind: StatementKind::Establish { .. }, .. }] = steps {
            return format!("{chooser} may have {}", self.statement(only).replacen(" assigns ", " assign ", 1));
        }
        let steps: Vec<&Statement> = steps.iter().collect();
        let doer = steps
            .get(usize::from(super::idiom::picks_colors(&steps)))
            .filter(|first| {
                !verb_of(first).is_any(&[Verb::SwitchPowerAndToughness, Verb::DoublePower, Verb::DoubleToughness])
            })
            .and_then(|first| sentence_of(first)?.clause.subject.as_ref());
        // `you may have target creature get +1/+1`
        let other =
            doer.filter(|doer| !alike(Some(doer), Some(who)) && (who.is(Pronoun::You) || !doer.is(Pronoun::They)));
        let have = other.map(|doer| format!("have {}", self.term(doer))).unwrap_or_default();
        let is_test = |step: &Statement| sentence_of(step).is_none_or(|it| matches!(it.guard, Some(Guard::If(_))));
        let is_fork =
            |at: usize| steps.get(at + 1).is_some_and(|next| matches!(next.kind, StatementKind::Otherwise(_)));
        let (steps, later) =
            steps.split_at((1..steps.len()).find(|&at| is_test(steps[at]) && is_fork(at)).unwrap_or(steps.len()));
        // A `where` in the middle would end what is offered.
        let (mut offered, mut bindings) = (steps.iter().copied().cloned().collect::<Vec<_>>(), Vec::new());
        for step in &mut offered {
            if let StatementKind::Sentence(sentence) = &mut step.kind
                && steps.len() > 1
            {
                bindings.append(&mut sentence.bindings);
            }
        }
        let mut parts =
            self.parts(&offered.iter().collect::<Vec<_>>(), Some((other.unwrap_or(who), Agreement::Command)));
        let (usual, forked) = self.sequence_idiom(later).unzip();
        parts.extend(usual);
        let later = &later[forked.unwrap_or(0)..];
        let said = spaced([chooser, "may".to_owned(), have, in_order(&parts, steps), self.where_is(&bindings)]);
        self.then_say(later);
        said
    }

    pub(super) fn choice(&mut self, who: &Term, branches: &[Vec<Statement>], is_optional: bool) -> String {
        let is_yours = who.is(Pronoun::You) && !is_optional;
        if is_yours && let Some(said) = self.either_rewording(branches) {
            return said;
        }
        let chooser = if is_yours { String::new() } else { self.term_as(who, Case::Subject) };
        let agreement = if is_optional || is_yours { Agreement::Command } else { self.agreement(Some(who)) };
        let branches = self.each_afresh(branches, |narrator, steps| {
            listed(&narrator.parts(&steps.iter().collect::<Vec<_>>(), Some((who, agreement))), "and")
        });
        // `it becomes your choice of a 3/3 creature or a 1/6 creature with defender`
        let natures: Option<Vec<(&str, &str)>> = branches.iter().map(|it| it.split_once(" becomes ")).collect();
        if let Some(natures) = natures.filter(|all| is_yours && all.iter().all(|it| it.0 == all[0].0))
            && let Some((subject, _)) = natures.first()
        {
            let last = natures.len() - 1;
            let nature = |(at, (_, nature)): (usize, &(&str, &str))| match nature.split_once(" in addition to ") {
                Some((own, _)) if at < last => own.to_owned(),
                _ => (*nature).to_owned(),
            };
            let natures: Vec<String> = natures.iter().enumerate().map(nature).collect();
            return format!("{subject} becomes your choice of {}", listed(&natures, "or"));
        }
        spaced([chooser.as_str(), if is_optional { "may" } else { "" }, &listed(&branches, "or")])
    }
}
