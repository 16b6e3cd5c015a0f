//! Which options an answer fits, and which answer would pick an option.

use cardwright_engine::{AbilityId, Choice, Entity, Game, Purpose, Quality};
use cardwright_ir::{Colors, ManaType};

use crate::expect::is_same_word;
use crate::reference::single_out;
use crate::syntax::{AnswerKind, Reference};

impl AnswerKind {
    /// For a decision that has an answer of its own, whether this is such an answer.
    fn is_about(&self, purpose: Purpose) -> Option<bool> {
        Some(match purpose {
            Purpose::Shield(_) => matches!(self, Self::Prevent(_)),
            Purpose::AssignAhead(_) => matches!(self, Self::Ahead(_)),
            Purpose::ArrangeGraveyard | Purpose::OrderSplices | Purpose::OrderDoers => matches!(self, Self::First(_)),
            Purpose::CostlyPayment => matches!(self, Self::PayWith(_)),
            Purpose::RevealDrawn => matches!(self, Self::KeepHidden),
            _ => return None,
        })
    }

    /// Whether this picks an option of the game's present decision.
    pub fn fits(&self, game: &Game<'_>, choice: Choice) -> bool {
        let Some(purpose) = game.decision().map(|decision| decision.purpose) else { return false };
        match (self, choice) {
            (Self::Option(position), _) => game.decision().and_then(|it| it.options.get(*position)) == Some(&choice),
            // These are answered only in words of their own, so that an answer meant for a later decision is left for it.
            _ if let Some(is_meant) = self.is_about(purpose)
                && !is_meant =>
            {
                false
            }
            (Self::PayWith(word), Choice::Payment(_)) => word.name.as_ref().is_some_and(|name| {
                let words = game.describe(choice, None) + ",";
                [",", ";", " ("].iter().any(|end| words.contains(&format!(" from {}{end}", name.text)))
            }),
            (Self::PayWith(word), _) => purpose == Purpose::CostlyPayment && names(game, word, choice),
            (Self::Number(wanted), Choice::Higher) => {
                let mut options = game.decision().into_iter().flat_map(|decision| &decision.options);
                options.all(|option| !matches!(option, Choice::Number(number) if number >= wanted))
            }
            (Self::KeepHidden, Choice::No) => purpose == Purpose::RevealDrawn,
            (Self::Prevent(wanted) | Self::Ahead(wanted), Choice::Number(number)) => {
                *wanted == number && self.is_about(purpose).is_some()
            }
            (Self::First(word), _) => self.is_about(purpose).is_some() && names(game, word, choice),
            (Self::Yes, Choice::Yes) | (Self::No, Choice::No) | (Self::No | Self::Done, Choice::Done) => true,
            (Self::PayLife, Choice::Yes) => purpose == Purpose::PayLife,
            (Self::No | Self::ManaCost, Choice::ManaCost) => true,
            (Self::ManaCost, Choice::Cast { card, face: 0 }) => is_prototype(game, card),
            (Self::Yes | Self::AlternativeCost, Choice::Ability { .. }) => purpose == Purpose::Way,
            (Self::Number(wanted), Choice::Number(number)) => *wanted == number,
            (Self::Mode(wanted), Choice::Mode(mode)) => *wanted == usize::from(mode),
            (Self::Ability(wanted), _) => ability_number(game, choice) == Some(*wanted),
            (Self::Stack(word), _) => purpose == Purpose::OrderTriggers && names(game, word, choice),
            (Self::Word(word), _) => names(game, word, choice),
            _ => false,
        }
    }
}

fn names(game: &Game<'_>, word: &Reference, choice: Choice) -> bool {
    let text = word.name.as_ref().map_or("", |name| name.text.as_str());
    let is_tagged = |ability| game.pool().ability(ability).tags.iter().any(|tag| is_same_word(tag.as_str(), text));
    match choice {
        Choice::Entity(entity) => word.means(game, entity),
        Choice::Ability { source, ability, .. } | Choice::Activate { source, ability, .. } => {
            word.means(game, source) || is_tagged(ability)
        }
        Choice::Cast { card, face } if is_prototype(game, card) && is_same_word(text, "prototype") => face == 1,
        Choice::Cast { face, .. } if is_same_word(text, "fuse") => face == FUSED,
        Choice::Cast { card, face } | Choice::PlayLand { card, face } => {
            word.means(game, card) && names_face(game, word, card, face)
        }
        Choice::Mana(mana) => mana_word(mana).eq_ignore_ascii_case(text) || word.text.chars().eq([mana.letter()]),
        Choice::Quality(Quality::Name(name)) => game.pool().spelling(name) == text,
        Choice::Quality(_) => is_same_word(&game.describe(choice, None), text),
        Choice::Mode(_)
            if game
                .decision()
                .is_some_and(|it| matches!(it.purpose, Purpose::Branch | Purpose::Vote | Purpose::Venture)) =>
        {
            let label = game.describe(choice, None);
            is_same_word(&label, &word.text) || label.split(' ').any(|part| is_same_word(part, &word.text))
        }
        _ => false,
    }
}

/// The face that stands for both halves of a split card with fuse.
pub(crate) const FUSED: u8 = 2;

/// Whether a reference to a card leaves this face open: one that names the other face does not.
pub(crate) fn names_face(game: &Game<'_>, word: &Reference, card: Entity, face: u8) -> bool {
    let faces = game.object(card).card().map_or(&[][..], |card| &game.pool().card(card).faces);
    if is_prototype(game, card) {
        return true;
    }
    let named = word.name.as_ref().and_then(|name| faces.iter().position(|it| it.name.as_str() == name.text));
    named.is_none_or(|named| named == usize::from(face))
}

fn is_prototype(game: &Game<'_>, card: Entity) -> bool {
    game.object(card).face().prototype.is_some()
}

pub(crate) fn mana_word(mana: ManaType) -> &'static str {
    Colors::words(mana.set().colors()).next().unwrap_or("colorless")
}

/// An ability's place, from 0, among its source's abilities of the same kind.
pub(crate) fn ability_number(game: &Game<'_>, choice: Choice) -> Option<usize> {
    let kind = |ability: AbilityId| std::mem::discriminant(&game.pool().ability(ability).kind);
    match choice {
        Choice::Activate { source, .. } => game.object(source).activations().iter().position(|&it| it == choice),
        Choice::Ability { source, ability, .. } => {
            game.object(source).abilities().filter(|&it| kind(it) == kind(ability)).position(|it| it == ability)
        }
        _ => None,
    }
}

pub(crate) fn object_of(choice: Choice) -> Option<Entity> {
    match choice {
        Choice::Entity(entity)
        | Choice::Cast { card: entity, .. }
        | Choice::PlayLand { card: entity, .. }
        | Choice::Activate { source: entity, .. }
        | Choice::Ability { source: entity, .. } => Some(entity),
        _ => None,
    }
}

/// The options, without those that are like an earlier one.
pub(crate) fn distinct(game: &Game<'_>, options: impl IntoIterator<Item = Choice>) -> Vec<Choice> {
    let mut kept: Vec<Choice> = Vec::new();
    for option in options {
        let is_plain = matches!(option, Choice::Quality(_) | Choice::Number(_));
        if is_plain || !kept.iter().any(|&known| are_alike(game, known, option)) {
            kept.push(option);
        }
    }
    kept
}

/// What a strict scenario does without an answer, where an answer to the present decision is optional.
pub(crate) fn unsaid_answer(game: &Game<'_>, options: &[Choice]) -> Option<Choice> {
    match game.decision()?.purpose {
        Purpose::OrderTriggers | Purpose::Payment | Purpose::CostlyPayment => Some(options[0]),
        _ => game.customary_answer(),
    }
}

/// Whether it makes no difference which of two options is taken.
pub(crate) fn are_alike(game: &Game<'_>, one: Choice, other: Choice) -> bool {
    let is_same_deed = match (one, other) {
        (Choice::Entity(_), Choice::Entity(_)) => true,
        (Choice::Cast { face: a, .. }, Choice::Cast { face: b, .. })
        | (Choice::PlayLand { face: a, .. }, Choice::PlayLand { face: b, .. }) => a == b,
        (Choice::Activate { ability: a, .. }, Choice::Activate { ability: b, .. }) => a == b,
        // Two triggers of one ability may be about different things.
        (Choice::Ability { ability: a, .. }, Choice::Ability { ability: b, .. }) => {
            a == b && (object_of(one) != object_of(other) || !is_ordering(game))
        }
        _ => false,
    };
    is_same_deed && object_of(one).zip(object_of(other)).is_some_and(|(a, b)| game.are_interchangeable(a, b))
}

fn is_ordering(game: &Game<'_>) -> bool {
    game.decision().is_some_and(|decision| decision.purpose == Purpose::OrderTriggers)
}

/// The options, each as the answer that would pick it.
pub(crate) fn list(game: &Game<'_>, options: &[Choice]) -> String {
    const MOST: usize = 20;
    let objects: Vec<Entity> = options.iter().filter_map(|&choice| object_of(choice)).collect();
    let purpose = game.decision().map(|decision| decision.purpose);
    let write = |&choice: &Choice| {
        let described = game.describe(choice, None);
        match choice {
            Choice::Entity(entity) => single_out(game, entity, &objects),
            Choice::Number(number) if purpose == Some(Purpose::X) => format!("X={number}"),
            Choice::Mode(mode) if !described.starts_with("mode ") => {
                format!("mode {} [{described}]", mode as usize + 1)
            }
            Choice::ManaCost => "mana cost".to_owned(),
            Choice::Mana(mana) => mana_word(mana).to_owned(),
            Choice::Activate { source, ability, .. } | Choice::Ability { source, ability, .. } => {
                let ability = game.pool().ability(ability);
                let has_sibling = objects.iter().filter(|&&it| it == source).count() > 1;
                let answer = match (ability.tags.first(), ability_number(game, choice)) {
                    (None, _) if purpose == Some(Purpose::Way) && options.len() == 2 => "alternative cost".to_owned(),
                    (Some(tag), _) if purpose == Some(Purpose::Way) => tag.to_string(),
                    (_, Some(number)) if has_sibling => format!("ability {}", number + 1),
                    _ => single_out(game, source, &objects),
                };
                if ability.text.is_empty() { answer } else { format!("{answer} [{}]", ability.text.replace('\n', " ")) }
            }
            Choice::Cast { face: FUSED, .. } => "fuse".to_owned(),
            Choice::Cast { card, face } if is_prototype(game, card) => {
                if face == 0 { "mana cost" } else { "prototype" }.to_owned()
            }
            Choice::Cast { card, .. } | Choice::PlayLand { card, .. } if objects.iter().any(|&it| it != card) => {
                single_out(game, card, &objects)
            }
            Choice::Cast { .. } | Choice::PlayLand { .. } => described.split_once(' ').map_or("", |it| it.1).to_owned(),
            _ => described,
        }
    };
    let mut items: Vec<String> = options.iter().take(MOST).map(write).collect();
    items.extend((options.len() > MOST).then(|| format!("and {} more", options.len() - MOST)));
    items.join("; ")
}
