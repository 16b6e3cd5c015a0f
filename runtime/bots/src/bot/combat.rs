//! A sketch of combat against one player, which knows sizes and keywords and is far quicker than the engine.

use std::cmp::Reverse;

use cardwright_engine::{Commander, Entity, Fighters, Game, ObjectRef, Pair, Player};
use cardwright_ir::{Keywords, Types};
use smallvec::{SmallVec, smallvec};

use super::judge::{DESIGNATION, Judge};

/// How many of the best blockers are planned for, which keeps a plan linear in the size of a crowd.
const MAX_BLOCKERS: usize = 64;
/// How many of them are tried two at a time.
const PAIRED: usize = 5;

#[derive(Clone, Copy)]
pub(super) struct Fighter {
    pub entity: Entity,
    pub power: i32,
    /// Less the damage that it has taken.
    toughness: i32,
    pub full_toughness: i32,
    pub keywords: Keywords,
    pub worth: i32,
    pub can_attack: bool,
    pub can_block: bool,
    pub is_unblockable: bool,
    /// For an attacking commander: the damage with which it alone makes the defender lose, and their life.
    finishing: Option<(i32, i32)>,
}

/// What comes of one attacker's combat.
#[derive(Clone, Copy, Default)]
pub(super) struct Clash {
    /// The worth of the attacker if it dies, less that of the blockers that do.
    pub defender_gain: i32,
    pub damage: i32,
    pub attacker_dies: bool,
    /// A bit for each of the blockers that dies.
    dead_blockers: u8,
}

/// Some creatures that could attack, and some that could block.
pub(super) struct Field<'j> {
    judge: &'j Judge,
    pub attackers: Vec<Fighter>,
    pub blockers: Vec<Fighter>,
    /// For each attacker in turn, whether each blocker can block it.
    reach: Vec<bool>,
    pub life: i32,
    /// What the defender loses with any damage at all: designations such as the monarch's go to whoever deals it.
    pub stake: i32,
}

/// The defender's best answer to an attack.
pub(super) struct Defense {
    /// For each attacker.
    pub gangs: SmallVec<[Gang; 8]>,
    /// The creatures of either side that die.
    pub dead: SmallVec<[Entity; 8]>,
    /// What the combat is worth to the defender.
    pub gain: i32,
    pub damage: i32,
}

/// The positions of one attacker's blockers.
type Gang = SmallVec<[usize; 2]>;

impl Fighter {
    /// Its size and keywords. The [`Judge`] fills in the rest.
    pub fn of(object: ObjectRef<'_>) -> Self {
        Self {
            entity: object.entity(),
            power: object.power().clamp(0, 10_000),
            toughness: object.toughness().saturating_sub(object.damage()).clamp(1, 10_000),
            full_toughness: object.toughness(),
            keywords: object.keywords(),
            worth: 0,
            can_attack: true,
            can_block: true,
            is_unblockable: false,
            finishing: None,
        }
    }

    pub fn seems_able_to_block(&self, attacker: &Self) -> bool {
        !attacker.is_unblockable && (!attacker.has(Keywords::FLYING) || self.has(Keywords::FLYING | Keywords::REACH))
    }

    pub fn has(&self, keywords: Keywords) -> bool {
        self.keywords.intersects(keywords)
    }

    fn strikes_first(&self) -> bool {
        self.has(Keywords::FIRST_STRIKE | Keywords::DOUBLE_STRIKE)
    }

    pub fn damage(&self) -> i32 {
        if self.has(Keywords::DOUBLE_STRIKE) { 2 * self.power } else { self.power }
    }

    /// Ten poison counters are as bad as twenty damage.
    fn harm_to_player(&self, damage: i32) -> i32 {
        let harm = if self.has(Keywords::INFECT) { 2 * damage } else { damage };
        self.finishing.filter(|&(enough, _)| damage >= enough).map_or(harm, |(_, life)| harm.max(life))
    }

    fn lethal_for(&self, victim: &Self) -> i32 {
        if self.has(Keywords::DEATHTOUCH) { 1 } else { victim.toughness }
    }

    fn falls_to<'a>(&self, foes: impl Iterator<Item = (&'a Self, i32)>) -> bool {
        let dealt = foes.map(|(foe, damage)| if damage >= foe.lethal_for(self) { self.toughness } else { damage });
        !self.has(Keywords::INDESTRUCTIBLE) && dealt.sum::<i32>() >= self.toughness
    }

    /// This creature attacks, and that one blocks it.
    #[inline]
    pub fn duel(&self, blocker: &Self) -> Clash {
        const INVOLVED: Keywords = Keywords::FIRST_STRIKE
            .union(Keywords::DOUBLE_STRIKE)
            .union(Keywords::DEATHTOUCH)
            .union(Keywords::INDESTRUCTIBLE);
        if self.has(INVOLVED | Keywords::TRAMPLE) || blocker.has(INVOLVED) {
            return self.clash(&[blocker]);
        }
        let (attacker_dies, blocker_dies) = (blocker.power >= self.toughness, self.power >= blocker.toughness);
        let defender_gain = i32::from(attacker_dies) * self.worth - i32::from(blocker_dies) * blocker.worth;
        Clash { defender_gain, damage: 0, attacker_dies, dead_blockers: blocker_dies.into() }
    }

    /// This creature attacks, and nothing blocks it.
    pub fn unblocked(&self) -> Clash {
        Clash { damage: self.harm_to_player(self.damage()), ..Clash::default() }
    }

    /// This creature attacks, and one or two block it, the more valuable first.
    fn clash(&self, blockers: &[&Self]) -> Clash {
        let first = blockers.iter().filter(|it| it.strikes_first()).map(|it| (*it, it.power));
        if !self.strikes_first() && self.falls_to(first) {
            return Clash { defender_gain: self.worth, attacker_dies: true, ..Clash::default() };
        }
        let (mut left, mut lost, mut are_all_dead) = (self.damage(), 0, true);
        let (mut strikers, mut dead_blockers) = ([None; 2], 0);
        for (position, &blocker) in blockers.iter().enumerate() {
            let is_lethal = left >= self.lethal_for(blocker);
            let dies = is_lethal && !blocker.has(Keywords::INDESTRUCTIBLE);
            left -= if is_lethal { self.lethal_for(blocker) } else { 0 };
            lost += if dies { blocker.worth } else { 0 };
            are_all_dead &= is_lethal;
            dead_blockers |= u8::from(dies) << position;
            if !(dies && self.strikes_first() && self.power >= self.lethal_for(blocker)) || blocker.strikes_first() {
                strikers[position] = Some((blocker, blocker.damage()));
            }
        }
        let gets_through = are_all_dead && self.has(Keywords::TRAMPLE);
        let attacker_dies = self.falls_to(strikers.into_iter().flatten());
        Clash {
            attacker_dies,
            dead_blockers,
            defender_gain: if attacker_dies { self.worth - lost } else { -lost },
            damage: if gets_through { self.harm_to_player(left) } else { 0 },
        }
    }
}

impl<'j> Field<'j> {
    pub fn new(
        judge: &'j Judge,
        game: &Game<'_>,
        mut attackers: Vec<Fighter>,
        mut blockers: Vec<Fighter>,
        defender: Player,
    ) -> Self {
        attackers.sort_by_key(|it| Reverse((it.damage(), it.worth)));
        blockers.sort_by_key(|it| Reverse(it.worth));
        blockers.truncate(MAX_BLOCKERS);
        let pairs = attackers.iter().flat_map(|attacker| blockers.iter().map(|it| (it.entity, attacker.entity)));
        let reach = pairs.map(|pair| game.could_pair(Fighters::Blockers, pair)).collect();
        let is_infected = attackers.iter().any(|it| it.has(Keywords::INFECT));
        let poison = if is_infected { game.object(defender.entity()).counter("poison").min(10) } else { -100 };
        let life = game.life(defender).clamp(1, 1_000_000).min(20 - 2 * poison);
        let attackers = against(game, attackers, defender, life);
        let held = game.designations().filter(|&it| game.object(it).owner() == defender);
        Self { judge, attackers, blockers, reach, life, stake: DESIGNATION * held.count() as i32 }
    }

    fn open(&self, attacker: usize, busy: &[bool]) -> impl Iterator<Item = usize> + Clone {
        let reach = &self.reach[attacker * self.blockers.len()..];
        (0..self.blockers.len()).filter(move |&blocker| reach[blocker] && !busy[blocker])
    }

    /// The gang, of one or two free blockers, that `rate` puts highest, if it beats no block at all.
    pub fn best_gang(&self, attacker: usize, busy: &[bool], rate: impl Fn(Clash) -> i32) -> Option<(Gang, Clash)> {
        let fighter = &self.attackers[attacker];
        let (mut best, mut to_beat) = (None, rate(fighter.unblocked()));
        let mut consider = |gang: &[usize]| {
            let clash = match *gang {
                [one, other] => fighter.clash(&[&self.blockers[one], &self.blockers[other]]),
                _ => fighter.duel(&self.blockers[gang[0]]),
            };
            // A second blocker must earn its place, and of equal blockers the cheapest is risked.
            let rating = rate(clash) - self.judge.weights.second_blocker * (gang.len() as i32 - 1);
            if rating > to_beat || rating == to_beat && best.is_some() {
                (best, to_beat) = (Some((Gang::from_slice(gang), clash)), rating);
            }
        };
        let open = self.open(attacker, busy);
        open.clone().filter(|_| !fighter.has(Keywords::MENACE)).for_each(|blocker| consider(&[blocker]));
        // A second blocker is for killing the attacker, unless it takes two to block at all or to stop its damage.
        let needs_two = fighter.has(Keywords::MENACE | Keywords::TRAMPLE);
        let is_useful = |one: usize, other: usize| {
            needs_two || self.blockers[one].damage() + self.blockers[other].damage() >= fighter.toughness
        };
        let paired: SmallVec<[usize; PAIRED]> = open.take(PAIRED).collect();
        for (position, &one) in paired.iter().enumerate() {
            paired[position + 1..]
                .iter()
                .filter(|&&other| is_useful(one, other))
                .for_each(|&other| consider(&[one, other]));
        }
        best
    }

    /// Blocks the attackers that are `sent`: first where it pays in creatures, then where life is short.
    pub fn defend(&self, sent: &[bool]) -> Defense {
        let mut busy: SmallVec<[bool; 16]> = smallvec![false; self.blockers.len()];
        let mut dead = SmallVec::new();
        let sent = (0..self.attackers.len()).filter(|&attacker| sent[attacker]);
        let mut gangs: SmallVec<[_; 8]> = smallvec![Gang::new(); self.attackers.len()];
        let mut damage: i32 = sent.clone().map(|it| self.attackers[it].unblocked().damage).sum();
        let mut gain = 0;
        // With more attackers than blockers and death near, each blocker must stop all that it can.
        let largest = sent.clone().take(self.blockers.len() / 2);
        let is_desperate = damage - largest.map(|it| self.attackers[it].damage()).sum::<i32>() >= self.life;
        for minds_life in [is_desperate, true] {
            for attacker in sent.clone() {
                if !gangs[attacker].is_empty() {
                    continue;
                }
                let others = damage - self.attackers[attacker].unblocked().damage;
                let rate = |clash: Clash| match self.life - others {
                    _ if !minds_life => clash.defender_gain - self.judge.weights.damage * clash.damage,
                    ..=0 => clash.defender_gain - 1_000 * clash.damage,
                    life => {
                        clash.defender_gain + self.judge.life(life - clash.damage) - self.forfeit(others + clash.damage)
                    }
                };
                if let Some((gang, clash)) = self.best_gang(attacker, &busy, rate) {
                    gang.iter().for_each(|&blocker| busy[blocker] = true);
                    let fallen = gang.iter().enumerate().filter(|(rank, _)| clash.dead_blockers >> rank & 1 == 1);
                    dead.extend(fallen.map(|(_, &blocker)| self.blockers[blocker].entity));
                    dead.extend(clash.attacker_dies.then_some(self.attackers[attacker].entity));
                    (gangs[attacker], damage, gain) = (gang, others + clash.damage, gain + clash.defender_gain);
                }
            }
        }
        gain += self.judge.life(self.life - damage) - self.judge.life(self.life) - self.forfeit(damage);
        Defense { gangs, dead, gain, damage }
    }

    fn forfeit(&self, damage: i32) -> i32 {
        if damage > 0 { self.stake } else { 0 }
    }
}

/// Some creatures as they would attack a player, whom a commander among them may finish by itself.
pub(super) fn against(game: &Game<'_>, mut fighters: Vec<Fighter>, defender: Player, life: i32) -> Vec<Fighter> {
    for fighter in &mut fighters {
        fighter.finishing = commander_damage_left(game, fighter.entity, defender).map(|enough| (enough, life));
    }
    fighters
}

/// How much more combat damage from a creature would make a player lose, if it is a commander (903.10a).
pub(super) fn commander_damage_left(game: &Game<'_>, creature: Entity, player: Player) -> Option<i32> {
    let object = game.object(creature);
    let is_it = |it: &&Commander| object.is_commander() && (it.owner, Some(it.card)) == (object.owner(), object.card());
    game.commanders().iter().find(is_it).map(|it| (Commander::LETHAL_DAMAGE - it.damage_to(player)).max(1))
}

pub(super) fn creatures(judge: &Judge, game: &Game<'_>, player: Player) -> Vec<Fighter> {
    let objects = game.battlefield().iter().map(|&entity| game.object(entity));
    let own = objects.filter(|it| it.types().contains(Types::CREATURE) && it.controller() == player);
    let mut own: Vec<_> = own.filter_map(|it| judge.fighter(game, it)).collect();
    own.sort_by_key(|it| Reverse(it.damage()));
    own
}

pub(super) fn untapped(game: &Game<'_>, fighters: &[Fighter]) -> Vec<Fighter> {
    fighters.iter().copied().filter(|it| !game.object(it.entity).is_tapped()).collect()
}

/// The blocks that a defending player should make, against the creatures that attack them or their planeswalkers.
pub(super) fn plan_blocks(judge: &Judge, game: &Game<'_>, defender: Player) -> Vec<Pair> {
    let attacks = || game.combat(Fighters::Attackers).filter(|pair| game.defending_player(pair.0) == Some(defender));
    let attackers = attacks().filter_map(|pair| judge.fighter(game, game.object(pair.0))).collect();
    let mut field = Field::new(judge, game, attackers, untapped(game, &creatures(judge, game, defender)), defender);
    let elsewhere = attacks().filter(|pair| pair.1 != defender.entity());
    field.life += elsewhere.map(|pair| game.object(pair.0).power().clamp(0, 10_000)).sum::<i32>();
    let gangs = field.defend(&vec![true; field.attackers.len()]).gangs;
    let blocks = field.attackers.iter().zip(gangs);
    blocks
        .flat_map(|(attacker, gang)| gang.into_iter().map(|it| (field.blockers[it].entity, attacker.entity)))
        .collect()
}
