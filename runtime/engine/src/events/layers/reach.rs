//! Which objects a change reaches, by way of the effects that read it.

use cardwright_ir::{Zone, Zones};

use crate::Entity;
use crate::floors::World;
use crate::pool::modifier::{Modifier, Subject};
use crate::pool::reads::Reads;
use crate::pool::sieve::Sieve;
use crate::queries::Scope;
use crate::state::aspects::{Aspects, ByLayer, meet, unite};
use crate::state::floating::Ending;
use crate::state::ids::Set;
use crate::state::index::Listed;
use crate::state::masks::{Changes, Layers};
use crate::state::object::Flags;

impl<'p> World<'p> {
    pub(crate) fn modifier(&self, listed: &Listed) -> &'p Modifier {
        &self.pool.info(listed.origin.held.ability).modifiers[usize::from(listed.modifier)]
    }

    /// Sums up what the listed effects read, and whether any effect writes what another could depend on.
    pub(crate) fn survey(&mut self) {
        let (pool, state) = (self.pool, &*self.state);
        let (mut sensitive, mut written) = (ByLayer::default(), ByLayer::default());
        let (mut watched, mut reads, mut reaches, mut is_contingent) =
            (Changes::empty(), Aspects::empty(), Zones::empty(), false);
        for listed in &state.continuous.listed {
            let modifier = self.modifier(listed);
            unite(&mut sensitive, &modifier.sensitive);
            unite(&mut written, &modifier.writes);
            (watched, reads) = (watched | modifier.reads.changes, reads | modifier.reads.aspects);
            reaches |= modifier.reads.classes.iter().map(|class| class.zones).collect();
            match &modifier.subject {
                Subject::This => continue,
                Subject::Class(class) => reaches |= class.zones,
                Subject::Host => {}
                Subject::Other => reaches = Zones::all(),
            }
            is_contingent |= listed.is_contingent;
        }
        unite(&mut written, &state.continuous.unlisted_writes);
        let mut has_lasting = !state.partners.is_empty();
        for floating in &state.floating {
            has_lasting |= matches!(floating.ending, Ending::While { .. });
            pool.info(floating.ability).modifiers.iter().for_each(|it| unite(&mut written, &it.writes));
        }
        written[Layers::ADD_SIZE.position()] |= Aspects::SIZE;
        if state.continuous.has_keyword_counters {
            written[Layers::ABILITY.position()] |= Aspects::KEYWORDS;
        }
        let is_interdependent = is_contingent || meet(&sensitive, &written);
        let continuous = &mut self.state_mut().continuous;
        continuous.watched = if has_lasting { Changes::all() } else { watched };
        (continuous.sensitive, continuous.reads, continuous.reaches) = (sensitive, reads, Changes::zones(reaches));
        (continuous.is_interdependent, continuous.has_lasting, continuous.needs_survey) =
            (is_interdependent, has_lasting, false);
    }

    /// Outdates what each listed effect could apply to, if it passes a test.
    pub(crate) fn outdate_readers(&mut self, test: impl Fn(Scope<'_>, &Reads) -> bool) {
        for at in 0..self.state.continuous.listed.len() {
            let listed = &self.state.continuous.listed[at];
            if test(self.plain_scope(listed.origin.source, listed.you), &self.modifier(listed).reads) {
                self.outdate_subjects(*listed);
            }
        }
    }

    /// Outdates each object that an effect applies to, or did, or could.
    fn outdate_subjects(&mut self, listed: Listed) {
        let mut subjects = Set::new();
        match (listed.origin.floating, &self.modifier(&listed).subject) {
            (Some(id), _) => subjects.extend(self.floating(id).iter().flat_map(|it| &it.locks).map(|it| it.entity)),
            (_, Subject::This) => subjects.push(listed.origin.source),
            (_, Subject::Host) => subjects.extend(listed.host.filter(|host| host.player().is_none())),
            (_, Subject::Class(class)) => {
                let scope = self.plain_scope(listed.origin.source, listed.you);
                self.each_within(class.zones, |entity| {
                    let object = self.record(entity);
                    // What no effect has changed is the same in every layer.
                    if scope.sifts(class, entity, object)
                        || object.is(Flags::MODIFIED) && class.controller.admits(object.controller(), listed.you)
                    {
                        subjects.push(entity);
                    }
                });
            }
            (_, Subject::Other) => self.each_within(Zones::all(), |entity| subjects.push(entity)),
        }
        subjects.into_iter().for_each(|entity| self.outdate(entity));
    }

    fn each_within(&self, zones: Zones, mut visit: impl FnMut(Entity)) {
        Zone::ALL.into_iter().filter(|it| zones.contains(it.set())).for_each(|it| self.state.each_in(it, &mut visit));
        self.state.entering.iter().for_each(|it| visit(it.entity));
    }

    /// Outdates every object that any effect comes from or could reach.
    pub(crate) fn outdate_all_reached(&mut self) {
        let (state, mut all) = (&self.state, Vec::new());
        let zones = Zones::from_bits_truncate(state.continuous.reaches.bits() as u8) | Zones::BATTLEFIELD;
        self.each_within(zones, |entity| all.push(entity));
        all.extend(state.continuous.listed.iter().flat_map(|it| [Some(it.origin.source), it.host]).flatten());
        all.extend(state.floating.iter().flat_map(|it| &it.locks).map(|it| it.entity));
        all.retain(|&it| it.player().is_none() && self.record(it).exists());
        all.into_iter().for_each(|entity| self.outdate(entity));
    }

    /// Replaces the listed effects of the objects that have just been worked out. Those that are not as they were
    /// outdate their own objects.
    pub(crate) fn update_listed(&mut self, mut new: Vec<Listed>) {
        let state = self.state_mut();
        let is_own = |it: &mut Listed| {
            it.origin.floating.is_none() && state.objects.0[it.origin.source.index()].is(Flags::OUTDATED)
        };
        let old: Vec<Listed> = state.continuous.listed.extract_if(.., is_own).collect();
        if old.is_empty() && new.is_empty() {
            return;
        }
        let key = |it: &Listed| (it.origin.floating, it.origin.source, it.origin.index, it.modifier);
        new.sort_by_key(key);
        state.continuous.listed.extend(&new);
        state.continuous.listed.sort_by_key(key);
        if old == new {
            return;
        }
        state.continuous.needs_survey = true;
        let mut done = None;
        for (some, others) in [(&old, &new), (&new, &old)] {
            for listed in some {
                let first = others.partition_point(|it| key(it) < key(listed));
                let mut namesakes = others[first..].iter().take_while(|it| key(it) == key(listed));
                // Like effects reach the same objects, but for their own sources, which are outdated already.
                let reach = Some((listed.origin.held.ability, listed.modifier, listed.you));
                let is_class = matches!(self.modifier(listed).subject, Subject::Class(_));
                if !(is_class && done == reach || namesakes.any(|it| it == listed)) {
                    self.outdate_subjects(*listed);
                    done = reach;
                }
            }
        }
    }
}

impl Scope<'_> {
    /// Whether one of some objects that have just been worked out came or went as a member of a class.
    pub(crate) fn has_moved(&self, class: &Sieve, objects: &[Entity]) -> bool {
        objects.iter().any(|&entity| {
            let object = self.record(entity);
            object.is(Flags::MOVED)
                && object.zone.is_some_and(|zone| class.zones.contains(zone.set()))
                && (class.tests_status() || self.sifts(class, entity, object))
        })
    }
}
