//! Short ways to write common replacements: preventing, skipping and entering.

use cardwright_dsl::ast::{Determiner, Edge};
use cardwright_ir::*;

use super::Holding;
use crate::algebra::*;
use crate::checker::{Checker, Lowered};
use crate::events::combat_or_not;
use crate::phrase::Phrase;
use crate::scope::Kinds;
use crate::terms::{Habitat, expect};

impl<'a> Checker<'a> {
    /// Adds the replacement that a phrase stands for. False if it is not such a phrase.
    pub(super) fn shield(&mut self, phrase: &Phrase<'a>, holding: &mut Holding) -> Lowered<bool> {
        let (pattern, steps, uses) = match phrase.verb() {
            "prevent" => self.prevention_shield(phrase)?,
            "skip" => {
                let (who, term) = (self.who(phrase, Kinds::PLAYER, holding)?, phrase.object()?);
                let time = if self.scope.depth() > 0 { self.time(term)? } else { self.recurring_time(term)? };
                let uses = if time.next { Uses::Once } else { Uses::Unlimited };
                (
                    time.beginning().with_role(Role::Actor, Some(who).filter(|who| *who != Filter::Player)),
                    Vec::new(),
                    uses,
                )
            }
            "enter" => self.scoped(|this| {
                let (pattern, _) = this.entrance(phrase.subject, phrase.span())?;
                Lowered::Ok((pattern, this.collect(|this| this.step(phrase))?, Uses::Unlimited))
            })?,
            _ => return Ok(false),
        };
        holding.shields.push((AbilityKind::Replacement { patterns: vec![pattern], steps }, uses));
        Ok(true)
    }

    fn prevention_shield(&mut self, phrase: &Phrase<'a>) -> Lowered<(EventPattern, Vec<Effect>, Uses)> {
        self.no_actor(phrase)?;
        let parts = Self::measured_object(phrase, "damage")?;
        let mut pattern = EventPattern::new(EventKind::Damage);
        combat_or_not(&parts, &mut pattern);
        let to = if phrase.has("divided among") { "divided among" } else { "to" };
        for (word, role, wanted) in [(to, Role::Other, Kinds::DAMAGEABLE), ("by", Role::Subject, Kinds::OBJECT)] {
            if let Some(term) = phrase.take(word) {
                let party = self.describe(term, Habitat::Battlefield)?;
                expect(term, party.sort.kinds, wanted)?;
                narrow(pattern.role_mut(role), party.filter()?);
            }
        }
        let (amount, uses) = match parts.determiner() {
            _ if to != "to" && !matches!(parts.determiner(), Some(Determiner::Edge(..))) => {
                return phrase.unfit(parts.term);
            }
            Some(Determiner::All) => (None, Uses::Unlimited),
            Some(Determiner::Edge(Edge::Next, Some(total))) if self.scope.depth() > 0 => {
                let total = match self.lookup("share").map(|named| named.binding).filter(|_| to != "to") {
                    Some(crate::scope::Binding::Number(share)) => share,
                    _ => self.value(total)?,
                };
                (None, Uses::Amount(self.multiplied(total, phrase)?))
            }
            Some(Determiner::Count(_)) => (Some(self.amount(&parts, phrase, None)?), Uses::Unlimited),
            _ => return phrase.unfit(parts.term),
        };
        parts.finish()?;
        Ok((pattern, vec![Effect::Alter(vec![Alteration::Prevent { amount, prevented: None }])], uses))
    }
}
