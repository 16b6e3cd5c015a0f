//! `cardwright sim`

use serde_json::Value;

use crate::support::Sandbox;

/// The result of some games between random bots.
fn sim(sandbox: &Sandbox, arguments: &[&str]) -> Value {
    sandbox.run(&[&["sim", "--bots", "random,random", "--format", "json"], arguments].concat()).exits(0).json()
}

fn count(value: &Value) -> u64 {
    value.as_u64().unwrap_or_else(|| panic!("{value} is not a count"))
}

#[test]
fn with_no_decks_the_starters_play() {
    let run = Sandbox::new().run(&["sim", "--games", "2"]).exits(0);
    assert!(["2 games", "Goblin Warband", "Wild Hunt", "greedy"].iter().all(|it| run.stdout.contains(it)), "{run:?}");
    assert_eq!(run.stderr, "");
}

#[test]
fn one_seed_gives_one_result_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    let play =
        |seed, threads| sim(&sandbox, &["random", "--games", "24", "--per-card", "--seed", seed, "--threads", threads]);
    let result = play("7", "1");
    assert_eq!(result, play("7", "3"));
    assert_ne!(result["lengths"], play("8", "1")["lengths"]);
    assert_eq!(count(&result["wins"][0]) + count(&result["wins"][1]) + count(&result["draws"]), 24);
}

#[test]
fn the_decks_take_turns_to_play_first() {
    // Whoever plays second draws first, and so runs out of cards first: in turn 8, with three to draw.
    let result = sim(Sandbox::new().write("lands.txt", "10 Forest"), &["lands.txt", "--games", "10"]);
    assert_eq!((count(&result["wins"][0]), count(&result["first_player_wins"]), count(&result["turns"])), (5, 10, 80));
}

#[test]
fn results_add_up_unless_they_repeat_games() {
    let sandbox = Sandbox::new();
    let [one, two] = ["1", "2"].map(|seed| sim(&sandbox, &["--games", "5", "--per-card", "--seed", seed]));
    sandbox.write("1.json", one.to_string()).write("2.json", two.to_string());
    let sum = sandbox.run(&["sim", "--merge", "1.json", "2.json", "--format", "json"]).exits(0).json();
    for field in ["/games", "/wins/1", "/turns", "/players/0/cards/1/drawn", "/players/1/cards/0/won_when_cast"] {
        let at = |study: &Value| count(study.pointer(field).unwrap());
        assert_eq!(at(&sum), at(&one) + at(&two), "{field}");
    }
    assert!(sandbox.run(&["sim", "--merge", "1.json", "1.json"]).exits(2).stderr.contains("repeats games of seed 1"));
    sandbox.write("3.json", sim(&sandbox, &["clockwork", "--games", "1", "--seed", "3"]).to_string());
    assert!(sandbox.run(&["sim", "--merge", "1.json", "3.json"]).exits(2).stderr.contains("other decks"));
}

#[test]
fn cards_are_counted_and_their_text_stays_text() {
    let sandbox = Sandbox::new();
    let abilities = "Triggered Ability\nTrigger: this enters\nResolve: you gain 1 life\n\
                     Activated Ability\nText: <script>alert(1)</script>\nCost: 9\nResolve: you gain 1 life\n";
    sandbox.write("idol.card", format!("Idol\n0\nArtifact\n{abilities}"));
    sandbox.write("idols.txt", "// Name: <b>Idols\n9 Idol");
    let result = sim(&sandbox, &["idols.txt", "--cards", "idol.card", "--games", "6", "--html", "report.html"]);
    let idol = &result["players"][0]["cards"][0];
    assert_eq!(["games", "drawn", "cast", "won_when_drawn"].map(|field| count(&idol[field])), [6, 6, 6, 3]);
    assert!(count(&idol["abilities"][0]["uses"]) >= 6 && count(&idol["abilities"][1]["uses"]) == 0);
    let page = sandbox.read("report.html");
    assert!(page.contains("Never used") && page.contains("&lt;script&gt;") && page.contains("&lt;b&gt;Idols"));
    assert!(page.contains("<svg") && !page.contains("<script"));
}

#[test]
fn one_game_of_a_series_can_be_read() {
    let sandbox = Sandbox::new();
    let result = sim(&sandbox, &["--game", "3"]);
    let log = sandbox.run(&["sim", "--bots", "random", "--game", "3"]).exits(0).stdout;
    assert_eq!(log.matches("\nTurn ").count() as u64, count(&result["turns"]));
    assert!(log.contains(if result["wins"][0] == 1 { "\nA wins" } else { "\nB wins" }));
}

#[test]
fn an_unknown_bot_is_named() {
    assert!(
        Sandbox::new().run(&["sim", "--bots", "greedy,clever"]).exits(2).stderr.contains("no bot called \"clever\"")
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_replay_that_does_not_fit_on_the_disk_gets_a_plain_message() {
    let run = Sandbox::new().run(&["sim", "--bots", "random", "--game", "0", "--save", "/dev/full"]).exits(2);
    assert_eq!(run.stderr, "error: cannot write /dev/full: the disk is full\n");
}
