//! A quest's games: the one in progress, and the record of the others.

use std::sync::Arc;

use cardwright_engine::{Outcome, Player, Pool, Setup};
use cardwright_ir::ManaTypes;
use serde::{Deserialize, Serialize};

use super::opponents::letters;
use super::{Chance, Market, Quest, Visit, mixed};
use crate::builder::DeckBuilder;
use crate::replay::InProgress;
use crate::{Participant, Session};

/// The credits that a loss costs, so that conceding is no free way to other opponents and another stock.
pub(super) const STAKE: u32 = 15;
/// The boosters that come with each new rank.
const PROMOTION_BOOSTERS: u32 = 2;

/// The game in progress.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Duel {
    opponent: String,
    level: usize,
    /// What a win will bring.
    credits: u32,
    renown: u32,
    /// The letters of the person's colors.
    colors: String,
    /// The text of a replay, which has its own cards.
    replay: String,
    /// Where in it the person was asked. A release that cannot read this goes on from the replay's end.
    bookmark: serde_json::Value,
}

/// A game that is over.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Played {
    /// Its name.
    pub opponent: String,
    /// The opponent's.
    pub level: usize,
    /// For the person.
    pub ending: Ending,
    /// Counting both players'.
    pub turns: u32,
    /// Won, or lost if it is negative.
    pub credits: i64,
    /// What it brought.
    pub renown: u32,
    /// The boosters that came with a new rank.
    pub boosters: u32,
}

/// How a game ended for the person.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the names say it")]
pub enum Ending {
    Won,
    Lost,
    Drawn,
}

impl Quest {
    /// The name of the opponent in the game that is in progress.
    pub fn opponent(&self) -> Option<&str> {
        self.duel.as_ref().map(|duel| duel.opponent.as_str())
    }

    /// What keeps the deck from being played, in sentences.
    pub fn deck_problems(&self, market: &Market) -> Vec<String> {
        let problems = DeckBuilder::limited(&market.index, &self.cards).problems(&self.working_deck());
        problems.into_iter().map(|fault| fault.message).collect()
    }

    /// Begins a game against the opponent of this name. The person is player A.
    ///
    /// # Errors
    ///
    /// With a sentence that says why there can be none.
    pub fn challenge(&mut self, name: &str, market: &Market) -> Result<Session, String> {
        if let Some(opponent) = self.opponent() {
            return Err(format!("Finish your game against {opponent} first."));
        } else if let Some(problem) = self.deck_problems(market).into_iter().next() {
            return Err(problem);
        }
        let mut offered = (1..).zip(self.opponents(market)?);
        let (renown, opponent) = offered.find(|it| it.1.name == name).ok_or("That opponent has moved on.")?;
        let (deck, seed) = (self.working_deck(), self.seed_for(Chance::Game, self.games.len() as u64));
        let cards = deck.cards(&market.pool);
        let basics = cards.iter().map(|&card| market.pool.card(card)).filter(|card| card.is_basic_land());
        let colors = letters(basics.map(cardwright_bots::mana_made).collect::<ManaTypes>());
        let mut setup = Setup::duel([cards, opponent.deck.clone()], seed);
        setup.first = Player::ALL[(mixed(seed, 0) % 2) as usize];
        setup.sides[1].life = opponent.strength().life;
        let seats =
            vec![Participant::person("", &deck.name), Participant::bot(opponent.strength().bot, &opponent.name)];
        let session = Session::seated(Arc::clone(&market.pool), setup, seats);
        let (credits, replay, bookmark) = (opponent.prize(), String::new(), serde_json::Value::Null);
        let mut next = Self { steps: self.steps.wrapping_add(1), ..self.clone() };
        next.duel =
            Some(Duel { opponent: opponent.name, level: opponent.level, credits, renown, colors, replay, bookmark });
        next.follow(&session, &mut InProgress::default())?;
        *self = next;
        Ok(session)
    }

    /// Takes in where the game in progress has got to. Once it is over, that settles it.
    pub(super) fn follow(&mut self, session: &Session, writer: &mut InProgress) -> Result<(), String> {
        let (game, Some(duel)) = (session.game(), &mut self.duel) else { return Ok(()) };
        let ending = match game.outcome().map(Outcome::winner) {
            Some(Some(Player::A)) => Ending::Won,
            Some(Some(_)) => Ending::Lost,
            Some(None) => Ending::Drawn,
            None => {
                duel.replay = writer.write(session.pool(), session.replay()).map_err(|it| it.to_string())?;
                duel.bookmark = serde_json::json!(session.bookmark());
                return Ok(());
            }
        };
        self.settle(ending, game.turn());
        Ok(())
    }

    /// Ends the game in progress, and pays what is due.
    pub fn settle(&mut self, ending: Ending, turns: u32) {
        let Some(Duel { opponent, level, credits, renown, colors, .. }) = self.duel.take() else { return };
        let (had, rank) = (self.credits, self.rank());
        let renown = if ending == Ending::Won { renown } else { 0 };
        self.renown = self.renown.saturating_add(renown);
        self.credits = match ending {
            Ending::Won => had.saturating_add(credits),
            Ending::Lost => had.saturating_sub(STAKE),
            Ending::Drawn => had,
        };
        let boosters = (self.rank().index - rank.index) as u32 * PROMOTION_BOOSTERS;
        self.unopened = self.unopened.saturating_add(boosters);
        let credits = i64::from(self.credits) - i64::from(had);
        self.games.push(Played { opponent, level, ending, turns, credits, renown, boosters });
        (self.shop, self.steps) = (Visit { colors, ..Visit::default() }, self.steps.wrapping_add(1));
    }

    /// The game in progress, with the cards that it began with. `others` are those that a player may name.
    ///
    /// # Errors
    ///
    /// With what is wrong with it.
    pub fn resume(&self, others: &Pool) -> Result<Option<Session>, String> {
        let Some(duel) = &self.duel else { return Ok(None) };
        let (pool, replay) = InProgress::read(&duel.replay, others).map_err(|damage| damage.to_string())?;
        let [own, other] = &replay.seats[..] else { return Err("it is not of two players".to_owned()) };
        let bot = other.player.parse().map_err(|unknown: cardwright_bots::UnknownBot| unknown.to_string())?;
        let (pool, seats) =
            (Arc::new(pool), vec![Participant::person("", &own.deck), Participant::bot(bot, &other.deck)]);
        let marked = serde_json::from_value(duel.bookmark.clone()).ok();
        let restored = marked.and_then(|bookmark| Session::restore(Arc::clone(&pool), replay.clone(), bookmark));
        let is_seated = |it: &Session| it.participants().iter().map(|it| it.bot).eq(seats.iter().map(|it| it.bot));
        Ok(Some(restored.filter(is_seated).unwrap_or_else(|| Session::resume_seated(pool, replay, seats.clone()))))
    }
}
