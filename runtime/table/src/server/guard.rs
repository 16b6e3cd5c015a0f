//! Decides who a request is from, and whether it may come in.
//!
//! A plain table trusts this computer, and keeps out the other sites that its browser visits. A table among friends
//! trusts only tokens.

use std::collections::VecDeque;
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::body::{Body, to_bytes};
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use subtle::ConstantTimeEq;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::app::{App, Refusal, Visit, lock};
use super::people::{HOST, Person, PersonId, new_token};
use super::repeats::{self, Replies};
use super::socket;

/// The largest request, in bytes, and how long it may take to arrive.
const MAX_BODY: usize = 1 << 18;
const BODY_TIME: Duration = Duration::from_secs(30);
/// How many pages one person can have open.
const MAX_GUEST_SOCKETS: usize = 8;
const MAX_HOST_SOCKETS: usize = 32;
/// A guest's rates, as the time that each takes to come back and how many can be used at once.
const REQUESTS: (Duration, u32) = (Duration::from_millis(25), 400);
const PICTURES: (Duration, u32) = (Duration::from_millis(20), 2000);
const SLOW_WORK: (Duration, u32) = (Duration::from_secs(5), 10);
const COOKIE: &str = "cardwright-";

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

/// Whoever holds one person's link.
pub struct Client {
    pub person: PersonId,
    pub replies: Replies,
    token: String,
    picture_token: String,
    /// Each opens one WebSocket. Proxies log the one header that a page can give that, so it must not hold the token.
    tickets: Mutex<VecDeque<String>>,
    requests: DefaultDirectRateLimiter,
    pictures: DefaultDirectRateLimiter,
    slow_work: DefaultDirectRateLimiter,
    sockets: Arc<Semaphore>,
}

/// All whom a request for a picture could be from: a browser with several links open sends the cookie of each.
#[derive(Clone)]
pub struct Viewers(pub Vec<PersonId>);

impl Client {
    pub fn new(person: &Person) -> Self {
        let limiter = |(period, burst)| {
            let quota = Quota::with_period(period).zip(NonZeroU32::new(burst)).expect("neither is zero");
            RateLimiter::direct(quota.0.allow_burst(quota.1))
        };
        Self {
            person: person.id,
            replies: Replies::default(),
            token: person.token.clone(),
            picture_token: person.picture_token.clone(),
            tickets: Mutex::default(),
            requests: limiter(REQUESTS),
            pictures: limiter(PICTURES),
            slow_work: limiter(SLOW_WORK),
            sockets: Semaphore::new(if person.id == HOST { MAX_HOST_SOCKETS } else { MAX_GUEST_SOCKETS }).into(),
        }
    }

    pub fn is_for(&self, person: &Person) -> bool {
        self.token == person.token
    }

    /// Each link has a cookie of its own, so that one browser can have several open.
    pub fn cookie(&self, headers: &HeaderMap) -> String {
        let is_secure = text(headers, header::ORIGIN).any(|origin| origin.starts_with("https:"));
        let (token, secure) = (&self.picture_token, if is_secure { "; Secure" } else { "" });
        format!("{COOKIE}{:08x}={token}; HttpOnly; SameSite=Strict{secure}", crc32fast::hash(token.as_bytes()))
    }

    pub fn issue_ticket(&self) -> String {
        let (mut tickets, ticket) = (lock(&self.tickets), new_token());
        tickets.truncate(MAX_HOST_SOCKETS);
        tickets.push_front(ticket.clone());
        ticket
    }

    fn take_ticket(&self, headers: &HeaderMap) -> bool {
        let mut tickets = lock(&self.tickets);
        let mut offered = text(headers, header::SEC_WEBSOCKET_PROTOCOL).flat_map(|it| it.split(','));
        let position = offered.find_map(|given| tickets.iter().position(|ticket| is(given, ticket)));
        position.and_then(|it| tickets.remove(it)).is_some()
    }

    pub fn allow_request(&self) -> Result<(), Refusal> {
        self.allow(&self.requests)
    }

    /// For what loads cards, or plays a game again.
    pub fn allow_slow_work(&self) -> Result<(), Refusal> {
        self.allow(&self.slow_work)
    }

    pub fn allow_socket(&self) -> Result<OwnedSemaphorePermit, Refusal> {
        let refusal = |_| Refusal::new(StatusCode::TOO_MANY_REQUESTS, "This link is open in too many tabs.");
        Arc::clone(&self.sockets).try_acquire_owned().map_err(refusal)
    }

    fn allow(&self, limiter: &DefaultDirectRateLimiter) -> Result<(), Refusal> {
        if self.person == HOST || limiter.check().is_ok() {
            return Ok(());
        }
        Err(Refusal::new(StatusCode::TOO_MANY_REQUESTS, "That is too much at once. Wait a few seconds."))
    }
}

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
        true => holds_link(&parts.headers, client, is_picture),
        false => client.person == HOST,
    });
    let stranger =
        || Refusal::new(StatusCode::UNAUTHORIZED, "This table is private. Open the link that you were sent.");
    let client = Arc::clone(clients.first().ok_or_else(stranger)?);
    client.allow(if is_picture { &client.pictures } else { &client.requests })?;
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

/// A token comes in a header and never in an address, which proxies log and browsers pass on.
fn holds_link(headers: &HeaderMap, client: &Client, takes_cookies: bool) -> bool {
    let mut bearers = text(headers, header::AUTHORIZATION).filter_map(|it| it.strip_prefix("Bearer "));

    let mut cookies = text(headers, header::COOKIE).flat_map(|it| it.split(';')).filter_map(|it| it.split_once('='));
    bearers.any(|it| is(it, &client.token))
        || takes_cookies && cookies.any(|(_, value)| is(value, &client.picture_token))
}

fn is(given: &str, secret: &str) -> bool {
    given.trim().as_bytes().ct_eq(secret.as_bytes()).into()
}

fn text(headers: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    headers.get_all(name).into_iter().filter_map(|value| value.to_str().ok())
}
