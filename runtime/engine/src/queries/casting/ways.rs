//! The ways in which a card can be played, and whether each is open.

use std::borrow::Cow;

use cardwright_ir::{
    Ability, AbilityKind, Casting, CastingKind, Change, EventKind, Filter, Keywords, Layout, Name, Perk, Price,
    Privilege, Quantity, Static, Status, Steps, Substitution, Types, Zone, newer_node,
};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::permission::{Leave, Quote};
use crate::floors::Position;
use crate::pool::CostRef;
use crate::pool::builtin::{FACE_DOWN, MUTATION};
use crate::queries::mana::supply::Funds;

use crate::queries::{Proposal, Scope};
use crate::state::due::{Bill, Costs, Due};
use crate::state::faces::Castable;
use crate::state::illegal::{Legality, require};
use crate::state::index::Active;
use crate::state::masks::Rules;
use crate::state::object::{Features, Flags, Held, Identity, Object};
use crate::{AbilityId, Entity, Event, FaceId, Illegal, Obstacle, Player};

/// The back face of a double-faced card.
const BACK: u8 = 1;

/// The face that stands for both halves of a split card with fuse (702.102).
const FUSED: u8 = 2;

/// An effect's instruction to play a card now (608.2g).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Grant {
    pub quote: Quote,
    /// A bit for each face that it lets be played.
    pub faces: u8,
}

impl Grant {
    /// The faces that have a bit.
    pub fn faces_among(bits: u8) -> impl Iterator<Item = u8> {
        (0..=FUSED).filter(move |face| bits & 1 << face != 0)
    }
}

/// One face of a card, which a player thinks of playing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Attempt {
    pub player: Player,
    pub card: Entity,
    pub face: u8,
    pub grant: Option<Grant>,
}

/// A permission to cast a card, with the costs that have been settled on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Way {
    /// The ability that tells it from the ordinary way.
    pub label: Option<Obstacle>,
    pub replaces_mana_cost: bool,
    pub costs: Costs,
    /// How much less generic mana it costs.
    pub less: u32,
    pub substitution: Option<Substitution>,
    /// The permissions that it uses up or sets off.
    pub leaves: Vec<Leave>,
}

pub(crate) type Ways = SmallVec<[Way; 1]>;

/// The cost that an ability is, if it is one of casting.
pub(crate) fn casting_of(ability: &Ability) -> Option<&Casting> {
    if let AbilityKind::Casting(casting) = &ability.kind { Some(casting) } else { None }
}

pub(crate) fn own_cost(ability: AbilityId) -> CostRef {
    CostRef { ability, nth: 0 }
}

impl Way {
    #[inline]
    pub fn has_perk(&self, game: &Position<'_>, perk: Perk) -> bool {
        !self.costs.is_empty()
            && self
                .costs
                .iter()
                .any(|cost| casting_of(game.pool.ability(cost.ability)).is_some_and(|it| it.perk == Some(perk)))
    }

    /// Whether one of its costs leaves this mark on the spell.
    pub fn leaves_mark(&self, game: &Position<'_>, mark: &Name) -> bool {
        let mut paid = self.costs.iter().filter_map(|cost| casting_of(game.pool.ability(cost.ability)));
        paid.any(|it| it.mark.as_ref() == Some(mark))
    }

    /// With what these modes of a spell's text cost (700.2h, 702.120a).
    pub fn with_modes(&self, game: &Position<'_>, spell: Entity, text: AbilityId, modes: &[u8]) -> Self {
        let (mut way, pool) = (self.clone(), game.pool);
        let own = modes.iter().filter_map(|&mode| pool.body(text)?.modes[usize::from(mode)].cost.as_ref());
        way.costs.extend(own.map(|cost| pool.cost_ref(text, cost)));
        for held in &game.details_of(game.record(spell)).abilities {
            if casting_of(pool.ability(held.ability)).is_some_and(|it| it.kind == CastingKind::PerExtraMode) {
                way.costs.extend(modes.iter().skip(1).map(|_| own_cost(held.ability)));
            }
        }
        way
    }

    /// What a card is cast as in this way: it can be with its back face up (712.11a).
    pub fn applied_to(&self, game: &Position<'_>, attempt: &Attempt) -> Attempt {
        if self.has_perk(game, Perk::Transformed) { Attempt { face: BACK, ..*attempt } } else { *attempt }
    }

    /// What a spell that is cast in this way does, or what it targets.
    pub fn text_of(&self, game: &Position<'_>, spell: &Object) -> Option<AbilityId> {
        if self.has_perk(game, Perk::Mutating) { Some(MUTATION) } else { game.details_of(spell).digest.spell }
    }

    pub fn with(&self, ability: AbilityId) -> Self {
        let mut way = self.clone();
        way.costs.push(own_cost(ability));
        way
    }
}

impl<'p> Position<'p> {
    /// A card as it is once it is turned up to be played (406.3a).
    #[inline]
    pub(crate) fn face_up(&self, card: Entity) -> Cow<'_, Object> {
        let object = self.record(card);
        match object.is(Flags::FACE_DOWN) {
            true => Cow::Owned(Object { traits: self.traits_of(object.base, object.controller()), ..*object }),
            false => Cow::Borrowed(object),
        }
    }

    /// The faces of a card that can be played.
    pub(crate) fn playable_faces(&self, card: Entity) -> std::ops::Range<u8> {
        let info = self.pool.face_info(self.record(card).base.face);
        let fuses = info.is_whole && self.record(card).has(Keywords::FUSE) && self.record(card).is_in(Zone::Hand);
        0..1 + u8::from(info.traits.summary.features.contains(Features::TWO_FACES)) + u8::from(fuses)
    }

    pub(crate) fn face_to_play(&self, attempt: &Attempt) -> FaceId {
        let resting = self.record(attempt.card).base.face;
        if attempt.face == 0 && !self.face_up(attempt.card).has_feature(Features::TWO_FACES) {
            return resting;
        }
        let info = self.pool.face_info(resting);
        if attempt.face != FUSED && (info.is_whole || attempt.face > 0) {
            self.pool.nth_face(info.card, attempt.face)
        } else {
            resting
        }
    }

    /// What the second half of a fused split spell does.
    pub(crate) fn other_half(&self, spell: &Object) -> Option<AbilityId> {
        let info = spell.has_feature(Features::TWO_FACES).then(|| self.face_of(spell))?;
        info.is_whole.then(|| self.pool.face_info(self.pool.nth_face(info.card, 1)).details.digest.spell)?
    }

    /// The card as it would be once played.
    #[inline]
    pub(crate) fn propose(&self, attempt: &Attempt, face_down: bool) -> Proposal {
        let mut record = *self.face_up(attempt.card);
        let face = if face_down { FACE_DOWN } else { self.face_to_play(attempt) };
        if face != record.base.face {
            record.traits = self.traits_of(face.into(), attempt.player);
        }
        record.traits.controller = attempt.player;
        record.flags = Flags::PROPOSED | record.flags & Flags::COMMANDER;
        record.flags.set(Flags::FACE_DOWN, face_down);
        record.cast_from = record.zone;
        let mut proposal = Proposal::new(attempt.card, record);
        if self.has_rule(Rules::ENDOWS_SPELLS) {
            proposal.granted = self.endowments(&proposal);
        }
        proposal
    }

    #[inline(never)]
    fn endowments(&self, spell: &Proposal) -> Vec<Active> {
        let mut granted = Vec::new();
        for statement in self
            .statements(Rules::ENDOWS_SPELLS, Some(spell))
            .filter(|it| it.active.floating.is_none_or(|id| self.is_for_once(id)))
        {
            let Static::Modify { affected, changes } = statement.says else { continue };
            for change in changes.iter().filter(|_| statement.scope.contains(affected, spell.entity)) {
                let Change::Grant { abilities, .. } = change else { continue };
                let (granter, from) = (Some(statement.active.source), statement.active.held.ability);
                let held = abilities.iter().map(|&index| Held { granter, ..self.pool.sibling(from, index).into() });
                granted.extend(held.map(|held| Active { source: spell.entity, held, index: 0, floating: None }));
            }
        }
        granted
    }

    /// The abilities that are costs of casting this face: its own, and those granted to the card or to the spell.
    pub(crate) fn castings(&self, attempt: &Attempt) -> SmallVec<[(Held, &'p Ability, &'p Casting); 2]> {
        let object = self.record(attempt.card);
        let details = self.details_of(object);
        let face = self.face_to_play(attempt);
        let is_resting = face == object.base.face && !object.is(Flags::FACE_DOWN);
        let is_endowed = self.has_rule(Rules::ENDOWS_SPELLS);
        if is_resting && !is_endowed && !object.has_feature(Features::CASTING) {
            return SmallVec::new();
        }
        let own = if is_resting { &[][..] } else { &self.pool.face_info(face).details.abilities[..] };
        let held = own.iter().chain(details.abilities.iter().filter(|held| is_resting || held.granter.is_some()));
        // An alternative cost has to be known before the card is a spell. An optional one can wait until it is.
        let endowed = if is_endowed { self.propose(attempt, false).granted } else { Vec::new() };
        let is_alternative = |held: &Held| {
            casting_of(self.pool.ability(held.ability)).is_some_and(|it| it.kind == CastingKind::Alternative)
        };
        let held = held.copied().chain(endowed.into_iter().map(|it| it.held).filter(is_alternative));
        let abilities = held.map(|held| (held, self.pool.ability(held.ability)));
        abilities.filter_map(|(held, ability)| Some((held, ability, casting_of(ability)?))).collect()
    }

    /// The permissions, from outside the card, to play it from where it is.
    fn permissions(&self, attempt: &Attempt, proposal: &Proposal) -> Ways {
        let mut ways = Ways::new();
        if let Some(grant) = attempt.grant {
            ways.push(Way::default().at(grant.quote, None));
            return ways;
        }
        if self.is_in_own_hand(attempt) || self.is_own_commander(attempt) || self.waits_in_exile(attempt) {
            ways.push(Way::default());
        }
        if self.has_rule(Rules::PERMIT) {
            self.add_permitted_ways(attempt, proposal, &mut ways, false);
        }
        ways
    }

    /// The permissions that playing a land would use, if it cannot do without.
    pub(crate) fn leaves_for_land(&self, attempt: &Attempt) -> Vec<Leave> {
        if self.is_in_own_hand(attempt) {
            return Vec::new();
        }
        let ways = self.permissions(attempt, &self.propose(attempt, false));
        ways.into_iter().map(|way| way.leaves).min_by_key(Vec::len).unwrap_or_default()
    }

    /// Every way in which the rules and effects let this face be cast, whether or not it can be paid for.
    pub(crate) fn ways(&self, attempt: &Attempt) -> Ways {
        if self.has_only_ordinary_way(attempt) {
            return Ways::from_buf([Way::default()]);
        }
        let proposal = self.propose(attempt, false);
        let mut ways = self.permissions(attempt, &proposal);
        if self.has_rule(Rules::PERMIT) {
            self.add_permitted_ways(attempt, &proposal, &mut ways, true);
        }
        let castings = self.castings(attempt);
        if castings.is_empty() {
            return ways;
        }
        let object = self.record(attempt.card);
        let scope = self.plain_scope(attempt.card, attempt.player).proposing(Some(&proposal));
        // Only one alternative cost can apply (118.9a).
        let permission = ways.iter().find(|way| !way.replaces_mana_cost).cloned();
        let is_permitted = permission.is_some();
        let mut additional = Costs::new();
        for (held, ability, casting) in castings {
            if !scope.all_hold(&ability.conditions)
                || casting.perk == Some(Perk::Transformed) && !self.has_back_face(attempt.card)
            {
                continue;
            }
            // A card that is exiled face down has no abilities (406.3a).
            let is_here =
                object.zone.is_some_and(|zone| ability.zones.contains(zone.set())) && !object.is(Flags::FACE_DOWN);
            let permits = is_here && object.owner == attempt.player && (attempt.grant.is_none() || is_permitted);
            let replaces_mana_cost = match casting.kind {
                CastingKind::Alternative if ability.zones.is_all() && is_permitted => true,
                CastingKind::Alternative if !ability.zones.is_all() && permits => true,
                CastingKind::Alternative if self.permits_using(attempt, &proposal, ability) => true,
                CastingKind::Permission if permits && attempt.grant.is_none() => false,
                CastingKind::Additional => {
                    additional.push(own_cost(held.ability));
                    continue;
                }
                _ => continue,
            };
            let label = Some(Obstacle { source: attempt.card, ability: held.ability });
            let base = permission.clone().filter(|_| ability.zones.is_all() && replaces_mana_cost).unwrap_or_default();
            ways.push(Way { label, replaces_mana_cost, ..base }.with(held.ability));
        }
        // A face-down spell has no text (708.4), and one that is cast transformed has another.
        ways.iter_mut()
            .filter(|way| !way.has_perk(self, Perk::FaceDown) && !way.has_perk(self, Perk::Transformed))
            .for_each(|way| way.costs.extend_from_slice(&additional));
        ways
    }

    pub(crate) fn is_sorcery_time(&self, player: Player) -> bool {
        let turn = &self.state.turn;
        turn.active == player && Steps::MAIN.contains(turn.step.set()) && self.state.stack.is_empty()
    }

    /// Whether a card's type, or an effect, lets it be cast at any time.
    pub(crate) fn is_instant_speed(&self, proposal: &Proposal) -> bool {
        if proposal.record.has_type(Types::INSTANT) || proposal.record.has(Keywords::FLASH) {
            return true;
        }
        let mut is_allowed = false;
        self.each_term(Rules::allowing(Privilege::CastAsInstant), proposal.entity, Some(proposal), |statement| {
            is_allowed |= matches!(statement.says, Static::Allow { who, privilege: Privilege::CastAsInstant }
            if statement.scope.matches(who, proposal.entity));
        });
        is_allowed
    }

    pub(crate) fn cast_event(&self, spell: Entity, object: &Object) -> Event {
        Event { from: object.cast_from, ..self.event(EventKind::Cast).by(object.controller()).of(spell) }
    }

    /// Whether casting could be begun and finished in this way.
    pub(crate) fn check_way(&self, attempt: &Attempt, way: &Way, funds: &Funds) -> Legality {
        let proposal = self.propose(&way.applied_to(self, attempt), way.has_perk(self, Perk::FaceDown));
        let mut proposal = proposal;
        let marks = way
            .costs
            .iter()
            .filter_map(|cost| casting_of(self.pool.ability(cost.ability)))
            .filter(|it| it.kind == CastingKind::Alternative);
        proposal.marks.extend(marks.filter_map(|it| Some(it.mark.as_ref()?.symbol())));
        require(!proposal.record.has_type(Types::LAND), Illegal::NoSuchMove)?;
        let is_in_time = attempt.grant.is_some()
            || self.is_sorcery_time(attempt.player)
            || self.is_instant_speed(&proposal)
            || way.has_perk(self, Perk::Flash);
        if !is_in_time {
            let flash = self
                .castings(attempt)
                .into_iter()
                .find(|(_, _, it)| it.perk == Some(Perk::Flash) && matches!(it.kind, CastingKind::Optional { .. }));
            return self.check_way(attempt, &way.with(flash.ok_or(Illegal::Timing)?.0.ability), funds);
        }
        let scope = self.plain_scope(attempt.card, attempt.player).proposing(Some(&proposal));
        if self.state.index.hooks.forbids.hears(EventKind::Cast) {
            self.permits(&self.cast_event(attempt.card, &proposal.record), Some(&proposal))?;
        }
        let spell = self.details_of(&proposal.record).digest.spell;
        if let Some(ability) = spell {
            let holds = scope.may_begin(ability);
            require(holds, Illegal::Condition(Obstacle { source: attempt.card, ability }))?;
        }
        let verdict = scope.check_terms(way, funds);
        // An offering can be what makes it affordable (702.48c).
        if verdict.is_err() && proposal.record.has_feature(Features::CASTING) && way.discounts(self).next().is_none() {
            let saves = |it: &Casting| matches!(it.kind, CastingKind::Optional { .. }) && it.discount.is_some();
            let mut offerings = self.castings(attempt).into_iter().filter(|(.., it)| saves(it));
            if offerings.any(|(held, ..)| scope.check_terms(&way.with(held.ability), funds).is_ok()) {
                return Ok(());
            }
        }
        // An optional cost can change what it targets.

        if verdict == Err(Illegal::NoTargets)
            && let Some(mark) = self.mark_of_targets(spell)
            && !way.leaves_mark(self, mark)
        {
            let is_it =
                |it: &Casting| matches!(it.kind, CastingKind::Optional { .. }) && it.mark.as_ref() == Some(mark);
            if let Some((held, ..)) = self.castings(attempt).into_iter().find(|(.., it)| is_it(it)) {
                return scope.check_terms(&way.with(held.ability), funds).or(verdict);
            }
        }
        verdict
    }

    /// The mark of the cost that decides which targets a spell has, if one does.
    pub(crate) fn mark_of_targets(&self, spell: Option<AbilityId>) -> Option<&'p Name> {
        let mut targets = self.pool.body(spell?)?.modes.iter().flat_map(|mode| &mode.targets);
        targets.find_map(|target| Some(&target.only_if_paid.as_ref()?.0))
    }

    pub(crate) fn check_cast(&self, attempt: &Attempt, funds: &Funds) -> Legality {
        if self.has_only_ordinary_way(attempt) {
            return self.check_way(attempt, &Way::default(), funds);
        }
        let mut verdict = Err(Illegal::WrongZone(self.record(attempt.card).zone));
        for (position, way) in self.ways(attempt).iter().enumerate() {
            match self.check_way(attempt, way, funds) {
                Ok(()) => return Ok(()),
                Err(reason) if position == 0 => verdict = Err(reason),
                Err(_) => {}
            }
        }
        verdict
    }

    /// 305.1 to 305.3
    pub(crate) fn check_land(&self, attempt: &Attempt) -> Legality {
        let (player, object) = (attempt.player, self.record(attempt.card));
        let mut proposal = self.propose(attempt, false);
        proposal.record.flags &= Flags::COMMANDER;
        require(proposal.record.has_type(Types::LAND) && object.identity != Identity::Copy, Illegal::NoSuchMove)?;
        let is_in_time =
            if attempt.grant.is_some() { self.state.turn.active == player } else { self.is_sorcery_time(player) };
        require(is_in_time, Illegal::Timing)?;
        require(self.has_land_play(player), Illegal::NoLandPlays)?;
        require(
            self.is_in_own_hand(attempt) || !self.permissions(attempt, &proposal).is_empty(),
            Illegal::WrongZone(object.zone),
        )?;
        self.permits(&self.departure(EventKind::PlayLand, attempt.card, Zone::Battlefield).by(player), Some(&proposal))
    }

    pub(crate) fn has_land_play(&self, player: Player) -> bool {
        self.state.seat(player).lands_played < self.quantity(player.entity(), Quantity::LandPlays, 1)
    }

    /// Whether an effect's "you may play this card" could be taken up.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(crate) fn could_play_by_effect(&self, player: Player, card: Entity, faces: u8, price: &Price) -> bool {
        Grant::faces_among(faces).any(|face| {
            let attempt = Attempt { player, card, face, grant: Some(Grant { quote: Quote::default(), faces }) };
            let funds = Funds::new(player);
            let can_cast = match price {
                Price::Normal | Price::Using(_) => self.check_cast(&attempt, &funds).is_ok(),
                Price::Instead(cost) => {
                    let proposal = self.propose(&attempt, false);
                    let scope = self.plain_scope(card, player).proposing(Some(&proposal));
                    let free = Way { replaces_mana_cost: true, ..Way::default() };
                    self.check_way(&attempt, &free, &funds).is_ok()
                        && scope.can_carry_out(&cost.steps, &[])
                        && (self.has_rule(Rules::REPRICE_SPELL)
                            || proposal.record.has_feature(Features::OWN_TERMS)
                            || self.can_afford(player, &Due::of(&cost.mana, 0), &[]))
                }
                // Its costs are read here as they are written, since the ability that has them is not known.
                Price::Varied(terms) => {
                    let proposal = self.propose(&attempt, false);
                    let scope = self.plain_scope(card, player).proposing(Some(&proposal));
                    let way = Way {
                        replaces_mana_cost: terms.instead.is_some(),
                        substitution: terms.substitution,
                        ..Way::default()
                    };
                    let costs = || terms.instead.iter().chain(&terms.also);
                    let can_pay = |(mut bill, _): (Bill, Event)| {
                        costs().for_each(|cost| bill.due.add(&Due::of(&cost.mana, 0), 1));
                        funds.covers(&scope, card, &bill)
                    };
                    self.check_way(&attempt, &way, &funds).is_ok()
                        && costs().all(|cost| scope.can_carry_out(&cost.steps, &[]))
                        && scope.spell_bill(&way, true).is_ok_and(can_pay)
                }
                _ => newer_node(),
            };
            can_cast || self.check_land(&attempt).is_ok()
        })
    }

    fn is_in_own_hand(&self, attempt: &Attempt) -> bool {
        let object = self.record(attempt.card);
        object.is_in(Zone::Hand) && object.owner == attempt.player
    }

    /// Whether it is on an adventure, and is not being cast as one again, or is a prepare spell (715.3d, 722.3c).
    fn waits_in_exile(&self, attempt: &Attempt) -> bool {
        let is_theirs = |&it: &Castable| it.card() == attempt.card && self.caster_of(it) == attempt.player;
        attempt.face == 0 && self.state.castable.iter().any(is_theirs)
    }

    /// Whether it is a card that could be cast transformed (712.11a).
    fn has_back_face(&self, card: Entity) -> bool {
        let object = self.record(card);
        self.has_two_sides(object) && self.pool.face_info(object.base.face).layout == Layout::Transforming
    }

    /// Whether a player could cast the card for being their commander (903.8).
    fn is_own_commander(&self, attempt: &Attempt) -> bool {
        let object = self.record(attempt.card);
        object.is_in(Zone::Command)
            && object.is(Flags::COMMANDER)
            && object.owner == attempt.player
            && attempt.grant.is_none()
    }

    /// Whether neither the card nor any effect has a word to say about how it is cast.
    #[inline]
    fn has_only_ordinary_way(&self, attempt: &Attempt) -> bool {
        attempt.grant.is_none()
            && self.is_in_own_hand(attempt)
            && !self.record(attempt.card).has_feature(Features::CASTING | Features::TWO_FACES)
            && !self.has_rule(Rules::PERMIT | Rules::ENDOWS_SPELLS)
    }

    fn may_be_repriced(&self, spell: &Object) -> bool {
        self.has_rule(Rules::REPRICE_SPELL) || spell.has_feature(Features::OWN_TERMS) || spell.is(Flags::COMMANDER)
    }
}

impl<'a> Scope<'a> {
    /// A bit for each face of a card that would match as a player played it (601.3e).
    pub(crate) fn faces_that_match(&self, player: Player, card: Entity, filter: Option<&Filter>) -> u8 {
        // Only an effect that says so casts a card transformed.
        if filter == Some(&Filter::Status(Status::Turned)) {
            return u8::from(self.game.has_back_face(card)) << BACK;
        }
        let matches = |&face: &u8| {
            filter.is_none_or(|filter| {
                let proposal = self.game.propose(&Attempt { player, card, face, grant: None }, false);
                self.proposing(Some(&proposal)).matches(filter, card)
            })
        };
        self.game.playable_faces(card).filter(matches).fold(0, |faces, face| faces | 1 << face)
    }

    pub(crate) fn spell_bill(&self, way: &Way, is_hopeful: bool) -> Result<(Bill, Event), Illegal> {
        let object = self.record(self.this);
        let face = self.game.face_of(object);
        let mut due = match (&face.face.cost, &face.due) {
            _ if way.replaces_mana_cost => Due::default(),
            (Some(cost), _) if cost.x > 0 => Due::of(cost, self.x.unwrap_or(0)),
            (_, due) => due.clone().ok_or(Illegal::NoManaCost)?,
        };
        if let Some(commander) = self.game.taxed_commander(object) {
            due.generic =
                due.generic.saturating_add(self.game.state.commanders[commander].tax_for(object.controller()));
        }
        let event = self.game.cast_event(self.this, object);
        let mut bill = self.bill((due, self.savings(way)), &way.costs, &event, is_hopeful);
        way.substitution.into_iter().for_each(|it| bill.due.substitute(it));
        Ok((bill, event))
    }

    pub(crate) fn can_pay_for_spell(&self, way: &Way, funds: &Funds) -> Legality {
        let object = self.record(self.this);
        if let Some(discount) = self.open_discount(self.game, way) {
            return self.can_pay_with_discount(way, discount, funds);
        }
        let is_as_printed = way.costs.is_empty()
            && way.less == 0
            && way.substitution.is_none()
            && !way.replaces_mana_cost
            && !self.game.may_be_repriced(object);
        if let Some(bill) = self.game.face_of(object).bill.as_ref().filter(|_| is_as_printed) {
            return require(funds.covers(self, self.this, bill), Illegal::Mana);
        }
        let (bill, event) = self.spell_bill(way, true)?;
        self.can_pay(&bill, &event, self.this, funds)
    }

    /// Whether the spell could be paid for and aimed, with some value of X.
    pub(crate) fn check_terms(&self, way: &Way, funds: &Funds) -> Legality {
        let object = self.record(self.this);
        let spell = way.text_of(self.game, object);
        let is_mark_supposed =
            !way.costs.is_empty() && self.game.mark_of_targets(spell).is_some_and(|it| way.leaves_mark(self.game, it));
        let can_aim = |scope: &Scope<'_>| {
            let scope = Scope { is_mark_supposed, ..*scope };
            let has_modes = |text| scope.has_modes(self.this, text, way.has_perk(self.game, Perk::AllModes));
            spell.is_none_or(has_modes) && self.game.other_half(object).is_none_or(has_modes)
                || way.has_perk(self.game, Perk::Untargeted)
        };
        let Some((text, body)) = spell.and_then(|text| Some((text, self.game.pool.body(text)?))) else {
            return self.check_some_x(self.announces_x(way), |scope| scope.can_pay_for_spell(way, funds), can_aim);
        };
        require(!body.needs_x || self.announces_x(way), Illegal::Cost)?;
        let can_pay = |scope: &Scope<'_>| {
            if body.modes[0].cost.is_none() {
                return scope.can_pay_for_spell(way, funds);
            }
            let modes = scope.open_modes(self.this, text);
            modes
                .map(|mode| scope.can_pay_for_spell(&way.with_modes(self.game, self.this, text, &[mode]), funds))
                .reduce(Result::or)
                .unwrap_or(Err(Illegal::NoTargets))
        };
        self.check_some_x(self.announces_x(way), can_pay, can_aim)
    }
}
