//! Putting a card together from its passages, keeping as many as will check.

use cardwright_driver::same_effects;
use cardwright_files::terminal_safe;

use crate::blocker::{Attempt, Blocker};
use crate::gist::Gist;
use crate::header::Header;
use crate::library::{Compiled, Library};
use crate::passage::Passage;
use crate::record::{Layout, layout_word};
use crate::report::{Note, NoteKind};

/// The most passages of one card. Finding the ones that check takes time in the square of their number.
pub const MAX_PASSAGES: usize = 60;

pub struct Draft<'a> {
    pub layout: Layout,
    pub headers: Vec<Header>,
    /// Each with the index of its face.
    pub passages: Vec<(usize, Passage)>,
    pub disputes: Disputes,
    pub library: &'a Library,
}

/// What becomes of a script line that its own description contradicts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Disputes {
    /// Either may be the slip, so the card is unfinished.
    Block,
    /// The script is wanted as it is, to compare it with an `Oracle:` line.
    Pass,
}

/// Which of two readings that disagree the card has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kept {
    Text,
    Neither,
}

/// A card's script, finished or not.
#[derive(Clone, Debug)]
pub struct Written {
    pub script: Compiled,
    /// The part of a set that it is filed under.
    pub group: &'static str,
    pub blockers: Vec<Blocker>,
    pub notes: Vec<Note>,
}

/// For each passage, the reading that is used, or why none is.
type Choices = Vec<Attempt<usize>>;

impl Draft<'_> {
    /// Adds a reason that the card can't be trusted, which gets a `Todo:` line of its own.
    pub fn doubt(&mut self, blocker: Blocker) {
        self.passages.push((0, Passage::blocked(&blocker.to_string(), blocker)));
    }

    /// Fails when not even its first lines check.
    pub fn write(&mut self) -> Attempt<Written> {
        if self.passages.len() > MAX_PASSAGES {
            return Err(Blocker::new(format!("it has more than {MAX_PASSAGES} abilities")));
        }
        let first = |(_, passage): &(usize, Passage)| match passage
            .readings
            .iter()
            .position(|reading| reading.script.is_ok())
        {
            Some(position) => Ok(position),
            None => Err(blocker_of(passage, None)),
        };
        let mut choices: Choices = self.passages.iter().map(first).collect();
        let mut compiled = match self.compile(&choices, None) {
            Ok(compiled) => compiled,
            Err(_) => {
                choices = self.salvage()?;
                self.compile(&choices, None).or_else(|blocker| {
                    self.doubt(blocker.clone());
                    choices.push(Err(blocker));
                    self.compile(&choices, None)
                })?
            }
        };
        let mut notes: Vec<Note> = self.headers.iter().flat_map(|header| header.notes.clone()).collect();
        let indices = (0..choices.len()).filter(|_| compiled.card.is_some() && self.disputes == Disputes::Block);
        let opinions: Vec<(usize, Note)> =
            indices.filter_map(|index| Some((index, self.second_opinion(&choices, index, &compiled)?))).collect();
        for (index, note) in opinions {
            if choices[index].as_ref().is_ok_and(|&chosen| !self.passages[index].1.readings[chosen].is_english) {
                let blocker = Blocker::new("a script that disagrees with its text");
                self.passages.push((self.passages[index].0, Passage::blocked(&note.message, blocker.clone())));
                choices.push(Err(blocker));
                compiled = self.compile(&choices, None)?;
            }
            notes.push(note);
        }
        let blockers: Vec<Blocker> = choices.iter().filter_map(|choice| choice.clone().err()).collect();
        Ok(Written { script: compiled, group: self.headers[0].group(), blockers, notes })
    }

    /// Adds the passages one by one. A second round takes those that needed a later one.
    fn salvage(&self) -> Attempt<Choices> {
        let mut choices: Choices = self.passages.iter().map(|(_, passage)| Err(blocker_of(passage, None))).collect();
        self.compile(&choices, Some("the rest"))?;
        for index in (0..choices.len()).chain(0..choices.len()) {
            let passage = &self.passages[index].1;
            let mut refusal = None;
            for (position, _) in passage.readings.iter().enumerate().filter(|(_, reading)| reading.script.is_ok()) {
                if choices[index].is_ok() {
                    break;
                }
                choices[index] = Ok(position);
                if let Err(blocker) = self.compile(&choices, Some("the rest")) {
                    choices[index] = Err(blocker_of(passage, Some(refusal.get_or_insert(blocker).clone())));
                }
            }
        }
        Ok(choices)
    }

    /// What the reading that was not used has to say: that it disagrees, or that the script was beyond us.
    fn second_opinion(&self, choices: &Choices, index: usize, kept: &Compiled) -> Option<Note> {
        let (readings, chosen) = (&self.passages[index].1.readings, *choices[index].as_ref().ok()?);
        let (used, other) = (&readings[chosen], readings.get(1 - chosen.min(1))?);
        let mut swapped = choices.clone();
        swapped[index] = Ok(1 - chosen);
        let text = other.script.clone().and_then(|_| self.text(&swapped, None));
        if used.is_english && chosen > 0 {
            let blocker = text.and_then(|text| self.library.check(text)).err()?;
            return Some(fallback("its text", &blocker));
        }
        let variant = self.library.check(text.ok().filter(|text| !differences(text, &kept.text).is_empty())?).ok()?;
        match used.is_english {
            true => disagreement(kept, &variant, Kept::Text),
            false => disagreement(&variant, kept, Kept::Neither),
        }
    }

    fn compile(&self, choices: &Choices, extra: Option<&str>) -> Attempt<Compiled> {
        self.library.check(self.text(choices, extra)?)
    }

    /// The card with these choices, and with one more `Todo:` line if there is an `extra`.
    fn text(&self, choices: &Choices, extra: Option<&str>) -> Attempt<String> {
        let mut lines = Vec::new();
        for (face, header) in self.headers.iter().enumerate() {
            let own = || self.passages.iter().zip(choices).filter(move |((owner, _), _)| *owner == face);
            let mut heading = header.lines();
            if face > 0 {
                heading[0].insert_str(0, "// ");
            }
            lines.extend(heading);
            let layout = layout_word(self.layout).filter(|_| face == 0 && self.headers.len() > 1);
            lines.extend(layout.map(|word| format!("Layout: {word}")));
            let unread =
                own().filter(|(_, choice)| choice.is_err()).flat_map(|((_, passage), _)| passage.source.lines());
            let todos = unread.chain(extra).filter(|words| !words.trim().is_empty());
            lines.extend(todos.map(|words| format!("Todo: {}", terminal_safe(words.trim()))));
            lines.extend(
                own().filter_map(|((_, passage), choice)| passage.readings[*choice.as_ref().ok()?].script.clone().ok()),
            );
        }
        self.library.format(&lines.join("\n"))
    }
}

/// Why a passage is left out: the reasons of all its readings, under the cause of the most trusted.
fn blocker_of(passage: &Passage, from_checker: Option<Blocker>) -> Blocker {
    let mut reasons =
        passage.readings.iter().filter_map(|reading| reading.script.clone().err().or(from_checker.clone()));
    let first = reasons.next().unwrap_or_else(|| Blocker::new("not yet tried"));
    match reasons.next().filter(|second| *second != first) {
        Some(second) => {
            Blocker { detail: format!("{} (and otherwise: {second})", first.detail).trim().into(), ..first }
        }
        None => first,
    }
}

pub fn fallback(what: &str, blocker: &Blocker) -> Note {
    Note::new(NoteKind::Fallback, format!("read from {what}, since its script was not understood: {blocker}"))
}

/// Says how the readings of one card's text and script differ, if they do.
pub fn disagreement(text: &Compiled, script: &Compiled, kept: Kept) -> Option<Note> {
    let words = differences(&text.text, &script.text).join(", ");
    if words.is_empty() || same_effects(text.card.as_ref()?, script.card.as_ref()?) {
        return None;
    }
    let (text, script) = (lines_not_in(&text.text, &script.text), lines_not_in(&script.text, &text.text));
    let verdict = if kept == Kept::Text { ", which was kept," } else { "" };
    let message =
        format!("script and text disagree on `{words}`: the text{verdict} says `{text}`; the script says `{script}`");
    Some(Note::new(NoteKind::Disagreement, message))
}

/// The words that tell apart the blocks in which two scripts of one card differ.
fn differences(one: &str, other: &str) -> Vec<String> {
    fn blocks(script: &str) -> Vec<String> {
        let lines: Vec<&str> = script.lines().collect();
        let continues = |_: &&str, line: &&str| line.contains(':') || line.starts_with(' ');
        lines.chunk_by(continues).map(|block| block.join("\n") + "\n").collect()
    }
    let (one, other) = (blocks(one), blocks(other));
    let own = |blocks: &[String], others: &[String]| {
        Gist::of(&blocks.iter().filter(|block| !others.contains(block)).cloned().collect::<String>())
    };
    own(&one, &other).differences(&own(&other, &one))
}

/// The lines that `script` has more often than `other`.
pub fn lines_not_in(script: &str, other: &str) -> String {
    let mut unmatched: Vec<&str> = other.lines().collect();
    let own = script
        .lines()
        .filter(|line| unmatched.iter().position(|known| known == line).map(|at| unmatched.remove(at)).is_none());
    Some(own.map(str::trim).collect::<Vec<_>>().join(" / "))
        .filter(|lines| !lines.is_empty())
        .unwrap_or_else(|| "nothing more".into())
}
