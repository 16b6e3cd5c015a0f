//! Rights, costs and numbers in the core rules.

use cardwright_dsl::ast::{self, Determiner, Mood, Term, TermKind};
use cardwright_ir::*;

use super::Holding;
use crate::algebra::*;
use crate::checker::{Checker, Lowered};
use crate::costs::{mana_of, one_generic};
use crate::events::split_ability;
use crate::phrase::{Parts, Phrase, determiner, head};
use crate::scope::Kinds;
use crate::terms::{Habitat, expect, is_number, is_reference};

/// The privilege that a verb names, and who can have it.
pub(super) fn privilege(verb: &str) -> Option<(Privilege, Kinds)> {
    Some(match verb {
        "assign damage as though unblocked" => (Privilege::AssignAsUnblocked, Kinds::PERMANENT),
        "assign damage by toughness" => (Privilege::AssignToughness, Kinds::PERMANENT),
        "ignore the legend rule" => (Privilege::IgnoreLegendRule, Kinds::PERMANENT),
        "keep unspent mana" => (Privilege::KeepMana, Kinds::PLAYER),
        "spend mana as any color" => (Privilege::SpendAsAnyColor, Kinds::PLAYER),
        "stay tapped" => (Privilege::StayTapped, Kinds::PERMANENT),
        "survive without life" => (Privilege::SurviveWithoutLife, Kinds::PLAYER),
        _ => return None,
    })
}

impl<'a> Checker<'a> {
    /// Adds what a phrase permits or reprices. False if it is not such a phrase.
    pub(super) fn permission(&mut self, phrase: &Phrase<'a>, holding: &mut Holding) -> Lowered<bool> {
        let (verb, may) = (phrase.verb(), phrase.mood() == Mood::May);
        let of_hand_size = |term: Option<&Term>| term.is_some_and(|term| head(term) == "maximum hand size");
        let statement = match verb {
            "spend mana as any color" if let Some(term) = phrase.take("for") => {
                let mut pattern = self.priced(term, holding)?;
                narrow(&mut pattern.actor, self.who(phrase, Kinds::PLAYER, holding)?);
                Static::Reprice { pattern, change: CostChange::AnyColor }
            }
            "spend only" => {
                self.no_actor(phrase)?;
                holding.zones = Some(Zones::all());
                let pattern = EventPattern::new(EventKind::Cast).with_role(Role::Subject, is(Selector::This));
                Static::Reprice { pattern, change: self.restriction(phrase.object()?, phrase.take("on"))? }
            }
            "trigger again" => self.retrigger(phrase)?,
            _ if let Some((privilege, kinds)) = privilege(verb) => {
                Static::Allow { who: self.who(phrase, kinds, holding)?, privilege }
            }
            _ if of_hand_size(phrase.subject) || of_hand_size(phrase.tree.object.as_ref()) => {
                self.hand_size(phrase, holding)?
            }
            "untap" if phrase.tree.object.is_none() => {
                let term = phrase.require("during")?;
                let time = self.recurring_time(term)?;
                if time.steps != Steps::UNTAP || time.player.is_some() {
                    return phrase.unfit(term);
                }
                Static::Allow {
                    who: self.who(phrase, Kinds::PERMANENT, holding)?,
                    privilege: Privilege::UntapEveryTurn,
                }
            }
            "cost" => self.reprice(phrase, holding)?,
            "pay for" => self.assistance(phrase, holding)?,
            "look at" if may => {
                let to = self.actor(phrase)?;
                Static::Show { cards: self.things(phrase.object()?, Kinds::OBJECT)?.selector, to }
            }
            "play" if may && let Some(by) = self.allowance(phrase.tree.object.as_ref(), "land", phrase)? => {
                phrase.flag("each turn");
                Static::Adjust { who: self.who(phrase, Kinds::PLAYER, holding)?, quantity: Quantity::LandPlays, by }
            }
            "cast" | "play" if may => return self.permit(phrase, holding).map(|()| true),
            _ => return Ok(false),
        };
        holding.statements.push(statement);
        Ok(true)
    }

    fn hand_size(&mut self, phrase: &Phrase<'a>, holding: &Holding) -> Lowered<Static> {
        let (quantity, object) = (Quantity::HandSize, phrase.object()?);
        if let Some(parts) = Parts::headed(object, "maximum hand size")
            && (phrase.verb(), parts.take_count()) == ("have", Some(&Determiner::No))
        {
            parts.finish()?;
            return Ok(Static::Adjust {
                who: self.who(phrase, Kinds::PLAYER, holding)?,
                quantity,
                by: Adjustment::Unlimited,
            });
        }
        let subject = phrase.required_subject()?;
        let Some(parts) = Parts::headed(subject, "maximum hand size") else { return phrase.unfit(subject) };
        let (who, number) = (is(self.possessor(&parts, Kinds::PLAYER)?.selector), self.value(object)?);
        let by = match phrase.verb() {
            "be" | "become" => Adjustment::Set(number),
            "be increased by" => Adjustment::Add(number),
            "be reduced by" => Adjustment::Add(negative(number)),
            _ => return phrase.unfit(subject),
        };
        parts.finish().map(|()| Static::Adjust { who, quantity, by })
    }

    /// Some mana, and how many times over: `2`, `W for each Swamp`, `X`.
    pub(super) fn mana_times(&mut self, term: &'a Term, phrase: &Phrase<'a>) -> Lowered<(ManaCost, Value)> {
        let (cost, times) = match mana_of(term)?.filter(|cost| cost.x == 0) {
            Some(cost) => (cost, ONE),
            None => (one_generic(), self.value(term)?),
        };
        Ok((cost, self.multiplied(times, phrase)?))
    }

    /// The casting of some spells, or the activation of some abilities.
    fn priced(&mut self, subject: &'a Term, holding: &mut Holding) -> Lowered<EventPattern> {
        let mut description = self.describe(subject, Habitat::Anywhere)?;
        expect(subject, description.sort.kinds, Kinds::ON_STACK)?;
        description.parts.extend(holding.only_if.clone());
        let mut pattern = EventPattern::new(EventKind::Cast);
        if description.sort.kinds == Kinds::ABILITY {
            (pattern.kind, pattern.other) = (EventKind::Activate, Some(description.filter()?));
            split_ability(&mut pattern);
        } else {
            pattern.actor = description.lift(Relation::Controller);
            pattern.from = description.zones.take().unwrap_or(Zones::all());
            pattern.subject = Some(description.unplaced().filter()?).filter(|filter| *filter != all_of([]));
            if pattern.subject == Some(Filter::Is(Selector::This)) {
                holding.zones = Some(Zones::all());
            }
        }
        Ok(pattern)
    }

    /// The `B` and `X` of `spend only B on X`.
    pub(crate) fn restriction(&mut self, mana: &'a Term, part: Option<&'a Term>) -> Lowered<CostChange> {
        let options = if let TermKind::Joined(ast::Joiner::Or, options) = &mana.kind {
            &options[..]
        } else {
            std::slice::from_ref(mana)
        };
        match crate::steps::single_types(options)?.zip(part) {
            Some((types, part)) => Ok(CostChange::Restrict { types, amount: self.value(part)? }),
            None => {
                fail!(WrongType, mana.span, "this doesn't say which mana pays for what", "write it like `B or R on X`")
            }
        }
    }

    /// `abilities of permanents you control trigger again for (a creature enters)`
    fn retrigger(&mut self, phrase: &Phrase<'a>) -> Lowered<Static> {
        let subject = phrase.required_subject()?;
        let parts = Parts::headed(subject, "ability");
        let Some((parts, sources)) = parts.as_ref().and_then(|parts| Some((parts, parts.link("of")?))) else {
            return phrase.unfit(subject);
        };
        parts.word("triggered");
        parts.finish()?;
        let events = match phrase.take("for").map(|term| (term, &term.kind)) {
            None => Vec::new(),
            Some((term, TermKind::Clause(condition))) if let ast::Condition::Clause(clause) = &**condition => {
                let answer = self.scoped(|this| this.answer(&[clause], false))?;
                if answer.conditions.is_empty() { answer.patterns } else { return phrase.unfit(term) }
            }
            Some((term, _)) => return phrase.unfit(term),
        };
        Ok(Static::Retrigger { sources: self.filter(sources, Habitat::Battlefield)?, events })
    }

    fn reprice(&mut self, phrase: &Phrase<'a>, holding: &mut Holding) -> Lowered<Static> {
        let (pattern, object) = (self.priced(phrase.required_subject()?, holding)?, phrase.object()?);
        let is_mana = mana_of(object)?.is_some() || (is_number(object) && head(object) != "life");
        let change = match &object.kind {
            TermKind::Quantity(quantity)
                if let ast::Quantity::OrMore(Term { kind: TermKind::Number(least @ ..=255), .. }) = **quantity =>
            {
                CostChange::AtLeast(least as u8)
            }
            TermKind::Number(generic) if phrase.flag("but at least one mana") && phrase.flag("less") => {
                CostChange::LessDownToOne(self.multiplied(Value::Constant(*generic as i32), phrase)?)
            }
            _ if is_mana && !phrase.has("but at least one mana") && phrase.flag("less") => {
                self.mana_times(object, phrase).map(|(cost, times)| CostChange::Less { cost, times })?
            }
            _ if !phrase.flag("more") => return phrase.missing("mana and `less`, or a cost and `more`"),
            _ if is_mana => self.mana_times(object, phrase).map(|(cost, times)| CostChange::More { cost, times })?,
            _ => CostChange::Also(Box::new(self.cost_of_term(object)?)),
        };
        Ok(Static::Reprice { pattern, change })
    }

    fn assistance(&mut self, phrase: &Phrase<'a>, holding: &mut Holding) -> Lowered<Static> {
        let ways =
            [("by tapping for color", Means::TapForColor), ("by tapping", Means::Tap), ("by exiling", Means::Exile)];
        let Some((helpers, means)) = ways.into_iter().find_map(|(word, means)| Some((phrase.take(word)?, means)))
        else {
            return phrase.missing("`by tapping …` or `by exiling …`");
        };
        let payer = self.actor(phrase)?;
        let mut spells = self.describe(phrase.object()?, Habitat::Anywhere)?.unplaced().filter()?;
        match spells {
            Filter::Is(Selector::This) => holding.zones = Some(Zones::all()),
            _ => spells = all_of([spells, related(Relation::Controller, is(payer))]),
        }
        Ok(Static::Assist { spells, helpers: self.filter(helpers, Habitat::Battlefield)?, means })
    }

    /// `you may cast …`, `you may play …`
    fn permit(&mut self, phrase: &Phrase<'a>, holding: &mut Holding) -> Lowered<()> {
        let players = phrase.subject.map_or(Ok(self.scope.you.clone()), |subject| self.any_of_things(subject))?;
        phrase.subject.map_or(Ok(()), |_| self.who(phrase, Kinds::PLAYER, holding).map(drop))?;
        let object = phrase.object()?;
        let mut description = self.describe(object, Habitat::Anywhere)?;
        expect(object, description.sort.kinds, Kinds::OBJECT)?;
        let mut from = description.zones.take();
        if let Some(origin) = phrase.take("from") {
            let place = self.place(origin)?;
            description.parts.extend(place.owner.map(|owner| related(Relation::Owner, owner)));
            from = Some(place.zones);
        }
        let (is_this, named) = (object.is_pronoun("this"), is_reference(object) || description.within.is_some());
        if is_this && self.scope.depth() == 0 {
            holding.zones = Some(from.unwrap_or(Zones::all()));
        }
        let cards = description.unplaced().filter()?;
        let price = self.price(phrase)?;
        let flash = phrase.take("as though it had");
        if let Some(term) = flash {
            if !matches!(&term.kind, TermKind::Keywords(_, keywords) if keywords.len() == 1 && keywords[0].name.text == "flash")
            {
                return phrase.unfit(term);
            }
            let holder = (!is_this && is(players.clone()) != Filter::Player)
                .then(|| related(Relation::Controller, is(players.clone())));
            holding.statements.push(Static::Allow {
                who: all_of([cards.clone()].into_iter().chain(holder)),
                privilege: Privilege::CastAsInstant,
            });
        }
        if from.is_none() && price == Price::Normal && (flash.is_some() || !named) {
            return if flash.is_some() {
                Ok(())
            } else {
                phrase.missing("`from ZONE`, a price, or `as though it had flash`")
            };
        }
        let spells_only = (phrase.verb() == "cast" && !is_this).then(|| not(Filter::Type(Types::LAND)));
        let in_hand = (!named && from.is_none()).then(|| related(Relation::Owner, is(players.clone())));
        let from =
            from.unwrap_or(if named && !(is_this && self.scope.depth() == 0) { Zones::CARDS } else { Zones::HAND });
        holding.permits_one |= determiner(object) == Some(&Determiner::A);
        holding.statements.push(Static::Permit {
            players,
            cards: all_of([cards].into_iter().chain(spells_only).chain(in_hand)),
            from,
            price,
        });
        Ok(())
    }
}
