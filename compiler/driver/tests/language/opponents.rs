//! Scripts that would have a meaning only with one opponent.

use crate::{around, card, compiled, drawn};

/// Lines that are refused or are only for two players, part of the message, and an edit that mends them.
const CASES: &[(&str, &str, (&str, &str))] = &[
    ("Resolve: your opponent draws a card", "doesn't say which", ("your", "each")),
    ("Resolve: draw a card if your opponent's life total is 5 or less", "doesn't say which", ("your", "an")),
    ("Resolve: draw a card if the number of cards in your opponent's hand is 0", "doesn't say which", ("your", "each")),
    (
        "Target: land your opponent controls\nResolve: for each opponent:\n  tap target",
        "picked once",
        ("for each opponent:\n  ", ""),
    ),
    (
        "Effect: creatures get +X/+0 where X is an opponent's life total",
        "nobody can pick one",
        ("an opponent's", "your"),
    ),
    (
        "Effect: creatures get +X/+0 where X is the number of lands an opponent controls",
        "nobody can pick one",
        ("an opponent controls", "your opponents control"),
    ),
    (
        "If: an opponent controls an Island\nEffect: creatures get +X/+0 where X is their life total",
        "nobody can pick one",
        ("their", "your"),
    ),
    ("Resolve: another opponent draws a card", "nothing to refer to", ("another", "an")),
    (
        "Resolve: once:\n  Triggered Ability\n  Trigger: beginning of each opponent's next upkeep\n  Resolve: scry 1",
        "a next one of their own",
        ("each", "an"),
    ),
    ("Effect: an opponent controls equipped creature", "nobody can pick one", ("an opponent controls", "you control")),
    ("Resolve: draw a card unless your opponents pay 2", "only one player", ("your opponents pay", "an opponent pays")),
    ("Resolve: creatures get +1/+1 until each opponent's next turn", "only one player", ("each", "an")),
    (
        "Event: a source would deal damage to you\nInstead: it deals that much damage to each opponent",
        "only one player",
        ("each", "an"),
    ),
    (
        "Resolve: this deals 2 damage to each opponent\nResolve: each opponent mills that many cards",
        "the total for all of them",
        ("each opponent mills", "you mill"),
    ),
];

#[test]
fn a_player_who_could_be_any_of_several_is_kept_from_larger_games_until_one_is_named() {
    for (lines, message, (old, new)) in CASES {
        let compilation = compiled(&around(lines));
        let said = drawn(&compilation);
        assert!(said.contains(message), "{lines}\n{said}");
        assert!(compilation.has_errors() || card(&around(lines)).is_for_two, "{lines}");
        assert!(!card(&around(&lines.replacen(old, new, 1))).is_for_two, "{lines}");
    }
}
