//! Diagnostics as the commands print them.

use std::collections::HashSet;
use std::io::{self, IsTerminal};

use cardwright_driver::{Compilation, CompiledFile, LineIndex, Renderer, Severity};
use serde::Serialize;

/// The most diagnostics that are drawn in full for one run. JSON output has them all.
const MOST_DRAWN: usize = 200;

/// What checking found, as `--format json` prints it.
#[derive(Serialize)]
pub struct Report {
    pub cards: usize,
    pub errors: usize,
    pub warnings: usize,
    diagnostics: Vec<Located>,
}

#[derive(Serialize)]
struct Located {
    file: String,
    line: usize,
    column: usize,
    severity: &'static str,
    code: &'static str,
    message: String,
    help: String,
}

fn located(file: &CompiledFile) -> Vec<Located> {
    if file.diagnostics.is_empty() {
        return Vec::new();
    }
    let lines = LineIndex::new(&file.source.text);
    let each = file.diagnostics.iter().map(|diagnostic| {
        let (line, column) = lines.position(diagnostic.span.start as usize);
        let (severity, code) = (diagnostic.severity().as_str(), diagnostic.code.as_str());
        let (message, help) = (diagnostic.message.clone(), diagnostic.help.clone());
        Located { file: file.source.name(), line, column, severity, code, message, help }
    });
    each.collect()
}

impl Report {
    pub fn of(compilation: &Compilation) -> Self {
        let count = |severity| compilation.diagnostics().filter(|(_, it)| it.severity() == severity).count();
        let diagnostics = compilation.files.iter().flat_map(located).collect();
        Self {
            cards: compilation.card_count(),
            errors: count(Severity::Error),
            warnings: count(Severity::Warning),
            diagnostics,
        }
    }

    /// `7 cards, 1 error, no warnings`
    pub fn summary(&self) -> String {
        let parts = [(self.cards, "card"), (self.errors, "error"), (self.warnings, "warning")];
        let counted = parts.map(|(count, noun)| match count {
            0 => format!("no {noun}s"),
            1 => format!("1 {noun}"),
            _ => format!("{count} {noun}s"),
        });
        counted.join(", ")
    }
}

/// Whether what is written to a stream may be colored.
pub fn colors(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// Draws the diagnostics of at least this severity, the errors first if there are too many. The text is safe to print.
pub fn draw(compilation: &Compilation, least: Severity, color: bool) -> String {
    draw_each(compilation, least, color).concat()
}

/// Likewise, with each diagnostic apart.
pub fn draw_each(compilation: &Compilation, least: Severity, color: bool) -> Vec<String> {
    let count = |least| compilation.diagnostics().filter(|(_, it)| it.severity() <= least).count();
    let total = count(least);
    let least = if total > MOST_DRAWN && count(Severity::Error) > 0 { Severity::Error } else { least };
    let mut drawn = Vec::new();
    let mut echoes = HashSet::new();
    for file in &compilation.files {
        // Of the cards that use one broken definition, the first stands for all.
        let own = file.diagnostics.iter().filter(|it| it.severity() <= least);
        let own = own
            .filter(|it| it.definition.as_ref().is_none_or(|name| echoes.insert(name)))
            .take(MOST_DRAWN - drawn.len());
        let mut renderer = None;
        for diagnostic in own {
            let renderer = renderer.get_or_insert_with(|| Renderer::new(&file.source.name(), &file.source.text, color));
            drawn.push(renderer.render(diagnostic));
        }
    }
    let hidden = total - drawn.len();
    drawn.extend((hidden > 0).then(|| format!("…and {hidden} more; `--format json` lists them all.\n")));
    drawn
}

/// Draws diagnostics for standard output.
pub fn draw_for_stdout(compilation: &Compilation, least: Severity) -> String {
    draw(compilation, least, colors(&io::stdout()))
}
