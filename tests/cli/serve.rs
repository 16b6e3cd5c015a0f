//! `cardwright serve`, over HTTP. The page itself is tested in `runtime/table/browser-tests`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::play::table_set;
use crate::support::Sandbox;

/// A running server, which ends on drop.
struct Served {
    child: Child,
    host: String,
}

impl Served {
    fn start(sandbox: &Sandbox, decks: &[&str]) -> Self {
        let arguments = [&["serve", "--cards", ".", "--port", "0", "--seed", "1", "--first", "you"], decks].concat();
        let mut child = sandbox.command(&arguments).stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        Self { child, host: line.split('/').nth(2).unwrap_or_default().to_owned() }
    }

    /// The status and the body.
    fn send(&self, request: &str, headers: &[&str], body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
        let length = body.len();
        let text =
            format!("{request} HTTP/1.1\r\n{headers}Content-Length: {length}\r\nConnection: close\r\n\r\n{body}");
        stream.write_all(text.as_bytes()).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    fn ask(&self, request: &str, body: &Value) -> Value {
        let headers = [&format!("Host: {}", self.host), "Content-Type: application/json"];
        let body = if body.is_null() { String::new() } else { body.to_string() };
        serde_json::from_str(&self.send(request, &headers, &body).1).unwrap()
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

#[test]
fn other_hosts_and_origins_are_refused() {
    let sandbox = table_set();
    let served = Served::start(&sandbox, &[]);
    assert!(served.host.starts_with("127.0.0.1:"));
    let (own, origin) = (format!("Host: {}", served.host), format!("Origin: http://{}", served.host));
    let status = |headers: &[&str]| served.send("GET /api/table", headers, "").0;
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
    assert_eq!(served.send("POST /api/save", &[&own, "Content-Type: text/plain"], "\"replay\"").0, 415);
    assert_eq!(served.send("GET /table.card", &[&own], "").0, 404);
}

#[test]
fn the_gallery_has_the_same_guards_and_serves_no_file_by_path() {
    let sandbox = table_set();
    sandbox.write("notes.svg", "<svg/>");
    let served = Served::start(&sandbox, &[]);
    let own = format!("Host: {}", served.host);
    for path in ["", "revision", "cards/reckless-boar.svg"] {
        let status = |headers: &[&str]| served.send(&format!("GET /gallery/{path}"), headers, "").0;
        let statuses =
            [status(&[&own]), status(&["Host: cards.example"]), status(&[&own, "Sec-Fetch-Site: cross-site"])];
        assert_eq!(statuses, [200, 403, 403], "{path}");
    }
    for path in ["table.card", "notes.svg", "cards/../notes.svg", "cards/%2e%2e/notes.svg", "../table.card"] {
        assert_eq!(served.send(&format!("GET /gallery/{path}"), &[&own], "").0, 404, "{path}");
    }
}

#[test]
fn the_page_can_choose_only_the_listed_decks() {
    let sandbox = table_set();
    sandbox.write("notes.txt", "40 Forest");
    let served = Served::start(&sandbox, &[]);
    let order = |deck| served.ask("POST /api/new", &json!({"decks": [deck, "random"], "bot": "random"}));
    assert_eq!(order("notes.txt")["error"], "There is no deck \"notes.txt\" to choose.");
    let crowd = served.ask("POST /api/new", &json!({"decks": ["random", "random", "random"], "bot": "random"}));
    assert!(crowd["error"].as_str().unwrap().starts_with("the browser table seats two players"));
    let absent = served.ask("POST /api/new", &json!({"decks": ["random", "random"], "bot": "random", "first": "C"}));
    assert_eq!(absent["error"], "C cannot play first: the game has only 2 players");
    let listed = served.ask("GET /api/lobby", &Value::Null)["decks"][0]["key"].clone();
    assert_eq!(order(listed.as_str().unwrap())["game"]["decks"][0], "Boars");
}

#[test]
fn the_lobby_gives_a_decks_size_and_warnings() {
    let sandbox = table_set();
    sandbox.write("a.dck", "10 Forest\nSB: 2 Nothing Like It");
    let deck = Served::start(&sandbox, &[]).ask("GET /api/lobby", &Value::Null)["decks"][0].clone();
    assert_eq!(deck["size"], "main deck 10, sideboard 2");
    assert_eq!(deck["warnings"][1], "the main deck has fewer than 40 cards");
}

#[test]
fn a_move_from_a_stale_page_is_refused() {
    let sandbox = table_set();
    let served = Served::start(&sandbox, &["darts.dck", "boars.dck"]);
    let keep = json!({"revision": served.ask("GET /api/table", &Value::Null)["revision"], "action": {"answer": 0}});
    let kept = served.ask("POST /api/act", &keep);
    assert_eq!(served.ask("POST /api/act", &keep)["error"], "The game has moved on since that was shown.");
    assert_eq!(served.ask("GET /api/table", &Value::Null), kept);
}

#[test]
fn saved_files_go_to_the_disk_and_replace_nothing() {
    let sandbox = table_set();
    sandbox.write("position-1.scenario", "# Mine");
    let served = Served::start(&sandbox, &["darts.dck", "boars.dck"]);
    let reply = served.ask("POST /api/save", &json!("position"));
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
    let get = |path: &str| served.send(&format!("GET /picture/{path}"), &[&format!("Host: {}", served.host)], "");
    let pictures = served.ask("GET /api/table", &Value::Null)["pictures"].as_object().unwrap().clone();
    assert_eq!(pictures.len(), 7, "only the person's hand is in view");
    let (_, svg) = get(&format!("card/{}", pictures.values().next().unwrap()["sides"][0].as_str().unwrap()));
    assert!(svg.contains("2/2&#10;It ran.&#10;R</desc>") && svg.contains("data:image/jpeg"));
    for path in ["card/Reckless%20Boar", "tile/0", "card/..%2Fhare.png", "symbol/%3Cscript%3E"] {
        assert_eq!(get(path).0, 404, "{path}");
    }
    assert_eq!(get("symbol/G%2FW").0, 200);

    served.ask("POST /api/save", &json!("replay"));
    let (pool, _) = cardwright_table::Replay::from_text(&sandbox.read("game-1.replay")).unwrap();
    let stored = pool.card(pool.find("Salt Hare").unwrap()).illustration(0);
    assert_eq!((stored.flavor.as_deref(), &stored.art), (Some("It ran."), &None));
}
