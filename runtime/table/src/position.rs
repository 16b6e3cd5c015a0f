//! A position, written as a scenario.

use std::path::Path;

use cardwright_engine::{Game, Pool};
use cardwright_files::{OutputKind, WriteError};
use cardwright_scenario::{SavedPosition, save_position, write_set_up};

use crate::{Moment, Replay};

/// A position is saved to have moves and expectations added, and is then its owner's.
const POSITION_FILE: OutputKind = OutputKind {
    name: "a position",
    recognizes: |text| text.trim_end().rsplit_once('\n').is_some_and(|(rest, _)| sealed(&format!("{rest}\n")) == text),
};

/// As much of a game's position as the set-up of a `.scenario` file can say. It shows hidden cards.
///
/// Comments at the top list the rest, such as the stack. [`Replay::position`] has that too.
pub fn position_as_scenario(game: &Game<'_>) -> String {
    write_set_up(game)
}

impl Replay {
    /// The position at the end, or at the first priority at or after `until`, as a scenario that has been run and
    /// compared with the game. A concession that the game ends in is left out.
    pub fn position(&self, pool: &Pool, until: Option<Moment>) -> SavedPosition {
        let has_come = |game: &Game<'_>| until.is_some_and(|it| Moment::new(game.turn(), game.step()) >= it);
        save_position(pool, &self.setup, self.acts().into_iter().map(Into::into), has_come)
    }
}

/// What to tell whoever has saved a position, after saying where it is. It names nothing, for that could be hidden.
pub(crate) fn caveat(position: &SavedPosition) -> &'static str {
    match position.differences.len() {
        0 => "",
        _ => " It is not quite the game's position: the comments at its top say what differs.",
    }
}

/// Takes the place only of a position that nobody has changed.
pub(crate) fn write_position(path: &Path, position: &SavedPosition) -> Result<(), WriteError> {
    POSITION_FILE.write(path, sealed(&position.text))
}

fn sealed(text: &str) -> String {
    format!("{text}# Once this file is changed, no save replaces it ({:08x}).\n", crc32fast::hash(text.as_bytes()))
}
