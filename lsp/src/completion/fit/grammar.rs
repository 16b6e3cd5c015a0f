//! Which words of the grammar itself make sense.

use cardwright_dsl::ast::{Determiner, Mood};
use cardwright_dsl::signatures::Sorts;
use cardwright_dsl::token::{Goal, Token};

use super::Fit;
use crate::completion::catalog::Word;
use crate::words::{Clause, Governor};

impl Fit<'_> {
    pub(super) fn grammar_word(&self, word: &Word, token: &Token) -> bool {
        let (at, line, has_ended) = (&self.at, self.draft.line(), self.term.has_ended);
        let is_statement = matches!(at.clause, Clause::Step | Clause::Effect | Clause::Any);
        let is_joined = matches!(at.term[..], [Token::TermJoiner(_)]);
        let awaits_verb = at.has_subject && (at.main.verb.is_empty() || is_joined) || at.awaits_relative_verb();
        let refers = matches!(token, Token::Determiner(own) if matches!(**own, Determiner::That | Determiner::Those));
        match token {
            Token::Determiner(_) if has_ended => self.can_begin_relative_clause(),
            Token::Determiner(_) if refers && !self.has_antecedent() => false,
            Token::Determiner(_) => {
                self.wants(!(Sorts::KEYWORD | Sorts::MANA | Sorts::SIZE)) || !self.wanted.nouns.is_empty()
            }
            Token::Edge(_) => !has_ended && (self.wants(Sorts::OBJECT | Sorts::TIME) || !self.wanted.nouns.is_empty()),
            Token::Possessive(owner) if owner.as_str() != "you" && !self.has_antecedent() => false,
            Token::Possessive(_) if has_ended => self.can_begin_relative_clause(),
            Token::Possessive(_) => self.wants_owned() || self.wants(Sorts::OBJECT),
            Token::Target => {
                let is_described = line.goal == Some(Goal::Term) && at.governor == Governor::Field && !has_ended;
                !is_described && self.draft.has_target() && self.reference(word, Sorts::THING)
            }
            Token::ThatMuch => self.number() && self.has_antecedent(),
            Token::BoundBefore(_) | Token::AnyNumber => self.number(),
            Token::Twice | Token::Half => self.wants(Sorts::COUNT),
            Token::Operator(_) => {
                self.wants(Sorts::MEASURE) || self.follows_noun(Sorts::MEASURE) || at.clause == Clause::Any
            }
            Token::Rounded(_) => at.halves,
            Token::Mood(_) | Token::Also if !awaits_verb => *token == Token::Also && at.governor == Governor::Verb,
            Token::Mood((Mood::Would, _)) => at.clause == Clause::Event,
            Token::Mood((Mood::Not, is_past)) if !at.awaits_relative_verb() => match at.clause {
                Clause::Step | Clause::Effect => !is_past,
                clause => clause != Clause::Event && clause != Clause::Cost,
            },
            Token::Mood((Mood::Not, _)) => true,
            Token::Mood((Mood::Cannot, _)) => is_statement || at.clause == Clause::Condition,
            Token::Mood(_) | Token::Also => is_statement,
            Token::Otherwise => self.draft.has_antecedent(),
            Token::WhenYouDo => at.clause == Clause::Step && self.draft.has_antecedent(),
            Token::Instead => is_statement && !at.main.verb.is_empty() && !self.awaits_term(),
            Token::Repeat | Token::RepeatWhile | Token::AtOnce | Token::ChooseOne => at.clause != Clause::Effect,
            Token::AsEnters => line.field == "Effect",
            Token::Where(_) => {
                let letter = word.label.split(' ').nth(1).unwrap_or_default();
                self.before.contains(letter) && !self.awaits_term()
            }
            Token::If | Token::Unless | Token::While | Token::As(_) => !self.awaits_term(),
            Token::TermJoiner(_) => {
                !self.lacks_term() && !is_joined && !matches!(self.last(), Some(Token::Determiner(_)))
            }
            _ => true,
        }
    }
}
