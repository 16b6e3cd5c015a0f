//! The bot that plays each option out to the end of the turn, and takes the one that ends best.
//!
//! By then every passing effect has ended and left only its results, so tricks, shields and rituals need no rules of
//! their own.

use std::cmp::Reverse;

use cardwright_engine::{Choice, Decision, Game, Pair, Player, Purpose};

use smallvec::SmallVec;

use super::attack::plan_attacks;
use super::declaration::{Declaration, blocks_to_try, planned};
use super::foresight::{look_further, through_next_turn};
use super::instinct::{Instinct, Supposition, Zeal, imagine};
use super::judge::Judge;
use super::preference::{Preference, distinct};
use super::puppet::is_puppet;
use super::reading::Role;
use super::stamina::{Attention, Restraint, Stamina};
use super::timing::{is_better_later, patience, timely_moves};
use super::weights::Weights;

/// The most moves that are weighed at one priority, and the most options of any other decision.
const MAX_MOVES: usize = 16;
const MAX_OPTIONS: usize = 4;
/// The most attacks or blocks that are played out.
const MAX_DECLARATIONS: usize = 4;
/// So many permanents make a crowd.
const CROWD: usize = 50;
/// How many of the decisions that follow from a move (X, modes, targets) are weighed along with it.
const FOLLOW_UPS: u8 = 3;
/// Two orders of the same moves end within so many points of one another.
const LEEWAY: i32 = 4;

/// How much [`Attention`] each turn brings.
pub(super) const ATTENTION: u64 = 400_000;

#[derive(Clone)]
pub(super) struct Greedy {
    pub judge: Judge,
    seed: u64,
    declaration: Declaration,
    /// The rest of the line that it has begun, the last answer first.
    intended: Vec<FollowUp>,
    pub restraint: Restraint,
}

/// An option, and how well the turn ends after it. Only the differences between gains mean anything.
#[derive(Clone, Debug)]
pub(super) struct Line {
    pub choice: Choice,
    pub gain: i32,
    /// The answers that go with it while it is announced.
    pub follow_ups: SmallVec<[FollowUp; 2]>,
}

/// The game as its player imagines it for one decision.
pub(super) struct Deal<'p> {
    pub game: Game<'p>,
    pub player: Player,
    pub zeal: Zeal,
    pub supposition: Supposition,
}

impl Deal<'_> {
    /// What plays it out.
    pub fn instinct<'a>(&'a self, judge: &'a Judge) -> Instinct<'a> {
        Instinct::new(judge, self.player, Zeal::Tricky, Zeal::Passive).supposing(&self.supposition)
    }
}

type FollowUp = (Purpose, Choice);

impl Line {
    fn plain(choice: Choice) -> Self {
        Self { choice, gain: 0, follow_ups: SmallVec::new() }
    }
}

impl Greedy {
    pub fn new(seed: u64, attention: u64, weights: Weights) -> Self {
        let (judge, restraint) = (Judge::new(Attention::new(attention), weights), Restraint::new(Stamina::OF_A_BOT));
        Self { judge, seed, declaration: Declaration::default(), intended: Vec::new(), restraint }
    }

    pub fn choose(&mut self, game: &Game<'_>, decision: &Decision) -> Choice {
        self.judge.attention.renew(game);
        if matches!(decision.purpose, Purpose::Attack | Purpose::Block) {
            let mut declaration = std::mem::take(&mut self.declaration);
            let choice = declaration.answer(game, decision, || self.best_declaration(game, decision));
            self.declaration = declaration;
            return choice;
        }
        let is_open = |&(purpose, choice): &FollowUp| purpose == decision.purpose && decision.options.contains(&choice);
        let choice = self.intended.pop().filter(is_open).map(|it| it.1).unwrap_or_else(|| {
            let best = self.lines(game, decision).swap_remove(0);
            self.intended = best.follow_ups.into_iter().rev().collect();
            best.choice
        });
        let allowed = self.restraint.allow(game, decision, choice);
        if allowed != choice {
            self.intended.clear();
        }
        allowed
    }

    /// One deal serves a whole turn, so that a move and its targets are judged alike.
    fn imagine<'p>(&self, game: &Game<'p>, player: Player) -> Deal<'p> {
        // A long turn leaves more to copy.
        self.judge.attention.pay(game.work() as usize);
        let zeal = if self.has_tricks(game, player) { Zeal::Tricky } else { Zeal::Building };
        let imagined = imagine(game, player, self.seed ^ u64::from(game.turn()), game.turn(), [zeal, Zeal::Passive]);
        Deal { game: imagined, player, zeal, supposition: Supposition::new(game, player) }
    }

    /// The attack or blocks that the sketch of combat plans, unless another ends better once abilities, tricks and the
    /// next two turns have had their say.
    pub fn best_declaration(&self, game: &Game<'_>, decision: &Decision) -> Vec<Pair> {
        let (judge, player) = (&self.judge, decision.player);
        if is_puppet(game, decision) || judge.attention.is_spent() {
            return planned(judge, game, decision);
        }
        let most = breadth(game, MAX_DECLARATIONS);
        let mut plans = match decision.purpose {
            Purpose::Attack => plan_attacks(judge, game, most),
            _ => blocks_to_try(judge, game, decision),
        };
        plans.truncate(most);
        if plans.len() > 1 {
            let mut imagined = self.imagine(game, player);
            through_next_turn(&mut imagined);
            let mut margin = judge.weights.second_thought;
            plans.sort_by_cached_key(|pairs| {
                let (instinct, mut game) = (imagined.instinct(judge), imagined.game.clone());
                instinct.declare(&mut game, pairs);
                Reverse(instinct.finish(&mut game) + std::mem::take(&mut margin))
            });
        }
        plans.into_iter().next().unwrap_or_default()
    }

    fn has_tricks(&self, game: &Game<'_>, player: Player) -> bool {
        let own = game.battlefield().iter().map(|&it| game.object(it)).filter(|it| it.controller() == player);
        let mut abilities = own.flat_map(|it| it.abilities()).map(|it| self.judge.ability(game.pool(), it));
        let mut hand = game.hand(player).iter().map(|&it| self.judge.card(game, game.object(it)));
        hand.any(|it| it.is_instant && matches!(it.role, Role::Trick | Role::Removal))
            || abilities.any(|it| it.is_activated && it.role == Role::Trick)
    }

    /// The options worth a thought, the best first. There is at least one.
    pub fn lines(&self, game: &Game<'_>, decision: &Decision) -> Vec<Line> {
        let plain = |choice| vec![Line::plain(choice)];
        let player = decision.player;
        let imagined = || self.imagine(game, player);
        let moves = match decision.purpose {
            _ if decision.options.len() == 1 => return plain(decision.options[0]),
            Purpose::Payment | Purpose::CostlyPayment | Purpose::OrderTriggers if !is_puppet(game, decision) => {
                return plain(decision.options[0]);
            }
            _ if self.judge.attention.is_spent() => {
                let blind = looks_at_secrets(game, decision).then(imagined);
                let mut instinct = Instinct::new(&self.judge, player, Zeal::Building, Zeal::Passive);
                return plain(instinct.choose(blind.as_ref().map_or(game, |it| &it.game), decision));
            }
            _ if game.turn() == 0 => return plain(Preference::new(&self.judge, game, decision).favorite()),
            Purpose::Priority => {
                match distinct(game, timely_moves(&self.judge, game, decision), breadth(game, MAX_MOVES))[..] {
                    [] => return plain(Choice::Pass),
                    [land @ Choice::PlayLand { .. }] => return plain(land),
                    ref moves => Some(moves.to_vec()),
                }
            }
            _ => None,
        };
        let deal = imagined();
        let mut lines = match moves {
            Some(moves) if is_puppet(game, decision) => self.weigh_blunders(&deal, moves),
            Some(moves) => self.weigh_moves(&deal, moves),
            None => self.weigh_options(&deal, self.restraint.suspects_loop(game, decision)),
        };
        lines.sort_by_key(|line| Reverse(line.gain));
        if is_puppet(game, decision) || self.restraint.suspects_loop(game, decision) {
            return lines;
        }
        look_further(&self.judge, deal, &mut lines);
        if lines[0].gain < self.judge.weights.lethal_prospect && is_better_later(game, player, lines[0].choice) {
            // A move that does about as well leaves the mana for it, and so comes first.
            let gain = lines[0].gain + self.judge.weights.patience - LEEWAY;
            lines.iter_mut().filter(|it| it.choice == Choice::Pass).for_each(|it| it.gain = gain);
            lines.sort_by_key(|line| Reverse(line.gain));
        }
        lines
    }

    fn weigh_moves(&self, deal: &Deal<'_>, moves: Vec<Choice>) -> Vec<Line> {
        let (game, player) = (&deal.game, deal.player);
        // A land is always played first, and so only its rivals matter.
        let is_land = |choice: &Choice| matches!(choice, Choice::PlayLand { .. });

        let passing = self.play_out(deal, game, Choice::Pass, 0).gain;
        let pass = (!moves.iter().any(is_land)).then_some(Line::plain(Choice::Pass));
        let lines = moves.into_iter().map(|choice| {
            let line = self.play_out(deal, game, choice, FOLLOW_UPS);
            Line {
                gain: line.gain - passing + self.judge.promise(game, choice)
                    - patience(&self.judge, game, player, choice),
                ..line
            }
        });
        pass.into_iter().chain(lines).collect()
    }

    /// The moves of a player whom `player` controls. Passing is as good as any that does them no harm.
    fn weigh_blunders(&self, deal: &Deal<'_>, moves: Vec<Choice>) -> Vec<Line> {
        [Choice::Pass]
            .into_iter()
            .chain(moves)
            .map(|choice| self.play_out(deal, &deal.game, choice, FOLLOW_UPS))
            .collect()
    }

    fn weigh_options(&self, deal: &Deal<'_>, is_looping: bool) -> Vec<Line> {
        let game = &deal.game;
        let options =
            game.decision().map(|it| Preference::new(&self.judge, game, it).shortlist(breadth(game, MAX_OPTIONS)));
        let lines = options.into_iter().flatten().enumerate().map(|(rank, choice)| {
            let line = self.play_out(deal, game, choice, 1);
            // The first is the favorite for reasons that may lie beyond this turn. In a loop, it has to show a gain.
            let favor = if is_looping { -1 } else { self.judge.weights.favorite };
            Line { gain: line.gain + if rank == 0 { favor } else { 0 }, ..line }
        });
        lines.collect()
    }

    /// Makes a choice, then the best of each of the next few decisions that it leads to, and plays out the turn.
    fn play_out(&self, deal: &Deal<'_>, game: &Game<'_>, choice: Choice, follow_ups: u8) -> Line {
        let (mut instinct, mut game, player) = (deal.instinct(&self.judge), game.clone(), deal.player);
        let work = game.work();
        instinct.apply(&mut game, choice);
        let (mut outcome, mut answers) = (None, SmallVec::new());
        for asked in 0..usize::from(follow_ups) {
            instinct.play_until(&mut game, |game, it| is_fresh_start(game, it) || is_follow_up(it, player));
            let Some(decision) = game.decision().filter(|it| is_follow_up(it, player)) else { break };
            let options =
                Preference::new(&self.judge, &game, decision).shortlist(breadth(&game, MAX_OPTIONS)).into_iter();
            let lines = options.map(|option| self.play_out(deal, &game, option, 0));
            let Some(best) = lines.min_by_key(|line| Reverse(line.gain)) else { break };
            // Later answers depend on what others do first, and on cards that are only imagined.
            let is_announced = matches!(
                decision.purpose,
                Purpose::Target { .. } | Purpose::Mode | Purpose::X | Purpose::Way | Purpose::OptionalCost
            );
            if is_announced && answers.len() == asked && game.work() == work {
                answers.push((decision.purpose, best.choice));
            }
            instinct.apply(&mut game, best.choice);
            outcome = Some(best.gain);
        }
        Line { choice, follow_ups: answers, gain: outcome.unwrap_or_else(|| instinct.finish(&mut game)) }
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
