//! An event's games: on the table if they have a person, and otherwise on threads of their own.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use cardwright_bots::BotKind;
use cardwright_engine::Player;

use super::{Limited, current, update};
use crate::server::activities::Origin;
use crate::server::app::App;
use crate::server::game::{Game, GameId};
use crate::server::people::PersonId;
use crate::server::room::Room;
use crate::tournament::{Format, Start};
use crate::{Participant, Session};

impl Limited {
    /// The game in progress that a person has a seat in.
    pub(super) fn game_for(&self, room: &Room, person: PersonId) -> Option<GameId> {
        let key = self.tournament.game_of(self.seat_of(person)?)?;
        let (_, id) = self.games.iter().find(|it| it.0 == key)?;
        room.game(*id)?.seat_of(person).map(|_| *id)
    }

    /// Starts the games that are due, and clears away those that are done with.
    pub(super) fn keep_up_games(&mut self, room: &mut Room) {
        for start in self.tournament.start_games() {
            let people = start.seats.map(|seat| self.person_in(seat));
            if people == [None; 2] {
                self.unplayed.push(start);
                continue;
            }
            let participants = start.seats.map(|seat| self.participant(seat, room));
            let session = Session::seated(start.pool, start.setup, participants.into());
            self.games.push((start.key, open(room, session, people.into())));
        }
        let in_progress = self.tournament.games_in_progress();
        let is_done = |(key, id): &mut (_, GameId)| {
            !in_progress.contains(key) && room.people().iter().all(|person| person.game != Some(*id))
        };
        let done: Vec<_> = self.games.extract_if(.., is_done).collect();
        done.into_iter().for_each(|(_, id)| _ = room.close_game(id));
    }

    /// A deck's name would tell its colors.
    fn participant(&self, seat: usize, room: &Room) -> Participant {
        let plan = self.tournament.plan();
        let deck = if plan.format == Format::Draft { "Draft deck" } else { "Sealed deck" };
        if self.person_in(seat).is_some() {
            return Participant::person("", deck);
        }
        let mut bot = Participant::bot(plan.bot, deck);
        bot.name = self.name_of(seat, room);
        bot
    }

    /// A bot goes on with its seat's game against a person. One that is left to two bots begins again.
    pub(super) fn hand(&mut self, room: &mut Room, seat: usize, is_bot: bool) {
        let key = self.tournament.game_of(seat).filter(|_| is_bot);
        self.tournament.set_bot(seat, is_bot);
        let Some(position) = self.games.iter().position(|it| Some(it.0) == key) else { return };
        let (key, id) = self.games[position];
        let (Some(game), Some(player)) = (room.game(id), self.tournament.player_in(key, seat)) else { return };
        let holder = |it: Player| game.people().find(|held| held.0 == it && it != player).map(|held| held.1);
        let people = [Player::A, Player::B].map(holder);
        if people == [None; 2] {
            self.games.remove(position);
            self.tournament.abandon(key);
        } else {
            let mut participants = game.session().participants().to_vec();
            participants[player.index()] = self.participant(seat, room);
            let session = game.session().reseated(participants);
            self.games[position].1 = open(room, session, people.into());
        }
        room.close_game(id);
        self.take_results(room);
    }

    fn take_results(&mut self, room: &Room) {
        for &(key, id) in &self.games {
            room.game(id).and_then(Game::outcome).into_iter().for_each(|it| self.tournament.finish(key, it.winner()));
        }
    }
}

fn open(room: &mut Room, session: Session, people: Vec<Option<PersonId>>) -> GameId {
    room.open_game(Game::new(session, people, Origin::Limited).without_undo())
}

pub fn after_move(room: &mut Room, id: GameId) {
    if room.game(id).is_some_and(|game| game.origin() == Origin::Limited && game.outcome().is_some()) {
        _ = update(room, |event, room| {
            event.take_results(room);
            Ok(())
        });
    }
}

/// Sets going the games between bots.
pub fn wake(app: &Arc<App>, room: &mut Room) {
    let Some(event) = &mut room.activities.limited else { return };
    // `search` would keep people waiting for minutes.
    let bot = if event.tournament.plan().bot == BotKind::Random { BotKind::Random } else { BotKind::Greedy };
    let id = event.id;
    event.unplayed.drain(..).for_each(|start| app.spawn(move |app| play(app, id, &start, bot)));
}

fn play(app: &Arc<App>, id: u32, start: &Start, bot: BotKind) {
    // A game that fails is a draw, so that it holds up no round.
    let winner = catch_unwind(AssertUnwindSafe(|| start.play(bot))).unwrap_or_default();
    _ = app.change(|room| {
        current(room, id)?;
        update(room, |event, _| {
            event.tournament.finish(start.key, winner);
            Ok(())
        })
    });
}
