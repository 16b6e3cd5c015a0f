//! Lowers sentences that do something.

mod actors;
mod alterations;
mod amounts;
mod choices;
mod mana;
mod moves;
mod tokens;
mod verbs;

pub(crate) use mana::single_types;

use cardwright_dsl::ast::{
    self, Clause, Determiner, Guard, Joiner, Member, Mood, Quantity, Sentence, Statement, Term, Word,
};
use cardwright_dsl::vocabulary::Usage;
use cardwright_dsl::{Span, print};
use cardwright_ir::*;

use crate::algebra::*;
use crate::checker::{Checker, Lowered};
use crate::continuous::is_permission;
use crate::phrase::{Parts, Phrase, determiner, head};
use crate::scope::{Binding, Kinds, LastAmount, Outcome, Sort, Things};
use crate::statements::Opening;
use crate::terms::{Picking, is_choice, is_number, is_place, is_reference};

/// Whether a subject is objects or players, and not a number, damage or a limit.
pub(crate) fn is_things(subject: &Term) -> bool {
    let is_limit = matches!(determiner(subject), Some(Determiner::Count(Quantity::AtMost(_)) | Determiner::No));
    !(is_limit
        || is_number(subject)
        || subject.is_pronoun("*")
        || matches!(head(subject), "counter" | "maximum hand size"))
}

/// Whether the clause after `unless` is something to do, and not a state.
pub(crate) fn as_action(condition: &ast::Condition) -> Option<&Clause> {
    let ast::Condition::Clause(clause) = condition else { return None };
    let is_action = |phrase: &ast::VerbPhrase| {
        let verb = phrase.verb.as_str();
        let is_state = verb == "be"
            || verb.starts_with("be ")
            || matches!(verb, "come under" | "control" | "do" | "have" | "own" | "share" | "there be" | "win");
        let asks = phrase.past || phrase.arguments.iter().any(|argument| argument.word.is_window());
        let is_outcome = verb == "lose" && phrase.object.is_none();
        phrase.mood == Mood::Plain && !is_state && !asks && !is_outcome
    };
    (!clause.phrases.is_empty() && clause.phrases.iter().all(is_action)).then_some(clause)
}

/// The terms that a clause's first verb acts on.
fn patients(clause: &Clause) -> impl Iterator<Item = &Term> {
    clause.phrases.iter().take(1).flat_map(|phrase| {
        let bearer = phrase.object.as_ref().and_then(Parts::new).and_then(|parts| parts.link("on"));
        let recipients = phrase.arguments.iter().filter(|argument| argument.word.text == "to");
        phrase.object.iter().chain(bearer).chain(recipients.flat_map(|argument| &argument.object))
    })
}

pub(crate) fn phrases<'a>(clause: &'a Clause, members: &'a [Member], usage: Usage) -> Vec<Phrase<'a>> {
    // The lines under a colon go to the verb that has no object, or else to the last.
    let taker = clause
        .phrases
        .iter()
        .rposition(|phrase| phrase.object.is_none() && matches!(phrase.verb.as_str(), "have" | "gain"));
    let taker = taker.unwrap_or(clause.phrases.len().saturating_sub(1));
    let phrase = |(index, tree)| {
        Phrase::new(clause.subject.as_ref(), tree, usage).with_members(if index == taker { members } else { &[] })
    };
    clause.phrases.iter().enumerate().map(phrase).collect()
}

impl<'a> Checker<'a> {
    /// Runs `read` with a sentence's `where` names in scope, and checks that it uses them.
    pub(crate) fn with_bindings<T>(
        &mut self,
        sentence: &'a Sentence,
        read: impl FnOnce(&mut Self) -> Lowered<T>,
    ) -> Lowered<T> {
        let known = self.scope.fixed.len();
        for (letter, term) in &sentence.bindings {
            self.bind(letter.as_str(), Binding::Deferred(term));
        }
        let result = read(self);
        self.scope.fixed.truncate(known);
        self.end_clause();
        match sentence.bindings.iter().find(|(_, term)| !self.used_bindings.contains(&term.span.start)) {
            Some((Word { text, span }, _)) if result.is_ok() && !self.incomplete => {
                fail!(ExtraWords, *span, "nothing in this line uses {text}", "use it, or remove `where {text} is …`");
            }
            _ => result,
        }
    }

    pub(crate) fn sentence(
        &mut self,
        statement: &'a Statement,
        sentence: &'a Sentence,
        guard: Option<&'a Guard>,
        sequels: &[&'a Statement],
    ) -> Lowered<()> {
        let clause = &sentence.clause;
        let phrases = phrases(clause, &sentence.members, Usage::Step);
        let holds = |phrase: &Phrase<'a>| {
            self.is_continuous(phrase, &phrases, matches!(guard, Some(Guard::While(_))))
                && !matches!(phrase.verb(), "gain control of" | "skip")
        };
        let distributes = !phrases.iter().all(holds);
        let asks = phrases.first().is_some_and(|first| first.mood() == Mood::May);
        // What follows a choice or a test belongs to each member of a loop; anything else comes after it.
        let (inner, outer) = if asks || guard.is_some() { (sequels, &[][..]) } else { (&[][..], sequels) };
        let mentioned = self.scope.mentions.len();
        self.with_bindings(sentence, |this| {
            this.with_subject(clause.subject.as_ref(), distributes, asks, |this| {
                this.with_guarded_object(clause, guard, |this| {
                    let opening = this.guarded(statement, sentence, &phrases, guard)?;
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
        subject: Option<&'a Term>,
        distributes: bool,
        asks: bool,
        read: impl FnOnce(&mut Self) -> Lowered<()>,
    ) -> Lowered<()> {
        let asks_several = |term: &Term| asks && is_choice(term) && head(term) == "player";
        let Some(term) = subject.filter(|term| is_things(term) && !asks_several(term) && !self.is_fixed(term)) else {
            return read(self);
        };
        let described = !is_reference(term) && !is_choice(term);
        let things = if described {
            self.things(term, Kinds::all())?
        } else {
            self.pick(term, Picking::new(&self.scope.you, Kinds::all()))?
        };
        let one_by_one = things.sort.kinds == Kinds::PLAYER || determiner(term) == Some(&Determiner::Each);
        if distributes && things.sort.plural && one_by_one {
            return self.each(things, |this, member| {
                this.fix(term, member);
                read(this)
            });
        }
        self.remember(&things);
        if !described || things.sort.kinds == Kinds::PLAYER {
            self.fix(term, things);
        }
        read(self)
    }

    /// In `destroy each creature unless its controller pays 1`, the guard is asked of each.
    fn with_guarded_object(
        &mut self,
        clause: &'a Clause,
        guard: Option<&Guard>,
        read: impl FnOnce(&mut Self) -> Lowered<()>,
    ) -> Lowered<()> {
        let mut each = patients(clause).filter(|term| determiner(term) == Some(&Determiner::Each) && !is_place(term));
        let refers_back = |condition: &ast::Condition| {
            print::condition(condition).split(' ').any(|word| matches!(word, "it" | "its" | "they" | "their" | "that"))
        };
        match (guard, each.next()) {
            (Some(Guard::If(condition) | Guard::Unless(condition)), Some(term)) if refers_back(condition) => {
                let members = self.things(term, Kinds::all())?;
                self.each(members, |this, member| {
                    this.fix(term, member);
                    read(this)
                })
            }
            _ => read(self),
        }
    }

    /// Runs `read`, which lowers a guard, as though the references of the guarded clause had come first.
    fn after_references<T>(&mut self, clause: &'a Clause, read: impl FnOnce(&mut Self) -> Lowered<T>) -> Lowered<T> {
        let (mentions, pending) = (self.scope.mentions.len(), self.scope.pending.clone());
        for term in patients(clause) {
            let direct = self.is_fixed(term) || (is_reference(term) && is_things(term) && !is_place(term));
            if direct && let Ok(things) = self.pick(term, Picking::new(&self.scope.you, Kinds::all())) {
                self.mention(&things);
            }
        }
        self.end_clause();
        let result = read(self);
        self.scope.mentions.truncate(mentions);
        self.scope.pending = pending;
        result
    }

    fn guarded(
        &mut self,
        statement: &'a Statement,
        sentence: &'a Sentence,
        phrases: &[Phrase<'a>],
        guard: Option<&'a Guard>,
    ) -> Lowered<Opening> {
        let clause = &sentence.clause;
        let lasting = if let Some(Guard::While(condition)) = guard { Some(condition) } else { None };
        let main =
            |this: &mut Self| this.clause(phrases, clause.joiner, sentence.name.as_ref(), lasting, Some(statement));
        let delay = phrases.last().and_then(|last| last.take("at"));
        match guard {
            Some(Guard::Unless(condition)) if let Some(price) = as_action(condition) => {
                self.delayed(delay, clause, statement, |this| this.unless(clause, price, main))?;
                Ok(if delay.is_some() { Opening::None } else { Opening::Taken })
            }
            Some(Guard::Unless(condition)) if delay.is_some() => self
                .delayed(delay, clause, statement, |this| this.conditional(clause, condition, true, main))
                .map(|()| Opening::None),
            Some(guard @ (Guard::If(condition) | Guard::Unless(condition))) => {
                let negate = matches!(guard, Guard::Unless(_));
                self.conditional(clause, condition, negate, |this| this.delayed(delay, clause, statement, main))?;
                Ok(Opening::Else)
            }
            _ => {
                self.delayed(delay, clause, statement, main)?;
                let asked = phrases[0].mood() == Mood::May && matches!(self.written().last(), Some(Effect::May { .. }));
                Ok(if asked { Opening::Declined } else { Opening::None })
            }
        }
    }

    fn conditional(
        &mut self,
        clause: &'a Clause,
        condition: &'a ast::Condition,
        negate: bool,
        main: impl FnOnce(&mut Self) -> Lowered<()>,
    ) -> Lowered<()> {
        let test = self.after_references(clause, |this| this.condition(condition))?;
        let then = self.collect(main)?;
        self.emit(when(if negate { negated(test) } else { test }, then));
        Ok(())
    }

    /// `sacrifice this unless you pay 1`
    fn unless(
        &mut self,
        clause: &'a Clause,
        price: &'a Clause,
        main: impl FnOnce(&mut Self) -> Lowered<()>,
    ) -> Lowered<()> {
        self.after_references(clause, |this| {
            let payer = price.subject.as_ref();
            this.with_subject(payer, false, true, |this| {
                this.may(payer, |this| this.clause(&phrases(price, &[], Usage::Step), price.joiner, None, None, None))
            })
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
        at: Option<&'a Term>,
        clause: &'a Clause,
        statement: &'a Statement,
        read: impl FnOnce(&mut Self) -> Lowered<()>,
    ) -> Lowered<()> {
        let Some(at) = at else { return read(self) };
        let objects = clause.phrases.iter().flat_map(|phrase| &phrase.object);
        for term in objects.filter(|term| is_reference(term) && is_things(term) && !is_place(term)) {
            if determiner(term).is_none_or(|determiner| !matches!(determiner, Determiner::Edge(..)))
                && let Ok(things) = self.pick(term, Picking::new(&self.scope.you, Kinds::all()))
            {
                self.fix(term, things);
            }
        }
        let ability = self.inner_ability(|this| {
            this.retitle(statement);
            let trigger = Trigger::Each(vec![this.time(at)?.beginning()]);
            let body = Body::of_steps(this.collect(read)?);
            Lowered::Ok(this.add_ability(AbilityKind::Triggered { trigger, body }, Zones::all(), Vec::new()))
        })?;
        self.emit(Effect::Establish { ability, duration: Duration::Forever, uses: Uses::Once });
        Ok(())
    }

    /// Makes a statement the rules text of the abilities that it establishes.
    pub(crate) fn retitle(&mut self, statement: &Statement) {
        if !self.is_expanding() {
            self.scope.text = self.statement_text(statement).into();
        }
    }

    /// One part of a cost.
    pub(crate) fn cost_step(&mut self, clause: &'a Clause, name: Option<&'a Word>) -> Lowered<()> {
        let phrases = phrases(clause, &[], Usage::Step);
        if let Some(odd) = phrases.iter().find(|phrase| {
            phrase.mood() != Mood::Plain
                || (self.is_continuous(phrase, &phrases, false) && phrase.verb() != "gain control of")
        }) {
            fail!(
                BadCost,
                odd.span(),
                "this can't be a cost",
                "a cost is something a player does, such as `sacrifice a creature`"
            );
        }
        let known = self.scope.fixed.len();
        let result = self.with_subject(clause.subject.as_ref(), true, false, |this| {
            this.clause(&phrases, clause.joiner, name, None, None)
        });
        self.scope.fixed.truncate(known);
        self.end_clause();
        result
    }

    /// Emits the phrases of a clause, and names what the last of them affected.
    pub(crate) fn clause(
        &mut self,
        phrases: &[Phrase<'a>],
        joiner: Joiner,
        name: Option<&'a Word>,
        lasting: Option<&'a ast::Condition>,
        statement: Option<&'a Statement>,
    ) -> Lowered<()> {
        let Some(first) = phrases.first() else { return Ok(()) };
        let continuous: Vec<bool> =
            phrases.iter().map(|phrase| self.is_continuous(phrase, phrases, lasting.is_some())).collect();
        if let Some(condition) = lasting.filter(|_| !continuous.contains(&true)) {
            fail!(
                Misplaced,
                condition.span(),
                "this step doesn't last",
                "write `if`, or use a verb such as `gets` or `gains`"
            );
        }
        let asks =
            |&(phrase, &holds): &(&Phrase<'a>, &bool)| phrase.mood() == Mood::May && !(holds && is_permission(phrase));
        let is_optional = asks(&(first, &continuous[0]));
        if let Some((later, _)) = phrases.iter().zip(&continuous).find(asks).filter(|_| !is_optional) {
            fail!(Misplaced, later.span(), "only a whole step can be optional", "give this part a line of its own");
        }
        let body = |this: &mut Self| {
            this.scope.outcome = None;
            this.scope.naming = name.map(Word::as_str);
            match joiner == Joiner::Or && phrases.len() > 1 {
                true => this.either_phrase(phrases, &continuous, lasting, statement)?,
                false => this.every_phrase(phrases, &continuous, lasting, statement)?,
            }
            phrases.iter().try_for_each(Phrase::finish)?;
            name.map_or(Ok(()), |name| this.name_outcome(name))
        };
        if is_optional { self.may(first.subject, body) } else { body(self) }
    }

    /// Emits phrases in order. Damage is dealt all at once, and neighbors that hold share one ability.
    fn every_phrase(
        &mut self,
        phrases: &[Phrase<'a>],
        continuous: &[bool],
        lasting: Option<&'a ast::Condition>,
        statement: Option<&'a Statement>,
    ) -> Lowered<()> {
        if phrases.len() > 1 && phrases.iter().all(|phrase| phrase.verb() == "deal") && self.scope.replaced().is_none()
        {
            let steps = self.collect(|this| phrases.iter().try_for_each(|phrase| this.step(phrase)))?;
            self.emit(Effect::Together(steps));
            return Ok(());
        }
        let mut start = 0;
        for run in continuous.chunk_by(|first, second| *first && *second) {
            let these = &phrases[start..start + run.len()];
            match run[0] {
                true => self.establish_phrases(these, phrases, lasting, statement)?,
                false => self.step(&these[0])?,
            }
            start += run.len();
        }
        Ok(())
    }

    /// `tap target or untap target`
    fn either_phrase(
        &mut self,
        phrases: &[Phrase<'a>],
        continuous: &[bool],
        lasting: Option<&'a ast::Condition>,
        statement: Option<&'a Statement>,
    ) -> Lowered<()> {
        let player = match phrases[0].subject.map(|subject| self.things(subject, Kinds::all())).transpose()? {
            Some(subject) if subject.sort.kinds == Kinds::PLAYER => subject.selector,
            _ => self.scope.you.clone(),
        };
        let mut branches = Vec::new();
        for (index, phrase) in phrases.iter().enumerate() {
            let label = print::clause(&ast::VerbPhrase { mood: Mood::Plain, ..phrase.tree.clone() }.into());
            let steps = self.decided_by(&player, |this| match continuous[index] {
                true => this.establish_phrases(&phrases[index..=index], phrases, lasting, statement),
                false => this.step(phrase),
            })?;
            branches.push(Branch { label, steps });
        }
        self.scope.outcome = None;
        self.emit(Effect::ChooseBranch { player, branches });
        Ok(())
    }

    fn name_outcome(&mut self, name: &'a Word) -> Lowered<()> {
        let Some(Outcome { affected, amount }) = self.scope.outcome.take() else {
            fail!(ExtraWords, name.span, "this step has no result to name", "remove `as` and the name, or use `note`");
        };
        if name.text == "outcome" && matches!(affected, Binding::Number(_)) {
            self.scope.won = Some(amount);
            return Ok(());
        }
        let counts = name.text.len() == 1 && name.text.starts_with(char::is_uppercase);
        self.declare(name, if counts { Binding::Number(amount) } else { affected })
    }

    /// Emits one phrase that is done at once. A `for each` that no amount takes repeats it.
    pub(crate) fn step(&mut self, phrase: &Phrase<'a>) -> Lowered<()> {
        if !matches!(phrase.mood(), Mood::Plain | Mood::May) || phrase.tree.past {
            fail!(Misplaced, phrase.span(), "a step says what is done", "use the plain verb, as in `draw a card`");
        }
        let start = self.written().len();
        self.step_verb(phrase)?;
        if let Some(times) = self.times(phrase)? {
            let steps = self.written().split_off(start);
            self.emit(Effect::Repeat { times, steps });
        }
        Ok(())
    }

    /// Emits an action, and gives what it really affects. `varies` says whether its amount does.
    pub(crate) fn act(&mut self, action: Action, sort: Sort, varies: bool) -> Things {
        let (affected, amount) = (self.slots.spare(), self.slots.spare());
        self.emit(Effect::Do { action, affected: Some(affected.clone()), amount: Some(amount.clone()) });
        let things = Things::new(Selector::Bound(affected), sort);
        self.conclude(Binding::Things(things.clone()), Value::Bound(amount), varies);
        things
    }

    /// Records what a step did, for `as`, `that much` and `if you do`.
    pub(crate) fn conclude(&mut self, affected: Binding<'a>, amount: Value, varies: bool) {
        let (in_loop, depth) = (self.scope.in_loop.clone(), self.scope.depth());
        self.scope.last_amount = Some(LastAmount { value: amount.clone(), varies, in_loop, depth });
        self.scope.did = Some(amount.clone());
        self.scope.outcome = Some(Outcome { affected, amount });
    }
}

/// Whether an amount could be what a later `that much` means, after an event that has an amount of its own.
fn varies(amount: &Value) -> bool {
    !matches!(amount, Value::Constant(_) | Value::EventAmount)
}

fn unknown_step<T>(verb: &str, span: Span) -> Lowered<T> {
    fail!(WrongType, span, "`{verb}` is not something that a step can do", "it belongs in a trigger or a condition");
}
