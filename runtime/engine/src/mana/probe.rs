//! Finds what a mana ability would add by trying it on a copy of the game, where reading it is not enough.

use cardwright_ir::{AbilityKind, Circumstances, EventKind, ManaType, Pip, Trigger, newer_node};
use smallvec::SmallVec;

use super::supply::{MAX_UNITS, Purchase, Yield};
use super::{Mana, first_type};
use crate::casting::Activation;
use crate::layers::Active;
use crate::masks::Rules;
use crate::object::Held;
use crate::query::Moment;
use crate::storage::Overwrite;
use crate::{Choice, Entity, Game, Player, Purpose, Settings};

/// How many positions are tried for one ability.
const MAX_POSITIONS: usize = 96;

impl Game<'_> {
    /// Whether a trigger or a replacement would change the mana that comes of using this source.
    pub(super) fn is_mana_altered(&self, player: Player, source: Entity, taps: bool) -> bool {
        let hooks = &self.world.index.hooks;
        if !self.has_rule(Rules::MANA_TRIGGER) && !(hooks.replaces | hooks.forbids).hears(EventKind::Mana) {
            return false;
        }
        let mut event = self.event(EventKind::Mana).by(player).of(source);
        event.circumstances.set(Circumstances::TAPPED_FOR_MANA, taps);
        let answers = |active: &Active| {
            let patterns = match &self.pool.ability(active.held.ability).kind {
                AbilityKind::Replacement { patterns, .. } => patterns,
                AbilityKind::Triggered { trigger, .. } if self.pool.is_mana_ability(active.held.ability) => {
                    match trigger.core() {
                        Trigger::Each(patterns) | Trigger::Any(patterns) => patterns,
                        _ => return false,
                    }
                }
                _ => return false,
            };
            patterns.iter().any(|pattern| self.active_scope(active).matches_event(pattern, &event, Moment::After))
        };
        self.permits(&event, None).is_err() || self.world.index.active.iter().any(answers)
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    pub(super) fn probe(
        &self,
        (player, source, held): (Player, Entity, &Held),
        blank: Yield,
        purchase: Option<Purchase<'_>>,
        is_particular: &mut bool,
        yields: &mut SmallVec<[Yield; 1]>,
    ) {
        let mut trial = Game::blank_table(self.pool, self.world.tables.clone(), Settings::default());
        trial.world.overwrite(&self.world);
        trial.control.is_probing = true;
        trial.world.log = None;
        // The pool holds exactly the ability's cost, so that what is left in it afterwards is what was added.
        let pips = blank.input.pips.iter().map(|pip| match *pip {
            Pip::Mana(types) | Pip::OrTwo(types) | Pip::OrLife(types) => (first_type(types), 1),
            Pip::Snow => (ManaType::Colorless, 1),
            _ => newer_node(),
        });
        let input = pips.chain([(ManaType::Colorless, blank.input.generic)]).filter(|&(_, amount)| amount > 0);
        trial.world.seat_mut(player).mana =
            input.map(|(kind, amount)| Mana { kind, amount, source, is_snow: true, restriction: None }).collect();
        trial.control.frames.push(Activation::for_payment(player, source, *held, Vec::new()).into());

        let mut open = vec![(trial, Vec::new())];
        for _ in 0..MAX_POSITIONS {
            let Some((mut trial, steering)) = open.pop() else { break };
            while trial.is_running() && trial.run_frame() {}
            if trial.control.is_asking {
                open.extend(trial.follow_ups(player, &steering));
            } else if trial.control.taken_back.is_empty() {
                let mut found = Yield { steering, ..blank.clone() };
                for mana in &trial.world.seat(player).mana {
                    *is_particular |= mana.restriction.is_some();
                    if self.may_spend(mana.restriction, source, player, purchase) {
                        found.is_final |= mana.restriction.is_some();
                        found.units.extend(std::iter::repeat_n(mana.kind.set(), MAX_UNITS.min(mana.amount as usize)));
                    }
                }
                found.units.sort_unstable();
                let is_known = yields.iter().any(|known| known.units == found.units && known.method == found.method);
                if !found.units.is_empty() && !is_known {
                    yields.push(found);
                }
            }
        }
    }

    /// The games that follow from each answer worth trying, the first answer last. Which objects pay a cost is left to
    /// the player.
    fn follow_ups(&self, player: Player, steering: &[Choice]) -> Vec<(Self, Vec<Choice>)> {
        let decision = &self.control.decision;
        let is_steered =
            decision.player == player && !matches!(decision.purpose, Purpose::Choose(_) | Purpose::Search(_));
        let options =
            if is_steered { &decision.options[..decision.options.len().min(24)] } else { &decision.options[..1] };
        let follow = |&choice: &Choice| {
            let mut next = self.clone();
            (next.control.answer, next.control.is_asking) = (Some(choice), false);
            (next, steering.iter().copied().chain(is_steered.then_some(choice)).collect())
        };
        options.iter().rev().map(follow).collect()
    }
}
