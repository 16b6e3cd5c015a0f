//! Gives the checker the writer's text.

use cardwright_check::{Library, Wording};
use cardwright_dsl::as_written;
use cardwright_dsl::ast::{Ability, Face, Field, Keyword, Statement};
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
    fn ability(&self, ability: &Ability, face: &Face, library: &Library) -> String {
        written(library, |writer| writer.ability(face, ability))
    }

    fn mode(&self, fields: &[Field], face: &Face, library: &Library) -> String {
        written(library, |writer| writer.mode(face, fields))
    }

    fn statement(&self, statement: &Statement, face: &Face, library: &Library) -> String {
        written(library, |writer| writer.statement(face, statement))
    }

    fn keywords(&self, keywords: &[Keyword], face: &Face, library: &Library) -> String {
        written(library, |writer| writer.keywords(face, keywords))
    }
}
