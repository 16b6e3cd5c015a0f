//! Which decisions are worth a person's time.

use cardwright_engine::{Choice, Fighters, Game, Purpose};
use cardwright_ir::Step;
use serde::{Deserialize, Serialize};

use super::PERSON;

/// When the game waits for the person. It always waits for a choice that is theirs to make.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Preferences {
    /// The steps of their own turn in which to stop, if they have something to play.
    pub own_stops: Vec<Step>,
    /// Likewise for the bot's turn.
    pub opponent_stops: Vec<Step>,
    /// Stop at every priority, even over their own spells.
    pub full_control: bool,
    /// Ask how to pay mana wherever there are different ways, and not only where all of them do harm.
    pub choose_payments: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            own_stops: vec![Step::FirstMain, Step::DeclareBlockers, Step::SecondMain],
            opponent_stops: vec![Step::DeclareAttackers, Step::DeclareBlockers, Step::End],
            full_control: false,
            choose_payments: false,
        }
    }
}

impl Preferences {
    /// The answer to give for the person, unless they should be asked.
    pub(super) fn automatic_answer(&self, game: &Game<'_>, is_ending_turn: bool) -> Option<Choice> {
        let decision = game.decision()?;
        match decision.purpose {
            Purpose::Priority => (!self.stops(game, is_ending_turn)).then_some(Choice::Pass),
            Purpose::StepBegins { .. } | Purpose::StepEnded(_) => Some(Choice::Pass),
            Purpose::Payment if !self.choose_payments => Some(Choice::Payment(0)),
            Purpose::Attack if is_ending_turn => decision.options.contains(&Choice::No).then_some(Choice::No),
            Purpose::OrderTriggers if !self.full_control && are_one_ability(&decision.options) => {
                decision.options.first().copied()
            }
            _ => None,
        }
    }

    fn stops(&self, game: &Game<'_>, is_ending_turn: bool) -> bool {
        if self.full_control && !is_ending_turn {
            return true;
        }
        let mut options = game.decision().into_iter().flat_map(|decision| &decision.options);
        let has_play = options.any(|&option| option != Choice::Pass && !is_mana_ability(game, option));
        if let Some(top) = game.stack().next_back().map(|top| game.object(top)) {
            return has_play && top.controller() != PERSON && !(is_ending_turn && top.as_ability().is_some());
        }
        let (step, is_own_turn) = (game.step(), game.active_player() == PERSON);
        let has_mana = game.mana_pool(PERSON).iter().any(|&(_, amount)| amount > 0);
        let is_stop = if is_own_turn { &self.own_stops } else { &self.opponent_stops }.contains(&step);
        let is_idle_combat = step == Step::DeclareAttackers && game.combat(Fighters::Attackers).next().is_none();
        // A turn with nothing to play still waits once, so that it does not go by unseen.
        let opens_turn = is_own_turn && step == Step::FirstMain;
        !is_ending_turn && (has_mana || is_stop && !is_idle_combat && (has_play || opens_turn))
    }
}

pub(super) fn is_mana_ability(game: &Game<'_>, choice: Choice) -> bool {
    matches!(choice, Choice::Activate { ability, .. } if game.pool().is_mana_ability(ability))
}

/// Whether all the triggers are the same ability of the same card.
fn are_one_ability(options: &[Choice]) -> bool {
    options.windows(2).all(|pair| {
        matches!(pair, [Choice::Ability { ability: one, .. }, Choice::Ability { ability: other, .. }] if one == other)
    })
}
