//! Venturing into a dungeon (701.49).

use cardwright_ir::{EventKind, Selector, TokenIndex};

use super::Script;
use crate::procedures::{Engine, Flow};
use crate::state::command::Venture;
use crate::{Choice, Player, Purpose};

impl Script {
    pub(crate) fn venture(
        &mut self,
        game: &mut Engine<'_>,
        iteration: usize,
        players: &Selector,
        dungeons: &[TokenIndex],
    ) -> Flow<()> {
        for player in game.scope(&self.iterations[iteration]).players(players).skip(self.progress.count) {
            // 701.49c
            if let Some(dungeon) = game.finished_dungeon(player) {
                game.happen_one(game.event_of(EventKind::CompleteDungeon, dungeon))?;
            }
            self.move_marker(game, iteration, player, dungeons)?;
            self.progress.count += 1;
        }
        Ok(())
    }

    fn move_marker(
        &mut self,
        game: &mut Engine<'_>,
        iteration: usize,
        player: Player,
        dungeons: &[TokenIndex],
    ) -> Flow<()> {
        let question = self.question(iteration, player, Purpose::Venture);
        let choices = (0..=u8::MAX).map(Choice::Mode);
        if let Some(venture) = game.state.seat(player).venture {
            let next: Vec<Venture> =
                game.room(venture).leads_to.iter().map(|&room| Venture { room, ..venture }).collect();
            let names: Vec<String> = next.iter().map(|&it| game.room(it).name.to_owned()).collect();
            if let Choice::Mode(at) = game.ask_labelled(question, choices.zip(names))? {
                game.enter_room(player, next[usize::from(at)]);
            }
        } else {
            let (pool, face) = (game.pool, |index| game.pool.token(self.ability, index));
            let faces: Vec<_> = dungeons.iter().copied().map(face).collect();
            let names = faces.iter().map(|&it| pool.face(it).name.to_string());
            if let Choice::Mode(at) = game.ask_labelled(question, choices.zip(names))? {
                game.enter_dungeon(player, faces[usize::from(at)]);
            }
        }
        Ok(())
    }
}
