//! Lowers lists of steps, and the statements that hold others.

use cardwright_dsl::Span;
use cardwright_dsl::ast::{self, Guard, Mood, Statement, StatementKind, Term, Word};
use cardwright_ir::*;

use crate::algebra::*;
use crate::checker::{Checker, Lowered};
use crate::phrase::{Arguments, is_bare};
use crate::scope::{Binding, Kinds, Things};
use crate::terms::{Picking, is_choice};

/// Which list of the last step an `otherwise` fills.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Opening {
    None,
    /// The last step is an `If`.
    Else,
    /// The last step is a `May`, and `otherwise` means that it was declined.
    Declined,
    /// The last step is a `May`, and `otherwise` means that it was taken.
    Taken,
}

/// Whether a condition is `you do` (true) or `you don't` (false), and its subject.
fn asks_if_done(condition: &ast::Condition) -> Option<(bool, Option<&Term>)> {
    let ast::Condition::Clause(clause) = condition else { return None };
    let [phrase] = &clause.phrases[..] else { return None };
    let plain =
        phrase.verb.text == "do" && is_bare(phrase) && matches!(phrase.mood, Mood::Plain | Mood::Not | Mood::Cannot);
    plain.then_some((phrase.mood == Mood::Plain, clause.subject.as_ref()))
}

fn tests_last_step(statement: &Statement) -> Option<(bool, Option<&Term>)> {
    match &statement.kind {
        StatementKind::If { condition, .. } => asks_if_done(condition),
        StatementKind::Sentence(sentence) if let Some(Guard::If(condition)) = &sentence.guard => {
            asks_if_done(condition)
        }
        _ => None,
    }
}

fn is_sequel(statement: &Statement) -> bool {
    matches!(statement.kind, StatementKind::Otherwise(_)) || tests_last_step(statement).is_some()
}

impl<'a> Checker<'a> {
    /// Emits some steps. A mistake in one is reported, and the rest are still checked.
    pub(crate) fn steps(&mut self, statements: impl IntoIterator<Item = &'a Statement>) {
        let statements: Vec<&Statement> = statements.into_iter().collect();
        for group in statements.chunk_by(|_, next| is_sequel(next)) {
            let result = self.statement(group[0], &group[1..]);
            self.attempt(result);
        }
    }

    pub(crate) fn block(&mut self, statements: &'a [Statement]) -> Lowered<Vec<Effect>> {
        self.end_clause();
        self.collect(|this| {
            this.steps(statements);
            Ok(())
        })
    }

    /// Emits a statement, and the `otherwise` and `if you do` lines after it.
    fn statement(&mut self, statement: &'a Statement, sequels: &[&'a Statement]) -> Lowered<()> {
        self.count_line(statement.span)?;
        let mentioned = self.scope.mentions.len();
        let mut opening = Opening::None;
        match &statement.kind {
            StatementKind::Sentence(sentence) => {
                return self.sentence(statement, sentence, sentence.guard.as_ref(), sequels);
            }
            StatementKind::If { condition, steps } => {
                let (test, did) = (self.condition(condition)?, self.scope.did.clone());
                let then = self.block(steps)?;
                self.emit(when(test, then));
                if asks_if_done(condition).is_some() {
                    self.scope.did = did;
                }
                opening = Opening::Else;
            }
            StatementKind::Otherwise(_) if self.incomplete => {}
            StatementKind::Otherwise(_) => {
                fail!(
                    Misplaced,
                    statement.span,
                    "this `otherwise` has no condition before it",
                    "it follows a step with `if` or `may`"
                );
            }
            StatementKind::ForEach { over, name, steps } => self.for_each(over, name.as_ref(), steps)?,
            StatementKind::May { who, steps } => {
                let inner = |this: &mut Self| {
                    this.end_clause();
                    this.steps(steps);
                    Ok(())
                };
                return self.with_subject(Some(who), true, true, |this| {
                    this.may(Some(who), inner)?;
                    this.sequels(Opening::Declined, mentioned, sequels)
                });
            }
            StatementKind::Repeat { times, steps } => {
                let (times, steps) = (self.value(times)?, self.block(steps)?);
                self.emit(Effect::Repeat { times, steps });
            }
            StatementKind::RepeatWhile { condition, steps } => {
                let (steps, again_if) = (self.block(steps)?, self.condition(condition)?);
                self.emit(Effect::Loop { steps, again_if });
            }
            StatementKind::AtOnce(steps) => {
                let steps = self.block(steps)?;
                self.emit(Effect::Together(steps));
            }
            StatementKind::ChooseOne { who, branches } => {
                self.with_subject(Some(who), true, false, |this| this.choose_one(who, branches))?
            }
            StatementKind::Establish { limits, lasting, members } => {
                self.establish_blocks(&Arguments::new(limits), lasting.as_ref(), members, statement)?
            }
            StatementKind::AsEnters(_) => {
                fail!(
                    Misplaced,
                    statement.span,
                    "`as this enters` is not a step",
                    "put it after `Effect:` in a `Static Ability`"
                );
            }
            StatementKind::Error => self.unreadable(),
        }
        self.sequels(opening, mentioned, sequels)
    }

    /// Emits the lines that depend on the last step, inside it where they can be. That step made the mentions from
    /// `mentioned` on.
    pub(crate) fn sequels(&mut self, opening: Opening, mentioned: usize, sequels: &[&'a Statement]) -> Lowered<()> {
        let Some((next, mut rest)) = sequels.split_first() else { return Ok(()) };
        let is_may = matches!(opening, Opening::Declined | Opening::Taken);
        let in_then = match (&next.kind, tests_last_step(next)) {
            (StatementKind::Otherwise(_), _) if opening != Opening::None => opening == Opening::Taken,
            (_, Some((done, subject))) if is_may => {
                self.scope.did.iter().try_for_each(|did| self.check_whose_result(subject, did))?;
                done
            }
            _ => return self.statement(next, rest),
        };
        let (did, before) = (self.scope.did.clone(), self.scope.mentions.len());
        let steps = match &next.kind {
            StatementKind::Sentence(sentence) => self.collect(|this| this.sentence(next, sentence, None, &[]))?,
            StatementKind::Otherwise(steps) if let [only] = &steps[..] => {
                let chained = std::mem::take(&mut rest);
                self.collect(|this| this.statement(only, chained))?
            }
            StatementKind::Otherwise(steps) | StatementKind::If { steps, .. } => self.block(steps)?,
            _ => Vec::new(),
        };
        self.scope.did = did;
        if matches!(next.kind, StatementKind::Otherwise(_)) {
            self.merge_branches(mentioned, before);
        }
        if let Some(Effect::If { then, otherwise, .. } | Effect::May { then, otherwise, .. }) =
            self.written().last_mut()
        {
            if in_then { then } else { otherwise }.extend(steps);
        }
        let opening = match (is_may, in_then) {
            (false, _) => Opening::None,
            (true, true) => Opening::Declined,
            (true, false) => Opening::Taken,
        };
        self.sequels(opening, mentioned, rest)
    }

    /// After two branches, `it` is what the one that ran made or chose.
    fn merge_branches(&mut self, first: usize, second: usize) {
        let mentions = &mut self.scope.mentions;
        let Some(earlier) = mentions.get(first..second).and_then(<[_]>::last).map(|mention| mention.things.clone())
        else {
            return;
        };
        let Some(later) = mentions.get_mut(second..).and_then(<[_]>::last_mut).map(|mention| &mut mention.things)
        else {
            return;
        };
        let is_result = |selector: &Selector| match selector {
            Selector::Bound(_) => !self.targets.iter().any(|target| target.things.selector == *selector),
            _ => false,
        };
        if earlier.selector != later.selector && is_result(&earlier.selector) && is_result(&later.selector) {
            *later = Things::new(
                Selector::Union(vec![earlier.selector, later.selector.clone()]),
                earlier.sort.or(later.sort),
            );
            mentions.remove(second - 1);
        }
    }

    /// Emits a `May` whose steps are what `read` emits. With `any player`, each is asked until one accepts.
    pub(crate) fn may(&mut self, who: Option<&'a Term>, read: impl FnOnce(&mut Self) -> Lowered<()>) -> Lowered<()> {
        let mut of_object = false;
        let (player, by) = match who {
            Some(term) if is_choice(term) && !self.is_fixed(term) => {
                let (players, slot) = (self.any_of_things(term)?, self.slots.real());
                let accepting = Things::player(Selector::Bound(slot.clone()));
                self.mention(&accepting);
                self.fix(term, accepting);
                (players, Some(slot))
            }
            Some(term) => match self.things(term, Kinds::all())? {
                player if player.sort.kinds == Kinds::PLAYER => (player.selector, None),
                // `this may enter as a copy`: its controller decides.
                object => {
                    of_object = true;
                    let is_this = object.selector == Selector::This;
                    (if is_this { Selector::You } else { object.selector.related(Relation::Controller) }, None)
                }
            },
            None => (self.scope.you.clone(), None),
        };
        let was_optional = std::mem::replace(&mut self.scope.optional, true);
        let decider = by.clone().map_or_else(|| player.clone(), Selector::Bound);
        let steps = self.decided_by(&decider, read);
        self.scope.optional = was_optional;
        let steps = steps?;
        let taken = self.slots.spare();
        let [then, otherwise] = [ONE, ZERO].map(|value| vec![Effect::BindNumber(taken.clone(), value)]);
        self.emit(Effect::May { player, by, steps, then, otherwise });
        self.scope.asked = (!of_object).then(|| (Value::Bound(taken.clone()), decider));
        self.scope.did = Some(Value::Bound(taken));
        Ok(())
    }

    fn for_each(&mut self, over: &'a Term, name: Option<&'a Word>, steps: &'a [Statement]) -> Lowered<()> {
        let members = self.each_of(over)?;
        self.each(members, |this, member| {
            if let Some(name) = name {
                this.declare(name, Binding::Things(member))?;
            }
            this.steps(steps);
            Ok(())
        })
    }

    /// Emits a loop, with each member in focus.
    pub(crate) fn each(&mut self, members: Things, read: impl FnOnce(&mut Self, Things) -> Lowered<()>) -> Lowered<()> {
        let each = self.slots.real();
        let member = Things::new(Selector::Bound(each.clone()), members.sort.plural(false));
        self.end_clause();
        let mentioned = self.scope.mentions.len();
        self.focus(member.clone());
        let outer = self.scope.in_loop.replace(each.clone());
        let steps = self.collect(|this| read(this, member));
        self.scope.in_loop = outer;
        self.end_clause();
        for mention in self.scope.mentions.iter_mut().skip(mentioned) {
            mention.focus = false;
            mention.things.sort.plural |= matches!(mention.things.selector, Selector::Bound(_));
        }
        self.emit(Effect::ForEach { over: members.selector, each, steps: steps? });
        Ok(())
    }

    fn choose_one(&mut self, who: &'a Term, options: &'a [Vec<Statement>]) -> Lowered<()> {
        let player = self.pick(who, Picking::new(&self.scope.you, Kinds::PLAYER))?.selector;
        let mut branches = Vec::new();
        self.end_clause();
        for steps in options {
            let label = steps.iter().map(|step| self.statement_text(step)).collect::<Vec<_>>().join(" ");
            branches.push(Branch { label, steps: self.scoped(|this| this.block(steps))? });
        }
        self.emit(Effect::ChooseBranch { player, branches });
        Ok(())
    }

    /// Gives a name, from `as`, to things or a number.
    pub(crate) fn declare(&mut self, name: &'a Word, binding: Binding<'a>) -> Lowered<()> {
        let text = name.as_str();
        check_name(text, name.span, matches!(binding, Binding::Number(_)))?;
        if self
            .lookup(text)
            .is_some_and(|known| known.depth == self.scope.depth() && !matches!(known.binding, Binding::Deferred(_)))
        {
            fail!(DuplicateName, name.span, "`{text}` already names something", "pick another name");
        }
        self.offer(text, &binding);
        self.bind(text, binding);
        Ok(())
    }
}

fn check_name(text: &str, span: Span, of_number: bool) -> Lowered<()> {
    use cardwright_dsl::vocabulary::{Class, rows_of};
    if of_number && !matches!(text, "N" | "M" | "X" | "Y" | "Z") {
        fail!(WrongType, span, "`{text}` can't name a number", "numbers are called `N`, `M`, `X`, `Y` or `Z`");
    }
    if !of_number && !text.starts_with(char::is_lowercase) {
        fail!(WrongType, span, "`{text}` can't name things", "use a word in lower case, such as `victim`");
    }
    if text == "target"
        || rows_of(text).any(|row| matches!(row.class, Class::Pronoun | Class::Link | Class::Preposition))
    {
        fail!(DuplicateName, span, "`{text}` is a word of the language", "pick another name");
    }
    Ok(())
}
