//! What a script says about a card: what it is worth to keep, and when it is worth using.

use cardwright_ir::walk::Node;
use cardwright_ir::{
    Ability, AbilityKind, Action, Alteration, Card, CastingKind, Change, Destination, Duration, Effect, EventKind,
    Filter, Keywords, ManaTypes, Manner, Selector, Static, Types, Zones,
};

use super::aim::{self, Aim};
use super::potency::{Assessor, causes, estimate, estimate_amount, is_own, is_own_entry, is_this, steps_of};
use super::weights::Weights;
use crate::deck::{mana_added, mana_made};

/// What is made of one ability.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct AbilityReading {
    /// What it adds to the permanent that has it.
    pub worth: i32,
    pub mana: ManaTypes,
    pub role: Role,
    /// What using it gains that no position at the end of the turn shows.
    pub promise: i32,
    pub makes_unblockable: bool,
    /// It puts a card from the library onto the battlefield in its own place, for no mana.
    pub fetches: bool,
    pub is_activated: bool,
}

/// What is made of a whole card.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct CardReading {
    /// What it is worth to keep in hand.
    pub held: i32,
    /// What it comes to once it is cast.
    pub worth: i32,
    pub mana_value: i32,
    /// The colors that it cannot be cast without, and those of which it needs two mana.
    pub needs: ManaTypes,
    pub needs_twice: ManaTypes,
    /// The mana that it can make.
    pub makes: ManaTypes,
    pub role: Role,
    /// The toughness that it deals with as removal, where any at all is [`OUTRIGHT`].
    pub reach: i32,
    /// What casting it gains that no position at the end of the turn shows.
    pub promise: i32,
    pub is_instant: bool,
    /// It is an Aura for an opponent's permanents.
    pub is_curse: bool,
    /// It keeps what it is attached to from untapping.
    pub pins: bool,
    pub enters_tapped: bool,
    pub works_from_graveyard: bool,
}

/// When a spell or ability is worth using.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Role {
    /// A permanent that is all gain, whenever it can be cast.
    Development,
    /// It wins a fight or saves a creature, and is best kept until blockers are declared.
    Trick,
    /// It has some other effect that ends with the turn, such as evasion.
    Preparation,
    /// It answers a spell.
    Counter,
    /// It deals with a permanent.
    Removal,
    #[default]
    Other,
}

/// The reach of removal that takes no account of toughness.
const OUTRIGHT: i32 = 6;
/// What it is worth to control an opponent's next turn.
const CONTROLLED_TURN: i32 = 250;
/// What it is worth to be allowed to play a card after this turn.
const PERMISSION: i32 = 45;

/// The abilities that an ability establishes, each with whether it ends with the turn.
fn established<'c>(card: &'c Card, ability: &Ability) -> Vec<(&'c Ability, bool)> {
    let mut found = Vec::new();
    Node::Ability(ability).walk(&mut |node| {
        if let Node::Effect(Effect::Establish { ability, duration, .. }) = node {
            let is_fleeting = matches!(duration, Duration::EndOfTurn | Duration::EndOfCombat);
            found.push((&card.abilities[usize::from(ability.0)], is_fleeting));
        }
    });
    found
}

fn is_pump_or_shield(ability: &Ability) -> bool {
    const SAVING: Keywords = Keywords::INDESTRUCTIBLE.union(Keywords::HEXPROOF).union(Keywords::FIRST_STRIKE);
    Node::Ability(ability).contains(|node| match node {
        Node::Change(Change::AddSize { .. }) | Node::Alteration(Alteration::Prevent { .. }) => true,
        Node::Change(Change::Grant { keywords, .. }) => keywords.intersects(SAVING | Keywords::DEATHTOUCH),
        node => matches!(node, Node::Static(Static::Protection { .. })),
    })
}

fn role(card: Option<&Card>, ability: &Ability) -> Role {
    let has = |test: fn(Node<'_>) -> bool| steps_of(ability).any(|step| Node::Effect(step).contains(test));
    let hits_permanents = Node::Ability(ability)
        .contains(|node| matches!(node, Node::Filter(Filter::Zone(zones)) if *zones == Zones::BATTLEFIELD));
    let names = |kind: Types| {
        Node::Ability(ability).contains(|node| matches!(node, Node::Filter(Filter::Type(it)) if it.intersects(kind)))
    };
    let is_for_players = names(Types::PLANESWALKER) && !names(Types::PERMANENT - Types::PLANESWALKER);
    let is_harmful = |card: &Card| steps_of(ability).any(|step| aim::harms_permanents(card, step));
    let fleeting = || card.into_iter().flat_map(|card| established(card, ability)).filter(|it| it.1).map(|it| it.0);
    if has(|node| matches!(node, Node::Action(Action::Counter { .. }))) {
        Role::Counter
    } else if hits_permanents && !is_for_players && card.is_some_and(is_harmful) {
        Role::Removal
    } else if has(|node| matches!(node, Node::Action(Action::Regenerate(_)))) || fleeting().any(is_pump_or_shield) {
        Role::Trick
    } else if fleeting().next().is_some() {
        Role::Preparation
    } else {
        Role::Other
    }
}

fn reach(card: &Card, ability: &Ability) -> i32 {
    let mut reach = 0;
    let mut note = |node: Node<'_>| {
        reach = reach.max(match node {
            Node::Action(Action::Destroy { what, .. } | Action::Move { what, to: Destination::Exile { .. } })
                if !is_own(what) =>
            {
                OUTRIGHT
            }
            Node::Action(Action::Move { to: Destination::Library { .. }, .. } | Action::Sacrifice { .. }) => 3,
            Node::Action(Action::Damage { amount, .. }) => estimate_amount(amount),
            Node::Change(Change::AddSize { toughness, .. }) => -estimate(toughness),
            _ => 0,
        })
    };
    Node::Ability(ability).walk(&mut note);
    established(card, ability).into_iter().for_each(|(it, _)| Node::Ability(it).walk(&mut note));
    reach.min(OUTRIGHT)
}

fn promise(card: Option<&Card>, ability: &Ability) -> i32 {
    let takes_a_turn_over = |node| matches!(node, Node::Action(Action::ControlPlayers { .. }));
    let permits = |it: &Ability| Node::Ability(it).contains(|node| matches!(node, Node::Static(Static::Permit { .. })));
    let mut lasting = card.into_iter().flat_map(|card| established(card, ability)).filter(|it| !it.1);
    CONTROLLED_TURN * i32::from(Node::Ability(ability).contains(takes_a_turn_over))
        + PERMISSION * i32::from(lasting.any(|it| permits(it.0)))
}

impl AbilityReading {
    pub fn of(weights: &Weights, card: Option<&Card>, ability: &Ability) -> Self {
        let is_activated = matches!(ability.kind, AbilityKind::Activated(_));
        let mana = if is_activated { mana_added(Node::Ability(ability)) } else { ManaTypes::empty() };
        let evades = |node| matches!(node, Node::Static(Static::Forbid(it)) if it.kind == EventKind::Block && is_this(&it.other) && it.subject.is_none());

        let role = role(card, ability);
        let finds = |node| matches!(node, Node::Effect(Effect::Choose { manner: Manner::Search(_), .. }));
        let lands = |node| matches!(node, Node::Action(Action::Move { to: Destination::Battlefield(_), .. }));
        let is_free = matches!(&ability.kind, AbilityKind::Activated(it) if it.cost.mana.is_zero() && it.cost.tap);
        Self {
            fetches: is_free && Node::Ability(ability).contains(finds) && Node::Ability(ability).contains(lands),
            worth: Assessor { weights, card }.ability(ability),
            mana,
            role,
            promise: promise(card, ability),
            makes_unblockable: ability.conditions.is_empty() && Node::Ability(ability).contains(evades),
            is_activated,
        }
    }
}

impl CardReading {
    pub fn of(weights: &Weights, card: &Card) -> Self {
        let (face, assessor) = (&card.faces[0], Assessor { weights, card: Some(card) });
        let mana_value = face.cost.as_ref().map_or(0, |cost| cost.mana_value().min(20) as i32);
        let (mut needs, mut needs_twice) = (ManaTypes::empty(), ManaTypes::empty());
        let pips = face.cost.iter().flat_map(|cost| &cost.pips).map(|pip| ManaTypes::of_colors(pip.colors()));
        for pip in pips.filter(|types| types.bits().is_power_of_two()) {
            (needs_twice, needs) = (needs_twice | needs & pip, needs | pip);
        }
        let own = || face.abilities.iter().map(|index| &card.abilities[usize::from(index.0)]);
        let has = |test: fn(Node<'_>) -> bool| card.abilities.iter().any(|it| Node::Ability(it).contains(test));
        let is_aura = own().any(|ability| matches!(ability.kind, AbilityKind::Enchant(_)));
        let is_curse = is_aura && aim::of_aura(card) != Aim::Help;
        let spell = own().find(|ability| matches!(ability.kind, AbilityKind::Spell(_)));
        let at_once = || spell.into_iter().chain(own().filter(|it| causes(it).iter().any(is_own_entry)));
        let removal = at_once().find(|it| role(Some(card), it) == Role::Removal);
        let is_creature = face.types.contains(Types::CREATURE);
        let has_a_price = own()
            .any(|it| matches!(&it.kind, AbilityKind::Casting(it) if !matches!(it.kind, CastingKind::Optional { .. })))
            || at_once().any(|it| assessor.of_use(it) < 0);
        let role = match spell {
            Some(spell) => role(Some(card), spell),
            None if is_curse || removal.is_some() && !is_creature => Role::Removal,
            None if is_aura || has_a_price || face.cost.as_ref().is_none_or(|cost| cost.x > 0) => Role::Other,
            None => Role::Development,
        };
        let reach = if is_curse { OUTRIGHT - 1 } else { removal.map_or(0, |it| reach(card, it)) };
        let standing = match &face.size {
            _ if spell.is_some() => 0,
            Some(size) if is_creature && (size.starred.is_some() || size.toughness == 0) => {
                weights.body(mana_value.max(2), mana_value.max(2), face.keywords)
            }
            Some(size) if is_creature => weights.body(size.power, size.toughness, face.keywords),
            _ if let Some(loyalty) = face.loyalty => weights.planeswalker + weights.loyalty * loyalty.min(50),
            _ => weights.permanent + weights.permanent_cost * mana_value,
        };
        let lasting = standing + own().map(|it| assessor.ability(it)).sum::<i32>().min(160);
        let sweeps = |node| {
            matches!(
                node,
                Node::Action(
                    Action::Destroy { what: Selector::All(_), .. } | Action::Damage { to: Selector::All(_), .. }
                )
            )
        };
        let held = match (spell, role) {
            (Some(spell), Role::Removal) if reach > 1 && Node::Ability(spell).contains(sweeps) => {
                weights.held_sweeper * (reach + 2) / (OUTRIGHT + 2)
            }
            (_, Role::Removal) => weights.held_removal + weights.held_reach * reach + lasting / 2,
            (None, _) => weights.held + lasting * weights.held_share / 100,
            (_, Role::Counter) => weights.held_counter,
            (_, Role::Trick) => weights.held_trick,
            (Some(spell), _) => weights.held_other + assessor.of_use(spell).clamp(0, 100) * weights.other_share / 100,
        };
        Self {
            held,
            worth: lasting + at_once().map(|it| assessor.of_use(it)).sum::<i32>(),
            mana_value,
            needs,
            needs_twice,
            makes: mana_made(card),
            role,
            reach,
            promise: at_once().map(|it| promise(Some(card), it)).sum(),
            is_instant: face.types.contains(Types::INSTANT) || face.keywords.contains(Keywords::FLASH),
            is_curse,
            pins: has(|node| matches!(node, Node::Static(Static::Forbid(it)) if it.kind == EventKind::Untap)),
            enters_tapped: has(|node| matches!(node, Node::Alteration(Alteration::Arrive(it)) if it.tapped))
                || mana_made(card).is_empty()
                    && has(
                        |node| matches!(node, Node::Action(Action::Move { to: Destination::Battlefield(it), .. }) if it.tapped),
                    ),
            works_from_graveyard: own()
                .any(|it| it.zones.contains(Zones::GRAVEYARD) && !it.zones.contains(Zones::BATTLEFIELD)),
        }
    }
}
