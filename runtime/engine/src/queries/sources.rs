//! What can be chosen as a source of damage (609.7a).

use cardwright_ir::walk::Node;
use cardwright_ir::{AbilityKind, Selector, Zone};

use super::select::dedup;
use crate::Entity;
use crate::floors::Position;
use crate::pool::builtin::RADIATION;
use crate::state::env::{Binding, Env};
use crate::state::ids::Set;
use crate::state::object::{Identity, PUBLIC};

impl Position<'_> {
    pub(crate) fn damage_sources(&self) -> Set {
        let state = &self.state;
        let mut sources = Set::from_slice(&state.battlefield);
        for item in &state.stack {
            sources.push(item.entity);
            sources.extend(item.targets());
            self.add_referents(&item.env, true, &mut sources);
        }
        for floating in &state.floating {
            let ability = self.pool.ability(floating.ability);
            if !matches!(ability.kind, AbilityKind::Static { .. }) {
                let names_this = Node::Ability(ability).contains(|it| matches!(it, Node::Selector(Selector::This)));
                self.add_referents(&floating.env, names_this, &mut sources);
            }
        }
        sources.extend_from_slice(&state.command);
        sources.extend(state.emblems.iter().copied().filter(|&it| self.record(it).base.face != RADIATION));
        sources.extend(state.seats.iter().filter_map(|seat| Some(seat.venture?.dungeon)));
        sources.retain(|it| self.is_in_sight(*it));
        dedup(&mut sources);
        sources
    }

    /// Adds what an ability refers to, each as it would be read if it dealt damage.
    fn add_referents(&self, env: &Env, with_source: bool, into: &mut Set) {
        let bound = env.locals.iter().flat_map(|it| if let Binding::Set(set) = &it.value { &set[..] } else { &[] });
        let parties = env.events.iter().flat_map(|event| [event.subject, event.other]).flatten();
        let referents = with_source.then_some(env.this).into_iter().chain(bound.copied()).chain(parties);
        into.extend(referents.map(|it| self.scope(env).read(it)));
    }

    /// Whether it is an object, other than an ability, that every player can point to.
    fn is_in_sight(&self, entity: Entity) -> bool {
        let object = self.record(entity);
        let is_hidden = matches!(object.zone, Some(Zone::Library | Zone::Hand | Zone::Outside));
        !matches!(object.identity, Identity::Player | Identity::Ability(_) | Identity::Designation)
            && (!is_hidden || object.known_to == PUBLIC)
    }
}
