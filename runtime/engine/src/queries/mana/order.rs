//! Puts chosen moves in an order that works: each has its source, its objects and its mana when its turn comes.

use super::claims::Takes;
use super::matching::{Demand, Lot, match_up};
use super::model::{Group, Model, Move, Taking};

/// A move, made by one member of its group.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Application {
    pub chosen: usize,
    pub member: usize,
}

/// The members of a group that are still there. The next to be taken is last.
#[derive(Clone)]
pub(crate) struct Members {
    untapped: Vec<usize>,
    tapped: Vec<usize>,
    /// Those that have to outlast the mana abilities.
    withheld: Vec<usize>,
}

/// The steps so far, and what they have left.
#[derive(Clone)]
pub(crate) struct Course {
    steps: Vec<Application>,
    groups: Vec<Members>,
    /// The moves that are still to be made, each with how often.
    pending: Vec<(usize, u32)>,
}

impl Members {
    pub(crate) fn take(&mut self, takes: Takes) -> Option<usize> {
        if takes.is_empty() {
            return self.withheld.first().or(self.untapped.first()).or(self.tapped.first()).copied();
        }
        let spare = if takes.contains(Takes::UNTAPPED) { None } else { self.tapped.pop() };
        let member = spare.or_else(|| self.untapped.pop())?;
        match takes {
            _ if takes.contains(Takes::PRESENT) => {}
            Takes::UNTAPPED => self.tapped.push(member),
            _ => self.withheld.push(member),
        }
        Some(member)
    }
}

impl Course {
    fn take_all(&mut self, picks: &[Taking]) -> Option<()> {
        picks.iter().try_for_each(|it| (0..it.count).try_for_each(|_| self.groups[it.group].take(it.takes).map(drop)))
    }

    /// Makes a pending move so many times.
    fn make(&mut self, model: &Model<'_>, at: usize, times: u32) -> Option<()> {
        let chosen = self.pending[at].0;
        let made = &model.moves[chosen];
        for _ in 0..times {
            let member = self.groups[made.group].take(model.use_of(made).claims.own)?;
            self.take_all(&made.picks)?;
            self.steps.push(Application { chosen, member });
        }
        self.pending[at].1 -= times;
        self.pending.retain(|it| it.1 > 0);
        Some(())
    }
}

impl Model<'_> {
    /// The mana that there is once these moves are made in order, and the demands on it. Moves after the first `placed`
    /// are taken to happen all at once. Each lot of a move comes with that move's position.
    pub fn flows(&self, moves: impl Iterator<Item = usize>, placed: usize) -> (Vec<Lot>, Vec<usize>, Vec<Demand>) {
        let (mut lots, mut makers, mut demands) = (self.lots.clone(), Vec::new(), self.demands.to_vec());
        for (at, chosen) in moves.enumerate() {
            let (made, stage) = (&self.moves[chosen], at.min(placed) as u32);
            demands.extend(made.input.iter().map(|&demand| Demand { stage, ..demand }));
            let output = &self.use_of(made).output;
            lots.extend(output.iter().map(|&mana| Lot { mana, rank: 0, stage: stage + u32::from(at < placed) }));
            makers.extend(output.iter().map(|_| at));
        }
        (lots, makers, demands)
    }

    /// Whether the mana could work out, whatever the order of the pending moves.
    fn could_flow(&self, course: &Course, effort: &mut u32) -> bool {
        let pending = course.pending.iter().flat_map(|&(chosen, times)| std::iter::repeat_n(chosen, times as usize));
        let (lots, _, demands) = self.flows(course.steps.iter().map(|it| it.chosen).chain(pending), course.steps.len());
        *effort = effort.saturating_sub(1 + demands.len() as u32 / 8);
        match_up(&lots, &demands, false).is_some()
    }

    /// The groups that a move takes objects away from.
    fn depletes(&self, made: &Move) -> impl Iterator<Item = usize> {
        let own = Taking { group: made.group, count: 1, takes: self.use_of(made).claims.own };
        made.picks.iter().copied().chain([own]).filter(|it| it.takes.contains(Takes::PRESENT)).map(|it| it.group)
    }

    /// An order for making each move so often, if there is one and `effort` lasts.
    pub fn arrange(&self, counts: &[u32], remainder: &Move, effort: &mut u32) -> Option<Vec<Application>> {
        let standing = |group: &Group| {
            let members: Vec<usize> = (0..group.members.len()).rev().collect();
            let (untapped, tapped) = if group.is_untapped { (members, Vec::new()) } else { (Vec::new(), members) };
            Members { untapped, tapped, withheld: Vec::new() }
        };
        let mut pending: Vec<(usize, u32)> = counts.iter().copied().enumerate().filter(|it| it.1 > 0).collect();
        // What is given up goes last, so that abilities that count permanents still count it.
        pending.sort_by_key(|&(chosen, _)| {
            let made = &self.moves[chosen];
            (
                !self.use_of(made).is_helper(),
                self.depletes(made).next().is_some(),
                !made.input.is_empty(),
                made.picks.len(),
            )
        });
        let mut course = Course { steps: Vec::new(), groups: self.groups.iter().map(standing).collect(), pending };
        let lasting = remainder.picks.iter().filter(|it| it.takes.contains(Takes::LASTING));
        course.take_all(&lasting.map(|&it| Taking { takes: it.takes - Takes::PRESENT, ..it }).collect::<Vec<_>>())?;
        let mut simple = course.clone();
        while simple.pending.first().copied().and_then(|(_, times)| simple.make(self, 0, times)).is_some() {}
        if simple.pending.is_empty() && self.could_flow(&simple, effort) {
            return Some(simple.steps);
        }
        self.complete(course, effort)
    }

    pub(crate) fn complete(&self, mut course: Course, effort: &mut u32) -> Option<Vec<Application>> {
        // A move that costs no mana, and takes away nothing that another needs, can only gain by coming first.
        let is_forced = |pending: &[(usize, u32)], chosen: usize| {
            let needs = |other: &Move, group: usize| {
                other.group == group
                    || other.picks.iter().any(|it| it.group == group && it.takes.contains(Takes::UNTAPPED))
            };
            let others = || pending.iter().filter(|it| it.0 != chosen).map(|it| &self.moves[it.0]);
            let made = &self.moves[chosen];
            made.input.is_empty() && self.depletes(made).all(|group| others().all(|other| !needs(other, group)))
        };
        while let Some(at) = course.pending.iter().position(|it| is_forced(&course.pending, it.0)) {
            course.make(self, at, course.pending[at].1)?;
        }
        *effort = effort.saturating_sub(course.steps.len() as u32);
        if *effort == 0 || !self.could_flow(&course, effort) {
            return None;
        } else if course.pending.is_empty() {
            return Some(course.steps);
        }
        (0..course.pending.len()).find_map(|at| {
            let mut next = course.clone();
            next.make(self, at, 1)?;
            self.complete(next, effort)
        })
    }
}
