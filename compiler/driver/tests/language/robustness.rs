//! No text makes the compiler panic, hang, or drop a word.

use cardwright_driver::{RulesText, Source, Verdict, bundled_sources, compile_file, standard_library};
use cardwright_dsl::{Code, vocabulary};
use cardwright_ir::Card;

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

#[test]
fn no_word_that_narrows_is_dropped() {
    let cards = bundled_sources()
        .into_iter()
        .flat_map(|source| source.text.split("\n\n").map(str::to_owned).collect::<Vec<_>>());
    let mut tried = 0;
    for (text, original) in cards.filter_map(|text| meaning(&text).map(|card| (text, card))) {
        for noun in [" creature", " land", " card", " spell", " permanent", " life", " damage"] {
            for (index, _) in text.match_indices(noun).filter(|(index, _)| !text[..*index].ends_with("that")) {
                let narrowed = format!("{} snow{}", &text[..index], &text[index..]);
                assert!(meaning(&narrowed).is_none_or(|card| card != original), "{narrowed}");
                tried += 1;
            }
        }
    }
    assert!(tried > 100);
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
