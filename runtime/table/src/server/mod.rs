//! The table in a browser: an embedded page, and the small JSON interface that it uses.

mod assets;
mod gallery;
mod guard;
mod pictures;
mod room;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use cardwright_gallery::Preview;
use cardwright_render::{Side, symbol_svg};
use serde::Serialize;

pub use self::gallery::GALLERY;
use self::room::{Refusal, Room};
use crate::{Deal, Session, Shelf};

/// The largest request, in bytes.
const MAX_REQUEST: usize = 1 << 18;

type Shared = State<Arc<Mutex<Room>>>;

/// A port that only this computer can reach.
pub struct Loopback(TcpListener);

impl Loopback {
    /// Port 0 takes any that is free.
    ///
    /// # Errors
    ///
    /// When the port cannot be had.
    pub fn bind(port: u16) -> io::Result<Self> {
        TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map(Self)
    }

    /// # Errors
    ///
    /// When the system cannot tell.
    pub fn url(&self) -> io::Result<String> {
        Ok(format!("http://{}/", self.0.local_addr()?))
    }
}

/// A game of so many players, which the page has no room for.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("the browser table seats two players, and this game has {0}; `cardwright play` seats up to eight")]
pub struct TooManySeats(usize);

/// # Errors
///
/// When the page cannot show a game of so many players.
pub fn check_seats(seats: usize) -> Result<(), TooManySeats> {
    if seats > 2 { Err(TooManySeats(seats)) } else { Ok(()) }
}

/// One table, with at most one game on it.
pub struct Server {
    room: Room,
}

impl Server {
    /// `deal` is what the page proposes for a new game. Saved games go to the folder `saves`.
    pub fn new(shelf: Shelf, deal: Deal, saves: PathBuf) -> Self {
        Self { room: Room::new(shelf, deal, saves) }
    }

    /// Puts a game on the table.
    ///
    /// # Errors
    ///
    /// When the page cannot show it.
    pub fn seat(&mut self, session: Session) -> Result<(), TooManySeats> {
        check_seats(session.replay().setup.sides.len())?;
        self.room.seat(session);
        Ok(())
    }

    /// Serves the table and the gallery until the process ends.
    ///
    /// # Errors
    ///
    /// When the socket fails.
    pub fn run(self, Loopback(listener): Loopback, preview: Preview) -> io::Result<()> {
        let router = Router::new()
            .route("/api/lobby", get(|room: Shared| visit(room, |room| Ok(room.lobby()))))
            .route("/api/table", get(|room: Shared| visit(room, |room| Ok(room.table()))))
            .route("/picture/card/{key}", get(|room: Shared, Path(key)| draw(room, key, Side::svg)))
            .route("/picture/tile/{key}", get(|room: Shared, Path(key)| draw(room, key, Side::tile_svg)))
            .route("/picture/symbol/{code}", get(async |Path(code): Path<String>| picture(symbol_svg(&code))))
            .route("/api/new", post(|room: Shared, Json(order)| visit(room, |room| room.start(order))))
            .route("/api/act", post(|room: Shared, Json(deed)| visit(room, |room| room.act(deed))))
            .route("/api/prefer", post(|room: Shared, Json(wishes)| visit(room, |room| Ok(room.prefer(wishes)))))
            .route("/api/save", post(|room: Shared, Json(what)| visit(room, move |room| room.save(what))))
            .merge(gallery::routes(preview))
            .fallback(get(assets::serve))
            .layer(DefaultBodyLimit::max(MAX_REQUEST))
            .layer(middleware::from_fn(guard::admit))
            .with_state(Arc::new(Mutex::new(self.room)));
        listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await })
    }
}

/// Does some work in the room, on a thread where compiling and a bot's thinking hold nothing else up.
async fn visit<T: Serialize + Send + 'static>(
    State(room): Shared,
    work: impl FnOnce(&mut Room) -> Result<T, Refusal> + Send + 'static,
) -> Response {
    // The room changes only once an action has succeeded, so it is sound even after a panic.
    let task = tokio::task::spawn_blocking(move || work(&mut room.lock().unwrap_or_else(PoisonError::into_inner)));
    match task.await {
        Ok(Ok(reply)) => Json(reply).into_response(),
        Ok(Err(refusal)) => (StatusCode::CONFLICT, Json(refusal)).into_response(),
        Err(_) => {
            let refusal = Refusal::from("Cardwright failed on that move, which is a bug. Save the game to report it.");
            (StatusCode::INTERNAL_SERVER_ERROR, Json(refusal)).into_response()
        }
    }
}

/// Draws outside the room, so that the game does not wait for it.
async fn draw(State(room): Shared, key: String, draw: fn(&Side) -> String) -> Response {
    let task = tokio::task::spawn_blocking(move || {
        let side = room.lock().unwrap_or_else(PoisonError::into_inner).side(&key);
        side.map(|side| draw(&side.small()))
    });
    task.await.map_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response(), picture)
}

/// The page is built anew after each move, and would flicker if it had to ask for its pictures again.
fn picture(svg: Option<String>) -> Response {
    let headers = [(header::CONTENT_TYPE, "image/svg+xml"), (header::CACHE_CONTROL, "private, max-age=86400")];
    svg.map_or_else(
        || (StatusCode::NOT_FOUND, "There is no such picture.\n").into_response(),
        |svg| (headers, svg).into_response(),
    )
}
