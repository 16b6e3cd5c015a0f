//! Turns the lexemes of a line into the grammar's tokens.

use std::borrow::Cow;

use cardwright_files::{fold_punctuation, plain_words};
use cardwright_grammar::ast::{Descriptor, Mana, Mood, Operator, Word};
use cardwright_grammar::token::{Goal, Token, Verb};

use super::choose::Rivals;
use super::{Local, MAX_NESTING, Origin, Read, Scope, explain};
use crate::lexer::{Lexeme, Shape};
use crate::lexicon::{Form, Part, Spelling};
use crate::{Code, Diagnostic, Span};

/// What the tokens so far lead one to expect.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum After {
    /// The start of a clause, or a helping verb: a verb is likely.
    Start,
    /// A determiner, adjective, preposition or verb: a noun is likely.
    Determiner,
    /// A whole term: a verb or a modifier is likely.
    Head,
}

/// What is known at one depth of parentheses.
#[derive(Clone, Copy)]
pub(super) struct State {
    pub after: After,
    pub in_keywords: bool,
    /// Whether the last verb is `create`.
    pub creating: bool,
    /// Between the subject of a relative clause and its verb.
    in_relative: bool,
    in_measure: bool,
    /// Whether the last parenthesis began a term, and did not continue one.
    after_lone_group: bool,
}

impl State {
    fn new(after: After) -> Self {
        Self {
            after,
            in_keywords: false,
            creating: false,
            in_relative: false,
            in_measure: false,
            after_lone_group: false,
        }
    }
}

pub(super) struct Tagger<'a> {
    pub scope: Scope<'a>,
    pub goal: Goal,
    pub lexemes: &'a [Lexeme<'a>],
    pub index: usize,
    pub origin: Origin,
    pub state: State,
    pub rivals: Rivals,
    outer: Vec<State>,
    tokens: Vec<(Token, Span)>,
}

impl<'a> Tagger<'a> {
    pub fn new(scope: Scope<'a>, goal: Goal, lexemes: &'a [Lexeme<'a>], origin: Origin, rivals: Rivals) -> Self {
        let state = State::new(if goal == Goal::Term { After::Determiner } else { After::Start });
        let tokens = Vec::with_capacity(lexemes.len() + 2);
        Self { scope, goal, lexemes, index: 0, origin, state, rivals, outer: Vec::new(), tokens }
    }

    pub fn run(mut self) -> Read<Vec<(Token, Span)>> {
        if self.goal == Goal::Keywords {
            let keyword = self.listed_keyword(0).ok_or_else(|| explain::unknown_keyword(&self))?;
            self.push_listed(keyword);
        } else if self.goal == Goal::Condition {
            self.index = self.trigger_word();
        }
        while let Some(&lexeme) = self.lexemes.get(self.index) {
            self.lexeme(lexeme)?;
        }
        Ok(self.tokens)
    }

    /// How many lexemes at the start only say what `Trigger:` does: `when`, `whenever`, `at the` (603.1).
    fn trigger_word(&self) -> usize {
        let is_free = |word| self.local(word).is_none() && self.readings(0).all(Spelling::is_phrase);
        match [0, 1, 2].map(|index| self.text(index)) {
            [word @ ("when" | "whenever"), next, _] if !next.is_empty() && is_free(word) => 1,
            ["at", "the", "beginning"] => 2,
            _ => 0,
        }
    }

    pub fn text(&self, index: usize) -> &'a str {
        self.lexemes.get(index).map_or("", |lexeme| lexeme.text)
    }

    pub fn shape(&self, index: usize) -> Option<Shape> {
        self.lexemes.get(index).map(|lexeme| lexeme.shape)
    }

    pub fn last(&self) -> Option<&Token> {
        self.tokens.last().map(|(token, _)| token)
    }

    pub fn local(&self, text: &str) -> Option<Local<'a>> {
        self.scope.locals.iter().copied().find(|local| local.text == text)
    }

    /// The dictionary form of a local word. A name that is also a mark's sets that mark.
    fn local_word(&self, text: &str) -> Cow<'static, str> {
        let lexicon = self.scope.lexicon;
        Cow::Owned(match self.local(text) {
            Some(Local { is_parameter: false, describes: true, .. }) => lexicon.local_mark(text),
            Some(Local { is_parameter: false, .. }) => lexicon.mark(text).unwrap_or(text).to_owned(),
            _ => text.to_owned(),
        })
    }

    /// The span of the next `count` lexemes.
    pub fn span(&self, count: usize) -> Span {
        match self.lexemes.get(self.index..self.index + count) {
            Some([first, .., last]) => self.origin.span(first.start, last.end()),
            Some([only]) => self.origin.span(only.start, only.end()),
            _ => self.origin.span(0, 0),
        }
    }

    /// Passes over `count` lexemes, and gives their span.
    fn advance(&mut self, count: usize) -> Span {
        let span = self.span(count);
        self.index += count;
        span
    }

    pub fn take(&mut self, count: usize, token: impl FnOnce(Span) -> Token) {
        let span = self.advance(count);
        self.push(token(span), span);
    }

    /// Whether the last token can be the end of a term.
    pub fn ends_term(&self) -> bool {
        self.state.after == After::Head || matches!(self.last(), Some(Token::Word(_) | Token::BoundAfter(_)))
    }

    /// Adds a token, after the marker that it calls for if any.
    fn push(&mut self, token: Token, span: Span) {
        use Token::*;
        let marker = match token {
            Pronoun(_) | Determiner(_) | Possessive(_) | Target | Name(_) if self.ends_term() => Some(Relative),
            Number(_) | Variable(_) | Range(_) | BoundBefore(_) | ThatMuch if self.after_noun() => Some(Measure),
            Open if self.after_noun() && self.bound_follows_group() => Some(Measure),
            _ => None,
        };
        if let Some(marker) = marker {
            self.state.in_relative |= marker == Relative;
            self.state.in_measure = marker == Measure;
            self.state.in_keywords = false;
            self.tokens.push((marker, span));
        }
        let state = &mut self.state;
        if let Verb(verb) = &token {
            state.creating = verb.word.text == "create";
        }
        state.creating &= !matches!(token, Where(_));
        state.after = match token {
            Verb(_) if std::mem::take(&mut state.in_relative) => After::Head,
            Number(_) | Variable(_) | Range(_) | ThatMuch | BoundAfter(_) if state.in_measure => After::Head,
            Number(_) | Variable(_) if state.in_keywords => After::Head,
            Pronoun(_) | Name(_) | Target | Close | Keyword(_) | Text(_) | Mana(_) | Loyalty(_) => After::Head,
            Adverb(ref word) if word.is_window() => After::Head,
            Mood(_) | Also | That | VerbJoiner(_) | Comma | CommaAnd | CommaOr | Open | ListedKeyword(_) => {
                After::Start
            }
            If | Unless | While | Otherwise | RepeatWhile | Adverb(_) | As(_) | Rounded(_) | Instead => After::Start,
            _ => After::Determiner,
        };
        match token {
            Keyword(_) | KeywordWith(_) => state.in_keywords = true,
            Link(_) | Preposition(_) | Verb(_) | Adverb(_) | TermJoiner(_) | Comma | Where(_) | If | Unless | While => {
                (state.in_keywords, state.in_measure) = (false, false);
            }
            _ => {}
        }
        self.tokens.push((token, span));
    }

    fn after_noun(&self) -> bool {
        self.state.after == After::Head && matches!(self.last(), Some(Token::Word(_)))
    }

    /// Whether the parenthesis that was just read is closed before `or less` or `or more`.
    fn bound_follows_group(&self) -> bool {
        let mut depth = 1;
        let close = self.lexemes[self.index..].iter().position(|lexeme| {
            depth += i32::from(lexeme.shape == Shape::Open) - i32::from(lexeme.shape == Shape::Close);
            depth == 0
        });
        let is_bound = |spelling: &Spelling| matches!(spelling.form, Form::Fixed(Token::BoundAfter(_)));
        close.is_some_and(|close| self.readings(self.index + close + 1).any(is_bound))
    }

    fn lexeme(&mut self, lexeme: Lexeme<'a>) -> Read<()> {
        let word = |text: &str, span| Word { text: text.to_owned().into(), span };
        if lexeme.is_mana() {
            return self.number_or_mana();
        }
        match lexeme.shape {
            Shape::Word => return self.word(lexeme),
            Shape::Slashed => {
                self.take(1, |span| Token::Word(Descriptor::Size(word(&fold_punctuation(lexeme.text), span))))
            }
            Shape::Braced => {
                let text = if lexeme.text == "{T}" { "tap" } else { "untap" };
                self.take(1, |span| Token::Verb(Verb { word: word(text, span), past: false, negated: false }));
            }
            Shape::Signed if self.goal != Goal::Costs || !matches!(self.last(), None | Some(Token::Comma)) => {
                return Err(explain::stray(self).into());
            }
            Shape::Loyalty | Shape::Signed => {
                let text = plain_words(lexeme.text.trim_matches(['[', ']']));
                self.take(1, |span| Token::Loyalty(Word { text: text.into(), span }));
            }
            Shape::Quoted => {
                let quoted = plain_words(lexeme.text);
                let text = quoted[1..quoted.len() - 1].replace("\\\"", "\"");
                self.take(1, |span| Token::Text(Word { text: text.into(), span }));
            }
            Shape::Non => self.take(1, |_| Token::Non),
            Shape::Apostrophe => self.take(1, |_| Token::Apostrophe),
            Shape::Star => self.take(1, |span| Token::Pronoun(Word { text: "*".into(), span })),
            Shape::Colon => self.take(1, |_| Token::Colon),
            Shape::Comma => self.comma(),
            Shape::Open => {
                if self.outer.len() == MAX_NESTING {
                    let message = format!("parentheses nest more than {MAX_NESTING} deep here");
                    let help = "give part of this a name with `note … as`";
                    return Err(Diagnostic::new(Code::TooLarge, self.span(1), message, help).into());
                }
                self.state.after_lone_group = matches!(self.last(), Some(Token::Verb(_)));
                self.take(1, |_| Token::Open);
                self.outer.push(std::mem::replace(&mut self.state, State::new(After::Start)));
            }
            Shape::Close => {
                self.state = self.outer.pop().unwrap_or(self.state);
                self.take(1, |_| Token::Close);
            }
            Shape::Number | Shape::Stray => return Err(explain::stray(self).into()),
        }
        Ok(())
    }

    fn comma(&mut self) {
        let next = self.index + 1;
        match self.text(next) {
            "and" => self.take(2, |_| Token::CommaAnd),
            "or" => self.take(2, |_| Token::CommaOr),
            "where" | "rounded" => self.index += 1,
            _ if self.goal == Goal::Keywords
                && self.outer.is_empty()
                && let Some(keyword) = self.listed_keyword(next) =>
            {
                self.index += 1;
                self.push_listed(keyword);
            }
            _ => self.take(1, |_| Token::Comma),
        }
    }

    /// The keyword at `index`, in any letter case.
    fn listed_keyword(&self, index: usize) -> Option<&'a Spelling> {
        let lexemes = self.lexemes.get(index..).filter(|rest| !rest.is_empty())?;
        let first = lexemes[0].text.to_lowercase();
        let candidates = self.scope.lexicon.starting_with(&first).filter(|spelling| spelling.part == Part::Keyword);
        candidates.filter(|spelling| spelling.begins_in_any_case(lexemes)).max_by_key(|k| k.length())
    }

    fn push_listed(&mut self, keyword: &Spelling) {
        self.take(keyword.length(), |span| Token::ListedKeyword(Word { text: keyword.word.clone(), span }));
    }

    fn number_or_mana(&mut self) -> Read<()> {
        let run = &self.lexemes[self.index..];
        let run = &run[..run.iter().take_while(|lexeme| lexeme.is_mana()).count()];
        let text = |lexeme: &Lexeme<'_>| lexeme.mana_symbol().unwrap_or(lexeme.text).to_owned();
        let alone = if run.len() == 1 { run[0].text.trim_matches(['{', '}']) } else { "" };
        if alone == "X" {
            self.take(1, |_| Token::Variable('X'));
        } else if !alone.is_empty() && alone.bytes().all(|byte| byte.is_ascii_digit()) {
            self.take_number(self.number_in_digits(alone)?)?;
        } else {
            let symbol =
                |lexeme| Word { text: text(lexeme).into(), span: self.origin.span(lexeme.start, lexeme.end()) };
            let symbols = run.iter().map(symbol).collect();
            self.take(run.len(), |_| Token::Mana(Mana { symbols }));
        }
        Ok(())
    }

    fn word(&mut self, lexeme: Lexeme<'a>) -> Read<()> {
        if let Some(letter) = lexeme.capital().filter(|&letter| letter != 'A') {
            self.take(1, |_| Token::Variable(letter));
            return Ok(());
        }
        let spelling = self.choose();
        if spelling.is_none_or(|spelling| spelling.part == Part::Adjective)
            && let Some(number) = self.number_word(self.index)
        {
            return self.take_number(number);
        }
        if spelling.is_none_or(|spelling| spelling.length() == 1 && spelling.part != Part::Counter)
            && let Some(local) = self.local(lexeme.text)
        {
            let text = self.local_word(local.text);
            match local.describes {
                true => self.push_word(1, text, false, After::Head),
                false => self.take(1, |span| Token::Name(Word { text, span })),
            }
            return Ok(());
        }
        match spelling {
            Some(spelling) => self.spelling(spelling),
            None => self.negated_word(lexeme),
        }
    }

    /// `nonblack`, `non-Goblin`
    fn negated_word(&mut self, lexeme: Lexeme<'a>) -> Read<()> {
        let stem = lexeme
            .text
            .strip_prefix("non")
            .map(|rest| rest.trim_start_matches(['-', '‐', '‑', '–']))
            .unwrap_or_default();
        let known = (self.scope.lexicon.starting_with(stem))
            .find(|found| found.length() == 1 && matches!(found.part, Part::Adjective | Part::Noun | Part::Subtype));
        let (text, plural) = match (known, self.local(stem)) {
            (_, Some(local)) if local.describes => (self.local_word(local.text), false),
            (Some(known), _) => (known.word.clone(), known.form == Form::Plural),
            _ => return Err(explain::unknown_word(self).into()),
        };
        self.take(1, |span| Token::Word(Descriptor::non(Descriptor::Word { word: Word { text, span }, plural })));
        Ok(())
    }

    fn push_word(&mut self, count: usize, text: Cow<'static, str>, plural: bool, after: After) {
        self.take(count, |span| Token::Word(Descriptor::Word { word: Word { text, span }, plural }));
        self.state.after = after;
    }

    fn spelling(&mut self, spelling: &Spelling) -> Read<()> {
        let (count, text) = (spelling.length(), spelling.word.clone());
        let next = self.index + count;
        let plural = spelling.form == Form::Plural;
        match (spelling.part, &spelling.form) {
            (_, Form::Fixed(token)) => return self.grammar_word(token.clone(), count),
            (_, &Form::Verb { past, negated }) => {
                self.take(count, |span| Token::Verb(Verb { word: Word { text, span }, past, negated }));
            }
            (Part::Noun | Part::Subtype, _) => self.push_word(count, text, plural, After::Head),
            (Part::Keyword, _) if matches!(self.text(next), "ability" | "abilities") => {
                self.push_word(count, text, false, After::Determiner);
            }
            (Part::Keyword, Form::TakesArguments) if self.begins_argument(next) => {
                self.take(count, |span| Token::KeywordWith(Word { text, span }));
            }
            (Part::Keyword, _) => self.take(count, |span| Token::Keyword(Word { text, span })),
            (Part::Pronoun, _) => self.take(count, |span| Token::Pronoun(Word { text, span })),
            (Part::Link, _) if text == "with" && self.shape(next) == Some(Shape::Colon) => self.index += 1,
            (Part::Link, _) if text == "of" && self.after_count() => match self.last() {
                Some(Token::AnyNumber) if self.begins_description(next) => self.index += 1,
                _ => self.take(1, |_| Token::Partitive),
            },
            (Part::Link, _) if text == "of" && self.state.after_lone_group && self.last() == Some(&Token::Close) => {
                self.take(1, |_| Token::Partitive);
            }
            (Part::Link, _) => self.take(count, |span| Token::Link(Word { text, span })),
            (Part::Preposition, _) if text == "for each" && self.begins_statement() => {
                self.take(count, |_| Token::ForEach);
            }
            (Part::Preposition, _) => self.take(count, |span| Token::Preposition(Word { text, span })),
            (Part::Adverb, _) => self.take(count, |span| Token::Adverb(Word { text, span })),
            _ => self.push_word(count, text, false, After::Determiner),
        }
        Ok(())
    }

    fn after_count(&self) -> bool {
        use Token::*;
        let counts = |last: &Token| {
            matches!(last, Number(_) | Variable(_) | ThatMuch | Range(_) | BoundAfter(_) | AnyNumber | Determiner(_))
        };
        self.state.after == After::Determiner && self.last().is_some_and(counts)
    }

    fn begins_statement(&self) -> bool {
        self.outer.is_empty() && matches!(self.last(), None | Some(Token::Comma | Token::Otherwise))
    }

    fn grammar_word(&mut self, token: Token, count: usize) -> Read<()> {
        let mut span = self.advance(count);
        let next = self.shape(self.index);
        let token = match token {
            Token::TermJoiner(joiner) => self.joiner(joiner),
            Token::Determiner(determiner) if self.is_relative_that(&determiner) => Token::That,
            Token::Possessive(owner) => Token::Possessive(Word { span, ..owner }),
            Token::Operator(Operator::Times) if next == Some(Shape::Colon) => return Ok(()),
            Token::Mood((Mood::May, _)) if next == Some(Shape::Colon) => Token::MayBlock,
            Token::Mood((Mood::Not | Mood::Cannot, _))
                if next != Some(Shape::Word) || self.text(self.index) == "where" =>
            {
                // `if you don't` has the verb `do`.
                self.push(token, span);
                Token::Verb(Verb { word: Word { text: "do".into(), span }, past: false, negated: false })
            }
            Token::As(_) | Token::Where(_) => {
                let is_where = matches!(token, Token::Where(_));
                if next != Some(Shape::Word) || (is_where && self.text(self.index + 1) != "is") {
                    return Err(explain::nameless(is_where, span).into());
                }
                let name = Word { text: self.local_word(self.text(self.index)), span: self.span(1) };
                span = span.to(self.advance(1 + usize::from(is_where)));
                if is_where { Token::Where(name) } else { Token::As(name) }
            }
            other => other,
        };
        self.push(token, span);
        Ok(())
    }
}
