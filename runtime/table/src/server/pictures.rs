//! The pictures of the cards on the table.
//!
//! The page asks for one by a key, which it is given with the object. Keys are made only from the person's view, so no
//! request can draw a hidden card, or tell whether there is one.

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, RandomState};

use cardwright_engine::{CardView, Entity, ObjectView, Pool};
use cardwright_ir::{Colors, Illustration, Types};
use cardwright_render::{Panel, Side};
use serde::Serialize;

use crate::Snapshot;

/// All that has been shown in one game. Another game's keys are others, since its art may have changed.
#[derive(Default)]
pub struct Pictures {
    hasher: RandomState,
    subjects: HashMap<String, Subject>,
}

#[derive(Clone, Debug)]
struct Subject {
    card: CardView,
    is_token: bool,
}

/// The keys of one object's pictures.
#[derive(Clone, Serialize)]
pub struct Keys {
    /// It stays the same as a permanent's size changes.
    tile: String,
    /// What it is now, and then the faces that do not show on that.
    sides: Vec<String>,
}

impl Pictures {
    pub fn offer(&mut self, Snapshot { view, prompt, .. }: &Snapshot, pool: &Pool) -> BTreeMap<Entity, Keys> {
        let held = view.players.iter().flat_map(|it| {
            let zones = [&it.hand, &it.graveyard, &it.sideboard, &it.designations].into_iter().flatten();
            zones.chain(it.known_library.iter().map(|(_, card)| card)).chain(it.venture.iter().map(|(card, _)| card))
        });
        let shared = [&view.stack, &view.exile, &view.command, &view.emblems, &view.phased_out].into_iter().flatten();
        let objects = view.battlefield.iter().map(|it| (it, true)).chain(shared.chain(held).map(|it| (it, false)));
        // A permanent that is just entering is in no zone yet. Any other's keys come later, and replace these.
        let shown = prompt.iter().flat_map(|it| &it.cards).map(|it| (it, false));
        shown
            .chain(objects)
            .filter_map(|(object, is_permanent)| Some((object.id?, self.keys(object, is_permanent, pool)?)))
            .collect()
    }

    fn keys(&mut self, object: &ObjectView, is_permanent: bool, pool: &Pool) -> Option<Keys> {
        let mut card = object.card.clone()?;
        let is_token = object.is_token || card.type_line == "Emblem";
        let size = card.size.take();
        let tile = self.key(Subject { card: card.clone(), is_token });
        if is_permanent {
            let count = |kind| object.counters.iter().find(|it| it.0 == kind).map_or(0, |it| it.1);
            card.printed_size = size.map(|(power, toughness)| format!("{power}/{toughness}")).or(card.printed_size);
            card.loyalty = card.types.contains(&"Planeswalker").then(|| count("loyalty"));
            card.defense = card.types.contains(&"Battle").then(|| count("defense"));
        }
        let side = (!object.other_faces.is_empty()).then(|| printed(pool, &card.name)).flatten();
        let is_apart = |face: &&CardView| !side.as_ref().is_some_and(|side| side.shows(&face.name));
        let others = object.underside.iter().chain(object.other_faces.iter().filter(is_apart)).cloned();
        let sides = [card].into_iter().chain(others).map(|card| self.key(Subject { card, is_token })).collect();
        Some(Keys { tile, sides })
    }

    fn key(&mut self, subject: Subject) -> String {
        let key = format!("{:016x}", self.hasher.hash_one(format!("{subject:?}")));
        self.subjects.insert(key.clone(), subject);
        key
    }

    /// What a key stands for. A replay keeps no art, so that of a resumed game is looked for on the `shelf`.
    pub fn side(&self, key: &str, pool: &Pool, shelf: &Pool) -> Option<Side> {
        let Subject { card, is_token } = self.subjects.get(key)?;
        let mut side = match (printed(pool, &card.name), printed(shelf, &card.name)) {
            (Some(own), Some(shelved)) if own == shelved.clone().without_art() => shelved,
            (Some(own), _) => own,
            (None, _) if *is_token => return Some(Side::of_token(as_seen(card, Panel::default()))),
            (None, _) => return Some(Side::of_panel(as_seen(card, Panel::default()))),
        };
        if card.type_line == "Ability" {
            let mut illustration = side.panel_mut().map_or_else(Illustration::default, |it| it.illustration.clone());
            illustration.flavor = None;
            return Some(Side::of_panel(as_seen(card, Panel { illustration, ..Panel::default() })));
        }
        if let Some(panel) = side.panel_mut() {
            *panel = as_seen(card, std::mem::take(panel));
        }
        Some(side)
    }
}

fn printed(pool: &Pool, name: &str) -> Option<Side> {
    Side::of_face(pool.card(pool.find(name)?), name)
}

/// A face with the characteristics that the game has given it.
fn as_seen(card: &CardView, printed: Panel) -> Panel {
    // A keyword that it has gained is in lower case.
    let capitalized = |line: &str| {
        let mut letters = line.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    Panel {
        name: if card.name.is_empty() { "Face down".to_owned() } else { card.name.clone() },
        cost: card.cost.clone(),
        colors: card.colors.iter().filter_map(|word| Colors::from_word(word)).collect(),
        types: card.types.iter().filter_map(|word| Types::from_word(word)).collect(),
        type_line: card.type_line.clone(),
        text: card.text.lines().map(capitalized).collect::<Vec<_>>().join("\n"),
        size: card.printed_size.clone(),
        loyalty: card.loyalty,
        defense: card.defense,
        ..printed
    }
}
