//! What a player with priority can do.

use cardwright_ir::{EventKind, Static, Types, Zone, Zones};

use super::glance::{PRICE_RULES, TIMING_RULES};
use super::ways::Attempt;
use super::{Activation, Cast};
use crate::game::Flow;
use crate::ids::Set;
use crate::mana::{Purse, Tally};
use crate::masks::{Concerns, Rules};
use crate::object::{Flags, Held, Marks, Object};
use crate::pool::{BLANK_FACE, Play};
use crate::{Choice, Entity, Game, Player};

/// The rules that can make a move cheaper, or quicker, than it looks.
pub(crate) const SURPRISES: Rules = PRICE_RULES.union(TIMING_RULES).union(Rules::REPRICE_ABILITY);

/// A list of moves in the making.
struct Listing<'a> {
    player: Player,
    tally: Option<Tally>,
    is_sorcery_time: bool,
    purse: Purse,
    options: &'a mut Vec<Choice>,
    /// The least that a move could cost outside a main phase.
    cheapest_quick: u32,
}

impl Game<'_> {
    /// Whether it is already known that the player has no move, apart from those of a main phase.
    #[inline]
    pub(crate) fn has_no_response(&self, player: Player) -> bool {
        let seat = self.world.seat(player);
        seat.tally.is_below(seat.cheapest_quick) || self.world.idle & player.bit() != 0
    }

    /// Whether it is already known that the player can only pass.
    #[inline]
    pub(crate) fn is_idle(&self, player: Player) -> bool {
        self.has_no_response(player) && !self.is_sorcery_time(player)
    }

    /// The least mana that a card could be cast for when a sorcery could not be, effects aside.
    #[inline]
    pub(crate) fn quick_price(&self, card: &Object) -> u32 {
        if !card.is_quick() {
            return u32::MAX;
        }
        self.face_of(card)
            .need
            .as_ref()
            .filter(|_| card.is_plain_card() && !card.is_marked(Marks::OWN_PRICE))
            .map_or(0, |need| need.size())
    }

    /// The player has turned out to have no move.
    pub(crate) fn note_idle(&mut self, player: Player) {
        if self.control.taken_back.is_empty() && !self.world.concerns.contains(Concerns::STEPS) {
            self.world.idle |= player.bit();
        }
    }

    /// Makes the player's moves the options of the next decision.
    #[inline(never)]
    pub(crate) fn list_moves(&mut self, player: Player) {
        self.refresh();
        let (tally, is_sorcery_time) = (self.tally(player), self.is_sorcery_time(player));
        let mut options = std::mem::take(&mut self.control.decision.options);
        options.clear();
        options.push(Choice::Pass);
        let is_usual = !self.is_casting_contested() && !self.has_rule(TIMING_RULES);
        let mut cheapest_quick = match tally.filter(|_| is_usual) {
            Some(tally) if is_sorcery_time => self.list_hand::<true>(player, &tally, &mut options),
            Some(tally) => self.list_hand::<false>(player, &tally, &mut options),
            None => self.list_hand_in_full(player, &mut options),
        };
        if self.has_rule(Rules::ACTIVATED | Rules::DISTANT_CAST | SURPRISES)
            || self.control.is_attentive
            || !self.control.taken_back.is_empty()
        {
            let mut listing = Listing {
                player,
                tally,
                is_sorcery_time,
                purse: Purse::new(player),
                options: &mut options,
                cheapest_quick,
            };
            self.list_other_moves(&mut listing);
            cheapest_quick = listing.cheapest_quick;
        }
        self.world.seat_mut(player).cheapest_quick = cheapest_quick;
        self.control.decision.options = options;
    }

    #[inline(never)]
    fn list_other_moves(&self, listing: &mut Listing<'_>) {
        if self.has_rule(Rules::PERMIT | Rules::DISTANT_CAST) {
            self.list_distant_plays(listing);
        }
        if self.has_rule(Rules::ACTIVATED) {
            self.list_activations(listing);
        }
        if self.control.settings.offer_mana_abilities || !self.control.taken_back.is_empty() {
            self.finish_listing(listing);
        }
        if self.has_rule(SURPRISES) {
            listing.cheapest_quick = 0;
        }
    }

    /// Lists the plays from a hand on which no effect bears, and returns the least that a quick card there costs.
    #[inline(always)]
    fn list_hand<const IS_SORCERY_TIME: bool>(&self, player: Player, tally: &Tally, options: &mut Vec<Choice>) -> u32 {
        let may_play_land = IS_SORCERY_TIME && self.has_land_play(player);
        // The latest face that had to be looked into, and whether it can be cast.
        let mut precedent = (BLANK_FACE, false);
        let mut cheapest_quick = u32::MAX;
        for &card in &self.world.seat(player).hand {
            let object = self.record(card);
            if object.is(Flags::MODIFIED) {
                cheapest_quick = cheapest_quick.min(self.list_odd_card(card, tally, options));
                continue;
            }
            let face = self.pool.face_info(object.base.face);
            match face.play {
                Play::Land if may_play_land => options.push(Choice::PlayLand { card, face: 0 }),
                Play::Land => {}
                Play::Slow(_) if !IS_SORCERY_TIME => {}
                Play::Slow(ref need) | Play::Quick(ref need) => {
                    if matches!(face.play, Play::Quick(_)) {
                        cheapest_quick = cheapest_quick.min(need.size());
                    }
                    let is_legal = match tally.meets(need) {
                        Some(false) => false,
                        Some(true) if face.is_always_aimed && !self.has_rule(Rules::GUARDS_OTHERS) => true,
                        _ if precedent.0 == object.base.face => precedent.1,
                        _ => {
                            precedent = (object.base.face, self.can_cast_plain_card(card, tally));
                            precedent.1
                        }
                    };
                    if is_legal {
                        options.push(Choice::Cast { card, face: 0 });
                    }
                }
                Play::Odd => cheapest_quick = cheapest_quick.min(self.list_odd_card(card, tally, options)),
            }
        }
        cheapest_quick
    }

    #[inline(never)]
    fn can_cast_plain_card(&self, card: Entity, tally: &Tally) -> bool {
        let object = self.record(card);
        self.glance_at_card(card, object, tally)
            .unwrap_or_else(|| self.can_cast(object.owner, card, 0, &Purse::new(object.owner)))
    }

    /// Lists the plays of a card in hand that its face alone does not tell, and returns its [price](Self::quick_price).
    #[inline(never)]
    fn list_odd_card(&self, card: Entity, tally: &Tally, options: &mut Vec<Choice>) -> u32 {
        let object = self.record(card);
        if object.is_quick() || self.is_sorcery_time(object.owner) {
            if !object.is_plain_card() || object.traits.form != object.base || object.has_type(Types::LAND) {
                self.list_plays(object.owner, card, &Purse::new(object.owner), options);
            } else if self.can_cast_plain_card(card, tally) {
                options.push(Choice::Cast { card, face: 0 });
            }
        }
        self.quick_price(object)
    }

    #[inline(never)]
    fn list_hand_in_full(&self, player: Player, options: &mut Vec<Choice>) -> u32 {
        let (purse, mut cheapest_quick) = (Purse::new(player), u32::MAX);
        for &card in &self.world.seat(player).hand {
            let object = self.record(card);
            cheapest_quick = cheapest_quick.min(self.quick_price(object));
            if self.is_sorcery_time(player) || object.is_quick() || self.has_rule(TIMING_RULES) {
                self.list_plays(player, card, &purse, options);
            }
        }
        cheapest_quick
    }

    #[inline(never)]
    fn list_distant_plays(&self, listing: &mut Listing<'_>) {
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
                    listing.cheapest_quick = listing.cheapest_quick.min(need.map_or(0, |need| need.size()));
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
        cards.iter().for_each(|&card| self.list_plays(player, card, &listing.purse, listing.options));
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

    #[inline(never)]
    fn list_activations(&self, listing: &mut Listing<'_>) {
        let tally = listing.tally.filter(|_| !self.is_activating_contested());
        for active in &self.world.index.offers[listing.player.index()] {
            let info = self.pool.info(active.held.ability);
            if !info.hooks.rules.contains(Rules::ACTIVATED) {
                continue;
            }
            let (terms, object) = (&info.terms, self.record(active.source));
            if terms.is_slow && !listing.is_sorcery_time {
                continue;
            } else if !terms.is_slow {
                listing.cheapest_quick = listing.cheapest_quick.min(terms.need.as_ref().map_or(0, |need| need.size()));
            }
            let verdict = tally.and_then(|tally| self.glance_at_ability(active, object, &tally));
            if verdict.unwrap_or_else(|| self.can_activate(listing, active.source, &active.held)) {
                let (source, ability, index) = (active.source, active.held.ability, active.index);
                listing.options.push(Choice::Activate { source, ability, index });
            }
        }
    }

    /// Adds mana abilities if they are wanted, and leaves out the moves that were taken back.
    #[inline(never)]
    fn finish_listing(&self, listing: &mut Listing<'_>) {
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
    fn can_activate(&self, listing: &Listing<'_>, source: Entity, held: &Held) -> bool {
        self.check_activation(listing.player, source, held, &listing.purse).is_ok()
    }

    #[inline(never)]
    fn can_cast(&self, player: Player, card: Entity, face: u8, purse: &Purse) -> bool {
        self.check_cast(&Attempt { player, card, face, grant: None }, purse).is_ok()
    }

    #[inline(never)]
    fn list_plays(&self, player: Player, card: Entity, purse: &Purse, options: &mut Vec<Choice>) {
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
