//! What the server knows of `.scenario` files: their mistakes, their labels and the cards that they name.

use cardwright_dsl::outline::Text;
use cardwright_dsl::{Code, Diagnostic, Lexicon, Part, nearest};
use cardwright_ir::Step;
use tower_lsp::lsp_types::CompletionItemKind as ItemKind;

use crate::completion::Offer;
use crate::words::{Kind, Mark, parts};
use crate::workspace::{Key, View};

/// How many unknown names in a file are given a suggestion, since each is compared with every card's.
const MAX_SUGGESTIONS: usize = 10;

const TEMPLATE: &str = "Scenario: ${what it shows}\nA battlefield: ${Mountain}\nAt: turn 1, first main\n\
    A taps for mana: ${Mountain}\nExpect: ${A's mana pool is R}";

pub(crate) fn diagnostics(view: View<'_>) -> Vec<Diagnostic> {
    let parsed = cardwright_scenario::parse(&view.document.text);
    let mut diagnostics = parsed.diagnostics;
    let mut suggestions = if view.document.version.is_some() { 0..MAX_SUGGESTIONS } else { 0..0 };
    for name in parsed.scenarios.iter().flat_map(cardwright_scenario::Scenario::names) {
        let text = &name.text;
        match view.is_playable(&Key::card(text)) {
            Some(true) => {}
            Some(false) => {
                let help = "the scenario is skipped until the card has no `Todo:` line";
                diagnostics.push(Diagnostic::new(Code::Unfinished, name.span, format!("`{text}` is unfinished"), help));
            }
            None if text.to_lowercase().ends_with(" token") => {}
            None => {
                let (message, help) = (format!("no card is named `{text}`"), "the scenario will be skipped");
                let near = suggestions.next().and_then(|_| nearest(text, view.card_names()));
                diagnostics.push(Diagnostic::new(Code::UnknownCard, name.span, message, help).suggesting(near));
            }
        }
    }
    diagnostics
}

pub(crate) fn marks(text: &str, lexicon: &Lexicon) -> Vec<Mark> {
    let parsed = cardwright_scenario::parse(text);
    let names = parsed.scenarios.iter().flat_map(cardwright_scenario::Scenario::names);
    let mut marks: Vec<Mark> = names.map(|name| Mark::new(name.span.range(), Kind::Card, &name.text)).collect();
    for line in parts(Text { text, offset: 0 }, '\n') {
        if line.text.starts_with('#') {
            marks.push(Mark::of(line, Kind::Comment));
            continue;
        }
        let (Some(label), Some((_, value))) = (parts(line, ':').next(), line.text.split_once(':')) else { continue };
        let value = Text { text: value.trim_start(), offset: line.range().end - value.trim_start().len() };
        marks.push(Mark::of(label, Kind::Label));
        match &*label.text.to_ascii_lowercase() {
            "scenario" => marks.push(Mark::of(value, Kind::Prose)),
            "expect" => marks.extend(expected_word(value, lexicon)),
            answers if answers.ends_with("chooses") || answers.ends_with("prefers") => {
                marks.extend(
                    parts(value, ';')
                        .filter(|answer| answer.text.len() > 1 && answer.text.starts_with(char::is_uppercase))
                        .map(|answer| Mark::of(answer, Kind::Card)),
                );
            }
            _ => {}
        }
    }
    marks.retain(|mark| !mark.range.is_empty());
    marks.sort_by_key(|mark| mark.range.start);
    marks.dedup_by(|later, earlier| later.range.start < earlier.range.end);
    marks
}

/// The keyword, subtype or kind of counter that an expectation ends in.
fn expected_word(value: Text<'_>, lexicon: &Lexicon) -> Option<Mark> {
    let (_, property) = value.text.rsplit_once(" has ").or_else(|| value.text.rsplit_once(" lacks "))?;
    let counted = property.strip_suffix(" counters").or_else(|| property.strip_suffix(" counter"));
    let (word, end, part) = match (counted.and_then(|counted| counted.split_once(' ')), property.strip_prefix("type "))
    {
        (Some((_, kind)), _) => (kind, value.offset + value.text.rfind(" counter")?, Part::Counter),
        (_, Some(subtype)) => (subtype, value.range().end, Part::Subtype),
        _ => (property, value.range().end, Part::Keyword),
    };
    let spelling = lexicon.lookup(word).find(|spelling| spelling.part == part)?;
    Some(Mark::new(end - word.len()..end, Kind::Word(part), &spelling.word))
}

pub(crate) fn offers(view: View<'_>, cursor: usize) -> Vec<Offer> {
    let typed = view.document.text[view.document.line_at(cursor).start..cursor].trim_start();
    let words = |words: &[&str], begun: &str| -> Vec<Offer> {
        let offers = words.iter().map(|&word| Offer::new(word, ItemKind::KEYWORD));
        offers.filter_map(|offer| offer.replacing(begun, cursor)).collect()
    };
    let Some((label, value)) = typed.split_once(':').filter(|_| !typed.starts_with('#')) else {
        let label = |label: String| Offer::new(format!("{label}:"), ItemKind::FIELD).inserting(label + ": ");
        let whole = Offer::new("New scenario", ItemKind::SNIPPET).scoring(1.0).inserting(TEMPLATE.into());
        let offers = cardwright_scenario::labels(&view.document.text[..cursor]).map(label).chain([whole]);
        return offers.filter_map(|offer| offer.replacing(typed, cursor)).collect();
    };
    let value = value.trim_start();
    match (label.trim(), value.split_once(',')) {
        ("At" | "Stop", Some((_, step))) => words(&Step::ALL.map(Step::word), step.trim_start()),
        ("At" | "Stop", None) => words(&["turn 1,", "turn 2,", "turn 3,"], value),
        ("Wait", _) => words(&["stack empty", "one resolves"], value),
        ("Choices", _) => words(&["any", "strict"], value),
        ("Scenario" | "Seed" | "Opening hands" | "A life" | "B life", _) => Vec::new(),
        (label, _) => {
            let begun = name_begun(value, label == "Expect");
            let names = view.card_names().filter_map(|name| Offer::new(name, ItemKind::CLASS).replacing(begun, cursor));
            let is_target = value.contains("->") || label == "Expect" && begun == value;
            words(if is_target { &["A", "B"] } else { &[] }, begun).into_iter().chain(names).collect()
        }
    }
}

/// What has been typed of the name that a value ends in.
fn name_begun(value: &str, is_expectation: bool) -> &str {
    let item = value.rsplit([';', '>', '→']).next().unwrap_or_default().trim_start();
    let leads = [" has ", " attached to ", " is "].into_iter().filter(|_| is_expectation);
    let item = leads
        .filter_map(|lead| item.rsplit_once(lead))
        .map(|(_, rest)| rest)
        .min_by_key(|rest| rest.len())
        .unwrap_or(item);
    let is_lead = |word: &str| matches!(word, "A's" | "B's") || word.trim_end_matches('x').parse::<u32>().is_ok();
    item.split_once(' ').filter(|(first, _)| is_lead(first)).map_or(item, |(_, rest)| rest.trim_start())
}
