//! How the bots play, in small positions and over whole games.

mod judgement;
mod seats;

use std::sync::LazyLock;

use cardwright_bots::{Bot, BotKind, Deck, DeckList, DeckSource, Matchup};
use cardwright_cards::DECKS;
use cardwright_driver::{RulesText, Source, bundled_cards, compile, standard_library};
use cardwright_engine::{CardId, Choice, Game, Illegal, Limit, Outcome, Player, Pool, Purpose, Setup, Side};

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

Blood Oath
1
Enchantment
Triggered Ability
Trigger: beginning of your upkeep
Resolve: you may pay 2 life
Resolve: if you do, draw 3 cards

Tithe Collector
1
Enchantment
Triggered Ability
Trigger: beginning of your upkeep
Resolve: you may pay 1
Resolve: if you do, draw 3 cards

Dark Well
1
Artifact
Activated Ability
Cost: tap, pay 2 life
Resolve: draw 3 cards

Busy Hive
1
Artifact
Activated Ability
Cost: tap
Resolve: create X 0/1 green Insect creature tokens where X is the number of creatures you control

Endless Choir
1
Enchantment
Triggered Ability
Trigger: beginning of your upkeep
Resolve: you gain 1 life
Triggered Ability
Trigger: you gain life
Target: player
Resolve: target gains 0 life
Resolve: you gain 1 life
";

static POOL: LazyLock<Pool> = LazyLock::new(|| {
    let files = [
        ("bots.card", CARDS),
        ("payment.card", include_str!("../rules/payment.card")),
        ("loops.card", include_str!("../rules/loops.card")),
        ("seats.card", seats::CARDS),
        ("judgement.card", judgement::CARDS),
    ];
    let sources = files.into_iter().map(|(name, text)| Source::new(name, text)).collect();
    let own = compile(sources, standard_library(), RulesText::Script).into_card_set();
    Pool::link([bundled_cards(RulesText::Script), own]).expect("the cards link")
});

fn cards(names: &str) -> Vec<CardId> {
    names.split_terminator("; ").map(|name| POOL.find(name).unwrap_or_else(|| panic!("no card {name}"))).collect()
}

fn position(a: [&str; 2], b: [&str; 2]) -> Setup {
    table(&[a, b])
}

/// A's battlefield and hand, then B's and so on. The libraries hold only lands.
fn table(seats: &[[&str; 2]]) -> Setup {
    let mut setup = Setup::default();
    setup.sides.resize(seats.len(), Side::default());
    for (side, [battlefield, hand]) in setup.sides.iter_mut().zip(seats) {
        side.battlefield = cards(battlefield).into_iter().map(Into::into).collect();
        side.hand = cards(hand);
        side.library = cards("Plains").repeat(30);
    }
    setup.settings.keep_log = true;
    setup
}

/// The log of the first turns, in which A is the bot. The others attack and block with everything, and cast what they can.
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

/// The game after the first turns, in which A is a bot with this seed and B does nothing. Also A's answers.
fn solitaire(kind: BotKind, seed: u64, setup: &Setup, turns: u32) -> (Game<'static>, usize) {
    let (mut game, mut bot, mut answers) = (Game::new(&POOL, setup), Bot::new(kind, seed), 0);
    while let Some(decision) = game.decision().filter(|_| game.turn() <= turns) {
        let is_own = decision.player == Player::A;
        let position = if is_own { bot.pick(&game, decision) } else { 0 };
        answers += usize::from(is_own);
        game.answer_nth(position).expect("it is accepted");
    }
    (game, answers)
}

fn count(game: &Game<'_>, name: &str) -> usize {
    game.battlefield().iter().filter(|&&it| game.object(it).name() == name).count()
}

#[test]
fn no_bot_pays_with_its_life() {
    let boards = [
        (1, ["Brass Town", "Pit Runt"], ""),
        (2, ["Sharp Reef; Toll Spring", "Black Draught; Oily Sip; Dear Sip"], ""),
        (2, ["Blood Oath; Dark Well", "Oily Sip"], ""),
        (1, ["Tithe Collector; Brass Town", ""], ""),
        (1, ["Brass Town; Pit Ogre", ""], "Pay Gate"),
    ];
    for (life, own, theirs) in boards {
        let mut setup = position(own, [theirs, ""]);
        (setup.sides[0].life, setup.sides[0].library) = (life, cards("Craw Wurm").repeat(30));
        for (kind, seed) in (0..12).map(|seed| (BotKind::Random, seed)).chain(THINKERS.map(|kind| (kind, 0))) {
            assert_eq!(solitaire(kind, seed, &setup, 1).0.outcome(), None, "{kind} {seed} with {own:?}");
        }
    }
}

#[test]
fn a_bot_takes_a_harmful_way_that_it_survives() {
    let mut setup = position(["Brass Town; Ember Petal", "Lightning Bolt"], ["", ""]);
    (setup.sides[0].life, setup.sides[1].life) = (1, 3);
    expect(&setup, 1, &["sacrifices Ember Petal", "B loses the game"], &[]);
}

#[test]
fn an_attack_whose_toll_is_declined_is_not_made() {
    let mut game = Game::new(&POOL, &position(["Brass Town; Pit Ogre", ""], ["Pay Gate", ""]));
    game.answer(Choice::Entity(Player::B.entity())).unwrap();
    assert_eq!(game.decision().unwrap().options, [Choice::Payment(0), Choice::No]);
    game.answer(Choice::No).unwrap();
    assert_eq!((game.life(Player::A), game.life(Player::B)), (20, 20));
    assert!(game.turn() > 1);
}

fn haunted(battlefield: &str, graveyard: &str) -> Setup {
    let mut setup = position([battlefield, "Ghost Usher"], ["", ""]);
    setup.sides[0].graveyard = cards(graveyard);
    setup
}

#[test]
fn a_loop_that_gains_nothing_is_left() {
    for kind in THINKERS {
        let (game, answers) = solitaire(kind, 1, &haunted("Plains", "Loop Lion"), 1);
        assert_eq!((game.outcome(), count(&game, "Loop Lion")), (None, 1), "{kind}");
        assert!(answers < 20, "{kind} took {answers} answers");
        let (_, answers) =
            solitaire(kind, 1, &position(["Idle Lever; Bonesplitter; Pit Ogre; Pit Runt", ""], ["", ""]), 1);
        assert!(answers < 30, "{kind} took {answers} answers");
    }
}

#[test]
fn a_loop_that_gains_is_left_in_the_end() {
    for &kind in BotKind::ALL {
        let (game, answers) = solitaire(kind, 1, &haunted("Plains; Door Counter", "Loop Lion"), 1);
        assert_eq!(game.outcome(), None, "{kind}");
        assert!(answers < 300, "{kind} took {answers} answers");
    }
}

#[test]
fn a_loop_that_grows_and_cannot_be_left_is_cut_short() {
    let mut setup = position(["Endless Choir", ""], ["", ""]);
    (setup.settings.max_work, setup.settings.keep_log) = (600, false);
    for &kind in BotKind::ALL {
        assert_eq!(solitaire(kind, 1, &setup, 1).0.outcome(), Some(Outcome::Exceeded(Limit::Work)), "{kind}");
    }
}

#[test]
fn a_move_that_only_goes_round_is_withdrawn() {
    let mut game = Game::new(&POOL, &position(["Idle Lever", ""], ["", ""]));
    let lever = game.decision().unwrap().options[1];
    let mut rounds = 0;
    while game.answer(lever).is_ok() {
        game.answer(Choice::Pass).unwrap();
        rounds += 1;
        assert!(rounds < 200);
    }
    assert!(rounds >= 100);
    assert_eq!((game.outcome(), game.check_move(Player::A, lever)), (None, Err(Illegal::Loop)));
}

#[test]
fn tokens_are_not_doubled_without_end() {
    let setup = position(["Busy Hive; Wall of Stone", ""], ["", ""]);
    let (game, _) = solitaire(BotKind::Greedy, 1, &setup, 26);
    assert!((100..400).contains(&game.battlefield().len()), "{} permanents", game.battlefield().len());
}

fn matchup<const N: usize>(deck: &str, bots: [BotKind; N]) -> Matchup<'static> {
    let deck = Deck::open(deck, DECKS, &POOL).expect("a bundled deck is playable");
    Matchup::new(&POOL, bots.map(|_| DeckSource::Fixed(deck.clone())), bots, 1)
}

#[test]
fn greedy_beats_random_with_the_bundled_decks() {
    let wins = DECKS
        .iter()
        .map(|(deck, _)| matchup(deck, [BotKind::Greedy, BotKind::Random]).play(0..4, &()).unwrap().wins[0]);
    assert!(wins.sum::<u64>() * 10 >= 9 * 4 * DECKS.len() as u64);
}

/// If a bot looked at the cards that its player cannot see, dealing those again would change its mind.
fn expect_blindness(matchup: &Matchup<'_>, last_turn: u32) {
    let (setup, mut bots) = matchup.prepare(0).unwrap();
    bots.iter_mut().for_each(|bot| bot.limit_playouts(300));
    let mut game = Game::new(&POOL, &setup);
    while let Some(decision) = game.decision().filter(|_| game.turn() <= last_turn) {
        let (bot, mut other) = (&mut bots[decision.player.index()], game.clone());
        other.redeal(decision.player, u64::from(game.turn()));
        let (blind, choice) = (bot.clone().choose(&other), bot.choose(&game));
        assert_eq!(choice, blind, "{:?}, in turn {}", matchup.bots, game.turn());
        game.answer(choice.unwrap()).unwrap();
    }
}

#[test]
fn no_bot_sees_hidden_cards() {
    expect_blindness(&matchup("spellstorm", [BotKind::Greedy; 2]), 14);
    expect_blindness(&matchup("wild-hunt", [BotKind::Search, BotKind::Greedy]), 6);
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
