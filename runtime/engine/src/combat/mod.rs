//! Combat (506 to 511).

mod bands;
mod damage;
mod declaration;
mod puzzle;
mod search;

use cardwright_ir::{EventKind, Keywords, Steps, Types};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

pub(crate) use damage::Strike;
pub(crate) use declaration::Declaration;

use crate::events::Event;
use crate::ids::Set;
use crate::illegal::{Legality, require};
use crate::masks::{Concerns, Rules, Touch};
use crate::object::{Flags, Object};
use crate::{Entity, Game, Illegal, Player};

/// An attacker and what it attacks, or a blocker and what it blocks.
pub type Pair = (Entity, Entity);

/// Which of the two declarations of a combat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fighters {
    Attackers,
    Blockers,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Combat {
    /// A creature that has left the battlefield keeps its pairs, as last known information.
    pub attacks: SmallVec<[Pair; 4]>,
    pub blocks: SmallVec<[Pair; 4]>,
    pub bands: Vec<Set>,
    pub had_attackers: bool,
    pub blocks_declared: bool,
}

crate::storage::overwritable!(Combat { attacks, blocks, bands }, copying { had_attackers, blocks_declared });

impl Combat {
    pub fn defender_of(&self, attacker: Entity) -> Option<Entity> {
        self.attacks.iter().find(|pair| pair.0 == attacker).map(|pair| pair.1).filter(|&it| it != Entity::UNSTACKED)
    }
}

impl Fighters {
    fn kind(self) -> EventKind {
        match self {
            Self::Attackers => EventKind::Attack,
            Self::Blockers => EventKind::Block,
        }
    }

    /// The mark of a restriction that looks at the whole declaration.
    fn joint_rule(self) -> Rules {
        match self {
            Self::Attackers => Rules::JOINT_ATTACK,
            Self::Blockers => Rules::JOINT_BLOCK,
        }
    }
}

impl Game<'_> {
    fn declarer(&self, fighters: Fighters) -> Player {
        let active = self.world.turn.active;
        if fighters == Fighters::Attackers { active } else { active.opponent() }
    }

    /// What can be attacked: the defending player, then their planeswalkers.
    pub(crate) fn defenders(&self) -> Set {
        let defending = self.world.turn.active.opponent();
        let is_walker =
            |&it: &Entity| self.record(it).has_type(Types::PLANESWALKER) && self.record(it).controller() == defending;
        let mut defenders = Set::new();
        defenders.push(defending.entity());
        if self.world.concerns.contains(Concerns::PLANESWALKERS) {
            self.world.battlefield.iter().copied().filter(is_walker).for_each(|walker| defenders.push(walker));
        }
        defenders
    }

    pub(crate) fn attackers(&self) -> impl Iterator<Item = Entity> {
        self.world.combat.attacks.iter().map(|pair| pair.0).filter(|&attacker| self.record(attacker).exists())
    }

    /// What the creatures of a declaration are paired with.
    fn counterparts(&self, fighters: Fighters) -> Set {
        match fighters {
            Fighters::Attackers => self.defenders(),
            Fighters::Blockers => self.attackers().collect(),
        }
    }

    fn pair_event(&self, fighters: Fighters, (creature, counterpart): Pair) -> Event {
        self.event(fighters.kind()).by(self.declarer(fighters)).of(creature).to(counterpart)
    }

    /// 508.1a, 509.1a
    fn can_fight(&self, fighters: Fighters, creature: Entity) -> Legality {
        let object = self.record(creature);
        require(object.has_type(Types::CREATURE) && object.is_permanent(), Illegal::NotACreature(creature))?;
        require(object.controller() == self.declarer(fighters), Illegal::NotYours(creature))?;
        require(!object.is(Flags::TAPPED), Illegal::Tapped(creature))
    }

    /// The restrictions on one pair that do not depend on the rest of the declaration.
    #[inline]
    fn can_pair(&self, fighters: Fighters, pair: Pair) -> Legality {
        let (object, counterpart) = (self.record(pair.0), self.record(pair.1));
        let waives = |keyword| self.disregards_keyword(&self.pair_event(fighters, pair), keyword, None);
        match fighters {
            Fighters::Attackers => {
                require(!object.is_summoning_sick() || waives(Keywords::HASTE), Illegal::SummoningSick(pair.0))?;
                require(
                    !object.has(Keywords::DEFENDER) || waives(Keywords::DEFENDER),
                    Illegal::Keyword(pair.0, Keywords::DEFENDER),
                )?;
            }
            Fighters::Blockers => {
                let reaches = !counterpart.has(Keywords::FLYING) || object.has(Keywords::FLYING | Keywords::REACH);
                require(reaches || waives(Keywords::FLYING), Illegal::Keyword(pair.1, Keywords::FLYING))?;
                self.unprotected(pair.1, pair.0, None)?;
            }
        }
        if !self.world.index.hooks.forbids.hears(fighters.kind()) {
            return Ok(());
        }
        self.permits_where(&self.pair_event(fighters, pair), None, |rules| !rules.contains(fighters.joint_rule()))
    }

    /// Whether a creature could attack or block this counterpart in a later combat, were it untapped and not summoning
    /// sick then, and all else as it is now.
    pub fn could_pair(&self, fighters: Fighters, pair: Pair) -> bool {
        let is_alone = |rules: Rules| !rules.contains(fighters.joint_rule());
        match self.can_pair(fighters, pair) {
            Err(Illegal::SummoningSick(_)) => {
                !self.record(pair.0).has(Keywords::DEFENDER)
                    && self.permits_where(&self.pair_event(fighters, pair), None, is_alone).is_ok()
            }
            verdict => verdict.is_ok(),
        }
    }

    /// Puts the creatures of a declaration into combat.
    fn enlist(&mut self, fighters: Fighters, pairs: &[Pair]) {
        for &(creature, counterpart) in pairs {
            if fighters == Fighters::Attackers {
                self.world.object_mut(creature).flags |= Flags::ATTACKING;
                self.world.combat.attacks.push((creature, counterpart));
            } else {
                self.world.object_mut(creature).flags |= Flags::BLOCKING;
                self.world.object_mut(counterpart).flags |= Flags::BLOCKED;
                self.world.combat.blocks.push((creature, counterpart));
            }
        }
    }

    /// 506.3a, 506.3b
    pub(crate) fn could_join_attack(&self, object: &Object) -> bool {
        let turn = &self.world.turn;
        object.has_type(Types::CREATURE)
            && object.controller() == turn.active
            && Steps::COMBAT.contains(turn.step.set())
    }

    /// 508.4
    pub(crate) fn join_attack(&mut self, creature: Entity, defender: Entity) {
        self.enlist(Fighters::Attackers, &[(creature, defender)]);
        self.world.combat.had_attackers = true;
        self.world.touch(Touch::COMBAT);
    }

    /// 506.4
    pub(crate) fn remove_from_combat(&mut self, permanent: Entity) {
        let combat = &mut self.world.combat;
        combat.attacks.retain(|pair| pair.0 != permanent);
        combat.attacks.iter_mut().filter(|pair| pair.1 == permanent).for_each(|pair| pair.1 = Entity::UNSTACKED);
        combat.blocks.retain(|pair| pair.0 != permanent && pair.1 != permanent);
        self.world.object_mut(permanent).flags -= Flags::IN_COMBAT;
        self.world.touch(Touch::COMBAT);
    }

    /// 511.3
    pub(crate) fn end_combat(&mut self) {
        let world = &mut self.world;
        if std::mem::take(&mut world.combat.had_attackers) {
            // A blocker whose attacker was removed from combat has no pair.
            world.notable.iter().for_each(|permanent| world.objects[permanent.index()].flags -= Flags::IN_COMBAT);
            world.combat.attacks.clear();
            world.combat.blocks.clear();
            world.combat.bands.clear();
            world.combat.blocks_declared = false;
            world.touch(Touch::COMBAT);
        }
    }
}
