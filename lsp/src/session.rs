//! Runs tower-lsp's loop over blocking streams, until the editor says `exit` or goes away.

use std::io::{self, Read, Write};
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, ready};
use std::{mem, thread};

use futures::channel::mpsc;
use futures::executor::block_on;
use futures::{FutureExt, SinkExt, StreamExt, future, stream};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tower_lsp::jsonrpc::{Error, Request, Response};
use tower_lsp::{ClientSocket, ExitedError, Loopback, LspService};
use tower_service::Service;

use crate::server::Server;

const CHUNK_BYTES: usize = 64 << 10;

/// How a conversation ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The editor asked for `shutdown` first.
    Orderly,
    /// It said `exit`, or closed its end, without that.
    Abrupt,
}

struct State {
    service: LspService<Server>,
    ending: io::Result<Ending>,
    is_over: bool,
}

#[derive(Clone)]
struct Session(Arc<Mutex<State>>);

pub(crate) fn run(
    (service, mut socket): (LspService<Server>, ClientSocket),
    input: impl Read + Send + 'static,
    mut output: impl Write,
) -> io::Result<Ending> {
    let session = Session(Arc::new(Mutex::new(State { service, ending: Ok(Ending::Abrupt), is_over: false })));
    let mut input = Input { chunks: chunks(input), unread: Vec::new(), has_paused: false, session: session.clone() };
    let mut output = Output(&mut output, session.clone());
    // The loop also returns once it has refused a malformed message.
    while !session.state().is_over {
        block_on(tower_lsp::Server::new(&mut input, &mut output, Lent(&mut socket)).serve(session.clone()));
    }
    mem::replace(&mut session.state().ending, Ok(Ending::Abrupt))
}

impl Session {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn fail(&self, error: io::Error) {
        let mut state = self.state();
        (state.ending, state.is_over) = (Err(error), true);
    }
}

impl Service<Request> for Session {
    type Response = Option<Response>;
    type Error = ExitedError;
    type Future = future::Ready<Result<Self::Response, ExitedError>>;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<Result<(), ExitedError>> {
        self.state().service.poll_ready(context)
    }

    /// Answers at once, so that no message overtakes another. No method of the server waits for anything.
    fn call(&mut self, mut request: Request) -> Self::Future {
        let (mut state, id) = (self.state(), request.id().cloned());
        match (request.method(), &id) {
            ("exit", _) => state.is_over = true,
            // Some editors give it `null` or `{}`, which tower-lsp refuses.
            ("shutdown", Some(id)) => {
                request = Request::build("shutdown").id(id.clone()).finish();
                state.ending = Ok(Ending::Orderly);
            }
            _ => {}
        }
        let answer = (!state.is_over).then(|| state.service.call(request).now_or_never()).flatten();
        let unknown = || Some(Response::from_error(id?, Error::method_not_found()));
        future::ready(answer.unwrap_or(Ok(None)).map(|response| response.or_else(unknown)))
    }
}

struct Lent<'a>(&'a mut ClientSocket);

impl<'a> Loopback for Lent<'a> {
    type RequestStream = stream::SplitStream<&'a mut ClientSocket>;
    type ResponseSink = stream::SplitSink<&'a mut ClientSocket, Response>;

    fn split(self) -> (Self::RequestStream, Self::ResponseSink) {
        let (responses, requests) = StreamExt::split(self.0);
        (requests, responses)
    }
}

/// Reads on a thread of its own. Each chunk ends where a header begins, since the loop drops what it has read past a
/// malformed message.
fn chunks(mut input: impl Read + Send + 'static) -> mpsc::Receiver<io::Result<Vec<u8>>> {
    let (mut sender, receiver) = mpsc::channel(16);
    thread::spawn(move || {
        let mut buffer = vec![0; CHUNK_BYTES];
        loop {
            let read = match input.read(&mut buffer) {
                Ok(0) => return Ok(()),
                Ok(length) => &buffer[..length],
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return block_on(sender.send(Err(error))),
            };
            let mut start = 0;
            for end in memchr::memmem::find_iter(read, "Content-Length").chain([read.len()]).filter(|&end| end > 0) {
                block_on(sender.send(Ok(read[mem::replace(&mut start, end)..end].to_vec())))?;
            }
        }
    });
    receiver
}

struct Input {
    chunks: mpsc::Receiver<io::Result<Vec<u8>>>,
    unread: Vec<u8>,
    has_paused: bool,
    session: Session,
}

impl AsyncRead for Input {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context<'_>, into: &mut ReadBuf<'_>) -> Poll<io::Result<()>> {
        // The loop writes only while it waits to read, and drops its notifications once the input ends.
        if !mem::replace(&mut self.has_paused, true) {
            context.waker().wake_by_ref();
            return Poll::Pending;
        }
        if self.session.state().is_over {
            return Poll::Ready(Ok(()));
        }
        if self.unread.is_empty() {
            match ready!(self.chunks.poll_next_unpin(context)) {
                Some(Ok(chunk)) => self.unread = chunk,
                Some(Err(error)) => self.session.fail(error),
                None => self.session.state().is_over = true,
            }
        }
        let length = self.unread.len().min(into.remaining());
        into.put_slice(self.unread.drain(..length).as_slice());
        self.has_paused = false;
        Poll::Ready(Ok(()))
    }
}

/// A failed write ends the session. The loop is not told, as it would panic.
struct Output<W>(W, Session);

impl<W: Write + Unpin> AsyncWrite for Output<W> {
    fn poll_write(mut self: Pin<&mut Self>, _: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        if let Err(error) = self.0.write_all(bytes).and_then(|()| self.0.flush()) {
            self.1.fail(error);
        }
        Poll::Ready(Ok(bytes.len()))
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}
