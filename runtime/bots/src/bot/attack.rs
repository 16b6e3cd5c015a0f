//! Plans an attack: whom each creature goes for, and which stay home against those who could strike back.

use cardwright_engine::{Entity, Fighters, Game, Pair, Player};
use cardwright_ir::{Keywords, Types};
use smallvec::SmallVec;

use super::combat::{Field, Fighter, commander_damage_left, creatures, untapped};
use super::judge::{Judge, life_worth};

/// Beyond this many attackers, they are not reconsidered one by one.
const MAX_RECONSIDERED: usize = 12;
/// While other opponents remain, damage beyond a player's life counts only this far, as a margin against tricks.
const MARGIN: i32 = 2;
/// What a planeswalker's loyalty counter is worth beyond a point of its controller's life.
const POINT_OF_LOYALTY: i32 = 15;

/// For each attacker, the position of the front that it is sent to.
type Orders = Vec<Option<usize>>;

/// The fight with one opponent. Every front has the same attackers, in the same order.
struct Front {
    defender: Player,
    attack: Field,
    /// Their attack on the active player, in their next turn.
    reply: Field,
    /// For each attacker, whether it can be sent here.
    is_open: Vec<bool>,
    /// The defender's planeswalkers and the attacker's battles that they protect, each with its loyalty or defense.
    walkers: Vec<(Entity, i32)>,
}

struct Campaign<'a> {
    game: &'a Game<'a>,
    /// In turn order. There is at least one.
    fronts: Vec<Front>,
    /// For each attacker, the position among the replies' blockers that it leaves empty by attacking.
    homes: Vec<Option<usize>>,
    /// For each attacker, whether it is goaded into attacking.
    is_compelled: Vec<bool>,
}

/// The attack that the active player should make, weighing what it wins against what it leaves unguarded.
pub(super) fn plan_attack(judge: &Judge, game: &Game<'_>) -> Vec<Pair> {
    let Some(campaign) = Campaign::new(judge, game) else { return Vec::new() };
    let orders = campaign.best_orders();
    (0..campaign.fronts.len()).flat_map(|at| campaign.fronts[at].aim(&sent_to(&orders, at))).collect()
}

/// The active player's creatures that could attack an opponent now, and all their untapped ones.
pub(super) fn ready_creatures(judge: &Judge, game: &Game<'_>) -> (Vec<Fighter>, Vec<Fighter>) {
    let player = game.active_player();
    let own = untapped(game, &creatures(judge, game, player));
    let is_ready = |it: &Fighter| {
        !game.object(it.entity).is_summoning_sick() && game.opponents(player).any(|foe| can_attack(game, it, foe))
    };
    (own.iter().copied().filter(is_ready).collect(), own)
}

pub(super) fn can_attack(game: &Game<'_>, attacker: &Fighter, defender: Player) -> bool {
    game.could_pair(Fighters::Attackers, (attacker.entity, defender.entity()))
}

fn sent_to(orders: &Orders, front: usize) -> Vec<bool> {
    orders.iter().map(|&order| order == Some(front)).collect()
}

impl Front {
    fn new(judge: &Judge, game: &Game<'_>, defender: Player, ready: Vec<Fighter>, own: Vec<Fighter>) -> Self {
        let (player, mut theirs) = (game.active_player(), creatures(judge, game, defender));
        let attack = Field::new(game, ready, untapped(game, &theirs), defender);
        theirs.retain(|it| can_attack(game, it, player));
        let objects = game.battlefield().iter().map(|&entity| game.object(entity));
        let walkers = objects.filter_map(|it| match it.protector() {
            Some(protector) => {
                ((protector, it.controller()) == (defender, player)).then(|| (it.entity(), it.counter("defense")))
            }
            None => (it.types().contains(Types::PLANESWALKER) && it.controller() == defender)
                .then(|| (it.entity(), it.counter("loyalty"))),
        });
        Self {
            defender,
            is_open: attack.attackers.iter().map(|it| can_attack(game, it, defender)).collect(),
            attack,
            reply: Field::new(game, theirs, own, player),
            walkers: walkers.collect(),
        }
    }

    fn is_lethal(&self, gain: i32) -> bool {
        gain >= life_worth(self.attack.life) - life_worth(0) / 2
    }

    /// Sends enough at each planeswalker to destroy it, and the rest at the player. All go at a player whom they finish,
    /// and the first at one who has a designation to take.
    fn aim(&self, sent: &[bool]) -> Vec<Pair> {
        let mut walkers = self.walkers.clone();
        if !walkers.is_empty() && self.is_lethal(-self.attack.defend(sent).gain) {
            walkers.clear();
        }
        let chosen = self.attack.attackers.iter().zip(sent).filter_map(|(it, &is_sent)| is_sent.then_some(it));
        let aim = |(rank, attacker): (usize, &Fighter)| match walkers.iter_mut().find(|(_, loyalty)| *loyalty > 0) {
            Some((walker, loyalty)) if rank > 0 || self.attack.stake == 0 => {
                *loyalty -= attacker.damage();
                (attacker.entity, *walker)
            }
            _ => (attacker.entity, self.defender.entity()),
        };
        chosen.enumerate().map(aim).collect()
    }
}

impl<'a> Campaign<'a> {
    fn new(judge: &Judge, game: &'a Game<'a>) -> Option<Self> {
        let (ready, own) = ready_creatures(judge, game);
        let front = |defender| Front::new(judge, game, defender, ready.clone(), own.clone());
        let mut fronts: Vec<Front> = game.opponents(game.active_player()).map(front).collect();
        let Front { attack, reply, .. } = fronts.first()?;
        let place_at_home = |it: &Fighter| reply.blockers.iter().position(|guard| guard.entity == it.entity);
        let homes =
            attack.attackers.iter().map(|it| place_at_home(it).filter(|_| !it.has(Keywords::VIGILANCE))).collect();
        let goaders: Vec<_> = attack.attackers.iter().map(|it| game.object(it.entity).goaded_by()).collect();
        for (attacker, goaders) in goaders.iter().enumerate().filter(|it| !it.1.is_empty()) {
            // 701.15b
            if fronts.iter().any(|it| it.is_open[attacker] && !goaders.contains(&it.defender)) {
                fronts.iter_mut().for_each(|it| it.is_open[attacker] &= !goaders.contains(&it.defender));
            }
        }
        Some(Self { game, fronts, homes, is_compelled: goaders.iter().map(|it| !it.is_empty()).collect() })
    }

    /// Starts from the best attack on one player, with all or with those that no block deters, and then reconsiders
    /// the attackers one by one.
    fn best_orders(&self) -> Orders {
        let starts = (0..self.fronts.len()).flat_map(|front| [self.start(front, false), self.start(front, true)]);
        let rated = starts.map(|orders| (self.rate(&orders), orders));
        let (mut best, mut orders) = rated.reduce(|best, it| if it.0 > best.0 { it } else { best }).unwrap_or_default();
        for attacker in (0..orders.len()).rev().take(MAX_RECONSIDERED) {
            let (first, is_harmless) = (orders[attacker], self.fronts[0].attack.attackers[attacker].power == 0);
            for order in self.choices(attacker).filter(|&order| order != first) {
                let before = std::mem::replace(&mut orders[attacker], order);
                match self.rate(&orders) {
                    rating if rating > best || rating == best && is_harmless && order.is_none() => best = rating,
                    _ => orders[attacker] = before,
                }
            }
        }
        orders
    }

    /// What an attacker could be told, staying home first.
    fn choices(&self, attacker: usize) -> impl Iterator<Item = Option<usize>> {
        let fronts = (0..self.fronts.len()).filter(move |&front| self.fronts[front].is_open[attacker]);
        (!self.is_compelled[attacker]).then_some(None).into_iter().chain(fronts.map(Some))
    }

    fn start(&self, front: usize, is_all_in: bool) -> Orders {
        let Front { attack, is_open, .. } = &self.fronts[front];
        let free = vec![false; attack.blockers.len()];
        let is_safe = |attacker| attack.best_gang(attacker, &free, |clash| clash.defender_gain).is_none();
        let order = |attacker: usize| match is_open[attacker] && (is_all_in || is_safe(attacker)) {
            true => Some(front),
            false => self.choices(attacker).next().flatten(),
        };
        (0..is_open.len()).map(order).collect()
    }

    fn rate(&self, orders: &Orders) -> i32 {
        let (mut rating, mut survivors) = (0, SmallVec::<[&Field; 4]>::new());
        for (at, front) in self.fronts.iter().enumerate() {
            let gain = if orders.contains(&Some(at)) { self.gain(front, &sent_to(orders, at)) } else { 0 };
            rating += gain;
            survivors.extend((!front.is_lethal(gain)).then_some(&front.reply));
        }
        let mut away = vec![false; self.fronts[0].reply.blockers.len()];
        self.homes.iter().zip(orders).filter_map(|(home, order)| order.and(*home)).for_each(|it| away[it] = true);
        rating - threat(&survivors, away) * 4 / 5
    }

    /// What sending some attackers at one opponent wins.
    fn gain(&self, front: &Front, sent: &[bool]) -> i32 {
        let (defense, life) = (front.attack.defend(sent), front.attack.life);
        let mut gain = -defense.gain;
        if defense.damage < life {
            let attackers = front.attack.attackers.iter().zip(sent).zip(&defense.gangs);
            for ((attacker, _), _) in attackers.filter(|((_, is_sent), gang)| **is_sent && gang.is_empty()) {
                if let Some(left) = commander_damage_left(self.game, attacker.entity, front.defender) {
                    gain += (life_worth(left) - life_worth((left - attacker.damage()).max(1))) / 2;
                }
            }
        }
        if self.fronts.len() > 1 {
            let loyalty: i32 = front.walkers.iter().map(|it| it.1.clamp(0, 100)).sum();
            gain += POINT_OF_LOYALTY * defense.damage.min(loyalty);
            gain -= life_worth((life - defense.damage).max(-MARGIN)) - life_worth(life - defense.damage);
        }
        gain
    }
}

/// What the opponents' next attacks could cost: the worst one, and part of what the others would add, for they have one
/// another to attack too. Blocking does not tap, so the same guards meet each attack.
fn threat(replies: &[&Field], away: Vec<bool>) -> i32 {
    match replies {
        [] => 0,
        [only] => only.threat(away, only.life).0,
        [first, ..] => {
            let worst = replies.iter().map(|it| it.threat(away.clone(), it.life).0).max().unwrap_or(0);
            let (mut life, mut total) = (first.life, 0);
            for reply in replies {
                if life > 0 {
                    let (loss, damage) = reply.threat(away.clone(), life);
                    (life, total) = (life - damage, total + loss);
                }
            }
            worst + (total - worst).max(0) / 3
        }
    }
}
