//! Coins (705) and dice (706).

use std::num::NonZeroU8;

use cardwright_ir::{Action, Branch, Effect, EventKind, Selector, Symbol, Value};
use cardwright_typed::{self as t, Checked, Luck, Span, fail};

use super::actors::Player;
use crate::algebra::{ONE, ZERO, negative, sum};
use crate::state::{Binding, Lowerer, Named, Sort};
use crate::terms::Times;

/// What a number that chance gave is known by. No script can spell it.
fn name_of(luck: Luck) -> Symbol {
    Symbol::of(&format!("\0{luck:?}"))
}

/// The higher of two dice, while neither has been chosen.
const HIGHER: Symbol = Symbol::of("\0higher");

impl<'a> Lowerer<'a> {
    /// A number as it is now, in a form that later steps can read.
    fn kept(&mut self, number: Value) -> Value {
        if matches!(number, Value::Constant(_)) {
            return number;
        }
        let slot = self.frame.slots.real();
        self.emit(Effect::BindNumber(slot.clone(), number));
        Value::Bound(slot)
    }

    /// Emits an action, and gives its amount.
    fn amount_of(&mut self, action: Action) -> Value {
        let slot = self.frame.slots.real();
        self.emit(Effect::Do { action, affected: None, amount: Some(slot.clone()) });
        self.conclude(Binding::Number(Value::Bound(slot.clone())), Value::Bound(slot.clone()), false);
        // It was done, whatever came of it.
        self.scope.did = Some(ONE);
        Value::Bound(slot)
    }

    /// With no count, coins are flipped until a flip is lost.
    pub(super) fn flip_coins(&mut self, player: Selector, count: Option<Value>, are_called: bool) {
        let count = count.map(|count| self.kept(count));
        let successes = self.amount_of(Action::FlipCoins { player, count: count.clone(), are_called });
        let failures = count.map_or(ONE, |count| sum(count, negative(successes.clone())));
        let [good, bad] = if are_called { [Luck::Wins, Luck::Losses] } else { [Luck::Heads, Luck::Tails] };
        self.bind(name_of(good), Binding::Number(successes));
        self.bind(name_of(bad), Binding::Number(failures));
    }

    pub(super) fn flip_coin(&mut self, player: Selector) {
        self.act(Action::FlipCoin(player.clone()), Sort::PLAYER, false);
        self.scope.won = self.scope.did.take();
        self.scope.flipped = self.scope.won.clone().map(|won| (won, player));
    }

    pub(super) fn roll(
        &mut self,
        player: Player<'a>,
        dice: &'a t::Dice,
        modifier: Option<&'a t::Number>,
        times: &mut Times<'a>,
    ) -> Checked<()> {
        let (count, sides) = match dice {
            t::Dice::D4 { count } => (count, 4),
            t::Dice::D6 { count } => (count, 6),
            t::Dice::D8 { count } => (count, 8),
            t::Dice::D10 { count } => (count, 10),
            t::Dice::D12 { count } => (count, 12),
            t::Dice::D20 { count } => (count, 20),
        };
        let (player, count) = (self.actor(player)?, self.amount(count, times, None)?);
        let modifier = modifier.map_or(Ok(ZERO), |it| self.value(it))?;
        let highest = (count == Value::Constant(2)).then(|| self.frame.slots.real());
        let higher = highest.clone().map_or(ZERO, Value::Bound);
        let sides = NonZeroU8::new(sides).unwrap_or(NonZeroU8::MIN);
        let total = self.amount_of(Action::RollDice { player, count, sides, modifier, highest });
        self.bind(name_of(Luck::Result), Binding::Number(total));
        self.bind(HIGHER, Binding::Number(higher));
        Ok(())
    }

    pub(super) fn choose_result(&mut self, player: Player<'a>, span: Span) -> Checked<()> {
        let Some(Named { binding: Binding::Number(higher @ Value::Bound(_)), .. }) = self.lookup(HIGHER).cloned()
        else {
            fail!(UnboundReference, span, "there are not two results to choose from", "add a step such as `roll 2 d6`");
        };
        let (player, total, chosen) = (self.actor(player)?, self.luck(Luck::Result, span)?, self.frame.slots.real());
        let lower = sum(total.clone(), negative(higher.clone()));
        let branches = [("The higher result", higher), ("The lower result", lower)].map(|(label, result)| Branch {
            label: label.into(),
            steps: vec![Effect::BindNumber(chosen.clone(), result)],
        });
        self.emit(Effect::ChooseBranch { player, branches: branches.into() });
        let chosen = Value::Bound(chosen);
        self.bind(name_of(Luck::OtherResult), Binding::Number(sum(total, negative(chosen.clone()))));
        self.bind(name_of(Luck::Result), Binding::Number(chosen));
        self.bind(HIGHER, Binding::Number(ZERO));
        Ok(())
    }

    pub(crate) fn luck(&mut self, luck: Luck, span: Span) -> Checked<Value> {
        let roll = self.scope.event.as_ref().filter(|it| it.kind == EventKind::RollDie && luck == Luck::Result);
        match (self.lookup(name_of(luck)).cloned(), roll.map(|it| it.depth)) {
            (Some(Named { binding: Binding::Number(number), depth, .. }), _) => Ok(self.import_number(&number, depth)),
            (_, Some(depth)) => Ok(self.import_number(&Value::EventAmount, depth)),
            _ => {
                let step = match luck {
                    Luck::Result => "roll a d6",
                    Luck::OtherResult => "choose a result",
                    Luck::Wins | Luck::Losses => "flip 2 coins",
                    Luck::Heads | Luck::Tails => "toss a coin",
                };
                let words = self.words(span);
                fail!(UnboundReference, span, "`{words}` has nothing to refer to", "add a step such as `{step}`");
            }
        }
    }
}
