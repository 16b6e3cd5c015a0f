//! Chooses among the ways to pay, and spells one out: which abilities, in which order, and where each mana goes.

use cardwright_ir::{EventKind, ManaType, ManaTypes, Pip, Privilege};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::claims::{Claims, Takes};
use super::count::Besides;
use super::matching::{Demand, LAST, Lot, Shares, match_up};
use super::model::{Model, Problem, Taking};
use super::supply::{Supply, Use};
use crate::floors::Position;
use crate::pool::RestrictionId;
use crate::state::due::Due;
use crate::state::mana::first_type;
use crate::state::masks::TAPPING;
use crate::state::object::Held;
use crate::{Entity, Player};

/// The mana in a pool that is meant for one cost.
pub(crate) type Earmarks = Vec<Earmark>;

/// What it would take to pay, told to a player before they undertake it.
pub(crate) struct Warning {
    pub words: String,
    pub is_fatal: bool,
}

impl<'p> Position<'p> {
    pub(crate) fn plain_ability(&self, source: Entity, kind: ManaType) -> Option<Held> {
        let plain = |held: &Held| self.pool.info(held.ability).mana.as_ref()?.plain();
        self.details_of(self.record(source))
            .abilities
            .iter()
            .copied()
            .find(|it| plain(it).is_some_and(|it| it.contains(kind.set())))
    }

    /// What the gentlest way to pay some mana and some life would cost, if it does harm.
    pub(crate) fn warning(&self, player: Player, due: &Due, life: u32) -> Option<Warning> {
        let is_spare = life == 0 && !self.state.index.heard.meets(TAPPING);

        if is_spare && (due.is_nothing() || self.count_toward(player, due, &Besides::FREELY) == Some(true)) {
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

/// How many different ways to pay are offered.
const MAX_WAYS: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Origin {
    /// An entry of the pool.
    Pool(usize),
    /// One of the plan's tappings.
    Made(usize),
}

/// One mana, as far as its pool can tell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Earmark {
    pub(crate) kind: ManaType,
    pub(crate) is_snow: bool,
    pub(crate) restriction: Option<RestrictionId>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Spending {
    lot: usize,
    pub origin: Origin,
    pub mana: Earmark,
    /// The tapping whose cost it pays, if not the purchase.
    pub input_of: Option<usize>,
    /// The symbol that it pays, unless that is generic.
    pub pip: Option<Pip>,
    /// It could have been of another type.
    pub was_open: bool,
}

/// One use of one source.
#[derive(Clone, Debug)]
pub(crate) struct Tapping {
    /// A position in the supply.
    pub used: usize,
    /// Its source's group, if it is in one.
    pub group: Option<usize>,
    pub picks: Vec<Taking>,
}

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    /// The cost, with its symbols settled.
    pub due: Due,
    pub tappings: Vec<Tapping>,
    pub spendings: Spendings,
    pub groups: Vec<Vec<Entity>>,
    /// What it leaves for the rest of the cost.
    pub left: Vec<Taking>,
    pub is_harmful: bool,
    /// The player would lose the game by it.
    pub is_fatal: bool,
    cost: u64,
}

impl Model<'_> {
    pub fn plan(&self) -> Option<Plan> {
        let (solution, Problem { supply, due, .. }) = (self.solve(true)?, self.problem);
        let (lots, makers, demands) = self.flows(solution.steps.iter().map(|it| it.chosen), usize::MAX);
        let shares = match_up(&lots, &demands, true)?;
        let (pooled, fixed) = (supply.pool.len(), self.lots.len());
        let mut loose: Vec<usize> =
            shares.iter().filter_map(|it| self.loose.get(it.lot.wrapping_sub(pooled))).copied().collect();
        loose.sort_unstable();
        loose.dedup();
        let mut tappings: Vec<Tapping> =
            loose.iter().map(|&used| Tapping { used, group: None, picks: Vec::new() }).collect();
        tappings.extend(solution.steps.iter().map(|step| {
            let made = &self.moves[step.chosen];
            let used = self.groups[made.group].members[step.member].1[made.nth];
            Tapping { used, group: Some(made.group), picks: made.picks.to_vec() }
        }));
        let origin = |lot| match lot {
            lot if lot < pooled => Origin::Pool(lot),
            lot if lot < fixed => Origin::Made(loose.partition_point(|&it| it < self.loose[lot - pooled])),
            lot => Origin::Made(loose.len() + makers[lot - fixed]),
        };
        let spendings = spell_out(shares, &lots, &demands, origin, loose.len());
        Some(Plan {
            due: due.clone(),
            is_harmful: tappings.iter().any(|it| supply.uses[it.used].weight() > 0),
            is_fatal: false,
            tappings,
            spendings,
            groups: self.groups.iter().map(|group| group.members.iter().map(|it| it.0).collect()).collect(),
            left: self.remainders[solution.remainder].picks.to_vec(),
            cost: solution.cost,
        })
    }
}

/// One player's choice of how to pay one cost.
pub(crate) struct Planner<'a> {
    pub game: &'a Position<'a>,
    pub player: Player,
    pub supply: Supply,
    pub later: Claims,
    /// The life that is paid for Phyrexian symbols.
    pub life: u32,
}

/// What a way to pay has to do without.
#[derive(Clone, Default)]
pub(crate) struct Ban {
    /// Positions in the supply.
    uses: Vec<usize>,
    /// Entries of the pool, each with how much of it can be spent.
    pool: Vec<(usize, u32)>,
}

/// What ways to pay are told apart by.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Ingredient {
    Pool(usize),
    /// The first of some like sources, and whether it is used to harm.
    Source(Entity, bool),
}

impl Planner<'_> {
    pub(crate) fn solve(
        &self,
        supply: &Supply,
        due: &Due,
        is_careful: bool,
        allows: &dyn Fn(&Use) -> bool,
    ) -> Option<Plan> {
        let Self { game, player, life, .. } = *self;
        if supply.falls_short(due, allows) {
            return None;
        }
        let problem = Problem { game, player, supply, due, tapped: &[], later: &self.later, life, is_careful, allows };
        let is_mortal = || {
            game.permits(&game.event(EventKind::LoseGame).by(player), None).is_ok()
                && !game.allows(player.entity(), Privilege::SurviveWithoutLife, None)
        };
        Some(Plan { is_fatal: !is_careful && is_mortal(), ..Model::new(problem).plan()? })
    }

    /// The cheapest way to pay any of these, at the first level of harm that has one.
    fn gentlest(&self, supply: &Supply, dues: &[Due]) -> Option<Plan> {
        let cheapest = |is_careful, allows: &dyn Fn(&Use) -> bool| {
            let plans = dues.iter().filter_map(|due| self.solve(supply, due, is_careful, allows));
            plans.min_by_key(|plan| if plan.is_harmful { plan.cost } else { 0 })
        };
        let is_harmless = |it: &Use| it.weight() == 0;
        let is_at_risk = || {
            let cost = |it: &Use| it.claims.life().saturating_add(it.harm.pain).saturating_mul(it.most_times());
            let life =
                supply.uses.iter().map(cost).fold(self.life.saturating_add(self.later.life()), u32::saturating_add);
            i64::from(life) >= self.game.life(self.player).into() || supply.uses.iter().any(|it| it.harm.poison > 0)
        };
        cheapest(true, &is_harmless)
            .or_else(|| cheapest(true, &|_| true))
            .or_else(|| is_at_risk().then(|| cheapest(false, &|_| true))?)
    }

    /// The way that is taken when nobody chooses. It does harm only if every way does.
    pub fn best(&mut self, due: &Due) -> Option<Plan> {
        let dues: Vec<Due> = due.settlements().into_iter().map(|it| it.0).collect();
        let is_innocent = |it: &Use| it.weight() == 0 && !it.harm.is_suspect;
        dues.iter().find_map(|due| self.solve(&self.supply, due, true, &is_innocent)).or_else(|| {
            self.game.appraise(&mut self.supply, self.player);
            self.gentlest(&self.supply, &dues)
        })
    }

    /// Different ways to pay, the best first and the fatal ones last. Each does without something that an earlier one
    /// uses: anything at all if `is_thorough`, and otherwise something that does harm.
    pub fn ways(&mut self, best: Plan, is_thorough: bool) -> Vec<Plan> {
        self.game.appraise(&mut self.supply, self.player);
        let twins = self.twins();
        let ingredient = |used: usize| Ingredient::Source(twins[used], self.supply.uses[used].weight() > 0);
        let (mut ways, mut recipes, due) = (Vec::new(), Vec::new(), [best.due.clone()]);
        let mut queue = std::collections::VecDeque::from([(Ban::default(), Some(best))]);
        while let Some((ban, known)) = queue.pop_front().filter(|_| ways.len() < MAX_WAYS) {
            let Some(plan) = known.or_else(|| self.gentlest(&self.without(&ban), &due)) else { continue };
            let pooled = plan.spendings.iter().filter_map(|it| match it.origin {
                Origin::Pool(entry) => Some(Ingredient::Pool(entry)),
                Origin::Made(_) => None,
            });
            let mut recipe: Vec<Ingredient> =
                pooled.chain(plan.tappings.iter().map(|it| ingredient(it.used))).collect();
            recipe.retain(|it| is_thorough || matches!(it, Ingredient::Source(_, true)));
            recipe.sort_unstable();
            if recipes.contains(&recipe) {
                continue;
            }
            for like in recipe.chunk_by(|one, other| one == other) {
                let mut fewer = ban.clone();
                if let Ingredient::Pool(entry) = like[0] {
                    fewer.pool.push((entry, like.len() as u32 - 1));
                }
                let source = |used: usize| self.supply.uses[used].source;
                let taken = plan.tappings.iter().filter(|it| ingredient(it.used) == like[0]);
                let mut kept: Vec<Entity> = taken.map(|it| source(it.used)).collect();
                let dropped = kept.pop();
                kept.retain(|&it| Some(it) != dropped);
                let banned =
                    (0..twins.len()).filter(|&used| ingredient(used) == like[0] && !kept.contains(&source(used)));
                fewer.uses.extend(banned);
                queue.push_back((fewer, None));
            }
            recipes.push(recipe);
            if ways.is_empty() || !self.could_run_out_of_life(&plan) {
                ways.push(plan);
            }
        }
        ways.sort_by_key(|plan| plan.is_fatal);
        ways
    }

    /// Whether damage along the way could leave too little life to pay what is owed (119.4).
    fn could_run_out_of_life(&self, plan: &Plan) -> bool {
        let uses = || plan.tappings.iter().map(|it| &self.supply.uses[it.used]);
        let owes_life = self.life > 0 || self.later.life() > 0 || uses().any(|it| it.claims.life() > 0);
        plan.is_fatal && owes_life && uses().any(|it| it.harm.pain > 0)
    }

    /// For each use, the first source that is interchangeable with its own. All cards to exile for mana are alike.
    pub(crate) fn twins(&self) -> Vec<Entity> {
        let mut firsts: Vec<&Use> = Vec::new();
        let is_exiled = |it: &Use| it.is_helper() && it.claims.own.contains(Takes::PRESENT);
        let mut twin = |used| {
            let used: &Use = used;
            let is_twin = |first: &&&Use| {
                is_exiled(first) && is_exiled(used) || self.game.are_interchangeable(first.source, used.source)
            };
            firsts.iter().find(is_twin).map(|first| first.source).unwrap_or_else(|| {
                firsts.push(used);
                used.source
            })
        };
        self.supply.uses.iter().map(&mut twin).collect()
    }

    /// The supply with the same positions, in which what is banned gives nothing.
    pub(crate) fn without(&self, ban: &Ban) -> Supply {
        // There is a way to pay already, so one that is missed here changes nothing.
        let mut supply = Supply { is_partial: false, ..self.supply.clone() };
        ban.uses.iter().for_each(|&used| supply.uses[used].output.clear());
        ban.pool.iter().for_each(|&(entry, most)| supply.pool[entry].amount = supply.pool[entry].amount.min(most));
        supply
    }

    /// A way to pay in words: its mana, and then what else it costs.
    pub fn describe(&self, plan: &Plan) -> String {
        let uses = || plan.tappings.iter().map(|it| &self.supply.uses[it.used]);
        let mana = plan.spendings.iter().map(|it| {
            let source = match it.origin {
                Origin::Pool(_) => "the pool".to_owned(),
                Origin::Made(at) => self.game.name_for(None, self.supply.uses[plan.tappings[at].used].source),
            };
            format!("{{{}}} from {source}", it.mana.kind.letter())
        });
        let sum = |part: fn(&Use) -> u32| uses().map(part).fold(0, u32::saturating_add);
        let (life, poison) = (sum(|it| it.claims.life().saturating_add(it.harm.pain)), sum(|it| it.harm.poison));
        let life = life.saturating_add(self.life).min(self.game.life(self.player).max(1).unsigned_abs());
        let mut losses = counted(uses().flat_map(|it| self.game.name_losses(it)).collect(), 1);
        losses.extend((life > 0).then(|| format!("losing {life} life")));
        losses.extend((poison > 0).then(|| format!("getting {poison} poison")));
        losses.extend(plan.is_fatal.then(|| "which loses the game".to_owned()));
        let parts = [counted(mana.collect(), 12), losses].map(|words| words.join(", "));
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("; ")
    }
}

/// The phrases as they are if there are few, and otherwise each once with how often it comes.
pub(crate) fn counted(phrases: Vec<String>, few: usize) -> Vec<String> {
    if phrases.len() <= few {
        return phrases;
    }
    let mut counts: Vec<(String, usize)> = Vec::new();
    for phrase in phrases {
        match counts.iter_mut().find(|known| known.0 == phrase) {
            Some(known) => known.1 += 1,
            None => counts.push((phrase, 1)),
        }
    }
    counts
        .into_iter()
        .map(|(phrase, count)| if count > 1 { format!("{phrase} ({count} times)") } else { phrase })
        .collect()
}

pub(crate) type Spendings = SmallVec<[Spending; 6]>;

/// Gives each mana of a matching its type, in the order of the lots. The moves come after so many other tappings.
pub(crate) fn spell_out(
    mut shares: Shares,
    lots: &[Lot],
    demands: &[Demand],
    origin: impl Fn(usize) -> Origin,
    first_move: usize,
) -> Spendings {
    // Symbols come first, so that generic mana can be of a color that is not yet spent (702.44).
    shares.sort_by_key(|it| (demands[it.demand].pip.is_none(), it.lot));
    let (mut spendings, mut spent) = (Spendings::new(), ManaTypes::empty());
    for share in shares.iter().flat_map(|share| std::iter::repeat_n(share, share.amount as usize)) {
        let (mana, demand) = (lots[share.lot].mana, demands[share.demand]);
        let wanted = ManaTypes::from_bits_truncate(demand.kinds) & mana.types;
        let wanted = if wanted.is_empty() { mana.types } else { wanted };
        let kind = first_type(if (wanted - spent).is_empty() { wanted } else { wanted - spent });
        spent |= if demand.stage == LAST { kind.set() } else { ManaTypes::empty() };
        spendings.push(Spending {
            lot: share.lot,
            origin: origin(share.lot),
            mana: Earmark { kind, is_snow: mana.is_snow, restriction: mana.restriction },
            input_of: (demand.stage != LAST).then(|| first_move + demand.stage as usize),
            pip: demand.pip,
            was_open: mana.types != kind.set(),
        });
    }
    spendings.sort_by_key(|it| it.lot);
    spendings
}
