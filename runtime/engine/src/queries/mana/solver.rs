//! Finds how often to make each move of a [`Model`], by branch and bound.
//!
//! Mana can meet some demands only if, for each set of kinds, there is as much of those kinds as the demands within
//! that set add up to (Hall's theorem). A move adds to each such surplus or takes from it. The search takes a set that
//! falls short, branches on a move that adds to it, and gives up a branch in which all the stocks could not fill it.

use super::claims::Claims;
use super::matching::{Demand, GENERIC, ManaKinds, match_up};
use super::model::{Model, Move, Problem};
use super::order::Application;
use super::supply::{Supply, Yield};
use crate::floors::Position;
use crate::state::due::Due;
use crate::state::limits::MAX_PAYMENT_EFFORT;
use crate::{Entity, Limit, Player};

/// How much longer a search looks for a better way, once it has one.
const POLISH: u32 = 2_000;

pub(crate) const MAX_DEPTH: u32 = 1_000;

/// Any harm outweighs any number of sources.
const HARM: u64 = 1 << 20;

/// A way to pay.
pub(crate) struct Solution {
    pub steps: Vec<Application>,
    /// Which of the model's remainders it leaves room for.
    pub remainder: usize,
    pub cost: u64,
}

pub(crate) struct Search<'m> {
    model: &'m Model<'m>,
    /// For each set, what each move adds to it.
    gains: Vec<Vec<i64>>,
    /// For each set, the moves that add to it, the cheapest for their mana first.
    helps: Vec<Vec<usize>>,
    costs: Vec<u64>,
    surplus: Vec<i64>,
    stocks: Vec<u32>,
    counts: Vec<u32>,
    /// The moves whose count is settled in this branch.
    is_fixed: Vec<bool>,
    cost: u64,
    remainder: usize,
    best: Option<Solution>,
    /// How much longer to look once there is a solution.
    polish: u32,
    effort: u32,
}

/// How much more mana of these kinds there is than is demanded of them.
fn balance<'y>(set: ManaKinds, mana: impl Iterator<Item = &'y Yield>, demands: &[Demand]) -> i64 {
    let made: i64 = mana.filter(|it| it.kinds() & set != 0 && it.pays != 0).map(|it| i64::from(it.amount)).sum();
    made - demands.iter().filter(|it| it.kinds & !set == 0).map(|it| i64::from(it.amount)).sum::<i64>()
}

impl<'m> Search<'m> {
    pub(crate) fn new(model: &'m Model<'m>, polish: u32) -> Self {
        let mut sets = vec![GENERIC];
        for demand in model.demands.iter().chain(model.moves.iter().flat_map(|it| &it.input)) {
            if !sets.contains(&demand.kinds) {
                sets.extend(sets.clone().into_iter().map(|set| set | demand.kinds).chain([demand.kinds]));
                sets.sort_unstable_by_key(|set| (set.count_ones(), *set));
                sets.dedup();
            }
        }
        let cost = |it: &Move| {
            let used = model.use_of(it);
            let picked: u64 = it.picks.iter().map(|pick| u64::from(pick.count)).sum();
            // Of two ways that are otherwise alike, the one that wastes less.
            let made: u64 = used.output.iter().map(|mana| u64::from(mana.amount)).sum();
            HARM * u64::from(used.weight().min(1 << 20)) + 4 + u64::from(used.rank) + 16 * picked + made
        };
        let costs: Vec<u64> = model.moves.iter().map(cost).collect();
        let gain = |set, it: &Move| balance(set, model.use_of(it).output.iter(), &it.input);
        let gains: Vec<Vec<i64>> =
            sets.iter().map(|&set| model.moves.iter().map(|it| gain(set, it)).collect()).collect();
        let helpers = |gains: &Vec<i64>| {
            let mut moves: Vec<usize> = (0..gains.len()).filter(|&at| gains[at] > 0).collect();
            let scaled = |one: usize, other: usize| u128::from(costs[one]) * gains[other] as u128;
            moves.sort_by(|&one, &other| scaled(one, other).cmp(&scaled(other, one)));
            moves
        };
        Self {
            model,
            helps: gains.iter().map(helpers).collect(),
            surplus: sets
                .iter()
                .map(|&set| balance(set, model.lots.iter().map(|it| &it.mana), &model.demands))
                .collect(),
            gains,
            costs,
            stocks: model.stocks.clone(),
            counts: vec![0; model.moves.len()],
            is_fixed: vec![false; model.moves.len()],
            cost: 0,
            remainder: 0,
            best: None,
            polish,
            effort: MAX_PAYMENT_EFFORT,
        }
    }

    /// The moves that could still add to a set, each with how often.
    pub(crate) fn open(&self, set: usize) -> impl Iterator<Item = (usize, u32)> {
        let unsettled = self.helps[set].iter().filter(|&&at| !self.is_fixed[at]);
        unsettled.map(|&at| (at, self.model.moves[at].room(&self.stocks))).filter(|it| it.1 > 0)
    }

    /// The most that could be added to a set. Each move is charged to one stock, and a stock all goes to its best move.
    pub(crate) fn reach(&self, set: usize, prefers_last: bool) -> u64 {
        let mut by_stock: Vec<(usize, u64, u64)> = Vec::new();
        for (at, room) in self.open(set) {
            let mut scarcest = self.model.moves[at].draws.iter().filter(|it| self.stocks[it.0] / it.1 == room);
            let Some(&(stock, amount)) = (if prefers_last { scarcest.next_back() } else { scarcest.next() }) else {
                continue;
            };
            let gain = self.gains[set][at].unsigned_abs();
            let (whole, own) =
                (gain.saturating_mul(self.stocks[stock].into()) / u64::from(amount), gain.saturating_mul(room.into()));
            match by_stock.iter_mut().find(|known| known.0 == stock) {
                Some(known) => *known = (stock, known.1.max(whole), known.2.saturating_add(own)),
                None => by_stock.push((stock, whole, own)),
            }
        }
        by_stock.into_iter().map(|(_, whole, own)| whole.min(own)).fold(0, u64::saturating_add)
    }

    /// The least that it could cost to fill a set.
    fn least_cost(&self, set: usize) -> u64 {
        let (mut short, mut cost) = (self.surplus[set].unsigned_abs(), 0_u64);
        for (at, room) in self.open(set) {
            let gain = self.gains[set][at].unsigned_abs();
            let filled = short.min(gain.saturating_mul(room.into()));
            (short, cost) = (short - filled, cost.saturating_add(self.costs[at].saturating_mul(filled) / gain));
        }
        cost
    }

    fn is_hopeless(&self, set: usize) -> bool {
        let short = self.surplus[set].unsigned_abs();
        self.reach(set, true) < short
            || self.reach(set, false) < short
            || self.best.as_ref().is_some_and(|best| self.cost.saturating_add(self.least_cost(set)) >= best.cost)
    }

    /// Makes a move so many times more, or fewer.
    pub(crate) fn add(&mut self, at: usize, times: i64) {
        let shift = |number: u32, by: i64| (i64::from(number) + by) as u32;
        self.counts[at] = shift(self.counts[at], times);
        self.cost = self.cost.wrapping_add(self.costs[at].wrapping_mul(times as u64));
        for &(stock, amount) in &self.model.moves[at].draws {
            self.stocks[stock] = shift(self.stocks[stock], -times * i64::from(amount));
        }
        self.surplus.iter_mut().zip(&self.gains).for_each(|(surplus, gains)| *surplus += gains[at] * times);
    }

    /// `is_tried` says that the present counts are known to have no order.
    fn explore(&mut self, depth: u32, is_tried: bool) {
        self.effort = if depth < MAX_DEPTH { self.effort.saturating_sub(1 + self.counts.len() as u32 / 16) } else { 0 };
        let mut short = (0..self.surplus.len()).filter(|&set| self.surplus[set] < 0);
        if self.effort == 0
            || self.best.as_ref().is_some_and(|best| self.cost >= best.cost)
            || short.clone().any(|set| self.is_hopeless(set))
        {
            return;
        }
        let (next, is_short) = match short.next() {
            Some(set) => {
                let needed = |at: usize| self.surplus[set].unsigned_abs().div_ceil(self.gains[set][at].unsigned_abs());
                let next = self.open(set).next().map(|(at, room)| (at, needed(at).min(room.into()) as i64));
                (next, true)
            }
            None if !is_tried && self.try_order() => return,
            // There is enough mana, but not in time. Any other move might bring some.
            None => {
                let is_open = |&at: &usize| !self.is_fixed[at] && self.model.moves[at].room(&self.stocks) > 0;
                let open = (0..self.counts.len()).filter(is_open);
                (
                    open.min_by_key(|&at| (!self.model.moves[at].input.is_empty(), self.costs[at])).map(|at| (at, 1)),
                    false,
                )
            }
        };
        let Some((at, times)) = next else { return };
        self.add(at, times);
        self.explore(depth + 1, false);
        self.is_fixed[at] = true;
        for left in (0..times).rev() {
            self.add(at, -1);
            self.explore(depth + 1, left == 0 && !is_short);
            if self.effort == 0 {
                self.add(at, -left);
                break;
            }
        }
        self.is_fixed[at] = false;
    }

    fn try_order(&mut self) -> bool {
        if self.counts.iter().map(|&it| u64::from(it)).sum::<u64>() > MAX_PAYMENT_EFFORT.into() {
            self.effort = 0;
            return false;
        }
        let remainder = &self.model.remainders[self.remainder];
        let Some(steps) = self.model.arrange(&self.counts, remainder, &mut self.effort) else { return false };
        self.best = Some(Solution { steps, remainder: self.remainder, cost: self.cost });
        self.effort = self.effort.min(self.polish);
        true
    }
}

impl Model<'_> {
    /// A way to pay, and if `is_choosy` a good one. If there may be one that was not found, the game is cut short.
    /// A choosy caller matches the mana itself, so with no moves to choose among it may yet find too little.
    pub fn solve(&self, is_choosy: bool) -> Option<Solution> {
        let game = self.problem.game;
        if self.remainders.is_empty() || game.exceeded.get().is_some() {
            return None;
        } else if is_choosy && self.moves.is_empty() && !self.is_partial
            || match_up(&self.lots, &self.demands, false).is_some()
        {
            return Some(Solution { steps: Vec::new(), remainder: 0, cost: 0 });
        } else if self.moves.is_empty() && !self.is_partial {
            return None;
        }
        let mut search = Search::new(self, if is_choosy { POLISH } else { 0 });
        for (at, remainder) in self.remainders.iter().enumerate() {
            search.stocks.clone_from(&self.stocks);
            remainder.draws.iter().for_each(|&(stock, amount)| search.stocks[stock] -= amount);
            search.remainder = at;
            search.explore(0, true);
        }
        if search.best.is_none() && (search.effort == 0 || self.is_partial) {
            game.exceeded.get_or_init(|| Limit::Payment);
        }
        search.best
    }
}

impl Supply {
    /// Whether there is a way to pay, with life or generic mana for the symbols that allow it.
    pub fn covers(&self, game: &Position<'_>, player: Player, due: &Due, tapped: &[Entity], later: &Claims) -> bool {
        self.covers_with(game, player, (due, 0), tapped, later)
    }

    /// Likewise, if so much life is being paid for other symbols.
    pub fn covers_with(
        &self,
        game: &Position<'_>,
        player: Player,
        (due, paid): (&Due, i32),
        tapped: &[Entity],
        later: &Claims,
    ) -> bool {
        due.settlements().iter().any(|(due, life)| {
            let life = life + paid;
            let (allows, is_careful) = (&|_: &_| true, false);
            let problem =
                Problem { game, player, supply: self, due, tapped, later, life: life as u32, is_careful, allows };
            (life == 0 || game.can_pay_life(player, life))
                && !self.falls_short(due, allows)
                && Model::new(problem).solve(false).is_some()
        })
    }
}
