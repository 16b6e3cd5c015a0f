//! Checks what a game keeps against working it out from nothing.

use cardwright_ir::walk::Node;
use cardwright_ir::{Filter, Selector, Zone, Zones};

use crate::procedures::Engine;
use crate::procedures::turn::state_check::StateCheck;
use crate::state::object::{Flags, Identity, Object};
use crate::{Choice, Entity, Game, Player, Purpose};

impl<'p> Game<'p> {
    /// Works out from nothing what the game keeps up to date, and says what differs. It is slow, and meant for tests.
    pub fn audit(&self) -> Result<(), String> {
        let mut listed = Vec::new();
        for zone in Zone::ALL {
            self.engine.state.each_in(zone, |entity| listed.push((entity, zone)));
        }
        self.audit_zones(&listed)?;
        self.audit_layers(&listed)?;
        self.audit_mana()?;
        if self.decision().is_some_and(|decision| decision.purpose == Purpose::Priority) {
            self.audit_absentees(&listed)?;
            self.audit_state_check()?;
            self.audit_moves(&listed)?;
            self.audit_sieves(&listed)?;
        }
        Ok(())
    }

    fn audit_zones(&self, listed: &[(Entity, Zone)]) -> Result<(), String> {
        if let Some((entity, zone)) =
            listed.iter().find(|(it, zone)| !self.engine.record(*it).exists() || !self.engine.record(*it).is_in(*zone))
        {
            return Err(format!("{} is listed in the {} zone, and is not there", self.name(*entity), zone.word()));
        }
        let is_listed = |it: &Object| match it.zone {
            Some(Zone::Library | Zone::Hand | Zone::Graveyard) => it.identity != Identity::Token,
            zone => zone.is_some() && !it.is(Flags::ENTERING),
        };
        let living = self.engine.state.objects.0.iter().filter(|it| it.exists() && is_listed(it)).count();
        if living == listed.len() {
            Ok(())
        } else {
            Err(format!("{living} objects exist, and the zones list {}", listed.len()))
        }
    }

    fn audit_layers(&self, listed: &[(Entity, Zone)]) -> Result<(), String> {
        let mut fresh = self.engine.world.clone();
        fresh.set_shortcuts(false);
        fresh.relist_everything();
        fresh.refresh();
        for &(entity, _) in listed {
            let (kept, plain) = (self.engine.record(entity).traits, fresh.record(entity).traits);
            if kept != plain {
                return Err(format!("{} is kept as {kept:?}, and works out as {plain:?}", self.name(entity)));
            }
        }
        let (kept, plain) = (&self.engine.state.index, &fresh.state.index);
        if kept == plain { Ok(()) } else { Err(format!("the index is kept as {kept:?}, and works out as {plain:?}")) }
    }

    fn audit_absentees(&self, listed: &[(Entity, Zone)]) -> Result<(), String> {
        let is_theirs = |object: &Object| [object.owner, object.controller()].into_iter().any(|it| self.has_lost(it));
        match listed.iter().find(|it| is_theirs(self.engine.record(it.0))) {
            Some(&(entity, _)) => Err(format!("a player who has left still has {}", self.name(entity))),
            None => Ok(()),
        }
    }

    fn audit_mana(&self) -> Result<(), String> {
        for (player, kept) in self.players().zip(&self.engine.caches.mana) {
            let counted = self.engine.count_mana(player);
            if kept.1 && kept.0 != counted {
                return Err(format!("{player}'s mana is kept as {kept:?}, and counts as {counted:?}"));
            }
        }
        Ok(())
    }

    /// Sifts the game by each class of objects that a permanent's abilities speak of, and tests everything one by one.
    fn audit_sieves(&self, listed: &[(Entity, Zone)]) -> Result<(), String> {
        let everything = || self.engine.state.players().map(Player::entity).chain(listed.iter().map(|it| it.0));
        for &source in &self.engine.state.battlefield {
            for held in &self.engine.details_of(self.engine.record(source)).abilities {
                let mut filters: Vec<&Filter> =
                    self.engine.pool.targets(held.ability, 0).iter().map(|target| &target.filter).collect();
                Node::Ability(self.engine.pool.ability(held.ability)).walk(&mut |node| {
                    if let Node::Selector(Selector::All(filter)) = node {
                        filters.push(filter);
                    }
                });
                let scope = self.engine.held_scope(source, held);
                for filter in filters {
                    let mut sifted = Vec::new();
                    scope.each_match(filter, |entity| sifted.push(entity));
                    // 400.11c
                    let is_wish = self.engine.within_reach(filter.domain().0, scope.you).contains(Zones::OUTSIDE);
                    let is_prepare_spell = |it: &Object| it.is_in(Zone::Exile) && it.is(Flags::PREPARED);
                    let reached = everything()
                        .filter(|&it| is_wish || !self.engine.record(it).is_in(Zone::Outside))
                        .filter(|&it| !is_prepare_spell(self.engine.record(it)));
                    if !reached.filter(|&entity| scope.matches(filter, entity)).eq(sifted) {
                        return Err(format!("the sieve of {filter:?} lets the wrong things through"));
                    }
                }
            }
        }
        Ok(())
    }

    fn audit_state_check(&self) -> Result<(), String> {
        let mut fresh = Engine::clone(&self.engine);
        fresh.state_mut().unsettled = true;
        fresh.state_mut().turn.is_disturbed = false;
        fresh.control.is_asking = false;
        let is_quiet = fresh.start(StateCheck::default()).is_ok() && !fresh.state.turn.is_disturbed;
        let is_tidy = self.engine.state.entering.is_empty()
            && self.engine.state.stack.iter().all(|item| item.entity != Entity::UNSTACKED);
        if is_quiet && is_tidy { Ok(()) } else { Err("a player has priority, and the game has not settled".to_owned()) }
    }

    fn audit_moves(&self, listed: &[(Entity, Zone)]) -> Result<(), String> {
        let (decision, offers_mana) =
            (&self.engine.control.decision, self.engine.control.settings.offer_mana_abilities);
        let mut plain = Game::clone(self);
        plain.engine.set_shortcuts(false);
        for &(card, _) in listed {
            let plays = (0..3).flat_map(|face| [Choice::PlayLand { card, face }, Choice::Cast { card, face }]);
            for choice in plays.chain(self.object(card).activations()) {
                let is_withheld = matches!(choice, Choice::Activate { ability, .. } if self.engine.pool.is_mana_ability(ability) && !offers_mana);
                let is_legal = plain.check_move(decision.acting_for, choice).is_ok();
                if !is_withheld && is_legal != decision.options.contains(&choice) {
                    let (what, verdict) = (self.describe(choice, None), plain.check_move(decision.acting_for, choice));
                    return Err(format!("the options are wrong about \"{what}\", which checks as {verdict:?}"));
                } else if is_legal && !is_withheld && self.engine.is_idle(decision.acting_for) {
                    return Err(format!("a player who seems idle can {}", self.describe(choice, None)));
                }
            }
        }
        Ok(())
    }
}
