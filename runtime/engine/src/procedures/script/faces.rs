//! The actions that lock and unlock doors (709.5), and that meld cards (701.42).

use cardwright_ir::{Arrival, Selector};

use super::Script;
use crate::procedures::{Engine, Flow};
use crate::queries::moves::Landing;
use crate::{Choice, Entity, LogEntry, Player, Purpose};

impl Script {
    /// Unlocks one door of each permanent, or else locks one.
    pub(crate) fn turn_doors(
        &mut self,
        game: &mut Engine<'_>,
        iteration: usize,
        (player, what): (&Selector, &Selector),
        unlocks: bool,
    ) -> Flow<()> {
        let scope = game.scope(&self.iterations[iteration]);
        let Some(player) = scope.actor(player) else { return Ok(()) };
        for room in scope.found(what).into_iter().skip(self.progress.count) {
            match self.choose_door(game, iteration, player, room, !unlocks)? {
                Some(door) if unlocks => self.propose(iteration, game.unlock_event(player, room, door)),
                Some(door) => {
                    let name = game.door_name(game.record(room), door).symbol();
                    game.state_mut().log(|| LogEntry::Locked(player, name));
                    game.set_unlocked(room, door, false);
                    self.progress.results.push(room);
                }
                None => {}
            }
            self.progress.count += 1;
        }
        if !unlocks {
            let locked = std::mem::take(&mut self.progress.results);
            self.report(game, locked);
        }
        Ok(())
    }

    fn choose_door(
        &self,
        game: &mut Engine<'_>,
        iteration: usize,
        player: Player,
        room: Entity,
        is_unlocked: bool,
    ) -> Flow<Option<u8>> {
        let (object, paid_for) = (game.record(room), game.pool.door_unlocked_by(self.ability));
        let doors = game.doors_of(object, is_unlocked).filter(|&door| paid_for.is_none_or(|it| it == door));
        let options: Vec<_> =
            doors.map(|door| (Choice::Mode(door), game.door_name(object, door).to_string())).collect();
        let answer = game.ask_labelled(self.question(iteration, player, Purpose::Branch), options)?;
        Ok(if let Choice::Mode(door) = answer { Some(door) } else { None })
    }

    pub(crate) fn meld(&mut self, game: &mut Engine<'_>, iteration: usize, pair: [&Selector; 2], arrival: &Arrival) {
        let scope = game.scope(&self.iterations[iteration]);
        let [Some(card), Some(partner)] = pair.map(|it| scope.found(it).first().copied()) else { return };
        let landing = scope.arrival(arrival);
        let landing = Landing { controller: landing.controller.or(Some(scope.you)), ..landing };
        game.meld_event(card, partner, landing).into_iter().for_each(|event| self.propose(iteration, event));
    }
}
