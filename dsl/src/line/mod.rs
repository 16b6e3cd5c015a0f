//! Reads the value of one line. A mistake costs that line, and gives one diagnostic.

mod choose;
mod explain;
mod numerals;
mod repair;
mod tag;
mod version2;

use cardwright_grammar::token::{Goal, Token};
use cardwright_grammar::{Line, Problem, parse_line};

use crate::lexer::{Lexeme, lex};
use crate::{Code, Diagnostic, Lexicon, Span};
use choose::Rivals;

/// The most words and marks on one line.
const MAX_LINE_WORDS: usize = 200;
/// How deeply parentheses, and indented blocks, may nest.
pub(crate) const MAX_NESTING: usize = 12;
/// The greatest number that a script may write.
pub const MAX_NUMBER: u32 = 1_000_000;

/// A word that one card or definition declares for itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Local<'a> {
    pub text: &'a str,
    /// Whether it is an adjective (`kicked`, or a description parameter), and not a name for things or a cost.
    pub describes: bool,
    pub is_parameter: bool,
}

/// The words that a line may use.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub lexicon: &'a Lexicon,
    pub locals: &'a [Local<'a>],
}

/// Where a line's text is in its file.
#[derive(Clone, Copy)]
enum Origin {
    At(usize),
    /// It was rewritten from the text at this span.
    Rewritten(Span),
}

impl Origin {
    fn span(self, start: usize, end: usize) -> Span {
        match self {
            Self::At(offset) => Span::new(offset + start, offset + end),
            Self::Rewritten(span) => span,
        }
    }
}

type Read<T> = Result<T, Box<Diagnostic>>;

impl Scope<'_> {
    /// The tokens of a value that begins at `offset` in its file, or the first word that is not known.
    pub fn tokens(self, goal: Goal, text: &str, offset: usize) -> Read<Vec<(Token, Span)>> {
        self.tag(goal, text, Origin::At(offset))
    }

    /// Whether some value begins with these whole words.
    pub fn can_begin(self, goal: Goal, text: &str) -> bool {
        let Ok(tokens) = self.tokens(goal, text, 0) else { return false };
        match parse_line(goal, tokens) {
            Ok(_) => true,
            Err(misfit) => matches!(misfit.problem, Problem::Unfinished(_) | Problem::Unrounded),
        }
    }

    /// Parses a value that begins at `offset` in its file.
    pub fn parse(self, goal: Goal, text: &str, offset: usize, diagnostics: &mut Vec<Diagnostic>) -> Option<Line> {
        let span = Span::new(offset, offset + text.len());
        if let Some(plain) = version2::rewrite(goal, text)
            && let Ok(line) = self.read(goal, &plain, Origin::Rewritten(span))
        {
            let hint =
                Diagnostic::new(Code::OldForm, span, "this is the version-2 wording", format!("write `{plain}`"));
            diagnostics.push(hint.with_fix(span, plain));
            return Some(line);
        }
        let report = |found: Box<Diagnostic>| {
            diagnostics.push(repair::diagnose(self, goal, text, offset, &found).unwrap_or(*found))
        };
        self.read(goal, text, Origin::At(offset)).map_err(report).ok()
    }

    fn tag(self, goal: Goal, text: &str, origin: Origin) -> Read<Vec<(Token, Span)>> {
        let mut lexemes: Vec<Lexeme<'_>> = Vec::with_capacity(16);
        lexemes.extend(lex(text).take(MAX_LINE_WORDS + 1));
        if lexemes.len() > MAX_LINE_WORDS {
            let message = format!("this line has more than {MAX_LINE_WORDS} words");
            let help = "split it into several lines";
            return Err(Diagnostic::new(Code::TooLarge, origin.span(0, text.len()), message, help).into());
        }
        let tagged = |rivals| tag::Tagger::new(self, goal, &lexemes, origin, rivals).run();
        let has_rivals =
            |lexeme: &Lexeme<'_>| self.lexicon.starting_with(lexeme.text).any(|own| own.standing.is_hidden);
        if self.lexicon.has_rivals && lexemes.iter().any(has_rivals) {
            let mut readings = [Rivals::Nearer, Rivals::Either, Rivals::Farther].into_iter().flat_map(tagged);
            if let Some(tokens) = readings.find(|tokens| parse_line(goal, tokens.clone()).is_ok()) {
                return Ok(tokens);
            }
        }
        tagged(Rivals::Either)
    }

    fn read(self, goal: Goal, text: &str, origin: Origin) -> Read<Line> {
        parse_line(goal, self.tag(goal, text, origin)?).map_err(|misfit| {
            let tokens = self.tag(goal, text, origin).unwrap_or_default();
            explain::misfit(&misfit, goal, &tokens, text, origin).into()
        })
    }
}
