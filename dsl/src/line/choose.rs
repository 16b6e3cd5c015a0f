//! Picks, among the readings of a word, the one that fits the words around it.

use cardwright_grammar::ast::{Descriptor, Determiner, Joiner, PLACES};
use cardwright_grammar::token::{Goal, Token};

use super::Scope;
use super::tag::{After, Tagger};
use crate::lexer::Shape;
use crate::lexicon::{Form, Part, Spelling};

const COLORS: [&str; 5] = ["white", "blue", "black", "red", "green"];

/// Which readings are tried, where a word hides one of another part of speech.
#[derive(Clone, Copy)]
pub(super) enum Rivals {
    Nearer,
    Either,
    Farther,
}

fn describes(spelling: &Spelling) -> bool {
    matches!(spelling.part, Part::Adjective | Part::Noun | Part::Subtype)
}

/// `is blocked`, `becomes tapped`
fn is_passive(spelling: &Spelling) -> bool {
    let is_known = || spelling.part == Part::Verb && spelling.standing.is_standard;
    spelling.length() == 2 && is_known() && ["be ", "become "].iter().any(|verb| spelling.word.starts_with(verb))
}

/// Whether a set or a card declares this adjective.
fn is_own_adjective(scope: Scope<'_>, text: &str) -> bool {
    let is_own = |own: &Spelling| own.part == Part::Adjective && !own.standing.is_standard && !own.standing.is_lent;
    scope.lexicon.lookup(text).any(is_own) || scope.locals.iter().any(|local| local.describes && local.text == text)
}

impl<'a> Tagger<'a> {
    /// The spellings that the lexemes from `index` begin with.
    pub(super) fn readings(&self, index: usize) -> impl Iterator<Item = &'a Spelling> + use<'a> {
        let lexemes = self.lexemes.get(index..).unwrap_or_default();
        let lexicon = self.scope.lexicon;
        let candidates = lexemes.first().into_iter().flat_map(move |first| lexicon.starting_with(first.text));
        // A keyword would parse as a cost, or as a thing that is possessed, and is neither.
        let begins_cost = self.goal == Goal::Costs && self.state.after == After::Start;
        let is_open = index == self.index && (begins_cost || self.after_possessive());
        let (rivals, scope) = (self.rivals, self.scope);
        let is_tried = move |spelling: &Spelling| match rivals {
            _ if is_passive(spelling) && is_own_adjective(scope, lexemes[1].text) => false,
            Rivals::Nearer => !spelling.standing.is_hidden || is_open,
            Rivals::Either => true,
            Rivals::Farther => !spelling.standing.hides,
        };
        candidates.filter(move |spelling| spelling.shared_with(lexemes) == spelling.length() && is_tried(spelling))
    }

    /// The best reading of the next lexemes: one that fits, and then the longest.
    pub(super) fn choose(&self) -> Option<&'a Spelling> {
        let mut readings = self.readings(self.index);
        let first = readings.next()?;
        let mut best = (None, first);
        for other in readings {
            let known = *best.0.get_or_insert_with(|| self.rank(first));
            let rank = self.rank(other);
            if rank > known {
                best = (Some(rank), other);
            }
        }
        Some(best.1).filter(|spelling| spelling.part != Part::Counter || self.fit(spelling) > 0)
    }

    fn rank(&self, spelling: &Spelling) -> (bool, usize, u8) {
        let fit = self.fit(spelling);
        (fit > 0, spelling.length(), fit)
    }

    /// How well a reading fits here. 0 is not at all, and the readings of most words are 2.
    fn fit(&self, spelling: &Spelling) -> u8 {
        let next = self.index + spelling.length();
        let prefer = |preferred: bool| if preferred { 3 } else { 1 };
        match (spelling.part, &spelling.form) {
            (Part::Counter, _) => 4 * u8::from(matches!(self.text(next), "counter" | "counters")),
            (Part::Verb, Form::Verb { past: true, .. }) => prefer(match self.last() {
                Some(Token::Pronoun(_) | Token::Name(_) | Token::That) => true,
                Some(Token::VerbJoiner(_)) => true,
                _ => self.state.after == After::Head && !self.begins_description(next),
            }),
            (Part::Verb, _) if spelling.text == "counters" && self.state.after == After::Start => 1,
            (Part::Verb, _) if self.is_numbered_keyword(self.index) && self.expects_keyword() => 1,
            (Part::Verb, _) => prefer(self.state.after != After::Determiner),
            (Part::Keyword, _) => prefer(!self.after_possessive()).min(2),
            (Part::Link, _) if self.readings(self.index).any(describes) => {
                // In `attacking (you or a planeswalker)`, the brackets hold no description of the attacker.
                prefer(self.begins_reference(next + usize::from(self.shape(next) == Some(Shape::Open))))
            }
            (Part::Adverb, _) if spelling.word.starts_with("each ") => 2 * u8::from(!self.wants_object()),
            (Part::Adverb, _) if self.readings(self.index).any(describes) => 4 * u8::from(self.takes_manner()),
            (Part::Noun, _) if spelling.text == "target" => prefer(self.counted() && self.goal != Goal::Statement),
            (Part::Grammar, Form::Fixed(Token::ChooseOne)) => 2 * u8::from(self.shape(next) == Some(Shape::Colon)),
            _ => 2,
        }
    }

    /// `crew 3`, where `crew` is also a verb.
    fn is_numbered_keyword(&self, index: usize) -> bool {
        let is_number = |at| self.number_word(at).is_some() || self.text(at).parse::<u32>().is_ok();
        self.readings(index).any(|it| it.part == Part::Keyword && is_number(index + it.length()))
    }

    fn expects_keyword(&self) -> bool {
        matches!(self.last(), Some(Token::KeywordJoiner(_) | Token::Link(_) | Token::Preposition(_) | Token::Verb(_)))
    }

    fn after_possessive(&self) -> bool {
        matches!(self.last(), Some(Token::Apostrophe | Token::Possessive(_)))
    }

    fn last_word(&self) -> Option<&str> {
        match self.last() {
            Some(Token::Word(Descriptor::Word { word, .. })) => Some(word.as_str()),
            _ => None,
        }
    }

    /// Whether a determiner or a number is just before.
    fn counted(&self) -> bool {
        use Token::*;
        matches!(self.last(), Some(Determiner(_) | Number(_) | Variable(_) | Range(_) | BoundAfter(_) | AnyNumber))
            || self.last_word() == Some("other")
    }

    fn wants_object(&self) -> bool {
        match self.last() {
            Some(Token::Verb(verb)) => matches!(verb.word.as_str(), "beginning of" | "be"),
            last => matches!(last, Some(Token::Link(_) | Token::Preposition(_))),
        }
    }

    /// Whether `tapped` or `attacking` here says how something enters.
    fn takes_manner(&self) -> bool {
        match self.last() {
            Some(Token::Verb(verb)) => verb.word.text == "enter",
            Some(Token::Adverb(_)) => true,
            None if self.goal == Goal::Arguments => true,
            Some(Token::Pronoun(_)) if self.index >= 2 && self.text(self.index - 2) == "meld" => true,
            _ if self.state.creating => self.state.after == After::Head,
            _ => matches!(self.last_word(), Some("battlefield" | "control")),
        }
    }

    /// Whether a word of a description is at `index`.
    pub(super) fn begins_description(&self, index: usize) -> bool {
        let Some(lexeme) = self.lexemes.get(index) else { return false };
        match lexeme.shape {
            Shape::Non | Shape::Open => true,
            Shape::Slashed => lexeme.mana_symbol().is_none(),
            Shape::Word if let Some(local) = self.local(lexeme.text) => local.describes,
            Shape::Word if lexeme.text == "one" && self.number_word(index).is_some() => false,
            Shape::Word => {
                let longest = self.readings(index).map(Spelling::length).max();
                let counts = matches!(self.text(index + 1), "counter" | "counters");
                let fits = |spelling: &Spelling| {
                    (describes(spelling) && spelling.text != "target") || (counts && spelling.part == Part::Counter)
                };
                self.readings(index).any(|spelling| Some(spelling.length()) == longest && fits(spelling))
                    || (longest.is_none() && lexeme.text.starts_with("non"))
            }
            _ => false,
        }
    }

    /// Whether a pronoun, a name or a determiner is at `index`.
    fn begins_reference(&self, index: usize) -> bool {
        let refers = |spelling: &Spelling| {
            spelling.part == Part::Pronoun
                || matches!(spelling.form, Form::Fixed(Token::Determiner(_) | Token::Possessive(_) | Token::Target))
        };
        let is_adverb = self.readings(index).any(|spelling| spelling.part == Part::Adverb);
        let attached = self.state.after == After::Head && matches!(self.text(index), "enchanted" | "equipped");
        (self.readings(index).any(refers) && !is_adverb)
            || attached
            || self.local(self.text(index)).is_some_and(|local| !local.describes)
    }

    /// Whether a verb phrase is at `index`. A participle that is also an adjective counts only if `participles`.
    pub(super) fn begins_verb(&self, index: usize, participles: bool) -> bool {
        let is_word = self.readings(index).any(describes);
        self.local(self.text(index)).is_none()
            && self.readings(index).any(|spelling| match spelling.form {
                // `double strike` is no verb.
                Form::Verb { .. }
                    if self.readings(index).any(|it| it.part == Part::Keyword && it.length() > spelling.length()) =>
                {
                    false
                }
                // Nor is `crew 2`.
                Form::Verb { .. }
                    if self.text(index + 1).parse::<u32>().is_ok()
                        && self.readings(index).any(|it| it.part == Part::Keyword) =>
                {
                    false
                }
                Form::Verb { past, .. } => participles || !(past && is_word),
                Form::Fixed(Token::Mood(_) | Token::Also) => true,
                _ => false,
            })
    }

    /// Whether the argument of a keyword is at `index`.
    pub(super) fn begins_argument(&self, index: usize) -> bool {
        self.lexemes
            .get(index)
            .is_some_and(|lexeme| lexeme.is_mana() || lexeme.capital().is_some() || self.local(lexeme.text).is_some())
            || self.number_word(index).is_some()
            || matches!(self.text(index), "the" | "each" | "all")
                && !self.readings(index).any(|spelling| spelling.part == Part::Adverb)
            || self.begins_description(index)
    }

    /// What an `and` or `or` that was just read joins.
    pub(super) fn joiner(&self, joiner: Joiner) -> Token {
        let next = self.index;
        let after_place = self.last_word().is_some_and(|word| PLACES.contains(&word));
        let exile_is_zone = after_place && !self.begins_reference(next + 1) && !self.begins_description(next + 1);
        let is_keyword = self.state.in_keywords && self.is_numbered_keyword(next);
        if self.begins_verb(next, false) && !is_keyword && !(self.text(next) == "exile" && exile_is_zone) {
            return Token::VerbJoiner(joiner);
        }
        if self.state.in_keywords && self.readings(next).any(|spelling| spelling.part == Part::Keyword) {
            return Token::KeywordJoiner(joiner);
        }
        let joins_words = match joiner {
            Joiner::Or => matches!(self.last(), Some(Token::Word(_) | Token::Close)) && self.begins_description(next),
            Joiner::And => {
                self.last_word().is_some_and(|word| COLORS.contains(&word)) && COLORS.contains(&self.text(next))
            }
        };
        if joins_words { Token::WordJoiner(joiner) } else { Token::TermJoiner(joiner) }
    }

    /// Whether a `that` that was just read begins a relative clause.
    pub(super) fn is_relative_that(&self, determiner: &Determiner) -> bool {
        *determiner == Determiner::That && self.ends_term() && self.begins_verb(self.index, true)
    }
}
