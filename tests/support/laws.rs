//! What must hold in every game, checked over seeded random ones.

use cardwright_engine::{CardId, Choice, Entity, Game, Player, Pool, Purpose, Refused, Settings, Setup};
use cardwright_ir::walk::Node;
use cardwright_ir::{Action, BASIC_LAND_TYPES, Destination, Effect, Static};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// A game is cut short after this many decisions, which keeps a free ability from being used for ever.
const MAX_DECISIONS: usize = 400;

/// A game between random draws from `cards`, with lands of every color already in play so that most get cast.
pub fn setup(pool: &Pool, cards: &[CardId], seed: u64) -> Setup {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let lands = BASIC_LAND_TYPES.map(|(name, _)| pool.find(name).expect("the basic lands are bundled"));
    let decks = [(); 2].map(|()| cards.sample(&mut rng, 14).chain(&lands[..1]).flat_map(|&card| [card; 2]).collect());
    let mut setup = Setup::duel(decks, seed);
    setup.settings.max_turns = 14;
    for side in &mut setup.sides {
        side.battlefield = lands.iter().chain(&lands).map(|&land| land.into()).collect();
    }
    setup
}

/// Plays a game at random, showing each position to `check`. Returns its end, and the answers.
fn play<'p>(pool: &'p Pool, setup: &Setup, mut check: impl FnMut(&Game<'p>, usize)) -> (Game<'p>, Vec<Choice>) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(!setup.seed);
    let mut game = Game::new(pool, setup);
    let mut answers = Vec::new();
    while let Some(decision) = game.decision().filter(|_| answers.len() < MAX_DECISIONS) {
        check(&game, answers.len());
        let declines = matches!(decision.purpose, Purpose::Priority | Purpose::Mulligan) && rng.random_ratio(2, 5);
        let choice =
            if declines { decision.options[0] } else { *decision.options.choose(&mut rng).expect("an option") };
        game.answer(choice).expect("an option is accepted");
        answers.push(choice);
    }
    (game, answers)
}

/// The end of a game's log, to show how a law came to be broken.
fn story(game: &Game<'_>, seed: u64) -> String {
    let lines: Vec<String> = game.log().iter().filter_map(|entry| game.narrate(entry, None)).collect();
    format!("seed {seed}, at \"{}\", after:\n{}", game.prompt(), lines[lines.len().saturating_sub(12)..].join("\n"))
}

fn logged(setup: &Setup) -> Setup {
    let mut setup = setup.clone();
    setup.settings.keep_log = true;
    setup
}

fn every_object(game: &Game<'_>) -> Vec<Entity> {
    let piles = Player::BOTH.into_iter().flat_map(|it| [game.library(it), game.hand(it), game.graveyard(it)]);
    let listed = piles.chain([game.battlefield(), game.exile()]).flatten().copied();
    listed.chain(game.stack()).chain(game.phased_out()).collect()
}

pub fn no_card_is_lost_or_duplicated(pool: &Pool, setup: &Setup) {
    let mut dealt = Vec::new();
    for (player, side) in Player::BOTH.into_iter().zip(&setup.sides) {
        let cards = side.library.iter().copied().chain(side.battlefield.iter().map(|placed| placed.card));
        dealt.extend(cards.map(|card| (player, card)));
    }
    dealt.sort();
    play(pool, &logged(setup), |game, _| {
        let objects = every_object(game).into_iter().map(|entity| game.object(entity));
        let mut found: Vec<_> = objects.filter_map(|object| Some((object.owner(), object.card()?))).collect();
        found.sort();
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

pub fn copies_play_on_identically(pool: &Pool, setup: &Setup) {
    let mut copies = Vec::new();
    let (end, answers) = play(pool, setup, |game, made| {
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
        answers[made..].iter().for_each(|&answer| copy.answer(answer).expect("a copy offers the same options"));
        assert!(copy.save() == end, "seed {}: a copy made after {made} answers ends differently", setup.seed);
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
        let (end, answers) = play(pool, &setup, |_, _| {});
        let mut settings: Settings = setup.settings;
        (settings.every_priority, settings.step_pauses, settings.take_shortcuts) = (true, true, false);
        setup.settings = settings;
        let mut game = Game::new(pool, &setup);
        let mut answers = answers.into_iter();
        while let Some(decision) = game.decision() {
            let Some(answer) = (if let [only] = decision.options[..] { Some(only) } else { answers.next() }) else {
                break;
            };
            assert_eq!(game.answer(answer), Ok(()), "{}", story(&game, setup.seed));
        }
        assert!(game.view(Player::A) == end.view(Player::A), "{}", story(&game, setup.seed));
        assert_eq!(game.log(), end.log(), "seed {}", setup.seed);
    }
}

/// If a view told anything of the unknown cards, dealing them again would change it.
pub fn a_view_does_not_depend_on_unknown_cards(pool: &Pool, setup: &Setup) {
    play(pool, &logged(setup), |game, made| {
        let player = game.decision().expect("the game goes on").player;
        if made % 5 == 0 {
            let mut other = game.clone();
            other.redeal(player, made as u64);
            assert!(other.view(player) == game.view(player), "{}", story(game, setup.seed));
        }
    });
}

/// The cards that can show a card to a player, or put a seen card into a hidden zone.
pub fn could_show_cards(pool: &Pool, card: CardId) -> bool {
    let shows = |node| match node {
        Node::Action(Action::Look { .. } | Action::Reveal(_) | Action::Counter { to: Some(_), .. }) => true,
        Node::Action(Action::Move { to, .. }) => matches!(to, Destination::Hand | Destination::Library { .. }),
        Node::Static(Static::Show { .. }) | Node::Effect(Effect::Choose { .. }) | Node::Alteration(_) => true,
        _ => false,
    };
    let is_used_from_hand = |ability: &cardwright_ir::Ability| ability.zones == cardwright_ir::Zones::HAND;
    pool.card(card).abilities.iter().any(|ability| Node::Ability(ability).contains(shows) || is_used_from_hand(ability))
}

/// For a set-up with no card that [`could_show_cards`].
pub fn hands_and_libraries_stay_hidden(pool: &Pool, setup: &Setup) {
    let mut setup = logged(setup);
    setup.mulligans = false;
    play(pool, &setup, |game, _| {
        for viewer in Player::BOTH {
            let view = game.view(viewer);
            let theirs = &view.players[viewer.opponent().index()].hand;
            let is_hidden = theirs.iter().all(|card| card.card.is_none() && card.id.is_none())
                && view.players.iter().all(|player| player.known_library.is_empty());
            assert!(is_hidden, "{}", story(game, setup.seed));
            assert!(view.players[viewer.index()].hand.iter().all(|card| card.card.is_some()));
        }
    });
}
