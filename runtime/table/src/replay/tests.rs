//! Files that were edited and given a fresh checksum, as another release might have written them.

use cardwright_ir::{Card, CardSet, Face, Layout, Types};
use serde_json::{Value, json};

use super::file::{StoredGame, pack};
use super::*;

/// A game in which each player plays a land in every turn, until a library is empty.
fn land_game() -> (Pool, Replay) {
    let card = Card::new("Wastes", Layout::Normal, vec![Face::new("Wastes", Types::LAND)]);
    let pool = Pool::link([CardSet::new(vec![card], Vec::new())]).unwrap();
    let mut setup = Setup::duel([(); 2].map(|()| vec![pool.find("Wastes").unwrap(); 10]), u64::MAX);
    setup.mulligans = false;
    let (mut game, mut answers) = (Game::new(&pool, &setup), Vec::new());
    while let Some(decision) = game.decision() {
        answers.extend(decision.options.last());
        game.answer(answers[answers.len() - 1]).unwrap();
    }
    (pool, Replay::new([(); 2].map(|()| Seat::new(Seat::PERSON, "Lands")), setup, answers))
}

fn edited(edit: impl FnOnce(&mut StoredGame)) -> String {
    let (pool, replay) = land_game();
    let mut game = File::parse(&replay.to_text(&pool).unwrap()).unwrap().game;
    edit(&mut game);
    game.to_text()
}

fn verdict(edit: impl FnOnce(&mut StoredGame)) -> String {
    match Replay::from_text(&edited(edit)) {
        Ok((_, replay)) => replay.parting.map_or_else(|| "fine".to_owned(), |parting| parting.to_string()),
        Err(damage) => damage.to_string(),
    }
}

fn change_record(game: &mut StoredGame, edit: impl FnOnce(&mut record::Record)) {
    let mut record = File::parse(&game.to_text()).unwrap().record.unwrap();
    edit(&mut record);
    game.record = Some(pack(&serde_json::to_vec(&record).unwrap()));
}

#[test]
fn a_sound_checksum_does_not_vouch_for_the_content() {
    assert_eq!(verdict(|_| {}), "fine");
    assert!(verdict(|game| game.moves.truncate(3)).ends_with("its parts do not fit together"));
    assert!(verdict(|game| change_record(game, |it| it.lines.clear())).ends_with("its parts do not fit together"));
    assert!(verdict(|game| game.seats[0].cards[0] = "9 Forest".into()).starts_with("a deck holds \"Forest\""));
    assert!(verdict(|game| game.seats[0].cards[0] = "4000000000 Wastes".into()).contains("limit of 10000 cards"));
    assert!(verdict(|game| game.first = "Z".into()).contains("no seat \"Z\""));
    assert!(verdict(|game| game.first = "C".into()).contains("no seat \"C\""));
    assert!(verdict(|game| game.conceded = Some("H".into())).contains("no seat \"H\""));
    assert!(verdict(|game| game.seats.truncate(1)).ends_with("it has fewer than two seats"));
    assert!(verdict(|game| game.seats.push(game.seats[0].clone())).ends_with("its parts do not fit together"));
    assert!(verdict(|game| game.seats[1].commanders = vec!["1 Forest".into()]).starts_with("a deck holds \"Forest\""));
    assert!(verdict(|game| game.rules.variant = Some("brawl".into())).ends_with("for the rules \"brawl\""));
    assert!(verdict(|game| game.cards.truncate(40)).starts_with("it is damaged: its cards cannot be unpacked"));
    assert!(verdict(|game| game.record = None).contains("does not go with its version"));
}

#[test]
fn the_rules_part_at_a_missing_move_another_position_or_another_ending() {
    let parting = "Today's rules part from this game at move";
    assert_eq!(
        verdict(|game| game.moves[1] = game.moves[1].replace("play", "cast")),
        format!("{parting} 2 of 7: it is not possible when its time comes.")
    );
    assert_eq!(
        verdict(|game| change_record(game, |it| it.fingerprints[3] = Some(0))),
        format!("{parting} 4 of 7: the moves before it lead to another position.")
    );
    assert_eq!(
        verdict(|game| game.ending = game.ending.replace("life 20", "life 19")),
        format!("{parting} 7 of 7: every move can be made, but they lead to another ending.")
    );
}

#[test]
fn a_question_that_is_gained_or_lost_parts_nothing() {
    let insert = |game: &mut StoredGame, recorded: &str| {
        change_record(game, |it| it.fingerprints.insert(1, None));
        game.moves.insert(1, recorded.to_owned());
    };
    assert_eq!(verdict(|game| insert(game, "turn 1, first main, A, payment: automatic")), "fine");
    assert_eq!(verdict(|game| insert(game, "turn 2, upkeep, B, priority: pass")), "fine");
    assert!(verdict(|game| insert(game, "turn 2, upkeep, B, may: yes")).contains("at move 2 of 8"));

    // The player is offered a land in each main phase, and the file has only the move that plays it.
    let (pool, mut replay) = land_game();
    replay.answers.insert(0, Choice::Pass);
    let mut game = File::parse(&replay.to_text(&pool).unwrap()).unwrap().game;
    change_record(&mut game, |it| _ = it.fingerprints.remove(0));
    assert_eq!(game.moves.remove(0), "turn 1, first main, A, priority: pass");
    let (_, read) = Replay::from_text(&game.to_text()).unwrap();
    assert_eq!((read.answers, read.parting), (replay.answers, None));
}

#[test]
fn the_record_shows_every_moment_as_the_rules_did() {
    let (agreed, parted) = (edited(|_| {}), edited(|game| game.moves[0] = "resign".into()));
    let moments =
        [1, 8].into_iter().flat_map(|turn| cardwright_ir::Step::ALL.map(|step| Some(Moment::new(turn, step))));
    for (until, viewer) in moments.chain([None]).zip([None, Some(Player::A), Some(Player::B)].into_iter().cycle()) {
        let [live, recorded] = [&agreed, &parted].map(|text| {
            let Showing { mut scene, parting, .. } = Showing::of(&File::parse(text).unwrap(), until, viewer).unwrap();
            scene.table = anstream::adapter::strip_str(&scene.table).to_string();
            // Only the rules can give the moves that lead from a set-up to the exact position.
            assert!(std::mem::take(&mut scene.scenario).contains("\nB library: "), "{until:?}");
            let log = serde_json::to_string(&std::mem::take(&mut scene.log)).unwrap();
            (format!("{scene:#?}{log}"), parting.is_some())
        });
        assert_eq!((live.0, live.1, recorded.1), (recorded.0, false, true), "{until:?}");
    }
}

#[test]
fn a_later_releases_game_is_shown_and_never_played() {
    let mut file: Value = serde_json::from_str(&edited(|_| {})).unwrap();
    file["game"]["seats"][0]["vanguard"] = json!("Wastes");
    file["game"].sort_all_objects();
    file["checksum"] = json!(format!("{:08x}", crc32fast::hash(file["game"].to_string().as_bytes())));
    let refusal = Replay::from_text(&file.to_string()).err().unwrap().to_string();
    assert_eq!(refusal, "its game needs a later release of Cardwright, for `seats.0.vanguard`");
    let showing = Showing::of(&File::parse(&file.to_string()).unwrap(), None, None).unwrap();
    assert!(showing.unplayable.is_some() && showing.scene.is_over);
}
