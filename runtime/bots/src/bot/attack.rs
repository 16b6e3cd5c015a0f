//! Plans an attack: whom each creature goes for, and which stay home against those who could strike back.

use cardwright_engine::{Entity, Fighters, Game, Pair, Player};
use cardwright_ir::{Keywords, Types};
use smallvec::SmallVec;

use super::combat::{Defense, Field, Fighter, against, commander_damage_left, creatures, untapped};
use super::judge::Judge;
use super::race::pressure;

/// Beyond this many attackers, they are not reconsidered one by one.
const MAX_RECONSIDERED: usize = 12;
/// While other opponents remain, damage beyond a player's life counts only this far, as a margin against tricks.
const MARGIN: i32 = 2;
/// What a planeswalker's loyalty counter is worth beyond a point of its controller's life.
const POINT_OF_LOYALTY: i32 = 15;

/// For each attacker, the position of the front that it is sent to.
type Orders = Vec<Option<usize>>;

/// The fight with one opponent. Every front has the same attackers, in the same order.
struct Front<'j> {
    defender: Player,
    attack: Field<'j>,
    /// All their creatures, the strongest first.
    creatures: Vec<Fighter>,
    /// For each attacker, whether it can be sent here.
    is_open: Vec<bool>,
    /// The defender's planeswalkers and the attacker's battles that they protect, each with its loyalty or defense.
    walkers: Vec<(Entity, i32)>,
}

struct Campaign<'a> {
    judge: &'a Judge,
    game: &'a Game<'a>,
    /// In turn order. There is at least one.
    fronts: Vec<Front<'a>>,
    /// All the active player's creatures, the strongest first.
    creatures: Vec<Fighter>,
    /// For each attacker, whether it is goaded into attacking.
    is_compelled: Vec<bool>,
}

/// The attack that the active player should make, weighing what it wins against what it leaves unguarded.
pub(super) fn plan_attack(judge: &Judge, game: &Game<'_>) -> Vec<Pair> {
    let Some(campaign) = Campaign::new(judge, game) else { return Vec::new() };
    campaign.pairs(&campaign.best_orders())
}

/// That attack, and then the best few of those that differ from it in one creature, or that send all or none.
pub(super) fn plan_attacks(judge: &Judge, game: &Game<'_>, most: usize) -> Vec<Vec<Pair>> {
    let Some(campaign) = Campaign::new(judge, game) else { return vec![Vec::new()] };
    let best = campaign.best_orders();
    let mut others: Vec<Orders> = (0..campaign.fronts.len()).map(|front| campaign.start(front, true)).collect();
    others.push((0..best.len()).map(|attacker| campaign.choices(attacker).next().flatten()).collect());
    for attacker in (0..best.len()).take(MAX_RECONSIDERED) {
        others.extend(
            campaign.choices(attacker).map(|order| [&best[..attacker], &[order], &best[attacker + 1..]].concat()),
        );
    }
    others.sort();
    others.dedup();
    others.retain(|orders| *orders != best);
    // What the sketch leaves out mostly favors attacking.
    others.sort_by_cached_key(|orders| {
        -campaign.rate(orders) - judge.weights.boldness * orders.iter().flatten().count() as i32
    });
    [best].iter().chain(&others).take(most).map(|orders| campaign.pairs(orders)).collect()
}

/// Those of the active player's creatures that could attack an opponent now.
pub(super) fn ready_among(game: &Game<'_>, creatures: &[Fighter]) -> Vec<Fighter> {
    let is_ready = |it: &Fighter| it.can_attack && !game.object(it.entity).is_summoning_sick();
    untapped(game, creatures).into_iter().filter(is_ready).collect()
}

pub(super) fn can_attack(game: &Game<'_>, attacker: &Fighter, defender: Player) -> bool {
    game.could_pair(Fighters::Attackers, (attacker.entity, defender.entity()))
}

fn sent_to(orders: &Orders, front: usize) -> Vec<bool> {
    orders.iter().map(|&order| order == Some(front)).collect()
}

impl<'j> Front<'j> {
    fn new(judge: &'j Judge, game: &Game<'_>, defender: Player, ready: Vec<Fighter>) -> Self {
        let (player, theirs) = (game.active_player(), creatures(judge, game, defender));
        let attack = Field::new(judge, game, ready, untapped(game, &theirs), defender);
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
            creatures: against(game, theirs, player, game.life(player)),
            walkers: walkers.collect(),
        }
    }

    /// Sends enough at each planeswalker to destroy it, and the rest at the player. All go at a player whom they finish,
    /// and the first at one who has a designation to take.
    fn aim(&self, sent: &[bool]) -> Vec<Pair> {
        let mut walkers = self.walkers.clone();
        if !walkers.is_empty() && self.attack.defend(sent).damage >= self.attack.life {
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
    fn new(judge: &'a Judge, game: &'a Game<'a>) -> Option<Self> {
        let creatures = creatures(judge, game, game.active_player());
        let ready = ready_among(game, &creatures);
        let front = |defender| Front::new(judge, game, defender, ready.clone());
        let mut fronts: Vec<Front<'_>> = game.opponents(game.active_player()).map(front).collect();
        let attack = &fronts.first()?.attack;
        let goaders: Vec<_> = attack.attackers.iter().map(|it| game.object(it.entity).goaded_by()).collect();
        for (attacker, goaders) in goaders.iter().enumerate().filter(|it| !it.1.is_empty()) {
            // 701.15b
            if fronts.iter().any(|it| it.is_open[attacker] && !goaders.contains(&it.defender)) {
                fronts.iter_mut().for_each(|it| it.is_open[attacker] &= !goaders.contains(&it.defender));
            }
        }
        Some(Self { judge, game, fronts, creatures, is_compelled: goaders.iter().map(|it| !it.is_empty()).collect() })
    }

    fn pairs(&self, orders: &Orders) -> Vec<Pair> {
        self.fronts.iter().enumerate().flat_map(|(at, front)| front.aim(&sent_to(orders, at))).collect()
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

    /// What an attack wins, less what it leaves open to the replies, and with what it leaves for the next one.
    fn rate(&self, orders: &Orders) -> i32 {
        let (judge, weights) = (self.judge, &self.judge.weights);
        let (mut rating, mut life) = (0, self.game.life(self.game.active_player()).max(1));
        let (mut dead, mut away) = (SmallVec::<[Entity; 8]>::new(), SmallVec::<[Entity; 8]>::new());
        let mut survivors = SmallVec::<[_; 4]>::new();
        for (at, front) in self.fronts.iter().enumerate() {
            let sent = sent_to(orders, at);
            let defense = front.attack.defend(&sent);
            rating += self.gain(front, &sent, &defense);
            for (attacker, _) in front.attack.attackers.iter().zip(&sent).filter(|it| *it.1) {
                away.extend((!attacker.has(Keywords::VIGILANCE)).then_some(attacker.entity));
                let gained = if attacker.has(Keywords::LIFELINK) { attacker.damage() } else { 0 };
                rating += judge.life(life.saturating_add(gained)) - judge.life(life);
                life = life.saturating_add(gained);
            }
            survivors
                .extend((defense.damage < front.attack.life).then_some((front, front.attack.life - defense.damage)));
            dead.extend(defense.dead);
        }
        dead.sort_unstable();
        away.sort_unstable();
        let is_home =
            |it: &Fighter| away.binary_search(&it.entity).is_err() && !self.game.object(it.entity).is_tapped();
        let guards = alive(&self.creatures, &dead, |it| it.can_block && is_home(it));
        let raiders = alive(&self.creatures, &dead, |it| it.can_attack);
        let (mut worst, mut all, mut follow_up) = (0, 0, 0);
        for &(front, their_life) in &survivors {
            let reply = pressure(judge, &alive(&front.creatures, &dead, |it| it.can_attack), &guards, life);
            (worst, all) = (worst.max(reply), all + reply);
            follow_up = follow_up.max(pressure(
                judge,
                &raiders,
                &alive(&front.creatures, &dead, |it| it.can_block),
                their_life,
            ));
        }
        // The others have one another to attack too. Blocking does not tap, so the same guards meet each attack.
        rating + (follow_up * weights.follow_up - (worst + (all - worst) / 3) * weights.reply) / 100
    }

    /// What sending some attackers at one opponent wins.
    fn gain(&self, front: &Front<'_>, sent: &[bool], defense: &Defense) -> i32 {
        let (life, life_worth) = (front.attack.life, |life| self.judge.life(life));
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

/// Those that pass a test, and are not among the sorted `dead`.
fn alive<'f>(fighters: &'f [Fighter], dead: &[Entity], test: impl Fn(&Fighter) -> bool) -> SmallVec<[&'f Fighter; 8]> {
    fighters.iter().filter(|it| dead.binary_search(&it.entity).is_err() && test(it)).collect()
}
