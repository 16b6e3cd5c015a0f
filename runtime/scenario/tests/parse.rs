//! The parser's diagnostics, which need no cards.

use cardwright_scenario::parse;

/// The code, the marked text and the fix of the one mistake in a scenario with this line.
fn mistake(line: &str) -> (&'static str, String, Option<String>) {
    let text = format!("Scenario: One\n{line}\nExpect: A life is 20\n");
    let diagnostics = parse(&text).diagnostics;
    let [diagnostic] = &diagnostics[..] else { panic!("{line}: {diagnostics:?}") };
    let fix = diagnostic.fix.as_ref().map(|fix| fix.replacement.clone());
    (diagnostic.code.as_str(), text[diagnostic.span.range()].to_owned(), fix)
}

#[test]
fn a_mistake_is_marked_where_it_is() {
    for (line, code, marked, fix) in [
        ("A cast: Shock", "unknown-field", "cast", Some("casts")),
        ("Expct: A has won", "unknown-field", "Expct", Some("Expect")),
        ("C hand: Shock", "unknown-word", "C", None),
        ("A casts Shock", "syntax", "A casts Shock", None),
        ("A casts:", "missing-words", "A casts:", None),
        ("A casts: Shock ->", "missing-words", "->", None),
        ("A casts: -> B", "missing-words", "", None),
        ("A casts: Shock -> A -> B", "syntax", "->", None),
        ("B blocks: Wall", "missing-words", "Wall", None),
        ("At: turn 1, frist main", "unknown-word", "frist main", Some("first main")),
        ("At: turn 0, upkeep", "too-large", "0", None),
        ("At: upkeep", "syntax", "upkeep", None),
        ("Wait: stack emtpy", "unknown-word", "stack emtpy", Some("stack empty")),
        ("A battlefield: Juzám Djinn (taped)", "unknown-word", "taped", Some("tapped")),
        ("A battlefield: Forest (tapped", "syntax", "Forest (tapped", None),
        ("A hand: Forest (tapped)", "misplaced", "tapped", None),
        ("A hand: 99999999999999999999 Forest", "too-large", "99999999999999999999", None),
        ("A life: many", "syntax", "many", None),
        ("A chooses: mode two", "syntax", "two", None),
        ("A prefers: yes", "misplaced", "Scenario: One", None),
        ("Expect: A graveyrd has 1 Shock", "unknown-word", "graveyrd", Some("graveyard")),
        ("Expect: A hand has Shock", "missing-words", "Shock", None),
        ("Expect: A’s Bear is untaped", "unknown-word", "untaped", Some("untapped")),
        ("Expect: A's mana pool is Q", "syntax", "Q", None),
        ("Expect: victory", "syntax", "victory", None),
        ("Wait: stack empty\nA hand: Shock", "misplaced", "A hand: Shock", None),
    ] {
        assert_eq!(mistake(line), (code, marked.to_owned(), fix.map(str::to_owned)), "{line}");
    }
}

#[test]
fn a_scenario_needs_a_heading_and_something_to_test() {
    let parsed = parse("A hand: Shock\nScenario: Empty\nScenario: Fine\nExpect: A life is 20");
    let codes: Vec<_> = parsed.diagnostics.iter().map(|diagnostic| diagnostic.code.as_str()).collect();
    assert_eq!((codes, parsed.scenarios.len()), (vec!["misplaced", "missing-field"], 2));
}

#[test]
fn names_keep_their_places_under_typographic_punctuation() {
    let text = "Scenario: Names\nA hand:\u{a0}2 Lim–Dûl’s Vault;  Erase (Not This One)\n\
                A casts: Summon: Moogle → B’s Wall (tapped, 2nd)\nExpect: All is Dust is tapped";
    let parsed = parse(text);
    assert_eq!(parsed.diagnostics, []);
    let names: Vec<&str> = parsed.scenarios[0].names().iter().map(|name| &text[name.span.range()]).collect();
    assert_eq!(names, ["Lim–Dûl’s Vault", "Erase (Not This One)", "Summon: Moogle", "Wall", "All is Dust"]);
}

#[test]
fn every_part_of_a_line_can_be_missing() {
    let lines = [
        "A battlefield: 2x Æther Hound (tapped, 2 +1/+1 counters); ",
        "A tries to block: 2 B’s Wall (in graveyard, 1st) → Bear",
        "A cannot cast: Hex -> 2 Bear; A",
        "A chooses: X=3; mode 2; ability 1; stack Bear",
        "Stop: turn 2, end step",
        "Expect: A's Aura is attached to B's Bear",
        "Expect: A library has Hex on top",
        "Expect: Bear has 2 -1/-1 counters",
    ];
    for line in lines {
        let cuts: Vec<usize> = (0..=line.len()).filter(|&at| line.is_char_boundary(at)).collect();
        for (&start, &end) in cuts.iter().flat_map(|start| cuts.iter().map(move |end| (start, end))) {
            let text = format!("Scenario: Cut\n{}{}", &line[..start], &line[end..]);
            assert!(parse(&text).diagnostics.iter().all(|it| text.get(it.span.range()).is_some()), "{text}");
        }
    }
}

#[test]
fn a_set_up_that_cannot_be_is_a_mistake() {
    let mistakes = [
        ("Priority: B", "a game that has begun"),
        ("Start: turn 2, first main\nAttacking: Bear", "cannot be attacking"),
        ("Start: turn 2, draw\nOpening hands: 7", "no opening hands"),
        ("Start: turn 1, draw\nOut of the game: B", "fewer than two"),
        ("Players: 3\nStart: turn 1, draw\nOut of the game: B\nA battlefield: Bear (owned by B)", "has no cards"),
        ("A hand: Bear (face down)", "only a permanent or a card in exile"),
        ("A battlefield: Bear (commander)", "only a Commander game"),
        ("A battlefield: Bear (tax 2)", "only a commander"),
        ("A battlefield: Bear (transfromed)", "not a way to start"),
        ("A counters: poison", "a number and a kind"),
        ("Attached: Rancor", "attached to nothing"),
    ];
    for (lines, message) in mistakes {
        let parsed = cardwright_scenario::parse(&format!("Scenario: Wrong\n{lines}\nExpect: A life is 20"));
        assert!(parsed.diagnostics.iter().any(|it| it.message.contains(message)), "{lines}: {:?}", parsed.diagnostics);
    }
}
