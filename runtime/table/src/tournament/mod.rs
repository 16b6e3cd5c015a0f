//! A draft or a sealed event among people and bots, from its packs to its standings.
//!
//! It is a plain value: whoever holds it plays the games that it [starts](Tournament::start_games), and tells it how they
//! ended. All that chance decided is stored by the cards' names, so it goes on in the same way under a later release.

mod cards;
mod drafting;
mod matches;
mod pairing;
mod standings;
mod view;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use cardwright_bots::{Boosters, BotKind, DRAFT_BOOSTERS, DRAFT_SEATS, SEALED_BOOSTERS};
use cardwright_engine::{CardId, Pool};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub use self::cards::Edits;
use self::cards::KeptCards;
use self::matches::Match;
pub use self::matches::{GameKey, Start};
pub use self::view::TournamentView;
use crate::Cards;
use crate::builder::{CardIndex, Copies, DeckBuilder, Reply, Request, WorkingDeck};

/// How the players come by their cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    /// Each opens three packs, and passes them round.
    Draft,
    /// Each keeps six.
    Sealed,
}

/// What the host chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    /// Draft or sealed.
    pub format: Format,
    /// From 2 to 8. Bots have those that no person has.
    pub seats: usize,
    /// How many matches each plays. Nobody meets an opponent twice.
    pub rounds: usize,
    /// 1 or 3.
    pub best_of: usize,
    /// How the bots play against people.
    pub bot: BotKind,
}

/// An event. Seats are counted from 0, and packs first pass to the next.
#[derive(Clone, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Tournament {
    plan: Plan,
    /// What its set or cube is called.
    name: String,
    seed: u64,
    seats: Vec<Seat>,
    /// As they were filled.
    packs: Vec<Vec<String>>,
    /// Those that have been paired.
    rounds: Vec<Vec<Match>>,
    cards: KeptCards,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Seat {
    is_bot: bool,
    /// In the order in which they came.
    cards: Vec<String>,
    deck: WorkingDeck,
}

impl Plan {
    fn check(&self) -> Result<(), String> {
        if !(2..=DRAFT_SEATS).contains(&self.seats) {
            return Err(format!("An event has 2 to {DRAFT_SEATS} seats."));
        }
        // With an odd number, each also sits out one round.
        let most = self.seats.next_multiple_of(2) - 1;
        match self.best_of {
            _ if !(1..=most).contains(&self.rounds) => {
                Err(format!("{} players can play 1 to {most} rounds.", self.seats))
            }
            1 | 3 => Ok(()),
            _ => Err("A match is the best of one game, or of three.".to_owned()),
        }
    }

    /// How many packs it takes.
    pub fn packs(&self) -> usize {
        self.seats * if self.format == Format::Draft { DRAFT_BOOSTERS } else { SEALED_BOOSTERS }
    }
}

impl Tournament {
    /// Opens the packs, of which `name` tells the set or cube. The people have the [seats](Self::people) that chance
    /// gives them.
    ///
    /// # Errors
    ///
    /// With a sentence, when the plan is not one that can be played.
    pub fn new(
        plan: Plan,
        people: usize,
        name: &str,
        cards: &Cards,
        boosters: &Boosters,
        seed: u64,
    ) -> Result<Self, String> {
        plan.check()?;
        if people > plan.seats {
            return Err(format!("There are {people} people for {} seats.", plan.seats));
        }
        let opened = boosters.open(plan.packs(), seed);
        let names = |pack: &Vec<CardId>| pack.iter().map(|&card| cards.pool.card(card).name.to_string()).collect();
        let mut tournament = Self {
            plan,
            name: name.to_owned(),
            seed,
            seats: vec![Seat { is_bot: true, cards: Vec::new(), deck: WorkingDeck::default() }; plan.seats],
            packs: opened.iter().map(names).collect(),
            rounds: Vec::new(),
            cards: KeptCards::new(cards, &boosters.cards(), &opened.concat())?,
        };
        let mut order: Vec<usize> = (0..plan.seats).collect();
        order.sort_by_key(|seat| tournament.chance(("seat", seat)));
        order.into_iter().take(people).for_each(|seat| tournament.seats[seat].is_bot = false);
        if plan.format == Format::Sealed {
            let pools = tournament.packs.chunks(SEALED_BOOSTERS);
            tournament.seats.iter_mut().zip(pools).for_each(|(seat, packs)| seat.cards = packs.concat());
        }
        tournament.go_on();
        Ok(tournament)
    }

    /// What the host chose.
    pub fn plan(&self) -> Plan {
        self.plan
    }

    /// The seats that people have now.
    pub fn people(&self) -> impl Iterator<Item = usize> {
        (0..self.seats.len()).filter(|&seat| !self.seats[seat].is_bot)
    }

    /// Whether a bot has a seat now.
    pub fn is_bot(&self, seat: usize) -> bool {
        self.seats.get(seat).is_some_and(|seat| seat.is_bot)
    }

    /// Hands a seat to a bot, which makes its picks and keeps its deck if that is legal; or hands it back.
    pub fn set_bot(&mut self, seat: usize, is_bot: bool) {
        self.seats.get_mut(seat).into_iter().for_each(|seat| seat.is_bot = is_bot);
        self.go_on();
    }

    /// Its cards, to be drawn.
    pub fn index(&self) -> &CardIndex {
        self.cards.index()
    }

    /// Answers the deck builder of a seat.
    ///
    /// # Errors
    ///
    /// Where [`DeckBuilder::answer`] fails.
    pub fn advise(&self, seat: usize, request: Request) -> Result<Reply, String> {
        DeckBuilder::limited(self.index(), &self.owned(seat)).answer(request)
    }

    /// Keeps a person's deck, finished or not. A game in progress has the one that it began with.
    ///
    /// # Errors
    ///
    /// When it has a card that the seat does not.
    pub fn set_deck(&mut self, seat: usize, deck: WorkingDeck) -> Result<(), String> {
        self.require_person(seat)?;
        let deck = WorkingDeck { main: deck.main, ..WorkingDeck::default() }.tidy()?;
        if let Some(fault) = DeckBuilder::limited(self.index(), &self.owned(seat)).strangers(&deck).into_iter().next() {
            return Err(fault.message);
        }
        if deck != self.seats[seat].deck {
            self.seats[seat].deck = deck;
            self.set_unready(seat);
        }
        Ok(())
    }

    /// How the served cards differ from its own.
    pub fn edits(&self, served: &Pool) -> Edits {
        self.cards.edits(served)
    }

    /// Plays the served version of each card from the next game on. One that is gone or unfinished stays as it was.
    ///
    /// # Errors
    ///
    /// When the cards cannot be played together.
    pub fn take_edits(&mut self, served: &Pool) -> Result<(), String> {
        self.cards = self.cards.edited(served)?;
        Ok(())
    }

    /// Finds the cards' art again, which is not stored with them.
    pub fn find_art(&mut self, served: &Pool) {
        self.cards.find_art(served);
    }

    /// Does all that waits for nobody.
    fn go_on(&mut self) {
        self.let_bots_pick();
        if !self.is_drafting() {
            self.let_bots_build();
            self.pair();
        }
    }

    fn require_person(&self, seat: usize) -> Result<(), String> {
        match self.seats.get(seat) {
            None => Err("You have no seat in this event.".to_owned()),
            Some(seat) if seat.is_bot => Err("A bot has your seat. The host can hand it back.".to_owned()),
            Some(_) => Ok(()),
        }
    }

    fn owned(&self, seat: usize) -> Copies {
        let mut owned = Copies::new();
        for name in self.seats.get(seat).into_iter().flat_map(|seat| &seat.cards) {
            *owned.entry(name.clone()).or_default() += 1;
        }
        owned
    }

    /// A number that the seed gives for one purpose, and that tells nothing of those for others.
    fn chance(&self, purpose: impl Hash) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one((self.seed, purpose))
    }

    /// Whether what was read holds together, so that no later step can go astray.
    fn check(&self) -> Result<(), String> {
        self.plan.check()?;
        let mut names = self.packs.iter().chain(self.seats.iter().map(|seat| &seat.cards)).flatten();
        if let Some(name) = names.find(|name| self.cards.pool().find(name).is_none()) {
            return Err(format!("the event lacks its card \"{name}\""));
        }
        let is_sound = self.seats.len() == self.plan.seats
            && self.packs.len() == self.plan.packs()
            && self.packs.iter().all(|pack| !pack.is_empty())
            && self.seats.iter().all(|seat| seat.deck.clone().tidy().is_ok())
            && self.are_picks_possible()
            && self.rounds.len() <= self.plan.rounds
            && self.rounds.iter().flatten().all(|it| it.is_among(self.plan.seats));
        if is_sound { Ok(()) } else { Err("the event's seats, packs and matches do not fit together".to_owned()) }
    }
}

impl Serialize for Tournament {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Tournament {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let tournament = Self::deserialize(deserializer)?;
        tournament.check().map_err(serde::de::Error::custom)?;
        Ok(tournament)
    }
}
