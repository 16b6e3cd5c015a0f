//! Blocks that answer events: triggered and replacement abilities.

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, fail};

use crate::state::Lowerer;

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

fn is_chapter(event: &t::Happening) -> bool {
    matches!(event.kind, t::HappeningKind::Event(t::Event::ReachChapter { .. }))
}

impl<'a> Lowerer<'a> {
    pub(super) fn triggered(
        &mut self,
        block: &'a t::Block,
        tree: Option<&'a t::Trigger>,
        t::TriggerLimits { times, once_each_turn }: &'a t::TriggerLimits,
        t::TriggerManner { at_once, choosing }: &'a t::TriggerManner,
        body: &'a t::Body,
    ) -> Checked<Vec<AbilityIndex>> {
        let result = tree.map(|tree| self.trigger(tree)).transpose();
        let (mut trigger, mut conditions) = self.attempt(result).flatten().unwrap_or((Trigger::Reflexive, Vec::new()));
        self.end_clause();
        conditions.extend(self.conditions(block));
        conditions.extend(self.times_allowed(times)?);
        if *once_each_turn {
            trigger = Trigger::OncePerTurn(Box::new(trigger));
        }
        let body = self.body(body, choosing, block)?;
        if *at_once {
            if body.choose.is_some() || !body.modes[0].targets.is_empty() {
                let help = "remove `How: without the stack`";
                fail!(ExtraWords, block.span, "a trigger with targets or modes uses the stack", "{help}");
            }
            trigger = Trigger::Immediate(Box::new(trigger));
        }
        let usual = self.frame.leaves.filter(|_| self.scope.depth() == 0).unwrap_or(self.scope.home);
        let inferred = match trigger.core() {
            Trigger::Each(patterns) | Trigger::Any(patterns) => zones_to_answer(patterns, false, usual),
            _ => usual,
        };
        let index =
            self.add_ability(AbilityKind::Triggered { trigger, body }, block.zones.unwrap_or(inferred), conditions);
        let is_chapters = matches!(tree, Some(t::Trigger::Events(events)) if events.iter().all(is_chapter));
        Ok(if is_chapters { self.one_for_each_chapter(index) } else { vec![index] })
    }

    /// Each chapter symbol is an ability of its own (714.2c), so two that are reached at once both trigger.
    fn one_for_each_chapter(&mut self, index: AbilityIndex) -> Vec<AbilityIndex> {
        let mut all = vec![index];
        let first = self.output.ability_mut(index);
        if let AbilityKind::Triggered { trigger: Trigger::Any(patterns), body } = &mut first.kind {
            let (later, body, first) = (patterns.split_off(1), body.clone(), first.clone());
            for pattern in later {
                let mut chapter = first.clone();
                chapter.kind = AbilityKind::Triggered { trigger: Trigger::Any(vec![pattern]), body: body.clone() };
                all.push(self.output.add_ability(chapter, self.scope.text));
            }
        }
        all
    }

    pub(super) fn replacement(
        &mut self,
        block: &'a t::Block,
        events: &'a [t::Happening],
        statements: &'a [t::Statement],
    ) -> Checked<AbilityIndex> {
        let answer = self.answer(events, true)?;
        let conditions = [answer.conditions, self.conditions(block)].concat();
        let mut steps = self.steps_of(statements)?;
        self.frame.slots.tidy_steps(&mut steps);
        // With only `you may …` or `… if …`, the event otherwise goes on.
        if let [Effect::May { otherwise, .. } | Effect::If { otherwise, .. }] = &mut steps[..]
            && otherwise.is_empty()
            && !statements.iter().any(|statement| matches!(statement.kind, t::StatementKind::Otherwise(_)))
        {
            otherwise.push(Effect::Alter(Vec::new()));
        }
        let zones = block.zones.unwrap_or_else(|| zones_to_answer(&answer.patterns, true, self.scope.home));
        Ok(self.add_ability(AbilityKind::Replacement { patterns: answer.patterns, steps }, zones, conditions))
    }
}
