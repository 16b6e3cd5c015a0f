//! Tells apart the payments of like costs that a spell has from several sources (607.2i, 702.153b).

use cardwright_ir::Symbol;

use crate::Entity;
use crate::queries::Scope;
use crate::state::env::Binding;

/// The linked slot that holds the objects which gave a spell optional costs.
pub(crate) const COST_GRANTERS: Symbol = Symbol::of("\0cost granters");

/// The linked slot that counts the payments of the cost with this mark that one object granted.
pub(crate) fn granted_mark(mark: Symbol, granter: Entity) -> Symbol {
    Symbol::of(&format!("\0{} from {}", mark.to_bits(), granter.index()))
}

impl Scope<'_> {
    /// How many of all the payments that left a mark count for this ability. An object's own abilities see those of the
    /// cost that came with them, and any other sees them all.
    pub(crate) fn own_share(&self, entity: Entity, mark: Symbol, total: i32) -> i32 {
        let state = &self.game.state;
        let Some(Binding::Set(granters)) = state.recall(entity, COST_GRANTERS) else { return total };
        let paid_to = |granter| match state.recall(entity, granted_mark(mark, granter)) {
            Some(Binding::Number(times)) => Some(*times),
            _ => None,
        };
        if !self.refers_to(self.this, entity) {
            return total;
        }
        self.granter
            .and_then(paid_to)
            .unwrap_or_else(|| total - granters.iter().copied().filter_map(paid_to).sum::<i32>())
    }
}
