//! Steps with an amount: damage, life, cards drawn and counters.

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, Kinds, Span, fail};

use super::actors::Player;
use super::varies;
use crate::algebra::*;
use crate::state::{Binding, Entities, Lowerer, Share, Sort};
use crate::terms::{Picking, Times};

/// Who gets damage or counters.
enum Allotted<'a> {
    ToEach(&'a t::Operand),
    Divided(&'a t::Operand),
}

fn kindless<T>(counters: &t::Counters) -> Checked<T> {
    fail!(
        MissingWords,
        counters.span,
        "this doesn't say which kind of counter",
        "name one, such as `+1/+1` or `charge`"
    );
}

/// How many counters are to be added.
fn added(counters: &t::Counters) -> Checked<&t::Amount> {
    match (&counters.kind, &counters.amount) {
        (t::CounterKind::Unstated, _) => kindless(counters),
        (_, None) => {
            fail!(WrongType, counters.span, "this doesn't say how many counters", "write a number in place of `all`")
        }
        (_, Some(amount)) => Ok(amount),
    }
}

fn varies_for_each(amount: &Amount) -> bool {
    matches!(amount, Amount::Each(each) if varies(each))
}

impl<'a> Lowerer<'a> {
    pub(super) fn deal(
        &mut self,
        sources: Option<&'a t::Operand>,
        damage: &'a t::Amount,
        to: Option<&'a t::Recipients>,
        span: Span,
        times: &mut Times<'a>,
    ) -> Checked<()> {
        let sources =
            sources.map_or(Ok(self.scope.this.clone()), |sources| self.operand(sources).map(|it| it.selector))?;
        let to = match to {
            Some(t::Recipients::Each { things }) => Allotted::ToEach(things),
            Some(t::Recipients::Divided { targets }) => Allotted::Divided(targets),
            None => fail!(
                MissingWords,
                span,
                "this doesn't say what is dealt the damage",
                "add `to …` or `divided among …`"
            ),
        };
        let (recipients, amount) = self.allotment(damage, to, &self.scope.you.clone(), times)?;
        let varies = varies_for_each(&amount);
        let share = if recipients.selector == self.opponent() { Share::Total(None) } else { Share::Whole };
        self.act(Action::Damage { sources, to: recipients.selector, amount }, recipients.sort, varies);
        self.scope.last_amount.iter_mut().for_each(|amount| amount.share = share.clone());
        Ok(())
    }

    /// Has an amount divided among some targets as they are chosen. Gives them, and their slot.
    pub(crate) fn divide(
        &mut self,
        term: &'a t::Operand,
        total: impl FnOnce(&mut Self) -> Checked<Value>,
    ) -> Checked<(Entities, Slot)> {
        let recipients = self.pick_any(term)?;
        let was_in_steps = std::mem::replace(&mut self.scope.in_steps, false);
        let total = total(self);
        self.scope.in_steps = was_in_steps;
        self.mention(&recipients);
        self.expect(term, recipients.sort.kinds, term.wanted)?;
        let declared = self.frame.targets.iter_mut().rfind(|target| target.entities.selector == recipients.selector);
        let Some(declared) = declared.filter(|declared| declared.target.divide.is_none()) else {
            let help = "declare them, as in `Target: 1 to 3 creatures`";
            fail!(WrongType, term.span, "an amount is divided only among targets, once", "{help}");
        };
        declared.target.divide = Some(total?);
        Ok((recipients, declared.target.slot.clone()))
    }

    /// Who gets damage or counters, and how much each.
    fn allotment(
        &mut self,
        amount: &'a t::Amount,
        to: Allotted<'a>,
        player: &Selector,
        times: &mut Times<'a>,
    ) -> Checked<(Entities, Amount)> {
        let recipients = match to {
            Allotted::Divided(targets) => {
                return self
                    .divide(targets, |this| this.amount(amount, times, None))
                    .map(|(all, slot)| (all, Amount::Share(slot)));
            }
            Allotted::ToEach(recipients) => self.choose(recipients, player)?,
        };
        let mentioned = self.scope.mentions.len();
        if recipients.sort.plural {
            self.focus(Entities::new(Selector::Affected, recipients.sort.plural(false)));
        } else if recipients.are_players() || self.scope.pending.is_empty() {
            self.scope.mentions.push(self.mention_of(recipients.clone()));
        }
        let amount = self.amount(amount, times, Some((player, None)));
        self.scope.mentions.truncate(mentioned);
        self.remember(&recipients);
        Ok((recipients, Amount::Each(amount?)))
    }

    pub(super) fn life(
        &mut self,
        player: Player<'a>,
        amount: &'a t::Amount,
        times: &mut Times<'a>,
        action: fn(Selector, Value) -> Action,
    ) -> Checked<()> {
        let (players, amount) = (self.actor(player)?, self.amount(amount, times, None)?);
        let varies = varies(&amount);
        self.act(action(players, amount), Sort::PLAYER, varies);
        Ok(())
    }

    pub(super) fn set_life(&mut self, players: &'a t::Operand, total: &'a t::Number) -> Checked<()> {
        let set = |this: &mut Self, players: Entities| {
            this.mention(&players);
            let total = this.value(total)?;
            this.act(Action::SetLife { players: players.selector, total }, Sort::PLAYER, false);
            Ok(())
        };
        let players = self.operand(players)?;
        if players.sort.plural { self.each(players, set) } else { set(self, players) }
    }

    /// Draws or mills, and gives the slot of those cards.
    pub(super) fn cards(
        &mut self,
        player: Player<'a>,
        count: &'a t::Amount,
        span: Span,
        times: &mut Times<'a>,
        action: fn(Selector, Value) -> Action,
    ) -> Checked<Option<Slot>> {
        let players = self.actor(player)?;
        let count = self.amount(count, times, Some((&players, None)))?;
        let (sort, varies) =
            (Sort { origin: self.origin(span), ..Sort::of(Kinds::CARD).plural(count != ONE) }, varies(&count));
        let cards = self.act(action(players, count), sort, varies);
        self.mention(&cards);
        self.scope.departed.push(cards.selector.clone());
        Ok(if let Selector::Bound(slot) = cards.selector { Some(slot) } else { None })
    }

    /// The kind of the counters that are added.
    fn added_kind(&mut self, counters: &'a t::Counters) -> Checked<CounterKind> {
        Ok(match &counters.kind {
            t::CounterKind::Unstated => return kindless(counters),
            t::CounterKind::Named(name) => CounterKind::Named(name.clone()),
            t::CounterKind::Each => CounterKind::EachPresent,
            t::CounterKind::Those if self.scope.event.as_ref().is_some_and(|it| it.kind == EventKind::AddCounters) => {
                CounterKind::AsEvent
            }
            t::CounterKind::Those => return kindless(counters),
            t::CounterKind::Chosen(span) => self.chosen_counter(*span)?,

            t::CounterKind::Matching(model) => CounterKind::Matching(self.scoped(|this| this.operand(model))?.selector),
        })
    }

    fn chosen_counter(&mut self, span: Span) -> Checked<CounterKind> {
        self.quality(&t::Quality::Chosen(t::Trace::ChosenKind, None, span)).map(|(slot, _)| CounterKind::Bound(slot))
    }

    pub(super) fn get_counters(
        &mut self,
        player: Player<'a>,
        counters: &'a t::Counters,
        times: &mut Times<'a>,
    ) -> Checked<()> {
        let (to, amount, kind) = (self.actor(player)?, added(counters)?, self.added_kind(counters)?);
        let amount = Amount::Each(self.amount(amount, times, None)?);
        self.act(Action::AddCounters { player: self.scope.you.clone(), to, kind, amount }, Sort::PLAYER, false);
        Ok(())
    }

    pub(super) fn put_counters(
        &mut self,
        player: Player<'a>,
        counters: &'a t::Counters,
        on: Option<&'a t::Bearers>,
        times: &mut Times<'a>,
    ) -> Checked<()> {
        let (player, amount) = (self.actor(player)?, added(counters)?);
        let on = match on {
            Some(t::Bearers::Each { things }) => Allotted::ToEach(things),
            Some(t::Bearers::Divided { targets }) => match (&counters.kind, self.untargeted(targets)?) {
                (t::CounterKind::Named(name), Some(holders)) => {
                    let amount = self.amount(amount, times, Some((&player, None)))?;
                    self.divide_counters(player, holders, Some(name.clone()), amount, false);
                    return Ok(());
                }
                _ => Allotted::Divided(targets),
            },
            None => fail!(
                MissingWords,
                counters.span,
                "this doesn't say where the counters go",
                "add `on …` or `divided among …`"
            ),
        };
        let kind = self.added_kind(counters)?;
        let (bearers, amount) = self.allotment(amount, on, &player, times)?;

        let varies = varies_for_each(&amount) || matches!(kind, CounterKind::Matching(_));
        self.act(Action::AddCounters { player, to: bearers.selector, kind, amount }, bearers.sort, varies);
        Ok(())
    }

    pub(super) fn remove_counters(
        &mut self,
        player: Player<'a>,
        counters: &'a t::Counters,
        from: &'a t::Operand,
        times: &mut Times<'a>,
    ) -> Checked<()> {
        let player = self.actor(player)?;
        let (kind, name) = match (&counters.kind, &counters.amount) {
            (t::CounterKind::Named(name), _) => (CounterKind::Named(name.clone()), Some(name.clone())),
            (t::CounterKind::Chosen(span), _) => (self.chosen_counter(*span)?, None),
            (t::CounterKind::Matching(_) | t::CounterKind::Those, _) => return kindless(counters),
            (t::CounterKind::Each, _) | (_, None) => (CounterKind::EachPresent, None),
            (t::CounterKind::Unstated, _) if player == self.scope.you => (CounterKind::Chosen, None),
            (t::CounterKind::Unstated, _) => return kindless(counters),
        };
        let (held, mut picking) = (Stat::Counters(name), Picking::new(&player, from.wanted));
        if self.scope.paying && from.is_choice() {
            let least = match &counters.amount {
                Some(t::Amount::Exactly(number)) => self.value(number)?,
                Some(t::Amount::Range(range, _)) => self.bounds(range)?.count().min,
                Some(t::Amount::One | t::Amount::ThatMuch(_)) | None => ONE,
            };
            picking.needs = Some(Filter::Compare(held.clone(), Comparison::AtLeast, Box::new(least)));
        }
        let bearers = self.pick(from, picking)?;
        self.remember(&bearers);
        let present = match bearers.sort.plural {
            true => Value::Greatest(bearers.selector.clone(), Box::new(Value::Stat(held, Selector::Candidate))),
            false => Value::Stat(held, bearers.selector.clone()),
        };
        let amount = self.taken_amount(counters, &player, present, times)?;
        let varies = varies(&amount);
        self.act(Action::RemoveCounters { from: bearers.selector, kind, amount }, bearers.sort, varies);
        Ok(())
    }

    /// How many counters are taken, of those that are `present`.
    pub(super) fn taken_amount(
        &mut self,
        counters: &'a t::Counters,
        player: &Selector,
        present: Value,
        times: &mut Times<'a>,
    ) -> Checked<Value> {
        match &counters.amount {
            Some(amount) => self.amount(amount, times, Some((player, Some(present)))),
            None => Ok(present),
        }
    }

    fn move_all_counters(&mut self, player: Selector, from: Selector, to: Entities) {
        let (kind, taken) = (CounterKind::Matching(from.clone()), self.frame.slots.real());
        let receiver = Selector::Bound(self.bound(to.selector.clone()));
        let add = |kind| Action::AddCounters {
            player: player.clone(),
            to: receiver.clone(),
            kind,
            amount: Amount::Each(ONE),
        };
        // Each kind is taken only if it could be put on (122.5).
        let (put, amount) = (add(kind), truth(Condition::Possible(Box::new(add(CounterKind::AsEvent)))));
        let take = Action::RemoveCounters { from, kind: CounterKind::Matching(Selector::Affected), amount };

        let possible = both(vec![Condition::Exists(to.selector.clone()), Condition::Possible(Box::new(put.clone()))]);
        let take = Effect::Do { action: take, affected: None, amount: Some(taken.clone()) };
        self.emit(when(possible, vec![Effect::Together(vec![take, put.into()])]));
        self.conclude(Binding::Things(to), Value::Bound(taken), true);
    }

    /// No counter is taken that could not be put on (122.5).
    pub(super) fn move_counters(
        &mut self,
        player: Player<'a>,
        counters: &'a t::Counters,
        source: &'a t::Operand,
        receiver: &'a t::Operand,
        times: &mut Times<'a>,
    ) -> Checked<()> {
        let player = self.actor(player)?;
        let (from, to) = (self.choose(source, &player)?, self.choose(receiver, &player)?);
        let is_any_number =
            matches!(&counters.amount, Some(t::Amount::Range(range, _)) if matches!(**range, t::Quantity::AnyNumber));
        if let t::CounterKind::Named(name) = &counters.kind
            && is_any_number
            && from.sort.plural != to.sort.plural
        {
            self.move_any_counters(player, name, from, to);
            return Ok(());
        }
        if to.sort.plural || (from.sort.plural && counters.amount.is_some()) {
            let span = if to.sort.plural { receiver.span } else { source.span };
            fail!(
                WrongType,
                span,
                "nothing says how the counters would be shared out",
                "name one object, or use `for each …:`"
            );
        }
        self.remember(&to);
        let from = among(from.selector, not(is(to.selector.clone())));
        let (kind, held) = match (&counters.kind, &counters.amount) {
            (t::CounterKind::Named(name), _) => (CounterKind::Named(name.clone()), Stat::Counters(Some(name.clone()))),
            (t::CounterKind::Unstated, None) => {
                self.move_all_counters(player, from, to);
                return Ok(());
            }
            (t::CounterKind::Unstated, Some(t::Amount::One)) => {
                let into = self.frame.slots.real();
                self.emit(Effect::ChooseQuality {
                    player: player.clone(),
                    range: QualityRange::CountersOn(from.clone()),
                    into: into.clone(),
                });
                (CounterKind::Bound(into), Stat::Counters(None))
            }
            _ => return kindless(counters),
        };
        let present = Value::Greatest(from.clone(), Box::new(Value::Stat(held, Selector::Candidate)));
        let amount = self.taken_amount(counters, &player, present, times)?;
        let taken = self.frame.slots.real();
        let put = |amount| Action::AddCounters {
            player: player.clone(),
            to: to.selector.clone(),
            kind: kind.clone(),
            amount: Amount::Each(amount),
        };
        let possible = both(vec![Condition::Exists(to.selector.clone()), Condition::Possible(Box::new(put(ONE)))]);
        let take = Effect::Do {
            action: Action::RemoveCounters { from, kind: kind.clone(), amount },
            affected: None,
            amount: Some(taken.clone()),
        };
        self.emit(when(possible, vec![take, put(Value::Bound(taken.clone())).into()]));
        self.conclude(Binding::Things(to.clone()), Value::Bound(taken), true);
        Ok(())
    }
}
