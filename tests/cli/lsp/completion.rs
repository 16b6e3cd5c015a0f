use serde_json::json;

use super::*;
use crate::support::editor::end_of;
use crate::support::typing::{shown, words};

fn items(editor: &mut Editor, name: &str, text: &str) -> Value {
    editor.type_in(name, text);
    editor.here("completion", json!({}))["items"].take()
}

/// The text after an item is taken.
fn taking(editor: &mut Editor, name: &str, text: &str, label: &str) -> String {
    let items = items(editor, name, text);
    let item = items.as_array().unwrap().iter().find(|item| item["label"] == label);
    match &item.unwrap_or_else(|| panic!("no `{label}` in {:?}", each(&items, "label")))["textEdit"] {
        Value::Null => text.replace('‸', label),
        edit => editor.edited(name, &json!([edit])),
    }
}

#[test]
fn only_what_fits_is_offered() {
    let (_sandbox, mut editor) = editor_with(&[("keywords.card", SMOLDER)]);
    let creature = "Test Beast\nG\nCreature Beast\n1/1\n";
    let cases: &[(&str, &str, &[&str], &[&str])] = &[
        (SPELL, "Resolve: ", &["destroy", "you", "scry", "if"], &["dies", "destroys", "target", "it", "flying", "to"]),
        (SPELL, "Target: ", &["creature", "tapped", "Goblin", "up to"], &["destroy", "flying", "upkeep", "life"]),
        (SPELL, "Target: creature\nResolve: destroy ", &["target", "all"], &["you", "player", "flying", "graveyard"]),
        (SPELL, "Target: creature as prey\nResolve: tap ", &["prey"], &["damage"]),
        (SPELL, "Target: creature\nResolve: target gains ", &["flying", "smolder"], &["creature", "destroy"]),
        (SPELL, "Target: creature\nResolve: destroy target ", &["without regeneration"], &["to", "until end of turn"]),
        (SPELL, "Target: creature\nResolve: target gets +1/+1 ", &["until end of turn"], &["at random", "Elf"]),
        (SPELL, "Resolve: this deals 2 ", &["damage"], &["life", "to", "creature", "if"]),
        (SPELL, "Resolve: this deals 2 damage ", &["to"], &["from", "into", "creature", "you"]),
        (SPELL, "Resolve: return this to your ", &["hand"], &["creature", "upkeep", "Elf"]),
        (SPELL, "Resolve: put a ", &["+1/+1", "charge counter", "creature"], &["flying", "upkeep"]),
        (SPELL, "Resolve: destroy all ", &["creatures", "Elves", "tokens"], &["spells", "abilities", "sorceries"]),
        (SPELL, "Resolve: counter all ", &["spells", "abilities", "creature"], &["cards", "players"]),
        (SPELL, "Resolve: return this to the battlefield ", &["tapped", "under"], &["on top of", "in any order"]),
        (SPELL, "Resolve: return this to your hand ", &["if"], &["tapped", "under", "to"]),
        (SPELL, "Resolve: Elves gain haste until end of turn ", &["if"], &["this turn", "until"]),
        (SPELL, "Target: land\nResolve: destroy target ", &["land", "permanent"], &["creature", "spell", "red"]),
        (SPELL, "Resolve: destroy ", &["all"], &["or", "and", "without regeneration"]),
        (SPELL, "Resolve: you gain 2 life ", &["for each"], &["1", "X"]),
        (creature, "Static Ability\nEffect: this can't be blocked except by ", &["legendary", "2"], &["upkeep"]),
        (SPELL, "Only: ", &["during"], &["once each turn"]),
        (creature, "Rarity: ", &["common", "mythic"], &["flying", "destroy"]),
        (creature, "Flavor: It will de", &[], &["destroy", "defender"]),
        (creature, "Number: 7\n", &["Rarity:", "Flavor:", "Art:"], &["Number:"]),
        (creature, "Activated Ability\nOnly: ", &["during", "once each turn"], &["at random"]),
        (SPELL, "Resolve: exile a creature card ", &["from", "in"], &["land", "red", "Elf", "spell"]),
        (SPELL, "Resolve: Elves get +1/+1 ", &["for each", "this turn"], &["emblem", "among", "blocked by"]),
        (creature, "Replacement Ability\nEvent: you would draw a card ", &["during"], &["at random", "into"]),
        (SPELL, "Resolve: draw ", &["2", "a"], &["copy", "exile", "flip"]),
        (creature, "Smolder ", &["1"], &["destroy", "sacrifice"]),
        (creature, "Cycling ", &["1", "sacrifice"], &["Elf"]),
        (SPELL, "Resolve: you ", &["gain", "draw", "may"], &["gains", "die", "would"]),
        (SPELL, "", &["Target:", "Resolve:", "Choose:"], &["Trigger:", "Effect:", "Loyalty:", "destroy"]),
        (creature, "", &["Flying", "Smolder", "Triggered Ability"], &["Spell", "Resolve:", "Loyalty:"]),
        (creature, "Flying, ", &["smolder", "haste"], &["Haste", "destroy", "creature"]),
        (creature, "Triggered Ability\nTrigger: this ", &["dies", "attacks"], &["die", "destroys", "draws"]),
        (creature, "Triggered Ability\nTrigger: beginning of your ", &["upkeep"], &["hand", "creature"]),
        (creature, "Static Ability\nEffect: creatures ", &["get", "you", "with"], &["draw", "die"]),
        (creature, "Activated Ability\nCost: ", &["tap", "G", "sacrifice"], &["dies", "flying", "Elf"]),
        ("Test Land\nno cost\n", "Land ", &["Forest"], &["Elf", "Aura", "Flying"]),
    ];
    let mut faults = Vec::new();
    for (card, typed, fitting, unfitting) in cases {
        // The word is typed, as a list is cut to the likeliest.
        let mut is_offered = |word: &&str| {
            let begun = word.trim_end_matches(':');
            each(&items(&mut editor, "a.card", &format!("{card}{typed}{begun}‸\n")), "label")
                .iter()
                .any(|label| word.ends_with(label))
        };
        faults.extend(fitting.iter().filter(|word| !is_offered(word)).map(|word| format!("{typed:?} lacks {word}")));
        faults.extend(unfitting.iter().filter(|word| is_offered(word)).map(|word| format!("{typed:?} offers {word}")));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_half_typed_word_or_phrase_is_replaced() {
    let (_sandbox, mut editor) = editor_with(&[]);
    for (typed, label, whole) in [
        ("Res", "Resolve:", "Resolve: "),
        ("Resolve: dest", "destroy", "Resolve: destroy"),
        ("Resolve: exile all nonbl", "nonblack", "Resolve: exile all nonblack"),
        (
            "Resolve: creatures named \"🂡é\" get +1/+1 until end o",
            "of turn",
            "Resolve: creatures named \"🂡é\" get +1/+1 until end of turn",
        ),
        ("Resolve: for each player:\n  they dr", "draw", "Resolve: for each player:\n  they draw"),
        (
            "Resolve: shuffle\nTriggered A",
            "Ability",
            "Resolve: shuffle\nTriggered Ability\nTrigger: ${1:this dies}\nResolve: ${2:draw a card}",
        ),
        ("Choose: 1\n- Tar", "Target:", "Choose: 1\n- Target: "),
    ] {
        assert_eq!(taking(&mut editor, "a.card", &format!("{SPELL}{typed}‸\n"), label), format!("{SPELL}{whole}\n"));
    }
}

#[test]
fn a_verb_comes_with_its_form_and_help() {
    let (_sandbox, mut editor) = editor_with(&[]);
    let item = &items(&mut editor, "a.card", &format!("{SPELL}Resolve: destr‸"))[0];
    assert_eq!(item["detail"], "[PLAYER] destroy PERMANENTS [without regeneration]");
    assert_eq!((&item["labelDetails"]["description"], &item["documentation"]), (&item["detail"], &Value::Null));
    assert_eq!(
        editor.request("completionItem/resolve", item.clone())["documentation"]["value"],
        "Destroys permanents."
    );
}

#[test]
fn the_likeliest_come_first_with_the_sets_and_the_cards_own_words() {
    let own = "Define Action: kindle (N: number)\nResolve: you gain N life\n\nDefine Counters: mirage\n\n\
        Define Creature Types: Gnoblin\n";
    let (_sandbox, mut editor) = editor_with(&[("keywords.card", SMOLDER), ("own.card", own)]);
    let creature = "Test Beast\nG\nCreature Yeti\n1/1\n";
    for (card, typed, label, within) in [
        (SPELL, "Resolve: you may discard a card\nResolve: ", "if you do,", 3),
        (SPELL, "Resolve: ", "if you do,", 60),
        (SPELL, "Target: creature\nResolve: target gets +1/+1 ", "until end of turn", 1),
        (SPELL, "Target: creature\nResolve: target gets +1/+1 until ", "end of turn", 1),
        (SPELL, "Target: creature\nResolve: return target to its ", "owner's", 1),
        (SPELL, "Target: creature as prey\nResolve: destroy ", "prey", 5),
        (SPELL, "Resolve: ", "kindle", 10),
        (SPELL, "Resolve: put a ", "mirage counter", 5),
        (SPELL, "Resolve: create a 1/1 red ", "Gnoblin", 3),
        (creature, "", "Smolder", 3),
        (creature, "Layout: ", "flip", 8),
        (SPELL, "Resolve: draw two ", "cards", 1),
        ("Test Walker\n2\nPlaneswalker\n4\n", "Activated Ability\nCost: ", "[+1]", 1),
        (SPELL, "Resolve: you may discard a card\nResolve: ", "when you do", 5),
        (creature, "Triggered Ability\nTrigger: whenever ", "this", 3),
        ("Test Saga\n1\nEnchantment Saga\n", "Chapter I, II\nResolve: shuffle\n", "Chapter III", 3),
        ("Test Saga\n1\nEnchantment Saga\n", "Chapter I\n", "Resolve:", 3),
        ("Define Keyword: zap (price: cost)\n", "Activated Ability\nCost: ", "price", 10),
        (creature, "Static Ability\nEffect: other ", "Yetis", 5),
        (creature, "Triggered Ability\n", "Trigger:", 1),
    ] {
        let labels = each(&items(&mut editor, "a.card", &format!("{card}{typed}‸")), "label");
        assert!(labels.iter().take(within).any(|own| own == label), "{typed:?}: {labels:?}");
    }
}

#[test]
fn an_editor_that_sorts_and_filters_keeps_the_order() {
    let (_sandbox, mut editor) = editor_with(&[]);
    for begun in ["", "d", "D", "dsty"] {
        let items = items(&mut editor, "a.card", &format!("{SPELL}Resolve: {begun}‸"));
        assert!(each(&items, "sortText").is_sorted_by(|first, second| first < second));
        assert!(each(&items, "label").contains(&"destroy".into()));
        for item in items.as_array().unwrap() {
            assert!(item["filterText"].as_str().or(item["label"].as_str()).unwrap().starts_with(begun), "{item}");
        }
    }
}

#[test]
fn every_word_of_the_bundled_cards_is_offered_once_it_is_typed() {
    let (_sandbox, mut editor) = editor_with(&[]);
    let (mut missed, mut tried) = (Vec::new(), 0);
    for source in cardwright_driver::bundled_sources() {
        editor.type_in("a.card", &source.text);
        for section in cardwright_dsl::outline::sections(&source.text) {
            let card = &source.text[section.range.clone()];
            // Of sizes and loyalty costs, only the common ones are offered.
            for word in words(card).into_iter().filter(|word| !card[word.range.clone()].contains(['/', '['])) {
                let position = end_of(&source.text[..section.range.start + word.range.end]);
                let labels = each(&editor.here("completion", json!({ "position": position }))["items"], "label");
                if !labels.iter().any(|label| label.starts_with(&card[word.range.clone()])) {
                    missed.push(shown(card, &word));
                }
                tried += 1;
            }
        }
    }
    assert!(tried > 1_000 && missed.is_empty(), "{} of {tried} missed:\n{}", missed.len(), missed.join("\n"));
}

#[test]
fn a_label_is_offered_in_the_blocks_that_take_it() {
    use cardwright_dsl::signatures::Block;
    use cardwright_dsl::vocabulary::rows_of;
    let (_sandbox, mut editor) = editor_with(&[]);
    for block in Block::ALL {
        let types = if block.heading == "Spell" { "Sorcery" } else { "Artifact" };
        let value = if block.heading.ends_with("Cost") { ": 1" } else { "" };
        let above = format!("Test\n1\n{types}\n{}{value}\n", block.heading);
        let labels = each(&items(&mut editor, "a.card", &format!("{above}‸")), "label");
        for field in ["Cost", "Effect", "Event", "How", "If", "Instead", "Only", "Resolve", "Target", "Trigger"] {
            let label = format!("{field}:");
            let line =
                rows_of(field).flat_map(|row| row.example.lines()).find(|line| line.starts_with(&label)).unwrap();
            let is_refused = codes(editor.type_in("a.card", &format!("{above}{line}\n"))).contains(&"misplaced".into());
            assert_eq!(labels.contains(&label), !is_refused, "{label} in {}", block.heading);
        }
    }
}

#[test]
fn every_snippet_checks_as_it_comes() {
    let (_sandbox, mut editor) = editor_with(&[]);
    let mut count = 0;
    for (name, before) in [("a.card", ""), ("a.card", "Test Beast\nG\nCreature Beast\n1/1\n"), ("a.scenario", "")] {
        let items = items(&mut editor, name, &format!("{before}‸"));
        for item in items.as_array().unwrap().iter().filter(|item| item["insertTextFormat"] == 2) {
            let mut parts = item["textEdit"]["newText"].as_str().unwrap().split("${");
            let first = parts.next().unwrap();
            let filled: String = parts.map(|part| part.split_once(':').unwrap().1.replacen('}', "", 1)).collect();
            let text = format!("{before}{first}{filled}");
            assert_eq!(editor.type_in(name, &text), [Value::Null; 0], "{text}");
            count += 1;
        }
    }
    assert!(count > 20, "{count}");
}

#[test]
fn a_new_card_is_followed_from_its_name() {
    let (_sandbox, mut editor) = editor_with(&[]);
    let above = "Pond Frog\nG\nCreature Frog\n1/1\n\n";
    for (typed, label) in [("", "New creature"), ("Far Hill\n", "no cost"), ("Far Hill\nno cost\n", "Land")] {
        assert!(
            each(&items(&mut editor, "a.card", &format!("{above}{typed}‸")), "label").contains(&label.into()),
            "{typed}"
        );
    }
}

#[test]
fn scenarios_complete_labels_steps_and_card_names() {
    let (_sandbox, mut editor) = editor_with(&[("keywords.card", SMOLDER), ("imp.card", IMP)]);
    for (typed, label, whole) in [
        ("A batt", "A battlefield:", "A battlefield: "),
        ("A battlefield: 2 Fore", "Forest", "A battlefield: 2 Forest"),
        ("A casts: Forest -> B's ember i", "Émber Imp", "A casts: Forest -> B's Émber Imp"),
        ("Expect: A graveyard has 1 Émb", "Émber Imp", "Expect: A graveyard has 1 Émber Imp"),
        ("At: turn 2, first m", "first main", "At: turn 2, first main"),
    ] {
        assert_eq!(
            taking(&mut editor, "a.scenario", &format!("Scenario: x\n{typed}‸"), label),
            format!("Scenario: x\n{whole}")
        );
    }
}
