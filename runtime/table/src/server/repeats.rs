//! Lets a page send a request again when it got no answer. It is carried out once, and each try gets the same reply.

use std::collections::VecDeque;
use std::sync::Mutex;

use axum::body::{Body, Bytes, to_bytes};
use axum::extract::Request;
use axum::http::response::Parts;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use tokio::sync::watch;

use super::app::{Refusal, Visit, lock};

/// How many of a person's replies are kept.
const REMEMBERED: usize = 32;

type Reply = watch::Receiver<Option<(Parts, Bytes)>>;

/// A person's latest requests, by their keys.
#[derive(Default)]
pub struct Replies(Mutex<VecDeque<(String, Reply)>>);

/// A key begins with the run of the server that the page knew, since no other can tell whether it was carried out.
pub async fn run_once(visit: &Visit, request: Request, next: Next) -> Result<Response, Refusal> {
    let Some(key) = request.headers().get("idempotency-key").and_then(|it| it.to_str().ok()).map(str::to_owned) else {
        return Ok(next.run(request).await);
    };
    if !key.starts_with(&visit.app.run) {
        return Err("The table was restarted meanwhile. Look at it, and try again if need be.".into());
    }
    let mut reply = {
        let mut replies = lock(&visit.client.replies.0);
        replies.iter().find(|it| it.0 == key).map(|it| it.1.clone()).unwrap_or_else(|| {
            let (sender, reply) = watch::channel(None);
            replies.truncate(REMEMBERED - 1);
            replies.push_front((key, reply.clone()));
            // It goes on if the connection drops.
            tokio::spawn(async move {
                let (parts, body) = next.run(request).await.into_parts();
                sender.send_replace(to_bytes(body, usize::MAX).await.ok().map(|body| (parts, body)));
            });
            reply
        })
    };
    let (parts, body) =
        reply.wait_for(Option::is_some).await.ok().and_then(|it| it.clone()).ok_or_else(Refusal::bug)?;
    Ok((parts, Body::from(body)).into_response())
}
