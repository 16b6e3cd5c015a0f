use serde_json::json;

use super::*;

const OWN: &str = "Define Action: mill (N: number)\nReminder: Grind flour.\nResolve: you gain N life\n\n\
    Define Action: scry\nReminder: Gaze.\nResolve: shuffle\n\nDefine Keyword: exile\nReach\n\nStone\n1\nArtifact\n";

#[test]
fn a_sets_word_is_the_one_that_is_explained_found_and_offered() {
    let (_sandbox, mut editor) = editor_with(&[("own.card", OWN)]);
    assert!(editor.type_in("a.card", &format!("{SPELL}Resolve: mi‸ll 2")).is_empty());
    let hover = editor.here("hover", json!({}))["contents"]["value"].to_string();
    assert!(hover.contains("Grind flour.") && !hover.contains("---"), "{hover}");
    let location = editor.here("definition", json!({}));
    assert_eq!(editor.name(&location["uri"]), "own.card");

    editor.type_in("a.card", &format!("{SPELL}Resolve: ‸"));
    let items = editor.here("completion", json!({}))["items"].take();
    let offered: Vec<&Value> = items.as_array().unwrap().iter().filter(|item| item["label"] == "mill").collect();
    assert!(matches!(offered[..], [only] if only["detail"] == "[THING] mill N"), "{offered:?}");
}

#[test]
fn renaming_leaves_the_hidden_word() {
    let (_sandbox, mut editor) = editor_with(&[("own.card", OWN)]);
    let text = format!("{SPELL}Resolve: Elves gain ex‸ile until end of turn\nResolve: exile each Orc\n");
    assert!(editor.type_in("a.card", &text).is_empty());
    let edit = editor.here("rename", json!({ "newName": "banished" }));
    assert_eq!(editor.edited("a.card", &edit["changes"][editor.uri("a.card")]), text.replace("ex‸ile", "banished"));
}

#[test]
fn another_sets_word_hides_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("other/own.card", OWN).write("mine/set.toml", "");
    let other = sandbox.path("other");
    let mut editor = Editor::start(&sandbox.path("mine"), &["--cards", other.to_str().unwrap()]);
    assert!(editor.type_in("a.card", &format!("{SPELL}Resolve: sc‸ry 2\nResolve: mill 2 cards")).is_empty());
    assert!(!editor.here("hover", json!({})).to_string().contains("Gaze."));
}

#[test]
fn a_guess_is_offered_and_never_applied_unasked() {
    let (_sandbox, mut editor) = editor_with(&[]);
    let text = "Elder\nW\nCreature Pri‸est\n1/1\nFlyng\nTrampel\n";
    editor.type_in("a.card", text);
    let at = editor.at_cursor(json!({}))["position"].clone();
    let actions =
        editor.here("codeAction", json!({ "range": { "start": at, "end": at }, "context": { "diagnostics": [] } }));
    assert_eq!(each(&actions, "title")[..2], ["Change to `Pest`", "Add `Define Creature Types: Priest`"]);
    assert_eq!(actions[0]["isPreferred"], false);
    let all = editor.edited("a.card", &actions[2]["edit"]["changes"][editor.uri("a.card")]);
    assert_eq!(all, "Elder\nW\nCreature Priest\n1/1\nFlying\nTrample\n");
}
