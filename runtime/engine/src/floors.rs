//! The types that keep the floors of the engine apart.
//!
//! | Floor | Its methods are those of | Which can |
//! |---|---|---|
//! | `state`, `pool` | [`State`], [`Pool`] | Keep lists and tables in order |
//! | `queries` | [`Position`] | Read the state, and never change it |
//! | `events` | [`World`] | Change it, and never ask a player |
//! | `procedures` | `Engine` | Ask, and wait for the answer |
//! | `door` | `Game` | Be called from outside |
//!
//! Each type holds the one before it and lends its methods, so a floor has no value on which to call a higher one.

use std::ops::Deref;
use std::sync::OnceLock;

use crate::state::State;
use crate::state::mana_count::ManaCount;
use crate::{Limit, Pool};

/// A value that only this module can change.
#[derive(Clone)]
pub(crate) struct ReadOnly<T>(T);

impl<T> Deref for ReadOnly<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// Answers that are kept until a change reaches them. They are no part of a saved game.
#[derive(Clone, Default)]
pub(crate) struct Caches {
    /// For each seat, with whether it is up to date.
    pub mana: Vec<(ManaCount, bool)>,
    /// A bit for each player who could only pass at their latest priority, if nothing but the step has changed since.
    pub idle: u8,
    /// A bit for each player who could only pass for want of mana or of a card, if they have got neither since.
    pub unable: u8,
}

/// A game as it stands, to be asked about.
#[derive(Clone)]
pub(crate) struct Position<'p> {
    pub pool: &'p Pool,
    pub state: ReadOnly<State>,
    pub caches: ReadOnly<Caches>,
    /// Without this, nothing is kept or ruled out in advance.
    pub takes_shortcuts: bool,
    /// The limit that a search has passed. A query cannot end the game itself.
    pub exceeded: OnceLock<Limit>,
}

/// A game in which things can happen.
#[derive(Clone)]
pub(crate) struct World<'p>(Position<'p>);

impl<'p> Deref for World<'p> {
    type Target = Position<'p>;

    fn deref(&self) -> &Position<'p> {
        &self.0
    }
}

impl<'p> World<'p> {
    pub fn new(pool: &'p Pool, state: State, takes_shortcuts: bool) -> Self {
        let caches = ReadOnly(Caches { mana: vec![Default::default(); state.seats.len()], idle: 0, unable: 0 });
        Self(Position { pool, state: ReadOnly(state), caches, takes_shortcuts, exceeded: OnceLock::new() })
    }

    pub fn into_state(self) -> State {
        self.0.state.0
    }

    pub fn state_mut(&mut self) -> &mut State {
        &mut self.0.state.0
    }

    pub fn caches_mut(&mut self) -> &mut Caches {
        &mut self.0.caches.0
    }

    pub fn set_shortcuts(&mut self, takes_shortcuts: bool) {
        self.0.takes_shortcuts = takes_shortcuts;
        self.drop_caches();
    }

    pub fn take_exceeded(&mut self) -> Option<Limit> {
        self.0.exceeded.take()
    }
}
