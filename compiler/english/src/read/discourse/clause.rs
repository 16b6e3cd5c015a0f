//! What the subject and the objects of a step refer to, and what the step leaves for later words.

use cardwright_grammar::ast::*;

use super::referent::*;
use super::resolver::Resolver;
use super::{Settled, unclear};
use crate::read::grammar::modifier::is_this_way;
use crate::read::grammar::places::lacks_zone;
use crate::read::tree::*;
use crate::read::verbs::{Doer, english};
use crate::walk;

impl Resolver {
    /// A step or a cost. It gives the subject and objects, which stay the most salient things after it.
    pub(super) fn clause(&mut self, clause: &mut Clause) -> Settled<Vec<ReferentId>> {
        let first = clause.phrases.first().ok_or_else(|| unclear("this step"))?;
        let (name, want) = (first.verb.clone(), subject_want(first));
        // In `when you next cast a creature spell, it gains haste`, it is the spell, though that is no permanent yet.
        let is_cast = |id| {
            let spell = &self.referents[id];
            self.participants.contains(&id) && spell.is_called(NounWord::Spell) && spell.is_called(NounWord::Creature)
        };
        let is_of_spell = name.is(Verb::Gain) && self.referents.for_pronoun(false, Want::OBJECT).is_some_and(is_cast);
        let want = Want { live: want.live && !is_of_spell, ..want };
        let deals = name.is(Verb::Deal);
        let is_penalty = |amount: &Term| cardwright_dsl::print::term(amount).starts_with('-');
        // What a card does to itself is seldom a harm, so there the subject of the event is not the only `it`.
        let is_harm = name.is(Verb::Lose)
            || first.mood == Mood::Not
            || first.mood == Mood::Cannot && name.is_any(&[Verb::Attack, Verb::Block])
            || name.is(Verb::Get) && first.object.as_ref().is_some_and(is_penalty);
        clause.subject.iter().filter(|_| is_harm).try_for_each(|subject| self.settle_party(&name, subject, want))?;
        let mut salient = Vec::new();
        self.subject = None;
        let mut class = None;
        if let Some(subject) = &mut clause.subject {
            let repeated = self.dealer.filter(|_| deals && subject.is(Pronoun::It) && !self.was_met(subject));
            repeated.into_iter().for_each(|id| self.referents.mention(id));
            if self.is_entering && name.is(Verb::Enter) && subject.is(Pronoun::It) {
                self.inner(&mut Term::this(), Want::ANY)?;
            }
            let is_new = !self.was_met(subject);
            self.subject = self.refer(subject, want)?;
            salient.extend(self.subject.filter(|_| is_new));
            class = self.subject.is_none().then_some(subject);
        }
        clause.span = self.begin_step(name);
        self.open = Some(self.current());
        if let Some(subject) = class {
            self.step(clause.span.start).is_shared =
                is_player(subject) && subject.as_noun().is_some_and(|it| it.determiner == Some(Determiner::Each));
            // In `each player's life total becomes …`, `they` is the possessor.
            let each = subject.as_noun().and_then(|noun| match &noun.determiner {
                Some(Determiner::Possessive(owner))
                    if owner.as_noun().is_some_and(|it| it.determiner == Some(Determiner::Each)) =>
                {
                    Some(owner)
                }
                _ => None,
            });
            self.subject = match is_any_opponent(subject) {
                true => Some(self.introduce_opponent(subject)),
                false => self.introduce_described(each.unwrap_or(subject), false),
            };
            salient.extend(self.subject);
        }
        self.dealer = if deals { self.subject } else { self.dealer };
        for phrase in &mut clause.phrases {
            self.phrase(phrase, &mut salient)?;
        }
        Ok(salient)
    }

    fn phrase(&mut self, phrase: &mut VerbPhrase, salient: &mut Vec<ReferentId>) -> Settled<()> {
        self.settle_counters(phrase)?;
        let moved = displaces(phrase);
        let id = self.current();
        self.step(id).course = super::this_way::Course::of(phrase);
        let is_amount = |term: &Term| head(term).is_any(&[NounWord::Damage, NounWord::Counter]);
        let is_late = phrase.object.as_ref().is_some_and(|object| is_amount(object) && !object.span.range().is_empty());
        let describes =
            phrase.verb.is_any(&[Verb::Be, Verb::Become, Verb::Have, Verb::Get, Verb::Gain, Verb::Lose, Verb::Cost]);
        let searches = phrase.verb.is(Verb::Search);
        // After `shuffle your library`, `the top card` is that library's.
        if let Some(top) = phrase
            .object
            .as_mut()
            .and_then(noun_mut)
            .filter(|it| it.modifiers.is_empty() && matches!(it.determiner, Some(Determiner::Edge(Edge::Top, _))))
        {
            let has_shuffled =
                self.steps.iter().rev().nth(1).is_some_and(|it| it.verb.is(Verb::Shuffle) && it.words.is_empty());
            if !has_shuffled || self.subject.is_some() {
                return Err(unclear("the top card"));
            }
            top.modifiers.push(Modifier::Link {
                word: Preposition::Of.into(),
                object: Term::you().possessing(NounWord::Library),
            });
        }
        // After `look at their hand`, the card to choose is one of those.
        if let Some(card) =
            phrase.object.as_mut().and_then(noun_mut).filter(|it| phrase.verb.is(Verb::Choose) && lacks_zone(it))
            && !has_word(card, NounWord::Target)
            && self.steps.iter().rev().nth(1).is_some_and(|it| it.verb.is_any(&[Verb::LookAt, Verb::Reveal]))
        {
            self.used.push(id - 1);
            card.modifiers
                .push(Modifier::Link { word: Preposition::Among.into(), object: Term::name(self.result_name(id - 1)) });
        }
        let mut object = phrase.object.take();
        let want = Want { except: self.subject, ..object_want(phrase, None) };
        // In `it deals damage to any target. Then sacrifice it`, that is not what may be a player.
        let is_doubtful = |id| self.referents[id].sort == Sort::Either;
        if phrase.verb.is(Verb::Sacrifice) && self.referents.for_pronoun(false, want).is_some_and(is_doubtful) {
            self.dealer.into_iter().for_each(|id| self.referents.mention(id));
        }
        let mut acted_on = None;
        match &mut object {
            Some(object) if describes || searches => self.inner(object, Want::ANY)?,
            Some(object) if !is_late => {
                self.settle_party(&phrase.verb, object, want)?;
                acted_on = self.acted_on(object, want, moved.is_some())?;
            }
            _ => {}
        }
        self.step(id).referent = acted_on;
        salient.extend(acted_on);
        // `choose a card for each …` is later `those cards`.
        if let Some(id) =
            acted_on.filter(|_| phrase.verb.is(Verb::Choose) && argument(phrase, Preposition::ForEach).is_some())
            && matches!(self.referents[id].handle, Handle::Result(step) if step == self.current())
        {
            self.referents[id].plural = None;
        }
        let mut source = None;
        for index in 0..phrase.arguments.len() {
            let preposition = phrase.arguments[index].word.preposition();
            let mut want = Want { except: acted_on.or(self.subject), ..object_want(phrase, preposition) };
            // `Exile target card and put a counter on it.`
            want.live &= !(phrase.verb.is(Verb::Put) && self.has_just_exiled());
            // `under its owner's control at the beginning of their next upkeep`
            if let (Some(Preposition::At), Some(id)) = (preposition, acted_on)
                && phrase.arguments[..index]
                    .iter()
                    .filter_map(|it| possessor_of(it.object.as_ref()?))
                    .any(|it| head(it).is(NounWord::Owner))
                && self.referents.for_pronoun(true, Want::PLAYER).is_none()
            {
                self.introduce(Handle::Role(id, NounWord::Owner), vec![NounWord::Player.into()], Some(false));
            }
            let counts_only = phrase.verb.is_any(&[Verb::Draw, Verb::Gain]);
            let Some(term) = &mut phrase.arguments[index].object else { continue };
            self.attacker_in(term)?;
            self.settle_party(&phrase.verb, term, want)?;
            match preposition {
                Some(Preposition::For) if searches => {
                    acted_on = self.acted_on(term, want, true)?.inspect(|&id| salient.push(id))
                }
                Some(
                    Preposition::To
                    | Preposition::On
                    | Preposition::From
                    | Preposition::By
                    | Preposition::DividedAmong
                    | Preposition::AttachedTo,
                ) if !is_place(term) => {
                    let found = self.outer(term, want)?;
                    source = found.filter(|_| preposition == Some(Preposition::From));
                    salient.extend(found);
                }
                // Counters are not moved to where they are.
                Some(Preposition::Onto) if phrase.verb.is(Verb::Move) => {
                    self.inner(term, Want { except: source, ..Want::ANY })?
                }
                _ => self.inner(term, Want::ANY)?,
            }
            // `Draw a card for each creature you control. Those creatures …`
            if let (Some(Preposition::ForEach), true, Some(count)) = (preposition, counts_only, term.as_noun())
                && let [Modifier::Link { object, .. }] = &count.modifiers[..]
                && let Some(things) =
                    object.as_noun().filter(|it| it.determiner.is_none() && super::referent::is_thing(it))
            {
                self.set_aside_all(things.clone(), true);
            }
        }
        if phrase.verb.text == "manifest dread" {
            salient.push(self.introduce(Handle::Result(self.current()), vec![NounWord::Creature.into()], Some(false)));
        }
        if let Some(object) = object.as_mut().filter(|_| is_late) {
            // `deals damage to target creature equal to its power` is the dealer's power.
            let mut of_past_damage = false;
            walk::children(object, &mut |amount| of_past_damage |= head(amount).is(NounWord::Damage));
            self.subject
                .filter(|_| phrase.verb.is(Verb::Deal) && !of_past_damage)
                .into_iter()
                .for_each(|id| self.referents.mention(id));
            self.inner(object, Want::ANY)?;
        }
        if phrase.verb.is(Verb::Copy) {
            let plural = acted_on.and_then(|id| self.referents[id].plural).filter(|_| phrase.arguments.is_empty());
            salient.push(self.introduce(Handle::Result(self.current()), vec![NounWord::Copy.into()], plural));
        }
        if let (Some(id), Some(gone)) = (acted_on, moved) {
            if self.referents[id].gone && !gone {
                self.arrivals.push((id, self.current()));
            }
            self.referents[id].gone = gone;
            // `Return it to its owner's hand. Then that player discards a card.`
            let mut owners = phrase.arguments.iter().filter_map(|argument| possessor_of(argument.object.as_ref()?));
            let to_owner = owners.any(|owner| head(owner).is(NounWord::Owner));
            if to_owner && self.referents.for_pronoun(true, Want::PLAYER).is_none() {
                let plural = Some(false).filter(|_| self.referents[id].plural == Some(false));
                self.introduce(Handle::Role(id, NounWord::Owner), vec![NounWord::Player.into()], plural);
            }
        }
        phrase.object = object;
        Ok(())
    }

    /// When another creature has attacked, it is the `it` of `the player or planeswalker it's attacking`.
    fn attacker_in(&mut self, defender: &mut Term) -> Settled<()> {
        let is_other = |&id: &ReferentId| self.referents[id].sort != Sort::Player && !self.referents[id].is_this();
        if self.participants.iter().any(is_other)
            && let Some([Modifier::Link { word, object }]) = noun_mut(defender).map(|noun| &mut noun.modifiers[..])
            && word.is(Preposition::AttackedBy)
            && object.is(Pronoun::It)
        {
            self.inner(
                object,
                Want { except: self.subject.filter(|&id| self.referents[id].is_this()), ..Want::OBJECT },
            )?;
        }
        Ok(())
    }

    fn has_just_exiled(&self) -> bool {
        self.current() > self.cost_steps + 1 && self.steps[self.steps.len() - 2].verb.is(Verb::Exile)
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
        self.step(id).is_open = object
            .as_noun()
            .is_some_and(|noun| !is_stated(noun) && !head(object).is_any(&[NounWord::Damage, NounWord::Life]));
        let words = found.map(|found| self.referents[found].words.clone()).or(object.as_noun().map(words_of));
        self.step(id).words = words.unwrap_or_default();
        let is_either = |word: &Descriptor| matches!(word, Descriptor::Joined(..));
        self.step(id).has_alternatives =
            object.as_noun().is_none_or(|noun| noun.words.iter().any(is_either)) && self.step(id).words.len() > 2;
        let is_cast = self.step(id).verb.is_any(&[Verb::Cast, Verb::Play]);
        self.step(id).course.is_of_cards |= !is_cast
            && found.is_some_and(|found| {
                self.referents[found].is_called(NounWord::Card) && self.arrivals.iter().all(|it| it.0 != found)
            });
        if let Some(Handle::Result(source)) = found.map(|found| self.referents[found].handle.clone()) {
            self.step(id).source = Some(source).filter(|&source| source != id);
        }
        let is_fixed = found
            .is_some_and(|found| matches!(self.referents[found].handle, Handle::Fixed(_) | Handle::Participant(_)));
        self.step(id).object = is_fixed.then(|| object.clone());
        let is_of_targets = |it: &Modifier| matches!(it, Modifier::Link { object: Term { kind: TermKind::Name(name), .. }, .. } if name.text.starts_with('#'));
        let picks_of_targets = object.as_noun().is_some_and(|it| {
            it.words.is_empty()
                && matches!(it.determiner, Some(Determiner::Count(_)))
                && it.modifiers.iter().any(is_of_targets)
        });
        if (self.step(id).verb.is(Verb::Choose) || picks_of_targets)
            && !head(object).is(NounWord::Pile)
            && found.is_some_and(|found| matches!(self.referents[found].handle, Handle::Result(_)))
        {
            self.step(id).offered = object.as_noun().cloned().or_else(|| common_source(object));
        }
        if self.step(id).verb.is(Verb::Prevent) {
            self.step(id).is_open = object
                .as_noun()
                .is_some_and(|noun| matches!(noun.determiner, Some(Determiner::All | Determiner::Edge(..))));
        }
        self.step(id).is_plural = found.is_some_and(|found| self.referents[found].plural != Some(false));
        if let Some(last) = last {
            self.referents.mention(found.ok_or_else(|| unclear("until"))?);
            let (words, plural) = (words_of(&last), number_of_noun(&last));
            self.step(id).course.last = (plural == Some(false)).then(|| words.clone());
            let part = self.introduce(Handle::Part(id, last), words, plural);
            self.referents[part].gone = true;
            return Ok(Some(part));
        }
        Ok(found)
    }
}

/// What a step with this verb does to its object: `Some(true)` if it leaves it off the battlefield.
fn displaces(phrase: &VerbPhrase) -> Option<bool> {
    let arrives = phrase
        .arguments
        .iter()
        .any(|argument| argument.object.as_ref().is_some_and(|it| head(it).is(NounWord::Battlefield)));
    match phrase.verb.verb() {
        _ if argument(phrase, Preposition::At).is_some() => None,
        Some(Verb::Put | Verb::Return) => Some(!arrives),
        Some(Verb::Create) => Some(false),
        _ => english(&phrase.verb)?.displaces.then_some(true),
    }
}

pub(super) fn subject_want(phrase: &VerbPhrase) -> Want {
    let object = object_head(phrase);
    let doer = match phrase.verb.verb() {
        Some(Verb::Gain | Verb::Lose | Verb::Get | Verb::Have)
            if object.is_any(&[NounWord::Life, NounWord::Game, NounWord::Card]) =>
        {
            Doer::Player
        }
        Some(Verb::Get) if object.is(NounWord::Counter) => Doer::Player,
        Some(Verb::Untap) if phrase.object.is_some() => Doer::Player,
        Some(Verb::Lose) if phrase.object.is_none() => Doer::Player,
        _ if phrase.verb.is(Standard::Fight) => Doer::Permanent,
        Some(Verb::Gain) if matches!(phrase.object.as_ref().map(|it| &it.kind), Some(TermKind::Keywords(_, gained)) if gained.iter().all(|it| it.name.is(Standard::Suspension))) => {
            Doer::Object
        }
        _ => english(&phrase.verb).map_or(Doer::Player, |verb| verb.doer),
    };
    match doer {
        Doer::Player => Want::PLAYER,
        Doer::Object => Want::OBJECT,
        Doer::Permanent => Want { live: true, ..Want::OBJECT },
        Doer::Combatant => Want { live: true, ..Want::ANY },
        Doer::Anything => Want::ANY,
    }
}

fn object_want(phrase: &VerbPhrase, preposition: Option<Preposition>) -> Want {
    let Some(verb) = english(&phrase.verb) else { return Want::OBJECT };
    let live = verb.is_on_permanents || (verb.verb, preposition) == (Verb::Put, Some(Preposition::On));
    let shuns_either = verb.verb == Verb::Sacrifice;
    Want { live, shuns_either, ..if verb.is_on_anything { Want::ANY } else { Want::OBJECT } }
}

/// What `an artifact among … and a creature among …` are all picked from, if that is described.
fn common_source(picks: &Term) -> Option<Noun> {
    let TermKind::Joined(Joiner::And, parts) = &picks.kind else { return None };
    let source = |part: &Term| match &part.as_noun()?.modifiers[..] {
        [Modifier::Link { word, object }] if word.is(Preposition::Among) => object.as_noun().cloned(),
        _ => None,
    };
    source(parts.first()?).filter(|first| parts.iter().all(|part| source(part).as_ref() == Some(first)))
}

fn down_to(modifier: &Modifier) -> Option<Noun> {
    match modifier {
        Modifier::Link { word, object } if word.is(Preposition::DownTo) => object.as_noun().cloned(),
        _ => None,
    }
}
