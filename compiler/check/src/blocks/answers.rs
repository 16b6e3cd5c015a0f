//! Blocks that answer events: triggered and replacement abilities.

use cardwright_dsl::ast::{self, Field, FieldKind, Statement};
use cardwright_ir::*;

use crate::checker::{Checker, Lowered};
use crate::phrase::Arguments;

/// Adds the empty `Alter` wherever a replacement's steps would otherwise end with the event undone.
pub(crate) fn let_event_happen(steps: &mut Vec<Effect>) {
    let alters = |steps: &[Effect]| {
        steps
            .iter()
            .any(|step| walk::Node::Effect(step).contains(|node| matches!(node, walk::Node::Effect(Effect::Alter(_)))))
    };
    if steps.iter().any(|step| matches!(step, Effect::Alter(_))) {
        return;
    }
    let Some(index) = steps.iter().position(|step| alters(std::slice::from_ref(step))) else {
        return steps.push(Effect::Alter(Vec::new()));
    };
    // What follows a step that may alter the event runs on each of its paths, before the event.
    let rest = steps.split_off(index + 1);
    match &mut steps[index] {
        Effect::If { then, otherwise, .. } => [then, otherwise].into_iter().for_each(|path| finish(path, &rest)),
        Effect::May { steps, then, otherwise, .. } => {
            if alters(steps) {
                then.extend(rest.clone())
            } else {
                finish(then, &rest)
            }
            finish(otherwise, &rest);
        }
        Effect::ChooseBranch { branches, .. } => {
            branches.iter_mut().for_each(|branch| finish(&mut branch.steps, &rest))
        }
        _ => steps.extend(rest),
    }
}

fn finish(path: &mut Vec<Effect>, rest: &[Effect]) {
    path.extend_from_slice(rest);
    let_event_happen(path);
}

/// Where an object must be to answer events about itself (113.6).
fn zones_to_answer(patterns: &[EventPattern], replacing: bool, home: Zones) -> Zones {
    let zones = patterns.iter().map(|pattern| match pattern.kind {
        _ if pattern.subject.as_ref().is_none_or(|subject| !is_about_this(subject)) => home,
        EventKind::Cast if replacing => Zones::all(),
        EventKind::Cast | EventKind::Counter => Zones::STACK,
        EventKind::Move if pattern.to == Zones::BATTLEFIELD => Zones::BATTLEFIELD,
        EventKind::Move if replacing || pattern.looks_back() => pattern.from,
        EventKind::Move => pattern.to,
        EventKind::Discard | EventKind::Mill | EventKind::Draw | EventKind::Action | EventKind::Reveal => Zones::all(),
        _ => home,
    });
    zones.collect()
}

fn is_about_this(filter: &Filter) -> bool {
    match filter {
        Filter::And(parts) => parts.iter().any(is_about_this),
        other => *other == Filter::Is(Selector::This),
    }
}

impl<'a> Checker<'a> {
    pub(super) fn triggered(&mut self, ability: &'a ast::Ability, zones: Option<Zones>) -> Lowered<AbilityIndex> {
        let fields = &ability.fields[..];
        let result = self.trigger(&values!(fields, Trigger).collect::<Vec<_>>());
        let (mut trigger, mut conditions) = self.attempt(result).unwrap_or((Trigger::Reflexive, Vec::new()));
        self.end_clause();
        conditions.extend(self.conditions(fields));
        for only in values!(fields, Only).map(|arguments| Arguments::new(arguments)) {
            self.times_allowed(&only, &mut conditions)?;
            if only.flag("once each turn") {
                trigger = Trigger::OncePerTurn(Box::new(trigger));
            }
            only.finish("Only:", "a trigger takes `once each turn`, `during …`, `before …` and `after …`")?;
        }
        let body = self.body(fields, ability.span)?;
        for how in values!(fields, How).map(|arguments| Arguments::new(arguments)) {
            if body.choose.is_none() && body.modes[0].targets.is_empty() && how.flag("without the stack") {
                trigger = Trigger::Immediate(Box::new(trigger));
            }
            how.finish("How:", "a trigger with no targets or modes takes `without the stack`")?;
        }
        let usual = self.leaves.filter(|_| self.scope.depth() == 0).unwrap_or(self.scope.home);
        let inferred = match trigger.core() {
            Trigger::Each(patterns) | Trigger::Any(patterns) => zones_to_answer(patterns, false, usual),
            _ => usual,
        };
        Ok(self.add_ability(AbilityKind::Triggered { trigger, body }, zones.unwrap_or(inferred), conditions))
    }

    /// Each chapter symbol is an ability of its own (714.2c), so two that are reached at once both trigger.
    pub(super) fn one_for_each_chapter(&mut self, block: &ast::Ability, index: AbilityIndex) -> Vec<AbilityIndex> {
        let is_chapter = |line: &ast::Condition| match line {
            ast::Condition::Clause(clause) => clause.phrases.iter().all(|phrase| phrase.verb.text == "reach chapter"),
            _ => false,
        };
        let mut all = vec![index];
        let first = &mut self.abilities[usize::from(index.0)];
        if let AbilityKind::Triggered { trigger: Trigger::Any(patterns), body } = &mut first.kind
            && values!(block.fields, Trigger).all(is_chapter)
        {
            let (later, body, first) = (patterns.split_off(1), body.clone(), first.clone());
            for pattern in later {
                let kind = AbilityKind::Triggered { trigger: Trigger::Any(vec![pattern]), body: body.clone() };
                all.push(AbilityIndex(self.abilities.len() as u16));
                let mut chapter = first.clone();
                chapter.kind = kind;
                self.abilities.push(chapter);
            }
        }
        all
    }

    pub(super) fn replacement(&mut self, fields: &'a [Field], zones: Option<Zones>) -> Lowered<AbilityIndex> {
        let answer = self.answer(&values!(fields, Event).collect::<Vec<_>>(), true)?;
        let conditions = [answer.conditions, self.conditions(fields)].concat();
        let statements: Vec<&Statement> = values!(fields, Instead).collect();
        let mut steps = self.collect(|this| {
            this.steps(statements.iter().copied());
            Ok(())
        })?;
        self.slots.tidy_steps(&mut steps);
        // With only `you may …` or `… if …`, the event otherwise goes on.
        if let [Effect::May { otherwise, .. } | Effect::If { otherwise, .. }] = &mut steps[..]
            && otherwise.is_empty()
            && !statements.iter().any(|statement| matches!(statement.kind, ast::StatementKind::Otherwise(_)))
        {
            otherwise.push(Effect::Alter(Vec::new()));
        }
        let zones = zones.unwrap_or_else(|| zones_to_answer(&answer.patterns, true, self.scope.home));
        Ok(self.add_ability(AbilityKind::Replacement { patterns: answer.patterns, steps }, zones, conditions))
    }
}
