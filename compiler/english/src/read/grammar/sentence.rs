//! Sentences: clauses, with the conditions, durations and definitions that open and close them.

use cardwright_grammar::ast::*;

use super::amount::{amount, counted};
use super::clause::{Spoken, THEN, full_clause};
use super::condition::condition;
use super::event::trigger;
use super::noun::noun_phrase;
use super::replacement::replacement;
use super::time::{Duration, delay, duration, during};
use super::turn::Appointment;
use super::verb::{at_next, last_for};
use super::{Steps, distribution};
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;
use crate::walk;

/// The steps of a sentence, and whether it said `instead`.
pub struct Said {
    pub steps: Steps,
    pub instead: bool,
}

impl Said {
    fn wrapped(self, wrap: impl FnOnce(Steps) -> Statement) -> Self {
        Self { steps: vec![wrap(self.steps)], ..self }
    }
}

impl From<Steps> for Said {
    fn from(steps: Steps) -> Self {
        Self { steps, instead: false }
    }
}

/// A sentence without its full stop.
pub fn sentence(input: &mut Input) -> Parsed<Said> {
    input.nested(|input| {
        input.eat("then ,?");
        if input.eat("simultaneously ,?") {
            return Ok(clauses(input)?.wrapped(|steps| StatementKind::AtOnce(steps).into()));
        }
        input.eat("also");
        if let Some(steps) =
            input.maybe(super::verb::faces::whole_sentence).or_else(|| input.maybe(super::payments::open_payment))
        {
            return Ok(steps.into());
        }
        // In `unless you pay {3} and repeat this process`, to repeat is part of the price.
        let words = input.input.iter().map(|token| token.word).take_while(|word| *word != ".");
        require(!words.skip_while(|word| *word != "unless").any(|word| word == "repeat"))?;
        if let Some(steps) = [super::standing::villainous_choice, super::chance::advantage, super::vote::secret]
            .into_iter()
            .find_map(|read| input.maybe(read))
        {
            return Ok(steps.into());
        }
        let is_opener = matches!(
            input.word(),
            "if" | "otherwise"
                | "unless"
                | "as"
                | "during"
                | "until"
                | "this"
                | "for"
                | "at"
                | "when"
                | "whenever"
                | "starting"
                | "once"
                | "the"
                | "while"
        );
        match is_opener.then(|| input.maybe(opened)).flatten() {
            Some(said) => Ok(said),
            None => clauses(input),
        }
    })
}

fn as_long_as(input: &mut Input) -> bool {
    input.eat("as long as") || input.state.is_loose && input.eat("while")
}

fn after_comma(input: &mut Input) -> Parsed<Said> {
    input.expect(",")?;
    sentence(input)
}

/// A sentence that begins with a phrase which covers the rest of it.
fn opened(input: &mut Input) -> Parsed<Said> {
    let kind = |input: &mut Input| {
        if input.eat("colorless") { Ok(Mana { symbols: vec!["C".into()] }) } else { super::spent::color_symbol(input) }
    };
    if let Some(symbol) = input.after("if you would lose unspent mana , that mana becomes", kind) {
        let kept = verb(Verb::KeepUnspentMana).argument(Preposition::TurningItInto, symbol);
        return input.expect("instead").map(|()| says(Some(&Term::you()), kept).into());
    }
    if let Some(steps) = input.after("if", |input| replacement(input, Vec::new())) {
        return Ok(steps.into());
    }
    // Older cards leave out the `once`, and mean it.
    if input.sees("once") || input.sees("during each of your turns , you may cast a|an|one") {
        return super::terms::once_each_turn(input).map(Said::from);
    }
    if let Some(steps) = input.maybe(super::verb::mana::of_each_color) {
        return Ok(steps.into());
    }
    if input.eat("starting with you ,") {
        return super::players::in_turn(input).map(Said::from);
    }
    if input.eat("the first time") {
        return super::replacement::first_each_turn(input).map(Said::from);
    }
    if let Some(test) = input.maybe(super::past::any_turn) {
        let permissions = after_comma(input)?.steps;
        return super::turn::permitted_while(test, permissions).map(Said::from);
    }
    if input.eat("the next time") {
        return Ok(replacement(input, vec![Argument::adverb(Adverb::Once)])?.into());
    }
    if input.eat("as many times as you choose , you may") {
        let steps = super::clause::optional(input, &Term::you())?;
        return Ok(
            vec![StatementKind::RepeatWhile { condition: holds(Term::you(), verb(Verb::Do)), steps }.into()].into()
        );
    }
    let searcher = Term { span: input.place(), ..Pronoun::They.into() };
    if input.eat("if they search|searched their library this way , they shuffle") {
        return Ok(says(Some(&searcher), verb(Verb::Shuffle).adverb(Adverb::AfterSearching)).into());
    }
    if input.eat("if you search|searched your library this way , shuffle it?") {
        return Ok(says(None, verb(Verb::Shuffle).adverb(Adverb::AfterSearching)).into());
    }
    let test = if input.eat("if") || as_long_as(input) {
        Some(condition(input)?)
    } else if input.eat("unless") {
        let Some(test) = input.maybe(condition) else { return unless_paid_first(input) };
        Some(not(test))
    } else {
        input.maybe(while_it_is)
    };
    if let Some(test) = test {
        let mut said = after_comma(input)?;
        super::excess::measure_excess(&test, &mut said.steps);
        return Ok(said.wrapped(|steps| when(test, steps)));
    }
    if let Some(player) =
        input.after("during", |input| super::noun::possessor(input).ok().filter(|_| input.eat("next turn")).ok_or(NO))
    {
        return in_next_turn(input, player);
    }
    if input.eat("otherwise ,?") {
        return Ok(sentence(input)?.wrapped(|steps| StatementKind::Otherwise(steps).into()));
    }
    if let Some(lasts) = input.maybe(duration) {
        let mut said = after_comma(input)?;
        // The test would have to be made all the while.
        require(!said.steps.first().is_some_and(|step| matches!(step.kind, StatementKind::If { .. })))?;
        return last_for(&mut said.steps, &lasts).map(|()| said);
    }
    if let Some(times) = input.after("repeat the following process", |input| {
        super::amount::number(input).ok().filter(|_| input.eat("times .")).ok_or(NO)
    }) {
        let said = sentence(input)?;
        // Of several sentences, it would be unclear where the process ends.
        require(input.input.len() <= 1)?;
        return Ok(said.wrapped(|steps| StatementKind::Repeat { times, steps }.into()));
    }
    if let Some(steps) = input.maybe(super::verb::counters::one_more_of_each) {
        return Ok(steps.into());
    }
    if let Some((quality, values)) = input.after("for each", distribution::every_value) {
        let said = sentence(input)?;
        return Ok(Said { steps: distribution::one_of_each(said.steps, quality, values)?, ..said });
    }
    if input.eat("for any number of opponents") {
        let said = after_comma(input)?;
        return Ok(Said { steps: distribution::for_any_opponents(said.steps)?, ..said });
    }
    if let Some(times) = input.after("for each", counted) {
        return Ok(after_comma(input)?.wrapped(|steps| repeated(times, steps)));
    }
    if let Some(later) = input.maybe(Appointment::read) {
        return Ok(after_comma(input)?.wrapped(|steps| later.keep(steps)));
    }
    if let Some(time) = input.maybe(delay) {
        return Ok(after_comma(input)?.wrapped(|steps| at_next(time, steps)));
    }
    if input.eat("as ~ enters") {
        return Ok(after_comma(input)?.wrapped(|steps| StatementKind::AsEnters(steps).into()));
    }
    delayed_trigger(input)
}

/// `during your turn`, as a condition.
pub fn while_it_is(input: &mut Input) -> Parsed<Condition> {
    if let Some(test) = input.after("during", super::turn::early_turn) {
        return Ok(test);
    }
    if input.eat("during turns other than yours") {
        return Ok(not(holds(Term::from(Pronoun::It), verb(Verb::Be).object(Term::you().possessing(NounWord::Turn)))));
    }
    let time = during(input)?.object.ok_or(NO)?;
    require(!super::time::is_next(&time))?;
    Ok(holds(Term::from(Pronoun::It), verb(Verb::Be).object(time)))
}

/// `for each creature, …` goes through things; `for each 1 damage, …` only counts.
fn repeated(times: Term, steps: Steps) -> Statement {
    if let Some(Noun { modifiers, .. }) = times.as_noun().filter(|_| head(&times).is(NounWord::Number))
        && let [Modifier::Link { object, .. }] = &modifiers[..]
        && !head(object).is_any(&[
            NounWord::Counter,
            NounWord::CounterKind,
            NounWord::Color,
            NounWord::BasicLandType,
            NounWord::CardType,
        ])
    {
        // What each may do is a permission for them all.
        if let [only] = &steps[..]
            && let Some(Sentence { clause: Clause { subject: Some(member), phrases, .. }, guard: None, .. }) =
                sentence_of(only)
            && member.as_noun().is_some_and(|it| it.determiner == Some(Determiner::That))
            && let [phrase] = &phrases[..]
            && phrase.verb.is(Verb::AssignDamageAsThoughUnblocked)
        {
            return Clause::new(object.clone(), phrase.clone()).into();
        }
        let mut over = object.clone();
        noun_mut(&mut over)
            .filter(|noun| noun.determiner.is_none())
            .into_iter()
            .for_each(|noun| set_plural(noun, false));
        return StatementKind::ForEach { over, name: None, steps }.into();
    }
    StatementKind::Repeat { times, steps }.into()
}

/// `when that creature dies this turn, …`, `whenever a creature blocks this turn, …`, `when you do, …`
fn delayed_trigger(input: &mut Input) -> Parsed<Said> {
    delayed(input, after_comma)
}

fn delayed(input: &mut Input, rest: impl FnOnce(&mut Input) -> Parsed<Said>) -> Parsed<Said> {
    let mut limits: Vec<Argument> = input.sees("when").then(|| Argument::adverb(Adverb::Once)).into_iter().collect();
    require(input.sees("when|whenever"))?;
    if let Some(test) = input.maybe(super::deed::reflexive) {
        let said = rest(input).ok().filter(|said| !said.instead).ok_or(NO)?;
        let trigger = FieldKind::Trigger(holds(Term::you(), verb(Verb::Do)));
        let fields = [trigger].into_iter().chain(said.steps.into_iter().map(FieldKind::Resolve));
        return Ok(vec![when(test, vec![establish(limits, AbilityKind::Triggered, fields.collect())])].into());
    }
    // It would be set up only once that spell had been cast.
    require(!input.sees("when you cast that spell ,"))?;
    let mut events = trigger(input)?;
    for event in &mut events {
        if let Condition::Clause(clause) = event {
            for phrase in &mut clause.phrases {
                let lasts: Vec<Argument> = phrase.arguments.extract_if(.., |it| is_duration(it)).collect();
                limits.extend(lasts.into_iter().filter(|end| !limits.contains(end)).collect::<Vec<_>>());
            }
        }
    }
    let opens_with_if = input.sees(", if");
    let mut said = rest(input)?;
    require(!said.instead)?;
    let is_done = |event: &&Condition| match event {
        Condition::Clause(clause) => clause.phrases.iter().all(|phrase| phrase.verb.is(Verb::Do)),
        _ => false,
    };
    let reflexive = events.first().filter(is_done).cloned();
    let mut fields: Vec<FieldKind> = events.into_iter().map(FieldKind::Trigger).collect();
    // It is tested as the ability triggers, and again as it resolves (603.4).
    if opens_with_if
        && reflexive.is_some()
        && let [Statement { kind: StatementKind::If { condition, steps }, .. }] = &said.steps[..]
    {
        fields.push(FieldKind::If(condition.clone()));
        said.steps = steps.clone();
    }
    fields.extend(said.steps.into_iter().map(FieldKind::Resolve));
    let waiting = vec![establish(limits, AbilityKind::Triggered, fields)];
    Ok(reflexive.map_or(waiting.clone(), |done| vec![when(done, waiting)]).into())
}

/// Ways of saying `instead` that only repeat the replaced event.
const ALTERNATIVES: &[&str] =
    &["instead of any other type", "instead of putting it anywhere else", "instead of putting it into your graveyard"];

/// Clauses in a row. A trailing `if` or `unless` covers those since the last `then` or the last such phrase.
fn clauses(input: &mut Input) -> Parsed<Said> {
    let mut said = Said { steps: Vec::new(), instead: input.eat("instead") };
    input.eat("also");
    let mut group = full_clause(input, None)?;
    let mut last_clause = 0;
    loop {
        said.instead |= input.eat_any(ALTERNATIVES) || (!input.sees("instead of") && input.eat("instead"));
        // Its last verb may have taken a condition already.
        let last = group.steps.last().and_then(sentence_of);
        let mut closes = last.is_some_and(|it| matches!(it.guard, Some(Guard::If(_) | Guard::Unless(_))));
        while let Some(guarded) = input.maybe(|input| closing(input, &group.steps, last_clause)) {
            (group.steps, closes) = (guarded, true);
        }
        said.instead |= closes && !input.sees("instead of") && input.eat("instead");
        let begins_group = closes || input.sees(THEN);
        let next = input.sees(",|and|then").then(|| {
            input.after(",? and|but? then?", |input| match input.sees("if|unless|until|for") {
                true => Ok(Spoken {
                    steps: input.nested(opened).ok().filter(|it| !it.instead).ok_or(NO)?.steps,
                    subject: None,
                }),
                false => full_clause(input, group.subject.as_ref()),
            })
        });
        let Some(mut next) = next.flatten() else { break };
        if begins_group {
            said.steps.append(&mut group.steps);
        }
        share_duration(&mut group.steps, &next.steps);
        last_clause = group.steps.len();
        group.steps.append(&mut next.steps);
        group.subject = next.subject;
    }
    said.steps.append(&mut group.steps);
    Ok(said)
}

/// In `A gets +1/+1 and B gets -1/-1 until end of turn`, both end together.
fn share_duration(before: &mut Steps, next: &Steps) {
    let last = next.last().and_then(sentence_of).and_then(|sentence| sentence.clause.phrases.last());
    if let Some(end) = last.and_then(|phrase| phrase.arguments.iter().find(|it| is_duration(it)))
        && before.iter().filter_map(phrase_of).all(|phrase| !phrase.verb.is(Verb::GainControlOf))
    {
        // Steps that do not last have nothing to share.
        let _ = last_for(before, &Duration::Until(end.clone()));
    } else if let Some(Guard::While(test)) = next.last().and_then(sentence_of).and_then(|it| it.guard.as_ref()) {
        let _ = last_for(before, &Duration::While(test.clone()));
    }
}

/// Applies a trailing condition to the steps from `first` on, which came after a `then`.
pub fn close_from(input: &mut Input, steps: &mut Steps, first: usize) -> Parsed<()> {
    while input.sees("if|unless|when|during") || input.sees("as long as") {
        // With no step of their own, the words after `then` were joined to an earlier effect.
        require(first < steps.len())?;
        let closed = closing(input, &steps[first..], 0)?;
        steps.splice(first.., closed);
    }
    Ok(())
}

/// Reads one trailing phrase, and gives the steps with it applied.
fn closing(input: &mut Input, steps: &[Statement], last_clause: usize) -> Parsed<Steps> {
    require(input.sees(",? where|if|unless|as|during|when|while"))?;
    let mut steps = steps.to_vec();
    if let Some(most) = input.after(",? where x is less than or equal to", amount) {
        return super::body::cap_payment(&mut steps, &most).then_some(steps).ok_or(NO);
    }
    if input.eat(",? where") {
        let mut bindings = vec![binding(input)?];
        bindings.extend(input.after(",? and", binding));
        let mut count = 0;
        walk::sentences(&mut steps, &mut |_| count += 1);
        walk::sentences(&mut steps, &mut |sentence| {
            count -= 1;
            if count == 0 {
                sentence.bindings.append(&mut bindings);
            }
        });
        return require(bindings.is_empty()).map(|()| steps);
    }
    // A clause with a subject of its own takes a trailing test alone.
    // `draw a card and you gain 1 life if …` is unclear.
    let has_two_subjects = last_clause > 0;
    if input.eat("unless") {
        let test = input.maybe(condition);
        return match test {
            Some(test) => guarded(steps, Guard::Unless(test)),
            None => unless_paid(input, steps),
        };
    }
    if input.sees("when") && !has_two_subjects {
        return Ok(delayed(input, |_| Ok(steps.into()))?.steps);
    }
    if as_long_as(input) {
        return guarded(steps, Guard::While(condition(input)?));
    }
    if let Some(test) = input.maybe(while_it_is) {
        return guarded(steps, Guard::While(test));
    }
    input.expect("if")?;
    let test = condition(input)?;
    require(!has_two_subjects)?;
    guarded(steps, Guard::If(test))
}

fn binding(input: &mut Input) -> Parsed<(Word, Term)> {
    let letter = input.pick(&[("x is equal? to?", "X"), ("y is equal? to?", "Y")]).ok_or(NO)?;
    Ok((letter.into(), amount(input)?))
}

fn guarded(mut steps: Steps, guard: Guard) -> Parsed<Steps> {
    // Whether a spell can be cast now is settled before it has targets.
    if let Guard::If(test) = &guard
        && steps.iter().filter_map(phrase_of).any(|phrase| argument(phrase, Preposition::AsThoughItHad).is_some())
    {
        let aims = |it: &Modifier| matches!(it, Modifier::Link { word, .. } if word.is(Preposition::Targeting));
        let mut is_of_targets = false;
        walk::condition_terms(&mut test.clone(), &mut |term| {
            is_of_targets |= term.as_noun().is_some_and(|noun| noun.modifiers.iter().any(aims))
        });
        require(!is_of_targets)?;
    }
    if let (Guard::If(test), [step]) = (&guard, &mut steps[..])
        && let Some(phrase) = sentence_mut(step).and_then(|it| it.clause.phrases.first_mut())
        && let Some(test) = of_the_spell(test).filter(|_| {
            phrase.verb.is(Verb::Cast)
                && phrase.object.as_ref().is_some_and(|it| !it.is(Pronoun::This))
                && !phrase.arguments.iter().any(is_duration)
        })
    {
        phrase.arguments.push(Argument::new(Preposition::Provided, TermKind::Clause(Box::new(test))));
        return Ok(steps);
    }
    let is_free = |step: &Statement| sentence_of(step).is_some_and(|sentence| sentence.guard.is_none());
    if steps.iter().all(is_free) && (steps.len() == 1 || matches!(guard, Guard::While(_))) {
        steps.iter_mut().filter_map(sentence_mut).for_each(|sentence| sentence.guard = Some(guard.clone()));
        return Ok(steps);
    }
    let mut test = match guard {
        Guard::If(test) | Guard::While(test) => test,
        Guard::Unless(test) => not(test),
    };
    // The test now comes before the steps, so it cannot refer to what they mention.
    let mut refers = false;
    walk::condition_terms(&mut test, &mut |term| refers |= term.is(Pronoun::It) && !term.span.range().is_empty());
    require(
        !refers
            || !walk::any_term(&mut steps, |term| term.as_noun().is_some_and(|noun| has_word(noun, NounWord::Target))),
    )?;
    Ok(vec![when(test, steps)])
}

/// In `you may cast that card if that spell's mana value is 4 or less`, the test is of the spell that it would be (601.3e).
fn of_the_spell(test: &Condition) -> Option<Condition> {
    let mut test = test.clone();
    let Condition::Clause(Clause { subject: Some(subject), phrases, .. }) = &mut test else { return None };
    if subject.is(Pronoun::It) && object_head(phrases.first()?).is(NounWord::Spell) {
        *subject = Pronoun::It.into();
        return Some(test);
    }
    let spell = possessor_of(subject).filter(|it| it.as_noun() == that(NounWord::Spell).as_noun());
    *subject = Term::from(Pronoun::It).possessing(spell.and(head(subject))?.clone());
    Some(test)
}

/// `unless you pay {2}`, `unless that player sacrifices a creature`
fn unless_paid(input: &mut Input, steps: Steps) -> Parsed<Steps> {
    let payer = noun_phrase(&mut input.clone())?;
    // What comes after `then` is done whether or not this is.
    let is_then = |at: &usize| Input { input: &input.input[*at..], ..*input }.sees(THEN);
    let length = (0..input.input.len()).find(is_then).unwrap_or(input.input.len());
    let mut offer = Input { input: &input.input[..length], ..*input };
    let mut payment = full_clause(&mut offer, None)?.steps;
    input.advance(length - offer.input.len());
    if let [only] = &payment[..]
        && let Some(paid) =
            sentence_of(only).filter(|paid| paid.guard.is_none() && paid.clause.subject.as_ref() == Some(&payer))
        && matches!(&steps[..], [step] if sentence_of(step).is_some_and(|sentence| sentence.guard.is_none()))
    {
        return guarded(steps, Guard::Unless(paid.clause.clone().into()));
    }
    let mut steps = steps;
    // The offer now comes first, so a payer named after a target needs that target declared.
    let mut declared = Vec::new();
    walk::terms(&mut steps, &mut |term| {
        if term.as_noun().is_some_and(|noun| has_word(noun, NounWord::Target)) {
            declared.extend(says(None, verb(Verb::Choose).object(term.clone())));
        }
    });
    declared.truncate(1);
    require(
        !walk::any_term(&mut payment, |term| term.is(Pronoun::It) && term.span.start != payer.span.start)
            || declared.is_empty(),
    )?;
    declared.extend([StatementKind::May { who: payer, steps: payment }.into(), StatementKind::Otherwise(steps).into()]);
    Ok(declared)
}

/// `unless you pay {2}, …`
fn unless_paid_first(input: &mut Input) -> Parsed<Said> {
    let who = noun_phrase(&mut input.clone())?;
    let steps = full_clause(input, None)?.steps;
    let mut said = after_comma(input)?.wrapped(|steps| StatementKind::Otherwise(steps).into());
    said.steps.insert(0, StatementKind::May { who, steps }.into());
    Ok(said)
}

/// `during target opponent's next turn, creatures that player controls attack if able`: only then can they attack.
fn in_next_turn(input: &mut Input, player: Term) -> Parsed<Said> {
    let mut said = after_comma(input)?;
    require(said.steps.iter().all(|step| phrase_of(step).is_some_and(|phrase| phrase.verb.is(Verb::Attack))))?;
    if head(&player).is(NounWord::Opponent) {
        let end = Noun::of(Determiner::Possessive(player.clone()), descriptors![Adjective::Next, NounWord::Turn]);
        last_for(&mut said.steps, &Duration::Until(Argument::new(Preposition::Through, end)))?;
    } else {
        // It may be that player's turn already.
        last_for(&mut said.steps, &Duration::Until(Argument::adverb(Adverb::ThisTurn)))?;
        said.steps = said.steps.into_iter().map(|step| super::turn::in_next_turn_of(step, player.clone())).collect();
    }
    said.steps.splice(..0, says(None, verb(Verb::Choose).object(player)));
    Ok(said)
}
