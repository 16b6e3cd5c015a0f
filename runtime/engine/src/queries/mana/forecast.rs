//! Reads what using a mana ability would come to, without doing it.
//!
//! Each step is read in the game as it stands, apart from the slots that earlier steps fill, and the counters that they
//! or the cost would add or remove. Should a step matter to a later one in some other way, a payment that counted on it
//! is undone (733.1).

use std::cell::Cell;
use std::collections::BTreeMap;

use cardwright_ir::{
    AbilityKind, Action, Alteration, Circumstances, Effect, EventKind, ManaOutput, ManaType, ManaTypes, Manner, Slot,
    Trigger, Types, newer_node,
};
use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

use super::supply::Yield;
use crate::floors::Position;
use crate::pool::analysis::Facts;
use crate::queries::pattern::Moment;
use crate::queries::value::Quota;
use crate::queries::{Proposal, Scope};
use crate::state::env::{Binding, Env};
use crate::state::event::{Detail, Events};
use crate::state::ids::{Set, set_of};
use crate::state::index::Active;
use crate::state::masks::{Kinds, Rules};
use crate::{AbilityId, Choice, Entity, Event, Player};

/// How many runs of choices are read for one use.
const MAX_OUTCOMES: usize = 2_000;
/// How deeply triggers and replacements are followed.
const MAX_DEPTH: u8 = 4;

/// What one run of choices comes to.
#[derive(Clone, Default)]
pub(crate) struct Forecast {
    /// They leave open the type of any mana that the output does.
    pub answers: Vec<Choice>,
    pub output: SmallVec<[Yield; 1]>,
    pub events: Vec<Event>,
    /// The abilities that are established.
    pub established: Vec<AbilityId>,
}

type Forecasts = SmallVec<[Forecast; 1]>;

/// The steps of an ability that are left to read.
#[derive(Clone, Copy)]
pub(crate) struct Rest<'a> {
    steps: &'a [Effect],
    then: Option<&'a Rest<'a>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Forecaster<'a> {
    game: &'a Position<'a>,
    /// Whose choices are varied, and whose mana is counted.
    player: Player,
    /// Every triggered ability is followed, and not only those that add mana.
    is_thorough: bool,
    depth: u8,
    /// The ability that is being activated.
    activated: Option<&'a Proposal>,
    /// Some runs of choices were left out.
    is_partial: &'a Cell<bool>,
}

/// One ability that is being read.
#[derive(Clone, Copy)]
struct Reading<'a> {
    by: Forecaster<'a>,
    ability: AbilityId,
    circumstances: Circumstances,
}

impl Forecast {
    fn answering(&self, choices: impl IntoIterator<Item = Choice>) -> Self {
        let mut next = self.clone();
        next.answers.extend(choices);
        next
    }
}

impl<'a> Forecaster<'a> {
    pub(crate) fn new(game: &'a Position<'a>, player: Player, is_thorough: bool, is_partial: &'a Cell<bool>) -> Self {
        Self { game, player, is_thorough, depth: 0, activated: None, is_partial }
    }

    /// What comes of an activated mana ability, once its cost has made these events.
    pub(crate) fn activation(self, ability: AbilityId, env: &Env, costs: &[Event]) -> Forecasts {
        let (pool, mut all) = (self.game.pool, Forecasts::new());
        let Some((activated, mana)) = self.game.activated(ability).zip(pool.info(ability).mana.as_ref()) else {
            return all;
        };
        let mut start = Forecast::default();
        for &event in costs {
            let activated = Proposal::new(Entity::UNSTACKED, self.game.ability_record(ability, env.this, env.you));
            start = Forecaster { activated: Some(&activated), ..self }
                .event(event, &[], start)
                .into_iter()
                .next()
                .unwrap_or_default();
        }
        start.events.retain(|event| !event.circumstances.contains(Circumstances::COST));
        if !self.is_thorough {
            for step in &activated.cost.steps {
                if let Effect::Do {
                    action: action @ (Action::AddCounters { .. } | Action::RemoveCounters { .. }),
                    ..
                } = step
                {
                    start.events.extend(self.game.scope(env).foreseen_events(action));
                }
            }
        }
        let circumstances = if activated.cost.tap { Circumstances::TAPPED_FOR_MANA } else { Circumstances::empty() };
        let (reading, modes) = (Reading { by: self, ability, circumstances }, &activated.body.modes);
        for (index, mode) in (0..=u8::MAX).zip(modes) {
            let steps = if self.is_thorough || modes.len() > 1 { &mode.steps } else { &mode.steps[..mana.steps] };
            let forecast = start.answering((modes.len() > 1).then_some(Choice::Mode(index)));
            reading.read(Rest { steps, then: None }, env, forecast, &mut all);
        }
        all
    }

    /// What comes of an event, to which these replacements have been applied.
    pub(crate) fn event(self, mut event: Event, applied: &[Active], mut forecast: Forecast) -> Forecasts {
        let (game, mut all) = (self.game, Forecasts::new());
        if self.depth >= MAX_DEPTH || game.permits(&event, None).is_err() {
            return smallvec![forecast];
        }
        let replacements = game.replacements_for(&event, applied);
        let mut tried = Vec::new();
        for (index, by) in (0..).zip(&replacements) {
            let choice = Choice::Ability { source: by.source, ability: by.held.ability, index };
            let forecast = forecast.answering((replacements.len() > 1).then_some(choice));
            let env = Env { events: vec![event], ..game.active_scope(by).to_env() };
            let versions = self.altered(event, by.held.ability, &env, forecast);
            // It is all one which of two like effects comes first.
            let kind = (by.held.ability, env.you, versions.iter().map(|it| it.0).collect::<Vec<_>>());
            if !tried.contains(&kind) {
                tried.push(kind);
                all.extend(self.replace(versions, by.held.ability, &env, &[applied, &[*by]].concat()));
            }
            if event.kind != EventKind::Mana || self.is_full(&all) {
                break;
            }
        }
        if !replacements.is_empty() {
            return all;
        }
        if let (Detail::Mana(amounts, restriction), Some(source)) = (event.detail, event.subject)
            && event.actor == Some(self.player)
        {
            let made = ManaType::ALL.into_iter().zip(amounts).filter(|it| it.1 > 0);
            let is_snow = game.record(source).has_type(Types::SNOW);
            forecast.output.extend(made.map(|it| Yield::new(it.0.set(), it.1.into(), is_snow, restriction)));
        }
        event.settle_tapping();
        forecast.events.push(event);
        self.triggers(event, forecast)
    }

    fn is_full(self, all: &Forecasts) -> bool {
        self.is_partial.set(self.is_partial.get() || all.len() >= MAX_OUTCOMES);
        all.len() >= MAX_OUTCOMES
    }

    fn triggers(self, event: Event, forecast: Forecast) -> Forecasts {
        let (game, mut all): (_, Forecasts) = (self.game, smallvec![forecast]);
        if !game.is_heard(event.kind) {
            return all;
        }
        let is_followed = |it: &&Active| {
            let info = game.pool.info(it.held.ability);
            (self.is_thorough || info.is(Facts::MANA)) && info.hooks.heard().meets(Kinds::of_event(&event))
        };
        for active in game.state.index.active.iter().filter(|_| self.depth + 1 < MAX_DEPTH).filter(is_followed) {
            let ability = active.held.ability;
            let reading =
                Reading { by: Self { depth: self.depth + 1, ..self }, ability, circumstances: Circumstances::empty() };
            let Some(mode) = game.pool.body(ability).and_then(|body| body.modes.first()) else { continue };
            for triggering in
                [true, false].into_iter().flat_map(|back| game.triggerings(active, &[event], back, self.activated))
            {
                let Some(mut env) = game.environment(active, triggering, game.state.history.len()) else { continue };
                for target in &mode.targets {
                    let first = game.scope(&env).legal_targets(Entity::UNSTACKED, target).into_iter().take(1).collect();
                    env.assume(&target.slot, Binding::Set(first));
                }
                for forecast in std::mem::take(&mut all) {
                    reading.read(Rest { steps: &mode.steps, then: None }, &env, forecast, &mut all);
                }
                self.keep_distinct(&mut all);
            }
        }
        all
    }

    /// What the alterations of a replacement can make of its event.
    fn altered(self, event: Event, ability: AbilityId, env: &Env, forecast: Forecast) -> Vec<(Event, Forecast)> {
        let (scope, mut versions) = (self.game.scope(env), vec![(event, forecast)]);
        for step in self.steps_of(ability) {
            let Effect::Alter(alterations) = step else { continue };
            for alteration in alterations {
                versions = versions
                    .into_iter()
                    .flat_map(|(event, forecast)| scope.versions(alteration, event, &forecast))
                    .collect();
            }
        }
        versions
    }

    fn steps_of(self, replacement: AbilityId) -> &'a [Effect] {
        if let AbilityKind::Replacement { steps, .. } = &self.game.pool.ability(replacement).kind { steps } else { &[] }
    }

    /// What comes of each version of a replaced event, and then of the replacement's own steps.
    fn replace(self, versions: Vec<(Event, Forecast)>, ability: AbilityId, env: &Env, applied: &[Active]) -> Forecasts {
        let (steps, mut all) = (self.steps_of(ability), Forecasts::new());
        let goes_on = steps.iter().any(|step| matches!(step, Effect::Alter(_)));
        let reading =
            Reading { by: Self { depth: self.depth + 1, ..self }, ability, circumstances: Circumstances::empty() };
        for (event, forecast) in versions {
            for forecast in
                if goes_on && event.amount > 0 { self.event(event, applied, forecast) } else { smallvec![forecast] }
            {
                reading.read(Rest { steps, then: None }, env, forecast, &mut all);
            }
        }
        all
    }

    /// Keeps the first of the forecasts that come to the same mana, so that many triggers do not multiply them.
    fn keep_distinct(self, all: &mut Forecasts) {
        if all.len() > 1 {
            let mut seen = FxHashSet::default();
            all.retain(|forecast| {
                let mut sums = BTreeMap::new();
                for it in &forecast.output {
                    let sum = sums.entry((it.types, it.is_snow, it.restriction)).or_insert(0_u32);
                    *sum = sum.saturating_add(it.amount);
                }
                seen.insert(sums)
            });
            self.is_full(all);
            all.truncate(MAX_OUTCOMES);
        }
    }
}

impl Reading<'_> {
    fn read(self, rest: Rest<'_>, env: &Env, forecast: Forecast, all: &mut Forecasts) {
        let Some((step, steps)) = rest.steps.split_first() else {
            return match rest.then {
                Some(then) => self.read(*then, env, forecast, all),
                None => all.push(forecast),
            };
        };
        let (rest, game) = (Rest { steps, ..rest }, self.by.game);
        let supposed = (!forecast.events.is_empty()).then(|| {
            let events = forecast.events.iter().copied().filter(|event| event.name().is_some()).collect();
            Proposal { events, ..Proposal::new(Entity::UNSTACKED, *game.record(Entity::UNSTACKED)) }
        });
        let scope = game.scope(env).proposing(supposed.as_ref());
        let mut enter = |steps, forecast| self.read(Rest { steps, then: Some(&rest) }, env, forecast, all);
        let is_varied = |player| scope.player(player) == Some(self.by.player);
        match step {
            Effect::Do { action, affected: None, amount: None } => {
                self.act(scope, action, forecast).into_iter().for_each(|it| enter(&[], it))
            }
            Effect::Do { action, affected, amount } => {
                let (events, mut env) = (scope.foreseen_events(action), env.clone());
                let members =
                    events.iter().filter_map(|it| if it.kind == EventKind::Damage { it.other } else { it.subject });
                let total = events.iter().map(|it| it.amount).fold(0, i32::saturating_add);
                affected.iter().for_each(|slot| env.assume(slot, Binding::Set(members.clone().collect())));
                amount.iter().for_each(|slot| env.assume(slot, Binding::Number(total)));
                self.act(scope, action, forecast).into_iter().for_each(|it| self.read(rest, &env, it, all));
            }
            Effect::If { condition, then, otherwise } => {
                enter(if scope.holds(condition) { then } else { otherwise }, forecast)
            }
            Effect::Together(steps) => enter(steps, forecast),
            Effect::May { player, steps, then, otherwise, .. } => {
                let can = scope.can_carry_out(steps, &[]);
                if !can || is_varied(player) {
                    enter(otherwise, forecast.answering(can.then_some(Choice::No)));
                }
                if can {
                    let (then, forecast) = (Rest { steps: then, then: Some(&rest) }, forecast.answering([Choice::Yes]));
                    self.read(Rest { steps, then: Some(&then) }, env, forecast, all);
                }
            }
            Effect::ChooseBranch { player, branches } => {
                let branches = (0..=u8::MAX).zip(branches).take(if is_varied(player) { usize::MAX } else { 1 });
                branches.for_each(|(index, it)| enter(&it.steps, forecast.answering([Choice::Mode(index)])));
            }
            Effect::ForEach { over, each, steps, .. } => {
                let rounds = scope.select(over).into_iter().map(|member| with(env, each, Binding::Set(set_of(member))));
                self.repeat(steps, rounds, forecast).into_iter().for_each(|it| enter(&[], it));
            }
            Effect::Repeat { times, steps } => {
                let rounds = std::iter::repeat_n(env.clone(), scope.count(times).min(MAX_OUTCOMES));
                self.repeat(steps, rounds, forecast).into_iter().for_each(|it| enter(&[], it));
            }
            Effect::Establish { ability, .. } => {
                let established = [&forecast.established[..], &[game.pool.sibling(self.ability, *ability)]].concat();
                enter(&[], Forecast { established, ..forecast });
            }
            _ => {
                let Some((slot, bindings)) = scope.bindings(step) else { return enter(&[], forecast) };
                for (binding, answers) in bindings {
                    if !self.by.is_full(all) {
                        self.read(rest, &with(env, slot, binding), forecast.answering(answers), all);
                    }
                }
            }
        }
    }

    fn repeat(self, steps: &[Effect], rounds: impl Iterator<Item = Env>, forecast: Forecast) -> Forecasts {
        let mut all: Forecasts = smallvec![forecast];
        for env in rounds {
            for forecast in std::mem::take(&mut all).into_iter().take(MAX_OUTCOMES) {
                self.read(Rest { steps, then: None }, &env, forecast, &mut all);
            }
        }
        self.by.is_full(&all);
        all
    }

    fn act(self, scope: Scope<'_>, action: &Action, mut forecast: Forecast) -> Forecasts {
        let (by, game) = (self.by, self.by.game);
        let Action::AddMana { player, output, amount, .. } = action else {
            for event in scope.foreseen_events(action) {
                match by.is_thorough {
                    true => forecast = by.event(event, &[], forecast).into_iter().next().unwrap_or_default(),
                    false => forecast.events.push(event),
                }
            }
            return smallvec![forecast];
        };
        let (source, amount) = (scope.read(scope.this), scope.amount(amount).min(u16::MAX.into()) as u16);
        let Some(player) = scope.player(player).filter(|_| amount > 0) else { return smallvec![forecast] };
        let restriction = game.pool.restriction_id(self.ability, action);
        let event = game.event(EventKind::Mana).by(player).of(source).under(self.circumstances);
        let event = Event { is_further_mana: !forecast.output.is_empty(), ..event };
        let is_altered = game.is_mana_altered(&event) || by.is_thorough && game.is_heard(EventKind::Mana);
        if let (ManaOutput::OneOf(range), 1) | (ManaOutput::Mixed(range), _) = (output, amount)
            && !is_altered
        {
            let (types, is_snow) = (scope.mana_range(range), game.record(source).has_type(Types::SNOW));
            let is_counted = player == by.player && !types.is_empty();
            forecast.output.extend(is_counted.then(|| Yield::new(types, amount.into(), is_snow, restriction)));
            return smallvec![forecast];
        }
        let mut all = Forecasts::new();
        for (mana, answers) in scope.mana_choices(output, amount) {
            if by.is_full(&all) {
                break;
            }
            let event = Event {
                detail: Detail::Mana(mana, restriction),
                ..event.sized(mana.iter().map(|&it| i32::from(it)).sum())
            };
            all.extend(by.event(event, &[], forecast.answering(answers)));
        }
        all
    }
}

fn with(env: &Env, slot: &Slot, value: Binding) -> Env {
    let mut env = env.clone();
    env.assume(slot, value);
    env
}

/// Something that can come of a choice, with the answers that lead to it.
type Answered<T> = (T, Vec<Choice>);

impl Scope<'_> {
    /// The slot that a step sets, and what to. Of several objects, as many are picked as can be.
    fn bindings<'e>(&self, step: &'e Effect) -> Option<(&'e Slot, Vec<Answered<Binding>>)> {
        Some(match step {
            Effect::BindSet(slot, members) => (slot, vec![(Binding::Set(self.select(members)), Vec::new())]),
            Effect::BindNumber(slot, value) => (slot, vec![(Binding::Number(self.value(value)), Vec::new())]),
            Effect::ChooseQuality { range, into, .. } => {
                let answered = |it| (Binding::Quality(it), vec![Choice::Quality(it)]);
                (into, self.qualities(range).into_iter().map(answered).collect())
            }
            Effect::ChooseNumber { range, into, .. } => {
                let Quota { min, max, .. } = self.quota(range, None);
                let numbers = (min..=max).take(MAX_OUTCOMES + 1).filter_map(|it| i32::try_from(it).ok());
                (into, numbers.map(|it| (Binding::Number(it), vec![Choice::Number(it)])).collect())
            }
            Effect::Choose { player, among, count, into, manner, .. } => {
                let (mut candidates, most) = (self.found(among), self.quota(count, None).max);
                candidates.sort_by_key(|&it| it != self.you.entity());
                let is_varied = most == 1 && self.player(player) == Some(self.you) && *manner != Manner::AtRandom;
                candidates.truncate(if is_varied { MAX_OUTCOMES + 1 } else { most });
                let answered = |picked: &[Entity]| {
                    (Binding::Set(Set::from_slice(picked)), picked.iter().copied().map(Choice::Entity).collect())
                };
                (
                    into,
                    if candidates.is_empty() {
                        vec![answered(&[])]
                    } else {
                        candidates.chunks(most).map(answered).collect()
                    },
                )
            }
            _ => return None,
        })
    }

    /// Each thing that an output can come to, as how much of each type.
    #[deny(clippy::wildcard_enum_match_arm)]
    fn mana_choices(&self, output: &ManaOutput, amount: u16) -> Vec<Answered<[u16; 6]>> {
        let adding = |(mut mana, mut answers): Answered<[u16; 6]>, kind: ManaType, amount: u16, times: u16| {
            mana[kind as usize] = mana[kind as usize].saturating_add(amount);
            answers.extend(std::iter::repeat_n(Choice::Mana(kind), times.into()));
            (mana, answers)
        };
        match output {
            ManaOutput::Exactly(types) => {
                vec![types.iter().fold(Default::default(), |sum, &it| adding(sum, it, amount, 0))]
            }
            ManaOutput::OneOf(range) => {
                self.mana_range(range).types().map(|it| adding(Default::default(), it, amount, 1)).collect()
            }
            ManaOutput::Mixed(range) => {
                let (types, mut all) = (self.mana_range(range), vec![Answered::default()]);
                for kind in types.types() {
                    let is_last = types.types().last() == Some(kind);
                    let shares = |sum: Answered<[u16; 6]>| {
                        let left = amount - sum.0.iter().sum::<u16>();
                        (if is_last { left } else { 0 }..=left)
                            .map(move |share| adding(sum.clone(), kind, share, share))
                    };
                    all = all.into_iter().flat_map(shares).take(MAX_OUTCOMES + 1).collect();
                }
                all
            }
            _ => newer_node(),
        }
    }

    /// What an alteration can make of an event.
    fn versions(&self, alteration: &Alteration, mut event: Event, forecast: &Forecast) -> Vec<(Event, Forecast)> {
        if let (Alteration::Mana(output), Detail::Mana(_, restriction)) = (alteration, event.detail) {
            let version = |(mana, answers): Answered<[u16; 6]>| {
                let event = event.sized(mana.iter().map(|&it| i32::from(it)).sum());
                (Event { detail: Detail::Mana(mana, restriction), ..event }, forecast.answering(answers))
            };
            return self
                .mana_choices(output, event.amount.min(u16::MAX.into()) as u16)
                .into_iter()
                .map(version)
                .collect();
        }
        self.alter(alteration, &mut event);
        vec![(event, forecast.clone())]
    }

    /// The events of an action, without what a player would choose about them.
    fn foreseen_events(&self, action: &Action) -> Events {
        let game = self.game;
        match action {
            Action::Move { what, to } => {
                self.found(what).iter().map(|&it| game.departure(EventKind::Move, it, to.zone())).collect()
            }
            Action::Create { players, .. } => {
                self.players(players).map(|it| game.event(EventKind::Create).by(it)).collect()
            }
            _ => self.plain_events(action).unwrap_or_default(),
        }
    }
}

impl Position<'_> {
    /// Whether an effect could forbid or change some mana, or add to it.
    pub(crate) fn is_mana_altered(&self, event: &Event) -> bool {
        let answers = |active: &Active| {
            let patterns = match &self.pool.ability(active.held.ability).kind {
                AbilityKind::Replacement { patterns, .. } => patterns,
                AbilityKind::Triggered { trigger, .. } if self.pool.is_mana_ability(active.held.ability) => {
                    let (Trigger::Each(patterns) | Trigger::Any(patterns)) = trigger.core() else { return false };
                    patterns
                }
                _ => return false,
            };
            patterns.iter().any(|pattern| self.active_scope(active).matches_event(pattern, event, Moment::After))
        };
        self.has_rule(Rules::MANA_TRIGGER | Rules::HINDERS_MANA)
            && (self.permits(event, None).is_err() || self.state.index.active.iter().any(answers))
    }

    /// The types that replacement effects, in any order, could make of some mana from a source (106.7).
    pub(crate) fn replaced_types(&self, source: Entity, taps: bool, kind: ManaType, amount: u16) -> ManaTypes {
        let (hooks, player, mut mana) = (&self.state.index.hooks, self.record(source).controller(), [0; 6]);
        if !(hooks.replaces | hooks.forbids).hears(EventKind::Mana) {
            return kind.set();
        }
        mana[kind as usize] = amount;
        let mut event =
            Event { detail: Detail::Mana(mana, None), ..self.event_of(EventKind::Mana, source).sized(amount.into()) };
        event.circumstances.set(Circumstances::TAPPED_FOR_MANA, taps);
        let is_partial = Cell::new(false);
        // Triggers add mana of their own, and so are not followed.
        let forecaster = Forecaster { depth: MAX_DEPTH - 1, ..Forecaster::new(self, player, false, &is_partial) };
        let forecasts = forecaster.event(event, &[], Forecast::default());
        let events = forecasts.iter().flat_map(|it| &it.events);
        events
            .flat_map(|it| ManaType::ALL.into_iter().filter(|&kind| it.mana()[kind as usize] > 0))
            .map(ManaType::set)
            .collect()
    }
}
