//! Which objects a reference means, and how to tell a reader which one is meant.

use cardwright_engine::{Entity, Game, ObjectRef, Player};
use cardwright_ir::{Layout, Zone};

use crate::syntax::{Reference, State};

/// The objects in a zone: for one player, those they control or own there.
pub(crate) fn objects_in(game: &Game<'_>, zone: Zone, player: Option<Player>) -> Vec<Entity> {
    let of_all = |list: for<'g> fn(&'g Game<'_>, Player) -> &'g [Entity]| {
        game.players().flat_map(|it| list(game, it)).copied().collect()
    };
    let mut objects = match zone {
        Zone::Library => of_all(|game, player| game.library(player)),
        Zone::Hand => of_all(|game, player| game.hand(player)),
        Zone::Graveyard => of_all(|game, player| game.graveyard(player)),
        Zone::Outside => of_all(|game, player| game.sideboard(player)),
        Zone::Command => game.command_zone().to_vec(),
        Zone::Exile => game.exile().to_vec(),
        Zone::Battlefield => game.battlefield().to_vec(),
        Zone::Stack => game.stack().collect(),
    };
    objects.retain(|&object| player.is_none_or(|player| game.object(object).controller() == player));
    objects
}

/// Whether an object goes by a name. A face-down one answers to its card's, and an ability to its source's.
pub(crate) fn is_called(game: &Game<'_>, object: ObjectRef<'_>, name: &str) -> bool {
    if let Some((source, _)) = object.as_ability() {
        return is_called(game, game.object(source), name);
    }
    let answers_as_card = || {
        let Some(card) = object.card().map(|card| game.pool().card(card)) else { return false };
        let is_card = !matches!(object.zone(), Some(Zone::Battlefield | Zone::Stack));
        let shows_all = match card.layout {
            // A Room answers to either door, locked or not.
            Layout::Split => object.zone() != Some(Zone::Stack),
            Layout::Modal | Layout::Adventure | Layout::Omen => is_card,
            _ => false,
        };
        card.name.as_str() == name && (object.is_face_down() || card.layout == Layout::Split)
            || shows_all && card.faces.iter().any(|face| face.name.as_str() == name)
    };
    let is_locked_room = || object.name().is_empty() && object.locked_doors().eq(name.split(" // "));
    let is_emblem = || name.eq_ignore_ascii_case("an emblem") && game.emblems().contains(&object.entity());
    object.name().eq_ignore_ascii_case(name) || answers_as_card() || is_locked_room() || is_emblem()
}

impl State {
    pub fn holds(self, object: ObjectRef<'_>) -> bool {
        match self {
            Self::Tapped => object.is_tapped(),
            Self::Untapped => !object.is_tapped(),
            Self::Attacking => object.is_attacking(),
            Self::Blocking => object.is_blocking(),
            Self::Blocked => object.is_blocked(),
            Self::FaceDown => object.is_face_down(),
            Self::FaceUp => !object.is_face_down(),
            Self::Token => object.is_token(),
            Self::Nontoken => !object.is_token(),
            Self::Prepared => object.is_prepared(),
            Self::FullyUnlocked => object.has_subtype("Room") && object.locked_doors().next().is_none(),
            Self::Goaded => !object.goaded_by().is_empty(),
            Self::Commander => object.is_commander(),
        }
    }
}

impl Reference {
    pub fn means(&self, game: &Game<'_>, entity: Entity) -> bool {
        if self.is_opponent {
            return game.opponents(game.active_player()).any(|it| it.entity() == entity);
        } else if self.player.is_some() || entity.player().is_some() {
            return self.player == entity.player();
        }
        let is_nth = |ordinal| {
            let fellows = game.object(entity).zone().map(|zone| objects_in(game, zone, None)).unwrap_or_default();
            fellows.into_iter().filter(|&other| other < entity && self.fits(game, other)).count() == ordinal
        };
        self.fits(game, entity) && self.ordinal.is_none_or(is_nth)
    }

    fn fits(&self, game: &Game<'_>, entity: Entity) -> bool {
        let object = game.object(entity);
        self.name.as_ref().is_none_or(|name| is_called(game, object, &name.text))
            && self.controller.is_none_or(|player| object.controller() == player)
            && self.zone.is_none_or(|zone| object.zone() == Some(zone))
            && self.states.iter().all(|state| state.holds(object))
    }

    /// Like `means`, for an expectation: a face-down permanent or spell has no name (708.2a), and a Room lacks that
    /// of a locked door (709.5).
    pub fn describes(&self, game: &Game<'_>, entity: Entity) -> bool {
        let object = game.object(entity);
        let is_nameless = object.is_face_down() && matches!(object.zone(), Some(Zone::Battlefield | Zone::Stack));
        let is_locked = self.name.as_ref().is_some_and(|name| object.locked_doors().any(|door| door == name.text));
        self.means(game, entity) && !is_locked && (!is_nameless || self.states.contains(&State::FaceDown))
    }

    /// Everything that it means, in any zone.
    pub fn find(&self, game: &Game<'_>) -> Vec<Entity> {
        let zones = [
            Zone::Battlefield,
            Zone::Stack,
            Zone::Hand,
            Zone::Graveyard,
            Zone::Exile,
            Zone::Command,
            Zone::Library,
            Zone::Outside,
        ];
        let objects =
            zones.into_iter().flat_map(|zone| objects_in(game, zone, None)).chain(game.emblems().iter().copied());
        game.players().map(Player::entity).chain(objects).filter(|&it| self.means(game, it)).collect()
    }
}

/// A reference that means this object, and none of the `others`.
pub(crate) fn single_out(game: &Game<'_>, entity: Entity, others: &[Entity]) -> String {
    let object = game.object(entity);
    let (source, name) = match object.as_ability() {
        Some((source, _)) => (game.object(source), game.name(source)),
        None => (object, game.name(entity)),
    };
    let is_namesake = |other: ObjectRef<'_>| other.entity().player().is_none() && is_called(game, other, source.name());
    let mut namesakes: Vec<_> = others.iter().filter(|&&it| it != entity).map(|&it| game.object(it)).collect();
    namesakes.retain(|&other| is_namesake(other));
    let Some(zone) = object.zone().filter(|_| !namesakes.is_empty()) else { return name };
    let mut remarks = Vec::new();
    if namesakes.iter().any(|other| other.zone() != Some(zone)) {
        remarks.push(format!("in {}", zone.word()));
    }
    if namesakes.iter().any(|other| other.zone() == Some(zone) && other.controller() == object.controller()) {
        let fellows = objects_in(game, zone, Some(object.controller()));
        let rank = fellows.into_iter().filter(|&it| it <= entity && is_namesake(game.object(it))).count();
        remarks.push(nth(rank));
    }
    let remarks = if remarks.is_empty() { String::new() } else { format!(" ({})", remarks.join(", ")) };
    format!("{}'s {name}{remarks}", object.controller())
}

/// `1st`, `2nd` and so on.
pub(crate) fn nth(rank: usize) -> String {
    let ending = if (11..=13).contains(&(rank % 100)) { None } else { ["th", "st", "nd", "rd"].get(rank % 10) };
    format!("{rank}{}", ending.unwrap_or(&"th"))
}
