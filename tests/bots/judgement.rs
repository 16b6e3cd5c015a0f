//! What the bots keep, and what they spend it on.

use cardwright_engine::{Choice, Game, Player, Purpose};

use super::{Bot, BotKind, POOL, cards, expect, position};

pub const CARDS: &str = "
Harmless Mote
0
Creature Spirit
0/1

Second Sight
U
Sorcery
Spell
Resolve: draw a card

Slow Ford
no cost
Land
Static Ability
Effect: this enters tapped
Activated Ability
Cost: tap
Resolve: add G

Herald of Spoils
1
Creature Goblin
1/1
Triggered Ability
Trigger: this attacks
Resolve: draw 3 cards

Plain Bauble
2
Artifact

Spiked Fence
3
Creature Wall
3/3
Defender

Lurking Eel
1 U
Creature Fish
2/2
Flash

Humming Stone
3
Artifact
Activated Ability
Cost: tap
Resolve: add G

Timid Squire
3
Creature Human
1/1

Sudden Colossus
3 G
Creature Giant
6/6
";

#[test]
fn a_creature_with_flash_waits_for_the_other_players_turn() {
    let setup = position(["Island; Island", "Lurking Eel"], ["", ""]);
    let [own, next] = [1, 2].map(|turns| super::story(BotKind::Greedy, &setup, turns).contains("casts Lurking Eel"));
    assert_eq!((own, next), (false, true));
}

#[test]
fn mana_is_built_up_for_next_turns_spell() {
    let lands = "Forest; Forest; Forest";
    for (hand, spell) in [
        ("Timid Squire; Humming Stone; Sudden Colossus", "Humming Stone"),
        ("Timid Squire; Humming Stone", "Timid Squire"),
    ] {
        let story = super::story(BotKind::Greedy, &position([lands, hand], ["", ""]), 1);
        assert!(story.contains(&format!("casts {spell}")), "{story}");
    }
}

#[test]
fn removal_is_kept_for_a_worthy_target() {
    expect(&position(["Mountain", "Lightning Bolt"], ["Harmless Mote", ""]), 2, &[], &["casts Lightning Bolt"]);
}

#[test]
fn a_card_is_drawn_whatever_the_library_may_hold() {
    let setup = position(["Island; Island; Island; Island; Island; Island; Island", "Second Sight"], ["", ""]);
    let story = super::story(BotKind::Greedy, &setup, 1);
    assert!(story.contains("casts Second Sight"), "{story}");
}

#[test]
fn a_tapped_land_is_played_when_its_mana_can_be_spared() {
    for (hand, land) in
        [("Forest; Slow Ford; Grizzly Bears", "Slow Ford"), ("Slow Ford; Forest; Llanowar Elves", "Forest")]
    {
        let story = super::story(BotKind::Greedy, &position(["", hand], ["", ""]), 1);
        assert!(story.contains(&format!("A plays {land}")), "{story}");
    }
}

#[test]
fn mana_is_kept_for_a_counterspell_in_place_of_a_trifle() {
    let setup = position(
        ["Island; Island", "Plain Bauble; Counterspell"],
        ["Plains; Plains; Plains; Plains; Plains", "Serra Angel"],
    );
    let story = super::story(BotKind::Greedy, &setup, 2);
    assert!(story.contains("Serra Angel is countered"), "{story}");
}

#[test]
fn a_creature_attacks_for_its_trigger() {
    // A blocker that could attack would leave a better chance next turn.
    let story = super::story(BotKind::Greedy, &position(["Herald of Spoils", ""], ["Spiked Fence", ""]), 1);
    assert!(story.contains("Herald of Spoils attacks"), "{story}");
}

#[test]
fn a_race_is_run_only_by_whoever_wins_it() {
    for (life, their_life, attacks) in [(20, 8, true), (6, 20, false)] {
        let mut setup = position(["Craw Wurm", ""], ["Craw Wurm", ""]);
        (setup.sides[0].life, setup.sides[1].life, setup.sides[1].battlefield[0].tapped) = (life, their_life, true);
        let story = super::story(BotKind::Greedy, &setup, 1);
        assert_eq!(story.contains("Craw Wurm attacks"), attacks, "{story}");
    }
}

#[test]
fn a_hand_is_kept_only_with_lands_and_something_to_cast() {
    let hands = [(0, "Grizzly Bears", true), (1, "Hill Giant", true), (1, "Llanowar Elves", false)];
    let more =
        [(2, "Craw Wurm", true), (2, "Grizzly Bears", false), (4, "Craw Wurm", false), (6, "Grizzly Bears", true)];
    for (lands, spell, takes_one) in hands.into_iter().chain(more) {
        let mut setup = position(["", ""], ["", ""]);
        setup.sides[0].library = [cards("Forest").repeat(lands), cards(spell).repeat(7 - lands)].concat();
        (setup.mulligans, setup.opening_hand) = (true, 7);
        let game = Game::new(&POOL, &setup);
        assert_eq!(game.decision().map(|it| (it.player, it.purpose)), Some((Player::A, Purpose::Mulligan)));
        assert_eq!(
            Bot::new(BotKind::Greedy, 1).choose(&game) == Some(Choice::Yes),
            takes_one,
            "{lands} lands, {spell}"
        );
    }
}
