//! What one change does to one object.

use cardwright_ir::{
    Change, Colors, ColorsOf, Keywords, Procedure, Selector, Slot, SubtypeKind, Subtypes, Symbol, Types,
};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::Active;
use crate::env::Quality;
use crate::limits::MAX_ABILITIES;
use crate::object::{Details, Form, Held};
use crate::pool::land_ability;
use crate::query::Scope;
use crate::{AbilityId, Entity, Game, Limit, Outcome, Player};

/// How many additions of a subtype are remembered.
const MAX_ADDITIONS: usize = 16;

/// The part of a change that has to be worked out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Fixed {
    Nothing,
    Original(Entity),
    Form(Form),
    Controller(Player),
    Colors(Colors),
    Subtype(Symbol),
    Size(i32, i32),
}

impl Scope<'_> {
    pub(super) fn fix(&self, change: &Change) -> Fixed {
        let fixed = match change {
            Change::Copy { of, .. } => self.read_all(of).first().copied().map(Fixed::Original),
            Change::Controller(player) => self.player(player).map(Fixed::Controller),
            Change::AddColors(colors) | Change::SetColors(colors) => {
                let quality = match colors {
                    ColorsOf::Listed(colors) => Some(self.reworded(Quality::Color(*colors))),
                    ColorsOf::Chosen(slot) => self.quality(slot),
                };
                if let Some(Quality::Color(colors)) = quality { Some(Fixed::Colors(colors)) } else { None }
            }
            Change::AddSubtypes(Subtypes::Chosen(slot)) | Change::SetSubtypes(_, Subtypes::Chosen(slot)) => {
                if let Some(Quality::Subtype(subtype)) = self.quality(slot) {
                    Some(Fixed::Subtype(subtype))
                } else {
                    None
                }
            }
            Change::SetSize { power: Some(power), toughness: Some(toughness) } if power == toughness => {
                let size = self.value(power);
                Some(Fixed::Size(size, size))
            }
            Change::SetSize { power, toughness } => {
                let [power, toughness] = [power, toughness].map(|part| part.as_ref().map_or(0, |it| self.value(it)));
                Some(Fixed::Size(power, toughness))
            }
            Change::AddSize { power, toughness } => Some(Fixed::Size(self.value(power), self.value(toughness))),
            _ => None,
        };
        fixed.unwrap_or(Fixed::Nothing)
    }
}

impl Game<'_> {
    /// Takes the copiable values of an original as they are now (707.2).
    pub(super) fn fix_copy(&mut self, fixed: Fixed, ability: AbilityId, change: &Change) -> Fixed {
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
        let glance = self.details(form).digest.glance;
        let traits = &mut self.world.object_mut(entity).traits;
        (traits.form, traits.glance) = (form, glance);
    }

    pub(super) fn apply_change(
        &mut self,
        entity: Entity,
        change: &Change,
        fixed: Fixed,
        origin: &Active,
        granted: &mut Vec<(Entity, Held)>,
    ) {
        let pool = self.pool;
        let traits = &mut self.world.object_mut(entity).traits;
        let types = traits.types;
        match (change, fixed) {
            (_, Fixed::Form(form)) => self.dress(entity, form),
            (_, Fixed::Controller(player)) => traits.controller = player,
            (Change::Reword { from, to }, _) => {
                let scope = self.active_scope(origin);
                if let Some((from, to)) = scope.quality(from).zip(scope.quality(to)) {
                    self.reword(entity, from, to);
                }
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
                traits.keywords |= *keywords;
                for &index in abilities {
                    let ability = pool.sibling(origin.held.ability, index);
                    let held = Held {
                        granter: Some(origin.source),
                        maker: origin.floating.or(origin.held.maker),
                        ..ability.into()
                    };
                    if self.make_room_for_abilities(entity, 1) {
                        self.edit(entity, |details| details.abilities.push(held));
                        if !pool.info(ability).layers.is_empty() && self.listens(self.record(entity), &held) {
                            granted.push((entity, held));
                        }
                    }
                }
            }
            (Change::Lose { keywords, tagged }, _) => {
                traits.keywords -= *keywords;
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
            (Change::LoseAllAbilities, _) => self.lose_abilities(entity),
            (Change::SetSize { power, toughness }, Fixed::Size(new_power, new_toughness)) => {
                traits.power = if power.is_some() { new_power } else { traits.power };
                traits.toughness = if toughness.is_some() { new_toughness } else { traits.toughness };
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

    /// The activated abilities that an object acquires from others.
    pub(super) fn lent_abilities(&self, origin: &Active, borrower: Entity, lenders: &Selector) -> Vec<Held> {
        let scope = self.active_scope(origin).affecting(borrower);
        // What a resolving effect named goes on lending, wherever it has gone (611.2c).
        let is_fixed = matches!(lenders, Selector::Bound(Slot::Local(_)));
        let mut lenders = if is_fixed { scope.read_all(lenders) } else { scope.found(lenders) };
        // Their order must not depend on whose turn it is.
        lenders.sort_unstable();
        let mut lent = Vec::new();
        for lender in lenders {
            for held in &self.details_of(self.record(lender)).abilities {
                let Some(activated) = self.activated(held.ability) else { continue };
                let held = Held { lender: activated.per_turn.map(|_| lender), ..*held };
                if activated.procedure == Procedure::Ability && !lent.contains(&held) {
                    lent.push(held);
                }
            }
        }
        lent
    }

    /// Says whether an object can have so many more abilities. If not, the game is cut short.
    fn make_room_for_abilities(&mut self, entity: Entity, more: usize) -> bool {
        let fits = self.details_of(self.record(entity)).abilities.len() + more <= MAX_ABILITIES;
        if !fits {
            self.end(Outcome::Exceeded(Limit::Abilities));
        }
        fits
    }

    fn lose_abilities(&mut self, entity: Entity) {
        self.world.object_mut(entity).traits.keywords = Keywords::empty();
        if !self.details_of(self.record(entity)).abilities.is_empty() {
            self.edit(entity, |details| details.abilities.clear());
        }
    }

    fn reword(&mut self, entity: Entity, from: Quality, to: Quality) {
        let (pool, types) = (self.pool, self.record(entity).traits.types);
        self.world.index.reworded = true;
        self.edit(entity, |details| {
            details.rewording.push((from, to));
            if let (Quality::Subtype(from), Quality::Subtype(to)) = (from, to)
                && details.subtypes.contains(&from)
            {
                details.subtypes.retain(|subtype| *subtype != from);
                details.add_subtype(to);
                details.renew_land_abilities(types, pool);
            }
        });
    }

    fn set_types(&mut self, entity: Entity, types: Types) {
        let pool = self.pool;
        let lost = std::mem::replace(&mut self.world.object_mut(entity).traits.types, types) - types;
        if lost.intersects(Types::CARD_TYPES) {
            // 205.1a
            self.edit(entity, |details| {
                details
                    .subtypes
                    .retain(|it| pool.subtype_kind(*it).is_none_or(|kind| kind.carriers().intersects(types)));
                details.every_creature_type &= SubtypeKind::Creature.carriers().intersects(types);
                details.renew_land_abilities(types, pool);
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
        let mut subtypes: SmallVec<[Symbol; 4]> = match (new, fixed) {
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
        // 205.3d
        subtypes.retain(|subtype| pool.subtype_kind(*subtype).is_none_or(|kind| kind.carriers().intersects(types)));
        let addition = match (replaced, &subtypes[..]) {
            (None, &[only]) => Some((self.record(entity).traits.form, types, only)),
            _ => None,
        };
        if let Some(&(_, form)) = self.world.tables.additions.iter().find(|known| Some(known.0) == addition) {
            return self.give_form(entity, form);
        }
        let gains_basic_type = subtypes.iter().any(|&subtype| land_ability(subtype).is_some());
        if replaced == Some(SubtypeKind::Land) && gains_basic_type {
            // 305.7
            self.lose_abilities(entity);
        }
        self.edit(entity, |details| {
            if replaced.is_some() {
                details.subtypes.retain(|subtype| pool.subtype_kind(*subtype) != replaced);
                details.every_creature_type &= replaced != Some(SubtypeKind::Creature);
            }
            subtypes.into_iter().for_each(|subtype| details.add_subtype(subtype));
            details.every_creature_type |=
                *new == Subtypes::EveryCreatureType && SubtypeKind::Creature.carriers().intersects(types);
            details.renew_land_abilities(types, pool);
        });
        let form = self.record(entity).traits.form;
        if let Some(addition) = addition.filter(|_| self.world.tables.additions.len() < MAX_ADDITIONS) {
            self.world.tables_mut().additions.push((addition, form));
        }
    }
}
