//! A set's own mechanics, from their reminder text to play.

use crate::support::Sandbox;

fn statuses(report: &serde_json::Value, list: &str) -> Vec<String> {
    let status = |item: &serde_json::Value| item["status"].as_str().unwrap().to_owned();
    report[list].as_array().unwrap().iter().map(status).collect()
}

#[test]
fn mechanics_of_every_kind_play_as_their_reminders_say() {
    let sandbox = Sandbox::new();
    sandbox.write("cards.csv", include_str!("../mechanics/cards.csv"));
    let report = sandbox.run(&["convert", "cards.csv", "-o", "set", "--format", "json"]).exits(0).json();
    assert_eq!(report["unfinished"], 0, "{:#}", report["blockers"]);
    sandbox.write("set/cards.scenario", include_str!("../mechanics/cards.scenario"));
    sandbox.run(&["test", "set", "--deny-skips"]).exits(0);
}

const UNREADABLE: &str = r#"Name,Cost,Type,P/T,Text
Pup,R,Creature - Dog,1/1,"Juggle 2 (Whenever this creature attacks, knit two hats.)"
Hound,R,Creature - Dog,1/1,Juggle 3
Sway,R,Sorcery,,"Wobble 2. (To wobble 2, spin two plates.)"
Cull,R,Sorcery,,Destroy target shiny creature. (A creature is shiny if it glitters.)
Build,R,Sorcery,,"Create a Widget token. (It's an artifact with ""{T}: Whistle."")"
"#;

#[test]
fn mending_a_stub_finishes_every_card_that_uses_it() {
    let sandbox = Sandbox::new();
    sandbox.write("cards.csv", UNREADABLE);
    let report = sandbox.run(&["convert", "cards.csv", "-o", "set", "--format", "json"]).exits(0).json();
    assert_eq!(statuses(&report, "cards"), ["unfinished"; 5]);
    assert_eq!(report["blockers"][0]["cards"], 2);
    assert!(report["blockers"][0]["cause"].as_str().unwrap().contains("\"knit N hats"), "{report:#}");
    let warned = sandbox.run(&["check", "set"]).exits(0);
    assert!((warned.stdout + &warned.stderr).contains("until the definition of `juggle` is finished"));

    let mut scripts = [
        "Triggered Ability\nTrigger: this attacks\nResolve: you gain N life",
        "Resolve: you gain N life",
        "Activated Ability\nCost: tap\nResolve: scry 1",
        "Means: artifact",
    ]
    .into_iter();
    let mend = |line| if str::starts_with(line, "Todo:") { scripts.next().unwrap() } else { line };
    let stubs = sandbox.read("set/definitions.card");
    sandbox.write("set/definitions.card", stubs.lines().map(mend).collect::<Vec<_>>().join("\n"));
    let names = "Scenario: all can be played\nA hand: Pup; Sway; Cull; Build\nA battlefield: Hound\n";
    sandbox
        .write("set/all.scenario", format!("{names}A attacks: Hound\nStop: turn 1, end step\nExpect: A life is 23\n"));
    sandbox.run(&["test", "set", "--deny-skips"]).exits(0);
}

#[test]
fn a_definition_that_was_written_by_hand_is_used() {
    let sandbox = Sandbox::new();
    let definition = "Define Keyword: juggle (N: number)\nTriggered Ability\nTrigger: this attacks\nResolve: scry N\n";
    sandbox.write("own.card", definition).write("cards.csv", UNREADABLE);
    let report =
        sandbox.run(&["convert", "cards.csv", "-o", "set", "--cards", "own.card", "--format", "json"]).exits(0);
    assert_eq!(statuses(&report.json(), "cards")[..2], ["converted"; 2]);
    assert!(!sandbox.read("set/definitions.card").contains("juggle"));
}
