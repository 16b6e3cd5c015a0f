//! Numbers and conditions.

use cardwright_ir::{
    Colors, Condition, Count, EventKind, Layout, Likeness, ManaTypes, Quantity, Selector, Stat, Symbol, Types, Value,
    Window, Zone, newer_node,
};
use rustc_hash::FxHashSet;

use super::Scope;
use crate::Entity;
use crate::state::env::Binding;
use crate::state::object::Identity;
use crate::state::{CAST_X, LIFE_SPENT, MANA_SOURCES, MANA_SPENT};

/// How many things to pick, and what they must be to one another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quota {
    pub min: usize,
    pub max: usize,
    pub likeness: Option<Likeness>,
}

impl Quota {
    pub fn exactly(count: usize) -> Self {
        Self { min: count, max: count, likeness: None }
    }
}

pub(crate) fn total(numbers: impl Iterator<Item = i32>) -> i32 {
    numbers.fold(0, i32::saturating_add)
}

pub(crate) fn length(count: usize) -> i32 {
    i32::try_from(count).unwrap_or(i32::MAX)
}

impl<'a> Scope<'a> {
    #[inline]
    pub(crate) fn value(&self, value: &Value) -> i32 {
        match value {
            Value::Constant(number) => *number,
            _ => self.computed(value),
        }
    }

    /// A value where a negative one counts as 0 (107.1b).
    pub(crate) fn amount(&self, value: &Value) -> i32 {
        self.value(value).max(0)
    }

    pub(crate) fn count(&self, value: &Value) -> usize {
        self.amount(value) as usize
    }

    #[inline]
    pub(crate) fn quota(&self, count: &Count, likeness: Option<Likeness>) -> Quota {
        let max = count.max.as_ref().map_or(usize::MAX, |max| self.count(max));
        Quota { min: self.count(&count.min).min(max), max, likeness }
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    #[inline(never)]
    fn computed(&self, value: &Value) -> i32 {
        let each = |members: &Selector, value: &Value| -> Vec<i32> {
            self.measured(members).into_iter().map(|member| self.testing(member).value(value)).collect()
        };
        match value {
            Value::Constant(number) => *number,
            Value::X => self.x.unwrap_or_else(|| self.game.state.recall_number(self.this, CAST_X)),
            Value::Bound(slot) => match self.binding(slot) {
                Some(Binding::Number(number)) => *number,
                Some(Binding::Set(set)) => length(set.len()),
                _ => 0,
            },
            Value::EventAmount => total(self.events.iter().map(|event| event.amount)),
            Value::Count(members) if self.game.state.lost != 0 => {
                length(self.select(members).len() + self.departed_among(members).len())
            }
            Value::Count(Selector::All(filter)) => {
                let mut count = 0;
                self.each_match(filter, |_| count += 1);
                count
            }
            Value::Count(members) => length(self.select(members).len()),
            Value::Stat(stat, members) => total(self.measured(members).into_iter().map(|it| self.stat(stat, it))),
            Value::Party(members) => self.game.party_size(&self.select(members)),
            Value::Greatest(members, value) => each(members, value).into_iter().max().unwrap_or(0),
            Value::Least(members, value) => each(members, value).into_iter().min().unwrap_or(0),
            Value::Distinct(attribute, members) => {
                let values = self.read_all(members).into_iter().flat_map(|it| self.values_of(*attribute, it));
                length(values.collect::<FxHashSet<_>>().len())
            }
            Value::Fewest(attribute, members) => length(self.fewest(*attribute, &self.read_all(members))),
            Value::Commonest(attribute, members) => length(self.commonest(*attribute, &self.read_all(members))),
            Value::History { pattern, window, amounts } => {
                let events = self.past_events(pattern, *window);
                total(events.map(|event| match (amounts, event.kind, event.subject) {
                    (false, ..) => 1,
                    (true, EventKind::Cast, Some(spell)) => self.stat(&Stat::ManaSpent(Colors::all()), spell),
                    (true, ..) => event.amount_for(pattern),
                }))
            }
            Value::ManaSpent { on, types, from } => {
                let items = on.as_ref().map_or_else(|| self.env.cause.into_iter().collect(), |on| self.read_all(on));
                let receipts = items.into_iter().flat_map(|item| {
                    types.types().filter_map(move |mana| self.game.state.recall(item, MANA_SOURCES[mana as usize]))
                });
                let sources = receipts.filter_map(|it| {
                    if let crate::state::env::Binding::Set(set) = it { Some(set.iter()) } else { None }
                });
                length(
                    sources
                        .flatten()
                        .filter(|&&source| from.as_ref().is_none_or(|it| self.matches(it, source)))
                        .count(),
                )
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
    pub(crate) fn stat(&self, stat: &Stat, entity: Entity) -> i32 {
        let state = &self.game.state;
        let object = self.record(entity);
        let face = self.game.face_of(object);
        let seat = entity.player().map(|player| state.seat(player));
        // A permanent that is no creature has no size (208.3), and nor has a Spacecraft elsewhere (721.2c).
        let has_size = object.has_type(Types::CREATURE)
            || !object.is_in(Zone::Battlefield) && !self.game.has_subtype(object, crate::state::SPACECRAFT);
        let spent = |colors| {
            ManaTypes::of_colors(colors).types().map(move |mana| state.recall_number(entity, MANA_SPENT[mana as usize]))
        };
        match stat {
            Stat::Power => self.game.size_of(entity, object)[0] * i32::from(has_size),
            Stat::Toughness => self.game.size_of(entity, object)[1] * i32::from(has_size),
            Stat::CrewPower => self.game.quantity(entity, Quantity::CrewPower, self.stat(&Stat::Power, entity)),
            Stat::SaddlePower => self.game.quantity(entity, Quantity::SaddlePower, self.stat(&Stat::Power, entity)),
            Stat::ManaValue | Stat::ManaSymbols(_) | Stat::XSymbols if self.game.has_lost_cost(object) => 0,
            // A copy of a back face has no front to take it from (202.3b).
            Stat::ManaValue
                if face.is_second
                    && face.layout == Layout::Transforming
                    && face.other.map(Identity::Card) != Some(object.identity) =>
            {
                0
            }
            Stat::ManaValue if face.is_second && face.layout == Layout::Meld => self.game.melded_mana_value(entity),
            Stat::XSymbols => face.face.cost.as_ref().map_or(0, |cost| cost.x.into()),
            Stat::ManaValue => {
                // X is 0 except on the stack (202.3e).
                let xs = face.face.cost.as_ref().filter(|_| object.is_in(Zone::Stack)).map_or(0, |cost| cost.x);
                let x = if xs > 0 { state.recall_number(entity, CAST_X) } else { 0 };
                face.mana_value.saturating_add(x.saturating_mul(xs.into()))
            }
            Stat::BasePower => self.game.base_size_of(entity, object)[0] * i32::from(has_size),
            Stat::BaseToughness => self.game.base_size_of(entity, object)[1] * i32::from(has_size),
            Stat::AnnouncedX => state.recall_number(entity, CAST_X),
            Stat::Damage => object.damage,
            Stat::Targets => state.item(entity).map_or(0, |item| length(item.targets().count())),
            Stat::UnlockedDoors => length(self.game.doors_of(object, true).count()),
            Stat::Mutations => self.game.mutations_of(entity),
            Stat::Counters(kind) => match kind {
                Some(kind) => state
                    .counter(entity, kind.symbol())
                    .saturating_add(self.supposed_counters(entity, kind.symbol()))
                    .max(0),
                None => total(state.counters_on(entity).iter().map(|it| it.count)),
            },

            Stat::ManaSymbols(colors) => {
                let pips = face.face.cost.iter().flat_map(|cost| &cost.pips);
                length(pips.filter(|pip| pip.colors().intersects(*colors)).count())
            }
            Stat::ManaSpent(colors) if colors.is_all() => {
                total(MANA_SPENT.into_iter().map(|name| state.recall_number(entity, name)))
            }
            Stat::ManaSpent(colors) => total(spent(*colors)),
            Stat::ColorsSpent => length(spent(Colors::all()).filter(|&amount| amount > 0).count()),
            Stat::LifeSpent => state.recall_number(entity, LIFE_SPENT),
            Stat::Mark(name) => self.own_share(entity, name.symbol(), state.recall_number(entity, name.symbol())),
            Stat::Life => seat.map_or(0, |seat| seat.life),
            Stat::StartingLife => seat.map_or(0, |_| state.variant.starting_life()),
            Stat::CommandCasts => self.game.command_casts(entity),
            Stat::IdentityColors => seat.map_or(0, |seat| seat.color_identity.bits().count_ones() as i32),
            Stat::DungeonsCompleted => seat.map_or(0, |seat| seat.dungeons_completed),
            Stat::SpellsCast => seat.map_or(0, |seat| seat.spells_cast),
            Stat::ColoredMana(colors) => {
                let pool = seat
                    .into_iter()
                    .flat_map(|seat| &seat.mana)
                    .filter(|mana| mana.kind.set().colors().intersects(*colors));
                total(pool.map(|mana| mana.amount.try_into().unwrap_or(i32::MAX)))
            }
            Stat::Gauge(gauge) => self.game.gauge(entity, *gauge),
            Stat::TurnsTaken => seat.map_or(0, |seat| seat.turns_taken),
            Stat::Mana => total(seat.iter().flat_map(|seat| &seat.mana).map(|mana| length(mana.amount as usize))),
            _ => newer_node(),
        }
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    pub(crate) fn holds(&self, condition: &Condition) -> bool {
        match condition {
            Condition::And(parts) => self.all_hold(parts),
            Condition::Or(parts) => parts.iter().any(|part| self.holds(part)),
            Condition::Not(inner) => !self.holds(inner),
            Condition::Exists(members) if self.game.state.lost != 0 && !self.departed_among(members).is_empty() => true,
            Condition::Exists(Selector::All(filter)) => self.any_match(filter, &mut |_| true),
            Condition::Exists(members) => !self.found(members).is_empty(),
            Condition::Matches(members, filter) => {
                let members = self.read_all(members);
                !members.is_empty() && members.into_iter().all(|member| self.matches(filter, member))
            }
            // Nothing is true of the turn before the first, not even that no spell was cast in it.
            Condition::Compare(Value::History { window: Window::LastTurn, .. }, ..)
                if self.game.state.turn.number <= 1 =>
            {
                false
            }
            Condition::Compare(left, comparison, right) => comparison.holds(self.value(left), self.value(right)),
            Condition::Possible(action) => self.can_do(action, &[]),
            Condition::TimeOfDay(time) => self.game.state.time_of_day == Some(*time),
            Condition::Chosen(slot, word) => self.quality(slot) == Some(crate::Quality::Name(word.symbol())),
            Condition::During(steps) => steps.contains(self.game.state.turn.step.set()),
            _ => newer_node(),
        }
    }

    #[inline]
    pub(crate) fn all_hold(&self, conditions: &[Condition]) -> bool {
        conditions.iter().all(|condition| self.holds(condition))
    }

    fn supposed_counters(&self, holder: Entity, kind: Symbol) -> i32 {
        let events = self.proposal.iter().flat_map(|it| &it.events);
        let own = events.filter(|it| it.subject == Some(holder) && it.name() == Some(kind));
        total(own.map(|it| if it.kind == EventKind::RemoveCounters { -it.amount } else { it.amount }))
    }
}
