//! `cardwright fmt`

use cardwright_driver::{RulesText, Source, bundled_sources, compile, standard_library, standard_sources};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use crate::support::Sandbox;

const UNTIDY: &str = "\n\n# About frogs\nPond Frog  \n{1}{G}\nCreature — Frog\n1/1\nReach ,trample\n\n\nActivated Ability\n\n\
    Text: {T}:  Hop.\nCost:{T},{G}\nResolve :  for each   player :\n\t# Everyone\n\tthey gain ( 1 plus 1 ) life\n\
    Choice\nU\nInstant\nSpell\nChoose: 1\n•   Target: creature you don’t control\n  Resolve: tap target\n\
    - Resolve: draw a crad\n   # The end";
const TIDY: &str = "# About frogs\nPond Frog\n1 G\nCreature Frog\n1/1\nReach, trample\n\nActivated Ability\n\
    Text: {T}:  Hop.\nCost: tap, G\nResolve: for each player:\n  # Everyone\n  they gain (1 plus 1) life\n\n\
    Choice\nU\nInstant\nSpell\nChoose: 1\n- Target: creature you don't control\n  Resolve: tap target\n\
    - Resolve: draw a crad\n# The end\n";

#[test]
fn check_names_untidy_files_and_formatting_mends_them() {
    let sandbox = Sandbox::new();
    sandbox.write("a.card", UNTIDY).write("b.card", TIDY);
    assert_eq!(sandbox.run(&["fmt", "--check"]).exits(1).stdout, "would change: ./a.card\n1 of 2 files would change\n");
    assert_eq!(sandbox.read("a.card"), UNTIDY);
    assert_eq!(sandbox.run(&["fmt", "a.card", "--format", "json"]).exits(0).json()["changed"][0], "a.card");
    assert_eq!(sandbox.read("a.card"), TIDY);
    sandbox.run(&["fmt", "--check"]).exits(0);
}

#[test]
fn windows_files_stay_windows_files() {
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let sandbox = Sandbox::new();
    sandbox.write("a.card", windows(UNTIDY)).run(&["fmt"]).exits(0);
    assert_eq!(sandbox.read("a.card"), windows(TIDY));
    sandbox.run(&["fmt", "--check"]).exits(0);
}

#[test]
fn other_files_are_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("notes.txt", UNTIDY).run(&["fmt", "notes.txt"]).exits(0);
    assert_eq!(sandbox.read("notes.txt"), UNTIDY);
}

#[test]
fn one_file_that_cannot_be_written_leaves_all_as_they_were() {
    let sandbox = Sandbox::new();
    sandbox.write("a.card", UNTIDY).write("b.card", UNTIDY);
    let mut permissions = std::fs::metadata(sandbox.path("b.card")).unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(sandbox.path("b.card"), permissions).unwrap();
    assert!(sandbox.run(&["fmt"]).exits(2).stderr.contains("b.card: it is read-only"));
    assert_eq!(sandbox.read("a.card"), UNTIDY);
}

/// The text as a careless typist might lay it out, with numbered comments.
fn scrambled(text: &str, random: &mut Random) -> String {
    let mut result = String::new();
    for (number, line) in text.lines().enumerate() {
        let (value, spaces) = (line.trim_start(), |random: &mut Random| *["", " ", "  ", "\t"].choose(random).unwrap());
        let indent = &line[..line.len() - value.len()];
        match random.random_range(0..12) {
            0 => result += &format!("{}# remark {number}\n", spaces(random)),
            1 if value.contains(':') => result += "\n\n",
            _ => {}
        }
        let is_script =
            ["Resolve:", "Target:", "Cost:", "Effect:", "Trigger:"].iter().any(|label| value.starts_with(label));
        let spaced = |character: char| match character {
            ' ' | ',' | '(' | ':' if is_script && !value.contains('"') => format!("{character}{}", spaces(random)),
            _ => character.to_string(),
        };
        result += &format!("{indent}{}{}\n", value.chars().map(spaced).collect::<String>(), spaces(random));
    }
    result
}

fn compiled(text: &str) -> Vec<cardwright_ir::Card> {
    let compilation = compile(vec![Source::new("a.card", text)], standard_library(), RulesText::Oracle);
    assert_eq!(compilation.diagnostics().find(|(_, it)| it.is_error()).map(|(_, it)| it), None);
    let cards = compilation.into_card_set().cards.into_iter();
    cards.map(cardwright_ir::Card::without_script).collect()
}

fn comments(text: &str) -> Vec<&str> {
    text.lines().map(str::trim).filter(|line| line.starts_with('#')).collect()
}

#[test]
fn formatting_keeps_the_compiled_cards_and_the_comments_and_is_idempotent() {
    let format = |text: &str| cardwright_dsl::format(text, standard_library().lexicon());
    let mut random = Random::seed_from_u64(5);
    for source in bundled_sources().into_iter().chain(standard_sources()) {
        let untidy = scrambled(&source.text, &mut random);
        let tidy = format(&untidy);
        assert_eq!(compiled(&tidy), compiled(&untidy), "{}", source.name());
        assert_eq!(comments(&tidy), comments(&untidy));
        assert_eq!(format(&tidy), tidy);
        let script = |text: &str| {
            text.lines().filter(|it| !it.is_empty() && comments(it).is_empty()).collect::<Vec<_>>().join("\n")
        };
        assert_eq!(script(&tidy), script(&format(&source.text)));
    }
}

#[test]
fn broken_text_keeps_its_words_and_settles() {
    let format = |text: &str| cardwright_dsl::format(text, standard_library().lexicon());
    let mut random = Random::seed_from_u64(6);
    let sources = bundled_sources();
    let lines: Vec<&str> = sources.iter().flat_map(|source| source.text.lines()).collect();
    for _ in 0..300 {
        let mut broken = String::new();
        for line in &lines[random.random_range(0..lines.len() - 20)..][..20] {
            let cut = &line[line.floor_char_boundary(random.random_range(0..=line.len()))..];
            broken += [cut, "", &format!("   {line}"), line, line, line, line, line, line].choose(&mut random).unwrap();
            broken.push('\n');
        }
        let (tidy, letters) = (format(&broken), |text: &str| text.replace(|it: char| !it.is_alphanumeric(), ""));
        assert_eq!(letters(&tidy), letters(&broken));
        assert_eq!(format(&tidy), tidy, "{broken}");
    }
}
