//! Lowers sentences that do something.

mod actions;
mod actors;
mod alterations;
mod amounts;
mod chance;
mod choices;
mod clauses;
pub(crate) mod command;
mod counters;
mod excess;
mod faces;
pub(crate) mod gauges;
mod mana;
mod moves;
mod phases;
mod piles;
mod tokens;
mod verbs;
mod votes;
mod words;

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, GuardKind, Kinds, Quantifier, Span, ThingsKind, fail};

pub(crate) use clauses::Setting;

use crate::PassageKind;
use crate::algebra::*;
use crate::players::{is_every_opponent, is_open_offer};
use crate::state::{Binding, Entities, LastAmount, Lowerer, Outcome, Share, Sort};
use crate::statements::{Opening, asks_if_any_did};
use crate::terms::{Picking, X};

/// Whether a subject is objects or players, and not a limit on them: `at most 1 creature`, `no players`.
pub(crate) fn is_no_limit(subject: &t::Things) -> bool {
    !matches!(subject.quantifier(), Some(Quantifier::No)) && !matches!(subject.quantity(), Some(t::Quantity::AtMost(_)))
}

/// Whether an amount could be what a later `that much` means, after an event that has an amount of its own.
pub(crate) fn varies(amount: &Value) -> bool {
    !matches!(amount, Value::Constant(_) | Value::EventAmount)
}

/// Whether a phrase holds of its subject as a whole. Each player gains control, or skips, by themselves.
fn holds_of_all(phrase: &t::Phrase) -> bool {
    if let t::PhraseKind::Step(step, _) = &phrase.kind {
        return matches!(**step, t::Step::SwapLife { .. });
    }
    let t::PhraseKind::Holds(claim, _) = &phrase.kind else { return false };
    !matches!(claim.effect(), Some(t::Effect::GainControl { .. } | t::Effect::Skip { .. }))
}

/// The mana of `creatures can't attack this turn unless their controller pays 2`, which is paid for each as it attacks.
fn toll<'a>(clause: &t::Clause, guard: &'a t::Guard) -> Option<&'a ManaCost> {
    let GuardKind::UnlessDone(price) = &guard.kind else { return None };
    let ([rule], [payment]) = (&clause.phrases[..], &price.phrases[..]) else { return None };
    let (t::PhraseKind::Holds(claim, _), t::PhraseKind::Step(step, each)) = (&rule.kind, &payment.kind) else {
        return None;
    };
    let t::Step::Pay { payment: t::Payment { kind: t::PaymentKind::Mana(mana), .. }, .. } = &**step else {
        return None;
    };
    let is_for_each = price.subject.as_ref()?.related_by(Relation::Controller)?.is(t::Pronoun::They)
        && !clause.subject.as_ref()?.is_reference();
    (is_for_each && claim.effect().is_none() && each.times.is_empty()).then_some(mana)
}

impl<'a> Lowerer<'a> {
    /// Runs `read` with a sentence's `where` names in scope, and checks that it uses them.
    pub(crate) fn with_bindings<T>(
        &mut self,
        bindings: &'a [(t::Local, t::Number)],
        read: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<T> {
        let known = self.scope.fixed.len();
        for (letter, number) in bindings {
            self.bind(letter.symbol(), Binding::Deferred(number));
        }
        let result = read(self);
        self.scope.fixed.truncate(known);
        self.end_clause();
        match bindings
            .iter()
            .find(|(_, number)| !self.frame.used_bindings.iter().any(|used| std::ptr::eq(*used, number)))
        {
            Some((t::Local { name, span, .. }, _)) if result.is_ok() && !self.report.is_incomplete => {
                fail!(ExtraWords, *span, "nothing in this line uses {name}", "use it, or remove `where {name} is …`");
            }
            _ => result,
        }
    }

    /// Emits the sentence of a line. Its guard is the caller's to give, since `if you do` may be taken care of.
    pub(crate) fn sentence(
        &mut self,
        line: Span,
        sentence: &'a t::Sentence,
        guard: Option<&'a t::Guard>,
        sequels: &'a [t::Statement],
    ) -> Checked<()> {
        let clause = &sentence.clause;
        let (distributes, asks) = (!clause.phrases.iter().all(holds_of_all), clause.may.is_some());
        // What follows a choice or a test belongs to each member of a loop; anything else comes after it.
        // `if an opponent does` is asked once, of them all.
        let of_all = sequels
            .iter()
            .position(asks_if_any_did)
            .filter(|_| clause.subject.as_deref().is_some_and(is_every_opponent));
        let (inner, outer) =
            sequels.split_at(if asks || guard.is_some() { of_all.unwrap_or(sequels.len()) } else { 0 });
        let mentioned = self.scope.mentions.len();
        self.with_bindings(&sentence.bindings, |this| {
            this.with_subject(clause.subject.as_deref(), distributes, asks, |this| {
                this.with_guarded_object(guard, |this| {
                    let opening = this.guarded(line, sentence, guard)?;
                    this.end_clause();
                    this.sequels(opening, mentioned, inner)
                })
            })
        })?;
        self.sequels(Opening::None, mentioned, outer)
    }

    /// Works out a subject once. If it is several players, or `each` of some objects, `read` runs in a loop.
    pub(crate) fn with_subject(
        &mut self,
        subject: Option<&'a t::Things>,
        distributes: bool,
        asks: bool,
        read: impl FnOnce(&mut Self) -> Checked<()>,
    ) -> Checked<()> {
        let asks_several = |term: &t::Things| asks && is_open_offer(term, false);
        let Some(term) = subject.filter(|term| is_no_limit(term) && !asks_several(term) && !self.is_fixed(term)) else {
            return read(self);
        };
        let is_described = !term.is_reference() && !term.is_choice();
        let first = if distributes && term.is_each() { self.first_in_turn(term)? } else { None };
        let entities = if is_described { self.things(term, Kinds::all())? } else { self.pick_any(term)? };
        if distributes && entities.sort.plural && (entities.are_players() || term.is_each()) {
            return self.each_as(term, entities, read).map(|()| self.take_turns_from(first));
        }
        self.remember(&entities);
        if !is_described || entities.are_players() {
            self.fix(term, entities);
        }
        read(self)
    }

    /// Things of any kind, which you choose if there is a choice.
    pub(crate) fn pick_any(&mut self, term: &'a t::Things) -> Checked<Entities> {
        self.pick(term, Picking::new(&self.scope.you, Kinds::all()))
    }

    /// In `destroy each creature unless its controller pays 1`, the guard is asked of each.
    fn with_guarded_object(
        &mut self,
        guard: Option<&'a t::Guard>,
        read: impl FnOnce(&mut Self) -> Checked<()>,
    ) -> Checked<()> {
        let guard = guard.filter(|guard| guard.refers_back && !matches!(guard.kind, GuardKind::While(_)));
        let Some(term) = guard.and_then(|guard| guard.patients.iter().find(|term| term.is_each())) else {
            return read(self);
        };
        let members = self.things(term, Kinds::all())?;
        self.each_as(term, members, read)
    }

    /// Runs `read`, which lowers a guard, as though the references of the guarded clause had come first.
    fn after_references<T>(&mut self, guard: &'a t::Guard, read: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        let (mentions, pending) = (self.scope.mentions.len(), self.scope.pending.clone());
        for term in &guard.patients {
            if (self.is_fixed(term) || (term.is_reference() && !term.is_zone()))
                && let Ok(entities) = self.pick_any(term)
            {
                self.mention(&entities);
            }
        }
        self.end_clause();
        let result = read(self);
        self.scope.mentions.truncate(mentions);
        self.scope.pending = pending;
        result
    }

    fn guarded(&mut self, line: Span, sentence: &'a t::Sentence, guard: Option<&'a t::Guard>) -> Checked<Opening> {
        let t::Sentence { clause, delay, name, guard: _, bindings: _ } = sentence;
        let lasting =
            guard.and_then(|it| if let GuardKind::While(condition) = &it.kind { Some(condition) } else { None });
        let toll = guard.filter(|_| self.lookup(X).is_none()).and_then(|guard| toll(clause, guard));
        let main = |this: &mut Self| {
            this.clause(clause, &Setting { name: name.as_ref(), lasting, line: Some(line), times: None, toll })
        };
        let delay = delay.as_ref();
        match guard.filter(|_| toll.is_none()).map(|guard| (guard, &guard.kind)) {
            Some((guard, GuardKind::UnlessDone(price))) => {
                self.delayed(delay, line, |this| this.unless(guard, price, main))?;
                Ok(if delay.is_some() { Opening::None } else { Opening::Taken })
            }
            Some((guard, GuardKind::Unless(condition))) if delay.is_some() => {
                self.delayed(delay, line, |this| this.conditional(guard, condition, main)).map(|()| Opening::None)
            }
            Some((guard, GuardKind::If(condition) | GuardKind::Unless(condition))) => {
                self.conditional(guard, condition, |this| this.delayed(delay, line, main)).map(|()| Opening::Else)
            }
            Some((_, GuardKind::While(_))) | None => {
                self.delayed(delay, line, main)?;
                let has_asked = clause.may.is_some()
                    && matches!(self.written().last(), Some(Effect::May { .. } | Effect::If { .. }));
                Ok(if has_asked { Opening::Declined } else { Opening::None })
            }
        }
    }

    fn conditional(
        &mut self,
        guard: &'a t::Guard,
        condition: &'a t::Condition,
        main: impl FnOnce(&mut Self) -> Checked<()>,
    ) -> Checked<()> {
        let test = self.after_references(guard, |this| this.condition(condition))?;
        let then = self.collect(main)?;
        self.emit(when(if matches!(guard.kind, GuardKind::Unless(_)) { negated(test) } else { test }, then));
        Ok(())
    }

    /// `sacrifice this unless you pay 1`
    fn unless(
        &mut self,
        guard: &'a t::Guard,
        price: &'a t::Clause,
        main: impl FnOnce(&mut Self) -> Checked<()>,
    ) -> Checked<()> {
        self.after_references(guard, |this| {
            let payer = price.subject.as_deref();
            let offer = |this: &mut Self| this.may_until_taken(payer, |this| this.clause(price, &Setting::default()));
            this.with_subject(payer.filter(|it| !is_open_offer(it, true)), false, true, offer)
        })?;
        let Some(Effect::May { player, by, steps, then, mut otherwise }) = self.written().pop() else { return Ok(()) };
        let did = self.scope.did.clone();
        otherwise.extend(self.collect(main)?);
        self.scope.did = did;
        self.emit(Effect::May { player, by, steps, then, otherwise });
        Ok(())
    }

    /// Emits what `read` does now or, with `at`, as a delayed trigger.
    fn delayed(
        &mut self,
        delay: Option<&'a t::Delayed>,
        line: Span,
        read: impl FnOnce(&mut Self) -> Checked<()>,
    ) -> Checked<()> {
        let Some(delayed @ t::Delayed { time, .. }) = delay else { return read(self) };
        if let Some(term) = time.player.as_deref().filter(|it| is_every_opponent(it) && !self.is_fixed(it)) {
            let opponents = self.things(term, Kinds::PLAYER)?;
            return self.each_as(term, opponents, |this| this.delay(delayed, line, read));
        }
        self.delay(delayed, line, read)
    }

    fn delay(
        &mut self,
        t::Delayed { time, objects }: &'a t::Delayed,
        line: Span,
        read: impl FnOnce(&mut Self) -> Checked<()>,
    ) -> Checked<()> {
        // The top of a library, and what is in a zone, are those of the later time.
        for term in
            objects.iter().filter(|it| it.is_reference() && !it.is_zone() && !matches!(it.kind, ThingsKind::Slice(_)))
        {
            if let Ok(entities) = self.pick_any(term) {
                self.fix(term, entities);
            }
        }
        let ability = self.inner_ability(|this| {
            this.entitle(PassageKind::Statement, line);
            let trigger = Trigger::Each(vec![this.time(time)?.beginning()]);
            let body = Body::of_steps(this.collect(read)?);
            Checked::Ok(this.add_ability(AbilityKind::Triggered { trigger, body }, Zones::all(), Vec::new()))
        })?;
        self.emit(Effect::Establish { ability, duration: Duration::Forever, uses: Uses::Once });
        Ok(())
    }

    /// What the step that begins at `start` affected, as a set that is empty if that step is passed over. What the
    /// step was only given, such as a target or an earlier name, is there whether it is done or not.
    pub(crate) fn only_if_done(&mut self, things: Entities, start: usize) -> Entities {
        let parts = if let Selector::Union(parts) = &things.selector {
            &parts[..]
        } else {
            std::slice::from_ref(&things.selector)
        };
        if !self.scope.is_nested
            || parts.iter().all(|part| matches!(part, Selector::Bound(slot) if self.has_set(slot, start)))
        {
            return things;
        }
        let (things, slot) = (self.import(&things, self.scope.depth()), self.frame.slots.spare());
        self.emit(Effect::BindSet(slot.clone(), things.selector));
        Entities::new(Selector::Bound(slot), things.sort)
    }

    /// Records that a step affected these things.
    pub(crate) fn conclude_with(&mut self, entities: Entities) {
        // A slot that holds a set reads as the number of its members.
        let count = match &entities.selector {
            Selector::Bound(slot) => Value::Bound(slot.clone()),
            other => Value::Count(other.clone()),
        };
        let is_plural = entities.sort.plural;
        self.conclude(Binding::Things(entities), count, is_plural);
    }

    /// Emits an action, and gives what it really affects. `varies` says whether its amount does.
    pub(crate) fn act(&mut self, action: Action, sort: Sort, varies: bool) -> Entities {
        let (affected, amount) = (self.frame.slots.spare(), self.frame.slots.spare());
        self.emit(Effect::Do { action, affected: Some(affected.clone()), amount: Some(amount.clone()) });
        let entities = Entities::new(Selector::Bound(affected), sort);
        self.conclude(Binding::Things(entities.clone()), Value::Bound(amount), varies);
        entities
    }

    /// Records what a step did, for `as`, `that much` and `if you do`.
    pub(crate) fn conclude(&mut self, affected: Binding<'a>, amount: Value, varies: bool) {
        let (in_loop, depth) = (self.scope.in_loop.clone(), self.scope.depth());
        self.scope.last_amount =
            Some(LastAmount { value: amount.clone(), varies, in_loop, share: Share::Whole, depth });
        self.scope.did = Some(amount.clone());
        self.scope.outcome = Some(Outcome { affected, amount });
    }
}
