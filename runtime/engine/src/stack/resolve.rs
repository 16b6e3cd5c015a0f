//! Resolves the top of the stack (608).

use std::sync::Arc;

use cardwright_ir::{AbilityKind, Circumstances, Effect, EventKind, Types, Zone};
use serde::{Deserialize, Serialize};

use super::{Parts, StackItem};
use crate::env::{Binding, Env, Local};
use crate::events::{Events, Landing};
use crate::game::{Flow, Task};
use crate::script::Script;
use crate::{Entity, Game, LogEntry};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Resolution {
    entity: Entity,
    env: Env,
    /// Those yet to be carried out, the next one last, with only their legal targets.
    parts: Parts,
    script: Option<Box<Script>>,
    /// What an Aura will enchant.
    host: Option<Entity>,
    resolves: bool,
    is_over: bool,
}

impl Resolution {
    fn of_top(game: &mut Game<'_>) -> Self {
        let StackItem { entity, mut env, mut parts } = game.top().clone();
        env.cause = Some(entity);
        game.follow_fallen_aura(&mut env);
        let has_targets = parts.iter().any(|part| !part.aims.is_empty());
        for part in parts.iter_mut().filter(|part| !part.aims.is_empty()) {
            // 608.2b
            let targets = game.pool.targets(part.ability, part.mode);
            if targets.len() > 1 {
                part.bind(game.pool, &mut env);
            }
            let scope = game.scope(&env);
            part.aims.retain(|aim| scope.can_target(entity, &targets[usize::from(aim.instance)], aim.entity).is_ok());
            for (instance, target) in (0..).zip(targets).filter(|(_, target)| target.likeness.is_some()) {
                let group: Vec<Entity> =
                    part.aims.iter().filter(|aim| aim.instance == instance).map(|aim| aim.entity).collect();
                if !game.are_alike(&group, target.likeness) {
                    part.aims.retain(|aim| aim.instance != instance);
                }
            }
        }
        // A creature card that was cast as an Aura resolves without its target (702.103e).
        let is_bestowed = game.pool.face(game.record(entity).base.face).types.contains(Types::CREATURE);
        let fizzles = has_targets && !is_bestowed && parts.iter().all(|part| part.aims.is_empty());
        // 603.4
        let lapses = game.record(entity).ability().map(|ability| game.pool.ability(ability)).is_some_and(|ability| {
            matches!(ability.kind, AbilityKind::Triggered { .. }) && !game.scope(&env).all_hold(&ability.conditions)
        });
        let resolves = !fizzles && !lapses;
        game.world.log(|| match (fizzles, lapses) {
            (true, _) => LogEntry::NoTargets(entity),
            (_, true) => LogEntry::Lapses(entity),
            _ => LogEntry::Resolves(entity),
        });
        let enchants = parts.iter().find(|part| game.pool.info(part.ability).aura_target.is_some());
        let host = enchants.and_then(|part| part.aims.first()).map(|aim| aim.entity);
        parts.retain(|part| resolves && game.pool.body(part.ability).is_some());
        parts.reverse();
        Self { entity, env, parts, script: None, host, resolves, is_over: false }
    }

    /// One that has only to leave the stack.
    fn finished(entity: Entity) -> Self {
        let env = Env::new(entity, crate::Player::A);
        Self { entity, env, parts: Parts::new(), script: None, host: None, resolves: true, is_over: false }
    }

    /// 608.2n, 608.3
    fn leave_stack(&self, game: &mut Game<'_>) -> Flow<()> {
        let object = game.record(self.entity);
        let (is_permanent, controller) = (object.has_type(Types::PERMANENT), object.controller());
        if !object.exists() {
            return Ok(());
        } else if object.ability().is_some() {
            game.retire(self.entity, None);
            return Ok(());
        }
        let mut event = game.departure(EventKind::Move, self.entity, Zone::Graveyard);
        event.circumstances.set(Circumstances::RESOLVED, self.resolves);
        if self.resolves && is_permanent {
            game.make_room_on_battlefield(1)?;
            game.direct(&mut event, Landing { host: self.host, ..Landing::battlefield(controller) });
            if game.world.index.hooks.replaces.hears(EventKind::Damage) {
                game.follow_chosen_source(self.entity, event.result);
            }
        }
        game.happen_one(event)
    }
}

impl Task for Resolution {
    fn run(&mut self, game: &mut Game<'_>) -> Flow<()> {
        while !self.is_over {
            if let Some(script) = &mut self.script {
                script.finish(game)?;
                std::mem::swap(&mut self.env, script.env_mut());
                self.script = None;
            }
            if let Some(part) = self.parts.pop() {
                part.bind(game.pool, &mut self.env);
                let env = std::mem::replace(&mut self.env, Env::new(self.entity, crate::Player::A));
                self.script = Some(Box::new(Script::of_mode(part.ability, part.mode, env)));
            } else {
                self.is_over = true;
                self.leave_stack(game)?;
            }
        }
        if game.record(self.entity).exists() {
            // It could not enter the battlefield (608.3e), or its leaving was replaced by nothing.
            let graveyard = game.relocate(self.entity, Zone::Graveyard, cardwright_ir::Place::FromTop(0), false);
            let event = game.departure(EventKind::Move, self.entity, Zone::Graveyard);
            game.announce(&[crate::Event { result: Some(graveyard), ..event }]);
        }
        Ok(())
    }
}

impl Game<'_> {
    #[inline(never)]
    pub(crate) fn resolve_top(&mut self) -> Flow<()> {
        let entity = self.top().entity;
        let Some(events) = self.outright_events() else {
            let resolution = Resolution::of_top(self);
            return self.start(resolution);
        };
        self.world.log(|| LogEntry::Resolves(entity));
        if events.is_empty() {
            return self.start(Resolution::finished(entity));
        }
        let depth = self.control.frames.len();
        match self.happen(events) {
            Ok(()) => self.start(Resolution::finished(entity)),
            Err(paused) => {
                self.control.frames.insert(depth, Resolution::finished(entity).into());
                Err(paused)
            }
        }
    }

    /// All that the top of the stack does, where that is one step which needs no script and its targets are legal.
    fn outright_events(&mut self) -> Option<Events> {
        let (pool, item) = (self.pool, self.world.stack.last_mut()?);
        let part = match &item.parts[..] {
            [] if self.world.objects[item.entity.index()].ability().is_none() => return Some(Events::new()),
            [part] if pool.info(part.ability).is_outright && item.env.events.is_empty() => part,
            _ => return None,
        };
        let mode = &pool.body(part.ability)?.modes[0];
        let [Effect::Do { action, .. }] = &mode.steps[..] else { return None };
        part.bind(pool, &mut item.env);
        item.env.cause = Some(item.entity);
        let item = self.top();
        let scope = self.scope(&item.env);
        let is_legal = |aim: &super::Aim| {
            scope.can_target(item.entity, &mode.targets[usize::from(aim.instance)], aim.entity).is_ok()
        };
        let mut events = item.parts[0].aims.iter().all(is_legal).then(|| scope.plain_events(action))??;
        events.iter_mut().for_each(|event| event.cause = Some(item.entity));
        Some(events)
    }

    /// A shield against a permanent spell works against the permanent that it becomes (609.7a).
    fn follow_chosen_source(&mut self, spell: Entity, permanent: Option<Entity>) {
        let pool = self.pool;
        for shield in &mut self.world.tables_mut().floating {
            let holds_spell = |local: &Local| matches!(&local.value, Binding::Set(set) if set.contains(&spell));
            if pool.info(shield.ability).hooks.replaces.hears(EventKind::Damage)
                && shield.env.locals.iter().any(holds_spell)
            {
                Arc::make_mut(&mut shield.env).trail.extend(permanent);
            }
        }
    }

    /// An Aura's ability that triggered when its host left can find the Aura in the graveyard (400.7f).
    fn follow_fallen_aura(&self, env: &mut Env) {
        let source = self.record(env.this);
        if !source.exists()
            && source.host.is_some()
            && env.events.iter().any(|it| it.kind.moves() && it.subject == source.host)
        {
            env.trail.extend(source.link.filter(|&card| self.record(card).is_in(Zone::Graveyard)));
        }
    }
}
