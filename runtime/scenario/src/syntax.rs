//! What a scenario says.

use cardwright_dsl::Span;
use cardwright_engine::position::{Remark, Start};
use cardwright_engine::{Fighters, Player, Variant};
use cardwright_ir::{Colors, ManaType, Step, TimeOfDay, Zone};

/// One test.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Scenario {
    /// What follows `Scenario:`.
    pub name: String,
    /// Its `Scenario:` line.
    pub span: Span,
    /// The number of that line, from 1.
    pub line: usize,
    /// The line and the message of its first mistake. A scenario that has one fails.
    pub(crate) mistake: Option<(Place, String)>,
    /// `Choices: any`.
    pub(crate) is_searched: bool,
    /// `Payments: asked`.
    pub(crate) asks_payments: bool,
    pub(crate) seed: u64,
    /// How many of the seed's numbers are passed over.
    pub(crate) chance_used: u32,
    pub(crate) start: Option<Moment>,
    pub(crate) active: Option<Player>,
    pub(crate) priority: Option<Player>,
    pub(crate) time_of_day: Option<TimeOfDay>,
    pub(crate) ties: Vec<Tie>,
    pub(crate) rolls: Vec<u8>,
    pub(crate) flips: Vec<bool>,
    /// How many cards each player draws before the game.
    pub(crate) opening_hand: u8,
    pub(crate) variant: Variant,
    /// One for each seat.
    pub(crate) sides: Vec<Side>,
    pub(crate) lines: Vec<Line>,
}

/// The name of a card or token, where a scenario has it.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

/// A line of the file, for a failure to quote.
#[derive(Clone, Debug, Default)]
pub(crate) struct Place {
    pub number: usize,
    pub text: String,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Side {
    pub life: Option<i32>,
    pub has_library: bool,
    pub has_left: bool,
    /// The player's own counters and marks.
    pub remarks: Vec<(Place, Remark)>,
    pub mana: Vec<ManaType>,
    pub lands_played: i32,
    pub belongings: Vec<Wanted>,
    pub cards: Vec<Stock>,
    pub chooses: Vec<Answer>,
    pub prefers: Vec<Answer>,
}

/// Copies of a card that the game starts with.
#[derive(Clone, Debug)]
pub(crate) struct Stock {
    pub place: Place,
    pub zone: Zone,
    pub count: usize,
    pub name: Name,
    pub remarks: Vec<Remark>,
    /// It is a token copy of the card.
    pub is_token: bool,
    pub copy_of: Option<Name>,
    /// The card that made the token, or put the card face down.
    pub maker: Option<Maker>,
    /// The cards that its remarks name.
    pub named: Vec<Name>,
}

/// `from Raise the Alarm`, or `2nd from Bestial Menace` among several things of one name.
#[derive(Clone, Debug)]
pub(crate) struct Maker {
    pub name: Name,
    pub ordinal: usize,
}

/// An emblem, a designation or a room that a player starts with.
#[derive(Clone, Debug)]
pub(crate) struct Wanted {
    pub place: Place,
    pub kind: BelongingKind,
    /// An emblem has none.
    pub name: String,
    pub maker: Option<Maker>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BelongingKind {
    Emblem,
    Designation,
    Room,
}

/// Two things that start attached, or in combat.
#[derive(Clone, Debug)]
pub(crate) struct Tie {
    pub place: Place,
    /// With none, the first is attached to the second.
    pub fighters: Option<Fighters>,
    pub pair: (Reference, Reference),
}

/// The remarks that are only words. The first words for each are the ones that are written.
pub(crate) const PLAIN_REMARKS: [(&str, Remark); 17] = [
    ("tapped", Remark::Tapped),
    ("face down", Remark::FaceDown),
    ("transformed", Remark::Turned),
    ("flipped", Remark::Turned),
    ("summoning sick", Remark::New),
    ("new", Remark::New),
    ("new since last upkeep", Remark::NewSinceUpkeep),
    ("prototype", Remark::Prototyped),
    ("prepared", Remark::Prepared),
    ("left door unlocked", Remark::Unlocked(0)),
    ("right door unlocked", Remark::Unlocked(1)),
    ("phased out", Remark::PhasedOut),
    ("blocked", Remark::Blocked),
    ("commander", Remark::Commander),
    ("companion", Remark::Companion),
    ("on an adventure", Remark::OnAdventure),
    ("face-down", Remark::FaceDown),
];

impl Stock {
    /// Whether it says no more than a game's own set-up can, in which a permanent enters.
    pub fn is_plain(&self) -> bool {
        let is_plain =
            |it: &Remark| self.zone == Zone::Battlefield && matches!(it, Remark::Tapped | Remark::Counters(..));
        !self.is_token && self.copy_of.is_none() && self.maker.is_none() && self.remarks.iter().all(is_plain)
    }

    pub fn is_commander(&self) -> bool {
        self.zone == Zone::Command || self.remarks.contains(&Remark::Commander)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub place: Place,
    pub action: Action,
}

#[derive(Clone, Debug)]
pub(crate) enum Action {
    At(Moment),
    Stop(Moment),
    WaitForEmptyStack,
    WaitForOne,
    WaitForPriority(Player),
    WaitForDecision,
    Move(Move),
    Declare(Declaration),
    Concede(Player),
    Expect(Expectation),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Moment {
    pub turn: u32,
    pub step: Step,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mood {
    Does,
    Tries,
    Cannot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verb {
    Cast,
    Activate,
    TapForMana,
    Play,
}

/// Something done with priority.
#[derive(Clone, Debug)]
pub(crate) struct Move {
    pub player: Player,
    pub mood: Mood,
    pub verb: Verb,
    pub card: Reference,
    pub targets: Vec<Reference>,
}

#[derive(Clone, Debug)]
pub(crate) struct Declaration {
    pub player: Player,
    pub mood: Mood,
    pub fighters: Fighters,
    /// Each creature, with what it attacks or blocks.
    pub pairs: Vec<(Reference, Reference)>,
}

/// A player, or the objects with a name: `B's Hill Giant (tapped)`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reference {
    /// As written.
    pub text: String,
    pub player: Option<Player>,
    /// It is the defender of an attack that names none: any opponent of the active player.
    pub is_opponent: bool,
    pub controller: Option<Player>,
    pub name: Option<Name>,
    pub zone: Option<Zone>,
    pub states: Vec<State>,
    /// Which of those that fit, from 0 for the oldest.
    pub ordinal: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum State {
    Tapped,
    Untapped,
    Attacking,
    Blocking,
    Blocked,
    FaceDown,
    FaceUp,
    Token,
    Nontoken,
    Prepared,
    FullyUnlocked,
    Goaded,
    Commander,
}

#[derive(Clone, Debug)]
pub(crate) struct Answer {
    pub place: Place,
    pub text: String,
    pub kind: AnswerKind,
}

#[derive(Clone, Debug)]
pub(crate) enum AnswerKind {
    Yes,
    No,
    Done,
    Number(i32),
    /// From 0.
    Mode(usize),
    /// From 0.
    Ability(usize),
    /// A position among all that the decision offers, from 0.
    Option(usize),
    ManaCost,
    AlternativeCost,
    PayLife,
    /// The source or keyword of the trigger that goes on the stack next.
    Stack(Reference),
    /// The card that goes highest in a graveyard, or the spliced one whose text comes next.
    First(Reference),
    /// The damage that a shield prevents.
    Prevent(i32),
    /// The combat damage that is assigned ahead of an attacker with trample.
    Ahead(i32),
    KeepHidden,
    /// A source to pay with, where every way does harm.
    PayWith(Reference),
    /// A player, an object, a color, a type or a keyword.
    Word(Reference),
}

#[derive(Clone, Debug)]
pub(crate) enum Expectation {
    Life(Player, i32),
    /// With no reference, every object there is counted.
    Count {
        player: Option<Player>,
        zone: Zone,
        count: usize,
        of: Option<Reference>,
    },
    OnTop {
        player: Player,
        zone: Zone,
        card: Reference,
    },
    Gauge(Player, cardwright_ir::Gauge, i32),
    /// The result of their latest die.
    Rolled(Player, i32),
    PlayerCounters(Player, String, i32),
    ManaPool(Player, Vec<ManaType>),
    Won(Player),
    Lost(Player, bool),
    /// Whether the player has the designation of this name.
    Designated(Player, String, bool),
    /// The room of a dungeon that the player is in, if any.
    InRoom(Player, Option<String>),
    CommanderDamage(Player, i32, Reference),
    Draw,
    NotOver,
    Turn(Player),
    /// `None` is neither day nor night.
    TimeOfDay(Option<cardwright_ir::TimeOfDay>),
    Object {
        subject: Reference,
        holds: bool,
        property: Property,
    },
}

#[derive(Clone, Debug)]
pub(crate) enum Property {
    Size(i32, i32),
    State(State),
    Colors(Colors),
    AttachedTo(Reference),
    Attached,
    Damage(i32),
    Counters(String, i32),
    Level(i32),
    Mark(String),
    Type(String),
    Keyword(String),
}

impl Scenario {
    /// Every name of a card or token in its set-up, moves and expectations.
    #[doc(hidden)]
    pub fn names(&self) -> Vec<Name> {
        self.clone().names_mut().into_iter().map(std::mem::take).collect()
    }

    /// The words of its answers that may be the names of cards.
    #[doc(hidden)]
    pub fn answered_names(&self) -> Vec<Name> {
        self.clone().answered_names_mut().map(std::mem::take).collect()
    }

    pub(crate) fn answered_names_mut(&mut self) -> impl Iterator<Item = &mut Name> {
        let answers = self.sides.iter_mut().flat_map(|side| side.chooses.iter_mut().chain(&mut side.prefers));
        answers.filter_map(|answer| match &mut answer.kind {
            AnswerKind::Word(word) | AnswerKind::Stack(word) | AnswerKind::First(word) | AnswerKind::PayWith(word) => {
                word.name.as_mut()
            }
            _ => None,
        })
    }

    pub(crate) fn names_mut(&mut self) -> Vec<&mut Name> {
        let mut names = Vec::new();
        for Side { cards, belongings, .. } in &mut self.sides {
            for Stock { name, copy_of, maker, named, .. } in cards {
                names.extend(
                    [name].into_iter().chain(copy_of).chain(maker.as_mut().map(|it| &mut it.name)).chain(named),
                );
            }
            names.extend(belongings.iter_mut().filter_map(|it| Some(&mut it.maker.as_mut()?.name)));
        }
        let tied = self.ties.iter_mut().flat_map(|tie| [&mut tie.pair.0, &mut tie.pair.1]);
        let references = tied.chain(self.lines.iter_mut().flat_map(|line| line.action.references_mut()));
        names.extend(references.filter_map(|reference| reference.name.as_mut()));
        names
    }

    /// Unless lines say otherwise, the players have taken turns from A on, and the active player has priority.
    pub(crate) fn start(&self) -> Option<Start> {
        let Moment { turn, step } = self.start?;
        let active = self.active.unwrap_or(Player::ALL[(turn as usize - 1) % self.sides.len()]);
        Some(Start { turn, step, active, priority: self.priority.unwrap_or(active) })
    }
}

impl Action {
    fn references_mut(&mut self) -> Vec<&mut Reference> {
        match self {
            Self::At(_) | Self::Stop(_) | Self::WaitForEmptyStack | Self::WaitForOne | Self::Concede(_) => Vec::new(),
            Self::WaitForPriority(_) | Self::WaitForDecision => Vec::new(),
            Self::Move(Move { card, targets, .. }) => std::iter::once(card).chain(targets).collect(),
            Self::Declare(declaration) => declaration.pairs.iter_mut().flat_map(|(one, other)| [one, other]).collect(),
            Self::Expect(
                Expectation::Count { of: Some(card), .. }
                | Expectation::OnTop { card, .. }
                | Expectation::CommanderDamage(_, _, card),
            ) => vec![card],
            Self::Expect(Expectation::Object { subject, property: Property::AttachedTo(host), .. }) => {
                vec![subject, host]
            }
            Self::Expect(Expectation::Object { subject, .. }) => vec![subject],
            Self::Expect(_) => Vec::new(),
        }
    }
}

impl Reference {
    pub fn of_opponent() -> Self {
        Self { text: "opponent".to_owned(), is_opponent: true, ..Self::default() }
    }

    pub fn of_player(player: Player) -> Self {
        Self { text: player.to_string(), player: Some(player), ..Self::default() }
    }
}

impl State {
    pub const WORDS: [(Self, &str); 13] = [
        (Self::Tapped, "tapped"),
        (Self::Untapped, "untapped"),
        (Self::Attacking, "attacking"),
        (Self::Blocking, "blocking"),
        (Self::Blocked, "blocked"),
        (Self::FaceDown, "face down"),
        (Self::FaceUp, "face up"),
        (Self::Token, "token"),
        (Self::Nontoken, "nontoken"),
        (Self::Prepared, "prepared"),
        (Self::FullyUnlocked, "fully unlocked"),
        (Self::Goaded, "goaded"),
        (Self::Commander, "commander"),
    ];

    pub fn from_word(word: &str) -> Option<Self> {
        let word = word.replace('-', " ");
        Self::WORDS.iter().find(|(_, known)| known.eq_ignore_ascii_case(&word)).map(|&(state, _)| state)
    }

    pub fn word(self) -> &'static str {
        Self::WORDS[self as usize].1
    }
}

impl Declaration {
    pub fn step(&self) -> Step {
        match self.fighters {
            Fighters::Attackers => Step::DeclareAttackers,
            Fighters::Blockers => Step::DeclareBlockers,
        }
    }
}
