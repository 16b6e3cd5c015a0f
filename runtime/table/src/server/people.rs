//! The people at a table: the host, and the friends whom they have invited.

use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use cardwright_files::{name_key, terminal_safe};
use serde::{Deserialize, Serialize};

use super::app::Refusal;
use super::game::GameId;
use crate::Preferences;

/// The most friends: a table of eight, at which the host need not sit.
pub const MAX_FRIENDS: usize = 8;
const MAX_NAME: usize = 24;

/// No one else ever gets the id of a friend who was removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PersonId(pub(super) u32);

/// Whoever runs the server.
pub const HOST: PersonId = PersonId(0);

impl PersonId {
    pub fn require_host(self) -> Result<(), Refusal> {
        if self == HOST { Ok(()) } else { Err(Refusal::forbidden("Only the host can do that.")) }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Person {
    pub id: PersonId,
    /// Empty until they give one.
    pub(super) given_name: String,
    /// What their link ends in.
    pub(super) token: String,
    /// For their cookie, which a browser also sends to the other ports of a host. So it opens only pictures.
    pub(super) picture_token: String,
    pub(super) preferences: Preferences,
    /// The game that their page shows.
    pub game: Option<GameId>,
    /// They want no pauses.
    #[serde(skip)]
    pub(super) is_quick: bool,
    #[serde(skip)]
    pub(super) connections: usize,
}

impl Person {
    pub(super) fn new(id: PersonId) -> Self {
        Self {
            id,
            given_name: String::new(),
            token: new_token(),
            picture_token: new_token(),
            preferences: Preferences::default(),
            game: None,
            is_quick: false,
            connections: 0,
        }
    }

    pub fn name(&self) -> String {
        match self.id {
            _ if !self.given_name.is_empty() => self.given_name.clone(),
            HOST => "Host".to_owned(),
            PersonId(number) => format!("Friend {number}"),
        }
    }

    /// Whether they have a page open.
    pub fn is_connected(&self) -> bool {
        self.connections > 0
    }
}

/// 128 bits of the system's randomness.
pub(super) fn new_token() -> String {
    URL_SAFE_NO_PAD.encode([random(), random()].map(u64::to_le_bytes).concat())
}

pub(super) fn random() -> u64 {
    getrandom::u64().expect("the system gives random numbers")
}

/// A name that reads well in a sentence of the log, and passes for no one else's there.
pub(super) fn check_name<'a>(name: &str, mut others: impl Iterator<Item = &'a Person>) -> Result<String, Refusal> {
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    let key = name_key(&name);
    let is_reserved = matches!(key.split(' ').next(), Some("you" | "your" | "player" | "friend" | "host"));
    let is_plain = |letter: char| letter.is_alphanumeric() || " -_.'’".contains(letter) || !letter.is_ascii();
    if name.chars().count() > MAX_NAME {
        Err(format!("A name has at most {MAX_NAME} letters.").into())
    } else if terminal_safe(&name) != name || !name.chars().all(is_plain) || !name.contains(char::is_alphanumeric) {
        Err("Write a name with letters, digits, spaces and - _ . ' only.".into())
    } else if is_reserved || others.any(|it| name_key(&it.given_name) == key) {
        Err(format!("\"{name}\" would be taken for someone else. Choose another name.").into())
    } else {
        Ok(name)
    }
}
