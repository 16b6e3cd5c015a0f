//! How the bots play against several opponents, and under Commander's rules.

use std::collections::BTreeSet;

use cardwright_bots::{BotKind, DeckSource, Matchup, Spectator};
use cardwright_engine::{Choice, Game, Player, Setup, Variant};

use crate::{POOL, cards, expect, expect_blindness, matchup, table};

pub const CARDS: &str = "
Hasty Marshal
R
Legendary Creature Soldier
11/11
Haste

Plain Marshal
R
Legendary Creature Soldier
3/3

Idle Crown
0
Enchantment
Triggered Ability
Trigger: beginning of your upkeep
Resolve: you become the monarch

Rabble Horn
0
Enchantment
Triggered Ability
Trigger: beginning of each upkeep
Resolve: goad each creature you don't control

Borrowed Will
0
Sorcery
Spell
Target: opponent
Resolve: you control the next turn of target

Loyal Cat
G
Legendary Creature Cat
3/3
Activated Ability
How: as a companion
Cost: 3
Resolve: put this into your hand

Cave Map
0
Enchantment
Triggered Ability
Trigger: beginning of your upkeep
Resolve: venture into the dungeon

Common Toll
0
Instant
Spell
Resolve: each opponent sacrifices a creature
Resolve: you gain 1 life for each opponent

Plain Mask
0
Instant
Spell
Target: creature
Resolve: turn target face down
";

const EMPTY: [&str; 2] = ["", ""];

#[test]
fn the_player_who_can_be_finished_is_attacked() {
    let mut setup = table(&[["Hill Giant", ""], EMPTY, EMPTY, EMPTY]);
    setup.sides[2].life = 3;
    expect(&setup, 1, &["Hill Giant attacks C", "C loses the game"], &[]);
}

#[test]
fn an_attack_is_split_to_finish_two_players() {
    let mut setup = table(&[["Craw Wurm; Hill Giant", ""], EMPTY, EMPTY, EMPTY]);
    (setup.sides[1].life, setup.sides[3].life) = (3, 6);
    expect(&setup, 1, &["B loses the game", "D loses the game"], &[]);
}

#[test]
fn an_attack_goes_where_no_blocker_waits() {
    let setup = table(&[["Hill Giant", ""], ["Wall of Stone", ""], EMPTY, ["Wall of Stone", ""]]);
    expect(&setup, 1, &["Hill Giant attacks C"], &[]);
}

#[test]
fn a_guard_stays_home_against_a_player_who_is_not_attacked() {
    let mut setup = table(&[["Hill Giant", ""], EMPTY, ["Craw Wurm", ""]]);
    setup.sides[0].life = 6;
    expect(&setup, 1, &[], &["Hill Giant attacks"]);
}

#[test]
fn a_planeswalker_draws_the_attack() {
    let setup = table(&[["Hill Giant", ""], EMPTY, ["Garruk Wildspeaker", ""]]);
    expect(&setup, 1, &["Hill Giant attacks Garruk Wildspeaker"], &[]);
}

#[test]
fn the_crown_is_taken() {
    let mut setup = table(&[["Hill Giant", ""], EMPTY, ["Idle Crown", ""]]);
    setup.first = Player::C;
    expect(&setup, 2, &["Hill Giant attacks C", "A gets the designation Monarch"], &[]);
}

#[test]
fn a_goaded_creature_goes_for_the_best_of_the_others() {
    let setup = table(&[["Hill Giant", ""], ["Rabble Horn", ""], ["Craw Wurm", ""], EMPTY]);
    expect(&setup, 1, &["Hill Giant attacks D"], &[]);
}

#[test]
fn only_what_attacks_the_bot_is_worth_a_chump_block() {
    // The others attack the last defender on offer: B attacks A, and D attacks C.
    let mut setup = table(&[["Llanowar Elves", ""], ["Craw Wurm", ""], EMPTY, ["Craw Wurm", ""]]);
    (setup.first, setup.sides[0].life) = (Player::D, 6);
    expect(&setup, 3, &["Craw Wurm deals 6 damage to C", "Llanowar Elves blocks Craw Wurm"], &["A loses"]);
}

#[test]
fn harm_goes_to_the_player_whom_it_finishes() {
    let mut setup = table(&[["Mountain", "Lightning Bolt"], ["Grizzly Bears", ""], EMPTY, EMPTY]);
    setup.sides[3].life = 3;
    expect(&setup, 1, &["Lightning Bolt, targeting D"], &[]);
}

fn led_by(commander: &str, seats: &[[&str; 2]]) -> Setup {
    let mut setup = table(seats);
    (setup.variant, setup.sides[0].commanders) = (Variant::Commander, cards(commander));
    setup.sides.iter_mut().for_each(|side| side.life = Variant::Commander.starting_life());
    setup
}

#[test]
fn a_commander_goes_on_until_its_damage_is_lethal() {
    let setup = led_by("Hasty Marshal", &[["Mountain", ""], EMPTY, EMPTY]);
    expect(&setup, 4, &["A casts Hasty Marshal", "loses the game"], &[]);
}

#[test]
fn a_commander_is_sent_home_and_cast_again() {
    let setup = led_by("Plain Marshal", &[["Mountain; Mountain; Mountain", ""], ["Swamp; Swamp", "Terror"], EMPTY]);
    expect(&setup, 1, &["Plain Marshal goes from the graveyard to the command zone.\nA casts Plain Marshal"], &[]);
}

#[test]
fn a_companion_is_revealed_bought_and_cast() {
    let mut setup = table(&[["Forest; Forest; Forest; Forest", ""], EMPTY, EMPTY]);
    setup.sides[0].sideboard = cards("Loyal Cat");
    expect(&setup, 1, &["A reveals Loyal Cat as a companion", "Loyal Cat enters for A"], &[]);
}

#[test]
fn a_dungeon_that_would_be_fatal_is_not_entered() {
    let mut setup = table(&[["Cave Map", ""], EMPTY, EMPTY]);
    setup.sides[0].life = 1;
    expect(&setup, 1, &["A ventures"], &["Tomb of Annihilation"]);
    (setup.sides[0].life, setup.sides[1].life) = (20, 1);
    expect(&setup, 1, &["Tomb of Annihilation", "B loses the game"], &[]);
}

#[test]
fn a_controlled_player_is_turned_against_themselves() {
    let setup = table(&[["", "Borrowed Will"], ["Hill Giant; Mountain; Mountain; Mountain; Mountain", "Blaze"]]);
    expect(&setup, 2, &["A controls B", "B casts Blaze, targeting Hill Giant"], &["B plays", "damage to A"]);
}

#[test]
fn a_controlled_player_attacks_into_a_trap() {
    let setup = table(&[["Serra Angel", "Borrowed Will"], ["Hill Giant", ""]]);
    expect(&setup, 2, &["A controls B", "Serra Angel blocks Hill Giant", "Hill Giant is destroyed"], &[]);
}

#[test]
fn a_controlled_player_pays_with_their_life() {
    let mut setup = table(&[["", "Borrowed Will"], ["Blood Oath", ""]]);
    setup.sides[1].life = 2;
    expect(&setup, 2, &["A controls B", "B loses the game"], &[]);
}

#[test]
fn no_bot_sees_the_hidden_cards_of_any_seat() {
    expect_blindness(&matchup("spellstorm", [BotKind::Greedy; 4]), 16);
    expect_blindness(&matchup("wild-hunt", [BotKind::Search, BotKind::Random, BotKind::Greedy]), 6);
}

#[test]
fn greedy_beats_three_random_bots() {
    let bots = [BotKind::Greedy, BotKind::Random, BotKind::Random, BotKind::Random];
    let wins = ["goblin-warband", "wild-hunt", "radiant-host"]
        .map(|deck| matchup(deck, bots).play(0..4, &()).unwrap().wins[0]);
    assert!(wins.iter().sum::<u64>() >= 9, "{wins:?}");
}

#[test]
fn every_deck_has_every_place_and_follows_every_other() {
    let matchup = matchup("wild-hunt", [BotKind::Random; 5]);
    let (mut places, mut neighbours) = ([[0; 5]; 5], BTreeSet::new());
    for index in 0..200 {
        let mut order = matchup.seating(index);
        order.rotate_left(matchup.prepare(index).unwrap().0.first.index());
        order.iter().enumerate().for_each(|(place, &deck)| places[deck][place] += 1);
        neighbours.extend(order.windows(2).map(|pair| (pair[0], pair[1])));
    }
    assert_eq!((places, neighbours.len()), ([[40; 5]; 5], 20));
}

#[test]
fn a_matchup_has_two_to_eight_decks() {
    let seats = |count| {
        let entrants = (0..count).map(|_| (DeckSource::Fixed(Default::default()), BotKind::Random));
        Matchup::among(&POOL, entrants, 1).map(|it| it.prepare(0).unwrap().0.settings.max_turns).ok()
    };
    assert_eq!([0, 1, 2, 8, 9].map(seats), [None, None, Some(1_000), Some(4_000), None]);
}

/// Panics at the end of one game.
struct Heckler(u64);

impl Spectator for Heckler {
    fn game_over(&self, index: u64, _: &Game<'_>) {
        assert!(index != self.0, "boo");
    }
}

#[test]
fn an_audit_reports_a_panic_and_goes_on() {
    let audit = matchup("goblin-warband", [BotKind::Random; 3]).audit(0..4, 0, &Heckler(1)).unwrap();
    assert_eq!(audit.to_string(), "Games: 4. Audited: 0. Faults: 1.\n  game 1: a panic: boo\n");
}

#[test]
fn those_who_had_passed_get_priority_again_after_a_concession() {
    let mut game = Game::new(&POOL, &table(&[["Mountain", "Shock"]; 3]));
    let step = game.step();
    (0..2).for_each(|_| game.answer(Choice::Pass).unwrap());
    game.concede(Player::C);
    assert_eq!((game.step(), game.decision().map(|it| it.player)), (step, Some(Player::A)));
}

/// The player to decide casts the first spell on offer, and all pass until it has resolved or asks something.
fn cast_and_wait(game: &mut Game<'_>) {
    let offers = |game: &Game<'_>| game.decision().expect("the game goes on").options.clone();
    let cast = offers(game).into_iter().find(|it| matches!(it, Choice::Cast { .. }));
    game.answer(cast.expect("a spell")).unwrap();
    while !game.view(Player::A).stack.is_empty() && offers(game).contains(&Choice::Pass) {
        game.answer(Choice::Pass).unwrap();
    }
}

#[test]
fn a_resolution_goes_on_without_a_player_who_concedes_during_it() {
    let herd = ["Grizzly Bears; Hill Giant", ""];
    for (quitter, stayer) in [(Player::B, Player::C), (Player::C, Player::B)] {
        let mut game = Game::new(&POOL, &table(&[["", "Common Toll"], herd, herd]));
        cast_and_wait(&mut game);
        game.concede(quitter);
        assert!(game.has_lost(quitter));
        let decision = game.decision().unwrap();
        assert_eq!((decision.player, decision.options.len()), (stayer, 2));
        game.answer(decision.options[0]).unwrap();
        assert_eq!((game.life(Player::A), game.view(Player::A).battlefield.len()), (21, 1));
    }
}

#[test]
fn all_can_tell_a_face_down_commander() {
    let mut game = Game::new(&POOL, &led_by("Plain Marshal", &[["Mountain", "Plain Mask"], EMPTY, EMPTY]));
    while !game.decision().unwrap().options.iter().any(|it| matches!(it, Choice::Cast { .. })) {
        game.answer(Choice::Pass).unwrap();
    }
    (0..2).for_each(|_| cast_and_wait(&mut game));
    let view = game.view(Player::B);
    assert!(view.battlefield.iter().any(|it| it.is_commander && it.underside.is_some()));
}
