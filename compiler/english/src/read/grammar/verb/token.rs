//! Making tokens.

use cardwright_grammar::ast::*;
use winnow::Parser;
use winnow::combinator::alt;

use super::Subject;
use super::change::Gifts;
use super::copy::copy_exception;
use crate::read::grammar::Steps;
use crate::read::grammar::amount::number;
use crate::read::grammar::counter::{counters_as_it_enters, equal_to};
use crate::read::grammar::modifier::card_name;
use crate::read::grammar::nominal::{Reading, nominal};
use crate::read::grammar::noun::noun_phrase;
use crate::read::grammar::zone::arrival;
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;

/// Tokens of one kind.
struct Batch {
    noun: Noun,
    arguments: Vec<Argument>,
    members: Vec<Member>,
    /// What the letters of its size stand for.
    bindings: Vec<(Word, Term)>,
}

pub fn create(input: &mut Input, subject: Subject, _: Verb) -> Parsed<Steps> {
    if let Some(tokens) = input.maybe(those_and_more) {
        return Ok(says(subject, verb(Verb::Create).object(tokens)));
    }
    let is_listed = input.eat("your choice of");
    let made = batches(input)?;
    let options: Vec<Vec<Batch>> = if is_listed { made.into_iter().map(|it| vec![it]).collect() } else { vec![made] };
    let mut branches = options.into_iter().map(|made| finish(input, subject, made)).collect::<Parsed<Vec<_>>>()?;
    let Some(other) = input.after(if is_listed { ",? or" } else { "or" }, batch) else {
        return require(!is_listed).map(|()| branches.concat());
    };
    branches.push(finish(input, subject, vec![other])?);
    let who = subject.cloned().unwrap_or_else(Term::you);
    Ok(vec![StatementKind::ChooseOne { who, branches }.into()])
}

/// `those tokens plus an additional Food token`, in a replacement.
pub fn those_and_more(input: &mut Input) -> Parsed<Term> {
    let more = input
        .after("those tokens plus", batch)
        .filter(|it| it.arguments.is_empty() && it.members.is_empty() && it.bindings.is_empty())
        .ok_or(NO)?;
    Ok(joined(Joiner::And, vec![measured(that_much(), plural(NounWord::Token)).into(), more.noun.into()]))
}

/// The older `put a 1/1 green Saproling creature token onto the battlefield`.
pub fn put_onto_battlefield(input: &mut Input, subject: Subject) -> Parsed<Steps> {
    let mut made = batches(input)?;
    if made.iter().any(|batch| !batch.arguments.iter().any(|argument| argument.word.is(Preposition::Onto))) {
        input.expect("onto the battlefield")?;
    }
    let manner = arrival(input);
    for batch in &mut made {
        batch.arguments.retain(|argument| !argument.word.is(Preposition::Onto));
        batch.arguments.extend(manner.clone());
    }
    if let [only] = &mut made[..] {
        details(input, only);
    }
    finish(input, subject, made)
}

fn finish(input: &mut Input, subject: Subject, made: Vec<Batch>) -> Parsed<Steps> {
    let step = |batch: Batch| {
        let mut noun = equal_to(input, batch.noun)?;
        // `against` can only follow the adverb.
        let has_defender = batch.arguments.iter().any(|it| it.word.is(Preposition::Against));
        let is_state = |it: &Argument| it.word.is_any(&[Adverb::Tapped, Adverb::Attacking]) && !has_defender;
        let (states, arguments): (Vec<_>, _) = batch.arguments.into_iter().partition(is_state);
        noun.words.splice(..0, states.into_iter().map(|state| state.word.into()));
        let phrase = VerbPhrase { arguments, ..verb(Verb::Create).object(noun) };
        Ok(Sentence { members: batch.members, bindings: batch.bindings, ..clause(subject, phrase).into() }.into())
    };
    let steps: Steps = made.into_iter().map(step).collect::<Parsed<_>>()?;
    Ok(if steps.len() > 1 { vec![StatementKind::AtOnce(steps).into()] } else { steps })
}

fn batches(input: &mut Input) -> Parsed<Vec<Batch>> {
    let mut made = vec![batch(input)?];
    while let Some(more) = input.after(",? and?", batch) {
        made.push(more);
    }
    Ok(made)
}

fn batch(input: &mut Input) -> Parsed<Batch> {
    // `Karox, a legendary 4/4 Dragon creature token`
    let name = input.maybe(|input| {
        let ends_name = |at: &usize| input.word_at(*at) == "," && matches!(input.word_at(at + 1), "a" | "an");
        let length = (1..8).find(ends_name).ok_or(NO)?;
        let words: Vec<&str> = input.input[..length].iter().map(|token| token.written).collect();
        require(words.first().is_some_and(|first| first.starts_with(char::is_uppercase)))?;
        input.advance(length);
        require(input.sees(", a legendary") && input.eat(","))?;
        Ok(Term::from(TermKind::Text(words.join(" ").replace(" 's", "'s").replace(" ,", ",").into())))
    });
    let determiner = match input.pick(&[("a number of", None), ("a|an", Some(Determiner::A))]) {
        Some(determiner) => determiner,
        None => Some(Determiner::Count(Quantity::Exactly(number(input)?))),
    };
    input.eat("additional");
    let mut arguments = Vec::new();
    for adverb in [Adverb::Tapped, Adverb::Attacking] {
        arguments.extend(input.after("and?", |input| input.adverb(adverb).ok_or(NO)));
    }
    let noun = alt((copy, printed)).parse_next(input)?;
    let mut made = Batch { noun: Noun { determiner, ..noun }, arguments, members: Vec::new(), bindings: Vec::new() };
    if made.noun.head().is(NounWord::Copy) {
        set_plural(&mut made.noun, false);
        if input.eat("onto the battlefield") {
            made.arguments.push(Argument::adverb(Preposition::Onto));
        }
    }
    made.noun.modifiers.extend(name.map(|object| Modifier::Link { word: Preposition::Named.into(), object }));
    details(input, &mut made);
    Ok(made)
}

fn printed(input: &mut Input) -> Parsed<Noun> {
    if input.eat("of those tokens") {
        return Ok(plural(NounWord::Token));
    }
    let mut noun = Noun::bare(nominal(input, Reading::Literal)?);
    // Some texts leave out the card type, which a size implies: `creature`, or `artifact` for a Vehicle.
    let types = [NounWord::Artifact, NounWord::Creature, NounWord::Enchantment, NounWord::Land];
    if noun.words.iter().any(|word| matches!(word, Descriptor::Size(_))) && !has_any_word(&noun, &types) {
        let is_vehicle = noun.words.iter().any(|word| text_of(word.head()) == "Vehicle");
        let implied = if is_vehicle { NounWord::Artifact } else { NounWord::Creature };
        noun.words.insert(noun.words.len() - 1, implied.into());
    }
    require(noun.head().is(NounWord::Token) && noun.words.len() > 1).map(|()| noun)
}

fn copy(input: &mut Input) -> Parsed<Noun> {
    input.expect("token|tokens")?;
    input.expect("that is|are a? copy|copies of")?;
    let mut original = noun_phrase(input)?;
    if let Some(noun) = noun_mut(&mut original).filter(|noun| noun.determiner == Some(Determiner::A)) {
        noun.modifiers.push(Modifier::Link { word: Placeholder::Choice.into(), object: Term::you() });
    }
    Ok(bare(NounWord::Copy).link(Preposition::Of, original))
}

/// `all colors`, `red, green, and white`
fn all_of_colors(input: &mut Input) -> Parsed<Descriptor> {
    if input.eat("all colors") {
        return Ok(Descriptor::Joined(Joiner::And, COLORS.map(Descriptor::from).into()));
    }
    let mut words = crate::read::grammar::nominal::qualities(input, Reading::Literal)?;
    words.pop().filter(|last| words.is_empty() && is_color(last)).ok_or(NO)
}

/// `a +1/+1 counter on it`, where it cannot begin another step.
fn counters_on_them(input: &mut Input) -> Parsed<Vec<Noun>> {
    require(input.token().is_some_and(|token| token.senses.verb.is_none()))?;
    counters_as_it_enters(input)
}

/// What follows the word `token`, in any order.
fn details(input: &mut Input, made: &mut Batch) {
    let is_copy = made.noun.head().is(NounWord::Copy);
    loop {
        if let Some(name) = input.after("named", card_name) {
            made.noun.modifiers.push(Modifier::Link { word: Preposition::Named.into(), object: name });
        } else if !is_copy && let Some((size, bindings)) = input.after("with|and", super::size::stated) {
            made.noun.words.insert(0, Descriptor::Size(size));
            made.bindings = bindings;
        } else if let Some(kinds) = input.after("with|and", counters_on_them) {
            made.arguments.extend(kinds.into_iter().map(|counters| Argument::new(Preposition::With, counters)));
        } else if let Some(gifts) = input.after("with", Gifts::read) {
            made.noun
                .modifiers
                .extend(gifts.keywords.map(|object| Modifier::Link { word: Preposition::With.into(), object }));
            made.members.extend(gifts.members);
        } else if let Some(manner) =
            input.after("and? that is|are", |input| Some(arrival(input)).filter(|it| !it.is_empty()).ok_or(NO))
        {
            made.arguments.extend(manner);
        } else if !is_copy && let Some(colors) = input.after("that is|are", all_of_colors) {
            let place =
                made.noun.words.iter().position(|word| matches!(word, Descriptor::Size(_))).map_or(0, |size| size + 1);
            made.noun.words.insert(place, colors);
        } else if let Some(host) = input.after("attached to", noun_phrase) {
            made.arguments.push(Argument::new(Preposition::AttachedTo, host));
        } else if is_copy && let Some((exception, members)) = input.maybe(copy_exception) {
            made.arguments.extend(exception);
            made.members.extend(members);
        } else {
            return;
        }
    }
}
