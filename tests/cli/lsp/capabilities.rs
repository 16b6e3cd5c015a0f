//! An editor is sent what it says that it can take, and no more.

use serde_json::json;

use super::*;

fn editor_that_can(capabilities: Value, files: &[(&str, &str)]) -> (Sandbox, Editor) {
    let sandbox = Sandbox::new();
    files.iter().for_each(|(name, text)| _ = sandbox.write(name, text));
    let editor = Editor::start_with(&sandbox.path(""), &[], capabilities);
    (sandbox, editor)
}

#[test]
fn positions_count_in_the_editors_first_encoding() {
    let line = "Resolve: exile all creatures named \"é🂡\" with flyng";
    for (offered, chosen, column) in [
        (json!(null), "utf-16", 46),
        (json!(["utf-8", "utf-16"]), "utf-8", 49),
        (json!(["utf-7", "utf-32", "utf-8"]), "utf-32", 45),
    ] {
        let (_sandbox, mut editor) = editor_that_can(json!({ "general": { "positionEncodings": offered } }), &[]);
        assert_eq!(editor.capabilities["positionEncoding"], chosen);
        let found = editor.type_in("a.card", &format!("{SPELL}{line}"));
        assert_eq!(found[0]["range"]["start"], json!({ "line": 4, "character": column }));
        let list = editor.here("completion", json!({ "position": { "line": 4, "character": column + 3 } }));
        let (first, end) = (&list["items"][0], json!({ "line": 4, "character": column + 3 }));
        assert_eq!((&first["label"], &first["textEdit"]["range"]["end"]), (&json!("flying"), &end));
        assert_eq!(first["textEdit"]["range"]["start"], found[0]["range"]["start"]);
    }
}

#[test]
fn a_plain_editor_gets_plain_completions_and_help() {
    let (_sandbox, mut editor) = editor_that_can(json!({}), &[]);
    editor.type_in("a.card", "<b>*Frog*\nG\nCreature Frog\n1/1\n‸");
    let items = editor.here("completion", json!({}))["items"].take();
    for item in items.as_array().unwrap() {
        assert!(item["insertTextFormat"].is_null() && item["labelDetails"].is_null(), "{item}");
        assert!(item["kind"].as_u64() <= Some(18) && !item.to_string().contains("${"), "{item}");
        assert!(item["documentation"].is_string() || item["documentation"].is_null(), "{item}");
    }
    assert!(each(&items, "documentation").iter().any(|help| help.contains("flying or reach")));
    let hover = editor.here("hover", json!({ "position": { "line": 0, "character": 1 } }));
    assert_eq!(hover["contents"], json!({ "kind": "plaintext", "value": "<b>*Frog* {G}\nCreature — Frog\n\n1/1" }));

    editor.type_in("a.card", &format!("{SPELL}Resolve: destroy ‸"));
    let help = editor.here("signatureHelp", json!({}));
    let signature = &help["signatures"][0];
    assert_eq!(each(&signature["parameters"], "label"), ["PLAYER", "PERMANENTS"]);
    assert_eq!((&help["activeParameter"], &signature["activeParameter"]), (&json!(1), &Value::Null));
    assert_eq!(signature["documentation"], "Destroys permanents.");
}

#[test]
fn a_plain_editor_gets_flat_symbols_and_notes_in_the_message() {
    let (_sandbox, mut editor) = editor_that_can(json!({}), &[]);
    let found = editor.type_in("a.card", &format!("{SMOLDER}\n{IMP}\n{IMP}"));
    assert!(found[0]["relatedInformation"].is_null());
    assert!(found[0]["message"].as_str().unwrap().ends_with("line 7: the first one"), "{found:?}");
    let symbols = editor.here("documentSymbol", json!({}));
    assert_eq!(each(&symbols, "containerName"), ["", "smolder", "", ""]);
    assert!(symbols.as_array().unwrap().iter().all(|it| it["kind"].as_u64() <= Some(18) && it["location"].is_object()));
    assert_eq!(editor.capabilities["renameProvider"], true);
    assert!(!editor.has_unread(|message| message["method"] == "client/registerCapability"));
}

#[test]
fn edits_name_the_version_that_they_are_for() {
    let capabilities = json!({ "workspace": { "workspaceEdit": { "documentChanges": true } } });
    let (_sandbox, mut editor) = editor_that_can(capabilities, &[("imp.card", IMP)]);
    editor.type_in("keywords.card", &SMOLDER.replacen("smolder", "‸smolder", 1));
    let edit = editor.here("rename", json!({ "newName": "flare" }));
    let [closed, open] = &edit["documentChanges"].as_array().unwrap()[..] else { panic!("{edit}") };
    assert_eq!(closed["textDocument"], json!({ "uri": editor.uri("imp.card"), "version": null }));
    assert!(open["textDocument"]["version"].is_u64() && edit["changes"].is_null());
    assert_eq!(editor.edited("imp.card", &closed["edits"]), IMP.replace("smolder", "flare"));
}

#[test]
fn a_fix_is_a_command_where_it_can_be_nothing_else() {
    let (_sandbox, mut editor) = editor_that_can(json!({ "workspace": { "applyEdit": true } }), &[]);
    editor.type_in("a.card", &format!("{SPELL}Resolve: ‸destory all lands"));
    let command = editor.here("codeAction", json!({ "context": { "diagnostics": [] } }))[0].take();
    assert_eq!(command["command"], editor.capabilities["executeCommandProvider"]["commands"][0]);
    editor.request("workspace/executeCommand", command);
    let request = editor.receive(|message| message["method"] == "workspace/applyEdit");
    let edits = &request["params"]["edit"]["changes"][editor.uri("a.card")];
    assert_eq!(editor.edited("a.card", edits), format!("{SPELL}Resolve: destroy all lands"));
    assert_eq!(editor.ask("workspace/executeCommand", json!({ "command": "other" }))["error"]["code"], -32602);
}

#[test]
fn whole_cards_fold_where_folds_are_limited() {
    let (_sandbox, mut editor) =
        editor_that_can(json!({ "textDocument": { "foldingRange": { "rangeLimit": 2 } } }), &[]);
    editor.type_in("a.card", &format!("{SPELL}Resolve: shuffle\n\n{IMP}\n{SMOLDER}"));
    let folds = editor.here("foldingRange", json!({}));
    assert_eq!(folds, json!([{ "startLine": 0, "endLine": 4 }, { "startLine": 6, "endLine": 10 }]));
}
