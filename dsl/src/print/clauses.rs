//! Prints conditions, costs, clauses and verbs.

use cardwright_grammar::ast::*;

use super::terms::Next;
use super::{Printer, joiner_word};
use crate::vocabulary::{self, Class};

/// How a verb agrees with its subject.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Agreement {
    /// There is no subject.
    Command,
    Singular,
    Plural,
}

impl Agreement {
    pub(super) fn with(subject: &Term) -> Self {
        let plural = match &subject.kind {
            TermKind::Pronoun(word) => matches!(word.as_str(), "you" | "they" | "them"),
            TermKind::Noun(noun) => noun.is_plural(),
            TermKind::Joined(Joiner::Or, parts) => parts.last().is_some_and(|last| Self::with(last) == Self::Plural),
            TermKind::Joined(Joiner::And, _) => true,
            _ => false,
        };
        if plural { Self::Plural } else { Self::Singular }
    }
}

impl Next {
    pub(super) fn of_argument(argument: &Argument) -> Self {
        match &argument.object {
            None if argument.word.is_window() => Self::Window,
            Some(_) if vocabulary::rows_of(argument.word.as_str()).any(|row| row.class == Class::Link) => Self::Link,
            _ => Self::Argument,
        }
    }
}

impl Printer {
    pub(super) fn condition(&mut self, condition: &Condition) {
        match condition {
            Condition::Clause(clause) => self.clause(clause),
            Condition::Joined(joiner, parts) => {
                for (index, part) in parts.iter().enumerate() {
                    if index > 0 {
                        self.text.push(',');
                        self.word(joiner_word(*joiner));
                    }
                    self.enclosed(matches!(part, Condition::Joined(..)), |printer| printer.condition(part));
                }
            }
            Condition::Not(inner) => {
                self.word("not");
                self.enclosed(true, |printer| printer.condition(inner));
            }
        }
    }

    pub(super) fn costs(&mut self, costs: &[Cost]) {
        for (index, cost) in costs.iter().enumerate() {
            self.text.push_str(if index > 0 { "," } else { "" });
            match &cost.kind {
                CostKind::Term(term) => self.term(term),
                CostKind::Action(clause) => self.clause(clause),
            }
            self.name(cost.name.as_ref());
        }
    }

    pub(super) fn listed_keyword(&mut self, keyword: &Keyword) {
        self.word(keyword.name.as_str());
        self.costs(&keyword.arguments);
    }

    pub(super) fn clause(&mut self, clause: &Clause) {
        clause.subject.iter().for_each(|subject| self.term(subject));
        let mut agreement = clause.subject.as_ref().map_or(Agreement::Command, Agreement::with);
        for (index, phrase) in clause.phrases.iter().enumerate() {
            if index > 0 {
                self.word(joiner_word(clause.joiner));
            }
            self.verb(phrase, agreement);
            if phrase.mood == Mood::May {
                agreement = Agreement::Command;
            }
            self.complements(phrase, Next::Nothing, false);
        }
    }

    /// Writes a verb's object and arguments. In a relative clause they take no arithmetic and no `and`.
    pub(super) fn complements(&mut self, phrase: &VerbPhrase, after: Next, relative: bool) {
        if let Some(object) = &phrase.object {
            let next = phrase.arguments.first().map_or(after, Next::of_argument);
            self.term_before(object, next, relative);
        }
        self.argument_list(&phrase.arguments, after, relative);
    }

    pub(super) fn arguments(&mut self, arguments: &[Argument]) {
        self.argument_list(arguments, Next::Nothing, false);
    }

    fn argument_list(&mut self, arguments: &[Argument], after: Next, relative: bool) {
        for (index, argument) in arguments.iter().enumerate() {
            match &argument.object {
                Some(object) if argument.word.text == "for each" => self.for_each(object),
                _ => self.word(argument.word.as_str()),
            }
            if let Some(object) = &argument.object {
                self.term_before(object, arguments.get(index + 1).map_or(after, Next::of_argument), relative);
            }
        }
    }

    pub(super) fn for_each(&mut self, over: &Term) {
        let refers = matches!(over.kind, TermKind::Pronoun(_) | TermKind::Name(_))
            || over.as_noun().is_some_and(|noun| noun.determiner.is_some());
        self.word(if refers { "for each of" } else { "for each" });
    }

    pub(super) fn verb(&mut self, phrase: &VerbPhrase, mut agreement: Agreement) {
        let verb = phrase.verb.as_str();
        let (lead, rest) = verb.strip_prefix("there ").map_or(("", verb), |rest| ("there ", rest));
        if !lead.is_empty() {
            agreement = phrase.object.as_ref().map_or(Agreement::Singular, Agreement::with);
        }
        let singular = agreement == Agreement::Singular;
        let after_be = rest.strip_prefix("be").filter(|rest| rest.is_empty() || rest.starts_with(' '));
        if let (Some(rest), Mood::Plain | Mood::Not) = (after_be, phrase.mood) {
            let form = [["are", "is"], ["were", "was"]][usize::from(phrase.past)][usize::from(singular)];
            self.word(&format!("{lead}{form}{}{rest}", if phrase.mood == Mood::Not { "n't" } else { "" }));
            return self.also(phrase);
        }
        let helper = phrase.mood.helper(phrase.past, singular);
        if !helper.is_empty() {
            self.word(helper);
        }
        self.also(phrase);
        match helper {
            "" if phrase.past => self.word(&vocabulary::past(verb)),
            "" if singular => self.word(&vocabulary::third_person(verb)),
            _ if verb == "do" && matches!(phrase.mood, Mood::Not | Mood::Cannot) => {}
            _ => self.word(verb),
        }
    }

    fn also(&mut self, phrase: &VerbPhrase) {
        if phrase.also {
            self.word("also");
        }
    }
}
