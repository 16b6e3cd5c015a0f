//! The words that can stand before a colon or a comparison.

use cardwright_ir::Rarity;

use super::numbers::{self, Stat};
use super::order::{Order, rank};
use super::syntax::{Form, Term};
use super::words::{self, Field};
use super::{Operator, QueryError, Test, colors, mana, qualities};
use crate::mechanics::printed_name;
use crate::text::folded;

#[derive(Clone, Copy)]
enum Key {
    Words(Field),
    Color,
    Identity,
    Mana,
    Stat(Stat),
    Rarity,
    Number,
    Keyword,
    Set,
    Is,
    Not,
    Has,
    Order,
    Direction,
}

/// Each with its spellings, the usual one first.
const KEYS: [(&[&str], Key); 24] = [
    (&["name"], Key::Words(Field::Name)),
    (&["t", "type"], Key::Words(Field::Type)),
    (&["o", "oracle"], Key::Words(Field::Rules)),
    (&["fo", "fulloracle"], Key::Words(Field::FullRules)),
    (&["ft", "flavor"], Key::Words(Field::Flavor)),
    (&["a", "artist"], Key::Words(Field::Artist)),
    (&["c", "color", "colors"], Key::Color),
    (&["id", "identity", "ci", "commander"], Key::Identity),
    (&["m", "mana"], Key::Mana),
    (&["mv", "cmc", "manavalue"], Key::Stat(Stat::ManaValue)),
    (&["pow", "power"], Key::Stat(Stat::Power)),
    (&["tou", "toughness"], Key::Stat(Stat::Toughness)),
    (&["pt", "powtou"], Key::Stat(Stat::PowerAndToughness)),
    (&["loy", "loyalty"], Key::Stat(Stat::Loyalty)),
    (&["def", "defense"], Key::Stat(Stat::Defense)),
    (&["r", "rarity"], Key::Rarity),
    (&["cn", "number"], Key::Number),
    (&["kw", "keyword"], Key::Keyword),
    (&["s", "set", "e", "edition"], Key::Set),
    (&["is"], Key::Is),
    (&["not"], Key::Not),
    (&["has"], Key::Has),
    (&["order", "sort"], Key::Order),
    (&["direction", "dir"], Key::Direction),
];

/// Scryfall's words for what no card here records: formats, prices, dates and printings.
const UNRECORDED: &str = "f format legal banned restricted usd eur tix year date b block in st cube game lang language \
                          border frame stamp wm watermark art atag otag function new prints sets unique prefer";

fn key(word: &str) -> Option<Key> {
    KEYS.iter().find(|(spellings, _)| spellings.iter().any(|it| it.eq_ignore_ascii_case(word))).map(|&(_, key)| key)
}

/// The number of a card that a word names, as `tou` does in `pow>tou`.
pub(super) fn stat(word: &str) -> Option<Stat> {
    if let Some(Key::Stat(stat)) = key(word) { Some(stat) } else { None }
}

/// Whether a word's value can be a phrase.
pub(super) fn takes_phrase(word: &str) -> bool {
    matches!(key(word), Some(Key::Words(_) | Key::Keyword | Key::Set | Key::Rarity))
}

/// The test that a term makes, unless it only sets the order.
pub(super) fn read(term: &Term<'_>, order: &mut Order) -> Result<Option<Test>, QueryError> {
    let &Term { operator, ref value, .. } = term;
    let key = key(term.key).ok_or_else(|| unknown(term))?;
    let compares = matches!(key, Key::Color | Key::Identity | Key::Mana | Key::Stat(_) | Key::Rarity | Key::Number);
    if !compares && !matches!(operator, Operator::Colon | Operator::Equal) {
        let message = format!("`{0}` cannot be compared: write `{0}:`, or `-{0}:` for the opposite", term.key);
        return Err(QueryError::new(message, term.key_span.start..value.span.start));
    }
    if value.form == Form::Pattern && !matches!(key, Key::Words(_)) {
        return Err(value.error(format!("`{}` takes no regular expression", term.key)));
    }
    let test: Test = match key {
        Key::Words(field) => words::within(field, value)?,
        Key::Color => colors::of_card(operator, value)?,
        Key::Identity => colors::of_identity(operator, value)?,
        Key::Mana => mana::cost(operator, value)?,
        Key::Stat(stat) => numbers::compared(stat, operator, value)?,
        Key::Number => numbers::collector_number(operator, value)?,
        Key::Rarity if value.text.eq_ignore_ascii_case("none") => {
            Box::new(move |entry| operator.holds(Some(entry.card.rarity().cmp(&None))))
        }
        Key::Rarity => {
            let unknown = || value.unknown("a rarity", Rarity::WORDS.map(|(_, word)| word));
            let wanted = rank(Rarity::from_word(value.text).ok_or_else(unknown)?);
            Box::new(move |entry| operator.holds(entry.card.rarity().map(|own| rank(own).cmp(&wanted))))
        }
        Key::Keyword => {
            let wanted = printed_name(value.text.trim());
            Box::new(move |entry| entry.mechanics().iter().any(|it| it.name == wanted))
        }
        Key::Set => {
            let wanted = folded(value.text);
            Box::new(move |entry| {
                [&entry.edition.code, &entry.edition.name].into_iter().flatten().any(|own| folded(own) == wanted)
            })
        }
        Key::Is => Box::new(value.among("a word for `is:`", qualities::IS)?),
        Key::Has => Box::new(value.among("a word for `has:`", qualities::HAS)?),
        Key::Not => {
            let is = value.among("a word for `not:`", qualities::IS)?;
            Box::new(move |entry| !is(entry))
        }
        Key::Order => return order.set_key(value).map(|()| None),
        Key::Direction => return order.set_direction(value).map(|()| None),
    };
    // A heading that could not be read does not make a card colorless, or free.
    let needs_face = matches!(key, Key::Color | Key::Identity | Key::Mana | Key::Stat(_));
    Ok(Some(if needs_face { Box::new(move |entry| !entry.is_unreadable() && test(entry)) } else { test }))
}

fn unknown(term: &Term<'_>) -> QueryError {
    let error = |message| QueryError::new(message, term.key_span.clone());
    if UNRECORDED.split(' ').any(|word| word.eq_ignore_ascii_case(term.key)) {
        return error(format!("`{}` is a word of Scryfall's for something that Cardwright does not record", term.key));
    }
    let choices = KEYS.iter().flat_map(|(spellings, _)| spellings.iter().take(2).copied()).collect();
    QueryError { choices, ..error(format!("`{}` is not a search word", term.key)) }
}
