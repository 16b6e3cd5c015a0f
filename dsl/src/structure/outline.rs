//! The layout of a file, for tools that work on its text: where its cards are, and what each line is.

use std::ops::Range;

use cardwright_grammar::Line;
use cardwright_grammar::ast::{Descriptor, FieldKind, Statement, Under, Word};
use cardwright_grammar::oracle::reflexive_trigger;
use cardwright_grammar::token::{Goal, Token};

use super::{Row, chapters, faces, labels, rows};
use crate::vocabulary::{self, Class};
use crate::{Lexicon, Scope, Span, local_words};

/// The lines of one card, with both its faces, or of one definition. It parses alone as it does in its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section {
    /// From the start of its first line to the end of its last.
    pub range: Range<usize>,
    pub is_definition: bool,
}

/// Cuts a file into sections. Only blank lines and comments lie between them.
pub fn sections(source: &str) -> Vec<Section> {
    let (rows, _) = rows(source);
    let mut starts = faces::starts(&rows);
    if !rows.is_empty() && starts.first() != Some(&0) {
        starts.insert(0, 0);
    }
    let mut sections: Vec<Section> = Vec::with_capacity(starts.len());
    for (position, &start) in starts.iter().enumerate() {
        let rows = &rows[start..starts.get(position + 1).copied().unwrap_or(rows.len())];
        let end = rows[rows.len() - 1].span().range().end;
        match sections.last_mut() {
            Some(last) if faces::is_second(&rows[0]) && !last.is_definition => last.range.end = end,
            _ => {
                let start = source[..rows[0].offset].rfind('\n').map_or(0, |newline| newline + 1);
                sections.push(Section { range: start..end, is_definition: faces::begins_definition(rows) });
            }
        }
    }
    sections
}

/// What a line is. A blank one has the role that a line typed there would have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Comment,
    Name,
    ManaCost,
    Types,
    /// A size, or a loyalty with no label.
    Size,
    /// `Define Keyword: …`
    Definition,
    /// `Triggered Ability`, `Chapter I`
    Block,
    /// A label, a colon and a value.
    Field,
    /// A statement indented under another.
    Step,
    /// Any other line of a card: it lists keywords.
    Keywords,
}

/// Some of a line's text.
#[derive(Clone, Copy, Debug)]
pub struct Text<'a> {
    pub text: &'a str,
    pub offset: usize,
}

impl Text<'_> {
    pub fn range(&self) -> Range<usize> {
        self.offset..self.offset + self.text.len()
    }

    pub fn span(&self) -> Span {
        Span::new(self.offset, self.offset + self.text.len())
    }
}

impl<'a> From<Row<'a>> for Text<'a> {
    fn from(row: Row<'a>) -> Self {
        Self { text: row.text, offset: row.offset }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct SourceLine<'a> {
    pub role: Role,
    /// The line without the space around it.
    pub whole: Text<'a>,
    /// How many colons and bullets it is indented under.
    pub depth: usize,
    pub bullet: bool,
    pub label: Option<Text<'a>>,
    /// What follows the bullet and the label.
    pub value: Text<'a>,
    /// How the value is parsed, unless it is free text or a heading.
    pub goal: Option<Goal>,
    /// Its label; for an indented step, that of the field that it is under.
    pub field: &'a str,
}

impl SourceLine<'_> {
    pub fn is_blank(&self) -> bool {
        self.whole.text.is_empty()
    }
}

/// How the value after a label is parsed.
pub(super) fn goal_of(label: &str) -> Option<Goal> {
    Some(match label {
        "Resolve" | "Effect" | "Instead" => Goal::Statement,
        "If" | "Trigger" | "Event" => Goal::Condition,
        "Only" | "How" => Goal::Arguments,
        "Target" | "Zone" | "Choose" | "Means" => Goal::Term,
        _ if label.ends_with("Cost") => Goal::Costs,
        _ => return None,
    })
}

/// The lines that share one indentation.
#[derive(Clone, Copy)]
struct Level<'a> {
    indent: usize,
    /// The field whose steps they are, unless they are keyword lines, blocks and fields.
    steps_of: Option<&'a str>,
}

/// Every line of a section, blank ones too. Offsets count from the start of `section`.
pub fn lines<'a>(section: &'a str, scope: Scope<'_>) -> Vec<SourceLine<'a>> {
    let mut lines: Vec<SourceLine<'a>> = Vec::new();
    let mut levels: Vec<Level<'a>> = Vec::new();
    let mut last: Option<SourceLine<'a>> = None;
    let mut offset = 0;
    for text in section.split('\n') {
        let row = match rows(text).0.first() {
            Some(row) => Row { offset: offset + row.offset, ..*row },
            None => {
                let indent = text.trim_end_matches('\r').len() - text.trim().len();
                let start = text.find('#').unwrap_or(text.trim_end_matches('\r').len());
                Row { text: text[start..].trim_end(), offset: offset + start, indent, after_blank: false }
            }
        };
        offset += text.len() + 1;
        if row.text.is_empty() || row.text.starts_with('#') {
            let line = read(row, last.as_ref(), &mut levels.clone(), scope);
            let comment = SourceLine { role: Role::Comment, label: None, goal: None, value: line.whole, ..line };
            lines.push(if row.text.is_empty() { line } else { comment });
        } else {
            last = Some(read(row, last.as_ref(), &mut levels, scope));
            lines.extend(last);
        }
    }
    lines
}

fn read<'a>(
    row: Row<'a>,
    last: Option<&SourceLine<'a>>,
    levels: &mut Vec<Level<'a>>,
    scope: Scope<'_>,
) -> SourceLine<'a> {
    let whole = Text::from(row);
    let plain = SourceLine {
        role: Role::Name,
        whole,
        depth: 0,
        bullet: false,
        label: None,
        value: whole,
        goal: None,
        field: "",
    };
    if levels.is_empty() {
        levels.push(Level { indent: row.indent, steps_of: None });
    }
    if let Some(role) = heading_role(row, last) {
        let (label, value) = match (role, row.labelled()) {
            (Role::Definition, Some((label, value))) => (Some(label.into()), value),
            (Role::Name, _) => (None, row.part(row.text.strip_prefix("//").unwrap_or(row.text).trim_start())),
            _ => (None, row),
        };
        return SourceLine { role, label, value: value.into(), ..plain };
    }
    while levels.len() > 1 && levels.last().is_some_and(|level| level.indent > row.indent) {
        levels.pop();
    }
    if levels.last().is_some_and(|level| level.indent < row.indent) {
        let steps_of = last.filter(|last| opens_steps(last, scope)).map(|last| last.field);
        levels.push(Level { indent: row.indent, steps_of });
    }
    let (depth, steps_of) = (levels.len() - 1, levels.last().and_then(|level| level.steps_of));
    let lone_bullet = || (row.text == "-").then(|| Row { indent: row.indent + 2, ..row.part(&row.text[1..]) });
    let bulleted = row.bulleted().or_else(lone_bullet);
    levels.extend(bulleted.map(|row| Level { indent: row.indent, steps_of }));
    let row = bulleted.unwrap_or(row);
    let line = SourceLine { depth, bullet: bulleted.is_some(), value: row.into(), ..plain };
    let is_block = || {
        labels::standard(row.text)
            .is_some_and(|word| vocabulary::rows_of(word).any(|entry| entry.class == Class::Block))
    };
    // Among the steps of a `when you do:` there can be fields.
    let is_field = row.labelled().is_some_and(|(label, _)| labels::standard(label.text).is_some());
    match (steps_of.filter(|_| !is_field), row.labelled()) {
        (None, _) if chapters::heading(row, scope.lexicon).is_some() => SourceLine { role: Role::Block, ..line },
        (Some(field), _) => SourceLine { role: Role::Step, goal: Some(Goal::Statement), field, ..line },
        (None, Some((label, value))) => {
            let (goal, field) = (goal_of(label.text), label.text);
            SourceLine { role: Role::Field, label: Some(label.into()), value: value.into(), goal, field, ..line }
        }
        (None, None) if is_block() => SourceLine { role: Role::Block, ..line },
        (None, None) => SourceLine { role: Role::Keywords, goal: Some(Goal::Keywords), ..line },
    }
}

/// The role of a line that is part of the heading of a face or a definition.
fn heading_role(row: Row<'_>, last: Option<&SourceLine<'_>>) -> Option<Role> {
    let Some(last) = last else {
        return Some(if faces::begins_definition(&[row]) { Role::Definition } else { Role::Name });
    };
    let is_token = last.label.is_some_and(|label| label.text == "Define Token");
    match last.role {
        _ if faces::is_second(&row) => Some(Role::Name),
        Role::Name if faces::is_type_line(&row) => Some(Role::Types),
        Role::Name if last.whole.text == "//" && !row.text.is_empty() && !faces::is_cost(&row) => Some(Role::Name),
        Role::Name => Some(Role::ManaCost),
        Role::ManaCost | Role::Definition if last.role == Role::ManaCost || is_token => {
            Some(Role::Types).filter(|_| row.labelled().is_none())
        }
        Role::Types if faces::is_size(&row) || faces::is_loyalty(&row, last.whole.text) => Some(Role::Size),
        _ => None,
    }
}

/// Whether the lines indented under a line are steps, and not blocks.
fn opens_steps(line: &SourceLine<'_>, scope: Scope<'_>) -> bool {
    if line.goal != Some(Goal::Statement) {
        return false;
    }
    match scope.parse(Goal::Statement, line.value.text, 0, &mut Vec::new()) {
        Some(Line::Statement(mut statement)) => takes_steps(&mut statement),
        _ => true,
    }
}

fn takes_steps(statement: &mut Statement) -> bool {
    if let Some(trigger) = reflexive_trigger(statement) {
        return match trigger.fields.last_mut().map(|field| &mut field.kind) {
            Some(FieldKind::Resolve(inline)) => takes_steps(inline),
            _ => true,
        };
    }
    match statement.under_mut() {
        Under::Steps(steps) => steps.last_mut().is_none_or(takes_steps),
        Under::Members(_) => false,
        Under::Branches(_) | Under::Nothing => true,
    }
}

/// The words of a section's scripts that a definition can have declared, in their dictionary forms.
pub fn words_used(section: &str, lexicon: &Lexicon) -> Vec<Word> {
    let locals = local_words(section);
    let scope = Scope { lexicon, locals: &locals };
    let lines = lines(section, scope).into_iter();
    let tokens = lines.filter_map(|line| scope.tokens(line.goal?, line.value.text, line.value.offset).ok()).flatten();
    let word = |(token, _): (Token, Span)| match token {
        Token::Word(Descriptor::Non(inner)) => inner.head().cloned(),
        Token::Word(descriptor) => descriptor.head().cloned(),
        Token::Verb(verb) => Some(verb.word),
        Token::Keyword(word) | Token::KeywordWith(word) | Token::ListedKeyword(word) | Token::As(word) => Some(word),
        _ => None,
    };
    tokens.filter_map(word).collect()
}

/// The types that a definition's parameter can have.
pub fn parameter_types() -> impl Iterator<Item = &'static str> {
    super::PARAMETER_KINDS.into_iter().map(|(name, _)| name)
}
