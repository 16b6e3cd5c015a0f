//! Levels, Cases, speed, the Ring, dice, coins, piles and chance.

use crate::{CREATURE, SORCERY, read, script};

#[track_caller]
fn assert_says(type_line: &str, text: &str, lines: &[&str]) {
    let script = script(type_line, text);
    for line in lines {
        assert!(script.contains(line), "no `{line}` in:\n{script}");
    }
}

#[test]
fn a_heading_gates_what_is_under_it() {
    let class = "{1}{G}: Level 2\nElves you control get +1/+0.";
    assert_says("Enchantment — Class", class, &["Level bar 2, 1 G", "If: this's class level is 2 or more"]);
    let case = "To solve — You control two or more Walls.\nSolved — {T}: Scry 1.";
    assert_says("Enchantment — Case", case, &["Resolve: this becomes solved", "If: this is solved"]);
    assert_says(CREATURE, "Max speed — Whenever Orsa attacks, scry 1.", &["provided (your speed is 4)"]);
}

#[test]
fn chance() {
    let table = "Roll a d20.\n1—12 | Scry 1.\n13+ | Scry 4.";
    assert_says(SORCERY, table, &["if the result is 1 to 12, scry 1", "if the result is 13 or more, scry 4"]);
    assert_says(SORCERY, "Tap target Wall chosen at random.", &["Target: Wall chosen by chance"]);
    let coin = "Flip a coin. If it comes up heads, tap target Wall. If it comes up tails, untap that Wall.";
    assert_says(SORCERY, coin, &["Resolve: if the tails count is 1, untap target"]);
}

#[test]
fn piles_votes_and_the_ring() {
    let piles = "Reveal the top six cards of your library. An opponent separates those cards into two piles. Put one \
                 pile into your hand and the other into your graveyard. The Ring tempts you.";
    assert_says(SORCERY, piles, &["an opponent separates", "choose a pile", "you heed the ring"]);
    let vote =
        "Each player secretly votes for oil or wick, then those votes are revealed. If oil gets more votes, scry 2.";
    assert_says(SORCERY, vote, &["call a vote on \"oil\" or \"wick\" secretly"]);
}

#[test]
fn what_a_script_would_get_wrong_is_refused() {
    for text in [
        // The damage is dealt though none is chosen.
        "You may choose an Elf. Orsa deals 1 damage to each Elf not chosen this way.",
        // It may take the place of both steps.
        "Draw a card, then discard a card. If you control an Elf, instead draw four cards.",
    ] {
        assert!(read(SORCERY, text).is_err(), "{text}");
    }
}
