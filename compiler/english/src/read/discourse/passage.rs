//! Puts sentences together. One may depend on the one before, take its place, or only say more about it.

use std::ops::RangeInclusive;

use cardwright_grammar::ast::*;

use super::referent::{StepId, is_english, is_thing};
use super::resolver::Resolver;
use super::{Settled, instead, unclear};
use crate::read::grammar::Steps;
use crate::read::grammar::body::{Kept, Line, keeping};
use crate::read::tree::*;
use crate::walk;

/// The steps of some sentences, and the limits that they set.
#[derive(Default)]
pub struct Passage {
    pub steps: Steps,
    pub limits: Vec<FieldKind>,
    /// Where the steps of the last sentence begin.
    last_sentence: usize,
    /// The steps that happen only in one branch of an `instead`.
    forked: Vec<RangeInclusive<StepId>>,
    /// The steps that `repeat this process` has made a loop of.
    repeated: std::ops::Range<StepId>,
}

/// How a sentence depends on what came before.
#[derive(Clone, Copy)]
struct Dependence {
    /// The latest step that it refers to.
    on: StepId,
    /// It begins `if you do` (true) or `if you don't` (false).
    asks: Option<bool>,
    /// It cannot stand alone, being a step in a static ability.
    is_loose: bool,
    /// It reads what some step affected.
    reads_result: bool,
    /// It begins by asking what was done `this way`, and so needs no other condition.
    tests_deed: bool,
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

    /// `Create a token. It has "…"` is part of what the token is.
    fn give_to_token(&mut self, steps: &mut Steps) -> bool {
        let is_gift = |step: &Statement| {
            sentence_of(step).is_some_and(|it| {
                let is_of_it =
                    it.clause.subject.as_ref().is_some_and(|who| {
                        who.is(Pronoun::It) || who.is(Pronoun::They) || head(who).is(NounWord::Token)
                    });
                let has = |phrase: &VerbPhrase| {
                    phrase.verb.is(Verb::Have)
                        && phrase.arguments.is_empty()
                        && phrase.object.as_ref().is_none_or(|it| it.as_noun().is_none())
                };
                is_of_it && it.guard.is_none() && it.clause.phrases.iter().all(has)
            })
        };
        let mut last = None;
        walk::sentences(&mut self.steps, &mut |sentence| {
            last = sentence.clause.phrases.first().map(|it| (it.verb.clone(), sentence.clause.span.start))
        });
        let Some((_, id)) = last.filter(|(name, _)| name.is(Verb::Create) && steps.iter().all(is_gift)) else {
            return false;
        };
        let mut members = Vec::new();
        for gift in steps.iter_mut().filter_map(sentence_mut) {
            let keywords = gift.clause.phrases.iter().filter_map(|phrase| match &phrase.object.as_ref()?.kind {
                TermKind::Keywords(_, keywords) => Some(Member::Keywords(keywords.clone())),
                _ => None,
            });
            members.extend(keywords);
            members.append(&mut gift.members);
        }
        walk::sentences(&mut self.steps, &mut |sentence| {
            if sentence.clause.span.start == id {
                sentence.members.append(&mut members);
            }
        });
        true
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

    fn amend(&mut self, name: Verb, arguments: &[Argument]) -> Settled<()> {
        let mut amended = false;
        let has_verb = |step: &mut Statement| {
            let mut found = false;
            walk::sentences(std::slice::from_mut(step), &mut |it| {
                found |= it.clause.phrases.iter().any(|it| it.verb.is(name))
            });
            found
        };
        let last = self.steps.iter_mut().rposition(has_verb).ok_or_else(|| unclear("this step"))?;
        let is_branch = matches!(self.steps[last].kind, StatementKind::Otherwise(_));
        let first = self.last_sentence.min(last - usize::from(is_branch && last > 0));
        walk::sentences(&mut self.steps[first..], &mut |sentence| {
            for phrase in sentence.clause.phrases.iter_mut().filter(|phrase| phrase.verb.is(name)) {
                phrase.arguments.retain(|argument| !arguments.contains(argument));
                let at = match name {
                    Verb::Cost => phrase.arguments.len(),
                    Verb::Cast | Verb::Play => {
                        phrase.arguments.iter().position(is_duration).unwrap_or(phrase.arguments.len())
                    }
                    _ => 0,
                };
                phrase.arguments.splice(at..at, arguments.iter().cloned());
                amended = true;
            }
        });
        if amended { Ok(()) } else { Err(unclear("this step")) }
    }

    /// Says more about the last leave to cast a card. Where there is none, `play` takes in casting.
    fn add_terms(&mut self, arguments: &[Argument], riders: Vec<Member>) -> Settled<()> {
        let mut last = None;
        walk::sentences(&mut self.steps, &mut |it| {
            last = it
                .clause
                .phrases
                .iter()
                .filter_map(|it| it.verb.verb())
                .rfind(|it| matches!(it, Verb::Cast | Verb::Play))
                .or(last);
        });
        let name = last.ok_or_else(|| unclear("this way"))?;
        self.amend(name, arguments)?;
        if riders.is_empty() { Ok(()) } else { self.add_riders(name, riders) }
    }

    /// Only where one step has the verb is it sure which is meant.
    fn add_riders(&mut self, name: Verb, riders: Vec<Member>) -> Settled<()> {
        let mut bearers = 0;
        walk::sentences(&mut self.steps, &mut |sentence| {
            if sentence.clause.phrases.iter().any(|it| it.verb.is(name)) {
                sentence.members.extend(riders.iter().cloned());
                bearers += 1;
            }
        });
        if bearers == 1 { Ok(()) } else { Err(unclear("this way")) }
    }

    /// The protection that an Aura grants is from everything of that kind but the Aura.
    fn spare_this(&mut self) -> Settled<()> {
        let mut amended = false;
        walk::terms(&mut self.steps, &mut |term| {
            let TermKind::Keywords(_, keywords) = &mut term.kind else { return };
            for keyword in keywords.iter_mut().filter(|keyword| keyword.name.is(Standard::ProtectionFrom)) {
                if let [Cost { kind: CostKind::Term(kind), .. }] = &mut keyword.arguments[..] {
                    let objects = match kind.as_noun() {
                        Some(noun) if noun.determiner.is_none() => {
                            Noun::bare([Descriptor::Group(kind.clone()), Descriptor::plural(NounWord::Object)])
                        }
                        _ => plural(NounWord::Object).link(Preposition::Of, kind.clone()),
                    };
                    *kind = objects.link(Preposition::OtherThan, Term::from(Pronoun::TheGranter)).into();
                    amended = true;
                }
            }
        });
        if amended { Ok(()) } else { Err(unclear("this effect")) }
    }

    /// The ability's only lasting effect, on the card itself, comes with a special action that ends it (116.2c).
    fn allow_ending(&mut self, price: Term) -> Settled<()> {
        let mut effects =
            self.steps.iter_mut().filter_map(sentence_mut).filter(|it| it.clause.phrases.iter().any(is_continuous));
        let (Some(effect), None) = (effects.next(), effects.next()) else { return Err(unclear("this effect")) };
        if !effect.clause.subject.as_ref().is_some_and(|it| it.is(Pronoun::This)) {
            return Err(unclear("this effect"));
        }
        effect.members.push(crate::scripts::ending(price));
        self.steps.insert(0, crate::scripts::note_user());
        Ok(())
    }

    fn keep_types(&mut self) -> Settled<()> {
        let mut amended = false;
        walk::sentences(&mut self.steps[self.last_sentence..], &mut |sentence| {
            let changes = |phrase: &VerbPhrase| {
                phrase.verb.is_any(&[Verb::Become, Verb::Be])
                    && phrase.object.as_ref().is_none_or(|it| !head(it).is(NounWord::CreatureType))
            };
            if let Some(index) = sentence.clause.phrases.iter().rposition(changes) {
                let kept = keeping(sentence.clause.phrases[index].clone(), Kept::Types);
                sentence.clause.phrases.splice(index..=index, kept);
                amended = true;
            }
        });
        if amended { Ok(()) } else { Err(unclear("it is still")) }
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

fn asks_if_done(step: &Statement) -> Option<bool> {
    let StatementKind::If { condition: Condition::Clause(Clause { phrases, .. }), .. } = &step.kind else {
        return None;
    };
    phrases.first().filter(|phrase| phrase.verb.is(Verb::Do)).map(|phrase| phrase.mood == Mood::Plain)
}

fn is_optional(step: &Statement) -> bool {
    matches!(step.kind, StatementKind::May { .. }) || phrase_of(step).is_some_and(|phrase| phrase.mood == Mood::May)
}

fn says_that_much(steps: &mut [Statement]) -> bool {
    walk::any_term(steps, |term| term.is(Pronoun::ThatMuch))
}

/// Whether the `that much` of a branch is the amount of the other branch, which was not taken.
fn borrows_amount(branch: &mut [Statement], other: &mut [Statement]) -> bool {
    says_that_much(branch) && !says_that_much(other)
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

/// Whether a step leaves its object where and what it was, to be spoken of whether or not the step is taken.
fn leaves_in_place(step: &Statement) -> bool {
    let stays = |phrase: &VerbPhrase| phrase.verb.is_any(&[Verb::Tap, Verb::Untap, Verb::ChooseNewTargetsFor]);
    sentence_of(step).is_some_and(|sentence| sentence.clause.phrases.iter().all(stays))
}

fn chooser(step: &Statement) -> Term {
    match &step.kind {
        StatementKind::May { who, .. } => who.clone(),
        _ => sentence_of(step).and_then(|sentence| sentence.clause.subject.clone()).unwrap_or_else(Term::you),
    }
}

/// Adds a sentence's steps, under the condition, loop or delay of any step that they depend on.
fn place(list: &mut Steps, mut new: Steps, dependence: Dependence) -> Settled<()> {
    // The grammar lets a declined replacement proceed. A sentence about the choice comes before that, or in its place.
    if let Some(done) = dependence.asks
        && let Some(default) = list.pop_if(|last| only_proceeds(last))
    {
        place(list, new, dependence)?;
        list.extend(done.then_some(default));
        return Ok(());
    }
    if asks_if_unable(&new[0]) && list.last().and_then(phrase_of).is_some_and(can_be_done_in_part) {
        return Err(unclear("if you can't"));
    }
    let follows_choice =
        list.len() > 1 && is_optional(&list[list.len() - 2]) && dependence.on >= list[list.len() - 2].span.start;
    let is_otherwise = matches!(new[0].kind, StatementKind::Otherwise(_));
    // After `If it's a creature, …. If it's a land, ….`, it may well mean neither.
    if let [.., first, second] = &list[..]
        && is_otherwise
        && described(first).is_some_and(|subject| Some(subject) == described(second))
    {
        return Err(unclear("otherwise"));
    }
    let Some(last) = list.last_mut() else {
        list.append(&mut new);
        return Ok(());
    };
    if is_otherwise {
        instead::borrow_amount(&mut new, std::slice::from_ref(last));
    }
    if is_otherwise && borrows_amount(&mut new, std::slice::from_mut(last)) {
        return Err(unclear("that much"));
    }
    let last_asks = asks_if_done(last).filter(|_| matches!(last.kind, StatementKind::If { .. }));
    if dependence.asks == Some(false) && last_asks == Some(true) {
        new[0].kind = StatementKind::Otherwise(walk::inner_steps(&mut new[0]).map(std::mem::take).unwrap_or_default());
        list.append(&mut new);
        return Ok(());
    }
    let stands_alone = dependence.tests_deed && !keeps_its_names(last);
    let refers = dependence.on >= last.span.start && dependence.on > 0 && !stands_alone;
    let is_block = walk::inner_steps(last).is_some() || matches!(last.kind, StatementKind::Establish { .. });
    let pairs_inside = is_otherwise && ends_in_test(last);
    let goes_inside = match (&last.kind, dependence.asks) {
        _ if pairs_inside => true,
        _ if tests_coin(last) && tests_coin(&new[0]) => false,
        (StatementKind::AsEnters(_), _) => true,
        (StatementKind::Establish { .. }, _) if dependence.is_loose => true,
        (StatementKind::May { .. } | StatementKind::AtOnce(_), _) => false,
        (StatementKind::If { .. }, _) if is_otherwise => false,
        (StatementKind::If { .. }, Some(done)) if last_asks.is_none() || done => {
            let mut is_offered = false;
            walk::statements(std::slice::from_mut(last), &mut |step| is_offered |= is_optional(step));
            if is_offered && !done {
                return Err(unclear("if you do not"));
            }
            is_offered || last_asks.is_none()
        }
        (StatementKind::If { .. }, Some(_)) => false,
        (StatementKind::Otherwise(steps), Some(_)) => steps.iter().any(is_optional),
        (_, Some(_)) => is_block,
        _ => is_block && (refers || (last_asks == Some(true) && follows_choice && !stands_alone)),
    };
    if goes_inside && !is_about_whole_loop(last, &mut new)? {
        return place_inside(last, new, dependence);
    }
    if is_otherwise {
        super::implied::cover_refusal(last, &new[0]);
    }
    let is_independent = is_optional(last) && leaves_in_place(last) && !dependence.reads_result;
    if refers && dependence.asks.is_none() && !is_otherwise && !is_independent {
        if let Some(payment) = open_payment(last) {
            // To decline is to pay nothing, and the rest goes on with that amount.
            payment.mood = Mood::Plain;
        } else if is_optional(last) && verb_of(last).is(Verb::Choose) && walk::any_term(&mut new, leaves_out) {
            // What spares the chosen one happens though none is chosen.
            return Err(unclear("not chosen this way"));
        } else if is_optional(last) && !phrase_of(last).is_some_and(|phrase| phrase.arguments.iter().any(is_duration)) {
            let test = holds(Term { span: Default::default(), ..chooser(last) }, verb(Verb::Do));
            new = vec![Statement { span: new[0].span, ..when(test, new) }];
        } else if let Some(sentence) = sentence_mut(last)
            && matches!(sentence.guard, Some(Guard::If(_)))
// A target is there to be spoken of, whether or not the step was done.
&& (dependence.reads_result || !sentence.clause.phrases.iter().all(|it| it.verb.is(Verb::Put) && argument(it, Preposition::On).is_some()))
        {
            return Err(unclear("it"));
        }
    }
    list.append(&mut new);
    Ok(())
}

fn leaves_out(term: &Term) -> bool {
    let is_other = |it: &Modifier| matches!(it, Modifier::Link { word, object } if word.is(Preposition::OtherThan) && matches!(object.kind, TermKind::Name(_)));
    term.as_noun().is_some_and(|noun| noun.modifiers.iter().any(is_other))
}

/// The verb of `you may pay any amount of {E}`.
fn open_payment(step: &mut Statement) -> Option<&mut VerbPhrase> {
    let is_open = |it: &Noun| it.determiner == Some(Determiner::Count(Quantity::AnyNumber));
    let phrase = sentence_mut(step)?.clause.phrases.first_mut()?;
    (phrase.verb.is(Verb::Pay) && phrase.object.as_ref()?.as_noun().is_some_and(is_open)).then_some(phrase)
}

/// Whether a step begins `if it comes up heads`. The two sides exclude one another.
fn tests_coin(step: &Statement) -> bool {
    let StatementKind::If { condition: Condition::Clause(test), .. } = &step.kind else { return false };
    test.subject.as_ref().is_some_and(|it| head(it).is_any(&[NounWord::HeadsCount, NounWord::TailsCount]))
}

/// Whether some of the steps under a statement are done at another time, or once for each of some things.
fn keeps_its_names(statement: &mut Statement) -> bool {
    let mut found = false;
    walk::statements(std::slice::from_mut(statement), &mut |it| {
        found |= matches!(
            it.kind,
            StatementKind::Establish { .. } | StatementKind::AsEnters(_) | StatementKind::ForEach { .. }
        );
    });
    found
}

/// The `it` of a step that begins `if it is`.
fn described(step: &Statement) -> Option<&Term> {
    let StatementKind::If { condition: Condition::Clause(test), .. } = &step.kind else { return None };
    test.subject.as_ref().filter(|_| test.phrases.iter().all(|phrase| phrase.verb.is(Verb::Be)))
}

/// Whether the last step under a block has a condition, which is then the nearest for an `otherwise`.
fn ends_in_test(block: &mut Statement) -> bool {
    let is_test = |step: &mut Statement| match &step.kind {
        // An `if you do` that no words said only keeps a step under its `may`.
        StatementKind::If { condition: Condition::Clause(test), .. } if asks_if_done(step).is_some() => {
            test.subject.as_ref().is_some_and(is_english)
        }
        StatementKind::If { .. } => true,
        StatementKind::Sentence(sentence) => matches!(sentence.guard, Some(Guard::If(_))),
        _ => ends_in_test(step),
    };
    walk::inner_steps(block).and_then(|steps| steps.last_mut()).is_some_and(is_test)
}

/// A sentence about all that a loop went through is not done once for each.
fn is_about_whole_loop(block: &Statement, new: &mut Steps) -> Settled<bool> {
    let StatementKind::ForEach { over, .. } = &block.kind else { return Ok(false) };
    // Players who take turns would each do it before the next began.
    let takes_turns = |it: &Modifier| matches!(it, Modifier::Link { word, .. } if word.is(Preposition::StartingWith));
    if over.as_noun().is_some_and(|noun| noun.modifiers.iter().any(takes_turns)) && asks_if_done(&new[0]).is_none() {
        return Err(unclear("each player"));
    }
    let is_same_players = |term: &Term| is_player(term) && head(term) == head(over);
    let is_each = |term: &Term| {
        is_same_players(term) && term.as_noun().is_some_and(|noun| noun.determiner == Some(Determiner::Each))
    };
    let mut loops_again = false;
    walk::statements(new, &mut |step| {
        loops_again |= matches!(&step.kind, StatementKind::ForEach { over: again, .. } if is_same_players(again));
    });
    if loops_again || walk::any_term(new, is_each) {
        return Err(unclear("each player"));
    }
    // `If no card was revealed this way` is one test of what every round did.
    let is_member = |term: &Term| {
        term.is(Pronoun::They) || matches!(&term.kind, TermKind::Name(name) if name.text.starts_with("member"))
    };
    if asks_if_any(&new[0]) && !walk::any_term(new, is_member) {
        return Err(unclear("this way"));
    }
    Ok(matches!(over.kind, TermKind::Name(_)) && walk::any_term(new, |term| term.kind == over.kind))
}

/// Whether a step depends on there being some things, or on how many an earlier step affected.
fn asks_if_any(step: &Statement) -> bool {
    let test = match (&step.kind, sentence_of(step).and_then(|sentence| sentence.guard.as_ref())) {
        (StatementKind::If { condition, .. }, _) | (_, Some(Guard::If(condition) | Guard::Unless(condition))) => {
            condition
        }
        _ => return false,
    };
    let Condition::Clause(test) = (if let Condition::Not(inner) = test { inner } else { test }) else { return false };
    test.phrases.iter().any(|phrase| phrase.verb.is(Verb::ThereBe))
        || test.subject.as_ref().is_some_and(|subject| matches!(subject.kind, TermKind::Variable(_)))
}

fn place_inside(block: &mut Statement, new: Steps, dependence: Dependence) -> Settled<()> {
    if let Some(inner) = walk::inner_steps(block) {
        return place(inner, new, dependence);
    }
    let fields = walk::established(block).last().ok_or_else(|| unclear("this step"))?;
    let is_trigger = fields.iter().any(|field| matches!(field.kind, FieldKind::Trigger(_)));
    let mut steps = Vec::new();
    for field in std::mem::take(fields) {
        match field.kind {
            FieldKind::Resolve(step) | FieldKind::Instead(step) => steps.push(step),
            _ => fields.push(field),
        }
    }
    place(&mut steps, new, dependence)?;
    fields.extend(
        steps.into_iter().map(if is_trigger { FieldKind::Resolve } else { FieldKind::Instead }).map(Field::from),
    );
    Ok(())
}

fn asks_if_unable(step: &Statement) -> bool {
    let StatementKind::If { condition: Condition::Clause(test), .. } = &step.kind else { return false };
    test.phrases.iter().any(|phrase| phrase.mood == Mood::Cannot)
}

/// A script asks whether a step did anything, and `can't` whether it did everything.
fn can_be_done_in_part(phrase: &VerbPhrase) -> bool {
    !phrase.verb.is(Verb::Pay) && phrase.object.as_ref().and_then(Term::as_noun).is_some_and(Noun::is_plural)
}
