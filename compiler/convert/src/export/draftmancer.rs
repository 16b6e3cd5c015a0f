//! Draftmancer's custom card list: the cards as JSON, the settings, and then a sheet for each rarity.

use std::collections::HashMap;
use std::io::{self, Write};

use cardwright_files::terminal_safe;
use cardwright_ir::{Card, Face, Layout, ManaTypes, Name, Pip, Rarity};
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use serde_json::{Map, json};

use super::booster::{Boosters, Filling};
use super::tokens::{self, Token};
use super::{Export, Part, braced_cost, color_letters, colors, front, power_and_toughness};

/// The numbers above this have no symbol there.
const MOST_GENERIC: u32 = 20;
/// Its way of giving a booster every color needs about this many cards to choose from.
const ENOUGH_TO_BALANCE: usize = 50;

#[derive(Serialize)]
struct CustomCard<'a> {
    #[serde(flatten)]
    face: CustomFace<'a>,
    colors: Vec<&'static str>,
    rarity: &'static str,
    set: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    collector_number: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    layout: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    back: Option<CustomFace<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rating: Option<f32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    related_cards: Vec<CustomFace<'a>>,
}

#[derive(Serialize)]
struct CustomFace<'a> {
    name: String,
    mana_cost: String,
    #[serde(rename = "type")]
    types: String,
    subtypes: Vec<&'a str>,
    oracle_text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    power: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    toughness: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    loyalty: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    image: Option<&'a str>,
}

/// The rating of a card that has none, among others that have.
const AVERAGE_RATING: f32 = 2.5;

pub fn list(export: Export, ratings: Option<&HashMap<Name, f32>>) -> Result<String, String> {
    let (code, cards) = (export.code(), export.printed().iter().map(|it| it.card).collect::<Vec<_>>());
    let rating = |card: &Card| Some(ratings?.get(&card.name).copied().unwrap_or(AVERAGE_RATING));
    let rated = |card: &&Card| guarded(&CustomCard { rating: rating(card), ..CustomCard::of(card, &code, export) });
    let objects: Vec<String> = cards.iter().map(rated).collect();
    let edition = export.set.map(|set| set.edition.clone()).unwrap_or_default();
    let boosters = Boosters::of(&cards, edition.layout(cards.iter().copied())?);
    let mut text = format!("[CustomCards]\n[\n{}\n]\n\n", objects.join(",\n"));
    text += &format!("[Settings]\n{}\n", settings(export.name, &boosters));
    for sheet in boosters.sheets {
        text += &format!("\n[{}]\n", sheet.name);
        text.extend(sheet.cards.iter().map(|card| line(card, &code)));
    }
    Ok(text)
}

fn settings(name: &str, boosters: &Boosters) -> String {
    let layout = |(Filling { weight, slots }, number): (&Filling, u32)| {
        let slots: Vec<_> = slots.iter().map(|(sheet, count)| json!({ "name": sheet, "count": count })).collect();
        (format!("Booster {number}"), json!({ "weight": weight, "slots": slots }))
    };
    let settings = json!({
        // The end of the settings is found by counting braces.
        "name": terminal_safe(name).replace(['{', '['], "(").replace(['}', ']'], ")"),
        "layouts": boosters.fillings.iter().zip(1..).map(layout).collect::<Map<_, _>>(),
        "withReplacement": !boosters.is_cube,
        "refillWhenEmpty": true,
        "colorBalance": !boosters.is_cube && boosters.sheets.first().is_some_and(|it| it.cards.len() >= ENOUGH_TO_BALANCE),
    });
    format!("{settings:#}")
}

/// `1 Name (CODE) 17`. With its count and its set, no name is taken for a heading or for a real card's.
fn line(card: &Card, code: &str) -> String {
    let fits = |number: &&str| !number.contains(|it: char| "+()".contains(it) || it.is_whitespace() || it.is_control());
    let number = card.number().filter(fits).map(|number| format!(" {number}")).unwrap_or_default();
    format!("1 {} ({code}){number}\n", one_line(card.name.as_str()))
}

fn one_line(name: &str) -> String {
    terminal_safe(name).replace(['\n', '\t'], " ")
}

impl<'a> CustomCard<'a> {
    fn of(card: &'a Card, code: &'a str, export: Export<'a>) -> Self {
        let is_double_faced = matches!(card.layout, Layout::Transforming | Layout::Modal | Layout::Meld);
        let mut face = CustomFace::of(&card.faces[0], export.address(card, Part::Front));
        face.name = one_line(card.name.as_str());
        if let Some(second) = card.faces.get(1).filter(|_| !is_double_faced) {
            let size = second.size.as_ref().map(ToString::to_string).unwrap_or_default();
            let title = format!("{} {}", second.name, braced_cost(second));
            let lines = [&face.oracle_text, "//", title.trim(), &second.type_line(), &second.text, &size];
            face.oracle_text = lines.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join("\n");
        }
        let token = |token: Token<'a>| CustomFace {
            name: token.name(),
            types: token.type_line().split(" — ").next().unwrap_or_default().into(),
            ..CustomFace::of(token.face(), export.address(card, token.part()))
        };
        let layout = match card.layout {
            Layout::Flip => Some("flip"),
            Layout::Split if export.is_sideways(card.layout, &card.faces[0]) => Some("split"),
            _ => None,
        };
        Self {
            face,
            colors: color_letters(colors(front(card))),
            rarity: card.rarity().unwrap_or(Rarity::Common).min(Rarity::Special).word(),
            set: code,
            collector_number: card.number(),
            layout,
            back: card
                .faces
                .get(1)
                .filter(|_| is_double_faced)
                .map(|it| CustomFace::of(it, export.address(card, Part::Back))),
            rating: None,
            related_cards: tokens::of_card(card).map(token).collect(),
        }
    }
}

impl<'a> CustomFace<'a> {
    fn of(face: &'a Face, image: Option<&'a str>) -> Self {
        let (power, toughness) = power_and_toughness(face);
        Self {
            name: face.name.to_string(),
            mana_cost: cost(face),
            types: face.types.words().collect::<Vec<_>>().join(" "),
            subtypes: face.subtypes.iter().map(|subtype| subtype.as_str()).collect(),
            oracle_text: face.text.trim().into(),
            power,
            toughness,
            loyalty: face.loyalty.or(face.defense),
            image,
        }
    }
}

/// A symbol that no real card has would stop the whole list from loading, so it is written as generic mana.
fn cost(face: &Face) -> String {
    let Some(mut cost) = face.cost.clone() else { return String::new() };
    let is_real = |pip: &Pip| match *pip {
        Pip::Mana(types) => types.types().count() <= 2,
        Pip::OrTwo(types) => types.types().count() == 1 && ManaTypes::ANY_COLOR.contains(types),
        Pip::OrLife(types) => types.types().count() <= if ManaTypes::ANY_COLOR.contains(types) { 2 } else { 1 },
        _ => true,
    };
    let value = cost.mana_value();
    cost.pips.retain(is_real);
    let generic = cost.generic + value - cost.mana_value();
    let twenties = generic.saturating_sub(1) / MOST_GENERIC;
    cost.generic = generic - twenties * MOST_GENERIC;
    format!("{{{MOST_GENERIC}}}").repeat(twenties.min(MOST_GENERIC) as usize)
        + &cost.to_string().replace("R/C", "C/R").replace("G/C", "C/G")
}

/// JSON on one line. Draftmancer counts brackets and drops a comma before a brace, even within a string.
fn guarded(value: &impl Serialize) -> String {
    struct Guard;

    impl Formatter for Guard {
        fn write_string_fragment<W: ?Sized + Write>(&mut self, writer: &mut W, fragment: &str) -> io::Result<()> {
            fragment.char_indices().try_for_each(|(at, character)| {
                let is_last = character == ',' && fragment[at + 1..].trim_start().starts_with('}');
                match is_last || matches!(character, '[' | ']') || character.is_control() {
                    true => write!(writer, "\\u{:04x}", u32::from(character)),
                    false => write!(writer, "{character}"),
                }
            })
        }
    }

    let mut bytes = Vec::new();
    value.serialize(&mut Serializer::with_formatter(&mut bytes, Guard)).expect("strings and numbers always serialise");
    String::from_utf8_lossy(&bytes).into()
}
