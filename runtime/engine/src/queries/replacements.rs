//! Which replacement and prevention effects apply to an event (614, 615).

use cardwright_ir::{AbilityKind, Alteration, Circumstances, EventKind};

use super::Scope;
use super::pattern::Moment;
use crate::floors::Position;
use crate::pool::analysis::Facts;
use crate::pool::builtin::PROTECTION;
use crate::state::event::Detail;
use crate::state::index::Active;
use crate::state::masks::{Kinds, Rules};
use crate::state::object::Features;
use crate::{Event, Player};

impl<'p> Position<'p> {
    /// Whether anything could forbid or replace an event.
    pub(crate) fn needs_vetting(&self, event: &Event) -> bool {
        let hooks = &self.state.index.hooks;
        (hooks.replaces | hooks.forbids).meets(Kinds::of_event(event))
            || match event.result {
                Some(entering) => self.record(entering).has_feature(Features::SHAPES_ENTRY),
                None => {
                    event.kind == EventKind::Damage
                        && self.has_rule(Rules::PROTECTION)
                        && event.other.is_some_and(|it| self.may_be_guarded(self.record(it)))
                }
            }
    }

    pub(crate) fn can_happen(&self, event: &Event) -> bool {
        self.is_possible(event) && self.permits(event, None).is_ok() && !self.forbids_own_counters(event)
    }

    /// The prevention effect that protection is, if it applies to an event (702.16e).
    fn protection_from(&self, event: &Event) -> Option<Active> {
        let (source, recipient) = event.subject.zip(event.other).filter(|_| event.kind == EventKind::Damage)?;
        let applies = self.unprotected(recipient, source, None).is_err() && self.can_prevent(event);
        applies.then(|| Active { source: recipient, held: PROTECTION.into(), index: 0, floating: None })
    }

    /// 615.12
    fn can_prevent(&self, damage: &Event) -> bool {
        self.permits(&Event { kind: EventKind::Prevent, ..*damage }, None).is_ok()
    }

    pub(crate) fn can_regenerate(&self, destruction: &Event) -> bool {
        !destruction.circumstances.contains(Circumstances::NO_REGENERATION)
            && self.permits(&Event { kind: EventKind::Regenerate, ..*destruction }, None).is_ok()
    }

    pub(crate) fn replacements_for(&self, event: &Event, applied: &[Active]) -> Vec<Active> {
        let indexed =
            if self.state.index.hooks.replaces.hears(event.kind) { &self.state.index.active[..] } else { &[] };
        let own = event.result.into_iter().flat_map(|source| {
            let abilities = self.details_of(self.record(source)).abilities.iter().enumerate();
            let shaping =
                abilities.filter(|(_, held)| self.pool.info(held.ability).features.contains(Features::SHAPES_ENTRY));
            shaping.map(move |(index, &held)| Active { source, held, index: index as u16, floating: None })
        });
        // What is entering brings its own abilities, so those that it had where it was do not count twice.
        let is_own_before = |it: &Active| {
            event.is_entry()
                && it.floating.is_none()
                && Some(it.source) == event.subject
                && self.pool.info(it.held.ability).features.contains(Features::SHAPES_ENTRY)
        };
        let others =
            indexed.iter().copied().filter(|it| self.pool.info(it.held.ability).hooks.replaces.hears(event.kind));
        let seen = [Event { subject: Moment::Pending.subject(event), ..*event }];
        let applies = |active: &Active| {
            let ability = self.pool.ability(active.held.ability);
            let AbilityKind::Replacement { patterns, .. } = &ability.kind else { return false };
            let scope = self.active_scope(active);
            // Becoming a copy moves a permanent's abilities about, but they are the same abilities.
            let is_same = |done: &Active| {
                done == active
                    || Some(done.source) == event.result
                        && done.source == active.source
                        && done.held == active.held
                        && done.floating == active.floating
                        && self.pool.info(done.held.ability).precedence > 0
            };
            !applied.iter().any(is_same)
                && patterns.iter().any(|pattern| scope.matches_event(pattern, event, Moment::Pending))
                && Scope { events: &seen, ..scope }.all_hold(&ability.conditions)
                && (!self.pool.info(active.held.ability).is(Facts::REGENERATES) || self.can_regenerate(event))
        };
        let holder = event.subject.filter(|_| event.kind == EventKind::AddCounters);
        let own = own.chain(holder.into_iter().flat_map(|it| self.own_counter_rules(it)));
        let protection = self.protection_from(event).filter(|it| !applied.contains(it));
        protection.into_iter().chain(own.chain(others.filter(|it| !is_own_before(it))).filter(applies)).collect()
    }

    pub(crate) fn affected_by(&self, event: &Event) -> Player {
        let affected = match event.kind {
            EventKind::Damage => event.other,
            EventKind::Mana | EventKind::Search => None,
            _ => event.result.or(event.subject),
        };
        affected.map(|it| self.record(it).controller()).or(event.actor).unwrap_or(self.state.turn.active)
    }
}

/// Gives an event a new amount. Mana keeps its proportions, and the first type takes what is left over.
fn resize(event: &mut Event, amount: i32) {
    if let Detail::Mana(mana, _) = &mut event.detail {
        let (old, new) = (i64::from(event.amount.max(1)), i64::from(amount.min(u16::MAX.into())));
        let first = mana.iter().position(|&amount| amount > 0).unwrap_or(0);
        *mana = mana.map(|part| (i64::from(part) * new / old) as u16);
        mana[first] += (new - mana.iter().map(|&part| i64::from(part)).sum::<i64>()) as u16;
    }
    event.amount = amount;
}

impl Scope<'_> {
    /// Makes an alteration that changes nothing but the event, and says how much damage that prevents.
    pub(crate) fn alter(&self, alteration: &Alteration, event: &mut Event) -> i32 {
        let (game, scope) = (self.game, Scope { affected: event.result.or(event.subject), ..*self });
        match alteration {
            Alteration::Amount(amount) => resize(event, scope.amount(amount)),
            Alteration::Prevent { amount, .. } if game.can_prevent(event) => {
                let stopped = amount.as_ref().map_or(event.amount, |amount| scope.amount(amount).min(event.amount));
                event.amount -= stopped;
                return stopped;
            }
            Alteration::Recipient(recipient) => {
                let redirected = scope.found(recipient).first().map(|&recipient| event.to(recipient));
                *event = redirected.filter(|event| game.is_possible(event)).unwrap_or(*event);
            }
            Alteration::Actor(player) => event.actor = scope.player(player).or(event.actor),
            _ => {}
        }
        0
    }
}
