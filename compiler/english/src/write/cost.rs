//! Mana and costs.

use cardwright_grammar::ast::*;

use super::Narrator;
use super::tree::*;
use super::words::*;

pub fn is_mana(term: &Term) -> bool {
    match &term.kind {
        TermKind::Joined(_, parts) => parts.iter().all(is_mana),
        kind => matches!(kind, TermKind::Mana(_) | TermKind::Number(_) | TermKind::Variable(_)),
    }
}

/// Mana alone, or a choice of mana.
pub fn as_mana(cost: &Cost) -> Option<&Term> {
    match &cost.kind {
        CostKind::Term(term) => Some(term),
        CostKind::Action(Clause { phrases, .. }) => match &phrases[..] {
            [only] if only.verb.is(Verb::Pay) && only.arguments.is_empty() => only.object.as_ref(),
            _ => None,
        },
    }
    .filter(|term| is_mana(term))
}

impl Narrator<'_> {
    /// A term where mana is wanted, so that a number is generic mana.
    pub(super) fn mana(&mut self, term: &Term) -> String {
        match &term.kind {
            TermKind::Mana(mana) if mana.symbols.is_empty() => "{0}".to_owned(),
            TermKind::Mana(mana) => mana.symbols.iter().map(|symbol| format!("{{{}}}", symbol.text)).collect(),
            TermKind::Number(number) => format!("{{{number}}}"),
            TermKind::Variable(_) => format!("{{{}}}", self.abbreviated(term)),
            TermKind::Joined(..) if let Some(words) = super::idiom::two_colors(term) => words,
            TermKind::Joined(joiner, parts) => {
                listed(&parts.iter().map(|part| self.mana(part)).collect::<Vec<_>>(), conjunction(*joiner))
            }
            _ => self.term(term),
        }
    }

    /// `This ability costs {1} less to activate for each Elf you control.`
    pub(super) fn discount(&mut self, amount: &Term) -> String {
        let one = Term::from(1);
        let (each, times) = match &amount.kind {
            TermKind::Number(_) => (amount, None),
            TermKind::Arithmetic(Operator::Times, each, times) => (&**each, Some(&**times)),
            _ => (&one, Some(amount)),
        };
        let times = times.map(|times| match &times.kind {
            TermKind::Clause(test) => format!("if {}", self.condition(test)),
            _ => format!("for each {}", self.each_of(times)),
        });
        sentence(&spaced([
            format!("this ability costs {} less to activate", self.mana(each)),
            times.unwrap_or_default(),
        ]))
    }

    /// `{2}, {T}, Sacrifice a creature`
    pub(super) fn costs_before_colon(&mut self, costs: &[Cost]) -> String {
        let parts: Vec<String> =
            costs.iter().map(|cost| capitalized(self.cost(cost).trim_start_matches("you "))).collect();
        if parts.is_empty() { "{0}".to_owned() } else { parts.join(", ") }
    }

    /// `pay {2} and sacrifice a creature`
    pub(super) fn costs_in_prose(&mut self, costs: &[Cost]) -> String {
        let part = |cost: &Cost| spaced([if as_mana(cost).is_some() { "pay" } else { "" }, &self.cost(cost)]);
        listed(&costs.iter().map(part).collect::<Vec<_>>(), "and")
    }

    fn cost(&mut self, cost: &Cost) -> String {
        if let Some(mana) = as_mana(cost) {
            return self.mana(mana);
        }
        let action = match &cost.kind {
            CostKind::Term(term) => return self.term(term),
            CostKind::Action(action) => action,
        };
        let text = match &action.phrases[..] {
            [only] if only.object.is_none() && only.verb.is(Verb::Tap) => "{T}".to_owned(),
            [only] if only.object.is_none() && only.verb.is(Verb::Untap) => "{Q}".to_owned(),
            _ if let Some(other) = action.subject.as_ref().filter(|it| !it.is(Pronoun::You)) => {
                format!("have {} {}", self.term(other), self.predicates(action, super::clause::Agreement::Command, ""))
            }
            _ => self.clause(action, ""),
        };
        if let (Some(name), Some(phrase)) = (&cost.name, action.phrases.last()) {
            self.mentions.declare_result(name, phrase, true);
        }
        text
    }
}
