//! What the words of a line can refer to.

use std::rc::Rc;

use bitflags::bitflags;
use cardwright_dsl::ast::{Cost, Term};
use cardwright_ir::{Attribute, EventKind, Name, Selector, Slot, Symbol, Types, Value, Zones};

use crate::terms::Description;

bitflags! {
    /// What sort of thing a term can be.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Kinds: u8 {
        const PLAYER = 1;
        const PERMANENT = 1 << 1;
        const CARD = 1 << 2;
        const SPELL = 1 << 3;
        const ABILITY = 1 << 4;
    }
}

impl Kinds {
    pub const OBJECT: Self = Self::PERMANENT.union(Self::CARD).union(Self::SPELL);
    pub const ON_STACK: Self = Self::SPELL.union(Self::ABILITY);
    pub const NOT_PLAYER: Self = Self::OBJECT.union(Self::ABILITY);
    pub const DAMAGEABLE: Self = Self::PLAYER.union(Self::PERMANENT);

    /// What the objects in some zones are.
    pub fn in_zones(zones: Zones) -> Self {
        let kinds = [(Zones::BATTLEFIELD, Self::PERMANENT), (Zones::STACK, Self::SPELL), (Zones::CARDS, Self::CARD)];
        kinds.into_iter().filter(|(home, _)| zones.intersects(*home)).map(|(_, kind)| kind).collect()
    }

    /// `a player or a permanent`
    pub fn in_words(self) -> String {
        let words = ["a player", "a permanent", "a card", "a spell", "an ability"];
        let own = words.iter().enumerate().filter(|(bit, _)| self.bits() & (1 << bit) != 0);
        own.map(|(_, word)| *word).collect::<Vec<_>>().join(" or ")
    }
}

/// The type of a term for things.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sort {
    pub kinds: Kinds,
    /// The card types that its words name, which `that creature` looks for.
    pub types: Types,
    pub subtype: Option<Symbol>,
    pub token: bool,
    pub plural: bool,
}

impl Sort {
    pub const PLAYER: Self = Self::of(Kinds::PLAYER);

    pub const fn of(kinds: Kinds) -> Self {
        Self { kinds, types: Types::empty(), subtype: None, token: false, plural: false }
    }

    pub fn plural(self, plural: bool) -> Self {
        Self { plural, ..self }
    }

    pub fn or(self, other: Self) -> Self {
        let (kinds, types) = (self.kinds | other.kinds, self.types | other.types);
        Self {
            kinds,
            types,
            subtype: self.subtype.or(other.subtype),
            token: self.token || other.token,
            plural: self.plural || other.plural,
        }
    }
}

/// Some objects or players.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Things {
    pub selector: Selector,
    pub sort: Sort,
}

impl Things {
    pub fn new(selector: Selector, sort: Sort) -> Self {
        Self { selector, sort }
    }

    pub fn player(selector: Selector) -> Self {
        Self::new(selector, Sort::PLAYER)
    }
}

/// Things that `it`, `they` or `that …` can mean.
#[derive(Clone, Debug)]
pub(crate) struct Mention {
    pub things: Things,
    /// What was done to them, for `the exiled card`.
    pub participle: Option<&'static str>,
    /// How many abilities enclose the one that mentioned them.
    pub depth: usize,
    /// How many descriptions enclose it: a candidate can't be read inside a further one.
    pub descriptions: usize,
    /// Whether it is each member of a loop or a set in turn, which `that …` prefers.
    pub focus: bool,
    /// Whether they go by other words: only a `Target:` line has mentioned them, or a block's event names them.
    pub declared: bool,
}

/// What a name stands for.
#[derive(Clone)]
pub(crate) enum Binding<'a> {
    Things(Things),
    Number(Value),
    Quality(Slot, Attribute),
    Description(Description<'a>),
    /// A cost as it was written, with the names of the place where it was.
    Cost(&'a [Cost], Vec<Named<'a>>),
    /// The value after `where X is`, which is worked out where it is first used.
    Deferred(&'a Term),
}

#[derive(Clone)]
pub(crate) struct Named<'a> {
    pub name: &'a str,
    pub binding: Binding<'a>,
    pub depth: usize,
}

/// The event that an ability answers.
#[derive(Clone)]
pub(crate) struct Answered {
    pub kind: EventKind,
    /// The kind of counter.
    pub name: Option<Name>,
    /// Whether it is being replaced, and so can be altered.
    pub replacing: bool,
    pub has_amount: bool,
    /// Whether its subject is entering the battlefield.
    pub enters: bool,
    /// How the script refers to its actor, subject and other party, besides by their roles.
    pub fixed: [Option<Selector>; 3],
    pub depth: usize,
}

/// What the last step did.
#[derive(Clone)]
pub(crate) struct Outcome<'a> {
    pub affected: Binding<'a>,
    pub amount: Value,
}

/// The amount of the last step that had one.
#[derive(Clone)]
pub(crate) struct LastAmount {
    pub value: Value,
    /// Whether it varies, and so could be what `that much` means even after an event with an amount.
    pub varies: bool,
    /// The slot of the loop that it was made in.
    pub in_loop: Option<Slot>,
    pub depth: usize,
}

#[derive(Clone)]
pub(crate) struct Scope<'a> {
    pub this: Selector,
    pub you: Selector,
    pub names: Vec<Named<'a>>,
    pub mentions: Vec<Mention>,
    /// The mentions of the clause being read. `its` sees them, and a bare `it` only if there is no other.
    pub pending: Vec<Mention>,
    /// Terms that have already been worked out, by their address.
    pub fixed: Vec<(&'a Term, Mention)>,
    /// Which of the checker's targets `target` can mean.
    pub targets: std::ops::Range<usize>,
    pub has_x: bool,
    pub event: Option<Answered>,
    pub outcome: Option<Outcome<'a>>,
    /// The name after `as` in the step being read.
    pub naming: Option<&'a str>,
    pub last_amount: Option<LastAmount>,
    /// Above 0 if the last `may` was taken, or the last step did anything.
    pub did: Option<Value>,
    /// Above 0 if the last flip or clash was won.
    pub won: Option<Value>,
    /// The answer to the last `may` that a player was asked, and who that was.
    pub asked: Option<(Value, Selector)>,
    /// Likewise, the result of the last flip.
    pub flipped: Option<(Value, Selector)>,
    /// The player who says whether the steps being read are done.
    pub decider: Option<Selector>,
    /// The latest set looked at or revealed.
    pub shown: Option<Slot>,
    /// Whether the latest search that could leave the library out took it in.
    pub searched_library: Option<cardwright_ir::Condition>,
    pub in_loop: Option<Slot>,
    /// For each enclosing ability, the list of steps that runs just before the inner one is made.
    pub makers: Vec<Option<usize>>,
    /// Whether a step can be put before the one being read.
    pub in_steps: bool,
    /// Whether the steps are a cost.
    pub paying: bool,
    /// Whether a player is asked before the steps, and only if they can all be done.
    pub optional: bool,
    /// Whether a state is asked of things only while they are still there.
    pub lasting: bool,
    pub descriptions: usize,
    pub granted: bool,
    /// Whether `this` is an instant or a sorcery, which is never a permanent (304.4, 307.4).
    pub never_permanent: bool,
    /// Where the abilities of this object usually work.
    pub home: Zones,
    /// The size of this object as printed, if it holds a `*`.
    pub starred: Option<&'a str>,
    pub tags: Vec<Name>,
    pub text: Rc<str>,
}

impl Scope<'_> {
    pub fn new(home: Zones) -> Self {
        Self {
            this: Selector::This,
            you: Selector::You,
            names: Vec::new(),
            mentions: Vec::new(),
            pending: Vec::new(),
            fixed: Vec::new(),
            targets: 0..0,
            has_x: false,
            event: None,
            outcome: None,
            naming: None,
            last_amount: None,
            did: None,
            won: None,
            asked: None,
            flipped: None,
            decider: None,
            shown: None,
            searched_library: None,
            in_loop: None,
            makers: Vec::new(),
            in_steps: false,
            paying: false,
            optional: false,
            lasting: false,
            descriptions: 0,
            granted: false,
            never_permanent: false,
            home,
            starred: None,
            tags: Vec::new(),
            text: Rc::default(),
        }
    }

    pub fn depth(&self) -> usize {
        self.makers.len()
    }

    /// The event that a step here can alter.
    pub fn replaced(&self) -> Option<&Answered> {
        self.event.as_ref().filter(|event| event.replacing && event.depth == self.depth())
    }

    /// Makes `this` and `you` mean the receiver of a granted ability. Names and targets can still be read.
    pub fn hand_to_receiver(&mut self) {
        let targets = self.targets.clone();
        self.forget();
        (self.this, self.you, self.home) = (Selector::This, Selector::You, Zones::BATTLEFIELD);
        (self.targets, self.granted, self.starred) = (targets, true, None);
        self.tags.clear();
    }

    /// Forgets what the lines so far have mentioned and done.
    pub fn forget(&mut self) {
        self.mentions.clear();
        self.pending.clear();
        self.targets = 0..0;
        (self.event, self.outcome, self.last_amount) = (None, None, None);
        (self.did, self.won, self.shown, self.searched_library) = (None, None, None, None);
    }
}

impl Answered {
    /// Whether a selector means the participant in this role.
    pub fn has(&self, role: cardwright_ir::Role, selector: &Selector) -> bool {
        *selector == Selector::Event(role) || self.fixed.get(role as usize).and_then(Option::as_ref) == Some(selector)
    }
}
