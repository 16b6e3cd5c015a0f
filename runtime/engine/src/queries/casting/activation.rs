//! Whether an ability can be activated, or a special action taken (602.5, 116).

use std::borrow::Cow;

use cardwright_ir::{AbilityKind, Activated, EventKind, Privilege, Procedure, Quantity, Timing, newer_node};

use super::discount::Savings;
use super::ways::{Attempt, own_cost};
use crate::floors::Position;
use crate::queries::mana::supply::Funds;
use crate::queries::{Proposal, Scope};
use crate::state::due::{Bill, Due};
use crate::state::illegal::{Legality, require};
use crate::state::masks::Rules;
use crate::state::object::{Flags, Held};
use crate::{AbilityId, Entity, Event, Illegal, Obstacle, Player};

impl<'p> Position<'p> {
    pub(crate) fn activated(&self, ability: AbilityId) -> Option<&'p Activated> {
        if let AbilityKind::Activated(activated) = &self.pool.ability(ability).kind { Some(activated) } else { None }
    }

    /// The ability that a [`Choice::Activate`] names.
    pub(crate) fn held_at(&self, source: Entity, ability: AbilityId, index: u16) -> Option<Held> {
        let object = self.record(source);
        if self.pool.door_unlocked_by(ability).is_some() {
            return self.unlockings(object).any(|it| it.1 == ability).then(|| ability.into());
        }
        let form = if self.pool.acts_face_down(ability) { object.base } else { object.traits.form };
        self.details(form).abilities.get(usize::from(index)).copied().filter(|held| held.ability == ability)
    }

    /// What is counted to limit an ability's uses in a turn, and the limit (606.3).
    pub(crate) fn use_limit(&self, held: Held) -> Option<(Option<Held>, usize)> {
        let activated = self.activated(held.ability)?;
        let per_turn = activated.per_turn.map(|most| (Some(held), usize::from(most)));
        activated.cost.loyalty.as_ref().map(|_| (None, 1)).or(per_turn)
    }

    pub(crate) fn activation_event(&self, player: Player, source: Entity, item: Entity) -> Event {
        self.event(EventKind::Activate).by(player).of(source).to(item)
    }

    /// Runs a test in the scope of an ability that the player might activate, if nothing but costs and targets is in
    /// the way.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(crate) fn with_activation<T>(
        &self,
        (player, source, held): (Player, Entity, &Held),
        test: impl FnOnce(Scope<'_>, &Event) -> Result<T, Illegal>,
    ) -> Result<T, Illegal> {
        let (ability, object) = (self.pool.ability(held.ability), self.record(source));
        let activated = self.activated(held.ability).ok_or(Illegal::NoSuchMove)?;
        require(
            object.exists() && object.zone.is_none_or(|zone| ability.zones.contains(zone.set())),
            Illegal::WrongZone(object.zone),
        )?;
        let owner_scope = self.held_scope(source, held);
        let may = activated
            .activator
            .as_ref()
            .map_or(object.controller() == player, |who| owner_scope.matches(who, player.entity()));
        require(may, Illegal::NotYours(source))?;
        require(!(activated.cost.tap && object.is(Flags::TAPPED)), Illegal::Tapped(source))?;
        let is_in_time = match activated.timing {
            Timing::Instant | Timing::WithPriority if activated.cost.loyalty.is_none() => true,
            Timing::Instant if self.allows(source, Privilege::LoyaltyAsInstant, None) => true,
            Timing::Instant | Timing::WithPriority | Timing::Sorcery => self.is_sorcery_time(player),
            Timing::AsCast => {
                let card = self.propose(&Attempt { player, card: source, face: 0, grant: None }, false);
                self.permits(&self.cast_event(source, &card.record), Some(&card))?;
                self.is_sorcery_time(player) || self.is_instant_speed(&card)
            }
            _ => newer_node(),
        };
        require(is_in_time, Illegal::Timing)?;
        if let Some((counted, most)) = self.use_limit(*held) {
            let uses = self.state.activations.iter().filter(|&&used| used == (source, counted));
            let most =
                if counted.is_none() { self.quantity(source, Quantity::LoyaltyUses, 1).max(0) as usize } else { most };
            require(uses.count() < most, Illegal::AlreadyUsed)?;
        }
        let proposal = Proposal::new(Entity::UNSTACKED, self.ability_record(held.ability, source, player));
        let scope = Scope { you: player, ..owner_scope.proposing(Some(&proposal)) };
        require(
            activated.procedure == Procedure::Companion || scope.may_begin(held.ability),
            Illegal::Condition(Obstacle { source, ability: held.ability }),
        )?;
        let event = self.activation_event(player, source, Entity::UNSTACKED);
        match activated.procedure {
            Procedure::Ability => self.permits(&event, Some(&proposal))?,
            Procedure::FaceDownAction => self.permits(&self.event_of(EventKind::TurnFaceUp, source), None)?,
            Procedure::SpecialAction => {}
            Procedure::Companion => {
                require(self.state.seat(player).companion == Some(source), Illegal::NotCompanion(source))?
            }
            Procedure::OpeningHand => return Err(Illegal::Timing),
            _ => newer_node(),
        }
        test(scope, &event)
    }

    pub(crate) fn check_activation(&self, player: Player, source: Entity, held: &Held, funds: &Funds) -> Legality {
        self.with_activation((player, source, held), |scope, event| {
            let has_x = self.pool.info(held.ability).costs_use_x[0];
            let can_pay = |scope: &Scope<'_>| {
                scope.can_pay(&scope.ability_bill(held.ability, event), event, Entity::UNSTACKED, funds)
            };
            scope.check_some_x(has_x, can_pay, |scope| scope.has_modes(Entity::UNSTACKED, held.ability, false))
        })
    }
}

impl<'a> Scope<'a> {
    #[inline]
    pub(crate) fn ability_bill(&self, ability: AbilityId, event: &Event) -> Cow<'a, Bill> {
        match &self.game.pool.info(ability).bill {
            Some(bill) if !self.game.has_rule(Rules::REPRICE_ABILITY) => Cow::Borrowed(bill),
            _ => Cow::Owned(self.total_ability_cost(ability, event)),
        }
    }

    #[inline(never)]
    fn total_ability_cost(&self, ability: AbilityId, event: &Event) -> Bill {
        self.bill((Due::default(), Savings::default()), &[own_cost(ability)], event, self.proposal.is_some())
    }
}
