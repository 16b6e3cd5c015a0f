//! The phrases of one clause.

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, Joiner, Kinds, PhraseKind, Span, fail};

use crate::algebra::ONE;
use crate::state::{Binding, Lowerer, Outcome};
use crate::terms::Times;

/// What a clause has around it.
#[derive(Default)]
pub(crate) struct Setting<'a> {
    /// What follows `as`.
    pub name: Option<&'a t::Local>,
    /// What follows `for as long as`.
    pub lasting: Option<&'a t::Condition>,
    /// Of the line, if it is a step and not a cost.
    pub line: Option<Span>,
    /// How many times over a cost is paid.
    pub times: Option<Value>,
    /// What it costs to do what the clause forbids.
    pub toll: Option<&'a ManaCost>,
}

fn holds(phrase: &t::Phrase) -> bool {
    matches!(phrase.kind, PhraseKind::Holds(..))
}

fn deals(phrase: &t::Phrase) -> bool {
    matches!(&phrase.kind, PhraseKind::Step(step, _) if matches!(**step, t::Step::Deal { .. }))
}

impl<'a> Lowerer<'a> {
    /// One part of a cost.
    pub(crate) fn cost_step(&mut self, clause: &'a t::Clause, name: Option<&'a t::Local>) -> Checked<()> {
        let (known, setting) = (self.scope.fixed.len(), Setting { name, ..Setting::default() });
        let result = self.with_subject(clause.subject.as_deref(), true, false, |this| this.clause(clause, &setting));
        self.scope.fixed.truncate(known);
        self.end_clause();
        result
    }

    /// A cost such as `sacrifice a land`, in which `you` is whoever pays.
    pub(crate) fn pay_by_doing(
        &mut self,
        clause: &'a t::Clause,
        name: Option<&'a t::Local>,
        player: &Selector,
        times: &Value,
    ) -> Checked<()> {
        let setting = Setting { name, times: Some(times.clone()).filter(|times| *times != ONE), ..Setting::default() };
        let you = std::mem::replace(&mut self.scope.you, player.clone());
        let result = self.with_subject(clause.subject.as_deref(), true, false, |this| this.clause(clause, &setting));
        self.scope.you = you;
        result
    }

    /// Emits the phrases of a clause, and names what the last of them affected.
    pub(super) fn clause(&mut self, clause: &'a t::Clause, setting: &Setting<'a>) -> Checked<()> {
        let body = |this: &mut Self| {
            (this.scope.outcome, this.scope.naming) = (None, setting.name);
            let (did, start) = (this.scope.did.clone(), this.written().len());
            match clause.joiner == Joiner::Or && clause.phrases.len() > 1 {
                true => this.either_phrase(clause, setting)?,
                false => this.every_phrase(clause, setting)?,
            }
            if this.scope.did != did || did == Some(ONE) {
                this.note_doer(clause.subject.as_deref());
            }
            setting.name.map_or(Ok(()), |name| this.name_outcome(name, start))
        };
        if clause.may == Some(t::May::Asks) { self.may(clause.subject.as_deref(), body) } else { body(self) }
    }

    /// Emits phrases in order. Damage is dealt all at once, and neighbors that hold share one ability.
    fn every_phrase(&mut self, clause: &'a t::Clause, setting: &Setting<'a>) -> Checked<()> {
        let phrases = &clause.phrases;
        if phrases.len() > 1 && phrases.iter().all(deals) && self.scope.replaced().is_none() {
            let steps =
                self.collect(|this| phrases.chunks(1).try_for_each(|phrase| this.run(phrase, clause, setting)))?;
            self.emit(Effect::Together(steps));
            return Ok(());
        }
        for run in phrases.chunk_by(|first, second| holds(first) && holds(second)) {
            let start = self.scope.pending.len();
            self.run(run, clause, setting)?;
            self.scope.pending.iter_mut().skip(start).for_each(|mention| mention.is_past = true);
        }
        Ok(())
    }

    /// `tap target or untap target`
    fn either_phrase(&mut self, clause: &'a t::Clause, setting: &Setting<'a>) -> Checked<()> {
        let player = match clause.subject.as_deref().map(|subject| self.things(subject, Kinds::all())).transpose()? {
            Some(subject) if subject.are_players() => subject.selector,
            _ => self.scope.you.clone(),
        };
        let mut branches = Vec::new();
        for phrase in clause.phrases.chunks(1) {
            let steps = self.decided_by(&player, |this| this.run(phrase, clause, setting))?;
            branches.push(Branch { label: phrase[0].label.clone(), steps });
        }
        self.scope.outcome = None;
        self.emit(Effect::ChooseBranch { player, branches });
        Ok(())
    }

    /// Emits some phrases that hold, or one that is done at once. A `for each` that no amount takes repeats that.
    fn run(&mut self, phrases: &'a [t::Phrase], clause: &'a t::Clause, setting: &Setting<'a>) -> Checked<()> {
        let t::Phrase { kind, label: _, span } = &phrases[0];
        let times = |multiplier: &'a t::Multiplier| Times::new(&multiplier.times, setting.times.clone());
        match kind {
            PhraseKind::Holds(..) => self.repeated(Times::new(&[], setting.times.clone()), |this, _| {
                this.establish_phrases(phrases, clause, setting)
            }),
            PhraseKind::Step(step, each) => self.repeated(times(each), |this, times| this.step(step, *span, times)),
            PhraseKind::Alteration(it, each) => {
                self.repeated(times(each), |this, times| this.alteration(it, *span, times))
            }
            PhraseKind::Action(action, each) => {
                self.repeated(times(each), |this, times| this.library_action(action, times))
            }
        }
    }

    pub(crate) fn repeated(
        &mut self,
        mut times: Times<'a>,
        read: impl FnOnce(&mut Self, &mut Times<'a>) -> Checked<()>,
    ) -> Checked<()> {
        let (start, outset) = (self.written().len(), self.outset());
        read(self, &mut times)?;
        if let Some(times) = self.times(&mut times)? {
            let steps = self.written().split_off(start);
            self.rounds(outset, steps, |steps| Effect::Repeat { times, steps });
        }
        Ok(())
    }

    /// Names the result of the steps from `start` on.
    fn name_outcome(&mut self, name: &'a t::Local, start: usize) -> Checked<()> {
        /// A number that an action names so says whether its player has won, as a clash's does.
        const OUTCOME: Symbol = Symbol::of("outcome");
        // A keyword action's result is its last step's, even if that has a name.
        let outcome =
            if self.command.action.is_some() { self.scope.outcome.clone() } else { self.scope.outcome.take() };
        let Some(Outcome { affected, amount }) = outcome else {
            fail!(ExtraWords, name.span, "this step has no result to name", "remove `as` and the name, or use `note`");
        };
        if name.symbol() == OUTCOME && matches!(affected, Binding::Number(_)) {
            self.scope.won = Some(amount);
            return Ok(());
        }
        let binding = match affected {
            // The amount of a step that keeps none of its own is 0 if the step is passed over.
            Binding::Things(_) if name.is_letter && self.scope.is_nested && !matches!(amount, Value::Bound(_)) => {
                let slot = self.frame.slots.spare();
                self.emit(Effect::BindNumber(slot.clone(), amount));
                Binding::Number(Value::Bound(slot))
            }
            _ if name.is_letter => Binding::Number(amount),
            Binding::Things(things) => Binding::Things(self.only_if_done(things, start)),
            other => other,
        };
        self.declare(name, binding)
    }
}
