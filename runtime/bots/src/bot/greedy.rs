//! The bot that plays each option out to the end of the turn, and takes the one that ends best.
//!
//! By then every passing effect has ended and left only its results, so tricks, shields and rituals need no rules of
//! their own.

use std::cmp::Reverse;

use cardwright_engine::{Choice, Decision, Game, Player, Purpose};
use cardwright_ir::{AbilityKind, Keywords, Step, Timing, Types};

use super::declaration::Declaration;
use super::instinct::{Instinct, Zeal, imagine};
use super::judge::Judge;
use super::preference::{Preference, distinct};
use super::puppet::is_puppet;
use super::reading::Role;
use super::stamina::{Attention, Restraint, Stamina};

/// The most moves that are weighed at one priority, and the most options of any other decision.
const MAX_MOVES: usize = 16;
const MAX_OPTIONS: usize = 7;
/// So many permanents make a crowd.
const CROWD: usize = 50;
/// How many of the decisions that follow from a move (X, modes, targets) are weighed along with it.
const FOLLOW_UPS: u8 = 3;
/// What a move must gain to be made now, if it could as well wait for the end of another player's turn.
const PATIENCE: i32 = 25;
/// How much [`Attention`] each turn brings.
pub(super) const ATTENTION: u64 = 400_000;

#[derive(Clone)]
pub(super) struct Greedy {
    pub judge: Judge,
    seed: u64,
    declaration: Declaration,
    pub restraint: Restraint,
}

/// An option, and how well the turn ends after it. Only the differences between gains mean anything.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    pub choice: Choice,
    pub gain: i32,
}

impl Greedy {
    pub fn new(seed: u64, attention: u64) -> Self {
        let (judge, restraint) = (Judge::new(Attention::new(attention)), Restraint::new(Stamina::OF_A_BOT));
        Self { judge, seed, declaration: Declaration::default(), restraint }
    }

    pub fn choose(&mut self, game: &Game<'_>, decision: &Decision) -> Choice {
        self.judge.attention.renew(game);
        if matches!(decision.purpose, Purpose::Attack | Purpose::Block) {
            return self.declaration.answer_as_planned(&self.judge, game, decision);
        }
        let choice = self.lines(game, decision)[0].choice;
        self.restraint.allow(game, decision, choice)
    }

    /// The options worth a thought, the best first. There is at least one.
    pub fn lines(&self, game: &Game<'_>, decision: &Decision) -> Vec<Line> {
        let plain = |choice| vec![Line { choice, gain: 0 }];
        let player = decision.player;
        // One deal serves a whole turn, so that a move and its targets are judged alike.
        let imagined = || {
            // A long turn leaves more to copy.
            self.judge.attention.pay(game.work() as usize);
            imagine(game, player, self.seed ^ u64::from(game.turn()), game.turn())
        };
        let mut lines = match decision.purpose {
            _ if decision.options.len() == 1 => return plain(decision.options[0]),
            Purpose::Payment | Purpose::CostlyPayment | Purpose::OrderTriggers if !is_puppet(game, decision) => {
                return plain(decision.options[0]);
            }
            _ if self.judge.attention.is_spent() => {
                let blind = looks_at_secrets(game, decision).then(imagined);
                let mut instinct = Instinct::new(&self.judge, player, Zeal::Building, Zeal::Passive);
                return plain(instinct.choose(blind.as_ref().unwrap_or(game), decision));
            }
            _ if game.turn() == 0 => return plain(Preference::new(&self.judge, game, decision).favorite()),
            Purpose::Priority => match timely_moves(&self.judge, game, decision) {
                moves if moves.is_empty() => return plain(Choice::Pass),
                moves if is_puppet(game, decision) => self.weigh_blunders(&imagined(), player, moves),
                moves => self.weigh_moves(&imagined(), player, moves),
            },
            _ => self.weigh_options(&imagined(), player, self.restraint.suspects_loop(game, decision)),
        };
        lines.sort_by_key(|line| Reverse(line.gain));
        lines
    }

    fn weigh_moves(&self, game: &Game<'_>, player: Player, moves: Vec<Choice>) -> Vec<Line> {
        // A land is always played first, and so only its rivals matter.
        let is_land = |choice: &Choice| matches!(choice, Choice::PlayLand { .. });
        if let [land] = moves[..]
            && is_land(&land)
        {
            return vec![Line { choice: land, gain: 0 }];
        }
        let passing = self.play_out(game, player, Choice::Pass, 0).gain;
        let pass = (!moves.iter().any(is_land)).then_some(Line { choice: Choice::Pass, gain: 0 });
        let lines = moves.into_iter().map(|choice| {
            let line = self.play_out(game, player, choice, FOLLOW_UPS);
            Line {
                gain: line.gain - passing + self.judge.promise(game, choice) - patience(game, player, choice),
                ..line
            }
        });
        pass.into_iter().chain(lines).collect()
    }

    /// The moves of a player whom `player` controls. Passing is as good as any that does them no harm.
    fn weigh_blunders(&self, game: &Game<'_>, player: Player, moves: Vec<Choice>) -> Vec<Line> {
        [Choice::Pass].into_iter().chain(moves).map(|choice| self.play_out(game, player, choice, FOLLOW_UPS)).collect()
    }

    fn weigh_options(&self, game: &Game<'_>, player: Player, is_looping: bool) -> Vec<Line> {
        let options =
            game.decision().map(|it| Preference::new(&self.judge, game, it).shortlist(breadth(game, MAX_OPTIONS)));
        let lines = options.into_iter().flatten().enumerate().map(|(rank, choice)| {
            let line = self.play_out(game, player, choice, 1);
            // The first is the favorite for reasons that may lie beyond this turn. In a loop, it has to show a gain.
            let favor = if is_looping { -1 } else { 12 };
            Line { gain: line.gain + if rank == 0 { favor } else { 0 }, ..line }
        });
        lines.collect()
    }

    /// Makes a choice, then the best of each of the next few decisions that it leads to, and plays out the turn.
    fn play_out(&self, game: &Game<'_>, player: Player, choice: Choice, follow_ups: u8) -> Line {
        let mut instinct = Instinct::new(&self.judge, player, Zeal::Building, Zeal::Passive);
        let mut game = game.clone();
        instinct.apply(&mut game, choice);
        let mut outcome = None;
        for _ in 0..follow_ups {
            instinct.play_until(&mut game, |game, it| is_fresh_start(game, it) || is_follow_up(it, player));
            let Some(decision) = game.decision().filter(|it| is_follow_up(it, player)) else { break };
            let options =
                Preference::new(&self.judge, &game, decision).shortlist(breadth(&game, MAX_OPTIONS)).into_iter();
            let lines = options.map(|option| self.play_out(&game, player, option, 0));
            let Some(best) = lines.min_by_key(|line| Reverse(line.gain)) else { break };
            instinct.apply(&mut game, best.choice);
            outcome = Some(best.gain);
        }
        Line { choice, gain: outcome.unwrap_or_else(|| instinct.finish(&mut game)) }
    }
}

/// Whether rating the options would read a card that the decider does not know, or another player's hand.
fn looks_at_secrets(game: &Game<'_>, decision: &Decision) -> bool {
    decision.options.iter().any(|option| match *option {
        Choice::Entity(it) => {
            !game.knows(decision.player, it)
                || game.object(it).card().is_some() && game.object(it).owner() != decision.player
        }
        _ => false,
    })
}

/// How many options to weigh: fewer on a crowded battlefield, where each playout is slow.
fn breadth(game: &Game<'_>, most: usize) -> usize {
    (most * CROWD / game.battlefield().len().max(CROWD)).max(2)
}

pub(super) fn is_follow_up(decision: &Decision, player: Player) -> bool {
    decision.player == player
        && !matches!(decision.purpose, Purpose::Priority | Purpose::Attack | Purpose::Block | Purpose::AssignDamage(_))
        && decision.purpose != Purpose::CostlyPayment
}

/// Whether all that came of the latest move is over.
fn is_fresh_start(game: &Game<'_>, decision: &Decision) -> bool {
    matches!(decision.purpose, Purpose::Priority | Purpose::Attack | Purpose::Block) && game.stack().next().is_none()
}

/// The moves that there could be a reason to make at this moment, rather than at a later one.
fn timely_moves(judge: &Judge, game: &Game<'_>, decision: &Decision) -> Vec<Choice> {
    let (player, pool) = (decision.acting_for, game.pool());
    let is_own_turn = player == game.active_player();
    let is_open = match game.stack().next_back() {
        Some(top) => game.object(top).controller() != player,
        None => match game.step() {
            Step::BeginningOfCombat | Step::DeclareBlockers => true,
            Step::FirstMain | Step::SecondMain => is_own_turn,
            Step::DeclareAttackers | Step::End => !is_own_turn,
            _ => false,
        },
    };
    let has_land =
        !is_puppet(game, decision) && decision.options.iter().any(|choice| matches!(choice, Choice::PlayLand { .. }));
    let moves = decision.options.iter().copied().filter(|choice| match *choice {
        _ if game.is_repeat(*choice) => false,
        Choice::PlayLand { .. } => !is_puppet(game, decision),
        Choice::Cast { .. } => is_open && !has_land,
        // An ability with a condition may have no other moment.
        Choice::Activate { ability, .. } => {
            let is_rare = !pool.ability(ability).conditions.is_empty() && game.stack().next().is_none();
            (is_open || is_rare) && !has_land && !pool.is_mana_ability(ability)
        }
        _ => false,
    });
    let is_time_for_tricks = game.step() == Step::DeclareBlockers || game.stack().next().is_some();
    let moves =
        moves.filter(|&it| is_time_for_tricks || judge.role(game, it) != Some(Role::Trick) || !can_wait(game, it));
    distinct(game, moves, breadth(game, MAX_MOVES))
}

/// Whether a move could as well be made at any later priority.
fn can_wait(game: &Game<'_>, choice: Choice) -> bool {
    match choice {
        Choice::Cast { card, .. } => {
            game.object(card).types().contains(Types::INSTANT) || game.object(card).keywords().contains(Keywords::FLASH)
        }
        Choice::Activate { ability, .. } => {
            let ability = game.pool().ability(ability);
            let AbilityKind::Activated(activated) = &ability.kind else { return false };
            ability.conditions.is_empty() && activated.timing == Timing::Instant && activated.cost.loyalty.is_none()
        }
        _ => false,
    }
}

/// What a move must gain to be worth making now.
fn patience(game: &Game<'_>, player: Player, choice: Choice) -> i32 {
    match game.step() {
        _ if !can_wait(game, choice) => 0,
        _ if game.stack().next().is_some() => PATIENCE / 2,
        Step::End if player != game.active_player() => 0,
        Step::DeclareBlockers => 4,
        Step::BeginningOfCombat | Step::DeclareAttackers => PATIENCE / 2,
        _ => PATIENCE,
    }
}
