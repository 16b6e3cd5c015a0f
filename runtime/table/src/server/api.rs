//! What a page can ask for.

use std::sync::Arc;

use axum::extract::Path;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use cardwright_files::write_numbered;
use cardwright_render::{Side, symbol_svg};
use serde::{Deserialize, Serialize};

use super::app::{App, Refusal, Visit};
use super::game::{Consent, GameId, Occasion};
use super::guard::Viewers;
use super::lobby::{self, Edit};
use super::people::{HOST, PersonId};
use super::room::Room;
use super::{activities, socket};
use crate::position::caveat;
use crate::{Action, Preferences};

pub fn routes() -> Router {
    Router::new()
        .route("/join", post(join))
        .route(socket::PATH, get(socket::open))
        .route("/api/act", post(act))
        .route("/api/consent", post(consent))
        .route("/api/prefer", post(prefer))
        .route("/api/name", post(rename))
        .route("/api/plan", post(plan))
        .route("/api/start", post(start))
        .route("/api/friends", post(manage))
        .route("/api/leave", post(leave))
        .route("/api/return", post(go_back))
        .route("/api/save", post(save))
        .route("/picture/card/{key}", get(|visit, viewers, key| draw(visit, viewers, key, Side::svg)))
        .route("/picture/tile/{key}", get(|visit, viewers, key| draw(visit, viewers, key, Side::tile_svg)))
        .route("/picture/symbol/{code}", get(async |Path(code): Path<String>| picture(symbol_svg(&code))))
}

#[derive(Deserialize)]
struct JoinRequest {
    #[serde(default)]
    is_quick: bool,
}

#[derive(Deserialize)]
struct ActRequest {
    occasion: Occasion,
    action: Action,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum FriendsRequest {
    Invite,
    Renew(PersonId),
    Remove(PersonId),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SaveAs {
    Replay,
    Position,
}

#[derive(Serialize)]
struct Saved {
    path: String,
    /// A sentence to add, after a space.
    caveat: &'static str,
}

/// It replies with a ticket for the socket. It is beside the page, so that its cookie is for the page's
/// folder, wherever a proxy has put that.
async fn join(visit: Visit, headers: HeaderMap, Json(JoinRequest { is_quick }): Json<JoinRequest>) -> Response {
    let cookie = visit.app.is_among_friends.then(|| [(header::SET_COOKIE, visit.client.cookie(&headers))]);
    let ticket = visit.client.issue_ticket();
    let work = move |app: &Arc<App>, id| {
        app.change_unsaved(|room| room.person_mut(id).map(|person| person.is_quick = is_quick))?;
        Ok(ticket)
    };
    (cookie, visit.run(work).await).into_response()
}

async fn act(visit: Visit, Json(ActRequest { occasion, action }): Json<ActRequest>) -> Response {
    visit.run(move |app, id| app.change(|room| room.play(occasion.game, |it| it.act(id, occasion, action)))).await
}

async fn consent(visit: Visit, Json(consent): Json<Consent>) -> Response {
    visit.run(move |app, id| app.change(|room| room.play(consent.game, |it| it.consent(id, consent)))).await
}

async fn prefer(visit: Visit, Json(mut preferences): Json<Preferences>) -> Response {
    for stops in [&mut preferences.own_stops, &mut preferences.opponent_stops] {
        stops.sort_unstable();
        stops.dedup();
    }
    visit.run(move |app, id| app.change(|room| room.prefer(id, preferences))).await
}

async fn rename(visit: Visit, Json(name): Json<String>) -> Response {
    let allowed = visit.client.allow_slow_work();
    visit.run(move |app, id| allowed.and_then(|()| app.change(|room| room.rename(id, &name)))).await
}

async fn plan(visit: Visit, Json(edit): Json<Edit>) -> Response {
    let allowed = if matches!(edit, Edit::Paste(..)) { visit.client.allow_slow_work() } else { Ok(()) };
    visit.run(move |app, id| allowed.and_then(|()| lobby::edit(app, id, edit))).await
}

async fn start(visit: Visit, Json(replacing): Json<Option<GameId>>) -> Response {
    visit.run(move |app, id| id.require_host().and_then(|()| lobby::start(app, replacing))).await
}

async fn manage(visit: Visit, Json(order): Json<FriendsRequest>) -> Response {
    let work = move |room: &mut Room| match order {
        FriendsRequest::Invite => room.invite().map(drop),
        FriendsRequest::Renew(HOST) | FriendsRequest::Remove(HOST) => Err("That can be done only to a friend.".into()),
        FriendsRequest::Renew(friend) => room.renew_link(friend),
        FriendsRequest::Remove(friend) => room.person_mut(friend).map(drop).map(|()| room.remove(friend)),
    };
    visit.run(move |app, id| id.require_host().and_then(|()| app.change(work))).await
}

async fn leave(visit: Visit, Json(()): Json<()>) -> Response {
    visit.run(|app, id| app.change(|room| room.person_mut(id).map(|person| person.game = None))).await
}

async fn go_back(visit: Visit, Json(game): Json<GameId>) -> Response {
    let work = move |room: &mut Room, id| {
        room.game(game).and_then(|it| it.seat_of(id)).ok_or("You have no seat in that game.")?;
        room.show_game(id, Some(game));
        Ok(())
    };
    visit.run(move |app, id| app.change(|room| work(room, id))).await
}

/// Both kinds of file show every player's cards, so they go to the disk and never to a page.
async fn save(visit: Visit, Json(kind): Json<SaveAs>) -> Response {
    let work = move |app: &Arc<App>, id: PersonId| -> Result<Saved, Refusal> {
        id.require_host()?;
        let session = app.room().game_to_save()?.session().clone();
        let (stem, extension, text, caveat) = match kind {
            SaveAs::Replay => ("game", "replay", session.replay().to_text(session.pool())?, ""),
            SaveAs::Position => {
                let position = session.replay().position(session.pool(), None);
                let caveat = caveat(&position);
                ("position", "scenario", position.text, caveat)
            }
        };
        let path = write_numbered(&app.saves, stem, extension, text.as_bytes())?;
        Ok(Saved { path: std::path::absolute(&path).unwrap_or(path).display().to_string(), caveat })
    };
    visit.run(work).await
}

/// Draws outside the room, so that no game waits for it.
async fn draw(
    Visit { app, .. }: Visit,
    Extension(Viewers(people)): Extension<Viewers>,
    Path(key): Path<String>,
    draw: fn(&Side) -> String,
) -> Response {
    let task = tokio::task::spawn_blocking(move || {
        let in_game = people.iter().find_map(|&person| app.room().side(person, &key));
        let side = in_game.or_else(|| people.iter().find_map(|&person| activities::side(&app, person, &key)));
        side.map(|side| draw(&side.small()))
    });
    task.await.map_or_else(|_| Refusal::bug().into_response(), picture)
}

/// The page would flicker if it had to ask for its pictures again after each move.
fn picture(svg: Option<String>) -> Response {
    let headers = [(header::CONTENT_TYPE, "image/svg+xml"), (header::CACHE_CONTROL, "private, max-age=86400")];
    svg.map_or_else(
        || (StatusCode::NOT_FOUND, "There is no such picture.\n").into_response(),
        |svg| (headers, svg).into_response(),
    )
}
