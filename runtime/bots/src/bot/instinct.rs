//! The quick way of playing with which bots play out the games that they imagine.

use std::cell::RefCell;
use std::cmp::Reverse;

use cardwright_engine::{Choice, Decision, Entity, Game, MAX_SEATS, Pair, Player, Purpose, Settings, Stops};
use cardwright_ir::{Step, Steps, Types};
use smallvec::SmallVec;

use super::declaration::Declaration;
use super::judge::{Judge, Outlook};
use super::preference::{Preference, distinct};
use super::puppet::is_puppet;
use super::reading::Role;
use super::stamina::{Restraint, Stamina};

/// The most answers in one playout, which ends any loop of choices.
const MAX_ANSWERS: usize = 3_000;
/// The most moves that one player makes in an imagined turn.
const MAX_MOVES: u32 = 10;
/// The most steps in an imagined turn beyond those already taken, and how many more for each permanent.
const MAX_WORK: (u32, u32) = (2_000, 20);
/// The most moves that are tried out at one priority.
const MAX_TRIED: usize = 4;

/// How many cards a turn is expected to draw at most.
const TOP_CARDS: usize = 6;

/// How much an imagined player does of their own accord.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Zeal {
    /// Always passes priority, but attacks and blocks.
    Passive,
    /// Also plays in their own main phases.
    Building,
    /// Also uses tricks and removal once blockers are declared.
    Tricky,
    /// Also uses counters, and the ends of other players' turns.
    Alert,
}

/// Plays every seat of the game that one player imagines.
#[derive(Clone)]
pub(super) struct Instinct<'j> {
    judge: &'j Judge,
    player: Player,
    /// That player's, and the others'.
    zeal: [Zeal; 2],
    supposition: Option<&'j Supposition>,
    /// As far as the last seat that has decided anything.
    seats: SmallVec<[Seat; 2]>,
}

/// What the playouts of one deal share.
pub(super) struct Supposition {
    turn: u32,
    /// The cards on top of the library that its player does not know. To plan with them would be to trust the deal.
    top_cards: SmallVec<[Entity; TOP_CARDS]>,
    /// Moves that were tried and did no good, each with its turn.
    futile: RefCell<Vec<(u32, Choice)>>,
}

impl Supposition {
    pub fn new(game: &Game<'_>, player: Player) -> Self {
        let top = game.library(player).iter().rev().take(TOP_CARDS).copied();
        Self {
            turn: game.turn(),
            top_cards: top.filter(|&card| !game.knows(player, card)).collect(),
            futile: RefCell::default(),
        }
    }
}

#[derive(Clone)]
struct Seat {
    declaration: Declaration,
    /// The turn, and the moves in it.
    moves: (u32, u32),
    restraint: Restraint,
}

/// A copy of a game as a player imagines it: what they cannot see is dealt anew, and it stops after `last_turn`.
pub(super) fn imagine<'p>(game: &Game<'p>, player: Player, seed: u64, last_turn: u32, zeal: [Zeal; 2]) -> Game<'p> {
    let mut imagined = game.clone();
    imagined.redeal(player, seed);
    stop_after(&mut imagined, player, last_turn, zeal);
    imagined
}

/// `zeal` is that player's and the others'. They are asked nothing that they would only pass on.
pub(super) fn stop_after(game: &mut Game<'_>, player: Player, last_turn: u32, zeal: [Zeal; 2]) {
    let mut settings = Settings::default();
    settings.max_turns = last_turn;
    let enough = game.work() + MAX_WORK.0 + MAX_WORK.1 * game.battlefield().len() as u32;
    settings.max_work = enough.min(game.settings().max_work);
    settings.stops = Player::ALL.map(|it| zeal[usize::from(it != player)].stops());
    game.set_settings(settings);
}

impl Zeal {
    fn stops(self) -> Stops {
        let (mains, blockers) = (Steps::FIRST_MAIN | Steps::SECOND_MAIN, Steps::DECLARE_BLOCKERS);
        match self {
            Self::Passive => Stops::NONE,
            Self::Building => Stops { own: mains, ..Stops::NONE },
            Self::Tricky => Stops { own: mains | blockers, others: blockers, ..Stops::NONE },
            Self::Alert => Stops { own: mains | blockers, others: blockers | Steps::END, in_response: [true, false] },
        }
    }
}

impl<'j> Instinct<'j> {
    pub fn new(judge: &'j Judge, player: Player, own: Zeal, other: Zeal) -> Self {
        Self { judge, player, zeal: [own, other], supposition: None, seats: SmallVec::new() }
    }

    /// It plays as one of several playouts of a single deal, which stops within two turns.
    pub fn supposing(self, supposition: &'j Supposition) -> Self {
        Self { supposition: Some(supposition), ..self }
    }

    /// The cards in its player's hand that only this deal has put there.
    fn unseen(&self, game: &Game<'_>) -> SmallVec<[Entity; 4]> {
        let top = self.supposition.into_iter().flat_map(|it| &it.top_cards);
        top.filter_map(|&card| game.object(card).successor()).collect()
    }

    fn position(&self, game: &Game<'_>, player: Player) -> i32 {
        let is_later = self.supposition.is_some_and(|it| it.turn < game.turn());
        self.judge.position_in(game, player, Outlook { unseen: &self.unseen(game), is_later })
    }

    fn seat(&mut self, player: Player) -> &mut Seat {
        while self.seats.len() <= player.index() {
            let restraint = Restraint::new(Stamina::IMAGINED);
            self.seats.push(Seat { declaration: Declaration::default(), moves: (0, 0), restraint });
        }
        &mut self.seats[player.index()]
    }

    /// Answers an imagined game, at a cost in attention. A choice that this deal does not allow gives way to the first
    /// option.
    pub fn apply(&self, game: &mut Game<'_>, choice: Choice) {
        let (work, is_fighter) =
            (game.work(), matches!(game.decision().map(|it| it.purpose), Some(Purpose::Attack | Purpose::Block)));
        if game.answer(choice).is_err() {
            game.answer_nth(0).ok();
        }
        // A declaration takes an answer for each creature, and is hardly dearer than any one other answer.
        let size = if is_fighter { 0 } else { game.battlefield().len() };
        self.judge.attention.pay(10 + size + (10 + size / 16) * game.work().saturating_sub(work) as usize);
    }

    /// Makes a whole attack or block, or the nearest one that is legal.
    pub fn declare(&self, game: &mut Game<'_>, pairs: &[Pair]) {
        let moment = |game: &Game<'_>| (game.turn(), game.step(), game.decision().map(|it| it.acting_for));
        let start = moment(game);
        while let Some(choice) = game.answer_toward(pairs).filter(|_| moment(game) == start) {
            self.apply(game, choice);
        }
    }

    /// Plays until the game stops, or until `halts` says so of a decision.
    pub fn play_until(&mut self, game: &mut Game<'_>, halts: impl Fn(&Game<'_>, &Decision) -> bool) {
        for _ in 0..MAX_ANSWERS {
            let Some(decision) = game.decision().filter(|decision| !halts(game, decision)) else { return };
            let choice = self.choose(game, decision);
            self.apply(game, choice);
        }
    }

    /// Plays until the game stops or its player is out of it, and judges it for them.
    pub fn finish(mut self, game: &mut Game<'_>) -> i32 {
        let player = self.player;
        self.play_until(game, |game, _| game.has_lost(player));
        self.position(game, player)
    }

    pub fn choose(&mut self, game: &Game<'_>, decision: &Decision) -> Choice {
        let judge = self.judge;
        match decision.purpose {
            Purpose::Priority => self.make_move(game, decision).unwrap_or(Choice::Pass),
            Purpose::Attack | Purpose::Block => {
                self.seat(decision.player).declaration.answer_as_planned(judge, game, decision)
            }
            Purpose::AssignDamage(_) => decision.options[0],
            _ => {
                let favorite = Preference::new(self.judge, game, decision).favorite();
                self.seat(decision.player).restraint.allow(game, decision, favorite)
            }
        }
    }

    fn make_move(&mut self, game: &Game<'_>, decision: &Decision) -> Option<Choice> {
        let player = decision.player;
        let zeal = self.zeal[usize::from(player != self.player)];
        if zeal == Zeal::Passive || is_puppet(game, decision) {
            return None;
        }
        let (turn, moves) = self.seat(player).moves;
        let moves = if turn == game.turn() { moves } else { 0 };
        if moves >= MAX_MOVES {
            return None;
        }
        let is_own_turn = player == game.active_player();
        let top = game.stack().next_back().map(|top| game.object(top).controller());
        let choice = match (top, game.step(), is_own_turn) {
            (None, Step::FirstMain | Step::SecondMain, true) => self.build(game, decision),
            (None, Step::DeclareBlockers, _) if zeal == Zeal::Tricky => {
                self.respond(game, decision, &[Role::Trick, Role::Removal])
            }
            _ if zeal != Zeal::Alert => None,
            (Some(caster), ..) if caster != player => self.respond(game, decision, &[Role::Counter]),
            (None, Step::DeclareBlockers, _) => {
                self.respond(game, decision, &[Role::Trick, Role::Removal, Role::Preparation])
            }
            (None, Step::End, false) => {
                self.first_gain(game, decision, |role| !matches!(role, Role::Trick | Role::Preparation), 0)
            }
            _ => None,
        };
        self.seat(player).moves = (game.turn(), moves + u32::from(choice.is_some()));
        choice
    }

    /// A land, what that fetches, and then the dearest spell that does any good.
    fn build(&self, game: &Game<'_>, decision: &Decision) -> Option<Choice> {
        let is_new = |card| {
            let card = game.object(card).card();
            let mut lands = game.battlefield().iter().map(|&it| game.object(it));
            !lands.any(|it| it.types().contains(Types::LAND) && it.card() == card && it.controller() == decision.player)
        };
        let unseen = self.unseen(game);
        let lands = decision.options.iter().filter(|&&it| !uses_any(it, &unseen)).filter_map(|&choice| match choice {
            Choice::PlayLand { card, .. } => {
                Some(((is_new(card), !self.judge.card(game, game.object(card)).enters_tapped), choice))
            }
            _ => None,
        });
        let land = lands.max_by_key(|land| land.0).map(|land| land.1);
        let fetches = |it: &Choice| matches!(*it, Choice::Activate { source, ability, .. } if self.judge.ability(game.pool(), ability).fetches && game.object(source).types().contains(Types::LAND));
        let land =
            land.or_else(|| decision.options.iter().copied().find(fetches).filter(|_| game.life(decision.player) > 1));
        let patience = if game.step() == Step::FirstMain { 20 } else { 10 };
        land.or_else(|| {
            self.first_gain(
                game,
                decision,
                |role| !matches!(role, Role::Trick | Role::Preparation | Role::Counter),
                patience,
            )
        })
    }

    /// The dearest move of a fitting role that leaves the position better by more than `margin`, once it has resolved.
    fn first_gain(
        &self,
        game: &Game<'_>,
        decision: &Decision,
        fits: impl Fn(Role) -> bool,
        margin: i32,
    ) -> Option<Choice> {
        let is_mana =
            |choice| matches!(choice, Choice::Activate { ability, .. } if game.pool().is_mana_ability(ability));
        let mut moves: Vec<Choice> = decision
            .options
            .iter()
            .copied()
            .filter(|&it| self.judge.role(game, it).is_some_and(&fits) && !is_mana(it))
            .collect();
        moves.sort_by_key(|choice| match *choice {
            Choice::Cast { card, .. } => Reverse(self.judge.card(game, game.object(card)).mana_value),
            _ => Reverse(-1),
        });
        let (futile, unseen) = (self.supposition.map(|it| &it.futile), self.unseen(game));
        moves.retain(|choice| {
            futile.is_none_or(|it| !it.borrow().contains(&(game.turn(), *choice))) && !uses_any(*choice, &unseen)
        });
        let mut before = None;
        distinct(game, moves, MAX_TRIED).into_iter().find(|&choice| {
            let is_gain = self.judge.role(game, choice) == Some(Role::Development)
                && !repeats_a_legend(game, decision.player, choice)
                || !self.judge.attention.is_spent()
                    && self.after_stack(game, decision.player, choice)
                        > margin + *before.get_or_insert_with(|| self.position(game, decision.player));
            futile.filter(|_| !is_gain).iter().for_each(|futile| futile.borrow_mut().push((game.turn(), choice)));
            is_gain
        })
    }

    fn after_stack(&self, game: &Game<'_>, player: Player, choice: Choice) -> i32 {
        let mut trial = game.clone();
        let mut settings = game.settings();
        settings.every_priority = true;
        settings.stops = [Stops { in_response: [false; 2], ..Stops::default() }; MAX_SEATS];
        trial.set_settings(settings);
        self.apply(&mut trial, choice);
        let is_quiet =
            |game: &Game<'_>, it: &Decision| it.purpose == Purpose::Priority && game.stack().next().is_none();
        Self::new(self.judge, player, Zeal::Passive, Zeal::Passive).play_until(&mut trial, is_quiet);
        self.position(&trial, player)
    }

    /// A move of one of these roles that makes the turn end better than passing would.
    fn respond(&self, game: &Game<'_>, decision: &Decision, roles: &[Role]) -> Option<Choice> {
        let fits = |found| roles.contains(&found);
        let moves = decision.options.iter().copied().filter(|&it| self.judge.role(game, it).is_some_and(fits));
        let at_end_of_turn = |choice| {
            let mut trial = game.clone();
            stop_after(&mut trial, decision.player, game.turn(), [Zeal::Passive; 2]);
            self.apply(&mut trial, choice);
            Self {
                supposition: self.supposition,
                ..Self::new(self.judge, decision.player, Zeal::Passive, Zeal::Passive)
            }
            .finish(&mut trial)
        };
        let mut passing = None;
        let mut tried = distinct(game, moves, MAX_TRIED).into_iter().filter(|_| !self.judge.attention.is_spent());
        tried.find(|&choice| at_end_of_turn(choice) > 15 + *passing.get_or_insert_with(|| at_end_of_turn(Choice::Pass)))
    }
}

fn repeats_a_legend(game: &Game<'_>, player: Player, choice: Choice) -> bool {
    let Choice::Cast { card, .. } = choice else { return false };
    let mut permanents = game.battlefield().iter().map(|&it| game.object(it));
    game.object(card).types().contains(Types::LEGENDARY)
        && permanents.any(|it| it.controller() == player && it.card() == game.object(card).card())
}

fn uses_any(choice: Choice, cards: &[Entity]) -> bool {
    matches!(choice, Choice::PlayLand { card, .. } | Choice::Cast { card, .. } | Choice::Activate { source: card, .. } if cards.contains(&card))
}
