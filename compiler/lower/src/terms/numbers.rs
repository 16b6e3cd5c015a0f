//! Terms that are numbers.

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, Kinds, NumberKind, Operator, Side, Span, Trace, fail};

use super::Habitat;
use crate::algebra::*;
use crate::events::{count_in_history, with_the_gone};
use crate::state::{Binding, Lowerer, Named, Share};

pub(crate) const X: Symbol = Symbol::of("X");

pub(super) fn extreme(is_greatest: bool, stat: &Stat, rivals: Selector) -> Value {
    let own = Box::new(Value::Stat(stat.clone(), Selector::Candidate));
    if is_greatest { Value::Greatest(rivals, own) } else { Value::Least(rivals, own) }
}

impl<'a> Lowerer<'a> {
    pub(crate) fn value(&mut self, number: &'a t::Number) -> Checked<Value> {
        let outer = std::mem::replace(&mut self.scope.in_number, true);
        let value = self.number(number);
        self.scope.in_number = outer;
        value
    }

    fn number(&mut self, number: &'a t::Number) -> Checked<Value> {
        let span = number.span;
        Ok(match &number.kind {
            NumberKind::Constant(number) => Value::Constant(*number as i32),
            NumberKind::Variable(letter) => self.variable(*letter, span)?,
            NumberKind::ThatMuch => self.that_much(span)?,
            NumberKind::Chosen => match self.chosen(Trace::ChosenNumber, span)? {
                Binding::Number(value) => value,
                _ => fail!(WrongType, span, "what was chosen is not a number", "add `choose a number`"),
            },
            NumberKind::Twice(single) => product(Value::Constant(2), self.value(single)?),
            NumberKind::Half { of, round_up } => {
                Value::Quotient { dividend: Box::new(self.value(of)?), divisor: 2, round_up: *round_up }
            }
            NumberKind::Arithmetic(operator, operands) => {
                let (left, right) = (self.value(&operands[0])?, self.value(&operands[1])?);
                match operator {
                    Operator::Plus => sum(left, right),
                    Operator::Minus => sum(left, negative(right)),
                    Operator::Times => product(left, right),
                }
            }
            NumberKind::Greater(numbers) => {
                Value::Maximum(numbers.iter().map(|it| self.value(it)).collect::<Checked<_>>()?)
            }
            NumberKind::Lesser(numbers) => {
                Value::Minimum(numbers.iter().map(|it| self.value(it)).collect::<Checked<_>>()?)
            }
            NumberKind::Occurrences(condition) => self.occurrences(condition)?,
            NumberKind::Stat(stat, holders) => Value::Stat((**stat).clone(), with_the_gone(self.measured(holders)?)),
            NumberKind::Extreme { is_greatest, stat, among } => {
                self.extreme_among(*is_greatest, stat, among, among.wanted)?
            }
            NumberKind::ManaSpent { on, types, from } => Value::ManaSpent {
                on: on.as_ref().map(|it| self.operand(it).map(|it| it.selector)).transpose()?,
                types: *types,
                from: from.as_ref().map(|it| self.mana_sources(it).map(Box::new)).transpose()?,
            },
            NumberKind::Luck(luck) => self.luck(*luck, span)?,
            NumberKind::Party(player) => {
                let holder = self.operand(player)?;
                if holder.sort.plural {
                    fail!(WrongType, span, "each player has a party of their own", "name one player");
                }
                let controlled = related(Relation::Controller, is(holder.selector));
                let creature = Filter::Type(Types::CREATURE);
                Value::Party(Selector::all(all_of([ON_BATTLEFIELD, creature, controlled])))
            }
            NumberKind::Votes(word) => self.vote_count(word)?,
            NumberKind::Count(things) => self.number_of(things)?,
            NumberKind::LeastCount(things) => self.least_number_of(things)?,
            NumberKind::GreatestCount(things) => self.greatest_number_of(things)?,
            NumberKind::Counters(kind, bearers) if self.is_candidate(bearers) => {
                Value::Stat(Stat::Counters((**kind).clone()), Selector::Candidate)
            }
            NumberKind::Counters(kind, bearers) => {
                self.single_out(bearers)?;
                Value::Stat(Stat::Counters((**kind).clone()), self.any_of_things(bearers)?)
            }
            NumberKind::Distinct(attribute, bearers) => {
                Value::Distinct(*attribute, with_the_gone(self.counting(true, |this| this.operand(bearers))?.selector))
            }
            NumberKind::Devotion(colors, player) => {
                let controlled = related(Relation::Controller, is(self.operand(player)?.selector));
                Value::Stat(Stat::ManaSymbols(*colors), Selector::all(all_of([ON_BATTLEFIELD, controlled])))
            }
            NumberKind::Total(total) => self.total_in_history(total, span)?,
        })
    }

    pub(super) fn extreme_among(
        &mut self,
        is_greatest: bool,
        stat: &Stat,
        rivals: &'a t::Things,
        wanted: Kinds,
    ) -> Checked<Value> {
        Ok(extreme(is_greatest, stat, with_the_gone(self.things(rivals, wanted)?.selector)))
    }

    fn number_of(&mut self, term: &'a t::Things) -> Checked<Value> {
        // `for each creature an opponent controls` tests one creature at a time, and so takes in every opponent's.
        let is_number = term.description().is_some_and(|it| it.is_plural);
        let description = self.counting(is_number, |this| this.describe(term, Habitat::Battlefield))?;
        if let Some(value) = count_in_history(&description)? {
            return Ok(value);
        }
        self.check_says_where(term, &description, "`in your hand`")?;
        description.count()
    }

    fn greatest_number_of(&mut self, term: &'a t::Things) -> Checked<Value> {
        let description = self.describe(term, Habitat::Battlefield)?;
        if !matches!(description.likeness, Some(Likeness::Same(_))) {
            fail!(MissingWords, term.span, "this doesn't say what they have in common", "add `with the same …`");
        }
        self.check_says_where(term, &description, "`in a hand`")?;
        description.count()
    }

    fn least_number_of(&mut self, term: &'a t::Things) -> Checked<Value> {
        match self.greatest_number_of(term)? {
            Value::Commonest(whose @ (Attribute::Controller | Attribute::Owner), members) => {
                Ok(Value::Fewest(whose, members))
            }
            _ => fail!(WrongType, term.span, "only players have the fewest", "write `with the same controller`"),
        }
    }

    /// Whether a term is an `it` for the thing that a description is testing.
    fn is_candidate(&mut self, term: &'a t::Things) -> bool {
        term.is(t::Pronoun::It) && self.things(term, Kinds::all()).is_ok_and(|it| it.selector == Selector::Candidate)
    }

    pub(crate) fn variable(&mut self, letter: char, span: Span) -> Checked<Value> {
        let name = Symbol::of(letter.encode_utf8(&mut [0; 4]));
        let index = self.scope.names.iter().rposition(|named| named.name == name);
        match index.map(|index| (index, self.scope.names[index].clone())) {
            Some((_, Named { binding: Binding::Number(value), depth, .. })) => Ok(self.import_number(&value, depth)),
            Some((index, Named { binding: Binding::Deferred(number), depth, .. })) => {
                self.deferred(index, number, depth)
            }
            _ if letter == 'X' && (self.scope.has_x || self.scope.paying) => {
                self.scope.has_x = true;
                Ok(Value::X)
            }
            _ => match self.recall(&t::Local::letter(letter, span), span)? {
                Some(Binding::Number(value)) => Ok(value),
                _ => {
                    let cost = if letter == 'X' { "put X in the cost, or " } else { "" };
                    let help = format!("{cost}add `where {letter} is …`, or `as {letter}` to an earlier step");
                    fail!(UnboundReference, span, "nothing sets {letter}", "{help}");
                }
            },
        }
    }

    /// A number in a lasting rule. A letter that the step's `where` defines is worked out as the step is done (608.2h).
    pub(crate) fn value_as_of_step(&mut self, number: &'a t::Number) -> Checked<Value> {
        let value = self.value(number)?;
        let NumberKind::Variable(letter) = &number.kind else { return Ok(value) };
        let is_per_thing = walk::Node::Value(&value)
            .contains(|node| matches!(node, walk::Node::Selector(Selector::Affected | Selector::Event(_))));
        Ok(match self.lookup(Symbol::of(letter.encode_utf8(&mut [0; 4]))) {
            Some(&Named { binding: Binding::Deferred(_), depth, .. }) if !is_per_thing && !self.scope.granted => {
                self.import_number(&value, depth)
            }
            _ => value,
        })
    }

    /// The value after `where X is`, which is the name at `index`, and was declared `depth` abilities deep.
    fn deferred(&mut self, index: usize, number: &'a t::Number, depth: usize) -> Checked<Value> {
        // Hidden while it is worked out, so that it can't be defined by itself.
        let name = std::mem::replace(&mut self.scope.names[index].name, Symbol::of(""));
        let value = self.value(number);
        self.scope.names[index].name = name;
        let value = value?;
        self.frame.used_bindings.push(number);
        let is_per_thing =
            walk::Node::Value(&value).contains(|node| matches!(node, walk::Node::Selector(Selector::Affected)));
        if self.scope.in_steps && !is_per_thing && depth == self.scope.depth() && !matches!(value, Value::Constant(_)) {
            // It is kept only if it is used again.
            let slot = self.frame.slots.spare();
            self.emit(Effect::BindNumber(slot.clone(), value.clone()));
            self.scope.names[index].binding = Binding::Number(Value::Bound(slot));
        }
        Ok(value)
    }

    pub(crate) fn that_much(&mut self, span: Span) -> Checked<Value> {
        let event = self.scope.event.clone().filter(|event| event.has_amount);
        let step =
            self.scope.last_amount.clone().filter(|last| event.as_ref().is_none_or(|event| event.depth <= last.depth));
        let help = "put `as N` after the step that is meant, and write `N`";
        match (event, step) {
            (Some(_), Some(step)) if step.varies => {
                fail!(AmbiguousReference, span, "this could be the event's amount, or the last step's", "{help}")
            }
            (Some(event), _) => Ok(self.import_number(&Value::EventAmount, event.depth)),
            (None, Some(step))
                if step.share == Share::Lost
                    || (step.in_loop.is_some()
                        && self.scope.in_loop.is_some()
                        && step.in_loop != self.scope.in_loop) =>
            {
                fail!(
                    AmbiguousReference,
                    span,
                    "this would be the total for all of them",
                    "put both steps under one `for each …:`"
                );
            }
            (None, Some(step)) => {
                self.frame.has_read_share |= step.share == Share::Own;
                Ok(self.import_number(&step.value, step.depth))
            }
            (None, None) => fail!(UnboundReference, span, "no amount has been mentioned", "{help}"),
        }
    }

    pub(crate) fn size(&mut self, size: &t::Size) -> Checked<(Value, Value)> {
        Ok((self.side(size.power, size.span)?, self.side(size.toughness, size.span)?))
    }

    /// What a `+X/-X` adds. An X that works out as negative is 0 (107.1b).
    pub(crate) fn size_change(&mut self, size: &t::Size) -> Checked<(Value, Value)> {
        let mut change = |side| {
            let Side::Variable { letter, is_negative } = side else { return self.side(side, size.span) };
            let number = match self.variable(letter, size.span)? {
                count @ (Value::X | Value::Count(_) | Value::Distinct(..) | Value::EventAmount) => count,
                other => Value::Maximum(vec![other, ZERO]),
            };
            Ok(if is_negative { negative(number) } else { number })
        };
        Ok((change(size.power)?, change(size.toughness)?))
    }

    pub(crate) fn side(&mut self, side: Side, span: Span) -> Checked<Value> {
        match side {
            Side::Constant(number) => Ok(Value::Constant(number)),
            Side::Variable { letter, is_negative } => {
                self.variable(letter, span).map(|it| if is_negative { negative(it) } else { it })
            }
            Side::Star { .. } => {
                fail!(WrongType, span, "this is not the kind of size that fits here", "a size is plain numbers: `2/2`")
            }
        }
    }
}
