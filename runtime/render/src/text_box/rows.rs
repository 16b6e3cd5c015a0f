//! Reads rules text for how it is set out: chapters, levels and loyalty abilities each get a row.

use cardwright_ir::Types;

use crate::Panel;
use crate::lettering::MAX_LETTERS;
use crate::palette::colors_in;

const NUMERALS: [&str; 12] = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"];
/// The rules' keywords that stand before a dash, as an ability word does. An unfinished card does not list its own.
const PREFIXES: [&str; 10] =
    ["boast", "companion", "exhaust", "forecast", "max speed", "power-up", "prize", "solved", "to solve", "visit"];

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub lead: Lead,
    pub paragraphs: Vec<String>,
    /// The power and toughness at a level.
    pub size: Option<String>,
}

/// What marks a row off.
#[derive(Clone, Debug, PartialEq)]
pub enum Lead {
    Plain,
    Flavor,
    /// A loyalty cost: `+1`.
    Loyalty(String),
    /// A Saga's `I` or `II–IV`.
    Chapter(String),
    /// When the row applies, in two lines: `LEVEL` and `2–6`.
    Stage(&'static str, String),
    /// A bar with a Class's level and its cost.
    Level {
        title: String,
        cost: String,
    },
    /// Another way to cast the card, in colors of its own.
    Spell(Box<Panel>),
}

/// The rows of a face, after that of any spell that shares its text box.
pub fn rows(panel: &Panel, inset: Option<&Panel>) -> Vec<Row> {
    let row = |lead, paragraphs| Row { lead, paragraphs, size: None };
    let mut rows = Vec::new();
    if let Some(spell) = inset {
        rows.push(row(Lead::Spell(Box::new(spell.clone())), paragraphs(&spell.text)));
    }
    let mut is_open = false;
    for paragraph in paragraphs(&panel.text) {
        let is_mode = paragraph.starts_with('•');
        match (lead(&paragraph, panel), rows.last_mut()) {
            (Some((lead, rest)), last) => {
                // A level has all that follows it, and a chapter or a loyalty ability only its modes.
                is_open = matches!(lead, Lead::Stage("LEVEL" | "STATION", _) | Lead::Level { .. });
                match last.filter(|last| is_open && last.lead == lead) {
                    Some(last) => last.paragraphs.extend(paragraphs(rest)),
                    None => rows.push(row(lead, paragraphs(rest))),
                }
            }
            (None, Some(last)) if is_open && last.paragraphs.is_empty() && is_size(&paragraph) => {
                last.size = Some(paragraph);
            }
            (None, Some(last)) if is_open || is_mode || last.lead == Lead::Plain => last.paragraphs.push(paragraph),
            (None, _) => rows.push(row(Lead::Plain, vec![paragraph])),
        }
    }
    let flavors = inset.into_iter().chain([panel]).filter_map(|it| it.illustration.flavor.as_deref());
    let flavor: Vec<String> = flavors.flat_map(paragraphs).collect();
    if !flavor.is_empty() {
        rows.push(row(Lead::Flavor, flavor));
    }
    rows
}

fn paragraphs(text: &str) -> Vec<String> {
    let text: String = text.chars().take(MAX_LETTERS).collect();
    text.lines().map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned).collect()
}

/// The mark that a paragraph opens with, and the rest of it.
fn lead<'a>(paragraph: &'a str, panel: &Panel) -> Option<(Lead, &'a str)> {
    if let Some((cost, rest)) = paragraph.split_once(": ") {
        let cost = cost.trim_matches(['[', ']']);
        if cost == "0" || cost.strip_prefix(['+', '-', '−', '–']).is_some_and(|it| it == "X" || is_number(it)) {
            return Some((Lead::Loyalty(cost.replace(['-', '–'], "−")), rest));
        }
        if rest.strip_prefix("Level ").is_some_and(is_number) {
            return Some((Lead::Level { title: rest.to_owned(), cost: cost.to_owned() }, ""));
        }
    }
    if let Some(range) = paragraph.strip_prefix("LEVEL ").or_else(|| paragraph.strip_prefix("Level "))
        && range.trim_end_matches('+').split(['-', '–']).all(is_number)
    {
        return Some((Lead::Stage("LEVEL", range.replace('-', "–")), ""));
    }
    if let Some((count, rest)) = paragraph.split_once(" | ")
        && count.strip_suffix('+').is_some_and(is_number)
        && panel.text.contains("Station")
    {
        return Some((Lead::Stage("STATION", count.to_owned()), rest));
    }
    let (head, rest) = paragraph.split_once(" — ")?;
    if let Some(cost) = head.strip_prefix("Prototype ") {
        let (size, rest) = rest.split_once(' ').unwrap_or((rest, ""));
        let (name, type_line) = ("Prototype".to_owned(), size.to_owned());
        let (cost, colors, types) = (cost.to_owned(), colors_in(cost), Types::ARTIFACT);
        let spell = Panel { name, cost, colors, types, type_line, ..Panel::default() };
        return Some((Lead::Spell(Box::new(spell)), rest));
    }
    match head {
        "To solve" | "Solved" => Some((Lead::Stage("", head.to_owned()), rest)),
        _ => Some((Lead::Chapter(chapters(head)?), rest)),
    }
}

fn chapters(head: &str) -> Option<String> {
    let numbers = head.split(", ").map(|numeral| NUMERALS.iter().position(|it| *it == numeral));
    let numbers: Vec<usize> = numbers.collect::<Option<_>>()?;
    Some(match numbers[..] {
        [first, _, .., last] if numbers.iter().copied().eq(first..=last) => {
            format!("{}–{}", NUMERALS[first], NUMERALS[last])
        }
        _ => head.to_owned(),
    })
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit())
}

fn is_size(text: &str) -> bool {
    text.contains('/') && text.chars().all(|it| it.is_ascii_digit() || "/*★+-X".contains(it))
}

/// How many letters at the start of a paragraph are an ability word or a flavor word (207.2c, 207.2d).
pub fn ability_word(paragraph: &str, keywords: &[String]) -> usize {
    let Some((head, _)) = paragraph.split_once(" — ") else { return 0 };
    let words = head.trim_start_matches(['•', ' ']).to_lowercase();
    let is_keyword = |keyword: &str| words.strip_prefix(keyword).is_some_and(|it| it.is_empty() || it.starts_with(' '));
    let is_rule = words.contains(['{', ':', '(', '"', '|', ','])
        || words.split(' ').count() > 6
        || words.starts_with("choose ")
        || PREFIXES.into_iter().chain(keywords.iter().map(String::as_str)).any(is_keyword);
    if is_rule { 0 } else { head.chars().count() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Vec<(Lead, usize, Option<String>)> {
        let rows = rows(&Panel { text: text.to_owned(), ..Panel::default() }, None);
        rows.into_iter().map(|row| (row.lead, row.paragraphs.len(), row.size)).collect()
    }

    #[test]
    fn a_level_keeps_what_follows_it() {
        let stage = |range: &str| Lead::Stage("LEVEL", range.to_owned());
        assert_eq!(
            read("Level up {1}\nLEVEL 1-2\n2/2\nFlying\nHaste\nLEVEL 3+\n4/4"),
            [(Lead::Plain, 1, None), (stage("1–2"), 2, Some("2/2".into())), (stage("3+"), 0, Some("4/4".into()))]
        );
    }

    #[test]
    fn a_chapter_or_a_loyalty_ability_keeps_only_its_modes() {
        let chapter = |numerals: &str| Lead::Chapter(numerals.to_owned());
        assert_eq!(
            read("I, II, III — Choose one —\n• Scry 1.\n• Mill a card.\nIV, VI — Draw a card.\nFlying"),
            [(chapter("I–III"), 3, None), (chapter("IV, VI"), 1, None), (Lead::Plain, 1, None)]
        );
        assert_eq!(read("-X: Scry X.\n{0}: Scry 1."), [(Lead::Loyalty("−X".into()), 1, None), (Lead::Plain, 1, None)]);
    }

    #[test]
    fn what_follows_a_cases_condition_is_no_part_of_it() {
        let rows = read("To solve — You control an Elf.\nWhen this Case enters, scry 1.");
        assert_eq!(rows, [(Lead::Stage("", "To solve".into()), 1, None), (Lead::Plain, 1, None)]);
    }

    #[test]
    fn an_ability_word_is_told_from_a_keyword() {
        let keywords = ["gloat".to_owned(), "suspend".to_owned()];
        assert_eq!(ability_word("High tide — Whenever you draw, scry 1.", &keywords), 9);
        for paragraph in ["Gloat — {1}: Scry 1.", "Boast — {1}: Scry 1.", "Suspend 2 — {R}", "Choose one — Scry 1."]
        {
            assert_eq!(ability_word(paragraph, &keywords), 0, "{paragraph}");
        }
    }
}
