//! Reads one object.

use cardwright_ir::{Colors, Face, Keywords, Stat, Symbol, Types, Zone};

use crate::floors::Position;
use crate::state::object::{Flags, Identity, Object};
use crate::{AbilityId, CardId, Choice, Entity, Game, Player};

/// An object as it is now or, if it has left its zone, as it last was there.
#[derive(Clone, Copy)]
pub struct ObjectRef<'g> {
    game: &'g Position<'g>,
    entity: Entity,
    record: &'g Object,
}

impl<'p> Game<'p> {
    /// An object or a player, hidden or not.
    ///
    /// # Panics
    ///
    /// If the entity is not of this game.
    pub fn object(&self, entity: Entity) -> ObjectRef<'_> {
        ObjectRef { game: &self.engine, entity, record: self.engine.record(entity) }
    }
}

impl<'g> ObjectRef<'g> {
    /// Its id, which changes when it changes zones (400.7).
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

    /// A player, an emblem, a designation or a dungeon is in none.
    pub fn zone(self) -> Option<Zone> {
        self.record.zone
    }

    /// The player who owns it (108.3).
    pub fn owner(self) -> Player {
        self.record.owner
    }

    /// For a card that is neither a permanent nor a spell, its owner.
    pub fn controller(self) -> Player {
        self.record.controller()
    }

    /// The card that it physically is. A token, a copy or an ability is none.
    pub fn card(self) -> Option<CardId> {
        self.game.card_of(self.record)
    }

    /// The face that it shows or copies.
    pub fn face(self) -> &'g Face {
        &self.game.face_of(self.record).face
    }

    /// Empty for a face-down object, an ability or a player.
    pub fn name(self) -> &'g str {
        self.game.name_of(self.record).as_str()
    }

    /// Its types and supertypes.
    pub fn types(self) -> Types {
        self.record.traits.types
    }

    /// Its subtypes, apart from those it has only by having every creature type.
    pub fn subtypes(self) -> impl Iterator<Item = &'g str> {
        self.game.details_of(self.record).subtypes.iter().map(move |&subtype| self.game.pool.spelling(subtype))
    }

    /// Whether it has the subtype now.
    pub fn has_subtype(self, subtype: &str) -> bool {
        self.game.has_subtype(self.record, Symbol::of(subtype))
    }

    /// Its colors now.
    pub fn colors(self) -> Colors {
        self.record.traits.colors
    }

    /// Those that are built in, such as flying. Library keywords are among its [abilities](Self::abilities).
    pub fn keywords(self) -> Keywords {
        self.record.traits.keywords
    }

    /// As effects make it. It has a meaning only for a creature, or a card with a printed size.
    pub fn power(self) -> i32 {
        self.game.size_of(self.entity, self.record)[0]
    }

    /// Likewise.
    pub fn toughness(self) -> i32 {
        self.game.size_of(self.entity, self.record)[1]
    }

    /// Its mana value (202.3).
    pub fn mana_value(self) -> i32 {
        self.game.plain_scope(self.entity, self.controller()).stat(&Stat::ManaValue, self.entity)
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
        let doors = game.unlockings(self.record).map(|(door, ability)| (door.into(), ability));
        let all = activated.map(|(index, held)| (index, held.ability)).chain(doors);
        all.map(|(index, ability)| Choice::Activate { source, ability, index }).collect()
    }

    /// Whether it is a token (111.1).
    pub fn is_token(self) -> bool {
        self.record.identity == Identity::Token
    }

    /// Whether it is a commander (903.3).
    pub fn is_commander(self) -> bool {
        self.record.is(Flags::COMMANDER)
    }

    /// The players who have goaded it (701.15).
    pub fn goaded_by(self) -> Vec<Player> {
        let mut goaders: Vec<Player> = self.game.goads_on(self.entity).map(|it| it.scope.you).collect();
        goaders.sort_unstable();
        goaders.dedup();
        goaders
    }

    /// Whether it is a prepared permanent (722.3a).
    pub fn is_prepared(self) -> bool {
        self.record.is(Flags::PREPARED) && self.record.is_in(Zone::Battlefield)
    }

    /// The names of the doors of a Room that are locked (709.5c).
    pub fn locked_doors(self) -> impl Iterator<Item = &'g str> {
        self.game.doors_of(self.record, false).map(move |door| self.game.door_name(self.record, door).as_str())
    }

    /// The player who protects it, if it is a battle (310.8).
    pub fn protector(self) -> Option<Player> {
        self.game.protector_of(self.entity).filter(|_| self.record.has_type(Types::BATTLE))
    }

    /// Who may play it from exile, as a card on an adventure or as a prepare spell (715.3d, 722.3c).
    pub fn castable_by(self) -> Option<Player> {
        self.game.state.castable.iter().find(|it| it.card() == self.entity).map(|&it| self.game.caster_of(it))
    }

    /// The cards under the topmost, if it is a merged or melded permanent (730.2).
    pub fn merged_cards(self) -> impl Iterator<Item = CardId> + use<'g> {
        let rest = self.game.components_of(self.entity).iter().skip(1);
        rest.filter_map(move |it| {
            if let Identity::Card(face) = it.identity { Some(self.game.pool.face_info(face).card) } else { None }
        })
    }

    /// Its level or, of a player, their speed or how often the Ring has tempted them.
    pub fn gauge(self, gauge: cardwright_ir::Gauge) -> i32 {
        self.game.gauge(self.entity, gauge)
    }

    /// The marks that steps have set on it, such as `solved`, or on a player.
    pub fn marks(self) -> impl Iterator<Item = &'g str> {
        let state = &self.game.state;
        let is_set = |it: &&crate::state::Memory| {
            matches!(it.value, crate::state::env::Binding::Number(1..))
                && state.designations.iter().all(|designation| designation.name != it.name)
        };
        state.memories_of(self.entity).iter().filter(is_set).filter_map(|it| self.game.pool.known_name(it.name))
    }

    /// Whether it is tapped.
    pub fn is_tapped(self) -> bool {
        self.record.is(Flags::TAPPED)
    }

    /// Whether it is face down (708).
    pub fn is_face_down(self) -> bool {
        self.record.is(Flags::FACE_DOWN)
    }

    /// Whether it is a creature that cannot yet attack or pay `{T}` (302.6).
    pub fn is_summoning_sick(self) -> bool {
        self.record.is_summoning_sick()
    }

    /// Whether it is an attacking creature.
    pub fn is_attacking(self) -> bool {
        self.record.is(Flags::ATTACKING)
    }

    /// Whether it is a blocking creature.
    pub fn is_blocking(self) -> bool {
        self.record.is(Flags::BLOCKING)
    }

    /// An attacker stays blocked when its blockers leave (509.1h).
    pub fn is_blocked(self) -> bool {
        self.record.is(Flags::BLOCKED)
    }

    /// The damage marked on it.
    pub fn damage(self) -> i32 {
        self.record.damage
    }

    /// Its counters, or a player's, by kind.
    pub fn counters(self) -> impl Iterator<Item = (&'g str, i32)> {
        self.game.state.counters_on(self.entity).iter().map(move |it| (self.game.pool.spelling(it.kind), it.count))
    }

    /// How many counters of one kind it has, such as `+1/+1`.
    pub fn counter(self, kind: &str) -> i32 {
        self.game.state.counter(self.entity, Symbol::of(kind))
    }

    /// The object or player that it enchants, equips or fortifies.
    pub fn attached_to(self) -> Option<Entity> {
        self.record.host.filter(|_| self.record.ability().is_none())
    }

    /// For an ability on the stack: its source, and which ability it is.
    pub fn as_ability(self) -> Option<(Entity, AbilityId)> {
        self.record.host.zip(self.record.ability())
    }

    /// The targets of a spell or ability on the stack.
    pub fn targets(self) -> impl Iterator<Item = Entity> + use<'g> {
        self.game.state.item(self.entity).into_iter().flat_map(|item| item.targets())
    }

    /// The same, grouped by the instance of the word "target" that they answer.
    pub fn targets_by_instance(self) -> Vec<Vec<Entity>> {
        let parts = self.game.state.item(self.entity).into_iter().flat_map(|item| &item.parts);
        let groups = parts.flat_map(|part| part.aims.chunk_by(|one, other| one.instance == other.instance));
        groups.map(|aims| aims.iter().map(|aim| aim.entity).collect()).collect()
    }

    /// The X that was announced for a spell or ability on the stack.
    pub fn x(self) -> Option<i32> {
        self.game.state.item(self.entity).and_then(|item| item.env.x)
    }
}
