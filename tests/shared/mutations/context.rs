//! What stands around a change. It reads only the text, so that the checker is not its own judge.

use super::changes::{Change, MOODS};

/// The words of some text, without parentheses and the punctuation after them.
pub fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split([' ', '\n', '(', ')', ',', ':']).filter(|word| !word.is_empty())
}

impl<'a> Change<'a> {
    /// Whether it puts one of these for another. The empty text stands for no word.
    pub fn is_among(&self, class: &[&str]) -> bool {
        self.is(class, class)
    }

    pub fn is(&self, old: &[&str], new: &[&str]) -> bool {
        old.contains(&self.old()) && new.contains(&self.new)
    }

    pub fn deletes(&self, old: &[&str]) -> bool {
        self.is(old, &[""])
    }

    /// Whether one of these phrases comes just before it.
    pub fn follows(&self, phrases: &[&str]) -> bool {
        let before = || words(self.before()).rev();
        phrases.iter().any(|phrase| before().take(words(phrase).count()).eq(words(phrase).rev()))
    }

    /// Whether one of these phrases comes just after it.
    pub fn precedes(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| words(self.after()).take(words(phrase).count()).eq(words(phrase)))
    }

    pub fn previous(&self) -> &'a str {
        words(self.before()).next_back().unwrap_or_default()
    }

    pub fn next(&self) -> &'a str {
        words(self.after()).next().unwrap_or_default()
    }

    /// The label of its line, or of the line that it is indented under.
    pub fn field(&self) -> &'a str {
        let label = |line: &'a str| Some(line.trim_start_matches([' ', '-']).split_once(':')?.0);
        let mut labels = self.ability().lines().rev().filter_map(label);
        labels.find(|label| label.starts_with(char::is_uppercase)).unwrap_or_default()
    }

    /// Its ability, from the heading up to the change.
    pub fn ability(&self) -> &'a str {
        let before = &self.card[..self.range.start];
        let is_heading = |line: &str| line.starts_with(char::is_uppercase) && !line.contains(':');
        let mut starts = before.rmatch_indices('\n').map(|(newline, _)| newline + 1);
        &before[starts.find(|&start| self.card[start..].lines().next().is_some_and(is_heading)).unwrap_or(0)..]
    }

    /// Whether it is in an event or a condition, which ask what happens or holds.
    pub fn is_in_test(&self) -> bool {
        let clause = self.before().rsplit(", ").next().unwrap();
        matches!(self.field(), "Trigger" | "Event" | "If")
            || words(clause).any(|word| matches!(word, "if" | "unless" | "while" | "long" | "provided" | "which"))
    }

    pub fn begins_clause(&self) -> bool {
        let before = self.before().trim_end_matches([' ', '-']);
        before.is_empty()
            || before.ends_with([':', ',', '('])
            || self.follows(&["if", "unless", "as long as", "otherwise", "while"])
            || [", and", ", or"].iter().any(|joiner| before.ends_with(joiner))
    }

    /// Whether it is a clause's whole subject, or the place of one.
    pub fn is_subject(&self) -> bool {
        self.begins_clause() && (self.precedes_verb || self.precedes(MOODS) || self.precedes(&["also"]))
    }
}
