//! Attacks and blocks, for a caller that is planning them.

use cardwright_ir::Keywords;

use crate::procedures::Engine;
use crate::procedures::combat::constraints::Constraints;
use crate::state::illegal::{Legality, require};
use crate::state::masks::Rules;
use crate::{Choice, Entity, Fighters, Game, Illegal, Pair, Player, Purpose};

impl<'p> Game<'p> {
    /// Each creature that could be declared now, with what it could attack or block, other creatures' choices aside. The
    /// blockers are those of the player who is declaring them, or else of every defending player.
    pub fn possible_pairs(&self, fighters: Fighters) -> Vec<(Entity, Vec<Entity>)> {
        let mut pairs = Vec::new();
        for declarer in self.declarers(fighters) {
            let counterparts = self.engine.counterparts(fighters, declarer);
            for &creature in self.battlefield().iter().filter(|&&it| self.engine.can_fight(declarer, it).is_ok()) {
                let can_pair = |&it: &Entity| self.engine.can_pair(fighters, (creature, it)).is_ok();
                pairs.push((creature, counterparts.iter().copied().filter(can_pair).collect::<Vec<_>>()));
            }
        }
        pairs.retain(|(_, open)| !open.is_empty());
        pairs
    }

    /// The players whose declaration is meant.
    fn declarers(&self, fighters: Fighters) -> Vec<Player> {
        let active = self.active_player();
        match (fighters, self.decision().filter(|it| it.purpose == Purpose::Block)) {
            (Fighters::Attackers, _) => vec![active],
            (Fighters::Blockers, Some(decision)) => vec![decision.acting_for],
            (Fighters::Blockers, None) => self.engine.state.opponents(active).collect(),
        }
    }

    /// Whether a whole  declaration would be legal, if it were made now. The blocks are those of the player who is declaring
    /// them, or else of every defending player.
    pub fn check_declaration(&self, fighters: Fighters, pairs: &[Pair]) -> Legality {
        let (declarers, objects) = (self.declarers(fighters), &self.engine.state.objects.0);
        let declarer_of = |pair: &Pair| {
            let controller = objects.get(pair.0.index()).map(|it| it.controller());
            controller.filter(|it| declarers.contains(it)).or(declarers.first().copied())
        };
        declarers.iter().try_for_each(|&declarer| {
            let own: Vec<Pair> = pairs.iter().copied().filter(|pair| declarer_of(pair) == Some(declarer)).collect();
            self.check_declaration_by(declarer, fighters, &own)
        })
    }

    /// Likewise for one player's alone.
    pub fn check_declaration_by(&self, declarer: Player, fighters: Fighters, pairs: &[Pair]) -> Legality {
        let counterparts = self.engine.counterparts(fighters, declarer);
        let mut trial = Engine::clone(&self.engine);
        let constraints = Constraints::new(&mut trial, fighters, declarer);
        let mut filling = vec![None; constraints.slots.len()];
        for &(creature, counterpart) in pairs {
            require(
                creature.index().max(counterpart.index()) < self.engine.state.objects.0.len(),
                Illegal::NoSuchMove,
            )?;
            self.engine.can_fight(declarer, creature)?;
            let stranger = match fighters {
                Fighters::Attackers => Illegal::NotAttackable,
                Fighters::Blockers if self.object(counterpart).is_attacking() => Illegal::AttacksAnother,
                Fighters::Blockers => Illegal::NotAttacking,
            };
            require(counterparts.contains(&counterpart), stranger(counterpart))?;
            self.engine.can_pair(fighters, (creature, counterpart))?;
            let is_open = |&slot: &usize| {
                constraints.slots[slot].0 == creature
                    && filling[slot].is_none()
                    && !constraints.is_repeat(&filling, (slot, counterpart))
            };
            let slot = (0..filling.len()).find(is_open).ok_or(Illegal::Overcommitted(creature))?;
            filling[slot] = Some(counterpart);
        }
        constraints.check(&mut trial, &filling)
    }

    /// The pairs chosen so far in the declaration that is being made.
    pub fn declared_so_far(&self) -> Vec<Pair> {
        let Some(crate::procedures::Frame::Declaration(declaration)) = self.engine.control.frames.last() else {
            return Vec::new();
        };
        declaration.pairs_so_far()
    }

    /// During an `Attack` or `Block` decision, the option that comes nearest to a wanted declaration. Following it
    /// makes that declaration if it is legal, and otherwise a legal one that keeps what it can.
    pub fn answer_toward(&self, wanted: &[Pair]) -> Option<Choice> {
        let decision = self.decision().filter(|it| matches!(it.purpose, Purpose::Attack | Purpose::Block))?;
        let own = wanted.iter().filter(|pair| Some(pair.0) == decision.source).map(|pair| Choice::Entity(pair.1));
        own.chain([Choice::No]).find(|choice| decision.options.contains(choice)).or(decision.options.first().copied())
    }

    /// Whether a creature could attack or block this counterpart in a later combat, were it untapped and not summoning
    /// sick then, and all else as it is now.
    pub fn could_pair(&self, fighters: Fighters, pair: Pair) -> bool {
        let is_alone = |rules: Rules| !rules.contains(fighters.joint_rule());
        match self.engine.can_pair(fighters, pair) {
            Err(Illegal::SummoningSick(_)) => {
                !self.engine.record(pair.0).has(Keywords::DEFENDER)
                    && self.engine.permits_where(&self.engine.pair_event(fighters, pair), None, is_alone).is_ok()
            }
            verdict => verdict.is_ok(),
        }
    }
}
