//! What can go on at a table besides single games. An activity has a line in each item here.

use std::sync::Arc;

use axum::Router;
use cardwright_render::Side;
use serde::{Deserialize, Serialize};

use super::app::App;
use super::game::GameId;
use super::people::PersonId;
use super::room::Room;

/// It is saved and restored with the room.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Activities {}

/// What one person may know of them. Each field is one of the page's state.
#[derive(Serialize)]
pub struct ActivityStates {}

/// Whose game a game is. The page asks the screen of this name what to offer during and after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Lobby,
    Limited,
    Quest,
}

pub(super) fn states(_room: &Room, _person: PersonId) -> ActivityStates {
    ActivityStates {}
}

/// Their paths begin with `/api/`, and their handlers take a [`Visit`](super::app::Visit).
pub(super) fn routes() -> Router {
    Router::new()
}

/// A game has changed, and the room is about to be saved.
pub(super) fn after_move(_room: &mut Room, _game: GameId) {}

/// A friend is about to be removed. They have conceded their games.
pub(super) fn before_removal(_room: &mut Room, _person: PersonId) {}

/// The server has started, with the room as it was saved or a new one. No lock is held.
pub(super) fn restore(_app: &Arc<App>) {}

/// What a picture's key stands for, if it is no game's. No lock is held.
pub(super) fn side(_app: &App, _person: PersonId, _key: &str) -> Option<Side> {
    None
}
