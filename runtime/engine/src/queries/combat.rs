//! Who can attack or block (508.1, 509.1).

use cardwright_ir::{Keywords, Steps, Types};

use crate::floors::Position;
use crate::state::ids::Set;
use crate::state::illegal::{Legality, require};
use crate::state::masks::Concerns;
use crate::state::object::{Flags, Object};
use crate::{Entity, Event, Fighters, Illegal, Pair, Player};

impl<'p> Position<'p> {
    pub(crate) fn declarer(&self, fighters: Fighters) -> Player {
        let active = self.state.turn.active;
        if fighters == Fighters::Attackers { active } else { active.opponent() }
    }

    /// What can be attacked: the defending player, then their planeswalkers.
    pub(crate) fn defenders(&self) -> Set {
        let defending = self.state.turn.active.opponent();
        let is_walker =
            |&it: &Entity| self.record(it).has_type(Types::PLANESWALKER) && self.record(it).controller() == defending;
        let mut defenders = Set::new();
        defenders.push(defending.entity());
        if self.state.concerns.contains(Concerns::PLANESWALKERS) {
            self.state.battlefield.iter().copied().filter(is_walker).for_each(|walker| defenders.push(walker));
        }
        defenders
    }

    pub(crate) fn attackers(&self) -> impl Iterator<Item = Entity> {
        self.state.combat.attacks.iter().map(|pair| pair.0).filter(|&attacker| self.record(attacker).exists())
    }

    /// What the creatures of a declaration are paired with.
    pub(crate) fn counterparts(&self, fighters: Fighters) -> Set {
        match fighters {
            Fighters::Attackers => self.defenders(),
            Fighters::Blockers => self.attackers().collect(),
        }
    }

    pub(crate) fn pair_event(&self, fighters: Fighters, (creature, counterpart): Pair) -> Event {
        self.event(fighters.kind()).by(self.declarer(fighters)).of(creature).to(counterpart)
    }

    /// 508.1a, 509.1a
    pub(crate) fn can_fight(&self, fighters: Fighters, creature: Entity) -> Legality {
        let object = self.record(creature);
        require(object.has_type(Types::CREATURE) && object.is_permanent(), Illegal::NotACreature(creature))?;
        require(object.controller() == self.declarer(fighters), Illegal::NotYours(creature))?;
        require(!object.is(Flags::TAPPED), Illegal::Tapped(creature))
    }

    /// The restrictions on one pair that do not depend on the rest of the declaration.
    #[inline(always)]
    pub(crate) fn can_pair(&self, fighters: Fighters, pair: Pair) -> Legality {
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
        if !self.state.index.hooks.forbids.hears(fighters.kind()) {
            return Ok(());
        }
        self.permits_where(&self.pair_event(fighters, pair), None, |rules| !rules.contains(fighters.joint_rule()))
    }

    /// 506.3a, 506.3b
    pub(crate) fn could_join_attack(&self, object: &Object) -> bool {
        let turn = &self.state.turn;
        object.has_type(Types::CREATURE)
            && object.controller() == turn.active
            && Steps::COMBAT.contains(turn.step.set())
    }
}
