//! Who can attack or block (508.1, 509.1).

use cardwright_ir::{EventKind, Keywords, Static, Steps, Types};

use super::Scope;
use super::rules::Statement;
use crate::floors::Position;
use crate::state::env::Binding;
use crate::state::ids::{Set, TurnOrder};
use crate::state::illegal::{Legality, require};
use crate::state::masks::{Concerns, Rules};
use crate::state::object::{Flags, Object};
use crate::{Entity, Event, Fighters, Illegal, Pair, Player};

impl<'p> Position<'p> {
    /// What can be attacked: each opponent of the active player in turn order, then their planeswalkers, and the
    /// battles that they protect (802.2, 310.8b).
    pub(crate) fn defenders(&self) -> Set {
        let active = self.state.turn.active;
        let is_walker =
            |&it: &Entity| self.record(it).has_type(Types::PLANESWALKER) && self.record(it).controller() != active;
        let mut defenders = Set::new();
        self.state.opponents(active).for_each(|player| defenders.push(player.entity()));
        if self.state.concerns.contains(Concerns::PLANESWALKERS) {
            self.state.battlefield.iter().copied().filter(is_walker).for_each(|walker| defenders.push(walker));
        }
        if self.state.concerns.contains(Concerns::BATTLES) {
            let is_open = |&it: &Entity| self.record(it).has_type(Types::BATTLE) && self.defender_behind(it) != active;
            defenders.extend(self.state.battlefield.iter().copied().filter(is_open));
        }
        defenders
    }

    /// The players who declare blockers, in turn order: those who are being attacked (802.4).
    pub(crate) fn attacked_players(&self) -> TurnOrder {
        let attacked = self.state.combat.defending.iter().fold(0, |bits, it| bits | it.1.bit());
        TurnOrder::new(attacked & self.state.present, self.state.turn.active)
    }

    /// The statements by which a creature is goaded (701.15).
    pub(crate) fn goads_on(&self, creature: Entity) -> impl Iterator<Item = Statement<'_>> {
        self.statements(Rules::GOAD, None).filter(move |statement| {
            matches!(statement.says, Static::Goad(creatures) if statement.scope.matches(creatures, creature))
        })
    }

    pub(crate) fn attackers(&self) -> impl Iterator<Item = Entity> {
        self.state.combat.attacks.iter().map(|pair| pair.0).filter(|&attacker| self.record(attacker).exists())
    }

    /// What the creatures of a declaration are paired with.
    pub(crate) fn counterparts(&self, fighters: Fighters, declarer: Player) -> Set {
        match fighters {
            Fighters::Attackers => self.defenders(),
            // 802.4a
            Fighters::Blockers => {
                self.attackers().filter(|&it| self.state.combat.defending_against(it) == Some(declarer)).collect()
            }
        }
    }

    pub(crate) fn pair_event(&self, fighters: Fighters, (creature, counterpart): Pair) -> Event {
        self.event_of(fighters.kind(), creature).to(counterpart)
    }

    /// 508.1a, 509.1a
    pub(crate) fn can_fight(&self, declarer: Player, creature: Entity) -> Legality {
        let object = self.record(creature);
        require(
            object.traits.types & (Types::CREATURE | Types::BATTLE) == Types::CREATURE && object.is_permanent(),
            Illegal::NotACreature(creature),
        )?;
        require(object.controller() == declarer, Illegal::NotYours(creature))?;
        require(!object.is(Flags::TAPPED), Illegal::Tapped(creature))
    }

    /// The restrictions on one pair that do not depend on the rest of the declaration.
    #[inline(always)]
    pub(crate) fn can_pair(&self, fighters: Fighters, pair: Pair) -> Legality {
        let (object, counterpart) = (self.record(pair.0), self.record(pair.1));
        let waives = |keyword| self.disregards_keyword(&self.pair_event(fighters, pair), keyword, None);
        match fighters {
            Fighters::Attackers => {
                require(!object.is_summoning_sick() || waives(Keywords::HASTE), Illegal::SummoningSick(pair.0))?;
                require(
                    !object.has(Keywords::DEFENDER) || waives(Keywords::DEFENDER),
                    Illegal::Keyword(pair.0, Keywords::DEFENDER),
                )?;
            }
            Fighters::Blockers => {
                let reaches = !counterpart.has(Keywords::FLYING) || object.has(Keywords::FLYING | Keywords::REACH);
                require(reaches || waives(Keywords::FLYING), Illegal::Keyword(pair.1, Keywords::FLYING))?;
                self.unprotected(pair.1, pair.0, None)?;
            }
        }
        if !self.state.index.hooks.forbids.hears(fighters.kind()) {
            return Ok(());
        }
        self.permits_where(&self.pair_event(fighters, pair), None, |rules| !rules.contains(fighters.joint_rule()))
    }

    /// 506.3a, 506.3b
    pub(crate) fn could_join_attack(&self, object: &Object) -> bool {
        let turn = &self.state.turn;
        object.has_type(Types::CREATURE)
            && object.controller() == turn.active
            && Steps::COMBAT.contains(turn.step.set())
    }
}

impl Scope<'_> {
    /// 508.5, 802.2a
    pub(crate) fn defending_players(&self) -> TurnOrder {
        let state = &self.game.state;
        let against = |attacker: Entity| state.combat.defending_against(attacker);
        let in_event = |event: &Event| match event.kind {
            EventKind::Attack => event.other.map(|defender| self.game.defender_behind(defender)),
            EventKind::Block => event.actor.or_else(|| against(event.other?)),
            _ => event.subject.and_then(against),
        };
        // A planeswalker may have changed hands since the ability triggered.
        let in_trigger = |event: &Event| event.subject.and_then(against).or_else(|| in_event(event));
        let add = |bits: u8, player: Player| bits | player.bit();
        let named = [
            self.env.events.iter().filter_map(in_trigger).fold(0, add),
            self.events.iter().filter_map(in_event).fold(0, add),
        ];
        let mut players = named.into_iter().find(|&bits| bits != 0);
        if players.is_none() && Steps::COMBAT.contains(state.turn.step.set()) {
            let own = [self.affected, self.candidate, Some(self.this), self.record(self.this).host];
            let bound =
                self.env.locals.iter().flat_map(|it| if let Binding::Set(set) = &it.value { &set[..] } else { &[] });
            let defending = own.into_iter().flatten().chain(bound.copied()).find_map(against);
            players = Some(defending.map_or(state.present & !state.turn.active.bit(), Player::bit));
        }
        TurnOrder::new(players.unwrap_or(0), state.turn.active)
    }
}
