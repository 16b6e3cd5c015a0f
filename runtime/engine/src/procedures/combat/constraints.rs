//! Declarations in which one creature's choice bears on another's (508.1c, 508.1d, 509.1b, 509.1c).

use cardwright_ir::{Keywords, Quantity, Static, Value};
use serde::{Deserialize, Serialize};

use super::search::Search;
use crate::procedures::Engine;
use crate::state::due::Due;
use crate::state::illegal::{Legality, require};
use crate::state::masks::Rules;
use crate::{Entity, Fighters, Illegal, Obstacle, Pair, Player};

/// A slot, and what its creature is paired with.
pub(crate) type Entry = (usize, Entity);

/// For each slot, what its creature is paired with, if anything.
pub(crate) type Filling = Vec<Option<Entity>>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Constraints {
    pub fighters: Fighters,
    declarer: Player,
    /// Each creature that could take part, with what it could be paired with. One that can block several attackers has
    /// several slots in a row.
    pub slots: Vec<(Entity, Vec<Entity>)>,
    /// Each is obeyed by any one of its entries.
    pub requirements: Vec<(Obstacle, Vec<Entry>)>,
    /// Each with the most creatures that can have one of its entries.
    pub limits: Vec<(Obstacle, Vec<Entry>, usize)>,
    /// Attackers, with the fewest and the most blockers they can have.
    pub bounds: Vec<(Entity, usize, usize)>,
    pub tolls: Vec<(Entry, Due)>,
    /// How many requirements a declaration must obey.
    needed: usize,
    /// A legal declaration that agrees with the choices so far.
    pub witness: Filling,
}

pub(crate) fn has(filling: &[Option<Entity>], &(slot, counterpart): &Entry) -> bool {
    filling[slot] == Some(counterpart)
}

impl<'p> Engine<'p> {
    /// Whether anything ties one creature's choice to another's.
    pub(crate) fn is_constrained(&self, fighters: Fighters) -> bool {
        self.has_rule(Rules::REQUIRE | Rules::LIMIT | Rules::TOLL | Rules::GOAD | fighters.joint_rule())
            || fighters == Fighters::Blockers
                && (self.has_rule(Rules::ADJUST) || self.attackers().any(|it| self.record(it).has(Keywords::MENACE)))
    }

    /// Whether the restrictions that look at a whole declaration, and have all of these marks, would allow `pairs` if
    /// `declared` were declared.
    pub(crate) fn check_together(
        &mut self,
        fighters: Fighters,
        pairs: &[Pair],
        declared: &[Pair],
        marks: Rules,
    ) -> Legality {
        if !self.state.index.hooks.rules.contains(marks) {
            return Ok(());
        }
        let combat = self.state.combat.clone();
        let flags: Vec<_> =
            declared.iter().flat_map(|pair| [pair.0, pair.1]).map(|it| (it, self.record(it).flags)).collect();
        self.enlist(fighters, declared);
        let verdict = pairs.iter().try_for_each(|&pair| {
            self.permits_where(&self.pair_event(fighters, pair), None, |rules| rules.contains(marks))
        });
        self.state_mut().combat = combat;
        flags.into_iter().for_each(|(entity, flags)| self.state_mut().object_mut(entity).flags = flags);
        verdict
    }
}

impl Constraints {
    pub fn new(game: &mut Engine<'_>, fighters: Fighters, declarer: Player) -> Self {
        let counterparts = game.counterparts(fighters, declarer);
        let mut slots = Vec::new();
        for &creature in game.state.battlefield.iter().filter(|&&it| game.can_fight(declarer, it).is_ok()) {
            let open: Vec<Entity> =
                counterparts.iter().copied().filter(|&it| game.can_pair(fighters, (creature, it)).is_ok()).collect();
            let most = if fighters == Fighters::Blockers { game.quantity(creature, Quantity::Blocks, 1) } else { 1 };
            slots.extend(std::iter::repeat_n((creature, open.clone()), open.len().min(most.max(0) as usize)));
        }
        let mut bounds = Vec::new();
        for &attacker in counterparts.iter().filter(|_| fighters == Fighters::Blockers) {
            let usual = 1 + i32::from(game.record(attacker).has(Keywords::MENACE));
            let fewest = game.quantity(attacker, Quantity::FewestBlockers, usual).max(1) as usize;
            let most = game.quantity(attacker, Quantity::MostBlockers, i32::MAX).max(0) as usize;
            if fewest > 1 || most < slots.len() {
                bounds.push((attacker, fewest, most));
            }
        }
        let witness = vec![None; slots.len()];
        let mut constraints = Self {
            fighters,
            declarer,
            slots,
            requirements: Vec::new(),
            limits: Vec::new(),
            bounds,
            tolls: Vec::new(),
            needed: 0,
            witness,
        };
        constraints.read_statements(game);
        if fighters == Fighters::Attackers && game.has_rule(Rules::GOAD) {
            constraints.read_goads(game);
        }
        if !constraints.requirements.is_empty() {
            constraints.witness = Search::most_obedient(&constraints, game);
            constraints.needed = constraints.obeyed(&constraints.witness);
        }
        constraints
    }

    fn read_statements(&mut self, game: &Engine<'_>) {
        for statement in game.statements(Rules::REQUIRE | Rules::LIMIT | Rules::TOLL, None) {
            let (Static::Require(pattern) | Static::Limit { pattern, .. } | Static::Toll { pattern, .. }) =
                statement.says
            else {
                continue;
            };
            if pattern.kind != self.fighters.kind() {
                continue;
            }
            let all =
                self.slots.iter().enumerate().flat_map(|(slot, (_, open))| open.iter().map(move |&it| (slot, it)));
            let covers = |&(slot, it): &Entry| {
                statement.covers(pattern, &game.pair_event(self.fighters, (self.slots[slot].0, it)))
            };
            let mut entries: Vec<Entry> = all.filter(covers).collect();
            let obstacle = statement.active.into();
            match statement.says {
                Static::Limit { most, .. } => self.limits.push((obstacle, entries, statement.scope.count(most))),
                Static::Toll { cost, times, .. } => self.tolls.extend(entries.into_iter().map(|entry| {
                    let mut due = Due::default();
                    let scope = statement.scope.affecting(self.slots[entry.0].0);
                    due.add(&Due::of(cost, scope.amount(&Value::X)), scope.amount(times));
                    (entry, due)
                })),
                _ => {
                    let obliged =
                        |entry: &Entry| if pattern.subject.is_some() { self.slots[entry.0].0 } else { entry.1 };
                    entries.sort_by_key(obliged);
                    let groups = entries.chunk_by(|a, b| obliged(a) == obliged(b));
                    self.requirements.extend(groups.map(|group| (obstacle, group.to_vec())));
                }
            }
        }
        self.tolls.retain(|(_, due)| !due.is_nothing());
    }

    /// Each player who has goaded a creature adds two requirements, however often they did (701.15b to 701.15d).
    fn read_goads(&mut self, game: &Engine<'_>) {
        for (slot, (creature, open)) in self.slots.iter().enumerate() {
            let mut goaders = 0;
            for statement in game.goads_on(*creature) {
                let (goader, obstacle) = (statement.scope.you, statement.active.into());
                if goaders & goader.bit() == 0 {
                    let any = open.iter().map(|&defender| (slot, defender));
                    let elsewhere = any.clone().filter(|entry| entry.1.player().is_some_and(|it| it != goader));
                    self.requirements.extend([(obstacle, elsewhere.collect()), (obstacle, any.collect())]);
                }
                goaders |= goader.bit();
            }
        }
        self.requirements.retain(|(_, entries)| !entries.is_empty());
    }

    pub fn pairs(&self, filling: &[Option<Entity>]) -> Vec<Pair> {
        self.slots
            .iter()
            .zip(filling)
            .filter_map(|((creature, _), counterpart)| Some((*creature, (*counterpart)?)))
            .collect()
    }

    pub fn obeyed(&self, filling: &[Option<Entity>]) -> usize {
        self.requirements.iter().filter(|(_, entries)| entries.iter().any(|entry| has(filling, entry))).count()
    }

    pub fn toll(&self, filling: &[Option<Entity>]) -> Due {
        let mut total = Due::default();
        self.tolls.iter().filter(|(entry, _)| has(filling, entry)).for_each(|(_, due)| total.add(due, 1));
        total
    }

    pub fn blockers_of(filling: &[Option<Entity>], attacker: Entity) -> usize {
        filling.iter().filter(|&&it| it == Some(attacker)).count()
    }

    /// How many creatures have one of these entries.
    pub fn creatures_with(&self, entries: &[Entry], filling: &[Option<Entity>]) -> usize {
        let mut creatures: Vec<Entity> =
            entries.iter().filter(|entry| has(filling, entry)).map(|entry| self.slots[entry.0].0).collect();
        creatures.dedup();
        creatures.len()
    }

    /// Whether a slot is a creature's second or later.
    pub fn is_amid_creature(&self, slot: usize) -> bool {
        slot > 0 && self.slots.get(slot).is_some_and(|it| it.0 == self.slots[slot - 1].0)
    }

    /// The restrictions that adding creatures cannot mend.
    pub fn check_excess(&self, game: &Engine<'_>, filling: &[Option<Entity>]) -> Legality {
        for (obstacle, entries, most) in &self.limits {
            require(self.creatures_with(entries, filling) <= *most, Illegal::Forbidden(*obstacle))?;
        }
        for &(attacker, fewest, most) in &self.bounds {
            require(Self::blockers_of(filling, attacker) <= most, Illegal::Blockers { attacker, fewest, most })?;
        }
        let toll = self.toll(filling);
        if toll.is_nothing() {
            return Ok(());
        }
        // Attackers are tapped before their tolls are paid (508.1f).
        let taps = |creature: &Entity| {
            self.fighters == Fighters::Attackers && !game.record(*creature).has(Keywords::VIGILANCE)
        };
        let tapped: Vec<Entity> = self.pairs(filling).into_iter().map(|pair| pair.0).filter(taps).collect();
        require(game.can_afford(self.declarer, &toll, &tapped), Illegal::Mana)
    }

    /// The attackers that have some blockers but too few, each with how many more it needs.
    pub fn shortfalls(&self, filling: &[Option<Entity>]) -> Vec<(usize, usize)> {
        let counts = self
            .bounds
            .iter()
            .enumerate()
            .map(|(at, &(attacker, fewest, _))| (at, Self::blockers_of(filling, attacker), fewest));
        counts
            .filter(|&(_, count, fewest)| count > 0 && count < fewest)
            .map(|(at, count, fewest)| (at, fewest - count))
            .collect()
    }

    /// The restrictions that only a whole declaration can be judged by.
    pub fn check_whole(&self, game: &mut Engine<'_>, filling: &[Option<Entity>]) -> Legality {
        if let Some(&(at, _)) = self.shortfalls(filling).first() {
            let (attacker, fewest, most) = self.bounds[at];
            return Err(Illegal::Blockers { attacker, fewest, most });
        }
        let pairs = self.pairs(filling);
        game.check_together(self.fighters, &pairs, &pairs, self.fighters.joint_rule())
    }

    pub fn check(&self, game: &mut Engine<'_>, filling: &[Option<Entity>]) -> Legality {
        self.check_excess(game, filling)?;
        self.check_whole(game, filling)?;
        let is_missed = |(_, entries): &&(Obstacle, Vec<Entry>)| {
            entries.iter().any(|entry| has(&self.witness, entry)) && !entries.iter().any(|entry| has(filling, entry))
        };
        let missed = self.requirements.iter().find(is_missed).filter(|_| self.obeyed(filling) < self.needed);
        missed.map_or(Ok(()), |&(obstacle, _)| Err(Illegal::Requirement(obstacle)))
    }

    /// Whether an earlier slot of the same creature has this counterpart already.
    pub fn is_repeat(&self, filling: &[Option<Entity>], (slot, counterpart): Entry) -> bool {
        let earlier = (0..slot).rev().take_while(|&other| self.slots[other].0 == self.slots[slot].0);
        earlier.into_iter().any(|other| filling[other].is_none_or(|taken| taken == counterpart))
    }

    /// A legal declaration that keeps the witness's choices before a slot, and makes this choice there.
    pub fn completion(&self, game: &mut Engine<'_>, slot: usize, choice: Option<Entity>) -> Option<Filling> {
        if self.witness[slot] == choice {
            return Some(self.witness.clone());
        } else if choice.is_some_and(|counterpart| self.is_repeat(&self.witness, (slot, counterpart))) {
            return None;
        }
        let mut filling = self.witness.clone();
        filling[slot] = choice;
        filling[slot + 1..].fill(None);
        Search::new(self, self.needed, false).complete(game, &mut filling, slot + 1).then_some(filling)
    }
}
