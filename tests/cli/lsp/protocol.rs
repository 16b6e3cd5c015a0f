//! Starting, stopping, and surviving whatever is sent.

use serde_json::json;

use super::*;
use crate::support::Run;
use crate::support::editor::CURSOR;

const METHODS: [&str; 14] = [
    "codeAction",
    "completion",
    "definition",
    "documentHighlight",
    "documentSymbol",
    "foldingRange",
    "formatting",
    "hover",
    "prepareRename",
    "references",
    "rename",
    "semanticTokens/full",
    "semanticTokens/range",
    "signatureHelp",
];
const INTERNAL_ERROR: i64 = -32603;

fn ask_everything(editor: &mut Editor, more: Value) {
    let mut params = editor.at_cursor(more);
    params["context"] =
        json!({ "diagnostics": [], "includeDeclaration": true, "triggerKind": 1, "isRetrigger": false });
    params["options"] = json!({ "tabSize": 2, "insertSpaces": true });
    params["newName"] = json!("other");
    for method in METHODS {
        let response = editor.ask(&format!("textDocument/{method}"), params.clone());
        let is_answered =
            response["error"].is_null() || method.contains("ename") && response["error"]["code"] != INTERNAL_ERROR;
        assert!(is_answered, "{method} {params}: {response}");
    }
}

#[test]
fn the_exit_status_says_whether_shutdown_came_first() {
    let (_sandbox, mut editor) = editor_with(&[]);
    assert_eq!(editor.request("shutdown", json!({})), Value::Null);
    assert_eq!(editor.exit(), Some(0));
    assert_eq!(editor_with(&[]).1.exit(), Some(1));
}

#[test]
fn a_closed_pipe_ends_the_server_with_a_plain_message() {
    let request = json!({ "jsonrpc": "2.0", "id": 1, "method": "initialize", "params": { "capabilities": {} } });
    let body = request.to_string();
    let sandbox = Sandbox::new();
    sandbox.write("input", format!("Content-Length: {}\r\n\r\n{body}", body.len()));
    let input = std::fs::File::open(sandbox.path("input")).unwrap();
    let closed = std::io::pipe().unwrap().1;
    let run = Run::of(sandbox.command(&["lsp"]).stdin(input).stdout(closed)).exits(2);
    assert_eq!(run.stderr, "error: the output was closed before the end\n");
}

#[test]
fn malformed_messages_are_refused_and_the_server_goes_on() {
    let (_sandbox, mut editor) = editor_with(&[]);
    for (body, code) in [(&b"{ not json"[..], -32700), (b"\xff\xfe", -32700), (b"[1]", -32600), (&[b'['; 9000], -32700)]
    {
        editor.send_bytes(body);
        assert_eq!(editor.receive(|message| message["error"].is_object())["error"]["code"], code);
    }
    assert_eq!(editor.ask("textDocument/hover", json!({ "position": 3 }))["error"]["code"], -32602);
    assert_eq!(editor.ask("$/conjure", json!({}))["error"]["code"], -32601);
    editor.notify(
        "textDocument/didChange",
        json!({ "textDocument": { "uri": "file:///none", "version": 1 }, "contentChanges": [] }),
    );
    assert_eq!(codes(editor.type_in("a.card", IMP)), ["unknown-keyword"]);
    ask_everything(&mut editor, json!({ "position": { "line": 4_000_000_000_u32, "character": 4_000_000_000_u32 } }));
    ask_everything(&mut editor, json!({ "textDocument": { "uri": "file:///none.card" } }));
}

#[test]
fn a_whole_conversation_can_be_sent_at_once() {
    let sandbox = Sandbox::new();
    (0..20).for_each(|index| _ = sandbox.write(&format!("{index}.card"), format!("Frog {index}\nG\nCreature Frog\n")));
    let root = format!("file://{}", sandbox.path("").display());
    let messages = [
        json!({ "jsonrpc": "2.0", "id": 1, "method": "initialize", "params": { "rootUri": root, "capabilities": {} } }),
        json!("malformed"),
        json!({ "jsonrpc": "2.0", "method": "initialized", "params": {} }),
        json!({ "jsonrpc": "2.0", "id": 2, "method": "shutdown", "params": null }),
    ];
    let framed = messages.map(|message| format!("Content-Length: {}\r\n\r\n{message}", message.to_string().len()));
    for (count, status) in [(3, 1), (4, 0)] {
        sandbox.write("input", framed[..count].concat());
        let input = std::fs::File::open(sandbox.path("input")).unwrap();
        let output = Run::of(sandbox.command(&["lsp"]).stdin(input)).exits(status).stdout;
        let counts = ["\"result\"", "\"error\"", "publishDiagnostics"].map(|mark| output.matches(mark).count());
        assert_eq!(counts, [count - 2, 1, 20], "{output}");
    }
}

#[test]
fn edits_are_applied_in_order() {
    let (_sandbox, mut editor) = editor_with(&[]);
    editor.type_in("a.card", "\nG\nCreature Frog\n1/1");
    let name: String = (0..300).map(|index| char::from(b'a' + (index % 26) as u8)).collect();
    for (index, letter) in name.chars().enumerate() {
        let at = json!({ "line": 0, "character": index });
        let change = json!({ "range": { "start": at, "end": at }, "text": letter });
        let document = json!({ "uri": editor.uri("a.card"), "version": 100 + index });
        editor.notify("textDocument/didChange", json!({ "textDocument": document, "contentChanges": [change] }));
    }
    assert_eq!(each(&editor.here("documentSymbol", json!({})), "name"), [name]);
}

#[test]
fn every_request_is_answered_at_every_stage_of_typing() {
    let cards = "\u{feff}# é\r\nDefine Action: ébb, ébbs (N: number)\r\nResolve: mill N cards\n\nÆon 🂡\n{1}{R}\nInstant — Arcane\n\
        Text: Ébb.\nSpell\nChoose: 1\n- Target: non-Elf (creature) as it’s\n\tResolve: if you don't:\n\u{a0}   ébb X\r// B\nG\nLand\n";
    let scenario = "Scenario: é\nA hand: 2 Æon 🂡; x\nA casts: Æon 🂡 → B’s y\nExpect: z has 2 é counters\n";
    let (_sandbox, mut editor) = editor_with(&[]);
    for (name, text) in [("a.card", cards), ("a.scenario", scenario)] {
        for (index, _) in text.char_indices() {
            let (before, after) = text.split_at(index);
            editor.type_in(name, &format!("{before}{CURSOR}{}", if index % 2 == 0 { after } else { "" }));
            ask_everything(&mut editor, json!({}));
        }
    }
}
