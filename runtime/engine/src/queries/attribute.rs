//! Qualities of which an object can have several: sharing them, and counting them.

use std::hash::Hash;

use cardwright_ir::{Attribute, Likeness, Stat, SubtypeKind, Types, newer_node};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use super::Scope;
use crate::floors::Position;
use crate::pool::builtin::land_ability;
use crate::{Entity, Player, Quality};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum AttributeValue {
    Quality(Quality),
    Player(Player),
    Number(i32),
}

/// The total that a group must reach, if it must reach one.
pub(crate) fn least_total(likeness: Option<Likeness>) -> Option<(Stat, u16)> {
    Some(match likeness? {
        Likeness::PowerAtLeast(least) => (Stat::Power, least),
        Likeness::CrewPowerAtLeast(least) => (Stat::CrewPower, least),
        Likeness::SaddlePowerAtLeast(least) => (Stat::SaddlePower, least),
        Likeness::ManaValueAtLeast(least) => (Stat::ManaValue, least),
        _ => return None,
    })
}

impl<'a> Scope<'a> {
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(crate) fn values_of(&self, attribute: Attribute, entity: Entity) -> SmallVec<[AttributeValue; 4]> {
        let (object, pool) = (self.record(entity), self.game.pool);
        let details = self.game.details_of(object);
        let subtypes = details.subtypes.iter().copied();
        let of_kind = |kind| subtypes.clone().filter(move |&subtype| pool.subtype_kind(subtype) == Some(kind));
        let qualities: SmallVec<[Quality; 4]> = match attribute {
            Attribute::Controller => return smallvec![AttributeValue::Player(object.controller())],
            Attribute::Owner => return smallvec![AttributeValue::Player(object.owner)],
            Attribute::ManaValue => return smallvec![AttributeValue::Number(self.stat(&Stat::ManaValue, entity))],
            Attribute::Power => return smallvec![AttributeValue::Number(self.stat(&Stat::Power, entity))],
            Attribute::Toughness => return smallvec![AttributeValue::Number(self.stat(&Stat::Toughness, entity))],
            Attribute::PermanentType => (object.traits.types & Types::PERMANENT).iter().map(Quality::Type).collect(),
            Attribute::CounterKind => {
                let held = self.game.state.counters_on(entity).iter().filter(|it| it.count > 0);
                held.map(|it| Quality::Name(it.kind)).collect()
            }
            Attribute::Name => self.names(object).map(Quality::Name).collect(),
            Attribute::Color => object.traits.colors.iter().map(Quality::Color).collect(),
            Attribute::CardType => (object.traits.types & Types::CARD_TYPES).iter().map(Quality::Type).collect(),
            Attribute::CreatureType if details.every_creature_type => {
                pool.subtypes_of(SubtypeKind::Creature).map(Quality::Subtype).collect()
            }
            Attribute::CreatureType => of_kind(SubtypeKind::Creature).map(Quality::Subtype).collect(),
            Attribute::LandType => of_kind(SubtypeKind::Land).map(Quality::Subtype).collect(),
            Attribute::BasicLandType => {
                subtypes.clone().filter(|&subtype| land_ability(subtype).is_some()).map(Quality::Subtype).collect()
            }
            _ => newer_node(),
        };
        qualities.into_iter().map(AttributeValue::Quality).collect()
    }

    /// The fewest of these that have any one player as their value.
    pub(crate) fn fewest(&self, attribute: Attribute, members: &[Entity]) -> usize {
        let held_by = |player| {
            members
                .iter()
                .filter(|&&it| self.values_of(attribute, it).contains(&AttributeValue::Player(player)))
                .count()
        };
        self.game.state.players().map(held_by).min().unwrap_or(0)
    }

    /// The most of these that have one value in common.
    pub(crate) fn commonest(&self, attribute: Attribute, members: &[Entity]) -> usize {
        let mut counts = FxHashMap::<_, usize>::default();
        for value in members.iter().flat_map(|&it| self.values_of(attribute, it)) {
            *counts.entry(value).or_default() += 1;
        }
        counts.into_values().max().unwrap_or(0)
    }

    /// A number that no group among these, which is as it must be, is larger than.
    pub(crate) fn most_alike(&self, candidates: &[Entity], likeness: Option<Likeness>) -> usize {
        let Some(Likeness::Different(attribute)) = likeness else { return candidates.len() };
        let firsts = candidates.iter().map(|&it| self.values_of(attribute, it).first().copied().ok_or(it));
        firsts.collect::<FxHashSet<_>>().len()
    }

    pub(crate) fn share(&self, attribute: Attribute, one: Entity, other: Entity) -> bool {
        let theirs = self.values_of(attribute, other);
        self.values_of(attribute, one).iter().any(|value| theirs.contains(value))
    }
}

impl<'p> Position<'p> {
    /// Whether a group has reached the total that it must.
    pub(crate) fn is_enough(&self, group: &[Entity], likeness: Option<Likeness>) -> bool {
        if let Some(Likeness::DistinctAtLeast(attribute, least)) = likeness {
            let values = group.iter().flat_map(|&it| self.plain_scope(it, Player::A).values_of(attribute, it));
            return values.collect::<FxHashSet<_>>().len() >= least.into();
        }
        let Some((stat, least)) = least_total(likeness) else { return true };
        group.iter().map(|&it| i64::from(self.plain_scope(it, Player::A).stat(&stat, it))).sum::<i64>() >= least.into()
    }

    /// Whether a group is as it must be, or could be once it is larger.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(crate) fn are_alike(&self, group: &[Entity], likeness: Option<Likeness>) -> bool {
        let (Some(likeness), [first, rest @ ..]) = (likeness, group) else { return true };
        let scope = self.plain_scope(*first, Player::A);
        let total = |stat| group.iter().fold(0, |total: i32, &it| total.saturating_add(scope.stat(&stat, it)));
        match likeness {
            Likeness::PowerAtLeast(_)
            | Likeness::CrewPowerAtLeast(_)
            | Likeness::SaddlePowerAtLeast(_)
            | Likeness::ManaValueAtLeast(_)
            | Likeness::DistinctAtLeast(..) => true,
            Likeness::PowerAtMost(most) => total(Stat::Power) <= most.into(),
            Likeness::ManaValueAtMost(most) => total(Stat::ManaValue) <= most.into(),
            Likeness::Same(attribute) => {
                let mut common = scope.values_of(attribute, *first);
                for &other in rest {
                    let theirs = scope.values_of(attribute, other);
                    common.retain(|value| theirs.contains(value));
                }
                rest.is_empty() || !common.is_empty()
            }
            Likeness::Different(attribute) => {
                let is_apart = |at: usize| group[..at].iter().all(|&other| !scope.share(attribute, group[at], other));
                (1..group.len()).all(is_apart)
            }
            _ => newer_node(),
        }
    }
}
