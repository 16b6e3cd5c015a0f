//! How the bots play, in small positions and over whole games.

use std::sync::LazyLock;

use cardwright_bots::{Bot, BotKind, Deck, DeckList, DeckSource, Matchup};
use cardwright_cards::DECKS;
use cardwright_driver::{RulesText, Source, bundled_cards, compile, standard_library};
use cardwright_engine::{CardId, Game, Player, Pool, Purpose, Setup};

const THINKERS: [BotKind; 2] = [BotKind::Greedy, BotKind::Search];

const CARDS: &str = "
Bad Bargain
1
Artifact
Triggered Ability
Trigger: beginning of your upkeep
Resolve: you may sacrifice a creature

Fountain
1
Artifact
Activated Ability
Cost: 0
Resolve: you gain 1 life

Fountain Keeper
1
Creature Human
1/1
";

static POOL: LazyLock<Pool> = LazyLock::new(|| {
    let own = compile(vec![Source::new("bots.card", CARDS)], standard_library(), RulesText::Script).into_card_set();
    Pool::link([bundled_cards(RulesText::Script), own]).expect("the cards link")
});

fn cards(names: &str) -> Vec<CardId> {
    names.split_terminator("; ").map(|name| POOL.find(name).unwrap_or_else(|| panic!("no card {name}"))).collect()
}

/// A's battlefield and hand, then B's. The libraries hold only lands.
fn position(a: [&str; 2], b: [&str; 2]) -> Setup {
    let mut setup = Setup::default();
    for (side, [battlefield, hand]) in setup.sides.iter_mut().zip([a, b]) {
        side.battlefield = cards(battlefield).into_iter().map(Into::into).collect();
        side.hand = cards(hand);
        side.library = cards("Plains").repeat(30);
    }
    setup.settings.keep_log = true;
    setup
}

/// The log of the first turns, in which A is the bot. B attacks and blocks with everything, and casts what it can.
fn story(kind: BotKind, setup: &Setup, turns: u32) -> String {
    let (mut game, mut bot) = (Game::new(&POOL, setup), Bot::new(kind, 1));
    while let Some(decision) = game.decision().filter(|_| game.turn() <= turns) {
        let choice = if decision.player == Player::A { bot.choose(&game) } else { decision.options.last().copied() };
        game.answer(choice.expect("an option")).expect("it is accepted");
    }
    game.log().iter().filter_map(|entry| game.narrate(entry, None)).collect::<Vec<_>>().join("\n")
}

#[track_caller]
fn expect(setup: &Setup, turns: u32, told: &[&str], untold: &[&str]) {
    for kind in THINKERS {
        let story = story(kind, setup, turns);
        told.iter().for_each(|words| assert!(story.contains(words), "{kind}: no \"{words}\" in\n{story}"));
        untold.iter().for_each(|words| assert!(!story.contains(words), "{kind}: \"{words}\" in\n{story}"));
    }
}

#[test]
fn an_activated_ability_is_kept_for_its_moment() {
    let setup = position(["Royal Assassin", ""], ["Craw Wurm", ""]);
    expect(&setup, 2, &["Craw Wurm is destroyed"], &["Royal Assassin attacks", "Craw Wurm deals"]);
}

#[test]
fn harm_goes_to_the_best_enemy_that_it_kills() {
    let setup =
        position(["Mountain; Hill Giant", "Lightning Bolt"], ["Glory Seeker; Vampire Nighthawk; Craw Wurm", ""]);
    expect(&setup, 2, &["Lightning Bolt, targeting Vampire Nighthawk"], &[]);
}

#[test]
fn a_win_is_taken() {
    let mut setup = position(["Mountain; Mountain; Mountain; Mountain", "Blaze"], ["Hill Giant", ""]);
    setup.sides[1].life = 3;
    expect(&setup, 1, &["B loses the game"], &[]);
}

#[test]
fn a_trick_waits_for_combat() {
    let mut setup = position(["Forest; Grizzly Bears", "Giant Growth"], ["Craw Wurm", ""]);
    (setup.first, setup.sides[0].life) = (Player::B, 6);
    expect(&setup, 1, &["Grizzly Bears blocks Craw Wurm.\nA casts Giant Growth", "Craw Wurm is destroyed"], &[]);
}

#[test]
fn a_threat_is_countered() {
    let mut setup =
        position(["Island; Island", "Counterspell"], ["Plains; Plains; Plains; Plains; Plains", "Serra Angel"]);
    setup.first = Player::B;
    expect(&setup, 1, &["Serra Angel is countered"], &[]);
}

#[test]
fn auras_go_where_they_belong() {
    let setup = position(["Plains; Plains; Forest; Grizzly Bears", "Pacifism; Rancor"], ["Craw Wurm", ""]);
    expect(&setup, 1, &["Pacifism is attached to Craw Wurm", "Rancor is attached to Grizzly Bears"], &[]);
}

#[test]
fn a_may_that_hurts_is_declined() {
    expect(&position(["Bad Bargain; Hill Giant", ""], ["", ""]), 1, &["Hill Giant attacks"], &["sacrifices"]);
}

#[test]
fn only_the_flier_attacks_past_a_larger_blocker() {
    let setup = position(["Grizzly Bears; Serra Angel", ""], ["Hill Giant", ""]);
    expect(&setup, 1, &["Serra Angel attacks"], &["Grizzly Bears attacks"]);
}

#[test]
fn an_ability_that_costs_nothing_does_not_hold_up_the_game() {
    for kind in [BotKind::Random, BotKind::Greedy] {
        assert!(story(kind, &position(["Fountain", ""], ["", ""]), 2).contains("Turn 2"));
    }
}

fn matchup(deck: &str, bots: [BotKind; 2]) -> Matchup<'static> {
    let deck = Deck::open(deck, DECKS, &POOL).expect("a bundled deck is playable");
    Matchup::new(&POOL, [DeckSource::Fixed(deck.clone()), DeckSource::Fixed(deck)], bots, 1)
}

#[test]
fn greedy_beats_random_with_the_bundled_decks() {
    let wins = DECKS
        .iter()
        .map(|(deck, _)| matchup(deck, [BotKind::Greedy, BotKind::Random]).play(0..4, &()).unwrap().wins[0]);
    assert!(wins.sum::<u64>() * 10 >= 9 * 4 * DECKS.len() as u64);
}

/// If a bot looked at the cards that its player cannot see, dealing those again would change its mind.
#[test]
fn no_bot_sees_hidden_cards() {
    for (kind, deck, last_turn) in [(BotKind::Greedy, "spellstorm", 14), (BotKind::Search, "wild-hunt", 6)] {
        let (setup, mut bots) = matchup(deck, [kind, BotKind::Greedy]).prepare(0).unwrap();
        let mut game = Game::new(&POOL, &setup);
        while let Some(decision) = game.decision().filter(|_| game.turn() <= last_turn) {
            let (bot, mut other) = (&mut bots[decision.player.index()], game.clone());
            other.redeal(decision.player, u64::from(game.turn()));
            let (blind, choice) = (bot.clone().choose(&other), bot.choose(&game));
            assert_eq!(choice, blind, "{kind}, in turn {}", game.turn());
            game.answer(choice.unwrap()).unwrap();
        }
    }
}

#[test]
fn random_passes_three_times_in_ten_and_otherwise_picks_evenly() {
    let game = Game::new(&POOL, &position(["Mountain", "Shock; Lightning Bolt"], ["", ""]));
    let decision = game.decision().unwrap();
    assert_eq!((decision.purpose, decision.options.len()), (Purpose::Priority, 3));
    let choices: Vec<_> = (0..10_000).filter_map(|seed| Bot::new(BotKind::Random, seed).choose(&game)).collect();
    for (option, expected) in decision.options.iter().zip([3_000, 3_500, 3_500]) {
        assert!(choices.iter().filter(|choice| *choice == option).count().abs_diff(expected) < 150);
    }
}

#[test]
fn a_tab_in_a_deck_list_is_a_space_in_a_name_or_else_starts_a_column() {
    let list = "1 Fountain\tKeeper\n1\tFountain\tKeeper\tM19\n1\tFountain\tM19\t12\n1 Fountain\tKeeper (M19) 12";
    let deck = Deck::from_list(&DeckList::parse(list).unwrap(), &POOL).unwrap();
    assert_eq!(deck.cards, cards("Fountain Keeper; Fountain Keeper; Fountain; Fountain Keeper"));
}
