//! Answers as a replay spells them: `turn 3, first main, A, priority: cast Shock (A hand)`.
//!
//! A move is read by spelling each option and comparing, so **these words are part of the file format**. They name
//! cards and zones, never the engine's ids, and don't borrow the sentences that are shown to people.

use std::collections::HashMap;

use cardwright_engine::{AbilityId, CardId, Choice, Entity, Game, Purpose, Quality};
use cardwright_ir::walk::Node;
use cardwright_ir::{Action, ManaOutput, ManaType, Step, Zone};

use super::Moment;
use super::act::{Act, can_concede};

/// The words of one version of the file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spelling {
    /// Most questions are called `choice`.
    Version1,
    /// Every question has its own word, so that one which the rules gain is never taken for another.
    Version2,
}

/// Each option of the present decision, and each concession that could be made at it, with its move. No two are spelled
/// alike.
pub(super) fn spell_acts(game: &Game<'_>, spelling: Spelling) -> Vec<(Act, String)> {
    let Some(decision) = game.decision() else { return Vec::new() };
    let Some(topic) = topic(game, decision.purpose, spelling) else { return Vec::new() };
    let decider = match decision.acting_for {
        own if own == decision.player => own.to_string(),
        other => format!("{} for {other}", decision.player),
    };
    let question = format!("turn {}, {}, {decider}, {topic}", game.turn(), game.step().word());
    let mut seen = HashMap::new();
    let spell = |&choice: &Choice| {
        let answer = answer(game, choice);
        let repeat = seen.entry(answer.clone()).and_modify(|count| *count += 1).or_insert(1);
        (Act::Answer(choice), format!("{question}: {answer}{}", ordinal(*repeat)))
    };
    let leavers = game.players().filter(|&it| can_concede(game, it));
    let concessions = leavers.map(|it| (Act::Concede(it), format!("{question}: concession by {it}")));
    decision.options.iter().map(spell).chain(concessions).collect()
}

/// When a move was made.
pub(super) fn moment_of(recorded: &str) -> Option<Moment> {
    let mut parts = recorded.strip_prefix("turn ")?.split(", ");
    let turn = parts.next()?.parse().ok()?;
    Some(Moment::new(turn, step_called(parts.next()?)?))
}

pub(super) fn step_called(word: &str) -> Option<Step> {
    Step::ALL.into_iter().find(|step| step.word() == word)
}

/// A move's way to pay, if that is what it gives.
pub(super) fn payment_of(recorded: &str) -> Option<&str> {
    recorded.splitn(4, ", ").nth(3)?.strip_prefix("payment: ").filter(|way| !way.starts_with("concession by "))
}

/// Whether a game that does not ask for this move may still do what it says.
pub(super) fn is_idle(recorded: &str) -> bool {
    let Some(question) = recorded.splitn(4, ", ").nth(3) else { return false };
    let stays_out = ["attack with ", "block with "].iter().any(|topic| question.starts_with(topic));
    question == "priority: pass" || payment_of(recorded).is_some() || stays_out && question.ends_with(": no")
}

/// The card that an answer names, which need not be in either deck.
pub(super) fn named_card(game: &Game<'_>, choice: Choice) -> Option<CardId> {
    match choice {
        Choice::Quality(Quality::Name(name)) => game.pool().find(game.pool().spelling(name)),
        _ => None,
    }
}

/// Nothing, for a question that no file of this version has an answer to.
#[deny(clippy::wildcard_enum_match_arm)]
fn topic(game: &Game<'_>, purpose: Purpose, spelling: Spelling) -> Option<String> {
    let about = |word: &str, entity: Option<Entity>| match entity {
        Some(entity) => format!("{word} {}", object(game, entity)),
        None => word.to_owned(),
    };
    let source = game.decision().and_then(|decision| decision.source);
    let choice = |word| if spelling == Spelling::Version1 { "choice" } else { word };
    let word = match purpose {
        Purpose::Attack => return Some(about("attack with", source)),
        Purpose::Block => return Some(about("block with", source)),
        Purpose::AssignDamage(receiver) | Purpose::Divide(receiver) => return Some(about("share for", Some(receiver))),
        Purpose::Priority => "priority",
        Purpose::Mulligan => "mulligan",
        Purpose::Target { .. } => "target",
        Purpose::Payment | Purpose::CostlyPayment => "payment",
        Purpose::StepBegins { .. } | Purpose::StepEnded(_) => choice("pause"),
        Purpose::Face => choice("face"),
        Purpose::Way => choice("way to cast"),
        Purpose::OptionalCost => choice("optional cost"),
        Purpose::Splice(_) => choice("splice"),
        Purpose::X => choice("X"),
        Purpose::Mode => choice("mode"),
        Purpose::Retarget(_) => choice("new target"),
        Purpose::PayLife => choice("pay life"),
        Purpose::ManaType => choice("mana"),
        Purpose::Choose(_) => "choice",
        Purpose::Search(_) => choice("search"),
        Purpose::Quality => choice("quality"),
        Purpose::Number => choice("number"),
        Purpose::Branch => choice("branch"),
        Purpose::May => choice("may"),
        Purpose::Arrange => choice("library order"),
        Purpose::OrderTriggers => choice("trigger order"),
        Purpose::Replacement => choice("replacement"),
        Purpose::Enchant => choice("enchant"),
        Purpose::Legend => choice("legend"),
        Purpose::Untap => choice("untap"),
        Purpose::Defender => choice("defender"),
        Purpose::Protector => choice("protector"),
        Purpose::AssignAsUnblocked => choice("assign as unblocked"),
        Purpose::Band => choice("band"),
        _ if spelling == Spelling::Version1 => return None,
        Purpose::Shield(source) => return Some(about("shield against", Some(source))),
        Purpose::AssignAhead(blocker) => return Some(about("early share for", Some(blocker))),
        Purpose::ArrangeGraveyard => "graveyard order",
        Purpose::OrderSplices => "splice order",
        Purpose::OrderDoers => "action order",
        Purpose::RevealDrawn => "reveal",
        Purpose::CommandZone => return Some(about("command zone for", source)),
        Purpose::Companion => "companion",
        Purpose::Chooser => "chooser",
        Purpose::Vote => "vote",
        Purpose::Venture => "venture",
        _ => "question",
    };
    Some(word.to_owned())
}

#[deny(clippy::wildcard_enum_match_arm)]
fn answer(game: &Game<'_>, choice: Choice) -> String {
    let play = |verb: &str, card, face: u8| match face {
        0 => format!("{verb} {}", object(game, card)),
        _ => format!("{verb} face {} of {}", u32::from(face) + 1, object(game, card)),
    };
    match choice {
        Choice::Pass => "pass".to_owned(),
        Choice::Yes => "yes".to_owned(),
        Choice::No => "no".to_owned(),
        Choice::Higher => "higher".to_owned(),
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
        Choice::Payment(way) => format!("way {}", u32::from(way) + 1),
        Choice::Quality(Quality::Color(colors)) => colors.words().collect::<Vec<_>>().join(" and "),
        Choice::Quality(Quality::Type(types)) => types.words().collect::<Vec<_>>().join(" "),
        Choice::Quality(Quality::Subtype(name) | Quality::Name(name)) => game.pool().spelling(name).to_owned(),
        Choice::Quality(_) => "quality".to_owned(),
        _ => "option".to_owned(),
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
            let mut added = ManaType::Colorless;
            Node::Ability(pool.ability(ability)).walk(&mut |node| {
                if let Node::Action(Action::AddMana { output: ManaOutput::Exactly(mana), .. }) = node {
                    added = mana.last().copied().unwrap_or(added);
                }
            });
            format!("{{{}}} of {holder}", added.letter())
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
        Zone::Command => game.command_zone(),
        Zone::Outside => game.sideboard(holder),
    };
    let is_namesake =
        |other: &&Entity| game.object(**other).controller() == holder && self::name(game, **other) == name;
    let earlier = neighbors.iter().take_while(|&&other| other != entity).filter(is_namesake).count();
    let kind = if object.as_ability().is_some() { "ability of " } else { "" };
    format!("{kind}{name}{} ({holder} {})", ordinal(earlier + 1), zone.word())
}

/// The name of the card itself, whatever it copies or shows; for an ability, its source's.
pub(super) fn name<'g>(game: &'g Game<'_>, entity: Entity) -> &'g str {
    let object = game.object(entity);
    let object = object.as_ability().map_or(object, |(source, _)| game.object(source));
    object.card().map_or(object.name(), |card| game.pool().card(card).name.as_str())
}

fn ordinal(position: usize) -> String {
    if position == 1 { String::new() } else { format!(" #{position}") }
}
