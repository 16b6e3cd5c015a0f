//! `mv`, `pow`, `cn` and the other numbers of a card.

use cardwright_ir::Face;

use super::syntax::Value;
use super::{Operator, QueryError, Test, terms};
use crate::Entry;
use crate::summary::printed_size;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stat {
    ManaValue,
    Power,
    Toughness,
    PowerAndToughness,
    Loyalty,
    Defense,
}

impl Stat {
    /// A `*` counts as 0. The mana value is the whole card's.
    pub fn of(self, entry: &Entry, face: &Face) -> Option<i64> {
        let size = face.size.as_ref().map(|size| (i64::from(size.power), i64::from(size.toughness)));
        match self {
            Self::ManaValue => Some(entry.mana_value().into()),
            Self::Power => size.map(|(power, _)| power),
            Self::Toughness => size.map(|(_, toughness)| toughness),
            Self::PowerAndToughness => size.map(|(power, toughness)| power + toughness),
            Self::Loyalty => face.loyalty.map(i64::from),
            Self::Defense => face.defense.map(i64::from),
        }
    }
}

/// Compares a stat with a number, or with another of the same face. A card that lacks it passes no comparison.
pub(super) fn compared(stat: Stat, operator: Operator, value: &Value<'_>) -> Result<Test, QueryError> {
    let word = value.text.to_ascii_lowercase();
    let is_equality = matches!(operator, Operator::Colon | Operator::Equal);
    if let Some(other) = terms::stat(&word) {
        return Ok(of_a_face(move |entry, face| {
            Some(operator.holds(stat.of(entry, face)?.partial_cmp(&other.of(entry, face)?)))
        }));
    }
    match word.parse::<f64>() {
        Ok(number) if number.is_finite() => {
            Ok(of_a_face(move |entry, face| Some(operator.holds((stat.of(entry, face)? as f64).partial_cmp(&number)))))
        }
        _ if is_equality && (word == "even" || word == "odd") => {
            Ok(of_a_face(move |entry, face| Some((stat.of(entry, face)? % 2 == 0) == (word == "even"))))
        }
        _ if is_equality && word == "*" && matches!(stat, Stat::Power | Stat::Toughness) => {
            Ok(of_a_face(move |_, face| {
                let (power, toughness) = printed_size(face)?;
                Some(if stat == Stat::Power { power } else { toughness }.contains('*'))
            }))
        }
        _ => Err(value.error(format!("`{}` is not a number", value.text))),
    }
}

fn of_a_face(test: impl Fn(&Entry, &Face) -> Option<bool> + Send + Sync + 'static) -> Test {
    Box::new(move |entry| entry.card.faces.iter().any(|face| test(entry, face) == Some(true)))
}

/// `cn:17` finds `017` and `17a`, and `cn:17a` only that.
pub(super) fn collector_number(operator: Operator, value: &Value<'_>) -> Result<Test, QueryError> {
    if let Ok(wanted) = value.text.parse::<u64>() {
        return Ok(Box::new(move |entry| digits_of(entry).is_some_and(|own| operator.holds(Some(own.cmp(&wanted))))));
    }
    if !matches!(operator, Operator::Colon | Operator::Equal | Operator::NotEqual) {
        return Err(value.error(format!("`{}` is not a number", value.text)));
    }
    let plain = |number: &str| number.trim_start_matches('0').to_lowercase();
    let wanted = plain(value.text);
    Ok(Box::new(move |entry| operator.holds(entry.card.number().map(|own| plain(own).cmp(&wanted)))))
}

fn digits_of(entry: &Entry) -> Option<u64> {
    entry.card.number()?.split(|it: char| !it.is_ascii_digit()).find(|digits| !digits.is_empty())?.parse().ok()
}
