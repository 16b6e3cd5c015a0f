//! Lowers clauses about what happens: triggers, replaced events, restrictions and history.

mod history;
mod triggers;
mod verbs;

pub(crate) use history::{count_in_history, with_the_gone};
pub(crate) use verbs::{combat_or_not, split_ability};

use cardwright_dsl::ast::{Descriptor, Determiner, Mood, Quantity, Term, TermKind};
use cardwright_dsl::vocabulary::Usage;
use cardwright_ir::*;

use crate::algebra::*;
use crate::checker::{Checker, Lowered};
use crate::phrase::{Phrase, determiner, is_counted};
use crate::scope::{Kinds, Sort, Things};
use crate::terms::{Bounds, Habitat, expect};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// A trigger or a replaced event.
    Answer,
    Rule,
    History,
}

/// One who takes part in an event.
pub(crate) struct Party {
    pub role: Role,
    pub sort: Sort,
    /// Who it is, if the script names them.
    pub fixed: Option<Selector>,
}

/// An event pattern, with what its clause says besides.
pub(crate) struct Event<'a> {
    pub pattern: EventPattern,
    purpose: Purpose,
    /// In the order they are written.
    pub parties: Vec<Party>,
    /// Whether a land that is played fits too.
    pub or_land: bool,
    /// A party with a number or `no`, which the caller must use.
    pub counted: Option<&'a Term>,
    /// The `3 or more` of `3 or more damage`.
    pub amount: Option<Bounds>,
    /// Whether several counters or tokens at once are one event.
    pub batched: bool,
    /// How many such events came before it this turn.
    pub earlier: Option<i32>,
    /// In a relative clause, the thing being described, until it is given a role. It has no kind if it is an amount.
    gap: Option<Sort>,
    pub gap_role: Option<Role>,
}

impl Event<'_> {
    pub fn role(&mut self, role: Role) -> &mut Option<Filter> {
        self.pattern.role_mut(role)
    }

    /// The role of the clause's subject.
    pub fn first_role(&self) -> Role {
        self.parties.first().map_or(Role::Actor, |party| party.role)
    }

    pub fn patterns(&self) -> Vec<EventPattern> {
        let mut land = self.or_land.then(|| self.pattern.clone());
        land.iter_mut().for_each(|land| land.kind = EventKind::PlayLand);
        land.into_iter().chain([self.pattern.clone()]).collect()
    }

    pub fn has_amount(&self) -> bool {
        use EventKind::*;
        matches!(
            self.pattern.kind,
            Damage | GainLife | LoseLife | AddCounters | RemoveCounters | Create | Mana | Action
        )
    }

    /// Reports a count that the caller has not used.
    pub fn finish(&self, phrase: &Phrase<'_>) -> Lowered<()> {
        match self.counted {
            Some(term) => phrase.unfit(term),
            None if self.amount.is_some() || self.earlier.is_some() => {
                fail!(
                    ExtraWords,
                    phrase.span(),
                    "an amount or an ordinal means nothing here",
                    "only a trigger or a replacement can test one"
                );
            }
            None => Ok(()),
        }
    }
}

/// How many came before `your second spell`.
fn ordinal(term: &Term) -> Option<i32> {
    let first = term.as_noun().filter(|noun| noun.words.len() > 1)?.words.first().and_then(Descriptor::head)?;
    ["first", "second", "third"].iter().position(|word| first.text == *word).map(|index| index as i32)
}

pub(crate) fn is_one_or_more(term: &Term) -> bool {
    matches!(determiner(term), Some(Determiner::Count(Quantity::OrMore(Term { kind: TermKind::Number(1), .. }))))
}

impl<'a> Checker<'a> {
    /// The event that a phrase describes. `gap` is the thing that a relative clause is about.
    pub(crate) fn event(&mut self, phrase: &Phrase<'a>, purpose: Purpose, gap: Option<Sort>) -> Lowered<Event<'a>> {
        if purpose != Purpose::Rule {
            phrase.usage.set(Usage::Event);
        }
        let mut event = Event {
            pattern: EventPattern::new(EventKind::Move),
            purpose,
            parties: Vec::new(),
            or_land: false,
            counted: None,
            amount: None,
            batched: false,
            earlier: None,
            gap,
            gap_role: None,
        };
        let mentioned = self.scope.pending.len();
        let result = self.event_verb(phrase, &mut event).and_then(|()| self.circumstances(phrase, &mut event));
        self.scope.pending.truncate(mentioned);
        result.map(|()| event)
    }

    fn circumstances(&mut self, phrase: &Phrase<'a>, event: &mut Event<'a>) -> Lowered<()> {
        if let Some(cause) = phrase.take("because of") {
            self.party(event, Role::Cause, Some(cause), Kinds::ON_STACK)?;
        }
        for (adverb, circumstance) in [("as a cost", Circumstances::COST), ("from damage", Circumstances::FROM_DAMAGE)]
        {
            event.pattern.with |= if phrase.flag(adverb) { circumstance } else { Circumstances::empty() };
        }
        self.exceptions(phrase, event)?;
        if phrase.flag("for the first time each turn") {
            event.earlier = Some(0);
        }
        let Some(term) = phrase.take("during") else { return Ok(()) };
        let time = self.recurring_time(term)?;
        event.pattern.steps &= time.steps;
        if event.pattern.kind == EventKind::Untap && time.steps == Steps::UNTAP {
            (event.pattern.steps, event.pattern.with) = (Steps::all(), event.pattern.with | Circumstances::TURN_BASED);
        }
        match time.player {
            Some(_) if event.purpose == Purpose::History => phrase.unfit(term),
            Some(player) => {
                let role = event.first_role();
                narrow(event.role(role), satisfies(Condition::Matches(Selector::ActivePlayer, player)));
                Ok(())
            }
            None => Ok(()),
        }
    }

    /// The adverbs that leave some events of a kind out, and `provided`.
    fn exceptions(&mut self, phrase: &Phrase<'a>, event: &mut Event<'a>) -> Lowered<()> {
        let kind = event.pattern.kind;
        if kind != EventKind::Draw && phrase.flag("by an effect") {
            event.pattern.without |= Circumstances::COST | Circumstances::FROM_DAMAGE | Circumstances::TURN_BASED;
        }
        if kind == EventKind::Draw && event.purpose == Purpose::Answer && phrase.flag("except the first in a draw step")
        {
            let own = EventPattern::new(kind).during(Steps::DRAW).with_role(Role::Actor, is(Selector::ActivePlayer));
            let so_far = Value::History { pattern: Box::new(own), window: Window::ThisTurn, amounts: false };
            // A draw that is being replaced is not yet counted.
            let first =
                Condition::Compare(so_far, Comparison::Equal, Value::Constant((phrase.mood() != Mood::Would).into()));
            let is_first =
                all_of([is(Selector::ActivePlayer), satisfies(Condition::During(Steps::DRAW)), satisfies(first)]);
            narrow(&mut event.pattern.actor, not(is_first));
        }
        if kind == EventKind::Cast && event.purpose == Purpose::Rule && phrase.flag("except as a sorcery") {
            let beneath = Selector::all(all_of([Filter::Zone(Zones::STACK), not(is(Selector::Event(Role::Subject)))]));
            let in_time = [
                is(Selector::ActivePlayer),
                satisfies(Condition::During(Steps::MAIN)),
                not(satisfies(Condition::Exists(beneath))),
            ];
            narrow(&mut event.pattern.actor, not(all_of(in_time)));
        }
        if let Some(term) = phrase.take("provided") {
            let (TermKind::Clause(condition), Purpose::Answer) = (&term.kind, event.purpose) else {
                return phrase.unfit(term);
            };
            let (role, test) = (event.first_role(), self.scoped(|this| this.condition(condition))?);
            narrow(event.role(role), satisfies(test));
        }
        Ok(())
    }

    /// Gives a role to a term. With no term it goes to the gap of a relative clause, or else to `this` or `you`.
    fn party(&mut self, event: &mut Event<'a>, role: Role, term: Option<&'a Term>, wanted: Kinds) -> Lowered<Sort> {
        let Some(term) = term else {
            let (sort, fixed) = match event.gap.take() {
                Some(sort) => (sort, None),
                None if wanted == Kinds::PLAYER => (Sort::PLAYER, Some(self.scope.you.clone())),
                None => (Sort::of(Kinds::OBJECT), Some(self.scope.this.clone())),
            };
            match &fixed {
                Some(selector) => narrow(event.role(role), is(selector.clone())),
                None => event.gap_role = Some(role),
            }
            event.parties.push(Party { role, sort, fixed });
            return Ok(sort);
        };
        let moves = role == Role::Subject
            && (event.pattern.kind.moves() || matches!(event.pattern.kind, EventKind::Cast | EventKind::Draw));
        let habitat = if moves { Habitat::Anywhere } else { Habitat::Battlefield };
        let mut description = match (ordinal(term), term.as_noun()) {
            (Some(earlier), Some(noun)) => {
                event.earlier = Some(earlier);
                self.describe_noun(noun, &noun.words[1..], habitat, term.span)?
            }
            _ => self.describe_counted(term, habitat)?,
        };
        let counts = !self.is_fixed(term) && is_counted(term);
        if counts && event.counted.replace(term).is_some() {
            fail!(ExtraWords, term.span, "only one party to an event can be counted", "write `a` here");
        }
        expect(term, description.sort.kinds, wanted)?;
        self.check_says_which(term)?;
        let sort = description.sort.plural(counts);
        if moves {
            event.pattern.from &= description.zones.take().unwrap_or(Zones::all());
            description = description.unplaced();
        }
        let filter = description.filter()?;
        let fixed = match &filter {
            Filter::Is(selector) if !sort.plural => Some(selector.clone()),
            _ => None,
        };
        if event.purpose != Purpose::History || fixed.is_some() {
            self.mention(&Things::new(fixed.clone().unwrap_or(Selector::Event(role)), sort));
        }
        // A pattern needs no test for a role that is always filled, and always by such a thing.
        let implied = filter == Filter::And(Vec::new()) || (role == Role::Actor && filter == Filter::Player);
        if !implied {
            narrow(event.role(role), filter);
        }
        event.parties.push(Party { role, sort, fixed });
        Ok(sort)
    }

    /// Gives a role to a term, if there is one.
    fn optional_party(
        &mut self,
        event: &mut Event<'a>,
        role: Role,
        term: Option<&'a Term>,
        wanted: Kinds,
    ) -> Lowered<()> {
        term.map_or(Ok(()), |term| self.party(event, role, Some(term), wanted).map(drop))
    }

    /// Gives a role to a phrase's object, or to the gap where its object would be.
    fn object_party(&mut self, event: &mut Event<'a>, role: Role, phrase: &Phrase<'a>, wanted: Kinds) -> Lowered<Sort> {
        let object = if event.gap.is_some() { phrase.optional_object() } else { Some(phrase.object()?) };
        self.party(event, role, object, wanted)
    }
}
