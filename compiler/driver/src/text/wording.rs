//! Gives the checker the writer's text.

use cardwright_check::{Library, Wording};
use cardwright_dsl::ast::{Ability, Face, Field, Keyword, Statement};
use cardwright_english::Writer;

/// Writes the rules text of what has no `Text:` line, in today's Oracle style.
#[derive(Clone, Copy, Debug, Default)]
pub struct OracleWording;

/// The text of a face's script, a paragraph to a line, whatever its `Text:` lines say.
pub fn generated_text(face: &Face, library: &Library) -> String {
    written(library, |writer| writer.face(face))
}

fn written(library: &Library, write: impl FnOnce(Writer) -> String) -> String {
    write(Writer::new(&|name| library.keyword(name).or_else(|| library.action(name))))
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
