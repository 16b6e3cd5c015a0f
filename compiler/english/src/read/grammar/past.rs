//! Questions about the past that leave out when: whose something was, where it came from, whom it attacked.

use cardwright_grammar::ast::*;

use super::amount::quantity;
use super::counter::counters;
use super::event::{closed, event_phrase, past_phrase, reoriented, share_object, window};
use super::noun::{noun_phrase, parties, short_phrase};
use super::ordinal::provided;
use super::zone::origin;
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;

/// What is said of a subject.
pub fn recollection(input: &mut Input, subject: &Term) -> Parsed<Condition> {
    // `you controlled that permanent`: its controller is the last that it had.
    if let Some(gone) = input.after("controlled", short_phrase) {
        require(input.sees(",") && gone.as_noun().is_none_or(|noun| noun.determiner == Some(Determiner::That)))?;
        let own = a(NounWord::Permanent).with(Modifier::relative(subject.clone(), Verb::Control));
        return Ok(holds(gone, verb(Verb::Be).in_past().object(own)));
    }
    if let Some(first) = input.after("have|has? cast both", noun_phrase) {
        let second = input.after("and", noun_phrase).ok_or(NO)?;
        let when = window(input)?;
        let cast = |spell| holds(subject.clone(), verb(Verb::Cast).in_past().object(spell).adverb(when.clone()));
        return Ok(Condition::Joined(Joiner::And, vec![cast(first), cast(second)]));
    }
    if let Some(defenders) = input.after("attacked", parties).filter(|_| subject.is(Pronoun::They)) {
        let attacked = verb(Verb::Attack).in_past().object(defenders).adverb(Adverb::ThisCombat);
        return require(input.sees(",")).map(|()| holds(subject.clone(), attacked));
    }
    if let Some((joiner, both)) = input.maybe(either_event) {
        let each = both.into_iter().map(|phrase| reoriented(subject.clone(), phrase).map(Condition::from));
        return Ok(Condition::Joined(joiner, each.collect::<Parsed<_>>()?));
    }
    came_from(input, subject)
}

/// `attacked or blocked this turn`, `didn't attack or enter this turn`: two events that one window closes.
pub fn either_event(input: &mut Input) -> Parsed<(Joiner, [VerbPhrase; 2])> {
    let is_negated = input.eat("did|has|have not");
    input.eat("has|have");
    require(is_negated || input.token().and_then(|token| token.senses.verb.as_ref()).is_some_and(|verb| verb.past))?;
    let first = event_phrase(input).ok().filter(|it| it.arguments.is_empty()).ok_or(NO)?;
    let is_both = !is_negated && input.sees("and");
    let last = input.after(if is_both { "and" } else { "or" }, event_phrase).ok_or(NO)?;
    let mut both = [first, closed(input, last)?];
    share_object(&mut both);
    let when = both[1].arguments.last().filter(|it| it.word.is_window()).ok_or(NO)?.clone();
    both[0].arguments.push(when);
    let joiner = if is_negated || is_both { Joiner::And } else { Joiner::Or };
    let mood = if is_negated { Mood::Not } else { Mood::Plain };
    Ok((joiner, both.map(|phrase| phrase.in_past().mood(mood))))
}

/// `a +1/+1 counter was put on this this turn`
pub fn counters_moved(input: &mut Input) -> Parsed<Condition> {
    let counted = counters(input)?;
    Ok(holds(counted, past_phrase(input).ok().filter(VerbPhrase::ends_in_window).ok_or(NO)?))
}

/// What a spell's steps call the number that was noted as it was cast.
const NOTED: char = 'M';

/// `you controlled a Faerie as you cast this spell`, as those things.
fn controlled_on_casting(input: &mut Input) -> Parsed<Noun> {
    let one = input.after("controlled", noun_phrase).ok_or(NO)?;
    let one = one.as_noun().filter(|noun| noun.determiner == Some(Determiner::A)).ok_or(NO)?;
    input.expect("as you cast ~")?;
    let mut all = Noun { determiner: None, ..one.clone() }.with(Modifier::relative(Term::you(), Verb::Control));
    set_plural(&mut all, true);
    Ok(all)
}

/// The test of that, which may also be met by the spell's optional cost: `you revealed a Dragon card or controlled …`.
pub fn on_casting(input: &mut Input) -> Parsed<Condition> {
    input.expect("you")?;
    let revealed = input.after("revealed", |input| noun_phrase(input).and_then(|_| input.expect("or")));
    controlled_on_casting(input)?;
    let noted = holds(TermKind::Variable(NOTED), verb(Verb::Be).object(Quantity::OrMore(1.into())));
    // A copy has the spell's notes, but was not cast (707.10).
    let some = Condition::Joined(Joiner::And, vec![holds(Term::this(), verb(Verb::BeCast).in_past()), noted]);

    let paid = holds(Term::this(), verb(Verb::Be).in_past().object(bare(Standard::Enhanced)));
    Ok(if revealed.is_some() { Condition::Joined(Joiner::Or, vec![paid, some]) } else { some })
}

/// The ability that notes what some of a spell's words ask about its casting.
pub fn noted_on_casting(input: &Input) -> Option<Member> {
    let from = |at: usize| Input { input: &input.input[at..], ..*input };
    let things = (0..input.input.len()).find_map(|at| controlled_on_casting(&mut from(at)).ok())?;
    let note = Sentence {
        name: Some(NOTED.to_string().into()),
        ..Clause::from(verb(Verb::Note).object(number_of(things))).into()
    };
    let fields = [
        FieldKind::Trigger(holds(Term::you(), verb(Verb::Cast).object(Term::this()))),
        FieldKind::How(vec![Argument::adverb(Adverb::WithoutTheStack)]),
        FieldKind::Resolve(note.into()),
    ];
    Some(Ability::new(AbilityKind::Triggered, fields).into())
}

/// `during any turn you attacked with a Rogue`
pub fn any_turn(input: &mut Input) -> Parsed<Condition> {
    input.expect("during any turn you")?;
    Ok(reoriented(Term::you(), event_phrase(input)?.in_past().adverb(Adverb::ThisTurn))?.into())
}

/// `entered from your graveyard or you cast it from your graveyard`, of what has just entered.
fn came_from(input: &mut Input, subject: &Term) -> Parsed<Condition> {
    let from = input.after("entered", |input| origin(input).ok_or(NO)).ok_or(NO)?;
    input.expect_any(&["or you cast it", "or was|were cast"])?;
    let cast = VerbPhrase { arguments: vec![origin(input).ok_or(NO)?], ..verb(Verb::BeCast).in_past() };
    let entered = |arguments| VerbPhrase { arguments, ..verb(Verb::Enter).in_past() }.adverb(Adverb::ThisTurn);
    let either = match subject.as_noun() {
        None if subject.is(Pronoun::It) => [holds(subject.clone(), entered(vec![from])), holds(subject.clone(), cast)],
        Some(Noun { determiner, words, modifiers })
            if let ([], [Modifier::Link { object, .. }]) = (&words[..], &modifiers[..])
                && *determiner == Some(Determiner::Count(Quantity::OrMore(1.into()))) =>
        {
            let one = a(NounWord::Permanent).link(Preposition::Among, object.clone());
            [holds(one.clone(), entered(vec![from])), holds(one.with(Modifier::That(cast)), entered(Vec::new()))]
        }
        _ => return Err(NO),
    };
    Ok(Condition::Joined(Joiner::Or, either.into()))
}

/// `a Pirate and a Vehicle attacked this combat`: each did.
pub fn of_both(input: &mut Input) -> Parsed<Condition> {
    let one = |input: &mut Input| require(input.sees("a|an")).and_then(|()| noun_phrase(input));
    let both = [one(input)?, input.after("and", one).ok_or(NO)?];
    let phrase = past_phrase(input).ok().filter(VerbPhrase::ends_in_window).ok_or(NO)?;
    Ok(Condition::Joined(Joiner::And, both.map(|subject| holds(subject, phrase.clone())).into()))
}

/// `two or more of those creatures are attacking you`. One that has left counts as it last was.
pub fn attackers_among(input: &mut Input) -> Parsed<Condition> {
    let count = quantity(input)?;
    let whole = input.after("of", noun_phrase).ok_or(NO)?;
    let defenders = input.after("are attacking", parties).ok_or(NO)?;
    let some = Noun { determiner: Some(Determiner::Count(count)), ..plural(NounWord::Creature) };
    let some = some.link(Preposition::Among, whole);
    Ok(holds(some, verb(Verb::Attack).in_past().object(defenders).adverb(Adverb::ThisCombat)))
}

/// What follows a trigger's `if`, where it is settled by how the event happened and can't change afterwards.
pub fn manner_of_event(input: &mut Input, event: &VerbPhrase) -> Parsed<Argument> {
    if input.eat("it is not being declared as an attacker ,") {
        return Ok(Argument::adverb(Adverb::ExceptAsAnAttacker));
    }
    if event.verb.is(Verb::Leave) && object_head(event).is(NounWord::Battlefield) && input.eat("it did not die ,") {
        return Ok(Argument::new(Preposition::ExceptTo, a(NounWord::Graveyard)));
    }
    require(event.verb.is(Verb::Attack))?;
    let power = input.after("you attacked with creatures with total power", quantity).ok_or(NO)?;
    input.expect("this combat ,")?;
    let attackers = Noun::bare(descriptors![Adjective::Attacking, Descriptor::plural(NounWord::Creature)])
        .with(Modifier::relative(Term::you(), Verb::Control));
    let total =
        Noun::of(Determiner::The, descriptors![Adjective::Total, NounWord::Power]).link(Preposition::Of, attackers);
    Ok(provided(holds(total, verb(Verb::Be).object(power))))
}
