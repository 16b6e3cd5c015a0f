//! Declares attackers or blockers, a creature at a time. Only choices that lead to a legal declaration are offered.

use cardwright_ir::{Circumstances, EventKind, Keywords, Types};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::constraints::Constraints;
use crate::procedures::asking::Question;
use crate::procedures::casting::payment::Payment;
use crate::procedures::{Engine, Flow, Task};
use crate::state::State;
use crate::state::due::Due;
use crate::state::event::Events;
use crate::state::ids::Set;
use crate::state::masks::Changes;
use crate::state::object::Flags;
use crate::{Choice, Entity, Fighters, Pair, Player, Purpose};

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
    declarer: Player,
    creatures: SmallVec<[Entity; 8]>,
    counterparts: Set,
    /// The next creature or, under constraints, the next slot.
    next: usize,

    pairs: SmallVec<[Pair; 4]>,
    constraints: Option<Box<Constraints>>,
    toll: Due,
    /// The game before a toll is paid, in case it is not (733.1).
    checkpoint: Option<Box<State>>,
    stage: Stage,
}

fn counterpart_of(choice: Choice) -> Option<Entity> {
    if let Choice::Entity(counterpart) = choice { Some(counterpart) } else { None }
}

impl Declaration {
    /// The active player's attack, or the first defending player's block. There is none to make if no creature can attack.
    pub fn first(game: &mut Engine<'_>, fighters: Fighters) -> Option<Self> {
        game.refresh();
        let active = game.state.turn.active;
        let declarer = match fighters {
            Fighters::Attackers => active,
            Fighters::Blockers => game.attacked_players().next().unwrap_or_else(|| game.state.player_after(active)),
        };
        Self::new(game, fighters, declarer)
    }

    fn new(game: &mut Engine<'_>, fighters: Fighters, declarer: Player) -> Option<Self> {
        let mut creatures = SmallVec::new();
        for &permanent in &game.state.battlefield {
            let object = game.record(permanent);
            if object.has_type(Types::CREATURE) && object.controller() == declarer && !object.is(Flags::TAPPED) {
                creatures.push(permanent);
            }
        }
        if creatures.is_empty() && fighters == Fighters::Attackers {
            return None;
        }
        let constraints = game.is_constrained(fighters).then(|| Box::new(Constraints::new(game, fighters, declarer)));
        let (counterparts, pairs, toll) = (game.counterparts(fighters, declarer), SmallVec::new(), Due::default());
        Some(Self {
            fighters,
            declarer,
            creatures,
            counterparts,
            next: 0,

            pairs,
            constraints,
            toll,
            checkpoint: None,
            stage: Stage::Choose,
        })
    }

    pub(crate) fn question(&self, creature: Entity) -> Question {
        let purpose = if self.fighters == Fighters::Attackers { Purpose::Attack } else { Purpose::Block };
        Question::new(self.declarer, purpose).about(creature)
    }

    fn stage_after_choosing(&self) -> Stage {
        if self.fighters == Fighters::Attackers { Stage::Band(0) } else { Stage::Pay }
    }

    fn choose_freely(&mut self, game: &mut Engine<'_>) -> Flow<()> {
        while let Some(&creature) = self.creatures.get(self.next) {
            let list = |game: &Engine<'_>, options: &mut Vec<Choice>| {
                options.push(Choice::No);
                let open = self.counterparts.iter().filter(|&&it| game.can_pair(self.fighters, (creature, it)).is_ok());
                options.extend(open.copied().map(Choice::Entity));
            };
            let question = self.question(creature);

            if let Choice::Entity(counterpart) = game.ask(question, list)? {
                self.pairs.push((creature, counterpart));
            }
            self.next += 1;
        }
        Ok(())
    }

    fn choose_under_constraints(&mut self, game: &mut Engine<'_>) -> Flow<()> {
        while let Some((creature, open)) =
            self.constraints.as_ref().and_then(|constraints| constraints.slots.get(self.next))
        {
            let question = self.question(*creature);
            let mut options: Vec<Choice> =
                [Choice::No].into_iter().chain(open.iter().copied().map(Choice::Entity)).collect();
            let Some(constraints) = &mut self.constraints else { break };
            if game.control.answer.is_none() {
                options.retain(|&option| constraints.completion(game, self.next, counterpart_of(option)).is_some());
            }
            let choice = counterpart_of(game.ask_among(question, options)?);
            if let Some(witness) = constraints.completion(game, self.next, choice) {
                constraints.witness = witness;
            }
            self.next += 1;
            (self.pairs, self.toll) =
                (constraints.pairs(&constraints.witness).into(), constraints.toll(&constraints.witness));
        }
        Ok(())
    }

    /// 508.1f
    fn tap_attackers(&self, game: &mut Engine<'_>) -> Flow<()> {
        let attackers = self.pairs.iter().map(|pair| pair.0);
        let tapping: Set = attackers.filter(|&it| !game.record(it).has(Keywords::VIGILANCE)).collect();
        game.tap_or_untap(EventKind::Tap, &tapping, |game, it| {
            game.event_of(EventKind::Tap, it).under(Circumstances::TURN_BASED)
        })
    }

    /// Becomes the declaration of the next defending player, if there is one, or else takes in those of all (802.4).
    fn hand_on(&mut self, game: &mut Engine<'_>) -> bool {
        game.state_mut().combat.declared_blocks.extend(self.pairs.drain(..));
        let order = game.attacked_players();
        let next = order.into_iter().find(|&it| order.place_of(it) > order.place_of(self.declarer));
        match next.and_then(|next| Self::new(game, self.fighters, next)) {
            Some(next) => *self = next,
            None => self.pairs.extend(game.state_mut().combat.declared_blocks.drain(..)),
        }
        next.is_some()
    }

    /// 508.1k, 509.1g, 509.1h
    pub(crate) fn enlist(&mut self, game: &mut Engine<'_>) {
        self.pairs.retain(|pair| game.record(pair.0).is_permanent());
        if self.fighters == Fighters::Blockers && !game.state.combat.bands.is_empty() {
            self.pairs = game.spread_blocks(&self.pairs).into();
        }
        game.enlist(self.fighters, &self.pairs);
        game.state_mut().combat.had_attackers |= !self.pairs.is_empty();
        game.state_mut().combat.blocks_declared = self.fighters == Fighters::Blockers;
        game.touch(Changes::COMBAT);
        if !game.is_heard(self.fighters.kind()) && !game.is_heard(EventKind::Unblocked) && game.state.log.is_none() {
            return;
        }
        let mut events: Events = self.pairs.iter().map(|&pair| game.pair_event(self.fighters, pair)).collect();
        if self.fighters == Fighters::Blockers {
            let unblocked = game
                .state
                .combat
                .attacks
                .iter()
                .filter(|pair| game.record(pair.0).exists() && !game.record(pair.0).is(Flags::BLOCKED));
            events.extend(unblocked.map(|pair| game.event_of(EventKind::Unblocked, pair.0).to(pair.1)));
        }
        game.world.announce(&events);
    }

    pub(crate) fn pairs_so_far(&self) -> Vec<Pair> {
        match &self.constraints {
            Some(constraints) => constraints.pairs(&constraints.witness[..self.next]),
            None => self.pairs.to_vec(),
        }
    }
}

impl Task for Declaration {
    fn run(&mut self, game: &mut Engine<'_>) -> Flow<()> {
        if self.stage == Stage::Choose {
            if self.constraints.is_some() {
                self.choose_under_constraints(game)?
            } else {
                self.choose_freely(game)?
            }
            self.checkpoint = (!self.toll.is_nothing()).then(|| game.checkpoint());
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
                let mut payment = Payment::new(self.declarer, std::mem::take(&mut self.toll), None);
                (payment.can_decline, self.stage) = (true, Stage::Paid);
                game.start(payment)?;
            }
        }
        if let Some(checkpoint) =
            self.checkpoint.take().filter(|_| self.stage == Stage::Paid && game.control.paid.is_err())
        {
            // The player makes the least declaration instead, which has no toll.
            game.restore(*checkpoint);
            let least = Constraints::new(game, self.fighters, self.declarer);
            (self.pairs, self.stage) = (least.pairs(&least.witness).into(), self.stage_after_choosing());
            return self.run(game);
        }
        if self.fighters == Fighters::Blockers && game.state.is_multiplayer() && self.hand_on(game) {
            return self.run(game);
        }
        self.enlist(game);
        Ok(())
    }
}
