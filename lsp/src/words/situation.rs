//! Where the first words of a line have got to: in which kind of clause, and under which verb or preposition.

use std::borrow::Cow;

use cardwright_check::Library;
use cardwright_dsl::Part;
use cardwright_dsl::ast::{COMPARISONS, Descriptor, Mood};
use cardwright_dsl::outline::SourceLine;
use cardwright_dsl::token::{Goal, Token};
use cardwright_dsl::vocabulary::Usage;

use super::meanings;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Clause {
    Step,
    Effect,
    Cost,
    Trigger,
    Event,
    Condition,
    /// In parentheses, or after `unless`: a condition or a cost.
    Any,
}

/// What decides the kind of the term being written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Governor {
    /// No verb has come yet.
    Subject,
    Verb,
    /// A preposition or a link.
    Word(Cow<'static, str>),
    Keyword(Cow<'static, str>),
    /// The label of a field that holds one term.
    Field,
    /// A word of the grammar, which takes what this placeholder stands for.
    Placeholder(&'static str),
    /// No term is being written.
    Nothing,
}

#[derive(Clone, Debug)]
pub(crate) struct Situation {
    pub clause: Clause,
    pub subject: Vec<Token>,
    pub mood: Option<Mood>,
    /// The verb of the clause, and then that of any `that …` in it.
    pub verbs: Vec<Cow<'static, str>>,
    pub governor: Governor,
    /// The governor outside any links, whose term `and` or `or` may go on with.
    pub outer: Governor,
    /// The tokens of the term being written.
    pub phrase: Vec<Token>,
    /// Whether the next verb is that of a relative clause.
    pub awaits: Option<Token>,
    /// The last noun under `outer` that a link or a relative clause could describe.
    pub nouns: Vec<Cow<'static, str>>,
    /// Whether a number is being worked out.
    pub counts: bool,
    pub halves: bool,
    /// Whether a `that …` clause has begun.
    pub has_relative_clause: bool,
    pub open_parentheses: usize,
    /// Whether the line began with `if` or the like, and its step has not come.
    pub awaits_step: bool,
}

impl Situation {
    pub fn after(line: &SourceLine<'_>, tokens: impl IntoIterator<Item = Token>) -> Self {
        let clause = match (line.field, line.goal) {
            ("Effect", _) if line.label.is_some() => Clause::Effect,
            // Under `Effect: if …:` the lines are effects, and under `as this enters:` they are steps.
            ("Effect", _) => Clause::Any,
            ("Trigger", _) => Clause::Trigger,
            ("Event", _) => Clause::Event,
            (_, Some(Goal::Statement)) => Clause::Step,
            (_, Some(Goal::Costs | Goal::Keywords)) => Clause::Cost,
            _ => Clause::Condition,
        };
        let governor = match line.goal {
            Some(Goal::Term) => Governor::Field,
            Some(Goal::Arguments) => Governor::Nothing,
            _ => Governor::Subject,
        };
        let mut situation = Self::new(clause, governor);
        let (mut base, mut enclosing) = (clause, Vec::new());
        for token in tokens {
            match token {
                Token::Open => {
                    enclosing.push(std::mem::replace(&mut situation, Self::new(Clause::Any, Governor::Subject)))
                }
                Token::Close => {
                    situation = enclosing.pop().unwrap_or(situation);
                    situation.phrase.push(token);
                }
                Token::Comma if !enclosing.is_empty() => situation = Self::new(Clause::Any, Governor::Subject),
                Token::Comma | Token::Otherwise => situation = Self::new(base, Governor::Subject),
                Token::AsEnters => base = Clause::Step,
                _ => situation.read(token),
            }
        }
        let awaits_step = enclosing.first().unwrap_or(&situation).awaits_step;
        Self { open_parentheses: enclosing.len(), awaits_step, ..situation }
    }

    fn new(clause: Clause, governor: Governor) -> Self {
        Self {
            clause,
            subject: Vec::new(),
            mood: None,
            verbs: Vec::new(),
            outer: governor.clone(),
            governor,
            phrase: Vec::new(),
            awaits: None,
            nouns: Vec::new(),
            counts: false,
            halves: false,
            has_relative_clause: false,
            open_parentheses: 0,
            awaits_step: false,
        }
    }

    fn read(&mut self, token: Token) {
        use Token::*;
        let begins = self.subject.is_empty() && self.verbs.is_empty();
        if self.verbs.is_empty() && (self.awaits.is_some() || !matches!(token, Verb(_) | Mood(_) | Also)) {
            self.subject.push(token.clone());
        }
        match token {
            If | While | RepeatWhile => {
                *self = Self { awaits_step: begins && token == If, ..Self::new(Clause::Condition, Governor::Subject) };
            }
            CommaAnd | CommaOr => {
                *self = Self { awaits_step: self.awaits_step, ..Self::new(self.clause, Governor::Subject) }
            }
            Unless => *self = Self::new(Clause::Any, Governor::Subject),
            ForEach => *self = Self { awaits_step: true, ..Self::new(self.clause, Governor::Placeholder("THINGS")) },
            Where(_) | Repeat => {
                *self = Self { counts: true, ..Self::new(self.clause, Governor::Placeholder("NUMBER")) }
            }
            Mood((mood, _)) if self.awaits.is_none() => self.mood = Some(mood),
            Mood(_) | Also => {}
            Verb(verb) => match self.awaits.take().inspect(|marker| self.has_relative_clause |= *marker == That) {
                Some(Relative) => self.govern(Governor::Nothing),
                Some(_) if self.verbs.is_empty() => self.govern(Governor::Placeholder("TERM")),
                Some(_) => {
                    self.verbs.push(verb.word.text);
                    self.govern(Governor::Verb);
                }
                None => {
                    self.verbs = vec![verb.word.text];
                    self.begin_argument(Governor::Verb);
                }
            },
            Relative | That => {
                self.govern(if token == That { Governor::Nothing } else { Governor::Placeholder("SUBJECT") });
                self.awaits = Some(token);
            }
            Preposition(word) => self.begin_argument(Governor::Word(word.text)),
            Link(word) => {
                self.counts |= COMPARISONS.contains(&word.as_str());
                self.govern(Governor::Word(word.text));
            }
            KeywordWith(word) => self.govern(Governor::Keyword(word.text)),
            ListedKeyword(word) => *self = Self::new(Clause::Cost, Governor::Keyword(word.text)),
            Adverb(_) | As(_) | Rounded(_) | VerbJoiner(_) => self.govern(Governor::Nothing),
            Operator(_) => self.govern(Governor::Placeholder("NUMBER")),
            Measure => self.govern(Governor::Placeholder("N")),
            Partitive => self.govern(Governor::Placeholder("THINGS")),
            TermJoiner(_) | WordJoiner(_) | KeywordJoiner(_) | Apostrophe => self.phrase = vec![token],
            Half | Twice => (self.halves, self.counts) = (self.halves || token == Half, true),
            _ => {
                self.nouns.extend(word_of(&token).map(|word| word.to_owned().into()));
                self.phrase.push(token);
            }
        }
    }

    /// If the last word is a keyword that takes an argument, makes that what is being written.
    pub fn await_argument(&mut self, library: &Library) {
        if let Some(Token::Keyword(keyword)) = self.phrase.last()
            && meanings(library, keyword.as_str(), Part::Keyword)
                .iter()
                .any(|own| own.signature.contains(|letter: char| letter.is_uppercase()))
        {
            self.govern(Governor::Keyword(keyword.text.clone()));
        }
    }

    fn govern(&mut self, governor: Governor) {
        self.governor = governor;
        self.phrase.clear();
    }

    fn begin_argument(&mut self, governor: Governor) {
        self.outer = governor.clone();
        self.nouns.clear();
        self.govern(governor);
    }

    /// The uses of a verb that suit the clause: of the next verb if `relative` says that it is a relative clause's.
    pub fn usages(&self, relative: bool) -> &'static [Usage] {
        use Usage::*;
        let restricts = self.mood.is_some_and(|mood| mood != Mood::May);
        match self.clause {
            _ if relative => &[State, Event],
            Clause::Step if restricts => &[Continuous, Event],
            Clause::Step => &[Step, Continuous],
            Clause::Effect if restricts => &[Continuous, Event],
            Clause::Effect => &[Continuous],
            Clause::Cost => &[Step],
            Clause::Trigger | Clause::Condition => &[Event, State],
            Clause::Event => &[Event],
            Clause::Any => &[State, Step, Event, Continuous],
        }
    }
}

/// The dictionary form of an adjective, noun or subtype.
pub(crate) fn word_of(token: &Token) -> Option<&str> {
    match token {
        Token::Word(Descriptor::Non(inner)) => inner.head(),
        Token::Word(descriptor) => descriptor.head(),
        _ => None,
    }
    .map(|word| word.as_str())
}
