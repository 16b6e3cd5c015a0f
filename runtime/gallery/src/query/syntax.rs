//! The shape of a query: terms side by side, `or`, `-` and parentheses.

use std::ops::Range;

use cardwright_files::fold_char;

use super::order::Order;
use super::{Operator, QueryError, Test, terms, words};

/// How deeply parentheses and `-` can nest.
const MAX_DEPTH: usize = 32;

/// `t:goblin`, `mv>=3`
pub(super) struct Term<'a> {
    pub key: &'a str,
    pub key_span: Range<usize>,
    pub operator: Operator,
    pub value: Value<'a>,
}

/// A word, or what is between quotes or slashes.
pub(super) struct Value<'a> {
    pub text: &'a str,
    pub span: Range<usize>,
    pub form: Form,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Word,
    Quoted,
    Pattern,
}

impl Value<'_> {
    pub fn error(&self, message: impl Into<String>) -> QueryError {
        QueryError::new(message, self.span.clone())
    }

    /// What it means, as one of some words. `kind` says what those are: `a rarity`.
    pub fn among<T: Copy>(&self, kind: &str, words: &[(&'static str, T)]) -> Result<T, QueryError> {
        let found = words.iter().find(|(word, _)| word.eq_ignore_ascii_case(self.text));
        found.map(|&(_, meaning)| meaning).ok_or_else(|| self.unknown(kind, words.iter().map(|(word, _)| *word)))
    }

    pub fn unknown(&self, kind: &str, choices: impl IntoIterator<Item = &'static str>) -> QueryError {
        QueryError { choices: Vec::from_iter(choices), ..self.error(format!("`{}` is not {kind}", self.text)) }
    }
}

pub(super) fn parse(text: &str) -> Result<(Test, Order), QueryError> {
    let mut parser = Parser { text, at: 0, depth: 0, order: Order::default() };
    let test = parser.alternatives()?;
    if parser.eat(")") {
        return Err(parser.error_at_last(")", "this `)` closes nothing"));
    }
    Ok((test.unwrap_or_else(|| Box::new(|_| true)), parser.order))
}

/// The word and the operator that some text begins with, and their length.
pub(super) fn key_of(text: &str) -> Option<(&str, Operator, usize)> {
    let (key, rest) = text.split_at(text.find(|it: char| !it.is_ascii_alphabetic()).filter(|&end| end > 0)?);
    let &(sign, operator) = Operator::SIGNS.iter().find(|(sign, _)| rest.starts_with(sign))?;
    Some((key, operator, key.len() + sign.len()))
}

pub(super) fn is_quote(character: char) -> bool {
    matches!(fold_char(character), Some('"' | '\''))
}

fn ends_word(character: char) -> bool {
    character.is_whitespace() || matches!(character, '(' | ')')
}

/// Each of its rules gives no test where it read nothing but the order of the results.
struct Parser<'a> {
    text: &'a str,
    at: usize,
    depth: usize,
    order: Order,
}

type Parsed = Result<Option<Test>, QueryError>;

impl<'a> Parser<'a> {
    fn alternatives(&mut self) -> Parsed {
        let Some(first) = self.conjunction()? else {
            return match self.eat_word("or") {
                true => Err(self.error_at_last("or", "`or` needs something to search for before it")),
                false => Ok(None),
            };
        };
        let mut tests = vec![first];
        while self.eat_word("or") {
            let lack = self.error_at_last("or", "`or` needs something to search for after it");
            tests.push(self.conjunction()?.ok_or(lack)?);
        }
        Ok(Some(Box::new(move |entry| tests.iter().any(|test| test(entry)))))
    }

    fn conjunction(&mut self) -> Parsed {
        let mut tests = Vec::new();
        while !self.is_at_end() {
            if self.eat_word("and") && (tests.is_empty() || self.is_at_end()) {
                let end = self.text[..self.at].trim_end().len();
                return Err(QueryError::new("`and` needs something to search for on each side", end - 3..end));
            }
            tests.extend(self.factor()?);
        }
        Ok((!tests.is_empty()).then(|| -> Test { Box::new(move |entry| tests.iter().all(|test| test(entry))) }))
    }

    fn factor(&mut self) -> Parsed {
        if self.eat("(") {
            let opening = self.at - 1..self.at;
            let test = self.nested(Self::alternatives)?;
            if !self.eat(")") {
                return Err(QueryError::new("this `(` is never closed", opening));
            }
            test.map(Some).ok_or_else(|| QueryError::new("these parentheses hold no test", opening.start..self.at))
        } else if self.eat("-") {
            let lack = self.error_at_last("-", "`-` goes right before what it rules out, as in `-t:land`");
            if self.rest().chars().next().is_none_or(|next| next.is_whitespace() || next == ')') {
                return Err(lack);
            }
            let test = self.nested(Self::factor)?.ok_or(lack)?;
            Ok(Some(Box::new(move |entry| !test(entry))))
        } else if self.eat("!") {
            Ok(Some(words::exact_name(&self.value("!", false)?)))
        } else if let Some((key, operator, length)) = key_of(self.rest()) {
            let (start, opening) = (self.at, &self.rest()[..length]);
            self.at += length;
            let term = Term { key, key_span: start..start + key.len(), operator, value: self.value(opening, true)? };
            terms::read(&term, &mut self.order)
        } else {
            let value = self.value("", false)?;
            if value.form == Form::Word && Operator::SIGNS.iter().any(|(sign, _)| value.text.starts_with(sign)) {
                return Err(value.error("a comparison has no spaces in it: write it like `mv>=3`"));
            }
            words::name(&value).map(Some)
        }
    }

    fn nested(&mut self, rule: fn(&mut Self) -> Parsed) -> Parsed {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(self.error_at_last("(", format!("a query can nest only {MAX_DEPTH} deep")));
        }
        let parsed = rule(self);
        self.depth -= 1;
        parsed
    }

    /// Reads what follows an opening such as `t:`.
    fn value(&mut self, opening: &str, can_be_pattern: bool) -> Result<Value<'a>, QueryError> {
        let (start, rest) = (self.at, self.rest());
        let (form, inside, length) = match rest.chars().next() {
            Some(mark) if is_quote(mark) || mark == '/' && can_be_pattern => {
                let (form, first) = (if mark == '/' { Form::Pattern } else { Form::Quoted }, mark.len_utf8());
                let closes = |&(at, other): &(usize, char)| {
                    let is_escaped = || rest[..at].chars().rev().take_while(|&it| it == '\\').count() % 2 == 1;
                    fold_char(other) == fold_char(mark) && !(form == Form::Pattern && is_escaped())
                };
                let Some((end, last)) = rest.char_indices().skip(1).find(closes) else {
                    return Err(QueryError::new(format!("this `{mark}` is never closed"), start..start + first));
                };
                (form, first..end, end + last.len_utf8())
            }
            _ => {
                let end = rest.find(ends_word).unwrap_or(rest.len());
                (Form::Word, 0..end, end)
            }
        };
        self.at += length;
        if rest[inside.clone()].trim().is_empty() {
            let message = match opening {
                "" => "these quotes are empty".to_owned(),
                _ => format!("`{opening}` needs a value right after it"),
            };
            return Err(QueryError::new(message, start - opening.len()..self.at));
        }
        Ok(Value { span: start + inside.start..start + inside.end, text: &rest[inside], form })
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn skip_space(&mut self) {
        self.at = self.text.len() - self.rest().trim_start().len();
    }

    fn next_word(&mut self) -> &'a str {
        self.skip_space();
        self.rest().split(ends_word).next().unwrap_or_default()
    }

    /// Whether a conjunction ends here.
    fn is_at_end(&mut self) -> bool {
        self.next_word().eq_ignore_ascii_case("or") || self.rest().is_empty() || self.rest().starts_with(')')
    }

    fn eat(&mut self, sign: &str) -> bool {
        self.skip_space();
        let is_next = self.rest().starts_with(sign);
        self.at += if is_next { sign.len() } else { 0 };
        is_next
    }

    fn eat_word(&mut self, word: &str) -> bool {
        let is_next = self.next_word().eq_ignore_ascii_case(word);
        self.at += if is_next { word.len() } else { 0 };
        is_next
    }

    /// An error at what was just eaten.
    fn error_at_last(&self, eaten: &str, message: impl Into<String>) -> QueryError {
        QueryError::new(message, self.at - eaten.len()..self.at)
    }
}
