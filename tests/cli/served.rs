//! A running `cardwright serve`, and the requests that its page would make.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::{ClientRequestBuilder, WebSocket};

use crate::support::Sandbox;

/// It is killed on drop.
pub struct Served {
    child: Child,
    pub host: String,
    /// What it printed.
    pub addresses: Value,
}

/// One person's way to the server. At a plain table the token is empty.
#[derive(Clone)]
pub struct Page {
    host: String,
    pub token: String,
}

/// The states that a page is sent.
pub struct Socket(WebSocket<TcpStream>);

pub struct Answer {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Served {
    /// A plain table, at which the person plays first.
    pub fn start(sandbox: &Sandbox, decks: &[&str]) -> Self {
        Self::with(sandbox, &[&["--seed", "1", "--first", "you"], decks].concat())
    }

    pub fn with(sandbox: &Sandbox, options: &[&str]) -> Self {
        let arguments = [&["serve", "--cards", ".", "--port", "0", "--format", "json"], options].concat();
        let mut child = sandbox.command(&arguments).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let printed = serde_json::Deserializer::from_reader(BufReader::new(child.stdout.take().unwrap()));
        let addresses: Value = printed.into_iter().next().expect("the server did not start").unwrap();
        let host = addresses["url"].as_str().unwrap().split('/').nth(2).unwrap().to_owned();
        Self { child, host, addresses }
    }

    /// That of a printed link. The host's is the first.
    pub fn page(&self, link: usize) -> Page {
        let token = self.addresses["links"][link]["url"].as_str().and_then(|url| url.split_once('#'));
        self.page_with(token.map_or("", |it| it.1))
    }

    pub fn page_with(&self, token: &str) -> Page {
        Page { host: self.host.clone(), token: token.to_owned() }
    }

    pub fn send(&self, request: &str, headers: &[&str], body: &str) -> Answer {
        send(&self.host, request, headers, body)
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

fn connect(host: &str) -> TcpStream {
    let stream = TcpStream::connect(host).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
    stream
}

fn send(host: &str, request: &str, headers: &[&str], body: &str) -> Answer {
    let mut stream = connect(host);
    let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
    let length = body.len();
    // The server may refuse it before it has read it all.
    _ = stream.write_all(format!("{request} HTTP/1.1\r\n{headers}Content-Length: {length}\r\n\r\n{body}").as_bytes());
    let mut reader = BufReader::new(stream);
    let head: Vec<String> = reader.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
    let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")).map_or(0, |it| it.parse().unwrap());
    let mut body = String::new();
    reader.take(length).read_to_string(&mut body).unwrap();
    Answer { status: head[0][9..12].parse().unwrap(), head: head.join("\n"), body }
}

impl Page {
    pub fn send(&self, request: &str, more: &[&str], body: &str) -> Answer {
        let (host, token) = (format!("Host: {}", self.host), format!("Authorization: Bearer {}", self.token));
        send(&self.host, request, &[&[&host, &token, "Content-Type: application/json"], more].concat(), body)
    }

    pub fn get(&self, path: &str) -> Answer {
        self.send(&format!("GET /{path}"), &[], "")
    }

    /// It has a `reply` and an `update`, or an `error`.
    pub fn ask(&self, path: &str, body: Value) -> Value {
        let answer = self.send(&format!("POST /api/{path}"), &[], &body.to_string());
        serde_json::from_str(&answer.body).unwrap_or_else(|_| panic!("{}", answer.body))
    }

    /// The state after a request that must succeed.
    #[track_caller]
    pub fn change(&self, path: &str, body: Value) -> Value {
        let mut answer = self.ask(path, body);
        assert_eq!(answer["error"], Value::Null);
        answer["update"]["state"].take()
    }

    fn join(&self) -> Value {
        serde_json::from_str(&self.send("POST /join", &[], &json!({"is_quick": true}).to_string()).body).unwrap()
    }

    pub fn state(&self) -> Value {
        self.join()["update"]["state"].take()
    }

    pub fn ticket(&self) -> String {
        self.join()["reply"].as_str().unwrap_or("none").to_owned()
    }

    /// Takes an action at the table of a state that was seen.
    pub fn act(&self, seen: &Value, action: Value) -> Value {
        self.ask("act", json!({"occasion": seen["table"]["occasion"], "action": action}))
    }

    /// The error is the status of a refusal.
    pub fn listen(&self) -> Result<Socket, u16> {
        self.listen_with(&self.ticket())
    }

    pub fn listen_with(&self, ticket: &str) -> Result<Socket, u16> {
        let request = ClientRequestBuilder::new(format!("ws://{}/api/socket", self.host).parse().unwrap());
        let request = request.with_sub_protocol("cardwright").with_sub_protocol(ticket);
        match tungstenite::client(request, connect(&self.host)) {
            Ok((socket, _)) => Ok(Socket(socket)),
            Err(tungstenite::HandshakeError::Failure(tungstenite::Error::Http(refusal))) => {
                Err(refusal.status().into())
            }
            Err(error) => panic!("{error}"),
        }
    }

    /// The next state in which the game waits for someone, or is over.
    pub fn settled(&self) -> Value {
        let is_settled = |game: &Value| !game["waiting_for"].is_null() || !game["result"].is_null();
        self.listen().unwrap().find(|state| is_settled(&state["table"]["game"])).unwrap()
    }
}

impl Iterator for Socket {
    type Item = Value;

    fn next(&mut self) -> Option<Value> {
        loop {
            let message = self.0.read().ok()?;
            if message.is_text() && !message.is_empty() {
                return Some(serde_json::from_slice::<Value>(&message.into_data()).unwrap()["state"].take());
            }
        }
    }
}
