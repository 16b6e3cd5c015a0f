//! Lowers the `during`, `before` and `after` of `Only:` lines.

use cardwright_ir::*;
use cardwright_typed::{Checked, Timing};

use crate::algebra::*;
use crate::state::Lowerer;
use crate::terms::Time;

impl<'a> Lowerer<'a> {
    pub(super) fn times_allowed(&mut self, timings: &'a [Timing]) -> Checked<Vec<Condition>> {
        let mut times = Vec::new();
        for timing in timings {
            let (Timing::During { time } | Timing::Before { time } | Timing::After { time }) = timing;
            times.push((timing, self.recurring_time(time)?));
        }
        let is_of_combat = |time: &Time| Steps::COMBAT.contains(time.steps);
        // A point of combat is that of the turn's first one, unless the limit also says `during combat` (506.7c, 506.7d).
        let in_any_combat =
            times.iter().any(|(timing, it)| matches!(timing, Timing::During { .. }) && is_of_combat(it));
        let condition = |(timing, time): (&Timing, Time)| {
            let is_of_first = is_of_combat(&time) && !in_any_combat;
            let earlier = Steps::from_bits_truncate(time.first().set().bits() - 1);
            let later = Steps::from_bits_truncate(!(time.last().set().bits() * 2 - 1));
            let within = |steps| Time { steps, player: time.player.clone(), ..time }.condition();
            match timing {
                Timing::Before { .. } if is_of_first => both(vec![within(earlier), negated(first_combat_is_over())]),
                Timing::After { .. } if is_of_first => {
                    either(vec![within(later), both(vec![within(Steps::all()), first_combat_is_over()])])
                }
                Timing::Before { .. } => within(earlier),
                Timing::After { .. } => within(later),
                Timing::During { .. } => within(time.steps),
            }
        };
        Ok(times.into_iter().map(condition).collect())
    }
}

fn first_combat_is_over() -> Condition {
    let pattern = Box::new(EventPattern::new(EventKind::BeginStep).during(Steps::BEGINNING_OF_COMBAT));
    let begun = Value::History { pattern, window: Window::ThisTurn, amounts: false };
    Condition::Compare(begun, Comparison::Greater, truth(Condition::During(Steps::COMBAT)))
}
