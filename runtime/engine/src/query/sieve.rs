//! The parts of a filter that are tests of bits, gathered so that a whole zone is sifted quickly.

use cardwright_ir::{Colors, Filter, Keywords, Relation, Selector, Status, Symbol, Types, Zone, Zones};

use super::Scope;
use crate::masks::{Layers, Touch};
use crate::object::{Flags, Object, hint_of, pack};
use crate::{Entity, Player};

/// A bit for each player, as the controller of an ability sees them.
const YOU: u8 = 1;
const OPPONENT: u8 = 2;

/// What a filter's matches must be. Unless it is exact it may let too much through, but never too little.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sieve {
    pub zones: Zones,
    /// A player could match.
    pub players: bool,
    /// Both players match, whatever else does.
    pub every_player: bool,
    /// Every object that gets through matches, unless some text has been reworded.
    pub is_exact: bool,
    controllers: u8,
    /// It is not the ability's own object.
    is_other: bool,
    all_types: Types,
    no_types: Types,
    /// Of these three sets, it has a member of each that is not empty.
    any_type: Types,
    any_color: Colors,
    any_keyword: Keywords,
    no_colors: Colors,
    no_keywords: Keywords,
    all_colors: Colors,
    all_keywords: Keywords,
    all_flags: Flags,
    no_flags: Flags,
    /// With its hint.
    subtype: Option<(Symbol, u8)>,
    /// It tests more than single bits of the traits.
    is_fine: bool,
}

#[derive(Clone, Copy)]
struct Mesh {
    tested: u64,
    wanted: u64,
}

impl Mesh {
    #[inline(always)]
    fn passes(self, object: &Object) -> bool {
        let traits = &object.traits;
        pack(traits.types, traits.colors, traits.controller, traits.keywords) & self.tested == self.wanted
    }
}

fn flag_of(status: Status) -> Option<Flags> {
    match status {
        Status::Tapped => Some(Flags::TAPPED),
        Status::Attacking => Some(Flags::ATTACKING),
        Status::Blocking => Some(Flags::BLOCKING),
        _ => None,
    }
}

impl Sieve {
    const EVERYTHING: Self = Self {
        zones: Zones::all(),
        players: true,
        every_player: false,
        is_exact: true,
        controllers: YOU | OPPONENT,
        is_other: false,
        all_types: Types::empty(),
        no_types: Types::empty(),
        any_type: Types::empty(),
        any_color: Colors::empty(),
        any_keyword: Keywords::empty(),
        no_colors: Colors::empty(),
        no_keywords: Keywords::empty(),
        all_colors: Colors::empty(),
        all_keywords: Keywords::empty(),
        all_flags: Flags::empty(),
        no_flags: Flags::empty(),
        subtype: None,
        is_fine: false,
    };

    pub fn of(filter: &Filter) -> Self {
        let mut sieve = Self::EVERYTHING;
        match filter {
            Filter::And(parts) => parts.iter().for_each(|part| sieve.require(part)),
            Filter::Player => (sieve.zones, sieve.every_player) = (Zones::empty(), true),
            Filter::Or(parts) => return Self::of_either(filter, parts),
            _ => sieve.require(filter),
        }
        sieve
    }

    #[inline(never)]
    fn of_either(whole: &Filter, parts: &[Filter]) -> Self {
        let (zones, players) = whole.domain();
        let every_player = parts.contains(&Filter::Player);
        let mut of_objects = parts.iter().filter(|part| !part.domain().0.is_empty()).map(Self::of);
        let sieve = match (of_objects.next(), of_objects.clone().next()) {
            (Some(only), None) => only,
            (first, _) => {
                let types = first.into_iter().chain(of_objects).map(|it| it.some_types());
                Self {
                    any_type: types.collect::<Option<_>>().unwrap_or_default(),
                    is_exact: false,
                    is_fine: true,
                    ..Self::EVERYTHING
                }
            }
        };
        Self { zones, players, every_player, ..sieve }
    }

    /// Types of which a match must have one.
    fn some_types(&self) -> Option<Types> {
        [self.any_type, self.all_types].into_iter().find(|types| !types.is_empty())
    }

    #[inline(always)]
    fn require(&mut self, part: &Filter) {
        match part {
            Filter::Zone(zones) => (self.zones, self.players) = (self.zones & *zones, false),
            Filter::Type(types) if types.bits().is_power_of_two() => self.all_types |= *types,
            Filter::Related(Relation::Controller, who) if matches!(**who, Filter::Is(Selector::You)) => {
                self.controllers &= YOU;
                self.is_fine |= self.controllers == 0;
            }
            _ => self.require_rarer(part),
        }
    }

    #[inline(never)]
    fn require_rarer(&mut self, part: &Filter) {
        match part {
            Filter::Color(colors) if colors.bits().is_power_of_two() => self.all_colors |= *colors,
            Filter::Keyword(keywords) if keywords.bits().is_power_of_two() => self.all_keywords |= *keywords,
            Filter::Subtype(name) if self.subtype.is_none() => {
                self.subtype = Some((name.symbol(), hint_of(name.symbol())))
            }
            Filter::Type(types) if self.any_type.is_empty() && !types.is_empty() => self.any_type = *types,
            Filter::Color(colors) if self.any_color.is_empty() && !colors.is_empty() => self.any_color = *colors,
            Filter::Keyword(words) if self.any_keyword.is_empty() && !words.is_empty() => self.any_keyword = *words,
            Filter::Related(Relation::Controller, who) if matches!(**who, Filter::Opponent) => {
                self.controllers &= OPPONENT;
            }
            Filter::Status(status) if let Some(flag) = flag_of(*status) => self.all_flags |= flag,
            Filter::And(parts) => parts.iter().for_each(|part| self.require(part)),
            Filter::Not(inner) => match &**inner {
                Filter::Is(Selector::This) => self.is_other = true,
                Filter::Type(types) => self.no_types |= *types,
                Filter::Color(colors) => self.no_colors |= *colors,
                Filter::Keyword(keywords) => self.no_keywords |= *keywords,
                Filter::Status(status) if let Some(flag) = flag_of(*status) => self.no_flags |= flag,
                Filter::Related(Relation::Controller, who) if matches!(**who, Filter::Is(Selector::You)) => {
                    self.controllers &= OPPONENT;
                }
                _ => self.is_exact = false,
            },
            _ => {
                let (zones, players) = part.domain();
                (self.zones, self.players, self.is_exact) = (self.zones & zones, self.players && players, false);
            }
        }
        self.note_fineness();
    }

    fn note_fineness(&mut self) {
        self.is_fine = self.subtype.is_some()
            || self.is_other
            || self.tests_status()
            || self.controllers == 0
            || !(self.any_type.is_empty() && self.any_color.is_empty() && self.any_keyword.is_empty());
    }

    /// The layers whose results it tests, control aside.
    pub fn layers(&self) -> Layers {
        let mut layers = Layers::empty();
        layers
            .set(Layers::TYPE, !(self.all_types | self.no_types | self.any_type).is_empty() || self.subtype.is_some());
        layers.set(Layers::COLOR, !(self.any_color | self.all_colors | self.no_colors).is_empty());
        layers.set(Layers::ABILITY, !(self.any_keyword | self.all_keywords | self.no_keywords).is_empty());
        layers
    }

    pub fn tests_status(&self) -> bool {
        !(self.all_flags | self.no_flags).is_empty()
    }

    /// What can change its verdicts, apart from traits.
    pub fn touch(&self) -> Touch {
        Touch::zones(self.zones) | if self.tests_status() { Touch::TAPPED | Touch::COMBAT } else { Touch::empty() }
    }

    pub fn is_only_yours(&self) -> bool {
        self.controllers == YOU
    }

    /// Whether an object is in the right zone and has the right controller, which no later layer changes.
    #[inline]
    pub fn could_suit(&self, you: Player, object: &Object) -> bool {
        self.controllers & if object.controller() == you { YOU } else { OPPONENT } != 0
            && object.zone.is_some_and(|zone| self.zones.contains(zone.set()))
    }

    /// Whether a permanent that is only a land cannot match.
    fn passes_over_lands(&self) -> bool {
        !Object::LAND_TYPES.contains(self.all_types)
            || !self.any_type.is_empty() && !Object::LAND_TYPES.intersects(self.any_type)
    }

    /// The bits of an object's [packed](pack) traits that it tests, and what they must be.
    #[inline(always)]
    fn mesh(&self, scope: &Scope<'_>) -> Mesh {
        let controller = if self.controllers == YOU { scope.you } else { scope.you.opponent() };
        let on = pack(self.all_types, self.all_colors, controller, self.all_keywords);
        let side = if self.controllers == YOU | OPPONENT { Player::A } else { Player::B };
        let off = pack(self.no_types, self.no_colors, Player::A, self.no_keywords);
        let mut tested = pack(self.all_types, self.all_colors, side, self.all_keywords) | off;
        if scope.game.world.index.reworded {
            tested &= !pack(Types::empty(), Colors::all(), Player::A, Keywords::empty());
        }
        // Nothing is both with and without a bit.
        Mesh { tested, wanted: if on & off & tested == 0 { on & tested } else { u64::MAX } }
    }

    #[inline(always)]
    fn lets_through(&self, mesh: Mesh, scope: &Scope<'_>, entity: Entity, object: &Object) -> bool {
        mesh.passes(object) && (!self.is_fine || self.lets_through_finely(scope, entity, object))
    }

    #[inline(always)]
    fn lets_through_finely(&self, scope: &Scope<'_>, entity: Entity, object: &Object) -> bool {
        let traits = &object.traits;
        let words_fit = || {
            self.subtype.is_none_or(|(subtype, hint)| {
                traits.glance.subtype_hints & hint != 0 && scope.game.has_subtype(object, subtype)
            }) && (self.any_color.is_empty() || traits.colors.intersects(self.any_color))
        };
        (self.any_type.is_empty() || traits.types.intersects(self.any_type))
            && (words_fit() || scope.game.world.index.reworded)
            && self.controllers != 0
            && (self.any_keyword.is_empty() || traits.keywords.intersects(self.any_keyword))
            && object.flags.contains(self.all_flags)
            && !object.is(self.no_flags)
            && !(self.is_other && scope.refers_to(scope.this, entity))
    }
}

impl Scope<'_> {
    /// Whether an object, as this record has it, gets through.
    #[inline(never)]
    pub fn sifts(&self, sieve: &Sieve, entity: Entity, object: &Object) -> bool {
        object.zone.is_some_and(|zone| sieve.zones.contains(zone.set()))
            && sieve.lets_through(sieve.mesh(self), self, entity, object)
    }

    /// The same as [`matches`](Self::matches), given the filter's sieve.
    #[inline]
    pub fn matches_within(&self, sieve: &Sieve, filter: &Filter, entity: Entity) -> bool {
        match entity.player() {
            Some(_) if sieve.every_player => true,
            None if self.can_trust(sieve) => self.sifts(sieve, entity, self.record(entity)),
            _ => self.matches(filter, entity),
        }
    }

    fn can_trust(&self, sieve: &Sieve) -> bool {
        sieve.is_exact && !self.game.world.index.reworded
    }

    /// Visits everything in the game that matches.
    pub fn each_match(&self, filter: &Filter, visit: impl FnMut(Entity)) {
        self.each_match_within(Sieve::of(filter), filter, visit);
    }

    #[inline]
    pub fn each_match_within(&self, sieve: Sieve, filter: &Filter, mut visit: impl FnMut(Entity)) {
        self.find_match(&sieve, filter, &mut |entity| {
            visit(entity);
            false
        });
    }

    #[inline(never)]
    pub fn count_matches(&self, sieve: &Sieve, filter: &Filter) -> usize {
        let mut count = 0;
        self.find_match(sieve, filter, &mut |_| {
            count += 1;
            false
        });
        count
    }

    /// [`find_match`](Self::find_match), where it need not be in line.
    #[inline(never)]
    pub fn any_match(&self, sieve: &Sieve, filter: &Filter, mut accept: &mut dyn FnMut(Entity) -> bool) -> bool {
        self.find_match(sieve, filter, &mut accept)
    }

    /// Offers each match in turn to `accept`, and says whether it took one.
    #[inline]
    pub fn find_match(&self, sieve: &Sieve, filter: &Filter, accept: &mut impl FnMut(Entity) -> bool) -> bool {
        let world = &self.game.world;
        let is_match = |player: &Player| sieve.every_player || self.matches(filter, player.entity());
        if sieve.players && world.players().iter().any(|player| is_match(player) && accept(player.entity())) {
            return true;
        } else if sieve.zones != Zones::BATTLEFIELD {
            return !sieve.zones.is_empty() && self.find_in_zones(sieve, filter, accept);
        }
        let (mesh, is_sure) = (sieve.mesh(self), self.can_trust(sieve));
        let permanents =
            if sieve.passes_over_lands() && !world.index.stale { &world.notable } else { &world.battlefield };
        if is_sure && !sieve.is_fine {
            return permanents.iter().any(|&entity| mesh.passes(world.object(entity)) && accept(entity));
        }
        permanents.iter().any(|&entity| {
            sieve.lets_through(mesh, self, entity, world.object(entity))
                && (is_sure || self.matches(filter, entity))
                && accept(entity)
        })
    }

    #[inline(never)]
    fn find_in_zones(&self, sieve: &Sieve, filter: &Filter, accept: &mut dyn FnMut(Entity) -> bool) -> bool {
        let (world, mesh, is_sure) = (&self.game.world, sieve.mesh(self), self.can_trust(sieve));
        // A card that is being cast is no longer where it was (601.2a).
        let absent = self.proposal.map(|proposal| proposal.entity);
        let mut is_found = false;
        for zone in Zone::ALL.into_iter().filter(|zone| sieve.zones.contains(zone.set())) {
            world.each_in(zone, |entity| {
                is_found = is_found
                    || sieve.lets_through(mesh, self, entity, world.object(entity))
                        && Some(entity) != absent
                        && (is_sure || self.matches(filter, entity))
                        && accept(entity);
            });
        }
        is_found
    }
}
