//! A payment as a problem in whole numbers: how often to make each move, where moves draw on shared stocks.
//!
//! Objects that no use tells apart form one group, and only how many of them are taken matters.

use smallvec::SmallVec;

use super::claims::{Claims, Pick, Stock, Takes, Withdrawal};
use super::harm::INVOLVED;
use super::matching::{Demand, Demands, Lot};
use super::supply::{PURCHASE, Supply, Use};
use crate::floors::Position;
use crate::state::POISON;
use crate::state::due::Due;
use crate::state::object::Flags;
use crate::{Entity, Player};

/// How many ways to take its objects from the groups one cost can have.
const MAX_SPREADS: usize = 2_000;

/// How many poison counters a player can have (704.5c).
const MAX_POISON: i32 = 9;

/// What is asked of the solver.
#[derive(Clone, Copy)]
pub(crate) struct Problem<'a> {
    pub game: &'a Position<'a>,
    pub player: Player,
    pub supply: &'a Supply,
    pub due: &'a Due,
    /// The permanents that are tapped for something else.
    pub tapped: &'a [Entity],
    /// What the rest of the cost needs.
    pub later: &'a Claims,
    /// The life that is paid for Phyrexian symbols.
    pub life: u32,
    /// The player must survive it.
    pub is_careful: bool,
    pub allows: &'a dyn Fn(&Use) -> bool,
}

pub(crate) struct Group {
    /// Each with its uses.
    pub members: Vec<(Entity, SmallVec<[usize; 2]>)>,
    pub is_untapped: bool,
    /// Whether each set that is picked from holds them.
    sets: Vec<bool>,
}

/// So many of a group.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Taking {
    pub group: usize,
    pub count: u32,
    pub takes: Takes,
}

/// One use of any member of a group, with the groups that its other objects come from.
#[derive(Clone, Default)]
pub(crate) struct Move {
    pub group: usize,
    /// Which of the member's uses it is.
    pub nth: usize,
    pub picks: SmallVec<[Taking; 1]>,
    /// How much it takes of each stock.
    pub draws: SmallVec<[(usize, u32); 3]>,
    pub input: Demands,
}

pub(crate) struct Model<'a> {
    pub problem: Problem<'a>,
    pub demands: Demands,
    /// The pool, and then the mana of the uses that stand in the way of nothing.
    pub lots: Vec<Lot>,
    /// For each lot after the pool's, its use.
    pub loose: Vec<usize>,
    pub groups: Vec<Group>,
    pub moves: Vec<Move>,
    /// The ways to meet the rest of the cost.
    pub remainders: Vec<Move>,
    /// How much there is of each: first three for each group, as in [`Takes`].
    pub stocks: Vec<u32>,
    named: Vec<(Stock, usize)>,
    pub is_partial: bool,
}

impl<'a> Model<'a> {
    pub fn new(problem: Problem<'a>) -> Self {
        let Problem { supply, due, later, .. } = problem;
        let mut model = Self {
            problem,
            demands: Demand::all_of(due, PURCHASE, supply.spends_as_any_color),
            lots: supply.pool.iter().map(|&mana| Lot { mana, rank: 0, stage: 0 }).collect(),
            loose: Vec::new(),
            groups: Vec::new(),
            moves: Vec::new(),
            remainders: Vec::new(),
            stocks: Vec::new(),
            named: Vec::new(),
            is_partial: supply.is_partial,
        };
        let mut tapped: SmallVec<[Entity; 4]> = SmallVec::from_slice(problem.tapped);
        tapped.sort_unstable();
        let is_open = |it: &Use| {
            !it.output.is_empty()
                && (!it.claims.own.contains(Takes::UNTAPPED) || tapped.binary_search(&it.source).is_err())
        };
        let open: Vec<usize> = (0..supply.uses.len())
            .filter(|&at| is_open(&supply.uses[at]) && (problem.allows)(&supply.uses[at]))
            .collect();
        let picks: Vec<&Pick> = open.iter().flat_map(|&at| &supply.uses[at].claims.picks).chain(&later.picks).collect();
        let mut tangled = Vec::new();
        for uses in open.chunk_by(|&one, &other| supply.uses[one].source == supply.uses[other].source) {
            let used = &supply.uses[uses[0]];
            if uses.len() == 1 && is_loose(used, &picks) {
                model.lots.extend(used.output.iter().map(|&mana| Lot { mana, rank: used.rank, stage: 0 }));
                model.loose.extend(used.output.iter().map(|_| uses[0]));
            } else {
                tangled.push((used.source, SmallVec::from_slice(uses)));
            }
        }
        let sets = model.gather(tangled, &tapped);
        model.list_moves(&sets);
        model
    }

    /// The use that stands for all of a move's.
    pub fn use_of(&self, chosen: &Move) -> &'a Use {
        &self.problem.supply.uses[self.groups[chosen.group].members[0].1[chosen.nth]]
    }

    /// Sorts the sources, and the objects that could be picked, into groups. Returns the sets that are picked from.
    pub(crate) fn gather(
        &mut self,
        mut objects: Vec<(Entity, SmallVec<[usize; 2]>)>,
        tapped: &[Entity],
    ) -> Vec<&'a [Entity]> {
        let Problem { game, supply, later, .. } = self.problem;
        if objects.is_empty() {
            return Vec::new();
        }
        let mut sets: Vec<&[Entity]> = Vec::new();
        let uses = objects.iter().flat_map(|it| &it.1).map(|&at| &supply.uses[at]);
        for pick in uses.flat_map(|it| &it.claims.picks).chain(&later.picks) {
            if !sets.contains(&&pick.among[..]) {
                sets.push(&pick.among);
            }
        }
        let mut sources: Vec<Entity> = objects.iter().map(|it| it.0).collect();
        let mut others = sets.concat();
        sources.sort_unstable();
        others.sort_unstable();
        others.dedup();
        objects
            .extend(others.into_iter().filter(|it| sources.binary_search(it).is_err()).map(|it| (it, SmallVec::new())));
        for (entity, uses) in objects {
            let is_untapped = !game.record(entity).is(Flags::TAPPED) && tapped.binary_search(&entity).is_err();
            let sets: Vec<bool> = sets.iter().map(|set| set.binary_search(&entity).is_ok()).collect();
            let is_like = |group: &&mut Group| {
                let known = &group.members[0].1;
                (group.is_untapped, &group.sets, known.len()) == (is_untapped, &sets, uses.len())
                    && known.iter().zip(&uses).all(|(&one, &other)| supply.uses[one].is_like(&supply.uses[other]))
            };
            match self.groups.iter_mut().find(is_like) {
                Some(group) => group.members.push((entity, uses)),
                None => self.groups.push(Group { members: vec![(entity, uses)], is_untapped, sets }),
            }
        }
        for group in &self.groups {
            let count = group.members.len() as u32;
            self.stocks.extend([if group.is_untapped { count } else { 0 }, count, count]);
        }
        sets
    }

    pub(crate) fn list_moves(&mut self, sets: &[&[Entity]]) {
        let Problem { game, player, supply, later, life, is_careful, .. } = self.problem;
        for group in 0..self.groups.len() {
            for nth in 0..self.groups[group].members[0].1.len() {
                let mut blank = Move { group, nth, ..Move::default() };
                let used = self.use_of(&blank);
                blank.input = Demand::all_of(&used.input, used.payee, supply.spends_as_any_color);
                blank.take(Taking { group, count: 1, takes: used.claims.own });
                used.claims.draws.iter().for_each(|&draw| self.draw(&mut blank, draw));
                if is_careful {
                    let room = MAX_POISON.saturating_sub(game.state.counter(player.entity(), POISON)).max(0);
                    self.draw(&mut blank, Withdrawal { stock: Stock::Life, amount: used.harm.pain, held: 0 });
                    self.draw(
                        &mut blank,
                        Withdrawal { stock: Stock::Poison, amount: used.harm.poison, held: room as u32 },
                    );
                }
                let spread = self.spread(blank, &used.claims.picks, sets);
                self.moves.extend(spread);
            }
        }
        let mut remainder = Move::default();
        later.draws.iter().for_each(|&draw| self.draw(&mut remainder, draw));
        self.draw(&mut remainder, Withdrawal { stock: Stock::Life, amount: life, held: 0 });
        self.remainders = self.spread(remainder, if self.groups.is_empty() { &[] } else { &later.picks }, sets);
        self.drop_unreachable();
        if self.moves.iter().any(|it| it.draws.is_empty()) {
            self.bound_repeats();
        }
    }

    pub(crate) fn draw(&mut self, taker: &mut Move, Withdrawal { stock, amount, mut held }: Withdrawal) {
        if amount == 0 {
            return;
        } else if stock == Stock::Life {
            let Problem { game, player, is_careful, .. } = self.problem;
            held = game.life(player).saturating_sub(is_careful.into()).max(0).unsigned_abs();
        }
        let at = self.named.iter().find(|known| known.0 == stock).map(|known| known.1).unwrap_or_else(|| {
            self.named.push((stock, self.stocks.len()));
            self.stocks.push(held);
            self.stocks.len() - 1
        });
        taker.draw(at, amount);
    }

    /// A move for each way to take the picked objects from the groups.
    pub(crate) fn spread(&mut self, blank: Move, picks: &[Pick], sets: &[&[Entity]]) -> Vec<Move> {
        let mut moves = vec![blank];
        for pick in picks {
            let set = sets.iter().position(|set| **set == pick.among[..]).unwrap_or(0);
            let mut groups: Vec<usize> = (0..self.groups.len()).filter(|&at| self.groups[at].sets[set]).collect();
            // What makes no mana is given up first.
            groups.sort_by_key(|&at| self.groups[at].members[0].1.len());
            let mut partial: Vec<(Move, u32)> = moves.into_iter().map(|it| (it, pick.count)).collect();
            let mut beyond: u32 = groups.iter().map(|&at| self.groups[at].members.len() as u32).sum();
            for group in groups {
                let size = self.groups[group].members.len() as u32;
                beyond -= size;
                for (known, wanted) in std::mem::take(&mut partial) {
                    for count in (wanted.saturating_sub(beyond)..=wanted.min(size)).rev() {
                        let (mut next, taking) = (known.clone(), Taking { group, count, takes: pick.takes });
                        next.picks.extend((count > 0).then_some(taking));
                        next.take(taking);
                        partial.extend((next.room(&self.stocks) > 0).then_some((next, wanted - count)));
                    }
                    if partial.len() > MAX_SPREADS {
                        self.is_partial = true;
                        break;
                    }
                }
            }
            moves = partial.into_iter().filter(|it| it.1 == 0).map(|it| it.0).collect();
        }
        moves.retain(|it| it.room(&self.stocks) > 0);
        moves
    }

    /// Leaves out the moves whose own cost no mana could pay.
    fn drop_unreachable(&mut self) {
        if self.moves.iter().all(|it| it.input.is_empty()) {
            return;
        }
        let mut mana: Vec<_> = self.lots.iter().map(|lot| (lot.mana, u64::from(lot.mana.amount))).collect();
        let mut is_reached = vec![false; self.moves.len()];
        let can_pay = |mana: &[(_, u64)], it: &Move| {
            let most = |demand: &Demand| mana.iter().filter(|it| demand.accepts(&it.0)).map(|it| it.1).sum::<u64>();
            it.input.iter().all(|demand| most(demand) >= demand.amount.into())
        };
        while let Some(at) = (0..self.moves.len()).find(|&at| !is_reached[at] && can_pay(&mana, &self.moves[at])) {
            is_reached[at] = true;
            let (times, used) = (self.moves[at].room(&self.stocks).min(1 << 20), self.use_of(&self.moves[at]));
            mana.extend(used.output.iter().map(|&it| (it, u64::from(it.amount) * u64::from(times))));
        }
        let mut is_reached = is_reached.into_iter();
        self.moves.retain(|_| is_reached.next() == Some(true));
    }

    /// Gives a stock of its own to each move that uses up nothing, as large as could ever be of use.
    fn bound_repeats(&mut self) {
        let total = |demands: &Demands, counts: fn(&&Demand) -> bool| -> u64 {
            demands.iter().filter(counts).map(|it| u64::from(it.amount)).sum()
        };
        let (size, symbols) = (total(&self.demands, |_| true), total(&self.demands, |it| it.pip.is_some()));
        let gains = |it: &Move| {
            self.use_of(it).output.iter().map(|mana| u64::from(mana.amount)).sum::<u64>() > total(&it.input, |_| true)
        };
        let is_endless = self.moves.iter().any(|it| it.draws.is_empty() && gains(it));
        // Without a gain it can only turn one sort of mana into another, once for each mana that has to be of a sort.
        let is_restricted = self.problem.supply.is_particular;
        let wanted = if is_endless || is_restricted { size } else { symbols };
        let inputs = self.moves.iter().map(|it| {
            let each = if is_endless { total(&it.input, |_| true) } else { total(&it.input, |it| it.pip.is_some()) };
            each.saturating_mul(size.min(it.room(&self.stocks).into()))
        });
        let most = u32::try_from(inputs.fold(wanted, u64::saturating_add)).unwrap_or(u32::MAX);
        for repeatable in self.moves.iter_mut().filter(|it| it.draws.is_empty()) {
            repeatable.draw(self.stocks.len(), 1);
            self.stocks.push(most);
        }
    }
}

/// Whether a use costs nothing that anything else could want, or that the player would miss.
fn is_loose(used: &Use, picks: &[&Pick]) -> bool {
    let Claims { own, picks: others, draws, .. } = &used.claims;
    let is_wanted = |pick: &&Pick| pick.takes.intersects(*own) && pick.among.binary_search(&used.source).is_ok();
    own.contains(Takes::UNTAPPED)
        && !own.contains(Takes::PRESENT)
        && others.is_empty()
        && draws.is_empty()
        && used.input.is_nothing()
        && used.weight() == 0
        && used.rank < INVOLVED
        && !picks.iter().any(is_wanted)
}

impl Move {
    pub(crate) fn draw(&mut self, stock: usize, amount: u32) {
        match self.draws.iter_mut().find(|known| known.0 == stock) {
            Some(known) => known.1 = known.1.saturating_add(amount),
            None => self.draws.extend((amount > 0).then_some((stock, amount))),
        }
    }

    pub(crate) fn take(&mut self, Taking { group, count, takes }: Taking) {
        (0..3).filter(|bit| takes.bits() & (1 << bit) != 0).for_each(|bit| self.draw(3 * group + bit, count));
    }

    /// How many times it could be made with these stocks.
    pub fn room(&self, stocks: &[u32]) -> u32 {
        self.draws.iter().map(|&(stock, amount)| stocks[stock] / amount).min().unwrap_or(u32::MAX)
    }
}
