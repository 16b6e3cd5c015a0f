//! Resolves a spell or ability that has one mode and at most one target, with no script where one step needs none.

use cardwright_ir::{Action, Circumstances, Effect, EventKind, Types, Zone};

use super::Resolution;
use crate::game::Flow;
use crate::pool::Aiming;
use crate::script::Script;
use crate::{AbilityId, Entity, Event, Game, LogEntry};

impl Game<'_> {
    #[inline(never)]
    pub(crate) fn resolve_top(&mut self) -> Flow<()> {
        let (entity, depth) = (self.top().entity, self.control.frames.len());
        match self.resolve_outright(entity) {
            None => self.resolve_in_full(),
            Some(Ok(())) if self.leave_stack_unopposed(entity) => Ok(()),
            Some(flow) => self.finish_resolving(entity, flow, depth),
        }
    }

    #[inline(never)]
    fn finish_resolving(&mut self, entity: Entity, flow: Flow<()>, depth: usize) -> Flow<()> {
        if flow.is_ok() {
            return self.start(Resolution::finished(entity));
        }
        self.suspend(depth, Resolution::finished(entity).into());
        flow
    }

    /// Does all that the top of the stack does, if that is so simple and its target is still legal.
    #[inline]
    fn resolve_outright(&mut self, entity: Entity) -> Option<Flow<()>> {
        let (pool, world) = (self.pool, &mut self.world);
        let item = world.stack.last_mut().filter(|_| self.control.settings.take_shortcuts)?;
        let part = match &item.parts[..] {
            [] if world.objects[entity.index()].ability().is_none() => {
                world.log(|| LogEntry::Resolves(entity));
                return Some(Ok(()));
            }
            [part] => part,
            _ => return None,
        };
        let (ability, info) = (part.ability, pool.info(part.ability));
        if info.terms.aiming == Aiming::Involved || info.aura_target.is_some() {
            return None;
        }
        let aim = part.aims.first().map(|aim| aim.entity);
        part.bind(pool, &mut item.env);
        item.env.cause = Some(entity);
        let env = &self.top().env;
        let scope = self.scope(env);
        if let Some((target, sieve)) = info.sole_target() {
            let aim =
                aim.filter(|&aim| self.record(aim).exists() && scope.matches_within(sieve, &target.filter, aim))?;
            scope.can_reach(entity, aim).ok()?;
        }
        // An Aura's trigger may have to follow it to the graveyard, and any trigger may have lapsed.
        if !env.events.is_empty() && self.record(env.this).host.is_some()
            || info.has_conditions && !scope.all_hold(&pool.ability(ability).conditions)
        {
            return None;
        }
        let sole = match info.lone_step.as_deref() {
            Some(Effect::Do { action, .. }) => scope.sole_event(action),
            _ => None,
        };
        self.world.log(|| LogEntry::Resolves(entity));
        Some(match sole {
            Some(event) => self.happen_alone(Event { cause: Some(entity), ..event }),
            None => self.take_steps(ability, entity),
        })
    }

    #[inline(never)]
    fn take_steps(&mut self, ability: AbilityId, entity: Entity) -> Flow<()> {
        let (pool, env) = (self.pool, &self.top().env);
        match pool.info(ability).lone_step.as_deref() {
            Some(Effect::Establish { ability: established, duration, uses }) => {
                self.establish(ability, pool.sibling(ability, *established), env.clone(), duration, uses);
                self.refresh();
                Ok(())
            }
            Some(Effect::Do { action: Action::Regenerate(what), .. }) if let Some(it) = self.scope(env).sole(what) => {
                if let Some(permanent) = self.scope(env).find(it).filter(|&it| self.record(it).is_permanent()) {
                    self.give_regeneration_shield(permanent);
                }
                self.refresh();
                Ok(())
            }
            Some(Effect::Do { action: Action::Move { what, to }, .. })
                if to.zone() != Zone::Library
                    && let Some(it) = self.scope(env).sole(what) =>
            {
                let scope = self.scope(env);
                let Some(object) = scope.find(it).filter(|it| it.player().is_none()) else { return Ok(()) };
                let event = self.move_event(EventKind::Move, object, scope.affecting(object).landing(to));
                self.happen_one(Event { cause: Some(entity), ..event })
            }
            Some(Effect::Do { action, .. }) if let Some(mut events) = self.scope(env).simultaneous_events(action) => {
                events.iter_mut().for_each(|event| event.cause = Some(entity));
                self.happen(events)
            }
            _ => {
                let steps = pool.body(ability).and_then(|body| body.modes.first()).map_or(&[][..], |mode| &mode.steps);
                let taken = steps.iter().take_while(|step| self.take_step_unseen(step)).count();
                if taken < steps.len() {
                    self.start(Script::of_mode(ability, 0, self.top().env.clone()).after_steps(taken))?;
                    self.refresh();
                }
                Ok(())
            }
        }
    }

    /// Takes a step of the top of the stack, if it changes a life total and nothing could notice. Says whether it did.
    fn take_step_unseen(&mut self, step: &Effect) -> bool {
        let Effect::Do {
            action: action @ (Action::GainLife { .. } | Action::LoseLife { .. } | Action::Damage { .. }),
            affected: None,
            amount: None,
        } = step
        else {
            return false;
        };
        self.scope(&self.top().env).sole_event(action).is_some_and(|event| self.try_unseen(&event))
    }

    /// Takes what has resolved off the stack, if nothing bears on that (608.2n, 608.3). Says whether it did.
    pub(super) fn leave_stack_unopposed(&mut self, entity: Entity) -> bool {
        let object = self.record(entity);
        let leaving = self.event(EventKind::Move).of(entity).under(Circumstances::RESOLVED);
        if !object.exists() {
            return true;
        } else if object.ability().is_some() {
            self.retire_from(Zone::Stack, entity, None);
            return true;
        } else if !object.has_type(Types::PERMANENT) {
            return self.try_unopposed(leaving.by(object.owner).going(Zone::Stack, Zone::Graveyard));
        }
        !self.world.index.hooks.replaces.hears(EventKind::Damage)
            && self.try_unopposed(leaving.by(object.controller()).going(Zone::Stack, Zone::Battlefield))
    }
}
