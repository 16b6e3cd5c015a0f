//! Assigns and deals combat damage (510).

use cardwright_ir::{Circumstances, EventKind, Keywords, Privilege, Step};
use serde::{Deserialize, Serialize};

use super::Pair;
use crate::decision::Question;
use crate::events::Events;
use crate::game::{Flow, Task};
use crate::ids::Set;
use crate::object::{Flags, Object};
use crate::{Entity, Game, Purpose};

/// Up to this much, every amount is offered for one creature.
const MAX_OFFERED: i32 = 100;

const QUICK: Keywords = Keywords::FIRST_STRIKE.union(Keywords::DOUBLE_STRIKE);

/// One combat damage step.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Strike {
    /// The next pair to consider: attacks first, then blocks.
    next: usize,
    /// Where the current creature's assignments begin among the events.
    first_event: usize,
    is_unblocked: Option<bool>,
    /// Each block both ways round, sorted by the first creature.
    fights: Vec<Pair>,
    /// Some creature blocks several.
    is_tangled: bool,
    events: Events,
    is_dealt: bool,
}

impl Game<'_> {
    fn fighters_in_combat(&self) -> impl Iterator<Item = Entity> {
        let combat = &self.world.combat;
        combat.attacks.iter().chain(&combat.blocks).map(|pair| pair.0).filter(|&it| self.record(it).exists())
    }

    /// Notes who strikes first, and says whether anyone does (510.4).
    pub(crate) fn mark_first_strikers(&mut self) -> bool {
        let quick: Set = self.fighters_in_combat().filter(|&it| self.record(it).has(QUICK)).collect();
        quick.iter().for_each(|&it| self.world.object_mut(it).flags |= Flags::STRUCK_FIRST);
        !quick.is_empty()
    }

    fn strikes_now(&self, object: &Object) -> bool {
        let struck_first = object.is(Flags::STRUCK_FIRST);
        let is_due = match self.world.turn.step {
            Step::FirstStrikeDamage => struck_first,
            _ => !struck_first || object.has(Keywords::DOUBLE_STRIKE),
        };
        is_due && object.exists()
    }
}

impl Strike {
    fn assign(&mut self, game: &Game<'_>, source: Entity, recipient: Entity, amount: i32) {
        self.events
            .push(game.event_of(EventKind::Damage, source).to(recipient).sized(amount).under(Circumstances::COMBAT));
    }

    /// How much more damage would be lethal, with what has been assigned before this creature's (702.19b, 702.2c).
    fn lethal(&self, game: &Game<'_>, source: Entity, recipient: Entity) -> i32 {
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
    fn divide(
        &mut self,
        game: &mut Game<'_>,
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
                let others = (least..=left.min(MAX_OFFERED)).chain((left > MAX_OFFERED).then_some(left));
                // 702.22j, 702.22k
                let chooser = foes.iter().copied().find(|&foe| game.has_banding(foe)).unwrap_or(source);
                let question =
                    Question::new(game.record(chooser).controller(), Purpose::AssignDamage(foe)).about(source);
                amount = game
                    .ask_number(question, [lethal].into_iter().chain(others.filter(|&it| it != lethal)))?
                    .unwrap_or(left);
            }
            self.assign(game, source, foe, amount);
        }
    }

    fn assign_for(&mut self, game: &mut Game<'_>, source: Entity, defender: Option<Entity>) -> Flow<()> {
        let object = game.record(source);
        let uses_toughness = game.allows(source, Privilege::AssignToughness, None);
        let total = if uses_toughness { object.traits.toughness } else { object.traits.power };
        if total <= 0 || !game.strikes_now(object) {
            return Ok(());
        }
        let (is_attacker, tramples) = (object.is(Flags::ATTACKING), object.has(Keywords::TRAMPLE));
        if self.is_unblocked.is_none() {
            let question = Question::new(object.controller(), Purpose::AssignAsUnblocked).about(source);
            let is_unblocked = is_attacker
                && (!object.is(Flags::BLOCKED)
                    || game.allows(source, Privilege::AssignAsUnblocked, None) && game.confirm(question)?);
            self.is_unblocked = Some(is_unblocked);
        }
        let mut foes = Set::new();
        if self.is_unblocked == Some(false) {
            let own = self.fights[self.fights.partition_point(|pair| pair.0 < source)..]
                .iter()
                .take_while(|pair| pair.0 == source);
            own.filter(|pair| game.record(pair.1).exists()).for_each(|pair| foes.push(pair.1));
        }
        self.divide(game, source, total, &foes, defender.filter(|_| tramples || self.is_unblocked == Some(true)))
    }
}

impl Task for Strike {
    fn run(&mut self, game: &mut Game<'_>) -> Flow<()> {
        let blocks = &game.world.combat.blocks;
        if self.is_dealt {
            return Ok(());
        } else if self.fights.is_empty() && !blocks.is_empty() {
            self.fights.reserve(blocks.len() * 2);
            blocks
                .iter()
                .for_each(|&(blocker, attacker)| self.fights.extend([(blocker, attacker), (attacker, blocker)]));
            self.fights.sort_by_key(|pair| pair.0);
            self.is_tangled = blocks.windows(2).any(|two| two[0].0 == two[1].0);
        }
        loop {
            let combat = &game.world.combat;
            if let Some(&(attacker, defender)) = combat.attacks.get(self.next) {
                self.assign_for(game, attacker, Some(defender).filter(|&it| it != Entity::UNSTACKED))?;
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
        game.happen(std::mem::take(&mut self.events))
    }
}
