//! `cardwright sim`

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::Sandbox;

/// The result of some games between random bots.
fn sim(sandbox: &Sandbox, arguments: &[&str]) -> Value {
    sandbox.run(&[&["sim", "--bots", "random", "--format", "json"], arguments].concat()).exits(0).json()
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

/// Decks of lands, of which the largest always outlasts the others.
fn with_piles_of_lands() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("few.txt", "9 Forest").write("more.txt", "10 Island").write("most.txt", "14 Swamp");
    sandbox
}

#[test]
fn wins_and_cards_are_counted_by_deck_wherever_it_sits() {
    let sandbox = with_piles_of_lands();
    let result =
        sim(&sandbox, &["few.txt", "more.txt", "most.txt", "few.txt", "--games", "24", "--html", "report.html"]);
    assert_eq!((&result["wins"], count(&result["first_player_wins"])), (&json!([0, 0, 24, 0]), 6));
    for (deck, (land, wins)) in [("Forest", 0), ("Island", 0), ("Swamp", 24), ("Forest", 0)].into_iter().enumerate() {
        let cards = result["players"][deck]["cards"].as_array().unwrap();
        assert_eq!((cards.len(), &cards[0]["name"], count(&cards[0]["won_when_drawn"])), (1, &json!(land), wins));
    }
    let page = sandbox.read("report.html");
    assert!(page.contains("<h1>few, more, most and few</h1>") && page.contains("class=\"side-3\""), "{page}");
}

#[test]
fn one_game_of_many_seats_says_who_sat_where_and_can_be_replayed() {
    let (sandbox, mut seats) = (with_piles_of_lands(), BTreeSet::new());
    for index in ["0", "3", "6", "9", "12"] {
        let arguments = ["sim", "few.txt", "more.txt", "most.txt", "--game", index, "--save", "game.replay"];
        let log = sandbox.run(&arguments).exits(0).stdout;
        let seat = if log.contains("B plays most") { 'B' } else { 'C' };
        assert!(
            log.contains(&format!("{seat} (greedy): 14 Swamp")) && log.contains(&format!("\n{seat} wins")),
            "{log}"
        );
        seats.insert(seat);
    }
    assert_eq!(seats.len(), 2);
    sandbox.run(&["replay", "game.replay"]).exits(0);
}

#[test]
fn a_table_seats_eight_and_no_more() {
    let sandbox = Sandbox::new();
    let result = sim(&sandbox, &[&["--games", "1"][..], &["random"; 8]].concat());
    assert_eq!(result["wins"].as_array().unwrap().len(), 8);
    assert_eq!((count(&result["games"]), count(&result["cut_short"])), (1, 0));
    let run = sandbox.run(&[&["sim"][..], &["random"; 9]].concat()).exits(2);
    assert_eq!(run.stderr, "error: a game has 2 to 8 players, not 9\n");
}

#[test]
fn there_is_one_bot_for_all_or_one_for_each() {
    let sandbox = with_piles_of_lands();
    let run = sandbox.run(&["sim", "few.txt", "--bots", "random,greedy,random", "--games", "1", "--format", "json"]);
    let bots: Vec<Value> =
        run.exits(0).json()["players"].as_array().unwrap().iter().map(|it| it["bot"].clone()).collect();
    assert_eq!(bots, ["random", "greedy", "random"]);
    let run = sandbox.run(&["sim", "few.txt", "more.txt", "most.txt", "--bots", "random,greedy"]).exits(2);
    assert!(run.stderr.contains("2 bots for 3 decks"), "{run:?}");
}

#[test]
fn results_of_many_seats_add_up_only_with_their_like() {
    let sandbox = with_piles_of_lands();
    let save = |file, seed, decks: &[&str]| {
        sandbox.write(file, sim(&sandbox, &[&["--games", "3", "--seed", seed], decks].concat()).to_string());
    };
    save("1.json", "1", &["few.txt", "more.txt", "most.txt"]);
    save("2.json", "2", &["few.txt", "more.txt", "most.txt"]);
    save("pair.json", "3", &["few.txt", "more.txt"]);
    let sum = sandbox.run(&["sim", "--merge", "1.json", "2.json", "--format", "json"]).exits(0).json();
    assert_eq!(sum["wins"], json!([0, 0, 6]));
    assert!(sandbox.run(&["sim", "--merge", "1.json", "pair.json"]).exits(2).stderr.contains("other decks"));
    let changes = [
        ("/rules", json!("commander"), "other rules"),
        ("/players/1/sideboard", json!({"Shock": 1}), "other decks"),
        ("/wins", json!([3]), "one count for each deck"),
        ("/players", json!([]), "2 to 8 players"),
    ];
    for (field, value, refusal) in changes {
        let mut changed: Value = serde_json::from_str(&sandbox.read("2.json")).unwrap();
        *changed.pointer_mut(field).unwrap() = value;
        let run = sandbox.write("3.json", changed.to_string()).run(&["sim", "--merge", "1.json", "3.json"]).exits(2);
        assert!(run.stderr.contains(refusal), "{run:?}");
    }
}

#[test]
fn a_result_of_the_first_release_adds_up_with_one_of_today() {
    let (sandbox, stored) =
        (Sandbox::new(), |name: &str| format!("{}/tests/compatibility/{name}", env!("CARGO_MANIFEST_DIR")));
    let [one, other, cards] = ["games/gnats.txt", "games/pups.txt", "games/cards.card"].map(stored);
    let result = sim(&sandbox, &[&one, &other, "--cards", &cards, "--games", "4", "--seed", "2", "--per-card"]);
    sandbox.write("new.json", result.to_string());
    let run = sandbox.run(&["sim", "--merge", &stored("version-1-study.json"), "new.json"]).exits(0);
    assert!(run.stdout.starts_with("10 games (seeds 1, 2)"), "{run:?}");
}

#[test]
fn an_audit_checks_a_share_of_the_games() {
    let sandbox = Sandbox::new();
    let audit = sim(&sandbox, &["goblin-warband", "wild-hunt", "goblin-warband", "--games", "5", "--audit", "3"]);
    assert_eq!(audit, json!({"games": 5, "audited": 2, "cut_short": [], "faults": []}));
}

#[test]
fn the_commander_decks_play_by_their_rules() {
    let sandbox = Sandbox::new();
    let result = sim(&sandbox, &["--rules", "commander", "--games", "1", "--per-card"]);
    assert_eq!((&result["rules"], result["wins"].as_array().unwrap().len()), (&json!("commander"), 4));
    for deck in result["players"].as_array().unwrap() {
        let leader = deck["cards"].as_array().unwrap().iter().find(|card| card["name"] == deck["commanders"][0]);
        assert_eq!(leader.map(|card| count(&card["drawn"])), Some(1), "{}", deck["deck"]);
    }
    let run = sandbox.run(&["sim", "random", "war-party", "--rules", "commander", "--bots", "random", "--game", "0"]);
    assert_eq!(run.exits(0).stdout.matches("\n  Commander: 1 ").count(), 2);
}

#[test]
fn like_decks_share_a_ranking_and_what_either_used_is_used() {
    let sandbox = Sandbox::new();
    let chapters = [1, 2]
        .map(|at| format!("Triggered Ability\nTrigger: this reaches chapter {at}\nResolve: you gain {at} life\n"))
        .concat();
    sandbox
        .write("tale.card", format!("Tale\n0\nEnchantment Saga\nChapters 2\n{chapters}"))
        .write("tales.txt", "6 Tale\n8 Forest");
    let mut result = sim(&sandbox, &["tales.txt", "--cards", "tale.card", "--games", "4", "--per-card"]);
    result["players"][0]["cards"][1]["abilities"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .for_each(|it| it["uses"] = json!(0));
    let text = sandbox.write("1.json", result.to_string()).run(&["sim", "--merge", "1.json"]).exits(0).stdout;
    let rows: Vec<Vec<&str>> = text.lines().map(|line| line.split_whitespace().collect()).collect();
    let ranked: Vec<_> =
        rows.iter().filter(|row| matches!(row.first(), Some(&("Tale" | "Forest")))).map(|row| &row[..2]).collect();
    assert_eq!(ranked, [["Tale", "8"]], "{text}");
    assert!(text.contains("Every ability of the cards that were cast was used"), "{text}");
}
