//! Cockatrice's card database, versions 3 and 4.

use std::collections::{BTreeSet, HashMap, HashSet};

use roxmltree::{Document, Node};

use super::json_keys::{implies_cost, is_bookkeeping, is_printed_text, quoted, suggests_rules};
use super::layouts::{self, Said};
use super::printings::{Printings, flavor};
use super::{Input, SourceFormat, filled, pattern, plain_punctuation};
use crate::blocker::Blocker;
use crate::record::{Face, Layout, Origin, Record, Rules};

/// The tags that hold the card. Only the first of each is read.
const FIELDS: [&str; 7] = ["defense", "name", "text", "type", "manacost", "pt", "loyalty"];

/// Cockatrice's other tags, apart from a `format-…` for each format.
const OTHER_TAGS: &str = "prop set related reverse-related reverse_related token tablerow cipt upsidedown landscapeOrientation layout \
    side maintype cmc color colors coloridentity muid picURL num";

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
    // One version of MSE Hub calls both faces the front, and numbers them `7a` and `7b`.
    let has_backs = cards.iter().any(|&card| field(card, "side") == "back");
    let is_back = |card: &Node| {
        let is_attached = || card.children().any(|node| node.attribute("attach") == Some("transform"));
        field(*card, "side") == "back" || !has_backs && printed(*card, "num").ends_with('b') && is_attached()
    };
    let backs: HashMap<String, Node> =
        cards.iter().copied().filter(is_back).map(|card| (field(card, "name"), card)).collect();
    // A card is also related to those that it only makes or names, which can be another's back.
    let back_of = |card| {
        let turns = |relation: &Node| relation.has_attribute("attach") || field(card, "layout") != "normal";
        let relations = Node::children(&card).filter(|node| node.has_tag_name("related"));
        let named = relations.filter(turns).find_map(|node| backs.get(node.text()?.trim()))?;
        // Each printing of a card has a back of its own, right after it.
        let next =
            card.next_sibling_element().filter(|next| is_back(next) && field(*next, "name") == field(*named, "name"));
        Some(next.unwrap_or(*named))
    };
    let joined: HashSet<_> = cards
        .iter()
        .filter(|card| !is_back(card))
        .filter_map(|&card| back_of(card))
        .map(|back| field(back, "name"))
        .collect();

    let skipped_lines = text[..text.len() - text.trim_start().len()].matches('\n').count();
    let line_starts: Vec<usize> = text.trim().match_indices('\n').map(|(offset, _)| offset).collect();
    let sets = root.children().filter(|node| node.has_tag_name("sets")).flat_map(|sets| sets.children());
    let set_names: HashMap<String, String> = sets.map(|set| (field(set, "name"), field(set, "longname"))).collect();
    let (mut unread, mut printings) = (BTreeSet::new(), Printings::default());
    for &card in cards.iter().filter(|&card| !(is_back(card) && joined.contains(&field(*card, "name")))) {
        let line = skipped_lines + line_starts.partition_point(|&start| start < card.range().start) + 1;
        let back = back_of(card).filter(|_| !is_back(&card));
        let sides = [card].into_iter().chain(back).flat_map(faces).collect();
        let mut record = laid_out(Origin::line(line), &field(card, "layout"), sides, back.is_some());
        let (code, number) = (field(card, "set"), printed(card, "num"));
        printings.set(&code, set_names.get(&code).map_or("", String::as_str));
        record.rarity = printings.rarity(&printed(card, "rarity"));
        record.number = printings.number(
            number
                .strip_suffix('a')
                .filter(|_| back.is_some_and(|back| printed(back, "num") != number))
                .unwrap_or(&number),
        );
        for side in [card].into_iter().chain(back) {
            printings.card_picture(&printed(side, "picurl"));
            let lacks_cost = !is_back(&side) && field(side, "manacost").is_empty();
            let is_partial = lacks_cost && !field(side, "type").contains("Land")
                || !elements(side).any(|node| node.has_tag_name("text"));
            for tag in unread_tags(side) {
                let is_suspect = is_partial || suggests_rules(tag);
                record.doubts.extend(is_suspect.then(|| Blocker::unknown("tag", &format!("<{tag}>"))));
                unread.insert(format!("<{tag}>"));
            }
            // A back face has its front's mana value, and version 3 does not say which cards are backs.
            let is_single = matches!(field(side, "layout").as_str(), "" | "normal")
                && elements(side).any(|node| node.has_tag_name("prop"));
            if lacks_cost && is_single && implies_cost("cmc", &field(side, "cmc")) {
                record.doubt("it has a `<cmc>`, but no `<manacost>`");
            }
        }
        let nameless = record.name().is_empty();
        input.entries.push(if nameless { Err(record.unreadable("the card has no <name>".into())) } else { Ok(record) });
    }
    printings.settle_names(&mut input.entries);
    super::meld::join(&mut input.entries);
    input.remarks.extend((!unread.is_empty()).then(|| format!("Tags not read: {}.", quoted(&unread))));
    printings.finish(&mut input);
    Ok(input)
}

fn laid_out(origin: Origin, layout: &str, faces: Vec<Face>, has_back: bool) -> Record {
    let named = Record::laid_out(origin.clone(), layout, faces);
    let said = match named.layout {
        _ if !named.doubts.is_empty() => return named,
        // MSE Hub says `transform` of every card with a back.
        Layout::Normal | Layout::Transforming if has_back => Said::DoubleFaced,
        Layout::Normal if named.faces.len() == 1 => Said::Nothing,
        Layout::Normal if ["adventure", "omen"].iter().any(|word| layouts::is(&named.faces[1], word)) => Said::Inset,
        Layout::Normal => Said::Layout(Layout::Split),
        Layout::Adventure => Said::Inset,
        layout => Said::Layout(layout),
    };
    layouts::record(origin, said, named.faces)
}

/// What its first printing says in an attribute, or else the card in a tag.
fn printed(card: Node, name: &str) -> String {
    let attributes = card.children().find(|node| node.has_tag_name("set")).into_iter().flat_map(|set| set.attributes());
    let value = attributes.filter(|it| it.name().eq_ignore_ascii_case(name)).find_map(|it| filled(it.value()));
    value.unwrap_or_else(|| field(card, name))
}

/// A card's elements, some of which version 4 keeps inside `<prop>`.
fn elements<'a, 'input>(card: Node<'a, 'input>) -> impl Iterator<Item = Node<'a, 'input>> {
    let properties = card.children().filter(|node| node.has_tag_name("prop")).flat_map(|node| node.children());
    card.children().chain(properties).filter(Node::is_element)
}

fn text_of(element: Node) -> String {
    element.descendants().filter(Node::is_text).filter_map(|node| node.text()).collect::<String>().trim().to_owned()
}

fn field(card: Node, name: &str) -> String {
    elements(card).find(|node| node.has_tag_name(name)).map(text_of).unwrap_or_default()
}

/// The tags with a value that is not read, unless they are known to hold no rules.
fn unread_tags<'a>(card: Node<'a, '_>) -> Vec<&'a str> {
    let is_unread = |element: &Node| {
        let is_filled = || !text_of(*element).is_empty();
        match element.tag_name().name() {
            tag if FIELDS.contains(&tag) => is_filled() && text_of(*element) != field(card, tag),
            tag if is_printed_text(tag) => is_filled() && field(card, "text").is_empty(),
            tag if tag.starts_with("format-") || OTHER_TAGS.split(' ').any(|known| known == tag) => false,
            tag => !is_bookkeeping(tag) && is_filled(),
        }
    };
    elements(card).filter(is_unread).map(|element| element.tag_name().name()).collect()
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
    let indicator = layouts::indicator(&letters, &field(card, "manacost"));
    // Either half can have no text, and then the dashes are at an end.
    let text = field(card, "text");
    // MSE Hub names the other face there.
    let text = format!("\n{}\n", pattern!(r"(?m)^\s*---\s*\((Back|Front)\): .*$").replace(&text, ""));
    let prose = |names: &[&str], index: usize| {
        let whole = names.iter().find_map(|name| filled(&printed(card, name)))?;
        let mut halves = pattern!(r"\s*//\s*|\n---\n").splitn(&whole, count);
        halves.nth(index).and_then(filled)
    };
    let mut texts = text.splitn(count, "\n---\n");
    let face = |(index, name): (usize, &str)| Face {
        name: name.trim().into(),
        cost: part("manacost", index),
        types: part("type", index),
        size: filled(&part("pt", index)),
        loyalty: filled(&part("loyalty", index)).or_else(|| filled(&part("defense", index))),
        colors: indicator.clone(),
        rules: Rules::Printed(texts.next().unwrap_or_default().trim().into()),
        flavor: prose(&["flavor", "flavortext", "flavorText", "flavor_text", "flavour"], index)
            .and_then(|text| flavor(&text)),
        artist: prose(&["artist", "illustrator"], index).or_else(|| prose(&["artist", "illustrator"], 0)),
        ..Face::default()
    };
    names.split(" // ").enumerate().map(face).collect()
}
