//! Evaluates the pure terms of the IR.

mod attribute;
mod filter;
mod pattern;
mod rules;
mod select;
mod sieve;
mod value;

use cardwright_ir::{MAX_TESTED_PLAYERS, Slot, Zone};

pub(crate) use pattern::Moment;
pub(crate) use sieve::Sieve;

use crate::env::{BLANK, Binding, Env, Quality};
use crate::events::Event;
use crate::layers::Active;
use crate::object::{Flags, Held, Object};
use crate::{Entity, Game, Player};

/// A card as it would be if it were cast, or an ability as it would be if it were activated.
#[derive(Clone, Debug)]
pub(crate) struct Proposal {
    pub entity: Entity,
    pub record: Object,
    /// The abilities that effects on spells would give it.
    pub granted: Vec<Active>,
}

impl Proposal {
    pub fn new(entity: Entity, record: Object) -> Self {
        Self { entity, record, granted: Vec::new() }
    }
}

/// What gives a term its meaning.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub game: &'a Game<'a>,
    pub this: Entity,
    pub you: Player,
    pub granter: Option<Entity>,
    pub env: &'a Env,
    pub events: &'a [Event],
    pub x: Option<i32>,
    pub candidate: Option<Entity>,
    pub tested_players: [Player; MAX_TESTED_PLAYERS],
    pub affected: Option<Entity>,
    pub proposal: Option<&'a Proposal>,
}

impl Game<'_> {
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
}

impl<'a> Scope<'a> {
    pub fn testing(self, candidate: Entity) -> Self {
        Self { candidate: Some(candidate), ..self }
    }

    pub fn testing_player(mut self, number: u8, player: Player) -> Self {
        self.tested_players[usize::from(number)] = player;
        self
    }

    pub fn affecting(self, affected: Entity) -> Self {
        Self { affected: Some(affected), ..self }
    }

    pub fn proposing(self, proposal: Option<&'a Proposal>) -> Self {
        Self { proposal, ..self }
    }

    /// An environment for a new use of the ability that has this scope.
    #[inline]
    pub fn to_env(self) -> Env {
        let mut env = Env::new(self.this, self.you);
        (env.granter, env.x) = (self.granter, self.x);
        env.take_after(self.env, self.events);
        env
    }

    pub fn record(&self, entity: Entity) -> &'a Object {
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
    pub fn follow(&self, mut entity: Entity) -> Entity {
        while let Some(next) = self.followed_once(entity) {
            entity = next;
        }
        entity
    }

    /// The object or player that an effect would act on, unless the reference has lost track of it.
    #[inline]
    pub fn find(&self, entity: Entity) -> Option<Entity> {
        Some(self.follow(entity)).filter(|&found| self.game.record(found).exists())
    }

    /// The record to read for a reference: as it last was on the battlefield or the stack, if it has been there.
    #[inline]
    pub fn read(&self, entity: Entity) -> Entity {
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
    #[inline]
    pub fn refers_to(&self, reference: Entity, tested: Entity) -> bool {
        if reference == tested {
            return true;
        }
        let could_be_linked = !self.env.trail.is_empty() || !self.game.world.entering.is_empty();
        could_be_linked && self.leads_to(reference, tested)
    }

    #[inline(never)]
    fn leads_to(&self, reference: Entity, tested: Entity) -> bool {
        let object = self.game.record(tested);
        let tested = object.link.filter(|_| object.is(Flags::ENTERING)).unwrap_or(tested);
        reference == tested || !self.env.trail.is_empty() && self.follow(reference) == self.follow(tested)
    }

    pub fn binding(&self, slot: &Slot) -> Option<&'a Binding> {
        match slot {
            Slot::Local(slot) => self.env.local(*slot).map(|local| &local.value),
            Slot::Linked(name) => {
                let holders = [Some(self.this), Some(self.read(self.this)), self.granter];
                holders.into_iter().flatten().find_map(|holder| self.game.world.recall(holder, name.symbol()))
            }
        }
    }

    pub fn quality(&self, slot: &Slot) -> Option<Quality> {
        match self.binding(slot)? {
            Binding::Quality(quality) => Some(*quality),
            _ => None,
        }
    }

    /// What a color word or a basic land type in the ability's text now says (612.1).
    pub fn reworded(&self, word: Quality) -> Quality {
        if !self.game.world.index.reworded || self.granter.is_some() {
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
