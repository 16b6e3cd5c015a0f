//! Makes a game's file by playing it again. It keeps its place, so a game can be saved after every move.

use std::collections::{BTreeSet, HashMap};

use anstream::adapter::strip_str;
use cardwright_engine::{CardId, Choice, Game, Outcome, Player, Pool, Purpose, SavedGame, Setup};
use cardwright_ir::CardSet;

use super::act::Act;
use super::file::{File, PLAIN, StoredGame, pack};
use super::moves::{Spelling, named_card, spell_acts};
use super::outcome::{ending, fingerprint};
use super::record::{LineId, Position, Record};
use super::review::{act_slowly, leavers, standing};
use super::start::{Rules, StoredSeat};
use super::{Moment, Replay, ReplayError};
use crate::position_as_scenario;
use crate::session::Journal;
use crate::terminal::draw_table;

const MISFIT: ReplayError = ReplayError::Unrecordable("its answers do not fit its set-up");

pub(super) struct Recorder {
    game: SavedGame,
    acts: Vec<Act>,
    moves: Vec<String>,
    fingerprints: Vec<Option<u32>>,
    forced_passes: u32,
    journals: Vec<Journal>,
    lines: Lines,
    /// The first position of each step, with how long the engine's log then was.
    steps: Vec<(Position, usize)>,
    latest: Option<Moment>,
    needed: BTreeSet<CardId>,
    /// The needed cards as they are stored, until there is one more.
    cards: Option<String>,
    /// It keeps neither logs nor tables.
    is_brief: bool,
}

/// Lines of text, each with its place in the order that they first came.
#[derive(Clone, Default)]
struct Lines {
    ids: HashMap<String, LineId>,
    /// The lines that came in colors.
    painted: HashMap<String, LineId>,
}

impl Recorder {
    pub fn new(pool: &Pool, setup: &Setup) -> Result<Self, ReplayError> {
        let mut elsewhere = setup.sides.iter().map(|it| [&it.hand, &it.graveyard, &it.exile].map(Vec::len));
        if elsewhere.any(|sizes| sizes != [0; 3]) || setup.sides.iter().any(|side| !side.battlefield.is_empty()) {
            return Err(ReplayError::Unrecordable("it did not begin from decks"));
        }
        let piles = setup.sides.iter().flat_map(|side| [&side.library, &side.commanders, &side.sideboard]);
        let needed = piles.flatten().copied().collect();
        let mut setup = setup.clone();
        setup.settings.keep_log = true;
        let game = Game::new(pool, &setup);
        let mut recorder = Self {
            game: game.clone().save(),
            acts: Vec::new(),
            moves: Vec::new(),
            fingerprints: Vec::new(),
            forced_passes: 0,
            journals: readers(&game).map(Journal::new).collect(),
            lines: Lines::default(),
            steps: Vec::new(),
            latest: None,
            needed,
            cards: None,
            is_brief: false,
        };
        recorder.observe(&game);
        Ok(recorder)
    }

    pub fn brief(self) -> Self {
        Self { is_brief: true, ..self }
    }

    /// The file of a game with this recorder's pool and set-up.
    pub fn record(&mut self, pool: &Pool, replay: &Replay) -> Result<File, ReplayError> {
        if replay.seats.len() != replay.setup.sides.len() {
            return Err(ReplayError::Unrecordable("its seats do not fit its set-up"));
        }
        let acts = replay.acts();
        if !acts.starts_with(&self.acts) {
            *self = Self { is_brief: self.is_brief, ..Self::new(pool, &replay.setup)? };
        }
        let mut game = Game::resume(pool, self.game.clone()).expect("it was saved with this pool");
        for &act in &acts[self.acts.len()..] {
            self.take(&mut game, act)?;
        }
        self.game = game.clone().save();

        let forced_passes = game.outcome().is_none().then_some(self.forced_passes);
        if let Some(player) = replay.conceded.filter(|_| game.outcome().is_none()) {
            Act::Concede(player).apply(&mut game).map_err(|_| MISFIT)?;
        }
        let (record, setup) = (self.finish(&game), &replay.setup);
        let cards = self.cards.get_or_insert_with(|| {
            let mut cards: Vec<_> = self.needed.iter().map(|&card| pool.card(card).clone()).collect();
            // Pictures would be most of the file.
            let faces = cards.iter_mut().flat_map(|card| &mut card.printing).flat_map(|printing| &mut printing.faces);
            faces.for_each(|face| face.art = None);
            pack(&CardSet::new(cards, pool.subtypes().to_vec()).to_bytes())
        });
        let game = StoredGame {
            seats: replay.seats.iter().zip(&setup.sides).map(|(seat, side)| StoredSeat::of(seat, side, pool)).collect(),
            first: setup.first.to_string(),
            seed: setup.seed.to_string(),
            rules: Rules::of(setup),
            moves: self.moves.clone(),
            forced_passes,
            conceded: replay.conceded.map(|player| player.to_string()),
            ending: ending(&game),
            cards: cards.clone(),
            record: Some(pack(&serde_json::to_vec(&record).expect(PLAIN))),
        };
        Ok(File { game, record: Some(record), unknown_field: None })
    }

    fn take(&mut self, game: &mut Game<'_>, act: Act) -> Result<(), ReplayError> {
        let before = game.clone();
        act.apply(game).map_err(|_| MISFIT)?;
        self.acts.push(act);
        match act {
            Act::Answer(answer) => self.note_answer(&before, answer, game),
            Act::Concede(_) => self.note_move(&before, act, Some(fingerprint(&before))),
        }
        if self.is_brief {
            return Ok(());
        }
        let now = Moment::of(game);
        if !game.settings().every_priority && Some(now) > self.latest {
            act_slowly(before, act, |slow| {
                self.note_step(slow);
                Moment::of(slow) < now
            });
        }
        self.observe(game);
        Ok(())
    }

    fn note_answer(&mut self, before: &Game<'_>, answer: Choice, after: &Game<'_>) {
        let Some(decision) = before.decision().filter(|decision| decision.options.len() > 1) else {
            return self.forced_passes += 1;
        };
        // Two names that could have been chosen keep this a decision among the replay's few cards.
        let names = [answer, decision.options[0], decision.options[1]];
        for card in names.into_iter().filter_map(|choice| named_card(before, choice)) {
            self.cards.take_if(|_| !self.needed.contains(&card));
            self.needed.insert(card);
        }
        let fingerprint = match answer {
            Choice::Payment(_) => Some(fingerprint(after)),
            _ => (decision.purpose == Purpose::Priority).then(|| fingerprint(before)),
        };
        self.note_move(before, Act::Answer(answer), fingerprint);
    }

    fn note_move(&mut self, before: &Game<'_>, act: Act, fingerprint: Option<u32>) {
        let options = spell_acts(before, Spelling::Version2);
        self.moves.extend(options.into_iter().find(|option| option.0 == act).map(|option| option.1));
        self.fingerprints.push(fingerprint);
        self.forced_passes = 0;
    }

    fn observe(&mut self, game: &Game<'_>) {
        self.journals.iter_mut().for_each(|journal| journal.catch_up(game));
        self.note_step(game);
    }

    fn note_step(&mut self, game: &Game<'_>) {
        if Some(Moment::of(game)) > self.latest {
            self.latest = Some(Moment::of(game));
            self.steps.push((self.lines.position(game), game.log().len()));
        }
    }

    fn finish(&self, game: &Game<'_>) -> Record {
        let fingerprints = self.fingerprints.iter().copied().chain([Some(fingerprint(game))]).collect();
        if self.is_brief {
            let readers = self.journals.len();
            let last = Position { logged: vec![0; readers], tables: vec![Vec::new(); readers], ..Position::default() };
            return Record {
                lines: vec![String::new()],
                logs: vec![Vec::new(); readers],
                steps: Vec::new(),
                last,
                fingerprints,
            };
        }
        let (mut lines, mut journals) = (self.lines.clone(), self.journals.clone());
        // A last concession may yet be taken back, so only these copies hear of it.
        journals.iter_mut().for_each(|journal| journal.catch_up(game));
        let placed = |(position, entries): &(Position, usize)| Position {
            logged: journals.iter().map(|journal| journal.lines_within(*entries)).collect(),
            ..position.clone()
        };
        let last = placed(&(lines.position(game), game.log().len()));
        let mut log = |it: &Journal| it.lines().iter().map(|line| (lines.id(&line.text), line.is_heading)).collect();
        Record {
            logs: journals.iter().map(&mut log).collect(),
            steps: self.steps.iter().map(placed).collect(),
            last,
            fingerprints,
            lines: lines.in_order(),
        }
    }
}

/// In the order of a [`Record`]'s lists.
fn readers(game: &Game<'_>) -> impl Iterator<Item = Option<Player>> + use<> {
    std::iter::once(None).chain(game.players().map(Some))
}

impl Lines {
    fn id(&mut self, line: &str) -> LineId {
        let next = self.ids.len();
        self.ids.get(line).copied().unwrap_or_else(|| *self.ids.entry(line.to_owned()).or_insert(next))
    }

    fn unpainted(&mut self, line: &str) -> LineId {
        self.painted.get(line).copied().unwrap_or_else(|| {
            let id = self.id(&strip_str(line).to_string());
            *self.painted.entry(line.to_owned()).or_insert(id)
        })
    }

    /// All of a position but its place in the log.
    fn position(&mut self, game: &Game<'_>) -> Position {
        Position {
            turn: game.turn(),
            step: game.step().word().to_owned(),
            life: game.players().map(|player| game.life(player)).collect(),
            left: leavers(game),
            over: game.outcome().is_some(),
            winner: game.outcome().and_then(Outcome::winner).map(|winner| winner.to_string()),
            standing: self.id(&standing(game)),
            logged: Vec::new(),
            tables: readers(game)
                .map(|reader| draw_table(game, reader).lines().map(|line| self.unpainted(line)).collect())
                .collect(),
            scenario: position_as_scenario(game).lines().map(|line| self.id(line)).collect(),
        }
    }

    fn in_order(self) -> Vec<String> {
        let mut lines: Vec<_> = self.ids.into_iter().collect();
        lines.sort_unstable_by_key(|&(_, id)| id);
        lines.into_iter().map(|(line, _)| line).collect()
    }
}
