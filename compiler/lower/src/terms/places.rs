//! Zones and times.

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, Kinds, fail};

use super::Habitat;
use crate::algebra::*;
use crate::state::Lowerer;

/// Some zones, and whose.
#[derive(Clone)]
pub(crate) struct Place {
    pub zones: Zones,
    pub owner: Option<Filter>,
}

impl Place {
    pub fn filter(self) -> Filter {
        all_of([Filter::Zone(self.zones)].into_iter().chain(self.owner.map(|owner| related(Relation::Owner, owner))))
    }
}

/// Some steps, and in whose turn.
pub(crate) struct Time {
    pub steps: Steps,
    pub player: Option<Filter>,
    /// Whether it says `next`.
    pub next: bool,
    /// It leaves out the main phases after the second (505.1b).
    pub is_second_main: bool,
}

impl Time {
    pub fn condition(self) -> Condition {
        let steps = (!self.steps.is_all()).then_some(Condition::During(self.steps));
        let ordinal = self.ordinal();
        both(
            self.player
                .map(|player| Condition::Matches(Selector::ActivePlayer, player))
                .into_iter()
                .chain(steps)
                .chain(ordinal)
                .collect(),
        )
    }

    /// The test that a postcombat main phase is the turn's second, if it has to be.
    pub fn ordinal(&self) -> Option<Condition> {
        (self.is_second_main && self.steps == Steps::SECOND_MAIN).then(|| {
            let pattern = Box::new(EventPattern::new(EventKind::BeginStep).during(Steps::MAIN));
            let begun = Value::History { pattern, window: Window::ThisTurn, amounts: false };
            Condition::Compare(begun, Comparison::Equal, Value::Constant(2))
        })
    }

    pub fn first(&self) -> Step {
        Step::ALL[self.steps.bits().trailing_zeros() as usize]
    }

    pub fn last(&self) -> Step {
        Step::ALL[self.steps.bits().ilog2() as usize]
    }

    pub fn player_selector(&self) -> Option<Selector> {
        self.player.clone().map(|player| match player {
            Filter::Is(selector) => selector,
            other => Selector::all(other),
        })
    }

    /// The event of its beginning.
    pub fn beginning(self) -> EventPattern {
        let (kind, steps) = match self.steps {
            steps if steps.is_all() => (EventKind::BeginTurn, steps),
            Steps::COMBAT => (EventKind::BeginStep, Steps::BEGINNING_OF_COMBAT),
            steps => (EventKind::BeginStep, steps),
        };
        let mut pattern = EventPattern::new(kind).during(steps).with_role(Role::Actor, self.player);
        pattern.with.set(Circumstances::SECOND_MAIN, self.is_second_main);
        pattern
    }
}

impl<'a> Lowerer<'a> {
    pub(crate) fn place(&mut self, t::Place { zones, owner, spread: _, span }: &'a t::Place) -> Checked<Place> {
        if zones.contains(t::Place::STARTING_DECK) && !zones.is_all() && !self.scope.is_before_game {
            let help = "it is known only in the `If:` lines of a block with `How: as a companion`";
            fail!(Misplaced, *span, "the starting deck is gone once the game begins", "{help}");
        }
        Ok(Place { zones: *zones, owner: self.whose(owner.as_deref())? })
    }

    /// A zone is tested for one card at a time. So it can't give all the cards of `a graveyard`, or one from `each graveyard`.
    pub(crate) fn check_spread(&self, place: &t::Place, is_for_all: bool) -> Checked<()> {
        let (span, words) = (place.span, self.words(place.span));
        match (place.spread, is_for_all) {
            (Some(t::Spread::One), true) if self.scope.in_steps => {
                fail!(MissingWords, span, "`{words}` doesn't say whose", "write `target's …`, or `all` for everyone's")
            }
            (Some(t::Spread::Each), false) => {
                let help = "for any of them, write `a`; for each in turn, put the step under `for each player:`";
                fail!(WrongType, span, "this would count once, and not for `{words}`", "{help}")
            }
            _ => Ok(()),
        }
    }

    /// A test for the player that a zone or a time belongs to, unless it is anyone's.
    pub(crate) fn whose(&mut self, owner: Option<&'a t::Things>) -> Checked<Option<Filter>> {
        match owner {
            None => Ok(None),
            Some(owner) if owner.is(t::Pronoun::They) => Ok(Some(is(self.things(owner, Kinds::PLAYER)?.selector))),
            Some(owner) => {
                let description = self.describe(owner, Habitat::Battlefield)?;
                self.expect(owner, description.sort.kinds, Kinds::PLAYER)?;
                Ok(Some(description.filter()?).filter(|filter| *filter != Filter::Player))
            }
        }
    }

    pub(crate) fn time(&mut self, time: &'a t::Time) -> Checked<Time> {
        let t::Time { steps, player, is_next, is_second_main, span: _ } = time;
        let player = self.whose(player.as_deref())?;
        Ok(Time { steps: *steps, player, next: *is_next, is_second_main: *is_second_main })
    }

    /// A time that recurs, and so does not say `next`.
    pub(crate) fn recurring_time(&mut self, time: &'a t::Time) -> Checked<Time> {
        if time.is_next {
            fail!(
                ExtraWords,
                time.span,
                "`next` means nothing here",
                "for a single time, write `once:` or `at the next …`"
            );
        }
        self.time(time)
    }

    /// A time of an event. Only what a step sets up can wait for the `next` one.
    pub(crate) fn awaited_time(&mut self, time: &'a t::Time) -> Checked<Time> {
        if self.scope.depth() > 0 { self.time(time) } else { self.recurring_time(time) }
    }
}
