//! Lowers lists of steps, and the statements that hold others.

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, GuardKind, Kinds, StatementKind, fail};

use crate::PassageKind;
use crate::algebra::*;
use crate::loops::lines_about_each_player;
use crate::players::is_some_opponent;
use crate::state::{Binding, Entities, Lowerer};
use crate::steps::command::choice_of_dungeon;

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

/// The test and its subject, if a condition is `you do` or `you don't`.
fn asks_if_done(condition: &t::Condition) -> Option<(&t::Test, &t::Operand)> {
    let t::ConditionKind::Clause { tests, .. } = &condition.kind else { return None };
    let [test @ t::Test { kind: t::TestKind::Fact(fact), .. }] = &tests[..] else { return None };
    if let t::Fact::Done { who } = &**fact { Some((test, who)) } else { None }
}

fn tests_last_step(statement: &t::Statement) -> Option<(&t::Test, &t::Operand)> {
    match &statement.kind {
        StatementKind::If { condition, .. } => asks_if_done(condition),
        StatementKind::Sentence(sentence) if let GuardKind::If(condition) = &sentence.guard.as_ref()?.kind => {
            asks_if_done(condition)
        }
        _ => None,
    }
}

/// The condition of `each opponent … if …`, where it is the same for them all. An `otherwise` after it is done once.
fn common_guard(sentence: &t::Sentence) -> Option<&t::Condition> {
    let is_for_each =
        sentence.clause.subject.as_ref().is_some_and(|it| it.is_universal()) && sentence.clause.may.is_none();
    let guard = sentence.guard.as_ref().filter(|it| is_for_each && !it.refers_back && sentence.bindings.is_empty())?;
    if let GuardKind::If(condition) = &guard.kind { Some(condition) } else { None }
}

/// `if an opponent does`
pub(crate) fn asks_if_any_did(statement: &t::Statement) -> bool {
    tests_last_step(statement).is_some_and(|(_, who)| is_some_opponent(who))
}

fn is_sequel(statement: &t::Statement) -> bool {
    matches!(statement.kind, StatementKind::Otherwise(_)) || tests_last_step(statement).is_some()
}

impl<'a> Lowerer<'a> {
    /// Emits some steps. A mistake in one is reported, and the rest are still lowered.
    pub(crate) fn steps(&mut self, mut statements: &'a [t::Statement]) {
        while let [first, rest @ ..] = statements {
            let (result, length) = match lines_about_each_player(statements).filter(|(who, _)| !self.is_fixed(who)) {
                Some((who, length)) => {
                    let (lines, known) = (&statements[..length], self.scope.fixed.len());
                    let result = self.with_subject(Some(who), true, false, |this| {
                        this.steps(lines);
                        Ok(())
                    });
                    self.scope.fixed.truncate(known);
                    (result, length)
                }
                None => {
                    let sequels = rest.iter().take_while(|next| is_sequel(next)).count();
                    (self.statement(first, &rest[..sequels]), 1 + sequels)
                }
            };
            self.attempt(result);
            statements = &statements[length..];
        }
    }

    pub(crate) fn steps_of(&mut self, statements: &'a [t::Statement]) -> Checked<Vec<Effect>> {
        self.collect(|this| {
            this.pick_witnesses();
            this.steps(statements);
            Ok(())
        })
    }

    /// The steps under a line.
    pub(crate) fn block(&mut self, statements: &'a [t::Statement]) -> Checked<Vec<Effect>> {
        self.end_clause();
        self.steps_of(statements)
    }

    /// Emits a statement, and the `otherwise` and `if you do` lines after it.
    fn statement(&mut self, statement: &'a t::Statement, sequels: &'a [t::Statement]) -> Checked<()> {
        self.count_line(statement.span)?;
        let mentioned = self.scope.mentions.len();
        let mut opening = Opening::None;
        match &statement.kind {
            StatementKind::Sentence(sentence)
                if let Some(condition) = common_guard(sentence).filter(|_| !sequels.is_empty()) =>
            {
                let test = self.condition(condition)?;
                let then = self.collect(|this| this.sentence(statement.span, sentence, None, &[]))?;
                self.emit(when(test, then));
                opening = Opening::Else;
            }
            StatementKind::Sentence(sentence) => {
                return self.sentence(statement.span, sentence, sentence.guard.as_ref(), sequels);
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
            StatementKind::Otherwise(_) if self.report.is_incomplete => {}
            StatementKind::Otherwise(_) => {
                fail!(
                    Misplaced,
                    statement.span,
                    "this `otherwise` has no condition before it",
                    "it follows a step with `if` or `may`"
                );
            }
            StatementKind::ForEach { over, name, steps } => {
                let first = self.first_in_turn(over)?;
                let members = self.each_of(over)?;
                self.each(members, |this, member| {
                    name.iter().try_for_each(|name| this.declare(name, Binding::Things(member.clone())))?;
                    this.steps(steps);
                    Ok(())
                })?;
                self.take_turns_from(first);
            }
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
                let times = self.value(times)?;
                self.end_clause();
                let (outset, steps) = (self.outset(), self.block(steps)?);
                self.scope.naming = None;
                self.rounds(outset, steps, |steps| Effect::Repeat { times, steps });
                self.end_clause();
            }
            StatementKind::RepeatWhile { condition, steps } => {
                self.end_clause();
                let (outset, steps, again_if) = (self.outset(), self.block(steps)?, self.condition(condition)?);
                self.scope.naming = None;
                self.rounds(outset, steps, |steps| Effect::Loop { steps, again_if });
                self.end_clause();
            }
            StatementKind::AtOnce(steps) => {
                let steps = self.block(steps)?;
                self.emit(Effect::Together(steps));
            }
            StatementKind::ChooseOne { who, branches } => {
                self.with_subject(Some(who), true, false, |this| this.choose_one(who, branches))?
            }
            StatementKind::Establish { lifetime, lasting, members } => {
                self.establish_blocks(lifetime, lasting.as_ref(), members, statement.span)?
            }
            StatementKind::Error => self.report.lost_line(),
        }
        self.sequels(opening, mentioned, sequels)
    }

    /// Emits the lines that depend on the last step, inside it where they can be. That step made the mentions from
    /// `mentioned` on.
    pub(crate) fn sequels(&mut self, opening: Opening, mentioned: usize, sequels: &'a [t::Statement]) -> Checked<()> {
        let Some((next, mut rest)) = sequels.split_first() else { return Ok(()) };
        let is_may = matches!(opening, Opening::Declined | Opening::Taken);
        let in_then = match (&next.kind, tests_last_step(next)) {
            (StatementKind::Otherwise(_), _) if opening != Opening::None => opening == Opening::Taken,
            (_, Some((test, subject))) if is_may => {
                self.scope.did.clone().iter().try_for_each(|did| self.check_result(subject, test, did))?;
                !test.is_denied
            }
            _ => return self.statement(next, rest),
        };
        let (did, before) = (self.scope.did.clone(), self.scope.mentions.len());
        let steps = match &next.kind {
            StatementKind::Sentence(sentence) => self.collect(|this| this.sentence(next.span, sentence, None, &[]))?,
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
        let Some(earlier) = mentions.get(first..second).and_then(<[_]>::last).map(|mention| mention.entities.clone())
        else {
            return;
        };
        let Some(later) = mentions.get_mut(second..).and_then(<[_]>::last_mut).map(|mention| &mut mention.entities)
        else {
            return;
        };
        let is_result = |selector: &Selector| match selector {
            Selector::Bound(_) => !self.frame.targets.iter().any(|target| target.entities.selector == *selector),
            _ => false,
        };
        if earlier.selector != later.selector && is_result(&earlier.selector) && is_result(&later.selector) {
            *later = Entities::new(
                Selector::Union(vec![earlier.selector, later.selector.clone()]),
                earlier.sort.or(later.sort),
            );
            mentions.remove(second - 1);
        }
    }

    /// Emits an offer of the steps that `read` emits. With `any player`, each has the choice in turn, whatever those
    /// before them chose (101.4), and it counts as taken if one takes it.
    pub(crate) fn may(
        &mut self,
        who: Option<&'a t::Things>,
        read: impl FnOnce(&mut Self) -> Checked<()>,
    ) -> Checked<()> {
        self.may_until_taken(who, read)?;
        let Some(Effect::May { player, by: Some(each), steps, then, otherwise }) =
            self.written().pop_if(|last| matches!(last, Effect::May { by: Some(_), .. }))
        else {
            return Ok(());
        };
        let (takers, asked) = (self.frame.slots.real(), Selector::Bound(each.clone()));
        let note = vec![Effect::BindSet(takers.clone(), asked.clone())];
        let offer = Effect::May { player: asked, by: None, steps, then: note, otherwise: Vec::new() };
        let starting_with = Some(Selector::ActivePlayer);
        self.emit(Effect::ForEach { over: player, each: each.clone(), steps: vec![offer], starting_with });
        self.emit(Effect::BindSet(each, Selector::Bound(takers.clone())));
        self.emit(Effect::If { condition: is_positive(Value::Bound(takers)), then, otherwise });
        Ok(())
    }

    /// Emits a `May`. With `any player`, each is asked until one accepts, as for a price that need be paid only once.
    pub(crate) fn may_until_taken(
        &mut self,
        who: Option<&'a t::Things>,
        read: impl FnOnce(&mut Self) -> Checked<()>,
    ) -> Checked<()> {
        let mut of_object = false;
        let (player, by) = match who {
            Some(term) if term.is_choice() && !self.is_fixed(term) => {
                let (players, slot) = (self.any_of_things(term)?, self.frame.slots.real());
                let mut accepting = Entities::player(Selector::Bound(slot.clone()));
                accepting.sort.origin = self.origin(term.span);
                self.mention(&accepting);
                self.fix(term, accepting);
                (players, Some(slot))
            }
            Some(term) => match self.things(term, Kinds::all())? {
                player if player.are_players() => (player.selector, None),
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
        let taken = self.frame.slots.spare();
        let [then, otherwise] = [ONE, ZERO].map(|value| vec![Effect::BindNumber(taken.clone(), value)]);
        self.scope.accepting = by.clone().map(Selector::Bound);
        self.emit(Effect::May { player, by, steps, then, otherwise });
        self.scope.asked = (!of_object).then(|| (Value::Bound(taken.clone()), decider));
        self.scope.did = Some(Value::Bound(taken));
        Ok(())
    }

    fn choose_one(&mut self, who: &'a t::Operand, options: &'a [Vec<t::Statement>]) -> Checked<()> {
        let player = self.choose(who, &self.scope.you.clone())?.selector;
        let mut branches = Vec::new();
        self.end_clause();
        for option in options {
            let steps = self.scoped(|this| this.block(option))?;
            let texts = option.iter().map(|step| self.text(self.passage(PassageKind::Statement, step.span)));
            branches.push(Branch { label: texts.collect::<Vec<_>>().join(" "), steps });
        }
        self.emit(
            choice_of_dungeon(&player, &branches).map_or(Effect::ChooseBranch { player, branches }, Effect::from),
        );
        Ok(())
    }
}
