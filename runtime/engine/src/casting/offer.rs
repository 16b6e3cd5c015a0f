//! What a player with priority can do, and why they cannot do something else.

use cardwright_ir::{EventKind, Privilege, Static, Types, Zone, Zones};

use super::ways::Attempt;
use super::{Activation, Cast};
use crate::game::Flow;
use crate::ids::Set;
use crate::illegal::{Legality, require};
use crate::mana::{Known, Purse, Tally};
use crate::masks::{Concerns, Kinds, Rules};
use crate::object::{Flags, Object};
use crate::pool::BLANK_FACE;
use crate::query::Scope;
use crate::{Choice, Entity, Game, Illegal, Player, Purpose};

/// The rules that can make a card castable when a glance at it says otherwise.
const TIMING_RULES: Rules = Rules::allowing(Privilege::CastAsInstant);
const PRICE_RULES: Rules = Rules::PERMIT.union(Rules::REPRICE_SPELL).union(Rules::ASSIST);
const OTHER_MOVES: Rules = Rules::PERMIT.union(Rules::DISTANT_CAST).union(Rules::ACTIVATED).union(TIMING_RULES);

impl Game<'_> {
    /// Whether it is already known that the player has no move, apart from those of a main phase.
    #[inline]
    pub(crate) fn has_no_response(&self, player: Player) -> bool {
        let seat = self.world.seat(player);
        let is_short = || {
            seat.cheapest_quick == u32::MAX
                || matches!(seat.tally, Known::Counted(tally) if tally.total < seat.cheapest_quick)
        };
        self.world.idle & player.bit() != 0 || !self.has_rule(OTHER_MOVES.union(PRICE_RULES)) && is_short()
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
        self.face_of(card).need.as_ref().filter(|_| card.is_plain_card()).map_or(0, |need| need.size)
    }

    /// The player has turned out to have no move.
    pub(crate) fn note_idle(&mut self, player: Player) {
        if self.control.taken_back.is_empty() && !self.world.concerns.contains(Concerns::STEPS) {
            self.world.idle |= player.bit();
        }
    }

    /// Whether an effect could change what casting a card costs, or forbid it.
    pub(super) fn is_casting_contested(&self) -> bool {
        const PLAYING: Kinds = Kinds::matching(EventKind::PlayLand).with(EventKind::Cast);
        self.has_rule(PRICE_RULES) || self.world.index.hooks.forbids.meets(PLAYING)
    }

    /// Whether a plain card in hand can be cast, its timing being right and no effect bearing on it.
    #[inline]
    fn can_cast_plainly(&self, player: Player, card: Entity, tally: Option<&Tally>, purse: &Purse) -> bool {
        let object = self.record(card);
        let face = self.face_of(object);
        let attempt = Attempt { player, card, face: 0, grant: None };
        match tally.zip(face.need.as_ref()).and_then(|(tally, need)| tally.meets(need)) {
            Some(false) => false,
            Some(true) => face.details.digest.spell.is_none_or(|spell| self.can_announce(&attempt, spell)),
            None => {
                face.due.as_ref().is_some_and(|due| purse.might_cover(self, due))
                    && self.check_cast(&attempt, purse).is_ok()
            }
        }
    }

    /// Whether a spell's own conditions hold, and it has the targets it needs.
    #[inline(never)]
    fn can_announce(&self, attempt: &Attempt, spell: crate::AbilityId) -> bool {
        if self.pool.info(spell).is_always_ready && !self.has_rule(crate::stack::GUARDS) {
            return true;
        }
        let proposal = self.propose(attempt, false);
        let scope = self.plain_scope(attempt.card, attempt.player).proposing(Some(&proposal));
        scope.all_hold(&self.pool.ability(spell).conditions) && scope.has_modes(attempt.card, spell, false)
    }

    /// Lists the plays from a player's hand, and returns the least that a quick card there costs.
    fn list_hand(&self, player: Player, tally: Option<&Tally>, purse: &Purse, options: &mut Vec<Choice>) -> u32 {
        let is_sorcery_time = self.is_sorcery_time(player);
        let may_play_land = is_sorcery_time && self.has_land_play(player);
        let is_contested = self.is_casting_contested() || self.has_rule(TIMING_RULES);
        let considers_all = is_sorcery_time || self.has_rule(TIMING_RULES);
        let mut cheapest_quick = u32::MAX;
        // The latest card that was looked into, and whether it could be cast.
        let mut precedent = (BLANK_FACE, false);
        for &card in &self.world.seat(player).hand {
            let object = self.record(card);
            let is_as_printed = !object.is(Flags::MODIFIED);
            if object.base.face != precedent.0 || !is_as_printed {
                cheapest_quick = cheapest_quick.min(self.quick_price(object));
                if !considers_all && !object.is_quick() {
                    continue;
                } else if is_contested || !object.is_plain_card() || !is_as_printed {
                    self.list_plays(player, card, purse, options);
                    continue;
                } else if object.has_type(Types::LAND) {
                    if may_play_land {
                        options.push(Choice::PlayLand { card, face: 0 });
                    }
                    continue;
                }
                precedent = (object.base.face, self.can_cast_plainly(player, card, tally, purse));
            }
            if precedent.1 {
                options.push(Choice::Cast { card, face: 0 });
            }
        }
        cheapest_quick
    }

    /// Makes the player's moves the options of the next decision.
    pub(crate) fn list_moves(&mut self, player: Player) {
        self.refresh();
        let (tally, mut cheapest_quick) = (self.tally(player), 0);
        self.list_options(|game, options| {
            let purse = Purse::new(player);
            options.push(Choice::Pass);
            cheapest_quick = game.list_hand(player, tally.as_ref(), &purse, options);
            if game.has_rule(OTHER_MOVES)
                || game.control.settings.offer_mana_abilities
                || !game.control.taken_back.is_empty()
            {
                game.list_other_moves(player, &purse, options);
            }
        });
        self.world.seat_mut(player).cheapest_quick = cheapest_quick;
    }

    #[inline(never)]
    fn list_other_moves(&self, player: Player, purse: &Purse, options: &mut Vec<Choice>) {
        if self.has_rule(Rules::PERMIT | Rules::DISTANT_CAST) {
            self.distant_cards(player).into_iter().for_each(|card| self.list_plays(player, card, purse, options));
        }
        for active in self
            .world
            .index
            .active
            .iter()
            .filter(|it| self.pool.info(it.held.ability).hooks.rules.contains(Rules::ACTIVATED))
        {
            self.list_activation(player, active.source, active.index, &active.held, purse, options);
        }
        if self.control.settings.offer_mana_abilities {
            for &source in self.world.battlefield.iter().chain(&self.world.seat(player).hand) {
                let abilities = (0..).zip(&self.details_of(self.record(source)).abilities);
                for (index, held) in abilities.filter(|(_, held)| self.pool.is_mana_ability(held.ability)) {
                    self.list_activation(player, source, index, held, purse, options);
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

    #[inline(never)]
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

    /// Whether something could be a target of a `Cast` or `Activate` that has not begun, its other choices aside.
    pub fn check_aim(&self, player: Player, choice: Choice, candidate: Entity) -> Legality {
        let is_known = |entity: Entity| require(entity.index() < self.world.objects.len(), Illegal::NoSuchMove);
        let check = |scope: Scope<'_>, item, ability| {
            let modes = 0..self.pool.body(ability).map_or(1, |body| body.modes.len()) as u8;
            let targets = modes.flat_map(|mode| self.pool.targets(ability, mode));
            let verdicts = targets.map(|target| scope.can_target(item, target, candidate));
            let vagueness = |verdict: &Legality| (verdict.is_err(), matches!(verdict, Err(Illegal::WrongTarget(_))));
            verdicts.min_by_key(vagueness).unwrap_or(Err(Illegal::NoSuchMove))
        };
        is_known(candidate)?;
        match choice {
            Choice::Cast { card, face } => {
                is_known(card)?;
                require(self.playable_faces(card).contains(&face), Illegal::NoSuchMove)?;
                let proposal = self.propose(&Attempt { player, card, face, grant: None }, false);
                let ability = self.details_of(&proposal.record).digest.spell.ok_or(Illegal::NoSuchMove)?;
                check(self.plain_scope(card, player).proposing(Some(&proposal)), card, ability)
            }
            Choice::Activate { source, ability, index } => {
                is_known(source)?;
                let held = self.held_at(source, ability, index).ok_or(Illegal::NoSuchMove)?;
                self.with_activation((player, source, &held), |scope, _| check(scope, Entity::UNSTACKED, ability))
            }
            _ => Err(Illegal::NoSuchMove),
        }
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
