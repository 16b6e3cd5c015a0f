//! Reads the whole of a game, hidden cards too. What one player may see is in [`View`](crate::View).

use cardwright_ir::{ManaType, Step};

use crate::{AbilityId, Entity, Fighters, Game, Pair, Player};

impl<'p> Game<'p> {
    /// How many steps of abilities, and batches of events, this turn has had.
    pub fn work(&self) -> u32 {
        self.engine.control.watch.work
    }

    /// The turn, counted from 1 over both players' turns; 0 before the first.
    pub fn turn(&self) -> u32 {
        self.engine.state.turn.number
    }

    /// The step that the turn is in.
    pub fn step(&self) -> Step {
        self.engine.state.turn.step
    }

    /// Whose turn it is.
    pub fn active_player(&self) -> Player {
        self.engine.state.turn.active
    }

    /// A player's life total.
    pub fn life(&self, player: Player) -> i32 {
        self.engine.state.seat(player).life
    }

    /// In this turn.
    pub fn lands_played(&self, player: Player) -> i32 {
        self.engine.state.seat(player).lands_played
    }

    /// The turns that have been added and not yet taken, the next one last.
    pub fn extra_turns(&self) -> &[Player] {
        &self.engine.state.extra_turns
    }

    /// How much unspent mana of each type a player has.
    pub fn mana_pool(&self, player: Player) -> [(ManaType, u32); 6] {
        let amount = |kind| {
            self.engine
                .state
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
        &self.engine.state.seat(player).library
    }

    /// In the order the cards came.
    pub fn hand(&self, player: Player) -> &[Entity] {
        &self.engine.state.seat(player).hand
    }

    /// The top card is last.
    pub fn graveyard(&self, player: Player) -> &[Entity] {
        &self.engine.state.seat(player).graveyard
    }

    /// Both players' permanents in the order they came, without those that are phased out.
    pub fn battlefield(&self) -> &[Entity] {
        &self.engine.state.battlefield
    }

    /// Both players' cards, face down or not.
    pub fn exile(&self) -> &[Entity] {
        &self.engine.state.exile
    }

    /// The emblems, oldest first.
    pub fn emblems(&self) -> &[Entity] {
        &self.engine.state.emblems
    }

    /// The permanents that are phased out (702.26).
    pub fn phased_out(&self) -> impl Iterator<Item = Entity> {
        self.engine.state.phased.iter().map(|phased| phased.permanent)
    }

    /// The top is last. A spell or ability is there while it is being announced, and while it resolves.
    pub fn stack(&self) -> impl DoubleEndedIterator<Item = Entity> {
        self.engine.state.stack.iter().map(|item| item.entity).filter(|&entity| entity != Entity::UNSTACKED)
    }

    /// The creatures in combat, each with what it attacks or blocks.
    pub fn combat(&self, fighters: Fighters) -> impl Iterator<Item = Pair> {
        let pairs = if fighters == Fighters::Attackers {
            &self.engine.state.combat.attacks
        } else {
            &self.engine.state.combat.blocks
        };
        pairs.iter().copied().filter(|pair| {
            pair.1 != Entity::UNSTACKED && self.engine.record(pair.0).exists() && self.engine.record(pair.1).exists()
        })
    }

    /// The abilities that resolved spells and abilities have left in force: shields, delayed triggers and the like.
    pub fn lingering_effects(&self) -> impl Iterator<Item = (Entity, AbilityId)> {
        self.engine.state.floating.iter().map(|floating| (floating.env.this, floating.ability))
    }
}
