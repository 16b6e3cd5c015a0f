//! Mana that has to be paid, and the symbols in it that can be paid in two ways (601.2b).

use cardwright_ir::walk::Node;
use cardwright_ir::{Action, Cost, ManaCost, ManaTypes, Pip, Substitution, Value, newer_node};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::AbilityId;
use crate::pool::CostRef;
use crate::state::ids::Entity;

/// A total cost with more colored symbols than this is taken for one that no pool could pay.
const MAX_PIPS: usize = 100_000;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Due {
    pub generic: u32,
    pub pips: SmallVec<[Pip; 8]>,
    /// The generic reduction that is left for whichever `{2/C}` symbols are paid with generic mana.
    rebate: u32,
    /// The least mana that it comes to, however its symbols are paid.
    least: u32,
    /// Mana from a snow source pays for any colored symbol.
    #[serde(default)]
    pub snow_for_colors: bool,
    /// Only the mana of some sources can pay it.
    #[serde(default)]
    pub minds_sources: bool,
}

/// A derived clone would copy the symbols one by one.
impl Clone for Due {
    fn clone(&self) -> Self {
        Self { pips: SmallVec::from_slice(&self.pips), ..*self }
    }
}

fn is_flexible(pip: &Pip) -> bool {
    matches!(pip, Pip::OrTwo(_) | Pip::OrLife(_))
}

impl Due {
    pub fn of(cost: &ManaCost, x: i32) -> Self {
        let generic = cost.generic.saturating_add(u32::from(cost.x).saturating_mul(x.max(0).unsigned_abs()));
        Self { generic, pips: SmallVec::from_slice(&cost.pips), ..Self::default() }
    }

    pub fn of_pip(pip: Pip) -> Self {
        Self { pips: smallvec::smallvec![pip], ..Self::default() }
    }

    pub fn is_nothing(&self) -> bool {
        self.generic == 0 && self.pips.is_empty()
    }

    /// How much mana it is, with one for each symbol.
    pub fn size(&self) -> u32 {
        self.generic.saturating_add(self.pips.len() as u32)
    }

    pub fn add(&mut self, other: &Self, times: i32) {
        let times = times.max(0).unsigned_abs();
        self.generic = self.generic.saturating_add(other.generic.saturating_mul(times));
        if self.pips.len().saturating_add(other.pips.len().saturating_mul(times as usize)) > MAX_PIPS {
            self.generic = u32::MAX;
        } else if !other.pips.is_empty() {
            (0..times).for_each(|_| self.pips.extend_from_slice(&other.pips));
        }
    }

    /// 118.7
    pub fn reduce(&mut self, by: &Self) {
        for reduction in &by.pips {
            let exact = self.pips.iter().position(|pip| pip == reduction);
            let hybrid = || self.pips.iter().position(|pip| pip.colors().intersects(reduction.colors()));
            if let Some(at) = exact.or_else(hybrid) {
                self.pips.remove(at);
            }
        }
        self.rebate = by.generic.saturating_sub(self.generic);
        self.generic = self.generic.saturating_sub(by.generic);
    }

    /// Lets other mana pay for its symbols (609.4b).
    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn substitute(&mut self, substitution: Substitution) {
        let (stand_ins, replaced) = match substitution {
            Substitution::ForColors(types) => (types, ManaTypes::ANY_COLOR),
            Substitution::ForTypes => (ManaTypes::all(), ManaTypes::all()),
            Substitution::SnowForColors => return self.snow_for_colors = true,
            _ => newer_node(),
        };
        for pip in &mut self.pips {
            if let Pip::Mana(types) | Pip::OrTwo(types) | Pip::OrLife(types) = pip
                && types.intersects(replaced)
            {
                *types |= stand_ins;
            }
        }
    }

    /// Takes away a whole mana cost. A symbol that finds no match takes away generic mana (118.7b, 118.7c).
    pub fn reduce_wholly(&mut self, by: &Self) {
        let before = self.pips.len();
        self.reduce(&Self { generic: 0, ..by.clone() });
        let unmatched = by.pips.len() - (before - self.pips.len());
        self.generic = self.generic.saturating_sub(by.generic.saturating_add(unmatched as u32));
    }

    /// Makes it at least so much mana, once its symbols are settled (601.2f).
    pub fn raise_to(&mut self, least: u32) {
        self.least = least;
        self.round_up();
    }

    pub(crate) fn round_up(&mut self) {
        if !self.pips.iter().any(is_flexible) {
            self.generic += self.least.saturating_sub(self.size());
        }
    }

    /// Settles one flexible symbol as the mana that it shows, or else the other way. Returns the life that this costs.
    pub(crate) fn settle(&mut self, at: usize, with_mana: bool) -> i32 {
        let pip = self.pips[at];
        match pip {
            Pip::OrTwo(types) | Pip::OrLife(types) if with_mana => self.pips[at] = Pip::Mana(types),
            _ => drop(self.pips.remove(at)),
        }
        if !with_mana && matches!(pip, Pip::OrTwo(_)) {
            let saved = self.rebate.min(2);
            (self.generic, self.rebate) = (self.generic.saturating_add(2 - saved), self.rebate - saved);
        }
        self.round_up();
        if !with_mana && matches!(pip, Pip::OrLife(_)) { 2 } else { 0 }
    }

    /// Every way to settle all its symbols, with the life that each costs. Those that cost the least come first.
    pub(crate) fn settlements(&self) -> SmallVec<[(Self, i32); 1]> {
        let mut settled: SmallVec<[_; 1]> = smallvec::smallvec![(self.clone(), 0)];
        while let Some(pip) = settled[0].0.pips.iter().copied().find(is_flexible) {
            // Equal symbols are interchangeable, so only how many of them are paid each way matters.
            for (mut rest, mut life) in std::mem::take(&mut settled) {
                loop {
                    let mut due = rest.clone();
                    (0..due.pips.len()).filter(|&at| rest.pips[at] == pip).for_each(|at| _ = due.settle(at, true));
                    settled.push((due, life));
                    let Some(at) = rest.pips.iter().position(|&other| other == pip) else { break };
                    life += rest.settle(at, false);
                }
            }
        }
        settled.sort_by_key(|(due, life)| (*life, due.size()));
        settled
    }
}
pub(crate) type Costs = SmallVec<[CostRef; 2]>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bill {
    pub due: Due,
    pub tap: bool,
    pub untap: bool,
    pub loyalty: Option<i32>,
    /// The costs that have steps.
    pub costs: Costs,
    pub aid: Option<Box<Aid>>,
}

/// Permanents that can each be tapped for one generic mana, of only part of a cost (701.67b).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Aid {
    pub helpers: Vec<Entity>,
    pub most: u32,
}

impl Bill {
    /// What an activated ability's own cost comes to, unless that depends on the game.
    pub(crate) fn of_fixed(cost: &Cost, ability: AbilityId) -> Option<Self> {
        let loyalty = match cost.loyalty {
            Some(Value::Constant(change)) => Some(change),
            Some(_) => return None,
            None => None,
        };
        let is_written = !Node::Cost(cost).contains(|it| matches!(it, Node::Action(Action::PayMana { .. })));
        let costs = (!cost.steps.is_empty()).then_some(CostRef { ability, nth: 0 }).into_iter().collect();
        (is_written && cost.aided.is_none()).then(|| Self {
            aid: None,
            due: Due::of(&cost.mana, 0),
            tap: cost.tap,
            untap: cost.untap,
            loyalty,
            costs,
        })
    }
}
