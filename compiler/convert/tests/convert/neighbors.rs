//! One card never changes how another is read.

use crate::{assert_has, convert, script, sheet};

/// Between them, these use many words of English and of scripts.
const TEXTS: [&str; 7] = [
    "Flying\nWhenever a creature you control dies, you gain 1 life. You may draw a card.",
    "{T}: Search your library for a Plains card, reveal it, then shuffle and put it on top.",
    "{X}{R}, {T}: Each creature target player controls gets -X/-0 until end of turn.",
    "When ~ enters, look at the top two cards of your library. Put one of them into your hand and exile the rest.",
    "If ~ would die, exile it instead.",
    "Gloom (When this creature dies, scry 1.)",
    "When ~ dies, plumb 2. (To plumb 2, mill two cards.)\nOther Gnoblins you control get +1/+1.",
];
const GNOBLIN: &str = "Gnoblin Pup,R,Creature - Gnoblin,,1/1\n";

#[test]
fn no_word_of_one_card_can_be_taken_by_another() {
    let set = sheet(&TEXTS) + GNOBLIN;
    let alone = convert(&set);
    assert_eq!(alone.report.converted, TEXTS.len() + 1, "{}", alone.report);
    let scripts = &alone.files["cards.card"];
    let all = format!("{} {scripts} Plain", TEXTS.join(" ")).to_lowercase();
    let words: std::collections::BTreeSet<&str> = all.split(|letter: char| !letter.is_alphabetic()).collect();
    let rows = |words: &mut dyn Iterator<Item = &str>, row: &dyn Fn(&str) -> String| -> String {
        words.filter(|word| !word.is_empty()).map(|word| format!("Zed {word},R,{}\n", row(word))).collect()
    };
    // Each keyword is defined by itself, which takes longer.
    let some = || ["control", "exile", "flying", "found", "instead", "scry", "tap", "then"].into_iter();
    for others in [
        rows(&mut words.iter().copied(), &|word| format!("Creature - {word},,1/1")),
        rows(&mut words.iter().copied(), &|word| format!("Instant,Put a {word} counter on target land.,")),
        rows(&mut some(), &|word| format!("Creature,\"{word} 7 (When this creature attacks, you gain 7 life.)\",1/1")),
        rows(&mut some(), &|word| format!("Creature,\"When ~ dies, {word} 7. (To {word} 7, you gain 7 life.)\",1/1")),
    ] {
        let together = convert(set.clone() + &others);
        let written: String =
            together.files.iter().filter(|(name, _)| !name.contains('/')).map(|(_, text)| &**text).collect();
        for script in scripts.split("\n\n") {
            assert!(written.contains(script.trim()), "{script}\n{:#?}", &together.report.cards[..=TEXTS.len()]);
        }
    }
}

#[test]
fn a_subtype_that_is_an_english_word_is_still_a_subtype() {
    let set = sheet(&["Each You you control gets +1/+1."]) + "Mirror,U,Creature - You,,1/1\n";
    assert_has(&convert(set).files["cards.card"], "Effect: each You you control gets +1/+1");
}

#[test]
fn a_capital_that_begins_a_sentence_is_no_subtype() {
    let conversion = convert(sheet(&["Attacking creature tokens get +1/+0."]));
    assert_eq!(conversion.files.get("definitions.card"), None);
    assert_has(&script(sheet(&["When ~ dies, create a 1/1 red Gnoblin creature token."])), "Gnoblin");
}

#[test]
fn a_subtype_is_of_the_card_type_that_its_cards_share() {
    let set = "Name,Cost,Type,Text,P/T\nCog,1,Artifact Creature - Gizmo,,1/1\nWheel,1,Artifact - Gizmo,,\n";
    assert_eq!(convert(set).report.converted, 2);
}

#[test]
fn a_new_word_that_is_one_letter_from_a_real_one_is_named() {
    let set = sheet(&["When ~ enters, put a chrage counter on it.", "Flyng (This creature can't block.)"]);
    let summary = convert(set + "Brute,R,Legendry Creature - Beserker Wizrad Saltkin,,1/1\n").report.to_string();
    for slip in
        ["chrage (charge?)", "Beserker (Berserker?)", "Wizrad (Wizard?)", "card type `Legendry`", "flyng (flying?)"]
    {
        assert_has(&summary, slip);
    }
    assert!(!summary.contains("Saltkin"), "{summary}");
}
