//! The second floor: evaluates the pure terms of the IR, and says what the rules allow. It only reads the state.

pub(crate) mod actions;
pub(crate) mod announcement;
pub(crate) mod attribute;
pub(crate) mod casting;
pub(crate) mod changes;
pub(crate) mod combat;
pub(crate) mod command;
pub(crate) mod departed;
pub(crate) mod entry_counters;
pub(crate) mod events;
pub(crate) mod faces;
pub(crate) mod feasible;
pub(crate) mod filter;
pub(crate) mod forms;
pub(crate) mod knowledge;
pub(crate) mod mana;
pub(crate) mod moves;
pub(crate) mod pattern;
pub(crate) mod prior_choice;
pub(crate) mod qualities;
pub(crate) mod replacements;
pub(crate) mod rules;
pub(crate) mod scan;
pub(crate) mod select;
pub(crate) mod sources;
pub(crate) mod standing;
pub(crate) mod targets;
pub(crate) mod triggers;
pub(crate) mod twins;
pub(crate) mod value;

use cardwright_ir::{MAX_TESTED_PLAYERS, Slot, Symbol, Zone};

use crate::floors::Position;
use crate::state::env::{BLANK, Binding, Env};
use crate::state::floating::Floating;
use crate::state::ids::Timestamp;
use crate::state::index::Active;
use crate::state::object::{Flags, Held, Object};
use crate::state::stack::StackItem;
use crate::{Entity, Event, Limit, Player, Quality};

impl<'p> Position<'p> {
    pub(crate) fn floating(&self, id: Timestamp) -> Option<&Floating> {
        let all = &self.state.floating;
        all.binary_search_by_key(&id, |floating| floating.id).ok().map(|at| &all[at])
    }

    /// Counts one step of a search, and says whether it may go on. If not, its answer is unsure, and so the game is cut
    /// short before the next decision.
    pub(crate) fn spend_search(&self, steps_left: &mut u32, limit: Limit) -> bool {
        match steps_left.checked_sub(1) {
            Some(left) => *steps_left = left,
            None => _ = self.exceeded.set(limit),
        }
        self.exceeded.get().is_none()
    }

    pub(crate) fn scope<'a>(&'a self, env: &'a Env) -> Scope<'a> {
        Scope { granter: env.granter, env, events: &env.events, x: env.x, ..self.plain_scope(env.this, env.you) }
    }

    /// The scope of an ability that has bound nothing.
    pub(crate) fn plain_scope(&self, this: Entity, you: Player) -> Scope<'_> {
        Scope {
            game: self,
            this,
            you,
            granter: None,
            env: &BLANK,
            events: &[],
            x: None,
            is_mark_supposed: false,
            candidate: None,
            tested_players: [Player::A; MAX_TESTED_PLAYERS],
            affected: None,
            proposal: None,
        }
    }

    /// The scope of an ability as an object has it.
    pub(crate) fn held_scope(&self, source: Entity, held: &Held) -> Scope<'_> {
        let mut scope = self.plain_scope(source, self.record(source).controller());
        scope.granter = held.granter;
        if let Some(floating) = held.maker.and_then(|maker| self.floating(maker)) {
            (scope.env, scope.x) = (&floating.env, floating.env.x);
        }
        scope
    }

    pub(crate) fn active_scope(&self, active: &Active) -> Scope<'_> {
        match active.floating.and_then(|id| self.floating(id)) {
            Some(floating) => self.scope(&floating.env),
            None => self.held_scope(active.source, &active.held),
        }
    }

    pub(crate) fn top(&self) -> &StackItem {
        self.state.stack.last().expect("what is being put on the stack is on top of it")
    }
}

/// A card as it would be if it were cast, or an ability as it would be if it were activated.
#[derive(Clone, Debug)]
pub(crate) struct Proposal {
    pub entity: Entity,
    pub record: Object,
    /// The abilities that effects on spells would give it.
    pub granted: Vec<Active>,
    /// The changes to counters that its earlier steps would have made.
    pub events: Vec<Event>,
    /// The marks of the costs that it would be cast for.
    pub marks: Vec<Symbol>,
}

impl Proposal {
    pub fn new(entity: Entity, record: Object) -> Self {
        Self { entity, record, granted: Vec::new(), events: Vec::new(), marks: Vec::new() }
    }
}

/// What gives a term its meaning.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub game: &'a Position<'a>,
    pub this: Entity,
    pub you: Player,
    pub granter: Option<Entity>,
    pub env: &'a Env,
    pub events: &'a [Event],
    pub x: Option<i32>,
    /// The spell is taken to be paid for in the way that its targets depend on.
    pub is_mark_supposed: bool,
    pub candidate: Option<Entity>,
    pub tested_players: [Player; MAX_TESTED_PLAYERS],
    pub affected: Option<Entity>,
    pub proposal: Option<&'a Proposal>,
}

impl<'a> Scope<'a> {
    pub(crate) fn testing(self, candidate: Entity) -> Self {
        Self { candidate: Some(candidate), ..self }
    }

    pub(crate) fn testing_player(mut self, number: u8, player: Player) -> Self {
        self.tested_players[usize::from(number)] = player;
        self
    }

    pub(crate) fn affecting(self, affected: Entity) -> Self {
        Self { affected: Some(affected), ..self }
    }

    pub(crate) fn proposing(self, proposal: Option<&'a Proposal>) -> Self {
        Self { proposal, ..self }
    }

    /// An environment for a new use of the ability that has this scope.
    pub(crate) fn to_env(self) -> Env {
        let mut env = Env::new(self.this, self.you);
        (env.granter, env.x) = (self.granter, self.x);
        env.take_after(self.env, self.events);
        env
    }

    pub(crate) fn record(&self, entity: Entity) -> &'a Object {
        match self.proposal {
            Some(proposal) if proposal.entity == entity => &proposal.record,
            _ => self.game.record(entity),
        }
    }

    /// What the object became by a move that references may follow.
    fn followed_once(&self, entity: Entity) -> Option<Entity> {
        let object = self.game.record(entity);
        object.link.filter(|next| object.is(Flags::GONE) && self.env.trail.contains(next))
    }

    /// Where a reference leads in the end. That object may be gone too.
    pub(crate) fn follow(&self, mut entity: Entity) -> Entity {
        while let Some(next) = self.followed_once(entity) {
            entity = next;
        }
        entity
    }

    /// The object or player that an effect would act on, unless the reference has lost track of it.
    pub(crate) fn find(&self, entity: Entity) -> Option<Entity> {
        Some(self.follow(entity)).filter(|&found| self.game.record(found).exists())
    }

    /// The record to read for a reference: as it last was on the battlefield or the stack, if it has been there.
    pub(crate) fn read(&self, entity: Entity) -> Entity {
        if self.env.trail.is_empty() { entity } else { self.read_along_trail(entity) }
    }

    #[inline(never)]
    fn read_along_trail(&self, mut entity: Entity) -> Entity {
        let mut in_play = None;
        loop {
            if matches!(self.game.record(entity).zone, Some(Zone::Battlefield | Zone::Stack)) {
                in_play = Some(entity);
            }
            match self.followed_once(entity) {
                Some(next) => entity = next,
                None => return in_play.unwrap_or(entity),
            }
        }
    }

    /// Whether a reference means the entity that is being tested.
    pub(crate) fn refers_to(&self, reference: Entity, tested: Entity) -> bool {
        if reference == tested {
            return true;
        }
        let could_be_linked = !self.env.trail.is_empty() || !self.game.state.entering.is_empty();
        could_be_linked && self.leads_to(reference, tested)
    }

    #[inline(never)]
    fn leads_to(&self, reference: Entity, tested: Entity) -> bool {
        let object = self.game.record(tested);
        let tested = object.link.filter(|_| object.is(Flags::ENTERING)).unwrap_or(tested);
        reference == tested || !self.env.trail.is_empty() && self.follow(reference) == self.follow(tested)
    }

    pub(crate) fn binding(&self, slot: &Slot) -> Option<&'a Binding> {
        match slot {
            Slot::Local(slot) => self.env.local(*slot).map(|local| &local.value),
            Slot::Linked(name) => {
                let holders = [Some(self.this), Some(self.read(self.this)), self.granter];
                holders.into_iter().flatten().find_map(|holder| self.game.state.recall(holder, name.symbol()))
            }
        }
    }

    pub(crate) fn quality(&self, slot: &Slot) -> Option<Quality> {
        match self.binding(slot)? {
            Binding::Quality(quality) => Some(*quality),
            _ => None,
        }
    }

    /// What a color word or a basic land type in the ability's text now says (612.1).
    pub(crate) fn reworded(&self, word: Quality) -> Quality {
        if !self.game.state.continuous.is_reworded || self.granter.is_some() {
            return word;
        }
        let changes = &self.game.details_of(self.record(self.this)).rewording;
        changes.iter().fold(word, |word, &(from, to)| match (word, from, to) {
            // "Any color" and "colorless" name every color, but hold no color word.
            (Quality::Color(colors), Quality::Color(from), Quality::Color(to))
                if colors.contains(from) && !colors.is_all() =>
            {
                Quality::Color((colors - from) | to)
            }
            _ if word == from => to,
            _ => word,
        })
    }
}
