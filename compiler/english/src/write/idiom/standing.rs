//! Levels, speed, parties, the Ring, odd and even, and villainous choices.

use cardwright_grammar::ast::*;

use crate::section::{OPTIONS, choose_between, was_chosen};
use crate::write::Narrator;
use crate::write::reference::Case;
use crate::write::tree::*;
use crate::write::words::*;

impl Narrator<'_> {
    pub(super) fn standing_clause(&mut self, subject: Option<&Term>, phrase: &VerbPhrase) -> Option<String> {
        if phrase.mood != Mood::Plain {
            return None;
        }
        let you = Term::you();
        if phrase.verb.is(Standard::HeedTheRing) {
            let tempts = if phrase.past { "the Ring tempted" } else { "the Ring tempts" };
            return Some(spaced([tempts.to_owned(), self.term(subject.unwrap_or(&you)), self.arguments(phrase)]));
        }
        let (subject, object) = (subject?, phrase.object.as_ref()?);
        match (phrase.verb.verb()?, head(subject).noun()) {
            (Verb::ReachLevel, _) => {
                Some(spaced([self.term(subject), "becomes level".into(), self.amount(object), self.arguments(phrase)]))
            }
            (Verb::Be, Some(number @ (NounWord::Speed | NounWord::PartySize)))
                if object.kind == TermKind::Number(4) =>
            {
                let player = possessor_of(subject)?;
                let words = if number == NounWord::Speed { "have max speed" } else { "have a full party" };
                Some(spaced([
                    self.term_as(player, Case::Subject),
                    self.verb(words, phrase, self.agreement(Some(player))),
                ]))
            }
            (Verb::Be, Some(NounWord::TemptationCount)) if let TermKind::Quantity(count) = &object.kind => {
                let (player, count) = (self.term(possessor_of(subject)?), self.count(count, &Noun::default()));
                Some(format!("the Ring has tempted {player} {count} times this game"))
            }
            (Verb::Get, _) if subject.is(Pronoun::You) && object.as_noun().is_some_and(is_one_more_roll) => Some(
                "if you would roll one or more dice, instead roll that many dice plus one and ignore the lowest roll"
                    .into(),
            ),
            _ => None,
        }
    }

    /// `your Ring-bearer`, `mana value of the chosen quality`
    pub(in crate::write) fn standing_noun(&mut self, noun: &Noun) -> Option<String> {
        match &noun.words[..] {
            [parity, stat] if parity.head().is(Adjective::ChosenParity) => {
                Some(format!("{} of the chosen quality", text_of(stat.head())))
            }
            [mark, _] if mark.head().is(Standard::RingBearing) && noun.head().is(NounWord::Permanent) => {
                let said = self.plain_noun(noun).replace("ring-bearing permanent", "Ring-bearer");
                let is_yours = noun.modifiers.first() == Some(&Modifier::relative(Term::you(), Verb::Control));
                let is_all = noun.determiner == Some(Determiner::Each) && noun.modifiers.len() == 1;
                Some(match is_yours && (is_all || said == "a Ring-bearer you control on the battlefield") {
                    true => "your Ring-bearer".to_owned(),
                    false => said,
                })
            }
            _ => None,
        }
    }

    /// `that player faces a villainous choice — A, or B`
    pub(in crate::write) fn villainous_choice(&mut self, steps: &[&Statement]) -> Option<String> {
        let [choice, first, second, ..] = steps else { return None };
        let (StatementKind::If { condition, steps: first }, StatementKind::Otherwise(second)) =
            (&first.kind, &second.kind)
        else {
            return None;
        };
        if *phrase_of(choice)? != choose_between(OPTIONS.map(Word::from)) || *condition != was_chosen(OPTIONS[0].into())
        {
            return None;
        }
        let player = sentence_of(choice)?.clause.subject.as_ref()?;
        let faces = self.verb("face", &VerbPhrase::default(), self.agreement(Some(player)));
        let player = self.term_as(player, Case::Subject);
        let options =
            self.each_afresh(&[first, second], |narrator, steps| narrator.series(&steps.iter().collect::<Vec<_>>()));
        Some(format!("{player} {faces} a villainous choice — {}", capitalized(&options.join(", or "))))
    }
}

fn is_one_more_roll(noun: &Noun) -> bool {
    noun.determiner == Some(Determiner::A) && noun.head().is(NounWord::Roll)
}
