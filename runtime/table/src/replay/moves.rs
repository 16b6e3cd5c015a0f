//! Answers as a replay spells them: `turn 3, first main, A, priority: cast Shock (A hand)`.
//!
//! A move is read by spelling each option and comparing, so **these words are part of the file format**. They name
//! cards and zones, never the engine's ids, and don't borrow the sentences that are shown to people.

use std::collections::HashMap;

use cardwright_engine::{AbilityId, CardId, Choice, Entity, Game, Purpose, Quality};
use cardwright_ir::Zone;

/// Each option of the present decision, with its move. No two are spelled alike.
pub(super) fn spell_options(game: &Game<'_>) -> Vec<(Choice, String)> {
    let Some(decision) = game.decision() else { return Vec::new() };
    let question =
        format!("turn {}, {}, {}, {}", game.turn(), game.step().word(), decision.player, topic(game, decision.purpose));
    let mut seen = HashMap::new();
    let spell = |&choice: &Choice| {
        let answer = answer(game, choice);
        let repeat = seen.entry(answer.clone()).and_modify(|count| *count += 1).or_insert(1);
        (choice, format!("{question}: {answer}{}", ordinal(*repeat)))
    };
    decision.options.iter().map(spell).collect()
}

/// The card that an answer names, which need not be in either deck.
pub(super) fn named_card(game: &Game<'_>, choice: Choice) -> Option<CardId> {
    match choice {
        Choice::Quality(Quality::Name(name)) => game.pool().find(game.pool().spelling(name)),
        _ => None,
    }
}

fn topic(game: &Game<'_>, purpose: Purpose) -> String {
    let about = |word: &str, entity: Option<Entity>| match entity {
        Some(entity) => format!("{word} {}", object(game, entity)),
        None => word.to_owned(),
    };
    let source = game.decision().and_then(|decision| decision.source);
    match purpose {
        Purpose::Priority => "priority".to_owned(),
        Purpose::Mulligan => "mulligan".to_owned(),
        Purpose::Target { .. } => "target".to_owned(),
        Purpose::Payment => "payment".to_owned(),
        Purpose::Attack => about("attack with", source),
        Purpose::Block => about("block with", source),
        Purpose::AssignDamage(receiver) | Purpose::Divide(receiver) => about("share for", Some(receiver)),
        _ => "choice".to_owned(),
    }
}

fn answer(game: &Game<'_>, choice: Choice) -> String {
    let play = |verb: &str, card, face: u8| match face {
        0 => format!("{verb} {}", object(game, card)),
        _ => format!("{verb} face {} of {}", u32::from(face) + 1, object(game, card)),
    };
    match choice {
        Choice::Pass => "pass".to_owned(),
        Choice::Yes => "yes".to_owned(),
        Choice::No => "no".to_owned(),
        Choice::Done => "done".to_owned(),
        Choice::Entity(entity) => object(game, entity),
        Choice::PlayLand { card, face } => play("play", card, face),
        Choice::Cast { card, face } => play("cast", card, face),
        Choice::Activate { source, ability: id, .. } => format!("activate {}", ability(game, source, id)),
        Choice::Ability { source, ability: id, .. } => ability(game, source, id),
        Choice::ManaCost => "mana cost".to_owned(),
        Choice::Mode(mode) => format!("mode {}", u32::from(mode) + 1),
        Choice::Number(number) => number.to_string(),
        Choice::Mana(mana) => format!("{{{}}}", mana.letter()),
        Choice::Payment(0) => "automatic".to_owned(),
        // A quality is its own word, and a payment lists its mana with each source's name.
        _ => game.describe(choice, None),
    }
}

/// An ability by its place in the compiled card, which the replay carries.
fn ability(game: &Game<'_>, source: Entity, ability: AbilityId) -> String {
    let (pool, holder) = (game.pool(), object(game, source));
    match pool.origin(ability) {
        Some((card, index)) if game.object(source).card() == Some(card) => {
            format!("ability {} of {holder}", u32::from(index.0) + 1)
        }
        Some((card, index)) => format!("{}'s ability {} on {holder}", pool.card(card).name, u32::from(index.0) + 1),
        None if pool.is_mana_ability(ability) => {
            let added = pool.ability(ability).text.rsplit('{').next().and_then(|symbol| symbol.chars().next());
            format!("{{{}}} of {holder}", added.unwrap_or('C'))
        }
        None => format!("a rule on {holder}"),
    }
}

/// `Forest #2 (A battlefield)`: the second oldest Forest that A controls.
fn object(game: &Game<'_>, entity: Entity) -> String {
    if let Some(player) = entity.player() {
        return player.to_string();
    }
    let (object, name) = (game.object(entity), name(game, entity));
    let Some(zone) = object.zone().filter(|_| object.exists()) else { return name.to_owned() };
    let holder = object.controller();
    let stack: Vec<Entity> = game.stack().collect();
    let neighbors = match zone {
        Zone::Library => game.library(holder),
        Zone::Hand => game.hand(holder),
        Zone::Graveyard => game.graveyard(holder),
        Zone::Exile => game.exile(),
        Zone::Battlefield => game.battlefield(),
        Zone::Stack => &stack,
    };
    let is_namesake =
        |other: &&Entity| game.object(**other).controller() == holder && self::name(game, **other) == name;
    let earlier = neighbors.iter().take_while(|&&other| other != entity).filter(is_namesake).count();
    let kind = if object.as_ability().is_some() { "ability of " } else { "" };
    format!("{kind}{name}{} ({holder} {})", ordinal(earlier + 1), zone.word())
}

/// The name of the card itself, whatever it copies or shows; for an ability, its source's.
fn name<'g>(game: &'g Game<'_>, entity: Entity) -> &'g str {
    let object = game.object(entity);
    let object = object.as_ability().map_or(object, |(source, _)| game.object(source));
    object.card().map_or(object.name(), |card| game.pool().card(card).name.as_str())
}

fn ordinal(position: usize) -> String {
    if position == 1 { String::new() } else { format!(" #{position}") }
}
