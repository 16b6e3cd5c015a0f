//! Semantic tokens: colors that know a set's own words.

use std::ops::Range;

use cardwright_dsl::Part;
use cardwright_dsl::outline::Text;
use tower_lsp::lsp_types::{
    SemanticToken, SemanticTokenModifier, SemanticTokenType as Type, SemanticTokens, SemanticTokensLegend,
};

use crate::navigation::marks_in;
use crate::words::{Kind, Mark, parts};
use crate::workspace::{Document, Language, View};

const TYPES: [Type; 11] = [
    Type::CLASS,
    Type::COMMENT,
    Type::ENUM_MEMBER,
    Type::FUNCTION,
    Type::KEYWORD,
    Type::NUMBER,
    Type::OPERATOR,
    Type::PROPERTY,
    Type::STRING,
    Type::TYPE,
    Type::VARIABLE,
];

pub(crate) fn legend() -> SemanticTokensLegend {
    SemanticTokensLegend { token_types: TYPES.to_vec(), token_modifiers: vec![SemanticTokenModifier::DECLARATION] }
}

fn type_of(kind: Kind) -> Type {
    match kind {
        Kind::Card => Type::CLASS,
        Kind::Comment => Type::COMMENT,
        Kind::Label => Type::KEYWORD,
        Kind::Local | Kind::Word(Part::Pronoun) => Type::VARIABLE,
        Kind::Number | Kind::Mana => Type::NUMBER,
        Kind::Prose => Type::STRING,
        Kind::Word(Part::Verb) => Type::FUNCTION,
        Kind::Word(Part::Keyword) => Type::ENUM_MEMBER,
        Kind::Word(Part::Noun | Part::Subtype) => Type::TYPE,
        Kind::Word(Part::Adjective | Part::Counter) => Type::PROPERTY,
        Kind::Word(Part::Link | Part::Preposition | Part::Adverb | Part::Grammar) => Type::OPERATOR,
    }
}

pub(crate) fn tokens(view: View<'_>, within: Range<usize>) -> SemanticTokens {
    let document = view.document;
    let overlaps = |range: Range<usize>| range.start < within.end && within.start < range.end;
    let mut marks = marks_in(document, view.library().lexicon(), overlaps);
    marks.extend(outer_comments(document));
    marks.retain(|mark| overlaps(mark.range.clone()));
    marks.sort_by_key(|mark| mark.range.start);
    let mut last = tower_lsp::lsp_types::Position::default();
    let encode = |mark: Mark| {
        let range = document.range(mark.range);
        let from = std::mem::replace(&mut last, range.start);
        SemanticToken {
            delta_line: last.line - from.line,
            delta_start: last.character - if last.line == from.line { from.character } else { 0 },
            length: range.end.character.saturating_sub(range.start.character),
            token_type: TYPES.iter().position(|known| *known == type_of(mark.kind)).unwrap_or_default() as u32,
            token_modifiers_bitset: mark.declares.into(),
        }
    };
    SemanticTokens { result_id: None, data: marks.into_iter().map(encode).collect() }
}

/// The comments between cards.
fn outer_comments(document: &Document) -> impl Iterator<Item = Mark> {
    let lines = parts(Text { text: &document.text, offset: 0 }, '\n').filter(|_| document.language == Language::Cards);
    let comments = lines.filter(|line| line.text.starts_with('#') && document.section_at(line.offset).is_none());
    comments.map(|line| Mark::of(line, Kind::Comment))
}
