//! Says what is wrong with a line that is not where, or not what, the layout of a card calls for.

use cardwright_grammar::token::Goal;

use super::{Reader, Row};
use crate::{Code, Diagnostic, Span};

impl<'a> Reader<'_, 'a> {
    /// Reads a line of a block that lacks its colon, or its whole label, as the field that it means. `usual` is the
    /// label of a step here.
    pub(super) fn unlabelled_field(
        &mut self,
        row: Row<'a>,
        labels: &[&'static str],
        usual: &'static str,
    ) -> Option<(&'static str, Row<'a>)> {
        let (first, rest) = row.text.split_once(' ').unwrap_or((row.text, &row.text[row.text.len()..]));
        let reads_as = |goal| self.scope.parse(goal, row.text, 0, &mut Vec::new()).is_some();
        if let Some(&label) = labels.iter().find(|label| **label == first && !reads_as(Goal::Keywords)) {
            let span = row.part(first).span();
            let diagnostic = Diagnostic::new(Code::Syntax, span, format!("`{label}` needs a colon after it"), "");
            self.diagnostics.push(diagnostic.correcting(Some(format!("{label}:"))));
            return Some((label, row.part(rest.trim_start())));
        }

        if !row.text.starts_with(char::is_lowercase) || reads_as(Goal::Keywords) || !reads_as(Goal::Statement) {
            return None;
        }
        let above = self.index.checked_sub(1).map(|index| self.rows[index]).filter(|above| above.text.ends_with(':'));
        let start = Span::new(row.offset, row.offset);
        let is_step = self.can_only_be_step(row, usual);
        match self.diagnostics.last_mut().filter(|last| above.is_some() && last.code == Code::Indentation) {
            Some(unindented) => *unindented = unindented.clone().with_fix(start, "  "),
            None => {
                let diagnostic = Diagnostic::new(
                    Code::MissingField,
                    row.span(),
                    "this line has no label",
                    format!("put `{usual}:` before it"),
                );
                self.diagnostics.push(diagnostic.with_fix(start, format!("{usual}: ")).sure_if(is_step));
            }
        }
        Some((usual, row))
    }

    /// Whether a line with no label must be a step. It could be a cost, the rest of a `Text:`, or one more of the
    /// indented lines above it.
    fn can_only_be_step(&self, row: Row<'_>, usual: &str) -> bool {
        let label = |row: &Row<'a>| row.labelled().map_or("", |(label, _)| label.text);
        let above = self.index.checked_sub(1).map(|index| &self.rows[index]).filter(|above| above.indent == row.indent);
        let rest = self.rows[self.index + 1..].iter().map(label);
        let has_later_step =
            rest.take_while(|label| !label.is_empty()).any(|label| label == usual || label == "Choose");
        above.map(label).is_some_and(|above| above == usual || !matches!(above, "Text" | "Todo") && !has_later_step)
    }

    /// Makes the latest fix a guess, if it puts `this` or `target` where that may mean something else.
    pub(super) fn doubt_reference(&mut self, value: Row<'_>) {
        let Some(fix) = self.diagnostics.last_mut().and_then(|last| last.fix.as_mut()) else { return };
        let start = fix.span.range().start.saturating_sub(value.offset);
        let old = value.text.get(start..start + fix.span.range().len()).unwrap_or_default();
        let above = || self.rows[..self.index.min(self.rows.len())].iter().rev();
        fix.is_sure &= match (fix.replacement.as_str(), old) {
            // In an ability that is given to something, `this` is that thing.
            ("this", _) if self.depth > 0 && !old.starts_with("this") && !crate::is_slip(old, "this") => {
                let gives =
                    |row: &&Row<'_>| ["has", "have", "gain", "with:"].iter().any(|word| row.text.contains(word));
                !above().filter(gives).any(|row| row.indent < value.indent && row.text.ends_with(':'))
            }
            ("target", "any target") => {
                above().find(|row| row.text.starts_with("Target")).is_some_and(|row| row.text.ends_with("any target"))
            }
            _ => true,
        };
    }

    /// Puts a keyword line or a cost that is straight under a block's heading above it, and says whether there was one.
    pub(super) fn hoist_intruder(&mut self, heading: Row<'a>) -> bool {
        let Some(&[intruder, next]) = self.rows.get(self.index + 1..self.index + 3) else { return false };
        let is_member = match intruder.labelled() {
            Some((label, _)) => label.text.ends_with(" Cost"),
            None => self.scope.tokens(Goal::Keywords, intruder.text, 0).is_ok(),
        };
        let is_step =
            || next.labelled().is_some_and(|(label, _)| matches!(label.text, "Target" | "Resolve" | "Choose"));
        if !is_member || intruder.indent != heading.indent || intruder.offset < heading.offset || !is_step() {
            return false;
        }
        let message = "this line is no part of the block, and cuts it in two";
        let diagnostic =
            Diagnostic::new(Code::Misplaced, intruder.span(), message, format!("move it above `{}`", heading.text));
        let swapped = format!("{}\n{}{}", intruder.text, " ".repeat(heading.indent), heading.text);
        // A comment between the two would be lost.
        let is_adjacent = intruder.offset <= heading.span().range().end + heading.indent + 2;
        self.diagnostics.push(if is_adjacent {
            diagnostic.with_fix(heading.span().to(intruder.span()), swapped)
        } else {
            diagnostic
        });
        self.rows.swap(self.index, self.index + 1);
        true
    }

    /// How far the lines of a block are indented. They are read, and reported once, if that is more than its heading.
    pub(super) fn indent_of_fields(&mut self, heading: Row<'_>) -> usize {
        let Some(first) = self.peek().filter(|first| first.indent > heading.indent) else { return heading.indent };
        let help = format!("begin each directly under `{}`", heading.text);
        self.error(Code::Indentation, first.span(), "the lines of a block are not indented", help);
        first.indent
    }

    /// Rewords the latest diagnostic, if its line was taken for keywords only because it has no label.
    pub(super) fn reword_keyword_line(&mut self, row: Row<'_>) {
        let Some(last) = self.diagnostics.last_mut().filter(|last| last.code == Code::UnknownKeyword) else { return };
        if row.text.bytes().all(|byte| byte.is_ascii_digit() || b"/*+- ".contains(&byte)) {
            let near = Some(row.text.replace(' ', "")).filter(|size| size.contains('/'));
            *last = Diagnostic::new(Code::BadSize, row.span(), "this is not a size", "write it like `2/2`")
                .correcting(near);
        } else if row.text.ends_with('.') && row.text.split(' ').count() > 2 {
            *last = Diagnostic::unscripted(row.span());
        } else if row.after_blank && last.fix.is_none() {
            last.help = "if this is a new card's name, its cost and its types must follow, a line each".into();
        }
    }

    /// Rewords the latest diagnostic, if it is at the card's own name in `value`.
    pub(super) fn reword_own_name(&mut self, value: Row<'_>) {
        let name = self.rows[0].text.trim_start_matches(['/', ' ']);
        let Some(last) = self.diagnostics.last_mut() else { return };
        let names = [name, name.split(',').next().unwrap_or(name), "CARDNAME", "Cardname", "cardname"];
        let names = names.into_iter().filter(|name| name.len() > 1);
        let is_whole =
            |&(start, name): &(usize, &str)| !value.text[start + name.len()..].starts_with(char::is_alphanumeric);
        let mut spans = names
            .flat_map(|name| value.text.match_indices(name))
            .filter(is_whole)
            .map(|(_, name)| value.part(name).span());
        if let Some(span) = spans.find(|span| span.range().contains(&last.span.range().start)) {
            *last = Diagnostic::new(Code::UnknownWord, span, "a card calls itself `this`", "").correcting(Some("this"));
        }
    }

    /// Rewords the latest diagnostic, if all that a statement lacks is the colon before its indented lines.
    pub(super) fn reword_missing_colon(&mut self, value: Row<'_>) {
        let has_lines = self.peek().is_some_and(|next| next.indent > value.indent);
        if let Some(last) = self.diagnostics.last_mut().filter(|_| has_lines && value.text.is_empty()) {
            return last.help = "put the first step here, and give each of the others this label too".into();
        }
        let reads =
            has_lines && self.scope.parse(Goal::Statement, &format!("{}:", value.text), 0, &mut Vec::new()).is_some();
        if let Some(last) = self.diagnostics.last_mut().filter(|_| reads) {
            let end = Span { start: value.span().end, ..value.span() };
            let (message, help) = ("a line with others indented under it ends in a colon", "add `:`");
            *last = Diagnostic::new(Code::Indentation, value.span(), message, help).with_fix(end, ":");
        }
    }
}
