//! Sets that are checked, built and played together, each with its own meaning of a name.

use cardwright_ir::CardSet;

use crate::support::Sandbox;

/// A set with its own `cycle`, `cycling` and `smolder`.
fn set(name: &str, life: u8) -> String {
    format!(
        "Define Action: cycle\nResolve: you gain {life} life\n\n\
         Define Keyword: cycling (price: cost)\nActivated Ability\nCost: price, discard this\nResolve: cycle\n\n\
         Define Keyword: smolder\nTriggered Ability\nTrigger: this dies\nResolve: cycle\n\n\
         {name} Imp\nR\nCreature Imp\n1/1\nSmolder, cycling 0\n\n\
         {name} Banner\n1\nArtifact\nStatic Ability\nEffect: creatures with smolder get +1/+1\n"
    )
}

const PLAIN: &str = "Plain Imp\nR\nCreature Imp\n1/1\nCycling 0\n\n\
    Plain Watcher\n1\nArtifact\nTriggered Ability\nTrigger: you cycle a card\nResolve: you gain 100 life\n";

fn cycling(card: &str, life: u8) -> String {
    format!(
        "Scenario: {card} is cycled\nA battlefield: Plain Watcher\nA hand: {card}\nAt: turn 1, first main\n\
         A activates: {card}\nWait: stack empty\nExpect: A life is {life}\n\n"
    )
}

fn three_sets() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("ash/cards.card", set("Ash", 1)).write("bog/cards.card", set("Bog", 2));
    sandbox.write("cinder/cards.card", set("Cinder", 1)).write("plain/cards.card", PLAIN);
    let banner = "Scenario: only the same keyword counts\nA battlefield: Ash Banner; Ash Imp; Bog Imp; Cinder Imp\n\
        At: turn 1, first main\nExpect: Ash Imp is 2/2\nExpect: Cinder Imp is 2/2\nExpect: Bog Imp is 1/1\n\
        Expect: Bog Imp has smolder\n";
    let scenarios = [cycling("Ash Imp", 21), cycling("Bog Imp", 22), cycling("Plain Imp", 120), banner.into()];
    sandbox.write("tests/all.scenario", scenarios.concat());
    sandbox
}

#[track_caller]
fn passes(sandbox: &Sandbox, cards: &[&str]) {
    let cards = cards.iter().flat_map(|path| ["--cards", path]);
    let arguments: Vec<&str> = ["test", "tests", "--deny-skips", "--format", "json"].into_iter().chain(cards).collect();
    assert_eq!(sandbox.run(&arguments).exits(0).json()["passed"], 4);
}

#[test]
fn each_set_keeps_its_meaning_however_they_are_brought_together() {
    let (sandbox, sets) = (three_sets(), ["ash", "bog", "cinder", "plain"]);
    passes(&sandbox, &sets);
    passes(&sandbox, &["plain", "cinder", "bog", "ash"]);
    sandbox.run(&[&["build", "-o", "all.cardset"], &sets[..]].concat()).exits(0);
    passes(&sandbox, &["all.cardset"]);
    for set in sets {
        sandbox.run(&["build", set, "-o", &format!("{set}.cardset")]).exits(0);
        sandbox.write(&format!("{set}/set.toml"), "");
    }
    passes(&sandbox, &["ash.cardset", "bog.cardset", "cinder", "plain.cardset"]);
    passes(&sandbox, &["."]);
}

#[test]
fn the_parts_of_one_set_share_what_it_hides() {
    let own = "Define Action: scry\nResolve: you gain 1 life\n";
    let (user, other) = ("Seer\nU\nInstant\nSpell\nResolve: scry\n", "\nStone\n1\nArtifact\n");
    let sandbox = Sandbox::new();
    // Definitions alone, loose files of one folder, and folders under one `set.toml`.
    sandbox.write("words/own.card", own).write("cards/seer.card", user);
    sandbox.write("loose/own.card", [own, other].concat()).write("loose/seer.card", user);
    sandbox.write("set/set.toml", "").write("set/a/own.card", [own, other].concat()).write("set/b/seer.card", user);
    for [definer, user] in [["words", "cards"], ["loose/own.card", "loose/seer.card"], ["set/a", "set/b"]] {
        sandbox.run(&["check", user, definer]).exits(0);
        sandbox.run(&["check", user, "--cards", definer]).exits(0);
    }
    sandbox.run(&["check", "set/b"]).exits(0);
    // For another set, `scry` still takes a number.
    sandbox.run(&["check", "cards", "--cards", "set"]).exits(1);
}

#[test]
fn a_set_can_borrow_a_word_unless_two_others_dispute_it() {
    let sandbox = three_sets();
    sandbox.write("guest/cards.card", "Guest\n1\nCreature\n1/1\nSmolder\n");
    sandbox.run(&["check", "guest", "ash", "cinder"]).exits(0);
    sandbox.run(&["check", "guest", "--cards", "bog"]).exits(0);
    let found = sandbox.run(&["check", "guest", "ash", "bog", "--format", "json"]).exits(1).json();
    let found = &found["diagnostics"][0];
    assert!(found["code"] == "duplicate-name" && found["line"] == 5, "{found}");
    assert!(found["message"].as_str().unwrap().starts_with("`smolder` has one meaning in ash"), "{found}");
}

#[test]
fn a_subtype_of_another_kind_stays_apart_in_a_compiled_set() {
    let sandbox = Sandbox::new();
    let cards = "Define Artifact Types: Elf\n\nIdol\n1\nArtifact Creature Elf\n1/1\n\n\
        Totem\n1\nArtifact\nStatic Ability\nEffect: Elves get +1/+1\n";
    let scenario = "Scenario: kinds\nA battlefield: Idol; Totem; Scout\nAt: turn 1, first main\n\
        Expect: Idol is 2/2\nExpect: Idol has type Elf\nExpect: Scout is 1/1\n";
    sandbox.write("own/cards.card", cards).write("tests/a.scenario", scenario);
    sandbox.write("plain/cards.card", "Scout\n1\nCreature Elf\n1/1\n");
    sandbox.run(&["build", "own", "plain", "-o", "both.cardset"]).exits(0);
    sandbox.run(&["test", "tests", "--cards", "both.cardset", "--deny-skips"]).exits(0);
    let set = CardSet::from_bytes(&std::fs::read(sandbox.path("both.cardset")).unwrap()).unwrap();
    let elves: Vec<_> = set.subtypes.iter().filter(|(name, _)| name.as_str() == "Elf").collect();
    assert!(matches!(elves[..], [first, second] if first.0 != second.0), "{elves:?}");
}

#[test]
fn sets_are_exported_together_only_if_they_agree() {
    let sandbox = three_sets();
    let cards = sandbox.run(&["export", "ash", "cinder", "--to", "json"]).exits(0).json();
    assert_eq!(cards[0]["cardwright_definitions"].as_str().unwrap().matches("Define ").count(), 3);
    for other in ["bog", "plain"] {
        let run = sandbox.run(&["export", "ash", other, "--to", "json"]).exits(2);
        assert!(run.stderr.contains("`cycle` means different things"), "{}", run.stderr);
    }
}

#[test]
fn two_sets_can_have_one_card_and_not_two_of_one_name() {
    let sandbox = Sandbox::new();
    sandbox.write("a/cards.card", set("Ash", 1)).write("b/cards.card", set("Ash", 1));
    assert!(sandbox.run(&["build", "a", "b", "-o", "both.cardset"]).exits(0).stdout.contains("2 playable"));
    sandbox.write("b/cards.card", set("Ash", 2));
    assert!(sandbox.run(&["build", "a", "b", "-o", "both.cardset"]).exits(1).stdout.contains("duplicate-name"));
}
