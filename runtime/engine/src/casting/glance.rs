//! Whether a move is legal, where a glance can tell. Each function returns `None` where it cannot, and an audit compares
//! its verdicts with the full checks.

use cardwright_ir::{EventKind, Keywords, Privilege, Target, Types, Zone, Zones};

use super::ways::Attempt;
use crate::layers::Active;
use crate::mana::{Need, Tally};
use crate::masks::{Kinds, Rules};
use crate::object::{Flags, Marks, Object};
use crate::pool::{Aiming, Fodder};
use crate::{AbilityId, Entity, Game, Player};

/// The rules that can make a card castable when a glance at it says otherwise.
pub(super) const TIMING_RULES: Rules = Rules::allowing(Privilege::CastAsInstant);
pub(super) const PRICE_RULES: Rules = Rules::PERMIT.union(Rules::REPRICE_SPELL).union(Rules::ASSIST);

impl Game<'_> {
    /// Whether an effect could change what casting a card costs, or forbid it.
    #[inline]
    pub(super) fn is_casting_contested(&self) -> bool {
        const PLAYING: Kinds = Kinds::matching(EventKind::PlayLand).with(EventKind::Cast);
        self.has_rule(PRICE_RULES) || self.world.index.hooks.forbids.meets(PLAYING)
    }

    /// Likewise for an ability with plain terms.
    #[inline]
    pub(super) fn is_activating_contested(&self) -> bool {
        const PAYING: Kinds = Kinds::matching(EventKind::Sacrifice).with(EventKind::Activate).with(EventKind::Tap);
        self.has_rule(Rules::REPRICE_ABILITY | Rules::DISREGARD) || self.world.index.hooks.forbids.meets(PAYING)
    }

    /// A plain card in hand, whose timing is right and on which no effect bears.
    #[inline]
    pub(super) fn glance_at_card(&self, card: Entity, object: &Object, tally: &Tally) -> Option<bool> {
        let face = self.face_of(object);
        if !tally.meets(&self.own_need(card, object)?)? {
            return Some(false);
        }
        face.details.digest.spell.map_or(Some(true), |spell| self.glance_at_targets(spell, card, object.owner))
    }

    /// The mana that a card or a spell asks for, with X as 0, as far as its own abilities go.
    #[inline]
    pub(super) fn own_need(&self, card: Entity, object: &Object) -> Option<Need> {
        let need = self.face_of(object).need?;
        if object.is_marked(Marks::OWN_PRICE) { self.discounted(need, card, object) } else { Some(need) }
    }

    #[inline(never)]
    fn discounted(&self, need: Need, card: Entity, object: &Object) -> Option<Need> {
        let infos = self.details_of(object).abilities.iter().map(|held| self.pool.info(held.ability));
        let scope = self.plain_scope(card, object.controller());
        infos
            .filter(|info| info.prices_itself)
            .try_fold(need, |need, info| Some(need.less(scope.count(info.terms.discount.as_ref()?))))
    }

    /// A land, or one face of a card in hand that has two.
    pub(super) fn glance_at_face(&self, attempt: &Attempt) -> Option<bool> {
        let object = self.record(attempt.card);
        if object.has_type(Types::LAND) && !object.is_marked(Marks::CASTING | Marks::TWO_FACES) {
            return Some(false);
        }
        let face = self.pool.face_info(self.face_to_play(attempt));
        let is_plain = object.is_in(Zone::Hand)
            && object.is_marked(Marks::TWO_FACES)
            && !object.is(Flags::MODIFIED)
            && !(object.traits.glance.marks | face.traits.glance.marks)
                .intersects(Marks::CASTING | Marks::OWN_TERMS | Marks::OWN_PRICE);
        if !is_plain || self.is_casting_contested() || self.has_rule(TIMING_RULES) {
            return None;
        }
        let is_quick = face.traits.types.contains(Types::INSTANT)
            || (face.traits.keywords | object.traits.keywords).contains(Keywords::FLASH);
        let is_in_time = is_quick || self.is_sorcery_time(attempt.player);
        (!is_in_time || !self.peek_tally(attempt.player)?.meets(face.need.as_ref()?)?).then_some(false)
    }

    /// An ability whose timing is right and on which no effect bears, given the tally of whoever would activate it.
    #[inline]
    pub(super) fn glance_at_ability(&self, active: &Active, source: &Object, tally: &Tally) -> Option<bool> {
        let terms = &self.pool.info(active.held.ability).terms;
        if terms.taps && (source.is(Flags::TAPPED) || source.is_summoning_sick())
            || !tally.meets(terms.need.as_ref()?)?
        {
            return Some(false);
        } else if !terms.is_plain {
            return (terms.is_loyalty && self.world.tables.activations.contains(&(active.source, None)))
                .then_some(false);
        }
        let you = source.controller();
        if terms.taps || terms.fodder.is_some() {
            if !source.is_in(Zone::Battlefield) || source.is_marked(Marks::OTHER_MANA) {
                return None;
            } else if terms.taps
                && source.traits.glance.makes_mana()
                && !tally.without(source).meets(terms.need.as_ref()?)?
            {
                return Some(false);
            } else if let Some(Fodder::OneOf(sieve, filter, _)) = &terms.fodder
                && !self.plain_scope(active.source, you).any_match(sieve, filter, &mut |_| true)
            {
                return Some(false);
            }
        }
        self.glance_at_targets(active.held.ability, active.source, you)
    }

    /// Whether a spell or ability has the targets it needs.
    #[inline]
    pub(crate) fn glance_at_targets(&self, ability: AbilityId, this: Entity, you: Player) -> Option<bool> {
        match self.pool.info(ability).terms.aiming {
            Aiming::Nothing => Some(true),
            Aiming::AnyPlayer if !self.has_rule(Rules::GUARDS_OTHERS) => Some(true),
            Aiming::One => self.look_for_target(ability, this, you),
            _ => None,
        }
    }

    #[inline(never)]
    fn look_for_target(&self, ability: AbilityId, this: Entity, you: Player) -> Option<bool> {
        let (Target { filter, .. }, sieve) = self.pool.info(ability).sole_target()?;
        if sieve.zones == Zones::STACK && !sieve.players && self.world.stack.is_empty() {
            return Some(false);
        } else if !sieve.is_exact || sieve.players || self.world.index.reworded {
            return None;
        }
        let mut is_doubtful = false;
        let is_found = self.plain_scope(this, you).any_match(sieve, filter, &mut |candidate| {
            is_doubtful = true;
            candidate != this && self.is_exposed(self.record(candidate))
        });
        (is_found || !is_doubtful).then_some(is_found)
    }
}
