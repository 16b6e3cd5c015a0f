//! What one player's creatures threaten to do to another, at a glance: by sizes and keywords alone.

use cardwright_ir::Keywords;
use smallvec::{SmallVec, smallvec};

use super::combat::Fighter;
use super::judge::Judge;

/// How many blockers each attacker is tried against, which keeps this linear in the size of a crowd.
const MAX_GUARDS: usize = 16;

/// What a defender stands to lose to the better of two attacks: with all, or with those that no block deters. The
/// attackers come strongest first.
pub(super) fn pressure(judge: &Judge, attackers: &[&Fighter], blockers: &[&Fighter], life: i32) -> i32 {
    let mut busy: SmallVec<[bool; MAX_GUARDS]> = smallvec![false; blockers.len()];
    let mut unblocked = SmallVec::<[&Fighter; MAX_GUARDS]>::new();
    let (mut safe_damage, mut damage, mut defender_gain) = (0, 0, 0);
    for &attacker in attackers {
        let guards = blockers.iter().enumerate().take(MAX_GUARDS).filter(|(_, it)| it.seems_able_to_block(attacker));
        let is_blockable = !attacker.has(Keywords::MENACE) || guards.clone().nth(1).is_some();
        let (mut best, mut is_deterred) = (None::<(usize, i32, i32)>, false);
        for (position, &blocker) in guards.filter(|_| is_blockable) {
            let clash = attacker.duel(blocker);
            is_deterred |= clash.defender_gain >= 0;
            if clash.defender_gain >= 0 && !busy[position] && best.is_none_or(|it| clash.defender_gain >= it.1) {
                best = Some((position, clash.defender_gain, clash.damage));
            }
        }
        let harm = attacker.unblocked().damage;
        safe_damage += if is_deterred { 0 } else { harm };
        match best {
            Some((position, gain, through)) => {
                (busy[position], defender_gain, damage) = (true, defender_gain + gain, damage + through);
            }
            None => {
                damage += harm;
                unblocked.extend(is_blockable.then_some(attacker));
            }
        }
    }
    for attacker in unblocked {
        let mut free = (0..blockers.len()).rev().filter(|&it| !busy[it]).take(MAX_GUARDS);
        if let Some(chump) = free.find(|&it| damage >= life && blockers[it].seems_able_to_block(attacker)) {
            let clash = attacker.duel(blockers[chump]);
            damage -= attacker.unblocked().damage - clash.damage;
            (busy[chump], defender_gain) = (true, defender_gain + clash.defender_gain);
        }
    }
    if damage >= life {
        return judge.weights.lethal_prospect;
    }
    let loss = |damage: i32| judge.life(life) - judge.life(life - damage);
    (loss(damage) - defender_gain).max(loss(safe_damage.min(damage)))
}
