//! The result of a league. It holds only counts, so that studies add up.

use std::collections::BTreeMap;

use cardwright_ir::{BoosterLayout, Rarity};
use serde::{Deserialize, Serialize};

use super::{Event, Evidence};
use crate::sim::add;
use crate::{BotKind, CardRecord, MergeError, Run, Share};

/// What happened in the games of a [`League`](super::League).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LimitedStudy {
    /// How the decks came about.
    pub limited: Event,
    /// The name of the set or the cube.
    pub set: String,
    /// How its packs were filled.
    pub booster: BoosterLayout,
    /// Its unfinished cards, which were in no pack.
    pub left_out: Vec<String>,
    /// What played them.
    pub bot: BotKind,
    /// Each was between two decks.
    pub games: u64,
    /// The games that nobody won, for any reason.
    pub draws: u64,
    /// Over all the games, counting both players'.
    pub turns: u64,
    /// The games won by whoever played first.
    pub first_player_wins: u64,
    /// The draws that came of an endless loop, or of one of the engine's limits.
    pub cut_short: u64,
    /// How many games took each number of turns.
    pub lengths: BTreeMap<u32, u64>,
    /// One for each study that was merged into it.
    pub runs: Vec<Run>,
    /// Every card that can be opened, in order of name.
    pub cards: Vec<LimitedCard>,
    /// In order of their letters.
    pub colors: Vec<ColorRecord>,
}

/// What one card did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LimitedCard {
    /// Its games. One in which both decks have the card counts twice.
    #[serde(flatten)]
    pub record: CardRecord,
    /// A card with none is opened as a common.
    pub rarity: Option<Rarity>,
    /// Its front face's, such as `WU`, or `C` for none.
    pub colors: String,
    /// How many copies were opened.
    pub opened: u64,
    /// The sum of the picks at which they were taken, where the first of a pack is 1. It is 0 in sealed.
    pub picks: u64,
    /// What the bots learned of its worth.
    pub evidence: Evidence,
}

/// How the decks of some main colors did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ColorRecord {
    /// Such as `WU`, or `C` for none.
    pub colors: String,
    /// One for each deck.
    pub games: u64,
    /// The wins among those.
    pub wins: u64,
}

impl ColorRecord {
    /// The wins, out of its games.
    pub fn win_rate(&self) -> Share {
        Share { part: self.wins, whole: self.games }
    }
}

impl LimitedStudy {
    /// The sum of two studies of one set over different games.
    pub fn merge(mut self, other: Self) -> Result<Self, MergeError> {
        let names = |study: &Self| study.cards.iter().map(|it| it.record.name.clone()).collect::<Vec<_>>();
        if let Some(run) = other.runs.iter().find(|run| self.runs.iter().any(|known| known.overlaps(run))) {
            return Err(MergeError::SameGames(run.seed));
        } else if self.limited != other.limited {
            return Err(MergeError::OtherEvent);
        } else if self.bot != other.bot {
            return Err(MergeError::OtherPlayers);
        } else if self.booster != other.booster || names(&self) != names(&other) {
            return Err(MergeError::OtherPacks);
        }
        for (card, more) in self.cards.iter_mut().zip(other.cards) {
            if card.rarity != more.rarity {
                return Err(MergeError::ChangedCard(more.record.name));
            }
            card.record.merge(&more.record)?;
            card.evidence.add(more.evidence);
            add([(&mut card.opened, more.opened), (&mut card.picks, more.picks)]);
        }
        for more in other.colors {
            match self.colors.iter_mut().find(|known| known.colors == more.colors) {
                Some(known) => add([(&mut known.games, more.games), (&mut known.wins, more.wins)]),
                None => self.colors.push(more),
            }
        }
        self.colors.sort_by(|one, other| one.colors.cmp(&other.colors));
        add([(&mut self.games, other.games), (&mut self.draws, other.draws), (&mut self.turns, other.turns)]);
        add([(&mut self.first_player_wins, other.first_player_wins), (&mut self.cut_short, other.cut_short)]);
        other.lengths.into_iter().for_each(|(turns, games)| add([(self.lengths.entry(turns).or_default(), games)]));
        self.runs.extend(other.runs);
        self.runs.sort_unstable();
        Ok(self)
    }
}
