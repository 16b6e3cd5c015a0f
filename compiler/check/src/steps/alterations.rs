//! Steps of a replacement that change its event, and do not make a new one.

use cardwright_dsl::ast::{Descriptor, Determiner, Noun, Term};
use cardwright_ir::*;

use crate::algebra::*;
use crate::checker::{Checker, Lowered};
use crate::phrase::{Parts, Phrase, determiner, head, is_just};
use crate::scope::{Answered, Binding, Kinds, Sort, Things};
use crate::terms::{Counters, Picking};

impl<'a> Checker<'a> {
    /// Emits a phrase as a change to the event being replaced, if it repeats that event's verb.
    pub(super) fn alteration(&mut self, phrase: &Phrase<'a>) -> Lowered<bool> {
        use EventKind::*;
        let Some(event) = self.scope.replaced().cloned() else { return Ok(false) };
        let alterations = match (phrase.verb(), phrase.object_head(), event.kind) {
            ("proceed", ..) => Some(Vec::new()),
            ("prevent", _, Damage) => Some(vec![self.prevention(phrase)?]),
            ("deal" | "be dealt", _, Damage) => self.altered_damage(phrase, &event)?,
            ("gain", "life", GainLife) | ("lose", "life", LoseLife) | ("draw", "card", Draw) => {
                Some(self.altered_amount(phrase, &event)?)
            }
            ("create", "token", Create)
                if phrase.tree.object.as_ref().and_then(Term::as_noun).is_some_and(|noun| noun.words.len() == 1) =>
            {
                Some(self.altered_amount(phrase, &event)?)
            }
            ("put", "counter", AddCounters) => self.altered_counters(phrase, &event)?,
            ("produce", _, Mana) => Some(self.altered_mana(phrase, &event)?),
            ("become", _, Move) if self.sets_size_on_entering(phrase) => Some(vec![self.altered_values(phrase)?]),
            ("enter", _, Move) => Some(self.altered_arrival(phrase, &event)?),
            ("regenerate", _, Destroy) => {
                let term = phrase.object()?;
                self.is_party(term, Role::Subject, &event)?
                    .then(|| vec![Alteration::Regenerate])
                    .map_or_else(|| phrase.unfit(term), |it| Ok(Some(it)))?
            }
            _ => None,
        };
        let Some(alterations) = alterations else { return Ok(false) };
        if matches!(phrase.verb(), "proceed" | "prevent" | "regenerate" | "put") {
            let player = self.actor(phrase)?;
            if !event.has(Role::Actor, &player) {
                self.check_decides(phrase, &player)?;
            }
        }
        self.emit(Effect::Alter(alterations));
        // The event has now happened, so the same verb again makes a new one.
        self.scope.event.iter_mut().for_each(|event| event.replacing = matches!(phrase.verb(), "enter" | "become"));
        Ok(true)
    }

    /// Whether a phrase is `this becomes a 3/3 …`, as this enters. That sets copiable values (707.2).
    pub(crate) fn sets_size_on_entering(&self, phrase: &Phrase<'a>) -> bool {
        let is_sized = |noun: &Noun| noun.words.iter().any(|word| matches!(word, Descriptor::Size(_)));
        self.scope.replaced().is_some_and(|event| event.enters && event.has(Role::Subject, &Selector::This))
            && phrase.subject.is_some_and(|subject| subject.is_pronoun("this"))
            && phrase.tree.arguments.is_empty()
            && phrase.tree.object.as_ref().and_then(Term::as_noun).is_some_and(is_sized)
    }

    fn altered_values(&mut self, phrase: &Phrase<'a>) -> Lowered<Alteration> {
        let object = phrase.object()?;
        let Some(parts) = Parts::new(object) else { return phrase.unfit(object) };
        let shape = self.shape(&parts)?;
        if !(phrase.also() || Types::CREATURE.contains(shape.types) && shape.subtypes.is_empty()) {
            return phrase.missing("`also`: as it enters, it can only gain types");
        }
        parts.finish()?;
        Ok(Alteration::Copy { of: Selector::This, except: Some(self.overlay(shape, phrase.members(), None)?) })
    }

    fn is_party(&mut self, term: &'a Term, role: Role, event: &Answered) -> Lowered<bool> {
        let things = self.pick(term, Picking::new(&self.scope.you, Kinds::all()))?;
        self.fix(term, things.clone());
        Ok(event.has(role, &things.selector))
    }

    fn new_amount(&mut self, parts: &Parts<'a>, phrase: &Phrase<'a>) -> Lowered<Option<Alteration>> {
        let amount = self.amount(parts, phrase, None)?;
        parts.finish().map(|()| (amount != Value::EventAmount).then_some(Alteration::Amount(amount)))
    }

    fn prevention(&mut self, phrase: &Phrase<'a>) -> Lowered<Alteration> {
        let term = phrase.object()?;
        let is_whole = |term: &Term| is_just(term, "damage") && determiner(term) == Some(&Determiner::That);
        let amount = match Parts::new(term) {
            Some(parts) if parts.word("damage") || parts.link("of").is_some_and(is_whole) => {
                let whole = is_whole(term) || parts.determiner() == Some(&Determiner::All);
                let amount = if whole { None } else { Some(self.amount(&parts, phrase, None)?) };
                parts.finish().map(|()| amount)?
            }
            None if phrase.take("of").is_some_and(is_whole) => Some(self.value(term)?),
            _ => return phrase.unfit(term),
        };
        let prevented = self.slots.spare();
        self.conclude(Binding::Number(Value::Bound(prevented.clone())), Value::Bound(prevented.clone()), false);
        Ok(Alteration::Prevent { amount, prevented: Some(prevented) })
    }

    fn altered_damage(&mut self, phrase: &Phrase<'a>, event: &Answered) -> Lowered<Option<Vec<Alteration>>> {
        let damage = match (phrase.verb(), phrase.subject) {
            ("be dealt", _) => phrase.required_subject()?,
            (_, Some(source)) if !self.is_party(source, Role::Subject, event)? => return Ok(None),
            _ => phrase.object()?,
        };
        let Some(parts) = Parts::headed(damage, "damage") else { return phrase.unfit(damage) };
        let mut alterations = Vec::from_iter(self.new_amount(&parts, phrase)?);
        if let Some(term) = phrase.take("to")
            && !self.is_party(term, Role::Other, event)?
        {
            alterations.push(Alteration::Recipient(self.things(term, Kinds::DAMAGEABLE)?.selector));
        }
        Ok(Some(alterations))
    }

    fn altered_amount(&mut self, phrase: &Phrase<'a>, event: &Answered) -> Lowered<Vec<Alteration>> {
        let player = self.actor(phrase)?;
        let parts = Self::measured_object(phrase, phrase.object_head())?;
        let amount = self
            .new_amount(&parts, phrase)?
            .filter(|amount| event.kind != EventKind::Draw || *amount != Alteration::Amount(ONE));
        if event.kind == EventKind::Draw && amount.is_none() {
            let card = Things::new(Selector::Event(Role::Subject), Sort::of(Kinds::CARD));
            self.mention(&card);
            self.conclude_with(card);
        }
        Ok(amount.into_iter().chain((!event.has(Role::Actor, &player)).then_some(Alteration::Actor(player))).collect())
    }

    /// `put twice that many counters on it`, with no kind.
    fn altered_counters(&mut self, phrase: &Phrase<'a>, event: &Answered) -> Lowered<Option<Vec<Alteration>>> {
        let Some(Counters { parts, kind }) = self.counters_in(phrase.peek_object()?)? else {
            return Ok(None);
        };
        if kind.is_some() && kind != event.name {
            return Ok(None);
        }
        let stated = phrase.tree.arguments.iter().find(|argument| argument.word.text == "on");
        if let Some(bearer) = parts.link("on").or(stated.and_then(|argument| argument.object.as_ref()))
            && !self.is_party(bearer, Role::Subject, event)?
        {
            return Ok(None);
        }
        phrase.object()?;
        phrase.take("on");
        Ok(Some(Vec::from_iter(self.new_amount(&parts, phrase)?)))
    }

    fn altered_mana(&mut self, phrase: &Phrase<'a>, event: &Answered) -> Lowered<Vec<Alteration>> {
        let (source, object) = (phrase.required_subject()?, phrase.object()?);
        if !self.is_party(source, Role::Subject, event)? {
            return phrase.unfit(source);
        }
        if let Some(parts) = Parts::headed(object, "mana").filter(|parts| parts.noun.modifiers.is_empty()) {
            return Ok(Vec::from_iter(self.new_amount(&parts, phrase)?));
        }
        let Some((output, amount)) = self.mana_output(object, phrase)? else { return phrase.unfit(object) };
        let stated = head(object) == "mana" && amount != Value::EventAmount;
        Ok([Alteration::Mana(output)].into_iter().chain(stated.then_some(Alteration::Amount(amount))).collect())
    }

    fn altered_arrival(&mut self, phrase: &Phrase<'a>, event: &Answered) -> Lowered<Vec<Alteration>> {
        let subject = phrase.required_subject()?;
        if !self.is_party(subject, Role::Subject, event)? {
            return phrase.unfit(subject);
        }
        let mut alterations = Vec::new();
        if let Some(term) = phrase.take("as a copy of") {
            let original = self.pick(term, Picking::new(&self.scope.you, Kinds::OBJECT))?;
            self.remember(&original);
            alterations.push(Alteration::Copy { of: original.selector, except: self.exception(phrase)? });
        }
        let arrival = self.arrival(phrase, Sort::of(Kinds::PERMANENT))?;
        alterations.extend((arrival != Arrival::default()).then_some(Alteration::Arrive(arrival)));
        Ok(alterations)
    }
}
