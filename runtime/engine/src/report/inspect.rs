//! Reads the whole of a game, hidden cards too. What one player may see is in [`View`](crate::View).

use cardwright_ir::{ManaType, Step};

use crate::combat::{Fighters, Pair};
use crate::{AbilityId, Entity, Game, Player};

impl Game<'_> {
    /// The turn, counted from 1 over both players' turns; 0 before the first.
    pub fn turn(&self) -> u32 {
        self.world.turn.number
    }

    pub fn step(&self) -> Step {
        self.world.turn.step
    }

    /// Whose turn it is.
    pub fn active_player(&self) -> Player {
        self.world.turn.active
    }

    pub fn life(&self, player: Player) -> i32 {
        self.world.seat(player).life
    }

    /// In this turn.
    pub fn lands_played(&self, player: Player) -> i32 {
        self.world.seat(player).lands_played
    }

    /// The turns that have been added and not yet taken, the next one last.
    pub fn extra_turns(&self) -> &[Player] {
        &self.world.tables.extra_turns
    }

    /// How much unspent mana of each type a player has.
    pub fn mana_pool(&self, player: Player) -> [(ManaType, u32); 6] {
        let amount = |kind| {
            self.world
                .seat(player)
                .mana
                .iter()
                .filter(|it| it.kind == kind)
                .fold(0, |sum: u32, it| sum.saturating_add(it.amount))
        };
        ManaType::ALL.map(|kind| (kind, amount(kind)))
    }

    /// The top card is last.
    pub fn library(&self, player: Player) -> &[Entity] {
        &self.world.seat(player).library
    }

    /// In the order the cards came.
    pub fn hand(&self, player: Player) -> &[Entity] {
        &self.world.seat(player).hand
    }

    /// The top card is last.
    pub fn graveyard(&self, player: Player) -> &[Entity] {
        &self.world.seat(player).graveyard
    }

    /// Both players' permanents in the order they came, without those that are phased out.
    pub fn battlefield(&self) -> &[Entity] {
        &self.world.battlefield
    }

    /// Both players' cards, face down or not.
    pub fn exile(&self) -> &[Entity] {
        &self.world.tables.exile
    }

    pub fn emblems(&self) -> &[Entity] {
        &self.world.tables.emblems
    }

    pub fn phased_out(&self) -> impl Iterator<Item = Entity> {
        self.world.tables.phased.iter().map(|phased| phased.permanent)
    }

    /// The top is last. A spell or ability is there while it is being announced, and while it resolves.
    pub fn stack(&self) -> impl DoubleEndedIterator<Item = Entity> {
        self.world.stack.iter().map(|item| item.entity).filter(|&entity| entity != Entity::UNSTACKED)
    }

    /// The creatures in combat, each with what it attacks or blocks.
    pub fn combat(&self, fighters: Fighters) -> impl Iterator<Item = Pair> {
        let pairs =
            if fighters == Fighters::Attackers { &self.world.combat.attacks } else { &self.world.combat.blocks };
        pairs
            .iter()
            .copied()
            .filter(|pair| pair.1 != Entity::UNSTACKED && self.record(pair.0).exists() && self.record(pair.1).exists())
    }

    /// The abilities that resolved spells and abilities have left in force: shields, delayed triggers and the like.
    pub fn lingering_effects(&self) -> impl Iterator<Item = (Entity, AbilityId)> {
        self.world.tables.floating.iter().map(|floating| (floating.env.this, floating.ability))
    }
}
