//! Which decisions are worth a person's time.

use cardwright_engine::{Choice, Decision, Entity, Fighters, Game, Player, Purpose};
use cardwright_ir::Step;
use serde::{Deserialize, Serialize};

/// When the game waits for the person. It always waits for a choice that is theirs to make.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Preferences {
    /// The steps of their own turn in which to stop, if they have something to play.
    pub own_stops: Vec<Step>,
    /// Likewise for another player's turn.
    pub opponent_stops: Vec<Step>,
    /// With several opponents, keep those stops for all of them. Otherwise a stop in combat waits only if the person is
    /// attacked, and one in the end step only if their turn is next.
    pub stop_for_everyone: bool,
    /// Stop at every priority, even over their own spells.
    pub full_control: bool,
    /// Ask how to pay mana wherever there are different ways, and not only where all of them do harm.
    pub choose_payments: bool,
    /// Among other people, too, stop only with something to play. Otherwise a stop also waits if they could think that
    /// there is something, so that waiting tells them nothing.
    pub pass_unless_able: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            own_stops: vec![Step::FirstMain, Step::DeclareBlockers, Step::SecondMain],
            opponent_stops: vec![Step::DeclareAttackers, Step::DeclareBlockers, Step::End],
            stop_for_everyone: false,
            full_control: false,
            choose_payments: false,
            pass_unless_able: false,
        }
    }
}

/// How much the person has asked to pass.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Haste {
    /// The rest of this turn, but for the others' spells.
    EndingTurn,
    /// The others' turns, but for what is aimed at the person.
    Skipping,
}

impl Preferences {
    /// The answer to give for the person, unless they should be asked. They have company if other people play.
    pub(super) fn automatic_answer(&self, game: &Game<'_>, haste: Option<Haste>, has_company: bool) -> Option<Choice> {
        let (decision, is_ending_turn) = (game.decision()?, haste == Some(Haste::EndingTurn));
        match decision.purpose {
            Purpose::Priority => (!self.stops(game, decision, haste, has_company)).then_some(Choice::Pass),
            Purpose::StepBegins { .. } | Purpose::StepEnded(_) => Some(Choice::Pass),
            Purpose::Payment if !self.choose_payments => Some(Choice::Payment(0)),
            Purpose::Attack if is_ending_turn => decision.options.contains(&Choice::No).then_some(Choice::No),
            Purpose::OrderTriggers if !self.full_control && are_one_ability(&decision.options) => {
                decision.options.first().copied()
            }
            _ => None,
        }
    }

    /// A player whom the person controls gets the stops that the person would in their place.
    fn stops(&self, game: &Game<'_>, decision: &Decision, haste: Option<Haste>, has_company: bool) -> bool {
        if self.full_control && haste.is_none() {
            return true;
        }
        let player = decision.acting_for;
        let has_play = decision.options.iter().any(|&option| option != Choice::Pass && !is_mana_ability(game, option))
            || has_company && !self.pass_unless_able && might_have_play(game, decision);
        if let Some(top) = game.stack().next_back().map(|top| game.object(top)) {
            let is_theirs = |it: Entity| it.player().unwrap_or_else(|| game.object(it).controller()) == player;
            let matters = match haste {
                None => true,
                Some(Haste::EndingTurn) => top.as_ability().is_none(),
                Some(Haste::Skipping) => top.targets().any(is_theirs),
            };
            return has_play && top.controller() != player && matters;
        }
        let has_mana = game.mana_pool(player).iter().any(|&(_, amount)| amount > 0);
        // A turn with nothing to play still waits once, so that it does not go by unseen.
        let opens_turn = game.active_player() == player && game.step() == Step::FirstMain;
        match haste {
            None => has_mana || self.is_stop(game, player) && (has_play || opens_turn),
            Some(Haste::EndingTurn) => false,
            Some(Haste::Skipping) => has_play && is_attacked(game, player) && self.is_stop(game, player),
        }
    }

    fn is_stop(&self, game: &Game<'_>, player: Player) -> bool {
        let (step, active) = (game.step(), game.active_player());
        if step == Step::DeclareAttackers && game.combat(Fighters::Attackers).next().is_none() {
            return false;
        } else if active == player {
            return self.own_stops.contains(&step);
        }
        let is_concerned = match step {
            _ if self.stop_for_everyone || game.opponents(player).count() == 1 => true,
            Step::End => game.opponents(active).next() == Some(player),
            _ => !(Step::DeclareAttackers..=Step::EndOfCombat).contains(&step) || is_attacked(game, player),
        };
        is_concerned && self.opponent_stops.contains(&step)
    }
}

/// Whether the others, who see only the backs of a player's cards, could think that one of them can be played.
fn might_have_play(game: &Game<'_>, decision: &Decision) -> bool {
    let player = decision.acting_for;
    let is_own_main_phase = game.active_player() == player
        && matches!(game.step(), Step::FirstMain | Step::SecondMain)
        && game.stack().next().is_none();
    let has_mana = game.mana_pool(player).iter().any(|&(_, amount)| amount > 0)
        || decision.options.iter().any(|&option| is_mana_ability(game, option));
    let is_disguised = |&it: &Entity| game.object(it).controller() == player && game.object(it).is_face_down();
    let has_hidden = !game.hand(player).is_empty() || game.battlefield().iter().chain(game.exile()).any(is_disguised);
    has_hidden && (has_mana || is_own_main_phase)
}

fn is_attacked(game: &Game<'_>, player: Player) -> bool {
    game.combat(Fighters::Attackers).any(|(attacker, _)| game.defending_player(attacker) == Some(player))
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
