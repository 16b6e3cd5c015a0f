use serde_json::json;

use super::*;

#[test]
fn a_mistake_is_reported_at_its_word_and_cleared_when_mended() {
    let (_sandbox, mut editor) = editor_with(&[]);
    let text = format!("# 🂡\r\n{SPELL}Resolve: exile all creatures named \"Æther–🂡\" with flyng\r\n");
    let found = editor.type_in("a.card", &text);
    assert_eq!(found.len(), 1, "{found:?}");
    assert_eq!(editor.quote("a.card", &found[0]["range"]), "flyng");
    assert_eq!((&found[0]["severity"], &found[0]["code"]), (&json!(1), &json!("unknown-word")));
    assert!(found[0]["message"].as_str().unwrap().ends_with("did you mean `flying`?"));
    assert_eq!(codes(editor.type_in("a.card", &text.replace("flyng", "flying"))), [""; 0]);
}

#[test]
fn diagnostics_move_with_an_unchanged_card() {
    let (_sandbox, mut editor) = editor_with(&[]);
    let broken = format!("{SPELL}Resolve: destroy target\n");
    editor.type_in("a.card", &broken);
    let found = editor.type_in("a.card", &format!("Frog\nG\nCreature Frog\n1/1\n\n{broken}"));
    assert_eq!(editor.quote("a.card", &found[0]["range"]), "target");
}

#[test]
fn editing_a_definition_checks_the_files_that_use_it() {
    let indirect = "Define Keyword: blaze\nSmolder 3\n";
    let user = "Blazer\nR\nCreature Imp\n1/1\nBlaze\n";
    let (_sandbox, mut editor) = editor_with(&[("cards/imp.card", IMP), ("blaze.card", indirect), ("user.card", user)]);
    assert_eq!(codes(editor.diagnostics("cards/imp.card")), ["unknown-keyword"]);
    editor.type_in("keywords.card", SMOLDER);
    assert_eq!(codes(editor.diagnostics("cards/imp.card")), [""; 0]);
    editor.type_in("keywords.card", &SMOLDER.replace("(N: number)", "(N: number, M: number)"));
    assert_eq!(codes(editor.diagnostics("cards/imp.card")), ["bad-arguments"]);
}

#[test]
fn a_name_used_twice_points_at_the_first() {
    let frog = "Pond Frog\nG\nCreature Frog\n1/1\n";
    let (_sandbox, mut editor) = editor_with(&[("b.card", frog)]);
    assert_eq!(codes(editor.type_in("a.card", frog)), [""; 0]);
    let found = editor.diagnostics("b.card");
    assert_eq!(editor.name(&found[0]["relatedInformation"][0]["location"]["uri"]), "a.card");
    assert_eq!(codes(found), ["duplicate-name"]);
    editor.type_in("a.card", &frog.replace("Pond", "Lake"));
    assert_eq!(codes(editor.diagnostics("b.card")), [""; 0]);
}

#[test]
fn each_set_has_its_own_names_and_definitions() {
    let files = [("one/set.toml", ""), ("one/imp.card", IMP), ("one/keywords.card", SMOLDER), ("two/set.toml", "")];
    let (_sandbox, mut editor) = editor_with(&files);
    assert_eq!(codes(editor.type_in("one/imp.card", IMP)), [""; 0]);
    assert_eq!(codes(editor.type_in("two/imp.card", IMP)), ["unknown-keyword"]);
}

#[test]
fn changes_on_disk_are_followed_and_closing_forgets_unsaved_text() {
    let (sandbox, mut editor) = editor_with(&[("imp.card", IMP)]);
    let registration = editor.receive(|message| message["method"] == "client/registerCapability");
    editor.send_bytes(json!({ "jsonrpc": "2.0", "id": registration["id"], "result": null }).to_string().as_bytes());
    assert_eq!(codes(editor.diagnostics("imp.card")), ["unknown-keyword"]);

    sandbox.write("keywords.card", SMOLDER);
    let uri = editor.uri("keywords.card");
    editor.notify("workspace/didChangeWatchedFiles", json!({ "changes": [{ "uri": uri, "type": 1 }] }));
    assert_eq!(codes(editor.diagnostics("imp.card")), [""; 0]);

    editor.type_in("keywords.card", "");
    assert_eq!(codes(editor.diagnostics("imp.card")), ["unknown-keyword"]);
    editor.notify("textDocument/didClose", json!({ "textDocument": { "uri": uri } }));
    assert_eq!(codes(editor.diagnostics("imp.card")), [""; 0]);
}

#[test]
fn a_document_with_no_file_is_checked() {
    let (_sandbox, mut editor) = editor_with(&[]);
    assert_eq!(codes(editor.type_in("untitled:Untitled-1", IMP)), ["unknown-keyword"]);
}

#[test]
fn text_is_compared_with_the_script() {
    let (_sandbox, mut editor) = editor_with(&[]);
    let text = format!("{SPELL}Text: Destroy target tapped creature.\nTarget: creature\nResolve: destroy target\n");
    assert_eq!(codes(editor.type_in("a.card", &text)), ["text-mismatch"]);
}

#[test]
fn a_scenario_is_checked_against_the_cards_as_they_are_typed() {
    let (_sandbox, mut editor) = editor_with(&[("keywords.card", SMOLDER)]);
    let found =
        editor.type_in("a.scenario", "Scenario: It flies\nA battlefield: Forest; Ember Imp\nWiat: stack empty\n");
    assert_eq!(editor.quote("a.scenario", &found[0]["range"]), "Ember Imp");
    assert_eq!(codes(found), ["unknown-card", "unknown-field"]);
    editor.type_in("imp.card", IMP);
    assert_eq!(codes(editor.diagnostics("a.scenario")), ["unknown-field"]);
    editor.type_in("imp.card", &format!("{IMP}Todo: more\n"));
    assert_eq!(codes(editor.diagnostics("a.scenario")), ["unfinished", "unknown-field"]);
}

#[test]
fn a_file_that_is_not_text_is_named() {
    let (_sandbox, mut editor) = editor_with(&[("picture.card", "\0\0\0\u{1}\0\u{2}\u{3}\0\0")]);
    let warning = editor.receive(|message| message["method"] == "window/showMessage");
    assert!(warning["params"]["message"].as_str().unwrap().contains("picture.card"));
}

#[test]
fn a_set_of_a_later_format_is_named() {
    let (_sandbox, mut editor) = editor_with(&[("set.toml", "format = 2"), ("imp.card", IMP)]);
    let warning = editor.receive(|message| message["method"] == "window/showMessage");
    assert!(warning["params"]["message"].as_str().unwrap().contains("set.toml: the set is in format 2"));
}
