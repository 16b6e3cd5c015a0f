//! Forge's per-card scripts: `Key:value` lines, as in 2011 (closed by `End`) and today (`ALTERNATE`, `Oracle:`).

use super::{filled, tidy_lines};
use crate::record::{Entry, Face, Origin, Record, Rules, Unreadable};

pub fn recognizes(text: &str) -> bool {
    let has = |wanted: &str| text.lines().take(200).any(|line| value_of(line, wanted).is_some());
    has("Name") && (has("Types") || has("ManaCost"))
}

/// Reads one script, or several that were joined into one file.
pub fn read(text: &str) -> Vec<Entry> {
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
    scripts.into_iter().map(|(line, lines)| read_script(&lines, Origin::line(line))).collect()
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
        return Err(Unreadable { origin, name, cause: format!("it has no `{key}:` line"), source: lines.join("\n") });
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
    }
}
