//! How a game runs on between people's moves: the bots' answers, the automatic ones, and the pauses to watch them in.

use std::sync::Arc;

use cardwright_engine::{Choice, Game, Player, Purpose};

use super::history::Announcement;
use super::preferences::{Haste, is_mana_ability};
use super::{Line, Session, prompt};

/// The most pauses in one step. Past them the game runs on, so that a long chain of triggers need not be sat through.
const MAX_PAUSES: u32 = 16;

/// Why a game has stopped where it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    Asking(Player),
    /// There is something new to see.
    Paused,
    /// A bot is next.
    Thinking,
    /// It has ended, or all its people have left.
    Over,
}

impl Session {
    pub(crate) fn progress(&self) -> Progress {
        self.progress
    }

    /// Runs through the pauses, until a person must decide or the game is over for them all.
    pub fn settle(&mut self) {
        self.settle_telling(|_| {});
    }

    /// Likewise, and gives `tell` the first person's whole log at each pause.
    pub(crate) fn settle_telling(&mut self, mut tell: impl FnMut(&[Line])) {
        self.with_game(|session, game| {
            while matches!(session.progress, Progress::Paused | Progress::Thinking) {
                tell(session.people[&session.first_person()].journal.lines());
                session.run_on(game, session.lines(), true);
            }
        });
    }

    /// Runs to the next pause or question, which takes as long as the bots think.
    pub(crate) fn go_on(&mut self) {
        let lines_seen = match self.progress {
            Progress::Paused => self.lines(),
            Progress::Thinking => self.lines_seen,
            Progress::Asking(_) | Progress::Over => return,
        };
        self.with_game(|session, game| session.run_on(game, lines_seen, true));
    }

    /// Plays until a person must decide, or the logs have grown past the lines that were seen.
    pub(super) fn run_on(&mut self, game: &mut Game<'_>, lines_seen: usize, may_think: bool) {
        self.lines_seen = lines_seen;
        self.progress = loop {
            let Some(decision) = game.decision().filter(|_| !self.is_over(game)) else { break Progress::Over };
            let (player, purpose) = (decision.player, decision.purpose);
            let automatic = if self.people.contains_key(&player) && !game.has_lost(player) {
                let (haste, has_company) = (self.haste(game, player), self.people.len() > 1);
                let automatic = self.people[&player].preferences.automatic_answer(game, haste, has_company);
                if automatic.is_none() {
                    break self.ask(player);
                }
                automatic
            } else {
                // A bot gets the decisions that it would get in a match of bots.
                let has_choice = decision.options[1..].iter().any(|&option| !is_mana_ability(game, option));
                let is_automatic = !has_choice || matches!(purpose, Purpose::Payment | Purpose::OrderTriggers);
                is_automatic.then(|| decision.options[0])
            };
            // Only at priority is nothing half done, such as a spell that the bot may yet take back.
            if purpose == Purpose::Priority && self.lines() > lines_seen && self.take_pause(game) {
                break Progress::Paused;
            } else if automatic.is_none() && !may_think {
                break Progress::Thinking;
            }
            let choice = automatic.or_else(|| self.bots[player.index()].choose(game));
            self.give(game, choice.expect("there is a decision"));
        };
    }

    /// To ask anyone else is to show them what is being announced. Otherwise they would be shown the game from before
    /// it, with the announcer's options.
    pub(super) fn ask(&mut self, player: Player) -> Progress {
        self.announcement.iter_mut().for_each(|it| it.is_private &= it.player == player);
        Progress::Asking(player)
    }

    pub(super) fn give(&mut self, game: &mut Game<'_>, choice: Choice) {
        self.replay.answers.push(choice);
        let refusal = self.apply(game, choice).expect("it is one of the decision's options");
        if let Some((player, notice)) = refusal {
            self.person(player).notice = Some(notice);
        }
    }

    /// Answers, and follows the logs and any announcement. If that is taken back, it returns whose it was, and why.
    pub(super) fn apply(&mut self, game: &mut Game<'_>, choice: Choice) -> Result<Option<(Player, String)>, ()> {
        let (player, purpose) = game.decision().map(|it| (it.player, it.purpose)).ok_or(())?;
        if purpose == Purpose::Priority && choice != Choice::Pass && self.people.contains_key(&player) {
            let before = Arc::new(game.clone().save());
            self.announcement = Some(Announcement { player, attempt: choice, before, is_private: true });
        }
        self.announcement.iter_mut().for_each(|it| it.is_private &= it.player == player);
        game.answer(choice).map_err(drop)?;
        self.catch_up(game);
        let is_done = game.decision().is_none_or(|next| next.purpose == Purpose::Priority);
        let ended = self.announcement.take_if(|it| is_done || game.has_lost(it.player));
        Ok(ended.and_then(|Announcement { player, attempt, .. }| {
            Some((player, prompt::cannot(game, player, attempt, game.taken_back(attempt)?)))
        }))
    }

    pub(super) fn catch_up(&mut self, game: &Game<'_>) {
        self.people.values_mut().for_each(|person| person.journal.catch_up(game));
    }

    pub(super) fn lines(&self) -> usize {
        self.people.values().map(|person| person.journal.lines().len()).sum()
    }

    /// How a person is passing now. That ends when the turn they wait for has come.
    fn haste(&mut self, game: &Game<'_>, player: Player) -> Option<Haste> {
        let (active, passing) = (game.active_player(), &mut self.person(player).passing);
        let is_own_turn = active == player || game.decider_for(active) == player;
        passing.take_if(|&mut (haste, turn)| game.turn() > turn && (haste == Haste::EndingTurn || is_own_turn));
        passing.map(|(haste, _)| if is_own_turn { Haste::EndingTurn } else { haste })
    }

    fn take_pause(&mut self, game: &Game<'_>) -> bool {
        let now = (game.turn(), game.step());
        self.pauses = (now, if self.pauses.0 == now { self.pauses.1.saturating_add(1) } else { 1 });
        self.pauses.1 <= MAX_PAUSES
    }
}
