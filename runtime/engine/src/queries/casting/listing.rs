//! Lists a player's moves. Each is checked in full, unless its timing or its least cost rules it out at once.

use std::cell::Cell;

use cardwright_ir::{Keywords, Privilege, Static, Types, Zone, Zones};

use super::ways::Attempt;
use crate::floors::Position;
use crate::pool::analysis::Facts;
use crate::queries::mana::supply::Funds;
use crate::state::ids::Set;
use crate::state::index::Usable;
use crate::state::masks::Rules;
use crate::state::object::{Features, Flags, Held, Object};
use crate::{Choice, Entity, Player};

/// The rules that can give a move to a player who lacks the mana, the card or the untapped permanent for it.
pub(crate) const ENABLING_RULES: Rules = Rules::CHEAPENS_SPELLS
    .union(Rules::PERMIT)
    .union(Rules::REPRICE_ABILITY)
    .union(Rules::DISREGARD)
    .union(Rules::allowing(Privilege::LoyaltyAsInstant))
    .union(Rules::allowing(Privilege::CastAsInstant));

pub(crate) struct Listing<'a> {
    game: &'a Position<'a>,
    player: Player,
    funds: Funds,
    /// Moves with the timing of a sorcery are worth checking.
    is_any_time: bool,
    /// No move that asks for more mana is.
    most_mana: u8,
    /// Some move needed a closer look.
    pub has_looked: Cell<bool>,
    /// One of the moves is an action of a face-down permanent.
    pub has_hidden_abilities: Cell<bool>,
}

impl<'a> Listing<'a> {
    pub(crate) fn new(game: &'a Position<'a>, player: Player) -> Self {
        let most = match &game.caches.mana[player.index()] {
            (count, true) => count.most(),
            _ => i32::MAX,
        };
        let is_any_time = game.is_sorcery_time(player) || !game.takes_shortcuts;
        let (funds, most_mana) = (Funds::new(player), most.clamp(0, u8::MAX.into()) as u8);
        Self {
            game,
            player,
            funds,
            is_any_time,
            most_mana,
            has_looked: Cell::new(false),
            has_hidden_abilities: Cell::new(false),
        }
    }

    /// Adds the lands that can be played and the spells that can be cast, those in hand first.
    pub(crate) fn add_plays(&self, options: &mut Vec<Choice>) {
        let (game, player) = (self.game, self.player);
        let is_any_time = self.is_any_time || game.has_rule(Rules::allowing(Privilege::CastAsInstant));
        let most_mana = if game.has_rule(Rules::CHEAPENS_SPELLS) { u8::MAX } else { self.most_mana };
        let may_play_land = self.is_any_time && game.has_land_play(player);
        let may_be_played = |object: &Object| {
            let is_in_time = is_any_time
                || object.has_type(Types::INSTANT)
                || object.has(Keywords::FLASH)
                || object.has_feature(Features::OWN_TIMING);
            is_in_time
                && (object.traits.summary.least_mana <= most_mana || may_play_land && object.has_type(Types::LAND))
        };
        for &card in &game.state.seat(player).hand {
            let object = game.record(card);
            if may_be_played(object) {
                self.add_plays_of(card, may_play_land, options);
            }
        }
        let is_own_way = |it: &&Usable| it.facts.contains(Facts::CASTING) && it.controller == player;
        let own_ways = game.state.index.usable.iter().filter(is_own_way).map(|it| it.active.source);
        if own_ways.clone().next().is_none()
            && !game.has_rule(Rules::PERMIT)
            && game.state.command.is_empty()
            && game.state.castable.is_empty()
        {
            return;
        }
        let mut distant = Set::new();
        let mut add = |card: Entity| {
            let object = &*game.face_up(card);
            let is_in_hand = object.is_in(Zone::Hand) && object.owner == player;
            if may_be_played(object) && !is_in_hand && !distant.contains(&card) {
                distant.push(card);
            }
        };
        game.state.command.iter().copied().filter(|&it| game.record(it).owner == player).for_each(&mut add);
        own_ways.for_each(&mut add);
        let waiting = game.state.castable.iter().filter(|&&it| game.caster_of(it) == player).map(|it| it.card());
        waiting.filter(|&it| game.record(it).exists()).for_each(&mut add);
        if game.has_rule(Rules::PERMIT) {
            self.has_looked.set(true);
            self.each_permitted(&mut add);
        }
        distant.into_iter().for_each(|card| self.add_plays_of(card, may_play_land, options));
    }

    /// Visits the cards in the zones that an effect lets the player play from.
    #[inline(never)]
    fn each_permitted(&self, mut visit: &mut dyn FnMut(Entity)) {
        let state = &self.game.state;
        for statement in self.game.statements(Rules::PERMIT, None) {
            let Static::Permit { players, from, terms, .. } = statement.says else { continue };
            if !terms.is_only_price && statement.scope.contains(players, self.player.entity()) {
                let zones = self.game.within_reach(*from & Zones::CARDS, self.player);
                for zone in Zone::ALL.into_iter().filter(|zone| zones.contains(zone.set())) {
                    match zone {
                        // Only a library's top card can be played without looking through it.
                        Zone::Library => {
                            state.seats.iter().filter_map(|it| it.library.last().copied()).for_each(&mut visit)
                        }
                        _ => state.each_in(zone, &mut visit),
                    }
                }
            }
        }
    }

    #[inline(never)]
    fn add_plays_of(&self, card: Entity, may_play_land: bool, options: &mut Vec<Choice>) {
        let (game, object) = (self.game, self.game.face_up(card));
        self.has_looked.set(true);
        let has_two_faces = object.has_feature(Features::TWO_FACES);
        let is_land = object.has_type(Types::LAND);
        let has_one_text = !has_two_faces && !object.has_feature(Features::CASTING);

        for face in if has_two_faces { game.playable_faces(card) } else { 0..1 } {
            let attempt = Attempt { player: self.player, card, face, grant: None };
            if may_play_land && (is_land || has_two_faces) && game.check_land(&attempt).is_ok() {
                options.push(Choice::PlayLand { card, face });
            }
            if !(is_land && has_one_text) && game.check_cast(&attempt, &self.funds).is_ok() {
                options.push(Choice::Cast { card, face });
            }
        }
    }

    /// Adds the abilities that can be activated, apart from mana abilities.
    pub(crate) fn add_activations(&self, options: &mut Vec<Choice>) {
        let game = self.game;
        let most_mana = if game.has_rule(Rules::REPRICE_ABILITY) { u8::MAX } else { self.most_mana };
        let is_any_time = self.is_any_time || game.has_rule(Rules::allowing(Privilege::LoyaltyAsInstant));
        let ruled_out = Facts::MANA | Facts::CASTING | if is_any_time { Facts::empty() } else { Facts::SORCERY_TIMING };
        for &Usable { ref active, facts, controller, least_mana } in &game.state.index.usable {
            if (controller == self.player || facts.contains(Facts::SHARED))
                && least_mana <= most_mana
                && !facts.intersects(ruled_out)
            {
                let object = game.record(active.source);
                if facts.contains(Facts::TAPS)
                    && !object.is_ready()
                    && !game.has_rule(Rules::DISREGARD)
                    && !facts.contains(Facts::SHARED)
                {
                    continue;
                }
                self.has_looked.set(true);
                self.has_hidden_abilities.set(self.has_hidden_abilities.get() || object.is(Flags::FACE_DOWN));
                self.add_activation(active.source, &active.held, active.index, options);
            }
        }
    }

    pub(crate) fn add_mana_abilities(&self, options: &mut Vec<Choice>) {
        let game = self.game;
        for &source in game.state.battlefield.iter().chain(&game.state.seat(self.player).hand) {
            let abilities = (0..).zip(&game.details_of(game.record(source)).abilities);
            for (index, held) in abilities.filter(|(_, held)| game.pool.is_mana_ability(held.ability)) {
                self.add_activation(source, held, index, options);
            }
        }
    }

    #[inline(never)]
    fn add_activation(&self, source: Entity, held: &Held, index: u16, options: &mut Vec<Choice>) {
        if self.game.check_activation(self.player, source, held, &self.funds).is_ok() {
            options.push(Choice::Activate { source, ability: held.ability, index });
        }
    }
}
