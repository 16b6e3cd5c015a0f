//! Gives objects other copiable values (707, 708).

use std::hash::BuildHasher;
use std::sync::Arc;

use cardwright_ir::{AbilityKind, Layout, Zone};
use rustc_hash::FxBuildHasher;

use crate::floors::World;
use crate::pool::builtin::{BLANK_FACE, FACE_DOWN};
use crate::pool::doors::Doors;
use crate::queries::forms::{keeps_colors, types_under};
use crate::state::forms::Details;
use crate::state::masks::{Changes, Layers};
use crate::state::object::{Flags, Form, Held, Object};
use crate::{Entity, FaceId};

impl<'p> World<'p> {
    /// The form that differs from this one by an edit of its lists.
    pub(crate) fn edited(&mut self, form: Form, edit: impl FnOnce(&mut Details)) -> Form {
        let mut details = self.details(form).clone();
        edit(&mut details);
        details.digest = self.pool.digest(&details, self.pool.face(form.face), self.pool.face_info(form.face).layout);
        if details == self.pool.face_info(form.face).details {
            return form.face.into();
        }
        let hash = FxBuildHasher.hash_one(&details);
        let known = self.state.forms.details.iter().rposition(|it| it.0 == hash && *it.1 == details);
        let position = known.unwrap_or_else(|| {
            let table = &mut Arc::make_mut(&mut self.state_mut().forms).details;
            table.push((hash, Arc::new(details)));
            table.len() - 1
        });
        Form { face: form.face, details: position as u32 + 1 }
    }

    /// What a copy of this object is, with one more exception (707.2, 707.9).
    pub(crate) fn copy_of(&mut self, original: Entity, except: Option<FaceId>) -> Form {
        let form = self.record(original).traits.form;
        let info = self.pool.face_info(form.face);
        // Being flipped is a status, which is not copied (707.2).
        let face = info.other.filter(|_| info.layout == Layout::Flip && info.is_second).unwrap_or(form.face);
        // Nor is which doors are unlocked (709.5).
        let doors = self.pool.doors(face).filter(|_| self.record(original).is_in(Zone::Battlefield));
        let face = doors.map_or(face, Doors::whole);
        let under = self.details(form).under.clone();
        let overlays: Vec<FaceId> = self.details(form).overlays.iter().copied().chain(except).collect();
        let (size, copy) = (self.details(form).size, self.overlaid(face, overlays));
        let copy = self.with_abilities_of(copy, &under);
        if size.is_some() { self.edited(copy, |details| details.size = size) } else { copy }
    }

    pub(crate) fn overlaid(&mut self, face: FaceId, overlays: Vec<FaceId>) -> Form {
        if overlays.is_empty() {
            return face.into();
        }
        let (pool, face_shown) = (self.pool, face);
        self.edited(face.into(), |details| {
            let mut types = pool.face(face).types;
            for &overlay in &overlays {
                let (face, more) = (pool.face(overlay), &pool.face_info(overlay).details);
                types = types_under(face, types);
                if let Some(overrides) = &face.overrides {
                    let is_lost = |it| pool.subtype_kind(it).is_some_and(|kind| overrides.subtypes.contains(&kind));
                    details.subtypes.retain(|it| !is_lost(*it) && pool.can_have_subtype(types, *it));
                    details.renew_land_abilities(types);
                }
                more.subtypes.iter().for_each(|&subtype| details.add_subtype(subtype));
                if !face.name.as_str().is_empty() {
                    details.namesake = Some(overlay);
                }
                // A value that the exception gives is no longer defined by an ability (707.9d).
                let mut given = Layers::empty();
                given.set(Layers::SET_SIZE, face.size.is_some());
                given.set(Layers::COLOR, !keeps_colors(face));
                given.set(Layers::TYPE, face.overrides.as_ref().is_some_and(|it| !it.subtypes.is_empty()));
                details.abilities.retain(|held| {
                    let is_defining =
                        matches!(pool.ability(held.ability).kind, AbilityKind::Static { defining: true, .. });
                    !(is_defining && pool.info(held.ability).modifiers.iter().any(|it| it.layers.intersects(given)))
                });
                let is_shown = |held: &&Held| face_shown != FACE_DOWN || !pool.acts_face_down(held.ability);
                details.abilities.extend(more.abilities.iter().filter(is_shown).copied());
            }
            details.overlays = overlays;
        })
    }

    /// Gives an object the traits of a form, as its status shows them (406.3a, 708.2, 709.5, 710.2).
    pub(crate) fn dress(&mut self, entity: Entity, form: Form) {
        let object = self.record(entity);
        let controller = object.base_controller;
        let mut shown = form;
        if object.is(Flags::FACE_DOWN) && object.is_in(Zone::Exile) {
            shown = BLANK_FACE.into();
        } else if object.is(Flags::FACE_DOWN) {
            let under = self.details(object.base).under.clone();
            shown = self.overlaid(FACE_DOWN, self.details(object.base).face_down.into_iter().collect());
            shown = self.with_abilities_of(shown, &under);
        } else if let Some(doors) = self.pool.doors(form.face).filter(|_| object.is_in(Zone::Battlefield)) {
            shown = self.overlaid(doors.shown(object.flags), self.details(form).overlays.clone());
        } else if object.is(Flags::TURNED) {
            let info = self.pool.face_info(form.face);
            if let Some(flipped) = info.other.filter(|_| info.layout == Layout::Flip && !info.is_second) {
                shown = self.overlaid(flipped, self.details(form).overlays.clone());
            }
        }
        self.state_mut().object_mut(entity).traits = self.traits_of(shown, controller);
    }

    /// Gives a face-down object what an ability lists for it. Its special actions lie with those of the hidden face,
    /// as granted by the object itself.
    pub(crate) fn define_face_down(&mut self, entity: Entity, listed: FaceId) {
        let pool = self.pool;
        let actions = pool.face_info(listed).details.abilities.iter().filter(|held| pool.acts_face_down(held.ability));
        self.state_mut().object_mut(entity).base = self.edited(self.record(entity).base, |details| {
            details.face_down = Some(listed);
            details.abilities.extend(actions.map(|&held| Held { granter: Some(entity), ..held }));
        });
        self.redress(entity);
    }

    /// Takes that away again (701.40a).
    pub(crate) fn undefine_face_down(&mut self, entity: Entity) {
        let base = self.record(entity).base;
        if self.details(base).face_down.is_some() {
            self.state_mut().object_mut(entity).base = self.edited(base, |details| {
                details.face_down = None;
                details.abilities.retain(|held| held.granter != Some(entity));
            });
        }
    }

    /// Gives a permanent the unlocked designation of one door, or takes it away (709.5c).
    pub(crate) fn set_unlocked(&mut self, permanent: Entity, door: u8, is_unlocked: bool) {
        self.state_mut().object_mut(permanent).flags.set(Flags::DOORS[usize::from(door)], is_unlocked);
        self.redress(permanent);
    }

    /// Starts an object's traits afresh, after its base or its status has changed.
    pub(crate) fn redress(&mut self, entity: Entity) {
        let Object { base, traits, flags, .. } = *self.record(entity);
        self.dress(entity, base);
        if !flags.contains(Flags::ENTERING) {
            // The layers compare this with the controller that they find, to tell whether control has changed.
            self.state_mut().object_mut(entity).traits.controller = traits.controller;
        }
        self.relist(entity);
        self.touch(Changes::FACES);
        self.drop_caches();
        self.state_mut().unsettled = true;
    }
}
