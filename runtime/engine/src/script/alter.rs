//! How a replacement changes its event.

use cardwright_ir::{Alteration, EventKind, newer_node};

use super::Script;
use crate::env::Binding;
use crate::events::{Detail, Event};
use crate::game::Flow;
use crate::{Game, LogEntry};

impl Script {
    pub(super) fn alter(&mut self, game: &mut Game<'_>, lane: usize, alterations: &[Alteration]) -> Flow<()> {
        while let Some(alteration) = alterations.get(self.progress.count) {
            let Some(mut event) = self.replacing.as_ref().map(|replacing| replacing.event) else { return Ok(()) };
            let mut is_cancelled = false;
            if *alteration == Alteration::Regenerate {
                is_cancelled = true;
                self.regenerate(game, &event)?;
            } else {
                self.alter_once(game, lane, alteration, &mut event)?;
            }
            if let Some(replacing) = &mut self.replacing {
                replacing.event = event;
                replacing.is_cancelled |= is_cancelled;
            }
            self.progress.count += 1;
            game.refresh();
        }
        if let Some(replacing) = &mut self.replacing {
            replacing.is_altered = true;
        }
        Ok(())
    }

    /// 701.19a
    fn regenerate(&mut self, game: &mut Game<'_>, destruction: &Event) -> Flow<()> {
        let Some(permanent) = destruction.subject.filter(|_| self.progress.phase == 0) else { return Ok(()) };
        self.progress.phase = 1;
        game.remove_damage(permanent);
        game.remove_from_combat(permanent);
        game.announce(&[game.event_of(EventKind::Regenerate, permanent)]);
        game.happen_one(game.event_of(EventKind::Tap, permanent))
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn alter_once(&mut self, game: &mut Game<'_>, lane: usize, alteration: &Alteration, event: &mut Event) -> Flow<()> {
        let mut scope = game.scope(&self.lanes[lane]);
        scope.affected = event.result.or(event.subject);
        match alteration {
            Alteration::Amount(amount) => resize(event, scope.amount(amount)),
            Alteration::Prevent { amount, prevented } => {
                let wanted = amount.as_ref().map_or(event.amount, |amount| scope.amount(amount).min(event.amount));
                let stopped = if game.can_prevent(event) { wanted } else { 0 };
                event.amount -= stopped;
                if stopped > 0 {
                    game.world.log(|| LogEntry::Event(Event { kind: EventKind::Prevent, ..event.sized(stopped) }));
                }
                if let Some(slot) = prevented {
                    self.bind(game, lane, slot, Binding::Number(stopped));
                }
            }
            Alteration::Recipient(recipient) => {
                let redirected = scope.found(recipient).first().map(|&recipient| event.to(recipient));
                *event = redirected.filter(|event| game.is_possible(event)).unwrap_or(*event);
            }
            Alteration::Actor(player) => event.actor = scope.player(player).or(event.actor),
            Alteration::Destination(destination) if event.kind.moves() => {
                game.direct(event, scope.landing(destination))
            }
            Alteration::Arrive(arrival) if event.is_entry() => game.direct(event, scope.arrival(arrival)),
            Alteration::Copy { of, except } => {
                if let Some((&original, entering)) = scope.read_all(of).first().zip(event.result) {
                    let form = game.copy_of(original, except.map(|face| game.pool.token(self.ability, face)));
                    game.world.object_mut(entering).base = form;
                    game.redress(entering);
                }
            }
            Alteration::Mana(output) => {
                if let (Detail::Mana(_, restriction), Some(player)) = (event.detail, event.actor) {
                    let mana = self.choose_mana(game, lane, player, output, event.amount)?;
                    event.detail = Detail::Mana(mana, restriction);
                    event.amount = mana.iter().map(|&amount| i32::from(amount)).sum();
                }
            }
            Alteration::Destination(_) | Alteration::Arrive(_) | Alteration::Regenerate => {}
            _ => newer_node(),
        }
        Ok(())
    }
}

/// Gives an event a new amount. Mana keeps its proportions, and the first type takes what is left over.
fn resize(event: &mut Event, amount: i32) {
    if let Detail::Mana(mana, _) = &mut event.detail {
        let (old, new) = (i64::from(event.amount.max(1)), i64::from(amount.min(u16::MAX.into())));
        let first = mana.iter().position(|&amount| amount > 0).unwrap_or(0);
        *mana = mana.map(|part| (i64::from(part) * new / old) as u16);
        mana[first] += (new - mana.iter().map(|&part| i64::from(part)).sum::<i64>()) as u16;
    }
    event.amount = amount;
}
