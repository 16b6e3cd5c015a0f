//! The words that can come next in a line's value.

use cardwright_dsl::token::{Goal, Token};
use cardwright_dsl::vocabulary::Keyword;
use cardwright_dsl::{Cursor, print, word_ranges};
use tower_lsp::lsp_types::CompletionItemKind as ItemKind;

use super::catalog::{Catalog, Literal, Role, Word};
use super::draft::Draft;
use super::fit::Fit;
use super::offer::{Match, begins_with};
use super::usage::{Context, Scores, units};
use super::{MAX_ITEMS, Offer, structure, word_start};
use crate::words::{Meaning, Situation, meanings};

/// The most words of a compound, such as `until end of turn`, that can be typed before the cursor's own.
const MAX_COMPOUND_WORDS: usize = 6;
/// Words that have the typed letters apart only fill a list up to this length.
const MAX_WITH_LOOSE: usize = 10;
/// About how likely one more word is, where it is not looked up.
const USUAL_CHANCE: f32 = 0.1;

/// The value of a line, with the cursor in it.
pub(super) struct Value<'a> {
    pub draft: &'a Draft<'a>,
    pub catalog: &'a Catalog,
    pub goal: Goal,
    /// From the start of the value to the cursor.
    pub typed: &'a str,
    pub cursor: usize,
}

impl Value<'_> {
    pub fn offers(&self) -> Vec<Offer> {
        let start = word_start(self.typed);
        let mut offers = Vec::new();
        let earlier: Vec<_> = word_ranges(&self.typed[..start]).collect();
        for (count, first) in (0..).zip(earlier.into_iter().rev().take(MAX_COMPOUND_WORDS)) {
            let (begun, word) = (&self.typed[first.start..], &self.typed[first.clone()]);
            let compounds = self.catalog.compounds(word).filter(|compound| begins_with(&compound.label, begun));
            let Some((found, scores)) = self.offers_from(first.start, compounds) else { continue };
            // What is typed is the start of one of these, or else words by themselves.
            let apart = scores.of_text(word) * USUAL_CHANCE.powi(count);
            let total = apart + found.iter().map(|offer| offer.score).sum::<f32>();
            offers.extend(found.into_iter().map(|offer| (offer.score / total, offer)).map(|(own, it)| it.scoring(own)));
        }
        let locals: Vec<Word> = self.draft.scope.locals.iter().flat_map(Word::of_local).collect();
        let words = self.offers_from(start, locals.iter().chain(&self.catalog.words));
        offers.extend(words.into_iter().flat_map(|(found, _)| found));
        offers
    }

    /// The likeliest of some words that fit in place of what is typed from `start`.
    fn offers_from<'w>(&self, start: usize, words: impl Iterator<Item = &'w Word>) -> Option<(Vec<Offer>, Scores<'_>)> {
        let (draft, (before, begun)) = (self.draft, self.typed.split_at(start));
        let begins_list = self.goal == Goal::Keywords && before.trim().is_empty();
        let is_in_list = begins_list || self.goal == Goal::Keywords && before.trim_end().ends_with(',');
        let is_listed = |word: &Word| is_in_list && matches!(word.role, Role::Keyword) && self.can_have(word);
        let words = words.filter(|word| !begins_list || is_listed(word));
        let words: Vec<_> = words.filter_map(|word| Some((Match::of(&word.label, begun)?, word))).collect();
        if words.is_empty() || begins_list && !structure::takes_members(draft, &draft.enclosure()) {
            return None;
        }
        let mut tokens = if begins_list { Vec::new() } else { draft.scope.tokens(self.goal, before, 0).ok()? };
        // At the end of a line `can't` implies the verb `do`, but here its own verb may be still to come.
        if let [.., (Token::Mood(_), mood), (Token::Verb(_), verb)] = &tokens[..]
            && mood.range() == verb.range()
        {
            tokens.pop();
        }
        let units = units(before, &tokens, draft);
        let at = Situation::after(draft.line(), tokens.into_iter().map(|(token, _)| token), draft.library);
        let context = if begins_list { Context::of_line(draft) } else { Context::of_value(draft, &at, &units) };
        let (scores, fit) = (Scores::new(&context, draft), Fit::new(draft, at, before));

        let fitting = words.into_iter().filter(|(_, word)| is_listed(word) || fit.admits(word));
        let mut ranked: Vec<_> = fitting.map(|(how, word)| (how, scores.of(word, self.catalog), word)).collect();
        ranked.retain(|(_, score, word)| !word.is_phrase || *score > 0.0);
        ranked.sort_by(|first, second| first.0.cmp(&second.0).then(second.1.total_cmp(&first.1)));

        // Parsing costs the most, so it comes last.
        let mut grammar = Grammar { cursor: Cursor::new(draft.scope, self.goal, before), literals: Vec::new() };
        let mut offers = Vec::new();
        for (how, score, word) in ranked {
            if offers.len() >= if how == Match::Loose { MAX_WITH_LOOSE } else { MAX_ITEMS } {
                break;
            }
            if is_listed(word) || fit.outruns_grammar(word) || grammar.allows(word) {
                let label = if begins_list { print::capitalized(&word.label) } else { word.label.clone() };
                offers.extend(self.explained(word, label, &fit).scoring(score).replacing(begun, self.cursor));
            }
        }
        Some((offers, scores))
    }

    /// Whether the card can have a keyword.
    fn can_have(&self, keyword: &Word) -> bool {
        let draft = self.draft;
        keyword.spelling.as_ref().is_none_or(|own| Keyword::of(&own.word) != Some(Keyword::Enchant))
            || draft.has_type("Aura")
            || draft.line().depth > 0
            || draft.definition().is_some()
    }

    fn explained(&self, word: &Word, label: String, fit: &Fit<'_>) -> Offer {
        let offer = Offer::new(label, kind_of(word));
        let of_word = || {
            let spelling = word.spelling.as_ref().filter(|spelling| spelling.text == word.label)?;
            meanings(self.draft.library, &spelling.word, spelling.part).first().copied()
        };
        let row = fit.verb(word).and_then(|own| own.row).filter(|_| !word.is_phrase);
        match row.map(Meaning::BuiltIn).or_else(of_word) {
            Some(meaning) => offer.explained(meaning.notation().text, meaning.help()),
            None => offer,
        }
    }
}

struct Grammar<'a> {
    cursor: Cursor<'a>,
    /// One literal answers for the others of its kind.
    literals: Vec<(Literal, bool)>,
}

impl Grammar<'_> {
    fn allows(&mut self, word: &Word) -> bool {
        match (&word.role, &word.spelling) {
            _ if word.is_phrase => self.cursor.allows_text(&word.label),
            (_, Some(spelling)) => self.cursor.allows(spelling),
            (&Role::Literal(kind), _) => {
                let known = self.literals.iter().find(|(own, _)| *own == kind).map(|(_, allowed)| *allowed);
                known.unwrap_or_else(|| {
                    let allowed = self.cursor.allows_text(&word.label);
                    self.literals.push((kind, allowed));
                    allowed
                })
            }
            _ => self.cursor.allows_text(&word.label),
        }
    }
}

fn kind_of(word: &Word) -> ItemKind {
    match word.role {
        _ if word.is_phrase => ItemKind::TEXT,
        Role::Verb(..) => ItemKind::FUNCTION,
        Role::Noun(..) => ItemKind::CLASS,
        Role::Adjective(..) | Role::Counter => ItemKind::PROPERTY,
        Role::Keyword => ItemKind::ENUM_MEMBER,
        Role::Pronoun(_) | Role::Name | Role::Literal(Literal::Letter) => ItemKind::VARIABLE,
        Role::Preposition(_) | Role::Adverb(_) => ItemKind::OPERATOR,
        Role::Grammar(_) => ItemKind::KEYWORD,
        Role::Literal(_) => ItemKind::CONSTANT,
    }
}
