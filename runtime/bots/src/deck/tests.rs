mod commander;

use cardwright_ir::{Card, CardSet, Face, Layout};

use super::*;

fn pool() -> Pool {
    let card = |name, types| Card::new(name, Layout::Normal, vec![Face::new(name, types)]);
    let spells = ["Shock", "Opt, Again", "Fog", "Unit", "Unit 7", "99 Crows"].map(|name| card(name, Types::INSTANT));
    Pool::link([CardSet::new([card("Moor", Types::LAND)].into_iter().chain(spells).collect(), Vec::new())]).unwrap()
}

/// The main deck and the size of the sideboard, as `4 Shock; SB 2`, and the warnings.
fn checked(text: &str) -> (String, Vec<String>) {
    let pool = pool();
    let verdict = Catalog::new(&pool).check(&DeckList::parse(text).unwrap()).playable().unwrap();
    let cards = verdict.deck.counts().into_iter().map(|(card, count)| format!("{count} {}; ", pool.card(card).name));
    let cards = format!("{}SB {}", cards.collect::<String>(), verdict.sizes.sideboard);
    (cards, verdict.warnings.iter().map(ToString::to_string).collect())
}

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
fn a_count_can_stand_anywhere() {
    for text in [
        "Shock\t4\nOpt, Again\t2",
        "Shock,4\nOpt, Again,2",
        "Shock;4;;\n\"Opt, Again\";2;;",
        "\"4\",\"Shock\",\"M19\"\n2,\"Opt, Again\",XLN",
        "M19\tShock\t4.0\t0.25\nXLN\tOpt, Again\t2x",
        "Instant\t4\tShock\nInstant\t2\tOpt, Again",
        "4 Shock,,\n\"2 Opt, Again\",,",
        "Shock 4\nOpt, Again 2",
        "Shock (4)\nOpt, Again (x2)",
        "Shock x 4\nOpt, Again 2x",
        "Shock: 4\nOpt, Again - 2",
        "x4 Shock\n2xOpt, Again",
        "- 4 [[Shock]]\n* 2x [Opt, Again](https://example.org/opt)",
        "```\n1. 4 Shock $0.40\n2. 2 Opt, Again <65> [XLN] (F)\n```",
        "| Shock | 4 |\n| Opt, Again | 2 |",
        "Shock | 4\nOpt, Again | 2",
        "Qty,Name\n4,Shock\n2,Opt, Again",
        "My deck;;\n\nSet;Card Name;Collector #;Quantity\nM19;Shock;156;4\nXLN;Opt, Again;65;2\n;Total;;6",
        "| Card | Copies |\n|---|--:|\n| Shock | 4 |\n| Opt, Again | 2 |",
    ] {
        // Without quotation marks, only the cards can tell a comma in a name from a column.
        assert_eq!(read(text).replace(", Again", ""), "4 Shock; 2 Opt", "{text}");
        assert_eq!(checked(text).0, "2 Opt, Again; 4 Shock; SB 0", "{text}");
    }
    assert_eq!(read("1\tShock\t4\n2\tOpt\t4\n3\tFog\t2"), "4 Shock; 4 Opt; 2 Fog");
    assert_eq!(read("1\tShock\t156\n1\tOpt\t65\n2\tFog\t2"), "1 Shock; 1 Opt; 2 Fog");
    assert_eq!(read("1. Shock\n2. Opt"), "1 Shock; 1 Opt");
}

#[test]
fn each_way_of_marking_a_board_is_known() {
    for text in [
        "4x Shock (m19) 156 [Tokens] ^Have,#37d67a^\n2x Opt (xln) 65 [Sideboard,Draw]\n1x Fog [Wishes{noDeck}{noPrice}]",
        "//Main\n4 [M19#156] Shock #!Foil\n\n//Sideboard\n2 Opt\n\n//Maybeboard\n1 Fog",
        "// 4 Maindeck\n// 4 Instant\n4 Shock\n// 2 Sideboard\n// 2 Instant\n2 Opt\nMaybeboard (1)\n1 Fog",
        "Burn (4)\n4 Shock\n4 Cards\n**Sideboard: 2 cards**\nInstants (2)\t$ 0.50\n2 Opt\n== CONSIDERING ==\n1 Fog",
        "4 INSTANTS and SORC.\n4 Shock\n2 Sideboard\n2 Opt\nCompanion: Fog",
        "Board,Qty,Name,Foil\nmain,4,Shock,\nside,2,Opt,\nmaybe,1,Fog,",
        "Card Name,Quantity,ID #,Sideboarded,Maybeboard\n\"Shock\",4,7,No,\n\"Opt\",2,8,Yes,\nFog,1,9,No,true",
        "Count\tName\tNotes\n4\tShock\t\"two\nlines\"\nSideboard\nCount\tName\n2\tOpt\n\tMaybeboard\n1\tFog",
        "Burn: 4\n4 Shock\n\n2 Opt (SB)\nMaybe\n1 Fog",
        "Good Stuff (4 cards)\n4 Shock\n2 Opt #sideboard\nMaybe\n1 Fog",
        "4,Shock,Burn\n2,Opt,Sideboard\n1,Fog,Maybeboard",
    ] {
        assert_eq!(read(text), "4 Shock; SB 2 Opt; aside 1 Fog", "{text}");
    }
    assert_eq!(read("Name,Main,Side\nShock,3,1\nOpt,,2"), "3 Shock; SB 1 Shock; SB 2 Opt");
    assert_eq!(read("Companion\n1 Fog\n\n4 Shock"), "aside 1 Fog; 4 Shock");
    assert_eq!(read("Sideboard (2)\n2 Opt\nSorceries (4)\n4 Shock"), "SB 2 Opt; 4 Shock");
}

#[test]
fn the_sizes_and_the_lands_say_what_a_blank_line_means() {
    for (text, sideboard, is_doubted) in [
        ("40 Shock\n\n20 Moor", 0, false),
        ("45 Shock\n\n15 Moor", 0, false),
        ("41 Shock\n\n24 Moor", 0, false),
        ("25 Shock\n\n15 Moor", 0, false),
        ("20 Shock\n\n20 Moor\n\n20 Fog", 0, false),
        ("1 Fog\n\n99 Moor", 0, false),
        ("40 Shock\n20 Moor\n\n12 Fog", 12, false),
        ("23 Shock\n17 Moor\n\n5 Fog", 5, false),
        ("Deck\n40 Shock\n20 Moor\n\n15 Fog", 15, false),
        ("Name,Count\nShock,40\nMoor,20\n\nFog,15", 15, false),
        ("40 Shock\n\n20 Moor\n\n10 Fog\n\n2 Moor", 12, true),
        ("23 Shock\n17 Moor\n\n20 Fog", 0, true),
        ("23 Shock\n17 Moor\n\n30 Fog", 30, true),
        ("99 Moor\n\n1 Fog", 0, true),
    ] {
        let (cards, warnings) = checked(text);
        assert!(cards.ends_with(&format!("SB {sideboard}")), "{text}: {cards}");
        assert_eq!(warnings.len(), usize::from(is_doubted), "{text}: {warnings:?}");
    }
}

#[test]
fn what_could_be_read_in_another_way_is_pointed_out() {
    for (text, cards, warning) in [
        ("My Pile\n\n40 Moor", "40 Moor", "line 1: \"My Pile\" is not a known card, and was taken for a heading"),
        ("40 Moor\n4 Fog\nShock 3", "4 Fog; 40 Moor; 3 Shock", "line 3: 3 was taken for the number of copies"),
        ("Lands (44)\n40 Moor", "40 Moor", "line 1: the heading says 44 cards, and 40 follow it"),
        ("Fog (40)\n40 Moor", "40 Moor", "line 1: \"Fog (40)\" was taken for a heading"),
        ("40 Moor\nTokens\n2 Fog", "40 Moor", "line 3: \"Fog\" is a card, but is under Tokens"),
        ("Moor\tM19\t40", "40 Moor", "line 1: 40 was taken for the number of copies"),
        ("Name,Have\nMoor,40", "1 Moor", "line 1: no column is named Count"),
        ("Name,Count\nMoor,40\n\n\nFog,", "40 Moor", "line 5: it has no count"),
        ("40 Moor\t\t4 Fog", "40 Moor", "line 1: \"Fog\" is in a further column"),
        ("Qty,Name,Sideboard\n40,Moor,2 Fog", "40 Moor", "line 2: \"2 Fog\" is neither yes nor no"),
        ("Moor\t40\nFog\tn/a\nShock\t2", "1 Fog; 40 Moor; 2 Shock", "line 2: 1 was taken for the number"),
        ("40 Moor [Land,Sideboard]", "40 Moor", "line 1: only the first of the categories"),
    ] {
        let (found, warnings) = checked(text);
        assert!(found.starts_with(&format!("{cards}; SB")), "{text}: {found}");
        assert!(warnings.iter().any(|it| it.starts_with(warning)), "{text}: {warnings:?}");
    }
    let slip = Catalog::new(&pool()).check(&DeckList::parse("Shokc\n40 Moor\n4 Fog").unwrap());
    assert_eq!(slip.errors[0].suggestion.as_deref(), Some("Shock"));
    assert!(DeckList::parse("Shock\t156\t4").unwrap_err().to_string().contains("name the columns"));
    assert_eq!(DeckList::parse("Qty,Name,Qty,Name\n4,Shock,2,Fog"), Err(ListError::SideBySide(1)));
}

#[test]
fn a_number_can_be_part_of_a_name() {
    assert_eq!(checked("Unit 7\n99 Crows\n2 Unit 7\n2 99 Crows").0, "3 99 Crows; 3 Unit 7; SB 0");
    assert_eq!(checked("Unit 7 4\n99 Crows\t2").0, "2 99 Crows; 4 Unit 7; SB 0");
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

#[test]
fn a_sideboard_is_found_among_other_words() {
    let under = |title: &str| format!("20 Shock\n40 Moor\n{title}\n15 Fog");
    let titles = ["// Sideboard vs red", "// Sideboard - 15 cards vs red", "# SB options:", "Sideboard vs red"];
    let mut lists = Vec::from(titles.map(under));
    lists.extend(["Side board ideas:", "[Sideboard vs red]", "Sideboard options (15)"].map(under));
    lists.extend(
        [
            "Name,Count,Type\nShock,20,Main\nMoor,40,Main\nFog,15,Sideboard",
            "Where,Name,Count\nMD,Shock,20\n,Moor,40\nSB,Fog,15",
            "Qty,Name,Sideboard Qty\n20,Shock,1\n40,Moor,0\n,Fog,14",
            "Name,# in Main,SB count\nShock,20,1\nMoor,40,\nFog,0,14",
            "// Sideboard plan: none\n20 Shock\n// Sideboard these out\n40 Moor\nSideboard\n15 Fog",
        ]
        .map(str::to_owned),
    );
    for text in lists {
        assert_eq!(checked(&text), ("40 Moor; 20 Shock; SB 15".to_owned(), Vec::new()), "{text}");
    }
}

#[test]
fn a_sideboard_that_is_in_doubt_is_pointed_out() {
    for (text, cards, warning) in [
        ("50 Moor\n// Sideboard these out\n10 Moor", "60 Moor; SB 0", "was not taken to mean Sideboard"),
        ("60 Moor\n// My sideboard\n4 Fog", "60 Moor; SB 4", "was taken to mean Sideboard"),
        ("60 Moor\nSideboard (4)\n4 Fog\nLands (2)\n2 Moor", "62 Moor; SB 4", "was put in the main deck"),
        ("Name,Count,Type\nMoor,60,Land\nFog,4,Sideboard", "60 Moor; SB 4", "taken for the card's board"),
        ("Name,Count,For my sideboard\nMoor,60,4", "60 Moor; SB 0", "column 3 was passed over"),
    ] {
        let (found, warnings) = checked(text);
        assert_eq!(found, cards, "{text}");
        assert!(matches!(&warnings[..], [only] if only.contains(warning)), "{text}: {warnings:?}");
    }
}
