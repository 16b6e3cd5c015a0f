//! Forge's English, which runs abilities and level bands together on one line.

use cardwright_english::Piece;

use crate::blocker::Attempt;
use crate::header::Header;
use crate::input::with_any_target;
use crate::library::{Library, script_of};

/// Words by which a sentence plainly belongs to the ability before it.
const CONTINUING: [&str; 6] = ["until ", "this turn", " next ", "this way", "you do", "this ability"];

/// Reads the description of one script line. Only a trigger can begin another ability in it.
pub fn read(text: &str, header: &Header, library: &Library) -> Vec<Piece> {
    read_cut(text, header, library, |sentence| {
        ["When", "At the beginning"].iter().any(|word| sentence.starts_with(word))
    })
}

/// Reads a text line, in which any sentence that can stand alone is an ability of its own.
pub fn read_abilities(text: &str, header: &Header, library: &Library) -> Attempt<String> {
    let stands_alone = |sentence: &str| library.english(&header.name, &header.type_line(), sentence).is_ok();
    read_cut(text, header, library, |sentence| sentence.starts_with("When") || stands_alone(sentence))
        .iter()
        .map(script_of)
        .collect()
}

fn read_cut(text: &str, header: &Header, library: &Library, may_begin: impl Fn(&str) -> bool) -> Vec<Piece> {
    let mut paragraphs = String::new();
    for sentence in with_level_lines(&with_any_target(text)).split_inclusive(". ") {
        let is_quoted = paragraphs.matches(['"', '(', ')']).count() % 2 == 1;
        let has_cost = sentence.split('"').next().is_some_and(|unquoted| unquoted.contains(": "));
        let continues = || {
            !has_cost
                && CONTINUING.iter().any(|words| sentence.contains(words))
                && !sentence.starts_with("Whenever CARDNAME")
        };
        // What reads a choice made "as this enters" is another ability, though it can't stand alone.
        let reads_choice =
            paragraphs.lines().last().is_some_and(|last| last.starts_with("As ")) && sentence.contains("chosen");
        let begins = || reads_choice || !continues() && may_begin(sentence.trim());
        if !paragraphs.is_empty() && !header.is_spell() && !is_quoted && begins() {
            paragraphs.push('\n');
        }
        paragraphs.push_str(sentence);
    }
    library.paragraphs(&header.name, &header.type_line(), &paragraphs)
}

/// `LEVEL 1-3 4/4 Trample` on three lines, as it is printed.
fn with_level_lines(text: &str) -> String {
    let Some((before, bands)) = text.split_once("LEVEL ") else { return text.into() };
    let band = |band: &str| format!("\nLEVEL {}", band.trim().splitn(3, ' ').collect::<Vec<_>>().join("\n"));
    before.trim().to_owned() + &bands.split("LEVEL ").map(band).collect::<String>()
}
