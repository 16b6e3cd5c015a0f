//! `cardwright convert`

use crate::support::Sandbox;

const SHEET: &str = "Name,Cost,Type,Text,P/T
Ember Pup,1R,Creature - Gnoblin,Haste,2/1
Odd Owl,U,Creature - Bird,Hoots mysteriously.,1/1
Nothing,1,,,
";

fn with_sheet() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("set.csv", SHEET);
    sandbox
}

#[test]
fn the_report_accounts_for_every_card_and_the_folder_checks() {
    let sandbox = with_sheet();
    let report =
        sandbox.run(&["convert", "set.csv", "-o", "out", "--report", "report.json", "--format", "json"]).exits(0);
    assert_eq!(report.stdout, sandbox.read("report.json"));
    let statuses: Vec<_> =
        report.json()["cards"].as_array().unwrap().iter().map(|card| card["status"].clone()).collect();
    assert_eq!(statuses, ["converted", "unfinished", "failed"]);

    assert_eq!(sandbox.run(&["check", "out", "--format", "json"]).exits(0).json()["cards"], 2);
}

#[test]
fn the_summary_counts_and_says_what_blocked() {
    let summary = with_sheet().run(&["convert", "set.csv", "-o", "out"]).exits(0).stdout;
    assert!(summary.starts_with("3 cards from a spreadsheet: 1 converted, 1 unfinished, 1 failed.\n"), "{summary}");
    assert!(summary.contains("(Odd Owl)") && summary.contains("Nothing: line 4: it has no card type"), "{summary}");
}

#[test]
fn edits_are_overwritten_only_with_force() {
    let sandbox = with_sheet();
    sandbox.run(&["convert", "set.csv", "-o", "out"]).exits(0);
    sandbox.write("out/cards.card", "# Mine\n");
    assert!(sandbox.run(&["convert", "set.csv", "-o", "out"]).exits(2).stderr.contains("--force"));
    assert_eq!(sandbox.read("out/cards.card"), "# Mine\n");
    sandbox.run(&["convert", "set.csv", "-o", "out", "--force"]).exits(0);
    assert!(sandbox.read("out/cards.card").starts_with("Ember Pup\n"));
}

#[test]
fn a_missing_input_cannot_run_and_writes_nothing() {
    let sandbox = Sandbox::new();
    let run = sandbox.run(&["convert", "cards.txt", "-o", "out"]).exits(2);
    assert_eq!(run.stderr, "error: cannot read cards.txt: there is no such file or folder\n");
    assert!(!sandbox.path("out").exists());
}
