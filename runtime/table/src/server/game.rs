//! One game on the server: who has which seat, what each is shown, and what they must agree on.

use std::collections::{BTreeMap, BTreeSet};

use cardwright_engine::{Entity, Outcome, Player, Pool};
use cardwright_render::Side;
use serde::{Deserialize, Serialize};

use super::activities::Origin;
use super::app::Refusal;
use super::people::{HOST, Person, PersonId};
use super::pictures::{Keys, Pictures};
use crate::replay::InProgress;
use crate::session::{Bookmark, Progress};
use crate::{Action, Preferences, ReplayError, Session, Snapshot};

/// The most lines of the log that a request to undo quotes.
const QUOTED_LINES: usize = 6;

/// It is drawn by chance, so that no page takes another server's game for its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct GameId(pub(super) u32);

pub struct Game {
    session: Session,
    terms: Terms,
    /// Counts the changes to the session, so that what a bot thought about an earlier one is dropped.
    pub(super) version: u64,
    /// A thread is playing its bots.
    pub(super) is_running: bool,
    /// A bot's move ended in a panic.
    pub(super) has_failed: bool,
    shown: BTreeMap<Player, Shown>,
    writer: InProgress,
    /// The replay, at the version that it was written at.
    written: Option<(u64, String)>,
}

/// What is stored of a game besides its session.
#[derive(Clone, Serialize, Deserialize)]
struct Terms {
    origin: Origin,
    allows_undo: bool,
    seats: Vec<Seat>,
    /// The seats that people were asked in, the latest first. One person can have several.
    latest: Vec<Player>,
    undo: Option<UndoRequest>,
    undo_requests: u32,
}

#[derive(Clone, Serialize, Deserialize)]
struct Seat {
    person: Option<PersonId>,
    /// Nothing that another seat does is counted, so these neither tell of it nor go stale by it.
    moves: u32,
    questions: u32,
}

/// What an action was meant for.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Occasion {
    pub game: GameId,
    seat: Player,
    moves: u32,
    questions: u32,
}

#[derive(Clone, Serialize, Deserialize)]
struct UndoRequest {
    id: u32,
    by: Player,
    /// Those who have yet to agree.
    pending: Vec<Player>,
    refused_by: Option<Player>,
}

/// An answer to a request to undo. From its maker, a no withdraws it.
#[derive(Clone, Copy, Deserialize)]
pub struct Consent {
    pub game: GameId,
    request: u32,
    agrees: bool,
}

#[derive(Serialize)]
struct UndoView {
    #[serde(flatten)]
    request: UndoRequest,
    is_own: bool,
    is_asked: bool,
    /// The first of the lines that would go, and how many they are in all.
    lines: Vec<String>,
    line_count: usize,
}

/// What a seat was last sent.
#[derive(Default)]
struct Shown {
    pictures: Pictures,
    version: Option<u64>,
    revision: u32,
    content: Option<(Snapshot, Occasion, BTreeMap<Entity, Keys>)>,
}

/// A game as one person's page gets it.
#[derive(Serialize)]
pub struct Table {
    origin: Origin,
    occasion: Occasion,
    /// It changes with the snapshot and the occasion.
    revision: String,
    preferences: Preferences,
    game: Snapshot,
    pictures: BTreeMap<Entity, Keys>,
    /// The people who have no page open.
    away: Vec<Player>,
    /// Whether anyone else is a person.
    has_company: bool,
    has_failed: bool,
    undo: Option<UndoView>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredGame {
    #[serde(flatten)]
    terms: Terms,
    session: Bookmark,
    replay: String,
}

impl Game {
    /// `people` has an entry for each seat, which is empty for a bot's.
    ///
    /// # Panics
    ///
    /// If the session has its bots in other seats.
    pub fn new(session: Session, people: Vec<Option<PersonId>>, origin: Origin) -> Self {
        let seats = people.into_iter().map(|person| Seat { person, moves: 0, questions: 0 }).collect();
        let latest = session.asked().into_iter().collect();
        let terms = Terms { origin, allows_undo: true, seats, latest, undo: None, undo_requests: 0 };
        Self::with_terms(session, terms).expect("the people are in the session's seats for people")
    }

    fn with_terms(session: Session, terms: Terms) -> Option<Self> {
        let bots = session.participants().iter().map(|it| it.bot.is_some());

        let is_person = |it: &Player| terms.seats.get(it.index()).is_some_and(|seat| seat.person.is_some());
        let fits = terms.seats.iter().map(|seat| seat.person.is_none()).eq(bots)
            && terms.undo.iter().flat_map(|it| it.pending.iter().chain([&it.by])).all(is_person)
            && terms.latest.iter().all(is_person);

        let (shown, writer) = Default::default();
        fits.then_some(Self {
            session,
            terms,
            version: 0,
            is_running: false,
            has_failed: false,
            shown,
            writer,
            written: None,
        })
    }

    /// A spell or ability can still be cancelled.
    #[must_use]
    pub fn without_undo(mut self) -> Self {
        self.terms.allows_undo = false;
        self
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn origin(&self) -> Origin {
        self.terms.origin
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.session.game().outcome()
    }

    /// Whether it has ended, or all its people have left it.
    pub fn is_over(&self) -> bool {
        self.session.progress() == Progress::Over
    }

    /// The people's seats.
    pub fn people(&self) -> impl Iterator<Item = (Player, PersonId)> {
        Player::ALL.into_iter().zip(&self.terms.seats).filter_map(|(player, seat)| Some((player, seat.person?)))
    }

    /// Of several, it is the one in which they were last asked.
    pub fn seat_of(&self, person: PersonId) -> Option<Player> {
        let seats = self.terms.latest.iter().copied().chain(self.people().map(|it| it.0));
        seats.into_iter().find(|&seat| self.holder(seat) == Some(person))
    }

    /// Whether its people are more than one.
    fn has_company(&self) -> bool {
        self.people().zip(self.people().skip(1)).any(|(one, next)| one.1 != next.1)
    }

    /// Whether a friend of the host's has a seat.
    pub(super) fn has_guest(&self) -> bool {
        self.people().any(|(_, person)| person != HOST)
    }

    /// These cards were loaded only because some deck has them.
    pub(super) fn withhold(&mut self, names: &BTreeSet<String>) {
        if self.has_guest() {
            self.session.withhold(names.clone());
        }
    }

    fn holder(&self, seat: Player) -> Option<PersonId> {
        self.terms.seats.get(seat.index())?.person
    }

    fn occasion(&self, game: GameId, seat: Player) -> Occasion {
        let Seat { moves, questions, .. } = self.terms.seats[seat.index()];
        Occasion { game, seat, moves, questions }
    }

    /// Brings a person's preferences, and their name if they go by one, into their seats.
    pub(super) fn apply_settings(&mut self, person: &Person, is_named: bool) {
        let seats: Vec<Player> = self.people().filter(|it| it.1 == person.id).map(|it| it.0).collect();
        for &seat in &seats {
            let mut preferences = person.preferences.clone();
            preferences.pass_unless_able |= !self.has_company();
            self.session.set_preferences_for(seat, preferences);
            let name = if seats.len() > 1 { format!("{} ({seat})", person.name()) } else { person.name() };
            if is_named && self.session.participants()[seat.index()].name != name {
                self.session.rename(seat, &name);
                self.version += 1;
            }
        }
    }

    pub(super) fn act(&mut self, person: PersonId, occasion: Occasion, action: Action) -> Result<(), Refusal> {
        let seat = occasion.seat;
        if self.holder(seat) != Some(person) {
            return Err(Refusal::forbidden("That is not your seat."));
        }
        let now = self.occasion(occasion.game, seat);
        let is_timely = match action {
            // The server ends each pause. As a move, this would spoil the others' clicks and restart the bots' thinking.
            Action::Continue => return Ok(()),
            Action::Concede | Action::Watch => true,
            Action::Undo => now.moves == occasion.moves,
            _ => now == occasion,
        };
        if !is_timely {
            return Err("The game has moved on since that was shown.".into());
        } else if action == Action::Undo {
            if !self.terms.allows_undo && !self.session.can_cancel(seat) {
                return Err("Moves cannot be taken back in this game.".into());
            }
            let others = self.session.affected_by_undo(seat).iter().copied();
            let pending: Vec<Player> = others.filter(|&it| self.holder(it) != Some(person)).collect();
            if !pending.is_empty() {
                return self.ask_to_undo(seat, pending);
            }
        }
        self.take(seat, action)
    }

    fn ask_to_undo(&mut self, by: Player, pending: Vec<Player>) -> Result<(), Refusal> {
        match self.terms.undo.as_ref().filter(|it| it.refused_by.is_none()) {
            Some(open) if open.by == by => {}
            Some(_) => return Err("Someone else has asked to undo. That is settled first.".into()),
            None => {
                self.terms.undo_requests += 1;
                self.terms.undo = Some(UndoRequest { id: self.terms.undo_requests, by, pending, refused_by: None });
            }
        }
        Ok(())
    }

    pub(super) fn consent(&mut self, person: PersonId, consent: Consent) -> Result<(), Refusal> {
        let seats: Vec<Player> = self.people().filter(|it| it.1 == person).map(|it| it.0).collect();
        let request = self.terms.undo.as_mut().filter(|it| it.id == consent.request);
        let request = request.ok_or("That request to undo has lapsed.")?;
        let asked = request.pending.iter().copied().find(|it| seats.contains(it) && request.refused_by.is_none());
        match asked {
            None if seats.contains(&request.by) && !consent.agrees => self.terms.undo = None,
            None => return Err("You are not being asked.".into()),
            Some(_) if !consent.agrees => request.refused_by = asked,
            Some(_) => {
                request.pending.retain(|it| !seats.contains(it));
                if request.pending.is_empty() {
                    let by = request.by;
                    return self.take(by, Action::Undo);
                }
            }
        }
        Ok(())
    }

    pub(super) fn take(&mut self, seat: Player, action: Action) -> Result<(), Refusal> {
        let (mut session, is_undo, is_move) = (self.session.clone(), action == Action::Undo, action != Action::Watch);
        let is_cancel = is_undo && session.can_cancel(seat);
        session.take(seat, action)?;
        for (player, counts) in Player::ALL.into_iter().zip(&mut self.terms.seats) {
            counts.moves += u32::from(player == seat || is_undo && !is_cancel);
        }
        // To play on is to say no.
        self.terms.undo.take_if(|it| is_move && (it.by == seat || is_undo && !is_cancel || it.refused_by.is_some()));
        if let Some(request) = self.terms.undo.as_mut().filter(|it| is_move && it.pending.contains(&seat)) {
            request.refused_by = Some(seat);
        }
        self.has_failed = false;
        self.replace(session, is_move);
        Ok(())
    }

    /// Goes on from a later state of the session.
    pub(super) fn replace(&mut self, session: Session, is_new_question: bool) {
        if let Some(asked) = session.asked().filter(|&it| is_new_question || self.session.asked() != Some(it)) {
            self.terms.seats[asked.index()].questions += 1;
            self.terms.latest.retain(|&it| it != asked);
            self.terms.latest.insert(0, asked);
        }
        self.session = session;
        self.version += 1;
    }

    /// `run` tells this server from the last, whose pictures had other keys.
    pub(super) fn table(&mut self, id: GameId, person: &Person, people: &[Person], run: &str) -> Option<Table> {
        let seat = self.seat_of(person.id)?;
        let occasion = self.occasion(id, seat);
        let shown = self.shown.entry(seat).or_default();
        if shown.version.replace(self.version) != Some(self.version) {
            let mut snapshot = self.session.snapshot_for(seat);
            snapshot.can_undo &= self.terms.allows_undo || self.session.can_cancel(seat);
            if shown.content.as_ref().is_none_or(|it| it.0 != snapshot || it.1 != occasion) {
                let pictures = shown.pictures.offer(&snapshot, self.session.pool());
                (shown.content, shown.revision) = (Some((snapshot, occasion, pictures)), shown.revision + 1);
            }
        }
        let revision = format!("{run}-{}-{seat}-{}", id.0, shown.revision);
        let (game, _, pictures) = shown.content.clone()?;
        let is_away = |id| !people.iter().any(|it| it.id == id && it.is_connected());
        Some(Table {
            origin: self.terms.origin,
            occasion,
            revision,
            preferences: person.preferences.clone(),
            game,
            pictures,
            away: self.people().filter(|it| it.1 != person.id && is_away(it.1)).map(|it| it.0).collect(),
            has_company: self.has_company(),
            has_failed: self.has_failed,
            undo: self.undo_view(person.id, seat),
        })
    }

    fn undo_view(&self, person: PersonId, seat: Player) -> Option<UndoView> {
        let request = self.terms.undo.clone()?;
        let is_own = self.holder(request.by) == Some(person);
        let is_asked = request.pending.iter().any(|&it| self.holder(it) == Some(person));
        let undone = self.session.lines_undone(request.by, seat);
        let lines = undone.iter().take(QUOTED_LINES).map(|line| line.text.clone()).collect();
        (is_own || request.refused_by.is_none()).then_some(UndoView {
            request,
            is_own,
            is_asked,
            lines,
            line_count: undone.len(),
        })
    }

    /// What a key stands for, if one of the person's seats was given it.
    pub(super) fn side(&self, person: PersonId, key: &str, shelf: &Pool) -> Option<Side> {
        let mut own = self.shown.iter().filter(|it| self.holder(*it.0) == Some(person));
        own.find_map(|(_, shown)| shown.pictures.side(key, self.session.pool(), shelf))
    }

    pub(super) fn store(&mut self) -> Result<StoredGame, ReplayError> {
        let replay = match self.written.take().filter(|it| it.0 == self.version) {
            Some((_, replay)) => replay,
            None => self.writer.write(self.session.pool(), self.session.replay())?,
        };
        self.written = Some((self.version, replay.clone()));
        Ok(StoredGame { terms: self.terms.clone(), session: self.session.bookmark(), replay })
    }

    pub(super) fn restore(StoredGame { mut terms, session, replay }: StoredGame, shelf: &Pool) -> Result<Self, String> {
        let (pool, replay) = InProgress::read(&replay, shelf).map_err(|damage| damage.to_string())?;
        terms.undo.take_if(|_| replay.parting.is_some());
        let session = Session::restore(pool.into(), replay, session);
        session.and_then(|it| Self::with_terms(it, terms)).ok_or_else(|| "a game's seats do not fit it".to_owned())
    }
}
