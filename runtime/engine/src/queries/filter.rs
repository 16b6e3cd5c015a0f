//! Filters: tests of one object or player.

use cardwright_ir::{
    AbilityClass, AbilityKind, Colors, EventKind, Filter, Layout, Procedure, Relation, Role, Selector, Status, Symbol,
    Zone, newer_node,
};

use super::pattern::Moment;
use super::{Proposal, Scope};
use crate::pool::analysis::Facts;
use crate::state::env::Binding;
use crate::state::object::{Flags, Identity, Object};
use crate::state::stack::StackItem;
use crate::{AbilityId, Entity, Quality};

impl<'a> Scope<'a> {
    #[inline]
    pub(crate) fn matches(&self, filter: &Filter, entity: Entity) -> bool {
        match filter {
            Filter::Is(Selector::This) => self.refers_to(self.this, entity),
            Filter::Is(Selector::You) => entity == self.you.entity(),
            _ => self.test(filter, entity, self.record(entity)),
        }
    }

    /// The commonest tests are made in line, without a call.
    #[inline(always)]
    fn test_part(&self, filter: &Filter, entity: Entity, object: &Object) -> bool {
        match filter {
            Filter::Player => entity.player().is_some(),
            Filter::Zone(zones) => object.zone.is_some_and(|zone| zones.intersects(zone.set())),
            Filter::Type(types) => object.has_type(*types),
            _ => self.test(filter, entity, object),
        }
    }

    #[inline(never)]
    pub(crate) fn test(&self, filter: &Filter, entity: Entity, object: &Object) -> bool {
        match filter {
            Filter::And(parts) => parts.iter().all(|part| self.test_part(part, entity, object)),
            Filter::Or(parts) => parts.iter().any(|part| self.test_part(part, entity, object)),
            Filter::Not(inner) => !self.test_part(inner, entity, object),
            Filter::Player => entity.player().is_some(),
            Filter::Opponent => self.is_opponent(entity),
            Filter::Zone(zones) => object.zone.is_some_and(|zone| zones.intersects(zone.set())),
            Filter::Spell => object.is(Flags::PROPOSED) || object.is_in(Zone::Stack) && object.ability().is_none(),
            Filter::Type(types) => object.has_type(*types),
            Filter::Keyword(keywords) => object.has(*keywords),
            Filter::Related(Relation::Controller, inner) => self.matches(inner, object.controller().entity()),
            Filter::Related(Relation::Owner, inner) => self.matches(inner, object.owner.entity()),
            Filter::Is(Selector::You) => entity == self.you.entity(),
            Filter::Is(Selector::This) => self.refers_to(self.this, entity),
            _ => self.matches_in_full(filter, entity, object),
        }
    }

    /// The rarer tests, apart so that the common ones stay cheap.
    #[inline(never)]
    fn matches_in_full(&self, filter: &Filter, entity: Entity, object: &Object) -> bool {
        let game = self.game;
        match filter {
            Filter::Is(selector) => self.testing(entity).contains(selector, entity),
            Filter::Ability(class) => object.ability().is_some_and(|ability| self.is_of_class(ability, *class)),
            Filter::Subtype(name) => self.has_quality(object, self.reworded(Quality::Subtype(name.symbol()))),
            Filter::Color(colors) => self.has_quality(object, self.reworded(Quality::Color(*colors))),
            Filter::Named(name) => self.has_quality(object, Quality::Name(name.symbol())),
            Filter::Tagged(tag) => {
                let is_tagged = |ability| game.pool.ability(ability).tags.iter().any(|it| it.symbol() == tag.symbol());
                object.ability().is_some_and(is_tagged)
                    || game.details_of(object).abilities.iter().any(|held| is_tagged(held.ability))
            }
            Filter::Status(status) => self.has_status(entity, object, *status),
            Filter::Quality(slot) => self.quality(slot).is_some_and(|quality| self.has_quality(object, quality)),
            Filter::Shares(attribute, others) => {
                let others = self.testing(entity).read_all(others);
                others.into_iter().any(|other| self.share(*attribute, entity, other))
            }
            Filter::Related(relation, inner) => {
                let mut found = false;
                self.relatives(*relation, entity, &mut |relative| found = found || self.matches(inner, relative));
                // What is attached to an object that has gone is what last was (608.2h).
                let was_attached = |&(host, it): &(Entity, Entity)| it == entity && self.matches(inner, host);
                found
                    || matches!((relation, &**inner), (Relation::Host, Filter::Is(_)))
                        && game.state.last_attached.iter().any(was_attached)
            }
            Filter::Compare(stat, comparison, value) => {
                comparison.holds(self.stat(stat, entity), self.testing(entity).value(value))
            }
            Filter::Marked(name)
                if self.proposal.is_some_and(|it| it.entity == entity && it.marks.contains(&name.symbol())) =>
            {
                true
            }
            Filter::Marked(name) => match game.state.recall(entity, name.symbol()) {
                Some(Binding::Number(number)) => self.own_share(entity, name.symbol(), *number) > 0,
                Some(Binding::Set(set)) => !set.is_empty(),
                known => known.is_some(),
            },
            Filter::CastFrom(zones) => object.cast_from.is_some_and(|zone| zones.contains(zone.set())),
            Filter::Did { role, pattern, window } => self.history(*window).any(|past| {
                let event = &past.event;
                let became_it = || {
                    event.result == Some(entity)
                        || event.kind == EventKind::Cast && event.subject.is_some_and(|it| game.was_spell(entity, it))
                };
                let played = event.role(*role) == Some(entity) || *role == Role::Subject && became_it();
                played && self.testing(entity).matches_past(pattern, past, Moment::of_trigger(pattern))
            }),
            Filter::Printed(inner) => {
                let printed = Object { traits: game.traits_of(object.base, object.controller()), ..*object };
                self.proposing(Some(&Proposal::new(entity, printed))).matches(inner, entity)
            }
            Filter::HasAbility(inner) => game.details_of(object).abilities.iter().any(|held| {
                let proposal = super::Proposal::new(
                    Entity::UNSTACKED,
                    game.ability_record(held.ability, entity, object.controller()),
                );
                self.proposing(Some(&proposal)).matches(inner, Entity::UNSTACKED)
            }),
            Filter::AttachableTo(hosts) => self.read_all(hosts).iter().any(|&host| game.suits_host(entity, host)),
            Filter::AsSpell(inner) => self.faces_that_match(self.you, entity, Some(inner)) != 0,
            Filter::Satisfies(condition) => self.testing(entity).holds(condition),
            Filter::PlayerSatisfies(number, condition) => {
                entity.player().is_some_and(|player| self.testing_player(*number, player).holds(condition))
            }
            _ => self.matches(filter, entity),
        }
    }

    fn has_quality(&self, object: &Object, quality: Quality) -> bool {
        match quality {
            Quality::Color(colors) => object.traits.colors.intersects(colors),
            Quality::Type(types) => object.has_type(types),
            Quality::Subtype(subtype) => self.game.has_subtype(object, subtype),
            Quality::Name(name) => self.names(object).any(|own| own == name),
        }
    }

    /// A split card off the stack has two names, and a face-down object has none (709.4a, 708.2).
    pub(crate) fn names(&self, object: &Object) -> impl Iterator<Item = Symbol> {
        let info = self.game.face_of(object);
        let halves = &self.game.pool.card(info.card).faces;
        let faces = match self.game.details_of(object).namesake {
            Some(namesake) => std::slice::from_ref(self.game.pool.face(namesake)),
            None if info.is_whole => &halves[..],
            None => std::slice::from_ref(&info.face),
        };
        faces.iter().filter(|face| !face.name.as_str().is_empty()).map(|face| face.name.symbol())
    }

    fn is_of_class(&self, ability: AbilityId, class: AbilityClass) -> bool {
        match (class, &self.game.pool.ability(ability).kind) {
            (AbilityClass::Activated, AbilityKind::Activated(it)) => it.procedure == Procedure::Ability,
            (AbilityClass::Loyalty, AbilityKind::Activated(it)) => it.cost.loyalty.is_some(),
            (AbilityClass::Tapping, AbilityKind::Activated(it)) => it.cost.tap,
            (AbilityClass::Triggered, AbilityKind::Triggered { .. }) => true,
            (AbilityClass::Mana, _) => self.game.pool.is_mana_ability(ability),
            _ => false,
        }
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn has_status(&self, entity: Entity, object: &Object, status: Status) -> bool {
        let state = &self.game.state;
        let color_count = Colors::bits(&object.traits.colors).count_ones();
        match status {
            Status::Tapped => object.is(Flags::TAPPED),
            Status::Attacking => object.is(Flags::ATTACKING),
            Status::Blocking => object.is(Flags::BLOCKING),
            Status::Blocked => object.is(Flags::BLOCKED),
            Status::Unblocked => {
                object.is(Flags::ATTACKING) && !object.is(Flags::BLOCKED) && state.combat.blocks_declared
            }
            Status::Alone => {
                let side = object.flags & (Flags::ATTACKING | Flags::BLOCKING);
                let mut fighters = state.battlefield.iter().filter(|&&other| state.object(other).is(side));
                !side.is_empty() && fighters.nth(usize::from(object.exists())).is_none()
            }
            Status::FaceDown => object.is(Flags::FACE_DOWN),
            Status::Turned => object.is(Flags::TURNED),
            Status::Prepared => object.is(Flags::PREPARED) && object.is_in(Zone::Battlefield),
            Status::Adventurer => {
                let face = self.game.face_of(object);
                face.layout == Layout::Adventure && !face.is_second
            }
            Status::Token => object.identity == Identity::Token,
            Status::Card => object.is_card(),
            Status::Commander => object.is(Flags::COMMANDER),
            Status::Goaded => self.game.goads_on(entity).next().is_some(),
            Status::Multicolored => color_count > 1,
            Status::GenericCost => {
                !self.game.has_lost_cost(object)
                    && self.game.face_of(object).face.cost.as_ref().is_some_and(|it| it.x == 0 && it.pips.is_empty())
            }
            Status::Monocolored => color_count == 1,
            Status::NoAbilities => {
                object.zone.is_some()
                    && object.traits.keywords.is_empty()
                    && self.game.details_of(object).abilities.is_empty()
            }
            Status::Triggering => {
                let is_trigger = |item: &&StackItem| {
                    state.object(item.entity).ability().is_some_and(|it| self.is_of_class(it, AbilityClass::Triggered))
                };
                let waiting = state
                    .waiting
                    .iter()
                    .filter(|it| !self.game.pool.info(it.ability).is(Facts::IMMEDIATE))
                    .map(|it| &it.env);
                waiting.chain(state.stack.iter().filter(is_trigger).map(|item| &item.env)).any(|env| env.this == entity)
            }
            Status::NewThisTurn => object.is(Flags::NEW_THIS_TURN),
            Status::NewSinceLastUpkeep => {
                entity.player().is_none() && state.held_last_upkeep.binary_search(&entity).is_err()
            }
            _ => newer_node(),
        }
    }
}
