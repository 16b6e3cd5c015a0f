//! The faces and abilities that the rules themselves supply, written as the first card of every pool.

use cardwright_ir::{
    Ability, AbilityKind, Action, Activated, Alteration, Attribute, BASIC_LAND_TYPES, Body, Card, Change, Comparison,
    Cost, Count, CounterKind, Destination, Effect, EventKind, EventPattern, Face, Filter, Keywords, Layout, ManaOutput,
    ManaType, Mode, Name, Price, Role, Selector, Size, Slot, Stat, Static, Status, SubtypeKind, Symbol, Target,
    Trigger, Types, Value, Zones,
};

use crate::{AbilityId, CardId, FaceId};

pub(crate) const CARD: CardId = CardId(0);

/// The face of players and of abilities on the stack.
pub(crate) const BLANK_FACE: FaceId = FaceId(0);

/// A nameless 2/2 creature (708.2a).
pub(crate) const FACE_DOWN: FaceId = FaceId(1);

/// What holds the inherent ability of rad counters (728.1).
pub(crate) const RADIATION: FaceId = FaceId(2);

/// A regeneration shield (701.19a).
pub(crate) const REGENERATION: AbilityId = AbilityId(BASIC_LAND_TYPES.len() as u32);

/// The prevention of damage by protection (702.16e).
pub(crate) const PROTECTION: AbilityId = AbilityId(REGENERATION.0 + 1 + RULED_COUNTERS.len() as u32);

/// Stands for the effect of a keyword counter (122.1b).
pub(crate) const KEYWORD_COUNTER: AbilityId = AbilityId(PROTECTION.0 + 1);

/// What a Siege does when it is defeated (310.11b).
pub(crate) const DEFEAT: AbilityId = AbilityId(KEYWORD_COUNTER.0 + 1);

/// The target of a mutating creature spell (702.140a).
pub(crate) const MUTATION: AbilityId = AbilityId(DEFEAT.0 + 1);

/// The counters that the rules put on things.
pub(crate) const COUNTERS: [&str; 5] = ["loyalty", "defense", "poison", "+1/+1", "-1/-1"];

pub(crate) fn is_land_ability(ability: AbilityId) -> bool {
    ability < REGENERATION
}

/// The mana ability that comes with a subtype, if it is a basic land type (305.6).
pub(crate) fn land_ability(subtype: Symbol) -> Option<AbilityId> {
    const SYMBOLS: [Symbol; 5] = {
        let mut symbols = [Symbol::of(""); 5];
        let mut index = 0;
        while index < symbols.len() {
            symbols[index] = Symbol::of(BASIC_LAND_TYPES[index].0);
            index += 1;
        }
        symbols
    };
    SYMBOLS.iter().position(|&basic| basic == subtype).map(|position| AbilityId(position as u32))
}

/// The counter that each of [`counter_rules`] belongs to.
const RULED_COUNTERS: [Symbol; 4] =
    [Symbol::of("shield"), Symbol::of("shield"), Symbol::of("stun"), Symbol::of("finality")];

/// The replacement effects that counters of a kind create.
pub(crate) fn counter_abilities(kind: Symbol) -> impl Iterator<Item = AbilityId> {
    (REGENERATION.0 + 1..).zip(RULED_COUNTERS).filter(move |&(_, ruled)| ruled == kind).map(|(id, _)| AbilityId(id))
}

/// The subtypes that the rules consult.
pub(crate) fn subtypes() -> impl Iterator<Item = (Name, SubtypeKind)> {
    let lands = BASIC_LAND_TYPES.into_iter().map(|(name, _)| (name, SubtypeKind::Land));
    lands
        .chain([("Aura", SubtypeKind::Enchantment), ("Siege", SubtypeKind::Battle)])
        .map(|(name, kind)| (name.into(), kind))
}

pub(crate) fn card() -> Card {
    let mut face_down = Face::new("", Types::CREATURE);
    face_down.size = Some(Size { power: 2, toughness: 2, starred: None });
    let mut card = Card::new("", Layout::Normal, vec![Face::default()]);
    card.tokens.push(face_down);
    card.abilities = BASIC_LAND_TYPES
        .into_iter()
        .map(|(_, mana)| tap_for(mana))
        .chain([regeneration()])
        .chain(counter_rules())
        .chain([protection(), keyword_counter(), defeat(), mutation()])
        .collect();
    let (mut face, ability) = (Face::new("Radiation", Types::empty()), super::radiation::ability());
    (face.abilities, face.text) =
        (vec![cardwright_ir::AbilityIndex(card.abilities.len() as u16)], ability.text.clone());
    card.tokens.push(face);
    card.abilities.push(ability);
    card
}

pub(crate) fn ability(kind: AbilityKind, text: String) -> Ability {
    let mut ability = Ability::new(kind, Zones::BATTLEFIELD);
    ability.text = text;
    ability
}

fn tap_for(mana: ManaType) -> Ability {
    let add = Action::AddMana {
        player: Selector::You,
        output: ManaOutput::Exactly(vec![mana]),
        amount: Value::Constant(1),
        only_for: None,
        terms: None,
    };
    let activated = Activated::new(Cost::tapping(), Body::of_steps(vec![add.into()]));
    ability(AbilityKind::Activated(activated), format!("{{T}}: Add {{{}}}.", mana.letter()))
}

/// 122.1c, 122.1d, 122.1h
fn counter_rules() -> [Ability; 4] {
    let this = || Some(Filter::Is(Selector::This));
    let on_this = |kind| EventPattern::new(kind).with_role(Role::Subject, this());
    let remove = |kind: &str| {
        let (from, kind) = (Selector::This, CounterKind::Named(kind.into()));
        Effect::from(Action::RemoveCounters { from, kind, amount: Value::Constant(1) })
    };
    let rule = |pattern, steps, text: &str| {
        ability(AbilityKind::Replacement { patterns: vec![pattern], steps }, text.to_owned())
    };
    let by_effect = on_this(EventKind::Destroy).with_role(Role::Cause, Filter::And(Vec::new()));
    let damaged = EventPattern::new(EventKind::Damage).with_role(Role::Other, this());
    let dies = on_this(EventKind::Move).between(Zones::BATTLEFIELD, Zones::GRAVEYARD);
    let prevent = Effect::Alter(vec![Alteration::Prevent { amount: None, prevented: None }]);
    let exile = Effect::Alter(vec![Alteration::Destination(Destination::Exile { face_down: false })]);
    [
        rule(by_effect, vec![remove("shield")], "If an effect would destroy this, remove a shield counter instead."),
        rule(damaged, vec![prevent, remove("shield")], "Prevent damage to this, and remove a shield counter."),
        rule(on_this(EventKind::Untap), vec![remove("stun")], "If this would untap, remove a stun counter instead."),
        rule(dies, vec![exile], "This has a finality counter: if it would die, exile it instead."),
    ]
}

pub(crate) fn protection() -> Ability {
    let patterns = vec![EventPattern::new(EventKind::Damage).with_role(Role::Other, Filter::Is(Selector::This))];
    let steps = vec![Effect::Alter(vec![Alteration::Prevent { amount: None, prevented: None }])];
    let mut protection =
        ability(AbilityKind::Replacement { patterns, steps }, "Protection prevents this damage.".to_owned());
    protection.tags.push("protection".into());
    protection
}

fn regeneration() -> Ability {
    let destroyed = EventPattern::new(EventKind::Destroy).with_role(Role::Subject, Filter::Is(Selector::This));
    let steps = vec![Effect::Alter(vec![Alteration::Regenerate])];
    let text = "The next time this would be destroyed this turn, regenerate it instead.";
    ability(AbilityKind::Replacement { patterns: vec![destroyed], steps }, text.to_owned())
}

fn defeat() -> Ability {
    let defense = Name::new("defense");
    let is_spent =
        Filter::Compare(Stat::Counters(Some(defense.clone())), Comparison::Equal, Box::new(Value::Constant(0)));
    let mut removed = EventPattern::new(EventKind::RemoveCounters)
        .with_role(Role::Subject, Filter::And(vec![Filter::Is(Selector::This), is_spent]));
    removed.name = Some(defense);
    let exile = Action::Move { what: Selector::This, to: Destination::Exile { face_down: false } };
    let cast = Effect::Play {
        player: Selector::You,
        what: Selector::Among(Box::new(Selector::This), Box::new(Filter::Zone(Zones::EXILE))),
        price: Price::Instead(Box::default()),
        played: None,
        provided: Some(Filter::Status(Status::Turned)),
    };
    let offer =
        Effect::May { player: Selector::You, by: None, steps: vec![cast], then: Vec::new(), otherwise: Vec::new() };
    let (trigger, body) = (Trigger::Any(vec![removed]), Body::of_steps(vec![exile.into(), offer]));
    let text = "When the last defense counter is removed from this, exile it. You may cast it transformed for free.";
    ability(AbilityKind::Triggered { trigger, body }, text.to_owned())
}

fn mutation() -> Ability {
    let host = Filter::And(vec![
        Filter::Zone(Zones::BATTLEFIELD),
        Filter::Type(Types::CREATURE),
        Filter::Not(Box::new(Filter::Subtype("Human".into()))),
        Filter::Shares(Attribute::Owner, Selector::This),
    ]);
    let mode = Mode::new(vec![Target::new(host, Count::one(), Slot::Local(u8::MAX))], Vec::new());
    let text = "Mutate onto target non-Human creature with the same owner.";
    ability(AbilityKind::Spell(Body::of_mode(mode)), text.to_owned())
}

/// It stands for any keyword, and the layers give only the counter's.
fn keyword_counter() -> Ability {
    let changes = vec![Change::Grant { keywords: Keywords::all(), abilities: Vec::new() }];
    let statements = vec![Static::Modify { affected: Selector::This, changes }];
    ability(AbilityKind::Static { statements, defining: false }, String::new())
}
