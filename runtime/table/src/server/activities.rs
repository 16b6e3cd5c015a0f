//! What can go on at a table besides single games. An activity has a line in each item here.

use std::sync::Arc;

use axum::Router;
use cardwright_render::Side;
use serde::{Deserialize, Serialize};

use super::app::App;
use super::builder;
use super::game::GameId;
use super::limited::{self, Limited, LimitedView};
use super::people::PersonId;
use super::quest::{self, QuestView, Questing};
use super::room::Room;

/// It is saved and restored with the room.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Activities {
    pub(super) limited: Option<Limited>,
    pub(super) quest: Questing,
}

/// What one person may know of them. Each field is one of the page's state.
#[derive(Serialize)]
pub struct ActivityStates {
    /// It changes whenever the served cards may have.
    cards_version: String,
    limited: Option<LimitedView>,
    quest: Option<QuestView>,
}

/// Whose game a game is. The page asks the screen of this name what to offer during and after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Lobby,
    Limited,
    Quest,
}

pub(super) fn states(room: &Room, person: PersonId) -> ActivityStates {
    ActivityStates {
        cards_version: format!("{}-{}", room.run, room.loads),
        limited: room.activities.limited.as_ref().map(|it| it.view(room, person)),
        quest: quest::view(room, person),
    }
}

/// Their paths begin with `/api/`, and their handlers take a [`Visit`](super::app::Visit).
pub(super) fn routes() -> Router {
    Router::new().merge(builder::routes()).merge(limited::routes()).merge(quest::routes())
}

/// A game has changed, and the room is about to be saved.
pub(super) fn after_move(room: &mut Room, game: GameId) {
    limited::after_move(room, game);
    quest::after_move(room, game);
}

/// The room has changed. Work that was left for the background is set going.
pub(super) fn wake(app: &Arc<App>, room: &mut Room) {
    limited::wake(app, room);
}

/// A friend is about to be removed. They have conceded their games.
pub(super) fn before_removal(room: &mut Room, person: PersonId) {
    limited::before_removal(room, person);
}

/// The server has started, with the room as it was saved or a new one. No lock is held.
pub(super) fn restore(app: &Arc<App>) {
    builder::offer_saved(app);
    limited::restore(app);
    quest::restore(app);
}

/// What a picture's key stands for, if it is no game's. No lock is held.
pub(super) fn side(app: &App, _person: PersonId, key: &str) -> Option<Side> {
    limited::side(app, key).or_else(|| builder::side(app, key))
}
