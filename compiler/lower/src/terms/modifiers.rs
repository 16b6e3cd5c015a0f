//! What follows a noun: `you control`, `in your graveyard`, `with flying`.

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, Joiner, Kinds, Modifier, Possession, Qualifier, Span, fail};

use super::{Description, Habitat};
use crate::algebra::*;
use crate::players::holder;
use crate::state::{Lowerer, Sort, kinds_in};

impl<'a> Lowerer<'a> {
    pub(super) fn modifiers(
        &mut self,
        modifiers: &'a [Modifier],
        into: &mut Description<'a>,
        habitat: Habitat,
    ) -> Checked<()> {
        // The greatest is among those that fit all the rest.
        let is_extreme = |modifier: &&Modifier| matches!(modifier, Modifier::Qualifier(Qualifier::Extreme { .. }, _));
        let says_what_it_targets =
            modifiers.iter().any(|it| matches!(it, Modifier::Qualifier(Qualifier::Targeting { .. }, _)));
        for modifier in modifiers.iter().filter(|it| !is_extreme(it)).chain(modifiers.iter().filter(is_extreme)) {
            holder(modifier).map_or(Ok(()), |(_, player)| self.single_out_if_counting(player))?;
            match modifier {
                // `with 1 target targeting you` targets only you, however many times (115.9c).
                Modifier::Qualifier(Qualifier::With { what: Possession::Targets(how_many) }, _)
                    if says_what_it_targets =>
                {
                    let different = Value::Count(Selector::Candidate.related(Relation::Target));
                    into.parts.push(satisfies(self.how_many(how_many)?.test(different)));
                }
                Modifier::Qualifier(qualifier, span) => self.qualify(qualifier, *span, into, habitat)?,
                Modifier::PartOf(whole) => self.narrow_to(whole, into)?,
                Modifier::Held { relation, holder, held, is_denied } => {
                    if !into.sort.kinds.intersects(*held) && habitat == Habitat::Battlefield {
                        let help = "a player casts spells, activates abilities, and controls or owns objects";
                        let kinds = into.sort.kinds.in_words();
                        fail!(WrongType, into.span, "{kinds} can't be described in this way", "{help}");
                    }
                    let filter = related(*relation, self.test_of(holder, Habitat::Battlefield)?);
                    into.parts.push(if *is_denied { not(filter) } else { filter });
                }
                Modifier::Test(test) => into.parts.push(self.relative_test(test, into.sort)?),
            }
        }
        Ok(())
    }

    /// The test that some modifiers make of a thing of any kind.
    pub(crate) fn modifiers_alone(&mut self, modifiers: &'a [Modifier], span: Span) -> Checked<Filter> {
        let mut description = Description { sort: Sort::of(Kinds::all()), span, ..Description::default() };
        self.modifiers(modifiers, &mut description, Habitat::Anywhere)?;
        description.filter()
    }

    /// `among them`, and the `of them` of `2 of them`.
    fn narrow_to(&mut self, whole: &'a t::Operand, into: &mut Description<'a>) -> Checked<()> {
        let depth = self.scope.descriptions;
        self.scope.descriptions = depth.saturating_sub(1);
        let entities = self.operand(whole);
        self.scope.descriptions = depth;
        let entities = entities?;
        if into.sort.kinds == Kinds::all() {
            into.sort = entities.sort;
        }
        let is_recalled = whole.is(t::Pronoun::Them) || matches!(whole.kind, t::ThingsKind::Name(_));
        into.within = Some(match entities.selector {
            // Of cards being looked at, those already put elsewhere are no longer there to pick.
            Selector::Bound(slot) if is_recalled && Some(&slot) == self.scope.shown.as_ref() => Selector::Unmoved(slot),
            other => other,
        });
        Ok(())
    }

    pub(crate) fn qualify(
        &mut self,
        qualifier: &'a Qualifier,
        span: Span,
        into: &mut Description<'a>,
        habitat: Habitat,
    ) -> Checked<()> {
        let mut party = |relation, term| Checked::Ok(related(relation, self.test_of(term, Habitat::Battlefield)?));
        let filter = match qualifier {
            Qualifier::AttachedTo { host } => party(Relation::Host, host)?,
            Qualifier::AttachableTo { host } => Filter::AttachableTo(self.operand(host)?.selector),
            Qualifier::EnchantedBy { aura } => party(Relation::Attachment, aura)?,
            Qualifier::Attacking { defender } => party(Relation::Attacked, defender)?,
            Qualifier::BlockedBy { blocker } => party(Relation::Blocker, blocker)?,
            Qualifier::Blocking { attacker } => party(Relation::Blocked, attacker)?,
            Qualifier::ControlledBy { player } => party(Relation::Controller, player)?,
            Qualifier::OwnedBy { player } => party(Relation::Owner, player)?,
            Qualifier::PairedWith { partner } => party(Relation::Partner, partner)?,
            Qualifier::ProtectedBy { player } => party(Relation::Protector, player)?,
            Qualifier::Targeting { target } => party(Relation::Target, target)?,
            Qualifier::In { zone } => return self.locate(zone, into, habitat, span),
            Qualifier::Among { things } if into.within.is_none() => return self.narrow_to(things, into),
            Qualifier::FormerlyAmong { things } if into.within.is_none() => {
                self.narrow_to(things, into)?;
                if let Some(Selector::Unmoved(slot)) = &into.within {
                    into.within = Some(Selector::Bound(slot.clone()));
                }
                into.is_former = true;
                return Ok(());
            }
            Qualifier::ExiledWith { source } => {
                if !source.is(t::Pronoun::This) {
                    fail!(WrongType, source.span, "only a card's own abilities are linked", "write `exiled with this`");
                }
                let exiled = self.recall_exiled(span)?;
                if into.within.is_none() {
                    into.within = Some(exiled);
                } else {
                    into.parts.push(is(exiled));
                }
                Filter::Zone(Zones::EXILE)
            }
            Qualifier::ByChance {} => {
                into.is_random = true;
                return Ok(());
            }
            Qualifier::ChosenBy { player } if into.chooser.is_none() => {
                into.chooser = Some(player);
                return Ok(());
            }
            Qualifier::ChosenProvided { condition } if into.only_if_paid.is_none() => {
                into.only_if_paid = Some(self.paid_mark(condition, span)?);
                return Ok(());
            }
            Qualifier::Alike { likeness } if into.likeness.is_none() => {
                into.likeness = Some(self.likeness(likeness, span)?);
                return Ok(());
            }
            Qualifier::Among { .. }
            | Qualifier::FormerlyAmong { .. }
            | Qualifier::ChosenBy { .. }
            | Qualifier::ChosenProvided { .. }
            | Qualifier::Alike { .. } => {
                fail!(ExtraWords, span, "a description can have only one phrase of this kind", "remove one of them")
            }
            Qualifier::Extreme { superlative } => self.extreme(superlative, into)?,
            Qualifier::With { what } => self.having(what)?,
            Qualifier::Without { what } => not(self.having(what)?),
            Qualifier::Of { what } if let Some(slot) = self.quality_of(what)? => Filter::Quality(slot),
            Qualifier::Of { what }
                if into.sort.kinds.contains(Kinds::ABILITY) && Kinds::ON_STACK.contains(into.sort.kinds) =>
            {
                related(Relation::Source, self.filter(what, Habitat::Battlefield)?)
            }
            Qualifier::Of { what: _ } => {
                let help = "it belongs to the nearest noun: if something else is meant, put that noun in parentheses";
                let words = self.words(span);
                fail!(ExtraWords, span, "`{words}` can't describe a thing in this way", "{help}");
            }
            Qualifier::Named { name: t::CardName::Quoted(name) } => Filter::Named(name.clone()),
            Qualifier::Holding { designation } => self.holding(designation, into)?,
            Qualifier::StartingWith { .. } if std::mem::take(&mut self.scope.awaits_order) => return Ok(()),
            Qualifier::StartingWith { .. } => {
                fail!(
                    ExtraWords,
                    span,
                    "nobody takes turns here",
                    "`starting with` follows `each player` or `each opponent` as they do a step"
                )
            }
            Qualifier::Named { name: t::CardName::Own } => Filter::Named(self.face.1.clone()),
            Qualifier::OwnFace { what } => {
                Filter::Printed(Box::new(self.describe(what, Habitat::Anywhere)?.unplaced().filter()?))
            }
            Qualifier::OtherThan { things } => not(self.filter(things, Habitat::Anywhere)?),
            Qualifier::SameName { things } => Filter::Shares(Attribute::Name, self.any_of_things(things)?),
            Qualifier::AttackedBy { attackers } => is(self.operand(attackers)?.selector.related(Relation::Attacked)),
            Qualifier::TargetedBy { spells } => is(self.operand(spells)?.selector.related(Relation::Target)),
            Qualifier::ForWhich { condition } => {
                let sort = Sort { origin: self.origin(into.span), ..into.sort };
                self.of_candidate(sort, |this, _| this.condition(condition))?
            }
        };
        into.parts.push(filter);
        Ok(())
    }

    /// The mark that `this was kicked` asks for, and whether it must be there.
    fn paid_mark(&mut self, condition: &'a t::Condition, span: Span) -> Checked<(Name, bool)> {
        let (test, is_so) = match self.scoped(|this| this.condition(condition))? {
            Condition::Not(test) => (*test, false),
            test => (test, true),
        };
        let (test, is_so) = match test {
            Condition::Matches(whom, Filter::Not(test)) => (Condition::Matches(whom, *test), !is_so),
            test => (test, is_so),
        };
        match test {
            Condition::Matches(Selector::This, Filter::Marked(mark)) => Ok((mark, is_so)),
            _ => fail!(WrongType, span, "only a cost can decide what a spell targets", "write `(this was kicked)`"),
        }
    }

    fn extreme(
        &mut self,
        t::Superlative { is_greatest, stat, among }: &'a t::Superlative,
        of: &Description<'a>,
    ) -> Checked<Filter> {
        let extreme = match among {
            Some(rivals) => self.extreme_among(*is_greatest, stat, rivals, Kinds::all())?,
            None => {
                let rivals =
                    Description { likeness: None, chooser: None, is_random: false, ..of.clone() }.selector()?;
                super::numbers::extreme(*is_greatest, stat, rivals)
            }
        };
        Ok(Filter::Compare(stat.clone(), Comparison::Equal, Box::new(extreme)))
    }

    fn likeness(&mut self, likeness: &'a t::Likeness, span: Span) -> Checked<Likeness> {
        let (stat, bounds) = match likeness {
            t::Likeness::Same(attribute) => return Ok(Likeness::Same(*attribute)),
            t::Likeness::Different(attribute) => return Ok(Likeness::Different(*attribute)),
            t::Likeness::Total(stat, bounds) => (stat, self.bounds(bounds)?),
            t::Likeness::Distinct(attribute, bounds) => {
                if let [(Comparison::AtLeast, Value::Constant(least))] = self.bounds(bounds)?.0[..]
                    && let Ok(least) = least.try_into()
                {
                    return Ok(Likeness::DistinctAtLeast(*attribute, least));
                }
                fail!(
                    WrongType,
                    span,
                    "things can't be picked by this total",
                    "write it like `total card types 4 or more`"
                );
            }
        };
        let total = match bounds.0[..] {
            [(how, Value::Constant(number))] => number.try_into().ok().map(|number| (how, number)),
            _ => None,
        };
        Ok(match (stat, total) {
            (Stat::Power, Some((Comparison::AtLeast, least))) => Likeness::PowerAtLeast(least),
            (Stat::CrewPower, Some((Comparison::AtLeast, least))) => Likeness::CrewPowerAtLeast(least),
            (Stat::SaddlePower, Some((Comparison::AtLeast, least))) => Likeness::SaddlePowerAtLeast(least),
            (Stat::Power, Some((Comparison::AtMost, most))) => Likeness::PowerAtMost(most),
            (Stat::ManaValue, Some((Comparison::AtLeast, least))) => Likeness::ManaValueAtLeast(least),
            (Stat::ManaValue, Some((Comparison::AtMost, most))) => Likeness::ManaValueAtMost(most),
            _ => {
                let help = "write it like `total power 3 or more` or `total mana value 3 or less`";
                fail!(WrongType, span, "things can't be picked by this total", "{help}");
            }
        })
    }

    fn locate(&mut self, place: &'a t::Place, into: &mut Description<'a>, habitat: Habitat, span: Span) -> Checked<()> {
        let place = self.place(place)?;
        if into.zones.is_some_and(|said| said != place.zones) {
            fail!(ExtraWords, span, "this already says where", "for either of two zones, join them with `or`");
        }
        let mut zones = place.zones;
        match &into.domain {
            Some(Filter::Zone(Zones::CARDS)) if zones.is_all() => (zones, into.domain) = (Zones::CARDS, None),
            Some(Filter::Zone(own)) if own.intersects(zones) => into.domain = None,
            Some(Filter::Zone(_)) if habitat == Habitat::Battlefield => {
                let help = "a type by itself means a permanent, and `card` one elsewhere: write `creature card`";
                fail!(NeverMatches, span, "no such thing is ever there", "{help}");
            }
            Some(Filter::Spell) if habitat == Habitat::Battlefield && !zones.contains(Zones::STACK) => {
                into.parts.push(Filter::CastFrom(zones));
                into.parts.extend(place.owner.map(|owner| related(Relation::Owner, owner)));
                return Ok(());
            }
            _ => into.domain = None,
        }
        into.zones = Some(zones);
        into.sort.kinds = if into.sort.kinds == Kinds::SPELL { Kinds::SPELL } else { kinds_in(zones) };
        into.parts.extend(place.owner.map(|owner| related(Relation::Owner, owner)));
        Ok(())
    }

    /// What follows `with` or `has`.
    pub(crate) fn having(&mut self, possession: &'a Possession) -> Checked<Filter> {
        Ok(match possession {
            Possession::Joined(joiner, parts) => {
                let filters: Vec<Filter> = parts.iter().map(|part| self.having(part)).collect::<Checked<_>>()?;
                if *joiner == Joiner::And { all_of(filters) } else { any_of(filters) }
            }
            Possession::Quality(quality) => Filter::Quality(self.quality(quality)?.0),
            Possession::Keyword(t::KeywordName { builtin, tag, is_tagged, span: _ }) => {
                let builtin = (!builtin.is_empty()).then_some(Filter::Keyword(*builtin));
                any_of(builtin.into_iter().chain(is_tagged.then(|| Filter::Tagged(tag.clone()))))
            }
            Possession::Ability(tag) => Filter::Tagged(tag.clone()),
            Possession::AbilityLike(ability) => {
                Filter::HasAbility(Box::new(self.filter(ability, crate::terms::Habitat::Battlefield)?))
            }
            Possession::NoAbilities => Filter::Status(Status::NoAbilities),
            Possession::Tally(stat, how_many) => self.how_many(how_many)?.filter(stat.clone()),
            Possession::Targets(how_many) => self.how_many(how_many)?.filter(Stat::Targets),
            Possession::Parity(stat, parity, span) => {
                satisfies(self.has_parity(Value::Stat(stat.clone(), Selector::Candidate), *parity, *span)?)
            }
            Possession::Stats(stats, bounds) => {
                let bounds = self.bounds(bounds)?;
                any_of(stats.iter().map(|stat| bounds.clone().filter(stat.clone())))
            }
        })
    }
}
