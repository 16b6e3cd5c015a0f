//! The `Trigger:` and `Event:` lines of a block, and what they let its steps refer to.

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, Kinds, fail};

use super::{Event, Party, Purpose};
use crate::algebra::*;
use crate::state::{Answered, Entities, Lowerer, Sort, kinds_in};

/// The events that one ability answers.
#[derive(Default)]
pub(crate) struct Answer {
    pub patterns: Vec<EventPattern>,
    /// Tests of the event that its pattern can't hold.
    pub conditions: Vec<Condition>,
    /// Whether simultaneous events count as one.
    pub batched: bool,
    /// The players, or the source, by which such events are still told apart.
    pub players: Vec<Selector>,
    /// Each event by itself, where they are several and one has such a test.
    pub apart: Vec<Answer>,
}

impl Answer {
    fn into_trigger(self) -> (Trigger, Vec<Condition>) {
        let trigger = match (self.batched, self.players.is_empty()) {
            (false, _) => Trigger::Each(self.patterns),
            (true, true) => Trigger::Any(self.patterns),
            (true, false) => Trigger::PerPlayer(union(self.players), Box::new(Trigger::Any(self.patterns))),
        };
        (trigger, self.conditions)
    }
}

impl<'a> Lowerer<'a> {
    /// The trigger of a block, and the conditions that are part of it; or one for each event, if their conditions differ.
    pub(crate) fn trigger(&mut self, trigger: &'a t::Trigger) -> Checked<Vec<(Trigger, Vec<Condition>)>> {
        match trigger {
            t::Trigger::State(condition) => Ok(vec![(Trigger::State(self.condition(condition)?), Vec::new())]),
            t::Trigger::Reflexive(_, span) if self.scope.depth() == 0 => {
                fail!(Misplaced, *span, "`you do` triggers only from a step", "write `when you do, …` after that step")
            }
            t::Trigger::Reflexive(who, _) => {
                if let Some((who, done)) = who.as_ref().zip(self.scope.did.clone()) {
                    self.check_whose_result(who, &done)?;
                }
                Ok(vec![(Trigger::Reflexive, Vec::new())])
            }
            t::Trigger::Events(events) => {
                let answer = self.answer(events, false)?;
                Ok(match self.room_trigger(&answer.patterns)? {
                    Some(room) => vec![(room, answer.conditions)],
                    None if answer.apart.is_empty() => vec![answer.into_trigger()],
                    None => answer.apart.into_iter().map(Answer::into_trigger).collect(),
                })
            }
        }
    }

    /// Lowers the events of a block, and mentions those who take part in them.
    pub(crate) fn answer(&mut self, trees: &'a [t::Happening], replacing: bool) -> Checked<Answer> {
        let (mut events, mut answer) = (Vec::new(), Answer::default());
        for tree in trees {
            let mut event = self.event(tree, if replacing { Purpose::Replacement } else { Purpose::Trigger }, None)?;
            if replacing {
                as_instruction(&mut event);
            }
            let batched = !replacing && self.batch(&mut event)?;
            if batched {
                let own = told_apart_by(&event);
                match std::mem::replace(&mut answer.batched, true) {
                    true => answer.players.retain(|player| own.contains(player)),
                    false => answer.players = own,
                }
            }
            if trees.len() == 1 {
                answer.conditions = tests_of(&mut event, replacing);
            } else if !replacing && self.scope.depth() == 0 {
                let conditions = tests_of(&mut event, false);
                let players = if batched { told_apart_by(&event) } else { Vec::new() };

                answer.apart.push(Answer {
                    patterns: event.patterns(),
                    conditions,
                    batched,
                    players,
                    apart: Vec::new(),
                });
            }
            self.finish_event(&event)?;
            answer.patterns.extend(event.patterns());
            events.push(event);
        }
        if answer.apart.iter().all(|one| one.conditions.is_empty()) {
            answer.apart.clear();
        }
        self.introduce(&events, replacing, answer.batched);

        let is_of_attacker = |event: &Event<'_>| {
            matches!(
                event.pattern.kind,
                EventKind::Attack | EventKind::Block | EventKind::Unblocked | EventKind::Damage
            )
        };
        self.scope.lacks_attacker = !replacing && (answer.batched || !events.iter().all(is_of_attacker));
        self.scope.defender = None;
        Ok(answer)
    }

    /// Whether a trigger is on simultaneous events together: `1 or more creatures`, `you attack`.
    fn batch(&mut self, event: &mut Event<'a>) -> Checked<bool> {
        let by_player = event.pattern.kind == EventKind::Attack && event.first_role() == Role::Actor;
        match event.counted {
            Some(term) if term.is_one_or_more() => event.counted = None,
            Some(term) if matches!(event.pattern.kind, EventKind::Attack | EventKind::Block) => {
                event.amount = Some(self.bounds_of(term)?);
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
        let mut introduced: Vec<Entities> = Vec::new();
        let mut roles_agree = true;
        for index in 0..events.iter().map(|event| event.parties.len()).max().unwrap_or(0) {
            let parties: Vec<_> =
                events.iter().filter_map(|event| event.parties.get(index).map(|party| (event, party))).collect();
            let (_, party) = parties[0];
            let moved = |event: &Event<'_>, role| match event.pattern.kind {
                EventKind::Cast if role == Role::Subject => Kinds::SPELL,
                kind if role == Role::Subject && kind.moves() => kinds_in(event.pattern.to) - Kinds::SPELL,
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
            roles_agree &= by_role;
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
            // A keyword action, such as cycling, may have moved whatever takes part in it.
            let has_left = |event: &Event<'_>, role| {
                event.pattern.kind == EventKind::Action || (role == Role::Subject && event.pattern.kind.moves())
            };
            if !replacing && parties.iter().any(|(event, party)| has_left(event, party.role)) {
                self.scope.departed.push(selector.clone());
            }
            // The cause is mentioned first, so that `it` is what the event happens to.
            match party.role {
                Role::Cause => self.mention(&Entities::new(selector, sort)),
                _ => introduced.push(Entities::new(selector, sort)),
            }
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
            roles_agree,
            depth,
        });
    }
}

/// The players that can differ among simultaneous events of a kind. Only one player attacks at a time.
fn varying_players(event: &Event<'_>) -> Vec<Selector> {
    let attackers = [Selector::Event(Role::Actor), Selector::Event(Role::Subject).related(Relation::Controller)];
    let players = event.anyone.iter().map(|(_, player)| player.clone());
    players.filter(|player| event.pattern.kind != EventKind::Attack || !attackers.contains(player)).collect()
}

/// What makes simultaneous events several times, for a trigger that takes them together. In `a source deals damage to
/// 1 or more creatures` and `1 or more counters are put on a creature`, each subject is a time of its own (603.2c).
fn told_apart_by(event: &Event<'_>) -> Vec<Selector> {
    let is_any_one = |party: &Party| party.role == Role::Subject && !party.sort.plural && party.fixed.is_none();
    let is_of_each =
        matches!(event.pattern.kind, EventKind::Damage | EventKind::AddCounters | EventKind::RemoveCounters);
    let subject = (is_of_each && event.parties.iter().any(is_any_one)).then_some(Selector::Event(Role::Subject));
    varying_players(event).into_iter().chain(subject).collect()
}

/// Turns an event's amount and ordinal into conditions.
fn tests_of(event: &mut Event<'_>, replacing: bool) -> Vec<Condition> {
    let amount = event.amount.take().map(|bounds| bounds.test(Value::EventAmount));
    let earlier = event.earlier.take().map(|earlier| {
        let mut pattern = event.pattern.clone();
        // Each player has a first time of their own.
        let role = event.first_role();
        let is_player = role == Role::Actor || event.parties.first().is_some_and(|it| it.sort.kinds == Kinds::PLAYER);
        if is_player && !matches!(pattern.role_mut(role), Some(Filter::Is(_))) {
            narrow(pattern.role_mut(role), is(Selector::Event(role)));
        }
        let window = if replacing { Window::ThisTurn } else { Window::BeforeTrigger };
        let count = Value::History { pattern: Box::new(pattern), window, amounts: false };
        Condition::Compare(count, Comparison::Equal, Value::Constant(earlier))
    });
    amount.into_iter().chain(earlier).collect()
}

/// `would draw 1 or more cards` is of the whole instruction, before any card is drawn (121.2a).
fn as_instruction(event: &mut Event<'_>) {
    let kind = match event.pattern.kind {
        EventKind::Draw => EventKind::DrawCards,
        EventKind::Mill => EventKind::MillCards,
        _ => return,
    };
    let is_any_card =
        matches!(event.pattern.subject, None | Some(Filter::Status(Status::Card) | Filter::Zone(Zones::CARDS)));
    if is_any_card
        && event.counted_role == Some(Role::Subject)
        && event.counted.take_if(|it| it.is_one_or_more()).is_some()
    {
        (event.pattern.kind, event.pattern.subject) = (kind, None);
        event.parties.retain(|party| party.role != Role::Subject);
    }
}
