//! The words that can come next in a line's value.

use cardwright_dsl::outline::SourceLine;
use cardwright_dsl::token::{Goal, Token};
use cardwright_dsl::{Cursor, Part, Scope, Spelling, print, word_ranges};
use tower_lsp::lsp_types::CompletionItemKind as ItemKind;

use super::fit::{Fit, Rank};
use super::sorts::Sorts;
use super::trial::Draft;
use super::{Offer, Offers, Wanted, is_begun, word_start};
use crate::words::{Situation, meanings, word_of};

/// The most words of a fixed phrase that can be typed before the cursor's own.
const MAX_PHRASE_WORDS: usize = 6;
/// Stands for any adjective that a card or definition declares for itself.
const OWN_ADJECTIVE: &str = "own";
const MANA_SYMBOLS: [&str; 6] = ["W", "U", "B", "R", "G", "C"];
const SIZES: [&str; 3] = ["+1/+1", "-1/-1", "1/1"];

/// The value of a line, with the cursor in it.
pub(super) struct Value<'a> {
    pub draft: &'a Draft<'a>,
    pub scope: Scope<'a>,
    pub line: &'a SourceLine<'a>,
    pub goal: Goal,
    /// From the start of the value to the cursor.
    pub typed: &'a str,
    pub is_wanted: Wanted<'a>,
}

impl Value<'_> {
    pub fn offer(&self, offers: &mut Offers) {
        let start = word_start(self.typed);
        let begun = &self.typed[start..];
        let (mut words, mut phrases) = (Vec::new(), Vec::new());
        for spelling in self.scope.lexicon.spellings().filter(|spelling| (self.is_wanted)(&spelling.text)) {
            let is_negated = || begun.starts_with('n') && is_begun(&format!("non-{}", spelling.text), begun);
            let describes = matches!(spelling.part, Part::Noun | Part::Adjective | Part::Subtype);
            if is_begun(&spelling.text, begun) || describes && is_negated() {
                words.push(spelling);
            }
            if spelling.is_phrase() || matches!(spelling.part, Part::Counter | Part::Grammar) {
                phrases.push(spelling);
            }
        }
        self.offer_from(start, false, words, offers);
        // The cursor may be inside a phrase such as `until end of turn`, `charge counter` or `where X is`.
        let earlier: Vec<_> = word_ranges(&self.typed[..start]).collect();
        for word in earlier.into_iter().rev().take(MAX_PHRASE_WORDS) {
            let (first, begun) = (&self.typed[word.clone()], &self.typed[word.start..]);
            let may_match = |phrase: &&Spelling| phrase.text == first || begins_with(&phrase.text, begun);
            self.offer_from(word.start, true, phrases.iter().copied().filter(may_match).collect(), offers);
        }
    }

    fn offer_from(&self, start: usize, inside_phrase: bool, mut candidates: Vec<&Spelling>, offers: &mut Offers) {
        let (before, begun) = self.typed.split_at(start);
        let matches = |text: &str| if inside_phrase { begins_with(text, begun) } else { is_begun(text, begun) };
        if inside_phrase {
            candidates.retain(|spelling| self.forms(spelling, Rank::Rare).iter().any(|form| matches(&form.label)));
            if candidates.is_empty() {
                return;
            }
        }
        let start = self.line.value.offset + start;
        let mut add = |offer: Offer| offers.extend(matches(&offer.label).then_some(Offer { start, ..offer }));
        if self.goal == Goal::Keywords && (before.trim().is_empty() || before.trim_end().ends_with(',')) {
            for keyword in candidates.iter().filter(|spelling| spelling.part == Part::Keyword) {
                let label =
                    if before.is_empty() { print::capitalized(&keyword.text) } else { keyword.text.to_string() };
                add(self.explained(keyword, label, Rank::Possible));
            }
        }
        let Ok(mut tokens) = self.scope.tokens(self.goal, before, 0) else { return };
        // At the end of a line `don't` implies the verb `do`, but after `that` its own verb is still to come.
        if let [.., (Token::That, _), (Token::Mood(_), mood), (Token::Verb(_), verb)] = &tokens[..]
            && mood.range() == verb.range()
        {
            tokens.pop();
        }
        let situation = Situation::after(self.line, tokens.into_iter().map(|(token, _)| self.plain(token)));
        let fit = Fit::new(self.draft, self.line, before, situation);
        let mut cursor = Cursor::new(self.scope, self.goal, before);
        let names_ability = cursor.allows_text("flying ability");
        candidates
            .retain(|spelling| cursor.allows_class_of(spelling) || spelling.part == Part::Keyword && names_ability);
        fit.screen(&mut candidates);
        for spelling in candidates {
            if let Some(rank) = fit.rank(spelling)
                && (spelling.part == Part::Keyword && names_ability || cursor.allows(spelling))
            {
                // A phrase that has been begun is likely to be finished.
                let is_begun = inside_phrase && spelling.is_phrase();
                self.forms(spelling, if is_begun { Rank::Named } else { rank }).into_iter().for_each(&mut add);
            }
        }
        if !inside_phrase {
            let own = self
                .own_words(&fit)
                .into_iter()
                .filter(|offer| is_begun(&offer.label, begun) && (self.is_wanted)(&offer.label));
            own.filter(|offer| cursor.allows_text(&offer.label)).for_each(add);
        }
    }

    /// A card's own adjective may be spelt like a word of the vocabulary, and must not be taken for it.
    fn plain(&self, token: Token) -> Token {
        let is_own = word_of(&token).is_some_and(|word| self.scope.locals.iter().any(|local| local.text == word));
        if is_own { Token::Word(OWN_ADJECTIVE.into()) } else { token }
    }

    /// The ways to offer a word.
    fn forms(&self, spelling: &Spelling, rank: Rank) -> Vec<Offer> {
        let text = &*spelling.text;
        let plain = |label: String| self.explained(spelling, label, rank);
        let negated = |label: String| Offer::new(label, kind_of(spelling.part), Rank::Rare);
        match (spelling.part, spelling.token()) {
            (Part::Counter, _) => vec![plain(format!("{text} counter")), plain(format!("{text} counters"))],
            (Part::Subtype, _) if !spelling.is_plural() => vec![plain(text.into()), negated(format!("non-{text}"))],
            (Part::Noun | Part::Adjective, _) if can_be_negated(spelling) => {
                vec![plain(text.into()), negated(format!("non{text}"))]
            }
            (_, Some(Token::Where(_))) => {
                let used = |letter: &&str| *letter == "X" || self.typed.contains(letter);
                ["X", "Y", "Z", "N"]
                    .into_iter()
                    .filter(used)
                    .map(|letter| plain(format!("where {letter} is")))
                    .collect()
            }
            _ => vec![plain(text.into())],
        }
    }

    fn explained(&self, spelling: &Spelling, label: String, rank: Rank) -> Offer {
        let offer = Offer::new(label, kind_of(spelling.part), rank);
        match meanings(self.draft.library, &spelling.word, spelling.part).first() {
            Some(meaning) => offer.explained(&meaning.signature, &meaning.help),
            None => offer,
        }
    }

    /// The card's own names, and samples of numbers and symbols.
    fn own_words(&self, fit: &Fit<'_>) -> Vec<Offer> {
        let mut offers = Vec::new();
        let mut add =
            |labels: &[&str], kind, rank| offers.extend(labels.iter().map(|&label| Offer::new(label, kind, rank)));
        for local in self.scope.locals {
            let fits = match local.describes {
                true => fit.describing(OWN_ADJECTIVE, Part::Adjective).is_some(),
                false => fit.reference(local.text) || fit.wants(Sorts::MANA) && fit.is_bound(local.text),
            };
            if fits {
                add(&[local.text], ItemKind::VARIABLE, Rank::Named);
            }
        }
        if fit.number() {
            add(&["1", "2", "3"], ItemKind::VALUE, Rank::Possible);
            let is_used = |letter: &&str| {
                *letter == "X" || word_ranges(self.draft.section).any(|word| self.draft.section[word] == **letter)
            };
            let letters: Vec<&str> = ["X", "N", "M", "Y", "Z"].into_iter().filter(is_used).collect();
            add(&letters, ItemKind::VARIABLE, Rank::Possible);
        }
        if fit.wants(Sorts::MANA) {
            add(&MANA_SYMBOLS, ItemKind::CONSTANT, Rank::Likely);
        }
        if fit.size() {
            add(&SIZES, ItemKind::VALUE, Rank::Likely);
        }
        if self.line.field == "Cost" && self.draft.section.contains("Loyalty:") {
            add(&["[+1]", "[0]", "[-1]"], ItemKind::CONSTANT, Rank::Named);
        }
        offers
    }
}

fn begins_with(text: &str, begun: &str) -> bool {
    text.get(..begun.len()).is_some_and(|own| own.eq_ignore_ascii_case(begun))
}

fn can_be_negated(spelling: &Spelling) -> bool {
    let is_quality = Sorts::of(&spelling.word) == Sorts::OBJECT || matches!(&*spelling.word, "combat" | "mana");
    is_quality && !spelling.is_plural() && !spelling.text.contains(' ')
}

fn kind_of(part: Part) -> ItemKind {
    match part {
        Part::Verb => ItemKind::FUNCTION,
        Part::Noun | Part::Subtype => ItemKind::CLASS,
        Part::Adjective | Part::Counter => ItemKind::PROPERTY,
        Part::Keyword => ItemKind::ENUM_MEMBER,
        Part::Pronoun => ItemKind::VARIABLE,
        Part::Link | Part::Preposition | Part::Adverb => ItemKind::OPERATOR,
        Part::Grammar => ItemKind::KEYWORD,
    }
}
