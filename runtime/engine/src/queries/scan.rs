//! Finds everything in the game that matches a filter.

use cardwright_ir::{Filter, Zone, Zones};

use super::Scope;
use crate::pool::sieve::Sieve;
use crate::state::object::{ANY_HINT, BASIC_LAND_HINTS, Flags, Identity, Object, Traits};
use crate::{Entity, Player};

impl Scope<'_> {
    /// Whether an object, as this record has it, gets through. Its zone is not tested.
    #[inline(always)]
    pub(crate) fn sifts(&self, sieve: &Sieve, entity: Entity, object: &Object) -> bool {
        let Traits { types, summary, .. } = object.traits;
        types & sieve.tested_types == sieve.all_types
            && (summary.subtype_hints | self.any_hint()) & sieve.subtype_hints != 0
            && sieve.controller.admits(object.controller(), self.you)
            && (!sieve.is_fine || self.sifts_finely(sieve, entity, object))
    }

    /// The hints that every object is taken to have: that of no subtype in particular, or all while text is reworded.
    #[inline(always)]
    fn any_hint(&self) -> u16 {
        if self.game.state.continuous.is_reworded { u16::MAX } else { ANY_HINT }
    }

    #[inline(never)]
    fn sifts_finely(&self, sieve: &Sieve, entity: Entity, object: &Object) -> bool {
        let (colors, hints) = (object.traits.colors, object.traits.summary.subtype_hints & sieve.subtype_hints);
        let has_subtype = || {
            sieve.any_subtype.is_empty()
                || hints & BASIC_LAND_HINTS != 0
                || sieve.any_subtype.iter().any(|&it| self.game.has_subtype(object, it))
        };
        let has_colors =
            (sieve.any_color.is_empty() || colors.intersects(sieve.any_color)) && !colors.intersects(sieve.no_colors);
        (has_colors && has_subtype() || self.game.state.continuous.is_reworded)
            && (sieve.any_type.is_empty() || object.has_type(sieve.any_type))
            && sieve.owner.admits(object.owner, self.you)
            && (sieve.any_keyword.is_empty() || object.has(sieve.any_keyword))
            && !object.has(sieve.no_keywords)
            && object.flags.contains(sieve.all_flags)
            && !object.is(sieve.no_flags)
            && sieve.is_token.is_none_or(|is_token| is_token == (object.identity == Identity::Token))
            && !(sieve.is_other && self.refers_to(self.this, entity))
    }

    fn can_trust(&self, sieve: &Sieve) -> bool {
        sieve.is_exact && !self.game.state.continuous.is_reworded
    }

    /// The same as [`matches`](Self::matches) for an object, given the filter's sieve.
    pub(crate) fn matches_within(&self, sieve: &Sieve, filter: &Filter, entity: Entity) -> bool {
        let object = self.record(entity);
        if !self.can_trust(sieve) || !self.game.takes_shortcuts {
            return self.matches(filter, entity);
        }
        object.zone.is_some_and(|zone| sieve.zones.contains(zone.set())) && self.sifts(sieve, entity, object)
    }

    /// Visits everything in the game that matches.
    pub(crate) fn each_match(&self, filter: &Filter, mut visit: impl FnMut(Entity)) {
        self.any_match(filter, &mut |entity| {
            visit(entity);
            false
        });
    }

    /// Offers each match in turn to `accept`, and says whether it took one.
    pub(crate) fn any_match(&self, filter: &Filter, accept: &mut dyn FnMut(Entity) -> bool) -> bool {
        match self.game.pool.sieve(filter).filter(|_| self.game.takes_shortcuts) {
            Some(sieve) => self.sift(sieve, filter, accept),
            None => self.test_each(filter, accept),
        }
    }

    #[cold]
    fn test_each(&self, filter: &Filter, accept: &mut dyn FnMut(Entity) -> bool) -> bool {
        self.sift(&Sieve::of_domain(filter), filter, accept)
    }

    fn sift(&self, sieve: &Sieve, filter: &Filter, accept: &mut dyn FnMut(Entity) -> bool) -> bool {
        let state = &self.game.state;
        let is_match = |player: &Player| sieve.every_player || self.matches(filter, player.entity());
        if sieve.players && state.players().any(|player| is_match(&player) && accept(player.entity())) {
            return true;
        }
        if sieve.zones == Zones::BATTLEFIELD {
            return self.sift_among(state.battlefield.iter().copied(), sieve, filter, accept);
        }
        // A card that is being cast is no longer where it was (601.2a).
        let absent = self.proposal.map(|it| it.entity);
        let accept = &mut |entity| Some(entity) != absent && accept(entity);
        let zones = self.game.within_reach(sieve.zones, self.you);
        Zone::ALL.into_iter().filter(|zone| zones.contains(zone.set())).any(|zone| match zone {
            Zone::Command => self.sift_among(state.command.iter().copied(), sieve, filter, accept),
            Zone::Battlefield => self.sift_among(state.battlefield.iter().copied(), sieve, filter, accept),
            // The copy of a prepare spell is no card, and waits there only to be cast.
            Zone::Exile => self.sift_among(
                state.exile.iter().copied().filter(|&it| !state.object(it).is(Flags::PREPARED)),
                sieve,
                filter,
                accept,
            ),
            Zone::Stack => self.sift_among(
                state.stack.iter().map(|it| it.entity).filter(|&it| it != Entity::UNSTACKED),
                sieve,
                filter,
                accept,
            ),
            Zone::Library | Zone::Hand | Zone::Graveyard | Zone::Outside => state.players().any(|owner| {
                sieve.owner.admits(owner, self.you)
                    && self.sift_among(state.pile(owner, zone).iter().rev().copied(), sieve, filter, accept)
            }),
        })
    }

    #[inline(never)]
    fn sift_among(
        &self,
        mut entities: impl Iterator<Item = Entity>,
        sieve: &Sieve,
        filter: &Filter,
        accept: &mut dyn FnMut(Entity) -> bool,
    ) -> bool {
        let (objects, is_sure, scope) = (&self.game.state.objects.0[..], self.can_trust(sieve), *self);
        entities.any(|it| {
            scope.sifts(sieve, it, &objects[it.index()]) && (is_sure || self.matches(filter, it)) && accept(it)
        })
    }
}
