//! Which links, prepositions and adverbs can come next.

use cardwright_dsl::ast::Mood;
use cardwright_dsl::signatures::{Form, Position, Presence, Slot, Sorts, Type, tables};
use cardwright_dsl::token::{Goal, Token};
use cardwright_dsl::vocabulary::{Class, Noun, Preposition, Signature, Usage, Value};

use super::Fit;
use crate::completion::catalog::Word;
use crate::words::forms::{Opening, Place, group, openings};
use crate::words::{Clause, Governor, Meaning, Phrase, label_row};

fn slots(readings: &[Meaning<'_>], shared: &[&'static [Form]], phrase: &Phrase) -> Vec<Opening> {
    let own = readings.iter().flat_map(|reading| reading.slots());
    openings(own.chain(shared.iter().copied().map(group)), &phrase.arguments)
}

impl Fit<'_> {
    fn opens_line(&self) -> bool {
        self.begins_clause() && (self.at.clause == Clause::Step || self.draft.line().depth > 0)
    }

    /// The slots of the verb's forms, and those that the line gives every verb of its kind.
    pub(super) fn slots_of_clause(&self) -> Vec<Opening> {
        let (at, line) = (&self.at, self.draft.line());
        let is =
            |usage| self.readings.iter().any(|reading| reading.suits(&[usage])) && at.usages(false).contains(&usage);
        let (is_step, is_event) = (matches!(at.clause, Clause::Step | Clause::Any), is(Usage::Event));
        let is_rule = is_event && !matches!(at.main.mood, Mood::Plain | Mood::Would);
        let (block, value) = (self.draft.enclosure().block, label_row(line.field).map(|row| row.signature));
        let is_value = |wanted| matches!(value, Some(Signature::Line(_, own)) if own == wanted);
        let shared = [
            (is(Usage::Step), tables::Multiplier::FORMS),
            (is_step && !self.readings.is_empty(), tables::Delay::FORMS),
            (is_step && (is(Usage::Continuous) || is_rule), tables::Duration::FORMS),
            (is_event, tables::Circumstances::FORMS),
            (is_rule, tables::RuleTerms::FORMS),
            (is_event && matches!(at.clause, Clause::Condition | Clause::Any), tables::Window::FORMS),
            (self.opens_line() && line.goal == Some(Goal::Statement), tables::Lifetime::FORMS),
            (is_value(Value::Limits), block.map_or(&[], |block| block.limits)),
            (is_value(Value::Manner), block.map_or(&[], |block| block.manner)),
        ];
        let shared: Vec<_> = shared.into_iter().filter(|(applies, _)| *applies).map(|(_, forms)| forms).collect();
        slots(&self.readings, &shared, &at.main)
    }

    pub(super) fn slots_of_relative_clause(&self) -> Vec<Opening> {
        match &self.at.relative {
            Some((Token::That, phrase)) if !phrase.verb.is_empty() => {
                let shared = [tables::Window::FORMS, tables::Circumstances::FORMS];
                slots(&self.at.readings(self.draft.library, true), &shared, phrase)
            }
            Some((_, phrase)) if !matches!(&*phrase.verb, "" | "control" | "own") => {
                slots(&[], &[tables::Window::FORMS], phrase)
            }
            _ => Vec::new(),
        }
    }

    /// Whether a term, or the rest of one, must come before anything else does.
    pub(super) fn awaits_term(&self) -> bool {
        self.lacks_term() || self.awaits_unit()
    }

    pub(super) fn lacks_term(&self) -> bool {
        let needs_object = |reading: &Meaning<'_>| {
            // A comparison can be a preposition and its number.
            let is_needed = |slot: &Slot| {
                slot.position == Position::Object && slot.presence == Presence::Required && slot.ty != Type::Bounds
            };
            reading.form().is_some_and(|form| form.slots().any(is_needed))
        };
        self.at.term.is_empty()
            && match self.at.governor {
                Governor::Verb => self.at.relative.is_none() && self.readings.iter().all(needs_object),
                // `attacking` is a link, and an adverb.
                Governor::Word(word) => word != Preposition::Attacking,
                Governor::Grammar(_) | Governor::Field => true,
                Governor::Subject | Governor::Keyword(_) | Governor::Nothing => false,
            }
    }

    /// Whether a number was just written, and what it counts must follow.
    pub(super) fn awaits_unit(&self) -> bool {
        let is_counted = matches!(self.last(), Some(Token::Number(_) | Token::Variable(_) | Token::ThatMuch));
        is_counted && !self.wanted.nouns.is_empty() && !self.wants(Sorts::MANA | Sorts::MEASURE)
    }

    /// Whether the clause, or a relative clause in it, has a slot here that is not filled.
    pub(super) fn takes(&self, place: Place) -> bool {
        let mut all = self.openings.iter().chain(&self.relative_openings);
        all.any(|own| own.place == place && !own.is_filled) && !self.awaits_term()
    }

    pub(super) fn preposition(&self, word: &Word, preposition: Preposition) -> bool {
        use Preposition::*;
        let describes = |sorts| self.last() == Some(&Token::Close) || self.follows_noun(sorts);
        let is_qualifier = || {
            let mut slots = tables::Qualifier::FORMS.iter().flat_map(Form::slots);
            slots.any(|slot| matches!(slot.position, Position::After(own) if own.contains(&preposition)))
        };
        let is_of_noun = match preposition {
            ForEach => self.opens_line() || self.begins_clause() && self.at.clause == Clause::Effect,
            To => self.begins_range(),
            _ if preposition.entry().class != Class::Link => false,
            Of if self.term.is_counting => !word.is_phrase,
            With if self.at.nouns.iter().any(|head| head.noun == Some(Noun::Emblem)) => true,
            EqualTo | GreaterThan | GreaterThanOrEqualTo | LessThan | LessThanOrEqualTo => describes(Sorts::MEASURE),
            SpentOn | ProducibleBy => describes(Sorts::MEASURE | Sorts::QUALITY),
            Of | On | Among => describes(Sorts::all()),
            DownTo => describes(Sorts::CARD),
            _ => describes(Sorts::THING) && is_qualifier(),
        };
        is_of_noun && !self.lacks_term() || self.takes(Place::After(preposition))
    }

    /// Whether there is a noun before that a link or a relative clause could describe.
    pub(super) fn follows_noun(&self, sorts: Sorts) -> bool {
        self.at.nouns.iter().any(|head| head.sorts.intersects(sorts))
    }
}
