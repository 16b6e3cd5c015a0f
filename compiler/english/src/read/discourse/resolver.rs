//! Walks an ability's statements in the order of the text, and notes what each step affects.

use std::mem::take;

use cardwright_grammar::Span;
use cardwright_grammar::ast::*;

use super::referent::*;
use super::{Settled, unclear};
use crate::read::grammar::Steps;
use crate::read::tree::*;
use crate::read::walk;

/// A step, as later words can refer to it.
#[derive(Debug, Default)]
pub struct Step {
    pub verb: Word,
    /// The words of what it acted on.
    pub words: Vec<Word>,
    /// How many it affects is not stated: `discard your hand`.
    pub is_open: bool,
    pub is_plural: bool,
    /// The one particular thing that it acted on.
    pub object: Option<Term>,
    /// What it chose among, if it is a choice of objects.
    pub offered: Option<Noun>,
    /// What later words call its result, and how many that is.
    pub name: Option<Word>,
    pub amount: Option<char>,
    /// Sets to remember before it begins.
    pub notes: Vec<(Word, Term)>,
}

pub struct Target {
    /// What the script calls it until all targets are known.
    pub placeholder: Word,
    pub what: Term,
}

#[derive(Default)]
pub struct Resolver {
    pub of_spell: bool,
    /// The words of the card's type line; `None` in an ability that it gives to something else.
    pub own_types: Option<Vec<String>>,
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
    /// What the events of the present block have introduced.
    pub(super) participants: Vec<ReferentId>,
    /// The descriptions of the classes that steps moved.
    pub(super) classes: Vec<(ReferentId, Term)>,
    pub(super) subject: Option<ReferentId>,
    /// Who last dealt damage: the `it` of `it deals 4 damage instead`.
    pub(super) dealer: Option<ReferentId>,
    pub(super) names: Vec<Word>,
    pub(super) targets_seen: usize,
    /// What `the difference` means.
    pub(super) difference: Option<Term>,
}

/// What a step with this verb does to its object: `Some(true)` if it leaves it off the battlefield.
fn displaces(phrase: &VerbPhrase) -> Option<bool> {
    let arrives =
        phrase.arguments.iter().any(|argument| argument.object.as_ref().is_some_and(|it| head(it) == "battlefield"));
    match phrase.verb.as_str() {
        _ if argument(phrase, "at").is_some() => None,
        "put" | "return" => Some(!arrives),
        "create" => Some(false),
        "destroy" | "exile" | "sacrifice" | "discard" | "counter" | "shuffle" | "draw" | "mill" | "search" => {
            Some(true)
        }
        "reveal" | "look at" | "copy" => Some(true),
        _ => None,
    }
}

fn subject_want(phrase: &VerbPhrase) -> Want {
    let object = phrase.object.as_ref().map_or("", head);
    match phrase.verb.as_str() {
        "gain" | "lose" | "get" | "have" if matches!(object, "life" | "game" | "card") => Want::PLAYER,
        "get" if object == "counter" => Want::PLAYER,
        "untap" | "tap" if phrase.object.is_some() => Want::PLAYER,
        "be" | "have" | "share" | "be cast" => Want::ANY,
        "deal" | "die" | "enter" | "leave" | "be put" | "produce" => Want::OBJECT,
        "get" | "gain" | "lose" if phrase.object.is_none() && phrase.verb.text == "lose" => Want::PLAYER,
        "get"
        | "gain"
        | "lose"
        | "switch power and toughness"
        | "stay tapped"
        | "become"
        | "block"
        | "be blocked"
        | "untap"
        | "fight"
        | "phase out" => Want { live: true, ..Want::OBJECT },
        "attack" => Want { live: true, ..Want::ANY },
        name if name.starts_with("be ") => Want::ANY,
        _ => Want::PLAYER,
    }
}

fn object_want(phrase: &VerbPhrase, preposition: &str) -> Want {
    let live = matches!(
        phrase.verb.as_str(),
        "tap" | "untap" | "sacrifice" | "destroy" | "regenerate" | "attach" | "gain control of"
    ) || (phrase.verb.text == "put" && preposition == "on")
        || phrase.verb.text == "remove";
    let may_be_player = matches!(phrase.verb.as_str(), "deal" | "prevent" | "attack" | "exchange life totals with");
    Want { live, ..if may_be_player { Want::ANY } else { Want::OBJECT } }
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

    /// A field that opens an ability.
    pub fn heading(&mut self, field: &mut FieldKind) -> Settled<()> {
        match field {
            FieldKind::Cost(costs) => self.costs(costs),
            FieldKind::Trigger(Condition::Clause(event)) | FieldKind::Event(event) => self.event(event),
            FieldKind::If(test) | FieldKind::Trigger(test) => self.condition(test),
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
                    this = this.take().or(term.is_pronoun("this").then(|| term.clone()))
                });
            }
        }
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
            StatementKind::If { condition, .. } => self.opening_test(condition)?,
            StatementKind::RepeatWhile { condition, .. } => self.condition(condition)?,
            StatementKind::May { who, .. } | StatementKind::ChooseOne { who, .. } => {
                self.outer(who, Want::PLAYER)?;
            }
            StatementKind::Repeat { times, .. } => self.inner(times, Want::ANY)?,
            StatementKind::AsEnters(_) => self.inner(&mut Term::this(), Want::ANY)?,
            StatementKind::ForEach { over, .. } => {
                let words = over.as_noun().map(words_of);
                let whole = self.refer(over, Want::ANY)?;
                let words = whole.map(|id| self.referents[id].words.clone()).or(words).unwrap_or_default();
                statement.span = self.begin_step("for each".into());
                self.step(statement.span.start).words = words.clone();
                self.introduce(Handle::Result(statement.span.start), words, Some(false));
                return walk::inner_steps(statement).map_or(Ok(()), |steps| self.steps(steps));
            }
            _ => {}
        }
        statement.span = self.begin_step(Word::default());
        match &mut statement.kind {
            StatementKind::ChooseOne { branches, .. } => branches.iter_mut().try_for_each(|branch| self.steps(branch)),
            StatementKind::Establish { .. } => self.established(statement),
            _ => walk::inner_steps(statement).map_or(Ok(()), |steps| self.steps(steps)),
        }
    }

    /// In `If it's a creature, …. If it's a land, ….`, both tests are of one thing.
    fn opening_test(&mut self, test: &mut Condition) -> Settled<()> {
        let inner = if let Condition::Not(inner) = &*test { inner } else { &*test };
        let subject = if let Condition::Clause(clause) = inner { clause.subject.clone() } else { None };
        let is_it =
            subject.as_ref().is_some_and(|subject| subject.is_pronoun("it") && !subject.span.range().is_empty());
        self.tested
            .filter(|&id| is_it && !self.referents[id].is_this())
            .into_iter()
            .for_each(|id| self.referents.mention(id));
        self.condition(test)?;
        self.tested = subject.and_then(|subject| self.met_as(&subject));
        Ok(())
    }

    fn established(&mut self, statement: &mut Statement) -> Settled<()> {
        self.participants.clear();
        for fields in walk::established(statement) {
            let (mut steps, mut headings, mut is_trigger) = (Vec::new(), Vec::new(), false);
            for field in take(fields) {
                is_trigger |= matches!(field.kind, FieldKind::Trigger(_));
                match field.kind {
                    FieldKind::Resolve(step) | FieldKind::Instead(step) => steps.push(step),
                    mut heading => {
                        self.heading(&mut heading)?;
                        headings.push(heading);
                    }
                }
            }
            // A delayed trigger chooses its own targets as it triggers. A shield's were chosen with the spell.
            let outer_targets = self.targets.len();
            self.steps(&mut steps)?;
            if is_trigger {
                let own = self.targets.drain(outer_targets..);
                headings
                    .extend(own.map(|target| FieldKind::Target { what: target.what, name: Some(target.placeholder) }));
            }
            let steps = steps.into_iter().map(if is_trigger { FieldKind::Resolve } else { FieldKind::Instead });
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

    fn sentence(&mut self, statement: &mut Statement) -> Settled<()> {
        let Some(sentence) = sentence_mut(statement) else { return Ok(()) };
        self.is_continuous =
            sentence.clause.phrases.iter().all(|phrase| is_continuous(phrase) || is_standing_skip(phrase))
                && !sentence.clause.subject.as_ref().is_some_and(|it| head(it) == "life total");
        let salient = self.clause(&mut sentence.clause)?;
        let span = sentence.clause.span;
        if sentence.clause.subject.as_ref().is_some_and(|subject| subject.is_pronoun("this")) {
            sentence.members.iter_mut().for_each(granted_by_itself);
        }
        match &mut sentence.guard {
            Some(Guard::If(test) | Guard::Unless(test) | Guard::While(test)) => self.condition(test)?,
            None => {}
        }
        if sentence.clause.phrases.iter().any(|phrase| phrase.verb.text == "deal") {
            self.dealer.into_iter().for_each(|id| self.referents.mention(id));
        }
        sentence.bindings.iter_mut().try_for_each(|(_, amount)| self.inner(amount, Want::ANY))?;
        salient.into_iter().for_each(|id| self.referents.mention(id));
        self.open = None;
        statement.span = span;
        if let Some((class, name)) = self.each.take() {
            *statement = for_each_member(statement.clone(), class, name);
        }
        Ok(())
    }

    /// A step or a cost. It gives the subject and objects, which stay the most salient things after it.
    fn clause(&mut self, clause: &mut Clause) -> Settled<Vec<ReferentId>> {
        let first = clause.phrases.first().ok_or_else(|| unclear("this step"))?;
        let (name, want) = (first.verb.clone(), subject_want(first));
        let deals = name.text == "deal";
        let mut salient = Vec::new();
        self.subject = None;
        let mut class = None;
        if let Some(subject) = &mut clause.subject {
            let repeated = self.dealer.filter(|_| deals && subject.is_pronoun("it") && !self.was_met(subject));
            repeated.into_iter().for_each(|id| self.referents.mention(id));
            let is_new = !self.was_met(subject);
            self.subject = self.refer(subject, want)?;
            salient.extend(self.subject.filter(|_| is_new));
            class = self.subject.is_none().then_some(subject);
        }
        clause.span = self.begin_step(name);
        self.open = Some(self.current());
        if let Some(subject) = class {
            // In `each player's life total becomes …`, `they` is the possessor.
            let each = subject.as_noun().and_then(|noun| match &noun.determiner {
                Some(Determiner::Possessive(owner))
                    if owner.as_noun().is_some_and(|it| it.determiner == Some(Determiner::Each)) =>
                {
                    Some(owner)
                }
                _ => None,
            });
            self.subject = self.introduce_described(each.unwrap_or(subject), false);
            salient.extend(self.subject);
        }
        self.dealer = if deals { self.subject } else { self.dealer };
        for phrase in &mut clause.phrases {
            self.phrase(phrase, &mut salient)?;
        }
        Ok(salient)
    }

    fn phrase(&mut self, phrase: &mut VerbPhrase, salient: &mut Vec<ReferentId>) -> Settled<()> {
        let moved = displaces(phrase);
        let is_amount = |term: &Term| matches!(head(term), "damage" | "counter");
        let is_late = phrase.object.as_ref().is_some_and(|object| is_amount(object) && !object.span.range().is_empty());
        let describes = matches!(phrase.verb.as_str(), "be" | "become" | "have" | "get" | "gain" | "lose" | "cost");
        let searches = phrase.verb.text == "search";
        let mut object = phrase.object.take();
        let want = Want { except: self.subject, ..object_want(phrase, "") };
        let mut acted_on = None;
        match &mut object {
            Some(object) if describes || searches => self.inner(object, Want::ANY)?,
            Some(object) if !is_late => acted_on = self.acted_on(object, want, moved.is_some())?,
            _ => {}
        }
        salient.extend(acted_on);
        for index in 0..phrase.arguments.len() {
            let preposition = phrase.arguments[index].word.clone();
            let want = Want { except: self.subject, ..object_want(phrase, preposition.as_str()) };
            let Some(term) = &mut phrase.arguments[index].object else { continue };
            match preposition.as_str() {
                "for" if searches => acted_on = self.acted_on(term, want, true)?.inspect(|&id| salient.push(id)),
                "to" | "on" | "from" | "by" | "divided among" | "attached to" if !is_place(term) => {
                    salient.extend(self.outer(term, want)?);
                }
                _ => self.inner(term, Want::ANY)?,
            }
        }
        if let Some(object) = object.as_mut().filter(|_| is_late) {
            // `deals damage to target creature equal to its power` is the dealer's power.
            self.subject.filter(|_| phrase.verb.text == "deal").into_iter().for_each(|id| self.referents.mention(id));
            self.inner(object, Want::ANY)?;
        }
        if phrase.verb.text == "copy" {
            let plural = acted_on.and_then(|id| self.referents[id].plural).filter(|_| phrase.arguments.is_empty());
            salient.push(self.introduce(Handle::Result(self.current()), vec!["copy".into()], plural));
        }
        if let (Some(id), Some(gone)) = (acted_on, moved) {
            self.referents[id].gone = gone;
            // `Return it to its owner's hand. Then that player discards a card.`
            let to_owner = phrase.arguments.iter().filter_map(|argument| argument.object.as_ref()).any(|place| {
    matches!(place.as_noun(), Some(Noun { determiner: Some(Determiner::Possessive(owner)), .. }) if head(owner) == "owner")
});
            if to_owner && self.referents.for_pronoun(true, Want::PLAYER).is_none() {
                self.introduce(Handle::Role(id, "owner"), vec!["player".into()], Some(false));
            }
        }
        phrase.object = object;
        Ok(())
    }

    /// The object of a step's verb.
    fn acted_on(&mut self, object: &mut Term, want: Want, moves: bool) -> Settled<Option<ReferentId>> {
        let id = self.current();
        let last = object.as_noun().and_then(|noun| noun.modifiers.iter().find_map(down_to));
        let found = self.refer(object, want)?.or_else(|| self.introduce_described(object, moves));
        let is_stated = |noun: &Noun| match &noun.determiner {
            Some(Determiner::Count(count)) => matches!(count, Quantity::Exactly(_)),
            Some(Determiner::Possessive(_) | Determiner::All | Determiner::Each) | None => false,
            Some(_) => true,
        };
        self.step(id).is_open =
            object.as_noun().is_some_and(|noun| !is_stated(noun) && !matches!(head(object), "damage" | "life"));
        let words = found.map(|found| self.referents[found].words.clone()).or(object.as_noun().map(words_of));
        self.step(id).words = words.unwrap_or_default();
        let is_fixed = found
            .is_some_and(|found| matches!(self.referents[found].handle, Handle::Fixed(_) | Handle::Participant(_)));
        self.step(id).object = is_fixed.then(|| object.clone());
        if self.step(id).verb.text == "choose"
            && found.is_some_and(|found| matches!(self.referents[found].handle, Handle::Result(_)))
        {
            self.step(id).offered = object.as_noun().cloned();
        }
        if self.step(id).verb.text == "prevent" {
            self.step(id).is_open = object
                .as_noun()
                .is_some_and(|noun| matches!(noun.determiner, Some(Determiner::All | Determiner::Edge(..))));
        }
        self.step(id).is_plural = found.is_some_and(|found| self.referents[found].plural != Some(false));
        if let Some(last) = last {
            self.referents.mention(found.ok_or_else(|| unclear("until"))?);
            let (words, plural) = (words_of(&last), number_of_noun(&last));
            let part = self.introduce(Handle::Part(id, last), words, plural);
            self.referents[part].gone = true;
            return Ok(Some(part));
        }
        Ok(found)
    }

    /// A trigger or a replaced event, whose participants later words call `that creature` and `that player`.
    fn event(&mut self, event: &mut Clause) -> Settled<()> {
        self.in_event = true;
        self.subject = None;
        if let Some(subject) = &mut event.subject {
            let want = event.phrases.first().map_or(Want::ANY, subject_want);
            self.subject = self.refer(subject, want)?.or_else(|| self.introduce_participant(subject));
        }
        for phrase in &mut event.phrases {
            let describes = matches!(phrase.verb.as_str(), "be" | "become" | "have" | "control" | "there be");
            let has_object = phrase.object.is_some();
            let arguments = phrase.arguments.iter_mut().filter_map(|argument| argument.object.as_mut());
            let mut parties = Vec::new();
            for term in phrase.object.iter_mut().chain(arguments) {
                let found = self.refer(term, Want { except: self.subject, ..Want::ANY })?;
                parties.push(if describes { found } else { found.or_else(|| self.introduce_participant(term)) });
                if parties.last() == Some(&None) && !describes {
                    self.introduce_possessor(term);
                }
            }
            parties.into_iter().take(usize::from(has_object)).flatten().for_each(|id| self.referents.mention(id));
            let has_moved =
                matches!(phrase.verb.as_str(), "die" | "be put" | "leave" | "be exiled") && phrase.mood != Mood::Would;
            if let Some(id) = self.subject.filter(|_| has_moved && argument(phrase, "on").is_none()) {
                self.referents[id].gone = true;
            }
        }
        if let Some(id) = self.subject {
            self.referents.emphasize(id);
            // Of two objects in damage, the script tells the dealer apart as `that source`.
            let deals = event.phrases.iter().all(|phrase| phrase.verb.text == "deal");
            let has_peer =
                self.participants.iter().any(|&other| other != id && self.referents[other].sort != Sort::Player);
            if let Handle::Participant(words) = &mut self.referents[id].handle
                && deals
                && has_peer
                && !words.as_noun().is_some_and(Noun::is_plural)
            {
                *words = that("source");
            }
            let is_peer = |other: &&ReferentId| **other != id && deals && self.referents[**other].sort != Sort::Player;
            if let Some(&other) = self.participants.iter().rfind(is_peer)
                && let Handle::Participant(words) = &mut self.referents[other].handle
                && !words.as_noun().is_some_and(Noun::is_plural)
            {
                *words = that("recipient");
            }
        }
        self.in_event = false;
        Ok(())
    }

    pub(super) fn condition(&mut self, condition: &mut Condition) -> Settled<()> {
        if self.condition_this_way(condition)? {
            return Ok(());
        }
        match condition {
            Condition::Joined(_, parts) => parts.iter_mut().try_for_each(|part| self.condition(part)),
            Condition::Not(inner) => self.condition(inner),
            Condition::Clause(clause) => {
                let mut subject = None;
                if let Some(term) = &mut clause.subject {
                    let want = clause.phrases.first().map_or(Want::ANY, subject_want);
                    subject = self.refer(term, want)?;
                    // `if the top card of your library is a land card, … that card`
                    if let Some(noun) =
                        term.as_noun().filter(|noun| matches!(noun.determiner, Some(Determiner::Edge(..))))
                    {
                        self.introduce(Handle::Fixed(term.clone()), words_of(noun), number_of_noun(noun));
                    }
                }
                let mark = self.referents.mark();
                // In `an opponent has no cards in their hand`, the pronoun is the clause's own subject.
                if let Some(term) = clause
                    .subject
                    .as_ref()
                    .filter(|term| subject.is_none() && is_player(term) && !term.is_pronoun("you"))
                {
                    let words = term.as_noun().map(words_of).unwrap_or_default();
                    self.introduce(Handle::Fixed(Term::pronoun("they")), words, Some(false));
                }
                for phrase in &mut clause.phrases {
                    let arguments = phrase.arguments.iter_mut().filter_map(|argument| argument.object.as_mut());
                    for term in phrase.object.iter_mut().chain(arguments) {
                        let except = subject
                            .filter(|_| term.as_noun().is_none_or(|noun| noun.determiner == Some(Determiner::That)));
                        self.inner(term, Want { except, ..Want::ANY })?;
                    }
                }
                self.referents.forget_since(mark);
                self.note_difference(clause);
                Ok(())
            }
        }
    }
}

pub(super) fn is_place(term: &Term) -> bool {
    match &term.kind {
        TermKind::Joined(_, terms) => terms.iter().all(is_place),
        _ => PLACES.contains(&head(term)),
    }
}

fn down_to(modifier: &Modifier) -> Option<Noun> {
    match modifier {
        Modifier::Link { word, object } if word.text == "down to" => object.as_noun().cloned(),
        _ => None,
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
        if term.is_pronoun("the granter") {
            *term = Term::this();
        }
    };
    let Member::Ability(ability) = member else { return };
    for field in &mut ability.fields {
        walk::heading_terms(&mut field.kind, &mut rename);
        walk::field_statement(field).into_iter().for_each(|step| walk::terms(std::slice::from_mut(step), &mut rename));
    }
}
