//! What is paid.

use cardwright_dsl::ast::{self, Determiner, Term, TermKind};
use cardwright_dsl::print;
use cardwright_dsl::signatures::Inflections;
use cardwright_dsl::vocabulary::{Noun, Verb};
use cardwright_typed::*;

use super::characteristics::side;
use super::mana::mana_of;
use super::{is_mana, is_number};
use crate::bind::Binder;
use crate::bind::noun::{Parts, determiner, head};
use crate::bind::phrase::Phrase;

impl<'a> Binder<'a> {
    /// The parts of a cost. If it is `marked`, the name of the last is the caller's.
    pub(in crate::bind) fn cost(&mut self, parts: &'a [ast::Cost], is_marked: bool) -> Checked<Vec<CostPart>> {
        let named = parts.len() - usize::from(is_marked);
        let part = |(index, part): (usize, &'a ast::Cost)| {
            let ast::Cost { kind, name } = part;
            let name = self.declared(name.as_ref().filter(|_| index < named))?;
            let kind = match (kind, &name) {
                (ast::CostKind::Term(term), None) => CostKind::Payment(self.payment(term)?),
                (ast::CostKind::Term(_), Some(name)) => {
                    fail!(ExtraWords, name.span, "mana can't be given a name", "remove `as` and the name")
                }
                (ast::CostKind::Action(clause), _) => self.cost_action(clause, name.is_some())?,
            };
            Ok(CostPart { kind, name, span: part.span() })
        };
        parts.iter().enumerate().map(part).collect()
    }

    fn cost_action(&mut self, clause: &'a ast::Clause, is_named: bool) -> Checked<CostKind> {
        if let ([only], None, false) = (&clause.phrases[..], &clause.subject, is_named)
            && only.arguments.is_empty()
        {
            let symbol = match (Verb::of(only.verb.as_str()), &only.object) {
                (Some(Verb::Tap), None) => Some(CostKind::Tap),
                (Some(Verb::Untap), None) => Some(CostKind::Untap),
                (Some(Verb::Pay), Some(term)) if is_mana(term) || matches!(term.kind, TermKind::Name(_)) => {
                    Some(CostKind::Payment(self.payment(term)?))
                }
                _ => None,
            };
            if let Some(symbol) = symbol {
                return Phrase::bind(None, only, &[], |phrase| {
                    phrase.object = None;
                    phrase.inflect(Inflections::PLAIN | Inflections::PRESENT).map(|()| symbol)
                });
            }
        }
        let clause = self.plain_clause(clause)?;
        let is_done = |phrase: &&cardwright_typed::Phrase| match &phrase.kind {
            PhraseKind::Holds(Claim { kind: ClaimKind::Effect(effect), .. }, _) => {
                matches!(**effect, Effect::GainControl { .. })
            }
            PhraseKind::Holds(..) | PhraseKind::Alteration(..) => false,
            PhraseKind::Step(..) | PhraseKind::Action(..) => clause.may.is_none(),
        };
        if let Some(odd) = clause.phrases.iter().find(|phrase| !is_done(phrase)) {
            let help = "a cost is something a player does, such as `sacrifice a creature`";
            fail!(BadCost, odd.span, "this can't be a cost", "{help}");
        }
        Ok(CostKind::Action(clause))
    }

    pub(in crate::bind) fn payment(&mut self, term: &'a Term) -> Checked<Payment> {
        let is_amount = || term.as_noun().is_some() && determiner(term) != Some(&Determiner::The);
        let kind = match &term.kind {
            _ if let Some(cost) = mana_of(term)? => {
                self.noticed.x |= cost.x > 0;
                PaymentKind::Mana(cost)
            }
            TermKind::Loyalty(change) => PaymentKind::Loyalty(side(change.as_str(), change.text != "0", term.span)?),
            TermKind::Name(name) => PaymentKind::Parameter(Box::new(self.local(name))),
            TermKind::Costs(parts) => PaymentKind::Parts(self.cost(parts, false)?),
            TermKind::Clause(condition) if let ast::Condition::Clause(clause) = &**condition => {
                PaymentKind::Parts(vec![CostPart {
                    kind: self.cost_action(clause, false)?,
                    name: None,
                    span: clause.span,
                }])
            }
            TermKind::Joined(ast::Joiner::And, parts) => {
                PaymentKind::All(parts.iter().map(|part| self.payment(part)).collect::<Checked<_>>()?)
            }
            TermKind::Joined(ast::Joiner::Or, options) => {
                let offer = |option| Ok((format!("pay {}", print::term(option)), self.payment(option)?));
                PaymentKind::Either(options.iter().map(offer).collect::<Checked<_>>()?)
            }
            _ if head(term) == Some(Noun::ManaCost) => {
                PaymentKind::CostOf(Parts::bind_headed(term, |parts| self.possessor(parts, Kinds::OBJECT))?)
            }
            _ if matches!(head(term), Some(Noun::Life | Noun::Counter)) && is_amount() => self.resource(term)?,
            _ if is_number(term) => PaymentKind::Generic(self.number(term)?),
            _ => {
                let (words, help) =
                    (print::term(term), "a cost is mana, or something to do, such as `sacrifice a creature`");
                fail!(BadCost, term.span, "`{words}` can't be paid", "{help}");
            }
        };
        Ok(Payment { kind, span: term.span })
    }

    /// `2 life`, `3 energy counters`
    fn resource(&mut self, term: &'a Term) -> Checked<PaymentKind> {
        Phrase::bind_adjuncts(Verb::Pay.text(), Vec::new(), |phrase| {
            phrase.span = term.span;
            Parts::bind_headed(term, |parts| match head(term) {
                Some(Noun::Life) => self.amount(parts, phrase).map(PaymentKind::Life),
                _ => match self.counter_kind(parts)? {
                    Some(kind) => Ok(PaymentKind::Counters(Box::new((kind, self.amount(parts, phrase)?)))),
                    None => phrase.unfit(term),
                },
            })
        })
    }
}
