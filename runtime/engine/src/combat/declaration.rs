//! Declares attackers or blockers, a creature at a time. Only choices that lead to a legal declaration are offered.

use cardwright_ir::{EventKind, Keywords, Types};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::puzzle::Puzzle;
use super::{Fighters, Pair};
use crate::decision::Question;
use crate::events::Events;
use crate::game::{Flow, Frame, Task};
use crate::ids::Set;
use crate::illegal::{Legality, require};
use crate::mana::{Due, Payment};
use crate::masks::{Rules, Touch};
use crate::object::Flags;
use crate::world::World;
use crate::{Choice, Entity, Game, Illegal, Purpose};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Stage {
    Choose,
    /// This many attackers have had the chance to form a band.
    Band(usize),
    Pay,
    Paid,
    Enlist,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Declaration {
    fighters: Fighters,
    creatures: SmallVec<[Entity; 8]>,
    counterparts: Set,
    /// The next creature or, with a puzzle, the next slot.
    next: usize,
    /// The keywords, of those that bear on blocking, of the creature whose options were listed last.
    listed_for: Option<Keywords>,
    pairs: SmallVec<[Pair; 4]>,
    puzzle: Option<Box<Puzzle>>,
    toll: Due,
    /// The game before a toll is paid, in case it is not (733.1).
    checkpoint: Option<Box<World>>,
    stage: Stage,
}

fn counterpart_of(choice: Choice) -> Option<Entity> {
    if let Choice::Entity(counterpart) = choice { Some(counterpart) } else { None }
}

impl Declaration {
    /// There is none to make if no creature can attack.
    pub fn new(game: &mut Game<'_>, fighters: Fighters) -> Option<Self> {
        game.refresh();
        let declarer = game.declarer(fighters);
        let mut creatures = SmallVec::new();
        for &permanent in &game.world.notable {
            let object = game.record(permanent);
            if object.has_type(Types::CREATURE) && object.controller() == declarer && !object.is(Flags::TAPPED) {
                creatures.push(permanent);
            }
        }
        if creatures.is_empty() && fighters == Fighters::Attackers {
            return None;
        }
        let puzzle = game.is_puzzle(fighters).then(|| Box::new(Puzzle::new(game, fighters)));
        let (counterparts, pairs, toll) = (game.counterparts(fighters), SmallVec::new(), Due::default());
        Some(Self {
            fighters,
            creatures,
            counterparts,
            next: 0,
            listed_for: None,
            pairs,
            puzzle,
            toll,
            checkpoint: None,
            stage: Stage::Choose,
        })
    }

    fn question(&self, game: &Game<'_>, creature: Entity) -> Question {
        let purpose = if self.fighters == Fighters::Attackers { Purpose::Attack } else { Purpose::Block };
        Question::new(game.declarer(self.fighters), purpose).about(creature)
    }

    fn stage_after_choosing(&self) -> Stage {
        if self.fighters == Fighters::Attackers { Stage::Band(0) } else { Stage::Pay }
    }

    fn choose_freely(&mut self, game: &mut Game<'_>) -> Flow<()> {
        while let Some(&creature) = self.creatures.get(self.next) {
            let list = |game: &Game<'_>, options: &mut Vec<Choice>| {
                options.push(Choice::No);
                let open = self.counterparts.iter().filter(|&&it| game.can_pair(self.fighters, (creature, it)).is_ok());
                open.for_each(|&counterpart| options.push(Choice::Entity(counterpart)));
            };
            let question = self.question(game, creature);
            let ways = game.record(creature).traits.keywords & (Keywords::FLYING | Keywords::REACH);
            if game.control.answer.is_none()
                && self.listed_for.replace(ways) == Some(ways)
                && game.can_reuse_blocks(self.fighters)
            {
                return Err(game.pause_for(question));
            }
            if let Choice::Entity(counterpart) = game.ask(question, list)? {
                self.pairs.push((creature, counterpart));
            }
            self.next += 1;
        }
        Ok(())
    }

    fn choose_in_puzzle(&mut self, game: &mut Game<'_>) -> Flow<()> {
        while let Some((creature, open)) = self.puzzle.as_ref().and_then(|puzzle| puzzle.slots.get(self.next)) {
            let question = self.question(game, *creature);
            let mut options: Vec<Choice> =
                [Choice::No].into_iter().chain(open.iter().copied().map(Choice::Entity)).collect();
            let Some(puzzle) = &mut self.puzzle else { break };
            if game.control.answer.is_none() {
                options.retain(|&option| puzzle.completion(game, self.next, counterpart_of(option)).is_some());
            }
            let choice = counterpart_of(game.ask_among(question, options)?);
            if let Some(witness) = puzzle.completion(game, self.next, choice) {
                puzzle.witness = witness;
            }
            self.next += 1;
            (self.pairs, self.toll) = (puzzle.pairs(&puzzle.witness).into(), puzzle.toll(&puzzle.witness));
        }
        Ok(())
    }

    /// 508.1f
    fn tap_attackers(&self, game: &mut Game<'_>) -> Flow<()> {
        let is_heard = game.is_heard(EventKind::Tap);
        let mut events = Events::new();
        for &(attacker, _) in &self.pairs {
            if game.record(attacker).has(Keywords::VIGILANCE) {
                continue;
            } else if is_heard {
                events.push(game.event_of(EventKind::Tap, attacker));
            } else {
                game.set_tapped(attacker, true);
            }
        }
        if events.is_empty() { Ok(()) } else { game.happen(events) }
    }

    /// 508.1k, 509.1g, 509.1h
    fn enlist(&mut self, game: &mut Game<'_>) {
        self.pairs.retain(|pair| game.record(pair.0).is_permanent());
        if self.fighters == Fighters::Blockers && !game.world.combat.bands.is_empty() {
            self.pairs = game.spread_blocks(&self.pairs).into();
        }
        game.enlist(self.fighters, &self.pairs);
        game.world.combat.had_attackers |= !self.pairs.is_empty();
        game.world.combat.blocks_declared = self.fighters == Fighters::Blockers;
        game.world.touch(Touch::COMBAT);
        if !game.is_heard(self.fighters.kind()) && !game.is_heard(EventKind::Unblocked) && game.world.log.is_none() {
            return;
        }
        let mut events: Events = self.pairs.iter().map(|&pair| game.pair_event(self.fighters, pair)).collect();
        if self.fighters == Fighters::Blockers {
            let unblocked = game
                .world
                .combat
                .attacks
                .iter()
                .filter(|pair| game.record(pair.0).exists() && !game.record(pair.0).is(Flags::BLOCKED));
            events.extend(unblocked.map(|pair| game.event_of(EventKind::Unblocked, pair.0).to(pair.1)));
        }
        game.announce(&events);
    }
}

impl Task for Declaration {
    fn run(&mut self, game: &mut Game<'_>) -> Flow<()> {
        if self.stage == Stage::Choose {
            if self.puzzle.is_some() {
                self.choose_in_puzzle(game)?
            } else {
                self.choose_freely(game)?
            }
            self.checkpoint = (!self.toll.is_nothing()).then(|| game.world.checkpoint());
            self.stage = self.stage_after_choosing();
        }
        while let Stage::Band(done) = self.stage {
            if let Some(at) = self.pairs[done..].iter().position(|pair| game.has_banding(pair.0)) {
                game.form_band(self.pairs[done + at], &self.pairs)?;
                self.stage = Stage::Band(done + at + 1);
            } else {
                self.stage = Stage::Pay;
                self.tap_attackers(game)?;
            }
        }
        if self.stage == Stage::Pay {
            self.stage = Stage::Enlist;
            if !self.toll.is_nothing() {
                let mut payment = Payment::new(game.declarer(self.fighters), std::mem::take(&mut self.toll), None);
                (payment.can_decline, self.stage) = (true, Stage::Paid);
                game.start(payment)?;
            }
        }
        if let Some(checkpoint) =
            self.checkpoint.take().filter(|_| self.stage == Stage::Paid && game.control.paid.is_err())
        {
            // The player makes the least declaration instead, which has no toll.
            game.world = *checkpoint;
            let least = Puzzle::new(game, self.fighters);
            (self.pairs, self.stage) = (least.pairs(&least.witness).into(), self.stage_after_choosing());
            return self.run(game);
        }
        self.enlist(game);
        Ok(())
    }
}

impl Game<'_> {
    /// Whether the options of one blocker serve for the next with the same keywords.
    fn can_reuse_blocks(&self, fighters: Fighters) -> bool {
        fighters == Fighters::Blockers
            && self.control.decision.options.len() > 1
            && !self.world.index.hooks.forbids.hears(EventKind::Block)
            && !self.has_rule(Rules::PROTECTION | Rules::DISREGARD)
            && self.control.settings.take_shortcuts
    }

    /// Each creature that could be declared now, with what it could attack or block, other creatures' choices aside.
    pub fn possible_pairs(&self, fighters: Fighters) -> Vec<(Entity, Vec<Entity>)> {
        let counterparts = self.counterparts(fighters);
        let creatures = self.world.battlefield.iter().copied().filter(|&it| self.can_fight(fighters, it).is_ok());
        let open = |creature| {
            counterparts.iter().copied().filter(|&it| self.can_pair(fighters, (creature, it)).is_ok()).collect()
        };
        creatures
            .map(|creature| (creature, open(creature)))
            .filter(|(_, open): &(_, Vec<_>)| !open.is_empty())
            .collect()
    }

    /// Whether a whole declaration would be legal, if it were made now.
    pub fn check_declaration(&self, fighters: Fighters, pairs: &[Pair]) -> Legality {
        let counterparts = self.counterparts(fighters);
        let mut trial = self.clone();
        let puzzle = Puzzle::new(&mut trial, fighters);
        let mut filling = vec![None; puzzle.slots.len()];
        for &(creature, counterpart) in pairs {
            require(creature.index().max(counterpart.index()) < self.world.objects.len(), Illegal::NoSuchMove)?;
            self.can_fight(fighters, creature)?;
            let stranger = if fighters == Fighters::Attackers { Illegal::NotAttackable } else { Illegal::NotAttacking };
            require(counterparts.contains(&counterpart), stranger(counterpart))?;
            self.can_pair(fighters, (creature, counterpart))?;
            let is_open = |&slot: &usize| {
                puzzle.slots[slot].0 == creature
                    && filling[slot].is_none()
                    && !puzzle.is_repeat(&filling, (slot, counterpart))
            };
            let slot = (0..filling.len()).find(is_open).ok_or(Illegal::Overcommitted(creature))?;
            filling[slot] = Some(counterpart);
        }
        puzzle.check(&mut trial, &filling)
    }

    /// The pairs chosen so far in the declaration that is being made.
    pub fn declared_so_far(&self) -> Vec<Pair> {
        let Some(Frame::Declaration(declaration)) = self.control.frames.last() else { return Vec::new() };
        match &declaration.puzzle {
            Some(puzzle) => puzzle.pairs(&puzzle.witness[..declaration.next]),
            None => declaration.pairs.to_vec(),
        }
    }

    /// During an `Attack` or `Block` decision, the option that comes nearest to a wanted declaration. Following it
    /// makes that declaration if it is legal, and otherwise a legal one that keeps what it can.
    pub fn answer_toward(&self, wanted: &[Pair]) -> Option<Choice> {
        let decision = self.decision().filter(|it| matches!(it.purpose, Purpose::Attack | Purpose::Block))?;
        let own = wanted.iter().filter(|pair| Some(pair.0) == decision.source).map(|pair| Choice::Entity(pair.1));
        own.chain([Choice::No]).find(|choice| decision.options.contains(choice)).or(decision.options.first().copied())
    }
}
