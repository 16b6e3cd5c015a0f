//! Searching a card's names, type lines and texts.

use cardwright_files::{fold_punctuation, name_key};
use cardwright_ir::Face;
use regex_lite::{Regex, RegexBuilder};

use super::syntax::{Form, Value};
use super::{QueryError, Test};
use crate::Entry;
use crate::text::{folded, has_words, with_tildes, without_reminders};

/// Scryfall's own escapes, a longer one before any that begins it.
const ESCAPES: [(&str, &str); 5] = [
    (r"\spt", r"[0-9x*]+/[0-9x*]+"),
    (r"\spp", r"\+[0-9x]+/\+[0-9x]+"),
    (r"\smm", r"-[0-9x]+/-[0-9x]+"),
    (r"\sm", r"\{[0-9wubrgcsxp/]+\}"),
    (r"\ss", r"\{[^}]+\}"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Field {
    Name,
    Type,
    /// Without reminder text.
    Rules,
    FullRules,
    Flavor,
    Artist,
}

impl Field {
    /// Whether this part of any face passes a test, once it is folded.
    fn any(self, entry: &Entry, wants_tildes: bool, test: impl Fn(&str) -> bool) -> bool {
        let passes = |(index, face): (usize, &Face)| {
            let illustration = entry.card.illustration(index);
            let text = match self {
                Self::Name => folded(face.name.as_str()),
                Self::Type => folded(&face.type_line()),
                Self::Rules => folded(&without_reminders(&face.text)),
                Self::FullRules => folded(&face.text),
                Self::Flavor => folded(illustration.flavor.as_deref().unwrap_or_default()),
                Self::Artist => folded(illustration.artist.as_deref().unwrap_or_default()),
            };
            let is_rules = matches!(self, Self::Rules | Self::FullRules);
            test(&text) || wants_tildes && is_rules && test(&with_tildes(&text, face))
        };
        let whole_name = || folded(&entry.of_faces(|face| face.name.to_string()));
        entry.card.faces.iter().enumerate().any(passes)
            || self == Self::Name && entry.card.faces.len() > 1 && test(&whole_name())
    }
}

/// A word or a phrase by itself.
pub(super) fn name(value: &Value<'_>) -> Result<Test, QueryError> {
    within(Field::Name, value)
}

/// `!fire`: the whole name of a card, or of a face.
pub(super) fn exact_name(value: &Value<'_>) -> Test {
    let wanted = name_key(value.text);
    Box::new(move |entry| Field::Name.any(entry, false, |name| name_key(name) == wanted))
}

pub(super) fn within(field: Field, value: &Value<'_>) -> Result<Test, QueryError> {
    let (wanted, wants_tildes) = (folded(value.text), value.text.contains('~'));
    Ok(match (field, value.form) {
        (_, Form::Pattern) => {
            let pattern = pattern(value)?;
            Box::new(move |entry| field.any(entry, wants_tildes, |text| pattern.is_match(text)))
        }
        // `urzas` finds `Urza's`.
        (Field::Name, Form::Word) => Box::new(move |entry| {
            let bare = |name: &str| name.replace(|it: char| it.is_ascii_punctuation(), "");
            field.any(entry, false, |name| name.contains(&wanted) || bare(name).contains(&wanted))
        }),
        // Part of a word will do, but an Orc is not found in every sorcery.
        (Field::Type, _) => Box::new(move |entry| match entry.glossary.is_subtype(&wanted) {
            true => field.any(entry, false, |line| has_words(line, &wanted)),
            false => field.any(entry, false, |line| line.contains(&wanted) || line.replace(" -", "").contains(&wanted)),
        }),
        _ => Box::new(move |entry| field.any(entry, wants_tildes, |text| text.contains(&wanted))),
    })
}

fn pattern(value: &Value<'_>) -> Result<Regex, QueryError> {
    let (typed, mut source) = (fold_punctuation(value.text), String::new());
    let mut rest = &*typed;
    while let Some(first) = rest.chars().next() {
        let length = if let Some((escape, meaning)) = ESCAPES.iter().find(|(escape, _)| rest.starts_with(escape)) {
            source += &format!("(?:{meaning})");
            escape.len()
        } else {
            let length = rest.chars().take(if first == '\\' { 2 } else { 1 }).map(char::len_utf8).sum();
            // `{T}` is a symbol, and `{2}` a repetition.
            let is_symbol = first == '{' && (source.is_empty() || !is_repetition(&rest[1..]));
            source.extend(is_symbol.then_some('\\'));
            source += &if first.is_ascii() { rest[..length].to_owned() } else { folded(&rest[..length]) };
            length
        };
        rest = &rest[length..];
    }
    let built = RegexBuilder::new(&source).case_insensitive(true).multi_line(true).size_limit(1 << 18).build();
    built.map_err(|cause| value.error(format!("this regular expression cannot be read: {cause}")))
}

fn is_repetition(after_brace: &str) -> bool {
    after_brace.split_once('}').is_some_and(|(count, _)| count.chars().all(|it| it.is_ascii_digit() || it == ','))
}
