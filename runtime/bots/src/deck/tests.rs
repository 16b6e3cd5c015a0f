use super::*;

/// A list as `4 Shock; SB 2 Opt`.
fn read(text: &str) -> String {
    let list = DeckList::parse(text).unwrap();
    let entries = list.entries.iter().map(|entry| {
        let mark = match entry.section {
            Section::Main => "",
            Section::Sideboard => "SB ",
            Section::Aside => "aside ",
        };
        format!("{mark}{} {}", entry.count, entry.name)
    });
    list.name.iter().map(|name| format!("<{name}>")).chain(entries).collect::<Vec<_>>().join("; ")
}

#[test]
fn each_format_gives_the_same_cards() {
    for text in [
        "4 Shock\n\n2 Opt",
        "4x Shock\nSideboard\n2 x Opt",
        "Deck\n4 Shock (M19) 156\n\nSideboard\n2 Opt () 6p",
        "4 Shock (M11) 149 *F* #burn\n\nSIDEBOARD:\n2\tOpt",
        "[MAIN]\n; a comment\n4 Shock+|M11|1\n[sideboard]\n2 Opt|XLN|[65]",
        "4 [M11:149] Shock\nSB: 2 [XLN:65] Opt\nLAYOUT MAIN:(1,1)(NONE,false,50)|([M11:149])",
        "// Burn\n        4 Shock\nSB:  2 [] Opt",
        "Instants (4)\nShock x4\n//Sideboard\n2 Opt [Maybe]",
        r#"<Deck><Cards CatID="1" Name="Shock" Quantity="4"/><Cards Quantity="2" Sideboard="true" Name="Opt"/></Deck>"#,
        r#"<?xml version="1.0"?><cockatrice_deck><zone name="main"><card number="4" name="Shock"/></zone>
           <zone name="side"><card number="2" name="O&#112;t"/></zone></cockatrice_deck>"#,
    ] {
        assert_eq!(read(text), "4 Shock; SB 2 Opt", "{text}");
    }
}

#[test]
fn a_list_names_itself() {
    for text in [
        "[metadata]\nName=R&D\nDeck Type=constructed\n[Main]\nShock",
        "R&D\nA comment\n[general]\nconstructed\n[main]\n1 Shock\n[sideboard]",
        "About\nName R&D\n\nDeck\n1 Shock",
        "NAME:R&D\n1 [M11:149] Shock",
        "// Name: R&D\n1 Shock *CMDR*",
        r#"<cockatrice_deck><deckname>R&amp;D</deckname><zone name="main"><card name="Shock"/></zone></cockatrice_deck>"#,
    ] {
        assert_eq!(read(text), "<R&D>; 1 Shock", "{text}");
    }
}

#[test]
fn a_blank_line_starts_the_sideboard_only_where_nothing_else_explains_it() {
    assert_eq!(read("# 4 creatures\n4 Elf\n\n# 2 lands\n2 Forest\n> Elves!"), "4 Elf; 2 Forest");
    assert_eq!(read("4 Elf\n\n2 Forest\nSB: 1 Fog"), "4 Elf; 2 Forest; SB 1 Fog");
    assert_eq!(read("4 Elf\n\n4 Fog\n\n2 Forest"), "4 Elf; 4 Fog; 2 Forest");
    assert_eq!(read("36 Elf\n\n24 Forest"), "36 Elf; 24 Forest");
    assert_eq!(read("36 Elf\n\n24 Forest\n\n15 Fog"), "36 Elf; 24 Forest; SB 15 Fog");
}

#[test]
fn names_are_not_mistaken_for_markup() {
    assert_eq!(
        read("1 SP//dr, Piloted by Peni\n2 +2 Mace\nLand Tax"),
        "1 SP//dr, Piloted by Peni; 2 +2 Mace; 1 Land Tax"
    );
    assert_eq!(read("Companion\n1 Pup\n\nDeck\n1 Commit /// Memory (AKR) 54"), "aside 1 Pup; 1 Commit /// Memory");
    let lackey =
        r#"<deck><superzone name="Deck"><card><name id="7">Opt</name><set>xln</set></card></superzone></deck>"#;
    assert_eq!(read(lackey), "1 Opt");
}

#[test]
fn a_bad_list_is_refused_with_its_line() {
    let refusal = |text: &str| DeckList::parse(text).unwrap_err().to_string();
    assert_eq!(refusal("1 Opt\n-4 Shock"), "line 2: \"-4\" is not a number of cards");
    assert_eq!(refusal("4"), "line 1: a card has no name");
    assert_eq!(refusal("9000 Opt\n9000 Shock"), "line 2: the list has more than the limit of 10000 cards");
    assert!(refusal("99999999999999999999 Opt").contains("limit"));
    assert!(refusal("<html></html>").contains("<html>"));
    assert_eq!(
        refusal(&format!("<Deck>\n{}", "<a>".repeat(100_000))),
        "line 2: the XML is broken: it ends in the middle"
    );
}
