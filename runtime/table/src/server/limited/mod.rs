//! A draft or a sealed event at the table: who has which seat, and what each can ask.

mod games;
mod opening;

use std::sync::{Arc, Mutex, Weak};

use axum::response::Response;
use axum::routing::post;
use axum::{Json, Router};
use cardwright_engine::Pool;
use cardwright_render::Side;
use serde::{Deserialize, Serialize};

pub use self::games::{after_move, wake};
use super::app::{App, Refusal, Visit, lock};
use super::builder;
use super::game::GameId;
use super::people::{HOST, Person, PersonId};
use super::room::Room;
use crate::builder::{Request, WorkingDeck};
use crate::tournament::{Edits, GameKey, Start, Tournament, TournamentView};

const OVER: &str = "That event has ended.";

#[derive(Clone, Serialize, Deserialize)]
pub struct Limited {
    /// Tells it from the last, which a page may still show.
    id: u32,
    /// One for each seat.
    entrants: Vec<Entrant>,
    /// Those that have a person, until nobody looks at them any more.
    games: Vec<(GameKey, GameId)>,
    /// The cards whose edits the host took last.
    updated: Vec<String>,
    tournament: Tournament,
    /// The games between bots that no thread has yet.
    #[serde(skip)]
    unplayed: Vec<Start>,
    #[serde(skip)]
    edits: Arc<Mutex<KnownEdits>>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Entrant {
    /// They keep it while a bot has their seat.
    person: Option<PersonId>,
    /// A bot's, or that of a friend who has been removed.
    name: String,
}

/// With the served cards that they were found in.
#[derive(Default)]
struct KnownEdits(Weak<Pool>, Edits);

/// The event as one person's page gets it.
#[derive(Serialize)]
pub struct LimitedView {
    id: u32,
    is_host: bool,
    entrants: Vec<EntrantView>,
    has_game: bool,
    edits: Option<Edits>,
    updated: Vec<String>,
    #[serde(flatten)]
    tournament: TournamentView,
}

#[derive(Serialize)]
struct EntrantView {
    name: String,
    is_person: bool,
    is_away: bool,
}

/// Something that is meant for one event.
#[derive(Deserialize)]
struct For<T> {
    event: u32,
    action: T,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Action {
    Pick { number: usize, card: String },
    Deck(WorkingDeck),
    Ready { game: GameKey, plays_first: bool },
    Unready,
    Rejoin,
    Hand { seat: usize, is_bot: bool },
    TakeEdits,
}

pub fn routes() -> Router {
    Router::new()
        .route("/api/limited/offer", post(opening::offer))
        .route("/api/limited/start", post(opening::start))
        .route("/api/limited/act", post(act))
        .route("/api/limited/end", post(end))
        .route("/api/limited/builder", post(advise))
}

impl Limited {
    fn seat_of(&self, person: PersonId) -> Option<usize> {
        self.entrants.iter().position(|it| it.person == Some(person))
    }

    /// Whether it is still going on, with a friend of the host's in it.
    pub fn has_secrets(&self) -> bool {
        !self.tournament.is_over() && self.entrants.iter().any(|it| it.person.is_some_and(|person| person != HOST))
    }

    /// Whoever acts for a seat now.
    fn person_in(&self, seat: usize) -> Option<PersonId> {
        self.entrants.get(seat)?.person.filter(|_| !self.tournament.is_bot(seat))
    }

    fn name_of(&self, seat: usize, room: &Room) -> String {
        let name =
            |it: &Entrant| it.person.and_then(|id| room.person(id)).map_or_else(|| it.name.clone(), Person::name);
        self.entrants.get(seat).map(name).unwrap_or_default()
    }

    fn edits(&self, served: &Arc<Pool>) -> Edits {
        let mut known = lock(&self.edits);
        if !known.0.ptr_eq(&Arc::downgrade(served)) {
            *known = KnownEdits(Arc::downgrade(served), self.tournament.edits(served));
        }
        known.1.clone()
    }

    pub fn view(&self, room: &Room, person: PersonId) -> LimitedView {
        let is_away = |id| id != person && !room.person(id).is_some_and(Person::is_connected);
        let entrants = (0..self.tournament.plan().seats).map(|seat| {
            let id = self.entrants.get(seat).and_then(|it| it.person);
            EntrantView { name: self.name_of(seat, room), is_person: id.is_some(), is_away: id.is_some_and(is_away) }
        });
        LimitedView {
            id: self.id,
            is_host: person == HOST,
            entrants: entrants.collect(),
            has_game: self.game_for(room, person).is_some(),
            edits: (person == HOST && !self.tournament.is_over()).then(|| self.edits(&room.pool)),
            updated: self.updated.clone(),
            tournament: self.tournament.view(self.seat_of(person)),
        }
    }

    fn take(&mut self, room: &mut Room, person: PersonId, action: Action) -> Result<(), Refusal> {
        let seat = self.seat_of(person).ok_or("You have no seat in this event.");
        if matches!(action, Action::Hand { .. } | Action::TakeEdits) {
            person.require_host()?;
        }
        match action {
            Action::Pick { number, card } => self.tournament.pick(seat?, number, &card)?,
            Action::Deck(deck) => self.tournament.set_deck(seat?, deck)?,
            Action::Ready { game, plays_first } => self.tournament.set_ready(seat?, game, plays_first)?,
            Action::Unready => self.tournament.set_unready(seat?),
            Action::Rejoin => room.show_game(person, Some(self.game_for(room, person).ok_or("Your game is over.")?)),
            Action::Hand { seat, is_bot } => {
                self.entrants.get(seat).and_then(|it| it.person).ok_or("That seat is no person's.")?;
                self.hand(room, seat, is_bot);
            }
            Action::TakeEdits => {
                let changed = self.edits(&room.pool).changed;
                self.tournament.take_edits(&room.pool)?;
                (self.updated, self.edits) = (changed, Arc::default());
            }
        }
        Ok(())
    }
}

/// Changes a copy of the event, so that a refusal or a panic leaves it as it was.
fn update(room: &mut Room, work: impl FnOnce(&mut Limited, &mut Room) -> Result<(), Refusal>) -> Result<(), Refusal> {
    let mut event = room.activities.limited.clone().ok_or(OVER)?;
    work(&mut event, room)?;
    event.keep_up_games(room);
    room.activities.limited = Some(event);
    Ok(())
}

fn current(room: &Room, id: u32) -> Result<&Limited, Refusal> {
    Ok(room.activities.limited.as_ref().filter(|it| it.id == id).ok_or(OVER)?)
}

async fn act(visit: Visit, Json(For { event, action }): Json<For<Action>>) -> Response {
    let work = move |room: &mut Room, person| {
        current(room, event)?;
        update(room, |event, room| event.take(room, person, action))
    };
    visit.run(move |app, person| app.change(|room| work(room, person))).await
}

async fn end(visit: Visit, Json(event): Json<u32>) -> Response {
    let work = move |room: &mut Room| {
        let games = current(room, event)?.games.clone();
        games.into_iter().for_each(|(_, game)| _ = room.close_game(game));
        room.activities.limited = None;
        Ok(())
    };
    visit.run(move |app, person| person.require_host().and_then(|()| app.change(work))).await
}

async fn advise(visit: Visit, Json(For { event, action }): Json<For<Request>>) -> Response {
    let allowed = builder::allow(&visit, &action);
    let work = move |app: &Arc<App>, person| {
        allowed?;
        let event = current(&app.room(), event)?.clone();
        Ok(event.tournament.advise(event.seat_of(person).ok_or("You have no seat in this event.")?, action)?)
    };
    visit.run(work).await
}

/// A friend who is removed leaves their seat to a bot.
pub fn before_removal(room: &mut Room, person: PersonId) {
    _ = update(room, |event, room| {
        let seat = event.seat_of(person).ok_or("They have no seat.")?;
        event.entrants[seat] = Entrant { person: None, name: format!("{} (bot)", event.name_of(seat, room)) };
        event.hand(room, seat, true);
        Ok(())
    });
}

/// The games that bots were playing among themselves were not stored, and begin again.
pub fn restore(app: &Arc<App>) {
    if app.room().activities.limited.is_none() {
        return;
    }
    let work = |event: &mut Limited, room: &mut Room| {
        event.tournament.find_art(&room.pool);
        event.games.retain(|&(_, game)| room.game(game).is_some());
        let lost =
            event.tournament.games_in_progress().into_iter().filter(|key| event.games.iter().all(|it| it.0 != *key));
        lost.for_each(|key| event.tournament.abandon(key));
        for seat in Vec::from_iter(event.tournament.people()) {
            if event.person_in(seat).and_then(|id| room.person(id)).is_none() {
                event.hand(room, seat, true);
            }
        }
        Ok(())
    };
    _ = app.change(|room| update(room, work));
}

/// A card as the event has it, for a key that came from there.
pub fn side(app: &App, key: &str) -> Option<Side> {
    let room = app.room();
    Some(room.activities.limited.as_ref()?.tournament.index()).filter(|index| index.has_issued(key))?.side(key)
}
