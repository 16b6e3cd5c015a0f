//! Pays mana: settles on a way, asking if it does harm, then uses the sources and spends what they made.

use cardwright_ir::{Circumstances, EventKind, ManaType, Means, Pip, Zone, newer_node};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::activation::Activation;
use crate::procedures::asking::Question;
use crate::procedures::{Engine, Flow, Task};
use crate::queries::mana::claims::{Claims, Takes};
use crate::queries::mana::free::Tapped;
use crate::queries::mana::matching::{Demand, Lot, match_up};
use crate::queries::mana::model::Taking;
use crate::queries::mana::plan::{Earmarks, Origin, Plan, Planner, Spending, spell_out};
use crate::queries::mana::supply::{Method, PURCHASE, Purchase, Supply};
use crate::state::due::Aid;
use crate::state::due::{Bill, Due};
use crate::state::env::{Binding, Env};
use crate::state::event::Events;
use crate::state::ids::Set;
use crate::state::illegal::{Legality, require};
use crate::state::mana::first_type;
use crate::state::masks::{Concerns, TAPPING};
use crate::state::object::{Flags, Held};
use crate::state::{CONVOKERS, LIFE_SPENT, MANA_SOURCES, MANA_SPENT, State};
use crate::{Choice, Entity, Illegal, Player, Purpose};

/// So many of one of the payment's groups, and whether they have to be untapped.
pub(crate) type Picks = Vec<(usize, u32, bool)>;

/// One mana ability to activate.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Scheduled {
    source: Entity,
    held: Held,
    /// What it adds, if that is all it does and nothing could notice.
    free: Option<[u16; 6]>,
    steering: Vec<Choice>,
    shunned: Vec<Entity>,
    picks: Picks,
    input: Earmarks,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Helper {
    object: Entity,
    means: Means,
    /// The group from which the player may pick another in its place.
    pub open_to: Option<usize>,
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
    pub due: Due,
    /// The spell or ability that is paid for.
    pub item: Option<Entity>,
    /// What is yet to be paid of the cost of the top of the stack, besides mana.
    pub rest: Option<Bill>,
    aid: Option<Box<Aid>>,
    /// If given, only the pool is used, and this mana for preference.
    pub earmarked: Option<Earmarks>,
    /// The player has not yet undertaken to pay, or what they began can be undone.
    pub can_decline: bool,
    pub life: i32,
    /// Some of that life is paid for want of mana, and the player has not been asked.
    is_life_forced: bool,
    /// The next is last.
    tappings: Vec<Scheduled>,
    pub helpers: Vec<Helper>,
    groups: Vec<Vec<Entity>>,
    /// What has to be left for the rest of the cost.
    left: Picks,
    /// The game before any source was used, if one might not make what it should (733.1).
    checkpoint: Option<Box<State>>,
    is_sure: bool,
    /// What it becomes if the player takes the first way, as most do.
    first_way: Option<Box<Self>>,
    stage: Stage,
}

impl Payment {
    pub fn new(player: Player, due: Due, item: Option<Entity>) -> Self {
        Self {
            player,
            due,
            item,
            rest: None,
            aid: None,
            earmarked: None,
            can_decline: false,
            life: 0,
            is_life_forced: false,
            tappings: Vec::new(),
            helpers: Vec::new(),
            groups: Vec::new(),
            left: Picks::new(),
            checkpoint: None,
            is_sure: true,
            first_way: None,
            stage: Stage::Begin,
        }
    }

    pub fn with_aid(self, aid: Option<Box<Aid>>) -> Self {
        Self { aid, ..self }
    }

    pub(crate) fn purchase(&self) -> Option<Purchase<'static>> {
        self.item.map(|item| Purchase { item, proposal: None })
    }

    pub(crate) fn question(&self, purpose: Purpose) -> Question {
        Question { source: self.item, ..Question::new(self.player, purpose) }
    }

    /// Settles how each Phyrexian symbol is paid (601.2b).
    fn settle_life(&mut self, game: &mut Engine<'_>, supply: &Supply, later: &Claims) -> Flow<()> {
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

    fn planner<'a>(&self, game: &'a Engine<'_>) -> Planner<'a> {
        let mut supply = game.supply(self.player, self.purchase());
        self.aid.iter().for_each(|aid| game.add_aid(&mut supply, aid));
        let later = self.rest.as_ref().map(|rest| supply.rival_claims(&game.scope(&game.top().env), rest));
        game.weigh(&mut supply, self.player);
        Planner { game, player: self.player, supply, later: later.unwrap_or_default(), life: self.life.unsigned_abs() }
    }

    /// One of the options of the question that it is asking, in words. They are made only for a caller who wants them.
    pub(crate) fn describe(&self, game: &Engine<'_>, choice: Choice) -> Option<String> {
        let Choice::Payment(at) = choice else {
            return (choice == Choice::No && game.control.decision.purpose == Purpose::CostlyPayment)
                .then(|| "do not pay".to_owned());
        };
        let mut planner = self.planner(game);
        let best = planner.best(&self.due)?;
        let ways = planner.ways(best, game.control.settings.choose_payments);
        Some(planner.describe(ways.get(usize::from(at))?))
    }

    /// Settles on a way to pay, and begins to.
    #[inline(never)]
    fn choose_way(&mut self, game: &mut Engine<'_>) -> Flow<Legality> {
        if let Some(first) = self.first_way.take().filter(|_| game.control.answer == Some(Choice::Payment(0))) {
            (*self, game.control.answer) = (*first, None);
            return Ok(Ok(()));
        }
        if self.due.pips.iter().any(|pip| matches!(pip, Pip::OrLife(_))) {
            let Planner { supply, later, .. } = self.planner(game);
            self.settle_life(game, &supply, &later)?;
        }
        let mut planner = self.planner(game);
        let can_pay_life = self.life == 0 || game.can_pay_life(self.player, self.life);
        let Some(best) = planner.best(&self.due).filter(|_| can_pay_life) else { return Ok(Err(Illegal::Mana)) };
        let is_costly = best.is_harmful || best.is_fatal || self.is_life_forced;
        let is_thorough = game.control.settings.choose_payments;
        let mut ways = if is_costly || is_thorough { planner.ways(best, is_thorough) } else { vec![best] };
        let (fatal, supply) = (ways.iter().filter(|way| way.is_fatal).count(), planner.supply);
        let mut options: SmallVec<[Choice; 4]> = (0..ways.len() as u16).map(Choice::Payment).collect();
        if is_costly && self.can_decline {
            options.insert(ways.len() - fatal, Choice::No);
        }
        let purpose = if is_costly { Purpose::CostlyPayment } else { Purpose::Payment };
        match game.ask_among(self.question(purpose), options) {
            Ok(Choice::Payment(at)) => self.schedule(game, ways.swap_remove(usize::from(at)), &supply),
            Ok(_) => return Ok(Err(Illegal::Declined)),
            Err(paused) => {
                let mut first = Box::new(self.clone());
                first.schedule(game, ways.swap_remove(0), &supply);
                (self.first_way, game.control.decision.fatal) = (Some(first), fatal as u16);
                return Err(paused);
            }
        }
        Ok(Ok(()))
    }

    /// Turns a plan into the abilities to activate and the helpers to use.
    fn schedule(&mut self, game: &Engine<'_>, plan: Plan, supply: &Supply) {
        self.due = plan.due;
        self.is_sure = plan.tappings.iter().all(|it| game.is_sure(&supply.uses[it.used]));
        let picks = |takings: &[Taking]| {
            takings.iter().map(|it| (it.group, it.count, it.takes.contains(Takes::UNTAPPED))).collect()
        };
        let (mut made, mut inputs) =
            (vec![Vec::new(); plan.tappings.len()], vec![Earmarks::new(); plan.tappings.len()]);
        let (mut to_spend, is_unseen) = (Earmarks::new(), !game.state.index.heard.meets(TAPPING));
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

            let mut kinds: Vec<ManaType> =
                made.iter().filter(|it| it.was_open || used.method == Method::Plain).map(|it| it.mana.kind).collect();
            // Mana that is left over needs a type too.
            let unsteered =
                || used.output.iter().filter(|it| it.types.bits().count_ones() > 1 || used.method == Method::Plain);
            let size = unsteered().map(|it| it.amount.min(u16::MAX.into()) as usize).sum();
            kinds.resize(size, first_type(unsteered().map(|it| it.types).collect()));
            let plain = || game.plain_ability(used.source, *kinds.first().filter(|_| used.method == Method::Plain)?);
            let Some(held) = used.held().or_else(plain) else { continue };
            let (source, shunned, picks) = (used.source, used.shunned.clone(), picks(&tapping.picks));
            let (mut steering, mut free) = (Vec::new(), None);
            match (used.method, game.pool.info(held.ability).mana.as_ref()) {
                (Method::Fixed(_), Some(ability)) if is_unseen => free = Some(ability.amounts()),
                (Method::Plain, _) if is_unseen => free = Some(ManaType::ALL.map(|it| u16::from(it == kinds[0]))),
                _ => steering.extend(used.steering.iter().copied().chain(kinds.into_iter().map(Choice::Mana))),
            }
            self.tappings.push(Scheduled { source, held, free, steering, shunned, picks, input });
        }
        self.tappings.reverse();
        (self.left, self.groups, self.earmarked) = (picks(&plan.left), plan.groups, Some(to_spend));
    }

    /// Takes mana from the pool, and from free sources whose tapping nothing would notice.
    fn spend(&self, game: &mut Engine<'_>, spendings: &[Spending], sources: &[Tapped]) {
        self.keep_receipt(game, spendings, sources);
        let (mut spent, mut made) = ([0; 6], SmallVec::<[(Entity, [u16; 6]); 2]>::new());
        for spending in spendings {
            spent[spending.mana.kind as usize] += 1;
            match spending.origin {
                Origin::Pool(entry) => game.state_mut().seat_mut(self.player).mana[entry].amount -= 1,
                Origin::Made(at) => {
                    let (source, fixed) = sources[at];
                    if let Some(ability) = fixed.and_then(|held| game.pool.info(held.ability).mana.as_ref()) {
                        if !game.record(source).is(Flags::TAPPED) {
                            made.push((source, ability.amounts()));
                        }
                        made.iter_mut()
                            .filter(|it| it.0 == source)
                            .for_each(|it| it.1[spending.mana.kind as usize] -= 1);
                    }
                    game.set_tapped(source, true);
                }
            }
        }
        if !game.state.seat(self.player).mana.is_empty() {
            game.state_mut().seat_mut(self.player).mana.retain(|mana| mana.amount > 0);
            game.note_pool(self.player);
        }
        made.into_iter().for_each(|(source, left)| game.add_mana(self.player, source, left, None));
        if let Some(item) = self.item.filter(|_| game.state.concerns.contains(Concerns::MANA_SPENT)) {
            for (name, amount) in MANA_SPENT.into_iter().zip(spent).filter(|&(_, amount)| amount > 0) {
                game.remember(item, name, Binding::Number(amount));
            }
        }
    }

    /// Notes where the mana comes from, and has its riders listen for what it pays for (106.6).
    fn keep_receipt(&self, game: &mut Engine<'_>, spendings: &[Spending], sources: &[Tapped]) {
        let Some(item) = self.item else { return };
        let source_of = |game: &Engine<'_>, spending: &Spending| match spending.origin {
            Origin::Pool(entry) => game.state.seat(self.player).mana[entry].source,
            Origin::Made(at) => sources[at].0,
        };
        let pool = game.pool;
        for spending in spendings {
            for rider in spending.mana.restriction.into_iter().flat_map(|it| pool.riders(it)) {
                let env = Env::new(source_of(game, spending), self.player);
                game.attach_rider(rider, env, item);
            }
        }
        if game.state.concerns.contains(Concerns::MANA_SPENT) {
            for (kind, name) in ManaType::ALL.into_iter().zip(MANA_SOURCES) {
                let from: crate::state::ids::Set =
                    spendings.iter().filter(|it| it.mana.kind == kind).map(|it| source_of(game, it)).collect();
                if !from.is_empty() {
                    game.remember(item, name, Binding::Set(from));
                }
            }
        }
    }

    /// Pays from the pool alone, with the earmarked mana if that will do.
    #[inline(never)]
    fn spend_pool(&self, game: &mut Engine<'_>, earmarked: &Earmarks) -> Legality {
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
        let spendings = [&meant, &whole].into_iter().find_map(|supply| {
            let lots: SmallVec<[Lot; 6]> = supply.pool.iter().map(|&mana| Lot { mana, rank: 0, stage: 0 }).collect();
            let demands = Demand::all_of(&self.due, PURCHASE, supply.spends_as_any_color);
            Some(spell_out(match_up(&lots, &demands, true)?, &lots, &demands, Origin::Pool, 0))
        });
        self.spend(game, &spendings.ok_or(Illegal::Mana)?, &[]);
        Ok(())
    }

    /// The objects that a tapping must not pick, because the rest of the payment needs them.
    fn reserved(&self, game: &Engine<'_>, next: &Scheduled) -> Vec<Entity> {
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

    fn produce(&mut self, game: &mut Engine<'_>) -> Flow<()> {
        while let Some(next) = self.tappings.pop() {
            if let Some(mana) =
                next.free.filter(|_| game.record(next.source).is_permanent() && game.record(next.source).is_ready())
            {
                game.set_tapped(next.source, true);
                game.add_mana(self.player, next.source, mana, None);
                continue;
            }
            game.control.shunned = [self.reserved(game, &next), next.shunned].concat();
            game.control.shunned.sort_unstable();
            game.control.steering = next.steering;
            game.start(Activation::for_payment(self.player, next.source, next.held, next.input))?;
        }
        game.control.steering.clear();
        game.control.shunned.clear();
        Ok(())
    }

    /// Keeps on a spell what paid for it besides mana, for its own abilities to ask (702.51c, 702.150a).
    fn remember_means(&self, game: &mut Engine<'_>) {
        let Some(spell) = self.item.filter(|&it| game.record(it).ability().is_none()) else { return };
        let convokers: Set =
            self.helpers.iter().filter(|it| it.means == Means::TapForColor).map(|it| it.object).collect();
        if !convokers.is_empty() {
            game.remember(spell, CONVOKERS, Binding::Set(convokers));
        }
        if self.life > 0 {
            game.remember(spell, LIFE_SPENT, Binding::Number(self.life));
        }
    }

    /// Has the player say which cards are exiled in place of mana (702.66a).
    fn pick_helpers(&mut self, game: &mut Engine<'_>) -> Flow<()> {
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
    pub(crate) fn pay(&mut self, game: &mut Engine<'_>) -> Flow<Legality> {
        if self.stage == Stage::Begin {
            self.stage = Stage::Plan;
            if let Some(earmarked) = &self.earmarked {
                return Ok(self.spend_pool(game, earmarked));
            }
            game.refresh();
            game.keep_mana_count(self.player);
            let is_bare = !self.rest.as_ref().is_some_and(|rest| rest.takes_life(game));
            if is_bare
                && game.takes_shortcuts
                && !game.control.settings.choose_payments
                && let Some((spendings, sources)) = game.plan_with_free_mana(self.player, &self.due, self.item)
            {
                self.spend(game, &spendings, &sources);
                return Ok(Ok(()));
            }
        }
        if self.stage == Stage::Plan {
            if let Err(reason) = self.choose_way(game)? {
                return Ok(Err(reason));
            }
            (self.checkpoint, self.stage) = ((!self.is_sure).then(|| game.checkpoint()), Stage::Produce);
        }
        if self.stage == Stage::Produce {
            self.produce(game)?;
            self.stage = Stage::Finish;
            let earmarked = self.earmarked.take().unwrap_or_default();
            let can_pay_life = || require(self.life == 0 || game.can_pay_life(self.player, self.life), Illegal::Cost);
            let verdict = can_pay_life().and_then(|()| self.spend_pool(game, &earmarked));
            let checkpoint = self.checkpoint.take();
            if let Err(reason) = verdict {
                checkpoint.into_iter().for_each(|it| game.restore(*it));
                return Ok(Err(reason));
            }
        }
        if self.stage == Stage::Finish && (self.life > 0 || !self.helpers.is_empty()) {
            self.pick_helpers(game)?;
            self.stage = Stage::Done;
            self.remember_means(game);
            let help = self.helpers.iter().map(|helper| match helper.means {
                Means::Exile => game.departure(EventKind::Move, helper.object, Zone::Exile),
                Means::Tap | Means::TapForColor => game.event_of(EventKind::Tap, helper.object),
                _ => newer_node(),
            });
            let life = (self.life > 0).then(|| game.event(EventKind::LoseLife).by(self.player).sized(self.life));
            let events: Events = help.chain(life).map(|event| event.under(Circumstances::COST)).collect();
            game.happen(events)?;
        }
        if let Some(spell) = self.item.filter(|_| self.helpers.iter().any(|it| it.means == Means::Exile)) {
            let cards = game.control.happened.iter().filter_map(|it| it.result);
            let exiled = cards.filter(|&it| game.record(it).is_in(Zone::Exile)).collect();
            game.remember(spell, cardwright_ir::Symbol::of(cardwright_ir::DELVED), Binding::Set(exiled));
        }
        Ok(Ok(()))
    }
}

impl Task for Payment {
    const IS_ANNOUNCEMENT: bool = true;

    fn run(&mut self, game: &mut Engine<'_>) -> Flow<()> {
        game.control.paid = self.pay(game)?;
        Ok(())
    }
}
