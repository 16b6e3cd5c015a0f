//! What must hold in every game, checked over seeded random ones.

pub mod games;
pub mod positions;
pub mod questions;
pub mod seats;
pub mod secrecy;

use cardwright_engine::{Choice, Game, Pool, Purpose, Refused, SavedGame, Settings, Setup};

pub use self::games::setup;
use self::games::{Move, dealt_cards, every_object, logged, play, story};

/// The cards of a player who has lost leave the game with them.
pub fn no_card_is_lost_or_duplicated(pool: &Pool, setup: &Setup) {
    let mut dealt = dealt_cards(setup);
    dealt.sort();
    play(pool, &logged(setup), |game, _| {
        let objects = every_object(game).into_iter().map(|entity| game.object(entity));
        let mut found: Vec<_> = objects.filter_map(|object| Some((object.owner(), object.card()?))).collect();
        found.sort();
        [&mut found, &mut dealt].into_iter().for_each(|cards| cards.retain(|card| !game.has_lost(card.0)));
        assert!(found == dealt, "{} cards of {}: {}", found.len(), dealt.len(), story(game, setup.seed));
    });
}

pub fn only_offered_answers_are_accepted(pool: &Pool, setup: &Setup) {
    let mut seen = vec![Choice::Pass, Choice::Yes, Choice::No, Choice::Done, Choice::Number(-1), Choice::Mode(31)];
    play(pool, setup, |game, _| {
        let options = &game.decision().expect("the game goes on").options;
        for &option in options.iter().take(12) {
            assert_eq!(game.clone().answer(option), Ok(()), "seed {}", setup.seed);
        }
        let mut tried = game.clone();
        for stranger in seen.iter().filter(|choice| !options.contains(choice)) {
            assert_eq!(tried.answer(*stranger), Err(Refused::NotAnOption), "seed {}", setup.seed);
        }
        assert!(tried.save() == game.clone().save(), "seed {}: a refused answer changed the game", setup.seed);
        seen.extend(options.last());
    });
}

fn difference(one: &SavedGame, other: &SavedGame) -> String {
    let [one, other] = [one, other].map(|game| format!("{game:#?}"));
    let lines = one.lines().zip(other.lines()).find(|(one, other)| one != other).unwrap_or_default();
    format!("`{}` for `{}`", lines.0.trim(), lines.1.trim())
}

pub fn copies_play_on_identically(pool: &Pool, setup: &Setup) {
    let mut copies = Vec::new();
    let (end, moves) = play(pool, setup, |game, made| {
        // Most of all in the middle of something, when the work in progress is what is copied.
        let is_midway = game.decision().is_some_and(|decision| decision.purpose != Purpose::Priority);
        if made % if is_midway { 11 } else { 47 } == 0 {
            let json = serde_json::to_string(&game.clone().save()).expect("a game can be serialised");
            let reloaded = Game::resume(pool, serde_json::from_str(&json).expect("a saved game can be read"));
            copies.extend([(game.clone(), made), (reloaded.expect("the pool is the same"), made)]);
        }
    });
    let end = end.save();
    for (mut copy, made) in copies {
        moves[made..].iter().for_each(|next| next.make(&mut copy));
        let copy = copy.save();
        assert!(copy == end, "seed {}: a copy made after {made} moves has {}", setup.seed, difference(&copy, &end));
    }
}

pub fn caches_equal_a_full_recomputation(pool: &Pool, setup: &Setup) {
    play(pool, &logged(setup), |game, _| {
        game.audit().unwrap_or_else(|fault| panic!("{fault}: {}", story(game, setup.seed)));
    });
}

/// The plain game pauses at every step and priority, and takes no shortcut. A log must change nothing either, so the
/// quick game is played both with one and without.
pub fn shortcuts_and_pauses_change_nothing(pool: &Pool, setup: &Setup) {
    for mut setup in [setup.clone(), logged(setup)] {
        let (end, moves) = play(pool, &setup, |_, _| {});
        let mut settings: Settings = setup.settings;
        (settings.every_priority, settings.step_pauses, settings.take_shortcuts) = (true, true, false);
        setup.settings = settings;
        let mut game = Game::new(pool, &setup);
        let mut moves = moves.into_iter();
        while let Some(decision) = game.decision() {
            match if let [only] = decision.options[..] { Some(Move::Answer(only)) } else { moves.next() } {
                Some(Move::Answer(answer)) => assert_eq!(game.answer(answer), Ok(()), "{}", story(&game, setup.seed)),
                Some(concession) => concession.make(&mut game),
                None => break,
            }
        }
        assert!(game.players().all(|it| game.view(it) == end.view(it)), "{}", story(&game, setup.seed));
        assert_eq!(game.log(), end.log(), "seed {}", setup.seed);
    }
}
