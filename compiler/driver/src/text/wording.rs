//! Gives the checker the writer's text.

use std::borrow::Cow;

use cardwright_check::{Library, Resolution, Wording, Words};
use cardwright_dsl::ast::{Card, Face};
use cardwright_dsl::signatures::Kinds;
use cardwright_dsl::{Span, as_written};
use cardwright_english::{Referent, Writer};

use crate::resolutions;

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

/// The text of each face's script, a paragraph to a line, whatever its `Text:` lines say. The card must have been
/// parsed, since its references are told apart by their spans.
pub fn generated_text(card: &Card, library: &Library) -> Vec<String> {
    let resolutions = resolutions::of_card(card, library);
    card.faces.iter().map(|face| written(&resolutions, library, |writer| writer.face(face))).collect()
}

fn written(resolutions: &[Resolution], library: &Library, write: impl FnOnce(Writer) -> String) -> String {
    let resolve = |span: Span| {
        let &Resolution { antecedent, kinds, is_plural, .. } =
            resolutions.iter().find(|known| known.reference.range() == span.range())?;
        Some(Referent { antecedent, is_plural, are_players: kinds == Kinds::PLAYER })
    };
    let find = |name: &str| library.keyword(name).or_else(|| library.action(name));
    as_written(&write(Writer::new(&find, &resolve))).into_owned()
}

impl Wording for OracleWording {
    fn text(&self, words: Words<'_>, face: &Face, resolutions: &[Resolution], library: &Library) -> String {
        // A definition's modes and branches come with none.
        let resolutions = match (words, resolutions) {
            (Words::Mode(fields, _), []) => resolutions::of_fields(fields.to_vec(), library).into(),
            (Words::Statement(step), []) => resolutions::of_steps(std::slice::from_ref(step), library).into(),
            _ => Cow::Borrowed(resolutions),
        };
        written(&resolutions, library, |writer| match words {
            Words::Block(ability) => writer.ability(face, ability),
            Words::Mode(fields, _) => writer.mode(face, fields),
            Words::Statement(statement) => writer.statement(face, statement),
            Words::Keywords(keywords) => writer.keywords(face, keywords),
        })
    }
}
