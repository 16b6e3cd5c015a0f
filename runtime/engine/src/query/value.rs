//! Numbers and conditions.

use cardwright_ir::{
    Colors, Condition, Count, EventKind, Layout, Likeness, ManaTypes, Selector, Stat, Types, Value, Window, Zone,
    newer_node,
};
use rustc_hash::FxHashSet;

use super::{Scope, Sieve};
use crate::Entity;
use crate::decision::Quota;
use crate::env::Binding;
use crate::object::Identity;
use crate::world::{CAST_X, MANA_SPENT};

/// That of every two-player game (103.4). A setup with another life total is a position within such a game.
const STARTING_LIFE: i32 = 20;

fn total(numbers: impl Iterator<Item = i32>) -> i32 {
    numbers.fold(0, i32::saturating_add)
}

fn length(count: usize) -> i32 {
    i32::try_from(count).unwrap_or(i32::MAX)
}

impl Scope<'_> {
    #[inline]
    pub fn value(&self, value: &Value) -> i32 {
        match value {
            Value::Constant(number) => *number,
            _ => self.computed(value),
        }
    }

    /// A value where a negative one counts as 0 (107.1b).
    pub fn amount(&self, value: &Value) -> i32 {
        self.value(value).max(0)
    }

    pub fn count(&self, value: &Value) -> usize {
        self.amount(value) as usize
    }

    pub fn quota(&self, count: &Count, likeness: Option<Likeness>) -> Quota {
        let max = count.max.as_ref().map_or(usize::MAX, |max| self.count(max));
        Quota { min: self.count(&count.min).min(max), max, likeness }
    }

    #[inline(never)]
    #[deny(clippy::wildcard_enum_match_arm)]
    fn computed(&self, value: &Value) -> i32 {
        let each = |members: &Selector, value: &Value| -> Vec<i32> {
            self.read_all(members).into_iter().map(|member| self.testing(member).value(value)).collect()
        };
        match value {
            Value::Constant(number) => *number,
            Value::X => self.x.unwrap_or_else(|| self.game.world.recall_number(self.this, CAST_X)),
            Value::Bound(slot) => match self.binding(slot) {
                Some(Binding::Number(number)) => *number,
                Some(Binding::Set(set)) => length(set.len()),
                _ => 0,
            },
            Value::EventAmount => total(self.events.iter().map(|event| event.amount)),
            Value::Count(Selector::All(filter)) => {
                let mut count = 0;
                self.each_match(filter, |_| count += 1);
                count
            }
            Value::Count(members) => length(self.select(members).len()),
            Value::Stat(stat, members) => total(self.read_all(members).into_iter().map(|it| self.stat(stat, it))),
            Value::Greatest(members, value) => each(members, value).into_iter().max().unwrap_or(0),
            Value::Least(members, value) => each(members, value).into_iter().min().unwrap_or(0),
            Value::Distinct(attribute, members) => {
                let values = self.read_all(members).into_iter().flat_map(|it| self.values_of(*attribute, it));
                length(values.collect::<FxHashSet<_>>().len())
            }
            Value::History { pattern, window, amounts } => {
                let events = self.past_events(pattern, *window);
                total(events.map(|event| match (amounts, event.kind, event.subject) {
                    (false, ..) => 1,
                    (true, EventKind::Cast, Some(spell)) => self.stat(&Stat::ManaSpent(Colors::all()), spell),
                    (true, ..) => event.amount,
                }))
            }
            Value::Share(slot, members) => total(self.select(members).into_iter().map(|it| self.share_in(slot, it))),
            Value::Sum(parts) => total(parts.iter().map(|part| self.value(part))),
            Value::Product(parts) => parts.iter().map(|part| self.value(part)).fold(1, i32::saturating_mul),
            Value::Minimum(parts) => parts.iter().map(|part| self.value(part)).min().unwrap_or(0),
            Value::Maximum(parts) => parts.iter().map(|part| self.value(part)).max().unwrap_or(0),
            Value::Quotient { dividend, divisor, round_up } => {
                let (dividend, divisor) = (self.value(dividend), i32::from(*divisor));
                dividend.div_euclid(divisor) + i32::from(*round_up && dividend.rem_euclid(divisor) != 0)
            }
            Value::If { condition, then, otherwise } => {
                self.value(if self.holds(condition) { then } else { otherwise })
            }
            _ => newer_node(),
        }
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn stat(&self, stat: &Stat, entity: Entity) -> i32 {
        let world = &self.game.world;
        let object = self.record(entity);
        let face = self.game.face_of(object);
        let seat = entity.player().map(|player| world.seat(player));
        // A permanent that is no creature has no size (208.3).
        let has_size = !object.is_in(Zone::Battlefield) || object.has_type(Types::CREATURE);
        let spent = |colors| {
            ManaTypes::of_colors(colors).types().map(move |mana| world.recall_number(entity, MANA_SPENT[mana as usize]))
        };
        match stat {
            Stat::Power => object.traits.power * i32::from(has_size),
            Stat::Toughness => object.traits.toughness * i32::from(has_size),
            Stat::ManaValue | Stat::ManaSymbols(_) | Stat::XSymbols if self.game.has_lost_cost(object) => 0,
            // A copy of a back face has no front to take it from (202.3b).
            Stat::ManaValue
                if face.is_second
                    && face.layout == Layout::Transforming
                    && face.other.map(Identity::Card) != Some(object.identity) =>
            {
                0
            }
            Stat::XSymbols => face.face.cost.as_ref().map_or(0, |cost| cost.x.into()),
            Stat::ManaValue => {
                // X is 0 except on the stack (202.3e).
                let xs = face.face.cost.as_ref().filter(|_| object.is_in(Zone::Stack)).map_or(0, |cost| cost.x);
                let x = if xs > 0 { world.recall_number(entity, CAST_X) } else { 0 };
                face.mana_value.saturating_add(x.saturating_mul(xs.into()))
            }
            Stat::Damage => object.damage,
            Stat::Counters(kind) => match kind {
                Some(kind) => world.counter(entity, kind.symbol()),
                None => total(world.counters_on(entity).iter().map(|it| it.count)),
            },

            Stat::ManaSymbols(colors) => {
                let pips = face.face.cost.iter().flat_map(|cost| &cost.pips);
                length(pips.filter(|pip| pip.colors().intersects(*colors)).count())
            }
            Stat::ManaSpent(colors) if colors.is_all() => {
                total(MANA_SPENT.into_iter().map(|name| world.recall_number(entity, name)))
            }
            Stat::ManaSpent(colors) => total(spent(*colors)),
            Stat::ColorsSpent => length(spent(Colors::all()).filter(|&amount| amount > 0).count()),
            Stat::Mark(name) => world.recall_number(entity, name.symbol()),
            Stat::Life => seat.map_or(0, |seat| seat.life),
            Stat::StartingLife => seat.map_or(0, |_| STARTING_LIFE),
            Stat::TurnsTaken => seat.map_or(0, |seat| seat.turns_taken),
            Stat::Mana => total(seat.iter().flat_map(|seat| &seat.mana).map(|mana| length(mana.amount as usize))),
            _ => newer_node(),
        }
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn holds(&self, condition: &Condition) -> bool {
        match condition {
            Condition::And(parts) => self.all_hold(parts),
            Condition::Or(parts) => parts.iter().any(|part| self.holds(part)),
            Condition::Not(inner) => !self.holds(inner),
            Condition::Exists(Selector::All(filter)) => self.any_match(&Sieve::of(filter), filter, &mut |_| true),
            Condition::Exists(members) => !self.found(members).is_empty(),
            Condition::Matches(members, filter) => {
                let members = self.read_all(members);
                !members.is_empty() && members.into_iter().all(|member| self.matches(filter, member))
            }
            // Nothing is true of the turn before the first, not even that no spell was cast in it.
            Condition::Compare(Value::History { window: Window::LastTurn, .. }, ..)
                if self.game.world.turn.number <= 1 =>
            {
                false
            }
            Condition::Compare(left, comparison, right) => comparison.holds(self.value(left), self.value(right)),
            Condition::Possible(action) => self.can_do(action, &[]),
            Condition::During(steps) => steps.contains(self.game.world.turn.step.set()),
            _ => newer_node(),
        }
    }

    #[inline]
    pub fn all_hold(&self, conditions: &[Condition]) -> bool {
        conditions.iter().all(|condition| self.holds(condition))
    }
}
