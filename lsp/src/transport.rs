//! Reads and writes the protocol's messages, one at a time and in order.
//!
//! tower-lsp's own loop stops reading after one malformed message, lets edits overtake one another, refuses
//! `"params": null`, and goes on after `exit`. This one gives its service the same messages without those faults.

use std::io::{self, BufRead, Read, Write};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use futures::executor::{block_on, block_on_stream};
use futures::{SinkExt, future};
use serde::Serialize;
use serde_json::Value;
use tower_lsp::jsonrpc::{Error, Id, Request, Response};
use tower_lsp::{ClientSocket, LanguageServer, LspService};
use tower_service::Service;

/// The longest message that is read. A longer one is skipped, and answered with an error.
const MAX_MESSAGE_BYTES: u64 = 64 << 20;
const MAX_HEADER_BYTES: u64 = 4096;

/// How a conversation ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The editor asked for `shutdown` first.
    Orderly,
    /// It said `exit`, or closed its end, without that.
    Abrupt,
}

pub(crate) fn serve<S: LanguageServer>(
    (mut service, socket): (LspService<S>, ClientSocket),
    mut input: impl BufRead,
    output: impl Write + Send + 'static,
) -> io::Result<Ending> {
    let output = Arc::new(Mutex::new(output));
    let (requests, mut replies) = socket.split();
    let own_output = Arc::clone(&output);
    // A failed write is noticed, and ends the conversation, at the next response.
    thread::spawn(move || block_on_stream(requests).for_each(|request| drop(write(&own_output, &request))));

    let mut ending = Ending::Abrupt;
    while let Some(body) = read(&mut input)? {
        let request = match decode(&body) {
            Ok(Message::Request(request)) => request,
            Ok(Message::Reply(reply)) => {
                drop(block_on(replies.send(reply)));
                continue;
            }
            Err(refusal) => {
                write(&output, &refusal)?;
                continue;
            }
        };
        match request.method() {
            "exit" => break,
            "shutdown" => ending = Ending::Orderly,
            _ => {}
        }
        let id = request.id().cloned();
        let ready = block_on(future::poll_fn(|context| service.poll_ready(context)));
        let Ok(response) = ready.and_then(|()| block_on(service.call(request))) else { break };
        if let Some(response) = response.or_else(|| Some(Response::from_error(id?, Error::method_not_found()))) {
            write(&output, &response)?;
        }
    }
    Ok(ending)
}

enum Message {
    Request(Request),
    Reply(Response),
}

fn decode(body: &[u8]) -> Result<Message, Response> {
    let mut value: Value =
        serde_json::from_slice(body).map_err(|_| Response::from_error(Id::Null, Error::parse_error()))?;
    let id = value.get("id").and_then(|id| serde_json::from_value(id.clone()).ok()).unwrap_or(Id::Null);
    let is_request = value.get("method").is_some();
    if (value["method"] == "shutdown" || value["params"].is_null())
        && let Some(fields) = value.as_object_mut()
    {
        fields.remove("params");
    }
    let message = match is_request {
        true => serde_json::from_value(value).map(Message::Request),
        false => serde_json::from_value(value).map(Message::Reply),
    };
    message.map_err(|_| Response::from_error(id, Error::invalid_request()))
}

/// The body of the next message, which is empty if it is too long. Lines that are not its length are passed over.
fn read(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut length: Option<u64> = None;
    loop {
        let mut line = Vec::new();
        if input.take(MAX_HEADER_BYTES).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if let Some((_, value)) = line.rsplit_once("content-length:") {
            length = value.trim().parse().ok();
        } else if let Some(length) = length.filter(|_| line.trim().is_empty()) {
            let mut body = Vec::new();
            match length {
                ..=MAX_MESSAGE_BYTES => drop(input.take(length).read_to_end(&mut body)?),
                _ => drop(io::copy(&mut input.take(length), &mut io::sink())?),
            }
            return Ok(Some(body));
        }
    }
}

fn write(output: &Mutex<impl Write>, message: &impl Serialize) -> io::Result<()> {
    let body = serde_json::to_string(message)?;
    let mut output = output.lock().unwrap_or_else(PoisonError::into_inner);
    output.write_all(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())?;
    output.flush()
}
