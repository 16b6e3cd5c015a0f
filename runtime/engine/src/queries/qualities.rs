//! The colors, types and names that a player can choose among.

use cardwright_ir::{
    Attribute, BASIC_LAND_TYPES, Colors, Filter, QualityRange, SubtypeKind, Symbol, Types, Zone, newer_node,
};

use super::{Proposal, Scope};
use crate::pool::sieve::Sieve;
use crate::state::object::{ANY_HINT, Identity, Object};
use crate::{Entity, Quality};

fn quality_named_by(filter: &Filter) -> Option<Quality> {
    match filter {
        Filter::Color(colors) => Some(Quality::Color(*colors)),
        Filter::Type(types) => Some(Quality::Type(*types)),
        Filter::Subtype(name) => Some(Quality::Subtype(name.symbol())),
        Filter::Named(name) => Some(Quality::Name(name.symbol())),
        _ => None,
    }
}

impl<'a> Scope<'a> {
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(crate) fn qualities(&self, range: &QualityRange) -> Vec<Quality> {
        match range {
            QualityRange::Any(attribute) => self.every_quality(*attribute),
            QualityRange::CardName(filter) => self.card_names(filter),
            QualityRange::CountersOn(bearers) => {
                let mut kinds = Vec::new();
                for counters in self.found(bearers).into_iter().flat_map(|it| self.game.state.counters_on(it)) {
                    kinds.extend(Some(Quality::Name(counters.kind)).filter(|kind| !kinds.contains(kind)));
                }
                kinds
            }
            QualityRange::Words(words) => words.iter().map(|it| Quality::Name(it.symbol())).collect(),
            QualityRange::Listed(filters) => filters.iter().filter_map(quality_named_by).collect(),
            _ => newer_node(),
        }
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn every_quality(&self, attribute: Attribute) -> Vec<Quality> {
        let pool = self.game.pool;
        match attribute {
            Attribute::Color => Colors::all().iter().map(Quality::Color).collect(),
            Attribute::CardType => Types::CARD_TYPES.iter().map(Quality::Type).collect(),
            Attribute::CreatureType => pool.subtypes_of(SubtypeKind::Creature).map(Quality::Subtype).collect(),
            Attribute::LandType => pool.subtypes_of(SubtypeKind::Land).map(Quality::Subtype).collect(),
            Attribute::BasicLandType => {
                BASIC_LAND_TYPES.iter().map(|(name, _)| Quality::Subtype(Symbol::of(name))).collect()
            }
            Attribute::Name => self.card_names(&Filter::And(Vec::new())),
            Attribute::Controller
            | Attribute::Owner
            | Attribute::ManaValue
            | Attribute::Power
            | Attribute::Toughness
            | Attribute::PermanentType
            | Attribute::CounterKind => Vec::new(),
            _ => newer_node(),
        }
    }

    /// The names of the pool's faces that match in some zone.
    fn card_names(&self, filter: &Filter) -> Vec<Quality> {
        let pool = self.game.pool;
        let (sieve, all) = (Sieve::of(filter), pool.face_names());
        let only_types = sieve.is_exact && sieve.subtype_hints == ANY_HINT && !sieve.is_fine && !sieve.zones.is_empty();
        if only_types && sieve.controller.yours && self.game.takes_shortcuts {
            let mut names = Vec::with_capacity(all.len());
            names.extend(
                all.iter().filter(|it| it.1 & sieve.tested_types == sieve.all_types).map(|it| Quality::Name(it.0)),
            );
            return names;
        }
        let template = *self.game.record(Entity::UNSTACKED);
        let zone = Zone::ALL.into_iter().find(|zone| filter.domain().0.contains(zone.set()));
        let mut names = Vec::new();
        for card in pool.cards() {
            for (position, face) in (0..).zip(&pool.card(card).faces) {
                let id = pool.nth_face(card, position);
                let traits = self.game.traits_of(id.into(), self.you);
                let record = Object { identity: Identity::Card(id), traits, zone, ..template };
                let proposal = Proposal::new(Entity::UNSTACKED, record);
                if self.proposing(Some(&proposal)).matches(filter, Entity::UNSTACKED) {
                    names.push(Quality::Name(face.name.symbol()));
                }
            }
        }
        names
    }
}
