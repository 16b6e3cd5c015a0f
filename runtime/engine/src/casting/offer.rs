//! What a player with priority can do.

use cardwright_ir::{EventKind, Static, Types, Zone, Zones};

use super::glance::{PRICE_RULES, TIMING_RULES};
use super::hand::Progress;
use super::readiness::{Readiness, Verdict};
use super::ways::Attempt;
use super::{Activation, Cast};
use crate::game::Flow;
use crate::ids::Set;
use crate::mana::{Purse, Tally};
use crate::masks::Rules;
use crate::object::{Held, Marks};
use crate::{Choice, Entity, Game, Player};

/// The rules that can make a move cheaper, or quicker, than it looks.
pub(crate) const SURPRISES: Rules = PRICE_RULES.union(TIMING_RULES).union(Rules::REPRICE_ABILITY);

/// A list of moves in the making.
pub(super) struct Listing {
    pub player: Player,
    pub tally: Option<Tally>,
    pub is_sorcery_time: bool,
    pub purse: Purse,
    pub options: Vec<Choice>,
    pub readiness: Readiness,
}

impl Game<'_> {
    /// Makes the player's moves the options of the next decision.
    #[inline(never)]
    pub(crate) fn list_moves(&mut self, player: Player) {
        self.refresh();
        let (tally, is_sorcery_time) = (self.tally(player), self.is_sorcery_time(player));
        self.control.decision.options.clear();
        self.control.decision.options.push(Choice::Pass);
        let is_usual = !self.is_casting_contested() && !self.has_rule(TIMING_RULES);
        let (listed, cheapest) = match tally.filter(|_| is_usual) {
            Some(tally) if is_sorcery_time => self.list_obvious_cards::<true>(player, &tally),
            Some(tally) => self.list_obvious_cards::<false>(player, &tally),
            None => (Progress::Contested, u16::MAX),
        };
        if listed == Progress::Done
            && !self.has_rule(Rules::ACTIVATED | Rules::DISTANT_CAST | SURPRISES)
            && !self.control.is_attentive
            && self.control.taken_back.is_empty()
        {
            self.world.seat_mut(player).readiness = Readiness::from_price(cheapest);
        } else {
            self.list_other_moves(player, listed, cheapest);
        }
    }

    #[inline(never)]
    fn list_other_moves(&mut self, player: Player, listed: Progress, cheapest: u16) {
        let (mut tally, is_sorcery_time) = (self.world.seat(player).tally.counted(), self.is_sorcery_time(player));
        if let Some(tally) = tally.as_mut().filter(|it| !it.is_plain() && is_sorcery_time && listed != Progress::Done) {
            *tally = self.size_up(player, *tally).unwrap_or(*tally);
        }
        let options = std::mem::take(&mut self.control.decision.options);
        let (purse, readiness) = (Purse::new(player), Readiness::from_price(cheapest));
        let mut listing = Listing { player, tally, is_sorcery_time, purse, options, readiness };
        match (listed, tally) {
            (Progress::Done, _) => {}
            (Progress::StoppedAt(position), Some(tally)) => self.list_rest_of_hand(position, &tally, &mut listing),
            _ => self.list_hand_in_full(&mut listing),
        }
        if self.has_rule(Rules::PERMIT | Rules::DISTANT_CAST) {
            self.list_distant_plays(&mut listing);
        }
        if !self.world.index.offers[player.index()].is_empty() {
            self.list_activations(&mut listing);
        }
        if self.control.settings.offer_mana_abilities || !self.control.taken_back.is_empty() {
            self.finish_listing(&mut listing);
        }
        let readiness = if self.has_rule(SURPRISES) { Readiness::default() } else { listing.readiness };
        self.world.keep_readiness(player, readiness);
        self.control.decision.options = listing.options;
    }

    #[inline(never)]
    fn list_distant_plays(&self, listing: &mut Listing) {
        let player = listing.player;
        let mut cards = Set::new();
        let mut add = |card: Entity| {
            let object = self.record(card);
            let is_in_hand = object.is_in(Zone::Hand) && object.owner == player;
            if !is_in_hand && !cards.contains(&card) {
                cards.push(card);
            }
        };
        for active in &self.world.index.offers[listing.player.index()] {
            let (info, object) = (self.pool.info(active.held.ability), self.record(active.source));
            if info.hooks.rules.contains(Rules::DISTANT_CAST) {
                let is_quick = object.is_quick() || !info.terms.is_slow;
                let need = info.terms.need.as_ref().filter(|_| !object.is_marked(Marks::OWN_PRICE));
                if is_quick {
                    listing.readiness.allow_for(need.map_or(0, |need| need.size()));
                }
                let is_too_dear = || listing.tally.zip(need).and_then(|(tally, need)| tally.meets(need)) == Some(false);
                if (is_quick || listing.is_sorcery_time) && !is_too_dear() || self.has_rule(SURPRISES) {
                    add(active.source);
                }
            }
        }
        if self.has_rule(Rules::PERMIT) {
            self.each_permitted(player, &mut add);
        }
        cards.iter().for_each(|&card| self.list_plays(player, card, &listing.purse, &mut listing.options));
    }

    /// Visits the cards in the zones that an effect lets the player play from.
    fn each_permitted(&self, player: Player, mut visit: &mut dyn FnMut(Entity)) {
        for statement in self.statements(Rules::PERMIT, None) {
            let Static::Permit { players, from, .. } = statement.says else { continue };
            if statement.scope.contains(players, player.entity()) {
                for zone in Zone::ALL.into_iter().filter(|zone| (*from & Zones::CARDS).contains(zone.set())) {
                    match zone {
                        // Only a library's top card can be played without looking through it.
                        Zone::Library => {
                            self.world.seats.iter().filter_map(|seat| seat.library.last().copied()).for_each(&mut visit)
                        }
                        _ => self.world.each_in(zone, &mut visit),
                    }
                }
            }
        }
    }

    #[inline]
    fn list_activations(&self, listing: &mut Listing) {
        let tally = listing.tally.filter(|_| !self.is_activating_contested());
        for active in &self.world.index.offers[listing.player.index()] {
            let info = self.pool.info(active.held.ability);
            if !info.hooks.rules.contains(Rules::ACTIVATED) {
                continue;
            }
            let (terms, object) = (&info.terms, self.record(active.source));
            if terms.is_slow && !listing.is_sorcery_time {
                continue;
            }
            let verdict = tally.and_then(|tally| self.glance_at_ability(active, object, &tally));
            let verdict = verdict.unwrap_or_else(|| self.can_activate(listing, active.source, &active.held).into());
            if !terms.is_slow {
                listing.readiness.note(terms.least_price(), verdict);
            }
            if verdict == Verdict::Legal {
                let (source, ability, index) = (active.source, active.held.ability, active.index);
                listing.options.push(Choice::Activate { source, ability, index });
            }
        }
    }

    /// Adds mana abilities if they are wanted, and leaves out the moves that were taken back.
    #[inline(never)]
    fn finish_listing(&self, listing: &mut Listing) {
        let sources = self.world.battlefield.iter().chain(&self.world.seat(listing.player).hand);
        for &source in sources.filter(|_| self.control.settings.offer_mana_abilities) {
            for (index, held) in (0..).zip(&self.details_of(self.record(source)).abilities) {
                if self.pool.is_mana_ability(held.ability) && self.can_activate(listing, source, held) {
                    listing.options.push(Choice::Activate { source, ability: held.ability, index });
                }
            }
        }
        listing.options.retain(|option| self.control.taken_back.iter().all(|(choice, _)| choice != option));
    }

    #[inline(never)]
    fn can_activate(&self, listing: &Listing, source: Entity, held: &Held) -> bool {
        self.check_activation(listing.player, source, held, &listing.purse).is_ok()
    }

    #[inline(never)]
    pub(super) fn can_cast(&self, player: Player, card: Entity, face: u8, purse: &Purse) -> bool {
        self.check_cast(&Attempt { player, card, face, grant: None }, purse).is_ok()
    }

    #[inline(never)]
    pub(super) fn list_plays(&self, player: Player, card: Entity, purse: &Purse, options: &mut Vec<Choice>) {
        for face in self.playable_faces(card) {
            let attempt = Attempt { player, card, face, grant: None };
            let is_land = self.record(card).has_type(Types::LAND)
                || self.pool.face(self.face_to_play(&attempt)).types.contains(Types::LAND);
            if is_land && self.check_land(&attempt).is_ok() {
                options.push(Choice::PlayLand { card, face });
            }
            if self.glance_at_face(&attempt).unwrap_or_else(|| self.can_cast(player, card, face, purse)) {
                options.push(Choice::Cast { card, face });
            }
        }
    }

    #[inline(never)]
    pub(crate) fn make_move(&mut self, player: Player, choice: Choice) -> Flow<()> {
        match choice {
            Choice::PlayLand { card, face: 0 } if self.play_land_unopposed(player, card) => Ok(()),
            Choice::PlayLand { card, face } => self.start(Cast::land(player, card, face)),
            Choice::Cast { card, face } => self.start(Cast::spell(player, card, face)),
            Choice::Activate { source, ability, index } => match self.held_at(source, ability, index) {
                Some(held) => self.start(Activation::new(player, source, held, index)),
                None => Ok(()),
            },
            _ => Ok(()),
        }
    }

    #[inline(never)]
    fn play_land_unopposed(&mut self, player: Player, card: Entity) -> bool {
        let event = self.event(EventKind::PlayLand).of(card).by(player).going(Zone::Hand, Zone::Battlefield);
        let is_unopposed = self.record(card).is_in(Zone::Hand) && self.is_unopposed(&event);
        if is_unopposed {
            self.world.seat_mut(player).lands_played += 1;
            self.move_unopposed(event);
            self.note_action(true);
        }
        is_unopposed
    }

    /// A move was completed. If it was made with priority, the players have to pass afresh (117.4).
    pub(super) fn note_action(&mut self, with_priority: bool) {
        if with_priority {
            self.world.turn.has_passed = false;
            self.control.taken_back.clear();
        }
    }
}
