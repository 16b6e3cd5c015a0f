//! Rights, costs and numbers in the core rules.

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, Kinds, Pronoun, Quantifier, Span, fail};

use super::Holding;
use crate::algebra::*;
use crate::costs::one_generic;
use crate::events::split_ability;
use crate::state::Lowerer;
use crate::terms::{Habitat, Times};

impl<'a> Lowerer<'a> {
    pub(super) fn hand_size(
        &mut self,
        players: &'a t::Operand,
        number: &'a t::Number,
        by: fn(Value) -> Adjustment,
    ) -> Checked<Static> {
        Ok(Static::Adjust {
            who: is(self.operand(players)?.selector),
            quantity: Quantity::HandSize,
            by: by(self.value(number)?),
        })
    }

    /// `2 additional lands`, `any number of creatures`
    pub(super) fn allowance(
        &mut self,
        allowance: &'a t::Allowance,
        times: &'a [t::Number],
        span: Span,
    ) -> Checked<Adjustment> {
        match allowance {
            t::Allowance::More(amount) => self.amount(amount, &mut Times::new(times, None), None).map(Adjustment::Add),
            t::Allowance::Unlimited if times.is_empty() => Ok(Adjustment::Unlimited),
            t::Allowance::Unlimited => {
                fail!(ExtraWords, span, "`any number` can't be multiplied", "remove `for each …`")
            }
        }
    }

    /// Some mana, and how many times over: `2`, `W for each Swamp`, `X`.
    pub(super) fn mana_times(&mut self, mana: &'a t::ManaAmount, times: &'a [t::Number]) -> Checked<(ManaCost, Value)> {
        let (cost, single) = match mana {
            t::ManaAmount::Cost(cost) => (cost.clone(), ONE),
            t::ManaAmount::Generic(number) => (one_generic(), self.value_as_of_step(number)?),
        };
        Ok((cost, self.multiplied(single, &mut Times::new(times, None))?))
    }

    /// The casting of some spells, or the activation of some abilities.
    pub(super) fn priced(&mut self, subject: &'a t::Operand, holding: &mut Holding) -> Checked<EventPattern> {
        let mut description = self.describe_operand(subject, Habitat::Anywhere)?;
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

    /// `abilities of permanents you control trigger again for (a creature enters)`
    /// The objects whose abilities an effect is about, and the events that trigger those.
    pub(super) fn triggering(
        &mut self,
        sources: &'a t::Operand,
        events: Option<&'a [t::Happening]>,
        span: Span,
    ) -> Checked<(Filter, Vec<EventPattern>)> {
        let answer =
            events.map(|events| self.scoped(|this| this.answer(events, false))).transpose()?.unwrap_or_default();
        if !answer.conditions.is_empty() || !answer.apart.is_empty() {
            fail!(WrongType, span, "an amount or an ordinal can't be tested here", "describe the event without it");
        }
        Ok((self.filter(sources, Habitat::Battlefield)?, answer.patterns))
    }

    pub(super) fn assistance(
        &mut self,
        player: &'a Option<t::Operand>,
        spells: &'a t::Operand,
        means: &'a t::Means,
        holding: &mut Holding,
    ) -> Checked<Static> {
        let (helpers, means) = match means {
            t::Means::TapForColor { helpers } => (helpers, Means::TapForColor),
            t::Means::Tap { helpers } => (helpers, Means::Tap),
            t::Means::Exile { helpers } => (helpers, Means::Exile),
        };
        self.memory.delves |= means == Means::Exile && spells.is(t::Pronoun::This) && !self.scope.granted;
        let payer = self.actor(player)?;
        let mut spells = self.describe(spells, Habitat::Anywhere)?.unplaced().filter()?;
        match spells {
            Filter::Is(Selector::This) => holding.zones = Some(Zones::all()),
            _ => spells = all_of([spells, related(Relation::Controller, is(payer))]),
        }
        Ok(Static::Assist { spells, helpers: self.filter(helpers, Habitat::Battlefield)?, means })
    }

    /// `you may cast …`, `you may play …`
    pub(super) fn permit(
        &mut self,
        subject: &'a Option<t::Operand>,
        object: &'a t::Operand,
        t::Permission {
            from: origin,
            price,
            variation,
            discount,
            as_though: flash,
            once_each_turn,
            riders,
            as_adventure,
            using,
        }: &'a t::Permission,
        is_cast: bool,
        holding: &mut Holding,
    ) -> Checked<()> {
        let players = match subject {
            Some(players) => holding.those_of(self.describe_operand(players, Habitat::Battlefield)?.selector()?),
            None => self.scope.you.clone(),
        };
        let mut description = self.describe_operand(object, Habitat::Anywhere)?;
        let mut from = description.zones.take();
        if let Some(origin) = origin {
            let place = self.place(origin)?;
            description.parts.extend(place.owner.map(|owner| related(Relation::Owner, owner)));
            from = Some(place.zones);
        }
        let (is_this, named) = (object.is(Pronoun::This), object.is_reference() || description.within.is_some());
        if is_this && self.scope.depth() == 0 {
            holding.zones = Some(from.unwrap_or(Zones::all()));
        }
        description.parts.extend(as_adventure.then(|| Filter::Subtype("Adventure".into())));
        let cards = description.unplaced().filter()?;
        let price = self.price(price, variation, discount.as_ref())?;
        let mut terms = PermitTerms::default();
        (terms.once_each_turn, terms.riders) = (*once_each_turn, self.riders(riders.as_deref(), object.span)?);
        let price = match using {
            None => price,
            Some(keyword) if price == Price::Normal && terms == PermitTerms::default() => {
                Price::Using(keyword.tag.clone())
            }
            Some(keyword) => {
                fail!(ExtraWords, keyword.span, "a permission to use a keyword has no other terms", "remove them")
            }
        };
        if let Some(keyword) = flash {
            if keyword.builtin != Keywords::FLASH {
                fail!(
                    WrongType,
                    keyword.span,
                    "only flash changes when a card can be played",
                    "write `as though it had flash`"
                );
            }
            if let Some(subject) = subject.as_ref().filter(|it| is_this && !it.is(Pronoun::You)) {
                let help = "write `you`: it holds for whoever casts this";
                fail!(WrongType, subject.span, "this card can't have flash for some players only", "{help}");
            }
            let holder = (!is_this && is(players.clone()) != Filter::Player)
                .then(|| related(Relation::Controller, is(players.clone())));
            holding.statements.push(Static::Allow {
                who: all_of([cards.clone()].into_iter().chain(holder)),
                privilege: Privilege::CastAsInstant,
            });
        }
        if from.is_none() && price == Price::Normal && terms == PermitTerms::default() && (flash.is_some() || !named) {
            return if flash.is_some() {
                Ok(())
            } else {
                fail!(
                    MissingWords,
                    object.span,
                    "this allows what is allowed already",
                    "add `from ZONE`, a price, or `as though it had flash`"
                )
            };
        }
        let spells_only = (is_cast && !is_this).then(|| not(Filter::Type(Types::LAND)));
        let is_for_one = !*once_each_turn && matches!(object.quantifier(), Some(Quantifier::A));
        // With no zone it is an alternative cost, for spells that can be cast from wherever they are (118.9).
        if is_cast
            && !named
            && from.is_none()
            && matches!(price, Price::Instead(_))
            && !(is_for_one && self.scope.depth() > 0)
        {
            (terms.is_only_price, from) = (true, Some(Zones::all()));
        }
        let in_hand = (!named && from.is_none()).then(|| related(Relation::Owner, is(players.clone())));
        let from =
            from.unwrap_or(if named && !(is_this && self.scope.depth() == 0) { Zones::CARDS } else { Zones::HAND });
        holding.permits_one |= is_for_one;
        holding.statements.push(Static::Permit {
            players,
            cards: all_of([cards].into_iter().chain(spells_only).chain(in_hand)),
            from,
            price,
            terms,
        });
        Ok(())
    }
}
