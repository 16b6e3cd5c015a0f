//! Compiled cards, linked into tables that any number of games share.

pub(crate) mod analysis;
pub(crate) mod builtin;
pub(crate) mod doors;
pub(crate) mod face;
pub(crate) mod joint;
pub(crate) mod mana;
pub(crate) mod modifier;
pub(crate) mod program;
mod radiation;
pub(crate) mod reads;
pub(crate) mod rules;
pub(crate) mod shapes;
pub(crate) mod sieve;

use std::collections::BTreeMap;
use std::hash::Hash;

use cardwright_ir::walk::Node;
use cardwright_ir::{
    Ability, AbilityIndex, AbilityKind, Action, Body, Card, CardSet, Cost, Face, Filter, InvalidCard, Keywords, Layout,
    ManaTerms, Name, Selector, Static, SubtypeKind, Symbol, Target, TokenIndex, Types,
};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use self::analysis::{AbilityInfo, Facts};
use self::doors::Doors;
use self::face::{FaceInfo, Side};
use self::sieve::Sieve;
use crate::state::PLUS_ONE;
use crate::state::masks::Concerns;
use crate::{AbilityId, CardId, FaceId};

/// Why some sets cannot be played together.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LinkError {
    /// A card breaks a rule of the IR.
    #[error(transparent)]
    Invalid(#[from] InvalidCard),
    /// The engine could not tell these two names apart.
    #[error("the names \"{0}\" and \"{1}\" have the same hash: rename one")]
    Collision(Name, Name),
}

/// One of the costs written in an ability.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct CostRef {
    pub ability: AbilityId,
    pub nth: u16,
}

/// What goes with some mana, as a position in the pool's table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct RestrictionId(u32);

/// What goes with some mana (106.6).
#[derive(PartialEq)]
pub(crate) struct Restriction {
    pub only_for: Option<Filter>,
    pub terms: ManaTerms,
    /// The ability that adds it, if it has riders.
    pub maker: Option<AbilityId>,
}

impl Restriction {
    fn of(maker: AbilityId, action: &Action) -> Option<Self> {
        let Action::AddMana { only_for, terms, .. } = action else { return None };
        (only_for.is_some() || terms.is_some()).then(|| {
            let terms = terms.as_deref().cloned().unwrap_or_default();
            Self { only_for: only_for.clone(), maker: (!terms.riders.is_empty()).then_some(maker), terms }
        })
    }
}

pub(crate) struct CardInfo {
    pub card: Card,
    /// The face that it has when it is neither a permanent nor a spell.
    pub resting_face: FaceId,
    pub doors: Option<Doors>,

    first_face: u32,
    pub first_token: u32,
    first_ability: u32,
    pub concerns: Concerns,
}

/// The cards that games can use.
#[derive(Default)]
pub struct Pool {
    cards: Vec<CardInfo>,
    faces: Vec<FaceInfo>,
    abilities: Vec<AbilityInfo>,
    restrictions: Vec<Restriction>,
    /// The name and the types of each printed face, to be chosen among.
    face_names: Vec<(Symbol, Types)>,
    /// The filters by which zones are searched, compiled. Each is found by its address among `abilities`, which never
    /// change once they are linked.
    sieves: FxHashMap<usize, Sieve>,
    by_name: FxHashMap<Symbol, CardId>,
    unfinished: BTreeMap<Name, String>,
    names: FxHashMap<Symbol, Name>,
    subtypes: Vec<(Name, SubtypeKind)>,
    subtype_kinds: FxHashMap<Symbol, SubtypeKind>,
    size_counters: FxHashMap<Symbol, (i32, i32)>,
    keyword_counters: FxHashMap<Symbol, Keywords>,
}

impl Pool {
    /// Links sets. Where several have a card of one name, the last wins; but an unfinished card never hides one that
    /// can be played.
    pub fn link(sets: impl IntoIterator<Item = CardSet>) -> Result<Self, LinkError> {
        let mut pool = Self::default();
        let mut cards = BTreeMap::new();
        let mut subtypes = BTreeMap::new();
        for set in sets {
            cards.extend(set.cards.into_iter().map(|card| (card.name.clone(), card)));
            pool.unfinished.extend(set.unfinished.into_iter().map(|card| (card.name, card.reason)));
            subtypes.extend(set.subtypes);
        }
        pool.unfinished.retain(|name, _| !cards.contains_key(name));
        subtypes.extend(builtin::subtypes());
        for (name, kind) in subtypes {
            pool.learn(&name)?;
            pool.subtype_kinds.insert(name.symbol(), kind);
            pool.subtypes.push((name, kind));
        }
        builtin::COUNTERS.into_iter().try_for_each(|name| pool.learn(&name.into()))?;
        pool.keyword_counters.extend(Keywords::WORDS.iter().map(|&(keyword, word)| (Symbol::of(word), keyword)));
        pool.add(builtin::card())?;
        let mut heard = FxHashSet::default();
        for card in cards.into_values() {
            card.validate()?;
            let id = pool.add(card)?;
            let card = &pool.cards[id.0 as usize].card;
            pool.by_name.insert(card.name.symbol(), id);
            for face in card.named_faces() {
                pool.by_name.entry(face.name.symbol()).or_insert(id);
            }
            let unheard = card.faces.iter().filter(|face| heard.insert(face.name.symbol()));
            pool.face_names.extend(unheard.map(|face| (face.name.symbol(), face.types)));
        }
        pool.compile_filters();
        Ok(pool)
    }

    fn compile_filters(&mut self) {
        let mut compile =
            |filter: &Filter| _ = self.sieves.insert(std::ptr::from_ref(filter).addr(), Sieve::of(filter));
        for info in &self.abilities {
            let modes = body_of(&info.ability).into_iter().flat_map(|body| &body.modes);
            modes.flat_map(|mode| &mode.targets).chain(info.aura_target.as_deref()).for_each(|it| compile(&it.filter));
            let copies = info.costs.iter().map(Node::Cost).chain(info.durations.iter().map(Node::Condition));
            let steps = info.program.instructions.iter().map(|it| Node::Effect(&it.effect));
            for root in copies.chain(steps).chain([Node::Ability(&info.ability)]) {
                root.walk(&mut |node| match node {
                    Node::Selector(Selector::All(filter)) => compile(filter),
                    Node::Static(Static::Assist { helpers, .. }) => compile(helpers),
                    _ => {}
                });
            }
        }
    }

    pub(crate) fn sieve(&self, filter: &Filter) -> Option<&Sieve> {
        self.sieves.get(&std::ptr::from_ref(filter).addr())
    }

    /// The spelling of a name that some card has.
    pub(crate) fn known_name(&self, symbol: Symbol) -> Option<&str> {
        self.names.get(&symbol).map(Name::as_str)
    }

    /// The name that some card has with this spelling, in whatever scope.
    pub(crate) fn symbol_spelled(&self, spelling: &str) -> Option<Symbol> {
        let scoped = || self.names.iter().filter(|it| it.1.as_str() == spelling).map(|it| *it.0).min();
        Some(Symbol::of(spelling)).filter(|it| self.names.contains_key(it)).or_else(scoped)
    }

    fn learn(&mut self, name: &Name) -> Result<(), LinkError> {
        match self.names.get(&name.symbol()) {
            Some(known) if known != name => return Err(LinkError::Collision(known.clone(), name.clone())),
            Some(_) => {}
            None => {
                self.names.insert(name.symbol(), name.clone());
                self.size_counters.extend(size_change(name.as_str()).map(|change| (name.symbol(), change)));
            }
        }
        Ok(())
    }

    pub(crate) fn add(&mut self, card: Card) -> Result<CardId, LinkError> {
        let id = CardId(self.cards.len() as u32);
        let (first_face, first_ability) = (self.faces.len() as u32, self.abilities.len() as u32);
        let mut concerns = Concerns::default();
        let mut names = vec![&card.name];
        for (index, ability) in card.abilities.iter().enumerate() {
            let info =
                AbilityInfo::of(ability, AbilityId(first_ability + index as u32), id, AbilityIndex(index as u16));
            concerns |= info.concerns;
            self.abilities.push(info);
            names.extend(&ability.tags);
            Node::Ability(ability).walk(&mut |node| match node {
                Node::Name(name) => names.push(name),
                Node::Action(action) => {
                    let restriction = Restriction::of(AbilityId(first_ability + index as u32), action);
                    self.restrictions.extend(restriction.filter(|it| !self.restrictions.contains(it)));
                }
                _ => {}
            });
        }
        let whole = (card.layout == Layout::Split).then(|| face::joined(&card));
        let locked = whole.as_ref().filter(|_| doors::has_doors(&card)).map(doors::locked);
        let prototyped = face::prototyped(&card);
        let printed = card.faces.iter().zip([Side::First, Side::Second]);
        let sides = printed.chain(prototyped.iter().map(|it| (it, Side::Prototyped)));
        let sides = sides.chain(card.tokens.iter().zip((0..).map(Side::Token)));
        let sides =
            sides.chain(locked.iter().map(|it| (it, Side::Locked))).chain(whole.iter().map(|it| (it, Side::Whole)));
        for (face, side) in sides {
            let info = FaceInfo::of(self, &card, id, face, side, first_ability);
            self.faces.push(info);
        }
        for face in card.faces.iter().chain(&card.tokens) {
            concerns |= Concerns::of_traits(face.types, face.keywords);
            names.push(&face.name);
            names.extend(&face.subtypes);
        }
        names.into_iter().try_for_each(|name| self.learn(name))?;
        let resting_face = FaceId(if whole.is_some() { self.faces.len() as u32 - 1 } else { first_face });
        let first_token = first_face + card.faces.len() as u32 + u32::from(prototyped.is_some());
        let doors = locked.map(|_| Doors {
            faces: [resting_face.0 - 1, first_face, first_face + 1, resting_face.0].map(FaceId),
            unlock: [0, 1].map(|door| self.add_unlocking(&card, door)),
        });

        self.cards.push(CardInfo { card, resting_face, doors, first_face, first_token, first_ability, concerns });
        Ok(id)
    }

    /// Like the abilities that the rules give, it is of no card's script.
    fn add_unlocking(&mut self, card: &Card, door: u8) -> Option<AbilityId> {
        let (ability, id) = (doors::unlocking(&card.faces[usize::from(door)])?, AbilityId(self.abilities.len() as u32));
        self.abilities
            .push(AbilityInfo { door: Some(door), ..AbilityInfo::of(&ability, id, builtin::CARD, AbilityIndex(0)) });
        Some(id)
    }

    /// The playable cards, in order of name.
    pub fn cards(&self) -> impl ExactSizeIterator<Item = CardId> + use<> {
        (1..self.cards.len() as u32).map(CardId)
    }

    /// The card with exactly this name, or with a face of this name.
    pub fn find(&self, name: &str) -> Option<CardId> {
        let symbol = Symbol::of(name);
        self.by_name.get(&symbol).copied().filter(|_| self.spelling(symbol) == name)
    }

    /// The names of the cards that cannot be played, in order, each with the reason.
    pub fn unfinished(&self) -> impl Iterator<Item = (&str, &str)> {
        self.unfinished.iter().map(|(name, reason)| (name.as_str(), reason.as_str()))
    }

    /// Every subtype that a player may name, in order.
    pub fn subtypes(&self) -> &[(Name, SubtypeKind)] {
        &self.subtypes
    }

    /// Panics if the id is of another pool, as do the other look-ups by id.
    pub fn card(&self, card: CardId) -> &Card {
        &self.card_info(card).card
    }

    /// The compiled face with this id.
    pub fn face(&self, face: FaceId) -> &Face {
        &self.face_info(face).face
    }

    /// The compiled ability with this id.
    pub fn ability(&self, ability: AbilityId) -> &Ability {
        &self.info(ability).ability
    }

    /// What a static ability says; any other says nothing.
    pub(crate) fn statements(&self, ability: AbilityId) -> &[Static] {
        match &self.ability(ability).kind {
            AbilityKind::Static { statements, .. } => statements,
            _ => &[],
        }
    }

    /// The modes of a spell, activated or triggered ability.
    pub fn body(&self, ability: AbilityId) -> Option<&Body> {
        body_of(self.ability(ability))
    }

    /// The instances of the word "target" in one mode of an ability.
    pub fn targets(&self, ability: AbilityId, mode: u8) -> &[Target] {
        let info = self.info(ability);
        match (&info.aura_target, body_of(&info.ability)) {
            (Some(target), _) => std::slice::from_ref(target),
            (_, body) => body.and_then(|body| body.modes.get(usize::from(mode))).map_or(&[], |mode| &mode.targets),
        }
    }

    /// The card whose script holds an ability, and where. The abilities that the rules themselves give have none.
    pub fn origin(&self, ability: AbilityId) -> Option<(CardId, AbilityIndex)> {
        let info = self.info(ability);
        (info.card != builtin::CARD).then_some((info.card, info.index))
    }

    /// Whether an ability is a mana ability (605.1).
    pub fn is_mana_ability(&self, ability: AbilityId) -> bool {
        self.info(ability).is(Facts::MANA)
    }

    /// The name that a symbol stands for. It is empty for one that no card of the pool uses.
    pub fn spelling(&self, symbol: Symbol) -> &str {
        self.names.get(&symbol).map_or("", Name::as_str)
    }

    pub(crate) fn card_info(&self, card: CardId) -> &CardInfo {
        &self.cards[card.0 as usize]
    }

    pub(crate) fn face_info(&self, face: FaceId) -> &FaceInfo {
        &self.faces[face.0 as usize]
    }

    pub(crate) fn info(&self, ability: AbilityId) -> &AbilityInfo {
        &self.abilities[ability.0 as usize]
    }

    /// One of the printed faces of a card or, after the only one, that face prototyped.
    pub(crate) fn nth_face(&self, card: CardId, position: u8) -> FaceId {
        FaceId(self.card_info(card).first_face + u32::from(position))
    }

    /// The ability that `from` refers to by this index.
    pub(crate) fn sibling(&self, from: AbilityId, index: AbilityIndex) -> AbilityId {
        AbilityId(self.card_info(self.info(from).card).first_ability + u32::from(index.0))
    }

    /// The face that `from` refers to by this index.
    pub(crate) fn token(&self, from: AbilityId, index: TokenIndex) -> FaceId {
        FaceId(self.card_info(self.info(from).card).first_token + u32::from(index.0))
    }

    pub(crate) fn cost(&self, cost: CostRef) -> &Cost {
        &self.info(cost.ability).costs[usize::from(cost.nth)]
    }

    /// Names a cost that is written somewhere in this ability.
    pub(crate) fn cost_ref(&self, ability: AbilityId, cost: &Cost) -> CostRef {
        let nth = self.info(ability).costs.iter().position(|known| known == cost);
        CostRef { ability, nth: nth.expect("linking lists every cost of an ability") as u16 }
    }

    pub(crate) fn restriction(&self, restriction: RestrictionId) -> &Restriction {
        &self.restrictions[restriction.0 as usize]
    }

    /// What goes with the mana that a step of `maker` adds, if anything does.
    pub(crate) fn restriction_id(&self, maker: AbilityId, action: &Action) -> Option<RestrictionId> {
        let restriction = Restriction::of(maker, action)?;
        let position = self.restrictions.iter().position(|known| *known == restriction);
        Some(RestrictionId(position.expect("linking lists every restriction on mana") as u32))
    }

    /// The triggered abilities that go with some mana.
    pub(crate) fn riders(&self, restriction: RestrictionId) -> impl Iterator<Item = AbilityId> {
        let Restriction { terms, maker, .. } = self.restriction(restriction);
        terms.riders.iter().filter_map(|&rider| Some(self.sibling((*maker)?, rider)))
    }

    pub(crate) fn subtype_kind(&self, subtype: Symbol) -> Option<SubtypeKind> {
        self.subtype_kinds.get(&subtype).copied()
    }

    pub(crate) fn subtypes_of(&self, kind: SubtypeKind) -> impl Iterator<Item = Symbol> {
        self.subtypes.iter().filter(move |(_, known)| *known == kind).map(|(name, _)| name.symbol())
    }

    /// What one counter of this kind adds to power and toughness (122.1a).
    pub(crate) fn size_counter(&self, kind: Symbol) -> Option<(i32, i32)> {
        if kind == PLUS_ONE { Some((1, 1)) } else { self.size_counters.get(&kind).copied() }
    }

    /// The keyword that a counter of this kind gives (122.1b).
    pub(crate) fn keyword_counter(&self, kind: Symbol) -> Option<Keywords> {
        self.keyword_counters.get(&kind).copied()
    }

    /// The sizes of the tables, by which a saved game is told from one of another pool.
    pub(crate) fn shape(&self) -> [u32; 3] {
        [self.cards.len(), self.faces.len(), self.abilities.len()].map(|length| length as u32)
    }

    /// 205.3d
    pub(crate) fn can_have_subtype(&self, types: Types, subtype: Symbol) -> bool {
        self.subtype_kind(subtype).is_none_or(|kind| kind.carriers().intersects(types))
    }

    pub(crate) fn face_names(&self) -> &[(Symbol, Types)] {
        &self.face_names
    }
}

fn size_change(name: &str) -> Option<(i32, i32)> {
    let signed = |part: &str| part.starts_with(['+', '-']).then(|| part.parse().ok()).flatten();
    let (power, toughness) = name.split_once('/')?;
    signed(power).zip(signed(toughness))
}

pub(crate) fn body_of(ability: &Ability) -> Option<&Body> {
    match &ability.kind {
        AbilityKind::Spell(body) | AbilityKind::Triggered { body, .. } => Some(body),
        AbilityKind::Activated(activated) => Some(&activated.body),
        _ => None,
    }
}
