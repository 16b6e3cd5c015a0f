//! What one seat may know of an event: its own cards, and of the others only who is awaited and who has won.

use cardwright_bots::{Draft, Drafter};
use cardwright_engine::CardId;
use serde::Serialize;

use super::matches::Match;
use super::standings::Standing;
use super::{GameKey, Plan, Tournament};
use crate::builder::{CardInfo, WorkingDeck};

/// An event as the page draws it.
#[derive(Debug, Serialize)]
pub struct TournamentView {
    plan: Plan,
    name: String,
    /// The viewer's, if they have one.
    seat: Option<usize>,
    /// Whether a bot has each seat.
    bots: Vec<bool>,
    draft: Option<DraftView>,
    /// The viewer's, once the draft is over.
    deck: Option<WorkingDeck>,
    /// The game that the viewer is playing, or is to play next.
    game: Option<GameKey>,
    rounds: Vec<Vec<MatchView>>,
    standings: Vec<Standing>,
    is_over: bool,
    /// It changes when the cards do.
    cards_version: String,
}

#[derive(Debug, Serialize)]
struct DraftView {
    /// Which of the three packs it is, and which pick of that. Both are counted from 1.
    round: usize,
    pick: usize,
    /// Whether packs pass to the next seat, or to the one before.
    passes_left: bool,
    /// How many packs each seat has before it.
    waiting: Vec<usize>,
    pack: Vec<CardInfo>,
    picks: Vec<CardInfo>,
    /// What a bot would take.
    suggestion: Option<String>,
}

#[derive(Debug, Serialize)]
struct MatchView {
    seats: Vec<usize>,
    wins: [usize; 2],
    /// How many have ended.
    games: usize,
    is_over: bool,
    is_playing: bool,
    /// The seats that are not ready for the next game.
    awaited: Vec<usize>,
    /// The seat that chooses who plays first in it.
    chooser: Option<usize>,
}

impl Tournament {
    /// For a seat's person, or for one who has no seat.
    pub fn view(&self, seat: Option<usize>) -> TournamentView {
        let seat = seat.filter(|&seat| seat < self.seats.len());
        let draft = self.is_drafting().then(|| self.draft()).flatten();
        TournamentView {
            plan: self.plan,
            name: self.name.clone(),
            seat,
            bots: self.seats.iter().map(|seat| seat.is_bot).collect(),
            deck: seat.filter(|_| draft.is_none()).map(|seat| self.seats[seat].deck.clone()),
            draft: draft.map(|draft| self.draft_view(&draft, seat)),
            game: seat.and_then(|seat| self.game_of(seat)),
            rounds: self.rounds.iter().map(|round| round.iter().map(|it| self.match_view(it)).collect()).collect(),
            standings: self.standings(),
            is_over: self.is_over(),
            cards_version: self.index().version().to_owned(),
        }
    }

    fn draft_view(&self, draft: &Draft, seat: Option<usize>) -> DraftView {
        let name = |card: CardId| self.cards.pool().card(card).name.as_str();
        let describe = |cards: &[CardId]| cards.iter().filter_map(|&card| self.index().describe(name(card))).collect();
        let pack = seat.and_then(|seat| draft.pack(seat)).unwrap_or_default();
        let picks = seat.map(|seat| draft.picks(seat)).unwrap_or_default();
        let earlier = seat.map_or(0, |seat| self.first_rounds(draft.round() - 1).picks(seat).len());
        DraftView {
            round: draft.round(),
            pick: picks.len() - earlier + 1,
            passes_left: draft.round() % 2 == 1,
            waiting: (0..draft.seats()).map(|seat| draft.packs_waiting(seat)).collect(),
            pack: describe(pack),
            picks: describe(picks),
            suggestion: Drafter::new(self.cards.ratings(), 0).pick(pack, picks).map(|card| name(card).to_owned()),
        }
    }

    fn match_view(&self, it: &Match) -> MatchView {
        let is_over = it.is_over(self.plan.best_of);
        let is_awaited = |side: &usize| !is_over && !it.is_playing && !self.is_ready(it, *side);
        MatchView {
            seats: it.seats.clone(),
            wins: [it.wins(0), it.wins(1)],
            games: it.winners.len(),
            is_over,
            is_playing: it.is_playing,
            awaited: (0..2).filter(is_awaited).map(|side| it.seats[side]).collect(),
            chooser: (!is_over).then(|| it.seats[it.chooser]),
        }
    }
}
