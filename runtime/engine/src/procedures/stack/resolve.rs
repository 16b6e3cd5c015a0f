//! Resolves the top of the stack (608).

use std::sync::Arc;

use cardwright_ir::{AbilityKind, Circumstances, EventKind, Layout, Place, Types, Zone};
use serde::{Deserialize, Serialize};

use crate::pool::builtin::MUTATION;
use crate::procedures::asking::Question;
use crate::procedures::script::Script;
use crate::procedures::{Engine, Flow, Task};
use crate::queries::moves::Landing;
use crate::queries::targets::is_for_each_player;
use crate::state::env::{Binding, Env, Local};
use crate::state::event::Detail;
use crate::state::stack::{Parts, StackItem};
use crate::{Choice, Entity, Event, LogEntry, Player, Purpose};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Resolution {
    entity: Entity,
    env: Env,
    /// Those yet to be carried out, the next one last, with only their legal targets.
    parts: Parts,
    pub script: Option<Box<Script>>,
    /// What an Aura will enchant.
    host: Option<Entity>,
    /// What a mutating creature spell will merge with.
    pub merges_with: Option<Entity>,
    resolves: bool,
    is_over: bool,
    /// It resolved, and was still on the stack afterwards.
    is_put_away: bool,
}

impl Resolution {
    fn of_top(game: &mut Engine<'_>) -> Self {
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
            part.aims.retain(|aim| {
                let target = &targets[usize::from(aim.instance)];
                scope.can_target(entity, target, aim.entity).is_ok()
                    && (!is_for_each_player(target) || game.record(aim.entity).controller() == aim.holder)
            });
            for (instance, target) in (0..).zip(targets).filter(|(_, target)| target.likeness.is_some()) {
                let group: Vec<Entity> =
                    part.aims.iter().filter(|aim| aim.instance == instance).map(|aim| aim.entity).collect();
                if !game.are_alike(&group, target.likeness) {
                    part.aims.retain(|aim| aim.instance != instance);
                }
            }
        }
        // A creature card that was cast as an Aura resolves without its target (702.103e), as does a
        // mutating one (702.140b).
        let is_bestowed = game.pool.face(game.record(entity).base.face).types.contains(Types::CREATURE);
        let fizzles = has_targets && !is_bestowed && parts.iter().all(|part| part.aims.is_empty());
        // 603.4
        let lapses = game.record(entity).ability().map(|ability| game.pool.ability(ability)).is_some_and(|ability| {
            matches!(ability.kind, AbilityKind::Triggered { .. }) && !game.scope(&env).all_hold(&ability.conditions)
        });
        let resolves = !fizzles && !lapses;
        game.state_mut().log(|| match (fizzles, lapses) {
            (true, _) => LogEntry::NoTargets(entity),
            (_, true) => LogEntry::Lapses(entity),
            _ => LogEntry::Resolves(entity),
        });
        let enchants = parts.iter().find(|part| game.pool.info(part.ability).aura_target.is_some());
        let host = enchants.and_then(|part| part.aims.first()).map(|aim| aim.entity);
        let mutates = parts.iter().find(|part| part.ability == MUTATION);
        let merges_with = mutates.and_then(|part| part.aims.first()).map(|aim| aim.entity);
        parts.retain(|part| resolves && game.pool.body(part.ability).is_some());
        parts.reverse();
        Self { entity, env, parts, script: None, host, merges_with, resolves, is_over: false, is_put_away: false }
    }

    /// 702.140c
    fn merge(&self, game: &mut Engine<'_>, host: Entity) -> Flow<()> {
        let question = Question::new(game.record(self.entity).controller(), Purpose::Branch).about(self.entity);
        let places = (0..)
            .map(Choice::Mode)
            .zip(["over", "under"].map(|place| format!("{place} {}", game.name_for(Some(question.player), host))));
        let is_on_top = game.ask_labelled(question, places)? == Choice::Mode(0);
        game.mutate(self.entity, host, is_on_top);
        Ok(())
    }

    /// Lets a card that was exiled by resolving as an Adventure be played from there (715.3d).
    fn note_adventure(&self, game: &mut Engine<'_>) {
        let spell = game.record(self.entity);
        let (face, player) = (game.face_of(spell), spell.controller());
        if face.layout == Layout::Adventure
            && face.is_second
            && self.is_put_away
            && let Some(card) = spell.link.filter(|&it| game.record(it).is_in(Zone::Exile))
        {
            game.send_on_adventure(card, player);
        }
    }

    /// 608.2n, 608.3
    fn leave_stack(&self, game: &mut Engine<'_>) -> Flow<()> {
        let object = game.record(self.entity);
        let (is_permanent, controller) = (object.has_type(Types::PERMANENT), object.controller());
        if !object.exists() {
            return Ok(());
        } else if object.ability().is_some() {
            game.retire(self.entity, None);
            return Ok(());
        }
        let mut event = game.departure(EventKind::Move, self.entity, Zone::Graveyard);
        match game.face_of(object) {
            face if !face.is_second || !self.resolves => {}
            // 715.3d
            face if face.layout == Layout::Adventure => event.to = Some(Zone::Exile),
            // 720.3d
            face if face.layout == Layout::Omen => {
                (event.to, event.detail) = (Some(Zone::Library), Detail::Library(Place::Shuffled))
            }
            _ => {}
        }
        event.circumstances.set(Circumstances::RESOLVED, self.resolves);
        if self.resolves && is_permanent {
            game.make_room_on_battlefield(1)?;
            game.world.direct(&mut event, Landing { host: self.host, ..Landing::battlefield(controller) });
            if game.state.index.hooks.replaces.hears(EventKind::Damage) {
                game.follow_chosen_source(self.entity, event.result);
            }
        }
        game.happen_one(event)
    }
}

impl Task for Resolution {
    fn run(&mut self, game: &mut Engine<'_>) -> Flow<()> {
        while !self.is_over {
            if let Some(script) = &mut self.script {
                script.finish(game)?;
                std::mem::swap(&mut self.env, script.env_mut());
                self.script = None;
            }
            if let Some(part) = self.parts.pop() {
                part.bind(game.pool, &mut self.env);
                let env = std::mem::replace(&mut self.env, Env::new(self.entity, Player::A));
                let mut script = Script::of_mode(game.pool, part.ability, part.mode, env);
                if let Err(paused) = script.finish(game) {
                    self.script = Some(Box::new(script));
                    return Err(paused);
                }
                if !self.parts.is_empty() {
                    std::mem::swap(&mut self.env, script.env_mut());
                }
            } else if let Some(host) = self.merges_with {
                self.merge(game, host)?;
                self.is_over = true;
            } else {
                (self.is_over, self.is_put_away) = (true, self.resolves && game.record(self.entity).exists());

                self.leave_stack(game)?;
            }
        }
        self.note_adventure(game);
        if game.record(self.entity).exists() {
            // It could not enter the battlefield (608.3e), or its leaving was replaced by nothing.
            let graveyard = game.relocate(self.entity, Zone::Graveyard, Place::FromTop(0), false);
            let event = game.departure(EventKind::Move, self.entity, Zone::Graveyard);
            game.world.announce(&[Event { result: Some(graveyard), ..event }]);
        }
        Ok(())
    }
}

impl<'p> Engine<'p> {
    #[inline(never)]
    pub(crate) fn resolve_top(&mut self) -> Flow<()> {
        let resolution = Resolution::of_top(self);
        self.start(resolution)
    }

    /// A shield against a permanent spell works against the permanent that it becomes (609.7a).
    fn follow_chosen_source(&mut self, spell: Entity, permanent: Option<Entity>) {
        let pool = self.pool;
        for shield in &mut self.state_mut().floating {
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
