//! `cardwright serve --friends`: its guards, what its people must agree on, and what outlasts it.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::play::table_set;
use crate::served::{Page, Served};
use crate::support::Sandbox;

const DUEL: [&str; 7] = ["--friends", "darts.dck", "darts.dck", "--seed", "1", "--first", "A"];
const FILE: &str = ".cardwright-table/friends.json";

/// Gives the offer whose label begins with some words, and waits until someone is asked again.
#[track_caller]
fn answer(page: &Page, words: &str) -> Value {
    let state = page.settled();
    let offers = state["table"]["game"]["prompt"]["offers"].as_array().expect("another is asked");
    let position = offers.iter().position(|offer| offer["label"].as_str().unwrap().starts_with(words));
    let position = position.unwrap_or_else(|| panic!("no {words} in {offers:?}"));
    assert_eq!(page.act(&state, json!({"answer": position}))["error"], Value::Null);
    page.settled()
}

fn game(page: &Page) -> Value {
    page.settled()["table"]["game"].take()
}

/// The host has played a land in the first turn of a duel.
fn opened(sandbox: &Sandbox) -> (Served, Page, Page) {
    let served = Served::with(sandbox, &DUEL);
    let (host, guest) = (served.page(0), served.page(1));
    answer(&host, "Keep");
    answer(&guest, "Keep");
    answer(&host, "Play Mountain");
    (served, host, guest)
}

#[test]
fn without_a_token_nothing_is_seen_or_changed() {
    let sandbox = table_set();
    let served = Served::with(&sandbox, &DUEL);
    assert!(served.host.starts_with("127.0.0.1:"));
    let (host, before) = (served.page(0), served.page(0).settled());
    let picture = before["table"]["pictures"].as_object().unwrap().values().next().unwrap()["tile"].as_str().unwrap();
    let picture = format!("picture/tile/{picture}");
    assert_eq!((host.token.len(), host.get(&picture).status, host.get("gallery/").status), (22, 200, 200));
    for token in ["", "null", &host.token[1..], &host.token.to_lowercase(), &format!("{}a", host.token)] {
        let stranger = served.page_with(token);
        for path in ["act", "consent", "prefer", "name", "plan", "start", "friends", "leave", "return", "save"] {
            assert_eq!(stranger.send(&format!("POST /api/{path}"), &[], "\"replay\"").status, 401, "{path}");
        }
        for path in [&picture, "picture/symbol/G", "gallery", "gallery/", "gallery/revision"] {
            assert_eq!(stranger.get(path).status, 401, "{path}");
        }
        assert_eq!((stranger.send("POST /join", &[], "{}").status, stranger.listen().err()), (401, Some(401)));
        assert_eq!(
            [stranger.get("").status, stranger.get(FILE).status, stranger.get("darts.dck").status],
            [200, 404, 404]
        );
    }
    assert_eq!(host.settled(), before);
    assert!(!sandbox.path("game-1.replay").exists());

    // A proxy may log a socket's ticket, so it works once.
    let ticket = host.ticket();
    assert_eq!([&ticket, &ticket, &host.token].map(|it| host.listen_with(it).err()), [None, Some(401), Some(401)]);

    // The cookie is no token: it opens pictures, and nothing else.
    let head = host.send("POST /join", &["Origin: https://cards.example"], "{}").head;
    let cookie = head.lines().find_map(|line| line.strip_prefix("set-cookie: ")).unwrap();
    assert!(cookie.ends_with("; HttpOnly; SameSite=Strict; Secure") && !cookie.contains(&host.token));
    let (cookie, browser) = (format!("Cookie: {}", cookie.split(';').next().unwrap()), served.page_with(""));
    assert_eq!(browser.send(&format!("GET /{picture}"), &[&cookie], "").status, 200);
    assert_eq!(browser.send(&format!("GET /{picture}"), &[&cookie, "Sec-Fetch-Site: same-site"], "").status, 403);
    assert_eq!(browser.send("POST /join", &[&cookie], "{}").status, 401);
    assert_eq!(served.page_with(cookie.split_once('=').unwrap().1).send("POST /join", &[], "{}").status, 401);
}

#[test]
fn a_guest_can_do_only_what_is_theirs_and_learns_no_path() {
    let sandbox = table_set();
    sandbox.write("private/broken.card", "Bent Nail\n0\nArtifact\nSpell\nResolve: gian\n");
    sandbox.write("private/unread.dck", "<deck");
    let served = Served::with(&sandbox, &DUEL);
    let (host, guest) = (served.page(0), served.page(1));
    let hosts = host.settled();
    let decks = hosts["lobby"]["decks"].as_array().unwrap();
    let unread = decks.iter().map(|it| &it["key"]).find(|key| key.to_string().contains("unread")).unwrap();
    host.change("plan", json!({"deck": ["A", unread]}));
    assert!(hosts["lobby"]["errors"][0].to_string().contains("private"));

    let mut sent = String::new();
    for (path, body) in [
        ("save", json!("replay")),
        ("save", json!("position")),
        ("start", hosts["lobby"]["game"]["id"].clone()),
        ("friends", json!("invite")),
        ("friends", json!({"renew": 1})),
        ("plan", json!({"rules": "commander"})),
        ("plan", json!("add_seat")),
        ("plan", json!({"seat": ["A", {"person": 1}]})),
        ("plan", json!({"deck": ["A", "random"]})),
        ("plan", json!({"paste": ["A", "40 Forest"]})),
        ("act", json!({"occasion": hosts["table"]["occasion"], "action": "concede"})),
    ] {
        let refusal = guest.send(&format!("POST /api/{path}"), &[], &body.to_string());
        assert_eq!(refusal.status, 403, "{body}");
        sent += &refusal.body;
    }
    assert_eq!(guest.get("gallery/").status, 403);
    assert!(guest.ask("plan", json!({"deck": ["B", decks[0]["key"]]}))["error"].to_string().contains("no deck"));
    assert_eq!(
        guest.ask("plan", json!({"paste": ["B", "40 Bent Nail"]}))["error"],
        "line 1: \"Bent Nail\" is unfinished"
    );
    sent += &guest.change("plan", json!({"paste": ["B", "40 Small Mercy\nSB: 1 Bent Nail"]})).to_string();
    for secret in ["private", ".dck", ".card", "gian", &host.token, &guest.token] {
        assert!(!sent.contains(secret), "{secret} is in {sent}");
    }

    // Nor does the host read a guest's list.
    assert!(!host.change("plan", json!({"deck": ["A", "random"]})).to_string().contains("Small Mercy"));
    host.change("start", hosts["lobby"]["game"]["id"].clone());
    assert_eq!(game(&guest)["view"]["players"][1]["hand"][0]["card"]["name"], "Small Mercy");
}

#[test]
fn sizes_rates_and_connections_are_limited() {
    let sandbox = table_set();
    let served = Served::with(&sandbox, &["--friends"]);
    let (host, guest) = (served.page(0), served.page(1));
    let paste = |list: String| guest.ask("plan", json!({"paste": ["B", list]}))["error"].to_string();
    assert!(paste("1 Forest\n".repeat(251)).contains("at most 250 lines"));
    assert!(paste("1001 Forest".into()).contains("1000 cards"));
    assert!(paste("#".repeat(70_000)).contains("64 KiB"));
    assert_eq!(guest.send("POST /api/name", &[], &" ".repeat((1 << 18) + 1)).status, 413);
    for name in ["", "You", "player A", "<b>Ann</b>", "Ann\u{202e}", &"n".repeat(25)] {
        assert_eq!(host.send("POST /api/name", &[], &json!(name).to_string()).status, 409, "{name}");
    }
    host.change("name", json!(" Zoë  Ann "));
    assert!(guest.ask("name", json!("zoe ann"))["error"].to_string().contains("someone else"));

    let sockets: Vec<_> = (0..9).map(|_| guest.listen()).collect();
    assert_eq!(Vec::from_iter(sockets.iter().filter_map(|it| it.as_ref().err())), [&429]);
    assert!((0..200).any(|_| guest.send("POST /api/name", &[], "\"\"").status == 429));
    assert!((0..20_000).any(|_| guest.send("POST /api/act", &[], "").status == 429));
    assert_eq!(host.state()["people"][0]["name"], "Zoë Ann", "the others are not held up");
}

#[test]
fn silent_connections_give_way_to_new_ones() {
    let sandbox = table_set();
    let served = Served::with(&sandbox, &["--friends"]);
    let mut silent: Vec<TcpStream> = (0..130).map(|_| TcpStream::connect(&served.host).unwrap()).collect();
    assert_eq!(served.page(1).get("").status, 200);

    // The oldest made room, and the request did not wait for the rest to be given up.
    let mut status = [0; 12];
    assert_eq!(silent[0].read(&mut status).unwrap(), 0);
    silent[127].write_all(b"GET / HTTP/1.1\r\n\r\n").unwrap();
    silent[127].read_exact(&mut status).unwrap();
    assert_eq!(&status, b"HTTP/1.1 200");
}

#[test]
fn the_host_saves_a_friends_cards_only_once_the_game_is_over() {
    let sandbox = table_set();
    let served = Served::with(&sandbox, &[&DUEL[..], &["--seats", "person,person,person"]].concat());
    let [host, guest] = [0, 1].map(|link| served.page(link));
    host.act(&host.settled(), json!("concede"));
    for kind in ["replay", "position"] {
        assert!(host.ask("save", json!(kind))["error"].to_string().contains("once the game is over"));
    }
    assert!(!sandbox.path("game-1.replay").exists() && !sandbox.path("position-1.scenario").exists());
    guest.act(&guest.settled(), json!("concede"));
    host.change("save", json!("position"));
    assert!(sandbox.path("position-1.scenario").exists());
}

#[test]
fn one_who_is_asked_during_anothers_spell_never_gets_the_casters_options() {
    let sandbox = table_set();
    let dare = "Blind Dare\n0\nSorcery\nSpell\nTarget: player chosen by an opponent\nResolve: target gains 1 life\n";
    sandbox.write("dare.card", dare).write("own.dck", "4 Blind Dare\n3 Mountain").write("other.dck", "40 Forest");
    let served = Served::with(&sandbox, &["--friends", "own.dck", "other.dck", "--first", "A"]);
    let (host, guest) = (served.page(0), served.page(1));
    answer(&host, "Keep");
    answer(&guest, "Keep");
    answer(&host, "Cast Blind Dare");
    while game(&host)["waiting_for"] == "A" {
        answer(&host, "");
    }
    let question = game(&guest)["prompt"].take();
    assert!(question["text"].to_string().contains("Blind Dare"), "{question}");
    guest.change("name", json!("Maya"));
    assert_eq!(game(&guest)["prompt"], question);

    let table = guest.act(&answer(&guest, ""), json!("undo"))["update"]["state"]["table"].take();
    host.change("consent", json!({"game": table["occasion"]["game"], "request": table["undo"]["id"], "agrees": true}));
    assert_eq!(game(&guest)["prompt"], question);
}

#[test]
fn a_link_can_be_withdrawn() {
    let sandbox = table_set();
    let served = Served::with(&sandbox, &DUEL);
    let (host, guest) = (served.page(0), served.page(1));
    let socket = guest.listen().unwrap();
    let renewed = served.page_with(host.change("friends", json!({"renew": 1}))["people"][1]["token"].as_str().unwrap());
    assert!(socket.count() < 3, "the old link's socket is closed");
    assert_eq!((guest.listen().err(), &game(&renewed)["view"]["viewer"]), (Some(401), &json!("B")));
    assert_eq!(host.change("friends", json!({"remove": 1}))["table"]["game"]["result"], "You win!");
    assert_eq!(renewed.listen().err(), Some(401));
}

#[test]
fn a_request_that_is_sent_again_is_carried_out_once() {
    let sandbox = table_set();
    let served = Served::with(&sandbox, &["--friends"]);
    let host = served.page(0);
    let run = host.ask("leave", json!(null))["update"]["run"].as_str().unwrap().to_owned();
    let add = |key: &str| host.send("POST /api/plan", &[&format!("Idempotency-Key: {key}")], "\"add_seat\"");
    assert_eq!(add(&format!("{run}-1")).body, add(&format!("{run}-1")).body);
    assert!(add("another-run").body.contains("restarted"));
    assert_eq!(host.state()["lobby"]["seats"].as_array().unwrap().len(), 3);
}

#[test]
fn undo_needs_consent_and_cancelling_does_not() {
    let sandbox = table_set();
    let (_served, host, guest) = opened(&sandbox);
    let (before, unaware) = (game(&host), guest.settled());
    let targeting = answer(&host, "Cast Ember Dart");
    assert_eq!(guest.settled(), unaware, "a spell is shown once it is cast");
    host.act(&targeting, json!("undo"));
    assert_eq!((game(&host), guest.settled()), (before.clone(), unaware));

    let ask = || host.act(&host.settled(), json!("undo"))["update"]["state"]["table"].take();
    let reply = |page: &Page, table: &Value, agrees: bool| {
        page.ask(
            "consent",
            json!({"game": table["occasion"]["game"], "request": table["undo"]["id"], "agrees": agrees}),
        )
    };
    let refused = ask();
    assert_eq!(reply(&host, &refused, true)["error"], "You are not being asked.");
    assert!(guest.state()["table"]["undo"]["lines"][0].to_string().contains("Mountain"));
    reply(&guest, &refused, false);
    assert_eq!((&host.state()["table"]["undo"]["refused_by"], game(&host)), (&json!("B"), before));
    let allowed = ask();
    assert_eq!(reply(&guest, &refused, true)["error"], "That request to undo has lapsed.");
    reply(&guest, &allowed, true);
    assert_eq!(game(&host)["view"]["battlefield"], json!([]));
}

#[test]
fn another_seats_activity_refuses_no_move_and_anyone_can_concede() {
    let sandbox = table_set();
    let served = Served::with(&sandbox, &[&DUEL[..], &["--seats", "person,person,person"]].concat());
    let [host, second, third] = [0, 1, 2].map(|link| served.page(link));
    let (seen, stale) = (host.settled(), third.settled());
    second.change("name", json!("Maya"));
    second.change("prefer", json!({"full_control": true}));
    second.act(&second.settled(), json!("continue"));
    assert_eq!(second.act(&second.settled(), json!({"answer": 0}))["error"], "That is not one of your options now.");
    assert_eq!(host.act(&seen, json!({"answer": 0}))["error"], Value::Null);
    assert_eq!((&game(&host)["waiting_for"], &game(&host)["seats"][1]["name"]), (&json!("B"), &json!("Maya")));

    assert!(third.act(&stale, json!("concede"))["update"]["state"]["table"]["game"]["can_watch"] == true);
    assert!(game(&host)["result"].is_null());
    host.act(&seen, json!("concede"));
    assert_eq!(game(&second)["result"], "You win!");
    host.change("save", json!("replay"));
    assert_eq!(sandbox.run(&["replay", "game-1.replay", "--format", "json"]).json()["winner"], "B");
}

#[test]
fn waiting_does_not_tell_whether_a_player_holds_a_response() {
    for (spell, is_discreet, awaited) in
        [("Ember Dart", true, "A"), ("Cinder Guard", true, "A"), ("Cinder Guard", false, "B")]
    {
        let sandbox = table_set();
        sandbox.write("own.dck", format!("3 Mountain\n4 {spell}")).write("other.dck", "40 Small Mercy");
        let served = Served::with(&sandbox, &["--friends", "own.dck", "other.dck", "--first", "A"]);
        let (host, guest) = (served.page(0), served.page(1));
        host.change("prefer", json!({"pass_unless_able": !is_discreet}));
        answer(&host, "Keep");
        answer(&guest, "Keep");
        host.act(&answer(&host, "Play Mountain"), json!("end_turn"));
        assert_eq!(answer(&guest, "Cast Small Mercy")["table"]["game"]["waiting_for"], awaited, "{spell}");
    }
}

#[test]
fn the_game_the_links_and_the_undo_history_outlast_the_server_and_an_edit() {
    let sandbox = table_set();
    let (served, host, guest) = opened(&sandbox);
    guest.change("plan", json!({"paste": ["B", "40 Forest\n# \t\u{303}"]}));
    let targeting = answer(&host, "Cast Ember Dart");
    let (links, guests) = (served.addresses["links"].to_string().replace(&served.host, ""), game(&guest));
    let clash = sandbox.run(&["serve", "--friends", "--port", "0"]).exits(2);
    assert!(clash.stderr.contains("another server keeps its table in"), "{clash:?}");
    drop(served);
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&sandbox.path(FILE).metadata().unwrap()) & 0o077, 0);
    sandbox.write("table.card", sandbox.read("table.card").replace("deals 2 damage to target", "daels 9"));

    let served = Served::with(&sandbox, &DUEL);
    let (host, guest) = (served.page(0), served.page(1));
    assert_eq!(served.addresses["links"].to_string().replace(&served.host, ""), links);
    assert_eq!((&game(&host), game(&guest)), (&targeting["table"]["game"], guests));
    assert_eq!(host.act(&targeting, json!("undo"))["update"]["state"]["table"]["game"]["is_announcing"], false);
    let table = host.act(&host.settled(), json!("undo"))["update"]["state"]["table"].take();
    guest.change("consent", json!({"game": table["occasion"]["game"], "request": table["undo"]["id"], "agrees": true}));
    assert_eq!(game(&host)["view"]["battlefield"], json!([]));
    assert!(game(&host)["view"]["players"][0]["hand"].to_string().contains("deals 2 damage"));
    drop(served);

    let served = Served::with(&sandbox, &["--friends", "--new"]);
    assert_eq!(served.page_with(&guest.token).listen().err(), Some(401));
    assert!(sandbox.read(".cardwright-table/earlier-1.json").contains(&guest.token));
}

#[test]
fn a_friends_list_outlasts_a_start_with_other_seats() {
    let sandbox = table_set();
    Served::with(&sandbox, &["--friends"]).page(1).change("plan", json!({"paste": ["B", "40 Forest"]}));
    let served = Served::with(&sandbox, &["--friends", "--seats", "person,greedy,person"]);
    assert_eq!(served.page(1).state()["lobby"]["seats"][2]["pasted"], "40 Forest");
}

#[test]
fn a_table_that_an_earlier_release_saved_goes_on_and_a_damaged_one_is_left_alone() {
    let (sandbox, saved) = (table_set(), include_str!("../compatibility/table-1.json"));
    let later = saved.replacen("\"version\":1,", "\"version\":99,", 1);
    for (text, cause) in [(&saved[..900], "it is cut short"), (&later, "version 99"), ("[1]", "it is damaged")] {
        sandbox.write(FILE, text);
        let run = sandbox.run(&["serve", "--friends", "--port", "0"]).exits(2);
        assert!(run.stderr.contains(cause) && sandbox.read(FILE) == text, "{run:?}");
    }
    sandbox.write(FILE, saved);
    let served = Served::with(&sandbox, &["--friends"]);
    let game = game(&served.page(1));
    assert_eq!(
        (&game["view"]["battlefield"][0]["card"]["name"], &game["can_undo"]),
        (&json!("Mountain"), &json!(true))
    );
}

#[test]
fn links_are_for_the_address_that_friends_use_and_shuffles_differ() {
    let sandbox = table_set();
    assert!(sandbox.run(&["serve", "--listen", "127.0.0.1"]).exits(2).stderr.contains("--friends"));
    let options = ["--friends", "--listen", "127.0.0.1:0", "--seats", "person,greedy,person"];
    let served = Served::with(&sandbox, &options);
    assert_eq!(
        [0, 1, 2].map(|link| served.addresses["links"][link]["seat"].clone()),
        [json!("A"), json!("C"), json!(null)]
    );
    let (host, mut game) = (served.page(0), Value::Null);
    let seeds = [1, 2].map(|number| {
        game = host.change("start", game.take())["lobby"]["game"]["id"].take();
        [&host, &served.page(1)].into_iter().for_each(|page| _ = page.act(&page.state(), json!("concede")));
        host.change("save", json!("replay"));
        let (_, replay) = cardwright_table::Replay::from_text(&sandbox.read(&format!("game-{number}.replay"))).unwrap();
        replay.setup.seed
    });
    assert!(seeds[0].abs_diff(seeds[1]) > u32::MAX.into(), "{seeds:?}");
    host.change("start", game);
    drop(served);

    let mut command = sandbox.command(&["serve", "--friends", "--port", "0", "--url", "https://cards.example/table"]);
    let mut child = command.stdout(std::process::Stdio::piped()).stderr(std::process::Stdio::null()).spawn().unwrap();
    let lines = std::io::BufRead::lines(std::io::BufReader::new(child.stdout.take().unwrap()));
    let lines: Vec<String> = lines.take(3).map(Result::unwrap).collect();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(lines[1], format!("  Seat A, you:       https://cards.example/table/#{}", host.token));
    assert!(lines[2].starts_with("  Seat C, Friend 1:  https://cards.example/table/#"));
}
