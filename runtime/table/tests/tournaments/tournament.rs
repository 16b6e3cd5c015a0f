use std::collections::BTreeSet;
use std::sync::LazyLock;

use cardwright_bots::BotKind;
use cardwright_engine::Player;
use cardwright_ir::BoosterLayout;
use cardwright_table::Cards;
use cardwright_table::builder::WorkingDeck;
use cardwright_table::tournament::{Format, Plan, Start, Tournament};
use serde_json::{Value, json};

use crate::served;

const SEED: u64 = 987_654_321;
const PACK: usize = 4;

/// A cube with small packs, so that no card is opened twice in a draft.
static CARDS: LazyLock<Cards> =
    LazyLock::new(|| served(|set| set.edition.booster = Some(Ok(BoosterLayout::Cube(PACK as u32)))));

fn open(format: Format, people: usize, seats: usize, rounds: usize, best_of: usize) -> Result<Tournament, String> {
    let plan = Plan { format, seats, rounds, best_of, bot: BotKind::Random };
    Tournament::new(plan, people, "Mine", &CARDS, &CARDS.boosters().unwrap(), SEED)
}

fn view(event: &Tournament, seat: usize) -> Value {
    json!(event.view(Some(seat)))
}

fn names(cards: &Value) -> Vec<String> {
    cards.as_array().into_iter().flatten().map(|card| card["name"].as_str().unwrap().to_owned()).collect()
}

/// Takes the first card, if the seat has a pack.
fn pick(event: &mut Tournament, seat: usize) -> Option<String> {
    let draft = view(event, seat)["draft"].take();
    let card = names(&draft["pack"]).into_iter().next()?;
    event.pick(seat, names(&draft["picks"]).len(), &card).unwrap();
    Some(card)
}

fn forests(count: u32) -> WorkingDeck {
    WorkingDeck { main: [("Forest".to_owned(), count)].into(), ..WorkingDeck::default() }
}

fn get_ready(event: &mut Tournament, plays_first: bool) -> Vec<Start> {
    for seat in Vec::from_iter(event.people()) {
        event.set_deck(seat, forests(40)).unwrap();
        event.game_of(seat).into_iter().for_each(|key| event.set_ready(seat, key, plays_first).unwrap());
    }
    event.start_games()
}

fn restarted(event: &Tournament) -> Tournament {
    serde_json::from_str(&serde_json::to_string(event).unwrap()).unwrap()
}

#[test]
fn a_plan_that_cannot_be_played_is_refused() {
    for (people, seats, rounds, best_of) in
        [(1, 1, 1, 1), (1, 9, 1, 1), (3, 2, 1, 1), (1, 4, 4, 1), (1, 4, 0, 1), (1, 4, 1, 2)]
    {
        assert!(open(Format::Draft, people, seats, rounds, best_of).is_err());
    }
}

#[test]
fn packs_pass_as_people_are_ready_to_the_left_and_then_to_the_right() {
    let mut event = open(Format::Draft, 3, 3, 1, 1).unwrap();
    for (round, neighbor) in [(1, 1), (2, 2), (3, 1)] {
        let draft = view(&event, 0)["draft"].take();
        assert_eq!(
            (&draft["round"], &draft["pick"], &draft["passes_left"]),
            (&json!(round), &json!(1), &json!(round != 2))
        );
        pick(&mut event, 0).unwrap();
        assert_eq!(pick(&mut event, 0), None, "nobody has passed to seat 0 yet");
        assert_eq!(view(&event, 0)["draft"]["waiting"][neighbor], 2);
        pick(&mut event, neighbor).unwrap();
        assert_eq!(names(&view(&event, neighbor)["draft"]["pack"]), names(&draft["pack"])[1..]);
        for seat in (0..3).cycle() {
            if view(&event, 0)["draft"]["round"] != round {
                break;
            }
            pick(&mut event, seat);
        }
    }
    assert!(!event.is_drafting());
}

#[test]
fn a_pick_that_is_sent_twice_or_is_not_in_the_pack_takes_nothing() {
    let mut event = open(Format::Draft, 1, 2, 1, 1).unwrap();
    let seat = event.people().next().unwrap();
    let taken = pick(&mut event, seat).unwrap();
    let before = view(&event, seat);
    let next = &names(&before["draft"]["pack"])[0];
    for (seat, number, card) in [(seat, 0, next), (seat, 1, &taken), (1 - seat, 1, next), (9, 0, next)] {
        assert!(event.pick(seat, number, card).is_err());
    }
    assert_eq!(view(&event, seat), before);
}

#[test]
fn a_seat_is_told_of_no_card_but_its_own_pack_and_picks() {
    let mut event = open(Format::Draft, 2, 4, 1, 1).unwrap();
    let people = Vec::from_iter(event.people());
    let all = CARDS.boosters().unwrap().open(12, SEED).concat();
    let all: Vec<&str> = all.iter().map(|&card| CARDS.pool.card(card).name.as_str()).collect();
    let keys = |name: &str| [json!(name).to_string(), json!(event.index().describe(name))["pictures"][0].to_string()];
    let telltales: Vec<(&str, [String; 2])> = all.iter().map(|&name| (name, keys(name))).collect();
    let told = |text: String| -> BTreeSet<String> {
        assert!(!text.contains(&SEED.to_string()));
        telltales
            .iter()
            .filter(|(_, signs)| signs.iter().any(|it| text.contains(it)))
            .map(|it| it.0.to_owned())
            .collect()
    };
    let mut picks = BTreeSet::new();
    while event.is_drafting() {
        let seen = view(&event, people[0]);
        let own = picks.iter().cloned().chain(names(&seen["draft"]["pack"])).collect();
        assert_eq!(told(seen.to_string()), own);
        assert!(told(json!(event.view(None)).to_string()).is_empty());
        picks.extend(pick(&mut event, people[0]));
        pick(&mut event, people[1]);
    }
    assert_eq!(picks.len(), 3 * PACK);
    assert!(told(view(&event, people[0]).to_string()).is_empty(), "the bots' decks are secret");
    let other = all.iter().find(|&&name| !picks.contains(name)).unwrap();
    let stolen = WorkingDeck { main: [((*other).to_owned(), 1)].into(), ..WorkingDeck::default() };
    let ask = |request| json!(event.advise(people[0], serde_json::from_value(request).unwrap())).to_string();
    assert_eq!(told(ask(json!("supply"))), picks);
    assert_eq!(told(ask(json!({"search": {"query": "", "scope": "real", "offset": 0}}))), picks);
    assert!(event.set_deck(people[0], stolen).unwrap_err().contains("is not among your cards"));
}

#[test]
fn a_bot_takes_over_an_absent_persons_seat_and_can_hand_it_back() {
    let mut event = open(Format::Draft, 2, 2, 1, 1).unwrap();
    pick(&mut event, 0).unwrap();
    assert_eq!(pick(&mut event, 0), None);
    event.set_bot(1, true);
    while pick(&mut event, 0).is_some() {}
    assert!(!event.is_drafting() && event.set_deck(1, forests(40)).is_err());
    event.set_bot(1, false);
    let key = event.game_of(1).unwrap();
    event.set_ready(1, key, true).expect("the bot left a legal deck");
    assert_eq!(view(&event, 0)["rounds"][0][0]["awaited"], json!([0]));
}

#[test]
fn a_game_waits_for_legal_decks_and_has_the_rest_of_the_pool_as_its_sideboard() {
    let mut event = open(Format::Sealed, 1, 2, 1, 1).unwrap();
    let seat = event.people().next().unwrap();
    let key = event.game_of(seat).unwrap();
    event.set_deck(seat, forests(39)).unwrap();
    assert_eq!(event.set_ready(seat, key, true).unwrap_err(), "The deck has 39 cards, and needs at least 40.");
    event.set_deck(seat, forests(40)).unwrap();
    event.set_ready(seat, key, true).unwrap();
    event.set_deck(seat, forests(3)).unwrap();
    assert!(event.start_games().is_empty(), "a changed deck is not ready");

    let start = get_ready(&mut event, true).remove(0);
    let (own, bot) = (&start.setup.sides[seat], &start.setup.sides[1 - seat]);
    assert_eq!((own.library.len(), own.sideboard.len(), bot.library.len()), (40, 6 * PACK, 40));
    let opened = bot.library.iter().filter(|&&card| !start.pool.card(card).is_basic_land()).count();
    assert_eq!(opened + bot.sideboard.len(), 6 * PACK);
    assert!(event.start_games().is_empty());
    event.finish(key, start.play(BotKind::Random));
    assert!(event.is_over());
}

#[test]
fn the_loser_chooses_who_plays_first_and_two_wins_take_a_match() {
    let mut event = open(Format::Sealed, 2, 2, 1, 3).unwrap();
    let tossed = Player::ALL[view(&event, 0)["rounds"][0][0]["chooser"].as_u64().unwrap() as usize];
    // Whether the chooser wants to play first, who then does, and who wins.
    let games = [
        (true, tossed, Some(Player::A)),
        (true, Player::B, None),
        (false, Player::A, Some(Player::B)),
        (false, Player::B, Some(Player::B)),
    ];
    let mut seeds = BTreeSet::new();
    for (plays_first, first, winner) in games {
        let start = get_ready(&mut event, plays_first).remove(0);
        assert!(start.setup.first == first && seeds.insert(start.setup.seed) && !event.is_over());
        // A result that comes twice counts once.
        (0..2).for_each(|_| event.finish(start.key, winner));
    }
    let best = view(&event, 0)["standings"][0].take();
    assert!(event.is_over());
    assert_eq!([&best["seat"], &best["points"], &best["games_won"], &best["games_lost"]], [1, 3, 2, 1]);
}

#[test]
fn people_meet_people_and_nobody_meets_an_opponent_twice() {
    for (people, seats) in [(2, 8), (4, 6), (1, 5), (2, 3)] {
        let rounds = usize::next_multiple_of(seats, 2) - 1;
        let mut event = open(Format::Sealed, people, seats, rounds, 1).unwrap();
        let mut met = BTreeSet::new();
        for round in 0..rounds {
            let starts = get_ready(&mut event, true);
            assert_eq!(starts.len(), seats / 2, "all of a round's games are played at once");
            let among_people = starts.iter().filter(|it| it.seats.iter().all(|&seat| !event.is_bot(seat))).count();
            assert!(round > 0 || among_people == people / 2);
            assert!(round > 0 || event.people().all(|seat| event.game_of(seat).is_some()), "a bot has the first bye");
            for start in starts {
                assert!(met.insert(start.seats));
                event.finish(start.key, Some(Player::A));
            }
        }
        assert!(event.is_over() && met.len() == seats * (seats - 1) / 2);
        // The lower seat has won every match.
        let standings = view(&event, 0)["standings"].take();
        assert!(
            (0..seats).all(|seat| standings[seat]["seat"] == seat && standings[seat]["points"] == 3 * (rounds - seat))
        );
    }
}

#[test]
fn winners_meet_winners() {
    let mut event = open(Format::Sealed, 8, 8, 3, 1).unwrap();
    while !event.is_over() {
        get_ready(&mut event, true).into_iter().for_each(|start| event.finish(start.key, Some(Player::B)));
    }
    let standings = view(&event, 0)["standings"].take();
    assert_eq!(Vec::from_iter((0..8).map(|place| &standings[place]["points"])), [9, 6, 6, 6, 3, 3, 3, 0]);
}

#[test]
fn an_event_goes_on_from_its_stored_form_as_it_would_have() {
    let mut events = [0, 1].map(|_| open(Format::Draft, 1, 4, 2, 1).unwrap());
    let seat = events[0].people().next().unwrap();
    for step in 0.. {
        if step % 5 == 2 || !events[1].is_drafting() {
            events[1] = restarted(&events[1]);
        }
        for event in &mut events {
            if pick(event, seat).is_none() {
                for start in get_ready(event, true) {
                    event.finish(start.key, Some(Player::ALL[(start.setup.seed % 2) as usize]));
                }
            }
        }
        if events[0].is_over() {
            break;
        }
    }
    let [kept, stored] = events.map(|event| json!(event));
    assert_eq!((&kept["seats"], &kept["rounds"]), (&stored["seats"], &stored["rounds"]));
}

#[test]
fn a_stored_event_that_does_not_hold_together_is_refused() {
    let stored = json!(open(Format::Draft, 1, 2, 1, 1).unwrap());
    let wild = json!([[{"seats": [0, 7], "winners": [], "chooser": 0, "plays_first": true, "ready": [true, true], "is_playing": false}]]);
    let damage = [
        ("/plan/seats", json!(3)),
        ("/packs/0", json!([])),
        ("/packs/0/0", json!("No Such Card")),
        ("/seats/0/cards", json!(["Forest"])),
        ("/rounds", wild),
        ("/cards", json!("AAAA")),
    ];
    for (place, value) in damage {
        let mut damaged = stored.clone();
        *damaged.pointer_mut(place).unwrap() = value;
        assert!(serde_json::from_value::<Tournament>(damaged).is_err(), "{place}");
    }
}

#[test]
fn an_event_keeps_its_cards_until_the_host_takes_the_edits() {
    let mut event = restarted(&open(Format::Draft, 1, 2, 1, 1).unwrap());
    assert_eq!(json!(event.edits(&CARDS.pool)), json!({"changed": [], "lost": []}));
    let seat = event.people().next().unwrap();
    let pack = names(&view(&event, seat)["draft"]["pack"]);
    let edited = served(|set| {
        set.cards.iter_mut().find(|card| card.name.as_str() == pack[0]).unwrap().faces[0].text = "New.".to_owned();
        set.cards.retain(|card| card.name.as_str() != pack[1]);
    });
    let text = |event: &Tournament| view(event, seat)["draft"]["pack"][0]["faces"][0]["oracle_text"].take();
    event.find_art(&edited.pool);
    assert_eq!(json!(event.edits(&edited.pool)), json!({"changed": [pack[0]], "lost": [pack[1]]}));
    assert_ne!(text(&event), "New.");

    event.take_edits(&edited.pool).unwrap();
    let event = restarted(&event);
    assert_eq!(json!(event.edits(&edited.pool)), json!({"changed": [], "lost": [pack[1]]}));
    assert_eq!((text(&event), names(&view(&event, seat)["draft"]["pack"])), (json!("New."), pack));
}
