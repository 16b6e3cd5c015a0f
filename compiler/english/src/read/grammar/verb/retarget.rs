//! Changing the targets of a spell or ability (115.7).

use cardwright_grammar::ast::*;

use super::Subject;
use crate::read::grammar::Steps;
use crate::read::grammar::noun::noun_phrase;
use crate::read::input::{Input, NO, Parsed, Words};
use crate::read::tree::*;

fn change(subject: Subject, name: Verb, spell: Term, to: Option<Term>) -> Steps {
    let arguments = to.map(|to| Argument::new(Preposition::To, to)).into_iter().collect();
    says(subject, VerbPhrase { arguments, ..verb(name).object(spell) })
}

/// What follows `change a target of`.
pub fn one(input: &mut Input, subject: Subject, _: Verb) -> Parsed<Steps> {
    let spell = noun_phrase(input)?;
    Ok(change(subject, Verb::ChangeATargetOf, spell, Some(input.after("to", noun_phrase).ok_or(NO)?)))
}

/// What follows `change the target of`.
pub fn all(input: &mut Input, subject: Subject, _: Verb) -> Parsed<Steps> {
    let spell = noun_phrase(input)?;
    let to = input.after("to", noun_phrase).or_else(|| input.after(". the new target must be", noun_phrase));
    Ok(change(subject, Verb::ChangeTheTargetOf, spell, to))
}

/// What follows `change any targets of`.
pub fn any(input: &mut Input, subject: Subject, _: Verb) -> Parsed<Steps> {
    Ok(change(subject, Verb::ChooseNewTargetsFor, noun_phrase(input)?, None))
}

/// What follows `change the target to`.
pub fn of_that_spell(input: &mut Input, subject: Subject, _: Verb) -> Parsed<Steps> {
    let spell = Term { span: input.place(), ..that(NounWord::Spell) };
    let to = noun_phrase(input)?;
    input.eat("if able");
    Ok(change(subject, Verb::ChangeTheTargetOf, spell, Some(to)))
}
