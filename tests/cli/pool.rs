//! `cardwright pool`, and the commands that take cards from the pool. Scryfall is a mock on loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::process::Stdio;
use std::thread::JoinHandle;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Value, json};

use crate::served::Served;
use crate::support::editor::Editor;
use crate::support::{Run, Sandbox};

fn card(name: &str, types: &str, text: &str) -> Value {
    json!({
        "object": "card", "oracle_id": name, "name": name, "layout": "normal", "mana_cost": "{R}", "type_line": types,
        "oracle_text": text, "legalities": {"modern": "legal", "standard": "not_legal"},
    })
}

fn creature(name: &str, text: &str) -> Value {
    let mut creature = card(name, "Creature — Goblin", text);
    (creature["power"], creature["toughness"]) = (json!("2"), json!("1"));
    creature
}

/// Five cards, of which one is beyond the reader, after a playtest card with the name of one of them.
fn bulk_file() -> Vec<u8> {
    let mut playtest = card("Émber Dart", "Instant", "You gain 9 life.");
    playtest["legalities"]["modern"] = json!("not_legal");
    let mut two_faced = card("Ash Pup // Ash Hound", "", "");
    two_faced["layout"] = json!("transform");
    two_faced["card_faces"] = json!([creature("Ash Pup", "{R}: Transform Ash Pup."), creature("Ash Hound", "Haste")]);
    two_faced["card_faces"][1]["mana_cost"] = json!("");
    let cards = [
        playtest,
        card("Émber Dart", "Instant", "Émber Dart deals 2 damage to any target."),
        creature("Cinder Runt", "Haste"),
        card("Odd Jest", "Sorcery", "Juggle three cards."),
        card("Shock", "Instant", "Shock deals 9 damage to any target."),
        two_faced,
    ];
    let mut file = GzEncoder::new(Vec::new(), Compression::fast());
    cards.iter().for_each(|card| writeln!(file, "{card}").unwrap());
    file.finish().unwrap()
}

fn with_pool() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("oracle.jsonl.gz", bulk_file()).run(&["pool", "update", "--from", "oracle.jsonl.gz"]).exits(0);
    sandbox
}

fn counts(sandbox: &Sandbox) -> [u64; 2] {
    let status = sandbox.run(&["pool", "status", "--format", "json"]).exits(0).json();
    ["cards", "playable"].map(|key| status[key].as_u64().unwrap())
}

/// Answers the request for the file's address, and then the one for the file with `reply`. It returns the requests.
fn mock(reply: Vec<u8>) -> (String, JoinHandle<Vec<String>>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    let listing = json!({
        "object": "bulk_data", "updated_at": "2026-08-01T21:03:00.228+00:00",
        "jsonl_download_uri": format!("{address}/oracle-cards.jsonl.gz"), "compressed_size": bulk_file().len(),
    });
    let serve = move |reply: Vec<u8>| {
        let (mut stream, _) = listener.accept().unwrap();
        let request = BufReader::new(&stream).lines().map(Result::unwrap).take_while(|line| !line.is_empty());
        let request = request.collect::<Vec<_>>().join("\n").to_lowercase();
        stream.write_all(&reply).unwrap();
        request
    };
    let replies = [response("200 OK", "", listing.to_string().as_bytes()), reply];
    (address, std::thread::spawn(move || replies.map(serve).into()))
}

fn response(status: &str, headers: &str, body: &[u8]) -> Vec<u8> {
    [format!("HTTP/1.1 {status}\r\nConnection: close\r\n{headers}\r\n").as_bytes(), body].concat()
}

fn update_from(sandbox: &Sandbox, address: &str) -> Run {
    let mut command = sandbox.command(&["pool", "update"]);
    Run::of(command.env("CARDWRIGHT_SCRYFALL_API", address).env("NO_PROXY", "127.0.0.1").env("no_proxy", "127.0.0.1"))
}

#[test]
fn the_bulk_file_is_got_as_scryfall_asks() {
    let (sandbox, (address, server)) = (Sandbox::new(), mock(response("200 OK", "", &bulk_file())));
    assert_eq!(counts(&sandbox), [0, 0]);
    let said = update_from(&sandbox, &address).exits(0).stdout;
    assert!(said.contains("Scryfall's Oracle cards of 2026-08-01."), "{said}");
    assert_eq!(counts(&sandbox), [5, 4]);

    let requests = server.join().unwrap();
    assert!(requests[0].starts_with("get /bulk-data/oracle_cards "), "{requests:?}");
    assert!(
        requests.iter().all(|it| it.contains("\nuser-agent: cardwright/") && it.contains("\naccept: application/json"))
    );
    assert_eq!(std::fs::read_dir(sandbox.path(".home")).unwrap().count(), 1, "only the pool is left");
}

#[test]
fn a_download_that_fails_keeps_the_old_pool() {
    let (sandbox, file) = (with_pool(), bulk_file());
    let before = std::fs::read(sandbox.path(".home/pool.zip")).unwrap();
    let mut damaged = file.clone();
    damaged[file.len() / 2] ^= 0xff;
    for (reply, cause) in [
        (response("200 OK", &format!("Content-Length: {}\r\n", file.len()), &file[..99]), "cut off after 99 bytes"),
        (response("200 OK", "", &file[..99]), "cut off after 99 bytes"),
        (response("200 OK", "", &damaged), "gzip data is damaged"),
        (response("429 Too Many Requests", "", b""), "too many requests"),
        (response("503 Service Unavailable", "", b""), "status 503"),
    ] {
        let said = update_from(&sandbox, &mock(reply).0).exits(2).stderr;
        assert!(said.contains(cause) && said.contains("The installed pool is as it was."), "{said}");
        assert_eq!(std::fs::read(sandbox.path(".home/pool.zip")).unwrap(), before);
    }
}

#[test]
fn a_file_with_no_playable_card_is_not_installed() {
    let sandbox = with_pool();
    sandbox.write("jest.json", card("Odd Jest", "Sorcery", "Juggle three cards.").to_string());
    assert!(sandbox.run(&["pool", "update", "--from", "jest.json"]).exits(2).stderr.contains("none of the cards"));
    assert_eq!(counts(&sandbox), [5, 4]);
}

#[test]
fn decks_and_scenarios_find_what_the_bundled_cards_lack() {
    let sandbox = with_pool();
    sandbox.write("red.dck", "20 Mountain\n20 ember dart\n10 Cinder Runt\n10 Ash Pup // Ash Hound\n").write(
        "dart.scenario",
        "Scenario: Dart\nA battlefield: 2 Mountain\nA hand: Ember Dart; Shock\nAt: turn 1, first main\n\
         A casts: Ember Dart -> B\nA casts: Shock -> B\nWait: stack empty\nExpect: B life is 16\n",
    );
    sandbox.run(&["deck", "check", "red.dck"]).exits(0);
    sandbox.run(&["sim", "red.dck", "random", "--games", "2"]).exits(0);
    sandbox.run(&["test", "dart.scenario", "--deny-skips"]).exits(0);
    assert!(sandbox.run(&["show", "Ash Hound"]).exits(0).stdout.contains("Haste"));
    let played = Run::of(sandbox.command(&["play", "red.dck", "--seed", "1"]).stdin(Stdio::null())).exits(0);
    assert!(played.stderr.contains("A plays red (main deck 60,"), "{}", played.stderr);
}

#[test]
fn our_script_stands_in_for_an_unread_card_but_not_for_its_namesake() {
    let cards =
        [creature("Cinder Runt", "Haste"), card("Shock", "Instant", "Juggle."), card("Terror", "Instant", "Juggle.")];
    let sandbox = Sandbox::new();
    sandbox.write("cards.json", json!(cards).to_string()).run(&["pool", "update", "--from", "cards.json"]).exits(0);
    assert_eq!(counts(&sandbox), [3, 2]);
}

#[test]
fn a_refusal_has_the_reason_or_a_name_from_the_pool() {
    let sandbox = with_pool();
    let said =
        sandbox.write("red.dck", "4 Odd Jest\n4 Cinder Rant\n").run(&["deck", "check", "red.dck"]).exits(1).stdout;
    assert!(said.contains("\"Odd Jest\" is unfinished") && said.contains("did you mean \"Cinder Runt\""), "{said}");
    assert!(!said.contains("pool update"), "{said}");
    assert!(sandbox.run(&["show", "cinder"]).exits(2).stderr.contains("Cinder Runt"));
}

#[test]
fn a_draft_is_not_swapped_for_the_real_card_of_its_name() {
    let sandbox = with_pool();
    sandbox
        .write("mine.card", "Cinder Runt\nR\nCreature Goblin\n9/9\nTodo: It juggles.\n")
        .write("red.dck", "4 Cinder Runt\n");
    let said = sandbox.run(&["deck", "check", "red.dck", "--cards", "mine.card"]).exits(1).stdout;
    assert!(said.contains("\"Cinder Runt\" is unfinished"), "{said}");
}

#[test]
fn the_pool_is_an_oracle_for_convert() {
    let sandbox = with_pool();
    sandbox.write("old.csv", "Name,Cost,Type,P/T,Text\nCinder Runt,{R},Creature - Goblin,2/1,Flying\n");
    sandbox.run(&["convert", "old.csv", "-o", "set", "--oracle", "pool"]).exits(0);
    assert!(sandbox.read("set/cards.card").contains("Haste"));
}

#[test]
fn a_damaged_pool_stops_only_what_needs_it() {
    let sandbox = with_pool();
    sandbox.write(".home/pool.zip", "PK");
    sandbox.run(&["show", "Shock"]).exits(0);
    assert!(sandbox.run(&["show", "Cinder Runt"]).exits(2).stderr.contains("run `cardwright pool update`"));
    sandbox.run(&["pool", "update", "--from", "oracle.jsonl.gz"]).exits(0);
    sandbox.run(&["show", "Cinder Runt"]).exits(0);
}

#[test]
fn the_editor_knows_the_pools_names() {
    let sandbox = with_pool();
    let mut editor = Editor::start(&sandbox.path(""), &[]);
    let found = editor.type_in("a.scenario", "Scenario: Names\nA hand: Cinder Runt; Odd Jest\nExpect: A life is 20\n");
    assert_eq!(found.iter().map(|it| it["code"].as_str().unwrap()).collect::<Vec<_>>(), ["unfinished"]);
}

#[test]
fn a_guest_brings_real_cards_and_a_list_of_names_does_not_give_them_away() {
    let sandbox = with_pool();
    let pin = "Name Pin\n0\nArtifact\nStatic Ability\nEffect: as this enters, choose a card name\n\
               Static Ability\nEffect: spells with the chosen name can't be cast\n";
    sandbox.write("pin.card", pin);
    let served = Served::with(&sandbox, &["--friends", "--first", "A"]);
    let (host, guest) = (served.page(0), served.page(1));
    let refusal = guest.ask("plan", json!({"paste": ["B", "40 Cinder Rnut"]}))["error"].to_string();
    assert!(refusal.contains("line 1") && refusal.contains("Cinder Runt"), "{refusal}");
    guest.change("plan", json!({"paste": ["B", "40 cinder runt"]}));
    host.change("plan", json!({"paste": ["A", "40 Name Pin\nSB: 1 Ash Pup"]}));
    host.change("start", json!(null));
    assert_eq!(guest.settled()["table"]["game"]["view"]["players"][1]["hand"][0]["card"]["name"], "Cinder Runt");
    for (page, offer) in [(&host, 0), (&guest, 0), (&host, 1)] {
        page.act(&page.settled(), json!({"answer": offer}));
    }
    let naming = host.settled();
    assert!(!naming.to_string().contains("Cinder Runt"));
    let offers = naming["table"]["game"]["prompt"]["offers"].as_array().unwrap();
    assert!(offers.iter().any(|offer| offer["label"] == "Ash Hound"));
    host.act(&naming, json!({"answer": offers.iter().position(|offer| offer["label"] == "Name Pin")}));
    let pin = guest.settled()["table"]["game"]["view"]["battlefield"][0].take();
    assert!(pin["choices"].to_string().contains("Name Pin"), "{pin}");
}

#[test]
fn to_paste_lists_tells_a_guest_nothing_of_anothers() {
    let replies = ["40 Forest", "40 Cinder Runt"].map(|hosts| {
        let sandbox = with_pool();
        let served = Served::with(&sandbox, &["--friends"]);
        served.page(0).change("plan", json!({"paste": ["A", hosts]}));
        let guest = served.page(1);
        ["40 Forest\nSB: 1 Cind", "40 Cind", "40 Cinder Runt"].map(|list| {
            let before = guest.state()["cards_version"].take();
            let error = guest.ask("plan", json!({"paste": ["B", list]}))["error"].take();
            let state = guest.state();
            (error, state["cards_version"] != before, state["lobby"]["seats"][1]["deck"].clone())
        })
    });
    assert_eq!(replies[0], replies[1]);
    assert!(!replies[0][1].0.to_string().contains("pool update"), "{replies:?}");
}
