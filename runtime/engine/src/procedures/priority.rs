//! What a player with priority can do (117.1).

use super::{Control, Engine, Flow};
use crate::procedures::casting::activation::Activation;
use crate::procedures::casting::cast::Cast;
use crate::queries::casting::listing::Listing;
use crate::state::masks::Concerns;
use crate::{AbilityId, Choice, Illegal, Player};

impl Engine<'_> {
    /// Makes the player's moves the options of the next decision.
    #[inline(never)]
    pub(crate) fn list_moves(&mut self, player: Player) {
        self.refresh();
        self.keep_mana_count(player);
        let Control { decision, settings, taken_back, .. } = &mut self.control;
        let (listing, options) = (Listing::new(&self.world, player), &mut decision.options);
        options.clear();
        options.push(Choice::Pass);
        listing.add_plays(options);
        listing.add_activations(options);
        if settings.offer_mana_abilities {
            listing.add_mana_abilities(options);
        }
        let (has_looked, is_alone) = (listing.has_looked.get() || settings.offer_mana_abilities, options.len() == 1);
        let is_withheld = listing.has_hidden_abilities.get() || !taken_back.is_empty();
        drop(listing);
        if is_withheld {
            self.withhold_moves();
        } else if is_alone && self.takes_shortcuts && !self.control.settings.every_priority {
            let is_timeless = !self.state.concerns.contains(Concerns::STEPS);
            let caches = self.caches_mut();
            caches.idle |= player.bit() * u8::from(is_timeless);
            caches.unable |= player.bit() * u8::from(!has_looked);
        }
    }

    #[inline(never)]
    fn withhold_moves(&mut self) {
        let mut options = std::mem::take(&mut self.control.decision.options);
        options.retain(|&it| self.reason_taken_back(it).is_none() && self.has_ability_face_up(it));
        self.control.decision.options = options;
    }

    /// Whether it is already known that the player can only pass, and so need not be asked.
    pub(crate) fn is_idle(&self, player: Player) -> bool {
        (self.caches.idle | self.caches.unable) & player.bit() != 0 && !self.is_sorcery_time(player)
    }

    pub(crate) fn stops_here(&self, player: Player) -> bool {
        let (stops, turn) = (self.control.settings.stops[player.index()], &self.state.turn);
        match self.state.stack.last() {
            Some(top) => stops.in_response[usize::from(self.record(top.entity).controller() == player)],
            None => if player == turn.active { stops.own } else { stops.others }.contains(turn.step.set()),
        }
    }

    /// Why a move that was begun at this priority could not be finished.
    pub(crate) fn reason_taken_back(&self, choice: Choice) -> Option<Illegal> {
        self.control.taken_back.iter().find(|(known, _)| *known == choice).map(|&(_, reason)| reason)
    }

    /// Whether a face-down permanent would keep the ability that a move uses, if that is one of its card's, were it face
    /// up (702.37e).
    pub(crate) fn has_ability_face_up(&self, choice: Choice) -> bool {
        let Choice::Activate { source, ability, index } = choice else { return true };
        let is_given = self.held_at(source, ability, index).is_some_and(|held| held.granter == Some(source));
        let removes = |ability: AbilityId| self.pool.info(ability).modifiers.iter().any(|it| it.removes_abilities);
        let could_be_lost = || {
            self.state.continuous.listed.iter().any(|it| removes(it.origin.held.ability))
                || self.state.floating.iter().any(|it| removes(it.ability))
                || self.details(self.record(source).base).abilities.iter().any(|it| removes(it.ability))
        };
        if !self.pool.acts_face_down(ability) || is_given || !could_be_lost() {
            return true;
        }
        let mut trial = self.world.clone();
        trial.set_face_down(source, false);
        trial.refresh();
        trial.details_of(trial.record(source)).abilities.iter().any(|it| it.ability == ability)
    }

    #[inline(never)]
    pub(crate) fn make_move(&mut self, player: Player, choice: Choice) -> Flow<()> {
        match choice {
            Choice::PlayLand { card, face } => self.start(Cast::land(player, card, face)),
            Choice::Cast { card, face } => self.start(Cast::spell(player, card, face)),
            Choice::Activate { source, ability, index } => match self.held_at(source, ability, index) {
                Some(held) => self.start(Activation::new(player, source, held, index)),
                None => Ok(()),
            },
            _ => Ok(()),
        }
    }

    /// A move was completed. If it was made with priority, the players have to pass afresh (117.4).
    pub(crate) fn note_action(&mut self, with_priority: bool) {
        if with_priority {
            self.state_mut().turn.passed = 0;
            self.control.taken_back.clear();
        }
    }
}
