//! Selectors: sets of objects and players.

use cardwright_ir::{Pile, Relation, Selector, Slot, Zone, newer_node};
use rustc_hash::FxHashSet;

use super::Scope;
use super::pattern::Moment;
use crate::state::CONVOKERS;
use crate::state::env::Binding;
use crate::state::ids::{Set, set_of};
use crate::state::object::Flags;
use crate::{Entity, Player};

/// Removes repeats, keeping the first of each.
pub(crate) fn dedup(set: &mut Set) {
    if set.len() <= 16 {
        let mut at = 1;
        while at < set.len() {
            if set[..at].contains(&set[at]) {
                set.remove(at);
            } else {
                at += 1;
            }
        }
    } else {
        let mut seen = FxHashSet::default();
        set.retain(|entity| seen.insert(*entity));
    }
}

impl<'a> Scope<'a> {
    /// The members, as they were referred to: some may be gone.
    #[inline]
    pub(crate) fn select(&self, selector: &Selector) -> Set {
        if let Some(only) = self.sole(selector) {
            return set_of(only);
        }
        let mut set = Set::new();
        self.gather(selector, &mut set);
        set
    }

    /// The only member, where the selector plainly shows that there is exactly one.
    #[inline]
    pub(crate) fn sole(&self, selector: &Selector) -> Option<Entity> {
        match selector {
            Selector::This => Some(self.this),
            Selector::You => Some(self.you.entity()),
            Selector::Bound(Slot::Local(slot)) => match &self.env.local(*slot)?.value {
                Binding::Set(set) if set.len() == 1 => Some(set[0]),
                _ => None,
            },
            _ => None,
        }
    }

    /// The members that can still be found, as they are now.
    pub(crate) fn found(&self, selector: &Selector) -> Set {
        match (self.sole(selector), selector) {
            (Some(only), _) if self.game.state.unmerged.is_empty() => self.find(only).map_or_else(Set::new, set_of),
            (None, Selector::All(_) | Selector::DamageSources(_)) => self.select(selector),
            _ => {
                let mut set = self.select(selector);
                if !self.game.state.unmerged.is_empty() {
                    self.add_unmerged(&mut set);
                }
                set.retain(|member| self.find(*member).map(|found| *member = found).is_some());
                set
            }
        }
    }

    /// The members as they are to be read.
    pub(crate) fn read_all(&self, selector: &Selector) -> Set {
        if let Some(only) = self.sole(selector) {
            return set_of(self.read(only));
        }
        let mut set = self.select(selector);
        set.iter_mut().for_each(|member| *member = self.read(*member));
        set
    }

    /// The members that are players, and still in the game.
    pub(crate) fn players(&self, selector: &Selector) -> impl Iterator<Item = Player> + use<> {
        let present = self.game.state.present;
        self.select(selector).into_iter().filter_map(Entity::player).filter(move |it| present & it.bit() != 0)
    }

    /// The player who does something, unless they have left the game (800.4b).
    pub(crate) fn actor(&self, selector: &Selector) -> Option<Player> {
        self.player(selector).filter(|&it| self.game.state.is_present(it))
    }

    /// The first member that is a player, though they may have left the game.
    pub(crate) fn player(&self, selector: &Selector) -> Option<Player> {
        match selector {
            Selector::You => Some(self.you),
            _ => self.select(selector).into_iter().find_map(Entity::player),
        }
    }

    pub(crate) fn contains(&self, selector: &Selector, entity: Entity) -> bool {
        match selector {
            Selector::This => self.refers_to(self.this, entity),
            Selector::You => entity == self.you.entity(),
            Selector::All(filter) => self.matches(filter, entity),
            Selector::Related(Relation::Host, of) if matches!(**of, Selector::This) => {
                let source = self.record(self.read(self.this));
                source.ability().is_none() && source.host.is_some_and(|host| self.refers_to(host, entity))
            }
            Selector::Related(Relation::Opponent, of) if matches!(**of, Selector::You) => self.is_opponent(entity),
            Selector::Union(parts) => parts.iter().any(|part| self.contains(part, entity)),
            _ => self.select(selector).into_iter().any(|member| self.refers_to(member, entity)),
        }
    }

    /// One who has left the game is still known to have been an opponent (800.4i).
    pub(crate) fn is_opponent(&self, entity: Entity) -> bool {
        entity.player().is_some_and(|player| player != self.you)
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    pub(crate) fn gather(&self, selector: &Selector, set: &mut Set) {
        let state = &self.game.state;
        match selector {
            Selector::This => set.push(self.this),
            Selector::You => set.push(self.you.entity()),
            Selector::Granter => set.extend(self.granter),
            Selector::Candidate => set.extend(self.candidate),
            Selector::TestedPlayer(number) => set.push(self.tested_players[usize::from(*number)].entity()),
            Selector::Affected => set.extend(self.affected),
            Selector::ActivePlayer => set.push(state.turn.active.entity()),
            Selector::DefendingPlayer => set.extend(self.defending_players().map(Player::entity)),
            // A card that has left exile is no longer "the exiled card" (607.2a).
            Selector::Bound(slot @ Slot::Linked(_)) => {
                let is_kept = |it: &Entity| !self.game.record(*it).is_in(Zone::Exile) || self.find(*it).is_some();
                set.extend(self.bound(slot).iter().copied().filter(is_kept));
            }
            Selector::Bound(slot) => set.extend_from_slice(self.bound(slot)),
            Selector::Event(role) => {
                set.extend(self.events.iter().filter_map(|event| event.role(*role)));
                dedup(set);
            }
            Selector::All(filter) => self.each_match(filter, |entity| set.push(entity)),
            Selector::DamageSources(filter) => {
                set.extend(self.game.damage_sources().into_iter().filter(|&source| self.matches(filter, source)));
            }
            Selector::Among(members, filter) => {
                set.extend(self.found(members).into_iter().filter(|&member| self.matches(filter, member)));
            }
            Selector::Formerly(members, filter) => {
                set.extend(self.select(members).into_iter().filter(|&member| self.matches(filter, member)));
            }
            Selector::Related(relation, members) => {
                for member in self.read_all(members) {
                    self.relatives(*relation, member, &mut |relative| set.push(relative));
                }
                dedup(set);
            }
            Selector::Union(parts) => {
                parts.iter().for_each(|part| self.gather(part, set));
                dedup(set);
            }
            Selector::Unmoved(slot) => {
                let since = match slot {
                    Slot::Local(slot) => self.env.local(*slot).map_or(0, |local| local.since),
                    Slot::Linked(_) => self.env.trail.len(),
                };
                let moved = self.env.trail.get(since..).unwrap_or_default();
                let found = self.bound(slot).iter().filter_map(|&member| self.find(member));
                set.extend(found.filter(|member| !moved.contains(member)));
            }
            Selector::Slice { players, pile, count } => {
                for player in self.players(players) {
                    let count = self.affecting(player.entity()).count(count);
                    let zone = match pile {
                        Pile::LibraryTop | Pile::LibraryBottom => Zone::Library,
                        Pile::GraveyardTop | Pile::GraveyardBottom => Zone::Graveyard,
                    };
                    let cards = state.pile(player, zone);
                    let slice = match pile {
                        Pile::LibraryTop | Pile::GraveyardTop => &cards[cards.len().saturating_sub(count)..],
                        Pile::LibraryBottom | Pile::GraveyardBottom => &cards[..count.min(cards.len())],
                    };
                    set.extend(slice.iter().rev().copied());
                }
            }
            Selector::Past { pattern, window } => {
                let moment = Moment::of_trigger(pattern);
                set.extend(self.past_events(pattern, *window).filter_map(|event| moment.subject(event)));
                dedup(set);
            }
            Selector::Topmost { players, filter, count } => {
                for player in self.players(players) {
                    let cards = state.pile(player, Zone::Graveyard).iter().rev().copied();
                    let count = self.affecting(player.entity()).count(count);
                    set.extend(cards.filter(|&card| self.matches(filter, card)).take(count));
                }
            }
            Selector::TopUntil { players, filter, count } => {
                for player in self.players(players) {
                    let mut wanted = self.affecting(player.entity()).count(count);
                    for &card in state.seat(player).library.iter().rev() {
                        if wanted == 0 {
                            break;
                        }
                        set.push(card);
                        wanted -= usize::from(self.matches(filter, card));
                    }
                }
            }
            _ => newer_node(),
        }
    }

    pub(crate) fn bound(&self, slot: &Slot) -> &[Entity] {
        match self.binding(slot) {
            Some(Binding::Set(set)) => set,
            _ => &[],
        }
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    pub(crate) fn relatives(&self, relation: Relation, entity: Entity, visit: &mut dyn FnMut(Entity)) {
        let state = &self.game.state;
        let object = self.record(entity);
        // A creature that left the battlefield in combat is still known to have fought; one that was removed is not.
        let in_combat = |other: &Entity| state.object(*other).is(Flags::IN_COMBAT);
        let is_remembered = |other: &Entity| *other == self.this || !object.exists();
        let is_current = |other: &Entity| in_combat(other) && (state.object(*other).exists() || is_remembered(other));
        let blocks = state.combat.blocks.iter().filter(|_| in_combat(&entity));
        match relation {
            Relation::Controller => visit(object.controller().entity()),
            Relation::Owner => visit(object.owner.entity()),
            Relation::Opponent => state.opponents(object.controller()).map(Player::entity).for_each(visit),
            Relation::Host => object.host.filter(|_| object.ability().is_none()).into_iter().for_each(visit),
            Relation::Attachment if object.is(Flags::GONE) => {
                state.last_attached.iter().filter(|pair| pair.0 == entity).map(|pair| pair.1).for_each(visit);
            }
            Relation::Attachment => {
                state.battlefield.iter().copied().filter(|&it| state.object(it).host == Some(entity)).for_each(visit);
            }
            Relation::Blocker => {
                blocks.filter(|pair| pair.1 == entity).map(|pair| pair.0).filter(is_current).for_each(visit);
            }
            Relation::Blocked => {
                blocks.filter(|pair| pair.0 == entity).map(|pair| pair.1).filter(is_current).for_each(visit);
            }
            Relation::Attacked => {
                state.combat.defender_of(entity).filter(|_| in_combat(&entity)).into_iter().for_each(visit);
            }
            Relation::Partner => {
                let partners = state.partners.iter().filter(|pair| pair.0 == entity).map(|pair| pair.1);
                partners.filter(|&partner| state.object(partner).exists() || !object.exists()).for_each(visit);
            }
            Relation::Protector => self.game.protector_of(entity).map(Player::entity).into_iter().for_each(visit),
            Relation::Convoker => {
                if let Some(Binding::Set(convokers)) = state.recall(entity, CONVOKERS) {
                    convokers.iter().copied().for_each(visit);
                }
            }
            Relation::Target => state.item(entity).into_iter().flat_map(|item| item.targets()).for_each(visit),
            Relation::Source => visit(object.host.filter(|_| object.ability().is_some()).unwrap_or(entity)),
            _ => newer_node(),
        }
    }
}
