//! Commanders, companions and sideboards. The rules that need keywords are tested with scripts, in `tests/cli/deck`.

use cardwright_engine::Variant;
use cardwright_ir::{Ability, AbilityIndex, AbilityKind, Activated, Body, Cost, Procedure, Size, Unfinished, Zones};

use super::*;

fn pool() -> Pool {
    let card = |name, types| Card::new(name, Layout::Normal, vec![Face::new(name, types)]);
    let sized = |name, types| {
        let mut card = card(name, Types::LEGENDARY | types);
        card.faces[0].size = Some(Size { power: 1, toughness: 1, starred: None });
        card
    };
    let limited = |name, amount| {
        let mut card = card(name, Types::INSTANT);
        card.faces[0].text = format!("Flash\nA deck can have {amount} cards named {name}.");
        card
    };
    let (mut pup, mut ark) = (sized("Pup", Types::CREATURE), sized("Ark", Types::ARTIFACT));
    let mut fetch = Activated::new(Cost::default(), Body::of_steps(Vec::new()));
    fetch.procedure = Procedure::Companion;
    pup.abilities.push(Ability::new(AbilityKind::Activated(fetch), Zones::OUTSIDE));
    pup.faces[0].abilities.push(AbilityIndex(0));
    ark.faces[0].subtypes.push("Spacecraft".into());
    let mut cards = vec![pup, ark, card("Moor", Types::BASIC | Types::LAND), card("Fog", Types::INSTANT)];
    cards.extend(["Ann, Queen", "Bob"].map(|name| sized(name, Types::CREATURE)));
    cards.extend([limited("Rats", "any number of"), limited("Dwarves", "up to seven")]);
    let mut set = CardSet::new(cards, Vec::new());
    set.unfinished.push(Unfinished::new("Draft", "it has no script".to_owned()));
    Pool::link([set]).unwrap()
}

/// What a game starts with, as `commanders / size of the library / cards outside`; and every problem.
fn dealt(text: &str, variant: Variant) -> (String, Vec<String>) {
    let pool = pool();
    let verdict = Catalog::new(&pool).check_for(&DeckList::parse(text).unwrap(), variant);
    let names = |cards: &[CardId]| cards.iter().map(|&it| pool.card(it).name.as_str()).collect::<Vec<_>>().join(" + ");
    let side = verdict.deck.side();
    let errors = verdict.errors.iter().map(|it| format!("error: {it}"));
    let problems = errors.chain(verdict.warnings.iter().map(ToString::to_string)).collect();
    (format!("{} / {} / {}", names(&side.commanders), side.library.len(), names(&side.sideboard)), problems)
}

fn assert_dealt(text: &str, variant: Variant, cards: &str, problems: &[&str]) {
    let (found, said) = dealt(text, variant);
    assert_eq!(found.trim(), cards, "{text}: {said:?}");
    let are_alike = said.len() == problems.len() && said.iter().zip(problems).all(|(it, part)| it.contains(part));
    assert!(are_alike, "{text}: {said:?}");
}

#[test]
fn each_mark_of_a_commander_is_read_and_means_nothing_under_the_ordinary_rules() {
    for text in [
        "Commander\n1 Ann, Queen (ELD) 324\n\nDeck\n99 Moor",
        "COMMANDER:\nAnn, Queen\n\n99 Moor",
        "Deck\n99 Moor\nCommander(s)\n1 Ann, Queen",
        "Commander (1)\n1 Ann, Queen\nLands (99)\n99 Moor",
        "Commander: Ann, Queen\n99 Moor",
        "// COMMANDER\n1 Ann, Queen\n// Mana\n99 Moor",
        "[metadata]\nName=Q\nDeck Type=Commander\n[Commander]\n1 Ann, Queen+|ELD|1\n[Main]\n99 Moor",
        "99x Moor\n1x Ann, Queen (ELD) *F* *CMDR*",
        "99x Moor (c21) 1 [Land,Commander]\n1x Ann, Queen (eld) 3 *E* [Commander{top},Draw] ^Have,#37d67a^",
        "//Main\n99 Moor\n1 [ELD#3] Ann, Queen # !Commander",
        "99 Moor (Commander 2019)\n1 Ann, Queen #!Foil !Commander",
        "99\tMoor\n1\tAnn, Queen\tCommander",
        "Board,Qty,Name,Printing,Commander\nmain,99,Moor,Commander,False\nmain,1,\"Ann, Queen\",ELD,True",
        "amount;card_name;is_commander\n99;Moor;0\n1;Ann, Queen;1",
        "Count;Name;Section;Edition\n99;Moor;main;Commander\n1;Ann, Queen;commander;Eldraine",
        "Count;Name;Category\n99;Moor;Land\n1;Ann, Queen;Commander,Draw",
        "Where;Count;Name\nMain;99;Moor\nCommander;1;Ann, Queen",
        "Name;Main;Role\nMoor;99;\nAnn, Queen;1;Commander",
        "Count;Name\nCommander\n1;Ann, Queen\n;\n99;Moor",
        r#"<cockatrice_deck><zone name="Commander"><card name="Ann, Queen"/></zone>
           <zone name="main"><card number="99" name="Moor"/></zone></cockatrice_deck>"#,
        "Commander\n1 Ann, Queen\nDeck\n99 Moor\nMaybeboard\n1 Bob *CMDR*\n1 Pup *CMPN*",
    ] {
        assert_eq!(DeckList::parse(text).unwrap().marked(Role::Commander).count(), 1, "{text}");
        assert_dealt(text, Variant::Commander, "Ann, Queen / 99 /", &[]);
        assert_dealt(text, Variant::Ordinary, "/ 100 /", &[]);
    }
}

#[test]
fn a_commander_is_found_where_programs_keep_it() {
    for text in [
        "99 Moor\nSideboard\n1 Bob",
        "99 [C21:1] Moor\nSB: 1 [ELD:3] Bob",
        "99 Moor\nSB: 1 Bob # !Commander",
        "99 Moor\n\n1 Bob",
        "1 Bob\n\n60 Moor\n\n39 Moor",
        r#"<Deck><Cards Quantity="99" Name="Moor"/><Cards Quantity="1" Sideboard="true" Name="Bob"/></Deck>"#,
        r#"<cockatrice_deck><zone name="main"><card number="99" name="Moor"/></zone>
           <zone name="side"><card name="Bob"/></zone></cockatrice_deck>"#,
    ] {
        assert_dealt(text, Variant::Commander, "Bob / 99 /", &[]);
    }
    let annotated = r#"<Deck><Cards Quantity="99" Name="Moor" Annotation="0"/>
        <Cards Quantity="1" Sideboard="true" Name="Pup" Annotation="16777728"/></Deck>"#;
    let left_out = "Commander has no sideboard";
    for (text, cards, problems) in [
        (annotated, "Pup / 99 /", &[][..]),
        ("99 Moor\n\n1 Ark", "Ark / 99 /", &[]),
        ("99 Moor\n\n1 Pup\n1 Bob", "Bob / 99 / Pup", &[]),
        ("98 Moor\n\n1 Ann, Queen\n1 Bob", "Ann, Queen + Bob / 98 /", &["neither has a partner ability"]),
        ("20 Moor\n\n1 Bob", "Bob / 20 /", &["has 21 cards"]),
        ("99 Moor\n\nSIDEBOARD:\n1 Ann, Queen\n\n1 Bob", "Bob / 99 /", &[left_out]),
        ("99 Moor\n\n4 Fog\n\n1 Bob", "Bob / 99 /", &[left_out]),
        ("1 Ann, Queen\n\n98 Moor\n\n1 Bob", "Bob / 99 /", &["line 5: \"Bob\" was taken for the commander"]),
        ("99 Moor\nSB: 1 Draft", "/ 99 /", &["error: line 2: \"Draft\" is unfinished"]),
        ("99 Moor\nSB: 1 Draft\nSB: 1 Bob", "Bob / 99 /", &["line 2: in the sideboard, \"Draft\""]),
        ("Commander\n1 Bob\nDeck\n90 Moor\n\n10 Moor", "Bob / 100 /", &["has 101 cards"]),
    ] {
        assert_dealt(text, Variant::Commander, cards, problems);
    }
}

#[test]
fn a_list_without_one_or_two_commanders_is_told_why() {
    for (text, cause) in [
        ("1 Bob\n99 Moor", "the list names no commander; put one"),
        ("99 Moor\nSB: 1 Fog", "\"Fog\" on line 2 cannot be one"),
        ("99 Moor\nSB: 1 Pup", "\"Pup\" on line 2 is a companion"),
        ("20 Moor\nSB: 1 Bob\nSB: 1 Draft", "\"Draft\" on line 3 is unknown or unfinished"),
        ("97 Moor\nSB: 1 Bob\nSB: 1 Ark\nSB: 1 Ann, Queen", "its sideboard has 3 cards"),
        ("Commander\n1 Bob\n99 Moor", "line 2: 100 cards are marked as commanders"),
        ("98 Moor\n2 Bob *CMDR*", "line 2: \"Bob\" is given twice"),
        ("Commander\nBbo the Unheard\n\n99 Moor", "line 2: \"Bbo the Unheard\" is not a known card"),
    ] {
        let (cards, problems) = dealt(text, Variant::Commander);
        assert!(cards.starts_with(" /"), "{text}: {cards}");
        assert!(problems[0].starts_with("error") && problems[0].contains(cause), "{text}: {problems:?}");
    }
}

#[test]
fn a_card_can_allow_more_copies_of_itself() {
    assert_dealt("1 Bob *CMDR*\n92 Rats\n7 Dwarves", Variant::Commander, "Bob / 99 /", &[]);
    let faults = ["\"Bob\" is in the deck 2 times", "\"Dwarves\" is in the deck 8 times, and the limit is 7"];
    assert_dealt("1 Bob *CMDR*\n90 Rats\n8 Dwarves\n1 Bob", Variant::Commander, "Bob / 99 /", &faults);
}

#[test]
fn each_mark_of_a_companion_puts_one_copy_outside_the_game() {
    for text in [
        "Companion\n1 Pup\n\nDeck\n99 Moor\n1 Bob *CMDR*\n\nSideboard\n1 Pup",
        "Companion\n1 Pup\n\n99 Moor\n1 Bob *CMDR*",
        "Companion: Pup\n99 Moor\n1 Bob *CMDR*",
        "1x Pup *CMPN*\n99x Moor\n1x Bob *CMDR*",
        "1x Pup [Companion{noDeck}]\n99x Moor\n1x Bob [Commander{top}]",
        "99 Moor\n1 Bob # !Commander\nSB: 1 Pup # !Companion",
        "Count,Name,Board\n1,Pup,companion\n99,Moor,main\n1,Bob,commander",
    ] {
        assert_eq!(DeckList::parse(text).unwrap().marked(Role::Companion).count(), 1, "{text}");
        assert_dealt(text, Variant::Commander, "Bob / 99 / Pup", &[]);
        assert_dealt(text, Variant::Ordinary, "/ 100 / Pup", &[]);
    }
}

#[test]
fn the_sideboard_reaches_the_game_without_its_faulty_cards() {
    for (text, cards, problems) in [
        ("60 Moor\n\n2 Fog\n1 Draft\n1 Nothing", "/ 60 / Fog + Fog", &["\"Draft\" is unfinished", "not a known"][..]),
        ("Companion\n1 Draft\n\n60 Moor", "/ 60 /", &["line 2: the companion \"Draft\" is unfinished"]),
        ("Companion\n1 Bob\n\n60 Moor", "/ 60 /", &["has no companion ability, and was left out"]),
        ("1 Bob [Companion]\n59 Moor", "/ 60 /", &["has no companion ability, and stays in the main deck"]),
    ] {
        assert_dealt(text, Variant::Ordinary, cards, problems);
    }
    let text = "1 Bob *CMDR*\n99 Moor\nSideboard\n2 Fog\n1 Pup";
    assert_dealt(text, Variant::Commander, "Bob / 99 / Pup", &["Commander has no sideboard"]);
}

#[test]
fn a_deck_is_written_as_it_is_read() {
    let pool = pool();
    let read = |text: &str| Catalog::new(&pool).check_for(&DeckList::parse(text).unwrap(), Variant::Commander).deck;
    let deck = read("// Name: Q\n99 Moor\n\n1 Bob\n1 Pup");
    assert_eq!(deck.to_list(&pool), "// Name: Q\nCommander\n1 Bob\n\nDeck\n99 Moor\n\nSideboard\n1 Pup\n");
    assert_eq!(read(&deck.to_list(&pool)), deck);
}
