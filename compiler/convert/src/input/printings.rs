//! What a source says of a card's printing and of its set, and the printings that are one card.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use cardwright_files::name_key;
use cardwright_ir::Edition;

use super::shorthand::without_marks;
use super::{Input, filled, pattern, some_of};
use crate::overlap::without_reminders;
use crate::record::{Art, Entry, Face, Rarity, Record, Rules};

/// As a `Number:` line allows.
const MAX_NUMBER_CHARS: usize = 12;
const PICTURE_EXTENSIONS: [&str; 5] = ["png", "jpg", "jpeg", "webp", "gif"];
const WEB_PICTURES: &str = "Pictures on the web, which are not fetched";

/// Reads the values of printings, and remembers their sets and whatever cannot be kept.
#[derive(Default)]
pub struct Printings {
    /// Each code with its name. Either can be empty.
    sets: BTreeMap<String, String>,
    left_out: BTreeMap<&'static str, BTreeSet<String>>,
}

impl Printings {
    pub fn rarity(&mut self, word: &str) -> Option<Rarity> {
        let word = filled(word)?;
        let rarity = match word.to_lowercase().as_str() {
            "l" | "land" | "basic" | "basic land" => Some(Rarity::Common),
            "mr" | "mythic-rare" | "mythicrare" => Some(Rarity::Mythic),
            "masterpiece" | "promo" | "timeshifted" => Some(Rarity::Special),
            word => Rarity::from_word(word),
        };
        rarity.or_else(|| self.leave_out("Rarities that are not known, and were left out", word))
    }

    /// `17`, of `#17` or `17/264`.
    pub fn number(&mut self, words: &str) -> Option<String> {
        let words = words.strip_suffix(".0").unwrap_or(words);
        let of_total = words.split_once('/').filter(|(_, total)| total.trim().parse::<u16>().is_ok());
        let number = filled(of_total.map_or(words, |(number, _)| number).trim().trim_start_matches('#'))?;
        if number.chars().count() > MAX_NUMBER_CHARS
            || number.contains(|it: char| it.is_whitespace() || it.is_control() || "/!?".contains(it))
        {
            return self.leave_out("Collector numbers that are not like `17` or `17a`, and were left out", number);
        }
        Some(number)
    }

    pub fn art(&mut self, words: &str) -> Option<Art> {
        let path = filled(words)?;
        let extension = path.rsplit('.').next().unwrap_or_default().to_lowercase();
        if path.contains("://") {
            self.leave_out(WEB_PICTURES, path)
        } else if PICTURE_EXTENSIONS.contains(&extension.as_str()) {
            Some(Art::Beside(path))
        } else {
            self.leave_out("Art that names no PNG, JPEG, WebP or GIF file, and was left out", path)
        }
    }

    /// Notes a picture of a whole card, frame and all.
    pub fn card_picture(&mut self, words: &str) {
        if let Some(place) = filled(words) {
            self.leave_out::<()>("Pictures of whole cards, which are not taken for art", place);
        }
    }

    /// Notes the set of a card.
    pub fn set(&mut self, code: &str, name: &str) {
        let (code, name) = (code.trim().to_uppercase(), name.trim());
        if !code.is_empty() {
            let known = self.sets.entry(code).or_default();
            known.push_str(if known.is_empty() { name } else { "" });
        } else if !name.is_empty() {
            self.sets.insert(format!(" {name}"), name.into());
        }
    }

    fn leave_out<T>(&mut self, what: &'static str, value: String) -> Option<T> {
        self.left_out.entry(what).or_default().insert(value);
        None
    }

    /// Names the input's set, and adds the remarks.
    pub fn finish(self, input: &mut Input) {
        input.remarks.extend(self.left_out.iter().map(|(what, values)| format!("{what}: {}.", some_of(values))));
        match Vec::from_iter(&self.sets)[..] {
            [] => {}
            [(code, name)] => {
                input.edition = Edition::default();
                (input.edition.code, input.edition.name) =
                    (filled(code).filter(|_| !code.starts_with(' ')), filled(name));
            }
            _ => input.remarks.push(format!(
                "Its cards are of several sets, so the folder gets no name or code: {}.",
                some_of(self.sets.keys().map(|code| code.trim()))
            )),
        }
    }

    /// Other tools need a name for each printing, so designers add to it: `Hare (Showcase)`, `Hare_PRO`, `Hare HRE`.
    ///
    /// Such a card gets its plain name if it is a basic land, or if another has that name and its rules. Any other
    /// keeps the long one, though its text has the plain one.
    pub fn settle_names(&self, entries: &mut [Entry]) {
        let plain = |record: &Record| {
            let faces = record.faces.iter().map(|face| Face { name: self.plain_name(face).into(), ..face.clone() });
            Record { faces: faces.collect(), ..record.clone() }
        };
        let originals: HashMap<String, Record> =
            entries.iter().flatten().map(|record| (name_key(&record.name()), record.clone())).collect();
        for record in entries.iter_mut().flatten() {
            let plain = plain(record);
            let original = originals.get(&name_key(&plain.name()));
            if original.map_or(is_basic(&plain.faces[0]), |original| is_same_card(original, &plain)) {
                *record = plain;
                continue;
            }
            for (face, Face { name, .. }) in record.faces.iter_mut().zip(plain.faces) {
                if let Rules::Printed(text) = &mut face.rules
                    && name != face.name
                {
                    *text = with_own_name(&text.replace(&face.name, "~"), &name);
                }
            }
        }
    }

    fn plain_name<'a>(&self, face: &'a Face) -> &'a str {
        let is_tag = |tag: &str| tag.chars().all(|it| it.is_ascii_uppercase() || it.is_ascii_digit());
        let shorter = |name: &&'a str| {
            let bracketed = name.strip_suffix(')').and_then(|name| name.rsplit_once('('));
            let tagged = name.rsplit_once('_').filter(|(_, tag)| is_tag(tag));
            let coded =
                name.rsplit_once(' ').filter(|(_, tag)| self.sets.contains_key(*tag) || is_basic(face) && is_tag(tag));
            Some(bracketed.or(tagged).or(coded)?.0.trim_end()).filter(|rest| !rest.is_empty())
        };
        std::iter::successors(Some(face.name.trim()), shorter).last().unwrap_or_default()
    }
}

fn is_basic(face: &Face) -> bool {
    face.types.starts_with("Basic ")
}

/// `text` with `~` for each `name` that is a whole word, and is not that of another card.
pub fn with_own_name(text: &str, name: &str) -> String {
    let mut pieces = text.split(name);
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |before, after| {
        let is_part = before.ends_with(char::is_alphanumeric) || after.starts_with(char::is_alphanumeric);
        let is_a_kind = pattern!(r"(?i)\b(named|an?|other|another|target|each|create) $").is_match(&before)
            || pattern!("^ (creature|card|token|spell|permanent|you|[A-Z])").is_match(after);
        let is_other = is_part || is_a_kind;
        before + if is_other { name } else { "~" } + after
    })
}

/// Flavor text without its marks of italics, or its empty lines.
pub fn flavor(text: &str) -> Option<String> {
    let plain = without_marks(text);
    filled(&plain.split(['\n', '\r']).filter_map(filled).collect::<Vec<_>>().join("\n"))
}

/// Whether they differ at most in their printings, of which one may lack the reminders.
fn is_same_card(one: &Record, other: &Record) -> bool {
    let words = |text: &str| without_marks(text).split_whitespace().map(str::to_owned).collect::<Vec<_>>();
    let is_same_face = |(one, other): (&Face, &Face)| {
        let has_same_rules = match (&one.rules, &other.rules) {
            (Rules::Printed(one), Rules::Printed(other)) => {
                let abridges = |short: &str, long: &str| words(short) == words(&without_reminders(long));
                words(one) == words(other) || abridges(one, other) || abridges(other, one)
            }
            (one, other) => one == other,
        };
        has_same_rules
            && (&one.name, &one.cost, words(&one.types)) == (&other.name, &other.cost, words(&other.types))
            && (&one.size, &one.loyalty, &one.colors) == (&other.size, &other.loyalty, &other.colors)
    };
    (one.layout, one.faces.len(), &one.doubts) == (other.layout, other.faces.len(), &other.doubts)
        && one.faces.iter().zip(&other.faces).all(is_same_face)
}

/// Keeps the first printing of each card, with the reminders of any.
pub fn take_once(input: &mut Input) {
    let (mut first, mut repeated) = (HashMap::new(), BTreeSet::new());
    let mut cards: Vec<Entry> = Vec::with_capacity(input.entries.len());
    for entry in std::mem::take(&mut input.entries) {
        let position = entry.as_ref().ok().map(|record| *first.entry(name_key(&record.name())).or_insert(cards.len()));
        match (position.and_then(|position| cards.get_mut(position)), entry) {
            (Some(Ok(card)), Ok(later))
                if (&card.faces, card.rarity, &card.number) != (&later.faces, later.rarity, &later.number)
                    && is_same_card(card, &later) =>
            {
                repeated.insert(later.name());
                for (face, later) in card.faces.iter_mut().zip(later.faces) {
                    if matches!(&later.rules, Rules::Printed(text) if text.contains('(')) {
                        (face.rules, face.ability_words) = (later.rules, later.ability_words);
                    }
                }
            }
            (_, entry) => cards.push(entry),
        }
    }
    input.entries = cards;
    if !repeated.is_empty() {
        input
            .remarks
            .push(format!("Cards with several printings, of which the first is kept: {}.", some_of(&repeated)));
    }
}
