//! The first lines of a face: name, cost, types, size, loyalty and color.

use cardwright_driver::standard_library;
use cardwright_files::fold_punctuation;
use cardwright_ir::{Colors, Types};

use crate::blocker::Blocker;
use crate::input::plain_punctuation;
use crate::mana::Mana;
use crate::record::{Face, Rules};
use crate::report::{Note, NoteKind};

const MAX_NAME_CHARS: usize = 200;

#[derive(Clone, Debug)]
pub struct Header {
    pub name: String,
    pub cost: Option<Mana>,
    pub types: Types,
    pub subtypes: Vec<String>,
    pub size: Option<String>,
    pub loyalty: Option<String>,
    pub defense: Option<String>,
    /// A color indicator.
    pub colors: Colors,
    /// Fields that could not be read, each of which gets a `Todo:` line.
    pub problems: Vec<Blocker>,
    pub notes: Vec<Note>,
}

pub fn is_type_line(line: &str) -> bool {
    !line.contains([':', '.'])
        && type_words(line).next().is_some_and(|first| first.starts_with(char::is_alphabetic))
        && type_words(line).take(4).any(|word| type_of(&word).is_some_and(|found| Types::CARD_TYPES.contains(found)))
}

/// `2/2`, `-1/3`, `*/1+*`
pub fn is_size(text: &str) -> bool {
    let is_number = |part: &str| {
        let digits = part.trim().trim_start_matches('-').replace("+*", "").replace("-*", "").replace("*+", "");
        digits == "*" || digits.len() <= 3 && digits.parse::<u16>().is_ok()
    };
    text.split_once('/').is_some_and(|(power, toughness)| is_number(power) && is_number(toughness))
}

fn type_words(line: &str) -> impl Iterator<Item = String> {
    let line = line.replace(['—', '–', '\u{fffd}', ','], " ");
    let words: Vec<String> =
        fold_punctuation(&line).split_whitespace().map(|word| word.trim_matches('-').to_owned()).collect();
    // `Creature-Elf` has a dash between words, and `Assembly-Worker` has one inside a word.
    let parted = words.into_iter().flat_map(|word| match word.split_once('-') {
        Some((first, rest)) if type_of(first).is_some() => {
            vec![first.to_owned(), rest.trim_start_matches('-').to_owned()]
        }
        _ => vec![word],
    });
    let mut words: Vec<String> = parted.filter(|word| !word.is_empty()).collect();
    // One subtype is two words long (205.3m).
    if let Some(at) = words.windows(2).position(|pair| pair == ["Time", "Lord"]) {
        words.splice(at..at + 2, ["Time Lord".to_owned()]);
    }
    words.into_iter()
}

fn type_of(word: &str) -> Option<Types> {
    Types::from_word(if word.eq_ignore_ascii_case("Tribal") { "Kindred" } else { word })
}

impl Header {
    /// Fails, with the cause, when the face can't be written as a card at all.
    pub fn read(face: &Face) -> Result<Self, String> {
        let name = plain_punctuation(&face.name).split_whitespace().collect::<Vec<_>>().join(" ");
        if name.starts_with(['#', '/']) || name.contains(char::is_control) || name.chars().count() > MAX_NAME_CHARS {
            return Err(format!(
                "a name can't begin with `#` or `/`, hold control characters, or pass {MAX_NAME_CHARS} letters"
            ));
        }
        let (mut types, subtypes) = read_types(&face.types)?;
        // Planeswalkers from before 2017 were all made legendary then (306.4).
        if types.contains(Types::PLANESWALKER) && !matches!(face.rules, Rules::Printed(_)) {
            types |= Types::LEGENDARY;
        }
        let (problems, notes) = Default::default();
        let mut header = Self {
            name,
            cost: None,
            types,
            subtypes,
            size: None,
            loyalty: None,
            defense: None,
            colors: Colors::empty(),
            problems,
            notes,
        };
        header.refuse_invented_types(face);
        header.read_cost(face);
        header.read_size(face);
        header.read_colors(face);
        if types.contains(Types::BATTLE) {
            header.defense = face.loyalty.clone().filter(|defense| defense.parse::<u8>().is_ok());
            if header.defense.is_none() {
                header.problem("a defense that is missing or not a number", face.loyalty.as_deref());
            }
        } else if types.contains(Types::PLANESWALKER) || face.loyalty.is_some() {
            header.loyalty = face
                .loyalty
                .clone()
                .filter(|loyalty| loyalty.parse::<u8>().is_ok() && types.contains(Types::PLANESWALKER));
            if header.loyalty.is_none() {
                header.problem("a loyalty that is missing, misplaced or not a number", face.loyalty.as_deref());
            }
        }
        Ok(header)
    }

    /// Turns each subtype that is not `known` into a problem.
    pub fn keep_subtypes(&mut self, known: impl Fn(&str) -> bool) {
        let unknown: Vec<String> = self.subtypes.extract_if(.., |subtype| !known(subtype)).collect();
        self.problems.extend(unknown.iter().map(|word| Blocker::unknown("subtype", word)));
    }

    fn problem(&mut self, cause: &str, words: Option<&str>) {
        self.problems.push(Blocker::new(cause).detail(words.unwrap_or_default()));
    }

    /// A new word before the dash, or before a card type, is no subtype, and may well have rules (205.4a).
    fn refuse_invented_types(&mut self, face: &Face) {
        if !matches!(face.rules, Rules::Printed(_)) {
            return;
        }
        let words: Vec<String> = type_words(&face.types).collect();
        let dash = ["—", "–", " - ", " -- "].iter().filter_map(|dash| face.types.find(dash)).min();
        let last_type = words.iter().rposition(|word| type_of(word).is_some()).unwrap_or_default();
        let end = dash.map_or(last_type, |at| type_words(&face.types[..at]).count());
        for word in words.iter().take(end) {
            let Some(at) = self.subtypes.iter().position(|own| own.eq_ignore_ascii_case(word)) else { continue };
            if standard_library().subtype(&self.subtypes[at]).is_none() {
                let known = Types::WORDS.iter().map(|(_, word)| *word);
                self.problems.push(Blocker::misspelt("supertype or card type", &self.subtypes.remove(at), known));
            }
        }
    }

    fn read_cost(&mut self, face: &Face) {
        let cost = if let Rules::Printed(_) = face.rules {
            Mana::from_printed(&face.cost)
        } else {
            Mana::from_forge(&face.cost)
        };
        match cost {
            // Two early lands carry a cost, only to give them a color.
            Ok(Some(cost)) if self.types.contains(Types::LAND) => {
                self.notes.push(Note::new(NoteKind::SetAside, format!("a land has no cost, so `{cost}` was left out")));
            }
            Ok(cost) => self.cost = cost,
            Err(cause) => self.problem("a cost that cannot be read", Some(&cause)),
        }
    }

    fn read_size(&mut self, face: &Face) {
        let is_creature = self.types.contains(Types::CREATURE);
        match face
            .size
            .as_deref()
            .map(|size| fold_punctuation(size).replace(' ', "").replace(['★', '☆', '∗', '＊'], "*"))
        {
            Some(size)
                if is_size(&size)
                    && !looks_like_date(&size)
                    && (is_creature || self.subtypes.iter().any(|word| word == "Vehicle" || word == "Spacecraft")) =>
            {
                self.size = Some(size);
            }
            Some(size) if looks_like_date(&size) => self.problem(
                "a size that a spreadsheet turned into a date; format the column as text and type the size again",
                face.size.as_deref(),
            ),
            Some(_) if is_creature => self.problem("a size that cannot be read", face.size.as_deref()),
            Some(_) => self.problem("a size on a card that is not a creature", face.size.as_deref()),
            None if is_creature => self.problem("a creature with no size", None),
            None => {}
        }
        if is_creature && self.size.is_none() {
            self.size = Some("0/0".into());
        }
    }

    fn read_colors(&mut self, face: &Face) {
        for word in &face.colors {
            let by_letter = "WUBRG".find(word.as_str()).filter(|_| word.len() == 1).map(|index| Colors::WORDS[index].0);
            match by_letter.or_else(|| Colors::from_word(word)) {
                Some(color) => self.colors |= color,
                None if word.eq_ignore_ascii_case("colorless") && self.cost_colors().is_empty() => {}
                None => self.problem("a color that cannot be read", Some(word)),
            }
        }
        if self.colors == self.cost_colors() {
            self.colors = Colors::empty();
        }
    }

    fn cost_colors(&self) -> Colors {
        let has = |letter: char| self.cost.iter().flat_map(Mana::symbols).any(|symbol| symbol.contains(letter));
        "WUBRG".chars().zip(Colors::WORDS).filter(|(letter, _)| has(*letter)).map(|(_, &(color, _))| color).collect()
    }

    pub fn is_spell(&self) -> bool {
        self.types.intersects(Types::INSTANT | Types::SORCERY)
    }

    pub fn type_line(&self) -> String {
        cardwright_ir::type_line(self.types, self.subtypes.iter().map(String::as_str)).replace(" —", "")
    }

    pub fn cost_line(&self) -> String {
        self.cost.as_ref().map_or("no cost".into(), Mana::to_string)
    }

    pub fn lines(&self) -> Vec<String> {
        let mut lines = vec![self.name.clone(), self.cost_line(), self.type_line()];
        lines.extend(self.size.clone());
        lines.extend(self.loyalty.as_ref().map(|loyalty| format!("Loyalty: {loyalty}")));
        lines.extend(self.defense.as_ref().map(|defense| format!("Defense: {defense}")));
        if !self.colors.is_empty() {
            lines.push(format!("Color: {}", self.colors.words().collect::<Vec<_>>().join(" ")));
        }
        lines
    }

    /// The part of a set that it is filed under.
    pub fn group(&self) -> &'static str {
        match (self.colors | self.cost_colors()).words().collect::<Vec<_>>()[..] {
            _ if self.types.contains(Types::LAND) => "lands",
            [] => "colorless",
            [color] => color,
            _ => "multicolor",
        }
    }
}

fn read_types(line: &str) -> Result<(Types, Vec<String>), String> {
    let (mut types, mut subtypes) = (Types::empty(), Vec::new());
    for word in type_words(line) {
        match type_of(&word) {
            Some(found) => types |= found,
            None if !word.chars().all(|letter| letter.is_alphabetic() || "-' ".contains(letter)) => {
                return Err(format!("`{word}` in its type line is not a type"));
            }
            None if word.len() > 1 && word == word.to_uppercase() => {
                subtypes.push(cardwright_dsl::print::capitalized(&word.to_lowercase()))
            }
            None => subtypes.push(cardwright_dsl::print::capitalized(&word)),
        }
    }
    match subtypes.first() {
        _ if types.intersects(Types::CARD_TYPES) => Ok((types, subtypes)),
        Some(word) => {
            Err(Blocker::misspelt("card type", word, Types::CARD_TYPES.words().map(|word| word as &str)).to_string())
        }
        None => Err("it has no card type".into()),
    }
}

/// `2-Jan`, `01/02`, `1/2/2024`, `2024-01-02`, `02.01.`, or a date's serial number.
fn looks_like_date(size: &str) -> bool {
    let parts: Vec<&str> = size.split(['/', '-', '.', ',', '月', '日']).filter(|part| !part.is_empty()).collect();
    let is_month = |part: &&str| part.chars().filter(|letter| letter.is_alphabetic()).count() >= 3;
    let is_padded = |part: &&str| part.len() > 1 && part.starts_with('0') || part.len() == 4;
    let has_digit = size.contains(|character: char| character.is_ascii_digit());
    match parts[..] {
        [serial] => serial.parse::<u32>().is_ok_and(|days| days > 30_000) || has_digit && is_month(&serial),
        [_, _] => has_digit && (parts.iter().any(is_month) || parts.iter().any(is_padded) || !size.contains('/')),
        _ => has_digit && !size.contains('*'),
    }
}
