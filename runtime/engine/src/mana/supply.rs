//! The mana that a player has, and every way in which they could make more.

use std::cell::OnceCell;

use cardwright_ir::walk::Node;
use cardwright_ir::{
    Action, Activated, Effect, ManaOutput, ManaTypes, Means, Privilege, Selector, Static, Types, Value, newer_node,
};
use smallvec::SmallVec;

use super::claims::{Claims, MAX_OUTLAYS, Outlay, Stock, Takes};
use super::harm::Harm;
use super::{Due, Need, Tally};
use crate::casting::Bill;
use crate::masks::{Rules, Touch};
use crate::object::{Flags, Held, Marks, Object};
use crate::pool::{ManaShape, RestrictionId};
use crate::query::{Proposal, Scope};
use crate::{Choice, Entity, Game, Player};

/// The greatest X that is read in a mana ability whose X is paid in mana. It can only filter.
const MAX_FILTERED: i32 = 32;

/// What mana can be spent on: a bit for the purchase, and one for each mana ability that costs mana.
pub(super) type Payees = u64;
pub(super) const PURCHASE: Payees = 1;

/// Some mana, each of which can be any one of the types. With none, it pays only generic costs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Yield {
    pub types: ManaTypes,
    pub amount: u32,
    pub is_snow: bool,
    pub restriction: Option<RestrictionId>,
    pub pays: Payees,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Method {
    /// A permanent's `{T}` for one mana, with no other effect.
    Plain,
    Ability(Held),
    /// The ability was tried, and its steering holds every answer but the colors that its output leaves open.
    Probed(Held),
    Helper(Means),
}

/// One way to use a source, once.
#[derive(Clone, Debug)]
pub(super) struct Use {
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
pub(super) struct Supply {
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
pub(super) struct Purchase<'a> {
    pub item: Entity,
    pub proposal: Option<&'a Proposal>,
}

/// A player's supply, worked out when it is first needed and kept while the game stands still.
pub(crate) struct Purse {
    player: Player,
    general: OnceCell<Box<Supply>>,
}

impl Purse {
    pub fn new(player: Player) -> Self {
        Self { player, general: OnceCell::new() }
    }

    /// Whether the player can pay a bill's mana, for `item`, and still pay the rest of it.
    pub fn covers(&self, scope: &Scope<'_>, item: Entity, bill: &Bill) -> bool {
        let (game, player, tapped) = (scope.game, self.player, bill.tap.then_some(scope.this));
        let taps_more = bill.taps_things(game);
        if let Some(verdict) = game.count_toward(player, &bill.due, tapped.as_slice()).filter(|&it| !(it && taps_more))
        {
            return verdict;
        }
        let general = self.general.get_or_init(|| Box::new(game.supply(player, None)));
        let particular =
            general.is_particular.then(|| game.supply(player, Some(Purchase { item, proposal: scope.proposal })));
        let supply = particular.as_ref().unwrap_or(general);
        supply.covers(game, player, &bill.due, tapped.as_slice(), &supply.rival_claims(scope, bill))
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
}

/// Lands before creatures, and sources of fewer colors first.
fn rank_of(object: &Object, types: ManaTypes) -> u8 {
    1 + (types - ManaTypes::COLORLESS).bits().count_ones() as u8 + 8 * u8::from(object.has_type(Types::CREATURE))
}

impl Yield {
    pub fn new(types: ManaTypes, amount: u32, is_snow: bool, restriction: Option<RestrictionId>) -> Self {
        Self { types, amount, is_snow, restriction, pays: Payees::MAX }
    }
}

impl Use {
    fn new(source: Entity, method: Method, own: Takes) -> Self {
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
        if let Method::Ability(held) | Method::Probed(held) = self.method { Some(held) } else { None }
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
}

impl Game<'_> {
    /// Whether a player can pay for something that is no spell or ability, once these permanents are tapped.
    pub(crate) fn can_afford(&self, player: Player, due: &Due, tapped: &[Entity]) -> bool {
        let solve = || self.supply(player, None).covers(self, player, due, tapped, &Claims::default());
        due.is_nothing() || self.count_toward(player, due, tapped).unwrap_or_else(solve)
    }

    /// Whether a player can pay, if counting can tell.
    fn count_toward(&self, player: Player, due: &Due, tapped: &[Entity]) -> Option<bool> {
        let is_own = |it: &&Object| it.is_permanent() && it.controller() == player;
        let mut tapped = tapped.iter().map(|&it| self.record(it)).filter(is_own);
        let tally = self.peek_tally(player).filter(|_| self.control.settings.take_shortcuts && !self.is_trial())?;
        let without = |tally: Tally, it: &Object| (!it.is_marked(Marks::UNTAPPED_MANA)).then(|| tally.without(it));
        tapped.try_fold(tally, without)?.meets(&Need::of_due(due)?)
    }

    /// Whether an effect could change what tapping a land for mana does.
    pub(super) fn is_mana_contested(&self) -> bool {
        let hooks = &self.world.index.hooks;
        (hooks.forbids | hooks.replaces).meets(super::TAPPING)
            || self.has_rule(Rules::MANA_TRIGGER | Rules::REPRICE_ABILITY | Rules::DISREGARD)
    }

    /// Whether every payment that the solver finds for this player is sure to work.
    pub(crate) fn has_only_plain_mana(&self, player: Player) -> bool {
        let is_plain = |&permanent: &Entity| {
            let object = self.record(permanent);
            object.controller() != player
                || !object.is_marked(Marks::OTHER_MANA)
                || !self.world.index.watched.intersects(Touch::TAPPED | Touch::MANA)
                    && self.sole_fixed_mana_ability(object).is_some()
        };
        !self.is_mana_contested()
            && (self.peek_tally(player).is_some_and(|tally| tally.is_plain())
                || self.world.battlefield.iter().all(is_plain))
    }

    /// The mana that a player has already.
    pub(super) fn pooled(&self, player: Player, purchase: Option<Purchase<'_>>) -> Supply {
        let mut supply = self.unrestricted_pool(player);
        self.restrict(&mut supply, player, purchase);
        supply
    }

    fn unrestricted_pool(&self, player: Player) -> Supply {
        let pool = self.world.seat(player).mana.iter();
        Supply {
            pool: pool.map(|it| Yield::new(it.kind.set(), it.amount, it.is_snow, it.restriction)).collect(),
            spends_as_any_color: self.allows(player.entity(), Privilege::SpendAsAnyColor, None),
            ..Supply::default()
        }
    }

    pub(super) fn supply(&self, player: Player, purchase: Option<Purchase<'_>>) -> Supply {
        if self.is_trial() {
            return self.pooled(player, purchase);
        }
        let mut supply = self.unrestricted_pool(player);
        let is_contested = self.is_mana_contested();
        let helpers = if self.has_rule(Rules::ASSIST) { self.helpers(purchase, &mut supply) } else { Vec::new() };
        for &source in &self.world.battlefield {
            if self.record(source).controller() == player {
                self.add_source(&mut supply, source, is_contested, &helpers);
            }
        }
        if self.has_rule(Rules::DISTANT_MANA) || !helpers.is_empty() {
            let actives = self.world.index.active.iter();
            let distant =
                actives.filter(|it| self.pool.info(it.held.ability).hooks.rules.contains(Rules::DISTANT_MANA));
            for source in distant.map(|it| it.source).chain(helpers.iter().map(|&(helper, _)| helper)) {
                let object = self.record(source);
                let is_new = !object.is_permanent() && supply.uses.iter().all(|known| known.source != source);
                if is_new && object.controller() == player {
                    self.add_source(&mut supply, source, true, &helpers);
                }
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
            let Some(filter) = mana.restriction.map(|it| self.pool.restriction(it)) else { return };
            let fits =
                |it: Purchase<'_>| self.plain_scope(source, player).proposing(it.proposal).matches(filter, it.item);
            mana.pays = (0..).zip(&payees).filter(|it| it.1.is_some_and(fits)).map(|(at, _)| PURCHASE << at).sum();
        };
        supply.pool.iter_mut().zip(&self.world.seat(player).mana).for_each(|(mana, entry)| narrow(mana, entry.source));
        supply.uses.retain_mut(|it| {
            it.output.iter_mut().for_each(|mana| narrow(mana, it.source));
            it.output.iter().any(|mana| mana.pays != 0)
        });
    }

    /// What can stand in for mana in paying for a spell.
    fn helpers(&self, purchase: Option<Purchase<'_>>, supply: &mut Supply) -> Vec<(Entity, Means)> {
        supply.is_particular = true;
        let mut found = Vec::new();
        let Some(Purchase { item, proposal }) = purchase else { return found };
        for statement in self.statements(Rules::ASSIST, proposal) {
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
        }
        found
    }

    fn add_source(&self, supply: &mut Supply, source: Entity, is_contested: bool, helpers: &[(Entity, Means)]) {
        let (object, first) = (self.record(source), supply.uses.len());
        let plain = object.traits.glance.plain_mana;
        if !plain.is_empty() && !is_contested && !object.is(Flags::TAPPED) && !object.is_summoning_sick() {
            let output = smallvec::smallvec![Yield::new(plain, 1, object.has_type(Types::SNOW), None)];
            supply.uses.push(Use { output, ..Use::new(source, Method::Plain, Takes::UNTAPPED) });
        }
        if is_contested || object.is_marked(Marks::OTHER_MANA) {
            for held in &self.details_of(object).abilities {
                let shape = self.pool.info(held.ability).mana_shape;
                if shape.is_some_and(|shape| is_contested || !matches!(shape, ManaShape::Plain(_))) {
                    self.add_ability(supply, (object.controller(), source, held));
                }
            }
        }
        let types = supply.uses[first..].iter().flat_map(|it| &it.output).map(|it| it.types).collect();
        supply.uses[first..].iter_mut().for_each(|it| it.rank = rank_of(object, types));
        for &(_, means) in helpers.iter().filter(|&&(helper, _)| helper == source) {
            let colors = ManaTypes::of_colors(object.traits.colors);
            let types = if means == Means::TapForColor { colors } else { ManaTypes::empty() };
            let takes = if means == Means::Exile { Takes::WHOLE } else { Takes::UNTAPPED | Takes::LASTING };
            let output = smallvec::smallvec![Yield { pays: PURCHASE, ..Yield::new(types, 1, false, None) }];
            let rank = 16 + rank_of(object, types);
            supply.uses.push(Use { output, rank, ..Use::new(source, Method::Helper(means), takes) });
        }
    }

    fn add_ability(&self, supply: &mut Supply, activation: (Player, Entity, &Held)) {
        let (_, source, held) = activation;
        let (Some(activated), info) = (self.activated(held.ability), self.pool.info(held.ability)) else { return };
        let (has_x, first) = (info.costs_use_x[0], supply.uses.len());
        let is_exhaustive = info.mana_shape == Some(ManaShape::Irregular) && reads_its_cost(activated);
        let listed = self.with_activation(activation, |scope, event| {
            for x in 0..=if has_x { MAX_OUTLAYS as i32 } else { 0 } {
                let scope = Scope { x: has_x.then_some(x).or(scope.x), ..scope };
                let bill = scope.ability_bill(held.ability, event);
                scope.can_meet(&bill, event)?;
                let outlays = scope.outlays(bill.steps(self), is_exhaustive);
                supply.is_partial |= outlays.len() > MAX_OUTLAYS || x == MAX_OUTLAYS as i32;
                for mut outlay in outlays {
                    outlay.steering.splice(..0, has_x.then_some(Choice::Number(x)));
                    outlay.claims.own |= if bill.tap { Takes::UNTAPPED } else { Takes::empty() };
                    outlay.claims.is_opaque |= bill.untap;
                    let left = if outlay.claims.is_opaque { Some(1) } else { self.uses_left(source, *held) };
                    left.into_iter().for_each(|left| outlay.claims.draw(Stock::Uses(source, *held), 1, left));
                    self.add_outlay(supply, scope, held, &bill.due, outlay);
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
        let used = self.world.tables.activations.iter().filter(|&&used| used == (source, Some(held)));
        Some(i32::from(most) - used.count() as i32)
    }

    /// Adds the uses that come of one way to pay for an ability: by reading it where that is enough, or by trying it.
    fn add_outlay(&self, supply: &mut Supply, scope: Scope<'_>, held: &Held, input: &Due, outlay: Outlay) {
        let Outlay { claims, env, steering, victim } = outlay;
        let (scope, source) = (Scope { env: &env, ..scope }, scope.this);
        let taps = claims.own.contains(Takes::UNTAPPED);
        // Until they are merged, uses that differ only in their victim are told by what they shun.
        let shunned = victim.into_iter().collect();
        let blank = Use::new(source, Method::Ability(*held), Takes::empty());
        let blank = Use { input: input.clone(), claims, steering, shunned, ..blank };
        let readable = self.activated(held.ability).and_then(sole_mana_step);
        match readable.filter(|_| !self.is_mana_altered(scope.you, source, taps)) {
            Some(Action::AddMana { output, amount, only_for, .. }) => {
                let restriction = only_for.as_ref().map(|filter| self.pool.restriction_id(filter));
                let (amount, is_snow) =
                    (scope.amount(amount).unsigned_abs(), scope.record(source).has_type(Types::SNOW));
                for each in read_output(&scope, output, amount).into_iter().filter(|_| amount > 0) {
                    let output = each.into_iter().map(|types| Yield::new(types, amount, is_snow, restriction));
                    supply.uses.push(Use { output: output.collect(), ..blank.clone() });
                }
            }
            _ => self.probe(supply, scope.you, Use { method: Method::Probed(*held), ..blank }, victim),
        }
    }
}

/// The step by which an ability adds mana, if it is the first and the only one.
fn sole_mana_step(activated: &Activated) -> Option<&Action> {
    let [mode] = &activated.body.modes[..] else { return None };
    let adds = |step: &Effect| Node::Effect(step).contains(|it| matches!(it, Node::Action(Action::AddMana { .. })));
    match mode.steps.split_first()? {
        (Effect::Do { action: action @ Action::AddMana { player: Selector::You, .. }, .. }, rest) => {
            (!rest.iter().any(adds)).then_some(action)
        }
        _ => None,
    }
}

fn reads_its_cost(activated: &Activated) -> bool {
    let reads_slot = |node| matches!(node, Node::Value(Value::Bound(_)) | Node::Selector(Selector::Bound(_)));
    activated.body.modes.iter().flat_map(|mode| &mode.steps).any(|step| Node::Effect(step).contains(reads_slot))
}

/// Each thing that an output can come to, as the types of each part.
#[deny(clippy::wildcard_enum_match_arm)]
fn read_output(scope: &Scope<'_>, output: &ManaOutput, amount: u32) -> SmallVec<[SmallVec<[ManaTypes; 4]>; 1]> {
    let only = |types: ManaTypes| (!types.is_empty()).then(|| smallvec::smallvec![types]);
    match output {
        ManaOutput::Exactly(types) => smallvec::smallvec![types.iter().map(|mana| mana.set()).collect()],
        ManaOutput::OneOf(range) if amount > 1 => {
            scope.mana_range(range).types().filter_map(|it| only(it.set())).collect()
        }
        ManaOutput::OneOf(range) | ManaOutput::Mixed(range) => only(scope.mana_range(range)).into_iter().collect(),
        _ => newer_node(),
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
