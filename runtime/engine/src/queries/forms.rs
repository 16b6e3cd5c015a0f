//! The characteristics that a form gives (707.2).

use cardwright_ir::{Face, Name, SubtypeKind, Symbol, Types, Zone};

use crate::floors::Position;
use crate::pool::analysis::Facts;
use crate::pool::builtin::BLANK_FACE;
use crate::pool::face::FaceInfo;
use crate::pool::shapes::defined_size;
use crate::state::forms::Details;
use crate::state::object::{Features, Flags, Form, Identity, Object, Traits};
use crate::{AbilityId, Entity, Player};

/// The types of a copy of something with these, under an exception.
pub(crate) fn types_under(exception: &Face, types: Types) -> Types {
    (types - exception.overrides.as_ref().map_or(Types::empty(), |it| it.types)) | exception.types
}

/// Whether a copy with this exception has the colors of its original.
pub(crate) fn keeps_colors(exception: &Face) -> bool {
    exception.overrides.as_ref().and_then(|it| it.keeps_colors).unwrap_or(exception.colors.is_empty())
}

impl<'p> Position<'p> {
    pub(crate) fn record(&self, entity: Entity) -> &Object {
        self.state.object(entity)
    }

    pub(crate) fn face_of(&self, object: &Object) -> &'p FaceInfo {
        self.pool.face_info(object.traits.form.face)
    }

    pub(crate) fn details(&self, form: Form) -> &Details {
        match form.details.checked_sub(1) {
            None => &self.pool.face_info(form.face).details,
            Some(position) => &self.state.forms.details[position as usize].1,
        }
    }

    pub(crate) fn details_of(&self, object: &Object) -> &Details {
        self.details(object.traits.form)
    }

    /// Empty for what has no name.
    pub(crate) fn name_of(&self, object: &Object) -> &'p Name {
        &self.pool.face(self.details_of(object).namesake.unwrap_or(object.traits.form.face)).name
    }

    pub(crate) fn has_subtype(&self, object: &Object, subtype: Symbol) -> bool {
        let details = self.details_of(object);
        details.subtypes.contains(&subtype)
            || details.every_creature_type && self.pool.subtype_kind(subtype) == Some(SubtypeKind::Creature)
    }

    /// Whether an exception to copying has taken the object's mana cost away.
    pub(crate) fn has_lost_cost(&self, object: &Object) -> bool {
        self.details_of(object).overlays.iter().any(|&overlay| self.pool.face(overlay).cost.is_some())
    }

    /// The traits of a form before any later layer.
    pub(crate) fn traits_of(&self, form: Form, controller: Player) -> Traits {
        let mut traits = Traits { form, controller, ..self.pool.face_info(form.face).traits };
        if form.details != 0 {
            traits.summary = self.details(form).digest.summary;
            if let Some(size) = self.details(form).size {
                (traits.power, traits.toughness) = size;
            }
            for &under in &self.details(form).under {
                traits.keywords |= self.traits_of(under, controller).keywords;
            }
            for &overlay in &self.details(form).overlays {
                let face = self.pool.face(overlay);
                traits.types = types_under(face, traits.types);
                traits.keywords |= face.keywords;
                traits.colors = if keeps_colors(face) { traits.colors | face.colors } else { face.colors };
                if let Some(size) = &face.size {
                    (traits.power, traits.toughness) = (size.power, size.toughness);
                }
            }
        }
        traits
    }

    /// 208.4b
    pub(crate) fn base_size_of(&self, entity: Entity, object: &Object) -> [i32; 2] {
        if matches!(object.zone, Some(Zone::Library | Zone::Hand)) {
            return self.size_of(entity, object);
        }
        let copiable = self.traits_of(object.traits.form, object.controller());
        self.details_of(object).set_size.unwrap_or([copiable.power, copiable.toughness])
    }

    /// The record of an ability on the stack.
    pub(crate) fn ability_record(&self, ability: AbilityId, source: Entity, controller: Player) -> Object {
        Object {
            identity: Identity::Ability(ability),
            traits: self.traits_of(BLANK_FACE.into(), controller),
            zone: Some(Zone::Stack),
            owner: controller,
            base_controller: controller,
            host: Some(source),
            ..*self.record(Entity::UNSTACKED)
        }
    }

    /// An object's power and toughness. What an ability defines them as (604.3) in a library or a hand is left out of the
    /// layers, since it changes far more often than it is asked for.
    pub(crate) fn size_of(&self, entity: Entity, object: &Object) -> [i32; 2] {
        let mut size = [object.traits.power, object.traits.toughness];
        let is_hidden = matches!(object.zone, Some(Zone::Library | Zone::Hand)) && !object.is(Flags::FACE_DOWN);
        let Some(zone) = object.zone.filter(|_| is_hidden && object.has_feature(Features::MODIFIES)) else {
            return size;
        };
        let printed = self.face_of(object).traits;
        for held in &self.details_of(object).abilities {
            let info = self.pool.info(held.ability);
            if info.is(Facts::DEFINES_SIZE) && info.ability.zones.contains(zone.set()) {
                let scope = self.held_scope(entity, held).affecting(entity);
                let parts = size.iter_mut().zip([printed.power, printed.toughness]);
                for ((part, printed), value) in parts.zip(defined_size(&info.ability).unwrap_or_default()) {
                    *part = value.map_or(*part, |it| part.saturating_sub(printed).saturating_add(scope.value(it)));
                }
            }
        }
        size
    }
}
