//! When a move is worth a thought, and what it must gain to be made now and not later.

use cardwright_engine::{Choice, Decision, Game, Player};
use cardwright_ir::{AbilityKind, Keywords, Step, Timing, Types};
use smallvec::SmallVec;

use super::judge::Judge;
use super::puppet::is_puppet;
use super::reading::Role;

/// The moves that there could be a reason to make at this moment, rather than at a later one.
pub(super) fn timely_moves(judge: &Judge, game: &Game<'_>, decision: &Decision) -> SmallVec<[Choice; 8]> {
    let (player, pool) = (decision.acting_for, game.pool());
    let may_play_land = !is_puppet(game, decision);
    let has_land = may_play_land && decision.options.iter().any(|choice| matches!(choice, Choice::PlayLand { .. }));
    let is_timely = |choice: &Choice| match *choice {
        _ if game.is_repeat(*choice) => false,
        Choice::PlayLand { .. } => may_play_land,
        _ if has_land => false,
        Choice::Activate { ability, .. } if pool.is_mana_ability(ability) => false,
        // An ability with a condition may have no other moment.
        Choice::Activate { ability, .. }
            if !pool.ability(ability).conditions.is_empty() && game.stack().next().is_none() =>
        {
            true
        }
        _ => judge.role(game, *choice).is_some_and(|role| is_its_moment(judge, game, player, *choice, role)),
    };
    decision.options.iter().copied().filter(is_timely).collect()
}

fn is_its_moment(judge: &Judge, game: &Game<'_>, player: Player, choice: Choice, role: Role) -> bool {
    let (is_own_turn, is_activation) = (player == game.active_player(), matches!(choice, Choice::Activate { .. }));
    if let Some(top) = game.stack().next_back().map(|top| game.object(top)) {
        let may_do_harm = top.targets().next().is_some() || judge.card(game, top).role == Role::Removal;
        return top.controller() != player && (role == Role::Counter || may_do_harm && role != Role::Development);
    }
    match game.step() {
        Step::FirstMain | Step::SecondMain if !is_own_turn => false,
        Step::FirstMain => role != Role::Trick || !can_wait(game, choice),
        Step::SecondMain => !matches!(role, Role::Trick | Role::Preparation) || !can_wait(game, choice),
        // What taps a creature has to do so before it attacks.
        Step::BeginningOfCombat => !is_own_turn && is_activation && role == Role::Removal,
        Step::DeclareAttackers => !is_own_turn && role != Role::Trick,
        Step::DeclareBlockers => role != Role::Development,
        Step::End => !is_own_turn && role != Role::Trick,
        _ => false,
    }
}

/// Whether a move could as well be made at any later priority.
fn can_wait(game: &Game<'_>, choice: Choice) -> bool {
    match choice {
        Choice::Cast { card, .. } => {
            game.object(card).types().contains(Types::INSTANT) || game.object(card).keywords().contains(Keywords::FLASH)
        }
        Choice::Activate { ability, .. } => {
            let ability = game.pool().ability(ability);
            let AbilityKind::Activated(activated) = &ability.kind else { return false };
            ability.conditions.is_empty() && activated.timing == Timing::Instant && activated.cost.loyalty.is_none()
        }
        _ => false,
    }
}

/// Whether a spell could as well be cast in the only opponent's turn, with mana that would otherwise lie idle then.
pub(super) fn is_better_later(game: &Game<'_>, player: Player, choice: Choice) -> bool {
    let is_last_chance = game.step() == Step::SecondMain && game.active_player() == player;
    is_last_chance
        && game.opponents(player).count() == 1
        && game.stack().next().is_none()
        && matches!(choice, Choice::Cast { .. })
        && can_wait(game, choice)
}

/// What a move must gain to be worth making now.
pub(super) fn patience(judge: &Judge, game: &Game<'_>, player: Player, choice: Choice) -> i32 {
    match game.step() {
        _ if !can_wait(game, choice) => 0,
        _ if game.stack().next().is_some() => judge.weights.patience_in_combat,
        Step::End if player != game.active_player() => 0,
        Step::DeclareBlockers => judge.weights.patience_in_combat / 2,
        Step::BeginningOfCombat | Step::DeclareAttackers => judge.weights.patience_in_combat,
        _ => judge.weights.patience,
    }
}
