//! JSON in Scryfall's field names.

use cardwright_ir::{Card, Colors, Face};
use serde::Serialize;

use super::{Export, color_letters, front, front_side, layout_name, mana_value};

#[derive(Serialize)]
struct CardObject {
    object: &'static str,
    #[serde(flatten)]
    face: FaceObject,
    layout: &'static str,
    cmc: u32,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    card_faces: Vec<FaceObject>,
    set: String,
    set_name: String,
    collector_number: String,
    /// On the first card only.
    #[serde(skip_serializing_if = "Option::is_none")]
    cardwright_definitions: Option<String>,
}

#[derive(Default, Serialize)]
struct FaceObject {
    name: String,
    mana_cost: String,
    type_line: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    oracle_text: Option<String>,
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
}

pub fn list(export: Export) -> String {
    let face = |face: &Face| FaceObject { oracle_text: Some(face.text.clone()), ..FaceObject::of(face) };
    let object = |(card, number): (&Card, usize)| CardObject {
        object: "card",
        face: if let [only] = &card.faces[..] { face(only) } else { FaceObject::of_both(card) },
        layout: layout_name(card.layout, &card.faces[0]),
        cmc: mana_value(front(card)),
        card_faces: card.faces.iter().filter(|_| card.faces.len() > 1).map(face).collect(),
        set: export.code().to_lowercase(),
        set_name: export.name.into(),
        collector_number: number.to_string(),
        cardwright_definitions: (number == 1).then(|| export.definitions_source()).flatten(),
    };
    let cards: Vec<CardObject> = export.cards.iter().zip(1..).map(object).collect();
    serde_json::to_string_pretty(&cards).expect("strings and numbers always serialise") + "\n"
}

impl FaceObject {
    fn of(face: &Face) -> Self {
        let size = face.size.as_ref().map(ToString::to_string).unwrap_or_default();
        let (power, toughness) =
            size.split_once('/').map(|(power, toughness)| (power.into(), toughness.into())).unzip();
        let from_cost = face.cost.as_ref().map_or(Colors::empty(), |cost| cost.colors());
        Self {
            name: face.name.to_string(),
            mana_cost: face.cost.as_ref().map(ToString::to_string).unwrap_or_default(),
            type_line: face.type_line(),
            oracle_text: None,
            power,
            toughness,
            loyalty: face.loyalty.map(|loyalty| loyalty.to_string()),
            defense: face.defense.map(|defense| defense.to_string()),
            colors: color_letters(face.colors),
            color_indicator: if face.colors == from_cost { Vec::new() } else { color_letters(face.colors) },
        }
    }

    fn of_both(card: &Card) -> Self {
        let joined = |faces: &[Face], field: fn(Self) -> String| {
            faces.iter().map(Self::of).map(field).collect::<Vec<_>>().join(" // ")
        };
        Self {
            name: joined(&card.faces, |face| face.name),
            mana_cost: joined(front_side(card), |face| face.mana_cost),
            type_line: joined(&card.faces, |face| face.type_line),
            colors: color_letters(front(card).iter().map(|face| face.colors).collect()),
            ..Self::default()
        }
    }
}
