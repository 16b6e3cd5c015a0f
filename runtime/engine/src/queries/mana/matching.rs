//! Matches the mana that costs demand with mana that is to be had.

use cardwright_ir::{ManaTypes, Pip, newer_node};
use smallvec::SmallVec;

use super::supply::{CREATURE_RANK, Payees, Yield};
use crate::state::due::Due;

/// The bits of [`ManaTypes`], and two more. Mana meets a demand if they have a bit in common.
pub(crate) type ManaKinds = u8;

pub(crate) const SNOW: ManaKinds = 1 << 6;

/// All mana has this bit, and only a generic demand does.
const ANY: ManaKinds = 1 << 7;

pub(crate) const GENERIC: ManaKinds = ManaKinds::MAX;

/// The stage of the demands of the purchase itself.
pub(crate) const LAST: u32 = u32::MAX;

/// Some mana of one sort.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lot {
    pub mana: Yield,
    /// Lower ranks are spent first.
    pub rank: u8,
    /// It is there for the demands of this stage and later ones.
    pub stage: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Demand {
    pub kinds: ManaKinds,
    pub amount: u32,
    /// The symbol that it stands for, unless it is generic.
    pub pip: Option<Pip>,
    pub payee: Payees,
    pub stage: u32,
}

pub(crate) type Demands = SmallVec<[Demand; 4]>;

/// So much of a lot goes to a demand.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Share {
    pub lot: usize,
    pub demand: usize,
    pub amount: u32,
}

pub(crate) type Shares = SmallVec<[Share; 6]>;

impl Lot {
    /// Its types, and whether it comes from a creature or a helper.
    fn sort(&self) -> usize {
        usize::from(self.mana.types.bits() & 63) + if self.rank > CREATURE_RANK { 64 } else { 0 }
    }
}

impl Yield {
    pub fn kinds(&self) -> ManaKinds {
        self.types.bits() | ANY | if self.is_snow { SNOW } else { 0 }
    }
}

impl Demand {
    /// What a cost demands, taking each symbol as the mana that it shows. The generic part is last.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn all_of(due: &Due, payee: Payees, any_color: bool) -> Demands {
        let mut demands = Demands::new();
        for &pip in &due.pips {
            let kinds = match pip {
                Pip::Snow => SNOW,
                _ if any_color && !pip.colors().is_empty() => ManaTypes::all().bits(),
                Pip::Mana(types) | Pip::OrTwo(types) | Pip::OrLife(types) => types.bits(),
                _ => newer_node(),
            };
            let kinds = if due.snow_for_colors && !pip.colors().is_empty() { kinds | SNOW } else { kinds };
            match demands.iter_mut().find(|known| known.pip == Some(pip)) {
                Some(known) => known.amount += 1,
                None => demands.push(Self { kinds, amount: 1, pip: Some(pip), payee, stage: LAST }),
            }
        }
        demands.extend((due.generic > 0).then_some(Self {
            kinds: GENERIC,
            amount: due.generic,
            pip: None,
            payee,
            stage: LAST,
        }));
        demands
    }

    pub fn accepts(&self, mana: &Yield) -> bool {
        self.kinds & mana.kinds() != 0 && self.payee & mana.pays != 0
    }
}

pub(crate) struct Matching<'a> {
    lots: &'a [Lot],
    demands: &'a [Demand],
    is_choosy: bool,
    left: SmallVec<[u32; 16]>,
    /// The lots before this one are used up.
    first: usize,
    shares: Shares,
    /// For each [sort](Lot::sort) of mana, how much is left.
    plenty: [u16; 128],
}

impl Matching<'_> {
    pub(crate) fn fits(&self, demand: usize, lot: usize) -> bool {
        self.demands[demand].accepts(&self.lots[lot].mana) && self.lots[lot].stage <= self.demands[demand].stage
    }

    /// The best mana for a demand that nothing else has. Generic mana comes from whichever type is most plentiful.
    fn free_lot(&self, demand: usize) -> Option<usize> {
        let mut open = (self.first..self.lots.len()).filter(|&lot| self.left[lot] > 0 && self.fits(demand, lot));
        if !self.is_choosy {
            return open.next();
        }
        let is_generic = self.demands[demand].pip.is_none();
        open.min_by_key(|&at| {
            let Lot { mana, rank, .. } = self.lots[at];
            // What is left of a source that is used anyway costs nothing more.
            let rank = if self.left[at] < mana.amount { 0 } else { rank };
            let plenty = std::cmp::Reverse(self.plenty[self.lots[at].sort()]);
            (rank, mana.worth, is_generic.then_some((plenty, mana.types)))
        })
    }

    /// Finds up to `wanted` more for a demand, moving other demands to other mana if it must. Says how much.
    fn augment(&mut self, demand: usize, wanted: u32, visited: &mut Vec<usize>) -> u32 {
        if let Some(lot) = self.free_lot(demand) {
            let amount = wanted.min(self.left[lot]);
            self.left[lot] -= amount;
            let plenty = &mut self.plenty[self.lots[lot].sort()];
            *plenty = plenty.saturating_sub(amount.min(u16::MAX.into()) as u16);
            self.first += self.left[self.first..].iter().take_while(|&&left| left == 0).count();
            self.shares.push(Share { lot, demand, amount });
            return amount;
        }
        visited.push(demand);
        for at in 0..self.shares.len() {
            let Share { lot, demand: rival, amount } = self.shares[at];
            if amount > 0 && self.fits(demand, lot) && !visited.contains(&rival) {
                let amount = self.augment(rival, wanted.min(amount), visited);
                if amount > 0 {
                    self.shares[at].amount -= amount;
                    self.shares.push(Share { lot, demand, amount });
                    return amount;
                }
            }
        }
        0
    }
}

/// Meets every demand, if that can be done. Only a choosy matching minds which mana it spends.
pub(crate) fn match_up(lots: &[Lot], demands: &[Demand], is_choosy: bool) -> Option<Shares> {
    let left: SmallVec<_> = lots.iter().map(|lot| lot.mana.amount).collect();
    if left.iter().map(|&it| u64::from(it)).sum::<u64>() < demands.iter().map(|it| u64::from(it.amount)).sum() {
        return None;
    }
    let mut plenty = [0_u16; 128];
    for lot in lots.iter().filter(|_| is_choosy) {
        plenty[lot.sort()] = plenty[lot.sort()].saturating_add(lot.mana.amount.min(u16::MAX.into()) as u16);
    }
    let mut matching = Matching { lots, demands, is_choosy, left, first: 0, shares: Shares::new(), plenty };
    // The purchase's generic part comes last, and takes what is left.
    let is_remainder = |at: &usize| demands[*at].pip.is_none() && demands[*at].stage == LAST;
    let order = (0..demands.len()).filter(|at| !is_remainder(at)).chain((0..demands.len()).filter(is_remainder));
    for demand in order {
        let mut wanted = demands[demand].amount;
        while wanted > 0 {
            let step = if is_choosy { 1 } else { wanted };
            match matching.augment(demand, step, &mut Vec::new()) {
                0 => return None,
                found => wanted -= found,
            }
        }
    }
    matching.shares.retain(|share| share.amount > 0);
    Some(matching.shares)
}
