//! Plays each game's bots on a thread of its own, at a pace that the people who are looking can follow.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use super::app::App;
use super::game::{Game, GameId};
use super::room::Room;
use crate::session::Progress;

/// How long each thing that happens stays in view. A bot's spell stays longer.
const PAUSE: Duration = Duration::from_millis(380);
const SPELL_PAUSE: Duration = Duration::from_millis(1200);

/// Sets going the games that wait for no person.
pub fn wake(app: &Arc<App>, room: &mut Room) {
    for (&id, game) in room.games.iter_mut().filter(|(_, game)| !game.is_running && can_go_on(game)) {
        game.is_running = true;
        app.spawn(move |app| while step(app, id).is_some() {});
    }
}

fn can_go_on(game: &Game) -> bool {
    !game.has_failed && matches!(game.session().progress(), Progress::Paused | Progress::Thinking)
}

fn step(app: &Arc<App>, id: GameId) -> Option<()> {
    let (mut session, version, pause) = {
        let room = &mut *app.room();
        let game = room.games.get_mut(&id)?;
        game.is_running = can_go_on(game);
        let is_watched = room.people.iter().any(|it| it.game == Some(id) && it.is_connected() && !it.is_quick);
        game.is_running.then(|| (game.session().clone(), game.version, is_watched.then(|| pause(game))))?
    };
    // The bots think while the people look.
    let until = std::time::Instant::now() + pause.unwrap_or_default();
    let has_failed = catch_unwind(AssertUnwindSafe(|| session.go_on())).is_err();
    std::thread::sleep(until.saturating_duration_since(std::time::Instant::now()));
    app.change(|room| {
        let played = room.play(id, |game| {
            match game.version == version {
                true if has_failed => game.has_failed = true,
                true => game.replace(session, true),
                false => {}
            }
            Ok(())
        });
        // Preferences may have changed meanwhile.
        room.apply_settings();
        played.ok()
    })
}

fn pause(game: &Game) -> Duration {
    let (session, position) = (game.session(), game.session().game());
    let top = position.stack().next_back().map(|top| position.object(top)).filter(|top| top.as_ability().is_none());
    match top.map(|spell| &session.participants()[spell.controller().index()]) {
        _ if session.progress() == Progress::Thinking => Duration::ZERO,
        Some(caster) if caster.bot.is_some() || game.people().count() > 1 => SPELL_PAUSE,
        _ => PAUSE,
    }
}
