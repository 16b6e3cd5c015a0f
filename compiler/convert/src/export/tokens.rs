//! The tokens and emblems that cards make, and how many at once.

use std::collections::{HashMap, HashSet};

use cardwright_ir::walk::Node;
use cardwright_ir::{self as ir, Action, Card, Face, Printed, Types, Value};

use super::Part;

/// A token or an emblem, as one card has it.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub card: &'a Card,
    index: usize,
}

/// One way in which a card makes a token.
#[derive(Clone, Copy)]
pub struct Making<'a> {
    pub token: Token<'a>,
    /// The position of the face that does.
    pub face: usize,
    /// `None` if the game decides.
    pub count: Option<i32>,
}

impl<'a> Token<'a> {
    pub fn face(self) -> &'a Face {
        &self.card.tokens[self.index]
    }

    pub fn part(self) -> Part {
        Part::Token(self.index)
    }

    pub fn is_emblem(self) -> bool {
        !self.face().types.intersects(Types::PERMANENT)
    }

    /// An emblem goes by its card.
    pub fn name(self) -> String {
        match self.face().name.as_str() {
            "Emblem" => format!("{} Emblem", self.card.faces[0].name),
            name => name.into(),
        }
    }

    pub fn type_line(self) -> String {
        if self.is_emblem() { "Emblem".into() } else { format!("Token {}", self.face().type_line()) }
    }

    /// Alike for tokens that are printed alike.
    pub fn looks(self) -> impl Eq + std::hash::Hash + use<'a> {
        let face = self.face();
        (self.name(), self.type_line(), face.colors, &face.size, &face.text)
    }
}

/// What a card makes, through its own abilities and those that it gives. Copies are not among it.
pub fn made_by(card: &Card) -> Vec<Making<'_>> {
    let mut found = Vec::new();
    for (position, face) in card.faces.iter().enumerate() {
        let mut waiting: Vec<_> = face.abilities.iter().rev().copied().collect();
        let (mut seen, mut made) = (HashSet::new(), Vec::new());
        while let Some(index) = waiting.pop() {
            let Some(ability) = card.abilities.get(usize::from(index.0)).filter(|_| seen.insert(index)) else {
                continue;
            };
            Node::Ability(ability).walk(&mut |node| match node {
                Node::AbilityIndex(index) => waiting.push(index),
                Node::TokenIndex(index) => {
                    waiting.extend(card.tokens.get(usize::from(index.0)).into_iter().flat_map(|it| &it.abilities));
                }
                Node::Action(Action::Emblem { face, .. }) => made.push((*face, Some(1))),
                Node::Action(Action::Create {
                    token: ir::Token::Printed(face) | ir::Token::Sized { face, .. },
                    count,
                    ..
                }) => {
                    made.push((*face, if let Value::Constant(count) = count { Some(*count) } else { None }));
                    made.extend(card.tokens.get(usize::from(face.0)).and_then(|it| it.back).map(|it| (it, Some(1))));
                }
                _ => {}
            });
        }
        let making = |(index, count): (ir::TokenIndex, _)| Making {
            token: Token { card, index: usize::from(index.0) },
            face: position,
            count,
        };
        found.extend(made.into_iter().map(making).filter(|it| it.token.index < card.tokens.len()));
    }
    found
}

/// Each token that some cards make, once, with the ways that it is made.
pub fn of<'a>(cards: &[Printed<'a>]) -> Vec<(Token<'a>, Vec<Making<'a>>)> {
    let (mut tokens, mut places) = (Vec::new(), HashMap::new());
    for making in cards.iter().flat_map(|printed| made_by(printed.card)) {
        let place = *places.entry(making.token.looks()).or_insert(tokens.len());
        tokens.extend((place == tokens.len()).then(|| (making.token, Vec::new())));
        tokens[place].1.push(making);
    }
    tokens
}

/// Likewise, of one card.
pub fn of_card(card: &Card) -> impl Iterator<Item = Token<'_>> {
    of(&[Printed::finished(card)]).into_iter().map(|(token, _)| token)
}
