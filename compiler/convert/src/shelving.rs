//! Which file each card goes in: by color as a set's designer would, and by initial when there are many.

use std::collections::BTreeMap;

use cardwright_files::name_key;

/// Where the cards go that can't be played yet.
pub const UNFINISHED: &str = "unfinished/";
/// A set this small is one file.
const SMALL_SET: usize = 60;
/// A color with more cards than this becomes a folder, with a file for each initial.
const LARGE_GROUP: usize = 200;

/// A card's source text, ready to be filed.
#[derive(Clone, Debug)]
pub struct Script {
    pub name: String,
    /// `white`, `multicolor`, `lands`
    pub group: &'static str,
    pub text: String,
}

/// The files for `scripts`, by their paths after `prefix`. Users' text never becomes part of a path.
pub fn shelve(mut scripts: Vec<Script>, prefix: &str) -> BTreeMap<String, String> {
    scripts.sort_by_cached_key(|script| name_key(&script.name));
    let mut sizes: BTreeMap<&str, usize> = BTreeMap::new();
    for script in &scripts {
        *sizes.entry(script.group).or_default() += 1;
    }
    let mut files: BTreeMap<String, String> = BTreeMap::new();
    for Script { name, group, text } in &scripts {
        let stem = match name_key(name).chars().next().filter(char::is_ascii_lowercase) {
            _ if scripts.len() <= SMALL_SET => "cards".into(),
            _ if sizes[group] <= LARGE_GROUP => (*group).into(),
            Some(initial) => format!("{group}/{initial}"),
            None => format!("{group}/other"),
        };
        let file = files.entry(format!("{prefix}{stem}.card")).or_default();
        if !file.is_empty() {
            file.push('\n');
        }
        file.push_str(text);
    }
    files
}
