//! Whether a word makes sense at the cursor, by the signatures. A word is kept if later ones could make it right.

mod grammar;
mod modifiers;
mod terms;
mod verbs;

use cardwright_dsl::Part;
use cardwright_dsl::signatures::{Sorts, tables};
use cardwright_dsl::token::Token;
use cardwright_dsl::vocabulary::{Class, Noun, Preposition};

use super::catalog::{Role, Word};
use super::draft::Draft;
use crate::words::forms::{Opening, Place, group, openings, range};
use crate::words::sorts::{Head, Range};
use crate::words::{Clause, Governor, Meaning, Situation, label_row, meanings};

pub(super) struct Fit<'a> {
    draft: &'a Draft<'a>,
    /// The line's value up to the cursor.
    before: &'a str,
    at: Situation,
    /// The meanings that the clause's verb can have.
    readings: Vec<Meaning<'a>>,
    /// The slots of the clause.
    openings: Vec<Opening>,
    /// The slots of the relative clause being written.
    relative_openings: Vec<Opening>,
    /// What the term being written may be.
    wanted: Range,
    term: terms::Term,
}

impl<'a> Fit<'a> {
    pub fn new(draft: &'a Draft<'a>, at: Situation, before: &'a str) -> Self {
        let (readings, term) = (at.readings(draft.library, false), terms::Term::of(&at));
        let (openings, relative_openings, wanted) = Default::default();
        let mut fit = Self { draft, before, at, readings, openings, relative_openings, wanted, term };
        (fit.openings, fit.relative_openings) = (fit.slots_of_clause(), fit.slots_of_relative_clause());
        fit.wanted = fit.range_of(&fit.at.governor);
        if matches!(fit.at.term.first(), Some(Token::TermJoiner(_))) {
            let Range { sorts, nouns } = fit.range_of(&fit.at.outer);
            fit.wanted.sorts |= sorts;
            fit.wanted.nouns.extend(nouns);
        }
        if fit.wants(Sorts::ABILITY) {
            fit.wanted.nouns.extend([Noun::Mana, Noun::Loyalty]);
        }
        fit
    }

    fn range_of(&self, governor: &Governor) -> Range {
        let of_verbs = |place| range(&[&self.openings[..], &self.relative_openings[..]].concat(), place);
        match governor {
            Governor::Subject => {
                let sorts = match self.at.clause {
                    Clause::Cost => Sorts::MANA | Sorts::COUNT | Sorts::THING,
                    Clause::Step => Sorts::THING | Sorts::MEASURE,
                    Clause::Effect => Sorts::THING | Sorts::MEASURE | Sorts::COUNTER,
                    Clause::Trigger | Clause::Event => Sorts::THING | Sorts::NUMBER | Sorts::COUNTER | Sorts::TIME,
                    Clause::Condition => Sorts::THING | Sorts::NUMBER | Sorts::COUNTER | Sorts::MANA,
                    Clause::Any => Sorts::all(),
                };
                let nouns = if self.at.clause == Clause::Cost { &[][..] } else { &[Noun::Damage, Noun::Combat] };
                Range { sorts, nouns: nouns.to_vec() }
            }
            Governor::Verb => of_verbs(Place::Object),
            &Governor::Word(word) => {
                let mut wanted = of_verbs(Place::After(word));
                let is_unknown = wanted.sorts.is_empty() && wanted.nouns.is_empty();
                if is_unknown || word.entry().class == Class::Link && !self.at.nouns.is_empty() {
                    let qualifiers = openings([group(tables::Qualifier::FORMS)], &[]);
                    let own = qualifiers.iter().filter(|own| own.place == Place::After(word)).map(|own| own.ty);
                    own.chain(word.entry().signature.types().iter().copied()).for_each(|ty| wanted.add(ty));
                }
                wanted
            }
            Governor::Keyword(word) => {
                let slots = meanings(self.draft.library, word, Part::Keyword).into_iter().flat_map(Meaning::slots);
                slots.map(|slot| slot.ty).collect()
            }
            Governor::Field => {
                label_row(self.draft.line().field).into_iter().flat_map(|row| row.signature.types()).copied().collect()
            }
            &Governor::Grammar(ty) => [ty].into_iter().collect(),
            Governor::Nothing => Range::default(),
        }
    }

    pub fn admits(&self, word: &Word) -> bool {
        match &word.role {
            Role::Verb(..) => self.verb(word).is_some(),
            &Role::Noun(noun, sorts) => self.noun(word, Head { sorts, noun }),
            &Role::Adjective(adjective, sorts) => self.adjective(word, adjective, sorts),
            Role::Counter => self.wants(Sorts::COUNTER) && !self.term.has_word,
            Role::Keyword => self.wants(Sorts::KEYWORD) && !self.term.has_ended || self.names_ability(),
            &Role::Pronoun(pronoun) => self.pronoun(word, pronoun),
            Role::Name => self.reference(word, Sorts::THING | Sorts::QUALITY | Sorts::MANA),
            &Role::Preposition(preposition) => self.preposition(word, preposition),
            &Role::Adverb(adverb) => self.takes(Place::Adverb(adverb)),
            Role::Grammar(token) => self.grammar_word(word, token),
            &Role::Literal(literal) => self.literal(word, literal),
        }
    }

    /// Whether a word is right only with one after it that the grammar is not shown: `1 to 3`, `a cycling ability`.
    pub fn outruns_grammar(&self, word: &Word) -> bool {
        match word.role {
            Role::Preposition(Preposition::To) => self.begins_range(),
            Role::Keyword => self.names_ability(),
            _ => false,
        }
    }

    fn names_ability(&self) -> bool {
        (self.wants(Sorts::ABILITY) || self.wanted.nouns.contains(&Noun::Ability)) && self.term.is_counting
    }

    fn begins_range(&self) -> bool {
        matches!(self.at.term[..], [Token::Number(_)]) && self.at.governor == Governor::Field
    }

    fn wants(&self, sorts: Sorts) -> bool {
        self.wanted.sorts.intersects(sorts)
    }

    fn last(&self) -> Option<&Token> {
        self.at.term.last()
    }

    /// Whether nothing of a clause is written.
    fn begins_clause(&self) -> bool {
        !self.at.has_subject && self.at.main.verb.is_empty()
    }
}
