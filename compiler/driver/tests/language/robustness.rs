//! No text makes the compiler panic, hang, or drop a word.

use std::collections::BTreeSet;

use cardwright_driver::{RulesText, Source, Verdict, bundled_sources, compile_file, standard_library};
use cardwright_dsl::{Code, vocabulary};
use cardwright_ir::Card;
use rayon::prelude::*;

use crate::vocabulary::checking;
use crate::{around, compiled, drawn};

fn meaning(text: &str) -> Option<Card> {
    let mut file = compile_file(Source::new("", text), standard_library(), RulesText::Script);
    let Verdict::Playable(mut card) = file.cards.pop().filter(|_| file.diagnostics.is_empty())?.verdict else {
        return None;
    };
    card.script.clear();
    card.faces.iter_mut().chain(&mut card.tokens).for_each(|face| face.text.clear());
    card.abilities.iter_mut().for_each(|ability| ability.text.clear());
    Some(card)
}

#[test]
fn every_prefix_and_every_changed_word_is_survived() {
    let examples: Vec<String> = vocabulary::entries().map(|entry| around(entry.example)).collect();
    let words: Vec<&str> = examples.iter().flat_map(|example| example.split_whitespace()).collect();
    let mut stranger = words.iter().cycle().step_by(37);
    let mut tried = 0;
    for example in &examples {
        for (index, _) in example.match_indices(' ').skip(2) {
            let (before, after) = example.split_at(index);
            let rest = after[1..].trim_start_matches(|letter: char| !letter.is_whitespace());
            for text in [before.to_owned(), format!("{before} {}{rest}", stranger.next().unwrap())] {
                let file = compile_file(Source::new("", &text), standard_library(), RulesText::Script);
                assert!(file.diagnostics.iter().all(|it| text.get(it.span.range()).is_some()), "{text}");
                tried += 1;
            }
        }
    }
    assert!(tried > 3_000);
}

/// Each text that has one more word in a line of script, or a count in place of an article; and that line, marked.
fn with_other_words(text: &str) -> Vec<(String, String)> {
    let is_article = |word: &str| matches!(word, "a" | "an" | "the" | "all" | "each" | "any" | "another");
    let mut changed = Vec::new();
    for (index, _) in text.match_indices([' ', '\n']) {
        let (before, after) = text.split_at(index);
        let line = before.rsplit('\n').next().unwrap_or_default();
        let is_prose = ["Text:", "Reminder:", "#"].iter().any(|label| line.contains(label));
        if is_prose || !line.contains(':') && !line.starts_with(' ') || line.trim().is_empty() {
            continue;
        }
        let past_article = after.get(1..).and_then(|rest| rest.split_once(' ')).filter(|(first, _)| is_article(first));
        let counted = past_article.map_or(after.to_owned(), |(_, rest)| format!(" {rest}"));
        let edits = [("no", &*counted), ("77", &counted), ("only", &counted), ("snow", after), ("named \"Z\"", after)];
        for (words, rest) in edits {
            let shown = format!("{line} «{words}»{}", rest.split('\n').next().unwrap_or_default());
            changed.push((format!("{before} {words}{rest}"), shown));
        }
    }
    changed
}

#[test]
fn no_word_is_dropped() {
    let bundled = bundled_sources();
    let cards = bundled.iter().flat_map(|source| source.text.split("\n\n")).map(|card| format!("{card}\n"));
    let examples = vocabulary::entries().filter_map(|entry| checking(entry.example).ok());
    // A word that is there already adds nothing.
    let texts: Vec<String> = cards.chain(examples).filter(|text| !text.contains("snow")).collect();
    let outcomes =
        texts.par_iter().filter_map(|text| Some((text, meaning(text)?))).flat_map_iter(|(text, original)| {
            let is_dropped = move |changed: &str| meaning(changed).is_some_and(|card| card == original);
            with_other_words(text).into_iter().map(move |(changed, shown)| is_dropped(&changed).then_some(shown))
        });
    let outcomes: Vec<Option<String>> = outcomes.collect();
    assert!(outcomes.len() > 10_000);
    assert_eq!(outcomes.into_iter().flatten().collect::<BTreeSet<_>>(), BTreeSet::new());
}

#[test]
fn nesting_and_expansion_are_limited() {
    let parentheses = around(&format!("Resolve: draw {}2{} cards", "(".repeat(50), ")".repeat(50)));
    let long = around(&format!("Resolve: destroy all {}creatures", "red ".repeat(10_000)));
    let blocks: String = (1..50).map(|depth| format!("{}at once:\n", "  ".repeat(depth))).collect();
    let blocks = around(&format!("Resolve: at once:\n{blocks}"));
    let name = |level: u8| format!("dig{}", char::from(b'a' + level));
    let doubling = (1..8).map(|level| {
        format!("Define Action: {}\n{}", name(level), format!("Resolve: {}\n", name(level - 1)).repeat(9))
    });
    let doubling = format!(
        "Define Action: diga\nResolve: draw a card\n{}\n{}",
        doubling.collect::<String>(),
        around("Resolve: digh")
    );
    for text in [parentheses, long, blocks, doubling] {
        let compilation = compiled(&text);
        let codes: Vec<Code> =
            compilation.diagnostics().filter(|(_, it)| it.is_error()).map(|(_, it)| it.code).collect();
        assert!(!codes.is_empty() && codes.iter().all(|code| *code == Code::TooLarge), "{:.2000}", drawn(&compilation));
    }
}
