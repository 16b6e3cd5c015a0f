//! The lines of a script that say how its card is printed: its rarity, number, flavor and art, and its own wording.

use std::collections::HashSet;

use cardwright_dsl::ast::{Detail, Member, Word};
use cardwright_dsl::print;
use cardwright_files::terminal_safe;

use crate::draft::Written;
use crate::header::Header;
use crate::input::Input;
use crate::library::Library;
use crate::lines::with_members;
use crate::mana::Mana;
use crate::pictures::Pictures;
use crate::record::{Face, Record, Rules};
use crate::report::{Note, NoteKind};

/// Real cards of many sets have numbers of many series, which mean nothing side by side.
pub fn drop_mixed_numbers(input: &mut Input) {
    let mut seen = HashSet::new();
    let mut real = input.entries.iter().flatten().filter(|record| record.is_official || record.is_released);
    if input.edition.code.is_none() && real.any(|record| record.number.as_ref().is_some_and(|it| !seen.insert(it))) {
        input.entries.iter_mut().flatten().for_each(|record| record.number = None);
        input.remarks.push("Collector numbers were left out, since they are those of several sets.".into());
    }
}

/// Adds a record's rarity, number, flavor and art. What a script could not hold is left out, with a note.
pub fn add_details(written: &mut Written, record: &Record, pictures: &Pictures, library: &Library) {
    let mut left_out = |message: String| written.notes.push(Note::new(NoteKind::Printing, message));
    let mut faces = Vec::new();
    for (index, face) in record.faces.iter().enumerate() {
        let art = pictures.of(face).cloned().and_then(|art| art.map_err(&mut left_out).ok());
        let is_front = |_: &&str| index == 0;
        let values = [
            (Detail::Rarity, record.rarity.map(|rarity| rarity.word()).filter(is_front)),
            (Detail::Number, record.number.as_deref().filter(is_front)),
            (Detail::Artist, face.artist.as_deref()),
            (Detail::Art, art.as_deref()),
            (Detail::Flavor, face.flavor.as_deref()),
        ];
        let mut lines = String::new();
        for (detail, value) in values {
            let Some(value) = value.map(str::trim).filter(|value| !value.is_empty()) else { continue };
            let parts = if detail == Detail::Flavor { value.lines().collect() } else { vec![value] };
            let own: String = parts.into_iter().map(|part| line(part, |it| Member::Printing(detail, it))).collect();
            let is_ours = matches!(detail, Detail::Rarity | Detail::Art);
            match is_ours || library.check(format!("Blank\n0\nArtifact\n{own}")).is_ok() {
                true => lines.push_str(&own),
                false => left_out(format!("its `{}:` line is too long or malformed, and was left out", detail.label())),
            }
        }
        faces.push(lines);
    }
    written.script.text = with_members(&written.script.text, &faces);
}

/// Adds `Text:` lines, so that the card is drawn as its record has it. They are left out where they would add nothing.
pub fn add_wording(written: &mut Written, record: &Record, is_a_designers: bool, library: &Library) {
    let is_finished = written.script.card.is_some();
    if is_finished && !is_a_designers {
        return;
    }
    let lines = |(face, generated): (&Face, String)| {
        // An unfinished card's generated text is that of its `Todo:` lines, which will not last.
        let wording =
            wording(face, &generated, library).filter(|own| *own != generated || is_a_designers && !is_finished);
        // Without these the card would be drawn, exported and read back as if it had no such cost, type or size.
        let unread = Header::read(face).ok().filter(|_| is_a_designers && wording.is_some());
        let unread = unread.iter().flat_map(|header| &header.problems).map(|problem| format!("[{problem}]"));
        let paragraphs = wording.iter().flat_map(|own| own.lines()).map(str::to_owned).chain(unread);
        paragraphs.map(|paragraph| line(&paragraph, Member::Text)).collect()
    };
    let faces: Vec<String> = record.faces.iter().zip(library.text_of(&written.script.text)).map(lines).collect();
    let script = with_members(&written.script.text, &faces);
    if script != written.script.text && library.agrees_with_its_text(&script) {
        written.script.text = script;
    }
}

fn line(words: &str, member: impl Fn(Word) -> Member) -> String {
    print::member(&member(terminal_safe(words).into_owned().into()))
}

/// A face's rules text as a card would have it. `generated` tells which bare letters and numbers are symbols.
fn wording(face: &Face, generated: &str, library: &Library) -> Option<String> {
    let Rules::Printed(text) = &face.rules else { return None };
    let generated = generated.to_lowercase();
    let paragraph = |line: &str| {
        let word = face.ability_words.iter().find(|(ability, _)| ability == line);
        let line = with_symbols(&with_dashes(&line.replace(&face.name, "~"), library), &generated);
        let line = line.replace("CARDNAME", "~").replace('~', &face.name);
        word.map(|(_, word)| format!("{word} — ")).unwrap_or_default() + &line
    };
    Some(text.lines().map(str::trim).filter(|line| !line.is_empty()).map(paragraph).collect::<Vec<_>>().join("\n"))
}

/// Every dash is read as a hyphen. This tells them apart again: `I — …`, `Ward—Pay 3 life`, `−2: …`
fn with_dashes(line: &str, library: &Library) -> String {
    let line = format!("{line} ").replace(" -- ", " — ").replace(" - ", " — ");
    let Some((before, after)) = line.trim_end().split_once('-') else { return line };
    let words: Vec<&str> = before.split(' ').collect();
    let compound = format!("{before}-{}", after.split(' ').next().unwrap_or_default());
    let is_keyword = matches!(words[..], [_] | [_, _])
        && !words.get(1).is_some_and(|word| word.starts_with(char::is_uppercase))
        && !before.to_lowercase().ends_with("non")
        && !library.has_subtype(compound.trim_end_matches('s'));
    match after.chars().next() {
        Some('0'..='9' | 'X') if before.is_empty() => format!("−{after}"),
        Some('A'..='Z' | '{') if is_keyword && !before.is_empty() => format!("{before}—{after}"),
        _ => line,
    }
}

/// `1R, T: Add G.` as `{1}{R}, {T}: Add {G}.`
fn with_symbols(line: &str, generated: &str) -> String {
    let words: Vec<&str> = line.split_whitespace().collect();
    let cost_end = words.iter().position(|word| word.ends_with(':'));
    let mut text = String::new();
    for (index, word) in words.iter().enumerate() {
        let bare = word.trim_end_matches([',', ':', '.']);
        let before = text.split_whitespace().next_back().unwrap_or_default();
        // A lone `0:` or `X:` can be a loyalty cost.
        let is_cost = cost_end.is_some_and(|end| index <= end)
            && (index == 0 || before.ends_with([',', '—']))
            && word.ends_with([',', ':'])
            && !matches!(*word, "0:" | "X:");
        let is_written = |symbols: &String| generated.contains(&format!("{before} {symbols}").to_lowercase());
        let symbols = symbols(bare).filter(|symbols| is_cost || index > 0 && is_written(symbols));
        text.push_str(if index == 0 { "" } else { " " });
        text.extend([symbols.as_deref().unwrap_or(bare), &word[bare.len()..]]);
    }
    text
}

fn symbols(word: &str) -> Option<String> {
    let is_bare = word.chars().all(|own| own.is_ascii_uppercase() || own.is_ascii_digit());
    match word {
        "T" | "Q" => Some(format!("{{{word}}}")),
        _ => Some(Mana::from_printed(word).ok().filter(|_| is_bare)??.braced()),
    }
}
