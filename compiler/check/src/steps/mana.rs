//! Adding mana, and paying.

use cardwright_dsl::ast::{self, CostKind, Determiner, Joiner, Modifier, Term, TermKind};
use cardwright_dsl::print;
use cardwright_dsl::vocabulary::Usage;
use cardwright_ir::*;

use crate::algebra::*;
use crate::checker::{Checker, Lowered};
use crate::costs::{mana_cost, mana_of, one_generic};
use crate::phrase::{Parts, Phrase, head};
use crate::scope::{Binding, Kinds, Sort};
use crate::terms::{Counters, Habitat, is_number};

/// The mana that some symbols stand for.
pub(super) fn produced(term: &Term) -> Lowered<Option<Vec<ManaType>>> {
    let TermKind::Mana(mana) = &term.kind else { return Ok(None) };
    let cost = mana_cost(mana)?;
    let single = |pip: &Pip| match pip {
        Pip::Mana(types) if types.bits().count_ones() == 1 => types.types().next(),
        _ => None,
    };
    match cost.pips.iter().map(single).collect::<Option<Vec<_>>>().filter(|_| cost.generic == 0 && cost.x == 0) {
        Some(types) => Ok(Some(types)),
        None => fail!(
            WrongType,
            term.span,
            "this is a cost, and not mana that can be added",
            "write `C C` for colorless, or `X mana of G` for an amount"
        ),
    }
}

/// The types of `W or U or B`, if each option is one mana.
pub(crate) fn single_types<'t>(options: impl IntoIterator<Item = &'t Term>) -> Lowered<Option<ManaTypes>> {
    let mut all = ManaTypes::empty();
    for option in options {
        match produced(option)?.as_deref() {
            Some([only]) => all |= only.set(),
            _ => return Ok(None),
        }
    }
    Ok(Some(all))
}

impl<'a> Checker<'a> {
    pub(super) fn add_mana(&mut self, phrase: &Phrase<'a>, player: &Selector) -> Lowered<()> {
        let only_for = phrase.take("only for").map(|term| self.filter(term, Habitat::Battlefield)).transpose()?;
        let times = self.multiplied(ONE, phrase)?;
        let add = |(output, amount)| Action::AddMana {
            player: player.clone(),
            output,
            amount: product(amount, times.clone()),
            only_for: only_for.clone(),
        };
        let object = phrase.object()?;
        match (self.mana_output(object, phrase)?, &object.kind) {
            (Some(output), _) => drop(self.act(add(output), Sort::PLAYER, false)),
            (None, TermKind::Joined(joiner, options)) => {
                let mut branches = Vec::new();
                for option in options {
                    let output = self.mana_output(option, phrase)?.map_or_else(|| phrase.unfit(option), Ok)?;
                    branches.push(Branch {
                        label: format!("add {}", print::term(option)),
                        steps: vec![add(output).into()],
                    });
                }
                match joiner {
                    Joiner::Or => self.emit(Effect::ChooseBranch { player: player.clone(), branches }),
                    Joiner::And => self.written().extend(branches.into_iter().flat_map(|branch| branch.steps)),
                }
            }
            _ => return phrase.unfit(object),
        }
        Ok(())
    }

    /// The mana that a term describes, and how many times over.
    pub(super) fn mana_output(&mut self, term: &'a Term, phrase: &Phrase<'a>) -> Lowered<Option<(ManaOutput, Value)>> {
        if let Some(types) = produced(term)? {
            return Ok(Some((ManaOutput::Exactly(types), ONE)));
        }
        // In `2 mana of R or G`, the `or` has parted the last symbols from the noun.
        let (first, more) = match &term.kind {
            TermKind::Joined(Joiner::Or, options) if let Some(types) = single_types(options)? => {
                return Ok(Some((ManaOutput::OneOf(ManaRange::Types(types)), ONE)));
            }
            TermKind::Joined(Joiner::Or, options) => (&options[0], &options[1..]),
            _ => (term, &[][..]),
        };
        let Some(parts) = Parts::headed(first, "mana") else { return Ok(None) };
        let Some(kind) = parts.link("of") else {
            return phrase.missing("to say which mana, as in `1 mana of any color`");
        };
        let listed = match &kind.kind {
            TermKind::Joined(Joiner::Or, options) => single_types(options.iter().chain(more))?,
            _ => single_types([kind].into_iter().chain(more))?,
        };
        let (range, one_type) = match listed {
            Some(types) => (ManaRange::Types(types), true),
            None if more.is_empty() => self.mana_range(kind, phrase)?,
            None => return Ok(None),
        };
        let amount = self.amount(&parts, phrase, None)?;
        parts.finish()?;
        let mixed = phrase.flag("in any combination") || !(one_type || amount == ONE);
        let output = match range {
            ManaRange::Types(types) if types.bits().count_ones() == 1 => ManaOutput::Exactly(types.types().collect()),
            range if mixed => ManaOutput::Mixed(range),
            range => ManaOutput::OneOf(range),
        };
        Ok(Some((output, amount)))
    }

    /// What follows `mana of`, and whether all the mana is of one type.
    fn mana_range(&mut self, term: &'a Term, phrase: &Phrase<'a>) -> Lowered<(ManaRange, bool)> {
        if let Some((slot, Attribute::Color)) = self.quality(term)? {
            return Ok((ManaRange::Chosen(slot), true));
        }
        let word = head(term);
        let parts = Parts::headed(term, word)
            .filter(|parts| matches!(word, "color" | "type") && parts.determiner() == Some(&Determiner::Any));
        let Some(parts) = parts else { return phrase.unfit(term) };
        let among = if word == "color" { ManaTypes::ANY_COLOR } else { ManaTypes::all() };
        let producer = parts.modifier(|modifier| match modifier {
            Modifier::Relative { subject, phrase }
                if phrase.verb.text == "produce"
                    && phrase.mood == ast::Mood::Plain
                    && crate::phrase::is_bare(phrase) =>
            {
                Some(subject)
            }
            _ => None,
        });
        let range = if let Some(producer) = producer {
            let source = self.things(producer, Kinds::PERMANENT)?.selector;
            if !self
                .scope
                .event
                .as_ref()
                .is_some_and(|event| event.kind == EventKind::Mana && event.has(Role::Subject, &source))
            {
                fail!(
                    UnboundReference,
                    term.span,
                    "no mana has been produced by this",
                    "use it under a trigger such as `a player taps a land for mana`"
                );
            }
            ManaRange::Produced
        } else if let Some(sources) = parts.link("producible by") {
            ManaRange::CouldProduce { sources: self.any_of_things(sources)?, among }
        } else if let Some(objects) = parts.link("among").or_else(|| parts.link("of")) {
            ManaRange::ColorsOf(self.any_of_things(objects)?)
        } else {
            ManaRange::Types(among)
        };
        let one_type = parts.word("one");
        parts.finish().map(|()| (range, one_type))
    }

    /// The X of `pay X`, which the player picks now if nothing has set it.
    fn payable_x(&mut self, term: &'a Term, player: &Selector) -> Lowered<Value> {
        if !self.scope.has_x && !self.scope.paying && self.lookup("X").is_none() {
            let into = self.slots.real();
            self.emit(Effect::ChooseNumber {
                player: player.clone(),
                range: Count { min: ZERO, max: None },
                into: into.clone(),
            });
            self.bind("X", Binding::Number(Value::Bound(into)));
        }
        self.variable('X', term.span)
    }

    /// Emits the payment of a term, `times` over.
    pub(crate) fn pay(&mut self, term: &'a Term, player: &Selector, times: Value) -> Lowered<()> {
        let pay_mana = |this: &mut Self, cost, times| {
            drop(this.act(Action::PayMana { player: player.clone(), cost, times }, Sort::PLAYER, false))
        };
        if let Some(mut cost) = mana_of(term)? {
            let x = if cost.x > 0 { self.payable_x(term, player)? } else { Value::X };
            if x != Value::X {
                let count = Value::Constant(std::mem::take(&mut cost.x).into());
                pay_mana(self, Payable::Cost(one_generic()), product(product(x, count), times.clone()));
                if cost.is_zero() {
                    return Ok(());
                }
            }
            pay_mana(self, Payable::Cost(cost), times);
            return Ok(());
        }
        match &term.kind {
            TermKind::Name(name)
                if let Some(Binding::Cost(parts, names)) = self.lookup(name.as_str()).map(|it| it.binding) =>
            {
                self.in_argument(parts, names, |this| this.pay_parts(parts, player, &times))
            }
            TermKind::Costs(parts) => self.pay_parts(parts, player, &times),
            TermKind::Clause(condition) if let ast::Condition::Clause(clause) = &**condition => {
                self.pay_by_doing(clause, player, &times)
            }
            TermKind::Joined(Joiner::And, parts) => {
                parts.iter().try_for_each(|part| self.pay(part, player, times.clone()))
            }
            TermKind::Joined(Joiner::Or, options) => {
                let mut branches = Vec::new();
                for option in options {
                    let steps = self.collect(|this| this.pay(option, player, ONE))?;
                    branches.push(Branch { label: format!("pay {}", print::term(option)), steps });
                }
                let choice = Effect::ChooseBranch { player: player.clone(), branches };
                self.emit(if times == ONE { choice } else { Effect::Repeat { times, steps: vec![choice] } });
                Ok(())
            }
            _ if let Some(parts) = Parts::headed(term, "mana cost") => {
                let object = self.possessor(&parts, Kinds::OBJECT)?.selector;
                pay_mana(self, Payable::CostOf(object), times);
                parts.finish()
            }
            _ if matches!(head(term), "life" | "counter")
                && term.as_noun().is_some_and(|noun| noun.determiner != Some(Determiner::The)) =>
            {
                self.pay_resource(term, player, times)
            }
            _ if is_number(term) => {
                let amount = self.value(term)?;
                pay_mana(self, Payable::Cost(one_generic()), product(amount, times));
                Ok(())
            }
            _ => {
                let words = print::term(term);
                fail!(
                    BadCost,
                    term.span,
                    "`{words}` can't be paid",
                    "a cost is mana, or something to do, such as `sacrifice a creature`"
                );
            }
        }
    }

    /// `2 life`, `3 energy counters`
    fn pay_resource(&mut self, term: &'a Term, player: &Selector, times: Value) -> Lowered<()> {
        static PAY: std::sync::LazyLock<ast::VerbPhrase> = std::sync::LazyLock::new(|| ast::VerbPhrase::new("pay"));
        if matches!(
            crate::phrase::determiner(term),
            Some(Determiner::Count(ast::Quantity::Exactly(Term { kind: TermKind::Variable('X'), .. })))
        ) {
            self.payable_x(term, player)?;
        }
        let (parts, kind) = match self.counters_in(term)? {
            Some(Counters { parts, kind }) => (Some(parts).filter(|_| kind.is_some()), kind),
            None => (Parts::headed(term, "life"), None),
        };
        let phrase = Phrase::new(None, &PAY, Usage::Step);
        let Some(parts) = parts.filter(|parts| parts.determiner().is_some() || !parts.noun.modifiers.is_empty()) else {
            return phrase.unfit(term);
        };
        let held = Value::Stat(kind.clone().map_or(Stat::Life, |kind| Stat::Counters(Some(kind))), player.clone());
        let amount = product(self.amount(&parts, &phrase, Some((player, Some(held.clone()))))?, times);
        parts.finish()?;
        let (varies, enough) = (super::varies(&amount), Condition::Compare(held, Comparison::AtLeast, amount.clone()));
        let action = match kind {
            Some(kind) => Action::RemoveCounters { from: player.clone(), kind: CounterKind::Named(kind), amount },
            None => Action::LoseLife { players: player.clone(), amount },
        };
        self.act(action, Sort::PLAYER, varies);
        // A payment is made in full or not at all (118.3). For a cost or an offer, the engine sees to that.
        if !self.scope.paying && !self.scope.optional {
            let payment = Vec::from_iter(self.written().pop());
            self.emit(when(enough, payment));
        }
        Ok(())
    }

    fn pay_parts(&mut self, parts: &'a [ast::Cost], player: &Selector, times: &Value) -> Lowered<()> {
        parts.iter().try_for_each(|part| match &part.kind {
            CostKind::Term(term) => self.pay(term, player, times.clone()),
            CostKind::Action(clause) => self.pay_by_doing(clause, player, times),
        })
    }

    /// A cost such as `sacrifice a land`, in which `you` is whoever pays.
    fn pay_by_doing(&mut self, clause: &'a ast::Clause, player: &Selector, times: &Value) -> Lowered<()> {
        let phrases = super::phrases(clause, &[], Usage::Step);
        for phrase in phrases.iter().filter(|_| *times != ONE) {
            phrase.times.replace(Some(times.clone()));
        }
        let you = std::mem::replace(&mut self.scope.you, player.clone());
        let result = self.with_subject(clause.subject.as_ref(), true, false, |this| {
            this.clause(&phrases, clause.joiner, None, None, None)
        });
        self.scope.you = you;
        result
    }
}
