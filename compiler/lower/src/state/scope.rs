//! What the words of a line can refer to.

use cardwright_ir::{Attribute, EventKind, Name, Selector, Slot, Symbol, Value, Zones};
use cardwright_typed::{self as t, Span};

use super::{Entities, Mention};
use crate::Passage;
use crate::terms::Description;

/// The text of the card or definition being read.
#[derive(Clone, Copy, Default)]
pub(crate) struct Source<'a> {
    pub text: &'a str,
    /// Where in its file it begins.
    pub start: usize,
}

impl<'a> Source<'a> {
    pub fn of(definition: &'a t::Definition) -> Self {
        Self { text: &definition.source.0, start: definition.source.1 }
    }

    pub fn at(self, span: Span) -> &'a str {
        let range = span.range();
        let own = range.start.checked_sub(self.start).zip(range.end.checked_sub(self.start));
        own.and_then(|(start, end)| self.text.get(start..end)).unwrap_or_default()
    }
}

/// What a name stands for.
#[derive(Clone)]
pub(crate) enum Binding<'a> {
    Things(Entities),
    Number(Value),
    Quality(Slot, Attribute),
    Description(Description<'a>),
    /// A cost as it was written, with the names and the text of the place where it was.
    Cost(&'a [t::CostPart], Vec<Named<'a>>, Source<'a>),
    /// The value after `where X is`, which is worked out where it is first used.
    Deferred(&'a t::Number),
}

#[derive(Clone)]
pub(crate) struct Named<'a> {
    pub name: Symbol,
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
    /// Whether each party has one role in all its events, as it has not in `blocks or becomes blocked`.
    pub roles_agree: bool,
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
    pub share: Share,
    pub depth: usize,
}

/// How an amount stands to the opponents that it was done to.
#[derive(Clone, PartialEq)]
pub(crate) enum Share {
    /// It is not of several.
    Whole,
    /// It is the sum over them: that of a loop with this variable, or of one step.
    Total(Option<Slot>),
    /// In a loop over them that can go on from the one that made it, it is each one's own.
    Own,
    /// In any other loop over them, each one's own is no longer known.
    Lost,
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
    pub fixed: Vec<(&'a t::Things, Mention)>,
    /// Which of the block's targets `target` can mean.
    pub targets: std::ops::Range<usize>,
    /// What has changed zones, and so can be asked about in the past tense.
    pub departed: Vec<Selector>,
    pub has_x: bool,
    pub event: Option<Answered>,
    pub outcome: Option<Outcome<'a>>,
    /// The name after `as` in the step being read.
    pub naming: Option<&'a t::Local>,
    pub last_amount: Option<LastAmount>,
    /// Above 0 if the last `may` was taken, or the last step did anything.
    pub did: Option<Value>,
    /// Above 0 if the last flip or clash was won.
    pub won: Option<Value>,
    /// The answer to the last `may` that a player was asked, and who that was.
    pub asked: Option<(Value, Selector)>,
    /// Whoever accepted, if that was offered to several.
    pub accepting: Option<Selector>,
    /// The result of the last flip or clash, and whose it is.
    pub flipped: Option<(Value, Selector)>,
    /// The result of the latest step, and the player who did it.
    pub done_by: Option<(Value, Selector)>,
    /// The result of the last step of a loop over players, and the loop's variable.
    pub looped: Option<(Value, Slot)>,
    /// Whether the ability can be about no one attacker, or about several.
    pub lacks_attacker: bool,
    /// The defending player that is then chosen, and the loop that they are chosen in.
    pub defender: Option<(Slot, Option<Slot>)>,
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
    /// Whether the steps being read are under another, such as a `may` or an `if`, and so may be passed over.
    pub is_nested: bool,
    /// A companion's condition is being lowered, which is tested before the game.
    pub is_before_game: bool,
    /// The description of a loop's players is next, and says who starts.
    pub awaits_order: bool,
    /// Whether the steps are a cost.
    pub paying: bool,
    /// Whether a player is asked before the steps, and only if they can all be done.
    pub optional: bool,
    /// Whether a state is asked of things only while they are still there.
    pub lasting: bool,
    pub descriptions: usize,
    /// How many descriptions deep the things are that are being counted.
    pub counted: Option<usize>,
    /// Whether a number is being worked out.
    pub in_number: bool,
    pub granted: bool,
    /// Whether `this` is an instant or a sorcery, which is never a permanent (304.4, 307.4).
    pub never_permanent: bool,
    /// Where the abilities of this object usually work.
    pub home: Zones,
    /// The size of this object as printed, if it holds a `*`.
    pub starred: Option<&'a t::Size>,
    pub tags: Vec<Name>,
    /// What says the abilities that are added.
    pub text: Option<Passage>,
    pub source: Source<'a>,
}

impl<'a> Scope<'a> {
    pub fn new(source: Source<'a>) -> Self {
        Self {
            this: Selector::This,
            you: Selector::You,
            names: Vec::new(),
            mentions: Vec::new(),
            pending: Vec::new(),
            fixed: Vec::new(),
            targets: 0..0,
            departed: Vec::new(),
            has_x: false,
            event: None,
            outcome: None,
            naming: None,
            last_amount: None,
            did: None,
            won: None,
            asked: None,
            accepting: None,
            flipped: None,
            done_by: None,
            looped: None,
            lacks_attacker: false,
            defender: None,
            decider: None,
            shown: None,
            searched_library: None,
            in_loop: None,
            makers: Vec::new(),
            in_steps: false,
            is_nested: false,
            is_before_game: false,
            awaits_order: false,
            paying: false,
            optional: false,
            lasting: false,
            descriptions: 0,
            counted: None,
            in_number: false,
            granted: false,
            never_permanent: false,
            home: Zones::BATTLEFIELD,
            starred: None,
            tags: Vec::new(),
            text: None,
            source,
        }
    }

    pub fn depth(&self) -> usize {
        self.makers.len()
    }

    /// The event that a step here can alter.
    pub fn replaced(&self) -> Option<&Answered> {
        self.event.as_ref().filter(|event| event.replacing && event.depth == self.depth())
    }

    /// Makes `this` and `you` mean the receiver of a granted ability. Names and targets keep their meaning.
    pub fn hand_to_receiver(&mut self) {
        let targets = self.targets.clone();
        self.forget();
        (self.this, self.you, self.home) = (Selector::This, Selector::You, Zones::BATTLEFIELD);
        (self.targets, self.granted, self.starred) = (targets, true, None);
        self.tags.clear();
        for named in &mut self.names {
            if let Binding::Things(Entities { selector: selector @ Selector::This, .. }) = &mut named.binding {
                *selector = Selector::Granter;
            }
        }
    }

    /// Forgets what the lines so far have mentioned and done.
    pub fn forget(&mut self) {
        self.mentions.clear();
        self.pending.clear();
        self.targets = 0..0;
        (self.event, self.outcome, self.last_amount) = (None, None, None);
        (self.looped, self.defender) = (None, None);
        (self.did, self.won, self.shown, self.searched_library) = (None, None, None, None);
    }
}

impl Answered {
    /// Whether a selector means the participant in this role.
    pub fn has(&self, role: cardwright_ir::Role, selector: &Selector) -> bool {
        *selector == Selector::Event(role) || self.fixed.get(role as usize).and_then(Option::as_ref) == Some(selector)
    }
}
