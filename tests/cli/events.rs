//! Drafts, sealed events and the deck builder, as `cardwright serve` holds them.

use serde_json::{Value, json};

use crate::served::{Page, Served};
use crate::support::Sandbox;

const FRIENDS: [&str; 3] = ["--friends", "--seed", "1"];

/// A cube of 24 creatures, in packs of two.
fn totems() -> Sandbox {
    let sandbox = Sandbox::new();
    let cards: Vec<String> = ('A'..='X').map(|letter| format!("Totem {letter}\nG\nCreature Spirit\n5/5\n")).collect();
    sandbox.write("cards.card", cards.join("\n")).write("set.toml", "[booster]\ncube = 2\n");
    sandbox
}

fn order(format: &str, seats: usize) -> Value {
    json!({"plan": {"format": format, "seats": seats, "rounds": 2, "best_of": 1, "bot": "random"}, "people": [0, 1]})
}

fn event(page: &Page) -> Value {
    page.state()["limited"].take()
}

fn act(page: &Page, action: Value) -> Value {
    page.ask("limited/act", json!({"event": event(page)["id"], "action": action}))
}

#[track_caller]
fn take(page: &Page, action: Value) -> Value {
    let mut answer = act(page, action);
    assert_eq!(answer["error"], Value::Null);
    answer["update"]["state"].take()
}

fn pick(page: &Page) {
    let draft = event(page)["draft"].take();
    take(page, json!({"pick": {"number": draft["picks"].as_array().unwrap().len(), "card": draft["pack"][0]["name"]}}));
}

fn get_ready(page: &Page) -> Value {
    take(page, json!({"deck": {"main": {"Forest": 40}}}));
    take(page, json!({"ready": {"game": event(page)["game"], "plays_first": true}}))
}

/// Waits for the bots' games.
fn until(page: &Page, is_due: impl Fn(&Value) -> bool) -> Value {
    page.listen().unwrap().map(|mut state| state["limited"].take()).find(is_due).unwrap()
}

#[test]
fn an_event_outlasts_restarts_and_bots_take_over_for_those_who_leave() {
    let sandbox = totems();
    let served = Served::with(&sandbox, &FRIENDS);
    served.page(0).change("limited/start", order("draft", 4));
    pick(&served.page(1));
    let picked = event(&served.page(1))["draft"]["picks"][0]["name"].take();
    drop(served);

    // The set is gone, and the draft is not.
    sandbox.write("cards.card", "Totem A\nG\nCreature Spirit\n6/6\n");
    let served = Served::with(&sandbox, &FRIENDS);
    let (host, guest) = (served.page(0), served.page(1));
    assert_eq!(event(&guest)["draft"]["picks"][0]["name"], picked);
    let edits = event(&host)["edits"].take();
    assert_eq!((&edits["changed"], edits["lost"].as_array().unwrap().len()), (&json!(["Totem A"]), 23));
    take(&host, json!("take_edits"));
    assert_eq!((&event(&guest)["updated"], &event(&guest)["edits"]), (&json!(["Totem A"]), &Value::Null));
    while !event(&host)["draft"].is_null() {
        [&host, &guest].into_iter().filter(|page| event(page)["draft"]["pack"][0].is_object()).for_each(pick);
    }
    assert!(get_ready(&host)["table"].is_null());
    assert_eq!(get_ready(&guest)["table"]["origin"], "limited");
    let hand = |page: &Page| page.settled()["table"]["game"]["view"]["players"].take();
    let before = hand(&host);
    drop(served);

    let served = Served::with(&sandbox, &FRIENDS);
    let (host, guest) = (served.page(0), served.page(1));
    assert_eq!(hand(&host), before);
    take(&host, json!({"hand": {"seat": event(&guest)["seat"], "is_bot": true}}));
    assert!(guest.state()["table"].is_null() && act(&guest, json!({"deck": {}}))["error"].is_string());
    let state = host.settled();
    assert!(state["table"]["game"]["seats"].as_array().unwrap().iter().any(|seat| seat["bot"] == "random"));
    host.act(&state, json!("concede"));
    assert!(host.ask("save", json!("replay"))["error"].to_string().contains("once the event is over"));

    let second = until(&host, |event| event["game"]["round"] == 1);
    let own = second["standings"].as_array().unwrap().iter().find(|it| it["seat"] == second["seat"]).unwrap();
    assert_eq!([&own["wins"], &own["losses"]], [0, 1]);
    host.change("friends", json!({"remove": 1}));
    get_ready(&host);
    take(&host, json!({"hand": {"seat": second["seat"], "is_bot": true}}));
    let last = until(&host, |event| event["is_over"] == true);
    assert_eq!(last["rounds"].as_array().unwrap().len(), 2);
    assert!(host.change("limited/end", last["id"].clone())["limited"].is_null());
}

#[test]
fn a_guest_gets_only_their_own_cards_and_none_of_the_hosts_powers() {
    let sandbox = totems();
    sandbox
        .write("secret-plans.card", "Broken Idol\nG\nCreature Spirit\n1/1\nFlurble\n")
        .write("secret.dck", "40 Forest");
    let served = Served::with(&sandbox, &FRIENDS);
    let (host, guest) = (served.page(0), served.page(1));
    let is_forbidden = |path, body| assert_eq!(guest.ask(path, body)["error"], "Only the host can do that.", "{path}");
    is_forbidden("limited/offer", Value::Null);
    is_forbidden("limited/start", order("draft", 4));
    is_forbidden("builder/save", json!({"deck": {"name": "Mine", "main": {"Forest": 40}}, "may_replace": true}));
    assert!(!sandbox.path("decks").exists());
    let decks = host.ask("builder/decks", Value::Null)["reply"].take();
    assert_eq!(host.ask("builder/open", decks[0]["key"].clone())["reply"]["deck"]["main"], json!({"Forest": 40}));
    assert_eq!(guest.ask("builder/open", decks[0]["key"].clone())["error"], "There is no such deck.");
    let review = guest.ask("builder", json!({"review": {"main": {"Broken Idol": 1}}}))["reply"].to_string();
    assert!(review.contains("is unfinished") && !review.contains("secret"), "{review}");
    assert!(!guest.ask("builder/decks", Value::Null)["reply"].to_string().contains("secret"));

    let id = host.change("limited/start", order("draft", 4))["limited"]["id"].take();
    assert!(host.ask("limited/start", order("sealed", 4))["error"].as_str().unwrap().contains("under way"));
    is_forbidden("limited/end", id.clone());
    for action in [json!("take_edits"), json!({"hand": {"seat": 0, "is_bot": true}})] {
        is_forbidden("limited/act", json!({"event": id, "action": action}));
    }
    let taken = event(&host)["draft"]["pack"][0].take();
    pick(&host);
    let picture = taken["pictures"][0].as_str().unwrap();
    assert_eq!(host.get(&format!("picture/card/{picture}")).status, 200);
    let supply = guest.ask("limited/builder", json!({"event": id, "action": "supply"})).to_string();
    assert!(!supply.contains(&taken["name"].to_string()) && !supply.contains(picture) && !supply.contains("seed"));
    assert!(act(&guest, json!({"pick": {"number": 0, "card": taken["name"]}}))["error"].is_string());
    let stale = json!({"event": id.as_u64().unwrap() ^ 1, "action": "unready"});
    assert_eq!(guest.ask("limited/act", stale)["error"], "That event has ended.");
}

#[test]
fn a_deck_is_saved_to_the_plain_list_that_has_its_name() {
    let (sandbox, forge) = (totems(), "[metadata]\nName=Forged\n[Main]\n40 Forest\n");
    sandbox.write("woods.dck", "40 Forest\n").write("forged.dck", forge);
    let served = Served::with(&sandbox, &[]);
    let save = |name: &str, may_replace: bool| {
        let request = json!({"deck": {"name": name, "main": {"Forest": 41}}, "may_replace": may_replace});
        served.page(0).ask("builder/save", request)["reply"]["is_saved"] == true
    };
    assert!(!save("woods", false) && sandbox.read("woods.dck") == "40 Forest\n");
    assert!(save("woods", true) && sandbox.read("woods.dck").contains("41 Forest") && !sandbox.path("decks").exists());
    assert!(save("Forged", true) && sandbox.read("decks/forged.txt").contains("41 Forest"));
    assert_eq!(sandbox.read("forged.dck"), forge);
}

#[test]
fn a_set_that_fills_no_pack_says_why_and_a_pasted_cube_can_stand_in() {
    let sandbox = Sandbox::new();
    sandbox.write("cards.card", "Broken Idol\nG\nCreature Spirit\n1/1\nFlurble\n");
    let served = Served::with(&sandbox, &FRIENDS);
    let (host, mut order) = (served.page(0), order("sealed", 3));
    let why = "There is no finished card to put in a booster, other than basic lands.";
    assert_eq!(host.ask("limited/offer", Value::Null)["reply"]["problem"], why);
    assert_eq!(host.ask("limited/start", order.clone())["error"], why);
    order["cube"] = json!("20 Shock\nLightning Blot");
    assert!(
        host.ask("limited/start", order.clone())["error"].as_str().unwrap().contains("did you mean \"Lightning Bolt\"")
    );
    order["cube"] = json!("20 Shock\nBroken Idol");
    let notes =
        ["Unfinished cards left out: 1, such as Broken Idol.", "The cube's 20 cards ran out, and were dealt again."];
    assert_eq!(host.ask("limited/start", order)["reply"], json!(notes));
    let supply = host.ask("limited/builder", json!({"event": event(&host)["id"], "action": "supply"}));
    assert_eq!((&supply["reply"]["pool"][0][0], &supply["reply"]["pool"][0][1]["name"]), (&json!(90), &json!("Shock")));
}

#[test]
fn a_draft_that_an_earlier_release_saved_goes_on() {
    let sandbox = totems();
    sandbox.write(".cardwright-table/solo.json", include_str!("../compatibility/table-1-draft.json"));
    let served = Served::with(&sandbox, &[]);
    let page = served.page(0);
    assert_eq!(event(&page)["draft"]["picks"].as_array().unwrap().len(), 1);
    (1..6).for_each(|_| pick(&page));
    assert_eq!(get_ready(&page)["table"]["origin"], "limited");
}
