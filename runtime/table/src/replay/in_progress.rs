//! A game that is stored after every move, only to be played on from.

use cardwright_engine::Pool;
use cardwright_ir::CardSet;

use super::file::File;
use super::recorder::Recorder;
use super::{Damage, Replay, ReplayError};

/// Writes a replay whose record has the checksums and nothing to show, which takes a small part of the time.
#[derive(Default)]
pub(crate) struct InProgress(Option<Recorder>);

impl InProgress {
    /// Each call must be for the same game.
    pub fn write(&mut self, pool: &Pool, replay: &Replay) -> Result<String, ReplayError> {
        let recorder = match &mut self.0 {
            Some(recorder) => recorder,
            none => none.insert(Recorder::new(pool, &replay.setup)?.brief()),
        };
        Ok(recorder.record(pool, replay)?.game.to_text())
    }

    /// The game keeps its own cards, however they have been edited since. The `others` are linked with them, or else to
    /// name a card would show a list of all that is in the decks.
    pub fn read(text: &str, others: &Pool) -> Result<(Pool, Replay), Damage> {
        let file = File::parse(text)?;
        let own = file.pool()?;
        let set = |pool: &Pool| {
            CardSet::new(pool.cards().map(|card| pool.card(card).clone()).collect(), pool.subtypes().to_vec())
        };
        file.follow_with(Pool::link([set(others), set(&own)]).unwrap_or(own))
    }
}
