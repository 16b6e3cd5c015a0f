//! The `except` phrases of an event.

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked};

use super::{Event, Purpose};
use crate::algebra::*;
use crate::state::Lowerer;

impl<'a> Lowerer<'a> {
    pub(super) fn leave_out_origin(&mut self, zone: &'a t::Place, event: &mut Event<'a>) -> Checked<()> {
        let (place, kind) = (self.place(zone)?, event.pattern.kind);
        match place.owner {
            Some(owner) if kind == EventKind::Cast && !event.or_land && event.purpose != Purpose::Rule => {
                let from_there = [Filter::CastFrom(place.zones), related(Relation::Owner, owner)];
                narrow(&mut event.pattern.subject, not(all_of(from_there)));
            }
            // A token comes from no zone, which a set of zones can't hold.
            None if (kind.moves() || kind == EventKind::Cast) && event.pattern.to != Zones::BATTLEFIELD => {
                event.pattern.from -= place.zones;
            }
            _ => {
                return event.excludes("except from", "it is for a spell that is cast, or a move out of anyone's zone");
            }
        }
        Ok(())
    }

    pub(super) fn leave_out_destination(&mut self, zone: &'a t::Place, event: &mut Event<'a>) -> Checked<()> {
        let place = self.place(zone)?;
        if place.owner.is_some() || event.pattern.kind != EventKind::Move || !event.pattern.to.is_all() {
            return event.excludes("except to", "it goes with `leaves`, and anyone's zone");
        }
        event.pattern.to -= place.zones;
        Ok(())
    }
}

pub(super) fn leave_out_attacking(event: &mut Event<'_>) -> Checked<()> {
    if event.pattern.kind != EventKind::Tap {
        return event.excludes("except as an attacker", "it goes with `becomes tapped`");
    }
    event.pattern.without |= Circumstances::TURN_BASED;
    Ok(())
}

pub(super) fn leave_out_first_draw(event: &mut Event<'_>) -> Checked<()> {
    if event.pattern.kind != EventKind::Draw || !event.purpose.is_answer() {
        return event.excludes("except the first in a draw step", "it is for a draw that triggers or is replaced");
    }
    let own = EventPattern::new(EventKind::Draw).during(Steps::DRAW).with_role(Role::Actor, is(Selector::ActivePlayer));
    let so_far = Value::History { pattern: Box::new(own), window: Window::ThisTurn, amounts: false };
    // A draw that is being replaced is not yet counted.
    let first =
        Condition::Compare(so_far, Comparison::Equal, Value::Constant((event.purpose == Purpose::Trigger).into()));
    let is_first = all_of([is(Selector::ActivePlayer), satisfies(Condition::During(Steps::DRAW)), satisfies(first)]);
    narrow(&mut event.pattern.actor, not(is_first));
    Ok(())
}

pub(super) fn leave_out_sorcery_timing(event: &mut Event<'_>) -> Checked<()> {
    if event.pattern.kind != EventKind::Cast || event.purpose != Purpose::Rule {
        return event.excludes("except as a sorcery", "it goes with `can't cast`");
    }
    let beneath = Selector::all(all_of([Filter::Zone(Zones::STACK), not(is(Selector::Event(Role::Subject)))]));
    let in_time = [
        is(Selector::ActivePlayer),
        satisfies(Condition::During(Steps::MAIN)),
        not(satisfies(Condition::Exists(beneath))),
    ];
    narrow(&mut event.pattern.actor, not(all_of(in_time)));
    Ok(())
}
