//! Steps, turns and durations.

use cardwright_grammar::ast::*;

use super::condition::condition;
use super::noun::{noun_phrase, possessor};
use crate::read::input::{Input, NO, Parsed, Words};
use crate::read::tree::*;

/// How long an effect lasts.
#[derive(Clone)]
pub enum Duration {
    Until(Argument),
    While(Condition),
}

pub fn step_name(input: &mut Input) -> Parsed<NounWord> {
    let steps = [
        ("upkeep|upkeeps step|steps?", NounWord::Upkeep),
        ("end step|steps", NounWord::EndStep),
        ("turn|turns", NounWord::Turn),
        ("untap step|steps", NounWord::UntapStep),
        ("draw step|steps", NounWord::DrawStep),
        ("cleanup step", NounWord::CleanupStep),
        ("combat damage step", NounWord::CombatDamageStep),
        ("combat phase|phases?", NounWord::Combat),
        ("declare attackers step", NounWord::DeclareAttackersStep),
        ("declare blockers step", NounWord::DeclareBlockersStep),
        ("end of combat step?", NounWord::EndOfCombat),
        ("first main phase", NounWord::FirstMainPhase),
        ("second main phase|phases", NounWord::SecondMainPhase),
        ("postcombat main phase|phases", NounWord::PostcombatMainPhase),
        ("main phase|phases", NounWord::MainPhase),
    ];
    input.pick(&steps).ok_or(NO)
}

fn next(step: NounWord) -> Term {
    Noun::of(Determiner::Edge(Edge::Next, None), [step]).into()
}

fn each(step: NounWord) -> Term {
    Noun::of(Determiner::Each, [step]).into()
}

/// `your upkeep`, `the next end step`, `combat on your turn`, `the upkeep of enchanted creature's controller`
pub fn time(input: &mut Input) -> Parsed<Term> {
    // Before the game, the first is the next.
    if input.eat("the first upkeep") {
        return Ok(next(NounWord::Upkeep));
    }
    if input.eat("your first upkeep") {
        let upkeep = descriptors![Adjective::Next, NounWord::Upkeep];
        return Ok(Noun::of(Determiner::Possessive(Term::you()), upkeep).into());
    }
    if let Some(step) = input.after("the next turn 's", step_name) {
        return Ok(next(step));
    }
    if let Some(step) = input.after("the next", step_name) {
        return Ok(next(step));
    }
    let owned = input.after("each? of?", |input| {
        let owner = possessor(input)?;
        let coming = input.pick_word(&[Adjective::Next]).map(Word::from);
        Ok(Noun::of(Determiner::Possessive(owner), coming.into_iter().chain([step_name(input)?.into()])).into())
    });
    if let Some(owned) = owned.or_else(|| input.maybe(owned_by_each)) {
        // `your combat on your turn` says it twice.
        if possessor_of(&owned).is_some_and(|owner| owner.is(Pronoun::You)) {
            input.eat("on your turn");
        }
        return Ok(owned);
    }
    input.eat("the|each|any");
    let step = step_name(input)?;
    let owner = input.after("of", noun_phrase).or_else(|| {
        input.after("on", |input| {
            let owner = possessor(input)?;
            input.expect("turn").map(|()| owner)
        })
    });
    Ok(owner.map_or_else(|| each(step), |owner| owner.possessing(step)))
}

fn owned_by_each(input: &mut Input) -> Parsed<Term> {
    let owner = possessor(input)?;
    Ok(owner.possessing(step_name(input)?))
}

/// Whether a time comes only once: `the next end step`, `your next upkeep`.
pub fn is_next(time: &Term) -> bool {
    time.as_noun()
        .is_some_and(|noun| matches!(noun.determiner, Some(Determiner::Edge(..))) || has_word(noun, Adjective::Next))
}

/// The time after `at`, in a trigger.
pub fn moment(input: &mut Input) -> Parsed<Term> {
    if let Some(step) =
        input.pick(&[("the? end of turn", NounWord::EndStep), ("the? end of combat", NounWord::EndOfCombat)])
    {
        let yours = input.eat("on your turn");
        return Ok(if yours { Term::you().possessing(step) } else { each(step) });
    }
    if input.eat("the end of your turn") {
        return Ok(Term::you().possessing(NounWord::EndStep));
    }
    input.expect("the beginning of")?;
    let has_each = input.sees("each player|opponent|other");
    if has_each { owned_by_each(input) } else { time(input) }
}

/// `at the beginning of the next end step`, `at end of combat`: when a step is to be done.
pub fn delay(input: &mut Input) -> Parsed<Term> {
    input.expect("at")?;
    if let Some(step) =
        input.pick(&[("the? end of turn", NounWord::EndStep), ("the? end of combat", NounWord::EndOfCombat)])
    {
        return Ok(next(step));
    }
    input.expect("the beginning of")?;
    time(input).ok().filter(is_next).ok_or(NO)
}

pub fn duration(input: &mut Input) -> Parsed<Duration> {
    let adverbs = match input.word() {
        "this" => &[("this turn", Adverb::ThisTurn), ("this combat", Adverb::ThisCombat)][..],
        "until" => &[
            ("until the? end of turn", Adverb::UntilEndOfTurn),
            ("until the? end of combat", Adverb::UntilEndOfCombat),
            ("until ~ leaves the battlefield", Adverb::UntilThisLeavesTheBattlefield),
        ],
        _ => {
            input.expect("for as long as")?;
            return condition(input).map(Duration::While);
        }
    };
    if let Some(adverb) = input.pick(adverbs) {
        return Ok(Duration::Until(Argument::adverb(adverb)));
    }
    let preposition =
        input.pick(&[("until the end of", Preposition::Through), ("until", Preposition::Until)]).ok_or(NO)?;
    input.eat("the beginning of");
    let end = time(input).ok().filter(is_next).ok_or(NO)?;
    Ok(Duration::Until(Argument::new(preposition, end)))
}

/// A duration in the middle of a phrase: `can't be blocked this turn except by Walls`.
pub fn inner_duration(input: &mut Input) -> Option<Argument> {
    input.maybe(|input| match duration(input)? {
        Duration::Until(end) => Ok(end),
        Duration::While(_) => Err(NO),
    })
}

/// `during your turn`
pub fn during(input: &mut Input) -> Parsed<Argument> {
    input.expect("during")?;
    let has_each = input.sees("each player|opponent|other");
    Ok(Argument::new(Preposition::During, if has_each { owned_by_each(input)? } else { time(input)? }))
}

/// One limit on when a spell is cast or an ability activated.
pub fn timing(input: &mut Input) -> Parsed<Vec<Argument>> {
    let adverbs = [
        ("as a sorcery", Adverb::AsASorcery),
        ("any time you|they could cast|play a sorcery", Adverb::AsASorcery),
        ("once each turn", Adverb::OnceEachTurn),
        ("twice each turn", Adverb::TwiceEachTurn),
        ("three times each turn", Adverb::ThreeTimesEachTurn),
        ("once", Adverb::Once),
    ];
    if let Some(adverb) = input.pick(&adverbs) {
        return Ok(vec![Argument::adverb(adverb)]);
    }
    let mut limits: Vec<Argument> = input.maybe(during).into_iter().collect();
    let boundary = |input: &mut Input| {
        let events = [
            ("before attackers are declared", (Preposition::Before, NounWord::DeclareAttackersStep)),
            ("before blockers are declared", (Preposition::Before, NounWord::DeclareBlockersStep)),
            ("after blockers are declared", (Preposition::After, NounWord::DeclareAttackersStep)),
            ("before combat damage", (Preposition::Before, NounWord::CombatDamageStep)),
        ];
        let (preposition, step) = match input.pick(&events) {
            Some(found) => found,
            None => (
                input.pick(&[("before the?", Preposition::Before), ("after the?", Preposition::After)]).ok_or(NO)?,
                step_name(input)?,
            ),
        };
        Ok(Argument::new(preposition, the(step)))
    };
    limits.extend(input.after(",?", boundary));
    if limits.is_empty() { Err(NO) } else { Ok(limits) }
}
