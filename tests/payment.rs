//! What holds of automatic payment on any board, checked over seeded random ones against tapping sources by hand.

use std::sync::LazyLock;

use cardwright_driver::{RulesText, Source, bundled_cards, compile, standard_library};
use cardwright_engine::{CardId, Choice, Game, Placed, Player, Pool, Purpose, Setup};
use cardwright_ir::Symbol;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

const BOARDS: u64 = 300;

const HARMLESS: &str = "Island; Forest; Mountain; Plains; Great Bloom; Storm Seal; Grove Seal; Twin Falls; Dull Prism; \
    Moss Tender; Tinker Yard; Waking Mill; Spent Idol; Pit Runt; Pit Ogre";
const HARMFUL: &str = "Ember Petal; Brass Town; Sharp Reef; Toll Spring; Slow Marsh; Bone Altar; Scrap Furnace; \
    Pit Digger; Circle Elder; Hand Imp; Blood Font; Charge Cell; Root Hedge; Deep Vault; Chalk Pools; Feeding Chain";
const SPELLS: &str = "Red Sip; Triple Sip; Red Draught; Black Draught; Sky Draught; Rainbow Draught; Wide Draught; \
    Oily Sip; Grim Sip; Dear Sip; Choir Draught; Craw Wurm";

static POOL: LazyLock<Pool> = LazyLock::new(|| {
    let own = Source::new("payment.card", include_str!("rules/payment.card"));
    let own = compile(vec![own], standard_library(), RulesText::Script).into_card_set();
    Pool::link([bundled_cards(RulesText::Script), own]).expect("the cards link")
});

fn cards(names: &str) -> Vec<CardId> {
    names.split("; ").map(|name| POOL.find(name).unwrap_or_else(|| panic!("no card {name}"))).collect()
}

/// A's first main phase, with a spell in hand and some sources.
fn board(rng: &mut Xoshiro256PlusPlus) -> (Game<'static>, Choice) {
    let (mut setup, sources) = (Setup::default(), [cards(HARMLESS), cards(HARMFUL)].concat());
    let side = &mut setup.sides[0];
    for _ in 0..rng.random_range(2..=6) {
        let mut placed = Placed::from(*sources.choose(rng).unwrap());
        placed.counters = ["charge", "storage"].map(|kind| (Symbol::of(kind), rng.random_range(0..3))).to_vec();
        side.battlefield.extend(std::iter::repeat_n(placed, if rng.random_ratio(1, 4) { 2 } else { 1 }));
    }
    (side.life, side.hand) = (rng.random_range(2..8), vec![*cards(SPELLS).choose(rng).unwrap(), cards("Forest")[0]]);
    (setup.settings.every_priority, setup.settings.offer_mana_abilities) = (true, true);
    let mut game = Game::new(&POOL, &setup);
    while game.step() != cardwright_ir::Step::FirstMain {
        game.answer(Choice::Pass).unwrap();
    }
    let card = game.hand(Player::A)[0];
    (game, Choice::Cast { card, face: 0 })
}

fn show(game: &Game<'_>) -> String {
    let objects = game.hand(Player::A).iter().chain(game.battlefield()).map(|&it| game.object(it));
    let names: Vec<_> =
        objects.map(|it| format!("{}{}", it.name(), if it.is_tapped() { " (tapped)" } else { "" })).collect();
    format!("{}, with {} life and {:?}", names.join("; "), game.life(Player::A), game.mana_pool(Player::A))
}

/// Makes a move, paying in any way that is offered. Says whether that did harm.
fn make(game: &mut Game<'_>, choice: Choice, mut pick: impl FnMut(&[Choice]) -> Choice) -> bool {
    let mut is_costly = false;
    game.answer(choice).unwrap();
    while let Some(decision) = game.decision().filter(|it| it.purpose != Purpose::Priority) {
        is_costly |= decision.purpose == Purpose::CostlyPayment;
        let mut options = decision.options.clone();
        options.retain(|&it| it != Choice::No || decision.purpose != Purpose::CostlyPayment);
        game.answer(pick(&options)).unwrap();
    }
    is_costly
}

/// Runs a check on each board, and on each that it comes to as sources are tapped by hand.
fn along_the_way(mut check: impl FnMut(&[Game<'static>], Choice, &mut Xoshiro256PlusPlus)) {
    for seed in 0..BOARDS {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let (start, spell) = board(rng);
        let mut games = vec![start];
        for _ in 0..8 {
            check(&games, spell, rng);
            let mut next = games[games.len() - 1].clone();
            let is_mana =
                |it: &Choice| matches!(*it, Choice::Activate { ability, .. } if POOL.is_mana_ability(ability));
            let moves: Vec<Choice> = next.decision().unwrap().options.iter().copied().filter(is_mana).collect();
            let Some(&choice) = moves.choose(rng) else { break };
            make(&mut next, choice, |options| *options.choose(rng).unwrap());
            if next.outcome().is_some() || next.stack().next().is_some() {
                break;
            }
            games.push(next);
        }
    }
}

fn can_cast(game: &Game<'_>, spell: Choice) -> bool {
    game.check_move(Player::A, spell).is_ok()
}

#[test]
fn what_can_be_paid_by_hand_can_be_paid_automatically() {
    along_the_way(|games, spell, _| {
        if let [.., before, after] = games {
            assert!(can_cast(before, spell) || !can_cast(after, spell), "{} then {}", show(before), show(after));
        }
    });
}

#[test]
fn every_way_that_is_offered_works_whatever_is_picked() {
    let mut cast = 0;
    along_the_way(|games, spell, rng| {
        let Some(before) = games.last().filter(|game| can_cast(game, spell)) else { return };
        let (mut game, mut settings) = (before.clone(), before.settings());
        settings.choose_payments = rng.random();
        game.set_settings(settings);
        make(&mut game, spell, |options| *options.choose(rng).unwrap());
        assert_eq!(game.taken_back(spell), None, "{}", show(before));
        cast += 1;
    });
    assert!(cast > BOARDS);
}

#[test]
fn the_first_way_on_offer_is_the_automatic_one() {
    along_the_way(|games, spell, _| {
        let Some(before) = games.last().filter(|game| can_cast(game, spell)) else { return };
        let [automatic, first] = [false, true].map(|is_chosen| {
            let (mut game, mut settings) = (before.clone(), before.settings());
            settings.choose_payments = is_chosen;
            game.set_settings(settings);
            make(&mut game, spell, |options| options[0]);
            show(&game)
        });
        assert_eq!(automatic, first, "{}", show(before));
    });
}

#[test]
fn harmful_sources_are_left_alone_if_the_others_can_pay() {
    let (mut spared, harmful) = (0, cards(HARMFUL));
    for seed in 0..4 * BOARDS {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let (mut setup, spell) =
            (Setup::default(), *cards("Red Sip; Triple Sip; Black Draught; Wide Draught").choose(rng).unwrap());
        setup.sides[0].battlefield = cards(HARMLESS).sample(rng, 4).map(|&card| card.into()).collect();
        (setup.sides[0].hand, setup.settings.every_priority) = (vec![spell], true);
        let cast = |game: &Game<'_>| Choice::Cast { card: game.hand(Player::A)[0], face: 0 };
        let game = Game::new(&POOL, &setup);
        if can_cast(&game, cast(&game)) {
            setup.sides[0].battlefield.splice(..0, harmful.sample(rng, 4).map(|&card| card.into()));
            let mut game = Game::new(&POOL, &setup);
            let (before, choice) = (show(&game), cast(&game));
            assert!(!make(&mut game, choice, |options| options[0]), "{before}");
            assert_eq!((game.life(Player::A), game.battlefield().len(), game.stack().count()), (20, 8, 1), "{before}");
            spared += 1;
        }
    }
    assert!(spared > BOARDS);
}
