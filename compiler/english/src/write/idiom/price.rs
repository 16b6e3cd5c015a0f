//! What is paid besides a mana cost or in its place, and targets that depend on what was paid.

use cardwright_grammar::ast::*;

use crate::build::{bare, verb};
use crate::scripts;
use crate::write::Narrator;
use crate::write::ability::Lines;
use crate::write::clause::Agreement;
use crate::write::reference::kind_of;
use crate::write::tree::*;
use crate::write::words::*;

/// Whether it is `life equal to its mana value`.
pub(super) fn is_life_for_mana(price: &Term) -> bool {
    let value = Term::from(Pronoun::It).possessing(NounWord::ManaValue);
    alike(Some(price), Some(&bare(NounWord::Life).link(Preposition::EqualTo, value).into()))
}

impl Narrator<'_> {
    /// Each part of a price as a command: `pay 2 life`, `discard a card`.
    pub(super) fn payments(&mut self, price: &Term) -> Vec<String> {
        match &price.kind {
            TermKind::Costs(costs) => costs.chunks(1).map(|cost| self.costs_in_prose(cost)).collect(),
            TermKind::Clause(_) => vec![self.term(price)],
            _ => vec![format!("pay {}", self.mana(price))],
        }
    }

    /// `by paying 2 life and discarding a card`
    pub(in crate::write) fn by_paying(&mut self, price: &Term) -> String {
        let doing = |command: &String| {
            let (name, rest) = command.split_once(' ').unwrap_or((command, ""));
            spaced([gerund(name).as_str(), rest])
        };
        format!("by {}", listed(&self.payments(price).iter().map(doing).collect::<Vec<_>>(), "and"))
    }

    /// `cost an additional 3 life to cast`, where what is added is not mana.
    pub(super) fn surcharge(&mut self, phrase: &VerbPhrase, purpose: &str, agreement: Agreement) -> Option<String> {
        let price = phrase.object.as_ref().filter(|_| has_argument(phrase, Adverb::More))?;
        let price = match &price.kind {
            TermKind::Clause(_) => quoted(&capitalized(&self.term(price))),
            _ if head(price).is(NounWord::Life) => self.term(price),
            _ => return None,
        };
        let rest = self.arguments(&without_arguments(phrase, &[Adverb::More]));
        Some(spaced([&self.verb("cost", phrase, agreement), "an additional", &price, purpose, &rest]))
    }

    /// `… You may pay {W} to end this effect.`
    pub(super) fn endable(&mut self, ability: &Ability) -> Option<String> {
        let note = ability.fields.iter().position(|it| step_in(it).is_some_and(|it| *it == scripts::note_user()))?;
        let mut rest = ability.clone();
        rest.fields.remove(note);
        let price = rest.fields.iter_mut().find_map(|field| {
            let FieldKind::Resolve(Statement { kind: StatementKind::Sentence(effect), .. }) = &mut field.kind else {
                return None;
            };
            let Member::Ability(ending) = effect.members.last()? else { return None };
            let price = crate::write::cost::as_mana(Lines::of(&ending.fields).costs.first()?)?.clone();
            effect.members.pop_if(|last| *last == scripts::ending(price.clone())).map(|_| price)
        })?;
        Some(format!("{} You may pay {} to end this effect.", self.ability(&rest).join("\n"), self.mana(&price)))
    }

    /// `Return target …. If this spell was kicked, instead put it …`. A target that was first spoken of under the test
    /// would be chosen only if that held (601.2c).
    pub(super) fn paid_upgrade(&mut self, steps: &[&Statement]) -> Option<(String, usize)> {
        let [first, Statement { kind: StatementKind::Otherwise(usual), .. }, ..] = steps else { return None };
        let (StatementKind::If { condition, steps: better }, [usual]) = (&first.kind, &usual[..]) else { return None };
        let (spell, was) = simple_clause(condition)?;
        let shares_target = self.mentions.unsaid_targets().iter().any(|target| {
            let is_it = |term: &Term| self.mentions.find(term) == self.mentions.find(target);
            has_term(first, is_it) && has_term(usual, is_it)
        });
        if !(self.of_spell && spell?.is(Pronoun::This) && was.verb.is(Verb::Be) && was.past && shares_target) {
            return None;
        }
        let said = self.statement(usual);
        let amendments = std::mem::take(&mut self.afterwords);
        let other =
            format!("if {}, instead {}", self.condition(condition), self.series(&better.iter().collect::<Vec<_>>()));
        let other = self.finished(&other);
        self.afterwords = amendments.into_iter().chain([other]).collect();
        Some((said, 2))
    }

    /// `Choose target creature, then choose another target creature for each time this spell was kicked.`
    pub(in crate::write) fn further_targets(&mut self, lines: &Lines) -> Option<String> {
        let [(what, _)] = lines.targets[..] else { return None };
        let Determiner::Count(Quantity::Exactly(count)) = determiner(what)? else { return None };
        let TermKind::Arithmetic(Operator::Plus, first, more) = &count.kind else { return None };
        let mut one =
            Noun { determiner: None, ..what.as_noun().filter(|_| first.kind == TermKind::Number(1))?.clone() };
        set_plural(&mut one, false);
        let (any, one) = match self.plain_noun(&one) {
            said if one.head().is(NounWord::Target) => ("any", said),
            said => ("", format!("target {said}")),
        };
        let times = self.calling_itself("this spell", |narrator| narrator.each_of(more));
        // They have now been described.
        for target in self.mentions.unsaid_targets() {
            self.term(&target);
        }
        Some(sentence(&spaced(["choose", any, &one, ", then choose another", &one, "for each", &times])))
    }

    /// `Choose target Elf. If this spell was kicked, instead choose target creature.`
    pub(in crate::write) fn either_target(&mut self, lines: &Lines) -> Option<String> {
        let [(_, Some(usual)), (what, Some(other))] = lines.targets[..] else { return None };
        let test = link(what.as_noun()?, Preposition::ChosenProvided)?;
        let is_either = |term: &Term| self.one_of_targets(term).is_some();
        if !lines.steps.iter().any(|step| has_term(step, is_either)) {
            return None;
        }
        let [usual, other] = [usual, other].map(|name| self.term(&Term::name(name.clone())));
        let instead = format!("if {}, instead choose {other}", self.term(test));
        self.mentions.forget_latest();
        Some(spaced([sentence(&format!("choose {usual}")), sentence(&instead)]))
    }

    /// `the chosen creature`, for two targets of which a cost leaves the spell only one.
    pub(in crate::write) fn one_of_targets(&self, term: &Term) -> Option<String> {
        let TermKind::Joined(Joiner::And, parts) = &term.kind else { return None };
        let [usual, other] = &parts[..] else { return None };
        let (usual, other) = (self.mentions.described(usual), self.mentions.described(other));
        let test = |target: &Term| match &link(target.as_noun()?, Preposition::ChosenProvided)?.kind {
            TermKind::Clause(test) => Some(cardwright_dsl::print::condition(test)),
            _ => None,
        };
        let are_opposed = test(&usual)? == format!("not ({})", test(&other)?);
        let kind = kind_of(&TermKind::Joined(Joiner::Or, vec![usual, other]).into());
        are_opposed.then(|| format!("the chosen {}", kind.text))
    }

    /// `creature sacrificed this way`, of a cost that takes any number of them.
    pub(in crate::write) fn given_up(&self, price: &[Cost]) -> Option<String> {
        let [Cost { kind: CostKind::Action(step), .. }] = price else { return None };
        let [phrase] = &step.phrases[..] else { return None };
        let things =
            phrase.object.as_ref().filter(|it| determiner(it) == Some(&Determiner::Count(Quantity::AnyNumber)))?;
        let kind = Some(kind_of(things)).filter(|it| it.is_any(&[NounWord::Card, NounWord::Creature]));
        Some(format!("{} {}", kind.as_ref().map_or("permanent", Word::as_str), self.this_way(phrase)))
    }

    /// `the next creature spell you cast this turn can be cast without paying its mana cost`
    pub(super) fn next_spell_for_free(&mut self, effect: &Clause) -> Option<String> {
        let spells = effect.phrases.first()?.object.as_ref()?;
        let free = verb(Verb::PayFor).mood(Mood::May).object(spells.clone()).argument(Preposition::ByPaying, 0);
        let is_free =
            cardwright_dsl::print::clause(effect) == cardwright_dsl::print::clause(&Clause::new(Term::you(), free));
        let mut spell = Noun { determiner: None, ..spells.as_noun().filter(|_| is_free)?.clone() };
        set_plural(&mut spell, false);
        Some(format!("the next {} this turn can be cast without paying its mana cost", self.plain_noun(&spell)))
    }

    /// `once during each of your turns, you may cast …`
    pub(in crate::write) fn once_on_your_turn(&mut self, lead: &str, steps: &[&Statement]) -> Option<String> {
        let ([step], "during your turn,") = (steps, lead) else { return None };
        let mut offer = sentence_of(step)?.clone();
        let [phrase] = &mut offer.clause.phrases[..] else { return None };
        if !phrase.verb.is_any(&[Verb::Cast, Verb::Play]) || !has_argument(phrase, Adverb::OnceEachTurn) {
            return None;
        }
        *phrase = without_arguments(phrase, &[Adverb::OnceEachTurn]);
        Some(format!("once during each of your turns, {}", self.statement(&offer.into())))
    }
}
