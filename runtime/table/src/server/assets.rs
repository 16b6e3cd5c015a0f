//! The page's files, compiled into the binary.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

macro_rules! page {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = page![
    "api.js",
    "banners.js",
    "base.css",
    "builder/builder.css",
    "builder/builder.js",
    "builder/cards.js",
    "builder/columns.js",
    "builder/divider.js",
    "builder/faults.js",
    "builder/latest.js",
    "builder/lists.js",
    "builder/screen.js",
    "builder/search.js",
    "builder/statistics.js",
    "card.css",
    "connection.js",
    "dom.js",
    "focus.js",
    "friends.js",
    "game.js",
    "game/arrows.js",
    "game/battlefield.js",
    "game/card.js",
    "game/choosing.js",
    "game/declaration.js",
    "game/fit.js",
    "game/input.js",
    "game/keys.js",
    "game/notes.js",
    "game/players.js",
    "game/prompt.css",
    "game/prompt.js",
    "game/reading.js",
    "game/seats.css",
    "game/seats.js",
    "game/side.css",
    "game/side.js",
    "game/steps.js",
    "game/table.css",
    "game/tile.css",
    "game/zones.js",
    "guard.js",
    "icon.svg",
    "index.html",
    "limited/drafting.js",
    "limited/event.js",
    "limited/host.js",
    "limited/limited.css",
    "limited/matches.js",
    "limited/planning.js",
    "limited/screen.js",
    "lobby.css",
    "lobby.js",
    "main.js",
    "overlay.css",
    "overlay.js",
    "quest/boosters.js",
    "quest/choosing.js",
    "quest/duels.js",
    "quest/quest.css",
    "quest/quest.js",
    "quest/record.js",
    "quest/screen.js",
    "quest/shop.js",
    "screens.js",
    "symbols.js",
];

pub async fn serve(uri: Uri) -> Response {
    let wanted = uri.path().strip_prefix('/').filter(|name| !name.is_empty()).unwrap_or("index.html");
    if wanted == "names.ttf" {
        let headers = [(header::CONTENT_TYPE, "font/ttf"), (header::CACHE_CONTROL, "max-age=86400")];
        return (headers, cardwright_render::NAME_FONT).into_response();
    }
    let Some(&(name, content)) = FILES.iter().find(|file| file.0 == wanted) else {
        return (StatusCode::NOT_FOUND, "There is no such page.\n").into_response();
    };
    let media_type = match name.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    };
    ([(header::CONTENT_TYPE, media_type)], content).into_response()
}
