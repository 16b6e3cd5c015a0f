//! The layout of a designer's card, from what its source says and from its faces.

use super::STANDARD;
use crate::blocker::Blocker;
use crate::overlap::without_reminders;
use crate::record::{Face, Layout, Origin, Record, Rules};

/// What a source calls a card's layout, shape or frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Said {
    Nothing,
    /// A front and a back, which may be modal or transforming.
    DoubleFaced,
    /// A second face inside the text box, whose subtype says how it is cast.
    Inset,
    Layout(Layout),
}

/// Parts of what sources say. The first that fits counts.
const WORDS: [(&[&str], Said); 8] = [
    (&["modal", "mdfc"], Said::Layout(Layout::Modal)),
    (&["meld"], Said::Layout(Layout::Meld)),
    (&["transform", "tdfc"], Said::Layout(Layout::Transforming)),
    (&["double", "dfc"], Said::DoubleFaced),
    (&["split", "aftermath", "fuse", "room"], Said::Layout(Layout::Split)),
    (&["flip"], Said::Layout(Layout::Flip)),
    (&["adventure", "omen"], Said::Inset),
    (&["prepar"], Said::Layout(Layout::Preparation)),
];

/// Words by which a card turns over.
const TURNING: [&str; 9] = [
    "transform",
    "convert ",
    "converted.",
    "daybound",
    "nightbound",
    "disturb",
    "craft with",
    "more than meets",
    "siege",
];

impl Said {
    /// Any other word is of a frame with one face.
    pub fn by(words: &str) -> Self {
        let words = words.to_lowercase();
        WORDS
            .into_iter()
            .find(|(parts, _)| parts.iter().any(|part| words.contains(part)))
            .map_or(Self::Nothing, |it| it.1)
    }
}

/// A card whose layout is not sure is unfinished, and says why.
pub fn record(origin: Origin, said: Said, mut faces: Vec<Face>) -> Record {
    let layout = match &faces[..] {
        [_] if matches!(said, Said::Nothing | Said::Layout(Layout::Meld)) => Ok(Layout::Normal),
        [_] => Err("its layout has two faces, and the source gives one"),
        [front, back] => of_two(said, front, back),
        _ => Err("it has more than two faces"),
    };
    if layout == Ok(Layout::Flip) {
        // 710.1c
        faces[1].colors.clear();
    }
    let nearest = if faces.len() > 1 { Layout::Modal } else { Layout::Normal };
    let mut record = Record::new(origin, layout.unwrap_or(nearest), faces);
    record.doubts.extend(layout.err().map(|cause| Blocker::new("a layout that is not sure").detail(cause)));
    record
}

fn of_two(said: Said, front: &Face, back: &Face) -> Result<Layout, &'static str> {
    let inset = [("adventure", Layout::Adventure), ("omen", Layout::Omen)].into_iter().find(|it| is(back, it.0));
    let says = |face: &Face, words: &str| format!("{} {}", face.types, text(face)).to_lowercase().contains(words);
    let turns = TURNING.iter().any(|words| says(front, words) || says(back, words));
    let flips =
        ["it", "~", "this", "cardname", &front.name.to_lowercase()].iter().any(|it| says(front, &format!("flip {it}")));
    let (has_cost, is_double) = (!back.cost.trim().is_empty(), said == Said::DoubleFaced);
    match (said, inset) {
        (Said::Layout(layout), _) => Ok(layout),
        (Said::Nothing | Said::Inset, Some((_, layout))) => Ok(layout),
        (Said::Nothing | Said::Inset, _) if has_cost && says(front, "prepared") => Ok(Layout::Preparation),
        (Said::Inset, _) => Err("its second face is neither an Adventure nor an Omen"),
        _ if is_double && has_cost => Ok(Layout::Modal),
        _ if !has_cost && turns => Ok(Layout::Transforming),
        _ if !has_cost && flips && !is_double => Ok(Layout::Flip),
        _ if !has_cost && is(back, "land") && !may_turn_by_keyword(front) => Ok(Layout::Modal),
        // Nothing can cast or play its back.
        _ if is_double && !is(back, "land") => Ok(Layout::Transforming),
        _ if has_cost && (is_spell(front) && is_spell(back) || is(front, "room") && is(back, "room")) => {
            Ok(Layout::Split)
        }
        _ if has_cost && !turns && !is_spell(front) && !is_spell(back) => Ok(Layout::Modal),
        _ => Err("its types and text do not say whether it is split, modal, transforming, flip or an Adventure"),
    }
}

/// Whether its type line has a word, which is given in lower case.
pub fn is(face: &Face, word: &str) -> bool {
    face.types.split(|it: char| !it.is_alphabetic()).any(|own| own.eq_ignore_ascii_case(word))
}

pub fn is_spell(face: &Face) -> bool {
    is(face, "instant") || is(face, "sorcery")
}

pub fn text(face: &Face) -> &str {
    if let Rules::Printed(text) = &face.rules { text } else { "" }
}

/// Whether a permanent has a keyword of the set's own, with no reminder to say what it does.
fn may_turn_by_keyword(face: &Face) -> bool {
    let is_bare_keyword = |line: &str| {
        let words = without_reminders(line).trim().to_lowercase();
        !line.contains('(')
            && !words.is_empty()
            && !words.ends_with(['.', '"', '”', '—', '-'])
            && !STANDARD.starts_with_keyword(&words)
    };
    !is_spell(face) && text(face).lines().any(is_bare_keyword)
}

/// A color indicator, from the letters of all its colors: there is one only where the cost does not give them.
pub fn indicator(letters: &str, cost: &str) -> Vec<String> {
    let colors: Vec<String> = letters.chars().filter(|letter| "WUBRG".contains(*letter)).map(String::from).collect();
    if colors.iter().all(|color| cost.to_uppercase().contains(color)) { Vec::new() } else { colors }
}
