//! How a stored game began: its seats, cards and settings.

use cardwright_engine::{CardId, MAX_SEATS, Player, Pool, Setup, Side, Variant};
use cardwright_ir::CardSet;
use serde::{Deserialize, Serialize};

use super::file::File;
use super::{Damage, Seat};

/// The most cards that a replay's deck can have.
pub const MAX_REPLAY_CARDS: u64 = 10_000;
/// The highest limit on turns that a replay can set.
const MAX_TURNS: u32 = 100_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct StoredSeat {
    pub player: String,
    pub deck: String,
    life: i32,
    /// Runs of equal cards, such as `4 Shock`, in the order that the shuffle starts from.
    pub cards: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub commanders: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sideboard: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Rules {
    /// Absent for the ordinary rules. It is a word, so that a later release's game can still be shown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variant: Option<String>,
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

impl StoredSeat {
    pub fn of(seat: &Seat, side: &Side, pool: &Pool) -> Self {
        let (player, deck) = (seat.player.clone(), seat.deck.clone());
        let [cards, commanders, sideboard] =
            [&side.library, &side.commanders, &side.sideboard].map(|cards| spell_runs(pool, cards));
        Self { player, deck, life: side.life, cards, commanders, sideboard }
    }

    fn side(&self, pool: &Pool) -> Result<Side, Damage> {
        let mut side = Side::default();
        (side.life, side.library) = (self.life, read_runs(pool, &self.cards)?);
        (side.commanders, side.sideboard) = (read_runs(pool, &self.commanders)?, read_runs(pool, &self.sideboard)?);
        Ok(side)
    }
}

impl File {
    pub fn seats(&self) -> Vec<Seat> {
        self.game.seats.iter().map(|seat| Seat::new(&seat.player, &seat.deck)).collect()
    }

    pub fn pool(&self) -> Result<Pool, Damage> {
        let set = CardSet::from_bytes(&self.cards()?)?;
        match set.unfinished.first() {
            Some(card) => Err(Damage::Later(format!("the card \"{}\"", card.name))),
            None => Ok(Pool::link([set])?),
        }
    }

    pub fn setup(&self, pool: &Pool) -> Result<Setup, Damage> {
        let (game, mut setup) = (&self.game, Setup::default());
        if let Some(field) = &self.unknown_field {
            return Err(Damage::Later(format!("`{field}`")));
        }
        if game.seats.len() > MAX_SEATS {
            return Err(Damage::Later(format!("{} seats", game.seats.len())));
        }
        setup.sides = game.seats.iter().map(|seat| seat.side(pool)).collect::<Result<_, _>>()?;
        setup.first = self.player(&game.first)?;
        if let Some(word) = &game.rules.variant {
            let known = serde_json::from_value(word.as_str().into());
            setup.variant = known.map_err(|_| Damage::Later(format!("the rules \"{word}\"")))?;
        }
        setup.seed = game.seed.parse().map_err(|_| Damage::Malformed("its seed is not a number".into()))?;
        if game.rules.max_turns > MAX_TURNS {
            return Err(Damage::Malformed(format!("it allows more than {MAX_TURNS} turns")));
        }
        game.rules.apply(&mut setup);
        Ok(setup)
    }

    pub fn player(&self, letter: &str) -> Result<Player, Damage> {
        let player = Player::seated(self.game.seats.len()).find(|player| player.to_string() == letter);
        player.ok_or_else(|| Damage::Malformed(format!("it has no seat \"{letter}\"")))
    }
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
    pub fn of(setup: &Setup) -> Self {
        let settings = setup.settings;
        let variant = (setup.variant != Variant::Ordinary).then(|| serde_json::json!(setup.variant));
        Self {
            variant: variant.and_then(|word| word.as_str().map(str::to_owned)),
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
