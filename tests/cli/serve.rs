//! `cardwright serve`, over HTTP. The page itself is tested in `runtime/table/browser-tests`.

use serde_json::json;

use crate::play::table_set;
use crate::served::Served;
use crate::support::Sandbox;

#[test]
fn other_hosts_and_origins_are_refused() {
    let sandbox = table_set();
    let served = Served::start(&sandbox, &[]);
    assert!(served.host.starts_with("127.0.0.1:"));
    let (own, origin) = (format!("Host: {}", served.host), format!("Origin: http://{}", served.host));
    let status = |headers: &[&str]| served.send("GET /picture/symbol/G", headers, "").status;
    assert_eq!([status(&[&own]), status(&[&own, &origin]), status(&["Host: localhost:8000"])], [200; 3]);
    for headers in [
        &["Host: cards.example"][..],
        &["Host: localhost.cards.example:80"],
        &[&own, "Origin: http://cards.example"],
        &[&own, "Origin: http://127.0.0.1:1"],
        &[&own, "Origin: null"],
        &[&own, "Sec-Fetch-Site: cross-site"],
    ] {
        assert_eq!(status(headers), 403, "{headers:?}");
    }
    // What a form on another site could send.
    assert_eq!(served.send("POST /api/save", &[&own, "Content-Type: text/plain"], "\"replay\"").status, 415);
    assert_eq!(served.send("GET /table.card", &[&own], "").status, 404);
}

#[test]
fn the_gallery_has_the_same_guards_and_serves_no_file_by_path() {
    let sandbox = table_set();
    sandbox.write("notes.svg", "<svg/>");
    let served = Served::start(&sandbox, &[]);
    let own = format!("Host: {}", served.host);
    for path in ["", "revision", "cards/reckless-boar.svg"] {
        let status = |headers: &[&str]| served.send(&format!("GET /gallery/{path}"), headers, "").status;
        let statuses =
            [status(&[&own]), status(&["Host: cards.example"]), status(&[&own, "Sec-Fetch-Site: cross-site"])];
        assert_eq!(statuses, [200, 403, 403], "{path}");
    }
    for path in ["table.card", "notes.svg", "cards/../notes.svg", "cards/%2e%2e/notes.svg", "../table.card"] {
        assert_eq!(served.send(&format!("GET /gallery/{path}"), &[&own], "").status, 404, "{path}");
    }
}

#[test]
fn the_page_can_choose_only_the_listed_decks() {
    let sandbox = table_set();
    sandbox.write("notes.txt", "40 Forest");
    let served = Served::start(&sandbox, &[]);
    let page = served.page(0);
    let refusal = |edit| page.ask("plan", edit)["error"].take();
    assert_eq!(refusal(json!({"deck": ["A", "notes.txt"]})), "There is no deck \"notes.txt\" to choose.");
    assert_eq!(refusal(json!({"first": "C"})), "There is no seat C.");
    assert_eq!(refusal(json!({"remove_seat": "B"})), "A game has 2 to 8 seats.");
    page.change("plan", json!({"deck": ["B", page.state()["lobby"]["decks"][0]["key"]]}));
    assert_eq!(page.change("start", json!(null))["table"]["game"]["decks"][1], "Boars");
    assert_eq!(page.ask("start", json!(null))["error"], "Another game has been started since that was shown.");
}

#[test]
fn an_authors_own_cards_are_proposed() {
    let sandbox = Sandbox::new();
    sandbox.write("hare.card", "Salt Hare\n0\nCreature Rabbit\n2/2\n").write("hares.dck", "40 Salt Hare");
    let seats = Served::start(&sandbox, &[]).page(0).state()["lobby"]["seats"].take();
    assert_eq!([&seats[0]["deck_name"], &seats[1]["deck_name"]], ["hares", "Random deck"]);
}

#[test]
fn eight_seats_each_have_a_person_or_a_bot_of_their_own() {
    let sandbox = table_set();
    let served = Served::start(&sandbox, &["--seats", "person,random,search,person"]);
    let page = served.page(0);
    page.change("plan", json!({"rules": "commander"}));
    (4..8).for_each(|_| _ = page.change("plan", json!("add_seat")));
    assert_eq!(page.ask("plan", json!("add_seat"))["error"], "A game has 2 to 8 seats.");
    page.change("plan", json!({"seat": ["C", {"bot": "greedy"}]}));
    page.change("start", json!(null));
    let state = page.settled();
    let game = &state["table"]["game"];
    let bots: Vec<_> = game["seats"].as_array().unwrap().iter().map(|it| it["bot"].as_str().unwrap_or("")).collect();
    assert_eq!(bots, ["", "random", "greedy", "", "search", "search", "search", "search"]);
    assert_eq!(game["view"]["players"][7]["life"], 40);
    // The page follows whichever of the person's seats is asked.
    page.act(&state, json!({"answer": 0}));
    assert_eq!(page.settled()["table"]["game"]["view"]["viewer"], "D");
}

#[test]
fn the_lobby_gives_a_decks_size_and_warnings() {
    let sandbox = table_set();
    sandbox.write("a.dck", "10 Forest\nSB: 2 Nothing Like It");
    let deck = Served::start(&sandbox, &[]).page(0).state()["lobby"]["decks"][0].take();
    assert_eq!(deck["size"], "main deck 10, sideboard 2");
    assert_eq!(deck["warnings"][1], "the main deck has fewer than 40 cards");
}

#[test]
fn a_move_from_a_stale_page_is_refused() {
    let sandbox = table_set();
    let served = Served::start(&sandbox, &["darts.dck", "boars.dck"]);
    let page = served.page(0);
    let seen = page.settled();
    page.act(&seen, json!({"answer": 0}));
    let kept = page.settled();
    assert_eq!(page.act(&seen, json!({"answer": 0}))["error"], "The game has moved on since that was shown.");
    assert_eq!(page.state(), kept);

    drop(served);
    let served = Served::start(&sandbox, &["darts.dck", "boars.dck"]);
    assert_eq!(served.page(0).act(&seen, json!({"answer": 0}))["error"], "That game is no longer on the table.");
}

#[test]
fn saved_files_go_to_the_disk_and_replace_nothing() {
    let sandbox = table_set();
    sandbox.write("position-1.scenario", "# Mine");
    let served = Served::start(&sandbox, &["darts.dck", "boars.dck"]);
    let reply = served.page(0).ask("save", json!("position"))["reply"].take();
    assert!(reply["path"].as_str().unwrap().ends_with("position-2.scenario") && !reply.to_string().contains("Boar"));
    assert!(sandbox.read("position-2.scenario").contains("Reckless Boar"));
    assert_eq!(sandbox.read("position-1.scenario"), "# Mine");
}

#[test]
fn a_port_in_use_is_named() {
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let run = Sandbox::new().run(&["serve", "--port", &port]).exits(2);
    assert!(run.stderr.contains(&format!("cannot listen on port {port}")));
}

#[test]
fn pictures_are_of_the_cards_in_view_and_stay_out_of_a_replay() {
    let sandbox = table_set();
    let hare = "Salt Hare\n0\nCreature Rabbit\n2/2\nRarity: rare\nFlavor: It ran.\nArt: hare.png\n";
    sandbox.write("hare.card", hare).write("hare.png", crate::render::picture()).write("hares.dck", "40 Salt Hare");
    let served = Served::start(&sandbox, &["hares.dck", "boars.dck"]);
    let get = |path: &str| served.page(0).get(&format!("picture/{path}"));
    let pictures = served.page(0).state()["table"]["pictures"].as_object().unwrap().clone();
    assert_eq!(pictures.len(), 7, "only the person's hand is in view");
    let key = pictures.values().next().unwrap()["sides"][0].as_str().unwrap();
    let svg = get(&format!("card/{key}")).body;
    assert!(svg.contains("2/2&#10;It ran.&#10;R</desc>") && svg.contains("data:image/jpeg"));
    for path in ["card/Reckless%20Boar", "tile/0", "card/..%2Fhare.png", "symbol/%3Cscript%3E"] {
        assert_eq!(get(path).status, 404, "{path}");
    }
    assert_eq!(get("symbol/G%2FW").status, 200);

    served.page(0).change("save", json!("replay"));
    let (pool, _) = cardwright_table::Replay::from_text(&sandbox.read("game-1.replay")).unwrap();
    let stored = pool.card(pool.find("Salt Hare").unwrap()).illustration(0);
    assert_eq!((stored.flavor.as_deref(), &stored.art), (Some("It ran."), &None));
}

#[test]
fn a_broken_keyword_is_not_blamed_on_the_card_and_its_error_goes_when_it_is_mended() {
    let sandbox = Sandbox::new();
    let keyword = "Define Keyword: glow\nTriggered Ability\nTrigger: this dies\nResolve: you gian 1 life\n";
    sandbox.write("words.card", keyword).write("moth.card", "Moth\n0\nCreature Insect\n1/1\nGlow\n");
    sandbox.write("moths.dck", "40 Moth");
    let served = Served::start(&sandbox, &[]);
    let mut states = served.page(0).listen().unwrap();
    let lobby = states.next().unwrap()["lobby"].take();
    let problem = lobby["decks"][0]["problem"].as_str().unwrap();
    assert!(problem.ends_with("is unfinished: the definition of `glow` has a mistake"), "{problem}");
    assert!(lobby["errors"][0].as_str().unwrap().contains("words.card"));
    sandbox.write("words.card", keyword.replace("gian 1", "gain 10"));
    let mended = states.find(|state| state["lobby"]["errors"] == json!([])).unwrap();
    assert!(mended["lobby"]["decks"][0]["problem"].is_null());
}

#[test]
fn a_second_server_leaves_the_first_ones_table_alone() {
    let sandbox = table_set();
    let first = Served::start(&sandbox, &["darts.dck", "boars.dck"]);
    let game = first.page(0).settled()["table"]["occasion"]["game"].take();
    let second = Served::start(&sandbox, &["boars.dck", "boars.dck"]);
    assert_eq!(second.page(0).settled()["table"]["game"]["decks"][0], "Boars");
    drop((first, second));
    let again = Served::start(&sandbox, &[]);
    assert!(again.page(0).state()["table"].is_null(), "the page opens at the lobby");
    assert_eq!(again.page(0).change("return", game)["table"]["game"]["decks"][0], "Darts");
}
