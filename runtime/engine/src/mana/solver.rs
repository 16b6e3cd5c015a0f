//! Matches the mana that a cost demands with the mana that could be had.

use cardwright_ir::{ManaType, ManaTypes, Pip, newer_node};
use smallvec::SmallVec;

use super::supply::{Origin, Supply, Unit};
use super::{Due, first_type};
use crate::Entity;

/// How many combinations of sources with a choice of yields are tried.
const SEARCH_BUDGET: u32 = 20_000;
/// The stage of the demands of the cost itself, which any mana can meet.
const FINAL: u8 = u8::MAX;

/// One mana that is needed.
#[derive(Clone, Copy, Debug)]
struct Demand {
    types: ManaTypes,
    needs_snow: bool,
    /// Only mana of this stage or an earlier one exists in time for it.
    stage: u8,
}

/// What one unit is spent on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Use {
    Unspent,
    /// This symbol of the cost.
    Pip(u8),
    Generic,
    /// The cost of the ability whose mana has the next stage.
    Input(u8),
}

/// A way to pay: every unit that could be had, with what it is spent on and as which type.
#[derive(Clone, Debug, Default)]
pub(super) struct Solution {
    pub units: SmallVec<[(Unit, Use, ManaType); 12]>,
}

struct Search<'s> {
    supply: &'s Supply,
    units: SmallVec<[Unit; 12]>,
    /// The cost's own symbols first.
    demands: SmallVec<[Demand; 8]>,
    generic: usize,
    /// The positions in `supply.choices` that are still open.
    open: Vec<u16>,
    stage: u8,
    budget: u32,
    /// For each unit, the demand that it meets.
    matched: SmallVec<[Option<u16>; 12]>,
}

impl Demand {
    #[deny(clippy::wildcard_enum_match_arm)]
    fn of(pip: Pip, stage: u8, any_color: bool) -> Self {
        let types = match pip {
            Pip::Snow => ManaTypes::all(),
            _ if any_color && !pip.colors().is_empty() => ManaTypes::all(),
            Pip::Mana(types) | Pip::OrTwo(types) | Pip::OrLife(types) => types,
            _ => newer_node(),
        };
        Self { types, needs_snow: pip == Pip::Snow, stage }
    }

    fn accepts(&self, unit: &Unit) -> bool {
        self.types.intersects(unit.types)
            && (unit.is_snow || !self.needs_snow)
            && (self.stage == FINAL || unit.stage <= self.stage && !unit.is_final)
    }
}

impl Search<'_> {
    /// Finds a unit for a demand, moving other demands to other units if it must (Kuhn's algorithm).
    fn augment(&mut self, demand: u16, visited: &mut SmallVec<[usize; 8]>) -> bool {
        let wanted = self.demands[usize::from(demand)];
        let free = (0..self.units.len()).filter(|&at| self.matched[at].is_none() && wanted.accepts(&self.units[at]));
        if let Some(at) = free.min_by_key(|&at| self.units[at].rank) {
            self.matched[at] = Some(demand);
            return true;
        }
        for at in 0..self.units.len() {
            if let Some(rival) = self.matched[at].filter(|_| wanted.accepts(&self.units[at]) && !visited.contains(&at))
            {
                visited.push(at);
                if self.augment(rival, visited) {
                    self.matched[at] = Some(demand);
                    return true;
                }
            }
        }
        false
    }

    fn is_met(&mut self) -> bool {
        if self.units.len() < self.demands.len().saturating_add(self.generic) {
            return false;
        }
        self.matched.clear();
        self.matched.resize(self.units.len(), None);
        (0..self.demands.len() as u16).all(|demand| self.augment(demand, &mut SmallVec::new()))
    }

    /// Whether it could be met if every open source gave the best of all its yields at once, for nothing.
    fn is_hopeful(&mut self) -> bool {
        let known = self.units.len();
        for &position in &self.open {
            let source = &self.supply.sources[usize::from(position)];
            let types = source.yields.iter().flat_map(|it| it.units.iter().copied()).collect();
            let most = source.yields.iter().map(|it| it.units.len()).max().unwrap_or(0);
            let best = source.units_of(position, 0, 0).next().map(|unit| Unit {
                types,
                is_final: false,
                is_snow: source.is_snow,
                ..unit
            });
            self.units.extend(best.into_iter().cycle().take(most));
        }
        let is_met = self.is_met();
        self.units.truncate(known);
        is_met
    }

    /// The most that `count` more sources could add, after their own costs.
    fn best_gain(&self, count: usize) -> usize {
        let gain = |&position: &u16| {
            let yields = self.supply.sources[usize::from(position)].yields.iter();
            yields.map(|it| it.units.len().saturating_sub(it.input.size() as usize)).max().unwrap_or(0)
        };
        let mut gains: Vec<usize> = self.open.iter().map(gain).collect();
        gains.sort_unstable();
        gains.iter().rev().take(count).sum()
    }

    /// Tries every way of using `count` more sources. Those without a cost are taken in order, and before the others.
    fn extend(&mut self, count: usize, first_free: usize) -> bool {
        if count == 0 || self.budget == 0 {
            return self.is_met();
        }
        if self.units.len() + self.best_gain(count) < self.demands.len().saturating_add(self.generic) {
            return false;
        }
        let supply = self.supply;
        for at in 0..self.open.len() {
            let position = self.open[at];
            let source = &supply.sources[usize::from(position)];
            let is_twin = |&other: &u16| {
                let other = &supply.sources[usize::from(other)];
                other.is_snow == source.is_snow && other.yields == source.yields
            };
            if at > 0 && at != first_free && is_twin(&self.open[at - 1]) {
                continue;
            }
            self.open.remove(at);
            for (which, chosen) in (0..).zip(&source.yields) {
                let is_free = chosen.input.is_nothing();
                if is_free && at < first_free || chosen.input.size() as usize > self.units.len() {
                    continue;
                }
                self.budget = self.budget.saturating_sub(1);
                let (units, demands, stage) = (self.units.len(), self.demands.len(), self.stage);
                let generic = std::iter::repeat_n(Pip::Mana(ManaTypes::all()), chosen.input.generic as usize);
                let input = chosen.input.pips.iter().copied().chain(generic);
                self.demands.extend(input.map(|pip| Demand::of(pip, stage, supply.spends_as_any_color)));
                self.stage = (stage + u8::from(!is_free)).min(FINAL - 1);
                self.units.extend(source.units_of(position, which, self.stage));
                if self.extend(count - 1, if is_free { at } else { usize::MAX }) {
                    return true;
                }
                self.units.truncate(units);
                self.demands.truncate(demands);
                self.stage = stage;
            }
            self.open.insert(at, position);
        }
        false
    }

    /// Uses as few of the sources that need a choice as it can.
    fn run(&mut self) -> bool {
        self.is_met()
            || !self.open.is_empty() && self.is_hopeful() && (1..=self.open.len()).any(|count| self.extend(count, 0))
    }

    /// Completes a matching by choosing the units for the generic part.
    fn solution(&self, pips: usize) -> Solution {
        let mut solution = Solution::default();
        let mut spent = ManaTypes::empty();
        let mut left = [0_u16; 64];
        for (unit, matched) in self.units.iter().zip(&self.matched) {
            let demand = matched.map(|at| (at, self.demands[usize::from(at)]));
            let kind = first_type(demand.map_or(unit.types, |(_, demand)| unit.types & demand.types));
            let usage = match demand {
                Some((at, _)) if usize::from(at) < pips => Use::Pip(at as u8),
                Some((_, demand)) => Use::Input(demand.stage),
                None => Use::Unspent,
            };
            match usage {
                Use::Unspent => left[usize::from(unit.types.bits())] += 1,
                _ => spent |= kind.set(),
            }
            solution.units.push((*unit, usage, kind));
        }
        let units = &mut solution.units;
        for _ in 0..self.generic {
            // Mana that is being made anyway comes first; then the cheapest, and of those the most plentiful.
            let is_made = |at: usize| {
                matches!(units[at].0.origin, Origin::Yield(..))
                    && [at.wrapping_sub(1), at + 1]
                        .iter()
                        .filter_map(|&it| units.get(it))
                        .any(|it| it.0.origin == units[at].0.origin && it.1 != Use::Unspent)
            };
            let unspent = (0..units.len()).filter(|&at| units[at].1 == Use::Unspent);
            let preference = |&at: &usize| {
                let unit = &units[at].0;
                (if is_made(at) { 0 } else { unit.rank }, std::cmp::Reverse(left[usize::from(unit.types.bits())]))
            };
            let Some(at) = unspent.min_by_key(preference) else { break };
            let types = units[at].0.types;
            left[usize::from(types.bits())] -= 1;
            // A source that can hurt gives its first yield; any other gives a new color if it has one (702.44).
            let wanted = match units[at].0.origin {
                Origin::Any(source) => self.supply.sources[usize::from(source)].yields[0].units[0],
                _ => types,
            };
            let kind = first_type(if (wanted - spent).is_empty() { wanted } else { wanted - spent });
            spent |= kind.set();
            (units[at].1, units[at].2) = (Use::Generic, kind);
        }
        solution
    }
}

impl Supply {
    fn search(&self, due: &Due, spared: &[Entity]) -> Search<'_> {
        let is_usable = |unit: &&Unit| matches!(unit.origin, Origin::Pool(_)) || !spared.contains(&unit.source);
        let open = self.choices.iter().copied().filter(|&it| !spared.contains(&self.sources[usize::from(it)].entity));
        Search {
            supply: self,
            units: if spared.is_empty() {
                SmallVec::from_slice(&self.units)
            } else {
                self.units.iter().filter(is_usable).copied().collect()
            },
            demands: due.pips.iter().map(|&pip| Demand::of(pip, FINAL, self.spends_as_any_color)).collect(),
            generic: due.generic as usize,
            open: if self.choices.is_empty() { Vec::new() } else { open.collect() },
            stage: 0,
            budget: SEARCH_BUDGET,
            matched: SmallVec::new(),
        }
    }

    /// The preferred way to pay, taking each symbol as the mana that it shows.
    pub fn solve(&self, due: &Due, spared: &[Entity]) -> Option<Solution> {
        let mut search = self.search(due, spared);
        search.run().then(|| search.solution(due.pips.len()))
    }

    /// Whether there is a way to pay, with life or generic mana for the symbols that allow it.
    pub fn covers(&self, due: &Due, spared: &[Entity], can_pay_life: &dyn Fn(i32) -> bool) -> bool {
        let Some(at) = due.pips.iter().position(|pip| matches!(pip, Pip::OrTwo(_) | Pip::OrLife(_))) else {
            return self.search(due, spared).run();
        };
        // Equal symbols are interchangeable, so only how many of them are paid each way matters.
        let pip = due.pips[at];
        let count = due.pips.iter().filter(|&&other| other == pip).count() as u32;
        (0..=count).any(|otherwise| {
            let mut fixed = due.clone();
            fixed.pips.retain(|other| *other != pip);
            fixed.pips.extend((otherwise..count).map(|_| Pip::Mana(Demand::of(pip, FINAL, false).types)));
            let life = if matches!(pip, Pip::OrLife(_)) { 2 * otherwise as i32 } else { 0 };
            fixed.generic = fixed.generic.saturating_add(if life == 0 { 2 * otherwise } else { 0 });
            (life == 0 || can_pay_life(life)) && self.covers(&fixed, spared, &|more| can_pay_life(life + more))
        })
    }
}
