//! Decides who a request is from, and whether it may come in.
//!
//! A plain table trusts this computer, and keeps out the other sites that its browser visits. A table among friends
//! trusts only tokens.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, to_bytes};
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::app::{App, Refusal, Visit};
use super::client::text;
use super::people::{HOST, PersonId};
use super::{repeats, socket};

/// The largest request, in bytes, and how long it may take to arrive.
const MAX_BODY: usize = 1 << 18;
const BODY_TIME: Duration = Duration::from_secs(30);

const RESPONSE_HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

/// All whom a request for a picture could be from: a browser with several links open sends the cookie of each.
#[derive(Clone)]
pub struct Viewers(pub Vec<PersonId>);

/// For every request. The page's own files hold nothing of the host's, and need nothing more.
pub async fn screen(State(app): State<Arc<App>>, request: Request, next: Next) -> Response {
    let mut response = match objection(request.headers(), request.uri().path(), app.is_among_friends) {
        Some(objection) => Refusal::forbidden(objection).into_response(),
        None => next.run(request).await,
    };
    for (name, value) in RESPONSE_HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

fn objection(headers: &HeaderMap, path: &str, is_among_friends: bool) -> Option<&'static str> {
    // Browsers leave out `Origin` on some requests. A link to the page itself is harmless.
    let mut is_foreign =
        path != "/" && headers.get("sec-fetch-site").is_some_and(|site| site != "same-origin" && site != "none");
    // A proxy gives a table any name, and no other site has a token to send.
    if !is_among_friends {
        // A site can point a name of its own at 127.0.0.1, but its requests then carry that name.
        let Some(host) = text(headers, header::HOST).next().filter(|host| is_loopback(host)) else {
            return Some("This table answers only to 127.0.0.1 and localhost.");
        };
        is_foreign |= headers.get(header::ORIGIN).is_some_and(|origin| *origin != format!("http://{host}"));
    }
    is_foreign.then_some("This table takes requests only from its own page.")
}

/// Any port will do, so that the table works through a forwarded one.
fn is_loopback(host: &str) -> bool {
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")
}

/// For all but the page's own files.
pub async fn admit(State(app): State<Arc<App>>, request: Request, next: Next) -> Result<Response, Refusal> {
    let (mut parts, body) = request.into_parts();
    let is_gallery = parts.uri.path().starts_with("/gallery");
    let is_picture = parts.method == Method::GET && (is_gallery || parts.uri.path().starts_with("/picture/"));
    let mut clients = app.clients();
    clients.retain(|client| match app.is_among_friends {
        true if parts.uri.path() == socket::PATH => client.take_ticket(&parts.headers),
        true => client.is_sender(&parts.headers, is_picture),
        false => client.person == HOST,
    });
    let stranger =
        || Refusal::new(StatusCode::UNAUTHORIZED, "This table is private. Open the link that you were sent.");
    let client = Arc::clone(clients.first().ok_or_else(stranger)?);
    if is_picture { client.allow_picture() } else { client.allow_request() }?;
    if is_gallery {
        client.person.require_host()?;
    }
    let body = match tokio::time::timeout(BODY_TIME, to_bytes(body, MAX_BODY)).await {
        Ok(Ok(body)) => body,
        Ok(Err(_)) => {
            let message = format!("A request can have at most {} KiB.", MAX_BODY >> 10);
            return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, message));
        }
        Err(_) => return Err(Refusal::new(StatusCode::REQUEST_TIMEOUT, "The request took too long to arrive.")),
    };
    let (visit, is_post) = (Visit { app, client }, parts.method == Method::POST);
    parts.extensions.insert(visit.clone());
    parts.extensions.insert(Viewers(clients.iter().map(|it| it.person).collect()));
    let request = Request::from_parts(parts, Body::from(body));
    if is_post { repeats::run_once(&visit, request, next).await } else { Ok(next.run(request).await) }
}
