//! The gallery of the user's cards, beside the table.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use cardwright_gallery::Preview;

/// The gallery's address, after the table's.
pub const GALLERY: &str = "gallery/";

pub fn routes<S>(preview: Preview) -> Router<S> {
    Router::new()
        .route("/gallery", get(async || Redirect::temporary(GALLERY)))
        .route("/gallery/", get(serve))
        .route("/gallery/{*name}", get(serve))
        .with_state(Arc::new(preview))
}

/// Compiling and drawing hold up no game.
async fn serve(State(preview): State<Arc<Preview>>, uri: Uri) -> Response {
    let file = move || preview.file(uri.path().strip_prefix('/')?.strip_prefix(GALLERY)?);
    match tokio::task::spawn_blocking(file).await {
        Ok(Some((media_type, content))) => ([(header::CONTENT_TYPE, media_type)], content).into_response(),
        Ok(None) => (StatusCode::NOT_FOUND, "There is no such page.\n").into_response(),
        Err(_) => {
            (StatusCode::INTERNAL_SERVER_ERROR, "Cardwright failed to show this, which is a bug.\n").into_response()
        }
    }
}
