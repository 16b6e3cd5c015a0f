//! Keeps the index of the abilities in force.

use cardwright_ir::Zone;
use smallvec::SmallVec;

use crate::Entity;
use crate::floors::World;
use crate::pool::analysis::Facts;
use crate::pool::builtin::counter_abilities;
use crate::queries::casting::listing::ENABLING_RULES;
use crate::queries::mana::count::MANA_RULES;
use crate::state::index::{Active, Usable};
use crate::state::masks::{Changes, Hooks, Rules};
use crate::state::object::{Features, Flags};

impl World<'_> {
    /// Visits the abilities that an object has in force.
    fn each_ability_of(&self, source: Entity, mut visit: impl FnMut(Active)) {
        let object = self.record(source);
        if !object.exists() || object.is(Flags::ENTERING) {
            return;
        }
        for (index, &held) in (0..).zip(&self.details_of(object).abilities) {
            if self.listens(object, &held) {
                visit(Active { source, held, index, floating: None });
            }
        }
        if object.is(Flags::FACE_DOWN) && object.is_in(Zone::Battlefield) {
            let hidden = (0..).zip(&self.details(object.base).abilities);
            let usable = hidden.filter(|(_, held)| self.pool.acts_face_down(held.ability));
            usable.for_each(|(index, &held)| visit(Active { source, held, index, floating: None }));
        }
        if object.has_feature(Features::TWO_FACES) {
            for (door, ability) in self.unlockings(object) {
                visit(Active { source, held: ability.into(), index: door.into(), floating: None });
            }
        }
        if self.state.index.has_ruled_counters && object.is_permanent() {
            let ruled = self.state.counters_on(source).iter().flat_map(|counters| counter_abilities(counters.kind));
            ruled.for_each(|ability| visit(Active { source, held: ability.into(), index: 0, floating: None }));
        }
    }

    /// Has an object's abilities listed again.
    pub(crate) fn reindex(&mut self, entity: Entity) {
        let state = self.state_mut();
        let object = state.object_mut(entity);
        if !object.is(Flags::UNLISTED) {
            object.flags |= Flags::UNLISTED;
            state.continuous.unlisted.push(entity);
        }
        state.continuous.is_behind = true;
    }

    /// Renews the entries of the objects that are unlisted.
    pub(crate) fn update_index(&mut self) {
        let (pool, state) = (self.pool, self.state_mut());
        let (index, objects, unlisted) = (&mut state.index, &state.objects.0, &state.continuous.unlisted);
        let (mut changed, length) = (Hooks::default(), index.active.len());
        let mut stays = |it: &Active| {
            let stays = it.floating.is_some()
                || match unlisted[..] {
                    [only] => it.source != only,
                    _ => !objects[it.source.index()].is(Flags::UNLISTED),
                };
            if !stays {
                changed |= pool.info(it.held.ability).hooks;
            }
            stays
        };
        index.active.retain(&mut stays);
        index.usable.retain(|it| stays(&it.active));
        let has_lost = index.active.len() < length;
        self.state_mut().continuous.unlisted.sort_unstable();
        for at in 0..self.state.continuous.unlisted.len() {
            let source = self.state.continuous.unlisted[at];
            self.state_mut().object_mut(source).flags -= Flags::UNLISTED;
            if self.record(source).exists() {
                self.index_object(source, &mut changed);
            }
        }
        self.state_mut().continuous.unlisted.clear();
        self.follow_index(&changed, has_lost);
    }

    fn index_object(&mut self, source: Entity, changed: &mut Hooks) {
        let (controller, mut abilities) = (self.record(source).controller(), SmallVec::<[Active; 4]>::new());
        self.each_ability_of(source, |it| abilities.push(it));
        self.enable(controller);
        for &active in &abilities {
            let info = self.pool.info(active.held.ability);
            let index = &mut self.state_mut().index;
            let is_later = |it: &Active| it.floating.is_some() || it.source > source;
            if info.is(Facts::USABLE) {
                let at = index.usable.len() - index.usable.iter().rev().take_while(|it| is_later(&it.active)).count();
                index.usable.insert(at, Usable { active, facts: info.facts, controller, least_mana: info.least_mana });
            } else if info.is(Facts::HAS_HOOKS) {
                let at = index.active.len() - index.active.iter().rev().take_while(|it| is_later(it)).count();
                index.active.insert(at, active);
                index.hooks |= info.hooks;
            }
            if info.is(Facts::SHARED) {
                self.caches_mut().unable = 0;
            }
            *changed |= info.hooks;
        }
    }

    /// Takes in that a floating effect began.
    pub(crate) fn index_floating(&mut self, floating: Active) {
        let hooks = self.hooks_of(&floating);
        let index = &mut self.state_mut().index;
        index.active.push(floating);
        index.hooks |= hooks;
        self.follow_index(&hooks, false);
    }

    fn hooks_of(&self, active: &Active) -> Hooks {
        let mut hooks = self.pool.info(active.held.ability).hooks;
        // In a floating effect, `This` may be gone, or be meant in a slot.
        if active.floating.is_some() && hooks.rules.contains(Rules::GUARD) {
            hooks.rules |= Rules::GUARDS_OTHERS;
        }
        hooks
    }

    /// Does what follows from the coming or going of abilities with these hooks.
    pub(crate) fn follow_index(&mut self, changed: &Hooks, has_lost: bool) {
        if has_lost {
            let mut hooks = Hooks::default();
            self.state.index.active.iter().for_each(|it| hooks |= self.hooks_of(it));
            self.state_mut().index.hooks = hooks;
        }
        let state = self.state_mut();
        state.index.heard = state.index.hooks.heard() | state.concerns.history();
        state.unsettled |= changed.bear_on_state();
        self.caches_mut().idle = 0;
        if changed.rules.contains(Rules::GOAD) {
            self.touch(Changes::COMBAT);
        }
        if changed.rules.intersects(MANA_RULES | ENABLING_RULES) {
            self.drop_caches();
        }
    }
}
