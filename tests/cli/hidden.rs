//! Reads all that one seat is sent in whole games, and looks in it for the cards that its player has not seen.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use cardwright_engine::{Game, Player};
use cardwright_table::Replay;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::SplitMix64;
use serde_json::{Value, json};

use crate::served::{Page, Served};
use crate::support::Sandbox;

const GUEST: Player = Player::B;
const MAX_MOVES: usize = 400;

/// Between them they hide a card in each way that there is, and show some for a moment.
const SCRIPTS: [&str; 11] = [
    "0\nSorcery\nSpell\nTarget: player\nResolve: target loses 5 life",
    "0\nSorcery\nSpell\nTarget: player\nResolve: target mills a card",
    "0\nCreature Horror\n7/1\nHaste",
    "99\nCreature Horror\n5/5\nMorph 99",
    "99\nSorcery\nSpell\nResolve: you gain 1 life",
    "0\nInstant\nSpell\nTarget: any target\nResolve: this deals 4 damage to target",
    "0\nSorcery\nSpell\nResolve: search your library for a card\nResolve: exile it face down",
    "0\nSorcery\nSpell\nResolve: you scry 2\nResolve: you draw a card",
    "0\nSorcery\nSpell\nResolve: each opponent loses 5 life\nResolve: manifest the top card of your library",
    "no cost\nLand\nActivated Ability\nCost: tap\nResolve: add G G G",
    "0\nSorcery\nSpell\nResolve: each opponent discards a card\nResolve: each opponent loses 5 life",
];

/// No two cards have one name.
fn names(seat: Player) -> impl Iterator<Item = String> {
    (10..46).map(move |number| format!("Secret {seat}{number}"))
}

fn card_set() -> Sandbox {
    let sandbox = Sandbox::new();
    for seat in Player::seated(3) {
        let cards = names(seat).zip(SCRIPTS.iter().cycle()).map(|(name, script)| format!("{name}\n{script}\n\n"));
        sandbox.write(&format!("{seat}.card"), cards.collect::<String>());
        sandbox.write(&format!("{seat}.dck"), names(seat).map(|name| format!("1 {name}\n")).collect::<String>());
    }
    sandbox
}

/// It plays rather than passes, but in the first turns cancels every spell that it can.
fn any_action(game: &Value, rng: &mut SplitMix64) -> Value {
    let list = |name: &str| game["prompt"][name].as_array().unwrap();
    match game["prompt"]["shape"].as_str().unwrap() {
        _ if game["is_announcing"] == true && game["view"]["turn"].as_u64() < Some(5) => json!("undo"),
        "attack" => json!({"declare": Vec::from_iter(list("fighters").iter().map(|it| [&it[0], &it[1][0]]))}),
        "block" => json!({"declare": list("required")}),
        "mulligan" => json!({"answer": 0}),
        _ => {
            let apt = list("offers").iter().enumerate().filter(|it| it.1["is_mana_ability"] == false).map(|it| it.0);
            let apt: Vec<usize> = apt.collect();
            json!({"answer": apt[rng.random_range(0..apt.len())]})
        }
    }
}

fn picture_keys(state: &Value) -> impl Iterator<Item = String> {
    let objects = state["table"]["pictures"].as_object().into_iter().flat_map(|it| it.values());
    objects
        .flat_map(|it| it["sides"].as_array().unwrap().iter().chain([&it["tile"]]))
        .map(|it| it.as_str().unwrap().into())
}

fn turn(state: &Value) -> u64 {
    state["table"]["game"]["view"]["turn"].as_u64().unwrap()
}

/// Plays to the end. It returns the guest's replies, refusals and pictures, each with the turn that it came in.
fn play(host: &Page, guest: &Page, rng: &mut SplitMix64) -> Vec<(u64, String)> {
    let (mut sent, mut drawn, mut moves) = (Vec::new(), BTreeSet::new(), 0);
    loop {
        let hosts = host.state();
        let (page, state) = match hosts["table"]["game"]["waiting_for"].as_str() {
            _ if hosts["lobby"]["game"]["is_over"] == true => return sent,
            Some("A") => (host, hosts.clone()),
            Some(_) => (guest, guest.state()),
            None => {
                std::thread::sleep(Duration::from_millis(5));
                continue;
            }
        };
        if page.token == guest.token {
            // Every object can be pointed at, seen or not, and every key that the host has can be tried.
            let pair = [rng.random_range(1..400), rng.random_range(1..400)];
            let refusals = [json!({"declare": [pair, pair]}), json!({"answer": 9999})].map(|it| guest.act(&state, it));
            sent.extend(refusals.iter().chain([&state]).map(|it| (turn(&state), it.to_string())));
            for key in picture_keys(&state).chain(picture_keys(&hosts)).filter(|key| drawn.insert(key.clone())) {
                sent.push((turn(&state), guest.get(&format!("picture/card/{key}")).body));
            }
        }
        moves += 1;
        let action = if moves < MAX_MOVES { any_action(&state["table"]["game"], rng) } else { json!("concede") };
        let reply = page.act(&state, action);
        if page.token == guest.token {
            let after = reply["update"].get("state").unwrap_or(&state);
            sent.push((turn(after), reply.to_string()));
        }
    }
}

/// The turn in which the guest first saw each card, by the engine's own account.
fn first_seen(replay: &str) -> BTreeMap<String, u64> {
    let (pool, replay) = Replay::from_text(replay).unwrap();
    let (mut game, mut seen) = (Game::new(&pool, &replay.setup), BTreeMap::new());
    let mut look = |game: &Game<'_>| {
        let piles = game.players().flat_map(|it| [game.hand(it), game.library(it), game.graveyard(it)]);
        let objects = piles.chain([game.battlefield(), game.exile()]).flatten().copied().chain(game.stack());
        for card in objects.filter(|&it| game.knows(GUEST, it)).filter_map(|it| game.object(it).card()) {
            seen.entry(pool.card(card).name.to_string()).or_insert(game.turn().into());
        }
    };
    for (given, &answer) in replay.answers.iter().enumerate() {
        replay.concessions.iter().filter(|it| it.after == given).for_each(|it| game.concede(it.player));
        look(&game);
        game.answer(answer).unwrap();
    }
    look(&game);
    seen
}

#[test]
fn a_seat_is_sent_no_card_that_its_player_has_not_seen() {
    let (mut secrets, mut pictures, mut face_down, mut refusals) = (0, 0, 0, 0);
    for (seed, decks, seats) in [
        ("736100000001", &["A.dck", "B.dck"][..], "person,person"),
        ("736100000002", &["A.dck", "B.dck", "C.dck"], "person,person,random"),
    ] {
        let sandbox = card_set();
        let served = Served::with(&sandbox, &[&["--friends", "--seed", seed, "--seats", seats], decks].concat());
        let (host, guest) = (served.page(0), served.page(1));
        let socket = guest.listen().unwrap();
        let pushed = std::thread::spawn(|| Vec::from_iter(socket.map(|state| (turn(&state), state.to_string()))));
        let mut sent = play(&host, &guest, &mut SplitMix64::seed_from_u64(seed.parse().unwrap()));
        host.change("save", json!("replay"));
        drop(served);
        sent.extend(pushed.join().unwrap());

        let seen = first_seen(&sandbox.read("game-1.replay"));
        for (turn, text) in &sent {
            for (at, _) in text.match_indices("Secret ").filter(|it| !text[it.0..].starts_with("Secret B")) {
                let name = &text[at..at + "Secret A10".len()];
                assert!(seen.get(name).is_some_and(|first| first <= turn), "{name} in turn {turn}: {text}");
            }
            assert!(!text.contains(seed) && !text.contains(&host.token), "{text}");
            pictures += usize::from(text.starts_with("<svg") && text.contains("Secret A"));
            face_down += usize::from(text.contains("\"is_face_down\":true"));
            refusals += usize::from(text.starts_with("{\"error\""));
        }
        secrets += names(Player::A).filter(|name| !seen.contains_key(name)).count();
    }
    assert!(
        secrets > 20 && pictures > 2 && face_down > 5 && refusals > 20,
        "{secrets} {pictures} {face_down} {refusals}"
    );
}
