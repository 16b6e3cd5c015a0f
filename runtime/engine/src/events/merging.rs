//! Permanents that are made of several cards: mutated ones (730), and melded ones (712.4).

use cardwright_ir::{EventKind, Layout, Place, Zone};

use crate::floors::World;
use crate::pool::builtin::is_land_ability;
use crate::queries::moves::Landing;
use crate::state::event::Events;
use crate::state::faces::{Component, Merged};
use crate::state::ids::Timestamp;
use crate::state::object::{Flags, Form, Held, Identity, Object, PUBLIC};
use crate::{Entity, Event};

impl Component {
    fn of(object: &Object) -> Self {
        // A copy of a permanent spell becomes a token (707.10f).
        let identity = if object.identity == Identity::Copy { Identity::Token } else { object.identity };
        Self { identity, base: Some(object.base), flags: object.flags & Self::OWN_FLAGS, merged_at: None }
    }
}

impl World<'_> {
    fn merged_mut(&mut self, permanent: Entity) -> Option<&mut Merged> {
        self.state_mut().merged.iter_mut().find(|it| it.permanent == permanent)
    }

    /// Puts a mutating creature spell over or under its target (702.140c).
    pub(crate) fn mutate(&mut self, spell: Entity, permanent: Entity, is_on_top: bool) {
        let mut components = self.components_of(permanent).to_vec();
        if components.is_empty() {
            components.push(Component::of(self.record(permanent)));
        }
        let merged_at = Some(self.state_mut().tick());
        let added = Component { merged_at, ..Component::of(self.record(spell)) };
        components.insert(if is_on_top { 0 } else { components.len() }, added);
        let merged = &mut self.state_mut().merged;
        merged.retain(|it| it.permanent != permanent);
        merged.push(Merged { permanent, components, rest_to: None });
        self.retire(spell, Some(permanent));
        // 702.140f
        self.carry_effects(spell, permanent);
        self.compose(permanent);
        self.refresh();
        self.announce(&[self.event_of(EventKind::Mutate, permanent)]);
    }

    /// Makes a permanent what its topmost component is, with the abilities of the rest (730.2a, 702.140e).
    fn compose(&mut self, permanent: Entity) {
        let components = self.components_of(permanent).to_vec();
        let Some((&Component { identity, base: Some(top), flags, .. }, rest)) = components.split_first() else {
            return;
        };
        let under: Vec<Form> =
            rest.iter().filter(|it| !it.flags.contains(Flags::FACE_DOWN)).filter_map(|it| it.base).collect();
        let base = self.with_abilities_of(top, &under);
        let object = self.state_mut().object_mut(permanent);
        (object.identity, object.base, object.flags) = (identity, base, (object.flags - Component::OWN_FLAGS) | flags);
        object.flags.set(Flags::COMMANDER, components.iter().any(|it| it.flags.contains(Flags::COMMANDER)));
        self.redress(permanent);
    }

    /// What a permanent is under a copy effect that began at some time. Merging is a copiable effect too, so the
    /// components that came later apply after it (730.2a).
    pub(crate) fn merged_with_copy(&mut self, permanent: Entity, copy: Form, since: Timestamp) -> Form {
        let components = self.components_of(permanent);
        let is_later = |it: &&Component| it.merged_at > Some(since);
        let place = components.iter().take_while(is_later).count();
        let shown = |it: &Component| it.base.filter(|_| !it.flags.contains(Flags::FACE_DOWN));
        let (over, under) = components.split_at(place);
        let forms: Vec<Form> = over
            .iter()
            .filter_map(shown)
            .chain([copy])
            .chain(under.iter().filter(is_later).filter_map(shown))
            .collect();
        self.with_abilities_of(forms[0], &forms[1..])
    }

    /// A form with the abilities of others that are merged under it.
    pub(crate) fn with_abilities_of(&mut self, top: Form, under: &[Form]) -> Form {
        if under.is_empty() {
            return top;
        }
        let abilities = under.iter().flat_map(|&form| &self.details(form).abilities);
        // Those of land types are not had without the types.
        let abilities: Vec<Held> = abilities.filter(|held| !is_land_ability(held.ability)).copied().collect();
        self.edited(top, |details| {
            details.under.extend(under);
            details.abilities.extend(abilities);
        })
    }

    /// Turns every component face down or face up (730.2f).
    pub(crate) fn set_components_face_down(&mut self, permanent: Entity, face_down: bool) {
        if let Some(merged) = self.merged_mut(permanent) {
            merged.components.iter_mut().for_each(|it| it.flags.set(Flags::FACE_DOWN, face_down));
            self.compose(permanent);
        }
    }

    /// Transforms each double-faced component (730.2i).
    pub(crate) fn turn_components_over(&mut self, permanent: Entity) {
        let mut components = self.components_of(permanent).to_vec();
        for component in &mut components {
            if let Some(other) = self.other_side_of(component) {
                component.base = Some(other.into());
                component.flags.toggle(Flags::TURNED);
            }
        }
        self.merged_mut(permanent).into_iter().for_each(|it| it.components.clone_from(&components));
        self.compose(permanent);
    }

    /// The event in which two cards enter as one permanent, if they can be melded (701.42).
    pub(crate) fn meld_event(&mut self, card: Entity, partner: Entity, landing: Landing) -> Option<Event> {
        let info = self.pool.face_info(self.record(card).base.face);
        let is_exiled_card = |it: Entity| self.record(it).is_card() && self.record(it).is_in(Zone::Exile);
        let back = info.other.filter(|_| {
            info.layout == Layout::Meld && card != partner && is_exiled_card(card) && is_exiled_card(partner)
        })?;
        let event = self.move_event(EventKind::Move, card, landing);
        let (permanent, at) = event.result.and_then(|it| Some((it, self.entering_at(it)?)))?;
        self.state_mut().entering[at].melded_with = Some(partner);
        self.state_mut().object_mut(permanent).base = back.into();
        self.redress(permanent);
        Some(event)
    }

    /// Takes the second card into a melded permanent as that enters.
    pub(crate) fn finish_melding(&mut self, permanent: Entity, partner: Entity) {
        let second = Component { base: None, ..Component::of(self.record(partner)) };
        let components = vec![Component::of(self.record(permanent)), second];
        self.state_mut().merged.push(Merged { permanent, components, rest_to: None });
        self.state_mut().object_mut(permanent).flags |= second.flags & Flags::COMMANDER;
        self.retire(partner, Some(permanent));
    }

    /// Says where all but the commander of a merged permanent go (903.9c).
    pub(crate) fn send_rest(&mut self, permanent: Entity, to: Zone, place: Place) {
        self.merged_mut(permanent).into_iter().for_each(|it| it.rest_to = Some((to, place)));
    }

    /// One permanent leaves, and each of its cards arrives (730.3). Returns what its topmost component becomes.
    pub(crate) fn unmerge(
        &mut self,
        permanent: Entity,
        to: (Zone, Place),
        face_down: bool,
        results: &mut Events,
    ) -> Entity {
        let Some(Merged { components, rest_to, .. }) = self.merged_mut(permanent).cloned() else { return permanent };
        let home = |it: &Component| rest_to.filter(|_| !it.flags.contains(Flags::COMMANDER)).unwrap_or(to);
        let (Object { owner, flags, .. }, (zone, place)) = (*self.record(permanent), home(&components[0]));
        self.state_mut()
            .object_mut(permanent)
            .flags
            .set(Flags::COMMANDER, components[0].flags.contains(Flags::COMMANDER));
        let top = self.relocate(permanent, zone, place, face_down);
        self.state_mut().object_mut(permanent).flags |= flags & Flags::COMMANDER;
        for component in &components[1..] {
            let (Identity::Card(face), (zone, place)) = (component.identity, home(component)) else { continue };
            let mut record = self.pool.face_info(face).record;
            record.give(owner, zone, PUBLIC, self.state_mut().tick());
            record.flags = component.flags & Flags::COMMANDER;
            record.flags.set(Flags::FACE_DOWN, face_down);
            let card = self.store(record);
            self.dress(card, record.base);
            self.insert(card, place);
            self.state_mut().unmerged.push((top, card));
            results.push(Event {
                result: Some(card),
                to: Some(zone),
                is_vetted: true,
                ..self.event(EventKind::Move).by(owner)
            });
        }
        top
    }
}
