//! What a game has come to, in forms that tell whether it has gone another way. **Both are part of the file format.**

use std::fmt::Write;

use cardwright_engine::{Entity, Game, Outcome, Player};
use cardwright_ir::Zone;

use super::moves::name;

/// Enough of the last position to notice that a game has gone another way.
pub(super) fn ending(game: &Game<'_>) -> String {
    let result = match game.outcome().map(Outcome::winner) {
        None => "unfinished".to_owned(),
        Some(None) => "a draw".to_owned(),
        Some(Some(winner)) => format!("{winner} wins"),
    };
    let sides = game.players().map(|player| {
        if has_left(game, player) {
            return format!("{player} has left");
        }
        let cards = [game.library(player), game.hand(player), game.graveyard(player)].map(<[_]>::len);
        format!(
            "{player} has life {}, library {}, hand {}, graveyard {}",
            game.life(player),
            cards[0],
            cards[1],
            cards[2]
        )
    });
    format!("{result} in turn {}; {}", game.turn(), sides.collect::<Vec<_>>().join("; "))
}

/// Whether a player is out of a game of more than two. A game of two ends with the table as it is.
pub(super) fn has_left(game: &Game<'_>, player: Player) -> bool {
    game.players().len() > 2 && game.has_lost(player)
}

/// The turn that an [`ending`] names.
pub(super) fn last_turn(ending: &str) -> Option<u32> {
    ending.split_once(" in turn ")?.1.split_once(';')?.0.parse().ok()
}

/// A checksum of the position, in the rules' terms. It does not depend on ids, on any text for people, or on the order
/// of a zone that has none.
pub(super) fn fingerprint(game: &Game<'_>) -> u32 {
    let ordered = |zone: &[Entity]| zone.iter().map(|&it| state(game, it)).collect::<Vec<_>>();
    let unordered = |zone: &[Entity]| {
        let mut states = ordered(zone);
        states.sort_unstable();
        states
    };
    let mut zones = vec![unordered(game.battlefield()), unordered(game.exile())];
    zones.extend([unordered(&game.phased_out().collect::<Vec<_>>()), ordered(&game.stack().collect::<Vec<_>>())]);
    for player in game.players() {
        let mana = game.mana_pool(player).map(|(mana, amount)| format!("{amount}{}", mana.letter()));
        zones.push(vec![game.life(player).to_string(), counters(game, player.entity()), mana.concat()]);
        zones.extend([ordered(game.library(player)), unordered(game.hand(player)), ordered(game.graveyard(player))]);
    }
    // What most games lack adds nothing where it is absent, so that a checksum outlives the rules' gaining it.
    let mut extras = vec![unordered(game.command_zone())];
    extras.extend(game.players().flat_map(|player| [unordered(game.sideboard(player)), standing(game, player)]));
    zones.extend(extras.into_iter().filter(|extra| !extra.is_empty()));
    let mut hasher = crc32fast::Hasher::new();
    zones.iter().for_each(|zone| hasher.update((zone.join(";") + "\n").as_bytes()));
    hasher.finalize()
}

/// What a player has in the command zone's keeping, and whether they have left.
fn standing(game: &Game<'_>, player: Player) -> Vec<String> {
    let held = game.designations().filter(|&it| game.object(it).owner() == player);
    let mut facts: Vec<String> = held.map(|it| name(game, it).to_owned()).collect();
    facts.sort_unstable();
    facts.extend(game.venture(player).map(|(dungeon, room)| format!("{} {room}", name(game, dungeon))));
    facts.extend(game.commanders().iter().map(|it| format!("{} {}", it.casts, it.damage_to(player))));
    facts.extend(has_left(game, player).then(|| "left".to_owned()));
    facts.into_iter().map(|fact| format!("{player} {fact}")).collect()
}

fn state(game: &Game<'_>, entity: Entity) -> String {
    let object = game.object(entity);
    let mut state = name(game, entity).to_owned() + &counters(game, entity);
    if object.zone() == Some(Zone::Battlefield) {
        let status = [object.is_tapped(), object.is_face_down(), object.is_attacking(), object.is_blocking()];
        let host = object.attached_to().filter(|host| host.player().is_none()).map_or("", |host| name(game, host));
        let (controller, status) = (object.controller(), status.map(|it| if it { "y" } else { "n" }).concat());
        _ = write!(
            state,
            " {controller} {status} {}/{} {} {host}",
            object.power(),
            object.toughness(),
            object.damage()
        );
    }
    state
}

fn counters(game: &Game<'_>, holder: Entity) -> String {
    let mut counters: Vec<_> = game.object(holder).counters().map(|(kind, count)| format!(" {count} {kind}")).collect();
    counters.sort_unstable();
    counters.concat()
}
