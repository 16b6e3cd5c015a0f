//! What no game saw.

use std::cmp::Reverse;

use super::ranking::pooled;
use super::some_of;
use crate::CardRecord;

#[derive(Clone, Debug)]
pub struct Unused {
    /// Those that had the most chances first.
    pub abilities: Vec<UnusedAbility>,
    /// The cards that were drawn, and neither cast nor used in another way.
    uncast: Vec<String>,
    /// The cards that no deck had.
    unplayed: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct UnusedAbility {
    pub card: String,
    pub text: String,
    /// The games in which its card was cast.
    pub chances: u64,
}

impl Unused {
    /// What one deck used is used, whatever the others did.
    pub fn among<'a>(records: impl Iterator<Item = &'a CardRecord>) -> Self {
        let (cards, mut abilities) = (pooled(records), Vec::new());
        let is_idle = |card: &CardRecord| card.cast == 0 && card.abilities.iter().all(|it| it.uses == 0);
        for card in cards.iter().filter(|card| !is_idle(card)) {
            // One printed ability can be several in the rules, as the chapters `I, II` are.
            let unused = card.abilities.chunk_by(|one, other| one.text == other.text);
            abilities.extend(unused.filter(|parts| parts.iter().all(|it| it.uses == 0)).map(|parts| UnusedAbility {
                card: card.name.clone(),
                text: parts[0].text.clone(),
                chances: card.cast,
            }));
        }
        abilities.sort_by_key(|it| Reverse(it.chances));
        let mut uncast: Vec<_> = cards.iter().filter(|card| card.drawn > 0 && is_idle(card)).collect();
        uncast.sort_by_key(|card| Reverse(card.drawn));
        Self {
            abilities,
            uncast: uncast.iter().map(|card| format!("{} (drawn in {})", card.name, card.drawn)).collect(),
            unplayed: cards.iter().filter(|card| card.games == 0).map(|card| card.name.clone()).collect(),
        }
    }

    pub fn remarks(&self) -> Vec<String> {
        let lists = [("Never cast", &self.uncast), ("In no deck", &self.unplayed)];
        let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
        let all_used =
            self.abilities.is_empty().then(|| "Every ability of the cards that were cast was used.".to_owned());
        all_used.into_iter().chain(lists.map(|(label, names)| format!("{label}: {}.", some_of(names)))).collect()
    }
}
