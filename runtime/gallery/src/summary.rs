//! The cards that a search found, for programs and for people.

use cardwright_ir::{Face, Rarity};
use serde::Serialize;

use crate::Entry;
use crate::colors::letters;
use crate::text::counted;

/// A wider name, cost or type line pushes on its own row, and not on all.
const WIDEST_COLUMN: usize = 44;

/// A card as data, in Scryfall's field names.
#[derive(Debug, Serialize)]
pub struct Summary<'a> {
    name: &'a str,
    mana_cost: String,
    cmc: u32,
    type_line: String,
    colors: Vec<char>,
    color_identity: Vec<char>,
    keywords: Vec<&'a str>,
    rarity: Option<Rarity>,
    set: Option<&'a str>,
    collector_number: Option<&'a str>,
    /// Why it cannot be played.
    unfinished: Option<&'a str>,
    faces: Vec<FaceSummary<'a>>,
}

#[derive(Debug, Serialize)]
struct FaceSummary<'a> {
    name: &'a str,
    mana_cost: String,
    type_line: String,
    oracle_text: &'a str,
    power: Option<String>,
    toughness: Option<String>,
    loyalty: Option<String>,
    defense: Option<String>,
    flavor_text: Option<&'a str>,
    artist: Option<&'a str>,
}

impl Entry {
    /// What `search --format json` prints of it.
    pub fn summary(&self) -> Summary<'_> {
        let faces = self.card.faces.iter().enumerate().map(|(index, face)| {
            let (power, toughness) = printed_size(face).unzip();
            let illustration = self.card.illustration(index);
            FaceSummary {
                name: face.name.as_str(),
                mana_cost: cost(face),
                type_line: face.type_line(),
                oracle_text: &face.text,
                power,
                toughness,
                loyalty: face.loyalty.map(|number| number.to_string()),
                defense: face.defense.map(|number| number.to_string()),
                flavor_text: illustration.flavor.as_deref(),
                artist: illustration.artist.as_deref(),
            }
        });
        Summary {
            name: self.name(),
            mana_cost: self.of_faces(cost),
            cmc: self.mana_value(),
            type_line: self.of_faces(Face::type_line),
            colors: letters(self.colors()).collect(),
            color_identity: letters(self.identity()).collect(),
            keywords: self.mechanics().iter().map(|it| it.name.as_str()).collect(),
            rarity: self.card.rarity(),
            set: self.edition.code.as_deref(),
            collector_number: self.card.number(),
            unfinished: self.unfinished.as_deref(),
            faces: faces.collect(),
        }
    }

    /// One part of each face that has it: `Instant // Sorcery`.
    pub(crate) fn of_faces(&self, part: impl Fn(&Face) -> String) -> String {
        self.card.faces.iter().map(part).filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" // ")
    }
}

pub(crate) fn cost(face: &Face) -> String {
    face.cost.as_ref().map(ToString::to_string).unwrap_or_default()
}

/// Power and toughness as they are printed: `1+*` and `2`.
pub(crate) fn printed_size(face: &Face) -> Option<(String, String)> {
    let size = face.size.as_ref()?.to_string();
    size.split_once('/').map(|(power, toughness)| (power.to_owned(), toughness.to_owned()))
}

/// What is printed in the lower right corner.
pub(crate) fn corner(face: &Face) -> String {
    let loyalty = face.loyalty.map(|loyalty| format!("Loyalty {loyalty}"));
    let defense = face.defense.map(|defense| format!("Defense {defense}"));
    face.size.as_ref().map(ToString::to_string).or(loyalty).or(defense).unwrap_or_default()
}

/// A table with a line for each card, its rules text below if that is wanted, and then their count.
pub fn listing(entries: &[&Entry], with_text: bool) -> String {
    let cells = |entry: &&Entry| {
        [
            entry.of_faces(|face| face.name.to_string()),
            entry.of_faces(cost),
            entry.of_faces(Face::type_line),
            entry.of_faces(corner),
            entry.card.rarity().map(Rarity::word).unwrap_or_default().to_owned(),
            entry.unfinished.as_ref().map(|_| "unfinished").unwrap_or_default().to_owned(),
        ]
    };
    let rows: Vec<[String; 6]> = entries.iter().map(cells).collect();
    let widths: [usize; 6] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].chars().count().min(WIDEST_COLUMN)).max().unwrap_or(0)
    });
    let mut lines = Vec::new();
    for (row, entry) in rows.iter().zip(entries) {
        let cells = row.iter().zip(widths).filter(|&(_, width)| width > 0);
        let line = cells.map(|(cell, width)| format!("{cell:width$}")).collect::<Vec<_>>().join("  ");
        lines.push(line.trim_end().to_owned());
        if with_text {
            let texts: Vec<&str> = entry.card.faces.iter().map(|face| face.text.as_str()).collect();
            lines.extend(texts.join("\n//\n").lines().filter(|it| !it.is_empty()).map(|line| format!("    {line}")));
            lines.push(String::new());
        }
    }
    lines.push(if entries.is_empty() { "No card matches.".to_owned() } else { counted(entries.len(), "card") + "." });
    lines.join("\n")
}
