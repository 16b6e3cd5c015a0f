//! The mana that a player has, or could make.

use std::cell::OnceCell;

use cardwright_ir::{
    Action, Activated, Effect, ManaOutput, ManaTypes, Means, Privilege, Static, Types, Zone, newer_node,
};
use smallvec::SmallVec;

use super::{Due, Need, Tally};
use crate::masks::{Rules, Touch};
use crate::object::{Flags, Held, Marks, Object};
use crate::pool::{ManaShape, RestrictionId};
use crate::query::{Proposal, Scope};
use crate::{Choice, Entity, Game, Player};

/// The most mana that one source, or one entry of a pool, counts for.
pub(super) const MAX_UNITS: usize = 2_000;

/// Where one mana would come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    /// An entry of the pool.
    Pool(u16),
    /// A permanent's `{T}` for one mana.
    Plain,
    /// Whichever yield of this source gives the type that is wanted.
    Any(u16),
    /// One yield of a source.
    Yield(u16, u8),
}

/// One mana that could be spent.
#[derive(Clone, Copy, Debug)]
pub(super) struct Unit {
    /// It can be any one of these. With none, it pays only generic costs.
    pub types: ManaTypes,
    pub is_snow: bool,
    /// It cannot pay for another mana ability.
    pub is_final: bool,
    /// Lower ranks are spent first.
    pub rank: u8,
    /// How many abilities with a mana cost are used up to and including its own.
    pub stage: u8,
    pub origin: Origin,
    pub source: Entity,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Method {
    Ability(Held),
    Helper(Means),
}

/// One way to use a source.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Yield {
    pub method: Method,
    pub input: Due,
    pub units: SmallVec<[ManaTypes; 2]>,
    /// The answers that lead to it. With none, the types of the units are the answers.
    pub steering: Vec<Choice>,
    pub is_final: bool,
    /// How much the player would rather not.
    pub harm: u8,
}

#[derive(Clone, Debug)]
pub(super) struct Source {
    pub entity: Entity,
    pub is_snow: bool,
    pub rank: u8,
    pub yields: SmallVec<[Yield; 1]>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Supply {
    /// What can be had without choosing among yields.
    pub units: SmallVec<[Unit; 12]>,
    pub sources: Vec<Source>,
    /// The sources whose yield must be chosen, because their yields differ in size or cost mana.
    pub choices: Vec<u16>,
    /// It depends on what is being paid for.
    pub is_particular: bool,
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

    fn general(&self, game: &Game<'_>) -> &Supply {
        self.general.get_or_init(|| Box::new(game.supply(self.player, None, false)))
    }

    /// Whether the player can pay for `item`, without using the `spared` sources.
    pub fn covers(&self, scope: &Scope<'_>, item: Entity, due: &Due, spared: &[Entity]) -> bool {
        let game = scope.game;
        if let Some(verdict) = game.count_toward(self.player, due, spared) {
            return verdict;
        }
        let general = self.general(game);
        let can_pay_life = |amount| game.can_pay_life(self.player, amount);
        if general.is_particular {
            let supply = game.supply(self.player, Some(Purchase { item, proposal: scope.proposal }), false);
            supply.covers(due, spared, &can_pay_life)
        } else {
            general.covers(due, spared, &can_pay_life)
        }
    }
}

/// Lands before creatures, and sources of fewer types first.
fn rank_of(object: &Object, types: ManaTypes) -> u8 {
    1 + (types - ManaTypes::COLORLESS).bits().count_ones() as u8 + 8 * u8::from(object.has_type(Types::CREATURE))
}

impl Game<'_> {
    pub(crate) fn can_afford(&self, player: Player, due: &Due, spared: &[Entity]) -> bool {
        let solve = || self.supply(player, None, false).covers(due, spared, &|life| self.can_pay_life(player, life));
        due.is_nothing() || self.count_toward(player, due, spared).unwrap_or_else(solve)
    }

    /// Whether a player can pay, if counting can tell.
    fn count_toward(&self, player: Player, due: &Due, spared: &[Entity]) -> Option<bool> {
        let is_own = |it: &&Object| it.is_permanent() && it.controller() == player;
        let tally = self
            .peek_tally(player)
            .filter(|_| self.control.settings.take_shortcuts && !self.control.is_probing && spared.len() <= 1)?;
        spared.iter().map(|&it| self.record(it)).filter(is_own).fold(tally, Tally::without).meets(&Need::of_due(due)?)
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

    pub(super) fn supply(&self, player: Player, purchase: Option<Purchase<'_>>, pool_only: bool) -> Supply {
        let mut supply = Supply {
            spends_as_any_color: self.allows(player.entity(), Privilege::SpendAsAnyColor, None),
            ..Supply::default()
        };
        for (entry, mana) in (0..=u16::MAX).zip(&self.world.seat(player).mana) {
            supply.is_particular |= mana.restriction.is_some();
            if self.may_spend(mana.restriction, mana.source, player, purchase) {
                let (types, is_snow, is_final) = (mana.kind.set(), mana.is_snow, mana.restriction.is_some());
                let unit = Unit {
                    types,
                    is_snow,
                    is_final,
                    rank: 0,
                    stage: 0,
                    origin: Origin::Pool(entry),
                    source: mana.source,
                };
                supply.units.extend(std::iter::repeat_n(unit, MAX_UNITS.min(mana.amount as usize)));
            }
        }
        if pool_only || self.control.is_probing {
            return supply;
        }
        let is_contested = self.is_mana_contested();
        let helpers = if self.has_rule(Rules::ASSIST) { self.helpers(purchase, &mut supply) } else { Vec::new() };
        let is_helper = |entity| helpers.iter().any(|&(helper, _)| helper == entity);
        for &source in &self.world.battlefield {
            let object = self.record(source);
            if object.controller() != player {
                continue;
            }
            let types = object.traits.glance.plain_mana;
            if object.is_marked(Marks::OTHER_MANA) || !types.is_empty() && (is_contested || is_helper(source)) {
                self.add_source(&mut supply, player, source, purchase, &helpers);
            } else if !types.is_empty() && !object.is(Flags::TAPPED) && !object.is_summoning_sick() {
                let (is_snow, rank) = (object.has_type(Types::SNOW), rank_of(object, types));
                supply.units.push(Unit {
                    types,
                    is_snow,
                    is_final: false,
                    rank,
                    stage: 0,
                    origin: Origin::Plain,
                    source,
                });
            }
        }
        if self.has_rule(Rules::DISTANT_MANA) || !helpers.is_empty() {
            let distant = self
                .world
                .index
                .active
                .iter()
                .filter(|it| self.pool.info(it.held.ability).hooks.rules.contains(Rules::DISTANT_MANA));
            for source in distant.map(|it| it.source).chain(helpers.iter().map(|&(helper, _)| helper)) {
                let is_listed = supply.sources.iter().any(|known| known.entity == source);
                if !is_listed
                    && self.record(source).controller() == player
                    && purchase.is_none_or(|it| it.item != source)
                {
                    self.add_source(&mut supply, player, source, purchase, &helpers);
                }
            }
        }
        supply
    }

    pub(super) fn may_spend(
        &self,
        restriction: Option<RestrictionId>,
        source: Entity,
        player: Player,
        purchase: Option<Purchase<'_>>,
    ) -> bool {
        restriction.is_none_or(|restriction| {
            purchase.is_some_and(|it| {
                self.plain_scope(source, player)
                    .proposing(it.proposal)
                    .matches(self.pool.restriction(restriction), it.item)
            })
        })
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

    fn add_source(
        &self,
        supply: &mut Supply,
        player: Player,
        entity: Entity,
        purchase: Option<Purchase<'_>>,
        helpers: &[(Entity, Means)],
    ) {
        let object = self.record(entity);
        let mut yields = SmallVec::new();
        let mut is_repeatable = true;
        for held in &self.details_of(object).abilities {
            if let Some(shape) = self.pool.info(held.ability).mana_shape {
                let before = yields.len();
                self.list_yields((player, entity, held), shape, purchase, supply, &mut yields);
                let costs_only_mana = |it: &Activated| {
                    !it.cost.tap && !it.cost.untap && it.cost.steps.is_empty() && it.per_turn.is_none()
                };
                is_repeatable &= yields.len() == before || self.activated(held.ability).is_some_and(costs_only_mana);
            }
        }
        for &(_, means) in helpers.iter().filter(|&&(helper, _)| helper == entity) {
            let types = if means == Means::TapForColor {
                ManaTypes::of_colors(object.traits.colors)
            } else {
                ManaTypes::empty()
            };
            let units = [types].into_iter().collect();
            yields.push(Yield {
                method: Method::Helper(means),
                input: Due::default(),
                units,
                steering: Vec::new(),
                is_final: true,
                harm: 1,
            });
            is_repeatable = false;
        }
        let Some(least_harm) = yields.iter().map(|it: &Yield| it.harm).min() else { return };
        let types: ManaTypes = yields.iter().flat_map(|it| it.units.iter().copied()).collect();
        let source = Source {
            entity,
            is_snow: object.has_type(Types::SNOW),
            rank: rank_of(object, types) + 16 * least_harm,
            yields,
        };
        // A filter that does not tap can be used again and again.
        for _ in 0..if is_repeatable { 4 } else { 1 } {
            supply.add(source.clone());
        }
    }

    fn list_yields(
        &self,
        activation: (Player, Entity, &Held),
        shape: ManaShape,
        purchase: Option<Purchase<'_>>,
        supply: &mut Supply,
        yields: &mut SmallVec<[Yield; 1]>,
    ) {
        let (player, source, held) = activation;
        let Some(activated) = self.activated(held.ability) else { return };
        let steps = &activated.body.modes[0].steps;
        let listed = self.with_activation(activation, |scope, event| {
            let bill = scope.ability_bill(held.ability, event);
            scope.can_meet(&bill, event)?;
            let harm = 2 * u8::from(steps.len() > 1)
                + 4 * u8::from(!bill.costs.is_empty() || !self.record(source).is_in(Zone::Battlefield));
            let blank = Yield {
                method: Method::Ability(*held),
                input: bill.due,
                units: SmallVec::new(),
                steering: Vec::new(),
                is_final: false,
                harm,
            };
            match steps.first() {
                Some(Effect::Do { action: Action::AddMana { output, amount, only_for, .. }, .. })
                    if shape != ManaShape::Irregular && !self.is_mana_altered(player, source, bill.tap) =>
                {
                    let restriction = only_for.as_ref().map(|filter| self.pool.restriction_id(filter));
                    supply.is_particular |= restriction.is_some();
                    if self.may_spend(restriction, source, player, purchase) {
                        read_yields(
                            &scope,
                            output,
                            scope.count(amount),
                            Yield { is_final: restriction.is_some(), ..blank },
                            yields,
                        );
                    }
                }
                _ => self.probe(activation, blank, purchase, &mut supply.is_particular, yields),
            }
            Ok(())
        });
        // An ability that cannot be activated yields nothing.
        listed.ok();
    }
}

#[deny(clippy::wildcard_enum_match_arm)]
fn read_yields(scope: &Scope<'_>, output: &ManaOutput, amount: usize, blank: Yield, yields: &mut SmallVec<[Yield; 1]>) {
    let mut add = |each: &[ManaTypes], steering| {
        let units: SmallVec<[ManaTypes; 2]> =
            each.iter().copied().cycle().take(MAX_UNITS.min(amount.saturating_mul(each.len()))).collect();
        if units.iter().any(|types| !types.is_empty()) {
            yields.push(Yield { units, steering, ..blank.clone() });
        }
    };
    match output {
        ManaOutput::Exactly(types) => {
            add(&types.iter().map(|mana| mana.set()).collect::<SmallVec<[_; 4]>>(), Vec::new())
        }
        ManaOutput::OneOf(range) if amount > 1 => {
            scope.mana_range(range).types().for_each(|mana| add(&[mana.set()], vec![Choice::Mana(mana)]))
        }
        ManaOutput::OneOf(range) | ManaOutput::Mixed(range) => add(&[scope.mana_range(range)], Vec::new()),
        _ => newer_node(),
    }
}

impl Source {
    pub fn units_of(&self, source: u16, which: u8, stage: u8) -> impl Iterator<Item = Unit> {
        let chosen = &self.yields[usize::from(which)];
        let is_snow = self.is_snow && matches!(chosen.method, Method::Ability(_));
        let (origin, is_final, rank) = (Origin::Yield(source, which), chosen.is_final, self.rank);
        chosen.units.iter().map(move |&types| Unit {
            types,
            is_snow,
            is_final,
            rank,
            stage,
            origin,
            source: self.entity,
        })
    }
}

impl Supply {
    fn add(&mut self, mut source: Source) {
        let Ok(position) = u16::try_from(self.sources.len()) else { return };
        source.yields.truncate(usize::from(u8::MAX));
        source.yields.sort_by_key(|it| it.harm);
        let is_free = source.yields.iter().all(|it| it.input.is_nothing());
        let is_single = |it: &Yield| it.units.len() == 1 && it.is_final == source.yields[0].is_final;
        if is_free && source.yields.len() == 1 {
            self.units.extend(source.units_of(position, 0, 0));
        } else if is_free && source.yields.iter().all(is_single) {
            let types = source.yields.iter().map(|it| it.units[0]).collect();
            self.units.extend(source.units_of(position, 0, 0).map(|unit| Unit {
                types,
                origin: Origin::Any(position),
                ..unit
            }));
        } else {
            self.choices.push(position);
        }
        self.sources.push(source);
    }
}
