//! `set.toml`, which marks a folder as one set and says what it is called, what its packs hold and which format its files are in.

use std::path::Path;

use cardwright_dsl::LineIndex;
use cardwright_files::{SET_MANIFEST, read_text_within};
use cardwright_ir::{BoosterLayout, ByRarity, Edition, Rarity};
use toml::{Table, Value};

use crate::LoadError;

/// The latest format of a set's source files. A manifest that names none has format 1.
const FORMAT: i64 = 1;
const MAX_BYTES: u64 = 1 << 20;

/// Refuses a set whose manifest is damaged, or of a later format.
pub fn check_manifest(root: &Path) -> Result<(), LoadError> {
    read_manifest(root).map(drop)
}

/// Keys that mean nothing here are the author's own.
pub(crate) fn read_manifest(root: &Path) -> Result<Edition, LoadError> {
    let path = root.join(SET_MANIFEST);
    let text = read_text_within(&path, MAX_BYTES)?;
    edition(&text).map_err(|reason| LoadError::Manifest { path, reason })
}

fn edition(text: &str) -> Result<Edition, String> {
    let table = text.parse::<Table>().map_err(|error| {
        let (line, _) = LineIndex::new(text).position(error.span().map_or(0, |span| span.start));
        format!("line {line} is not TOML: {}", error.message())
    })?;
    if let Some(reason) = format_fault(&table) {
        return Err(reason);
    }
    // The first release left these keys to authors, so a value of another kind is no mistake.
    let words = |wanted: &str| {
        let value = value_of(&table, wanted)?;
        let words = value.as_str().map(str::to_owned).or(value.as_integer().map(|number| number.to_string()))?;
        Some(words.split_whitespace().collect::<Vec<_>>().join(" ")).filter(|words| !words.is_empty())
    };
    let mut edition = Edition::default();
    (edition.name, edition.code) = (words("name"), words("code"));
    edition.booster = booster(&table).transpose();
    Ok(edition)
}

fn value_of<'t>(table: &'t Table, wanted: &str) -> Option<&'t Value> {
    table.iter().find(|(key, _)| key.eq_ignore_ascii_case(wanted)).map(|(_, value)| value)
}

/// `cube` can be under `[booster]` or above it.
fn booster(manifest: &Table) -> Result<Option<BoosterLayout>, String> {
    let keys = match value_of(manifest, "booster").or(value_of(manifest, "boosters")) {
        Some(Value::Table(keys)) => keys,
        Some(_) => return Err("write the heading `[booster]`, and under it lines such as `common = 10`".to_owned()),
        None => &Table::new(),
    };
    let mut averages = ByRarity::<Option<u32>>::default();
    for (key, value) in keys.iter().filter(|(key, _)| !key.eq_ignore_ascii_case("cube")) {
        let Some(rarity) = Rarity::from_word(key.strip_suffix('s').unwrap_or(key)) else {
            let words = Rarity::WORDS.map(|(_, word)| word).join(", ");
            return Err(format!("`{key}` is under `[booster]`, and is neither `cube` nor a rarity ({words})"));
        };
        let average = value.as_float().or(value.as_integer().map(|whole| whole as f64));
        let Some(average) = average.filter(|&it| it == 0.0 || it >= 1.0 / f64::from(BoosterLayout::CARD)) else {
            return Err(format!("`{key}` must be 0, or a number of cards from 0.001 up, with no quotes"));
        };
        if averages[rarity as usize].replace((average * f64::from(BoosterLayout::CARD)).round() as u32).is_some() {
            return Err(format!("`{}` is given twice", rarity.word()));
        }
    }
    match (value_of(keys, "cube").or(value_of(manifest, "cube")), averages.iter().any(Option::is_some)) {
        (Some(_), true) => {
            Err("a cube's packs are not filled by rarity: keep either `cube` or the rarities".to_owned())
        }
        (Some(size), false) => match size.as_integer() {
            Some(size) => Ok(Some(BoosterLayout::Cube(size.try_into().unwrap_or(0)))),
            None => Err("`cube` is the number of cards in a pack, as in `cube = 15`".to_owned()),
        },
        (None, has_rarities) => {
            Ok(has_rarities.then(|| BoosterLayout::Thousandths(averages.map(Option::unwrap_or_default))))
        }
    }
}

fn format_fault(table: &Table) -> Option<String> {
    let mut formats = table.iter().filter(|(key, _)| key.eq_ignore_ascii_case("format"));
    formats.find_map(|(_, format)| match format.as_integer() {
        Some(1..=FORMAT) => None,
        Some(later @ 1..) => {
            Some(format!("the set is in format {later}, and this release reads up to {FORMAT}; update Cardwright"))
        }
        _ => Some(format!("its format is not a whole number from 1 up; write `format = {FORMAT}`")),
    })
}
