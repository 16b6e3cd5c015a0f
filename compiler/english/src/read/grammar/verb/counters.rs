//! Counters whose kind is left to a choice, or to another object.

use cardwright_grammar::ast::*;

use super::Subject;
use crate::read::grammar::Steps;
use crate::read::grammar::counter::{counter_kind, counter_noun, counters};
use crate::read::grammar::noun::{noun_phrase, objects, possessor};
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;

/// Two or more items, the last of them after a conjunction.
fn listed<T>(input: &mut Input, conjunction: &str, item: fn(&mut Input) -> Parsed<T>) -> Parsed<Vec<T>> {
    let mut all = vec![item(input)?];
    all.extend(std::iter::from_fn(|| input.after(",", item)));
    input.eat(",");
    all.push(input.after(conjunction, item).ok_or(NO)?);
    Ok(all)
}

/// `your choice of a flying counter or a reach counter`, `a menace, reach, or haste counter`
pub fn options(input: &mut Input) -> Parsed<Vec<Noun>> {
    input.eat("your choice of");
    let elided = |input: &mut Input| listed(input, "or", counter_kind).ok().filter(|_| input.eat("counter")).ok_or(NO);
    let kinds = input.after("a counter from among", |input| listed(input, "and|or", counter_kind));
    match kinds.or_else(|| input.after("a|an", elided)) {
        Some(kinds) => {
            Ok(kinds.into_iter().map(|kind| Noun::of(Determiner::A, [kind, NounWord::Counter.into()])).collect())
        }
        None => listed(input, "or", |input| counters(input).ok().filter(|it| it.determiner.is_some()).ok_or(NO)),
    }
}

fn put_on(subject: Subject, counters: Noun, bearers: &Term) -> Steps {
    says(subject, verb(Verb::Put).object(counters).argument(Preposition::On, bearers.clone()))
}

/// What follows `put`.
pub fn put(input: &mut Input, subject: Subject) -> Parsed<Steps> {
    if let Some(options) = input.maybe(options) {
        let bearer = input.after("on", noun_phrase).ok_or(NO)?;
        let branches = options.into_iter().map(|option| put_on(subject, option, &bearer)).collect();
        return Ok(vec![StatementKind::ChooseOne { who: subject.cloned().unwrap_or_else(Term::you), branches }.into()]);
    }
    let counters = if input.eat("the same number and kind of counters") {
        those().link(Preposition::Of, that(NounWord::Kind))
    } else if input.eat_any(&["those counters", "the same number of each kind of counter"]) {
        those()
    } else {
        let model = possessor(input)?;
        as_many_as(counter_noun(input).ok().filter(Noun::is_plural).ok_or(NO)?, model)
    };
    Ok(put_on(subject, counters, &input.after("on", objects).ok_or(NO)?))
}

/// The counters that a condition has spoken of, until the discourse says which.
fn those() -> Noun {
    Noun { determiner: Some(Determiner::Those), ..plural(NounWord::Counter) }
}

/// What follows `remove`.
pub fn remove(input: &mut Input, subject: Subject) -> Parsed<Steps> {
    if input.eat_any(&["those counters", "all of them"]) {
        let arguments =
            input.after("from", noun_phrase).map(|it| Argument::new(Preposition::From, it)).into_iter().collect();
        return require(!input.sees("from"))
            .map(|()| says(subject, VerbPhrase { arguments, ..verb(Verb::Remove).object(those()) }));
    }
    let (options, bearer) = (options(input)?, input.after("from", noun_phrase).ok_or(NO)?);
    let remove = |option| verb(Verb::Remove).object(option).argument(Preposition::From, bearer.clone());
    let phrases = options.into_iter().map(remove).collect();
    Ok(vec![Clause { subject: subject.cloned(), phrases, joiner: Joiner::Or, ..Clause::default() }.into()])
}

/// `with your choice of a flying counter or a reach counter on it`, after `enters`.
pub fn enter_with_choice(input: &mut Input, subject: &Term) -> Parsed<Steps> {
    let options = input.after("with", options).filter(|_| subject.is(Pronoun::This) && input.eat("on it")).ok_or(NO)?;
    let branch = |option| says(Some(subject), verb(Verb::Enter).argument(Preposition::With, option));
    let choice = StatementKind::ChooseOne { who: Term::you(), branches: options.into_iter().map(branch).collect() };
    Ok(vec![StatementKind::AsEnters(vec![choice.into()]).into()])
}

/// `give that permanent or player another counter of that kind`
pub fn give(input: &mut Input, subject: Subject, _: Verb) -> Parsed<Steps> {
    let bearer = noun_phrase(input)?;
    if let Some(counters) = input.maybe(counters) {
        return Ok(put_on(subject, counters, &bearer));
    }
    // `give target creature +2/+2`, `give it flying`
    require(input.state.is_loose && subject.is_none())?;
    match input.word().contains('/') {
        true => super::change::get(input, Some(&bearer), Verb::Get),
        false => super::change::abilities(input, &bearer, Verb::Gain),
    }
}

/// `for each kind of counter on target permanent or player, give it another counter of that kind`
pub fn one_more_of_each(input: &mut Input) -> Parsed<Steps> {
    let bearer = input.after("for each kind of counter on", noun_phrase).ok_or(NO)?;
    input.expect_any(&[", give that permanent or player", ", give it"])?;
    input.expect("another counter of that kind")?;
    Ok(put_on(None, a(NounWord::Counter).link(Preposition::Of, Noun::of(Determiner::Each, [NounWord::Kind])), &bearer))
}

/// `a kind of counter on a creature you control`, `a counter on target permanent`, after `choose`.
pub fn kind_to_choose(input: &mut Input) -> Parsed<Noun> {
    input.expect_any(&["a kind of counter on", "a counter on"])?;
    let mut bearers = noun_phrase(input)?;
    if let Some(any) = noun_mut(&mut bearers).filter(|noun| noun.determiner == Some(Determiner::A)) {
        // The script does not pick the bearer, so nothing later can be other than it.
        require((0..input.input.len()).all(|ahead| input.word_at(ahead) != "other"))?;
        any.determiner = None;
        set_plural(any, true);
    }
    Ok(a(NounWord::Kind).link(Preposition::On, bearers))
}
