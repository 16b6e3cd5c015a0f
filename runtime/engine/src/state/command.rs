//! What the command zone keeps track of: commanders (903), designations (725, 726) and dungeons (309).

use cardwright_ir::Symbol;
use serde::{Deserialize, Serialize};

use crate::{CardId, Entity, FaceId, MAX_SEATS, Player};

/// What is remembered of a commander, through all its changes of zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Commander {
    /// Whose commander it is.
    pub owner: Player,
    /// Which card it is. All players know that, wherever it is.
    pub card: CardId,
    /// How many times its owner has cast it from the command zone (903.8).
    pub casts: i32,
    /// Likewise, for each other player.
    casts_by_others: [i32; MAX_SEATS],
    pub(crate) damage: [i32; MAX_SEATS],
}

impl Commander {
    /// So much combat damage from one commander loses the game (903.10a).
    pub const LETHAL_DAMAGE: i32 = 21;

    pub(crate) fn new(owner: Player, card: CardId) -> Self {
        Self { owner, card, casts: 0, casts_by_others: [0; MAX_SEATS], damage: [0; MAX_SEATS] }
    }

    /// The generic mana that it costs its owner more to cast from the command zone (903.8).
    pub fn tax(&self) -> u32 {
        self.tax_for(self.owner)
    }

    pub(crate) fn tax_for(&self, caster: Player) -> u32 {
        let casts = if caster == self.owner { self.casts } else { self.casts_by_others[caster.index()] };
        casts.unsigned_abs().saturating_mul(2)
    }

    pub(crate) fn count_cast(&mut self, caster: Player) {
        *if caster == self.owner { &mut self.casts } else { &mut self.casts_by_others[caster.index()] } += 1;
    }

    /// The combat damage that it has dealt to a player in this game.
    pub fn damage_to(&self, player: Player) -> i32 {
        self.damage[player.index()]
    }
}

/// A designation that one player has at a time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Designation {
    pub name: Symbol,
    /// The action that a player does by getting it.
    pub action: Symbol,
    pub face: FaceId,
    /// The object that has its inherent abilities. Its owner has the designation.
    pub source: Option<Entity>,
}

/// Where a player's venture marker is (309.4).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Venture {
    pub dungeon: Entity,
    /// A position among the dungeon's abilities.
    pub room: u8,
}
