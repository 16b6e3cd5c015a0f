//! A Magic Set Editor set: a zip archive of the art, and of a `set` file for the M15 templates.

mod boxes;
mod markup;

use std::collections::HashMap;
use std::io::{Cursor, Write};
use std::sync::Arc;

use cardwright_dsl::as_written;
use cardwright_dsl::ast::{Definition, DefinitionKind, ParameterKind};
use cardwright_dsl::print::capitalized;
use cardwright_files::Picture;
use cardwright_ir::{Art, ArtSource, Card, Face, Layout, Printed, Rarity, Types};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use self::boxes::{Boxes, Place};
use self::markup::{Block, literal, marked, reminder_script, symbol};
use super::tokens::{self, Token};
use super::{Export, braced_cost, indicator, power_and_toughness};

/// Begins the set's description, before its `Define` blocks as one JSON string.
pub const DEFINITIONS_HEADING: &str = "Cardwright's definitions: ";
/// The two-faced style's own choice of options, and the one that shows a battle's defense.
const DOUBLE_FACED_OPTIONS: &str = "use hovering pt, use hovering loyalty, use holofoil stamps, back color indicator, \
    unindent nonloyalty abilities, auto nyx crowns, automate type frames";

/// The pictures that go in the archive.
#[derive(Default)]
struct Images {
    files: Vec<(String, Arc<[u8]>)>,
    names: HashMap<Art, Option<String>>,
}

pub fn archive(export: Export) -> Vec<u8> {
    let (printed, mut images) = (export.printed(), Images::default());
    let mut set = Block::default();
    set.field("mse_version", "2.0.2").field("game", "magic").field("stylesheet", "m15");
    set.block("set_info", &information(export, &printed));
    for &it in &printed {
        set.block("card", &card(it, &mut images));
    }
    for (it, _) in tokens::of(&printed) {
        set.block("card", &token(it));
    }
    for it in export.definitions().iter().filter_map(keyword) {
        set.block("keyword", &it);
    }
    zipped(&set.to_string(), &images).expect("writing to memory cannot fail")
}

fn zipped(set: &str, images: &Images) -> zip::result::ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("set", SimpleFileOptions::default())?;
    write!(zip, "\u{feff}{set}")?;
    for (name, bytes) in &images.files {
        zip.start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored))?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

fn information(export: Export, printed: &[Printed]) -> Block {
    let mut block = Block::default();
    block.field("title", literal(export.name)).field("set_code", export.own_code().unwrap_or_default());
    if let Some(source) = export.definitions_source() {
        let string = serde_json::Value::from(source).to_string().replace('<', "\\u003c");
        block.field("description", format!("{DEFINITIONS_HEADING}{string}"));
    }
    // The texts have their reminders already.
    block.field("automatic_reminder_text", "no");
    if printed.iter().any(|it| it.card.number().is_some()) {
        block.field("automatic_card_numbers", "no");
    }
    block
}

fn card(Printed { card, unfinished, .. }: Printed, images: &mut Images) -> Block {
    let is_double_faced = matches!(card.layout, Layout::Transforming | Layout::Modal | Layout::Meld);
    let places = match card.faces.len() {
        1 => [Some(Place::Alone), None],
        _ => [Place::Front, Place::Back].map(|place| is_double_faced.then_some(place)),
    };
    let boxes: Vec<Option<Boxes>> =
        card.faces.iter().zip(places).map(|(face, place)| Boxes::of(face, place?)).collect();
    let mut styling = Block::default();
    if is_double_faced {
        let kind = if card.layout == Layout::Modal { "modal with standard flags" } else { "transforming" };
        let meld = if card.layout == Layout::Meld { ", meld back" } else { "" };
        styling.field("dfc_type", kind).field("other_options", format!("{DOUBLE_FACED_OPTIONS}{meld}"));
    }
    boxes.iter().flatten().for_each(|boxes| styling.append(&boxes.styling));

    let mut block = Block::default();
    block.field("stylesheet", stylesheet(card, boxes[0].as_ref()));
    if !styling.is_empty() {
        block.field("has_styling", "true").block("styling_data", &styling);
    }
    block.field("notes", unfinished.map(|reason| format!("Unfinished in Cardwright: {reason}")).unwrap_or_default());
    block.field("rarity", rarity(card)).field("custom_card_number", literal(card.number().unwrap_or_default()));
    for (index, ((face, boxes), suffix)) in card.faces.iter().zip(&boxes).zip(["", "_2"]).enumerate() {
        let (illustration, mut own) = (card.illustration(index), characteristics(face, face.name.as_str(), ""));
        if boxes.is_none() {
            own.field("rule_text", marked(&face.text));
        }
        let flavor = illustration.flavor.as_deref().map(|text| format!("<i-flavor>{}</i-flavor>", literal(text)));
        own.field("flavor_text", flavor.unwrap_or_default());
        own.field("illustrator", literal(illustration.artist.as_deref().unwrap_or_default()));
        own.field("image", illustration.art.as_ref().and_then(|art| images.name_of(art)).unwrap_or_default());
        block.append(&own.with_suffix(suffix));
        boxes.iter().for_each(|boxes| block.append(&boxes.fields));
    }
    block
}

/// Nothing for the set's own style.
fn stylesheet(card: &Card, boxes: Option<&Boxes>) -> &'static str {
    match card.layout {
        Layout::Normal if card.faces[0].types.contains(Types::BATTLE) => "m15-mainframe-battles",
        Layout::Normal => boxes.map_or("", |boxes| boxes.stylesheet),
        Layout::Split => "m15-split-fusable",
        Layout::Flip => "m15-flip",
        Layout::Adventure | Layout::Omen | Layout::Preparation => "m15-adventure",
        _ => "m15-mainframe-dfc",
    }
}

fn rarity(card: &Card) -> &'static str {
    match card.rarity() {
        Some(Rarity::Common) if card.faces[0].types.contains(Types::BASIC) => "basic land",
        Some(Rarity::Mythic) => "mythic rare",
        rarity => rarity.map_or("", |rarity| rarity.min(Rarity::Special).word()),
    }
}

fn token(token: Token) -> Block {
    let (name, kind) = (token.name(), if token.is_emblem() { "Emblem" } else { "Token " });
    let mut block = Block::default();
    block.field("stylesheet", "m15-mainframe-tokens");
    block.append(&characteristics(token.face(), name.strip_suffix(" Token").unwrap_or(&name), kind));
    block.field("rule_text", marked(&token.face().text));
    block
}

/// `kind` goes before its types.
fn characteristics(face: &Face, name: &str, kind: &str) -> Block {
    let (power, toughness) = power_and_toughness(face);
    let mut colors: Vec<&str> = indicator(face).words().collect();
    colors.extend((colors.len() > 1).then_some("multicolor"));
    let subtypes: Vec<&str> = face.subtypes.iter().map(|subtype| subtype.as_str()).collect();
    let mut block = Block::default();
    block
        .field("name", literal(name))
        .field("casting_cost", braced_cost(face).split(['{', '}']).map(symbol).collect::<String>())
        .field("card_color", colors.join(", "))
        .field("indicator", colors.join(", "))
        .field("super_type", format!("{kind}{}", face.types.words().collect::<Vec<_>>().join(" ")))
        .field("sub_type", literal(&subtypes.join(" ")))
        .field("power", literal(&power.unwrap_or_default()))
        .field("toughness", literal(&toughness.unwrap_or_default()))
        .field("loyalty", face.loyalty.or(face.defense).map(|number| number.to_string()).unwrap_or_default());
    block
}

fn keyword(definition: &Definition) -> Option<Block> {
    let (mode, name, parameters, reminder) = match &definition.kind {
        DefinitionKind::Keyword { name, parameters, reminder, .. } => ("custom", name, parameters, reminder),
        DefinitionKind::Action { name, parameters, reminder, .. } => ("action", name, parameters, reminder),
        _ => return None,
    };
    let name = literal(&capitalized(&as_written(name.as_str())));
    let kinds = parameters.iter().map(|parameter| match parameter.kind {
        ParameterKind::Number => " <atom-param>number</atom-param>",
        ParameterKind::Cost => " <atom-param>cost</atom-param>",
        ParameterKind::Description | ParameterKind::Things => " <atom-param>name</atom-param>",
    });
    let mut block = Block::default();
    block
        .field("keyword", &name)
        .field("match", name.clone() + &kinds.collect::<String>())
        .field("reminder", reminder_script(reminder.as_ref()?.as_str(), parameters))
        .field("mode", mode);
    Some(block)
}

impl Images {
    fn name_of(&mut self, art: &Art) -> Option<String> {
        let add = || {
            let ArtSource::Stored(bytes) = &art.source else { return None };
            let picture = Picture::from_bytes(bytes.clone()).ok()?;
            let name = format!("image{}.{}", self.files.len() + 1, picture.format.extension());
            self.files.push((name.clone(), picture.bytes));
            Some(name)
        };
        self.names.entry(art.clone()).or_insert_with(add).clone()
    }
}
