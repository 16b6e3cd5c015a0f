//! Questions about the past that leave out when: whose something was, where it came from, whom it attacked.

use cardwright_grammar::ast::*;

use super::amount::quantity;
use super::event::window;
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
    came_from(input, subject)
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

/// `two or more of those creatures are attacking you`. One that has left counts as it last was.
pub fn attackers_among(input: &mut Input) -> Parsed<Condition> {
    let count = quantity(input)?;
    let whole = input.after("of", noun_phrase).ok_or(NO)?;
    let defenders = input.after("are attacking", parties).ok_or(NO)?;
    let some = Noun { determiner: Some(Determiner::Count(count)), ..plural(NounWord::Creature) };
    let some = some.link(Preposition::Among, whole).link(Preposition::Attacking, defenders);
    Ok(holds(some, verb(Verb::Attack).in_past().adverb(Adverb::ThisCombat)))
}

/// What follows a trigger's `if`, where it is settled by how the event happened and can't change afterwards.
pub fn manner_of_event(input: &mut Input, event: &VerbPhrase) -> Parsed<Argument> {
    if input.eat("it is not being declared as an attacker ,") {
        return Ok(Argument::adverb(Adverb::ExceptAsAnAttacker));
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
