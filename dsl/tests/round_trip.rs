//! Parsing and printing are inverses.

use std::sync::LazyLock;

use cardwright_dsl::ast::*;
use cardwright_dsl::vocabulary::{self, ALIASES};
use cardwright_dsl::{Lexicon, parse, print};

static STANDARD: LazyLock<Lexicon> =
    LazyLock::new(|| Lexicon::default().with_standard(cardwright_cards::STD.iter().map(|file| file.text)));

fn parsed(source: &str) -> File {
    let parsed = parse(source, &STANDARD.with_declarations([source]));
    let errors: Vec<_> = parsed.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).collect();
    assert!(errors.is_empty(), "{source}\n{errors:?}");
    parsed.file
}

fn card_with(lines: &str) -> String {
    let heading = if lines.contains("\nSpell\n") { "" } else { "Spell\n" };
    format!("Sample\n1 G\nArtifact\n{heading}{lines}\n")
}

#[test]
fn every_example_prints_as_it_is_written() {
    for entry in vocabulary::entries() {
        let example = entry.example;
        let source = if example.starts_with("Define") { format!("{example}\n") } else { card_with(example) };
        let file = parsed(&source);
        let printed = print::file(&file);
        assert_eq!(parsed(&printed), file, "{printed}");
        if !ALIASES.iter().any(|(alias, _)| source.contains(alias)) && !source.contains(" or (") {
            assert_eq!(printed, source);
        }
    }
}

#[test]
fn nested_statements_print_as_they_are_written() {
    let source = card_with(
        "Choose: 1 or 2\n- Target: up to X creatures you don't control as prey\n  Resolve: for each of prey as victim:\n    \
         if victim is tapped, and you have 5 or less life:\n      destroy victim\n      you choose one:\n        \
         - draw a card\n          discard a card\n        - you gain (twice X plus 1) life\n    otherwise tap victim\n\
         - Resolve: this gains ward (1, pay 2 life) and protection from red until end of turn\n  Resolve: once this turn:\n    \
         Triggered Ability\n    Trigger: you do\n    Resolve: if you don't, put 2 of them on top of their owners' libraries",
    );
    assert_eq!(print::file(&parsed(&source)), source);
}

#[test]
fn a_term_is_enclosed_where_it_would_take_the_next_words() {
    let creature = || Noun::of(Determiner::A, ["creature"]);
    let counters = Noun::counted(2, [Descriptor::from("time"), Descriptor::plural("counter")]);
    let exile = VerbPhrase::new("exile").object(creature()).argument("with", counters);
    let red = VerbPhrase::new("be").object(Noun::bare(["red"]));
    let hand = Term::you().possessing("hand");
    let bounce = VerbPhrase::new("return").object(creature().with(Modifier::That(red))).argument("to", hand);
    for (phrase, text) in
        [(exile, "exile (a creature) with 2 time counters"), (bounce, "return (a creature that is red) to your hand")]
    {
        let step = Statement::from(phrase);
        assert_eq!(print::statement(&step), text);
        let Item::Card(card) = &parsed(&card_with(&format!("Resolve: {text}"))).items[0] else { panic!("no card") };
        assert_eq!(card.faces[0].members, [Ability::new(AbilityKind::Spell, [FieldKind::Resolve(step)]).into()]);
    }
}
