//! Copiable values and the lists of characteristics (707.2).

use std::hash::BuildHasher;
use std::sync::Arc;

use cardwright_ir::{AbilityKind, Layout, SubtypeKind, Symbol, Types, Zone};
use rustc_hash::FxBuildHasher;

use crate::masks::Layers;
use crate::object::{Details, Flags, Form, Held, Object, Traits};
use crate::pool::{FACE_DOWN, FaceInfo, land_ability};
use crate::{Entity, FaceId, Game, Player, Pool};

impl<'p> Game<'p> {
    pub(crate) fn record(&self, entity: Entity) -> &Object {
        self.world.object(entity)
    }

    pub(crate) fn face_of(&self, object: &Object) -> &'p FaceInfo {
        self.pool.face_info(object.traits.form.face)
    }

    pub(crate) fn details(&self, form: Form) -> &Details {
        match form.details.checked_sub(1) {
            None => &self.pool.face_info(form.face).details,
            Some(position) => &self.world.tables.details[position as usize].1,
        }
    }

    pub(crate) fn details_of(&self, object: &Object) -> &Details {
        self.details(object.traits.form)
    }

    #[inline]
    pub(crate) fn has_subtype(&self, object: &Object, subtype: Symbol) -> bool {
        let details = self.details_of(object);
        details.subtypes.contains(&subtype)
            || details.every_creature_type && self.pool.subtype_kind(subtype) == Some(SubtypeKind::Creature)
    }

    /// Whether an exception to copying has taken the object's mana cost away.
    pub(crate) fn has_lost_cost(&self, object: &Object) -> bool {
        self.details_of(object).overlays.iter().any(|&overlay| self.pool.face(overlay).cost.is_some())
    }

    /// The form that differs from this one by an edit of its lists.
    pub(crate) fn edited(&mut self, form: Form, edit: impl FnOnce(&mut Details)) -> Form {
        let mut details = self.details(form).clone();
        edit(&mut details);
        details.digest = self.pool.digest(&details, self.pool.face_info(form.face).layout);
        if details == self.pool.face_info(form.face).details {
            return form.face.into();
        }
        let hash = FxBuildHasher.hash_one(&details);
        let known = self.world.tables.details.iter().rposition(|it| it.0 == hash && *it.1 == details);
        let position = known.unwrap_or_else(|| {
            let table = &mut self.world.tables_mut().details;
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
        let overlays: Vec<FaceId> = self.details(form).overlays.iter().copied().chain(except).collect();
        let (size, copy) = (self.details(form).size, self.overlaid(face, overlays));
        if size.is_some() { self.edited(copy, |details| details.size = size) } else { copy }
    }

    pub(crate) fn overlaid(&mut self, face: FaceId, overlays: Vec<FaceId>) -> Form {
        if overlays.is_empty() {
            return face.into();
        }
        let (pool, face_shown) = (self.pool, face);
        self.edited(face.into(), |details| {
            for &overlay in &overlays {
                let more = &pool.face_info(overlay).details;
                more.subtypes.iter().for_each(|&subtype| details.add_subtype(subtype));
                // A value that the exception gives is no longer defined by an ability (707.9d).
                let face = pool.face(overlay);
                let mut given = Layers::empty();
                given.set(Layers::SET_SIZE, face.size.is_some());
                given.set(Layers::COLOR, !face.colors.is_empty());
                details.abilities.retain(|held| {
                    let is_defining =
                        matches!(pool.ability(held.ability).kind, AbilityKind::Static { defining: true, .. });
                    !(is_defining && pool.info(held.ability).layers.intersects(given))
                });
                let is_shown = |held: &&Held| face_shown != FACE_DOWN || !pool.acts_face_down(held.ability);
                details.abilities.extend(more.abilities.iter().filter(is_shown).copied());
            }
            details.overlays = overlays;
        })
    }

    /// The traits of a form before any later layer.
    #[inline]
    pub(crate) fn traits_of(&self, form: Form, controller: Player) -> Traits {
        let mut traits = Traits { form, controller, ..self.pool.face_info(form.face).traits };
        if form.details != 0 {
            traits.glance = self.details(form).digest.glance;
            if let Some(size) = self.details(form).size {
                (traits.power, traits.toughness) = size;
            }
            for &overlay in &self.details(form).overlays {
                let face = self.pool.face(overlay);
                traits.types |= face.types;
                traits.keywords |= face.keywords;
                if !face.colors.is_empty() {
                    traits.colors = face.colors;
                }
                if let Some(size) = &face.size {
                    (traits.power, traits.toughness) = (size.power, size.toughness);
                }
            }
        }
        traits
    }

    /// Gives an object the traits of a form, as its status shows them (708.2, 710.2).
    pub(crate) fn dress(&mut self, entity: Entity, form: Form) {
        let object = self.record(entity);
        let controller = object.base_controller;
        let mut shown = form;
        if object.is(Flags::FACE_DOWN) && !object.is_in(Zone::Exile) {
            shown = self.overlaid(FACE_DOWN, self.details(object.base).face_down.into_iter().collect());
        } else if object.is(Flags::TURNED) {
            let info = self.pool.face_info(form.face);
            if let Some(flipped) = info.other.filter(|_| info.layout == Layout::Flip && !info.is_second) {
                shown = self.overlaid(flipped, self.details(form).overlays.clone());
            }
        }
        self.world.object_mut(entity).traits = self.traits_of(shown, controller);
    }

    /// Gives a face-down object what an ability lists for it. Its special actions lie with those of the hidden face,
    /// as granted by the object itself.
    pub(crate) fn define_face_down(&mut self, entity: Entity, listed: FaceId) {
        let pool = self.pool;
        let actions = pool.face_info(listed).details.abilities.iter().filter(|held| pool.acts_face_down(held.ability));
        self.world.object_mut(entity).base = self.edited(self.record(entity).base, |details| {
            details.face_down = Some(listed);
            details.abilities.extend(actions.map(|&held| Held { granter: Some(entity), ..held }));
        });
        self.redress(entity);
    }

    /// Takes that away again (701.40a).
    pub(crate) fn undefine_face_down(&mut self, entity: Entity) {
        let base = self.record(entity).base;
        if self.details(base).face_down.is_some() {
            self.world.object_mut(entity).base = self.edited(base, |details| {
                details.face_down = None;
                details.abilities.retain(|held| held.granter != Some(entity));
            });
        }
    }

    /// Starts an object's traits afresh, after its base or its status has changed.
    pub(crate) fn redress(&mut self, entity: Entity) {
        let Object { base, traits, flags, .. } = *self.record(entity);
        self.dress(entity, base);
        if !flags.contains(Flags::ENTERING) {
            // The layers compare this with the controller that they find, to tell whether control has changed.
            self.world.object_mut(entity).traits.controller = traits.controller;
            self.listen_to(entity);
        }
        self.world.index.stale = true;
    }
}

impl Details {
    pub fn add_subtype(&mut self, subtype: Symbol) {
        if !self.subtypes.contains(&subtype) {
            self.subtypes.push(subtype);
        }
    }

    /// Gives a land the mana abilities of its basic land types, and no others of the kind (305.6).
    pub fn renew_land_abilities(&mut self, types: Types, pool: &Pool) {
        self.abilities.retain(|held| pool.origin(held.ability).is_some());
        if types.contains(Types::LAND) {
            self.abilities.extend(self.subtypes.iter().filter_map(|&subtype| land_ability(subtype)).map(Held::from));
        }
    }
}
