//! Adventures, doors, merged creatures, and day and night.

use cardwright_grammar::ast::*;

use crate::write::Narrator;
use crate::write::tree::*;

impl Narrator<'_> {
    /// `a spell that has an Adventure`, `the number of times this creature has mutated`
    pub(in crate::write) fn layout_noun(&mut self, noun: &Noun) -> Option<String> {
        if noun.head().is(NounWord::MutationCount)
            && let Some(Determiner::Possessive(creature)) = &noun.determiner
        {
            return Some(format!("the number of times {} has mutated", self.term(creature)));
        }
        if noun.head().is(NounWord::UnlockedDoorCount) && has_word(noun, Adjective::Total) {
            return Some(format!("the number of unlocked doors among {}", self.term(link(noun, Preposition::Of)?)));
        }
        let is_adventurous =
            |it: &Descriptor| matches!(it, Descriptor::Word { word, .. } if word.is(Adjective::Adventurous));
        let place = noun.words.iter().position(is_adventurous).filter(|_| noun.words.len() > 1)?;
        let mut rest = noun.clone();
        rest.words.remove(place);
        Some(format!("{} that {} an Adventure", self.plain_noun(&rest), if noun.is_plural() { "have" } else { "has" }))
    }
}

/// `day becomes night or night becomes day`
pub fn turn_of_the_day(condition: &Condition) -> Option<String> {
    let (_, phrase) = simple_clause(condition)?;
    phrase.verb.is(Verb::ChangeBetweenDayAndNight).then(|| "day becomes night or night becomes day".to_owned())
}
