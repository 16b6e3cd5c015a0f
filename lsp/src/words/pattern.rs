//! Reads a signature of the vocabulary, such as `[PLAYER] return THINGS [from ZONE] to ZONE`, into its slots.

use std::ops::Range;

use cardwright_dsl::{Lexicon, Part, word_ranges};

/// A word or a placeholder of a signature.
#[derive(Clone, Debug)]
pub(crate) struct Atom<'a> {
    pub text: &'a str,
    pub range: Range<usize>,
    pub slot: Slot<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slot<'a> {
    Subject,
    /// After the signature's own word.
    Object,
    /// After this preposition.
    After(&'a str),
}

impl Atom<'_> {
    pub fn is_placeholder(&self) -> bool {
        self.text.bytes().all(|byte| byte.is_ascii_uppercase())
    }
}

/// The atoms of the signature of `word`, without that word and the prepositions.
pub(crate) fn atoms<'a>(signature: &'a str, word: &str, lexicon: &Lexicon) -> Vec<Atom<'a>> {
    let ranges: Vec<Range<usize>> = word_ranges(signature).collect();
    let (mut atoms, mut slot, mut enclosing) = (Vec::new(), Slot::Subject, Vec::new());
    let (mut index, mut end, mut is_found) = (0, 0, false);
    while let Some(range) = ranges.get(index).cloned() {
        for mark in signature[end..range.start].chars() {
            match mark {
                '(' | '[' => enclosing.push(slot),
                '|' => slot = enclosing.last().copied().unwrap_or(Slot::Subject),
                // The word itself can be in brackets, as in `there (is | are)`.
                ')' | ']' => slot = enclosing.pop().filter(|outer| *outer != Slot::Subject).unwrap_or(slot),
                _ => {}
            }
        }
        let phrases = ranges[index..].iter().take(8).enumerate().rev();
        let mut phrases = phrases.map(|(more, last)| (more, &signature[range.start..last.end]));
        let is_own = |text: &str| text.eq_ignore_ascii_case(word) || lexicon.lookup(text).any(|own| own.word == word);
        let governs = |text| lexicon.lookup(text).any(|own| matches!(own.part, Part::Link | Part::Preposition));
        let more = if let Some((more, _)) = phrases.clone().find(|(_, text)| slot == Slot::Subject && is_own(text)) {
            (slot, is_found) = (Slot::Object, true);
            more
        } else if let Some((more, text)) = phrases.find(|(_, text)| lexicon.lookup(text).next().is_some()) {
            let is_adjective = lexicon.lookup(text).any(|own| own.part == Part::Adjective);
            match governs(text) && !is_adjective {
                true => slot = Slot::After(text),
                false => atoms.push(Atom { text, range: range.start..range.start + text.len(), slot }),
            }
            more
        } else {
            atoms.push(Atom { text: &signature[range.clone()], range, slot });
            0
        };
        end = ranges[index + more].end;
        index += more + 1;
    }
    // `there (is | are) THINGS` does not have its word in one piece.
    if !is_found {
        atoms
            .iter_mut()
            .filter(|atom| atom.is_placeholder() && atom.slot == Slot::Subject)
            .for_each(|atom| atom.slot = Slot::Object);
    }
    atoms
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_word_belongs_to_the_verb_or_to_a_preposition() {
        let signature = "[PLAYER] look at (N cards [from ZONE] | your life total) on top of LIBRARY | THING look at";
        let found = atoms(signature, "look at", &Lexicon::default());
        let found: Vec<_> = found.iter().map(|atom| (atom.text, atom.slot)).collect();
        let expected = [
            ("PLAYER", Slot::Subject),
            ("N", Slot::Object),
            ("cards", Slot::Object),
            ("ZONE", Slot::After("from")),
            ("your", Slot::Object),
            ("life total", Slot::Object),
            ("LIBRARY", Slot::After("on top of")),
            ("THING", Slot::Subject),
        ];
        assert_eq!(found, expected);
    }
}
