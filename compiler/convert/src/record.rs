//! A card as its source gives it, before any of its rules are understood.

use std::fmt;
use std::sync::Arc;

pub use cardwright_ir::{Layout, Rarity, newer_node};

use crate::blocker::Blocker;

/// One card of the input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub origin: Origin,
    pub layout: Layout,
    /// At least one.
    pub faces: Vec<Face>,
    /// What the reader saw that keeps the card from being trusted.
    pub doubts: Vec<Blocker>,
    /// Whether its text is surely Oracle's, in which all that is in brackets is reminder text (207.2a).
    pub is_official: bool,
    /// Whether it says when it was published, as an extract of Scryfall's data still does.
    pub is_released: bool,
    /// Whether its text is a designer's, which may leave words out.
    pub is_a_design: bool,
    pub rarity: Option<Rarity>,
    /// Its collector number.
    pub number: Option<String>,
}

/// Where a record is in the input.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    /// Which file, in a folder or an archive.
    pub file: Option<String>,
    pub line: Option<usize>,
}

/// A face's fields, in the source's spelling.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Face {
    pub name: String,
    pub cost: String,
    pub types: String,
    pub size: Option<String>,
    /// A planeswalker's loyalty, or a battle's defense.
    pub loyalty: Option<String>,
    /// A color indicator, as letters or words.
    pub colors: Vec<String>,
    pub rules: Rules,
    /// It can have several lines.
    pub flavor: Option<String>,
    pub artist: Option<String>,
    pub art: Option<Art>,
    /// Each paragraph of its text that had an ability word, and that word (207.2c).
    pub ability_words: Vec<(String, String)>,
}

/// A face's picture, as the source gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Art {
    /// A path from the folder of the source file.
    Beside(String),
    /// A picture that the source holds.
    Held(Arc<[u8]>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rules {
    /// Rules text, a paragraph to a line.
    Printed(String),
    /// The text line of a `cards.txt` record, and its keyword and script lines.
    Legacy { text: String, lines: Vec<String> },
    /// The `Key:value` lines of a Forge script, but for those of the fields above.
    Forge(Vec<String>),
}

/// A piece of the input that is no card at all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unreadable {
    pub origin: Origin,
    pub name: String,
    pub cause: String,
    /// Its words, so that they are not lost.
    pub source: String,
}

pub type Entry = Result<Record, Unreadable>;

impl Record {
    pub fn new(origin: Origin, layout: Layout, faces: Vec<Face>) -> Self {
        Self {
            origin,
            layout,
            faces,
            doubts: Vec::new(),
            is_official: false,
            is_a_design: false,
            is_released: false,
            rarity: None,
            number: None,
        }
    }

    /// With the layout that Scryfall, MTGJSON, Cockatrice or Forge calls `layout`.
    /// One that the language lacks is a doubt.
    pub fn laid_out(origin: Origin, layout: &str, faces: Vec<Face>) -> Self {
        let known = match layout.trim().to_lowercase().as_str() {
            // These differ from a normal card only in their frame; the rules text says the rest.
            "" | "normal" | "leveler" | "saga" | "class" | "case" | "mutate" | "prototype" | "battle" => {
                Some(Layout::Normal)
            }
            "split" | "aftermath" => Some(Layout::Split),
            "flip" => Some(Layout::Flip),
            "adventure" if faces.get(1).is_some_and(|face| face.types.ends_with("Omen")) => Some(Layout::Omen),
            "adventure" => Some(Layout::Adventure),
            "omen" => Some(Layout::Omen),
            "prepare" => Some(Layout::Preparation),
            // The result is listed as a card of its own, and is made a second face once all have been read.
            "meld" => Some(if faces.len() > 1 { Layout::Meld } else { Layout::Normal }),
            "transform" | "doublefaced" | "double-faced" => Some(Layout::Transforming),
            "modal_dfc" | "modal" => Some(Layout::Modal),
            _ => None,
        };
        let nearest = if faces.len() > 1 { Layout::Modal } else { Layout::Normal };
        let doubts = known.is_none().then(|| Blocker::unknown("layout", &layout.to_lowercase())).into_iter().collect();
        Self { doubts, ..Self::new(origin, known.unwrap_or(nearest), faces) }
    }

    /// Notes that part of it was not read.
    pub fn doubt(&mut self, detail: impl Into<String>) {
        self.doubts.push(Blocker::new("a record that was not read in full").detail(detail));
    }

    pub fn single(origin: Origin, face: Face) -> Self {
        Self::new(origin, Layout::Normal, vec![face])
    }

    /// The name that the compiled card will have.
    pub fn name(&self) -> String {
        let named = if self.layout == Layout::Split { self.faces.len() } else { 1 };
        self.faces.iter().take(named).map(|face| face.name.as_str()).collect::<Vec<_>>().join(" // ")
    }

    /// All that its script is made from, but for its name. Converted folders keep a checksum of this, so a change in
    /// its form would look like one in every source.
    pub fn nameless(&self) -> String {
        let mut text = layout_word(self.layout).unwrap_or_default().to_owned();
        for face in &self.faces {
            text.push_str(&format!("\n{face}"));
            text.extend(face.ability_words.iter().flat_map(|(_, word)| ["\n", word]));
        }
        let name = &self.faces[0].name;
        if name.is_empty() { text } else { text.replace(name, "~") }
    }

    pub fn unreadable(&self, cause: String) -> Unreadable {
        let whole = |face: &Face| {
            let flavor = face.flavor.iter().map(|flavor| format!("\nFlavor: {flavor}"));
            let artist = face.artist.iter().map(|artist| format!("\nArtist: {artist}"));
            face.to_string() + &flavor.chain(artist).collect::<String>()
        };
        let mut source = self.faces.iter().map(whole).collect::<Vec<_>>().join("\n//\n");
        source.extend(self.rarity.map(|rarity| format!("\nRarity: {}", rarity.word())));
        source.extend(self.number.iter().map(|number| format!("\nNumber: {number}")));
        Unreadable { origin: self.origin.clone(), name: self.name(), cause, source }
    }
}

impl Origin {
    pub fn line(line: usize) -> Self {
        Self { file: None, line: Some(line) }
    }
}

/// Its word in a `Layout:` line, if it needs one.
#[deny(clippy::wildcard_enum_match_arm)]
pub fn layout_word(layout: Layout) -> Option<&'static str> {
    match layout {
        Layout::Normal | Layout::Split => None,
        Layout::Flip => Some("flip"),
        Layout::Transforming => Some("transforming"),
        Layout::Modal => Some("modal"),
        Layout::Adventure => Some("adventure"),
        Layout::Omen => Some("omen"),
        Layout::Preparation => Some("preparation"),
        Layout::Meld => Some("meld"),
        _ => newer_node(),
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::Printed(String::new())
    }
}

impl fmt::Display for Face {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = vec![&self.name, &self.cost, &self.types];
        lines.extend(self.size.iter().chain(&self.loyalty).chain(&self.colors));
        match &self.rules {
            Rules::Printed(text) => lines.push(text),
            Rules::Legacy { text, lines: script } => lines.extend([text].into_iter().chain(script)),
            Rules::Forge(script) => lines.extend(script),
        }
        let filled: Vec<&str> = lines.into_iter().map(String::as_str).filter(|line| !line.is_empty()).collect();
        formatter.write_str(&filled.join("\n"))
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(formatter, "{file}, line {line}"),
            (Some(file), None) => formatter.write_str(file),
            (None, Some(line)) => write!(formatter, "line {line}"),
            (None, None) => formatter.write_str("the input"),
        }
    }
}
