//! A card's script as lines, which are changed without parsing it, so that it can be broken and keeps its comments.

use cardwright_driver::standard_library;
use cardwright_dsl::Scope;
use cardwright_dsl::outline::{self, Role, SourceLine};

/// One line of a card or a definition.
pub struct Line<'a> {
    /// With its indentation.
    pub text: &'a str,
    /// The position of its face.
    pub face: usize,
    pub outline: SourceLine<'a>,
}

pub fn lines(script: &str) -> Vec<Line<'_>> {
    let script = script.trim_end_matches('\n');
    let outlines = outline::lines(script, Scope { lexicon: standard_library().lexicon(), locals: &[] });
    let mut face = 0;
    let line = |(text, outline)| {
        let line = Line { text, face, outline };
        face += usize::from(line.outline.role == Role::Name && line.outline.whole.text.starts_with("//"));
        Line { face, ..line }
    };
    script.split('\n').zip(outlines).map(line).collect()
}

impl Line<'_> {
    /// Whether it is neither blank nor a comment.
    pub fn is_script(&self) -> bool {
        !self.outline.is_blank() && self.outline.role != Role::Comment
    }

    fn is_heading(&self) -> bool {
        self.is_script() && matches!(self.outline.role, Role::Name | Role::ManaCost | Role::Types | Role::Size)
    }
}

/// A script with more lines for each face, straight after its heading.
pub fn with_members(script: &str, faces: &[String]) -> String {
    if faces.iter().all(String::is_empty) {
        return script.into();
    }
    let mut text = String::new();
    for face in lines(script).chunk_by(|line, next| line.face == next.face) {
        let end = face.iter().rposition(Line::is_heading).map_or(0, |last| last + 1);
        let is_trait = |line: &&Line<'_>| matches!(line.outline.field, "Loyalty" | "Defense" | "Color" | "Layout");
        let (heading, rest) = face.split_at(end + face[end..].iter().take_while(is_trait).count());
        text.extend(heading.iter().flat_map(|line| [line.text, "\n"]));
        text.extend(faces.get(face[0].face).map(String::as_str));
        text.extend(rest.iter().flat_map(|line| [line.text, "\n"]));
    }
    text
}
