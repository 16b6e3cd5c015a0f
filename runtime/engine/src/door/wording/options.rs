//! The words for each option of a decision.

use cardwright_ir::{Procedure, Zone};
use rustc_hash::FxHashMap;

use super::english::{Noun, capitalized, offered, spaced};
use super::writer::Writer;
use super::{Asker, Label};
use crate::queries::casting::ways::Attempt;
use crate::{AbilityId, Choice, Entity, Purpose};

impl Asker<'_> {
    pub(super) fn labels(&self) -> Vec<Label> {
        let mut labels: Vec<Label> = self.decision.options.iter().enumerate().map(|it| self.label_of(it)).collect();
        // Whatever the words have failed to tell apart is at least numbered.
        let mut seen: FxHashMap<String, usize> = FxHashMap::default();
        for (label, &option) in labels.iter_mut().zip(&self.decision.options) {
            let count = *seen.entry(label.text.clone()).and_modify(|count| *count += 1).or_insert(1);
            if count > 1 && !self.can_be_alike(option) {
                label.text += &format!(" ({count})");
            }
            label.about.retain(|&it| self.game.engine.record(it).exists() && self.names.can_point_at(it));
        }
        labels
    }

    fn can_be_alike(&self, option: Choice) -> bool {
        let is_hidden =
            |it: Entity| matches!(self.game.engine.record(it).zone, Some(Zone::Hand | Zone::Library | Zone::Outside));
        match option {
            Choice::Entity(card) | Choice::Cast { card, .. } | Choice::PlayLand { card, .. } => is_hidden(card),
            Choice::Activate { source, ability, .. } => is_hidden(source) || self.game.pool().is_mana_ability(ability),
            _ => false,
        }
    }

    fn label_of(&self, (position, &option): (usize, &Choice)) -> Label {
        let settled = self.labels.iter().find(|it| it.0 == option && !it.1.is_empty());
        let object = match option {
            // An option that is worded as a deed is a button, like a yes.
            Choice::Entity(thing) if settled.is_none_or(|it| it.2.is_empty()) => Some(thing),
            Choice::PlayLand { card, .. } | Choice::Cast { card, .. } if self.decision.purpose == Purpose::Priority => {
                Some(card)
            }
            Choice::Activate { source, .. } => Some(source),
            _ => None,
        };
        let object = object.filter(|&it| self.names.can_point_at(it));
        let mut label = Label { text: String::new(), object, about: Vec::new(), is_unusual: false };
        let brief = || self.game.describe(option, Some(self.names.viewer));
        let text = match (option, settled) {
            (_, Some((_, words, about))) => {
                label.about.clone_from(about);
                // What paying would cost besides is in the engine's own label.
                let harm = self.decision.labels.get(position).and_then(|it| it.strip_prefix("yes: "));
                harm.map_or_else(|| words.clone(), |harm| format!("{words}: {harm}"))
            }
            (Choice::Entity(thing), _) => self.thing(thing),
            (Choice::Done, _) if self.decision.picked.is_empty() && self.decision.labels.is_empty() => {
                "none".to_owned()
            }
            (Choice::Cast { card, face } | Choice::PlayLand { card, face }, _) => {
                let way = if matches!(option, Choice::Cast { .. }) { self.only_way(card, face) } else { None };
                label.is_unusual = face > 0 || way.is_some();
                spaced(&[brief(), self.origin(card), way.unwrap_or_default()])
            }
            (Choice::Activate { source, ability, .. }, _) => {
                label.is_unusual = true;
                self.activation(source, ability)
            }
            (Choice::Ability { source, ability, .. }, _) => {
                label.about.push(source);
                self.quoted(self.names.full(source), source, ability)
            }
            _ => brief(),
        };
        Label { text: capitalized(&text), ..label }
    }

    /// A card is given its zone where the options are in several.
    fn thing(&self, thing: Entity) -> String {
        let zone_of = |option: &Choice| match option {
            Choice::Entity(it) => self.game.engine.record(*it).zone,
            _ => None,
        };
        let (options, record) = (&self.decision.options, self.game.engine.record(thing));
        let mut ends = options.iter().find_map(zone_of).into_iter().chain(options.iter().rev().find_map(zone_of));
        match record.zone.filter(|zone| !matches!(zone, Zone::Battlefield | Zone::Stack)) {
            Some(zone) if ends.any(|other| other != zone) => {
                format!("{} in {}", self.names.numbered(thing), self.names.place(record.owner, zone))
            }
            _ => self.names.full(thing),
        }
    }

    /// `from your graveyard`, for a card that is played from anywhere but the hand.
    fn origin(&self, card: Entity) -> String {
        let record = self.game.engine.record(card);
        match record.zone.filter(|&zone| zone != Zone::Hand && self.decision.purpose == Purpose::Priority) {
            Some(zone) => {
                let number = self.names.number(card).map(|it| format!("#{it}")).unwrap_or_default();
                spaced(&[&number, "from", &self.names.place(record.owner, zone)])
            }
            None => String::new(),
        }
    }

    /// How a card will be cast, if no question will say so and it is not for its mana cost.
    fn only_way(&self, card: Entity, face: u8) -> Option<String> {
        let attempt = Attempt { player: self.decision.acting_for, card, face, grant: None };
        let ways = (self.decision.purpose == Purpose::Priority).then(|| self.open_ways(&attempt))?;
        let [way] = &ways[..] else { return None };
        (way.replaces_mana_cost || way.label.is_some() && !way.costs.is_empty()).then(|| self.way_words(&attempt, way))
    }

    fn quoted(&self, name: String, source: Entity, ability: AbilityId) -> String {
        match self.game.text_on(source, ability).replace('\n', " ") {
            text if text.is_empty() => name,
            text => format!("{name} (\"{text}\")"),
        }
    }

    fn activation(&self, source: Entity, id: AbilityId) -> String {
        let engine = &self.game.engine;
        let Some(activated) = engine.activated(id) else { return String::new() };
        if engine.pool.is_mana_ability(id) {
            return format!(
                "activate {}",
                self.quoted(self.game.name_for(Some(self.names.viewer), source), source, id)
            );
        } else if activated.procedure == Procedure::Ability || engine.pool.door_unlocked_by(id).is_some() {
            return format!("activate {}", self.quoted(self.names.full(source), source, id));
        }
        // The text of a special action is mostly a keyword, which says neither what it does nor what it costs.
        let player = self.decision.acting_for;
        let mut writer = Writer::new(self.names, engine.plain_scope(source, player), id);
        writer.has_heading = false;
        let doer = Noun::one(self.names.player(player));
        let cost = writer.cost(&activated.cost);
        let steps = activated.body.modes.iter().flat_map(|mode| &mode.steps);
        let deed = offered(&writer.with_doer(doer.clone(), |it| it.steps(steps)), &doer);
        if writer.fails_at(&deed) {
            return format!("activate {}", self.quoted(self.names.full(source), source, id));
        }
        let keyword = engine.pool.ability(id).tags.first().map(|it| format!("({it})")).unwrap_or_default();
        let parts: Vec<String> = [deed].into_iter().chain((!cost.is_empty()).then(|| format!("for {cost}"))).collect();
        spaced(&[parts.join(", "), keyword])
    }
}
