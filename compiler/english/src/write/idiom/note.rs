//! Notes that a script keeps for itself, and that a card's text has no need of.

use cardwright_dsl::print;
use cardwright_grammar::ast::*;

use crate::build::{holds, verb};
use crate::write::Narrator;
use crate::write::ability::Lines;
use crate::write::tree::*;
use crate::{scripts, walk};

/// The test that a noted number isn't 0.
fn is_some(letter: char) -> Condition {
    holds(TermKind::Variable(letter), verb(Verb::Be).object(Quantity::OrMore(1.into())))
}

/// The letter and one of the things, for a block that only counts what you control as you cast this.
pub fn count_on_casting(ability: &Ability) -> Option<(char, Noun)> {
    let lines = Lines::of(&ability.fields);
    let ([trigger], [step], []) = (&lines.triggers[..], &lines.steps[..], &lines.tests[..]) else { return None };
    let is_note = **trigger == holds(Term::you(), verb(Verb::Cast).object(Term::this()))
        && lines.is_done(Adverb::WithoutTheStack)
        && verb_of(step).is(Verb::Note);
    let letter = sentence_of(step).filter(|it| is_note && it.guard.is_none())?.name.as_ref()?.text.parse().ok()?;
    let number = phrase_of(step)?.object.as_ref()?.as_noun().filter(|it| it.head().is(NounWord::Number))?;
    let mut one = Noun { determiner: Some(Determiner::A), ..link(number, Preposition::Of)?.as_noun()?.clone() };
    one.modifiers.pop_if(|last| *last == Modifier::relative(Term::you(), Verb::Control))?;
    set_plural(&mut one, false);
    Some((letter, one))
}

/// The rounds of a loop, with `repeat this process` for the note that asks for another.
pub fn rounds(test: &Condition, steps: &[Statement]) -> Option<Vec<Statement>> {
    let (mut steps, mut is_asked) = (steps.to_vec(), false);
    walk::sentences(&mut steps, &mut |sentence| {
        let letter = sentence.name.as_ref().and_then(|name| name.text.parse().ok());
        if letter.is_some_and(|it| *test == is_some(it)) && sentence.clause == verb(Verb::Note).object(1).into() {
            (sentence.name, sentence.clause, is_asked) = (None, verb("repeat this process").into(), true);
        }
    });
    is_asked.then_some(steps)
}

impl Narrator<'_> {
    /// `you controlled a Faerie as you cast this spell`
    pub(in crate::write) fn controlled_on_casting(&mut self, test: &Condition) -> Option<String> {
        let (letter, one) = self.counted_on_casting.clone()?;
        let was_cast = holds(Term::this(), verb(Verb::BeCast).in_past());
        (*test == is_some(letter) || *test == Condition::Joined(Joiner::And, vec![was_cast, is_some(letter)]))
            .then(|| format!("you controlled {} as you cast this spell", self.clone().noun(&one)))
    }

    /// `exchange your life total with this creature's power`
    pub(in crate::write) fn exchange_with_size(&mut self, step: &Statement) -> Option<String> {
        let StatementKind::If { steps, .. } = &step.kind else { return None };
        let [total, size, _, _] = &steps[..] else { return None };
        let (total, size) = (phrase_of(total)?.object.as_ref()?, phrase_of(size)?.object.as_ref()?);
        let script = scripts::exchange_with_size(total.clone(), head(size).noun()?);
        (print::statement(&script) == print::statement(step))
            .then(|| format!("exchange {} with {}", self.term(total), self.term(size)))
    }
}
