//! Events in which an object changes zones.

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, Kinds, fail};

use super::{Event, Party, Stated};
use crate::algebra::*;
use crate::state::{Lowerer, Sort};
use crate::terms::Habitat;

impl<'a> Lowerer<'a> {
    /// Gives the event its subject. A permanent or a spell comes from where such things are.
    pub(super) fn leaver(&mut self, event: &mut Event<'a>, object: Stated<'a>) -> Checked<()> {
        match (self.subject(event, Role::Subject, object)?.kinds, event.pattern.from.is_all()) {
            (Kinds::PERMANENT, true) => event.pattern.from = Zones::BATTLEFIELD,
            (Kinds::SPELL, true) => event.pattern.from = Zones::STACK,
            _ => {}
        }
        Ok(())
    }

    pub(super) fn check_is_permanent(&self, event: &Event<'a>, object: Stated<'a>) -> Checked<()> {
        if event.pattern.subject != Some(is(Selector::This)) {
            return Ok(());
        }
        self.check_may_be_permanent(object.as_ref().map_or(event.span, |object| object.span))
    }

    pub(super) fn dying(&mut self, event: &mut Event<'a>, permanent: Stated<'a>, under: Stated<'a>) -> Checked<()> {
        self.leaver(event, permanent)?;
        self.check_is_permanent(event, permanent)?;
        if !event.pattern.from.contains(Zones::BATTLEFIELD) {
            let span = permanent.as_ref().map_or(event.span, |permanent| permanent.span);
            fail!(NeverMatches, span, "a thing dies only from the battlefield", "write `is put into a graveyard`");
        }
        (event.pattern.from, event.pattern.to) = (Zones::BATTLEFIELD, Zones::GRAVEYARD);
        self.origin_and_control(event, None, under)
    }

    pub(super) fn origin_and_control(
        &mut self,
        event: &mut Event<'a>,
        from: Option<&'a t::Place>,
        under: Stated<'a>,
    ) -> Checked<()> {
        self.comes_from(event, from)?;
        match under {
            None => Ok(()),
            Some(player) if event.pattern.from == Zones::BATTLEFIELD => {
                let controller = self.test_of(player, Habitat::Battlefield)?;
                narrow(&mut event.pattern.subject, related(Relation::Controller, controller));
                self.note_holder(event, Role::Subject, Relation::Controller, player);
                Ok(())
            }
            Some(_) if event.pattern.to == Zones::BATTLEFIELD => self.optional_party(event, Role::Actor, under),
            Some(_) => event.lacks("to be of the battlefield, for `under`"),
        }
    }

    pub(super) fn comes_from(&mut self, event: &mut Event<'a>, from: Option<&'a t::Place>) -> Checked<()> {
        if let Some(zone) = from {
            event.pattern.from = self.zones_of_subject(zone, event)?;
        }
        Ok(())
    }

    /// The zones of a place that the event's subject comes from or goes to. Whose they are says who owns it.
    pub(super) fn zones_of_subject(&mut self, zone: &'a t::Place, event: &mut Event<'a>) -> Checked<Zones> {
        let is_owners = zone.owner.as_ref().is_some_and(|player| player.related_by(Relation::Owner).is_some());
        let place = self.place(zone)?;
        zone.owner.iter().for_each(|owner| self.note_holder(event, Role::Subject, Relation::Owner, owner));
        if let Some(owner) = place.owner.filter(|_| !is_owners) {
            if matches!(owner, Filter::Opponent) && event.purpose.is_answer() {
                let sort = Sort { origin: zone.owner.as_ref().and_then(|it| self.origin(it.span)), ..Sort::PLAYER };
                let fixed = Some(Selector::Event(Role::Subject).related(Relation::Owner));
                event.parties.push(Party { role: Role::Cause, sort, fixed });
            }
            narrow(&mut event.pattern.subject, related(Relation::Owner, owner));
        }
        Ok(place.zones)
    }
}
