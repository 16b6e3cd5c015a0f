//! Begins and ends the effects that a resolving spell or ability leaves behind (611.2, 603.7).

use std::sync::Arc;

use cardwright_ir::{AbilityKind, Change, Duration, Relation, Selector, Static, Step, Trigger, Uses, newer_node};

use crate::floors::World;
use crate::pool::analysis::Facts;
use crate::pool::builtin::REGENERATION;
use crate::state::aspects::meet;
use crate::state::env::Env;
use crate::state::floating::{Ending, Fixed, Floating, Lock, Remaining};
use crate::state::ids::Timestamp;
use crate::state::index::{Active, Listed};
use crate::state::masks::{Hooks, Layers, Rules};
use crate::state::object::Flags;
use crate::state::stack::Waiting;
use crate::{AbilityId, Entity, Event, Player};

impl<'p> World<'p> {
    pub(crate) fn set_remaining(&mut self, id: Timestamp, remaining: Remaining) {
        if let Some(floating) = self.state_mut().floating.iter_mut().find(|floating| floating.id == id) {
            floating.remaining = remaining;
        }
    }

    /// Carries out an [`Effect::Establish`] that is a step of `maker`, at the same time as the `pending` events.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(crate) fn establish(
        &mut self,
        maker: AbilityId,
        ability: AbilityId,
        mut env: Env,
        (duration, uses): (&Duration, &Uses),
        pending: &[Event],
    ) {
        let scope = self.scope(&env);
        if let AbilityKind::Triggered { trigger: Trigger::Reflexive, .. } = self.pool.ability(ability).kind {
            if scope.all_hold(&self.pool.ability(ability).conditions) {
                env.detach();
                self.state_mut().waiting.push(Waiting { ability, env });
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
                Ending::Through { step: *step, player, made_in_turn: self.state.turn.number }
            }
            Duration::While(condition) if !scope.holds(condition) => return,
            Duration::While(condition) => {
                let nth = self.pool.info(maker).durations.iter().position(|known| known == condition);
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

        env.detach();
        // What is for the next spell has nothing to change until that is cast (611.2f).
        let awaits_spell =
            remaining == Remaining::Once && self.pool.info(ability).hooks.rules.contains(Rules::ENDOWS_SPELLS);
        let mut locks = if awaits_spell { Vec::new() } else { self.lock(ability, &env) };
        // 611.2e
        for lock in &mut locks {
            let entry = pending.iter().find(|it| it.is_entry() && it.subject == Some(lock.entity));
            lock.entity = entry.and_then(|it| it.result).unwrap_or(lock.entity);
        }
        self.float(ability, env, ending, remaining, locks);
    }

    /// Has a triggered ability listen for the announcing of one spell, land or ability (106.6).
    pub(crate) fn attach_rider(&mut self, rider: AbilityId, mut env: Env, item: Entity) {
        env.detach();
        self.float(rider, env, Ending::Announced(item), Remaining::Once, Vec::new());
    }

    /// Ends the riders that did not trigger.
    #[inline]
    pub(crate) fn drop_riders(&mut self, item: Entity) {
        self.end_floating(|floating| floating.ending == Ending::Announced(item));
    }

    /// Ends the effect that has given an object an ability.
    pub(crate) fn end_grant(&mut self, holder: Entity, ability: AbilityId) {
        let abilities = &self.details_of(self.record(holder)).abilities;
        let maker = abilities.iter().find(|held| held.ability == ability).and_then(|held| held.maker);
        self.end_floating(|floating| Some(floating.id) == maker);
    }

    pub(crate) fn give_regeneration_shield(&mut self, permanent: Entity) {
        let env = Env::new(permanent, self.record(permanent).controller());
        self.float(REGENERATION, env, Ending::EndOfTurn, Remaining::Once, Vec::new());
    }

    pub(crate) fn lock(&mut self, ability: AbilityId, env: &Env) -> Vec<Lock> {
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

    /// Applies an effect that waited for the next spell to this one (611.2f).
    pub(crate) fn endow(&mut self, id: Timestamp, spell: Entity) {
        let Some(Floating { ability, env, .. }) = self.floating(id).cloned() else { return };
        let locks: Vec<Lock> = self.lock(ability, &env).into_iter().filter(|lock| lock.entity == spell).collect();
        if let Some(floating) = self.state_mut().floating.iter_mut().find(|floating| floating.id == id) {
            floating.locks.extend(locks);
        }
        self.outdate(spell);
    }

    /// Lets the effects on a permanent spell go on applying to the permanent (400.7a).
    pub(crate) fn carry_effects(&mut self, spell: Entity, permanent: Entity) {
        let is_on_spell = |floating: &Floating| floating.locks.iter().any(|lock| lock.entity == spell);
        if self.state.floating.iter().any(is_on_spell) {
            for floating in &mut self.state_mut().floating {
                let on_spell = floating.locks.iter().filter(|lock| lock.entity == spell);
                let carried: Vec<Lock> = on_spell.map(|lock| Lock { entity: permanent, ..lock.clone() }).collect();
                if !carried.is_empty() {
                    // Its "for as long as" must follow the spell too.
                    Arc::make_mut(&mut floating.env).trail.push(permanent);
                }
                floating.locks.extend(carried);
            }
            self.outdate(permanent);
        }
    }

    /// Lets the replacements and triggers that came with leave to cast a card find the spell that it becomes (400.7h).
    pub(crate) fn keep_track_of(&mut self, spell: Entity) {
        let pool = self.pool;
        let waits = |floating: &Floating| !matches!(pool.ability(floating.ability).kind, AbilityKind::Static { .. });
        if self.state.floating.iter().any(waits) {
            for floating in self.state_mut().floating.iter_mut().filter(|floating| waits(floating)) {
                Arc::make_mut(&mut floating.env).trail.push(spell);
            }
        }
    }

    /// Ends the effects that last until this step and, unless it is skipped, readies those that last through it.
    pub(crate) fn time_effects(&mut self, now: Step, is_skipped: bool) {
        let (active, turn) = (self.state.turn.active, self.state.turn.number);
        let is_due = |step, player: Option<Player>| step == now && player.is_none_or(|player| player == active);
        self.end_floating(|floating| matches!(floating.ending, Ending::Until(step, player) if is_due(step, player)));
        let is_readied = |floating: &&Floating| match floating.ending {
            Ending::Through { step, player, made_in_turn } => {
                is_due(step, player) && !(now == Step::Cleanup && player.is_some() && made_in_turn == turn)
            }
            Ending::ThroughUntapOf(permanent) => is_due(Step::Untap, Some(self.record(permanent).controller())),
            _ => false,
        };
        let readied: Vec<Timestamp> = self.state.floating.iter().filter(is_readied).map(|it| it.id).collect();
        if !is_skipped && !readied.is_empty() {
            let floating = self.state_mut().floating.iter_mut();
            floating.filter(|it| readied.contains(&it.id)).for_each(|it| it.ending = Ending::After(now));
        }
    }

    /// Ends the effects that were to last until or through a turn of a player who has left, as it would begin (800.4m).
    pub(crate) fn end_effects_awaiting(&mut self, absent: Player) {
        self.end_floating(|floating| {
            matches!(floating.ending, Ending::Until(_, player) | Ending::Through { player, .. } if player == Some(absent))
        });
    }

    /// Ends the effects of this turn (514.2), and those that have nothing left to change.
    pub(crate) fn end_effects_of_turn(&mut self) {
        let is_spent = |floating: &Floating| {
            !self.pool.info(floating.ability).is(Facts::HAS_HOOKS)
                && floating.locks.iter().all(|lock| self.record(lock.entity).is(Flags::GONE))
        };
        let spent: Vec<Timestamp> = self.state.floating.iter().filter(|it| is_spent(it)).map(|it| it.id).collect();
        self.end_floating(|floating| {
            matches!(floating.ending, Ending::EndOfTurn | Ending::EndOfCombat | Ending::After(_) | Ending::Announced(_))
                || spent.contains(&floating.id)
        });
    }

    fn float(&mut self, ability: AbilityId, env: Env, ending: Ending, remaining: Remaining, locks: Vec<Lock>) {
        let floating = Floating { id: self.state_mut().tick(), ability, env: Arc::new(env), ending, remaining, locks };
        let (info, origin) = (self.pool.info(ability), floating.as_active());
        for (nth, modifier) in (0..).zip(&info.modifiers) {
            let form = self.record(origin.source).traits.form;
            let continuous = &mut self.state_mut().continuous;
            continuous.needs_survey |= modifier.is_never_fixed || meet(&continuous.sensitive, &modifier.writes);
            if modifier.is_never_fixed {
                let (layers, rank, you) = (modifier.layers, (true, floating.id), floating.env.you);
                continuous.listed.push(Listed {
                    origin,
                    modifier: nth,
                    layers,
                    rank,
                    you,
                    host: None,
                    form,
                    is_contingent: false,
                });
            }
        }
        let only_grows = info.modifiers.iter().all(|it| it.layers == Layers::ADD_SIZE && !it.is_never_fixed);
        for lock in &floating.locks {
            match lock.fixed[..] {
                [Fixed::Size(power, toughness)] if only_grows => self.grow(lock.entity, power, toughness),
                _ => self.outdate(lock.entity),
            }
        }
        self.state_mut().floating.push(floating);
        if info.is(Facts::HAS_HOOKS) {
            self.index_floating(origin);
        }
        if matches!(ending, Ending::While { .. }) {
            self.note_lasting();
        }
    }

    pub(crate) fn end_floating(&mut self, ends: impl Fn(&Floating) -> bool) {
        if !self.state.floating.iter().any(&ends) {
            return;
        }
        let ended: Vec<Floating> = self.state_mut().floating.extract_if(.., |floating| ends(floating)).collect();
        for floating in &ended {
            floating.locks.iter().for_each(|lock| self.outdate(lock.entity));
            let continuous = &mut self.state_mut().continuous;
            continuous.needs_survey |= continuous.is_interdependent || continuous.has_lasting;
        }
        let has_ended = |it: &Active| it.floating.is_some_and(|id| ended.binary_search_by_key(&id, |it| it.id).is_ok());
        let continuous = &mut self.state_mut().continuous;
        continuous.needs_survey |= continuous.listed.extract_if(.., |it| has_ended(&it.origin)).count() > 0;
        // What looks back at the present event must still find them in the index (603.10).
        if ended.iter().any(|it| self.pool.info(it.ability).is(Facts::HAS_HOOKS)) {
            let continuous = &mut self.state_mut().continuous;
            (continuous.has_ended_floating, continuous.is_behind) = (true, true);
        }
    }

    /// Takes the floating effects that have ended out of the index.
    pub(crate) fn unindex_floating(&mut self) {
        let (pool, state, mut changed) = (self.pool, self.state_mut(), Hooks::default());
        let has_ended = |it: &mut Active| {
            it.floating.is_some_and(|id| state.floating.binary_search_by_key(&id, |it| it.id).is_err())
        };
        state.index.active.extract_if(.., has_ended).for_each(|it| changed |= pool.info(it.held.ability).hooks);
        self.follow_index(&changed, true);
    }

    /// Ends the effects whose "for as long as" has become false (611.2b).
    pub(crate) fn end_lapsed_effects(&mut self) {
        let has_lapsed = |floating: &&Floating| {
            matches!(floating.ending, Ending::While { maker, nth }
            if !self.scope(&floating.env).holds(&self.pool.info(maker).durations[usize::from(nth)]))
        };
        let lapsed: Vec<Timestamp> = self.state.floating.iter().filter(has_lapsed).map(|it| it.id).collect();
        self.end_floating(|floating| lapsed.contains(&floating.id));
    }
}
