//! The result of many games. It holds only counts, so that studies add up.

use std::collections::BTreeMap;

use cardwright_engine::{Player, Variant};
use cardwright_ir::Card;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Share, WrongSeats};
use crate::BotKind;

/// What happened in some games of one [`Matchup`](crate::Matchup).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self")]
#[non_exhaustive]
pub struct Study {
    /// The rules that the games were played by.
    #[serde(default)]
    pub rules: Variant,
    /// The wins and the draws together.
    pub games: u64,
    /// Each deck's, in the order given.
    pub wins: Vec<u64>,
    /// The games that nobody won, for any reason.
    pub draws: u64,
    /// Over all the games.
    pub turns: u64,
    /// The games won by whoever played first.
    pub first_player_wins: u64,
    /// The draws that came of an endless loop, or of one of the engine's limits.
    pub cut_short: u64,
    /// How many games took each number of turns.
    pub lengths: BTreeMap<u32, u64>,
    /// One for each study that was merged into it.
    pub runs: Vec<Run>,
    /// In the order of `wins`.
    pub players: Vec<Entrant>,
}

impl Serialize for Study {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Study {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let study = Self::deserialize(deserializer)?;
        WrongSeats::check(study.players.len()).map_err(D::Error::custom)?;
        if study.wins.len() == study.players.len() {
            Ok(study)
        } else {
            Err(D::Error::custom("`wins` does not have one count for each deck"))
        }
    }
}

/// Which games were played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Run {
    /// The matchup's.
    pub seed: u64,
    /// The index of the first game.
    pub start: u64,
    /// How many follow on from there.
    pub games: u64,
}

/// One deck of a [`Study`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entrant {
    /// The deck's name.
    pub deck: String,
    /// What played it.
    pub bot: BotKind,
    /// The copies of each card. It is empty if every game had a new deck.
    pub list: BTreeMap<String, u32>,
    /// Its commanders, which are not in `list`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub commanders: Vec<String>,
    /// The copies of each card outside the game. A result that was saved before those were played has `None`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sideboard: Option<BTreeMap<String, u32>>,
    /// In order of name, if cards were counted.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cards: Vec<CardRecord>,
}

/// What one card did. Each figure counts games, however many copies took part.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CardRecord {
    /// The whole card's, if it has two faces.
    pub name: String,
    /// Its front face's mana cost, if it has one.
    pub cost: String,
    /// Its front face's, followed by any power and toughness.
    pub type_line: String,
    /// Its rules text. Studies merge only if it is the same in both.
    pub text: String,
    /// The games in which it was in the deck.
    pub games: u64,
    /// Those in which it was drawn, kept in the opening hand, or a commander.
    pub drawn: u64,
    /// The wins among those.
    pub won_when_drawn: u64,
    /// Those in which it was cast, or played as a land.
    pub cast: u64,
    /// The wins among those.
    pub won_when_cast: u64,
    /// Its activated and triggered abilities, apart from mana abilities and those that skip the stack.
    pub abilities: Vec<AbilityRecord>,
}

/// How often an ability was activated or triggered.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AbilityRecord {
    /// The ability's rules text.
    pub text: String,
    /// Over all the games. One game can count several times.
    pub uses: u64,
}

/// Why two studies cannot be added.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MergeError {
    /// A list or a bot differs.
    #[error("it has other decks or bots")]
    OtherPlayers,
    /// They were played by different rules.
    #[error("it was played by other rules")]
    OtherRules,
    /// One is of drafts, and the other of sealed decks.
    #[error("one is of drafts, and the other of sealed decks")]
    OtherEvent,
    /// Their packs had other cards, or another layout.
    #[error("it is of other cards or other boosters")]
    OtherPacks,
    /// Cards were counted in one and not in the other.
    #[error("only one of them has figures for cards")]
    OtherFigures,
    /// This card has another cost, type line or text.
    #[error("{0} has changed")]
    ChangedCard(String),
    /// Some games of this seed are in both, and would count twice.
    #[error("it repeats games of seed {0}")]
    SameGames(u64),
}

pub(crate) fn add<const N: usize>(pairs: [(&mut u64, u64); N]) {
    pairs.into_iter().for_each(|(sum, more)| *sum = sum.saturating_add(more));
}

impl Study {
    /// One deck's wins, out of all games. A stands for the first deck, B for the second and so on, wherever they sat.
    pub fn win_rate(&self, player: Player) -> Share {
        Share { part: self.wins.get(player.index()).copied().unwrap_or(0), whole: self.games }
    }

    /// Each deck, with its win rate.
    pub(crate) fn standings(&self) -> impl Iterator<Item = (&Entrant, Share)> {
        self.players.iter().zip(Player::ALL.map(|player| self.win_rate(player)))
    }

    /// The wins of whoever played first, out of the games that had a winner.
    pub fn first_player_rate(&self) -> Share {
        Share { part: self.first_player_wins, whole: self.games.saturating_sub(self.draws) }
    }

    /// The sum of two studies of one matchup over different games.
    pub fn merge(mut self, other: Self) -> Result<Self, MergeError> {
        if let Some(run) = other.runs.iter().find(|run| self.runs.iter().any(|known| known.overlaps(run))) {
            return Err(MergeError::SameGames(run.seed));
        } else if self.rules != other.rules {
            return Err(MergeError::OtherRules);
        } else if self.players.len() != other.players.len() {
            return Err(MergeError::OtherPlayers);
        }
        self.players.iter_mut().zip(other.players).try_for_each(|(entrant, more)| entrant.merge(more))?;
        self.wins.iter_mut().zip(other.wins).for_each(|pair| add([pair]));
        add([(&mut self.games, other.games), (&mut self.draws, other.draws)]);
        add([(&mut self.turns, other.turns), (&mut self.cut_short, other.cut_short)]);
        add([(&mut self.first_player_wins, other.first_player_wins)]);
        other.lengths.into_iter().for_each(|(turns, games)| add([(self.lengths.entry(turns).or_default(), games)]));
        self.runs.extend(other.runs);
        self.runs.sort_unstable();
        Ok(self)
    }
}

impl Run {
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        let end = |run: &Self| run.start.saturating_add(run.games);
        self.seed == other.seed && self.start.max(other.start) < end(self).min(end(other))
    }
}

impl Entrant {
    fn merge(&mut self, other: Self) -> Result<(), MergeError> {
        let has_other_sideboard = self.sideboard.iter().zip(&other.sideboard).any(|(own, others)| own != others);
        if self.bot != other.bot
            || self.list != other.list
            || self.commanders != other.commanders
            || has_other_sideboard
        {
            return Err(MergeError::OtherPlayers);
        } else if self.cards.is_empty() != other.cards.is_empty() {
            return Err(MergeError::OtherFigures);
        }
        self.sideboard = self.sideboard.take().or(other.sideboard);
        let mut cards: BTreeMap<String, CardRecord> = self.cards.drain(..).map(|it| (it.name.clone(), it)).collect();
        for card in other.cards {
            match cards.get_mut(&card.name) {
                Some(known) => known.merge(&card)?,
                None => _ = cards.insert(card.name.clone(), card),
            }
        }
        self.cards = cards.into_values().collect();
        Ok(())
    }
}

impl CardRecord {
    /// The record of a card that has had no games, without its abilities.
    pub(super) fn of(card: &Card) -> Self {
        let front = &card.faces[0];
        Self {
            name: card.name.to_string(),
            cost: front.cost.as_ref().map(ToString::to_string).unwrap_or_default(),
            type_line: front.size.as_ref().map_or(front.type_line(), |size| format!("{} {size}", front.type_line())),
            text: card.faces.iter().map(|face| face.text.as_str()).collect::<Vec<_>>().join("\n//\n"),
            ..Self::default()
        }
    }

    /// Whether a card reads as it did in these games.
    pub fn describes(&self, card: &Card) -> bool {
        self.reads_as(&Self::of(card))
    }

    pub(crate) fn reads_as(&self, other: &Self) -> bool {
        (&self.cost, &self.type_line, &self.text) == (&other.cost, &other.type_line, &other.text)
    }

    /// The games in which it was drawn, out of those in which it was in the deck.
    pub fn drawn_rate(&self) -> Share {
        Share { part: self.drawn, whole: self.games }
    }

    /// The games in which it was cast, out of those in which it was in the deck.
    pub fn cast_rate(&self) -> Share {
        Share { part: self.cast, whole: self.games }
    }

    /// The wins, out of the games in which it was drawn.
    pub fn win_rate_drawn(&self) -> Share {
        Share { part: self.won_when_drawn, whole: self.drawn }
    }

    /// The wins, out of the games in which it was cast.
    pub fn win_rate_cast(&self) -> Share {
        Share { part: self.won_when_cast, whole: self.cast }
    }

    pub(crate) fn merge(&mut self, other: &Self) -> Result<(), MergeError> {
        // Release 0.1 also listed abilities whose uses it could not count.
        let lacks_any = |card: &Self, of: &Self| {
            of.abilities.iter().any(|used| used.uses > 0 && card.abilities.iter().all(|it| it.text != used.text))
        };
        if !self.reads_as(other) || lacks_any(self, other) || lacks_any(other, self) {
            return Err(MergeError::ChangedCard(other.name.clone()));
        }
        add([(&mut self.games, other.games), (&mut self.drawn, other.drawn), (&mut self.cast, other.cast)]);
        add([(&mut self.won_when_drawn, other.won_when_drawn), (&mut self.won_when_cast, other.won_when_cast)]);
        let mut others: Vec<_> = other.abilities.iter().collect();
        self.abilities.retain_mut(|known| {
            let place = others.iter().position(|it| it.text == known.text);
            place.inspect(|&place| add([(&mut known.uses, others.remove(place).uses)])).is_some()
        });
        Ok(())
    }
}
