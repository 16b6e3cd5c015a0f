//! How good a position is, in the points of [`Weights`].

use std::cell::RefCell;

use cardwright_engine::{
    AbilityId, CardId, Choice, Commander, Entity, Fighters, Game, Limit, MAX_SEATS, ObjectRef, Outcome, Player, Pool,
};
use cardwright_ir::{Gauge, ManaTypes, Types, Zone};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::combat::Fighter;
use super::race::pressure;
use super::reading::{AbilityReading, CardReading, Role};
use super::stamina::Attention;
use super::weights::Weights;

/// More than any position in a game that goes on is worth.
pub(super) const WIN: i32 = 100_000_000;

/// What it is worth to be the monarch, or the like.
pub(super) const DESIGNATION: i32 = 120;
/// What any emblem is worth, and how many times its abilities count, since nothing removes it.
const EMBLEM: (i32, i32) = (60, 5);
/// How much of an opponent's score counts, in percent, unless they are the strongest.
const LESSER_OPPONENT: i32 = 60;
/// How much worse a draw is than playing on, where it would be shared among several.
const SHARED_DRAW: i32 = 400;
/// What each earlier casting takes from a commander that waits in the command zone, and the least that is left.
const TAX: (i32, i32) = (14, 15);

/// More tokens than this add nothing: if so many do not win, it is not for want of numbers.
const ENOUGH_TOKENS: usize = 150;
/// Past so many, a token that cannot attack counts as so many toward that.
const FEW_TOKENS: usize = 15;

/// The least share of its worth that a card in hand has, however long it must wait for the mana.
const LEAST_SHARE: i32 = 40;
/// How many cards of a graveyard are looked at.
const MAX_BURIED: usize = 30;
/// Up to this much life, each point is worth less than the one below it.
const PLENTY_OF_LIFE: i32 = 40;

/// Values cards and positions. It remembers what it has read, so it serves one pool only.
#[derive(Clone)]
pub(super) struct Judge {
    pub attention: Attention,
    pub weights: Weights,
    lives: [i32; PLENTY_OF_LIFE as usize + 1],
    abilities: RefCell<FxHashMap<AbilityId, AbilityReading>>,
    cards: RefCell<FxHashMap<CardId, CardReading>>,
}

/// What to overlook in judging an imagined game.
#[derive(Clone, Copy, Default)]
pub(super) struct Outlook<'a> {
    /// Cards in hand that are taken for any cards at all.
    pub unseen: &'a [Entity],
    /// It has gone past the present turn. Mana left for instants then counts for nothing, or the bot would tap out now in
    /// order to have it later.
    pub is_later: bool,
}

/// One player's lands, and the mana that all their permanents make.
#[derive(Clone, Copy, Default)]
struct Supply {
    lands: usize,
    /// Its sources of mana that are untapped.
    untapped: i32,
    once: ManaTypes,
    twice: ManaTypes,
}

/// Whether a creature could attack any opponent, or block at all. The player stands in for their attackers.
fn could_fight(game: &Game<'_>, fighters: Fighters, creature: ObjectRef<'_>) -> bool {
    game.opponents(creature.controller()).any(|it| game.could_pair(fighters, (creature.entity(), it.entity())))
}

impl Judge {
    pub fn new(attention: Attention, weights: Weights) -> Self {
        let mut tenths = 0;
        let lives = std::array::from_fn(|life| {
            tenths += weights.life + 10 * weights.danger / (life as i32).max(1);
            tenths / 10
        });
        Self { attention, weights, lives, abilities: RefCell::default(), cards: RefCell::default() }
    }

    /// Takes over what a judge with the same weights has read.
    pub fn take_readings(&mut self, other: &mut Self) {
        (self.abilities, self.cards) = (other.abilities.take().into(), other.cards.take().into());
    }

    /// What it is worth to have so much life.
    pub fn life(&self, life: i32) -> i32 {
        match life {
            ..=0 => -2_000 + 20 * life.max(-1_000),
            _ => self.lives[life.min(PLENTY_OF_LIFE) as usize] + (life.min(10_000) - PLENTY_OF_LIFE).max(0),
        }
    }

    fn land(&self, earlier: usize) -> i32 {
        (self.weights.land - self.weights.later_land * earlier.min(100) as i32).max(self.weights.spare_land)
    }

    pub fn ability(&self, pool: &Pool, ability: AbilityId) -> AbilityReading {
        let read = || {
            AbilityReading::of(
                &self.weights,
                pool.origin(ability).map(|(card, _)| pool.card(card)),
                pool.ability(ability),
            )
        };
        *self.abilities.borrow_mut().entry(ability).or_insert_with(read)
    }

    /// A token, or a face-down object, has nothing to read.
    pub fn card(&self, game: &Game<'_>, object: ObjectRef<'_>) -> CardReading {
        let Some(card) = object.card().filter(|_| !object.is_face_down()) else { return CardReading::default() };
        *self.cards.borrow_mut().entry(card).or_insert_with(|| CardReading::of(&self.weights, game.pool().card(card)))
    }

    /// What a spell or an activation is for.
    pub fn role(&self, game: &Game<'_>, choice: Choice) -> Option<Role> {
        match choice {
            Choice::Cast { card, .. } => Some(self.card(game, game.object(card)).role),
            Choice::Activate { ability, .. } => Some(self.ability(game.pool(), ability).role),
            _ => None,
        }
    }

    /// What a spell or an activation gains after the present turn.
    pub fn promise(&self, game: &Game<'_>, choice: Choice) -> i32 {
        match choice {
            Choice::Cast { card, .. } => self.card(game, game.object(card)).promise,
            Choice::Activate { ability, .. } => self.ability(game.pool(), ability).promise,
            _ => 0,
        }
    }

    /// How far ahead a player is. A game that was stopped at the end of a turn is judged as it stands.
    pub fn position(&self, game: &Game<'_>, player: Player) -> i32 {
        self.position_in(game, player, Outlook::default())
    }

    /// Likewise, in an imagined game.
    pub fn position_in(&self, game: &Game<'_>, player: Player, outlook: Outlook<'_>) -> i32 {
        let lateness = game.turn().min(100_000) as i32;
        match game.outcome() {
            Some(Outcome::Won(winner)) => {
                if winner == player {
                    WIN - lateness
                } else {
                    lateness - WIN
                }
            }
            Some(Outcome::Draw) if game.players().len() == 2 => 0,
            _ if game.has_lost(player) => lateness - WIN,
            Some(Outcome::Exceeded(Limit::Turns)) | None => self.lead(game, player, outlook),
            Some(_) if game.opponents(player).count() > 1 => self.lead(game, player, outlook) - SHARED_DRAW,
            // An imagined turn is cut short early, so it may be a draw and may not.
            Some(Outcome::Exceeded(Limit::Work)) => self.lead(game, player, outlook).min(0),
            Some(_) => 0,
        }
    }

    /// A player's score, less that of their strongest opponent and part of each other's.
    fn lead(&self, game: &Game<'_>, player: Player, outlook: Outlook<'_>) -> i32 {
        self.attention.pay(4 * game.battlefield().len());
        let mut tokens = [0; MAX_SEATS];
        let mut scores = [0; MAX_SEATS];
        let mut supplies = [Supply::default(); MAX_SEATS];
        let mut fighters = SmallVec::<[(Player, Fighter); 16]>::new();
        for entity in game.battlefield().iter().copied().chain(game.phased_out()) {
            let side = game.object(entity).controller().index();
            let is_token = game.object(entity).card().is_none();
            if is_token && tokens[side] <= ENOUGH_TOKENS {
                let is_idle =
                    tokens[side] >= FEW_TOKENS && !could_fight(game, Fighters::Attackers, game.object(entity));
                tokens[side] += if is_idle { FEW_TOKENS } else { 1 };
            }
            if !is_token || tokens[side] <= ENOUGH_TOKENS {
                let (worth, fighter) = self.permanent(game, game.object(entity), &mut supplies[side]);
                scores[side] += worth;
                fighters.extend(fighter.map(|it| (game.object(entity).controller(), it)));
            }
        }
        for side in game.opponents(player).chain([player]) {
            let is_seen = |card: &Entity| game.knows(player, *card) && !outlook.unseen.contains(card);
            scores[side.index()] += self.resources(game, side, supplies[side.index()], !outlook.is_later, is_seen);
        }
        for emblem in game.emblems().iter().map(|&it| game.object(it)) {
            scores[emblem.controller().index()] += EMBLEM.0
                + EMBLEM.1 * emblem.abilities().map(|it| self.ability(game.pool(), it).worth.clamp(4, 60)).sum::<i32>();
        }
        game.extra_turns().iter().for_each(|player| scores[player.index()] += 150);
        for card in game.exile().iter().map(|&card| game.object(card)).filter(|it| it.counters().next().is_some()) {
            // Counters on an exiled card count down to its return.
            scores[card.owner().index()] += self.card(game, card).held + 20;
        }
        for card in game.exile().iter().map(|&card| game.object(card)) {
            // A card on an adventure, or a prepare spell, is as good as one in hand.
            card.castable_by().into_iter().for_each(|it| scores[it.index()] += self.card(game, card).held);
        }
        game.designations().for_each(|it| scores[game.object(it).owner().index()] += DESIGNATION);
        for card in game.command_zone().iter().map(|&card| game.object(card)).filter(|it| it.is_commander()) {
            let mut commanders = game.commanders().iter();
            let casts =
                commanders.find(|it| (it.owner, Some(it.card)) == (card.owner(), card.card())).map_or(0, |it| it.casts);
            scores[card.owner().index()] += (self.card(game, card).held - TAX.0 * casts.min(100)).max(TAX.1);
        }
        let others = game.opponents(player).map(|it| scores[it.index()]);
        let (strongest, all) = (others.clone().max().unwrap_or(0), others.sum::<i32>());
        let lead = scores[player.index()] - strongest - (all - strongest) * LESSER_OPPONENT / 100;
        (lead + self.race(game, player, &mut fighters)).clamp(-WIN / 2, WIN / 2)
    }

    /// What the coming attacks are worth to a player. The active player's creatures stay tapped until after the others'.
    fn race(&self, game: &Game<'_>, player: Player, fighters: &mut [(Player, Fighter)]) -> i32 {
        fighters.sort_by_key(|it| std::cmp::Reverse(it.1.damage()));
        let attack = |attacker: Player, defender: Player| {
            let of = |side| fighters.iter().filter(move |it| it.0 == side).map(|it| &it.1);
            let is_next = attacker != game.active_player();
            let attackers: SmallVec<[_; 8]> = of(attacker).filter(|it| it.can_attack && it.power > 0).collect();
            let guards = of(defender).filter(|it| it.can_block && !(is_next && game.object(it.entity).is_tapped()));
            let pressure =
                pressure(self, &attackers, &guards.collect::<SmallVec<[_; 8]>>(), game.life(defender).max(1));
            pressure * if is_next { self.weights.next_attack } else { self.weights.later_attack } / 100
        };
        let balance: i32 = game.opponents(player).map(|it| attack(player, it) - attack(it, player)).sum();
        balance / game.opponents(player).count().max(1) as i32
    }

    /// Life, library, hand and colors of mana.
    fn resources(
        &self,
        game: &Game<'_>,
        player: Player,
        mut supply: Supply,
        keeps_mana: bool,
        is_seen: impl Fn(&Entity) -> bool,
    ) -> i32 {
        let poison = game.object(player.entity()).counter("poison").clamp(0, 9);
        let library = game.library(player).len().min(1_000) as i32;
        let weights = &self.weights;
        let mut score = self.life(game.life(player).max(1)) + self.life(20 - 2 * poison);
        if let Some(damage) = game.commanders().iter().map(|it| it.damage_to(player)).max() {
            score += self.life((Commander::LETHAL_DAMAGE - damage).max(1)) / 2;
        }
        score += library - 600 / (library + 1);
        score += weights.color * (supply.once.bits().count_ones() + supply.twice.bits().count_ones()) as i32;
        let next_turn_mana = supply.lands as i32 + 1;
        let hand = game.hand(player).iter().filter(|it| is_seen(it)).map(|&card| game.object(card));
        let (unseen, has_land) =
            (game.hand(player).len() - hand.clone().count(), hand.clone().any(|it| it.types().contains(Types::LAND)));
        score += unseen.min(100) as i32 * weights.unseen
            + game.graveyard(player).len().min(MAX_BURIED) as i32 * weights.graveyard;
        score += if has_land { 0 } else { unseen.min(2) as i32 * self.land(supply.lands) * weights.hope_of_land / 100 };
        for card in hand.clone().filter(|it| it.types().contains(Types::LAND)) {
            // A land that enters tapped is best played while the mana can be spared.
            score +=
                self.land(supply.lands) * weights.held_land / 100 - 6 * i32::from(self.card(game, card).enters_tapped);
            supply.lands += 1;
        }
        let (mut reserve, mut backlog) = (0, 0);
        let mut spells: SmallVec<[_; 8]> =
            hand.filter(|it| !it.types().contains(Types::LAND)).map(|it| self.card(game, it)).collect();
        spells.sort_unstable_by_key(|it| (it.mana_value, it.held));
        for card in spells {
            backlog += card.mana_value.min(supply.lands as i32 + 1);
            let share = (weights.fresh - weights.decay * backlog / next_turn_mana).max(LEAST_SHARE);
            let has_colors = supply.once.contains(card.needs) && supply.twice.contains(card.needs_twice);
            score +=
                card.held * share / 100 - weights.lacking_land * (card.mana_value - supply.lands as i32).clamp(0, 4);
            score -= if has_colors { 0 } else { weights.lacking_color };
            if card.is_instant
                && has_colors
                && card.mana_value <= supply.untapped
                && player == game.active_player()
                && keeps_mana
            {
                reserve = reserve.max(if card.role == Role::Counter {
                    weights.reserve_for_counter
                } else {
                    weights.reserve_for_instant
                });
            }
        }
        let buried =
            game.graveyard(player).iter().rev().take(MAX_BURIED).map(|&card| self.card(game, game.object(card)));
        score
            + reserve
            + buried.filter(|it| it.works_from_graveyard).map(|it| it.held).sum::<i32>() * weights.buried / 100
    }

    /// What a permanent, a spell or a card is worth to whoever has it.
    pub fn worth(&self, game: &Game<'_>, entity: Entity) -> i32 {
        let object = game.object(entity);
        match object.zone() {
            Some(Zone::Battlefield) => self.permanent(game, object, &mut Supply { lands: 4, ..Supply::default() }).0,
            _ if object.types().contains(Types::LAND) => 50 + self.variety(game, entity),
            _ => 30 + self.card(game, object).worth.max(20 * self.card(game, object).mana_value),
        }
    }

    /// A creature, as combat sees it.
    pub fn fighter(&self, game: &Game<'_>, object: ObjectRef<'_>) -> Option<Fighter> {
        self.permanent(game, object, &mut Supply { lands: 4, ..Supply::default() }).1
    }

    /// A permanent's worth and, for a creature, how it fights.
    fn permanent(&self, game: &Game<'_>, object: ObjectRef<'_>, supply: &mut Supply) -> (i32, Option<Fighter>) {
        let mut is_unblockable = false;
        let (mut mana, mut from_mana, mut from_others) = (ManaTypes::empty(), 0, 0);
        for reading in object.abilities().map(|ability| self.ability(game.pool(), ability)) {
            mana |= reading.mana;
            is_unblockable |= reading.makes_unblockable;
            if reading.mana.is_empty() {
                from_others += reading.worth
            } else {
                from_mana = from_mana.max(reading.worth)
            }
        }
        supply.twice |= supply.once & mana;
        supply.once |= mana;
        supply.untapped += i32::from(!mana.is_empty() && !object.is_tapped());
        let types = object.types();
        let mut worth = from_others.min(160);
        if types.contains(Types::LAND) {
            worth = worth / 2 + if mana.is_empty() { 25 } else { self.land(supply.lands) };
            supply.lands += usize::from(!mana.is_empty());
        } else {
            worth += from_mana;
        }
        if !types.contains(Types::CREATURE) {
            return (self.noncreature(game, object, worth), None);
        }
        let mut fighter = Fighter::of(object);
        fighter.is_unblockable = is_unblockable;
        [fighter.can_attack, fighter.can_block] =
            [Fighters::Attackers, Fighters::Blockers].map(|it| could_fight(game, it, object));
        fighter.worth = worth + self.body(&fighter);
        // With vanishing or fading, its counters are the turns that it has left.
        if let Some((_, left)) = object.counters().find(|it| matches!(it.0, "time" | "fade")) {
            fighter.worth = fighter.worth * (left + 1).min(6) / 7;
        }
        (fighter.worth, Some(fighter))
    }

    /// What a permanent that is not a creature is worth, given what its abilities are.
    fn noncreature(&self, game: &Game<'_>, object: ObjectRef<'_>, mut worth: i32) -> i32 {
        let (weights, types) = (&self.weights, object.types());
        if types.contains(Types::PLANESWALKER) {
            return worth + weights.planeswalker + weights.loyalty * object.counter("loyalty").min(50);
        } else if types.contains(Types::BATTLE) {
            // It is worth what it will become, and more as that draws near.
            return worth + (90 - 12 * object.counter("defense").min(50)).max(10);
        }
        worth += weights.counter * object.counters().map(|(_, count)| count.min(20)).sum::<i32>();
        if types.contains(Types::LAND) {
            return worth;
        }
        // An unlocked door is worth more than the mana that opened it.
        worth += weights.level * ((object.gauge(Gauge::Level) - 1).clamp(0, 10) - object.locked_doors().count() as i32);
        let reading = self.card(game, object);
        match object.attached_to().map(|host| game.object(host)) {
            Some(host) if types.contains(Types::ENCHANTMENT) => {
                let is_on_enemy = host.entity().player().unwrap_or(host.owner()) != object.controller();
                let pinned = if reading.pins && host.types().contains(Types::CREATURE) {
                    weights.body(host.power(), host.toughness(), host.keywords())
                } else {
                    0
                };
                let worth =
                    worth.max(0) + 12 + 8 * reading.mana_value + pinned * if host.is_tapped() { 3 } else { 2 } / 4;
                if is_on_enemy == reading.is_curse { worth } else { -worth }
            }
            _ if object.is_token() && object.attached_to().is_none() => worth + weights.token,
            host => {
                worth
                    + weights.permanent
                    + weights.permanent_cost * reading.mana_value
                    + if host.is_some() { 6 } else { 0 }
            }
        }
    }

    /// What a creature is worth in combat.
    fn body(&self, fighter: &Fighter) -> i32 {
        let weights = &self.weights;
        let evasion = if fighter.is_unblockable { weights.unblockable * fighter.power.min(100) } else { 0 };
        let percent = match (fighter.can_attack, fighter.can_block) {
            (true, true) => 100,
            (true, false) => weights.attacker_only,
            (false, true) => weights.blocker_only,
            (false, false) => 10,
        };
        (weights.body(fighter.power, fighter.full_toughness, fighter.keywords) + evasion) * percent / 100
    }

    /// What a land is worth for making several colors.
    fn variety(&self, game: &Game<'_>, land: Entity) -> i32 {
        (self.card(game, game.object(land)).makes & ManaTypes::ANY_COLOR).bits().count_ones() as i32
    }

    /// How much a player wants to have a card soon, given the lands that they have.
    pub fn desire(&self, game: &Game<'_>, player: Player, card: Entity) -> i32 {
        let is_land = |entity: Entity| game.object(entity).types().contains(Types::LAND);
        let own =
            game.battlefield().iter().chain(game.hand(player)).filter(|&&it| game.object(it).controller() == player);
        let lands = own.filter(|&&it| it != card && is_land(it)).count();
        if is_land(card) {
            return self.land(lands) * 5 / 4 - 15 + self.variety(game, card);
        }
        let (reading, reach) = (self.card(game, game.object(card)), lands as i32 + 1);
        reading.held + self.weights.desire_cost * reading.mana_value.min(reach)
            - 2 * self.weights.desire_cost * (reading.mana_value - reach).max(0)
    }
}
