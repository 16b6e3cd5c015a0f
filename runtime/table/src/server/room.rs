//! All that the server keeps between requests: the people, the lobby, the games and the other activities.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use cardwright_engine::Pool;
use cardwright_render::Side;
use serde::Serialize;

use super::activities::{self, Activities, ActivityStates, Origin};
use super::app::Refusal;
use super::game::{Game, GameId, Table};
use super::lobby::{Lobby, LobbyView};
use super::people::{HOST, MAX_FRIENDS, Person, PersonId, check_name, new_token, random};
use crate::{Action, Preferences};

pub struct Room {
    pub activities: Activities,
    pub is_among_friends: bool,
    /// The host is first.
    pub(super) people: Vec<Person>,
    /// How many friends were ever invited.
    pub(super) invited: u32,
    pub(super) games: BTreeMap<GameId, Game>,
    pub(super) lobby: Lobby,
    /// The shelf's cards, for their art.
    pub(super) pool: Arc<Pool>,
    /// How many times they have been loaded again.
    pub(super) loads: u32,
    /// The names of those that it has for decks alone.
    pub(super) borrowed: BTreeSet<String>,
    /// The next game's, where the host has chosen it.
    pub(super) next_seed: Option<u64>,
    /// The address that friends reach the table by, where it is known to differ from the host's.
    pub(super) public_url: Option<String>,
    /// For the host.
    pub(super) warning: Option<String>,
    pub(super) run: String,
    pub(super) version: u64,
    sent: BTreeMap<PersonId, Sent>,
}

/// A person's latest state.
struct Sent {
    version: u64,
    /// It counts only the changes that they can see.
    serial: u64,
    state: String,
}

/// All that one person may know.
#[derive(Serialize)]
struct State<'a> {
    me: PersonId,
    is_host: bool,
    is_among_friends: bool,
    people: Vec<PersonView<'a>>,
    public_url: Option<&'a str>,
    warning: Option<&'a str>,
    lobby: LobbyView<'a>,
    table: Option<Table>,
    #[serde(flatten)]
    activities: ActivityStates,
}

#[derive(Serialize)]
struct PersonView<'a> {
    id: PersonId,
    name: String,
    is_named: bool,
    is_connected: bool,
    /// Only the host is told.
    token: Option<&'a str>,
}

impl Room {
    pub(super) fn new(is_among_friends: bool, pool: Arc<Pool>) -> Self {
        Self {
            activities: Activities::default(),
            is_among_friends,
            people: vec![Person::new(HOST)],
            invited: 0,
            games: BTreeMap::new(),
            lobby: Lobby::default(),
            pool,
            loads: 0,
            borrowed: BTreeSet::new(),
            next_seed: None,
            public_url: None,
            warning: None,
            run: format!("{:016x}", random()),
            version: 0,
            sent: BTreeMap::new(),
        }
    }

    /// The host is first.
    pub fn people(&self) -> &[Person] {
        &self.people
    }

    pub fn person(&self, id: PersonId) -> Option<&Person> {
        self.people.iter().find(|it| it.id == id)
    }

    pub(super) fn person_mut(&mut self, id: PersonId) -> Result<&mut Person, Refusal> {
        self.people.iter_mut().find(|it| it.id == id).ok_or_else(|| "That person has left the table.".into())
    }

    /// Makes a link for one more friend.
    pub fn invite(&mut self) -> Result<PersonId, Refusal> {
        if !self.is_among_friends {
            return Err("To invite friends, start the table with `cardwright serve --friends`.".into());
        } else if self.people.len() > MAX_FRIENDS {
            return Err(format!("A table has at most {MAX_FRIENDS} friends.").into());
        }
        self.invited += 1;
        self.people.push(Person::new(PersonId(self.invited)));
        Ok(PersonId(self.invited))
    }

    /// Their old link stops working.
    pub(super) fn renew_link(&mut self, id: PersonId) -> Result<(), Refusal> {
        let person = self.person_mut(id)?;
        (person.token, person.picture_token) = (new_token(), new_token());
        Ok(())
    }

    /// A friend concedes their games, and their link stops working.
    pub(super) fn remove(&mut self, id: PersonId) {
        for game in Vec::from_iter(self.games.keys().copied()) {
            _ = self.play(game, |game| {
                let seats = Vec::from_iter(game.people().filter(|it| it.1 == id));
                // It fails only for a seat that is out already.
                seats.into_iter().for_each(|(seat, _)| _ = game.take(seat, Action::Concede));
                Ok(())
            });
        }
        activities::before_removal(self, id);
        self.lobby.unseat(id);
        self.people.retain(|it| it.id != id);
        self.sent.remove(&id);
    }

    pub(super) fn rename(&mut self, id: PersonId, name: &str) -> Result<(), Refusal> {
        self.person_mut(id)?.given_name = check_name(name, self.people.iter().filter(|it| it.id != id))?;
        self.apply_settings();
        Ok(())
    }

    pub(super) fn prefer(&mut self, id: PersonId, preferences: Preferences) -> Result<(), Refusal> {
        self.person_mut(id)?.preferences = preferences;
        self.apply_settings();
        Ok(())
    }

    /// Brings everyone's preferences and names into their games.
    pub(super) fn apply_settings(&mut self) {
        for game in self.games.values_mut() {
            self.people.iter().for_each(|person| game.apply_settings(person, self.is_among_friends));
        }
    }

    /// A seed for something new. Among friends no one can guess it, unless the host gave it with `--seed`.
    pub fn seed(&mut self) -> u64 {
        let seed = self.next_seed.unwrap_or_else(random);
        self.next_seed = self.next_seed.map(|seed| seed.wrapping_add(1));
        seed
    }

    /// Puts a game on the table, and shows it to its people. The server plays its bots from then on.
    pub fn open_game(&mut self, mut game: Game) -> GameId {
        game.withhold(&self.borrowed);
        let id = GameId(random() as u32);
        game.people().for_each(|(_, person)| self.show_game(person, Some(id)));
        self.games.insert(id, game);
        self.apply_settings();
        id
    }

    pub fn game(&self, id: GameId) -> Option<&Game> {
        self.games.get(&id)
    }

    /// Chooses which of their games a person's page shows. The others go on.
    pub fn show_game(&mut self, person: PersonId, game: Option<GameId>) {
        if let Ok(person) = self.person_mut(person) {
            person.game = game;
        }
    }

    pub fn close_game(&mut self, id: GameId) -> Option<Game> {
        self.people.iter_mut().for_each(|person| _ = person.game.take_if(|it| *it == id));
        self.games.remove(&id)
    }

    /// Changes a game, and tells the activities if it has moved.
    pub(super) fn play(
        &mut self,
        id: GameId,
        work: impl FnOnce(&mut Game) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let game = self.games.get_mut(&id).ok_or("That game is no longer on the table.")?;
        let (version, result) = (game.version, work(game));
        if game.version != version {
            activities::after_move(self, id);
        }
        result
    }

    /// The game that the host can save now. Its file shows every player's cards, so no friend may still have a use for
    /// their secrecy.
    pub(super) fn game_to_save(&self) -> Result<&Game, Refusal> {
        let id = self.person(HOST).and_then(|host| host.game).or(self.lobby.game);
        let game = id.and_then(|id| self.game(id)).ok_or("No game has been started.")?;
        let until = match &self.activities.limited {
            Some(event) if game.origin() == Origin::Limited && event.has_secrets() => "the event",
            _ if game.has_guest() && !game.is_over() => "the game",
            _ => return Ok(game),
        };
        Err(format!("A saved game shows everyone's cards, so it can be saved once {until} is over.").into())
    }

    /// What a picture's key stands for in one of the person's games.
    pub(super) fn side(&self, person: PersonId, key: &str) -> Option<Side> {
        self.games.values().find_map(|game| game.side(person, key, &self.pool))
    }

    /// The person's state as JSON, with what a page needs to tell which of two is the later.
    pub(super) fn update_for(&mut self, id: PersonId) -> Option<String> {
        if self.sent.get(&id).is_none_or(|it| it.version != self.version) {
            let state = self.state_for(id)?;
            let serial = self.sent.get(&id).map_or(0, |it| it.serial + u64::from(it.state != state));
            self.sent.insert(id, Sent { version: self.version, serial, state });
        }
        let Sent { serial, state, .. } = self.sent.get(&id)?;
        Some(format!(r#"{{"run":"{}","serial":{serial},"state":{state}}}"#, self.run))
    }

    fn state_for(&mut self, id: PersonId) -> Option<String> {
        let person = self.people.iter().find(|it| it.id == id)?;
        let table = person.game.and_then(|it| self.games.get_mut(&it)?.table(it, person, &self.people, &self.run));
        let is_host = id == HOST;
        let people = self.people.iter().map(|it| PersonView {
            id: it.id,
            name: it.name(),
            is_named: !it.given_name.is_empty(),
            is_connected: it.id == id || it.is_connected(),
            token: (is_host && it.id != HOST).then_some(&it.token),
        });
        let state = State {
            me: id,
            is_host,
            is_among_friends: self.is_among_friends,
            people: people.collect(),
            public_url: self.public_url.as_deref().filter(|_| is_host),
            warning: self.warning.as_deref().filter(|_| is_host),
            lobby: self.lobby.view(self, id),
            table,
            activities: activities::states(self, id),
        };
        Some(serde_json::to_string(&state).expect("it is plain data"))
    }
}
