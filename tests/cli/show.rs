//! `cardwright show`

use crate::support::Sandbox;

#[test]
fn a_card_is_shown_in_three_forms() {
    let sandbox = Sandbox::new();
    let shown = |arguments: &[&str]| sandbox.run(&[&["show"], arguments].concat()).exits(0).stdout;
    assert_eq!(shown(&["lightning", "angel"]).lines().nth(2), Some("Flying, vigilance, haste"));
    assert_eq!(shown(&["Grizzly Bears", "--script"]), "Grizzly Bears\n1 G\nCreature Bear\n2/2\n");
    assert!(shown(&["Ice", "--ir"]).contains("layout: Split"));
}

#[test]
fn added_cards_win_on_a_name() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.card", "Grizzly Bears\nG\nCreature Bear\n9/9\n");
    let card = sandbox.run(&["show", "Grizzly Bears", "--cards", "mine.card", "--format", "json"]).exits(0).json();
    assert_eq!(card["faces"][0]["size"]["power"], 9);
}

#[test]
fn a_near_name_is_suggested() {
    assert!(Sandbox::new().run(&["show", "Tarmogof"]).exits(2).stderr.contains("did you mean \"Tarmogoyf\"?"));
}

#[test]
fn a_part_of_a_name_lists_the_cards_that_have_it() {
    let sandbox = Sandbox::new();
    let cards = ["Brine Imp", "Old Brine", "Brinewing", "Cabrine"].map(|name| format!("{name}\n1\nArtifact\n\n"));
    let run = sandbox.write("a.card", cards.concat()).run(&["show", "brine", "--cards", "a.card"]).exits(2);
    assert!(run.stderr.contains("did you mean \"Brine Imp\", \"Brinewing\" or \"Old Brine\"?"), "{}", run.stderr);
}
