//! Writes the lines of a set-up.

use cardwright_engine::position::{Belonging, Note, Remark};
use cardwright_engine::{Choice, Entity, FaceId, Fighters, Game, Player, Pool, Quality, Variant};
use cardwright_ir::{Layout, Step, Types, Zone};

use super::naming::{name, uncounted};
use super::{has_priority, is_turn_beginning};
use crate::reference::{is_called, nth};
use crate::syntax::PLAIN_REMARKS;

/// How many items a line holds, well short of the most that it can.
const ITEMS_IN_A_LINE: usize = 100;

pub(super) const TIES: [&str; 3] = ["Attached", "Attacking", "Blocking"];

const ZONES: [(&str, Zone); 7] = [
    ("commander", Zone::Command),
    ("battlefield", Zone::Battlefield),
    ("hand", Zone::Hand),
    ("graveyard", Zone::Graveyard),
    ("exile", Zone::Exile),
    ("library", Zone::Library),
    ("sideboard", Zone::Outside),
];

/// With the seed that the game began with, chance goes on as it would have.
pub(super) fn lines(game: &Game<'_>, seed: Option<u64>) -> Vec<String> {
    let (seats, turn, active) = (game.players().len(), game.turn().max(1), game.active_player());
    let mut lines = Vec::new();
    lines.extend((seats > 2).then(|| format!("Players: {seats}")));
    lines.extend((game.variant() == Variant::Commander).then(|| "Rules: commander".to_owned()));
    lines.extend(seed.and_then(|seed| Some(format!("Seed: {seed}, {} used", game.chance_used(seed)?))));
    let step = if is_turn_beginning(game) { Step::Untap } else { game.step().max(Step::Upkeep) };
    lines.push(format!("Start: turn {turn}, {}", step.word()));
    lines.push(format!("Active player: {active}"));
    lines.extend(Some(first_to_act(game)).filter(|&it| it != active).map(|it| format!("Priority: {it}")));
    lines.extend(game.time_of_day().map(|it| format!("Day or night: {}", it.word())));
    let has_left = |player| game.outcome().is_none() && game.has_lost(player);
    add_list(
        &mut lines,
        "Out of the game",
        game.players().filter(|&it| has_left(it)).map(|it| it.to_string()).collect(),
    );
    for player in game.players() {
        lines.push(format!("{player} life: {}", game.life(player)));
        if !has_left(player) {
            add_side(game, player, &mut lines);
        }
    }
    let permanents = || game.players().flat_map(|it| game.listed(it, Zone::Battlefield));
    let is_listed = |it: Entity| it.player().is_some() || game.object(it).zone() == Some(Zone::Battlefield);
    let attached =
        permanents().filter_map(|it| Some((it, game.object(it).attached_to().filter(|&host| is_listed(host))?)));
    // A set-up lacks the effect that has made something a creature, or lent it to a player.
    let can_fight = |it: Entity| {
        let (object, is_plain) = (game.object(it), game.lingering_effects().next().is_none());
        is_plain
            || it.player().is_some()
            || object.controller() == game.holder(it)
                && object.face().types.intersects(Types::CREATURE | Types::PLANESWALKER | Types::BATTLE)
    };
    let attacks: Vec<_> = game.combat(Fighters::Attackers).filter(|it| can_fight(it.0) && can_fight(it.1)).collect();
    let blocks = game
        .combat(Fighters::Blockers)
        .filter(|it| can_fight(it.0) && attacks.iter().any(|attack| attack.0 == it.1))
        .collect();
    for (label, pairs) in TIES.into_iter().zip([attached.collect(), attacks, blocks]) {
        // Attachments are named before they have changed who controls anything.
        let side = |it| if label == TIES[0] { game.holder(it) } else { game.object(it).controller() };
        let refer = |entity: Entity| {
            let name = name(game, entity);
            let namesakes: Vec<Entity> = permanents().filter(|&it| is_called(game, game.object(it), &name)).collect();
            let own: Vec<Entity> = namesakes.iter().copied().filter(|&it| side(it) == side(entity)).collect();
            match own.iter().position(|&it| it == entity) {
                Some(position) if own.len() > 1 => format!("{}'s {name} ({})", side(entity), nth(position + 1)),
                Some(_) if namesakes.len() > 1 => format!("{}'s {name}", side(entity)),
                _ => name,
            }
        };
        add_list(
            &mut lines,
            label,
            pairs.iter().map(|it| format!("{} -> {}", uncounted(refer(it.0)), refer(it.1))).collect(),
        );
    }
    lines
}

/// A set-up with the one line that makes it a scenario.
pub(super) fn ended(mut lines: Vec<String>, game: &Game<'_>) -> Vec<String> {
    lines.push(match is_turn_beginning(game) {
        true => format!("At: turn {}, untap", game.turn()),
        false => format!("Wait: {} has priority", first_to_act(game)),
    });
    lines
}

fn first_to_act(game: &Game<'_>) -> Player {
    let active = game.active_player();
    let next = game.opponents(active).next().filter(|_| game.has_lost(active) && game.outcome().is_none());
    has_priority(game).or(next).unwrap_or(active)
}

fn add_list(lines: &mut Vec<String>, label: &str, items: Vec<String>) {
    lines.extend(items.chunks(ITEMS_IN_A_LINE).map(|items| format!("{label}: {}", items.join("; "))));
}

fn add_side(game: &Game<'_>, player: Player, lines: &mut Vec<String>) {
    let pool = game.pool();
    let (mut counters, mut designations, mut emblems, mut dungeon) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for remark in game.counters_and_notes(player.entity()) {
        match remark {
            Remark::Counters(kind, count) => counters.push(format!("{count} {kind}")),
            note => designations.push(words(game, &note)),
        }
    }
    for belonging in game.belongings(player) {
        let (name, card) = (pool.belonging_name(&belonging), pool.card_with(belonging.face()));
        let is_emblem = |it: &Belonging| matches!(it, Belonging::Emblem(_));
        let is_alike =
            |it: &Belonging| if is_emblem(&belonging) { is_emblem(it) } else { pool.belonging_name(it) == name };
        let position = pool.belongings_from(card).into_iter().filter(is_alike).position(|it| it == belonging);
        match (&belonging, position.unwrap_or(0)) {
            (Belonging::Emblem(_), 0) => emblems.push(pool.card(card).name.to_string()),
            (Belonging::Emblem(_), position) => {
                emblems.push(format!("{} ({})", pool.card(card).name, nth(position + 1)))
            }
            (Belonging::Designation(face), _) => designations.push(format!("{name} ({})", from(pool, *face, position))),
            (Belonging::Room(face, _), _) => dungeon.push(format!("{name} ({})", from(pool, *face, position))),
        }
    }
    for (label, items) in
        [("counters", counters), ("designations", designations), ("emblems", emblems), ("dungeon", dungeon)]
    {
        add_list(lines, &format!("{player} {label}"), items);
    }
    let mana = game
        .mana_pool(player)
        .map(|(mana, amount)| format!(" {}", mana.letter()).repeat(amount.min(u16::MAX.into()) as usize));
    lines.extend(Some(mana.concat()).filter(|it| !it.is_empty()).map(|it| format!("{player} mana:{it}")));
    lines.extend(Some(game.lands_played(player)).filter(|&it| it > 0).map(|it| format!("{player} lands played: {it}")));
    for (label, zone) in ZONES {
        let mut items: Vec<String> = game.listed(player, zone).into_iter().map(|it| item(game, it)).collect();
        if zone == Zone::Library {
            items.reverse();
            items.extend(items.is_empty().then(|| "nothing".to_owned()));
        }
        let runs = items.chunk_by(PartialEq::eq).map(|run| match run {
            [only] => uncounted(only.clone()),
            _ => format!("{} {}", run.len(), run[0]),
        });
        add_list(lines, &format!("{player} {label}"), runs.collect());
    }
}

/// Names the maker of a face, which is at this position among those that could be meant.
fn from(pool: &Pool, face: FaceId, position: Option<usize>) -> String {
    let ordinal = position.filter(|&it| it > 0).map(|it| nth(it + 1) + " ");
    format!("{}from {}", ordinal.unwrap_or_default(), pool.card(pool.card_with(face)).name)
}

fn item(game: &Game<'_>, entity: Entity) -> String {
    let (pool, description) = (game.pool(), game.description(entity));
    let (face, card) = (description.face, pool.card_with(description.face));
    let name = &pool.face(face).name;
    let (mut remarks, mut last) = (Vec::new(), None);
    if description.is_token {
        match pool.faces_made_by(card).filter(|&it| pool.face(it).name == *name).position(|it| it == face) {
            Some(position) => last = Some(from(pool, face, Some(position))),
            None => remarks.push("token".to_owned()),
        }
    }
    for remark in &description.remarks {
        match *remark {
            Remark::CopyOf(original) => last = Some(format!("copy of {}", pool.face(original).name)),
            Remark::FaceDownAs(listed) if pool.own_face_down(face) == Some(listed) => {}
            Remark::FaceDownAs(listed) => {
                let position = pool.face_down_faces(pool.card_with(listed)).into_iter().position(|it| it == listed);
                last = Some(from(pool, listed, position));
            }
            Remark::New if !game.object(entity).types().contains(Types::CREATURE) => remarks.push("new".to_owned()),
            Remark::Turned if pool.card(card).layout == Layout::Flip => remarks.push("flipped".to_owned()),
            _ => remarks.push(words(game, remark)),
        }
    }
    remarks.extend(last);
    if remarks.is_empty() { name.to_string() } else { format!("{name} ({})", remarks.join(", ")) }
}

fn words(game: &Game<'_>, remark: &Remark) -> String {
    let players = |players: &[Player]| players.iter().map(Player::to_string).collect::<Vec<_>>().join(" and ");
    match remark {
        Remark::OwnedBy(owner) => format!("owned by {owner}"),
        Remark::KnownTo(knowers) if knowers.is_empty() => "known to nobody".to_owned(),
        Remark::KnownTo(knowers) if knowers.len() == game.players().len() => "known to all".to_owned(),
        Remark::KnownTo(knowers) => format!("known to {}", players(knowers)),
        Remark::Size(power, toughness) => format!("{power}/{toughness}"),
        Remark::Damage(damage) => format!("{damage} damage"),
        Remark::Counters(kind, count) => format!("{count} {kind} counter{}", if *count == 1 { "" } else { "s" }),
        Remark::Tax(tax) => format!("tax {tax}"),
        Remark::DamageTo(player, damage) => format!("{damage} damage to {player}"),
        Remark::CastFrom(zone) => format!("cast from {}", zone.word()),
        Remark::Note(name, Note::Number(1))
            if !["x", "speed", "last roll", "temptation count", "chosen number"].contains(&name.as_str()) =>
        {
            format!("marked {name}")
        }
        Remark::Note(name, Note::Number(number)) => format!("{name} = {number}"),
        Remark::Note(name, Note::Players(chosen)) => format!("{name} = {}", players(chosen)),
        Remark::Note(name, Note::Quality(Quality::Name(card))) => {
            format!("{name} = \"{}\"", game.pool().spelling(*card))
        }
        Remark::Note(name, Note::Quality(quality)) => {
            format!("{name} = {}", game.describe(Choice::Quality(*quality), None))
        }
        plain => PLAIN_REMARKS.into_iter().find(|it| it.1 == *plain).map_or("", |it| it.0).to_owned(),
    }
}
