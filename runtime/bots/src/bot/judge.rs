//! How good a position is, in the points of [`reading`](super::reading).

use std::cell::RefCell;

use cardwright_engine::{
    AbilityId, CardId, Choice, Commander, Entity, Fighters, Game, Limit, MAX_SEATS, ObjectRef, Outcome, Player, Pool,
};
use cardwright_ir::{Keywords, ManaTypes, Types, Zone};
use rustc_hash::FxHashMap;

use super::reading::{AbilityReading, CardReading, Role};
use super::stamina::Attention;

/// More than any position in a game that goes on is worth.
pub(super) const WIN: i32 = 100_000_000;

/// What it is worth to be the monarch, or the like.
pub(super) const DESIGNATION: i32 = 120;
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

/// What a player's first land is worth, then the second, and so on. The last holds for all the rest.
const LANDS: [i32; 9] = [110, 110, 100, 90, 75, 55, 40, 28, 20];
/// What a keyword adds to a creature: so much, and so much more for each point of power.
const KEYWORDS: [(Keywords, i32, i32); 13] = [
    (Keywords::FLYING, 6, 11),
    (Keywords::FIRST_STRIKE, 6, 5),
    (Keywords::DOUBLE_STRIKE, 6, 20),
    (Keywords::VIGILANCE, 2, 4),
    (Keywords::REACH, 8, 0),
    (Keywords::TRAMPLE, 0, 4),
    (Keywords::MENACE, 2, 6),
    (Keywords::DEATHTOUCH, 32, 0),
    (Keywords::LIFELINK, 2, 8),
    (Keywords::HEXPROOF.union(Keywords::SHROUD), 10, 4),
    (Keywords::INDESTRUCTIBLE, 35, 5),
    (Keywords::INFECT, 4, 12),
    (Keywords::WITHER, 2, 3),
];

/// Values cards and positions. It remembers what it has read, so it serves one pool only.
#[derive(Clone)]
pub(super) struct Judge {
    pub attention: Attention,
    abilities: RefCell<FxHashMap<AbilityId, AbilityReading>>,
    cards: RefCell<FxHashMap<CardId, CardReading>>,
}

/// One player's lands, and the mana that all their permanents make.
#[derive(Clone, Copy, Default)]
struct Supply {
    lands: usize,
    once: ManaTypes,
    twice: ManaTypes,
}

/// Each point of life matters more than the one above it.
pub(super) fn life_worth(life: i32) -> i32 {
    const LOW: [i32; 13] = [0, 330, 410, 465, 505, 538, 565, 588, 608, 626, 642, 657, 671];
    match life {
        ..=0 => -2_000 + 20 * life.max(-1_000),
        1..=12 => LOW[life as usize],
        13..=20 => LOW[12] + 12 * (life - 12),
        _ => LOW[12] + 12 * 8 + 8 * (life.min(40) - 20) + (life.min(10_000) - 40).max(0),
    }
}

fn land_worth(earlier: usize) -> i32 {
    LANDS[earlier.min(LANDS.len() - 1)]
}

/// Whether a creature could attack any opponent, or block at all. The player stands in for their attackers.
fn could_fight(game: &Game<'_>, fighters: Fighters, creature: ObjectRef<'_>) -> bool {
    game.opponents(creature.controller()).any(|it| game.could_pair(fighters, (creature.entity(), it.entity())))
}

impl Judge {
    pub fn new(attention: Attention) -> Self {
        Self { attention, abilities: RefCell::default(), cards: RefCell::default() }
    }

    pub fn ability(&self, pool: &Pool, ability: AbilityId) -> AbilityReading {
        let read = || AbilityReading::of(pool.origin(ability).map(|(card, _)| pool.card(card)), pool.ability(ability));
        *self.abilities.borrow_mut().entry(ability).or_insert_with(read)
    }

    /// A token, or a face-down object, has nothing to read.
    pub fn card(&self, game: &Game<'_>, object: ObjectRef<'_>) -> CardReading {
        let Some(card) = object.card().filter(|_| !object.is_face_down()) else { return CardReading::default() };
        *self.cards.borrow_mut().entry(card).or_insert_with(|| CardReading::of(game.pool().card(card)))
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
            Some(Outcome::Exceeded(Limit::Turns)) | None => self.lead(game, player),
            Some(_) if game.opponents(player).count() > 1 => self.lead(game, player) - SHARED_DRAW,
            // An imagined turn is cut short early, so it may be a draw and may not.
            Some(Outcome::Exceeded(Limit::Work)) => self.lead(game, player).min(0),
            Some(_) => 0,
        }
    }

    /// A player's score, less that of their strongest opponent and part of each other's.
    fn lead(&self, game: &Game<'_>, player: Player) -> i32 {
        self.attention.pay(4 * game.battlefield().len());
        let mut tokens = [0; MAX_SEATS];
        let mut scores = [0; MAX_SEATS];
        let mut supplies = [Supply::default(); MAX_SEATS];
        for entity in game.battlefield().iter().copied().chain(game.phased_out()) {
            let side = game.object(entity).controller().index();
            let is_token = game.object(entity).card().is_none();
            if is_token && tokens[side] <= ENOUGH_TOKENS {
                let is_idle =
                    tokens[side] >= FEW_TOKENS && !could_fight(game, Fighters::Attackers, game.object(entity));
                tokens[side] += if is_idle { FEW_TOKENS } else { 1 };
            }
            if !is_token || tokens[side] <= ENOUGH_TOKENS {
                scores[side] += self.permanent(game, game.object(entity), &mut supplies[side]);
            }
        }
        for side in game.opponents(player).chain([player]) {
            scores[side.index()] += self.resources(game, side, supplies[side.index()]);
        }
        game.emblems().iter().for_each(|&emblem| scores[game.object(emblem).controller().index()] += 300);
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
        (scores[player.index()] - strongest - (all - strongest) * LESSER_OPPONENT / 100).clamp(-WIN / 2, WIN / 2)
    }

    /// Life, library, hand and colors of mana.
    fn resources(&self, game: &Game<'_>, player: Player, mut supply: Supply) -> i32 {
        let poison = game.object(player.entity()).counter("poison").clamp(0, 9);
        let library = game.library(player).len().min(1_000) as i32;
        let mut score = life_worth(game.life(player).max(1)) + life_worth(20 - 2 * poison);
        if let Some(damage) = game.commanders().iter().map(|it| it.damage_to(player)).max() {
            score += life_worth((Commander::LETHAL_DAMAGE - damage).max(1)) / 2;
        }
        score += 2 * library - 600 / (library + 1);
        score += 4 * (supply.once.bits().count_ones() + supply.twice.bits().count_ones()) as i32;
        for card in game.hand(player).iter().map(|&card| game.object(card)) {
            if card.types().contains(Types::LAND) {
                score += land_worth(supply.lands) / 2;
                supply.lands += 1;
            } else {
                let reading = self.card(game, card);
                score += reading.held - if supply.once.contains(reading.needs) { 0 } else { 6 };
            }
        }
        score
    }

    /// What a permanent, a spell or a card is worth to whoever has it.
    pub fn worth(&self, game: &Game<'_>, entity: Entity) -> i32 {
        let object = game.object(entity);
        match object.zone() {
            Some(Zone::Battlefield) => self.permanent(game, object, &mut Supply { lands: 4, ..Supply::default() }),
            _ => 50 + 20 * self.card(game, object).mana_value,
        }
    }

    fn permanent(&self, game: &Game<'_>, object: ObjectRef<'_>, supply: &mut Supply) -> i32 {
        let (mut mana, mut from_mana, mut from_others) = (ManaTypes::empty(), 0, 0);
        for reading in object.abilities().map(|ability| self.ability(game.pool(), ability)) {
            mana |= reading.mana;
            if reading.mana.is_empty() {
                from_others += reading.worth
            } else {
                from_mana = from_mana.max(reading.worth)
            }
        }
        supply.twice |= supply.once & mana;
        supply.once |= mana;
        let types = object.types();
        let mut worth = from_others.min(160);
        if types.contains(Types::LAND) {
            worth = worth / 2 + if mana.is_empty() { 25 } else { land_worth(supply.lands) };
            supply.lands += usize::from(!mana.is_empty());
        } else {
            worth += from_mana;
        }
        if types.contains(Types::CREATURE) {
            return worth + self.body(game, object);
        } else if types.contains(Types::PLANESWALKER) {
            return worth + 70 + 20 * object.counter("loyalty").min(50);
        } else if types.contains(Types::BATTLE) {
            // It is worth what it will become, and more as that draws near.
            return worth + (90 - 12 * object.counter("defense").min(50)).max(10);
        }
        worth += 6 * object.counters().map(|(_, count)| count.min(20)).sum::<i32>();
        if types.contains(Types::LAND) {
            return worth;
        }
        // An unlocked door is worth more than the mana that opened it.
        worth -= 40 * object.locked_doors().count() as i32;
        let reading = self.card(game, object);
        match object.attached_to().map(|host| game.object(host)) {
            Some(host) if types.contains(Types::ENCHANTMENT) => {
                let is_on_enemy = host.entity().player().unwrap_or(host.owner()) != object.controller();
                let pinned =
                    if reading.pins && host.types().contains(Types::CREATURE) { self.body(game, host) } else { 0 };
                let worth =
                    worth.max(0) + 12 + 8 * reading.mana_value + pinned * if host.is_tapped() { 3 } else { 2 } / 4;
                if is_on_enemy == reading.is_curse { worth } else { -worth }
            }
            host => worth + 45 + 14 * reading.mana_value + if host.is_some() { 6 } else { 0 },
        }
    }

    /// What a creature is worth in combat.
    fn body(&self, game: &Game<'_>, object: ObjectRef<'_>) -> i32 {
        let (power, toughness) = (object.power().clamp(0, 100), object.toughness().clamp(0, 100));
        let held = KEYWORDS.iter().filter(|(keywords, ..)| object.keywords().intersects(*keywords));
        let worth = 34 + 24 * power + 15 * toughness + held.map(|(_, flat, each)| flat + each * power).sum::<i32>();
        let percent =
            match (could_fight(game, Fighters::Attackers, object), could_fight(game, Fighters::Blockers, object)) {
                (true, true) => 100,
                (true, false) => 80,
                (false, true) => 65,
                (false, false) => 10,
            };
        // It will stay tapped through the other players' turns.
        let is_off_guard = object.is_tapped() && object.controller() == game.active_player();
        worth * percent / 100 - if is_off_guard { 5 } else { 0 }
    }

    /// How much a player wants to have a card soon, given the lands that they have.
    pub fn desire(&self, game: &Game<'_>, player: Player, card: Entity) -> i32 {
        let is_land = |entity: Entity| game.object(entity).types().contains(Types::LAND);
        let own =
            game.battlefield().iter().chain(game.hand(player)).filter(|&&it| game.object(it).controller() == player);
        let lands = own.filter(|&&it| it != card && is_land(it)).count();
        if is_land(card) {
            return land_worth(lands) * 5 / 4 - 15;
        }
        let (reading, reach) = (self.card(game, game.object(card)), lands as i32 + 1);
        reading.held + 8 * reading.mana_value.min(reach) - 16 * (reading.mana_value - reach).max(0)
    }
}
