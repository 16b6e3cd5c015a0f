//! Deals the game that was planned.

use std::sync::Arc;

use cardwright_bots::{BotKind, Verdict};
use cardwright_engine::Player;

use super::{Occupant, Plan, parse};
use crate::server::activities::Origin;
use crate::server::app::{App, Refusal};
use crate::server::game::{Game, GameId};
use crate::server::people::random;
use crate::server::room::Room;
use crate::session::seed_for;
use crate::{Deal, Participant, RANDOM_DECK, Session, Shelf};

/// Deals the planned game in place of the one that the host's page knew of, so that no click deals two.
pub fn start(app: &Arc<App>, replacing: Option<GameId>) -> Result<(), Refusal> {
    let shelf = app.refresh_shelf();
    let (plan, keys, seed) = {
        let room = &mut *app.room();
        if room.lobby.game != replacing {
            return Err("Another game has been started since that was shown.".into());
        }
        let key = |index| room.lobby.deck_of(index).map_or(RANDOM_DECK, |it| &it.key).to_owned();
        let keys: Vec<String> = (0..room.lobby.plan.seats.len()).map(key).collect();
        (room.lobby.plan.clone(), keys, room.next_seed.unwrap_or_else(random))
    };
    let people: Vec<_> = plan.seats.iter().map(|seat| seat.occupant.person()).collect();
    if people.iter().all(Option::is_none) {
        return Err("A game needs a person. To match bots, use `cardwright sim`.".into());
    } else if shelf.has_failed() {
        return Err(shelf.errors().concat().into());
    }
    let verdicts = (0..keys.len()).map(|index| verdict(&shelf, &plan, index, &keys[index], seed));
    let verdicts = verdicts.collect::<Result<_, _>>()?;
    let deal = Deal { decks: keys, variant: plan.rules, bot: BotKind::Greedy, seed, first: plan.first };
    let (setup, decks) = deal.set_up(verdicts)?;
    let participants = plan.seats.iter().zip(decks).map(|(seat, deck)| match seat.occupant {
        Occupant::Person(_) => Participant::person("", deck),
        Occupant::Bot(kind) => Participant::bot(kind, deck),
    });
    let session = Session::seated(Arc::clone(shelf.pool()), setup, participants.collect());
    app.change(|room| {
        // Only a game that was dealt uses up a seed.
        room.seed();
        seat(room, Game::new(session, people, Origin::Lobby));
    });
    Ok(())
}

fn verdict(shelf: &Shelf, plan: &Plan, index: usize, key: &str, seed: u64) -> Result<Verdict, Refusal> {
    let seat = &plan.seats[index];
    let verdict = match &seat.pasted {
        Some(text) => shelf.check_pasted(&parse(text)?, plan.rules),
        None => shelf.deck(key, plan.rules, seed_for(seed, index))?,
    };
    match verdict.among(plan.seats.len(), shelf.pool()) {
        verdict if seat.is_secret() && !verdict.errors.is_empty() => {
            let seat = Player::ALL[index];
            Err(format!("The list in seat {seat} cannot be played in this game. Have it pasted again to see why.")
                .into())
        }
        verdict => Ok(verdict),
    }
}

/// Puts a game in the place of the lobby's last.
pub fn seat(room: &mut Room, game: Game) {
    room.lobby.game.and_then(|old| room.close_game(old));
    room.lobby.game = Some(room.open_game(game));
}
