//! Counts plain lands to answer the commonest questions about mana without the solver. An audit compares the two.

use cardwright_ir::{ManaCost, ManaTypes, Pip, Privilege, Types};
use serde::{Deserialize, Serialize};

use crate::masks::Rules;
use crate::object::{Flags, Marks, Object};
use crate::{Game, Player};

/// A count for each type of mana, a byte each, so that all are added and compared at once.
type Counts = u64;

const HIGH_BITS: Counts = 0x8080_8080_8080;
/// The most that a count can be, which leaves its high bit free.
const MAX_COUNT: usize = 127;

/// For each set of types, a count of one for each member.
const ONE_OF_EACH: [Counts; 64] = {
    let mut table = [0; 64];
    let mut types = 1;
    while types < table.len() {
        table[types] = table[types & (types - 1)] | 1 << (8 * types.trailing_zeros());
        types += 1;
    }
    table
};

fn one_of_each(types: ManaTypes) -> Counts {
    ONE_OF_EACH[usize::from(types.bits() & ManaTypes::all().bits())]
}

/// A mana cost with no X and no symbol that offers a choice.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Need {
    pub size: u32,
    generic: u32,
    counts: Counts,
    has_several_types: bool,
}

impl Need {
    pub fn of(cost: &ManaCost) -> Option<Self> {
        let (mut counts, mut all) = (0, ManaTypes::empty());
        for pip in cost.pips.iter().take(MAX_COUNT) {
            match *pip {
                Pip::Mana(types) if types.bits().is_power_of_two() => {
                    (counts, all) = (counts + one_of_each(types), all | types)
                }
                _ => return None,
            }
        }
        let size = cost.generic.saturating_add(cost.pips.len() as u32);
        (cost.x == 0 && cost.pips.len() <= MAX_COUNT).then_some(Self {
            size,
            generic: cost.generic,
            counts,
            has_several_types: all.bits().count_ones() > 1,
        })
    }
}

/// The sources of a player whose only mana comes from tapping things for one mana each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub total: u32,
    counts: Counts,
    /// A source can make several types, or is better kept untapped.
    has_choices: bool,
}

/// A player's tally, kept until one of their sources changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Known {
    #[default]
    Stale,
    /// They have mana that only the solver can judge.
    Uncountable,
    Counted(Tally),
}

impl Tally {
    /// Whether the need can be met, if counting can tell.
    pub fn meets(&self, need: &Need) -> Option<bool> {
        let is_enough = need.size <= self.total && ((self.counts | HIGH_BITS) - need.counts) & HIGH_BITS == HIGH_BITS;
        (!is_enough || !self.has_choices || !need.has_several_types).then_some(is_enough)
    }
}

fn is_untapped_source(object: &Object, player: Player) -> bool {
    object.controller() == player && !object.is(Flags::TAPPED) && !object.traits.glance.plain_mana.is_empty()
}

impl Game<'_> {
    #[inline]
    pub(crate) fn tally(&mut self, player: Player) -> Option<Tally> {
        if matches!(self.world.seat(player).tally, Known::Stale) {
            self.world.seat_mut(player).tally = self.count_sources(player).map_or(Known::Uncountable, Known::Counted);
        }
        if let Known::Counted(tally) = self.world.seat(player).tally { Some(tally) } else { None }
    }

    pub(crate) fn count_sources(&self, player: Player) -> Option<Tally> {
        const EXCEPTIONS: Rules =
            Rules::DISTANT_MANA.union(Rules::ASSIST).union(Rules::allowing(Privilege::SpendAsAnyColor));
        let world = &self.world;
        if self.is_mana_contested() || self.has_rule(EXCEPTIONS) || !world.seat(player).mana.is_empty() {
            return None;
        }
        let mut tally = Tally::default();
        for &permanent in &world.battlefield {
            let object = world.object(permanent);
            if object.controller() != player {
                continue;
            }
            tally = self.counting(tally, object)?;
        }
        (tally.total as usize <= MAX_COUNT).then_some(tally)
    }

    /// A tally with one more of its player's permanents in it.
    #[inline]
    fn counting(&self, mut tally: Tally, object: &Object) -> Option<Tally> {
        let types = object.traits.glance.plain_mana;
        if object.is_marked(Marks::OTHER_MANA) && (object.is_marked(Marks::UNTAPPED_MANA) || !object.is(Flags::TAPPED))
        {
            return None;
        } else if !types.is_empty() && !object.is(Flags::TAPPED) && !self.is_summoning_sick(object) {
            tally.total += 1;
            tally.counts = tally.counts.wrapping_add(one_of_each(types));
            tally.has_choices |= !types.bits().is_power_of_two() | object.has_type(Types::CREATURE);
        }
        Some(tally)
    }

    /// Adds a permanent that has just arrived to its controller's tally.
    pub(crate) fn count_newcomer(&mut self, permanent: crate::Entity) {
        let object = self.record(permanent);
        let player = object.controller();
        if let Known::Counted(tally) = self.world.seat(player).tally {
            let tally = self.counting(tally, object).filter(|tally| tally.total as usize <= MAX_COUNT);
            self.world.seat_mut(player).tally = tally.map_or(Known::Uncountable, Known::Counted);
        }
    }

    /// Pays by tapping lands of one type each, if nothing would notice or care which. Says whether it did.
    pub(crate) fn pay_by_tally(&mut self, player: Player, need: &Need) -> bool {
        let is_noticed = self.world.index.heard.meets(super::TAPPING)
            || self.world.concerns.contains(crate::masks::Concerns::MANA_SPENT)
            || self.control.settings.choose_payments;
        let tally =
            self.tally(player).filter(|tally| !is_noticed && !tally.has_choices && tally.meets(need) == Some(true));
        let Some(tally) = tally else { return false };
        // Generic mana comes from whichever type is most plentiful.
        let mut left = (tally.counts - need.counts).to_le_bytes();
        for _ in 0..need.generic {
            let most = (1..6).fold(0, |most, kind| if left[kind] > left[most] { kind } else { most });
            left[most] -= 1;
        }
        let mut wanted = tally.counts - Counts::from_le_bytes(left);
        let world = &mut self.world;
        for permanent in &world.battlefield {
            if wanted == 0 {
                break;
            }
            let object = &mut world.objects[permanent.index()];
            if is_untapped_source(object, player) && !object.has_type(Types::CREATURE) {
                let one = one_of_each(object.traits.glance.plain_mana);
                if wanted & (one * 0xff) != 0 {
                    wanted -= one;
                    object.flags |= Flags::TAPPED;
                }
            }
        }
        world.touch(crate::masks::Touch::TAPPED);
        let counts = Counts::from_le_bytes(left);
        world.seat_mut(player).tally = Known::Counted(Tally { total: tally.total - need.size, counts, ..tally });
        true
    }
}
