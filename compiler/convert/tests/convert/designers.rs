//! Magic Set Editor, Cockatrice and spreadsheets.

use cardwright_convert::Status;

use crate::{assert_has, convert, reason, script, statuses, zip};

const PUP: &str = "Ember Pup\n1 R\nCreature Dog\n2/1\nHaste\nActivated Ability\nCost: R\nResolve: this gets +1/+0 until end of turn\n";

const MSE: &str = "mse_version: 2.0.0\ngame: magic\ncard:\n\tname: Ember Pup\n\tcasting cost: 1R\n\
    \tsuper_type: <word-list-type>Creature</word-list-type>\n\tsub_type: <word-list-race>Dog</word-list-race><soft> </soft>\n\
    \trule_text:\n\t\t<kw-a><nospellcheck>Haste</nospellcheck></kw-a>\n\
    \t\t<sym-auto>R</sym-auto>: <atom-cardname>Ember Pup</atom-cardname> gets +1/+0 until end of turn.\n\
    \tflavor_text: <i-flavor></i-flavor>\n\tpower: 2\n\ttoughness: 1\n";

#[test]
fn every_designers_format_gives_the_same_card() {
    let text = "Haste\n{R}: ~ gets +1/+0 until end of turn.";
    let fields = "<manacost>1R</manacost><type>Creature — Dog</type><pt>2/1</pt>";
    let cockatrice = |fields: &str| {
        let token = "<card><name>Imp</name><token>1</token></card>";
        format!(
            "<cockatrice_carddatabase><cards><card><name>Ember Pup</name><text>{text}</text>{fields}</card>{token}</cards></cockatrice_carddatabase>"
        )
    };
    for source in [
        MSE.into(),
        zip(&[("image1", "picture"), ("set", MSE)]),
        cockatrice(fields).into(),
        cockatrice(&format!("<prop>{fields}</prop>")).into(),
        format!("Slot,Name,Cost,Type,Text,P/T\nCR01,Ember Pup,1R,Creature - Dog,\"{text}\",2/1\nCR02,,,,,\n").into(),
        format!("Embers, first draft;;\n\nCARD NAME;Mana cost;Type;Subtype;Rules text;Power;Toughness\n;;\nEmber Pup;{{1}}{{R}};creature;dog;\"{text}\";2;1").into(),
        b"Name\tCost\tType\tAbility 1\tAbility 2\tP/T\r\nEmber Pup\t1 R\tCreature \x97 Dog\tHaste\t{R}: CARDNAME gets +1/+0 until end of turn.\t'2/1\r\n".to_vec(),
    ] {
        let source: Vec<u8> = source;
        assert_eq!(script(&source), PUP, "{}", String::from_utf8_lossy(&source));
    }
}

#[test]
fn a_size_that_became_a_date_is_named_as_one() {
    for date in ["1-Feb", "Feb-01", "02/01", "2/1/2024", "2024-02-01", "02.01.2024", "45323"] {
        assert_has(
            &reason(format!("Name,Cost,Type,Text,P/T\nEmber Pup,1R,Creature,Haste,{date}\n")),
            "turned into a date",
        );
    }
}

#[test]
fn a_damaged_row_is_not_misread() {
    let header = "Name,Cost,Type,P/T,Text\n";
    assert_has(&reason(format!("{header}Owl,U,Creature,1/1,Flying, vigilance\n")), "more cells than the header");
    assert_has(&reason(format!("{header}Owl,U,Creature,1/1,\"Flying\nPup,R,Creature,2/1,Haste\n")), "never closed");
    let conversion = convert(format!("{header}\nOwl,U,Creture,1/1,Flying\n"));
    assert_has(&conversion.report.cards[0].reason, "line 3: unknown card type `Creture`: did you mean `Creature`?");
}

#[test]
fn an_invented_keyword_is_defined_from_its_reminder() {
    let sheet = "Name,Cost,Type,Text,P/T\n\
        Pup,R,Creature - Gnoblin,\"Smolder 2 (When this creature dies, it deals 2 damage to each opponent.)\",1/1\n\
        Hound,1R,Creature - Dog,Smolder 3,2/2\n";
    let declared = "keyword:\n\tkeyword: Smolder\n\tmatch: Smolder <atom-param>number</atom-param>\n\
        \treminder: When this dies, it deals {param1} damage to each opponent.\n";
    for source in [sheet.into(), MSE.replace("Haste", "Smolder 3") + declared] {
        let conversion = convert(source);
        assert!(statuses(&conversion).iter().all(|(_, status)| *status == Status::Converted), "{}", conversion.report);
        assert_has(&conversion.files["cards.card"], "\nSmolder 3\n");
        assert_has(&conversion.files["definitions.card"], "Define Keyword: smolder (N: number)\n");
        assert_has(
            &conversion.files["definitions.card"],
            "Trigger: this dies\nResolve: this deals N damage to each opponent\n",
        );
    }
}

fn sheet(text: &str) -> String {
    crate::sheet(&[text])
}

#[test]
fn shorthand_is_read_as_what_would_be_printed() {
    for (typed, printed) in [
        ("[W], (G/W), (T): Add (G).", "{W}, {G/W}, {T}: Add {G}."),
        ("<b>Haste</b><br>When ~ ETBs, draw a card.", "Haste\nWhen ~ enters, draw a card."),
        ("Ebb - Whenever you draw a card, you gain 1 life.", "Whenever you draw a card, you gain 1 life."),
        ("T: Choose one -\n- Draw a card.\n- Scry 1.", "{T}: Choose one —\n• Draw a card.\n• Scry 1."),
    ] {
        assert_eq!(script(sheet(typed)), script(sheet(printed)));
    }
    assert_has(&convert(sheet("Ebb — When ~ dies, scry 1.")).report.remarks[0], "ability words");
    // These words have rules, or may have.
    assert_has(&script(sheet("Max speed — When ~ dies, scry 1.")), "your speed is 4");
    reason(sheet("Brag — {1}: Scry 1."));
}

#[test]
fn numbers_and_names_survive_a_spreadsheet() {
    let source = "Name,Cost,Type,Power,Toughness,Color Indicator\nArt 👩\u{200d}🎨,2.0,Creature,2.0,１,red\n";
    assert_eq!(script(source), "Art 👩\u{200d}🎨\n2\nCreature\n2/1\nColor: red\n");
}

#[test]
fn a_color_that_the_cost_does_not_give_is_kept() {
    let mse = "card:\n\tname: Wisp\n\tindicator: blue, black\n\tsuper_type: Enchantment\n\
        card:\n\tname: Imp\n\tsuper_type: Token Creature\ncard:\n\tname: \n";
    let version_3 = "<cockatrice_carddatabase><cards><card><name>Wisp</name><color>U</color><color>B</color>\
        <type>Enchantment</type></card></cards></cockatrice_carddatabase>";
    for source in [mse, version_3] {
        assert_eq!(script(source), "Wisp\nno cost\nEnchantment\nColor: blue black\n");
    }
}

#[test]
fn a_subtype_of_another_card_type_leaves_the_card_unfinished() {
    assert_has(&reason("Name,Cost,Type,Text\nBloom,B,Enchantment - Faerie,\n"), "can't have the subtype Faerie");
}

#[test]
fn an_invented_action_or_price_is_defined_from_its_reminder() {
    for (text, used, defined) in [
        (
            "When ~ dies, plumb 2. (To plumb 2, mill two cards, then you gain 2 life.)",
            "Resolve: plumb 2\n",
            "Resolve: mill N cards\nResolve: you gain N life\n",
        ),
        ("Gnaw—Pay 2 life. (Pay 2 life: Scry 1.)", "Gnaw pay 2 life\n", "Cost: price\nResolve: scry 1\n"),
    ] {
        assert_has(&script(sheet(text)), used);
        assert_has(&convert(sheet(text)).files["definitions.card"], defined);
    }
}

#[test]
fn countering_a_spell_invents_no_counter() {
    let conversion = convert("Name;Cost;Type;Text\nDeny;U;Instant;Scry 2, then counter target spell.\n");
    assert_eq!(conversion.files.get("definitions.card"), None);
}

#[test]
fn a_second_column_of_one_kind_is_named_and_not_read() {
    let (headings, cells) = ("Name,Cost,Type,Text,P/T", "Card 0,R,Creature - Dog,Haste,1/1");
    for extra in ["Text (old)", "Text", "Text 2024", "Cost [v1]", "Cost 2", "Name (German)", "P/T (old)", "Type (old)"]
    {
        let sources = [format!("{headings},{extra}\n{cells},Reach\n"), format!("{extra},{headings}\nReach,{cells}\n")];
        for source in sources.iter().take(if extra == "Text" { 1 } else { 2 }) {
            assert_eq!(script(source), script(sheet("Haste")), "{source}");
            assert_eq!(convert(source).report.remarks, [format!("Columns not read: {extra}.")]);
        }
    }
    assert_has(&script("Name,Cost,Type,Text (old),Rules\nZap,R,Instant,Scry 1.,Scry 2.\n"), "scry 2");
}

#[test]
fn an_outdated_column_is_not_read_even_with_no_plain_one_of_its_kind() {
    let with = |heading: &str, cell: &str| {
        format!("Name,Cost,Type,Text,Power,Toughness,{heading}\nCard 0,R,Creature - Dog,Haste,1,1,{cell}\n")
    };
    for (heading, cell) in [
        ("Subtype (old)", "Elf"),
        ("Supertype [previous]", "Legendary"),
        ("Color Indicator (OLD)", "U"),
        ("Loyalty (old)", "3"),
        ("Text 2 (old)", "Reach"),
        ("P/T (v1)", "4/4"),
    ] {
        assert_eq!(script(with(heading, cell)), script(sheet("Haste")), "{heading}");
        assert_eq!(convert(with(heading, cell)).report.remarks, [format!("Columns not read: {heading}.")]);
    }
    assert_has(&script(with("Supertype (if any)", "Legendary")), "Legendary Creature");
    assert_has(&reason(with("Supertype (v1)", "Legendary")), "`Supertype (v1)` may not count");
}

#[test]
fn a_column_with_no_heading_is_named_by_its_place() {
    let apart = convert(",Name,Cost,Type,Text,,\n1,Zap,R,Instant,Scry 1.,,too weak\n");
    assert_eq!(apart.report.converted, 1);
    assert_eq!(apart.report.remarks, ["Columns not read: column 7 (no heading)."]);
    assert_has(&reason("Name,Cost,Type,Text,\nZap,R,Instant,Scry 1.,Draw a card.\n"), "column 5, after its text");
}

#[test]
fn a_tag_that_may_hold_rules_is_not_passed_over() {
    let owl = |tags: &str, properties: &str| {
        format!(
            "<cockatrice_carddatabase><cards><card><name>Owl</name>{tags}<prop><type>Creature</type><pt>1/1</pt>\
            {properties}</prop></card></cards></cockatrice_carddatabase>"
        )
    };
    let (text, cost) = ("<text>Flying</text>", "<manacost>U</manacost>");
    for (tags, properties, cause) in [
        ("<text/><rules>Flying</rules>", cost, "<rules>"),
        ("<body>Flying</body>", cost, "<body>"),
        ("<text>Flying</text><text>Reach</text>", cost, "<text>"),
        (text, "<cost>U</cost>", "<cost>"),
        (text, "<cmc>1</cmc>", "<cmc>"),
    ] {
        assert_has(&reason(owl(tags, properties)), cause);
    }
    let harmless = convert(owl(text, &format!("{cost}<format-modern>legal</format-modern><mood>calm</mood>")));
    assert_eq!((harmless.report.converted, harmless.report.remarks), (1, vec!["Tags not read: `<mood>`.".to_owned()]));
    assert_has(&script(owl(text, "<side>back</side><cmc>1</cmc>")), "no cost");
}

#[test]
fn a_second_face_in_columns_of_its_own_is_not_dropped() {
    for headings in ["Name 2,Text 2", "Back name,Back text"] {
        let source =
            format!("Name,Cost,Type,Text,{headings}\nZap,R,Instant,Scry 1.,Zip,Scry 2.\nZop,R,Instant,Scry 1.,,\n");
        assert_eq!(statuses(&convert(source)), [("Zap", Status::Unfinished), ("Zop", Status::Converted)]);
    }
}

#[test]
fn what_cockatrice_writes_once_is_of_both_halves() {
    let split = "<cockatrice_carddatabase><cards><card><name>Up\u{a0}// Down</name><text>Scry 1.\n\n---\n\nScry 2.</text>\
        <prop><layout>split</layout><type>Instant // Sorcery</type><manacost>1U</manacost></prop></card>\
        </cards></cockatrice_carddatabase>";
    assert_has(&script(split), "Up\n1 U\nInstant\n");
    assert_has(&script(split), "// Down\n1 U\nSorcery\n");
}

#[test]
fn an_adventurer_with_no_text_keeps_none_of_its_adventures() {
    let card = "<cockatrice_carddatabase><cards><card><name>Ox // Plow</name><text>---\n\nScry 2.</text>\
        <prop><layout>adventure</layout><type>Creature — Ox // Sorcery — Adventure</type><manacost>1W // W</manacost>\
        <pt>1/3</pt></prop></card></cards></cockatrice_carddatabase>";
    assert_eq!(statuses(&convert(card)), [("Ox", Status::Converted)]);
    assert_has(&script(card), "Layout: adventure\n// Plow\nW\nSorcery Adventure\nSpell\nResolve: scry 2");
}

#[test]
fn a_spell_cannot_target_by_what_another_player_will_choose() {
    let text = "Target opponent chooses a color. Destroy target permanent of the chosen color.";
    assert_has(&reason(format!("Name,Cost,Type,Text\nDare,B,Instant,{text}\n")), "does not check");
}

#[test]
fn shorthand_that_could_mean_something_else_is_left_unfinished() {
    for text in [
        "Whenever another creature enters, deal damage equal to its power to any target.",
        "When ~ enters, create a 1/1 red Goblin creature token. This gains haste until end of turn.",
        "When ~ enters, look at the top two cards of your library. Mill one.",
        "Whenever ~ attacks, it gets +2/+0.",
    ] {
        assert_eq!(statuses(&convert(sheet(text)))[0].1, Status::Unfinished, "{text}");
    }
}

#[test]
fn an_invented_supertype_is_no_subtype() {
    let card = |types: &str| format!("Name,Cost,Type,Text,P/T\nOak,G,{types},Reach,1/1\n");
    for types in ["Ancient Creature - Treefolk", "Ancient Creature", "Creature Ancient — Treefolk"] {
        assert_has(&reason(card(types)), "Ancient");
    }
    assert_has(&reason(card("Legendry Creature")), "`Legendary`");
    assert_has(&script(card("Elf Creature")), "Creature Elf\n");
    assert_has(&script(card("Creature Ancient")), "Creature Ancient\n");
}

#[test]
fn short_forms_are_spelt_out() {
    let card = |text: &str| {
        script(format!("Name,Cost,Type,Text,P/T\nSister Maren,1{{G/U/P}},Legendary Creature - Elf,\"{text}\",1/1\n"))
    };
    assert_has(&card("Sac ~: Draw 2."), "Cost: sacrifice this\nResolve: draw 2 cards");
    assert_has(&card("When Maren ETBs, create a 2/2 black Zombie."), "create a 2/2 black Zombie creature token");
    assert_has(&card("Reach"), "\n1 G/U/P\n");
    assert_has(&convert(crate::sheet(&["Channel - 2R: Draw a card."])).files["cards.card"], "Channel — {2}{R}: Draw");
}

#[test]
fn a_second_reminder_of_one_word_is_not_dropped() {
    let text = "Feast (Whenever another creature dies, you gain 1 life.) (It's an Elf.)";
    assert_has(&reason(crate::sheet(&[text])), "It's an Elf");
}

#[test]
fn the_cost_that_was_paid_can_be_another_spells() {
    let flare = "Flare {R} (You may cast this spell for its flare cost.)";
    let conversion =
        convert(crate::sheet(&[flare, "Whenever you cast a spell, if its flare cost was paid, draw a card."]));
    assert_has(&conversion.files["cards.card"], "If: that spell was flared");
}

#[test]
fn a_word_of_the_rules_is_not_taken_for_a_new_verb() {
    let awaits = "Whenever you chart, this creature can't be blocked this turn. (Scry 2.)";
    let conversion = convert(crate::sheet(&["When ~ enters, chart. (To chart, scry 2.)", awaits]));
    assert_eq!(conversion.files["definitions.card"].matches("Define Action").count(), 1, "{:#?}", conversion.files);
}

#[test]
fn colorless_is_the_first_half_of_a_hybrid() {
    let card = "Name,Cost,Type,Text,P/T\nOak,{C/G},Creature,{C/R}: Scry 1.,1/1\n";
    let text = convert(card).files["cards.card"].clone();
    assert_has(&text, "\nC/G\n");
    let source = cardwright_driver::Source::new("oak.card", text);
    let set = cardwright_driver::compile(
        vec![source],
        cardwright_driver::standard_library(),
        cardwright_driver::RulesText::Script,
    );
    assert_eq!(set.into_card_set().cards[0].faces[0].cost.as_ref().unwrap().to_string(), "{C/G}");
}
