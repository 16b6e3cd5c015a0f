//! Reads what a cost uses up besides mana, so that a payment counts on nothing twice.

use bitflags::bitflags;
use cardwright_ir::{Action, CounterKind, Effect, Manner, Pile, Selector, Slot, Symbol};
use serde::{Deserialize, Serialize};

use crate::queries::Scope;
use crate::state::env::{Binding, Env};
use crate::state::ids::{Set, set_of};
use crate::state::object::Held;
use crate::{Choice, Entity};

/// How many ways to pay the cost of one mana ability are read.
pub(crate) const MAX_OUTLAYS: usize = 5_000;

bitflags! {
    /// The parts of an object that can each be had once. Mana abilities come before the rest of a cost (601.2g), so
    /// they can tap what it sacrifices, and cannot sacrifice what it taps.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub(crate) struct Takes: u8 {
        const UNTAPPED = 1;
        /// Its being in its zone at all.
        const PRESENT = 1 << 1;
        /// Its being there when the mana abilities are done.
        const LASTING = 1 << 2;
    }
}

impl Takes {
    /// What a mana ability takes by moving an object.
    pub const WHOLE: Self = Self::PRESENT.union(Self::LASTING);

    /// What the same deeds take once the mana abilities are done.
    fn afterwards(self) -> Self {
        if self.contains(Self::UNTAPPED) { self | Self::LASTING } else { self - Self::LASTING }
    }
}

/// So many of these objects.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pick {
    /// Sorted.
    pub among: Vec<Entity>,
    pub count: u32,
    pub takes: Takes,
}

/// Something that is only counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stock {
    Life,
    /// The poison counters that the player can still be given.
    Poison,
    Library,
    Counters(Entity, Option<Symbol>),
    Uses(Entity, Held),
    /// The generic mana that tapping permanents can still pay for.
    Aid,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Withdrawal {
    pub stock: Stock,
    pub amount: u32,
    /// How much of the stock there is.
    pub held: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Claims {
    /// What it takes of its own source.
    pub(crate) own: Takes,
    pub(crate) picks: Vec<Pick>,
    pub(crate) draws: Vec<Withdrawal>,
    /// It does something else too, which may not bear repeating.
    pub(crate) is_opaque: bool,
}

/// One way to carry out the steps of a cost.
#[derive(Clone)]
pub(crate) struct Outlay {
    pub claims: Claims,
    /// With the slots that the steps would set.
    pub env: Env,
    /// The answers that lead to it.
    pub steering: Vec<Choice>,
    /// The one object that it is assumed to pick, where that matters.
    pub victim: Option<Entity>,
}

impl Claims {
    pub fn life(&self) -> u32 {
        self.draws.iter().filter(|it| it.stock == Stock::Life).fold(0, |total, it| total.saturating_add(it.amount))
    }

    pub(crate) fn draw(&mut self, stock: Stock, amount: i32, held: i32) {
        let [amount, held] = [amount, held].map(|number| number.max(0).unsigned_abs());
        match self.draws.iter_mut().find(|known| known.stock == stock) {
            Some(known) => known.amount = known.amount.saturating_add(amount),
            None => self.draws.extend((amount > 0).then_some(Withdrawal { stock, amount, held })),
        }
    }

    pub(crate) fn pick(&mut self, among: &[Entity], count: usize, takes: Takes) {
        let mut among = among.to_vec();
        among.sort_unstable();
        self.picks.extend((count > 0 && !takes.is_empty()).then_some(Pick { among, count: count as u32, takes }));
    }
}

/// What an action does to which objects, if it uses them up or only shows them.
pub(crate) fn taking(action: &Action) -> Option<(&Selector, Takes)> {
    match action {
        Action::Tap(what) => Some((what, Takes::UNTAPPED)),
        Action::Sacrifice { what, .. } | Action::Discard(what) | Action::Move { what, .. } => {
            Some((what, Takes::WHOLE))
        }
        Action::Reveal(what) => Some((what, Takes::empty())),
        _ => None,
    }
}

pub(crate) struct Reader<'a> {
    scope: Scope<'a>,
    /// What is paid decides what is got, so each number and each object is a way of its own.
    is_exhaustive: bool,
    found: Vec<Outlay>,
}

impl Reader<'_> {
    pub(crate) fn read(&mut self, steps: &[&Effect], mut outlay: Outlay) {
        let Some((&step, rest)) = steps.split_first() else { return self.found.push(outlay) };
        let env = outlay.env.clone();
        let scope = Scope { env: &env, ..self.scope };
        match step {
            Effect::Do { action, affected, amount } => {
                let (objects, size) = scope.claim(action, &mut outlay.claims);
                affected.iter().for_each(|slot| outlay.env.assume(slot, Binding::Set(objects.clone())));
                amount.iter().for_each(|slot| outlay.env.assume(slot, Binding::Number(size)));
            }
            Effect::Choose {
                among, count, likeness: None, manner: Manner::Freely | Manner::AtRandom, into, ..
            } => {
                let candidates = scope.candidates(among, into, rest.first().copied());
                let quota = scope.quota(count, None);
                return self.pick(&candidates, quota.min..=quota.max, into, rest, outlay);
            }
            Effect::ChooseNumber { range, into, .. } => {
                let quota = scope.quota(range, None);
                for number in (quota.min..=quota.max).map_while(|number| i32::try_from(number).ok()) {
                    let mut outlay = outlay.clone();
                    outlay.env.assume(into, Binding::Number(number));
                    outlay.steering.push(Choice::Number(number));
                    let trial = Scope { env: &outlay.env, ..scope };
                    if rest.first().is_some_and(|&next| !trial.can_carry_out(std::slice::from_ref(next), &[])) {
                        break;
                    }
                    self.read(rest, outlay);
                    if !self.is_exhaustive || self.found.len() > MAX_OUTLAYS {
                        break;
                    }
                }
                return;
            }
            Effect::ChooseBranch { branches, .. } => {
                for (index, branch) in (0..=u8::MAX).zip(branches).filter(|it| scope.can_carry_out(&it.1.steps, &[])) {
                    let mut outlay = outlay.clone();
                    outlay.steering.push(Choice::Mode(index));
                    self.enter(&branch.steps, rest, outlay);
                }
                return;
            }
            Effect::If { condition, then, otherwise } => {
                return self.enter(if scope.holds(condition) { then } else { otherwise }, rest, outlay);
            }
            Effect::Together(steps) => return self.enter(steps, rest, outlay),
            Effect::BindSet(slot, members) => outlay.env.assume(slot, Binding::Set(scope.select(members))),
            Effect::BindNumber(slot, value) => outlay.env.assume(slot, Binding::Number(scope.value(value))),
            _ => outlay.claims.is_opaque = true,
        }
        self.read(rest, outlay);
    }

    pub(crate) fn enter(&mut self, block: &[Effect], rest: &[&Effect], outlay: Outlay) {
        self.read(&block.iter().chain(rest.iter().copied()).collect::<Vec<_>>(), outlay);
    }

    /// Reads a choice of objects, together with the step that acts on them.
    pub(crate) fn pick(
        &mut self,
        candidates: &[Entity],
        counts: std::ops::RangeInclusive<usize>,
        into: &Slot,
        rest: &[&Effect],
        outlay: Outlay,
    ) {
        let (takes, slots, rest) = match rest.split_first() {
            Some((Effect::Do { action, affected, amount }, later)) => match taking(action) {
                Some((Selector::Bound(slot), takes)) if slot == into => (takes, Some((affected, amount)), later),
                _ => (Takes::empty(), None, rest),
            },
            _ => (Takes::empty(), None, rest),
        };
        let assuming = |among: &[Entity], count: usize| {
            let (mut outlay, picked) = (outlay.clone(), Set::from_slice(&among[..count]));
            outlay.claims.pick(among, count, takes);
            if let Some((affected, amount)) = slots {
                affected.iter().for_each(|slot| outlay.env.assume(slot, Binding::Set(picked.clone())));
                amount.iter().for_each(|slot| outlay.env.assume(slot, Binding::Number(count as i32)));
            }
            outlay.env.assume(into, Binding::Set(picked));
            outlay
        };
        let (fewest, most) = counts.into_inner();
        if self.is_exhaustive && (fewest, most) == (1, 1) && !takes.is_empty() && outlay.claims.picks.is_empty() {
            for &victim in candidates {
                self.read(rest, Outlay { victim: Some(victim), ..assuming(&set_of(victim), 1) });
            }
        } else if self.is_exhaustive && fewest < most {
            for count in fewest..=most.min(candidates.len()) {
                let mut outlay = assuming(&candidates[..count], count);
                outlay.steering.extend(candidates[..count].iter().copied().map(Choice::Entity).chain([Choice::Done]));
                self.read(rest, outlay);
            }
        } else if fewest <= candidates.len() {
            self.read(rest, assuming(candidates, fewest));
        }
    }
}

impl<'a> Scope<'a> {
    /// The ways to carry out the steps of a cost. With more than [`MAX_OUTLAYS`], some may be missing.
    pub(crate) fn outlays<'e>(&self, steps: impl IntoIterator<Item = &'e Effect>, is_exhaustive: bool) -> Vec<Outlay> {
        let mut reader = Reader { scope: *self, is_exhaustive, found: Vec::new() };
        let blank = Outlay { claims: Claims::default(), env: self.env.clone(), steering: Vec::new(), victim: None };
        reader.read(&steps.into_iter().collect::<Vec<_>>(), blank);
        reader.found
    }

    /// What steps need that follow a payment of mana. `keeps_source` says that the source has to stay until then.
    pub(crate) fn later_claims<'e>(&self, steps: impl IntoIterator<Item = &'e Effect>, keeps_source: bool) -> Claims {
        let mut outlays = self.outlays(steps, false);
        // Where the player has a choice of costs, none of them is sure to be needed.
        let mut claims = outlays.pop().filter(|_| outlays.is_empty()).map(|it| it.claims).unwrap_or_default();
        claims.picks.iter_mut().for_each(|pick| pick.takes = pick.takes.afterwards());
        let mut own = std::mem::take(&mut claims.own).afterwards();
        own.set(Takes::LASTING, keeps_source || own.contains(Takes::LASTING));
        claims.pick(&[self.this], 1, own);
        claims
    }

    /// Adds what an action uses up. Returns what it would affect, and how much.
    fn claim(&self, action: &Action, claims: &mut Claims) -> (Set, i32) {
        let (game, library) = (self.game, self.game.state.seat(self.you).library.len() as i32);
        let (stock, amount, held) = match (action, taking(action)) {
            (Action::LoseLife { players, amount }, _) if self.contains(players, self.you.entity()) => {
                (Stock::Life, self.amount(amount), game.life(self.you))
            }
            (Action::Mill { count, .. }, _) => (Stock::Library, self.amount(count), library),
            (_, Some((Selector::Slice { pile: Pile::LibraryTop | Pile::LibraryBottom, count, .. }, Takes::WHOLE))) => {
                (Stock::Library, self.amount(count), library)
            }
            (Action::RemoveCounters { from, kind, amount }, _) if self.found(from).len() == 1 => {
                let holder = self.found(from)[0];
                let kind = if let CounterKind::Named(name) = kind { Some(name.symbol()) } else { None };
                let counters =
                    game.state.counters_on(holder).iter().filter(|it| kind.is_none_or(|kind| kind == it.kind));
                let held = counters.fold(0, |total: i32, it| total.saturating_add(it.count));
                (Stock::Counters(holder, kind), self.affecting(holder).amount(amount), held)
            }
            (_, Some((what, takes))) => {
                let objects = self.found(what);
                match what {
                    Selector::This => claims.own |= takes,
                    // All of a kind can be given up however few are left.
                    Selector::All(_) => claims.is_opaque |= !takes.is_empty(),
                    _ => claims.pick(&objects, objects.len(), takes),
                }
                let count = objects.len() as i32;
                return (objects, count);
            }
            _ => {
                claims.is_opaque |= !matches!(action, Action::Announce { .. });
                return (Set::new(), 0);
            }
        };
        claims.draw(stock, amount, held);
        (Set::new(), amount)
    }
}
