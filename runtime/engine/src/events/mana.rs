//! Fills and empties mana pools.

use cardwright_ir::{Keeping, ManaType, ManaTypes, Privilege, Static, Step, Steps, Types, newer_node};

use crate::floors::World;
use crate::pool::RestrictionId;
use crate::state::mana::Mana;
use crate::state::masks::{Changes, Rules};
use crate::{Entity, Player};

impl<'p> World<'p> {
    pub(crate) fn add_mana(
        &mut self,
        player: Player,
        source: Entity,
        amounts: [u16; 6],
        restriction: Option<RestrictionId>,
    ) {
        let is_snow = self.record(source).has_type(Types::SNOW);
        let pool = &mut self.state_mut().seat_mut(player).mana;
        for (kind, amount) in ManaType::ALL.into_iter().zip(amounts).filter(|&(_, amount)| amount > 0) {
            let mana = Mana { kind, amount: amount.into(), source, is_snow, restriction };
            match pool.iter_mut().find(|known| Mana { amount: mana.amount, ..**known } == mana) {
                Some(known) => known.amount = known.amount.saturating_add(mana.amount),
                None => pool.push(mana),
            }
        }
        self.note_pool(player);
    }

    /// 500.5
    #[inline]
    pub(crate) fn empty_mana_pools(&mut self) {
        for player in self.state.players() {
            if !self.state.seat(player).mana.is_empty() && !self.allows(player.entity(), Privilege::KeepMana, None) {
                self.empty_mana_pool(player);
            }
        }
    }

    #[inline(never)]
    fn empty_mana_pool(&mut self, player: Player) {
        let (mut kept, mut becomes) = (ManaTypes::empty(), None);
        for statement in self.statements(Rules::allowing(Privilege::KeepMana), None) {
            if let Static::KeepMana { players, types, becomes: other } = statement.says
                && statement.scope.matches(players, player.entity())
            {
                match other {
                    Some(other) => becomes = Some(*other),
                    None => kept |= *types,
                }
            }
        }
        let mut pool = std::mem::take(&mut self.state_mut().seat_mut(player).mana);
        pool.retain_mut(|mana| {
            kept.contains(mana.kind.set()) || self.outlasts_step(mana) || becomes.map(|kind| mana.kind = kind).is_some()
        });
        self.state_mut().seat_mut(player).mana = pool;
        self.note_pool(player);
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn outlasts_step(&self, mana: &Mana) -> bool {
        let step = self.state.turn.step;
        mana.restriction.and_then(|it| self.pool.restriction(it).terms.kept).is_some_and(|kept| match kept {
            Keeping::EndOfTurn => step != Step::Cleanup,
            Keeping::EndOfCombat => Steps::COMBAT.contains(step.set()) && step != Step::EndOfCombat,
            _ => newer_node(),
        })
    }

    pub(crate) fn lose_mana(&mut self, player: Player) {
        self.state_mut().seat_mut(player).mana.clear();
        self.note_pool(player);
    }

    /// Notes that a permanent came, went, or was tapped or untapped, in case it makes mana.
    pub(crate) fn note_source(&mut self, permanent: Entity) {
        let object = self.record(permanent);
        if object.traits.summary.makes_mana() {
            self.note_mana(object.controller());
        }
    }

    /// Notes that what mana a player can make has changed.
    pub(crate) fn note_mana(&mut self, player: Player) {
        self.caches_mut().mana[player.index()].1 = false;
        self.enable(player);
    }

    pub(crate) fn note_pool(&mut self, player: Player) {
        self.note_mana(player);
        self.touch(Changes::MANA);
    }

    /// Counts a player's mana for the questions to come, unless that has been done.
    #[inline]
    pub(crate) fn keep_mana_count(&mut self, player: Player) {
        if !self.caches.mana[player.index()].1 && self.takes_shortcuts {
            self.caches_mut().mana[player.index()] = (self.count_mana(player), true);
        }
    }
}
