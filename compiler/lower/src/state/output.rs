//! The abilities and tokens that a card comes to, and their rules text.

use cardwright_ir::{Ability, AbilityIndex, Face, TokenIndex};
use cardwright_typed::Span;

use crate::Passage;

#[derive(Default)]
pub(crate) struct Output {
    pub abilities: Vec<Ability>,
    /// What says each ability. It is worded last, when all that its references mean is known.
    pub passages: Vec<Option<Passage>>,
    pub origins: Vec<(AbilityIndex, Span)>,
    pub tokens: Vec<Face>,
    texts: Vec<(Passage, String)>,
}

impl Output {
    pub fn add_ability(&mut self, ability: Ability, passage: Option<Passage>) -> AbilityIndex {
        self.abilities.push(ability);
        self.passages.push(passage);
        AbilityIndex((self.abilities.len() - 1) as u16)
    }

    pub fn ability(&self, index: AbilityIndex) -> &Ability {
        &self.abilities[usize::from(index.0)]
    }

    pub fn ability_mut(&mut self, index: AbilityIndex) -> &mut Ability {
        &mut self.abilities[usize::from(index.0)]
    }

    pub fn add_token(&mut self, face: Face) -> TokenIndex {
        let index = self.tokens.iter().position(|known| *known == face).unwrap_or_else(|| {
            self.tokens.push(face);
            self.tokens.len() - 1
        });
        TokenIndex(index as u16)
    }

    /// The text of a passage, which `write` gives the first time.
    pub fn text(&mut self, passage: Passage, write: impl FnOnce() -> String) -> String {
        let key = |it: &Passage| (it.kind, it.span.range(), it.definition, it.face);
        if let Some((_, text)) = self.texts.iter().rfind(|(known, _)| key(known) == key(&passage)) {
            return text.clone();
        }
        let text = write();
        self.texts.push((passage, text.clone()));
        text
    }
}
