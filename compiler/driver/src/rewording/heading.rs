//! Mends what a face's first lines lack, where the rest of the card leaves one choice.

use cardwright_dsl::outline::Role;
use cardwright_dsl::{Code, Diagnostic};

use super::card::{Better, Card, Edit};

impl Card<'_> {
    pub(super) fn with_heading_mended(&self, error: &Diagnostic) -> Option<Better> {
        match error.code {
            Code::UnknownSubtype => self.with_planeswalker_type(error),
            Code::BadSize => self.with_size_moved_up(error),
            _ => None,
        }
    }

    /// A planeswalker's subtype is its name (205.3j), so one that the name bears out is no slip.
    fn with_planeswalker_type(&self, error: &Diagnostic) -> Option<Better> {
        let (index, subtype) = (self.line_of(error)?, self.text.get(error.span.range())?);
        let declaration = format!("Define Planeswalker Types: {subtype}");
        let name = self.face_at(index).first()?.value.text;
        let is_its_name = name.split([' ', ',']).any(|word| word == subtype);
        if self.lines[index].role != Role::Types || !is_its_name || error.declaration.as_ref() != Some(&declaration) {
            return None;
        }
        let help = format!("declare it with `{declaration}`");
        let start = self.lines[0].whole.offset;
        let edit = Edit { range: start..start, text: declaration + "\n\n", is_sure: true };
        self.verified(Diagnostic::new(error.code, error.span, &error.message, help), edit)
    }

    /// A printed card has its size last.
    fn with_size_moved_up(&self, error: &Diagnostic) -> Option<Better> {
        let index = self.line_of(error)?;
        let (size, face) = (&self.lines[index], self.face_at(index));
        if size.role != Role::Keywords || size.depth > 0 || face.iter().any(|line| line.role == Role::Size) {
            return None;
        }
        let start = face.iter().find(|line| line.role == Role::Types)?.whole.range().end;
        let text = format!("\n{}{}", size.whole.text, self.text.get(start..size.whole.offset)?.trim_end());
        self.verified(error.clone(), Edit { range: start..size.whole.range().end, text, is_sure: true })
    }

    /// Gives two faces that cannot be a split card the layout that they can have, if there is only one.
    pub(super) fn with_layout(&self, warning: &Diagnostic) -> Option<Better> {
        let is_of_face = matches!(self.lines[self.line_of(warning)?].role, Role::Name | Role::Types);
        if !is_of_face || self.lines.iter().any(|line| line.field == "Layout") {
            return None;
        }
        let end = self.face_at(0).iter().rfind(|line| matches!(line.role, Role::Types | Role::Size))?.whole.range().end;
        let lines = ["modal", "transforming", "flip"].map(|layout| format!("\nLayout: {layout}"));
        let works = |line: &&String| {
            let trial = self.trial(end..end, line);
            trial.count(Code::CannotWork) == 0 && trial.error().is_none()
        };
        let [only] = lines.iter().filter(works).collect::<Vec<_>>()[..] else { return None };
        self.verified(warning.clone(), Edit { range: end..end, text: only.clone(), is_sure: true })
    }
}
