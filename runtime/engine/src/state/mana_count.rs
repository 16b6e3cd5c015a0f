//! Bounds on the mana that a player can make, which settle most costs without a search.

use std::hash::Hash;

use cardwright_ir::ManaTypes;
use serde::{Deserialize, Serialize};

/// How far some mana can be counted on. Each level has all that the one before it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) enum Certainty {
    /// It is in the pool, or takes only a `{T}` that does nothing else.
    Free,
    /// It takes only its source and some life.
    Sure,
    /// No more could be had.
    AtMost,
}

/// Stands for an amount that nothing is known to limit.
pub(crate) const UNBOUNDED: i32 = 1 << 16;

/// For each set of types, how much of some mana could be of one of them. The greatest count means that or more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(16))]
pub(crate) struct Table([u8; 64]);

/// For each set of types, the table of one mana that can be any of them.
static ONE_MANA: [Table; 64] = {
    let (mut tables, mut at) = ([Table([0; 64]); 64], 0);
    while at < 64 * 64 {
        tables[at / 64].0[at % 64] = ((at / 64) & (at % 64) != 0) as u8;
        at += 1;
    }
    tables
};

impl Default for Table {
    fn default() -> Self {
        Self([0; 64])
    }
}

impl Table {
    #[inline]
    pub(crate) fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(sum, more)| *sum = sum.saturating_add(*more));
    }

    #[inline]
    pub(crate) fn add_one(&mut self, types: ManaTypes) {
        self.add(&ONE_MANA[usize::from(types.bits() & 63)]);
    }

    pub(crate) fn add_some(&mut self, types: ManaTypes, amount: i32) {
        let amount = amount.clamp(0, u8::MAX.into()) as u8;
        self.add(&Self(ONE_MANA[usize::from(types.bits() & 63)].0.map(|one| one.wrapping_neg() & amount)));
    }

    fn of(&self, types: ManaTypes) -> i32 {
        self.0[usize::from(types.bits() & 63)].into()
    }
}

/// The mana of one source, or of several.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ManaCount {
    /// What counts at every level.
    pub plain: Table,
    /// What else counts, at each level.
    pub other: [Table; 3],
    /// The most that there could be besides the plain mana, less what making it would itself cost.
    pub net: i32,
    /// The life that making the sure mana could take.
    pub life: i32,
    /// Some mana may cost nothing, and is yet not counted as free.
    pub has_uncounted: bool,
}

impl ManaCount {
    pub(crate) fn merge(&mut self, more: &Self) {
        self.plain.add(&more.plain);
        self.other.iter_mut().zip(&more.other).for_each(|(sum, more)| sum.add(more));
        (self.net, self.life) = (self.net.saturating_add(more.net), self.life.saturating_add(more.life));
        self.has_uncounted |= more.has_uncounted;
    }

    /// Raises the upper bound by some mana that costs so much to make.
    pub(crate) fn allow(&mut self, types: ManaTypes, amount: i32, input: i32) {
        self.other[Certainty::AtMost as usize].add_some(types, amount);
        self.net = self.net.saturating_add(amount - input);
    }

    /// Counts nothing as free or sure.
    pub(crate) fn doubt(&mut self) {
        let (plain, [.., most]) = (std::mem::take(&mut self.plain), self.other);
        (self.other, self.net) =
            ([Table::default(), plain, most], self.net.saturating_add(widen(plain.of(ManaTypes::all()))));
        let [_, sure, most] = &mut self.other;
        most.add(&std::mem::take(sure));
    }

    /// No greater cost can be paid.
    #[inline]
    pub(crate) fn most(&self) -> i32 {
        widen(self.plain.of(ManaTypes::all())).saturating_add(self.net)
    }

    /// How much mana of one level could be of one of these types.
    #[inline]
    pub(crate) fn amount(&self, level: Certainty, types: ManaTypes) -> i32 {
        let (plain, other) = (self.plain.of(types), self.other[level as usize].of(types));
        if level == Certainty::AtMost { widen(plain) + widen(other) } else { plain + other }
    }
}

/// A count as an upper bound.
#[inline]
fn widen(count: i32) -> i32 {
    if count == i32::from(u8::MAX) { UNBOUNDED } else { count }
}
