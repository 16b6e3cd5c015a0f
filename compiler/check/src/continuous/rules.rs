//! What can, can't and must happen.

use cardwright_dsl::ast::{self, Determiner, Mood, Term, TermKind};
use cardwright_dsl::print;
use cardwright_dsl::vocabulary::Usage;
use cardwright_ir::*;

use super::Holding;
use crate::algebra::*;
use crate::checker::{Checker, Lowered};
use crate::events::{Event, Purpose};
use crate::phrase::{Parts, Phrase, determiner, head, is_just};
use crate::scope::Kinds;
use crate::terms::Habitat;

fn quantity(term: &Term) -> Option<&ast::Quantity> {
    if let Some(Determiner::Count(quantity)) = determiner(term) { Some(quantity) } else { None }
}

/// Whether a term only counts creatures: `2 or more creatures`.
fn counts_creatures(term: &Term) -> bool {
    quantity(term).is_some()
        && head(term) == "creature"
        && term.as_noun().is_some_and(|noun| noun.words.len() == 1 && noun.modifiers.is_empty())
}

/// Whether the words for a player name the controller of a rule's subject, which is `this` if there is none.
fn is_controller_of(player: &Term, subject: Option<&Term>) -> bool {
    let words = subject.map_or("this".to_owned(), print::term);
    match Parts::new(player).filter(|_| is_just(player, "controller")).and_then(|parts| parts.owner()) {
        Some(of) => of.is_pronoun("it") || of.is_pronoun("they") || print::term(of) == words,
        None => player.is_pronoun("you") && (words == "this" || words.contains("you control")),
    }
}

impl<'a> Checker<'a> {
    pub(super) fn rule(&mut self, phrase: &Phrase<'a>, holding: &mut Holding) -> Lowered<()> {
        if self.blocking_number(phrase, holding)? {
            return Ok(());
        }
        let mood = phrase.mood();
        let mut event = self.event(phrase, Purpose::Rule, None)?;
        let (kind, own) = (event.pattern.kind, event.first_role());
        holding.only_if.clone().into_iter().for_each(|test| narrow(event.role(own), test));
        let in_combat = matches!(kind, EventKind::Attack | EventKind::Block);
        phrase.flag(if in_combat { "each combat" } else { "each turn" });
        if event.pattern.subject == Some(Filter::Is(Selector::This)) {
            holding.zones = match kind {
                EventKind::Cast | EventKind::PlayLand => Some(Zones::all()),
                EventKind::Counter => Some(Zones::STACK),
                _ => holding.zones,
            };
        }
        let make: Box<dyn Fn(EventPattern) -> Static> = match (mood, event.counted.and_then(determiner)) {
            (Mood::Can, Some(Determiner::Only)) => {
                event.counted = None;
                invert_last(&mut event);
                Box::new(Static::Forbid)
            }
            (Mood::Can, Some(Determiner::Count(ast::Quantity::AtMost(most))))
            | (Mood::Cannot, Some(Determiner::Count(ast::Quantity::MoreThan(most)))) => {
                event.counted = None;
                let most = self.value(most)?;
                Box::new(move |pattern| Static::Limit { pattern, most: most.clone() })
            }
            (Mood::Can, _) => {
                let keyword = self.waived(phrase)?;
                Box::new(move |pattern| Static::Disregard { pattern, keyword: keyword.clone() })
            }
            (Mood::Must, _) if in_combat => Box::new(Static::Require),
            (Mood::Must, _) => fail!(
                Misplaced,
                phrase.span(),
                "only attacking and blocking can be required",
                "use a triggered ability"
            ),
            _ => {
                self.exception_to_rule(phrase, &mut event)?;
                match holding.toll.take_if(|_| in_combat) {
                    Some((cost, times)) => {
                        Box::new(move |pattern| Static::Toll { pattern, cost: cost.clone(), times: times.clone() })
                    }
                    None => Box::new(Static::Forbid),
                }
            }
        };
        event.finish(phrase)?;
        if mood == Mood::Not && !(kind == EventKind::Untap && phrase.has("during")) {
            return phrase.missing("`can't`; `doesn't` is for `untap during … untap step`");
        }
        holding.statements.extend(event.patterns().into_iter().map(make));
        Ok(())
    }

    /// `except by Walls`
    fn exception_to_rule(&mut self, phrase: &Phrase<'a>, event: &mut Event<'a>) -> Lowered<()> {
        let role = match event.pattern.kind {
            EventKind::Block => Role::Subject,
            EventKind::Target => Role::Other,
            _ => return Ok(()),
        };
        if let Some(term) = phrase.take("except by") {
            narrow(event.role(role), not(self.filter(term, Habitat::Battlefield)?));
        }
        Ok(())
    }

    /// The keyword of `despite defender` or `as though it had haste`.
    fn waived(&self, phrase: &Phrase<'a>) -> Lowered<Name> {
        let (term, gains) = match (phrase.take("despite"), phrase.take("as though it had")) {
            (Some(term), None) => (term, false),
            (None, Some(term)) => (term, true),
            _ => return phrase.missing("`despite …`, `only …` or `at most …` after `can`"),
        };
        match &term.kind {
            TermKind::Keywords(_, keywords) if let [keyword] = &keywords[..] => match (keyword.name.as_str(), gains) {
                ("flying" | "reach", true) if phrase.verb() == "block" => Ok("flying".into()),
                (name, _) if gains == (name == "haste") => Ok(self.keyword_tag(keyword)),
                _ => phrase.unfit(term),
            },
            _ => phrase.unfit(term),
        }
    }

    /// Rules on how many creatures block, or are blocked. True if the phrase is one.
    fn blocking_number(&mut self, phrase: &Phrase<'a>, holding: &mut Holding) -> Lowered<bool> {
        let argument =
            |word: &str| phrase.tree.arguments.iter().find(|it| it.word.text == word).and_then(|it| it.object.as_ref());
        let counted = |word| argument(word).filter(|term| counts_creatures(term)).and_then(quantity);
        let object = phrase.tree.object.as_ref();
        let (quantity, by) = match (phrase.mood(), phrase.verb(), counted("by"), counted("except by")) {
            (Mood::Cannot, "be blocked", Some(ast::Quantity::MoreThan(most)), None) => {
                phrase.take("by");
                (Quantity::MostBlockers, Adjustment::Set(self.value(most)?))
            }
            (Mood::Cannot, "be blocked", None, Some(ast::Quantity::OrMore(least))) => {
                phrase.take("except by");
                (Quantity::FewestBlockers, Adjustment::Set(self.value(least)?))
            }
            (Mood::Can, "block", ..) if let Some(by) = self.allowance(object, "creature", phrase)? => {
                phrase.flag("each combat");
                (Quantity::Blocks, by)
            }
            _ => return Ok(false),
        };
        let who = self.who(phrase, Kinds::PERMANENT, holding)?;
        holding.statements.push(Static::Adjust { who, quantity, by });
        Ok(true)
    }

    /// `2 additional lands`, `any number of creatures`
    pub(super) fn allowance(
        &mut self,
        object: Option<&'a Term>,
        noun: &str,
        phrase: &Phrase<'a>,
    ) -> Lowered<Option<Adjustment>> {
        let Some(parts) = object.and_then(|term| Parts::headed(term, noun)) else { return Ok(None) };
        let by = match quantity(parts.term) {
            Some(ast::Quantity::AnyNumber) => Adjustment::Unlimited,
            _ if !parts.word("additional") => return Ok(None),
            Some(ast::Quantity::UpTo(most)) => Adjustment::Add(self.value(most)?),
            _ => Adjustment::Add(self.amount(&parts, phrase, None)?),
        };
        phrase.object()?;
        parts.take_count();
        parts.finish().map(|()| Some(by))
    }

    /// The price in `unless their controller pays 2`, which is paid for each creature.
    pub(super) fn toll(&mut self, subject: Option<&Term>, price: &'a ast::Clause) -> Lowered<(ManaCost, Value)> {
        let ([tree], Some(payer), "pay") = (&price.phrases[..], &price.subject, price.phrases[0].verb.as_str()) else {
            fail!(
                BadCost,
                price.span,
                "the price of attacking or blocking is mana",
                "write `unless its controller pays 2`"
            );
        };
        if !is_controller_of(payer, subject) {
            fail!(
                BadCost,
                payer.span,
                "only a creature's controller can pay for it",
                "write `its controller` or `their controller`"
            );
        }
        let phrase = Phrase::new(None, tree, Usage::Step);
        let toll = self.mana_times(phrase.object()?, &phrase)?;
        phrase.finish().map(|()| toll)
    }
}

/// Turns `can block only X` into a ban on all else.
fn invert_last(event: &mut Event<'_>) {
    if let Some(role) = event.parties.last().map(|party| party.role) {
        let allowed = event.role(role).take().unwrap_or(all_of([]));
        *event.role(role) = Some(not(allowed));
    }
}
