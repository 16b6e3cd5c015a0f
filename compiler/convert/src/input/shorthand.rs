//! A designer's card as it would be printed: its lines, symbols, bullets and italics.

use std::collections::BTreeSet;

use super::layouts::{is, text};
use super::symbols::{Braces, with_braces};
use super::{Input, STANDARD, ability_words, filled, pattern, some_of, wording};
use crate::blocker::Blocker;
use crate::overlap::without_reminders;
use crate::record::{Entry, Face, Rules};

/// Cards that are nothing without their text, which some exporters leave out.
const WITH_BOXES: [&str; 4] = ["planeswalker", "saga", "class", "case"];

/// Puts every card's text as it would be printed, and passes over tokens.
pub fn spell_out(mut input: Input) -> Input {
    let is_token =
        |entry: &mut Entry| entry.as_ref().is_ok_and(|it| is(&it.faces[0], "token") || is(&it.faces[0], "emblem"));
    let tokens = input.entries.extract_if(.., is_token).count();
    input.note_tokens_passed_over(tokens);
    let faces = input.entries.iter().flatten().flat_map(|record| &record.faces);
    let braces = Braces::of(faces.flat_map(|face| [&face.cost, text(face)]));
    let (mut italic_words, mut with_flavor) = (BTreeSet::new(), BTreeSet::new());
    for record in input.entries.iter_mut().flatten() {
        record.is_a_design = true;
        for face in &mut record.faces {
            settle_fields(face, braces);
            let mut lines = paragraphs(text(face));
            if take_flavor(face, &mut lines) {
                with_flavor.insert(face.name.clone());
            }
            let italic =
                |line: &String| Some(pattern!(r"^\[i\]([^\[(]+?)[\s—–-]*\[/i\]").captures(line)?[1].trim().to_owned());
            italic_words.extend(lines.iter().filter_map(italic));
            face.rules = Rules::Printed(printed(&lines, face, braces));
            record.doubts.extend(missing_text(face));
        }
    }
    if !with_flavor.is_empty() {
        input
            .remarks
            .push(format!("Cards with a line in italics that was taken for flavor text: {}.", some_of(&with_flavor)));
    }
    ability_words::take_out(&mut input, &italic_words);
    input
}

fn settle_fields(face: &mut Face, braces: Braces) {
    (face.name, face.types) = (without_marks(&face.name), without_marks(&face.types));
    face.cost = braces.rewrite(&face.cost);
    if face.loyalty.is_none() && (is(face, "planeswalker") || is(face, "battle")) && !is(face, "creature") {
        face.loyalty = face.size.take().map(|size| size.trim_matches([' ', '/']).to_owned());
    }
}

/// Without the marks of italics and bold type, and invisible spaces.
pub fn without_marks(text: &str) -> String {
    pattern!("\\[/?[ib]\\]|[\u{200b}\u{feff}]").replace_all(text, "").trim().to_owned()
}

/// The lines of a text box, without the breaks that only shape it.
fn paragraphs(text: &str) -> Vec<String> {
    let text = text
        .replace("*(", "(")
        .replace(")*", ")")
        .replace('\r', "\n")
        .replace(['‘', '’'], "'")
        .replace(['“', '”'], "\"");
    let text = pattern!(r"([^\s\[])[ \t]*(•)|(\.)(\[[-+−]?[\dX]+\]:)").replace_all(&text, "$1$3\n$2$4");
    let mut lines: Vec<String> = Vec::new();
    for line in text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")) {
        match lines.last_mut() {
            _ if without_marks(&line).is_empty() => {}
            Some(last) if goes_on(&without_marks(last), &without_marks(&line)) => last.extend([" ", &line]),
            _ => lines.push(line),
        }
    }
    lines
}

fn goes_on(last: &str, line: &str) -> bool {
    let unclosed = |text: &str, open, close| text.matches(open).count() > text.matches(close).count();
    let is_keyword = |text: &str| STANDARD.starts_with_keyword(&text.to_lowercase());
    let is_whole = last.ends_with(['.', ')', '"', ':', '—', '–', '-', '!']);
    if unclosed(last, '(', ')') {
        unclosed(line, ')', '(')
    } else if line.starts_with('(') && line.ends_with(')') {
        // A reminder of the set's own word, under that word.
        !last.contains('(') && (line.starts_with("(To ") || !is_whole && !is_keyword(last))
    } else {
        let is_mid_sentence = last.ends_with(',') || last.split(' ').count() > 3 && !is_keyword(last);
        !is_whole && is_mid_sentence && line.starts_with(char::is_lowercase) && !is_keyword(line)
    }
}

/// Moves the sentences in italics that end a text box, or head a Saga, to the flavor text (207.2b).
fn take_flavor(face: &mut Face, lines: &mut Vec<String>) -> bool {
    let is_flavor = |line: &String| {
        let words = without_marks(line);
        pattern!(r"^\[i\][^\[({]+\[/i\]$").is_match(line)
            && (words.ends_with(['.', '!', '?', '"']) || words.starts_with(['—', '–']))
            && STANDARD.english(&face.name, &face.types, &words).is_err()
    };
    let end = lines.split_off(lines.len() - lines.iter().rev().take_while(|line| is_flavor(line)).count());
    let start = lines.iter().take_while(|line| is(face, "saga") && is_flavor(line)).count();
    let moved: Vec<String> = lines.drain(..start).chain(end).map(|line| without_marks(&line)).collect();
    let is_moved = !moved.is_empty();
    face.flavor = filled(&moved.into_iter().chain(face.flavor.take()).collect::<Vec<_>>().join("\n"));
    is_moved
}

fn printed(lines: &[String], face: &Face, braces: Braces) -> String {
    // A basic land's large symbol says what its subtype does, and a Saga can have a second box.
    let is_ornament = |line: &String| {
        is(face, "basic") && pattern!(r"^\{?[WUBRG]\}?$").is_match(line) || is(face, "saga") && line == "---"
    };
    let mut offers_modes = false;
    let line = |line: String| {
        let line = line.replace("--", "—");
        let mode =
            line.strip_prefix(['-', '*', '–', '—', '·', '●', '∙']).filter(|mode| offers_modes && mode.starts_with(' '));
        offers_modes =
            mode.is_some() || line.to_lowercase().contains("choose ") && line.ends_with(['-', '–', '—', ':']);
        let line = mode.map_or_else(|| line.clone(), |mode| format!("•{mode}"));
        let line = braces.rewrite(&with_braces(&with_heading(&line, face)));
        wording::as_printed(&line, face)
    };
    let plain = lines.iter().map(|line| without_marks(line)).filter(|line| !is_ornament(line));
    plain.map(line).collect::<Vec<_>>().join("\n")
}

/// A line with its loyalty cost, chapter numbers or level as Oracle has them.
fn with_heading(line: &str, face: &Face) -> String {
    let loyalty = pattern!(r"^(?:[\[{(]([-+−–]?[\dX]+)[\]})] ?:?|([-+−–][\dX]+|0) ?(?::| [-–—] )) *(.+)$");
    let chapters = pattern!(
        r"^(?:Chapters? )?[\[({]?([IVX]+(?: ?(?:, and|,|&|and|/) ?[IVX]+)*)(?:[\])}] ?[-–—:]?| ?[-–—:.]) *(.+)$"
    );
    let level = pattern!(r"(?i)^\[?level (\d+)(?: ?[-–—] ?(\d+)|(\+))\]?:? *(.*?) *(?:\[([\d*]+/[\d*]+)\])?$");
    // On a planeswalker, `{2}:` is mana.
    if let Some(found) =
        loyalty.captures(line).filter(|_| is(face, "planeswalker") && !pattern!(r"^[{(][\dX]").is_match(line))
    {
        let cost = found.get(1).or(found.get(2)).map_or("", |cost| cost.as_str());
        format!("{}: {}", cost.replace(['-', '–'], "−"), &found[3])
    } else if let Some(found) = chapters.captures(line).filter(|_| is(face, "saga")) {
        let numerals: Vec<&str> = pattern!("[IVX]+").find_iter(&found[1]).map(|it| it.as_str()).collect();
        format!("{} — {}", numerals.join(", "), &found[2])
    } else if let Some(found) = level.captures(line) {
        let most = found.get(2).map_or("+".into(), |most| format!("-{}", most.as_str()));
        let rest = [5, 4].into_iter().filter_map(|group| filled(found.get(group)?.as_str()));
        [format!("LEVEL {}{most}", &found[1])].into_iter().chain(rest).collect::<Vec<_>>().join("\n")
    } else if is(face, "class") {
        pattern!(r"(?i)^((?:\{[\w/]+\})+) ?:* ?level (\d+)$").replace(line, "$1: Level $2").into_owned()
    } else {
        line.to_owned()
    }
}

fn missing_text(face: &Face) -> Option<Blocker> {
    let rules = without_reminders(text(face));
    let lacks_levels =
        rules.to_lowercase().lines().any(|line| line.starts_with("level up")) && !rules.contains("LEVEL ");
    let lacks_all = rules.trim().is_empty() && WITH_BOXES.iter().any(|word| is(face, word));
    (lacks_levels || lacks_all).then(|| Blocker::new("abilities, chapters or levels that the source lacks"))
}
