//! The spellings of the vocabulary, and the words of the grammar itself.

use cardwright_grammar::ast::{Determiner, Edge, Joiner, Mood, Operator};
use cardwright_grammar::token::{Bound, Token};

use super::{Form, Layer, Part};
use crate::vocabulary::{self, Class};

pub(super) fn layer() -> Layer {
    let mut layer = Layer::default();
    for (text, token) in grammar_words() {
        layer.add(text.into(), text.into(), Part::Grammar, Form::Fixed(token));
    }
    let own = vocabulary::entries().map(|entry| (entry.word, entry));
    let aliases = (vocabulary::ALIASES.iter())
        .flat_map(|&(alias, word)| vocabulary::rows_of(word).map(move |entry| (alias, entry)));
    for (text, entry) in own.chain(aliases) {
        let (part, form) = match entry.class {
            Class::Verb(_) => {
                layer.add_verb(text, entry.word.into());
                continue;
            }
            Class::Noun => {
                layer.add(text.into(), entry.word.into(), Part::Noun, Form::Plain);
                layer.add(vocabulary::plural(text).into(), entry.word.into(), Part::Noun, Form::Plural);
                continue;
            }
            Class::Pronoun if entry.word == "that much" => (Part::Grammar, Form::Fixed(Token::ThatMuch)),
            Class::Keyword if !entry.signature.is_empty() => (Part::Keyword, Form::TakesArguments),
            Class::Keyword => (Part::Keyword, Form::Plain),
            Class::Adjective => (Part::Adjective, Form::Plain),
            Class::Pronoun => (Part::Pronoun, Form::Plain),
            Class::Link => (Part::Link, Form::Plain),
            Class::Preposition => (Part::Preposition, Form::Plain),
            Class::Adverb => (Part::Adverb, Form::Plain),
            Class::Block | Class::Field => continue,
        };
        layer.add(text.into(), entry.word.into(), part, form);
    }
    layer
}

fn grammar_words() -> Vec<(&'static str, Token)> {
    let determiner = |determiner| Token::Determiner(Box::new(determiner));
    vec![
        ("a", determiner(Determiner::A)),
        ("an", determiner(Determiner::A)),
        ("another", determiner(Determiner::Another)),
        ("all", determiner(Determiner::All)),
        ("each", determiner(Determiner::Each)),
        ("any", determiner(Determiner::Any)),
        ("no", determiner(Determiner::No)),
        ("the", determiner(Determiner::The)),
        ("that", determiner(Determiner::That)),
        ("those", determiner(Determiner::Those)),
        ("only", determiner(Determiner::Only)),
        ("the top", Token::Edge(Edge::Top)),
        ("the bottom", Token::Edge(Edge::Bottom)),
        ("the next", Token::Edge(Edge::Next)),
        ("your", Token::Possessive("you".into())),
        ("its", Token::Possessive("it".into())),
        ("their", Token::Possessive("they".into())),
        ("target", Token::Target),
        ("up to", Token::BoundBefore(Bound::UpTo)),
        ("at most", Token::BoundBefore(Bound::AtMost)),
        ("no more than", Token::BoundBefore(Bound::AtMost)),
        ("at least", Token::BoundBefore(Bound::OrMore)),
        ("more than", Token::BoundBefore(Bound::MoreThan)),
        ("fewer than", Token::BoundBefore(Bound::FewerThan)),
        ("or less", Token::BoundAfter(Bound::OrLess)),
        ("or fewer", Token::BoundAfter(Bound::OrLess)),
        ("or more", Token::BoundAfter(Bound::OrMore)),
        ("or greater", Token::BoundAfter(Bound::OrMore)),
        ("any number", Token::AnyNumber),
        ("plus", Token::Operator(Operator::Plus)),
        ("minus", Token::Operator(Operator::Minus)),
        ("times", Token::Operator(Operator::Times)),
        ("twice", Token::Twice),
        ("half", Token::Half),
        ("rounded up", Token::Rounded(true)),
        ("rounded down", Token::Rounded(false)),
        ("may", Token::Mood((Mood::May, false))),
        ("can", Token::Mood((Mood::Can, false))),
        ("can't", Token::Mood((Mood::Cannot, false))),
        ("must", Token::Mood((Mood::Must, false))),
        ("would", Token::Mood((Mood::Would, false))),
        ("don't", Token::Mood((Mood::Not, false))),
        ("doesn't", Token::Mood((Mood::Not, false))),
        ("didn't", Token::Mood((Mood::Not, true))),
        ("also", Token::Also),
        ("and", Token::TermJoiner(Joiner::And)),
        ("or", Token::TermJoiner(Joiner::Or)),
        ("not", Token::Not),
        ("as", Token::As(Default::default())),
        ("where", Token::Where(Default::default())),
        ("if", Token::If),
        ("unless", Token::Unless),
        ("as long as", Token::While),
        ("for as long as", Token::While),
        ("otherwise", Token::Otherwise),
        ("repeat", Token::Repeat),
        ("repeat while", Token::RepeatWhile),
        ("at once", Token::AtOnce),
        ("choose one", Token::ChooseOne),
        ("chooses one", Token::ChooseOne),
        ("as this enters", Token::AsEnters),
        ("when you do", Token::WhenYouDo),
        ("instead", Token::Instead),
    ]
}
