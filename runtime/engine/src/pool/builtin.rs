//! The faces and abilities that the rules themselves supply, written as the first card of every pool.

use cardwright_ir::{
    Ability, AbilityKind, Action, Activated, Alteration, BASIC_LAND_TYPES, Body, Card, Cost, Effect, EventKind,
    EventPattern, Face, Filter, Layout, ManaOutput, ManaType, Name, Procedure, Selector, Size, SubtypeKind, Symbol,
    Timing, Types, Value, Zones,
};

use crate::{AbilityId, CardId, FaceId};

pub(super) const CARD: CardId = CardId(0);
/// The face of players and of abilities on the stack.
pub(crate) const BLANK_FACE: FaceId = FaceId(0);
/// A nameless 2/2 creature (708.2a).
pub(crate) const FACE_DOWN: FaceId = FaceId(1);
/// A regeneration shield (701.19a).
pub(crate) const REGENERATION: AbilityId = AbilityId(BASIC_LAND_TYPES.len() as u32);

/// The counters that the rules put on things.
pub(super) const COUNTERS: [&str; 4] = ["loyalty", "poison", "+1/+1", "-1/-1"];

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

/// The subtypes that the rules consult.
pub(super) fn subtypes() -> impl Iterator<Item = (Name, SubtypeKind)> {
    let lands = BASIC_LAND_TYPES.into_iter().map(|(name, _)| (name, SubtypeKind::Land));
    lands.chain([("Aura", SubtypeKind::Enchantment)]).map(|(name, kind)| (name.into(), kind))
}

pub(super) fn card() -> Card {
    let face_down =
        Face { types: Types::CREATURE, size: Some(Size { power: 2, toughness: 2, starred: None }), ..Face::default() };
    let abilities = BASIC_LAND_TYPES.into_iter().map(|(_, mana)| tap_for(mana)).chain([regeneration()]).collect();
    Card {
        name: Name::default(),
        layout: Layout::Normal,
        faces: vec![Face::default()],
        tokens: vec![face_down],
        abilities,
        script: String::new(),
    }
}

fn ability(kind: AbilityKind, text: String) -> Ability {
    Ability { kind, zones: Zones::BATTLEFIELD, conditions: Vec::new(), tags: Vec::new(), text }
}

fn tap_for(mana: ManaType) -> Ability {
    let add = Action::AddMana {
        player: Selector::You,
        output: ManaOutput::Exactly(vec![mana]),
        amount: Value::Constant(1),
        only_for: None,
    };
    let activated = Activated {
        cost: Cost { tap: true, ..Cost::default() },
        timing: Timing::Instant,
        per_turn: None,
        activator: None,
        procedure: Procedure::Ability,
        body: Body::of_steps(vec![add.into()]),
    };
    ability(AbilityKind::Activated(activated), format!("{{T}}: Add {{{}}}.", mana.letter()))
}

fn regeneration() -> Ability {
    let destroyed = EventPattern { subject: Some(Filter::Is(Selector::This)), ..EventPattern::new(EventKind::Destroy) };
    let steps = vec![Effect::Alter(vec![Alteration::Regenerate])];
    let text = "The next time this would be destroyed this turn, regenerate it instead.";
    ability(AbilityKind::Replacement { patterns: vec![destroyed], steps }, text.to_owned())
}
