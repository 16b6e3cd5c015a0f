//! What waits in exile to be cast: adventurer cards (715.3d), and the spells of prepared permanents (722.3).

use cardwright_ir::{Place, Zone};

use crate::floors::World;
use crate::state::faces::Castable;
use crate::state::masks::Changes;
use crate::state::object::{Flags, Identity, Object, PUBLIC};
use crate::{Entity, LogEntry, Player};

impl World<'_> {
    /// Lets the player who cast a card as an Adventure play it from exile.
    pub(crate) fn send_on_adventure(&mut self, card: Entity, player: Player) {
        let state = self.state_mut();
        state
            .castable
            .retain(|it| !matches!(it, Castable::Adventure { card, .. } if !state.objects.0[card.index()].exists()));
        state.castable.push(Castable::Adventure { card, player });
        self.drop_caches();
    }

    /// Says whether the permanent became prepared.
    pub(crate) fn prepare(&mut self, permanent: Entity) -> bool {
        let object = self.record(permanent);
        if object.is(Flags::PREPARED) || self.prepare_spell_of(object).is_none() {
            return false;
        }
        self.state_mut().object_mut(permanent).flags |= Flags::PREPARED;
        self.state_mut().log(|| LogEntry::Prepared(permanent));
        self.copy_prepare_spell(permanent);
        self.touch(Changes::FACES);
        true
    }

    /// Says whether the permanent had been prepared.
    pub(crate) fn unprepare(&mut self, permanent: Entity) -> bool {
        let was_prepared = self.record(permanent).is(Flags::PREPARED);
        self.state_mut().object_mut(permanent).flags -= Flags::PREPARED;
        self.end_prepare_spell(permanent);
        self.touch(Changes::FACES);
        was_prepared
    }

    pub(crate) fn copy_prepare_spell(&mut self, permanent: Entity) {
        let object = *self.record(permanent);
        let Some(spell) = self.prepare_spell_of(&object) else { return };
        let record = self.blank(Identity::Copy, spell.into(), object.controller(), Some(Zone::Exile), PUBLIC);
        let copy = self.store(Object { flags: Flags::PREPARED, ..record });
        self.insert(copy, Place::FromTop(0));
        self.state_mut().castable.push(Castable::Preparation { copy, permanent });
        self.drop_caches();
    }

    /// The copy lasts only while its permanent is on the battlefield and prepared.
    pub(crate) fn end_prepare_spell(&mut self, prepared: Entity) {
        let is_its =
            |it: &mut Castable| matches!(*it, Castable::Preparation { permanent, .. } if permanent == prepared);
        let copy = self.state_mut().castable.extract_if(.., is_its).next().map(Castable::card);
        if let Some(copy) = copy.filter(|&it| self.record(it).exists()) {
            self.retire(copy, None);
        }
    }

    /// A permanent stops being prepared as the copy of its spell becomes cast.
    pub(crate) fn note_cast_from_exile(&mut self, card: Entity) {
        if let Some(&Castable::Preparation { permanent, .. }) = self.state.castable.iter().find(|it| it.card() == card)
        {
            self.unprepare(permanent);
        }
    }
}
