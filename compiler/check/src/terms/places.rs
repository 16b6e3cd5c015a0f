//! Zones and times.

use cardwright_dsl::ast::{Descriptor, Determiner, Edge, PLACES, Term, TermKind};
use cardwright_dsl::print;
use cardwright_ir::*;

use super::{Habitat, expect};
use crate::algebra::*;
use crate::checker::{Checker, Lowered};
use crate::phrase::{Parts, head};
use crate::scope::Kinds;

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
}

impl Time {
    pub fn condition(self) -> Condition {
        let steps = (!self.steps.is_all()).then_some(Condition::During(self.steps));
        both(
            self.player
                .map(|player| Condition::Matches(Selector::ActivePlayer, player))
                .into_iter()
                .chain(steps)
                .collect(),
        )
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
        EventPattern::new(kind).during(steps).with_role(Role::Actor, self.player)
    }
}

pub(crate) fn is_place(term: &Term) -> bool {
    match &term.kind {
        TermKind::Joined(_, parts) => parts.iter().all(is_place),
        _ => PLACES.contains(&head(term)),
    }
}

pub(crate) fn is_time(term: &Term) -> bool {
    steps_of(head(term)).is_some()
}

fn steps_of(word: &str) -> Option<Steps> {
    Some(match word {
        "turn" => Steps::all(),
        "untap step" => Steps::UNTAP,
        "upkeep" => Steps::UPKEEP,
        "draw step" => Steps::DRAW,
        "main phase" => Steps::MAIN,
        "first main phase" => Steps::FIRST_MAIN,
        "second main phase" => Steps::SECOND_MAIN,
        "combat" => Steps::COMBAT,
        "declare attackers step" => Steps::DECLARE_ATTACKERS,
        "declare blockers step" => Steps::DECLARE_BLOCKERS,
        "combat damage step" => Steps::FIRST_STRIKE_DAMAGE | Steps::COMBAT_DAMAGE,
        "end of combat" => Steps::END_OF_COMBAT,
        "end step" => Steps::END,
        "cleanup step" => Steps::CLEANUP,
        _ => return None,
    })
}

fn zones_of(word: &str) -> Option<Zones> {
    if matches!(word, "zone" | "anywhere") { Some(Zones::all()) } else { Zones::from_word(word) }
}

/// The union of what `read` makes of a word, or of each of several alternatives.
pub(super) fn flags<F: bitflags::Flags>(descriptor: &Descriptor, read: fn(&str) -> Option<F>) -> Option<F> {
    match descriptor {
        Descriptor::Word { word, .. } => read(word.as_str()),
        Descriptor::Joined(_, parts) => {
            parts.iter().try_fold(F::empty(), |all, part| Some(all.union(flags(part, read)?)))
        }
        _ => None,
    }
}

impl<'a> Checker<'a> {
    pub(crate) fn place(&mut self, term: &'a Term) -> Lowered<Place> {
        if let TermKind::Joined(_, parts) = &term.kind {
            let places: Vec<Place> = parts.iter().map(|part| self.place(part)).collect::<Lowered<_>>()?;
            let owner = places[0].owner.clone();
            if places.iter().any(|place| place.owner.is_some() && place.owner != owner) {
                fail!(WrongType, term.span, "these zones belong to different players", "give each a line of its own");
            }
            return Ok(Place { zones: places.iter().map(|place| place.zones).collect(), owner });
        }
        let parts = Parts::new(term);
        let zones = parts.as_ref().and_then(|parts| parts.descriptor(|word| flags(word, zones_of)));
        let (Some(parts), Some(zones)) = (parts, zones) else {
            let words = print::term(term);
            fail!(
                WrongType,
                term.span,
                "`{words}` is not a zone",
                "I expected something like `your graveyard` or `exile`"
            );
        };
        parts.finish()?;
        Ok(Place { zones, owner: self.whose(&parts)? })
    }

    /// The player that a zone or a time belongs to, if it says.
    fn whose(&mut self, parts: &Parts<'a>) -> Lowered<Option<Filter>> {
        match parts.determiner() {
            Some(Determiner::Possessive(owner)) if owner.is_pronoun("they") => {
                Ok(Some(is(self.things(owner, Kinds::PLAYER)?.selector)))
            }
            Some(Determiner::Possessive(owner)) => {
                let description = self.describe(owner, Habitat::Battlefield)?;
                expect(owner, description.sort.kinds, Kinds::PLAYER)?;
                Ok(Some(description.filter()?).filter(|filter| *filter != Filter::Player))
            }
            None | Some(Determiner::A | Determiner::Any | Determiner::All | Determiner::Each | Determiner::The) => {
                Ok(None)
            }
            Some(Determiner::Edge(Edge::Next, None)) if is_time(parts.term) => Ok(None),
            Some(_) => {
                let noun = head(parts.term);
                fail!(
                    WrongType,
                    parts.term.span,
                    "this doesn't say whose {noun}",
                    "write `your {noun}`, `their {noun}` or `each {noun}`"
                );
            }
        }
    }

    pub(crate) fn time(&mut self, term: &'a Term) -> Lowered<Time> {
        let parts = Parts::new(term);
        let steps = parts.as_ref().and_then(|parts| parts.descriptor(|word| flags(word, steps_of)));
        let (Some(parts), Some(steps)) = (parts, steps) else {
            let words = print::term(term);
            fail!(
                WrongType,
                term.span,
                "`{words}` is not a time",
                "I expected something like `your upkeep` or `the next end step`"
            );
        };
        let next = parts.word("next") || matches!(parts.determiner(), Some(Determiner::Edge(Edge::Next, _)));
        parts.finish()?;
        Ok(Time { steps, player: self.whose(&parts)?, next })
    }

    /// A time that recurs, and so does not say `next`.
    pub(crate) fn recurring_time(&mut self, term: &'a Term) -> Lowered<Time> {
        let time = self.time(term)?;
        if time.next {
            fail!(
                ExtraWords,
                term.span,
                "`next` means nothing here",
                "for a single time, write `once:` or `at the next …`"
            );
        }
        Ok(time)
    }
}
