//! Writes into the steps the names that later words turned out to need, and gives each amount its plainest form.

use std::mem::take;

use cardwright_grammar::ast::*;

use super::referent::is_any_opponent;
use super::resolver::{Resolver, Step, Target};
use super::{Settled, unclear};
use crate::read::grammar::Steps;
use crate::read::tree::*;
use crate::walk;

/// Applies a change to every list of steps, the innermost first.
pub fn each_list(steps: &mut Steps, change: &mut dyn FnMut(&mut Steps)) {
    for step in steps.iter_mut() {
        if let StatementKind::ChooseOne { branches, .. } = &mut step.kind {
            branches.iter_mut().for_each(|branch| each_list(branch, change));
        }
        walk::inner_steps(step).into_iter().for_each(|inner| each_list(inner, change));
        for fields in walk::established(step) {
            let is_trigger = fields.iter().any(|field| matches!(field.kind, FieldKind::Trigger(_)));
            let is_step = |field: &mut Field| matches!(field.kind, FieldKind::Resolve(_) | FieldKind::Instead(_));
            let taken = fields.extract_if(.., is_step).filter_map(|field| match field.kind {
                FieldKind::Resolve(step) | FieldKind::Instead(step) => Some(step),
                _ => None,
            });
            let mut inner = taken.collect();
            each_list(&mut inner, change);
            fields.extend(
                inner
                    .into_iter()
                    .map(if is_trigger { FieldKind::Resolve } else { FieldKind::Instead })
                    .map(Field::from),
            );
        }
    }
    change(steps);
}

fn note(name: Word, what: Term) -> Statement {
    Sentence { name: Some(name), ..Clause::from(verb(Verb::Note).object(what)).into() }.into()
}

/// The step that names some things before a clause is done. One opponent is chosen, and the clause is then of that one.
fn remember(name: &Word, things: &Term, clause: &mut Clause) -> Statement {
    if !is_any_opponent(things) {
        return note(name.clone(), things.clone());
    }
    walk::clause_terms(clause, &mut |term| {
        if term.span.range() == things.span.range() {
            *term = Term::name(name.clone());
        }
    });
    Sentence { name: Some(name.clone()), ..Clause::from(verb(Verb::Choose).object(things.clone())).into() }.into()
}

fn label(step: &Step) -> Option<Word> {
    step.name.clone().or(step.amount.map(|letter| letter.to_string().into()))
}

pub fn name_costs(costs: &mut [Cost], resolver: &Resolver) -> Settled<()> {
    for cost in costs {
        if let CostKind::Action(action) = &mut cost.kind {
            link_bearers(action);
        }
        if let CostKind::Action(action) = &cost.kind
            && let Some(step) = resolver.steps.get((action.span.start as usize).wrapping_sub(1))
        {
            if step.name.is_some() && step.amount.is_some() || !step.notes.is_empty() {
                return Err(unclear("this way"));
            }
            cost.name = label(step);
        }
    }
    Ok(())
}

pub fn name_results(steps: &mut Steps, resolver: &Resolver) {
    if resolver.steps.iter().all(|step| label(step).is_none() && step.notes.is_empty()) {
        return;
    }
    each_list(steps, &mut |list| {
        for mut statement in take(list) {
            let record = resolver.steps.get((statement.span.start as usize).wrapping_sub(1));
            let mut after = None;
            match (&mut statement.kind, record) {
                (StatementKind::Sentence(sentence), Some(step)) => {
                    for (name, class) in &step.notes {
                        list.push(remember(name, class, &mut sentence.clause));
                    }
                    sentence.name = label(step).or(sentence.name.take());
                    if let (Some(name), Some(letter)) = (&step.name, step.amount) {
                        after = Some(note(letter.to_string().into(), number_of(Term::name(name.clone()))));
                    }
                }
                (StatementKind::ForEach { name: name @ None, .. }, Some(step)) => *name = step.name.clone(),
                _ => {}
            }
            list.push(statement);
            list.extend(after);
        }
    });
}

/// `Choose target creature.` only declares the target.
pub fn drop_declarations(steps: &mut Steps) {
    each_list(steps, &mut |steps| {
        steps.retain(|step| {
            if matches!(&step.kind, StatementKind::If { steps, .. } | StatementKind::Otherwise(steps) if steps.is_empty()) {
                return false;
            }
            let declares = |term: &Term| match &term.kind {
                TermKind::Joined(Joiner::And, parts) => parts.iter().all(is_target),
                _ => is_target(term),
            };
            !sentence_of(step).is_some_and(|sentence| {
                let chooses = |phrase: &VerbPhrase| {
                    phrase.verb.is(Verb::Choose)
                        && phrase.mood == Mood::Plain
                        && phrase.arguments.is_empty()
                        && phrase.object.as_ref().is_some_and(declares)
                };
                sentence.clause.subject.is_none()
                    && sentence.guard.is_none()
                    && sentence.name.is_none()
                    && sentence.clause.phrases.iter().all(chooses)
            })
        })
    });
}

/// `for each` takes a description. Where the text counts something else, the amount is multiplied instead.
pub fn settle_multiples(steps: &mut Steps) {
    walk::sentences(steps, &mut |sentence| {
        let payment = match &mut sentence.guard {
            Some(Guard::Unless(Condition::Clause(payment))) => &mut payment.phrases[..],
            _ => &mut [],
        };
        for phrase in sentence.clause.phrases.iter_mut().chain(payment) {
            let Some(index) = phrase.arguments.iter().position(|argument| argument.word.is(Preposition::ForEach))
            else {
                continue;
            };
            let Some(times) = &mut phrase.arguments[index].object else { continue };
            if let Some(Noun { modifiers, .. }) = times.as_noun().filter(|_| head(times).is(NounWord::Number))
                && let [Modifier::Link { object, .. }] = &modifiers[..]
            {
                *times = object.clone();
                noun_mut(times)
                    .filter(|noun| noun.determiner.is_none())
                    .into_iter()
                    .for_each(|noun| set_plural(noun, false));
            } else {
                let times = times.clone();
                if multiply(phrase, times) {
                    phrase.arguments.remove(index);
                }
            }
        }
    });
}

fn multiply(phrase: &mut VerbPhrase, times: Term) -> bool {
    let with_counters = phrase
        .arguments
        .iter_mut()
        .find(|argument| argument.word.is(Preposition::With))
        .and_then(|it| it.object.as_mut());
    let Some(noun) = phrase.object.as_mut().or(with_counters).and_then(noun_mut) else { return false };
    if let Some(Determiner::Edge(_, count @ None)) = &mut noun.determiner {
        *count = Some(times);
        set_plural(noun, true);
        return true;
    }
    let total = match &noun.determiner {
        Some(Determiner::A) => times,
        Some(Determiner::Count(Quantity::Exactly(each))) if each.kind == TermKind::Number(1) => times,
        Some(Determiner::Count(Quantity::Exactly(each))) => arithmetic(Operator::Times, each.clone(), times),
        _ => return false,
    };
    if !noun.head().is_any(&[NounWord::Life, NounWord::Damage, NounWord::Mana]) {
        set_plural(noun, true);
    }
    noun.determiner = Some(Determiner::Count(Quantity::Exactly(total)));
    true
}

/// `where X is` covers the whole ability: other sentences, and the targets.
pub fn spread_bindings(steps: &mut Steps, targets: &mut [Target], is_static: bool) -> Settled<()> {
    let mut bindings = Vec::new();
    walk::sentences(steps, &mut |sentence| bindings.extend(sentence.bindings.iter().cloned()));
    for (name, amount) in &bindings {
        let letter = name.text.chars().next().unwrap_or('X');
        if bindings.iter().filter(|(other, _)| other == name).count() > 1 {
            continue;
        }
        let mut in_target = false;
        let mut fill_in = |what: &mut Term| {
            walk::term(what, &mut |term| {
                if term.kind == TermKind::Variable(letter) {
                    in_target = true;
                    *term = amount.clone();
                }
            })
        };
        targets.iter_mut().for_each(|target| fill_in(&mut target.what));
        walk::statements(steps, &mut |step| {
            for field in walk::established(step).flatten() {
                if let FieldKind::Target { what, .. } = &mut field.kind {
                    fill_in(what);
                }
            }
        });
        let uses =
            |step: &mut Statement| walk::any_term(std::slice::from_mut(step), |term| walk::uses_variable(term, letter));
        let (mut users, mut is_in_heading) = (0, false);
        walk::statements(steps, &mut |step| {
            is_in_heading |= repeats_by(step, &uses);
            if let Some(sentence) = sentence_mut(step) {
                sentence.bindings.retain(|(other, _)| other != name);
                users += usize::from(uses(step));
            }
        });
        if users == 0 && !in_target && !is_in_heading {
            return Err(unclear("x is"));
        }
        // A change to costs that lasts is of the number as it is now (608.2h).
        let mut reprices = false;
        walk::sentences(steps, &mut |it| reprices |= it.clause.phrases.iter().any(|phrase| phrase.verb.is(Verb::Cost)));
        if (users == 1 && !reprices && !is_in_heading) || is_static {
            walk::statements(steps, &mut |step| {
                if sentence_of(step).is_some() && uses(step) {
                    sentence_mut(step).into_iter().for_each(|it| it.bindings.push((name.clone(), amount.clone())));
                }
            });
        } else {
            note_before_first_use(steps, note(name.clone(), amount.clone()), &uses);
        }
    }
    Ok(())
}

/// Whether it is `repeat X times`, for the letter that `uses` looks for.
fn repeats_by(step: &Statement, uses: &dyn Fn(&mut Statement) -> bool) -> bool {
    matches!(&step.kind, StatementKind::Repeat { times, .. }
        if uses(&mut StatementKind::Repeat { times: times.clone(), steps: Vec::new() }.into()))
}

fn note_before_first_use(steps: &mut Steps, noted: Statement, uses: &dyn Fn(&mut Statement) -> bool) {
    let users: Vec<usize> = (0..steps.len()).filter(|&index| uses(&mut steps[index])).collect();
    let Some(&first) = users.first() else { return };
    let is_inside = users.len() == 1 && !repeats_by(&steps[first], uses);
    match walk::inner_steps(&mut steps[first]).filter(|_| is_inside) {
        Some(inner) => note_before_first_use(inner, noted, uses),
        None => steps.insert(first, noted),
    }
}

/// A replacement with no duration, made by a step, waits for one particular object. Nothing else may lack one.
pub fn require_limits(steps: &mut Steps) -> Settled<()> {
    let mut is_endless = false;
    walk::statements(steps, &mut |step| {
        let is_particular = walk::established(step).flatten().any(|field| {
            matches!(&field.kind, FieldKind::Event(Clause { subject: Some(subject), phrases, .. })
                if matches!(subject.kind, TermKind::Name(_) | TermKind::Pronoun(_)) && !is_player(subject)
                    && phrases.iter().all(|phrase| phrase.verb.is_any(&[Verb::Leave, Verb::Die, Verb::BePut])))
        });
        if let StatementKind::Establish { limits, lasting: None, .. } = &mut step.kind
            && limits.is_empty()
        {
            limits.push(Argument::adverb(Adverb::Once));
            is_endless |= !is_particular;
        }
    });
    if is_endless { Err(unclear("would")) } else { Ok(()) }
}

/// An ability's limits and discounts cannot name its targets.
pub fn require_untargeted(limits: &mut [FieldKind]) -> Settled<()> {
    let mut names_target = false;
    let mut visit = |term: &mut Term| names_target |= is_target(term);
    for limit in limits {
        match limit {
            FieldKind::How(ways) => {
                ways.iter_mut().filter_map(|it| it.object.as_mut()).for_each(|it| walk::term(it, &mut visit))
            }
            _ => walk::heading_terms(limit, &mut visit),
        }
    }
    if names_target { Err(unclear("it")) } else { Ok(()) }
}

/// Whether it stands for a target that has no name yet.
fn is_target(term: &Term) -> bool {
    matches!(&term.kind, TermKind::Name(name) if name.text.starts_with('#'))
}

/// The `Target:` lines. One target is `target`; several are named after what they are.
pub fn name_targets(steps: &mut Steps, mut targets: Vec<Target>) -> Vec<FieldKind> {
    let mut all: Vec<(Word, String)> = targets.iter().map(|it| (it.placeholder.clone(), noun_for(&it.what))).collect();
    walk::statements(steps, &mut |step| {
        for field in walk::established(step).flatten() {
            if let FieldKind::Target { what, name: Some(name) } = &field.kind {
                all.push((name.clone(), noun_for(what)));
            }
        }
    });
    let name_of = |placeholder: &Word| {
        let index = all.iter().position(|(other, _)| other == placeholder)?;
        let noun = &all[index].1;
        let alike = |targets: &[(Word, String)]| targets.iter().filter(|(_, other)| other == noun).count();
        let ordinal = ["first", "second", "third", "fourth", "fifth", "sixth"].get(alike(&all[..index])).copied();
        let prefix = if alike(&all) == 1 { "target" } else { ordinal.unwrap_or("last") };
        Some((all.len() > 1).then(|| Word::from(format!("{prefix}-{noun}"))))
    };
    let mut rename = |term: &mut Term| {
        if let TermKind::Name(placeholder) = &term.kind
            && let Some(name) = name_of(placeholder)
        {
            *term = name.map_or_else(|| Term::from(OtherPronoun::Target), Term::name);
        }
    };
    if !all.is_empty() {
        walk::terms(steps, &mut rename);
        targets.iter_mut().for_each(|target| walk::term(&mut target.what, &mut rename));
        walk::statements(steps, &mut |step| {
            for field in walk::established(step).flatten() {
                if let FieldKind::Target { name, .. } = &mut field.kind {
                    *name = name.as_ref().and_then(name_of).flatten();
                }
            }
        });
    }
    targets
        .into_iter()
        .map(|it| FieldKind::Target { name: name_of(&it.placeholder).flatten(), what: it.what })
        .collect()
}

fn noun_for(target: &Term) -> String {
    match head(target).filter(|noun| !noun.is(NounWord::Target)) {
        None => "victim".to_owned(),
        Some(noun) => noun.text.to_ascii_lowercase().replace(|letter: char| !letter.is_ascii_alphabetic(), ""),
    }
}

/// `The damage can't be prevented` has to hold before the spell deals it.
pub fn unpreventable_first(steps: &mut Steps, of_spell: bool) -> Settled<()> {
    let mut is_stray = false;
    each_list(steps, &mut |list| {
        let Some(index) = list.iter().position(|step| phrase_of(step).is_some_and(is_own_damage_unpreventable)) else {
            return;
        };
        let deals = |step: &Statement| phrase_of(step).is_some_and(|phrase| phrase.verb.is(Verb::Deal));
        is_stray |= !of_spell || !list[..index].iter().any(deals);
        let mut step = list.remove(index);
        sentence_mut(&mut step)
            .into_iter()
            .for_each(|it| it.clause.phrases[0].arguments.push(Argument::adverb(Adverb::ThisTurn)));
        list.insert(0, step);
    });
    if is_stray { Err(unclear("the damage")) } else { Ok(()) }
}

/// In a step with no duration, `you may cast spells from among them` is any number of them, and not all or none.
pub fn cast_any_number(steps: &mut Steps) {
    walk::sentences(steps, &mut |sentence| {
        if let [phrase] = &mut sentence.clause.phrases[..]
            && phrase.verb.is_any(&[Verb::Cast, Verb::Play])
            && argument(phrase, Preposition::AsThoughItHad).is_none()
            && phrase.mood == Mood::May
            && !phrase.arguments.iter().any(is_duration)
            && !matches!(sentence.guard, Some(Guard::While(_)))
            && let Some(spells @ Noun { determiner: None, .. }) =
                phrase.object.as_mut().and_then(noun_mut).filter(|it| it.is_plural())
        {
            spells.determiner = Some(Determiner::Count(Quantity::AnyNumber));
        }
    });
}

/// A creature token whose abilities give its size has stars for one.
pub fn star_tokens(steps: &mut Steps) {
    walk::sentences(steps, &mut |sentence| {
        let is_sizeless = |noun: &&mut Noun| {
            has_word(noun, NounWord::Creature)
                && has_word(noun, NounWord::Token)
                && !noun.words.iter().any(|it| matches!(it, Descriptor::Size(_)))
        };
        let defines_size = |member: &Member| {
            let defines = |field: &Field| {
                let FieldKind::Effect(effect) = &field.kind else { return false };
                sentence_of(effect)
                    .and_then(|it| it.clause.subject.as_ref())
                    .is_some_and(|it| head(it).is(NounWord::Toughness))
            };
            matches!(member, Member::Ability(ability) if ability.fields.iter().any(defines))
        };
        let creates = sentence.clause.phrases.iter_mut().filter(|phrase| phrase.verb.is(Verb::Create));
        for noun in creates.filter_map(|phrase| noun_mut(phrase.object.as_mut()?)).filter(is_sizeless) {
            noun.words.splice(..0, sentence.members.iter().any(defines_size).then(|| Descriptor::Size("*/*".into())));
        }
    });
}

/// In `put a counter on this`, the script's own grammar gives the `on` to the counter, so it needs no parentheses.
pub fn link_bearers(clause: &mut Clause) {
    for phrase in &mut clause.phrases {
        let is_counters = |noun: &&mut Noun| noun.modifiers.is_empty() && noun.head().is(NounWord::Counter);
        if let Some(counters) = phrase.object.as_mut().and_then(noun_mut).filter(is_counters)
            && let [Argument { word, object: Some(bearer) }] = &phrase.arguments[..]
            && (phrase.verb.is(Verb::Put) && word.is(Preposition::On)
                || phrase.verb.is(Verb::Remove) && word.is(Preposition::From))
            && !matches!(bearer.kind, TermKind::Joined(..))
        {
            counters.modifiers.push(Modifier::Link { word: word.clone(), object: bearer.clone() });
            phrase.arguments.clear();
        }
    }
}
