//! The `.replay` file: JSON, with a format version and a checksum.
//!
//! Every later release must open version 1, so its structures here never change. The checksum is the CRC-32 of `game`
//! written without white space, which lets a file survive a change of line ends or encoding.

use std::collections::BTreeSet;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD as BASE64;
use cardwright_engine::{CardId, Choice, Game, LinkError, Outcome, Player, Pool, Setup};
use cardwright_ir::{CardSet, LoadError};
use serde::{Deserialize, Serialize};

use super::moves::{named_card, spell_options};
use super::{Replay, ReplayError, Seat};

/// The version of the file that this release writes.
pub const FORMAT_VERSION: u32 = 1;
/// The most cards that a replay's deck can have.
pub const MAX_REPLAY_CARDS: u64 = 10_000;
/// The highest limit on turns that a replay can set.
const MAX_TURNS: u32 = 100_000;
const FORMAT_NAME: &str = "cardwright replay";

/// Why some text is not a usable replay.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Damage {
    /// It does not say that it is one.
    #[error("it is not a replay")]
    NotAReplay,
    /// It is of this later version.
    #[error("it has format version {0}, and this release reads version {FORMAT_VERSION}")]
    Version(u32),
    /// The JSON stops short.
    #[error("it is truncated")]
    Truncated,
    /// A field is missing, unknown or out of range.
    #[error("it is damaged: {0}")]
    Malformed(String),
    /// It was changed after it was written.
    #[error("it is damaged: its checksum does not match")]
    Checksum,
    /// The `.cardset` within it is not usable.
    #[error("its cards cannot be loaded: {0}")]
    Cards(#[from] LoadError),
    /// Its cards do not make a pool.
    #[error("its cards cannot be loaded: {0}")]
    Link(#[from] LinkError),
    /// A deck names this card, which the file lacks.
    #[error("a deck holds \"{0}\", which is not among its cards")]
    MissingCard(String),
    /// A deck has more than [`MAX_REPLAY_CARDS`].
    #[error("a deck has more than the limit of {MAX_REPLAY_CARDS} cards")]
    LargeDeck,
    /// A move is not among the options of its decision.
    #[error("move {number}, \"{recorded}\", is not possible when its time comes")]
    #[non_exhaustive]
    Impossible {
        /// Counted from 1.
        number: usize,
        /// The move, as the file spells it.
        recorded: String,
    },
    /// The moves can all be made, and end otherwise than the file says.
    #[error("it records the ending \"{recorded}\", but its moves lead to \"{found}\"")]
    #[non_exhaustive]
    Ending {
        /// The file's ending.
        recorded: String,
        /// The one that playing it gives, in the same words.
        found: String,
    },
}

#[derive(Deserialize)]
struct Header {
    format: Option<String>,
    version: Option<u32>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    format: String,
    version: u32,
    checksum: String,
    game: StoredGame,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredGame {
    seats: [StoredSeat; 2],
    first: Player,
    /// In decimal, because many JSON tools round large numbers.
    seed: String,
    rules: Rules,
    /// The answers to the decisions that had several options.
    moves: Vec<String>,
    /// How many decisions with one option followed the last move, if the game did not run to its end.
    forced_passes: Option<u32>,
    conceded: Option<Player>,
    ending: String,
    /// A `.cardset`, in Base64.
    cards: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredSeat {
    player: String,
    deck: String,
    life: i32,
    /// Runs of equal cards, such as `4 Shock`, in the order that the shuffle starts from.
    cards: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Rules {
    shuffle: bool,
    opening_hand: u8,
    mulligans: bool,
    max_turns: u32,
    every_priority: bool,
    step_pauses: bool,
    offer_mana_abilities: bool,
    choose_payments: bool,
    order_triggers: bool,
}

impl Replay {
    /// The content of the game's `.replay` file.
    ///
    /// # Errors
    ///
    /// When the game began with cards outside the libraries, or an answer is not one that it offers.
    pub fn to_text(&self, pool: &Pool) -> Result<String, ReplayError> {
        let setup = &self.setup;
        let mut elsewhere = setup.sides.iter().map(|it| [&it.hand, &it.graveyard, &it.exile].map(Vec::len));
        if elsewhere.any(|sizes| sizes != [0; 3]) || setup.sides.iter().any(|side| !side.battlefield.is_empty()) {
            return Err(ReplayError::Unrecordable("it did not begin from two decks"));
        }
        let mut needed: BTreeSet<CardId> = setup.sides.iter().flat_map(|side| &side.library).copied().collect();
        let mut game = Game::new(pool, setup);
        let (mut moves, mut forced_passes) = (Vec::new(), 0);
        for &answer in &self.answers {
            let options = spell_options(&game);
            if options.len() > 1 {
                // Two names that could have been chosen keep this a decision among the replay's few cards.
                let names = [answer, options[0].0, options[1].0];
                needed.extend(names.into_iter().filter_map(|choice| named_card(&game, choice)));
                moves.extend(options.into_iter().find(|option| option.0 == answer).map(|option| option.1));
                forced_passes = 0;
            } else {
                forced_passes += 1;
            }
            game.answer(answer).map_err(|_| ReplayError::Unrecordable("its answers do not fit its set-up"))?;
        }
        let forced_passes = game.outcome().is_none().then_some(forced_passes);
        self.conceded.into_iter().for_each(|player| game.concede(player));

        let cards = needed.into_iter().map(|card| pool.card(card).clone()).collect();
        let cards = CardSet::new(cards, pool.subtypes().to_vec());
        let game = StoredGame {
            seats: [0, 1].map(|index| StoredSeat {
                player: self.seats[index].player.clone(),
                deck: self.seats[index].deck.clone(),
                life: setup.sides[index].life,
                cards: spell_runs(pool, &setup.sides[index].library),
            }),
            first: setup.first,
            seed: setup.seed.to_string(),
            rules: Rules::of(setup),
            moves,
            forced_passes,
            conceded: self.conceded,
            ending: ending(&game),
            cards: BASE64.encode(cards.to_bytes()),
        };
        let file = File { format: FORMAT_NAME.to_owned(), version: FORMAT_VERSION, checksum: game.checksum(), game };
        Ok(serde_json::to_string_pretty(&file).expect("it holds only strings, numbers and lists") + "\n")
    }

    /// Reads the content of a `.replay` file, and checks that it plays to the end that it records.
    ///
    /// # Errors
    ///
    /// When it is damaged or of a later version.
    pub fn from_text(text: &str) -> Result<(Pool, Self), Damage> {
        let stored = parse(text)?;
        let cardset = BASE64.decode(&stored.cards).map_err(|_| Damage::Malformed("its cards are not Base64".into()))?;
        let pool = Pool::link([CardSet::from_bytes(&cardset)?])?;
        let setup = stored.setup(&pool)?;
        let answers = stored.answers(Game::new(&pool, &setup))?;
        let seats = stored.seats.map(|seat| Seat::new(seat.player, seat.deck));
        Ok((pool, Self { seats, setup, answers, conceded: stored.conceded }))
    }
}

fn parse(text: &str) -> Result<StoredGame, Damage> {
    let blame = |error: serde_json::Error| match error.is_eof() {
        _ if !text.contains(FORMAT_NAME) => Damage::NotAReplay,
        true => Damage::Truncated,
        false => Damage::Malformed(error.to_string()),
    };
    let header: Header = serde_json::from_str(text).map_err(blame)?;
    if header.format.as_deref() != Some(FORMAT_NAME) {
        return Err(Damage::NotAReplay);
    }
    if let Some(version) = header.version.filter(|&version| version != FORMAT_VERSION) {
        return Err(Damage::Version(version));
    }
    let file: File = serde_json::from_str(text).map_err(blame)?;
    if file.checksum == file.game.checksum() { Ok(file.game) } else { Err(Damage::Checksum) }
}

impl StoredGame {
    fn checksum(&self) -> String {
        let compact = serde_json::to_vec(self).expect("it holds only strings, numbers and lists");
        format!("{:08x}", crc32fast::hash(&compact))
    }

    fn setup(&self, pool: &Pool) -> Result<Setup, Damage> {
        let mut setup = Setup::default();
        for (side, seat) in setup.sides.iter_mut().zip(&self.seats) {
            (side.life, side.library) = (seat.life, read_runs(pool, &seat.cards)?);
        }
        setup.first = self.first;
        setup.seed = self.seed.parse().map_err(|_| Damage::Malformed("its seed is not a number".into()))?;
        if self.rules.max_turns > MAX_TURNS {
            return Err(Damage::Malformed(format!("it allows more than {MAX_TURNS} turns")));
        }
        self.rules.apply(&mut setup);
        Ok(setup)
    }

    fn answers(&self, mut game: Game<'_>) -> Result<Vec<Choice>, Damage> {
        let mut answers = Vec::new();
        for (index, recorded) in self.moves.iter().enumerate() {
            pass_while_forced(&mut game, u32::MAX, &mut answers);
            let impossible = || Damage::Impossible { number: index + 1, recorded: recorded.clone() };
            let (choice, _) = spell_options(&game).into_iter().find(|it| it.1 == *recorded).ok_or_else(impossible)?;
            game.answer(choice).map_err(|_| impossible())?;
            answers.push(choice);
        }
        pass_while_forced(&mut game, self.forced_passes.unwrap_or(u32::MAX), &mut answers);
        self.conceded.into_iter().for_each(|player| game.concede(player));
        let found = ending(&game);
        if found == self.ending { Ok(answers) } else { Err(Damage::Ending { recorded: self.ending.clone(), found }) }
    }
}

fn pass_while_forced(game: &mut Game<'_>, most: u32, answers: &mut Vec<Choice>) {
    for _ in 0..most {
        let Some(&[only]) = game.decision().map(|decision| &decision.options[..]) else { return };
        game.answer(only).expect("it is the decision's own option");
        answers.push(only);
    }
}

/// Enough of the last position to notice that a game has gone another way.
fn ending(game: &Game<'_>) -> String {
    let result = match game.outcome().map(Outcome::winner) {
        None => "unfinished".to_owned(),
        Some(None) => "a draw".to_owned(),
        Some(Some(winner)) => format!("{winner} wins"),
    };
    let [a, b] = Player::BOTH.map(|player| {
        let cards = [game.library(player), game.hand(player), game.graveyard(player)].map(<[_]>::len);
        format!(
            "{player} has life {}, library {}, hand {}, graveyard {}",
            game.life(player),
            cards[0],
            cards[1],
            cards[2]
        )
    });
    format!("{result} in turn {}; {a}; {b}", game.turn())
}

fn spell_runs(pool: &Pool, cards: &[CardId]) -> Vec<String> {
    cards.chunk_by(PartialEq::eq).map(|run| format!("{} {}", run.len(), pool.card(run[0]).name)).collect()
}

fn read_runs(pool: &Pool, runs: &[String]) -> Result<Vec<CardId>, Damage> {
    let mut cards = Vec::new();
    for run in runs {
        let (count, name) = run
            .split_once(' ')
            .and_then(|(count, name)| Some((count.parse::<u32>().ok()?, name)))
            .ok_or_else(|| Damage::Malformed(format!("\"{run}\" is not a count and a name")))?;
        if cards.len() as u64 + u64::from(count) > MAX_REPLAY_CARDS {
            return Err(Damage::LargeDeck);
        }
        let card = pool.find(name).ok_or_else(|| Damage::MissingCard(name.to_owned()))?;
        cards.extend(std::iter::repeat_n(card, count as usize));
    }
    Ok(cards)
}

impl Rules {
    fn of(setup: &Setup) -> Self {
        let settings = setup.settings;
        Self {
            shuffle: setup.shuffle,
            opening_hand: setup.opening_hand,
            mulligans: setup.mulligans,
            max_turns: settings.max_turns,
            every_priority: settings.every_priority,
            step_pauses: settings.step_pauses,
            offer_mana_abilities: settings.offer_mana_abilities,
            choose_payments: settings.choose_payments,
            order_triggers: settings.order_triggers,
        }
    }

    fn apply(&self, setup: &mut Setup) {
        (setup.shuffle, setup.opening_hand, setup.mulligans) = (self.shuffle, self.opening_hand, self.mulligans);
        let settings = &mut setup.settings;
        settings.max_turns = self.max_turns;
        settings.every_priority = self.every_priority;
        settings.step_pauses = self.step_pauses;
        settings.offer_mana_abilities = self.offer_mana_abilities;
        settings.choose_payments = self.choose_payments;
        settings.order_triggers = self.order_triggers;
    }
}

#[cfg(test)]
mod tests {
    use cardwright_ir::{Card, Face, Layout, Types};

    use super::*;

    /// What reading says of a game of lands that was edited, and given a fresh checksum.
    fn verdict(edit: impl FnOnce(&mut StoredGame)) -> String {
        let card = Card::new("Wastes", Layout::Normal, vec![Face::new("Wastes", Types::LAND)]);
        let pool = Pool::link([CardSet::new(vec![card], Vec::new())]).unwrap();
        let setup = Setup::duel([(); 2].map(|()| vec![pool.find("Wastes").unwrap(); 9]), u64::MAX);
        let (mut game, mut answers) = (Game::new(&pool, &setup), Vec::new());
        while let Some(decision) = game.decision() {
            answers.push(decision.options[0]);
            game.answer(decision.options[0]).unwrap();
        }
        let seats = [(); 2].map(|()| Seat::new(Seat::PERSON, "Lands"));
        let mut file: File = serde_json::from_str(&Replay::new(seats, setup, answers).to_text(&pool).unwrap()).unwrap();
        edit(&mut file.game);
        file.checksum = file.game.checksum();
        Replay::from_text(&serde_json::to_string(&file).unwrap()).map_or_else(|it| it.to_string(), |_| "fine".into())
    }

    #[test]
    fn a_sound_checksum_does_not_vouch_for_the_content() {
        assert_eq!(verdict(|_| {}), "fine");
        assert_eq!(
            verdict(|game| game.moves[1] = "resign".into()),
            "move 2, \"resign\", is not possible when its time comes"
        );
        assert!(verdict(|game| game.moves.truncate(3)).contains("but its moves lead to \"unfinished in turn"));
        assert!(verdict(|game| game.seats[0].cards[0] = "9 Forest".into()).starts_with("a deck holds \"Forest\""));
        assert!(verdict(|game| game.seats[0].cards[0] = "4000000000 Wastes".into()).contains("limit of 10000 cards"));
        assert!(verdict(|game| game.rules.max_turns = u32::MAX).contains("more than 100000 turns"));
        assert!(verdict(|game| game.cards.truncate(40)).starts_with("its cards cannot be loaded: it is truncated"));
    }
}
