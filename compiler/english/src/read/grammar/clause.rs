//! A subject and its verbs: `target creature gets +1/+1 and gains flying`, `you may draw a card, then discard a card`.

use cardwright_grammar::ast::*;

use super::Steps;
use super::noun::subjects;
use super::sentence::close_from;
use super::statement::impersonal;
use super::time::Duration;
use super::verb::{last_for, permission, predicate};
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;

/// What puts a step after those before it, and out of the reach of their conditions.
pub const THEN: &str = ",? and? then";

/// How far back among a subject's verbs a trailing condition reaches.
#[derive(Default)]
struct Reach {
    /// The first step that it covers, unless that is all of them.
    first: Option<usize>,
    after_then: Option<usize>,
}

impl Reach {
    /// Notes the words that join the step at `index` to those before it.
    fn pass(&mut self, joint: &Input, index: usize) {
        self.after_then = joint.sees(THEN).then_some(index).or(self.after_then);
        // In the middle of a list, a condition is of its own item.
        self.first = if joint.sees(",? and") { self.after_then } else { Some(index) };
    }
}

/// The steps of a clause, and the subject that a verb after a trailing `if` or `where` would still have.
pub struct Spoken {
    pub steps: Steps,
    pub subject: Option<Term>,
}

/// `carried` is the subject of the clause before, for a verb that has none of its own.
pub fn full_clause(input: &mut Input, carried: Option<&Term>) -> Parsed<Spoken> {
    if let Some(subject) = carried
        && agrees(input, subject, false)
        && let Some(steps) = input.maybe(|input| verbs(input, Some(subject)))
    {
        return Ok(Spoken { steps, subject: Some(subject.clone()) });
    }
    if input.lemma() == input.word()
        && let Some(steps) = input.maybe(|input| verbs(input, None))
    {
        return Ok(Spoken { steps, subject: None });
    }
    let with_subject = input.maybe(|input| {
        let subject = subjects(input)?;
        // `spells you cast during your turn cost {1} less to cast`
        let time = head(&subject).is(NounWord::Spell).then(|| input.maybe(super::sentence::while_it_is)).flatten();
        let mut steps = for_each_player(input, &subject)?;
        if let Some(time) = time {
            require(steps.iter().all(|step| phrase_of(step).is_some_and(|it| !it.arguments.iter().any(is_duration))))?;
            steps = vec![when(time, steps)];
        }
        Ok(Spoken { steps, subject: Some(subject) })
    });
    with_subject.map_or_else(|| Ok(Spoken { steps: impersonal(input)?, subject: None }), Ok)
}

/// When each player does several things, or may, each has their own `it` and their own choice.
fn for_each_player(input: &mut Input, subject: &Term) -> Parsed<Steps> {
    let is_each = is_player(subject) && subject.as_noun().is_some_and(|noun| noun.determiner == Some(Determiner::Each));
    let start = *input;
    let mut steps = verbs(input, Some(subject))?;
    let is_simple =
        |step: &Statement| phrase_of(step).is_some_and(|phrase| phrase.mood != Mood::May || is_standing(phrase));
    // `the greatest number of cards a player discarded this way` is of what they all did.
    let compares_all = |term: &Term| {
        head(term).is(NounWord::Number) && term.as_noun().is_some_and(|it| has_word(it, Adjective::Greatest))
    };
    let is_joint = crate::walk::any_term(&mut steps, compares_all);
    require(!is_each || !is_joint || steps.iter().all(is_simple))?;
    let is_asked_about = input.sees(". if they can't ,");
    if !is_each || is_joint || !is_asked_about && matches!(&steps[..], [only] if is_simple(only)) {
        return Ok(steps);
    }
    *input = start;
    let member = Term { span: input.place(), ..Term::from(Pronoun::They) };
    let mut over = subject.clone();
    noun_mut(&mut over).ok_or(NO)?.determiner = None;
    Ok(vec![StatementKind::ForEach { over, name: None, steps: verbs(input, Some(&member))? }.into()])
}

fn is_standing(phrase: &VerbPhrase) -> bool {
    argument(phrase, Adverb::EachTurn).is_some()
}

/// Whether the next word is a verb of this subject, and not an imperative.
fn agrees(input: &Input, subject: &Term, was_plain: bool) -> bool {
    let skip = usize::from(input.word() == "also");
    let Some(token) = input.input.get(skip) else { return false };
    let Some(form) = &token.senses.verb else { return matches!(token.word, "can't" | "can" | "must" | "may") };
    let of_objects =
        matches!(form.lemma.as_str(), "get" | "gain" | "have" | "lose" | "become" | "attack" | "block" | "do" | "deal");
    let is_plural = was_plain || subject.as_noun().is_some_and(Noun::is_plural) || subject.is(Pronoun::They);
    let is_of_player = is_player(subject) || (subject.is(Pronoun::They) && was_plain && !of_objects);
    let gains_control = input.word_at(skip + 1) == "control";
    token.word != form.lemma
        || subject.is(Pronoun::You)
        || (is_plural && (is_of_player || (of_objects && !gains_control)))
}

fn verbs(input: &mut Input, subject: Option<&Term>) -> Parsed<Steps> {
    if input.eat("may") {
        return optional(input, subject.ok_or(NO)?);
    }
    let was_plain = input.lemma() == input.word();
    let mut steps = predicate(input, subject)?;
    let mut reach = Reach::default();
    while input.sees(",|and|then") {
        let joint = *input;
        let more = input.after(",? and? then?", |input| {
            require(subject.map_or(input.lemma() == input.word(), |subject| agrees(input, subject, was_plain)))?;
            if input.eat("may") { optional(input, subject.ok_or(NO)?) } else { predicate(input, subject) }
        });
        let Some(more) = more else { break };
        reach.pass(&joint, steps.len());
        // An effect with a condition of its own stays apart, unless the one before needs its duration.
        let lasts = |step: &Statement| {
            sentence_of(step).is_some_and(|it| it.clause.phrases.iter().flat_map(|it| &it.arguments).any(is_duration))
        };
        let is_apart = reach.first == Some(steps.len()) && input.sees("if|unless");
        if is_apart && (steps.last().is_some_and(lasts) || !more.iter().any(lasts)) {
            steps.extend(more);
        } else {
            more.into_iter().for_each(|step| append(&mut steps, step));
        }
    }
    reach.first.map_or(Ok(()), |first| close_from(input, &mut steps, first))?;
    // `sacrifices a creature or discards a card`
    if let [only] = &mut steps[..]
        && let Some(first) = sentence_mut(only).filter(|first| first.clause.phrases.len() == 1)
        && let Some(other) = input.after("or", |input| predicate(input, subject))
    {
        let [other] = &other[..] else { return Err(NO) };
        first
            .clause
            .phrases
            .extend(sentence_of(other).filter(|it| it.members.is_empty()).ok_or(NO)?.clause.phrases.clone());
        first.clause.joiner = Joiner::Or;
    }
    Ok(steps)
}

/// Adds a step. Effects on one subject that last equally long make one sentence, and so one effect (613.6).
fn append(steps: &mut Steps, mut step: Statement) {
    if let (Some(first), Some(second)) = (steps.last_mut().and_then(sentence_mut), sentence_mut(&mut step))
        && first.clause.subject.is_some()
        && first.clause.subject == second.clause.subject
        && [&*first, &*second].iter().all(|it| it.guard.is_none() && it.clause.joiner == Joiner::And)
        && first.members.is_empty()
        && first.clause.phrases.iter().chain(&second.clause.phrases).all(|it| is_continuous(it) && it.mood != Mood::Not)
        && let (Some(before), Some(after)) = (first.clause.phrases.last_mut(), second.clause.phrases.last())
        && before.arguments.iter().filter(|it| is_duration(it)).all(|it| after.arguments.contains(it))
    {
        before.arguments.retain(|argument| !is_duration(argument));
        first.clause.phrases.append(&mut second.clause.phrases);
        first.bindings.append(&mut second.bindings);
        first.members.append(&mut second.members);
        return;
    }
    // In `is 3/1 and has flying for as long as …`, both end together.
    if let Some(Guard::While(test)) = sentence_of(&step).and_then(|it| it.guard.as_ref()) {
        let _ = last_for(steps, &Duration::While(test.clone()));
    }
    steps.push(step);
}

/// What follows `may`. In `you may discard a card to draw a card`, the first step is the price of the second.
pub fn optional(input: &mut Input, who: &Term) -> Parsed<Steps> {
    let mut steps = offered(input, who)?;
    let can_be_price = |step: &Statement| {
        verb_of(step).is_any(&[Verb::Pay, Verb::Discard, Verb::Sacrifice, Verb::Exile, Verb::Tap, Verb::Remove])
    };
    let is_bargain = input.state.is_loose && who.is(Pronoun::You) && matches!(&steps[..], [only] if can_be_price(only));
    if is_bargain
        && !input.sees("to cast|play|activate")
        && let Some(gain) = input.after("to", |input| plain_verbs(input, None))
    {
        steps.push(when(holds(Term::you(), verb(Verb::Do)), gain));
    }
    Ok(steps)
}

fn offered(input: &mut Input, who: &Term) -> Parsed<Steps> {
    input.eat("then");
    if let Some(steps) = input.maybe(|input| permission(input, who)) {
        return Ok(steps);
    }
    let caused = input.after("choose? to? have", caused);
    let is_caused = caused.is_some();
    let doer = Some(who).filter(|who| !who.is(Pronoun::You));
    let mut steps = match caused {
        Some(steps) => steps,
        None => plain_verbs(input, doer)?,
    };
    // Permissions, which say `may` already or are each a matter of choice.
    let plays = |step: &Statement| phrase_of(step).is_some_and(|phrase| phrase.verb.is_any(&[Verb::Cast, Verb::Play]));
    if steps.iter().all(|step| phrase_of(step).is_some_and(|phrase| phrase.mood == Mood::May))
        || (steps.len() > 1 && steps.iter().all(plays) && !input.sees("from"))
    {
        for sentence in steps.iter_mut().filter_map(sentence_mut) {
            sentence.clause.subject = Some(who.clone());
            sentence.clause.phrases.iter_mut().for_each(|phrase| phrase.mood = Mood::May);
        }
        return share_zone(steps);
    }
    if let [only] = &mut steps[..]
        && let Some(sentence) = sentence_mut(only)
        && let Some(first) = sentence.clause.phrases.first_mut()
        && first.mood == Mood::Plain
        && (!is_caused || first.verb.is_any(&[Verb::Enter, Verb::AssignDamageAsThoughUnblocked]))
        && (is_caused || sentence.clause.subject.as_ref() == doer)
    {
        first.mood = Mood::May;
        sentence.clause.subject.get_or_insert_with(|| who.clone());
        // A permission for any player is one for all.
        if argument(first, Preposition::AsThoughItHad).is_some()
            && who.as_noun().is_some_and(|it| it.determiner == Some(Determiner::Any))
        {
            sentence.clause.subject = Some(plural(NounWord::Player).into());
        }
        return Ok(steps);
    }
    Ok(vec![StatementKind::May { who: who.clone(), steps }.into()])
}

/// Verbs in their plain form, all of which one `may` covers.
fn plain_verbs(input: &mut Input, subject: Option<&Term>) -> Parsed<Steps> {
    let plain = |input: &mut Input| {
        require(input.lemma() == input.word())?;
        predicate(input, subject)
    };
    input.eat("choose to");
    let mut steps = plain(input)?;
    let mut reach = Reach::default();
    while input.sees(",|and|then") {
        let joint = *input;
        let Some(more) = input.after(",? and? then?", plain) else { break };
        reach.pass(&joint, steps.len());
        steps.extend(more);
    }
    reach.first.map_or(Ok(()), |first| close_from(input, &mut steps, first))?;
    if let Some(other) = input.after("or", plain) {
        let who = subject.cloned().unwrap_or_else(Term::you);
        return Ok(vec![StatementKind::ChooseOne { who, branches: vec![steps, other] }.into()]);
    }
    Ok(steps)
}

/// What follows `have` in `have target player draw a card`.
pub fn caused(input: &mut Input) -> Parsed<Steps> {
    if input.sees("your life total become") {
        return impersonal(input);
    }
    if let Some(steps) = input.maybe(super::verb::size::base_becomes) {
        return Ok(steps);
    }
    let doer = subjects(input)?;
    require(input.lemma() == input.word())?;
    input.nested(|input| verbs(input, Some(&doer)))
}

/// In `play lands and cast spells from your graveyard`, the zone is of both.
pub fn share_zone(mut steps: Steps) -> Parsed<Steps> {
    if let [first, last] = &mut steps[..] {
        let lasting = sentence_of(last).and_then(|it| it.guard.clone()).filter(|it| matches!(it, Guard::While(_)));
        sentence_mut(first).filter(|it| it.guard.is_none()).into_iter().for_each(|it| it.guard.clone_from(&lasting));
        let last = phrase_of(last).ok_or(NO)?;
        let first = sentence_mut(first).and_then(|it| it.clause.phrases.first_mut()).ok_or(NO)?;
        let place = last.object.as_ref().and_then(Term::as_noun).and_then(|noun| noun.modifiers.last());
        let origins = [Preposition::From, Preposition::Among];
        let is_place = |it: &&Modifier| matches!(it, Modifier::Link { word, .. } if word.is_any(&origins));
        let lands = first.object.as_mut().and_then(noun_mut).ok_or(NO)?;
        if lands.modifiers.iter().any(|it| is_place(&it)) {
            return Ok(steps);
        }
        lands.modifiers.push(place.filter(is_place).ok_or(NO)?.clone());
        if matches!(place, Some(Modifier::Link { word, object }) if word.is(Preposition::Among) && !head(object).is(NounWord::Card) || word.is(Preposition::Among) && object.as_noun().is_some_and(Noun::is_plural))
            && lands.head().is(NounWord::Land)
        {
            let is_plural = lands.is_plural();
            set_plural(lands, false);
            lands.words.push(NounWord::Card.into());
            set_plural(lands, is_plural);
        }
        first.arguments.extend(last.arguments.iter().filter(|it| is_duration(it)).cloned());
    }
    Ok(steps)
}
