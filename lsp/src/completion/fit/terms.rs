//! Which nouns, adjectives, references and numbers can go on a term.

use cardwright_dsl::ast::{Descriptor, Determiner};
use cardwright_dsl::signatures::{Sorts, Type};
use cardwright_dsl::token::Token;
use cardwright_dsl::vocabulary::{Adjective, Noun, Pronoun};

use super::Fit;
use crate::completion::catalog::{Literal, Word};
use crate::words::sorts::{self, Head};
use crate::words::{Clause, Governor, Situation, word_of};

/// What can be someone's or something's, so that a term for it can begin with its owner.
const OWNED: Sorts = Sorts::PLAYER.union(Sorts::ZONE).union(Sorts::TIME).union(Sorts::MEASURE).union(Sorts::QUALITY);

/// How far the term being written has got.
pub(super) struct Term {
    /// Whether it could end here.
    pub has_ended: bool,
    /// Whether no more of a description can follow.
    is_finished: bool,
    /// Whether it has an adjective, a noun or a size.
    pub has_word: bool,
    /// Whether its last word is a number or a determiner, as before `of them`.
    pub is_counting: bool,
    /// Whether it refers to something, and does not describe it.
    is_definite: bool,
    is_possessed: bool,
    last: Option<Head>,
}

impl Term {
    pub fn of(at: &Situation) -> Self {
        use Token::*;
        let token = at.term.last();
        let last = token.and_then(Head::of);
        let is_finished = match token {
            Some(Pronoun(_) | Name(_) | Keyword(_) | Mana(_) | Text(_)) => true,
            Some(Word(Descriptor::Size(size))) => size.text.starts_with(['+', '-']),
            Some(Word(Descriptor::Word { plural: true, .. })) => true,
            Some(Word(_)) => last.is_some_and(|head| {
                use Noun::*;
                let says_what = matches!(head.noun, Some(Card | Spell | Ability | Source | Object | Token));
                says_what || !head.sorts.intersects(Sorts::OBJECT | Sorts::TIME)
            }),
            _ => false,
        };
        let is_definite = |token: &Token| match token {
            Determiner(own) => {
                matches!(**own, self::Determiner::That | self::Determiner::The | self::Determiner::Those)
            }
            Target | Edge(_) => true,
            _ => is_attached(word_of(token).and_then(Adjective::of)),
        };
        let ends =
            matches!(token, Some(Word(_) | Pronoun(_) | Name(_) | Target | Close | Keyword(_) | Mana(_) | Text(_)));
        let is_measured = at.governor == Governor::Grammar(Type::Numeral) && token.is_some();
        Self {
            has_ended: ends || is_measured || at.governor == Governor::Nothing && !matches!(token, Some(TermJoiner(_))),
            is_finished,
            has_word: at.term.iter().any(|token| matches!(token, Word(_))),
            is_counting: matches!(
                token,
                Some(Number(_) | Variable(_) | ThatMuch | Range(_) | BoundAfter(_) | AnyNumber | Determiner(_))
            ),
            is_definite: at.term.iter().any(is_definite),
            is_possessed: at.term.iter().any(|token| matches!(token, Possessive(_) | Apostrophe)),
            last,
        }
    }
}

/// Whether an adjective makes its noun the one thing that this is attached to.
fn is_attached(adjective: Option<Adjective>) -> bool {
    matches!(adjective, Some(Adjective::Enchanted | Adjective::Equipped))
}

impl Fit<'_> {
    pub(super) fn wants_owned(&self) -> bool {
        let is_owned = |&noun: &Noun| {
            let is_amount = matches!(noun, Noun::Damage | Noun::Life | Noun::Mana | Noun::Loyalty | Noun::Combat);
            noun == Noun::Control || !is_amount && sorts::of_noun(Some(noun), false).intersects(OWNED)
        };
        self.wants(OWNED) || self.wanted.nouns.iter().any(is_owned)
    }

    fn is_repeated(&self, word: &Word) -> bool {
        let own = word.spelling.as_ref().map_or(&*word.label, |spelling| &spelling.word);
        self.at.term.iter().any(|earlier| word_of(earlier) == Some(own))
    }

    /// Whether a noun can be what a `Target:` line describes, or one of a version-2 card that has none.
    fn is_targeted(&self, word: &Word, head: Head) -> bool {
        let own = word.spelling.as_ref().map_or("", |spelling| &spelling.text);
        let mut targets = self.draft.lines.iter().filter(|line| line.field == "Target").peekable();
        matches!(head.noun, Some(Noun::Permanent | Noun::Player))
            || targets.peek().is_none()
            || head.noun != Some(Noun::Target) && targets.any(|line| line.value.text.contains(own))
    }

    pub(super) fn noun(&self, word: &Word, head: Head) -> bool {
        let (term, is_thing) = (&self.term, head.sorts.intersects(Sorts::THING));
        if term.is_finished {
            let follows = |sorts| term.last.is_some_and(|last| last.sorts.intersects(sorts));
            return match head.noun {
                Some(Noun::Counter) => self.wants(Sorts::COUNTER) && follows(Sorts::SIZE),
                Some(Noun::Ability) => !word.is_possessive && follows(Sorts::KEYWORD | Sorts::MEASURE),
                _ => false,
            };
        }
        let is_player = head.sorts == Sorts::PLAYER;
        let is_bare = self.at.term.is_empty();
        let fits = match head.noun {
            Some(Noun::Controller | Noun::Owner | Noun::Partner) if is_bare => false,
            _ if self.last() == Some(&Token::Target) && !self.is_targeted(word, head) => false,
            _ if word.is_possessive => self.wants_owned() && if is_player { !is_bare } else { term.is_definite },
            Some(noun) if self.wanted.nouns.contains(&noun) => true,
            // In a step, `target` is a reference, and no noun.
            Some(Noun::Target) if is_bare && !word.is_plural() => false,
            Some(Noun::Partner) => term.is_possessed,
            _ if is_thing && !is_player && term.is_possessed && !term.has_word => false,
            _ if head.sorts == Sorts::ZONE && is_bare && self.wants(Sorts::THING) => {
                self.wants(Sorts::ZONE) && matches!(head.noun, Some(Noun::Exile | Noun::Anywhere | Noun::Hand))
            }
            _ if self.at.governor == Governor::Subject && is_bare && self.at.clause != Clause::Any => {
                self.at.clause != Clause::Cost && self.wants(head.sorts & (Sorts::THING | Sorts::COUNTER))
            }
            // A thing is called what it was: `that card`, `the exiled creature card's power`.
            _ if is_thing && !is_player && term.is_definite && !word.is_plural() => {
                self.wants(Sorts::NOT_PLAYER) || term.has_word && self.wants_owned()
            }
            _ => self.wants(head.sorts),
        };
        fits && !self.is_repeated(word)
    }

    pub(super) fn adjective(&self, word: &Word, adjective: Option<Adjective>, sorts: Sorts) -> bool {
        use Adjective::*;
        let term = &self.term;
        let names = |nouns: &[Noun]| nouns.iter().any(|noun| self.wanted.nouns.contains(noun));
        let fits = match adjective {
            _ if self.last() == Some(&Token::Target) => self.is_targeted(word, Head { sorts, noun: None }),
            _ if term.is_finished => is_attached(adjective) && self.follows_noun(Sorts::THING),
            Some(Enchanted | Equipped) if self.at.term.is_empty() => self.wants(Sorts::OBJECT) || self.wants_owned(),
            Some(Additional) => names(&[Noun::Land, Noun::Creature]),
            Some(Extra) => names(&[Noun::Turn, Noun::Combat]),
            Some(Activated | Triggered) if names(&[Noun::Ability]) => true,
            Some(ordinal) if Adjective::ORDINALS.contains(&ordinal) => self.wants(Sorts::THING),
            _ if term.is_possessed && !term.has_word => self.wants(sorts - Sorts::THING),
            // A player can have a mark.
            None => self.wants(Sorts::THING) || term.is_definite && self.wants_owned(),
            _ => self.wants(sorts) || term.is_definite && sorts.intersects(Sorts::OBJECT) && self.wants_owned(),
        };
        fits && !self.is_repeated(word)
    }

    pub(super) fn pronoun(&self, word: &Word, pronoun: Pronoun) -> bool {
        let is_bound = match pronoun {
            Pronoun::It | Pronoun::They | Pronoun::Them | Pronoun::TheRest => self.has_antecedent(),
            _ => true,
        };
        // `it is your turn`
        let is_time = pronoun == Pronoun::It && self.at.governor == Governor::Subject && self.at.clause != Clause::Step;
        (is_bound || is_time) && self.reference(word, sorts::of_pronoun(pronoun))
    }

    /// Whether anything before can have given a pronoun its meaning.
    pub(super) fn has_antecedent(&self) -> bool {
        self.before.split_whitespace().nth(1).is_some() || self.draft.has_antecedent()
    }

    /// A word that stands for something of these sorts.
    pub(super) fn reference(&self, word: &Word, sorts: Sorts) -> bool {
        match self.term.has_ended {
            // It begins a relative clause: `creatures you control`.
            true => self.can_begin_relative_clause(),
            false if word.is_possessive => self.wants_owned() || self.wants(Sorts::PERMANENT),
            false => self.wants(sorts),
        }
    }

    pub(super) fn can_begin_relative_clause(&self) -> bool {
        let described = Sorts::THING | self.wanted.sorts & Sorts::MEASURE;
        let is_open = self.last() == Some(&Token::Close) || self.follows_noun(described);
        is_open && !self.at.awaits_relative_verb()
    }

    /// Whether a number, or a word that begins one, fits.
    pub(super) fn number(&self) -> bool {
        match self.term.has_ended {
            // `with power 2 or less`
            true => {
                let follows_measure = self.term.last.is_some_and(|last| last.sorts == Sorts::MEASURE);
                follows_measure && self.wants(Sorts::MEASURE | Sorts::KEYWORD) || self.continues_mana()
            }
            false => self.wants(Sorts::COUNT | Sorts::MANA | Sorts::THING) && !self.awaits_unit(),
        }
    }

    fn continues_mana(&self) -> bool {
        matches!(self.last(), Some(Token::Mana(_))) && self.before.trim_end().ends_with('X')
    }

    pub(super) fn literal(&self, word: &Word, literal: Literal) -> bool {
        let follows_size = matches!(self.last(), Some(Token::Word(Descriptor::Size(_))));
        let takes_size = !follows_size && !self.term.is_finished;
        match literal {
            Literal::Number => self.number(),
            Literal::Letter => self.number() && (word.label == "X" || self.draft.words().contains(&*word.label)),
            Literal::Mana => self.wants(Sorts::MANA) && !self.term.has_word,
            Literal::Size => {
                let follows_base_size = self.term.last.is_some_and(|last| last.noun == Some(Noun::BaseSize));
                follows_base_size || takes_size && self.wants(Sorts::SIZE) && self.wants(Sorts::PERMANENT)
            }
            Literal::Bonus => {
                takes_size
                    && (self.wants(Sorts::COUNTER)
                        || self.wanted.sorts & Sorts::SIZE.union(Sorts::PERMANENT) == Sorts::SIZE)
            }
            Literal::Loyalty => {
                let is_planeswalker = self.draft.has_type("Planeswalker") || self.draft.line().depth > 0;
                self.draft.line().field == "Cost" && self.before.is_empty() && is_planeswalker
            }
            Literal::Star => self.at.clause == Clause::Effect && self.begins_clause(),
        }
    }
}
