//! Pays mana: settles on a way, asking if it does harm, then uses the sources and spends what they made.

use cardwright_ir::{Circumstances, EventKind, ManaType, Means, Pip, Zone, newer_node};
use serde::{Deserialize, Serialize};

use super::claims::{Claims, Takes};
use super::model::{Model, Problem};
use super::plan::{Origin, Plan, Planner};
use super::supply::{Method, Purchase, Supply};
use super::{Due, Earmarks, Need, first_type};
use crate::casting::{Activation, Bill};
use crate::decision::Question;
use crate::env::Binding;
use crate::events::Events;
use crate::game::{Flow, Task};
use crate::illegal::{Legality, require};
use crate::masks::{Concerns, Touch};
use crate::object::{Flags, Held};
use crate::pool::ManaShape;
use crate::world::MANA_SPENT;
use crate::{Choice, Entity, Game, Illegal, Player, Purpose};

/// So many of one of the payment's groups, and whether they have to be untapped.
type Picks = Vec<(usize, u32, bool)>;

/// One mana ability to activate.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Tapping {
    source: Entity,
    held: Held,
    steering: Vec<Choice>,
    shunned: Vec<Entity>,
    picks: Picks,
    input: Earmarks,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Helper {
    object: Entity,
    means: Means,
    /// The group from which the player may pick another in its place.
    open_to: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Stage {
    Begin,
    Plan,
    Produce,
    Finish,
    Done,
}

/// When it is done, `control.paid` says whether it succeeded. With no way to pay, or none that the player will take, it
/// changes nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Payment {
    player: Player,
    due: Due,
    /// The spell or ability that is paid for.
    item: Option<Entity>,
    /// What is yet to be paid of the cost of the top of the stack, besides mana.
    pub rest: Option<Bill>,
    /// If given, only the pool is used, and this mana for preference.
    pub earmarked: Option<Earmarks>,
    /// The player has not yet undertaken to pay, or what they began can be undone.
    pub can_decline: bool,
    life: i32,
    /// Some of that life is paid for want of mana, and the player has not been asked.
    is_life_forced: bool,
    /// The next is last.
    tappings: Vec<Tapping>,
    helpers: Vec<Helper>,
    groups: Vec<Vec<Entity>>,
    /// What has to be left for the rest of the cost.
    left: Picks,
    stage: Stage,
}

impl Payment {
    pub fn new(player: Player, due: Due, item: Option<Entity>) -> Self {
        Self {
            player,
            due,
            item,
            rest: None,
            earmarked: None,
            can_decline: false,
            life: 0,
            is_life_forced: false,
            tappings: Vec::new(),
            helpers: Vec::new(),
            groups: Vec::new(),
            left: Picks::new(),
            stage: Stage::Begin,
        }
    }

    fn purchase(&self) -> Option<Purchase<'static>> {
        self.item.map(|item| Purchase { item, proposal: None })
    }

    fn question(&self, purpose: Purpose) -> Question {
        Question { source: self.item, ..Question::new(self.player, purpose) }
    }

    /// Settles how each Phyrexian symbol is paid (601.2b).
    fn settle_life(&mut self, game: &mut Game<'_>, supply: &Supply, later: &Claims) -> Flow<()> {
        while let Some(at) = self.due.pips.iter().position(|pip| matches!(pip, Pip::OrLife(_))) {
            let [with_mana, with_life] = [true, false].map(|with_mana| {
                let mut due = self.due.clone();
                let life = self.life + due.settle(at, with_mana);
                (due, life)
            });
            let covers = |(due, life): &(Due, i32)| supply.covers_with(game, self.player, (due, *life), &[], later);
            let has_mana = covers(&with_mana);
            let is_fatal = with_life.1.saturating_add_unsigned(later.life()) >= game.life(self.player);
            let pays_life = !has_mana
                || covers(&with_life) && {
                    let answer = game.ask_among(self.question(Purpose::PayLife), [Choice::No, Choice::Yes]);
                    answer.inspect_err(|_| game.control.decision.fatal = is_fatal.into())? == Choice::Yes
                };
            self.is_life_forced |= !has_mana;
            (self.due, self.life) = if pays_life { with_life } else { with_mana };
        }
        Ok(())
    }

    /// The way to pay, with the supply that it refers to.
    fn choose_way(&mut self, game: &mut Game<'_>) -> Flow<Result<(Plan, Supply), Illegal>> {
        let mut supply = game.supply(self.player, self.purchase());
        let later = self.rest.as_ref().map(|rest| supply.rival_claims(&game.scope(&game.top().env), rest));
        let later = later.unwrap_or_default();
        self.settle_life(game, &supply, &later)?;
        game.weigh(&mut supply, self.player);
        let mut planner = Planner { game, player: self.player, supply, later, life: self.life.unsigned_abs() };
        let can_pay_life = self.life == 0 || game.can_pay_life(self.player, self.life);
        let Some(best) = planner.best(&self.due).filter(|_| can_pay_life) else { return Ok(Err(Illegal::Mana)) };
        let is_costly = best.is_harmful || best.is_fatal || self.is_life_forced;
        let is_thorough = game.control.settings.choose_payments;
        if game.control.answer == Some(Choice::Payment(0)) || !is_costly && !is_thorough {
            let supply = planner.supply;
            game.control.answer = None;
            return Ok(Ok((best, supply)));
        }
        let mut ways = planner.ways(best, is_thorough);
        let mut options: Vec<_> =
            (0..).zip(&ways).map(|(at, way)| (Choice::Payment(at), planner.describe(way))).collect();
        let (fatal, supply) = (ways.iter().filter(|way| way.is_fatal).count(), planner.supply);
        if is_costly && self.can_decline {
            options.insert(ways.len() - fatal, (Choice::No, "do not pay".to_owned()));
        }
        let purpose = if is_costly { Purpose::CostlyPayment } else { Purpose::Payment };
        let answer = game.ask_labelled(self.question(purpose), options);
        Ok(match answer.inspect_err(|_| game.control.decision.fatal = fatal as u16)? {
            Choice::Payment(at) => Ok((ways.swap_remove(usize::from(at)), supply)),
            _ => Err(Illegal::Declined),
        })
    }

    /// Turns a plan into the abilities to activate and the helpers to use.
    fn schedule(&mut self, game: &Game<'_>, plan: Plan, supply: &Supply) {
        let picks = |takings: &[super::model::Taking]| {
            takings.iter().map(|it| (it.group, it.count, it.takes.contains(Takes::UNTAPPED))).collect()
        };
        let (mut made, mut inputs) =
            (vec![Vec::new(); plan.tappings.len()], vec![Earmarks::new(); plan.tappings.len()]);
        let mut to_spend = Earmarks::new();
        for spending in &plan.spendings {
            if let Origin::Made(at) = spending.origin {
                made[at].push(spending);
                if supply.uses[plan.tappings[at].used].is_helper() {
                    match self.due.pips.iter().position(|&pip| Some(pip) == spending.pip) {
                        Some(pip) => drop(self.due.pips.remove(pip)),
                        None => self.due.generic -= 1,
                    }
                    continue;
                }
            }
            spending.input_of.map_or(&mut to_spend, |at| &mut inputs[at]).push(spending.mana);
        }
        for ((tapping, made), input) in plan.tappings.iter().zip(made).zip(inputs) {
            let used = &supply.uses[tapping.used];
            if let (Method::Helper(means), false) = (used.method, made.is_empty()) {
                let open_to = tapping.group.filter(|_| means == Means::Exile);
                self.helpers.push(Helper { object: used.source, means, open_to });
            }
            let is_unsteered = |is_open: bool| is_open || !matches!(used.method, Method::Probed(_));
            let mut kinds: Vec<ManaType> =
                made.iter().filter(|it| is_unsteered(it.was_open)).map(|it| it.mana.kind).collect();
            // Mana that is left over needs a type too.
            let unsteered = || used.output.iter().filter(|it| is_unsteered(it.types.bits().count_ones() > 1));
            let size = unsteered().map(|it| it.amount.min(u16::MAX.into()) as usize).sum();
            kinds.resize(size, first_type(unsteered().map(|it| it.types).collect()));
            let plain = || game.plain_ability(used.source, kinds[0]).filter(|_| used.method == Method::Plain);
            let Some(held) = used.held().or_else(plain) else { continue };
            let steering = used.steering.iter().copied().chain(kinds.into_iter().map(Choice::Mana)).collect();
            let (source, shunned) = (used.source, used.shunned.clone());
            self.tappings.push(Tapping { source, held, steering, shunned, picks: picks(&tapping.picks), input });
        }
        self.tappings.reverse();
        (self.left, self.groups, self.earmarked) = (picks(&plan.left), plan.groups, Some(to_spend));
    }

    /// Takes a plan's mana from the pool, and from plain sources whose tapping nothing would notice.
    fn spend(&self, game: &mut Game<'_>, plan: &Plan, supply: &Supply) {
        let mut spent = [0; 6];
        for spending in &plan.spendings {
            spent[spending.mana.kind as usize] += 1;
            match spending.origin {
                Origin::Pool(entry) => game.world.seat_mut(self.player).mana[entry].amount -= 1,
                Origin::Made(at) => game.set_tapped(supply.uses[plan.tappings[at].used].source, true),
            }
        }
        if plan.spendings.len() > plan.tappings.len() {
            game.world.seat_mut(self.player).mana.retain(|mana| mana.amount > 0);
            game.world.touch(Touch::MANA);
        }
        if let Some(item) = self.item.filter(|_| game.world.concerns.contains(Concerns::MANA_SPENT)) {
            for (name, amount) in MANA_SPENT.into_iter().zip(spent).filter(|&(_, amount)| amount > 0) {
                game.world.remember(item, name, Binding::Number(amount));
            }
        }
    }

    /// Pays from the pool alone, with the earmarked mana if that will do.
    fn spend_pool(&self, game: &mut Game<'_>, earmarked: &Earmarks) -> Legality {
        game.refresh();
        let whole = game.pooled(self.player, self.purchase());
        let mut meant = whole.clone();
        meant.pool.iter_mut().for_each(|mana| mana.amount = 0);
        for mark in earmarked {
            let fits = |&at: &usize| {
                let mana = whole.pool[at];
                (mana.types, mana.is_snow, mana.restriction) == (mark.kind.set(), mark.is_snow, mark.restriction)
                    && mana.pays != 0
                    && meant.pool[at].amount < mana.amount
            };
            (0..whole.pool.len()).find(fits).into_iter().for_each(|at| meant.pool[at].amount += 1);
        }
        let plan = [&meant, &whole].into_iter().find_map(|supply| {
            let (player, due, later, allows) = (self.player, &self.due, &Claims::default(), &|_: &_| true);
            Model::new(Problem { game, player, supply, due, tapped: &[], later, life: 0, is_careful: false, allows })
                .plan()
        });
        self.spend(game, &plan.ok_or(Illegal::Mana)?, &whole);
        Ok(())
    }

    /// The objects that a tapping must not pick, because the rest of the payment needs them.
    fn reserved(&self, game: &Game<'_>, next: &Tapping) -> Vec<Entity> {
        if next.picks.is_empty() {
            return Vec::new();
        }
        let later = self.tappings.iter().map(|it| it.source);
        let mut reserved: Vec<Entity> = later.chain(self.helpers.iter().map(|it| it.object)).collect();
        reserved.sort_unstable();
        reserved.dedup();
        // The same ability again can do with whatever this one leaves.
        let others = self
            .tappings
            .iter()
            .filter(|it| (it.source, it.held, &it.shunned) != (next.source, next.held, &next.shunned));
        let needs: Picks = others.flat_map(|it| &it.picks).chain(&self.left).copied().collect();
        let taken: u32 = next.picks.iter().map(|it| it.1).sum();
        let mut scarce = Vec::new();
        for (group, members) in self.groups.iter().enumerate() {
            let needs = || needs.iter().filter(|it| it.0 == group);
            let (needed, untapped) = (needs().map(|it| it.1).sum::<u32>() as usize, needs().any(|it| it.2));
            let is_fit = |it: &Entity| {
                let object = game.record(*it);
                object.exists() && !(untapped && object.is(Flags::TAPPED)) && reserved.binary_search(it).is_err()
            };
            let fit: Vec<Entity> = members.iter().copied().filter(is_fit).collect();
            if fit.len() < needed + taken as usize {
                scarce.extend(fit.into_iter().rev().take(needed));
            }
        }
        reserved.extend(scarce);
        reserved
    }

    fn produce(&mut self, game: &mut Game<'_>) -> Flow<()> {
        while let Some(next) = self.tappings.pop() {
            game.control.shunned = [self.reserved(game, &next), next.shunned].concat();
            game.control.shunned.sort_unstable();
            game.control.steering = next.steering;
            game.start(Activation::for_payment(self.player, next.source, next.held, next.input))?;
        }
        game.control.steering.clear();
        game.control.shunned.clear();
        Ok(())
    }

    /// Has the player say which cards are exiled in place of mana (702.66a).
    fn pick_helpers(&mut self, game: &mut Game<'_>) -> Flow<()> {
        while let Some((at, group)) = self.helpers.iter().enumerate().find_map(|(at, it)| Some((at, it.open_to?))) {
            let is_picked = |card| self.helpers.iter().any(|it| it.open_to.is_none() && it.object == card);
            let mut cards = self.groups[group].clone();
            cards.retain(|&card| game.record(card).exists() && !is_picked(card));
            if cards.len() <= self.helpers.iter().filter(|it| it.open_to == Some(group)).count() {
                cards.truncate(1);
            }
            let card = game.ask_entity(self.question(Purpose::CostlyPayment), &cards)?;
            self.helpers[at] =
                Helper { object: card.unwrap_or(self.helpers[at].object), open_to: None, ..self.helpers[at] };
        }
        Ok(())
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn pay(&mut self, game: &mut Game<'_>) -> Flow<Legality> {
        if self.stage == Stage::Begin {
            self.stage = Stage::Plan;
            if let Some(earmarked) = &self.earmarked {
                return Ok(self.spend_pool(game, earmarked));
            }
            game.refresh();
            let is_bare = || !self.rest.as_ref().is_some_and(|rest| rest.takes_life(game));
            let need = Need::of_due(&self.due).filter(|_| !game.is_trial() && is_bare());
            if need.is_some_and(|need| game.pay_by_tally(self.player, &need, None)) {
                return Ok(Ok(()));
            }
        }
        if self.stage == Stage::Plan {
            let (plan, supply) = match self.choose_way(game)? {
                Ok(way) => way,
                Err(reason) => return Ok(Err(reason)),
            };
            self.due = plan.due.clone();
            let is_plain = plan.tappings.iter().all(|it| supply.uses[it.used].method == Method::Plain);
            if plan.tappings.is_empty() || is_plain && !game.world.index.heard.meets(super::TAPPING) {
                self.spend(game, &plan, &supply);
                self.stage = Stage::Finish;
            } else {
                self.schedule(game, plan, &supply);
                self.stage = Stage::Produce;
            }
        }
        if self.stage == Stage::Produce {
            self.produce(game)?;
            self.stage = Stage::Finish;
            let earmarked = self.earmarked.take().unwrap_or_default();
            let can_pay_life = || require(self.life == 0 || game.can_pay_life(self.player, self.life), Illegal::Cost);
            if let Err(reason) = can_pay_life().and_then(|()| self.spend_pool(game, &earmarked)) {
                return Ok(Err(reason));
            }
        }
        if self.stage == Stage::Finish && (self.life > 0 || !self.helpers.is_empty()) {
            self.pick_helpers(game)?;
            self.stage = Stage::Done;
            let help = self.helpers.iter().map(|helper| match helper.means {
                Means::Exile => game.departure(EventKind::Move, helper.object, Zone::Exile),
                Means::Tap | Means::TapForColor => game.event_of(EventKind::Tap, helper.object),
                _ => newer_node(),
            });
            let life = (self.life > 0).then(|| game.event(EventKind::LoseLife).by(self.player).sized(self.life));
            let events: Events = help.chain(life).map(|event| event.under(Circumstances::COST)).collect();
            game.happen(events)?;
        }
        Ok(Ok(()))
    }
}

impl Task for Payment {
    fn run(&mut self, game: &mut Game<'_>) -> Flow<()> {
        game.control.paid = self.pay(game)?;
        Ok(())
    }
}

/// What it would take to pay, told to a player before they undertake it.
pub(crate) struct Warning {
    pub words: String,
    pub is_fatal: bool,
}

impl Game<'_> {
    pub(super) fn plain_ability(&self, source: Entity, kind: ManaType) -> Option<Held> {
        let makes = |held: &Held| match self.pool.info(held.ability).mana_shape {
            Some(ManaShape::Plain(types)) => types.contains(kind.set()),
            _ => false,
        };
        self.details_of(self.record(source)).abilities.iter().copied().find(makes)
    }

    /// What the gentlest way to pay some mana and some life would cost, if it does harm.
    pub(crate) fn warning(&self, player: Player, due: &Due, life: u32) -> Option<Warning> {
        let is_spare = life == 0 && !self.world.index.heard.meets(super::TAPPING);
        let is_counted = || self.peek_tally(player)?.meets(&Need::of_due(due)?);
        if is_spare && (due.is_nothing() || is_counted() == Some(true)) {
            return None;
        }
        let mut supply = if due.is_nothing() { Supply::default() } else { self.supply(player, None) };
        self.weigh(&mut supply, player);
        let mut planner = Planner { game: self, player, supply, later: Claims::default(), life };
        let plan = due.settlements().into_iter().find_map(|(due, more)| {
            planner.life = life.saturating_add(more.unsigned_abs());
            planner.best(&due)
        })?;
        let is_costly = plan.is_harmful || plan.is_fatal;
        is_costly.then(|| Warning { words: planner.describe(&plan), is_fatal: plan.is_fatal })
    }
}
