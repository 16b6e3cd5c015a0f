//! How a replacement changes its event.

use cardwright_ir::{Alteration, EventKind, newer_node};

use super::Script;
use crate::procedures::{Engine, Flow};
use crate::state::CAST_X;
use crate::state::env::Binding;
use crate::state::event::Detail;
use crate::state::object::Flags;
use crate::{Event, LogEntry};

impl Script {
    pub(crate) fn alter(&mut self, game: &mut Engine<'_>, iteration: usize, alterations: &[Alteration]) -> Flow<()> {
        while let Some(alteration) = alterations.get(self.progress.count) {
            let Some(mut event) = self.replacing.as_ref().map(|replacing| replacing.event) else { return Ok(()) };
            let mut is_cancelled = false;
            if *alteration == Alteration::Regenerate {
                is_cancelled = true;
                self.regenerate(game, &event)?;
            } else {
                self.alter_once(game, iteration, alteration, &mut event)?;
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
    fn regenerate(&mut self, game: &mut Engine<'_>, destruction: &Event) -> Flow<()> {
        let Some(permanent) = destruction.subject.filter(|_| self.progress.phase == 0) else { return Ok(()) };
        self.progress.phase = 1;
        game.remove_damage(permanent);
        game.remove_from_combat(permanent);
        game.world.announce(&[game.event_of(EventKind::Regenerate, permanent)]);
        game.happen_one(game.event_of(EventKind::Tap, permanent))
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn alter_once(
        &mut self,
        game: &mut Engine<'_>,
        iteration: usize,
        alteration: &Alteration,
        event: &mut Event,
    ) -> Flow<()> {
        let mut scope = game.scope(&self.iterations[iteration]);
        scope.affected = event.result.or(event.subject);
        match alteration {
            Alteration::Amount(_) | Alteration::Recipient(_) | Alteration::Actor(_) => {
                _ = scope.alter(alteration, event)
            }
            Alteration::Prevent { prevented, .. } => {
                let stopped = scope.alter(alteration, event);
                self.prevented += stopped;
                if stopped > 0 {
                    game.state_mut()
                        .log(|| LogEntry::Event(Event { kind: EventKind::Prevent, ..event.sized(stopped) }));
                }
                if let Some(slot) = prevented {
                    self.bind(game, iteration, slot, Binding::Number(stopped));
                }
            }

            Alteration::Destination(destination) if event.kind.moves() => {
                game.world.direct(event, scope.landing(destination))
            }
            Alteration::Arrive(arrival) if event.is_entry() => game.world.direct(event, scope.arrival(arrival)),
            Alteration::Copy { of, except } => {
                if let Some((&original, entering)) = scope.read_all(of).first().zip(event.result) {
                    let form = game.world.copy_of(original, except.map(|face| game.pool.token(self.ability, face)));
                    game.state_mut().object_mut(entering).base = form;
                    // The abilities of another card know nothing of this one's X (107.3m).
                    if Some(original) != event.subject
                        && original != entering
                        && game.state.recall_number(entering, CAST_X) != 0
                    {
                        game.world.remember(entering, CAST_X, Binding::Number(0));
                    }
                    game.redress(entering);
                }
            }
            Alteration::MoreTokens { face, count } => {
                let (form, amount) = (game.pool.token(self.ability, *face).into(), scope.amount(count));
                let subject = event.actor.map(|creator| game.model_token(form, Flags::empty(), creator));
                self.replacing.iter_mut().for_each(|it| it.additions.push(Event { subject, ..event.sized(amount) }));
            }
            Alteration::OtherTokens(token) => {
                let made = self.token_forms(game, iteration, token).first().copied();
                match made.zip(event.actor) {
                    Some(((form, sides), creator)) => event.subject = Some(game.model_token(form, sides, creator)),
                    None => event.amount = 0,
                }
            }
            Alteration::Mana(output) => {
                if let (Detail::Mana(_, restriction), Some(player)) = (event.detail, event.actor) {
                    let mana = self.choose_mana(game, iteration, player, output, event.amount)?;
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
