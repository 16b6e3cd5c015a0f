//! Shares out counters among holders that are not targets.

use cardwright_ir::{EventKind, Symbol};

use super::Script;
use crate::procedures::{Engine, Flow};
use crate::state::ids::Set;
use crate::{Choice, Entity, Event, Fate, Player, Purpose, Quality};

impl Script {
    /// Has a player name a holder, and then a kind if none is given, for each counter that is added or removed.
    pub(crate) fn divide_counters(
        &mut self,
        game: &mut Engine<'_>,
        iteration: usize,
        (change, player): (EventKind, Player),
        holders: &[Entity],
        (kind, total): (Option<Symbol>, i32),
    ) -> Flow<()> {
        let tag = self.receivers.len() as u32 - 1;
        let is_of = |it: &Event, holder, kind| it.tag == tag && it.subject == Some(holder) && it.name() == Some(kind);
        loop {
            let left = total - self.gathered.iter().filter(|it| it.tag == tag).map(|it| it.amount).sum::<i32>();
            // Each holder and kind that can be named, and how many more times.
            let mut open: Vec<(Entity, Symbol, i32)> = Vec::new();
            for &holder in holders {
                if change == EventKind::AddCounters {
                    open.extend(kind.map(|kind| (holder, kind, left)));
                    continue;
                }
                for held in game.state.counters_on(holder).iter().filter(|it| kind.is_none_or(|kind| kind == it.kind)) {
                    let taken = self.gathered.iter().find(|it| is_of(it, holder, held.kind)).map_or(0, |it| it.amount);
                    open.extend((held.count > taken).then_some((holder, held.kind, held.count - taken)));
                }
            }
            let Some(&first) = open.first().filter(|_| left > 0) else { return Ok(()) };
            let is_forced = open.len() == 1 || open.iter().map(|it| i64::from(it.2)).sum::<i64>() <= left.into();
            let (holder, kind, amount) = if is_forced {
                (first.0, first.1, first.2.min(left))
            } else {
                if self.progress.picked.is_empty() {
                    let mut candidates: Set = open.iter().map(|it| it.0).collect();
                    candidates.dedup();
                    let question = self.question(iteration, player, Purpose::Choose(Fate::Other));
                    self.progress.picked.push(game.ask_entity(question, &candidates)?.unwrap_or(first.0));
                }
                let holder = self.progress.picked[0];
                let kinds = open.iter().filter(|it| it.0 == holder).map(|it| Choice::Quality(Quality::Name(it.1)));
                let answer = game.ask_among(self.question(iteration, player, Purpose::Quality), kinds)?;
                self.progress.picked.clear();
                let Choice::Quality(Quality::Name(kind)) = answer else { return Ok(()) };
                (holder, kind, 1)
            };
            match self.gathered.iter_mut().find(|it| is_of(it, holder, kind)) {
                Some(event) => event.amount += amount,
                None => self.propose(iteration, game.counters_event(change, holder, kind, amount).by(player)),
            }
        }
    }
}
