//! Which nouns, adjectives and subtypes can go on a description.

use cardwright_dsl::Part;
use cardwright_dsl::ast::{Descriptor, Determiner};
use cardwright_dsl::token::{Goal, Token};

use super::{Fit, Rank};
use crate::completion::sorts::Sorts;
use crate::words::{Governor, word_of};

impl Fit<'_> {
    pub(super) fn noun(&self, word: &str) -> Option<Rank> {
        let rank = self.describing(word, Part::Noun)?;
        let (sort, is_definite) = (Sorts::of(word), self.is_definite());
        // The checker would refuse these only because their phrase is not yet whole.
        let goes_on = match word {
            "mana" | "loyalty" => true,
            _ if sort == Sorts::PLAYER && (is_definite || matches!(self.at.governor, Governor::Word(_))) => true,
            _ if sort == Sorts::PLAYER => self.wants(Sorts::OWNED - Sorts::PLAYER),
            _ if is_definite => {
                self.wants(Sorts::OWNED - Sorts::PLAYER) || self.section.contains(&format!("{word} or "))
            }
            _ => self.at.verbs.iter().any(|verb| verb == "create"),
        };
        if rank == Rank::Named || !Sorts::THING.contains(sort) || goes_on {
            return Some(rank);
        }
        let takes = |words: &str| self.verdicts.takes_noun(words);
        // A type can also come before `card` or `spell`. In a reference, it must be the thing's own type.
        let fits_before = |head: &str| takes(head) && (!is_definite || takes(&format!("{word} {head}")));
        let may_lead = sort == Sorts::OBJECT && !ends_description(word);
        let fits = may_lead && ["card", "spell"].into_iter().any(fits_before)
            || takes(word)
            || match is_definite {
                true => self.wants(Sorts::PLAYER) && takes(&format!("{word}'s controller")),
                // `shuffle` takes no thing at all until `into` has come.
                false => !["permanent", "card", "spell", "ability", "player"].into_iter().any(takes),
            };
        fits.then_some(rank)
    }

    pub(super) fn subtype(&self, word: &str) -> Option<Rank> {
        let judge = || self.noun(word).map(|_| Rank::Rare);
        let kind = self.library.subtype(word).map(|(_, kind)| *kind);
        // One that the card mentions may be in the phrase already, or be what `target` refers to.
        if self.before.contains(word) || self.is_definite() && self.section.contains(word) {
            return judge();
        }
        let known = self.subtypes.borrow().iter().find(|(own, _)| *own == kind).map(|(_, rank)| *rank);
        known.unwrap_or_else(|| {
            let rank = judge();
            self.subtypes.borrow_mut().push((kind, rank));
            rank
        })
    }

    /// Whether the term refers to something, and does not describe it.
    pub(super) fn is_definite(&self) -> bool {
        self.at.phrase.iter().any(|token| match token {
            Token::Determiner(determiner) => {
                matches!(**determiner, Determiner::That | Determiner::The | Determiner::Those)
            }
            Token::Target | Token::Possessive(_) | Token::Apostrophe | Token::Edge(_) => true,
            _ => word_of(token).is_some_and(is_attached),
        })
    }

    /// A noun, an adjective or a subtype, judged by its sort.
    pub fn describing(&self, word: &str, part: Part) -> Option<Rank> {
        let sort = Sorts::of(word);
        let is_finished = match self.last() {
            Some(Token::Pronoun(_) | Token::Name(_) | Token::Keyword(_) | Token::Mana(_)) => true,
            Some(Token::Word(Descriptor::Size(size))) if size.text.starts_with(['+', '-']) => true,
            Some(Token::Word(Descriptor::Word { word: last, plural }))
                if *plural || ends_description(last.as_str()) =>
            {
                !is_attached(word) || self.last_noun() != Some(Sorts::OBJECT)
            }
            _ => self.last_noun().is_some_and(|last| !(Sorts::OBJECT | Sorts::TIME).intersects(last)),
        };
        if self.at.phrase.iter().any(|earlier| word_of(earlier) == Some(word)) {
            return None;
        }
        if self.follows_its_kind(word) {
            return Some(Rank::Possible);
        }
        // In a step, `target` is a reference, and no noun.
        if is_finished
            || word == "target"
                && self.line.goal == Some(Goal::Statement)
                && !self.at.counts
                && self.at.phrase.is_empty()
        {
            return None;
        }
        if self.names(word) {
            return Some(Rank::Named);
        }
        let is_definite = self.is_definite();
        let is_possessed = matches!(self.at.phrase.first(), Some(Token::Possessive(_) | Token::Apostrophe));
        let may_own = match part {
            Part::Adjective => is_attached(word) && !is_possessed || self.wants(Sorts::ABSTRACT),
            _ => sort == Sorts::PLAYER || is_definite && sort == Sorts::OBJECT && !is_possessed,
        };
        // `the chosen creature`, `your next upkeep`, `the chosen color`
        let is_qualifier =
            sort == Sorts::ABSTRACT && is_definite && (part == Part::Adjective || self.follows("chosen"));
        if self.wants(sort) {
            Some(if sort == Sorts::ABSTRACT { Rank::Possible } else { Rank::Likely })
        } else {
            (is_qualifier || may_own && self.wants(Sorts::OWNED)).then_some(Rank::Possible)
        }
    }

    fn follows(&self, word: &str) -> bool {
        self.last().and_then(word_of) == Some(word)
    }

    /// `+1/+1 counter`, `mana ability`
    fn follows_its_kind(&self, word: &str) -> bool {
        match word {
            "counter" => self.wants(Sorts::COUNTER) && matches!(self.last(), Some(Token::Word(Descriptor::Size(_)))),
            "ability" => self.after_keyword || self.wants(Sorts::OBJECT) && self.last_noun() == Some(Sorts::ABSTRACT),
            _ => false,
        }
    }
}

/// Whether an adjective makes its noun the one thing that this is attached to.
fn is_attached(word: &str) -> bool {
    matches!(word, "enchanted" | "equipped")
}

/// Whether a noun says what sort of thing is described, so that no other word of the description follows it.
fn ends_description(word: &str) -> bool {
    matches!(word, "card" | "spell" | "ability" | "source" | "object" | "player" | "opponent")
}
