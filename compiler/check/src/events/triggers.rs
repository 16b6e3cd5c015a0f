//! The `Trigger:` and `Event:` lines of a block, and what they let its steps refer to.

use cardwright_dsl::ast::{self, Clause, Joiner, Mood};
use cardwright_dsl::vocabulary::Usage;
use cardwright_ir::*;

use super::{Event, Purpose, is_one_or_more};
use crate::algebra::*;
use crate::checker::{Checker, Lowered};
use crate::phrase::Phrase;
use crate::scope::{Answered, Kinds, Sort, Things};

/// The events that one ability answers.
#[derive(Default)]
pub(crate) struct Answer {
    pub patterns: Vec<EventPattern>,
    /// Tests of the event that its pattern can't hold.
    pub conditions: Vec<Condition>,
    /// Whether simultaneous events count as one.
    pub batched: bool,
}

/// Whether a trigger is a state, and not an event.
fn is_state(clause: &Clause) -> bool {
    clause.phrases.iter().all(|phrase| match phrase.verb.as_str() {
        "be" => !phrase.arguments.iter().any(|argument| argument.word.text == "for mana"),
        verb => matches!(verb, "control" | "have" | "own" | "there be"),
    })
}

impl<'a> Checker<'a> {
    /// The trigger of a block, and the conditions that are part of it.
    pub(crate) fn trigger(&mut self, lines: &[&'a ast::Condition]) -> Lowered<(Trigger, Vec<Condition>)> {
        let mut clauses = Vec::new();
        for line in lines {
            match line {
                ast::Condition::Clause(clause) if !is_state(clause) => clauses.push(clause),
                _ if lines.len() == 1 => return Ok((Trigger::State(self.condition(line)?), Vec::new())),
                _ => fail!(
                    Misplaced,
                    line.span(),
                    "a state can't be one of several triggers",
                    "give it a block of its own"
                ),
            }
        }
        if let [Clause { phrases, span, .. }] = clauses[..]
            && phrases[0].verb.text == "do"
        {
            if self.scope.depth() == 0 || phrases[0].mood != Mood::Plain {
                fail!(
                    Misplaced,
                    *span,
                    "`you do` triggers only from a step",
                    "put this block under `if you do, once:`"
                );
            }
            if phrases.len() > 1 || !crate::phrase::is_bare(&phrases[0]) {
                fail!(ExtraWords, *span, "`you do` takes no more words", "put any test on an `If:` line");
            }
            return Ok((Trigger::Reflexive, Vec::new()));
        }
        let Answer { patterns, conditions, batched } = self.answer(&clauses, false)?;
        Ok((if batched { Trigger::Any(patterns) } else { Trigger::Each(patterns) }, conditions))
    }

    /// Lowers the events of a block, and mentions those who take part in them.
    pub(crate) fn answer(&mut self, clauses: &[&'a Clause], replacing: bool) -> Lowered<Answer> {
        let mut events = Vec::new();
        let mut answer = Answer::default();
        let several = clauses.iter().map(|clause| clause.phrases.len()).sum::<usize>() > 1;
        for clause in clauses {
            if clause.phrases.is_empty() {
                fail!(MissingWords, clause.span, "this event has no verb", "say what happens, as in `this enters`");
            }
            if clause.phrases.len() > 1 && clause.joiner == Joiner::And {
                fail!(
                    Misplaced,
                    clause.span,
                    "two events can't be joined by `and`",
                    "write `or`, or test one in an `If:` line"
                );
            }
            for (index, tree) in clause.phrases.iter().enumerate() {
                let is_plain = tree.mood == Mood::Plain && !tree.past;
                if !(is_plain && (!replacing || index > 0) || (replacing && tree.mood == Mood::Would)) {
                    let help = if replacing {
                        "write `would` before the verb"
                    } else {
                        "use the plain verb; to replace an event, use a `Replacement Ability`"
                    };
                    fail!(Misplaced, tree.span, "this is not the form of an event here", "{help}");
                }
                let phrase = Phrase::new(clause.subject.as_ref(), tree, Usage::Event);
                let mut event = self.event(&phrase, Purpose::Answer, None)?;
                if !replacing {
                    answer.batched |= self.batch(&mut event)?;
                }
                if !several {
                    answer.conditions = tests_of(&mut event, replacing);
                }
                event.finish(&phrase)?;
                phrase.finish()?;
                answer.patterns.extend(event.patterns());
                events.push(event);
            }
        }
        self.introduce(&events, replacing, answer.batched);
        Ok(answer)
    }

    /// Whether a trigger is on simultaneous events together: `1 or more creatures`, `you attack`.
    fn batch(&mut self, event: &mut Event<'a>) -> Lowered<bool> {
        let by_player = event.pattern.kind == EventKind::Attack && event.first_role() == Role::Actor;
        match event.counted {
            Some(term) if is_one_or_more(term) => event.counted = None,
            Some(term) if matches!(event.pattern.kind, EventKind::Attack | EventKind::Block) => {
                event.amount = Some(self.bounds_of_noun(term)?);
                event.counted = None;
            }
            _ => return Ok(by_player || event.batched),
        }
        Ok(true)
    }

    /// Mentions the parties of some events, each in its place in the clause.
    fn introduce(&mut self, events: &[Event<'a>], replacing: bool, batched: bool) {
        let Some(first) = events.first() else { return };
        let mut fixed: [Option<Selector>; 3] = Default::default();
        let mut introduced: Vec<Things> = Vec::new();
        for index in 0..events.iter().map(|event| event.parties.len()).max().unwrap_or(0) {
            let parties: Vec<_> =
                events.iter().filter_map(|event| event.parties.get(index).map(|party| (event, party))).collect();
            let (_, party) = parties[0];
            let moved = |event: &Event<'_>, role| match event.pattern.kind {
                EventKind::Cast if role == Role::Subject => Kinds::SPELL,
                kind if role == Role::Subject && kind.moves() => Kinds::in_zones(event.pattern.to) - Kinds::SPELL,
                _ => Kinds::empty(),
            };
            let sorts = parties
                .iter()
                .map(|(event, party)| Sort { kinds: party.sort.kinds | moved(event, party.role), ..party.sort });
            let sort = sorts.reduce(Sort::or).unwrap_or_default();
            let agreed =
                party.fixed.clone().filter(|own| parties.iter().all(|(_, other)| other.fixed.as_ref() == Some(own)));
            if let Some(known) = fixed.get_mut(party.role as usize) {
                known.clone_from(&agreed);
            }
            let by_role = parties.iter().all(|(_, other)| other.role == party.role);
            let selector = match agreed {
                Some(own) if !by_role || party.role == Role::Cause || matches!(own, Selector::This | Selector::You) => {
                    own
                }
                _ if by_role => Selector::Event(party.role),
                // In `blocks or becomes blocked by a creature`, it is whichever of the two is not the subject.
                _ => {
                    let both = Selector::Union(parties.iter().map(|(_, party)| Selector::Event(party.role)).collect());
                    // In `a creature blocks or becomes blocked by this`, it is whichever is not the object.
                    let object = |event: &Event<'_>| event.parties.get(1)?.fixed.clone();
                    let object = object(first).filter(|own| events.iter().all(|it| object(it).as_ref() == Some(own)));
                    let subject = introduced.first().filter(|_| first.parties[0].fixed.is_some());
                    match subject.map(|subject| subject.selector.clone()).or(object.filter(|_| index == 0)) {
                        Some(known) => among(both, not(is(known))),
                        None => continue,
                    }
                }
            };
            introduced.push(Things::new(selector, sort));
        }
        introduced.iter().for_each(|things| self.mention(things));
        self.end_clause();
        let has_amount =
            batched || events.iter().all(Event::has_amount) || (replacing && first.pattern.kind == EventKind::Draw);
        let (kind, depth) = (first.pattern.kind, self.scope.depth());
        self.scope.event = Some(Answered {
            kind,
            name: first.pattern.name.clone(),
            replacing,
            has_amount,
            enters: first.pattern.to == Zones::BATTLEFIELD,
            fixed,
            depth,
        });
    }
}

/// Turns an event's amount and ordinal into conditions.
fn tests_of(event: &mut Event<'_>, replacing: bool) -> Vec<Condition> {
    let amount = event.amount.take().map(|bounds| bounds.test(Value::EventAmount));
    let earlier = event.earlier.take().map(|earlier| {
        let mut pattern = event.pattern.clone();
        if event.first_role() == Role::Actor && !matches!(pattern.actor, Some(Filter::Is(_))) {
            narrow(&mut pattern.actor, is(Selector::Event(Role::Actor)));
        }
        let window = if replacing { Window::ThisTurn } else { Window::BeforeTrigger };
        let count = Value::History { pattern: Box::new(pattern), window, amounts: false };
        Condition::Compare(count, Comparison::Equal, Value::Constant(earlier))
    });
    amount.into_iter().chain(earlier).collect()
}
