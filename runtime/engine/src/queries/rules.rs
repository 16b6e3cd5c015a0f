//! Asks the static abilities in force what they make of the rules.

use cardwright_ir::{
    AbilityKind, Adjustment, EventKind, EventPattern, Filter, Keywords, Privilege, Quantity, Static, Symbol, Types,
    Window, Zone,
};

use super::pattern::Moment;
use super::{Proposal, Scope};
use crate::floors::Position;
use crate::pool::analysis::Facts;
use crate::state::AURA;
use crate::state::illegal::{Legality, require};
use crate::state::index::Active;
use crate::state::masks::Rules;
use crate::state::object::{Features, Flags, Held, Identity, Object};
use crate::{Entity, Event, Illegal, Pool};

/// One statement of a static ability whose conditions hold.
#[derive(Clone, Copy)]
pub(crate) struct Statement<'a> {
    pub active: &'a Active,
    pub scope: Scope<'a>,
    pub says: &'a Static,
}

impl Statement<'_> {
    pub fn covers(&self, pattern: &EventPattern, event: &Event) -> bool {
        // What keeps the cards of some zone from entering looks at each card as it is there.
        let is_of_cards = pattern.to == Zone::Battlefield.set() && !pattern.from.is_all();
        self.scope.matches_event(pattern, event, if is_of_cards { Moment::Before } else { Moment::Pending })
    }
}

impl<'p> Position<'p> {
    pub(crate) fn has_rule(&self, rules: Rules) -> bool {
        self.state.index.hooks.rules.intersects(rules)
    }

    /// The statements of the abilities that have one of these rules.
    pub(crate) fn statements<'a>(
        &'a self,
        rules: Rules,
        proposal: Option<&'a Proposal>,
    ) -> impl Iterator<Item = Statement<'a>> {
        let actives = if self.has_rule(rules) { &self.state.index.active[..] } else { &[] };
        let actives = actives.iter().chain(proposal.into_iter().flat_map(|it| &it.granted));
        let relevant = actives.filter(move |it| self.pool.info(it.held.ability).hooks.rules.intersects(rules));
        relevant.flat_map(move |active| self.statements_of(active, proposal))
    }

    pub(crate) fn statements_of<'a>(
        &'a self,
        active: &'a Active,
        proposal: Option<&'a Proposal>,
    ) -> impl Iterator<Item = Statement<'a>> {
        self.statements_about(active, proposal, &[])
    }

    /// Likewise, where the conditions may speak of an event: "can't attack unless defending player controls an Island".
    #[inline]
    fn statements_about<'a>(
        &'a self,
        active: &'a Active,
        proposal: Option<&'a Proposal>,
        events: &'a [Event],
    ) -> impl Iterator<Item = Statement<'a>> {
        let ability = self.pool.ability(active.held.ability);
        let mut scope = self.active_scope(active).proposing(proposal);
        if scope.events.is_empty() {
            scope.events = events;
        }
        if let Some(own) = proposal.filter(|it| it.entity == active.source && active.floating.is_none()) {
            scope.you = own.record.controller();
        }
        let statements = match &ability.kind {
            AbilityKind::Static { statements, .. } if scope.all_hold(&ability.conditions) => &statements[..],
            _ => &[],
        };
        statements.iter().map(move |says| Statement { active, scope, says })
    }

    /// Whether an event can happen, as far as "can't" effects and limits go.
    #[inline]
    pub(crate) fn permits(&self, event: &Event, proposal: Option<&Proposal>) -> Legality {
        if self.state.index.hooks.forbids.hears(event.kind) {
            self.permits_where(event, proposal, |_| true)
        } else {
            Ok(())
        }
    }

    /// Likewise, heeding only the abilities whose rule bits pass a test.
    #[inline(never)]
    pub(crate) fn permits_where(
        &self,
        event: &Event,
        proposal: Option<&Proposal>,
        heed: impl Fn(Rules) -> bool,
    ) -> Legality {
        for active in &self.state.index.active {
            let hooks = &self.pool.info(active.held.ability).hooks;
            if !hooks.forbids.hears(event.kind) || !heed(hooks.rules) || self.is_about_another(active, event) {
                continue;
            }
            for statement in self.statements_about(active, proposal, std::slice::from_ref(event)) {
                let forbids = match statement.says {
                    Static::Forbid(pattern) => {
                        statement.covers(pattern, event) && !self.is_waived(active, event, proposal)
                    }
                    Static::Limit { pattern, most } if !matches!(event.kind, EventKind::Attack | EventKind::Block) => {
                        let scope = statement.scope;
                        let earlier = scope.history(Window::ThisTurn).filter(|earlier| {
                            earlier.event.actor == event.actor && scope.matches_past(pattern, earlier, Moment::After)
                        });
                        statement.covers(pattern, event) && earlier.count() >= scope.count(most)
                    }
                    _ => false,
                };
                require(!forbids, Illegal::Forbidden(active.into()))?;
            }
        }
        Ok(())
    }

    /// Whether an ability forbids only things to its source or its host, and the event has neither in it.
    fn is_about_another(&self, active: &Active, event: &Event) -> bool {
        let parties = [event.subject, event.other];
        let is_party = |it: Option<Entity>| it.is_some() && parties.contains(&it);
        self.pool.info(active.held.ability).is(Facts::FORBIDS_ONLY_NEAR)
            && active.floating.is_none()
            && active.held.maker.is_none()
            && event.result.is_none()
            && !is_party(Some(active.source))
            && !is_party(self.record(active.source).host)
    }

    fn is_waived(&self, active: &Active, event: &Event, proposal: Option<&Proposal>) -> bool {
        self.pool.ability(active.held.ability).tags.iter().any(|tag| self.disregards(event, tag.symbol(), proposal))
    }

    fn disregards(&self, event: &Event, name: Symbol, proposal: Option<&Proposal>) -> bool {
        self.statements(Rules::DISREGARD, proposal).any(|statement| {
            matches!(statement.says, Static::Disregard { pattern, keyword }
                if keyword.symbol() == name && statement.covers(pattern, event))
        })
    }

    /// Whether an event may ignore what a built-in keyword, or the lack of haste, forbids.
    pub(crate) fn disregards_keyword(&self, event: &Event, keyword: Keywords, proposal: Option<&Proposal>) -> bool {
        self.has_rule(Rules::DISREGARD)
            && keyword.words().any(|word| self.disregards(event, Symbol::of(word), proposal))
    }

    /// Whether an ability in force could shield an object or a player.
    pub(crate) fn may_be_guarded(&self, object: &Object) -> bool {
        self.has_rule(Rules::GUARD) && self.is_near_guard(object)
    }

    fn is_near_guard(&self, object: &Object) -> bool {
        self.has_rule(Rules::GUARDS_OTHERS)
            || object.is(Flags::GONE)
            || object.has_feature(Features::GUARD)
            || object.link.is_some()
    }

    /// Whether anything at all could target it.
    pub(crate) fn is_exposed(&self, object: &Object) -> bool {
        !object.has(Keywords::SHROUD.union(Keywords::HEXPROOF)) && !self.may_be_guarded(object)
    }

    /// Fails if the object or player has protection from the source (702.16).
    pub(crate) fn unprotected(&self, entity: Entity, source: Entity, proposal: Option<&Proposal>) -> Legality {
        if self.has_rule(Rules::PROTECTION) && self.may_be_guarded(self.record(entity)) {
            self.find_protection(entity, source, proposal)
        } else {
            Ok(())
        }
    }

    #[inline(never)]
    fn find_protection(&self, entity: Entity, source: Entity, proposal: Option<&Proposal>) -> Legality {
        for active in &self.state.index.active {
            let rules = self.pool.info(active.held.ability).hooks.rules;
            let is_near = || {
                rules.contains(Rules::GUARDS_OTHERS)
                    || active.floating.is_some()
                    || active.source == entity
                    || active.held.maker.is_some()
                    || self.record(entity).link.is_some()
            };
            let shields = |statement: Statement<'_>| {
                matches!(statement.says, Static::Protection { of, from }
                    if statement.scope.contains(of, entity) && statement.scope.affecting(entity).matches(from, source))
            };
            if rules.contains(Rules::PROTECTION) && is_near() && self.statements_of(active, proposal).any(shields) {
                return Err(Illegal::Protection(active.into()));
            }
        }
        Ok(())
    }

    pub(crate) fn allows(&self, entity: Entity, wanted: Privilege, proposal: Option<&Proposal>) -> bool {
        self.has_rule(Rules::allowing(wanted)) && self.is_privileged(entity, wanted, proposal)
    }

    #[inline(never)]
    fn is_privileged(&self, entity: Entity, wanted: Privilege, proposal: Option<&Proposal>) -> bool {
        self.statements(Rules::allowing(wanted), proposal).any(|statement| {
            matches!(statement.says, Static::Allow { who, privilege }
                    if *privilege == wanted && statement.scope.matches(who, entity))
        })
    }

    /// A number in the core rules, as effects have changed it. No limit is `i32::MAX`.
    pub(crate) fn quantity(&self, entity: Entity, wanted: Quantity, usual: i32) -> i32 {
        if self.has_rule(Rules::ADJUST) { self.adjusted(entity, wanted, usual) } else { usual }
    }

    #[inline(never)]
    fn adjusted(&self, entity: Entity, wanted: Quantity, usual: i32) -> i32 {
        let mut changes = Vec::new();
        for Statement { active, scope, says } in self.statements(Rules::ADJUST, None) {
            if let Static::Adjust { who, quantity, by } = says
                && *quantity == wanted
                && scope.matches(who, entity)
            {
                changes.push((active.floating.unwrap_or(self.record(active.source).timestamp), scope, by));
            }
        }
        changes.sort_by_key(|change| change.0);
        changes.into_iter().fold(usual, |number, (_, scope, by)| match by {
            Adjustment::Add(_) if number == i32::MAX => number,
            Adjustment::Add(more) => number.saturating_add(scope.affecting(entity).value(more)),
            // Restrictions on blocking all hold at once (509.1b).
            Adjustment::Set(to) if wanted == Quantity::FewestBlockers => number.max(scope.affecting(entity).value(to)),
            Adjustment::Set(to) if wanted == Quantity::MostBlockers => number.min(scope.affecting(entity).value(to)),
            Adjustment::Set(to) => scope.affecting(entity).value(to),
            Adjustment::Unlimited => i32::MAX,
        })
    }

    pub(crate) fn is_aura(&self, object: &Object) -> bool {
        object.has_type(Types::ENCHANTMENT) && self.has_subtype(object, AURA)
    }

    /// Whether an Aura, Equipment or Fortification can be attached to this (301.5, 301.6, 303.4).
    pub(crate) fn can_attach(&self, attachment: Entity, host: Entity) -> bool {
        self.record(host).exists() && self.suits_host(attachment, host)
    }

    /// Likewise, of a host that may be gone.
    pub(crate) fn suits_host(&self, attachment: Entity, host: Entity) -> bool {
        let (object, bearer) = (self.record(attachment), self.record(host));
        if attachment == host || host == Entity::UNSTACKED {
            return false;
        }
        // 301.5c
        let reconfigures = |held: &Held| {
            self.pool.ability(held.ability).tags.iter().any(|it| it.symbol() == const { Symbol::of("reconfigure") })
        };
        if object.has_type(Types::CREATURE) && !self.details_of(object).abilities.iter().any(reconfigures) {
            return false;
        }
        let fits = if self.is_aura(object) {
            let scope = self.plain_scope(attachment, object.controller());
            let mut verdict = None;
            for info in self.details_of(object).abilities.iter().map(|held| self.pool.info(held.ability)) {
                if let Some(target) = &info.aura_target {
                    verdict = Some(verdict != Some(false) && scope.matches(&target.filter, host));
                }
            }
            verdict == Some(true)
        } else {
            let bears = |subtype, types| self.has_subtype(object, subtype) && bearer.has_type(types);
            bearer.is_in(Zone::Battlefield)
                && (bears(const { Symbol::of("Equipment") }, Types::CREATURE)
                    || bears(const { Symbol::of("Fortification") }, Types::LAND))
        };
        let event = self.event(EventKind::Attach).of(attachment).to(host);
        fits && self.unprotected(host, attachment, None).is_ok() && self.permits(&event, None).is_ok()
    }

    pub(crate) fn enchant_filters<'a>(&'a self, aura: &Object) -> impl Iterator<Item = &'a Filter> + use<'a> {
        let pool: &'a Pool = self.pool;
        let abilities: &'a [Held] = &self.details(aura.traits.form).abilities;
        abilities.iter().filter_map(move |held| match &pool.ability(held.ability).kind {
            AbilityKind::Enchant(filter) => Some(filter),
            _ => None,
        })
    }

    pub(crate) fn can_be_partners(&self, one: Entity, other: Entity) -> bool {
        let [one, other] = [one, other].map(|entity| self.record(entity));
        one.controller() == other.controller()
            && [one, other].iter().all(|it| it.is_permanent() && it.has_type(Types::CREATURE))
    }

    /// Whether an ability of this object is in force where the object is.
    pub(crate) fn listens(&self, object: &Object, held: &Held) -> bool {
        let info = self.pool.info(held.ability);
        match object.zone {
            Some(Zone::Exile) if object.is(Flags::FACE_DOWN) => false,
            Some(zone) => info.listens.contains(zone.set()),
            None => matches!(object.identity, Identity::Emblem | Identity::Designation) && !info.listens.is_empty(),
        }
    }

    /// Visits the statements with one of these rules that could bear on casting a card: those in force, and its own.
    pub(crate) fn each_term(
        &self,
        rules: Rules,
        card: Entity,
        proposal: Option<&Proposal>,
        mut visit: impl FnMut(Statement<'_>),
    ) {
        if self.has_rule(rules) {
            self.statements(rules, proposal).for_each(&mut visit);
        }
        let object = proposal.filter(|it| it.entity == card).map_or(self.record(card), |it| &it.record);
        if object.has_feature(Features::OWN_TERMS) {
            for own in
                self.own_terms(card, object).filter(|it| self.pool.info(it.held.ability).hooks.rules.intersects(rules))
            {
                self.statements_of(&own, proposal).for_each(&mut visit);
            }
        }
    }

    /// The abilities of a card that are about its own casting, and so are not in the index.
    pub(crate) fn own_terms(&self, source: Entity, object: &Object) -> impl Iterator<Item = Active> {
        let abilities = (0..).zip(&self.details_of(object).abilities);
        let own = abilities.filter(|(_, held)| self.pool.info(held.ability).features.contains(Features::OWN_TERMS));
        own.map(move |(index, &held)| Active { source, held, index, floating: None })
    }
}
