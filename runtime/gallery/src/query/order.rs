//! `order:` and `direction:`

use std::cmp::Reverse;

use cardwright_ir::Rarity;

use super::QueryError;
use super::numbers::Stat;
use super::syntax::Value;
use crate::Entry;
use crate::text::folded;

#[derive(Clone, Copy, Default)]
pub(super) struct Order {
    key: Key,
    is_descending: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Key {
    #[default]
    Name,
    /// The gallery's own order: by set, and by collector number.
    Set,
    Stat(Stat),
    Rarity,
    Color,
    Artist,
}

const KEYS: [(&str, Key); 15] = [
    ("name", Key::Name),
    ("set", Key::Set),
    ("number", Key::Set),
    ("cn", Key::Set),
    ("mv", Key::Stat(Stat::ManaValue)),
    ("cmc", Key::Stat(Stat::ManaValue)),
    ("manavalue", Key::Stat(Stat::ManaValue)),
    ("power", Key::Stat(Stat::Power)),
    ("pow", Key::Stat(Stat::Power)),
    ("toughness", Key::Stat(Stat::Toughness)),
    ("tou", Key::Stat(Stat::Toughness)),
    ("loyalty", Key::Stat(Stat::Loyalty)),
    ("rarity", Key::Rarity),
    ("color", Key::Color),
    ("artist", Key::Artist),
];

/// Scryfall puts `special` between rare and mythic.
pub(crate) fn rank(rarity: Rarity) -> i64 {
    match rarity {
        Rarity::Common => 0,
        Rarity::Uncommon => 1,
        Rarity::Rare => 2,
        Rarity::Special => 3,
        Rarity::Mythic => 4,
        Rarity::Bonus => 5,
    }
}

impl Order {
    pub fn set_key(&mut self, value: &Value<'_>) -> Result<(), QueryError> {
        self.key = value.among("an order", &KEYS)?;
        Ok(())
    }

    pub fn set_direction(&mut self, value: &Value<'_>) -> Result<(), QueryError> {
        self.is_descending = value.among("a direction", &[("asc", false), ("desc", true)])?;
        Ok(())
    }

    /// Sorts cards that are in the gallery's order. Ties go by name, and a card with no such value is last either way.
    pub fn sort(self, entries: &mut [&Entry]) {
        if self.key == Key::Set {
            if self.is_descending {
                entries.reverse();
            }
            return;
        }
        entries.sort_by_cached_key(|entry| {
            let value = self.value_of(entry);
            let (is_lacking, name) = (value.is_none(), folded(entry.name()));
            let (up, down) = if self.is_descending { (None, value) } else { (value, None) };
            (is_lacking, up, Reverse(down), name)
        });
    }

    fn value_of(self, entry: &Entry) -> Option<(i64, String)> {
        let number = |number: i64| (number, String::new());
        match self.key {
            Key::Name | Key::Set => Some((0, folded(entry.name()))),
            Key::Stat(stat) => entry.card.faces.iter().find_map(|face| stat.of(entry, face)).map(number),
            Key::Rarity => entry.card.rarity().map(rank).map(number),
            Key::Color => Some(number(entry.color_rank().into())),
            Key::Artist => entry.card.illustration(0).artist.as_deref().map(|artist| (0, folded(artist))),
        }
    }
}
