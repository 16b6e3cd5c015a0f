//! Reads the whole of a game, hidden cards too. What one player may see is in [`View`](crate::View).

use cardwright_ir::{Colors, Face, Keywords, ManaType, Step, Symbol, Types, Zone};

use crate::combat::{Fighters, Pair};
use crate::object::{Flags, Identity, Object};
use crate::{AbilityId, CardId, Choice, Entity, Game, Player};

/// An object as it is now or, if it has left its zone, as it last was there.
#[derive(Clone, Copy)]
pub struct ObjectRef<'g> {
    game: &'g Game<'g>,
    entity: Entity,
    record: &'g Object,
}

impl Game<'_> {
    /// The turn, counted from 1 over both players' turns; 0 before the first.
    pub fn turn(&self) -> u32 {
        self.world.turn.number
    }

    pub fn step(&self) -> Step {
        self.world.turn.step
    }

    pub fn active_player(&self) -> Player {
        self.world.turn.active
    }

    pub fn life(&self, player: Player) -> i32 {
        self.world.seat(player).life
    }

    pub fn lands_played(&self, player: Player) -> i32 {
        self.world.seat(player).lands_played
    }

    /// The turns that have been added and not yet taken, the next one last.
    pub fn extra_turns(&self) -> &[Player] {
        &self.world.tables.extra_turns
    }

    /// How much unspent mana of each type a player has.
    pub fn mana_pool(&self, player: Player) -> [(ManaType, u32); 6] {
        let amount = |kind| {
            self.world
                .seat(player)
                .mana
                .iter()
                .filter(|it| it.kind == kind)
                .fold(0, |sum: u32, it| sum.saturating_add(it.amount))
        };
        ManaType::ALL.map(|kind| (kind, amount(kind)))
    }

    /// The top card is last.
    pub fn library(&self, player: Player) -> &[Entity] {
        &self.world.seat(player).library
    }

    pub fn hand(&self, player: Player) -> &[Entity] {
        &self.world.seat(player).hand
    }

    /// The top card is last.
    pub fn graveyard(&self, player: Player) -> &[Entity] {
        &self.world.seat(player).graveyard
    }

    pub fn battlefield(&self) -> &[Entity] {
        &self.world.battlefield
    }

    pub fn exile(&self) -> &[Entity] {
        &self.world.tables.exile
    }

    pub fn emblems(&self) -> &[Entity] {
        &self.world.tables.emblems
    }

    pub fn phased_out(&self) -> impl Iterator<Item = Entity> {
        self.world.tables.phased.iter().map(|phased| phased.permanent)
    }

    /// The top is last. A spell or ability is there while it is being announced, and while it resolves.
    pub fn stack(&self) -> impl DoubleEndedIterator<Item = Entity> {
        self.world.stack.iter().map(|item| item.entity).filter(|&entity| entity != Entity::UNSTACKED)
    }

    /// The creatures in combat, each with what it attacks or blocks.
    pub fn combat(&self, fighters: Fighters) -> impl Iterator<Item = Pair> {
        let pairs =
            if fighters == Fighters::Attackers { &self.world.combat.attacks } else { &self.world.combat.blocks };
        pairs
            .iter()
            .copied()
            .filter(|pair| pair.1 != Entity::UNSTACKED && self.record(pair.0).exists() && self.record(pair.1).exists())
    }

    /// The abilities that resolved spells and abilities have left in force: shields, delayed triggers and the like.
    pub fn lingering_effects(&self) -> impl Iterator<Item = (Entity, AbilityId)> {
        self.world.tables.floating.iter().map(|floating| (floating.env.this, floating.ability))
    }

    /// # Panics
    ///
    /// If the entity is not of this game.
    pub fn object(&self, entity: Entity) -> ObjectRef<'_> {
        ObjectRef { game: self, entity, record: self.record(entity) }
    }

    /// Whether two objects differ in nothing that could matter.
    pub fn are_interchangeable(&self, one: Entity, other: Entity) -> bool {
        let world = &self.world;
        let (a, b) = (self.record(one), self.record(other));
        let is_alike = Object { timestamp: b.timestamp, known_to: b.known_to, ..*a } == *b && a.zone.is_some();
        if one == other || !is_alike {
            return one == other;
        }
        let counters = |holder| world.counters_on(holder).iter().map(|it| (it.kind, it.count));
        let memories = |holder| world.memories_of(holder).iter().map(|it| (it.name, &it.value));
        let fights = |it| {
            world.combat.blocks.iter().filter_map(move |pair| {
                [(pair.0, pair.1), (pair.1, pair.0)].into_iter().find(|side| side.0 == it).map(|side| side.1)
            })
        };
        let is_singled_out = |entity: Entity| {
            let names = |env: &crate::env::Env| {
                let binds = |local: &crate::env::Local| matches!(&local.value, crate::env::Binding::Set(set) if set.contains(&entity));
                env.this == entity
                    || env.locals.iter().any(binds)
                    || env.events.iter().any(|it| it.subject == Some(entity))
            };
            world.battlefield.iter().any(|&it| world.object(it).host == Some(entity))
                || world
                    .stack
                    .iter()
                    .any(|item| item.targets().any(|it| it == entity) || item.entity != entity && names(&item.env))
                || world
                    .tables
                    .floating
                    .iter()
                    .any(|it| names(&it.env) || it.locks.iter().any(|lock| lock.entity == entity))
                || world.tables.activations.iter().any(|used| used.0 == entity)
                || world.tables.history.iter().any(|event| event.subject == Some(entity) || event.other == Some(entity))
        };
        counters(one).eq(counters(other))
            && memories(one).eq(memories(other))
            && world.item(one).map(|it| &it.parts) == world.item(other).map(|it| &it.parts)
            && world.combat.defender_of(one) == world.combat.defender_of(other)
            && fights(one).eq(fights(other))
            && !is_singled_out(one)
            && !is_singled_out(other)
    }
}

impl<'g> ObjectRef<'g> {
    pub fn entity(self) -> Entity {
        self.entity
    }

    /// Whether it is still in the zone where it had this id.
    pub fn exists(self) -> bool {
        self.record.exists()
    }

    /// What it became when it left.
    pub fn successor(self) -> Option<Entity> {
        self.record.link.filter(|_| self.record.is(Flags::GONE))
    }

    pub fn zone(self) -> Option<Zone> {
        self.record.zone
    }

    pub fn owner(self) -> Player {
        self.record.owner
    }

    /// For a card that is neither a permanent nor a spell, its owner.
    pub fn controller(self) -> Player {
        self.record.controller()
    }

    /// The card that it physically is. A token, a copy or an ability is none.
    pub fn card(self) -> Option<CardId> {
        match self.record.identity {
            Identity::Card(face) => Some(self.game.pool.face_info(face).card),
            _ => None,
        }
    }

    /// The face that it shows or copies.
    pub fn face(self) -> &'g Face {
        &self.game.face_of(self.record).face
    }

    /// Empty for a face-down object, an ability or a player.
    pub fn name(self) -> &'g str {
        self.face().name.as_str()
    }

    pub fn types(self) -> Types {
        self.record.traits.types
    }

    /// Its subtypes, apart from those it has only by having every creature type.
    pub fn subtypes(self) -> impl Iterator<Item = &'g str> {
        self.game.details_of(self.record).subtypes.iter().map(move |&subtype| self.game.pool.spelling(subtype))
    }

    pub fn has_subtype(self, subtype: &str) -> bool {
        self.game.has_subtype(self.record, Symbol::of(subtype))
    }

    pub fn colors(self) -> Colors {
        self.record.traits.colors
    }

    pub fn keywords(self) -> Keywords {
        self.record.traits.keywords
    }

    pub fn power(self) -> i32 {
        self.game.shown_size(self.entity, self.record)[0]
    }

    pub fn toughness(self) -> i32 {
        self.game.shown_size(self.entity, self.record)[1]
    }

    pub fn mana_value(self) -> i32 {
        self.game.plain_scope(self.entity, self.controller()).stat(&cardwright_ir::Stat::ManaValue, self.entity)
    }

    /// Its abilities other than built-in keywords: its own in printed order, then those it was given.
    pub fn abilities(self) -> impl Iterator<Item = AbilityId> + use<'g> {
        self.game.details_of(self.record).abilities.iter().map(|held| held.ability)
    }

    /// A [`Choice::Activate`] for each of its activated abilities and special actions, legal now or not.
    pub fn activations(self) -> Vec<Choice> {
        let (game, source) = (self.game, self.entity);
        let is_face_down = self.is_face_down() && self.record.is_in(Zone::Battlefield);
        let shown =
            (0..).zip(&game.details_of(self.record).abilities).filter(|(_, it)| !game.pool.acts_face_down(it.ability));
        let hidden = (0..)
            .zip(&game.details(self.record.base).abilities)
            .filter(|(_, it)| is_face_down && game.pool.acts_face_down(it.ability));
        let activated = shown.chain(hidden).filter(|(_, held)| game.activated(held.ability).is_some());
        activated.map(|(index, held)| Choice::Activate { source, ability: held.ability, index }).collect()
    }

    pub fn is_token(self) -> bool {
        self.record.identity == Identity::Token
    }

    pub fn is_tapped(self) -> bool {
        self.record.is(Flags::TAPPED)
    }

    pub fn is_face_down(self) -> bool {
        self.record.is(Flags::FACE_DOWN)
    }

    /// Whether it is a creature that cannot yet attack or pay `{T}` (302.6).
    pub fn is_summoning_sick(self) -> bool {
        self.record.is_summoning_sick()
    }

    pub fn is_attacking(self) -> bool {
        self.record.is(Flags::ATTACKING)
    }

    pub fn is_blocking(self) -> bool {
        self.record.is(Flags::BLOCKING)
    }

    pub fn is_blocked(self) -> bool {
        self.record.is(Flags::BLOCKED)
    }

    pub fn damage(self) -> i32 {
        self.record.damage
    }

    /// Its counters, or a player's, by kind.
    pub fn counters(self) -> impl Iterator<Item = (&'g str, i32)> {
        self.game.world.counters_on(self.entity).iter().map(move |it| (self.game.pool.spelling(it.kind), it.count))
    }

    pub fn counter(self, kind: &str) -> i32 {
        self.game.world.counter(self.entity, Symbol::of(kind))
    }

    pub fn attached_to(self) -> Option<Entity> {
        self.record.host.filter(|_| self.record.ability().is_none())
    }

    /// For an ability on the stack: its source, and which ability it is.
    pub fn as_ability(self) -> Option<(Entity, AbilityId)> {
        self.record.host.zip(self.record.ability())
    }

    /// The targets of a spell or ability on the stack.
    pub fn targets(self) -> impl Iterator<Item = Entity> + use<'g> {
        self.game.world.item(self.entity).into_iter().flat_map(|item| item.targets())
    }

    /// The same, grouped by the instance of the word "target" that they answer.
    pub fn targets_by_instance(self) -> Vec<Vec<Entity>> {
        let parts = self.game.world.item(self.entity).into_iter().flat_map(|item| &item.parts);
        let groups = parts.flat_map(|part| part.aims.chunk_by(|one, other| one.instance == other.instance));
        groups.map(|aims| aims.iter().map(|aim| aim.entity).collect()).collect()
    }

    /// The X that was announced for a spell or ability on the stack.
    pub fn x(self) -> Option<i32> {
        self.game.world.item(self.entity).and_then(|item| item.env.x)
    }
}
