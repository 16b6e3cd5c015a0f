//! Banding (702.22).

use cardwright_ir::Keywords;

use crate::procedures::asking::Question;
use crate::procedures::{Engine, Flow};
use crate::state::ids::Set;
use crate::{Choice, Entity, Pair, Purpose};

impl<'p> Engine<'p> {
    /// The attackers in one band with this one, itself included.
    pub(crate) fn band_of(&self, attacker: Entity) -> Set {
        let bands = &self.state.combat.bands;
        bands.iter().find(|band| band.contains(&attacker)).cloned().unwrap_or_else(|| Set::from_slice(&[attacker]))
    }

    pub(crate) fn has_banding(&self, creature: Entity) -> bool {
        self.record(creature).has(Keywords::BANDING)
    }

    /// Lets an attacker with banding gather a band, which can hold one creature without it (702.22c, 702.22d).
    pub(crate) fn form_band(&mut self, (leader, defender): Pair, attacks: &[Pair]) -> Flow<()> {
        loop {
            let own = self.band_of(leader);
            let can_join = |other: Entity| {
                let joined = own.iter().copied().chain(self.band_of(other));
                !own.contains(&other) && joined.filter(|&member| !self.has_banding(member)).count() <= 1
            };
            let others = attacks.iter().filter(|pair| pair.1 == defender && can_join(pair.0));
            let options: Vec<Choice> =
                [Choice::No].into_iter().chain(others.map(|pair| Choice::Entity(pair.0))).collect();
            let question = Question::new(self.state.turn.active, Purpose::Band).about(leader);
            let Choice::Entity(other) = self.ask_among(question, options)? else { return Ok(()) };
            let band: Set = own.into_iter().chain(self.band_of(other)).collect();
            self.state_mut().combat.bands.retain(|known| !known.iter().any(|member| band.contains(member)));
            self.state_mut().combat.bands.push(band);
        }
    }

    /// A creature that blocks one member of a band blocks them all (702.22h).
    pub(crate) fn spread_blocks(&self, blocks: &[Pair]) -> Vec<Pair> {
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
