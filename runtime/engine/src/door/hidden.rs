//! Games in which the unknown cards lie differently.

use cardwright_ir::Zone;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::state::masks::Changes;
use crate::state::object::{Flags, Identity};
use crate::{Entity, Game, Player};

impl<'p> Game<'p> {
    /// Deals again, at random, the cards that a player does not know, and reseeds the game's generator. The result
    /// depends only on what that player knows, on which cards are unseen, and on `seed`. Call it at one of that
    /// player's decisions.
    pub fn redeal(&mut self, player: Player, seed: u64) {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut unknown = Vec::new();
        for zone in Zone::ALL {
            self.engine.state.each_in(zone, |entity| {
                if self.engine.record(entity).is_card() && !self.knows(player, entity) {
                    unknown.push(entity);
                }
            });
        }
        for owner in self.players() {
            let places: Vec<Entity> =
                unknown.iter().copied().filter(|&it| self.engine.record(it).owner == owner).collect();
            let card_at = |&place: &Entity| (self.engine.record(place).identity, self.object(place).is_commander());
            let mut cards: Vec<(Identity, bool)> = places.iter().map(card_at).collect();
            cards.sort_unstable();
            cards.shuffle(&mut rng);
            for (place, (identity, is_commander)) in places.into_iter().zip(cards) {
                let Identity::Card(face) = identity else { continue };
                let listed = self.engine.details(self.engine.record(place).base).face_down;
                let object = self.engine.state_mut().object_mut(place);
                (object.identity, object.base) = (identity, face.into());
                object.flags.set(Flags::COMMANDER, is_commander);
                let controller = object.controller();
                match listed {
                    Some(listed) => self.engine.define_face_down(place, listed),
                    None => self.engine.dress(place, face.into()),
                }
                self.engine.state_mut().object_mut(place).traits.controller = controller;
            }
        }
        self.engine.state_mut().rng = rng;
        self.engine.relist_everything();
        self.engine.touch(Changes::all());
        self.engine.refresh();
    }

    /// Whether a player knows which card an object is.
    pub fn knows(&self, player: Player, entity: Entity) -> bool {
        self.engine.knows(player, entity)
    }

    /// Whether two objects differ in nothing that could matter.
    pub fn are_interchangeable(&self, one: Entity, other: Entity) -> bool {
        self.engine.are_interchangeable(one, other)
    }
}
