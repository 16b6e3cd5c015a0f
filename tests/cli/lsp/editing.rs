//! Formatting and code actions.

use serde_json::json;

use super::*;

/// The text after the action whose title begins so.
#[track_caller]
fn after_action(editor: &mut Editor, text: &str, title: &str) -> Option<String> {
    editor.type_in("a.card", text);
    let actions = editor.here("codeAction", json!({ "context": { "diagnostics": [] } }));
    let index = each(&actions, "title").iter().position(|own| own.starts_with(title))?;
    Some(editor.edited("a.card", &actions[index]["edit"]["changes"][editor.uri("a.card")]))
}

#[test]
fn formatting_keeps_comments_and_line_endings() {
    let (_sandbox, mut editor) = editor_with(&[]);
    let options = json!({ "options": { "tabSize": 4, "insertSpaces": true } });
    editor.type_in("a.card", "Æon\r\n{1}{R}\r\nSorcery\r\nSpell\r\n  # why\r\nResolve:draw  a crad ");
    let edits = editor.here("formatting", options.clone());
    let formatted = editor.edited("a.card", &edits);
    assert_eq!(formatted, "Æon\r\n1 R\r\nSorcery\r\nSpell\r\n# why\r\nResolve: draw a crad\r\n");
    editor.type_in("a.card", &formatted);
    assert_eq!(editor.here("formatting", options), json!([]));
}

#[test]
fn quick_fixes_mend_a_word_declare_one_or_mend_all() {
    let (_sandbox, mut editor) = editor_with(&[]);
    let slips = format!("{SPELL}Resolve: ‸destory all lands\nResolve: draw 2 crads\n");
    let mended = format!("{SPELL}Resolve: destroy all lands\nResolve: draw 2 crads\n");
    assert_eq!(after_action(&mut editor, &slips, "Change to `destroy`"), Some(mended.clone()));
    assert_eq!(after_action(&mut editor, &slips, "Apply every fix"), Some(mended.replace("crads", "cards")));
    let declared = after_action(&mut editor, "Cave Thing\nR\nCreature ‸Zorblat\n1/1\n", "Add `Define").unwrap();
    assert_eq!(declared, "Define Creature Types: Zorblat\n\nCave Thing\nR\nCreature Zorblat\n1/1\n");
    assert_eq!(codes(editor.type_in("a.card", &declared)), [""; 0]);
}

#[test]
fn a_script_is_written_from_rules_text() {
    let (_sandbox, mut editor) = editor_with(&[("keywords.card", SMOLDER)]);
    let heading = "Night Imp\n1 B\nCreature Imp\n1/1\n";
    let text = "Text: When Night Imp dies, draw a card.";
    let block = format!("Triggered Ability\n{text}\nTrigger: this dies\nResolve: draw a card\n");
    let untold = block.replace(&format!("{text}\n"), "");
    for (typed, expected) in [
        (format!("Triggered Ability\n‸{text}\n"), block.clone()),
        (format!("Flying\n‸{text}\n"), format!("Flying\n{block}")),
        (format!("Flying\n‸{}\n", text.replace("Text: ", "")), format!("Flying\n{block}")),
        (format!("Triggered Ability\n‸Trigger: {}\n", text.replace("Text: ", "")), untold.clone()),
        (format!("Text: Smolder 1\n‸{text}\n"), format!("Text: Smolder 1\n{text}\nSmolder 1\n{untold}")),
        (format!("‸{}\nFlying\n", text.replace("Text", "Todo")), format!("Flying\n{untold}")),
    ] {
        let written = after_action(&mut editor, &format!("{heading}{typed}"), "Write the script");
        assert_eq!(written, Some(format!("{heading}{expected}")));
        assert_eq!(codes(editor.type_in("a.card", &written.unwrap())), [""; 0], "{expected}");
    }
    for needless in [block.replace("Text", "‸Text"), "‸Text: Juggle three hedgehogs.".into()] {
        assert_eq!(after_action(&mut editor, &format!("{heading}{needless}"), "Write the script"), None);
    }
}
