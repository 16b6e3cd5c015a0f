//! An editor's side of a conversation with `cardwright lsp`.

use std::collections::{BTreeMap, VecDeque};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};

/// Marks the cursor in a text given to [`Editor::type_in`].
pub const CURSOR: char = '‸';
/// Only so that a server that hangs fails its test.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Editor {
    folder: PathBuf,
    server: Child,
    incoming: Receiver<Value>,
    /// Messages that came while another was awaited.
    unread: VecDeque<Value>,
    texts: BTreeMap<String, String>,
    /// The document and position of the latest [`CURSOR`].
    cursor: Value,
    serial: u64,
    pub capabilities: Value,
}

fn read_message(output: &mut impl BufRead) -> Option<Value> {
    let headers = output.lines().map_while(Result::ok).take_while(|line| !line.is_empty());
    let length = headers.filter_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok()).last()?;
    let mut body = vec![0; length];
    output.read_exact(&mut body).ok()?;
    serde_json::from_slice(&body).ok()
}

/// The protocol's position of the end of a text.
pub fn end_of(text: &str) -> Value {
    let last = text.rsplit('\n').next().unwrap_or_default();
    json!({ "line": text.matches('\n').count(), "character": last.encode_utf16().count() })
}

fn offset_of(text: &str, position: &Value) -> usize {
    let start: usize = text.split_inclusive('\n').take(position["line"].as_u64().unwrap() as usize).map(str::len).sum();
    let units: Vec<u16> = text[start..].encode_utf16().take(position["character"].as_u64().unwrap() as usize).collect();
    start + String::from_utf16(&units).expect("a position between characters").len()
}

/// About what today's editors say that they can do.
fn usual_capabilities() -> Value {
    let (markdown, kinds) = (json!(["markdown", "plaintext"]), json!({ "valueSet": (1..=25).collect::<Vec<_>>() }));
    let item = json!({
        "snippetSupport": true,
        "labelDetailsSupport": true,
        "documentationFormat": markdown,
        "resolveSupport": { "properties": ["documentation", "detail"] },
    });
    let signature = json!({ "documentationFormat": markdown, "parameterInformation": { "labelOffsetSupport": true } });
    let literals = json!({ "codeActionKind": { "valueSet": ["quickfix", "refactor", "source"] } });
    json!({
        "textDocument": {
            "codeAction": { "codeActionLiteralSupport": literals, "isPreferredSupport": true },
            "completion": { "completionItem": item, "completionItemKind": kinds },
            "documentSymbol": { "hierarchicalDocumentSymbolSupport": true, "symbolKind": kinds },
            "hover": { "contentFormat": markdown },
            "publishDiagnostics": { "relatedInformation": true, "versionSupport": true },
            "rename": { "prepareSupport": true },
            "signatureHelp": { "signatureInformation": signature },
        },
        "workspace": { "didChangeWatchedFiles": { "dynamicRegistration": true } },
    })
}

impl Editor {
    /// Starts the server with a folder as its workspace.
    pub fn start(folder: &Path, arguments: &[&str]) -> Self {
        Self::start_with(folder, arguments, usual_capabilities())
    }

    pub fn start_with(folder: &Path, arguments: &[&str], capabilities: Value) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cardwright"));
        command.arg("lsp").args(arguments).current_dir(folder).env("XDG_CACHE_HOME", folder.join(".cache"));
        command.env("CARDWRIGHT_HOME", folder.join(".home"));
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("the binary starts");
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, incoming) = channel();
        std::thread::spawn(move || std::iter::from_fn(|| read_message(&mut output)).try_for_each(|it| sender.send(it)));
        let (unread, texts, cursor) = (VecDeque::new(), BTreeMap::new(), Value::Null);
        let folder = folder.components().collect();
        let mut editor = Self { folder, server, incoming, unread, texts, cursor, serial: 0, capabilities: Value::Null };
        let mut result =
            editor.request("initialize", json!({ "rootUri": editor.uri(""), "capabilities": capabilities }));
        editor.capabilities = result["capabilities"].take();
        editor.notify("initialized", json!({}));
        editor
    }

    pub fn uri(&self, name: &str) -> String {
        if name.contains(':') { name.to_owned() } else { format!("file://{}", self.folder.join(name).display()) }
    }

    /// The name of a file in the workspace, from its address.
    pub fn name(&self, uri: &Value) -> String {
        uri.as_str().expect("an address").trim_start_matches(&self.uri("")).to_owned()
    }

    pub fn send_bytes(&mut self, body: &[u8]) {
        let input = self.server.stdin.as_mut().unwrap();
        input.write_all(&[format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat()).unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send_bytes(json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string().as_bytes());
    }

    /// The first message, not yet taken, that passes a test.
    #[track_caller]
    pub fn receive(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        if let Some(index) = self.unread.iter().position(&is_wanted) {
            return self.unread.remove(index).unwrap();
        }
        loop {
            match self.incoming.recv_timeout(PATIENCE).expect("a message from the server") {
                message if is_wanted(&message) => return message,
                message => self.unread.push_back(message),
            }
        }
    }

    pub fn has_unread(&self, is_wanted: impl Fn(&Value) -> bool) -> bool {
        self.unread.iter().any(is_wanted)
    }

    /// The whole response to a request.
    #[track_caller]
    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        self.serial += 1;
        let id = self.serial;
        self.send_bytes(
            json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params }).to_string().as_bytes(),
        );
        self.receive(|message| message["id"] == id && message["method"].is_null())
    }

    #[track_caller]
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let mut response = self.ask(method, params);
        assert!(response["error"].is_null(), "{method}: {response}");
        response["result"].take()
    }

    /// Opens or changes a document, and gives its diagnostics.
    #[track_caller]
    pub fn type_in(&mut self, name: &str, marked: &str) -> Vec<Value> {
        self.serial += 1;
        let (uri, version, text) = (self.uri(name), self.serial, marked.replacen(CURSOR, "", 1));
        let position = end_of(marked.split(CURSOR).next().unwrap());
        self.cursor = json!({ "textDocument": { "uri": uri }, "position": position });
        if self.texts.insert(name.to_owned(), text.clone()).is_some() {
            let params =
                json!({ "textDocument": { "uri": uri, "version": version }, "contentChanges": [{ "text": text }] });
            self.notify("textDocument/didChange", params);
        } else {
            let document = json!({ "uri": uri, "languageId": "cardwright", "version": version, "text": text });
            self.notify("textDocument/didOpen", json!({ "textDocument": document }));
        }
        let mut report =
            self.receive(|message| message["params"]["uri"] == uri && message["params"]["version"] == version);
        self.unread.retain(|message| message["params"]["uri"] != uri);
        serde_json::from_value(report["params"]["diagnostics"].take()).unwrap()
    }

    /// The next diagnostics published for a file.
    #[track_caller]
    pub fn diagnostics(&mut self, name: &str) -> Vec<Value> {
        let uri = self.uri(name);
        serde_json::from_value(self.receive(|message| message["params"]["uri"] == uri)["params"]["diagnostics"].take())
            .unwrap()
    }

    /// The parameters that name the cursor, with some more.
    pub fn at_cursor(&self, more: Value) -> Value {
        let mut params = self.cursor.clone();
        params["range"] = json!({ "start": params["position"], "end": params["position"] });
        params.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
        params
    }

    /// The result of a `textDocument` request at the cursor.
    #[track_caller]
    pub fn here(&mut self, method: &str, more: Value) -> Value {
        self.request(&format!("textDocument/{method}"), self.at_cursor(more))
    }

    pub fn text(&self, name: &str) -> String {
        self.texts.get(name).cloned().unwrap_or_else(|| std::fs::read_to_string(self.folder.join(name)).unwrap())
    }

    /// The text in a range of a file.
    pub fn quote(&self, name: &str, range: &Value) -> String {
        let text = self.text(name);
        text[offset_of(&text, &range["start"])..offset_of(&text, &range["end"])].to_owned()
    }

    /// A file's text after some edits.
    pub fn edited(&self, name: &str, edits: &Value) -> String {
        let mut text = self.text(name);
        let range = |edit: &Value| offset_of(&text, &edit["range"]["start"])..offset_of(&text, &edit["range"]["end"]);
        let mut edits: Vec<_> = edits.as_array().expect("edits").iter().map(|edit| (range(edit), edit)).collect();
        edits.sort_by_key(|(range, _)| std::cmp::Reverse(range.start));
        edits.into_iter().for_each(|(range, edit)| text.replace_range(range, edit["newText"].as_str().unwrap()));
        text
    }

    /// Says `exit`, and gives the exit status.
    pub fn exit(mut self) -> Option<i32> {
        self.notify("exit", Value::Null);
        // Standard input stays open, as it does in an editor.
        let _input = self.server.stdin.take();
        self.server.wait().unwrap().code()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        drop(self.server.kill());
        drop(self.server.wait());
    }
}
