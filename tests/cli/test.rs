//! `cardwright test`

use insta::assert_snapshot;

use crate::support::{Run, Sandbox};

/// The status and the reason of a scenario with these lines, which `|` separates.
fn verdict(lines: &str) -> (String, String) {
    let sandbox = Sandbox::new();
    sandbox.write("one.scenario", format!("Scenario: One\n{}\n", lines.replace(" | ", "\n")));
    let run = sandbox.run(&["test", "one.scenario", "--format", "json"]);
    let result = &run.json()["scenarios"][0];
    let [status, reason] = ["status", "reason"].map(|field| result[field].as_str().unwrap_or_default().to_owned());
    assert_eq!(run.status, i32::from(status == "failed"), "{lines}");
    (status, reason)
}

#[track_caller]
fn passes(lines: &str) {
    assert_eq!(verdict(lines), ("passed".to_owned(), String::new()));
}

#[track_caller]
fn fails(lines: &str, cause: &str) {
    let (status, reason) = verdict(lines);
    assert!(status == "failed" && reason.contains(cause), "{lines}\n{status}: {reason}");
}

#[test]
fn our_own_scenarios_all_pass() {
    for folder in ["cards/core", "cards/staples", "cards/examples", "tests/rules"] {
        let path = format!("{}/{folder}", env!("CARGO_MANIFEST_DIR"));
        Sandbox::new().run(&["test", &path, "--deny-skips"]).exits(0);
    }
}

#[test]
fn a_report_shows_the_line_what_was_found_and_the_log() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "burn.scenario",
        "Scenario: Shock burns\nA battlefield: Mountain\nA hand: Shock\nA casts: Shock -> B\nWait: stack empty\n\
         Expect: B life is 17\n\nScenario: A slip\nA hand: Shcok\nExpect: A hand has 1 in all\n\n\
         Scenario: A mistake\nAt: turn 1, upkeeep\n\nScenario: Fine\nExpect: B life is 20\n",
    );
    let run = sandbox.run(&["test"]).exits(1);
    assert_snapshot!(run.stderr + &run.stdout);
    sandbox.run(&["test", "--only", "fine"]).exits(1);
}

#[test]
fn a_folder_brings_its_cards_and_so_does_a_file_beside_them() {
    let sandbox = Sandbox::new();
    sandbox.write("set/spark.card", "Spark\n0\nInstant\nSpell\nResolve: each opponent loses 7 life\n");
    sandbox.write(
        "set/spark.scenario",
        "Scenario: S\nA hand: spark\nA casts: SPARK\nWait: stack empty\nExpect: B life is 13",
    );
    sandbox.write("elsewhere/spark.scenario", sandbox.read("set/spark.scenario"));
    let status = |arguments: &[&str]| {
        let run = sandbox.run(&[&["test", "--format", "json"], arguments].concat()).exits(0);
        run.json()["scenarios"][0]["status"].clone()
    };
    assert_eq!(status(&["set"]), "passed");
    assert_eq!(status(&["set/spark.scenario"]), "passed");
    assert_eq!(status(&["elsewhere"]), "skipped");
    assert_eq!(status(&["elsewhere", "--cards", "set"]), "passed");
    sandbox.run(&["test", "elsewhere", "--deny-skips"]).exits(1);
}

#[test]
fn a_scenario_outside_the_working_folder_does_not_take_its_set() {
    let sandbox = Sandbox::new();
    sandbox.write("set/set.toml", "").write("other/rock.card", "Rock\n0\nArtifact\n");
    sandbox.write("other/a.scenario", "Scenario: S\nA hand: Rock\nExpect: A hand has 1 Rock");
    Run::of(sandbox.command(&["test", "../other/a.scenario", "--deny-skips"]).current_dir(sandbox.path("set")))
        .exits(0);
}

#[cfg(unix)]
#[test]
fn scenarios_are_found_through_links_as_cards_are() {
    let sandbox = Sandbox::new();
    sandbox.write("set/set.toml", "").write("other/a.scenario", "Scenario: S\nExpect: A life is 20");
    std::os::unix::fs::symlink("../other", sandbox.path("set/linked")).unwrap();
    assert_eq!(sandbox.run(&["test", "set"]).exits(0).stdout, "1 passed, 0 failed, 0 skipped\n");
}

#[test]
fn an_unfinished_card_skips_and_a_broken_one_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("a.scenario", "Scenario: S\nA hand: Spark\nExpect: A hand has 1 Spark");
    sandbox.write("spark.card", "Spark\n0\nInstant\nSpell\nTodo: the rest\n");
    assert!(sandbox.run(&["test"]).exits(0).stdout.contains("`Spark` is unfinished"));
    sandbox.write("spark.card", "Spark\n0\nInstant\nSpell\nResolve: destroy target\n");
    assert!(sandbox.run(&["test"]).exits(1).stderr.contains("unbound-reference"));
}

#[test]
fn nothing_to_run_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("empty.scenario", "# Later.\n");
    assert!(sandbox.run(&["test", "absent"]).exits(2).stderr.contains("absent"));
    assert!(sandbox.run(&["test"]).exits(2).stderr.contains("no scenario"));
}

#[test]
fn every_kind_of_expectation_can_fail() {
    for (expectation, found) in [
        ("A life is 19", "A life is 20"),
        ("A hand has 1 Shock", "A hand has 0 Shock (it holds nothing)"),
        ("A battlefield has 2 in all", "has 1 in all (it holds Hill Giant)"),
        ("A library has Forest on top", "has Mountain on top"),
        ("Hill Giant is 3/4", "is 3/3"),
        ("B's Hill Giant is 3/3", "there is no B's Hill Giant"),
        ("Hill Giant is tapped", "is not tapped"),
        ("Hill Giant is not red", "is red"),
        ("Hill Giant has 1 damage", "has 0 damage"),
        ("Hill Giant has 1 +1/+1 counters", "has no counters"),
        ("Hill Giant has flying", "has no keyword"),
        ("Hill Giant lacks flyng", "did you mean `flying`?"),
        ("Hill Giant lacks type Giant", "Creature — Giant"),
        ("Hill Giant is attached", "is attached to nothing"),
        ("B has 1 poison counters", "B has 0 poison counters"),
        ("A's mana pool is R", "is empty"),
        ("A has lost", "A has not lost"),
        ("the game is a draw", "the game is not over"),
        ("it is B's turn", "it is A's turn"),
    ] {
        fails(&format!("A battlefield: Hill Giant | Expect: {expectation}"), found);
    }
}

#[test]
fn an_illegal_move_says_why() {
    let terror = "A battlefield: 2 Swamp | A hand: Terror";
    fails(&format!("{terror} | B battlefield: White Knight | A casts: Terror -> White Knight"), "protection");
    fails(
        &format!("{terror} | B battlefield: White Knight; Hill Giant | A casts: Terror -> White Knight"),
        "protection",
    );
    fails(&format!("{terror} | B battlefield: Hill Giant | A casts: Terror -> Hill Giant; B"), "that is illegal");
    fails("A hand: Shock | A casts: Shock -> B", "not enough mana");
    fails("A hand: Forest | A plays: Forest", "main phase");
    fails("A casts: Shock", "there is no Shock");
    fails("A battlefield: Forest | A taps for mana: Forest -> B", "takes no target");
    fails("A battlefield: Silent Arbiter; 2 Hill Giant | A attacks: 2 Hill Giant", "Silent Arbiter");
    fails("B battlefield: Hill Giant | At: turn 1, declare attackers | B attacks: Hill Giant", "it is A's turn");
    fails(
        "A battlefield: Pithing Needle; Zuran Orb; Forest | A chooses: Zuran Orb | A activates: Zuran Orb",
        "Pithing Needle",
    );
    fails("At: turn 2, upkeep | At: turn 1, upkeep", "already past");
}

#[test]
fn cannot_fails_on_a_legal_move_and_changes_nothing() {
    let board = "A battlefield: Mountain; Hill Giant | A hand: Shock";
    fails(&format!("{board} | A cannot cast: Shock"), "that is legal");
    fails(&format!("{board} | A cannot attack: Hill Giant"), "that is legal");
    passes(&format!(
        "{board} | A cannot attack: Mountain | B cannot cast: Shock | At: turn 1, upkeep | A casts: Shock -> B"
    ));
}

#[test]
fn a_strict_scenario_uses_every_answer_and_lacks_none() {
    let board = "A battlefield: Zuran Orb; 2 Forest";
    passes(&format!("{board} | A activates: Zuran Orb"));
    fails(&format!("{board} | A chooses: yes | A activates: Zuran Orb"), "`yes` is left over");
    fails(&format!("{board}; Island | A activates: Zuran Orb"), "The options: Forest; Island");
    fails(&format!("{board}; Island | A chooses: Swamp | A activates: Zuran Orb"), "`Swamp`, does not fit");
    let namesakes = "A battlefield: Mountain; Hill Giant | A hand: Shock | B battlefield: Hill Giant";
    fails(&format!("{namesakes} | A casts: Shock -> Hill Giant"), "A's Hill Giant; B's Hill Giant");
}

#[test]
fn triggers_go_on_the_stack_oldest_first_unless_an_answer_says_otherwise() {
    let board = "A battlefield: Phantasmal Forces; Bringer of the Blue Dawn";
    passes(&format!("{board} | A chooses: yes | Wait: one resolves | Expect: A hand has 2 in all"));
    passes(&format!(
        "{board} | A chooses: stack Bringer of the Blue Dawn | Wait: one resolves | Expect: A graveyard has 1 in all"
    ));
}

#[test]
fn a_search_finds_payments_and_names_and_knows_when_it_has_tried_everything() {
    let board = "Choices: any | A battlefield: Plains; Island; Swamp | A hand: Pithing Needle | B battlefield: Zuran Orb; Forest \
                 | At: turn 1, first main | A casts: Pithing Needle | Wait: stack empty";
    passes(&format!("{board} | B cannot activate: Zuran Orb | Expect: Swamp is tapped"));
    passes(&format!("{board} | B activates: Zuran Orb | Expect: Plains is tapped"));
    fails(&format!("{board} | Expect: A battlefield has 3 Plains"), "every one was tried");
}

#[test]
fn a_search_gives_up_at_its_limit() {
    fails(
        "Choices: any | A battlefield: 9 Island | A hand: 9 Brainstorm; Shock; Hex; Terror; Singe; Forest; Swamp \
         | A casts: Brainstorm | A casts: Brainstorm | A casts: Brainstorm | Wait: stack empty | Expect: A has won",
        "the search gave up",
    );
}

#[test]
fn trying_an_illegal_declaration_keeps_what_it_can() {
    passes(
        "A battlefield: Silent Arbiter; 2 Hill Giant | A tries to attack: 2 Hill Giant; Craw Wurm | \
         Stop: turn 1, end of combat | Expect: B life is 17",
    );
}
