//! What one change does to one object.

use cardwright_ir::{Change, Keywords, SubtypeKind, Subtypes, Symbol, Types};
use smallvec::SmallVec;

use crate::floors::World;
use crate::pool::builtin::land_ability;
use crate::state::floating::Fixed;
use crate::state::forms::Details;
use crate::state::index::Active;
use crate::state::limits::MAX_ABILITIES;
use crate::state::object::{Form, Held};
use crate::{AbilityId, Entity, Limit, Outcome, Quality};

impl<'p> World<'p> {
    /// Takes the copiable values of an original as they are now (707.2).
    pub(crate) fn fix_copy(&mut self, fixed: Fixed, ability: AbilityId, change: &Change) -> Fixed {
        match (fixed, change) {
            (Fixed::Original(original), Change::Copy { except, .. }) => {
                Fixed::Form(self.copy_of(original, except.map(|face| self.pool.token(ability, face))))
            }
            _ => fixed,
        }
    }

    fn edit(&mut self, entity: Entity, edit: impl FnOnce(&mut Details)) {
        let form = self.edited(self.record(entity).traits.form, edit);
        self.give_form(entity, form);
    }

    fn give_form(&mut self, entity: Entity, form: Form) {
        let summary = self.details(form).digest.summary;
        let traits = &mut self.state_mut().object_mut(entity).traits;
        (traits.form, traits.summary) = (form, summary);
    }

    pub(crate) fn apply_change(
        &mut self,
        entity: Entity,
        change: &Change,
        fixed: Fixed,
        origin: &Active,
        granted: &mut Vec<(Entity, Held)>,
    ) {
        let (pool, present) = (self.pool, self.state.present);
        let withheld = self.details_of(self.record(entity)).withheld.0;
        let traits = &mut self.state_mut().object_mut(entity).traits;
        let types = traits.types;
        match (change, fixed) {
            (_, Fixed::Form(form)) => {
                let since = origin.floating.unwrap_or(self.record(origin.source).timestamp);
                let form = self.merged_with_copy(entity, form, since);
                self.dress(entity, form);
            }
            // 800.4a, 800.4b
            (_, Fixed::Controller(player)) if present & player.bit() == 0 => {}
            (_, Fixed::Controller(player)) => traits.controller = player,
            (Change::Reword { from, to }, _) => {
                let scope = self.active_scope(origin);
                if let Some((from, to)) = scope.quality(from).zip(scope.quality(to)) {
                    self.reword(entity, from, to);
                }
            }
            (Change::Rename(face), _) => {
                self.edit(entity, |details| details.namesake = Some(pool.token(origin.held.ability, *face)));
            }
            (Change::AddTypes(more), _) => self.set_types(entity, types | *more),
            (Change::RemoveTypes(fewer), _) => self.set_types(entity, types - *fewer),
            (Change::SetTypes(new), _) => self.set_types(entity, (types & Types::SUPERTYPES) | *new),
            (Change::AddSubtypes(subtypes), _) => self.change_subtypes(entity, None, subtypes, fixed, origin),
            (Change::SetSubtypes(kind, subtypes), _) => {
                self.change_subtypes(entity, Some(*kind), subtypes, fixed, origin)
            }
            (Change::AddColors(_), Fixed::Colors(colors)) => traits.colors |= colors,
            (Change::SetColors(_), Fixed::Colors(colors)) => traits.colors = colors,
            (Change::Grant { keywords, abilities }, _) => {
                traits.keywords |= *keywords - withheld;
                for &index in abilities {
                    let ability = pool.sibling(origin.held.ability, index);
                    let held = Held {
                        granter: Some(origin.source),
                        maker: origin.floating.or(origin.held.maker),
                        ..ability.into()
                    };
                    let barred = &self.details_of(self.record(entity)).withheld.1;
                    let is_barred = pool.ability(ability).tags.iter().any(|tag| barred.contains(&tag.symbol()));
                    if !is_barred && self.make_room_for_abilities(entity, 1) {
                        self.edit(entity, |details| details.abilities.push(held));
                        if !pool.info(ability).modifiers.is_empty() && self.listens(self.record(entity), &held) {
                            granted.push((entity, held));
                        }
                    }
                }
            }
            (Change::Lose { keywords, tagged } | Change::Withhold { keywords, tagged }, _) => {
                traits.keywords -= *keywords;
                if matches!(change, Change::Withhold { .. }) {
                    self.edit(entity, |details| {
                        details.withheld.0 |= *keywords;
                        details.withheld.1.extend(tagged.iter().map(|tag| tag.symbol()));
                    });
                }
                if !tagged.is_empty() {
                    let is_lost = |held: &Held| pool.ability(held.ability).tags.iter().any(|tag| tagged.contains(tag));
                    self.edit(entity, |details| details.abilities.retain(|held| !is_lost(held)));
                }
            }
            (Change::GrantActivatedOf(lenders), _) => {
                let mut lent = self.lent_abilities(origin, entity, lenders);
                lent.retain(|held| !self.details_of(self.record(entity)).abilities.contains(held));
                if self.make_room_for_abilities(entity, lent.len()) {
                    self.edit(entity, |details| details.abilities.extend(lent));
                }
            }
            (Change::LoseListed(face), _) => {
                let lost = &pool.face_info(pool.token(origin.held.ability, *face)).details.abilities;
                self.edit(entity, |details| {
                    details.abilities.retain(|held| lost.iter().all(|it| it.ability != held.ability))
                });
            }
            (Change::LoseAllAbilities, _) => self.lose_abilities(entity),
            (Change::SetSize { power, toughness }, Fixed::Size(new_power, new_toughness)) => {
                traits.power = if power.is_some() { new_power } else { traits.power };
                traits.toughness = if toughness.is_some() { new_toughness } else { traits.toughness };
                let size = [traits.power, traits.toughness];
                if self.state.concerns.contains(crate::state::masks::Concerns::BASE_SIZES) {
                    self.edit(entity, |details| details.set_size = Some(size));
                }
            }
            (Change::AddSize { .. }, Fixed::Size(power, toughness)) => {
                traits.power = traits.power.saturating_add(power);
                traits.toughness = traits.toughness.saturating_add(toughness);
            }
            (Change::SwitchSize, _) => std::mem::swap(&mut traits.power, &mut traits.toughness),
            // What the change needs was never chosen, or is gone.
            _ => {}
        }
    }

    /// Says whether an object can have so many more abilities. If not, the game is cut short.
    fn make_room_for_abilities(&mut self, entity: Entity, more: usize) -> bool {
        let fits = self.details_of(self.record(entity)).abilities.len() + more <= MAX_ABILITIES;
        if !fits {
            self.state_mut().end(Outcome::Exceeded(Limit::Abilities));
        }
        fits
    }

    fn lose_abilities(&mut self, entity: Entity) {
        self.state_mut().object_mut(entity).traits.keywords = Keywords::empty();
        if !self.details_of(self.record(entity)).abilities.is_empty() {
            self.edit(entity, |details| details.abilities.clear());
        }
    }

    fn reword(&mut self, entity: Entity, from: Quality, to: Quality) {
        let types = self.record(entity).traits.types;
        self.state_mut().continuous.is_reworded = true;
        self.edit(entity, |details| {
            details.rewording.push((from, to));
            if let (Quality::Subtype(from), Quality::Subtype(to)) = (from, to)
                && details.subtypes.contains(&from)
            {
                details.subtypes.retain(|subtype| *subtype != from);
                details.add_subtype(to);
                details.renew_land_abilities(types);
            }
        });
    }

    fn set_types(&mut self, entity: Entity, types: Types) {
        let lost = std::mem::replace(&mut self.state_mut().object_mut(entity).traits.types, types) - types;
        if lost.intersects(Types::CARD_TYPES) {
            // 205.1a
            let pool = self.pool;
            self.edit(entity, |details| {
                details.subtypes.retain(|it| pool.can_have_subtype(types, *it));
                details.every_creature_type &= SubtypeKind::Creature.carriers().intersects(types);
                details.renew_land_abilities(types);
            });
        }
    }

    fn change_subtypes(
        &mut self,
        entity: Entity,
        replaced: Option<SubtypeKind>,
        new: &Subtypes,
        fixed: Fixed,
        origin: &Active,
    ) {
        let (pool, types) = (self.pool, self.record(entity).traits.types);
        let subtypes: SmallVec<[Symbol; 4]> = match (new, fixed) {
            (Subtypes::Listed(names), _) => {
                let scope = self.active_scope(origin);
                let reworded = names.iter().map(|name| scope.reworded(Quality::Subtype(name.symbol())));
                reworded
                    .filter_map(|it| if let Quality::Subtype(subtype) = it { Some(subtype) } else { None })
                    .collect()
            }
            (Subtypes::Chosen(_), Fixed::Subtype(subtype)) => [subtype].into_iter().collect(),
            (Subtypes::Chosen(_), _) => return,
            (Subtypes::EveryCreatureType, _) => SmallVec::new(),
        };
        if let Some(kind) = replaced {
            let is_basic = |&subtype: &Symbol| land_ability(subtype).is_some() && pool.can_have_subtype(types, subtype);
            if kind == SubtypeKind::Land && subtypes.iter().any(is_basic) {
                // 305.7
                self.lose_abilities(entity);
            }
        }
        self.edit(entity, |details| {
            if let Some(kind) = replaced {
                details.subtypes.retain(|it| pool.subtype_kind(*it) != Some(kind));
                details.every_creature_type &= kind != SubtypeKind::Creature;
            }
            subtypes.into_iter().filter(|&it| pool.can_have_subtype(types, it)).for_each(|it| details.add_subtype(it));
            details.every_creature_type |=
                matches!(new, Subtypes::EveryCreatureType) && SubtypeKind::Creature.carriers().intersects(types);
            details.renew_land_abilities(types);
        });
    }
}
