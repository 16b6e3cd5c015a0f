//! Reads the whole of a game, hidden cards too. What one player may see is in [`View`](crate::View).

use cardwright_ir::{ManaType, Step};

use crate::state::ids::TurnOrder;
use crate::{AbilityId, Commander, Entity, Fighters, Game, Pair, Player, Variant};

impl<'p> Game<'p> {
    /// How many steps of abilities, and batches of events, this turn has had.
    pub fn work(&self) -> u32 {
        self.engine.control.watch.work
    }

    /// The turn, counted from 1 over all players' turns; 0 before the first.
    pub fn turn(&self) -> u32 {
        self.engine.state.turn.number
    }

    /// The step that the turn is in.
    pub fn step(&self) -> Step {
        self.engine.state.turn.step
    }

    /// The rules that it is played by.
    pub fn variant(&self) -> Variant {
        self.engine.state.variant
    }

    /// Every player who began the game, in the order of their seats.
    pub fn players(&self) -> impl DoubleEndedIterator<Item = Player> + ExactSizeIterator + Clone + use<> {
        Player::seated(self.engine.state.seats.len())
    }

    /// The other players who have not lost, in turn order from the seat after this one's.
    pub fn opponents(&self, player: Player) -> impl Iterator<Item = Player> + Clone + use<> {
        TurnOrder::after(self.survivors() & !player.bit(), player)
    }

    /// Whether a player has lost or conceded. With more than two players, the game may have gone on without them.
    pub fn has_lost(&self, player: Player) -> bool {
        self.survivors() & player.bit() == 0
    }

    fn survivors(&self) -> u8 {
        self.engine.state.present & !self.engine.state.lost & !self.engine.control.conceded
    }

    /// Who makes a player's decisions: they themselves, unless another controls them (723.5).
    pub fn decider_for(&self, player: Player) -> Player {
        self.engine.state.decider_for(player)
    }

    /// Whose turn it is. They may have left the game in it (800.4j).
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

    /// All players' permanents in the order they came, without those that are phased out.
    pub fn battlefield(&self) -> &[Entity] {
        &self.engine.state.battlefield
    }

    /// All players' cards, face down or not.
    pub fn exile(&self) -> &[Entity] {
        &self.engine.state.exile
    }

    /// Whether it is day or night. A game begins as neither (731.1).
    pub fn time_of_day(&self) -> Option<cardwright_ir::TimeOfDay> {
        self.engine.state.time_of_day
    }

    /// The cards in the command zone.
    pub fn command_zone(&self) -> &[Entity] {
        &self.engine.state.command
    }

    /// Every commander of the game, wherever it is, in the order of their owners' seats.
    pub fn commanders(&self) -> &[Commander] {
        &self.engine.state.commanders
    }

    /// A player's cards outside the game.
    pub fn sideboard(&self, player: Player) -> &[Entity] {
        &self.engine.state.seat(player).sideboard
    }

    /// The designations that only one player has at a time, such as the monarch's. Each is an object that its holder
    /// owns, with the designation's name and its inherent abilities.
    pub fn designations(&self) -> impl Iterator<Item = Entity> {
        self.engine.state.designations.iter().filter_map(|it| it.source)
    }

    /// The dungeon that a player is in, and the name of the room (309.4).
    pub fn venture(&self, player: Player) -> Option<(Entity, &str)> {
        self.engine.state.seat(player).venture.map(|it| (it.dungeon, self.engine.room(it).name))
    }

    /// The player whom an attacker attacks, or whose planeswalker it does (508.5).
    pub fn defending_player(&self, attacker: Entity) -> Option<Player> {
        self.engine.state.combat.defending_against(attacker)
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
        let combat = &self.engine.state.combat;
        let (pairs, declared) = match fighters {
            Fighters::Attackers => (&combat.attacks, &[][..]),
            Fighters::Blockers => (&combat.blocks, &combat.declared_blocks[..]),
        };
        pairs.iter().chain(declared).copied().filter(|pair| {
            pair.1 != Entity::UNSTACKED && self.engine.record(pair.0).exists() && self.engine.record(pair.1).exists()
        })
    }

    /// The abilities that resolved spells and abilities have left in force: shields, delayed triggers and the like.
    pub fn lingering_effects(&self) -> impl Iterator<Item = (Entity, AbilityId)> {
        self.engine.state.floating.iter().map(|floating| (floating.env.this, floating.ability))
    }
}
