//! Blocks that answer events: triggered and replacement abilities.

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, Span, fail};

use crate::algebra::*;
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

fn limited(trigger: Trigger, per_turn: Option<&t::PerTurn>, once: bool) -> Trigger {
    let (most, per_turn) = match per_turn {
        Some(t::PerTurn::Once {}) => return Trigger::OncePerTurn(Box::new(trigger)),
        Some(t::PerTurn::Twice {}) => (2, true),
        Some(t::PerTurn::ThreeTimes {}) => (3, true),
        None if once => (1, false),
        None => return trigger,
    };
    Trigger::Limited { most, per_turn, inner: Box::new(trigger) }
}

fn is_chapter(event: &t::Happening) -> bool {
    matches!(event.kind, t::HappeningKind::Event(t::Event::ReachChapter { .. }))
}

impl<'a> Lowerer<'a> {
    pub(super) fn triggered(
        &mut self,
        block: &'a t::Block,
        tree: Option<&'a t::Trigger>,
        t::TriggerLimits { times, per_turn, once, done_once }: &'a t::TriggerLimits,
        t::TriggerManner { at_once, choosing }: &'a t::TriggerManner,
        body: &'a t::Body,
    ) -> Checked<Vec<AbilityIndex>> {
        let result = tree.map(|tree| self.trigger(tree)).transpose();
        let triggers = self.attempt(result).flatten().unwrap_or_else(|| vec![(Trigger::Reflexive, Vec::new())]);
        self.end_clause();
        let mut conditions = self.conditions(block);
        conditions.extend(self.times_allowed(times)?);
        let mut body = self.body(body, choosing, block)?;
        if *done_once {
            conditions.push(self.until_accepted(&mut body, block.span)?);
        }
        if *at_once && (body.choose.is_some() || !body.modes[0].targets.is_empty()) {
            let help = "remove `How: without the stack`";
            fail!(ExtraWords, block.span, "a trigger with targets or modes uses the stack", "{help}");
        }
        if usize::from(per_turn.is_some()) + usize::from(*once) + usize::from(triggers.len() > 1) > 1 {
            let help = "keep one limit, and give an event with an amount or an ordinal a block of its own";
            fail!(ExtraWords, block.span, "this trigger can't be limited in this way", "{help}");
        }
        let usual = self.frame.leaves.filter(|_| self.scope.depth() == 0).unwrap_or(self.scope.home);
        let mut all = Vec::new();
        for (trigger, own_conditions) in triggers {
            let trigger = limited(trigger, per_turn.as_ref(), *once);
            let trigger = if *at_once { Trigger::Immediate(Box::new(trigger)) } else { trigger };
            let inferred = match trigger.core() {
                Trigger::Each(patterns) | Trigger::Any(patterns) => zones_to_answer(patterns, false, usual),
                _ => usual,
            };
            let kind = AbilityKind::Triggered { trigger, body: body.clone() };
            all.push(self.add_ability(
                kind,
                block.zones.unwrap_or(inferred),
                [own_conditions, conditions.clone()].concat(),
            ));
        }
        let is_chapters = matches!(tree, Some(t::Trigger::Events(events)) if events.iter().all(is_chapter));
        Ok(if is_chapters { self.one_for_each_chapter(all[0]) } else { all })
    }

    /// Has the offer that a trigger makes be remembered, and gives the test that it has not been taken this turn (603.2h).
    fn until_accepted(&mut self, body: &mut Body, span: Span) -> Checked<Condition> {
        let name = Name::qualified(&format!("done {}", self.output.abilities.len()), self.face.1.as_str());
        let is_preparation = |step: &&mut Effect| matches!(step, Effect::BindNumber(..) | Effect::BindSet(..));
        let first =
            if let [mode] = &mut body.modes[..] { mode.steps.iter_mut().find(|it| !is_preparation(it)) } else { None };
        let Some(Effect::May { player: Selector::You, then, .. }) = first else {
            fail!(
                Misplaced,
                span,
                "this offers you nothing to do once",
                "begin it with `you may`, or write `once each turn`"
            );
        };
        let done = Action::Announce {
            other: None,
            name: name.clone(),
            player: Selector::You,
            subject: Some(Selector::This),
            amount: ONE,
        };
        then.insert(0, done.into());
        let mut pattern = EventPattern::new(EventKind::Action)
            .with_role(Role::Actor, is(Selector::You))
            .with_role(Role::Subject, is(Selector::This));
        pattern.name = Some(name);
        let times = Value::History { pattern: Box::new(pattern), window: Window::ThisTurn, amounts: false };
        Ok(negated(is_positive(times)))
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
