//! Gives the checker the writer's text.

use cardwright_check::{Library, Resolution, Wording, Words};
use cardwright_dsl::as_written;
use cardwright_dsl::ast::Face;
use cardwright_english::Writer;

/// Which rules text a compiled card has where its script has no `Text:` line. It makes no difference to play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum RulesText {
    /// English in today's Oracle style, for players to read.
    #[default]
    Oracle,
    /// The script's own lines, which is quicker.
    Script,
}

impl RulesText {
    pub(crate) fn wording(self) -> Option<&'static dyn Wording> {
        match self {
            Self::Oracle => Some(&OracleWording),
            Self::Script => None,
        }
    }
}

struct OracleWording;

/// The text of a face's script, a paragraph to a line, whatever its `Text:` lines say.
pub fn generated_text(face: &Face, library: &Library) -> String {
    written(library, |writer| writer.face(face))
}

fn written(library: &Library, write: impl FnOnce(Writer) -> String) -> String {
    as_written(&write(Writer::new(&|name| library.keyword(name).or_else(|| library.action(name))))).into_owned()
}

impl Wording for OracleWording {
    fn text(&self, words: Words<'_>, face: &Face, _resolutions: &[Resolution], library: &Library) -> String {
        written(library, |writer| match words {
            Words::Block(ability) => writer.ability(face, ability),
            Words::Mode(fields, _) => writer.mode(face, fields),
            Words::Statement(statement) => writer.statement(face, statement),
            Words::Keywords(keywords) => writer.keywords(face, keywords),
        })
    }
}
