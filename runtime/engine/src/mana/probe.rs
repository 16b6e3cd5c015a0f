//! Finds what mana comes of something by trying it on a copy of the game, where reading it is not enough.

use cardwright_ir::walk::Node;
use cardwright_ir::{
    Ability, AbilityKind, Action, Circumstances, EventKind, ManaOutput, ManaType, ManaTypes, Pip, Trigger, Value,
    newer_node,
};
use smallvec::SmallVec;

use super::supply::{Supply, Use, Yield};
use super::{Due, Earmarks, Mana, first_type};
use crate::casting::Activation;
use crate::events::{Detail, Event};
use crate::layers::Active;
use crate::masks::Rules;
use crate::object::Held;
use crate::query::Moment;
use crate::storage::Overwrite;
use crate::{Choice, Entity, Game, Player, Purpose, Settings};

/// How many positions are tried for one ability.
const MAX_POSITIONS: usize = 2_000;
/// How deeply trials nest, where a replacement asks what a land could produce.
const MAX_DEPTH: u8 = 3;

impl Game<'_> {
    pub(super) fn is_trial(&self) -> bool {
        self.control.trial_depth > 0
    }

    fn mana_event(&self, player: Player, source: Entity, taps: bool) -> Event {
        let mut event = self.event(EventKind::Mana).by(player).of(source);
        event.circumstances.set(Circumstances::TAPPED_FOR_MANA, taps);
        event
    }

    /// Whether a trigger or a replacement would change the mana that comes of using this source.
    pub(super) fn is_mana_altered(&self, player: Player, source: Entity, taps: bool) -> bool {
        let hooks = &self.world.index.hooks;
        if !self.has_rule(Rules::MANA_TRIGGER) && !(hooks.replaces | hooks.forbids).hears(EventKind::Mana) {
            return false;
        }
        let event = self.mana_event(player, source, taps);
        let answers = |active: &Active| {
            let patterns = match &self.pool.ability(active.held.ability).kind {
                AbilityKind::Replacement { patterns, .. } => patterns,
                AbilityKind::Triggered { trigger, .. } if self.pool.is_mana_ability(active.held.ability) => {
                    match trigger.core() {
                        Trigger::Each(patterns) | Trigger::Any(patterns) => patterns,
                        _ => return false,
                    }
                }
                _ => return false,
            };
            patterns.iter().any(|pattern| self.active_scope(active).matches_event(pattern, &event, Moment::After))
        };
        self.permits(&event, None).is_err() || self.world.index.active.iter().any(answers)
    }

    fn trial(&self) -> Self {
        let mut trial = Game::blank_table(self.pool, self.world.tables.clone(), Settings::default());
        trial.world.overwrite(&self.world);
        (trial.control.trial_depth, trial.world.log) = (self.control.trial_depth + 1, None);
        trial
    }

    /// A copy that is about to activate an ability. The pool holds exactly its cost, so that what is left there
    /// afterwards is what was added.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(super) fn trial_of(&self, (player, source, held): (Player, Entity, Held), input: &Due) -> Self {
        let mut trial = self.trial();
        let pips = input.pips.iter().map(|pip| match *pip {
            Pip::Mana(types) | Pip::OrTwo(types) | Pip::OrLife(types) => (first_type(types), 1),
            Pip::Snow => (ManaType::Colorless, 1),
            _ => newer_node(),
        });
        let input = pips.chain([(ManaType::Colorless, input.generic)]).filter(|&(_, amount)| amount > 0);
        trial.world.seat_mut(player).mana =
            input.map(|(kind, amount)| Mana { kind, amount, source, is_snow: true, restriction: None }).collect();
        trial.control.frames.push(Activation::for_payment(player, source, held, Earmarks::new()).into());
        trial
    }

    /// Runs a trial's tasks until they are done, or need an answer.
    pub(super) fn run_trial(&mut self) {
        while self.is_running() && self.run_frame() {}
    }

    pub(super) fn answer_trial(&mut self, choice: Choice) {
        (self.control.answer, self.control.is_asking) = (Some(choice), false);
    }

    /// Whether a trial's decision is the color of one mana that a trigger adds, which nothing else depends on.
    fn is_choosing_bonus(&self) -> bool {
        let decision = &self.control.decision;
        let adds_several_alike = |node: Node<'_>| match node {
            Node::Action(Action::AddMana { output: ManaOutput::OneOf(_), amount, .. }) => *amount != Value::Constant(1),
            _ => false,
        };
        let is_bonus = |it: &Ability| {
            matches!(it.kind, AbilityKind::Triggered { .. }) && !Node::Ability(it).contains(adds_several_alike)
        };
        decision.purpose == Purpose::ManaType
            && decision.options.iter().copied().eq(ManaTypes::ANY_COLOR.types().map(Choice::Mana))
            && decision.ability.is_some_and(|ability| is_bonus(self.pool.ability(ability)))
    }

    /// Shows each end that a player's answers can bring a trial to, with those answers, and the sources of the bonus
    /// mana that was made white for want of a reason. Says whether that was all of them. Which objects are picked is
    /// not varied.
    fn explore(self, player: Player, mut visit: impl FnMut(&Self, Vec<Choice>, &[Entity])) -> bool {
        let (mut open, mut seen) = (vec![(self, Vec::new(), Vec::new())], Vec::new());
        for _ in 0..MAX_POSITIONS {
            let Some((mut trial, answers, mut bonuses)) = open.pop() else { return true };
            trial.run_trial();
            while trial.control.is_asking && trial.control.decision.player == player && trial.is_choosing_bonus() {
                bonuses.extend(trial.control.decision.source);
                trial.answer_trial(Choice::Mana(ManaType::White));
                trial.run_trial();
            }
            if !trial.control.is_asking {
                visit(&trial, answers, &bonuses);
                continue;
            }
            let decision = &trial.control.decision;
            let is_varied =
                decision.player == player && !matches!(decision.purpose, Purpose::Choose(_) | Purpose::Search(_));
            if is_varied {
                // The order in which the types of some mana are named makes no difference.
                let mut unordered: Vec<Choice> = answers.clone();
                unordered.sort_by_key(|&it| if let Choice::Mana(kind) = it { Some(kind) } else { None });
                let position = (unordered, trial.world.seat(player).mana.clone(), decision.source, decision.purpose);
                if seen.contains(&position) {
                    continue;
                }
                seen.push(position);
            }
            for &choice in decision.options[..if is_varied { decision.options.len() } else { 1 }].iter().rev() {
                let mut next = trial.clone();
                next.answer_trial(choice);
                open.push((
                    next,
                    answers.iter().copied().chain(is_varied.then_some(choice)).collect(),
                    bonuses.clone(),
                ));
            }
        }
        open.is_empty()
    }

    /// Adds a use for each output that an ability turns out to have.
    pub(super) fn probe(&self, supply: &mut Supply, player: Player, blank: Use, victim: Option<Entity>) {
        let Some(held) = blank.held() else { return };
        let (mut trial, first) = (self.trial_of((player, blank.source, held), &blank.input), supply.uses.len());
        trial.control.steering = blank.steering.iter().copied().chain(victim.map(Choice::Entity)).collect();
        let is_complete = trial.explore(player, |end, answers, bonuses| {
            let mut output: SmallVec<[Yield; 1]> = SmallVec::new();
            for mana in end.world.seat(player).mana.iter().filter(|_| end.control.taken_back.is_empty()) {
                let open = bonuses.iter().filter(|&&it| it == mana.source && mana.kind == ManaType::White).count();
                let open = mana.amount.min(open as u32);
                let parts = [(mana.kind.set(), mana.amount - open), (ManaTypes::ANY_COLOR, open)].into_iter();
                output.extend(
                    parts.filter(|it| it.1 > 0).map(|it| Yield::new(it.0, it.1, mana.is_snow, mana.restriction)),
                );
            }
            output.sort_by_key(|it| it.types);
            if !output.is_empty() && supply.uses[first..].iter().all(|known| known.output != output) {
                let steering = blank.steering.iter().copied().chain(answers).collect();
                supply.uses.push(Use { output, steering, ..blank.clone() });
            }
        });
        supply.is_partial |= !is_complete;
    }

    /// The types that replacement effects, in any order, could make of some mana from a source (106.7).
    pub(crate) fn replaced_types(&self, source: Entity, taps: bool, kind: ManaType, amount: u16) -> ManaTypes {
        let (hooks, player) = (&self.world.index.hooks, self.record(source).controller());
        if !(hooks.replaces | hooks.forbids).hears(EventKind::Mana) || self.control.trial_depth >= MAX_DEPTH {
            return kind.set();
        }
        let mut mana = [0; 6];
        mana[kind as usize] = amount;
        let event = Event { detail: Detail::Mana(mana, None), ..self.mana_event(player, source, taps) };
        let (mut trial, mut types) = (self.trial(), ManaTypes::empty());
        // A pause is recorded where it arises.
        trial.happen_one(event.sized(amount.into())).ok();
        trial.explore(player, |end, _, _| {
            for made in &end.control.happened {
                types.extend(ManaType::ALL.into_iter().filter(|&it| made.mana()[it as usize] > 0).map(ManaType::set));
            }
        });
        types
    }
}
