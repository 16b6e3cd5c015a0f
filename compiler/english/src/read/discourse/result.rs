//! References to what an earlier step did: `destroyed this way`, `that many`.

use cardwright_grammar::ast::*;

use super::referent::{StepId, Want, words_of};
use super::resolver::{Resolver, Step};
use super::{Settled, unclear};
use crate::read::grammar::modifier::{THIS_WAY, is_this_way};
use crate::read::tree::*;

/// The verb of the step that a participle before `this way` speaks of.
fn step_verb(phrase: &VerbPhrase) -> &str {
    match phrase.verb.as_str() {
        "be dealt" => "deal",
        "be put" | "enter" => "put",
        "die" | "be destroyed" => "destroy",
        "be countered" => "counter",
        "be discarded" => "discard",
        "be exiled" => "exile",
        "be returned" => "return",
        "be sacrificed" => "sacrifice",
        other => other,
    }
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
        let into_graveyard =
            argument(phrase, "into").and_then(|it| it.object.as_ref()).is_some_and(|it| head(it) == "graveyard");
        let fits = |verb: &str| verb == name || (into_graveyard && matches!(verb, "destroy" | "mill"));
        let index = self.steps.iter().rposition(|step| fits(step.verb.as_str()));
        let id = index.ok_or_else(|| unclear("this way"))? as StepId + 1;
        // Of two steps with one verb, the text may mean both.
        let is_alone = self.steps.iter().filter(|step| fits(step.verb.as_str())).count() == 1;
        // A shield is a step that has not happened yet.
        // It would be only those that went to one player's zone.
        let is_partial = (argument(phrase, "to").is_some() && name == "return")
            // Likewise those that came from one of the zones that were searched.
            || (argument(phrase, "from").is_some() && self.steps.iter().any(|step| step.verb.text == "search"));
        if !is_alone
            || is_partial
            || phrase.mood != Mood::Plain
            || (name == "prevent" && self.steps[id as usize - 1].is_open)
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
        let must_arrive = phrase.verb.text == "die" || argument(phrase, "into").is_some();
        if !must_arrive || self.step(step).verb.text != "destroy" {
            return self.amount_of(step);
        }
        let destroyed = Term::name(self.result_name(step));
        Ok(number_of(plural("object").link("in", a("graveyard")).link("among", destroyed)))
    }

    /// Whether a description picks out all that the step affected.
    fn covers(&mut self, noun: &Noun, step: StepId) -> bool {
        let own = &self.step(step).words;
        let is_plain = noun.words.iter().all(|word| matches!(word, Descriptor::Word { .. } | Descriptor::Size(_)));
        let fits = |word: &Word| matches!(word.as_str(), "card" | "permanent" | "counter") || own.contains(word);
        let several_types =
            own.iter().filter(|word| matches!(word.as_str(), "artifact" | "creature" | "enchantment" | "land")).count()
                > 1;
        let words = words_of(noun);
        noun.modifiers.is_empty()
            && is_plain
            && words.iter().all(fits)
            && (!several_types || words.len() == 1 && !own.contains(&words[0]))
    }

    /// Replaces a term that says `this way`, and tells whether it did.
    pub(super) fn this_way(&mut self, term: &mut Term) -> Settled<bool> {
        let is_count = head(term) == "number";
        let Some(noun) = noun_mut(term) else { return Ok(false) };
        if let (true, [Modifier::Link { object, .. }]) = (is_count, &noun.modifiers[..])
            && let Some(mut counted) = object.as_noun().cloned()
            && let Some(phrase) = take_this_way(&mut counted)
        {
            let step = self.done_by(&phrase)?;
            if self.covers(&counted, step) && phrase.verb.text != "be dealt" {
                *term = self.how_many(&phrase, step)?;
                return Ok(true);
            }
            return Ok(false);
        }
        let Some(phrase) = take_this_way(noun) else { return Ok(false) };
        let step = self.done_by(&phrase)?;
        let mut noun = noun.clone();
        let (span, of_players) = (term.span, is_player(term) && phrase.verb.text != "be dealt");
        if of_players {
            return Err(unclear("this way"));
        }
        *term = if matches!(head(term), "damage" | "life") {
            self.amount_of(step)?
        } else if noun.words.first() == Some(&"other".into()) && noun.words.len() == 2 {
            Term::pronoun("the rest")
        } else if self.covers(&noun, step)
            && matches!(noun.determiner, None | Some(Determiner::All | Determiner::Each))
            && phrase.verb.text != "be dealt"
        {
            Term::name(self.result_name(step))
        } else {
            // What was destroyed is a card by now, or a token that is no more.
            let has_left =
                matches!(step_verb(&phrase), "destroy" | "sacrifice" | "exile" | "return" | "counter" | "put");
            if has_left && !has_word(&noun, "card") {
                return Err(unclear("this way"));
            }
            let mut rest = Term::from(std::mem::take(&mut noun));
            self.inner(&mut rest, Want::ANY)?;
            let whole = Term::name(self.result_name(step));
            rest.as_noun().cloned().ok_or_else(|| unclear("this way"))?.link("among", whole).into()
        };
        term.span = span;
        Ok(true)
    }

    /// `if a land card is discarded this way`, `if that creature dies this way`
    pub(super) fn condition_this_way(&mut self, condition: &mut Condition) -> Settled<bool> {
        let Condition::Clause(Clause { subject: Some(subject), phrases, .. }) = condition else { return Ok(false) };
        let Some(phrase) = phrases.first().filter(|phrase| argument(phrase, THIS_WAY).is_some()) else {
            return Ok(false);
        };
        let step = self.done_by(phrase)?;
        if subject.is_pronoun("you") && self.step(step).is_shared {
            return Err(unclear("this way"));
        }
        let things =
            if is_player(subject) && phrase.verb.text != "be dealt" { phrase.object.as_ref() } else { Some(&*subject) };
        let things = things.filter(|things| !PLACES.contains(&head(things))).ok_or_else(|| unclear("this way"))?;
        let is_definite = things.as_noun().is_none_or(|noun| noun.determiner == Some(Determiner::That));
        let is_any = things
            .as_noun()
            .is_some_and(|noun| matches!(noun.determiner, None | Some(Determiner::A)) && self.covers(noun, step));
        *condition = if (is_definite || is_any || head(things) == "damage") && phrase.verb.text != "be dealt" {
            holds(self.how_many(phrase, step)?, verb("be").object(Quantity::OrMore(1.into())))
        } else if let Some(only) =
            self.step(step).object.clone().filter(|_| !self.step(step).is_plural && phrase.verb.text != "be dealt")
        {
            // `if a white creature dies this way`, of a step with one object.
            let done = holds(self.how_many(phrase, step)?, verb("be").object(Quantity::OrMore(1.into())));
            let mut kind = things.clone();
            self.inner(&mut kind, Want::ANY)?;
            Condition::Joined(Joiner::And, vec![done, holds(only, verb("be").in_past().object(kind))])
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
        let counts = |verb: &str| !matches!(verb, "prevent" | "look at" | "search" | "untap" | "deal");
        if let Some(index) = earlier.iter().rposition(|step| step.is_open && counts(step.verb.as_str())) {
            self.used.push(index as StepId + 1);
            *term = self.amount_of(index as StepId + 1)?;
        }
        Ok(())
    }

    /// Whether the cards that were looked at have since been shuffled away, and so are no `rest`.
    pub(super) fn are_shuffled_away(&self) -> bool {
        let mut latest = self
            .steps
            .iter()
            .rev()
            .map(|step| step.verb.as_str())
            .filter(|verb| matches!(*verb, "shuffle" | "look at" | "reveal" | "search"));
        latest.next() == Some("shuffle") && latest.next() == Some("look at")
    }

    /// After a choice, and no cards looked at, `the rest` is all that could have been chosen and was not.
    pub(super) fn unchosen(&mut self) -> Option<Term> {
        let shows = |step: &Step| matches!(step.verb.as_str(), "reveal" | "look at");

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
                *word = "among".into();
            }
        }
        if others.words.is_empty() {
            others.words.push("object".into());
        }
        others.determiner = Some(Determiner::All);
        set_plural(&mut others, true);
        self.used.push(index as StepId + 1);
        Some(others.link("other than", Term::name(self.result_name(index as StepId + 1))).into())
    }

    /// Remembers by how much a player's cards in hand pass or fall short of the number that a test compares them with.
    pub(super) fn note_difference(&mut self, test: &Clause) {
        let Some((player, cards)) =
            test.subject.as_ref().zip(test.phrases.first().and_then(|phrase| phrase.object.as_ref()?.as_noun()))
        else {
            return;
        };
        let held = || number_of(plural("card").link("in", player.clone().possessing("hand")));
        let in_hand = matches!(&cards.modifiers[..], [Modifier::Link { object, .. }] if head(object) == "hand")
            && cards.words.len() == 1;
        self.difference = match cards.determiner.as_ref().filter(|_| in_hand) {
            Some(Determiner::Count(Quantity::MoreThan(bound))) => {
                Some(arithmetic(Operator::Minus, held(), bound.clone()))
            }
            Some(Determiner::Count(Quantity::FewerThan(bound))) => {
                Some(arithmetic(Operator::Minus, bound.clone(), held()))
            }
            _ => return,
        };
    }
}
