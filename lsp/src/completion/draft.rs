//! The card or definition that the cursor is in, as far as its layout tells.

use cardwright_check::Library;
use cardwright_dsl::outline::{Role, SourceLine};
use cardwright_dsl::signatures::Block;
use cardwright_dsl::{Scope, word_ranges};
use rustc_hash::FxHashSet;

pub(super) struct Draft<'a> {
    pub library: &'a Library,
    pub scope: Scope<'a>,
    pub lines: &'a [SourceLine<'a>],
    /// Of the cursor's line.
    pub index: usize,
}

/// What a line is directly in.
#[derive(Default)]
pub(super) struct Enclosure<'a> {
    pub block: Option<&'static Block>,
    pub is_mode: bool,
    pub is_chapter: bool,
    /// Of the lines between its heading and this one.
    pub labels: Vec<&'a str>,
}

/// The block that a line begins.
fn block_of(line: &SourceLine<'_>) -> Option<&'static Block> {
    match line.role {
        // Any other heading is a chapter's.
        Role::Block => Block::of(line.value.text).or(Block::of("Triggered Ability")),
        Role::Field => Block::of(line.field),
        _ => None,
    }
}

impl<'a> Draft<'a> {
    pub fn line(&self) -> &'a SourceLine<'a> {
        &self.lines[self.index]
    }

    /// The lines of script above the cursor's, the nearest first.
    pub fn earlier(&self) -> impl Iterator<Item = &'a SourceLine<'a>> + use<'a> {
        self.lines[..self.index].iter().rev().filter(|line| !line.is_blank() && line.role != Role::Comment)
    }

    /// Those of the cursor's face.
    pub fn of_face(&self) -> impl Iterator<Item = &'a SourceLine<'a>> + use<'a> {
        self.earlier().take_while(|line| line.role != Role::Name)
    }

    /// One line of the heading of the cursor's face.
    pub fn heading(&self, role: Role) -> &'a str {
        self.of_face().find(|line| line.role == role).map_or("", |line| line.value.text)
    }

    pub fn has_type(&self, name: &str) -> bool {
        self.heading(Role::Types).split_whitespace().any(|word| word.eq_ignore_ascii_case(name))
    }

    /// The label of the heading, if this is a definition.
    pub fn definition(&self) -> Option<&'a str> {
        let first = self.lines.iter().find(|line| line.role == Role::Definition)?;
        first.label.map(|label| label.text)
    }

    pub fn enclosure(&self) -> Enclosure<'a> {
        let line = self.line();
        let mut enclosure = Enclosure { is_mode: line.bullet, ..Enclosure::default() };
        for other in
            self.earlier().filter(|other| other.depth < line.depth || other.depth == line.depth && !other.bullet)
        {
            if other.depth < line.depth {
                enclosure.is_mode |= other.bullet && other.depth + 1 == line.depth;
                break;
            }
            enclosure.block = block_of(other);
            enclosure.is_chapter = other.role == Role::Block && Block::of(other.value.text).is_none();
            if enclosure.block.is_some() || other.role != Role::Field {
                break;
            }
            enclosure.labels.push(other.field);
        }
        enclosure
    }

    /// The lines above the cursor's in its outermost block.
    fn of_block(&self) -> impl Iterator<Item = &'a SourceLine<'a>> + use<'a> {
        self.earlier().take_while(|line| line.depth > 0 || line.role == Role::Field && block_of(line).is_none())
    }

    pub fn has_target(&self) -> bool {
        let below = self.lines[self.index + 1..].iter().take_while(|line| line.depth > 0 || line.role == Role::Field);
        self.of_block().chain(below).any(|line| line.field == "Target")
    }

    /// Whether an earlier line can have given `it` or `that …` a meaning.
    pub fn has_antecedent(&self) -> bool {
        self.definition().is_some() || self.of_block().any(|line| line.goal.is_some())
    }

    /// The words of its other lines.
    pub fn words(&self) -> FxHashSet<&'a str> {
        let others =
            self.lines.iter().enumerate().filter(|&(index, line)| index != self.index && line.role != Role::Name);
        others.flat_map(|(_, line)| word_ranges(line.value.text).map(|word| &line.value.text[word])).collect()
    }
}
