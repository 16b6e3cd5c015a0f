//! Steps with an amount: damage, life, cards drawn and counters.

use cardwright_dsl::ast::{Determiner, Term};
use cardwright_ir::*;
use cardwright_ir::{Condition, Effect};

use super::varies;
use crate::algebra::*;
use crate::algebra::{among, both, is, not, when};
use crate::checker::{Checker, Lowered};
use crate::phrase::{Parts, Phrase};
use crate::scope::{Binding, Kinds, Sort, Things};
use crate::terms::{Counters, Picking, is_choice};

impl<'a> Checker<'a> {
    /// The parts of an object that must end in this word.
    pub(crate) fn measured_object(phrase: &Phrase<'a>, word: &str) -> Lowered<Parts<'a>> {
        let object = phrase.object()?;
        Parts::headed(object, word).map_or_else(|| phrase.unfit(object), Ok)
    }

    pub(super) fn deal(&mut self, phrase: &Phrase<'a>) -> Lowered<()> {
        let source = match phrase.subject {
            Some(subject) => self.things(subject, Kinds::OBJECT)?,
            None => Things::new(self.scope.this.clone(), Sort::of(Kinds::OBJECT)),
        };
        let parts = Self::measured_object(phrase, "damage")?;
        let you = self.scope.you.clone();
        let (recipients, amount) =
            self.allotment(&parts, phrase, phrase.take("to"), Picking::new(&you, Kinds::DAMAGEABLE))?;
        parts.finish()?;
        let varies = matches!(&amount, Amount::Each(each) if varies(each));
        self.act(Action::Damage { sources: source.selector, to: recipients.selector, amount }, recipients.sort, varies);
        Ok(())
    }

    /// Has an amount divided among some targets as they are chosen. Gives them, and their slot.
    pub(crate) fn divide(
        &mut self,
        term: &'a Term,
        total: impl FnOnce(&mut Self) -> Lowered<Value>,
    ) -> Lowered<(Things, Slot)> {
        let recipients = self.pick(term, Picking::new(&self.scope.you, Kinds::all()))?;
        let was_in_steps = std::mem::replace(&mut self.scope.in_steps, false);
        let total = total(self);
        self.scope.in_steps = was_in_steps;
        self.mention(&recipients);
        let declared = self.targets.iter_mut().rfind(|target| target.things.selector == recipients.selector);
        let Some(declared) = declared.filter(|declared| declared.target.divide.is_none()) else {
            let help = "declare them, as in `Target: 1 to 3 creatures`";
            fail!(WrongType, term.span, "an amount is divided only among targets, once", "{help}");
        };
        declared.target.divide = Some(total?);
        Ok((recipients, declared.target.slot.clone()))
    }

    /// Who gets damage or counters, and how much each.
    fn allotment(
        &mut self,
        parts: &Parts<'a>,
        phrase: &Phrase<'a>,
        to: Option<&'a Term>,
        picking: Picking,
    ) -> Lowered<(Things, Amount)> {
        let player = picking.player.clone();
        if let Some(term) = phrase.take("divided among").filter(|_| to.is_none()) {
            let (recipients, slot) = self.divide(term, |this| this.amount(parts, phrase, None))?;
            crate::terms::expect(term, recipients.sort.kinds, picking.wanted)?;
            return Ok((recipients, Amount::Share(slot)));
        }
        let Some(term) = to.filter(|_| !phrase.has("divided among")) else {
            return phrase.missing("one `to …`, `on …` or `divided among …`");
        };
        let recipients = self.pick(term, picking)?;
        let mentioned = self.scope.mentions.len();
        if recipients.sort.plural {
            self.focus(Things::new(Selector::Affected, recipients.sort.plural(false)));
        } else if recipients.sort.kinds == Kinds::PLAYER || self.scope.pending.is_empty() {
            self.scope.mentions.push(self.mention_of(recipients.clone()));
        }
        let amount = self.amount(parts, phrase, Some((&player, None)));
        self.scope.mentions.truncate(mentioned);
        self.remember(&recipients);
        Ok((recipients, Amount::Each(amount?)))
    }

    pub(super) fn life(&mut self, phrase: &Phrase<'a>, players: Selector) -> Lowered<()> {
        let parts = Self::measured_object(phrase, "life")?;
        let amount = self.amount(&parts, phrase, None)?;
        parts.finish()?;
        let varies = varies(&amount);
        let action = if phrase.verb() == "gain" {
            Action::GainLife { players, amount }
        } else {
            Action::LoseLife { players, amount }
        };
        self.act(action, Sort::PLAYER, varies);
        Ok(())
    }

    pub(super) fn draw_or_mill(&mut self, phrase: &Phrase<'a>, players: Selector) -> Lowered<()> {
        let parts = Self::measured_object(phrase, "card")?;
        parts.word("additional");
        let count = self.amount(&parts, phrase, Some((&players, None)))?;
        parts.finish()?;
        let (sort, varies) = (Sort::of(Kinds::CARD).plural(count != ONE), varies(&count));
        let action =
            if phrase.verb() == "draw" { Action::Draw { players, count } } else { Action::Mill { players, count } };
        let cards = self.act(action, sort, varies);
        self.mention(&cards);
        if let (Selector::Bound(slot), "mill") = (cards.selector, phrase.verb()) {
            self.scope.shown = Some(slot);
        }
        Ok(())
    }

    pub(super) fn counters(&mut self, phrase: &Phrase<'a>, player: &Selector) -> Lowered<()> {
        let (verb, object) = (phrase.verb(), phrase.object()?);
        let Some(Counters { parts, kind: name }) = self.counters_in(object)? else { return phrase.unfit(object) };
        let link = if verb == "remove" { "from" } else { "on" };
        let each_kind = parts.link("of").map(|term| Parts::headed(term, "kind").filter(|_| name.is_none()).ok_or(term));
        let each_kind = each_kind.transpose().or_else(|term| phrase.unfit(term))?;
        let bearer = each_kind
            .as_ref()
            .and_then(|kind| kind.link(link))
            .or_else(|| parts.link(link))
            .or_else(|| phrase.take(link));
        let all = verb == "remove" && parts.determiner() == Some(&Determiner::All);
        let kind = match &name {
            Some(name) => CounterKind::Named(name.clone()),
            None if all || each_kind.is_some() => CounterKind::EachPresent,
            None if verb == "remove" && *player == self.scope.you => CounterKind::Chosen,
            None => return phrase.missing("a kind of counter, such as `+1/+1` or `charge`"),
        };
        each_kind.map_or(Ok(()), |kind| kind.finish())?;
        let (action, sort, varies) = match (verb, bearer) {
            ("get", None) => {
                let amount = Amount::Each(self.amount(&parts, phrase, None)?);
                (
                    Action::AddCounters { player: self.scope.you.clone(), to: player.clone(), kind, amount },
                    Sort::PLAYER,
                    false,
                )
            }
            ("put", _) => {
                let (things, amount) = self.allotment(&parts, phrase, bearer, Picking::new(player, Kinds::all()))?;
                let varies = matches!(&amount, Amount::Each(each) if varies(each));
                (Action::AddCounters { player: player.clone(), to: things.selector, kind, amount }, things.sort, varies)
            }
            ("remove", Some(term)) => {
                let held = Stat::Counters(name);
                let mut picking = Picking::new(player, Kinds::all());
                if self.scope.paying && is_choice(term) {
                    let least = self.count(object).ok().map(|count| count.min).filter(|_| !all).unwrap_or(ONE);
                    picking.needs = Some(Filter::Compare(held.clone(), Comparison::AtLeast, Box::new(least)));
                }
                let things = self.pick(term, picking)?;
                self.remember(&things);
                let present = match things.sort.plural {
                    true => Value::Greatest(things.selector.clone(), Box::new(Value::Stat(held, Selector::Candidate))),
                    false => Value::Stat(held, things.selector.clone()),
                };
                let amount = if all { present } else { self.amount(&parts, phrase, Some((player, Some(present))))? };
                let varies = varies(&amount);
                (Action::RemoveCounters { from: things.selector, kind, amount }, things.sort, varies)
            }
            _ => return phrase.missing(if verb == "get" { "only counters" } else { "`from …`" }),
        };
        parts.finish()?;
        self.act(action, sort, varies);
        Ok(())
    }

    /// No counter is taken that could not be put on (122.5).
    pub(super) fn move_counters(&mut self, phrase: &Phrase<'a>, player: &Selector) -> Lowered<()> {
        let object = phrase.object()?;
        let Some(Counters { parts, kind: Some(name) }) = self.counters_in(object)? else { return phrase.unfit(object) };
        let source = parts.link("from").map_or_else(|| phrase.require("from"), Ok)?;
        let from = self.pick(source, Picking::new(player, Kinds::OBJECT))?;
        let receiver = phrase.require("onto")?;
        let to = self.pick(receiver, Picking::new(player, Kinds::OBJECT))?;
        let is_all = parts.determiner() == Some(&Determiner::All);
        // Nothing says how the counters would be shared out.
        if to.sort.plural {
            return phrase.unfit(receiver);
        } else if from.sort.plural && !is_all {
            return phrase.unfit(source);
        }
        self.remember(&to);
        let (kind, held) = (CounterKind::Named(name.clone()), Stat::Counters(Some(name)));
        let from = among(from.selector, not(is(to.selector.clone())));
        let present = Value::Greatest(from.clone(), Box::new(Value::Stat(held, Selector::Candidate)));
        let amount = if is_all { present } else { self.amount(&parts, phrase, Some((player, Some(present))))? };
        parts.finish()?;
        let taken = self.slots.real();
        let put = |amount| Action::AddCounters {
            player: player.clone(),
            to: to.selector.clone(),
            kind: kind.clone(),
            amount: Amount::Each(amount),
        };
        let possible = both(vec![Condition::Exists(to.selector.clone()), Condition::Possible(Box::new(put(ONE)))]);
        let take = Effect::Do {
            action: Action::RemoveCounters { from, kind: kind.clone(), amount },
            affected: None,
            amount: Some(taken.clone()),
        };
        self.emit(when(possible, vec![take, put(Value::Bound(taken.clone())).into()]));
        self.conclude(Binding::Things(to.clone()), Value::Bound(taken), true);
        Ok(())
    }

    pub(super) fn remove_damage(&mut self, phrase: &Phrase<'a>, player: &Selector) -> Lowered<()> {
        let parts = Self::measured_object(phrase, "damage")?;
        let Some(term) = parts.link("from").filter(|_| parts.determiner() == Some(&Determiner::All)) else {
            return phrase.unfit(parts.term);
        };
        parts.finish()?;
        let things = self.pick(term, Picking::new(player, Kinds::PERMANENT))?;
        self.act(Action::RemoveDamage(things.selector), things.sort, false);
        Ok(())
    }
}
