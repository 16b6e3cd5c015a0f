//! Positions for people, and diagnostics for a terminal.

use std::ops::Range;

use ariadne::{Color, Config, IndexType, Label, Report, ReportKind, Source};
use cardwright_files::terminal_safe;

use super::{Diagnostic, Severity};
use crate::Span;

/// A longer line is named, and not drawn.
const MAX_DRAWN_LINE: usize = 500;

/// Finds the line and column of an offset. Only `\n` ends a line.
pub struct LineIndex<'a> {
    text: &'a str,
    index: line_index::LineIndex,
}

impl<'a> LineIndex<'a> {
    /// Finds where the lines of a text begin.
    pub fn new(text: &'a str) -> Self {
        Self { text, index: line_index::LineIndex::new(text) }
    }

    /// The line, and the column in characters, both counted from 1.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let place = self.index.line_col((self.text.floor_char_boundary(offset) as u32).into());
        let column = self.index.to_wide(line_index::WideEncoding::Utf32, place).map_or(place.col, |wide| wide.col);
        (place.line as usize + 1, column as usize + 1)
    }
}

/// Draws the diagnostics of one file.
pub struct Renderer {
    name: String,
    source: Source<String>,
    color: bool,
}

impl Renderer {
    /// For the file called `name`. With `color`, drawings have ANSI colors.
    pub fn new(name: &str, text: &str, color: bool) -> Self {
        // Each control character becomes as many question marks as it has bytes, so that offsets still hold.
        let mut shown = String::with_capacity(text.len());
        for character in text.chars() {
            let mut buffer = [0; 4];
            let encoded = &*character.encode_utf8(&mut buffer);
            let breaks_line = matches!(character, '\u{2028}' | '\u{2029}');
            if matches!(character, '\n' | '\t' | ' '..='~') || (!breaks_line && terminal_safe(encoded) == encoded) {
                shown.push(character);
            } else {
                shown.push_str(&"?".repeat(encoded.len()));
            }
        }
        Self { name: terminal_safe(name).into_owned(), source: Source::from(shown), color }
    }

    /// The message, the lines that it is about, and the help. Nothing in the file can steer the terminal.
    pub fn render(&self, diagnostic: &Diagnostic) -> String {
        let color = match diagnostic.severity() {
            Severity::Error => Color::Red,
            Severity::Warning => Color::Yellow,
            Severity::Hint => Color::Cyan,
        };
        let place = |span| (self.name.as_str(), self.clamp(span));
        let title = format!("{}[{}]", diagnostic.severity().as_str(), diagnostic.code);
        let start = self.clamp(diagnostic.span).start;
        if let Some((line, index, column)) = self.source.get_byte_line(start)
            && line.len() > MAX_DRAWN_LINE
        {
            let [message, help] = [&diagnostic.message, &diagnostic.help].map(|text| terminal_safe(text));
            return format!(
                "{title}: {message:.300}\n  at {}:{}:{}\n  {help:.300}\n",
                self.name,
                index + 1,
                column + 1
            );
        }
        let related = (diagnostic.related.iter()).map(|(span, message)| {
            Label::new(place(*span)).with_message(terminal_safe(message)).with_color(Color::Blue)
        });
        let mut report = Report::build(ReportKind::Custom(&title, color), place(diagnostic.span))
            .with_config(Config::new().with_color(self.color).with_index_type(IndexType::Byte))
            .with_message(terminal_safe(&diagnostic.message));
        let own = Label::new(place(diagnostic.span)).with_message(terminal_safe(&diagnostic.help)).with_color(color);
        report.add_labels(related.chain([own]));
        let mut output = Vec::new();
        match report.finish().write((self.name.as_str(), &self.source), &mut output) {
            Ok(()) if self.color => String::from_utf8_lossy(&output).into_owned(),
            Ok(()) => without_colors(&String::from_utf8_lossy(&output)),
            Err(_) => format!("{title}: {}\n", terminal_safe(&diagnostic.message)),
        }
    }

    /// ariadne panics on a span that splits a character or passes the end.
    fn clamp(&self, span: Span) -> Range<usize> {
        let text = self.source.text();
        let start = text.floor_char_boundary(span.start as usize);
        start..text.floor_char_boundary(span.end as usize).max(start)
    }
}

/// ariadne colors a custom title whatever its configuration says.
fn without_colors(text: &str) -> String {
    let mut parts = text.split('\u{1b}');
    let first = parts.next().unwrap_or_default();
    let plain: String =
        std::iter::once(first).chain(parts.map(|part| part.split_once('m').map_or(part, |x| x.1))).collect();
    plain.lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}
