//! `mtg-data.txt`: a block of sets, then a block for each card, which ends with its printings.

use super::{tidy_lines, with_any_target};
use crate::header::is_size;
use crate::record::{Entry, Face, Layout, Origin, Record, Rules, Unreadable};

pub fn recognizes(text: &str) -> bool {
    let lines = tidy_lines(text);
    let mut first_blocks = blocks(&lines).filter(|(_, block)| !is_set_list(block)).take(3);
    first_blocks.any(|(_, block)| block.len() > 2 && block.last().is_some_and(|line| is_printings(line)))
}

pub fn read(text: &str) -> Vec<Entry> {
    let lines = tidy_lines(text);
    let cards = blocks(&lines).filter(|(_, block)| !is_set_list(block));
    cards.map(|(line, block)| read_card(block, Origin::line(line))).collect()
}

/// The runs of lines between blank ones, each with the number of its first line.
fn blocks(lines: &[String]) -> impl Iterator<Item = (usize, &[String])> {
    let numbered = lines.split(String::is_empty).scan(1, |next, block| {
        let line = *next;
        *next += block.len() + 1;
        Some((line, block))
    });
    numbered.filter(|(_, block)| !block.is_empty())
}

/// `10E  2007-07-14  Tenth Edition`
fn is_set_list(block: &[String]) -> bool {
    let is_date = |word: &str| word.len() == 10 && word.split('-').all(|part| part.parse::<u16>().is_ok());
    block[0].split_whitespace().nth(1).is_some_and(is_date)
}

/// `APC U (x2), COM U`
fn is_printings(line: &str) -> bool {
    let is_rarity = |word| matches!(word, "C" | "U" | "R" | "M" | "L" | "S" | "P");
    line.split(", ").all(|printing| match printing.split(' ').collect::<Vec<_>>()[..] {
        [set, rarity] | [set, rarity, _] => set.len() > 1 && set == set.to_uppercase() && is_rarity(rarity),
        // A promotional printing can lack its set.
        [rarity] => is_rarity(rarity) && line.contains(", "),
        _ => false,
    })
}

fn read_card(block: &[String], origin: Origin) -> Entry {
    let faces = match block.split_last() {
        Some((last, card)) if is_printings(last) => card.split(|line| line == "----").map(read_face).collect(),
        _ => None::<Vec<Face>>,
    };
    let Some(faces) = faces else {
        let cause = "a card needs a name, a type line and, last, its printings".into();
        return Err(Unreadable { origin, name: block[0].clone(), cause, source: block.join("\n") });
    };
    let layout = match faces.get(1) {
        None => Layout::Normal,
        Some(second) if second.cost.is_empty() => Layout::Flip,
        Some(_) => Layout::Split,
    };
    Ok(Record { is_official: true, ..Record::new(origin, layout, faces) })
}

fn read_face(lines: &[String]) -> Option<Face> {
    let mut lines = lines.iter().cloned().peekable();
    let name = lines.next()?;
    let cost = lines.next_if(|line| line.starts_with('{')).unwrap_or_default();
    // Planeswalkers have since been made legendary (306.4).
    let types = lines
        .next()
        .map(|types| if types.starts_with("Planeswalker") { format!("Legendary {types}") } else { types })?;
    let size = lines.next_if(|line| is_size(line));
    let loyalty = lines.next_if(|line| line.parse::<u32>().is_ok());
    // A basic land's mana is a bare letter, which its subtype already says.
    lines.next_if(|line| types.contains("Basic") && line.len() == 1);
    let rules = Rules::Printed(with_any_target(&lines.collect::<Vec<_>>().join("\n")));
    Some(Face { name, cost, types, size, loyalty, rules, ..Face::default() })
}
