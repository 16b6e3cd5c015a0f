//! The actions that make tokens and copies.

use cardwright_ir::{Arrival, EventKind, Selector, Token, TokenIndex, Value, Zone, newer_node};

use super::Script;
use crate::procedures::stack::retargeting::Retargeting;
use crate::procedures::{Engine, Flow};
use crate::state::event::Events;
use crate::state::masks::Concerns;
use crate::state::object::{Flags, Form};
use crate::{Entity, Event, Player};

impl Script {
    pub(crate) fn create(
        &mut self,
        game: &mut Engine<'_>,
        iteration: usize,
        (players, count): (&Selector, &Value),
        token: &Token,
        arrival: &Arrival,
    ) -> Flow<()> {
        let forms = self.token_forms(game, iteration, token);
        let env = &self.iterations[iteration];
        if self.progress.phase == 1 {
            self.progress.phase = 2;
            let scope = game.scope(env);
            let create = |player: Player| {
                let amount = scope.affecting(player.entity()).amount(count);
                Event { cause: env.cause, ..game.event(EventKind::Create).by(player).sized(amount) }
            };
            let mut events: Events = scope.players(players).filter(|_| !forms.is_empty()).map(create).collect();
            if let ([(form, sides)], true) = (&forms[..], game.state.concerns.contains(Concerns::TOKEN_KINDS)) {
                events
                    .iter_mut()
                    .for_each(|event| event.subject = event.actor.map(|it| game.model_token(*form, *sides, it)));
            }
            game.happen_after(events, &env.applied)?;
        }
        let landing = game.scope(env).arrival(arrival);
        for created in std::mem::take(&mut game.control.happened) {
            let Some(creator) = created.actor else { continue };
            let model = created
                .subject
                .map(|it| [(game.record(it).base, game.record(it).flags & (Flags::DOUBLE_FACED | Flags::TURNED))]);
            let forms = model.as_ref().map_or(&forms[..], |only| only);
            game.make_room_on_battlefield((created.amount as usize).saturating_mul(forms.len()))?;
            for &(form, sides) in forms {
                for _ in 0..created.amount {
                    let mut landing = landing.clone();
                    landing.flags |= sides;
                    let event = game.token_event(form, creator, landing);
                    self.propose(iteration, event);
                }
            }
        }
        Ok(())
    }

    /// What each token is made as, and which side it has up.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(super) fn token_forms(&self, game: &mut Engine<'_>, iteration: usize, token: &Token) -> Vec<(Form, Flags)> {
        let env = &self.iterations[iteration];
        let face = |index| game.pool.token(self.ability, index);
        match token {
            Token::Printed(index) => {
                let has_back = game.pool.face(face(*index)).back.is_some();
                vec![(face(*index).into(), if has_back { Flags::DOUBLE_FACED } else { Flags::empty() })]
            }
            Token::Sized { face: index, power, toughness } => {
                let (face, size) = (face(*index), (game.scope(env).value(power), game.scope(env).value(toughness)));
                vec![(game.edited(face.into(), |details| details.size = Some(size)), Flags::empty())]
            }
            Token::Copy { of, except } => {
                let except = except.map(face);
                let originals = game.scope(env).read_all(of);
                let copy = |original| {
                    let form = game.copy_of(original, except);
                    // A copy of a double-faced object has both faces, and the same one up (707.8a).
                    let mut sides = Flags::empty();
                    if game.has_two_sides(game.record(original)) {
                        sides = Flags::DOUBLE_FACED;
                        sides.set(Flags::TURNED, game.pool.face_info(form.face).is_second);
                    }
                    (form, sides)
                };
                originals.into_iter().filter(|it| it.player().is_none()).map(copy).collect()
            }
            _ => newer_node(),
        }
    }

    pub(crate) fn copy(
        &mut self,
        game: &mut Engine<'_>,
        iteration: usize,
        (player, what): (&Selector, &Selector),
        (count, except): (&Value, Option<TokenIndex>),
        (new_targets, aimed_at): (bool, Option<&Selector>),
    ) -> Flow<()> {
        let scope = game.scope(&self.iterations[iteration]);
        let Some(copier) = scope.actor(player) else { return Ok(()) };
        if self.progress.phase == 1 {
            self.progress.phase = 2;
            let (originals, count) = (scope.read_all(what), scope.count(count));
            let mut models = Vec::new();
            for original in originals {
                match aimed_at {
                    Some(things) => {
                        models.extend(scope.other_targets(original, things).into_iter().map(|it| (original, Some(it))))
                    }
                    None => models.push((original, None)),
                }
            }
            game.make_room_on_stack(count.saturating_mul(models.len()))?;
            let except = except.map(|face| game.pool.token(self.ability, face));
            for (original, target) in models.into_iter().flat_map(|it| std::iter::repeat_n(it, count)) {
                let Some(copy) = game.copy_object(original, copier, except) else { continue };
                if let Some(target) = target {
                    game.top_mut().parts.iter_mut().flat_map(|part| &mut part.aims).for_each(|aim| aim.entity = target);
                }
                self.progress.results.push(copy);
            }
        }
        if new_targets {
            self.retarget(game, iteration, player, Retargeting::of_copy)?;
        }
        let copies = std::mem::take(&mut self.progress.results);
        copies.iter().for_each(|&copy| game.announce_targets(copy));
        if game.is_heard(EventKind::Copy) {
            let stacked = copies.iter().filter(|&&copy| game.record(copy).is_in(Zone::Stack));
            let events: Vec<Event> = stacked.map(|&copy| game.event(EventKind::Copy).by(copier).of(copy)).collect();
            game.world.announce(&events);
        }
        self.report(game, copies);
        Ok(())
    }

    /// Lets a player change the targets of each of `progress.results`.
    pub(crate) fn retarget(
        &mut self,
        game: &mut Engine<'_>,
        iteration: usize,
        player: &Selector,
        task: impl Fn(Entity, Player) -> Retargeting,
    ) -> Flow<()> {
        let Some(player) = game.scope(&self.iterations[iteration]).player(player) else { return Ok(()) };
        while let Some(&item) = self.progress.results.get(self.progress.count) {
            self.progress.count += 1;
            game.start(task(item, player))?;
        }
        Ok(())
    }
}
