//! Going back: to before a move, or to where a game was left.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

use cardwright_bots::Bot;
use cardwright_engine::{Choice, Decision, Game, Player, Pool, Purpose, SavedGame};
use serde::{Deserialize, Serialize};

use super::preferences::Haste;
use super::{Action, Journal, Line, Participant, Preferences, Progress, Rejected, Session, prompt};
use crate::Replay;

/// What it takes to go back to before a person's move.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Checkpoint {
    player: Player,
    answers: usize,
    concessions: usize,
    /// How long the engine's log was.
    entries: usize,
    /// The other people who were still in the game.
    others: Vec<Player>,
    /// A move from before the game was resumed has none. Copies of a session share them, and bots are not `Sync`.
    #[serde(skip)]
    bots: Option<Arc<Mutex<Vec<Bot>>>>,
}

/// A spell or ability that a person has begun to play.
#[derive(Clone)]
pub(super) struct Announcement {
    pub player: Player,
    pub attempt: Choice,
    pub before: Arc<SavedGame>,
    /// No one else has had a say in it.
    pub is_private: bool,
}

/// What a session has besides its replay.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Bookmark {
    participants: Vec<Participant>,
    moves: Vec<Checkpoint>,
    answers: usize,
    asked: Option<Player>,
    passing: Vec<(Player, Haste, u32)>,
    watching: Vec<Player>,
    withheld: Arc<BTreeSet<String>>,
}

impl Session {
    /// The other people whose game would be set back if this one undid their latest move. There are none if that
    /// only cancels a spell or ability unseen.
    pub fn affected_by_undo(&self, player: Player) -> &[Player] {
        match self.latest_move(player) {
            Some(latest) if !self.can_cancel(player) => &self.moves[latest].others,
            _ => &[],
        }
    }

    /// The lines of a reader's log that would go if a player undid their latest move.
    pub(crate) fn lines_undone(&self, player: Player, reader: Player) -> &[Line] {
        let journal = &self.people[&reader].journal;
        let unseen = self.announcement.as_ref().filter(|it| it.player != reader && it.is_private);
        let end = unseen.map_or(usize::MAX, |it| self.open(&it.before).log().len());
        let start = self.latest_move(player).map_or(end, |latest| self.moves[latest].entries.min(end));
        &journal.lines()[journal.lines_within(start)..journal.lines_within(end)]
    }

    pub(super) fn latest_move(&self, player: Player) -> Option<usize> {
        self.moves.iter().rposition(|it| it.player == player)
    }

    /// Whether to undo would only cancel a spell or ability that has shown nobody anything.
    pub(crate) fn can_cancel(&self, player: Player) -> bool {
        self.announcement.as_ref().filter(|it| it.player == player && it.is_private).is_some_and(|announcement| {
            let (before, now) = (self.open(&announcement.before), self.game());
            before.players().all(|owner| {
                let mut hidden = before.library(owner).iter().chain(before.hand(owner));
                before.library(owner) == now.library(owner)
                    && hidden.all(|&card| before.knows(player, card) || !now.knows(player, card))
            })
        })
    }

    pub(super) fn begin_move(&mut self, game: &Game<'_>, player: Player) {
        (self.person(player).notice, self.pauses.1) = (None, 0);
        if self.announcement.as_ref().is_none_or(|it| it.player != player) {
            let (answers, concessions) = (self.replay.answers.len(), self.replay.concessions.len());
            let bots = Some(Arc::new(self.bots.clone().into()));
            self.moves.push(Checkpoint { bots, ..self.checkpoint(game, player, answers, concessions) });
        }
    }

    fn checkpoint(&self, game: &Game<'_>, player: Player, answers: usize, concessions: usize) -> Checkpoint {
        let others = self.people.keys().copied().filter(|&it| it != player && !game.has_lost(it)).collect();
        Checkpoint { player, answers, concessions, entries: game.log().len(), others, bots: None }
    }

    /// Whether an action refuses to pay for what the person is announcing, and so cancels it.
    pub(super) fn is_declining(&self, player: Player, action: &Action) -> bool {
        let &Action::Answer(position) = action else { return false };
        let is_refusal =
            |it: &Decision| it.purpose == Purpose::CostlyPayment && it.options.get(position) == Some(&Choice::No);
        self.announcement.as_ref().is_some_and(|it| it.player == player)
            && self.asked() == Some(player)
            && self.game().decision().is_some_and(is_refusal)
            && self.affected_by_undo(player).is_empty()
    }

    /// A concession comes before what another has only begun to play, so that to cancel that does not undo it.
    pub(super) fn interrupt_announcement(&mut self, leaver: Player) {
        let announcer = self.announcement.as_ref().map(|it| it.player);
        if let Some(player) = announcer.filter(|&it| it != leaver && self.can_cancel(it))
            && self.undo(player).is_ok()
        {
            self.person(player).notice = Some("A player conceded, so what you had begun to play was put back.".into());
        }
    }

    pub(super) fn undo(&mut self, player: Player) -> Result<(), Rejected> {
        let latest = self.latest_move(player).ok_or(Rejected::NothingToUndo)?;
        let is_cancel = self.can_cancel(player);
        let Checkpoint { answers, concessions, bots, .. } = self.moves.split_off(latest).swap_remove(0);
        if let Some(bots) = bots {
            self.bots.clone_from(&bots.lock().unwrap_or_else(PoisonError::into_inner));
        }
        self.replay.answers.truncate(answers);
        self.replay.concessions.truncate(concessions);
        self.replay.conceded = None;
        self.play_again();
        self.with_game(|session, game| {
            for (&seat, person) in session.people.iter_mut().filter(|it| !is_cancel || *it.0 == player) {
                (person.passing, person.notice) = (None, None);
                person.is_watching &= game.has_lost(seat);
            }
        });
        self.progress = self.ask(player);
        Ok(())
    }

    /// Makes the game, the logs and any announcement anew from the replay. It returns the moves that the people would
    /// have been asked for, with the usual stops.
    pub(super) fn play_again(&mut self) -> Vec<Checkpoint> {
        let (pool, Replay { mut setup, answers, concessions, conceded, .. }) =
            (Arc::clone(&self.pool), self.replay.clone());
        setup.settings.keep_log = true;
        let mut game = Game::new(&pool, &setup);
        game.set_player_names(self.participants.iter().map(|it| it.name.clone()).collect());
        self.people.iter_mut().for_each(|(&player, person)| person.journal = Journal::new(Some(player)));
        self.announcement = None;
        self.catch_up(&game);
        let (usual, mut moves, mut declaration) = (Preferences::default(), Vec::new(), None);
        for given in 0..=answers.len() {
            let leavers = concessions.iter().filter(|it| it.after.min(answers.len()) == given).map(|it| it.player);
            for leaver in leavers.chain(conceded.filter(|_| given == answers.len())) {
                game.concede(leaver);
                self.announcement.take_if(|it| it.player == leaver);
                self.announcement.iter_mut().for_each(|it| it.is_private = false);
                self.catch_up(&game);
            }
            let Some((&answer, decision)) = answers.get(given).zip(game.decision()) else { break };
            let player = decision.player;
            let now = prompt::fighters_of(decision.purpose).map(|_| (game.turn(), game.step(), decision.acting_for));
            let is_same_move = std::mem::replace(&mut declaration, now) == now && now.is_some()
                || self.announcement.as_ref().is_some_and(|it| it.player == player);
            if self.people.contains_key(&player)
                && !(is_same_move || game.has_lost(player))
                && usual.automatic_answer(&game, None, false) != Some(answer)
            {
                let conceded = concessions.iter().filter(|it| it.after <= given).count();
                moves.push(self.checkpoint(&game, player, given, conceded));
            }
            if self.apply(&mut game, answer).is_err() {
                break;
            }
        }
        self.game = game.save();
        moves
    }

    pub(crate) fn bookmark(&self) -> Bookmark {
        let people = || self.people.iter().map(|(&player, person)| (player, person));
        Bookmark {
            participants: self.participants.clone(),
            moves: self.moves.clone(),
            answers: self.replay.answers.len(),
            asked: self.asked(),
            withheld: Arc::clone(&self.withheld),
            passing: people().filter_map(|(player, it)| it.passing.map(|it| (player, it.0, it.1))).collect(),
            watching: people().filter(|it| it.1.is_watching).map(|it| it.0).collect(),
        }
    }

    /// The session as it was left, if the two fit together. Where today's rules give the replay other answers, its
    /// moves are found as they are for any resumed game.
    pub(crate) fn restore(pool: Arc<Pool>, replay: Replay, bookmark: Bookmark) -> Option<Self> {
        let Bookmark { participants, moves, answers, asked, passing, watching, withheld } = bookmark;
        if participants.len() != replay.setup.sides.len() || participants.iter().all(|it| it.bot.is_some()) {
            return None;
        }
        let is_unchanged = replay.parting.is_none() && replay.answers.len() == answers;
        let mut session = Self::at_end_of(pool, replay, participants);
        session.withheld = withheld;
        for (player, haste, turn) in passing {
            session.people.get_mut(&player)?.passing = Some((haste, turn));
        }
        for player in watching {
            session.people.get_mut(&player)?.is_watching = true;
        }
        let is_person = |player: &Player| session.people.contains_key(player);
        if !moves.iter().flat_map(|it| it.others.iter().chain([&it.player])).chain(&asked).all(is_person) {
            return None;
        } else if is_unchanged {
            session.moves = moves;
        }
        session.with_game(|session, game| match game.decision().map(|it| it.player) {
            _ if session.is_over(game) => session.progress = Progress::Over,
            Some(player) if asked == Some(player) => session.progress = session.ask(player),
            _ => session.progress = Progress::Paused,
        });
        Some(session)
    }
}
