//! What a player with priority can do, and why they cannot do something else.

use cardwright_ir::{Keywords, Layout, Privilege, Static, Types, Zone, Zones};

use super::ways::Attempt;
use super::{Activation, Cast};
use crate::game::Flow;
use crate::ids::Set;
use crate::illegal::{Legality, require};
use crate::mana::Purse;
use crate::masks::Rules;
use crate::{Choice, Entity, Game, Illegal, Player, Purpose};

/// The rules that can make a card castable when a glance at it says otherwise.
const TIMING_RULES: Rules = Rules::allowing(Privilege::CastAsInstant);
const PRICE_RULES: Rules = Rules::PERMIT.union(Rules::REPRICE_SPELL).union(Rules::ASSIST);
const OTHER_MOVES: Rules = Rules::PERMIT.union(Rules::DISTANT_CAST).union(Rules::ACTIVATED).union(TIMING_RULES);

impl Game<'_> {
    /// Whether a glance shows that the player can only pass.
    pub(crate) fn is_idle(&self, player: Player) -> bool {
        let is_slow = |&card: &Entity| {
            let object = self.record(card);
            !object.has_type(Types::INSTANT) && !object.has(Keywords::FLASH) && self.is_plain_card(card)
        };
        !self.has_rule(OTHER_MOVES) && !self.is_sorcery_time(player) && self.world.seat(player).hand.iter().all(is_slow)
    }

    /// Whether a card has one face to play, and one way to cast it.
    pub(crate) fn is_plain_card(&self, card: Entity) -> bool {
        let object = self.record(card);
        !matches!(self.face_of(object).layout, Layout::Split | Layout::Modal)
            && !self.details_of(object).digest.has_casting
    }

    pub(crate) fn list_moves(&self, player: Player, options: &mut Vec<Choice>) {
        options.push(Choice::Pass);
        let purse = Purse::new(player);
        let is_sorcery_time = self.is_sorcery_time(player);
        let may_play_land = is_sorcery_time && self.has_land_play(player);
        let is_uniform = !self.has_rule(PRICE_RULES)
            && !self.world.index.hooks.forbids.meets(
                crate::masks::Kinds::matching(cardwright_ir::EventKind::PlayLand).with(cardwright_ir::EventKind::Cast),
            );
        // The latest card that was looked at in full, and whether it could be cast.
        let mut precedent = None;
        for &card in &self.world.seat(player).hand {
            let object = self.record(card);
            if !is_uniform || !self.is_plain_card(card) {
                self.list_plays(player, card, &purse, options);
            } else if object.has_type(Types::LAND) {
                options.extend(may_play_land.then_some(Choice::PlayLand { card, face: 0 }));
            } else if (is_sorcery_time
                || object.has_type(Types::INSTANT)
                || object.has(Keywords::FLASH)
                || self.has_rule(TIMING_RULES))
                && self.face_of(object).due.as_ref().is_some_and(|due| purse.might_cover(self, due))
            {
                let can_cast = match precedent {
                    Some((traits, can_cast)) if traits == object.traits && !self.has_rule(TIMING_RULES) => can_cast,
                    _ => self.check_cast(&Attempt { player, card, face: 0, grant: None }, &purse).is_ok(),
                };
                precedent = Some((object.traits, can_cast));
                options.extend(can_cast.then_some(Choice::Cast { card, face: 0 }));
            }
        }
        if self.has_rule(Rules::PERMIT | Rules::DISTANT_CAST) {
            self.distant_cards(player).into_iter().for_each(|card| self.list_plays(player, card, &purse, options));
        }
        for active in self.activated_abilities() {
            self.list_activation(player, active.source, active.index, &active.held, &purse, options);
        }
        if self.control.settings.offer_mana_abilities {
            for &source in self.world.battlefield.iter().chain(&self.world.seat(player).hand) {
                let abilities = (0..).zip(&self.details_of(self.record(source)).abilities);
                for (index, held) in abilities.filter(|(_, held)| self.pool.is_mana_ability(held.ability)) {
                    self.list_activation(player, source, index, held, &purse, options);
                }
            }
        }
        if !self.control.taken_back.is_empty() {
            options.retain(|option| self.control.taken_back.iter().all(|(choice, _)| choice != option));
        }
    }

    fn list_activation(
        &self,
        player: Player,
        source: Entity,
        index: u16,
        held: &crate::object::Held,
        purse: &Purse,
        options: &mut Vec<Choice>,
    ) {
        let Some(activated) = self.activated(held.ability) else { return };
        let is_theirs = activated.activator.is_some() || self.record(source).controller() == player;
        if is_theirs && self.check_activation(player, source, held, purse).is_ok() {
            options.push(Choice::Activate { source, ability: held.ability, index });
        }
    }

    fn list_plays(&self, player: Player, card: Entity, purse: &Purse, options: &mut Vec<Choice>) {
        for face in self.playable_faces(card) {
            let attempt = Attempt { player, card, face, grant: None };
            if self.check_land(&attempt).is_ok() {
                options.push(Choice::PlayLand { card, face });
            } else if self.check_cast(&attempt, purse).is_ok() {
                options.push(Choice::Cast { card, face });
            }
        }
    }

    /// The cards outside the player's hand that something might let them play.
    fn distant_cards(&self, player: Player) -> Set {
        let mut cards = Set::new();
        let mut add = |card: Entity| {
            let object = self.record(card);
            let is_in_hand = object.is_in(Zone::Hand) && object.owner == player;
            if !is_in_hand && !cards.contains(&card) {
                cards.push(card);
            }
        };
        for active in &self.world.index.active {
            if self.pool.info(active.held.ability).hooks.rules.contains(Rules::DISTANT_CAST)
                && self.record(active.source).owner == player
            {
                add(active.source);
            }
        }
        for statement in self.statements(Rules::PERMIT, None) {
            let Static::Permit { players, from, .. } = statement.says else { continue };
            if statement.scope.contains(players, player.entity()) {
                for zone in Zone::ALL.into_iter().filter(|zone| (*from & Zones::CARDS).contains(zone.set())) {
                    match zone {
                        // Only a library's top card can be played without looking through it.
                        Zone::Library => {
                            self.world.seats.iter().filter_map(|seat| seat.library.last().copied()).for_each(&mut add)
                        }
                        _ => self.world.each_in(zone, &mut add),
                    }
                }
            }
        }
        cards
    }

    pub(crate) fn make_move(&mut self, player: Player, choice: Choice) -> Flow<()> {
        match choice {
            Choice::PlayLand { card, face } => self.start(Cast::land(player, card, face)),
            Choice::Cast { card, face } => self.start(Cast::spell(player, card, face)),
            Choice::Activate { source, ability, index } => match self.held_at(source, ability, index) {
                Some(held) => self.start(Activation::new(player, source, held, index)),
                None => Ok(()),
            },
            _ => Ok(()),
        }
    }

    /// A move was completed. If it was made with priority, the players have to pass afresh (117.4).
    pub(super) fn note_action(&mut self, with_priority: bool) {
        if with_priority {
            self.world.turn.has_passed = false;
            self.control.taken_back.clear();
        }
    }

    /// Whether a player could make a move, if they had priority now. The move is a `PlayLand`, `Cast` or `Activate`.
    pub fn check_move(&self, player: Player, choice: Choice) -> Legality {
        if let Some(reason) = self.taken_back(choice) {
            return Err(reason);
        }
        let attempt = |card: Entity, face| {
            let object =
                self.world.objects.get(card.index()).filter(|object| object.exists()).ok_or(Illegal::NoSuchMove)?;
            require(
                object.zone.is_some_and(|zone| Zones::CARDS.contains(zone.set())),
                Illegal::WrongZone(object.zone),
            )?;
            require(self.playable_faces(card).contains(&face), Illegal::NoSuchMove)?;
            Ok(Attempt { player, card, face, grant: None })
        };
        match choice {
            Choice::PlayLand { card, face } => self.check_land(&attempt(card, face)?),
            Choice::Cast { card, face } => self.check_cast(&attempt(card, face)?, &Purse::new(player)),
            Choice::Activate { source, ability, index } if source.index() < self.world.objects.len() => {
                let held = self.held_at(source, ability, index).ok_or(Illegal::NoSuchMove)?;
                self.check_activation(player, source, &held, &Purse::new(player))
            }
            _ => Err(Illegal::NoSuchMove),
        }
    }

    /// Why a move that was begun at this priority could not be finished, and was undone (733.1).
    pub fn taken_back(&self, choice: Choice) -> Option<Illegal> {
        self.control.taken_back.iter().find(|(known, _)| *known == choice).map(|&(_, reason)| reason)
    }

    /// During a [`Purpose::Target`] decision, whether something could be that target, other targets aside.
    pub fn check_target(&self, candidate: Entity) -> Legality {
        let decision = &self.control.decision;
        let (Purpose::Target { mode, index }, Some(ability)) = (decision.purpose, decision.ability) else {
            return Err(Illegal::NoSuchMove);
        };
        let item = self
            .world
            .stack
            .last()
            .filter(|_| candidate.index() < self.world.objects.len())
            .ok_or(Illegal::NoSuchMove)?;
        self.scope(&item.env).can_target(item.entity, &self.pool.targets(ability, mode)[usize::from(index)], candidate)
    }
}
