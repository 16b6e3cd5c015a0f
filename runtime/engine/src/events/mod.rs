//! The third floor: changes the state, keeps what follows from it up to date, and notes what triggers. It asks nobody.

pub(crate) mod announce;
pub(crate) mod combat;
pub(crate) mod command;
pub(crate) mod day_and_night;
pub(crate) mod departures;
pub(crate) mod entry_counters;
pub(crate) mod floating;
pub(crate) mod forms;
pub(crate) mod index;
pub(crate) mod layers;
pub(crate) mod leaving;
pub(crate) mod mana;
pub(crate) mod merging;
pub(crate) mod moves;
pub(crate) mod perform;
pub(crate) mod preparation;
pub(crate) mod stack;
pub(crate) mod triggers;
pub(crate) mod zones;

use cardwright_ir::Symbol;

use crate::floors::World;
use crate::state::State;
use crate::state::env::Binding;
use crate::state::masks::Changes;
use crate::{Entity, Player};

impl World<'_> {
    /// Notes that part of the game changed.
    #[inline]
    pub(crate) fn touch(&mut self, changes: Changes) {
        self.caches_mut().idle = 0;
        let continuous = &mut self.state_mut().continuous;
        if continuous.watched.intersects(changes) {
            (continuous.changed, continuous.is_behind) = (continuous.changed | changes, true);
        }
    }

    pub(crate) fn drop_caches(&mut self) {
        let caches = self.caches_mut();
        caches.mana.iter_mut().for_each(|count| count.1 = false);
        (caches.idle, caches.unable) = (0, 0);
    }

    /// A copy of the state to go back to (733.1).
    pub(crate) fn checkpoint(&self) -> Box<State> {
        Box::new(State::clone(&self.state))
    }

    pub(crate) fn restore(&mut self, checkpoint: State) {
        *self.state_mut() = checkpoint;
        self.drop_caches();
    }

    /// Writes a linked slot (607).
    pub(crate) fn remember(&mut self, on: Entity, name: Symbol, value: Binding) {
        self.state_mut().write_memory(on, name, value);
        self.touch(Changes::MEMORY);
    }

    pub(crate) fn copy_memories(&mut self, from: Entity, to: Entity) {
        for memory in self.state.memories_of(from).to_vec() {
            self.remember(to, memory.name, memory.value);
        }
    }

    /// Notes that a player may have a move that they lacked the means for.
    #[inline]
    pub(crate) fn enable(&mut self, player: Player) {
        self.caches_mut().unable &= !player.bit();
    }
}
