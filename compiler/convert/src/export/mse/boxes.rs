//! The text of a planeswalker, a Saga, a Class or a Case, cut up into the boxes of its frame.

use cardwright_ir::{Face, Types};

use super::markup::{Block, marked};
use crate::export::has_subtype;

const NUMERALS: [&str; 6] = ["I", "II", "III", "IV", "V", "VI"];
const COUNTS: [&str; 6] = ["one", "two", "three", "four", "five", "six"];

/// Where a face is on its card.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Alone,
    Front,
    Back,
}

pub struct Boxes {
    /// For a card that has no other face.
    pub stylesheet: &'static str,
    pub styling: Block,
    pub fields: Block,
}

impl Place {
    /// The numbers of its boxes.
    fn boxes(self) -> std::ops::RangeInclusive<usize> {
        match self {
            Self::Alone => 1..=COUNTS.len(),
            Self::Front => 1..=4,
            Self::Back => 5..=8,
        }
    }

    fn style_key(self) -> &'static str {
        if self == Self::Back { "back_style" } else { "front_style" }
    }
}

impl Boxes {
    /// `None` if the face has one box, or a text that its frame cannot hold.
    pub fn of(face: &Face, place: Place) -> Option<Self> {
        let paragraphs = paragraphs(&face.text);
        let mut boxes = Self { stylesheet: "m15-saga", styling: Block::default(), fields: Block::default() };
        if face.types.contains(Types::PLANESWALKER) {
            boxes.loyalty_abilities(&paragraphs, place)
        } else if has_subtype(face, "Saga") {
            boxes.chapters(&paragraphs, place)
        } else if has_subtype(face, "Class") && place == Place::Alone {
            boxes.levels(&paragraphs)
        } else if has_subtype(face, "Case") && place == Place::Alone {
            let solving = paragraphs.iter().position(|paragraph| paragraph.starts_with("To solve"))?;
            let parts = [&paragraphs[..solving], &paragraphs[solving..=solving], &paragraphs[solving + 1..]];
            boxes.fill(place, &parts.map(|part| part.join("\n")))
        } else {
            None
        }?;
        Some(boxes)
    }

    fn fill(&mut self, place: Place, texts: &[impl AsRef<str>]) -> Option<()> {
        for (number, text) in place.boxes().zip(texts) {
            self.fields.field(format!("level_{number}_text"), marked(text.as_ref()));
        }
        (1..=place.boxes().count()).contains(&texts.len()).then_some(())
    }

    fn loyalty_abilities(&mut self, paragraphs: &[String], place: Place) -> Option<()> {
        let is_cost = |cost: &str| {
            let amount = cost.trim_start_matches(['+', '−', '-']);
            amount == "X" || amount.parse::<u32>().is_ok()
        };
        let mut texts = Vec::new();
        for (number, paragraph) in (*place.boxes().start()..).zip(paragraphs) {
            let (cost, text) = paragraph.split_once(": ").filter(|it| is_cost(it.0)).unwrap_or(("", paragraph));
            self.fields.field(format!("loyalty_cost_{number}"), cost.replace('−', "-"));
            texts.push(text);
        }
        self.stylesheet = "m15-mainframe-planeswalker";
        if place != Place::Alone {
            self.styling.field(place.style_key(), format!("{} ability planeswalker", texts.len()));
        }
        self.fill(place, &texts)
    }

    fn chapters(&mut self, paragraphs: &[String], place: Place) -> Option<()> {
        let start = paragraphs.iter().position(|it| chapter(it).is_some())?;
        let chapters: Vec<_> = paragraphs[start..].iter().map_while(|it| chapter(it)).collect();
        let (above, below) = (paragraphs[..start].join("\n"), paragraphs[start + chapters.len()..].join("\n"));
        let last = chapters.iter().flat_map(|(numbers, _)| numbers).max()?;
        // The style has each chapter in one box.
        let box_of = |number: usize| {
            let mut boxes = chapters.iter().zip(1..).filter(|((numbers, _), _)| numbers.contains(&number));
            Some(format!("{},", boxes.next().filter(|_| boxes.next().is_none())?.1))
        };
        let snaps = (0..=*last).map(box_of).collect::<Option<String>>()?;
        match place {
            Place::Alone => self.styling.field("chapter_textboxes", COUNTS.get(chapters.len() - 1)?),
            _ if chapters.len() < 2 || !below.is_empty() => return None,
            _ => self.styling.field(place.style_key(), format!("{} box saga", chapters.len())),
        };
        let is_back = place == Place::Back;
        self.styling.field(if is_back { "snap_chapter_to_back_box" } else { "snap_chapter_to_box" }, snaps);
        self.fields.field(if is_back { "chapter_text_2" } else { "chapter_text" }, marked(&above));
        self.fields.field("rule_text_2", marked(&below));
        self.fill(place, &chapters.iter().map(|(_, text)| text).collect::<Vec<_>>())
    }

    /// The costs of the levels are in the boxes from the ninth.
    fn levels(&mut self, paragraphs: &[String]) -> Option<()> {
        let mut levels = vec![Vec::new()];
        for paragraph in paragraphs {
            match paragraph.strip_suffix(&format!(" Level {}", levels.len() + 1)).filter(|it| it.ends_with(':')) {
                Some(cost) => {
                    self.fields.field(format!("level_{}_text", levels.len() + 8), marked(cost));
                    levels.push(Vec::new());
                }
                None => levels.last_mut()?.push(paragraph.as_str()),
            }
        }
        if levels.iter().any(Vec::is_empty) {
            return None;
        }
        self.fill(Place::Front, &levels.iter().map(|level| level.join("\n")).collect::<Vec<_>>())
    }
}

/// Modes and the rows of a table stay with the paragraph above them.
fn paragraphs(text: &str) -> Vec<String> {
    let mut paragraphs: Vec<String> = Vec::new();
    for line in text.lines().filter(|line| !line.is_empty()) {
        match paragraphs.last_mut().filter(|_| line.starts_with('•') || line.contains(" | ")) {
            Some(above) => above.extend(["\n", line]),
            None => paragraphs.push(line.into()),
        }
    }
    paragraphs
}

/// The chapters of `I, II — …`, counted from 0, and its text.
fn chapter(paragraph: &str) -> Option<(Vec<usize>, &str)> {
    let (numerals, text) = paragraph.split_once(" — ")?;
    let numbers = numerals.split(", ").map(|numeral| NUMERALS.iter().position(|it| *it == numeral));
    Some((numbers.collect::<Option<_>>()?, text))
}
