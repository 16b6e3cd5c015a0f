//! Where the first words of a line have got to: in which kind of clause, and under which verb or preposition.

use std::borrow::Cow;
use std::mem;

use cardwright_check::Library;
use cardwright_dsl::Part;
use cardwright_dsl::ast::{Descriptor, Mood};
use cardwright_dsl::outline::SourceLine;
use cardwright_dsl::signatures::{Kinds, Type};
use cardwright_dsl::token::{Goal, Token};
use cardwright_dsl::vocabulary::{Adverb, Preposition, Usage};

use super::forms::{Argument, Place, misfits};
use super::sorts::Head;
use super::{Meaning, meanings, narrow};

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
    Word(Preposition),
    Keyword(Cow<'static, str>),
    /// The label of a field that holds one term.
    Field,
    /// A word of the grammar, which takes this.
    Grammar(Type),
    /// No term is being written.
    Nothing,
}

/// As much of a verb phrase as is written.
#[derive(Clone, Debug, Default)]
pub(crate) struct Phrase {
    /// Empty until the verb has come.
    pub verb: Cow<'static, str>,
    pub mood: Mood,
    pub is_past: bool,
    pub object: Option<Head>,
    /// Links are not among them, since a noun may have taken those.
    pub arguments: Vec<Argument>,
}

#[derive(Clone, Debug)]
pub(crate) struct Situation {
    pub clause: Clause,
    /// Whether any word has come before the verb.
    pub has_subject: bool,
    /// The word that says what the subject is.
    pub subject: Option<Token>,
    pub main: Phrase,
    /// The relative clause being written, and the token that began it.
    pub relative: Option<(Token, Phrase)>,
    pub governor: Governor,
    /// The governor outside any links, whose term `and` or `or` may go on with.
    pub outer: Governor,
    /// The tokens of the term being written.
    pub term: Vec<Token>,
    /// The nouns under `outer` that a link or a relative clause could describe.
    pub nouns: Vec<Head>,
    /// Whether a `half` is still to be rounded.
    pub halves: bool,
}

/// Follows a line, a token at a time.
pub(crate) struct Reader {
    pub situation: Situation,
    /// The kind of clause that follows a comma.
    base: Clause,
    /// What each open parenthesis interrupts.
    enclosing: Vec<Situation>,
}

impl Reader {
    pub fn new(line: &SourceLine<'_>) -> Self {
        let base = match (line.field, line.goal) {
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
        Self { situation: Situation::new(base, governor), base, enclosing: Vec::new() }
    }

    pub fn read(&mut self, token: Token) {
        let clause = |clause| Situation::new(clause, Governor::Subject);
        match token {
            Token::Open => self.enclosing.push(mem::replace(&mut self.situation, clause(Clause::Any))),
            Token::Close => {
                self.enclosing.pop().into_iter().for_each(|outer| self.situation = outer);
                self.situation.has_subject |= self.situation.main.verb.is_empty();
                self.situation.term.push(token);
            }
            Token::Comma if !self.enclosing.is_empty() => self.situation = clause(Clause::Any),
            Token::Comma | Token::Otherwise => self.situation = clause(self.base),
            Token::AsEnters => self.base = Clause::Step,
            _ => self.situation.read(token),
        }
    }

    /// Where the line has got to. If its last word is a keyword that takes an argument, that is being written.
    pub fn now(&self, library: &Library) -> Situation {
        let mut situation = self.situation.clone();
        if let Some(Token::Keyword(keyword)) = self.situation.term.last()
            && meanings(library, keyword.as_str(), Part::Keyword).iter().any(|own| !own.slots().is_empty())
            && (situation.term.len() == 1 || matches!(situation.term[0], Token::KeywordJoiner(_)))
        {
            situation.govern(Governor::Keyword(keyword.text.clone()));
        }
        situation
    }
}

impl Situation {
    pub fn after(line: &SourceLine<'_>, tokens: impl IntoIterator<Item = Token>, library: &Library) -> Self {
        let mut reader = Reader::new(line);
        tokens.into_iter().for_each(|token| reader.read(token));
        reader.now(library)
    }

    fn new(clause: Clause, governor: Governor) -> Self {
        Self {
            clause,
            has_subject: false,
            subject: None,
            main: Phrase::default(),
            relative: None,
            outer: governor.clone(),
            governor,
            term: Vec::new(),
            nouns: Vec::new(),
            halves: false,
        }
    }

    /// Whether the next verb is that of a relative clause.
    pub fn awaits_relative_verb(&self) -> bool {
        self.relative.as_ref().is_some_and(|(_, phrase)| phrase.verb.is_empty())
    }

    /// The phrase of a `that …` clause, which takes an object and arguments.
    pub fn that_clause(&self) -> Option<&Phrase> {
        self.relative.as_ref().filter(|(first, _)| *first == Token::That).map(|(_, phrase)| phrase)
    }

    fn innermost(&mut self) -> &mut Phrase {
        match &mut self.relative {
            Some((first, phrase)) if *first == Token::That || phrase.verb.is_empty() => phrase,
            _ => &mut self.main,
        }
    }

    fn read(&mut self, token: Token) {
        use Token::*;
        const THINGS: Governor = Governor::Grammar(Type::Every(Kinds::all()));
        match token {
            If | While | RepeatWhile => *self = Self::new(Clause::Condition, Governor::Subject),
            CommaAnd | CommaOr => *self = Self::new(self.clause, Governor::Subject),
            Unless => *self = Self::new(Clause::Any, Governor::Subject),
            ForEach => *self = Self::new(self.clause, Governor::Grammar(Type::Tally)),
            Where(_) | Repeat => *self = Self::new(self.clause, Governor::Grammar(Type::Number)),
            ListedKeyword(word) => *self = Self::new(Clause::Cost, Governor::Keyword(word.text)),
            Mood((mood, is_past)) => {
                self.end_relative_clause();
                let phrase = self.innermost();
                *phrase = Phrase { mood, is_past, ..Phrase::default() };
                self.governor = Governor::Nothing;
            }
            Also | Not => {}
            Verb(verb) => self.verb(verb),
            VerbJoiner(_) => {
                self.relative = None;
                self.main = Phrase { mood: self.main.mood, ..Phrase::default() };
                self.govern(Governor::Nothing);
            }
            Relative | That => {
                self.govern(if token == That { Governor::Nothing } else { THINGS });
                self.relative = Some((token, Phrase::default()));
            }
            Preposition(word) => {
                let word = self::Preposition::of(word.as_str());
                self.argument(word.map(Place::After));
                self.begin(word.map_or(Governor::Nothing, Governor::Word));
            }
            Adverb(word) => {
                if !(word.is_window() && self.relative.take().is_some_and(|(_, own)| own.verb != "control")) {
                    self.argument(self::Adverb::of(word.as_str()).map(Place::Adverb));
                    self.nouns.clear();
                }
                self.govern(Governor::Nothing);
            }
            Link(word) => self.govern(self::Preposition::of(word.as_str()).map_or(Governor::Nothing, Governor::Word)),
            KeywordWith(word) => {
                self.note(&Keyword(word.clone()));
                self.govern(Governor::Keyword(word.text));
            }
            As(_) | Rounded(_) | Instead => self.govern(Governor::Nothing),
            Operator(_) => self.govern(Governor::Grammar(Type::Number)),
            Measure => self.govern(Governor::Grammar(Type::Numeral)),
            Partitive => self.govern(THINGS),
            TermJoiner(_) | WordJoiner(_) | KeywordJoiner(_) => self.term = vec![token],
            Apostrophe => {
                self.note(&token);
                self.term = vec![token];
            }
            Half | Twice => self.halves |= token == Half,
            _ => {
                self.note(&token);
                self.term.push(token);
            }
        }
    }

    /// Keeps what a word says of the subject, the object or the argument that it is in.
    fn note(&mut self, token: &Token) {
        let head = Head::of(token);
        self.nouns.extend(head.filter(|_| matches!(token, Token::Word(Descriptor::Word { .. }))));
        match self.governor {
            Governor::Subject => (self.has_subject, self.subject) = (true, head.map(|_| token.clone())),
            Governor::Verb => self.innermost().object = head,
            Governor::Word(word) => {
                let argument = self.innermost().arguments.last_mut().filter(|(own, _)| *own == Place::After(word));
                argument.into_iter().for_each(|(_, noun)| *noun = head.and_then(|head| head.noun));
            }
            _ => {}
        }
    }

    fn verb(&mut self, verb: cardwright_dsl::token::Verb) {
        self.end_relative_clause();
        let phrase = self.innermost();
        let mood = if verb.negated { Mood::Not } else { phrase.mood };
        let is_past = verb.past || phrase.is_past && phrase.verb.is_empty();
        *phrase = Phrase { verb: verb.word.text, mood, is_past, ..Phrase::default() };
        match &self.relative {
            Some((Token::That, _)) => self.govern(Governor::Verb),
            Some(_) => self.govern(Governor::Nothing),
            None => self.begin(Governor::Verb),
        }
    }

    fn end_relative_clause(&mut self) {
        self.relative.take_if(|(_, phrase)| !phrase.verb.is_empty());
    }

    fn argument(&mut self, place: Option<Place>) {
        self.relative.take_if(|(first, _)| *first != Token::That);
        self.innermost().arguments.extend(place.map(|place| (place, None)));
    }

    fn govern(&mut self, governor: Governor) {
        self.governor = governor;
        self.term.clear();
    }

    fn begin(&mut self, governor: Governor) {
        self.outer = governor.clone();
        self.nouns.clear();
        self.govern(governor);
    }

    /// The uses of a verb that suit the clause, or else a relative clause in it.
    pub fn usages(&self, relative: bool) -> &'static [Usage] {
        use Usage::*;
        let restricts = !matches!(self.main.mood, Mood::Plain | Mood::May);
        match self.clause {
            _ if relative => &[State, Event],
            Clause::Step | Clause::Effect if restricts => &[Continuous, Event],
            Clause::Step => &[Step, Continuous],
            Clause::Effect => &[Continuous],
            Clause::Cost => &[Step],
            Clause::Trigger | Clause::Condition => &[Event, State],
            Clause::Event => &[Event],
            Clause::Any => &[State, Step, Event, Continuous],
        }
    }

    /// The meanings of the clause's verb, or of its `that …` clause's, that fit best what is written.
    pub fn readings<'a>(&self, library: &'a Library, relative: bool) -> Vec<Meaning<'a>> {
        let Some(phrase) = (if relative { self.that_clause() } else { Some(&self.main) }) else { return Vec::new() };
        let subject = self.subject.as_ref().filter(|_| !relative).and_then(Head::of);
        let mut found = meanings(library, &phrase.verb, Part::Verb);
        narrow(&mut found, self.usages(relative));
        if found.len() < 2 {
            return found;
        }
        let counts: Vec<usize> =
            found.iter().map(|own| own.form().map_or(0, |form| misfits(form, subject, phrase))).collect();
        let fewest = counts.iter().min();
        found.into_iter().zip(&counts).filter(|(_, count)| Some(*count) == fewest).map(|(own, _)| own).collect()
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
