//! Every word of a card, with what it is. Coloring, hover, references and renaming all read this list.

use std::ops::Range;

use cardwright_dsl::ast::{Descriptor, Word};
use cardwright_dsl::outline::{self, Role, SourceLine, Text};
use cardwright_dsl::token::{Goal, Token};
use cardwright_dsl::{Lexicon, Part, Scope, Span, as_written, local_words, word_ranges};

use super::situation::word_of;

/// How many unknown words of a line are passed over to read the rest.
const MAX_SLIPS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Word(Part),
    /// A name after `as`, a parameter, or a letter for a number.
    Local,
    Card,
    /// A field's label, or a block's or definition's heading.
    Label,
    Number,
    Mana,
    /// The free text after `Text:` and the like.
    Prose,
    Comment,
}

#[derive(Clone, Debug)]
pub(crate) struct Mark {
    pub range: Range<usize>,
    pub kind: Kind,
    /// In its dictionary form, as it is written. Within a set, this and its kind say which word it is.
    pub word: String,
    pub declares: bool,
}

impl Mark {
    pub fn new(range: Range<usize>, kind: Kind, word: &str) -> Self {
        Self { range, kind, word: as_written(word).into_owned(), declares: false }
    }

    pub fn of(text: Text<'_>, kind: Kind) -> Self {
        Self::new(text.range(), kind, text.text)
    }

    pub fn declaring(self) -> Self {
        Self { declares: true, ..self }
    }

    pub fn moved(self, offset: usize) -> Self {
        Self { range: self.range.start + offset..self.range.end + offset, ..self }
    }
}

/// The marks of one section, in order.
pub(crate) fn marks(section: &str, lexicon: &Lexicon) -> Vec<Mark> {
    let locals = local_words(section);
    let scope = Scope { lexicon, locals: &locals };
    let mut marks = Vec::new();
    for line in outline::lines(section, scope).iter().filter(|line| !line.is_blank()) {
        marks.extend(line.label.map(|label| Mark::of(label, Kind::Label)));
        let value = line.value;
        match (line.role, line.goal) {
            (_, Some(goal)) => marks.extend(value_marks(value, goal, scope)),
            (Role::Comment, _) => marks.push(Mark::of(value, Kind::Comment)),
            (Role::Name, _) => marks.push(Mark::of(value, Kind::Card).declaring()),
            (Role::ManaCost, _) => marks.push(Mark::of(value, Kind::Mana)),
            (Role::Size, _) => marks.push(Mark::of(value, Kind::Number)),
            (Role::Block, _) => marks.push(Mark::of(value, Kind::Label)),
            (Role::Types, _) => marks.extend(parts(value, ' ').filter_map(|word| type_mark(word, lexicon))),
            (Role::Definition, _) => marks.extend(heading_marks(line)),
            _ => marks.push(Mark::new(value.range(), Kind::Prose, line.field)),
        }
    }
    // What a keyword's cost declares, such as `kicked`, is a word of the whole set.
    for spelling in Lexicon::declared_by(section).iter().filter(|spelling| spelling.part == Part::Adjective) {
        let own = marks.iter_mut().filter(|mark| mark.kind == Kind::Local && mark.word == spelling.word);
        own.for_each(|mark| mark.kind = Kind::Word(Part::Adjective));
    }
    marks.retain(|mark| !mark.range.is_empty());
    marks
}

/// The parts of a text between separators, without the space around them.
pub(crate) fn parts(whole: Text<'_>, separator: char) -> impl Iterator<Item = Text<'_>> {
    whole.text.split(separator).scan(whole.offset, move |offset, part| {
        let start = *offset + part.len() - part.trim_start().len();
        *offset += part.len() + separator.len_utf8();
        Some(Text { text: part.trim(), offset: start })
    })
}

fn type_mark(word: Text<'_>, lexicon: &Lexicon) -> Option<Mark> {
    let lower = word.text.to_lowercase();
    let subtype = lexicon.lookup(word.text).find(|spelling| spelling.part == Part::Subtype);
    let spelling =
        subtype.or_else(|| lexicon.lookup(&lower).find(|own| matches!(own.part, Part::Noun | Part::Adjective)))?;
    Some(Mark::new(word.range(), Kind::Word(spelling.part), &spelling.word))
}

fn heading_marks(line: &SourceLine<'_>) -> Vec<Mark> {
    let part = match line.label.map_or("", |label| label.text) {
        "Define Keyword" => Part::Keyword,
        "Define Action" => Part::Verb,
        "Define Adjective" => Part::Adjective,
        "Define Counters" => Part::Counter,
        _ => Part::Subtype,
    };
    let mut halves = parts(line.value, '(');
    let names: Vec<Text<'_>> = halves.next().into_iter().flat_map(|names| parts(names, ',')).collect();
    let word = |name: &Text<'_>| {
        Mark::new(name.range(), Kind::Word(part), if part == Part::Verb { names[0].text } else { name.text })
    };
    let parameters = halves.flat_map(|list| parts(list, ',')).filter_map(|parameter| parts(parameter, ':').next());
    names.iter().map(word).chain(parameters.map(|name| Mark::of(name, Kind::Local))).map(Mark::declaring).collect()
}

/// The tokens of a value, as if its unknown words were not there.
pub(crate) fn known_tokens(value: Text<'_>, goal: Goal, scope: Scope<'_>) -> Vec<(Token, Span)> {
    let mut text = value.text.to_owned();
    for _ in 0..MAX_SLIPS {
        let slip = match scope.tokens(goal, &text, value.offset) {
            Ok(tokens) => return tokens,
            Err(diagnostic) => diagnostic.span.range(),
        };
        let slip = slip.start.saturating_sub(value.offset)..slip.end.saturating_sub(value.offset);
        let Some(length) = text.get(slip.clone()).map(str::len) else { break };
        text.replace_range(slip, &" ".repeat(length));
    }
    Vec::new()
}

fn value_marks(value: Text<'_>, goal: Goal, scope: Scope<'_>) -> Vec<Mark> {
    let tokens = known_tokens(value, goal, scope);
    let source = |span: Span| &value.text[span.range().start - value.offset..span.range().end - value.offset];
    let mut marks: Vec<Mark> = Vec::with_capacity(tokens.len());
    for (index, (token, span)) in tokens.iter().enumerate() {
        let mark = |kind, word: &str| Mark::new(span.range(), kind, word);
        let word = |part, word: &Word| mark(Kind::Word(part), word.as_str());
        match token {
            Token::Word(Descriptor::Size(_)) => marks.extend(size_marks(source(*span), span.range().start)),
            Token::Word(_) => {
                let next = tokens.get(index + 1).and_then(|(next, _)| word_of(next));
                marks.extend(word_of(token).map(|word| {
                    let negation = source(*span).strip_prefix("non").filter(|_| !word.starts_with("non"));
                    let length = negation.map_or(span.range().len(), |stem| {
                        stem.trim_start_matches(|first: char| !first.is_alphabetic()).len()
                    });
                    Mark::new(span.range().end - length..span.range().end, describing_kind(word, next, scope), word)
                }));
            }
            Token::As(name) | Token::Where(name) => {
                let first = word_ranges(source(*span)).next().map_or(0, |first| first.end);
                let start = span.range().start;
                marks.push(Mark::new(start..start + first, Kind::Word(Part::Grammar), &source(*span)[..first]));
                marks.push(Mark::new(name.span.range(), Kind::Local, name.as_str()).declaring());
            }
            Token::Name(name) => marks.push(mark(Kind::Local, name.as_str())),
            Token::Variable(letter) => marks.push(mark(Kind::Local, &letter.to_string())),
            Token::Verb(verb) => marks.push(word(Part::Verb, &verb.word)),
            Token::Keyword(name) | Token::KeywordWith(name) | Token::ListedKeyword(name) => {
                marks.push(word(Part::Keyword, name));
            }
            Token::Pronoun(name) | Token::Possessive(name) => marks.push(word(Part::Pronoun, name)),
            Token::Target => marks.push(mark(Kind::Word(Part::Pronoun), "target")),
            Token::ThatMuch => marks.push(mark(Kind::Word(Part::Pronoun), "that much")),
            Token::Link(name) => marks.push(word(Part::Link, name)),
            Token::Preposition(name) => marks.push(word(Part::Preposition, name)),
            Token::Adverb(name) => marks.push(word(Part::Adverb, name)),
            Token::Number(_) | Token::Range(_) | Token::Loyalty(_) => marks.push(mark(Kind::Number, "")),
            Token::Mana(_) => marks.push(mark(Kind::Mana, "")),
            Token::Text(name) => {
                // A curly quote is longer than a straight one.
                let mut quotes = source(*span).chars();
                let [open, close] = [quotes.next(), quotes.next_back()].map(|quote| quote.map_or(0, char::len_utf8));
                marks.push(Mark::new(span.range().start + open..span.range().end - close, Kind::Card, name.as_str()));
            }
            Token::Relative | Token::Measure | Token::Apostrophe => {}
            Token::Comma | Token::Colon | Token::Open | Token::Close => {}
            _ => marks.push(mark(Kind::Word(Part::Grammar), source(*span))),
        }
    }
    // The `do` that `if you don't` implies has no text of its own.
    marks.dedup_by(|later, earlier| !later.range.is_empty() && later.range.start < earlier.range.end);
    marks
}

/// The numbers and letters of a size such as `+X/+0`, as it is typed at `start`.
fn size_marks(size: &str, start: usize) -> impl Iterator<Item = Mark> {
    let pieces = size.split_inclusive(char::is_uppercase).scan(start, |start, piece| {
        let range = *start..*start + piece.len();
        *start = range.end;
        let letter = range.end - usize::from(piece.ends_with(char::is_uppercase));
        let variable = Mark::new(letter..range.end, Kind::Local, &piece[letter - range.start..]);
        Some([Mark::new(range.start..letter, Kind::Number, ""), variable])
    });
    pieces.flatten()
}

fn describing_kind(word: &str, next: Option<&str>, scope: Scope<'_>) -> Kind {
    let written = as_written(word);
    let has = |part| scope.lexicon.lookup(&written).any(|spelling| spelling.part == part && spelling.word == word);
    if next == Some("counter") && has(Part::Counter) {
        return Kind::Word(Part::Counter);
    }
    if scope.locals.iter().any(|local| local.text == written) {
        return Kind::Local;
    }
    let parts = [Part::Noun, Part::Subtype, Part::Adjective, Part::Keyword];
    Kind::Word(parts.into_iter().find(|&part| has(part)).unwrap_or(Part::Adjective))
}
