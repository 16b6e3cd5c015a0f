//! Which links, prepositions and adverbs can come next.

use cardwright_dsl::ast::COMPARISONS;
use cardwright_dsl::token::{Goal, Token};
use cardwright_dsl::{Part, Spelling};

use super::{Fit, Rank};
use crate::completion::sorts::Sorts;
use crate::completion::verdicts::{LINKS_OF_THINGS, OPENERS, Verdict, object_of};
use crate::words::{Governor, meanings, word_of};

impl Fit<'_> {
    /// Whether the manual of the clause's verbs has this word.
    fn is_in_manual(&self, word: &str) -> bool {
        self.manual.match_indices(word).any(|(start, _)| {
            let is_letter = |character: char| character.is_alphabetic();
            !self.manual[..start].ends_with(is_letter) && !self.manual[start + word.len()..].starts_with(is_letter)
        })
    }

    /// Whether a modifier here can belong to something other than the verb.
    fn may_describe(&self, spelling: &Spelling) -> bool {
        match spelling.part {
            _ if self.at.has_relative_clause => true,
            Part::Link => self.has_open_noun() || COMPARISONS.contains(&&*spelling.word) || spelling.word == "of",
            _ => self.at.open_parentheses > 0,
        }
    }

    fn opens_line(&self) -> bool {
        self.at.verbs.is_empty() && self.line.goal == Some(Goal::Statement) && self.at.subject.is_empty()
    }

    /// Drops, in a few trials, most of the modifiers that the verb would refuse.
    pub fn screen(&self, candidates: &mut Vec<&Spelling>) {
        if self.awaits_unit() || self.opens_line() {
            return;
        }
        let is_plain = |spelling: &&Spelling| {
            !self.is_in_manual(&spelling.word)
                && !self.awaits_blocks(&spelling.word)
                && self.library.lexicon().lookup(&spelling.text).nth(1).is_none()
                && (spelling.part != Part::Link
                    || !self.may_describe(spelling) && self.fixed_object(spelling).is_none())
        };
        for parts in [&[Part::Link][..], &[Part::Preposition, Part::Adverb]] {
            let of_part =
                candidates.extract_if(.., |spelling| parts.contains(&spelling.part) && is_plain(&&**spelling));
            let mut words: Vec<&Spelling> = of_part.collect();
            words.sort_by_key(|spelling| &spelling.text);
            let is_stuck =
                self.verdicts.is_incomplete() && words.first().is_some_and(|first| !self.may_describe(first));
            candidates.extend(self.verdicts.unrefused(&words, is_stuck));
        }
    }

    /// `gain until end of turn:`
    fn awaits_blocks(&self, word: &str) -> bool {
        word.starts_with("until")
            && self.manual.contains("| :")
            && self.at.governor == Governor::Verb
            && self.at.phrase.is_empty()
    }

    /// What a signature such as `on (THINGS | the stack)` ends in.
    fn fixed_object(&self, spelling: &Spelling) -> Option<String> {
        let meaning = meanings(self.library, &spelling.word, spelling.part).pop()?;
        let (_, last) = meaning.signature.strip_suffix(')')?.rsplit_once('|')?;
        (!last.contains(char::is_uppercase)).then(|| last.to_owned())
    }

    /// A link, a preposition or an adverb.
    pub(super) fn modifier(&self, spelling: &Spelling) -> Option<Rank> {
        let word = &*spelling.word;
        let is_named = self.is_in_manual(word);
        if self.awaits_unit() {
            return (word == "of" && is_named).then_some(Rank::Possible);
        } else if self.opens_line() {
            return OPENERS.contains(&*spelling.text).then_some(Rank::Rare);
        }
        let rank = if is_named { Rank::Named } else { Rank::Possible };
        // These go on with words that the trial cannot guess: `of the chosen color`.
        if word == "of" && self.has_open_noun() || self.awaits_blocks(word) {
            return Some(rank);
        }
        if spelling.part == Part::Link
            && !is_named
            && !self.at.counts
            && self.describes_thing()
            && self.fixed_object(spelling).is_none()
        {
            return LINKS_OF_THINGS.contains(&*spelling.text).then_some(rank);
        }
        let accepts = |object: &str| match self.verdicts.of_modifier(&format!("{}{object}", spelling.text)) {
            Verdict::Possible => true,
            // A word that needs another, as `with counters` needs `onto`, is refused without it.
            Verdict::Unused => is_named && self.verdicts.is_incomplete(),
            Verdict::NoBetter => is_named || self.may_describe(spelling),
        };
        (accepts(object_of(spelling)) || self.fixed_object(spelling).is_some_and(|object| accepts(&object)))
            .then_some(rank)
    }

    /// Whether the last word describes an object or a player.
    fn describes_thing(&self) -> bool {
        let is_reference = self.is_definite() && !self.at.phrase.iter().any(|token| matches!(token, Token::Edge(_)));
        !is_reference && self.last().and_then(word_of).is_some_and(|word| Sorts::THING.contains(Sorts::of(word)))
    }
}
