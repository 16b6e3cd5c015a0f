//! The mana that a player has, and every way in which they could make more.

use std::cell::{Cell, OnceCell};

use cardwright_ir::{
    Circumstances, CostChange, EventKind, Filter, ManaTypes, Means, Privilege, Static, Timing, Trigger, Types,
};
use smallvec::{SmallVec, smallvec};

use super::claims::{Claims, MAX_OUTLAYS, Outlay, Stock, Takes};
use super::count::Besides;
use super::forecast::{Forecast, Forecaster};
use super::harm::Harm;
use crate::floors::Position;
use crate::pool::analysis::Facts;
use crate::pool::{Restriction, RestrictionId};
use crate::queries::pattern::Moment;
use crate::queries::triggers::trigger_of;
use crate::queries::{Proposal, Scope};
use crate::state::due::{Bill, Due};
use crate::state::mana_count::Certainty;
use crate::state::masks::Rules;
use crate::state::object::{Features, Flags, Held, Object};
use crate::{Choice, Entity, Player};

/// The greatest X that is read in a mana ability whose X is paid in mana. It can only filter.
const MAX_FILTERED: i32 = 32;

/// What mana can be spent on: a bit for the purchase, and one for each mana ability that costs mana.
pub(crate) type Payees = u64;

pub(crate) const PURCHASE: Payees = 1;

/// Some mana, each of which can be any one of the types. With none, it pays only generic costs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Yield {
    pub types: ManaTypes,
    pub amount: u32,
    pub is_snow: bool,
    pub restriction: Option<RestrictionId>,
    pub pays: Payees,
    pub worth: Worth,
}

/// Of mana that is otherwise alike, that of the least worth is spent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Worth {
    /// It is good for few things, or does something for this purchase.
    Spendable,
    Ordinary,
    /// It outlasts the step, or would do something for another purchase.
    Savable,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Method {
    /// A permanent's `{T}` for one mana, by whichever of its abilities does no more than that.
    Plain,
    /// A `{T}` for several mana whose types are written, with no other effect.
    Fixed(Held),
    /// Its steering holds every answer but the types that its output leaves open.
    Ability(Held),
    Helper(Means),
}

/// One way to use a source, once.
#[derive(Clone, Debug)]
pub(crate) struct Use {
    pub source: Entity,
    pub method: Method,
    pub input: Due,
    /// The bit that mana must have to pay for the input.
    pub payee: Payees,
    pub output: SmallVec<[Yield; 1]>,
    pub claims: Claims,
    /// The answers that lead to it.
    pub steering: Vec<Choice>,
    /// The objects that its cost could take, but not for this output.
    pub shunned: Vec<Entity>,
    /// Lower ranks are spent first.
    pub rank: u8,
    pub harm: Harm,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Supply {
    /// One for each entry of the pool.
    pub pool: Vec<Yield>,
    /// Those of one source are together.
    pub uses: Vec<Use>,
    /// It depends on what is being paid for.
    pub is_particular: bool,
    /// Some source has more ways to be used than were looked at.
    pub is_partial: bool,
    pub spends_as_any_color: bool,
}

/// The spell or ability that mana would be spent on.
#[derive(Clone, Copy)]
pub(crate) struct Purchase<'a> {
    pub item: Entity,
    pub proposal: Option<&'a Proposal>,
}

/// A player's supply, worked out when it is first needed and kept while the game stands still.
pub(crate) struct Funds {
    player: Player,
    general: OnceCell<Box<Supply>>,
}

impl Funds {
    pub fn new(player: Player) -> Self {
        Self { player, general: OnceCell::new() }
    }

    /// Whether the player can pay a bill's mana, for `item`, and still pay the rest of it.
    pub fn covers(&self, scope: &Scope<'_>, item: Entity, bill: &Bill) -> bool {
        if bill.due.is_nothing() {
            return true;
        }
        let (game, player, tapped) = (scope.game, self.player, bill.tap.then_some(scope.this));
        let certainty = match &bill.costs[..] {
            [] if !bill.untap && !scope.record(scope.this).has_feature(Features::DISTANT_MANA) => Some(Certainty::Sure),
            _ => (!bill.taps_things(game)).then_some(Certainty::Free),
        };
        let purchase = Purchase { item, proposal: scope.proposal };
        let besides = Besides {
            tapped: tapped.as_slice(),
            certainty,
            helpers: if game.may_have_helpers(purchase) { game.helpers(purchase).len() } else { 0 }
                + bill.aid.as_ref().map_or(0, |aid| aid.helpers.len()),
        };
        if let Some(verdict) = game.count_toward(player, &bill.due, &besides) {
            return verdict;
        }
        self.solve(scope, purchase, bill, besides)
    }

    #[inline(never)]
    fn solve(&self, scope: &Scope<'_>, purchase: Purchase<'_>, bill: &Bill, besides: Besides<'_>) -> bool {
        let (game, player) = (scope.game, self.player);
        let general = self.general.get_or_init(|| Box::new(game.supply(player, None)));
        let is_particular = general.is_particular || besides.helpers > 0 || bill.due.minds_sources;
        let mut particular = is_particular.then(|| game.supply(player, Some(purchase)));
        particular.iter_mut().zip(&bill.aid).for_each(|(supply, aid)| game.add_aid(supply, aid));
        let supply = particular.as_ref().unwrap_or(general);
        supply.covers(game, player, &bill.due, besides.tapped, &supply.rival_claims(scope, bill))
    }
}

impl Supply {
    /// What the rest of a bill needs, unless it is plain that making mana takes none of it.
    pub fn rival_claims(&self, scope: &Scope<'_>, bill: &Bill) -> Claims {
        let only_taps = Claims { own: Takes::UNTAPPED, ..Claims::default() };
        let is_rival = self.uses.iter().any(|it| it.claims != only_taps)
            || bill.taps_things(scope.game)
            || bill.takes_life(scope.game);
        if is_rival { bill.claims(scope) } else { Claims::default() }
    }

    /// Whether there is plainly less mana than a cost asks for.
    pub(crate) fn falls_short(&self, due: &Due, allows: &dyn Fn(&Use) -> bool) -> bool {
        let size = |mana: &[Yield]| mana.iter().map(|it| it.amount).fold(0, u32::saturating_add);
        let made = self.uses.iter().filter(|it| allows(it)).map(|it| size(&it.output).saturating_mul(it.most_times()));
        !self.is_partial && made.fold(size(&self.pool), u32::saturating_add) < due.size()
    }
}

/// What being a creature adds to the rank of a source.
pub(crate) const CREATURE_RANK: u8 = 8;
/// What standing in for mana adds.
pub(crate) const HELPER_RANK: u8 = 16;

/// Lands before creatures, and sources of fewer colors first.
pub(crate) fn rank_of(object: &Object, types: ManaTypes) -> u8 {
    1 + (types - ManaTypes::COLORLESS).bits().count_ones() as u8
        + CREATURE_RANK * u8::from(object.has_type(Types::CREATURE))
}

impl Yield {
    pub fn new(types: ManaTypes, amount: u32, is_snow: bool, restriction: Option<RestrictionId>) -> Self {
        Self { types, amount, is_snow, restriction, pays: Payees::MAX, worth: Worth::Ordinary }
    }
}

impl Use {
    pub(crate) fn new(source: Entity, method: Method, own: Takes) -> Self {
        Self {
            source,
            method,
            input: Due::default(),
            payee: PURCHASE << 1,
            output: SmallVec::new(),
            claims: Claims { own, ..Claims::default() },
            steering: Vec::new(),
            shunned: Vec::new(),
            rank: 0,
            harm: Harm::default(),
        }
    }

    pub fn held(&self) -> Option<Held> {
        if let Method::Ability(held) | Method::Fixed(held) = self.method { Some(held) } else { None }
    }

    pub fn is_helper(&self) -> bool {
        matches!(self.method, Method::Helper(_))
    }

    /// Whether it differs from another in nothing but its source.
    pub fn is_like(&self, other: &Self) -> bool {
        let ability = |it: &Self| it.held().map(|held| held.ability);
        (ability(self), self.is_helper(), self.rank, self.harm)
            == (ability(other), other.is_helper(), other.rank, other.harm)
            && (&self.output, &self.input, &self.claims) == (&other.output, &other.input, &other.claims)
    }

    /// It cannot be made more often.
    pub(crate) fn most_times(&self) -> u32 {
        if self.claims.own.intersects(Takes::UNTAPPED | Takes::PRESENT) { 1 } else { u32::MAX }
    }
}

impl<'p> Position<'p> {
    /// The mana that a player has already.
    pub(crate) fn pooled(&self, player: Player, purchase: Option<Purchase<'_>>) -> Supply {
        let mut supply = self.unrestricted_pool(player);
        self.restrict(&mut supply, player, purchase);
        supply
    }

    fn unrestricted_pool(&self, player: Player) -> Supply {
        let pool = self.state.seat(player).mana.iter();
        Supply {
            pool: pool.map(|it| Yield::new(it.kind.set(), it.amount, it.is_snow, it.restriction)).collect(),
            spends_as_any_color: self.allows(player.entity(), Privilege::SpendAsAnyColor, None),
            ..Supply::default()
        }
    }

    pub(crate) fn supply(&self, player: Player, purchase: Option<Purchase<'_>>) -> Supply {
        let mut supply = self.unrestricted_pool(player);
        let helpers = purchase.map(|it| self.helpers(it)).unwrap_or_default();
        for &source in &self.state.battlefield {
            if self.record(source).controller() == player {
                self.add_source(&mut supply, source, &helpers);
            }
        }
        let distant = self.state.index.usable.iter().filter(|it| it.facts.contains(Facts::MANA));
        for source in distant.map(|it| it.active.source).chain(helpers.iter().map(|&(helper, _)| helper)) {
            let object = self.record(source);
            let is_new = !object.is_permanent() && supply.uses.iter().all(|known| known.source != source);
            if is_new && object.controller() == player {
                self.add_source(&mut supply, source, &helpers);
            }
        }
        self.set_aside(&mut supply, purchase);
        self.restrict(&mut supply, player, purchase);
        supply
    }

    /// A card that is being cast will have left its zone, and so cannot help to pay for itself (601.2a).
    fn set_aside(&self, supply: &mut Supply, purchase: Option<Purchase<'_>>) {
        let is_card = |&it: &Entity| !self.record(it).is_permanent();
        let mut uses = supply.uses.iter();
        if !uses.any(|it| is_card(&it.source) || it.claims.picks.iter().any(|pick| pick.among.iter().any(is_card))) {
            return;
        }
        supply.is_particular = true;
        if let Some(Purchase { item, .. }) = purchase {
            supply.uses.retain(|it| it.source != item);
            let picks = supply.uses.iter_mut().flat_map(|it| &mut it.claims.picks);
            picks.for_each(|pick| pick.among.retain(|&it| it != item));
        }
    }

    /// Works out what each restricted mana can be spent on (106.6).
    fn restrict(&self, supply: &mut Supply, player: Player, purchase: Option<Purchase<'_>>) {
        if let Some(purchase) = purchase {
            self.restrict_sources(supply, player, purchase);
        }
        let mut all = supply.pool.iter().chain(supply.uses.iter().flat_map(|it| &it.output));
        if all.all(|it| it.restriction.is_none()) {
            return;
        }
        supply.is_particular = true;
        let mut abilities: Vec<(_, Proposal)> = Vec::new();
        for paid in supply.uses.iter_mut().filter(|it| !it.input.is_nothing()) {
            let Some(Held { ability, .. }) = paid.held() else { continue };
            let kind = (ability, self.record(paid.source).traits);
            let at = abilities.iter().position(|known| known.0 == kind).unwrap_or_else(|| {
                let record = self.ability_record(ability, paid.source, player);
                abilities.push((kind, Proposal::new(Entity::UNSTACKED, record)));
                abilities.len() - 1
            });
            // The last bit is for all that come too late to get one, and no restricted mana has it.
            paid.payee = PURCHASE << (at + 1).min(Payees::BITS as usize - 1);
        }
        let activations = abilities.iter().map(|it| Some(Purchase { item: Entity::UNSTACKED, proposal: Some(&it.1) }));
        let payees: Vec<_> = [purchase].into_iter().chain(activations).take(Payees::BITS as usize - 1).collect();
        let narrow = |mana: &mut Yield, source: Entity| {
            let Some(id) = mana.restriction else { return };
            let Restriction { only_for, terms, .. } = self.pool.restriction(id);
            let is = |it: Purchase<'_>, filter: &Filter| {
                self.plain_scope(source, player).proposing(it.proposal).matches(filter, it.item)
            };
            let payees_of = |filter: &Filter| -> Payees {
                (0..)
                    .zip(&payees)
                    .filter(|it| it.1.is_some_and(|it| is(it, filter)))
                    .map(|(at, _)| PURCHASE << at)
                    .sum()
            };
            mana.pays &= only_for.as_ref().map_or(Payees::MAX, payees_of);
            mana.pays &= terms.not_for.as_ref().map_or(Payees::MAX, |it| !payees_of(it));
            let is_narrow = only_for.is_some() || terms.not_for.is_some();
            let has_effect = purchase.is_some_and(|it| self.would_set_off(id, (source, player), it));
            mana.worth =
                if has_effect || is_narrow && terms.kept.is_none() { Worth::Spendable } else { Worth::Savable };
        };
        supply.pool.iter_mut().zip(&self.state.seat(player).mana).for_each(|(mana, entry)| narrow(mana, entry.source));
        supply.uses.retain_mut(|it| {
            it.output.iter_mut().for_each(|mana| narrow(mana, it.source));
            let has_rider = |mana: &Yield| mana.restriction.is_some_and(|it| self.pool.riders(it).next().is_some());
            if it.output.iter().any(|mana| mana.worth == Worth::Spendable && has_rider(mana)) {
                it.rank = 0;
            }
            it.output.iter().any(|mana| mana.pays != 0)
        });
    }

    /// Whether a rider of some mana is about this spell.
    fn would_set_off(&self, mana: RestrictionId, (source, player): (Entity, Player), purchase: Purchase<'_>) -> bool {
        let scope = self.plain_scope(source, player).proposing(purchase.proposal);
        let event = self.cast_event(purchase.item, scope.record(purchase.item));
        self.pool.riders(mana).any(|rider| {
            matches!(trigger_of(self.pool.ability(rider)), Some(Trigger::Each(patterns))
                if patterns.iter().any(|it| scope.matches_event(it, &event, Moment::Pending)))
        })
    }

    /// Keeps from a spell the mana of the sources that it refuses.
    fn restrict_sources(&self, supply: &mut Supply, player: Player, Purchase { item, proposal }: Purchase<'_>) {
        let object = self.plain_scope(item, player).proposing(proposal).record(item);
        if object.ability().is_some() {
            return;
        }
        self.each_term(Rules::REPRICE_SPELL, item, proposal, |statement| {
            if let Static::Reprice { pattern, change: CostChange::OnlyManaFrom(sources) } = statement.says
                && statement.covers(pattern, &self.cast_event(item, object))
            {
                let pooled = supply.pool.iter_mut().zip(self.state.seat(player).mana.iter().map(|it| it.source));
                let uses = supply.uses.iter_mut().filter(|it| !it.is_helper());
                let made = uses.flat_map(|it| it.output.iter_mut().zip(std::iter::repeat(it.source)));
                pooled
                    .chain(made)
                    .filter(|it| !statement.scope.matches(sources, it.1))
                    .for_each(|it| it.0.pays &= !PURCHASE);
            }
        });
    }

    fn add_ability(&self, supply: &mut Supply, activation: (Player, Entity, &Held)) {
        let (_, source, held) = activation;
        let (Some(activated), info) = (self.activated(held.ability), self.pool.info(held.ability)) else { return };
        if activated.timing == Timing::WithPriority {
            return;
        }
        let (has_x, first) = (info.costs_use_x[0], supply.uses.len());
        let is_exhaustive = info.mana.as_ref().is_some_and(|it| it.reads_cost);
        let listed = self.with_activation(activation, |scope, event| {
            for x in 0..=if has_x { MAX_OUTLAYS as i32 } else { 0 } {
                let scope = Scope { x: has_x.then_some(x).or(scope.x), ..scope };
                let bill = scope.ability_bill(held.ability, event);
                scope.can_meet(&bill, event)?;
                let outlays = scope.outlays(bill.steps(self), is_exhaustive);
                supply.is_partial |= outlays.len() > MAX_OUTLAYS || x == MAX_OUTLAYS as i32;
                for mut outlay in outlays {
                    (outlay.env.this, outlay.env.you, outlay.env.granter, outlay.env.x) =
                        (source, scope.you, scope.granter, scope.x);
                    outlay.steering.splice(..0, has_x.then_some(Choice::Number(x)));
                    outlay.claims.own |= if bill.tap { Takes::UNTAPPED } else { Takes::empty() };
                    outlay.claims.is_opaque |= bill.untap;
                    let left = if outlay.claims.is_opaque { Some(1) } else { self.uses_left(source, *held) };
                    left.into_iter().for_each(|left| outlay.claims.draw(Stock::Uses(source, *held), 1, left));
                    self.add_outlay(supply, source, held, &bill.due, outlay);
                }
                if x >= MAX_FILTERED && activated.cost.mana.x > 0 {
                    let gains = |it: &Use| it.output.iter().map(|mana| mana.amount).sum::<u32>() > it.input.size();
                    supply.is_partial |= supply.uses[first..].last().is_some_and(gains);
                    break;
                }
            }
            Ok(())
        });
        // An ability that cannot be activated yields nothing.
        listed.ok();
        if is_exhaustive {
            merge_victims(&mut supply.uses, first);
        }
    }

    /// How many more times an ability can be activated in this turn, if there is a limit.
    fn uses_left(&self, source: Entity, held: Held) -> Option<i32> {
        let most = self.activated(held.ability)?.per_turn?;
        let used = self.state.activations.iter().filter(|&&used| used == (source, Some(held)));
        Some(i32::from(most) - used.count() as i32)
    }

    /// Whether a player can pay for something that is no spell or ability, once these permanents are tapped.
    pub(crate) fn can_afford(&self, player: Player, due: &Due, tapped: &[Entity]) -> bool {
        let besides = Besides { tapped, certainty: Some(Certainty::Sure), helpers: 0 };
        let solve = || self.supply(player, None).covers(self, player, due, tapped, &Claims::default());
        due.is_nothing() || self.count_toward(player, due, &besides).unwrap_or_else(solve)
    }

    /// What can stand in for mana in paying for a spell.
    pub(crate) fn helpers(&self, Purchase { item, proposal }: Purchase<'_>) -> Vec<(Entity, Means)> {
        let mut found = Vec::new();
        self.each_term(Rules::ASSIST, item, proposal, |statement| {
            if let Static::Assist { spells, helpers, means } = statement.says
                && statement.scope.record(item).ability().is_none()
                && statement.scope.matches(spells, item)
            {
                statement.scope.each_match(helpers, |helper| {
                    if *means == Means::Exile || !self.record(helper).is(Flags::TAPPED) {
                        found.push((helper, *means));
                    }
                });
            }
        });
        found
    }

    /// Whether tapping a permanent for mana is sure to do just what its abilities say.
    pub(crate) fn is_undisturbed(&self, source: Entity) -> bool {
        let tapping = || self.event_of(EventKind::Mana, source).under(Circumstances::TAPPED_FOR_MANA);
        !self.has_rule(Rules::HINDERS_MANA | Rules::HELPS_MANA | Rules::MANA_TRIGGER)
            || !self.has_rule(Rules::HINDERS_MANA | Rules::HELPS_MANA) && !self.is_mana_altered(&tapping())
    }

    fn add_source(&self, supply: &mut Supply, source: Entity, helpers: &[(Entity, Means)]) {
        let (object, first) = (self.record(source), supply.uses.len());
        let (plain, is_snow) = (object.traits.summary.plain_mana, object.has_type(Types::SNOW));
        let is_undisturbed = object.is_permanent() && self.is_undisturbed(source);
        if !plain.is_empty() && is_undisturbed && object.is_ready() {
            let output = smallvec![Yield::new(plain, 1, is_snow, None)];
            supply.uses.push(Use { output, ..Use::new(source, Method::Plain, Takes::UNTAPPED) });
        }
        if !is_undisturbed || object.has_feature(Features::OTHER_MANA) {
            for held in &self.details_of(object).abilities {
                match &self.pool.info(held.ability).mana {
                    Some(it) if it.taps && object.is(Flags::TAPPED) => {}
                    Some(it) if it.certainty == Certainty::Free && is_undisturbed => {
                        let output = it.written.iter().map(|it| Yield::new(it.0, it.1 as u32, is_snow, None)).collect();
                        let fixed = Use { output, ..Use::new(source, Method::Fixed(*held), Takes::UNTAPPED) };
                        supply.uses.extend((it.plain().is_none() && object.is_ready()).then_some(fixed));
                    }
                    Some(_) => self.add_ability(supply, (object.controller(), source, held)),
                    None => {}
                }
            }
        }
        let types = supply.uses[first..].iter().flat_map(|it| &it.output).map(|it| it.types).collect();
        supply.uses[first..].iter_mut().for_each(|it| it.rank = rank_of(object, types));
        for &(_, means) in helpers.iter().filter(|&&(helper, _)| helper == source) {
            let colors = ManaTypes::of_colors(object.traits.colors);
            let types = if means == Means::TapForColor { colors } else { ManaTypes::empty() };
            let takes = if means == Means::Exile { Takes::WHOLE } else { Takes::UNTAPPED | Takes::LASTING };
            let output = smallvec![Yield { pays: PURCHASE, ..Yield::new(types, 1, false, None) }];
            let rank = HELPER_RANK + rank_of(object, types);
            supply.uses.push(Use { output, rank, ..Use::new(source, Method::Helper(means), takes) });
        }
    }

    /// Adds a use for each output that one way to pay for an ability can have.
    fn add_outlay(&self, supply: &mut Supply, source: Entity, held: &Held, input: &Due, outlay: Outlay) {
        let (Outlay { claims, env, steering, victim }, first) = (outlay, supply.uses.len());
        // Until they are merged, uses that differ only in their victim are told by what they shun.
        let shunned = victim.into_iter().collect();
        let blank = Use::new(source, Method::Ability(*held), Takes::empty());
        let (blank, is_partial) = (Use { input: input.clone(), claims, steering, shunned, ..blank }, Cell::new(false));
        for Forecast { mut output, answers, .. } in
            Forecaster::new(self, env.you, false, &is_partial).activation(held.ability, &env, &[])
        {
            // Open types are asked for in the order that they are made.
            if output.iter().all(|it| it.types.bits().is_power_of_two()) {
                output.sort_by_key(|it| it.types);
            }
            if !output.is_empty() && supply.uses[first..].iter().all(|known| known.output != output) {
                let mut used = Use { output, ..blank.clone() };
                used.steering.extend(answers);
                supply.uses.push(used);
            }
        }
        supply.is_partial |= is_partial.get();
    }

    /// Whether a use cannot fail to make what it is counted on for.
    pub(crate) fn is_sure(&self, used: &Use) -> bool {
        let ability = used.held().and_then(|held| self.pool.info(held.ability).mana.as_ref());
        ability.is_none_or(|it| it.certainty <= Certainty::Sure)
            && !self.has_rule(Rules::HINDERS_MANA | Rules::HELPS_MANA)
            && !self.state.continuous.is_interdependent
    }

    #[inline]
    pub(crate) fn may_have_helpers(&self, Purchase { item, proposal }: Purchase<'_>) -> bool {
        let object = proposal.filter(|it| it.entity == item).map_or(self.record(item), |it| &it.record);
        self.has_rule(Rules::ASSIST) || object.has_feature(Features::ASSISTED)
    }
}

/// Joins the uses from `first` on that give the same for different victims. The player can pick any that gives no less.
fn merge_victims(uses: &mut Vec<Use>, first: usize) {
    let mut victims: Vec<Entity> = Vec::new();
    for single in uses.split_off(first) {
        victims.extend(&single.shunned);
        let is_same = |known: &&mut Use| {
            !known.shunned.is_empty()
                && (&known.output, &known.steering, &known.input) == (&single.output, &single.steering, &single.input)
        };
        match uses[first..].iter_mut().find(is_same).filter(|_| !single.shunned.is_empty()) {
            Some(known) => known.claims.picks[0].among.extend(single.shunned),
            None => uses.push(single),
        }
    }
    let merged: Vec<usize> = (first..uses.len()).filter(|&at| !uses[at].shunned.is_empty()).collect();
    for &at in &merged {
        let among = &mut uses[at].claims.picks[0].among;
        among.sort_unstable();
        among.dedup();
    }
    for &at in &merged {
        let gives_no_less = |other: &&Use| {
            let covers = |(more, less): (&Yield, &Yield)| more.types.contains(less.types) && more.amount >= less.amount;
            let planned = &uses[at];
            (&other.steering, other.output.len()) == (&planned.steering, planned.output.len())
                && other.output.iter().zip(&planned.output).all(covers)
        };
        let ample = merged.iter().map(|&other| &uses[other]).filter(gives_no_less);
        let mut ample: Vec<Entity> = ample.flat_map(|it| it.claims.picks[0].among.iter().copied()).collect();
        ample.sort_unstable();
        uses[at].shunned = victims.iter().copied().filter(|it| ample.binary_search(it).is_err()).collect();
    }
}
