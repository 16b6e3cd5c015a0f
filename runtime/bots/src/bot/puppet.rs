//! Deciding for a player whom the bot controls (723), which it does against their interest.

use cardwright_engine::{Choice, Decision, Game, Pair, Player};

use super::attack::{can_attack, ready_among};
use super::combat::{Field, creatures, untapped};
use super::judge::Judge;

/// Whether the decision is made for a controlled player, as against one's own or one for a player who has left.
pub(super) fn is_puppet(game: &Game<'_>, decision: &Decision) -> bool {
    decision.player != decision.acting_for && !game.has_lost(decision.acting_for)
}

/// The options that do not lose the decider the game. Those that lose it for a controlled player are welcome.
pub(super) fn acceptable<'d>(game: &Game<'_>, decision: &'d Decision) -> &'d [Choice] {
    if is_puppet(game, decision) { &decision.options } else { decision.safe_options() }
}

/// Sends the active player's creatures into the controller's blockers where those gain by it, and the rest at the
/// weakest third player, if there is one.
pub(super) fn plan_attack(judge: &Judge, game: &Game<'_>, controller: Player) -> Vec<Pair> {
    let guards = untapped(game, &creatures(judge, game, controller));
    let field =
        Field::new(judge, game, ready_among(game, &creatures(judge, game, game.active_player())), guards, controller);
    let mut busy = vec![false; field.blockers.len()];
    let mut pairs = Vec::new();
    for (position, attacker) in field.attackers.iter().enumerate() {
        let trap = field.best_gang(position, &busy, |clash| clash.defender_gain);
        let defender = match trap.filter(|(_, clash)| clash.defender_gain > 0 && can_attack(game, attacker, controller))
        {
            Some((gang, _)) => {
                gang.iter().for_each(|&blocker| busy[blocker] = true);
                Some(controller)
            }
            None => game
                .opponents(game.active_player())
                .filter(|&it| it != controller && can_attack(game, attacker, it))
                .min_by_key(|&it| game.life(it)),
        };
        pairs.extend(defender.map(|it| (attacker.entity, it.entity())));
    }
    pairs
}
