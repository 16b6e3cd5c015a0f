//! How many: counts of things to pick, amounts, and bounds on numbers.

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, HowMany, Quantifier, ThingsKind, fail};

use crate::algebra::*;
use crate::state::Lowerer;

/// Comparisons that a number must all pass.
#[derive(Clone, PartialEq)]
pub(crate) struct Bounds(pub Vec<(Comparison, Value)>);

impl Bounds {
    pub fn one(comparison: Comparison, value: Value) -> Self {
        Self(vec![(comparison, value)])
    }

    /// At least one.
    pub fn some() -> Self {
        Self::one(Comparison::AtLeast, ONE)
    }

    pub fn filter(self, stat: Stat) -> Filter {
        all_of(self.0.into_iter().map(|(comparison, value)| Filter::Compare(stat.clone(), comparison, Box::new(value))))
    }

    pub fn test(self, number: Value) -> Condition {
        match (&self.0[..], number) {
            // They are counted though they can no longer be found.
            (_, number @ Value::Count(Selector::Formerly(..))) => self.compare(number),
            ([(Comparison::AtLeast, Value::Constant(1))], Value::Count(set)) => Condition::Exists(set),
            ([(Comparison::Equal, Value::Constant(0))], Value::Count(set)) => negated(Condition::Exists(set)),
            (_, number) => self.compare(number),
        }
    }

    fn compare(self, number: Value) -> Condition {
        both(self.0.into_iter().map(|(how, bound)| Condition::Compare(number.clone(), how, bound)).collect())
    }

    pub fn count(self) -> Count {
        let mut count = Count { min: ZERO, max: None };
        for (comparison, value) in self.0 {
            match comparison {
                Comparison::Equal => count = Count::exactly(value),
                Comparison::AtLeast => count.min = value,
                Comparison::Greater => count.min = sum(value, ONE),
                Comparison::AtMost => count.max = Some(value),
                Comparison::Less => count.max = Some(sum(value, Value::Constant(-1))),
            }
        }
        count
    }
}

/// What a phrase's `for each` multiplies by, until an amount takes it.
#[derive(Default)]
pub(crate) struct Times<'a> {
    tallies: &'a [t::Number],
    known: Option<Value>,
}

impl<'a> Times<'a> {
    pub fn new(tallies: &'a [t::Number], known: Option<Value>) -> Self {
        Self { tallies, known }
    }
}

/// Who picks an amount that says `up to` or `any number`, and the most that it can be.
type Picker<'p> = Option<(&'p Selector, Option<Value>)>;

impl<'a> Lowerer<'a> {
    pub(crate) fn bounds(&mut self, quantity: &'a t::Quantity) -> Checked<Bounds> {
        use t::Quantity::*;
        let (comparison, number) = match quantity {
            AnyNumber => return Ok(Bounds(Vec::new())),
            Between(least, most) => {
                let constant = |number: &u32| Value::Constant(*number as i32);
                return Ok(Bounds(vec![(Comparison::AtLeast, constant(least)), (Comparison::AtMost, constant(most))]));
            }
            Exactly(number) => (Comparison::Equal, number),
            UpTo(number) | AtMost(number) | OrLess(number) => (Comparison::AtMost, number),
            OrMore(number) => (Comparison::AtLeast, number),
            MoreThan(number) => (Comparison::Greater, number),
            FewerThan(number) => (Comparison::Less, number),
        };
        Ok(Bounds::one(comparison, self.value(number)?))
    }

    pub(crate) fn how_many(&mut self, how_many: &'a HowMany) -> Checked<Bounds> {
        match how_many {
            HowMany::Some => Ok(Bounds::some()),
            HowMany::None => Ok(Bounds::one(Comparison::Equal, ZERO)),
            HowMany::Count(quantity) => self.bounds(quantity),
        }
    }

    /// How many things a condition asks for, where `a` means at least one.
    pub(crate) fn bounds_of(&mut self, term: &'a t::Things) -> Checked<Bounds> {
        match term.quantifier() {
            Some(Quantifier::Count(quantity)) => self.bounds(quantity),
            Some(Quantifier::No) => Ok(Bounds::one(Comparison::Equal, ZERO)),
            Some(Quantifier::All | Quantifier::Each | Quantifier::Only | Quantifier::The) => {
                let (words, help) = (self.words(term.span), "write `a`, `no`, or a number such as `2 or more`");
                fail!(WrongType, term.span, "`{words}` can't be counted here", "{help}");
            }
            Some(Quantifier::Bare | Quantifier::A | Quantifier::Another | Quantifier::Any) | None => Ok(Bounds::some()),
        }
    }

    /// How many things a player picks or targets, where `a` means exactly one.
    pub(crate) fn count(&mut self, term: &'a t::Things) -> Checked<Count> {
        match (term.quantity(), &term.kind) {
            (Some(quantity), _) => Ok(self.bounds(quantity)?.count()),
            (_, ThingsKind::Joined(_, parts)) if parts.iter().any(|part| part.quantity().is_some()) => {
                let help = "write it like `2 (artifacts you control) or (lands you own)`";
                fail!(AmbiguousOr, term.span, "this number could count one side of `or`, or both", "{help}");
            }
            _ => Ok(Count::one()),
        }
    }

    /// An amount, multiplied by any `for each`.
    pub(crate) fn amount(
        &mut self,
        amount: &'a t::Amount,
        times: &mut Times<'a>,
        picker: Picker<'_>,
    ) -> Checked<Value> {
        let single = self.single_amount(amount, picker)?;
        self.multiplied(single, times)
    }

    pub(crate) fn single_amount(&mut self, amount: &'a t::Amount, picker: Picker<'_>) -> Checked<Value> {
        match (amount, picker) {
            (t::Amount::One, _) => Ok(ONE),
            (t::Amount::Exactly(number), _) => self.value(number),
            (t::Amount::ThatMuch(span), _) => self.that_much(*span),
            (t::Amount::Range(quantity, _), Some((player, most))) if self.scope.in_steps => {
                let mut range = self.bounds(quantity)?.count();
                range.max = match (range.max, most) {
                    (Some(stated), Some(most)) => Some(Value::Minimum(vec![stated, most])),
                    (stated, most) => stated.or(most),
                };
                let into = self.frame.slots.real();
                self.emit(Effect::ChooseNumber { player: player.clone(), range, into: into.clone() });
                Ok(Value::Bound(into))
            }
            (t::Amount::Range(_, span), _) => {
                let (words, help) = (self.words(*span), "write a number, or `choose a number` in an earlier step");
                fail!(WrongType, *span, "`{words}` leaves a choice, and none can be made here", "{help}");
            }
        }
    }

    /// The number after a phrase's `for each`, if nothing has used it yet.
    pub(crate) fn times(&mut self, times: &mut Times<'a>) -> Checked<Option<Value>> {
        let Times { tallies, mut known } = std::mem::take(times);
        for tally in tallies {
            known = Some(product(known.unwrap_or(ONE), self.value(tally)?));
        }
        Ok(known)
    }

    pub(crate) fn multiplied(&mut self, single: Value, times: &mut Times<'a>) -> Checked<Value> {
        Ok(product(single, self.times(times)?.unwrap_or(ONE)))
    }

    /// Runs `read` on each member of a list, to all of which a `for each` applies.
    pub(crate) fn each_multiplied<T, R>(
        &mut self,
        list: &'a [T],
        times: &mut Times<'a>,
        mut read: impl FnMut(&mut Self, &'a T, &mut Times<'a>) -> Checked<R>,
    ) -> Checked<Vec<R>> {
        if let [only] = list {
            return Ok(vec![read(self, only, times)?]);
        }
        let shared = self.times(times)?;
        list.iter().map(|member| read(self, member, &mut Times::new(&[], shared.clone()))).collect()
    }
}
