//! The table in a browser: an embedded page, the requests that it makes, and the state that it is sent.

pub mod activities;
mod api;
pub mod app;
mod assets;
mod builder;
mod client;
mod gallery;
pub mod game;
mod guard;
mod limited;
mod listener;
mod lobby;
mod pacing;
pub mod people;
mod pictures;
mod quest;
mod repeats;
pub mod room;
mod socket;
mod store;

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::routing::get;
use axum::{Router, middleware};
use cardwright_bots::BotKind;
use cardwright_engine::{Player, Variant};
use cardwright_gallery::Preview;
use serde::Serialize;

use self::activities::Origin;
use self::app::{App, Refusal};
pub use self::gallery::GALLERY;
use self::game::Game;
pub use self::listener::Listener;
use self::lobby::{Occupant, Plan, PlannedSeat};
use self::people::{HOST, Person};
use self::room::Room;
use self::store::{Launch, Store};
use crate::{Session, Shelf};

/// How often the card files are looked at while the host has a page open.
const WATCH_PERIOD: Duration = Duration::from_millis(1500);

/// How a table is to be kept.
pub struct Settings {
    /// Everyone needs a link, and friends can be invited.
    pub is_among_friends: bool,
    /// The folder for saved games, and for the table itself.
    pub saves: PathBuf,
    /// The table that is saved there is set aside.
    pub starts_anew: bool,
    /// The first game's, after which each adds 1. Without it, each is drawn by chance.
    pub seed: Option<u64>,
}

/// The game that a command asks for.
#[derive(Debug)]
pub struct Proposal {
    /// A bot, or else a person, and a deck or else the lobby's choice. The first person is the host.
    pub seats: Vec<(Option<BotKind>, Option<String>)>,
    pub rules: Variant,
    pub first: Option<Player>,
}

/// What is on the table when the server starts.
pub enum Opening {
    Lobby,
    Deal,
    Resume(Box<Session>),
}

/// One person's way in.
#[derive(Serialize)]
pub struct Link {
    /// Their first seat in the next game, if they have one.
    pub seat: Option<Player>,
    pub name: String,
    pub url: String,
}

/// One table, with its people and their games.
pub struct Server {
    shelf: Shelf,
    room: Room,
    store: Option<Store>,
    saves: PathBuf,
    is_restored: bool,
    notes: Vec<String>,
}

/// A server that has its port, and has yet to answer on it.
pub struct Ready {
    app: Arc<App>,
    listener: Listener,
    /// The address that the host opens.
    pub url: String,
    /// The host's and each friend's, if the table is among friends.
    pub links: Vec<Link>,
    /// What the host should know.
    pub notes: Vec<String>,
}

impl Server {
    /// Restores the table that was saved, if there is one.
    ///
    /// # Errors
    ///
    /// When a table among friends cannot be kept or restored. A plain one then runs without being saved.
    pub fn open(shelf: Shelf, settings: Settings) -> Result<Self, String> {
        let Settings { is_among_friends, saves, starts_anew, seed } = settings;
        let (mut room, mut notes) = (Room::new(is_among_friends, Arc::clone(shelf.pool())), Vec::new());
        room.next_seed = seed;
        let opened = Store::open(&saves, is_among_friends).and_then(|mut store| {
            let earlier = if starts_anew { store.set_aside()? } else { None };
            notes.extend(earlier.map(|path| format!("the earlier table is kept as {}", path.display())));
            Ok((!starts_anew && store.load(&mut room, &shelf)?, Some(store)))
        });
        let (is_restored, store) = match opened {
            Err(cause) if !is_among_friends => {
                notes.push(format!("this table will not be saved: {cause}"));
                (false, None)
            }
            opened => opened?,
        };
        Ok(Self { shelf, room, store, saves, is_restored, notes })
    }

    /// The port that the links were last given out with.
    pub fn earlier_port(&self) -> Option<u16> {
        self.store.as_ref().filter(|_| self.room.is_among_friends)?.launch.port
    }

    pub fn shelf(&self) -> &Shelf {
        &self.shelf
    }

    /// Whether the restored table stays as it is. A game among friends is not given up to a command that was only meant to bring
    /// it back.
    pub fn goes_on(&self, proposal: &Proposal, opening: &Opening) -> bool {
        let is_repeated = self.store.as_ref().is_some_and(|store| store.launch.game == describe(proposal, opening));
        let is_playing = self.room.lobby.game.and_then(|id| self.room.game(id)).is_some_and(|game| !game.is_over());
        self.is_restored && self.room.is_among_friends && (is_repeated || is_playing)
    }

    /// `public_url` is where friends reach the table, if that is through a proxy.
    ///
    /// # Errors
    ///
    /// When the game cannot be dealt, or the table among friends cannot be saved.
    pub fn prepare(
        mut self,
        listener: Listener,
        public_url: Option<String>,
        proposal: &Proposal,
        opening: Opening,
    ) -> Result<Ready, String> {
        let goes_on = self.goes_on(proposal, &opening);
        let (is_among_friends, room) = (self.room.is_among_friends, &mut self.room);
        let address = listener.address().and_then(|it| Ok((it, listener.urls()?))).map_err(|it| it.to_string());
        let (address, [mut url, reachable]) = address?;
        if !is_among_friends && !address.ip().is_loopback() {
            return Err("only a table among friends can listen beyond this computer".to_owned());
        }
        let launch = Launch { game: describe(proposal, &opening), port: Some(address.port()) };
        let is_repeated = self.store.as_ref().is_some_and(|store| store.launch.game == launch.game);
        let asks_for_game = !matches!(opening, Opening::Lobby);
        if let Some(store) = &mut self.store {
            store.launch = launch;
            if goes_on {
                let rest = if asks_for_game && !is_repeated { ", and not the one that you named" } else { "" };
                let path = store.path().display();
                self.notes.push(format!("the table in {path} goes on{rest}; --new starts another, with new links"));
            }
        }
        if goes_on {
            let named = proposal.seats.iter().filter_map(|(_, deck)| deck.as_ref());
            named.for_each(|deck| _ = self.shelf.offer(deck, proposal.rules));
        } else {
            room.lobby.plan = plan(room, &mut self.shelf, proposal).map_err(|it| it.error)?;
        }
        if !is_among_friends && room.person(HOST).is_some_and(|host| host.game == room.lobby.game) {
            room.show_game(HOST, None);
        }
        if let Some(public_url) = &public_url {
            url.clone_from(public_url);
        }
        room.public_url = public_url.or((!address.ip().is_loopback()).then_some(reachable));

        let app = App::new(self.shelf, self.room, self.store, self.saves);
        drop(app.refresh_shelf());
        match opening {
            Opening::Deal if !goes_on => {
                let replacing = app.room().lobby.game;
                lobby::start(&app, replacing).map_err(|it| it.error)?;
            }
            Opening::Resume(session) if !goes_on => app.change(|room| {
                let people = room.lobby.plan.seats.iter().map(|seat| seat.occupant.person()).collect();
                lobby::seat(room, Game::new(*session, people, Origin::Lobby));
            }),
            _ => app.change(|_| {}),
        }
        activities::restore(&app);
        let room = app.room();
        self.notes.extend(room.warning.clone());
        let link = |person: &Person| Link {
            seat: room.lobby.seat_of(person.id),
            name: person.name(),
            url: format!("{}#{}", room.public_url.as_ref().filter(|_| person.id != HOST).unwrap_or(&url), person.token),
        };
        let links: Vec<Link> = room.people().iter().filter(|_| is_among_friends).map(link).collect();
        let url = links.first().map_or(url, |host| host.url.clone());
        drop(room);
        Ok(Ready { app, listener, url, links, notes: self.notes })
    }
}

/// It tells one command from another.
fn describe(proposal: &Proposal, opening: &Opening) -> String {
    let resumed = if let Opening::Resume(session) = opening { Some(session.replay()) } else { None };
    format!("{proposal:?} {:?}", resumed.map(|replay| (replay.setup.seed, replay.answers.len())))
}

/// Friends who have a link keep it, and the list that they pasted unless a deck is named for them. At a plain table every
/// person is the host.
fn plan(room: &mut Room, shelf: &mut Shelf, proposal: &Proposal) -> Result<Plan, Refusal> {
    let mut known = Vec::from_iter(room.people().iter().map(|person| person.id)).into_iter();
    let seats = proposal.seats.iter().map(|(bot, deck)| {
        let occupant = match *bot {
            Some(kind) => Occupant::Bot(kind),
            None if room.is_among_friends => Occupant::Person(known.next().map_or_else(|| room.invite(), Ok)?),
            None => Occupant::Person(HOST),
        };
        let keeps_list = room.is_among_friends && bot.is_none() && deck.is_none();
        let earlier = room.lobby.plan.seats.iter().find(|it| keeps_list && it.occupant == occupant);
        let deck = deck.as_ref().map(|deck| shelf.offer(deck, proposal.rules));
        Ok(PlannedSeat { occupant, deck, pasted: earlier.and_then(|it| it.pasted.clone()) })
    });
    Ok(Plan { rules: proposal.rules, first: proposal.first, seats: seats.collect::<Result<_, Refusal>>()? })
}

impl Ready {
    /// Serves the table and the gallery until the process ends.
    ///
    /// # Errors
    ///
    /// When the socket fails.
    pub fn run(self, preview: Preview) -> io::Result<()> {
        self.app.spawn(watch_files);
        let router = Router::new()
            .merge(api::routes())
            .merge(activities::routes())
            .merge(gallery::routes(preview))
            .route_layer(middleware::from_fn_with_state(Arc::clone(&self.app), guard::admit))
            .fallback(get(assets::serve))
            .layer(middleware::from_fn_with_state(self.app, guard::screen));
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(self.listener.serve(router))
    }
}

fn watch_files(app: &Arc<App>) {
    loop {
        std::thread::sleep(WATCH_PERIOD);
        if app.room().person(HOST).is_some_and(Person::is_connected) {
            drop(app.refresh_shelf());
        }
    }
}
