//! Cards, scenarios and decks mean the same however they were typed and saved.

use cardwright_driver::{Compilation, RulesText, check_paths};
use cardwright_ir::Card;

use crate::support::Sandbox;

const CARDS: &str = r#"# A sample
Define Creature Types: Gnoblin

Define Keyword: glow (N: number, price: cost)
Reminder: It glows.
Optional Cost: price as lit
Triggered Ability
Trigger: this enters
If: this was lit
Resolve: you gain N life

Lim-Dûl's Gnoblin
1 B
Legendary Creature - Gnoblin Wizard
2/2
First strike, protection from red
Glow 2, 1 W
Activated Ability
Cost: tap, sacrifice a non-Gnoblin creature as victim
Target: face-down creature you don't control
Resolve: target gets -1/-1 until end of turn
Resolve: for each player:
  they lose 1 life
  they search their library for a card named "Lim-Dûl's Gnoblin"
  they exile it

Old Seer
no cost
Planeswalker
Loyalty: 3
Color: blue
Activated Ability
Cost: [-1]
Choose: 1
- Resolve: draw a card
- Target: creature
  Resolve: return target to its owner's hand
"#;
const SCENARIO: &str = "# A sample
Scenario: It shrinks
A battlefield: Lim-Dûl's Gnoblin; 2 Mountain
B battlefield: Grizzly Bears
A hand: Lightning Bolt
At: turn 1, first main
A casts: Lightning Bolt -> B's Grizzly Bears
Wait: stack empty
Expect: B graveyard has 1 Grizzly Bears
Expect: Lim-Dûl's Gnoblin is 2/2
Expect: Lim-Dûl's Gnoblin has first strike
Expect: B life is 20
";
const DECK: &str = "[Main]\n4 Lim-Dûl's Gnoblin\n56 Mountain\n[Sideboard]\n2 Grizzly Bears\n";

/// The text with another letter case in its labels and headings.
fn recased(text: &str, recase: fn(&str) -> String) -> String {
    let line = |line: &str| match line.split_once(": ") {
        Some((label, value)) => format!("{}: {value}\n", recase(label)),
        None if line.ends_with(" Ability") || line.starts_with('[') => recase(line) + "\n",
        None => format!("{line}\n"),
    };
    text.lines().map(line).collect()
}

fn forms(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let between_words = |gap: &str| {
        text.replace("\n  ", "\n@").replace("- ", "-@").replace(' ', gap).replace("-@", "- ").replace('@', "  ")
    };
    let mut forms: Vec<(&str, Vec<u8>)> = [
        ("a byte-order mark", format!("\u{feff}{text}")),
        ("CRLF", text.replace('\n', "\r\n")),
        ("no last newline", text.trim_end().into()),
        ("trailing space", text.replace('\n', " \u{a0}\t\n")),
        ("tab indents", text.replace("\n  ", "\n\t").replace("\n- ", "\n-\t")),
        ("two spaces", between_words("  ")),
        ("no-break spaces", text.replace(' ', "\u{a0}")),
        ("curly quotes", text.replace(" \"", " “").replace('"', "”").replace('\'', "’")),
        ("en dashes", text.replace('-', "–")),
        ("no-break hyphens", text.replace('-', "\u{2011}")),
        ("minus signs", text.replace("-1", "−1")),
        ("a separate accent", text.replace('û', "u\u{302}")),
        ("capital labels", recased(text, str::to_uppercase)),
        ("small labels", recased(text, str::to_lowercase)),
    ]
    .map(|(name, text)| (name, text.into()))
    .into();
    // In a deck, a tab ends a column.
    forms.extend((text != DECK).then(|| ("tabs", between_words("\t").into())));
    forms.push(("UTF-16", format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()));
    forms.push(("Windows-1252", text.chars().map(|character| character as u8).collect()));
    forms
}

#[test]
fn every_form_of_a_script_compiles_and_formats_to_the_same_cards() {
    let sandbox = Sandbox::new();
    let checked = |bytes: &[u8]| {
        sandbox.write("Æ set/é.card", bytes);
        check_paths(&[sandbox.path("Æ set")], &[], RulesText::Oracle).unwrap()
    };
    let cards = |compilation: Compilation| {
        let diagnostics: Vec<_> = compilation.diagnostics().map(|(_, it)| it.clone()).collect();

        (diagnostics, compilation.into_card_set().cards.into_iter().map(Card::without_script).collect::<Vec<_>>())
    };
    let clean = cards(checked(CARDS.as_bytes()));
    assert_eq!((clean.0.len(), clean.1.len()), (0, 2));
    for (name, bytes) in forms(CARDS) {
        let compilation = checked(&bytes);
        let formatted = compilation.formatted().pop();
        assert_eq!(cards(compilation), clean, "{name}");
        formatted.into_iter().for_each(|tidy| assert_eq!(cards(checked(tidy.text.as_bytes())), clean, "{name}"));
    }
}

#[test]
fn every_form_of_a_scenario_passes() {
    let sandbox = Sandbox::new();
    let forms = forms(SCENARIO);
    forms.iter().for_each(|(name, bytes)| _ = sandbox.write(&format!("{name}.scenario"), bytes));
    let run = sandbox.write("a.card", CARDS).write("set.toml", b"\xFF\xFE#\0").run(&["test"]).exits(0);
    assert_eq!(run.stdout, format!("{} passed, 0 failed, 0 skipped\n", forms.len()));
}

#[test]
fn every_form_of_a_deck_has_the_same_cards() {
    let entries = |bytes: &[u8]| {
        let list = cardwright_bots::DeckList::parse(&cardwright_files::decode(bytes).unwrap()).unwrap();
        list.entries.iter().map(|it| (it.section, it.count, cardwright_files::name_key(&it.name))).collect::<Vec<_>>()
    };
    let clean = entries(DECK.as_bytes());
    assert_eq!(clean.len(), 3);
    forms(DECK).into_iter().for_each(|(name, bytes)| assert_eq!(entries(&bytes), clean, "{name}"));
}

#[test]
fn a_source_whose_encoding_is_guessed_converts_with_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("old.csv", b"Name,Cost,Type\nB\x9Cuf,1,Artifact\n");
    let run = sandbox.run(&["convert", "old.csv", "-o", "set", "--format", "json"]).exits(0);
    assert_eq!(run.json()["cards"][0]["name"], "Bœuf");
    assert!(run.stderr.starts_with("warning: old.csv: line 2 is not UTF-8"), "{}", run.stderr);
}
