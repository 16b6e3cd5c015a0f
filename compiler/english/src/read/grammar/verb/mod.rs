//! A verb and all that it takes.

mod change;
mod choice;
mod damage;
mod mana;
mod movement;
mod resource;
mod rule;
mod token;

use cardwright_grammar::ast::*;

use super::Steps;
use super::amount::{counted, number};
use super::noun::{noun_phrase, objects};
use super::time::{Duration, delay, duration};
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;
use crate::read::walk;

pub use change::{Kept, keeping};
pub use damage::DamageScope;
pub use rule::{cost_change, permission};

/// Who a verb is said of. An imperative has no subject.
pub type Subject<'a> = Option<&'a Term>;

pub fn predicate(input: &mut Input, subject: Subject) -> Parsed<Steps> {
    input.nested(|input| {
        input.eat("also");
        let mut steps = bare_predicate(input, subject)?;
        while !input.ends_sentence() {
            if let Some(lasts) = input.maybe(duration) {
                permit(&mut steps);
                last_for(&mut steps, &lasts)?;
            } else if input.eat("for the rest of the game") {
                last_for(&mut steps, &Duration::Until(Argument::adverb("for the rest of the game")))?;
            } else if let Some(times) = input.after("for each", counted) {
                multiply(&mut steps, times)?;
            } else if let Some(time) = input.maybe(delay) {
                steps = delayed(steps, time);
            } else {
                break;
            }
        }
        Ok(steps)
    })
}

fn bare_predicate(input: &mut Input, subject: Subject) -> Parsed<Steps> {
    let (word, lemma) = (input.word(), input.lemma());
    if matches!(word, "can't" | "can" | "must") {
        input.advance(1);
        let subject = subject.ok_or(NO)?;
        return match word {
            "can't" => rule::restriction(input, subject),
            "can" => rule::ability(input, subject),
            _ => rule::must_be_blocked(input, subject),
        };
    }
    if word == "support" && subject.is_none() {
        return resource::support(input);
    }
    // The target goes without saying (701.66a).
    if word == "earthbend" && subject.is_none() {
        let land = Noun::bare(["target", "land"]).with(Modifier::relative(Term::you(), "control"));
        return library_action(input, Some(&Term { span: input.place(), ..land.into() }));
    }
    if let Some(steps) = input.maybe(|input| library_action(input, subject)) {
        return Ok(steps);
    }
    require(input.token().and_then(|token| token.senses.verb.as_ref()).is_some_and(|verb| verb.present))?;
    input.advance(1);
    let simple = |input: &mut Input| Ok(says(subject, verb(lemma.to_owned()).object(objects(input)?)));
    match lemma {
        "destroy" => {
            let victims = objects(input)?;
            if let TermKind::Joined(Joiner::Or, options) = &victims.kind
                && options.iter().all(is_all)
            {
                let branches =
                    options.iter().map(|option| says(subject, verb("destroy").object(option.clone()))).collect();
                return Ok(vec![
                    StatementKind::ChooseOne { who: subject.cloned().unwrap_or_else(Term::you), branches }.into(),
                ]);
            }
            let phrase = verb("destroy").object(victims);
            Ok(says(subject, if input.eat("at random") { phrase.adverb("at random") } else { phrase }))
        }
        "regenerate" | "transform" | "counter" => simple(input),
        "unattach" => {
            let mut what = objects(input)?;
            if let Some(host) = input.after("from", noun_phrase) {
                noun_mut(&mut what)
                    .ok_or(NO)?
                    .modifiers
                    .push(Modifier::Link { word: "attached to".into(), object: host });
            }
            Ok(says(subject, verb("unattach").object(what)))
        }
        "sacrifice" => movement::sacrifice(input, subject),
        "tap" | "untap" => rule::tap_or_untap(input, subject, lemma),
        "exile" => movement::exile(input, subject),
        "return" => movement::moves(input, subject, "return"),
        "put" => {
            let counters = input.maybe(|input| resource::put_counters(input, subject));
            let tokens = counters.or_else(|| input.maybe(|input| token::put_onto_battlefield(input, subject)));
            tokens.map_or_else(|| movement::moves(input, subject, "put"), Ok)
        }
        "remove" => resource::remove(input, subject),
        "distribute" => resource::distribute(input, subject),
        "double" => resource::double(input),
        "move" => resource::move_counters(input),
        "search" => movement::search(input, subject),
        "shuffle" => movement::shuffle(input, subject),
        "reveal" => movement::show(input, subject, "reveal"),
        "look" => input.expect("at").and_then(|()| movement::show(input, subject, "look at")),
        "discard" => movement::discard(input, subject),
        "draw" | "mill" => Ok(says(subject, verb(lemma.to_owned()).object(resource::cards(input)?))),
        "pay" => resource::pay(input, subject),
        "gain" | "lose" | "have" => gain_or_lose(input, subject, lemma),
        "get" => change::get(input, subject.ok_or(NO)?),
        "become" | "be" => change::become_(input, subject.ok_or(NO)?, lemma),
        "enter" => change::enter(input, subject.ok_or(NO)?),
        "switch" => change::switch(input),
        "control" => Ok(says(subject.filter(|it| it.is_pronoun("you")), verb("control").object(objects(input)?))),
        "exchange" => change::exchange(input, subject),
        "attach" => {
            let what = objects(input)?;
            input.expect("to")?;
            Ok(says(None, verb("attach").object(what).argument("to", noun_phrase(input)?)))
        }
        "turn" => {
            let what = noun_phrase(input)?;
            let face = input.pick(&[("face up", "face up"), ("face down", "face down")]).ok_or(NO)?;
            Ok(says(None, verb("turn").object(what).adverb(face)))
        }
        "phase" => input.expect("out").map(|()| says(subject, verb("phase out"))),
        "deal" => damage::deal(input, subject.ok_or(NO)?),
        "prevent" => damage::prevent(input),
        "assign" => rule::assign(input, subject.ok_or(NO)?),
        "create" => token::create(input, subject),
        "add" => mana::add(input, subject),
        "produce" => mana::produce(input, subject),
        "choose" | "name" => choice::choose(input, subject, lemma),
        "copy" => choice::copy(input, subject),
        "change" => choice::change(input, subject),
        "flip" if input.eat("a coin") => Ok(says(subject, verb("flip").object(a("coin")))),
        "flip" => simple(input),
        "cast" | "play" => rule::play(input, subject, lemma),
        "attack" | "block" => rule::requirement(input, subject.ok_or(NO)?, lemma),
        "cost" => rule::cost_change(input, subject.ok_or(NO)?),
        "do" => rule::does_not(input, subject.ok_or(NO)?),
        "skip" => rule::skip(input, subject),
        "take" => resource::extra_turns(input, subject),
        "win" => input.expect("the game").map(|()| says(subject, verb("win").object(the("game")))),
        "end" => input.expect("the turn").map(|()| says(None, verb("end the turn"))),
        _ => Err(NO),
    }
}

fn gain_or_lose(input: &mut Input, subject: Subject, lemma: &str) -> Parsed<Steps> {
    if lemma == "gain" && input.eat("control of") {
        return Ok(says(subject, verb("gain control of").object(objects(input)?)));
    }
    if lemma == "gain" && input.eat("no life") {
        return Ok(says(None, verb("do nothing")));
    }
    if lemma == "have"
        && subject.is_none_or(is_player)
        && let Some(steps) = input.maybe(super::clause::caused)
    {
        return Ok(steps);
    }
    if lemma == "lose" && input.eat("the game") {
        return Ok(says(subject, verb("lose").object(the("game"))));
    }
    if lemma != "have"
        && let Some(life) = input.maybe(resource::life)
    {
        return Ok(says(subject, verb(lemma.to_owned()).object(life)));
    }
    change::abilities(input, subject.ok_or(NO)?, lemma)
}

/// `scry 2`, `fights target creature`: an action that a definition gives.
fn library_action(input: &mut Input, subject: Subject) -> Parsed<Steps> {
    let actions = &input.state.lexicon.senses(input.lemma()).actions;
    require(!actions.is_empty())?;
    input.advance(1);
    let action = actions.iter().find(|action| input.eat(&action.rest)).ok_or(NO)?;
    let phrase = verb(action.name.clone());
    let steps = says(
        subject,
        match action.parameters[..] {
            [] => phrase,
            [ParameterKind::Number] => phrase.object(number(input)?),
            [ParameterKind::Cost] => phrase.object(super::cost::mana(input)?),
            [ParameterKind::Things | ParameterKind::Description] => phrase.object(noun_phrase(input)?),
            _ => return Err(NO),
        },
    );
    input.eat_any(&["again", "an additional time"]);
    let times = input.pick(&[("twice", 2.into())]).or_else(|| {
        input.maybe(|input| {
            let times = number(input)?;
            input.expect("times").map(|()| times)
        })
    });
    Ok(match times {
        Some(times) => vec![StatementKind::Repeat { times, steps }.into()],
        None => steps,
    })
}

/// Gives a duration to each effect that has none. It fails if there is no such effect.
pub fn last_for(steps: &mut Steps, lasts: &Duration) -> Parsed<()> {
    let mut applied = false;
    for step in steps {
        if let Some(inner) = walk::inner_steps(step) {
            applied |= last_for(inner, lasts).is_ok();
        }
        if let StatementKind::ChooseOne { branches, .. } = &mut step.kind {
            branches.iter_mut().for_each(|branch| applied |= last_for(branch, lasts).is_ok());
        }
        match (&mut step.kind, lasts) {
            (StatementKind::Sentence(sentence), _) => applied |= sentence_lasts(sentence, lasts),
            (StatementKind::Establish { limits, .. }, Duration::Until(end)) if !limits.iter().any(is_duration) => {
                limits.push(end.clone());
                applied = true;
            }
            (StatementKind::Establish { lasting: lasting @ None, .. }, Duration::While(test)) => {
                *lasting = Some(test.clone());
                applied = true;
            }
            _ => {}
        }
    }
    require(applied)
}

fn sentence_lasts(sentence: &mut Sentence, lasts: &Duration) -> bool {
    let Some(phrase) = sentence.clause.phrases.last_mut() else { return false };
    let returns = matches!(lasts, Duration::Until(end) if end.word.text == "until this leaves the battlefield");
    if !(is_continuous(phrase) || (returns && phrase.verb.text == "exile")) || phrase.arguments.iter().any(is_duration)
    {
        return false;
    }
    match lasts {
        Duration::Until(end) => phrase.arguments.push(end.clone()),
        Duration::While(test) if sentence.guard.is_none() => sentence.guard = Some(Guard::While(test.clone())),
        Duration::While(_) => return false,
    }
    true
}

/// `for each …`. `times` is a number, which the discourse turns back into a description where it can.
fn multiply(steps: &mut Steps, times: Term) -> Parsed<()> {
    let [step] = &mut steps[..] else { return Err(NO) };
    let phrase = sentence_mut(step).and_then(|sentence| sentence.clause.phrases.last_mut()).ok_or(NO)?;
    let position = phrase.arguments.iter().position(is_duration).unwrap_or(phrase.arguments.len());
    phrase.arguments.insert(position, Argument::new("for each", times));
    Ok(())
}

fn delayed(mut steps: Steps, time: Term) -> Steps {
    if let [step] = &mut steps[..]
        && let Some(sentence) = sentence_mut(step)
        && let [phrase] = &mut sentence.clause.phrases[..]
    {
        phrase.arguments.push(Argument::new("at", time));
        return steps;
    }
    vec![at_next(time, steps)]
}

/// A trigger that waits for a step to begin.
pub fn at_next(time: Term, steps: Steps) -> Statement {
    let trigger = FieldKind::Trigger(Clause::from(verb("beginning of").object(time)).into());
    let fields = [trigger].into_iter().chain(steps.into_iter().map(FieldKind::Resolve)).collect();
    establish(vec![Argument::adverb("once")], AbilityKind::Triggered, fields)
}

/// With a duration, `play` and `cast` are a permission, and can only have followed `may`.
fn permit(steps: &mut Steps) {
    for sentence in steps.iter_mut().filter_map(sentence_mut) {
        let plays = |phrase: &&mut VerbPhrase| {
            phrase.mood == Mood::Plain && matches!(phrase.verb.as_str(), "cast" | "play" | "look at")
        };
        for phrase in sentence.clause.phrases.iter_mut().filter(plays) {
            phrase.mood = Mood::May;
            sentence.clause.subject.get_or_insert_with(Term::you);
        }
    }
}
