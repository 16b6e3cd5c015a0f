//! Effects that a resolving spell or ability leaves behind (611.2, 603.7).

use std::sync::Arc;

use cardwright_ir::{
    AbilityKind, Change, Condition, Duration, Effect, Relation, Selector, Static, Step, Trigger, Uses, newer_node,
    walk::Node,
};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::change::Fixed;
use super::{Active, Index};
use crate::env::Env;
use crate::events::Waiting;
use crate::ids::Timestamp;
use crate::masks::{Layers, Touch};
use crate::object::Flags;
use crate::pool::REGENERATION;
use crate::{AbilityId, Entity, Game, Player, Pool};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Ending {
    Never,
    EndOfTurn,
    EndOfCombat,
    Until(Step, Option<Player>),
    /// It becomes `After` when that step begins.
    Through {
        step: Step,
        player: Option<Player>,
        made_in_turn: u32,
    },
    After(Step),
    /// While the `nth` condition of that kind in this ability holds.
    While {
        maker: AbilityId,
        nth: u16,
    },
    /// Like `Through`, for the untap step of whoever controls this permanent by then.
    ThroughUntapOf(Entity),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Remaining {
    Unlimited,
    Once,
    Amount(i32),
}

/// One object that a floating effect changes, with the numbers fixed for it (611.2c).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lock {
    pub statement: usize,
    pub entity: Entity,
    /// One for each change of the statement.
    pub fixed: SmallVec<[Fixed; 2]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Floating {
    pub id: Timestamp,
    pub ability: AbilityId,
    pub env: Arc<Env>,
    pub ending: Ending,
    pub remaining: Remaining,
    pub locks: Vec<Lock>,
}

impl Floating {
    pub(super) fn as_active(&self) -> Active {
        Active { source: self.env.this, held: self.ability.into(), index: 0, floating: Some(self.id) }
    }

    /// Whether it ends with a step other than the cleanup step.
    pub(super) fn is_timed(&self) -> bool {
        !matches!(self.ending, Ending::Never | Ending::EndOfTurn | Ending::While { .. })
    }

    /// Tells the index that this effect began or ended.
    fn tell(&self, pool: &Pool, index: &mut Index) {
        let info = pool.info(self.ability);
        let modifies = !self.locks.is_empty()
            || !info.layers.is_empty() && matches!(pool.ability(self.ability).kind, AbilityKind::Static { .. });
        let is_separable =
            info.separable.as_ref().is_some_and(|it| it.can_float) && !info.layers.contains(Layers::CONTROL);
        index.stale |= modifies && !is_separable || matches!(self.ending, Ending::While { .. });
        self.locks.iter().for_each(|lock| index.note_change(lock.entity));
        if info.has_hooks || self.is_timed() {
            index.note_floating();
        }
    }
}

impl<'p> Game<'p> {
    pub(crate) fn floating(&self, id: Timestamp) -> Option<&Floating> {
        let all = &self.world.tables.floating;
        all.binary_search_by_key(&id, |floating| floating.id).ok().map(|at| &all[at])
    }

    pub(crate) fn set_remaining(&mut self, id: Timestamp, remaining: Remaining) {
        if let Some(floating) = self.world.tables_mut().floating.iter_mut().find(|floating| floating.id == id) {
            floating.remaining = remaining;
        }
    }

    pub(crate) fn end_floating(&mut self, ends: impl Fn(&Floating) -> bool) {
        if self.world.tables.floating.iter().any(&ends) {
            let world = &mut self.world;
            for ended in Arc::make_mut(&mut world.tables).floating.extract_if(.., |floating| ends(floating)) {
                ended.tell(self.pool, &mut world.index);
            }
        }
    }

    /// The conditions of the "for as long as" durations in an ability, in the order written.
    fn lasting_conditions(&self, maker: AbilityId) -> Vec<&'p Condition> {
        let mut conditions = Vec::new();
        Node::Ability(self.pool.ability(maker)).walk(&mut |node| {
            if let Node::Effect(Effect::Establish { duration: Duration::While(condition), .. }) = node {
                conditions.push(condition);
            }
        });
        conditions
    }

    /// Carries out an [`Effect::Establish`] that is a step of `maker`.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(crate) fn establish(
        &mut self,
        maker: AbilityId,
        ability: AbilityId,
        mut env: Env,
        duration: &Duration,
        uses: &Uses,
    ) {
        let scope = self.scope(&env);
        if let AbilityKind::Triggered { trigger: Trigger::Reflexive, .. } = self.pool.ability(ability).kind {
            if scope.all_hold(&self.pool.ability(ability).conditions) {
                env.detach();
                self.world.waiting.push(Waiting { ability, env });
            }
            return;
        }
        let ending = match duration {
            Duration::Forever => Ending::Never,
            Duration::EndOfTurn => Ending::EndOfTurn,
            Duration::EndOfCombat => Ending::EndOfCombat,
            Duration::Until(_, Some(player)) | Duration::Through(_, Some(player)) if scope.player(player).is_none() => {
                return;
            }
            Duration::Until(step, player) => Ending::Until(*step, player.as_ref().and_then(|it| scope.player(it))),
            Duration::Through(Step::Untap, Some(Selector::Related(Relation::Controller, of)))
                if let [permanent] = scope.select(of)[..] =>
            {
                Ending::ThroughUntapOf(permanent)
            }
            Duration::Through(step, player) => {
                let player = player.as_ref().and_then(|it| scope.player(it));
                Ending::Through { step: *step, player, made_in_turn: self.world.turn.number }
            }
            Duration::While(condition) if !scope.holds(condition) => return,
            Duration::While(condition) => {
                let nth = self.lasting_conditions(maker).iter().position(|known| *known == condition);
                Ending::While { maker, nth: nth.unwrap_or(0) as u16 }
            }
            _ => newer_node(),
        };
        let remaining = match uses {
            Uses::Unlimited => Remaining::Unlimited,
            Uses::Once => Remaining::Once,
            Uses::Amount(amount) if scope.amount(amount) == 0 => return,
            Uses::Amount(amount) => Remaining::Amount(scope.amount(amount)),
        };
        if remaining == Remaining::Unlimited && self.is_repetition(ability, &env, ending) {
            return;
        }
        env.detach();
        let locks = self.lock(ability, &env);
        self.float(ability, env, ending, remaining, locks);
    }

    fn float(&mut self, ability: AbilityId, env: Env, ending: Ending, remaining: Remaining, locks: Vec<Lock>) {
        let id = self.world.tick();
        let floating = Floating { id, ability, env: Arc::new(env), ending, remaining, locks };
        if !self.apply_growth(&floating) && !self.enlist_floating(&floating) {
            floating.tell(self.pool, &mut self.world.index);
        }
        self.world.tables_mut().floating.push(floating);
    }

    pub(crate) fn give_regeneration_shield(&mut self, permanent: Entity) {
        let env = Env::new(permanent, self.record(permanent).controller());
        self.float(REGENERATION, env, Ending::EndOfTurn, Remaining::Once, Vec::new());
    }

    fn lock(&mut self, ability: AbilityId, env: &Env) -> Vec<Lock> {
        let mut locks = Vec::new();
        for (statement, says) in self.pool.statements(ability).iter().enumerate() {
            let Static::Modify { affected, changes } = says else { continue };
            for entity in self.scope(env).found(affected) {
                let fix = |change: &Change| {
                    let fixed = self.scope(env).affecting(entity).fix(change);
                    self.fix_copy(fixed, ability, change)
                };
                locks.push(Lock { statement, entity, fixed: changes.iter().map(fix).collect() });
            }
        }
        locks
    }

    /// Lets the effects on a permanent spell go on applying to the permanent (400.7a).
    pub(crate) fn carry_effects(&mut self, spell: Entity, permanent: Entity) {
        let is_on_spell = |floating: &Floating| floating.locks.iter().any(|lock| lock.entity == spell);
        if self.world.tables.floating.iter().any(is_on_spell) {
            for floating in &mut self.world.tables_mut().floating {
                let on_spell = floating.locks.iter().filter(|lock| lock.entity == spell);
                let carried: Vec<Lock> = on_spell.map(|lock| Lock { entity: permanent, ..lock.clone() }).collect();
                if !carried.is_empty() {
                    // Its "for as long as" must follow the spell too.
                    Arc::make_mut(&mut floating.env).trail.push(permanent);
                }
                floating.locks.extend(carried);
            }
            self.world.index.stale = true;
        }
    }

    /// Lets the replacements and triggers that came with leave to cast a card find the spell that it becomes (400.7h).
    pub(crate) fn keep_track_of(&mut self, spell: Entity) {
        let pool = self.pool;
        let waits = |floating: &Floating| !matches!(pool.ability(floating.ability).kind, AbilityKind::Static { .. });
        if self.world.tables.floating.iter().any(waits) {
            for floating in self.world.tables_mut().floating.iter_mut().filter(|floating| waits(floating)) {
                Arc::make_mut(&mut floating.env).trail.push(spell);
            }
        }
    }

    /// Ends the effects whose "for as long as" has become false (611.2b), and says whether there were any.
    pub(super) fn end_lapsed_effects(&mut self) -> bool {
        let mut lapsed = Vec::new();
        let mut any_lasting = false;
        for floating in &self.world.tables.floating {
            if let Ending::While { maker, nth } = floating.ending {
                any_lasting = true;
                if !self.scope(&floating.env).holds(self.lasting_conditions(maker)[usize::from(nth)]) {
                    lapsed.push(floating.id);
                }
            }
        }
        if any_lasting {
            (self.world.index.watched, self.world.index.is_entangled) = (Touch::all(), true);
            self.end_floating(|floating| lapsed.contains(&floating.id));
        }
        !lapsed.is_empty()
    }

    /// Ends the effects that last until this step and, unless it is skipped, readies those that last through it.
    pub(crate) fn time_effects(&mut self, now: Step, is_skipped: bool) {
        let (active, turn) = (self.world.turn.active, self.world.turn.number);
        let is_due = |step, player: Option<Player>| step == now && player.is_none_or(|player| player == active);
        self.end_floating(|floating| matches!(floating.ending, Ending::Until(step, player) if is_due(step, player)));
        let is_readied = |floating: &&Floating| match floating.ending {
            Ending::Through { step, player, made_in_turn } => {
                is_due(step, player) && !(now == Step::Cleanup && player.is_some() && made_in_turn == turn)
            }
            Ending::ThroughUntapOf(permanent) => is_due(Step::Untap, Some(self.record(permanent).controller())),
            _ => false,
        };
        let readied: Vec<Timestamp> = self.world.tables.floating.iter().filter(is_readied).map(|it| it.id).collect();
        if !is_skipped && !readied.is_empty() {
            let floating = self.world.tables_mut().floating.iter_mut();
            floating.filter(|it| readied.contains(&it.id)).for_each(|it| it.ending = Ending::After(now));
        }
    }

    /// Ends the effects of this turn (514.2), and those that have nothing left to change.
    pub(crate) fn end_effects_of_turn(&mut self) {
        let is_spent = |floating: &Floating| {
            !self.pool.info(floating.ability).has_hooks
                && floating.locks.iter().all(|lock| self.record(lock.entity).is(Flags::GONE))
        };
        let spent: Vec<Timestamp> =
            self.world.tables.floating.iter().filter(|it| is_spent(it)).map(|it| it.id).collect();
        self.end_floating(|floating| {
            matches!(floating.ending, Ending::EndOfTurn | Ending::EndOfCombat | Ending::After(_))
                || spent.contains(&floating.id)
        });
    }
}
