//! Sends each page its person's state whenever that changes.
//!
//! It is a WebSocket because a browser keeps only six plain connections to a host, and some tunnels hold a plain stream
//! back until it ends.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::WebSocketUpgrade;
use axum::extract::ws::{Message, WebSocket};
use axum::response::{IntoResponse, Response};
use tokio::task::spawn_blocking;
use tokio::time::{Instant, interval_at, timeout};

use super::app::Visit;

pub const PATH: &str = "/api/socket";
/// The page offers this and a ticket as protocols.
const PROTOCOL: &str = "cardwright";
/// An empty message shows the page that the connection is alive, and keeps proxies from closing it.
const HEARTBEAT: Duration = Duration::from_secs(15);
/// How long a page may take to read a message, or to answer a ping.
const PATIENCE: Duration = Duration::from_secs(40);
/// A page sends nothing but pongs and its goodbye.
const MAX_INCOMING: usize = 256;

pub async fn open(visit: Visit, upgrade: WebSocketUpgrade) -> Response {
    let permit = match visit.client.allow_socket() {
        Ok(permit) => permit,
        Err(refusal) => return refusal.into_response(),
    };
    let upgrade = upgrade.protocols([PROTOCOL]).max_message_size(MAX_INCOMING).max_frame_size(MAX_INCOMING);
    upgrade.on_upgrade(async move |socket| {
        count(&visit, 1).await;
        push(&visit, socket).await;
        drop(permit);
        count(&visit, -1).await;
    })
}

async fn count(visit: &Visit, change: isize) {
    let (app, id) = (Arc::clone(&visit.app), visit.client.person);
    let work = move || {
        app.change_unsaved(|room| {
            room.person_mut(id).map(|it| it.connections = it.connections.saturating_add_signed(change))
        })
    };
    // The person may have been removed.
    _ = spawn_blocking(work).await;
}

/// It ends when the page goes, or its link is no longer good.
async fn push(visit: &Visit, mut socket: WebSocket) -> Option<()> {
    let (mut changes, mut heartbeat) = (visit.app.subscribe(), interval_at(Instant::now() + HEARTBEAT, HEARTBEAT));
    let (mut sent, mut heard) = (String::new(), Instant::now());
    changes.mark_changed();
    loop {
        tokio::select! {
            _ = changes.changed() => {
                let Visit { app, client } = visit.clone();
                let update = spawn_blocking(move || {
                    let mut room = app.room();
                    room.person(client.person).filter(|person| client.is_for(person))?;
                    room.update_for(client.person)
                });
                let update = update.await.ok()??;
                if update != sent {
                    send(&mut socket, Message::text(update.as_str())).await?;
                    sent = update;
                }
            }
            _ = heartbeat.tick() => {
                (heard.elapsed() < PATIENCE).then_some(())?;
                send(&mut socket, Message::text("")).await?;
                send(&mut socket, Message::Ping(Default::default())).await?;
            }
            message = socket.recv() => match message?.ok()? {
                Message::Pong(_) | Message::Ping(_) if visit.client.allow_request().is_ok() => heard = Instant::now(),
                _ => return None,
            },
        }
    }
}

async fn send(socket: &mut WebSocket, message: Message) -> Option<()> {
    timeout(PATIENCE, socket.send(message)).await.ok()?.ok()
}
