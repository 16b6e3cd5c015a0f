//! Forge's per-card scripts: `Key:value` lines, as in 2011 (closed by `End`) and today (`ALTERNATE`, `Oracle:`).

use std::collections::HashMap;

use super::{filled, tidy_lines};
use crate::record::{Entry, Face, Origin, Record, Rules, Unreadable};

/// One card's or token's lines.
pub struct Script {
    pub origin: Origin,
    lines: Vec<String>,
}

/// Token scripts, by the names of their files.
pub type Tokens = HashMap<String, Script>;

pub fn recognizes(text: &str) -> bool {
    let has = |wanted: &str| text.lines().take(200).any(|line| value_of(line, wanted).is_some());
    has("Name") && (has("Types") || has("ManaCost"))
}

/// Reads one script, or several that were joined into one file.
pub fn read(text: &str) -> Vec<Entry> {
    entries(&scripts(text), &Tokens::new())
}

/// The cards of some scripts, each with the faces that it copies from the others and the tokens that it makes.
pub fn entries(scripts: &[Script], tokens: &Tokens) -> Vec<Entry> {
    let fronts: HashMap<&str, &[String]> = scripts
        .iter()
        .filter_map(|script| script.lines.split(|line| starts_face(line)).next())
        .filter_map(|face| Some((face.iter().find_map(|line| value_of(line, "Name"))?, face)))
        .collect();
    let entry = |script: &Script| {
        let mut lines = Vec::new();
        for line in &script.lines {
            let copied = value_of(line, "CopyFaceFrom").and_then(|name| fronts.get(name).copied());
            for line in copied.unwrap_or(std::slice::from_ref(line)) {
                if copied.is_none() || value_of(line, "AlternateMode").is_none() {
                    lines.push(line.clone());
                    lines.extend(tokens_made_by(line, tokens));
                }
            }
        }
        read_script(&lines, script.origin.clone())
    };
    scripts.iter().map(entry).collect()
}

/// Each token that a line names, as a variable of the card whose value is the token's lines.
fn tokens_made_by<'a>(line: &'a str, tokens: &'a Tokens) -> impl Iterator<Item = String> + 'a {
    let files = line.split('|').filter_map(|pair| pair.trim().strip_prefix("TokenScript$"));
    files.flat_map(|files| files.split(',')).map(str::trim).filter_map(|file| {
        let rules = tokens.get(file)?.lines.iter().filter(|line| value_of(line, "Oracle").is_none());
        Some(format!("SVar:{file}:{}", rules.map(String::as_str).collect::<Vec<_>>().join("\\n")))
    })
}

/// The face of a token, from the value of such a variable.
pub fn token_face(lines: &str) -> Face {
    read_face(&lines.split("\\n").map(str::to_owned).collect::<Vec<_>>())
}

pub fn scripts(text: &str) -> Vec<Script> {
    let mut scripts: Vec<(usize, Vec<String>)> = Vec::new();
    let (mut open, mut named) = (false, false);
    for (index, line) in tidy_lines(text).into_iter().enumerate() {
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        if line.eq_ignore_ascii_case("End") {
            open = false;
            continue;
        }
        let names = value_of(&line, "Name").is_some();
        if !open || names && named {
            scripts.push((index + 1, Vec::new()));
            (open, named) = (true, false);
        }
        named = (named || names) && !starts_face(&line);
        if let Some((_, lines)) = scripts.last_mut() {
            lines.push(line);
        }
    }
    scripts.into_iter().map(|(line, lines)| Script { origin: Origin::line(line), lines }).collect()
}

fn starts_face(line: &str) -> bool {
    line.eq_ignore_ascii_case("ALTERNATE") || value_of(line, "SPECIALIZE").is_some()
}

fn value_of<'a>(line: &'a str, wanted: &str) -> Option<&'a str> {
    line.split_once(':').filter(|(key, _)| key.trim().eq_ignore_ascii_case(wanted)).map(|(_, value)| value.trim())
}

fn read_script(lines: &[String], origin: Origin) -> Entry {
    let faces: Vec<Face> = lines.split(|line| starts_face(line)).map(read_face).collect();
    let missing = |face: &Face| {
        [("Name", &face.name), ("Types", &face.types)]
            .into_iter()
            .find(|(_, value)| value.is_empty())
            .map(|(key, _)| key)
    };
    if let Some(key) = faces.iter().find_map(missing) {
        let name = filled(&faces[0].name).unwrap_or_else(|| lines[0].clone());
        let cause = match lines.iter().find_map(|line| value_of(line, "CopyFaceFrom")) {
            Some(other) => format!("it copies a face from `{other}`, whose script is not in the input"),
            None => format!("it has no `{key}:` line"),
        };
        return Err(Unreadable { origin, name, cause, source: lines.join("\n") });
    }
    let layout = match lines.iter().find_map(|line| value_of(line, "AlternateMode")) {
        _ if faces.len() == 1 => "normal",
        mode => mode.unwrap_or("two faces and no AlternateMode line"),
    };
    Ok(Record::laid_out(origin, layout, faces))
}

fn read_face(lines: &[String]) -> Face {
    let mut rest: Vec<String> = lines.to_vec();
    // A field that is given twice leaves its second line among the rest, where it is refused.
    let mut take = |key: &str| {
        let line = rest.remove(rest.iter().position(|line| value_of(line, key).is_some())?);
        value_of(&line, key).and_then(filled)
    };
    take("AlternateMode");
    let mut cost = take("ManaCost").unwrap_or_default();
    // Today's Forge reads `2W` as one hybrid symbol. In older scripts it is a slip.
    if lines.iter().any(|line| line.starts_with("Oracle:")) {
        let symbol =
            |word: &str| match word.strip_prefix('2').filter(|color| color.len() == 1 && "WUBRG".contains(color)) {
                Some(color) => format!("2/{color}"),
                None => word.to_owned(),
            };
        cost = cost.split_whitespace().map(symbol).collect::<Vec<_>>().join(" ");
    }
    Face {
        name: take("Name").unwrap_or_default(),
        cost,
        types: take("Types").unwrap_or_default(),
        size: take("PT"),
        loyalty: take("Loyalty"),
        colors: take("Colors").iter().flat_map(|colors| colors.split(',')).filter_map(filled).collect(),
        rules: Rules::Forge(rest),
        ..Face::default()
    }
}
