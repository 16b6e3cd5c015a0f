//! Counts plain sources to answer the commonest questions about mana without the solver. An audit compares the two.

use cardwright_ir::{Action, Effect, ManaCost, ManaOutput, ManaType, ManaTypes, Pip, Privilege, Types};
use serde::{Deserialize, Serialize};

use super::Due;
use crate::masks::{Concerns, Rules, Touch};
use crate::object::{Flags, Held, Marks, Object};
use crate::pool::ManaShape;
use crate::{Entity, Game, Player};

/// A byte for each type of mana and one for the total, so that all are added and compared at once. The last byte counts
/// the sources that only the solver can judge.
type Counts = u64;

const TOTAL: Counts = 1 << 48;
const OTHER: Counts = 1 << 56;
const HIGH_BITS: Counts = 0x80_8080_8080_8080;

/// The most that a count can be, which leaves its high bit free.
const MAX_COUNT: usize = 127;

/// For each set of types but the empty one, a count of one for each member and for the total.
const ONE_OF_EACH: [Counts; 256] = {
    let mut table = [0; 256];
    let mut types = 1;
    while types <= ManaTypes::all().bits() as usize {
        table[types] = table[types & (types - 1)] | 1 << (8 * types.trailing_zeros()) | TOTAL;
        types += 1;
    }
    table
};

/// For each set of types, the tally of an untapped land that makes them.
static ONE_SOURCE: [Tally; 256] = {
    let mut table = [Tally { all: 0, handy: 0 }; 256];
    let mut types = 1;
    while types < table.len() {
        let all = ONE_OF_EACH[types];
        table[types] = Tally { all, handy: if types.is_power_of_two() { all } else { 0 } };
        types += 1;
    }
    table
};

fn one_of_each(types: ManaTypes) -> Counts {
    ONE_OF_EACH[usize::from(types.bits())]
}

/// Mana that has to be paid, with no symbol that offers a choice.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Need {
    counts: Counts,
    generic: u8,
    has_several_types: bool,
}

impl Need {
    /// X counts as 0.
    pub fn of(cost: &ManaCost) -> Option<Self> {
        Self::new(cost.generic, &cost.pips)
    }

    pub fn of_due(due: &Due) -> Option<Self> {
        Self::new(due.generic, &due.pips)
    }

    fn new(generic: u32, pips: &[Pip]) -> Option<Self> {
        if pips.len().saturating_add(generic as usize) > MAX_COUNT {
            return None;
        }
        let (mut counts, mut all) = (TOTAL * Counts::from(generic), ManaTypes::empty());
        for pip in pips {
            match *pip {
                Pip::Mana(types) if types.bits().is_power_of_two() => {
                    (counts, all) = (counts + one_of_each(types), all | types)
                }
                _ => return None,
            }
        }
        Some(Self { counts, generic: generic as u8, has_several_types: all.bits().count_ones() > 1 })
    }

    pub fn less(self, generic: usize) -> Self {
        let taken = generic.min(self.generic.into()) as u8;
        Self { counts: self.counts - TOTAL * Counts::from(taken), generic: self.generic - taken, ..self }
    }

    pub fn size(&self) -> u16 {
        (self.counts / TOTAL) as u16
    }

    fn is_within(&self, counts: Counts) -> bool {
        self.shortfalls(counts) == 0
    }

    /// The high bit of each count that is too low.
    fn shortfalls(&self, counts: Counts) -> Counts {
        !(counts | HIGH_BITS).wrapping_sub(self.counts) & HIGH_BITS
    }
}

/// A player's sources that could be used now.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tally {
    all: Counts,
    /// Those that are no creature and, if they are plain, make one type only. There is no reason to keep them untapped.
    handy: Counts,
}

/// A player's tally, kept until one of their sources changes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Known(Tally);

impl Known {
    pub const STALE: Self = Self(Tally { all: Counts::MAX - TOTAL, handy: 0 });
    /// Only the solver can judge their mana.
    const UNCOUNTABLE: Self = Self(Tally { all: Counts::MAX - TOTAL - 1, handy: 0 });

    #[inline]
    pub fn counted(self) -> Option<Tally> {
        (self.0.all < Self::UNCOUNTABLE.0.all).then_some(self.0)
    }

    #[inline]
    fn is_stale(self) -> bool {
        self.0.all == Self::STALE.0.all
    }

    /// Whether there is certainly less mana than this. What cannot be counted reads as more than any need, and as less
    /// than `u16::MAX`.
    #[inline]
    pub fn is_below(&self, size: u16) -> bool {
        self.0.all / TOTAL < Counts::from(size)
    }
}

impl Default for Known {
    fn default() -> Self {
        Self::STALE
    }
}

impl Tally {
    /// Whether the need can be met, if counting can tell.
    #[inline]
    pub fn meets(&self, need: &Need) -> Option<bool> {
        if !need.is_within(self.all) {
            return (self.all < OTHER).then_some(false);
        }
        // A source of several types is counted for each, so only one type may rely on those.
        let short_types = || need.shortfalls(self.handy) % TOTAL;
        (!need.has_several_types || short_types() & short_types().wrapping_sub(1) == 0).then_some(true)
    }

    pub fn is_plain(&self) -> bool {
        self.all < OTHER
    }

    /// What one permanent adds to its controller's tally.
    #[inline]
    pub fn of(object: &Object) -> Self {
        let (types, is_creature) = (object.traits.glance.plain_mana, object.has_type(Types::CREATURE));
        if !object.traits.glance.makes_mana() {
            return Self::default();
        } else if !is_creature && !object.is_marked(Marks::OTHER_MANA) && !object.is(Flags::TAPPED) {
            return ONE_SOURCE[usize::from(types.bits())];
        }
        let is_ready = !object.is(Flags::TAPPED) && !object.is_summoning_sick();
        if object.is_marked(Marks::OTHER_MANA) {
            let all = if is_ready || object.is_marked(Marks::UNTAPPED_MANA) { OTHER } else { 0 };
            return Self { all, handy: if is_creature { 0 } else { all } };
        }
        Self { all: if is_ready { one_of_each(types) } else { 0 }, handy: 0 }
    }

    /// It wraps only with more sources than are ever counted.
    #[inline]
    pub fn plus(self, other: Self) -> Self {
        Self { all: self.all.wrapping_add(other.all), handy: self.handy.wrapping_add(other.handy) }
    }

    pub fn without(self, permanent: &Object) -> Self {
        let share = Self::of(permanent);
        Self { all: self.all - share.all, handy: self.handy - share.handy }
    }

    /// Whether the need is met by sources that the solver would choose as well.
    fn is_handy_for(&self, need: &Need) -> bool {
        self.handy < OTHER && need.is_within(self.handy)
    }
}

impl Game<'_> {
    #[inline]
    pub(crate) fn tally(&mut self, player: Player) -> Option<Tally> {
        if self.world.seat(player).tally.is_stale() {
            self.world.seat_mut(player).tally = self.count_sources(player);
        }
        self.world.seat(player).tally.counted()
    }

    /// A player's tally with the sources of [fixed types](ManaShape::Fixed) counted too, if they have no others.
    #[inline(never)]
    pub(crate) fn size_up(&self, player: Player, tally: Tally) -> Option<Tally> {
        let mut all = tally.all % OTHER;
        for &source in &self.world.battlefield {
            let object = self.record(source);
            if object.is_marked(Marks::OTHER_MANA) && object.controller() == player && Tally::of(object).all != 0 {
                let (types, amount) = self.fixed_yield(source)?;
                if amount.saturating_mul(types.len()) > MAX_COUNT - (all / TOTAL) as usize {
                    return None;
                }
                all += types.iter().map(|mana| one_of_each(mana.set())).sum::<Counts>() * amount as Counts;
            }
        }
        Some(Tally { all, handy: tally.handy % OTHER })
    }

    /// The mana that a permanent makes and how many times over, if its only mana ability is of fixed types.
    fn fixed_yield(&self, source: Entity) -> Option<(&[ManaType], usize)> {
        let held = self.sole_fixed_mana_ability(self.record(source))?;
        match self.activated(held.ability)?.body.modes.first()?.steps.first()? {
            Effect::Do { action: Action::AddMana { output: ManaOutput::Exactly(types), amount, .. }, .. } => {
                Some((types, self.held_scope(source, held).count(amount)))
            }
            _ => None,
        }
    }

    pub(super) fn sole_fixed_mana_ability(&self, source: &Object) -> Option<&Held> {
        let shape = |held: &Held| self.pool.info(held.ability).mana_shape;
        let mut abilities = self.details_of(source).abilities.iter().filter(|held| shape(held).is_some());
        abilities.next().filter(|held| shape(held) == Some(ManaShape::Fixed) && abilities.next().is_none())
    }

    /// The player's tally, without keeping it.
    pub(crate) fn peek_tally(&self, player: Player) -> Option<Tally> {
        let kept = self.world.seat(player).tally;
        if kept.is_stale() { self.count_sources(player) } else { kept }.counted()
    }

    /// Whether an effect bears on what sources there are, or on what they make.
    pub(crate) fn is_beyond_counting(&self) -> bool {
        const EXCEPTIONS: Rules =
            Rules::DISTANT_MANA.union(Rules::ASSIST).union(Rules::allowing(Privilege::SpendAsAnyColor));
        self.is_mana_contested() || self.has_rule(EXCEPTIONS)
    }

    #[inline(never)]
    pub(crate) fn count_sources(&self, player: Player) -> Known {
        let permanents = self.world.battlefield.iter().map(|&permanent| self.record(permanent));
        let sources = permanents.filter(|object| object.controller() == player);
        self.vouch_for(player, sources.fold(Tally::default(), |tally, object| tally.plus(Tally::of(object))))
    }

    /// What is known of a player whose permanents add up to this.
    #[inline]
    pub(crate) fn vouch_for(&self, player: Player, tally: Tally) -> Known {
        let world = &self.world;
        if self.is_beyond_counting()
            || !world.seat(player).mana.is_empty()
            || world.battlefield.len() > MAX_COUNT && self.has_too_many_sources(player)
        {
            return Known::UNCOUNTABLE;
        }
        Known(tally)
    }

    #[inline(never)]
    fn has_too_many_sources(&self, player: Player) -> bool {
        let permanents = self.world.battlefield.iter().map(|&permanent| self.record(permanent));
        permanents.filter(|it| it.controller() == player && it.traits.glance.makes_mana()).nth(MAX_COUNT).is_some()
    }

    /// Adds a permanent that has just arrived to its controller's tally.
    #[inline]
    pub(crate) fn count_newcomer(&mut self, permanent: Entity) {
        let object = self.record(permanent);
        let (player, share) = (object.controller(), Tally::of(object));
        if self.world.battlefield.len() > MAX_COUNT && object.traits.glance.makes_mana() {
            self.world.seat_mut(player).tally = Known::STALE;
        } else if let Some(tally) = self.world.seat(player).tally.counted() {
            self.world.seat_mut(player).tally = Known(tally.plus(share));
        }
    }

    /// Whether nothing would notice or care which sources pay.
    #[inline]
    pub(crate) fn is_paying_unseen(&self) -> bool {
        !self.world.index.heard.meets(super::TAPPING)
            && !self.world.concerns.contains(Concerns::MANA_SPENT)
            && !self.control.settings.choose_payments
    }

    /// Pays by tapping sources of one type each, and `also` besides, if that is all there is to it.
    /// Says whether it did.
    pub(crate) fn pay_by_tally(&mut self, player: Player, need: &Need, also: Option<Entity>) -> bool {
        let tally = self.tally(player).map(|tally| also.map_or(tally, |also| tally.without(self.record(also))));
        let Some(tally) = tally.filter(|tally| self.is_paying_unseen() && tally.is_handy_for(need)) else {
            return false;
        };
        let mut is_wanted = false;
        self.each_involved(player, |_, it, object| is_wanted |= Some(it) != also && Tally::of(object).handy != 0);
        if is_wanted {
            return false;
        }
        // As with the solver, generic mana is colorless, or else of whichever color is most plentiful.
        let mut left = (tally.handy - need.counts).to_le_bytes();
        for _ in 0..need.generic {
            let color = || (1..5).fold(0, |most, kind| if left[kind] > left[most] { kind } else { most });
            let most = if left[ManaType::Colorless as usize] > 0 { ManaType::Colorless as usize } else { color() };
            left[most] -= 1;
        }
        let spent = tally.handy - Counts::from_le_bytes(left);
        let world = &mut self.world;
        if let Some(also) = also {
            world.object_mut(also).flags |= Flags::TAPPED;
        }
        let mut wanted = spent;
        for permanent in world.battlefield.iter().take_while(|_| spent != 0) {
            let object = &mut world.objects[permanent.index()];
            if object.controller() == player && !object.is(Flags::TAPPED) {
                let one = Tally::of(object).handy;
                if wanted & ((one % TOTAL) * 0xff) != 0 {
                    wanted -= one;
                    object.flags |= Flags::TAPPED;
                    if wanted == 0 {
                        break;
                    }
                }
            }
        }
        world.touch(Touch::TAPPED);
        world.seat_mut(player).tally = Known(Tally { all: tally.all - spent, handy: tally.handy - spent });
        true
    }
}
