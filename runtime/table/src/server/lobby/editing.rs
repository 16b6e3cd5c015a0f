//! Changes to the plan, and who may make them.

use std::sync::Arc;

use cardwright_bots::BotKind;
use cardwright_engine::{MAX_SEATS, Player, Variant};
use serde::Deserialize;

use super::{Occupant, PlannedSeat, parse, refresh};
use crate::server::app::{App, Refusal};
use crate::server::people::PersonId;
use crate::server::room::Room;

/// A change to the plan. A guest can only choose the deck of their own seat.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edit {
    Rules(Variant),
    First(Option<Player>),
    AddSeat,
    RemoveSeat(Player),
    Seat(Player, Occupant),
    /// Seats a new friend.
    Invite(Player),
    Deck(Player, String),
    Paste(Player, String),
}

pub fn edit(app: &Arc<App>, person: PersonId, edit: Edit) -> Result<(), Refusal> {
    if let Edit::Paste(seat, text) = edit {
        return paste(app, person, seat, text);
    } else if let Edit::Rules(rules) = edit {
        person.require_host()?;
        let mut shelf = app.shelf();
        app.change(|room| room.lobby.plan.rules = rules);
        refresh(app, &mut shelf);
        return Ok(());
    }
    app.change(|room| {
        if !matches!(edit, Edit::Deck(..)) {
            person.require_host()?;
        }
        match edit {
            Edit::Deck(seat, key) => {
                // The page picks from a list: it cannot have any other file read.
                if !room.lobby.decks_for(person).any(|it| it.key == key) {
                    return Err(format!("There is no deck \"{key}\" to choose.").into());
                }
                let seat = seat_for(room, person, seat)?;
                (seat.deck, seat.pasted) = (Some(key), None);
            }
            Edit::Seat(seat, occupant) => {
                occupant.person().map(|id| room.person_mut(id)).transpose()?;
                occupy(seat_for(room, person, seat)?, occupant);
            }
            Edit::Invite(seat) => {
                seat_for(room, person, seat)?;
                let friend = Occupant::Person(room.invite()?);
                occupy(seat_for(room, person, seat)?, friend);
            }
            Edit::First(first) => {
                first.map(|seat| seat_for(room, person, seat)).transpose()?;
                room.lobby.plan.first = first;
            }
            Edit::AddSeat if room.lobby.plan.seats.len() < MAX_SEATS => {
                let seats = &mut room.lobby.plan.seats;
                let bot = seats.iter().map(|it| it.occupant).rfind(|it| it.person().is_none());
                seats.push(PlannedSeat::new(bot.unwrap_or(Occupant::Bot(BotKind::Greedy)), None));
            }
            Edit::RemoveSeat(seat) if room.lobby.plan.seats.len() > 2 => {
                seat_for(room, person, seat)?;
                room.lobby.plan.seats.remove(seat.index());
                room.lobby.plan.first.take_if(|first| *first >= seat);
            }
            _ => return Err(format!("A game has 2 to {MAX_SEATS} seats.").into()),
        }
        Ok(())
    })
}

fn occupy(seat: &mut PlannedSeat, occupant: Occupant) {
    if seat.is_secret() && seat.occupant != occupant {
        seat.pasted = None;
    }
    seat.occupant = occupant;
}

fn seat_for(room: &mut Room, person: PersonId, seat: Player) -> Result<&mut PlannedSeat, Refusal> {
    let planned = room.lobby.plan.seats.get_mut(seat.index()).ok_or(format!("There is no seat {seat}."))?;
    if planned.occupant != Occupant::Person(person) {
        person.require_host()?;
    }
    Ok(planned)
}

/// A list that cannot be played is refused with its faults, and the seat keeps its deck.
fn paste(app: &Arc<App>, person: PersonId, seat: Player, text: String) -> Result<(), Refusal> {
    let list = parse(&text)?;
    let mut shelf = app.shelf();
    seat_for(&mut app.room(), person, seat)?;
    let plan = app.room().lobby.plan.clone();
    shelf.add_pasted(&list);
    let verdict = shelf.faults_of_pasted(&list, plan.rules, plan.seats.len());
    let result = if shelf.has_failed() {
        Err("The host's cards cannot be loaded just now, so the list cannot be checked.".into())
    } else if verdict.errors.is_empty() {
        app.change(|room| seat_for(room, person, seat).map(|seat| seat.pasted = Some(text)))
    } else {
        let hint = (verdict.has_unknown_names && !shelf.real.is_installed())
            .then_some("Real cards can be played once the host has run `cardwright pool update`.".to_owned());
        Err(verdict.errors.iter().map(ToString::to_string).chain(hint).collect::<Vec<_>>().join("\n").into())
    };
    refresh(app, &mut shelf);
    result
}
