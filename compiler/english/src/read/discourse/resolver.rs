//! Walks an ability's statements in the order of the text, and notes what each step affects.

use std::mem::take;

use cardwright_grammar::Span;
use cardwright_grammar::ast::*;

use super::referent::*;
use super::{Settled, implied, unclear};
use crate::read::grammar::Steps;
use crate::read::tree::*;
use crate::walk;

/// A step, as later words can refer to it.
#[derive(Debug, Default)]
pub struct Step {
    pub verb: Word,
    /// The words of what it acted on.
    pub words: Vec<Word>,
    /// How many it affects is not stated: `discard your hand`.
    pub is_open: bool,
    pub is_plural: bool,
    /// Several players do it, and its result does not tell whose each part is.
    pub is_shared: bool,
    /// The one particular thing that it acted on.
    pub object: Option<Term>,
    /// What it chose among, if it is a choice of objects.
    pub offered: Option<Noun>,
    /// What later words call its result, and how many that is.
    pub name: Option<Word>,
    pub amount: Option<char>,
    /// Sets to remember before it begins.
    pub notes: Vec<(Word, Term)>,
    pub course: super::this_way::Course,
    /// Its words describe things of one kind or another.
    pub has_alternatives: bool,
    /// The earlier step whose result it acted on.
    pub source: Option<StepId>,
    /// What later words call its object.
    pub referent: Option<ReferentId>,
}

pub struct Target {
    /// What the script calls it until all targets are known.
    pub placeholder: Word,
    pub what: Term,
}

#[derive(Default)]
pub struct Resolver {
    pub of_spell: bool,
    pub is_static: bool,
    pub(super) asides: Vec<super::fallback::Aside>,
    /// How many steps are costs or, in a delayed trigger, come before it.
    pub(super) cost_steps: StepId,
    /// The words of the card's type line; `None` in an ability that it gives to something else.
    pub own_types: Option<Vec<String>>,
    /// How many steps are costs.
    pub(super) paid_steps: StepId,
    /// The steps of the modes before the present one.
    pub(super) other_modes: std::ops::Range<StepId>,
    /// What `that many` means after `one or more … this way`.
    pub(super) counted: Option<Term>,
    /// How many loops the present step is in.
    pub(super) open_loops: usize,
    /// The participants that were described as `another`.
    pub(super) others: Vec<ReferentId>,
    /// The phrases with `other` that have been settled, by their place in the text.
    pub(super) settled_others: Vec<(std::ops::Range<usize>, Term)>,
    pub referents: Referents,
    /// At `StepId - 1`.
    pub steps: Vec<Step>,
    pub targets: Vec<Target>,
    /// The steps that what has been walked since this was cleared refers back to.
    pub used: Vec<StepId>,
    /// Likewise, the steps whose results it reads.
    pub read: Vec<StepId>,
    /// The phrases met so far, by their place in the text. The grammar repeats a phrase that serves two verbs.
    pub(super) met: Vec<(std::ops::Range<usize>, ReferentId)>,
    /// Choices to make before the present statement.
    pub(super) preludes: Steps,
    /// The present sentence must be done for each member of this class, which has this name.
    pub(super) each: Option<(Term, Word)>,
    /// The step whose words are being walked, once its subject is known.
    pub(super) open: Option<StepId>,
    /// What the last opening `if` was about: the `it` of the next one.
    pub(super) tested: Option<ReferentId>,
    /// The referents before this one were introduced by earlier sentences.
    pub earlier: ReferentId,
    /// The sentence takes the place of an earlier one.
    pub is_forking: bool,
    pub(super) is_continuous: bool,
    pub(super) in_event: bool,
    /// The steps are done as the card itself enters.
    pub(super) is_entering: bool,
    /// A test has spoken of something other than the card itself.
    pub(super) has_tested_others: bool,
    /// A test inside a description is being walked.
    pub(super) in_description: bool,
    /// What the events of the present block have introduced.
    pub(super) participants: Vec<ReferentId>,
    /// The descriptions of the classes that steps moved.
    pub(super) classes: Vec<(ReferentId, Term)>,
    pub(super) subject: Option<ReferentId>,
    /// Who last dealt damage: the `it` of `it deals 4 damage instead`.
    pub(super) dealer: Option<ReferentId>,
    /// What this is attached to, where that is all that the trigger speaks of.
    pub(super) bearer: Option<ReferentId>,
    /// The steps under the latest `if`.
    pub(super) last_branch: std::ops::Range<StepId>,
    /// That `if`'s test, as the text has it.
    pub(super) last_test: Option<Condition>,
    /// The steps of each choice between ways that has ended, and how many ways it has.
    pub(super) alternatives: Vec<(std::ops::Range<StepId>, usize)>,
    /// What steps have put onto the battlefield.
    pub(super) arrivals: Vec<(ReferentId, StepId)>,
    /// Each loop that has ended, and the steps under it.
    pub(super) loops: Vec<std::ops::Range<StepId>>,
    pub(super) names: Vec<Word>,
    pub(super) targets_seen: usize,
    /// The counters that the latest test of any asked about, and their bearer.
    pub(super) counters: Option<(Noun, Term)>,
    /// What `the difference` means.
    pub(super) difference: Option<Term>,
    /// What `that many` means, where only a test has spoken of a number.
    pub(super) tested_amount: Option<Term>,
    pub(super) event_has_amount: bool,
    /// The latest event's subject and the other object in it, if it has one.
    pub(super) event_pair: Option<(ReferentId, ReferentId)>,
    /// The trigger's subject is `this or another …`.
    pub(super) event_may_be_of_this: bool,
    /// What the present condition is about.
    pub(super) tested_subject: Option<ReferentId>,
}

impl Resolver {
    pub fn new(own_types: Option<&[&str]>) -> Self {
        Self {
            own_types: own_types.map(|types| types.iter().map(|&word| word.to_owned()).collect()),
            ..Self::default()
        }
    }

    pub fn current(&self) -> StepId {
        self.steps.len() as StepId
    }

    pub(super) fn step(&mut self, id: StepId) -> &mut Step {
        &mut self.steps[id as usize - 1]
    }

    pub(super) fn begin_step(&mut self, verb: Word) -> Span {
        self.steps.push(Step { verb, ..Step::default() });
        Span { start: self.current(), end: self.current() }
    }

    /// Ends the loop that began with a step.
    pub(super) fn end_loop(&mut self, start: StepId) {
        self.loops.push(start..self.current() + 1);
        self.pluralize(start..self.current() + 1);
    }

    /// One object in each round, or for each player, is afterwards also `those cards`.
    fn pluralize(&mut self, steps: std::ops::Range<StepId>) {
        for id in 0..self.referents.count() {
            if let Referent { handle: Handle::Result(step), sort: Sort::Object, plural: Some(false), .. } =
                self.referents[id]
                && steps.contains(&step)
                && !self.step(step).verb.is(Preposition::ForEach)
            {
                self.referents[id].plural = None;
            }
        }
    }

    /// A field that opens an ability.
    pub fn heading(&mut self, field: &mut FieldKind) -> Settled<()> {
        match field {
            FieldKind::Cost(costs) => self.costs(costs),
            FieldKind::Trigger(Condition::Clause(event)) | FieldKind::Event(event) => {
                // As in a step, the `it` that deals damage is the one that just did.
                let deals = event.phrases.iter().all(|phrase| phrase.verb.is(Verb::Deal));
                let is_it =
                    event.subject.as_ref().is_some_and(|subject| subject.is(Pronoun::It) && !self.was_met(subject));
                self.dealer.filter(|_| deals && is_it).into_iter().for_each(|id| self.referents.mention(id));
                let mark = self.referents.mark();
                self.event(event).map(|()| self.referents.note_event(mark))
            }
            FieldKind::If(test) | FieldKind::Trigger(test) => {
                self.condition(test).map(|()| self.referents.extend_event())
            }
            FieldKind::Only(limits) | FieldKind::How(limits) => limits
                .iter_mut()
                .filter_map(|limit| limit.object.as_mut())
                .try_for_each(|term| self.inner(term, Want::ANY)),
            _ => Ok(()),
        }
    }

    pub fn amount(&mut self, amount: &mut Term) -> Settled<()> {
        self.inner(amount, Want::ANY)
    }

    pub fn costs(&mut self, costs: &mut [Cost]) -> Settled<()> {
        let mut this = None;
        for cost in costs {
            if let CostKind::Action(action) = &mut cost.kind {
                self.clause(action)?;
                self.open = None;
                walk::clause_terms(action, &mut |term| {
                    this = this.take().or(term.is(Pronoun::This).then(|| term.clone()))
                });
            }
        }
        (self.cost_steps, self.paid_steps) = (self.current(), self.current());
        // In `Sacrifice this, discard a card: It deals …`, it is the card itself.
        this.map_or(Ok(()), |mut this| self.inner(&mut this, Want::ANY))
    }

    pub fn steps(&mut self, steps: &mut Steps) -> Settled<()> {
        let outer = take(&mut self.preludes);
        for mut step in take(steps) {
            self.statement(&mut step)?;
            steps.append(&mut self.preludes);
            steps.push(step);
        }
        self.preludes = outer;
        Ok(())
    }

    fn statement(&mut self, statement: &mut Statement) -> Settled<()> {
        match &mut statement.kind {
            StatementKind::Sentence(_) => return self.sentence(statement),
            StatementKind::If { condition, .. } => {
                // After `If you're the monarch, …`, `If you're not the monarch` is the other branch.
                if self.last_test.replace(condition.clone()) == Some(not(condition.clone())) {
                    self.referents.forget_results_of(take(&mut self.last_branch));
                }
                self.opening_test(condition)?
            }
            StatementKind::RepeatWhile { condition, .. } => self.condition(condition)?,
            StatementKind::May { who, .. } | StatementKind::ChooseOne { who, .. } => {
                self.outer(who, Want::PLAYER)?;
            }
            StatementKind::Repeat { times, .. } => self.inner(times, Want::ANY)?,
            StatementKind::AsEnters(_) => {
                self.is_entering = true;
                self.inner(&mut Term::this(), Want::ANY)?
            }
            StatementKind::ForEach { over, .. } => {
                let words = over.as_noun().map(words_of);
                let whole = self.refer(over, Want::ANY)?;
                let words = whole.map(|id| self.referents[id].words.clone()).or(words).unwrap_or_default();
                statement.span = self.begin_step(Preposition::ForEach.into());
                self.step(statement.span.start).words = words.clone();
                // A target's description comes before the loop, and cannot use its member's name.
                let is_over = |players| over.as_noun() == Some(&bare(players));
                let (over_opponents, over_players) = (is_over(NounWord::Opponent), is_over(NounWord::Player));
                let is_target = |term: &Term| term.as_noun().is_some_and(|it| has_word(it, NounWord::Target));
                let handle = if over_opponents {
                    Handle::Fixed(crate::scripts::opponent_in_turn())
                } else if over_players && walk::any_term(std::slice::from_mut(statement), is_target) {
                    Handle::Fixed(super::opponents::player_in_turn())
                } else {
                    Handle::Result(statement.span.start)
                };
                let member = self.introduce(handle, words, Some(false));
                self.referents[member].born = self.current();
                let before = self.referents.count();
                self.open_loops += 1;
                walk::inner_steps(statement).map_or(Ok(()), |steps| self.steps(steps))?;
                self.open_loops -= 1;
                // A target in each round is afterwards `those creatures`.
                for id in before..self.referents.count() {
                    if self.referents[id].is_target() && matches!(self.referents[member].handle, Handle::Fixed(_)) {
                        self.referents[id].plural = None;
                    }
                }
                self.end_loop(statement.span.start);
                return Ok(());
            }
            _ => {}
        }
        statement.span = self.begin_step(Word::default());
        match &mut statement.kind {
            StatementKind::ChooseOne { branches, .. } => {
                let first = self.current() + 1;
                branches.iter_mut().try_for_each(|branch| self.steps(branch))?;
                self.alternatives.push((first..self.current() + 1, branches.len()));
                Ok(())
            }
            StatementKind::Establish { .. } => self.established(statement),
            StatementKind::If { steps, .. } => {
                let branch = self.current();
                self.steps(steps).map(|()| self.last_branch = branch..self.current() + 1)
            }
            StatementKind::Repeat { steps, .. } | StatementKind::RepeatWhile { steps, .. } => {
                self.steps(steps).map(|()| self.end_loop(statement.span.start))
            }
            StatementKind::Otherwise(steps) => {
                // What the other branch would have done has not happened.
                self.referents.forget_results_of(take(&mut self.last_branch));
                self.steps(steps)
            }
            _ => walk::inner_steps(statement).map_or(Ok(()), |steps| self.steps(steps)),
        }
    }

    fn established(&mut self, statement: &mut Statement) -> Settled<()> {
        self.participants.clear();
        for fields in walk::established(statement) {
            let (mut steps, mut headings, mut is_trigger) = (Vec::new(), Vec::new(), false);
            let is_static = fields.iter().any(|field| matches!(field.kind, FieldKind::Effect(_)));
            for field in take(fields) {
                is_trigger |= matches!(field.kind, FieldKind::Trigger(_));
                match field.kind {
                    FieldKind::Resolve(step) | FieldKind::Instead(step) | FieldKind::Effect(step) => steps.push(step),
                    mut heading => {
                        self.heading(&mut heading)?;
                        headings.push(heading);
                    }
                }
            }
            // In `When it dies, it deals …`, the dealer is the trigger's subject and not an earlier one.
            self.dealer = self
                .dealer
                .filter(|_| !is_trigger || self.subject.is_none_or(|id| self.referents[id].sort == Sort::Player));
            // A delayed trigger chooses its own targets as it triggers. A shield's were chosen with the spell.
            let (outer_targets, outer_costs) = (self.targets.len(), self.cost_steps);
            self.cost_steps = if is_trigger { self.current() } else { outer_costs };
            self.steps(&mut steps)?;
            self.cost_steps = outer_costs;
            if is_trigger {
                let own = self.targets.drain(outer_targets..);
                headings
                    .extend(own.map(|target| FieldKind::Target { what: target.what, name: Some(target.placeholder) }));
            }
            let label = if is_static { FieldKind::Effect } else { FieldKind::Instead };
            let steps = steps.into_iter().map(if is_trigger { FieldKind::Resolve } else { label });
            *fields = headings.into_iter().chain(steps).map(Field::from).collect();
        }
        if let StatementKind::Establish { limits, lasting, .. } = &mut statement.kind {
            limits
                .iter_mut()
                .filter_map(|limit| limit.object.as_mut())
                .try_for_each(|term| self.inner(term, Want::ANY))?;
            lasting.iter_mut().try_for_each(|test| self.condition(test))?;
        }
        Ok(())
    }

    /// A test is made before its step, so it cannot be of what the step has yet to pick.
    fn tests_own_pick(&self, step: &Clause, test: &mut Condition) -> bool {
        let mut objects = step.phrases.iter().filter_map(|phrase| phrase.object.as_ref()?.as_noun());
        let picks = objects
            .any(|noun| matches!(noun.determiner, Some(Determiner::A | Determiner::Another | Determiner::Count(_))));
        let is_result = |id| matches!(self.referents[id].handle, Handle::Result(of) if of == step.span.start);
        let mut tests_result = false;
        walk::condition_terms(test, &mut |term| tests_result |= self.met_as(term).is_some_and(is_result));
        picks && tests_result
    }

    /// What `is an Aura` as it arrives must be given something to enchant then (303.4f), which no later step can do.
    fn enters_as_aura(&self, step: &Clause) -> bool {
        let is_aura = |phrase: &VerbPhrase| {
            phrase.verb.is(Verb::Be)
                && phrase.object.as_ref().and_then(Term::as_noun).is_some_and(|it| has_word(it, Standard::Aura))
        };
        step.phrases.iter().any(is_aura)
            && self.steps.last().is_some_and(|it| it.verb.is_any(&[Verb::Return, Verb::Put]))
    }

    /// In `For as long as this is attached to it, …`, the pronoun is of something before the sentence.
    fn opening_duration(&mut self, sentence: &mut Sentence) -> Settled<()> {
        let Some(Guard::While(test)) = &sentence.guard else { return Ok(()) };
        let (mut test, mut start, mut looks_back) = (test.clone(), u32::MAX, false);
        walk::clause_terms(&mut sentence.clause, &mut |term| {
            if is_english(term) {
                start = start.min(term.span.start);
            }
        });
        walk::condition_terms(&mut test, &mut |term| {
            looks_back |= term.is(Pronoun::It) && is_english(term) && term.span.start < start;
        });
        if looks_back && !self.is_static {
            let mark = self.referents.mark();
            self.condition(&mut test)?;
            self.referents.forget_since(mark);
        }
        Ok(())
    }

    fn sentence(&mut self, statement: &mut Statement) -> Settled<()> {
        let Some(sentence) = sentence_mut(statement) else { return Ok(()) };
        self.is_continuous =
            sentence.clause.phrases.iter().all(|phrase| is_continuous(phrase) || is_standing_skip(phrase))
                && sentence.clause.subject.as_ref().is_none_or(|it| !head(it).is(NounWord::LifeTotal));
        if self.enters_as_aura(&sentence.clause) {
            return Err(unclear("Aura"));
        }
        self.opening_duration(sentence)?;
        let salient = self.clause(&mut sentence.clause)?;
        let span = sentence.clause.span;
        self.step(span.start).course.is_pending |= matches!(sentence.guard, Some(Guard::While(_)));
        if sentence.clause.subject.as_ref().is_some_and(|subject| subject.is(Pronoun::This)) {
            sentence.members.iter_mut().for_each(granted_by_itself);
        }
        match &mut sentence.guard {
            Some(Guard::If(test) | Guard::Unless(test)) => {
                let makers = [Verb::Create, Verb::Draw, Verb::Mill, Verb::Search, Verb::Discard];
                let is_made = |id: &ReferentId| {
                    matches!(self.referents[*id].handle, Handle::Result(step) if step == span.start)
                        && self.steps[span.start as usize - 1].verb.is_any(&makers)
                        && self.classes.iter().all(|(class, _)| class != id)
                };
                self.referents.unborn = (0..self.referents.count()).filter(is_made).collect();
                self.condition(test)?;
                self.referents.unborn.clear();
                if self.tests_own_pick(&sentence.clause, test) {
                    return Err(unclear("it"));
                }
            }
            Some(Guard::While(test)) => {
                implied::name_permitted_cards(&sentence.clause, test);
                self.condition(test)?
            }
            None => {}
        }
        if sentence.clause.phrases.iter().any(|phrase| phrase.verb.is(Verb::Deal)) {
            self.dealer.into_iter().for_each(|id| self.referents.mention(id));
        }
        // A token is not there to be counted in its own size.
        let is_made =
            |id: &ReferentId| matches!(self.referents[*id].handle, Handle::Result(step) if step == span.start);
        if self.steps[span.start as usize - 1].verb.is(Verb::Create) {
            self.referents.unborn = (0..self.referents.count()).filter(is_made).collect();
        }
        // In `each other creature gets -X/-X, where X is that creature's power`, it is the one that is left out.
        let mut says_that = false;
        for (_, amount) in &mut sentence.bindings {
            walk::term(amount, &mut |term| {
                says_that |= term.as_noun().is_some_and(|it| it.determiner == Some(Determiner::That))
            });
        }
        let leaves_out_target = |id: &ReferentId| {
            let Handle::Class(_, class) = &self.referents[*id].handle else { return false };
            let is_target = |it: &Modifier| matches!(it, Modifier::Link { word, object } if word.is(Preposition::OtherThan) && matches!(object.kind, TermKind::Name(_)));
            says_that && class.as_noun().is_some_and(|class| class.modifiers.iter().any(is_target))
        };
        let others: Vec<ReferentId> = salient.iter().copied().filter(leaves_out_target).collect();
        self.referents.unborn.extend(others);
        sentence.bindings.iter_mut().try_for_each(|(_, amount)| self.inner(amount, Want::ANY))?;
        self.referents.unborn.clear();
        for id in salient {
            self.referents.mention(id);
            // After its own sentence, `each creature` is only `them`.
            if matches!(self.referents[id], Referent { handle: Handle::Class(..), sort: Sort::Object, .. }) {
                self.referents[id].plural = Some(true);
            }
        }
        if matches!(sentence.guard, Some(Guard::If(_))) {
            self.last_branch = span.start..self.current() + 1;
        }
        self.open = None;
        statement.span = span;
        if let Some((class, name)) = self.each.take() {
            // One opponent is meant, and not each.
            if is_any_opponent(&class) {
                return Err(unclear("they"));
            }
            *statement = for_each_member(statement.clone(), class, name);
            self.end_loop(span.start);
        } else if self.step(span.start).is_shared {
            self.pluralize(span.start..span.start + 1);
        }
        Ok(())
    }
}

/// Makes a sentence about a class into a loop, in which the name stands where the class stood.
fn for_each_member(statement: Statement, mut class: Term, name: Word) -> Statement {
    let span = statement.span;
    let mut steps = vec![statement];
    walk::terms(&mut steps, &mut |term| {
        if term.span.range() == class.span.range() {
            *term = Term::name(name.clone());
        }
    });
    if let Some(whole) = each_of(&class) {
        class = whole.clone();
    } else if let Some(noun) = noun_mut(&mut class) {
        noun.determiner = None;
        set_plural(noun, false);
    }
    Statement { kind: StatementKind::ForEach { over: class, name: Some(name), steps }, span }
}

/// In an ability that the card gives itself, its name is only `this`.
fn granted_by_itself(member: &mut Member) {
    let mut rename = |term: &mut Term| {
        if term.is(Pronoun::TheGranter) {
            *term = Term::this();
        }
    };
    let Member::Ability(ability) = member else { return };
    for field in &mut ability.fields {
        walk::heading_terms(&mut field.kind, &mut rename);
        walk::field_statement(field).into_iter().for_each(|step| walk::terms(std::slice::from_mut(step), &mut rename));
    }
}
