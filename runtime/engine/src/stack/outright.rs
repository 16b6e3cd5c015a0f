//! Resolves a spell or ability without a script, where it has at most one step and that needs no decision.

use cardwright_ir::{Circumstances, Effect, EventKind, Types, Zone};

use super::Resolution;
use crate::game::Flow;
use crate::{Entity, Game, LogEntry};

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
        let step = info.lone_step.as_deref()?;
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
        // An Aura's trigger may have to follow it to the graveyard.
        if !env.events.is_empty() && self.record(env.this).host.is_some() {
            return None;
        }
        if let Effect::Establish { ability: established, duration, uses } = step {
            let env = env.clone();
            self.world.log(|| LogEntry::Resolves(entity));
            self.establish(ability, pool.sibling(ability, *established), env, duration, uses);
            self.refresh();
            return Some(Ok(()));
        }
        let Effect::Do { action, .. } = step else { return None };
        let mut events = scope.simultaneous_events(action)?;
        events.iter_mut().for_each(|event| event.cause = Some(entity));
        self.world.log(|| LogEntry::Resolves(entity));
        Some(self.happen(events))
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
