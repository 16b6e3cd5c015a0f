//! Whether a move is legal, where a glance can tell. Each function returns `None` where it cannot, and an audit compares
//! its verdicts with the full checks.

use cardwright_ir::{EventKind, Keywords, Privilege, Target, Types, Value, Zone, Zones};

use super::readiness::Verdict;
use super::ways::Attempt;
use crate::layers::Active;
use crate::mana::{Need, Tally};
use crate::masks::{Kinds, Rules, Touch};
use crate::object::{Flags, Marks, Object};
use crate::pool::{AbilityInfo, Aiming, Fodder};
use crate::query::Sieve;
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
        const PAYING: Kinds = Kinds::matching(EventKind::Sacrifice)
            .with(EventKind::Activate)
            .with(EventKind::Tap)
            .with(EventKind::RemoveCounters);
        self.has_rule(Rules::REPRICE_ABILITY | Rules::DISREGARD) || self.world.index.hooks.forbids.meets(PAYING)
    }

    /// A plain card in hand, whose timing is right and on which no effect bears.
    #[inline(always)]
    pub(super) fn glance_at_card(&self, card: Entity, object: &Object, tally: &Tally) -> Option<Verdict> {
        let face = self.face_of(object);
        if !tally.meets(&self.own_need(card, object)?)? {
            return Some(Verdict::Illegal);
        }
        face.details
            .digest
            .spell
            .map_or(Some(Verdict::Legal), |spell| self.glance_at_targets(spell, card, object.owner))
    }

    /// A card in hand that is plain but for one additional cost, of sacrificing a permanent.
    pub(super) fn glance_at_costly_card(&self, card: Entity, object: &Object, tally: &Tally) -> Option<Verdict> {
        let Some(Fodder::OneOf(sieve, filter, _)) = &self.sole_casting(object)?.terms.fodder else { return None };
        if object.is_marked(Marks::TWO_FACES | Marks::OWN_PRICE) || self.is_activating_contested() {
            return None;
        }
        let is_quick = object.has_type(Types::INSTANT) || object.has(Keywords::FLASH);
        if !is_quick && !self.is_sorcery_time(object.owner) {
            return Some(Verdict::Illegal);
        }
        let verdict = self.glance_at_card(card, object, tally)?;
        let has_fodder = || self.plain_scope(card, object.owner).any_match(sieve, filter, &mut |_| true);
        Some((verdict == Verdict::Legal && has_fodder()).into())
    }

    /// The mana that a card or a spell asks for, with X as 0, as far as its own abilities go.
    #[inline]
    pub(super) fn own_need(&self, card: Entity, object: &Object) -> Option<Need> {
        let need = self.face_of(object).need?;
        if object.is_marked(Marks::OWN_PRICE) { self.discounted(need, card, object) } else { Some(need) }
    }

    #[inline(never)]
    fn discounted(&self, mut need: Need, card: Entity, object: &Object) -> Option<Need> {
        for held in &self.details_of(object).abilities {
            let info = self.pool.info(held.ability);
            if info.prices_itself {
                let (sieve, filter) = info.terms.discount.as_ref()?;
                need = need.less(self.plain_scope(card, object.controller()).count_matches(sieve, filter));
            }
        }
        Some(need)
    }

    /// A land, one face of a card in hand that has two, or a card that one cost of its own lets be cast from a graveyard.
    pub(super) fn glance_at_face(&self, attempt: &Attempt) -> Option<bool> {
        let object = self.record(attempt.card);
        if object.has_type(Types::LAND) && !object.is_marked(Marks::CASTING | Marks::TWO_FACES) {
            return Some(false);
        } else if object.is(Flags::MODIFIED) || self.is_casting_contested() || self.has_rule(TIMING_RULES) {
            return None;
        }
        let face = self.pool.face_info(self.face_to_play(attempt));
        let marks = object.traits.glance.marks | face.traits.glance.marks;
        let need = match object.zone.filter(|_| object.owner == attempt.player && !marks.contains(Marks::OWN_PRICE))? {
            Zone::Hand if marks.contains(Marks::TWO_FACES) && !marks.intersects(Marks::CASTING | Marks::OWN_TERMS) => {
                face.need?
            }
            Zone::Graveyard if !marks.contains(Marks::TWO_FACES) && !object.has_type(Types::LAND) => {
                self.need_from_graveyard(object)?
            }
            _ => return None,
        };
        let is_quick = face.traits.types.contains(Types::INSTANT)
            || (face.traits.keywords | object.traits.keywords).contains(Keywords::FLASH);
        let is_in_time = is_quick || self.is_sorcery_time(attempt.player);
        if !is_in_time || !self.peek_tally(attempt.player)?.meets(&need)? {
            return Some(false);
        }
        let spell = face.details.digest.spell.filter(|_| !face.is_whole)?;
        Some(self.glance_at_targets(spell, attempt.card, attempt.player)? == Verdict::Legal)
    }

    fn need_from_graveyard(&self, card: &Object) -> Option<Need> {
        let casting = self.sole_casting(card)?;
        casting.terms.need.filter(|_| casting.terms.is_plain && casting.ability.zones == Zones::GRAVEYARD)
    }

    /// A card's cost of casting, besides its mana cost, if it has exactly one.
    fn sole_casting(&self, card: &Object) -> Option<&AbilityInfo> {
        let infos = self.details_of(card).abilities.iter().map(|held| self.pool.info(held.ability));
        let mut castings = infos.filter(|info| info.is_casting);
        castings.next().filter(|_| castings.next().is_none())
    }

    /// An ability whose timing is right and on which no effect bears, given the tally of whoever would activate it.
    #[inline]
    pub(super) fn glance_at_ability(&self, active: &Active, source: &Object, tally: &Tally) -> Option<Verdict> {
        let terms = &self.pool.info(active.held.ability).terms;
        if terms.taps && (source.is(Flags::TAPPED) || source.is_summoning_sick()) {
            return Some(if terms.is_shared { Verdict::Illegal } else { Verdict::Dormant(Touch::empty()) });
        } else if !tally.meets(terms.need.as_ref()?)?
            || terms.is_loyalty && self.world.tables.activations.contains(&(active.source, None))
        {
            return Some(Verdict::Illegal);
        } else if !terms.is_plain {
            return None;
        }
        let you = source.controller();
        if terms.taps || terms.fodder.is_some() {
            if !source.is_in(Zone::Battlefield) || source.is_marked(Marks::OTHER_MANA) {
                return None;
            } else if terms.taps
                && source.traits.glance.makes_mana()
                && !tally.without(source).meets(terms.need.as_ref()?)?
            {
                return Some(Verdict::Illegal);
            }
            match &terms.fodder {
                Some(Fodder::OneOf(sieve, filter, _))
                    if !self.plain_scope(active.source, you).any_match(sieve, filter, &mut |_| true) =>
                {
                    return Some(Verdict::Illegal);
                }
                Some(Fodder::Counters(kind, change))
                    if self.world.counter(active.source, *kind).saturating_add(*change) < 0 =>
                {
                    return Some(Verdict::Dormant(Touch::COUNTERS));
                }
                _ => {}
            }
        }
        self.glance_at_targets(active.held.ability, active.source, you)
    }

    /// Whether a spell or ability has the targets it needs.
    #[inline]
    fn glance_at_targets(&self, ability: AbilityId, this: Entity, you: Player) -> Option<Verdict> {
        let info = self.pool.info(ability);
        match info.terms.aiming {
            Aiming::Nothing => Some(Verdict::Legal),
            Aiming::AnyPlayer if !self.has_rule(Rules::GUARDS_OTHERS) => Some(Verdict::Legal),
            Aiming::One => {
                info.sole_target().and_then(|(target, sieve)| self.look_for_target(target, sieve, this, you))
            }
            _ if info.terms.needs_only_candidates => self.look_for_each_target(ability, this, you),
            _ => None,
        }
    }

    #[inline(never)]
    fn look_for_each_target(&self, ability: AbilityId, this: Entity, you: Player) -> Option<Verdict> {
        let (targets, sieves) = self.pool.info(ability).targets.first()?;
        for (target, sieve) in targets.iter().zip(sieves) {
            if !sieve.every_player || target.count.min != Value::Constant(1) || self.has_rule(Rules::GUARDS_OTHERS) {
                let verdict = self.look_for_target(target, sieve, this, you)?;
                if verdict != Verdict::Legal {
                    return Some(verdict);
                }
            }
        }
        Some(Verdict::Legal)
    }

    #[inline(never)]
    fn look_for_target(&self, target: &Target, sieve: &Sieve, this: Entity, you: Player) -> Option<Verdict> {
        if sieve.zones == Zones::STACK && !sieve.players && self.world.stack.is_empty() {
            return Some(Verdict::Dormant(Touch::zone(Zone::Stack)));
        } else if !sieve.is_exact || sieve.players || self.world.index.reworded {
            return None;
        }
        let Value::Constant(mut wanted) = target.count.min else { return None };
        let mut is_doubtful = false;
        let is_found = self.plain_scope(this, you).any_match(sieve, &target.filter, &mut |candidate| {
            is_doubtful = true;
            let object = self.record(candidate);
            // A card that is being cast is no longer where it was (601.2a).
            wanted -= i32::from((candidate != this || object.is_permanent()) && self.is_exposed(object));
            wanted == 0
        });
        if is_found { Some(Verdict::Legal) } else { (!is_doubtful).then(|| Verdict::Dormant(sieve.touch())) }
    }
}
