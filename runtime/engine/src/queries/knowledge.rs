//! Who knows which card, and what to call it to them.

use cardwright_ir::{Static, Zone};

use crate::floors::Position;
use crate::state::masks::Rules;
use crate::state::object::{Flags, Identity};
use crate::{Entity, Player};

impl<'p> Position<'p> {
    /// Whether a player knows which card an object is, or controls a player who does (723.4).
    pub(crate) fn knows(&self, player: Player, entity: Entity) -> bool {
        let active = self.state.turn.active;
        self.can_see(player, entity)
            || self.state.decider_for(active) == player
                && !self.record(entity).is_in(Zone::Outside)
                && self.can_see(active, entity)
    }

    fn can_see(&self, player: Player, entity: Entity) -> bool {
        let object = self.record(entity);
        // Its controller may look at what is face down (708.5), and all must be able to tell a commander (903.3).
        let is_in_play = matches!(object.zone, Some(Zone::Battlefield | Zone::Stack));
        let is_open = is_in_play && (object.controller() == player || self.commander_at(object).is_some());
        object.known_to & player.bit() != 0
            || is_open
            || object.exists()
                && self.statements(Rules::SHOW, None).any(|statement| {
                    matches!(statement.says, Static::Show { cards, to }
                        if statement.scope.contains(to, player.entity())
                            && statement.scope.affecting(player.entity()).contains(cards, entity))
                })
    }

    /// What to call an object or a player, without telling the viewer what they do not know.
    pub(crate) fn name_for(&self, viewer: Option<Player>, entity: Entity) -> String {
        let object = self.record(entity);
        let (name, is_face_down) = (self.name_of(object).as_str(), object.is(Flags::FACE_DOWN));
        let successor = object.link.filter(|_| object.is(Flags::GONE) && !is_face_down);
        let is_known =
            viewer.is_none_or(|it| self.knows(it, entity) || successor.is_some_and(|next| self.knows(it, next)));
        match (entity.player(), object.host.filter(|_| object.ability().is_some())) {
            (Some(player), _) => match viewer {
                Some(viewer) if viewer == player => "you".to_owned(),
                _ if let Some(name) = self.given_name(player) => name.to_owned(),
                None => player.to_string(),
                Some(_) if self.state.is_multiplayer() => format!("player {player}"),
                Some(_) => "your opponent".to_owned(),
            },
            (_, Some(source)) => format!("the ability of {}", self.name_for(viewer, source)),
            _ if object.identity == Identity::Emblem && name == "Emblem" => "an emblem".to_owned(),
            _ if is_face_down && is_known => format!("face-down {}", self.pool.face(object.base.face).name),
            _ if is_face_down => "a face-down card".to_owned(),
            _ if name.is_empty() && self.pool.doors(object.traits.form.face).is_some() => {
                format!("locked {}", self.pool.card(self.face_of(object).card).name)
            }
            // A copy of what is face down.
            _ if is_known && name.is_empty() => "a nameless creature".to_owned(),
            _ if is_known => name.to_owned(),
            _ => "a card".to_owned(),
        }
    }

    /// A name that is a pronoun would make sentences say something else.
    fn given_name(&self, player: Player) -> Option<&str> {
        let is_usable = |name: &&str| ["", "you", "it", "them"].iter().all(|word| !name.eq_ignore_ascii_case(word));
        self.state.player_names.as_ref()?.get(player.index()).map(String::as_str).filter(is_usable)
    }

    /// What to call a pile.
    pub(crate) fn pile_name(&self, viewer: Option<Player>, pile: &[Entity]) -> String {
        let names: Vec<String> = pile.iter().map(|&it| self.name_for(viewer, it)).collect();
        if names.is_empty() { "the empty pile".to_owned() } else { format!("the pile of {}", names.join(" + ")) }
    }
}
