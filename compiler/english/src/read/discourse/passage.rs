//! Puts sentences together. One may depend on the one before, take its place, or only say more about it.

use std::ops::RangeInclusive;

use cardwright_grammar::ast::*;

use super::placement::{Dependence, asks_if_done, borrows_amount, is_optional, place, says_that_much};
use super::referent::{StepId, is_thing};
use super::resolver::Resolver;
use super::{Settled, instead, unclear};
use crate::read::grammar::Steps;
use crate::read::grammar::body::Line;
use crate::read::tree::*;
use crate::walk;

/// The steps of some sentences, and the limits that they set.
#[derive(Default)]
pub struct Passage {
    pub steps: Steps,
    pub limits: Vec<FieldKind>,
    /// Where the steps of the last sentence begin.
    pub last_sentence: usize,
    /// The steps that happen only in one branch of an `instead`.
    forked: Vec<RangeInclusive<StepId>>,
    /// The steps that `repeat this process` has made a loop of.
    repeated: std::ops::Range<StepId>,
}

/// Whether a step lasts `for as long as that card …`. Its `it` is then that card, and not the rest.
fn lasts_with_that_card(step: &Statement) -> bool {
    let guard = sentence_of(step).and_then(|it| it.guard.as_ref());
    matches!(guard, Some(Guard::While(Condition::Clause(test))) if test.subject == Some(that(NounWord::Card)))
}

/// The `it` of a sentence that begins `if it entered under your control`.
fn control_tested(steps: &[Statement]) -> Option<&Term> {
    let StatementKind::If { condition: Condition::Clause(test), .. } = &steps.first()?.kind else { return None };
    let phrase = test.phrases.first().filter(|phrase| phrase.verb.is(Verb::Control))?;
    phrase.object.as_ref().filter(|it| matches!(it.kind, TermKind::Name(_) | TermKind::Pronoun(_)))
}

impl Passage {
    pub fn of(lines: Vec<Line>, resolver: &mut Resolver, is_static: bool) -> Settled<Self> {
        let mut passage = Self::default();
        for line in lines {
            match line {
                Line::Steps(steps) => passage.add(steps, resolver, is_static)?,
                Line::Instead { steps, is_opening } => passage.fork(steps, is_opening, resolver)?,
                Line::Amend(Verb::Cast, arguments) => passage.add_terms(&arguments, Vec::new())?,
                Line::Row(test, lines) => passage.add_row(test, lines, resolver)?,
                Line::Amend(name, arguments) => passage.amend(name, &arguments)?,
                Line::Riders(Verb::Cast, riders) => passage.add_terms(&[], riders)?,
                Line::Riders(name, riders) => passage.add_riders(name, riders)?,
                Line::Define(letter, mut amount) => {
                    resolver.amount(&mut amount)?;
                    let mut binding = Some((letter, amount));
                    walk::sentences(&mut passage.steps, &mut |sentence| sentence.bindings.extend(binding.take()));
                    binding.map_or(Ok(()), |_| Err(unclear("x is")))?;
                }
                Line::SparesThis => passage.spare_this()?,
                Line::Likewise(_) | Line::Imitated(_) | Line::Cap(_) => return Err(unclear("the same")),
                Line::Still => passage.keep_types()?,
                Line::Escape(price) => passage.allow_ending(price)?,
                Line::Limit(mut fields) => {
                    fields.iter_mut().try_for_each(|field| resolver.heading(field))?;
                    passage.limits.extend(fields);
                }
            }
        }
        Ok(passage)
    }

    fn add(&mut self, mut steps: Steps, resolver: &mut Resolver, is_static: bool) -> Settled<()> {
        if steps.is_empty() || self.give_to_token(&mut steps) {
            return Ok(());
        }
        self.settle_shuffle(&mut steps[0]);
        self.settle_denial(&mut steps[0]);
        let search = resolver.steps.iter().rposition(|step| step.verb.is(Verb::Search));
        (resolver.used, resolver.read, resolver.counted) = Default::default();
        free_the_rest(&mut steps);
        if steps.iter().any(lasts_with_that_card) {
            resolver.referents.forget_the_rest();
        }
        let tests_deed = matches!(&steps[..], [only] if super::this_way::tests_deed(only));
        resolver.earlier = resolver.referents.count();
        let (before, targets) = (resolver.current(), resolver.targets.len());
        resolver.steps(&mut steps)?;
        if let [Statement { kind: StatementKind::If { condition, .. }, .. }] = &steps[..]
            && resolver.of_spell
            && instead::asks_how_cast(condition)
        {
            resolver.targets[targets..].iter_mut().for_each(|target| instead::provide(target, condition));
        }
        if resolver.read.iter().any(|step| self.forked.iter().any(|branch| branch.contains(step))) {
            return Err(unclear("instead"));
        }
        if self.require_present(&steps).is_err() {
            return self.add_to_delayed(steps);
        }
        if steps.iter_mut().any(repeats_tested_amount) {
            return Err(unclear("that much"));
        }
        if resolver.used.iter().any(|step| self.repeated.contains(step)) {
            return Err(unclear("this process"));
        }
        let first = steps.first().ok_or_else(|| unclear("this step"))?;
        let shuffles =
            phrase_of(first).is_some_and(|phrase| phrase.verb.is(Verb::Shuffle) && phrase.arguments.is_empty());
        let earlier = resolver.used.iter().copied().chain(self.awaited_step(&mut steps.clone(), resolver));
        let earlier = earlier.filter(|&step| step <= before);
        let on = earlier.chain(search.filter(|_| shuffles).map(|index| index as StepId + 1)).max().unwrap_or(0);
        let is_loose = is_static && !steps.iter().all(super::statics::can_stand);
        let dependence =
            Dependence { on, asks: asks_if_done(first), is_loose, reads_result: !resolver.read.is_empty(), tests_deed };
        self.last_sentence = self.steps.len();
        place(&mut self.steps, steps, dependence)?;
        let first = resolver.paid_steps.max(resolver.other_modes.end.saturating_sub(1)) + 1;
        if super::process::repeat(&mut self.steps)? {
            resolver.end_loop(first);
            self.repeated = first..resolver.current() + 1;
        }
        self.last_sentence = self.last_sentence.min(self.steps.len() - 1);
        Ok(())
    }

    /// The step of a delayed trigger that `the exiled cards`, `the rest` or `excess damage` waits for.
    fn awaited_step(&mut self, new: &mut [Statement], resolver: &Resolver) -> Option<StepId> {
        let mut is_delayed = false;
        walk::statements(&mut self.steps[self.last_sentence..], &mut |step| {
            is_delayed |= matches!(step.kind, StatementKind::Establish { .. })
        });
        let is_exiled = |term: &Term| term.as_noun().is_some_and(|noun| has_word(noun, Adjective::Exiled));
        let last = |verbs: &[Verb]| resolver.steps.iter().rposition(|step| step.verb.is_any(verbs));
        let exile = last(&[Verb::Exile]).filter(|_| is_delayed && walk::any_term(new, is_exiled));
        let look = last(&[Verb::LookAt, Verb::Reveal])
            .filter(|_| is_delayed && walk::any_term(new, |term| term.is(Pronoun::TheRest)));
        let arrival = last(&[Verb::Return]).filter(|_| is_delayed && control_tested(new).is_some());
        let is_excess = |term: &Term| term.as_noun().is_some_and(|noun| has_word(noun, Adjective::Excess));
        let damage = last(&[Verb::Deal]).filter(|_| is_delayed && walk::any_term(new, is_excess));
        look.or(exile).or(arrival).or(damage).map(|index| index as StepId + 1)
    }

    /// The rows of a results table exclude one another, so none can speak of what another does.
    fn add_row(&mut self, test: Condition, lines: Vec<Line>, resolver: &mut Resolver) -> Settled<()> {
        let rolls = |step: &Statement| {
            verb_of(step).is(Verb::Roll) && !is_optional(step) && sentence_of(step).is_some_and(|it| it.guard.is_none())
        };
        let (mark, span) = (resolver.referents.mark(), resolver.begin_step(Word::default()));
        let Self { steps, limits, .. } = Self::of(lines, resolver, false)?;
        if !self.steps.iter().any(rolls) || !limits.is_empty() {
            return Err(unclear("the result"));
        }
        resolver.referents.forget_since(mark);
        self.steps.push(Statement { span, ..when(test, steps) });
        Ok(())
    }

    /// After a test, `if it doesn't` is `otherwise`, and does not ask whether a step was done.
    fn settle_denial(&self, step: &mut Statement) {
        let is_test = |last: &Statement| match &last.kind {
            StatementKind::If { .. } => asks_if_done(last).is_none(),
            _ => sentence_of(last).is_some_and(|it| matches!(it.guard, Some(Guard::If(_)))),
        };
        if asks_if_done(step) == Some(false)
            && self.steps.last().is_some_and(is_test)
            && let StatementKind::If { condition: Condition::Clause(test), steps } = &mut step.kind
            && test.subject.as_ref().is_some_and(|subject| subject.is(Pronoun::It))
        {
            step.kind = StatementKind::Otherwise(std::mem::take(steps));
        }
    }

    /// Has some steps wait along with the one before, which brings what they are about.
    fn add_to_delayed(&mut self, steps: Steps) -> Settled<()> {
        let mut last = self.steps.pop().ok_or_else(|| unclear("it"))?;
        let phrase =
            sentence_mut(&mut last).filter(|it| it.guard.is_none()).and_then(|it| it.clause.phrases.first_mut());
        let time = phrase.and_then(|it| it.arguments.extract_if(.., |it| it.word.is(Preposition::At)).next()?.object);
        let waiting = crate::read::grammar::verb::at_next(
            time.ok_or_else(|| unclear("it"))?,
            [vec![last.clone()], steps].concat(),
        );
        self.steps.push(Statement { span: Default::default(), ..waiting });
        Ok(())
    }

    /// In `Return it at the next end step. It gains haste.`, the second sentence is of what is not there yet.
    fn require_present(&mut self, new: &[Statement]) -> Settled<()> {
        let mut awaited = None;
        walk::sentences(&mut self.steps, &mut |sentence| {
            let arrives_later = |phrase: &&VerbPhrase| {
                argument(phrase, Preposition::At).is_some()
                    && phrase
                        .arguments
                        .iter()
                        .filter_map(|it| it.object.as_ref())
                        .any(|it| head(it).is(NounWord::Battlefield))
            };
            awaited = sentence.clause.phrases.iter().find(arrives_later).and_then(|phrase| phrase.object.clone());
        });
        let subject = new.first().and_then(sentence_of).and_then(|sentence| sentence.clause.subject.as_ref());
        let subject = subject.or_else(|| control_tested(new));
        // So is `Sacrifice it when …`, whose trigger must be able to find it.
        let watches = matches!(new, [Statement { kind: StatementKind::Establish { .. }, .. }])
            && awaited.as_ref().is_some_and(|awaited| walk::any_term(&mut new.to_vec(), |term| term == awaited));
        if watches || awaited.is_some() && subject == awaited.as_ref() { Err(unclear("it")) } else { Ok(()) }
    }

    /// Unless a search could leave the library out, `if you search your library this way` only puts the shuffle under
    /// whatever condition the search is.
    fn settle_shuffle(&mut self, step: &mut Statement) {
        let Some(shuffle) = sentence_mut(step).and_then(|it| it.clause.phrases.first_mut()) else { return };
        if argument(shuffle, Adverb::AfterSearching).is_some() {
            let is_choice =
                |it: &VerbPhrase| it.verb.is(Verb::Search) && argument(it, Adverb::InAnyCombination).is_some();
            let mut had_choice = false;
            walk::sentences(&mut self.steps, &mut |it| had_choice |= it.clause.phrases.iter().any(is_choice));
            shuffle.arguments.retain(|_| had_choice);
        }
    }

    /// `If this was kicked, it deals 4 damage instead.`
    fn fork(&mut self, mut steps: Steps, is_opening: bool, resolver: &mut Resolver) -> Settled<()> {
        let (targets, first_new) = (resolver.targets.len(), resolver.current() + 1);
        resolver.read.clear();
        resolver.is_forking = true;
        // What the replaced steps would have left over is not there.
        resolver.referents.forget_the_rest();
        resolver.steps(&mut steps)?;
        resolver.is_forking = false;
        let (test, mut others) = match <[Statement; 1]>::try_from(steps).map(|[only]| (only.span, only.kind)) {
            Ok((_, StatementKind::If { condition, steps })) => (condition, steps),
            Ok((span, StatementKind::Sentence(mut sentence))) => match sentence.guard.take() {
                Some(Guard::If(test) | Guard::While(test)) => (test, vec![Statement { span, ..(*sentence).into() }]),
                _ => return Err(unclear("instead")),
            },
            _ => return Err(unclear("instead")),
        };
        let name = others.first().and_then(verb_of).cloned();
        let list = innermost_with(&mut self.steps, name.as_ref());
        let moves = |it: Option<&Word>| it.is_any(&[Verb::Put, Verb::Return]);
        let same = list.iter().rposition(|step| name.is_some() && verb_of(step) == name.as_ref());
        let same = same.or_else(|| list.iter().rposition(|step| moves(verb_of(step)) && moves(name.as_ref())));
        // After `draw a card, then discard a card`, a draw `instead` may take the place of both.
        let discards_next = |index: usize| list.get(index + 1).is_some_and(|it| verb_of(it).is(Verb::Discard));
        if others.len() == 1 && name.as_ref().is(Verb::Draw) && same.is_some_and(discards_next) {
            return Err(unclear("instead"));
        }
        let replaced = match same {
            Some(index) if others.len() == 1 => index..index + 1,
            Some(_)
                if let Some(start) = list.len().checked_sub(others.len())
                    && list[start..].iter().map(verb_of).eq(others.iter().map(verb_of)) =>
            {
                start..list.len()
            }
            Some(index) => index..list.len().min(index + others.len()),
            None if self.last_sentence + 1 == list.len() => self.last_sentence..list.len(),
            None => return Err(unclear("instead")),
        };
        let mut olds: Steps = list.drain(replaced.clone()).collect();
        instead::borrow_amount(&mut others, &olds);
        if borrows_amount(&mut others, &mut olds) {
            return Err(unclear("that much"));
        }
        // In `Destroy target Elf. If this spell was kicked, exile it instead`, the test has made `it` the spell.
        let acts_on_this = |step: &Statement| {
            let phrase = sentence_of(step).and_then(|sentence| sentence.clause.phrases.first());
            phrase.and_then(|phrase| phrase.object.as_ref()).is_some_and(|object| object.is(Pronoun::This))
        };
        if others.iter().any(acts_on_this) && !olds.iter().any(acts_on_this) && targets > 0 {
            return Err(unclear("instead"));
        }
        let old_ids = olds.first().map_or(0, |step| step.span.start)..=olds.last().map_or(0, |step| step.span.start);
        let (has_targets, is_offer) = (resolver.targets.len() > targets, others.first().is_some_and(is_optional));
        if (has_targets && !(resolver.of_spell && instead::asks_how_cast(&test)))
            || resolver.read.iter().any(|step| old_ids.contains(step))
            || (is_offer && (others.len(), olds.len()) != (1, 1))
        {
            return Err(unclear("instead"));
        }
        if has_targets {
            resolver.fork_targets(targets, &test, &mut olds, [&mut others, list]);
        }
        // In `you may exile it instead`, whoever declines does what was said first. In `instead you may …`, they do not.
        if is_offer && !is_opening {
            others.push(StatementKind::Otherwise(olds.clone()).into());
        }
        if let (Some(new), Some(old), Some(_)) =
            (others.first_mut().and_then(sentence_mut), olds.first().and_then(sentence_of), same)
        {
            fill_in(new, old);
        }
        let span = olds.first().map(|step| step.span).unwrap_or_default();
        let branches = [when(test, others), StatementKind::Otherwise(olds).into()];
        // Neither branch is a condition that later sentences fall under.
        list.splice(
            replaced.start..replaced.start,
            branches
                .map(|branch| Statement { span: cardwright_grammar::Span { start: StepId::MAX, ..span }, ..branch }),
        );
        self.forked.extend([old_ids, first_new..=resolver.current()]);
        Ok(())
    }
}

/// The steps among which one with the verb is, going into the last block if need be.
fn innermost_with<'a>(steps: &'a mut Steps, name: Option<&Word>) -> &'a mut Steps {
    let has = |steps: &Steps| name.is_some() && steps.iter().any(|step| verb_of(step) == name);
    let is_inside = !has(steps) && steps.last_mut().and_then(walk::inner_steps).is_some_and(|inner| has(inner));
    if !is_inside {
        return steps;
    }
    let last = steps.len() - 1;
    walk::inner_steps(&mut steps[last]).expect("the last step was just seen to have steps")
}

/// `it deals 4 damage instead` leaves out what stays the same.
fn fill_in(new: &mut Sentence, old: &Sentence) {
    let (Some(phrase), Some(model)) = (new.clause.phrases.first_mut(), old.clause.phrases.first()) else { return };
    if phrase.verb.is_any(&[Verb::Deal, Verb::Prevent]) && phrase.arguments.is_empty() {
        phrase.arguments = model.arguments.clone();
    }
    if let (Some(noun), Some(tokens)) =
        (phrase.object.as_mut().and_then(noun_mut), model.object.as_ref().and_then(Term::as_noun))
        && phrase.verb.is(Verb::Create)
        && noun.words.len() == 1
        && has_word(noun, NounWord::Token)
    {
        *noun = Noun { determiner: noun.determiner.take(), ..tokens.clone() };
        set_plural(noun, true);
        phrase.arguments = model.arguments.clone();
        new.members = old.members.clone();
    }
}

/// In `If five or more mana was spent, you gain that much life`, the amount is of no step and no event.
fn repeats_tested_amount(step: &mut Statement) -> bool {
    let StatementKind::If { condition: Condition::Clause(test), steps } = &mut step.kind else { return false };
    if let Some(result) = test.subject.as_ref().filter(|it| head(it).is(NounWord::Result)) {
        walk::terms(steps, &mut |term| {
            if term.is(Pronoun::ThatMuch) {
                *term = result.clone();
            }
        });
    }
    test.subject.as_ref().and_then(Term::as_noun).is_some_and(|noun| !is_thing(noun)) && says_that_much(steps)
}

/// In `You may take one of them, then put the rest …`, the rest must go there even if none is taken.
fn free_the_rest(sentence: &mut Steps) {
    let Some(StatementKind::May { steps, .. }) = sentence.last_mut().map(|it| &mut it.kind) else { return };
    let is_part = |term: &Term| {
        let is_among = |it: &Modifier| matches!(it, Modifier::Link { word, .. } if word.is(Preposition::Among));
        term.as_noun().is_some_and(|noun| noun.words.is_empty() || noun.modifiers.iter().any(is_among))
    };
    let is_of_rest =
        |step: &mut Statement| walk::any_term(std::slice::from_mut(step), |term| term.is(Pronoun::TheRest));
    if steps.first().and_then(phrase_of).and_then(|phrase| phrase.object.as_ref()).is_some_and(is_part)
        && let Some(rest @ 1..) = steps.iter_mut().position(is_of_rest)
    {
        let rest = steps.split_off(rest);
        sentence.extend(rest);
    }
}
