//! The rules text of compiled cards.

use std::borrow::Cow;

use cardwright_dsl::ast::{Ability, DefinitionKind, Face, Field, FieldKind, Keyword, Statement};
use cardwright_dsl::{Span, print};
use cardwright_ir::{Name, SubtypeKind};
use cardwright_lower::{Context, Passage, PassageKind};
use cardwright_typed::{Definition, DefinitionId, Resolution};

use crate::{Library, bind};

/// Writes rules text for what has no `Text:` line.
pub trait Wording: Sync {
    /// `face` is the card's face, or the defined token, that the words are part of.
    fn text(&self, words: Words<'_>, face: &Face, resolutions: &[Resolution], library: &Library) -> String;
}

/// A part of a script that can have rules text of its own.
#[derive(Clone, Copy)]
pub enum Words<'a> {
    Block(&'a Ability),
    /// One mode of a modal ability, and its bullet.
    Mode(&'a [Field], Span),
    /// One step: a branch of a choice, or an effect that lasts.
    Statement(&'a Statement),
    Keywords(&'a [Keyword]),
}

impl Words<'_> {
    /// These words, or those of them that a passage is.
    fn narrowed(self, Passage { kind, span, .. }: Passage) -> Option<Self> {
        let is_at = |own: Span| own.range() == span.range();
        match (self, kind) {
            (Self::Block(Ability { span, .. }), PassageKind::Block)
            | (Self::Statement(Statement { span, .. }), PassageKind::Statement) => is_at(*span).then_some(self),
            (Self::Mode(_, bullet), PassageKind::Mode) => is_at(bullet).then_some(self),
            (Self::Keywords([first, ..]), PassageKind::KeywordLine) => is_at(first.name.span).then_some(self),
            (Self::Keywords(line), PassageKind::Keyword) => {
                line.chunks(1).find(|it| is_at(it[0].name.span)).map(Self::Keywords)
            }
            _ => None,
        }
    }

    fn given_text(self) -> Option<String> {
        match self {
            Self::Block(block) => given_text(&block.fields),
            Self::Mode(fields, _) => given_text(fields),
            Self::Statement(_) | Self::Keywords(_) => None,
        }
    }
}

fn given_text(fields: &[Field]) -> Option<String> {
    let texts = fields.iter().filter_map(|field| match &field.kind {
        FieldKind::Text(text) => Some(text.as_str()),
        _ => None,
    });
    Some(texts.collect::<Vec<_>>().join("\n")).filter(|text| !text.is_empty())
}

fn printed(fields: &[Field]) -> String {
    fields.iter().map(print::field).collect::<String>().trim().replace('\n', "; ")
}

/// The card or definition being lowered, as it was written.
pub(crate) struct Script<'a> {
    pub source: &'a str,
    pub faces: &'a [Face],
    pub passages: Vec<Words<'a>>,
    pub library: &'a Library,
    pub wording: Option<&'a dyn Wording>,
}

impl Context for Script<'_> {
    fn definition(&self, id: DefinitionId) -> &Definition {
        self.library.bound(id)
    }

    fn creature_types(&self) -> Vec<Name> {
        let all = self.library.subtypes().into_iter();
        all.filter(|(_, kind)| *kind == SubtypeKind::Creature).map(|(name, _)| name).collect()
    }

    fn text(&self, passage: Passage, resolutions: &[Resolution]) -> String {
        let own_face = self.faces.get(passage.face);
        let write = |passages: &[Words<'_>], face: Option<&Face>, resolutions: &[Resolution], is_own: bool| {
            let words = passages.iter().find_map(|words| words.narrowed(passage))?;
            words.given_text().or_else(|| match self.wording.zip(face) {
                Some((wording, face)) => Some(wording.text(words, face, resolutions, self.library)),
                None => Some(self.script_text(words, is_own)),
            })
        };
        // Few definitions are tokens, or have modes or branches, so the library does not keep their passages.
        let defined = passage.definition.and_then(|id| {
            let (tree, library) = self.library.as_defined(id);
            let face = if let DefinitionKind::Token(token) = &tree.kind { Some(token) } else { own_face };
            write(&bind::definition(tree, "", &library)?.passages, face, &[], false)
        });
        defined.or_else(|| write(&self.passages, own_face, resolutions, true)).unwrap_or_default()
    }
}

impl Script<'_> {
    /// Some words as a script has them, on one line. Only the card's own are in the source.
    fn script_text(&self, words: Words<'_>, is_own: bool) -> String {
        match words {
            Words::Block(block) if is_own => {
                self.lines(Some(self.quote(block.span)).filter(|it| it.contains(':')), &block.fields)
            }
            Words::Mode(fields, _) if is_own => self.lines(None, fields),
            Words::Block(Ability { fields, .. }) => printed(fields),
            Words::Mode(fields, _) => printed(fields),
            Words::Statement(statement) if is_own => self.quote(statement.span).to_owned(),
            Words::Statement(statement) => print::statement(statement).replace('\n', "; "),
            Words::Keywords(line) => {
                print::capitalized(&line.iter().map(print::keyword).collect::<Vec<_>>().join(", "))
            }
        }
    }

    fn quote(&self, span: Span) -> &str {
        self.source.get(span.range()).unwrap_or_default()
    }

    fn lines(&self, heading: Option<&str>, fields: &[Field]) -> String {
        let lines = fields.iter().map(|field| match &field.kind {
            FieldKind::Mode(fields) => format!("• {}", self.lines(None, fields)).into(),
            _ if self.quote(field.span).ends_with(':') => {
                print::field(field).lines().map(str::trim).collect::<Vec<_>>().join("; ").replace(":;", ":").into()
            }
            _ => Cow::Borrowed(self.quote(field.span)),
        });
        heading.map(Into::into).into_iter().chain(lines).collect::<Vec<_>>().join("; ")
    }
}
