//! Counts the mana that a player can make, and tells from that whether a cost can be paid.

use std::borrow::Cow;

use cardwright_ir::{Circumstances, EventKind, EventPattern, ManaTypes, Pip, Trigger, newer_node};

use crate::floors::Position;
use crate::pool::analysis::Facts;
use crate::pool::mana::{count_source, most_added};
use crate::pool::shapes::is_only_host;
use crate::queries::triggers::trigger_of;
use crate::state::due::Due;
use crate::state::index::Active;
use crate::state::mana_count::{Certainty, ManaCount, Table, UNBOUNDED};
use crate::state::masks::{Kinds, Rules};
use crate::state::object::{Features, Object};
use crate::{Entity, Player};

/// The rules that bear on a count.
pub(crate) const MANA_RULES: Rules = Rules::HINDERS_MANA
    .union(Rules::HELPS_MANA)
    .union(Rules::MANA_TRIGGER)
    .union(Rules::REPRICE_ABILITY)
    .union(Rules::DISTANT_MANA);

/// What a cost takes besides its mana.
#[derive(Clone, Copy)]
pub(crate) struct Besides<'a> {
    /// The permanents that it taps for something else.
    pub tapped: &'a [Entity],
    /// The most that can be counted on, given what else it takes.
    pub certainty: Option<Certainty>,
    /// How many objects could stand in for one mana each.
    pub helpers: usize,
}

impl Position<'_> {
    pub(crate) fn count_mana(&self, player: Player) -> ManaCount {
        let (mut count, mut plain, state) = (ManaCount::default(), Table::default(), &*self.state);
        for mana in &state.seat(player).mana {
            let amount = mana.amount.min(UNBOUNDED as u32) as i32;
            match mana.restriction {
                Some(_) => count.allow(mana.kind.set(), amount, 0),
                None => count.plain.add_some(mana.kind.set(), amount),
            }
        }
        for object in state.battlefield.iter().map(|&it| self.record(it)).filter(|it| it.controller() == player) {
            if object.has_feature(Features::OTHER_MANA) {
                if object.is_ready() || object.has_feature(Features::UNTAPPED_MANA) {
                    count.merge(&self.count_other(object));
                }
            } else if !object.traits.summary.plain_mana.is_empty() && object.is_ready() {
                plain.add_one(object.traits.summary.plain_mana);
            }
        }
        count.plain.add(&plain);
        for usable in state.index.usable.iter().filter(|it| it.facts.contains(Facts::MANA) && it.controller == player) {
            if let Some(ability) = &self.pool.info(usable.active.held.ability).mana {
                count.merge(&count_source(std::iter::once(&**ability)));
            }
        }
        if self.has_rule(MANA_RULES) {
            self.allow_for_effects(&mut count, player);
        }
        count
    }

    /// What a permanent makes that has a mana ability which is not plain.
    fn count_other(&self, permanent: &Object) -> Cow<'_, ManaCount> {
        match &self.face_of(permanent).mana {
            Some(count) if permanent.traits.form.details == 0 && permanent.is_ready() => Cow::Borrowed(count),
            _ => Cow::Owned(self.pool.count_permanent(&self.details_of(permanent).abilities, permanent.is_ready())),
        }
    }

    /// Widens a count by all that the effects in force could do to what the sources make.
    fn allow_for_effects(&self, count: &mut ManaCount, player: Player) {
        let sources = count.amount(Certainty::AtMost, ManaTypes::all());
        if self.has_rule(Rules::REPRICE_ABILITY) {
            count.net = sources - (count.most() - count.net);
        }
        let mut allow = |types, amount| count.allow(types, amount, 0);
        if self.has_rule(Rules::HELPS_MANA) {
            allow(ManaTypes::all(), UNBOUNDED);
        }
        for active in self.state.index.active.iter().filter(|it| self.pool.is_mana_ability(it.held.ability)) {
            let modes = self.pool.body(active.held.ability).into_iter().flat_map(|body| &body.modes);
            let times = self.most_triggerings(active, player, sources);
            for (types, amount) in modes.map(|mode| most_added(&mode.steps)) {
                allow(types, amount.saturating_mul(times).min(UNBOUNDED));
            }
        }

        if self.has_rule(Rules::HINDERS_MANA) {
            count.doubt();
        }
    }

    /// How often a player could set a mana trigger off.
    fn most_triggerings(&self, active: &Active, player: Player, sources: i32) -> i32 {
        let Some(Trigger::Each(patterns) | Trigger::Any(patterns)) = trigger_of(self.pool.ability(active.held.ability))
        else {
            return UNBOUNDED;
        };
        let host = self.record(active.source).host.map(|host| self.record(host));

        let of_pattern = |pattern: &EventPattern| match host {
            _ if !pattern.with.contains(Circumstances::TAPPED_FOR_MANA) => UNBOUNDED,
            Some(host) if is_only_host(&pattern.subject) && !host.has_feature(Features::OTHER_MANA) => {
                i32::from(host.controller() == player && host.traits.summary.makes_mana() && host.is_ready())
            }
            _ => sources,
        };
        patterns.iter().map(of_pattern).fold(0, i32::saturating_add)
    }

    /// Whether a player can pay, if counting can tell.
    #[inline]
    pub(crate) fn count_toward(&self, player: Player, due: &Due, besides: &Besides<'_>) -> Option<bool> {
        match &self.caches.mana[player.index()] {
            (count, true) => self.judge_count(count, player, due, besides),
            _ => self.count_afresh(player, due, besides),
        }
    }

    #[inline(never)]
    fn count_afresh(&self, player: Player, due: &Due, besides: &Besides<'_>) -> Option<bool> {
        self.takes_shortcuts.then(|| self.judge_count(&self.count_mana(player), player, due, besides))?
    }

    fn judge_count(&self, count: &ManaCount, player: Player, due: &Due, besides: &Besides<'_>) -> Option<bool> {
        if due.snow_for_colors || due.minds_sources {
            return None;
        }
        let is_source = |it: &&Object| it.traits.summary.makes_mana() && it.is_permanent() && it.controller() == player;
        let mut sources = besides.tapped.iter().map(|&it| self.record(it)).filter(is_source);
        let Some(source) = sources.next() else {
            return self.judge(
                |level, types| count.amount(level, types),
                (count.most(), count.life),
                player,
                due,
                besides,
            );
        };
        let is_involved =
            self.has_rule(Rules::HINDERS_MANA) || source.has_feature(Features::UNTAPPED_MANA) || !source.is_ready();
        if is_involved || sources.next().is_some() {
            return None;
        }
        let plain = source.traits.summary.plain_mana;
        let own = source.has_feature(Features::OTHER_MANA).then(|| self.count_other(source));
        let amount = |level, types| {
            let own = own.as_ref().map_or(i32::from(plain.intersects(types)), |own| own.amount(level, types));
            count.amount(level, types) - if own < UNBOUNDED { own } else { 0 }
        };
        let most = count.most() - own.as_ref().map_or(1, |own| if own.net < i32::from(u8::MAX) { own.net } else { 0 });
        self.judge(amount, (most, count.life), player, due, besides)
    }

    /// Compares a cost with the bounds: for each set of its symbols, enough mana must be able to pay one of them (Hall's
    /// theorem). The upper bound takes each symbol at its cheapest, and the lower as the mana that it shows.
    #[inline(always)]
    fn judge(
        &self,
        amount: impl Fn(Certainty, ManaTypes) -> i32,
        (most, life): (i32, i32),
        player: Player,
        due: &Due,
        besides: &Besides<'_>,
    ) -> Option<bool> {
        let (size, helpers) =
            (due.size().min(UNBOUNDED as u32 / 2) as i32, besides.helpers.min(UNBOUNDED as usize) as i32);
        let forbids = self.state.index.hooks.forbids;
        let is_sure = || {
            life <= self.life(player)
                && !forbids.meets(const { Kinds::matching(EventKind::Sacrifice).with(EventKind::LoseLife) })
        };
        if let Some(level) =
            besides.certainty.map(|it| if it == Certainty::Sure && is_sure() { it } else { Certainty::Free })
            && size <= amount(level, ManaTypes::all())
            && each_set(&due.pips, false, |types, needed| needed <= amount(level, types)) == Some(true)
        {
            return Some(true);
        }
        let least = size - due.pips.iter().filter(|pip| matches!(pip, Pip::OrLife(_) | Pip::OrTwo(_))).count() as i32;
        let may_suffice = |types, needed: i32| needed.min(UNBOUNDED) <= amount(Certainty::AtMost, types) + helpers;
        (least > most.saturating_add(helpers) || each_set(&due.pips, true, may_suffice) == Some(false)).then_some(false)
    }

    pub(crate) fn life(&self, player: Player) -> i32 {
        self.state.seat(player).life
    }
}

/// Whether a test holds for each set of some symbols, given the types that could pay one of them and how many there are.
/// It cannot tell for very many kinds, or for snow mana, unless it may skip the symbols that could be paid otherwise.
#[inline(always)]
#[deny(clippy::wildcard_enum_match_arm)]
fn each_set(pips: &[Pip], may_skip: bool, test: impl Fn(ManaTypes, i32) -> bool) -> Option<bool> {
    const MAX_KINDS: usize = 5;
    match *pips {
        [] => return Some(true),
        [Pip::Mana(types)] => return Some(test(types, 1)),
        _ => {}
    }
    let (mut kinds, mut count) = ([(ManaTypes::empty(), 0); MAX_KINDS], 0);
    for &pip in pips {
        let types = match pip {
            Pip::OrTwo(_) | Pip::OrLife(_) | Pip::Snow if may_skip => continue,
            Pip::Mana(types) | Pip::OrTwo(types) | Pip::OrLife(types) => types,
            Pip::Snow => return None,
            _ => newer_node(),
        };
        match kinds[..count].iter_mut().find(|kind| kind.0 == types) {
            Some(kind) => kind.1 += 1,
            None => (*kinds.get_mut(count)?, count) = ((types, 1), count + 1),
        }
    }
    Some((1_u32..1 << count).all(|set| {
        let members = kinds[..count].iter().enumerate().filter(|(at, _)| set >> at & 1 == 1);
        let (types, needed) = members.fold((ManaTypes::empty(), 0), |sum, (_, it)| (sum.0 | it.0, sum.1 + it.1));
        test(types, needed)
    }))
}

impl Besides<'_> {
    /// For paying with free mana alone.
    pub(crate) const FREELY: Besides<'static> = Besides { tapped: &[], certainty: Some(Certainty::Free), helpers: 0 };
}
