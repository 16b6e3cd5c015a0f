//! The deck builder for any deck, and the decks that it opens and saves.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use axum::response::Response;
use axum::routing::post;
use axum::{Json, Router};
use cardwright_engine::Variant;
use cardwright_render::Side;
use serde::{Deserialize, Serialize};

use super::app::{App, Refusal, Visit};
use super::people::{HOST, PersonId};
use crate::builder::{DeckBuilder, DeckFolder, Reply, Request, Saving, WorkingDeck, is_plain_list, save_deck_as};
use crate::{RANDOM_DECK, Shelf};

pub fn routes() -> Router {
    Router::new()
        .route("/api/builder", post(ask))
        .route("/api/builder/decks", post(decks))
        .route("/api/builder/open", post(open))
        .route("/api/builder/save", post(save))
}

/// A deck that can be opened.
#[derive(Serialize)]
struct Choice {
    key: String,
    name: String,
    is_bundled: bool,
}

#[derive(Deserialize)]
struct SaveRequest {
    deck: WorkingDeck,
    may_replace: bool,
}

/// Puts the decks that were saved among those that the lobby offers.
pub fn offer_saved(app: &Arc<App>) {
    let decks = DeckFolder::within(&app.saves).decks();
    let mut shelf = app.shelf();
    decks.iter().for_each(|deck| _ = shelf.offer(deck, Variant::Ordinary));
    super::lobby::refresh(app, &mut shelf);
}

/// Any served or real card can be drawn, whoever holds one.
pub fn side(app: &App, key: &str) -> Option<Side> {
    let (index, real) = {
        let shelf = app.shelf();
        (shelf.cards().index(), Arc::clone(&shelf.real))
    };
    index.side(key).or_else(|| real.if_read()?.side(key))
}

/// Counts a guest's request among the slow ones, if it is one.
pub fn allow(visit: &Visit, request: &Request) -> Result<(), Refusal> {
    if matches!(request, Request::Complete(_) | Request::Read { .. }) { visit.client.allow_slow_work() } else { Ok(()) }
}

/// The shelf is let go first, since the real cards take a while to read.
fn with_builder<T>(app: &App, work: impl FnOnce(DeckBuilder<'_>) -> Result<T, String>) -> Result<T, Refusal> {
    let (index, real) = {
        let shelf = app.shelf();
        (shelf.cards().index(), Arc::clone(&shelf.real))
    };
    Ok(work(DeckBuilder::constructed(&index, &real))?)
}

async fn ask(visit: Visit, Json(request): Json<Request>) -> Response {
    let allowed = allow(&visit, &request);
    visit.run(move |app, _| allowed.and_then(|()| with_builder(app, |builder| builder.answer(request)))).await
}

/// A guest is told of no file.
fn choices(shelf: &Shelf, person: PersonId) -> Vec<Choice> {
    let bundled: Vec<&str> = shelf.bundled(Variant::Ordinary).chain(shelf.bundled(Variant::Commander)).collect();
    let is_file = |key: &String| person == HOST && key != RANDOM_DECK && !bundled.contains(&key.as_str());
    let files = shelf.keys(Variant::Ordinary).into_iter().filter(is_file).map(|key| (key, false));
    let choice = |(key, is_bundled): (String, bool)| {
        let name = shelf.list(&key, is_bundled).ok().and_then(|list| list.name).unwrap_or_else(|| key.clone());
        Choice { key, name, is_bundled }
    };
    files.chain(bundled.iter().map(|&key| (key.to_owned(), true))).map(choice).collect()
}

async fn decks(visit: Visit, Json(()): Json<()>) -> Response {
    visit.run(|app, person| Ok(choices(&app.shelf(), person))).await
}

async fn open(visit: Visit, Json(key): Json<String>) -> Response {
    let work = move |app: &Arc<App>, person| {
        let shelf = app.shelf();
        // The page picks from a list: it cannot have any other file read.
        let choice = choices(&shelf, person).into_iter().find(|it| it.key == key).ok_or("There is no such deck.")?;
        let list = shelf.list(&key, choice.is_bundled)?;
        drop(shelf);
        let (deck, notes) = with_builder(app, |builder| builder.deck_of(&list, Variant::Ordinary))?;
        Ok(Reply::Deck { deck, notes })
    };
    visit.run(work).await
}

/// The host's one deck file with this name, if a plain list can replace it.
fn file_named(shelf: &Shelf, name: &str) -> Option<PathBuf> {
    let mut files = choices(shelf, HOST).into_iter().filter(|it| !it.is_bundled && it.name == name);
    files.next().filter(|it| files.next().is_none() && is_plain_list(Path::new(&it.key))).map(|it| it.key.into())
}

async fn save(visit: Visit, Json(SaveRequest { deck, may_replace }): Json<SaveRequest>) -> Response {
    let work = move |app: &Arc<App>, person: PersonId| -> Result<Saving, Refusal> {
        person.require_host()?;
        let deck = deck.tidy()?;
        let list = with_builder(app, |builder| Ok(builder.list(&deck)))?;
        let file = file_named(&app.shelf(), &deck.name);
        let saving = match file {
            Some(file) => save_deck_as(&file, &list, may_replace)?,
            None => DeckFolder::within(&app.saves).save(&deck.name, &list, may_replace)?,
        };
        offer_saved(app);
        Ok(saving)
    };
    visit.run(work).await
}
