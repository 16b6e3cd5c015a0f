//! The leave that effects give to play a card, and the terms that come with it (601.3).

use cardwright_ir::{Ability, Price, Static, Substitution, newer_node};
use serde::{Deserialize, Serialize};

use super::ways::{Attempt, Way, Ways};
use crate::floors::Position;
use crate::pool::CostRef;
use crate::queries::pattern::Moment;
use crate::queries::rules::Statement;
use crate::queries::{Proposal, Scope};
use crate::state::floating::Remaining;
use crate::state::ids::Timestamp;
use crate::state::index::Active;
use crate::state::masks::Rules;
use crate::{AbilityId, Entity, Obstacle};

/// A [`Price`], worked out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Quote {
    /// What is paid rather than the mana cost.
    pub instead: Option<CostRef>,
    pub also: Option<CostRef>,
    pub less: u32,
    pub substitution: Option<Substitution>,
}

/// A permission whose use is counted, or has consequences.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Leave {
    pub active: Active,
    /// Its position among the statements of its ability.
    pub statement: usize,
    /// It is good for one card only.
    pub is_single: bool,
}

impl Way {
    /// Adds the terms of a price.
    pub(crate) fn at(mut self, quote: Quote, label: Option<Obstacle>) -> Self {
        self.label = label.filter(|_| quote != Quote::default()).or(self.label);
        self.replaces_mana_cost |= quote.instead.is_some();
        self.costs.extend(quote.instead.into_iter().chain(quote.also));
        self.less = self.less.saturating_add(quote.less);
        self.substitution = self.substitution.or(quote.substitution);
        self
    }

    fn costs_the_same(&self, other: &Self) -> bool {
        (&self.costs, self.less, self.substitution) == (&other.costs, other.less, other.substitution)
    }
}

impl Scope<'_> {
    /// A price that is written in this ability.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(crate) fn quote(&self, ability: AbilityId, price: &Price) -> Quote {
        let cost = |cost| self.game.pool.cost_ref(ability, cost);
        match price {
            Price::Normal | Price::Using(_) => Quote::default(),
            Price::Instead(instead) => Quote { instead: Some(cost(instead)), ..Quote::default() },
            Price::Varied(terms) => Quote {
                instead: terms.instead.as_ref().map(cost),
                also: terms.also.as_ref().map(cost),
                less: terms.less.as_ref().map_or(0, |less| self.amount(less).unsigned_abs()),
                substitution: terms.substitution,
            },
            _ => newer_node(),
        }
    }
}

impl<'p> Position<'p> {
    /// Adds the ways that effects permit or, with `prices`, the alternative costs that they offer for the known ways.
    pub(crate) fn add_permitted_ways(&self, attempt: &Attempt, proposal: &Proposal, ways: &mut Ways, prices: bool) {
        // Only one alternative cost can apply (118.9a).
        let bases: Ways = match prices {
            true => ways.iter().filter(|way| !way.replaces_mana_cost).cloned().collect(),
            false => Ways::from_buf([Way::default()]),
        };
        for statement in self.statements(Rules::PERMIT, Some(proposal)) {
            let (Static::Permit { price, terms, .. }, active) = (statement.says, *statement.active) else {
                continue;
            };
            let applies = terms.is_only_price == prices
                && !matches!(price, Price::Using(_))
                && self.is_covered_by(&statement, attempt)
                && !(terms.once_each_turn && self.state.activations.contains(&(active.source, Some(active.held))));
            if !applies {
                continue;
            }
            let is_single = active.floating.is_some_and(|id| self.is_for_once(id));
            let position =
                self.pool.statements(active.held.ability).iter().position(|it| std::ptr::eq(it, statement.says));
            let leave = position.filter(|_| is_single || terms.once_each_turn || !terms.riders.is_empty());
            for base in &bases {
                let mut way =
                    base.clone().at(statement.scope.quote(active.held.ability, price), Some((&active).into()));
                way.leaves.extend(leave.map(|statement| Leave { active, statement, is_single }));
                self.add_way(ways, way, (&active).into());
            }
        }
    }

    /// Whether a statement is a permission for this player and this card, where it is.
    fn is_covered_by(&self, statement: &Statement<'_>, attempt: &Attempt) -> bool {
        let Static::Permit { players, cards, from, terms, .. } = statement.says else { return false };
        let zones = if terms.is_only_price { *from } else { self.within_reach(*from, attempt.player) };
        let player = attempt.player.entity();
        self.record(attempt.card).zone.is_some_and(|zone| zones.contains(zone.set()))
            // A card's own permission is for its owner, whoever thinks of casting it.
            && self.active_scope(statement.active).contains(players, player)
            && statement.scope.affecting(player).matches(cards, attempt.card)
    }

    /// Whether an effect lets a card be cast from where it is for this one of its alternative costs.
    pub(crate) fn permits_using(&self, attempt: &Attempt, proposal: &Proposal, cost: &Ability) -> bool {
        let names_it =
            |says: &Static| matches!(says, Static::Permit { price: Price::Using(tag), .. } if cost.tags.contains(tag));
        attempt.grant.is_none()
            && self.has_rule(Rules::PERMIT)
            && self
                .statements(Rules::PERMIT, Some(proposal))
                .any(|it| names_it(it.says) && self.is_covered_by(&it, attempt))
    }

    /// Of ways that cost the same and have no riders, only the one that uses up the least is kept.
    fn add_way(&self, ways: &mut Ways, mut way: Way, label: Obstacle) {
        let is_plain = |way: &Way| way.leaves.iter().all(|leave| self.riders_of(leave).next().is_none());
        let rival = ways.iter_mut().find(|known| known.costs_the_same(&way) && is_plain(known) && is_plain(&way));
        match rival {
            Some(known) if way.leaves.len() < known.leaves.len() => known.leaves = way.leaves,
            Some(_) => {}
            None => {
                way.label = way.label.or((!ways.is_empty() || !is_plain(&way)).then_some(label));
                ways.push(way);
            }
        }
    }

    pub(crate) fn riders_of(&self, leave: &Leave) -> impl Iterator<Item = AbilityId> + use<'p> {
        let (pool, ability) = (self.pool, leave.active.held.ability);
        let riders = match &pool.statements(ability)[leave.statement] {
            Static::Permit { terms, .. } => &terms.riders[..],
            _ => &[],
        };
        riders.iter().map(move |&rider| pool.sibling(ability, rider))
    }

    pub(crate) fn is_for_once(&self, id: Timestamp) -> bool {
        self.floating(id).is_some_and(|it| it.remaining == Remaining::Once)
    }

    /// The effects on "the next spell" that are about this one (611.2f).
    pub(crate) fn effects_awaiting(&self, spell: Entity) -> Vec<Timestamp> {
        let event = self.cast_event(spell, self.record(spell));
        let awaits = |scope: Scope<'_>, statement: &Static| match statement {
            Static::Reprice { pattern, .. } => scope.matches_event(pattern, &event, Moment::Pending),
            Static::Modify { affected, .. } => scope.contains(affected, spell),
            Static::Allow { who, .. } => scope.matches(who, spell),
            Static::Permit { players, cards, terms, .. } => {
                terms.is_only_price
                    && event.actor.is_some_and(|it| scope.contains(players, it.entity()))
                    && scope.matches(cards, spell)
            }
            _ => false,
        };
        let single = self.state.floating.iter().filter(|it| it.remaining == Remaining::Once);
        single
            .filter(|it| self.pool.statements(it.ability).iter().any(|says| awaits(self.scope(&it.env), says)))
            .map(|it| it.id)
            .collect()
    }
}
