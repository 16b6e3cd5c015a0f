//! Rules text among the steps of a block. Its frame is the text of the lines before it, which settles its references.

use std::ops::Range;

use cardwright_dsl::ast::{Field, FieldKind, Item, Member};
use cardwright_dsl::outline::{Role, SourceLine};
use cardwright_dsl::{chapter_of, parse, print};

use super::fields::{FILLER, framed, is_filler, is_step};
use super::{Bearer, Block, is_field, refers_back};
use crate::generated_text;
use crate::rewording::card::{Card, Edit, content, level};

/// Some lines of rules text, and where they are taken to stand.
struct Passage<'a> {
    run: Range<usize>,
    words: &'a str,
    bearer: Bearer<'a>,
    /// The first of the lines before them that they go on from.
    first: usize,
    /// The block's heading, and the label of its steps.
    heading: &'a str,
    label: &'a str,
}

/// The lines that a passage goes on from.
struct Frame {
    /// Their rules text, which ends in the [`FILLER`].
    text: String,
    fields: Vec<Field>,
    /// Those that the text leaves out, since English brings in a target where it is first used.
    unused_targets: Vec<Field>,
}

fn is_target(field: &Field) -> bool {
    matches!(field.kind, FieldKind::Target { .. })
}

fn is_same_target(first: &Field, second: &Field) -> bool {
    matches!((&first.kind, &second.kind), (FieldKind::Target { what, .. }, FieldKind::Target { what: other, .. }) if what == other)
}

/// Takes some fields out of others, and says whether all were there. They are compared as they are printed.
fn take(all: &mut Vec<Field>, some: &[Field]) -> bool {
    let mut take_one = |field: &Field| {
        let printed = print::field(field);
        all.iter().position(|own| print::field(own) == printed).map(|index| all.remove(index)).is_some()
    };
    some.iter().filter(|field| !take_one(field)).count() == 0
}

impl Card<'_> {
    /// Takes some lines for the next steps of their block: first as going on from its earlier lines, and then alone.
    pub(super) fn as_steps(&self, run: Range<usize>, block: &Block) -> Vec<Edit> {
        let (line, bearer, words) = (&self.lines[run.start], self.bearer(run.start), self.sentences(run.clone()));
        let plain = if bearer.is_spell() { "Spell" } else { "Activated Ability\nCost: 0" };
        let heading = block.heading.map_or(plain, |heading| self.lines[heading].whole.text);
        let label = if heading.starts_with("Replacement") { "Instead" } else { "Resolve" };
        let is_sure = self.can_only_be_steps(run.clone(), block, &words);
        let passage = Passage { run: run.clone(), words: &words, bearer, first: block.lines.start, heading, label };
        if line.role != Role::Step {
            let edits = self.in_frame(&passage, is_sure && (block.heading.is_some() || !refers_back(&words)));
            if let Some(edits) = edits.filter(|edits| !edits.is_empty()) {
                return edits;
            }
        }
        let alone = Passage { first: run.start, heading: plain, label: "Resolve", ..passage };
        let has_target = self.lines[block.lines.start..run.start].iter().any(|line| line.field == "Target");
        let relabelled = |new: &str| match new.strip_prefix("Resolve: ") {
            Some(step) if line.role == Role::Step => format!("{step}\n"),
            Some(step) => format!("{label}: {step}\n"),
            None => format!("{new}\n"),
        };
        let placed = |edit: Edit| Edit {
            is_sure: edit.is_sure && !(has_target && edit.text.starts_with("Target:")),
            text: edit.text.lines().map(relabelled).collect(),
            ..edit
        };
        self.in_frame(&alone, is_sure && !refers_back(&words)).into_iter().flatten().map(placed).collect()
    }

    /// Whether some lines must be steps of their block, and reach no further than the reader takes them to.
    fn can_only_be_steps(&self, run: Range<usize>, block: &Block, words: &str) -> bool {
        let (line, earlier) = (&self.lines[run.start], &self.lines[block.lines.start..run.start]);
        let later = &self.lines[run.end.min(block.lines.end)..block.lines.end];
        let has_later_step = later.iter().any(is_step);
        let has_no_label = !is_field(line) && line.role != Role::Step;
        let doubts = [
            // It may be a caption of the steps below, or the rest of the line above.
            has_no_label && (has_later_step || !words.starts_with(char::is_uppercase)),
            has_no_label && earlier.last().is_some_and(|above| matches!(above.field, "Text" | "Todo")),
            // It may be an ability that has lost its heading.
            line.field == "Effect" && (has_later_step || earlier.iter().any(is_step)),
            // The later steps may be the trigger's.
            has_later_step && words.to_lowercase().contains("when you do"),
            // Only on a printed card does `may` surely cover what follows `then`.
            !line.whole.text.ends_with('.')
                && words.split_once(" may ").is_some_and(|(_, rest)| rest.contains(" then ")),
            // In `if this was kicked, exile it instead`, the nearest thing is not the one that is meant.
            words.contains(" it instead") && !words.contains(" would "),
        ];
        !doubts.contains(&true)
    }

    fn frame(&self, passage: &Passage<'_>) -> Option<Frame> {
        let Passage { ref run, bearer, first, heading, label, .. } = *passage;
        let (library, earlier) = (self.texts.library(), &self.lines[first..run.start]);
        let dedented = |line: &SourceLine<'_>| match line.depth.checked_sub(level(&self.lines[run.start])) {
            Some(depth) => format!("{}{}\n", "  ".repeat(depth), line.whole.text),
            None => format!("{}\n", &self.text[content(line)]),
        };
        let lines: String = earlier.iter().map(dedented).collect();
        let name = if bearer.name.is_empty() { "CARDNAME" } else { bearer.name };
        let types = if bearer.types.is_empty() { "Artifact" } else { bearer.types };
        let mut parsed =
            parse(&format!("{name}\n0\n{types}\n{heading}\n{lines}{label}: {FILLER}\n"), library.lexicon());
        let [Item::Card(card)] = &mut parsed.file.items[..] else { return None };
        let face = card.faces.first_mut().filter(|_| parsed.diagnostics.is_empty())?;
        let Some(Member::Ability(ability)) = face.members.last_mut() else { return None };
        let has_steps = earlier.iter().any(is_step);
        let unused_targets = ability.fields.extract_if(.., |field| is_target(field) && !has_steps).collect();
        let fields = ability.fields.iter().filter(|field| !is_filler(field)).cloned().collect();
        Some(Frame { text: generated_text(card, library).swap_remove(0), fields, unused_targets })
    }

    /// Reads a passage in place of its frame's filler. The edits are one that leaves the earlier lines alone, and one
    /// that has them as the reader does, which may have given them names.
    fn in_frame(&self, passage: &Passage<'_>, is_sure: bool) -> Option<Vec<Edit>> {
        let Passage { ref run, words, bearer, first, heading, label } = *passage;
        let Frame { text, fields: mut earlier, mut unused_targets } = self.frame(passage)?;
        let at = text.to_ascii_lowercase().rfind(FILLER)?;
        let words = words.trim_end_matches('.');
        let words = words.strip_suffix(" instead").filter(|_| label == "Instead").unwrap_or(words);
        let known = self.fields(bearer, &text)?;
        let mut whole = self.fields(bearer, &framed(&text[..at], words, &text[at + FILLER.len()..]))?;
        let mut new = whole.clone();
        let keeps_earlier = take(&mut new, &known);

        // A target that the passage is the first to use may have its line already.
        let is_unused = |field: &&Field| is_target(field) && !known.iter().any(|known| is_same_target(field, known));
        unused_targets.extend(earlier.iter().filter(is_unused).cloned());
        let had_target = !unused_targets.is_empty() || earlier.iter().any(is_target);
        new.retain(|new| {
            let declared = unused_targets.iter().position(|target| is_same_target(target, new));
            declared.map(|index| unused_targets.remove(index)).is_none()
        });
        // In a script, `target creature` would be the target that the block has, and not one more.
        let targets = |fields: &[Field]| fields.iter().filter(|field| is_target(field)).count();
        let is_sure = is_sure && !(had_target && targets(&whole) > targets(&known) && targets(&new) > 0);

        let printed = |fields: &[Field]| fields.iter().map(print::field).collect::<String>();
        let mut edits = Vec::from_iter(self.edit(run.clone(), printed(&new), is_sure).filter(|_| keeps_earlier));
        let is_read_back = unused_targets.is_empty() && take(&mut earlier, &known) && earlier.is_empty();
        if first < run.start && is_read_back && !heading.contains('\n') {
            // A chapter's heading stands for its triggers.
            whole.retain(|field| chapter_of(field).is_none() || heading == "Triggered Ability");
            edits.extend(self.edit(first..run.end, printed(&whole), is_sure));
        }
        Some(edits)
    }
}
