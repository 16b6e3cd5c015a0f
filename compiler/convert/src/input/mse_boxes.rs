//! A face's rules text, from the several boxes of Magic Set Editor's planeswalkers, Sagas, Classes and levelers.

use std::collections::HashSet;

use super::layouts::is;
use super::mse::Section;
use super::{filled, mse_markup, pattern, size_of};
use crate::record::Face;

const NUMERALS: [&str; 10] = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"];
/// The first numbered box of a second face.
const FIRST_OF_BACK: usize = 5;

/// A card's boxes, and which of them have been read.
pub struct TextBoxes<'a> {
    card: &'a Section,
    has_two_faces: bool,
    read: HashSet<String>,
    /// Whether the editor has joined the boxes of some face itself.
    is_joined: bool,
    doubts: Vec<String>,
}

impl<'a> TextBoxes<'a> {
    pub fn new(card: &'a Section, has_two_faces: bool) -> Self {
        Self { card, has_two_faces, read: HashSet::new(), is_joined: false, doubts: Vec::new() }
    }

    fn take(&mut self, key: impl Into<String>) -> Option<String> {
        let key = key.into();
        let text = filled(&mse_markup::with_italics(self.card.raw(&key)).replace('\u{200b}', ""));
        self.read.insert(key);
        text
    }

    /// `suffix` is `_2` for a second face.
    pub fn text(&mut self, face: &Face, suffix: &str) -> String {
        let main = self.take(format!("rule_text{suffix}"));
        self.read.insert(format!("power{suffix}"));
        if let Some(joined) = self.take(format!("special_text{suffix}")) {
            self.is_joined = true;
            return joined;
        }
        let first = if suffix.is_empty() { 1 } else { FIRST_OF_BACK };
        let places = first..first + if self.has_two_faces { 4 } else { 8 };
        let lines = if is(face, "planeswalker") {
            self.loyalty_abilities(main, places.collect())
        } else if is(face, "saga") {
            let boxes: Vec<String> = places.filter_map(|place| self.take(format!("level_{place}_text"))).collect();
            self.chapters(main, &boxes, suffix)
        } else if (is(face, "class") || is(face, "case")) && suffix.is_empty() {
            self.class_levels(main)
        } else if !self.has_two_faces && !self.card.get("level_1").is_empty() {
            self.levels(main)
        } else {
            Vec::from_iter(main)
        };
        lines.join("\n")
    }

    /// Each cost is apart from its text. Older styles have all the texts in the main box.
    fn loyalty_abilities(&mut self, main: Option<String>, places: Vec<usize>) -> Vec<String> {
        let mut texts: Vec<String> =
            places.iter().map(|place| self.take(format!("level_{place}_text")).unwrap_or_default()).collect();
        if texts.iter().all(String::is_empty) {
            texts = main.unwrap_or_default().lines().map(str::to_owned).collect();
        } else if texts[0].is_empty() {
            texts[0] = main.unwrap_or_default();
        }
        let ability = |(index, text): (usize, String)| {
            let cost = places.get(index).and_then(|place| filled(&self.card.get(&format!("loyalty_cost_{place}"))));
            cost.filter(|_| !text.is_empty()).map_or_else(|| text.clone(), |cost| format!("{cost}: {text}"))
        };
        texts.into_iter().enumerate().map(ability).collect()
    }

    /// The style's options say which box each chapter is in.
    fn chapters(&mut self, main: Option<String>, boxes: &[String], suffix: &str) -> Vec<String> {
        let heading = self.take(format!("chapter_text{suffix}"));
        if boxes.is_empty() {
            return Vec::from_iter(main);
        }
        let options = self.card.raw("styling_data");
        let snapped = match suffix {
            "" => pattern!(r"snap[ _]chapter[ _]to[ _]box: *(\d[\d, ]*)").captures(options),
            _ => pattern!(r"snap[ _]chapter[ _]to[ _]back[ _]box: *(\d[\d, ]*)").captures(options),
        };
        let places: Vec<usize> = match &snapped {
            Some(found) => found[1].split(',').filter_map(|place| place.trim().parse().ok()).collect(),
            None => (1..=boxes.len()).collect(),
        };
        if snapped.is_none() && places.len() < 3 || !(1..=boxes.len()).all(|place| places.contains(&place)) {
            self.doubts.push("its style does not say which chapters share a box".into());
        }
        let chapter = |(text, place): (&String, usize)| {
            let numerals: Vec<&str> =
                NUMERALS.iter().zip(&places).filter(|it| *it.1 == place).map(|it| *it.0).collect();
            format!("{} — {text}", numerals.join(", "))
        };
        let below = if self.has_two_faces { None } else { self.take("rule_text_2") };
        heading.or(main).into_iter().chain(boxes.iter().zip(1..).map(chapter)).chain(below).collect()
    }

    /// The costs of a Class's levels are in the boxes from the ninth. A Case has none.
    fn class_levels(&mut self, main: Option<String>) -> Vec<String> {
        let mut lines = Vec::new();
        for level in 1..=4 {
            let cost = if level > 1 { self.take(format!("level_{}_text", level + 7)) } else { None };
            self.read.insert(format!("level_{level}"));
            if let Some(text) = self.take(format!("level_{level}_text")) {
                lines.extend(cost.map(|cost| format!("{}: Level {level}", cost.trim_end_matches(':'))));
                lines.push(text);
            }
        }
        if lines.is_empty() { Vec::from_iter(main) } else { lines }
    }

    /// The second and third boxes of a leveler each have a range of levels, and a size.
    fn levels(&mut self, main: Option<String>) -> Vec<String> {
        let mut lines = Vec::from_iter(self.take("level_1_text").or(main));
        for place in [2, 3] {
            let Some(range) = self.take(format!("level_{}", place - 1)) else { break };
            let [power, toughness] =
                ["power", "toughness"].map(|key| self.take(format!("{key}_{place}")).unwrap_or_default());
            let [text, older] = [format!("level_{place}_text"), format!("rule_text_{place}")].map(|key| self.take(key));
            lines.extend(
                [Some(format!("LEVEL {range}")), size_of(&power, &toughness), text.or(older)].into_iter().flatten(),
            );
        }
        lines
    }

    /// The box across both halves of a split card, or below the text of another.
    pub fn shared(&mut self) -> Option<String> {
        let is_free = self.has_two_faces && !self.is_joined;
        if is_free { self.take("rule_text_3") } else { None }
    }

    /// Why the texts may not be the whole card.
    pub fn unread(self) -> Vec<String> {
        let holds_rules =
            |key: &str| key.starts_with("level_") || key.starts_with("rule_text_") || key.starts_with("power_");
        // A box that is not shown takes the main one's text.
        let is_copy = |text: &str| {
            ["rule_text", "rule_text_2"].iter().any(|key| self.read.contains(*key) && self.card.get(key) == text)
        };
        let unread =
            self.card.fields.iter().filter(|(key, _)| !self.is_joined && holds_rules(key) && !self.read.contains(key));
        let filled = unread.filter_map(|(key, _)| {
            Some((key, filled(&self.card.get(key).replace('\u{200b}', "")).filter(|text| !is_copy(text))?))
        });
        filled.map(|(key, text)| format!("its `{key}` field was not read: {text}")).chain(self.doubts.clone()).collect()
    }
}
