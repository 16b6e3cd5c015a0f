//! `cardwright convert`

use crate::printing::png;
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
fn a_conflict_is_reported_until_it_is_settled_or_forced() {
    let sandbox = with_sheet();
    let convert = |more: &[&str]| sandbox.run(&[&["convert", "set.csv", "-o", "out"], more].concat());
    convert(&[]).exits(0);
    sandbox.write("out/cards.card", sandbox.read("out/cards.card").replace("Haste", "Menace"));
    sandbox.write("set.csv", SHEET.replace("Haste", "Reach"));
    let summary = convert(&[]).exits(0).stdout;
    assert!(summary.contains("Ember Pup: changed both here and in the source (rules). See conflicts/ember-pup.txt"));
    let conflict = &convert(&["--format", "json"]).exits(0).json()["merge"]["conflicts"][0];
    assert_eq!([&conflict["name"], &conflict["kind"], &conflict["file"]], ["Ember Pup", "card", "cards.card"]);
    assert!(sandbox.read(&format!("out/{}", conflict["source_version"].as_str().unwrap())).ends_with("\nReach\n"));
    assert!(sandbox.read("out/cards.card").ends_with("\nMenace\n"));
    sandbox.run(&["build", "out", "-o", "out.cardset"]).exits(0);

    assert!(convert(&["--take", "Ember Pop"]).exits(2).stderr.contains("is called \"Ember Pop\""));
    for settling in [&["--take", "ember pup"][..], &["--force"]] {
        sandbox.write("out/cards.card", sandbox.read("out/cards.card").replace("Reach", "Menace"));
        convert(settling).exits(0);
        assert!(sandbox.read("out/cards.card").ends_with("\nReach\n") && !sandbox.path("out/conflicts").exists());
    }
}

#[test]
fn a_folder_inside_a_set_stays_a_part_of_it() {
    let sandbox = Sandbox::new();
    sandbox.run(&["new", "ember"]).exits(0);
    sandbox.write("more.csv", "Name,Cost,Type,Text,P/T,Art\nSoot Rat,R,Creature - Rat,Smolder 1,1/1,rat.png\n");
    let summary = sandbox.write("rat.png", png(1, 1)).run(&["convert", "more.csv", "-o", "ember/more"]).exits(0).stdout;
    assert!(summary.contains("1 converted") && summary.contains("is a part of the set in"), "{summary}");
    assert!(sandbox.read("ember/more/cards.card").contains("Art: more/art/rat.png"));
    assert!(!sandbox.path("ember/more/set.toml").exists());
    sandbox.run(&["check", "ember", "--deny-warnings"]).exits(0);
}

#[test]
fn a_missing_input_cannot_run_and_writes_nothing() {
    let sandbox = Sandbox::new();
    let run = sandbox.run(&["convert", "cards.txt", "-o", "out"]).exits(2);
    assert_eq!(run.stderr, "error: cannot read cards.txt: there is no such file or folder\n");
    assert!(!sandbox.path("out").exists());
}
