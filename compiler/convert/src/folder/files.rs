//! The three-way merge of what is no script: pictures, the list of failed records, and `set.toml`.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;

use cardwright_driver::in_style_of;
use cardwright_dsl::ast::Detail;
use cardwright_files::{SET_MANIFEST, has_extension, read_text};
use cardwright_ir::Edition;
use toml::de::DeTable;

use super::changes::Contents;
use super::ledger::{Clash, Ledger};
use super::manifest::{Item, ItemKind, Key, Sums, checksum, on_disk};
use super::parts::{Side, side};
use super::shelves::Shelves;
use crate::pictures::{ART, Pictures};
use crate::{Edits, Error};

const CONTENTS: &str = "contents";

pub fn is_script(name: &str) -> bool {
    has_extension(name.as_ref(), "card")
}

/// The paths from the folder, in lower case, that `Art:` lines name: in the set, or in the source's side of a conflict.
/// `prefix` is the way to the folder from the set's.
pub fn shown_pictures(shelves: &Shelves, neighbors: &[String], clashes: &[Clash], prefix: &str) -> HashSet<String> {
    let disputed =
        clashes.iter().filter_map(|it| if let Contents::Text(text) = &it.contents { Some(text) } else { None });
    let texts = shelves.blocks().map(|block| &block.script).chain(neighbors).chain(disputed);
    let fields = texts.flat_map(|text| text.lines()).filter_map(|line| line.split_once(':'));
    let paths = fields.filter(|(label, _)| label.trim().eq_ignore_ascii_case(Detail::Art.label()));
    let paths = paths.map(|(_, path)| path.trim().replace('\\', "/").trim_start_matches("./").to_lowercase());
    paths.filter_map(|path| Some(path.strip_prefix(&prefix.to_lowercase())?.into())).collect()
}

/// `shown` has the pictures that the folder's cards will name. No other is copied, and none of those is removed.
pub fn merge_whole(
    ledger: &mut Ledger<'_>,
    files: &BTreeMap<String, String>,
    pictures: &Pictures,
    shown: &HashSet<String>,
    edits: Edits,
) {
    let texts =
        files.iter().filter(|(name, _)| !is_script(name)).map(|(name, text)| (name, Contents::Text(text.clone())));
    let used = pictures.files.iter().filter(|(name, _)| shown.contains(*name));
    let mut incoming: BTreeMap<&String, Contents> =
        texts.chain(used.map(|(name, (art, sum))| (name, Contents::Picture(art.clone(), *sum)))).collect();
    let earlier = &ledger.earlier;
    let items = earlier.items.keys().filter(|key| key.0 == ItemKind::File).map(|key| &key.1);
    let names = items.chain(earlier.files.iter().map(|(name, _)| name)).chain(incoming.keys().copied());
    let names: BTreeSet<String> = names.filter(|name| !is_script(name) && *name != SET_MANIFEST).cloned().collect();
    // A picture that the source reads from this very folder is the user's original.
    for name in names.iter().filter(|name| !pictures.is_original(name, ledger.folder)).collect::<Vec<_>>() {
        let is_forced = edits == Edits::Overwrite || ledger.is_taken(&Key::new(ItemKind::File, name));
        merge_file(ledger, name, incoming.remove(name), shown.contains(name), is_forced);
    }
}

fn merge_file(ledger: &mut Ledger<'_>, name: &str, contents: Option<Contents>, is_shown: bool, is_forced: bool) {
    let path = ledger.folder.join(name);
    let own = on_disk(&path);
    let known =
        ledger.earlier.items.get(&Key::new(ItemKind::File, name)).and_then(|item| item.base.get(CONTENTS).copied());
    let base = known.or_else(|| ledger.earlier.sums_of(name).max_by_key(|sum| Some(*sum) == own));
    let sums = |sum: Option<u32>| -> Sums { sum.map(|sum| (CONTENTS.to_owned(), sum)).into_iter().collect() };
    let item = |sum| Item::new(ItemKind::File, name, sums(sum));
    let is_picture = name.starts_with(ART);
    let Some(contents) = contents else {
        if is_shown {
            ledger.record(item(base));
        } else if own == base || is_forced && !is_picture {
            ledger.changes.remove(path);
        }
        return;
    };
    let new = Some(contents.checksum());
    match side(base, own, new) {
        Side::Either => {}
        side if side == Side::Source || own.is_none() || is_forced => {
            ledger.merged.updated.extend((is_picture && own.is_some()).then(|| name.into()));
            ledger.changes.write(path, contents);
        }
        Side::Conflict => {
            let (reason, file) = ("changed both here and in the source".into(), Some(name.into()));
            return ledger.clashes.push(Clash { item: item(base), reason, file, contents, settled: sums(new) });
        }
        _ => ledger.merged.kept.push(name.into()),
    }
    ledger.record(item(new));
}

/// Gives `set.toml` the source's name and code, and leaves all else in it alone.
pub fn merge_edition(ledger: &mut Ledger<'_>, edition: &Edition, edits: Edits) -> Result<(), Error> {
    let (path, key) = (ledger.folder.join(SET_MANIFEST), Key::new(ItemKind::File, SET_MANIFEST));
    let earlier = path.exists().then(|| read_text(&path)).transpose()?;
    let base = ledger.earlier.items.get(&key).filter(|_| earlier.is_some()).map(|item| item.base.clone());
    let is_forced = edits == Edits::Overwrite || ledger.is_taken(&key);
    let mut text = earlier.clone().unwrap_or_else(|| "format = 1\n".into());
    let (mut sums, mut settled, mut disputed) = (Sums::new(), Sums::new(), String::new());
    for (key, value) in [("name", &edition.name), ("code", &edition.code)] {
        let (own, end) = entry(&text, key);
        let (old, new) = (base.as_ref().and_then(|base| base.get(key).copied()), value.as_ref().map(checksum));
        let line = value.as_deref().map(|value| format!("{key} = {}", toml::Value::from(value)));
        let side = match side(old, own.as_ref().map(|(_, sum)| *sum), new) {
            Side::Folder | Side::Conflict if is_forced && new.is_some() => Side::Source,
            // What was there before the first conversion, or what the source says nothing of, is the user's.
            Side::Conflict if base.is_none() || new.is_none() => Side::Folder,
            side => side,
        };
        match (side, own, line) {
            (Side::Source, Some((range, _)), line) => text.replace_range(range, &line.unwrap_or_default()),
            (Side::Source, None, Some(line)) => {
                let is_on_new_line = text[..end].is_empty() || text[..end].ends_with('\n');
                text.insert_str(end, &format!("{}{line}\n", if is_on_new_line { "" } else { "\n" }));
            }
            (Side::Conflict, _, Some(line)) => disputed.extend([&line, "\n"]),
            _ => {}
        }
        sums.extend(if side == Side::Conflict { old } else { new }.map(|sum| (key.to_owned(), sum)));
        settled.extend(new.map(|sum| (key.to_owned(), sum)));
    }
    match earlier {
        None => ledger.changes.write(path, Contents::Text(text)),
        Some(earlier) if earlier != text => {
            ledger.changes.write(path.clone(), Contents::Text(in_style_of(&path, &text)?));
            ledger.merged.updated.push(SET_MANIFEST.into());
        }
        Some(_) => {}
    }
    let item = Item::new(ItemKind::File, SET_MANIFEST, sums);
    if disputed.is_empty() {
        ledger.record(item);
    } else {
        let (reason, file) = ("changed both here and in the source".into(), Some(SET_MANIFEST.into()));
        ledger.clashes.push(Clash { item, reason, file, contents: Contents::Text(disputed), settled });
    }
    Ok(())
}

/// Where a key and its value are, with the value's checksum; and where a line can go that is in no table.
fn entry(text: &str, wanted: &str) -> (Option<(Range<usize>, u32)>, usize) {
    let table = DeTable::parse(text).map(toml::Spanned::into_inner).unwrap_or_default();
    let found = table.iter().find(|(key, _)| key.get_ref().eq_ignore_ascii_case(wanted));
    let found = found.map(|(key, value)| {
        let words = value.get_ref().as_str().unwrap_or(&text[value.span()]);
        (key.span().start.min(value.span().start)..value.span().end, checksum(words))
    });
    let last = table.values().filter(|value| !value.get_ref().is_table() && !value.get_ref().is_array());
    let line_end = |end: usize| text[end..].find('\n').map_or(text.len(), |at| end + at + 1);
    (found, last.map(|value| line_end(value.span().end)).max().unwrap_or(0))
}
