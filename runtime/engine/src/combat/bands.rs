//! Banding (702.22).

use cardwright_ir::Keywords;

use super::Pair;
use crate::decision::Question;
use crate::game::Flow;
use crate::ids::Set;
use crate::{Choice, Entity, Game, Purpose};

impl Game<'_> {
    /// The attackers in one band with this one, itself included.
    fn band_of(&self, attacker: Entity) -> Set {
        let bands = &self.world.combat.bands;
        bands.iter().find(|band| band.contains(&attacker)).cloned().unwrap_or_else(|| Set::from_slice(&[attacker]))
    }

    pub(super) fn has_banding(&self, creature: Entity) -> bool {
        self.record(creature).has(Keywords::BANDING)
    }

    /// Lets an attacker with banding gather a band, which can hold one creature without it (702.22c, 702.22d).
    pub(super) fn form_band(&mut self, (leader, defender): Pair, attacks: &[Pair]) -> Flow<()> {
        loop {
            let own = self.band_of(leader);
            let can_join = |other: Entity| {
                let joined = own.iter().copied().chain(self.band_of(other));
                !own.contains(&other) && joined.filter(|&member| !self.has_banding(member)).count() <= 1
            };
            let others = attacks.iter().filter(|pair| pair.1 == defender && can_join(pair.0));
            let options: Vec<Choice> =
                [Choice::No].into_iter().chain(others.map(|pair| Choice::Entity(pair.0))).collect();
            let question = Question::new(self.world.turn.active, Purpose::Band).about(leader);
            let Choice::Entity(other) = self.ask_among(question, options)? else { return Ok(()) };
            let band: Set = own.into_iter().chain(self.band_of(other)).collect();
            self.world.combat.bands.retain(|known| !known.iter().any(|member| band.contains(member)));
            self.world.combat.bands.push(band);
        }
    }

    /// A creature that blocks one member of a band blocks them all (702.22h).
    pub(super) fn spread_blocks(&self, blocks: &[Pair]) -> Vec<Pair> {
        let mut spread = Vec::new();
        for &(blocker, attacker) in blocks {
            for member in self.band_of(attacker) {
                if self.attackers().any(|it| it == member) && !spread.contains(&(blocker, member)) {
                    spread.push((blocker, member));
                }
            }
        }
        spread
    }
}
