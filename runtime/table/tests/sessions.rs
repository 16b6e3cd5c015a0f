//! Laws that every game at the table obeys, tried on seeded games in which the person plays at random.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use cardwright_bots::{Bot, BotKind, Deck, Generator, Recipe};
use cardwright_driver::RulesText;
use cardwright_engine::{Game, Player, Pool, Purpose, Setup, Variant};
use cardwright_ir::Step;
use cardwright_scenario::{Runner, Verdict};
use cardwright_table::{
    Action, Concession, Moment, Preferences, Prompt, Replay, Seat, Session, Shape, position_as_scenario,
};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::SplitMix64;

const RANDOM_DECKS: u64 = 6;
const MOVES_IN_A_GAME: usize = 120;

fn pool() -> Arc<Pool> {
    let cards = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/table-set");
    Pool::link(cardwright_driver::load(&[cards], RulesText::Script).unwrap().sets).unwrap().into()
}

/// Random decks against each other, a deck of the test cards against itself, and games of three to five with the
/// council's cards, commanders and sideboards.
fn setups(pool: &Pool) -> Vec<Setup> {
    let generator = Generator::new(pool, |_| true);
    let decks: Vec<_> = (0..RANDOM_DECKS).map(|seed| generator.deck(&Recipe::default(), seed).unwrap()).collect();
    let medley = include_str!("../../../tests/table-set/medley.dck");
    let medley = Deck::open("medley", &[("medley", medley)], pool).unwrap();
    let pairs = decks.iter().zip(decks.iter().cycle().skip(1)).chain([(&medley, &medley); 3]);
    let duels =
        (0..).zip(pairs).map(|(seed, (own, other))| Setup::duel([own.cards.clone(), other.cards.clone()], seed));
    let find = |name: &str| pool.find(name).unwrap();
    let council =
        ["Paper Crown", "Cellar Door", "Town Meeting", "Puppet Strings", "Jeering Crowd", "Far Wish", "Free Spark"];
    let pods = [(3, Variant::Ordinary), (4, Variant::Commander), (5, Variant::Ordinary)].map(|(seats, variant)| {
        let sides = decks.iter().take(seats).map(|deck| {
            let mut side = deck.side();
            side.library.extend(council.repeat(2).into_iter().map(find));
            side.commanders.extend((variant == Variant::Commander).then(|| find("Marshal Oru")));
            side.sideboard = vec![find("Loyal Heron"), deck.cards[0]];
            side
        });
        let mut setup = Setup::new(variant, sides, 100 + seats as u64);
        setup.settings.max_turns = 16;
        setup
    });
    duels.chain(pods).collect()
}

fn any_action(prompt: &Prompt, rng: &mut SplitMix64) -> Action {
    if matches!(prompt.shape, Shape::Attack | Shape::Block) {
        let pairs =
            prompt.fighters.iter().filter_map(|(own, open)| Some((*own, *open.get(rng.random_range(0..=open.len()))?)));
        return Action::Declare(pairs.collect());
    }
    let is_apt =
        |&at: &usize| prompt.shape != Shape::Mulligan && !prompt.offers[at].is_mana_ability || rng.random_ratio(1, 12);
    let apt: Vec<usize> = (0..prompt.offers.len()).filter(is_apt).collect();
    Action::Answer(apt.get(rng.random_range(0..apt.len().max(1))).copied().unwrap_or(0))
}

/// Plays each game, showing `check` every position that the person is shown.
fn play_games(mut check: impl FnMut(&Session)) -> Vec<Session> {
    let pool = pool();
    let play = |setup: Setup| {
        let (rng, mut preferences) = (&mut SplitMix64::seed_from_u64(setup.seed), Preferences::default());
        preferences.choose_payments = setup.seed.is_multiple_of(2);
        let mut session = Session::new(Arc::clone(&pool), setup, std::iter::repeat("Deck".into()), BotKind::Random);
        session.set_preferences(preferences);
        for _ in 0..MOVES_IN_A_GAME {
            check(&session);
            match session.snapshot() {
                snapshot if snapshot.can_watch => session.act(Action::Watch).unwrap(),
                snapshot if snapshot.result.is_some() => break,
                snapshot => match snapshot.prompt {
                    None => session.act(Action::Continue).unwrap(),
                    Some(prompt) => {
                        let fallback = Action::Declare(prompt.required.clone());
                        session.act(any_action(&prompt, rng)).or_else(|_| session.act(fallback)).unwrap();
                    }
                },
            }
        }
        session
    };
    setups(&pool).into_iter().map(play).collect()
}

/// The whole of a game, in terms that do not depend on its pool.
fn story(pool: &Pool, replay: &Replay) -> (Vec<String>, String) {
    let review = replay.review(pool, None, None);
    (review.log.into_iter().map(|line| line.text).collect(), position_as_scenario(&review.game))
}

#[test]
fn a_replay_file_plays_the_same_game() {
    for session in play_games(|_| {}) {
        let text = session.replay().to_text(session.pool()).unwrap();
        let (pool, replay) = Replay::from_text(&text).unwrap();
        assert_eq!(story(&pool, &replay), story(session.pool(), session.replay()));
        assert_eq!(story(&pool, &replay).1, position_as_scenario(&session.game()));
        assert_eq!(replay.to_text(&pool).unwrap(), text);
    }
}

#[test]
fn a_game_of_bots_is_replayed_and_can_be_stopped_at_any_step() {
    let pool = pool();
    for setup in setups(&pool) {
        let (mut game, mut bot, mut answers) = (Game::new(&pool, &setup), Bot::new(BotKind::Random, 1), Vec::new());
        while let Some(answer) = bot.choose(&game) {
            game.answer(answer).unwrap();
            answers.push(answer);
        }
        let seats = vec![Seat::new("random", "Deck"); setup.sides.len()];
        let (pool, replay) = Replay::from_text(&Replay::new(seats, setup, answers).to_text(&pool).unwrap()).unwrap();
        assert_eq!(story(&pool, &replay).1, position_as_scenario(&game));
        let stopped = replay.review(&pool, Some(Moment::new(3, Step::Upkeep)), None).game;
        assert_eq!((stopped.turn(), stopped.step()), (3, Step::Upkeep));
    }
}

#[test]
fn a_concession_is_stored_wherever_it_is_made() {
    let pool = pool();
    let mut setup = setups(&pool).pop().unwrap();
    setup.sides.iter_mut().for_each(|side| side.life = 200);
    for start in [0, 3, 20, 41, 62, 83] {
        let (mut game, mut bot) = (Game::new(&pool, &setup), Bot::new(BotKind::Random, start));
        let mut replay = Replay::new(vec![Seat::new("random", "Deck"); 5], setup.clone(), Vec::new());
        for after in 0..start as usize + 30 {
            let Some(decider) = game.decision().map(|it| it.player) else { break };
            // The player who is being asked, then at once another, and later a third who is not.
            let bystanders = game.opponents(decider);
            let leavers: Vec<Player> = match after.wrapping_sub(start as usize) {
                0 => std::iter::once(decider).chain(bystanders.take(1)).collect(),
                9 => bystanders.take(usize::from(game.opponents(decider).count() > 1)).collect(),
                _ => Vec::new(),
            };
            leavers.iter().for_each(|&player| game.concede(player));
            replay.concessions.extend(leavers.into_iter().map(|player| Concession::new(player, after)));
            let Some(answer) = bot.choose(&game) else { break };
            game.answer(answer).unwrap();
            replay.answers.push(answer);
        }
        assert!(replay.concessions.len() > 1);
        let (stored, read) = Replay::from_text(&replay.to_text(&pool).unwrap()).unwrap();
        assert_eq!((&read.parting, &read.concessions), (&None, &replay.concessions));
        assert_eq!(story(&stored, &read).1, position_as_scenario(&game));
    }
}

#[test]
fn a_replay_whose_parts_do_not_fit_is_not_written() {
    let pool = pool();
    let setup = setups(&pool).swap_remove(0);
    let refusal = |replay: &Replay| replay.to_text(&pool).unwrap_err().to_string();
    let mut replay = Replay::new(vec![Seat::new("random", "Deck"); 3], setup, Vec::new());
    assert_eq!(refusal(&replay), "cannot save the game: its seats do not fit its set-up");
    replay.seats.pop();
    replay.concessions.push(Concession::new(Player::C, 0));
    assert_eq!(refusal(&replay), "cannot save the game: its answers do not fit its set-up");
}

#[test]
fn undo_restores_the_position_and_the_bots_replies() {
    play_games(|session| {
        let before = session.snapshot();
        let Some(prompt) = before.prompt.as_ref().filter(|_| !before.is_announcing && before.log.len() % 3 == 0) else {
            return;
        };
        let action =
            if prompt.offers.is_empty() { Action::Declare(prompt.required.clone()) } else { Action::Answer(0) };
        let mut trial = session.clone();
        let outcomes = [(); 2].map(|()| {
            trial.act(action.clone()).unwrap();
            trial.settle();
            let after = trial.snapshot();
            trial.act(Action::Undo).unwrap();
            let undone = trial.snapshot();
            assert_eq!(
                (undone.view, undone.prompt, undone.log),
                (before.view.clone(), before.prompt.clone(), before.log.clone())
            );
            after
        });
        assert_eq!(outcomes[0], outcomes[1]);
    });
}

#[test]
fn a_snapshot_names_no_card_that_the_person_has_not_seen() {
    let (mut seen, mut secrets) = (BTreeSet::new(), 0);
    let mut seed = None;
    play_games(|session| {
        let (game, pool, setup) = (session.game(), session.pool(), &session.replay().setup);
        if seed.replace(setup.seed) != Some(setup.seed) {
            seen = [&setup.sides[0].library, &setup.sides[0].sideboard].into_iter().flatten().copied().collect();
        }
        // A card that was seen only for a moment, on the stack say, has since reached one of these zones.
        let piles =
            game.players().flat_map(|it| [game.hand(it), game.library(it), game.graveyard(it), game.sideboard(it)]);
        let objects = piles.chain([game.battlefield(), game.exile()]).flatten().copied().chain(game.stack());
        seen.extend(objects.filter(|&it| game.knows(Player::A, it)).filter_map(|it| game.object(it).card()));
        let mut snapshot = session.snapshot();
        // Whoever must name a card is offered every name.
        snapshot.prompt.take_if(|_| game.decision().is_some_and(|it| it.purpose == Purpose::Quality));
        let sent = serde_json::to_string(&snapshot).unwrap();
        let others = setup.sides[1..].iter().flat_map(|side| side.library.iter().chain(&side.sideboard));
        for &card in others.collect::<BTreeSet<_>>().into_iter().filter(|card| !seen.contains(card)) {
            let card = pool.card(card);
            // A basic land's name is also a word of rules text.
            if !card.faces[0].types.contains(cardwright_ir::Types::BASIC) {
                secrets += 1;
                assert!(!sent.contains(card.name.as_str()), "{} is in {sent}", card.name);
            }
        }
    });
    assert!(secrets > 1_000);
}

#[test]
fn the_position_at_the_table_is_saved_exactly() {
    for session in play_games(|_| {}) {
        let saved = session.replay().position(session.pool(), None);
        let game = session.game();
        // A scenario has no limit on turns to end it.
        let is_cut_short = matches!(game.outcome(), Some(cardwright_engine::Outcome::Exceeded(_)));
        assert_eq!(saved.differences.is_empty(), !is_cut_short, "{}", saved.text);
        let set_up = game.outcome().is_none().then(|| position_as_scenario(&game));
        for text in set_up.into_iter().chain([saved.text]) {
            let parsed = cardwright_scenario::parse(&text);
            assert_eq!(Runner::new(session.pool()).run(&parsed.scenarios[0]), Verdict::Passed, "{text}");
        }
    }
}

/// A session in which the person has these permanents and cards in hand, and waits in their first main phase.
fn seated(battlefield: &[&str], hand: &[&str]) -> Session {
    let cards = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/rules/payment.card");
    let pool = Pool::link(cardwright_driver::load(&[cards], RulesText::Script).unwrap().sets).unwrap();
    let mut setup = Setup::default();
    setup.sides[0].battlefield = battlefield.iter().map(|name| pool.find(name).unwrap().into()).collect();
    setup.sides[0].hand = hand.iter().map(|name| pool.find(name).unwrap()).collect();
    let mut session = Session::new(pool.into(), setup, ["Own".into(), "Other".into()], BotKind::Greedy);
    session.settle();
    session
}

fn labels(session: &Session) -> Vec<String> {
    session.snapshot().prompt.unwrap().offers.into_iter().map(|offer| offer.label).collect()
}

fn answer(session: &mut Session, words: &str) {
    let position = labels(session).iter().position(|label| label.contains(words));
    session.act(Action::Answer(position.unwrap_or_else(|| panic!("no {words} in {:?}", labels(session))))).unwrap();
    session.settle();
}

#[test]
fn a_land_does_not_pay_to_animate_itself() {
    let mut session = seated(&["Waking Mill", "Island"], &[]);
    answer(&mut session, "becomes");
    let game = session.game();
    assert_eq!(game.battlefield().iter().map(|&it| game.object(it).is_tapped()).collect::<Vec<_>>(), [false, true]);
}

#[test]
fn the_person_is_asked_before_paying_does_harm_and_can_think_again() {
    let mut session = seated(&["Ember Petal", "Brass Town"], &["Red Sip"]);
    answer(&mut session, "Cast Red Sip");
    let ways = ["{R} from Brass Town; losing 1 life", "{R} from Ember Petal; giving up Ember Petal", "Do not pay"];
    assert_eq!(labels(&session), ways);
    answer(&mut session, "Do not pay");
    answer(&mut session, "Cast Red Sip");
    answer(&mut session, "Ember Petal");
    assert_eq!((session.game().life(Player::A), session.game().battlefield().len()), (21, 1));
}

#[test]
fn any_number_can_be_reached() {
    let mut session = seated(&[], &["Named Draught"]);
    answer(&mut session, "Cast Named Draught");
    assert_eq!(session.snapshot().prompt.unwrap().shape, Shape::Number);
    answer(&mut session, "Higher");
    answer(&mut session, "777");
    assert_eq!(session.game().life(Player::A), 797);
}

/// Where the person, who holds an instant, is next asked if they skip from their first turn. Each seat has one permanent.
fn stop_after_skipping(permanents: &[&str]) -> (u32, Step) {
    let (pool, mut setup) = (pool(), Setup::default());
    let find = |name| pool.find(name).unwrap();
    setup.sides.resize_with(permanents.len(), Default::default);
    for (side, &permanent) in setup.sides.iter_mut().zip(permanents) {
        (side.battlefield, side.library) = (vec![find(permanent).into()], vec![find("Forest"); 5]);
    }
    setup.sides[0].hand.push(find("Free Spark"));
    let mut session = Session::new(Arc::clone(&pool), setup, [], BotKind::Greedy);
    session.settle();
    session.act(Action::Skip).unwrap();
    session.settle();
    (session.game().turn(), session.game().step())
}

#[test]
fn skipping_stops_only_for_what_is_aimed_at_the_person() {
    assert_eq!(stop_after_skipping(&["Cinder Guard", "Nagging Idol", "Forest"]), (2, Step::Upkeep));
    assert_eq!(stop_after_skipping(&["Forest", "Still Wall", "Nagging Idol"]), (4, Step::FirstMain));
    assert_eq!(stop_after_skipping(&["Forest", "Reckless Boar"]), (2, Step::DeclareAttackers));
}
