//! Who knows which card, and games in which the unknown cards lie differently.

use cardwright_ir::{Static, Zone};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::masks::Rules;
use crate::object::{Flags, Identity};
use crate::{Entity, Game, Player};

impl Game<'_> {
    /// Whether a player knows which card an object is.
    pub fn knows(&self, player: Player, entity: Entity) -> bool {
        let object = self.record(entity);
        // 708.5
        let controls = object.controller() == player && matches!(object.zone, Some(Zone::Battlefield | Zone::Stack));
        object.known_to & player.bit() != 0
            || controls
            || object.exists()
                && self.statements(Rules::SHOW, None).any(|statement| {
                    matches!(statement.says, Static::Show { cards, to }
                        if statement.scope.contains(to, player.entity()) && statement.scope.contains(cards, entity))
                })
    }

    /// Deals again, at random, the cards that a player does not know, and reseeds the game's generator. The result
    /// depends only on what that player knows, on which cards are unseen, and on `seed`. Call it at one of that
    /// player's decisions.
    pub fn redeal(&mut self, player: Player, seed: u64) {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut unknown = Vec::new();
        for zone in Zone::ALL {
            self.world.each_in(zone, |entity| {
                if self.record(entity).is_card() && !self.knows(player, entity) {
                    unknown.push(entity);
                }
            });
        }
        for owner in Player::BOTH {
            let places: Vec<Entity> = unknown.iter().copied().filter(|&it| self.record(it).owner == owner).collect();
            let mut cards: Vec<Identity> = places.iter().map(|&it| self.record(it).identity).collect();
            cards.sort_unstable();
            cards.shuffle(&mut rng);
            for (place, identity) in places.into_iter().zip(cards) {
                let Identity::Card(face) = identity else { continue };
                let listed = self.details(self.record(place).base).face_down;
                let object = self.world.object_mut(place);
                (object.identity, object.base) = (identity, face.into());
                let (is_face_down, controller) = (object.is(Flags::FACE_DOWN), object.controller());
                match listed {
                    Some(listed) => self.define_face_down(place, listed),
                    None => self.dress(place, face.into()),
                }
                self.world.object_mut(place).traits.controller = controller;
                if is_face_down || !self.pool.face_info(face).traits.glance.listens.is_empty() {
                    self.listen_to(place);
                }
            }
        }
        self.world.rng = rng;
        self.world.index.stale = true;
        self.refresh();
    }
}
