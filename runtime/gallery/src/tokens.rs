//! The tokens that a card makes, as a designer would list them.

use std::collections::BTreeSet;

use cardwright_ir::walk::Node;
use cardwright_ir::{Action, Card, Face, Token, TokenIndex, Types};

use crate::mechanics::{printed_name, tags_of};

/// `Treasure`, `1/1 white Bird creature with flying` and so on, each once.
pub(crate) fn made_by(card: &Card) -> BTreeSet<String> {
    let mut tokens = BTreeSet::new();
    let face = |index: &TokenIndex| card.tokens.get(usize::from(index.0));
    let mut visit = |node| {
        tokens.extend(match node {
            Node::Action(Action::Create { token: Token::Printed(index), .. }) => {
                face(index).map(|face| describe(card, face, face.size.as_ref().map(ToString::to_string)))
            }
            Node::Action(Action::Create { token: Token::Sized { face: index, .. }, .. }) => {
                face(index).map(|face| describe(card, face, Some("X/X".to_owned())))
            }
            Node::Action(Action::Create { token: Token::Copy { .. }, .. }) => Some("Copy".to_owned()),
            Node::Action(Action::Emblem { .. }) => Some("Emblem".to_owned()),
            _ => None,
        });
    };
    card.abilities.iter().for_each(|ability| Node::Ability(ability).walk(&mut visit));
    tokens
}

fn describe(card: &Card, face: &Face, size: Option<String>) -> String {
    let subtypes = face.subtypes.iter().map(|it| it.as_str()).collect::<Vec<_>>().join(" ");
    // One that its maker does not name is called by its subtypes (111.4).
    let name = Some(face.name.as_str()).filter(|name| !name.ends_with("Token") && *name != subtypes);
    let Some(size) = size else {
        let types = || face.type_line();
        return name.map_or_else(|| if subtypes.is_empty() { types() } else { subtypes.clone() }, str::to_owned);
    };
    let colors = face.colors.words().collect::<Vec<_>>().join(" and ");
    let colors = if colors.is_empty() { "colorless".to_owned() } else { colors };
    let types = (face.types & Types::CARD_TYPES).words().collect::<Vec<_>>().join(" ").to_lowercase();
    let name = name.map(|name| format!("{name}:")).unwrap_or_default();
    let mut words = vec![name, size, colors, subtypes, types];

    let mut abilities: Vec<String> = face.keywords.words().map(str::to_owned).collect();
    for ability in face.abilities.iter().filter_map(|index| card.abilities.get(usize::from(index.0))) {
        let own = tags_of(ability).next().map_or_else(|| "an ability".to_owned(), |tag| printed_name(tag.as_str()));
        if !abilities.contains(&own) {
            abilities.push(own);
        }
    }
    words.extend((!abilities.is_empty()).then(|| format!("with {}", abilities.join(", "))));
    words.retain(|word| !word.is_empty());
    words.join(" ")
}
