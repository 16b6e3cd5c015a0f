//! `cardwright search` and `stats`. What each word means is tested in `runtime/gallery`.

use crate::support::Sandbox;

const CARDS: &str = "\
Ember Imp\nR\nCreature Imp\n1/1\nRarity: common\nHaste

Ember Rite\n1 R\nSorcery\nRarity: rare\nTodo: Kicker {2} (You may pay an additional {2}.)\nTodo: Draw a card of fire.
";

fn names(sandbox: &Sandbox, arguments: &[&str]) -> Vec<String> {
    let found = sandbox.run(&[&["search"], arguments, &["--format", "json"]].concat()).exits(0).json();
    found["cards"].as_array().unwrap().iter().map(|card| card["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_query_can_be_several_words_and_begin_with_a_dash() {
    let sandbox = Sandbox::new();
    sandbox.write("set/a.card", CARDS);
    assert_eq!(names(&sandbox, &["-t:imp", "--cards", "set", "o:draw a card", "-c:u"]), ["Ember Rite"]);
    let run = sandbox.run(&["--cards", "set", "search", "-t:sorcery", "--text"]).exits(0);
    assert_eq!(run.stdout, "Ember Imp  {R}  Creature — Imp  1/1  common\n    Haste\n\n1 card.\n");
    let run = sandbox.run(&["search", "o:draw a card", "--cards", "set"]).exits(0);
    assert!(run.stdout == "No card matches.\n" && run.stderr.contains("'o:\"draw a card\"'"), "{}", run.stderr);
}

#[test]
fn the_pool_is_searched_unless_cards_are_given() {
    let sandbox = Sandbox::new();
    let sheet = "Name,Cost,Type,Text\nEmber Imp,{R},Instant,Draw a card.\nEmber Gale,{U},Instant,Blow very hard.\n";
    sandbox.write("set/a.card", CARDS).write("real.csv", sheet).run(&["pool", "update", "--from", "real.csv"]).exits(0);
    let query = "\"ember gale\" or \"ember imp\" t:instant or \"ember rite\" or !forest";
    assert_eq!(names(&sandbox, &[query]), ["Ember Gale", "Ember Imp", "Forest"]);
    assert_eq!(names(&sandbox, &[query, "--cards", "set"]), ["Ember Rite"]);
    assert_eq!(names(&sandbox, &[query, "--cards", "set", "--all"]), ["Ember Gale", "Ember Rite", "Forest"]);
}

#[test]
fn a_slip_in_a_query_is_pointed_at() {
    let run = Sandbox::new().run(&["search", "é", "tpye:imp"]).exits(2);
    assert_eq!(run.stderr, "error: `tpye` is not a search word\n  é tpye:imp\n    ^^^^\nDid you mean `type`?\n");
}

#[test]
fn stats_count_a_folder_or_its_compiled_set_and_name_broken_cards() {
    let sandbox = Sandbox::new();
    sandbox.write("set/a.card", CARDS).run(&["build", "set", "-o", "a.cardset"]).exits(0);
    let stats = |arguments: &[&str]| sandbox.run(&[&["stats", "--format", "json"], arguments].concat()).exits(0);
    let whole = stats(&["set"]).json();
    assert_eq!([&whole["finished"], &whole["unfinished"], &whole["colors"]["red"]], [1, 1, 2]);
    assert_eq!(whole["mechanics"]["keywords"][1]["name"], "kicker");
    assert_eq!(stats(&["a.cardset"]).json(), whole);

    sandbox.write("set/b.card", "Define Action: chart\nTodo: Find the way.\n\nMap\nR\nSorcery\nSpell\nResolve: chart");
    assert_eq!(stats(&["--cards", "set"]).json()["mechanics"]["own"][0]["name"], "chart");

    sandbox.write("set/b.card", "Dud\nW\nInstant\nSpell\nResolve: drwa a card");
    let run = stats(&["set", "--only", "-c:r"]);
    assert!(run.stderr.contains("drwa"));
    assert_eq!([&run.json()["cards"], &run.json()["unfinished"]], [1, 1]);
}
