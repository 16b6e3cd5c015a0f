//! One file: its text, its sections, and the protocol's positions in it.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use line_index::{LineCol, LineIndex, WideLineCol};
use tower_lsp::lsp_types::{self as lsp, Location, Position, TextEdit, Url};

use super::analysis::{Analysis, Declared};
use crate::editor::Encoding;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    Cards,
    Scenario,
    /// Read only so that renaming a card reaches it.
    Deck,
}

impl Language {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "card" => Some(Self::Cards),
            "scenario" => Some(Self::Scenario),
            "dck" | "dec" => Some(Self::Deck),
            _ => None,
        }
    }
}

/// A card or a definition.
pub(crate) struct Section {
    pub range: Range<usize>,
    pub is_definition: bool,
    /// Kept for as long as its text, and the definitions that it uses, stay the same.
    pub(super) analysis: Option<Arc<Analysis>>,
}

pub(crate) struct Document {
    pub uri: Url,
    pub language: Language,
    pub text: String,
    /// Given while it is open in the editor, whose text then wins over the disk's.
    pub version: Option<i32>,
    /// False if its text on disk was guessed at or tidied, so that an editor may count other columns in it.
    pub is_as_saved: bool,
    pub sections: Vec<Section>,
    lines: LineIndex,
    encoding: Encoding,
}

impl Document {
    pub fn new(uri: Url, language: Language, text: String, version: Option<i32>, encoding: Encoding) -> Self {
        let (empty, sections, lines) = (String::new(), Vec::new(), LineIndex::new(""));
        let mut document = Self { uri, language, text: empty, version, is_as_saved: true, sections, lines, encoding };
        document.set_text(text);
        document
    }

    pub fn set_text(&mut self, text: String) {
        let text = with_plain_line_ends(text);
        if self.language == Language::Cards {
            super::recut::recut(&mut self.sections, &self.text, &text);
        }
        self.lines = LineIndex::new(&text);
        self.text = text;
    }

    pub fn text_of(&self, section: &Section) -> &str {
        &self.text[section.range.clone()]
    }

    pub fn section_at(&self, offset: usize) -> Option<&Section> {
        self.section_before(offset).filter(|section| offset <= section.range.end)
    }

    fn section_before(&self, offset: usize) -> Option<&Section> {
        self.sections[..self.sections.partition_point(|section| section.range.start <= offset)].last()
    }

    /// The section that a line typed at an offset would be part of, with that line.
    pub fn section_being_typed(&self, offset: usize) -> Range<usize> {
        let line = self.line_at(offset);
        let Some(section) = self.section_before(offset) else { return line };
        // A lone line after a blank one reads as part of the card above, until a cost follows it.
        let above = self.text[section.range.start..line.start].trim_end_matches([' ', '\r']).strip_suffix('\n');
        let lone = above.and_then(|above| above.rsplit_once('\n')).filter(|(rest, name)| {
            let is_name = name.starts_with(|first: char| first.is_alphanumeric()) && !name.contains(':');
            is_name
                && rest.trim_end_matches([' ', '\r']).ends_with('\n')
                && crate::words::label_row(name.trim()).is_none()
        });
        match lone {
            Some((_, name)) => line.start - name.len() - 1..line.end,
            None => section.range.start..section.range.end.max(line.end),
        }
    }

    /// Each name that it declares, with the section that does.
    pub fn declared(&self) -> impl Iterator<Item = (&Section, &Declared)> {
        self.sections.iter().flat_map(|section| section.analysis().names.iter().map(move |name| (section, name)))
    }

    /// The line that holds an offset, without its ending.
    pub fn line_at(&self, offset: usize) -> Range<usize> {
        let line = self.line(self.place(offset).line);
        line.start..line.end.max(offset.min(self.text.len()))
    }

    fn place(&self, offset: usize) -> LineCol {
        self.lines.line_col((self.text.floor_char_boundary(offset) as u32).into())
    }

    fn line(&self, index: u32) -> Range<usize> {
        let line = self.lines.line(index).map_or(self.text.len()..self.text.len(), Range::from);
        line.start..line.start + self.text[line].trim_end_matches(['\r', '\n']).len()
    }

    /// The offset of a position. One past the end of its line is the end of that line.
    pub fn offset(&self, Position { line, character }: Position) -> usize {
        let column = self.encoding.wide().map_or(character, |wide| {
            self.lines.to_utf8(wide, WideLineCol { line, col: character }).map_or(u32::MAX, |place| place.col)
        });
        let line = self.line(line);
        self.text.floor_char_boundary(line.start + line.len().min(column as usize))
    }

    pub fn bytes(&self, range: lsp::Range) -> Range<usize> {
        let (start, end) = (self.offset(range.start), self.offset(range.end));
        start.min(end)..start.max(end)
    }

    pub fn position(&self, offset: usize) -> Position {
        let place = self.place(offset);
        let wide = self.encoding.wide().and_then(|wide| self.lines.to_wide(wide, place));
        Position::new(place.line, wide.map_or(place.col, |wide| wide.col))
    }

    pub fn range(&self, bytes: Range<usize>) -> lsp::Range {
        lsp::Range::new(self.position(bytes.start), self.position(bytes.end))
    }

    pub fn location(&self, bytes: Range<usize>) -> Location {
        Location::new(self.uri.clone(), self.range(bytes))
    }

    /// An edit whose new lines end as the document's do.
    pub fn edit(&self, bytes: Range<usize>, text: &str) -> TextEdit {
        let is_crlf = self.text[self.line(0).end..].starts_with('\r') && !text.contains('\r');
        TextEdit::new(self.range(bytes), if is_crlf { text.replace('\n', "\r\n") } else { text.to_owned() })
    }
}

impl Section {
    pub fn analysis(&self) -> &Analysis {
        self.analysis.as_deref().unwrap_or(&super::analysis::NOTHING)
    }

    /// Where a range of its text is in its document.
    pub fn place(&self, range: Range<usize>) -> Range<usize> {
        self.range.start + range.start..self.range.start + range.end
    }
}

/// The protocol also ends a line at a lone carriage return, and the parser does not.
fn with_plain_line_ends(text: String) -> String {
    if text.split('\r').skip(1).all(|after| after.starts_with('\n')) {
        return text;
    }
    text.split("\r\n").map(|part| part.replace('\r', "\n")).collect::<Vec<_>>().join("\r\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_count_utf16_units_and_any_line_ending() {
        let text = "é–🂡x\r\ny\rz".to_owned();
        let uri = Url::parse("untitled:a").unwrap();
        let document = Document::new(uri, Language::Scenario, text.clone(), None, Encoding::Utf16);
        for (letter, line, character) in [('x', 0, 4), ('y', 1, 0), ('z', 2, 0)] {
            let offset = text.find(letter).unwrap();
            assert_eq!(document.position(offset), Position::new(line, character));
            assert_eq!(document.offset(Position::new(line, character)), offset);
        }
        assert_eq!(document.offset(Position::new(0, 3)), text.find('🂡').unwrap());
        assert_eq!(document.offset(Position::new(0, 99)), text.find('\r').unwrap());
        assert_eq!(document.offset(Position::new(99, 0)), text.len());
    }
}
