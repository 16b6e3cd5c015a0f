//! The keywords that an object has, for a player to read.

use cardwright_ir::{AbilityKind, Keywords, Zone};
use serde::Serialize;

use super::wording::english::uncapitalized;
use crate::{AbilityId, Entity, Game};

/// What each built-in keyword means (702).
const REMINDERS: [(Keywords, &str); 22] = [
    (Keywords::FLASH, "It can be cast whenever an instant could."),
    (Keywords::DEFENDER, "It can't attack."),
    (Keywords::FLYING, "Only creatures with flying or reach can block it."),
    (Keywords::FIRST_STRIKE, "Its combat damage comes before that of creatures without first strike."),
    (Keywords::DOUBLE_STRIKE, "It deals combat damage twice: with the first strikers, and again with the rest."),
    (Keywords::VIGILANCE, "It stays untapped when it attacks."),
    (Keywords::REACH, "It can block creatures with flying."),
    (Keywords::TRAMPLE, "Combat damage beyond what is lethal to its blockers can go to what it attacks."),
    (Keywords::MENACE, "It takes two or more creatures to block it."),
    (Keywords::DEATHTOUCH, "A creature that it deals any damage to is destroyed."),
    (Keywords::LIFELINK, "Its controller gains as much life as the damage that it deals."),
    (Keywords::HASTE, "It can attack, and pay {T}, in the turn it comes under its controller's control."),
    (Keywords::HEXPROOF, "Its controller's opponents can't target it."),
    (Keywords::SHROUD, "Nobody can target it."),
    (Keywords::INDESTRUCTIBLE, "Neither damage nor an effect can destroy it."),
    (Keywords::INFECT, "Its damage is -1/-1 counters to a creature, and poison counters to a player."),
    (Keywords::WITHER, "Its damage is -1/-1 counters to a creature."),
    (
        Keywords::PHASING,
        "It phases out or in before each of its controller's untap steps. While out, it counts as not there.",
    ),
    (
        Keywords::BANDING,
        "It can attack in a band, which is blocked as one. Its controller divides the damage of what it fights.",
    ),
    (Keywords::FUSE, "Both halves can be cast from the hand as one spell."),
    (Keywords::DAYBOUND, "It transforms at night, which comes after a turn whose player casts no spell."),
    (Keywords::NIGHTBOUND, "It transforms by day, which comes after a turn whose player casts two or more spells."),
];

/// One keyword ability of an object.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct KeywordView {
    /// With its cost, number or quality: `protection from red`.
    pub name: String,
    /// What it means. The engine knows that only of a built-in keyword: any other's is in its definition.
    pub reminder: String,
    /// It does nothing where the object now is, as kicker does on the battlefield.
    pub is_dormant: bool,
    /// One of the abilities that it stands for, unless it is built in.
    #[serde(skip)]
    pub ability: Option<AbilityId>,
}

impl KeywordView {
    pub(super) fn built_in(keywords: Keywords) -> Vec<Self> {
        let present = REMINDERS.iter().filter(|(keyword, _)| keywords.contains(*keyword));
        let view = |&(keyword, reminder): &(Keywords, &str)| Self {
            name: keyword.words().collect(),
            reminder: reminder.to_owned(),
            is_dormant: false,
            ability: None,
        };
        present.map(view).collect()
    }
}

impl Game<'_> {
    pub(super) fn keyword_views(&self, entity: Entity) -> Vec<KeywordView> {
        let object = self.object(entity);
        let mut views = KeywordView::built_in(object.keywords());
        for id in object.abilities() {
            let (ability, text) = (self.engine.pool.ability(id), self.text_on(entity, id));
            // An ability that counts its own uses has a numbered tag, and a Saga's count of chapters has no text.
            let is_keyword = |tag: &&str| !tag.ends_with(|last: char| last.is_ascii_digit()) && !text.is_empty();
            let Some(tag) = ability.tags.first().map(|tag| tag.as_str()).filter(is_keyword) else { continue };
            let line = uncapitalized(text.split(" (").next().unwrap_or_default().trim_end_matches('.'));
            let is_whole_ability = line.contains([':', '\n', '.']) || line.contains(" — ");
            let first_word = tag.split(' ').next().unwrap_or(tag).trim_start_matches("type").trim_start_matches("land");
            let name = match line {
                line if !is_whole_ability && line.contains(first_word) => line,
                line if line.to_lowercase().contains(tag) => tag.to_owned(),
                // It is a means to some other end, such as a level's bar.
                _ => continue,
            };
            if views.iter().all(|known| known.name != name) {
                let is_dormant = matches!(ability.kind, AbilityKind::Casting(_))
                    && object.zone() == Some(Zone::Battlefield)
                    || object.zone().is_some_and(|zone| !ability.zones.contains(zone.set()));
                views.push(KeywordView { name, reminder: String::new(), is_dormant, ability: Some(id) });
            }
        }
        views
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_keyword_is_explained() {
        assert_eq!(KeywordView::built_in(Keywords::all()).len(), Keywords::WORDS.len());
    }
}
