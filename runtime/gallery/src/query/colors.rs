//! `c:` and `id:`

use cardwright_ir::{Colors, Layout};

use super::syntax::Value;
use super::{Operator, QueryError, Test, by_inclusion};
use crate::colors::{NICKNAMES, from_letters};

#[derive(Clone, Copy)]
enum Wanted {
    These(Colors),
    Count(u32),
    Multicolor,
}

impl Wanted {
    fn read(value: &Value<'_>) -> Result<Self, QueryError> {
        let word = value.text.to_ascii_lowercase();
        let letters = NICKNAMES.iter().find(|(name, _)| *name == word).map_or(word.as_str(), |(_, letters)| *letters);
        let colors = from_letters(letters);
        match (word.as_str(), Colors::from_word(&word).or(colors), word.parse()) {
            ("c" | "colorless", ..) => Ok(Self::These(Colors::empty())),
            ("m" | "multi" | "multicolor" | "multicolored", ..) => Ok(Self::Multicolor),
            (_, Some(colors), _) => Ok(Self::These(colors)),
            (.., Ok(count)) => Ok(Self::Count(count)),
            _ => {
                let names = Colors::all().words().chain(["colorless", "multicolor"]).chain(NICKNAMES.map(|it| it.0));
                Err(value.unknown("a color, or some of the letters `wubrg`", names))
            }
        }
    }

    /// `colon` is what `:` means before some colors.
    fn holds(self, operator: Operator, colon: Operator, own: Colors) -> bool {
        let count = own.bits().count_ones();
        match self {
            Self::These(colors) if !colors.is_empty() => {
                operator.with_colon_as(colon).holds(by_inclusion(own.contains(colors), colors.contains(own)))
            }
            Self::These(_) => operator.holds(Some(count.cmp(&0))),
            Self::Count(wanted) => operator.holds(Some(count.cmp(&wanted))),
            Self::Multicolor => operator.holds(Some(count.min(2).cmp(&2))),
        }
    }
}

/// `c:rg` is at least red and green. Either face of a double-faced card will do.
pub(super) fn of_card(operator: Operator, value: &Value<'_>) -> Result<Test, QueryError> {
    let wanted = Wanted::read(value)?;
    Ok(Box::new(move |entry| {
        let has_back = matches!(entry.card.layout, Layout::Transforming | Layout::Modal);
        let back = entry.card.faces.get(1).filter(|_| has_back).map(|face| entry.colors_of(face));
        back.into_iter().chain([entry.colors()]).any(|own| wanted.holds(operator, Operator::AtLeast, own))
    }))
}

/// `id:rg` is what a red and green commander can lead.
pub(super) fn of_identity(operator: Operator, value: &Value<'_>) -> Result<Test, QueryError> {
    let wanted = Wanted::read(value)?;
    Ok(Box::new(move |entry| wanted.holds(operator, Operator::AtMost, entry.identity())))
}
