//! Mana that is described without symbols, and what may be done with mana.

use cardwright_dsl::print;
use cardwright_grammar::ast::*;

use super::casting::kind_of_mana;
use crate::colors::{TWO_COLORS, add_each_among, any_pair};
use crate::write::Narrator;
use crate::write::tree::*;
use crate::write::words::*;

/// `two mana of different colors`
pub fn two_colors(mana: &Term) -> Option<String> {
    let is_choice = matches!(&mana.kind, TermKind::Joined(Joiner::Or, pairs) if pairs.len() == 10);
    TWO_COLORS.iter().find(|row| is_choice && alike(Some(mana), Some(&any_pair(row.1)))).map(|row| row.0.to_owned())
}

/// Makes `spells that were cast from exile` into `spells from exile`, to follow `to cast`.
pub(super) fn yet_to_be_cast(spells: &Term) -> Term {
    let mut spells = spells.clone();
    for modifier in noun_mut(&mut spells).into_iter().flat_map(|noun| &mut noun.modifiers) {
        if let Modifier::That(cast) = modifier
            && cast.verb.is(Verb::BeCast)
            && cast.mood == Mood::Plain
            && cast.arguments.len() == 1
            && let Some(zone) = argument(cast, Preposition::From)
        {
            *modifier = Modifier::Link { word: Preposition::From.into(), object: zone.clone() };
        }
    }
    spells
}

impl Narrator<'_> {
    /// `for each color among permanents you control, add one mana of that color`
    pub(super) fn mana_of_each_color(&mut self, steps: &[&Statement]) -> Option<(String, usize)> {
        let test = match &steps.get(..5)?[0].kind {
            StatementKind::If { condition, .. } => condition,
            StatementKind::Sentence(sentence) if let Some(Guard::If(test)) = &sentence.guard => test,
            _ => return None,
        };
        let white = simple_clause(test)?.1.object.as_ref()?.as_noun()?;
        let mut things = Noun { determiner: None, words: white.words.get(1..)?.to_vec(), ..white.clone() };
        if !add_each_among(&things)
            .iter()
            .zip(steps)
            .all(|(one, other)| print::statement(one) == print::statement(other))
        {
            return None;
        }
        set_plural(&mut things, true);
        Some((format!("for each color among {}, add one mana of that color", self.noun(&things)), 5))
    }

    /// A rule about mana that has a sentence of its own.
    pub(super) fn mana_rule(&mut self, subject: &Term, phrase: &VerbPhrase) -> Option<String> {
        let is_yours = subject.is(Pronoun::You);
        match (phrase.verb.verb().filter(|_| phrase.mood == Mood::Plain)?, &phrase.arguments[..]) {
            (Verb::SpendOnlyManaFrom, []) if is_yours => {
                let mut sources = phrase.object.as_ref()?.as_noun()?.clone();
                if matches!(&sources.words[..], [.., kind, last] if names_objects(kind.head()) && last.head().is(NounWord::Source))
                {
                    sources.words.pop();
                    set_plural(&mut sources, true);
                }
                Some(format!("spend only mana produced by {} to cast this spell", self.noun(&sources)))
            }
            (Verb::KeepUnspentMana, [_]) if is_yours => {
                let kind = kind_of_mana(&self.mana(argument(phrase, Preposition::TurningItInto)?));
                Some(format!("if you would lose unspent mana, that mana becomes {kind} instead"))
            }
            (Verb::Cost, []) if subject.as_noun() == Some(&crate::build::plural(NounWord::Spell)) => {
                let TermKind::Quantity(bound) = &phrase.object.as_ref()?.kind else { return None };
                let Quantity::OrMore(Term { kind: TermKind::Number(least), .. }) = &**bound else { return None };
                let least = number_word(*least);
                Some(format!("each spell that would cost less than {least} mana to cast costs {least} mana to cast"))
            }
            _ => None,
        }
    }

    /// `pay {X}, where X is less than or equal to the amount of life you gained`
    pub(in crate::write) fn bounded_payment(&mut self, steps: &[Statement]) -> Option<String> {
        let [choice, payment] = steps else { return None };
        let (choice, x) = (sentence_of(choice).filter(|_| verb_of(choice).is(Verb::Choose))?, TermKind::Variable('X'));
        let number = choice.clause.phrases[0].object.as_ref()?.as_noun().filter(|it| it.modifiers.len() == 1)?;
        let is_bounded = choice.name.as_ref()?.text == "X"
            && choice.clause.subject.is_none()
            && number.head().is(NounWord::Number)
            && print::statement(payment) == print::statement(&VerbPhrase::new(Verb::Pay).object(x).into());
        let life = self.event_unit.as_ref().filter(|_| is_bounded)?.replacen('1', "the amount of", 1);
        Some(format!("pay {{X}}, where X is {}", self.modifiers(number).replace("that number", &life)))
    }
}
