//! The next game as it is being planned: its rules, who sits where, and with which deck.

mod editing;
mod starting;

use std::sync::Arc;

use cardwright_bots::{BotKind, DeckList};
use cardwright_engine::{Player, Variant};
use cardwright_files::terminal_safe;
use serde::{Deserialize, Serialize};

pub use self::editing::{Edit, edit};
pub use self::starting::{seat, start};
use super::app::{App, Refusal};
use super::game::GameId;
use super::people::{HOST, PersonId};
use super::room::Room;
use crate::Shelf;
use crate::shelf::{DeckSource, DeckSummary};

/// The limits of a pasted list: its bytes, its lines of cards, its cards, and the letters of its name.
const MAX_LIST_BYTES: usize = 64 << 10;
const MAX_LIST_ENTRIES: usize = 250;
const MAX_LIST_CARDS: u32 = 1000;
const MAX_DECK_NAME: usize = 40;

#[derive(Default, Serialize, Deserialize)]
pub struct Lobby {
    pub plan: Plan,
    /// The latest game that was started from it.
    pub game: Option<GameId>,
    #[serde(skip)]
    choices: Choices,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub rules: Variant,
    pub first: Option<Player>,
    pub seats: Vec<PlannedSeat>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PlannedSeat {
    pub occupant: Occupant,
    /// A key of the shelf's, which may be a path. Without one, the seat gets the shelf's proposal.
    pub deck: Option<String>,
    /// A list that is played in place of that deck.
    pub pasted: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Occupant {
    Person(PersonId),
    Bot(BotKind),
}

/// What the shelf made of a plan.
#[derive(Default, PartialEq)]
struct Choices {
    decks: Vec<DeckSummary>,
    /// Each pasted list, with what it holds.
    pasted: Vec<(String, DeckSummary)>,
    has_own_cards: bool,
    errors: Vec<String>,
}

#[derive(Serialize)]
pub struct LobbyView<'a> {
    rules: Variant,
    first: Option<Player>,
    seats: Vec<SeatView<'a>>,
    decks: Vec<&'a DeckSummary>,
    bots: &'static [BotKind],
    /// What is wrong with the card files as they are now. Only the host is told.
    errors: &'a [String],
    game: Option<GameSummary>,
}

#[derive(Serialize)]
struct SeatView<'a> {
    occupant: Occupant,
    deck_name: &'a str,
    /// The rest is for whoever chose the deck.
    deck: Option<&'a DeckSummary>,
    pasted: Option<&'a str>,
}

#[derive(Serialize)]
struct GameSummary {
    id: GameId,
    is_over: bool,
    is_seated: bool,
}

impl Occupant {
    pub fn person(self) -> Option<PersonId> {
        if let Self::Person(id) = self { Some(id) } else { None }
    }
}

impl PlannedSeat {
    pub fn new(occupant: Occupant, deck: Option<String>) -> Self {
        Self { occupant, deck, pasted: None }
    }

    /// A list that a friend brought is theirs alone, and leaves with them.
    fn is_secret(&self) -> bool {
        self.pasted.is_some() && self.occupant.person().is_some_and(|it| it != HOST)
    }
}

impl Lobby {
    pub fn seat_of(&self, person: PersonId) -> Option<Player> {
        self.plan.seats.iter().position(|seat| seat.occupant == Occupant::Person(person)).map(|it| Player::ALL[it])
    }

    pub fn unseat(&mut self, person: PersonId) {
        for seat in self.plan.seats.iter_mut().filter(|seat| seat.occupant == Occupant::Person(person)) {
            (seat.occupant, seat.pasted) = (Occupant::Bot(BotKind::Greedy), None);
        }
    }

    /// An author's own decks come first, then random ones from their cards, and only then the bundled ones.
    fn deck_of(&self, index: usize) -> Option<&DeckSummary> {
        let (seat, Choices { decks, pasted, has_own_cards, .. }) = (&self.plan.seats[index], &self.choices);
        if let Some(text) = &seat.pasted {
            return pasted.iter().find(|it| it.0 == *text).map(|it| &it.1);
        }
        let from = |source| decks.iter().filter(move |it| it.source == source && it.problem.is_none());
        let chosen = decks.iter().find(|it| Some(&it.key) == seat.deck.as_ref());
        let random = || from(DeckSource::Random).find(|_| *has_own_cards);
        let own =
            || from(DeckSource::File).nth(index).or_else(random).or_else(|| from(DeckSource::File).cycle().nth(index));
        chosen.or_else(own).or_else(|| from(DeckSource::Bundled).cycle().nth(index))
    }

    fn decks_for(&self, person: PersonId) -> impl Iterator<Item = &DeckSummary> {
        self.choices
            .decks
            .iter()
            .filter(move |it| person == HOST || it.source != DeckSource::File && it.problem.is_none())
    }

    pub fn view<'a>(&'a self, room: &Room, person: PersonId) -> LobbyView<'a> {
        let seats = self.plan.seats.iter().enumerate().map(|(index, seat)| {
            let (deck, is_own) = (self.deck_of(index), seat.occupant == Occupant::Person(person));
            let may_see = match deck {
                _ if seat.pasted.is_some() => is_own || person == HOST && !seat.is_secret(),
                Some(deck) => self.decks_for(person).any(|it| it.key == deck.key),
                None => false,
            };
            // A deck that cannot be read goes by its path.
            let named = deck.filter(|it| may_see || it.problem.is_none());
            SeatView {
                occupant: seat.occupant,
                deck_name: named.map_or("A deck that cannot be played", |it| &it.name),
                deck: deck.filter(|_| may_see),
                pasted: seat.pasted.as_deref().filter(|_| may_see),
            }
        });
        let game = self.game.and_then(|id| {
            let game = room.game(id)?;
            Some(GameSummary { id, is_over: game.is_over(), is_seated: game.seat_of(person).is_some() })
        });
        LobbyView {
            rules: self.plan.rules,
            first: self.plan.first,
            seats: seats.collect(),
            decks: self.decks_for(person).collect(),
            bots: BotKind::ALL,
            errors: if person == HOST { &self.choices.errors } else { &[] },
            game,
        }
    }
}

/// Loads what has changed in the files, and brings the lobby up to date with it.
pub fn refresh(app: &Arc<App>, shelf: &mut Shelf) {
    let Plan { rules, seats, .. } = app.room().lobby.plan.clone();
    let lists: Vec<_> =
        seats.into_iter().filter_map(|it| Some((parse(it.pasted.as_ref()?).ok()?, it.pasted?))).collect();
    shelf.set_pasted(lists.iter().map(|it| it.0.clone()).collect());
    shelf.refresh();
    let choices = Choices {
        decks: shelf.keys(rules).into_iter().map(|key| shelf.summarize(key, rules)).collect(),
        pasted: lists.into_iter().map(|(list, text)| (text, shelf.summarize_pasted(&list, rules))).collect(),
        has_own_cards: !shelf.cards().own.is_empty(),
        errors: shelf.errors().to_vec(),
    };
    let is_known = |room: &Room| room.lobby.choices == choices && Arc::ptr_eq(&room.pool, shelf.pool());
    if !is_known(&app.room()) {
        let faces = shelf.cards().borrowed.iter().flat_map(|&card| &shelf.pool().card(card).faces);
        let borrowed = faces.map(|face| face.name.to_string()).collect();
        app.change_unsaved(|room| {
            room.loads += u32::from(!Arc::ptr_eq(&room.pool, shelf.pool()));
            (room.lobby.choices, room.pool, room.borrowed) = (choices, Arc::clone(shelf.pool()), borrowed);
        });
    }
}

fn parse(text: &str) -> Result<DeckList, Refusal> {
    if text.len() > MAX_LIST_BYTES {
        return Err(format!("A pasted list can have at most {} KiB.", MAX_LIST_BYTES >> 10).into());
    }
    let mut list = DeckList::parse(&cardwright_files::decode(text.as_bytes())?)?;
    if list.entries.len() > MAX_LIST_ENTRIES || list.entries.iter().map(|it| it.count).sum::<u32>() > MAX_LIST_CARDS {
        return Err(
            format!("A pasted list can have at most {MAX_LIST_ENTRIES} lines and {MAX_LIST_CARDS} cards.").into()
        );
    }
    let name = terminal_safe(list.name.as_deref().unwrap_or("Pasted deck")).chars().take(MAX_DECK_NAME).collect();
    list.name = Some(name);
    Ok(list)
}
