//! The lowering of each effect's verb.

use cardwright_ir::*;
use cardwright_typed::{self as t, Checked, Effect as E, Span, fail};

use super::Holding;
use crate::algebra::*;
use crate::events::damage_of_kind;
use crate::state::Lowerer;
use crate::terms::{Habitat, Times};

impl<'a> Lowerer<'a> {
    pub(super) fn effect(&mut self, effect: &'a t::Effect, span: Span, holding: &mut Holding) -> Checked<()> {
        let allow = |who, privilege| Static::Allow { who, privilege };
        let adjust = |who, quantity, by| Static::Adjust { who, quantity, by };
        let each = |times: &'a [t::Number]| Times::new(times, None);
        let statement = match effect {
            E::AssignAsUnblocked { creatures } => allow(self.who(creatures, holding)?, Privilege::AssignAsUnblocked),
            E::AssignToughness { creatures } => allow(self.who(creatures, holding)?, Privilege::AssignToughness),
            E::IgnoreLegendRule { permanents } => allow(self.who(permanents, holding)?, Privilege::IgnoreLegendRule),
            E::StayTapped { permanents } => allow(self.who(permanents, holding)?, Privilege::StayTapped),
            E::NeverTrigger { abilities } => Static::Mute(self.who(abilities, holding)?),
            E::StayGoaded { creatures } => Static::Goad(self.who(creatures, holding)?),
            E::ChooseAttackers { players } => allow(self.which_players(players, holding)?, Privilege::ChooseAttackers),
            E::ChooseBlockers { players } => allow(self.which_players(players, holding)?, Privilege::ChooseBlockers),
            E::BeCommander {} => allow(is(Selector::This), Privilege::BeCommander),
            E::VoteMore { players, more } => {
                let by = self.allowance(more, &[], span)?;
                adjust(self.which_players(players, holding)?, Quantity::Votes, by)
            }
            E::MayVoteMore { players, more } => {
                let by = self.allowance(more, &[], span)?;
                adjust(self.which_players(players, holding)?, Quantity::OptionalVotes, by)
            }
            E::RollMore { players, more } => {
                let by = self.allowance(more, &[], span)?;
                adjust(self.which_players(players, holding)?, Quantity::ExtraDice, by)
            }
            E::KeepSomeMana { players, mana } => {
                Static::KeepMana { players: self.which_players(players, holding)?, types: *mana, becomes: None }
            }
            E::KeepMana { players, becomes: Some(types) } => {
                if types.bits().count_ones() != 1 {
                    fail!(WrongType, span, "mana turns into one type", "name only one");
                }
                Static::KeepMana {
                    players: self.which_players(players, holding)?,
                    types: ManaTypes::all(),
                    becomes: types.types().next(),
                }
            }
            E::LoyaltyAsInstant { permanents } => allow(self.who(permanents, holding)?, Privilege::LoyaltyAsInstant),
            E::LoyaltyTwice { permanents } => {
                adjust(self.who(permanents, holding)?, Quantity::LoyaltyUses, Adjustment::Set(Value::Constant(2)))
            }
            E::KeepMana { players, becomes: None } => allow(self.which_players(players, holding)?, Privilege::KeepMana),
            E::SurviveWithoutLife { players } => {
                allow(self.which_players(players, holding)?, Privilege::SurviveWithoutLife)
            }
            E::SpendAsAnyColor { on: None, only: Some(_), .. } => fail!(
                MissingWords,
                span,
                "this doesn't say what the mana pays for",
                "add `for` and some spells or abilities"
            ),
            E::SpendAsAnyColor { players, on: None, only: None } => {
                allow(self.which_players(players, holding)?, Privilege::SpendAsAnyColor)
            }
            E::UntapEveryTurn { permanents, time } => {
                let own = self.recurring_time(time)?;
                if own.steps != Steps::UNTAP || own.player.is_some() {
                    fail!(
                        WrongType,
                        time.span,
                        "a permanent can't be made to untap at this time",
                        "write `during each untap step`"
                    );
                }
                allow(self.who(permanents, holding)?, Privilege::UntapEveryTurn)
            }

            E::LiftHandSize { players } => {
                adjust(self.which_players(players, holding)?, Quantity::HandSize, Adjustment::Unlimited)
            }
            E::SetHandSize { players, size } | E::ChangeHandSize { players, size } => {
                self.hand_size(players, size, Adjustment::Set)?
            }
            E::RaiseHandSize { players, by } => self.hand_size(players, by, Adjustment::Add)?,
            E::LowerHandSize { players, by } => self.hand_size(players, by, |by| Adjustment::Add(negative(by)))?,
            E::SetCrewPower { creatures, value } | E::SetSaddlePower { creatures, value } => {
                let quantity =
                    if matches!(effect, E::SetCrewPower { .. }) { Quantity::CrewPower } else { Quantity::SaddlePower };
                adjust(is(self.operand(creatures)?.selector), quantity, Adjustment::Set(self.equality(value)?))
            }
            E::RaiseCrewPower { creatures, by } | E::RaiseSaddlePower { creatures, by } => {
                let quantity = if matches!(effect, E::RaiseCrewPower { .. }) {
                    Quantity::CrewPower
                } else {
                    Quantity::SaddlePower
                };
                adjust(is(self.operand(creatures)?.selector), quantity, Adjustment::Add(self.value(by)?))
            }
            E::MostBlockers { attackers, most } => {
                let by = Adjustment::Set(self.value(most)?);
                adjust(self.who(attackers, holding)?, Quantity::MostBlockers, by)
            }
            E::FewestBlockers { attackers, least } => {
                let by = Adjustment::Set(self.value(least)?);
                adjust(self.who(attackers, holding)?, Quantity::FewestBlockers, by)
            }
            E::BlockMore { blockers, more, times, each_combat: _ } => {
                let by = self.allowance(more, times, span)?;
                adjust(self.who(blockers, holding)?, Quantity::Blocks, by)
            }
            E::PlayMore { players, more, times, each_turn: _ } => {
                let by = self.allowance(more, times, span)?;
                adjust(self.which_players(players, holding)?, Quantity::LandPlays, by)
            }

            E::CostAtLeast { priced, least: t::Numeral(least, span) } => {
                let Ok(least) = u8::try_from(*least) else {
                    fail!(TooLarge, *span, "this number is too large", "use a smaller one")
                };
                Static::Reprice { pattern: self.priced(priced, holding)?, change: CostChange::AtLeast(least) }
            }
            E::CostDownToOne { priced, generic, times } => {
                let (pattern, less) = (
                    self.priced(priced, holding)?,
                    self.multiplied(Value::Constant(generic.0 as i32), &mut each(times))?,
                );
                Static::Reprice { pattern, change: CostChange::LessDownToOne(less) }
            }
            E::CostLess { priced, mana, times } => {
                let (pattern, (cost, times)) = (self.priced(priced, holding)?, self.mana_times(mana, times)?);
                Static::Reprice { pattern, change: CostChange::Less { cost, times } }
            }
            E::CostMore { priced, mana, times } => {
                let (pattern, (cost, times)) = (self.priced(priced, holding)?, self.mana_times(mana, times)?);
                Static::Reprice { pattern, change: CostChange::More { cost, times } }
            }
            E::CostAlso { priced, cost } => Static::Reprice {
                pattern: self.priced(priced, holding)?,
                change: CostChange::Also(Box::new(self.cost_of_payment(cost)?)),
            },
            E::SpendAsAnyColor { players, on: Some(spells), only } => {
                let change = only
                    .as_ref()
                    .map_or(CostChange::AnyColor, |mana| CostChange::Substitute(super::terms::stand_in(mana)));
                self.substitute(players, spells, change, holding)?
            }
            E::SpendAsAnyType { players, on } => {
                self.substitute(players, on, CostChange::Substitute(Substitution::ForTypes), holding)?
            }
            E::SpendOnly { player, mana, part } => {
                let change = CostChange::Restrict { types: *mana, amount: self.value(part)? };
                self.restrict_own_mana(player, change, holding)?
            }
            E::SpendNoMana { player } => {
                self.restrict_own_mana(player, CostChange::OnlyManaFrom(Filter::Or(Vec::new())), holding)?
            }
            E::SpendOnlyFrom { player, sources } => {
                let change = CostChange::OnlyManaFrom(self.mana_sources(sources)?);
                self.restrict_own_mana(player, change, holding)?
            }
            E::PayInstead { players, spells, cost, once_each_turn } => {
                self.offer_price(players, spells, cost, *once_each_turn)?
            }
            E::PayLife { players, mana, spells } => Static::LifeForMana {
                players: self.which_players(players, holding)?,
                types: *mana,
                spells: spells.as_ref().map(|it| self.filter(it, Habitat::Battlefield)).transpose()?,
            },
            E::PayFor { player, spells, means } => self.assistance(player, spells, means, holding)?,
            E::MayLook { players, cards } => {
                let to = self.actor(players)?;
                Static::Show { cards: self.operand(cards)?.selector, to }
            }
            E::MayCast { players, cards, terms } => return self.permit(players, cards, terms, true, holding),
            E::MayPlay { players, cards, terms } => return self.permit(players, cards, terms, false, holding),
            E::TriggerAgain { sources, event } => {
                let (sources, events) = self.triggering(sources, event.as_deref(), span)?;
                Static::Retrigger { sources, events }
            }
            E::StaySilent { sources, event } => {
                let (sources, events) = self.triggering(sources, Some(event), span)?;
                Static::Silence { sources, events }
            }

            E::Control { player, objects } | E::GainControl { player, objects } => {
                let changes = vec![Change::Controller(self.actor(player)?)];
                Static::Modify { affected: self.operand(objects)?.selector, changes }
            }
            E::Reword { player, objects, from, to } => {
                self.bystander(player, false)?;
                let affected = self.operand(objects)?.selector;
                Static::Modify {
                    affected,
                    changes: vec![Change::Reword { from: self.quality(from)?.0, to: self.quality(to)?.0 }],
                }
            }
            E::Protect { things, from } => {
                let of = holding.those_of(self.changed(things, holding)?.selector);
                Static::Protection { of, from: self.filter(from, Habitat::Anywhere)? }
            }
            E::Get { permanents, change, times } => {
                self.changed(permanents, holding)?;
                let ((power, toughness), times) = (self.size_change(change)?, self.multiplied(ONE, &mut each(times))?);
                holding.changes.push(Change::AddSize {
                    power: product(power, times.clone()),
                    toughness: product(toughness, times),
                });
                return Ok(());
            }
            E::DoublePower { creatures } => {
                let doubled = Change::AddSize { power: Value::Stat(Stat::Power, Selector::Affected), toughness: ZERO };
                return self.changed(creatures, holding).map(|_| holding.changes.push(doubled));
            }
            E::DoubleToughness { creatures } => {
                let doubled =
                    Change::AddSize { power: ZERO, toughness: Value::Stat(Stat::Toughness, Selector::Affected) };
                return self.changed(creatures, holding).map(|_| holding.changes.push(doubled));
            }
            E::SwitchSize { creatures } => {
                return self.changed(creatures, holding).map(|_| holding.changes.push(Change::SwitchSize));
            }
            E::Lose { objects, losses } => {
                return self.changed(objects, holding).map(|_| holding.changes.push(self.loss(losses)));
            }
            E::Withhold { objects, keywords } => {
                let Change::Lose { keywords, tagged } = self.loss(keywords) else {
                    fail!(WrongType, span, "only keywords can be withheld", "write it like `can't have flying`");
                };
                return self
                    .changed(objects, holding)
                    .map(|_| holding.changes.push(Change::Withhold { keywords, tagged }));
            }
            E::BeNot { objects, types } => {
                return self.changed(objects, holding).map(|_| holding.changes.push(Change::RemoveTypes(*types)));
            }
            E::Be { objects, what } | E::Become { objects, what } => {
                return self.becoming(objects, what, span, holding);
            }
            E::Have { things, gains, abilities } | E::Gain { things, gains, abilities } => {
                return self.gain(
                    things,
                    gains.as_deref().unwrap_or_default(),
                    abilities.as_deref().unwrap_or_default(),
                    span,
                    holding,
                );
            }
            E::GainAbilitiesBelow { objects } => {
                self.changed(objects, holding)?;
                holding.changes.push(self.grant_of_abilities_below(span)?);
                return Ok(());
            }
            E::GainFaceDown { .. } => fail!(
                Misplaced,
                span,
                "`while face down` is for a step that says nothing else",
                "give it a line of its own"
            ),
            E::DefineStar { value } => return self.define_star(value, span, holding),
            E::DefinePower { object, value } => {
                return self.define_side(object, value, holding, |power| (Some(power), None));
            }
            E::DefineToughness { object, value } => {
                return self.define_side(object, value, holding, |toughness| (None, Some(toughness)));
            }

            E::Prevent { player, shield, to, by, times } => {
                self.bystander(player, false)?;
                return self.prevention_shield(shield, to.as_ref(), by.as_ref(), each(times), holding);
            }
            E::Skip { players, time } => {
                let possessor = time.player.as_ref().filter(|it| !it.is(t::Pronoun::They));
                let (who, time) = (self.which_players(players, holding)?, self.awaited_time(time)?);
                if let Some(possessor) = possessor.filter(|_| time.player.as_ref().unwrap_or(&Filter::Player) != &who) {
                    fail!(
                        WrongType,
                        possessor.span,
                        "a player skips only their own turns and steps",
                        "write `your` or `their`"
                    );
                }
                let uses = if time.next { Uses::Once } else { Uses::Unlimited };
                holding.shield(
                    time.beginning().with_role(Role::Actor, Some(who).filter(|who| *who != Filter::Player)),
                    Vec::new(),
                    uses,
                );
                return Ok(());
            }
            E::Enter { entrants, copy, arrival, times } => {
                return self.scoped(|this| {
                    let (pattern, _) = this.entrance(Some(entrants), span)?;
                    let alter = |this: &mut Self, times: &mut Times<'a>| {
                        this.alter_arrival(entrants, copy, arrival, span, times)
                    };
                    this.collect(|this| this.repeated(each(times), alter))
                        .map(|steps| holding.shield(pattern, steps, Uses::Unlimited))
                });
            }
        };
        holding.statements.push(statement);
        Ok(())
    }

    fn prevention_shield(
        &mut self,
        t::Shield { kind, size, span }: &'a t::Shield,
        to: Option<&'a t::Shielded>,
        by: Option<&'a t::Operand>,
        mut times: Times<'a>,
        holding: &mut Holding,
    ) -> Checked<()> {
        let mut pattern = EventPattern::new(EventKind::Damage);
        damage_of_kind(*kind, &mut pattern);
        let recipients = to.map(|(t::Shielded::Each { things } | t::Shielded::Divided { targets: things })| things);
        for (role, party) in [(Role::Other, recipients), (Role::Subject, by)] {
            if let Some(party) = party {
                narrow(pattern.role_mut(role), self.test_of(party, Habitat::Battlefield)?);
            }
        }
        let is_divided = matches!(to, Some(t::Shielded::Divided { .. }));
        let (amount, uses) = match size {
            t::ShieldSize::Next(total) if self.scope.depth() > 0 && is_divided == holding.share.is_some() => {
                let total = holding.share.clone().map_or_else(|| self.value(total), Ok)?;
                (None, Uses::Amount(self.multiplied(total, &mut times)?))
            }
            t::ShieldSize::All if !is_divided && self.times(&mut times)?.is_none() => (None, Uses::Unlimited),
            t::ShieldSize::Each(amount) if !is_divided => {
                (Some(self.amount(amount, &mut times, None)?), Uses::Unlimited)
            }
            _ => {
                let help =
                    "only a step prevents `the next` damage, and only that is divided; `all` takes no `for each`";
                let words = self.words(*span);
                fail!(WrongType, *span, "`{words}` can't be prevented in this way", "{help}");
            }
        };
        holding.shield(pattern, vec![Effect::Alter(vec![Alteration::Prevent { amount, prevented: None }])], uses);
        Ok(())
    }
}

impl Holding {
    fn shield(&mut self, pattern: EventPattern, steps: Vec<Effect>, uses: Uses) {
        self.shields.push((AbilityKind::Replacement { patterns: vec![pattern], steps }, uses));
    }
}
