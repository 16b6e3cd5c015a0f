//! Damage that has been dealt, and how much of it was excess (120.4a, 120.10).

use cardwright_grammar::ast::*;

use super::Steps;
use super::event::{damage, window};
use super::noun::noun_phrase;
use crate::read::input::{Input, NO, Parsed, Words, require};
use crate::read::tree::*;
use crate::walk;

/// `dealt to that creature this way`
fn dealt(input: &mut Input) -> Parsed<VerbPhrase> {
    input.expect("dealt")?;
    let mut phrase = verb(Verb::BeDealt).in_past();
    phrase.arguments.extend(input.after("to", noun_phrase).map(|to| Argument::new(Preposition::To, to)));
    Ok(if input.eat("this way") { phrase.adverb(Adverb::JustNow) } else { phrase.adverb(window(input)?) })
}

/// `4 or more damage was dealt to it this turn`, `excess damage is dealt this way`
pub fn damage_test(input: &mut Input) -> Parsed<Condition> {
    let damage = damage(input)?;
    input.expect("is|was")?;
    let phrase = dealt(input)?;
    require(has_word(&damage, Adjective::Excess) || argument(&phrase, Adverb::JustNow).is_none())?;
    Ok(holds(damage, phrase))
}

fn total(phrase: VerbPhrase) -> Term {
    Noun::of(Determiner::The, descriptors![Adjective::Excess, NounWord::Damage]).with(Modifier::That(phrase)).into()
}

/// `excess damage dealt to that creature this way`, after `the amount of`.
pub fn excess_dealt(input: &mut Input) -> Parsed<Term> {
    let start = input.place();
    let phrase = input.after("excess damage", dealt).ok_or(NO)?;
    Ok(Term { span: input.since(start), ..total(phrase) })
}

/// After `if excess damage was dealt this way`, `that much` is the excess, and not all that was dealt.
pub fn measure_excess(test: &Condition, steps: &mut Steps) {
    if let Condition::Clause(Clause { subject: Some(subject), phrases, .. }) = test
        && subject.as_noun().is_some_and(|noun| has_word(noun, Adjective::Excess))
        && let [phrase] = &phrases[..]
    {
        let is_that_many = |noun: &&mut Noun| matches!(&noun.determiner, Some(Determiner::Count(Quantity::Exactly(count))) if count.is(Pronoun::ThatMuch));
        walk::terms(steps, &mut |term| {
            if let Some(noun) = noun_mut(term).filter(is_that_many) {
                *noun = measured(total(phrase.clone()), Noun { determiner: None, ..noun.clone() });
            }
        });
        walk::terms(steps, &mut |term| {
            if term.is(Pronoun::ThatMuch) {
                *term = total(phrase.clone());
            }
        });
    }
}

/// Whether `that excess damage` follows a test of the whole turn's, which leaves no amount.
pub fn is_of_unknown_size(input: &Input) -> bool {
    let says = |words: [&str; 3]| input.input.windows(3).any(|it| it.iter().map(|token| token.word).eq(words));
    says(["that", "excess", "damage"]) && says(["damage", "this", "turn"])
}
