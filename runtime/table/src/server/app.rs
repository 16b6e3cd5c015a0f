//! What the server's threads share, and the way that a request gets at it.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use tokio::sync::watch;

use super::client::Client;
use super::people::PersonId;
use super::room::Room;
use super::store::Store;
use super::{activities, lobby, pacing};
use crate::Shelf;

/// Take the shelf before the room, and hold the room only briefly.
pub struct App {
    shelf: Mutex<Shelf>,
    room: Mutex<Room>,
    store: Mutex<Option<Store>>,
    /// Kept apart from the room, so that to admit a request never waits for it.
    clients: Mutex<BTreeMap<PersonId, Arc<Client>>>,
    changes: watch::Sender<()>,
    pub is_among_friends: bool,
    /// The folder for the files that the host saves.
    pub saves: PathBuf,
    /// Tells this run of the server from any other.
    pub(super) run: String,
}

/// Why a request was not carried out, in words for whoever made it.
#[derive(Debug)]
pub struct Refusal {
    pub(super) status: StatusCode,
    pub(super) error: String,
}

impl<T: Display> From<T> for Refusal {
    fn from(error: T) -> Self {
        Self::new(StatusCode::CONFLICT, error)
    }
}

impl Refusal {
    pub(super) fn new(status: StatusCode, error: impl Display) -> Self {
        Self { status, error: error.to_string() }
    }

    pub(super) fn forbidden(error: &str) -> Self {
        Self::new(StatusCode::FORBIDDEN, error)
    }

    pub(super) fn bug() -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "Cardwright failed on that, which is a bug.")
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, axum::Json(serde_json::json!({ "error": self.error }))).into_response()
    }
}

/// A game is replaced only once a move has succeeded, so what a panic leaves behind can still be used.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl App {
    pub(super) fn new(shelf: Shelf, room: Room, store: Option<Store>, saves: PathBuf) -> Arc<Self> {
        Arc::new(Self {
            is_among_friends: room.is_among_friends,
            run: room.run.clone(),
            shelf: shelf.into(),
            room: room.into(),
            store: store.into(),
            clients: Mutex::default(),
            changes: watch::Sender::new(()),
            saves,
        })
    }

    /// The cards as they were last loaded.
    pub fn shelf(&self) -> MutexGuard<'_, Shelf> {
        lock(&self.shelf)
    }

    /// The cards as their files now have them, which can take a while.
    pub fn refresh_shelf(self: &Arc<Self>) -> MutexGuard<'_, Shelf> {
        let mut shelf = self.shelf();
        lobby::refresh(self, &mut shelf);
        shelf
    }

    /// For reading. What is changed through it is neither saved nor sent.
    pub fn room(&self) -> MutexGuard<'_, Room> {
        lock(&self.room)
    }

    /// Changes the room, saves it, and only then lets anyone see it.
    pub fn change<T>(self: &Arc<Self>, work: impl FnOnce(&mut Room) -> T) -> T {
        self.change_unsaved(|room| {
            let result = work(room);
            if let Some(store) = &mut *lock(&self.store) {
                room.warning = store.save(room).err().map(|cause| format!("The table is not being saved: {cause}"));
            }
            result
        })
    }

    /// Changes what does not outlast the server.
    pub(super) fn change_unsaved<T>(self: &Arc<Self>, work: impl FnOnce(&mut Room) -> T) -> T {
        let mut room = self.room();
        let result = work(&mut room);
        room.version += 1;
        let mut clients = lock(&self.clients);
        clients.retain(|&id, client| room.person(id).is_some_and(|person| client.is_for(person)));
        for person in room.people() {
            clients.entry(person.id).or_insert_with(|| Client::new(person).into());
        }
        pacing::wake(self, &mut room);
        activities::wake(self, &mut room);
        self.changes.send_replace(());
        result
    }

    /// Does slow work in the background.
    pub fn spawn(self: &Arc<Self>, work: impl FnOnce(&Arc<Self>) + Send + 'static) {
        let app = Arc::clone(self);
        std::thread::spawn(move || work(&app));
    }

    pub(super) fn clients(&self) -> Vec<Arc<Client>> {
        lock(&self.clients).values().cloned().collect()
    }

    pub(super) fn subscribe(&self) -> watch::Receiver<()> {
        self.changes.subscribe()
    }
}

/// A request from someone who has been admitted.
#[derive(Clone)]
pub struct Visit {
    pub(super) app: Arc<App>,
    pub(super) client: Arc<Client>,
}

impl<S: Sync> FromRequestParts<S> for Visit {
    type Rejection = StatusCode;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, StatusCode> {
        parts.extensions.get().cloned().ok_or(StatusCode::UNAUTHORIZED)
    }
}

impl Visit {
    /// Does the request's work on a thread where it holds nothing else up. The page gets its result as `reply`, with
    /// the person's state as it then is.
    pub async fn run<T: Serialize>(
        self,
        work: impl FnOnce(&Arc<App>, PersonId) -> Result<T, Refusal> + Send + 'static,
    ) -> Response {
        let turn = match self.client.wait_for_turn().await {
            Ok(turn) => turn,
            Err(refusal) => return refusal.into_response(),
        };
        let task = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            let reply = serde_json::to_string(&work(&self.app, self.client.person)?)?;
            let update = self.app.room().update_for(self.client.person).unwrap_or_else(|| "null".into());
            Ok(format!(r#"{{"reply":{reply},"update":{update}}}"#))
        });
        match task.await.unwrap_or_else(|_| Err(Refusal::bug())) {
            Ok(json) => ([(header::CONTENT_TYPE, "application/json")], json).into_response(),
            Err(refusal) => refusal.into_response(),
        }
    }
}
