//! Settles a close choice by playing on to the end of the bot's next turn.
//!
//! By then lands, mana, upkeeps and delayed effects have shown their worth. That takes three times as long, and so it is
//! kept for the few lines that the present turn cannot tell apart.

use cardwright_engine::Purpose;
use cardwright_ir::Steps;
use smallvec::SmallVec;

use super::greedy::{Deal, Line};
use super::instinct::{Zeal, stop_after};
use super::judge::Judge;

/// Lets a deal go on to the end of its player's next turn. With more opponents than one, too much would come between.
pub(super) fn through_next_turn(deal: &mut Deal<'_>) -> bool {
    let (game, player) = (&mut deal.game, deal.player);
    let is_duel = game.opponents(player).count() == 1;
    if is_duel {
        let last_turn = game.turn() + if game.active_player() == player { 2 } else { 1 };
        stop_after(game, player, last_turn, [deal.zeal, Zeal::Passive]);
    }
    is_duel
}

/// Brings the best line to the front, given lines in the order of their gains.
pub(super) fn look_further(judge: &Judge, mut deal: Deal<'_>, lines: &mut [Line]) {
    let (game, weights) = (&deal.game, &judge.weights);
    let is_priority = game.decision().is_some_and(|it| it.purpose == Purpose::Priority);
    let is_building =
        game.active_player() == deal.player && game.stack().next().is_none() && Steps::MAIN.contains(game.step().set());
    // Lines that end alike are mostly the same moves in another order.
    let is_new = |&at: &usize| at == 0 || lines[at].gain != lines[at - 1].gain;
    let close = (0..lines.len()).take_while(|&at| lines[0].gain - lines[at].gain < weights.contention);
    let contenders: SmallVec<[usize; 4]> = close.filter(is_new).take(weights.contenders as usize).collect();
    if contenders.len() < 2
        || is_priority && !is_building
        || judge.attention.is_spent()
        || !through_next_turn(&mut deal)
    {
        return;
    }
    let later = |line: &Line| {
        let (instinct, mut game) = (deal.instinct(judge), deal.game.clone());
        instinct.apply(&mut game, line.choice);
        line.follow_ups.iter().for_each(|it| instinct.apply(&mut game, it.1));
        instinct.finish(&mut game)
    };
    let par = later(&lines[0]);
    let merit = |&at: &usize| {
        // The opponent was imagined to cast nothing, so a win or a loss is only a prospect.
        let edge =
            if at == 0 { 0 } else { later(&lines[at]) - par }.clamp(-weights.lethal_prospect, weights.lethal_prospect);
        std::cmp::Reverse(lines[at].gain + edge * weights.foresight / 100)
    };
    let best = contenders.into_iter().min_by_key(merit).unwrap_or(0);
    lines[..=best].rotate_right(1);
}
