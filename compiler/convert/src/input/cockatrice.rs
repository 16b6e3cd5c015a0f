//! Cockatrice's card database, versions 3 and 4.

use std::collections::{HashMap, HashSet};

use roxmltree::{Document, Node};

use super::{Input, SourceFormat, filled, plain_punctuation};
use crate::record::{Face, Layout, Origin, Record, Rules};

pub fn read(text: &str) -> Result<Input, String> {
    let document = Document::parse(text.trim()).map_err(|error| format!("its XML is not well formed: {error}"))?;
    let root = document.root_element();
    if !root.has_tag_name("cockatrice_carddatabase") {
        return Err(format!("it is XML, but <{}> is not a Cockatrice card database", root.tag_name().name()));
    }
    let (tokens, cards): (Vec<Node>, Vec<Node>) = root
        .descendants()
        .filter(|node| node.has_tag_name("card"))
        .partition(|&card| matches!(field(card, "token").as_str(), "1" | "true"));
    let mut input = Input::new(SourceFormat::Cockatrice, Vec::new());
    let instructions = document.root().children().filter_map(|node| node.pi());
    input.definitions =
        instructions.filter(|pi| pi.target == "cardwright-definitions").filter_map(|pi| pi.value).collect();
    input.note_tokens_passed_over(tokens.len());
    let is_back = |card: &Node| field(*card, "side") == "back";
    let backs: HashMap<String, Node> =
        cards.iter().copied().filter(is_back).map(|card| (field(card, "name"), card)).collect();
    // A card is also related to those that it only makes or names, which can be another's back.
    let back_of = |card: Node| {
        let turns = |relation: &Node| relation.has_attribute("attach") || field(card, "layout") != "normal";
        let relations = card.children().filter(|node| node.has_tag_name("related"));
        relations.filter(turns).find_map(|node| backs.get(node.text()?.trim()))
    };
    let joined: HashSet<_> =
        cards.iter().filter(|card| !is_back(card)).filter_map(|&card| back_of(card)).map(Node::id).collect();

    let skipped_lines = text[..text.len() - text.trim_start().len()].matches('\n').count();
    let line_starts: Vec<usize> = text.trim().match_indices('\n').map(|(offset, _)| offset).collect();
    for &card in cards.iter().filter(|card| !joined.contains(&card.id())) {
        let line = skipped_lines + line_starts.partition_point(|&start| start < card.range().start) + 1;
        let sides = [card].into_iter().chain(back_of(card).copied()).flat_map(faces).collect();
        let mut record = Record::laid_out(Origin::line(line), &field(card, "layout"), sides);
        if record.layout == Layout::Normal && record.faces.len() > 1 {
            record.layout = if back_of(card).is_some() { Layout::Transforming } else { Layout::Split };
        }
        let nameless = record.name().is_empty();
        input.entries.push(if nameless { Err(record.unreadable("the card has no <name>".into())) } else { Ok(record) });
    }
    Ok(input)
}

/// The text of a card's element, which version 4 keeps inside `<prop>`.
fn field(card: Node, name: &str) -> String {
    let properties = card.children().filter(|node| node.has_tag_name("prop")).flat_map(|node| node.children());
    let element = card.children().chain(properties).find(|node| node.has_tag_name(name));
    let pieces =
        element.into_iter().flat_map(|node| node.descendants()).filter(Node::is_text).filter_map(|node| node.text());
    pieces.collect::<String>().trim().to_owned()
}

/// A split card's halves are joined by ` // ` in each field where they differ, and by a line `---` in the text.
fn faces(card: Node) -> Vec<Face> {
    let names = plain_punctuation(&field(card, "name")).into_owned();
    let count = names.split(" // ").count();
    let half = |name: &str, index: usize| {
        let whole = field(card, name);
        let is_joined = count > 1 && whole.contains("//");
        is_joined.then(|| whole.splitn(count, "//").nth(index).unwrap_or_default().trim().to_owned()).ok_or(whole)
    };
    // A value that is written once is of each half that can have one.
    let part = |name: &str, index: usize| {
        let can_have = |index: usize| {
            let (Ok(types) | Err(types)) = half("type", index);
            let types = types.to_lowercase();
            match name {
                "manacost" => !types.contains("land"),
                "pt" => types.contains("creature") || types.contains("vehicle"),
                "loyalty" => types.contains("planeswalker"),
                _ => true,
            }
        };
        let is_its = can_have(index) || index == 0 && !(0..count).any(can_have);
        half(name, index).unwrap_or_else(|whole| if is_its { whole } else { String::new() })
    };
    // Colors are stated for every card. They are an indicator where the cost does not give them.
    // Version 3 has an element for each.
    let each = card.children().filter(|node| node.has_tag_name("color")).filter_map(|node| node.text());
    let letters = field(card, "colors") + &each.filter(|text| *text == text.to_uppercase()).collect::<String>();
    let colors: Vec<String> = letters.chars().filter(|letter| "WUBRG".contains(*letter)).map(String::from).collect();
    let indicator =
        if colors.iter().all(|color| field(card, "manacost").contains(color)) { Vec::new() } else { colors };
    let text = field(card, "text");
    let mut texts = text.splitn(count, "\n---\n");
    let face = |(index, name): (usize, &str)| Face {
        name: name.trim().into(),
        cost: part("manacost", index),
        types: part("type", index),
        size: filled(&part("pt", index)),
        loyalty: filled(&part("loyalty", index)),
        colors: indicator.clone(),
        rules: Rules::Printed(texts.next().unwrap_or_default().trim().into()),
    };
    names.split(" // ").enumerate().map(face).collect()
}
