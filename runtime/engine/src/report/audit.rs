//! Checks a game's caches and shortcuts against the plain computation.

use cardwright_ir::walk::Node;
use cardwright_ir::{Filter, Selector, Zone};

use crate::object::{Flags, Identity, Object};
use crate::turn::StateCheck;
use crate::{Choice, Entity, Game, Player, Purpose};

impl Game<'_> {
    /// Works out from nothing what the game keeps up to date, and says what differs. It is slow, and meant for tests.
    pub fn audit(&self) -> Result<(), String> {
        let mut listed = Vec::new();
        for zone in Zone::ALL {
            self.world.each_in(zone, |entity| listed.push((entity, zone)));
        }
        self.audit_zones(&listed)?;
        self.audit_layers(&listed)?;
        self.audit_seats()?;
        if self.decision().is_some_and(|decision| decision.purpose == Purpose::Priority) {
            self.audit_state_check()?;
            self.audit_moves(&listed)?;
            self.audit_sieves(&listed)?;
        }
        Ok(())
    }

    fn audit_zones(&self, listed: &[(Entity, Zone)]) -> Result<(), String> {
        if let Some((entity, zone)) =
            listed.iter().find(|(it, zone)| !self.record(*it).exists() || !self.record(*it).is_in(*zone))
        {
            return Err(format!("{} is listed in the {} zone, and is not there", self.name(*entity), zone.word()));
        }
        let is_listed = |it: &Object| match it.zone {
            Some(Zone::Library | Zone::Hand | Zone::Graveyard) => it.identity != Identity::Token,
            zone => zone.is_some() && !it.is(Flags::ENTERING),
        };
        let living = self.world.objects.iter().filter(|it| it.exists() && is_listed(it)).count();
        if living == listed.len() {
            Ok(())
        } else {
            Err(format!("{living} objects exist, and the zones list {}", listed.len()))
        }
    }

    fn audit_layers(&self, listed: &[(Entity, Zone)]) -> Result<(), String> {
        let mut fresh = self.clone();
        for &(entity, _) in listed {
            fresh.listen_to(entity);
            fresh.mark_modified(entity);
        }
        fresh.refresh();
        for &(entity, _) in listed {
            let (kept, plain) = (self.record(entity).traits, fresh.record(entity).traits);
            if kept != plain {
                return Err(format!("{} is kept as {kept:?}, and works out as {plain:?}", self.name(entity)));
            }
        }
        let (kept, plain) = (&self.world.index.active, &fresh.world.index.active);
        if kept != plain
            || self.world.index.hooks != fresh.world.index.hooks
            || self.world.index.offers != fresh.world.index.offers
        {
            return Err(format!("the index is kept as {kept:?}, and works out as {plain:?}"));
        }
        let mut notable = self.world.notable.iter();
        let in_order = self.world.battlefield.iter().filter(|it| self.world.notable.contains(it));
        if fresh.world.notable.iter().all(|it| notable.any(|kept| kept == it)) && in_order.eq(&self.world.notable) {
            Ok(())
        } else {
            Err("the list of notable permanents is wrong".to_owned())
        }
    }

    fn audit_seats(&self) -> Result<(), String> {
        for (player, seat) in Player::BOTH.into_iter().zip(&self.world.seats) {
            let counted = self.count_sources(player);
            if seat.tally.counted().is_some() && seat.tally != counted {
                return Err(format!("{player}'s mana is kept as {:?}, and counts as {counted:?}", seat.tally));
            } else if seat.hand.iter().any(|&card| !seat.readiness.covers(self.quick_price(self.record(card)))) {
                return Err(format!("{player} holds a quick card that costs less than is kept"));
            }
        }
        Ok(())
    }

    /// Sifts the game by each class of objects that a permanent's abilities speak of, and tests everything one by one.
    fn audit_sieves(&self, listed: &[(Entity, Zone)]) -> Result<(), String> {
        let everything = || self.world.players().map(Player::entity).into_iter().chain(listed.iter().map(|it| it.0));
        for &source in &self.world.notable {
            for held in &self.details_of(self.record(source)).abilities {
                let mut filters: Vec<&Filter> =
                    self.pool.targets(held.ability, 0).iter().map(|target| &target.filter).collect();
                Node::Ability(self.pool.ability(held.ability)).walk(&mut |node| {
                    if let Node::Selector(Selector::All(filter)) = node {
                        filters.push(filter);
                    }
                });
                let scope = self.held_scope(source, held);
                for filter in filters {
                    let mut sifted = Vec::new();
                    scope.each_match(filter, |entity| sifted.push(entity));
                    if !everything().filter(|&entity| scope.matches(filter, entity)).eq(sifted) {
                        return Err(format!("the sieve of {filter:?} lets the wrong things through"));
                    }
                }
            }
        }
        Ok(())
    }

    fn audit_state_check(&self) -> Result<(), String> {
        let mut fresh = self.clone();
        fresh.world.unsettled = true;
        fresh.world.turn.is_disturbed = false;
        fresh.control.is_asking = false;
        let is_quiet = fresh.start(StateCheck::default()).is_ok() && !fresh.world.turn.is_disturbed;
        let is_tidy =
            self.world.entering.is_empty() && self.world.stack.iter().all(|item| item.entity != Entity::UNSTACKED);
        if is_quiet && is_tidy { Ok(()) } else { Err("a player has priority, and the game has not settled".to_owned()) }
    }

    fn audit_moves(&self, listed: &[(Entity, Zone)]) -> Result<(), String> {
        let (decision, offers_mana) = (&self.control.decision, self.control.settings.offer_mana_abilities);
        for &(card, _) in listed {
            let plays = (0..3).flat_map(|face| [Choice::PlayLand { card, face }, Choice::Cast { card, face }]);
            for choice in plays.chain(self.object(card).activations()) {
                let is_withheld = matches!(choice, Choice::Activate { ability, .. } if self.pool.is_mana_ability(ability) && !offers_mana);
                let is_legal = self.check_move(decision.player, choice).is_ok();
                if !is_withheld && is_legal != decision.options.contains(&choice) {
                    let (what, verdict) = (self.describe(choice, None), self.check_move(decision.player, choice));
                    return Err(format!("the options are wrong about \"{what}\", which checks as {verdict:?}"));
                } else if is_legal && !is_withheld && self.is_idle(decision.player) && !offers_mana {
                    return Err(format!("a player who seems idle can {}", self.describe(choice, None)));
                }
            }
        }
        Ok(())
    }
}
