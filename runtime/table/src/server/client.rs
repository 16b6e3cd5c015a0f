//! One link's secrets, and the limits on what its holder can ask for.

use std::collections::VecDeque;
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::http::{HeaderMap, HeaderName, StatusCode, header};
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use subtle::ConstantTimeEq;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::app::{Refusal, lock};
use super::people::{HOST, Person, PersonId, new_token};
use super::repeats::Replies;

/// How many pages one person can have open.
const MAX_GUEST_SOCKETS: usize = 8;
const MAX_HOST_SOCKETS: usize = 32;
/// A guest's rates, as the time that each takes to come back and how many can be used at once.
const REQUESTS: (Duration, u32) = (Duration::from_millis(25), 400);
const PICTURES: (Duration, u32) = (Duration::from_millis(20), 2000);
const SLOW_WORK: (Duration, u32) = (Duration::from_secs(5), 10);
/// How many of a guest's requests can be under way. One is carried out while the others wait.
const MAX_PENDING: usize = 32;
const COOKIE: &str = "cardwright-";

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
    pending: Arc<Semaphore>,
    working: Arc<Semaphore>,
}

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
            pending: Semaphore::new(MAX_PENDING).into(),
            working: Semaphore::new(1).into(),
        }
    }

    pub fn is_for(&self, person: &Person) -> bool {
        self.token == person.token
    }

    /// A token comes in a header and never in an address, which proxies log and browsers pass on.
    pub fn is_sender(&self, headers: &HeaderMap, takes_cookies: bool) -> bool {
        let mut bearers = text(headers, header::AUTHORIZATION).filter_map(|it| it.strip_prefix("Bearer "));
        let mut cookies =
            text(headers, header::COOKIE).flat_map(|it| it.split(';')).filter_map(|it| it.split_once('='));
        bearers.any(|it| is(it, &self.token))
            || takes_cookies && cookies.any(|(_, value)| is(value, &self.picture_token))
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

    pub fn take_ticket(&self, headers: &HeaderMap) -> bool {
        let mut tickets = lock(&self.tickets);
        let mut offered = text(headers, header::SEC_WEBSOCKET_PROTOCOL).flat_map(|it| it.split(','));
        let position = offered.find_map(|given| tickets.iter().position(|ticket| is(given, ticket)));
        position.and_then(|it| tickets.remove(it)).is_some()
    }

    pub fn allow_request(&self) -> Result<(), Refusal> {
        self.allow(&self.requests)
    }

    pub fn allow_picture(&self) -> Result<(), Refusal> {
        self.allow(&self.pictures)
    }

    /// Waits for a guest's earlier requests to end, so that however slow those are, they take one thread.
    pub async fn wait_for_turn(&self) -> Result<Option<[OwnedSemaphorePermit; 2]>, Refusal> {
        if self.person == HOST {
            return Ok(None);
        }
        let pending = Arc::clone(&self.pending).try_acquire_owned().map_err(|_| too_much())?;
        Ok(Some([pending, Arc::clone(&self.working).acquire_owned().await?]))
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
        if self.person == HOST || limiter.check().is_ok() { Ok(()) } else { Err(too_much()) }
    }
}

fn too_much() -> Refusal {
    Refusal::new(StatusCode::TOO_MANY_REQUESTS, "That is too much at once. Wait a few seconds.")
}

fn is(given: &str, secret: &str) -> bool {
    given.trim().as_bytes().ct_eq(secret.as_bytes()).into()
}

pub fn text(headers: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    headers.get_all(name).into_iter().filter_map(|value| value.to_str().ok())
}
