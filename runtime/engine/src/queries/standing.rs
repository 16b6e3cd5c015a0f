//! Levels, speed and the like, and parties (700.8).

use cardwright_ir::{Gauge, Symbol};

use crate::Entity;
use crate::floors::Position;

/// The linked slot that holds a gauge. No script can spell its name.
#[deny(clippy::wildcard_enum_match_arm)]
pub(crate) fn slot_of(gauge: Gauge) -> Symbol {
    match gauge {
        Gauge::Level => Symbol::of("\0level"),
        Gauge::LastRoll => Symbol::of("\0last roll"),
        Gauge::Speed => Symbol::of("\0speed"),
        Gauge::Temptations => Symbol::of("\0temptations"),
        _ => cardwright_ir::newer_node(),
    }
}

const PARTY: [Symbol; 4] = [Symbol::of("Cleric"), Symbol::of("Rogue"), Symbol::of("Warrior"), Symbol::of("Wizard")];

impl Position<'_> {
    pub(crate) fn gauge(&self, holder: Entity, gauge: Gauge) -> i32 {
        self.state.recall_number(holder, slot_of(gauge)).max((gauge == Gauge::Level).into())
    }

    /// The most of the party's roles that different creatures can fill (700.8b).
    pub(crate) fn party_size(&self, creatures: &[Entity]) -> i32 {
        // For each set of roles, whether the creatures so far can fill it.
        let mut can_fill = [false; 1 << PARTY.len()];
        can_fill[0] = true;
        for &creature in creatures {
            let before = can_fill;
            for role in (0..PARTY.len()).filter(|&role| self.has_subtype(self.record(creature), PARTY[role])) {
                (0..before.len()).filter(|&roles| before[roles]).for_each(|roles| can_fill[roles | 1 << role] = true);
            }
        }
        (0..can_fill.len()).filter(|&roles| can_fill[roles]).map(|roles| roles.count_ones() as i32).max().unwrap_or(0)
    }
}
