//! The counters that a permanent enters with. They are part of its entering, so what forbids or replaces them is what
//! was in force before it entered, and those of its own abilities that concern only itself (122.6, 614.12, 614.17d).

use cardwright_ir::{EventKind, Static, Types};

use crate::floors::Position;
use crate::pool::analysis::Facts;
use crate::state::event::{Entering, Events};
use crate::state::index::Active;
use crate::state::object::Flags;
use crate::state::{DEFENSE, LOYALTY};
use crate::{Entity, Event};

impl<'p> Position<'p> {
    /// One event for each kind of counter that a permanent is to enter with.
    pub(crate) fn entry_counters(&self, entering: &Entering, entry: &Event) -> Events {
        let object = self.record(entering.entity);
        // 306.5b, 310.4b
        let face = &self.face_of(object).face;
        let printed = [(Types::PLANESWALKER, LOYALTY, face.loyalty), (Types::BATTLE, DEFENSE, face.defense)]
            .into_iter()
            .filter(|it| object.has_type(it.0) && !entering.has_final_counters)
            .filter_map(|(_, kind, count)| Some((kind, count?)));
        let mut events = Events::new();
        for (kind, count) in entering.counters.iter().copied().chain(printed).filter(|&(_, count)| count > 0) {
            match events.iter_mut().find(|event| event.name() == Some(kind)) {
                Some(known) => known.amount = known.amount.saturating_add(count),
                None => {
                    let event = self.counters_event(EventKind::AddCounters, entering.entity, kind, count);
                    events.push(Event { cause: entry.cause, ..event });
                }
            }
        }
        events
    }

    /// Whether a permanent is to enter with counters that something could forbid or replace.
    pub(crate) fn has_contested_counters(&self, entering: &Entering) -> bool {
        let hooks = &self.state.index.hooks;
        (!entering.counters.is_empty() || self.record(entering.entity).has_type(Types::PLANESWALKER | Types::BATTLE))
            && ((hooks.replaces | hooks.forbids).hears(EventKind::AddCounters)
                || self.own_counter_rules(entering.entity).next().is_some())
    }

    /// The abilities of an entering permanent that forbid or replace the putting of counters on itself.
    pub(crate) fn own_counter_rules(&self, source: Entity) -> impl Iterator<Item = Active> {
        let object = self.record(source);
        let abilities = if object.is(Flags::ENTERING) { &self.details_of(object).abilities[..] } else { &[] };
        let own = (0..).zip(abilities).filter(|(_, held)| self.pool.info(held.ability).is(Facts::RULES_OWN_COUNTERS));
        own.map(move |(index, &held)| Active { source, held, index, floating: None })
    }

    pub(crate) fn forbids_own_counters(&self, event: &Event) -> bool {
        let Some(holder) = event.subject.filter(|_| event.kind == EventKind::AddCounters) else { return false };
        self.own_counter_rules(holder).any(|active| {
            let mut statements = self.statements_of(&active, None);
            statements.any(|it| matches!(it.says, Static::Forbid(pattern) if it.covers(pattern, event)))
        })
    }
}
