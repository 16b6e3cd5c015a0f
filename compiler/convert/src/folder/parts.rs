//! The parts of a card that are merged apart: its rules, and each detail of its printing.

use std::collections::BTreeMap;

use cardwright_dsl::ast::Detail;
use cardwright_dsl::outline::Role;
use cardwright_files::plain_words;

use super::manifest::{Sums, checksum};
use crate::lines::{Line, lines, with_members};

/// All but the printing. Two changes to the rules are never combined, since the result could be a card that no one meant.
pub const RULES: &str = "rules";
/// What the rules were converted from. It tells a change in the source from one in the converter.
pub const RECORD: &str = "record";

/// Whose version of a part is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Either,
    Folder,
    Source,
    /// Both changed it.
    Conflict,
}

pub fn side<T: PartialEq>(base: T, folder: T, source: T) -> Side {
    match (folder == source, folder == base, source == base) {
        (true, _, _) => Side::Either,
        (_, true, _) => Side::Source,
        (_, _, true) => Side::Folder,
        _ => Side::Conflict,
    }
}

/// `Rarity`, `Flavor`; `Flavor 2` on a second face.
fn detail_of(line: &Line<'_>) -> Option<String> {
    let detail = Detail::labelled(line.outline.field).filter(|_| line.outline.role == Role::Field)?;
    let is_of_face = !matches!(detail, Detail::Rarity | Detail::Number) && line.face > 0;
    Some(if is_of_face { format!("{} {}", detail.label(), line.face + 1) } else { detail.label().into() })
}

pub fn is_art(part: &str) -> bool {
    part.split(' ').next() == Some(Detail::Art.label())
}

/// Comments and layout make no difference.
pub fn sums(lines: &[Line<'_>]) -> Sums {
    let mut parts = BTreeMap::<String, String>::new();
    for line in lines.iter().filter(|line| line.is_script()) {
        let own = &line.outline;
        let (label, value) = (own.label.map_or("", |label| label.text), plain_words(own.value.text));
        let part = parts.entry(detail_of(line).unwrap_or_else(|| RULES.into())).or_default();
        part.push_str(&format!("{} {} {label}:{value}\n", own.depth, u8::from(own.bullet)));
    }
    parts.into_iter().map(|(part, text)| (part, checksum(text))).collect()
}

/// Whether a script with these sums is as its base was.
pub fn is_unedited(sums: &Sums, base: &Sums) -> bool {
    sums.iter().eq(base.iter().filter(|(part, _)| *part != RECORD))
}

/// `script`, with some details as `other` has them.
pub fn with_details(script: &str, other: &str, details: &[&str]) -> String {
    let taken = |line: &Line<'_>| detail_of(line).filter(|detail| details.contains(&detail.as_str()));
    let mut arriving: Vec<(String, Line<'_>)> =
        lines(other).into_iter().filter_map(|it| Some((taken(&it)?, it))).collect();
    let written = |(_, line): (String, Line<'_>)| format!("{}\n", line.text.trim());
    let mut text = String::new();
    for line in lines(script) {
        match taken(&line) {
            Some(detail) => text.extend(arriving.extract_if(.., |(own, _)| *own == detail).map(written)),
            None => text.extend([line.text, "\n"]),
        }
    }
    let mut faces = Vec::new();
    for arrival in arriving {
        let face = arrival.1.face;
        faces.resize(faces.len().max(face + 1), String::new());
        faces[face].push_str(&written(arrival));
    }
    with_members(&text, &faces)
}

/// `script` with the comments of `earlier`, each above the line that it was above; and those whose line is gone.
pub fn with_comments(script: &str, earlier: &str) -> (String, String) {
    let mut own: Vec<(String, &str)> = script.lines().map(|line| (String::new(), line)).collect();
    let (mut waiting, mut strays) = (String::new(), String::new());
    for line in lines(earlier) {
        if line.outline.role == Role::Comment {
            waiting.extend([line.text, "\n"]);
        } else if line.is_script() && !waiting.is_empty() {
            let place = own.iter_mut().skip(1).find(|(_, own)| own.trim() == line.text.trim());
            place.map_or(&mut strays, |(above, _)| above).push_str(&std::mem::take(&mut waiting));
        }
    }
    (own.iter().flat_map(|(above, line)| [above, *line, "\n"]).collect(), strays)
}

/// A card's script under another name.
pub fn renamed(script: &str, from: &str, to: &str) -> String {
    let [from, to] = [from, to].map(|name| name.split(" // ").next().unwrap_or(name));
    let line = |(index, line): (usize, Line<'_>)| match (line.outline.field, line.text.split_once(':')) {
        _ if index == 0 => to.to_owned(),
        ("Text" | "Todo", Some((label, words))) => format!("{label}:{}", words.replace(from, to)),
        _ if line.is_script() => line.text.replace(&format!("named \"{from}\""), &format!("named \"{to}\"")),
        _ => line.text.into(),
    };
    lines(script).into_iter().enumerate().map(|it| line(it) + "\n").collect()
}

/// Converted text as the first release wrote it, with no printing and no wording.
pub fn bare(text: &str) -> String {
    let is_new =
        |line: &str| line.split_once(':').is_some_and(|(it, _)| it == "Text" || Detail::labelled(it).is_some());
    text.split_inclusive('\n').filter(|line| !is_new(line)).collect()
}
