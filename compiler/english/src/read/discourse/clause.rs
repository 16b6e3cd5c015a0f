//! What the subject and the objects of a step refer to, and what the step leaves for later words.

use cardwright_grammar::ast::*;

use super::referent::*;
use super::resolver::Resolver;
use super::{Settled, unclear};
use crate::read::grammar::modifier::is_this_way;
use crate::read::tree::*;
use crate::read::walk;

impl Resolver {
    /// A step or a cost. It gives the subject and objects, which stay the most salient things after it.
    pub(super) fn clause(&mut self, clause: &mut Clause) -> Settled<Vec<ReferentId>> {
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
            self.step(clause.span.start).is_shared = head(subject) == "player"
                && subject.as_noun().is_some_and(|it| it.determiner == Some(Determiner::Each));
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
        // `choose a card for each …` is later `those cards`.
        if let Some(id) = acted_on.filter(|_| phrase.verb.text == "choose" && argument(phrase, "for each").is_some())
            && matches!(self.referents[id].handle, Handle::Result(step) if step == self.current())
        {
            self.referents[id].plural = None;
        }
        for index in 0..phrase.arguments.len() {
            let preposition = phrase.arguments[index].word.clone();
            let mut want = Want { except: acted_on.or(self.subject), ..object_want(phrase, preposition.as_str()) };
            // `Exile target card and put a counter on it.`
            want.live &= !(phrase.verb.text == "put" && self.has_just_exiled());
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
            let mut of_past_damage = false;
            walk::children(object, &mut |amount| of_past_damage |= head(amount) == "damage");
            self.subject
                .filter(|_| phrase.verb.text == "deal" && !of_past_damage)
                .into_iter()
                .for_each(|id| self.referents.mention(id));
            self.inner(object, Want::ANY)?;
        }
        if phrase.verb.text == "copy" {
            let plural = acted_on.and_then(|id| self.referents[id].plural).filter(|_| phrase.arguments.is_empty());
            salient.push(self.introduce(Handle::Result(self.current()), vec!["copy".into()], plural));
        }
        if let (Some(id), Some(gone)) = (acted_on, moved) {
            if self.referents[id].gone && !gone {
                self.arrivals.push((id, self.current()));
            }
            self.referents[id].gone = gone;
            // `Return it to its owner's hand. Then that player discards a card.`
            let mut owners = phrase.arguments.iter().filter_map(|argument| possessor_of(argument.object.as_ref()?));
            let to_owner = owners.any(|owner| head(owner) == "owner");
            if to_owner && self.referents.for_pronoun(true, Want::PLAYER).is_none() {
                self.introduce(Handle::Role(id, "owner"), vec!["player".into()], Some(false));
            }
        }
        phrase.object = object;
        Ok(())
    }

    fn has_just_exiled(&self) -> bool {
        self.current() > self.cost_steps + 1 && self.steps[self.steps.len() - 2].verb.text == "exile"
    }

    /// The object of a step's verb.
    fn acted_on(&mut self, object: &mut Term, want: Want, moves: bool) -> Settled<Option<ReferentId>> {
        let id = self.current();
        let said = object.as_noun().filter(|noun| noun.modifiers.iter().any(is_this_way)).cloned();
        let found = self.refer(object, want)?.or_else(|| self.introduce_described(object, moves));
        // After `untap all lands put onto the battlefield this way`, `they` is of this step.
        if let (Some(said), None, false, TermKind::Name(_)) = (said, found, moves, &object.kind) {
            let those = self.introduce(Handle::Fixed(object.clone()), words_of(&said), number_of_noun(&said));
            self.referents[those].born = id;
        }
        let last = object.as_noun().and_then(|noun| noun.modifiers.iter().find_map(down_to));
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

pub(super) fn subject_want(phrase: &VerbPhrase) -> Want {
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

fn down_to(modifier: &Modifier) -> Option<Noun> {
    match modifier {
        Modifier::Link { word, object } if word.text == "down to" => object.as_noun().cloned(),
        _ => None,
    }
}
