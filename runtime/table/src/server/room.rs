//! What the server keeps between requests, and what the page can ask of it.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::PathBuf;

use cardwright_bots::BotKind;
use cardwright_engine::{Entity, Player};
use cardwright_files::write_numbered;
use cardwright_render::Side;
use serde::{Deserialize, Serialize};

use super::check_seats;
use super::pictures::{Keys, Pictures};
use crate::shelf::DeckSummary;
use crate::{Action, Deal, Preferences, Session, Shelf, Snapshot, position_as_scenario};

pub struct Room {
    shelf: Shelf,
    /// The latest deal, which is proposed again.
    deal: Deal,
    saves: PathBuf,
    session: Option<Session>,
    pictures: Pictures,
    preferences: Preferences,
    /// Counts the changes to the game, so that a click on a page that is out of date is not taken for another move.
    revision: u64,
}

#[derive(Serialize)]
pub struct Refusal {
    error: String,
}

impl<T: Display> From<T> for Refusal {
    fn from(error: T) -> Self {
        Self { error: error.to_string() }
    }
}

/// The choices for a new game.
#[derive(Serialize)]
pub struct Lobby {
    decks: Vec<DeckSummary>,
    bots: Vec<BotKind>,
    proposal: Order,
    /// What is wrong with the card files as they are now.
    errors: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Order {
    decks: Vec<String>,
    bot: BotKind,
    first: Option<Player>,
}

#[derive(Serialize)]
pub struct Table {
    revision: u64,
    preferences: Preferences,
    game: Option<Snapshot>,
    pictures: BTreeMap<Entity, Keys>,
}

#[derive(Deserialize)]
pub struct Deed {
    revision: u64,
    action: Action,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Keepsake {
    Replay,
    Position,
}

#[derive(Serialize)]
pub struct Saved {
    path: String,
}

impl Room {
    pub fn new(mut shelf: Shelf, mut deal: Deal, saves: PathBuf) -> Self {
        deal.decks = deal.decks.iter().map(|deck| shelf.offer(deck, deal.variant)).collect();
        let (pictures, preferences) = Default::default();
        Self { shelf, deal, saves, session: None, pictures, preferences, revision: 0 }
    }

    pub fn seat(&mut self, mut session: Session) {
        session.set_preferences(self.preferences.clone());
        self.session = Some(session);
        self.revision += 1;
    }

    pub fn lobby(&mut self) -> Lobby {
        self.shelf.refresh();
        let variant = self.deal.variant;
        Lobby {
            decks: self.shelf.keys(variant).into_iter().map(|key| self.shelf.summarize(key, variant)).collect(),
            bots: BotKind::ALL.to_vec(),
            proposal: Order { decks: self.deal.decks.clone(), bot: self.deal.bot, first: self.deal.first },
            errors: self.shelf.errors().to_vec(),
        }
    }

    pub fn table(&mut self) -> Table {
        let game = self.session.as_ref().map(Session::snapshot);
        let offer = |(game, session): (&Snapshot, &Session)| self.pictures.offer(&game.view, session.pool());
        let pictures = game.as_ref().zip(self.session.as_ref()).map(offer).unwrap_or_default();
        Table { revision: self.revision, preferences: self.preferences.clone(), game, pictures }
    }

    /// What the page was given this key for.
    pub fn side(&self, key: &str) -> Option<Side> {
        self.pictures.side(key, self.session.as_ref()?.pool(), self.shelf.pool())
    }

    pub fn start(&mut self, Order { decks, bot, first }: Order) -> Result<Table, Refusal> {
        self.shelf.refresh();
        check_seats(decks.len())?;
        // The page picks from a list: it cannot have any other file read.
        if let Some(stranger) = decks.iter().find(|&deck| !self.shelf.keys(self.deal.variant).contains(deck)) {
            return Err(format!("There is no deck \"{stranger}\" to choose.").into());
        }
        let deal = Deal { decks, bot, first, ..self.deal };
        self.seat(self.shelf.deal(&deal)?);
        self.deal = deal.next();
        self.pictures = Pictures::default();
        Ok(self.table())
    }

    pub fn act(&mut self, Deed { revision, action }: Deed) -> Result<Table, Refusal> {
        if revision != self.revision {
            return Err("The game has moved on since that was shown.".into());
        }
        let mut session = self.session()?.clone();
        session.act(action)?;
        self.seat(session);
        Ok(self.table())
    }

    pub fn prefer(&mut self, preferences: Preferences) -> Table {
        self.session.iter_mut().for_each(|session| session.set_preferences(preferences.clone()));
        self.preferences = preferences;
        self.table()
    }

    /// Both kinds of file show the bot's cards, so they go to the disk and never to the page.
    pub fn save(&self, keepsake: Keepsake) -> Result<Saved, Refusal> {
        let session = self.session()?;
        let (stem, extension, text) = match keepsake {
            Keepsake::Replay => ("game", "replay", session.replay().to_text(session.pool())?),
            Keepsake::Position => ("position", "scenario", position_as_scenario(&session.game())),
        };
        let path = write_numbered(&self.saves, stem, extension, text.as_bytes())?;
        Ok(Saved { path: std::path::absolute(&path).unwrap_or(path).display().to_string() })
    }

    fn session(&self) -> Result<&Session, Refusal> {
        self.session.as_ref().ok_or_else(|| "No game has been started.".into())
    }
}
