//! Loops: positions that come round again (104.4b, 732).

use std::hash::{BuildHasher, Hash, Hasher};

use cardwright_ir::Zone;
use rand::Rng;
use rustc_hash::{FxBuildHasher, FxHasher};
use serde::{Deserialize, Serialize};

use super::{Engine, Flow};
use crate::state::Seat;
use crate::state::env::Binding;
use crate::state::object::Flags;
use crate::{Choice, Entity, Illegal, Outcome, Purpose};

/// How many resolutions in a row, with nothing but passes between, before positions are compared.
const QUIET_RESOLUTIONS: u32 = 16;

/// How many resolutions in a turn before choices are compared.
const BUSY_RESOLUTIONS: u32 = 8;

/// How often a player can make one move with priority in one position, and any other choice.
const MAX_MOVES: u32 = 100;

const MAX_CHOICES: u32 = 10;

/// How many of the latest positions and choices are kept.
pub(crate) const MEMORY: usize = 256;

/// What is kept of the present turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct LoopWatch {
    resolutions: u32,
    /// Those since the latest choice.
    quiet: u32,
    /// The outline and the hash of one position, which is all that Brent's method keeps.
    landmark: (u64, u64),
    pub work: u32,
}

/// A choice that has been made in one position.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Repeat {
    position: u64,
    choice: u64,
    times: u32,
    is_move: bool,
    /// How many fresh choices there had been when it was last made.
    fresh: u32,
}

/// The choices of a busy turn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Repeats {
    turn: u32,
    /// A hash of the choices since the latest resolution, which stands for the work in progress.
    trail: u64,
    outlines: Vec<u64>,
    /// The hash of the present position, if one like it has been seen.
    position: Option<u64>,
    known: Vec<Repeat>,
    /// How many choices have been made that were not worn out.
    fresh: u32,
}

impl Repeat {
    fn is_worn(&self) -> bool {
        self.times >= if self.is_move { MAX_MOVES } else { MAX_CHOICES }
    }
}

/// No player can be made to do something in order to end a loop (732.5, 732.6).
pub(crate) fn is_refusal(choice: Choice) -> bool {
    matches!(choice, Choice::Pass | Choice::No | Choice::Done)
}

fn keep<T>(latest: &mut Vec<T>, item: T) {
    if latest.len() == MEMORY {
        latest.remove(0);
    }
    latest.push(item);
}

impl<'p> Engine<'p> {
    pub(crate) fn repeat(&self, choice: Choice) -> Option<&Repeat> {
        let repeats = self.control.repeats.as_ref()?;
        let (position, choice) = (repeats.position?, self.choice_hash(choice));
        repeats.known.iter().find(|it| (it.position, it.choice) == (position, choice))
    }

    /// Called before each resolution: a position that recurs with no choice made is a draw (104.4b).
    pub(crate) fn watch_for_loop(&mut self) -> Flow<()> {
        let watch = &mut self.control.watch;
        (watch.resolutions, watch.quiet) = (watch.resolutions + 1, watch.quiet + 1);
        let LoopWatch { resolutions, quiet, landmark, .. } = *watch;
        if resolutions < BUSY_RESOLUTIONS {
            return Ok(());
        } else if resolutions == BUSY_RESOLUTIONS {
            self.control.repeats = Some(Box::new(Repeats { turn: self.state.turn.number, ..Repeats::default() }));
        }
        self.control.repeats.iter_mut().for_each(|repeats| repeats.trail = 0);
        if quiet < QUIET_RESOLUTIONS {
            return Ok(());
        }
        let outline = self.position_outline();
        if quiet > QUIET_RESOLUTIONS && outline == landmark.0 && self.position_hash() == landmark.1 {
            return Err(self.end(Outcome::Loop));
        }
        if quiet.is_power_of_two() {
            self.control.watch.landmark = (outline, self.position_hash());
        }
        Ok(())
    }

    /// Whether the present decision is one of those that a loop can turn on.
    fn is_watched(&self) -> bool {
        use Purpose::{AssignDamage, Attack, Block, OrderTriggers, Payment};
        let decision = &self.control.decision;
        decision.options.len() > 1
            && !matches!(decision.purpose, Payment | OrderTriggers | Attack | Block | AssignDamage(_))
    }

    /// Called at each decision of a busy turn. A player who has made a choice too often in this position must make
    /// another, if there is one (732.3).
    pub(crate) fn withdraw_worn_choices(&mut self) {
        let Some(mut repeats) = self.control.repeats.take().filter(|it| it.turn == self.state.turn.number) else {
            return;
        };
        let (decision, state) = (&self.control.decision, &self.state);
        let topic = (repeats.trail, decision.acting_for, std::mem::discriminant(&decision.purpose), decision.ability);
        // What has happened in this turn is part of the position, where a card asks about it.
        let outline =
            FxBuildHasher.hash_one((self.position_outline(), topic, state.history.len(), state.activations.len()));
        let is_familiar = self.is_watched() && repeats.outlines.contains(&outline);
        repeats.position = is_familiar.then(|| FxBuildHasher.hash_one((outline, self.position_hash())));
        if self.is_watched() && !is_familiar && decision.options.iter().any(|&it| !self.is_mere_mana(it)) {
            keep(&mut repeats.outlines, outline);
        }
        let has_worn = repeats.known.iter().any(|it| Some(it.position) == repeats.position && it.is_worn());
        self.control.repeats = Some(repeats);
        if !has_worn {
            return;
        }
        let is_worn = |&choice: &Choice| !is_refusal(choice) && self.repeat(choice).is_some_and(Repeat::is_worn);
        let worn: Vec<bool> = self.control.decision.options.iter().map(is_worn).collect();
        if worn.contains(&false) {
            let control = &mut self.control;
            for at in (0..worn.len()).rev().filter(|&at| worn[at]) {
                let choice = control.decision.withdraw(at);
                control
                    .taken_back
                    .extend((control.decision.purpose == Purpose::Priority).then_some((choice, Illegal::Loop)));
            }
        }
    }

    /// Whether an option is one that only some settings put to a player who has nothing to do.
    fn is_mere_mana(&self, choice: Choice) -> bool {
        choice == Choice::Pass
            || matches!(choice, Choice::Activate { ability, .. } if self.pool.is_mana_ability(ability))
    }

    /// Called with each answer but a pass.
    pub(crate) fn watch_choice(&mut self, choice: Choice) {
        if !matches!(self.control.decision.purpose, Purpose::OrderTriggers) {
            // Whatever repeats from here is not yet known to be forced.
            self.control.watch.quiet = 0;
        }
        if self.control.repeats.is_some() && self.is_watched() {
            self.wear(choice);
        }
    }

    /// Counts a choice. A whole round of worn ones, which nobody could be made to change, is a draw (732.4).
    fn wear(&mut self, choice: Choice) {
        let (choice, is_move) = (self.choice_hash(choice), self.control.decision.purpose == Purpose::Priority);
        let Some(repeats) = &mut self.control.repeats else { return };
        repeats.trail = FxBuildHasher.hash_one((repeats.trail, choice, 1));
        if is_move {
            // It is for the player who keeps a loop going to end it, and not for one who only answers.
            repeats.known.retain(|it| it.is_move);
        }
        let known = repeats.known.iter().position(|it| (Some(it.position), it.choice) == (repeats.position, choice));
        let earlier = known.map(|at| repeats.known.remove(at));
        if earlier.is_some_and(|it| it.is_worn() && it.fresh == repeats.fresh) {
            self.world.state_mut().end(Outcome::Loop);
        }
        repeats.fresh += u32::from(!earlier.is_some_and(|it| it.is_worn()));
        if let Some(position) = repeats.position {
            let times = earlier.map_or(1, |it| it.times + 1);
            keep(&mut repeats.known, Repeat { position, choice, times, is_move, fresh: repeats.fresh });
        }
    }

    /// A hash of a choice that leaves out ids.
    fn choice_hash(&self, choice: Choice) -> u64 {
        let mut hasher = FxHasher::default();
        std::mem::discriminant(&choice).hash(&mut hasher);
        match choice {
            Choice::Entity(entity) => self.hash_object(entity, &mut hasher),
            Choice::PlayLand { card, face } | Choice::Cast { card, face } => {
                self.hash_object(card, &mut hasher);
                face.hash(&mut hasher);
            }
            Choice::Activate { source, ability, .. } | Choice::Ability { source, ability, .. } => {
                self.hash_object(source, &mut hasher);
                ability.hash(&mut hasher);
            }
            _ => choice.hash(&mut hasher),
        }
        hasher.finish()
    }

    /// A hash of a few numbers, which tells most positions apart without looking at every object.
    fn position_outline(&self) -> u64 {
        let state = &self.state;
        let seat_hash =
            |hash, seat: &Seat| FxBuildHasher.hash_one((hash, seat.life, seat.hand.len(), seat.graveyard.len()));
        let seats = state.seats.iter().fold(0_u64, seat_hash);
        FxBuildHasher.hash_one((
            state.turn.step,
            state.stack.len(),
            state.battlefield.len(),
            state.floating.len(),
            seats,
        ))
    }

    fn hash_object(&self, entity: Entity, hasher: &mut FxHasher) {
        let (state, object) = (&self.state, self.record(entity));
        let traits = &object.traits;
        (object.identity, object.zone, object.flags - Flags::BOOKKEEPING, object.damage, traits.form.face).hash(hasher);
        (traits.controller, traits.types, traits.colors, traits.keywords, traits.power, traits.toughness).hash(hasher);
        object.host.map(|host| self.record(host).traits.form.face).hash(hasher);
        state.counters_on(entity).iter().for_each(|it| (it.kind, it.count).hash(hasher));
        for memory in state.memories_of(entity) {
            match &memory.value {
                Binding::Number(number) => number.hash(hasher),
                Binding::Quality(quality) => quality.hash(hasher),
                Binding::Set(members) => members.iter().filter(|&&it| self.record(it).exists()).count().hash(hasher),
            }
        }
    }

    /// A hash of the position that leaves out ids and timestamps.
    fn position_hash(&self) -> u64 {
        let state = &self.state;
        let mut hasher = FxHasher::default();
        (state.turn.number, state.turn.step, state.rng.clone().next_u64()).hash(&mut hasher);
        (state.floating.len(), state.extra_turns.len()).hash(&mut hasher);
        let mut add = |entity| self.hash_object(entity, &mut hasher);
        state.players().for_each(|player| add(player.entity()));
        Zone::ALL.into_iter().for_each(|zone| state.each_in(zone, &mut add));
        state.stack.iter().flat_map(|item| item.targets()).for_each(add);
        for seat in &state.seats {
            let mut mana = [0_u64; 6];
            seat.mana.iter().for_each(|it| mana[it.kind as usize] += u64::from(it.amount));
            (seat.life, seat.lands_played, mana, seat.venture.map(|it| it.room)).hash(&mut hasher);
        }
        state.commanders.iter().for_each(|it| (it.casts, it.damage).hash(&mut hasher));
        hasher.finish()
    }
}
