//! Rules text on some lines of a block. It is read within a frame: the paragraph that it would be a part of.

use std::ops::Range;

use cardwright_dsl::ast::{Field, FieldKind, Member};
use cardwright_dsl::outline::SourceLine;
use cardwright_dsl::print;

use super::{Bearer, Block, is_field, refers_back};
use crate::rewording::card::{Card, Edit, content};
use crate::text::without_chapter_count;

/// The step of a frame. It names nothing, so it changes no reference.
pub(super) const FILLER: &str = "end the turn";

/// For a label, a paragraph with its value at `@`.
const FRAMES: &[(&str, &str)] = &[
    ("Cost", "@: End the turn."),
    ("Cost", "@."),
    ("Event", "If @, end the turn instead."),
    ("Event", "@, end the turn instead."),
    ("Event", "@."),
    ("If", "When this permanent enters, if @, end the turn."),
    ("Only", "{0}: End the turn. Activate only @."),
    ("Only", "{0}: End the turn. @."),
    ("Target", "{0}: Exile @."),
    ("Target", "{0}: Exile target @."),
    ("Target", "{0}: ~ deals 1 damage to @."),
    ("Target", "{0}: ~ deals 1 damage to target @."),
    ("Trigger", "@, end the turn."),
    ("Trigger", "Whenever @, end the turn."),
    ("Trigger", "At the @, end the turn."),
    ("Trigger", "@."),
];

pub(super) fn is_filler(field: &Field) -> bool {
    matches!(&field.kind, FieldKind::Resolve(step) | FieldKind::Instead(step) if print::statement(step) == FILLER)
}

pub(super) fn is_step(line: &SourceLine<'_>) -> bool {
    matches!(line.field, "Resolve" | "Instead" | "Choose")
}

/// Some words in a frame, in place of a part of it. They bring their own full stop only within quotation marks.
pub(super) fn framed(before: &str, words: &str, after: &str) -> String {
    let words = words.trim_end_matches('.');
    let has_stop = words.ends_with(".\"") || words.ends_with(".”") || words.ends_with(".)");
    [before, words, if has_stop { after.strip_prefix('.').unwrap_or(after) } else { after }].concat()
}

impl Card<'_> {
    /// The lines of the one block that some text is, but for a frame's step.
    pub(super) fn fields(&self, bearer: Bearer<'_>, text: &str) -> Option<Vec<Field>> {
        let [Member::Ability(ability)] = &without_chapter_count(self.members(bearer, text)?)[..] else { return None };
        let own = ability.fields.iter().filter(|field| !is_filler(field));
        Some(own.cloned().collect()).filter(|_| ability.kind.costs().is_empty())
    }

    pub(super) fn edit(&self, lines: Range<usize>, text: String, is_sure: bool) -> Option<Edit> {
        let range = content(&self.lines[lines.start]).start..self.lines[lines.end - 1].whole.range().end;
        let has_comment = self.text[range.clone()].lines().any(|line| line.trim_start().starts_with('#'));
        (!has_comment && !text.is_empty()).then_some(Edit { range, text, is_sure })
    }

    /// Takes a line for the cost, trigger, target or limit that its label says it is.
    pub(super) fn as_part(&self, index: usize, block: &Block) -> Vec<Edit> {
        let (line, bearer) = (&self.lines[index], self.bearer(index));
        let label = if line.field.ends_with(" Cost") { "Cost" } else { line.field };
        let bearer = if bearer.is_spell() { Bearer { types: "", ..bearer } } else { bearer };
        let has_steps = self.lines[block.lines.clone()].iter().any(is_step);
        let in_frame = |&(_, frame): &(&str, &str)| {
            let (before, after) = frame.split_once('@')?;
            let fields = self.fields(bearer, &framed(before, line.value.text, after))?;
            let mut lines: Vec<String> = fields.iter().map(print::field).collect();
            if !before.is_empty() && !matches!(label, "Trigger" | "Event") {
                // The frame's own lines are no part of it.
                let is_frames = |new: &String| match label {
                    "Target" => !new.starts_with("Target:"),
                    _ => ["Cost: 0\n", "Trigger: this enters\n"].contains(&new.as_str()),
                };
                lines.retain(|new| !is_frames(new));
            }
            let has_own_steps = lines.iter().any(|new| new.starts_with("Resolve:") || new.starts_with("Instead:"));
            let fits = lines.iter().any(|new| new.starts_with(label)) && (label == line.field || lines.len() == 1);
            let leans = matches!(label, "If" | "Target" | "Only") && refers_back(line.value.text);
            let text = lines.concat().replacen(label, line.field, 1);
            self.edit(index..index + 1, text, !(leans || has_own_steps && has_steps)).filter(|_| fits)
        };
        FRAMES.iter().filter(|(own, _)| *own == label).filter_map(in_frame).collect()
    }

    /// Takes a line for some effects of a static ability.
    pub(super) fn as_effects(&self, index: usize, block: &Block) -> Option<Edit> {
        let fields = self.fields(self.bearer(index), &framed("", &self.sentences(index..index + 1), "."))?;
        let is_alone = self.lines[block.lines.clone()].iter().filter(|line| line.field == "Effect").count() == 1;
        // A condition would hold for the block's other effects too.
        let fits = |field: &Field| match field.kind {
            FieldKind::Effect(_) => true,
            FieldKind::If(_) | FieldKind::Zone(_) => is_alone,
            _ => false,
        };
        self.edit(index..index + 1, fields.iter().map(print::field).collect(), true).filter(|_| fields.iter().all(fits))
    }

    /// The words of some lines as sentences.
    pub(super) fn sentences(&self, run: Range<usize>) -> String {
        let sentence = |line: &SourceLine<'_>| {
            let text = if is_field(line) { line.value.text } else { &self.text[content(line)] };
            framed("", text, ".")
        };
        self.lines[run].iter().map(sentence).collect::<Vec<_>>().join(" ")
    }
}
