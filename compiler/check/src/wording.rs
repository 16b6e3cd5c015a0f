//! The rules text of compiled cards.

use cardwright_dsl::Span;
use cardwright_dsl::ast::{Ability, Face, Field, FieldKind, Keyword, Statement};
use cardwright_dsl::print;

use crate::Library;
use crate::checker::Checker;

/// Writes rules text for what has no `Text:` line. `face` is the card's face that it is part of.
pub trait Wording: Sync {
    fn ability(&self, ability: &Ability, face: &Face, library: &Library) -> String;
    /// One mode of a modal ability, without its bullet.
    fn mode(&self, fields: &[Field], face: &Face, library: &Library) -> String;
    /// One step: a branch of a choice, or an effect that lasts.
    fn statement(&self, statement: &Statement, face: &Face, library: &Library) -> String;
    /// A keyword line.
    fn keywords(&self, keywords: &[Keyword], face: &Face, library: &Library) -> String;
}

fn given_text(fields: &[Field]) -> Option<String> {
    let texts = fields.iter().filter_map(|field| match &field.kind {
        FieldKind::Text(text) => Some(text.as_str()),
        _ => None,
    });
    Some(texts.collect::<Vec<_>>().join("\n")).filter(|text| !text.is_empty())
}

impl Checker<'_> {
    pub(crate) fn ability_text(&self, ability: &Ability) -> String {
        if self.is_expanding() {
            return self.scope.text.to_string();
        }
        given_text(&ability.fields).unwrap_or_else(|| match self.input.wording {
            Some(wording) => wording.ability(ability, self.face, self.input.library),
            None => {
                let heading = Some(self.quote(ability.span)).filter(|heading| heading.contains(':'));
                self.script_lines(heading, &ability.fields)
            }
        })
    }

    pub(crate) fn mode_text(&self, fields: &[Field]) -> String {
        given_text(fields).unwrap_or_else(|| match self.input.wording {
            Some(wording) => wording.mode(fields, self.face, self.input.library),
            None if self.is_expanding() => {
                fields.iter().map(print::field).collect::<String>().trim().replace('\n', "; ")
            }
            None => self.script_lines(None, fields),
        })
    }

    pub(crate) fn statement_text(&self, statement: &Statement) -> String {
        match self.input.wording {
            Some(wording) => wording.statement(statement, self.face, self.input.library),
            None if self.is_expanding() => print::statement(statement).replace('\n', "; "),
            None => self.quote(statement.span).to_owned(),
        }
    }

    pub(crate) fn keywords_text(&self, keywords: &[Keyword]) -> String {
        match self.input.wording {
            Some(wording) => wording.keywords(keywords, self.face, self.input.library),
            None => print::capitalized(&keywords.iter().map(print::keyword).collect::<Vec<_>>().join(", ")),
        }
    }

    /// The source text at a span of the card being checked.
    pub(crate) fn quote(&self, span: Span) -> &str {
        self.input.source.get(span.range()).unwrap_or_default()
    }

    fn script_lines(&self, heading: Option<&str>, fields: &[Field]) -> String {
        let lines = fields.iter().map(|field| match &field.kind {
            FieldKind::Mode(fields) => format!("• {}", self.script_lines(None, fields)).into(),
            _ if self.quote(field.span).ends_with(':') => {
                print::field(field).lines().map(str::trim).collect::<Vec<_>>().join("; ").replace(":;", ":").into()
            }
            _ => std::borrow::Cow::Borrowed(self.quote(field.span)),
        });
        heading.map(Into::into).into_iter().chain(lines).collect::<Vec<_>>().join("; ")
    }
}
