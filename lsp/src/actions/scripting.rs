//! Writes the script for a `Text:` or `Todo:` line, by reading it as rules text.

use std::ops::Range;

use cardwright_dsl::ast::{Field, FieldKind, Member, Word};
use cardwright_dsl::outline::{self, Role, SourceLine};
use cardwright_dsl::{Scope, Span, local_words, print};
use cardwright_english::FaceText;

use crate::workspace::View;

/// A title, a range of the document, and its new text.
type Rewrite = (String, Range<usize>, String);

pub(super) fn at(view: View<'_>, offset: usize) -> Option<Rewrite> {
    let section = view.document.section_at(offset).filter(|section| !section.is_definition)?;
    let text = view.document.text_of(section);
    let locals = local_words(text);
    let mut lines = outline::lines(text, Scope { lexicon: view.library().lexicon(), locals: &locals });
    let cursor = lines.get(text[..offset - section.range.start].matches('\n').count())?.whole.offset;
    lines.retain(|line| !line.is_blank() && line.role != Role::Comment);
    let index = lines.iter().position(|line| line.whole.offset == cursor && is_prose(line))?;
    let first = lines[..index].iter().rposition(|line| line.role == Role::Name)?;
    let length = lines[first + 1..].iter().take_while(|line| line.role != Role::Name).count();
    let face = Face { view, section: text, lines: &lines[first..=first + length] };
    let (range, script) = face.script_for(index - first)?;
    let title = format!("Write the script for this `{}:` line", lines[index].field);
    (text[range.clone()].replace('\r', "") != script).then(|| (title, section.place(range), script))
}

fn is_prose(line: &SourceLine<'_>) -> bool {
    matches!(line.field, "Text" | "Todo") && line.depth == 0 && !line.bullet
}

fn begins_member(line: &SourceLine<'_>) -> bool {
    line.depth == 0 && (matches!(line.role, Role::Block | Role::Keywords) || line.field.ends_with(" Cost"))
}

struct Face<'a> {
    view: View<'a>,
    section: &'a str,
    lines: &'a [SourceLine<'a>],
}

impl Face<'_> {
    fn script_for(&self, index: usize) -> Option<(Range<usize>, String)> {
        let (lines, line) = (self.lines, &self.lines[index]);
        let end_of = |index: usize| lines[index].whole.range().end;
        let Some(member) = lines[..index].iter().rposition(begins_member) else {
            return if line.field == "Text" { self.whole_face() } else { self.moved_last(index, lines.len() - 1) };
        };
        let last = index + lines[index + 1..].iter().take_while(|line| !begins_member(line)).count();
        let script = &lines[member + 1..=last];
        let has_script = !script.iter().all(is_prose);
        let is_own = lines[member].role == Role::Block && line.field == "Text" && (!has_script || index < last);
        if !is_own && (has_script || lines[member].role != Role::Block) {
            return self.moved_last(index, last);
        }
        let paragraphs: Vec<&str> = script.iter().filter(|line| is_prose(line)).map(|line| line.value.text).collect();
        Some((lines[member].whole.offset..end_of(last), self.read(&paragraphs.join("\n"), line.field == "Text")?))
    }

    /// Replaces a line by its script, which goes after the line at `last`.
    fn moved_last(&self, index: usize, last: usize) -> Option<(Range<usize>, String)> {
        let line = &self.lines[index];
        let script = self.read(line.value.text, line.field == "Text")?;
        let end = self.lines[last].whole.range().end;
        let kept = self.section[line.whole.range().end..end].trim_start_matches(['\r', '\n']).replace('\r', "");
        Some((line.whole.offset..end, if kept.is_empty() { script } else { format!("{kept}\n{script}") }))
    }

    /// Adds the script of a face that has only its text.
    fn whole_face(&self) -> Option<(Range<usize>, String)> {
        if self.lines.iter().any(begins_member) {
            return None;
        }
        let paragraphs: Vec<&str> =
            self.lines.iter().filter(|line| line.field == "Text").map(|line| line.value.text).collect();
        let end = self.lines.last()?.whole.range().end;
        Some((end..end, format!("\n{}", self.read(&paragraphs.join("\n"), false)?)))
    }

    /// The script for some paragraphs, if every word of them is understood.
    fn read(&self, text: &str, keep_text: bool) -> Option<String> {
        let value = |role| self.lines.iter().find(|line| line.role == role).map(|line| line.value.text);
        let face = FaceText { name: value(Role::Name)?, type_line: value(Role::Types)?, text };
        let mut script = String::new();
        for piece in self.view.set.compiler.texts.reader().read_face(&face) {
            let mut members = piece.reading.ok()?;
            if keep_text && let [Member::Ability(ability)] = &mut members[..] {
                let line =
                    |text: &str| Field { kind: FieldKind::Text(Word::from(text.to_owned())), span: Span::default() };
                ability.fields.splice(0..0, piece.text.lines().map(line));
            }
            script.extend(members.iter().map(print::member));
        }
        Some(script.trim_end().to_owned()).filter(|script| !script.is_empty())
    }
}
