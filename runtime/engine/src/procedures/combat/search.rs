//! Finds a legal declaration of attackers or blockers. It gives up no branch that could hold one.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::constraints::{Constraints, Entry, Filling, has};
use crate::procedures::Engine;
use crate::state::limits::MAX_DECLARATIONS;
use crate::state::masks::Rules;
use crate::{Entity, Fighters, Limit, Pair};

/// All that the slots yet to be filled need to know of the others.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Prefix {
    obeyed: usize,
    /// Those of the obeyed requirements that a later slot could obey too.
    reachable: Vec<usize>,
    /// How many creatures count toward each limit, and then toward each attacker's bounds.
    counts: Vec<usize>,
}

pub(crate) struct Search<'a> {
    constraints: &'a Constraints,
    needed: usize,
    /// The entries that are left out: no player has to pay to obey a requirement.
    avoided: FxHashSet<Entry>,
    /// What is paid depends on every slot, and so is in no summary.
    pays_tolls: bool,
    /// The requirements that each entry obeys.
    obeys: FxHashMap<Entry, SmallVec<[usize; 2]>>,
    /// The limits that each entry counts toward.
    limited: FxHashMap<Entry, SmallVec<[usize; 2]>>,
    /// For each position that has failed, the first slot from which on nothing helps.
    dead_ends: FxHashMap<Prefix, usize>,
    steps_left: u32,
}

/// For each entry, the positions of the lists that have it.
fn by_entry<'a>(lists: impl Iterator<Item = &'a Vec<Entry>>) -> FxHashMap<Entry, SmallVec<[usize; 2]>> {
    let mut positions: FxHashMap<Entry, SmallVec<_>> = FxHashMap::default();
    for (at, entries) in lists.enumerate() {
        entries.iter().for_each(|&entry| positions.entry(entry).or_default().push(at));
    }
    positions
}

impl<'a> Search<'a> {
    pub fn new(constraints: &'a Constraints, needed: usize, avoids_tolls: bool) -> Self {
        let obeys = by_entry(constraints.requirements.iter().map(|it| &it.1));
        let limited = by_entry(constraints.limits.iter().map(|it| &it.1));
        let avoided =
            if avoids_tolls { constraints.tolls.iter().map(|toll| toll.0).collect() } else { FxHashSet::default() };
        let pays_tolls = !avoids_tolls && !constraints.tolls.is_empty();
        Self {
            constraints,
            needed,
            avoided,
            pays_tolls,
            obeys,
            limited,
            dead_ends: FxHashMap::default(),
            steps_left: MAX_DECLARATIONS,
        }
    }

    /// A declaration that obeys as many requirements as any can (508.1d, 509.1c).
    pub fn most_obedient(constraints: &'a Constraints, game: &mut Engine<'_>) -> Filling {
        let mut best = vec![None; constraints.slots.len()];
        let (bounder, none_met) = (Self::new(constraints, 0, true), vec![false; constraints.requirements.len()]);
        let mut most = bounder.within_reach(&none_met, 0)[0].min(bounder.within_limits(&best, &none_met, 0));
        // Most often all can be obeyed. If not, the range is halved.
        let mut wanted = most;
        while constraints.obeyed(&best) < most {
            let mut filling = vec![None; constraints.slots.len()];
            if Self::new(constraints, wanted, true).complete(game, &mut filling, 0) {
                best = filling;
            } else {
                most = wanted - 1;
            }
            wanted = (constraints.obeyed(&best) + most).div_ceil(2);
        }
        best
    }

    /// Fills slots from `from` on so that the declaration is legal, if that can be done.
    pub fn complete(&mut self, game: &mut Engine<'_>, filling: &mut Filling, from: usize) -> bool {
        let constraints = self.constraints;
        if !game.spend_search(&mut self.steps_left, Limit::Declarations)
            || constraints.check_excess(game, filling).is_err()
        {
            return false;
        }
        let is_met: Vec<bool> =
            constraints.requirements.iter().map(|it| it.1.iter().any(|entry| has(filling, entry))).collect();
        let obeyed = is_met.iter().filter(|&&is_met| is_met).count();
        if obeyed >= self.needed && constraints.check_whole(game, filling).is_ok() {
            return true;
        }
        if obeyed.saturating_add(self.within_limits(filling, &is_met, from)) < self.needed {
            return false;
        }
        let is_joint = game.has_rule(constraints.fighters.joint_rule());
        if is_joint && self.is_beyond_help(game, filling, from) {
            return false;
        }
        let is_summable = !is_joint && !self.pays_tolls && !constraints.is_amid_creature(from);
        let summary = is_summable.then(|| self.summary(filling, from, &is_met));
        let end = summary.as_ref().and_then(|it| self.dead_ends.get(it)).map_or(constraints.slots.len(), |&end| end);
        let (shortfalls, within_reach) = (constraints.shortfalls(filling), self.within_reach(&is_met, from));
        let lacking: usize = shortfalls.iter().map(|it| it.1).sum();
        for slot in from..end {
            if obeyed + within_reach[slot] < self.needed || lacking > constraints.slots.len() - slot {
                break;
            }
            for &counterpart in &constraints.slots[slot].1 {
                let entry = (slot, counterpart);
                let is_useful = is_joint
                    || shortfalls.iter().any(|&(at, _)| constraints.bounds[at].0 == counterpart)
                    || obeyed < self.needed && (self.gain(entry, &is_met) > 0 || self.is_company(counterpart, &is_met));
                if is_useful && !self.avoided.contains(&entry) && !constraints.is_repeat(filling, entry) {
                    filling[slot] = Some(counterpart);
                    if self.complete(game, filling, slot + 1) {
                        return true;
                    }
                    filling[slot] = None;
                }
            }
        }
        self.dead_ends.extend(summary.map(|summary| (summary, from.min(end))));
        false
    }

    /// How many more requirements an entry would obey.
    pub(crate) fn gain(&self, entry: Entry, is_met: &[bool]) -> usize {
        let obeys = self.obeys.get(&entry).filter(|_| !self.avoided.contains(&entry));
        obeys.map_or(0, |obeys| obeys.iter().filter(|&&at| !is_met[at]).count())
    }

    /// Whether blocking this attacker could let another creature, which cannot block it alone, obey a requirement.
    fn is_company(&self, attacker: Entity, is_met: &[bool]) -> bool {
        let mut unmet = self.constraints.requirements.iter().zip(is_met).filter(|(_, is_met)| !**is_met);
        self.constraints.bounds.iter().any(|bound| bound.0 == attacker && bound.1 > 1)
            && unmet.any(|((_, entries), _)| entries.iter().any(|entry| entry.1 == attacker))
    }

    /// For each slot from `from` on, a number of further requirements that it and the later ones cannot exceed.
    fn within_reach(&self, is_met: &[bool], from: usize) -> Vec<usize> {
        let slots = &self.constraints.slots;
        let mut last_chances = vec![0; slots.len()];
        for ((_, entries), _) in self.constraints.requirements.iter().zip(is_met).filter(|(_, is_met)| !**is_met) {
            let last = entries.iter().filter(|entry| !self.avoided.contains(entry)).map(|entry| entry.0).max();
            last.into_iter().for_each(|slot| last_chances[slot] += 1);
        }
        let (mut bounds, mut gains, mut open) = (vec![0; slots.len() + 1], 0, 0);
        for slot in (from..slots.len()).rev() {
            gains += slots[slot].1.iter().map(|&it| self.gain((slot, it), is_met)).max().unwrap_or(0);
            open += last_chances[slot];
            bounds[slot] = gains.min(open);
        }
        bounds
    }

    /// Likewise for all the slots from `from` on, given how many more attackers each limit has room for.
    fn within_limits(&self, filling: &[Option<Entity>], is_met: &[bool], from: usize) -> usize {
        let constraints = self.constraints;
        if constraints.limits.is_empty() || constraints.fighters != Fighters::Attackers {
            return usize::MAX;
        }
        let rooms: Vec<usize> = constraints
            .limits
            .iter()
            .map(|(_, entries, most)| most.saturating_sub(constraints.creatures_with(entries, filling)))
            .collect();
        // What each slot gains under no limit, and for each limit what its slots would gain beyond that.
        let (mut unlimited, mut extras) = (0, vec![Vec::new(); rooms.len()]);
        for (slot, (_, open)) in constraints.slots.iter().enumerate().skip(from) {
            let tightest =
                |entry| self.limited.get(&entry).and_then(|limits| limits.iter().copied().min_by_key(|&at| rooms[at]));
            let gains: Vec<_> = open.iter().map(|&it| (tightest((slot, it)), self.gain((slot, it), is_met))).collect();
            let best = |limit| gains.iter().filter(|it| it.0 == limit).map(|it| it.1).max().unwrap_or(0);
            unlimited += best(None);
            extras.iter_mut().enumerate().for_each(|(at, extra)| extra.push(best(Some(at)).saturating_sub(best(None))));
        }
        extras.iter_mut().for_each(|extra| extra.sort_unstable());
        unlimited + extras.iter().zip(rooms).flat_map(|(extra, room)| extra.iter().rev().take(room)).sum::<usize>()
    }

    /// Whether a restriction that looks at the whole declaration is broken, whatever joins it.
    fn is_beyond_help(&self, game: &mut Engine<'_>, filling: &[Option<Entity>], from: usize) -> bool {
        let (fighters, pairs) = (self.constraints.fighters, self.constraints.pairs(filling));
        let later =
            self.constraints.slots[from..].iter().flat_map(|(creature, open)| open.iter().map(|&it| (*creature, it)));
        let fullest: Vec<Pair> = pairs.iter().copied().chain(later).collect();
        game.check_together(fighters, &pairs, &pairs, fighters.joint_rule() | Rules::NO_HELP_FROM_MORE).is_err()
            || game
                .check_together(fighters, &pairs, &fullest, fighters.joint_rule() | Rules::NO_HARM_FROM_MORE)
                .is_err()
    }

    pub(crate) fn summary(&self, filling: &[Option<Entity>], from: usize, is_met: &[bool]) -> Prefix {
        let constraints = self.constraints;
        let met = || (0..is_met.len()).filter(|&at| is_met[at]);
        let reachable =
            met().filter(|&at| constraints.requirements[at].1.iter().any(|entry| entry.0 >= from)).collect();
        let limited = constraints.limits.iter().map(|(_, entries, _)| constraints.creatures_with(entries, filling));
        let bounded = constraints.bounds.iter().map(|&(attacker, fewest, most)| {
            Constraints::blockers_of(filling, attacker).min(if most < constraints.slots.len() { most } else { fewest })
        });
        Prefix { obeyed: met().count(), reachable, counts: limited.chain(bounded).collect() }
    }
}
