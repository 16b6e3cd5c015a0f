//! A `.card` file as its cards, definitions and comments, so that one can change while the rest stay as they were typed.

use std::collections::BTreeSet;

use cardwright_dsl::outline::{self, Role};
use cardwright_dsl::vocabulary::plural;
use cardwright_dsl::{is_prose, may_define};

use super::manifest::{ItemKind, Key, Sums, checksum};
use super::parts::{self, RULES};
use crate::lines::{Line, lines};

/// A card or a definition with the comments that touch it, or else only comments.
#[derive(Clone, Debug, Default)]
pub struct Block {
    /// How many blank lines are before it.
    pub blanks: usize,
    pub above: String,
    pub script: String,
    pub below: String,
    pub key: Option<Key>,
    /// A card's name, or a definition's heading without its parameters.
    pub name: String,
    pub sums: Sums,
}

pub fn blocks(text: &str) -> Vec<Block> {
    let (mut blocks, mut end) = (Vec::new(), 0);
    for section in outline::sections(text) {
        let mut block = gap(&text[end..section.range.start], &mut blocks);
        end = text[section.range.end..].find('\n').map_or(text.len(), |at| section.range.end + at + 1);
        let kind = if section.is_definition { ItemKind::Definition } else { ItemKind::Card };
        block.fill(kind, text[section.range.start..end].trim_end_matches('\n').to_owned() + "\n");
        blocks.push(block);
    }
    gap(&format!("{}\n\n", &text[end..]), &mut blocks);
    // Something can come to be before it.
    blocks.iter_mut().take(1).for_each(|first| first.blanks = 1);
    blocks
}

/// The definitions of a text.
pub fn definitions(text: &str) -> Vec<Block> {
    let mut blocks = if may_define(text) { blocks(text) } else { Vec::new() };
    blocks.retain(Block::is_definition);
    blocks
}

/// Shares out the lines between two sections, and begins the block of the second.
fn gap(text: &str, blocks: &mut Vec<Block>) -> Block {
    let mut next = Block::default();
    for line in text.lines() {
        if line.contains('#') {
            next.above.extend([line, "\n"]);
            continue;
        }
        match blocks.last_mut() {
            _ if next.above.is_empty() => {}
            Some(last) if next.blanks == 0 => last.below = std::mem::take(&mut next).above,
            _ => blocks.push(std::mem::take(&mut next)),
        }
        next.blanks += 1;
    }
    next
}

pub fn text_of<'a>(blocks: impl IntoIterator<Item = &'a Block>) -> String {
    let (mut text, mut blanks) = (String::new(), 0);
    for block in blocks {
        blanks = block.blanks.max(blanks);
        if [&block.above, &block.script, &block.below].iter().any(|part| !part.is_empty()) {
            text.push_str(&"\n".repeat(if text.is_empty() { 0 } else { blanks }));
            text.extend([&block.above, &block.script, &block.below].map(String::as_str));
            blanks = 0;
        }
    }
    text
}

impl Block {
    /// Gives it a script.
    pub fn fill(&mut self, kind: ItemKind, script: String) {
        let lines = lines(&script);
        self.name = if kind == ItemKind::Card { card_name(&lines) } else { heading(&lines[0]) };
        (self.key, self.sums) = (Some(Key::new(kind, &self.name)), parts::sums(&lines));
        self.script = script;
    }

    /// Takes its script away, and leaves its comments.
    pub fn empty(&mut self) {
        self.above.push_str(&parts::with_comments("", &std::mem::take(&mut self.script)).1);
        self.key = None;
    }

    pub fn is_definition(&self) -> bool {
        matches!(self.key, Some(Key(ItemKind::Definition, _)))
    }

    pub fn comments(&self) -> BTreeSet<&str> {
        let lines = [&self.above, &self.script, &self.below].into_iter().flat_map(|part| part.lines());
        lines.map(str::trim).filter(|line| line.starts_with('#')).collect()
    }

    /// The checksum of what a definition was made from: its reminder, if it has one.
    pub fn reminder(&self) -> u32 {
        let reminder = lines(&self.script).into_iter().find(|line| line.outline.field == "Reminder");
        let rules = self.sums.get(RULES).copied().unwrap_or_default();
        reminder.map_or(rules, |line| checksum(cardwright_files::plain_words(line.outline.value.text)))
    }

    /// Whether it only declares some subtypes or counters.
    pub fn is_list(&self) -> bool {
        self.is_definition() && self.name.split_once(':').is_some_and(|(label, _)| is_list(label))
    }

    /// The words that a definition declares.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.name.split_once(':').into_iter().flat_map(|(_, words)| words.split(',')).map(str::trim)
    }

    /// A definition with only some of its words, if any is left.
    pub fn declaring(&self, is_wanted: impl Fn(&str) -> bool) -> Option<Self> {
        let words: Vec<&str> = self.words().filter(|word| is_wanted(word)).collect();
        let mut block = Some(self.clone()).filter(|_| !words.is_empty())?;
        if words.len() < self.words().count() {
            block.fill(ItemKind::Definition, format!("{}: {}\n", self.name.split(':').next()?, words.join(", ")));
        }
        Some(block)
    }
}

fn is_list(label: &str) -> bool {
    label.ends_with("Types") || label.ends_with("Counters")
}

/// As the compiler names it.
fn card_name(lines: &[Line<'_>]) -> String {
    let is_split = lines.iter().all(|line| line.outline.field != "Layout" || line.outline.value.text == "split");
    let names = lines.iter().filter(|line| line.is_script() && line.outline.role == Role::Name);
    let names = names.map(|line| line.outline.value.text).filter(|name| !name.is_empty());
    names.take(if is_split { 2 } else { 1 }).collect::<Vec<_>>().join(" // ")
}

fn heading(first: &Line<'_>) -> String {
    let (label, value) = (first.outline.label.map_or("", |label| label.text), first.outline.value.text);
    let ends: &[char] = match label {
        "Define Token" => &[],
        _ if is_list(label) => &[],
        _ => &['(', ','],
    };
    format!("{label}: {}", value.split(ends).next().unwrap_or_default().trim())
}

/// The words of some scripts, to tell which definitions they may need. They may be broken, so they are not parsed.
#[derive(Default)]
pub struct Mentions(String);

impl Mentions {
    pub fn add(&mut self, script: &str) {
        let is_script =
            |line: &&str| !line.starts_with('#') && !line.split_once(':').is_some_and(|(label, _)| is_prose(label));
        script.lines().map(str::trim).filter(is_script).for_each(|line| self.0.push_str(&Self::spaced(line)));
    }

    fn spaced(words: &str) -> String {
        format!(" {}", words.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), " "))
    }

    /// Whether a word is there in any form.
    fn has(&self, word: &str) -> bool {
        let forms = [word.strip_suffix(['e', 'y']).unwrap_or(word).into(), plural(word), format!("non{word}")];
        forms.iter().any(|form| self.0.contains(&Self::spaced(form)))
    }

    /// As much of each definition as the scripts need, by themselves or through another of these.
    pub fn needed(mut self, definitions: &[&Block]) -> Vec<Option<Block>> {
        let mut waiting: Vec<&Block> = definitions.iter().copied().filter(|block| !block.is_list()).collect();
        while let Some(found) = waiting.iter().position(|block| block.words().any(|word| self.has(word))) {
            self.add(&waiting.swap_remove(found).script);
        }
        definitions.iter().map(|block| block.declaring(|word| self.has(word))).collect()
    }
}
