//! Pays mana: plans which sources to use, uses them, and spends what they made.

use cardwright_ir::{Circumstances, EventKind, ManaType, Means, Pip, Zone, newer_node};
use serde::{Deserialize, Serialize};

use super::solver::{Solution, Use};
use super::supply::{Method, Origin, Purchase, Supply, Unit};
use super::{Due, Need, Tally};
use crate::casting::Activation;
use crate::decision::Question;
use crate::env::Binding;
use crate::events::Events;
use crate::game::{Flow, Task};
use crate::masks::{Concerns, Touch};
use crate::object::Held;
use crate::pool::ManaShape;
use crate::world::MANA_SPENT;
use crate::{Choice, Entity, Game, Player, Purpose};

/// How many different ways to pay are offered.
const MAX_ALTERNATIVES: usize = 24;

/// One mana ability to activate.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Tapping {
    source: Entity,
    held: Held,
    steering: Vec<Choice>,
    input: Vec<ManaType>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Stage {
    Plan,
    Produce,
    Finish,
    Done,
}

/// When it is done, `control.paid` says whether it succeeded. With no way to pay, it changes nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Payment {
    player: Player,
    due: Due,
    /// The spell or ability that is paid for.
    item: Option<Entity>,
    /// A source that must not be used.
    pub spared: Option<Entity>,
    /// If given, only the pool is used, and these types are spent for preference.
    pub earmarked: Option<Vec<ManaType>>,
    life: i32,
    /// The next is last.
    tappings: Vec<Tapping>,
    helpers: Vec<(Entity, Means)>,
    stage: Stage,
}

impl Payment {
    pub fn new(player: Player, due: Due, item: Option<Entity>) -> Self {
        Self {
            player,
            due,
            item,
            spared: None,
            earmarked: None,
            life: 0,
            tappings: Vec::new(),
            helpers: Vec::new(),
            stage: Stage::Plan,
        }
    }

    fn supply(&self, game: &Game<'_>) -> Supply {
        let mut supply =
            game.supply(self.player, self.item.map(|item| Purchase { item, proposal: None }), self.earmarked.is_some());
        if let Some(earmarked) = &self.earmarked {
            let mut wanted = earmarked.clone();
            for unit in &mut supply.units {
                let position = wanted.iter().position(|kind| kind.set() == unit.types);
                unit.rank = u8::from(position.map(|at| wanted.swap_remove(at)).is_none());
            }
        }
        supply
    }

    /// Settles how each symbol that offers a choice is paid (601.2b).
    fn fix_symbols(&mut self, game: &mut Game<'_>, supply: &Supply) -> Flow<()> {
        while let Some(at) = self.due.pips.iter().position(|pip| matches!(pip, Pip::OrTwo(_) | Pip::OrLife(_))) {
            let (mut with_mana, mut otherwise) = (self.due.clone(), self.due.clone());
            let (pip, mut life) = (otherwise.pips.remove(at), self.life);
            if let Pip::OrTwo(types) | Pip::OrLife(types) = pip {
                with_mana.pips[at] = Pip::Mana(types);
            }
            match pip {
                Pip::OrLife(_) => life += 2,
                _ => otherwise.generic = otherwise.generic.saturating_add(2),
            }
            let covers = |due, life: i32| {
                let can_pay = |more| life + more == 0 || game.can_pay_life(self.player, life + more);
                can_pay(0) && supply.covers(due, self.spared.as_slice(), &can_pay)
            };
            let question = Question { source: self.item, ..Question::new(self.player, Purpose::PayLife) };
            let pays_otherwise = !covers(&with_mana, self.life)
                || life > self.life
                    && covers(&otherwise, life)
                    && game.ask_among(question, [Choice::No, Choice::Yes])? == Choice::Yes;
            if pays_otherwise {
                (self.due, self.life) = (otherwise, life);
            } else {
                self.due = with_mana;
            }
        }
        Ok(())
    }

    fn choose_solution(&self, game: &mut Game<'_>, supply: &Supply) -> Flow<Option<Solution>> {
        if !game.control.settings.choose_payments || self.earmarked.is_some() {
            return Ok(supply.solve(&self.due, self.spared.as_slice()));
        }
        let mut solutions = game.alternatives(supply, &self.due, self.spared);
        let label = |solution: &Solution| {
            let spent = solution.units.iter().filter(|it| it.1 != Use::Unspent);
            let name = |unit: &Unit| {
                if matches!(unit.origin, Origin::Pool(_)) { "the pool".to_owned() } else { game.name(unit.source) }
            };
            spent
                .map(|(unit, _, kind)| format!("{{{}}} from {}", kind.letter(), name(unit)))
                .collect::<Vec<_>>()
                .join(", ")
        };
        let options: Vec<_> = (0..).zip(&solutions).map(|(index, it)| (Choice::Payment(index), label(it))).collect();
        let question = Question { source: self.item, ..Question::new(self.player, Purpose::Payment) };
        Ok(match game.ask_labelled(question, options)? {
            Choice::Payment(index) => Some(solutions.swap_remove(usize::from(index))),
            _ => None,
        })
    }

    /// Turns a solution into the abilities to activate and the helpers to use.
    fn schedule(&mut self, game: &Game<'_>, supply: &Supply, solution: &Solution) {
        let mut helped_pips = Vec::new();
        let mut tappings: Vec<(u8, Tapping)> = Vec::new();
        let mut to_spend = Vec::new();
        let same_use = |a: &(Unit, Use, ManaType), b: &(Unit, Use, ManaType)| {
            a.0.origin == b.0.origin && matches!(a.0.origin, Origin::Yield(..))
        };
        for group in solution.units.chunk_by(same_use).filter(|group| group.iter().any(|it| it.1 != Use::Unspent)) {
            let (unit, usage, kind) = group[0];
            let chosen = match unit.origin {
                Origin::Yield(source, which) => supply.sources[usize::from(source)].yields.get(usize::from(which)),
                Origin::Any(source) => {
                    let yields = &supply.sources[usize::from(source)].yields;
                    yields.iter().find(|it| it.units[0].contains(kind.set())).or(yields.first())
                }
                Origin::Pool(_) | Origin::Plain => None,
            };
            let held = match chosen.map(|it| it.method) {
                Some(Method::Helper(means)) => {
                    self.helpers.push((unit.source, means));
                    match usage {
                        Use::Pip(at) => helped_pips.push(usize::from(at)),
                        _ => self.due.generic -= 1,
                    }
                    continue;
                }
                Some(Method::Ability(held)) => Some(held),
                None if unit.origin == Origin::Plain => game.plain_ability(unit.source, kind),
                None => None,
            };
            to_spend.extend(group.iter().filter(|it| matches!(it.1, Use::Pip(_) | Use::Generic)).map(|it| it.2));
            if let Some(held) = held {
                let planned = chosen.map(|it| it.steering.clone()).filter(|steering| !steering.is_empty());
                let steering = planned.unwrap_or_else(|| group.iter().map(|it| Choice::Mana(it.2)).collect());
                let input = solution.units.iter().filter(|it| unit.stage > 0 && it.1 == Use::Input(unit.stage - 1));
                tappings.push((
                    unit.stage,
                    Tapping { source: unit.source, held, steering, input: input.map(|it| it.2).collect() },
                ));
            }
        }
        helped_pips.sort_unstable();
        helped_pips.into_iter().rev().for_each(|at| _ = self.due.pips.remove(at));
        tappings.sort_by_key(|&(stage, _)| stage);
        self.tappings = tappings.into_iter().rev().map(|(_, tapping)| tapping).collect();
        self.earmarked = Some(to_spend);
    }

    /// Takes a solution's mana from the pool, and from plain sources whose tapping nothing would notice.
    fn spend(&self, game: &mut Game<'_>, solution: &Solution) {
        let mut spent = [0; 6];
        let mut uses_pool = false;
        for &(unit, _, kind) in solution.units.iter().filter(|it| it.1 != Use::Unspent) {
            spent[kind as usize] += 1;
            if let Origin::Pool(entry) = unit.origin {
                game.world.seat_mut(self.player).mana[usize::from(entry)].amount -= 1;
                uses_pool = true;
            } else {
                game.set_tapped(unit.source, true);
            }
        }
        if uses_pool {
            game.world.seat_mut(self.player).mana.retain(|mana| mana.amount > 0);
            game.world.touch(Touch::MANA);
        }
        if let Some(item) = self.item.filter(|_| game.world.concerns.contains(Concerns::MANA_SPENT)) {
            for (name, amount) in MANA_SPENT.into_iter().zip(spent).filter(|&(_, amount)| amount > 0) {
                game.world.remember(item, name, Binding::Number(amount));
            }
        }
    }

    /// Says whether there is a way to pay.
    fn plan(&mut self, game: &mut Game<'_>) -> Flow<bool> {
        game.refresh();
        let spares_nothing = self.spared.is_none_or(|spared| Tally::of(game.record(spared)) == Tally::default());
        let need = Need::of_due(&self.due)
            .filter(|_| spares_nothing && self.earmarked.is_none() && self.life == 0 && !game.control.is_probing);
        if need.is_some_and(|need| game.pay_by_tally(self.player, &need, None)) {
            self.stage = Stage::Done;
            return Ok(true);
        }
        let supply = self.supply(game);
        self.fix_symbols(game, &supply)?;
        let can_pay_life = self.life == 0 || game.can_pay_life(self.player, self.life);
        let Some(solution) = self.choose_solution(game, &supply)?.filter(|_| can_pay_life) else { return Ok(false) };
        let is_unseen = !game.world.index.heard.meets(super::TAPPING);
        let is_direct = |(unit, usage, _): &(Unit, Use, ManaType)| match unit.origin {
            Origin::Pool(_) => true,
            origin => *usage == Use::Unspent || origin == Origin::Plain && is_unseen,
        };
        if solution.units.iter().all(is_direct) {
            self.spend(game, &solution);
            self.stage = Stage::Finish;
        } else {
            self.schedule(game, &supply, &solution);
            self.stage = Stage::Produce;
        }
        Ok(true)
    }

    /// Says whether the abilities made enough.
    fn produce(&mut self, game: &mut Game<'_>) -> Flow<bool> {
        while let Some(Tapping { source, held, steering, input }) = self.tappings.pop() {
            game.control.steering = steering;
            game.start(Activation::for_payment(self.player, source, held, input))?;
        }
        game.control.steering.clear();
        game.refresh();
        self.stage = Stage::Finish;
        Ok(self.supply(game).solve(&self.due, &[]).map(|solution| self.spend(game, &solution)).is_some())
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn pay(&mut self, game: &mut Game<'_>) -> Flow<bool> {
        if self.stage == Stage::Plan && !self.plan(game)? || self.stage == Stage::Produce && !self.produce(game)? {
            return Ok(false);
        }
        if self.stage == Stage::Finish && (self.life > 0 || !self.helpers.is_empty()) {
            self.stage = Stage::Done;
            let help = self.helpers.iter().map(|&(helper, means)| match means {
                Means::Exile => game.departure(EventKind::Move, helper, Zone::Exile),
                Means::Tap | Means::TapForColor => game.event_of(EventKind::Tap, helper),
                _ => newer_node(),
            });
            let life = (self.life > 0).then(|| game.event(EventKind::LoseLife).by(self.player).sized(self.life));
            let events: Events = help.chain(life).map(|event| event.under(Circumstances::COST)).collect();
            game.happen(events)?;
        }
        Ok(true)
    }
}

impl Task for Payment {
    fn run(&mut self, game: &mut Game<'_>) -> Flow<()> {
        game.control.paid = self.pay(game)?;
        Ok(())
    }
}

impl Game<'_> {
    fn plain_ability(&self, source: Entity, kind: ManaType) -> Option<Held> {
        let makes = |held: &Held| matches!(self.pool.info(held.ability).mana_shape, Some(ManaShape::Plain(types)) if types.contains(kind.set()));
        self.details_of(self.record(source)).abilities.iter().copied().find(makes)
    }

    /// Different ways to pay, the preferred one first. Each later one does without a source that an earlier one used.
    fn alternatives(&self, supply: &Supply, due: &Due, spared: Option<Entity>) -> Vec<Solution> {
        let mut solutions = Vec::new();
        let mut signatures = Vec::new();
        let mut supplies = std::collections::VecDeque::from([supply.clone()]);
        let kind_of = |unit: &Unit| match unit.origin {
            Origin::Pool(entry) => (None, entry),
            _ => (
                self.world
                    .battlefield
                    .iter()
                    .copied()
                    .find(|&other| self.are_interchangeable(other, unit.source))
                    .or(Some(unit.source)),
                0,
            ),
        };
        while let Some(supply) = supplies.pop_front().filter(|_| solutions.len() < MAX_ALTERNATIVES) {
            let Some(solution) = supply.solve(due, spared.as_slice()) else { continue };
            let used = || solution.units.iter().filter(|it| it.1 != Use::Unspent);
            let mut signature: Vec<_> = used().map(|it| kind_of(&it.0)).collect();
            signature.sort_unstable();
            if signatures.contains(&signature) {
                continue;
            }
            for kind in signature.chunk_by(|a, b| a == b) {
                let mut fewer = supply.clone();
                let mut kept = used().filter(|it| kind_of(&it.0) == kind[0]).map(|it| it.0.source).collect::<Vec<_>>();
                let dropped = kept.pop();
                kept.retain(|&source| kind[0].0.is_none() || Some(source) != dropped);
                let mut room = kept.len();
                fewer.units.retain(|unit| match kind_of(unit) {
                    other if other != kind[0] => true,
                    (None, _) => room.checked_sub(1).map(|left| room = left).is_some(),
                    _ => kept.contains(&unit.source),
                });
                fewer.choices.retain(|&it| Some(supply.sources[usize::from(it)].entity) != dropped);
                supplies.push_back(fewer);
            }
            signatures.push(signature);
            solutions.push(solution);
        }
        solutions
    }
}
