//! Which verbs suit the clause, its subject and its mood.

use cardwright_dsl::ast::Mood;
use cardwright_dsl::signatures::{Inflections, Presence, Sorts};
use cardwright_dsl::token::Token;
use cardwright_dsl::vocabulary::{Pronoun, Usage};

use super::Fit;
use crate::completion::catalog::{Ending, Role, Use, Word};
use crate::words::forms::inflects;
use crate::words::sorts::Head;
use crate::words::{Clause, Governor};

impl Fit<'_> {
    /// The first use of a word as a verb that fits.
    pub fn verb<'w>(&self, word: &'w Word) -> Option<&'w Use> {
        let Role::Verb(uses, ending) = &word.role else { return None };
        let at = &self.at;
        let relative = at.relative.as_ref().filter(|_| at.awaits_relative_verb());
        let is_joined = matches!(at.term[..], [Token::TermJoiner(_)]);
        let is_due = match at.governor {
            _ if relative.is_some() || is_joined => true,
            Governor::Keyword(_) => self.wants(Sorts::CLAUSE) && at.term.is_empty(),
            Governor::Word(_) | Governor::Verb if at.term.is_empty() => false,
            _ => at.main.verb.is_empty(),
        };
        let phrase = relative.map_or(&at.main, |(_, phrase)| phrase);
        let subject = if relative.is_some() { self.last() } else { at.subject.as_ref() };
        let (is_relative, is_negated) = (relative.is_some(), word.label.contains("n't"));
        let fits = |own: &Use, mood: Mood| {
            let agrees = match mood {
                Mood::Plain => self.agrees(own, *ending, subject, is_relative),
                _ => matches!(ending, Ending::Base | Ending::Infinitive),
            };
            let mood = if is_negated { Mood::Not } else { mood };
            let is_past = *ending == Ending::Past || phrase.is_past && phrase.verb.is_empty();
            agrees
                && inflects(own.inflections, mood, is_past)
                && (is_relative || self.suits_line(own, mood, is_past))
                && self.takes_subject(own, subject.and_then(Head::of), is_relative)
        };
        // `can't attack or block`, and `can't block and has flying`.
        let has_mood = |own: &&Use| fits(own, phrase.mood) || is_joined && fits(own, Mood::Plain);
        let of_usage = |&usage: &Usage| uses.iter().filter(move |own| own.usage == usage);
        at.usages(is_relative).iter().filter(|_| is_due).flat_map(of_usage).find(has_mood)
    }

    /// Whether a form of a verb with no helping verb agrees with its subject.
    fn agrees(&self, own: &Use, ending: Ending, subject: Option<&Token>, is_relative: bool) -> bool {
        let pronoun = if let Some(Token::Pronoun(word)) = subject { Pronoun::of(word.as_str()) } else { None };
        let is_command = !self.at.has_subject && !is_relative && own.usage != Usage::State;
        match (ending, pronoun) {
            (Ending::Infinitive, _) => false,
            _ if is_command => ending == Ending::Base,
            (Ending::Third, Some(Pronoun::You | Pronoun::They)) => false,
            (Ending::Base | Ending::Plural, Some(Pronoun::This | Pronoun::It)) => false,
            _ => true,
        }
    }

    fn suits_line(&self, own: &Use, mood: Mood, is_past: bool) -> bool {
        let (clause, is_event) = (self.at.clause, own.usage == Usage::Event);
        match clause {
            _ if own.is_alteration => matches!(self.draft.line().field, "Instead" | "Effect"),
            Clause::Step if own.inflections.contains(Inflections::STATIC) => false,
            Clause::Step | Clause::Effect => !(is_past || is_event && mood == Mood::Plain),
            Clause::Event => mood == Mood::Would,
            Clause::Trigger => !is_past,
            Clause::Cost | Clause::Condition | Clause::Any => true,
        }
    }

    fn takes_subject(&self, own: &Use, subject: Option<Head>, is_relative: bool) -> bool {
        let is_command = matches!(self.at.clause, Clause::Step | Clause::Effect | Clause::Cost | Clause::Any);
        match &own.subject {
            None => !self.at.has_subject && !is_relative,
            Some((_, range)) if self.at.has_subject || is_relative => subject.is_none_or(|head| range.admits(head)),
            Some((presence, range)) => {
                let is_done = matches!(own.usage, Usage::Step | Usage::Continuous);
                let is_yours = own.usage == Usage::Step || range.sorts.contains(Sorts::PLAYER);
                is_command && is_done && is_yours && *presence == Presence::Optional
            }
        }
    }
}
