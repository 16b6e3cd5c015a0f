//! References in events and conditions.

use cardwright_grammar::ast::*;

use super::clause::subject_want;
use super::referent::*;
use super::resolver::Resolver;
use super::{Settled, unclear};

use crate::read::tree::*;

impl Resolver {
    /// A trigger or a replaced event, whose participants later words call `that creature` and `that player`.
    pub(super) fn event(&mut self, event: &mut Clause) -> Settled<()> {
        self.in_event = true;
        self.subject = None;
        self.event_pair = None;
        if let Some(subject) = &mut event.subject {
            let mut want = event.phrases.first().map_or(Want::ANY, subject_want);
            // What has been exiled will not leave the battlefield.
            want.live |=
                event.phrases.iter().any(|it| it.verb.is(Verb::Leave) && object_head(it).is(NounWord::Battlefield));
            self.subject = self.refer(subject, want)?.or_else(|| self.introduce_participant(subject));
        }
        let is_one = event.subject.as_ref().and_then(Term::as_noun).is_none_or(|noun| !noun.is_plural());
        let plain = [Verb::BeginningOf, Verb::Enter, Verb::Die, Verb::Leave, Verb::Attack, Verb::BePut];
        let is_of_counters = event.subject.as_ref().and_then(head).is(NounWord::Counter);
        self.event_has_amount |= !is_one || is_of_counters || event.phrases.iter().any(|it| !it.verb.is_any(&plain));
        self.event_may_be_of_this |= matches!(&event.subject, Some(Term { kind: TermKind::Joined(Joiner::Or, parts), .. })
            if parts.iter().any(|part| part.is(Pronoun::This)));
        let mut others = Vec::new();
        for phrase in &mut event.phrases {
            let describes = phrase.verb.is_any(&[Verb::Be, Verb::Become, Verb::Have, Verb::Control, Verb::ThereBe]);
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
            others.extend(parties.iter().flatten().filter(|&&id| !self.referents[id].is_this()));
            parties.into_iter().take(usize::from(has_object)).flatten().for_each(|id| self.referents.mention(id));
            let has_moved = phrase.verb.is_any(&[Verb::Die, Verb::BePut, Verb::Leave, Verb::BeExiled])
                && phrase.mood != Mood::Would;
            if let Some(id) = self.subject.filter(|_| has_moved && argument(phrase, Preposition::On).is_none()) {
                self.referents[id].gone = true;
            }
        }
        if let Some(id) = self.subject {
            self.referents.emphasize(id);
            let has_happened = event.phrases.iter().all(|it| it.mood != Mood::Would && !it.verb.is(Verb::Attack));
            let is_single =
                |id: &ReferentId| self.referents[*id].sort == Sort::Object && self.referents[*id].plural == Some(false);
            let other = others.iter().copied().rfind(is_single).filter(|_| has_happened && is_single(&id));
            self.event_pair = other.map(|other| (id, other));
            let own = &self.referents[id];
            let is_bearer = matches!(own.handle, Handle::Fixed(_)) && !own.gone && own.is_called(Adjective::Enchanted);
            let is_trigger = self.steps.is_empty() && event.phrases.iter().all(|it| it.mood != Mood::Would);
            self.bearer = (is_bearer && is_trigger && self.participants.is_empty()).then_some(id);
            // Of two objects in damage, the script tells the dealer apart as `that source`.
            let deals = event.phrases.iter().all(|phrase| phrase.verb.is(Verb::Deal));
            let has_peer = self
                .participants
                .iter()
                .chain(&others)
                .any(|&other| other != id && self.referents[other].sort != Sort::Player);
            if let Handle::Participant(words) = &mut self.referents[id].handle
                && deals
                && has_peer
                && !words.as_noun().is_some_and(Noun::is_plural)
            {
                *words = that(NounWord::Source);
            }
            let is_peer = |other: &&ReferentId| **other != id && deals && self.referents[**other].sort != Sort::Player;
            if let Some(&other) = self.participants.iter().rfind(is_peer)
                && let Handle::Participant(words) = &mut self.referents[other].handle
                && !words.as_noun().is_some_and(Noun::is_plural)
            {
                *words = that(NounWord::Recipient);
            }
        }
        self.in_event = false;
        Ok(())
    }

    /// In `If it's a creature, …. If it's a land, ….`, both tests are of one thing.
    pub(super) fn opening_test(&mut self, test: &mut Condition) -> Settled<()> {
        let inner = if let Condition::Not(inner) = &mut *test { &mut **inner } else { &mut *test };
        if let Condition::Clause(clause) = inner {
            self.settle_cast(clause, true)?;
        }
        let inner = if let Condition::Not(inner) = &*test { inner } else { &*test };
        let subject = if let Condition::Clause(clause) = inner { clause.subject.clone() } else { None };
        let is_it = subject.as_ref().is_some_and(|subject| subject.is(Pronoun::It) && !subject.span.range().is_empty());
        self.tested
            .filter(|&id| is_it && !self.referents[id].is_this())
            .into_iter()
            .for_each(|id| self.referents.mention(id));
        // Nobody can check a test of a card that was drawn and not revealed.
        let is_hidden = |id: &ReferentId| {
            let Handle::Result(step) = self.referents[*id].handle else { return false };
            self.steps[step as usize - 1].verb.is(Verb::Draw)
                && self.steps[step as usize..].iter().all(|later| !later.verb.is(Verb::Reveal))
        };
        self.referents.unborn = (0..self.referents.count()).filter(is_hidden).collect();
        self.condition(test)?;
        self.referents.unborn.clear();
        self.tested = subject.and_then(|subject| self.met_as(&subject));
        Ok(())
    }

    /// In `this blocks a creature, destroy it`, `it` could be either, unless the verb suits only one.
    pub(super) fn settle_party(&mut self, name: &Word, object: &Term, want: Want) -> Settled<()> {
        let is_new_it = object.is(Pronoun::It) && is_english(object) && !self.was_met(object);
        let Some((subject, other)) = self.event_pair.filter(|_| is_new_it) else { return Ok(()) };
        if self.referents.for_pronoun(false, want) != Some(subject) {
            return Ok(());
        }
        let is_on_stack = |id: ReferentId| {
            self.referents[id].is_called(NounWord::Spell) || self.referents[id].is_called(NounWord::Ability)
        };
        if is_on_stack(other) {
            if name.is_any(&[Verb::Counter, Verb::Copy]) && !is_on_stack(subject) {
                self.referents.mention(other);
            }
        } else if self.referents.ends_with_event() && !name.is(Verb::Sacrifice) {
            return Err(unclear("it"));
        }
        Ok(())
    }

    /// In `it was kicked`, it is the spell of the event or else the card itself, whatever a step has acted on.
    fn settle_cast(&mut self, clause: &mut Clause, opens_sentence: bool) -> Settled<()> {
        let mut is_of_casting = false;
        for phrase in &mut clause.phrases {
            let marked = phrase.arguments.extract_if(.., |it| it.word.is(Placeholder::AsCast)).count();
            is_of_casting |= marked > 0 || object_head(phrase).is(Standard::Kicked);
        }
        let Some(it) = clause.subject.as_mut().filter(|it| is_of_casting && it.is(Pronoun::It) && is_english(it))
        else {
            return Ok(());
        };
        let is_spell = |other: &Referent| other.is_called(NounWord::Spell);
        if !self.in_description {
            let Some(id) = self.referents.for_pronoun(false, Want::OBJECT).filter(|_| !self.was_met(it)) else {
                return Ok(());
            };
            let nearest = &self.referents[id];
            // `Counter target spell if it was kicked` is plain. In a sentence of its own, either spell could be meant.
            if nearest.is_target() && is_spell(nearest) == opens_sentence {
                return Err(unclear("it"));
            }
            if is_spell(nearest) || nearest.is_this() || matches!(nearest.handle, Handle::Participant(_)) {
                return Ok(());
            }
        }
        let is_party = |other: &Referent| matches!(other.handle, Handle::Participant(_)) && other.sort != Sort::Player;
        match self.referents.latest(|_, other| is_spell(other) || is_party(other)) {
            None => *it = Term::this(),
            Some(id) if is_spell(&self.referents[id]) && is_party(&self.referents[id]) => self.referents.mention(id),
            Some(_) => return Err(unclear("it")),
        }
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
                self.settle_cast(clause, false)?;
                let mut subject = None;
                if let Some(term) = &mut clause.subject {
                    // A test can be of what has just left: `exile target creature if it attacked`.
                    let want = Want { live: false, ..clause.phrases.first().map_or(Want::ANY, subject_want) };
                    let (unspoken, before) = (term.is(Pronoun::This) && !is_english(term), self.referents.mark());
                    let is_host = |id| self.referents[id].words.iter().any(|word| word.is_any(ATTACHED));
                    let has_host = self.referents.for_pronoun(false, Want::OBJECT).is_some_and(is_host);
                    subject = self.refer(term, want)?;
                    // `if evidence was collected` does not speak of the card, and so leaves `it` a target or its host.
                    if unspoken && (has_host || !self.targets.is_empty()) {
                        self.referents.forget_since(before);
                    }
                    // `if the top card of your library is a land card, … that card`
                    if let Some(noun) =
                        term.as_noun().filter(|noun| matches!(noun.determiner, Some(Determiner::Edge(..))))
                    {
                        self.introduce(Handle::Fixed(term.clone()), words_of(noun), number_of_noun(noun));
                    }
                }
                self.tested_subject = subject;
                let mark = self.referents.mark();
                // In `an opponent has no cards in their hand`, the pronoun is the clause's own subject.
                if let Some(term) = clause
                    .subject
                    .as_ref()
                    .filter(|term| subject.is_none() && is_player(term) && !term.is(Pronoun::You))
                {
                    let words = term.as_noun().map(words_of).unwrap_or_default();
                    self.referents.in_turn =
                        Some(self.introduce(Handle::Fixed(Term::from(Pronoun::They)), words, Some(false)));
                }
                for phrase in &mut clause.phrases {
                    let arguments = phrase.arguments.iter_mut().filter_map(|argument| argument.object.as_mut());
                    for term in phrase.object.iter_mut().chain(arguments) {
                        // Nothing is attached to itself.
                        for modifier in noun_mut(term).into_iter().flat_map(|noun| &mut noun.modifiers) {
                            if let Modifier::Link { word, object } = modifier
                                && word.is(Preposition::AttachedTo)
                                && object.is(Pronoun::It)
                                && phrase.verb.is(Verb::Be)
                            {
                                self.inner(object, Want { except: subject, ..Want::OBJECT })?;
                            }
                        }
                        let except = subject
                            .filter(|_| term.as_noun().is_none_or(|noun| noun.determiner == Some(Determiner::That)));
                        self.inner(term, Want { except, ..Want::ANY })?;
                    }
                }
                self.referents.in_turn = None;
                self.set_aside_since(mark);
                self.set_aside_counted(clause);
                self.referents.forget_since(mark);
                self.tested_subject = None;
                self.note_tested_number(clause);
                self.has_tested_others |= clause.subject.as_ref().is_none_or(|it| !it.is(Pronoun::This));
                self.note_counters(clause);
                // `if {R} was spent to cast this, it deals …`
                if clause.phrases.iter().any(|phrase| phrase.verb.is(Verb::BeSpent)) {
                    self.inner(&mut Term::this(), Want::ANY)?;
                }
                Ok(())
            }
        }
    }
}
