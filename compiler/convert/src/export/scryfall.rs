//! JSON in Scryfall's field names.

use cardwright_ir::{Card, Face, Illustration, Rarity};
use serde::Serialize;

use super::tokens::{self, Token};
use super::{
    Export, braced_cost, color_letters, colors, front, front_side, indicator, layout_name, mana_value,
    power_and_toughness,
};

#[derive(Serialize)]
struct CardObject<'a> {
    object: &'static str,
    #[serde(flatten)]
    face: FaceObject<'a>,
    layout: &'static str,
    cmc: u32,
    color_identity: Vec<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    card_faces: Vec<FaceObject<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    all_parts: Vec<RelatedObject<'a>>,
    set: String,
    set_name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    collector_number: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rarity: Option<&'static str>,
    /// On the first card only.
    #[serde(skip_serializing_if = "Option::is_none")]
    cardwright_definitions: Option<String>,
}

/// A token or an emblem. Scryfall links to its card, and this has that card's fields.
#[derive(Serialize)]
struct RelatedObject<'a> {
    object: &'static str,
    component: &'static str,
    #[serde(flatten)]
    face: FaceObject<'a>,
}

#[derive(Default, Serialize)]
struct FaceObject<'a> {
    name: String,
    mana_cost: String,
    type_line: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    oracle_text: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    power: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    toughness: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    loyalty: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    defense: Option<String>,
    colors: Vec<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    color_indicator: Vec<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    flavor_text: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    artist: Option<&'a str>,
    /// A path from the set's folder.
    #[serde(skip_serializing_if = "Option::is_none")]
    cardwright_art: Option<&'a str>,
}

pub fn list(export: Export) -> String {
    let finished = export.printed().into_iter().filter(|printed| printed.unfinished.is_none());
    let mut cards: Vec<CardObject> = finished.map(|printed| CardObject::of(printed.card, export)).collect();
    if let Some(first) = cards.first_mut() {
        first.cardwright_definitions = export.definitions_source();
    }
    serde_json::to_string_pretty(&cards).expect("strings and numbers always serialise") + "\n"
}

impl<'a> CardObject<'a> {
    fn of(card: &'a Card, export: Export<'a>) -> Self {
        let face = |(index, face)| FaceObject::of(face).with(card.illustration(index));
        let mut faces: Vec<FaceObject> = card.faces.iter().enumerate().map(face).collect();
        Self {
            object: "card",
            face: if faces.len() == 1 { faces.remove(0) } else { FaceObject::of_both(card) },
            layout: layout_name(card.layout, &card.faces[0]),
            cmc: mana_value(front(card)),
            color_identity: color_letters(card.color_identity()),
            card_faces: faces,
            all_parts: tokens::of_card(card).map(RelatedObject::of).collect(),
            set: export.code().to_lowercase(),
            set_name: export.name,
            collector_number: card.number(),
            rarity: card.rarity().map(Rarity::word),
            cardwright_definitions: None,
        }
    }
}

impl<'a> RelatedObject<'a> {
    fn of(token: Token<'a>) -> Self {
        let face = FaceObject { name: token.name(), type_line: token.type_line(), ..FaceObject::of(token.face()) };
        Self { object: "related_card", component: if token.is_emblem() { "combo_piece" } else { "token" }, face }
    }
}

impl<'a> FaceObject<'a> {
    fn of(face: &'a Face) -> Self {
        let (power, toughness) = power_and_toughness(face);
        Self {
            name: face.name.to_string(),
            mana_cost: braced_cost(face),
            type_line: face.type_line(),
            oracle_text: Some(&face.text),
            power,
            toughness,
            loyalty: face.loyalty.map(|loyalty| loyalty.to_string()),
            defense: face.defense.map(|defense| defense.to_string()),
            colors: color_letters(face.colors),
            color_indicator: color_letters(indicator(face)),
            ..Self::default()
        }
    }

    fn with(self, Illustration { flavor, artist, art, .. }: &'a Illustration) -> Self {
        let cardwright_art = art.as_ref().map(|art| art.path.as_str());
        Self { flavor_text: flavor.as_deref(), artist: artist.as_deref(), cardwright_art, ..self }
    }

    fn of_both(card: &'a Card) -> Self {
        let joined =
            |faces: &[Face], field: fn(&Face) -> String| faces.iter().map(field).collect::<Vec<_>>().join(" // ");
        Self {
            name: joined(&card.faces, |face| face.name.to_string()),
            mana_cost: joined(front_side(card), braced_cost),
            type_line: joined(&card.faces, Face::type_line),
            colors: color_letters(colors(front(card))),
            artist: card.illustration(0).artist.as_deref(),
            ..Self::default()
        }
    }
}
