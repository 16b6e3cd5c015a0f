//! The zone that an ability works in, where its words imply one (113.6).

use cardwright_grammar::ast::*;

use crate::read::grammar::body::{Body, Line};
use crate::read::tree::*;
use crate::walk;

fn is_this(term: &Option<Term>) -> bool {
    term.as_ref().is_some_and(|term| term.is(Pronoun::This))
}

/// Takes `from your graveyard` off a phrase that moves the card itself, and gives the zone.
fn take_origin(phrase: &mut VerbPhrase) -> Option<Descriptor> {
    let is_origin =
        |argument: &Argument| argument.word.is(Preposition::From) && argument.object.as_ref().is_some_and(is_zone);
    let moves = is_this(&phrase.object) && !phrase.verb.is_any(&[Verb::Cast, Verb::Play]);
    let index = phrase.arguments.iter().position(is_origin).filter(|_| moves)?;
    zone_word(&phrase.arguments.remove(index).object?)
}

/// Whether a step takes the card itself from a zone that it names.
pub fn works_from_elsewhere(body: &Body) -> bool {
    body.lines.iter().any(|line| {
        let Line::Steps(steps) = line else { return false };
        let mut found = false;
        walk::sentences(&mut steps.clone(), &mut |it| {
            found |= it.clause.phrases.iter_mut().any(|it| take_origin(it).is_some())
        });
        found
    })
}

/// A player also loses control of a permanent as it leaves the battlefield, which a script must say separately.
pub fn count_leaving_as_loss(fields: &mut Vec<Field>) {
    let add = |fields: &mut Vec<Field>| {
        let leaving = |field: &Field| match &field.kind {
            FieldKind::Trigger(trigger) => crate::build::implied_leaving(trigger),
            _ => None,
        };
        if let Some((index, leaves)) = fields.iter().enumerate().find_map(|(index, it)| Some((index, leaving(it)?))) {
            fields.insert(index + 1, FieldKind::Trigger(leaves).into());
        }
    };
    add(fields);
    for step in fields.iter_mut().filter_map(walk::field_statement) {
        walk::statements(std::slice::from_mut(step), &mut |it| walk::established(it).for_each(add));
    }
}

/// A zone, or a choice of them, as a `Zone:` line has it.
fn zone_word(zone: &Term) -> Option<Descriptor> {
    match &zone.kind {
        TermKind::Joined(Joiner::Or, zones) => {
            Some(Descriptor::Joined(Joiner::Or, zones.iter().map(zone_word).collect::<Option<_>>()?))
        }
        _ => head(zone).cloned().map(Descriptor::from),
    }
}

fn stated_zone(test: &Condition) -> Option<Descriptor> {
    match test {
        Condition::Clause(clause) if is_this(&clause.subject) => {
            let phrase = clause.phrases.first().filter(|phrase| phrase.verb.is(Verb::Be) && !phrase.past)?;
            zone_word(argument(phrase, Preposition::In)?.object.as_ref()?)
        }
        Condition::Joined(Joiner::And, parts) => parts.iter().find_map(stated_zone),
        _ => None,
    }
}

/// Adds a `Zone:` line to a block whose cost, condition or steps put the card somewhere other than the battlefield.
pub fn add_zone(fields: &mut Vec<Field>) {
    let (mut zone, mut has_moved, mut haunts) = (None, false, false);
    let mut is_paid_from_zone = false;
    let is_static = fields.iter().any(|field| matches!(field.kind, FieldKind::Effect(_)));
    for field in fields.iter_mut() {
        match &mut field.kind {
            // An ability that says where it does not work works everywhere else (113.6c).
            FieldKind::If(Condition::Not(test)) if is_static && stated_zone(test).is_some() => {
                zone = Some(NounWord::Anywhere.into());
            }
            FieldKind::Cost(costs) => {
                for cost in costs {
                    let CostKind::Action(action) = &mut cost.kind else { continue };
                    for phrase in action.phrases.iter_mut().filter(|phrase| is_this(&phrase.object)) {
                        let discards = (phrase.verb.is(Verb::Discard)).then(|| NounWord::Hand.into());
                        zone = zone.or(take_origin(phrase)).or(discards);
                        (has_moved, is_paid_from_zone) = (true, zone.is_some());
                    }
                }
            }
            FieldKind::Trigger(Condition::Clause(event)) => {
                haunts |= event.subject.as_ref().is_some_and(is_haunted);
                let provided =
                    event.phrases.iter().find_map(|phrase| argument(phrase, Preposition::Provided)?.object.as_ref());
                if let Some(TermKind::Clause(test)) = provided.map(|term| &term.kind) {
                    zone = zone.or(stated_zone(test));
                }
                let moves = |phrase: &VerbPhrase| {
                    phrase.verb.is_any(&[Verb::Die, Verb::BePut, Verb::Leave, Verb::Discard, Verb::Sacrifice])
                        || phrase.verb.is(Standard::Cycle)
                };
                let of_host = event
                    .subject
                    .as_ref()
                    .and_then(Term::as_noun)
                    .is_some_and(|noun| noun.determiner.is_none() && has_word(noun, Adjective::Enchanted));
                has_moved |= event
                    .phrases
                    .iter()
                    .any(|it| moves(it) && (is_this(&event.subject) || is_this(&it.object) || of_host));
            }
            FieldKind::If(test) => zone = zone.or(stated_zone(test)),
            FieldKind::Resolve(step) | FieldKind::Effect(step) => {
                walk::sentences(std::slice::from_mut(step), &mut |sentence| {
                    if let Some(Guard::While(test)) = &sentence.guard {
                        zone = zone.take().or(stated_zone(test));
                    }
                    for phrase in &mut sentence.clause.phrases {
                        // The cost may have put the card somewhere else, and then the step does not find it.
                        let origin = if is_paid_from_zone { None } else { take_origin(phrase) };

                        zone = zone.take().or(origin.filter(|_| !has_moved));
                        has_moved |= is_this(&phrase.object);
                    }
                })
            }
            _ => {}
        }
    }
    if haunts {
        let either = Descriptor::Joined(Joiner::Or, vec![NounWord::Battlefield.into(), NounWord::Exile.into()]);
        fields.insert(0, FieldKind::Zone(Noun::bare([either]).into()).into());
    } else if let Some(zone) = zone.filter(|zone| *zone != NounWord::Battlefield.into()) {
        fields.insert(0, FieldKind::Zone(Noun::bare([zone]).into()).into());
    }
}
