//! Rules text on some lines of a block. It is read within a frame: the paragraph that it would be a part of.

use std::ops::Range;

use cardwright_dsl::ast::{Field, FieldKind, Item, Member};
use cardwright_dsl::outline::{Role, SourceLine};
use cardwright_dsl::{chapter_of, parse, print};

use super::{Bearer, Block, is_field, refers_back};
use crate::generated_text;
use crate::rewording::card::{Card, Edit, content, level};
use crate::text::without_chapter_count;

/// The step of a frame. It names nothing, so it changes no reference.
const FILLER: &str = "end the turn";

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

fn is_filler(field: &Field) -> bool {
    matches!(&field.kind, FieldKind::Resolve(step) | FieldKind::Instead(step) if print::statement(step) == FILLER)
}

fn is_target(field: &Field) -> bool {
    matches!(field.kind, FieldKind::Target { .. })
}

fn is_step(line: &SourceLine<'_>) -> bool {
    matches!(line.field, "Resolve" | "Instead" | "Choose")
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

/// Some words in a frame, in place of a part of it. They bring their own full stop only within quotation marks.
fn framed(before: &str, words: &str, after: &str) -> String {
    let words = words.trim_end_matches('.');
    let has_stop = words.ends_with(".\"") || words.ends_with(".”") || words.ends_with(".)");
    [before, words, if has_stop { after.strip_prefix('.').unwrap_or(after) } else { after }].concat()
}

impl Card<'_> {
    /// The lines of the one block that some text is, but for a frame's step.
    fn fields(&self, bearer: Bearer<'_>, text: &str) -> Option<Vec<Field>> {
        let [Member::Ability(ability)] = &without_chapter_count(self.members(bearer, text)?)[..] else { return None };
        let own = ability.fields.iter().filter(|field| !is_filler(field));
        Some(own.cloned().collect()).filter(|_| ability.kind.costs().is_empty())
    }

    fn edit(&self, lines: Range<usize>, text: String, is_sure: bool) -> Option<Edit> {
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
    fn sentences(&self, run: Range<usize>) -> String {
        let sentence = |line: &SourceLine<'_>| {
            let text = if is_field(line) { line.value.text } else { &self.text[content(line)] };
            framed("", text, ".")
        };
        self.lines[run].iter().map(sentence).collect::<Vec<_>>().join(" ")
    }

    /// Takes some lines for the next steps of their block: first as going on from its earlier lines, and then alone.
    pub(super) fn as_steps(&self, run: Range<usize>, block: &Block) -> Vec<Edit> {
        let (line, bearer) = (&self.lines[run.start], self.bearer(run.start));
        let words = self.sentences(run.clone());
        let (earlier, later) =
            (&self.lines[block.lines.start..run.start], &self.lines[run.end.min(block.lines.end)..block.lines.end]);
        // With no label, the words may be a caption of the steps below, or the rest of a `Text:`.
        let is_surely_step = is_field(line)
            || line.role == Role::Step
            || words.starts_with(char::is_uppercase)
                && !later.iter().any(is_step)
                && earlier.last().is_none_or(|above| !matches!(above.field, "Text" | "Todo"));
        // After other steps, an `Effect:` may be an ability that has lost its heading.
        let is_mislabelled = line.field == "Effect" && earlier.iter().chain(later).any(is_step);
        let may_be_optional = words
            .split_once(" may ")
            .is_some_and(|(_, rest)| !line.whole.text.ends_with('.') && rest.contains(" then "));
        // In `if this was kicked, exile it instead`, the nearest thing is not the one that is meant.
        let may_mean_other = words.contains(" it instead") && !words.contains(" would ");
        let is_surely_step = is_surely_step && !may_mean_other && !is_mislabelled && !may_be_optional;
        let heading = block.heading.map(|heading| self.lines[heading].whole.text);
        let plain = if bearer.is_spell() { "Spell" } else { "Activated Ability\nCost: 0" };
        let label = if heading.is_some_and(|it| it.starts_with("Replacement")) { "Instead" } else { "Resolve" };
        let mut edits = Vec::new();
        if line.role != Role::Step {
            let is_sure = is_surely_step && (heading.is_some() || !refers_back(&words));
            let passage = Passage { run: run.clone(), first: block.lines.start, words: &words, label, is_sure };
            edits.extend(self.in_context(bearer, heading.unwrap_or(plain), passage).into_iter().flatten());
        }
        if edits.is_empty() {
            let alone = Passage { first: run.start, run, words: &words, label: "Resolve", is_sure: is_surely_step };
            let has_target = earlier.iter().any(|line| line.field == "Target");
            for mut edit in self.in_context(bearer, plain, alone).into_iter().flatten() {
                edit.is_sure &= !refers_back(&words) && !(has_target && edit.text.starts_with("Target:"));
                let relabelled = |new: &str| match new.strip_prefix("Resolve: ") {
                    Some(step) if line.role == Role::Step => format!("{step}\n"),
                    Some(step) => format!("{label}: {step}\n"),
                    None => format!("{new}\n"),
                };
                edit.text = edit.text.lines().map(relabelled).collect();
                edits.push(edit);
            }
        }
        edits
    }

    /// Writes the text of a block's earlier lines, and reads the passage as its next sentences. The edits are one that
    /// leaves those lines alone, and one that has them as the reader does, which may have given them names.
    fn in_context(&self, bearer: Bearer<'_>, heading: &str, passage: Passage<'_>) -> Option<Vec<Edit>> {
        let Passage { run, first, words, label, is_sure } = passage;
        let (library, base) = (self.texts.library(), level(&self.lines[run.start]));
        let dedented = |line: &SourceLine<'_>| match line.depth.checked_sub(base) {
            Some(depth) => format!("{}{}\n", "  ".repeat(depth), line.whole.text),
            None => format!("{}\n", &self.text[content(line)]),
        };
        let earlier: String = self.lines[first..run.start].iter().map(dedented).collect();
        let or = |text, default| if str::is_empty(text) { default } else { text };
        let (name, types) = (or(bearer.name, "CARDNAME"), or(bearer.types, "Artifact"));
        let mut parsed =
            parse(&format!("{name}\n0\n{types}\n{heading}\n{earlier}{label}: {FILLER}\n"), library.lexicon());
        let [Item::Card(card)] = &mut parsed.file.items[..] else { return None };
        let face = card.faces.first_mut().filter(|_| parsed.diagnostics.is_empty())?;
        let Some(Member::Ability(ability)) = face.members.last_mut() else { return None };
        let has_steps = self.lines[first..run.start].iter().any(is_step);
        // English brings in a target where it is first used.
        let mut unused: Vec<Field> = ability.fields.extract_if(.., |field| is_target(field) && !has_steps).collect();
        let mut own: Vec<Field> = ability.fields.iter().filter(|field| !is_filler(field)).cloned().collect();
        let frame = generated_text(face, library);
        let at = frame.to_ascii_lowercase().rfind(FILLER)?;
        let (before, after) = (&frame[..at], &frame[at + FILLER.len()..]);
        let words = words.trim_end_matches('.');
        let words = words.strip_suffix(" instead").filter(|_| label == "Instead").unwrap_or(words);
        let (known, mut whole) = (self.fields(bearer, &frame)?, self.fields(bearer, &framed(before, words, after))?);
        let mut new = whole.clone();
        let keeps_earlier = take(&mut new, &known);
        unused.extend(
            own.iter().filter(|it| is_target(it) && !known.iter().any(|known| is_same_target(it, known))).cloned(),
        );
        let had_targets = !unused.is_empty() || own.iter().any(is_target);
        new.retain(|new| {
            unused.iter().position(|it| is_same_target(it, new)).map(|index| unused.remove(index)).is_none()
        });
        // In a script, `target creature` would be the target that the block has.
        let adds_target =
            whole.iter().filter(|it| is_target(it)).count() > known.iter().filter(|it| is_target(it)).count();
        let is_sure = is_sure && !(had_targets && adds_target && new.iter().any(is_target));
        let printed = |fields: &[Field]| fields.iter().map(print::field).collect::<String>();
        let mut edits = Vec::from_iter(self.edit(run.clone(), printed(&new), is_sure).filter(|_| keeps_earlier));
        let has_own_heading = heading.lines().count() == 1;
        if first < run.start && has_own_heading && unused.is_empty() && take(&mut own, &known) && own.is_empty() {
            whole.retain(|field| chapter_of(field).is_none() || heading == "Triggered Ability");
            edits.extend(self.edit(first..run.end, printed(&whole), is_sure));
        }
        Some(edits)
    }
}

/// Some lines of rules text among the steps of a block.
struct Passage<'a> {
    run: Range<usize>,
    /// The first of the lines before them that they go on from.
    first: usize,
    words: &'a str,
    /// That of the block's steps.
    label: &'a str,
    is_sure: bool,
}
