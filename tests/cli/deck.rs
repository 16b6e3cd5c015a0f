//! `cardwright deck`

mod commander;

use serde_json::json;

use crate::support::Sandbox;

const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/cards/examples/tidewrack");

#[test]
fn the_bundled_and_example_decks_are_playable() {
    let sandbox = Sandbox::new();
    let listed = sandbox.run(&["deck", "list", "--format", "json"]).exits(0).json();
    let example = json!({"name": format!("{EXAMPLE}/wreckers.txt"), "commanders": []});
    let bundled = listed["decks"].as_array().unwrap();
    assert!(bundled.len() >= 11);
    for deck in bundled.iter().chain([&example]) {
        let (rules, size) = if deck["commanders"] == json!([]) { ("ordinary", 60) } else { ("commander", 100) };
        let name = deck["name"].as_str().unwrap();
        let run = sandbox.run(&["deck", "check", name, "--rules", rules, "--cards", EXAMPLE, "--format", "json"]);
        let result = run.exits(0).json();
        assert_eq!((&result["cards"], &result["commanders"]), (&json!(size), &deck["commanders"]), "{name}");
    }
    assert!(sandbox.run(&["deck", "list"]).stdout.contains(" [Commander: Queen Marchesa]\n"));
}

#[test]
fn names_match_however_they_are_spelt() {
    let sandbox = Sandbox::new();
    sandbox.write("own.card", "Æther Djinn of Juzám\n1\nArtifact\n\nRelic (Not That One)\n1\nArtifact\n");
    sandbox.write("deck.txt", "1 aether djinn of juzam\n2 FIRE/ICE\n1 Fire\n3 Man-o’-War\n1 Relic (Not That One)\n");
    let result = sandbox.run(&["deck", "check", "deck.txt", "--cards", "own.card", "--format", "json"]).exits(0).json();
    let expected = json!({"Æther Djinn of Juzám": 1, "Fire // Ice": 3, "Man-o'-War": 3, "Relic (Not That One)": 1});
    assert_eq!(result["list"], expected);
}

#[test]
fn unknown_and_unfinished_cards_are_refused_by_name() {
    let sandbox = Sandbox::new();
    sandbox.write("own.card", "Half Baked\n1\nArtifact\nTodo: does something clever\n");
    sandbox.write("burn.txt", "36 Mountain\n4 Lightning Blot\n1 half baked\nSB: 2 Nothing Like It\n");
    let run = sandbox.run(&["deck", "check", "burn.txt", "--cards", "own.card"]).exits(1);
    for words in [
        "error: line 2: \"Lightning Blot\" is not a known card; did you mean \"Lightning Bolt\"?\n",
        "error: line 3: \"Half Baked\" is unfinished: ",
        "warning: line 4: in the sideboard, \"Nothing Like It\" is not a known card\n",
        "burn cannot be played (main deck 41, sideboard 2).\n",
    ] {
        assert!(run.stdout.contains(words), "{}", run.stdout);
    }
    assert!(sandbox.run(&["sim", "burn.txt"]).exits(2).stderr.contains("Lightning Blot"));
}

#[test]
fn a_deck_of_cards_that_were_not_added_is_told_how_to_add_them() {
    let sandbox = Sandbox::new();
    sandbox.run(&["new", "."]).exits(0);
    assert!(sandbox.run(&["deck", "check", "starter.dck"]).exits(1).stdout.contains("with --cards"));
}

#[test]
fn what_is_no_deck_is_told_from_what_cannot_be_read() {
    let sandbox = Sandbox::new();
    sandbox.write("empty.txt", "").write("huge.txt", "1 Forest\n".repeat(200_000)).write("page.html", "<html></html>");
    for (file, cause) in [("empty.txt", "no cards"), ("huge.txt", "limit of 1 MiB"), ("page.html", "<html>")] {
        assert!(sandbox.run(&["deck", "check", file]).exits(1).stdout.contains(cause));
    }
    assert!(sandbox.run(&["deck", "check", "absent.txt"]).exits(2).stderr.contains("goblin-warband"));
}

#[test]
fn a_generated_deck_is_playable_and_keeps_to_its_set_and_colors() {
    let sandbox = Sandbox::new();
    sandbox.run(&["deck", "generate", "--cards", EXAMPLE, "--colors", "GU", "-o", "made.txt"]).exits(0);
    let result = sandbox.run(&["deck", "check", "made.txt", "--cards", EXAMPLE, "--format", "json"]).exits(0).json();
    let (list, scripts) =
        (result["list"].as_object().unwrap(), std::fs::read_to_string(format!("{EXAMPLE}/cards.card")).unwrap());
    let copies = |name: &str| list.get(name).map_or(0, |count| count.as_u64().unwrap());
    assert_eq!((&result["cards"], copies("Forest") + copies("Island") + copies("Wrackline")), (&json!(60), 24));
    for name in list.keys().filter(|name| !["Forest", "Island"].contains(&name.as_str())) {
        assert!(scripts.contains(name) && copies(name) <= 4, "{name}");
    }
}

#[test]
fn a_deck_is_built_around_a_card() {
    let arguments =
        ["deck", "generate", "--with", "shivan dragon", "--colors", "red", "--size", "40", "--format", "json"];
    let result = Sandbox::new().run(&arguments).exits(0).json();
    assert_eq!((&result["cards"], &result["list"]["Shivan Dragon"]), (&json!(40), &json!(4)));
    assert!(result["list"]["Mountain"].as_u64() >= Some(12) && result["list"]["Forest"].is_null());
}

#[test]
fn a_command_that_plays_a_deck_says_its_size_and_its_warnings() {
    let sandbox = Sandbox::new();
    sandbox.write("small.txt", "10 Forest\nSideboard\n2 Lightning Blot\n");
    let check = sandbox.run(&["deck", "check", "small.txt"]).exits(0).stdout;
    let warnings: Vec<&str> = check.lines().filter_map(|line| line.strip_prefix("warning: ")).collect();
    assert_eq!(warnings.len(), 2);
    for command in [&["sim", "--games", "1"][..], &["sim", "--game", "0"], &["play"]] {
        for format in ["text", "json"] {
            let run = sandbox.run(&[command, &["small.txt", "small.txt", "--format", format]].concat()).exits(0);
            assert!(warnings.iter().all(|warning| run.stderr.matches(warning).count() == 1), "{run:?}");
            let said = if format == "json" { run.stderr } else { run.stdout + &run.stderr };
            assert!(said.contains("B plays small (main deck 10, sideboard 2)."), "{said}");
        }
    }
}
