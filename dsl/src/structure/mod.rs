//! Reads a file's cards, definitions, blocks and indentation. It always gives a tree.

mod blocks;
mod chapters;
mod definitions;
mod faces;
mod instead;
pub(crate) mod labels;
mod limits;
mod locals;
pub mod outline;
mod reflexive;
mod row;
mod slips;
mod statements;

pub use chapters::{NUMERALS, chapter_of};
pub(crate) use definitions::{Heading, HeadingKind, PARAMETER_KINDS};
pub(crate) use faces::{is_planeswalker, is_type, words_of_types};
pub use locals::local_words;
pub(crate) use locals::names_after_as;

use std::sync::Arc;

use cardwright_grammar::ast::{Card, Face, File, Item};
use cardwright_grammar::token::Goal;

use self::row::{Row, rows};
use crate::line::Scope;
use crate::{Code, Diagnostic, Lexicon, Span};

/// A file's tree, and what was wrong with its text.
#[derive(Clone, Debug, Default)]
pub struct Parsed {
    pub file: File,
    pub diagnostics: Vec<Diagnostic>,
    /// All the lines of each definition in the tree.
    definition_texts: Vec<(Span, Arc<str>)>,
}

impl Parsed {
    /// Each card and definition, with the first error in its lines. Some slips are mended in the tree, so that checking
    /// can go on, and only this shows them.
    pub fn items_with_errors(&self) -> Vec<(&Item, Option<&Diagnostic>)> {
        let mut errors: Vec<&Diagnostic> = self.diagnostics.iter().filter(|it| it.is_error()).collect();
        errors.sort_by_key(|error| error.span.start);
        let error_in = |span: Span| {
            let next = errors.get(errors.partition_point(|error| error.span.start < span.start));
            next.copied().filter(|error| error.span.start <= span.end)
        };
        let mut definitions = self.definition_texts.iter().map(|(span, _)| *span);
        let items = self.file.items.iter().filter_map(|item| match item {
            Item::Card(card) => Some((item, error_in(card.span))),
            Item::Definition(_) => Some((item, definitions.next().and_then(error_in))),
            Item::Comment(_) => None,
        });
        items.collect()
    }

    /// The text of each definition, and where in the file it begins.
    pub fn definition_texts(&self) -> impl Iterator<Item = (Arc<str>, usize)> {
        self.definition_texts.iter().map(|(span, text)| (text.clone(), span.range().start))
    }

    /// Adds the face or definition that some rows hold.
    fn read(&mut self, rows: &mut [Row<'_>], span: Span, source: &str, lexicon: &Lexicon) {
        let (is_definition, is_second_face) = (faces::begins_definition(rows), faces::is_second(&rows[0]));
        if let Some(refusal) = limits::oversized(rows) {
            // Its first face must not pass for a whole card.
            if let Some(card) = last_card(&mut self.file).filter(|_| is_second_face) {
                card.span = card.span.to(span);
            }
            return self.diagnostics.push(refusal);
        }
        let locals = locals::locals(rows);
        let scope = Scope { lexicon, locals: &locals };
        let mut reader =
            Reader { rows, index: 0, depth: 0, is_planeswalker: false, scope, diagnostics: &mut self.diagnostics };
        if !is_definition {
            let face = reader.face();
            match is_second_face {
                true => self.add_second_face(face, span),
                false => self.file.items.push(Item::Card(Card { faces: vec![face], span })),
            }
        } else if let Some(definition) = reader.definition() {
            self.file.items.push(Item::Definition(definition));
            self.definition_texts.push((span, source[span.range()].into()));
        }
    }

    fn add_second_face(&mut self, face: Face, span: Span) {
        if let Some(card) = last_card(&mut self.file).filter(|card| card.faces.len() == 1) {
            card.faces.push(face);
            card.span = card.span.to(span);
        } else {
            let help = "a second face comes straight after the first, and a card has at most two";
            self.diagnostics.push(Diagnostic::new(
                Code::BadHeading,
                face.name.span,
                "this face has no first face",
                help,
            ));
        }
    }
}

/// Parses a file. The lexicon must already have the file's own declarations: see [`Lexicon::with_declarations`].
pub fn parse(source: &str, lexicon: &Lexicon) -> Parsed {
    let (mut rows, comments) = rows(source);
    let starts = faces::starts(&rows);
    let mut comments = comments.into_iter().peekable();
    let mut parsed = Parsed::default();
    if let Some(first) = rows.first().filter(|_| starts.first() != Some(&0)) {
        parsed.diagnostics.push(faces::no_heading(first));
    }
    let (mut end_of_last, mut errors, mut counted, mut has_given_up) = (0, 0, 0, false);
    for (position, &start) in starts.iter().enumerate() {
        let end = starts.get(position + 1).copied().unwrap_or(rows.len());
        let rows = &mut rows[start..end];
        let span = rows[0].span().to(rows[rows.len() - 1].span());
        while let Some(comment) = comments.next_if(|comment| comment.span.start < span.start) {
            parsed.file.items.extend((comment.span.start >= end_of_last).then_some(Item::Comment(comment)));
        }
        end_of_last = span.end;
        errors += parsed.diagnostics[counted..].iter().filter(|it| it.is_error()).count();
        counted = parsed.diagnostics.len();
        // Definitions are still read, since other files use them.
        let may_pass_over = !faces::begins_definition(rows) && (!faces::is_second(&rows[0]) || has_given_up);
        match limits::too_many(errors, &rows[0]).filter(|_| may_pass_over) {
            Some(refusal) => {
                parsed.diagnostics.extend((!std::mem::replace(&mut has_given_up, true)).then_some(refusal))
            }
            None => parsed.read(rows, span, source, lexicon),
        }
    }
    parsed.file.items.extend(comments.filter(|comment| comment.span.start >= end_of_last).map(Item::Comment));
    parsed
}

/// The latest item other than a comment, if that is a card.
fn last_card(file: &mut File) -> Option<&mut Card> {
    match file.items.iter_mut().rfind(|item| !matches!(item, Item::Comment(_)))? {
        Item::Card(card) => Some(card),
        _ => None,
    }
}

/// Reads the rows of one face or definition.
struct Reader<'r, 'a> {
    rows: &'r mut [Row<'a>],
    index: usize,
    /// How many indented blocks are open.
    depth: usize,
    is_planeswalker: bool,
    scope: Scope<'r>,
    diagnostics: &'r mut Vec<Diagnostic>,
}

impl<'a> Reader<'_, 'a> {
    fn peek(&self) -> Option<Row<'a>> {
        self.rows.get(self.index).copied()
    }

    /// The next row, unless it is indented less than `indent`. Rows that are indented more are reported and passed.
    fn peek_at(&mut self, indent: usize) -> Option<Row<'a>> {
        if let Some(row) = self.peek().filter(|row| row.indent > indent) {
            let help = "lines are indented only under one that ends in a colon";
            self.error(Code::Indentation, row.span(), "this line is indented too far", help);
            self.skip_deeper(indent);
        }
        self.peek().filter(|row| row.indent == indent)
    }

    /// The row that holds the start of a span.
    fn row_at(&self, span: Span) -> Option<Row<'a>> {
        self.rows.iter().copied().find(|row| row.span().touches(span.range().start))
    }

    fn skip_deeper(&mut self, indent: usize) {
        while self.peek().is_some_and(|row| row.indent > indent) {
            self.index += 1;
        }
    }

    fn value(&mut self, goal: Goal, row: Row<'_>) -> Option<cardwright_grammar::Line> {
        let line = self.scope.parse(goal, row.text, row.offset, self.diagnostics);
        if line.is_none() {
            self.reword_own_name(row);
            self.doubt_reference(row);
            match goal {
                Goal::Keywords => self.reword_keyword_line(row),
                Goal::Statement => self.reword_missing_colon(row),
                _ => {}
            }
        }
        line
    }

    fn error(&mut self, code: Code, span: Span, message: impl Into<String>, help: impl Into<String>) {
        self.diagnostics.push(Diagnostic::new(code, span, message, help));
    }
}
