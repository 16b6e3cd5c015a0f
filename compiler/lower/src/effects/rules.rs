//! What can, can't and must happen.

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, Quantifier, RuleMood, Span, fail};

use super::Holding;
use crate::algebra::*;
use crate::events::{Event, Purpose};
use crate::state::Lowerer;
use crate::terms::Habitat;

impl<'a> Lowerer<'a> {
    pub(super) fn rule(&mut self, rule: &'a t::Rule, span: Span, holding: &mut Holding) -> Checked<()> {
        let t::Rule { mood, happening, terms: t::RuleTerms { frequency, waiver, except_by } } = rule;
        let mut event = self.event(happening, Purpose::Rule, None)?;
        let (kind, own) = (event.pattern.kind, event.first_role());
        // A defined action is only announced once it is done.
        if let t::HappeningKind::Action { patient, .. } = &happening.kind
            && *mood == RuleMood::Cannot
            && (patient.is_some() || own != Role::Actor)
        {
            fail!(
                Misplaced,
                span,
                "this action can't be forbidden",
                "forbid what it does, or the ability that does it"
            );
        }
        holding.only_if.clone().into_iter().for_each(|test| narrow(event.role(own), test));
        let in_combat = matches!(kind, EventKind::Attack | EventKind::Block);
        match frequency {
            Some(t::Frequency::EachTurn {}) if in_combat => return event.excludes("each turn", "write `each combat`"),
            Some(t::Frequency::EachCombat {}) if !in_combat => {
                return event.excludes("each combat", "write `each turn`");
            }
            _ => {}
        }
        if event.pattern.subject == Some(Filter::Is(Selector::This)) {
            holding.zones = match kind {
                EventKind::Cast | EventKind::PlayLand => Some(Zones::all()),
                EventKind::Counter => Some(Zones::STACK),
                _ => holding.zones,
            };
        }
        let counted = event.counted.map(|term| (term.quantifier(), term.quantity()));
        let make: Box<dyn Fn(EventPattern) -> Static> = match (mood, counted, waiver, except_by) {
            (RuleMood::Can, Some((Some(Quantifier::Only), _)), None, None) => {
                invert_counted(&mut event);
                Box::new(Static::Forbid)
            }
            (RuleMood::Can, Some((_, Some(t::Quantity::AtMost(most)))), None, None)
            | (RuleMood::Cannot, Some((_, Some(t::Quantity::MoreThan(most)))), None, None) => {
                event.counted = None;
                let most = self.value(most)?;
                Box::new(move |pattern| Static::Limit { pattern, most: most.clone() })
            }
            (RuleMood::Can, _, Some(waiver), None) => {
                let keyword = self.waived(waiver, kind)?;
                Box::new(move |pattern| Static::Disregard { pattern, keyword: keyword.clone() })
            }
            (RuleMood::Can, _, None, _) => {
                fail!(
                    MissingWords,
                    span,
                    "this allows what is allowed already",
                    "add `despite …`, `only …` or `at most …`"
                )
            }
            // `must be blocked by 1 or more Walls`: any one of them will do.
            (RuleMood::Must, Some((_, Some(some))), None, None)
                if some.is_one_or_more()
                    && (kind, own, event.counted_role) == (EventKind::Block, Role::Other, Some(Role::Subject)) =>
            {
                let blocker = event.counted.take().and(event.pattern.subject.take()).unwrap_or(all_of([]));
                narrow(
                    &mut event.pattern.other,
                    satisfies(Condition::Matches(Selector::Event(Role::Subject), blocker)),
                );
                Box::new(Static::Require)
            }
            (RuleMood::Must, _, None, None) if in_combat => Box::new(Static::Require),
            (RuleMood::Must, _, None, None) => {
                fail!(Misplaced, span, "only attacking and blocking can be required", "use a triggered ability")
            }
            (RuleMood::Cannot | RuleMood::DoesNot, _, None, exception) => {
                exception.iter().try_for_each(|things| self.exception_to_rule(things, &mut event))?;
                match holding.toll.take_if(|_| in_combat) {
                    Some((cost, times)) => {
                        Box::new(move |pattern| Static::Toll { pattern, cost: cost.clone(), times: times.clone() })
                    }
                    None => Box::new(Static::Forbid),
                }
            }
            (RuleMood::Can | RuleMood::Must, _, _, Some(_)) => {
                return event.excludes("except by", "it goes with `can't`");
            }
            (_, _, Some(_), _) => return event.excludes("despite", "that and `as though it had` go with `can`"),
        };
        self.finish_event(&event)?;
        let says_when = holding.is_for_later || happening.circumstances.during.is_some();
        if *mood == RuleMood::DoesNot && !(kind == EventKind::Untap && says_when) {
            fail!(MissingWords, span, "`doesn't` is for `untap during … untap step`", "write `can't`");
        }
        holding.statements.extend(event.patterns().into_iter().map(make));
        Ok(())
    }

    /// `except by Walls`
    fn exception_to_rule(&mut self, things: &'a t::Operand, event: &mut Event<'a>) -> Checked<()> {
        let role = match event.pattern.kind {
            EventKind::Block => Role::Subject,
            EventKind::Target => Role::Other,
            _ => return event.excludes("except by", "it goes with `can't be blocked` and `can't be targeted`"),
        };
        narrow(event.role(role), not(self.filter(things, Habitat::Battlefield)?));
        Ok(())
    }

    /// The keyword that is disregarded: `despite defender`, `as though it had haste`.
    fn waived(&self, waiver: &t::Waiver, kind: EventKind) -> Checked<Name> {
        match waiver {
            t::Waiver::AsThoughItHad { keyword }
                if kind == EventKind::Block && keyword.builtin.intersects(Keywords::FLYING | Keywords::REACH) =>
            {
                Ok("flying".into())
            }
            t::Waiver::AsThoughItHad { keyword } if keyword.builtin == Keywords::HASTE => Ok(keyword.tag.clone()),
            t::Waiver::Despite { keyword } if keyword.builtin != Keywords::HASTE => Ok(keyword.tag.clone()),
            t::Waiver::AsThoughItHad { keyword } | t::Waiver::Despite { keyword } => {
                let (word, help) = (
                    self.words(keyword.span),
                    "write `as though it had haste`, or `despite` and a keyword that forbids",
                );
                fail!(WrongType, keyword.span, "`{word}` can't be disregarded in this way", "{help}");
            }
        }
    }
}

/// Turns `can block only X` into a ban on all else.
fn invert_counted(event: &mut Event<'_>) {
    if let Some(role) = event.counted.take().and(event.counted_role) {
        let allowed = event.role(role).take().unwrap_or(all_of([]));
        *event.role(role) = Some(not(allowed));
    }
}
