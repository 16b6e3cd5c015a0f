//! A position as a set-up can give it: read from one game, arranged in another, and compared.

#![expect(missing_docs, reason = "it serves scenarios, whose manual describes each part")]

mod arrangement;
mod description;
mod facts;

use cardwright_ir::walk::Node;
use cardwright_ir::{Action, Effect, Gauge, Layout, Name, Slot, Step, Symbol, Trigger, Zone};

pub use self::arrangement::Arrangement;
pub use self::facts::{Fact, Reach};
use crate::pool::builtin::CARD;
use crate::queries::standing::slot_of;
use crate::queries::triggers::trigger_of;
use crate::state::{CAST_X, PROTECTOR};
use crate::{CardId, FaceId, Player, Pool, Quality};

/// A card or a token as it stands, apart from its ties to others.
#[derive(Clone, Debug, PartialEq)]
pub struct Description {
    /// That of a card is the one that it has in a library.
    pub face: FaceId,
    pub is_token: bool,
    pub zone: Zone,
    /// Who controls a permanent, effects aside, or owns any other card.
    pub holder: Player,
    pub remarks: Vec<Remark>,
}

/// One way in which an object differs from a new card, or a player from one who has just sat down.
#[derive(Clone, Debug, PartialEq)]
pub enum Remark {
    Tapped,
    FaceDown,
    /// Transformed, flipped, or played as its back face.
    Turned,
    /// Its controller has not controlled it since their latest turn began (302.6).
    New,
    NewSinceUpkeep,
    Prototyped,
    Prepared,
    Unlocked(u8),
    PhasedOut,
    Blocked,
    Commander,
    Companion,
    OnAdventure,
    OwnedBy(Player),
    KnownTo(Vec<Player>),
    /// That of a token whose maker sets it.
    Size(i32, i32),
    Damage(i32),
    Counters(String, i32),
    Tax(u32),
    /// The commander damage that it has dealt.
    DamageTo(Player, i32),
    CastFrom(Zone),
    /// What a linked ability has noted under a name (607).
    Note(String, Note),
    CopyOf(FaceId),
    /// What the ability that put it face down lists for it (708.2).
    FaceDownAs(FaceId),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    Number(i32),
    Quality(Quality),
    Players(Vec<Player>),
}

/// What a player has in the command zone, other than cards.
#[derive(Clone, Debug, PartialEq)]
pub enum Belonging {
    Emblem(FaceId),
    Designation(FaceId),
    /// A dungeon, and the position of a room in it.
    Room(FaceId, u8),
}

/// The priority at which a game begins, or its untap step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Start {
    pub turn: u32,
    pub step: Step,
    pub active: Player,
    /// Those before this player in turn order, from the active one, have passed.
    pub priority: Player,
}

/// The slots that the engine keeps itself and that a set-up can fill, each with its name there.
fn own_slots() -> [(&'static str, Symbol); 6] {
    [
        ("x", CAST_X),
        ("protector", PROTECTOR),
        ("level", slot_of(Gauge::Level)),
        ("speed", slot_of(Gauge::Speed)),
        ("temptation count", slot_of(Gauge::Temptations)),
        ("last roll", slot_of(Gauge::LastRoll)),
    ]
}

#[doc(hidden)]
impl Pool {
    /// The card that has a face, or makes it.
    pub fn card_with(&self, face: FaceId) -> CardId {
        self.face_info(face).card
    }

    /// The face of a card that has this name, or else the one that the card has in a library.
    pub fn face_called(&self, card: CardId, name: &str) -> FaceId {
        let (info, printed) = (self.card_info(card), self.card(card));
        let position = printed.faces.iter().position(|it| it.name.as_str() == name);
        position
            .filter(|_| printed.layout != Layout::Split)
            .map_or(info.resting_face, |it| self.nth_face(card, it as u8))
    }

    /// The faces of the tokens, emblems and the like that a card makes.
    pub fn faces_made_by(&self, card: CardId) -> impl Iterator<Item = FaceId> + use<> {
        let first = self.card_info(card).first_token;
        (first..first + self.card(card).tokens.len() as u32).map(FaceId)
    }

    /// Whether a [`Remark::Note`] of this name means anything to the rules, or to one of some cards.
    pub fn has_slot(&self, cards: &[CardId], name: &str) -> bool {
        cards.iter().chain([&CARD]).any(|&card| self.slot_called(card, name).is_some())
    }

    /// Two cards can each have a slot of one name, so that of the card which holds it comes first.
    fn slot_called(&self, card: CardId, name: &str) -> Option<Symbol> {
        let own = own_slots().into_iter().find(|it| it.0 == name).map(|it| it.1);
        own.or_else(|| self.slots_of(card).into_iter().find(|it| it.as_str() == name).map(Name::symbol))
            .or_else(|| self.symbol_spelled(name))
    }

    /// The names under which a card's script notes a choice or a value, and the others that it uses.
    fn slots_of(&self, card: CardId) -> Vec<&Name> {
        let mut found = Vec::new();
        for ability in &self.card(card).abilities {
            Node::Ability(ability).walk(&mut |node| {
                if let Node::Name(name)
                | Node::Effect(
                    Effect::Choose { into: Slot::Linked(name), .. }
                    | Effect::ChooseQuality { into: Slot::Linked(name), .. }
                    | Effect::ChooseNumber { into: Slot::Linked(name), .. }
                    | Effect::BindSet(Slot::Linked(name), _)
                    | Effect::BindNumber(Slot::Linked(name), _),
                ) = node
                {
                    found.push(name);
                }
            });
        }
        found
    }

    /// All that a card can give a player, each once.
    pub fn belongings_from(&self, card: CardId) -> Vec<Belonging> {
        let mut found = Vec::new();
        self.each_action(card, |action, face| match action {
            Action::Emblem { face: index, .. } => found.push(Belonging::Emblem(face(index.0))),
            Action::Designate { face: Some(index), .. } => found.push(Belonging::Designation(face(index.0))),
            Action::Venture { dungeons, .. } => {
                for dungeon in dungeons.iter().map(|it| face(it.0)) {
                    found.extend((0..self.face(dungeon).abilities.len() as u8).map(|it| Belonging::Room(dungeon, it)));
                }
            }
            _ => {}
        });
        without_repeats(found)
    }

    /// The name of an emblem, a designation or a room.
    pub fn belonging_name(&self, belonging: &Belonging) -> &str {
        match *belonging {
            Belonging::Emblem(face) | Belonging::Designation(face) => self.face(face).name.as_str(),
            Belonging::Room(face, room) => {
                match trigger_of(self.ability(self.face_info(face).details.abilities[usize::from(room)].ability)) {
                    Some(Trigger::Room { name, .. }) => name,
                    _ => "",
                }
            }
        }
    }

    /// What a card can have face-down permanents be, each once.
    pub fn face_down_faces(&self, card: CardId) -> Vec<FaceId> {
        let mut found = Vec::new();
        self.each_action(card, |action, face| {
            if let Action::DefineFaceDown { face: index, .. } = action {
                found.push(face(index.0));
            }
        });
        without_repeats(found)
    }

    /// What a card is when its own ability has put it face down, if that is more than a 2/2.
    pub fn own_face_down(&self, face: FaceId) -> Option<FaceId> {
        let can_turn_up = self.face_info(face).details.abilities.iter().any(|it| self.acts_face_down(it.ability));
        self.face_down_faces(self.card_with(face)).first().copied().filter(|_| can_turn_up)
    }

    /// Shows each action of a card's abilities, with a way to look up the card's tokens.
    fn each_action(&self, card: CardId, mut visit: impl FnMut(&Action, &dyn Fn(u16) -> FaceId)) {
        let first = self.card_info(card).first_token;
        for ability in &self.card(card).abilities {
            Node::Ability(ability).walk(&mut |node| {
                if let Node::Action(action) = node {
                    visit(action, &|index| FaceId(first + u32::from(index)));
                }
            });
        }
    }
}

impl Belonging {
    pub fn face(&self) -> FaceId {
        let (Self::Emblem(face) | Self::Designation(face) | Self::Room(face, _)) = *self;
        face
    }
}

fn without_repeats<T: PartialEq>(all: Vec<T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in all {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}
