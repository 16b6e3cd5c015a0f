//! `cardwright booster`, `sealed`, `draft` and `sim --limited`

use std::fs::File;

use serde_json::{Value, json};

use crate::support::{Run, Sandbox};

const SMALL_PACKS: &str = "name = \"Dunes\"\n[booster]\ncommon = 3\nrare = 0.5\nmythic = 0.5\n";

/// A set of eight creatures, one of them with a keyword of the set's own, and an unfinished card.
fn with_set(manifest: &str) -> Sandbox {
    let card = |(name, rarity): (&str, &str)| format!("{name}\n1 G\nCreature Beast\n4/1\nRarity: {rarity}\n\n");
    let commons = ["Dune Ox", "Dune Owl", "Elk", "Fox", "Gnu"].map(|name| (name, "common"));
    let cards: String = commons.into_iter().chain([("Hare", "rare"), ("Ibis", "mythic")]).map(card).collect();
    let more = "Define Keyword: sandy\nReminder: It is hard to find.\nHexproof\n\n\
                Jay\nG\nCreature Bird\n1/1\nRarity: common\nSandy\n\nKite\nG\nSorcery\nTodo: Juggle.\n";
    let sandbox = Sandbox::new();
    sandbox.write("set/cards.card", cards + more).write("set/set.toml", manifest);
    sandbox
}

fn run(sandbox: &Sandbox, line: &str) -> Run {
    sandbox.run(&line.split(' ').collect::<Vec<_>>())
}

#[track_caller]
fn has_all(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no {part} in:\n{text}"));
}

#[test]
fn the_layout_survives_a_build_and_goes_to_draftmancer() {
    let sandbox = with_set(SMALL_PACKS);
    run(&sandbox, "build set -o set.cardset").exits(0);
    let opened = run(&sandbox, "booster --cards set.cardset --seed 1 --count 9 --format json").exits(0);
    assert_eq!(opened.stderr, "Unfinished cards left out: 1, such as Kite.\n");
    assert!(opened.json()["boosters"].as_array().unwrap().iter().all(|pack| pack.as_array().unwrap().len() == 4));
    assert_eq!(opened.stdout, run(&sandbox, "booster --cards set --seed 1 --count 9 --format json").stdout);
    assert_eq!(
        run(&sandbox, "export set.cardset --to draftmancer").exits(0).stdout.matches("\"weight\": 500").count(),
        2
    );
}

#[test]
fn a_mistake_in_the_layout_stops_only_what_opens_packs() {
    let mistakes = [
        ("[booster]\ncomon = 10", "`comon` is under `[booster]`"),
        ("[booster]\ncommon = \"10\"", "with no quotes"),
        ("[booster]\ncommon = 1e99", "from 1 to 100 cards"),
        ("cube = 15\n[booster]\nrare = 1", "either `cube` or the rarities"),
        ("booster = \"mine\"", "write the heading"),
    ];
    for (manifest, message) in mistakes {
        has_all(&run(&with_set(manifest), "booster --cards set").exits(2).stderr, &["set.toml", message]);
    }
    run(&with_set("cube = true"), "build set -o set.cardset").exits(0);
}

#[test]
fn a_cube_is_a_list_of_any_cards() {
    let sandbox = with_set("cube = 3");
    sandbox.write("cube.txt", "2 Elk\nShock\n\nKite\n9 Forest\n").write("slip.txt", "1 Elk\n1 Shok\n");
    let opened = run(&sandbox, "booster --cards set --cube cube.txt --count 2").exits(0);
    has_all(&opened.stderr, &["such as Kite", "3 cards run out"]);
    assert_eq!(["Elk  ", "Shock  ", "Forest"].map(|name| opened.stdout.matches(name).count()), [4, 2, 0]);
    has_all(
        &run(&sandbox, "sealed --cards set --cube slip.txt").exits(2).stderr,
        &["line 2", "did you mean \"Shock\""],
    );
}

#[test]
fn a_sealed_deck_of_the_bundled_cards_can_be_played() {
    let sandbox = Sandbox::new();
    let opened = run(&sandbox, "sealed --seed 1 -o deck.txt --format json").exits(0).json();
    let checked = run(&sandbox, "deck check deck.txt --format json").exits(0).json();
    assert_eq!((&checked["list"], &checked["cards"], &checked["warnings"]), (&opened["list"], &json!(40), &json!([])));
    assert_eq!(opened["pool"].as_array().unwrap().len(), 90);
}

fn draft(sandbox: &Sandbox, options: &str, typed: &str) -> Run {
    let line = format!("draft --cards set --seed 1 {options}");
    let input = File::open(sandbox.write("typed", typed).path("typed")).unwrap();
    Run::of(sandbox.command(&line.split(' ').collect::<Vec<_>>()).stdin(input))
}

#[test]
fn a_person_drafts_and_a_slip_loses_nothing() {
    let sandbox = with_set("cube = 8");
    let typed = "undo\n0\n99\nYak\ndune\nsuggest\nelk\nundo\nDUNE OWL\npicks\n";
    let left = draft(&sandbox, "-o deck.txt", typed).exits(0);
    let said = ["not picked yet", "from 1 to 8", "no \"Yak\"", "That could be", "A bot would take", "You put back Elk"];
    has_all(&left.stdout, &said);
    has_all(
        &left.stdout,
        &["Pack 1 of 3, pick 2", "Jay  {G}  Creature — Bird  1/1  (common)\n       Sandy", "  1 Dune Owl  {1}{G}"],
    );
    has_all(&run(&sandbox, "deck check deck.txt --cards set").exits(0).stdout, &["main deck 40, sideboard 1"]);

    has_all(&draft(&sandbox, "--auto -o deck.txt", "").exits(2).stderr, &["is there already"]);
    let picks = left.stderr.lines().find_map(|line| line.split_once("--seed 1 ")).unwrap().1;
    let result = draft(&sandbox, &format!("{picks} -o deck.txt --format json"), &"1\n".repeat(23)).exits(0);
    assert_eq!((&result.json()["pool"][0], result.json()["pool"].as_array().unwrap().len()), (&json!("Dune Owl"), 24));
    assert!(!result.stderr.contains("A bot makes"));
    has_all(&draft(&sandbox, "--picks 1,8", "").exits(2).stderr, &["pick 2 has no card 8"]);
}

#[test]
fn a_study_is_reported_compared_and_learned_from() {
    let sandbox = with_set(SMALL_PACKS);
    let play = "sim --limited draft --cards set --games 2 --bots random --format json";
    let mut study = run(&sandbox, play).exits(0).json();
    assert_eq!(
        (&study["games"], &study["colors"][0]["colors"], &study["colors"][0]["games"]),
        (&json!(2), &json!("G"), &json!(4))
    );
    assert_eq!((&study["cards"][2]["name"], &study["cards"][2]["rarity"]), (&json!("Elk"), &json!("common")));
    study["cards"][2]["evidence"] = json!({"games": 1000, "total": 300_000_000});
    sandbox.write("old.json", study.to_string());

    let list = run(&sandbox, "export set --to draftmancer --ratings old.json").exits(0);
    assert!(list.stdout.lines().any(|line| line.contains("\"Elk\"") && line.contains("\"rating\":5.0")), "{list:?}");
    assert!(!list.stderr.contains("edited since"), "{list:?}");
    sandbox.write("cube.txt", "Elk\nFox\nGnu\nJay\n");
    assert_eq!(
        draft(&sandbox, "--auto --cube cube.txt --ratings old.json --format json", "").exits(0).json()["pool"][0],
        "Elk"
    );

    let script = sandbox.read("set/cards.card").replace("Fox\n1 G", "Fox\nG").replace("Gnu", "Gnat");
    let compared = run(sandbox.write("set/cards.card", script), &format!("{play} --compare old.json")).exits(0);
    let names = ["edited", "added", "removed"].map(|part| compared.json()["comparison"][part][0]["name"].clone());
    assert_eq!(names, ["Fox", "Gnat", "Gnu"].map(Value::from));

    sandbox.write("new.json", &compared.stdout).write("elk.card", "Elk\n1 G\nCreature Beast\n4/1\n");
    let merged = run(&sandbox, "sim --merge new.json --compare old.json --cards elk.card --html report.html").exits(0);
    has_all(
        &merged.stdout,
        &["Dunes in draft: 2 games", "Left out as unfinished: Kite", "Removed: Gnu", "rank correlation"],
    );
    has_all(&merged.stderr, &["no picture: 7"]);
    assert_eq!(sandbox.read("report.html").matches("data:image/jpeg").count(), 1);
    has_all(&run(&sandbox, "sim --merge new.json old.json").exits(2).stderr, &["cannot add old.json"]);
}

#[test]
fn what_cannot_apply_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("cut.json", "{\"limited\": \"draft\", \"games\": 3");
    sandbox.write("decks.json", include_str!("../compatibility/version-1-study.json"));
    let refusals = [
        ("sim --limited draft clockwork", "cannot be used with"),
        ("sim --limited draft --rules commander", "cannot be used with"),
        ("sim --limited draft --game 3", "cannot be used with"),
        ("sim --cube cube.txt", "--limited"),
        ("sim --limited draft --bots greedy,random", "one name"),
        ("sim --limited draft --compare decks.json", "the other of decks"),
        ("sim --merge cut.json", "cut.json is not the output of"),
        ("sealed --ratings decks.json", "a study of decks"),
        ("export set --to csv --ratings cut.json", "is for Draftmancer"),
    ];
    for (line, message) in refusals {
        has_all(&run(&sandbox, line).exits(2).stderr, &[message]);
    }
}
