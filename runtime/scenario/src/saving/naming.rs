//! Finds the simplest words for an object or an answer, by trying them as a scenario would read them.

use cardwright_engine::{Choice, Entity, Game, Purpose};
use cardwright_ir::Zone;

use crate::answers::{ability_number, distinct, mana_word, object_of};
use crate::parse;
use crate::reference::{is_called, nth, objects_in};
use crate::syntax::AnswerKind;

/// What an object answers to.
pub(super) fn name(game: &Game<'_>, entity: Entity) -> String {
    let object = game.object(entity);
    match (entity.player(), object.as_ability(), object.card()) {
        (Some(player), ..) => player.to_string(),
        (_, Some((source, _)), _) => name(game, source),
        (.., Some(card)) if object.is_face_down() || object.name().is_empty() => {
            game.pool().card(card).name.to_string()
        }
        _ if object.is_face_down() => "face-down card".to_owned(),
        _ => object.name().to_owned(),
    }
}

/// Keeps a name that begins with a number from being read as a count.
pub(super) fn uncounted(item: String) -> String {
    if item.starts_with(|first: char| first.is_ascii_digit()) { format!("1 {item}") } else { item }
}

/// Ways to refer to an object by a name, from the plainest to one that fits nothing else.
fn references(game: &Game<'_>, entity: Entity, name: &str) -> Vec<String> {
    let object = game.object(entity);
    let Some(zone) = object.zone() else { return vec![name.to_owned()] };
    let (own, place) = (format!("{}'s {name}", object.controller()), format!("in {}", zone.word()));
    let fellows = objects_in(game, zone, Some(object.controller()));
    let rank = nth(1 + fellows.into_iter().filter(|&it| it < entity && is_called(game, game.object(it), name)).count());
    let mut all = vec![name.to_owned(), own.clone()];
    all.extend((zone != Zone::Battlefield).then(|| format!("{name} ({place})")));
    all.extend([format!("{own} ({rank})"), format!("{own} ({place})"), format!("{own} ({place}, {rank})")]);
    all
}

/// A reference that means an object and none of its rivals, if there is one.
pub(super) fn refer(game: &Game<'_>, entity: Entity, name: &str, rivals: &[Entity]) -> String {
    let is_sure = |text: &String| {
        parse::reference(text, game.players().len()).is_some_and(|it| {
            it.means(game, entity) && rivals.iter().all(|&rival| rival == entity || !it.means(game, rival))
        })
    };
    references(game, entity, name).into_iter().find(is_sure).unwrap_or_else(|| name.to_owned())
}

/// The answer that picks this option, and no other that differs from it.
pub(super) fn answer(game: &Game<'_>, choice: Choice, options: &[Choice]) -> (String, AnswerKind) {
    let purpose = game.decision().map(|it| it.purpose);
    let objects = object_of(choice).into_iter().flat_map(|it| references(game, it, &name(game, it)));
    let mut words: Vec<String> = match choice {
        Choice::Yes if purpose == Some(Purpose::PayLife) => vec!["pay life".into()],
        Choice::Yes => vec!["yes".into()],
        Choice::No => vec!["no".into(), "keep hidden".into()],
        Choice::Done => vec!["done".into()],
        Choice::ManaCost => vec!["mana cost".into()],
        Choice::Number(x) if purpose == Some(Purpose::X) => vec![format!("X={x}")],
        Choice::Number(number) => ["", "prevent ", "ahead "].map(|verb| format!("{verb}{number}")).into(),
        Choice::Mode(mode) => vec![format!("mode {}", u32::from(mode) + 1)],
        Choice::Mana(mana) => vec![mana_word(mana).into()],
        Choice::Quality(_) => vec![game.describe(choice, None)],
        Choice::Cast { .. } => vec!["mana cost".into(), "prototype".into(), "fuse".into()],
        _ => Vec::new(),
    };
    if let Choice::Ability { ability, .. } | Choice::Activate { ability, .. } = choice {
        let tags = game.pool().ability(ability).tags.iter().map(ToString::to_string);
        words.extend(tags.filter(|_| purpose == Some(Purpose::Way)));
        words.extend((purpose == Some(Purpose::Way)).then(|| "alternative cost".to_owned()));
        words.extend(
            ability_number(game, choice)
                .filter(|_| purpose == Some(Purpose::Priority))
                .map(|it| format!("ability {}", it + 1)),
        );
    }
    words.extend(objects.map(|it| match purpose {
        Some(Purpose::OrderTriggers) => format!("stack {it}"),
        Some(Purpose::ArrangeGraveyard | Purpose::OrderSplices | Purpose::OrderDoers) => format!("order {it} first"),
        Some(Purpose::CostlyPayment) => format!("pay with {it}"),
        _ => it,
    }));
    let read = |text: String| {
        let kind = parse::answer(&text, game.players().len()).filter(|_| !text.contains(';'))?;
        (distinct(game, options.iter().copied().filter(|&it| kind.fits(game, it))) == [choice]).then_some((text, kind))
    };
    words.into_iter().find_map(read).unwrap_or_else(|| by_position(game, choice))
}

/// The answer that picks an option however like the others it is.
pub(super) fn by_position(game: &Game<'_>, choice: Choice) -> (String, AnswerKind) {
    let position = game.decision().and_then(|it| it.options.iter().position(|&option| option == choice)).unwrap_or(0);
    (format!("option {}", position + 1), AnswerKind::Option(position))
}
