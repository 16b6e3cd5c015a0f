//! What is printed on each side of a card, apart from how it is drawn.

use std::collections::HashSet;

use cardwright_ir::walk::Node;
use cardwright_ir::{Action, Card, CardSet, Colors, Edition, Face, Illustration, Layout, Printed, Rarity, Types};

/// One side of a card, a token or an emblem, ready to be drawn.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Side {
    pub(crate) panel: Panel,
    pub(crate) form: Form,
    pub(crate) rarity: Option<Rarity>,
    pub(crate) number: Option<String>,
    pub(crate) set_code: Option<String>,
    pub(crate) is_unfinished: bool,
    /// Whether it is shown smaller than a real card, and so needs larger text.
    pub(crate) is_small: bool,
}

/// How a side is laid out, with any second face that shows on it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Form {
    Whole,
    Token,
    Emblem,
    /// A split card or a Room.
    Halves(Panel),
    /// The lower half is upside down.
    Flip(Panel),
    /// An Adventure, an Omen or a prepare spell, within the text box.
    Inset(Panel),
    /// One side of a double-faced card, which names the other.
    Sided {
        other: Panel,
        layout: Layout,
        is_back: bool,
    },
}

/// The words and art of one face.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct Panel {
    pub name: String,
    /// `{1}{G}`, or empty for none.
    pub cost: String,
    pub colors: Colors,
    pub types: Types,
    pub type_line: String,
    pub text: String,
    /// `2/3`
    pub size: Option<String>,
    pub loyalty: Option<i32>,
    pub defense: Option<i32>,
    pub illustration: Illustration,
    /// The keywords of its card, in lower case. Before a dash, any other word is an ability word.
    pub keywords: Vec<String>,
}

impl Panel {
    fn new(card: &Card, face: &Face, illustration: Illustration) -> Self {
        let tags = card.abilities.iter().flat_map(|ability| &ability.tags);
        Self {
            name: face.name.to_string(),
            cost: face.cost.as_ref().map(ToString::to_string).unwrap_or_default(),
            colors: face.colors,
            types: face.types,
            type_line: face.type_line(),
            text: face.text.clone(),
            size: face.size.as_ref().map(ToString::to_string),
            loyalty: face.loyalty,
            defense: face.defense,
            illustration,
            keywords: tags.map(|tag| tag.as_str().to_lowercase()).collect(),
        }
    }

    /// Whether its type line has any of some words, which spaces part.
    pub(crate) fn is_any(&self, words: &str) -> bool {
        self.type_line.split(' ').any(|own| words.split(' ').any(|word| word == own))
    }
}

impl Side {
    /// A card's front, and then its back if that is a face too.
    pub fn of_card(printed: Printed<'_>, edition: &Edition) -> Vec<Self> {
        let card = printed.card;
        let side = |panel, form| Self {
            panel,
            form,
            rarity: card.rarity(),
            number: card.number().map(str::to_owned),
            set_code: edition.code.clone(),
            is_unfinished: printed.unfinished.is_some(),
            is_small: false,
        };
        let mut panels =
            card.faces.iter().zip(0..).map(|(face, at)| Panel::new(card, face, card.illustration(at).clone()));
        let Some(first) = panels.next() else { return Vec::new() };
        let Some(second) = panels.next() else { return vec![side(first, Form::Whole)] };
        match card.layout {
            Layout::Split => vec![side(first, Form::Halves(second))],
            Layout::Flip => {
                let flipped = Panel { colors: first.colors, ..second };
                vec![side(first, Form::Flip(flipped))]
            }
            Layout::Adventure | Layout::Omen | Layout::Preparation => vec![side(first, Form::Inset(second))],
            layout => vec![
                side(first.clone(), Form::Sided { other: second.clone(), layout, is_back: false }),
                side(second, Form::Sided { other: first, layout, is_back: true }),
            ],
        }
    }

    /// Every side of a set: those of its cards in collector order, and then its tokens.
    pub fn of_set(set: &CardSet) -> Vec<Self> {
        let cards = set.printed();
        let sides = cards.iter().flat_map(|&card| Self::of_card(card, &set.edition));
        sides.chain(Self::of_tokens(&cards, &set.edition)).collect()
    }

    /// The tokens and emblems that some cards make, each once.
    pub fn of_tokens(cards: &[Printed<'_>], edition: &Edition) -> Vec<Self> {
        let mut seen = HashSet::new();
        let mut sides: Vec<Self> =
            cards.iter().flat_map(|printed| made_by(printed.card)).map(|(_, side)| side).collect();
        sides.retain(|side| seen.insert(side.looks()));
        sides.iter_mut().for_each(|side| side.set_code.clone_from(&edition.code));
        sides
    }

    /// The position of each of a card's tokens that is drawn, with that of its side among [`Side::of_tokens`].
    pub fn places_of_tokens(card: &Card, tokens: &[Self]) -> Vec<(usize, usize)> {
        let place =
            |own: Self| tokens.iter().position(|side| side.panel.name == own.panel.name && side.looks() == own.looks());
        made_by(card).into_iter().filter_map(|(index, side)| Some((index, place(side)?))).collect()
    }

    /// Alike for tokens that are printed alike.
    fn looks(&self) -> Panel {
        Panel { keywords: Vec::new(), ..self.panel.clone() }
    }

    /// The name of its face, or of both halves of a split card.
    pub fn name(&self) -> String {
        match &self.form {
            Form::Halves(second) => format!("{} // {}", self.panel.name, second.name),
            _ => self.panel.name.clone(),
        }
    }

    /// Whether it is the back of a double-faced card.
    pub fn is_back(&self) -> bool {
        matches!(self.form, Form::Sided { is_back: true, .. })
    }

    /// Whether it is a token or an emblem.
    pub fn is_token(&self) -> bool {
        matches!(self.form, Form::Token | Form::Emblem)
    }

    /// Something that is no printed card, such as an ability on the stack.
    #[doc(hidden)]
    pub fn of_panel(panel: Panel) -> Self {
        Self {
            panel,
            form: Form::Whole,
            rarity: None,
            number: None,
            set_code: None,
            is_unfinished: false,
            is_small: false,
        }
    }

    #[doc(hidden)]
    pub fn of_token(panel: Panel) -> Self {
        if panel.is_any("Emblem") {
            return Self { form: Form::Emblem, ..Self::of_panel(panel) };
        }
        let name = panel.name.strip_suffix(" Token").unwrap_or(&panel.name).to_owned();
        let panel = Panel { name, type_line: format!("Token {}", panel.type_line), ..panel };
        Self { form: Form::Token, ..Self::of_panel(panel) }
    }

    /// The side that shows a face of a card as the card in play: an Adventure, or half of a split card, fills it.
    #[doc(hidden)]
    pub fn of_face(card: &Card, name: &str) -> Option<Self> {
        let sides = Self::of_card(Printed::finished(card), &Edition::default());
        if let Some(side) = sides.iter().find(|side| side.name() == name) {
            return Some(side.clone());
        }
        let side = sides.into_iter().next()?;
        let mut panel = side.panels().find(|panel| panel.name == name)?.clone();
        let Illustration { art, artist, .. } = side.illustrated(&panel).illustration.clone();
        (panel.illustration.art, panel.illustration.artist) = (art, artist);
        Some(Self { panel, form: Form::Whole, ..side })
    }

    /// Its face, to be changed as a game has changed it. `None` for two halves, which have no one face.
    #[doc(hidden)]
    pub fn panel_mut(&mut self) -> Option<&mut Panel> {
        (!matches!(self.form, Form::Halves(_))).then_some(&mut self.panel)
    }

    /// With larger text where there is room, for a card in a hand on a screen.
    #[doc(hidden)]
    #[must_use]
    pub fn small(self) -> Self {
        Self { is_small: true, ..self }
    }

    /// The face whose art is drawn for `panel`. The faces of a side that has one picture share it.
    pub(crate) fn illustrated<'a>(&'a self, panel: &'a Panel) -> &'a Panel {
        [panel].into_iter().chain(self.panels()).find(|it| it.illustration.art.is_some()).unwrap_or(panel)
    }

    /// Whether the text of the face with a name is on this side.
    #[doc(hidden)]
    pub fn shows(&self, name: &str) -> bool {
        self.panels().any(|panel| panel.name == name)
    }

    /// The side as a replay keeps it.
    #[doc(hidden)]
    #[must_use]
    pub fn without_art(mut self) -> Self {
        if let Form::Halves(other) | Form::Flip(other) | Form::Inset(other) | Form::Sided { other, .. } = &mut self.form
        {
            other.illustration.art = None;
        }
        self.panel.illustration.art = None;
        self
    }

    /// The faces whose text is on this side.
    pub(crate) fn panels(&self) -> impl Iterator<Item = &Panel> {
        let second = match &self.form {
            Form::Halves(second) | Form::Flip(second) | Form::Inset(second) => Some(second),
            Form::Whole | Form::Token | Form::Emblem | Form::Sided { .. } => None,
        };
        std::iter::once(&self.panel).chain(second)
    }
}

fn made_by(card: &Card) -> Vec<(usize, Side)> {
    let mut emblems = Vec::new();
    for ability in &card.abilities {
        Node::Ability(ability).walk(&mut |node| {
            if let Node::Action(Action::Emblem { face, .. }) = node {
                emblems.push(usize::from(face.0));
            }
        });
    }
    let side = |(index, face): (usize, &Face)| {
        let mut panel = Panel::new(card, face, Illustration::default());
        if emblems.contains(&index) {
            panel.type_line = "Emblem".to_owned();
            if panel.name == panel.type_line {
                panel.name = card.faces.first()?.name.to_string();
            }
        } else if !face.types.intersects(Types::PERMANENT) || panel.name.is_empty() || face.overrides.is_some() {
            // It is an exception to copying.
            return None;
        }
        Some((index, Side::of_token(panel)))
    };
    card.tokens.iter().enumerate().filter_map(side).collect()
}
