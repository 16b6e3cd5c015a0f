//! One game of a matchup, told as it is played.

use cardwright_engine::{CardId, Game, LogEntry, Outcome, Player, Side};

use super::Matchup;

use crate::{Deck, Unbuildable};

impl Matchup<'_> {
    /// Plays one game, and tells it a line at a time as it goes: the decks, the log and the result.
    pub fn narrate(&self, index: u64, mut tell: impl FnMut(String)) -> Result<(), Unbuildable> {
        let (mut setup, mut bots) = self.prepare(index)?;
        setup.settings.keep_log = true;
        for ((player, side), deck) in Player::ALL.into_iter().zip(&setup.sides).zip(self.seating(index)) {
            tell(format!("{player} ({}): {}", self.bots[deck], self.contents(side)));
        }
        let (mut game, mut told) = (Game::new(self.pool, &setup), 0);
        loop {
            for entry in game.log().get(told..).unwrap_or_default() {
                match (entry, game.narrate(entry, None)) {
                    (LogEntry::Turn(..), Some(heading)) => tell(format!("\n{heading}")),
                    (_, Some(sentence)) => tell(format!("  {sentence}")),
                    (_, None) => {}
                }
            }
            told = game.log().len();
            let Some(decision) = game.decision() else { break };
            let position = bots[decision.player.index()].pick(&game, decision);
            game.answer_nth(position).expect("a bot picks one of the options");
        }
        tell(format!("\n{}", ending(&game)));
        Ok(())
    }

    fn contents(&self, side: &Side) -> String {
        let pile = |label: &str, cards: &[CardId]| {
            let counts = Deck { cards: cards.to_vec(), ..Deck::default() }.counts().into_iter();
            let rows: Vec<String> =
                counts.map(|(card, count)| format!("{count} {}", self.pool.card(card).name)).collect();
            (!rows.is_empty()).then(|| format!("{label}{}", rows.join("; ")))
        };
        let piles =
            [pile("", &side.library), pile("Commander: ", &side.commanders), pile("Sideboard: ", &side.sideboard)];
        piles.into_iter().flatten().collect::<Vec<_>>().join("\n  ")
    }
}

/// `A, B and C`, where `conjunction` is " and ".
pub(crate) fn listed(items: &[String], conjunction: &str) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{}{conjunction}{last}", rest.join(", ")),
        _ => items.concat(),
    }
}

fn ending(game: &Game<'_>) -> String {
    let result = match game.outcome() {
        Some(Outcome::Won(winner)) => format!("{winner} wins"),
        Some(Outcome::Loop) => "It is a draw by an endless loop".to_owned(),
        Some(Outcome::Exceeded(limit)) => format!("It is a draw by {limit}"),
        _ => "It is a draw".to_owned(),
    };
    let lives = game.players().map(|player| match player {
        Player::A => format!("A has {} life", game.life(player)),
        _ => format!("{player} {}", game.life(player)),
    });
    format!("{result}. {}.", listed(&lives.collect::<Vec<_>>(), ", and "))
}
