//! Assigns and deals combat damage (510).

use cardwright_ir::{Circumstances, EventKind, Keywords, Privilege, Step};
use serde::{Deserialize, Serialize};

use crate::procedures::asking::Question;
use crate::procedures::numbers::shares;
use crate::procedures::{Engine, Flow, Task};
use crate::state::event::Events;
use crate::state::ids::Set;
use crate::state::object::{Flags, Object};
use crate::{Entity, Pair, Player, Purpose};

const QUICK: Keywords = Keywords::FIRST_STRIKE.union(Keywords::DOUBLE_STRIKE);

/// One combat damage step.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct DamageStep {
    /// The next pair to consider: attacks first, then blocks.
    next: usize,
    /// Where the current creature's assignments begin among the events.
    pub first_event: usize,
    is_unblocked: Option<bool>,
    /// Each block both ways round, sorted by the first creature.
    fights: Vec<Pair>,
    /// Some creature blocks several.
    is_tangled: bool,
    /// The attackers yet to assign ahead, each with a blocker that it shares with an earlier one that has trample. The
    /// next is last.
    helpers: Vec<Pair>,
    pub events: Events,
    is_dealt: bool,
}

impl<'p> Engine<'p> {
    fn fighters_in_combat(&self) -> impl Iterator<Item = Entity> {
        let combat = &self.state.combat;
        combat.attacks.iter().chain(&combat.blocks).map(|pair| pair.0).filter(|&it| self.record(it).exists())
    }

    /// Notes who strikes first, and says whether anyone does (510.4).
    pub(crate) fn mark_first_strikers(&mut self) -> bool {
        let quick: Set = self.fighters_in_combat().filter(|&it| self.record(it).has(QUICK)).collect();
        quick.iter().for_each(|&it| self.state_mut().object_mut(it).flags |= Flags::STRUCK_FIRST);
        !quick.is_empty()
    }

    /// Who divides a creature's damage among those that it fights (702.22j, 702.22k).
    fn assigner(&self, source: Entity, foes: &[Entity]) -> Player {
        self.record(foes.iter().copied().find(|&foe| self.has_banding(foe)).unwrap_or(source)).controller()
    }

    fn strikes_now(&self, object: &Object) -> bool {
        let struck_first = object.is(Flags::STRUCK_FIRST);
        let is_due = match self.state.turn.step {
            Step::FirstStrikeDamage => struck_first,
            _ => !struck_first || object.has(Keywords::DOUBLE_STRIKE),
        };
        is_due && object.exists()
    }
}

impl DamageStep {
    fn assign(&mut self, game: &Engine<'_>, source: Entity, recipient: Entity, amount: i32) {
        self.events
            .push(game.event_of(EventKind::Damage, source).to(recipient).sized(amount).under(Circumstances::COMBAT));
    }

    /// How much more damage would be lethal, with what has been assigned before this creature's (702.19b, 702.2c).
    pub(crate) fn lethal(&self, game: &Engine<'_>, source: Entity, recipient: Entity) -> i32 {
        let object = game.record(recipient);
        let earlier = self.events[..if self.is_tangled { self.first_event } else { 0 }]
            .iter()
            .filter(|it| it.other == Some(recipient) && it.amount > 0);
        let mut left = object.traits.toughness.saturating_sub(object.damage);
        for event in earlier {
            let is_deadly = event.subject.is_some_and(|it| game.record(it).has(Keywords::DEATHTOUCH));
            left = if is_deadly { 0 } else { left.saturating_sub(event.amount) };
        }
        left.clamp(0, if game.record(source).has(Keywords::DEATHTOUCH) { 1 } else { i32::MAX })
    }

    /// Divides a creature's damage among the creatures it fights, and with trample what it attacks (510.1c, 510.1d).
    pub(crate) fn divide(
        &mut self,
        game: &mut Engine<'_>,
        source: Entity,
        total: i32,
        foes: &[Entity],
        beyond: Option<Entity>,
    ) -> Flow<()> {
        loop {
            let own = &self.events[self.first_event..];
            let left = total - own.iter().map(|it| it.amount).sum::<i32>();
            let Some(&foe) = foes.get(own.len()) else {
                beyond.into_iter().for_each(|defender| self.assign(game, source, defender, left));
                return Ok(());
            };
            let is_last = own.len() + 1 == foes.len();
            let tramples =
                beyond.is_some() && own.iter().zip(foes).all(|(it, &foe)| it.amount >= self.lethal(game, source, foe));
            let mut amount = left;
            if left > 0 && (tramples || !is_last) {
                let lethal = self.lethal(game, source, foe).min(left);
                let least = if is_last { lethal } else { 0 };
                let others = shares(least, left);
                let question = Question::new(game.assigner(source, foes), Purpose::AssignDamage(foe)).about(source);
                amount = game
                    .ask_number(question, [lethal].into_iter().chain(others.filter(|&it| it != lethal)))?
                    .unwrap_or(left);
            }
            self.assign(game, source, foe, amount);
        }
    }

    pub(crate) fn foes_of(&self, game: &Engine<'_>, creature: Entity) -> Set {
        let later = &self.fights[self.fights.partition_point(|pair| pair.0 < creature)..];
        let foes = later.iter().take_while(|pair| pair.0 == creature).map(|pair| pair.1);
        foes.filter(|&foe| game.record(foe).exists()).collect()
    }

    fn assigned_ahead(&self, source: Entity) -> i32 {
        let earlier = &self.events[..if self.is_tangled { self.first_event } else { 0 }];
        earlier.iter().filter(|it| it.subject == Some(source)).map(|it| it.amount).sum()
    }

    /// The damage that a creature has left to assign in this step.
    pub(crate) fn unassigned(&self, game: &Engine<'_>, source: Entity) -> i32 {
        let object = game.record(source);
        let uses_toughness = game.allows(source, Privilege::AssignToughness, None);
        let total = if uses_toughness { object.traits.toughness } else { object.traits.power };
        if game.strikes_now(object) { total - self.assigned_ahead(source) } else { 0 }
    }

    fn list_helpers(&mut self, game: &Engine<'_>) {
        let mut trampled = Set::new();
        for attacker in game.attackers().collect::<Set>() {
            let foes = if self.unassigned(game, attacker) > 0 { self.foes_of(game, attacker) } else { continue };
            self.helpers.extend(foes.iter().filter(|foe| trampled.contains(foe)).map(|&foe| (attacker, foe)));
            if game.record(attacker).has(Keywords::TRAMPLE) {
                trampled.extend(foes);
            }
        }
        self.helpers.reverse();
    }

    /// All damage is assigned at once, so trample counts what any other attacker gives a blocker (702.19b). Creatures
    /// assign in turn, so a later one first has the chance to assign a part.
    fn assign_ahead(&mut self, game: &mut Engine<'_>) -> Flow<()> {
        while let Some(&(source, foe)) = self.helpers.last() {
            let (left, foes) = (self.unassigned(game, source), self.foes_of(game, source));
            let has_choice = foes.len() > 1
                || game.record(source).has(Keywords::TRAMPLE)
                || game.allows(source, Privilege::AssignAsUnblocked, None);
            let question = Question::new(game.assigner(source, &foes), Purpose::AssignAhead(foe)).about(source);
            let useful = self.lethal(game, source, foe).min(left);
            let amount = if has_choice { game.ask_number(question, shares(0, useful))?.unwrap_or(0) } else { left };
            self.assign(game, source, foe, amount);
            self.first_event = self.events.len();
            self.helpers.pop();
        }
        Ok(())
    }

    /// Makes one event of the parts that a creature assigned to one recipient.
    fn join_parts(&mut self) {
        for part in std::mem::take(&mut self.events) {
            match self.events.iter_mut().find(|it| (it.subject, it.other) == (part.subject, part.other)) {
                Some(whole) => whole.amount += part.amount,
                None => self.events.push(part),
            }
        }
    }

    fn assign_for(&mut self, game: &mut Engine<'_>, source: Entity, defender: Option<Entity>) -> Flow<()> {
        let object = game.record(source);
        let total = self.unassigned(game, source);
        if total <= 0 {
            return Ok(());
        }
        let (is_attacker, tramples) = (object.is(Flags::ATTACKING), object.has(Keywords::TRAMPLE));
        if self.is_unblocked.is_none() {
            let question = Question::new(object.controller(), Purpose::AssignAsUnblocked).about(source);
            let is_unblocked = is_attacker
                && (!object.is(Flags::BLOCKED)
                    || game.allows(source, Privilege::AssignAsUnblocked, None)
                        && self.assigned_ahead(source) == 0
                        && game.confirm(question)?);
            self.is_unblocked = Some(is_unblocked);
        }
        let foes = if self.is_unblocked == Some(false) { self.foes_of(game, source) } else { Set::new() };
        self.divide(game, source, total, &foes, defender.filter(|_| tramples || self.is_unblocked == Some(true)))
    }
}

impl Task for DamageStep {
    fn run(&mut self, game: &mut Engine<'_>) -> Flow<()> {
        let blocks = &game.state.combat.blocks;
        if self.is_dealt {
            return Ok(());
        } else if self.fights.is_empty() && !blocks.is_empty() {
            self.fights.reserve(blocks.len() * 2);
            blocks
                .iter()
                .for_each(|&(blocker, attacker)| self.fights.extend([(blocker, attacker), (attacker, blocker)]));
            self.fights.sort_by_key(|pair| pair.0);
            self.is_tangled = blocks.windows(2).any(|two| two[0].0 == two[1].0);
            if self.is_tangled {
                self.list_helpers(game);
            }
        }
        self.assign_ahead(game)?;
        loop {
            let combat = &game.state.combat;
            if let Some(&(attacker, defender)) = combat.attacks.get(self.next) {
                // 800.4e
                let is_there = defender.player().map_or(defender != Entity::UNSTACKED, |it| game.state.is_present(it));
                self.assign_for(game, attacker, is_there.then_some(defender))?;
            } else if let Some((done, [(blocker, _), ..])) =
                combat.blocks.split_at_checked(self.next - combat.attacks.len())
            {
                // A creature's blocks are listed together, and it assigns its damage once.
                if done.last().is_none_or(|previous| previous.0 != *blocker) {
                    self.assign_for(game, *blocker, None)?;
                }
            } else {
                break;
            }
            (self.next, self.first_event, self.is_unblocked) = (self.next + 1, self.events.len(), None);
        }
        self.is_dealt = true;
        if self.is_tangled {
            self.join_parts();
        }
        game.happen(std::mem::take(&mut self.events))
    }
}
