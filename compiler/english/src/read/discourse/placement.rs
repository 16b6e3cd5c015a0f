//! Puts a sentence under the condition, loop or delay of the steps that it depends on.

use cardwright_grammar::ast::*;

use super::referent::{StepId, is_english};
use super::{Settled, instead, unclear};
use crate::read::grammar::Steps;
use crate::read::tree::*;
use crate::walk;

/// How a sentence depends on what came before.
#[derive(Clone, Copy)]
pub struct Dependence {
    /// The latest step that it refers to.
    pub on: StepId,
    /// It begins `if you do` (true) or `if you don't` (false).
    pub asks: Option<bool>,
    /// It cannot stand alone, being a step in a static ability.
    pub is_loose: bool,
    /// It reads what some step affected.
    pub reads_result: bool,
    /// It begins by asking what was done `this way`, and so needs no other condition.
    pub tests_deed: bool,
}

pub fn asks_if_done(step: &Statement) -> Option<bool> {
    let StatementKind::If { condition: Condition::Clause(Clause { phrases, .. }), .. } = &step.kind else {
        return None;
    };
    phrases.first().filter(|phrase| phrase.verb.is(Verb::Do)).map(|phrase| phrase.mood == Mood::Plain)
}

pub fn is_optional(step: &Statement) -> bool {
    matches!(step.kind, StatementKind::May { .. }) || phrase_of(step).is_some_and(|phrase| phrase.mood == Mood::May)
}

pub fn says_that_much(steps: &mut [Statement]) -> bool {
    walk::any_term(steps, |term| term.is(Pronoun::ThatMuch))
}

/// Whether the `that much` of a branch is the amount of the other branch, which was not taken.
pub fn borrows_amount(branch: &mut [Statement], other: &mut [Statement]) -> bool {
    says_that_much(branch) && !says_that_much(other)
}

/// Whether a step leaves its object where and what it was, to be spoken of whether or not the step is taken.
fn leaves_in_place(step: &Statement) -> bool {
    let stays = |phrase: &VerbPhrase| phrase.verb.is_any(&[Verb::Tap, Verb::Untap, Verb::ChooseNewTargetsFor]);
    sentence_of(step).is_some_and(|sentence| sentence.clause.phrases.iter().all(stays))
}

fn chooser(step: &Statement) -> Term {
    match &step.kind {
        StatementKind::May { who, .. } => who.clone(),
        _ => sentence_of(step).and_then(|sentence| sentence.clause.subject.clone()).unwrap_or_else(Term::you),
    }
}

/// Adds a sentence's steps, under the condition, loop or delay of any step that they depend on.
pub fn place(list: &mut Steps, mut new: Steps, dependence: Dependence) -> Settled<()> {
    // The grammar lets a declined replacement proceed. A sentence about the choice comes before that, or in its place.
    if let Some(done) = dependence.asks
        && let Some(default) = list.pop_if(|last| only_proceeds(last))
    {
        place(list, new, dependence)?;
        list.extend(done.then_some(default));
        return Ok(());
    }
    // Any other sentence is part of the replacement too, so it does not happen if that is declined.
    if !matches!(new[0].kind, StatementKind::Otherwise(_))
        && let [.., offer, default] = &mut list[..]
        && only_proceeds(default)
    {
        if asks_if_done(offer) == Some(true) {
            return place_inside(offer, new, dependence);
        }
        let test = holds(Term { span: Default::default(), ..chooser(offer) }, verb(Verb::Do));
        list.insert(list.len() - 1, Statement { span: new[0].span, ..when(test, new) });
        return Ok(());
    }
    if asks_if_unable(&new[0]) && list.last().and_then(phrase_of).is_some_and(can_be_done_in_part) {
        return Err(unclear("if you can't"));
    }
    let follows_choice =
        list.len() > 1 && is_optional(&list[list.len() - 2]) && dependence.on >= list[list.len() - 2].span.start;
    let is_otherwise = matches!(new[0].kind, StatementKind::Otherwise(_));
    // After `If it's a creature, …. If it's a land, ….`, it may well mean neither.
    if let [.., first, second] = &list[..]
        && is_otherwise
        && described(first).is_some_and(|subject| Some(subject) == described(second))
    {
        return Err(unclear("otherwise"));
    }
    let Some(last) = list.last_mut() else {
        list.append(&mut new);
        return Ok(());
    };
    if is_otherwise {
        instead::borrow_amount(&mut new, std::slice::from_ref(last));
    }
    if is_otherwise && borrows_amount(&mut new, std::slice::from_mut(last)) {
        return Err(unclear("that much"));
    }
    let last_asks = asks_if_done(last).filter(|_| matches!(last.kind, StatementKind::If { .. }));
    if dependence.asks == Some(false) && last_asks == Some(true) {
        new[0].kind = StatementKind::Otherwise(walk::inner_steps(&mut new[0]).map(std::mem::take).unwrap_or_default());
        list.append(&mut new);
        return Ok(());
    }
    let stands_alone = dependence.tests_deed && !keeps_its_names(last);
    let refers = dependence.on >= last.span.start && dependence.on > 0 && !stands_alone;
    let is_block = walk::inner_steps(last).is_some() || matches!(last.kind, StatementKind::Establish { .. });
    let pairs_inside = is_otherwise && ends_in_test(last);
    let goes_inside = match (&last.kind, dependence.asks) {
        _ if pairs_inside => true,
        _ if tests_coin(last) && tests_coin(&new[0]) => false,
        (StatementKind::AsEnters(_), _) => true,
        (StatementKind::Establish { .. }, _) if dependence.is_loose => true,
        (StatementKind::May { .. } | StatementKind::AtOnce(_), _) => false,
        (StatementKind::If { .. }, _) if is_otherwise => false,
        (StatementKind::If { .. }, Some(done)) if last_asks.is_none() || done => {
            let mut is_offered = false;
            walk::statements(std::slice::from_mut(last), &mut |step| is_offered |= is_optional(step));
            if is_offered && !done {
                return Err(unclear("if you do not"));
            }
            is_offered || last_asks.is_none()
        }
        (StatementKind::If { .. }, Some(_)) => false,
        (StatementKind::Otherwise(steps), Some(_)) => steps.iter().any(is_optional),
        (_, Some(_)) => is_block,
        _ => is_block && (refers || (last_asks == Some(true) && follows_choice && !stands_alone)),
    };
    if goes_inside && !is_about_whole_loop(last, &mut new)? {
        return place_inside(last, new, dependence);
    }
    if is_otherwise {
        super::implied::cover_refusal(last, &new[0]);
    }
    let is_independent = is_optional(last) && leaves_in_place(last) && !dependence.reads_result;
    if refers && dependence.asks.is_none() && !is_otherwise && !is_independent {
        if let Some(payment) = open_payment(last) {
            // To decline is to pay nothing, and the rest goes on with that amount.
            payment.mood = Mood::Plain;
        } else if is_optional(last) && verb_of(last).is(Verb::Choose) && walk::any_term(&mut new, leaves_out) {
            // What spares the chosen one happens though none is chosen.
            return Err(unclear("not chosen this way"));
        } else if is_optional(last) && !phrase_of(last).is_some_and(|phrase| phrase.arguments.iter().any(is_duration)) {
            let test = holds(Term { span: Default::default(), ..chooser(last) }, verb(Verb::Do));
            new = vec![Statement { span: new[0].span, ..when(test, new) }];
        } else if let Some(sentence) = sentence_mut(last)
            && matches!(sentence.guard, Some(Guard::If(_)))
// A target is there to be spoken of, whether or not the step was done.
&& (dependence.reads_result || !sentence.clause.phrases.iter().all(|it| it.verb.is(Verb::Put) && argument(it, Preposition::On).is_some()))
        {
            return Err(unclear("it"));
        }
    }
    list.append(&mut new);
    Ok(())
}

fn leaves_out(term: &Term) -> bool {
    let is_other = |it: &Modifier| matches!(it, Modifier::Link { word, object } if word.is(Preposition::OtherThan) && matches!(object.kind, TermKind::Name(_)));
    term.as_noun().is_some_and(|noun| noun.modifiers.iter().any(is_other))
}

/// The verb of `you may pay any amount of {E}`.
fn open_payment(step: &mut Statement) -> Option<&mut VerbPhrase> {
    let is_open = |it: &Noun| it.determiner == Some(Determiner::Count(Quantity::AnyNumber));
    let phrase = sentence_mut(step)?.clause.phrases.first_mut()?;
    (phrase.verb.is(Verb::Pay) && phrase.object.as_ref()?.as_noun().is_some_and(is_open)).then_some(phrase)
}

/// Whether a step begins `if it comes up heads`. The two sides exclude one another.
fn tests_coin(step: &Statement) -> bool {
    let StatementKind::If { condition: Condition::Clause(test), .. } = &step.kind else { return false };
    test.subject.as_ref().is_some_and(|it| head(it).is_any(&[NounWord::HeadsCount, NounWord::TailsCount]))
}

/// Whether some of the steps under a statement are done at another time, or once for each of some things.
fn keeps_its_names(statement: &mut Statement) -> bool {
    let mut found = false;
    walk::statements(std::slice::from_mut(statement), &mut |it| {
        found |= matches!(
            it.kind,
            StatementKind::Establish { .. } | StatementKind::AsEnters(_) | StatementKind::ForEach { .. }
        );
    });
    found
}

/// The `it` of a step that begins `if it is`.
fn described(step: &Statement) -> Option<&Term> {
    let StatementKind::If { condition: Condition::Clause(test), .. } = &step.kind else { return None };
    test.subject.as_ref().filter(|_| test.phrases.iter().all(|phrase| phrase.verb.is(Verb::Be)))
}

/// Whether the last step under a block has a condition, which is then the nearest for an `otherwise`.
fn ends_in_test(block: &mut Statement) -> bool {
    let is_test = |step: &mut Statement| match &step.kind {
        // An `if you do` that no words said only keeps a step under its `may`.
        StatementKind::If { condition: Condition::Clause(test), .. } if asks_if_done(step).is_some() => {
            test.subject.as_ref().is_some_and(is_english)
        }
        StatementKind::If { .. } => true,
        StatementKind::Sentence(sentence) => matches!(sentence.guard, Some(Guard::If(_))),
        _ => ends_in_test(step),
    };
    walk::inner_steps(block).and_then(|steps| steps.last_mut()).is_some_and(is_test)
}

/// A sentence about all that a loop went through is not done once for each.
fn is_about_whole_loop(block: &Statement, new: &mut Steps) -> Settled<bool> {
    let StatementKind::ForEach { over, .. } = &block.kind else { return Ok(false) };
    // Players who take turns would each do it before the next began.
    let takes_turns = |it: &Modifier| matches!(it, Modifier::Link { word, .. } if word.is(Preposition::StartingWith));
    if over.as_noun().is_some_and(|noun| noun.modifiers.iter().any(takes_turns)) && asks_if_done(&new[0]).is_none() {
        return Err(unclear("each player"));
    }
    let is_same_players = |term: &Term| is_player(term) && head(term) == head(over);
    let is_each = |term: &Term| {
        is_same_players(term) && term.as_noun().is_some_and(|noun| noun.determiner == Some(Determiner::Each))
    };
    let mut loops_again = false;
    walk::statements(new, &mut |step| {
        loops_again |= matches!(&step.kind, StatementKind::ForEach { over: again, .. } if is_same_players(again));
    });
    if loops_again || walk::any_term(new, is_each) {
        return Err(unclear("each player"));
    }
    // `If no card was revealed this way` is one test of what every round did.
    let is_member = |term: &Term| {
        term.is(Pronoun::They) || matches!(&term.kind, TermKind::Name(name) if name.text.starts_with("member"))
    };
    if asks_if_any(&new[0]) && !walk::any_term(new, is_member) {
        return Err(unclear("this way"));
    }
    Ok(matches!(over.kind, TermKind::Name(_)) && walk::any_term(new, |term| term.kind == over.kind))
}

/// Whether a step depends on there being some things, or on how many an earlier step affected.
fn asks_if_any(step: &Statement) -> bool {
    let test = match (&step.kind, sentence_of(step).and_then(|sentence| sentence.guard.as_ref())) {
        (StatementKind::If { condition, .. }, _) | (_, Some(Guard::If(condition) | Guard::Unless(condition))) => {
            condition
        }
        _ => return false,
    };
    let Condition::Clause(test) = (if let Condition::Not(inner) = test { inner } else { test }) else { return false };
    test.phrases.iter().any(|phrase| phrase.verb.is(Verb::ThereBe))
        || test.subject.as_ref().is_some_and(|subject| matches!(subject.kind, TermKind::Variable(_)))
}

fn place_inside(block: &mut Statement, new: Steps, dependence: Dependence) -> Settled<()> {
    if let Some(inner) = walk::inner_steps(block) {
        return place(inner, new, dependence);
    }
    let fields = walk::established(block).last().ok_or_else(|| unclear("this step"))?;
    let is_trigger = fields.iter().any(|field| matches!(field.kind, FieldKind::Trigger(_)));
    let mut steps = Vec::new();
    for field in std::mem::take(fields) {
        match field.kind {
            FieldKind::Resolve(step) | FieldKind::Instead(step) => steps.push(step),
            _ => fields.push(field),
        }
    }
    place(&mut steps, new, dependence)?;
    fields.extend(
        steps.into_iter().map(if is_trigger { FieldKind::Resolve } else { FieldKind::Instead }).map(Field::from),
    );
    Ok(())
}

fn asks_if_unable(step: &Statement) -> bool {
    let StatementKind::If { condition: Condition::Clause(test), .. } = &step.kind else { return false };
    test.phrases.iter().any(|phrase| phrase.mood == Mood::Cannot)
}

/// A script asks whether a step did anything, and `can't` whether it did everything.
fn can_be_done_in_part(phrase: &VerbPhrase) -> bool {
    !phrase.verb.is(Verb::Pay) && phrase.object.as_ref().and_then(Term::as_noun).is_some_and(Noun::is_plural)
}
