//! The lines of a static block.

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, Kinds, Span, StaticGuard, StaticKind};

use super::Holding;
use crate::algebra::*;
use crate::state::{Answered, Entities, Lowerer, Sort};
use crate::steps::is_no_limit;
use crate::terms::Habitat;

/// One ability that a line of a static block comes to.
pub(crate) struct Held {
    pub kind: AbilityKind,
    pub zones: Option<Zones>,
    pub conditions: Vec<Condition>,
}

impl<'a> Lowerer<'a> {
    /// The abilities that one line comes to.
    pub(crate) fn static_line(&mut self, line: &'a t::Static) -> Checked<Vec<Held>> {
        self.count_line(line.span)?;
        match &line.kind {
            StaticKind::Sentence(sentence) => {
                self.with_bindings(&sentence.bindings, |this| this.static_sentence(sentence, line.span))
            }
            StaticKind::Entering { subject, steps } => self.entering(subject.as_deref(), line.span, steps),
            StaticKind::If { condition, effects } => {
                let test = self.condition(condition)?;
                self.end_clause();
                let held = effects.iter().map(|effect| self.static_line(effect)).collect::<Checked<Vec<_>>>()?;
                let guarded = |held: Held| Held { conditions: [vec![test.clone()], held.conditions].concat(), ..held };
                Ok(held.into_iter().flatten().map(guarded).collect())
            }
            StaticKind::Error => {
                self.report.lost_line();
                Ok(Vec::new())
            }
        }
    }

    fn static_sentence(&mut self, sentence: &'a t::StaticSentence, span: Span) -> Checked<Vec<Held>> {
        let t::StaticSentence { subject, claims, during, guard, bindings: _ } = sentence;
        let (mut holding, mut conditions) = (Holding::default(), Vec::new());
        if let Some(guard) = guard {
            if let Some(cards) = claims[0].effect().and_then(permitted).filter(|cards| cards.is_reference()) {
                let cards = self.things(cards, Kinds::all())?;
                self.mention(&cards);
            }
            conditions.extend(self.static_guard(guard, subject.as_deref(), &mut holding)?);
        }
        if let Some(time) = during {
            conditions.push(self.recurring_time(time)?.condition());
        }
        self.hold(subject.as_deref(), claims, &mut holding)?;
        holding.check_paid(span)?;
        let Holding { statements, shields, zones, defining, .. } = holding;
        let defining = defining && conditions.is_empty() && !self.scope.granted;
        let own = (!statements.is_empty()).then_some(AbilityKind::Static { statements, defining });
        let zones = if defining { Some(Zones::all()) } else { zones };
        let kinds = own.into_iter().chain(shields.into_iter().map(|(kind, _)| kind));
        Ok(kinds.map(|kind| Held { kind, zones, conditions: conditions.clone() }).collect())
    }

    /// The condition of a whole line; or none, if its guard is asked of each member of its subject, or is a price.
    fn static_guard(
        &mut self,
        guard: &'a StaticGuard,
        subject: Option<&'a t::Things>,
        holding: &mut Holding,
    ) -> Checked<Option<Condition>> {
        let (condition, negate) = match guard {
            StaticGuard::While(condition) => (condition, false),
            StaticGuard::Unless(condition) => (condition, true),
            StaticGuard::Toll(mana, t::Multiplier { times }) => {
                holding.toll = Some(self.mana_times(mana, times)?);
                return Ok(None);
            }
        };
        let test = |this: &mut Self, condition: &'a t::Condition| {
            this.condition(condition).map(|test| if negate { negated(test) } else { test })
        };
        if let Some(term) = subject.filter(|term| is_no_limit(term)) {
            let things = self.things(term, Kinds::all())?;
            if term.is_reference() && !things.sort.plural {
                self.mention(&things);
                self.fix(term, things);
            } else {
                self.frame.has_read_focus = false;
                let filter = self.of_candidate(things.sort, |this, _| test(this, condition))?;
                if self.frame.has_read_focus {
                    holding.only_if = Some(filter);
                    return Ok(None);
                }
            }
        }
        let result = test(self, condition).map(Some);
        self.scope.pending.clear();
        result
    }

    /// A replacement of the entering of `subject`, or of this.
    fn entering(
        &mut self,
        subject: Option<&'a t::Things>,
        line: Span,
        statements: &'a [t::Statement],
    ) -> Checked<Vec<Held>> {
        let (pattern, mut steps) = self.scoped(|this| {
            let (pattern, entrant) = this.entrance(subject, line)?;
            this.mention(&entrant);
            this.end_clause();
            let steps = this.steps_of(statements)?;
            Checked::Ok((pattern, steps))
        })?;
        self.frame.slots.tidy_steps(&mut steps);
        let mut conditions = Vec::new();
        if let [Effect::If { condition, then, otherwise }] = &mut steps[..]
            && otherwise.is_empty()
        {
            conditions.push(condition.clone());
            steps = std::mem::take(then);
        }
        crate::blocks::let_event_happen(&mut steps);
        Ok(vec![Held { kind: AbilityKind::Replacement { patterns: vec![pattern], steps }, zones: None, conditions }])
    }

    /// The event of a subject's entering. It becomes the event that steps alter, and the subject what enters.
    pub(super) fn entrance(&mut self, subject: Option<&'a t::Things>, line: Span) -> Checked<(EventPattern, Entities)> {
        let (filter, sort) = match subject {
            Some(term) => {
                let description = self.describe(term, Habitat::Anywhere)?;
                self.expect(term, description.sort.kinds, Kinds::OBJECT)?;
                (description.clone().unplaced().filter()?, description.sort.plural(false))
            }
            None => (is(self.scope.this.clone()), Sort::of(Kinds::OBJECT)),
        };
        let own = (filter == Filter::Is(Selector::This)).then_some(Selector::This);
        if own.is_some() {
            self.check_may_be_permanent(subject.map_or(line, |subject| subject.span))?;
        }
        let entrant = Entities::new(own.clone().unwrap_or(Selector::Event(Role::Subject)), sort);
        subject.into_iter().for_each(|term| self.fix(term, entrant.clone()));
        let (fixed, depth) = ([None, own, None], self.scope.depth());
        self.scope.event = Some(Answered {
            kind: EventKind::Move,
            name: None,
            replacing: true,
            has_amount: false,
            enters: true,
            fixed,
            roles_agree: true,
            depth,
        });
        Ok((moving(Zones::all(), Zones::BATTLEFIELD, filter), entrant))
    }
}

/// What a permission is about.
pub(super) fn permitted(effect: &t::Effect) -> Option<&t::Operand> {
    use t::Effect::{MayCast, MayLook, MayPlay, PayFor};
    match effect {
        MayCast { cards, .. } | MayPlay { cards, .. } | MayLook { cards, .. } | PayFor { spells: cards, .. } => {
            Some(cards)
        }
        _ => None,
    }
}
