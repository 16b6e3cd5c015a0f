//! Numbers and conditions in words.

use cardwright_ir::walk::Node;
use cardwright_ir::{Comparison, Condition, Filter, Selector, Stat, Value};

use super::english::{Noun, listed, number_word, plural, with_article};
use super::kinds::is_mere_place;
use super::writer::Writer;

/// A number, as far as it can be said.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Quantity {
    Known(i32),
    X,
    /// `its power`
    Words(String),
    /// The result of an earlier step.
    ThatMany,
    Unknown,
}

impl Quantity {
    /// `two cards`
    pub fn of(&self, noun: &str) -> String {
        self.of_forms(noun, &plural(noun))
    }

    pub fn of_forms(&self, one: &str, many: &str) -> String {
        match self {
            Self::Known(1) => with_article(one),
            Self::Known(number) => format!("{} {many}", number_word(usize::try_from(*number).unwrap_or(0))),
            Self::X => format!("X {many}"),
            Self::Words(words) => match words.strip_prefix("the number of ") {
                Some(things) => format!("as many {many} as there are {things}"),
                None => format!("as many {many} as {words}"),
            },
            Self::ThatMany => format!("that many {many}"),
            Self::Unknown => format!("some {many}"),
        }
    }

    /// `2 life`
    pub fn much(&self, stuff: &str) -> String {
        match self {
            Self::Known(number) => format!("{} {stuff}", number.max(&0)),
            Self::X => format!("X {stuff}"),
            Self::Words(words) => format!("{stuff} equal to {words}"),
            Self::ThatMany => format!("that much {stuff}"),
            Self::Unknown => format!("some {stuff}"),
        }
    }

    pub fn alone(&self) -> Option<String> {
        match self {
            Self::Known(number) => Some(number.to_string()),
            Self::X => Some("X".to_owned()),
            Self::Words(words) => Some(words.clone()),
            Self::ThatMany => Some("that number".to_owned()),
            Self::Unknown => None,
        }
    }

    pub fn is_one(&self) -> bool {
        *self == Self::Known(1)
    }
}

pub(super) fn stat_word(stat: &Stat) -> Option<&'static str> {
    Some(match stat {
        Stat::Power | Stat::CrewPower | Stat::SaddlePower => "power",
        Stat::Toughness => "toughness",
        Stat::ManaValue => "mana value",
        Stat::Life => "life total",
        _ => return None,
    })
}

/// `3 or less`
pub(super) fn compared(comparison: Comparison, number: &str) -> String {
    let is_short = !number.contains(' ');
    match comparison {
        Comparison::Less => format!("less than {number}"),
        Comparison::AtMost if is_short => format!("{number} or less"),
        Comparison::AtMost => format!("at most {number}"),
        Comparison::Equal if is_short => number.to_owned(),
        Comparison::Equal => format!("equal to {number}"),
        Comparison::AtLeast if is_short => format!("{number} or more"),
        Comparison::AtLeast => format!("at least {number}"),
        Comparison::Greater => format!("more than {number}"),
    }
}

/// Whether a condition only asks that a step can be done, which goes without saying.
fn is_guard(condition: &Condition) -> bool {
    match condition {
        Condition::And(parts) => parts.iter().all(is_guard),
        Condition::Possible(_) | Condition::Exists(Selector::Bound(_) | Selector::Event(_) | Selector::This) => true,
        Condition::Exists(Selector::Among(_, filter)) => is_mere_place(filter),
        _ => false,
    }
}

impl Writer<'_> {
    pub fn quantity(&mut self, value: &Value) -> Quantity {
        if let Value::Bound(slot) = value
            && let Some((_, quantity)) = self.awaited_numbers.iter().find(|it| it.0 == *slot)
        {
            let quantity = quantity.clone();
            return if quantity == Quantity::Unknown { self.vaguely(quantity) } else { quantity };
        }
        if matches!(value, Value::Count(Selector::Bound(slot)) if self.is_awaited(slot)) {
            return Quantity::ThatMany;
        }
        let is_known = self.is_known(Node::Value(value));
        // What has left its zone stays as it last was.
        let is_gone = !self.scope.record(self.scope.read(self.scope.this)).exists();
        let can_change = Node::Value(value).contains(|node| match node {
            Node::Selector(selector) => !(is_gone && *selector == Selector::This),
            _ => matches!(node, Node::Condition(_)),
        });
        if is_known && (self.is_now || !can_change) {
            return Quantity::Known(self.scope.value(value));
        }
        match self.formula(value) {
            _ if *value == Value::X => Quantity::X,
            Some(words) => Quantity::Words(words),
            None if is_known => Quantity::Known(self.scope.value(value)),
            None => self.vaguely(Quantity::Unknown),
        }
    }

    fn formula(&mut self, value: &Value) -> Option<String> {
        let is_vague = |of: &Selector| matches!(of, Selector::Candidate | Selector::Affected);
        Some(match value {
            Value::Count(Selector::All(filter)) => {
                let kind = self.kind(filter);
                format!("the number of {}", kind.is_exact.then(|| kind.many("in"))?)
            }

            Value::Stat(stat, of) if is_vague(of) => format!("its {}", stat_word(stat)?),
            Value::Stat(Stat::Counters(Some(kind)), of) => {
                format!("the number of {kind} counters on {}", self.noun(of))
            }
            Value::Stat(stat, of) => {
                let word = stat_word(stat)?;
                format!("{} {word}", self.noun(of).possessive())
            }
            Value::Sum(parts) => parts
                .iter()
                .map(|part| self.quantity(part).alone())
                .collect::<Option<Vec<_>>>()?
                .join(" plus ")
                .replace("plus -", "minus "),
            Value::Product(parts) => match &parts[..] {
                [Value::Constant(1), other] | [other, Value::Constant(1)] => self.quantity(other).alone()?,
                [Value::Constant(times @ 2..), other] | [other, Value::Constant(times @ 2..)] => {
                    format!("{times} times {}", self.quantity(other).alone()?)
                }
                _ => return None,
            },
            Value::Maximum(parts) if let [value, Value::Constant(0)] = &parts[..] => self.quantity(value).alone()?,
            Value::Quotient { dividend, divisor: 2, .. } => format!("half of {}", self.quantity(dividend).alone()?),
            _ => return None,
        })
    }

    /// Whether a condition will hold when its step is reached, if that can be said already.
    pub fn foresee(&self, condition: &Condition, has_alternative: bool) -> Option<bool> {
        let is_settled = !Node::Condition(condition).contains(|node| match node {
            Node::Filter(filter) => !matches!(filter, Filter::Marked(_) | Filter::CastFrom(_) | Filter::Not(_)),
            Node::Selector(selector) => *selector != Selector::This,
            _ => false,
        });
        let is_known = self.is_known(Node::Condition(condition));
        if is_guard(condition) && !has_alternative {
            return Some(true);
        }
        (is_known && (self.is_now || is_settled)).then(|| self.scope.holds(condition))
    }

    /// What follows `if`.
    pub fn condition(&mut self, condition: &Condition) -> Option<String> {
        Some(match condition {
            Condition::And(parts) | Condition::Or(parts) => {
                let mut parts = parts.iter().map(|part| self.condition(part)).collect::<Option<Vec<_>>>()?;
                parts.dedup();
                listed(&parts, if matches!(condition, Condition::And(_)) { "and" } else { "or" })
            }
            Condition::Exists(Selector::All(filter)) => format!("there is {}", self.exactly(filter)?),
            Condition::Compare(Value::Bound(slot), Comparison::AtLeast, Value::Constant(1))
            | Condition::Compare(Value::Bound(slot), Comparison::Greater, Value::Constant(0))
                if self.is_awaited(slot)
                    && !matches!(self.quantity(&Value::Bound(slot.clone())), Quantity::Words(_)) =>
            {
                "that is done".to_owned()
            }
            Condition::Matches(things, filter) => self.test(things, filter, "be")?,
            Condition::Exists(Selector::Among(things, filter)) => self.test(things, filter, "be")?,
            Condition::Not(inner) => match &**inner {
                Condition::Matches(things, filter) => self.test(things, filter, "be not")?,
                _ => return None,
            },
            Condition::Compare(left, comparison, right) => {
                let left = match left {
                    Value::Bound(_) if let Quantity::Words(words) = self.quantity(left) => words,
                    _ => self.formula(left)?,
                };
                format!("{left} is {}", compared(*comparison, &self.quantity(right).alone()?))
            }
            _ => return None,
        })
    }

    fn test(&mut self, things: &Selector, filter: &Filter, verb: &str) -> Option<String> {
        if matches!(things, Selector::Related(..) | Selector::You | Selector::ActivePlayer) {
            return None;
        }
        let kind = self.exactly(filter)?;
        let things = self.noun(things);
        let subject = if things.is_plural { Noun::one(format!("one of {things}")) } else { things };
        Some(subject.does(&format!("{verb} {kind}")))
    }

    fn exactly(&mut self, filter: &Filter) -> Option<String> {
        let kind = self.kind(filter);
        kind.is_exact.then(|| kind.a("in"))
    }
}
