//! Starting an event.

use std::collections::BTreeSet;
use std::sync::Arc;

use axum::Json;
use axum::response::Response;
use cardwright_bots::{Boosters, DeckList};
use serde::{Deserialize, Serialize};

use super::{Entrant, Limited};
use crate::server::app::{App, Refusal, Visit};
use crate::server::lobby;
use crate::server::people::{PersonId, random};
use crate::tournament::{Plan, Tournament};
use crate::{Cards, Shelf};

/// What the served cards can do for an event.
#[derive(Serialize)]
struct Offer {
    name: String,
    /// How many cards can be opened, and how many are left out because they are unfinished.
    cards: usize,
    unfinished: usize,
    /// Why no pack can be filled.
    problem: Option<String>,
}

#[derive(Deserialize)]
pub struct Order {
    plan: Plan,
    people: BTreeSet<PersonId>,
    /// A list, to take the served set's place.
    cube: Option<String>,
}

fn name_of(cards: &Cards) -> String {
    cards.edition.name.clone().unwrap_or_else(|| "The bundled cards".to_owned())
}

fn require_cards(shelf: &Shelf) -> Result<&Cards, String> {
    if shelf.has_failed() { Err(shelf.errors().concat()) } else { Ok(shelf.cards()) }
}

pub async fn offer(visit: Visit, Json(()): Json<()>) -> Response {
    let work = |app: &Arc<App>, person: PersonId| {
        person.require_host()?;
        let shelf = app.refresh_shelf();
        let (cards, boosters) = (shelf.cards(), require_cards(&shelf).and_then(Cards::boosters));
        let count = boosters.as_ref().map_or(0, |it| it.cards().len());
        Ok(Offer { name: name_of(cards), cards: count, unfinished: cards.unfinished.len(), problem: boosters.err() })
    };
    visit.run(work).await
}

/// It gives what the host should know of the packs.
pub async fn start(visit: Visit, Json(order): Json<Order>) -> Response {
    let work = move |app: &Arc<App>, person: PersonId| {
        person.require_host()?;
        let mut shelf = app.refresh_shelf();
        let result = open(app, &mut shelf, &order);
        // The shelf need no longer look for a cube's cards.
        lobby::refresh(app, &mut shelf);
        result
    };
    visit.run(work).await
}

fn supply(shelf: &mut Shelf, cube: Option<&str>) -> Result<(String, Boosters, Vec<String>), Refusal> {
    let Some(text) = cube else { return Ok((name_of(shelf.cards()), require_cards(shelf)?.boosters()?, Vec::new())) };
    let list = DeckList::parse(&cardwright_files::decode(text.as_bytes())?)?;
    shelf.add_pasted(&list);
    let (boosters, notes) = require_cards(shelf)?.cube(&list)?;
    Ok((list.name.unwrap_or_else(|| "A cube".to_owned()), boosters, notes))
}

fn open(app: &Arc<App>, shelf: &mut Shelf, Order { plan, people, cube }: &Order) -> Result<Vec<String>, Refusal> {
    let (name, boosters, mut notes) = supply(shelf, cube.as_deref())?;
    let seed = app.room().seed();
    let tournament = Tournament::new(*plan, people.len(), &name, shelf.cards(), &boosters, seed)?;
    let repeated =
        boosters.runs_out(plan.packs()).filter(|_| cube.is_some() || shelf.cards().edition.booster.is_some());
    notes.extend(repeated.map(|size| format!("The cube's {size} cards ran out, and were dealt again.")));
    app.change(|room| {
        if room.activities.limited.is_some() {
            return Err("An event is under way. End it before you start another.".into());
        } else if people.is_empty() {
            return Err("An event needs a person. For bots alone, use `cardwright sim --limited`.".into());
        } else if people.iter().any(|&id| room.person(id).is_none()) {
            return Err("One of those people has left the table.".into());
        }
        let (mut people, mut bots) = (people.iter().copied(), 1..);
        let entrants = (0..plan.seats).map(|seat| match tournament.is_bot(seat) {
            true => Entrant { person: None, name: format!("Bot {}", bots.next().unwrap_or_default()) },
            false => Entrant { person: people.next(), name: String::new() },
        });
        let entrants: Vec<Entrant> = entrants.collect();
        // Whoever is in the middle of a game finishes that first.
        for id in entrants.iter().filter_map(|it| it.person) {
            if room.person(id).and_then(|it| room.game(it.game?)).is_some_and(|game| game.is_over()) {
                room.show_game(id, None);
            }
        }
        let (games, updated, unplayed, edits) = Default::default();
        let mut event = Limited { id: random() as u32, entrants, games, updated, tournament, unplayed, edits };
        event.keep_up_games(room);
        room.activities.limited = Some(event);
        Ok(notes)
    })
}
