//! References to what an earlier step did: `destroyed this way`, `that many`.

use cardwright_grammar::ast::*;

use super::referent::{StepId, Want, words_of};
use super::resolver::{Resolver, Step};
use super::{Settled, unclear};
use crate::read::grammar::modifier::is_this_way;
use crate::read::tree::*;
use crate::read::verbs::english;

/// The verb of the step that a participle before `this way` speaks of.
fn step_verb(phrase: &VerbPhrase) -> Word {
    english(&phrase.verb).map_or_else(|| phrase.verb.clone(), |verb| verb.cause.into())
}

fn take_this_way(noun: &mut Noun) -> Option<VerbPhrase> {
    match noun.modifiers.remove(noun.modifiers.iter().position(is_this_way)?) {
        Modifier::That(phrase) => Some(phrase),
        _ => None,
    }
}

impl Resolver {
    /// The latest earlier step with the verb.
    fn done_by(&mut self, phrase: &VerbPhrase) -> Settled<StepId> {
        let name = step_verb(phrase);
        let into_graveyard = argument(phrase, Preposition::Into)
            .and_then(|it| it.object.as_ref())
            .is_some_and(|it| head(it).is(NounWord::Graveyard));
        let fits = |verb: &Word| *verb == name || (into_graveyard && verb.is_any(&[Verb::Destroy, Verb::Mill]));
        let index = self.steps.iter().rposition(|step| fits(&step.verb));
        let id = index.ok_or_else(|| unclear("this way"))? as StepId + 1;
        // Of two steps with one verb, the text may mean both.
        let is_alone = self.steps.iter().filter(|step| fits(&step.verb)).count() == 1;
        let has_searched = self.steps.iter().any(|step| step.verb.is(Verb::Search));
        // A shield is a step that has not happened yet.
        // It would be only those that went to one player's zone.
        let is_partial = (argument(phrase, Preposition::To).is_some() && name.is(Verb::Return))
            // Likewise those that came from one of the zones that were searched.
            || (argument(phrase, Preposition::From).is_some() && has_searched);
        if !is_alone
            || is_partial
            || phrase.mood != Mood::Plain
            || (name.is(Verb::Prevent) && self.steps[id as usize - 1].is_open)
        {
            return Err(unclear("this way"));
        }
        self.used.push(id);
        Ok(id)
    }

    fn amount_of(&mut self, step: StepId) -> Settled<Term> {
        self.read.push(step);
        let free = ['N', 'Z'].into_iter().find(|&letter| self.steps.iter().all(|step| step.amount != Some(letter)));
        let letter = self.step(step).amount.or(free).ok_or_else(|| unclear("this way"))?;
        self.step(step).amount = Some(letter);
        Ok(TermKind::Variable(letter).into())
    }

    /// How many things a step did that to. What is destroyed need not reach a graveyard, and so need not die.
    fn how_many(&mut self, phrase: &VerbPhrase, step: StepId) -> Settled<Term> {
        let must_arrive = phrase.verb.is(Verb::Die) || argument(phrase, Preposition::Into).is_some();
        if !must_arrive || !self.step(step).verb.is(Verb::Destroy) {
            return self.amount_of(step);
        }
        let destroyed = Term::name(self.result_name(step));
        Ok(number_of(
            plural(NounWord::Object).link(Preposition::In, a(NounWord::Graveyard)).link(Preposition::Among, destroyed),
        ))
    }

    /// Whether a description picks out all that the step affected.
    fn covers(&mut self, noun: &Noun, step: StepId) -> bool {
        let own = &self.step(step).words;
        let is_plain = noun.words.iter().all(|word| matches!(word, Descriptor::Word { .. } | Descriptor::Size(_)));
        let fits =
            |word: &Word| word.is_any(&[NounWord::Card, NounWord::Permanent, NounWord::Counter]) || own.contains(word);
        let several_types = own
            .iter()
            .filter(|word| {
                word.is_any(&[NounWord::Artifact, NounWord::Creature, NounWord::Enchantment, NounWord::Land])
            })
            .count()
            > 1;
        let words = words_of(noun);
        noun.modifiers.is_empty()
            && is_plain
            && words.iter().all(fits)
            && (!several_types || words.len() == 1 && !own.contains(&words[0]))
    }

    /// Replaces a term that says `this way`, and tells whether it did.
    pub(super) fn this_way(&mut self, term: &mut Term) -> Settled<bool> {
        let is_count = head(term).is(NounWord::Number);
        let Some(noun) = noun_mut(term) else { return Ok(false) };
        if let (true, [Modifier::Link { object, .. }]) = (is_count, &noun.modifiers[..])
            && let Some(mut counted) = object.as_noun().cloned()
            && let Some(phrase) = take_this_way(&mut counted)
        {
            let step = self.done_by(&phrase)?;
            if self.covers(&counted, step) && !phrase.verb.is(Verb::BeDealt) {
                *term = self.how_many(&phrase, step)?;
                return Ok(true);
            }
            return Ok(false);
        }
        let Some(phrase) = take_this_way(noun) else { return Ok(false) };
        let step = self.done_by(&phrase)?;
        let mut noun = noun.clone();
        let (span, of_players) = (term.span, is_player(term) && !phrase.verb.is(Verb::BeDealt));
        if of_players {
            return Err(unclear("this way"));
        }
        *term = if head(term).is_any(&[NounWord::Damage, NounWord::Life]) {
            self.amount_of(step)?
        } else if noun.words.first() == Some(&Adjective::Other.into()) && noun.words.len() == 2 {
            if !noun.modifiers.is_empty() {
                return Err(unclear("other"));
            }
            Term::from(Pronoun::TheRest)
        } else if self.covers(&noun, step)
            && matches!(noun.determiner, None | Some(Determiner::All | Determiner::Each))
            && !phrase.verb.is(Verb::BeDealt)
        {
            Term::name(self.result_name(step))
        } else {
            // What was destroyed is a card by now, or a token that is no more.
            let has_left = step_verb(&phrase).is_any(&[
                Verb::Destroy,
                Verb::Sacrifice,
                Verb::Exile,
                Verb::Return,
                Verb::Counter,
                Verb::Put,
            ]);
            if has_left && !has_word(&noun, NounWord::Card) {
                return Err(unclear("this way"));
            }
            let mut rest = Term::from(std::mem::take(&mut noun));
            self.inner(&mut rest, Want::ANY)?;
            let whole = Term::name(self.result_name(step));
            rest.as_noun().cloned().ok_or_else(|| unclear("this way"))?.link(Preposition::Among, whole).into()
        };
        term.span = span;
        Ok(true)
    }

    /// `if a land card is discarded this way`, `if that creature dies this way`
    pub(super) fn condition_this_way(&mut self, condition: &mut Condition) -> Settled<bool> {
        let Condition::Clause(Clause { subject: Some(subject), phrases, .. }) = condition else { return Ok(false) };
        let Some(phrase) = phrases.first().filter(|phrase| argument(phrase, Placeholder::ThisWay).is_some()) else {
            return Ok(false);
        };
        let step = self.done_by(phrase)?;
        if subject.is(Pronoun::You) && self.step(step).is_shared {
            return Err(unclear("this way"));
        }
        let things =
            if is_player(subject) && !phrase.verb.is(Verb::BeDealt) { phrase.object.as_ref() } else { Some(&*subject) };
        let things = things.filter(|things| !is_zone(things)).ok_or_else(|| unclear("this way"))?;
        let is_definite = things.as_noun().is_none_or(|noun| noun.determiner == Some(Determiner::That));
        let is_any = things
            .as_noun()
            .is_some_and(|noun| matches!(noun.determiner, None | Some(Determiner::A)) && self.covers(noun, step));
        *condition = if (is_definite || is_any || head(things).is(NounWord::Damage)) && !phrase.verb.is(Verb::BeDealt) {
            holds(self.how_many(phrase, step)?, verb(Verb::Be).object(Quantity::OrMore(1.into())))
        } else if let Some(only) =
            self.step(step).object.clone().filter(|_| !self.step(step).is_plural && !phrase.verb.is(Verb::BeDealt))
        {
            // `if a white creature dies this way`, of a step with one object.
            let done = holds(self.how_many(phrase, step)?, verb(Verb::Be).object(Quantity::OrMore(1.into())));
            let mut kind = things.clone();
            self.inner(&mut kind, Want::ANY)?;
            Condition::Joined(Joiner::And, vec![done, holds(only, verb(Verb::Be).in_past().object(kind))])
        } else {
            let noun = things.as_noun().filter(|_| !is_definite).ok_or_else(|| unclear("this way"))?;
            let mut some = noun.clone().with(Modifier::That(phrase.clone())).into();
            self.inner(&mut some, Want::ANY)?;
            there_are(some)
        };
        Ok(true)
    }

    /// After a step that affects an unstated number, `that many` is that number. Otherwise it is the event's.
    pub(super) fn that_much(&mut self, term: &mut Term) -> Settled<()> {
        let earlier = &self.steps[..self.steps.len().saturating_sub(1)];
        let counts = |verb: &Word| !verb.is_any(&[Verb::Prevent, Verb::LookAt, Verb::Search, Verb::Untap, Verb::Deal]);
        if let Some(index) = earlier.iter().rposition(|step| step.is_open && counts(&step.verb)) {
            self.used.push(index as StepId + 1);
            *term = self.amount_of(index as StepId + 1)?;
        } else if let Some(tested) = &self.tested_amount {
            *term = tested.clone();
        }
        Ok(())
    }

    /// Whether the cards that were looked at have since been shuffled away, and so are no `rest`.
    pub(super) fn are_shuffled_away(&self) -> bool {
        let mut latest = self
            .steps
            .iter()
            .rev()
            .map(|step| &step.verb)
            .filter(|verb| verb.is_any(&[Verb::Shuffle, Verb::LookAt, Verb::Reveal, Verb::Search]));
        latest.next().is(Verb::Shuffle) && latest.next().is(Verb::LookAt)
    }

    /// After a choice, and no cards looked at, `the rest` is all that could have been chosen and was not.
    pub(super) fn unchosen(&mut self) -> Option<Term> {
        let shows = |step: &Step| step.verb.is_any(&[Verb::Reveal, Verb::LookAt]);

        let index =
            self.steps.iter().rposition(|step| step.offered.is_some()).filter(|_| !self.steps.iter().any(shows))?;
        let mut others = self.steps[index].offered.clone()?;
        // The top cards of a pile are others, once one has been taken.
        let is_slice =
            |term: &Term| term.as_noun().is_some_and(|noun| matches!(noun.determiner, Some(Determiner::Edge(..))));
        if others.modifiers.iter().any(|it| matches!(it, Modifier::Link { object, .. } if is_slice(object))) {
            return None;
        }
        for modifier in &mut others.modifiers {
            if let (Modifier::Link { word, .. }, true) = (modifier, others.words.is_empty()) {
                *word = Preposition::Among.into();
            }
        }
        if others.words.is_empty() {
            others.words.push(NounWord::Object.into());
        }
        others.determiner = Some(Determiner::All);
        set_plural(&mut others, true);
        self.used.push(index as StepId + 1);
        Some(others.link(Preposition::OtherThan, Term::name(self.result_name(index as StepId + 1))).into())
    }
}
