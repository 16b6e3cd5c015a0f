//! Lowers mana and costs.

use cardwright_dsl::ast::{self, CostKind, Mood, Term, TermKind, Word};
use cardwright_dsl::{MAX_NUMBER, print};
use cardwright_ir::*;

use crate::algebra::*;
use crate::checker::{Checker, Lowered};
use crate::scope::Binding;

/// The most mana symbols in one cost.
const MAX_PIPS: usize = 32;

fn pip(symbol: &str) -> Option<Pip> {
    let letter = |text: &str| text.parse().ok().and_then(ManaType::from_letter).map(ManaType::set);
    let letters = |text: &str| text.split('/').try_fold(ManaTypes::empty(), |all, one| Some(all | letter(one)?));
    match (symbol.strip_prefix("2/"), symbol.strip_suffix("/P").or_else(|| symbol.strip_prefix("P/"))) {
        _ if symbol == "S" => Some(Pip::Snow),
        (Some(rest), None) => letter(rest).map(Pip::OrTwo),
        (None, Some(rest)) => letters(rest).map(Pip::OrLife),
        _ => letters(symbol).map(Pip::Mana),
    }
}

pub(crate) fn mana_cost(mana: &ast::Mana) -> Lowered<ManaCost> {
    let mut cost = ManaCost::default();
    for (index, Word { text, span }) in mana.symbols.iter().enumerate() {
        match (text.parse::<u32>(), pip(text)) {
            _ if index == MAX_PIPS => fail!(TooLarge, *span, "this cost has more than {MAX_PIPS} symbols", "use fewer"),
            (Ok(generic), _) if generic <= MAX_NUMBER => cost.generic += generic,
            (_, Some(pip)) => cost.pips.push(pip),
            _ if text == "X" => cost.x += 1,
            _ => fail!(
                BadCost,
                *span,
                "`{text}` is not a mana symbol",
                "symbols are like `2`, `X`, `G`, `C`, `G/W`, `2/W` and `B/P`"
            ),
        }
    }
    Ok(cost)
}

/// The mana that a term is, if it is mana.
pub(crate) fn mana_of(term: &Term) -> Lowered<Option<ManaCost>> {
    Ok(match &term.kind {
        TermKind::Mana(mana) => Some(mana_cost(mana)?),
        TermKind::Number(generic) => Some(ManaCost { generic: *generic, ..ManaCost::default() }),
        TermKind::Variable('X') => Some(ManaCost { x: 1, ..ManaCost::default() }),
        _ => None,
    })
}

pub(crate) fn one_generic() -> ManaCost {
    ManaCost { generic: 1, ..ManaCost::default() }
}

/// Whether some costs, or a keyword's arguments, have an X for the player to announce.
pub(crate) fn mentions_x(costs: &[ast::Cost]) -> bool {
    costs.iter().any(|cost| match &cost.kind {
        CostKind::Term(term) => mana_of(term).is_ok_and(|mana| mana.is_some_and(|mana| mana.x > 0)),
        CostKind::Action(clause) => print::clause(clause).split(' ').any(|word| word == "X"),
    })
}

impl<'a> Checker<'a> {
    /// Lowers the parts of a cost. The name of the last is left to the caller if `marked`.
    pub(crate) fn cost(&mut self, parts: &'a [ast::Cost], marked: bool, into: &mut Cost) -> Lowered<()> {
        self.paying(into, |this, cost| {
            let named = parts.len() - usize::from(marked);
            parts
                .iter()
                .enumerate()
                .try_for_each(|(index, part)| this.cost_part(part, part.name.as_ref().filter(|_| index < named), cost))
        })
    }

    /// The cost after `by paying`.
    pub(crate) fn cost_of_term(&mut self, term: &'a Term) -> Lowered<Cost> {
        let mut cost = Cost::default();
        self.scoped(|this| this.paying(&mut cost, |this, cost| this.cost_term(term, cost)))?;
        self.slots.tidy_steps(&mut cost.steps);
        Ok(cost)
    }

    fn paying(&mut self, into: &mut Cost, read: impl FnOnce(&mut Self, &mut Cost) -> Lowered<()>) -> Lowered<()> {
        let was_paying = std::mem::replace(&mut self.scope.paying, true);
        let steps = self.collect(|this| read(this, into));
        self.scope.paying = was_paying;
        into.steps.extend(steps?);
        self.scope.has_x |= into.mana.x > 0;
        Ok(())
    }

    fn cost_part(&mut self, part: &'a ast::Cost, name: Option<&'a Word>, into: &mut Cost) -> Lowered<()> {
        match (&part.kind, name) {
            (CostKind::Term(term), None) => self.cost_term(term, into),
            (CostKind::Term(_), Some(name)) => {
                fail!(ExtraWords, name.span, "mana can't be given a name", "remove `as` and the name")
            }
            (CostKind::Action(clause), _) => self.cost_action(clause, name, into),
        }
    }

    fn cost_action(&mut self, clause: &'a ast::Clause, name: Option<&'a Word>, into: &mut Cost) -> Lowered<()> {
        if let ([only], None, None) = (&clause.phrases[..], &clause.subject, name)
            && only.mood == Mood::Plain
            && !(only.also || only.past)
            && only.arguments.is_empty()
        {
            let symbol = match (only.verb.as_str(), &only.object) {
                ("tap", None) => Some(&mut into.tap),
                ("untap", None) => Some(&mut into.untap),
                ("pay", Some(term)) if mana_of(term)?.is_some() || matches!(term.kind, TermKind::Name(_)) => {
                    return self.cost_term(term, into);
                }
                _ => None,
            };
            if let Some(symbol) = symbol {
                if std::mem::replace(symbol, true) {
                    fail!(BadCost, clause.span, "this is already part of the cost", "remove it");
                }
                return Ok(());
            }
        }
        self.cost_step(clause, name)
    }

    fn cost_term(&mut self, term: &'a Term, into: &mut Cost) -> Lowered<()> {
        let is_set = |this: &Self| this.lookup("X").is_some();
        match (&term.kind, mana_of(term)?) {
            (_, Some(mana)) if mana.x == 0 || !is_set(self) => into.mana.add(&mana),
            (TermKind::Variable(letter), _) if let Value::Constant(generic) = self.variable(*letter, term.span)? => {
                into.mana.generic += generic.unsigned_abs();
            }
            (TermKind::Loyalty(change), _) if into.loyalty.is_none() => {
                let size = Word {
                    text: format!("{}{}/+0", if change.text == "0" { "+" } else { "" }, change.text).into(),
                    span: term.span,
                };
                into.loyalty = Some(self.size(&size, true)?.0);
            }
            (TermKind::Name(name), _)
                if let Some(Binding::Cost(parts, names)) = self.lookup(name.as_str()).map(|it| it.binding) =>
            {
                self.in_argument(parts, names, |this| {
                    parts.iter().try_for_each(|part| this.cost_part(part, part.name.as_ref(), into))
                })?;
            }
            (TermKind::Costs(parts), _) => {
                parts.iter().try_for_each(|part| self.cost_part(part, part.name.as_ref(), into))?
            }
            (TermKind::Clause(condition), _) if let ast::Condition::Clause(clause) = &**condition => {
                self.cost_action(clause, None, into)?
            }
            _ => self.pay(term, &self.scope.you.clone(), ONE)?,
        }
        Ok(())
    }
}
