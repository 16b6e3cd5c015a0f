//! Reads a file's cards, definitions, blocks and indentation. It always gives a tree.

mod blocks;
mod definitions;
mod faces;
pub(crate) mod labels;
mod limits;
pub mod outline;
mod slips;
mod statements;

pub(crate) use definitions::{Heading, HeadingKind, PARAMETER_KINDS};
pub(crate) use faces::words_of_types;

use cardwright_files::{fold_char, plain_words};
use cardwright_grammar::ast::{Card, File, Item, Word};
use cardwright_grammar::token::Goal;

use crate::lexer::{Lexeme, Shape, lex};
use crate::line::{Local, Scope};
use crate::{Code, Diagnostic, Lexicon, Span};

/// A file's tree, and what was wrong with its text.
#[derive(Clone, Debug, Default)]
pub struct Parsed {
    pub file: File,
    pub diagnostics: Vec<Diagnostic>,
    /// Of all the lines of each definition in the tree.
    definition_spans: Vec<Span>,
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
        let mut definitions = self.definition_spans.iter();
        let items = self.file.items.iter().filter_map(|item| match item {
            Item::Card(card) => Some((item, error_in(card.span))),
            Item::Definition(_) => Some((item, definitions.next().copied().and_then(error_in))),
            Item::Comment(_) => None,
        });
        items.collect()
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
        let definition = Heading::read(rows[0].text).is_some() || faces::is_unknown_definition(rows);
        let second_face = rows[0].text.starts_with("//");
        errors += parsed.diagnostics[counted..].iter().filter(|it| it.is_error()).count();
        counted = parsed.diagnostics.len();
        // Definitions are still read, since other files use them.
        if !definition
            && (!second_face || has_given_up)
            && let Some(refusal) = limits::too_many(errors, &rows[0])
        {
            parsed.diagnostics.extend((!std::mem::replace(&mut has_given_up, true)).then_some(refusal));
            continue;
        } else if let Some(refusal) = limits::oversized(rows) {
            // Its first face must not pass for a whole card.
            if let Some(card) = last_card(&mut parsed.file).filter(|_| second_face) {
                card.span = card.span.to(span);
            }
            parsed.diagnostics.push(refusal);
            continue;
        }
        let locals = locals(rows);
        let scope = Scope { lexicon, locals: &locals };
        let mut reader = Reader { rows, index: 0, depth: 0, scope, diagnostics: &mut parsed.diagnostics };
        if definition {
            if let Some(definition) = reader.definition() {
                parsed.file.items.push(Item::Definition(definition));
                parsed.definition_spans.push(span);
            }
            continue;
        }
        let face = reader.face();
        match last_card(&mut parsed.file) {
            Some(card) if second_face && card.faces.len() == 1 => {
                card.faces.push(face);
                card.span = card.span.to(span);
            }
            _ if second_face => {
                let help = "a second face comes straight after the first, and a card has at most two";
                let message = "this face has no first face";
                parsed.diagnostics.push(Diagnostic::new(Code::BadHeading, face.name.span, message, help));
            }
            _ => parsed.file.items.push(Item::Card(Card { faces: vec![face], span })),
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

/// The words that the text of one card or definition declares for itself.
pub fn local_words(source: &str) -> Vec<Local<'_>> {
    locals(&rows(source).0)
}

/// A line that is neither blank nor a comment.
#[derive(Clone, Copy)]
struct Row<'a> {
    /// Without its indentation.
    text: &'a str,
    offset: usize,
    indent: usize,
    after_blank: bool,
}

impl<'a> Row<'a> {
    fn span(&self) -> Span {
        Span::new(self.offset, self.offset + self.text.len())
    }

    /// The row that holds only `part`, a slice of its text.
    fn part(&self, part: &'a str) -> Self {
        Self { text: part, offset: self.offset + (part.as_ptr() as usize - self.text.as_ptr() as usize), ..*self }
    }

    fn word(&self) -> Word {
        Word { text: self.text.to_owned().into(), span: self.span() }
    }

    /// Its text as a name, which is the same however its spaces and marks were typed.
    fn name(&self) -> Word {
        Word { text: plain_words(self.text).into(), span: self.span() }
    }

    /// The label before a colon, in its standard spelling if it has one, and the value after it.
    fn labelled(&self) -> Option<(Self, Self)> {
        let (label, value) = self.text.split_once(':')?;
        let (label, value) = (self.part(label.trim_end()), self.part(value.trim_start()));
        let is_plain = || label.text.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b' ');
        let text =
            labels::standard(label.text).or_else(|| (is_plain() && !label.text.is_empty()).then_some(label.text))?;
        Some((Self { text, ..label }, value))
    }

    /// What follows a `-` bullet, indented as far as its text.
    fn bulleted(&self) -> Option<Self> {
        let rest = self.text.strip_prefix(|first| matches!(fold_char(first), Some('-' | '•' | '*')))?;
        let indent = if rest.starts_with('\t') { (self.indent / 4 + 1) * 4 } else { self.indent + 2 };
        let row = Self { indent, ..self.part(rest.trim_start()) };
        // A step can begin with `*`.
        let is_spaced = rest.starts_with(char::is_whitespace) && !self.text.starts_with('*');
        (is_spaced || row.labelled().is_some()).then_some(row)
    }
}

fn rows(source: &str) -> (Vec<Row<'_>>, Vec<Word>) {
    let (mut rows, mut comments) = (Vec::new(), Vec::new());
    let (mut start, mut after_blank) = (0, true);
    for line in source.split_inclusive('\n') {
        let text = line.trim_start_matches(|first| {
            matches!(first, ' ' | '\t') || first > '~' && fold_char(first).is_none_or(|it| it == ' ')
        });
        let lead = &line[..line.len() - text.len()];
        let indent = lead.chars().map(|blank| if blank == '\t' { 4 } else { usize::from(blank != '\u{feff}') }).sum();
        let row = Row { text: text.trim_end(), offset: start + lead.len(), indent, after_blank };
        start += line.len();
        if let Some(remark) = row.text.strip_prefix('#') {
            comments.push(Word { text: remark.trim_start().to_owned().into(), span: row.span() });
        } else {
            after_blank = row.text.is_empty();
            rows.extend((!after_blank).then_some(row));
        }
    }
    (rows, comments)
}

/// Whether a line may hold the word `as`. Most do not, and need not be cut into words for it.
fn has_as(line: &str) -> bool {
    line.as_bytes().windows(3).any(|letters| matches!(letters, [b' ' | b'\t' | 0x80..=0xbf, b'a', b's']))
}

/// The lower-case names that follow `as` in a line.
pub(crate) fn names_after_as(line: &str) -> impl Iterator<Item = &str> {
    let lexemes: Vec<Lexeme<'_>> = if has_as(line) { lex(line).collect() } else { Vec::new() };
    (1..lexemes.len()).filter_map(move |index| {
        let ends = lexemes.get(index + 1).is_none_or(|next| {
            matches!(next.shape, Shape::Comma | Shape::Colon | Shape::Close)
                || matches!(next.text, "if" | "unless" | "where" | "for" | "with")
        });
        let name = lexemes[index];
        let is_name = name.shape == Shape::Word && name.text.starts_with(char::is_lowercase);
        let back = |count: usize| index.checked_sub(count).map_or("", |earlier| lexemes[earlier].text);
        let compares = back(2) == "long" || (back(3), back(2)) == ("same", "name");
        (lexemes[index - 1].text == "as" && is_name && ends && !compares).then_some(name.text)
    })
}

fn locals<'a>(rows: &[Row<'a>]) -> Vec<Local<'a>> {
    let mut locals: Vec<Local<'a>> = Vec::new();
    if let Some(heading) = rows.first().and_then(|row| Heading::read(row.text)) {
        let named = heading.parameter_list().filter(|(name, _)| name.starts_with(char::is_lowercase));
        locals.extend(named.map(|(text, kind)| Local { text, describes: kind == "description" }));
    }
    for row in rows.iter().skip(1).filter(|row| has_as(row.text)) {
        let row = row.bulleted().unwrap_or(*row);
        let (text, label) = (row.text, row.labelled().map_or("", |(label, _)| label.text));
        if matches!(label, "Text" | "Todo" | "Reminder") {
            continue;
        }
        let marks = matches!(label, "Optional Cost" | "Alternative Cost");
        let is_last = |name: &str| text.ends_with(name);
        locals.extend(names_after_as(text).map(|name| Local { text: name, describes: marks && is_last(name) }));
    }
    locals
}

/// Reads the rows of one face or definition.
struct Reader<'r, 'a> {
    rows: &'r mut [Row<'a>],
    index: usize,
    /// How many indented blocks are open.
    depth: usize,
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

    fn skip_deeper(&mut self, indent: usize) {
        while self.peek().is_some_and(|row| row.indent > indent) {
            self.index += 1;
        }
    }

    fn value(&mut self, goal: Goal, row: Row<'_>) -> Option<cardwright_grammar::Line> {
        let line = self.scope.parse(goal, row.text, row.offset, self.diagnostics);
        if line.is_none() {
            self.reword_own_name(row);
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
