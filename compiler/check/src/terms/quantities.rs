//! How many: counts of things to pick, and bounds on numbers.

use cardwright_dsl::ast::{COMPARISONS, Determiner, Modifier, Quantity, Term, TermKind};
use cardwright_dsl::print;
use cardwright_ir::*;

use crate::algebra::*;
use crate::checker::{Checker, Lowered};
use crate::phrase::{Parts, Phrase, determiner, uncountable};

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
            ([(Comparison::AtLeast, Value::Constant(1))], Value::Count(set)) => Condition::Exists(set),
            ([(Comparison::Equal, Value::Constant(0))], Value::Count(set)) => negated(Condition::Exists(set)),
            (_, number) => {
                both(self.0.into_iter().map(|(how, bound)| Condition::Compare(number.clone(), how, bound)).collect())
            }
        }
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

fn comparison_of(link: &str) -> Option<Comparison> {
    use Comparison::*;
    COMPARISONS
        .iter()
        .zip([Equal, Greater, AtLeast, Less, AtMost])
        .find(|(known, _)| **known == link)
        .map(|(_, how)| how)
}

impl<'a> Checker<'a> {
    pub(crate) fn bounds(&mut self, quantity: &'a Quantity) -> Lowered<Bounds> {
        let (comparison, term) = match quantity {
            Quantity::AnyNumber => return Ok(Bounds(Vec::new())),
            Quantity::Between(least, most) => {
                let constant = |number: &u32| Value::Constant(*number as i32);
                return Ok(Bounds(vec![(Comparison::AtLeast, constant(least)), (Comparison::AtMost, constant(most))]));
            }
            Quantity::Exactly(term) => (Comparison::Equal, term),
            Quantity::UpTo(term) | Quantity::AtMost(term) | Quantity::OrLess(term) => (Comparison::AtMost, term),
            Quantity::OrMore(term) => (Comparison::AtLeast, term),
            Quantity::MoreThan(term) => (Comparison::Greater, term),
            Quantity::FewerThan(term) => (Comparison::Less, term),
        };
        Ok(Bounds::one(comparison, self.value(term)?))
    }

    /// A number, or a range such as `3 or less`.
    pub(crate) fn bounds_of_term(&mut self, term: &'a Term) -> Lowered<Bounds> {
        match &term.kind {
            TermKind::Quantity(quantity) => self.bounds(quantity),
            _ => Ok(Bounds::one(Comparison::Equal, self.value(term)?)),
        }
    }

    /// How many a noun's determiner asks for in a condition, where `a` means at least one.
    pub(crate) fn bounds_of_noun(&mut self, term: &'a Term) -> Lowered<Bounds> {
        match determiner(term) {
            Some(Determiner::Count(quantity)) => self.bounds(quantity),
            Some(Determiner::No) => Ok(Bounds::one(Comparison::Equal, ZERO)),
            Some(Determiner::All | Determiner::Each | Determiner::Only) => {
                let words = print::term(term);
                fail!(
                    WrongType,
                    term.span,
                    "`{words}` can't be counted here",
                    "write `a`, `no`, or a number such as `2 or more`"
                );
            }
            _ => Ok(Bounds::some()),
        }
    }

    /// Likewise, of a noun whose parts are being used up.
    pub(crate) fn bounds_of_parts(&mut self, parts: &Parts<'a>) -> Lowered<Bounds> {
        parts.take_count();
        self.bounds_of_noun(parts.term)
    }

    /// How many things a player picks or targets, where `a` means exactly one.
    pub(crate) fn count(&mut self, term: &'a Term) -> Lowered<Count> {
        match (determiner(term), &term.kind) {
            (Some(Determiner::Count(quantity)), _) => Ok(self.bounds(quantity)?.count()),
            (None, TermKind::Joined(_, parts))
                if parts.iter().any(|part| matches!(determiner(part), Some(Determiner::Count(_)))) =>
            {
                fail!(
                    AmbiguousOr,
                    term.span,
                    "this number could count one side of `or`, or both",
                    "write it like `2 (artifacts you control) or (lands you own)`"
                );
            }
            (Some(Determiner::No | Determiner::Only), _) => uncountable(term),
            _ => Ok(Count::one()),
        }
    }

    /// The comparison after a number's name: the `2 or less` of `power 2 or less`.
    pub(crate) fn measured(&mut self, parts: &Parts<'a>) -> Lowered<Bounds> {
        match parts.modifier(|modifier| modifier.compares().then_some(modifier)) {
            Some(Modifier::Measure(quantity)) => self.bounds(quantity),
            Some(Modifier::Link { word, object }) if let Some(how) = comparison_of(word.as_str()) => {
                Ok(Bounds::one(how, self.value(object)?))
            }
            _ => {
                let words = print::term(parts.term);
                fail!(
                    MissingWords,
                    parts.term.span,
                    "`{words}` is compared with nothing",
                    "add a number, such as `2 or less` or `equal to X`"
                );
            }
        }
    }

    /// The comparison after `is`.
    pub(crate) fn compared(&mut self, phrase: &Phrase<'a>) -> Lowered<Bounds> {
        if let Some(object) = phrase.optional_object() {
            return self.bounds_of_term(object);
        }
        match COMPARISONS.iter().find_map(|link| phrase.take(link).zip(comparison_of(link))) {
            Some((term, how)) => Ok(Bounds::one(how, self.value(term)?)),
            None => phrase.missing("a number to compare with"),
        }
    }

    /// The amount of `3 damage`, `a card` or `life equal to its power`, multiplied by any `for each`. With `up to` or
    /// `any number`, the player picks it, no higher than `most`.
    pub(crate) fn amount(
        &mut self,
        parts: &Parts<'a>,
        phrase: &Phrase<'a>,
        picker: Option<(&Selector, Option<Value>)>,
    ) -> Lowered<Value> {
        let single = match (parts.take_count(), picker) {
            (Some(Determiner::A | Determiner::Another), _) => ONE,
            (Some(Determiner::Count(Quantity::Exactly(number))), _) => self.value(number)?,
            (Some(Determiner::That), _) if parts.noun.head().is_some_and(|word| word.text == "damage") => {
                self.that_much(parts.term.span)?
            }
            (Some(Determiner::Count(quantity)), Some((player, most))) if self.scope.in_steps => {
                let mut range = self.bounds(quantity)?.count();
                range.max = match (range.max, most) {
                    (Some(stated), Some(most)) => Some(Value::Minimum(vec![stated, most])),
                    (stated, most) => stated.or(most),
                };
                let into = self.slots.real();
                self.emit(Effect::ChooseNumber { player: player.clone(), range, into: into.clone() });
                Value::Bound(into)
            }
            (None, _) => match parts.link("equal to").or_else(|| phrase.take("equal to")) {
                Some(number) => self.value(number)?,
                None => return phrase.missing("an amount, such as `2` or `equal to …`"),
            },
            _ => return phrase.unfit(parts.term),
        };
        self.multiplied(single, phrase)
    }

    /// The number after a phrase's `for each`, if nothing has used it yet.
    pub(crate) fn times(&mut self, phrase: &Phrase<'a>) -> Lowered<Option<Value>> {
        let mut times = phrase.times.take();
        while let Some(term) = phrase.take("for each") {
            times = Some(product(times.unwrap_or(ONE), self.number_of(term)?));
        }
        Ok(times)
    }

    pub(crate) fn multiplied(&mut self, single: Value, phrase: &Phrase<'a>) -> Lowered<Value> {
        Ok(product(single, self.times(phrase)?.unwrap_or(ONE)))
    }
}
