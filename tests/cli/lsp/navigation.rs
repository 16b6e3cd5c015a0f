use serde_json::json;

use super::*;

const KINDLE: &str = "Define Action: kindle, kindles (N: number)\nResolve: you gain N life\n";

/// A location's file, line and text.
fn place(editor: &Editor, location: &Value) -> String {
    let name = editor.name(&location["uri"]);
    format!("{name}:{} {}", location["range"]["start"]["line"], editor.quote(&name, &location["range"]))
}

fn renamed(editor: &mut Editor, name: &str, file: &str) -> String {
    let edit = editor.here("rename", json!({ "newName": name }));
    editor.edited(file, &edit["changes"][editor.uri(file)])
}

#[test]
fn definitions_are_found_in_the_set_the_card_and_the_standard_library() {
    let (_sandbox, mut editor) =
        editor_with(&[("keywords.card", SMOLDER), ("actions.card", KINDLE), ("imp.card", IMP)]);
    let mut definition = |name, text: &str| {
        editor.type_in(name, text);
        let location = editor.here("definition", json!({}));
        place(&editor, &location)
    };
    assert_eq!(definition("a.card", &format!("{SPELL}Resolve: this gains smol‸der 1 untl")), "keywords.card:0 smolder");
    assert_eq!(definition("a.card", &format!("{SPELL}Resolve: each player kindles‸ 1")), "actions.card:0 kindle");
    assert_eq!(definition("a.card", &format!("{SPELL}Resolve: note 2 as N\nResolve: draw ‸N cards")), "a.card:4 N");
    assert_eq!(definition("a.scenario", "Scenario: x\nA hand: Ember‸ Imp"), "imp.card:0 Émber Imp");
    let standard = definition("a.card", &format!("{SPELL}Resolve: sc‸ry 2"));
    assert!(standard.starts_with(".cache/cardwright/") && standard.ends_with(" scry"), "{standard}");
}

#[test]
fn a_reference_leads_to_its_antecedent() {
    let (_sandbox, mut editor) = editor_with(&[("keywords.card", SMOLDER)]);
    let trigger = "Idol\n1\nArtifact\nTriggered Ability\nTrigger: a creature attacks\n";
    for (heading, lines, expected) in [
        (SPELL, "Target: land\nResolve: tap ‸target", "4 land"),
        (SPELL, "Target: land as site\nResolve: tap ‸site", "4 land"),
        (SPELL, "Target: land\nResolve: tar‸get's controller draws a card", "4 land"),
        (SPELL, "Choose: 1\n- Target: land\n  Resolve: tap target\n- Target: Elf\n  Resolve: tap ‸it", "7 Elf"),
        (SPELL, "Resolve: for each player:\n  ‸they draw a card", "4 player"),
        (SPELL, "Target: Elf\nResolve: exile target\nResolve: return the ‸exiled card to its owner's hand", "4 Elf"),
        (SPELL, "Target: land\nResolve: tap ‸target\nResolve: draw a crad", "4 land"),
        (SPELL, "Target: land as site\nResolve: tap ‸site untl", "4 site"),
        (SPELL, "Resolve: exile all Elves\nResolve: reveal the exiled ‸cards with smolder", "4 all Elves"),
        (trigger, "Target: player\nResolve: target loses life equal to ‸its power", "4 a creature"),
        (trigger, "Resolve: tap that crea‸ture", "4 a creature"),
        ("Other\n1\nArtifact\n\nIdol\n1\nSorcery\nSpell\n", "Target: land\nResolve: tap ‸it", "8 land"),
        ("Define Action: pry, pries (N: number)\n", "Resolve: draw N cards\nResolve: reveal ‸them", "1 draw N cards"),
        (
            "Define Keyword: jab (N: number, price: cost)\nActivated Ability\nCost: price\n",
            "Target: creature\nResolve: this deals N damage to ‸target",
            "3 creature",
        ),
    ] {
        editor.type_in("a.card", &format!("{heading}{lines}"));
        let location = editor.here("definition", json!({}));
        assert!(!location.is_null(), "{lines}");
        assert_eq!(place(&editor, &location), format!("a.card:{expected}"), "{lines}");
    }
    editor
        .type_in("a.card", &format!("{SPELL}Resolve: exile all Elves\nResolve: reveal the exiled cards with ‸smolder"));
    let location = editor.here("definition", json!({}));
    assert_eq!(place(&editor, &location), "keywords.card:0 smolder");
    editor.type_in("a.card", &format!("{SPELL}Resolve: tap ‸it"));
    assert!(editor.here("definition", json!({})).is_null());
}

#[test]
fn references_span_the_set() {
    let scenario = "Scenario: x\nA battlefield: Émber Imp\nExpect: Émber Imp has smolder\n";
    let (_sandbox, mut editor) = editor_with(&[("imp.card", IMP), ("imp.scenario", scenario)]);
    editor.type_in("keywords.card", &SMOLDER.replacen("smolder", "smo‸lder", 1));
    let found = editor.here("references", json!({ "context": { "includeDeclaration": false } }));
    let places: Vec<String> = found.as_array().unwrap().iter().map(|location| place(&editor, location)).collect();
    assert_eq!(places, ["imp.card:4 smolder", "imp.scenario:2 smolder"]);
    assert_eq!(
        editor.here("references", json!({ "context": { "includeDeclaration": true } })).as_array().unwrap().len(),
        3
    );
    assert_eq!(editor.here("documentHighlight", json!({})).as_array().unwrap().len(), 1);
}

#[test]
fn renaming_a_keyword_keeps_capitals_and_reaches_rules_text() {
    let card = "Coal\nR\nCreature Imp\n1/1\nText: Smolder 1\nSmolder 1\nStatic Ability\nEffect: Imps have smolder 2\n";
    let (_sandbox, mut editor) = editor_with(&[("coal.card", card)]);
    editor.type_in("keywords.card", &SMOLDER.replacen("smolder", "‸smolder", 1));
    assert_eq!(editor.here("prepareRename", json!({}))["placeholder"], "smolder");
    assert_eq!(
        renamed(&mut editor, "last gasp", "coal.card"),
        card.replace("Smolder", "Last gasp").replace("smolder", "last gasp")
    );
    assert_eq!(renamed(&mut editor, "flare", "keywords.card"), SMOLDER.replace("smolder", "flare"));
}

#[test]
fn renaming_inflects_actions_and_subtypes() {
    let (_sandbox, mut editor) = editor_with(&[]);
    let script = |verb: [&str; 3], noun: [&str; 2]| {
        format!(
            "Define Creature Types: {}\n\nDefine Action: {}, {}\nResolve: tap all non-{0} creatures\n\n{SPELL}\
             Resolve: each player {2} if you {} this turn\nResolve: tap all {}\n",
            noun[0], verb[0], verb[1], verb[2], noun[1]
        )
    };
    let (kindle, gnoblin) = (["kindle", "kindles", "kindled"], ["Gnoblin", "Gnoblins"]);
    editor.type_in("a.card", &script(kindle, gnoblin).replacen("kindled", "kin‸dled", 1));
    assert_eq!(renamed(&mut editor, "tarry", "a.card"), script(["tarry", "tarries", "tarried"], gnoblin));
    editor.type_in("a.card", &script(kindle, gnoblin).replacen("Gnoblins", "‸Gnoblins", 1));
    assert_eq!(renamed(&mut editor, "Grinch", "a.card"), script(kindle, ["Grinch", "Grinches"]));
}

#[test]
fn a_name_is_renamed_in_its_own_card_alone() {
    let (_sandbox, mut editor) = editor_with(&[]);
    let card = |name| format!("{SPELL}Target: creature as {name}\nResolve: you gain life equal to {name}'s power\n\n");
    editor.type_in("a.card", &(card("prey").replacen("prey", "pr‸ey", 1) + &card("prey")));
    assert_eq!(renamed(&mut editor, "quarry", "a.card"), card("quarry") + &card("prey"));
}

#[test]
fn a_word_with_thousands_of_uses_is_renamed_once_in_each() {
    let card =
        |index| format!("Coal {index}\nR\nCreature Imp\n1/1\nText: Smolder 1, smolder 2\nSmolder 1, smolder 2\n\n");
    let cards: String = (0..600).map(card).collect();
    let (_sandbox, mut editor) = editor_with(&[("coals.card", &cards)]);
    editor.type_in("keywords.card", &SMOLDER.replacen("smolder", "‸smolder", 1));
    let edit = editor.here("rename", json!({ "newName": "flare" }));
    assert_eq!(each(&edit["changes"][editor.uri("coals.card")], "newText"), ["Flare", "flare"].repeat(1_200));
}

#[test]
fn renaming_a_card_reaches_scenarios_and_decks() {
    let files = [("a.scenario", "Scenario: x\nA hand: 2 Ember Imp\n"), ("a.dck", "[main]\n4 Émber Imp|ABC\n9 Swamp\n")];
    let (_sandbox, mut editor) = editor_with(&files);
    editor.type_in("imp.card", &format!("‸{IMP}"));
    assert_eq!(renamed(&mut editor, "Ash Imp", "a.scenario"), "Scenario: x\nA hand: 2 Ash Imp\n");
    assert_eq!(renamed(&mut editor, "Ash Imp", "a.dck"), "[main]\n4 Ash Imp|ABC\n9 Swamp\n");
}

#[test]
fn renaming_keeps_curly_quotes_and_long_minus_signs() {
    let seeker = format!("{SPELL}Resolve: creatures named “Émber Imp” get −N/−N until end of turn where N is 2\n");
    let (_sandbox, mut editor) = editor_with(&[("a.card", &seeker)]);
    editor.type_in("imp.card", &format!("‸{IMP}"));
    assert_eq!(renamed(&mut editor, "Ash Imp", "a.card"), seeker.replace("Émber", "Ash"));
    editor.type_in("a.card", &seeker.replace("where N", "where ‸N"));
    assert_eq!(renamed(&mut editor, "M", "a.card"), seeker.replace('N', "M"));
}

#[test]
fn a_rename_that_would_break_the_set_is_refused() {
    let (_sandbox, mut editor) = editor_with(&[("keywords.card", SMOLDER)]);
    for (line, name, reason) in [
        ("Smol‸der 2", "haste", "already means something"),
        ("Smol‸der 2", "hot: 2", "use words in lower case"),
        ("Fly‸ing", "soaring", "not declared in this set"),
        ("Cyc‸ling 2", "wheeling", "not declared in this set"),
    ] {
        editor.type_in("a.card", &format!("Coal\nR\nCreature Imp\n1/1\n{line}\n"));
        let response = editor.ask("textDocument/rename", editor.at_cursor(json!({ "newName": name })));
        assert!(response["error"]["message"].as_str().is_some_and(|message| message.contains(reason)), "{response}");
    }
}

#[test]
fn symbols_list_cards_blocks_definitions_and_scenarios() {
    let (_sandbox, mut editor) = editor_with(&[("a.scenario", "SCENARIO: Embers fall\nExpect: A life is 20\n")]);
    editor.type_in("a.card", &format!("{SMOLDER}\n{IMP}\n{SPELL}Resolve: dra"));
    let symbols = editor.here("documentSymbol", json!({}));
    assert_eq!(each(&symbols, "name"), ["smolder", "Émber Imp", "Test Spell"]);
    assert_eq!(each(&symbols[0]["children"], "detail"), ["Trigger: this dies"]);
    assert_eq!(editor.quote("a.card", &symbols[1]["range"]), IMP.trim_end());
    assert_eq!(
        each(&editor.request("workspace/symbol", json!({ "query": "ember" })), "name"),
        ["Embers fall", "Émber Imp"]
    );
}

#[test]
fn a_file_whose_encoding_is_guessed_is_named_and_not_edited_unseen() {
    let sandbox = Sandbox::new();
    sandbox.write("a.dck", b"4 \xC9mber Imp\n");
    let mut editor = Editor::start(&sandbox.path(""), &[]);
    let warning = editor.receive(|message| message["method"] == "window/showMessage");
    assert!(warning["params"]["message"].as_str().unwrap().contains("a.dck: line 1 is not UTF-8"));
    editor.type_in("imp.card", &format!("‸{IMP}"));
    let response = editor.ask("textDocument/rename", editor.at_cursor(json!({ "newName": "Ash Imp" })));
    assert!(response["error"]["message"].as_str().is_some_and(|message| message.contains("a.dck")), "{response}");
}
