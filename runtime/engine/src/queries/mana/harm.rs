//! What a player would rather not do for mana.

use std::cell::Cell;

use cardwright_ir::walk::Node;
use cardwright_ir::{
    Ability, AbilityKind, Action, Change, Circumstances, Effect, EventKind, Filter, Keywords, Means, Selector, Static,
    Trigger, Types, Zone,
};
use smallvec::SmallVec;

use super::claims::{Stock, Takes};
use super::forecast::{Forecast, Forecaster};
use super::supply::{Method, Supply, Use};
use crate::floors::Position;
use crate::queries::pattern::Moment;
use crate::state::event::Events;
use crate::state::index::Active;
use crate::state::mana::first_type;
use crate::state::masks::{Kinds, TAPPING};
use crate::state::object::{Flags, Held, Identity, Object};
use crate::state::stack::StackItem;
use crate::state::{PLUS_ONE, POISON};
use crate::{AbilityId, Choice, Entity, Event, Player};

/// The events by which a use gives something up.
const GIVING_UP: Kinds = Kinds::matching(EventKind::Sacrifice).with(EventKind::LoseLife);

/// What a rank is raised by if the permanent has a part in what is being paid for, or would stay tapped.
pub(crate) const INVOLVED: u8 = 64;

/// How much each kind of harm weighs, when one has to be suggested.
const CARD_OF_A_PILE: u32 = 1;

const DRAWBACK: u32 = 3;

const POINT_OF_LIFE: u32 = 4;

const COUNTER: u32 = 5;

const OWN_SOURCE: u32 = 12;

const OTHER_OBJECT: u32 = 20;

const PURPOSE_OF_PAYMENT: u32 = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Harm {
    /// The weight of all but life and poison.
    pub loss: u32,
    /// The life that it takes besides what its cost asks.
    pub pain: u32,
    pub poison: u32,
    /// It does something else that is unwelcome.
    pub has_drawback: bool,
    /// It taps or removes a permanent that is being animated.
    pub spoils: bool,
    /// More could come of it than its cost says, and that has not been read.
    pub is_suspect: bool,
}

/// Why a permanent is better left alone.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stake {
    /// It is the source or a target of what is being paid for.
    Involved,
    /// Something on the stack is about to make it a creature.
    Animated,
}

impl Use {
    pub fn weight(&self) -> u32 {
        let Harm { loss, pain, poison, has_drawback, .. } = self.harm;
        let life = self.claims.life().saturating_add(pain).saturating_add(poison.saturating_mul(2));
        life.saturating_mul(POINT_OF_LIFE).saturating_add(loss).saturating_add(DRAWBACK * u32::from(has_drawback))
    }
}

impl<'p> Position<'p> {
    /// Visits each of a player's permanents that one of their spells or abilities on the stack comes from or aims at,
    /// or that its source is attached to.
    fn each_involved(&self, player: Player, mut visit: impl FnMut(&StackItem, Entity, &Object)) {
        for item in &self.state.stack {
            let mut offer = |entity| {
                let object = self.record(entity);
                if object.is_permanent() && (object.controller(), item.env.you) == (player, player) {
                    visit(item, entity, object);
                }
            };
            let source = self.record(item.env.this);
            offer(item.env.this);
            source.host.filter(|_| source.is_permanent()).into_iter().for_each(&mut offer);
            for part in &item.parts {
                part.aims.iter().for_each(|aim| offer(aim.entity));
            }
        }
    }

    fn stakes(&self, supply: &Supply, player: Player) -> Vec<(Entity, Stake)> {
        let stake = |item: &StackItem, permanent: Entity| {
            let (is_source, mut untaps, mut animates) = (permanent == item.env.this, false, false);
            self.walk_item(item, &mut |node| match node {
                Node::Action(Action::Untap(what)) => untaps |= (*what == Selector::This) == is_source,
                Node::Static(Static::Modify { affected, changes }) if (*affected == Selector::This) == is_source => {
                    animates |= changes.iter().any(|change| match change {
                        Change::AddTypes(types) | Change::SetTypes(types) => types.contains(Types::CREATURE),
                        _ => false,
                    });
                }
                _ => {}
            });
            match (untaps, animates && (is_source || !self.record(permanent).has_type(Types::CREATURE))) {
                (true, _) => None,
                (_, true) => Some((permanent, Stake::Animated)),
                _ => (item.entity == self.top().entity).then_some((permanent, Stake::Involved)),
            }
        };
        let mut stakes = Vec::new();
        self.each_involved(player, |item, permanent, _| {
            let could_take = |it: &Use| {
                it.source == permanent
                    || it.claims.picks.iter().any(|pick| pick.among.binary_search(&permanent).is_ok())
            };
            if !stakes.contains(&(permanent, Stake::Animated)) && supply.uses.iter().any(could_take) {
                stakes.extend(stake(item, permanent));
            }
        });
        stakes
    }

    /// Visits what a spell or ability does, with the abilities that it establishes and those of an Aura.
    fn walk_item<'a>(&'a self, item: &StackItem, visit: &mut dyn FnMut(Node<'a>)) {
        let object = self.record(item.entity);
        let mut abilities: Vec<AbilityId> =
            item.parts.iter().map(|part| part.ability).chain(object.ability()).collect();
        abilities.dedup();
        if self.is_aura(object) {
            abilities.extend(self.details_of(object).abilities.iter().map(|held| held.ability));
        }
        self.walk_abilities(abilities, visit);
    }

    /// Visits some abilities, and those that they establish or grant.
    fn walk_abilities<'a>(&'a self, mut abilities: Vec<AbilityId>, visit: &mut dyn FnMut(Node<'a>)) {
        let mut next = 0;
        while let Some(&ability) = abilities.get(next) {
            next += 1;
            Node::Ability(self.pool.ability(ability)).walk(&mut |node| match node {
                Node::AbilityIndex(index) if !abilities.contains(&self.pool.sibling(ability, index)) => {
                    abilities.push(self.pool.sibling(ability, index));
                }
                _ => visit(node),
            });
        }
    }

    /// Notes the harm that can be read in each use, and which ones need a closer look.
    pub(crate) fn weigh(&self, supply: &mut Supply, player: Player) {
        let stakes = self.stakes(supply, player);
        let is_animated = |it: &Entity| stakes.contains(&(*it, Stake::Animated));
        let mut at = 0;
        while let Some(used) = supply.uses.get_mut(at) {
            at += 1;
            used.harm.loss = self.loss(used);
            used.harm.is_suspect = self.is_suspect(used, player);
            if stakes.iter().any(|it| it.0 == used.source) && !used.claims.own.is_empty() {
                used.rank += INVOLVED;
                used.harm.spoils = is_animated(&used.source);
                let is_lost = used.harm.spoils || used.claims.own.contains(Takes::PRESENT);
                used.harm.loss += PURPOSE_OF_PAYMENT * u32::from(is_lost);
            } else if self.state.index.hooks.forbids.hears(EventKind::Untap)
                && !used.claims.own.is_empty()
                && self.permits(&self.untap_event(used.source), None).is_err()
            {
                used.rank += INVOLVED;
            }
            if used.claims.picks.iter().any(|pick| pick.among.iter().any(is_animated)) {
                let mut spoiling = used.clone();
                (spoiling.harm.spoils, spoiling.harm.loss) = (true, used.harm.loss + PURPOSE_OF_PAYMENT);
                used.shunned.extend(stakes.iter().map(|it| it.0).filter(is_animated));
                used.claims.picks.iter_mut().for_each(|pick| pick.among.retain(|it| !is_animated(it)));
                supply.uses.insert(at, spoiling);
                at += 1;
            }
        }
    }

    pub(crate) fn loss(&self, used: &Use) -> u32 {
        let worth = |entity: Entity, otherwise: u32| match self.record(entity) {
            object if object.is_in(Zone::Graveyard) => CARD_OF_A_PILE,
            object if object.identity == Identity::Token => otherwise - 1,
            _ => otherwise,
        };
        let claims = &used.claims;
        let own = if claims.own.contains(Takes::PRESENT) { worth(used.source, OWN_SOURCE) } else { 0 };
        let picks = claims.picks.iter().filter(|pick| pick.takes.contains(Takes::PRESENT));
        let picks = picks.map(|pick| pick.among.first().map_or(0, |&it| worth(it, OTHER_OBJECT)) * pick.count);
        let draws = claims.draws.iter().map(|draw| match draw.stock {
            Stock::Counters(..) => COUNTER.saturating_mul(draw.amount),
            Stock::Library => CARD_OF_A_PILE.saturating_mul(draw.amount),
            Stock::Life | Stock::Poison | Stock::Uses(..) | Stock::Aid => 0,
        });
        picks.chain(draws).fold(own, u32::saturating_add).min(u32::MAX / 2)
    }

    pub(crate) fn is_suspect(&self, used: &Use, player: Player) -> bool {
        let does_more = |held: Held| {
            let modes = self.pool.body(held.ability).map_or(&[][..], |body| &body.modes);
            !matches!(modes, [mode] if matches!(mode.steps[..], [Effect::Do { .. }]))
        };
        let claims = &used.claims;
        let gives_up = claims.own.contains(Takes::PRESENT) || !claims.picks.is_empty() || !claims.draws.is_empty();
        !used.is_helper()
            && (gives_up && (used.weight() == 0 || self.state.index.heard.meets(GIVING_UP))
                || !self.is_undisturbed(used.source)
                || used.held().is_some_and(does_more)
                || !self.watchers(used, player).is_empty())
    }

    /// The triggered abilities that using a source for mana could set off.
    fn watchers(&self, used: &Use, player: Player) -> SmallVec<[AbilityId; 2]> {
        if !self.state.index.hooks.triggers.meets(TAPPING) {
            return SmallVec::new();
        }
        let events = [EventKind::Tap, EventKind::Mana].map(|kind| self.event(kind).by(player).of(used.source));
        let watches = |active: &&Active| {
            let AbilityKind::Triggered { trigger, .. } = &self.pool.ability(active.held.ability).kind else {
                return false;
            };
            let (Trigger::Each(patterns) | Trigger::Any(patterns)) = trigger.core() else { return false };
            patterns.iter().any(|pattern| {
                let pattern_sees = |event: &Event| {
                    let event = Event { circumstances: pattern.with, ..*event };
                    self.active_scope(active).matches_event(pattern, &event, Moment::After)
                };
                // Some are about a source that is tapped, as this one is not yet.
                let is_about_state =
                    || Node::Pattern(pattern).contains(|it| matches!(it, Node::Filter(Filter::Status(_))));
                pattern.kind == EventKind::Activate
                    || events
                        .iter()
                        .any(|event| event.kind == pattern.kind && (pattern_sees(event) || is_about_state()))
            })
        };
        self.state.index.active.iter().filter(watches).map(|active| active.held.ability).collect()
    }

    /// Reads the suspect uses in full, one of each kind.
    pub(crate) fn appraise(&self, supply: &mut Supply, player: Player) {
        let mut tried = Vec::new();
        for used in supply.uses.iter_mut().filter(|it| it.harm.is_suspect) {
            let traits = self.record(used.source).traits;
            let counters: Vec<_> = self.state.counters_on(used.source).iter().map(|it| (it.kind, it.count)).collect();
            let kind = (used.held(), used.steering.clone(), traits, counters, self.watchers(used, player));
            let known = tried.iter().find(|(known, _)| *known == kind).map(|&(_, harm)| harm);
            let Harm { pain, poison, has_drawback, .. } = known.unwrap_or_else(|| {
                tried.push((kind, self.aftermath(used, player)));
                tried[tried.len() - 1].1
            });
            used.harm = Harm { pain, poison, has_drawback, is_suspect: false, ..used.harm };
        }
    }

    /// The harm that a use does beyond what was read in its cost, with all that it triggers.
    fn aftermath(&self, used: &Use, player: Player) -> Harm {
        let plain = || self.plain_ability(used.source, first_type(used.output[0].types));
        let Some(held) = used.held().or_else(plain) else { return Harm::default() };
        let (source, own, life) = (used.source, used.claims.own, used.claims.life().min(i32::MAX as u32) as i32);
        let costs = [
            Some(self.event_of(EventKind::Activate, source).to(Entity::UNSTACKED)),
            own.contains(Takes::UNTAPPED).then(|| self.event_of(EventKind::Tap, source)),
            (own.contains(Takes::PRESENT) && self.record(source).is_permanent())
                .then(|| self.departure(EventKind::Sacrifice, source, Zone::Graveyard)),
            (life > 0).then(|| self.event(EventKind::LoseLife).by(player).sized(life)),
        ];
        let costs: Events = costs
            .into_iter()
            .flatten()
            .filter(|it| self.is_heard(it.kind))
            .map(|it| it.under(Circumstances::COST))
            .collect();
        let (env, is_partial) = (self.held_scope(source, &held).to_env(), Cell::new(false));
        let forecasts = Forecaster::new(self, player, true, &is_partial).activation(held.ability, &env, &costs);
        let is_planned = |it: &&Forecast| {
            used.steering.iter().all(|answer| !matches!(answer, Choice::Mode(_)) || it.answers.contains(answer))
        };
        let Some(forecast) = forecasts.iter().find(is_planned).or(forecasts.first()) else { return Harm::default() };
        // What the cost is known to take explains a loss already.
        let is_explained = used.harm.loss > 0 || !used.claims.picks.is_empty();
        let sum = |part: &dyn Fn(&Event) -> i32| {
            forecast.events.iter().map(part).fold(0, i32::saturating_add).max(0).unsigned_abs()
        };
        Harm {
            pain: sum(&|event| self.pain(event, player)),
            poison: sum(&|event| event.amount * i32::from(self.poisons(event, player))),
            has_drawback: forecast.established.iter().any(|&it| self.is_burden(it))
                || !is_explained && forecast.events.iter().any(|event| self.is_setback(event, player, source)),
            ..Harm::default()
        }
    }

    fn poisons(&self, event: &Event, player: Player) -> bool {
        let is_infectious = || event.subject.is_some_and(|it| self.record(it).has(Keywords::INFECT));
        match event.kind {
            EventKind::Damage => event.other == Some(player.entity()) && is_infectious(),
            kind => {
                kind == EventKind::AddCounters && event.subject == Some(player.entity()) && event.name() == Some(POISON)
            }
        }
    }

    /// The life that an event takes from a player.
    fn pain(&self, event: &Event, player: Player) -> i32 {
        match (event.kind, event.actor == Some(player)) {
            (EventKind::Damage, _) if event.other == Some(player.entity()) && !self.poisons(event, player) => {
                event.amount
            }
            (EventKind::LoseLife, true) => event.amount,
            (EventKind::GainLife, true) => -event.amount,
            (EventKind::LoseGame, true) => i32::MAX,
            (EventKind::Draw, true) if self.state.seat(player).library.len() < event.amount as usize => i32::MAX,
            _ => 0,
        }
    }

    /// Whether an event leaves a player with less, or an opponent with more.
    fn is_setback(&self, event: &Event, player: Player, source: Entity) -> bool {
        let is_own = event.subject.is_some_and(|it| self.record(it).controller() == player);
        match event.kind {
            EventKind::Draw | EventKind::GainLife | EventKind::Create => event.actor != Some(player),
            EventKind::Mill => is_own,
            kind if kind.moves() => is_own && matches!(event.from, Some(Zone::Battlefield | Zone::Hand)),
            EventKind::Tap => is_own && event.subject != Some(source),
            EventKind::Damage => {
                event.other.is_some_and(|it| self.record(it).is_permanent() && self.record(it).controller() == player)
            }
            EventKind::AddCounters if event.subject != Some(source) => {
                is_own
                    && event
                        .name()
                        .and_then(|kind| self.pool.size_counter(kind))
                        .is_some_and(|size| size.0 < 0 || size.1 < 0)
            }
            EventKind::AddCounters | EventKind::RemoveCounters => {
                event.subject == Some(source) && event.name() != Some(PLUS_ONE)
            }
            _ => false,
        }
    }

    /// Whether an established ability keeps something from happening, or takes something away, now or later.
    fn is_burden(&self, ability: AbilityId) -> bool {
        let mut is_found = false;
        self.walk_abilities(vec![ability], &mut |node| {
            is_found |= match node {
                Node::Static(Static::Forbid(pattern)) => pattern.kind != EventKind::Counter,
                Node::Change(change) => matches!(change, Change::Controller(_)),
                Node::Ability(Ability { kind: AbilityKind::Replacement { patterns, .. }, .. }) => {
                    patterns.iter().any(|it| matches!(it.kind, EventKind::BeginTurn | EventKind::BeginStep))
                }
                Node::Action(Action::LoseLife { players: whom, .. } | Action::Damage { to: whom, .. }) => {
                    *whom == Selector::You
                }
                Node::Action(action) => matches!(
                    action,
                    Action::Sacrifice { .. } | Action::Move { .. } | Action::Destroy { .. } | Action::Discard(_)
                ),
                _ => false,
            }
        });
        is_found
    }

    /// What a use costs besides life and poison, in words.
    pub(crate) fn name_losses(&self, used: &Use) -> Vec<String> {
        let (claims, name, mut losses) = (&used.claims, self.name_for(None, used.source), Vec::new());
        if used.method == Method::Helper(Means::Exile) {
            return vec!["exiling a card".to_owned()];
        }
        losses.extend(claims.own.contains(Takes::PRESENT).then(|| format!("giving up {name}")));
        for pick in claims.picks.iter().filter(|pick| pick.takes.contains(Takes::PRESENT)) {
            let is_permanent = pick.among.first().is_some_and(|&it| self.record(it).is_permanent());
            let loss = format!("giving up a {}", if is_permanent { "permanent" } else { "card" });
            losses.extend(std::iter::repeat_n(loss, pick.count as usize));
        }
        for draw in &claims.draws {
            let loss = match draw.stock {
                Stock::Counters(holder, Some(kind)) if holder.player().is_some() => {
                    format!("paying one {} counter", self.pool.spelling(kind))
                }
                Stock::Counters(holder, _) => format!("removing a counter from {}", self.name_for(None, holder)),
                Stock::Library => "giving up a card of the library".to_owned(),
                Stock::Life | Stock::Poison | Stock::Uses(..) | Stock::Aid => continue,
            };
            losses.extend(std::iter::repeat_n(loss, draw.amount as usize));
        }
        losses.extend(used.harm.spoils.then(|| "using what is about to become a creature".to_owned()));
        losses.extend(used.harm.has_drawback.then(|| format!("with the drawback of using {name}")));
        losses
    }

    /// Whether a player would rather not tap one of their sources, other than this one, because of what is on the stack.
    pub(crate) fn has_involved_source(&self, player: Player, except: Option<Entity>) -> bool {
        let mut is_found = false;
        self.each_involved(player, |_, it, object| {
            is_found |= Some(it) != except && object.traits.summary.makes_mana() && !object.is(Flags::TAPPED);
        });
        is_found
    }
}
